// The tools that edit the board with the mouse. A tool is a file that returns a `tool`, and a row in
// BUILT_IN_TOOLS. The row gives it a toolbar button, a command and its key, and a line in the help sheet.
#pragma once

#include "editor/board/actions.h"
#include "editor/board/active_layer.h"
#include "editor/board/handles.h"
#include "editor/board/inspection.h"
#include "editor/board/marks.h"
#include "editor/tools/samples.h"
#include "editor/tools/stamp.h"
#include "level/editing/operations.h"
#include "platform/module.h"

#define MAX_BRUSH_SIZE 15

typedef struct toolbox toolbox;
typedef struct paint_area paint_area;
typedef struct tile_brush tile_brush;

typedef enum {
    Press_Drags, // A gesture begins.
    Press_Done,  // The press did all there was to do.
    Press_Pans,  // The drag moves the view.
} press_result;

// Any of the functions may be null. A tool needs no code to cancel: Escape takes back the open step.
typedef struct {
    const char *Name, *Keys;
    const char *Help;                       // The tooltip.
    const char *Hint;                       // For the status bar.
    const char *(*GetHint)(toolbox *Tools); // In place of a fixed hint.
    b32 (*IsAvailable)(const schema *Schema);
    b32 Paints; // It paints what is chosen in the palette, or for the active layer. See painting.h.
    b32 UsesBrushSize;
    ui_symbol Symbol; // The icon of its button. Without one, the button shows its name.
    b32 StartsGroup;  // The toolbar has a separator before it.
    b32 UsesHandles;  // The inspected row's handles show, and a press on one goes to it.

    press_result (*Press)(toolbox *Tools);
    b32 (*Drag)(toolbox *Tools); // After the press and each move. False cancels, with the writer's problem.
    void (*Release)(toolbox *Tools);
    void (*Preview)(toolbox *Tools, board_view View); // Paints what a press or a release would do now.
    // Turns or flips what it puts down. The commands for that then leave the selection alone.
    void (*Turn)(toolbox *Tools, placement Turn);
    b32 UsesLayer; // It works in the active layer's cells, as any tool does that Paints.
    // The area that a press or a release would paint now. False if there is none, or it is too large to show.
    b32 (*FindArea)(toolbox *Tools, paint_area *Area);
    b32 IsUnlisted;                            // A panel chooses it. It has no button or command of its own.
    cursor_shape (*GetCursor)(toolbox *Tools); // For the mouse on the board.
} tool;

// In the toolbar's order. X(Name) stands for the function DescribeNameTool.
#define BUILT_IN_TOOLS(X) \
    X(Select) \
    X(Place) X(Brush) X(Line) X(Rect) X(Fill) X(Erase) X(Pick) X(Route) X(Point) X(Prefab) X(Offset) X(Frame)
#define DECLARE_TOOL(Name) internal tool Describe##Name##Tool(void);
BUILT_IN_TOOLS(DECLARE_TOOL)

// From a press on the board to its release. It lasts while the gui's IsDraggingOnBoard is set.
typedef struct {
    u32 Tool; // The one that was pressed, which keeps the gesture if another is chosen meanwhile.
    b32 IsPanning;
    u32 Handle; // The index of the one that was pressed, plus one, or 0.
    cell Side;  // Or the side or corner that was pressed: see `resize`. Zero if none was.
    mouse_button Button;
    v2 StartMouse;
    point Start;
    cell StartCell; // In the cells that the tool works in.
    b32 HasMoved;   // Far enough to be a drag rather than a click.
} gesture;

// What the painting tools put down. choosing.c has the rules.
typedef enum {
    Choice_Chunks,
    Choice_NewEntity,       // An entity type is chosen. A click would place one, and a drag would paint.
    Choice_PlacedEntity,    // Likewise, but the next painting tool that is chosen goes back to the chunks.
    Choice_PaintedEntities, // The painting tools keep to entities until a chunk type is chosen.
} paint_choice;

