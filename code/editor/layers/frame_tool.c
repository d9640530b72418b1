// The level's rectangle: its controls, its outline, and the Frame tool, which drags it.
#include "editor/inspector/row_members.h"
#include "editor/layers/layers.h"

#define FRAME_HANDLE_SIZE 8 // Unscaled, as is the next.
#define FRAME_REACH 8       // How near to an edge a press takes it.

// A rectangle in pixels of art.
typedef struct {
    point Min, Max;
} frame_edges;

typedef struct {
    cell Side; // -1, 0 or 1 for each axis. If both are 0, the whole rectangle moves.
    b32 IsNew; // The drag draws another rectangle.
} frame_drag;

static r64 PixelsInCell(const level *Level) {
    return Clamp(FrameOf(Level)->CellPixels, 1, MAX_CELL_PIXELS);
}

static b32 FindFrameEdges(const level *Level, frame_edges *Edges) {
    pixels Corner = FrameOf(Level)->Corner, Size = FrameOf(Level)->Size;
    *Edges = (frame_edges){{Corner.X, Corner.Y}, {(r64)Corner.X + Size.X, (r64)Corner.Y + Size.Y}};
    return Size.X > 0 && Size.Y > 0;
}

static b32 SetFrameEdges(level_writer *Writer, frame_edges Edges) {
    return SetArtValue(Writer, Art_Frame, SINGLE_KEY, "Corner", "%.0f %.0f", Edges.Min.X + 0.0,
                       Edges.Min.Y + 0.0) &&
           SetArtValue(Writer, Art_Frame, SINGLE_KEY, "Size", "%.0f %.0f", Edges.Max.X - Edges.Min.X,
                       Edges.Max.Y - Edges.Min.Y);
}

static point PixelOfPoint(const level *Level, point At) {
    return (point){(At.X + 0.5) * PixelsInCell(Level), (At.Y + 0.5) * PixelsInCell(Level)};
}

// It is cut off a little outside the window, so that its numbers stay small.
static b32 FindLevelFrameOnScreen(const board *Board, rect *Rect) {
    const ui *UI = &Board->Gui->UI;
    frame_edges Edges;
    if (!FindFrameEdges(ShownLevel(Board), &Edges))
        return false;
    r64 Cell = PixelsInCell(ShownLevel(Board));
    v2 Min = BoardToScreen(BoardView(Board), (point){Edges.Min.X / Cell - 0.5, Edges.Min.Y / Cell - 0.5});
    v2 Max = BoardToScreen(BoardView(Board), (point){Edges.Max.X / Cell - 0.5, Edges.Max.Y / Cell - 0.5});
    Min = (v2){Clamp(Min.X, -UI->Size.X, 2 * UI->Size.X), Clamp(Min.Y, -UI->Size.Y, 2 * UI->Size.Y)};
    Max = (v2){Clamp(Max.X, -UI->Size.X, 2 * UI->Size.X), Clamp(Max.Y, -UI->Size.Y, 2 * UI->Size.Y)};
    *Rect = (rect){Min.X, Min.Y, Max.X - Min.X, Max.Y - Min.Y};
    return true;
}

static s32 FrameSideNear(r32 Mouse, r32 Start, r32 Length, r32 Reach) {
    return fabsf(Mouse - Start - Length) <= Reach ? 1 : fabsf(Mouse - Start) <= Reach ? -1 : 0;
}

static frame_drag FrameDragAtMouse(const board *Board) {
    const ui *UI = &Board->Gui->UI;
    r32 Reach = Scaled(UI, FRAME_REACH);
    rect Rect;
    if (!FindLevelFrameOnScreen(Board, &Rect) || !RectContains(InsetRect(Rect, -Reach, -Reach), UI->Mouse))
        return (frame_drag){.IsNew = true};
    return (frame_drag){.Side = {FrameSideNear(UI->Mouse.X, Rect.X, Rect.W, Reach),
                                 FrameSideNear(UI->Mouse.Y, Rect.Y, Rect.H, Reach)}};
}

static press_result PressFrame(toolbox *Tools) {
    *GestureState(Tools, frame_drag) = FrameDragAtMouse(Tools->Board);
    return IsRightDrag(Tools) ? Press_Pans : Press_Drags;
}

// Changes the two edges of one axis. Start and Now are the mouse's, and edges land on multiples of Step.
static void DragFrameAxis(frame_drag Drag, s32 Side, r64 Start, r64 Now, r64 Step, r64 *Min, r64 *Max) {
    if (Drag.IsNew) {
        *Min = floor(fmin(Start, Now) / Step) * Step;
        *Max = floor(fmax(Start, Now) / Step) * Step + Step;
    } else if (!IsSide(Drag.Side)) {
        r64 Shift = round((*Min + Now - Start) / Step) * Step - *Min;
        *Min += Shift;
        *Max += Shift;
    } else if (Side < 0) {
        *Min = fmin(round(Now / Step) * Step, *Max - Step);
    } else if (Side > 0) {
        *Max = fmax(round(Now / Step) * Step, *Min + Step);
    }
}

