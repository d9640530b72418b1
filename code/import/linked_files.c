// The files that an import's levels name: tilesets, images, and those in fields. It writes or copies them
// where that is wanted, and works out the paths that lead to them.
#include "import/model/art.h"
#include "import/writer.h"

#include "format/io/saving.h"
#include "import/reading.h"
#include "tiles/tileset.h"

#define IMAGE_FOLDER "images/"
#define FILE_FOLDER "files/"

static const char *FindResult(const import_writer *Writer, u64 Key) {
    u32 Number = GetMapped(&Writer->ResultByKey, Key);
    return Number ? Writer->Results.Items[Number - 1].Data : NULL;
}

static const char *RememberResult(import_writer *Writer, u64 Key, text Result) {
    PushItem(&Writer->Results, PushText(&Writer->Written->Arena, Result));
    SetMapped(&Writer->ResultByKey, Key, Writer->Results.Count);
    return LastItem(&Writer->Results)->Data;
}

static const char *PathFromFolder(import_writer *Writer, text Folder, const char *Path) {
    u64 Key = HashText(HashText(1, Folder), TextOf(Path));
    const char *Result = FindResult(Writer, Key);
    if (Result)
        return Result;
    buffer Relative = {0};
    AppendArtPath(&Relative, Folder, Path, false);
    Result = RememberResult(Writer, Key, BufferText(&Relative));
    FreeBuffer(&Relative);
    return Result;
}

static b32 IsInFolder(import_writer *Writer, const char *Folder, const char *Path) {
    text Relative = TextOf(PathFromFolder(Writer, TextOf(Folder), Path));
    return !StartsWith(Relative, Literal("../")) && !IsAbsolutePath(Relative);
}

b32 IsImageFile(const char *Path) {
    char First[IMAGE_SIGNATURE_SIZE];
    text Bytes = {First, 0};
    open_file *File = IsRegularFile(Path) ? Platform()->Files.Open(Path, &(problem){""}) : NULL;
    if (!File)
        return false;
    b32 Ok = Platform()->Files.Read(File, First, sizeof(First), &Bytes.Size, &(problem){""});
    Platform()->Files.Close(File);
    return Ok && ExtensionOfImage(Bytes);
}

// A map may name any file of this machine, and a game is shipped with its data. So nothing but an image is
// copied from outside the folder of the source or of its project, and no hidden file either.
b32 CanCopyImportedFile(const import_job *Import, const char *Path) {
    if (!IsRegularFile(Path) || Platform()->Files.Stamp(Path).Size > MAX_SOURCE_SIZE)
        return false;
    buffer Folder = {0}, Relative = {0};
    SetBuffer(&Folder, FolderOf(Platform()->Files.AbsolutePath(Import->Path)));
    if (Import->ProjectFolder && StartsWith(BufferText(&Folder), TextOf(Import->ProjectFolder)))
        SetBuffer(&Folder, TextOf(Import->ProjectFolder));
    AppendArtPath(&Relative, BufferText(&Folder), Path, false);
    b32 IsInside = BufferString(&Relative)[0] != '.' && !strstr(Relative.Data, "/.") &&
                   !IsAbsolutePath(BufferText(&Relative)) && !Platform()->Files.IsLink(Path);
    FreeBuffers(&Folder, &Relative);
    return IsInside || IsImageFile(Path);
}

static const char *StoreCopy(import_writer *Writer, const char *Folder, const char *Path, text Bytes) {
    text Name = TextOf(MakeSafeName(Writer, FileNameOf(TextOf(Path)), "file")), Stem = WithoutExtension(Name);
    return StoreSharedFile(Writer, Folder, PushText(&Writer->Written->Arena, Stem).Data,
                           Name.Data + Stem.Size, Bytes);
}

static const char *FolderInData(import_writer *Writer, const char *Name) {
    return PushFormat(&Writer->Written->Arena, "%s%s", Writer->DataFolder, Name);
}

