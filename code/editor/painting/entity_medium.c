// Painting with the chosen type of entity. The preview and the edit share one plan of where the entities go.
#include "editor/tools/painting.h"
#include "level/spatial.h"

#include <stdlib.h>

#define TOUCH_TOLERANCE 0.01F // In cells. Boxes that overlap by less only touch.

// The entity that is being painted.
typedef struct {
    const level *Level; // The one that it is painted into.
    const struct_layout *Layout;
    u64 Sample;
    u8 *Row; // A copy of the sample, which MoveModel moves from cell to cell. Null if there is no sample.
    u32 Type;
    v2 Size;    // Each side is at least a cell, as a cell gets only one.
    cell Pitch; // That size in whole cells.
    v2 Offset;  // From the centre of the cell that gets it to its own.
} entity_model;

static entity_model MakeModel(toolbox *Tools) {
    const level *Level = ShownLevel(Tools->Board);
    entity_model Model = {Level, LayoutOf(Level, Table_Entities), .Size = {1, 1}, .Pitch = {1, 1}};
    Model.Sample = KeyOfSample(&Tools->Samples, Table_Entities, BufferText(&Tools->EntityType));
    const u8 *Sample = FindRow(Tools->Samples.Level, Table_Entities, Model.Sample);
    if (!Sample)
        return Model;
    if (!Tools->Plan.Row)
        Tools->Plan.Row = Allocate(u8, Model.Layout->Size);
    Model.Row = memcpy(Tools->Plan.Row, Sample, Model.Layout->Size);
    Model.Type = TypeOfRow(Model.Layout, Sample);
    v2 Dim = SizeInEffect(Model.Layout, Sample);
    Model.Size = (v2){Maximum(Dim.X, 1), Maximum(Dim.Y, 1)};
    Model.Pitch =
        (cell){(s32)ceilf(Model.Size.X - TOUCH_TOLERANCE), (s32)ceilf(Model.Size.Y - TOUCH_TOLERANCE)};
    point Offset = OffsetOfNew(Model.Layout, Sample);
    Model.Offset = (v2){(r32)Offset.X, (r32)Offset.Y};
    return Model;
}

static v2 CenterIn(const entity_model *Model, cell Cell) {
    return AddV2((v2){(r32)Cell.X, (r32)Cell.Y}, Model->Offset);
}

static b32 IsLargeModel(const entity_model *Model) {
    return Model->Pitch.X > 1 || Model->Pitch.Y > 1;
}

// Returns the centre that an entity placed in the cell gets. It is off the cell's own if the game's Pos is a
// corner in whole numbers.
static v2 MoveModel(const entity_model *Model, cell Cell) {
    v2 Center = CenterIn(Model, Cell);
    return SetRowPosition(Model->Layout, Model->Row, Center) ? RowPosition(Model->Layout, Model->Row)
                                                             : Center;
}

static b32 DoBoxesOverlap(v2 Center, v2 Size, v2 OtherCenter, v2 OtherSize) {
    return 2 * (fabsf(Center.X - OtherCenter.X) + TOUCH_TOLERANCE) < Size.X + OtherSize.X &&
           2 * (fabsf(Center.Y - OtherCenter.Y) + TOUCH_TOLERANCE) < Size.Y + OtherSize.Y;
}

