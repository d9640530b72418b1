#include "player/player.h"

#include "format/io/loading.h"
#include "play/game_menu.h"
#include "play/music.h"

#define KEPT_TICKS 600 // The player never rewinds ticks, but dropping each at once would cost more.
#define NOTICE_SECONDS 10
#define RESULT_SECONDS 0.5 // A button that was being hammered must not dismiss the result unseen.

static void BeginFraming(player_camera *Camera, play_session *Session) {
    const level *Level = PlayedLevel(Session);
    const u8 *Avatar = FindAvatar(Session);
    *Camera = (player_camera){0};
    if (!MeasureLevel(Level, &Camera->Bounds))
        Camera->Bounds = (cell_range){0};
    Camera->StartBounds = Camera->Bounds;
    if (!FindStartingView(Session, &Camera->Center, &Camera->Cells))
        Camera->Center = Avatar ? PointOf(PosOf(Level, Avatar)) : RangeCenter(Camera->Bounds);
}

// Keys that are held stay held in the next level.
static void CloseCurrentLevel(player *Player) {
    play_controls Controls = Player->Session.Controls;
    FreeSession(&Player->Session);
    Player->Session.Controls = Controls;
    Player->Session.Controls.Pressed = 0;
    FreeHistory(&Player->History);
    FreeLevel(Player->Level);
    Player->Level = NULL;
}

void TellPlayer(player *Player, problem *Message) {
    if (!Message->Text[0])
        return;
    if (!DoStringsMatch(Player->Notice.Text, Message->Text))
        PrintErrorLine("%s", Message->Text);
    Player->Notice = *Message;
    Player->NoticeEndsAt = 0;
    Message->Text[0] = 0;
}

static level *LoadForPlayer(play_host *Host, text Path, problem *Problem) {
    player *Player = (player *)Host;
    diagnostics Diagnostics = {0};
    level *Level = LoadLevelForPlay(&Player->Schema, Path, &Diagnostics, Problem);
    if (!Level)
        PrintDiagnosticsOf(&Diagnostics, Path);
    FreeDiagnostics(&Diagnostics);
    return Level;
}

// Paths.Count if it is not there.
static u32 IndexOfPath(const player *Player, text Path) {
    u32 Index = 0;
    while (Index < Player->Paths.Count && !TextsMatch(Player->Paths.Items[Index], Path))
        Index++;
    return Index;
}

// A door may lead to a level that is not in the order of play. Current then stays as it is.
static void AdoptForPlayer(play_host *Host, level *Level, text Path) {
    player *Player = (player *)Host;
    FreeLevel(Player->Level);
    Player->Level = Level;
    Player->Attempts.Size = 0;
    u32 Index = IndexOfPath(Player, Path);
    Player->Current = Index < Player->Paths.Count ? Index : Player->Current;
    BeginFraming(&Player->Camera, &Player->Session);
}

static void SaveForPlayer(play_host *Host, const level *Level) {
    player *Player = (player *)Host;
    Player->HasFailedToSave =
        HasProgress(Level->Schema) &&
        !WriteSavedStruct(&Player->Progress, LayoutOf(Level, WorldTable(Level->Schema, World_Progress)),
                          ProgressOf(Level), &Level->Pool);
    TellPlayer(Player, &Player->Progress.Notice);
}

static void WarnPlayer(play_host *Host, const char *Message) {
    problem Warning;
    SetProblem(&Warning, "%s", Message);
    TellPlayer((player *)Host, &Warning);
}

// The save is read into an empty level, and carried from there as from any other.
static void LoadSavedProgress(player *Player) {
    table_id Table = WorldTable(&Player->Schema, World_Progress);
    level *Level = NewLevel(&Player->Schema);
    OpenSaveFile(&Player->Progress, Player->Name, "progress");
    ReadSavedStruct(&Player->Progress, LayoutOf(Level, Table),
                    FindStoredRow(&Level->Tables[Table].Rows, SINGLE_KEY), &Level->Pool);
    CarryAlong(&Player->Entrance, Level, Progress_AsItStands);
    TellPlayer(Player, &Player->Progress.Notice);
    FreeLevel(Level);
}

// It enters by Player->Entrance.
static void LoadAndPlay(player *Player, text Path) {
    play_session *Session = &Player->Session;
    Path = PushText(&Player->Scratch, Path);
    CloseCurrentLevel(Player);
    Session->Journey.Host = &Player->Host;
    SetBuffer(&Session->Journey.Path, Path);
    Player->Level = LoadAndEnter(&Player->Host, Path, &Player->Entrance, &Player->Problem);
    Player->LastPlayedAt = Player->Now;
    if (!Player->Level)
        return;
    AttachSession(Session, Player->Level, &Player->History, &Player->Scene);
    StartSession(Session, Player->Now);
    BeginFraming(&Player->Camera, Session);
}

