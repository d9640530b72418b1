#include "editor/entry.h"

#include "analysis/lane.h"
#include "cli/command_line.h"
#include "editor/core/game_calls.h"
#include "format/tmx/link_names.h"
#include "ui/input/menus.h"
#include "ui/input/pointer.h"

// Each loaded copy of the DLL has one editor.
static struct {
    schema Schema;
    editor *Editor;
    buffer Snapshot;
    element_list Elements;
    search_lane Lane; // Used only in a worker process.
} ThisCopy;

editor *RunningEditor(void) {
    return ThisCopy.Editor;
}

static launch OnCommandLine(int Count, const char *const *Arguments) {
    return ReadCommandLine(&ThisCopy.Schema, Count, Arguments);
}

static editor *CreateEditor(void) {
    ThisCopy.Editor = NewEditor(&ThisCopy.Schema);
    ListCommands(ThisCopy.Editor);
    ReloadPreferences(&ThisCopy.Editor->Gui);
    return ThisCopy.Editor;
}

static b32 OnStart(const char *LevelPath) {
    editor *Editor = CreateEditor();
    LoadWorkspace(&Editor->Gui);
    const char *Unopened = OpenFirstLevel(&Editor->Files, LevelPath);
    OfferRecovery(&Editor->Files, "", Unopened);
    return !Unopened;
}

static b32 OnRestore(text Snapshot, problem *Problem) {
    return SyncEditor(&(snapshot){.In = Snapshot}, CreateEditor(), Problem);
}

static b32 StartFromJournals(editor *Editor, const char *LevelPath, problem *Problem) {
    LoadWorkspace(&Editor->Gui);
    if (!LoadOwnJournals(&Editor->Documents, Problem))
        return false;
    document *Open = FindDocument(&Editor->Documents, TextOf(LevelPath));
    if (Open)
        SwitchToDocument(&Editor->Documents, Open);
    else
        OpenFirstLevel(&Editor->Files, LevelPath);
    return true;
}

static void ReportCrash(gui *Gui, const document *Open, const crash *Crash) {
    const char *Copy = KeepLevelCopy(RECOVERY_FOLDER, Open, true, &Gui->Scratch, &(problem){""});
    const char *Code = Crash->WithoutGame ? "Until the next build, the editor runs without it."
                                          : "The build before it is running again.";
    const char *Levels = Crash->Snapshot.Size ? "Your edits are intact"
                                              : "Each level is as its journal or its file last had it";
    ShowLastingError(Gui,
                     ScratchFormat(Gui, "The game's code crashed: %s. %s %s%s%s", Crash->What, Code, Levels,
                                   Copy ? ", and a copy of the level is in " : ".", Copy ? Copy : ""));
}

static b32 OnRecover(const crash *Crash, problem *Problem) {
    if (Crash->WithoutGame)
        SilenceGame(&ThisCopy.Schema.Game);
    if (Crash->Snapshot.Size ? !OnRestore(Crash->Snapshot, Problem)
                             : !StartFromJournals(CreateEditor(), Crash->LevelPath, Problem))
        return false;
    editor *Editor = ThisCopy.Editor;
    // The levels may have gone back a gesture, so nothing that was worked out from them still holds.
    for (u32 Index = 0; Index < Editor->Documents.Count; Index++) {
        Editor->Documents.Items[Index]->PrunedAt = UINT64_MAX;
        PruneSelection(Editor->Documents.Items[Index]);
    }
    RenewSerial(&Editor->Documents, Editor->Documents.Open);
    EndGesture(&Editor->Tools);
    Editor->Gui.UI.Press = (ui_press){0};
    Editor->ReloadNotice.Size = 0;
    ReportCrash(&Editor->Gui, Editor->Documents.Open, Crash);
    return true;
}

static text OnSnapshot(void) {
    ThisCopy.Snapshot.Size = 0;
    SyncEditor(&(snapshot){.Out = &ThisCopy.Snapshot}, ThisCopy.Editor, NULL);
    return BufferText(&ThisCopy.Snapshot);
}

static text OnSnapshotAfterCrash(void) {
    SilenceGame(&ThisCopy.Schema.Game);
    StopPlay(&ThisCopy.Editor->Play);
    RestoreTrustedLevels(&ThisCopy.Editor->Documents);
    return OnSnapshot();
}

static void OnStop(void) {
    SaveWorkspace(&ThisCopy.Editor->Gui);
    for (u32 Index = 0; Index < ThisCopy.Editor->Documents.Count; Index++)
        RemoveJournal(ThisCopy.Editor->Documents.Items[Index]);
}

