#include "editor/files/recovery.h"

#include "base/path.h"
#include "document/journal.h"
#include "document/moved_entries.h"
#include "editor/core/dialog.h"
#include "editor/files/opening.h"

// Another game's editor would not know the level's members, so that one is left to make the offer.
static b32 ShouldOffer(editor *Editor, const journal_summary *Summary, const char *Unopened) {
    const document *Open = FindDocument(Editor, Summary->LevelPath);
    if (Open)
        return !IsUnsaved(Open);
    return TextsMatch(Summary->DataFolder, TextOf(Platform()->Files.KnownFolder(Folder_Data))) ||
           (Unopened && DoStringsMatch(Locate(Summary->LevelPath, &Editor->Scratch).File, Unopened));
}

static void AskAboutJournal(editor *Editor, const char *Path, text LevelPath, const char *Unopened) {
    text Errors = PushText(&Editor->Scratch, BufferText(&Editor->Dialog.Message));
    location Where = Locate(LevelPath, &Editor->Scratch);
    Ask(Editor, "Recover Unsaved Edits", "An editor ended without saving its edits to %.*s%s, in %.*s",
        Spread(FileNameOf(TextOf(Where.File))),
        Where.Puzzle ? PushFormat(&Editor->Scratch, " #%u", Where.Puzzle) : "",
        Spread(FolderOf(TextOf(Where.File))));
    if (Unopened)
        AppendFormat(&Editor->Dialog.Message, "\nThe level on disk could not be opened:\n%.*s",
                     Spread(Errors));
    AddAnswer(Editor, "Recover", "Recover Journal: %s", Path);
    AddAnswer(Editor, "Discard", "Discard Journal: %s", Path);
    AddAnswer(Editor, "Later", "Skip Journal: %s", Path);
}

static b32 OfferJournal(editor *Editor, const char *Path, const char *Unopened) {
    journal_summary Summary = {0};
    if (!SummariseJournal(Path, &Editor->Scratch, &Summary) || !ShouldOffer(Editor, &Summary, Unopened))
        return false;
    b32 IsSaved =
        Summary.SavedHash &&
        HashLocation(Editor->Schema, Locate(Summary.SavedPath, &Editor->Scratch)) == Summary.SavedHash;
    if (IsSaved)
        Platform()->Files.Remove(Path);
    else
        AskAboutJournal(Editor, Path, Summary.LevelPath, Unopened);
    return !IsSaved;
}

// Journals are offered in the order of their paths.
static void OfferJournalAfter(editor *Editor, const char *After, const char *Unopened) {
    text_array Paths = {0};
    ListAbandonedJournals(Editor, &Paths);
    for (b32 IsDone = false; !IsDone;) {
        const char *Next = NULL;
        for (const text *Path = Paths.Items; Path && Path < Paths.Items + Paths.Count; Path++)
            if (strcmp(Path->Data, After) > 0 && (!Next || strcmp(Path->Data, Next) < 0))
                Next = Path->Data;
        IsDone = !Next || OfferJournal(Editor, Next, Unopened);
        After = Next;
    }
    FreeItems(&Paths);
}

void OfferRecovery(editor *Editor, const char *Unopened) {
    OfferJournalAfter(Editor, "", Unopened);
}

void SkipJournal(editor *Editor, text Path) {
    OfferJournalAfter(Editor, Path.Data, NULL);
}

void DiscardJournal(editor *Editor, text Path) {
    Platform()->Files.Remove(Path.Data);
    SkipJournal(Editor, Path);
}

void RecoverJournal(editor *Editor, text Path) {
    diagnostics Diagnostics = {0};
    document *Document = LoadJournal(Editor->Schema, Path.Data, &Diagnostics);
    if (Document) {
        b32 IsInPlace = FollowPuzzleOf(Editor, Document);
        ShowDocument(Editor, Document);
        UpdateJournal(Editor, Document, Journal_Document);
        if (!Document->Journal.HasFailed)
            Platform()->Files.Remove(Path.Data);
        ShowNotice(Editor, "Recovered the edits%s %.*s. They are not saved yet.",
                   IsInPlace ? " to" : ". Their puzzle is no longer in its collection, so it is open as",
                   Spread(NameOf(Document)));
        SkipJournal(Editor, Path);
    } else {
        ShowDiagnostics(Editor, "Could Not Recover", &Diagnostics, Path);
        Editor->Dialog.Answers.Size = 0;
        AddAnswer(Editor, "OK", "Skip Journal: %s", Path.Data);
    }
    FreeDiagnostics(&Diagnostics);
}
