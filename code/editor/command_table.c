// The editor's commands. commands.c finds and runs them.
#include "editor/core/commands.h"

#include "document/merging.h"
#include "document/saving.h"
#include "document/selection.h"
#include "document/steps.h"
#include "editor/board/arranging.h"
#include "editor/board/camera.h"
#include "editor/board/clipboard.h"
#include "editor/board/conflicts.h"
#include "editor/board/inspection.h"
#include "editor/core/command_lists.h"
#include "editor/core/dialog.h"
#include "editor/core/preferences.h"
#include "editor/core/workspace.h"
#include "editor/files/browser.h"
#include "editor/files/naming.h"
#include "editor/files/opening.h"
#include "editor/files/recovery.h"
#include "editor/panels/build_panel.h"
#include "editor/panels/changes_panel.h"
#include "editor/panels/layers_panel.h"
#include "editor/playtest/playing.h"
#include "editor/playtest/solving.h"
#include "editor/playtest/timeline.h"
#include "editor/tools/board_input.h"
#include "editor/tools/paint_tools.h"
#include "editor/tools/place_tool.h"
#include "editor/tools/route_tool.h"

static b32 IsOnDisk(const editor *Editor) {
    return DesignOf(Editor)->Disk.Hash && DesignOf(Editor)->Disk.Seen.Kind != File_Missing;
}

