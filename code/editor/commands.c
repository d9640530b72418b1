#include "editor/commands.h"

#include "editor/arranging.h"
#include "editor/board_input.h"
#include "editor/browser.h"
#include "editor/build_panel.h"
#include "editor/camera.h"
#include "editor/command_lists.h"
#include "editor/dialog.h"
#include "editor/inspected.h"
#include "editor/journal.h"
#include "editor/list_panels.h"
#include "editor/naming.h"
#include "editor/opening.h"
#include "editor/preferences.h"
#include "editor/saving.h"
#include "editor/selection.h"
#include "editor/steps.h"
#include "editor/tool_paint.h"
#include "editor/tool_place.h"
#include "editor/tool_route.h"
#include "editor/workspace.h"

static b32 IsOnDisk(const editor *Editor) {
    return Editor->Document->Disk.Hash && !Editor->Document->Disk.IsMissing;
}

// clang-format off
static const command CommandTable[] = {
    {"New Level", "File", "ctrl+n", .Run = AskToStartLevel, .Help = "Start an empty level in this folder"},
    {"Browse Levels", "File", "ctrl+o", .Run = OpenBrowser, .Label = "Open…"},
    {"Save Level", "File", "ctrl+s", .Run = SaveLevel, .Help = "Save the open file, in its own format"},
    {"Save As", "File", "ctrl+shift+s", .Run = AskToSaveAs, .Label = "Save As…"},
    {"Save Text", "File", .Run = SaveText, .Help = "Write the same name with .omm"},
    {"Save Binary", "File", .Run = SaveBinary, .Help = "Write the same name with .bin"},
    {"Rename Level", "File", "f2", .Run = AskToRename, .Label = "Rename Level…"},
    {"Duplicate Level", "File", .Run = AskToDuplicateLevel, .Label = "Duplicate Level…"},
    {"Revert Level", "File", .Run = AskToRevert, .IsEnabled = IsOnDisk},
    {"Quit", "File", "ctrl+q", .Run = AskToQuit},

    {"Undo", "Edit", "ctrl+z", .Run = UndoStep, .IsEnabled = CanUndo},
    {"Redo", "Edit", "ctrl+shift+z, ctrl+y", .Run = RedoStep, .IsEnabled = CanRedo},
    {"Cut", "Edit", "ctrl+x", .Run = CutToClipboard, .IsEnabled = HasSelection},
    {"Copy", "Edit", "ctrl+c", .Run = CopyToClipboard, .IsEnabled = HasSelection},
    {"Paste", "Edit", "ctrl+v", .Run = PasteFromClipboard},
    {"Duplicate", "Edit", "ctrl+d", .Run = DuplicateSelection, .IsEnabled = HasSelection},
    {"Delete", "Edit", "delete, backspace", .Run = DeleteSelection, .IsEnabled = HasSelection},
    {"Rotate", "Edit", "z", .Run = RotateSelection, .IsEnabled = HasSelection},
    {"Flip: Horizontally", "Edit", "x", .RunWith = FlipSelection, .IsEnabled = HasSelection, .Label = "Flip Horizontally"},
    {"Flip: Vertically", "Edit", "y", .RunWith = FlipSelection, .IsEnabled = HasSelection, .Label = "Flip Vertically"},
    {"Select All", "Edit", "ctrl+a", .Run = SelectAll},
    {"Find", "Edit", "ctrl+f", .Run = FindEntities, .Label = "Find Entities"},
    {"Select Same Type", "Edit", "ctrl+shift+a", .Run = SelectSameType, .IsEnabled = HasSelection},

    {"Zoom In", "View", "=, plus, shift+=", .Run = ZoomIn},
    {"Zoom Out", "View", "minus", .Run = ZoomOut},
    {"Fit Level", "View", "home, ctrl+0", .Run = FitLevel},
    {"Toggle Panel: Entities", "View", .RunWith = TogglePanel, .IsOn = IsPanelShown, .Label = "Entities"},
    {"Toggle Panel: Layers", "View", "ctrl+l", .RunWith = TogglePanel, .IsOn = IsPanelShown, .Label = "Layers"},
    {"Toggle Panel: Problems", "View", "ctrl+m", .RunWith = TogglePanel, .IsOn = IsPanelShown, .Label = "Problems"},
    {"Toggle Panel: History", "View", "ctrl+h", .RunWith = TogglePanel, .IsOn = IsPanelShown, .Label = "History"},
    {"Toggle: Snapping", "View", .RunWith = ToggleOption, .IsOn = IsOptionOn, .Label = "Snap to Cells"},
    {"Toggle: References", "View", .RunWith = ToggleOption, .IsOn = IsOptionOn, .Label = "Reference Arrows"},
    {"Toggle: Light Theme", "View", .RunWith = ToggleOption, .IsOn = IsOptionOn, .Label = "Light Theme"},
    {"Interface: Larger", "View", "ctrl+=", .RunWith = ResizeInterface, .Label = "Larger Interface"},
    {"Interface: Smaller", "View", "ctrl+minus", .RunWith = ResizeInterface, .Label = "Smaller Interface"},
    {"Reset Layout", "View", .Run = ResetLayout},
    {"Reset Settings", "View", .Run = ResetSettings, .Label = "Reset Theme and Size"},

    {"Rebuild", "Game", "f5", .Run = StartRebuild, .Label = "Rebuild Game"},
    {"Toggle: Watching", "Game", .RunWith = ToggleOption, .IsOn = IsOptionOn, .Label = "Rebuild When Source Changes"},

    {"Command Palette", "Help", "ctrl+p", .Run = OpenCommandPalette, .Label = "Command Palette…"},
    {"Help", "Help", "f1", .Run = OpenHelpSheet, .Label = "Shortcuts…"},

    {"Tool: Select", "Tools", "v", .RunWith = ChooseTool, .Help = "Select and move"},
    {"Tool: Place", "Tools", "p", .RunWith = ChooseTool, .Help = "Place the palette's entity"},
    {"Tool: Brush", "Tools", "b", .RunWith = ChooseTool, .Help = "Paint chunks"},
    {"Tool: Line", "Tools", "l", .RunWith = ChooseTool, .Help = "Paint a line of chunks"},
    {"Tool: Rect", "Tools", "r", .RunWith = ChooseTool, .Help = "Paint a rectangle of chunks"},
    {"Tool: Fill", "Tools", "f", .RunWith = ChooseTool, .Help = "Fill an area of like chunks"},
    {"Tool: Erase", "Tools", "e", .RunWith = ChooseTool, .Help = "Erase entities or chunks"},
    {"Tool: Pick", "Tools", "i", .RunWith = ChooseTool, .Help = "Eyedropper: take a type from the board"},
    {"Tool: Route", "Tools", "t", .RunWith = ChooseTool, .Help = "Edit the selected entity's route or references"},
    {"Brush: Larger", "Tools", "]", .RunWith = ResizeBrush},
    {"Brush: Smaller", "Tools", "[", .RunWith = ResizeBrush},
    {"Nudge: Left", "Tools", "left", .RunWith = NudgeSelection},
    {"Nudge: Right", "Tools", "right", .RunWith = NudgeSelection},
    {"Nudge: Up", "Tools", "up", .RunWith = NudgeSelection},
    {"Nudge: Down", "Tools", "down", .RunWith = NudgeSelection},
    {"Use Tool", "Tools", "enter", .Run = ClickAtPointer, .Label = "Use Tool at Pointer"},
    {"Back Out", "Tools", "escape", .Run = BackOut, .Label = "Cancel or Deselect"},

    {"Hide Build Errors", .Run = HideBuildErrors},
    {"Dismiss Error", .Run = DismissLastingError},
    {"Answer", .RunWith = Answer},
    {"Open Level", .RunWith = AskToOpenLevel},
    {"Switch To Level", .RunWith = SwitchToLevel},
    {"Browse To", .RunWith = BrowseTo},
    {"Open Typed", .RunWith = OpenTyped},
    {"Start Level", .Run = StartLevel},
    {"Reload Level", .Run = RevertLevel},
    {"Discard Then", .RunWith = DiscardThen},
    {"Save Then", .RunWith = SaveThen},
    {"Save All And Quit", .Run = SaveAllAndQuit},
    {"Quit Now", .Run = Quit},
    {"Confirm Save", .Run = ConfirmSave},
    {"Save As Version 2", .Run = SaveAsVersion2},
    {"Save Level As", .RunWith = SaveLevelAs},
    {"Duplicate Level As", .RunWith = DuplicateLevelAs},
    {"Rename Level To", .RunWith = RenameLevelTo},
    {"Recover Journal", .RunWith = RecoverJournal},
    {"Discard Journal", .RunWith = DiscardJournal},
    {"Choose Entity", .RunWith = ChooseEntityType},
    {"Choose Chunk", .RunWith = ChooseChunkType},
    {"Drop Entity", .RunWith = DropEntity},
    {"Drop Chunk", .RunWith = DropChunk},
    {"Select Layer", .RunWith = SelectLayer},
    {"Go To", .RunWith = GoToRow},
    {"Go To Step", .RunWith = GoToStep},
    {"Pick On Board", .RunWith = PickOnBoard},
    {"Reset Member", .RunWith = ResetMember},
    {"Add Item", .RunWith = AddListItem},
    {"Remove Item", .RunWith = RemoveListItem},
    {"Raise Item", .RunWith = RaiseListItem},
    {"Clear Unknown", .RunWith = ClearKeptValue},
};
// clang-format on

