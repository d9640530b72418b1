// The map is painted in rounds over all its levels, as changing between images and shapes ends a batch.
#include "editor/board/marks.h"
#include "editor/world/level_marks.h"
#include "editor/world/map_view.h"
#include "ui/input/pointer.h"
#include "ui/layout.h"

#include <stdlib.h>

#define CLOSEST_MAP_LINES 16 // Unscaled pixels, as is the next.
#define NARROWEST_TAGGED 100
#define MOST_CHECKED_IN_DRAG 64

typedef enum { Tier_OtherDepth, Tier_Still, Tier_Selected, Tier_Count } map_tier;

// A level as it is painted, which during a drag is not where the world has it.
typedef struct {
    world_entry Entry;
    rect Rect; // On the screen.
    map_tier Tier;
} shown_level;

typedef array_of(shown_level) shown_levels;

static void PaintMapGrid(const world_views *Views, board_view View) {
    const ui *UI = &Views->Gui->UI;
    rect Area = UI->Painter->Clip;
    point First = ScreenToBoard(View, (v2){Area.X, Area.Y});
    v2 Grid = GridOfMap(Views);
    for (u32 Axis = 0; Axis < 2; Axis++) {
        r64 Step = Axis ? Grid.Y : Grid.X, From = (Axis ? First.Y : First.X) + 0.5;
        while (Step * View.CellSize < Scaled(UI, CLOSEST_MAP_LINES))
            Step *= 4;
        r64 Offset = (ceil(From / Step) * Step - From) * View.CellSize;
        for (u32 Index = 0; Offset + Index * Step * View.CellSize < (Axis ? Area.H : Area.W); Index++) {
            r32 At = RoundToPixel((r32)(Offset + Index * Step * View.CellSize));
            PaintRect(UI->Painter,
                      Axis ? (rect){Area.X, Area.Y + At, Area.W, Scaled(UI, 1)}
                           : (rect){Area.X + At, Area.Y, Scaled(UI, 1), Area.H},
                      WithAlpha(UI->Theme->Grid, 0.7F));
        }
    }
}

static void ShowLevelOnMap(const world_views *Views, shown_levels *Shown, world_entry Entry, map_tier Tier,
                           board_view View) {
    rect Rect = MapRectToScreen(View, RectOnMap(&Entry));
    if (RectsOverlap(&Rect, &Views->Gui->Painter.Clip))
        PushItem(Shown, (shown_level){Entry, Rect, Tier});
}

// The level that is being dragged out of the World panel's list, at the place where it would land.
static b32 FindDroppedLevel(world_views *Views, world_entry *Dropped, map_snap *Snap) {
    const char *Command = PendingDrop(&Views->Gui->UI);
    const world_entry *Entry =
        Command ? FindWorldLevel(ViewedWorld(Views), (u32)strtoul(strchr(Command, ':') + 1, NULL, 10)) : NULL;
    if (Entry)
        *Dropped =
            PlanDropOnMap(Views, Entry, RequestThumbnail(&Views->Files->Thumbnails, Entry->Path)->Rect, Snap);
    return Entry != NULL;
}

static void PaintLevelPicture(world_views *Views, const shown_level *Level, board_view View) {
    ui *UI = &Views->Gui->UI;
    thumbnails *Thumbnails = &Views->Files->Thumbnails;
    if (Maximum(Level->Rect.W, Level->Rect.H) < SMALLEST_THUMBNAIL)
        return;
    thumbnail *Thumbnail = RequestThumbnail(Thumbnails, Level->Entry.Path);
    View.Origin.X += (r64)Level->Entry.Origin.X * View.CellSize;
    View.Origin.Y += (r64)Level->Entry.Origin.Y * View.CellSize;
    // Walls and art may reach past a level's rectangle. A sketch shows too little of that to be worth a
    // batch.
    rect Clip = UI->Painter->Clip;
    if (Maximum(Level->Rect.W, Level->Rect.H) > SKETCH_SIZE / 2.0F)
        SetClip(UI->Painter, IntersectRects(Clip, MapRectToScreen(View, Thumbnail->Rect)));
    PaintThumbnailAt(Thumbnails, Thumbnail, View);
    SetClip(UI->Painter, Clip);
    if (ExplainThumbnail(Thumbnail)[0] && Level->Rect.W > Scaled(UI, 48))
        PaintTextIn(UI->Painter, SmallUIFont(UI), Level->Rect, Align_Center,
                    TextOf(ExplainThumbnail(Thumbnail)), UI->Theme->DimText);
}

