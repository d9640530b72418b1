#include "player/framing.h"

// Sizes of a cell, in unscaled pixels.
#define SMALLEST_WHOLE_VIEW 24
#define LARGEST_WHOLE_VIEW 112
#define FOLLOWING_VIEW 48

void BeginFraming(player_camera *Camera, game_session *Session) {
    const level *Level = PlayedLevel(Session);
    const u8 *Avatar = FindAvatar(Session);
    *Camera = (player_camera){0};
    if (!MeasureLevel(Level, &Camera->Bounds))
        Camera->Bounds = (cell_range){0};
    Camera->StartBounds = Camera->Bounds;
    if (!FindStartingView(Session, &Camera->Center, &Camera->Cells))
        Camera->Center = Avatar ? PointOf(PosOf(Level, Avatar)) : RangeCenter(Camera->Bounds);
}

b32 UpdateFraming(player_camera *Camera, game_session *Session, rect Area, r32 Scale) {
    const u8 *Avatar = FindAvatar(Session);
    if (Avatar)
        Camera->Bounds = RangeWith(Camera->Bounds, CellOfEntity(PlayedLevel(Session), Avatar));
    r32 Asked = CellSizeToShow(Camera->Cells, Area), Whole = CellSizeToFit(Camera->Bounds, Area);
    if (Asked <= 0 && (!Avatar || Whole >= SMALLEST_WHOLE_VIEW * Scale)) {
        Camera->View = ViewAround(RangeCenter(Camera->Bounds), RectCenter(Area),
                                  Clamp(Whole, 2, LARGEST_WHOLE_VIEW * Scale));
        return false;
    }
    r32 CellSize = Asked > 0 ? Clamp(Asked, 2, 2 * LARGEST_WHOLE_VIEW * Scale) : FOLLOWING_VIEW * Scale;
    Camera->View = ViewAround(Camera->Center, RectCenter(Area), CellSize);
    v2 Pan = PanToAvatar(Session, Camera->View, Camera->StartBounds, Area);
    Camera->Center.X -= Pan.X / Camera->View.CellSize;
    Camera->Center.Y -= Pan.Y / Camera->View.CellSize;
    Camera->View = ViewAround(Camera->Center, RectCenter(Area), CellSize);
    return Session->Pace.IsFollowing;
}
