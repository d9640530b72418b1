#include "editor/world/map_view.h"

#define SNAP_DISTANCE 10 // Unscaled pixels, as is the next.
#define SNAP_REACH 120   // A level that is further off than this along the edge does not attract.

typedef struct {
    r64 Start, End;
} map_span;

static map_span SpanOfRect(rect Rect, u32 Axis, point Shift) {
    r64 Start = Axis ? Rect.Y + Shift.Y : Rect.X + Shift.X;
    return (map_span){Start, Start + (Axis ? Rect.H : Rect.W)};
}

v2 GridOfMap(const world_views *Views) {
    v2 Grid = HeaderOfWorld(ViewedWorld(Views)->Data)->Grid;
    return (v2){Grid.X > 0 ? Grid.X : 1, Grid.Y > 0 ? Grid.Y : 1};
}

// Gives how much further the level must move along one axis for an edge to meet another level's.
static b32 FindEdgeSnap(const world_views *Views, const world_entry *Moved, point Shift, u32 Axis, r64 *Step,
                        r32 *Guide) {
    r64 Pixel = Views->Gui->UI.Scale / ViewOfWorldMap(Views).CellSize, Nearest = SNAP_DISTANCE * Pixel;
    map_span Own = SpanOfRect(RectOnMap(Moved), Axis, Shift),
             Along = SpanOfRect(RectOnMap(Moved), !Axis, Shift);
    b32 IsFound = false;
    ForEach(const world_entry, Other, &ViewedWorld(Views)->Levels) {
        b32 MovesToo = Other->ID == Moved->ID || (Views->Drag.Kind && IsLevelSelected(Views, Other));
        if (!Other->IsPlaced || MovesToo)
            continue;
        map_span Theirs = SpanOfRect(RectOnMap(Other), Axis, (point){0}),
                 Beside = SpanOfRect(RectOnMap(Other), !Axis, (point){0});
        if (Maximum(Beside.Start - Along.End, Along.Start - Beside.End) > SNAP_REACH * Pixel)
            continue;
        // Edges that would touch come first, so that they win over edges that would only line up.
        r64 Pairs[][2] = {{Own.Start, Theirs.End},
                          {Own.End, Theirs.Start},
                          {Own.Start, Theirs.Start},
                          {Own.End, Theirs.End}};
        for (u32 Index = 0; Index < ArrayCount(Pairs); Index++) {
            if (fabs(Pairs[Index][1] - Pairs[Index][0]) >= Nearest)
                continue;
            *Step = Pairs[Index][1] - Pairs[Index][0];
            *Guide = (r32)Pairs[Index][1];
            Nearest = fabs(*Step);
            IsFound = true;
        }
    }
    return IsFound;
}

// On the grid of cells it is the level's cells that line up, and on a larger grid its top left corner.
static r64 StepToGrid(const world_entry *Moved, point Shift, u32 Axis, r64 Grid) {
    r64 At = Grid == 1 ? (Axis ? Moved->Origin.Y + Shift.Y : Moved->Origin.X + Shift.X)
                       : SpanOfRect(RectOnMap(Moved), Axis, Shift).Start + 0.5;
    return round(At / Grid) * Grid - At;
}

map_snap SnapOnMap(const world_views *Views, const world_entry *Moved, point Shift) {
    b32 IsFree = (Views->Gui->Modifiers & Modifier_Alt) != 0;
    v2 Grid = IsFree ? (v2){1, 1} : GridOfMap(Views);
    map_snap Snap = {.Shift = Shift};
    for (u32 Axis = 0; Axis < 2; Axis++) {
        r64 Step = StepToGrid(Moved, Shift, Axis, Axis ? Grid.Y : Grid.X);
        Snap.HasGuide[Axis] = !IsFree && FindEdgeSnap(Views, Moved, Shift, Axis, &Step, &Snap.Guide[Axis]);
        r64 *Along = Axis ? &Snap.Shift.Y : &Snap.Shift.X;
        *Along = round((*Along + Step) * 4096) / 4096;
    }
    return Snap;
}

map_snap SnapOfDrag(const world_views *Views) {
    const world_entry *Grabbed = FindWorldLevel(ViewedWorld(Views), Views->Drag.Grabbed);
    if (!IsDragging(Views, ViewDrag_Levels) || !Grabbed)
        return (map_snap){0};
    point At = ScreenToBoard(ViewOfWorldMap(Views), Views->Gui->UI.Mouse);
    return SnapOnMap(Views, Grabbed, (point){At.X - Views->Drag.Start.X, At.Y - Views->Drag.Start.Y});
}

world_entry PlanDropOnMap(const world_views *Views, const world_entry *Entry, rect Bounds, map_snap *Snap) {
    world_entry Dropped = *Entry;
    Dropped.Origin = (v2){0};
    Dropped.Bounds = Bounds;
    Dropped.Depth = Entry->IsPlaced ? Entry->Depth : Views->Depth;
    Dropped.IsPlaced = true;
    point At = ScreenToBoard(ViewOfWorldMap(Views), Views->Gui->UI.Mouse);
    v2 Middle = RectCenter(RectOnMap(&Dropped));
    *Snap = SnapOnMap(Views, &Dropped, (point){At.X - Middle.X, At.Y - Middle.Y});
    Dropped.Origin = (v2){(r32)Snap->Shift.X, (r32)Snap->Shift.Y};
    return Dropped;
}
