#include "scene/overview.h"

#include "scene/layer_art.h"

#define LARGEST_OVERVIEW_CELL 10 // Pixels.
#define MOST_ROWS_IN_DETAIL 20000
#define PATCH_SHIFT 7
#define PATCH_BYTES (sizeof(color) * PIXEL_PATCH_SIZE * PIXEL_PATCH_SIZE)
#define RESTORED_PATCHES_PER_FRAME 2
#define OVERVIEW_SLOTS 512
#define INSET_SLOTS 64        // The board has the rest.
#define MOST_EARLY_BUILDS 512 // In one frame. See MarkTexelsStale.

_Static_assert(PIXEL_PATCH_SIZE == 1 << PATCH_SHIFT, "a patch is found by a shift");

b32 WantsOverview(const level *Level, board_view View) {
    return View.CellSize < LARGEST_OVERVIEW_CELL &&
           CountRows(Level, Table_Chunks) + CountRows(Level, Table_Entities) > MOST_ROWS_IN_DETAIL;
}

void FreeOverview(overview *Overview) {
    ForEach(overview_patch, Patch, &Overview->Patches)
        Release(Patch->Texels);
    FreeItems(&Overview->Patches);
    FreeItems(&Overview->Shown);
    FreeItems(&Overview->Due);
    FreeMap(&Overview->PatchByPlace);
    FreeMap(&Overview->Builder.LargeEntities);
    FreeItems(&Overview->Builder.Rects);
    FreeItems(&Overview->Builder.RectOrder);
    FreeBuffer(&Overview->Builder.Row);
    Release(Overview->Builder.Sums);
}

static u32 CountSlots(const overview *Overview) {
    return Overview->IsInset ? INSET_SLOTS : OVERVIEW_SLOTS - INSET_SLOTS;
}

static u64 PlaceOfPatch(cell Index, u32 Shift) {
    return (u64)((u32)Index.X & 0xFFFFFF) << 32 | (u64)((u32)Index.Y & 0xFFFFFF) << 8 | Shift;
}

static overview_patch *FindPatch(const overview *Overview, cell Index, u32 Shift) {
    u32 Number = GetMapped(&Overview->PatchByPlace, PlaceOfPatch(Index, Shift));
    return Number ? &Overview->Patches.Items[Number - 1] : NULL;
}

static cell_range PatchesOfCells(cell_range Cells, u32 Shift) {
    Shift += PATCH_SHIFT;
    return (cell_range){{ShiftDown(Cells.Min.X, Shift), ShiftDown(Cells.Min.Y, Shift)},
                        {ShiftDown(Cells.Max.X, Shift), ShiftDown(Cells.Max.Y, Shift)}};
}

static void ForgetPatches(overview *Overview) {
    ForEach(overview_patch, Patch, &Overview->Patches)
        Patch->ShownAt = 0;
    ClearMap(&Overview->PatchByPlace);
    ClearMap(&Overview->Builder.LargeEntities);
    memset(Overview->Builder.ChunkColors, 0, sizeof(Overview->Builder.ChunkColors));
}

static void DrawRectOnPatches(overview *Overview, const entity_rect *Rect, u32 Shift) {
    cell_range Patches = PatchesOfCells(Rect->Cells, Shift);
    for (s32 X = Patches.Min.X; X <= Patches.Max.X; X++) {
        for (s32 Y = Patches.Min.Y; Y <= Patches.Max.Y; Y++) {
            overview_patch *Patch = FindPatch(Overview, (cell){X, Y}, Shift);
            if (Patch && Patch->IsBeingBuilt)
                DrawEntityRect(&Overview->Builder, Patch, Rect, Overview->IsInset);
        }
    }
}