static const char *CopyIntoData(import_writer *Writer, const char *Path) {
    buffer Bytes = {0};
    const char *Copy = NULL;
    if (CanCopyImportedFile(Writer->Import, Path) && !IsInFolder(Writer, Writer->DataFolder, Path) &&
        ReadWholeFile(Path, &Bytes, &(problem){""}))
        Copy = StoreCopy(Writer, FolderInData(Writer, IsImageFile(Path) ? IMAGE_FOLDER : FILE_FOLDER), Path,
                         BufferText(&Bytes));
    FreeBuffer(&Bytes);
    return Copy;
}

// Returns the path of the file's copy if it gets one, and otherwise its own. An embedded image always gets
// one.
static const char *PlaceLinkedFile(import_writer *Writer, const char *Path) {
    u64 Key = HashText(0, TextOf(Path));
    if (FindResult(Writer, Key))
        return FindResult(Writer, Key);
    text Embedded = Writer->WritesNothing ? (text){0} : FindEmbeddedImage(Writer->Import, Path);
    const char *Copy = NULL;
    if (Embedded.Data)
        Copy = StoreCopy(Writer,
                         Writer->CopiesFiles ? FolderInData(Writer, IMAGE_FOLDER) : Writer->TilesetFolder,
                         Path, Embedded);
    else if (Writer->CopiesFiles)
        Copy = CopyIntoData(Writer, Path);
    return RememberResult(Writer, Key, TextOf(Copy ? Copy : Path));
}

const char *NameLinkedFile(file_namer *Namer, const level *Owner, const char *Path, b32 IsDataPath) {
    import_writer *Writer = (import_writer *)Namer;
    if (IsDataPath || (Writer->StandsAlone && !HasImportExtension(TextOf(Path))))
        Path = PlaceLinkedFile(Writer, Path);
    b32 IsFromData = IsDataPath || IsInFolder(Writer, Writer->DataFolder, Path);
    if (Writer->StandsAlone && !IsFromData)
        return NULL;
    return PathFromFolder(Writer, IsFromData ? TextOf(Writer->DataFolder) : BufferText(&Owner->Folder), Path);
}

// A level in the data folder names art by its path there, so that the level can be moved.
static const char *NameArtFile(import_writer *Writer, level *Owner, const char *Path) {
    text Folder = BufferText(&Owner->Folder);
    if (IsTileset(Owner) || !StartsWith(Folder, TextOf(Writer->DataFolder)) ||
        !IsInFolder(Writer, Writer->DataFolder, Path))
        return PathFromFolder(Writer, Folder, Path);
    const char *InData = PathFromFolder(Writer, TextOf(Writer->DataFolder), Path);
    buffer Found = {0};
    b32 LeadsThere =
        FindArtFile(&Found, Folder, TextOf(InData)) &&
        DoStringsMatch(PathFromFolder(Writer, TextOf(Writer->DataFolder), BufferString(&Found)), InData);
    FreeBuffer(&Found);
    return LeadsThere ? InData : PathFromFolder(Writer, Folder, Path);
}

static void StoreArtPath(import_writer *Writer, level *Owner, const char *Path, u8 *To) {
    if (!StoreString(&Owner->Pool, TextOf(NameArtFile(Writer, Owner, Path)), To))
        FailImport(&Writer->Import->Report, Writer->Import->Path, POOL_IS_FULL);
}

static void RelateImages(import_writer *Writer, level *Owner, art_table Art) {
    table_id Table = ArtTable(Owner->Schema, Art);
    size_t Offset = FindMember(LayoutOf(Owner, Table), Literal("Image"))->Offset;
    for (row_walk Walk = BeginWalk(&Owner->Tables[Table].Rows); NextRowOrEnd(&Walk);) {
        u8 *Image = FindStoredRow(&Owner->Tables[Table].Rows, Walk.Key) + Offset;
        text Path = LoadString(&Owner->Pool, Image);
        if (Path.Size && !Writer->Import->Report.HasFailed)
            StoreArtPath(Writer, Owner, PlaceLinkedFile(Writer, Path.Data), Image);
    }
}

