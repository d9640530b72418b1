// Painting, for the brush, line, rectangle and fill tools. A tool finds an area of cells, and a medium puts
// the user's choice into it. Chunks are one medium and entities are another. The tools know neither, so
// another thing to paint is one more `medium`, and a case in CurrentMedium.
//
// On a tile layer or a grid, all cells here are those of the PaintedLayer, and otherwise the board's.
#pragma once

#include "editor/tools/toolbox.h"

#define MAX_ENTITY_CELLS 100000 // The largest area that is painted with entities at once.
#define PREVIEW_MARGIN \
    4 // A preview reaches this many cells beyond the view, from where large tiles may show.

struct paint_area {
    const key_set *Cells;
    // The same cells in the order in which a stroke or a line reaches them. Null for other shapes.
    const cell_list *Path;
    cell Anchor; // Without a Path, things larger than a cell are set out in rows and columns from here.
    b32 IsFill;  // Such things must not reach out of the area.
    b32 Erases;
    cell Corner; // The top left of one copy of a pattern.
};

// How a medium's cells differ from its layer's.
typedef struct {
    cell Block;      // A stroke or a line puts down whole blocks of this size, side by side.
    b32 IsOnCorners; // The cell (X, Y) stands for the top left corner of the layer's cell (X, Y).
    b32 JoinsCells;  // A press paints nothing until it has become a drag or a click, which differ.
} paint_lattice;

typedef struct {
    table_id Table;   // For a layer's medium it is not used.
    const char *Noun; // In the plural.
    u32 MaxCells;
    // Adds to the open step. After a failure, the board's writer has the reason.
    b32 (*Paint)(toolbox *Tools, const paint_area *Area);
    void (*Preview)(toolbox *Tools, board_view View, const paint_area *Area); // It may be null.
    // Sets the Cells of the board's writer to those that a fill from Start covers, within the fence. False if
    // there are more than Limit.
    b32 (*CoverRegion)(toolbox *Tools, cell Start, cell_range Fence, u32 Limit);

    // A layer's medium needs the next two, and may have the rest.
    const char *(*Name)(toolbox *Tools);            // Of what it puts down.
    void (*Pick)(toolbox *Tools, cell_range Cells); // Chooses what is in these cells.
    void (*Turn)(toolbox *Tools, placement Turn);
    paint_lattice (*GetLattice)(const toolbox *Tools);
    // A preview that the scene draws, so that it lies at the layer's depth and hides what it replaces.
    void (*ShowInScene)(toolbox *Tools, const paint_area *Area, cell_range InView);
} medium;

// The media and the next two functions are in editor/painting.
internal const medium *ChunkMedium(void);
internal const medium *EntityMedium(void);
internal const medium *TileMedium(const toolbox *Tools);
// The Place tool's release and preview while it PlacesPictures.
internal void PlacePictureAtMouse(toolbox *Tools);
internal void PreviewPictureAtMouse(toolbox *Tools, board_view View);

// strokes.c: what the tools that paint and erase share. With the right button, a painting tool erases.
internal const medium *CurrentMedium(const toolbox *Tools);
internal const char *NameOfPaint(toolbox *Tools); // The type that the current medium puts down.
internal const char *GetPaintHint(toolbox *Tools);

internal b32 CanTurnPaint(const toolbox *Tools);
internal const tool *ToolAtMouse(const toolbox *Tools); // With Alt, a tool that paints a layer picks instead.

// The cells that the tool works in. The layer is the painted one, shifted if the medium is on corners.
internal layer LayerOfTool(const toolbox *Tools);
internal cell ToolCellAtMouse(const toolbox *Tools);
internal cell StartOfShape(const toolbox *Tools); // The pressed cell or, before a press, the mouse's.
internal cell_range ToolCellsInView(const toolbox *Tools);
internal rect ToolCellsOnScreen(const toolbox *Tools, cell_range Cells);
internal paint_lattice LatticeOfTool(const toolbox *Tools);
internal cell CornerOfBlockAt(const toolbox *Tools, cell Middle);

internal b32 FailAsTooLarge(toolbox *Tools); // For an area of more than the medium's MaxCells.
internal b32 PaintArea(toolbox *Tools, const paint_area *Area);
internal void PreviewArea(toolbox *Tools, board_view View, const paint_area *Area);

// These areas last until the next is made. The first is under the brush on its way from a cell to the mouse.
internal paint_area AreaUnderBrush(toolbox *Tools, cell From);
internal paint_area AreaOfListedCells(toolbox *Tools); // Of the toolbox's Cells.

typedef enum {
    Stroke_Paints,    // With the current medium. The right button erases.
    Stroke_PlacesOne, // Places one entity on release. It turns into Stroke_Paints if it goes to another cell.
    Stroke_ErasesCells,    // Chunks, or the cells of the painted layer.
    Stroke_ErasesEntities, // Takes the top entity of each cell, whatever its type.
} stroke_kind;

// A stroke follows the mouse with the brush. These are a tool's Press, Drag, Release and Preview.
internal press_result BeginStroke(toolbox *Tools, stroke_kind Kind);
internal press_result BeginPaintStroke(toolbox *Tools); // Of the kind that suits the palette's choice.
internal b32 ContinueStroke(toolbox *Tools);
internal void EndStroke(toolbox *Tools);
internal b32 FindAreaOfStroke(toolbox *Tools, paint_area *Area);
internal void PreviewPaintStroke(toolbox *Tools, board_view View);
internal void PreviewErasingStroke(toolbox *Tools, board_view View);
