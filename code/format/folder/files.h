// A level as a folder, with a small text file for each entity and each region of the board, laid out so that
// git merges it without a driver. docs/folders.md describes it. The files' names and paths come first here.
#pragma once

#include "format/file_format.h"
#include "format/left_out.h"
#include "format/note_index.h"

#define FOLDER_VERSION 2 // The newest. A level needs it exactly when it needs text version 2.
#define FOLDER_MARK "TABULA FOLDER "
#define REGION_SIDE 16
#define PENDING_FOLDER ".tabula-save/" // Holds a save's new files until they move into place.
#define COMMIT_FILE PENDING_FOLDER "commit"

// A number for one file. Files are read in rising order: the marker, the settings, the entities, the rows of
// the game's own tables, the regions and the notes. An entity's file is LEVEL_SETTINGS_FILE plus its ID,
// another row's has its table above its ID, and a region's is its first cell's key.
typedef u64 folder_file;

#define MARKER_FILE ((folder_file)0)
#define LEVEL_SETTINGS_FILE ((folder_file)1 << 32)
#define NOTES_FILE UINT64_MAX

#define SUBFOLDER_COUNT (BUILT_IN_TABLE_COUNT + 1) // All further tables share one.
#define MAX_TABLE_IN_FILE_NAME 64

// Whether a table's rows are in files of their own. If not, they are in level.notes. A table with a role is,
// as a game that lacks it could not tell the columns of its main text table from the others.
static inline b32 HasRowFiles(const schema *Schema, table_id Table) {
    const struct_layout *Layout = &Schema->Tables[Table];
    return Table < BUILT_IN_TABLE_COUNT || (IsOwnTable(Schema, Table) && !Layout->CoreCount &&
                                            Layout->TableName.Size <= MAX_TABLE_IN_FILE_NAME);
}

internal folder_file FileOfRow(table_id Table, u64 Key);
internal table_id TableOfFile(folder_file File);  // The marker and the notes give Table_Settings too.
internal u64 KeyOfFile(folder_file File);         // Of its row, or of its region's first cell.
internal const char *SubfolderOf(table_id Table); // "regions/", "entities/", "tables/" or "".

enum {
    FileIs_Present = 1 << 0,
    FileIs_Wanted = 1 << 1,  // The level that is being saved needs it.
    FileIs_Damaged = 1 << 2, // Or was, when that level was opened.
    FileIs_Pending = 1 << 3, // A committed save has written it, but could not move it into place.
    FileIs_Removed = 1 << 4, // A committed save removes it, but could not do so.
};

// One level's folder, while it is being read or saved.
typedef struct {
    diagnostics *Diagnostics;
    key_map Files; // The FileIs_ flags of each folder_file.
    buffer Bytes;  // The file that was last read.
    buffer Path, PendingPath;
    size_t RootSize;
    // The names of the further tables, in the order of their table_id: the game's, and then any others.
    text_array Tables;
    key_map TablesByName; // By HashName, each table_id plus one.
    arena Arena;
} level_folder;

internal level_folder OpenLevelFolder(const char *Root, diagnostics *Diagnostics);
internal void CloseLevelFolder(level_folder *Folder);

internal void NumberGamesTables(level_folder *Folder, const schema *Schema); // Before any other is numbered.
internal table_id NumberTable(level_folder *Folder, text Name);
// Makes an empty level with every numbered table, to which end it may add lacked ones. Null after an error.
internal level *NewLevelOfFolder(level_folder *Folder, const schema *Schema);

typedef struct {
    char Text[32 + MAX_TABLE_IN_FILE_NAME];
} folder_file_name;

// With its subfolder: "entities/12.entity", or "tables/waves-7.row".
internal folder_file_name NameFolderFile(const level_folder *Folder, folder_file File);
// Takes a name without its subfolder. Only the exact name that NameFolderFile gives is accepted.
internal b32 ParseFolderFileName(level_folder *Folder, text Name, folder_file *File);

static inline void FlagFile(level_folder *Folder, folder_file File, u32 Flags) {
    SetMapped(&Folder->Files, File, GetMapped(&Folder->Files, File) | Flags);
}

