// A point is where a mark lies. Points are counted in half cells: the middle of the cell (X, Y) is the point
// (2X + 1, 2Y + 1), so a corner has two even numbers.
#include "tiles/terrain.h"

// What it costs a tile to differ from its cell at a mark. Each is more than eight of the next.
#define COST_OF_PAINTED_MARK (1U << 24)
#define COST_OF_CHANGED_MARK (1U << 16)
#define COST_OF_TRANSITION 4
#define MOST_CHANGES_OF_POINT 3

static const cell MarkSides[MARKS_OF_A_TILE] = {{0, -1}, {1, -1}, {1, 0},  {1, 1},
                                                {0, 1},  {-1, 1}, {-1, 0}, {-1, -1}};

static cell PointOfMark(cell Cell, u32 Mark) {
    return (cell){2 * Cell.X + 1 + MarkSides[Mark].X, 2 * Cell.Y + 1 + MarkSides[Mark].Y};
}

static cell_range CellsAtPoint(cell Point) {
    return (cell_range){{ShiftDown(Point.X - 1, 1), ShiftDown(Point.Y - 1, 1)},
                        {ShiftDown(Point.X, 1), ShiftDown(Point.Y, 1)}};
}

static b32 IsPointPainted(const terrain_job *Job, cell Point) {
    if (Job->Spread == Spread_Edges && Job->Area->Count == 1)
        return CellsMatch(Point, PointOfMark(CellOfKey(LowestKey(BatchAt(Job->Area, 0))), Job->LoneEdge));
    cell_range Cells = CellsAtPoint(Job->Spread == Spread_Corners ? (cell){Point.X + 1, Point.Y + 1} : Point);
    u32 Found = 0;
    for (s32 X = Cells.Min.X; X <= Cells.Max.X; X++)
        for (s32 Y = Cells.Min.Y; Y <= Cells.Max.Y; Y++)
            Found += HasKey(Job->Area, KeyOfCell((cell){X, Y})) ? 1 : 0;
    return Job->Spread == Spread_Cells ? Found > 0 : Found == CountCells(Cells);
}

static terrain_marks MarksInLayer(const terrain_job *Job, cell Cell) {
    tabula_tile Tile = TileAt(Job->Level, Job->Layer, Cell);
    return MarksOfTile(Job->Index, TABULA_TILESET_OF(Tile) == Job->Tileset ? Tile : 0);
}

static b32 AreTerrainsJoined(const terrain_job *Job, u32 A, u32 B) {
    return StepsBetween(Job->Index, A, B) != NO_TRANSITION;
}

// For an empty cell: a neighbour's terrain at a mark, if that terrain has no tiles to end with.
static u8 BorrowMark(const terrain_job *Job, cell Cell, u32 Mark) {
    cell Point = PointOfMark(Cell, Mark);
    for (u32 Side = 0; Side < MARKS_OF_A_TILE; Side++) {
        cell Other = {(Point.X - 1 - MarkSides[Side].X) / 2, (Point.Y - 1 - MarkSides[Side].Y) / 2};
        u8 Terrain = CellsMatch(PointOfMark(Other, Side), Point) ? MarksInLayer(Job, Other).At[Side] : 0;
        if (!AreTerrainsJoined(Job, 0, Terrain))
            return Terrain;
    }
    return 0;
}

// The marks that a cell should have, and what it costs to differ from each.
typedef struct {
    terrain_marks Old, Marks;
    u32 Costs[MARKS_OF_A_TILE];
    b32 IsTouched; // A mark has been painted or has changed.
} wanted_marks;

// A value of the plan's Points is the terrain, plus 256 for each time that the point has changed. A cell
// whose terrain cannot meet the new one is left alone, unless the user has painted in that very cell.
static wanted_marks FindWantedMarks(const terrain_plan *Plan, const terrain_job *Job, cell Cell) {
    wanted_marks Wanted = {.Old = MarksInLayer(Job, Cell)};
    b32 IsAimedAt = Job->Spread != Spread_Cells || HasKey(Job->Area, KeyOfCell(Cell));
    for (u32 Mark = 0; Mark < MARKS_OF_A_TILE; Mark++) {
        if (!UsesMark(Job->Index->Kind, Mark))
            continue;
        u8 Old = Wanted.Old.At[Mark];
        u32 Changed = GetMapped(&Plan->Points, KeyOfCell(PointOfMark(Cell, Mark)));
        if (IsPointPainted(Job, PointOfMark(Cell, Mark))) {
            Wanted.Marks.At[Mark] = (u8)Job->Terrain;
            Wanted.Costs[Mark] = COST_OF_PAINTED_MARK;
            Wanted.IsTouched |= IsAimedAt || AreTerrainsJoined(Job, Old, Job->Terrain);
        } else if (Changed) {
            Wanted.Marks.At[Mark] = (u8)Changed;
            Wanted.Costs[Mark] = COST_OF_CHANGED_MARK * (Changed >> 8);
            Wanted.IsTouched |= AreTerrainsJoined(Job, Old, (u8)Changed);
        } else {
            Wanted.Marks.At[Mark] =
                KeyOfMarks(Wanted.Old) || !Job->Terrain ? Old : BorrowMark(Job, Cell, Mark);
        }
    }
    return Wanted;
}