// Lists the entities of the model's type that are in a box. Of a type that fits a cell, those are the ones in
// the cell of the box's centre.
static void ListOfSameType(const entity_model *Model, v2 Center, v2 Size, u32_array *Out) {
    const level *Level = Model->Level;
    cell Cell = NearestCell(PointOf(Center));
    b32 IsLarge = IsLargeModel(Model);
    Out->Count = 0;
    if (IsLarge)
        ListEntitiesIn(Level, GrowRange((cell_range){Cell, Cell}, (s32)Maximum(Size.X, Size.Y) / 2 + 1), Out);
    for (cell_walk Walk = {.Level = Level, .Cell = Cell}; !IsLarge && NextInCell(&Walk);)
        PushItem(Out, Walk.ID);
    u32 Kept = 0;
    for (u32 Index = 0; Index < Out->Count; Index++) {
        const u8 *Row = FindRow(Level, Table_Entities, Out->Items[Index]);
        if (TypeOfRow(Model->Layout, Row) == Model->Type &&
            (!IsLarge || DoBoxesOverlap(Center, Size, PosOf(Level, Row), SizeInEffect(Model->Layout, Row))))
            Out->Items[Kept++] = Out->Items[Index];
    }
    Out->Count = Kept;
}

static void ListOfSameTypeIn(const entity_model *Model, cell Cell, u32_array *Out) {
    ListOfSameType(Model, (v2){(r32)Cell.X, (r32)Cell.Y}, (v2){1, 1}, Out);
}

// The board is divided into squares of the model's pitch. No two planned entities are in the same square.
static cell SquareOf(const entity_model *Model, cell Cell) {
    return (cell){(s32)floor((r64)Cell.X / Model->Pitch.X), (s32)floor((r64)Cell.Y / Model->Pitch.Y)};
}

static b32 OverlapsPlanned(const entity_plan *Plan, const entity_model *Model, cell Cell) {
    cell Square = SquareOf(Model, Cell);
    for (s32 Near = 0; Near < 9; Near++) {
        cell Other = {Square.X + Near % 3 - 1, Square.Y + Near / 3 - 1};
        u32 Number = GetMapped(&Plan->CellBySquare, KeyOfCell(Other));
        const cell *Planned = Number ? &Plan->Cells.Items[Number - 1] : NULL;
        if (Planned && abs(Planned->X - Cell.X) < Model->Pitch.X && abs(Planned->Y - Cell.Y) < Model->Pitch.Y)
            return true;
    }
    return false;
}

static b32 StaysInArea(const entity_model *Model, const paint_area *Area, cell Cell) {
    cell Reach = {(Model->Pitch.X - 1) / 2, (Model->Pitch.Y - 1) / 2};
    for (s32 X = Cell.X - Reach.X; X <= Cell.X + Reach.X + (Model->Offset.X > 0); X++)
        for (s32 Y = Cell.Y - Reach.Y; Y <= Cell.Y + Reach.Y + (Model->Offset.Y > 0); Y++)
            if (!HasKey(Area->Cells, KeyOfCell((cell){X, Y})))
                return false;
    return true;
}

static void PlanEntityIn(toolbox *Tools, const entity_model *Model, cell Cell) {
    entity_plan *Plan = &Tools->Plan;
    if (OverlapsPlanned(Plan, Model, Cell))
        return;
    ListOfSameType(Model, MoveModel(Model, Cell), Model->Size, &Tools->Board->IDs);
    if (Tools->Board->IDs.Count)
        return;
    PushItem(&Plan->Cells, Cell);
    SetMapped(&Plan->CellBySquare, KeyOfCell(SquareOf(Model, Cell)), Plan->Cells.Count);
}

// Sets the plan's Cells to those that get an entity.
static void PlanEntities(toolbox *Tools, const entity_model *Model, const paint_area *Area) {
    Tools->Plan.Cells.Count = 0;
    ClearMap(&Tools->Plan.CellBySquare);
    for (u32 Index = 0; Area->Path && Index < Area->Path->Count; Index++)
        PlanEntityIn(Tools, Model, Area->Path->Items[Index]);
    for (set_walk Walk = {.Set = Area->Cells}; !Area->Path && NextInSet(&Walk);) {
        cell Cell = CellOfKey(Walk.Key);
        if (!((Cell.X - Area->Anchor.X) % Model->Pitch.X) && !((Cell.Y - Area->Anchor.Y) % Model->Pitch.Y) &&
            (!Area->IsFill || StaysInArea(Model, Area, Cell)))
            PlanEntityIn(Tools, Model, Cell);
    }
}

