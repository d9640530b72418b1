#include "editor/files/files.h"

static void OfferAnotherName(gui *Gui, const save_result *Result) {
    Ask(Gui, "Read-Only Format", "%s. Save the level under another name than %s.",
        Result->ReadOnly->ReadOnly.Reason, FileNameOf(TextOf(Result->Address.File)).Data);
    AddAnswer(Gui, "Save As…", "Save As");
    AddAnswer(Gui, "Cancel", "");
}

static void OfferAnotherFormat(gui *Gui, const file_format *Format, const save_result *Result) {
    if (!Format->CanLoseData) {
        ShowDiagnostics(Gui, "Not Saved", &Result->Diagnostics,
                        TextOf(PathOfAddress(Result->Address, &Gui->Scratch)));
        return;
    }
    Ask(Gui, Format->LossDialog.Title, "%s\n", Format->LossDialog.Advice);
    AppendDiagnostics(&Gui->Dialog.Message, &Result->Diagnostics, Result->Name);
    PrintDiagnosticsOf(&Result->Diagnostics, TextOf(Result->Address.File));
    AddAnswer(Gui, "Cancel", "");
    AddAnswer(Gui, "Save Text", "Save Text");
    if (Format->LossDialog.FallbackButton)
        AddAnswer(Gui, Format->LossDialog.FallbackButton, "Save In Fallback Format");
}

static void AskAboutIncompleteLevel(gui *Gui, const document *Document, const save_result *Result) {
    u32 Damaged = CountLeftOutFiles(Document->Level);
    Ask(Gui, "Incomplete Level", "%s has %u damaged file%s, so %s would lack what is in there.%s",
        Document->Name.Data, Damaged, Plural(Damaged), Result->Name.Data,
        Result->ReplacesOtherWork ? " It already exists, and would be overwritten." : "");
    AddAnswer(Gui, "Cancel", "");
    AddAnswer(Gui, "Write It Anyway", "Confirm Save");
}

static void AskToOverwrite(gui *Gui, const document *Document, const save_result *Result) {
    b32 IsChanged = Result->Outcome == Save_ChangedOnDisk;
    Ask(Gui, IsChanged ? "Changed On Disk" : "File Exists", "%s %s. Saving would overwrite it.",
        Result->Name.Data, IsChanged ? "was changed by someone else" : "already exists");
    if (Result->CopyFailure.Text[0])
        AppendFormat(&Gui->Dialog.Message, "\nNo copy of it can be kept: %s", Result->CopyFailure.Text);
    AddAnswer(Gui, "Cancel", "");
    AddAnswer(Gui, "Overwrite", "Confirm Save");
    if (IsChanged && Result->IsOwnFile && HasBaseLevel(Document))
        AddAnswer(Gui, "Merge", NameDiskAnswer(Gui, Document, "Merge Stored Level"));
}

static void ReportSaved(files *Files, const save_result *Result, b32 WasUntitled) {
    gui *Gui = Files->Gui;
    AppendFormat(&Files->SavedNames, "%s%s", Files->SavedNames.Size ? ", " : "", Result->Name.Data);
    const char *Names = BufferString(&Files->SavedNames);
    if (Result->Copy && (Files->Save.IsConfirmed || Result->ReplacesLegacy))
        ShowSuccess(Gui, "Saved %s. What it replaced is kept as %s", Names, Result->Copy);
    else if (Result->Diagnostics.List.Count)
        ShowWarning(Gui, "Saved %s, but %s", Names, Result->Diagnostics.List.Items[0].Message);
    else
        ShowSuccess(Gui, "Saved %s", Names);
    if (!Files->AfterSave.Size && WasUntitled && Result->IsOwnFile)
        OfferName(Files);
}

// False, having said why, if the document cannot be saved under the path of the request now.
static b32 CheckPathToSave(files *Files, const document *Document) {
    if (Document->Companion) {
        Document->Companion->ReloadChanged(Files->Documents->Schema);
        const char *Damage = FindCompanionDamage(Document);
        if (Damage) {
            Ask(Files->Gui, "Not Saved",
                "%s\nThe file is left as it is. Your edits are still here: mend or remove it, and save again.",
                Damage);
            AddAnswer(Files->Gui, "OK", "");
        }
        return !Damage;
    }
    // The document's collection may have changed while a question waited for its answer.
    if (TextsMatch(BufferText(&Files->Save.Path), Document->Path)) {
        if (!FollowMovedEntries(Files, BufferText(&Files->AfterSave)))
            return false;
        SetBuffer(&Files->Save.Path, Document->Path);
    }
    return true;
}