static void BuildPatches(overview *Overview, const u32 *Slots, u32 Count, b32 WalksAll) {
    patch_builder *Builder = &Overview->Builder;
    overview_patch *Patches = Overview->Patches.Items;
    cell_range Cells = NO_CELLS;
    for (u32 Index = 0; Index < Count; Index++) {
        overview_patch *Patch = &Patches[Slots[Index]];
        Cells = JoinRanges(Cells, CellsOfTexels(Patch, Patch->Stale));
        ReportFileProgress(PROGRESS_DRAWING, Index, Count);
        DrawPatchChunks(Builder, Patch);
        Patch->IsBeingBuilt = true;
    }
    CollectEntityRects(Builder, Cells, WalksAll);
    ForEach(const keyed_value, Next, &Builder->RectOrder)
        DrawRectOnPatches(Overview, &Builder->Rects.Items[Next->Value], Patches[Slots[0]].Shift);
    for (u32 Index = 0; Index < Count; Index++) {
        overview_patch *Patch = &Patches[Slots[Index]];
        Patch->IsBeingBuilt = Patch->IsStale = false;
        memset(Patch->Tickets, 0, sizeof(Patch->Tickets));
    }
}

// A patch has one stale range. Two small changes far apart would make all that lies between them stale, so a
// patch that is in view catches up with the first before it takes the second.
static void MarkTexelsStale(overview *Overview, overview_patch *Patch, cell_range New) {
    cell_range Both = Patch->IsStale ? JoinRanges(Patch->Stale, New) : New;
    if (Patch->IsStale && !Patch->IsRestored && Patch->ShownAt == Overview->Frame &&
        Overview->EarlyBuilds < MOST_EARLY_BUILDS &&
        CountCells(Both) > 4 * (CountCells(Patch->Stale) + CountCells(New))) {
        Overview->EarlyBuilds++;
        BuildPatches(Overview, &(u32){(u32)(Patch - Overview->Patches.Items)}, 1, false);
        Both = New;
    }
    Patch->Stale = Both;
    Patch->IsStale = true;
}

// Shifts has a bit for each size of texel that some patch has.
static void MarkCellsStale(overview *Overview, u32 Shifts, cell_range Cells) {
    for (; Shifts; Shifts &= Shifts - 1) {
        u32 Shift = LowestBitIndex(Shifts);
        cell_range Patches = PatchesOfCells(Cells, Shift);
        for (s32 X = Patches.Min.X; X <= Patches.Max.X; X++) {
            for (s32 Y = Patches.Min.Y; Y <= Patches.Max.Y; Y++) {
                overview_patch *Patch = FindPatch(Overview, (cell){X, Y}, Shift);
                if (Patch)
                    MarkTexelsStale(Overview, Patch, TexelsOfCells(Patch, Cells));
            }
        }
    }
}

// Returns false if it cannot tell which patches the level's latest edits have changed.
static b32 MarkChangesStale(overview *Overview, const level *Level) {
    const s32 Reach = LARGEST_ENTITY_IN_PATCH / 2 + 1;
    u32 Shifts = 0;
    for (map_walk Walk = {.Map = &Overview->PatchByPlace}; NextKey(&Walk);)
        Shifts |= 1U << (Walk.Key & 0xFF);
    change_walk Changes;
    if (!BeginChanges(Level, Overview->Revision, &Changes))
        return false;
    while (NextChange(&Changes)) {
        touched_row Change = Changes.Change;
        const struct_layout *Layout = LayoutOf(Level, Change.Table);
        if (Layout->CellKind)
            continue;
        b32 IsCell = Layout->KeyKind == KeyKind_Cell;
        if (!IsCell && !Layout->Pos)
            return false;
        if (IsCell || Change.Existed)
            MarkCellsStale(Overview, Shifts,
                           GrowRange((cell_range){Change.Was, Change.Was}, IsCell ? 0 : Reach));
        const u8 *Row = IsCell ? NULL : FindRow(Level, Change.Table, Change.Key);
        if (Row)
            MarkCellsStale(Overview, Shifts, GrowRange(RangeWith(NO_CELLS, CellOfRow(Layout, Row)), Reach));
    }
    return true;
}