// Sets the plan's IDs to the entities that erasing takes.
static void PlanErasing(toolbox *Tools, const entity_model *Model, const paint_area *Area) {
    ClearKeys(&Tools->Plan.IDs);
    for (set_walk Walk = {.Set = Area->Cells}; NextInSet(&Walk);) {
        ListOfSameTypeIn(Model, CellOfKey(Walk.Key), &Tools->Board->IDs);
        ForEach(const u32, ID, &Tools->Board->IDs)
            AddKey(&Tools->Plan.IDs, *ID);
    }
}

static b32 ErasePlanned(toolbox *Tools, level_writer *Writer) {
    u32_array *IDs = &Tools->Board->IDs;
    IDs->Count = 0;
    for (set_walk Walk = {.Set = &Tools->Plan.IDs}; NextInSet(&Walk);)
        PushItem(IDs, (u32)Walk.Key);
    return DeleteEntities(Writer, IDs->Items, IDs->Count);
}

static b32 CreatePlanned(toolbox *Tools, const entity_model *Model, level_writer *Writer) {
    entity_plan *Plan = &Tools->Plan;
    if (!CheckRoomForRows(Writer->Level, Table_Entities, Plan->Cells.Count, &Writer->Problem))
        return false;
    ClearKeys(&Plan->IDs);
    ForEach(const cell, Cell, &Plan->Cells) {
        ReportProgress("Painting", Plan->IDs.Count, Plan->Cells.Count);
        u32 ID = CreateEntityInLayer(Tools->Board, BufferText(&Tools->EntityType), CenterIn(Model, *Cell));
        if (!ID)
            return false;
        AddKey(&Plan->IDs, ID);
    }
    return ReplaceDisplaced(Tools->Board, &Plan->IDs);
}

static b32 PaintEntitiesIn(toolbox *Tools, const paint_area *Area) {
    text Type = BufferText(&Tools->EntityType);
    level_writer *Writer = BeginStep(Tools->Board, "%s %.*s", Area->Erases ? "Erase" : "Paint", Spread(Type));
    entity_model Model = MakeModel(Tools);
    if (!CheckLayerEditable(Tools->Board, Type))
        return false;
    if (!Model.Row)
        return Fail(&Writer->Problem, "%.*s cannot be painted. Choose an entity in the palette.",
                    Spread(Type));
    (Area->Erases ? PlanErasing : PlanEntities)(Tools, &Model, Area);
    return Area->Erases ? ErasePlanned(Tools, Writer) : CreatePlanned(Tools, &Model, Writer);
}

// Finds the next entity that the model, where it now is, would replace.
static const u8 *NextReplaced(const entity_model *Model, cell_walk *Walk) {
    while (NextInCell(Walk)) {
        const u8 *Row = FindRow(Model->Level, Table_Entities, Walk->ID);
        if (CannotShareCell(Model->Level, Model->Row, Row))
            return Row;
    }
    return NULL;
}

static void OutlineDoomed(toolbox *Tools, board_view View, u32 ID) {
    PaintOutline(Tools->Gui, EntityOnScreen(Tools->Board, View, ID), Tools->Gui->UI.Theme->Bad);
}

static void OutlineReplaced(toolbox *Tools, board_view View, const entity_model *Model) {
    cell_range Cells = CellsOfEntity(Model->Level, Model->Row);
    for (s32 X = Cells.Min.X; X <= Cells.Max.X; X++)
        for (s32 Y = Cells.Min.Y; Y <= Cells.Max.Y; Y++)
            for (cell_walk Walk = {.Level = Model->Level, .Cell = {X, Y}}; NextReplaced(Model, &Walk);)
                OutlineDoomed(Tools, View, Walk.ID);
}

