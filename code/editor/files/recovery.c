#include "editor/files/files.h"
#include "format/io/versions.h"

// A journal of another game is left for that game's editor, as this one would not know the level's members.
static b32 ShouldOffer(files *Files, const journal_summary *Summary, const char *Unopened) {
    const document *Open = FindDocument(Files->Documents, Summary->LevelPath);
    if (Open && !IsNewEntry(Open)) // A recovered new entry gets a number of its own.
        return !IsUnsaved(Open);
    return TextsMatch(Summary->DataFolder, TextOf(Platform()->Files.KnownFolder(Folder_Data))) ||
           (Unopened &&
            DoStringsMatch(ParseAddress(Summary->LevelPath, &Files->Gui->Scratch).File, Unopened));
}

static void AskAboutJournal(files *Files, const char *Path, text LevelPath, const char *Unopened) {
    gui *Gui = Files->Gui;
    text Errors = PushText(&Gui->Scratch, BufferText(&Gui->Dialog.Message));
    level_address Address = ParseAddress(LevelPath, &Gui->Scratch);
    Ask(Gui, "Recover Unsaved Edits", "An editor ended without saving its edits to %.*s%s, in %.*s",
        Spread(FileNameOf(TextOf(Address.File))),
        Address.Entry ? ScratchFormat(Gui, " #%u", Address.Entry) : "",
        Spread(FolderOf(TextOf(Address.File))));
    if (Unopened)
        AppendFormat(&Gui->Dialog.Message, "\nThe level on disk could not be opened:\n%.*s", Spread(Errors));
    AddAnswer(Gui, "Recover", ScratchFormat(Gui, "Recover Journal: %s", Path));
    AddAnswer(Gui, "Discard", ScratchFormat(Gui, "Discard Journal: %s", Path));
    AddAnswer(Gui, "Later", ScratchFormat(Gui, "Skip Journal: %s", Path));
}

static b32 OfferJournal(files *Files, const char *Path, const char *Unopened) {
    journal_summary Summary = {0};
    if (!SummariseJournal(Path, &Files->Gui->Scratch, &Summary) || !ShouldOffer(Files, &Summary, Unopened))
        return false;
    b32 IsSaved = Summary.SavedHash &&
                  HashLevelAt(Files->Documents->Schema,
                              ParseAddress(Summary.SavedPath, &Files->Gui->Scratch)) == Summary.SavedHash;
    if (IsSaved)
        Platform()->Files.Remove(Path);
    else
        AskAboutJournal(Files, Path, Summary.LevelPath, Unopened);
    return !IsSaved;
}

void OfferRecovery(files *Files, const char *After, const char *Unopened) {
    text_array Paths = {0};
    ListAbandonedJournals(&Files->Documents->Journals, &Files->Gui->Scratch, &Paths);
    for (b32 IsDone = false; !IsDone;) {
        const char *Next = NULL;
        ForEach(const text, Path, &Paths)
            if (strcmp(Path->Data, After) > 0 && (!Next || strcmp(Path->Data, Next) < 0))
                Next = Path->Data;
        IsDone = !Next || OfferJournal(Files, Next, Unopened);
        After = Next;
    }
    FreeItems(&Paths);
}

static void RecoverJournal(files *Files, text Path) {
    gui *Gui = Files->Gui;
    diagnostics Diagnostics = {0};
    document *Document = LoadJournal(Files->Documents->Schema, Path.Data, &Diagnostics);
    if (Document) {
        b32 IsInPlace = FollowMovedEntry(Files->Documents, Document);
        SwitchToDocument(Files->Documents, Document);
        UpdateJournal(Document, Journal_Document);
        if (!Document->Journal.HasFailed)
            Platform()->Files.Remove(Path.Data);
        const char *Joint = " to";
        if (!IsInPlace)
            Joint = ScratchFormat(Gui, ". Their %s is no longer in its collection, so it is open as",
                                  EntryNounOf(Document->Format));
        ShowSuccess(Gui, "Recovered the edits%s %s. They are not saved yet.", Joint, Document->Name.Data);
        OfferRecovery(Files, Path.Data, NULL);
    } else {
        ShowDiagnostics(Gui, "Could Not Recover", &Diagnostics, Path);
        Gui->Dialog.Answers.Size = 0;
        AddAnswer(Gui, "OK", ScratchFormat(Gui, "Skip Journal: %s", Path.Data));
    }
    FreeDiagnostics(&Diagnostics);
}

void DeclareRecoveryAnswers(commands *Commands, files *Files) {
    if (IsCommandWithArgument(Commands, "Recover Journal"))
        RecoverJournal(Files, Commands->Argument);
    if (IsCommandWithArgument(Commands, "Discard Journal")) {
        Platform()->Files.Remove(Commands->Argument.Data);
        OfferRecovery(Files, Commands->Argument.Data, NULL);
    }
    if (IsCommandWithArgument(Commands, "Skip Journal"))
        OfferRecovery(Files, Commands->Argument.Data, NULL);
}
