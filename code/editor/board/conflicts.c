#include "editor/board/conflicts.h"

#include "base/number.h"
#include "base/unicode.h"
#include "document/base_level.h"
#include "document/journal.h"
#include "document/steps.h"
#include "draw/shapes.h"
#include "editor/board/marks.h"
#include "editor/core/dialog.h"
#include "merge/resolve.h"

#define ROOM_FOR_ONE_ROW 1200 // The window's unscaled width.
#define SMALLEST_LABELLED_CELL 24

static const char *const Resolutions[] = {
    [Keep_Ours] = "ours", [Keep_Theirs] = "theirs", [Keep_Present] = "present"};

const conflicts *OpenConflicts(editor *Editor) {
    editor_cache *Cache = &Editor->Cache;
    if (MayRefresh(Editor, &Cache->ConflictsAt) && IsDesignStale(Editor, &Cache->ConflictsAt, 0)) {
        FreeConflicts(&Cache->Conflicts);
        Cache->Conflicts = ListConflicts(DesignOf(Editor)->Level);
    }
    return &Cache->Conflicts;
}

b32 AnnounceConflicts(editor *Editor) {
    u32 Count = OpenConflicts(Editor)->List.Count;
    if (!Count)
        return false;
    Editor->Workspace.Shows[Panel_Problems] = true;
    ShowError(Editor, "%.*s has %u merge conflict%s to settle.", Spread(NameOf(DesignOf(Editor))), Count,
              Plural(Count));
    return true;
}

static void AddSettleButton(editor *Editor, const char *Label, resolution Keep, u32 Index, ui_look Look) {
    const char *Type = PushFormat(&Editor->Scratch, "Settle Conflict: %s %u", Resolutions[Keep], Index);
    AddStyledElement(&Editor->UI, UI_Button, (ui_settings){.Name = Label, .ID = Index, .Type = Type}, Look);
}

static void AddChoices(editor *Editor, const conflict *Conflict, u32 Index, b32 FitsText) {
    if (Conflict->Kind != Conflict_Unreadable) {
        b32 IsTight = IsWindowNarrow(&Editor->UI);
        AddSettleButton(Editor, "Keep Ours", Keep_Ours, Index,
                        (ui_look){.Shown = IsTight ? "Ours" : NULL, .FitsText = FitsText});
        AddSettleButton(Editor, "Keep Theirs", Keep_Theirs, Index,
                        (ui_look){.Shown = IsTight ? "Theirs" : NULL, .FitsText = FitsText});
    }
    AddSettleButton(
        Editor, "Keep As It Is", Keep_Present, Index,
        (ui_look){.Shown = "✓", .Tooltip = "Settle it with what the level holds now", .FitsText = true});
}

static void DeclareConflict(editor *Editor, const conflict *Conflict, u32 Index) {
    ui *UI = &Editor->UI;
    row_name Name = NameRow(DesignOf(Editor)->Level, Conflict->Table, Conflict->Key);
    const char *Message = PushFormat(&Editor->Scratch, "%s: %s", Name.Text, Conflict->Message);
    b32 IsOneRow = UI->Size.X >= Scaled(UI, ROOM_FOR_ONE_ROW);
    if (!IsOneRow)
        AddPlaceButton(Editor, Message, Index, Conflict->Table, Conflict->Key);
    PushUIElement(UI, UI_Row, (ui_settings){0});
    if (IsOneRow)
        AddPlaceButton(Editor, Message, Index, Conflict->Table, Conflict->Key);
    AddChoices(Editor, Conflict, Index, IsOneRow);
    PopUIElement(UI);
}

void DeclareConflicts(editor *Editor, u32 MostShown) {
    const conflicts *Open = OpenConflicts(Editor);
    ui *UI = &Editor->UI;
    if (Open->List.Count > 1) {
        PushUIElement(UI, UI_Row, (ui_settings){0});
        AddStyledElement(
            UI, UI_Label,
            (ui_settings){.Name = PushFormat(&Editor->Scratch, "%u conflicts", Open->List.Count)},
            (ui_look){.Style = Style_Bad});
        AddStyledElement(UI, UI_Button, (ui_settings){.Name = "All Ours", .Type = "Settle Conflict: ours"},
                         (ui_look){.Style = Style_Item, .FitsText = true});
        AddStyledElement(UI, UI_Button,
                         (ui_settings){.Name = "All Theirs", .Type = "Settle Conflict: theirs"},
                         (ui_look){.Style = Style_Item, .FitsText = true});
        PopUIElement(UI);
    }
    for (u32 Index = 0; Index < Minimum(Open->List.Count, MostShown); Index++)
        DeclareConflict(Editor, &Open->List.Items[Index], Index);
}