const command *ListCommands(u32 *Count) {
    *Count = ArrayCount(CommandTable);
    return CommandTable;
}

const command *FindCommand(const char *Type, text *Argument) {
    text Rest = TextOf(Type), Name = TakeUntil(&Rest, ':');
    b32 HasArgument = Name.Size < strlen(Type);
    *Argument = TextFrom(Rest, StartsWith(Rest, Literal(" ")) ? 1 : 0);
    for (const command *Command = CommandTable; Command < CommandTable + ArrayCount(CommandTable);
         Command++) {
        b32 TakesAnyArgument = Command->RunWith && !Command->Group;
        if (TakesAnyArgument ? HasArgument && TextsMatch(TextOf(Command->Name), Name)
                             : DoStringsMatch(Command->Name, Type))
            return Command;
    }
    return NULL;
}

static b32 SendToGame(editor *Editor, const char *Type) {
    game_context Context = GameContext(Editor);
    return Editor->Schema->Game.HandleCommand && Editor->Schema->Game.HandleCommand(&Context, Type);
}

void RunCommand(editor *Editor, const char *Type) {
    text Argument;
    const command *Command = FindCommand(Type, &Argument);
    if (!Command) {
        if (!SendToGame(Editor, Type))
            ShowError(Editor, "Unhandled command \"%s\": neither the editor nor the game knows it.", Type);
    } else if (!Command->IsEnabled || Command->IsEnabled(Editor)) {
        if (Command->Run)
            Command->Run(Editor);
        else
            Command->RunWith(Editor, Argument);
    }
}

void SendShortcut(editor *Editor, key_chord Chord) {
    for (u32 Index = 0; Index < Editor->Preferences.Bindings.Count; Index++) {
        const key_binding *Binding = &Editor->Preferences.Bindings.Items[Index];
        if (Binding->Chord.Key == Chord.Key && Binding->Chord.Modifiers == Chord.Modifiers) {
            QueueCommand(&Editor->UI, Binding->Command);
            return;
        }
    }
}
