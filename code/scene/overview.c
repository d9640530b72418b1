#include "scene/overview.h"

#include "base/bytes.h"
#include "base/hash.h"
#include "base/progress.h"
#include "level/changes.h"

#define LARGEST_OVERVIEW_CELL 10 // Pixels.
#define MOST_ROWS_IN_DETAIL 20000
#define TILE_SHIFT 7
#define TILE_BYTES (sizeof(color) * PIXEL_TILE_SIZE * PIXEL_TILE_SIZE)
#define KEPT_TILES_PER_FRAME 2
#define MOST_TILES_IN_VIEW (MAX_PIXEL_TILES / 2.0)

_Static_assert(PIXEL_TILE_SIZE == 1 << TILE_SHIFT, "a tile is found by a shift");

b32 WantsOverview(const level *Level, board_view View) {
    return View.CellSize < LARGEST_OVERVIEW_CELL &&
           CountRows(Level, Table_Chunks) + CountRows(Level, Table_Entities) > MOST_ROWS_IN_DETAIL;
}

void FreeOverview(overview *Overview) {
    for (u32 Slot = 0; Slot < Overview->Tiles.Count; Slot++)
        Release(Overview->Tiles.Items[Slot].Texels);
    FreeItems(&Overview->Tiles);
    FreeItems(&Overview->Shown);
    FreeItems(&Overview->Due);
    FreeMap(&Overview->TileByPlace);
    FreeTileMaker(&Overview->Maker);
}

static u64 PlaceOfTile(cell Index, u32 Shift) {
    return (u64)((u32)Index.X & 0xFFFFFF) << 32 | (u64)((u32)Index.Y & 0xFFFFFF) << 8 | Shift;
}

static cell_range TilesOfCells(cell_range Cells, u32 Shift) {
    Shift += TILE_SHIFT;
    return (cell_range){{ShiftDown(Cells.Min.X, Shift), ShiftDown(Cells.Min.Y, Shift)},
                        {ShiftDown(Cells.Max.X, Shift), ShiftDown(Cells.Max.Y, Shift)}};
}

static void ForgetTiles(overview *Overview) {
    for (u32 Slot = 0; Slot < Overview->Tiles.Count; Slot++)
        Overview->Tiles.Items[Slot].ShownAt = 0;
    ClearMap(&Overview->TileByPlace);
    ForgetLooks(&Overview->Maker);
}

static void MarkTileStale(overview_tile *Tile, cell_range Cells) {
    cell_range Texels = TexelsOfCells(Tile, Cells);
    Tile->Stale = Tile->IsStale ? RangeWith(RangeWith(Tile->Stale, Texels.Min), Texels.Max) : Texels;
    Tile->IsStale = true;
}

// Shifts has a bit for each size of texel that some tile has.
static void MarkCellsStale(overview *Overview, u32 Shifts, cell_range Cells) {
    for (; Shifts; Shifts &= Shifts - 1) {
        u32 Shift = LowestBitIndex(Shifts);
        cell_range Tiles = TilesOfCells(Cells, Shift);
        for (s32 X = Tiles.Min.X; X <= Tiles.Max.X; X++) {
            for (s32 Y = Tiles.Min.Y; Y <= Tiles.Max.Y; Y++) {
                u32 Number = GetMapped(&Overview->TileByPlace, PlaceOfTile((cell){X, Y}, Shift));
                if (Number)
                    MarkTileStale(&Overview->Tiles.Items[Number - 1], Cells);
            }
        }
    }
}

// False if any tile may have changed.
static b32 MarkChangesStale(overview *Overview, const level *Level) {
    const s32 Reach = LARGEST_TILED_ENTITY / 2 + 1;
    u32 Shifts = 0;
    for (map_walk Walk = {.Map = &Overview->TileByPlace}; NextKey(&Walk);)
        Shifts |= 1U << (Walk.Key & 0xFF);
    change_walk Changes;
    b32 IsKnown = BeginChanges(Level, Overview->Revision, &Changes);
    while (IsKnown && NextChange(&Changes)) {
        touched_row Row = Changes.Change;
        const u8 *Entity = Row.Table == Table_Entities ? FindRow(Level, Table_Entities, Row.Key) : NULL;
        IsKnown = Row.Table != Table_Settings;
        if (Row.Table == Table_Chunks || Row.Existed)
            MarkCellsStale(Overview, Shifts,
                           GrowRange((cell_range){Row.Was, Row.Was}, Row.Table == Table_Chunks ? 0 : Reach));
        if (Entity) {
            cell Now = CellOfEntity(Level, Entity);
            MarkCellsStale(Overview, Shifts, GrowRange((cell_range){Now, Now}, Reach));
        }
    }
    return IsKnown;
}

