#include "format/folder/files.h"

#include "format/text/lacked_tables.h"

#include <stdio.h>

#define FIRST_REGION_FILE ((folder_file)1 << 62) // No valid cell has a lower key.

folder_file FileOfRow(table_id Table, u64 Key) {
    if (Table == Table_Chunks) // Each half of the key is a coordinate plus a multiple of the side.
        return Key & ~((u64)(REGION_SIDE - 1) << 32 | (REGION_SIDE - 1));
    return (Table < BUILT_IN_TABLE_COUNT ? LEVEL_SETTINGS_FILE : (u64)Table << 32) + Key;
}

table_id TableOfFile(folder_file File) {
    if (File <= LEVEL_SETTINGS_FILE || File == NOTES_FILE)
        return Table_Settings;
    if (File >= FIRST_REGION_FILE)
        return Table_Chunks;
    return File - LEVEL_SETTINGS_FILE <= UINT32_MAX ? Table_Entities : (table_id)(File >> 32);
}

u64 KeyOfFile(folder_file File) {
    return File >= FIRST_REGION_FILE ? File : (u32)File;
}

const char *SubfolderOf(table_id Table) {
    static const char *const Names[SUBFOLDER_COUNT] = {"regions/", "entities/", "", "tables/"};
    return Names[Minimum(Table, BUILT_IN_TABLE_COUNT)];
}

table_id NumberTable(level_folder *Folder, text Name) {
    if (AddMapped(&Folder->TablesByName, HashName(Name), BUILT_IN_TABLE_COUNT + Folder->Tables.Count + 1)) {
        char *Upper = PushArray(&Folder->Arena, char, Name.Size + 1);
        for (size_t At = 0; At < Name.Size; At++)
            Upper[At] = IsLower(Name.Data[At]) ? (char)(Name.Data[At] - ('a' - 'A')) : Name.Data[At];
        PushItem(&Folder->Tables, (text){Upper, Name.Size});
    }
    return GetMapped(&Folder->TablesByName, HashName(Name)) - 1;
}

void NumberGamesTables(level_folder *Folder, const schema *Schema) {
    for (table_id Table = 0; Table < Schema->TableCount; Table++)
        if (Table < BUILT_IN_TABLE_COUNT)
            SetMapped(&Folder->TablesByName, HashName(Schema->Tables[Table].TableName), Table + 1);
        else
            NumberTable(Folder, Schema->Tables[Table].TableName);
}

level *NewLevelOfFolder(level_folder *Folder, const schema *Schema) {
    level *Level = NewLevel(Schema);
    problem Problem;
    for (u32 Index = Schema->TableCount - BUILT_IN_TABLE_COUNT; Index < Folder->Tables.Count; Index++) {
        if (!RequireTableOfFile(Level, Folder->Tables.Items[Index], KeyKind_ID, &(table_id){0}, &Problem)) {
            Report(Folder->Diagnostics, Severity_Error, InFile, "%s", Problem.Text);
            FreeLevel(Level);
            return NULL;
        }
    }
    return Level;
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
        snprintf(Name.Text, sizeof(Name.Text), "tables/%.*s-%u.row", MAX_TABLE_IN_FILE_NAME,
                 Folder->Tables.Items[Table - BUILT_IN_TABLE_COUNT].Data, (u32)File);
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

b32 ParseFolderFileName(level_folder *Folder, text FileName, folder_file *File) {
    b32 IsRow = EndsWithAnyCase(FileName, Literal(".row"));
    text Rest = WithoutExtension(FileName), First = TakeUntil(&Rest, IsRow ? '-' : '_');
    s32 Limit = MAX_COORDINATE + REGION_SIDE;
    u64 ID;
    cell Cell;
    if (IsRow && IsIdentifier(First) && IsLower(First.Data[0]) && ParseFilesID(Rest, &ID))
        *File = FileOfRow(NumberTable(Folder, First), ID);
    else if (ParseIntegerBetween(First, -Limit, Limit, &Cell.X) &&
             ParseIntegerBetween(Rest, -Limit, Limit, &Cell.Y))
        *File = FileOfRow(Table_Chunks, KeyOfCell(Cell));
    else if (ParseFilesID(First, &ID))
        *File = FileOfRow(Table_Entities, ID);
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

static void WarnOfFileName(level_folder *Folder, table_id Table, text Name) {
    const char *Examples = NULL;
    if (EndsWithAnyCase(Name, Literal(".entity")) || EndsWithAnyCase(Name, Literal(".region")))
        Examples = "entities/12.entity and regions/-16_32.region";
    else if (EndsWithAnyCase(Name, Literal(".row")))
        Examples = "tables/waves-7.row";
    if (Examples && Name.Data[0] != '.')
        Report(Folder->Diagnostics, Severity_Warning, InFile,
               "%s%s is not read: the names that count are like %s", SubfolderOf(Table), Name.Data, Examples);
}

// Tables that the game lacks are numbered as they are met, so their files are taken in a fixed order.
b32 ListFolderFiles(level_folder *Folder) {
    for (table_id Table = SUBFOLDER_COUNT; Table-- > 0;) {
        const char *Path = PathInFolder(Folder, SubfolderOf(Table));
        b32 Exists = !IsPathMissing(Path);
        text Listing = Platform()->Files.ListFolder(Path);
        if (Exists && !Listing.Size)
            return ReportError(Folder->Diagnostics, InFile, "cannot list the files in %s", Path);
        text_array Names = {0};
        while (Listing.Size)
            PushItem(&Names, TakeUntil(&Listing, 0));
        if (Table == BUILT_IN_TABLE_COUNT)
            SortNaturally(&Names);
        folder_file File;
        ForEach(const text, Name, &Names)
            if (ParseFolderFileName(Folder, *Name, &File) &&
                Minimum(TableOfFile(File), BUILT_IN_TABLE_COUNT) == Table)
                FlagFile(Folder, File, FileIs_Present);
            else
                WarnOfFileName(Folder, Table, *Name);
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
