#include "player/player.h"

#include "format/io/loading.h"
#include "play/game_menu.h"
#include "play/music.h"

#define KEPT_TICKS 600 // The player never rewinds ticks, but dropping each at once would cost more.
#define NOTICE_SECONDS 10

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
    if (Player->Level) // Without the card for a win, play leaves a level in the moment that wins it.
        RecordPlayedLevel(Player);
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

void RestartLevel(player *Player) {
    const playtest *Playtest = &Player->Session.Playtest;
    if (IsPuzzleGame(&Player->Schema) && Playtest->Inputs.Count && !Playtest->Forgotten) {
        AppendRecordedMoves(&Player->Attempts, Playtest, 0);
        AppendByte(&Player->Attempts, '\n');
    }
    if (Player->Level)
        PlanRestart(&Player->Entrance, Player->Level);
    LoadAndPlay(Player, BufferText(&Player->Session.Journey.Path));
}

// A side level is followed by the next one in its world's order.
u32 NextLevelIndex(const player *Player) {
    const level *Level = Player->Level;
    if (!Level || IndexOfPath(Player, BufferText(&Player->Session.Journey.Path)) < Player->Paths.Count)
        return Player->Current + 1;
    const world_entry *Next = NextWorldLevel(WorldOfLevel(Level), IDOfLevel(Level));
    return Next ? IndexOfPath(Player, TextOf(Next->Path)) : Player->Paths.Count;
}

b32 IsLastLevel(const player *Player) {
    return NextLevelIndex(Player) == Player->Paths.Count;
}

u32 IndexOfLevel(const player *Player, tabula_level_ref ID) {
    const world_entry *Entry = FindWorldLevel(Player->Select.World, ID);
    return Entry ? IndexOfPath(Player, TextOf(Entry->Path)) : Player->Paths.Count;
}

// After a win, the player is at the next level already.
void RecordPlayedLevel(player *Player) {
    const playtest *Playtest = &Player->Session.Playtest;
    level_records *Records = &Player->Select.Records;
    if (!Player->Select.World || !Player->Level)
        return;
    tabula_level_ref ID = IDOfLevel(Player->Level);
    b32 IsWon = PresentOutcome(Playtest) == Play_Won;
    const world_entry *Next = IsWon ? NextWorldLevel(Player->Select.World, ID) : NULL;
    tabula_level_ref Here =
        FindWorldLevel(Player->Select.World, ID) && !FindWorldLevel(Player->Select.World, ID)->IsSide
            ? ID
            : Records->At;
    UpdateLevelRecords(Records, Next ? Next->ID : Here, IsWon ? ID : 0, IsWon ? CountMovesMade(Playtest) : 0);
    TellPlayer(Player, &Records->File.Notice);
}

// Returns the index of the level to start with.
static u32 PrepareLevelSelect(player *Player) {
    level_select *Select = &Player->Select;
    const world *World = WorldOfGame(&Player->Schema);
    if (!IsPuzzleGame(&Player->Schema) || !ShowsPiece(Player, TabulaOverlay_LevelSelect) ||
        !StartOfWorld(World))
        return 0;
    Select->World = World;
    Select->Scene = (scene){&Player->Painter, Player->GameState, &Player->Options, .IsPlaying = true};
    if (Player->RemembersLevels)
        OpenLevelRecords(&Select->Records, Player->Name);
    TellPlayer(Player, &Select->Records.File.Notice);
    return IndexOfLevel(Player, Select->Records.At) % Player->Paths.Count;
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
    PlayLevel(Player, Path ? 0 : PrepareLevelSelect(Player));
    return Player->Level != NULL;
}

void FreePlayer(player *Player) {
    CloseCurrentLevel(Player);
    Release(Player->GameState);
    FreeBuffer(&Player->Attempts);
    FreeEntrance(&Player->Entrance);
    FreeSaveFile(&Player->Progress);
    FreeLevelSelect(&Player->Select);
    FreeItems(&Player->Paths);
    FreeArena(&Player->PathArena);
    FreePainter(&Player->Painter);
    FreeScene(&Player->Scene);
    FreeArena(&Player->Scratch);
    FreeItems(&Player->Texts);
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
    RecordPlayedLevel(Player);
    FollowNotice(Player);
    if (!HasTicked)
        return;
    Player->LastPlayedAt = Player->Now;
    if (PresentMoment(&Session->Playtest) >= KEPT_TICKS)
        ForgetThePast(&Session->Playtest);
}
