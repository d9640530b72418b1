#include "editor/board/resizing.h"
#include "editor/tools/grid_values.h"

#define PLACING_SLIP 4 // Unscaled pixels that a click may slip, even into the next cell, and place only one.

typedef struct {
    stroke_kind Kind;
    cell Last;
    b32 HasBegun;
} stroke;

const medium *CurrentMedium(const toolbox *Tools) {
    if (WorksOnLayerCells(Tools) && PaintedLayer(Tools->Board).Kind == Layer_Grid)
        return GridMedium();
    if (WorksOnLayerCells(Tools) && PaintedLayer(Tools->Board).Kind == Layer_Tiles)
        return TileMedium(Tools);
    return UsesEntities(Tools) ? EntityMedium() : ChunkMedium();
}

const char *NameOfPaint(toolbox *Tools) {
    const medium *Medium = CurrentMedium(Tools);
    return Medium->Name ? Medium->Name(Tools) : BufferString(ChosenType(Tools, Medium->Table));
}

const char *GetPaintHint(toolbox *Tools) {
    if (!IsToolChosen(Tools, "Place") && !CheckLayerPaintable(Tools->Board))
        return ScratchFormat(Tools->Gui, "%s", Tools->Board->Writer.Problem.Text);
    const char *Last = CurrentMedium(Tools)->Pick ? "Alt-drag picks" : "Esc cancels";
    return ScratchFormat(Tools->Gui, "Drag to paint %s · Right-drag erases · %s%s", NameOfPaint(Tools), Last,
                         CanTurnPaint(Tools) ? " · Z turns, X and Y flip" : "");
}

b32 CanTurnPaint(const toolbox *Tools) {
    return CurrentTool(Tools)->Paints && CurrentMedium(Tools)->Turn;
}

const tool *ToolAtMouse(const toolbox *Tools) {
    b32 Picks = (Tools->Gui->Modifiers & Modifier_Alt) && CurrentMedium(Tools)->Pick;
    ForEach(const tool, Tool, &Tools->List)
        if (Picks && DoStringsMatch(Tool->Name, "Pick"))
            return Tool;
    return CurrentTool(Tools);
}

// Erasing and picking take plain cells.
paint_lattice LatticeOfTool(const toolbox *Tools) {
    const medium *Medium = CurrentMedium(Tools);
    const tool *Tool =
        Tools->Gui->IsDraggingOnBoard ? &Tools->List.Items[Tools->Gesture.Tool] : ToolAtMouse(Tools);
    return Medium->GetLattice && Tool->Paints ? Medium->GetLattice(Tools) : (paint_lattice){.Block = {1, 1}};
}

layer LayerOfTool(const toolbox *Tools) {
    layer Layer = PaintedLayer(Tools->Board);
    if (LatticeOfTool(Tools).IsOnCorners)
        Layer.Offset = SubtractV2(Layer.Offset, (v2){(r32)Layer.CellSize.X / 2, (r32)Layer.CellSize.Y / 2});
    return Layer;
}

cell ToolCellAtMouse(const toolbox *Tools) {
    if (!WorksOnLayerCells(Tools))
        return CellAtMouse(Tools->Board);
    layer Layer = LayerOfTool(Tools);
    return LayerCellAtMouse(Tools->Board, &Layer);
}

cell StartOfShape(const toolbox *Tools) {
    return Tools->Gui->IsDraggingOnBoard ? Tools->Gesture.StartCell : ToolCellAtMouse(Tools);
}

cell_range ToolCellsInView(const toolbox *Tools) {
    const board *Board = Tools->Board;
    if (!WorksOnLayerCells(Tools))
        return CellsOnScreen(BoardView(Board), Board->Gui->UI.WorkArea);
    layer Layer = LayerOfTool(Tools);
    return LayerCellsUnder(&Layer, CellsOnScreen(BoardViewOfLayer(Board, &Layer), Board->Gui->UI.WorkArea));
}

