#include "document/companions.h"
#include "editor/board/aligning.h"
#include "editor/board/captions.h"
#include "editor/editor.h"
#include "editor/tiles/sheet_view.h"
#include "editor/tools/board_menu.h"
#include "editor/tools/painting.h"
#include "ui/input/menus.h"

static const char *CaptionOfNextStep(const board *Board, history_direction Direction) {
    const document *Document = FindNextToMove(Board->Documents, Direction);
    if (IsPlaying(Board) || !Document)
        return NULL;
    const char *Caption = CaptionOfStep(&Board->Gui->Scratch, Board->Schema,
                                        Document->History.Steps.Items[NextStepOf(Document, Direction)].Label);
    return Document != OpenDocument(Board)
               ? ScratchFormat(Board->Gui, "%s, in %s", Caption, Document->Name.Data)
               : Caption;
}

// A change to a companion may not show on the board, so it gets a message.
static void UndoOrRedo(board *Board, history_direction Direction) {
    if (FindNextToMove(Board->Documents, Direction) != OpenDocument(Board))
        ShowNotice(Board->Gui, "%s: %s", Direction == Toward_Past ? "Undone" : "Redone",
                   CaptionOfNextStep(Board, Direction));
    MoveInSharedHistory(Board->Documents, Direction);
}

// During play, undo and redo move along the timeline.
static void DeclareUndoCommands(commands *Commands, play_mode *Play) {
    board *Board = Play->Board;
    const char *Undone = CaptionOfNextStep(Board, Toward_Past),
               *Redone = CaptionOfNextStep(Board, Toward_Future);
    b32 IsInPlay = IsPlaying(Board);
    b32 CanUndo = IsInPlay ? CanStepBack(Play) : Undone != NULL;
    b32 CanRedo = IsInPlay ? HasRecordedInput(&Play->Session.Playtest) : Redone != NULL;
    if (IsCommand(Commands, "Undo", "Edit", "ctrl+z", .Help = Undone, .InPlay = InPlay_Continues,
                  .Repeats = !CanTakeBackRestart(Play), .IsDisabled = !CanUndo, .Symbol = Symbol_Undo)) {
        if (IsInPlay)
            StepBack(Play);
        else
            UndoOrRedo(Board, Toward_Past);
    }
    if (IsCommand(Commands, "Redo", "Edit", "ctrl+shift+z, ctrl+y", .Help = Redone,
                  .InPlay = InPlay_Continues, .Repeats = true, .IsDisabled = !CanRedo,
                  .Symbol = Symbol_Redo)) {
        if (IsInPlay)
            StepForward(Play);
        else
            UndoOrRedo(Board, Toward_Future);
    }
}

// A command of the Edit menu that changes the selected rows.
#define IsSelectionCommand(Name, ...) \
    IsCommand(Commands, Name, "Edit", __VA_ARGS__, .InPlay = InPlay_Never, .IsDisabled = HasNone)

static void TurnToolOrSelection(toolbox *Tools, const char *Verb, placement Placement) {
    if (CurrentTool(Tools)->Turn)
        CurrentTool(Tools)->Turn(Tools, Placement);
    else if (CanTurnPaint(Tools))
        CurrentMedium(Tools)->Turn(Tools, Placement);
    else
        PlaceSelection(Tools->Board, Verb, Placement);
}

static void DeclareTurnCommands(commands *Commands, toolbox *Tools) {
    const board *Board = Tools->Board;
    b32 HasNone = !HasSelection(ShownDocument(Board)) && !CurrentTool(Tools)->Turn && !CanTurnPaint(Tools);
    if (IsSelectionCommand("Rotate", "z", .Symbol = Symbol_Rotate, .StartsSection = true))
        TurnToolOrSelection(Tools, "Rotate", TurnOfSelection(Board));
    if (IsSelectionCommand("Flip: Horizontally", "x", "Flip Horizontally", .Symbol = Symbol_FlipHorizontally))
        TurnToolOrSelection(Tools, "Flip", MirrorOfSelection(Board, true));
    if (IsSelectionCommand("Flip: Vertically", "y", "Flip Vertically", .Symbol = Symbol_FlipVertically))
        TurnToolOrSelection(Tools, "Flip", MirrorOfSelection(Board, false));
}

