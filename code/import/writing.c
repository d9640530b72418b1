#include "import/writing.h"

#include "format/io/saving.h"
#include "import/source/parsing.h"
#include "import/writer.h"
#include "world/edits.h"
#include "world/files.h"
#include "world/marks.h"
#include "world/world_file.h"

#define TILESET_FOLDER "tilesets/"

static import_writer BeginImportWriter(import_job *Import, written_import *Written, const char *DataFolder) {
    import_writer Writer = {{NameLinkedFile}, Import, .Written = Written};
    const char *Known = Platform()->Files.KnownFolder(Folder_Data);
    Writer.DataFolder = AbsoluteFolder(&Writer, TextOf(DataFolder ? DataFolder : Known));
    for (u32 Index = 0; Index < Import->Levels.Count; Index++) {
        PushItem(&Written->Levels, (written_level){0});
        PushItem(&Writer.LevelIDs, 0);
    }
    for (u32 Index = 0; Index < Import->Tilesets.Count; Index++)
        PushItem(&Written->Tilesets, (text){0});
    return Writer;
}

static b32 EndImportWriter(import_writer *Writer) {
    if (Writer->Fit)
        EndFitting(Writer->Fit);
    if (Writer->Import->Report.HasFailed)
        RemoveWrittenImport(Writer->Written);
    FreeItems(&Writer->LevelIDs);
    FreeItems(&Writer->Results);
    FreeMap(&Writer->TakenNames);
    FreeMap(&Writer->ListedFolders);
    FreeMap(&Writer->ResultByKey);
    return !Writer->Import->Report.HasFailed;
}

static void ChooseTilesetFolder(import_writer *Writer, const char *LevelFolder, b32 IsForData) {
    IsForData = IsForData || StartsWith(TextOf(LevelFolder), TextOf(Writer->DataFolder));
    Writer->TilesetFolder = IsForData
                                ? PushFormat(&Writer->Written->Arena, "%s" TILESET_FOLDER, Writer->DataFolder)
                                : LevelFolder;
}

static b32 BeginFittingForWriter(import_writer *Writer) {
    if (!Writer->Import->Report.HasFailed)
        Writer->Fit = BeginFitting(Writer->Import, Writer->LevelIDs.Items, &Writer->Namer);
    return !Writer->Import->Report.HasFailed;
}

static b32 FinishImportedLevel(import_writer *Writer, u32 Index, const char *Path) {
    const import_level *Level = &Writer->Import->Levels.Items[Index];
    SetLevelAddress(Level->Data, TextOf(Path), 0);
    return FitImportedLevel(Writer->Fit, Index) && LinkImportedArt(Writer, Level);
}

// A level that is not written is linked to by the name that it would get in an empty folder. In World, which
// may be null, a level of that name may have another ID.
static void IdentifyLevelsByName(import_writer *Writer, const world *World) {
    for (u32 Index = 0; Index < Writer->Import->Levels.Count; Index++) {
        const import_level *Level = &Writer->Import->Levels.Items[Index];
        const char *Imagined =
            PushFormat(&Writer->Written->Arena, "/%u", Level->World); // No file has a slash.
        const char *Name =
            TakeFreeName(Writer, "", MakeSafeName(Writer, TextOf(Level->Name), "level"), Imagined);
        const world_entry *Entry = World ? FindLevelNamed(World, TextOf(Name)) : NULL;
        Writer->LevelIDs.Items[Index] = Entry ? Entry->ID : FirstIDOfName(TextOf(Name));
    }
}

//
// Without files of levels.
//

b32 HoldImport(import_job *Import) {
    written_import Written = {0};
    import_writer Writer = BeginImportWriter(Import, &Written, NULL);
    const char *Folder = AbsoluteFolder(&Writer, FolderOf(TextOf(Import->Path)));
    const char *Path = PushFormat(&Written.Arena, "%s%s", Folder, FileNameOf(TextOf(Import->Path)).Data);
    Writer.Tilesets = Tilesets_AreHeld;
    Writer.WritesNothing = true;
    Writer.TilesetFolder = Folder;
    IdentifyLevelsByName(&Writer, NULL);
    b32 Ok = BeginFittingForWriter(&Writer);
    for (u32 Index = 0; Ok && Index < Import->Levels.Count; Index++)
        Ok = !Import->Levels.Items[Index].Data || FinishImportedLevel(&Writer, Index, Path);
    for (u32 Index = 0; Ok && !Import->Levels.Count && Index < Import->Tilesets.Count; Index++)
        Ok = FinishImportedTileset(&Writer, Index);
    Ok = EndImportWriter(&Writer);
    FreeWrittenImport(&Written);
    return Ok;
}

