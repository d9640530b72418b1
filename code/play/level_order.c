#include "format/io/listing.h"
#include "play/playable.h"

static text PathOfFirstLevel(const schema *Schema, arena *Arena) {
    const char *Name = Schema->Game.FirstLevel ? Schema->Game.FirstLevel : "untitled.omm";
    return WithoutFinalSeparators(
        TextOf(PushFormat(Arena, "%s%s", Platform()->Files.KnownFolder(Folder_Data), Name)));
}

const world *WorldOfGame(const schema *Schema) {
    arena Arena = {0};
    const world *World = FindWorld(Schema, FolderOf(PathOfFirstLevel(Schema, &Arena)));
    FreeArena(&Arena);
    return World;
}

void ListGameLevels(const schema *Schema, arena *Arena, text_array *Paths) {
    const world *World = WorldOfGame(Schema);
    Paths->Count = 0;
    for (const world_entry *Entry = StartOfWorld(World); Entry; Entry = NextWorldLevel(World, Entry->ID))
        PushItem(Paths, PushText(Arena, TextOf(Entry->Path)));
    if (!Paths->Count)
        PushItem(Paths, TextOf(PushFormat(Arena, "%.*s.bin",
                                          Spread(WithoutExtension(PathOfFirstLevel(Schema, Arena))))));
}

u32 FindNextLevel(const text_array *Paths, text Path) {
    const char *Source = FindSourceOf(Paths, Path);
    b32 IsPast = false;
    for (u32 Index = 0; Index < Paths->Count; Index++) {
        text Other = Paths->Items[Index];
        if (IsPast && !FindSourceOf(Paths, Other) && !DoStringsMatch(Source, Other.Data))
            return Index;
        IsPast |= TextsMatch(Other, Path);
    }
    return Paths->Count;
}