// Scratch memory for entity_medium.c.
typedef struct {
    cell_list Cells;
    key_map CellBySquare; // The values are indices into Cells, plus one.
    key_set IDs;
    u8 *Row;
} entity_plan;

struct toolbox {
    gui *Gui;
    board *Board;
    inspection *Inspection;
    array_of(tool) List;
    u32 Current;
    samples Samples;
    stamp Stamp;
    tile_brush *TileBrush; // The editor owns it. See editor/painting.

    buffer EntityType, ChunkType; // What the place tool and the painting tools put down.
    paint_choice Choice;
    u32 ChoiceCount;    // Rises when a type or a prefab is chosen, even the same one again.
    b32 IsToolUnused;   // Nothing has been painted, and no chunk type chosen, since the tool was.
    buffer PickedField; // The field that the route or point tool sets, as commands spell it.
    s32 BrushSize;
    u32 GridValue, GridOfValue; // What they put into the grid with that ID. See grid_values.h.
    b32 PlacesPictures;         // The Place tool gives each new entity the chosen tile as its picture.

    b32 IsSpaceHeld; // A drag then pans.
    gesture Gesture;
    u32 GestureCount;    // Of those that have ended. It seeds random painting.
    buffer GestureState; // See the macro of this name.

    cell_list Cells;     // For any tool that lists cells and uses them at once.
    handle_list Handles; // Likewise.
    entity_plan Plan;
    key_set FillPreview;
    revision FillPreviewAt;
};

internal void InitToolbox(toolbox *Tools, inspection *Inspection); // With an empty list of tools.
internal void SyncToolbox(snapshot *Snapshot, toolbox *Tools);
internal void FreeToolbox(toolbox *Tools);

internal const tool *CurrentTool(const toolbox *Tools);
internal b32 IsToolAvailable(const toolbox *Tools, const tool *Tool);
internal buffer *ChosenType(toolbox *Tools, table_id Table);
internal b32 IsToolChosen(const toolbox *Tools, const char *Name);

internal b32 WorksOnLayerCells(const toolbox *Tools); // The current tool is used on a tile layer or a grid.

// choosing.c: choosing a tool and a type, and what the two put down together.
internal void ChooseTool(toolbox *Tools, const char *Name);
// Chooses a type of chunk or entity, and a tool that puts it down.
internal void ChooseType(toolbox *Tools, table_id Table, text Type);
internal void ChooseChunks(toolbox *Tools); // Like choosing the last chunk type again.
// Makes a layer active, and changes the tool if it would not work on that layer.
internal void ChooseLayerAndTool(toolbox *Tools, u32 ID);
internal b32 ChooseStamp(toolbox *Tools, text Prefab); // False, having said why, if it cannot be stamped.
// Whether the current tool puts down this type. The palette highlights it.
internal b32 IsTypeInUse(toolbox *Tools, table_id Table, text Type);
internal b32 UsesEntities(const toolbox *Tools);
internal b32 PlacesOneEntity(const toolbox *Tools); // Whether a click does what it does with Place.
internal void NotePainting(toolbox *Tools);         // Call it when the current tool paints an area.

// A tool's own struct for one gesture. It starts zeroed and survives a reload, so it must hold no pointer.
#define GestureState(Tools, type) ((type *)ReserveGestureState(Tools, sizeof(type)))
internal char *ReserveGestureState(toolbox *Tools, size_t Size);

internal void EndGesture(toolbox *Tools);
internal void CancelGesture(toolbox *Tools);   // Also takes back its edits.
internal b32 CancelIfOffBoard(toolbox *Tools); // For a release that drops something. True if it cancelled.
internal b32 IsRightDrag(const toolbox *Tools);
internal b32 IsHovering(const toolbox *Tools); // The mouse is on the board, with no button held.

// previews.c: what tools paint at the mouse, to show what a click would do.
#define GHOST_OPACITY 0.65F