b32 FinishImportedTileset(import_writer *Writer, u32 Index) {
    level *Data = Writer->Import->Tilesets.Items[Index].Data;
    SetBuffer(&Data->Folder, TextOf(Writer->TilesetFolder));
    RelateImages(Writer, Data, Art_Sheet);
    RelateImages(Writer, Data, Art_Tiles);
    return FitImportedTileset(Writer->Fit, Index);
}

static const char *WriteImportedTileset(import_writer *Writer, const import_tileset *Tileset,
                                        const char *Safe) {
    diagnostics Diagnostics = {0};
    buffer Bytes = {0};
    const char *Path = NULL;
    u32 CreatedBefore = Writer->Written->Created.Count;
    if (EncodeLevel(Tileset->Data, DefaultFormat(), Enums_AsNames, &Bytes, &Diagnostics))
        Path = StoreSharedFile(Writer, Writer->TilesetFolder, Safe, TILESET_EXTENSION, BufferText(&Bytes));
    else
        FailAt(Tileset->From, "%s", FirstError(&Diagnostics)->Message);
    if (Path && Writer->Written->Created.Count > CreatedBefore &&
        !TextsMatch(WithoutExtension(FileNameOf(TextOf(Path))), TextOf(Safe)))
        WarnOfImport(&Writer->Import->Report, Writer->Import->Path,
                     "a different tileset has the name %s, so this one is %s", Safe,
                     FileNameOf(TextOf(Path)).Data);
    FreeDiagnostics(&Diagnostics);
    FreeBuffer(&Bytes);
    return Path;
}

static const char *HoldImportedTileset(import_writer *Writer, import_tileset *Tileset, const char *Safe) {
    const char *Name = TakeFreeName(Writer, "", Safe, "/" TILESET_EXTENSION);
    const char *Path = PushFormat(&Writer->Written->Arena, "%s%s/%s" TILESET_EXTENSION, Writer->TilesetFolder,
                                  FileNameOf(TextOf(Writer->Import->Path)).Data, Name);
    HoldTileset(Writer->Import->Schema, Path, Tileset->Data);
    Tileset->Data = NULL;
    return Path;
}

b32 StoreImportedTileset(import_writer *Writer, u32 Index) {
    import_tileset *Tileset = &Writer->Import->Tilesets.Items[Index];
    text *Path = &Writer->Written->Tilesets.Items[Index];
    if (Path->Data)
        return true;
    b32 IsHeld = Writer->Tilesets == Tilesets_AreHeld;
    if ((!IsHeld && !MakeImportFolder(Writer, Writer->TilesetFolder)) ||
        !FinishImportedTileset(Writer, Index))
        return false;
    const char *Safe = MakeSafeName(Writer, TextOf(Tileset->Name), "tileset");
    *Path = TextOf(IsHeld ? HoldImportedTileset(Writer, Tileset, Safe)
                          : WriteImportedTileset(Writer, Tileset, Safe));
    return Path->Data != NULL;
}

b32 LinkImportedArt(import_writer *Writer, const import_level *Level) {
    row_store *Links = &Level->Data->Tables[ArtTable(Level->Data->Schema, Art_Tilesets)].Rows;
    for (u32 Number = 1; Number <= Level->Tilesets.Count; Number++) {
        u32 Index = Level->Tilesets.Items[Number - 1];
        if (!StoreImportedTileset(Writer, Index))
            return false;
        StoreArtPath(Writer, Level->Data, Writer->Written->Tilesets.Items[Index].Data,
                     FindStoredRow(Links, Number) + offsetof(tileset_link, File));
    }
    RelateImages(Writer, Level->Data, Art_Layers);
    return !Writer->Import->Report.HasFailed;
}
