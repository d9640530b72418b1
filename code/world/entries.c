// Joins a world's rows and its files into its list of levels.
#include "world/files.h"

// Sorts as the number does.
static u64 KeyOfOrder(r64 Order) {
    u64 Bits;
    Order += 0.0; // There is a negative zero.
    memcpy(&Bits, &Order, sizeof(Bits));
    return Bits >> 63 ? ~Bits : Bits | (u64)1 << 63;
}

// Two branches that each add a level give both the same Order. The names of their files then decide.
u32_array ListRowsInOrder(const level *Data) {
    arena Arena = {0};
    text_array Names = {0};
    key_map IDsByAddress = {0};
    for (row_walk Walk = BeginWalk(WorldRowsOf(Data)); NextRowOrEnd(&Walk);) {
        text File = StringIn(Data, ((const world_level *)Walk.Row)->File);
        PushItem(&Names, PushText(&Arena, File));
        SetMapped(&IDsByAddress, (uintptr_t)LastItem(&Names)->Data, (u32)Walk.Key);
    }
    SortNaturally(&Names);
    keyed_array Sorted = {0};
    ForEach(const text, Name, &Names) {
        u32 ID = GetMapped(&IDsByAddress, (uintptr_t)Name->Data);
        PushItem(&Sorted, (keyed_value){KeyOfOrder(FindWorldRow(Data, ID)->Order), ID});
    }
    SortByKey(&Sorted);
    u32_array IDs = {0};
    ForEach(const keyed_value, Row, &Sorted)
        PushItem(&IDs, Row->Value);
    FreeItems(&Sorted);
    FreeMap(&IDsByAddress);
    FreeItems(&Names);
    FreeArena(&Arena);
    return IDs;
}

static v2 ClampToMap(v2 At, r32 Least) {
    return (v2){Clamp(At.X, Least, (r32)MAX_MAP_CELLS), Clamp(At.Y, Least, (r32)MAX_MAP_CELLS)};
}

static void ApplyWorldRow(world_entry *Entry, const level *Data, const world_level *Row, arena *Arena) {
    v2 Corner = ClampToMap(Row->Corner, -MAX_MAP_CELLS), Size = ClampToMap(Row->Size, 0);
    Entry->IsListed = true;
    Entry->IsRenamed = !TextsMatch(TextOf(Entry->File), WithoutFinalSeparators(StringIn(Data, Row->File)));
    Entry->Title = Row->Title.Count ? PushText(Arena, StringIn(Data, Row->Title)).Data : Entry->Name;
    Entry->IsSide = Row->IsSide;
    Entry->IsOpenedByCode = Row->IsOpenedByCode;
    Entry->IsPlaced = IsRowPlaced(Row);
    Entry->Origin = ClampToMap(Row->Origin, -MAX_MAP_CELLS);
    Entry->Bounds = (rect){Corner.X - 0.5F, Corner.Y - 0.5F, Size.X, Size.Y};
    Entry->Depth = Row->Depth;
}

static void AddEntryTo(world_entries *List, const world *World, u32 ID, text File, arena *Arena) {
    buffer Scratch = {0};
    world_entry *Entry = &List->Items[List->Count];
    *Entry =
        (world_entry){ID, List->Count++, .Path = PushFormat(Arena, "%s%.*s", World->Folder, Spread(File))};
    Entry->File = Entry->Path + strlen(World->Folder);
    Entry->Title = Entry->Name = PushText(Arena, NameOfLevelFile(File, &Scratch)).Data;
    if (FindWorldRow(World->Data, ID))
        ApplyWorldRow(Entry, World->Data, FindWorldRow(World->Data, ID), Arena);
    FreeBuffer(&Scratch);
}

// Packing changes the first level's extension, and adds "-1" to its name if it was a collection.
static const world_entry *FindGamesFirstLevel(const world *World) {
    text First = WithoutFinalSeparators(TextOf(World->Schema->Game.FirstLevel));
    text Wanted = FileNameOf(WithoutFinalSeparators(FolderOf(First)));
    if (Wanted.Size && !TextsMatch(Wanted, FileNameOf(WithoutFinalSeparators(TextOf(World->Folder)))))
        return NULL;
    text Stem = First.Size ? WithoutExtension(FileNameOf(First)) : Literal("untitled");
    buffer Numbered = {0};
    AppendFormat(&Numbered, "%.*s-1", Spread(Stem));
    const world_entry *Entry = FindLevelNamed(World, Stem);
    Entry = Entry ? Entry : FindLevelNamed(World, BufferText(&Numbered));
    FreeBuffer(&Numbered);
    return Entry;
}

static u32 ChooseStart(const world *World) {
    const world_entry *Start = IsWorldExplicit(World)
                                   ? FindWorldLevel(World, HeaderOfWorld(World->Data)->Start)
                                   : FindGamesFirstLevel(World);
    ForEach(const world_entry, Entry, &World->Levels)
        if (!Start && !Entry->IsSide)
            Start = Entry;
    return Start ? Start->Index : 0;
}

void BuildEntries(world *World, const world_files *Files, arena *Arena) {
    u32_array Rows = ListRowsInOrder(World->Data);
    key_map FilesByID = {0};
    for (u32 Index = 0; Index < Files->List.Count; Index++)
        SetMapped(&FilesByID, Files->List.Items[Index].ID, Index + 1);
    u32 MissingCount = 0;
    ForEach(const u32, ID, &Rows)
        MissingCount += GetMapped(&FilesByID, *ID) ? 0 : 1;
    World->Levels = (world_entries){PushArray(Arena, world_entry, Files->List.Count + 1), 0, 0};
    World->Missing = (world_entries){PushArray(Arena, world_entry, MissingCount + 1), 0, 0};
    ForEach(const u32, ID, &Rows) {
        u32 Number = GetMapped(&FilesByID, *ID);
        text File = Number ? Files->List.Items[Number - 1].File
                           : StringIn(World->Data, FindWorldRow(World->Data, *ID)->File);
        AddEntryTo(Number ? &World->Levels : &World->Missing, World, *ID, File, Arena);
        if (Number && Files->List.Items[Number - 1].Rival)
            LastItem(&World->Levels)->Rival =
                PushText(Arena, TextOf(Files->List.Items[Number - 1].Rival)).Data;
    }
    ForEach(const world_file, File, &Files->List)
        if (!FindWorldRow(World->Data, File->ID))
            AddEntryTo(&World->Levels, World, File->ID, File->File, Arena);

    ClearMap(&World->ByID);
    ClearMap(&World->ByName);
    ForEach(const world_entry, Entry, &World->Levels) {
        SetMapped(&World->ByID, Entry->ID, Entry->Index + 1);
        SetMapped(&World->ByName, HashText(0, TextOf(Entry->File)), Entry->Index + 1);
        AddMapped(&World->ByName, HashText(0, TextOf(Entry->Name)), Entry->Index + 1);
    }
    ForEach(const world_entry, Entry, &World->Missing)
        SetMapped(&World->ByID, KeyOfMissingLevel(Entry->ID), Entry->Index + 1);
    World->Start = ChooseStart(World);
    FreeMap(&FilesByID);
    FreeItems(&Rows);
}