static void OnFrame(const frame_input *Input, frame_output *Output) {
    FreeBuffer(&ThisCopy.Snapshot);
    RunEditorFrame(ThisCopy.Editor, Input, Output);
}

static b32 OnPoll(r64 Now) {
    return PollEditor(ThisCopy.Editor, Now);
}

// Reading levels would make a drag or a playtest stutter.
static b32 WorkOnLevels(editor *Editor) {
    return !IsMidGesture(&Editor->Gui) && (WorkInPanels(&Editor->Panels) ||
                                           (!IsPlaying(&Editor->Board) && WorkOnLinks(&Editor->Board.Links)));
}

static b32 OnWork(void) {
    editor *Editor = ThisCopy.Editor;
    return WorkOnLevels(Editor) || WorkAheadOfSolver(&Editor->Study) || WorkOnAdvice(&Editor->Advice) ||
           WorkOnViews(&Editor->Views) || WorkOnSolver(&Editor->Solving) || WorkOnStudy(&Editor->Study);
}

static void OnNotify(notice_kind Kind, const char *Message) {
    editor *Editor = ThisCopy.Editor;
    if (Kind == Notice_NotReloaded)
        Editor->Board.Overview.Looks = 0; // The build that was refused may have drawn over its images.
    if (Kind == Notice_Error)
        ShowError(&Editor->Gui, "%s", Message);
    else if (Kind == Notice_NotReloaded)
        ShowLastingError(&Editor->Gui, Message);
    else if (Editor->ReloadNotice.Size)
        ShowWarning(&Editor->Gui, "%s\n%s", Message, BufferString(&Editor->ReloadNotice));
    else
        ShowSuccess(&Editor->Gui, "%s", Message);
    Editor->ReloadNotice.Size = 0;
}

// A game's menu comes first, so that a label means the same to a script as in the shipped game.
static const element_info *OnListElements(u32 *Count) {
    element_list *List = &ThisCopy.Elements;
    u32 Played = CountPlayElements(&ThisCopy.Editor->Play.Session);
    ListUIElements(&ThisCopy.Editor->Gui.UI, List);
    ReserveItems(List, List->Count + Played);
    memmove(List->Items + Played, List->Items, List->Count * sizeof(element_info));
    for (u32 Index = 0; Index < Played; Index++)
        List->Items[Index] = DescribePlayedElement(&ThisCopy.Editor->Play, Index);
    *Count = List->Count += Played;
    return List->Items;
}

// A right-click menu closes, as it would at a user's next click on the board.
static b32 OnRevealCells(const cell Cells[2], v2 Centers[2]) {
    if (IsContextMenuOpen(&ThisCopy.Editor->Gui.UI)) {
        ClosePopup(&ThisCopy.Editor->Gui.UI);
        RunPasses(ThisCopy.Editor);
    }
    return RevealCells(&ThisCopy.Editor->Board, Cells, Centers);
}

static b32 OnRevealElement(u32 Index) {
    play_session *Session = &ThisCopy.Editor->Play.Session;
    return Index < CountPlayElements(Session)
               ? RevealMenuElement(&Session->Menu, Index)
               : RevealElement(&ThisCopy.Editor->Gui.UI, Index - CountPlayElements(Session));
}

static text OnRequest(text Request) {
    return AnswerSearchRequest(&ThisCopy.Lane, &ThisCopy.Schema, Request);
}

const module_api *ConnectGame(const game *Game, const schema_extensions *Extensions, const platform_api *Api,
                              problem *Problem) {
    static const module_api Module = {OnCommandLine,
                                      OnStart,
                                      OnRestore,
                                      OnRecover,
                                      OnSnapshot,
                                      OnStop,
                                      OnFrame,
                                      OnPoll,
                                      OnNotify,
                                      OnListElements,
                                      OnRevealCells,
                                      OnWork,
                                      OnSnapshotAfterCrash,
                                      OnRequest,
                                      OnRevealElement};
    UsePlatform(Api);
    UseLevelNamerForTmx(NameOfLinkedLevel);
    if (!AcceptGame(&ThisCopy.Schema, Game, Extensions, Problem))
        return NULL;
    CountGameCalls(&ThisCopy.Schema.Game);
    return &Module;
}

void DisconnectGame(void) {
    if (ThisCopy.Editor)
        FreeEditor(ThisCopy.Editor);
    ThisCopy.Editor = NULL;
    FreeBuffer(&ThisCopy.Snapshot);
    FreeItems(&ThisCopy.Elements);
    FreeLane(&ThisCopy.Lane);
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
    return ConnectGame(&Game, &(schema_extensions){0}, Api, Problem);
}
