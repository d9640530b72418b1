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