rect ToolCellsOnScreen(const toolbox *Tools, cell_range Cells) {
    if (!WorksOnLayerCells(Tools))
        return RangeToScreen(BoardView(Tools->Board), Cells);
    layer Layer = LayerOfTool(Tools);
    return LayerCellsOnScreen(Tools->Board, &Layer, Cells);
}

cell CornerOfBlockAt(const toolbox *Tools, cell Middle) {
    cell Block = LatticeOfTool(Tools).Block;
    return (cell){Middle.X - (Block.X - 1) / 2, Middle.Y - (Block.Y - 1) / 2};
}

b32 FailAsTooLarge(toolbox *Tools) {
    const medium *Medium = CurrentMedium(Tools);
    return Fail(&Tools->Board->Writer.Problem, "That is more than %u cells at once, the limit for %s.",
                Medium->MaxCells, Medium->Noun);
}

// Entities are placed whichever layer is active.
static b32 CheckToolHasLayer(toolbox *Tools) {
    return IsToolChosen(Tools, "Place") || CheckLayerPaintable(Tools->Board);
}

b32 PaintArea(toolbox *Tools, const paint_area *Area) {
    const medium *Medium = CurrentMedium(Tools);
    NotePainting(Tools);
    return CheckToolHasLayer(Tools) &&
           (Area->Cells->Count <= Medium->MaxCells ? Medium->Paint(Tools, Area) : FailAsTooLarge(Tools));
}

// What the scene shows in the area gets no tint, so that it looks as it will.
static void OutlineArea(toolbox *Tools, board_view View, const paint_area *Area, color Color) {
    cell_range Visible = GrowRange(ToolCellsInView(Tools), 1);
    b32 IsLayers = WorksOnLayerCells(Tools), IsTinted = Area->Erases || !CurrentMedium(Tools)->ShowInScene;
    layer Layer = LayerOfTool(Tools);
    for (set_walk Walk = {.Set = Area->Cells}; NextInSet(&Walk);) {
        cell_range Cell = RangeWith(NO_CELLS, CellOfKey(Walk.Key));
        if (!RangesOverlap(Visible, Cell))
            continue;
        rect Rect = IsLayers ? LayerCellsOnScreen(Tools->Board, &Layer, Cell) : RangeToScreen(View, Cell);
        if (IsTinted)
            PaintRect(&Tools->Gui->Painter, Rect, WithAlpha(Color, 0.1F));
        OutlineCellOfArea(Tools->Gui, Rect, Area->Cells, Walk.Key, WithAlpha(Color, IsTinted ? 1 : 0.6F));
    }
}

// A hidden or locked layer has no preview, as nothing would be painted.
void PreviewArea(toolbox *Tools, board_view View, const paint_area *Area) {
    const theme *Theme = Tools->Gui->UI.Theme;
    const medium *Medium = CurrentMedium(Tools);
    text Layer = Medium->Table == Table_Chunks ? Literal(CHUNK_LAYER) : BufferText(&Tools->EntityType);
    if (!CheckToolHasLayer(Tools) || (!WorksOnLayerCells(Tools) && !CheckLayerEditable(Tools->Board, Layer)))
        return;
    b32 Fits = Area->Cells->Count <= Medium->MaxCells;
    if (Fits && Medium->Preview)
        Medium->Preview(Tools, View, Area);
    OutlineArea(Tools, View, Area, Area->Erases || !Fits ? Theme->Bad : Theme->Accent);
}

paint_area AreaOfListedCells(toolbox *Tools) {
    key_set *Cells = &Tools->Board->Writer.Cells;
    ClearKeys(Cells);
    ForEach(const cell, Cell, &Tools->Cells)
        AddKey(Cells, KeyOfCell(*Cell));
    return (paint_area){Cells, .Erases = IsRightDrag(Tools),
                        .Corner = CornerOfBlockAt(Tools, StartOfShape(Tools))};
}