static void PrepareLevelForFile(import_writer *Writer, u32 Index, const char *Folder, const char *Path) {
    level *Level = Writer->Import->Levels.Items[Index].Data;
    IdentifyLevelsByName(Writer, FindWorld(Level->Schema, TextOf(Folder)));
    if (Writer->Tilesets == Tilesets_AreWritten)
        CarryIDForPath(Level, TextOf(Path));
    u32 Carried = CarriedIDOf(Level);
    Writer->LevelIDs.Items[Index] =
        Carried ? Carried : FirstIDOfName(WithoutExtension(FileNameOf(TextOf(Path))));
    if (BeginFittingForWriter(Writer))
        FinishImportedLevel(Writer, Index, Path);
}

b32 PrepareImportForFile(import_job *Import, const char *Out, b32 WritesTilesets, written_import *Written) {
    import_writer Writer = BeginImportWriter(Import, Written, NULL);
    text Given = WithoutFinalSeparators(TextOf(Out));
    const char *Folder = AbsoluteFolder(&Writer, FolderOf(Given));
    const char *Path = PushFormat(&Written->Arena, "%s%.*s", Folder, Spread(FileNameOf(Given)));
    Writer.Tilesets = WritesTilesets ? Tilesets_AreWritten : Tilesets_AreHeld;
    Writer.TilesetFolder = Folder;
    if (WritesTilesets && Import->Levels.Count)
        ChooseTilesetFolder(&Writer, Folder, false);
    if (Platform()->Files.Stamp(Folder).Kind != File_Folder)
        FailImport(&Import->Report, Out, "its folder does not exist");
    else if (Import->Levels.Count)
        PrepareLevelForFile(&Writer, Maximum(Import->WantedLevel, 1) - 1, Folder, Path);
    else if (Import->Tilesets.Count && BeginFittingForWriter(&Writer))
        FinishImportedTileset(&Writer, 0);
    return EndImportWriter(&Writer);
}

static b32 IsSameFile(file_stamp Stamp, const char *Path) {
    return Path[0] && StampsMatch(Stamp, Platform()->Files.Stamp(Path));
}

static b32 NamesImage(const level *Owner, art_table Art, file_stamp Stamp) {
    table_id Table = ArtTable(Owner->Schema, Art);
    size_t Offset = FindMember(LayoutOf(Owner, Table), Literal("Image"))->Offset;
    for (row_walk Walk = BeginUnorderedWalk(&Owner->Tables[Table].Rows); NextRow(&Walk);)
        if (IsSameFile(Stamp, LoadString(&Owner->Pool, Walk.Row + Offset).Data))
            return true;
    return false;
}

b32 IsPartOfSource(const import_job *Import, const char *Path) {
    file_stamp Stamp = Platform()->Files.Stamp(Path);
    if (Stamp.Kind != File_Regular)
        return false;
    b32 IsPart = false;
    ForEach(source_file *, File, &Import->Files.Files)
        IsPart = IsPart || IsSameFile(Stamp, (*File)->Top.Node.Name);
    ForEach(const import_level, Level, &Import->Levels)
        IsPart = IsPart || (Level->Data && NamesImage(Level->Data, Art_Layers, Stamp));
    ForEach(const import_tileset, Tileset, &Import->Tilesets)
        IsPart = IsPart || (Tileset->Data && (NamesImage(Tileset->Data, Art_Sheet, Stamp) ||
                                              NamesImage(Tileset->Data, Art_Tiles, Stamp)));
    return IsPart;
}

//
// Worlds.
//

static b32 TakeOverWorldGrid(level_writer *Writer, v2 Grid) {
    return Grid.X <= 0 || Grid.Y <= 0 || HeaderOfWorld(Writer->Level)->Grid.X != 0 ||
           SetWorldPoint(Writer, 0, "Grid", Grid.X, Grid.Y);
}

static b32 SetImportedWorldRow(level_writer *Writer, const import_level *Level, written_level File,
                               r64 Order) {
    text Name = FileNameOf(TextOf(File.Path));
    b32 Ok = FindWorldRow(Writer->Level, File.ID) ||
             (RecordRow(Writer, Edit_AddRow, WorldTable(Writer->Level->Schema, World_Levels), File.ID) &&
              SetWorldString(Writer, File.ID, "File", Name) &&
              SetWorldValue(Writer, File.ID, "Order", "%.0f", Order));
    if (Ok && !TextsMatch(WithoutExtension(Name), TextOf(Level->Name)))
        Ok = SetWorldString(Writer, File.ID, "Title", TextOf(Level->Name));
    r64 Cell = Maximum(FrameOf(Level->Data)->CellPixels, 1);
    v2 Origin = {(r32)(Level->Origin.X / Cell), (r32)(Level->Origin.Y / Cell)};
    Ok = Ok &&
         TakeOverWorldGrid(Writer, (v2){(r32)(Level->WorldGrid.X / Cell), (r32)(Level->WorldGrid.Y / Cell)});
    return Ok && (!Level->IsPlaced || PlaceWorldLevel(Writer, File.ID, Origin, MeasureForMap(Level->Data))) &&
           SetWorldValue(Writer, File.ID, "Depth", "%d", Level->Depth);
}