static void DeclareEditCommands(commands *Commands, toolbox *Tools, const panel_list *Panels) {
    board *Board = Tools->Board;
    b32 HasNone = !HasSelection(ShownDocument(Board));
    if (IsSelectionCommand("Cut", "ctrl+x", .Symbol = Symbol_Cut, .StartsSection = true))
        CutToClipboard(Board);
    if (IsCommand(Commands, "Copy", "Edit", "ctrl+c", .InPlay = InPlay_Continues, .IsDisabled = HasNone,
                  .Symbol = Symbol_Copy))
        CopyToClipboard(Board);
    if (IsCommand(Commands, "Paste", "Edit", "ctrl+v", .InPlay = InPlay_Never, .Symbol = Symbol_Paste) &&
        PasteFromClipboard(Board))
        ChooseTool(Tools, "Select");
    if (IsSelectionCommand("Duplicate", "ctrl+d", .Repeats = true, .Symbol = Symbol_Duplicate))
        DuplicateSelection(Board);
    if (IsSelectionCommand("Delete", "delete, backspace", .Symbol = Symbol_Delete) &&
        DeleteSelectedRows(Board))
        ClearSelection(ShownDocument(Board));
    DeclareTurnCommands(Commands, Tools);
    DeclareAlignCommands(Commands, Board);
    if (IsCommand(Commands, "Select All", "Edit", "ctrl+a", .InPlay = InPlay_Never,
                  .Symbol = Symbol_SelectAll, .StartsSection = true)) {
        SelectAll(Board);
        ChooseTool(Tools, "Select");
    }
    if (IsCommand(Commands, "Toggle: Select In Active Layer", "Edit", .Label = "Select in Active Layer Only",
                  .Help = "Clicks, boxes and Select All leave the other layers alone", .InPlay = InPlay_Never,
                  .IsOn = Board->SelectsInActiveLayer, .IsUnavailable = !HasLayerRows(ShownLevel(Board))))
        Board->SelectsInActiveLayer = !Board->SelectsInActiveLayer;
    if (IsCommand(Commands, "Find", "Edit", "ctrl+f", "Find Entities", .InPlay = InPlay_Continues,
                  .Symbol = Symbol_Search))
        FocusPanel(Panels, "Entities");
    if (IsSelectionCommand("Select Same Type", "ctrl+shift+a")) {
        SelectSameType(Board);
        ChooseTool(Tools, "Select");
    }
    if (IsCommandWithArgument(Commands, "Copy Text", .InPlay = InPlay_Continues))
        Platform()->SetClipboard(Commands->Argument.Data);
    if (IsCommandWithArgument(Commands, "Go To", .InPlay = InPlay_Continues))
        GoToRow(Board, Commands->Argument);
}

#define IsViewCommand(Name, ...) IsCommand(Commands, Name, "View", __VA_ARGS__, .InPlay = InPlay_Continues)

// With 0 notches it fits.
static void ZoomBoardOrView(world_views *Views, r32 Notches) {
    if (IsViewShown(Views))
        ZoomView(Views, Notches);
    else if (Notches == 0)
        FitLevel(Views->Board);
    else
        ZoomAt(Views->Board, MouseOrCenter(Views->Board), Notches);
}

static void DeclareZoomCommands(commands *Commands, world_views *Views) {
    if (IsViewCommand("Zoom In", "=, plus, shift+=", .Repeats = true, .Symbol = Symbol_ZoomIn))
        ZoomBoardOrView(Views, 1);
    if (IsViewCommand("Zoom Out", "minus", .Repeats = true, .Symbol = Symbol_ZoomOut))
        ZoomBoardOrView(Views, -1);
    if (IsViewCommand("Fit Level", "home, ctrl+0", .Symbol = Symbol_Fit))
        ZoomBoardOrView(Views, 0);
}

