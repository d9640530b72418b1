// The Palette panel: a tile for each chunk and entity type, drawn by the game. Null and None get none.
#pragma once

#include "editor/editor.h"

internal void BuildPalette(editor *Editor);
internal void DeclarePalette(editor *Editor);

internal table_id TableOfTile(const ui_element *Tile);
internal void PaintPaletteIcon(editor *Editor, const ui_element *Tile);
internal void PaintDraggedIcon(editor *Editor); // Follows the mouse until it reaches the board.

// Draws a newly placed thing of a type.
internal void PaintSample(editor *Editor, table_id Table, text Type, v2 Center, r32 CellSize, r32 Opacity);
