#include "format/folder/files.h"

#include "base/hash.h"
#include "base/number.h"
#include "base/path.h"

#include <stdio.h>

static const char *const PartFolders[] = {"", "entities/", "regions/"};

part_array SortParts(const part_set *Set) {
    part_array Parts = {0};
    for (part_kind Kind = 0; Kind < Part_KindCount; Kind++) {
        keyed_array Keys = ListMapInOrder(&Set->Keys[Kind]);
        for (u32 Index = 0; Index < Keys.Count; Index++)
            PushItem(&Parts, (folder_part){Kind, Keys.Items[Index].Key});
        FreeItems(&Keys);
    }
    return Parts;
}

void FreePartSet(part_set *Set) {
    for (u32 Kind = 0; Kind < Part_KindCount; Kind++)
        FreeMap(&Set->Keys[Kind]);
}

folder_part PartOfRow(table_id Table, u64 Key) {
    if (Table == Table_Chunks) // Each half of the key is a coordinate plus a multiple of the side.
        return (folder_part){Part_Region, Key & ~((u64)(REGION_SIDE - 1) << 32 | (REGION_SIDE - 1))};
    return (folder_part){Table == Table_Entities ? Part_Entity : Part_Settings, Key};
}

part_name NamePart(folder_part Part) {
    static const part_name Fixed[Part_KindCount] = {[Part_Marker] = {"level.tabula"},
                                                    [Part_Settings] = {"level.settings"},
                                                    [Part_Notes] = {"level.notes"}};
    part_name Name = Fixed[Part.Kind];
    if (Part.Kind == Part_Entity)
        snprintf(Name.Text, sizeof(Name.Text), "entities/%u.entity", (u32)Part.Key);
    if (Part.Kind == Part_Region)
        snprintf(Name.Text, sizeof(Name.Text), "regions/%d_%d.region", CellOfKey(Part.Key).X,
                 CellOfKey(Part.Key).Y);
    return Name;
}

static b32 IsNameOfPart(text FileName, folder_part Part) {
    part_name Name = NamePart(Part);
    return TextsMatch(FileName, FileNameOf(TextOf(Name.Text)));
}

b32 ParsePartName(text FileName, folder_part *Part) {
    text Rest = WithoutExtension(FileName), First = TakeUntil(&Rest, '_');
    s32 Limit = MAX_COORDINATE + REGION_SIDE;
    integer ID;
    cell Cell;
    if (ParseIntegerBetween(First, -Limit, Limit, &Cell.X) &&
        ParseIntegerBetween(Rest, -Limit, Limit, &Cell.Y))
        *Part = PartOfRow(Table_Chunks, KeyOfCell(Cell));
    else if (ParseInteger(First, &ID, NULL) == Number_Ok && ID.Magnitude && ID.Magnitude <= UINT32_MAX)
        *Part = PartOfRow(Table_Entities, ID.Magnitude);
    else if (IsNameOfPart(FileName, (folder_part){Part_Marker, 0}))
        *Part = (folder_part){Part_Marker, 0};
    else
        *Part = (folder_part){
            IsNameOfPart(FileName, (folder_part){Part_Notes, 0}) ? Part_Notes : Part_Settings, 0};
    return IsNameOfPart(FileName, *Part);
}

folder_paths BeginPaths(const char *Root) {
    folder_paths Paths = {0};
    AppendFormat(&Paths.Path, "%s%s", Root[0] ? Root : ".",
                 !Root[0] || FileNameOf(TextOf(Root)).Size ? "/" : "");
    Paths.RootSize = Paths.Path.Size;
    return Paths;
}

const char *PathInFolder(folder_paths *Paths, const char *Name) {
    Paths->Path.Size = Paths->RootSize;
    AppendText(&Paths->Path, TextOf(Name));
    return BufferString(&Paths->Path);
}

const char *StagedPath(folder_paths *Paths, text FileName) {
    PathInFolder(Paths, STAGE_FOLDER);
    AppendText(&Paths->Path, FileName);
    return BufferString(&Paths->Path);
}

