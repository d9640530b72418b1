#include "format/folder/files.h"

#include "base/hash.h"
#include "base/number.h"
#include "base/path.h"

#include <stdio.h>

folder_file_array SortFileSet(const file_set *Set) {
    folder_file_array Files = {0};
    for (folder_file_kind Kind = 0; Kind < FolderFile_KindCount; Kind++) {
        keyed_array Keys = ListMapInOrder(&Set->Keys[Kind]);
        for (u32 Index = 0; Index < Keys.Count; Index++)
            PushItem(&Files, (folder_file){Kind, Keys.Items[Index].Key});
        FreeItems(&Keys);
    }
    return Files;
}

void FreeFileSet(file_set *Set) {
    for (u32 Kind = 0; Kind < FolderFile_KindCount; Kind++)
        FreeMap(&Set->Keys[Kind]);
}

folder_file FileOfRow(table_id Table, u64 Key) {
    if (Table >= BUILT_IN_TABLE_COUNT)
        return NOTES_FILE;
    if (Table == Table_Chunks) // Each half of the key is a coordinate plus a multiple of the side.
        return (folder_file){FolderFile_Region, Key & ~((u64)(REGION_SIDE - 1) << 32 | (REGION_SIDE - 1))};
    return (folder_file){Table == Table_Entities ? FolderFile_Entity : FolderFile_Settings, Key};
}

folder_file_name NameFolderFile(folder_file File) {
    static const folder_file_name Fixed[FolderFile_KindCount] = {[FolderFile_Marker] = {"level.tabula"},
                                                                 [FolderFile_Settings] = {"level.settings"},
                                                                 [FolderFile_Notes] = {"level.notes"}};
    folder_file_name Name = Fixed[File.Kind];
    if (File.Kind == FolderFile_Entity)
        snprintf(Name.Text, sizeof(Name.Text), "entities/%u.entity", (u32)File.Key);
    if (File.Kind == FolderFile_Region)
        snprintf(Name.Text, sizeof(Name.Text), "regions/%d_%d.region", CellOfKey(File.Key).X,
                 CellOfKey(File.Key).Y);
    return Name;
}

const char *SubfolderOf(folder_file_kind Kind) {
    return Kind == FolderFile_Entity ? "entities/" : Kind == FolderFile_Region ? "regions/" : "";
}

static b32 IsNameOfFile(text FileName, folder_file File) {
    folder_file_name Name = NameFolderFile(File);
    return TextsMatch(FileName, FileNameOf(TextOf(Name.Text)));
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
    else if (IsNameOfFile(FileName, MARKER_FILE))
        *File = MARKER_FILE;
    else
        *File = (folder_file){IsNameOfFile(FileName, NOTES_FILE) ? FolderFile_Notes : FolderFile_Settings, 0};
    return IsNameOfFile(FileName, *File);
}

folder_paths BeginPaths(const char *Root) {
    folder_paths Paths = {0};
    AppendFormat(&Paths.Path, "%s%s", Root[0] ? Root : ".",
                 !Root[0] || FileNameOf(TextOf(Root)).Size ? "/" : "");
    Paths.RootSize = Paths.Path.Size;
    return Paths;
}

void FreePaths(folder_paths *Paths) {
    FreeBuffer(&Paths->Path);
    FreeBuffer(&Paths->PendingPath);
}

const char *PathInFolder(folder_paths *Paths, const char *Name) {
    Paths->Path.Size = Paths->RootSize;
    AppendText(&Paths->Path, TextOf(Name));
    return BufferString(&Paths->Path);
}

const char *PathOfFile(folder_paths *Paths, folder_file File) {
    return PathInFolder(Paths, NameFolderFile(File).Text);
}

const char *PendingPathOf(folder_paths *Paths, const char *Name) {
    SetBuffer(&Paths->PendingPath, TextBefore(BufferText(&Paths->Path), Paths->RootSize));
    AppendText(&Paths->PendingPath, Literal(PENDING_FOLDER));
    AppendText(&Paths->PendingPath, FileNameOf(TextOf(Name)));
    return BufferString(&Paths->PendingPath);
}

b32 ListFolderFiles(folder_paths *Paths, file_set *Files, diagnostics *Diagnostics) {
    for (folder_file_kind Kind = FolderFile_Settings; Kind <= FolderFile_Region; Kind++) {
        const char *Subfolder = SubfolderOf(Kind), *Path = PathInFolder(Paths, Subfolder);
        b32 Exists = !IsPathMissing(Path);
        text Names = Platform()->Files.ListFolder(Path);
        if (Exists && !Names.Size)
            return ReportError(Diagnostics, InFile, "cannot list the files in %s", Path);
        while (Names.Size) {
            text Name = TakeUntil(&Names, 0);
            folder_file File;
            if (ParseFolderFileName(Name, &File) && DoStringsMatch(SubfolderOf(File.Kind), Subfolder))
                AddToFileSet(Files, File);
            else if (Name.Data[0] != '.' &&
                     (EndsWithAnyCase(Name, Literal(".entity")) || EndsWithAnyCase(Name, Literal(".region"))))
                Report(
                    Diagnostics, Severity_Warning, InFile,
                    "%s%s is not read: the names that count are like entities/12.entity and regions/-16_32.region",
                    Subfolder, Name.Data);
        }
    }
    return true;
}

b32 ReadFolderFile(const char *Path, buffer *Bytes, diagnostics *Diagnostics) {
    Bytes->Size = 0;
    if (Platform()->Files.Stamp(Path).Kind == File_Other) // Reading a pipe would never end.
        return ReportError(Diagnostics, InFile, "this is not an ordinary file");
    return ReadFileOrReport(Path, Bytes, Diagnostics);
}

u64 HashFileBytes(text Bytes) {
    return HashText(0, Bytes) | 1;
}

void ReportOfFile(diagnostics *Diagnostics, folder_file File, severity Severity, place Place,
                  const char *Message) {
    ReportInPart(Diagnostics, NameFolderFile(File).Text, &(diagnostic){Severity, Place, .Message = Message});
}
