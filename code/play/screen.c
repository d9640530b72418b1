#include "play/screen.h"

#include "play/camera.h"
#include "play/game_menu.h"

static const game *PlayedGame(const play_session *Session) {
    return &PlayedLevel(Session)->Schema->Game;
}

b32 ScreenHasCamera(const play_session *Session) {
    return ResolutionOf(PlayedGame(Session)).X > 0 || HasSetCamera(PlayedLevel(Session));
}

b32 OwnsScreen(const play_session *Session) {
    const game *Game = PlayedGame(Session);
    return ScreenHasCamera(Session) || Game->DrawBehind || Game->DrawAbove || Game->DrawScreen;
}

void PlaceScreen(play_session *Session, rect Area, r32 DisplayScale) {
    screen_frame *Frame = &Session->Scene->Screen.Frame;
    v2 Size = ResolutionOf(PlayedGame(Session));
    Area = SnapToPixels((rect){Area.X, Area.Y, Maximum(Area.W, 1), Maximum(Area.H, 1)});
    if (Size.X == 0) {
        *Frame = (screen_frame){Area, {Area.W / DisplayScale, Area.H / DisplayScale}, DisplayScale, false};
        return;
    }
    r32 Scale = Minimum(Area.W / Size.X, Area.H / Size.Y);
    Scale = Scale >= 1 ? floorf(Scale) : Scale;
    v2 Pixels = {Maximum(RoundToPixel(Size.X * Scale), 1), Maximum(RoundToPixel(Size.Y * Scale), 1)};
    rect Place = {Area.X + floorf((Area.W - Pixels.X) / 2), Area.Y + floorf((Area.H - Pixels.Y) / 2),
                  Pixels.X, Pixels.Y};
    *Frame = (screen_frame){Place, Size, Scale, true};
}

static point GlideCamera(game_screen *Screen, const glide *Glide, point Target) {
    if (Screen->GlideStartedAt != Glide->StartedAt)
        Screen->GlideFrom = Screen->Center;
    Screen->GlideStartedAt = Glide->StartedAt;
    Screen->Center = (point){Target.X + (Screen->GlideFrom.X - Target.X) * Glide->Left,
                             Target.Y + (Screen->GlideFrom.Y - Target.Y) * Glide->Left};
    return Screen->Center;
}

// The camera is rounded to a pixel exactly as entities are, so that one which it follows stands still. Zero
// is where the game's position 0 lies on the board.
static r64 OriginOnAxis(r64 Center, r64 Zero, r64 CellSize, r32 Start, r32 Length) {
    r64 ZeroPixel = Start + floorf(Length / 2) - SteadyPixel((Center - Zero) * CellSize);
    return ZeroPixel - floor((Zero + 0.5) * CellSize) + CellSize / 2;
}

void AimScreen(play_session *Session) {
    game_screen *Screen = &Session->Scene->Screen;
    const screen_frame *Frame = &Screen->Frame;
    board_camera Camera = CameraOfPlay(&Session->Playtest.Stage);
    point Center = GlideCamera(Screen, &Session->Scene->Glide, Camera.Center);
    rect Area = Frame->IsFixed ? (rect){0, 0, Frame->Size.X, Frame->Size.Y} : Frame->Place;
    r64 Exact = Minimum(Area.W / Camera.Size.X, Area.H / Camera.Size.Y);
    r32 CellSize = (r32)(fabs(Exact - round(Exact)) < 1e-4 * Exact ? round(Exact) : Exact);
    r64 Zero = LayoutOf(PlayedLevel(Session), Table_Entities)->Units.Origin;
    Screen->View = Screen->FixedView = (board_view){{OriginOnAxis(Center.X, Zero, CellSize, Area.X, Area.W),
                                                     OriginOnAxis(Center.Y, Zero, CellSize, Area.Y, Area.H)},
                                                    CellSize};
    if (Frame->IsFixed)
        Screen->View = (board_view){{Frame->Place.X + Screen->FixedView.Origin.X * Frame->Scale,
                                     Frame->Place.Y + Screen->FixedView.Origin.Y * Frame->Scale},
                                    CellSize * Frame->Scale};
}

