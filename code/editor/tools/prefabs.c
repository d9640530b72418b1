#include "editor/tools/prefabs.h"

#include "base/hash.h"
#include "format/io/listing.h"
#include "format/io/loading.h"
#include "merge/carried_art.h"

#define MAX_PREFAB_ROWS 20000
#define MAX_PREFAB_MEBIBYTES 2

static void ForgetPrefabs(prefabs *Prefabs) {
    ForEach(prefab, Prefab, &Prefabs->List)
        FreeLevel(Prefab->Level);
    Prefabs->List.Count = 0;
}

void FreePrefabs(prefabs *Prefabs) {
    ForgetPrefabs(Prefabs);
    FreeItems(&Prefabs->List);
    FreeArena(&Prefabs->Names);
    FreeBuffer(&Prefabs->Folder);
}

prefab *FindPrefab(const prefabs *Prefabs, text Name) {
    ForEach(prefab, Prefab, &Prefabs->List)
        if (TextsMatch(Prefab->Name, Name))
            return Prefab;
    return NULL;
}

static void ListPrefabs(prefabs *Prefabs) {
    text_array Paths = {0};
    ForgetPrefabs(Prefabs);
    ResetArena(&Prefabs->Names);
    ListLevelFiles(Prefabs->Schema, BufferText(&Prefabs->Folder), &Prefabs->Names, &Paths);
    ForEach(const text, Path, &Paths) {
        text Stem = PushText(&Prefabs->Names, WithoutExtension(FileNameOf(*Path)));
        text Name = FindPrefab(Prefabs, Stem) ? FileNameOf(*Path) : Stem;
        if (!FindSourceOf(&Paths, *Path) && !FindPrefab(Prefabs, Name))
            PushItem(&Prefabs->List, (prefab){Name, .Path = *Path});
    }
    FreeItems(&Paths);
}

// A folder's timestamp is too coarse to show two changes in quick succession, so its names are compared.
b32 FollowPrefabFiles(prefabs *Prefabs) {
    const file_api *Disk = &Platform()->Files;
    if (!Prefabs->Folder.Size)
        SetBuffer(&Prefabs->Folder, Disk->EditablePath(PREFAB_FOLDER "/"));
    u64 NamesHash = HashText(0, Disk->ListFolder(BufferString(&Prefabs->Folder)));
    b32 HasChanged = NamesHash != Prefabs->NamesHash;
    Prefabs->NamesHash = NamesHash;
    if (HasChanged)
        ListPrefabs(Prefabs);
    ForEach(prefab, Prefab, &Prefabs->List) {
        if (!Prefab->IsRead || StampsMatch(Prefab->Stamp, Disk->Stamp(Prefab->Path.Data)))
            continue;
        FreeLevel(Prefab->Level);
        *Prefab = (prefab){Prefab->Name, .Path = Prefab->Path};
        HasChanged = true;
    }
    Prefabs->Revision += HasChanged ? 1U : 0U;
    return HasChanged;
}

b32 CheckPrefabSize(u32 RowCount, problem *Problem) {
    return RowCount <= MAX_PREFAB_ROWS ||
           Fail(Problem, "it has %u chunks and entities, and a prefab may have %d", RowCount,
                MAX_PREFAB_ROWS);
}

b32 CheckPrefabFileSize(u64 Size, problem *Problem) {
    return Size <= MAX_PREFAB_MEBIBYTES << 20 ||
           Fail(Problem, "its file is larger than the %d MiB that a prefab may have", MAX_PREFAB_MEBIBYTES);
}

static b32 MeasurePrefab(const level *Level, prefab *Prefab) {
    Prefab->Grid = FindCommonGrid(Level, NULL);
    if (!MeasureToPlace(Level, &Prefab->Grid, &Prefab->Cells))
        return Fail(&Prefab->Remark, "it has no chunks or entities");
    Prefab->Bounds = BoardCellsUnder(&Prefab->Grid, Prefab->Cells);
    return CheckPrefabSize(CountCellsInSet(Level, NULL) + CountRows(Level, Table_Entities), &Prefab->Remark);
}

void ConfineArt(level *Level, cell_range Bounds) {
    if (!HasLayerRows(Level))
        return;
    level_writer Writer = {.Level = Level};
    r64 Pixels = GridOfTable(Level, Table_Chunks).CellPixels;
    SetArtValue(&Writer, Art_Frame, SINGLE_KEY, "Corner", "%.0f %.0f", Bounds.Min.X * Pixels,
                Bounds.Min.Y * Pixels);
    SetArtValue(&Writer, Art_Frame, SINGLE_KEY, "Size", "%.0f %.0f",
                (Bounds.Max.X + 1.0 - Bounds.Min.X) * Pixels, (Bounds.Max.Y + 1.0 - Bounds.Min.Y) * Pixels);
    FreeWriter(&Writer);
}

static void QuoteDiagnostic(problem *Remark, const diagnostic *Diagnostic) {
    if (Diagnostic->Place.Kind == Place_Line)
        SetProblem(Remark, "line %llu: %s", (unsigned long long)Diagnostic->Place.Number,
                   Diagnostic->Message);
    else
        SetProblem(Remark, "%s", Diagnostic->Message);
}

// An ID means nothing outside its file, so a link to a row that the file lacks is dropped.
static level *LoadPrefabLevel(const schema *Schema, prefab *Prefab) {
    diagnostics Diagnostics = {0};
    level *Level = LoadLevel(Schema, Prefab->Path.Data, &Diagnostics).Level;
    if (Diagnostics.List.Count)
        QuoteDiagnostic(&Prefab->Remark,
                        HasErrors(&Diagnostics) ? FirstError(&Diagnostics) : Diagnostics.List.Items);
    FreeDiagnostics(&Diagnostics);
    if (Level && MeasurePrefab(Level, Prefab)) {
        DropOutsideLinks(Level, &(key_set){0});
        ConfineArt(Level, Prefab->Bounds);
        return Level;
    }
    FreeLevel(Level);
    return NULL;
}

b32 ReadPrefab(const prefabs *Prefabs, prefab *Prefab) {
    if (Prefab->IsRead)
        return Prefab->Level != NULL;
    Prefab->IsRead = true;
    Prefab->Stamp = Platform()->Files.Stamp(Prefab->Path.Data);
    if (Prefab->Stamp.Kind == File_Folder)
        return Fail(&Prefab->Remark, "it is a folder level, and a prefab must be one file");
    if (CheckPrefabFileSize(Prefab->Stamp.Size, &Prefab->Remark))
        Prefab->Level = LoadPrefabLevel(Prefabs->Schema, Prefab);
    return Prefab->Level != NULL;
}

level *CopyPlaced(const level *Level, placement Placement) {
    level_writer Writer = {.Level = NewLevel(Level->Schema)};
    landing Landing = {0};
    CarryArt(Writer.Level, Level, Level);
    BuildEntityIndex(Writer.Level);
    level *Copy = PasteRows(&Writer, Level, Placement, &Landing) ? Writer.Level : NULL;
    if (!Copy)
        FreeLevel(Writer.Level);
    FreeLanding(&Landing);
    FreeWriter(&Writer);
    return Copy;
}
