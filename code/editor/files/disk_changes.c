#include "document/selection.h"
#include "editor/files/files.h"

#define RELOAD_FAILED_TITLE "Could Not Reload"

// Copy is where the version in memory is kept, or null.
static void LoadAgain(files *Files, const char *Copy) {
    document *Document = Files->Documents->Open;
    diagnostics Diagnostics = {0};
    const char *Kept = Copy ? ScratchFormat(Files->Gui, "Your version is kept as %s", Copy) : "";
    if (LoadDocument(Document, &Diagnostics)) {
        RemoveJournal(Document);
        PruneSelection(Document);
        ShowNotice(Files->Gui, "Reloaded %s%s%s", Document->Name.Data, Copy ? ". " : "", Kept);
        ReportLoad(Files, &Diagnostics);
    } else {
        ShowDiagnostics(Files->Gui, RELOAD_FAILED_TITLE, &Diagnostics, TextOf(Document->Address.File));
        AppendText(&Files->Gui->Dialog.Message, TextOf(Kept));
    }
    FreeDiagnostics(&Diagnostics);
}

// Keeps a backup copy of what it replaces, and asks first if it cannot.
static void RevertLevel(files *Files) {
    if (!FollowMovedEntries(Files, Literal("")))
        return;
    document *Document = Files->Documents->Open;
    problem Problem;
    b32 IsEdited = HasUnsavedEdits(&Document->History), NeedsCopy = IsEdited || HasLeftItsFile(Document);
    const char *Copy =
        NeedsCopy ? KeepLevelCopy(REPLACED_FOLDER, Document, IsEdited, &Files->Gui->Scratch, &Problem) : NULL;
    if (Copy || !NeedsCopy) {
        LoadAgain(Files, Copy);
        return;
    }
    Document->Disk.IsOnlyInMemory = HasLeftItsFile(Document);
    UpdateJournal(Document, Journal_Position);
    Ask(Files->Gui, "Not Reloaded",
        "Reloading %s would lose the version that is open, as no copy of it can be kept.\n%s",
        Document->Name.Data, Problem.Text);
    AddAnswer(Files->Gui, "Keep Mine", "");
    AddAnswer(Files->Gui, "Reload Anyway", "Reload Without Copy");
}

void AskToRevert(files *Files) {
    const document *Document = Files->Documents->Open;
    if (!IsUnsaved(Document)) {
        RevertLevel(Files);
        return;
    }
    Ask(Files->Gui, "Revert Level", "Load %s again, in place of your unsaved edits?", Document->Name.Data);
    AddAnswer(Files->Gui, "Revert", "Reload Level");
    AddAnswer(Files->Gui, "Cancel", "");
}

static void ReportMerge(files *Files, u32 Warnings) {
    if (AnnounceConflicts(Files))
        return;
    if (Warnings)
        OpenPanel(Files->Gui, "Problems");
    const char *With =
        Warnings ? ScratchFormat(Files->Gui, ", with %u warning%s", Warnings, Plural(Warnings)) : "";
    ShowSuccess(Files->Gui, "Merged %s%s. It is not saved yet.", Files->Documents->Open->Name.Data, With);
}

static void MergeStoredLevel(files *Files) {
    document *Document = Files->Documents->Open;
    diagnostics Diagnostics = {0};
    problem Problem = {""};
    u32 Warnings = 0;
    if (MergeWithFile(Document, &Warnings, &Diagnostics, &Problem))
        ReportMerge(Files, Warnings);
    else if (HasErrors(&Diagnostics))
        ShowDiagnostics(Files->Gui, "Could Not Merge", &Diagnostics, TextOf(Document->Address.File));
    else
        ShowError(Files->Gui, "%s", Problem.Text);
    FreeDiagnostics(&Diagnostics);
}

static void AskAboutChange(gui *Gui, const document *Document) {
    b32 IsEdited = HasUnsavedEdits(&Document->History), CanMerge = IsEdited && HasBaseLevel(Document);
    Ask(Gui, "Changed On Disk", "%s has changed on disk, and %s.%s", Document->Name.Data,
        IsEdited ? "you have unsaved edits to it" : "the version that is open here is saved nowhere",
        CanMerge ? " Merge keeps both, and can be undone." : "");
    AddAnswer(Gui, "Keep Mine", "");
    AddAnswer(Gui, "Reload", "Reload Level");
    if (CanMerge)
        AddAnswer(Gui, "Merge", "Merge Stored Level");
}

// The errors of a failed reload do not count, so that they go away once the file is mended.
static b32 IsUserBusy(const files *Files) {
    const gui *Gui = Files->Gui;
    b32 ShowsReloadErrors = TextsMatch(BufferText(&Gui->Dialog.Title), Literal(RELOAD_FAILED_TITLE));
    return IsMidGesture(Gui) || (Gui->UI.IsTyping && !Files->Naming.IsOffered) ||
           (Gui->Dialog.Kind != Dialog_None && !ShowsReloadErrors);
}

b32 WatchOpenFile(files *Files) {
    gui *Gui = Files->Gui;
    document *Document = Files->Documents->Open;
    file_stamp Stamp;
    if (IsUserBusy(Files) || !HasStampChanged(Document, Gui->UI.Now, &Stamp))
        return false;
    CloseDialog(Gui);
    if (!FollowMovedEntries(Files, Literal("")))
        return true;
    switch (ExamineFile(Document, Stamp)) {
    case Disk_Same: break;
    case Disk_Returned: ShowNotice(Gui, "%s is back on disk.", Document->Name.Data); break;
    case Disk_Removed:
        ShowError(Gui, "%s was removed from disk. Save to write it again.", Document->Name.Data);
        break;
    case Disk_Changed: RevertLevel(Files); break;
    case Disk_BothChanged: AskAboutChange(Gui, Document); break;
    }
    return true;
}

void DeclareDiskAnswers(commands *Commands, files *Files) {
    if (IsCommand(Commands, "Reload Level"))
        RevertLevel(Files);
    if (IsCommand(Commands, "Reload Without Copy") && FollowMovedEntries(Files, Literal("")))
        LoadAgain(Files, NULL);
    if (IsCommand(Commands, "Merge Stored Level") && FollowMovedEntries(Files, Literal("")))
        MergeStoredLevel(Files);
}
