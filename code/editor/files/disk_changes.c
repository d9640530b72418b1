#include "document/selection.h"
#include "editor/files/files.h"

#define RELOAD_FAILED_TITLE "Could Not Reload"

// Copy is where the version in memory is kept, or null.
static void LoadAgain(files *Files, document *Document, const char *Copy) {
    diagnostics Diagnostics = {0};
    const char *Kept = Copy ? ScratchFormat(Files->Gui, "Your version is kept as %s", Copy) : "";
    if (LoadDocument(Document, &Diagnostics)) {
        RemoveJournal(Document);
        PruneSelection(Document);
        ShowNotice(Files->Gui, "Reloaded %s%s%s", Document->Name.Data, Copy ? ". " : "", Kept);
        ReportLoad(Files, Document, &Diagnostics);
    } else {
        ShowDiagnostics(Files->Gui, RELOAD_FAILED_TITLE, &Diagnostics, TextOf(Document->Address.File));
        AppendText(&Files->Gui->Dialog.Message, TextOf(Kept));
    }
    FreeDiagnostics(&Diagnostics);
}

// False, having said why, if the file no longer holds a version of the document.
static b32 CheckFileIsUsable(files *Files, const document *Document) {
    if (!Document->Companion)
        return FollowMovedEntries(Files, Literal(""));
    Document->Companion->ReloadChanged(Files->Documents->Schema);
    if (FindCompanionDamage(Document))
        ShowError(Files->Gui, "%s", FindCompanionDamage(Document));
    return !FindCompanionDamage(Document);
}

// Keeps a backup copy of what it replaces, and asks first if it cannot.
static void RevertLevel(files *Files, document *Document) {
    if (!CheckFileIsUsable(Files, Document))
        return;
    problem Problem;
    b32 IsEdited = HasUnsavedEdits(&Document->History), NeedsCopy = IsEdited || HasLeftItsFile(Document);
    const char *Copy =
        NeedsCopy ? KeepLevelCopy(REPLACED_FOLDER, Document, IsEdited, &Files->Gui->Scratch, &Problem) : NULL;
    if (Copy || !NeedsCopy) {
        LoadAgain(Files, Document, Copy);
        return;
    }
    Document->Disk.IsOnlyInMemory = HasLeftItsFile(Document);
    UpdateJournal(Document, Journal_Position);
    Ask(Files->Gui, "Not Reloaded",
        "Reloading %s would lose the version that is open, as no copy of it can be kept.\n%s",
        Document->Name.Data, Problem.Text);
    AddAnswer(Files->Gui, "Keep Mine", "");
    AddAnswer(Files->Gui, "Reload Anyway", NameDiskAnswer(Files->Gui, Document, "Reload Without Copy"));
}

void AskToRevert(files *Files, document *Document) {
    if (!IsUnsaved(Document)) {
        RevertLevel(Files, Document);
        return;
    }
    Ask(Files->Gui,
        ScratchFormat(Files->Gui, "Revert %s", Document->Companion ? Document->Companion->Title : "Level"),
        "Load %s again, in place of your unsaved edits?", Document->Name.Data);
    AddAnswer(Files->Gui, "Revert", NameDiskAnswer(Files->Gui, Document, "Reload Level"));
    AddAnswer(Files->Gui, "Cancel", "");
}

static void ReportMerge(files *Files, const document *Document, u32 Warnings) {
    if (AnnounceConflicts(Files, Document))
        return;
    if (Warnings && !Document->Companion)
        OpenPanel(Files->Gui, "Problems");
    const char *With =
        Warnings ? ScratchFormat(Files->Gui, ", with %u warning%s", Warnings, Plural(Warnings)) : "";
    ShowSuccess(Files->Gui, "Merged %s%s. It is not saved yet.", Document->Name.Data, With);
}

static void MergeStoredLevel(files *Files, document *Document) {
    diagnostics Diagnostics = {0};
    problem Problem = {""};
    u32 Warnings = 0;
    if (MergeWithFile(Document, &Warnings, &Diagnostics, &Problem))
        ReportMerge(Files, Document, Warnings);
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
    AddAnswer(Gui, "Reload", NameDiskAnswer(Gui, Document, "Reload Level"));
    if (CanMerge)
        AddAnswer(Gui, "Merge", NameDiskAnswer(Gui, Document, "Merge Stored Level"));
}

