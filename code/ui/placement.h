// Where the moveable panels are. Each side of the window has a dock, which is a line of slots. A slot holds
// one panel, or several as tabs. A floating panel has a slot too, so it can also take tabs.
#pragma once

#include "base/base.h"

#define MAX_PANEL_NAME 64

typedef enum {
    DockSide_None,
    DockSide_Floating,
    DockSide_Left,
    DockSide_Right,
    DockSide_Top,
    DockSide_Bottom,
    DockSide_Count
} dock_side;

// What a moveable panel remembers, also while it is closed. Lengths are in unscaled pixels.
typedef struct {
    u64 Key;
    char Name[MAX_PANEL_NAME]; // Cut short if it is longer.
    dock_side Side;            // DockSide_None until the panel is first declared.
    s32 Place;                 // Orders the slots of a side. Panels with one side and place are tabs.
    s32 TabOrder;
    u32 RaisedAt; // The tab with the highest is in front, and the floating panel with the highest on top.

    // The tabs of a slot share these.
    r32 Length;  // Along its dock. Zero until the user moves a splitter.
    v2 Position; // While it floats.
    v2 Size;     // While it floats. Zero until the user resizes it.
    b32 IsCollapsed;

    b32 IsClosed;   // It is declared, but the user has put it away.
    b32 IsArranged; // The user has arranged the panels since it got its place, so that is worth storing.
    b32 IsGames;

    // As last laid out.
    b32 IsDeclared;
    b32 IsInFront; // Its content is on screen, unless it is collapsed.
    r32 Width;
} panel_state;

// A slot of this pass. Lengths are in pixels.
typedef struct {
    dock_side Side;
    s32 Place;
    b32 IsDragged; // It holds what is being dragged by its title, whose own slot waits for the drop.
    u32 Front;     // The index of the element in front. It is dragged away if TabCount is 0.
    u32 TabCount;
    b32 IsMain, IsCollapsed;
    v2 Wish;    // The size that its panels would like.
    r32 Length; // That the user gave it, or 0.
    rect Rect;
} ui_slot;

typedef struct {
    u32 Panel; // The index of its element.
    u32 Slot;
    u32 Home;  // The slot that it returns to if its drag is cancelled. Otherwise the same as Slot.
    rect Rect; // In the slot's title bar.
} ui_tab;

typedef struct {
    array_of(panel_state) States;
    r32 Thickness[DockSide_Count]; // Of each dock, unscaled. Zero until the user moves its edge.
    u32 RaiseCount;
    u64 InUse; // A docked panel that was pressed lies over the floating ones, until the mouse leaves it.
    b32 AreHidden;
    b32 AreSetAside; // Other panels stand in for the usual ones, which do not count as new when they are
                     // back.

    // This pass.
    array_of(ui_slot) Slots; // By side, and then by place.
    array_of(ui_tab) Tabs;   // One for each panel that is open, from left to right within a slot.
    rect Board;              // What the docks leave of the work area.
} ui_docks;

static inline b32 IsDocked(dock_side Side) {
    return Side >= DockSide_Left;
}

// Whether the dock's slots lie one below the other.
static inline b32 IsUpright(dock_side Side) {
    return Side == DockSide_Left || Side == DockSide_Right;
}
