// A level as a folder, with a small text file for each entity and each region of the board, laid out so that
// git merges it without a driver. docs/folders.md describes it. The files' names and paths come first here.
#pragma once

#include "format/file_format.h"
#include "format/left_out.h"
#include "format/note_index.h"
#include "level/layer_names.h"

#define FOLDER_VERSION 3 // The newest. A level needs it if it has layers, and else that of its text.
#define FOLDER_MARK "TABULA FOLDER "
#define REGION_SIDE 16
#define PENDING_FOLDER ".tabula-save/" // Holds a save's new files until they move into place.
#define COMMIT_FILE PENDING_FOLDER "commit"

// A number for one file. Files are read in rising order: the marker, the settings, the entities, the rows of
// further tables, the regions of layers, those of the chunks, and the notes. An entity's file is
// LEVEL_SETTINGS_FILE plus its ID, another row's has its table above its ID, and a region of chunks has its
// first cell's key. A layer's region has its table above its place.
typedef u64 folder_file;

#define MARKER_FILE ((folder_file)0)
#define LEVEL_SETTINGS_FILE ((folder_file)1 << 32)
#define NOTES_FILE UINT64_MAX

#define MAX_TABLE_IN_FILE_NAME 64

typedef enum {
    Subfolder_Regions,
    Subfolder_Entities,
    Subfolder_None,
    Subfolder_Tables,
    Subfolder_Layers,
    Subfolder_Count
} subfolder;

// The ID in the name of a table of cells such as TILES7, even if the game lacks that kind of cells. Else 0.
static inline u32 LayerIDOfTable(const struct_layout *Layout) {
    return Layout->KeyKind == KeyKind_Cell && !Layout->LayerID ? LayerIDInName(Layout->TableName, &(text){0})
                                                               : Layout->LayerID;
}

// Whether a table's rows are in files of their own. If not, they are in level.notes. A game's table with a
// role is, as a game that lacks it could not tell the columns of its main text table from the others. So are
// all cells in a level without layers, which then stays within version 2.
static inline b32 HasRowFiles(const level *Level, table_id Table) {
    const struct_layout *Layout = LayoutOf(Level, Table);
    if (Table < BUILT_IN_TABLE_COUNT || IsReservedTable(Level->Schema, Table))
        return Table < BUILT_IN_TABLE_COUNT || Layout->KeyKind == KeyKind_ID;
    return Layout->TableName.Size <= MAX_TABLE_IN_FILE_NAME &&
           (LayerIDOfTable(Layout) ? HasLayerRows(Level)
                                   : IsOwnTable(Level->Schema, Table) && !Layout->CoreCount);
}

internal folder_file FileOfRow(table_id Table, key_kind Kind, u64 Key);
internal table_id TableOfFile(folder_file File); // The marker and the notes give Table_Settings too.
internal u64 KeyOfFile(folder_file File);        // Of its row, or of its region's first cell.
internal key_kind KeyKindOfFile(folder_file File);
internal subfolder SubfolderOf(folder_file File);
internal const char *NameSubfolder(subfolder Subfolder); // "regions/", or "" for the level's own folder.

enum {
    FileIs_Present = 1 << 0,
    FileIs_Wanted = 1 << 1,  // The level that is being saved needs it.
    FileIs_Damaged = 1 << 2, // Or was, when that level was opened.
    FileIs_Pending = 1 << 3, // A committed save has written it, but could not move it into place.
    FileIs_Removed = 1 << 4, // A committed save removes it, but could not do so.
};

typedef struct {
    text Name;
    key_kind KeyKind;
} numbered_table;

// One level's folder, while it is being read or saved.
typedef struct {
    diagnostics *Diagnostics;
    key_map Files; // The FileIs_ flags of each folder_file.
    buffer Bytes;  // The file that was last read.
    buffer Path, PendingPath;
    size_t RootSize;
    // The further tables, in the order of their table_id: the schema's, and then any others.
    array_of(numbered_table) Tables;
    key_map TablesByName; // By HashName, each table_id plus one.
    arena Arena;
} level_folder;

internal level_folder OpenLevelFolder(const char *Root, diagnostics *Diagnostics);
internal void CloseLevelFolder(level_folder *Folder);

internal void NumberGamesTables(level_folder *Folder, const schema *Schema); // Before any other is numbered.
internal table_id NumberTable(level_folder *Folder, text Name, key_kind Kind);
// Makes an empty level with every numbered table, and so may add layers' and lacked ones. Null after an
// error.
internal level *NewLevelOfFolder(level_folder *Folder, const schema *Schema);
// The column that holds what is painted in a grid that the game lacks. Null for any other table.
internal kept_column *KeepTypeOfLackedGrid(level *Level, table_id Table);

typedef struct {
    char Text[48 + MAX_TABLE_IN_FILE_NAME];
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

// Flags the files that are present. Warns of a file with one of our extensions whose name is not valid.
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

// wanted_files.c: flags the files that a level needs.
internal void FlagWantedFiles(const level *Level, level_folder *Folder);

// transaction.c: changes many files of a folder level as one. The new files go to PENDING_FOLDER. A list of
// the changes then appears there atomically, and commits the save: whoever finds it carries it out.

// Set Folder and zero the rest.
typedef struct {
    level_folder *Folder;
    buffer List;                   // The text of COMMIT_FILE.
    buffer Written;                // The paths of the pending files, each followed by a zero byte.
    b32 IsTested[Subfolder_Count]; // Whether each subfolder has been tested for writing.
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
#define LACKED_GRID_TYPE "Type"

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
internal b32 GoesWithItsRow(const level *Level, const note *Note); // If not, it goes in level.notes.
internal void PrintFolderFile(const folder_printer *Printer, folder_file File, buffer *Out); // Sets Out.
// False if the level has nothing to put in the file, which then exists only as a placeholder.
internal b32 HasContentFor(const folder_printer *Printer, folder_file File);
