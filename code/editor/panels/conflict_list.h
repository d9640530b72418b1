// Merge conflicts with the buttons that settle them, for the Problems and Inspector panels.
#pragma once

#include "editor/board/board.h"

internal void DeclareConflicts(board *Board);
internal void DeclareRowConflicts(board *Board, table_id Table, u64 Key);
