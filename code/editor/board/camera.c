#include "editor/board/board.h"
#include "ui/input/pointer.h"
#include "ui/layout.h"

#define USUAL_MIN_ZOOM 2.0F
#define MAX_ZOOM 208.0F
#define LARGEST_FITTED_ZOOM 64.0F
#define ZOOM_STEP 1.2F
#define REVEAL_GRID 12

static v2 WindowCenter(const board *Board) {
    return ScaleV2(Board->Gui->UI.Size, 0.5F);
}

static r32 ZoomToFit(const board *Board, rect Area) {
    cell_range Bounds;
    return TrackBounds(ShownLevel(Board), &Bounds) ? CellSizeToFit(Bounds, Area) / Board->Gui->UI.Scale
                                                   : USUAL_ZOOM;
}

// The user can always zoom out far enough for the whole level to fit between the panels.
static r32 LimitZoom(const board *Board, r32 Zoom) {
    r32 Least = ZoomToFit(Board, Board->Gui->UI.WorkArea) / 4;
    Least = Least > 0 ? Minimum(Least, USUAL_MIN_ZOOM) : USUAL_MIN_ZOOM;
    return Clamp(Zoom, Least, MAX_ZOOM);
}

board_view BoardView(const board *Board) {
    if (IsInGameView(Board))
        return Board->Scene.Screen.View;
    const camera *Camera = &ShownDocument(Board)->Camera;
    return ViewAround(Camera->Center, WindowCenter(Board),
                      (Camera->Zoom > 0 ? Camera->Zoom : USUAL_ZOOM) * Board->Gui->UI.Scale);
}

point BoardAtMouse(const board *Board) {
    return ScreenToBoard(BoardView(Board), Board->Gui->UI.Mouse);
}

cell CellAtMouse(const board *Board) {
    return NearestCell(BoardAtMouse(Board));
}

static b32 IsOnBoard(ui *UI, v2 Pixel) {
    ui_part Part;
    return RectContains(UI->WorkArea, Pixel) && !ModalPanel(UI) && !ElementAt(UI, Pixel, &Part);
}

b32 IsMouseOnBoard(const board *Board) {
    return IsOnBoard(&Board->Gui->UI, Board->Gui->UI.Mouse);
}

v2 MouseOrCenter(const board *Board) {
    return IsMouseOnBoard(Board) ? Board->Gui->UI.Mouse : RectCenter(FreeArea(&Board->Gui->UI));
}

b32 IsMovingFreely(const board *Board) {
    return !Board->MovesFreely != !(Board->Gui->Modifiers & Modifier_Alt);
}

point SnapPoint(const board *Board, point At) {
    return IsMovingFreely(Board) ? (point){floor(At.X * 100 + 0.5) / 100, floor(At.Y * 100 + 0.5) / 100}
                                 : CellCenter(NearestCell(At));
}

static void PutPointAt(board *Board, point At, v2 Pixel) {
    Board->GameView.IsLeft |= IsInGameView(Board);
    v2 Offset = ScaleV2(SubtractV2(Pixel, WindowCenter(Board)), 1 / BoardView(Board).CellSize);
    ShownDocument(Board)->Camera.IsFitted = false;
    ShownDocument(Board)->Camera.Center =
        (point){Clamp(At.X - Offset.X, -MAX_COORDINATE - 1e4, MAX_COORDINATE + 1e4),
                Clamp(At.Y - Offset.Y, -MAX_COORDINATE - 1e4, MAX_COORDINATE + 1e4)};
}

void PanBy(board *Board, v2 Pixels) {
    PutPointAt(Board, ShownDocument(Board)->Camera.Center, AddV2(WindowCenter(Board), Pixels));
}

void CenterOn(board *Board, point At) {
    PutPointAt(Board, At, RectCenter(FreeArea(&Board->Gui->UI)));
}

void FrameView(board *Board, point Center, v2 Size) {
    r32 Zoom = CellSizeToShow(Size, FreeArea(&Board->Gui->UI)) / Board->Gui->UI.Scale;
    if (Zoom > 0)
        ShownDocument(Board)->Camera.Zoom = LimitZoom(Board, Zoom);
    CenterOn(Board, Center);
}

void ZoomAt(board *Board, v2 Pixel, r32 Notches) {
    camera *Camera = &ShownDocument(Board)->Camera;
    point Under = ScreenToBoard(BoardView(Board), Pixel);
    Camera->Zoom = LimitZoom(Board, Camera->Zoom * powf(ZOOM_STEP, Clamp(Notches, -20, 20)));
    PutPointAt(Board, Under, Pixel);
}

