// The neighbours are painted over the board, as the open level's background and images may have no end. They
// keep out of all that the level holds, so whatever is painted into a neighbour's area can be seen.
#include "editor/world/level_marks.h"
#include "editor/world/map_view.h"
#include "ui/layout.h"

#define NEIGHBOUR_VEIL 0.6F
#define POINTED_NEIGHBOUR_VEIL 0.4F
#define WALL_MARGIN 0.25F // Cells. A game may draw walls around its chunks.

// Null unless neighbours are to be shown.
static const world_entry *FindHome(const world_views *Views) {
    const world_entry *Home = Views->HidesNeighbours || IsPlaying(Views->Board) ? NULL : OpenEntry(Views);
    return Home && Home->IsPlaced ? Home : NULL;
}

static b32 IsNeighbourOf(const world_entry *Home, const world_entry *Other) {
    return Other != Home && Other->IsPlaced && Other->Depth == Home->Depth;
}

static board_view ShiftView(board_view View, v2 Cells) {
    View.Origin.X += (r64)Cells.X * View.CellSize;
    View.Origin.Y += (r64)Cells.Y * View.CellSize;
    return View;
}

static rect RectOfHome(const world_views *Views, board_view View) {
    level *Level = OpenDocument(Views->Board)->Level;
    cell_range Bounds;
    r32 Margin = HasLayerRows(Level) ? 0 : RoundToPixel(View.CellSize * WALL_MARGIN);
    return TrackBounds(Level, &Bounds)
               ? SnapToPixels(InsetRect(RangeToScreen(View, Bounds), -Margin, -Margin))
               : (rect){0};
}

const world_entry *NeighbourAtMouse(const world_views *Views) {
    const world_entry *Home = FindHome(Views);
    if (!Home || !IsMouseOnBoard(Views->Board))
        return NULL;
    board_view View = BoardView(Views->Board), OfMap = ShiftView(View, ScaleV2(Home->Origin, -1));
    v2 Mouse = Views->Gui->UI.Mouse;
    if (RectContains(RectOfHome(Views, View), Mouse))
        return NULL;
    const world_entry *Found = NULL;
    ForEach(const world_entry, Other, &ViewedWorld(Views)->Levels)
        if (IsNeighbourOf(Home, Other) && RectContains(MapRectToScreen(OfMap, RectOnMap(Other)), Mouse))
            Found = Other;
    return Found;
}

b32 PointsAtNeighbour(const world_views *Views) {
    return (!Views->Gui->IsDraggingOnBoard || Views->Drag.Kind) && NeighbourAtMouse(Views);
}

static void PaintNeighbour(world_views *Views, const world_entry *Other, board_view OfMap, rect Clip,
                           b32 IsPointedAt) {
    ui *UI = &Views->Gui->UI;
    thumbnails *Thumbnails = &Views->Files->Thumbnails;
    rect Rect = MapRectToScreen(OfMap, RectOnMap(Other)), Visible = IntersectRects(Rect, Clip);
    if (IsRectEmpty(Visible))
        return;
    SetClip(UI->Painter, Visible);
    PaintRect(UI->Painter, Rect, GroundOfLevels(UI->Theme));
    if (Maximum(Rect.W, Rect.H) >= SMALLEST_THUMBNAIL)
        PaintThumbnailAt(Thumbnails, RequestThumbnail(Thumbnails, Other->Path),
                         ShiftView(OfMap, Other->Origin));
    PaintRect(UI->Painter, Rect,
              WithAlpha(UI->Theme->Board, IsPointedAt ? POINTED_NEIGHBOUR_VEIL : NEIGHBOUR_VEIL));
    PaintFrame(UI, Rect, Scaled(UI, 1),
               IsPointedAt ? UI->Theme->Accent : WithAlpha(UI->Theme->DimText, 0.4F));
}

// The largest of the parts in which a neighbour can be seen has its title.
static void PaintNeighbourTitle(ui *UI, const world_entry *Other, rect Rect, const rect Parts[4],
                                b32 IsPointedAt) {
    rect Largest = {0};
    for (u32 Index = 0; Index < 4; Index++) {
        rect Part = IntersectRects(IntersectRects(Rect, Parts[Index]), FreeArea(UI));
        Largest = !IsRectEmpty(Part) && Part.W * Part.H > Largest.W * Largest.H ? Part : Largest;
    }
    PaintLevelTitle(UI, Largest, Other->Title, IsPointedAt);
}

