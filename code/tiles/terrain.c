#include "tiles/terrain.h"

#define FLIP_COMBINATIONS 8
#define FIRST_FLIP_BIT 29

static terrain_marks FlipMarks(terrain_marks Marks, tabula_tile Flips) {
    terrain_marks Flipped = Marks;
    for (u32 From = 0; From < MARKS_OF_A_TILE; From++) {
        u32 To = Flips & TABULA_TILE_FLIP_DIAGONAL ? 6 - From : From;
        To = Flips & TABULA_TILE_FLIP_X ? 8 - To : To;
        To = Flips & TABULA_TILE_FLIP_Y ? 4 - To : To;
        Flipped.At[To % MARKS_OF_A_TILE] = Marks.At[From];
    }
    return Flipped;
}

// A turn is an even number of flips. Turns and one flip together reach every combination.
static b32 AllowsFlips(const tileset_sheet *Sheet, tabula_tile Flips) {
    if (Sheet->CanTurn)
        return Sheet->CanFlipX || Sheet->CanFlipY || CountBits(Flips) % 2 == 0;
    return !(Flips &
             ~((Sheet->CanFlipX ? TABULA_TILE_FLIP_X : 0) | (Sheet->CanFlipY ? TABULA_TILE_FLIP_Y : 0)));
}

static terrain_marks MarksInTileRow(const terrain_index *Index, const level *Data, const tile_row *Row,
                                    u32 Set) {
    terrain_marks Marks = {{0}};
    const tile_terrain *Entries = ListIn(Data, tile_terrain, Row->Terrains);
    for (u32 Entry = 0; Entry < Row->Terrains.Count; Entry++) {
        const u8 *Given = ListIn(Data, u8, Entries[Entry].Marks);
        u32 Count = Entries[Entry].Set == Set ? Entries[Entry].Marks.Count : 0;
        for (u32 Mark = 0; Mark < MARKS_OF_A_TILE; Mark++)
            if (Mark < Count && UsesMark(Index->Kind, Mark) && Given[Mark] < Index->Count)
                Marks.At[Mark] = Given[Mark];
    }
    return Marks;
}

static u32 RequirePattern(terrain_index *Index, terrain_marks Marks) {
    if (AddMapped(&Index->PatternByMarks, KeyOfMarks(Marks), Index->Patterns.Count + 1))
        PushItem(&Index->Patterns, (terrain_pattern){.Marks = Marks});
    return GetMapped(&Index->PatternByMarks, KeyOfMarks(Marks)) - 1;
}

// Lists tiles under the indices of their patterns. A flipped tile serves only a pattern that no plain one
// has.
static void ListPatternTiles(terrain_index *Index, const tileset *Tileset, u32 Set, keyed_array *Out) {
    const level *Data = Tileset->Data;
    for (row_walk Walk = BeginWalk(&Data->Tables[ArtTable(Data->Schema, Art_Tiles)].Rows);
         NextRowOrEnd(&Walk);) {
        terrain_marks Marks = MarksInTileRow(Index, Data, (const tile_row *)Walk.Row, Set);
        if (!KeyOfMarks(Marks) || !HasTile(Tileset, (u32)Walk.Key))
            continue;
        PushItem(Out, (keyed_value){RequirePattern(Index, Marks), (u32)Walk.Key});
        SetMapped(&Index->PatternByTile, Walk.Key, RequirePattern(Index, Marks));
    }
    u32 PlainPatterns = Index->Patterns.Count, PlainTiles = Out->Count;
    for (u32 Plain = 0; Plain < PlainTiles; Plain++) {
        for (u32 Combination = 1; Combination < FLIP_COMBINATIONS; Combination++) {
            tabula_tile Flips = Combination << FIRST_FLIP_BIT, Tile = Out->Items[Plain].Value | Flips;
            u32 Pattern =
                AllowsFlips(SheetOf(Tileset), Flips) ? RequirePattern(Index, MarksOfTile(Index, Tile)) : 0;
            if (Pattern >= PlainPatterns)
                PushItem(Out, (keyed_value){Pattern, Tile});
        }
    }
    SortByKey(Out);
}

static void WeighPatterns(terrain_index *Index, const tileset *Tileset, const terrain *Terrains,
                          const keyed_array *Tiles) {
    ForEach(const keyed_value, Tile, Tiles) {
        terrain_pattern *Pattern = &Index->Patterns.Items[Tile->Key];
        Pattern->First = Index->Tiles.Count - Pattern->Count++;
        Pattern->Weight += UsableWeight(RowOfTile(Tileset, TABULA_TILE_NUMBER(Tile->Value))->Weight);
        PushItem(&Index->Tiles, (weighted_tile){Tile->Value, Pattern->Weight});
    }
    Index->Patterns.Items[0].Weight = 1;
    // A terrain without weight can still be painted, but gives way to any other that fits as well.
    ForEach(terrain_pattern, Pattern, &Index->Patterns)
        for (u32 Mark = 0; Mark < MARKS_OF_A_TILE; Mark++)
            if (Pattern->Marks.At[Mark])
                Pattern->Weight *= fmax(UsableWeight(Terrains[Pattern->Marks.At[Mark] - 1].Weight), 1e-9);
}

