#include "format/folder/files.h"

#include <stdio.h>

folder_file FileOfRow(table_id Table, u64 Key) {
    if (Table == Table_Chunks) // Each half of the key is a coordinate plus a multiple of the side.
        return Key & ~((u64)(REGION_SIDE - 1) << 32 | (REGION_SIDE - 1));
    return Table < BUILT_IN_TABLE_COUNT ? LEVEL_SETTINGS_FILE + Key : NOTES_FILE;
}

table_id TableOfFile(folder_file File) {
    if (File <= LEVEL_SETTINGS_FILE || File == NOTES_FILE)
        return Table_Settings;
    return File - LEVEL_SETTINGS_FILE <= UINT32_MAX ? Table_Entities : Table_Chunks;
}

const char *SubfolderOf(table_id Table) {
    return Table == Table_Chunks ? "regions/" : Table == Table_Entities ? "entities/" : "";
}

folder_file_name NameFolderFile(folder_file File) {
    folder_file_name Name;
    const char *Extension = File == MARKER_FILE ? "tabula" : File == NOTES_FILE ? "notes" : "settings";
    if (TableOfFile(File) == Table_Entities)
        snprintf(Name.Text, sizeof(Name.Text), "entities/%u.entity", (u32)File);
    else if (TableOfFile(File) == Table_Chunks)
        snprintf(Name.Text, sizeof(Name.Text), "regions/%d_%d.region", CellOfKey(File).X, CellOfKey(File).Y);
    else
        snprintf(Name.Text, sizeof(Name.Text), "level.%s", Extension);
    return Name;
}

b32 ParseFolderFileName(text FileName, folder_file *File) {
    text Rest = WithoutExtension(FileName), First = TakeUntil(&Rest, '_');
    s32 Limit = MAX_COORDINATE + REGION_SIDE;
    integer ID;
    cell Cell;
    if (ParseIntegerBetween(First, -Limit, Limit, &Cell.X) &&
        ParseIntegerBetween(Rest, -Limit, Limit, &Cell.Y))
        *File = FileOfRow(Table_Chunks, KeyOfCell(Cell));
    else if (ParseInteger(First, &ID, NULL) == Number_Ok && ID.Magnitude && ID.Magnitude <= UINT32_MAX)
        *File = FileOfRow(Table_Entities, ID.Magnitude);
    else if (EndsWithAnyCase(FileName, Literal(".tabula")))
        *File = MARKER_FILE;
    else
        *File = EndsWithAnyCase(FileName, Literal(".notes")) ? NOTES_FILE : LEVEL_SETTINGS_FILE;
    folder_file_name Name = NameFolderFile(*File);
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
    FreeBuffers(&Folder->Bytes, &Folder->Path, &Folder->PendingPath);
}

const char *PathInFolder(level_folder *Folder, const char *Name) {
    Folder->Path.Size = Folder->RootSize;
    AppendText(&Folder->Path, TextOf(Name));
    return BufferString(&Folder->Path);
}

const char *PathOfFile(level_folder *Folder, folder_file File) {
    return PathInFolder(Folder, NameFolderFile(File).Text);
}

const char *PendingPathOf(level_folder *Folder, const char *Name) {
    SetBuffer(&Folder->PendingPath, TextBefore(BufferText(&Folder->Path), Folder->RootSize));
    AppendText(&Folder->PendingPath, Literal(PENDING_FOLDER));
    AppendText(&Folder->PendingPath, FileNameOf(TextOf(Name)));
    return BufferString(&Folder->PendingPath);
}

b32 ListFolderFiles(level_folder *Folder) {
    for (table_id Table = BUILT_IN_TABLE_COUNT; Table-- > 0;) {
        const char *Subfolder = SubfolderOf(Table), *Path = PathInFolder(Folder, Subfolder);
        b32 Exists = !IsPathMissing(Path);
        text Names = Platform()->Files.ListFolder(Path);
        if (Exists && !Names.Size)
            return ReportError(Folder->Diagnostics, InFile, "cannot list the files in %s", Path);
        while (Names.Size) {
            text Name = TakeUntil(&Names, 0);
            folder_file File;
            if (ParseFolderFileName(Name, &File) && TableOfFile(File) == Table)
                FlagFile(Folder, File, FileIs_Present);
            else if (Name.Data[0] != '.' &&
                     (EndsWithAnyCase(Name, Literal(".entity")) || EndsWithAnyCase(Name, Literal(".region"))))
                Report(
                    Folder->Diagnostics, Severity_Warning, InFile,
                    "%s%s is not read: the names that count are like entities/12.entity and regions/-16_32.region",
                    Subfolder, Name.Data);
        }
    }
    return true;
}

b32 ReadFolderFile(level_folder *Folder, folder_file File, diagnostics *Errors) {
    b32 IsPending = (GetMapped(&Folder->Files, File) & FileIs_Pending) != 0;
    const char *Path = (IsPending ? PendingPathOf : PathInFolder)(Folder, NameFolderFile(File).Text);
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
    ReportInFile(Folder->Diagnostics, NameFolderFile(File).Text,
                 &(diagnostic){Severity, Place, .Message = Message});
}