static void PaintMapTier(world_views *Views, const shown_levels *Shown, map_tier Tier, board_view View) {
    ui *UI = &Views->Gui->UI;
    r32 Line = Scaled(UI, 1), Lift = Scaled(UI, 3);
    ForEach(const shown_level, Level, Shown)
        if (Level->Tier == Tier && Level->Rect.W > 8 * Lift)
            PaintRounded(
                UI->Painter,
                (rect){Level->Rect.X - Line, Level->Rect.Y, Level->Rect.W + 2 * Line, Level->Rect.H + Lift},
                Lift, 0, UI->Theme->Shadow);
    ForEach(const shown_level, Level, Shown)
        if (Level->Tier == Tier)
            PaintRect(UI->Painter, Level->Rect,
                      Level->Rect.W < SMALLEST_THUMBNAIL ? UI->Theme->DimText : UI->Theme->Title);
    ForEach(const shown_level, Level, Shown)
        if (Level->Tier == Tier)
            PaintLevelPicture(Views, Level, View);
    ForEach(const shown_level, Level, Shown)
        if (Level->Tier == Tier && Level->Rect.W > 8 * Lift)
            PaintFrame(UI, Level->Rect, Line, WithAlpha(UI->Theme->DimText, 0.55F));
    if (Tier == Tier_OtherDepth)
        PaintRect(UI->Painter, UI->Painter->Clip, WithAlpha(UI->Theme->Board, 0.75F));
}

static void PaintOverlap(ui *UI, board_view View, rect A, rect B) {
    rect Both =
        IntersectRects(MapRectToScreen(View, IntersectRects(A, B)), InsetRect(UI->Painter->Clip, -8, -8));
    if (IsRectEmpty(Both))
        return;
    PaintRect(UI->Painter, Both, WithAlpha(UI->Theme->Bad, 0.45F));
    PaintFrame(UI, Both, Scaled(UI, 2), UI->Theme->Bad);
}

// The levels that are moving are compared anew, and the known overlaps stand for all others.
static void PaintOverlaps(world_views *Views, const shown_levels *Shown, board_view View, b32 IsMoving) {
    ui *UI = &Views->Gui->UI;
    const world_entry *Levels = ViewedWorld(Views)->Levels.Items;
    ListOverlaps(Views);
    ForEach(const level_overlap, Overlap, &Views->Overlaps) {
        const world_entry *A = &Levels[Overlap->First], *B = &Levels[Overlap->Second];
        if (A->Depth == Views->Depth &&
            !(IsMoving && (IsLevelSelected(Views, A) || IsLevelSelected(Views, B))))
            PaintOverlap(UI, View, RectOnMap(A), RectOnMap(B));
    }
    u32 Checked = 0;
    ForEach(const shown_level, Moved, Shown) {
        if (!IsMoving || Moved->Tier != Tier_Selected || Checked++ >= MOST_CHECKED_IN_DRAG)
            continue;
        ForEach(const shown_level, Other, Shown)
            if (Other != Moved && Other->Entry.Depth == Moved->Entry.Depth &&
                DoLevelsOverlap(RectOnMap(&Moved->Entry), RectOnMap(&Other->Entry)))
                PaintOverlap(UI, View, RectOnMap(&Moved->Entry), RectOnMap(&Other->Entry));
    }
}

// A long, low level has its title above it, unless another level lies there.
static rect RoomForTitle(const ui *UI, const shown_levels *Shown, rect Visible) {
    r32 Height = 2 * Scaled(UI, TAG_HEIGHT), Lift = Scaled(UI, TAG_HEIGHT + 8);
    if (Visible.H >= Height + Lift || Visible.W < Scaled(UI, NARROWEST_TAGGED))
        return Visible;
    rect Above = {Visible.X + 1, Visible.Y - Lift, Scaled(UI, NARROWEST_TAGGED) - 2, Lift - 1};
    ForEach(const shown_level, Other, Shown)
        if (RectsOverlap(&Above, &Other->Rect))
            return Visible;
    return (rect){Visible.X - Scaled(UI, 4), Above.Y, Visible.W, Height};
}

