#include "format/io/listing.h"
#include "play/playable.h"

// Packing changes the first level's extension, and adds "-1" to its name if it was a collection.
static u32 FindFirstLevel(const text_array *Paths, text First) {
    text Stem = WithoutExtension(First);
    for (u32 IsNumbered = 0; IsNumbered <= 1; IsNumbered++) {
        for (u32 Index = 0; Index < Paths->Count; Index++) {
            text Name = WithoutExtension(Paths->Items[Index]);
            if (StartsWith(Name, Stem) &&
                TextsMatch(TextFrom(Name, Stem.Size), TextOf(IsNumbered ? "-1" : "")))
                return Index;
        }
    }
    return 0;
}

void ListGameLevels(const schema *Schema, arena *Arena, text_array *Paths) {
    const char *Name = Schema->Game.FirstLevel ? Schema->Game.FirstLevel : "untitled.omm";
    text First = TextOf(PushFormat(Arena, "%s%s", Platform()->Files.KnownFolder(Folder_Data), Name));
    First.Size -= !FileNameOf(First).Size; // The name of a folder level may end with a separator.
    ListLevelFiles(Schema, FolderOf(First), Arena, Paths);
    if (!Paths->Count)
        PushItem(Paths, TextOf(PushFormat(Arena, "%.*s.bin", Spread(WithoutExtension(First)))));
    u32 Skipped = FindFirstLevel(Paths, First);
    Paths->Count -= Skipped;
    memmove(Paths->Items, Paths->Items + Skipped, Paths->Count * sizeof(text));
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