// Clear if the game gives none. One that it gives is opaque.
static color BackgroundOf(const game *Game) {
    color Color = Game->Screen.Background;
    return (color){Color.R, Color.G, Color.B, Color.R || Color.G || Color.B || Color.A ? 0xFF : 0};
}

// A turn takes no time, so a puzzle keeps real time, and its picture may change at any moment. In other games
// with a screen of their own, animated tiles keep to the timeline too.
painter_clock BeginPlayedLevel(play_session *Session) {
    scene *Scene = Session->Scene;
    painter *Painter = Scene->Painter;
    painter_clock Before = {Painter->Now, Painter->NextChange};
    if (!Painter->IsOnFixedScreen)
        PaintRect(Painter, Painter->Clip, BackgroundOf(PlayedGame(Session)));
    Scene->FollowsTimeline = !IsPuzzleGame(PlayedLevel(Session)->Schema);
    Scene->TimelineSeconds = CountMovesMade(&Session->Playtest) / round(1 / (r64)PLAY_TICK_SECONDS);
    if (OwnsScreen(Session) && Scene->FollowsTimeline)
        Painter->Now = Scene->TimelineSeconds;
    else if (OwnsScreen(Session))
        RepaintAt(Painter, Painter->Now + PLAY_TICK_SECONDS);
    return Before;
}

void EndPlayedLevel(play_session *Session, painter_clock Before) {
    painter *Painter = Session->Scene->Painter;
    Painter->Now = Before.Now;
    if (OwnsScreen(Session) && Session->Scene->FollowsTimeline)
        Painter->NextChange = Before.NextChange;
}

canvas PaintHud(play_session *Session) {
    scene *Scene = Session->Scene;
    const screen_frame *Frame = &Scene->Screen.Frame;
    rect Area = Frame->IsFixed ? Scene->Painter->Clip : Frame->Place;
    canvas Canvas = CanvasOfScene(Scene, PlayedLevel(Session), Frame->IsFixed ? 1 : Frame->Scale);
    Canvas.Origin = (v2){Area.X, Area.Y};
    Canvas.ArtPixel = Canvas.CellSize;
    Canvas.IsExact = true;
    Canvas.IsInPoints = !Frame->IsFixed;
    game_context Context = ContextOfScene(Scene, PlayedLevel(Session), &Canvas);
    if (PlayedGame(Session)->DrawScreen)
        PlayedGame(Session)->DrawScreen(&Context);
    if (PlayedGame(Session)->DeclareMenu)
        PaintGameMenu(Session, &Canvas);
    return Canvas;
}

canvas BeginPlayScreen(play_session *Session) {
    scene *Scene = Session->Scene;
    const game_screen *Screen = &Scene->Screen;
    color Background = BackgroundOf(PlayedGame(Session));
    SetClip(Scene->Painter, Screen->Frame.Place);
    Scene->IsWholeView = true;
    Scene->IsThroughCamera = ScreenHasCamera(Session);
    if (Screen->Frame.IsFixed)
        BeginFixedScreen(Scene->Painter, Screen->Frame.Size, Screen->Frame.Place,
                         Background.A ? Background : USUAL_SCREEN_COLOR);
    else if (Scene->IsThroughCamera && !Background.A)
        PaintRect(Scene->Painter, Screen->Frame.Place, USUAL_SCREEN_COLOR);
    painter_clock Clock = BeginPlayedLevel(Session);
    PaintScene(Scene, PlayedLevel(Session), Screen->Frame.IsFixed ? Screen->FixedView : Screen->View);
    EndPlayedLevel(Session, Clock);
    return PaintHud(Session);
}

void EndPlayScreen(play_session *Session) {
    scene *Scene = Session->Scene;
    if (Scene->Screen.Frame.IsFixed)
        EndFixedScreen(Scene->Painter);
    Scene->Center = RectCenter(Scene->Screen.Frame.Place);
    Scene->IsWholeView = Scene->IsThroughCamera = Scene->FollowsTimeline = false;
}
