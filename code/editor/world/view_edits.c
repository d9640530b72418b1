#include "editor/board/actions.h"
#include "editor/world/map_view.h"
#include "editor/world/world_editing.h"
#include "world/edits.h"

#define FEWEST_LEVELS_IN_ROW 4
#define GAP_BETWEEN_BOARDS 2 // Cells. Levels with a rectangle of their own are put side by side.

// The edits renew the world's entries, so the levels to edit are copied first. The strings do not last.
static world_entries CopyEntries(const world_views *Views, b32 AllLevels) {
    world_entries Copies = {0};
    ForEach(const world_entry, Entry, &ViewedWorld(Views)->Levels)
        if (AllLevels || IsLevelSelected(Views, Entry))
            PushItem(&Copies, *Entry);
    return Copies;
}

static level_writer *BeginLevelsStep(world_views *Views, const char *Verb, u32 Count) {
    return BeginWorldStep(Views->Board, "%s %u level%s", Verb, Count, Plural(Count));
}

void MoveSelectedBefore(world_views *Views, u32 Index) {
    const world_entries *Levels = &ViewedWorld(Views)->Levels;
    while (Index < Levels->Count && IsLevelSelected(Views, &Levels->Items[Index]))
        Index++;
    tabula_level_ref Before = Index < Levels->Count ? Levels->Items[Index].ID : 0;
    world_entries Moved = CopyEntries(Views, false);
    b32 AreThere =
        !Moved.Count || (Moved.Items[0].Index + Moved.Count == Index && LastItem(&Moved)->Index < Index);
    level_writer *Writer = AreThere ? NULL : BeginLevelsStep(Views, "Reorder", Moved.Count);
    b32 Ok = true;
    for (u32 Each = 0; Writer && Ok && Each < Moved.Count; Each++)
        Ok = MoveWorldLevel(Writer, Moved.Items[Each].ID, Before);
    if (Writer)
        KeepStepIf(Views->Board, Ok);
    FreeItems(&Moved);
}

void MoveSelectedBy(world_views *Views, s32 Steps) {
    s64 Count = ViewedWorld(Views)->Levels.Count;
    world_entries Moved = CopyEntries(Views, false);
    if (Moved.Count) {
        s64 Index = (Steps < 0 ? Moved.Items[0].Index : LastItem(&Moved)->Index + 1) + (s64)Steps;
        MoveSelectedBefore(Views, (u32)Clamp(Index, 0, Count));
    }
    Views->WantsCurrentInView = Views->WantsCurrentInList = true;
    FreeItems(&Moved);
}

static world_entries CopyPlacedSelection(const world_views *Views) {
    world_entries Copies = CopyEntries(Views, false);
    u32 Count = 0;
    ForEach(const world_entry, Entry, &Copies)
        if (Entry->IsPlaced)
            Copies.Items[Count++] = *Entry;
    Copies.Count = Count;
    return Copies;
}

void ShiftSelectedOnMap(world_views *Views, point Shift) {
    world_entries Moved = CopyPlacedSelection(Views);
    b32 Ok = true, Moves = Moved.Count && (Shift.X != 0 || Shift.Y != 0);
    level_writer *Writer = Moves ? BeginLevelsStep(Views, "Move", Moved.Count) : NULL;
    ForEach(const world_entry, Entry, &Moved) {
        v2 Origin = {(r32)(Entry->Origin.X + Shift.X), (r32)(Entry->Origin.Y + Shift.Y)};
        Ok = Ok && Writer && PlaceWorldLevel(Writer, Entry->ID, Origin, Entry->Bounds);
    }
    if (Writer)
        KeepStepIf(Views->Board, Ok);
    FreeItems(&Moved);
}

void UnplaceSelected(world_views *Views) {
    world_entries Taken = CopyPlacedSelection(Views);
    level_writer *Writer = Taken.Count ? BeginLevelsStep(Views, "Unplace", Taken.Count) : NULL;
    b32 Ok = true;
    ForEach(const world_entry, Entry, &Taken)
        Ok = Ok && Writer && UnplaceWorldLevel(Writer, Entry->ID);
    if (Writer)
        KeepStepIf(Views->Board, Ok);
    FreeItems(&Taken);
}