// The block of a stroke that has this cell nearest to its middle. The stroke's first block is (0, 0).
static cell BlockNear(cell Cell, cell Start, cell Block) {
    return NearestCell((point){((r64)Cell.X - Start.X) / Block.X, ((r64)Cell.Y - Start.Y) / Block.Y});
}

// A stamp of several cells is its own brush. It is put down whole, and never over the one before.
static void CoverLineWithBlocks(toolbox *Tools, cell From, cell Block) {
    cell Start = StartOfShape(Tools), Corner = CornerOfBlockAt(Tools, Start);
    cell_list Blocks = {0};
    CoverLine(BlockNear(From, Start, Block), BlockNear(ToolCellAtMouse(Tools), Start, Block), 1, &Blocks);
    ForEach(const cell, At, &Blocks) {
        cell Min = {Corner.X + At->X * Block.X, Corner.Y + At->Y * Block.Y};
        CoverRange((cell_range){Min, {Min.X + Block.X - 1, Min.Y + Block.Y - 1}}, &Tools->Cells);
    }
    FreeItems(&Blocks);
}

// The Place tool paints one cell wide, whatever the brush's size.
paint_area AreaUnderBrush(toolbox *Tools, cell From) {
    s32 Size = IsToolChosen(Tools, "Place") && !IsRightDrag(Tools) ? 1 : Tools->BrushSize;
    cell Block = LatticeOfTool(Tools).Block;
    Tools->Cells.Count = 0;
    if (Block.X > 1 || Block.Y > 1)
        CoverLineWithBlocks(Tools, From, Block);
    else
        CoverLine(From, ToolCellAtMouse(Tools), (u32)Size, &Tools->Cells);
    paint_area Area = AreaOfListedCells(Tools);
    Area.Path = &Tools->Cells;
    return Area;
}

// Takes only the top entity of each cell, so that one can be removed from a stack. After the first call, the
// cells under the brush's previous place are skipped.
static b32 EraseTopEntities(toolbox *Tools, const cell_list *Cells, b32 IsFirst) {
    board *Board = Tools->Board;
    level_writer *Writer = BeginStep(Board, "Erase entities");
    b32 Ok = true;
    for (u32 Index = IsFirst ? 0 : (u32)(Tools->BrushSize * Tools->BrushSize); Ok && Index < Cells->Count;
         Index++) {
        b32 IsUnderMouse = CellsMatch(Cells->Items[Index], CellAtMouse(Board));
        u32 ID = PickEntities(Board, IsUnderMouse ? BoardAtMouse(Board) : CellCenter(Cells->Items[Index]));
        Ok = !ID || DeleteEntities(Writer, &ID, 1);
    }
    if (IsFirst && !Writer->History->Open.Size)
        ExplainLayersAt(Board, BoardAtMouse(Board), IsToolChosen(Tools, "Erase"));
    return Ok;
}

press_result BeginStroke(toolbox *Tools, stroke_kind Kind) {
    *GestureState(Tools, stroke) = (stroke){Kind, Tools->Gesture.StartCell, false};
    return Press_Drags;
}

press_result BeginPaintStroke(toolbox *Tools) {
    if (!PlacesOneEntity(Tools))
        return BeginStroke(Tools, Stroke_Paints);
    Tools->Choice = Choice_PlacedEntity;
    return BeginStroke(Tools, IsRightDrag(Tools) ? Stroke_ErasesEntities : Stroke_PlacesOne);
}

// An entity that is placed freely follows the mouse until the release.
static b32 HasLeftPlace(const toolbox *Tools) {
    const ui *UI = &Tools->Gui->UI;
    return !IsMovingFreely(Tools->Board) && !Tools->PlacesPictures &&
           !CellsMatch(CellAtMouse(Tools->Board), NearestCell(Tools->Gesture.Start)) &&
           LengthV2(SubtractV2(UI->Mouse, Tools->Gesture.StartMouse)) >= Scaled(UI, PLACING_SLIP);
}

