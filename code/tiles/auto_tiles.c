// Keeps each rule layer's program and matched blocks on the level, and puts their tiles in draw order.
#include "tiles/rule_program.h"

#include "tiles/attachments.h"

#define MAX_KEPT_BLOCK_BYTES (4 << 20) // For each layer. Past this, all its blocks are dropped.

typedef struct {
    rule_block Matched;
    cell At; // In blocks.
    b32 IsFresh;
} kept_block;

typedef struct {
    u32 LayerID;
    u64 Version, Revision;
    rule_program Program;
    array_of(kept_block) Blocks;
    key_map BlockNumbers; // From KeyOfBlock to an index plus one.
    size_t Bytes;
} kept_layer;

typedef struct {
    rule_firing Firing;
    cell Origin;
} placed_firing;

typedef struct {
    attachment Attachment;
    array_of(kept_layer) Layers;
    key_map LayerNumbers; // A layer's ID to its index in Layers, plus one.
    u64 SweptAt;          // The ChangedAt of the table of layers, when deleted ones were last freed.

    // Scratch memory.
    u64_array Bitmaps;
    keyed_array Wanted; // The keys of the blocks that a call needs. Their values index the layer's Blocks.
    array_of(placed_firing) Found, Sorted;
    u32_array Starts;
} auto_tile_cache;

// These keys sort by Y, then X.
static u64 KeyOfBlock(cell Block) {
    return KeyOfCell((cell){Block.Y, Block.X});
}

static cell BlockOfKey(u64 Key) {
    return (cell){CellOfKey(Key).Y, CellOfKey(Key).X};
}

static cell_range BlocksOver(cell_range Cells) {
    return (cell_range){{ShiftDown(Cells.Min.X, RULE_BLOCK_SHIFT), ShiftDown(Cells.Min.Y, RULE_BLOCK_SHIFT)},
                        {ShiftDown(Cells.Max.X, RULE_BLOCK_SHIFT), ShiftDown(Cells.Max.Y, RULE_BLOCK_SHIFT)}};
}

static cell_range CellsInBoth(cell_range A, cell_range B) {
    return (cell_range){{Maximum(A.Min.X, B.Min.X), Maximum(A.Min.Y, B.Min.Y)},
                        {Minimum(A.Max.X, B.Max.X), Minimum(A.Max.Y, B.Max.Y)}};
}

static cell_range ValidCellsIn(cell_range Cells) {
    return CellsInBoth(Cells, GrowRange((cell_range){{0, 0}, {0, 0}}, 2 * MAX_COORDINATE));
}

static void DropBlocks(kept_layer *Kept) {
    ForEach(kept_block, Block, &Kept->Blocks)
        FreeItems(&Block->Matched.Firings);
    FreeItems(&Kept->Blocks);
    FreeMap(&Kept->BlockNumbers);
    Kept->Bytes = 0;
}

static void FreeKeptLayer(kept_layer *Kept) {
    DropBlocks(Kept);
    FreeRuleProgram(&Kept->Program);
}

static void FreeAutoTileCache(attachment *Attachment) {
    auto_tile_cache *Cache = (auto_tile_cache *)Attachment;
    ForEach(kept_layer, Kept, &Cache->Layers)
        FreeKeptLayer(Kept);
    FreeItems(&Cache->Layers);
    FreeMap(&Cache->LayerNumbers);
    FreeItems(&Cache->Bitmaps);
    FreeItems(&Cache->Wanted);
    FreeItems(&Cache->Found);
    FreeItems(&Cache->Sorted);
    FreeItems(&Cache->Starts);
    Release(Cache);
}

static auto_tile_cache *AutoTileCacheOf(const level *Level) {
    return (auto_tile_cache *)RequireAttachment(Level, Attached_RuleTiles, sizeof(auto_tile_cache),
                                                FreeAutoTileCache);
}

static void ForgetFirings(kept_layer *Kept, cell_range Cells) {
    cell_range Blocks = BlocksOver(Cells);
    if (CountCells(Blocks) > Kept->Blocks.Count) {
        ForEach(kept_block, Block, &Kept->Blocks)
            Block->IsFresh &= !RangeContains(Blocks, Block->At);
        return;
    }
    for (s32 Y = Blocks.Min.Y; Y <= Blocks.Max.Y; Y++) {
        for (s32 X = Blocks.Min.X; X <= Blocks.Max.X; X++) {
            u32 Number = GetMapped(&Kept->BlockNumbers, KeyOfBlock((cell){X, Y}));
            if (Number)
                Kept->Blocks.Items[Number - 1].IsFresh = false;
        }
    }
}

