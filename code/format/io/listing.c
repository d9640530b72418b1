#include "format/io/listing.h"

#include "format/io/loading.h"

#define MAX_INSPECTED_SIZE (16 << 20)

// Most files with a shared extension, such as .txt, are not levels, so their content decides.
static b32 HasLevelContent(const schema *Schema, const char *Path) {
    buffer Bytes = {0};
    b32 IsRead = ReadWholeFile(Path, &Bytes, &(problem){""}), IsLevel = false;
    for (u32 Index = 0; IsRead && !IsLevel && NthFormat(Index); Index++) {
        const file_format *Format = NthFormat(Index);
        IsLevel = HasSharedExtension(TextOf(Path), Format) && IsFormatOffered(Schema, Format) &&
                  Format->LooksLikeLevel(Schema, BufferText(&Bytes));
    }
    FreeBuffer(&Bytes);
    return IsLevel;
}

// A link to a missing level is listed, so that opening it reports the loss.
static b32 IsListedAsLevel(const schema *Schema, const char *Path) {
    file_stamp Stamp = Platform()->Files.Stamp(Path);
    if (Stamp.Kind == File_Folder)
        return IsFolderLevel(Path);
    if (Stamp.Kind == File_Other)
        return false;
    for (u32 Index = 0; NthFormat(Index); Index++)
        if (HasSharedExtension(TextOf(Path), NthFormat(Index)))
            return Stamp.Size <= MAX_INSPECTED_SIZE && HasLevelContent(Schema, Path);
    return FindFormatToOpen(Schema, TextOf(Path)) != NULL;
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
        if (FileNameOf(Folder).Size)
            AppendByte(&Path, '/');
        AppendText(&Path, Name);
        if (Name.Data[0] != '.' && IsListedAsLevel(Schema, BufferString(&Path)))
            PushItem(Paths, PushText(Arena, BufferText(&Path)));
    }
    SortNaturally(Paths);
    FreeBuffers(&Names, &Path);
}

u32 ListEntryTitles(const schema *Schema, const char *Path, arena *Arena, text_array *Titles) {
    buffer Bytes = {0};
    level_source Source = {0};
    if (Platform()->Files.Stamp(Path).Kind == File_Regular && !PeekFormat(Schema, Path) &&
        ReadWholeFile(Path, &Bytes, &(problem){""}))
        Source = OpenSource(Schema, Path, BufferText(&Bytes), NULL);
    u32 Count = Source.Entries && IsFormatOffered(Schema, Source.Format) ? Source.Entries->Count : 0;
    for (u32 Index = 0; Titles && Index < Count; Index++)
        PushItem(Titles, PushText(Arena, Source.Entries->Items[Index].Title));
    CloseSource(&Source);
    FreeBuffer(&Bytes);
    return Count;
}

u32 CountEntries(const schema *Schema, const char *Path) {
    return ListEntryTitles(Schema, Path, NULL, NULL);
}

b32 HoldsSeveralLevels(const schema *Schema, const char *Path) {
    const file_format *Format = FindFormatByExtension(TextOf(Path));
    return (!Format || !Format->Read || Format->ListEntries) && CountEntries(Schema, Path) > 1;
}

void ListLabelledLevels(const schema *Schema, text Folder, arena *Arena, text_array *Paths,
                        text_array *Labels) {
    level_address First = ParseAddress(TextOf(PushFormat(Arena, "%.*s1", Spread(Folder))), Arena);
    Paths->Count = Labels->Count = 0;
    if (!First.Entry) {
        ListLevelFiles(Schema, Folder, Arena, Paths);
        ForEach(const text, Path, Paths)
            PushItem(Labels, FileNameOf(*Path));
        return;
    }
    ListEntryTitles(Schema, First.File, Arena, Labels);
    for (u32 Index = 0; Index < Labels->Count; Index++) {
        text Path = TextOf(PathOfAddress((level_address){First.File, Index + 1}, Arena));
        text Number = FileNameOf(Path), Title = Labels->Items[Index];
        b32 ShowsTitle = Title.Size && !TextsMatch(Title, Number);
        PushItem(Paths, Path);
        Labels->Items[Index] = TextOf(ShowsTitle ? PushFormat(Arena, "#%s · %s", Number.Data, Title.Data)
                                                 : PushFormat(Arena, "#%s", Number.Data));
    }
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
    for (u32 Index = FindNaturalPosition(Levels, WithDot); Index < Levels->Count; Index++) {
        text Other = Levels->Items[Index];
        if (!TextsMatchAnyCase(TextBefore(Other, WithDot.Size), WithDot))
            break;
        if (IsSourceWithStem(Other, Stem))
            return Other.Data;
    }
    return NULL;
}

static b32 IsInPrefabFolder(text Path) {
    text Folder = FolderOf(WithoutFinalSeparators(Path));
    return TextsMatch(FileNameOf(WithoutFinalSeparators(Folder)), Literal(PREFAB_FOLDER));
}

b32 IsPrefabPath(const schema *Schema, text Path) {
    return IsInPrefabFolder(Path) && !IsInPrefabFolder(TextOf(Schema->Game.FirstLevel));
}