// Shows each entity that would be added, and outlines each that would be erased or replaced.
static void PreviewEntitiesIn(toolbox *Tools, board_view View, const paint_area *Area) {
    entity_model Model = MakeModel(Tools);
    if (!Model.Row)
        return;
    (Area->Erases ? PlanErasing : PlanEntities)(Tools, &Model, Area);
    for (set_walk Walk = {.Set = &Tools->Plan.IDs}; Area->Erases && NextInSet(&Walk);)
        OutlineDoomed(Tools, View, (u32)Walk.Key);
    cell_range Visible = GrowRange(CellsToPreview(Tools->Board), Maximum(Model.Pitch.X, Model.Pitch.Y) / 2);
    ForEach(const cell, Cell, &Tools->Plan.Cells) {
        if (Area->Erases || !RangeContains(Visible, *Cell))
            continue;
        point Center = PointOf(MoveModel(&Model, *Cell));
        PaintRowAt(&Tools->Board->Scene, Tools->Samples.Level, Table_Entities, Model.Sample,
                   BoardToScreen(View, Center), View.CellSize, GHOST_OPACITY);
        OutlineReplaced(Tools, View, &Model);
    }
}

// What a fill compares. Cells are alike if they have the same ground, and the same type of entity in the way.
// So a fill flows around what it would replace, unless it starts on that.
typedef struct {
    u64 Ground, InTheWay; // Each is a type plus one, or 0 for none.
} cell_content;

static cell_content ContentOf(toolbox *Tools, const entity_model *Model, cell Cell) {
    const level *Level = Model->Level;
    ListOfSameTypeIn(Model, Cell, &Tools->Board->IDs);
    if (Tools->Board->IDs.Count && (IsRightDrag(Tools) || !IsLargeModel(Model)))
        return (cell_content){0, (u64)Model->Type + 1};
    MoveModel(Model, Cell);
    const u8 *Chunk = FindRow(Level, Table_Chunks, KeyOfCell(Cell));
    const u8 *Replaced = NextReplaced(Model, &(cell_walk){.Level = Level, .Cell = Cell});
    return (cell_content){Chunk ? (u64)TypeOfRow(LayoutOf(Level, Table_Chunks), Chunk) + 1 : 0,
                          Replaced ? (u64)TypeOfRow(Model->Layout, Replaced) + 1 : 0};
}

static b32 CoverLikeCells(toolbox *Tools, cell Start, cell_range Fence, u32 Limit) {
    static const cell Sides[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    key_set *Covered = &Tools->Board->Writer.Cells;
    cell_list *Queue = &Tools->Cells;
    entity_model Model = MakeModel(Tools);
    ClearKeys(Covered);
    AddKey(Covered, KeyOfCell(Start));
    Queue->Count = 0;
    if (!Model.Row)
        return true;
    PushItem(Queue, Start);
    cell_content Wanted = ContentOf(Tools, &Model, Start);
    for (u32 Next = 0; Next < Queue->Count && Queue->Count <= Limit; Next++) {
        for (u32 Side = 0; Side < ArrayCount(Sides); Side++) {
            cell Cell = {Queue->Items[Next].X + Sides[Side].X, Queue->Items[Next].Y + Sides[Side].Y};
            if (!RangeContains(Fence, Cell) || HasKey(Covered, KeyOfCell(Cell)))
                continue;
            cell_content Found = ContentOf(Tools, &Model, Cell);
            if (Found.Ground != Wanted.Ground || Found.InTheWay != Wanted.InTheWay)
                continue;
            AddKey(Covered, KeyOfCell(Cell));
            PushItem(Queue, Cell);
        }
    }
    return Queue->Count <= Limit;
}

const medium *EntityMedium(void) {
    static const medium Medium = {Table_Entities,  "entities",        MAX_ENTITY_CELLS,
                                  PaintEntitiesIn, PreviewEntitiesIn, .CoverRegion = CoverLikeCells};
    return &Medium;
}
