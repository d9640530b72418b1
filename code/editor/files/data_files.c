#include "editor/files/data_files.h"

#include "editor/files/files.h"
#include "meta/tokens.h"

#define MAX_NAMES_VISITED 50000
#define LONGEST_PORTABLE_NAME 100

b32 HasFileType(text Path, const char *Types) {
    text Rest = TextOf(Types);
    for (text Type = TakeWord(&Rest); Type.Size; Type = TakeWord(&Rest)) {
        text Stem = TextBefore(Path, Path.Size - Minimum(Type.Size, Path.Size));
        if (TextsMatch(Type, Literal("*")) ||
            (EndsWithAnyCase(Path, Type) && EndsWithAnyCase(Stem, Literal("."))))
            return true;
    }
    return false;
}

b32 ListDataFiles(const char *Root, const char *Types, arena *Arena, text_array *Paths) {
    const file_api *Files = &Platform()->Files;
    text_array Folders = {0};
    key_map Seen = {0}; // The identities of folders, so that a link to one is not followed in a loop.
    u32 Visited = 0;
    PushItem(&Folders, Literal(""));
    SetMapped(&Seen, Files->Stamp(Root).Identity, 1);
    for (u32 Index = 0; Index < Folders.Count && Visited <= MAX_NAMES_VISITED; Index++) {
        const char *Folder = PushFormat(Arena, "%s%s", Root, Folders.Items[Index].Data);
        for (text Names = PushText(Arena, Files->ListFolder(Folder));
             Names.Size && ++Visited <= MAX_NAMES_VISITED;) {
            text Name = TakeUntil(&Names, 0);
            if (Name.Data[0] == '.' || !IsCleanLine(Name))
                continue;
            const char *Whole = PushFormat(Arena, "%s%s", Folder, Name.Data), *Path = Whole + strlen(Root);
            file_stamp Stamp = Files->Stamp(Whole);
            if (Stamp.Kind == File_Regular && HasFileType(Name, Types))
                PushItem(Paths, TextOf(Path));
            if (Stamp.Kind == File_Folder && (!Stamp.Identity || AddMapped(&Seen, Stamp.Identity, 1)))
                PushItem(&Folders, TextOf(PushFormat(Arena, "%s/", Path)));
        }
    }
    SortNaturally(Paths);
    FreeItems(&Folders);
    FreeMap(&Seen);
    return Visited <= MAX_NAMES_VISITED;
}

const char *MakePortableName(gui *Gui, text Name) {
    Gui->Text.Size = 0;
    for (text Rest = TrimSpace(CutAtCharacter(Name, LONGEST_PORTABLE_NAME)); Rest.Size;) {
        u32 Character = TakeCharacter(&Rest);
        b32 IsOdd = Character < ' ' || (Character >= 0x7F && Character < 0xA0) ||
                    Character == INVALID_CHARACTER || IsWideLineEnd(Character) ||
                    (Character == '.' && (!Gui->Text.Size || !Rest.Size)) ||
                    (Character < 0x80 && strchr("/\\:*?\"<>|", (int)Character));
        AppendCharacter(&Gui->Text, IsOdd ? '_' : Character);
    }
    return Gui->Text.Size ? PushText(&Gui->Scratch, BufferText(&Gui->Text)).Data : "tiles";
}

b32 IsPlainFolder(const char *Path) {
    return Platform()->Files.Stamp(Path).Kind == File_Folder && !IsFolderLevel(Path);
}
