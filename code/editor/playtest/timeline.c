#include "editor/playtest/timeline.h"

#include "document/selection.h"
#include "editor/board/camera.h"
#include "editor/core/dialog.h"
#include "editor/playtest/playing.h"
#include "ui/pointer.h"

#define TURN_SECONDS 0.2 // In a replay or a loop.
#define LOOP_REST_SECONDS 0.4
#define MAX_TICKS_A_FRAME 4 // A slower game slows down rather than falling ever further behind.

// A drag on the copy leaves a step open, and the timeline must wait for it.
static b32 IsCopyBusy(const editor *Editor) {
    return Editor->Document->History.Open.Size || Editor->Gesture.Kind == Gesture_Move;
}

static playtest *BeginChangeInPlay(editor *Editor) {
    if (IsPuzzleGame(Editor->Schema))
        BeginGlide(&Editor->Scene.Glide, Editor->Document->Level, &Editor->Scene.Entities, Editor->UI.Now);
    Editor->Play.Pace.IsFollowing = true;
    return &Editor->Play.Playtest;
}

static void EndChangeInPlay(editor *Editor) {
    play_pace *Pace = &Editor->Play.Pace;
    const playtest *Playtest = &Editor->Play.Playtest;
    PruneSelection(Editor->Document);
    if (Pace->LoopStart < Playtest->Forgotten ||
        Pace->LoopStart > Playtest->Forgotten + PresentMoment(Playtest))
        Pace->Loop = Loop_Off;
    Editor->NeedsPass = true;
}

static played_input LiveInput(editor *Editor) {
    point At = BoardAtMouse(Editor);
    return (played_input){TakePlayInput(&Editor->Play.Controls, (v2){(r32)At.X, (r32)At.Y}), 0};
}

static void MakeMove(editor *Editor, played_input Move) {
    play_pace *Pace = &Editor->Play.Pace;
    if (!Move.Letter || IsCopyBusy(Editor) || !PlayInput(BeginChangeInPlay(Editor), Move))
        return;
    Pace->IsPaused = false;
    Pace->Loop = Pace->Loop == Loop_Playing ? Loop_Off : Pace->Loop;
    EndChangeInPlay(Editor);
}

b32 HandlePlayEvent(editor *Editor, const input_event *Event) {
    b32 IsPress = Event->Kind == Event_KeyDown;
    if (!IsPlaying(Editor) || (IsPress && !GoesToGame(Event)))
        return false;
    u32 Pressed = FeedControls(&Editor->Play.Controls, Event);
    if (!ModalPanel(&Editor->UI))
        MakeMove(Editor, MoveForInput(Editor->Schema, Pressed));
    return IsPress;
}

static b32 HasInputAhead(const playtest *Playtest) {
    return PresentMoment(Playtest) < Playtest->Inputs.Count;
}

b32 IsRunningAhead(const editor *Editor) {
    const play_session *Play = &Editor->Play;
    if (!IsPlaying(Editor) || Play->Pace.IsPaused)
        return false;
    return Play->Pace.Loop == Loop_Playing ||
           (CanGoOn(&Play->Playtest) && (!IsPuzzleGame(Editor->Schema) || HasInputAhead(&Play->Playtest)));
}

// Returns how long it is until the next one.
static r64 RunDueMoment(editor *Editor) {
    const play_pace *Pace = &Editor->Play.Pace;
    playtest *Playtest = BeginChangeInPlay(Editor);
    r64 Length = IsPuzzleGame(Editor->Schema) ? TURN_SECONDS : PLAY_TICK_SECONDS;
    played_input Live = LiveInput(Editor);
    if (Pace->Loop == Loop_Playing) {
        if (Playtest->Forgotten + PresentMoment(Playtest) < Pace->LoopEnd && PlayAhead(Playtest))
            return Length;
        Platform()->StopSounds();
        SeekMoment(Playtest, Pace->LoopStart - Playtest->Forgotten);
        return LOOP_REST_SECONDS;
    }
    if (IsPuzzleGame(Editor->Schema))
        PlayAhead(Playtest);
    else
        PlayInput(Playtest, Live);
    return Length;
}

static b32 FollowAvatar(editor *Editor) {
    const level *Level = Editor->Document->Level;
    play_session *Play = &Editor->Play;
    if (Play->Pace.IsFollowing && !FindRow(Level, Table_Entities, Play->Avatar))
        Play->Avatar = FindOnStage(&Play->Playtest.Stage, Editor->Schema->Game.Avatar);
    const u8 *Avatar = FindRow(Level, Table_Entities, Play->Avatar);
    Play->Pace.IsFollowing =
        Play->Pace.IsFollowing && Avatar && EaseIntoView(Editor, PointOf(PosOf(Level, Avatar)));
    return Play->Pace.IsFollowing;
}