static void DeclareViewCommands(commands *Commands, world_views *Views, const panel_list *Panels) {
    board *Board = Views->Board;
    gui *Gui = Board->Gui;
    b32 WheelPans = Gui->Preferences.Wheel == Wheel_Pans, IsLight = Gui->Preferences.Theme == Theme_Light;
    DeclareZoomCommands(Commands, Views);
    DeclarePanelCommands(Commands, Board, Panels);
    DeclareWorldViewCommands(Commands, Views);
    if (IsViewCommand("Toggle: Snapping", .Label = "Snap to Cells", .IsOn = !Board->MovesFreely,
                      .StartsSection = true))
        Board->MovesFreely = !Board->MovesFreely;
    if (IsViewCommand("Toggle: References", .Label = "Reference Arrows", .IsOn = !Board->HidesReferences,
                      .IsUnavailable = !HasReferences(Board->Schema)))
        Board->HidesReferences = !Board->HidesReferences;
    if (IsViewCommand("Toggle: Parallax", .Label = "Parallax", .IsOn = !Board->Scene.IgnoresParallax,
                      .IsUnavailable = !HasLayerRows(ShownLevel(Board))))
        Board->Scene.IgnoresParallax = !Board->Scene.IgnoresParallax;
    if (IsViewCommand("Toggle: Panning", .Label = "Pan by Scrolling",
                      "For a trackpad. Scrolling with Ctrl then zooms.", .IsOn = WheelPans))
        StoreSetting(Gui, "wheel", WheelPans ? "auto" : "pan");
    if (IsViewCommand("Toggle: Light Theme", .Label = "Light Theme", .IsOn = IsLight, .StartsSection = true))
        StoreSetting(Gui, "theme", IsLight ? "dark" : "light");
    if (IsViewCommand("Interface: Larger", "ctrl+=, ctrl+plus, ctrl+shift+=", "Larger Interface",
                      .Repeats = true))
        ResizeInterface(Gui, 1);
    if (IsViewCommand("Interface: Smaller", "ctrl+minus", "Smaller Interface", .Repeats = true))
        ResizeInterface(Gui, -1);
    if (IsViewCommand("Reset Layout", NULL, .Symbol = Symbol_Panels))
        ResetLayout(Gui);
    if (IsViewCommand("Reset Settings", .Label = "Reset Theme and Size", .Symbol = Symbol_Reset)) {
        StoreSetting(Gui, "theme", "dark");
        StoreSetting(Gui, "scale", "1.0");
    }
}

#define IsGameCommand(Name, ...) IsCommand(Commands, Name, "Game", __VA_ARGS__, .InPlay = InPlay_Continues)

static void DeclareGameCommands(commands *Commands, play_mode *Play, solving *Solving, rebuild *Rebuild) {
    b32 HasNoRules = !IsPlayableGame(Play->Board->Schema);
    if (IsGameCommand("Play: Switch", "g, f6", "Play or Edit",
                      "Play a copy of the level, or go back to editing", .IsUnavailable = HasNoRules,
                      .Symbol = Symbol_Play)) {
        if (IsPlaying(Play->Board))
            StopPlay(Play);
        else
            StartPlay(Play);
    }
    if (IsGameCommand("Play: From Pointer", "shift+g", "Play From Pointer", .IsUnavailable = HasNoRules,
                      .Symbol = Symbol_PlayFrom))
        PlayFromPointer(Play);
    DeclareSolverCommands(Commands, Solving, Play);
    if (IsGameCommand("Rebuild", "f5", "Rebuild Game", .Symbol = Symbol_Build, .StartsSection = true))
        StartRebuild(Rebuild);
    if (IsGameCommand("Toggle: Watching", .Label = "Rebuild When Source Changes",
                      .IsOn = Rebuild->WatchesSource))
        Rebuild->WatchesSource = !Rebuild->WatchesSource;
}

