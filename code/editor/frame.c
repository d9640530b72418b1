#include "editor/editor.h"
#include "editor/files/maps.h"
#include "editor/tilesets/art_files.h"
#include "import/reading.h"
#include "ui/input/color_picker.h"
#include "ui/input/menus.h"
#include "ui/input/pointer.h"
#include "ui/layout.h"
#include "ui/paint/paint.h"

#define MAX_PASSES 16

static void DeclareEverything(editor *Editor) {
    gui *Gui = &Editor->Gui;
    board *Board = &Editor->Board;
    frame_phase Outer = EnterPhase(&Editor->FrameTimes, Phase_UI);
    ResetArena(&Gui->Scratch);
    BeginUI(&Gui->UI);
    FollowDocuments(&Editor->Files);
    RefreshSolver(&Editor->Solving);
    RefreshStudy(&Editor->Study);
    if (IsPlaying(Board) && !Board->PlayCopy->History.Open.Size)
        CatchUpWithEdits(&Editor->Play.Session.Playtest);
    RefreshAdvice(&Editor->Advice);
    FollowWorld(&Editor->Views);
    ListCommands(Editor);
    DeclareTopBar(Editor);
    DeclareStatusBar(Editor);
    Gui->UI.Docks.AreSetAside = IsViewShown(&Editor->Views);
    DeclarePanels(&Editor->Panels, IsViewShown(&Editor->Views));
    if (IsViewShown(&Editor->Views))
        DeclareWorldPanel(&Editor->Views);
    // A finished gesture goes to the journal before the game's code sees it, in case that code hangs.
    Gui->NeedsPass |= !IsMidGesture(Gui) && FinishStep(Board);
    FollowBaseLevel(Editor->Documents.Open);
    if (!IsViewShown(&Editor->Views))
        DeclareGamePanels(Board);
    if (IsPlaying(Board))
        DeclarePlayCaption(&Editor->Play, &Editor->Solving);
    DeclarePopupMenus(Gui);
    DeclareToasts(Gui);
    DeclareNameFields(&Editor->Files);
    DeclareDeletedLevels(&Editor->Files);
    DeclareQuestion(Gui);
    DeclareCommandPalette(Gui, &Editor->Files.Levels.Paths, &Editor->Files.Levels.Labels);
    DeclareHelpSheet(Gui);
    DeclareBrowser(&Editor->Files);
    DeclareFileChooser(&Editor->Files);
    DeclareMapDialog(&Editor->Files);
    u64 WasHot = Gui->UI.Hot.Key;
    EndUI(&Gui->UI);
    Gui->NeedsPass |= Gui->UI.IsUnsettled;
    Gui->NeedsPass |= !WasHot != !Gui->UI.Hot.Key; // The status bar names a cell only over the board.
    EnterPhase(&Editor->FrameTimes, Outer);
}

void RunPasses(editor *Editor) {
    gui *Gui = &Editor->Gui;
    Gui->NeedsPass = true;
    for (u32 Pass = 0; Gui->NeedsPass && Pass < MAX_PASSES; Pass++) {
        // A changed value can alter what is declared before its own element, so it always gets a second pass.
        Gui->NeedsPass = Gui->UI.Change.Key != 0;
        DeclareEverything(Editor);
        Gui->NeedsPass |= !IsViewShown(&Editor->Views) && FitCameraIfNew(&Editor->Board);
        if (TakeCommand(&Gui->UI, &Editor->Command)) {
            RunCommand(Editor, BufferString(&Editor->Command));
            Gui->NeedsPass = true;
        }
    }
}

// A dialog or a popup takes all keys, except that undo and redo work while the colour picker is open.
static b32 IsKeyShutOut(const ui *UI, const input_event *Event) {
    key_chord Chord = {Event->Key, Event->Modifiers};
    return ModalPanel(UI) && !(IsPickerOpen(UI) && (IsUndoChord(Chord) || IsRedoChord(Chord)));
}

