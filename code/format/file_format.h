// The interface that every file format implements: one `file_format` row of names, properties and functions.
//
// To add a format, write a source file with a function that returns its row, and add that function to the
// list in io/formats.h. A format that holds one level to a file needs only this much:
//
//     internal const file_format *MyFormat(void) {
//         static const file_format Format = {.Name = "my format", .Number = 8, .Extensions = {".mine"},
//                                            .Recognise = IsMine, .Read = ReadMine, .Write = WriteMine};
//         return &Format;
//     }
//
// A file that holds several levels is a "collection", and each level in it is an "entry". Users and the
// functions in io/ count entries from 1. The functions in a row take an index, from 0.
#pragma once

#include "format/table_use.h"
#include "platform/platform.h"

// A shipped game and the loader library only read levels. Wrap every other function of a row in this, so the
// compiler can drop it.
#if defined(TABULA_PLAYER) || defined(TABULA_LOADER)
#define EDITOR_ONLY(Function) NULL
#else
#define EDITOR_ONLY(Function) Function
#endif

typedef struct file_format file_format;

typedef struct {
    text Title; // Empty if the entry has none.
    u64 Hash;   // Of the content without the title. It finds the entry again after the collection changes.
} collection_entry;

// What ListEntries found. A format may put this first in a struct of its own, which holds what Read needs.
typedef array_of(collection_entry) entry_list;

// A file or folder that is being read.
typedef struct {
    const schema *Schema;
    const char *Path; // Null for bytes that are not from a file, such as the clipboard's.
    text Bytes;       // Empty for a folder.
    const file_format *Format;
    entry_list *Entries; // Null unless the format has ListEntries.
} level_source;

// Most members may stay zero. A format that is only written has no Recognise or Read. One that is only read
// has no Write, and fills in ReadOnly.
struct file_format {
    const char *Name; // As it reads inside a message: "Sokoban text".
    u32 Number;       // Journals store it, so it is unique and never changes.
    // At most three, each with its dot, and the usual one first. A folder format has "/".
    const char *Extensions[4];
    // An extension that other formats and files have too, such as ".txt". A list of levels includes a file
    // with it only if LooksLikeLevel accepts the file.
    const char *SharedExtension;
    // The extension of the format to use when this one is read-only, or cannot hold a level. Null for ".omm".
    const char *Fallback;
    const char *EntryNoun; // What messages call an entry: "puzzle".

    b32 IsFolder;        // A level is a folder of files.
    b32 IsFreeText;      // It has no signature, so a file that is known to be something else is refused.
    b32 IsExact;         // Reading gives back exactly the level that was written.
    b32 IsLegacy;        // Older programs read it, so the editor keeps a copy of a file that it converts.
    b32 CanLoseData;     // Write refuses some levels.
    b32 LacksIDs;        // Entities are numbered as they are read, so removing one changes the IDs of others.
    b32 LacksOrigin;     // A level is moved to (0, 0) as it is written.
    b32 HasEnumSpelling; // Write honours its Spelling argument.

    b32 (*IsOffered)(const schema *Schema); // Whether this game can use the format. Null if every game can.

    // Whether the bytes are of this format, even if they are damaged. Unless the format has ListEntries, it
    // may be given only the first lines of a file.
    b32 (*Recognise)(const schema *Schema, text Bytes);
    b32 (*LooksLikeLevel)(const schema *Schema, text Bytes);
    // Returns a new level, or null. The caller drops the level if an error was reported.
    level *(*Read)(const level_source *Source, u32 Index, diagnostics *Diagnostics);
    // Appends a file that holds this level alone. If the format cannot hold all of the level, it writes
    // nothing and reports each thing that would be lost as an error.
    b32 (*Write)(const level *Level, enum_spelling Spelling, buffer *Out, diagnostics *Losses);
    // Writes to disk, all or nothing. A folder format has it in place of Write. Others may, to save faster
    // or to add files beside their own.
    b32 (*Save)(const level *Level, enum_spelling Spelling, const char *Path, diagnostics *Diagnostics);

