#include "editor/editor.h"

#include "document/base_level.h"
#include "document/disk_watch.h"
#include "document/journal.h"
#include "document/steps.h"
#include "editor/bars.h"
#include "editor/board/board_paint.h"
#include "editor/board/camera.h"
#include "editor/core/commands.h"
#include "editor/core/dialog.h"
#include "editor/core/preferences.h"
#include "editor/core/shortcuts.h"
#include "editor/core/workspace.h"
#include "editor/files/browser.h"
#include "editor/panels/build_panel.h"
#include "editor/panels/changes_panel.h"
#include "editor/panels/inspector_panel.h"
#include "editor/panels/layers_panel.h"
#include "editor/panels/level_panel.h"
#include "editor/panels/palette_panel.h"
#include "editor/panels/playtest_panel.h"
#include "editor/playtest/playing.h"
#include "editor/playtest/solving.h"
#include "editor/playtest/timeline.h"
#include "editor/tools/board_input.h"
#include "ui/controls.h"
#include "ui/keyboard.h"
#include "ui/paint.h"
#include "ui/pointer.h"

#define MAX_PASSES 16

editor *NewEditor(const schema *Schema) {
    editor *Editor = Allocate(editor, 1);
    Editor->Schema = Schema;
    Editor->Writer.Random = Platform()->RandomSeed();
    Editor->GameState = NewGameState(Schema);
    Editor->Options = DefaultViewOptions();
    Editor->Tools.BrushSize = 1;
    Editor->UI = (ui){.Painter = &Editor->Painter, .Theme = DarkTheme(), .Scale = 1, .Mouse = {-1, -1}};
    Editor->Scene = (scene){.Painter = &Editor->Painter,
                            .GameState = Editor->GameState,
                            .Options = &Editor->Options,
                            .HiddenLayers = &Editor->Tools.HiddenLayers};
    BuildPalette(Editor);
    return Editor;
}

static void FreeCache(editor *Editor) {
    editor_cache *Cache = &Editor->Cache;
    EmptyBrowser(Editor);
    FreeLevel(Cache->Samples);
    FreeItems(&Cache->SampleKeys[Table_Chunks]);
    FreeItems(&Cache->SampleKeys[Table_Entities]);
    FreeItems(&Cache->LevelPaths);
    FreeItems(&Cache->LevelLabels);
    FreeArena(&Cache->LevelPathArena);
    FreeItems(&Cache->Inspected);
    FreeItems(&Cache->Summaries);
    FreeTracker(&Cache->Tracker);
    FreeFindings(&Cache->Findings);
    FreeConflicts(&Cache->Conflicts);
    FreeItems(&Cache->Matches);
    FreeItems(&Cache->Preview);
    FreeMap(&Cache->PreviewKeys);
}

static void FreeEditorBuffers(editor *Editor) {
    buffer *Buffers[] = {&Editor->StepLabel,        &Editor->KeptGameState,
                         &Editor->Comparison.Path,  &Editor->Tools.EntityType,
                         &Editor->Tools.ChunkType,  &Editor->Tools.RouteMember,
                         &Editor->Dialog.Title,     &Editor->Dialog.Message,
                         &Editor->Dialog.Field,     &Editor->Dialog.Answers,
                         &Editor->Toast.Text,       &Editor->Save.Path,
                         &Editor->Save.Then,        &Editor->Workspace.Recent,
                         &Editor->Workspace.Search, &Editor->Text,
                         &Editor->Command,          &Editor->Title,
                         &Editor->Workspace.Stored, &Editor->ReloadNotice,
                         &Editor->LastingError};
    for (u32 Index = 0; Index < ArrayCount(Buffers); Index++)
        FreeBuffer(Buffers[Index]);
}

void FreeEditor(editor *Editor) {
    StopPlay(Editor);
    FreeSolving(&Editor->Solving);
    DropComparison(&Editor->Comparison);
    for (u32 Index = 0; Index < Editor->Documents.Count; Index++)
        FreeDocument(Editor->Documents.Items[Index]);
    FreeItems(&Editor->Documents);
    FreeCache(Editor);
    FreeEditorBuffers(Editor);
    FreeWriter(&Editor->Writer);
    FreePool(&Editor->StatePool);
    FreeMap(&Editor->Tools.HiddenLayers);
    FreeMap(&Editor->Tools.LockedLayers);
    FreeItems(&Editor->Preferences.Bindings);
    FreeArena(&Editor->Preferences.Arena);
    FreeUI(&Editor->UI);
    FreePainter(&Editor->Painter);
    FreeScene(&Editor->Scene);
    FreeOverview(&Editor->Overview);
    FreeArena(&Editor->Scratch);
    FreeItems(&Editor->Names);
    FreeItems(&Editor->Picked);
    FreeItems(&Editor->Cells);
    FreeItems(&Editor->IDs);
    FreeItems(&Editor->Elements);
    Release(Editor->GameState);
    Release(Editor);
}

game_context GameContext(editor *Editor) {
    return (game_context){.Level = Editor->Document->Level,
                          .State = (struct game_state *)Editor->GameState,
                          .View = &Editor->Options,
                          .IsPlaying = IsPlaying(Editor)};
}