// Original is the ID that a level had before it was saved. The message names the world file if that changed.
static void FollowSaveInWorld(files *Files, const document *Document, tabula_level_ref Original) {
    if (Document->Companion == WorldKind())
        MarkLevelsOfWorld(Files->Documents, WorldOfDocument(Document));
    if (Document->Companion)
        return;
    const world *World = WorldOfDocument(Document);
    file_stamp Before = Platform()->Files.Stamp(World->Path);
    NoteLevelSaved(Files->Documents, Document,
                   Files->Save.BecomesFile ? Document->Path : BufferText(&Files->Save.Path), Original);
    if (!StampsMatch(Before, Platform()->Files.Stamp(World->Path)))
        AppendFormat(&Files->SavedNames, "%s" WORLD_FILE, Files->SavedNames.Size ? ", " : "");
}

static b32 TrySavingOne(files *Files) {
    gui *Gui = Files->Gui;
    document *Document = FindDocument(Files->Documents, BufferText(&Files->Save.Path));
    if (!Document || !Files->Save.BecomesFile || !IsSavedWithOpenLevel(Document) ||
        !(Document->Companion || IsUnsaved(Document)))
        Document = Files->Documents->Open;
    if (!CheckPathToSave(Files, Document))
        return false;
    b32 WasUntitled = IsUntitled(Document);
    tabula_level_ref Original = Document->Companion ? 0 : IDOfLevel(Document->Level);
    save_result Result = SaveDocument(Files->Documents, Document, &Files->Save, &Gui->Scratch);
    if (Result.Outcome == Save_Done)
        FollowSaveInWorld(Files, Document, Original);
    switch (Result.Outcome) {
    case Save_Done: ReportSaved(Files, &Result, WasUntitled); break;
    case Save_ReadOnly: OfferAnotherName(Gui, &Result); break;
    case Save_DoesNotFit: OfferAnotherFormat(Gui, Files->Save.Format, &Result); break;
    case Save_Incomplete: AskAboutIncompleteLevel(Gui, Document, &Result); break;
    case Save_ChangedOnDisk:
    case Save_FileExists: AskToOverwrite(Gui, Document, &Result); break;
    case Save_Failed:
        ShowDiagnostics(Gui, "Not Saved", &Result.Diagnostics, TextOf(Result.Address.File));
        AppendText(&Gui->Dialog.Message, Literal("Your edits are still here, and still unsaved."));
        break;
    }
    FreeDiagnostics(&Result.Diagnostics);
    return Result.Outcome == Save_Done;
}

// The level comes first, so that a companion that cannot be saved does not hold it up.
static void TrySave(files *Files) {
    while (TrySavingOne(Files)) {
        const document *Next = Files->Save.BecomesFile ? FindUnsavedCompanion(Files->Documents) : NULL;
        if (!Next || TextsMatch(Next->Path, BufferText(&Files->Save.Path))) {
            if (Files->AfterSave.Size)
                QueueCommand(&Files->Gui->UI, BufferString(&Files->AfterSave));
            return;
        }
        SetBuffer(&Files->Save.Path, Next->Path);
        Files->Save.Format = Next->Format;
        Files->Save.IsConfirmed = false;
    }
}

void StartSave(files *Files, const char *Path, const file_format *Format, b32 BecomesFile, text Then) {
    SetBuffer(&Files->Save.Path, TextOf(Path));
    SetBuffer(&Files->AfterSave, Then);
    Files->Save.Format = Format;
    Files->Save.BecomesFile = BecomesFile || DoStringsMatch(Path, Files->Documents->Open->Path.Data);
    Files->Save.IsConfirmed = false;
    Files->SavedNames.Size = 0;
    TrySave(Files);
}

void DeclareSavingAnswers(commands *Commands, files *Files) {
    if (IsCommand(Commands, "Confirm Save", .IsDisabled = !Files->Save.Path.Size)) {
        Files->Save.IsConfirmed = true;
        TrySave(Files);
    }
    if (IsCommand(Commands, "Save In Fallback Format", .IsDisabled = !Files->Save.Path.Size)) {
        Files->Save.Format = FallbackOf(Files->Save.Format);
        TrySave(Files);
    }
}