void FitLevel(board *Board) {
    cell_range Bounds;
    r32 Zoom = ZoomToFit(Board, FreeArea(&Board->Gui->UI));
    b32 HasBounds = TrackBounds(ShownLevel(Board), &Bounds);
    if (!HasBounds)
        Bounds = (cell_range){{0, 0}, {8, 6}};
    ShownDocument(Board)->Camera.Zoom = LimitZoom(Board, Minimum(Zoom, LARGEST_FITTED_ZOOM));
    CenterOn(Board, RangeCenter(Bounds));
    ShownDocument(Board)->Camera.IsFitted = HasBounds;
}

// Measured from the window's centre, as the level keeps its place there when the window is resized.
static rect FreeAroundCenter(const board *Board) {
    rect Free = FreeArea(&Board->Gui->UI);
    return (rect){Free.X - WindowCenter(Board).X, Free.Y - WindowCenter(Board).Y, Free.W, Free.H};
}

static b32 IsLevelWithin(board *Board, rect Area) {
    cell_range Bounds;
    if (!TrackBounds(ShownLevel(Board), &Bounds))
        return false;
    rect Level = RangeToScreen(BoardView(Board), Bounds);
    v2 Corner = SubtractV2((v2){Level.X, Level.Y}, WindowCenter(Board));
    return RectContains(Area, Corner) && RectContains(Area, AddV2(Corner, (v2){Level.W - 1, Level.H - 1}));
}

b32 IsLevelInView(board *Board) {
    return IsLevelWithin(Board, FreeAroundCenter(Board));
}

// When the docks or the window change, a fitted level stays fitted. A view that the user chose changes only
// if the user's own input has hidden a part of the level, and not when a failed build opens its panel.
b32 FitCameraIfNew(board *Board) {
    const camera *Camera = &ShownDocument(Board)->Camera;
    rect Before = Board->FreeBefore, Free = FreeAroundCenter(Board);
    Board->FreeBefore = Free;
    b32 HasChanged = Before.X != Free.X || Before.Y != Free.Y || Before.W != Free.W || Before.H != Free.H;
    HasChanged = HasChanged && !IsRectEmpty(Before) && !Board->Gui->IsDraggingOnBoard;
    b32 HasHiddenSome =
        HasChanged && Board->Gui->HasHadInput && IsLevelWithin(Board, Before) && !IsLevelInView(Board);
    b32 MustFit = Camera->Zoom == 0 || (HasChanged && Camera->IsFitted) || HasHiddenSome;
    MustFit = MustFit && !IsInGameView(Board);
    if (MustFit)
        FitLevel(Board);
    return MustFit;
}

static b32 AreCellsClear(board *Board, const cell Cells[2], v2 Centers[2]) {
    for (u32 Index = 0; Index < 2; Index++)
        Centers[Index] = BoardToScreen(BoardView(Board), CellCenter(Cells[Index]));
    return IsOnBoard(&Board->Gui->UI, Centers[0]) && IsOnBoard(&Board->Gui->UI, Centers[1]);
}

static b32 PanUntilClear(board *Board, const cell Cells[2], v2 Centers[2]) {
    point Middle = RangeCenter(RangeBetween(Cells[0], Cells[1]));
    rect Area = Board->Gui->UI.WorkArea;
    CenterOn(Board, Middle);
    for (u32 Try = 0; !AreCellsClear(Board, Cells, Centers); Try++) {
        u32 Column = Try % REVEAL_GRID, Row = Try / REVEAL_GRID;
        if (Row == REVEAL_GRID)
            return false;
        PutPointAt(Board, Middle,
                   (v2){Area.X + Area.W * ((r32)Column + 0.5F) / REVEAL_GRID,
                        Area.Y + Area.H * ((r32)Row + 0.5F) / REVEAL_GRID});
    }
    return true;
}

b32 RevealCells(board *Board, const cell Cells[2], v2 Centers[2]) {
    camera *Camera = &ShownDocument(Board)->Camera, Before = *Camera;
    // A pixel cannot pick out a cell that is smaller than itself.
    Camera->Zoom = Maximum(Camera->Zoom, USUAL_MIN_ZOOM);
    if (AreCellsClear(Board, Cells, Centers))
        return true;
    while (!PanUntilClear(Board, Cells, Centers)) {
        if (Camera->Zoom <= USUAL_MIN_ZOOM) {
            *Camera = Before;
            return false;
        }
        Camera->Zoom = Maximum(Camera->Zoom / 2, USUAL_MIN_ZOOM);
    }
    return true;
}

void StepPointer(board *Board, cell Step) {
    Board->Gui->UI.Mouse = MouseOrCenter(Board);
    cell From = CellAtMouse(Board), To = {From.X + Step.X, From.Y + Step.Y};
    v2 Centers[2];
    if (RevealCells(Board, (cell[]){To, To}, Centers))
        Board->Gui->UI.Mouse = Centers[0];
}
