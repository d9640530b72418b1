#include "editor/world/map_view.h"

#include "ui/layout.h"

#define MAP_ZOOM_STEP 1.25F
#define SMALLEST_MAP_ZOOM 1e-5F // Unscaled pixels to a cell, as are the next two.
#define LARGEST_MAP_ZOOM 96.0F
#define LARGEST_FITTED_MAP_ZOOM 24.0F
#define MAP_MARGIN 32
#define EMPTY_LEVEL_CELLS 6
#define LEAST_OVERLAP 0.01F // Cells.
#define MOST_OVERLAPS 4096

board_view ViewOfWorldMap(const world_views *Views) {
    const ui *UI = &Views->Gui->UI;
    r32 CellSize = (Views->Camera.Zoom > 0 ? Views->Camera.Zoom : LARGEST_FITTED_MAP_ZOOM) * UI->Scale;
    return ViewOfThumbnails(Views->Camera.Center, RectCenter(FreeArea(UI)), CellSize);
}

rect MapRectToScreen(board_view View, rect Rect) {
    v2 Min = BoardToScreen(View, (point){Rect.X, Rect.Y}),
       Max = BoardToScreen(View, (point){(r64)Rect.X + Rect.W, (r64)Rect.Y + Rect.H});
    Min = (v2){RoundToPixel(Min.X), RoundToPixel(Min.Y)};
    return (rect){Min.X, Min.Y, Maximum(RoundToPixel(Max.X) - Min.X, 2),
                  Maximum(RoundToPixel(Max.Y) - Min.Y, 2)};
}

static void PutMapPointAt(world_views *Views, point At, v2 Pixel) {
    v2 Offset = SubtractV2(Pixel, RectCenter(FreeArea(&Views->Gui->UI)));
    r64 CellSize = ViewOfWorldMap(Views).CellSize, Limit = 2.0 * MAX_MAP_CELLS;
    Views->Camera.IsFitted = false;
    Views->Camera.Center = (point){Clamp(At.X - Offset.X / CellSize, -Limit, Limit),
                                   Clamp(At.Y - Offset.Y / CellSize, -Limit, Limit)};
}

void PanMap(world_views *Views, v2 Pixels) {
    PutMapPointAt(Views, Views->Camera.Center, AddV2(RectCenter(FreeArea(&Views->Gui->UI)), Pixels));
}

static r32 ZoomToFitMap(const world_views *Views, rect Bounds) {
    const ui *UI = &Views->Gui->UI;
    rect Area = FreeArea(UI);
    r32 Margin = Minimum(Scaled(UI, MAP_MARGIN), Minimum(Area.W, Area.H) / 8);
    r32 Zoom = CellSizeToShow((v2){Bounds.W, Bounds.H}, InsetRect(Area, Margin, Margin)) / UI->Scale;
    return Zoom > 0 ? Clamp(Zoom, SMALLEST_MAP_ZOOM, LARGEST_FITTED_MAP_ZOOM) : LARGEST_FITTED_MAP_ZOOM / 2;
}

void ZoomMapAt(world_views *Views, v2 Pixel, r32 Notches) {
    point Under = ScreenToBoard(ViewOfWorldMap(Views), Pixel);
    r32 Least = Minimum(ZoomToFitMap(Views, BoundsOfMap(&ViewedWorld(Views)->Levels)) / 8, 1);
    r32 Zoom = Views->Camera.Zoom * powf(MAP_ZOOM_STEP, Clamp(Notches, -20, 20));
    Views->Camera.Zoom = Clamp(Zoom, Least, LARGEST_MAP_ZOOM);
    PutMapPointAt(Views, Under, Pixel);
}

void FollowMap(world_views *Views) {
    const world_entry *Current = CurrentEntry(Views);
    rect Area = FreeArea(&Views->Gui->UI);
    if (Views->Camera.IsFitted) {
        rect Bounds = BoundsOfMap(&ViewedWorld(Views)->Levels);
        Views->Camera = (camera){PointOf(RectCenter(Bounds)), ZoomToFitMap(Views, Bounds), true};
    } else if (Views->WantsCurrentInView && Current && Current->IsPlaced &&
               !RectContains(Area, RectCenter(MapRectToScreen(ViewOfWorldMap(Views), RectOnMap(Current))))) {
        Views->Camera.Center = PointOf(RectCenter(RectOnMap(Current)));
    }
    Views->WantsCurrentInView = false;
}