void PaintNeighbours(world_views *Views, board_view View) {
    ui *UI = &Views->Gui->UI;
    const world_entry *Home = FindHome(Views);
    if (!Home)
        return;
    const world_entry *Pointed = PointsAtNeighbour(Views) ? NeighbourAtMouse(Views) : NULL;
    rect All = UI->WorkArea, Own = RectOfHome(Views, View);
    r32 Left = Clamp(Own.X, All.X, All.X + All.W), Right = Clamp(Own.X + Own.W, Left, All.X + All.W),
        Top = Clamp(Own.Y, All.Y, All.Y + All.H), Bottom = Clamp(Own.Y + Own.H, Top, All.Y + All.H);
    rect Parts[] = {{All.X, All.Y, Left - All.X, All.H},
                    {Right, All.Y, All.X + All.W - Right, All.H},
                    {Left, All.Y, Right - Left, Top - All.Y},
                    {Left, Bottom, Right - Left, All.Y + All.H - Bottom}};
    board_view OfMap = ShiftView(View, ScaleV2(Home->Origin, -1));
    ForEach(const world_entry, Other, &ViewedWorld(Views)->Levels) {
        rect Rect = IsNeighbourOf(Home, Other) ? MapRectToScreen(OfMap, RectOnMap(Other)) : (rect){0};
        if (!RectsOverlap(&Rect, &All))
            continue;
        for (u32 Index = 0; Index < ArrayCount(Parts); Index++)
            PaintNeighbour(Views, Other, OfMap, Parts[Index], Other == Pointed);
        SetClip(UI->Painter, All);
        PaintNeighbourTitle(UI, Other, Rect, Parts, Other == Pointed);
    }
}

// The other level takes over the camera, so that nothing moves on the screen.
static void GoToNeighbour(world_views *Views, const world_entry *Other) {
    const document *Before = OpenDocument(Views->Board);
    camera Camera = Before->Camera;
    v2 From = OpenEntry(Views)->Origin;
    Camera.Center =
        (point){Camera.Center.X + From.X - Other->Origin.X, Camera.Center.Y + From.Y - Other->Origin.Y};
    Camera.IsFitted = false;
    text Path = PushText(&Views->Gui->Scratch, TextOf(Other->Path));
    SwitchToLevel(Views->Files, Path);
    if (FindDocument(Views->Board->Documents, Path) == OpenDocument(Views->Board))
        OpenDocument(Views->Board)->Camera = Camera;
}

// A press on a neighbour may be the first of a double click, so the tool gets it only once it is a drag.
static void FollowHeldPress(world_views *Views, const input_event *Event) {
    ui *UI = &Views->Gui->UI;
    input_event Press = {Event_MouseDown, Views->Drag.StartMouse, Event->Modifiers, Button_Left, .Clicks = 1};
    b32 HasMoved = LengthV2(SubtractV2(Event->Mouse, Press.Mouse)) >= Scaled(UI, VIEW_DRAG_DISTANCE);
    if (!HasMoved && !(Event->Kind == Event_MouseUp && Event->Button == Button_Left))
        return;
    Views->Drag = (view_drag){0};
    Views->Gui->IsDraggingOnBoard = false;
    if (!HasMoved)
        return;
    UI->Mouse = Press.Mouse;
    HandleBoardMouse(Views->Tools, &Press);
    UI->Mouse = Event->Mouse;
    HandleBoardMouse(Views->Tools, Event);
}

b32 HandleNeighbourMouse(world_views *Views, const input_event *Event) {
    if (Views->Drag.Kind == ViewDrag_Neighbour) {
        FollowHeldPress(Views, Event);
        return true;
    }
    b32 IsPress = Event->Kind == Event_MouseDown && Event->Button == Button_Left &&
                  !Views->Tools->IsSpaceHeld && !Views->Gui->IsDraggingOnBoard;
    const world_entry *Other = IsPress ? NeighbourAtMouse(Views) : NULL;
    if (!Other || (Event->Clicks < 2 && IsToolChosen(Views->Tools, "Select")))
        return false;
    if (Event->Clicks >= 2)
        GoToNeighbour(Views, Other);
    else
        BeginViewDrag(Views, (view_drag){ViewDrag_Neighbour, .Button = Button_Left});
    return true;
}
