#include "document/moved_entries.h"

#include "document/journal.h"
#include "editor/core/dialog.h"
#include "editor/files/opening.h"
#include "format/io/entry_pairs.h"

// Whether the document's number is wrong or may be. Leaves the collection's present bytes in Now.
static b32 HasCollectionChanged(document *Document, buffer *Now) {
    Now->Size = 0;
    return Document->Puzzle && ReadWholeFile(LocationOf(Document).File, Now, &(problem){""}) &&
           !TextsMatch(BufferText(Now), BufferText(&Document->CollectionBytes));
}

// NewNumbers is from PairPuzzles. It is empty for a document from a journal that did not hold the collection.
static void MovePuzzle(editor *Editor, document *Document, const u32_array *NewNumbers, text Now) {
    u32 Old = Document->Puzzle;
    u32 New = Old <= NewNumbers->Count                                       ? NewNumbers->Items[Old - 1]
              : HashLevelIn(Editor->Schema, Now, Old) == Document->Disk.Hash ? Old
                                                                             : 0;
    SetBuffer(&Document->CollectionBytes, Now);
    if (!New) {
        SeparateFromFile(Editor, Document, Format_Sokoban);
    } else if (New != Old) {
        SetDocumentPath(Document,
                        TextOf(PushFormat(&Editor->Scratch, "%s/%u", LocationOf(Document).File, New)));
        NoteExports(Document);
        UpdateJournal(Editor, Document, Journal_Document);
    }
    Editor->Workspace.WantsLevelInView |= New != Old;
}

// Also moves the editor's other documents that remember the same collection, as one pairing serves them all.
static void FollowCollection(editor *Editor, document *Document) {
    buffer Now = {0};
    u32_array NewNumbers = {0};
    if (HasCollectionChanged(Document, &Now) &&
        PairPuzzles(Editor->Schema, BufferText(&Document->CollectionBytes), BufferText(&Now), &NewNumbers)) {
        for (u32 Index = 0; Index < Editor->Documents.Count; Index++) {
            document *Other = Editor->Documents.Items[Index];
            if (Other != Document &&
                TextsMatch(BufferText(&Other->Collection), BufferText(&Document->Collection)) &&
                TextsMatch(BufferText(&Other->CollectionBytes), BufferText(&Document->CollectionBytes)))
                MovePuzzle(Editor, Other, &NewNumbers, BufferText(&Now));
        }
        MovePuzzle(Editor, Document, &NewNumbers, BufferText(&Now));
    }
    FreeItems(&NewNumbers);
    FreeBuffer(&Now);
}

b32 FollowPuzzleOf(editor *Editor, document *Document) {
    b32 WasPuzzle = Document->Puzzle != 0;
    FollowCollection(Editor, Document);
    return !WasPuzzle || Document->Puzzle;
}

b32 FollowMovedPuzzles(editor *Editor, text Then) {
    text OldName = PushText(&Editor->Scratch, NameOf(Editor->Document));
    b32 IsInPlace = FollowPuzzleOf(Editor, Editor->Document);
    for (u32 Index = 0; Index < Editor->Documents.Count; Index++)
        FollowCollection(Editor, Editor->Documents.Items[Index]);
    if (IsInPlace)
        return true;
    Ask(Editor, "Puzzle Removed",
        "The puzzle that was %.*s is no longer in its collection. Your version is open as %.*s, which is not "
        "saved yet.",
        Spread(OldName), Spread(NameOf(Editor->Document)));
    AddAnswer(Editor, "Save", "Save Then: %.*s", Spread(Then));
    AddCancel(Editor, "Not Now");
    return false;
}

void NoteSavedCollection(editor *Editor, text Bytes) {
    for (u32 Index = 0; Editor->Document->Puzzle && Index < Editor->Documents.Count; Index++) {
        document *Document = Editor->Documents.Items[Index];
        if (TextsMatch(BufferText(&Document->Collection), BufferText(&Editor->Document->Collection)))
            SetBuffer(&Document->CollectionBytes, Bytes);
    }
}