    // These are for collections. ListEntries never returns null, and reports what concerns the whole file.
    entry_list *(*ListEntries)(const level_source *Source, diagnostics *Diagnostics);
    void (*FreeEntries)(entry_list *Entries);
    // Like Write, but appends the whole of Old with one entry replaced.
    b32 (*ReplaceEntry)(const level *Level, const level_source *Old, u32 Index, buffer *Out,
                        diagnostics *Losses);
    // Like Write, but appends the whole of Old with the level as one more entry, after the last.
    b32 (*AddEntry)(const level *Level, const level_source *Old, buffer *Out, diagnostics *Losses);
    // For a read-only format: whether AddEntry wrote this entry, so that ReplaceEntry may write it again.
    b32 (*IsAddedEntry)(const level_source *Source, u32 Index);
    // The part of the source's bytes that goes when an entry is deleted. Null Data if it cannot be found.
    text (*BytesOfEntry)(const level_source *Source, u32 Index);
    // Whether two entries are alike enough for one to be an edit of the other.
    b32 (*AreEntriesSimilar)(const entry_list *Old, u32 OldIndex, const entry_list *New, u32 NewIndex);

    // A folder format needs all of these. io/versions.h describes stamps and hashes.
    b32 (*RecogniseFolder)(const char *Path);
    file_stamp (*StampFolder)(const char *Path, b32 IsThorough);
    u64 (*HashFolder)(const char *Path);
    // Lists the level's own files, as "/NAME" or "/SUBFOLDER/NAME". The first makes the folder a level.
    b32 (*ListFilesInFolder)(const char *Path, arena *Arena, text_array *Names, problem *Problem);

    // The editor's question when a level does not fit, for a format with CanLoseData.
    struct {
        const char *Title, *Advice;
        const char *FallbackButton; // Saves over the file in the Fallback format. May be null.
    } LossDialog;

    // Text for the messages that refuse to write a read-only format.
    struct {
        const char *Reason;       // "Tabula reads .slc collections, but does not write them"
        const char *Alternatives; // ".sok or .omm"
    } ReadOnly;
};

static inline b32 IsFormatOffered(const schema *Schema, const file_format *Format) {
    return !Format->IsOffered || Format->IsOffered(Schema);
}

// A format without entries has no noun. "There is no puzzle 2" is said of its files all the same.
static inline const char *EntryNounOf(const file_format *Format) {
    return Format->EntryNoun ? Format->EntryNoun : "puzzle";
}

// Reports each table in use beyond the built-in ones. A Write that cannot hold such tables must call this.
static inline void ReportLostExtraTables(const level *Level, const char *FormatName, diagnostics *Losses) {
    static const char *const ArtNames[Art_Sheet] = {
        "the level's rectangle, background and size of cells in pixels", "the layers",
        "the links to tilesets"};
    u64 Cells = 0;
    for (table_id Table = BUILT_IN_TABLE_COUNT; Table < Level->TableCount; Table++) {
        u32 Art = Table - Level->Schema->FirstArtTable;
        if (LayoutOf(Level, Table)->CellKind && CountRows(Level, Table))
            Cells += CountRows(Level, Table);
        else if (IsTableInUse(Level, Table))
            Report(Losses, Severity_Error, InFile, "%s would lose %s%s", FormatName,
                   Art < Art_Sheet ? "" : "the table ",
                   Art < Art_Sheet ? ArtNames[Art] : LayoutOf(Level, Table)->TableName.Data);
    }
    if (Cells)
        Report(Losses, Severity_Error, InFile, "%s would lose %llu painted cell%s of tile and grid layers",
               FormatName, (unsigned long long)Cells, Cells == 1 ? "" : "s");
}

// The game must declare the type. Null if the row cannot be added.
static inline u8 *AddRowOfType(level *Level, table_id Table, u64 Key, const char *Type, problem *Problem) {
    const struct_layout *Layout = LayoutOf(Level, Table);
    u8 *Row = AddRow(Level, Table, Key, Problem);
    if (Row)
        SetRowType(Layout, Row, FindEntryByName(Layout->Type->Type.Enum, TextOf(Type))->Value);
    return Row;
}