static cell_range CellsUnderYielded(const rule_program *Program, cell_range Cells) {
    r64 X = (r64)Program->YieldsTo.CellSize.X / Program->CellSize.X;
    r64 Y = (r64)Program->YieldsTo.CellSize.Y / Program->CellSize.Y;
    return ValidCellsIn((cell_range){NearestCell((point){Cells.Min.X * X - 0.5, Cells.Min.Y * Y - 0.5}),
                                     NearestCell((point){(Cells.Max.X + 1) * X, (Cells.Max.Y + 1) * Y})});
}

// The cells in which other rules may fire after a change.
static b32 FindChangedFirings(const rule_program *Program, touched_row Change, cell_range *Cells) {
    cell_range Changed = {CellOfKey(Change.Key), CellOfKey(Change.Key)};
    *Cells = NO_CELLS;
    if (Program->Source.Layer.HasTable && Change.Table == Program->Source.Layer.Table)
        *Cells = GrowRange(Changed, Program->Sight);
    if (Program->YieldsTo.HasTable && Change.Table == Program->YieldsTo.Table)
        *Cells = JoinRanges(*Cells, CellsUnderYielded(Program, Changed));
    return Program->Rules.Count && Cells->Min.X <= Cells->Max.X;
}

u64 VersionOfAutoTiles(const level *Level, const layer *Layer) {
    u64 Biomes = Layer->Row.BiomeSetting.Count ? Level->Tables[Table_Settings].ChangedAt : 0;
    return MixBits(MixBits(VersionOfArt(Level) + Biomes) + Level->TableCount) | 1;
}

static b32 HasLayerChanged(const level *Level, const layer *Layer, u64 Since) {
    return Layer->HasTable && Level->Tables[Layer->Table].ChangedAt > Since;
}

static void FollowCellEdits(const level *Level, kept_layer *Kept) {
    const rule_program *Program = &Kept->Program;
    change_walk Walk;
    cell_range Cells;
    if (!HasLayerChanged(Level, &Program->Source.Layer, Kept->Revision) &&
        !HasLayerChanged(Level, &Program->YieldsTo, Kept->Revision))
        return;
    if (!BeginChanges(Level, Kept->Revision, &Walk))
        DropBlocks(Kept);
    while (NextChange(&Walk))
        if (FindChangedFirings(Program, Walk.Change, &Cells))
            ForgetFirings(Kept, Cells);
}

static void FreeDeletedLayers(const level *Level, auto_tile_cache *Cache) {
    u32 Count = 0;
    ForEach(kept_layer, Kept, &Cache->Layers) {
        b32 Exists = FindArtRow(Level, Art_Layers, Kept->LayerID) != NULL;
        SetMapped(&Cache->LayerNumbers, Kept->LayerID, Exists ? Count + 1 : 0);
        if (Exists)
            Cache->Layers.Items[Count++] = *Kept;
        else
            FreeKeptLayer(Kept);
    }
    Cache->Layers.Count = Count;
}

// Finds a layer's cache, and brings it up to date.
static kept_layer *KeptLayerOf(const level *Level, const layer *Layer) {
    auto_tile_cache *Cache = AutoTileCacheOf(Level);
    u64 ChangedAt = Level->Tables[ArtTable(Level->Schema, Art_Layers)].ChangedAt;
    if (Cache->SweptAt != ChangedAt)
        FreeDeletedLayers(Level, Cache);
    Cache->SweptAt = ChangedAt;
    if (!GetMapped(&Cache->LayerNumbers, Layer->ID)) {
        PushItem(&Cache->Layers, (kept_layer){.LayerID = Layer->ID});
        SetMapped(&Cache->LayerNumbers, Layer->ID, Cache->Layers.Count);
    }
    u32 Index = GetMapped(&Cache->LayerNumbers, Layer->ID) - 1;
    kept_layer *Kept = &Cache->Layers.Items[Index];
    u64 Version = VersionOfAutoTiles(Level, Layer);
    if (Kept->Version == Version) {
        FollowCellEdits(Level, Kept);
    } else {
        FreeKeptLayer(Kept);
        CompileRules(Level, Layer, &Kept->Program);
    }
    Kept->Version = Version;
    Kept->Revision = Level->Revision;
    return Kept;
}

static u32 RequireBlock(auto_tile_cache *Cache, kept_layer *Kept, u64 Key) {
    if (AddMapped(&Kept->BlockNumbers, Key, Kept->Blocks.Count + 1)) {
        PushItem(&Kept->Blocks, (kept_block){.At = BlockOfKey(Key)});
        Kept->Bytes += 2 * sizeof(kept_block);
    }
    u32 Index = GetMapped(&Kept->BlockNumbers, Key) - 1;
    kept_block *Block = &Kept->Blocks.Items[Index];
    if (!Block->IsFresh) {
        u32 Capacity = Block->Matched.Firings.Capacity;
        MatchBlock(&Kept->Program, (cell){Block->At.X * RULE_BLOCK_SIZE, Block->At.Y * RULE_BLOCK_SIZE},
                   &Cache->Bitmaps, &Block->Matched);
        Kept->Bytes += (Block->Matched.Firings.Capacity - Capacity) * sizeof(rule_firing);
        Block->IsFresh = true;
    }
    return Index;
}

