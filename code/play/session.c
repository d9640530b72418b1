#include "play/session.h"

#include "level/editing/transfer.h"

#define REPLAYED_MOVE_SECONDS 0.2
#define SECONDS_BEFORE_REPLAY 0.4 // Also the rest between two rounds of a loop.
#define MAX_MOMENTS_A_FRAME 4     // A slow game slows down, rather than falling ever further behind.

static b32 HasTurns(const play_session *Session) {
    return IsPuzzleGame(PlayedLevel(Session)->Schema);
}

void AttachSession(play_session *Session, level *Level, history *History, scene *Scene) {
    BeginPlaytest(&Session->Playtest, Level, History, Scene->GameState);
    Session->Playtest.Stage.IsAudible = true;
    Session->Scene = Scene;
}

void StartSession(play_session *Session, r64 FirstTickAt) {
    Session->Pace.DueAt = FirstTickAt;
    CatchUpWithEdits(&Session->Playtest);
    BeginJourney(Session);
}

void SyncSession(snapshot *Snapshot, play_session *Session) {
    SyncPlaytest(Snapshot, &Session->Playtest);
    SyncJourney(Snapshot, &Session->Journey);
    SyncValue(Snapshot, Session->Controls);
    SyncValue(Snapshot, Session->Pace);
    SyncValue(Snapshot, Session->Menu.State);
}

void FreeSession(play_session *Session) {
    if (Session->Scene) {
        Platform()->StopSounds();
        Session->Scene->Glide.Left = 0;
    }
    FreePlaytest(&Session->Playtest);
    FreeMenu(&Session->Menu);
    FreeJourney(&Session->Journey);
    *Session = (play_session){0};
}

// Call it before the level moves to another moment.
static play_session *BeginChange(play_session *Session, r64 Now) {
    if (HasTurns(Session))
        BeginGlide(&Session->Scene->Glide, PlayedLevel(Session), &Session->Scene->Entities, Now);
    Session->Pace.IsFollowing = true;
    return Session;
}

// A loop cannot go on once its start has been forgotten, or lies in the future.
static void DropLostLoop(play_session *Session) {
    session_pace *Pace = &Session->Pace;
    if (Pace->LoopStart < EarliestMoment(Session) || Pace->LoopStart > SessionMoment(Session))
        Pace->Loop = Looping_Off;
}

static played_input TakeLiveInput(play_session *Session, point Pointer) {
    const game_screen *Screen = &Session->Scene->Screen;
    play_input Input = TakePlayInput(&Session->Controls, (v2){(r32)Pointer.X, (r32)Pointer.Y});
    if (Screen->Frame.Scale > 0)
        Input.ScreenPointer = WindowToScreen(&Screen->Frame, BoardToScreen(Screen->View, Pointer));
    return (played_input){.Input = Input};
}

played_input MoveForInput(const schema *Schema, input_bits Pressed) {
    const puzzle_rules *Rules = &Schema->Game.Puzzle;
    const input_bits Wanted[] = {Pressed >> FIRST_ACTION_BIT << FIRST_ACTION_BIT, Pressed};
    for (u32 Round = 0; Round < ArrayCount(Wanted); Round++)
        for (u32 Move = 0; Move < Rules->MoveCount; Move++)
            if (Rules->Moves[Move].Input & Wanted[Round])
                return (played_input){.Letter = Rules->Moves[Move].Letter};
    return (played_input){0};
}

b32 PlayAtOnce(play_session *Session, played_input Input, r64 Now) {
    if (!PlayMoment(BeginChange(Session, Now), Input))
        return false;
    SetPaused(Session, false, Now);
    if (Session->Pace.Loop == Looping_Playing)
        Session->Pace.Loop = Looping_Off;
    DropLostLoop(Session);
    return true;
}

