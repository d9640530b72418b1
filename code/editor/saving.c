#include "editor/saving.h"

#include "base/path.h"
#include "editor/dialog.h"
#include "editor/journal.h"
#include "editor/opening.h"
#include "format/classic_format.h"

typedef struct {
    const char *Path;
    text Name;
    b32 IsOwnFile;
    buffer New;
    buffer Old;
    b32 ReplacesOtherWork; // The file holds neither what this editor last knew of it nor the new bytes.
} save_attempt;

static b32 EncodeOrAsk(editor *Editor, save_attempt *Attempt) {
    diagnostics Losses = {0};
    b32 Ok = EncodeLevel(Editor->Document->Level, Editor->Save.Format, Enums_AsNames, &Attempt->New, &Losses);
    if (!Ok && Editor->Save.Format == Format_Classic) {
        Ask(Editor, "Too Much For The Classic Format",
            "The level no longer fits the classic format. Binary version 2 can hold it, but games that read classic levels cannot open that.\n");
        AppendDiagnostics(&Editor->Dialog.Message, &Losses, Attempt->Name);
        PrintDiagnosticsOf(&Losses, TextOf(Attempt->Path));
        AddCancel(Editor, "Cancel");
        AddAnswer(Editor, "Save Text", "Save Text");
        AddAnswer(Editor, "Save as Version 2", "Save As Version 2");
    } else if (!Ok) {
        ShowDiagnostics(Editor, "Not Saved", &Losses, TextOf(Attempt->Path));
    }
    FreeDiagnostics(&Losses);
    return Ok;
}

// An export is expected to be out of date, so it asks only if it has changed while this level was open.
static b32 ConfirmOrAsk(editor *Editor, save_attempt *Attempt) {
    const disk_state *Disk = &Editor->Document->Disk;
    file_stamp Stamp = Platform()->Files.Stamp(Attempt->Path);
    problem Problem;
    if (Stamp.Kind != File_Regular)
        return true;
    b32 IsReadable = ReadWholeFile(Attempt->Path, &Attempt->Old, &Problem);
    text Old = BufferText(&Attempt->Old);
    Attempt->ReplacesOtherWork = !IsReadable || (!TextsMatch(Old, BufferText(&Attempt->New)) &&
                                                 !(Attempt->IsOwnFile && HashFile(Old) == Disk->Hash));
    b32 IsKnownExport =
        !Editor->Save.BecomesFile && StampsMatch(Stamp, Disk->Exports[Editor->Save.Format != Format_Text]);
    if (!Attempt->ReplacesOtherWork || IsKnownExport || Editor->Save.IsConfirmed)
        return true;

    b32 IsNewName = Editor->Save.BecomesFile && !Attempt->IsOwnFile;
    Ask(Editor, IsNewName ? "File Exists" : "Changed On Disk", "%.*s %s. Saving would overwrite it.",
        Spread(Attempt->Name), IsNewName ? "already exists" : "was changed by someone else");
    AddCancel(Editor, "Cancel");
    AddAnswer(Editor, "Overwrite", "Confirm Save");
    return false;
}

static void RecordSave(editor *Editor, const save_attempt *Attempt) {
    document *Document = Editor->Document;
    if (!Editor->Save.BecomesFile) {
        Document->Disk.Exports[Editor->Save.Format != Format_Text] = Platform()->Files.Stamp(Attempt->Path);
        return;
    }
    SetBuffer(&Document->Path, TextOf(Attempt->Path));
    Document->Format = Editor->Save.Format;
    Document->Disk.Hash = HashFile(BufferText(&Attempt->New));
    Document->Disk.IsMissing = false;
    Document->History.SavedAt = Document->History.Done;
    RemoveJournal(Editor, Document);
    if (!Attempt->IsOwnFile)
        NoteExports(Document);
    ShowDocument(Editor, Document);
}

static void ReportFailedSave(editor *Editor, save_attempt *Attempt, const char *Reason) {
    diagnostics Diagnostics = {0};
    Report(&Diagnostics, Severity_Error, InFile, "%s", Reason);
    ShowDiagnostics(Editor, "Not Saved", &Diagnostics, TextOf(Attempt->Path));
    AppendText(&Editor->Dialog.Message, Literal("Your edits are still here, and still unsaved."));
    FreeDiagnostics(&Diagnostics);

    // If only the last flush failed, the file is ours, and must not pass for someone else's change.
    problem Problem;
    document *Document = Editor->Document;
    if (Attempt->IsOwnFile && ReadWholeFile(Attempt->Path, &Attempt->Old, &Problem) &&
        TextsMatch(BufferText(&Attempt->Old), BufferText(&Attempt->New))) {
        Document->Disk.Hash = HashFile(BufferText(&Attempt->New));
        Document->History.SavedAt = NEVER_SAVED;
        UpdateJournal(Editor, Document, Journal_Document);
    }
}

