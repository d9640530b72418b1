#include "editor/entry.h"

#include "cli/command_line.h"
#include "document/journal.h"
#include "editor/board/camera.h"
#include "editor/core/dialog.h"
#include "editor/core/game_calls.h"
#include "editor/core/preferences.h"
#include "editor/core/workspace.h"
#include "editor/crash_recovery.h"
#include "editor/files/opening.h"
#include "editor/files/recovery.h"
#include "editor/playtest/solving.h"
#include "editor/reload.h"

// Each loaded copy of the DLL has its own.
static struct {
    schema Schema;
    editor *Editor;
    buffer Snapshot;
} ThisCopy;

editor *RunningEditor(void) {
    return ThisCopy.Editor;
}

static launch OnCommandLine(int Count, const char *const *Arguments) {
    return ReadCommandLine(&ThisCopy.Schema, Count, Arguments);
}

static b32 OnStart(const char *LevelPath) {
    editor *Editor = ThisCopy.Editor = NewEditor(&ThisCopy.Schema);
    ReloadPreferences(Editor);
    LoadWorkspace(Editor);
    const char *Unopened = OpenFirstLevel(Editor, LevelPath);
    OfferRecovery(Editor, Unopened);
    return !Unopened;
}

static b32 OnRestore(text Snapshot, problem *Problem) {
    ThisCopy.Editor = NewEditor(&ThisCopy.Schema);
    return RestoreSnapshot(ThisCopy.Editor, Snapshot, Problem);
}

static b32 OnRecover(const crash *Crash, problem *Problem) {
    if (Crash->WithoutGame)
        SilenceGame(&ThisCopy.Schema.Game);
    ThisCopy.Editor = NewEditor(&ThisCopy.Schema);
    return RecoverFromCrash(ThisCopy.Editor, Crash, Problem);
}

static text OnSnapshot(void) {
    ThisCopy.Snapshot.Size = 0;
    WriteSnapshot(ThisCopy.Editor, &ThisCopy.Snapshot);
    return BufferText(&ThisCopy.Snapshot);
}

static text OnSnapshotAfterCrash(void) {
    SilenceGame(&ThisCopy.Schema.Game);
    RestoreTrustedLevels(ThisCopy.Editor);
    return OnSnapshot();
}

static void OnStop(void) {
    SaveWorkspace(ThisCopy.Editor);
    for (u32 Index = 0; Index < ThisCopy.Editor->Documents.Count; Index++)
        RemoveJournal(ThisCopy.Editor, ThisCopy.Editor->Documents.Items[Index]);
}

static void OnFrame(const frame_input *Input, frame_output *Output) {
    FreeBuffer(&ThisCopy.Snapshot);
    RunEditorFrame(ThisCopy.Editor, Input, Output);
}

static b32 OnPoll(r64 Now) {
    return PollEditor(ThisCopy.Editor, Now);
}

static b32 OnWork(void) {
    return WorkOnSolver(ThisCopy.Editor);
}

static void OnNotify(notice_kind Kind, const char *Message) {
    editor *Editor = ThisCopy.Editor;
    if (Kind == Notice_NotReloaded)
        Editor->Overview.Looks = 0; // The build that was refused may have drawn over its images.
    if (Kind == Notice_Error)
        ShowError(Editor, "%s", Message);
    else if (Kind == Notice_NotReloaded)
        ShowLastingError(Editor, Message);
    else
        ShowNotice(Editor, "%s%s%s", Message, Editor->ReloadNotice.Size ? "\n" : "",
                   BufferString(&Editor->ReloadNotice));
    Editor->ReloadNotice.Size = 0;
}

static const element_info *OnListElements(u32 *Count) {
    ListUIElements(&ThisCopy.Editor->UI, &ThisCopy.Editor->Elements);
    *Count = ThisCopy.Editor->Elements.Count;
    return ThisCopy.Editor->Elements.Items;
}

static b32 OnRevealCells(const cell Cells[2], v2 Centers[2]) {
    return RevealCells(ThisCopy.Editor, Cells, Centers);
}

const module_api *ConnectGame(const game *Game, const platform_api *Api, problem *Problem) {
    static const module_api Module = {
        OnCommandLine, OnStart,        OnRestore,     OnRecover, OnSnapshot,          OnStop, OnFrame, OnPoll,
        OnNotify,      OnListElements, OnRevealCells, OnWork,    OnSnapshotAfterCrash};
    UsePlatform(Api);
    if (BuildSchema(&ThisCopy.Schema, Game, Problem) && CheckPlayDeclarations(&ThisCopy.Schema, Problem)) {
        CountGameCalls(&ThisCopy.Schema.Game);
        return &Module;
    }
    SetProblem(Problem, "a mistake in the game's tables: %s", Problem->Text);
    return NULL;
}

void DisconnectGame(void) {
    if (ThisCopy.Editor)
        FreeEditor(ThisCopy.Editor);
    ThisCopy.Editor = NULL;
    FreeBuffer(&ThisCopy.Snapshot);
    FreeSchema(&ThisCopy.Schema);
}

const module_api *TabulaConnect(u32 Version, const platform_api *Api, problem *Problem) {
    if (Version != MODULE_VERSION) {
        SetProblem(Problem,
                   "it was built for interface version %d, and the host has version %u; restart the editor",
                   MODULE_VERSION, Version);
        return NULL;
    }
    UseMemorySource(Api->Memory);
    *Api->GameCalls += 1;
    game Game = DescribeGame();
    *Api->GameCalls += 1;
    return ConnectGame(&Game, Api, Problem);
}