static void AddBlocks(key_map *Set, cell_range Blocks) {
    for (s32 Y = Blocks.Min.Y; Y <= Blocks.Max.Y; Y++)
        for (s32 X = Blocks.Min.X; X <= Blocks.Max.X; X++)
            SetMapped(Set, KeyOfBlock((cell){X, Y}), true);
}

// Lists in order the blocks of a range in which a rule can fire. False if there are too many.
static b32 ListWantedBlocks(const rule_program *Program, cell_range Origins, keyed_array *Wanted) {
    const rule_source *Source = &Program->Source;
    cell_range Blocks = BlocksOver(Origins);
    Wanted->Count = 0;
    if (CountCells(Blocks) <= (Program->FiresInEmptySpace ? MAX_AUTO_TILE_BLOCKS : 256)) {
        for (s32 Y = Blocks.Min.Y; Y <= Blocks.Max.Y; Y++)
            for (s32 X = Blocks.Min.X; X <= Blocks.Max.X; X++)
                PushItem(Wanted, (keyed_value){KeyOfBlock((cell){X, Y}), 0});
        return true;
    }
    if (Program->FiresInEmptySpace || !Source->Layer.HasTable)
        return !Program->FiresInEmptySpace;
    key_map Set = {0};
    range_walk Walk =
        BeginRangeWalk(&Source->Level->Tables[Source->Layer.Table].Rows, GrowRange(Origins, Program->Sight));
    while (Set.Count <= MAX_AUTO_TILE_BLOCKS && NextRunInRange(&Walk)) {
        cell_range Run = {CellOfKey(Walk.Run.FirstKey), CellOfKey(Walk.Run.FirstKey + Walk.Run.Count - 1)};
        AddBlocks(&Set, BlocksOver(CellsInBoth(GrowRange(Run, Program->Sight), Origins)));
    }
    FreeItems(Wanted);
    *Wanted = ListMapInOrder(&Set);
    FreeMap(&Set);
    return Wanted->Count <= MAX_AUTO_TILE_BLOCKS;
}

// Appends the firings of some blocks that lie side by side, row by row.
static void FindFiringsInLine(auto_tile_cache *Cache, const kept_layer *Kept, const keyed_value *Line,
                              u32 Count, cell_range Origins) {
    s32 Top = BlockOfKey(Line->Key).Y * RULE_BLOCK_SIZE;
    for (s32 Y = Maximum(Top, Origins.Min.Y); Y <= Minimum(Top + RULE_BLOCK_SIZE - 1, Origins.Max.Y); Y++) {
        for (u32 Index = 0; Index < Count; Index++) {
            const kept_block *Block = &Kept->Blocks.Items[Line[Index].Value];
            const u32 *Starts = &Block->Matched.RowStarts[Y - Top];
            for (u32 At = Starts[0]; At < Starts[1]; At++) {
                rule_firing Firing = Block->Matched.Firings.Items[At];
                s32 X = Block->At.X * RULE_BLOCK_SIZE + Firing.X;
                if (X >= Origins.Min.X && X <= Origins.Max.X)
                    PushItem(&Cache->Found, (placed_firing){Firing, {X, Y}});
            }
        }
    }
}

static b32 FindFirings(auto_tile_cache *Cache, kept_layer *Kept, cell_range Origins) {
    keyed_array *Wanted = &Cache->Wanted;
    Cache->Found.Count = 0;
    if (!ListWantedBlocks(&Kept->Program, Origins, Wanted))
        return false;
    for (u32 First = 0, End = 0; First < Wanted->Count; First = End) {
        if (Kept->Bytes > MAX_KEPT_BLOCK_BYTES)
            DropBlocks(Kept);
        u64 Count = Cache->Found.Count;
        for (s32 Y = BlockOfKey(Wanted->Items[First].Key).Y;
             End < Wanted->Count && BlockOfKey(Wanted->Items[End].Key).Y == Y; End++) {
            Wanted->Items[End].Value = RequireBlock(Cache, Kept, Wanted->Items[End].Key);
            Count += Kept->Blocks.Items[Wanted->Items[End].Value].Matched.Firings.Count;
            if (Count > MAX_AUTO_TILES)
                return false;
        }
        FindFiringsInLine(Cache, Kept, &Wanted->Items[First], End - First, Origins);
    }
    return true;
}

