#include "format/folder/files.h"

#include "format/text/lacked_tables.h"

#include <stdio.h>

#define FIRST_REGION_FILE ((folder_file)1 << 62) // No valid cell has a lower key.
#define FIRST_LAYER_FILE ((folder_file)1 << 61)
#define REGION_BITS 22 // For each coordinate of a layer's region.
#define MAX_NUMBERED_TABLES (FIRST_LAYER_FILE >> 2 * REGION_BITS)

static u64 PackRegion(s32 Coordinate) {
    return (u64)(Coordinate + (REGION_SIDE << (REGION_BITS - 1))) / REGION_SIDE;
}

static s32 UnpackRegion(u64 Bits) {
    return (s32)(Bits % (1 << REGION_BITS)) * REGION_SIDE - (REGION_SIDE << (REGION_BITS - 1));
}

folder_file FileOfRow(table_id Table, key_kind Kind, u64 Key) {
    if (Table == Table_Chunks) // Each half of the key is a coordinate plus a multiple of the side.
        return Key & ~((u64)(REGION_SIDE - 1) << 32 | (REGION_SIDE - 1));
    if (Kind == KeyKind_Cell)
        return FIRST_LAYER_FILE | (u64)Table << 2 * REGION_BITS |
               PackRegion(CellOfKey(Key).X) << REGION_BITS | PackRegion(CellOfKey(Key).Y);
    return (Table < BUILT_IN_TABLE_COUNT ? LEVEL_SETTINGS_FILE : (u64)Table << 32) + Key;
}

subfolder SubfolderOf(folder_file File) {
    if (File <= LEVEL_SETTINGS_FILE || File == NOTES_FILE)
        return Subfolder_None;
    if (File >= FIRST_LAYER_FILE)
        return File >= FIRST_REGION_FILE ? Subfolder_Regions : Subfolder_Layers;
    return File - LEVEL_SETTINGS_FILE <= UINT32_MAX ? Subfolder_Entities : Subfolder_Tables;
}

table_id TableOfFile(folder_file File) {
    switch (SubfolderOf(File)) {
    case Subfolder_Regions: return Table_Chunks;
    case Subfolder_Entities: return Table_Entities;
    case Subfolder_Tables: return (table_id)(File >> 32);
    case Subfolder_Layers: return (table_id)((File - FIRST_LAYER_FILE) >> 2 * REGION_BITS);
    default: return Table_Settings;
    }
}

u64 KeyOfFile(folder_file File) {
    if (SubfolderOf(File) == Subfolder_Layers)
        return KeyOfCell((cell){UnpackRegion(File >> REGION_BITS), UnpackRegion(File)});
    return File >= FIRST_REGION_FILE ? File : (u32)File;
}

key_kind KeyKindOfFile(folder_file File) {
    return SubfolderOf(File) == Subfolder_None ? KeyKind_Single
           : File >= FIRST_LAYER_FILE          ? KeyKind_Cell
                                               : KeyKind_ID;
}

const char *NameSubfolder(subfolder Subfolder) {
    static const char *const Names[Subfolder_Count] = {"regions/", "entities/", "", "tables/", "layers/"};
    return Names[Subfolder];
}

table_id NumberTable(level_folder *Folder, text Name, key_kind Kind) {
    if (AddMapped(&Folder->TablesByName, HashName(Name), BUILT_IN_TABLE_COUNT + Folder->Tables.Count + 1)) {
        char *Upper = PushArray(&Folder->Arena, char, Name.Size + 1);
        for (size_t At = 0; At < Name.Size; At++)
            Upper[At] = IsLower(Name.Data[At]) ? (char)(Name.Data[At] - ('a' - 'A')) : Name.Data[At];
        PushItem(&Folder->Tables, (numbered_table){{Upper, Name.Size}, Kind});
    }
    return GetMapped(&Folder->TablesByName, HashName(Name)) - 1;
}

void NumberGamesTables(level_folder *Folder, const schema *Schema) {
    for (table_id Table = 0; Table < Schema->TableCount; Table++)
        if (Table < BUILT_IN_TABLE_COUNT)
            SetMapped(&Folder->TablesByName, HashName(Schema->Tables[Table].TableName), Table + 1);
        else
            NumberTable(Folder, Schema->Tables[Table].TableName, Schema->Tables[Table].KeyKind);
}

level *NewLevelOfFolder(level_folder *Folder, const schema *Schema) {
    level *Level = NewLevel(Schema);
    problem Problem;
    for (u32 Index = Schema->TableCount - BUILT_IN_TABLE_COUNT; Index < Folder->Tables.Count; Index++) {
        numbered_table Numbered = Folder->Tables.Items[Index];
        if (!RequireTableOfFile(Level, Numbered.Name, Numbered.KeyKind, &(table_id){0}, &Problem)) {
            Report(Folder->Diagnostics, Severity_Error, InFile, "%s", Problem.Text);
            FreeLevel(Level);
            return NULL;
        }
    }
    return Level;
}

