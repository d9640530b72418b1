// Keeps track of the tiles in a level that its tilesets do not have.
#include "tiles/art_check.h"

// Most tiles lie on a sheet, so one comparison clears them.
typedef struct {
    const level *Level;
    u32 OnSheet[TABULA_MAX_TILESETS]; // For each tileset, the tiles up to this number are known to be fine.
} tile_judge;

// StrayTile_CauseCount if the tile is fine. A tileset that has never loaded is a finding of its own.
static stray_cause JudgeTile(tile_judge *Judge, tabula_tile Tile) {
    u32 Number = TABULA_TILE_NUMBER(Tile), *OnSheet = &Judge->OnSheet[TABULA_TILESET_OF(Tile) - 1];
    if (Number <= *OnSheet)
        return StrayTile_CauseCount;
    const tileset *Tileset = TilesetOf(Judge->Level, TABULA_TILESET_OF(Tile));
    if (!Tileset)
        return StrayTile_Unlinked;
    const tileset_sheet *Sheet = SheetOf(Tileset);
    if (!IsTileset(Tileset->Data))
        *OnSheet = TABULA_MAX_TILE_NUMBER;
    else if (Sheet->Image.Count && Sheet->Columns && Sheet->TileSize.Y > 0)
        *OnSheet = Sheet->Count;
    return Number <= *OnSheet || HasTile(Tileset, Number) ? StrayTile_CauseCount : StrayTile_Lacked;
}

static b32 HoldsTiles(const level *Level, table_id Table) {
    return Table == Table_Entities
               ? FindKeptColumn(Level, Table, Literal(PICTURE_COLUMN)) != NULL
               : LayoutOf(Level, Table)->CellKind == &Level->Schema->CellKinds[CellKind_Tiles];
}

static void AddIfStray(tile_judge *Judge, stray_tiles *Strays, table_id Table, u64 Key, const u8 *Row) {
    tabula_tile Tile = Table == Table_Entities ? PictureOfEntity(Judge->Level, (u32)Key)
                                               : (tabula_tile)LoadBits(Row, sizeof(Tile));
    stray_cause Cause = JudgeTile(Judge, Tile);
    if (Cause != StrayTile_CauseCount)
        AddKey(&Strays->ByCause[Cause], Key);
}

static void FindStraysInTable(tile_judge *Judge, stray_tiles *Strays, table_id Table) {
    for (u32 Cause = 0; Cause < StrayTile_CauseCount; Cause++)
        FreeKeys(&Strays->ByCause[Cause]);
    if (!HoldsTiles(Judge->Level, Table))
        return;
    for (row_walk Walk = BeginUnorderedWalk(&Judge->Level->Tables[Table].Rows); NextRow(&Walk);)
        AddIfStray(Judge, Strays, Table, Walk.Key, Walk.Row);
}

// It leaves out a tileset's rules, so that editing those does not send the tracker through every cell.
static u64 VersionOfTileNumbers(const level *Level) {
    u64 Hash = 0;
    const row_store *Links = &Level->Tables[ArtTable(Level->Schema, Art_Tilesets)].Rows;
    for (row_walk Walk = BeginUnorderedWalk(Links); NextRow(&Walk);) {
        const tileset *Tileset = TilesetOf(Level, (u32)Walk.Key);
        const level_table *Tables = Tileset->Data->Tables;
        Hash = MixBits(MixBits(Hash + Walk.Key) + (uintptr_t)Tileset) + Tileset->Loads;
        Hash = MixBits(Hash) + Tables[ArtTable(Level->Schema, Art_Sheet)].ChangedAt +
               Tables[ArtTable(Level->Schema, Art_Tiles)].ChangedAt;
    }
    return Hash;
}

void TrackStrayTiles(art_tracker *Tracker, const level *Level) {
    tile_judge Judge = {Level, {0}};
    u64 Version = VersionOfTileNumbers(Level);
    u32 Known = Version == Tracker->TilesVersion ? Tracker->Strays.Count : 0;
    change_walk Changes;
    b32 Follows = BeginChanges(Level, Tracker->Revision, &Changes) && Known == Level->TableCount;
    while (Tracker->Strays.Count < Level->TableCount)
        PushItem(&Tracker->Strays, (stray_tiles){0});
    for (table_id Table = 0; !Follows && Table < Level->TableCount; Table++)
        if (Table >= Known || Level->Tables[Table].ChangedAt > Tracker->Revision)
            FindStraysInTable(&Judge, &Tracker->Strays.Items[Table], Table);
    while (Follows && NextChange(&Changes)) {
        touched_row Change = Changes.Change;
        stray_tiles *Strays = &Tracker->Strays.Items[Change.Table];
        for (u32 Cause = 0; Cause < StrayTile_CauseCount; Cause++)
            RemoveKey(&Strays->ByCause[Cause], Change.Key);
        const u8 *Row = HoldsTiles(Level, Change.Table) ? FindRow(Level, Change.Table, Change.Key) : NULL;
        if (Row)
            AddIfStray(&Judge, Strays, Change.Table, Change.Key, Row);
    }
    Tracker->TilesVersion = Version;
    Tracker->Revision = Level->Revision;
}
