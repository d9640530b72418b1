#include "document/saving.h"
#include "format/io/versions.h"

// NewNumbers is from PairEntries. It is empty for a document from a journal that did not hold the collection.
static void MoveEntry(document_list *List, document *Document, const u32_array *NewNumbers, text Now) {
    u32 Old = Document->Address.Entry;
    u32 New = Old <= NewNumbers->Count                                          ? NewNumbers->Items[Old - 1]
              : HashEncodedLevel(List->Schema, Now, Old) == Document->Disk.Hash ? Old
                                                                                : 0;
    SetBuffer(&Document->Collection, Now);
    if (!New) {
        SeparateFromFile(List, Document, Document->Format);
    } else if (New != Old) {
        arena Arena = {0};
        SetDocumentPath(Document,
                        TextOf(PathOfAddress((level_address){Document->Address.File, New}, &Arena)));
        FreeArena(&Arena);
        RenewSerial(List, Document);
        NoteExports(Document);
        UpdateJournal(Document, Journal_Document);
    }
}

// Also moves the other documents that remember the same version of the collection, as one pairing serves all.
b32 FollowMovedEntry(document_list *List, document *Document) {
    if (!Document->Address.Entry)
        return true;
    buffer Now = {0};
    u32_array NewNumbers = {0};
    if (ReadWholeFile(Document->Address.File, &Now, &(problem){""}) &&
        !TextsMatch(BufferText(&Now), BufferText(&Document->Collection)) &&
        PairEntries(List->Schema, BufferText(&Document->Collection), BufferText(&Now), &NewNumbers)) {
        for (u32 Index = 0; Index < List->Count; Index++) {
            document *Other = List->Items[Index];
            if (Other != Document && DoStringsMatch(Other->Address.File, Document->Address.File) &&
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