// A key goes to the first of these that wants it: the gesture, the dialog, a panel, the game, a shortcut.
static void HandleKeyEvent(editor *Editor, const input_event *Event) {
    gui *Gui = &Editor->Gui;
    b32 IsPress = Event->Kind == Event_KeyDown;
    if (Event->Kind == Event_KeyUp && Event->Key == Key_Space)
        Editor->Tools.IsSpaceHeld = false;
    if (Gui->IsDraggingOnBoard) {
        if (IsPress && Event->Key == Key_Escape)
            CancelGesture(&Editor->Tools);
        else
            FollowModifiers(&Editor->Tools);
        return;
    }
    // Holding one of these must not answer the next question too.
    if (Event->IsRepeat && (Event->Key == Key_Escape || (Event->Key == Key_Enter && !Event->Modifiers)))
        return;
    key_chord Chord = {Event->Key, Event->Modifiers};
    if ((IsPress && (HandleDialogKey(Gui, Chord) ||
                     (!IsViewShown(&Editor->Views) && HandlePanelKey(&Editor->Panels, Chord)))) ||
        HandleUIKeyboard(&Gui->UI, Event) || !IsPress || IsKeyShutOut(&Gui->UI, Event) ||
        (!OverridesMovement(Gui, Event) && HandlePlayEvent(&Editor->Play, Event)))
        return;
    if (Event->Key == Key_Space)
        Editor->Tools.IsSpaceHeld = true;
    else if (!HandleViewKey(&Editor->Views, Event))
        SendShortcut(Gui, Event);
}

static void InterruptInput(toolbox *Tools) {
    CancelGesture(Tools);
    CancelUIPress(&Tools->Gui->UI);
    Tools->IsSpaceHeld = false;
}

// Each file of a drop is an event of its own, so images gather in the dialog that the first has opened, and
// maps wait for their turn in theirs.
static void HandleDrop(editor *Editor, const char *Path) {
    gui *Gui = &Editor->Gui;
    b32 IsArt = IsArtToDrop(Path);
    InterruptInput(&Editor->Tools);
    b32 JoinsImages = IsArt && !IsTilesetName(TextOf(Path)) && Gui->Dialog.Kind == Dialog_Import;
    b32 JoinsMaps = (Gui->Dialog.Kind == Dialog_MapImport || Editor->Files.Maps.DroppedAt == Gui->UI.Now) &&
                    IsImportSource(Path);
    Editor->Files.Maps.DroppedAt = Gui->UI.Now;
    if (!JoinsImages && !JoinsMaps)
        CloseDialog(Gui);
    QueueCommand(&Gui->UI, ScratchFormat(Gui, "%s: %s", IsArt ? "Use File" : "Open Level", Path));
}

// A panel's mark on the board may be a button. Any other click goes to the tool.
static void HandleMouseOnBoard(editor *Editor, const input_event *Event) {
    if (HandleViewMouse(&Editor->Views, Event))
        return;
    b32 IsClick =
        Event->Kind == Event_MouseDown && Event->Button == Button_Left && !Editor->Tools.IsSpaceHeld;
    const char *Command = IsClick ? FindPanelCommandAtMouse(&Editor->Panels) : NULL;
    if (Command)
        QueueCommand(&Editor->Gui.UI, Command);
    else
        HandleBoardMouse(&Editor->Tools, Event);
}

// A right click beside a context menu opens another, except on the board with a tool that would erase there.
static b32 ReopensContextMenu(editor *Editor, const input_event *Event) {
    ui *UI = &Editor->Gui.UI;
    if (Event->Kind != Event_MouseDown || Event->Button != Button_Right || !IsContextMenuOpen(UI))
        return false;
    const ui_element *Under = ElementAt(UI, Event->Mouse, &(ui_part){0});
    return Under ? PanelOf(UI, Under)->Dock != Dock_Popup
                 : IsViewShown(&Editor->Views) || IsToolChosen(&Editor->Tools, "Select");
}

