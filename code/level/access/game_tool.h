// What stands behind the calls of tabula/tools.h while the game's HandleCommand or DeclareUI runs.
#pragma once

#include "level/access/stage.h"
#include "level/row_set.h"

// A zeroed tool is ready for BeginGameTool. Reuse it, as it keeps the selection's lists.
typedef struct tabula_tool {
    stage Stage;
    b32 HasFailed; // It cancelled, made a mistake in a call, or tried to write while it was read-only.
    b32 HasCancelled;
    b32 IsOutOfIDs; // Looking for another would be slow, and in vain.
    buffer Message; // Why it failed.

    const row_set *Selection;
    u64 SelectionMark;
    array_of(key_list) Selected; // For each table.

    // What the tool asks of the selection, for the caller to carry out.
    b32 ClearsSelection;
    row_set NewlySelected;
} game_tool;

// SelectionMark must change whenever the selection does, or belongs to another level.
internal void BeginGameTool(game_tool *Tool, level_writer *Writer, b32 IsReadOnly, const row_set *Selection,
                            u64 SelectionMark);
// Call this when the game has returned, and then CommitStage or DiscardStage.
internal void EndGameTool(game_tool *Tool);
internal void FreeGameTool(game_tool *Tool);

// For the public functions. Call is the name of one.
internal game_tool *ToolForWriting(const game_context *Context,
                                   const char *Call);                          // Null if there is no tool.
internal void FailTool(game_tool *Tool, const char *Call, const char *Reason); // Only the first is kept.