// One of the import's worlds, and the folder that it goes into.
typedef struct {
    const world *World; // As it was before the import. Null if none of its levels is wanted.
    u32_array Levels;
} world_target;

static void WriteImportedWorld(import_writer *Writer, const world_target *Target) {
    import_job *Import = Writer->Import;
    const world *World = Target->World;
    diagnostics Diagnostics = {0};
    b32 IsNew = Platform()->Files.Stamp(World->Path).Kind == File_Missing;
    level_writer Rows = {.Level = IsNew ? NewLevel(Import->Schema)
                                        : LoadLevel(Import->Schema, World->Path, &Diagnostics).Level};
    b32 Ok = Rows.Level && ListAllLevels(&Rows, World);
    r64 Order = Ok ? OrderAfterAll(Rows.Level) : 0;
    ForEach(const u32, Index, &Target->Levels) {
        Ok = Ok && SetImportedWorldRow(&Rows, &Import->Levels.Items[*Index],
                                       Writer->Written->Levels.Items[*Index], Order);
        Order += WORLD_ORDER_STEP;
    }
    if (!Ok || !DefaultFormat()->Save(Rows.Level, Enums_AsNames, World->Path, &Diagnostics))
        FailImport(&Import->Report, World->Path, "%s",
                   HasErrors(&Diagnostics) ? FirstError(&Diagnostics)->Message : Rows.Problem.Text);
    else if (IsNew)
        PushItem(&Writer->Written->Created, PushText(&Writer->Written->Arena, TextOf(World->Path)));
    FreeLevel(Rows.Level);
    FreeWriter(&Rows);
    FreeDiagnostics(&Diagnostics);
}

//
// Folders of levels.
//

// A level takes the place of a missing one of its file's name. 0 if another level has the name's ID.
static tabula_level_ref ChooseIDForName(const world *World, const char *Name) {
    tabula_level_ref ID = FirstIDOfName(TextOf(Name));
    ForEach(const world_entry, Missing, &World->Missing)
        if (DoStringsMatch(Missing->Name, Name))
            return Missing->ID;
    return FindWorldLevel(World, ID) || FindMissingLevel(World, ID) ? 0 : ID;
}

static void NameWrittenLevel(import_writer *Writer, const world *World, u32 Index, const char *Wanted,
                             key_map *UsedIDs) {
    const char *Extension = DefaultFormat()->Extensions[0],
               *Safe = MakeSafeName(Writer, TextOf(Wanted), "level"), *Name;
    tabula_level_ref ID;
    do {
        Name = TakeFreeName(Writer, World->Folder, Safe, Extension);
        ID = ChooseIDForName(World, Name);
    } while (!ID || !AddMapped(UsedIDs, ID, true));
    Writer->LevelIDs.Items[Index] = ID;
    Writer->Written->Levels.Items[Index] =
        (written_level){PushFormat(&Writer->Written->Arena, "%s%s%s", World->Folder, Name, Extension), ID};
}

static void PlanWorldTarget(import_writer *Writer, const import_target *Target, const char *Folder,
                            world_target *Plan) {
    import_job *Import = Writer->Import;
    if (!Plan->Levels.Count || !MakeImportFolder(Writer, Folder))
        return;
    Plan->World = FindWorld(Import->Schema, TextOf(Folder));
    ReloadWorld(Plan->World);
    if (IsFolderLevel(Folder))
        FailImport(&Import->Report, Folder, "this folder is a level, so it cannot hold others");
    else if (Target->MakesWorld && Plan->World->Problem.Text[0])
        FailImport(&Import->Report, Plan->World->Path, "it must be mended first: %s",
                   Plan->World->Problem.Text);
    key_map UsedIDs = {0};
    ForEach(const u32, Index, &Plan->Levels) {
        b32 IsNamed = Target->LevelName && (Import->WantedLevel || Import->Levels.Count == 1);
        NameWrittenLevel(Writer, Plan->World, *Index,
                         IsNamed ? Target->LevelName : Import->Levels.Items[*Index].Name, &UsedIDs);
    }
    FreeMap(&UsedIDs);
}