static void PaintMapLabels(world_views *Views, const shown_levels *Shown) {
    ui *UI = &Views->Gui->UI;
    const world_entry *Hot =
        IsMouseOnBoard(Views->Board) && !Views->Drag.Kind ? FindLevelOnMap(Views, UI->Mouse) : NULL;
    b32 IsHotNamed = false;
    ForEach(const shown_level, Level, Shown) {
        b32 IsSelected = Level->Tier == Tier_Selected, IsHot = Hot && Hot->ID == Level->Entry.ID;
        r32 Line = Scaled(UI, IsSelected ? 2 : 1);
        if (IsSelected || IsHot)
            PaintFrame(UI, InsetRect(Level->Rect, -Line, -Line), Line,
                       IsSelected ? UI->Theme->Accent : UI->Theme->Text);
        if (Level->Tier == Tier_OtherDepth)
            continue;
        rect Visible = IntersectRects(Level->Rect, FreeArea(UI));
        v2 End = PaintLevelTitle(UI, RoomForTitle(UI, Shown, Visible), Level->Entry.Title, IsSelected);
        IsHotNamed |= IsHot && End.X > 0 && End.X < Visible.X + Visible.W - Scaled(UI, 5);
        if (End.X > 0 && Visible.W >= Scaled(UI, NARROWEST_TAGGED) && Visible.H > Scaled(UI, 3 * TAG_HEIGHT))
            PaintLevelTags(
                Views, &Level->Entry,
                (v2){Visible.X + Scaled(UI, 4), Visible.Y + Visible.H - Scaled(UI, TAG_HEIGHT + 4)});
    }
    if (Hot && !IsHotNamed)
        PaintReadout(Views->Gui, Hot->Title, (v2){1, 1});
}

static void PaintSnapGuides(ui *UI, board_view View, const map_snap *Snap) {
    rect Area = UI->Painter->Clip;
    v2 At = BoardToScreen(View, (point){Snap->Guide[0], Snap->Guide[1]});
    color Color = WithAlpha(UI->Theme->Accent, 0.6F);
    if (Snap->HasGuide[0])
        PaintRect(UI->Painter, (rect){RoundToPixel(At.X), Area.Y, Scaled(UI, 1), Area.H}, Color);
    if (Snap->HasGuide[1])
        PaintRect(UI->Painter, (rect){Area.X, RoundToPixel(At.Y), Area.W, Scaled(UI, 1)}, Color);
}

static void PaintMapDrag(world_views *Views, const shown_levels *Shown, tabula_level_ref Moved) {
    gui *Gui = Views->Gui;
    if (IsDragging(Views, ViewDrag_Box)) {
        rect Box = SnapToPixels(BoxOfDrag(Views));
        PaintRect(&Gui->Painter, Box, WithAlpha(Gui->UI.Theme->Accent, 0.12F));
        PaintFrame(&Gui->UI, Box, Scaled(&Gui->UI, 1), Gui->UI.Theme->Accent);
    }
    ForEach(const shown_level, Level, Shown) {
        rect Rect = RectOnMap(&Level->Entry);
        if (Level->Entry.ID == Moved)
            PaintReadout(Gui, ScratchFormat(Gui, "%.9g, %.9g", Rect.X + 0.5, Rect.Y + 0.5), (v2){1, 1});
    }
}

void PaintWorldMap(world_views *Views) {
    ui *UI = &Views->Gui->UI;
    board_view View = ViewOfWorldMap(Views);
    map_snap Snap = SnapOfDrag(Views);
    point Shift = Snap.Shift;
    world_entry Dropped = {0};
    b32 IsDropping = FindDroppedLevel(Views, &Dropped, &Snap), IsMoving = IsDragging(Views, ViewDrag_Levels);
    shown_levels Shown = {0};
    u32 PlacedCount = 0;
    ForEach(const world_entry, Entry, &ViewedWorld(Views)->Levels) {
        PlacedCount += Entry->IsPlaced != 0;
        if (!Entry->IsPlaced || Entry->ID == Dropped.ID)
            continue;
        b32 IsSelected = IsLevelSelected(Views, Entry) && !IsDropping;
        world_entry Copy = *Entry;
        Copy.Origin = IsSelected ? AddV2(Entry->Origin, (v2){(r32)Shift.X, (r32)Shift.Y}) : Entry->Origin;
        ShowLevelOnMap(Views, &Shown, Copy,
                       IsSelected                     ? Tier_Selected
                       : Entry->Depth == Views->Depth ? Tier_Still
                                                      : Tier_OtherDepth,
                       View);
    }
    if (IsDropping)
        ShowLevelOnMap(Views, &Shown, Dropped, Tier_Selected, View);
    PaintMapTier(Views, &Shown, Tier_OtherDepth, View);
    PaintMapGrid(Views, View);
    PaintMapTier(Views, &Shown, Tier_Still, View);
    PaintMapTier(Views, &Shown, Tier_Selected, View);
    PaintOverlaps(Views, &Shown, View, IsMoving || IsDropping);
    PaintSnapGuides(UI, View, &Snap);
    PaintLinkArrows(Views, View, Shift);
    PaintMapLabels(Views, &Shown);
    PaintMapDrag(Views, &Shown, IsMoving ? Views->Drag.Grabbed : Dropped.ID);
    if (!PlacedCount && !IsDropping)
        PaintEmptyView(
            UI, "No level is on the map yet.\nDrag levels here from the World panel, or choose Place All.");
    FreeItems(&Shown);
}