void PlayLevel(player *Player, u32 Index) {
    b32 IsWon = Player->Level && PresentOutcome(&Player->Session.Playtest) == Play_Won;
    if (Player->Level)
        CarryAlong(&Player->Entrance, Player->Level, IsWon ? Progress_AsItStands : Progress_AsAtCheckpoint);
    Player->Attempts.Size = 0;
    Player->Current = Index;
    LoadAndPlay(Player, Player->Paths.Items[Index]);
}

static void RestartLevel(player *Player) {
    const playtest *Playtest = &Player->Session.Playtest;
    if (IsPuzzleGame(&Player->Schema) && Playtest->Inputs.Count && !Playtest->Forgotten) {
        AppendRecordedMoves(&Player->Attempts, Playtest, 0);
        AppendByte(&Player->Attempts, '\n');
    }
    if (Player->Level)
        PlanRestart(&Player->Entrance, Player->Level);
    LoadAndPlay(Player, BufferText(&Player->Session.Journey.Path));
}

// At the start, a new press takes the last restart back, by making the moves before it again.
static void TakeBack(player *Player, b32 IsRepeat) {
    play_session *Session = &Player->Session;
    buffer *Attempts = &Player->Attempts;
    if (ElapsedMoments(&Session->Playtest) || !Attempts->Size || IsRepeat) {
        UndoMove(Session, Player->Now);
        return;
    }
    size_t End = --Attempts->Size;
    while (Attempts->Size && Attempts->Data[Attempts->Size - 1] != '\n')
        Attempts->Size--;
    b32 WasPaused = Session->Pace.IsPaused;
    QueueMoves(Session, TextBetween(Attempts->Data + Attempts->Size, Attempts->Data + End), Player->Now);
    SeekSession(Session, LastRecordedMoment(Session), Player->Now);
    SetPaused(Session, WasPaused, Player->Now);
}

// A side level is followed by the next one in its world's order.
static u32 NextLevelIndex(const player *Player) {
    const level *Level = Player->Level;
    if (!Level || IndexOfPath(Player, BufferText(&Player->Session.Journey.Path)) < Player->Paths.Count)
        return Player->Current + 1;
    const world_entry *Next = NextWorldLevel(WorldOfLevel(Level), IDOfLevel(Level));
    return Next ? IndexOfPath(Player, TextOf(Next->Path)) : Player->Paths.Count;
}

b32 IsLastLevel(const player *Player) {
    return NextLevelIndex(Player) == Player->Paths.Count;
}

b32 StartPlayer(player *Player, const char *Path) {
    Player->Host =
        (play_host){LoadForPlayer, AdoptForPlayer, SaveForPlayer, WarnPlayer, .KeepsVisits = false};
    Player->GameState = NewGameState(&Player->Schema);
    Player->Scene = (scene){&Player->Painter, Player->GameState, &Player->Options, .IsPlaying = true};
    if (Path)
        PushItem(&Player->Paths, PushText(&Player->PathArena, TextOf(Path)));
    else
        ListGameLevels(&Player->Schema, &Player->PathArena, &Player->Paths);
    if (HasProgress(&Player->Schema))
        LoadSavedProgress(Player);
    PlayLevel(Player, 0);
    return Player->Level != NULL;
}

void FreePlayer(player *Player) {
    CloseCurrentLevel(Player);
    Release(Player->GameState);
    FreeBuffer(&Player->Attempts);
    FreeEntrance(&Player->Entrance);
    FreeSaveFile(&Player->Progress);
    FreeItems(&Player->Paths);
    FreeArena(&Player->PathArena);
    FreePainter(&Player->Painter);
    FreeScene(&Player->Scene);
    FreeArena(&Player->Scratch);
    FreeItems(&Player->Texts);
}

// True unless the level is won, lost or unplayable. A paused level is still under way.
static b32 IsUnderWay(const player *Player) {
    return Player->Level && CanGoOn(&Player->Session.Playtest);
}

// What Enter does: resumes, tries a lost level again, or leaves a won or unplayable one.
static void Proceed(player *Player) {
    if (IsUnderWay(Player))
        SetPaused(&Player->Session, false, Player->Now);
    else if (Player->Level && PresentOutcome(&Player->Session.Playtest) == Play_Lost)
        RestartLevel(Player);
    else
        PlayLevel(Player, IsLastLevel(Player) ? 0 : NextLevelIndex(Player));
}

