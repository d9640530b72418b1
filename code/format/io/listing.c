// Which names and files are levels: the last part of level_file.h.
#include "format/level_file.h"

#include "base/path.h"

#define MAX_LISTED_TEXT_SIZE (16 << 20)

b32 FormatOfExtension(text Path, level_format *Format) {
    static const struct {
        const char *Extension;
        level_format Format;
    } Known[] = {{".omm", Format_Text},    {".bin", Format_Binary},  {".xsb", Format_Sokoban},
                 {".sok", Format_Sokoban}, {".slc", Format_Sokoban}, {".txt", Format_Sokoban}};
    *Format = Path.Size && !FileNameOf(Path).Size ? Format_Folder : Format_Text;
    for (u32 Index = 0; Index < ArrayCount(Known); Index++) {
        if (EndsWithAnyCase(Path, TextOf(Known[Index].Extension))) {
            *Format = Known[Index].Format;
            return true;
        }
    }
    return *Format == Format_Folder;
}

b32 FormatOfName(const schema *Schema, text Name, level_format *Format) {
    return FormatOfExtension(Name, Format) && (*Format != Format_Sokoban || HasSokoban(Schema));
}

static b32 IsSokobanText(const schema *Schema, text Bytes) {
    sokoban_collection Collection = {0};
    diagnostics Ignored = {0};
    b32 IsSokoban = ScanSokoban(Schema, Bytes, &Collection, &Ignored);
    FreeCollection(&Collection);
    FreeDiagnostics(&Ignored);
    return IsSokoban;
}

// Most .txt files are not levels, so those are looked into. A link whose level has gone is listed, so that
// opening it reports the loss.
static b32 IsListedAsLevel(const schema *Schema, const char *Path) {
    level_format Format;
    file_stamp Stamp = Platform()->Files.Stamp(Path);
    if (Stamp.Kind == File_Folder)
        return IsFolderLevel(Path);
    if (Stamp.Kind == File_Other)
        return false;
    if (!EndsWithAnyCase(TextOf(Path), Literal(".txt")))
        return FormatOfName(Schema, TextOf(Path), &Format);
    buffer Bytes = {0};
    b32 IsLevel = Stamp.Size <= MAX_LISTED_TEXT_SIZE && ReadWholeFile(Path, &Bytes, &(problem){""}) &&
                  LooksLikeLevelText(BufferText(&Bytes)) &&
                  (HasSokoban(Schema) || !IsSokobanText(Schema, BufferText(&Bytes)));
    FreeBuffer(&Bytes);
    return IsLevel;
}

void ListLevelFiles(const schema *Schema, text Folder, arena *Arena, text_array *Paths) {
    Paths->Count = 0;
    const char *Root = Folder.Size ? PushText(Arena, Folder).Data : ".";
    if (IsFolderLevel(Root))
        return;
    buffer Names = {0}, Path = {0};
    SetBuffer(&Names, Platform()->Files.ListFolder(Root));
    for (text Rest = BufferText(&Names); Rest.Size;) {
        text Name = TakeUntil(&Rest, 0);
        SetBuffer(&Path, Folder);
        AppendText(&Path, Name);
        if (Name.Data[0] != '.' && IsListedAsLevel(Schema, BufferString(&Path)))
            PushItem(Paths, PushText(Arena, BufferText(&Path)));
    }
    SortNaturally(Paths);
    FreeBuffer(&Names);
    FreeBuffer(&Path);
}

static b32 IsSourceWithStem(text Path, text Stem) {
    return !EndsWithAnyCase(Path, Literal(".bin")) && TextsMatch(WithoutExtension(Path), Stem);
}

const char *FindSourceOf(const text_array *Levels, text Path) {
    if (!EndsWithAnyCase(Path, Literal(".bin")))
        return NULL;
    text Stem = WithoutExtension(Path), WithDot = TextBefore(Path, Stem.Size + 1);
    const char *FolderLevel = FindNaturally(Levels, Stem);
    if (FolderLevel && IsSourceWithStem(Stem, Stem))
        return FolderLevel;
    // In natural order, the paths that start with the stem and its dot are next to each other.
    for (u32 Index = FindNaturalPlace(Levels, WithDot); Index < Levels->Count; Index++) {
        text Other = Levels->Items[Index];
        if (!TextsMatchAnyCase(TextBefore(Other, WithDot.Size), WithDot))
            break;
        if (IsSourceWithStem(Other, Stem))
            return Other.Data;
    }
    return NULL;
}
