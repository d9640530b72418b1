#include "editor/board/marks.h"
#include "editor/playtest/playing.h"
#include "play/camera.h"
#include "play/screen.h"
#include "ui/layout.h"

#define PLAY_BORDER 3

// Keeps the board's own camera on the same view, so that looking around starts from there.
static void CopyViewToCamera(board *Board, board_view View) {
    const ui *UI = &Board->Gui->UI;
    Board->PlayCopy->Camera =
        (camera){.Center = ScreenToBoard(View, ScaleV2(UI->Size, 0.5F)), .Zoom = View.CellSize / UI->Scale};
}

void UpdateGameView(play_mode *Play) {
    board *Board = Play->Board;
    play_session *Session = &Play->Session;
    game_view *View = &Board->GameView;
    ui *UI = &Play->Gui->UI;
    // The camera may follow what is being dragged, which would then run away from the mouse.
    b32 IsEditing = Board->PlayCopy->History.Open.Size || Board->Drag.IsActive || !IsSessionRunning(Session);
    if (IsInGameView(Board) && Play->Gui->IsDraggingOnBoard && IsEditing)
        return;
    b32 GoesOn = IsSessionRunning(Session) || (Session->Pace.IsFollowing && !Session->Pace.IsPaused);
    View->IsLeft = View->IsLeft && View->Serial == Board->PlayCopy->Serial && !GoesOn;
    View->Serial = Board->PlayCopy->Serial;
    View->Exists = ScreenHasCamera(Session);
    PlaceScreen(Session, InsetRect(FreeArea(UI), Scaled(UI, PLAY_BORDER), Scaled(UI, PLAY_BORDER)),
                UI->Scale);
    if (View->Exists)
        Session->Pace.IsFollowing = false;
    if (IsInGameView(Board)) {
        AimScreen(Session);
        CopyViewToCamera(Board, Board->Scene.Screen.View);
    }
}

// While the designer looks around, a frame shows what the player would see.
static void PaintCameraFrame(play_mode *Play, board_view View) {
    gui *Gui = Play->Gui;
    board_camera Camera = CameraOfPlay(&Play->Session.Playtest.Stage);
    rect Frame = RectAround(BoardToScreen(View, Camera.Center),
                            (v2){(r32)Camera.Size.X * View.CellSize, (r32)Camera.Size.Y * View.CellSize});
    const char *Key = ShortcutOf(Gui, "Play: Game View");
    PaintOutline(Gui, IntersectRects(Frame, InsetRect(Gui->Painter.Clip, -16, -16)), Gui->UI.Theme->Good);
    rect Free = FreeArea(&Gui->UI);
    PaintBadge(Gui, (v2){RectCenter(Free).X, Free.Y + Scaled(&Gui->UI, 20)},
               Key ? ScratchFormat(Gui, "Looking around · %s shows the game's view", Key) : "Looking around",
               Gui->UI.Theme->Title, Gui->UI.Theme->Text);
}

static void PaintGameView(play_mode *Play) {
    board *Board = Play->Board;
    scene *Scene = &Board->Scene;
    b32 IgnoresParallax = Scene->IgnoresParallax;
    SetClip(Scene->Painter, Play->Gui->UI.WorkArea);
    PaintRect(Scene->Painter, FreeArea(&Play->Gui->UI), SCREEN_BARS_COLOR);
    PrepareBoardScene(Board);
    Scene->IgnoresParallax = false;
    BeginPlayScreen(&Play->Session);
    EndPlayScreen(&Play->Session);
    Scene->IgnoresParallax = IgnoresParallax;
    Scene->IsPlaying = false;
}

void PaintPlayedBoard(play_mode *Play) {
    board *Board = Play->Board;
    scene *Scene = &Board->Scene;
    if (IsInGameView(Board)) {
        PaintGameView(Play);
        return;
    }
    Scene->Screen.View = BoardView(Board);
    SetClip(Scene->Painter, Play->Gui->UI.WorkArea);
    painter_clock Clock = BeginPlayedLevel(&Play->Session);
    PaintBoard(Board, Scene->Screen.View);
    EndPlayedLevel(&Play->Session, Clock);
    if (Board->GameView.Exists) {
        PaintCameraFrame(Play, Scene->Screen.View);
    } else {
        Scene->IsPlaying = true;
        SetClip(Scene->Painter, Scene->Screen.Frame.Place);
        PaintHud(&Play->Session);
        SetClip(Scene->Painter, Play->Gui->UI.WorkArea);
    }
    Scene->IsPlaying = Scene->FollowsTimeline = false;
}

void PaintPlayBorder(play_mode *Play) {
    ui *UI = &Play->Gui->UI;
    SetClip(UI->Painter, UI->WorkArea);
    PaintRounded(UI->Painter, FreeArea(UI), 0, Scaled(UI, PLAY_BORDER), UI->Theme->Good);
}