static b32 DragFrame(toolbox *Tools) {
    board *Board = Tools->Board;
    const level *Level = ShownLevel(Board);
    frame_drag Drag = *GestureState(Tools, frame_drag);
    if (!Tools->Gesture.HasMoved)
        return true;
    AbandonStep(ShownDocument(Board));
    frame_edges Edges;
    FindFrameEdges(Level, &Edges);
    point Start = PixelOfPoint(Level, Tools->Gesture.Start), Now = PixelOfPoint(Level, BoardAtMouse(Board));
    r64 Step = IsMovingFreely(Board) ? 1 : PixelsInCell(Level);
    DragFrameAxis(Drag, Drag.Side.X, Start.X, Now.X, Step, &Edges.Min.X, &Edges.Max.X);
    DragFrameAxis(Drag, Drag.Side.Y, Start.Y, Now.Y, Step, &Edges.Min.Y, &Edges.Max.Y);
    return SetFrameEdges(BeginStep(Board, "Set the level's rectangle"), Edges);
}

static void PreviewFrame(toolbox *Tools, board_view View) {
    (void)View;
    const level *Level = ShownLevel(Tools->Board);
    pixels Size = FrameOf(Level)->Size;
    if (Tools->Gui->IsDraggingOnBoard && Tools->Gesture.HasMoved)
        PaintReadout(
            Tools->Gui,
            ScratchFormat(Tools->Gui, "%g × %g", Size.X / PixelsInCell(Level), Size.Y / PixelsInCell(Level)),
            (v2){1, 1});
}

static cursor_shape CursorOfFrame(toolbox *Tools) {
    frame_drag Drag =
        Tools->Gui->IsDraggingOnBoard ? *GestureState(Tools, frame_drag) : FrameDragAtMouse(Tools->Board);
    return Drag.IsNew ? Cursor_Arrow : IsSide(Drag.Side) ? CursorOfSide(Drag.Side) : Cursor_Move;
}

tool DescribeFrameTool(void) {
    return (tool){"Frame",
                  NULL,
                  "Drag the level's rectangle",
                  "Drag an edge, or drag outside for a new rectangle · Alt does not snap · Esc leaves",
                  .Symbol = Symbol_Frame,
                  .IsUnlisted = true,
                  .Press = PressFrame,
                  .Drag = DragFrame,
                  .Preview = PreviewFrame,
                  .GetCursor = CursorOfFrame};
}

void PaintLevelFrame(panel *Panel, board_view View) {
    (void)View;
    const ui *UI = &Panel->Gui->UI;
    rect Rect;
    if (IsPlaying(Panel->Board) || !FindLevelFrameOnScreen(Panel->Board, &Rect))
        return;
    b32 IsEdited = IsToolChosen(Panel->Tools, "Frame");
    r32 Line = Scaled(UI, IsEdited ? 2 : 1), Size = Scaled(UI, FRAME_HANDLE_SIZE);
    PaintRounded(UI->Painter, InsetRect(Rect, -Line, -Line), 0, Line,
                 IsEdited ? UI->Theme->Accent : UI->Theme->DimText);
    for (u32 Row = 0; IsEdited && Row < 3; Row++) {
        for (u32 Column = 0; Column < 3; Column += Row == 1 ? 2 : 1) {
            rect Handle = RectAround((v2){Rect.X + Rect.W * (r32)Column / 2, Rect.Y + Rect.H * (r32)Row / 2},
                                     (v2){Size, Size});
            PaintRect(UI->Painter, InsetRect(Handle, -Line / 2, -Line / 2), UI->Theme->Accent);
            PaintRect(UI->Painter, InsetRect(Handle, Line / 2, Line / 2), MARK_WHITE);
        }
    }
}

static void GrowFrameEdges(frame_edges *Edges, const level *Level, const layer *Layer, cell_range Cells) {
    point Min = PixelOfPoint(Level, CornerOfLayerCell(Layer, Cells.Min));
    point Max = PixelOfPoint(Level, CornerOfLayerCell(Layer, (cell){Cells.Max.X + 1, Cells.Max.Y + 1}));
    Edges->Min = (point){fmin(Edges->Min.X, round(Min.X)), fmin(Edges->Min.Y, round(Min.Y))};
    Edges->Max = (point){fmax(Edges->Max.X, round(Max.X)), fmax(Edges->Max.Y, round(Max.Y))};
}