static void DeclareDialogCommands(commands *Commands, gui *Gui) {
    if (IsCommand(Commands, "Command Palette", "Help", "ctrl+p", "Command Palette…",
                  .InPlay = InPlay_Continues, .Symbol = Symbol_Search))
        OpenDialog(Gui, Dialog_Commands, "Commands", Literal(""));
    if (IsCommand(Commands, "Help", "Help", "f1", "Shortcuts…", .InPlay = InPlay_Continues,
                  .Symbol = Symbol_Keyboard)) {
        OpenDialog(Gui, Dialog_Help, "Shortcuts", Literal(""));
        AddAnswer(Gui, "Close", "");
    }
    if (IsCommand(Commands, "Dismiss Error", .InPlay = InPlay_Continues))
        Gui->Toasts.LastingError.Size = 0;
    if (IsCommandWithArgument(Commands, "Answer", .InPlay = InPlay_Continues)) {
        CloseDialog(Gui);
        if (Commands->Argument.Size)
            QueueCommand(&Gui->UI, Commands->Argument.Data);
    }
}

static void DeclareMenuCommands(commands *Commands, world_views *Views) {
    toolbox *Tools = Views->Tools;
    ui *UI = &Tools->Gui->UI;
    if (IsCommand(Commands, "Open Menu", "Menus", "f10", "Open the Menus", .InPlay = InPlay_Continues))
        OpenFirstMenu(UI);
    if (IsCommand(Commands, "Open Context Menu", "Menus", "shift+f10", "Right-Click Menu",
                  .InPlay = InPlay_Continues, .IsOfferedLast = true) &&
        !RightClickFocused(UI) && !IsPlaying(Tools->Board)) {
        if (IsViewShown(Views))
            OpenViewMenu(Views);
        else
            OpenBoardMenu(Tools);
    }
}

static void DeclareCommands(commands *Commands, editor *Editor) {
    DeclareFileCommands(Commands, &Editor->Files);
    DeclareUndoCommands(Commands, &Editor->Play);
    DeclareEditCommands(Commands, &Editor->Tools, &Editor->Panels);
    DeclareViewCommands(Commands, &Editor->Views, &Editor->Panels);
    DeclareGameCommands(Commands, &Editor->Play, &Editor->Solving, &Editor->Rebuild);
    DeclareAdviceCommands(Commands, &Editor->Advice);
    DeclareDialogCommands(Commands, &Editor->Gui);
    DeclareMenuCommands(Commands, &Editor->Views);
    DeclareSheetCommands(Commands, &Editor->Gui.UI);
    DeclareToolCommands(Commands, &Editor->Tools);
    DeclarePlayCommands(Commands, &Editor->Play);
}

void ListCommands(editor *Editor) {
    commands *Commands = &Editor->Gui.Commands;
    Commands->List.Count = 0;
    Commands->IsPlaying = IsPlaying(&Editor->Board);
    Commands->Game = &Editor->Board.Schema->Game;
    DeclareCommands(Commands, Editor);
    DisableBoardCommands(Commands, &Editor->Views);
}

void RunCommand(editor *Editor, const char *Sent) {
    commands *Commands = &Editor->Gui.Commands;
    ListCommands(Editor); // The pass may have changed what is enabled.
    b32 AsksGame = StartsWith(TextOf(Sent), Literal(ASK_GAME_PREFIX));
    Sent += AsksGame ? strlen(ASK_GAME_PREFIX) : 0;
    const command *Command = FindCommand(Commands, Sent, &Commands->Argument);
    if (!Command || Command->IsUnavailable) {
        if (!SendToGame(&Editor->Board, Sent))
            ShowError(&Editor->Gui, "Unhandled command \"%s\": neither the editor nor the game knows it.",
                      Sent);
        return;
    }
    if ((AsksGame && !IsReservedCommand(Command) && SendToGame(&Editor->Board, Sent)) ||
        !IsCommandEnabled(Commands, Command))
        return;
    if (Command->InPlay == InPlay_Ends)
        StopPlay(&Editor->Play);
    if (!LeaveViewFor(&Editor->Views, Command->Name, Sent))
        return;
    Commands->Running = Command->Name;
    DeclareCommands(Commands, Editor);
    Commands->Running = NULL;
    Commands->HasRun = false;
}