b32 ListParts(folder_paths *Paths, part_set *Parts, diagnostics *Diagnostics) {
    for (u32 Index = 0; Index < ArrayCount(PartFolders); Index++) {
        const char *Folder = PathInFolder(Paths, PartFolders[Index]);
        b32 IsThere = Platform()->Files.Stamp(Folder).Kind != File_Missing;
        text Names = Platform()->Files.ListFolder(Folder);
        if (IsThere && !Names.Size)
            return ReportError(Diagnostics, InFile, "cannot list the files in %s", Folder);
        while (Names.Size) {
            text Name = TakeUntil(&Names, 0);
            folder_part Part;
            if (ParsePartName(Name, &Part) && Index == (Part.Kind == Part_Entity   ? 1
                                                        : Part.Kind == Part_Region ? 2
                                                                                   : 0))
                AddPart(Parts, Part);
            else if (Name.Data[0] != '.' &&
                     (EndsWithAnyCase(Name, Literal(".entity")) || EndsWithAnyCase(Name, Literal(".region"))))
                Report(
                    Diagnostics, Severity_Warning, InFile,
                    "%s%s is not read: the names that count are like entities/12.entity and regions/-16_32.region",
                    PartFolders[Index], Name.Data);
        }
    }
    return true;
}

b32 ReadPart(folder_paths *Paths, folder_part Part, buffer *Bytes, diagnostics *Diagnostics) {
    part_name Name = NamePart(Part);
    const char *Path = Paths->Staged && HasPart(Paths->Staged, Part)
                           ? StagedPath(Paths, FileNameOf(TextOf(Name.Text)))
                           : PathInFolder(Paths, Name.Text);
    Bytes->Size = 0;
    if (Platform()->Files.Stamp(Path).Kind == File_Other) // Reading a pipe would never end.
        return ReportError(Diagnostics, InFile, "this is not an ordinary file");
    return ReadFileOrReport(Path, Bytes, Diagnostics);
}

u64 HashPartBytes(text Bytes) {
    return HashText(0, Bytes) | 1;
}

void ReportOfPart(diagnostics *Diagnostics, folder_part Part, diagnostic Item) {
    ReportInPart(Diagnostics, NamePart(Part).Text, &Item);
}

b32 IsLeftOutNote(const note *Note, folder_part *Part) {
    return LeftOutFileOf(Note).Size && ParsePartName(FileNameOf(LeftOutFileOf(Note)), Part);
}

b32 HasFolderMarker(const char *Path) {
    folder_paths Paths = BeginPaths(Path);
    // A first save may have been interrupted before the marker was in place.
    b32 IsLevel =
        Platform()->Files.Stamp(PathInFolder(&Paths, NamePart((folder_part){Part_Marker, 0}).Text)).Kind !=
            File_Missing ||
        Platform()->Files.Stamp(PathInFolder(&Paths, COMMIT_FILE)).Kind != File_Missing;
    FreeBuffer(&Paths.Path);
    return IsLevel;
}

static u64 HashStamp(folder_paths *Paths, const char *Name) {
    file_stamp Stamp = Platform()->Files.Stamp(PathInFolder(Paths, Name));
    return HashText(MixBits(MixBits(MixBits(Stamp.Size) + Stamp.Time) + Stamp.Identity), TextOf(Name));
}

static u64 SumOverParts(folder_paths *Paths, b32 ByContent) {
    part_set Parts = {0};
    diagnostics Ignored = {0};
    buffer Bytes = {0};
    u64 Sum = 0;
    ListParts(Paths, &Parts, &Ignored);
    for (part_kind Kind = 0; Kind < Part_KindCount; Kind++) {
        for (map_walk Walk = {.Map = &Parts.Keys[Kind]}; NextKey(&Walk);) {
            part_name Name = NamePart((folder_part){Kind, Walk.Key});
            if (ByContent)
                ReadPart(Paths, (folder_part){Kind, Walk.Key}, &Bytes, &Ignored);
            Sum += ByContent ? HashText(HashPartBytes(BufferText(&Bytes)), TextOf(Name.Text))
                             : HashStamp(Paths, Name.Text);
        }
    }
    FreeBuffer(&Bytes);
    FreeDiagnostics(&Ignored);
    FreePartSet(&Parts);
    return Sum;
}

file_stamp StampFolderLevel(const char *Path, b32 IsThorough) {
    static const part_kind Single[] = {Part_Marker, Part_Settings, Part_Notes};
    folder_paths Paths = BeginPaths(Path);
    file_stamp Stamp = {.Kind = File_Folder, .Identity = IsThorough ? SumOverParts(&Paths, false) : 0};
    for (u32 Index = 0; Index < ArrayCount(Single); Index++)
        Stamp.Time += HashStamp(&Paths, NamePart((folder_part){Single[Index], 0}).Text);
    for (u32 Index = 1; Index < ArrayCount(PartFolders); Index++)
        Stamp.Time += HashStamp(&Paths, PartFolders[Index]);
    FreeBuffer(&Paths.Path);
    return Stamp;
}

u64 HashFolderLevel(const char *Path) {
    folder_paths Paths = BeginPaths(Path);
    u64 Hash = SumOverParts(&Paths, true) | 1;
    FreeBuffer(&Paths.Path);
    return Hash;
}