static b32 MoveRevision(revision *At, revision New) {
    b32 HasChanged = memcmp(At, &New, sizeof(New)) != 0;
    *At = New;
    return HasChanged;
}

b32 IsStale(const editor *Editor, revision *At, u64 Other) {
    return MoveRevision(At, (revision){Editor->DocumentRevision, IsPlaying(Editor) ? Editor->Play.Number : 0,
                                       Editor->Document->Level->Revision, Other});
}

b32 IsDesignStale(const editor *Editor, revision *At, u64 Other) {
    return MoveRevision(At,
                        (revision){Editor->DocumentRevision, 0, DesignOf(Editor)->Level->Revision, Other});
}

b32 ListChangesSince(const level *Level, revision Before, revision Now, change_walk *Changes) {
    return Before.Document == Now.Document && Before.Playtest == Now.Playtest && Before.Other == Now.Other &&
           BeginChanges(Level, Before.Level, Changes);
}

b32 MayRefresh(const editor *Editor, const revision *At) {
    return !IsMidGesture(Editor) || At->Document != Editor->DocumentRevision;
}

static void DeclareEverything(editor *Editor) {
    ui *UI = &Editor->UI;
    frame_phase Outer = EnterPhase(&Editor->FrameTimes, Phase_UI);
    ResetArena(&Editor->Scratch);
    BeginUI(UI);
    RefreshSolver(Editor);
    if (IsPlaying(Editor) && !Editor->Document->History.Open.Size)
        CatchUpWithEdits(&Editor->Play.Playtest);
    DeclareBars(Editor);
    TurnToDesign(Editor);
    DeclareLevelPanel(Editor);
    TurnBackToPlay(Editor);
    if (IsPlaying(Editor))
        DeclarePlayPanel(Editor);
    else
        DeclarePalette(Editor);
    DeclareInspector(Editor);
    DeclareListPanels(Editor);
    DeclareBuildPanel(Editor);
    // A finished gesture reaches the journal before the game's code can see it, and perhaps hang on it.
    Editor->NeedsPass |= FinishStepIfIdle(Editor);
    if (FollowBaseLevel(DesignOf(Editor)))
        UpdateJournal(Editor, DesignOf(Editor), Journal_Document);
    if (Editor->Schema->Game.DeclareUI) {
        game_context Context = GameContext(Editor);
        Context.UI = UI;
        Editor->Schema->Game.DeclareUI(&Context);
        CloseOpenElements(UI);
    }
    if (IsPlaying(Editor))
        DeclarePlayCaption(Editor);
    DeclareToasts(Editor);
    DeclareDialog(Editor);
    u64 WasHot = UI->Hot.Key;
    EndUI(UI);
    Editor->NeedsPass |= !WasHot != !UI->Hot.Key; // The status bar shows a cell only over the board.
    EnterPhase(&Editor->FrameTimes, Outer);
}

void RunPasses(editor *Editor) {
    Editor->NeedsPass = true;
    for (u32 Pass = 0; Editor->NeedsPass && Pass < MAX_PASSES; Pass++) {
        // A change can alter what is declared ahead of its own element, so it always gets a second pass.
        Editor->NeedsPass = Editor->UI.Change.Key != 0;
        DeclareEverything(Editor);
        Editor->NeedsPass |= FitCameraIfNew(Editor);
        if (TakeCommand(&Editor->UI, &Editor->Command)) {
            RunCommand(Editor, BufferString(&Editor->Command));
            Editor->NeedsPass = true;
        }
    }
}

static void HandleKeyEvent(editor *Editor, const input_event *Event) {
    key_chord Chord = {Event->Key, Event->Modifiers};
    b32 IsPress = Event->Kind == Event_KeyDown;
    if (Event->Kind == Event_KeyUp && Event->Key == Key_Space)
        Editor->IsSpaceHeld = false;
    if (Editor->Gesture.Kind != Gesture_None) {
        if (IsPress && Event->Key == Key_Escape)
            CancelGesture(Editor);
        return;
    }
    // Holding one of these must not answer the next question too.
    if (Event->IsRepeat && (Event->Key == Key_Escape || (Event->Key == Key_Enter && !Event->Modifiers)))
        return;
    if ((IsPress && HandleDialogKey(Editor, Chord)) || HandleUIKeyboard(&Editor->UI, Event) || !IsPress ||
        ModalPanel(&Editor->UI) || (!OverridesMovement(Editor, Event) && HandlePlayEvent(Editor, Event)))
        return;
    if (Event->Key == Key_Space)
        Editor->IsSpaceHeld = true;
    else
        SendShortcut(Editor, Event);
}

static void InterruptInput(editor *Editor) {
    CancelGesture(Editor);
    CancelUIPress(&Editor->UI);
    Editor->IsSpaceHeld = false;
}

