// The board: the area of the window that shows a level and in which it is edited. It shows the open document
// or, during play, the copy that is being played.
#pragma once

#include "document/document_list.h"
#include "document/link_watch.h"
#include "document/selection.h"
#include "editor/core/gui.h"
#include "level/access/game_tool.h"
#include "level/conflict.h"
#include "scene/overview.h"

// While the mouse drags selected chunks, the selection still names the cells that they came from.
typedef struct {
    b32 IsActive;
    point Shift;
    b32 HasBounds;
    cell_range Bounds; // Of the selection before the drag. Measured when it is first drawn.
} selection_drag;

// What the Rules and Rule panels show. See editor/rules/rules.h.
typedef struct {
    u32 Layer;       // The rule layer that was last active.
    art_table Table; // Of the chosen rule, group of rules or value group.
    u32 ID;          // 0 if none is chosen.
} rule_focus;

// During play, a game with a camera decides what the board shows. See editor/playtest/game_view.c.
typedef struct {
    u64 Serial; // Of the played copy that the rest is about.
    b32 Exists;
    b32 IsLeft; // The designer has moved the view, to look around.
} game_view;

typedef struct {
    gui *Gui;
    document_list *Documents;
    const schema *Schema;
    document *PlayCopy; // Null while editing.
    game_view GameView;

    level_writer Writer; // See editing.c.
    buffer StepLabel;
    key_map HiddenLayers, LockedLayers; // See layers.c.
    b32 DimsOthers, HidesOthers;        // The layers other than the active one.
    u32 EntityLayer;                    // The layer of entities that was last active.
    selection_drag Drag;
    rule_focus RuleFocus;
    b32 SelectsInActiveLayer; // See selected_cells.h, also for the next three.
    key_set Outlined;
    cell_range Framed;
    revision FramedAt;
    b32 MovesFreely; // Entities do not snap to cells.
    b32 HidesReferences;
    const row_set *Faint; // The rows that are drawn faintly, or null.
    rect FreeBefore; // What the docks left in the last pass, from the window's centre. See FitCameraIfNew.

    u8 *GameState;        // The game's own struct, which its panels link to.
    buffer KeptGameState; // Values of members that the game has dropped, in case they come back.
    value_pool StatePool;
    view_options Options;
    game_tool Tool;     // See game_tools.c.
    b32 HasShownMisuse; // Of the tools' calls, by DeclareUI.

    scene Scene;
    overview Overview;
    conflicts Conflicts; // See conflicts.c.
    revision ConflictsAt;
    link_watch Links;
    keyed_array Picked; // See PickEntities.
    u32_array IDs;      // For any function that lists entities and uses them at once.
} board;

internal void InitBoard(board *Board, gui *Gui, document_list *Documents);
// Restoring fails if the game's state no longer fits its struct. It adds warnings to Notice.
internal b32 SyncBoard(snapshot *Snapshot, board *Board, buffer *Notice, problem *Problem);
internal void FreeBoard(board *Board);

internal game_context GameContext(board *Board);

// game_tools.c: calls the game's DeclareUI and HandleCommand, which see the selection. What HandleCommand
// changes goes into the open step.
internal void DeclareGamePanels(board *Board);
internal b32 SendToGame(board *Board, const char *Command); // False if the game does not know it.

static inline b32 IsPlaying(const board *Board) {
    return Board->PlayCopy != NULL;
}

static inline b32 IsInGameView(const board *Board) {
    const game_view *View = &Board->GameView;
    return IsPlaying(Board) && View->Serial == Board->PlayCopy->Serial && View->Exists && !View->IsLeft;
}

// True for a point under the bars around the game's screen, where nothing of the level shows.
static inline b32 IsBesideGameScreen(const board *Board, point At) {
    const game_screen *Screen = &Board->Scene.Screen;
    return IsInGameView(Board) && !RectContains(Screen->Frame.Place, BoardToScreen(Screen->View, At));
}

// The document that is being edited and saved, also while a copy of it is played.
static inline document *OpenDocument(const board *Board) {
    return Board->Documents->Open;
}

static inline document *ShownDocument(const board *Board) {
    return Board->PlayCopy ? Board->PlayCopy : OpenDocument(Board);
}

static inline level *ShownLevel(const board *Board) {
    return ShownDocument(Board)->Level;
}

// Like IsStale for the open document, but false during a gesture unless the list is of another document.
// It is for lists of messages, which cost too much to write again on each mouse move.
static inline b32 IsListStale(const board *Board, revision *At, u64 Other) {
    return (!IsMidGesture(Board->Gui) || At->Serial != OpenDocument(Board)->Serial) &&
           IsStale(OpenDocument(Board), At, Other);
}

// camera.c: panning and zooming the board. Each document keeps its own camera.
#define USUAL_ZOOM 52.0F // Unscaled pixels to a cell at 100%.

internal board_view BoardView(const board *Board);
internal point BoardAtMouse(const board *Board);
internal cell CellAtMouse(const board *Board);
internal b32 IsMouseOnBoard(const board *Board);
// The mouse if it is on the board, and otherwise the middle of the area that the panels leave free.
internal v2 MouseOrCenter(const board *Board);
// Whether snapping is off or Alt is held. With both, things snap.
internal b32 IsMovingFreely(const board *Board);
internal point SnapPoint(const board *Board, point At); // To the nearest cell, unless IsMovingFreely.

internal void PanBy(board *Board, v2 Pixels);
internal void ZoomAt(board *Board, v2 Pixel, r32 Notches);
internal void CenterOn(board *Board, point At);
internal void FrameView(board *Board, point Center, v2 Size); // A zero Size leaves the zoom as it is.
internal void FitLevel(board *Board);
internal b32 IsLevelInView(board *Board);  // All of it, and clear of the docked panels.
internal b32 FitCameraIfNew(board *Board); // The UI must be laid out. True if the level was fitted.

// Pans, and zooms out if it must, until no panel covers either cell. Gives their centres on the screen.
internal b32 RevealCells(board *Board, const cell Cells[2], v2 Centers[2]);
// Moves the editor's idea of the mouse by whole cells, so that the tools also work from the keyboard.
internal void StepPointer(board *Board, cell Step);