// Takes in the entities, and the cells of every layer that moves with the board.
static void FitFrameToContent(board *Board) {
    const level *Level = ShownLevel(Board);
    frame_edges Edges = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    layer_list Layers = {0};
    ListLayers(Level, &Layers);
    ForEach(const layer, Layer, &Layers) {
        if (!Layer->HasTable || Layer->Parallax.X != 1 || Layer->Parallax.Y != 1)
            continue;
        cell_range Cells = NO_CELLS;
        for (row_walk Walk = BeginUnorderedWalk(&Level->Tables[Layer->Table].Rows); NextRow(&Walk);)
            Cells = RangeWith(Cells, CellOfKey(Walk.Key));
        if (CountRows(Level, Layer->Table))
            GrowFrameEdges(&Edges, Level, Layer, Cells);
    }
    FreeItems(&Layers);
    layer Chunks;
    FindLayer(Level, LayerID_Chunks, &Chunks);
    for (row_walk Walk = BeginUnorderedWalk(&Level->Tables[Table_Entities].Rows); NextRow(&Walk);)
        GrowFrameEdges(&Edges, Level, &Chunks, CellsOfEntity(Level, Walk.Row));
    level_writer *Writer = BeginStep(Board, "Fit the level's rectangle");
    KeepStepIf(Board, Edges.Min.X < Edges.Max.X
                          ? SetFrameEdges(Writer, Edges)
                          : Fail(&Writer->Problem, "The level has nothing to fit the rectangle to."));
}

void DeclareFrameCommands(commands *Commands, toolbox *Tools) {
    board *Board = Tools->Board;
    b32 IsOn = IsToolChosen(Tools, "Frame");
    frame_edges Edges;
    if (IsCommand(Commands, "Toggle: Frame", .Help = "The level's rectangle, pixels per cell and background",
                  .InPlay = InPlay_Never, .IsOn = IsOn, .Symbol = Symbol_Frame))
        ChooseTool(Tools, IsOn ? "Select" : "Frame");
    if (IsCommand(Commands, "Frame: Fit", .Help = "Fit the rectangle to what the level holds",
                  .InPlay = InPlay_Never))
        FitFrameToContent(Board);
    if (IsCommand(Commands, "Frame: Remove", .Help = "Let the level have no edges", .InPlay = InPlay_Never,
                  .IsDisabled = !FindFrameEdges(ShownLevel(Board), &Edges)))
        KeepStepIf(Board, SetFrameEdges(BeginStep(Board, "Remove the level's rectangle"), (frame_edges){0}));
}

// The size in cells, which the level stores in pixels.
static void DeclareFrameCells(board *Board) {
    gui *Gui = Board->Gui;
    const level *Level = ShownLevel(Board);
    r64 Cell = PixelsInCell(Level), Size[] = {FrameOf(Level)->Size.X, FrameOf(Level)->Size.Y};
    PushStyledElement(&Gui->UI, UI_Row,
                      (ui_settings){.Help = "The width and height of the level's rectangle."},
                      (ui_look){.Shown = "Size in cells"});
    for (u32 Axis = 0; Axis < 2; Axis++) {
        const ui_change *Change = AddValueElement(
            &Gui->UI, UI_NumberField, (ui_settings){.Name = Axis ? "Cells Y" : "Cells X", .IsInteger = true},
            (ui_look){.Max = MAX_ART_PIXELS / Cell}, TextOf(ScratchFormat(Gui, "%.9g", Size[Axis] / Cell)));
        if (!Change)
            continue;
        AbandonStep(ShownDocument(Board)); // A drag replaces its own earlier changes.
        level_writer *Writer = BeginStep(Board, "Set the level's rectangle");
        r64 Cells = 0;
        b32 Ok = ParseDouble(TrimSpace(BufferText(&Change->Text)), &Cells, NULL) == Number_Ok ||
                 Fail(&Writer->Problem, "That is not a number of cells.");
        Size[Axis] = round(Cells * Cell);
        if (!Change->IsCancelled)
            KeepStepIf(Board, Ok && SetArtValue(Writer, Art_Frame, SINGLE_KEY, "Size", "%.0f %.0f", Size[0],
                                                Size[1]));
    }
    PopUIElement(&Gui->UI);
}

void DeclareFrameControls(panel *Panel) {
    gui *Gui = Panel->Gui;
    DeclareFrameCells(Panel->Board);
    PushRow(&Gui->UI);
    AddCommandButton(Gui, "Fit to Content", "Frame: Fit", (ui_look){.Height = Measure_Control});
    AddCommandButton(Gui, "No Edges", "Frame: Remove",
                     (ui_look){.Height = Measure_Control, .FitsText = true});
    PopUIElement(&Gui->UI);
    DeclareRowMembers(Panel, ShownDocument(Panel->Board), ArtTable(Panel->Board->Schema, Art_Frame),
                      &(u64){SINGLE_KEY}, 1, "Size Corner CellPixels Background ParallaxOrigin TileOrder");
}
