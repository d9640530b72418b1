#include "editor/playtest/playing.h"

#define MAX_ATTEMPTS_BYTES (64 << 20) // Past this, the oldest are dropped. The newest never is.

static void DropPlayCopy(play_mode *Play) {
    if (!IsPlaying(Play->Board))
        return;
    Play->Tools->Current = Play->ToolBefore;
    EndGesture(Play->Tools);
    FreeSession(&Play->Session);
    FreeDocument(Play->Board->PlayCopy);
    Play->Board->PlayCopy = NULL;
}

void StopPlay(play_mode *Play) {
    DropPlayCopy(Play);
    FreeBuffer(&Play->Attempts);
}

// A level that is open is played with its unsaved edits.
static level *LoadForPlaytest(play_host *Host, text Path, problem *Problem) {
    play_mode *Play = (play_mode *)Host;
    const document *Open = FindDocument(Play->Files->Documents, Path);
    if (Open)
        return CopyLevelForPlay(Open->Level);
    diagnostics Diagnostics = {0};
    level *Level = LoadLevelForPlay(Play->Board->Schema, Path, &Diagnostics, Problem);
    FreeDiagnostics(&Diagnostics);
    return Level;
}

static void MeasurePlayedLevel(play_mode *Play) {
    if (!TrackBounds(Play->Board->PlayCopy->Level, &Play->Bounds))
        Play->Bounds = (cell_range){0};
}

// A view that showed a whole level does so again. Any other keeps its zoom, and finds the avatar.
static void AdoptForPlaytest(play_host *Host, level *Level, text Path) {
    play_mode *Play = (play_mode *)Host;
    document *Copy = Play->Board->PlayCopy;
    ClearSelection(Copy);
    SetDocumentPath(Copy, Path);
    ReplaceLevel(Copy, Level);
    RenewSerial(Play->Files->Documents, Copy);
    Copy->ActiveLayer = 0;
    MeasurePlayedLevel(Play);
    const u8 *Avatar = FindAvatar(&Play->Session);
    point Center = RangeCenter(Play->Bounds);
    v2 Cells = {0, 0};
    if (!FindStartingView(&Play->Session, &Center, &Cells) && Copy->Camera.IsFitted)
        FitLevel(Play->Board);
    else
        FrameView(Play->Board, Avatar ? PointOf(PosOf(Level, Avatar)) : Center, Cells);
}

static void CountSave(play_host *Host, const level *Level) {
    (void)Level;
    ((play_mode *)Host)->SaveCount++;
}

static void WarnInPlaytest(play_host *Host, const char *Message) {
    ShowWarning(((play_mode *)Host)->Gui, "%s", Message);
}

#define PLAYTEST_HOST \
    ((play_host){LoadForPlaytest, AdoptForPlaytest, CountSave, WarnInPlaytest, .KeepsVisits = true})

static void ShowPlayCopy(play_mode *Play, document *Copy) {
    Play->Host = PLAYTEST_HOST;
    Play->Board->PlayCopy = Copy;
    Play->Session.Journey.Host = &Play->Host;
    SetBuffer(&Play->Session.Journey.Path, Copy->Path);
    AttachSession(&Play->Session, Copy->Level, &Copy->History, &Play->Board->Scene);
}

static document *WrapForPlay(document_list *Documents, level *Level, text Path) {
    const document *Open = Documents->Open;
    document *Copy = Allocate(document, 1);
    Copy->Level = Level;
    Copy->Format = Open->Format;
    Copy->Camera = Open->Camera;
    SetDocumentPath(Copy, Path);
    RenewSerial(Documents, Copy);
    for (set_walk Walk = {.Set = KeysIn(&Open->Selection, Table_Entities)};
         TextsMatch(Path, Open->Path) && NextInSet(&Walk);)
        AddKey(WritableKeysIn(&Copy->Selection, Table_Entities), Walk.Key);
    return Copy;
}

// Start is null, or the cell for the avatar. Path must outlast the present playtest.
static b32 StartPlayAt(play_mode *Play, text Path, const entrance *Entrance, const cell *Start) {
    problem Problem = {""};
    StopPlay(Play);
    FinishStep(Play->Board);
    Play->Host = PLAYTEST_HOST;
    Play->ToolBefore = Play->Tools->Current;
    Play->StartsElsewhere = Start != NULL;
    Play->Start = Start ? *Start : (cell){0};
    Play->SaveCount = 0;
    level *Level = LoadAndEnter(&Play->Host, Path, Entrance, &Problem);
    if (Level) {
        ChooseTool(Play->Tools, "Select");
        ShowPlayCopy(Play, WrapForPlay(Play->Files->Documents, Level, Path));
        MeasurePlayedLevel(Play);
    }
    if (Level && (!Start || MoveAvatarTo(&Play->Session, Play->Start, &Problem))) {
        StartSession(&Play->Session, Play->Gui->UI.Now + PLAY_TICK_SECONDS);
        Problem = Play->Session.Playtest.Fault;
    }
    if (Problem.Text[0]) {
        StopPlay(Play);
        ShowError(Play->Gui, "Cannot play%s: %s.", Start ? " from here" : "", Problem.Text);
    } else if (!Start) {
        point Center;
        v2 Cells;
        Play->Session.Pace.IsFollowing = !FindStartingView(&Play->Session, &Center, &Cells);
        if (!Play->Session.Pace.IsFollowing)
            FrameView(Play->Board, Center, Cells);
    }
    return IsPlaying(Play->Board);
}

