#include "document/saving.h"
#include "format/io/entries.h"
#include "format/io/versions.h"

static void SetEntryNumber(document_list *List, document *Document, u32 Number) {
    if (Number == Document->Address.Entry)
        return;
    arena Arena = {0};
    SetDocumentPath(Document, TextOf(PathOfAddress((level_address){Document->Address.File, Number}, &Arena)));
    FreeArena(&Arena);
    RenewSerial(List, Document);
    NoteExports(Document);
    UpdateJournal(Document, Journal_Document);
}

static b32 IsNewEntryOf(const document *Document, const char *File) {
    return IsNewEntry(Document) && DoStringsMatch(Document->Address.File, File);
}

// Unlisted is null, or a further new entry, which goes last. While the file is missing or is no collection,
// the version that the entries remember counts. File is not used once a document has been renumbered.
static void RenumberNewEntries(document_list *List, const char *File, document *Unlisted) {
    keyed_array Order = {0};
    buffer Now = {0};
    for (u32 Index = 0; Index < List->Count; Index++)
        if (IsNewEntryOf(List->Items[Index], File) && List->Items[Index] != Unlisted)
            PushItem(&Order, (keyed_value){List->Items[Index]->Address.Entry, Index});
    SortByKey(&Order);
    u32 Total = Order.Count + (Unlisted != NULL);
    u32 Count = Total && ReadWholeFile(File, &Now, &(problem){""})
                    ? CountEntriesIn(List->Schema, BufferText(&Now))
                    : 0;
    for (u32 Index = 0; Index < Total; Index++) {
        document *Document = Index < Order.Count ? List->Items[Order.Items[Index].Value] : Unlisted;
        if (Count)
            SetBuffer(&Document->Collection, BufferText(&Now));
        u32 Last = Count ? Count : CountEntriesIn(List->Schema, BufferText(&Document->Collection));
        if (Last)
            SetEntryNumber(List, Document, Last + 1 + Index);
    }
    FreeItems(&Order);
    FreeBuffer(&Now);
}

void NumberNewEntries(document_list *List, const char *File) {
    RenumberNewEntries(List, File, NULL);
}

b32 OpenNewEntry(document_list *List) {
    const document *Open = List->Open;
    if (!Open->Address.Entry || !CanAddEntry(List->Schema, BufferText(&Open->Collection)))
        return false;
    document *Document = NewDocument(List->Schema, Open->Path);
    Document->Format = Open->Format;
    SetBuffer(&Document->Collection, BufferText(&Open->Collection));
    RenumberNewEntries(List, Open->Address.File, Document);
    SwitchToDocument(List, Document);
    NumberNewEntries(List, Document->Address.File); // The switch may have closed an empty one.
    return true;
}

// NewNumbers is from PairEntries. It is empty for a document from a journal that did not hold the collection.
static void MoveEntry(document_list *List, document *Document, const u32_array *NewNumbers, text Now) {
    u32 Old = Document->Address.Entry;
    u32 New = Old <= NewNumbers->Count                                          ? NewNumbers->Items[Old - 1]
              : HashEncodedLevel(List->Schema, Now, Old) == Document->Disk.Hash ? Old
                                                                                : 0;
    SetBuffer(&Document->Collection, Now);
    if (New)
        SetEntryNumber(List, Document, New);
    else
        SeparateFromFile(List, Document, Document->Format);
}

// Also moves the other documents that remember the same version of the collection, as one pairing serves all.
b32 FollowMovedEntry(document_list *List, document *Document) {
    if (!Document->Address.Entry)
        return true;
    if (IsNewEntry(Document)) {
        b32 IsListed = false;
        for (u32 Index = 0; Index < List->Count; Index++)
            IsListed |= List->Items[Index] == Document;
        RenumberNewEntries(List, Document->Address.File, IsListed ? NULL : Document);
        return true;
    }
    buffer Now = {0};
    u32_array NewNumbers = {0};
    if (ReadWholeFile(Document->Address.File, &Now, &(problem){""}) &&
        !TextsMatch(BufferText(&Now), BufferText(&Document->Collection)) &&
        PairEntries(List->Schema, BufferText(&Document->Collection), BufferText(&Now), &NewNumbers)) {
        for (u32 Index = 0; Index < List->Count; Index++) {
            document *Other = List->Items[Index];
            if (Other != Document && !IsNewEntry(Other) &&
                DoStringsMatch(Other->Address.File, Document->Address.File) &&
                TextsMatch(BufferText(&Other->Collection), BufferText(&Document->Collection)))
                MoveEntry(List, Other, &NewNumbers, BufferText(&Now));
        }
        MoveEntry(List, Document, &NewNumbers, BufferText(&Now));
    }
    FreeItems(&NewNumbers);
    FreeBuffer(&Now);
    return Document->Address.Entry != 0;
}

void NoteSavedCollection(document_list *List, text Bytes) {
    for (u32 Index = 0; List->Open->Address.Entry && Index < List->Count; Index++)
        if (DoStringsMatch(List->Items[Index]->Address.File, List->Open->Address.File))
            SetBuffer(&List->Items[Index]->Collection, Bytes);
}

// A file with one entry is open without a number, and needs one once the file has two.
void ShiftEntries(document_list *List, level_address Address, s32 Step, text Before, text After) {
    for (u32 Index = 0; Index < List->Count; Index++) {
        document *Document = List->Items[Index];
        if (!DoStringsMatch(Document->Address.File, Address.File) || IsNewEntry(Document))
            continue;
        u32 Old = Maximum(Document->Address.Entry, 1), New = Old < Address.Entry ? Old : Old + (u32)Step;
        b32 IsCurrent =
            Document->Disk.Hash == HashEncodedLevel(List->Schema, Before, Document->Address.Entry);
        if (Document->Address.Entry && !TextsMatch(BufferText(&Document->Collection), Before))
            continue; // FollowMovedEntry will find it.
        if (IsCurrent)
            Document->Disk.Hash = HashEncodedLevel(List->Schema, After, New);
        SetEntryNumber(List, Document, New);
        SetBuffer(&Document->Collection, After);
        UpdateJournal(Document, Journal_Document);
    }
    NumberNewEntries(List, Address.File);
}