static void WriteAttempt(editor *Editor, save_attempt *Attempt) {
    b32 EndsClassic =
        Attempt->Old.Size && Attempt->Old.Data[0] == CLASSIC_VERSION && Editor->Save.Format != Format_Classic;
    b32 KeepsCopy = EndsClassic || (Attempt->ReplacesOtherWork && Attempt->Old.Size);
    b32 IsFirst = Attempt->IsOwnFile && !Editor->Document->Disk.Hash;
    const char *Copy =
        KeepsCopy ? KeepCopy(Editor, "replaced", Attempt->Name, BufferText(&Attempt->Old)) : NULL;
    problem Problem;
    if (!Platform()->Files.Save(Attempt->Path, BufferText(&Attempt->New), &Problem)) {
        ReportFailedSave(Editor, Attempt, Problem.Text);
        return;
    }
    RecordSave(Editor, Attempt);
    if (Copy && (Editor->Save.IsConfirmed || EndsClassic))
        ShowNotice(Editor, "Saved %.*s. What it replaced is kept as %s", Spread(Attempt->Name), Copy);
    else
        ShowNotice(Editor, "Saved %.*s%s", Spread(Attempt->Name),
                   IsFirst ? ". The File menu can rename it." : "");
    if (Editor->Save.Then.Size)
        QueueCommand(&Editor->UI, BufferString(&Editor->Save.Then));
}

static void TrySave(editor *Editor) {
    text Path = PushText(&Editor->Scratch, BufferText(&Editor->Save.Path));
    save_attempt Attempt = {.Path = Path.Data, .Name = FileNameOf(Path)};
    Attempt.IsOwnFile = FindDocument(Editor, Path) == Editor->Document;
    if (EncodeOrAsk(Editor, &Attempt) && ConfirmOrAsk(Editor, &Attempt))
        WriteAttempt(Editor, &Attempt);
    FreeBuffer(&Attempt.New);
    FreeBuffer(&Attempt.Old);
}

void StartSave(editor *Editor, const char *Path, level_format Format, b32 BecomesFile, text Then) {
    SetBuffer(&Editor->Save.Path, TextOf(Path));
    SetBuffer(&Editor->Save.Then, Then);
    Editor->Save.Format = Format;
    Editor->Save.BecomesFile = BecomesFile || DoStringsMatch(Path, PathOf(Editor->Document));
    Editor->Save.IsConfirmed = false;
    TrySave(Editor);
}

void ConfirmSave(editor *Editor) {
    Editor->Save.IsConfirmed = true;
    TrySave(Editor);
}

void SaveAsVersion2(editor *Editor) {
    Editor->Save.Format = Format_Binary;
    TrySave(Editor);
}

void SaveThen(editor *Editor, text Command) {
    StartSave(Editor, PathOf(Editor->Document), Editor->Document->Format, true, Command);
}

void SaveLevel(editor *Editor) {
    SaveThen(Editor, Literal(""));
}

void SaveText(editor *Editor) {
    StartSave(Editor, ExportPath(Editor->Document, Format_Text, &Editor->Scratch), Format_Text, false,
              Literal(""));
}

// A classic file stays classic, as some game is reading it.
static level_format ChooseBinaryFormat(const editor *Editor, const char *Path) {
    problem Problem;
    stream *Stream = Platform()->Files.Stamp(Path).Kind == File_Regular
                         ? Platform()->Streams.OpenFile(Path, &Problem)
                         : NULL;
    b32 IsClassic = Editor->Document->Format == Format_Classic;
    if (Stream) {
        IsClassic |= Platform()->Streams.ReadU8(Stream) == CLASSIC_VERSION;
        Platform()->Streams.Close(Stream);
    }
    return IsClassic ? Format_Classic : Format_Binary;
}

void SaveBinary(editor *Editor) {
    const char *Path = ExportPath(Editor->Document, Format_Binary, &Editor->Scratch);
    StartSave(Editor, Path, ChooseBinaryFormat(Editor, Path), false, Literal(""));
}

void SaveAllAndQuit(editor *Editor) {
    for (u32 Index = 0; Index < Editor->Documents.Count; Index++) {
        if (IsUnsaved(Editor->Documents.Items[Index])) {
            ShowDocument(Editor, Editor->Documents.Items[Index]);
            SaveThen(Editor, Literal("Save All And Quit"));
            return;
        }
    }
    Quit(Editor);
}
