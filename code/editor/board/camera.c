#include "editor/board/camera.h"

#include "ui/docking.h"
#include "ui/pointer.h"

#define USUAL_MIN_ZOOM 2.0F
#define MAX_ZOOM 208.0F
#define LARGEST_FITTED_ZOOM 64.0F
#define ZOOM_STEP 1.2F
#define REVEAL_GRID 12

static v2 WindowCenter(const editor *Editor) {
    return ScaleV2(Editor->UI.Size, 0.5F);
}

static r32 ZoomToFit(const editor *Editor, rect Area) {
    cell_range Bounds;
    return TrackBounds(Editor->Document->Level, &Bounds) ? CellSizeToFit(Bounds, Area) / Editor->UI.Scale
                                                         : USUAL_ZOOM;
}

// Far enough out for the whole level to fit between the panels.
static r32 LimitZoom(const editor *Editor, r32 Zoom) {
    r32 Least = ZoomToFit(Editor, Editor->UI.WorkArea) / 4;
    Least = Least > 0 ? Minimum(Least, USUAL_MIN_ZOOM) : USUAL_MIN_ZOOM;
    return Clamp(Zoom, Least, MAX_ZOOM);
}

board_view BoardView(const editor *Editor) {
    const camera *Camera = &Editor->Document->Camera;
    return ViewAround(Camera->Center, WindowCenter(Editor),
                      (Camera->Zoom > 0 ? Camera->Zoom : USUAL_ZOOM) * Editor->UI.Scale);
}

point BoardAtMouse(const editor *Editor) {
    return ScreenToBoard(BoardView(Editor), Editor->UI.Mouse);
}

b32 IsOverBoard(editor *Editor, v2 Pixel) {
    ui_part Part;
    return RectContains(Editor->UI.WorkArea, Pixel) && !ModalPanel(&Editor->UI) &&
           !ElementAt(&Editor->UI, Pixel, &Part);
}

static void PutPointAt(editor *Editor, point At, v2 Pixel) {
    v2 Offset = ScaleV2(SubtractV2(Pixel, WindowCenter(Editor)), 1 / BoardView(Editor).CellSize);
    Editor->Document->Camera.Center =
        (point){Clamp(At.X - Offset.X, -MAX_COORDINATE - 1e4, MAX_COORDINATE + 1e4),
                Clamp(At.Y - Offset.Y, -MAX_COORDINATE - 1e4, MAX_COORDINATE + 1e4)};
}

void PanBy(editor *Editor, v2 Pixels) {
    PutPointAt(Editor, Editor->Document->Camera.Center, AddV2(WindowCenter(Editor), Pixels));
}

void CenterOn(editor *Editor, point At) {
    PutPointAt(Editor, At, RectCenter(FreeArea(&Editor->UI)));
}

void FrameView(editor *Editor, point Center, v2 Size) {
    r32 Zoom = CellSizeToShow(Size, FreeArea(&Editor->UI)) / Editor->UI.Scale;
    if (Zoom > 0)
        Editor->Document->Camera.Zoom = LimitZoom(Editor, Zoom);
    CenterOn(Editor, Center);
}

static rect AreaAboveToasts(ui *UI) {
    rect Area = FreeArea(UI);
    r32 Least = Area.H / 2;
    for (u32 Index = 0; Index < UI->Panels.Count; Index++) {
        const ui_element *Panel = &UI->Elements.Items[UI->Panels.Items[Index].Value];
        if (Panel->Dock == Dock_Toast)
            Area.H = Clamp(Panel->Rect.Y - Area.Y, Least, Area.H);
    }
    return Area;
}

b32 EaseIntoView(editor *Editor, point At) {
    cell_range Bounds = {0};
    TrackBounds(DesignOf(Editor)->Level, &Bounds);
    v2 Pixels = PanToFollow(BoardView(Editor), At, Bounds, AreaAboveToasts(&Editor->UI));
    if (Pixels.X == 0 && Pixels.Y == 0)
        return false;
    PanBy(Editor, Pixels);
    return true;
}