// Where a mark must change, the terrain that is being painted comes before others as near.
static u32 CostOfMarks(const terrain_job *Job, const wanted_marks *Wanted, terrain_marks Marks) {
    u32 Cost = 0;
    for (u32 Mark = 0; Mark < MARKS_OF_A_TILE; Mark++)
        if (Marks.At[Mark] != Wanted->Marks.At[Mark])
            Cost += Wanted->Costs[Mark] + (Marks.At[Mark] != Job->Terrain) +
                    COST_OF_TRANSITION * StepsBetween(Job->Index, Wanted->Marks.At[Mark], Marks.At[Mark]);
    return Cost;
}

// The index of the best pattern. Of several as good, it takes one by their weights.
static u32 ChoosePattern(const terrain_job *Job, const wanted_marks *Wanted, cell Cell) {
    const terrain_pattern *Patterns = Job->Index->Patterns.Items;
    u32 Exact = GetMapped(&Job->Index->PatternByMarks, KeyOfMarks(Wanted->Marks));
    if (Exact && Patterns[Exact - 1].Weight > 0)
        return Exact - 1;
    u32 Best = 0, Least = UINT32_MAX;
    r64 Weights = 0;
    for (u32 Index = 0; Index < Job->Index->Patterns.Count; Index++) {
        u32 Cost = CostOfMarks(Job, Wanted, Patterns[Index].Marks);
        if (Cost > Least || Patterns[Index].Weight == 0)
            continue;
        Weights = Patterns[Index].Weight + (Cost == Least ? Weights : 0);
        Least = Cost;
        Best =
            ChanceAtCell(MixBits(Job->Seed) + Index, Cell) * Weights <= Patterns[Index].Weight ? Index : Best;
    }
    return Best;
}

// A value in the queue is how many cells away from the painted ones the change has come.
static void QueueCells(terrain_plan *Plan, cell_range Cells, u32 Distance) {
    for (s32 X = Cells.Min.X; X <= Cells.Max.X; X++)
        for (s32 Y = Cells.Min.Y; Y <= Cells.Max.Y; Y++)
            PushItem(&Plan->Queue, (keyed_value){KeyOfCell((cell){X, Y}), Distance});
}

static void PassOnChanges(terrain_plan *Plan, const terrain_job *Job, keyed_value From,
                          const wanted_marks *Wanted, terrain_marks New) {
    for (u32 Mark = 0; Mark < MARKS_OF_A_TILE; Mark++) {
        cell Point = PointOfMark(CellOfKey(From.Key), Mark);
        u32 Changes = Wanted->Costs[Mark] / COST_OF_CHANGED_MARK;
        if (New.At[Mark] == Wanted->Marks.At[Mark] || Changes >= MOST_CHANGES_OF_POINT ||
            !AreTerrainsJoined(Job, Wanted->Marks.At[Mark], New.At[Mark]))
            continue;
        SetMapped(&Plan->Points, KeyOfCell(Point), (Changes + 1) << 8 | New.At[Mark]);
        QueueCells(Plan, CellsAtPoint(Point), From.Value + 1);
    }
}

// A cell keeps its tile if no other suits it better. Only one that is painted whole draws among its like
// again.
static void FitCell(terrain_plan *Plan, const terrain_job *Job, keyed_value Queued, b32 PassesOn) {
    cell Cell = CellOfKey(Queued.Key);
    wanted_marks Wanted = FindWantedMarks(Plan, Job, Cell);
    if (!Wanted.IsTouched)
        return;
    u32 Pattern = ChoosePattern(Job, &Wanted, Cell);
    terrain_marks New = Job->Index->Patterns.Items[Pattern].Marks;
    b32 IsWhole = Job->Spread == Spread_Cells && HasKey(Job->Area, Queued.Key);
    u32 Cost = CostOfMarks(Job, &Wanted, New);
    b32 KeepsItsTile = Cost + (IsWhole && !Cost ? 0 : 1) > CostOfMarks(Job, &Wanted, Wanted.Old);
    (KeepsItsTile ? RemoveKey : AddKey)(&Plan->Cells, Queued.Key);
    SetMapped(&Plan->PatternByCell, Queued.Key, Pattern + 1);
    if (PassesOn)
        PassOnChanges(Plan, Job, Queued, &Wanted, KeepsItsTile ? Wanted.Old : New);
}

