// The worlds that have been asked for, which hang on the schema and follow their files.
#include "world/files.h"
#include "world/world_file.h"

typedef struct {
    world World;
    level *Loaded;
    file_stamp FolderStamp;
    world_files Files;
    b32 IsThorough;
    u64 BuiltRevision; // Of Data.
    arena Arenas[2];   // The entries of this version and of the one before.
} kept_world;

typedef struct {
    attachment Attachment;
    const schema *Schema;
    array_of(kept_world *) List;
    key_map BySpelling; // From the hash of a folder, as a caller spelled it, to an index plus one.
    world_provider *Provide;
    arena Arena;
} world_library;

static void FreeWorldLibrary(attachment *Attachment) {
    world_library *Library = (world_library *)Attachment;
    ForEach(kept_world *, Each, &Library->List) {
        kept_world *Kept = *Each;
        FreeLevel(Kept->Loaded);
        FreeWorldFiles(&Kept->Files);
        FreeMap(&Kept->World.ByID);
        FreeMap(&Kept->World.ByName);
        FreeArena(&Kept->Arenas[0]);
        FreeArena(&Kept->Arenas[1]);
    }
    FreeItems(&Library->List);
    FreeMap(&Library->BySpelling);
    FreeArena(&Library->Arena);
    Release(Library);
}

static world_library *WorldLibraryOf(const schema *Schema) {
    if (!*Schema->Worlds) {
        world_library *Library = Allocate(world_library, 1);
        *Library =
            (world_library){{FreeWorldLibrary}, .Schema = Schema->Original ? Schema->Original : Schema};
        *Schema->Worlds = &Library->Attachment;
    }
    return (world_library *)*Schema->Worlds;
}

static void RebuildWorld(kept_world *Kept) {
    world *World = &Kept->World;
    arena *Arena = &Kept->Arenas[++World->Version % 2];
    FreeArena(Arena); // Not reset, so that the sanitizer sees an entry that is used for too long.
    IdentifyFiles(&Kept->Files, World->Data, Kept->IsThorough);
    BuildEntries(World, &Kept->Files, Arena);
    Kept->BuiltRevision = World->Data->Revision;
}

static level *ReadWorldFile(world *World) {
    buffer Bytes = {0};
    diagnostics Diagnostics = {0};
    level *Data = ReadFileOrReport(World->Path, &Bytes, &Diagnostics)
                      ? DecodeWorld(World->Schema, BufferText(&Bytes), &Diagnostics)
                      : NULL;
    if (!Data) {
        diagnostics First = {.List = {(diagnostic *)FirstError(&Diagnostics), 1, 1}};
        Bytes.Size = 0;
        AppendDiagnostics(&Bytes, &First, Literal(WORLD_FILE));
        SetProblem(&World->Problem, "%.*s", Spread(TrimSpace(BufferText(&Bytes))));
    }
    FreeDiagnostics(&Diagnostics);
    FreeBuffer(&Bytes);
    return Data;
}

static void LoadWorldRows(kept_world *Kept) {
    world *World = &Kept->World;
    World->Stamp =
        World->Folder[0] ? Platform()->Files.Stamp(World->Path) : (file_stamp){File_Missing, 0, 0, 0};
    World->Problem = (problem){""};
    level *Data = World->Stamp.Kind == File_Missing ? NewLevel(World->Schema) : ReadWorldFile(World);
    Data = Data ? Data : Kept->Loaded ? Kept->Loaded : NewLevel(World->Schema);
    SetBuffer(&Data->Folder, TextOf(World->Folder));
    if (World->Data == Kept->Loaded)
        World->Data = Data;
    if (Data != Kept->Loaded)
        FreeLevel(Kept->Loaded);
    Kept->Loaded = Data;
}

static void ListKeptFiles(kept_world *Kept) {
    if (!Kept->World.Folder[0])
        return;
    Kept->FolderStamp = Platform()->Files.Stamp(Kept->World.Folder);
    ListWorldFiles(&Kept->Files, Kept->World.Schema, TextOf(Kept->World.Folder));
}

// Returns its index plus one.
static u32 RequireWorld(world_library *Library, text Folder) {
    for (u32 Index = 0; Index < Library->List.Count; Index++)
        if (TextsMatch(TextOf(Library->List.Items[Index]->World.Folder), Folder))
            return Index + 1;
    kept_world *New = PushArray(&Library->Arena, kept_world, 1);
    New->World.Schema = Library->Schema;
    New->World.Folder = PushText(&Library->Arena, Folder).Data;
    New->World.Path = PushFormat(&Library->Arena, "%s" WORLD_FILE, New->World.Folder);
    PushItem(&Library->List, New);
    LoadWorldRows(New);
    ListKeptFiles(New);
    RebuildWorld(New);
    return Library->List.Count;
}

// An empty Folder gives the world without levels.
static kept_world *KeepWorld(const schema *Schema, text Folder) {
    world_library *Library = WorldLibraryOf(Schema);
    u64 Spelling = HashText(0, Folder);
    if (!GetMapped(&Library->BySpelling, Spelling)) {
        buffer Path = {0};
        if (Folder.Size) {
            AppendFormat(&Path, "%.*s%s.", Spread(Folder), FileNameOf(Folder).Size ? "/" : "");
            SetBuffer(&Path, Platform()->Files.AbsolutePath(BufferString(&Path)));
            Path.Size -= TextsMatch(FileNameOf(BufferText(&Path)), Literal(".")) ? 1 : 0;
            AppendText(&Path, TextOf(FileNameOf(BufferText(&Path)).Size ? "/" : ""));
        }
        SetMapped(&Library->BySpelling, Spelling, RequireWorld(Library, BufferText(&Path)));
        FreeBuffer(&Path);
    }
    return Library->List.Items[GetMapped(&Library->BySpelling, Spelling) - 1];
}

