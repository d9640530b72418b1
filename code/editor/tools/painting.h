// Painting, for the brush, line, rectangle and fill tools. A tool finds an area of cells, and a medium puts
// the palette's choice into it. Chunks are one medium and entities are another. The tools know neither, so
// another thing to paint is one more `medium`, and a case in CurrentMedium.
#pragma once

#include "editor/tools/toolbox.h"

#define MAX_ENTITY_CELLS 100000 // The largest area that is painted with entities at once.

typedef struct {
    const key_set *Cells;
    // The same cells in the order in which a stroke or a line reaches them. Null for other shapes.
    const cell_list *Path;
    cell Anchor; // Without a Path, things larger than a cell are set out in rows and columns from here.
    b32 IsFill;  // Such things must not reach out of the area.
    b32 Erases;
} paint_area;

typedef struct {
    table_id Table;
    const char *Noun; // In the plural.
    u32 MaxCells;
    // Adds to the open step. After a failure, the board's writer has the reason.
    b32 (*Paint)(toolbox *Tools, const paint_area *Area);
    void (*Preview)(toolbox *Tools, board_view View, const paint_area *Area);
    // Sets the Cells of the board's writer to those that a fill from Start covers, within the fence. False if
    // there are more than Limit.
    b32 (*CoverRegion)(toolbox *Tools, cell Start, cell_range Fence, u32 Limit);
} medium;

internal const medium *ChunkMedium(void);
internal const medium *EntityMedium(void);

// strokes.c: what the tools that paint and erase share. With the right button, a painting tool erases.
internal const medium *CurrentMedium(const toolbox *Tools);
internal const char *NameOfPaint(toolbox *Tools); // The type that the current medium puts down.
internal const char *GetPaintHint(toolbox *Tools);

internal b32 FailAsTooLarge(toolbox *Tools); // For an area of more than the medium's MaxCells.
internal b32 PaintArea(toolbox *Tools, const paint_area *Area);
internal void PreviewArea(toolbox *Tools, board_view View, const paint_area *Area);

// These areas last until the next is made. The first is under the brush on its way from a cell to the mouse.
internal paint_area AreaUnderBrush(toolbox *Tools, cell From);
internal paint_area AreaOfListedCells(toolbox *Tools); // Of the toolbox's Cells.

typedef enum {
    Stroke_Paints,    // With the current medium. The right button erases.
    Stroke_PlacesOne, // Places one entity on release. It turns into Stroke_Paints if it goes to another cell.
    Stroke_ErasesChunks,
    Stroke_ErasesEntities, // Takes the top entity of each cell, whatever its type.
} stroke_kind;

// A stroke follows the mouse with the brush. These are a tool's Press, Drag, Release and Preview.
internal press_result BeginStroke(toolbox *Tools, stroke_kind Kind);
internal press_result BeginPaintStroke(toolbox *Tools); // Of the kind that suits the palette's choice.
internal b32 ContinueStroke(toolbox *Tools);
internal void EndStroke(toolbox *Tools);
internal void PreviewPaintStroke(toolbox *Tools, board_view View);
internal void PreviewErasingStroke(toolbox *Tools, board_view View);