static void HandleEvent(editor *Editor, const input_event *Event) {
    gui *Gui = &Editor->Gui;
    Gui->Modifiers = Event->Modifiers;
    Gui->HasHadInput = true;
    NoteEventForHelp(&Editor->PieceHelp, Event);
    if (PassesNameOffer(&Editor->Files, Event) || EndsTyping(&Gui->UI, Event)) {
        CommitTyping(&Gui->UI, false);
        RunPasses(Editor);
    }
    if (ReopensContextMenu(Editor, Event)) {
        ClosePopup(&Gui->UI);
        RunPasses(Editor);
    }
    if (HandleStartChoice(&Editor->Play, Event))
        return;
    if (HandleGamesOwnInput(&Editor->Play, Event) ||
        (Event->Kind != Event_KeyDown && HandlePlayEvent(&Editor->Play, Event)))
        return;
    switch (Event->Kind) {
    case Event_ActionDown:
    case Event_ActionUp:
    case Event_Stick: break;
    case Event_KeyDown:
    case Event_KeyUp:
    case Event_Compose:
    case Event_Text: HandleKeyEvent(Editor, Event); break;
    case Event_FocusLost: InterruptInput(&Editor->Tools); break;
    case Event_Quit:
        InterruptInput(&Editor->Tools);
        CloseDialog(Gui);
        QueueCommand(&Gui->UI, "Quit");
        break;
    case Event_DropFile: HandleDrop(Editor, PushText(&Gui->Scratch, Event->Text).Data); break;
    default:
        if (Gui->IsDraggingOnBoard)
            Gui->UI.Mouse = Event->Mouse;
        if (Gui->IsDraggingOnBoard || !HandleUIMouse(&Gui->UI, Event))
            HandleMouseOnBoard(Editor, Event);
        break;
    }
}

static void PaintBoardAndMarks(editor *Editor) {
    board *Board = &Editor->Board;
    board_view View = BoardView(Board);
    PlanToolPreview(&Editor->Tools);
    if (IsPlaying(Board))
        PaintPlayedBoard(&Editor->Play);
    else
        PaintBoard(Board, View);
    Board->Scene.PreviewTiles = NULL;
    PaintNeighbours(&Editor->Views, View);
    for (u32 Index = 0; Index < Editor->Panels.Count; Index++)
        if (Editor->Panels.Items[Index]->Type.PaintOnBoard)
            Editor->Panels.Items[Index]->Type.PaintOnBoard(Editor->Panels.Items[Index], View);
    PaintMarks(Board, View);
    PaintStops(&Editor->Tools, View);
    PaintInspectedHandles(&Editor->Tools, View);
    PaintConflicts(Board, View);
    const char *Avatar = Board->Schema->Game.Avatar;
    if (Editor->Play.IsChoosingStart && Avatar && IsHovering(&Editor->Tools))
        PreviewNewRow(&Editor->Tools, View, Table_Entities, TextOf(Avatar));
    else if (!FindPanelCommandAtMouse(&Editor->Panels) && !PointsAtNeighbour(&Editor->Views))
        PreviewTool(&Editor->Tools, View);
    PreviewPaletteDrop(&Editor->Panels, &Editor->Tools, View);
    if (IsPlaying(Board))
        PaintPlayBorder(&Editor->Play);
}

// The UI leaves room in some elements, which the editor fills before the next panel covers them.
static void PaintPanels(editor *Editor) {
    ui *UI = &Editor->Gui.UI;
    for (u32 Index = 0; Index < UI->Panels.Count; Index++) {
        const ui_element *Panel = PanelAt(UI, Index);
        if (IsShownAsName(UI, Panel))
            continue;
        PaintUIPanel(UI, Panel);
        for (const ui_element *Element = Panel + 1; Element < UI->Elements.Items + Panel->End; Element++) {
            if (Element->Style == Style_Icon)
                PaintPaletteIcon(&Editor->Panels, &Editor->Tools, Element);
            if (Element->Style == Style_Card)
                PaintBrowserCard(&Editor->Files, Element);
            if (Element->Style == Style_Canvas && !PaintTileSwatch(&Editor->Board, Element))
                PaintPanelCanvas(&Editor->Panels, Panel->Name, Element);
            if (Element->Style == Style_Graph)
                PaintFrameGraph(UI, &Editor->FrameTimes, Element);
        }
    }
    PaintDraggedIcon(&Editor->Panels, &Editor->Tools);
    PaintPanelDrop(UI);
    if (!IsViewShown(&Editor->Views))
        PaintPieceHelp(&Editor->PieceHelp, &Editor->Board, IsToolChosen(&Editor->Tools, "Select"));
    PaintUIOverlays(UI);
}