// All besides the level that the game's drawing may depend on.
static u64 HashLooks(const scene *Scene, overview_subject Subject) {
    u64 Hash =
        HashText(Subject.Identity, (text){(const char *)Scene->GameState, Subject.Level->Schema->State.Size});
    Hash = HashText(Hash, (text){(const char *)&Subject.Tint, sizeof(color)});
    for (map_walk Walk = {.Map = Scene->HiddenLayers}; Scene->HiddenLayers && NextKey(&Walk);)
        Hash += Walk.Key;
    return Hash + (Scene->IsPlaying ? 1 : 0);
}

// A free one, a new one, or the one that has been out of view for longest.
static u32 TakeTileSlot(overview *Overview) {
    u32 Oldest = 0;
    for (u32 Slot = 1; Slot < Overview->Tiles.Count; Slot++)
        if (Overview->Tiles.Items[Slot].ShownAt < Overview->Tiles.Items[Oldest].ShownAt)
            Oldest = Slot;
    if (!Overview->Tiles.Count ||
        (Overview->Tiles.Items[Oldest].ShownAt && Overview->Tiles.Count < MAX_PIXEL_TILES)) {
        PushItem(&Overview->Tiles, (overview_tile){0});
        return Overview->Tiles.Count - 1;
    }
    const overview_tile *Tile = &Overview->Tiles.Items[Oldest];
    if (Tile->ShownAt)
        SetMapped(&Overview->TileByPlace, PlaceOfTile(Tile->Index, Tile->Shift), 0);
    return Oldest;
}

static overview_tile *ClaimTile(overview *Overview, cell Index, u32 Shift) {
    u32 Number = GetMapped(&Overview->TileByPlace, PlaceOfTile(Index, Shift));
    u32 Slot = Number ? Number - 1 : TakeTileSlot(Overview);
    overview_tile *Tile = &Overview->Tiles.Items[Slot];
    if (!Number) {
        *Tile = (overview_tile){Index,
                                Shift,
                                Tile->Texels,
                                {{0, 0}, {PIXEL_TILE_SIZE - 1, PIXEL_TILE_SIZE - 1}},
                                .IsStale = true};
        SetMapped(&Overview->TileByPlace, PlaceOfTile(Index, Shift), Slot + 1);
    }
    Tile->ShownAt = Overview->Frame;
    return Tile;
}

static void ClaimTilesInView(overview *Overview, cell_range Tiles, u32 Shift) {
    u32 KeptRefreshed = 0;
    Overview->Shown.Count = Overview->Due.Count = 0;
    for (s32 X = Tiles.Min.X; X <= Tiles.Max.X; X++) {
        for (s32 Y = Tiles.Min.Y; Y <= Tiles.Max.Y; Y++) {
            overview_tile *Tile = ClaimTile(Overview, (cell){X, Y}, Shift);
            Tile->IsKept = Tile->IsKept && KeptRefreshed++ >= KEPT_TILES_PER_FRAME;
            Overview->ShowsKeptTiles |= Tile->IsKept;
            PushItem(&Overview->Shown, (u32)(Tile - Overview->Tiles.Items));
            if (Tile->IsStale && !Tile->IsKept)
                PushItem(&Overview->Due, *LastItem(&Overview->Shown));
        }
    }
}

static void StampTilesBeingMade(overview *Overview, const entity_stamp *Stamp, u32 Shift) {
    cell_range Tiles = TilesOfCells(Stamp->Cells, Shift);
    for (s32 X = Tiles.Min.X; X <= Tiles.Max.X; X++) {
        for (s32 Y = Tiles.Min.Y; Y <= Tiles.Max.Y; Y++) {
            u32 Number = GetMapped(&Overview->TileByPlace, PlaceOfTile((cell){X, Y}, Shift));
            if (Number && Overview->Tiles.Items[Number - 1].IsBeingMade)
                StampTile(&Overview->Tiles.Items[Number - 1], Stamp);
        }
    }
}