static void HandleEvent(editor *Editor, const input_event *Event) {
    ui *UI = &Editor->UI;
    Editor->Modifiers = Event->Modifiers;
    if (EndsTyping(UI, Event)) {
        CommitTyping(UI, false);
        RunPasses(Editor);
    }
    if (Event->Kind != Event_KeyDown)
        HandlePlayEvent(Editor, Event);
    switch (Event->Kind) {
    case Event_Stick: break;
    case Event_KeyDown:
    case Event_KeyUp:
    case Event_Compose:
    case Event_Text: HandleKeyEvent(Editor, Event); break;
    case Event_FocusLost: InterruptInput(Editor); break;
    case Event_Quit:
    case Event_DropFile:
        InterruptInput(Editor);
        CloseDialog(Editor);
        QueueCommand(UI, Event->Kind == Event_Quit
                             ? "Quit"
                             : PushFormat(&Editor->Scratch, "Open Level: %.*s", Spread(Event->Text)));
        break;
    default:
        UI->Mouse = Event->Mouse;
        if (Editor->Gesture.Kind != Gesture_None || !HandleUIMouse(UI, Event))
            HandleBoardMouse(Editor, Event);
        break;
    }
}

static void PaintEverything(editor *Editor) {
    ui *UI = &Editor->UI;
    EnterPhase(&Editor->FrameTimes, Phase_Board);
    PaintBoard(Editor);
    EnterPhase(&Editor->FrameTimes, Phase_Panels);
    for (u32 Index = 0; Index < UI->Panels.Count; Index++) {
        const ui_element *Panel = &UI->Elements.Items[UI->Panels.Items[Index].Value];
        PaintUIPanel(UI, Panel);
        for (const ui_element *Element = Panel + 1; Element < UI->Elements.Items + Panel->End; Element++) {
            if (Element->Style == Style_Tile)
                PaintPaletteIcon(Editor, Element);
            if (Element->Style == Style_Card)
                PaintThumbnail(Editor, Element);
            if (Element->Style == Style_Graph)
                PaintFrameGraph(UI, &Editor->FrameTimes, Element);
        }
    }
    PaintDraggedIcon(Editor);
    PaintUIOverlays(UI);
    EnterPhase(&Editor->FrameTimes, Phase_Render);
}

void RunEditorFrame(editor *Editor, const frame_input *Input, frame_output *Output) {
    ui *UI = &Editor->UI;
    BeginTimedFrame(&Editor->FrameTimes, Input->LastPresentCost);
    UI->Size = Input->Size;
    UI->Now = Input->Now;
    Editor->FrameCost = Input->LastFrameCost;
    Editor->Workspace.MayHaveChanged = true;
    ApplyPreferences(Editor, Input->Scale);
    BeginPainting(&Editor->Painter, Input->Size);

    RunPasses(Editor);
    for (u32 Index = 0; Index < Input->EventCount; Index++) {
        const input_event *Event = &Input->Events[Index];
        HandleEvent(Editor, Event);
        // Mouse moves come in floods, and only the last of a run needs its own pass.
        if (Event->Kind != Event_MouseMove || Index + 1 == Input->EventCount ||
            Event[1].Kind != Event_MouseMove)
            RunPasses(Editor);
    }
    ApplyPreferences(Editor, Input->Scale);
    EnterPhase(&Editor->FrameTimes, Phase_Play);
    b32 IsMoving = AdvancePlay(Editor);
    EnterPhase(&Editor->FrameTimes, Phase_Input);
    if (Input->EventCount || Editor->NeedsPass)
        RunPasses(Editor);
    PaintEverything(Editor);

    Editor->Title.Size = 0;
    AppendFormat(&Editor->Title, "%.*s%s - Tabula", Spread(NameOf(DesignOf(Editor))),
                 IsUnsaved(DesignOf(Editor)) ? "*" : "");
    *Output = (frame_output){FinishPainting(&Editor->Painter, UI->Theme->Board),
                             BufferString(&Editor->Title),
                             PathOf(Editor->Document),
                             Editor->Gesture.Kind == Gesture_Pan ? Cursor_Move : UICursor(UI),
                             CaretOf(UI),
                             Editor->WantsToQuit,
                             IsMoving || Editor->Overview.ShowsKeptTiles,
                             IsPlaying(Editor)};
}

static b32 HasPassed(const editor *Editor, r64 Moment, r64 Now) {
    return Editor->UI.Now < Moment && Moment <= Now;
}

b32 PollEditor(editor *Editor, r64 Now) {
    const ui_element *Hot = FindElement(&Editor->UI, Editor->UI.Hot.Key);
    b32 Changed = (Hot && Hot->Tooltip && HasPassed(Editor, Editor->UI.HotSince + TOOLTIP_DELAY, Now)) ||
                  HasPassed(Editor, Editor->Toast.Until, Now);
    Editor->UI.Now = Now;
    Changed |= FlushJournals(Editor);
    SaveWorkspace(Editor);
    Changed |= ReloadPreferences(Editor);
    Changed |= RefreshLevelList(Editor);
    TurnToDesign(Editor);
    Changed |= WatchOpenFile(Editor);
    TurnBackToPlay(Editor);
    Changed |= FollowBuild(Editor);
    return HasSolverNews(Editor) || Changed;
}
