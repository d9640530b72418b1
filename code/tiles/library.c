// The tilesets that have been loaded, which hang on the schema, and each level's links to them.
#include "tiles/tileset.h"

#include "format/text/text.h"
#include "tiles/attachments.h"

typedef struct {
    attachment Attachment;
    const schema *Schema;
    array_of(tileset *) List;
    u64 Searches; // Grows when a tileset that was missing may now be found elsewhere.
    arena Arena;
} tileset_library;

static void FreeTilesetLibrary(attachment *Attachment) {
    tileset_library *Library = (tileset_library *)Attachment;
    ForEach(tileset *, Tileset, &Library->List)
        FreeLevel((*Tileset)->Loaded);
    FreeItems(&Library->List);
    FreeArena(&Library->Arena);
    Release(Library);
}

static tileset_library *LibraryOf(const schema *Schema) {
    if (!*Schema->Tilesets) {
        tileset_library *Library = Allocate(tileset_library, 1);
        *Library =
            (tileset_library){{FreeTilesetLibrary}, .Schema = Schema->Original ? Schema->Original : Schema};
        *Schema->Tilesets = &Library->Attachment;
    }
    return (tileset_library *)*Schema->Tilesets;
}

const char *ExplainNoTileset(const level *Data) {
    return SheetOf(&(tileset){.Data = Data})->TileSize.X > 0
               ? "not a tileset: it has chunks, entities or layers"
               : "not a tileset: it has no tile size";
}

static b32 ReadTilesetFile(level *Data, const char *Path, problem *Problem) {
    buffer Bytes = {0};
    diagnostics Diagnostics = {0};
    if (ReadFileOrReport(Path, &Bytes, &Diagnostics))
        ReadTextLevel(Data, BufferText(&Bytes), &Diagnostics);
    if (!HasErrors(&Diagnostics) && !IsTileset(Data))
        Report(&Diagnostics, Severity_Error, InFile, "%s", ExplainNoTileset(Data));
    b32 Ok = !HasErrors(&Diagnostics);
    *Problem = (problem){""};
    for (const diagnostic *Item = Diagnostics.List.Items; !Ok && !Problem->Text[0]; Item++) {
        if (Item->Severity != Severity_Error)
            continue;
        diagnostics First = {.List = {(diagnostic *)Item, 1, 1}};
        Bytes.Size = 0;
        AppendDiagnostics(&Bytes, &First, FileNameOf(TextOf(Path)));
        SetProblem(Problem, "%.*s", Spread(TrimSpace(BufferText(&Bytes))));
    }
    MirrorLevel(Data);
    FreeDiagnostics(&Diagnostics);
    FreeBuffer(&Bytes);
    return Ok;
}

static void LoadTileset(const tileset_library *Library, tileset *Tileset) {
    Tileset->Stamp = Platform()->Files.Stamp(Tileset->Path);
    level *Data = NewLevel(Library->Schema);
    if (!ReadTilesetFile(Data, Tileset->Path, &Tileset->Problem)) {
        FreeLevel(Data);
        Data = Tileset->Loaded ? Tileset->Loaded : NewLevel(Library->Schema);
    }
    SetBuffer(&Data->Folder, FolderOf(TextOf(Tileset->Path)));
    if (Tileset->Data == Tileset->Loaded)
        Tileset->Data = Data;
    if (Data != Tileset->Loaded)
        FreeLevel(Tileset->Loaded);
    Tileset->Loaded = Data;
    Tileset->Loads++;
}

static tileset *RequireTileset(tileset_library *Library, const char *Path) {
    ForEach(tileset *, Tileset, &Library->List)
        if (DoStringsMatch((*Tileset)->Path, Path))
            return *Tileset;
    tileset *New = PushArray(&Library->Arena, tileset, 1);
    New->Path = PushText(&Library->Arena, TextOf(Path)).Data;
    PushItem(&Library->List, New);
    LoadTileset(Library, New);
    return New;
}

const tileset *FindTileset(const schema *Schema, const char *Path) {
    return RequireTileset(LibraryOf(Schema), Path);
}

void LendToTileset(const schema *Schema, const char *Path, const level *Data) {
    tileset *Tileset = RequireTileset(LibraryOf(Schema), Path);
    Data = Data ? Data : Tileset->Loaded;
    Tileset->Loads += Tileset->Data != Data;
    Tileset->Data = Data;
}