// Returns false if the key is no shortcut.
static b32 RunPlayerShortcut(player *Player, key_chord Chord, b32 IsRepeat) {
    play_session *Session = &Player->Session;
    switch (Chord.Key) {
    case Key_Enter: Proceed(Player); break;
    case 'r':
    case Key_PadBack: RestartLevel(Player); break;
    case 'z':
    case Key_Backspace:
    case Key_PadX:
        if (Player->Level)
            TakeBack(Player, IsRepeat);
        break;
    case 'p':
    case Key_Escape:
    case Key_PadStart: SetPaused(Session, !Session->Pace.IsPaused, Player->Now); break;
    case Key_PageUp:
    case Key_PadLeftShoulder: PlayLevel(Player, Player->Current - (Player->Current > 0)); break;
    case Key_PageDown:
    case Key_PadRightShoulder:
        PlayLevel(Player, IsLastLevel(Player) ? Player->Current : NextLevelIndex(Player));
        break;
    case 'q':
    case Key_PadY: Player->WantsToQuit |= Session->Pace.IsPaused || (Chord.Modifiers & Modifier_Ctrl); break;
    default: return false;
    }
    return true;
}

static b32 IsRepeatingShortcut(u32 Key) {
    return Key == 'z' || Key == Key_Backspace || Key == Key_PageUp || Key == Key_PageDown;
}

static void HandlePlayerPress(player *Player, const input_event *Press) {
    b32 IsPaused = Player->Session.Pace.IsPaused;
    // The keys that a card lists work even if the game names them.
    b32 IsOnCard = IsPaused || (!IsUnderWay(Player) && (Press->Key == Key_Enter || Press->Key == Key_Escape));
    // Q quits during a pause, even on AZERTY, where it is a movement key.
    if (GoesToGame(IsOnCard ? NULL : &Player->Schema.Game, Press) &&
        !(IsPaused && Press->Key == 'q' && !Press->IsRepeat))
        return;
    key_chord Chords[] = {{Press->Key, Press->Modifiers}, FallbackChord(Press, !IsPaused)};
    for (u32 Index = 0; Index < ArrayCount(Chords); Index++)
        if ((!Press->IsRepeat || IsRepeatingShortcut(Chords[Index].Key)) &&
            RunPlayerShortcut(Player, Chords[Index], Press->IsRepeat))
            return;
}

void HandlePlayerEvent(player *Player, const input_event *Event) {
    play_session *Session = &Player->Session;
    const game *Game = &Player->Schema.Game;
    if (IsUnderWay(Player) && !Session->Pace.IsPaused && HandleGameMenuEvent(Session, Event, Player->Now))
        return;
    if (Session->Pace.IsPaused)
        DropMenuPress(&Session->Menu);
    // A layout may put a shortcut's letter on a movement key. With Ctrl held, that key must not also move.
    b32 IsShortcut = Event->Kind == Event_KeyDown && Event->Key != Event->Place && !GoesToGame(Game, Event);
    input_bits Pressed = IsShortcut ? 0 : FeedControls(&Session->Controls, Game, Event);
    b32 Confirms = (Pressed & PlayInput_Action) && !Event->IsRepeat;
    Player->Mouse = Event->Mouse;
    Player->WantsToQuit |= Event->Kind == Event_Quit;
    if (Event->Kind == Event_FocusLost && IsUnderWay(Player) && !IsPuzzleGame(&Player->Schema))
        SetPaused(Session, true, Player->Now);
    if (IsUnderWay(Player) && !Session->Pace.IsPaused) {
        PlayMove(Session, Pressed, Player->Now);
        Player->LastPlayedAt = Player->Now;
    } else {
        Session->Controls.Pressed = 0;
        if (Confirms && Session->Pace.IsPaused)
            SetPaused(Session, false, Player->Now);
        else if (Confirms && Player->Now - Player->LastPlayedAt >= RESULT_SECONDS)
            Proceed(Player);
    }
    if (Event->Kind == Event_KeyDown)
        HandlePlayerPress(Player, Event);
}

static void FollowNotice(player *Player) {
    if (Player->Notice.Text[0] && Player->NoticeEndsAt == 0)
        Player->NoticeEndsAt = Player->Now + NOTICE_SECONDS;
    if (Player->Now >= Player->NoticeEndsAt)
        Player->Notice.Text[0] = 0;
    Player->WantsToQuit |=
        Player->Session.Journey.WantsToQuit && !(Player->HasFailedToSave && Player->Notice.Text[0]);
}

void RunDueTicks(player *Player) {
    play_session *Session = &Player->Session;
    board_view View = Player->Camera.View;
    RepeatGameMenuInput(Session, Player->Now);
    Platform()->PauseSounds(Session->Pace.IsPaused);
    point Pointer = View.CellSize > 0 ? ScreenToBoard(View, Player->Mouse) : (point){0};
    b32 HasTicked = RunDueMoments(Session, Pointer, Player->Now);
    FollowMusic(PlayedLevel(Session));
    FollowNotice(Player);
    if (!HasTicked)
        return;
    Player->LastPlayedAt = Player->Now;
    if (PresentMoment(&Session->Playtest) >= KEPT_TICKS)
        ForgetThePast(&Session->Playtest);
}