// clang-format off
static const command CommandTable[] = {
    {"New Level", "File", "ctrl+n", .Run = AskToStartLevel, .Help = "Start an empty level in this folder"},
    {"Browse Levels", "File", "ctrl+o", .Run = OpenBrowser, .Label = "Open…"},
    {"Save Level", "File", "ctrl+s", .Run = SaveLevel, .Help = "Save the open file, in its own format", .InPlay = InPlay_OnDesign},
    {"Save As", "File", "ctrl+shift+s", .Run = AskToSaveAs, .Label = "Save As…"},
    {"Save Text", "File", .Run = SaveText, .Help = "Write the same name with .omm", .InPlay = InPlay_OnDesign},
    {"Save Binary", "File", .Run = SaveBinary, .Help = "Write the same name with .bin", .InPlay = InPlay_OnDesign},
    {"Rename Level", "File", "f2", .Run = AskToRename, .Label = "Rename Level…"},
    {"Duplicate Level", "File", .Run = AskToDuplicateLevel, .Label = "Duplicate Level…"},
    {"Revert Level", "File", .Run = AskToRevert, .IsEnabled = IsOnDisk},
    {"Quit", "File", "ctrl+q", .Run = AskToQuit},

    {"Undo", "Edit", "ctrl+z", .Run = UndoStep, .IsEnabled = CanUndo, .InPlay = InPlay_OnCopy, .Repeats = true},
    {"Redo", "Edit", "ctrl+shift+z, ctrl+y", .Run = RedoStep, .IsEnabled = CanRedo, .InPlay = InPlay_OnCopy, .Repeats = true},
    {"Cut", "Edit", "ctrl+x", .Run = CutToClipboard, .IsEnabled = HasSelection, .InPlay = InPlay_Never},
    {"Copy", "Edit", "ctrl+c", .Run = CopyToClipboard, .IsEnabled = HasSelection, .InPlay = InPlay_OnCopy},
    {"Paste", "Edit", "ctrl+v", .Run = PasteFromClipboard, .InPlay = InPlay_Never},
    {"Duplicate", "Edit", "ctrl+d", .Run = DuplicateSelection, .IsEnabled = HasSelection, .InPlay = InPlay_Never, .Repeats = true},
    {"Delete", "Edit", "delete, backspace", .Run = DeleteSelection, .IsEnabled = HasSelection, .InPlay = InPlay_Never},
    {"Rotate", "Edit", "z", .Run = RotateSelection, .IsEnabled = HasSelection, .InPlay = InPlay_Never},
    {"Flip: Horizontally", "Edit", "x", .RunWith = FlipSelection, .IsEnabled = HasSelection, .Label = "Flip Horizontally", .InPlay = InPlay_Never},
    {"Flip: Vertically", "Edit", "y", .RunWith = FlipSelection, .IsEnabled = HasSelection, .Label = "Flip Vertically", .InPlay = InPlay_Never},
    {"Select All", "Edit", "ctrl+a", .Run = SelectAll, .InPlay = InPlay_Never},
    {"Find", "Edit", "ctrl+f", .Run = FindEntities, .Label = "Find Entities", .InPlay = InPlay_OnCopy},
    {"Select Same Type", "Edit", "ctrl+shift+a", .Run = SelectSameType, .IsEnabled = HasSelection, .InPlay = InPlay_Never},

    {"Zoom In", "View", "=, plus, shift+=", .Run = ZoomIn, .InPlay = InPlay_OnCopy, .Repeats = true},
    {"Zoom Out", "View", "minus", .Run = ZoomOut, .InPlay = InPlay_OnCopy, .Repeats = true},
    {"Fit Level", "View", "home, ctrl+0", .Run = FitLevel, .InPlay = InPlay_OnCopy},
    {"Toggle Panel: Entities", "View", .RunWith = TogglePanel, .IsOn = IsPanelShown, .Label = "Entities", .InPlay = InPlay_OnCopy},
    {"Toggle Panel: Layers", "View", "ctrl+l", .RunWith = TogglePanel, .IsOn = IsPanelShown, .Label = "Layers", .InPlay = InPlay_OnCopy},
    {"Toggle Panel: Problems", "View", "ctrl+m", .RunWith = TogglePanel, .IsOn = IsPanelShown, .Label = "Problems", .InPlay = InPlay_OnCopy},
    {"Toggle Panel: History", "View", "ctrl+h", .RunWith = TogglePanel, .IsOn = IsPanelShown, .Label = "History", .InPlay = InPlay_OnCopy},
    {"Toggle Panel: Changes", "View", "ctrl+k", .RunWith = TogglePanel, .IsOn = IsPanelShown, .Label = "Changes", .Help = "List and mark what has changed since the last save", .InPlay = InPlay_OnCopy},
    {"Compare: File", "View", .Run = BrowseForComparison, .Label = "Compare With File…"},
    {"Toggle: Snapping", "View", .RunWith = ToggleOption, .IsOn = IsOptionOn, .Label = "Snap to Cells", .InPlay = InPlay_OnCopy},
    {"Toggle: References", "View", .RunWith = ToggleOption, .IsOn = IsOptionOn, .Label = "Reference Arrows", .InPlay = InPlay_OnCopy, .IsOffered = HasReferences},
    {"Toggle: Panning", "View", .RunWith = ToggleOption, .IsOn = IsOptionOn, .Label = "Pan by Scrolling", .Help = "For a trackpad. Scrolling with Ctrl then zooms.", .InPlay = InPlay_OnCopy},
    {"Toggle: Light Theme", "View", .RunWith = ToggleOption, .IsOn = IsOptionOn, .Label = "Light Theme", .InPlay = InPlay_OnCopy},
    {"Interface: Larger", "View", "ctrl+=, ctrl+plus, ctrl+shift+=", .RunWith = ResizeInterface, .Label = "Larger Interface", .InPlay = InPlay_OnCopy, .Repeats = true},
    {"Interface: Smaller", "View", "ctrl+minus", .RunWith = ResizeInterface, .Label = "Smaller Interface", .InPlay = InPlay_OnCopy, .Repeats = true},
    {"Reset Layout", "View", .Run = ResetLayout, .InPlay = InPlay_OnCopy},
    {"Reset Settings", "View", .Run = ResetSettings, .Label = "Reset Theme and Size", .InPlay = InPlay_OnCopy},

    {"Play: Switch", "Game", "g, f6", .Run = TogglePlay, .Label = "Play or Edit", .Help = "Play a copy of the level, or go back to editing", .InPlay = InPlay_OnCopy, .IsOffered = CanPlay},
    {"Play: From Pointer", "Game", "shift+g", .Run = PlayFromPointer, .Label = "Play From Pointer", .InPlay = InPlay_OnCopy, .IsOffered = CanPlay},
    {"Solver: Solve", "Game", "f7", .Run = SolveFully, .Label = "Solve", .Help = "Search for the fewest moves, with high limits", .InPlay = InPlay_OnDesign, .IsOffered = CanSolve},
    {"Solver: Replay", "Game", "shift+f7", .Run = ReplayBestSolution, .IsEnabled = CanReplay, .Label = "Replay Solution", .Help = "Watch the solution, and step through it", .IsOffered = CanSolve},
    {"Solver: Store", "Game", .Run = StoreFoundSolution, .IsEnabled = CanStoreSolution, .Label = "Store Solution", .Help = "Keep it in the level, for `tabula check` to replay", .InPlay = InPlay_OnDesign, .IsOffered = CanSolve},
    {"Toggle: Solving", "Game", .RunWith = ToggleOption, .IsOn = IsOptionOn, .Label = "Solve After Each Edit", .InPlay = InPlay_OnCopy, .IsOffered = CanSolve},
    {"Rebuild", "Game", "f5", .Run = StartRebuild, .Label = "Rebuild Game", .InPlay = InPlay_OnCopy},
    {"Toggle: Watching", "Game", .RunWith = ToggleOption, .IsOn = IsOptionOn, .Label = "Rebuild When Source Changes", .InPlay = InPlay_OnCopy},

    {"Command Palette", "Help", "ctrl+p", .Run = OpenCommandPalette, .Label = "Command Palette…", .InPlay = InPlay_OnCopy},
    {"Help", "Help", "f1", .Run = OpenHelpSheet, .Label = "Shortcuts…", .InPlay = InPlay_OnCopy},

    {"Tool: Select", "Tools", "v", .RunWith = ChooseTool, .Help = "Select and move"},
    {"Tool: Place", "Tools", "p", .RunWith = ChooseTool, .Help = "Place the palette's entity"},
    {"Tool: Brush", "Tools", "b", .RunWith = ChooseTool, .Help = "Paint chunks"},
    {"Tool: Line", "Tools", "l", .RunWith = ChooseTool, .Help = "Paint a line of chunks"},
    {"Tool: Rect", "Tools", "r", .RunWith = ChooseTool, .Help = "Paint a rectangle of chunks"},
    {"Tool: Fill", "Tools", "f", .RunWith = ChooseTool, .Help = "Fill an area of like chunks"},
    {"Tool: Erase", "Tools", "e", .RunWith = ChooseTool, .Help = "Erase entities or chunks"},
    {"Tool: Pick", "Tools", "i", .RunWith = ChooseTool, .Help = "Eyedropper: take a type from the board"},
    {"Tool: Route", "Tools", "t", .RunWith = ChooseTool, .Help = "Edit the selected entity's route or references", .IsOffered = HasReferences},
    {"Brush: Larger", "Tools", "], pageup", .RunWith = ResizeBrush, .InPlay = InPlay_Never, .Repeats = true},
    {"Brush: Smaller", "Tools", "[, pagedown", .RunWith = ResizeBrush, .InPlay = InPlay_Never, .Repeats = true},
    {"Nudge: Left", "Tools", "left", .RunWith = NudgeSelection, .InPlay = InPlay_Never, .Repeats = true},
    {"Nudge: Right", "Tools", "right", .RunWith = NudgeSelection, .InPlay = InPlay_Never, .Repeats = true},
    {"Nudge: Up", "Tools", "up", .RunWith = NudgeSelection, .InPlay = InPlay_Never, .Repeats = true},
    {"Nudge: Down", "Tools", "down", .RunWith = NudgeSelection, .InPlay = InPlay_Never, .Repeats = true},
    {"Use Tool", "Tools", "enter", .Run = ClickAtPointer, .Label = "Use Tool at Pointer", .InPlay = InPlay_Never},
    {"Back Out", "Tools", "escape", .Run = BackOut, .Label = "Cancel or Deselect", .InPlay = InPlay_Never},

    {"Play: Pause", "Play", "p, pad-start", .Run = TogglePause, .Label = "Pause or Resume", .InPlay = InPlay_Only, .IsOffered = CanPlay},
    {"Play: Back", "Play", "z, backspace, [", .Run = StepBack, .IsEnabled = CanStepBack, .Label = "Step Back", .InPlay = InPlay_Only, .IsOffered = CanPlay, .Repeats = true},
    {"Play: Step", "Play", "n, ]", .Run = StepForward, .IsEnabled = CanStepForward, .Label = "Step Forward", .InPlay = InPlay_Only, .IsOffered = CanPlay, .Repeats = true},
    {"Play: Restart", "Play", "r, ctrl+r, pad-back", .Run = RestartPlay, .Label = "Restart", .InPlay = InPlay_Only, .IsOffered = CanPlay},
    {"Play: Loop", "Play", "l", .Run = AdvanceLoop, .Label = "Record a Loop", .Help = "Record some input, then repeat it while you change the code", .InPlay = InPlay_Only, .IsOffered = CanPlay},
    {"Play: Next Level", "Play", "enter", .Run = PlayNextLevel, .IsEnabled = HasNextLevel, .Label = "Play Next Level", .InPlay = InPlay_Only, .IsOffered = CanPlay},
    {"Play: Stop", "Play", "escape", .Run = StopPlay, .Label = "Back to Editing", .InPlay = InPlay_Only, .IsOffered = CanPlay},

    {"Solver: Replay Stored", .Run = ReplayStoredSolution, .IsOffered = CanSolve},
    {"Solver: Store Played", .Run = StorePlayedSolution, .IsEnabled = CanStorePlayedSolution, .InPlay = InPlay_OnDesign},
    {"Hide Build Errors", .Run = HideBuildErrors, .InPlay = InPlay_OnCopy},
    {"Dismiss Error", .Run = DismissLastingError, .InPlay = InPlay_OnCopy},
    {"Answer", .RunWith = Answer, .InPlay = InPlay_OnCopy},
    {"Open Level", .RunWith = AskToOpenLevel},
    {"Switch To Level", .RunWith = SwitchToLevel},
    {"Browse To", .RunWith = BrowseTo},
    {"Browse Folder", .RunWith = BrowseFolder},
    {"Compare: Last Save", .Run = CompareWithLastSave, .InPlay = InPlay_OnCopy},
    {"Merge Stored Level", .Run = MergeStored},
    {"Settle Conflict", .RunWith = SettleConflicts},
    {"Open Typed", .RunWith = OpenTyped},
    {"Start Level", .Run = StartLevel},
    {"Reload Level", .Run = RevertLevel},
    {"Reload Without Copy", .Run = RevertWithoutCopy},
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
    {"Skip Journal", .RunWith = SkipJournal},
    {"Choose Entity", .RunWith = ChooseEntityType},
    {"Choose Chunk", .RunWith = ChooseChunkType},
    {"Drop Entity", .RunWith = DropEntity},
    {"Drop Chunk", .RunWith = DropChunk},
    {"Select Layer", .RunWith = SelectLayer, .InPlay = InPlay_OnCopy},
    {"Go To", .RunWith = GoToRow, .InPlay = InPlay_OnCopy},
    {"Go To Step", .RunWith = GoToStep},
    {"Pick On Board", .RunWith = PickOnBoard, .InPlay = InPlay_OnCopy},
    {"Reset Member", .RunWith = ResetMember, .InPlay = InPlay_OnCopy},
    {"Add Item", .RunWith = AddListItem, .InPlay = InPlay_OnCopy},
    {"Remove Item", .RunWith = RemoveListItem, .InPlay = InPlay_OnCopy},
    {"Raise Item", .RunWith = RaiseListItem, .InPlay = InPlay_OnCopy},
    {"Clear Unknown", .RunWith = ClearKeptValue, .InPlay = InPlay_OnCopy},
};
// clang-format on

const command *ListCommands(u32 *Count) {
    *Count = ArrayCount(CommandTable);
    return CommandTable;
}