rect RectOnMap(const world_entry *Entry) {
    rect Rect = MapRectOf(Entry);
    return IsRectEmpty(Rect) ? (rect){Rect.X, Rect.Y, EMPTY_LEVEL_CELLS, EMPTY_LEVEL_CELLS} : Rect;
}

rect BoundsOfMap(const world_entries *Levels) {
    v2 Min = {INFINITY, INFINITY}, Max = {-INFINITY, -INFINITY};
    ForEach(const world_entry, Entry, Levels) {
        if (!Entry->IsPlaced)
            continue;
        rect Rect = RectOnMap(Entry);
        Min = (v2){Minimum(Min.X, Rect.X), Minimum(Min.Y, Rect.Y)};
        Max = (v2){Maximum(Max.X, Rect.X + Rect.W), Maximum(Max.Y, Rect.Y + Rect.H)};
    }
    return Min.X <= Max.X ? (rect){Min.X, Min.Y, Max.X - Min.X, Max.Y - Min.Y} : (rect){0};
}

b32 DoLevelsOverlap(rect A, rect B) {
    rect Both = IntersectRects(A, B);
    return Both.W > LEAST_OVERLAP && Both.H > LEAST_OVERLAP;
}

// Of levels that overlap, a selected one is on top, and then the smallest, which the other would hide.
const world_entry *FindLevelOnMap(const world_views *Views, v2 Pixel) {
    board_view View = ViewOfWorldMap(Views);
    const world_entry *Found = NULL;
    r64 Best = 0;
    ForEach(const world_entry, Entry, &ViewedWorld(Views)->Levels) {
        rect Rect = Entry->IsPlaced ? MapRectToScreen(View, RectOnMap(Entry)) : (rect){0};
        if (!RectContains(Rect, Pixel))
            continue;
        r64 Rank = (Entry->Depth == Views->Depth ? 2 : 0) + (IsLevelSelected(Views, Entry) ? 1 : 0) +
                   1 / ((r64)Rect.W * Rect.H);
        Found = Rank >= Best ? Entry : Found;
        Best = Maximum(Best, Rank);
    }
    return Found;
}

rect BoxOfDrag(const world_views *Views) {
    v2 From = BoardToScreen(ViewOfWorldMap(Views), Views->Drag.Start), To = Views->Gui->UI.Mouse;
    return (rect){Minimum(From.X, To.X), Minimum(From.Y, To.Y), fabsf(To.X - From.X) + 1,
                  fabsf(To.Y - From.Y) + 1};
}

// With the levels sorted by their left edges, each is compared only with those that start before it ends.
void ListOverlaps(world_views *Views) {
    const world *World = ViewedWorld(Views);
    if (Views->OverlapsAt == Views->WorldKey + World->Version)
        return;
    Views->OverlapsAt = Views->WorldKey + World->Version;
    Views->Overlaps.Count = 0;
    keyed_array Sorted = {0};
    ForEach(const world_entry, Entry, &World->Levels)
        if (Entry->IsPlaced)
            PushItem(&Sorted,
                     (keyed_value){(u64)Clamp(((r64)RectOnMap(Entry).X + 1e9) * 256, 0, 1e15), Entry->Index});
    SortByKey(&Sorted);
    for (u32 First = 0; First < Sorted.Count && Views->Overlaps.Count < MOST_OVERLAPS; First++) {
        const world_entry *A = &World->Levels.Items[Sorted.Items[First].Value];
        rect Rect = RectOnMap(A);
        for (u32 Second = First + 1; Second < Sorted.Count && Views->Overlaps.Count < MOST_OVERLAPS;
             Second++) {
            const world_entry *B = &World->Levels.Items[Sorted.Items[Second].Value];
            if (RectOnMap(B).X >= Rect.X + Rect.W)
                break;
            if (A->Depth == B->Depth && DoLevelsOverlap(Rect, RectOnMap(B)))
                PushItem(&Views->Overlaps, (level_overlap){A->Index, B->Index});
        }
    }
    FreeItems(&Sorted);
}