// A held key repeats a move, but not a command. No move is made behind a menu.
b32 PlayMove(play_session *Session, input_bits Pressed, r64 Now) {
    const game *Game = &PlayedLevel(Session)->Schema->Game;
    if (!HasTurns(Session))
        return false;
    played_input Move = MoveForInput(PlayedLevel(Session)->Schema, Pressed);
    u32 Actions = (u32)((Pressed & Session->Controls.Pressed) >> FIRST_ACTION_BIT);
    Session->Controls.Pressed = 0;
    if (Move.Letter)
        return !HasMenuControls(&Session->Menu) && PlayAtOnce(Session, Move, Now);
    if (!Actions || !Game->HandleMenuCommand)
        return false;
    text Name =
        CutAtCharacter(TextOf(Game->Actions[LowestBitIndex(Actions)].Name), sizeof(Move.Command.Type) - 1);
    memcpy(Move.Command.Type, Name.Data, Name.Size);
    return PlayAtOnce(Session, Move, Now);
}

b32 IsSessionRunning(const play_session *Session) {
    const playtest *Playtest = &Session->Playtest;
    if (!Session->Scene || Session->Pace.IsPaused || Session->Journey.WantsToQuit)
        return false;
    return Session->Pace.Loop == Looping_Playing ||
           (CanGoOn(Playtest) && (!HasTurns(Session) || HasRecordedInput(Playtest)));
}

// Returns the seconds until the next moment is due.
static r64 RunTimedMoment(play_session *Session, point Pointer, r64 Now) {
    const session_pace *Pace = &Session->Pace;
    BeginChange(Session, Now);
    played_input Live = TakeLiveInput(Session, Pointer);
    if (Pace->Loop == Looping_Playing) {
        if (SessionMoment(Session) >= Pace->LoopEnd || !ReplayMoment(Session)) {
            Platform()->StopSounds();
            SeekJourney(Session, Pace->LoopStart);
            return SECONDS_BEFORE_REPLAY;
        }
    } else if (HasTurns(Session)) {
        ReplayMoment(Session);
    } else {
        PlayMoment(Session, Live);
    }
    return HasTurns(Session) ? REPLAYED_MOVE_SECONDS : PLAY_TICK_SECONDS;
}

b32 RunDueMoments(play_session *Session, point Pointer, r64 Now) {
    session_pace *Pace = &Session->Pace;
    u32 Count = 0;
    // A quarter tick of slack keeps a 60 Hz display at exactly one tick a frame.
    while (IsSessionRunning(Session) && Now + PLAY_TICK_SECONDS / 4 >= Pace->DueAt) {
        Pace->DueAt = ++Count < MAX_MOMENTS_A_FRAME
                          ? Maximum(Pace->DueAt, Now - MAX_MOMENTS_A_FRAME * PLAY_TICK_SECONDS)
                          : Now;
        Pace->DueAt += RunTimedMoment(Session, Pointer, Now);
        DropLostLoop(Session);
    }
    return Count > 0;
}

void SetPaused(play_session *Session, b32 IsPaused, r64 Now) {
    if (Session->Pace.IsPaused == IsPaused)
        return;
    Session->Pace.IsPaused = IsPaused;
    Session->Pace.DueAt = Now;
    Session->Controls.Pressed = 0;
}

void SeekSession(play_session *Session, u32 Moment, r64 Now) {
    Session->Pace.IsPaused = true;
    SeekJourney(BeginChange(Session, Now), Moment);
    DropLostLoop(Session);
}

void StepSession(play_session *Session, point Pointer, r64 Now) {
    BeginChange(Session, Now);
    Session->Pace.IsPaused = true;
    Platform()->PauseSounds(true); // Before the step, so that the step's own sounds are heard.
    if (!ReplayMoment(Session))
        PlayMoment(Session, HasTurns(Session) ? MoveForInput(PlayedLevel(Session)->Schema, PlayInput_Action)
                                              : TakeLiveInput(Session, Pointer));
    DropLostLoop(Session);
}

void UndoMove(play_session *Session, r64 Now) {
    playtest *Playtest = &Session->Playtest;
    u32 Count = 1; // The commands of menus since that move go with it.
    while (HasTurns(Session) && Count <= PresentMoment(Playtest) &&
           !Playtest->Inputs.Items[PresentMoment(Playtest) - Count].Letter)
        Count++;
    if (!HasTurns(Session) || Count > PresentMoment(Playtest))
        return;
    SeekJourney(BeginChange(Session, Now), SessionMoment(Session) - Count);
    Playtest->Inputs.Count = PresentMoment(Playtest);
    DropLostLoop(Session);
}