void ZoomAt(editor *Editor, v2 Pixel, r32 Notches) {
    camera *Camera = &Editor->Document->Camera;
    point Under = ScreenToBoard(BoardView(Editor), Pixel);
    r32 Zoom = Camera->Zoom * powf(ZOOM_STEP, Clamp(Notches, -20, 20));
    Camera->Zoom = LimitZoom(Editor, Zoom);
    PutPointAt(Editor, Under, Pixel);
}

static v2 ZoomAnchor(editor *Editor) {
    return IsOverBoard(Editor, Editor->UI.Mouse) ? Editor->UI.Mouse : RectCenter(FreeArea(&Editor->UI));
}

void ZoomIn(editor *Editor) {
    ZoomAt(Editor, ZoomAnchor(Editor), 1);
}

void ZoomOut(editor *Editor) {
    ZoomAt(Editor, ZoomAnchor(Editor), -1);
}

void FitLevel(editor *Editor) {
    cell_range Bounds;
    r32 Zoom = ZoomToFit(Editor, FreeArea(&Editor->UI));
    if (!TrackBounds(Editor->Document->Level, &Bounds))
        Bounds = (cell_range){{0, 0}, {8, 6}};
    Editor->Document->Camera.Zoom = LimitZoom(Editor, Minimum(Zoom, LARGEST_FITTED_ZOOM));
    CenterOn(Editor, RangeCenter(Bounds));
}

b32 FitCameraIfNew(editor *Editor) {
    b32 IsNew = Editor->Document->Camera.Zoom == 0;
    if (IsNew)
        FitLevel(Editor);
    return IsNew;
}

static b32 AreCellsClear(editor *Editor, const cell Cells[2], v2 Centers[2]) {
    for (u32 Index = 0; Index < 2; Index++)
        Centers[Index] = BoardToScreen(BoardView(Editor), CellCenter(Cells[Index]));
    return IsOverBoard(Editor, Centers[0]) && IsOverBoard(Editor, Centers[1]);
}

static b32 PanUntilClear(editor *Editor, const cell Cells[2], v2 Centers[2]) {
    point Middle = RangeCenter(RangeBetween(Cells[0], Cells[1]));
    rect Area = Editor->UI.WorkArea;
    CenterOn(Editor, Middle);
    for (u32 Try = 0; !AreCellsClear(Editor, Cells, Centers); Try++) {
        u32 Column = Try % REVEAL_GRID, Row = Try / REVEAL_GRID;
        if (Row == REVEAL_GRID)
            return false;
        PutPointAt(Editor, Middle,
                   (v2){Area.X + Area.W * ((r32)Column + 0.5F) / REVEAL_GRID,
                        Area.Y + Area.H * ((r32)Row + 0.5F) / REVEAL_GRID});
    }
    return true;
}

b32 RevealCells(editor *Editor, const cell Cells[2], v2 Centers[2]) {
    camera *Camera = &Editor->Document->Camera, Before = *Camera;
    // A pixel cannot pick out a cell that is smaller than itself.
    Camera->Zoom = Maximum(Camera->Zoom, USUAL_MIN_ZOOM);
    if (AreCellsClear(Editor, Cells, Centers))
        return true;
    while (!PanUntilClear(Editor, Cells, Centers)) {
        if (Camera->Zoom <= USUAL_MIN_ZOOM) {
            *Camera = Before;
            return false;
        }
        Camera->Zoom = Maximum(Camera->Zoom / 2, USUAL_MIN_ZOOM);
    }
    return true;
}

void StepPointer(editor *Editor, cell Step) {
    if (!IsOverBoard(Editor, Editor->UI.Mouse))
        Editor->UI.Mouse = RectCenter(FreeArea(&Editor->UI));
    cell From = NearestCell(BoardAtMouse(Editor)), To = {From.X + Step.X, From.Y + Step.Y};
    v2 Centers[2];
    if (RevealCells(Editor, (cell[]){To, To}, Centers))
        Editor->UI.Mouse = Centers[0];
}
