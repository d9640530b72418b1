// A widget that shows a tileset: a sheet as it is, or a collection of images as a grid. It zooms, scrolls and
// selects tiles, and only the tiles in view cost time.
//
// A panel keeps a sheet_view, calls AddSheetView in its Declare function, and PaintSheetView in its
// PaintCanvas function. To mark tiles, it then paints over those in view:
//
//     for (sheet_walk Walk = WalkSheet(View); NextSheetTile(&Walk);)
//         PaintMyMarks(Walk.Number, Walk.Rect);
#pragma once

#include "editor/core/gui.h"
#include "tiles/tileset.h"

typedef enum {
    Sheet_SelectsMany, // A drag selects a block. Ctrl adds to the selection, or takes from it.
    Sheet_SelectsOne,
    Sheet_SelectsNone, // The panel does something else with the mouse, such as marking terrains.
} sheet_mode;

// Where the tiles lie. Lengths are in the sheet's own pixels.
typedef struct {
    u32 Columns, Count; // Count is of places: the last row may be short.
    point Margin, Tile, Pitch, Size;
    u32_array Numbers;   // The tile in each place, or 0. Empty for a sheet whose tiles are all in order.
    key_map PlaceByTile; // Its index in Numbers, plus one.
    u64 Version;
} sheet_layout;

// What the user has done to a view. It holds no pointer.
typedef struct {
    u64 Subject;  // A hash of the tileset's path. Another tileset gets a fresh view and no selection.
    r64 Zoom;     // Unscaled pixels for one of the sheet's. With 0, the sheet fits the view's width.
    point Scroll; // The sheet's pixel at the view's top left.
    rect Rect;    // Of the canvas, when it was last painted or used.

    u32 Drag; // What the held mouse button does.
    cell From;
    v2 PressedAt;
    point ScrollBefore;
    u32 WantedTile; // To be scrolled into view.
} sheet_state;

// A zeroed view is ready for use.
typedef struct {
    sheet_mode Mode;
    key_set Selected; // Tile numbers. The panel may change it.
    u32 Hovered;      // The tile under the mouse, or 0.

    sheet_state State;
    sheet_layout Layout;
    key_set SelectedBefore; // As it was when the drag began.
    r32 Scale;
    u64 Key; // Of the canvas.
} sheet_view;

// What the left mouse button has done since the last pass. Zooming and scrolling are not reported.
typedef struct {
    canvas_input_kind Kind; // Canvas_None, _Press, _Drag, _Release or _Cancel.
    u32 Tile;               // The tile under the mouse, or 0.
    v2 InTile;              // Where in that tile, from 0 to 1.
    b32 HasSelected;        // A click or a drag has ended, and Selected is its result.
} sheet_input;

// Adds the canvas. Without a Height in the look, it takes its panel's spare height. Tileset may be null.
internal sheet_input AddSheetView(gui *Gui, sheet_view *View, const char *Name, const tileset *Tileset,
                                  ui_look Look);
internal void AddSheetZoomButtons(gui *Gui, sheet_view *View); // Out, in and fit, for a row.
// Does nothing, and is false, if the canvas is not this view's. It leaves the painter clipped to the view.
internal b32 PaintSheetView(gui *Gui, sheet_view *View, const tileset *Tileset, const ui_element *Canvas);

// The ground on which a picture shows where it is transparent.
internal void PaintChecks(gui *Gui, rect Area);
internal void DeclareSheetCommands(commands *Commands, ui *UI); // The editor calls it, for all views.

// Name tells the view's records from those of other views.
internal void SyncSheetView(snapshot *Snapshot, const char *Name, sheet_view *View);
internal void FreeSheetView(sheet_view *View);

// Makes the view show a tileset. AddSheetView does this too, so call it only to set Selected before that.
internal void ShowInSheetView(sheet_view *View, const tileset *Tileset);
internal void SelectSheetTile(sheet_view *View, u32 Number); // That one alone, or none. Scrolls to it.

// A place is a column and a row of the sheet or the grid.
internal u32 TileAtPlace(const sheet_view *View, cell Place); // 0 if there is none.
internal b32 FindPlaceOfTile(const sheet_view *View, u32 Number, cell *Place);
internal b32 FindSelectedPlaces(const sheet_view *View, cell_range *Places); // Their bounds. False if none.
internal rect PlacesOnScreen(const sheet_view *View, cell_range Places);

// Visits the tiles in view. There are none while they are too small to mark.
typedef struct {
    u32 Number;
    cell Place;
    rect Rect; // On the screen.

    const sheet_view *View;
    cell_range Places;
} sheet_walk;

internal sheet_walk WalkSheet(const sheet_view *View);
internal b32 NextSheetTile(sheet_walk *Walk);

// For the widget's own files.
internal void SettleSheetScroll(sheet_view *View);                   // Keeps the sheet in view.
internal rect BarOfSheetView(const sheet_view *View, b32 IsUpright); // Empty if it cannot scroll that way.
internal r64 ZoomOfSheet(const sheet_view *View);                    // Screen pixels for one of the sheet's.
internal point SheetToScreen(const sheet_view *View, point At);
internal point ScreenToSheet(const sheet_view *View, v2 Pixel);
internal point CornerOfPlace(const sheet_view *View, cell Place); // Its top left, in the sheet.
internal cell PlaceAtPixel(const sheet_view *View, v2 Pixel);     // It may lie outside the sheet.
internal cell NearestPlace(const sheet_view *View, v2 Pixel);
