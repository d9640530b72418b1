// The editor's moveable panels. A panel is a file that returns a `panel_type`, and a row in BUILT_IN_PANELS.
// The row gives it an item in the View menu, and lines in the workspace file.
//
// A panel with state of its own defines a struct that starts with a `panel`, gives its size in the type, and
// casts the pointer that its functions get.
#pragma once

#include "editor/core/gui.h"
#include "editor/core/rebuild.h"
#include "editor/playtest/advice.h"
#include "editor/solver/study.h"

#define MAX_LISTED 200     // The most items that a list declares.
#define LIST_PANEL_LINES 8 // The usual Lines of a panel that is a list.

typedef struct panel panel;

// Only Title and Declare are needed.
typedef struct {
    const char *Title;
    ui_dock Dock;                  // Where it is until the user moves it.
    void (*Declare)(panel *Panel); // Adds its elements.
    u32 Lines;                     // The height that it asks for. With 0, that of its content.
    ui_symbol Symbol;              // Stands for its title in a crowded row of tabs.
    b32 IsMain;                    // It takes the room that the other panels of its dock leave.
    const char *TabOf;             // The title of an earlier panel, whose place it shares at first.

    b32 IsOptional; // It is hidden until the user shows it, and is not declared while it is hidden.
    const char *Keys, *Help;
    b32 (*IsWanted)(const panel *Panel);    // For a panel that comes and goes by itself.
    b32 (*IsAvailable)(const panel *Panel); // For one that some games have no use for. They never get it.
    const char *CloseCommand;               // Its cross sends this, and it gets no item in the View menu.
    const char *DialogTitle;                // Of a dialog whose canvases PaintCanvas fills too.

    // These are called whether or not the panel is shown.
    void (*Prepare)(panel *Panel); // Runs first in each pass, and may show the panel.
    void (*DeclareCommands)(commands *Commands, panel *Panel);
    void (*DeclareDialog)(panel *Panel);
    void (*AddToStatusBar)(panel *Panel);
    void (*PaintOnBoard)(panel *Panel, board_view View);
    void (*PaintCanvas)(panel *Panel, const ui_element *Canvas); // Fills its elements of Style_Canvas.
    // The command that a click on the board would send, in place of going to the tool. Or null.
    const char *(*FindCommandAtMouse)(const panel *Panel);
    b32 (*HandleKey)(panel *Panel, key_chord Chord); // Before the controls get it. True if it used the key.
    b32 (*Poll)(panel *Panel); // Runs several times a second, between frames. True if it needs a frame.
    b32 (*Work)(panel *Panel); // A few milliseconds of work between frames. False if it has none.

    size_t Size;                 // Of its own struct, which starts zeroed.
    void (*Start)(panel *Panel); // Runs once, before the workspace is read.
    void (*Sync)(snapshot *Snapshot, panel *Panel);
    void (*Free)(panel *Panel);
} panel_type;

// In the order of their declaration, and of the View menu. X(Name) stands for the function DescribeNamePanel.
#define BUILT_IN_PANELS(X) \
    X(Level) \
    X(Playtest) \
    X(Palette) \
    X(Tiles) \
    X(Inspector) \
    X(Tileset) \
    X(Rules) \
    X(Rule) \
    X(Entities) \
    X(Find) X(Tables) X(Layers) X(Solver) X(Problems) X(History) X(Changes) X(Minimap) X(Build) X(Report)
#define DECLARE_PANEL(Name) internal panel_type Describe##Name##Panel(void);
BUILT_IN_PANELS(DECLARE_PANEL)

struct panel {
    panel_type Type;
    b32 IsShown;    // For an optional panel.
    b32 WantsFocus; // Its text box should take the keyboard.

    // The modules that a panel can show and change.
    gui *Gui;
    board *Board;
    toolbox *Tools;
    files *Files;
    play_mode *Play;
    solving *Solving;
    rebuild *Rebuild;
    advice *Advice;
    study *Study;
};

typedef array_of(panel *) panel_list;

// Adds a panel like Model, which has the type and the modules filled in.
internal void AddPanel(panel_list *Panels, panel Model);
internal void DeclarePanels(const panel_list *Panels, b32 AreHidden); // Hidden ones still have their dialogs.
internal panel *FindPanelByTitle(const panel_list *Panels, const char *Title); // Or null.
internal b32 HandlePanelKey(const panel_list *Panels, key_chord Chord);
internal void FocusPanel(const panel_list *Panels, const char *Title); // Shows it, ready for typing.
internal const char *FindPanelCommandAtMouse(const panel_list *Panels);
internal void PaintPanelCanvas(const panel_list *Panels, text Title, const ui_element *Canvas);
internal b32 WorkInPanels(const panel_list *Panels);
internal void SyncPanels(snapshot *Snapshot, const panel_list *Panels);
internal void FreePanels(panel_list *Panels);

// panel_commands.c: the commands that show and hide panels, the game's too, and each panel's own commands.
internal void DeclarePanelCommands(commands *Commands, board *Board, const panel_list *Panels);

// What the View menu and its command call the panel.
static inline const char *LabelOfPanel(const panel *Panel) {
    const char *Title = Panel->Type.Title;
    return HasGamePanel(Panel->Gui, Title) ? StoredNameOfPanel(Panel->Gui, Title) : Title;
}

static inline const char *NameToggleCommand(gui *Gui, const char *Title) {
    return ScratchFormat(Gui, "Toggle Panel: %s", Title);
}

// A paragraph about a row. Clicking it selects the row and brings it into view.
internal void AddPlaceButton(gui *Gui, const char *Text, const char *Shown, u64 ID, table_id Table, u64 Key);
// These give what was just added a menu for a right click. The first is for a button that is a message, and
// Action says what clicking it does. The second is for a line that stands for a row, which it selects.
internal void OfferMessageMenu(gui *Gui, const char *Action);
internal void OfferRowMenu(board *Board, table_id Table, u32 ID);
// Names a row that has an ID by its first text member: "Ambush", or with a position "Gate (3, 4)". If that
// text is empty, it is "wave 7" or "Door (3, 4)".
internal const char *DescribeRow(gui *Gui, const level *Level, table_id Table, u32 ID);
// Whether every word is in the row's type, its ID or one of its texts. It uses the gui's Text.
internal b32 RowMatchesSearch(gui *Gui, const level *Level, table_id Table, u64 Key, text Words);

// conflict_list.c: merge conflicts with the buttons that settle them, for the Problems and Inspector panels.
internal void DeclareConflicts(board *Board);
// Each button sends "COMMAND: ARGUMENT", with an argument for SettleConflictsIn.
internal void AddConflictChoices(gui *Gui, const char *Command, const conflict *Conflict, u32 Index,
                                 b32 FitsText);
internal void DeclareSelectedConflicts(board *Board);
internal void DeclareRowConflicts(board *Board, table_id Table, u64 Key);

// world_problems.c: the Problems panel's part about the world.
internal u32 CountWorldProblems(board *Board);
internal void DeclareWorldProblems(board *Board);
internal void DeclareWorldProblemCommands(commands *Commands, panel *Panel);

// editor/palette/button_icons.c: the icons of the Palette panel's buttons, which the game draws.
internal void PaintPaletteIcon(const panel_list *Panels, toolbox *Tools, const ui_element *Button);
// A dragged button's icon follows the mouse. Over the board, it shows where it would be dropped.
internal void PreviewPaletteDrop(const panel_list *Panels, toolbox *Tools, board_view View);
internal void PaintDraggedIcon(const panel_list *Panels, toolbox *Tools);
