#include "editor/playtest/playing.h"
#include "play/music.h"
#include "ui/input/pointer.h"
#include "ui/layout.h"

// A drag on the played copy leaves a step open, and the session must wait for it.
static b32 IsCopyBusy(const play_mode *Play) {
    return Play->Board->PlayCopy->History.Open.Size || Play->Board->Drag.IsActive;
}

static void NoteChangeInPlay(play_mode *Play) {
    PruneSelection(Play->Board->PlayCopy);
    Play->Gui->NeedsPass = true;
}

// During a pause, or with Alt, a click on the board is the designer's alone.
static b32 IsClickForGame(const play_mode *Play, const input_event *Click) {
    b32 IsAltFree = !ActionsOfKey(&Play->Board->Schema->Game, Key_Alt);
    return IsMouseOnBoard(Play->Board) && !Play->Gui->IsDraggingOnBoard && !Play->Session.Pace.IsPaused &&
           !(IsAltFree && (Click->Modifiers & Modifier_Alt));
}

b32 HandlePlayEvent(play_mode *Play, const input_event *Event) {
    b32 IsPress = Event->Kind == Event_KeyDown;
    const game *Game = &Play->Board->Schema->Game;
    if (!IsPlaying(Play->Board) || (IsPress && !GoesToGame(Game, Event)) ||
        (Event->Kind == Event_MouseDown && !IsClickForGame(Play, Event)))
        return false;
    b32 IsOver = !CanGoOn(&Play->Session.Playtest);
    if (IsPress && IsOver && (Event->Key == Key_Enter || Event->Key == Key_Escape))
        return false;
    input_bits Pressed = FeedControls(&Play->Session.Controls, Game, Event);
    if (!ModalPanel(&Play->Gui->UI) && !IsCopyBusy(Play) &&
        PlayMove(&Play->Session, Pressed, Play->Gui->UI.Now))
        NoteChangeInPlay(Play);
    return IsPress || (!IsOver && IsNamedInput(Game, Event));
}

// While the designer looks around, the game's screen is not shown.
static b32 IsOnGameScreen(const play_mode *Play, v2 Pixel) {
    ui *UI = &Play->Gui->UI;
    return RectContains(UI->WorkArea, Pixel) && !ModalPanel(UI) && !ElementAt(UI, Pixel, &(ui_part){0}) &&
           (!Play->Board->GameView.Exists || IsInGameView(Play->Board));
}

// Presses stay with the editor while the designer is at work in a panel or in a drag.
static b32 CanReachGameMenu(const play_mode *Play, const input_event *Event) {
    const gui *Gui = Play->Gui;
    b32 IsBusy =
        Gui->UI.Press.Target.Key || ModalPanel(&Gui->UI) || Gui->IsDraggingOnBoard || IsCopyBusy(Play);
    switch (Event->Kind) {
    case Event_KeyDown: return !IsBusy && !Gui->UI.Focus;
    case Event_Stick: return !IsBusy;
    case Event_MouseMove:
        return !IsBusy && (Play->Session.Menu.State.Press || IsOnGameScreen(Play, Event->Mouse));
    case Event_MouseDown:
    case Event_Wheel: return !IsBusy && IsOnGameScreen(Play, Event->Mouse);
    default: return true;
    }
}

b32 HandleGamesOwnInput(play_mode *Play, const input_event *Event) {
    play_session *Session = &Play->Session;
    if (!IsPlaying(Play->Board))
        return false;
    if (IsCopyBusy(Play) || ModalPanel(&Play->Gui->UI))
        DropMenuPress(&Session->Menu);
    if (!CanReachGameMenu(Play, Event))
        return false;
    u32 Before = SessionMoment(Session);
    b32 IsTaken = HandleGameMenuEvent(Session, Event, Play->Gui->UI.Now);
    if (SessionMoment(Session) != Before)
        NoteChangeInPlay(Play);
    return IsTaken || (Event->Kind == Event_KeyDown && IsNamedInput(&Play->Board->Schema->Game, Event) &&
                       HandlePlayEvent(Play, Event));
}

element_info DescribePlayedElement(play_mode *Play, u32 Index) {
    element_info Element = DescribePlayElement(&Play->Session, Index);
    if (!Element.Hidden && !IsOnGameScreen(Play, Element.Handle))
        Element.Hidden = "covered";
    return Element;
}

static rect AreaAboveToasts(ui *UI) {
    rect Area = FreeArea(UI);
    r32 Least = Area.H / 2;
    for (u32 Index = 0; Index < UI->Panels.Count; Index++)
        if (PanelAt(UI, Index)->Dock == Dock_Toast)
            Area.H = Clamp(PanelAt(UI, Index)->Rect.Y - Area.Y, Least, Area.H);
    return Area;
}

