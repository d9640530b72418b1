#include "editor/disk_watch.h"

#include "editor/dialog.h"
#include "editor/journal.h"
#include "editor/opening.h"
#include "editor/steps.h"

static b32 IsShowingReloadFailure(const editor *Editor) {
    return Editor->Dialog.Kind == Dialog_Question &&
           TextsMatch(BufferText(&Editor->Dialog.Title), Literal(RELOAD_FAILED_TITLE));
}

static b32 HasSameContent(document *Document) {
    buffer Bytes = {0};
    problem Problem;
    b32 IsSame = ReadWholeFile(PathOf(Document), &Bytes, &Problem) &&
                 HashFile(BufferText(&Bytes)) == Document->Disk.Hash;
    FreeBuffer(&Bytes);
    return IsSame;
}

b32 WatchOpenFile(editor *Editor) {
    document *Document = Editor->Document;
    b32 IsBusy = IsMidGesture(Editor) || Editor->UI.IsTyping ||
                 (Editor->Dialog.Kind != Dialog_None && !IsShowingReloadFailure(Editor));
    file_stamp Stamp = Platform()->Files.Stamp(PathOf(Document));
    if (IsBusy || StampsMatch(Stamp, Document->Disk.Seen) || Stamp.Kind == File_Other)
        return false;
    CloseDialog(Editor);
    Document->Disk.Seen = Stamp;
    Document->Disk.IsMissing = Stamp.Kind == File_Missing && Document->Disk.Hash;
    UpdateJournal(Editor, Document, Journal_Position);

    if (Document->Disk.IsMissing) {
        ShowError(Editor, "%.*s was removed from disk. Save to write it again.", Spread(NameOf(Document)));
    } else if (Stamp.Kind == File_Missing || HasSameContent(Document)) {
        return true;
    } else if (HasUnsavedEdits(&Document->History)) {
        Ask(Editor, "Changed On Disk", "%.*s has changed on disk, and you have unsaved edits to it.",
            Spread(NameOf(Document)));
        AddCancel(Editor, "Keep Mine");
        AddAnswer(Editor, "Reload", "Reload Level");
    } else {
        RevertLevel(Editor);
    }
    return true;
}