internal cell_range CellsToPreview(const board *Board); // Those in view, and one more on each side.
internal void PreviewBox(toolbox *Tools, board_view View, color Color); // From the gesture's start.
internal void PreviewBoxAt(gui *Gui, rect Box, color Color);
internal b32 PreviewEntityAtMouse(toolbox *Tools, board_view View, color Color); // False if there is none.
internal void PreviewNewRow(toolbox *Tools, board_view View, table_id Table, text Type);

// board_input.c: handles the wheel and panning on the board, and hands other gestures to the current tool.
internal void HandleBoardMouse(toolbox *Tools, const input_event *Event);
internal void FollowModifiers(toolbox *Tools); // A dragged handle answers Shift and Alt without a mouse move.
internal cursor_shape ChooseCursor(toolbox *Tools);
internal void PlanToolPreview(toolbox *Tools); // Before the board is painted.
internal void PreviewTool(toolbox *Tools, board_view View);

// tool_commands.c: the commands that choose a tool, or work one from the keyboard or the palette.
internal void DeclareToolCommands(commands *Commands, toolbox *Tools);

// strokes.c: painting.h declares the rest of it.
internal void PlaceEntityAtMouse(board *Board, text Type); // For a click, or a drop from the palette.

// handle_drags.c: moves the points and turns the angles of the one inspected row, by their handles.
// PressHandle is false if none is under the mouse. For a drag it sets the gesture's Handle or Side.
internal b32 PressHandle(toolbox *Tools);
internal b32 DragHandle(toolbox *Tools);
internal void DropHandle(toolbox *Tools);
internal void PaintInspectedHandles(toolbox *Tools, board_view View);
internal b32 IsAtHandle(toolbox *Tools); // One of any kind is being dragged, or a press would take one.
internal cursor_shape CursorOfHandle(toolbox *Tools); // If IsAtHandle.
internal const char *HintOfHandle(toolbox *Tools);    // Null if there is nothing to say.
// Sets one point of the inspected row or, if IsNew, inserts it into its list.
internal b32 PutPointAtMouse(toolbox *Tools, const field_path *Field, b32 IsNew);

// size_drags.c: resizes the one selected entity by its sides and corners.
static inline b32 IsSide(cell Side) {
    return Side.X || Side.Y;
}

internal cell FindSideAtMouse(toolbox *Tools); // Zero if there is none.
internal cursor_shape CursorOfSide(cell Side);
internal void PaintSizeHandles(toolbox *Tools, cell Active);
// These three are the Drag, Release and Preview of a gesture that has a Side.
internal b32 DragSide(toolbox *Tools);
internal void DropSide(toolbox *Tools);
internal void PreviewResizing(toolbox *Tools, board_view View);

// point_tool.c: the point tool, which sets a point or adds to a list of them.
internal b32 IsPointField(const inspection *Inspection, const field_path *Field); // Field may be null.
internal const field_path *CurrentPointField(toolbox *Tools); // Null if the inspected row has none to set.

// route.c: a route is the field of references that the route tool sets on the board. Each entity that it
// refers to is a stop, and the way from one stop to the next is a leg.
typedef struct {
    const field_path *Field; // Null if the inspected row has no reference to set. Valid until the next pass.
    const member *Member;    // The field's, or null.
    b32 IsList;              // Otherwise it has exactly one stop, which may be 0.
    table_id Table;
    u64 Key;
    value_items Stops; // Valid until the next edit.
} route;

internal b32 HasReferences(const schema *Schema); // A game without any has no use for the route tool.
internal route CurrentRoute(toolbox *Tools);
internal b32 IsBeingPicked(toolbox *Tools, const field_path *Field); // Whether a click on the board sets it.
internal void TogglePicking(toolbox *Tools, text Spelling);

// The middle of the leg that leads to a stop, where a press inserts another. False if there is none.
internal b32 FindLegHandle(const level *Level, const route *Route, u32 Stop, point *At);
internal void PaintStops(toolbox *Tools, board_view View); // Numbers them.