b32 StartPlay(play_mode *Play) {
    return StartPlayAt(Play, OpenDocument(Play->Board)->Path, &(entrance){0}, NULL);
}

// Plays the level that is shown. Keeps the camera where it is, and the inspected entity selected.
static void StartInSameView(play_mode *Play, const cell *Start) {
    const document *Shown = ShownDocument(Play->Board);
    camera View = Shown->Camera;
    u32 Inspected = OnlySelectedEntity(Shown);
    entrance Entrance = {0};
    PlanRestart(&Entrance, Shown->Level);
    b32 HasStarted = StartPlayAt(Play, PushText(&Play->Gui->Scratch, Shown->Path), &Entrance, Start);
    FreeEntrance(&Entrance);
    if (!HasStarted)
        return;
    document *Copy = Play->Board->PlayCopy;
    Copy->Camera = View;
    if (FindRow(Copy->Level, Table_Entities, Inspected))
        SelectOnly(Copy, Table_Entities, Inspected);
}

void PlayFromPointer(play_mode *Play) {
    if (!Play->Board->Schema->Game.Avatar)
        ShowError(Play->Gui, "The game names no Avatar, so there is nothing to put at the pointer.");
    else if (!IsMouseOnBoard(Play->Board))
        Play->IsChoosingStart = true;
    else
        StartInSameView(Play, (cell[]){CellAtMouse(Play->Board)});
}

// The wheel and the middle button still move the view. Any other press ends the choice.
b32 HandleStartChoice(play_mode *Play, const input_event *Event) {
    b32 IsClick = Event->Kind == Event_MouseDown && Event->Button != Button_Middle;
    b32 IsKey = Event->Kind == Event_KeyDown && Event->Key != Key_Space;
    if (!Play->IsChoosingStart || !(IsKey || (IsClick && !Play->Tools->IsSpaceHeld)))
        return false;
    Play->IsChoosingStart = false;
    if (IsKey)
        return Event->Key == Key_Escape;
    Play->Gui->UI.Mouse = Event->Mouse;
    if (!IsMouseOnBoard(Play->Board))
        return false;
    if (Event->Button == Button_Left)
        PlayFromPointer(Play);
    return true;
}

// All of a playtest but its document.
static void SyncAttempt(snapshot *Snapshot, play_mode *Play) {
    SyncSession(Snapshot, &Play->Session);
    SyncValue(Snapshot, Play->StartsElsewhere);
    SyncValue(Snapshot, Play->Start);
    SyncValue(Snapshot, Play->Bounds);
    SyncValue(Snapshot, Play->SaveCount);
}

static void WritePlaytest(snapshot *Snapshot, play_mode *Play) {
    WriteDocument(Snapshot, "Playtest", Play->Board->PlayCopy);
    SyncAttempt(Snapshot, Play);
}

// Takes the attempts out of the play mode, with the present one added if anything happened in it.
static buffer TakeAttempts(play_mode *Play) {
    const playtest *Playtest = &Play->Session.Playtest;
    buffer Present = {0}, Attempts = {0};
    FinishStep(Play->Board);
    b32 IsEdited = Playtest->Moments.Items[0].IsEdited && !Play->StartsElsewhere;
    if (LastRecordedMoment(&Play->Session) || IsEdited)
        WritePlaytest(&(snapshot){.Out = &Present}, Play);
    byte_reader Earlier = {BufferText(&Play->Attempts), false};
    while (Present.Size && Earlier.Rest.Size && Earlier.Rest.Size + Present.Size > MAX_ATTEMPTS_BYTES)
        TakeBlob(&Earlier);
    AppendText(&Attempts, Earlier.Rest);
    if (Present.Size)
        AppendBlob(&Attempts, BufferText(&Present));
    FreeBuffer(&Present);
    return Attempts;
}

void RestartPlay(play_mode *Play) {
    buffer Attempts = TakeAttempts(Play);
    cell Start = Play->Start;
    StartInSameView(Play, Play->StartsElsewhere && !Play->Session.Journey.Start ? &Start : NULL);
    Play->Session.Pace.IsFollowing = IsPlaying(Play->Board);
    Play->Attempts = Attempts;
    if (!IsPlaying(Play->Board))
        StopPlay(Play);
}