static u64 HashLooks(const scene *Scene, overview_subject Subject) {
    u64 Hash =
        HashText(Subject.Identity, (text){(const char *)Scene->GameState, Subject.Level->Schema->State.Size});
    Hash = HashText(Hash, (text){(const char *)&Subject.Tint, sizeof(color)});
    for (map_walk Walk = {.Map = Scene->HiddenLayers}; Scene->HiddenLayers && NextKey(&Walk);)
        Hash += Walk.Key;
    if (FindKeptColumn(Subject.Level, Table_Entities, Literal(PICTURE_COLUMN)))
        Hash = MixBits(Hash + VersionOfArt(Subject.Level)) + Platform()->Atlas.ArtVersion();
    if (Scene->HidesOthers)
        Hash = MixBits(Hash + Scene->ActiveLayer);
    return Hash + (Scene->IsPlaying ? 1 : 0);
}

// Returns a free slot, a new one, or that of the patch that has been out of view for longest.
static u32 TakePatchSlot(overview *Overview) {
    u32 Oldest = 0;
    for (u32 Slot = 1; Slot < Overview->Patches.Count; Slot++)
        if (Overview->Patches.Items[Slot].ShownAt < Overview->Patches.Items[Oldest].ShownAt)
            Oldest = Slot;
    if (!Overview->Patches.Count ||
        (Overview->Patches.Items[Oldest].ShownAt && Overview->Patches.Count < CountSlots(Overview))) {
        PushItem(&Overview->Patches, (overview_patch){0});
        return Overview->Patches.Count - 1;
    }
    const overview_patch *Patch = &Overview->Patches.Items[Oldest];
    if (Patch->ShownAt)
        SetMapped(&Overview->PatchByPlace, PlaceOfPatch(Patch->Index, Patch->Shift), 0);
    return Oldest;
}

static overview_patch *ClaimPatch(overview *Overview, cell Index, u32 Shift) {
    const cell_range Whole = {{0, 0}, {PIXEL_PATCH_SIZE - 1, PIXEL_PATCH_SIZE - 1}};
    u32 Number = GetMapped(&Overview->PatchByPlace, PlaceOfPatch(Index, Shift));
    u32 Slot = Number ? Number - 1 : TakePatchSlot(Overview);
    overview_patch *Patch = &Overview->Patches.Items[Slot];
    if (!Number) {
        *Patch = (overview_patch){Index, Shift, Patch->Texels, Whole, .IsStale = true};
        SetMapped(&Overview->PatchByPlace, PlaceOfPatch(Index, Shift), Slot + 1);
    }
    Patch->ShownAt = Overview->Frame;
    return Patch;
}

static void ClaimPatchesInView(overview *Overview, cell_range Patches, u32 Shift) {
    u32 RestoredCount = 0;
    Overview->Shown.Count = Overview->Due.Count = 0;
    for (s32 X = Patches.Min.X; X <= Patches.Max.X; X++) {
        for (s32 Y = Patches.Min.Y; Y <= Patches.Max.Y; Y++) {
            overview_patch *Patch = ClaimPatch(Overview, (cell){X, Y}, Shift);
            Patch->IsRestored = Patch->IsRestored && RestoredCount++ >= RESTORED_PATCHES_PER_FRAME;
            Overview->NeedsAnotherFrame |= Patch->IsRestored;
            PushItem(&Overview->Shown, (u32)(Patch - Overview->Patches.Items));
            if (Patch->IsStale && !Patch->IsRestored)
                PushItem(&Overview->Due, *LastItem(&Overview->Shown));
        }
    }
}