static const world *FollowEdits(kept_world *Kept) {
    if (Kept->BuiltRevision != Kept->World.Data->Revision)
        RebuildWorld(Kept);
    return &Kept->World;
}

const world *FindWorld(const schema *Schema, text Folder) {
    return FollowEdits(KeepWorld(Schema, Folder.Size ? Folder : Literal("./")));
}

void UseWorldProvider(const schema *Schema, world_provider *Provide) {
    WorldLibraryOf(Schema)->Provide = Provide;
}

const world *WorldOfLevel(const level *Level) {
    world_provider *Provide = WorldLibraryOf(Level->Schema)->Provide;
    return Provide ? Provide(Level) : FollowEdits(KeepWorld(Level->Schema, BufferText(&Level->Folder)));
}

const char *NameOfLinkedLevel(const level *From, tabula_level_ref ID) {
    const world_entry *Entry = FindWorldLevel(WorldOfLevel(From), ID);
    return Entry ? Entry->Name : NULL;
}

void VerifyWorld(const world *World) {
    kept_world *Kept = (kept_world *)World;
    if (Kept->IsThorough)
        return;
    Kept->IsThorough = true;
    RebuildWorld(Kept);
}

// The editor numbers the entry of a collection even if it is the only one.
static const world_entry *FindEntryOfLevel(const world *World, const level *Level) {
    text File = BufferText(&Level->File);
    const world_entry *Entry = FindLevelNamed(World, File);
    return Entry || !FolderOf(File).Size ? Entry
                                         : FindLevelNamed(World, WithoutFinalSeparators(FolderOf(File)));
}

tabula_level_ref IDOfLevel(const level *Level) {
    const world *World = WorldOfLevel(Level);
    const world_entry *Entry = FindEntryOfLevel(World, Level);
    u32 Carried = Entry && IsWorldExplicit(World) ? CarriedIDOf(Level) : 0;
    if (Carried && Carried != Entry->ID && Entry->IsListed) {
        VerifyWorld(World);
        Entry = FindEntryOfLevel(World, Level);
    }
    return Entry ? Entry->ID : 0;
}

void LendToWorld(const schema *Schema, const char *Path, const level *Data) {
    text Folder = FolderOf(TextOf(Path));
    kept_world *Kept = KeepWorld(Schema, Folder.Size ? Folder : Literal("./"));
    Kept->World.Data = Data ? Data : Kept->Loaded;
    RebuildWorld(Kept);
}

void ReloadWorld(const world *World) {
    kept_world *Kept = (kept_world *)World;
    LoadWorldRows(Kept);
    ListKeptFiles(Kept);
    RebuildWorld(Kept);
}

// Saving any level changes the folder's stamp, and then usually nothing else.
static b32 FollowFolder(kept_world *Kept) {
    u64 Before = Kept->Files.Hash;
    ListKeptFiles(Kept);
    IdentifyFiles(&Kept->Files, Kept->World.Data, Kept->IsThorough);
    b32 HasChanged = Before != Kept->Files.Hash;
    ForEach(const world_file, File, &Kept->Files.List) {
        const world_entry *Entry = FindWorldLevel(&Kept->World, File->ID);
        HasChanged |= !Entry || !TextsMatch(TextOf(Entry->File), File->File);
    }
    if (HasChanged)
        RebuildWorld(Kept);
    return HasChanged;
}

b32 ReloadChangedWorlds(const schema *Schema) {
    b32 HasChanged = false;
    ForEach(kept_world *, Each, &WorldLibraryOf(Schema)->List) {
        const world *World = &(*Each)->World;
        if (!World->Folder[0])
            continue;
        if (!StampsMatch(Platform()->Files.Stamp(World->Path), World->Stamp)) {
            ReloadWorld(World);
            HasChanged = true;
        } else if (!StampsMatch(Platform()->Files.Stamp(World->Folder), (*Each)->FolderStamp)) {
            HasChanged |= FollowFolder(*Each);
        }
    }
    return HasChanged;
}

static loaded_level LoadEntryOfWorld(const world *World, tabula_level_ref ID, diagnostics *Diagnostics) {
    const world_entry *Entry = FindWorldLevel(World, ID), *Missing = FindMissingLevel(World, ID);
    if (!Entry) {
        if (Missing)
            Report(Diagnostics, Severity_Error, InFile, "the level's file, %s, is missing", Missing->File);
        else
            Report(Diagnostics, Severity_Error, InFile, "the world has no level %u", ID);
        return (loaded_level){.Format = DefaultFormat(), .Entry = 1, .EntryCount = 1};
    }
    arena Arena = {0};
    loaded_level Loaded = LoadLevelAt(World->Schema, ParseAddress(TextOf(Entry->Path), &Arena), Diagnostics);
    Loaded.Level = RefuseTileset(Loaded.Level, Diagnostics);
    FreeArena(&Arena);
    return Loaded;
}

loaded_level LoadWorldLevel(const world *World, tabula_level_ref ID, diagnostics *Diagnostics) {
    loaded_level Loaded = LoadEntryOfWorld(World, ID, Diagnostics);
    if (!Loaded.Level || IDOfLevel(Loaded.Level) == ID)
        return Loaded;
    FreeLevel(Loaded.Level); // Its file has swapped names with another, as the world now knows.
    return LoadEntryOfWorld(World, ID, Diagnostics);
}
