// The two views of the open level's world, which take the place of the board and its panels: the campaign,
// which has the levels in their order, and the map, which has them at their places.
//
// Both work from the world's rows alone, and get their pictures from the thumbnails. A drag only shows where
// levels would go, and edits the world when it ends.
#pragma once

#include "editor/files/files.h"
#include "editor/tools/toolbox.h"
#include "editor/world/verdicts.h"

#define WORLD_PANEL "World"
#define VIEW_DRAG_DISTANCE 4 // Unscaled pixels.

typedef enum { View_Level, View_Campaign, View_Map } world_view;

typedef enum {
    ViewDrag_None,
    ViewDrag_Pan,
    ViewDrag_Levels,
    ViewDrag_Box,
    ViewDrag_Scrollbar,
    ViewDrag_Plot,
    ViewDrag_Neighbour, // On the board. See neighbours.c.
} view_drag_kind;

// It lasts while the gui's IsDraggingOnBoard is set, so all that cancels a tool's gesture cancels it too.
typedef struct {
    view_drag_kind Kind;
    mouse_button Button;
    b32 HasMoved;
    v2 StartMouse, LastMouse;
    point Start;              // On the map, or in the campaign's scrolled grid.
    tabula_level_ref Grabbed; // The level that was pressed.
    r64 ScrolledAt;
} view_drag;

typedef struct {
    u32 First, Second; // Indices of levels.
} level_overlap;

// Set the pointers with InitViews.
typedef struct {
    gui *Gui;
    board *Board;
    toolbox *Tools;
    files *Files;

    world_view Shown;
    b32 HidesNeighbours;
    u64 WorldKey; // A hash of the folder that the selection and the cameras are for.
    key_map Selected;
    tabula_level_ref Current; // The selected level that the keys move from, and that the panel shows.
    tabula_level_ref Opened;  // The open level. When that changes, it becomes the current one.
    r32 Scroll;               // Of the campaign, in unscaled pixels.
    camera Camera;            // Of the map.
    r32 CardWidth;
    s32 Depth; // Of the last current level on the map. The levels at other depths are faint, and lie below.
    b32 WantsCurrentInView, WantsCurrentInList, WantsTitleFocus;
    view_drag Drag;
    buffer Search;

    verdicts Verdicts;
    u64 SweptWorld;                   // The world's Version at the last sweep.
    array_of(level_overlap) Overlaps; // See ListOverlaps.
    u64 OverlapsAt;
    u32_array Listed; // The indices of the levels that match the search.
    u64 ListedAt;
} world_views;

// views.c: the state that both views share.
internal void InitViews(world_views *Views, toolbox *Tools, files *Files, const solving *Solving);
internal void SyncViews(snapshot *Snapshot, world_views *Views);
internal void FreeViews(world_views *Views);

internal const world *ViewedWorld(const world_views *Views);
internal const world_entry *OpenEntry(const world_views *Views);    // Null if the open level has no file.
internal const world_entry *CurrentEntry(const world_views *Views); // Or null.
internal void ShowView(world_views *Views, world_view View);
internal void FollowWorld(world_views *Views); // Call it in each pass.
internal void OpenFromView(world_views *Views, const world_entry *Entry);

internal void SelectOnlyLevel(world_views *Views, tabula_level_ref ID); // 0 selects none.
// What a press on a level does to the selection: Ctrl toggles it, and Shift adds it or a run up to it.
internal void SelectByPress(world_views *Views, const world_entry *Entry, u32 Modifiers);
internal void BeginViewDrag(world_views *Views, view_drag Drag);

static inline b32 IsViewShown(const world_views *Views) {
    return Views->Shown != View_Level;
}

static inline b32 IsLevelSelected(const world_views *Views, const world_entry *Entry) {
    return GetMapped(&Views->Selected, Entry->ID) != 0;
}

static inline b32 IsDragging(const world_views *Views, view_drag_kind Kind) {
    return Views->Drag.Kind == Kind && Views->Drag.HasMoved;
}

static inline b32 ShowsVerdicts(const world_views *Views) {
    return Views->Shown == View_Campaign && IsPuzzleGame(Views->Board->Schema);
}

// view_edits.c: each of these is one step on the world, and shows its error if it fails.
internal void MoveSelectedBefore(world_views *Views, u32 Index); // The index may be the number of levels.
internal void MoveSelectedBy(world_views *Views, s32 Steps);
internal void ShiftSelectedOnMap(world_views *Views, point Shift);
internal void PlaceLevelAt(world_views *Views, const world_entry *Entry, v2 Origin, rect Bounds);
internal void PlaceInFreeSpace(world_views *Views, b32 AllLevels); // Otherwise the selected ones.
internal void UnplaceSelected(world_views *Views);
// Sets a member of a level's row or, for the ID 0, of the header. It replaces the open step, for drags.
internal void SetWorldMember(world_views *Views, tabula_level_ref ID, const char *Member, const char *Value);
internal rect MeasureEntry(const world_views *Views, const world_entry *Entry); // It reads the level.

// view_input.c: the mouse, the keys and the right-click menu. The first two are true if they used the event.
internal b32 HandleViewMouse(world_views *Views, const input_event *Event);
internal b32 HandleViewKey(world_views *Views, const input_event *Event);
internal void ZoomView(world_views *Views, r32 Notches); // With 0 it fits.
internal cursor_shape CursorOfView(const world_views *Views);
internal const char *HintOfView(const world_views *Views); // For the status bar. Null leaves it to the tool.
internal void OpenViewMenu(world_views *Views);

// view_commands.c
internal void DeclareWorldViewCommands(commands *Commands, world_views *Views);
// While a view hides the board, the commands that edit the level are off, and some others go back to it.
internal void DisableBoardCommands(commands *Commands, const world_views *Views);
// Play and Solve are then for the selected level. If that must be opened first, this is false: the command
// is not to run now, and is queued again.
internal b32 LeaveViewFor(world_views *Views, const char *Command, const char *Sent);
// A level that is added in a view keeps the open level's layers, if that has any.
internal const char *NameNewLevelCommand(const world_views *Views);

// side_panel.c: the World panel, with the current level's values and a list of all.
internal void DeclareWorldPanel(world_views *Views);

// view_frame.c: what the editor's frame calls.
internal void PaintView(world_views *Views);
internal const char *SummariseView(world_views *Views); // For the status bar.
internal b32 PollViews(world_views *Views);             // True if a frame should be drawn.
internal b32 WorkOnViews(world_views *Views);           // True if more remains.

// neighbours.c: the levels around the open one, on the board.
internal void PaintNeighbours(world_views *Views, board_view View);
internal const world_entry *NeighbourAtMouse(const world_views *Views); // Or null.
internal b32 PointsAtNeighbour(const world_views *Views);               // And no tool is at work.
internal b32 HandleNeighbourMouse(world_views *Views, const input_event *Event);