b32 AdvancePlay(play_mode *Play) {
    board *Board = Play->Board;
    play_session *Session = &Play->Session;
    b32 IsDialogOpen = Play->Gui->Dialog.Kind != Dialog_None;
    if (!IsPlaying(Board)) {
        Platform()->StopSounds(); // A crash or a reload can end play without StopPlay.
        FollowMusic(NULL);
        return false;
    }
    Platform()->PauseSounds(Session->Pace.IsPaused || IsDialogOpen);
    UpdateGameView(Play);
    if (IsCopyBusy(Play))
        return false;
    if (!IsDialogOpen && RepeatGameMenuInput(Session, Play->Gui->UI.Now))
        NoteChangeInPlay(Play);
    if (!IsDialogOpen && RunDueMoments(Session, BoardAtMouse(Board), Play->Gui->UI.Now))
        NoteChangeInPlay(Play);
    if (Session->Journey.WantsToQuit) {
        StopPlay(Play);
        ShowToast(Play->Gui, Toast_Notice, "The game has quit.");
        Play->Gui->NeedsPass = true;
        return false;
    }
    FollowMusic(PlayedLevel(Session));
    b32 IsGliding = UpdateGlide(&Board->Scene.Glide, Play->Gui->UI.Now);
    UpdateGameView(Play);
    if (Session->Pace.IsFollowing)
        PanBy(Board, PanToAvatar(Session, BoardView(Board), Play->Bounds, AreaAboveToasts(&Play->Gui->UI)));
    return IsGliding || Session->Pace.IsFollowing || (!IsDialogOpen && IsSessionRunning(Session));
}

b32 CanStepBack(const play_mode *Play) {
    return IsPlaying(Play->Board) &&
           (SessionMoment(&Play->Session) > EarliestMoment(&Play->Session) || CanTakeBackRestart(Play));
}

void SeekPlay(play_mode *Play, u32 Moment) {
    if (IsCopyBusy(Play))
        return;
    SeekSession(&Play->Session, Moment, Play->Gui->UI.Now);
    NoteChangeInPlay(Play);
}

void GoToMoment(play_mode *Play, u32 Moment) {
    SeekPlay(Play, Play->Session.Journey.Start + Play->Session.Playtest.Forgotten + Moment);
}

void StepBack(play_mode *Play) {
    if (!CanTakeBackRestart(Play))
        SeekPlay(Play, SessionMoment(&Play->Session) - 1);
    else if (!IsCopyBusy(Play))
        TakeBackRestart(Play);
}

void StepForward(play_mode *Play) {
    StepSession(&Play->Session, BoardAtMouse(Play->Board), Play->Gui->UI.Now);
    NoteChangeInPlay(Play);
}

#define IsPlayCommand(Name, ...) \
    IsCommand(Commands, Name, "Play", __VA_ARGS__, .InPlay = InPlay_Only, \
              .IsUnavailable = !IsPlayableGame(Play->Board->Schema))

void DeclarePlayCommands(commands *Commands, play_mode *Play) {
    play_session *Session = &Play->Session;
    if (IsPlayCommand("Play: Pause", "p, pad-start", "Pause or Resume", .Symbol = Symbol_Pause))
        SetPaused(Session, !Session->Pace.IsPaused, Play->Gui->UI.Now);
    // A held key stops at the start, as taking a restart back drops the moves made since.
    if (IsPlayCommand("Play: Back", "z, backspace, [", "Step Back", .Repeats = !CanTakeBackRestart(Play),
                      .IsDisabled = !CanStepBack(Play), .Symbol = Symbol_StepBack))
        StepBack(Play);
    if (IsPlayCommand("Play: Step", "n, ]", "Step Forward", .Repeats = true,
                      .IsDisabled = !IsPlaying(Play->Board) || !CanGoOn(&Session->Playtest),
                      .Symbol = Symbol_Step))
        StepForward(Play);
    if (IsPlayCommand("Play: Restart", "r, ctrl+r, pad-back", "Restart", .Symbol = Symbol_Restart))
        RestartPlay(Play);
    if (IsPlayCommand("Play: Loop", "l", "Record a Loop",
                      "Record some input, then repeat it while you change the code", .Symbol = Symbol_Loop) &&
        !CycleLoop(Session, Play->Gui->UI.Now))
        ShowWarning(Play->Gui, "Nothing was recorded, so there is nothing to loop.");
    const game *Game = &Play->Board->Schema->Game;
    b32 HasGameView = Play->Board->GameView.Exists;
    if (IsCommand(Commands, "Play: Game View", "Play", "c", "Show the Game's View", "Stop looking around",
                  .InPlay = InPlay_Only, .IsUnavailable = !HasGameView && !Game->Screen.Width,
                  .IsDisabled = !HasGameView, .Symbol = Symbol_Frame))
        Play->Board->GameView.IsLeft = false;
    if (IsCommand(Commands, "Play: Copy Script", "Game", NULL, "Copy Input as Script",
                  "The actions and menu choices so far, as lines for a test", .InPlay = InPlay_Only,
                  .IsUnavailable = !Game->Tick || !Game->ActionCount,
                  .IsDisabled = !CanCopyInputScript(Play)))
        CopyInputScript(Play);
    if (IsPlayCommand("Play: Next Level", "enter", "Play Next Level", .IsDisabled = !HasNextLevel(Play)))
        PlayNextLevel(Play);
    if (IsCommand(Commands, "Play: Edit This Level", "Play", "shift+f6", "Edit the Played Level",
                  "Stop, and open the level that play has led to", .InPlay = InPlay_Only,
                  .IsUnavailable = !IsPlayingAnotherLevel(Play)))
        EditPlayedLevel(Play);
    if (IsPlayCommand("Play: Stop", "escape", "Back to Editing", .Symbol = Symbol_Stop))
        StopPlay(Play);
}