static void MakeTiles(overview *Overview, const u32 *Slots, u32 Count, b32 WalksAll) {
    tile_maker *Maker = &Overview->Maker;
    overview_tile *Tiles = Overview->Tiles.Items, *First = &Tiles[Slots[0]];
    cell_range Cells = CellsOfTexels(First, First->Stale);
    for (u32 Index = 0; Index < Count; Index++) {
        overview_tile *Tile = &Tiles[Slots[Index]];
        cell_range Own = CellsOfTexels(Tile, Tile->Stale);
        Cells = RangeWith(RangeWith(Cells, Own.Min), Own.Max);
        ReportFileProgress(PROGRESS_DRAWING, Index, Count);
        RefreshGround(Maker, Tile);
        Tile->IsBeingMade = true;
    }
    CollectStamps(Maker, Cells, WalksAll);
    for (u32 Index = 0; Index < Maker->StampOrder.Count; Index++)
        StampTilesBeingMade(Overview, &Maker->Stamps.Items[Maker->StampOrder.Items[Index].Value],
                            First->Shift);
    for (u32 Index = 0; Index < Count; Index++) {
        overview_tile *Tile = &Tiles[Slots[Index]];
        Tile->IsBeingMade = Tile->IsStale = false;
        Tile->Image = 0;
    }
}

// Together if they are much of the level, and otherwise one by one, as they may lie far apart.
static void MakeDueTiles(overview *Overview, cell_range Bounds) {
    const u32_array *Due = &Overview->Due;
    r64 Area = 0;
    for (u32 Index = 0; Index < Due->Count; Index++) {
        const overview_tile *Tile = &Overview->Tiles.Items[Due->Items[Index]];
        Area += CountCells(CellsOfTexels(Tile, Tile->Stale));
    }
    b32 IsMuch = Area > CountCells(Bounds) / 4;
    for (u32 Index = 0; Index < Due->Count; Index += IsMuch ? Due->Count : 1)
        MakeTiles(Overview, &Due->Items[Index], IsMuch ? Due->Count : 1, IsMuch);
}

static void RestoreTiles(overview *Overview, text Record) {
    Overview->Frame = 1;
    Overview->IsRestored = true;
    for (byte_reader Reader = {Record, false}; Reader.Rest.Size > TILE_BYTES;) {
        cell Index = CellOfKey(TakeLittleEndian(&Reader, 8));
        overview_tile *Tile = ClaimTile(Overview, Index, (u32)TakeLittleEndian(&Reader, 1));
        text Texels = TakeBytes(&Reader, TILE_BYTES);
        Tile->Texels = memcpy(Reallocate(Tile->Texels, TILE_BYTES), Texels.Data, Texels.Size);
        Tile->IsKept = true;
    }
}

void SyncOverview(snapshot *Snapshot, overview *Overview) {
    if (IsRestoring(Snapshot)) {
        RestoreTiles(Overview, FindRecord(Snapshot, "Tiles in view"));
        return;
    }
    size_t Start = BeginRecord(Snapshot, "Tiles in view");
    for (u32 Slot = 0; Overview->IsInView && Slot < Overview->Tiles.Count; Slot++) {
        const overview_tile *Tile = &Overview->Tiles.Items[Slot];
        if (Tile->ShownAt != Overview->Frame || !Tile->Image)
            continue;
        AppendLittleEndian(Snapshot->Out, KeyOfCell(Tile->Index), 8);
        AppendLittleEndian(Snapshot->Out, Tile->Shift, 1);
        AppendText(Snapshot->Out, (text){(const char *)Tile->Texels, TILE_BYTES});
    }
    EndRecord(Snapshot, Start);
}

