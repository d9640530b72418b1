#include "editor/board/resizing.h"
#include "editor/tools/painting.h"

#define PLACING_SLIP 4 // Unscaled pixels that a click may slip, even into the next cell, and place only one.

typedef struct {
    stroke_kind Kind;
    cell Last;
    b32 HasBegun;
} stroke;

const medium *CurrentMedium(const toolbox *Tools) {
    return UsesEntities(Tools) ? EntityMedium() : ChunkMedium();
}

const char *NameOfPaint(toolbox *Tools) {
    return BufferString(ChosenType(Tools, CurrentMedium(Tools)->Table));
}

const char *GetPaintHint(toolbox *Tools) {
    return ScratchFormat(Tools->Gui, "Drag to paint %s · Right-drag erases · Esc cancels",
                         NameOfPaint(Tools));
}

b32 FailAsTooLarge(toolbox *Tools) {
    const medium *Medium = CurrentMedium(Tools);
    return Fail(&Tools->Board->Writer.Problem, "That is more than %u cells at once, the limit for %s.",
                Medium->MaxCells, Medium->Noun);
}

b32 PaintArea(toolbox *Tools, const paint_area *Area) {
    const medium *Medium = CurrentMedium(Tools);
    NotePainting(Tools);
    return Area->Cells->Count <= Medium->MaxCells ? Medium->Paint(Tools, Area) : FailAsTooLarge(Tools);
}

static void OutlineArea(toolbox *Tools, board_view View, const paint_area *Area, color Color) {
    cell_range Visible = CellsToPreview(Tools->Board);
    for (set_walk Walk = {.Set = Area->Cells}; NextInSet(&Walk);)
        if (RangeContains(Visible, CellOfKey(Walk.Key)))
            PaintCellOfArea(Tools->Gui, View, CellOfKey(Walk.Key), Area->Cells, Walk.Key, Color);
}

// A hidden or locked layer has no preview, as nothing would be painted.
void PreviewArea(toolbox *Tools, board_view View, const paint_area *Area) {
    const theme *Theme = Tools->Gui->UI.Theme;
    const medium *Medium = CurrentMedium(Tools);
    text Layer = Medium->Table == Table_Chunks ? Literal(CHUNK_LAYER) : BufferText(&Tools->EntityType);
    if (!CheckLayerEditable(Tools->Board, Layer))
        return;
    b32 Fits = Area->Cells->Count <= Medium->MaxCells;
    if (Fits)
        Medium->Preview(Tools, View, Area);
    OutlineArea(Tools, View, Area, Area->Erases || !Fits ? Theme->Bad : Theme->Accent);
}

paint_area AreaOfListedCells(toolbox *Tools) {
    key_set *Cells = &Tools->Board->Writer.Cells;
    ClearKeys(Cells);
    ForEach(const cell, Cell, &Tools->Cells)
        AddKey(Cells, KeyOfCell(*Cell));
    return (paint_area){Cells, .Erases = IsRightDrag(Tools)};
}

// The Place tool paints one cell wide, whatever the brush's size.
paint_area AreaUnderBrush(toolbox *Tools, cell From) {
    s32 Size = IsToolChosen(Tools, "Place") && !IsRightDrag(Tools) ? 1 : Tools->BrushSize;
    Tools->Cells.Count = 0;
    CoverLine(From, CellAtMouse(Tools->Board), (u32)Size, &Tools->Cells);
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
    *GestureState(Tools, stroke) = (stroke){Kind, NearestCell(Tools->Gesture.Start), false};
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
    return !IsMovingFreely(Tools->Board) &&
           !CellsMatch(CellAtMouse(Tools->Board), NearestCell(Tools->Gesture.Start)) &&
           LengthV2(SubtractV2(UI->Mouse, Tools->Gesture.StartMouse)) >= Scaled(UI, PLACING_SLIP);
}

b32 ContinueStroke(toolbox *Tools) {
    stroke *Stroke = GestureState(Tools, stroke);
    cell Now = CellAtMouse(Tools->Board);
    if (Stroke->Kind == Stroke_PlacesOne && HasLeftPlace(Tools))
        Stroke->Kind = Stroke_Paints;
    if (Stroke->Kind == Stroke_PlacesOne || (Stroke->HasBegun && CellsMatch(Now, Stroke->Last)))
        return true;
    paint_area Area = AreaUnderBrush(Tools, Stroke->Last);
    Area.Erases |= Stroke->Kind == Stroke_ErasesChunks;
    b32 Ok = Stroke->Kind == Stroke_ErasesEntities ? EraseTopEntities(Tools, Area.Path, !Stroke->HasBegun)
             : Stroke->Kind == Stroke_ErasesChunks ? ChunkMedium()->Paint(Tools, &Area)
                                                   : PaintArea(Tools, &Area);
    Stroke->Last = Now;
    Stroke->HasBegun = true;
    PruneSelection(ShownDocument(Tools->Board));
    return Ok;
}

void PlaceEntityAtMouse(board *Board, text Type) {
    point At = SnapPoint(Board, BoardAtMouse(Board));
    level_writer *Writer = BeginStep(Board, "Place %.*s", Spread(Type));
    u32 ID = CreateEntity(Writer, Type, (v2){(r32)At.X, (r32)At.Y});
    At = CenterOfNew(Board, FindRow(Writer->Level, Table_Entities, ID), BoardAtMouse(Board));
    b32 Ok = ID && MoveEntity(Writer, ID, (v2){(r32)At.X, (r32)At.Y});
    key_set Placed = {0};
    AddKey(&Placed, ID);
    if (KeepStepIf(Board, Ok && ReplaceDisplaced(Board, &Placed)))
        SelectOnly(ShownDocument(Board), Table_Entities, ID);
    FreeKeys(&Placed);
}

void EndStroke(toolbox *Tools) {
    if (GestureState(Tools, stroke)->Kind == Stroke_PlacesOne && !CancelIfOffBoard(Tools))
        PlaceEntityAtMouse(Tools->Board, BufferText(&Tools->EntityType));
}

void PreviewErasingStroke(toolbox *Tools, board_view View) {
    if (!IsMouseOnBoard(Tools->Board))
        return;
    paint_area Area = AreaUnderBrush(Tools, CellAtMouse(Tools->Board));
    OutlineArea(Tools, View, &Area, Tools->Gui->UI.Theme->Bad);
}

void PreviewPaintStroke(toolbox *Tools, board_view View) {
    b32 HasPainted = Tools->Gui->IsDraggingOnBoard && GestureState(Tools, stroke)->HasBegun;
    if (!IsMouseOnBoard(Tools->Board))
        return;
    if (PlacesOneEntity(Tools) && IsRightDrag(Tools)) {
        PreviewErasingStroke(Tools, View);
    } else if (PlacesOneEntity(Tools) && !HasPainted) {
        PreviewNewRow(Tools, View, Table_Entities, BufferText(&Tools->EntityType));
    } else {
        paint_area Area = AreaUnderBrush(Tools, CellAtMouse(Tools->Board));
        PreviewArea(Tools, View, &Area);
    }
}