b32 CanTakeBackRestart(const play_mode *Play) {
    return IsPlaying(Play->Board) && Play->Attempts.Size && !SessionMoment(&Play->Session);
}

// The view stays where it is, and no key that was held then is held now.
static void ResumeAttempt(play_mode *Play, document *Copy, snapshot *Attempt) {
    Copy->Camera = Play->Board->PlayCopy->Camera;
    RenewSerial(Play->Files->Documents, Copy);
    DropPlayCopy(Play);
    ChooseTool(Play->Tools, "Select");
    SyncAttempt(Attempt, Play);
    ShowPlayCopy(Play, Copy);
    Play->Session.Controls = (play_controls){0};
    Play->Session.Pace.IsPaused = Play->Session.Pace.IsFollowing = true;
}

// The game's structs may have changed since the attempt was written.
void TakeBackRestart(play_mode *Play) {
    snapshot Attempt = {0};
    size_t Start = 0;
    for (byte_reader Reader = {BufferText(&Play->Attempts), false}; Reader.Rest.Size;) {
        Start = Play->Attempts.Size - Reader.Rest.Size;
        Attempt.In = TakeBlob(&Reader);
    }
    diagnostics Diagnostics = {0};
    document *Copy =
        RestoreDocument(Play->Board->Schema, FindRecord(&Attempt, "Playtest"), false, NULL, &Diagnostics);
    if (Copy)
        ResumeAttempt(Play, Copy, &Attempt);
    else
        ShowError(Play->Gui, "Cannot take the restart back: %s", FirstError(&Diagnostics)->Message);
    Play->Attempts.Size = Start;
    FreeDiagnostics(&Diagnostics);
}

static const world_entry *FindNextToPlay(const play_mode *Play) {
    return NextWorldLevel(WorldOfLevel(ShownLevel(Play->Board)), IDOfLevel(ShownLevel(Play->Board)));
}

b32 HasNextLevel(const play_mode *Play) {
    return IsPlaying(Play->Board) && PresentOutcome(&Play->Session.Playtest) == Play_Won &&
           FindNextToPlay(Play);
}

static b32 StopAndOpen(play_mode *Play, text Path) {
    StopPlay(Play);
    SwitchToLevel(Play->Files, Path);
    FitCameraIfNew(Play->Board);
    return TextsMatch(Path, OpenDocument(Play->Board)->Path);
}

void PlayNextLevel(play_mode *Play) {
    text Path = PushText(&Play->Gui->Scratch, TextOf(FindNextToPlay(Play)->Path));
    entrance Entrance = {0};
    CarryAlong(&Entrance, ShownLevel(Play->Board), Progress_AsItStands);
    if (StopAndOpen(Play, Path))
        StartPlayAt(Play, Path, &Entrance, NULL);
    FreeEntrance(&Entrance);
}

b32 IsPlayingAnotherLevel(const play_mode *Play) {
    return !TextsMatch(ShownDocument(Play->Board)->Path, OpenDocument(Play->Board)->Path);
}

// The view stays where play was.
void EditPlayedLevel(play_mode *Play) {
    camera View = ShownDocument(Play->Board)->Camera;
    if (StopAndOpen(Play, PushText(&Play->Gui->Scratch, ShownDocument(Play->Board)->Path)))
        OpenDocument(Play->Board)->Camera = View;
}

// A playtest holds no work, so one that does not fit the new code ends rather than stopping the reload.
static void RestorePlay(snapshot *Snapshot, play_mode *Play, b32 HasSameStructs, buffer *Notice) {
    diagnostics Diagnostics = {0};
    const schema *Schema = Play->Board->Schema;
    document *Copy =
        RestoreDocument(Schema, FindRecord(Snapshot, "Playtest"), HasSameStructs, NULL, &Diagnostics);
    if (Copy && IsPlayableGame(Schema)) {
        SyncAttempt(Snapshot, Play);
        SyncText(Snapshot, Play->Attempts);
        ShowPlayCopy(Play, Copy);
    } else {
        AppendFormat(Notice, "The playtest has ended: %s\n",
                     Copy ? "the game has no rules now" : FirstError(&Diagnostics)->Message);
        EndGesture(Play->Tools);
        FreeDocument(Copy);
    }
    FreeDiagnostics(&Diagnostics);
}

void SyncPlay(snapshot *Snapshot, play_mode *Play, b32 HasSameStructs, buffer *Notice) {
    SyncValue(Snapshot, Play->ToolBefore);
    SyncValue(Snapshot, Play->IsChoosingStart);
    Play->ToolBefore %= Play->Tools->List.Count;
    if (IsPlaying(Play->Board)) {
        WritePlaytest(Snapshot, Play);
        SyncText(Snapshot, Play->Attempts);
    } else if (FindRecord(Snapshot, "Playtest").Data) {
        RestorePlay(Snapshot, Play, HasSameStructs, Notice);
    }
}
