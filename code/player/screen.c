#include "play/screen.h"
#include "player/overlay.h"

// Sizes of a cell, in unscaled pixels.
#define SMALLEST_WHOLE_VIEW 24
#define LARGEST_WHOLE_VIEW 112
#define FOLLOWING_VIEW 48

// Shows the whole level if that is large enough to read, and otherwise follows the avatar. A level's camera
// entity can ask for a size. Returns true while the view moves.
static b32 UpdateFraming(player_camera *Camera, play_session *Session, rect Area, r32 Scale) {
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

// Returns true while the view moves by itself.
static b32 PaintPlayedScreen(player *Player, v2 Size, r32 Scale) {
    play_session *Session = &Player->Session;
    b32 IsMoving = false;
    PlaceScreen(Session, (rect){0, 0, Size.X, Size.Y}, Scale);
    if (ScreenHasCamera(Session)) {
        AimScreen(Session);
        Player->Camera.View = Player->Scene.Screen.View;
    } else {
        IsMoving = UpdateFraming(&Player->Camera, Session, AreaInsideOverlay(Player, Size, Scale), Scale);
        Player->Scene.Screen.View = Player->Camera.View;
    }
    BeginPlayScreen(Session);
    EndPlayScreen(Session);
    return IsMoving;
}

picture PaintPlayer(player *Player, v2 Size, r32 Scale, b32 *IsMoving) {
    ResetArena(&Player->Scratch);
    Player->Texts.Count = 0;
    Player->Painter.Now = Player->Now;
    BeginPainting(&Player->Painter, Size);
    *IsMoving = UpdateGlide(&Player->Scene.Glide, Player->Now) || IsSessionRunning(&Player->Session);
    if (Player->Level)
        *IsMoving |= PaintPlayedScreen(Player, Size, Scale);
    SetClip(&Player->Painter, (rect){0, 0, Size.X, Size.Y});
    PaintOverlay(Player, Size, Scale);
    return FinishPainting(&Player->Painter,
                          Player->Scene.Screen.Frame.IsFixed ? SCREEN_BARS_COLOR : USUAL_SCREEN_COLOR);
}