// Two terrains are one step apart if a tile has both.
static void MeasureTransitions(terrain_index *Index) {
    u32 Count = Index->Count;
    for (u32 Pair = 0; Pair < Count * Count; Pair++)
        PushItem(&Index->Steps, Pair / Count == Pair % Count ? 0 : NO_TRANSITION);
    u8 *Steps = Index->Steps.Items;
    ForEach(const terrain_pattern, Pattern, &Index->Patterns) {
        for (u32 Pair = 0; Pattern->Weight > 0 && Pair < MARKS_OF_A_TILE * MARKS_OF_A_TILE; Pair++) {
            u32 A = Pair / MARKS_OF_A_TILE, B = Pair % MARKS_OF_A_TILE;
            if (UsesMark(Index->Kind, A) && UsesMark(Index->Kind, B) &&
                Pattern->Marks.At[A] != Pattern->Marks.At[B])
                Steps[Pattern->Marks.At[A] * Count + Pattern->Marks.At[B]] = 1;
        }
    }
    for (u32 Via = 0; Via < Count; Via++)
        for (u32 From = 0; From < Count; From++)
            for (u32 To = 0; Steps[From * Count + Via] != NO_TRANSITION && To < Count; To++)
                Steps[From * Count + To] = (u8)Minimum(Steps[From * Count + To],
                                                       Steps[From * Count + Via] + Steps[Via * Count + To]);
}

b32 IndexTerrainSet(terrain_index *Index, const tileset *Tileset, u32 Set) {
    const terrain_set *Row =
        Tileset ? (const terrain_set *)FindArtRow(Tileset->Data, Art_Terrains, Set) : NULL;
    u64 Source = Row ? HashText(MixBits(VersionOfTileset(Tileset)) + Set, TextOf(Tileset->Path)) : 0;
    if (!Row || Source == Index->Source)
        return Row != NULL;
    FreeTerrainIndex(Index);
    *Index = (terrain_index){Row->Kind, Minimum(Row->Terrains.Count, MAX_TERRAINS) + 1, .Source = Source};
    keyed_array Tiles = {0};
    RequirePattern(Index, (terrain_marks){{0}});
    ListPatternTiles(Index, Tileset, Set, &Tiles);
    WeighPatterns(Index, Tileset, ListIn(Tileset->Data, terrain, Row->Terrains), &Tiles);
    MeasureTransitions(Index);
    FreeItems(&Tiles);
    return true;
}

void FreeTerrainIndex(terrain_index *Index) {
    FreeItems(&Index->Patterns);
    FreeMap(&Index->PatternByMarks);
    FreeItems(&Index->Tiles);
    FreeMap(&Index->PatternByTile);
    FreeItems(&Index->Steps);
}

terrain_marks MarksOfTile(const terrain_index *Index, tabula_tile Tile) {
    return FlipMarks(Index->Patterns.Items[GetMapped(&Index->PatternByTile, TABULA_TILE_NUMBER(Tile))].Marks,
                     Tile);
}

tabula_tile SampleOfTerrain(const terrain_index *Index, u32 Terrain) {
    const terrain_pattern *Best = Index->Patterns.Items;
    u32 Most = 0;
    ForEach(const terrain_pattern, Pattern, &Index->Patterns) {
        u32 Count = 0;
        for (u32 Mark = 0; Mark < MARKS_OF_A_TILE; Mark++)
            Count += Pattern->Marks.At[Mark] == Terrain;
        Best = Count > Most ? Pattern : Best;
        Most = Maximum(Most, Count);
    }
    return Best->Count ? ChooseByWeight(Index->Tiles.Items + Best->First, Best->Count, 0.5) : 0;
}

void ListTilesWithMarks(const terrain_index *Index, terrain_marks Marks, u32 Tileset, key_set *Out) {
    ClearKeys(Out);
    for (map_walk Walk = {.Map = &Index->PatternByTile}; NextKey(&Walk);) {
        for (u32 Combination = 0; Combination < FLIP_COMBINATIONS; Combination++) {
            tabula_tile Tile = TABULA_TILE(Tileset, Walk.Key) | Combination << FIRST_FLIP_BIT;
            if (KeyOfMarks(MarksOfTile(Index, Tile)) == KeyOfMarks(Marks))
                AddKey(Out, Tile);
        }
    }
}