// Neighbours round their shared edge alike, so there are no seams.
static void PaintOverviewTile(painter *Painter, board_view View, const overview_tile *Tile) {
    r64 Side = ldexp(PIXEL_TILE_SIZE, (int)Tile->Shift);
    v2 Min = BoardToScreen(View, (point){Tile->Index.X * Side - 0.5, Tile->Index.Y * Side - 0.5});
    v2 Max = BoardToScreen(View, (point){(Tile->Index.X + 1) * Side - 0.5, (Tile->Index.Y + 1) * Side - 0.5});
    Min = (v2){RoundToPixel(Min.X), RoundToPixel(Min.Y)};
    PaintSprite(Painter, (rect){Min.X, Min.Y, RoundToPixel(Max.X) - Min.X, RoundToPixel(Max.Y) - Min.Y},
                &(sprite){.Image = Tile->Image, .TexelMax = {1, 1}}, (color)RGB_COLOR(0xFFFFFF));
}

static void PaintLargeEntities(const tile_maker *Maker, board_view View) {
    for (map_walk Walk = {.Map = &Maker->LargeEntities}; NextKey(&Walk);) {
        const u8 *Entity = FindRow(Maker->Level, Table_Entities, Walk.Key);
        if (!Entity)
            continue;
        v2 Dim = DimOf(Maker->Level, Entity);
        if (Maximum(Dim.X, Dim.Y) <= LARGEST_TILED_ENTITY ||
            IsEntityHidden(Maker->Scene, Maker->Level, Entity))
            continue;
        v2 Center = BoardToScreen(View, PointOf(PosOf(Maker->Level, Entity)));
        PaintRowAt(Maker->Scene, Maker->Level, Table_Entities, Walk.Key, Center, View.CellSize, 1);
        if (Maker->Tinted && HasKey(&Maker->Tinted->Keys[Table_Entities], Walk.Key))
            PaintRect(Maker->Scene->Painter, RectAround(Center, ScaleV2(Dim, View.CellSize)),
                      WithAlpha(Maker->Tint, TINT_WEIGHT));
    }
}

static void CatchUpOverview(overview *Overview, scene *Scene, overview_subject Subject) {
    Overview->Maker.Scene = Scene;
    Overview->Maker.Level = Subject.Level;
    Overview->Maker.Tinted = Subject.Tinted;
    Overview->Maker.Tint = Subject.Tint;
    u64 Looks = HashLooks(Scene, Subject);
    if (!Overview->IsRestored &&
        (Looks != Overview->Looks ||
         (Overview->Revision != Subject.Level->Revision && !MarkChangesStale(Overview, Subject.Level))))
        ForgetTiles(Overview);
    Overview->IsRestored = false;
    Overview->IsInView = true;
    Overview->Looks = Looks;
    Overview->Revision = Subject.Level->Revision;
    Overview->Frame++;
}

void PaintOverview(overview *Overview, scene *Scene, overview_subject Subject, board_view View) {
    CatchUpOverview(Overview, Scene, Subject);
    cell_range Cells = CellsOnScreen(View, Scene->Painter->Clip), Bounds = GrowRange(Subject.Bounds, 1);
    u32 Shift = 0;
    while (ldexp(View.CellSize, (int)Shift) < 1 ||
           CountCells(TilesOfCells(Cells, Shift)) > MOST_TILES_IN_VIEW)
        Shift++;
    cell_range InView = TilesOfCells(Cells, Shift), InLevel = TilesOfCells(Bounds, Shift);
    cell_range Tiles = {{Maximum(InView.Min.X, InLevel.Min.X), Maximum(InView.Min.Y, InLevel.Min.Y)},
                        {Minimum(InView.Max.X, InLevel.Max.X), Minimum(InView.Max.Y, InLevel.Max.Y)}};
    ClaimTilesInView(Overview, Tiles, Shift);
    MakeDueTiles(Overview, Bounds);
    for (u32 Index = 0; Index < Overview->Shown.Count; Index++) {
        overview_tile *Tile = &Overview->Tiles.Items[Overview->Shown.Items[Index]];
        if (!Tile->Image)
            Tile->Image = Platform()->Atlas.StorePixels(Overview->Shown.Items[Index], Tile->Texels);
        PaintOverviewTile(Scene->Painter, View, Tile);
    }
    PaintLargeEntities(&Overview->Maker, View);
    Scene->Chunks.Count = Scene->Entities.Count = 0;
}
