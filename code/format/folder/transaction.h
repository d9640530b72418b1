// Changes many files as one. The new ones are first written to a folder of their own. A list of the changes
// then appears there, atomically, and from that moment the save counts: whoever finds the list carries it
// out.
#pragma once

#include "format/folder/files.h"

// Set Root and zero the rest.
typedef struct {
    const char *Root;
    buffer List;
    buffer Written;              // Paths, each followed by a zero byte.
    b32 IsTried[Part_KindCount]; // Whether the folder of such parts has been found to take a file.
} folder_stage;

// OldHash is the HashPartBytes of the file as it is, or 0. Null Data removes the file.
internal b32 StagePart(folder_stage *Stage, folder_part Part, u64 OldHash, text Bytes, problem *Problem);
// Makes the changes, or drops them if not IsWanted. Frees the stage.
internal b32 EndStage(folder_stage *Stage, b32 IsWanted, diagnostics *Diagnostics);

// What is left of a save that counts, and that cannot be completed for now.
typedef struct {
    part_set Written, Removed;
} unfinished_save;

// Completes or rolls back a save that was interrupted. The folder must be locked. A save that cannot be
// completed is an error, unless there is a Rest to list it in, which the caller frees.
internal b32 SettleStage(const char *Root, unfinished_save *Rest, diagnostics *Diagnostics);