kept_column *KeepTypeOfLackedGrid(level *Level, table_id Table) {
    if (!IsLackedTable(Level, Table) || LayoutOf(Level, Table)->KeyKind != KeyKind_Cell)
        return NULL;
    kept_column *Column = KeepColumn(Level, Table, Literal(LACKED_GRID_TYPE), (text){0}, &(problem){""});
    if (Column)
        Column->TableName = (text){0}; // It goes in the main text table.
    return Column;
}

folder_file_name NameFolderFile(const level_folder *Folder, folder_file File) {
    folder_file_name Name;
    table_id Table = TableOfFile(File);
    const char *Extension = File == MARKER_FILE ? "tabula" : File == NOTES_FILE ? "notes" : "settings";
    if (Table == Table_Entities) {
        snprintf(Name.Text, sizeof(Name.Text), "entities/%u.entity", (u32)File);
    } else if (Table == Table_Chunks) {
        snprintf(Name.Text, sizeof(Name.Text), "regions/%d_%d.region", CellOfKey(File).X, CellOfKey(File).Y);
    } else if (Table == Table_Settings) {
        snprintf(Name.Text, sizeof(Name.Text), "level.%s", Extension);
    } else {
        const char *TableName = Folder->Tables.Items[Table - BUILT_IN_TABLE_COUNT].Name.Data;
        cell First = CellOfKey(KeyOfFile(File));
        if (SubfolderOf(File) == Subfolder_Layers)
            snprintf(Name.Text, sizeof(Name.Text), "layers/%.*s-%d_%d.cells", MAX_TABLE_IN_FILE_NAME,
                     TableName, First.X, First.Y);
        else
            snprintf(Name.Text, sizeof(Name.Text), "tables/%.*s-%u.row", MAX_TABLE_IN_FILE_NAME, TableName,
                     (u32)File);
        for (char *At = Name.Text; *At; At++)
            *At = ToLower(*At);
    }
    return Name;
}

static b32 ParseFilesID(text Word, u64 *ID) {
    integer Number = {0};
    b32 IsID = ParseInteger(Word, &Number, NULL) == Number_Ok;
    *ID = Number.Magnitude;
    return IsID && *ID && *ID <= UINT32_MAX;
}

static b32 ParseFilesCell(text Words, u64 *Key) {
    s32 Limit = MAX_COORDINATE + REGION_SIDE;
    cell Cell = {0};
    b32 IsCell = ParseIntegerBetween(TakeUntil(&Words, '_'), -Limit, Limit, &Cell.X) &&
                 ParseIntegerBetween(Words, -Limit, Limit, &Cell.Y);
    *Key = KeyOfCell(Cell);
    return IsCell;
}

b32 ParseFolderFileName(level_folder *Folder, text FileName, folder_file *File) {
    text Stem = WithoutExtension(FileName), Rest = Stem, Table = TakeUntil(&Rest, '-');
    b32 HasTable = IsIdentifier(Table) && IsLower(Table.Data[0]) &&
                   BUILT_IN_TABLE_COUNT + Folder->Tables.Count < MAX_NUMBERED_TABLES;
    u64 Key;
    if (HasTable && EndsWithAnyCase(FileName, Literal(".row")) && ParseFilesID(Rest, &Key))
        *File = FileOfRow(NumberTable(Folder, Table, KeyKind_ID), KeyKind_ID, Key);
    else if (HasTable && EndsWithAnyCase(FileName, Literal(".cells")) && LayerIDInName(Table, &(text){0}) &&
             ParseFilesCell(Rest, &Key))
        *File = FileOfRow(NumberTable(Folder, Table, KeyKind_Cell), KeyKind_Cell, Key);
    else if (ParseFilesCell(Stem, &Key))
        *File = FileOfRow(Table_Chunks, KeyKind_Cell, Key);
    else if (ParseFilesID(Stem, &Key))
        *File = FileOfRow(Table_Entities, KeyKind_ID, Key);
    else if (EndsWithAnyCase(FileName, Literal(".tabula")))
        *File = MARKER_FILE;
    else
        *File = EndsWithAnyCase(FileName, Literal(".notes")) ? NOTES_FILE : LEVEL_SETTINGS_FILE;
    folder_file_name Name = NameFolderFile(Folder, *File);
    return TextsMatch(FileName, FileNameOf(TextOf(Name.Text)));
}