static b32 HasWholeBatchAt(const key_set *Area, cell Cell) {
    return CountInBatch(KeysAlsoIn(Area, FullBatchAround(KeyOfCell(Cell)))) == MAX_RUN_LENGTH;
}

static b32 IsInsideArea(const key_set *Area, cell Cell) {
    for (u32 Side = 0; Side < MARKS_OF_A_TILE; Side++)
        if (!HasKey(Area, KeyOfCell((cell){Cell.X + MarkSides[Side].X, Cell.Y + MarkSides[Side].Y})))
            return false;
    return true;
}

// A cell inside the area has only painted marks, so just those at its rim need a choice.
static void QueueRimOfArea(terrain_plan *Plan, const terrain_job *Job, b32 HasInnerPattern) {
    key_set Rim = {0};
    for (u32 Index = 0; Index < CountBatches(Job->Area); Index++) {
        key_batch Batch = BatchAt(Job->Area, Index), Inner = {0};
        cell Top = CellOfKey(LowestKey(Batch));
        b32 IsDeep = CountInBatch(Batch) == MAX_RUN_LENGTH &&
                     HasWholeBatchAt(Job->Area, (cell){Top.X - 1, Top.Y}) &&
                     HasWholeBatchAt(Job->Area, (cell){Top.X + 1, Top.Y});
        for (key_batch Left = Batch; !IsBatchEmpty(Left);) {
            u64 Key = TakeLowestKey(&Left);
            cell Cell = CellOfKey(Key);
            b32 IsInside =
                (IsDeep && Cell.Y != Top.Y && !IsBatchEmpty(Left)) || IsInsideArea(Job->Area, Cell);
            for (s32 Near = 0; !IsInside && Near < 9; Near++)
                AddKey(&Rim, KeyOfCell((cell){Cell.X + Near % 3 - 1, Cell.Y + Near / 3 - 1}));
            if (IsInside && HasInnerPattern)
                AddToBatch(&Inner, Key);
        }
        AddKeys(&Plan->Cells, Inner);
    }
    for (set_walk Walk = {.Set = &Rim}; NextInSet(&Walk);)
        PushItem(&Plan->Queue, (keyed_value){Walk.Key, 0});
    FreeKeys(&Rim);
}

// False if the changes reach further than any chain of transitions, as along a road that has no end tile.
static b32 TryTerrainPlan(terrain_plan *Plan, const terrain_job *Job, b32 PassesOn) {
    ClearKeys(&Plan->Cells);
    ClearMap(&Plan->PatternByCell);
    ClearMap(&Plan->Points);
    Plan->Queue.Count = 0;
    wanted_marks Inner = {.IsTouched = true};
    for (u32 Mark = 0; Mark < MARKS_OF_A_TILE; Mark++) {
        Inner.Marks.At[Mark] = UsesMark(Job->Index->Kind, Mark) ? (u8)Job->Terrain : 0;
        Inner.Costs[Mark] = COST_OF_PAINTED_MARK;
    }
    Plan->InnerPattern = ChoosePattern(Job, &Inner, (cell){0, 0});
    terrain_marks Nearest = Job->Index->Patterns.Items[Plan->InnerPattern].Marks;
    QueueRimOfArea(Plan, Job, memchr(Nearest.At, (int)Job->Terrain, MARKS_OF_A_TILE) != NULL);
    u32 Reach = 0;
    for (u32 Terrain = 0; Terrain < Job->Index->Count; Terrain++)
        if (AreTerrainsJoined(Job, Job->Terrain, Terrain))
            Reach = Maximum(Reach, 2 * StepsBetween(Job->Index, Job->Terrain, Terrain) + 4);
    for (u32 Next = 0; Next < Plan->Queue.Count; Next++) {
        if (Plan->Queue.Items[Next].Value > Reach)
            return false;
        FitCell(Plan, Job, Plan->Queue.Items[Next], PassesOn);
    }
    return true;
}

void PlanTerrain(terrain_plan *Plan, const terrain_job *Job) {
    if (!TryTerrainPlan(Plan, Job, true))
        TryTerrainPlan(Plan, Job, false);
}

tabula_tile TileOfTerrainPlan(const terrain_plan *Plan, const terrain_job *Job, cell Cell) {
    u32 Number = GetMapped(&Plan->PatternByCell, KeyOfCell(Cell));
    const terrain_pattern *Pattern = &Job->Index->Patterns.Items[Number ? Number - 1 : Plan->InnerPattern];
    if (!Pattern->Count)
        return 0;
    return ChooseByWeight(Job->Index->Tiles.Items + Pattern->First, Pattern->Count,
                          ChanceAtCell(Job->Seed, Cell));
}

void FreeTerrainPlan(terrain_plan *Plan) {
    FreeKeys(&Plan->Cells);
    FreeMap(&Plan->PatternByCell);
    FreeMap(&Plan->Points);
    FreeItems(&Plan->Queue);
}