static void PlanWorldTargets(import_writer *Writer, const import_target *Target, const char *Folder,
                             world_target *Plans) {
    const import_job *Import = Writer->Import;
    for (u32 Index = 0; Index < Import->Levels.Count; Index++)
        if (Import->Levels.Items[Index].Data)
            PushItem(&Plans[Import->Levels.Items[Index].World].Levels, Index);
    if (Import->WantedLevel)
        IdentifyLevelsByName(Writer, FindWorld(Import->Schema, TextOf(Folder)));
    for (u32 Index = 0; Index < Maximum(Import->WorldNames.Count, 1); Index++) {
        const char *Own = Folder;
        if (Import->WorldNames.Count > 1 && !Import->WantedLevel) {
            const char *Safe = MakeSafeName(Writer, Import->WorldNames.Items[Index], "world");
            Own =
                PushFormat(&Writer->Written->Arena, "%s%s/", Folder, TakeFreeName(Writer, Folder, Safe, ""));
        }
        PlanWorldTarget(Writer, Target, Own, &Plans[Index]);
    }
}

static void WriteImportedLevel(import_writer *Writer, u32 Index, b32 CarriesID) {
    written_level File = Writer->Written->Levels.Items[Index];
    level *Level = Writer->Import->Levels.Items[Index].Data;
    if (Writer->Import->Report.HasFailed || !FinishImportedLevel(Writer, Index, File.Path))
        return;
    diagnostics Diagnostics = {0};
    buffer Bytes = {0};
    SetCarriedID(Level, CarriesID ? File.ID : 0);
    if (EncodeLevel(Level, DefaultFormat(), Enums_AsNames, &Bytes, &Diagnostics))
        SaveNewFile(Writer, File.Path, BufferText(&Bytes), false);
    else
        FailImport(&Writer->Import->Report, File.Path, "%s", FirstError(&Diagnostics)->Message);
    FreeBuffer(&Bytes);
    FreeDiagnostics(&Diagnostics);
    ReportFileProgress("Writing the levels", Index, Writer->Import->Levels.Count);
}

// The disk is waited for once, as that takes far longer than writing a small level.
static void WriteImportedLevels(import_writer *Writer, const world_target *Plan, b32 CarryIDs) {
    const file_api *Files = &Platform()->Files;
    buffer Paths = {0};
    problem Problem;
    ForEach(const u32, Index, &Plan->Levels) {
        WriteImportedLevel(Writer, *Index, CarryIDs);
        AppendFormat(&Paths, "%s%c", Writer->Written->Levels.Items[*Index].Path, 0);
    }
    if (!Writer->Import->Report.HasFailed && !(Files->FlushFiles(BufferText(&Paths), &Problem) &&
                                               Files->FlushFolder(Plan->World->Folder, &Problem)))
        FailImport(&Writer->Import->Report, Plan->World->Folder, "%s", Problem.Text);
    FreeBuffer(&Paths);
}

// A world file that exists is changed last of all, as that cannot be taken back.
static void WritePlannedFiles(import_writer *Writer, const world_target *Plans, u32 Count, b32 MakesWorlds) {
    const import_job *Import = Writer->Import;
    for (const world_target *Plan = Plans; Plan < Plans + Count; Plan++)
        if (Plan->World)
            WriteImportedLevels(Writer, Plan, MakesWorlds || IsWorldExplicit(Plan->World));
    for (u32 Index = 0; !Import->WantedLevel && Index < Import->Tilesets.Count; Index++)
        if (!Import->Report.HasFailed && Import->Tilesets.Items[Index].Data)
            StoreImportedTileset(Writer, Index);
    for (const world_target *Plan = Plans; MakesWorlds && Plan < Plans + Count; Plan++)
        if (Plan->World && !Import->Report.HasFailed)
            WriteImportedWorld(Writer, Plan);
}

b32 WriteImport(import_job *Import, const import_target *Target, written_import *Written) {
    import_writer Writer = BeginImportWriter(Import, Written, Target->DataFolder);
    u32 Count = Maximum(Import->WorldNames.Count, 1);
    world_target *Plans = Allocate(world_target, Count);
    const char *Folder = AbsoluteFolder(&Writer, TextOf(Target->LevelFolder));
    Writer.CopiesFiles = Target->CopiesImages;
    Writer.StandsAlone = Target->StandsAlone;
    ChooseTilesetFolder(&Writer, Folder, Target->DataFolder != NULL);
    PlanWorldTargets(&Writer, Target, Folder, Plans);
    if (BeginFittingForWriter(&Writer))
        WritePlannedFiles(&Writer, Plans, Count, Target->MakesWorld);
    b32 Ok = EndImportWriter(&Writer);
    for (u32 Index = 0; Index < Count; Index++) {
        if (Plans[Index].World)
            ReloadWorld(Plans[Index].World);
        FreeItems(&Plans[Index].Levels);
    }
    Release(Plans);
    return Ok;
}