void DeclareRowConflicts(editor *Editor, table_id Table, u64 Key) {
    const conflicts *Open = OpenConflicts(Editor);
    // The settings are inspected whenever nothing is selected, and would only repeat the Problems panel.
    if (IsPlaying(Editor) || (Table == Table_Settings && Editor->Workspace.Shows[Panel_Problems]))
        return;
    for (u32 Index = 0; Index < Open->List.Count; Index++) {
        const conflict *Conflict = &Open->List.Items[Index];
        if (Conflict->Table != Table || Conflict->Key != Key)
            continue;
        AddStyledElement(
            &Editor->UI, UI_Label,
            (ui_settings){.Name = PushFormat(&Editor->Scratch, "Conflict: %s", Conflict->Message)},
            (ui_look){.Style = Style_Bad});
        PushUIElement(&Editor->UI, UI_Row, (ui_settings){0});
        AddChoices(Editor, Conflict, Index, false);
        PopUIElement(&Editor->UI);
    }
}

static b32 ReadPosition(text Value, point *At) {
    v2 Pos;
    if (ParseReal(TakeWord(&Value), &Pos.X, NULL) != Number_Ok ||
        ParseReal(TakeWord(&Value), &Pos.Y, NULL) != Number_Ok)
        return false;
    *At = PointOf(Pos);
    return true;
}

// Where the two sides put an entity. It has a ghost at each place that it is not in.
static void PaintRivalPlaces(editor *Editor, board_view View, const conflict *Conflict, v2 Present) {
    color Color = Editor->UI.Theme->Bad;
    for (merge_side Side = 0; Side < Side_Count; Side++) {
        point At;
        if (!ReadPosition(Conflict->Values[Side], &At))
            continue;
        v2 Center = BoardToScreen(View, At);
        if (LengthV2(SubtractV2(Center, Present)) >= 1) {
            PaintGhostOf(Editor, View, Editor->Document->Level, (u32)Conflict->Key, At, Color);
            PaintArrow(Editor, View, Present, Center, Color);
        }
        if (View.CellSize >= SMALLEST_LABELLED_CELL)
            PaintBadge(Editor, (v2){Center.X, Center.Y + View.CellSize / 2}, Resolutions[Side], Color,
                       Editor->UI.Theme->Board);
    }
}

static void PaintConflict(editor *Editor, board_view View, const conflict *Conflict) {
    const theme *Theme = Editor->UI.Theme;
    cell Cell = CellOfKey(Conflict->Key);
    rect Rect = Conflict->Table == Table_Chunks ? RangeToScreen(View, (cell_range){Cell, Cell})
                                                : EntityOnScreen(Editor, View, (u32)Conflict->Key);
    r32 Least = Scaled(&Editor->UI, 8);
    Rect = RectAround(RectCenter(Rect), (v2){Maximum(Rect.W, Least), Maximum(Rect.H, Least)});
    PaintRounded(&Editor->Painter, InsetRect(Rect, 1, 1), Scaled(&Editor->UI, 4), Scaled(&Editor->UI, 2),
                 Theme->Bad);
    if (Conflict->Table == Table_Entities && TextsMatch(Conflict->Member, Editor->Schema->Pos->Name))
        PaintRivalPlaces(Editor, View, Conflict, RectCenter(Rect));
    if (View.CellSize >= SMALLEST_LABELLED_CELL)
        PaintBadge(Editor, (v2){Rect.X + Least / 2, Rect.Y + Least / 2}, "!", Theme->Bad, Theme->Board);
}

void PaintConflicts(editor *Editor, board_view View) {
    const conflicts *Open = OpenConflicts(Editor);
    for (u32 Index = 0; Index < Open->List.Count && !IsPlaying(Editor); Index++) {
        const conflict *Conflict = &Open->List.Items[Index];
        if (Conflict->Table != Table_Settings &&
            FindRow(Editor->Document->Level, Conflict->Table, Conflict->Key))
            PaintConflict(Editor, View, Conflict);
    }
}

static b32 ChangesNotes(const conflict *Conflicts, u32 Count) {
    for (u32 Index = 0; Index < Count; Index++)
        if (Conflicts[Index].Kind == Conflict_Table)
            return true;
    return false;
}

void SettleConflicts(editor *Editor, text Argument) {
    const conflicts *Open = OpenConflicts(Editor);
    text Side = TakeWord(&Argument);
    resolution Keep = Keep_Ours;
    while (Keep < Keep_Present && !TextsMatch(Side, TextOf(Resolutions[Keep])))
        Keep++;
    s32 First = 0;
    u32 Count = ParseIntegerBetween(TakeWord(&Argument), 0, INT32_MAX, &First) ? 1 : Open->List.Count;
    if ((u32)First >= Open->List.Count)
        return;

    // Undo does not take back a change to an unknown table, so the history would stop leading to the base.
    b32 IsLasting = ChangesNotes(&Open->List.Items[First], Count);
    if (IsLasting)
        KeepBaseLevel(Editor->Document);
    level_writer *Writer = Keep == Keep_Present ? BeginStep(Editor, "Settle a conflict")
                                                : BeginStep(Editor, "Keep %s in %u conflict%s",
                                                            Resolutions[Keep], Count, Plural(Count));
    KeepStepIf(Editor, ResolveConflicts(Writer, &Open->List.Items[First], Count, Keep));
    FinishStep(Editor);
    if (IsLasting)
        UpdateJournal(Editor, Editor->Document, Journal_Document);
}
