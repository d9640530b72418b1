// Changes many files of a folder level as one. The new files are first written to PENDING_FOLDER. A list of
// the changes then appears there, atomically, and that commits the save: whoever finds the list carries it
// out.
#pragma once

#include "format/folder/files.h"

// Set Paths and zero the rest.
typedef struct {
    folder_paths *Paths;
    buffer List;                        // The text of COMMIT_FILE.
    buffer Written;                     // The paths of the pending files, each followed by a zero byte.
    b32 IsTested[FolderFile_KindCount]; // Whether the subfolder for this kind has been tested for writing.
} folder_transaction;

// OldHash is the HashFileBytes of the file as it is, or 0 if it is missing. Null Bytes.Data removes the file.
internal b32 AddFileChange(folder_transaction *Transaction, folder_file File, u64 OldHash, text Bytes,
                           problem *Problem);
// Makes the changes if ShouldCommit, and otherwise drops them. Frees the transaction.
internal b32 EndTransaction(folder_transaction *Transaction, b32 ShouldCommit, diagnostics *Diagnostics);

// The remaining changes of a committed save that cannot be completed for now.
typedef struct {
    file_set Written, Removed;
} unfinished_save;

// Completes or rolls back a save that was interrupted. The folder must be locked. A save that cannot be
// completed is an error if Rest is null. Otherwise its changes are listed in Rest, which the caller frees.
internal b32 RecoverTransaction(folder_paths *Paths, unfinished_save *Rest, diagnostics *Diagnostics);