static frame_output FinishFrame(editor *Editor, b32 IsMoving) {
    ui *UI = &Editor->Gui.UI;
    const document *Open = Editor->Documents.Open;
    Editor->Title.Size = 0;
    AppendFormat(&Editor->Title, "%s%s - Tabula", Open->Name.Data,
                 IsUnsaved(Open) || FindUnsavedCompanion(&Editor->Documents) ? "*" : "");
    return (frame_output){
        .Picture = FinishPainting(UI->Painter, UI->Theme->Board),
        .Title = BufferString(&Editor->Title),
        .LevelPath = Open->Path.Data,
        .Cursor = IsViewShown(&Editor->Views) ? CursorOfView(&Editor->Views) : ChooseCursor(&Editor->Tools),
        .Caret = CaretOf(UI),
        .WantsToQuit = Editor->Files.WantsToQuit,
        .WantsAnotherFrame = IsMoving || UI->ItemDrag.IsScrolling || Editor->Board.Overview.NeedsAnotherFrame,
        .WantsControllers = IsPlaying(&Editor->Board),
        .NextFrameAt = UI->Painter->NextChange};
}

void RunEditorFrame(editor *Editor, const frame_input *Input, frame_output *Output) {
    gui *Gui = &Editor->Gui;
    BeginTimedFrame(&Editor->FrameTimes, Input->LastPresentCost);
    Gui->UI.Size = Input->Size;
    Gui->HasHadInput = false;
    Gui->UI.Now = Editor->Documents.Journals.Now = Input->Now;
    Gui->Workspace.MayHaveChanged = true;
    Editor->FrameCost = Input->LastFrameCost;
    ApplyPreferences(Gui, Input->Scale);
    Gui->Painter.Now = Input->Now;
    BeginPainting(&Gui->Painter, Input->Size);
    RunPasses(Editor);
    for (u32 Index = 0; Index < Input->EventCount; Index++) {
        const input_event *Event = &Input->Events[Index];
        HandleEvent(Editor, Event);
        // Mouse moves come in floods, and only the last of a run needs its own pass.
        if (Event->Kind != Event_MouseMove || Index + 1 == Input->EventCount ||
            Event[1].Kind != Event_MouseMove)
            RunPasses(Editor);
    }
    ApplyPreferences(Gui, Input->Scale);
    EnterPhase(&Editor->FrameTimes, Phase_Play);
    b32 IsMoving = AdvancePlay(&Editor->Play);
    EnterPhase(&Editor->FrameTimes, Phase_Input);
    if (Input->EventCount || Gui->NeedsPass)
        RunPasses(Editor);
    EnterPhase(&Editor->FrameTimes, Phase_Board);
    if (IsViewShown(&Editor->Views))
        PaintView(&Editor->Views);
    else
        PaintBoardAndMarks(Editor);
    EnterPhase(&Editor->FrameTimes, Phase_Panels);
    PaintPanels(Editor);
    EnterPhase(&Editor->FrameTimes, Phase_Render);
    *Output = FinishFrame(Editor, IsMoving);
}

// Whether a time lies between the last frame or poll and now.
static b32 HasJustPassed(const ui *UI, r64 Time, r64 Now) {
    return UI->Now < Time && Time <= Now;
}

b32 PollEditor(editor *Editor, r64 Now) {
    gui *Gui = &Editor->Gui;
    b32 Changed =
        (TippedElement(&Gui->UI) && HasJustPassed(&Gui->UI, Gui->UI.HotSince + TOOLTIP_DELAY, Now)) ||
        (Editor->PieceHelp.ID && HasJustPassed(&Gui->UI, Editor->PieceHelp.ShowsAt, Now)) ||
        HasJustPassed(&Gui->UI, Gui->Toasts.Until, Now) || Editor->Solving.HasNews;
    Editor->Solving.HasNews = false;
    Changed |= Editor->Advice.HasNews;
    Editor->Advice.HasNews = false;
    Gui->UI.Now = Editor->Documents.Journals.Now = Now;
    Changed |= PollDocuments(&Editor->Files);
    Changed |= PollViews(&Editor->Views);
    SaveWorkspace(Gui);
    Changed |= ReloadPreferences(Gui);
    Changed |= WatchOpenFiles(&Editor->Files);
    Changed |= !IsMidGesture(Gui) && !IsPlaying(&Editor->Board) && PollLinks(&Editor->Board.Links, Now);
    for (u32 Index = 0; Index < Editor->Panels.Count; Index++) {
        panel *Panel = Editor->Panels.Items[Index];
        Changed |= Panel->Type.Poll && Panel->Type.Poll(Panel);
    }
    return FollowBuild(&Editor->Rebuild) || Changed;
}
