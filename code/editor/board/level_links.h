// The links to other levels, as the board shows and copies them.
#pragma once

#include "editor/board/board.h"

// Where a link leaves the level or arrives in it, a tag names the other level.
internal void PaintLinkTags(board *Board, board_view View);
internal const char *
FindLinkTagCommand(board *Board); // Goes to the far end of the tag at the mouse. Or null.

// The command that opens a level and selects a row of it. Null if the world has no such level.
internal const char *NameGoThereCommand(board *Board, tabula_level_ref ID, table_id Table, u64 Key);
internal const char *NameFollowLinkCommand(board *Board, tabula_level_link Link);

// Copied rows that link to each other should still do so wherever they are put down. So the copy names no
// level in those links, which makes PasteRows follow them, and the pasted rows then get their own level's ID.
internal void DetachInnerLinks(board *Board, level *Copy);          // For a copy of the selection.
internal b32 AttachInnerLinks(board *Board, const row_set *Pasted); // Adds to the open step.
