#include "document/saving.h"
#include "format/io/versions.h"

// Limits on the earlier copies of one name. The newest of them is kept whatever its size.
#define MAX_EARLIER_COPIES 20
#define MAX_EARLIER_BYTES ((u64)256 << 20)

// The earlier copies of "a.omm" are "1-a.omm", "2-a.omm" and so on.
static const char *EarlierPath(arena *Arena, const char *Earlier, u32 Number, text Name) {
    return PushFormat(Arena, "%s%u-%.*s", Earlier, Number, Spread(Name));
}

// Oldest first. The caller frees the result, whose keys are the copies' numbers.
static keyed_array ListEarlierCopies(const char *Earlier, text Name) {
    key_map Numbers = {0};
    for (text Names = Platform()->Files.ListFolder(Earlier); Names.Size;) {
        text Rest = TakeUntil(&Names, 0);
        s32 Number = 0;
        if (ParseIntegerBetween(TakeUntil(&Rest, '-'), 1, INT32_MAX, &Number) && TextsMatch(Rest, Name))
            SetMapped(&Numbers, (u64)Number, 1);
    }
    keyed_array Copies = ListMapInOrder(&Numbers);
    FreeMap(&Numbers);
    return Copies;
}

static b32 SetCopyAside(arena *Arena, const char *Path, problem *Problem) {
    const file_api *Files = &Platform()->Files;
    const char *Earlier = PushFormat(Arena, "%.*searlier/", Spread(FolderOf(TextOf(Path))));
    text Name = FileNameOf(TextOf(Path));
    keyed_array Copies = ListEarlierCopies(Earlier, Name);
    u32 Number = Copies.Count ? (u32)LastItem(&Copies)->Key + 1 : 1;
    u64 Size = Files->Stamp(Path).Size;
    b32 Ok = Files->MakeFolders(Earlier, Problem) &&
             Files->Rename(Path, EarlierPath(Arena, Earlier, Number, Name), Problem);
    for (u32 Age = 1; Ok && Age <= Copies.Count; Age++) {
        const char *Old = EarlierPath(Arena, Earlier, (u32)Copies.Items[Copies.Count - Age].Key, Name);
        Size += Files->Stamp(Old).Size;
        if (Age >= MAX_EARLIER_COPIES || Size > MAX_EARLIER_BYTES)
            Files->Remove(Old);
    }
    FreeItems(&Copies);
    return Ok;
}

static b32 FileHolds(const char *Path, text Bytes) {
    buffer Stored = {0};
    b32 IsSame = Platform()->Files.Stamp(Path).Size == Bytes.Size &&
                 ReadWholeFile(Path, &Stored, &(problem){""}) && TextsMatch(BufferText(&Stored), Bytes);
    FreeBuffer(&Stored);
    return IsSame;
}

const char *KeepCopy(const char *Folder, text Name, text Bytes, arena *Arena, problem *Problem) {
    const file_api *Files = &Platform()->Files;
    const char *Home = PushFormat(Arena, "%s%s/", Files->KnownFolder(Folder_State), Folder);
    const char *Path = PushFormat(Arena, "%s%.*s", Home, Spread(Name));
    if (FileHolds(Path, Bytes) ||
        (Files->MakeFolders(Home, Problem) &&
         (Files->Stamp(Path).Kind == File_Missing || SetCopyAside(Arena, Path, Problem)) &&
         Files->Save(Path, Bytes, Problem)))
        return Path;
    SetProblem(Problem, "%s: %s", Path, Problem->Text);
    return NULL;
}

const char *KeepLevelCopy(const char *Folder, const document *Document, b32 IsEdited, arena *Arena,
                          problem *Problem) {
    buffer Bytes = {0};
    DefaultFormat()->Write(Document->Level, Enums_AsNames, &Bytes, &(diagnostics){0});
    text Stem = FileNameOf(StemOf(Document, Arena));
    const char *Name = PushFormat(Arena, "%.*s%s%s", Spread(Stem), IsEdited ? ".unsaved" : "",
                                  DefaultFormat()->Extensions[0]);
    const char *Path = KeepCopy(Folder, TextOf(Name), BufferText(&Bytes), Arena, Problem);
    FreeBuffer(&Bytes);
    return Path;
}

b32 MayDropDocument(document *Document) {
    if (IsUnsaved(Document))
        return false;
    file_stamp Stamp = StampLevel(Document->Address.File, false);
    if ((Stamp.Kind != File_Missing && StampsMatch(Stamp, Document->Disk.Same)) || !HasLeftItsFile(Document))
        return true;
    arena Arena = {0};
    Document->Disk.IsOnlyInMemory = Stamp.Kind == File_Missing ||
                                    !KeepLevelCopy(REPLACED_FOLDER, Document, false, &Arena, &(problem){""});
    FreeArena(&Arena);
    UpdateJournal(Document, Journal_Document);
    return !IsUnsaved(Document);
}