// Patches that cover much of the level are built together. Others may lie far apart, so they go one by one.
static void BuildDuePatches(overview *Overview, cell_range Bounds) {
    const u32_array *Due = &Overview->Due;
    r64 Area = 0;
    ForEach(const u32, Slot, Due) {
        const overview_patch *Patch = &Overview->Patches.Items[*Slot];
        Area += CountCells(CellsOfTexels(Patch, Patch->Stale));
    }
    b32 IsLargeShare = Area > CountCells(Bounds) / 4;
    for (u32 Index = 0; Index < Due->Count; Index += IsLargeShare ? Due->Count : 1)
        BuildPatches(Overview, &Due->Items[Index], IsLargeShare ? Due->Count : 1, IsLargeShare);
}

static void RestorePatches(overview *Overview, text Record) {
    Overview->Frame = 1;
    Overview->IsRestored = true;
    for (byte_reader Reader = {Record, false}; Reader.Rest.Size > PATCH_BYTES;) {
        cell Index = CellOfKey(TakeLittleEndian(&Reader, 8));
        overview_patch *Patch = ClaimPatch(Overview, Index, (u32)TakeLittleEndian(&Reader, 1));
        text Texels = TakeBytes(&Reader, PATCH_BYTES);
        Patch->Texels = memcpy(Reallocate(Patch->Texels, PATCH_BYTES), Texels.Data, Texels.Size);
        Patch->IsRestored = true;
    }
}

void SyncOverview(snapshot *Snapshot, overview *Overview) {
    const char *Name = Overview->IsInset ? "Patches in the inset" : "Patches in view";
    if (IsRestoring(Snapshot)) {
        RestorePatches(Overview, FindRecord(Snapshot, Name));
        return;
    }
    size_t Start = BeginRecord(Snapshot, Name);
    ForEach(const overview_patch, Patch, &Overview->Patches) {
        if (!Overview->IsInView || Patch->ShownAt != Overview->Frame || !Patch->Tickets[0].Serial)
            continue;
        AppendLittleEndian(Snapshot->Out, KeyOfCell(Patch->Index), 8);
        AppendLittleEndian(Snapshot->Out, Patch->Shift, 1);
        AppendText(Snapshot->Out, (text){(const char *)Patch->Texels, PATCH_BYTES});
    }
    EndRecord(Snapshot, Start);
}

// Neighbouring patches round their shared edge alike, so there are no seams.
static void PaintOverviewPatch(painter *Painter, board_view View, overview_patch *Patch, u32 Plane) {
    const color *Texels = Patch->Texels + Plane * PATCH_BYTES / sizeof(color);
    r64 Side = ldexp(PIXEL_PATCH_SIZE, (int)Patch->Shift);
    point Corner = {Patch->Index.X * Side - 0.5, Patch->Index.Y * Side - 0.5};
    v2 Min = BoardToScreen(View, Corner),
       Max = BoardToScreen(View, (point){Corner.X + Side, Corner.Y + Side});
    Min = (v2){RoundToPixel(Min.X), RoundToPixel(Min.Y)};
    PaintSprite(Painter, (rect){Min.X, Min.Y, RoundToPixel(Max.X) - Min.X, RoundToPixel(Max.Y) - Min.Y},
                &(sprite){.Image = ImageOfPatch(Painter, &Patch->Tickets[Plane], Texels), .TexelMax = {1, 1}},
                (color)RGB_COLOR(0xFFFFFF));
}

static void PaintLargeEntities(const patch_builder *Builder, board_view View) {
    const level *Level = Builder->Subject.Level;
    for (map_walk Walk = {.Map = &Builder->LargeEntities}; NextKey(&Walk);) {
        const u8 *Entity = FindRow(Level, Table_Entities, Walk.Key);
        if (!Entity)
            continue;
        v2 Dim = DimOf(Level, Entity);
        if (Maximum(Dim.X, Dim.Y) <= LARGEST_ENTITY_IN_PATCH || IsEntityHidden(Builder->Scene, Level, Entity))
            continue;
        v2 Center = BoardToScreen(View, PointOf(PosOf(Level, Entity)));
        PaintRowAt(Builder->Scene, Level, Table_Entities, Walk.Key, Center, View.CellSize, 1);
        if (HasKey(KeysIn(Builder->Subject.Tinted, Table_Entities), Walk.Key))
            PaintRect(Builder->Scene->Painter, RectAround(Center, ScaleV2(Dim, View.CellSize)),
                      WithAlpha(Builder->Subject.Tint, TINT_WEIGHT));
    }
}

