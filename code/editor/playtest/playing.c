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

static void ShowPlayCopy(play_mode *Play, document *Copy) {
    Play->Board->PlayCopy = Copy;
    AttachSession(&Play->Session, Copy->Level, &Copy->History, &Play->Board->Scene);
}

static document *CopyForPlay(document_list *Documents) {
    const document *Open = Documents->Open;
    document *Copy = Allocate(document, 1);
    Copy->Level = CopyLevelForPlay(Open->Level);
    Copy->Format = Open->Format;
    Copy->Camera = Open->Camera;
    SetDocumentPath(Copy, Open->Path);
    RenewSerial(Documents, Copy);
    for (set_walk Walk = {.Set = KeysIn(&Open->Selection, Table_Entities)}; NextInSet(&Walk);)
        AddKey(WritableKeysIn(&Copy->Selection, Table_Entities), Walk.Key);
    return Copy;
}

static b32 StartPlayAt(play_mode *Play, b32 IsElsewhere, cell Start) {
    problem Problem = {""};
    StopPlay(Play);
    FinishStep(Play->Board);
    Play->ToolBefore = Play->Tools->Current;
    Play->StartsElsewhere = IsElsewhere;
    Play->Start = Start;
    ChooseTool(Play->Tools, "Select");
    ShowPlayCopy(Play, CopyForPlay(Play->Files->Documents));
    if (!IsElsewhere || MoveAvatarTo(&Play->Session, Start, &Problem)) {
        StartSession(&Play->Session, Play->Gui->UI.Now + PLAY_TICK_SECONDS);
        Problem = Play->Session.Playtest.Fault;
    }
    if (Problem.Text[0]) {
        StopPlay(Play);
        ShowError(Play->Gui, "Cannot play%s: %s.", IsElsewhere ? " from here" : "", Problem.Text);
    } else if (!IsElsewhere) {
        point Center;
        v2 Cells;
        Play->Session.Pace.IsFollowing = !FindStartingView(&Play->Session, &Center, &Cells);
        if (!Play->Session.Pace.IsFollowing)
            FrameView(Play->Board, Center, Cells);
    }
    return IsPlaying(Play->Board);
}

b32 StartPlay(play_mode *Play) {
    return StartPlayAt(Play, false, (cell){0});
}

// Keeps the camera where it is, and the inspected entity selected.
static void StartInSameView(play_mode *Play, b32 IsElsewhere, cell Start) {
    camera View = ShownDocument(Play->Board)->Camera;
    u32 Inspected = OnlySelectedEntity(ShownDocument(Play->Board));
    if (!StartPlayAt(Play, IsElsewhere, Start))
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
        StartInSameView(Play, true, CellAtMouse(Play->Board));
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

static void WritePlaytest(snapshot *Snapshot, play_mode *Play) {
    WriteDocument(Snapshot, "Playtest", Play->Board->PlayCopy);
    SyncSession(Snapshot, &Play->Session);
}

// Takes the attempts out of the play mode, with the present one added if anything happened in it.
static buffer TakeAttempts(play_mode *Play) {
    const playtest *Playtest = &Play->Session.Playtest;
    buffer Present = {0}, Attempts = {0};
    FinishStep(Play->Board);
    b32 IsEdited = Playtest->Moments.Items[0].IsEdited && !Play->StartsElsewhere;
    if (Playtest->Forgotten || Playtest->Inputs.Count || IsEdited)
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
    StartInSameView(Play, Play->StartsElsewhere, Play->Start);
    Play->Session.Pace.IsFollowing = IsPlaying(Play->Board);
    Play->Attempts = Attempts;
    if (!IsPlaying(Play->Board))
        StopPlay(Play);
}

b32 CanTakeBackRestart(const play_mode *Play) {
    return IsPlaying(Play->Board) && Play->Attempts.Size && !ElapsedMoments(&Play->Session.Playtest);
}

// The view stays where it is, and no key that was held then is held now.
static void ResumeAttempt(play_mode *Play, document *Copy, snapshot *Attempt) {
    Copy->Camera = Play->Board->PlayCopy->Camera;
    RenewSerial(Play->Files->Documents, Copy);
    DropPlayCopy(Play);
    ChooseTool(Play->Tools, "Select");
    SyncSession(Attempt, &Play->Session);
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

static u32 IndexOfNextLevel(const play_mode *Play) {
    return FindNextLevel(&Play->Files->Levels.Paths, OpenDocument(Play->Board)->Path);
}

b32 HasNextLevel(const play_mode *Play) {
    return IsPlaying(Play->Board) && PresentOutcome(&Play->Session.Playtest) == Play_Won &&
           IndexOfNextLevel(Play) < Play->Files->Levels.Paths.Count;
}

void PlayNextLevel(play_mode *Play) {
    text Path = PushText(&Play->Gui->Scratch, Play->Files->Levels.Paths.Items[IndexOfNextLevel(Play)]);
    StopPlay(Play);
    SwitchToLevel(Play->Files, Path);
    FitCameraIfNew(Play->Board);
    if (TextsMatch(Path, OpenDocument(Play->Board)->Path))
        StartPlay(Play);
}

// A playtest holds no work, so one that does not fit the new code ends rather than stopping the reload.
static void RestorePlay(snapshot *Snapshot, play_mode *Play, b32 HasSameStructs, buffer *Notice) {
    diagnostics Diagnostics = {0};
    const schema *Schema = Play->Board->Schema;
    document *Copy =
        RestoreDocument(Schema, FindRecord(Snapshot, "Playtest"), HasSameStructs, NULL, &Diagnostics);
    if (Copy && IsPlayableGame(Schema)) {
        SyncSession(Snapshot, &Play->Session);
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
    SyncValue(Snapshot, Play->StartsElsewhere);
    SyncValue(Snapshot, Play->Start);
    SyncValue(Snapshot, Play->IsChoosingStart);
    Play->ToolBefore %= Play->Tools->List.Count;
    if (IsPlaying(Play->Board)) {
        WritePlaytest(Snapshot, Play);
        SyncText(Snapshot, Play->Attempts);
    } else if (FindRecord(Snapshot, "Playtest").Data) {
        RestorePlay(Snapshot, Play, HasSameStructs, Notice);
    }
}
