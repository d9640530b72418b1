#include "document/disk_watch.h"

#include "document/journal.h"
#include "document/merging.h"
#include "document/moved_entries.h"
#include "document/steps.h"
#include "editor/core/dialog.h"
#include "editor/files/opening.h"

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
    b32 IsEdited = HasUnsavedEdits(&Editor->Document->History), CanMerge = IsEdited && CanMergeStored(Editor);
    Ask(Editor, "Changed On Disk", "%.*s has changed on disk, and %s.%s", Spread(NameOf(Editor->Document)),
        IsEdited ? "you have unsaved edits to it" : "the version that is open here is saved nowhere",
        CanMerge ? " Merge keeps both, and can be undone." : "");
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
    if (!FollowMovedPuzzles(Editor, Literal("")))
        return true;
    disk_state *Disk = &Document->Disk;
    b32 IsMissing = Stamp.Kind == File_Missing, WasUnsaved = IsUnsaved(Document);
    b32 IsSame = (IsMissing ? 0 : HashLocation(Editor->Schema, LocationOf(Document))) == Disk->Hash;
    if (IsSame && Disk->IsOnlyInMemory)
        ShowNotice(Editor, "%.*s is back on disk.", Spread(NameOf(Document)));
    Disk->Seen = Stamp;
    // A level that is about to be reloaded gets a copy instead.
    Disk->IsOnlyInMemory = !IsSame && Disk->Hash && (IsMissing || WasUnsaved);
    UpdateJournal(Editor, Document, Journal_Position);

    if (IsSame)
        Disk->Same = Stamp;
    else if (IsMissing)
        ShowError(Editor, "%.*s was removed from disk. Save to write it again.", Spread(NameOf(Document)));
    else if (WasUnsaved)
        AskAboutChange(Editor);
    else
        RevertLevel(Editor);
    return true;
}