static void CatchUpOverview(overview *Overview, scene *Scene, overview_subject Subject) {
    static const row_set NoRows;
    Overview->Builder.Scene = Scene;
    Subject.Tinted = Subject.Tinted ? Subject.Tinted : &NoRows;
    Overview->Builder.Subject = Subject;
    Overview->Builder.HasTwoPlanes = HasLayerRows(Subject.Level) || Scene->HidesOthers;
    Overview->Builder.RowsRead = Overview->EarlyBuilds = 0;
    u64 Looks = HashLooks(Scene, Subject);
    if (!Overview->IsRestored &&
        (Looks != Overview->Looks ||
         (Overview->Revision != Subject.Level->Revision && !MarkChangesStale(Overview, Subject.Level))))
        ForgetPatches(Overview);
    Overview->IsRestored = false;
    Overview->IsInView = true;
    Overview->Looks = Looks;
    Overview->Revision = Subject.Level->Revision;
    Overview->Frame++;
}

static b32 IsTopEntityLayer(const scene *Scene, const layer *Layer) {
    const layer *Top = LastItem(&Scene->Scratch->Shown);
    while (Top > Layer && Top->Kind != Layer_Entities)
        Top--;
    return Top == Layer && Layer->Kind == Layer_Entities;
}

// All entities are drawn where the top layer of entities is.
void PaintOverviewAsItWas(overview *Overview, scene *Scene, const level *Level, board_view View) {
    Overview->Builder.Subject.Level = Level;
    for (layer_walk Walk = BeginLayers(Scene, Level, View); PaintUpToRows(&Walk);) {
        b32 HasEntities = IsTopEntityLayer(Scene, Walk.Layer);
        ForEach(const u32, Slot, &Overview->Shown) {
            overview_patch *Patch = &Overview->Patches.Items[*Slot];
            if (Walk.Layer->Kind == Layer_Chunks || (HasEntities && Patch->HasSecondPlane))
                PaintOverviewPatch(Scene->Painter, View, Patch, HasEntities ? 1 : 0);
        }
        if (HasEntities)
            PaintLargeEntities(&Overview->Builder, View);
    }
    Scene->Chunks.Count = Scene->Entities.Count = 0;
}

void PaintOverview(overview *Overview, scene *Scene, overview_subject Subject, board_view View) {
    CatchUpOverview(Overview, Scene, Subject);
    cell_range Cells = CellsOnScreen(View, Scene->Painter->Clip), Bounds = GrowRange(Subject.Bounds, 1);
    u32 Shift = 0;
    // Some slots are left for the patches that have just gone out of view.
    while (ldexp(View.CellSize, (int)Shift) < Maximum(Subject.SmallestTexel, 1) ||
           CountCells(PatchesOfCells(Cells, Shift)) * 7 > CountSlots(Overview) * 4)
        Shift++;
    cell_range Visible = {{Maximum(Cells.Min.X, Bounds.Min.X), Maximum(Cells.Min.Y, Bounds.Min.Y)},
                          {Minimum(Cells.Max.X, Bounds.Max.X), Minimum(Cells.Max.Y, Bounds.Max.Y)}};
    ClaimPatchesInView(Overview, PatchesOfCells(Visible, Shift), Shift);
    BuildDuePatches(Overview, Bounds);
    PaintOverviewAsItWas(Overview, Scene, Subject.Level, View);
}