level_folder OpenLevelFolder(const char *Root, diagnostics *Diagnostics) {
    level_folder Folder = {.Diagnostics = Diagnostics};
    AppendFormat(&Folder.Path, "%s%s", Root[0] ? Root : ".",
                 !Root[0] || FileNameOf(TextOf(Root)).Size ? "/" : "");
    Folder.RootSize = Folder.Path.Size;
    return Folder;
}

void CloseLevelFolder(level_folder *Folder) {
    FreeMap(&Folder->Files);
    FreeMap(&Folder->TablesByName);
    FreeItems(&Folder->Tables);
    FreeArena(&Folder->Arena);
    FreeBuffers(&Folder->Bytes, &Folder->Path, &Folder->PendingPath);
}

const char *PathInFolder(level_folder *Folder, const char *Name) {
    Folder->Path.Size = Folder->RootSize;
    AppendText(&Folder->Path, TextOf(Name));
    return BufferString(&Folder->Path);
}

const char *PathOfFile(level_folder *Folder, folder_file File) {
    return PathInFolder(Folder, NameFolderFile(Folder, File).Text);
}

const char *PendingPathOf(level_folder *Folder, const char *Name) {
    SetBuffer(&Folder->PendingPath, TextBefore(BufferText(&Folder->Path), Folder->RootSize));
    AppendText(&Folder->PendingPath, Literal(PENDING_FOLDER));
    AppendText(&Folder->PendingPath, FileNameOf(TextOf(Name)));
    return BufferString(&Folder->PendingPath);
}

static void WarnOfFileName(level_folder *Folder, subfolder Subfolder, text Name) {
    const char *Examples = NULL;
    if (EndsWithAnyCase(Name, Literal(".entity")) || EndsWithAnyCase(Name, Literal(".region")))
        Examples = "entities/12.entity and regions/-16_32.region";
    else if (EndsWithAnyCase(Name, Literal(".row")))
        Examples = "tables/waves-7.row";
    else if (EndsWithAnyCase(Name, Literal(".cells")))
        Examples = "layers/tiles7--16_32.cells";
    if (Examples && Name.Data[0] != '.')
        Report(Folder->Diagnostics, Severity_Warning, InFile,
               "%s%s is not read: the names that count are like %s", NameSubfolder(Subfolder), Name.Data,
               Examples);
}

// Tables that the game lacks are numbered as they are met, so their files are taken in a fixed order.
b32 ListFolderFiles(level_folder *Folder) {
    for (subfolder Subfolder = 0; Subfolder < Subfolder_Count; Subfolder++) {
        const char *Path = PathInFolder(Folder, NameSubfolder(Subfolder));
        b32 Exists = !IsPathMissing(Path);
        text Listing = Platform()->Files.ListFolder(Path);
        if (Exists && !Listing.Size)
            return ReportError(Folder->Diagnostics, InFile, "cannot list the files in %s", Path);
        text_array Names = {0};
        while (Listing.Size)
            PushItem(&Names, TakeUntil(&Listing, 0));
        if (Subfolder >= Subfolder_Tables)
            SortNaturally(&Names);
        folder_file File;
        ForEach(const text, Name, &Names)
            if (ParseFolderFileName(Folder, *Name, &File) && SubfolderOf(File) == Subfolder)
                FlagFile(Folder, File, FileIs_Present);
            else
                WarnOfFileName(Folder, Subfolder, *Name);
        FreeItems(&Names);
    }
    return true;
}

b32 ReadFolderFile(level_folder *Folder, folder_file File, diagnostics *Errors) {
    b32 IsPending = (GetMapped(&Folder->Files, File) & FileIs_Pending) != 0;
    const char *Path = (IsPending ? PendingPathOf : PathInFolder)(Folder, NameFolderFile(Folder, File).Text);
    Folder->Bytes.Size = 0;
    if (Platform()->Files.Stamp(Path).Kind == File_Other) // Reading a pipe would never end.
        return ReportError(Errors, InFile, "this is not an ordinary file");
    return ReadFileOrReport(Path, &Folder->Bytes, Errors);
}

u64 HashFolderFile(level_folder *Folder, folder_file File) {
    diagnostics Ignored = {0};
    ReadFolderFile(Folder, File, &Ignored);
    FreeDiagnostics(&Ignored);
    return HashFileBytes(BufferText(&Folder->Bytes));
}

void ReportOfFile(level_folder *Folder, folder_file File, severity Severity, place Place,
                  const char *Message) {
    ReportInFile(Folder->Diagnostics, NameFolderFile(Folder, File).Text,
                 &(diagnostic){Severity, Place, .Message = Message});
}
