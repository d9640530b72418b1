#include "document/copies.h"

#include "base/number.h"
#include "base/path.h"
#include "document/journal.h"
#include "format/text/text.h"

// For each name. The newest of the earlier copies stays whatever its size.
#define MAX_EARLIER_COPIES 20
#define MAX_EARLIER_BYTES ((u64)256 << 20)

// The earlier copies of "a.omm" are "1-a.omm", "2-a.omm" and so on.
static const char *EarlierPath(editor *Editor, const char *Earlier, u32 Number, text Name) {
    return PushFormat(&Editor->Scratch, "%s%u-%.*s", Earlier, Number, Spread(Name));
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

static b32 SetCopyAside(editor *Editor, const char *Path, problem *Problem) {
    const file_api *Files = &Platform()->Files;
    const char *Earlier = PushFormat(&Editor->Scratch, "%.*searlier/", Spread(FolderOf(TextOf(Path))));
    text Name = FileNameOf(TextOf(Path));
    keyed_array Copies = ListEarlierCopies(Earlier, Name);
    u32 Number = Copies.Count ? (u32)LastItem(&Copies)->Key + 1 : 1;
    u64 Size = Files->Stamp(Path).Size;
    b32 Ok = Files->MakeFolders(Earlier, Problem) &&
             Files->Rename(Path, EarlierPath(Editor, Earlier, Number, Name), Problem);
    for (u32 Age = 1; Ok && Age <= Copies.Count; Age++) {
        const char *Old = EarlierPath(Editor, Earlier, (u32)Copies.Items[Copies.Count - Age].Key, Name);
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

const char *KeepCopy(editor *Editor, const char *Folder, text Name, text Bytes, problem *Problem) {
    const file_api *Files = &Platform()->Files;
    const char *Home = PushFormat(&Editor->Scratch, "%s%s/", Files->KnownFolder(Folder_State), Folder);
    const char *Path = PushFormat(&Editor->Scratch, "%s%.*s", Home, Spread(Name));
    if (FileHolds(Path, Bytes) ||
        (Files->MakeFolders(Home, Problem) &&
         (Files->Stamp(Path).Kind == File_Missing || SetCopyAside(Editor, Path, Problem)) &&
         Files->Save(Path, Bytes, Problem)))
        return Path;
    SetProblem(Problem, "%s: %s", Path, Problem->Text);
    return NULL;
}

const char *KeepLevelCopy(editor *Editor, const char *Folder, const document *Document, b32 IsEdited,
                          problem *Problem) {
    buffer Bytes = {0};
    WriteTextLevel(Document->Level, Enums_AsNames, &Bytes);
    text Stem = FileNameOf(StemOf(Document, &Editor->Scratch));
    const char *Name = PushFormat(&Editor->Scratch, "%.*s%s.omm", Spread(Stem), IsEdited ? ".unsaved" : "");
    const char *Path = KeepCopy(Editor, Folder, TextOf(Name), BufferText(&Bytes), Problem);
    FreeBuffer(&Bytes);
    return Path;
}

b32 MayDropDocument(editor *Editor, document *Document) {
    if (IsUnsaved(Document))
        return false;
    file_stamp Stamp = StampLevel(LocationOf(Document).File, false);
    if ((Stamp.Kind != File_Missing && StampsMatch(Stamp, Document->Disk.Same)) || !HasLeftItsFile(Document))
        return true;
    Document->Disk.IsOnlyInMemory = Stamp.Kind == File_Missing ||
                                    !KeepLevelCopy(Editor, REPLACED_FOLDER, Document, false, &(problem){""});
    UpdateJournal(Editor, Document, Journal_Document);
    return !IsUnsaved(Document);
}
