// Changes many files of a folder level as one. The new files are first written to PENDING_FOLDER. A list of
// the changes then appears there, atomically, which commits the save: whoever finds the list carries it out.
#pragma once

#include "format/folder/files.h"

// Set Folder and zero the rest.
typedef struct {
    level_folder *Folder;
    buffer List;                        // The text of COMMIT_FILE.
    buffer Written;                     // The paths of the pending files, each followed by a zero byte.
    b32 IsTested[BUILT_IN_TABLE_COUNT]; // Whether each table's subfolder has been tested for writing.
} folder_transaction;

// OldHash is the HashFileBytes of the file as it is, or 0 if it is missing. Null Bytes.Data removes the file.
internal void AddFileChange(folder_transaction *Transaction, folder_file File, u64 OldHash, text Bytes);
// Makes the changes if ShouldCommit, and otherwise drops them. Frees the transaction.
internal b32 EndTransaction(folder_transaction *Transaction, b32 ShouldCommit);

// Completes or rolls back a save that was interrupted. The folder must be locked. A save that cannot be
// completed is an error, unless IsOnlyReading: then its files get FileIs_Pending or FileIs_Removed.
internal b32 RecoverTransaction(level_folder *Folder, b32 IsOnlyReading);
