#include "editor/disk_watch.h"

#include "editor/dialog.h"
#include "editor/journal.h"
#include "editor/merging.h"
#include "editor/moved_puzzles.h"
#include "editor/opening.h"
#include "editor/steps.h"

#define MAX_WATCHED_FILES 1000
#define FILE_WATCH_SECONDS 1

static b32 IsShowingReloadFailure(const editor *Editor) {
    return Editor->Dialog.Kind == Dialog_Question &&
           TextsMatch(BufferText(&Editor->Dialog.Title), Literal(RELOAD_FAILED_TITLE));
}

// A folder's quick stamp misses a file that is overwritten in place. Looking at each costs more, so that is
// done less often, and only in a small level.
static b32 HasFileInFolderChanged(const editor *Editor, document *Document) {
    disk_state *Disk = &Document->Disk;
    if (Document->Format != Format_Folder || Editor->UI.Now < Disk->FilesDueAt ||
        CountRows(Document->Level, Table_Entities) + CountRows(Document->Level, Table_Chunks) / 256 >
            MAX_WATCHED_FILES)
        return false;
    u64 Before = Disk->SeenFiles;
    Disk->SeenFiles = StampLevel(PathOf(Document), true).Identity;
    Disk->FilesDueAt = Editor->UI.Now + FILE_WATCH_SECONDS;
    return Disk->SeenFiles != Before;
}

static void AskAboutChange(editor *Editor) {
    b32 CanMerge = CanMergeStored(Editor);
    Ask(Editor, "Changed On Disk", "%.*s has changed on disk, and you have unsaved edits to it.%s",
        Spread(NameOf(Editor->Document)), CanMerge ? " Merge keeps both, and can be undone." : "");
    AddCancel(Editor, "Keep Mine");
    AddAnswer(Editor, "Reload", "Reload Level");
    if (CanMerge)
        AddAnswer(Editor, "Merge", "Merge Stored Level");
}

b32 WatchOpenFile(editor *Editor) {
    document *Document = Editor->Document;
    if (IsMidGesture(Editor) || Editor->UI.IsTyping ||
        (Editor->Dialog.Kind != Dialog_None && !IsShowingReloadFailure(Editor)))
        return false;
    file_stamp Stamp = StampLevel(LocationOf(Document).File, false);
    b32 HasChanged = HasFileInFolderChanged(Editor, Document) || !StampsMatch(Stamp, Document->Disk.Seen);
    if (!HasChanged || Stamp.Kind == File_Other)
        return false;
    CloseDialog(Editor);
    FollowMovedPuzzles(Editor);
    Document->Disk.Seen = Stamp;
    Document->Disk.IsMissing = Stamp.Kind == File_Missing && Document->Disk.Hash;
    UpdateJournal(Editor, Document, Journal_Position);

    if (Document->Disk.IsMissing) {
        ShowError(Editor, "%.*s was removed from disk. Save to write it again.", Spread(NameOf(Document)));
    } else if (Stamp.Kind == File_Missing ||
               HashLocation(Editor->Schema, LocationOf(Document)) == Document->Disk.Hash) {
        Document->Disk.Same = Stamp;
    } else if (HasUnsavedEdits(&Document->History)) {
        AskAboutChange(Editor);
    } else {
        RevertLevel(Editor);
    }
    return true;
}