b32 AdvancePlay(editor *Editor) {
    play_pace *Pace = &Editor->Play.Pace;
    r64 Now = Editor->UI.Now;
    b32 IsHeldUp = Editor->Dialog.Kind != Dialog_None;
    // A crash or a reload can end play without StopPlay.
    if (IsPlaying(Editor))
        Platform()->PauseSounds(Pace->IsPaused || IsHeldUp);
    else
        Platform()->StopSounds();
    if (!IsPlaying(Editor) || IsCopyBusy(Editor))
        return false;
    // The slack keeps a display of 60 Hz at one tick a frame.
    for (u32 Count = 0; !IsHeldUp && IsRunningAhead(Editor) && Now + PLAY_TICK_SECONDS / 4 >= Pace->DueAt;
         Count++) {
        Pace->DueAt = Count + 1 < MAX_TICKS_A_FRAME
                          ? Maximum(Pace->DueAt, Now - MAX_TICKS_A_FRAME * PLAY_TICK_SECONDS)
                          : Now;
        Pace->DueAt += RunDueMoment(Editor);
        EndChangeInPlay(Editor);
    }
    b32 IsGliding = UpdateGlide(&Editor->Scene.Glide, Now), IsPanning = FollowAvatar(Editor);
    return IsGliding || IsPanning || (!IsHeldUp && IsRunningAhead(Editor));
}

void GoToMoment(editor *Editor, u32 Moment) {
    if (IsCopyBusy(Editor))
        return;
    Editor->Play.Pace.IsPaused = true;
    SeekMoment(BeginChangeInPlay(Editor), Moment);
    EndChangeInPlay(Editor);
}

void TogglePause(editor *Editor) {
    play_pace *Pace = &Editor->Play.Pace;
    Pace->IsPaused = !Pace->IsPaused;
    Pace->DueAt = Editor->UI.Now;
    Editor->Play.Controls.Pressed = 0;
}

b32 CanStepBack(const editor *Editor) {
    return IsPlaying(Editor) && PresentMoment(&Editor->Play.Playtest) > 0;
}

b32 CanStepForward(const editor *Editor) {
    return IsPlaying(Editor) && CanGoOn(&Editor->Play.Playtest);
}

void StepBack(editor *Editor) {
    GoToMoment(Editor, PresentMoment(&Editor->Play.Playtest) - 1);
}

// Past the end of the timeline, a puzzle's step is its move for the action key, which is usually to wait.
void StepForward(editor *Editor) {
    playtest *Playtest = BeginChangeInPlay(Editor);
    Editor->Play.Pace.IsPaused = true;
    Platform()->PauseSounds(true); // First, so that the step itself is heard.
    if (!PlayAhead(Playtest))
        PlayInput(Playtest, IsPuzzleGame(Editor->Schema) ? MoveForInput(Editor->Schema, PlayInput_Action)
                                                         : LiveInput(Editor));
    EndChangeInPlay(Editor);
}

void AdvanceLoop(editor *Editor) {
    play_pace *Pace = &Editor->Play.Pace;
    u32 Present = Editor->Play.Playtest.Forgotten + PresentMoment(&Editor->Play.Playtest);
    if (Pace->Loop == Loop_Off) {
        Pace->Loop = Loop_Recording;
        Pace->LoopStart = Present;
    } else if (Pace->Loop == Loop_Recording && Present > Pace->LoopStart) {
        Pace->Loop = Loop_Playing;
        Pace->LoopEnd = Present;
        Pace->IsPaused = false;
        Pace->DueAt = Editor->UI.Now;
    } else {
        if (Pace->Loop == Loop_Recording)
            ShowNotice(Editor, "Nothing was recorded, so there is nothing to loop.");
        Pace->IsPaused |= Pace->Loop == Loop_Playing;
        Pace->Loop = Loop_Off;
    }
}

void ReplaySolution(editor *Editor, text Moves) {
    if (!StartPlay(Editor))
        return;
    playtest *Playtest = &Editor->Play.Playtest;
    for (size_t At = 0; At < Moves.Size; At++)
        if (FindMove(Playtest->Puzzle.Rules, Moves.Data[At]) < Playtest->Puzzle.Rules->MoveCount)
            PushItem(&Playtest->Inputs, (played_input){.Letter = ToLower(Moves.Data[At])});
    Editor->Play.Pace.DueAt = Editor->UI.Now + LOOP_REST_SECONDS;
}