b32 ContinueStroke(toolbox *Tools) {
    stroke *Stroke = GestureState(Tools, stroke);
    cell Now = ToolCellAtMouse(Tools);
    if (Stroke->Kind == Stroke_PlacesOne && HasLeftPlace(Tools))
        Stroke->Kind = Stroke_Paints;
    b32 Waits = Stroke->HasBegun || (LatticeOfTool(Tools).JoinsCells && Tools->BrushSize == 1);
    if (Stroke->Kind == Stroke_PlacesOne || (Waits && CellsMatch(Now, Stroke->Last)))
        return true;
    paint_area Area = AreaUnderBrush(Tools, Stroke->Last);
    Area.Erases |= Stroke->Kind == Stroke_ErasesCells;
    b32 Ok = Stroke->Kind == Stroke_ErasesEntities ? EraseTopEntities(Tools, Area.Path, !Stroke->HasBegun)
                                                   : PaintArea(Tools, &Area);
    Stroke->Last = Now;
    Stroke->HasBegun = true;
    PruneSelection(ShownDocument(Tools->Board));
    return Ok;
}

void PlaceEntityAtMouse(board *Board, text Type) {
    point At = SnapPoint(Board, BoardAtMouse(Board));
    level_writer *Writer = BeginStep(Board, "Place %.*s", Spread(Type));
    u32 ID = CreateEntityInLayer(Board, Type, (v2){(r32)At.X, (r32)At.Y});
    At = CenterOfNew(Board, FindRow(Writer->Level, Table_Entities, ID), BoardAtMouse(Board));
    b32 Ok = ID && MoveEntity(Writer, ID, (v2){(r32)At.X, (r32)At.Y});
    KeepPlacedEntity(Board, ID, Ok);
}

void EndStroke(toolbox *Tools) {
    const stroke *Stroke = GestureState(Tools, stroke);
    if (Stroke->Kind == Stroke_Paints && !Stroke->HasBegun) {
        paint_area Area = AreaUnderBrush(Tools, Stroke->Last);
        KeepStepIf(Tools->Board, PaintArea(Tools, &Area));
    }
    if (Stroke->Kind != Stroke_PlacesOne || CancelIfOffBoard(Tools))
        return;
    if (Tools->PlacesPictures)
        PlacePictureAtMouse(Tools);
    else
        PlaceEntityAtMouse(Tools->Board, BufferText(&Tools->EntityType));
}

void PreviewErasingStroke(toolbox *Tools, board_view View) {
    if (!IsMouseOnBoard(Tools->Board))
        return;
    paint_area Area = AreaUnderBrush(Tools, ToolCellAtMouse(Tools));
    Area.Erases = true;
    OutlineArea(Tools, View, &Area, Tools->Gui->UI.Theme->Bad);
}

b32 FindAreaOfStroke(toolbox *Tools, paint_area *Area) {
    *Area = AreaUnderBrush(Tools, ToolCellAtMouse(Tools));
    return IsHovering(Tools) || (Tools->Gui->IsDraggingOnBoard && !GestureState(Tools, stroke)->HasBegun);
}

void PreviewPaintStroke(toolbox *Tools, board_view View) {
    b32 HasPainted = Tools->Gui->IsDraggingOnBoard && GestureState(Tools, stroke)->HasBegun;
    if (!IsMouseOnBoard(Tools->Board))
        return;
    if (PlacesOneEntity(Tools) && IsRightDrag(Tools)) {
        PreviewErasingStroke(Tools, View);
    } else if (Tools->PlacesPictures) {
        PreviewPictureAtMouse(Tools, View);
    } else if (PlacesOneEntity(Tools) && !HasPainted) {
        PreviewNewRow(Tools, View, Table_Entities, BufferText(&Tools->EntityType));
    } else {
        paint_area Area = AreaUnderBrush(Tools, ToolCellAtMouse(Tools));
        PreviewArea(Tools, View, &Area);
    }
}