// The errors of a failed reload do not count, so that they go away once the file is mended.
static b32 IsUserBusy(const files *Files) {
    const gui *Gui = Files->Gui;
    b32 ShowsReloadErrors = TextsMatch(BufferText(&Gui->Dialog.Title), Literal(RELOAD_FAILED_TITLE));
    return IsMidGesture(Gui) || (Gui->UI.IsTyping && !Files->Naming.IsOffered) ||
           (Gui->Dialog.Kind != Dialog_None && !ShowsReloadErrors);
}

static b32 WatchFile(files *Files, document *Document) {
    gui *Gui = Files->Gui;
    file_stamp Stamp;
    if (IsUserBusy(Files) || !HasStampChanged(Document, Gui->UI.Now, &Stamp))
        return false;
    // Saving the level must not bring back a companion that someone has moved, unless the user has edited it.
    if (Document->Companion && Stamp.Kind == File_Missing && !HasUnsavedEdits(&Document->History)) {
        ShowError(Gui, "%s was removed from disk. %s", Document->Name.Data,
                  Document->Companion->AfterRemoval);
        CloseDocument(Files->Documents, Document);
        return true;
    }
    CloseDialog(Gui);
    if (!CheckFileIsUsable(Files, Document)) {
        Document->Disk.Seen = Document->Companion ? Stamp : Document->Disk.Seen;
        return true;
    }
    switch (ExamineFile(Document, Stamp)) {
    case Disk_Same: break;
    case Disk_Returned: ShowNotice(Gui, "%s is back on disk.", Document->Name.Data); break;
    case Disk_Removed:
        ShowError(Gui, "%s was removed from disk. Save to write it again.", Document->Name.Data);
        break;
    case Disk_Changed: RevertLevel(Files, Document); break;
    case Disk_BothChanged: AskAboutChange(Gui, Document); break;
    }
    return true;
}

static b32 WatchNames(files *Files) {
    b32 HasChanged = false;
    for (u32 Index = 0; Index < Files->Documents->Count && !IsUserBusy(Files); Index++) {
        document *Document = Files->Documents->Items[Index];
        problem Former;
        SetProblem(&Former, "%s", Document->Name.Data);
        if (!FollowRenamedFile(Files->Documents, Document))
            continue;
        ShowNotice(Files->Gui, "%s was renamed to %s.", Former.Text, Document->Name.Data);
        HasChanged = true;
    }
    return HasChanged;
}

b32 WatchOpenFiles(files *Files) {
    const level *Level = Files->Documents->Open->Level;
    b32 HasChanged = !IsMidGesture(Files->Gui) && ReloadCompanionFiles(Files->Documents->Schema);
    for (u32 Number = 1; HasChanged && Number <= TABULA_MAX_TILESETS; Number++) {
        const tileset *Tileset = TilesetOf(Level, Number);
        if (Tileset && Tileset->Problem.Text[0] && !FindDocument(Files->Documents, TextOf(Tileset->Path)))
            ShowError(Files->Gui, "%s", Tileset->Problem.Text);
    }
    for (u32 Index = Files->Documents->Count; Index--;)
        if (Files->Documents->Items[Index]->Companion)
            HasChanged |= WatchFile(Files, Files->Documents->Items[Index]);
    HasChanged |= WatchNames(Files);
    return WatchFile(Files, Files->Documents->Open) || HasChanged;
}

static void AnswerAboutFile(files *Files, document *Document, text Command) {
    if (TextsMatch(Command, Literal("Reload Level")))
        RevertLevel(Files, Document);
    if (TextsMatch(Command, Literal("Reload Without Copy")) && CheckFileIsUsable(Files, Document))
        LoadAgain(Files, Document, NULL);
    if (TextsMatch(Command, Literal("Merge Stored Level")) && CheckFileIsUsable(Files, Document))
        MergeStoredLevel(Files, Document);
}

void DeclareDiskAnswers(commands *Commands, files *Files) {
    static const char *const Answers[] = {"Reload Level", "Reload Without Copy", "Merge Stored Level"};
    for (u32 Index = 0; Index < ArrayCount(Answers); Index++)
        if (IsCommand(Commands, Answers[Index]))
            AnswerAboutFile(Files, Files->Documents->Open, TextOf(Answers[Index]));
    if (IsCommandWithArgument(Commands, "For Companion")) {
        text Path = Commands->Argument, Command = TakeUntil(&Path, '/');
        document *Document = FindDocument(Files->Documents, Path);
        if (Document && IsSavedWithOpenLevel(Document))
            AnswerAboutFile(Files, Document, Command);
    }
}
