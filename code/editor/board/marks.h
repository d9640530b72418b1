// What the editor shows of a level that the game does not: references, IDs, bounds and the selection.
#pragma once

#include "editor/editor.h"

internal void PaintMarks(editor *Editor, board_view View);

internal rect EntityOnScreen(const editor *Editor, board_view View, u32 ID);
// Covers the cells in a set, and outlines their union.
internal void PaintCellArea(editor *Editor, board_view View, const cell_list *Cells, const key_map *Keys,
                            color Color);
internal void PaintArrow(editor *Editor, board_view View, v2 From, v2 To, color Color);
internal void PaintBadge(editor *Editor, v2 Center, const char *Text, color Back, color Front);
// An entity, faintly, where it is not.
internal void PaintGhostOf(editor *Editor, board_view View, const level *Level, u32 ID, point At,
                           color Outline);