// The first two share one buffer and the third has its own. A result lasts until its buffer is next used.
internal const char *PathInFolder(level_folder *Folder, const char *Name);
internal const char *PathOfFile(level_folder *Folder, folder_file File);
internal const char *PendingPathOf(level_folder *Folder, const char *Name); // Ignores a subfolder in Name.

static inline b32 IsPathMissing(const char *Path) {
    return Platform()->Files.Stamp(Path).Kind == File_Missing;
}

static inline u64 HashFileBytes(text Bytes) {
    return HashText(0, Bytes) | 1; // 0 stands for a missing file.
}

// Flags the files that are present. Warns of an .entity, .region or .row file whose name is not valid.
internal b32 ListFolderFiles(level_folder *Folder);
internal b32 ReadFolderFile(level_folder *Folder, folder_file File, diagnostics *Errors); // Into Bytes.
internal u64 HashFolderFile(level_folder *Folder, folder_file File); // Reads it, and gives its HashFileBytes.
internal void ReportOfFile(level_folder *Folder, folder_file File, severity Severity, place Place,
                           const char *Message);

// A damaged file is only a finding. The level opens without it, and gets a comment that names it, which tells
// every later save to leave the file alone.
internal level *ReadFolderLevel(const level_source *Source, u32 Index, diagnostics *Diagnostics);
// Writes the files whose meaning changes, all of them or none.
internal b32 SaveFolderLevel(const level *Level, enum_spelling Spelling, const char *Path,
                             diagnostics *Diagnostics);

// transaction.c: changes many files of a folder level as one. The new files go to PENDING_FOLDER. A list of
// the changes then appears there atomically, and commits the save: whoever finds it carries it out.

// Set Folder and zero the rest.
typedef struct {
    level_folder *Folder;
    buffer List;                   // The text of COMMIT_FILE.
    buffer Written;                // The paths of the pending files, each followed by a zero byte.
    b32 IsTested[SUBFOLDER_COUNT]; // Whether each subfolder has been tested for writing.
} folder_transaction;

// OldHash is the HashFileBytes of the file as it is, or 0 if it is missing. Null Bytes.Data removes the file.
internal void AddFileChange(folder_transaction *Transaction, folder_file File, u64 OldHash, text Bytes);
// Makes the changes if ShouldCommit, and otherwise drops them. Frees the transaction.
internal b32 EndTransaction(folder_transaction *Transaction, b32 ShouldCommit);

// Completes or rolls back a save that was interrupted. The folder must be locked. A save that cannot be
// completed is an error, unless IsOnlyReading: then its files get FileIs_Pending or FileIs_Removed.
internal b32 RecoverTransaction(level_folder *Folder, b32 IsOnlyReading);

// parser.c and printer.c: one file of a folder level to and from its text. The values, and the whole file of
// notes, are spelled as in relational text. Three habits of git shape the rest:
//
// - Changes to neighbouring lines conflict, so a blank line follows each value.
// - Two insertions at one place conflict, so a default member and an empty cell have a line too.
// - A deleted file and a similar new one are taken for a rename, so every line starts with its key.

#define END_LINE "end"

// Adds what the file holds to a level. After an error the level holds only some of that, and must be dropped.
internal b32 ParseFolderFile(level *Level, folder_file File, text Bytes, diagnostics *Diagnostics);
internal s32 VersionOfMarker(text Text); // 0 if the text is not a marker.
// Fails only if the file that was just read is the marker of a newer version.
internal b32 CheckFolderVersion(level_folder *Folder, folder_file File);

typedef struct {
    const level *Level;
    note_index ByValue; // The notes that go in the file of their row, by PlaceOfValue.
    note_index ByRow;   // The same notes, by PlaceOfValue with an empty member.
    u32 LooseNoteCount; // How many notes go in level.notes.
} folder_printer;

internal folder_printer BeginPrinting(const level *Level);
internal void EndPrinting(folder_printer *Printer);
internal void FlagWantedFiles(const level *Level, level_folder *Folder);
internal void PrintFolderFile(const folder_printer *Printer, folder_file File, buffer *Out); // Sets Out.
// False if the level has nothing to put in the file, which then exists only as a placeholder.
internal b32 HasContentFor(const folder_printer *Printer, folder_file File);