void QueueMoves(play_session *Session, text Moves, r64 Now) {
    const puzzle_rules *Rules = &PlayedLevel(Session)->Schema->Game.Puzzle;
    for (size_t At = 0; At < Moves.Size; At++)
        if (FindMove(Rules, Moves.Data[At]) < Rules->MoveCount)
            PushItem(&Session->Playtest.Inputs, (played_input){.Letter = ToLower(Moves.Data[At])});
    Session->Pace.DueAt = Now + SECONDS_BEFORE_REPLAY;
}

b32 CycleLoop(play_session *Session, r64 Now) {
    session_pace *Pace = &Session->Pace;
    u32 Present = SessionMoment(Session);
    if (Pace->Loop == Looping_Off) {
        Pace->Loop = Looping_Recording;
        Pace->LoopStart = Present;
    } else if (Pace->Loop == Looping_Playing) {
        Pace->Loop = Looping_Off;
        Pace->IsPaused = true;
    } else if (Present > Pace->LoopStart) {
        Pace->Loop = Looping_Playing;
        Pace->LoopEnd = Present;
        Pace->IsPaused = false;
        Pace->DueAt = Now;
    } else {
        Pace->Loop = Looping_Off;
        return false;
    }
    return true;
}

const u8 *FindAvatar(play_session *Session) {
    const level *Level = PlayedLevel(Session);
    if (!FindRow(Level, Table_Entities, Session->Avatar))
        Session->Avatar = FindFirstOfType(&Session->Playtest.Stage, Level->Schema->Game.Avatar);
    return FindRow(Level, Table_Entities, Session->Avatar);
}

b32 MoveAvatarTo(play_session *Session, cell To, problem *Problem) {
    level_writer *Writer = &Session->Playtest.Stage.Writer;
    const level *Level = Writer->Level;
    if (!FindAvatar(Session))
        return Fail(Problem, "there is no %s", Level->Schema->Game.Avatar);
    if (HasTurns(Session) && HasChunks(Level->Schema) && !FindRow(Level, Table_Chunks, KeyOfCell(To)))
        return Fail(Problem, "there is no ground at (%d, %d)", To.X, To.Y);
    if (!MoveEntity(Writer, Session->Avatar, (v2){(r32)To.X, (r32)To.Y}))
        return Fail(Problem, "%s", Writer->Problem.Text);
    CloseStep(Writer->History, Literal(""));

    key_set Moved = {0};
    u32_array InTheWay = {0};
    AddKey(&Moved, Session->Avatar);
    ListDisplaced(Level, &Moved, &InTheWay);
    b32 Ok = !InTheWay.Count || Fail(Problem, "%s is in the way at (%d, %d)",
                                     NameRow(Level, Table_Entities, InTheWay.Items[0]).Text, To.X, To.Y);
    FreeKeys(&Moved);
    FreeItems(&InTheWay);
    return Ok;
}

b32 FindStartingView(play_session *Session, point *Center, v2 *Cells) {
    const level *Level = PlayedLevel(Session);
    const u8 *Camera =
        FindRow(Level, Table_Entities, FindFirstOfType(&Session->Playtest.Stage, Level->Schema->Game.Camera));
    if (!Camera)
        return false;
    *Center = PointOf(PosOf(Level, Camera));
    *Cells = LayoutOf(Level, Table_Entities)->Dim ? DimOf(Level, Camera) : (v2){0, 0};
    return true;
}

v2 PanToAvatar(play_session *Session, board_view View, cell_range Bounds, rect Area) {
    const u8 *Avatar = FindAvatar(Session);
    v2 Pan = Avatar ? PanToFollow(View, PointOf(PosOf(PlayedLevel(Session), Avatar)), Bounds, Area) : (v2){0};
    Session->Pace.IsFollowing = Pan.X != 0 || Pan.Y != 0;
    return Pan;
}
