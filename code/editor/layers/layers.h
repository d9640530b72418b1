// The parts of the Layers panel. It lists the level's layers from the top down, and then the types of entity.
#pragma once

#include "editor/panels/panel.h"
#include "level/editing/layer_order.h"

#define NEW_LAYER_MENU "New Layer"

// What the list shows of one layer.
typedef struct {
    u32 ID, Depth;
    layer_kind Kind;
    const char *Label; // Its name, with a number if a layer above has that name too.
    b32 IsHidden, IsLocked;
    b32 IsInHiddenGroup, IsInLockedGroup;
    b32 IsFolded, IsFoldedAway;
} layer_line;

typedef struct {
    panel Panel;
    u32_array Folded; // The IDs of the groups that are closed.
    u32 Renamed;      // The ID of the layer whose name is being typed, or 0.
    u32 ScrolledTo;   // The active layer that was last brought into view.
    b32 HadLayers;    // The open level, in the last pass.
    b32 OpenedItself; // So it closes again for a level without layers.
    b32 ShowsTypes;   // The types of entity are unfolded below the layers.

    // These are worked out again after a reload.
    array_of(layer_line) Lines; // Of all layers, from the top down.
    u32_array Unfolded;         // The indices of the lines that are not in a closed group.
    u64 ListedFor;
    b32 HasGroups;
    arena Labels;
} layers_panel;

// A line of the long list, without the stripes that a table has.
static inline void PushPlainLine(ui *UI, u64 ID, u32 Line) {
    PushUIElement(UI, UI_Row, (ui_settings){.ID = ID});
    LastItem(&UI->Elements)->Line = Line;
}

// layer_lines.c
internal void RefreshLayerLines(layers_panel *List);
internal const layer_line *FindLayerLine(const layers_panel *List, u32 ID); // Or null.
// Finds a layer by its label, or by "#" and its ID. If there is none, it says so and returns 0.
internal u32 FindLayerNamed(layers_panel *List, text Name);
internal u32 HighlightedLayer(const layers_panel *List); // The active one, or what the tools use without one.
internal void FoldLayerGroup(layers_panel *List, u32 ID, b32 IsFolded);
internal ui_symbol SymbolOfLayer(layer_kind Kind);

// type_layers.c: the chunks and each type of entity, which are hidden and locked in the editor alone.
// The eye and the lock are checkboxes that are drawn as icons. These return true if the user has clicked it.
internal b32 AddShowToggle(gui *Gui, const char *Name, b32 IsHidden, b32 IsInherited);
internal b32 AddLockToggle(gui *Gui, const char *Name, b32 IsLocked, b32 IsInherited);
internal void DeclareTypeLine(board *Board, const char *Type, u32 Line);
internal void ToggleTypeLayer(board *Board, key_map *Set, const char *Type);
internal void DeclareTypeLayerCommands(commands *Commands, panel *Panel);

static inline b32 IsTypeLayerIn(const key_map *Set, const char *Type) {
    return GetMapped(Set, KeyOfLayer(TextOf(Type))) != 0;
}

// adding.c: the commands that add each kind of layer.
internal void DeclareAddLayerCommands(commands *Commands, panel *Panel);

// layer_commands.c: the commands that choose and change layers.
internal void DeclareLayerCommands(commands *Commands, layers_panel *List);
internal void ToggleLayerFlag(board *Board, const layer_line *Line, b32 IsLock); // Hides or locks it.

// layer_selection.c: between a layer and the selection.
internal void SelectLayerContents(board *Board, u32 ID);
internal b32 CanMoveSelectionTo(const board *Board, const layer *Target);
internal void MoveSelectionTo(board *Board, const layer *Target);

// frame_tool.c: the level's rectangle. While its tool is chosen, the panel shows the frame's controls.
internal void DeclareFrameControls(panel *Panel);
internal void DeclareFrameCommands(commands *Commands, toolbox *Tools);
internal void PaintLevelFrame(panel *Panel, board_view View);