void HoldTileset(const schema *Schema, const char *Path, level *Data) {
    tileset *Tileset = RequireTileset(LibraryOf(Schema), Path);
    FreeLevel(Tileset->Loaded);
    Tileset->Data = Tileset->Loaded = Data;
    Tileset->Problem = (problem){""};
    Tileset->IsHeld = true;
    Tileset->Loads++;
}

b32 ReloadChangedTilesets(const schema *Schema) {
    tileset_library *Library = LibraryOf(Schema);
    b32 HasChanged = false, IsAnyMissing = false;
    ForEach(tileset *, Tileset, &Library->List) {
        if (!StampsMatch(Platform()->Files.Stamp((*Tileset)->Path), (*Tileset)->Stamp)) {
            LoadTileset(Library, *Tileset);
            HasChanged = true;
        }
        IsAnyMissing |= (*Tileset)->Stamp.Kind == File_Missing;
    }
    Library->Searches += IsAnyMissing ? 1 : 0;
    return HasChanged;
}

// What a level's links led to. A pool only grows, so a link with the same handle has the same path.
typedef struct {
    string File;
    u64 Searches;
    const tileset *Tileset;
} found_link;

typedef struct {
    attachment Attachment;
    buffer Folder;
    array_of(found_link) ByNumber;
} found_links;

static void FreeFoundLinks(attachment *Attachment) {
    found_links *Links = (found_links *)Attachment;
    FreeBuffer(&Links->Folder);
    FreeItems(&Links->ByNumber);
    Release(Links);
}

static found_link *FoundLinkOf(const level *Level, u32 Number) {
    found_links *Links =
        (found_links *)RequireAttachment(Level, Attached_Tilesets, sizeof(found_links), FreeFoundLinks);
    if (!TextsMatch(BufferText(&Links->Folder), BufferText(&Level->Folder))) {
        SetBuffer(&Links->Folder, BufferText(&Level->Folder));
        Links->ByNumber.Count = 0;
    }
    while (Links->ByNumber.Count <= Number)
        PushItem(&Links->ByNumber, (found_link){0});
    return &Links->ByNumber.Items[Number];
}

const tileset *TilesetOf(const level *Level, u32 Number) {
    const tileset_link *Link = (const tileset_link *)FindArtRow(Level, Art_Tilesets, Number);
    if (!Link)
        return NULL;
    found_link *Found = FoundLinkOf(Level, Number);
    u64 Searches = LibraryOf(Level->Schema)->Searches;
    if (!Found->Tileset || Found->File.At != Link->File.At || Found->File.Count != Link->File.Count ||
        (Found->Tileset->Stamp.Kind == File_Missing && Found->Searches != Searches)) {
        buffer Path = {0};
        FindArtFile(&Path, BufferText(&Level->Folder), StringIn(Level, Link->File));
        *Found = (found_link){Link->File, Searches, FindTileset(Level->Schema, BufferString(&Path))};
        FreeBuffer(&Path);
    }
    return Found->Tileset;
}

void BindTileset(const level *Level, u32 Number, const tileset *Tileset) {
    const tileset_link *Link = (const tileset_link *)FindArtRow(Level, Art_Tilesets, Number);
    if (Link)
        *FoundLinkOf(Level, Number) = (found_link){Link->File, LibraryOf(Level->Schema)->Searches, Tileset};
}

void UnbindTilesets(const level *Level) {
    DropAttachment(Level, Attached_Tilesets);
    DropAttachment(Level, Attached_RuleTiles);
}

u64 VersionOfArt(const level *Level) {
    u64 Hash = 0;
    for (art_table Table = Art_Frame; Table <= Art_Tilesets; Table++)
        Hash = MixBits(Hash + Level->Tables[ArtTable(Level->Schema, Table)].ChangedAt);
    const row_store *Links = &Level->Tables[ArtTable(Level->Schema, Art_Tilesets)].Rows;
    for (row_walk Walk = BeginUnorderedWalk(Links); NextRow(&Walk);) {
        const tileset *Tileset = TilesetOf(Level, (u32)Walk.Key);
        Hash = MixBits(Hash + VersionOfTileset(Tileset)) + (uintptr_t)Tileset;
    }
    return Hash;
}