// A counting sort that puts the last rule's firings first, and keeps those of each rule in their order.
static void SortFirings(auto_tile_cache *Cache, u32 RuleCount) {
    ReserveItems(&Cache->Starts, RuleCount);
    ReserveItems(&Cache->Sorted, Cache->Found.Count);
    u32 *Starts = memset(Cache->Starts.Items, 0, RuleCount * sizeof(u32));
    ForEach(const placed_firing, Found, &Cache->Found)
        Starts[Found->Firing.Rule]++;
    for (u32 Rule = 0, Left = Cache->Found.Count; Rule < RuleCount; Rule++)
        Starts[Rule] = Left -= Starts[Rule];
    ForEach(const placed_firing, Found, &Cache->Found)
        Cache->Sorted.Items[Starts[Found->Firing.Rule]++] = *Found;
    Cache->Sorted.Count = Cache->Found.Count;
}

b32 ListAutoTiles(const level *Level, const layer *Layer, cell_range Cells, auto_tile_list *Out) {
    auto_tile_cache *Cache = AutoTileCacheOf(Level);
    kept_layer *Kept = KeptLayerOf(Level, Layer);
    const rule_program *Program = &Kept->Program;
    Out->Count = 0;
    Cells = ValidCellsIn(Cells);
    if (!Program->Rules.Count || Cells.Min.X > Cells.Max.X || Cells.Min.Y > Cells.Max.Y)
        return true;
    cell_range Origins = GrowRange(Cells, Program->Reach);
    if (!RangesOverlap(Origins, Program->Inside))
        return true;
    b32 Ok = FindFirings(Cache, Kept, CellsInBoth(Origins, Program->Inside));
    if (Ok)
        SortFirings(Cache, Program->Rules.Count);
    for (u32 Index = 0; Ok && Index < Cache->Sorted.Count; Index++) {
        placed_firing Placed = Cache->Sorted.Items[Index];
        AppendFiredTiles(Program, Placed.Firing, Placed.Origin, Cells, Out);
        Ok = Out->Count <= MAX_AUTO_TILES;
    }
    if (Cache->Found.Capacity * sizeof(placed_firing) > MAX_KEPT_BLOCK_BYTES) {
        FreeItems(&Cache->Found);
        FreeItems(&Cache->Sorted);
    }
    Out->Count = Ok ? Out->Count : 0;
    return Ok;
}

void ListPatternMatches(const level *Level, const layer *Layer, u32 Rule, cell_range Cells, cell_list *Out) {
    auto_tile_cache *Cache = AutoTileCacheOf(Level);
    kept_layer Alone = {0};
    CompilePatternAlone(Level, Layer, Rule, &Alone.Program);
    Out->Count = 0;
    if (Alone.Program.Rules.Count && RangesOverlap(Cells, Alone.Program.Inside) &&
        FindFirings(Cache, &Alone, CellsInBoth(ValidCellsIn(Cells), Alone.Program.Inside)))
        ForEach(const placed_firing, Found, &Cache->Found)
            PushItem(Out, Found->Origin);
    FreeKeptLayer(&Alone);
}

b32 FindAutoTileBounds(const level *Level, const layer *Layer, cell_range *Cells) {
    const rule_program *Program = &KeptLayerOf(Level, Layer)->Program;
    const layer *Source = &Program->Source.Layer;
    if (!Program->Rules.Count)
        return false;
    if (!FindFrameCells(Level, Layer, Cells)) {
        if (!Source->HasTable || !CountRows(Level, Source->Table))
            return false;
        row_walk Walk = BeginUnorderedWalk(&Level->Tables[Source->Table].Rows);
        *Cells = NO_CELLS;
        for (row_run Run; NextRun(&Walk, &Run);)
            *Cells = RangeWith(RangeWith(*Cells, CellOfKey(Run.FirstKey)),
                               CellOfKey(Run.FirstKey + Run.Count - 1));
        *Cells = GrowRange(*Cells, Program->Sight);
    }
    *Cells = GrowRange(*Cells, Program->Reach);
    return true;
}

b32 FindAutoTileChange(const level *Level, const layer *Layer, touched_row Change, cell_range *Cells) {
    const rule_program *Program = &KeptLayerOf(Level, Layer)->Program;
    if (!FindChangedFirings(Program, Change, Cells))
        return false;
    *Cells = GrowRange(*Cells, Program->Reach);
    return true;
}

void ForgetAutoTiles(const level *Level, cell_range Cells) {
    Cells = ValidCellsIn(Cells);
    ForEach(kept_layer, Kept, &AutoTileCacheOf(Level)->Layers) {
        ForgetFirings(Kept, GrowRange(Cells, Kept->Program.Sight));
        if (Kept->Program.YieldsTo.HasTable)
            ForgetFirings(Kept, CellsUnderYielded(&Kept->Program, Cells));
    }
}

u32 ListRuleFaults(const level *Level, const layer *Layer, const rule_fault **Faults) {
    const rule_program *Program = &KeptLayerOf(Level, Layer)->Program;
    *Faults = Program->Faults.Items;
    return Program->Faults.Count;
}