void PlaceLevelAt(world_views *Views, const world_entry *Entry, v2 Origin, rect Bounds) {
    tabula_level_ref ID = Entry->ID;
    b32 ChangesDepth = !Entry->IsPlaced && Entry->Depth != Views->Depth;
    s32 Depth = Views->Depth;
    level_writer *Writer = BeginLevelsStep(Views, "Place", 1);
    KeepStepIf(Views->Board, PlaceWorldLevel(Writer, ID, Origin, Bounds) &&
                                 (!ChangesDepth || SetWorldValue(Writer, ID, "Depth", "%d", Depth)));
}

// Gap may be null.
static rect MeasureLevelAt(const world_views *Views, const char *Path, r32 *Gap) {
    const document *Document = FindDocument(Views->Board->Documents, TextOf(Path));
    diagnostics Diagnostics = {0};
    level_address Address = ParseAddress(TextOf(Path), &Views->Gui->Scratch);
    Address.Entry = Maximum(Address.Entry, 1);
    level *Loaded = Document ? NULL : LoadLevelAt(Views->Board->Schema, Address, &Diagnostics).Level;
    const level *Level = Document ? Document->Level : Loaded;
    rect Bounds = Level ? MeasureForMap(Level) : (rect){-0.5F, -0.5F, 0, 0};
    if (Gap)
        *Gap = Level && FrameOf(Level)->Size.X > 0 ? 0 : GAP_BETWEEN_BOARDS;
    FreeLevel(Loaded);
    FreeDiagnostics(&Diagnostics);
    return Bounds;
}

rect MeasureEntry(const world_views *Views, const world_entry *Entry) {
    return MeasureLevelAt(Views, Entry->Path, NULL);
}

static b32 IsMapFreeAt(const world_entries *Levels, rect Rect) {
    ForEach(const world_entry, Other, Levels)
        if (Other->IsPlaced && DoLevelsOverlap(Rect, RectOnMap(Other)))
            return false;
    return true;
}

// A level goes to the right of the one before it in the order. If that is taken, or the row is full, it
// starts a row below all others.
static void FindFreeSpace(const world_views *Views, const world_entries *Levels, world_entry *Entry) {
    r32 Gap;
    Entry->Bounds = MeasureLevelAt(Views, Entry->Path, &Gap);
    Entry->Origin = (v2){0};
    rect All = BoundsOfMap(Levels), Rect = RectOnMap(Entry);
    u32 InRow = Maximum((u32)ceil(sqrt(Levels->Count)), FEWEST_LEVELS_IN_ROW);
    const world_entry *Before = Entry->Index % InRow && Entry[-1].IsPlaced ? Entry - 1 : NULL;
    rect Left = Before ? RectOnMap(Before) : (rect){0};
    v2 Corner = {Left.X + Left.W + Gap, Left.Y};
    if (!Before || !IsMapFreeAt(Levels, (rect){Corner.X, Corner.Y, Rect.W, Rect.H}))
        Corner = IsRectEmpty(All) ? (v2){-0.5F, -0.5F} : (v2){All.X, All.Y + All.H + Gap};
    Entry->Origin = (v2){Corner.X - Rect.X, Corner.Y - Rect.Y};
    Entry->IsPlaced = true;
}

void PlaceInFreeSpace(world_views *Views, b32 AllLevels) {
    world_entries Levels = CopyEntries(Views, true);
    u32_array New = {0};
    ForEach(world_entry, Entry, &Levels) {
        if (Entry->IsPlaced || !(AllLevels || IsLevelSelected(Views, Entry)))
            continue;
        ReportFileProgress("Placing levels", Entry->Index, Levels.Count);
        FindFreeSpace(Views, &Levels, Entry);
        PushItem(&New, Entry->Index);
    }
    level_writer *Writer = New.Count ? BeginLevelsStep(Views, "Place", New.Count) : NULL;
    b32 Ok = true;
    ForEach(const u32, Index, &New) {
        const world_entry *Entry = &Levels.Items[*Index];
        Ok = Ok && Writer && PlaceWorldLevel(Writer, Entry->ID, Entry->Origin, Entry->Bounds);
    }
    if (Writer && KeepStepIf(Views->Board, Ok))
        Views->Camera.IsFitted = true;
    FreeItems(&New);
    FreeItems(&Levels);
}

void SetWorldMember(world_views *Views, tabula_level_ref ID, const char *Member, const char *Value) {
    AbandonSteps(Views->Board);
    level_writer *Writer = BeginWorldStep(Views->Board, "Set the %s's %s", ID ? "level" : "world", Member);
    KeepStepIf(Views->Board, SetWorldValue(Writer, ID, Member, "%s", Value));
}
