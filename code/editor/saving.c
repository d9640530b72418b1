#include "editor/saving.h"

#include "base/path.h"
#include "base/unicode.h"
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
            "Version 2 holds all of it, but classic games cannot read that.\n");
        AppendDiagnostics(&Editor->Dialog.Message, &Losses, Attempt->Name);
        PrintDiagnosticsOf(&Losses, TextOf(Attempt->Path));
        AddAnswer(Editor, "Save as Version 2", "Save As Version 2");
        AddCancel(Editor, "Cancel");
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
    b32 KeepsCopy = Attempt->ReplacesOtherWork && Attempt->Old.Size;
    const char *Copy =
        KeepsCopy ? KeepCopy(Editor, "replaced", Attempt->Name, BufferText(&Attempt->Old)) : NULL;
    problem Problem;
    if (!Platform()->Files.Save(Attempt->Path, BufferText(&Attempt->New), &Problem)) {
        ReportFailedSave(Editor, Attempt, Problem.Text);
        return;
    }
    RecordSave(Editor, Attempt);
    if (Copy && Editor->Save.IsConfirmed)
        ShowNotice(Editor, "Saved %.*s. What it replaced is kept as %s", Spread(Attempt->Name), Copy);
    else
        ShowNotice(Editor, "Saved %.*s", Spread(Attempt->Name));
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

static void StartSave(editor *Editor, const char *Path, level_format Format, b32 BecomesFile, text Then) {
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

static const char *ExtensionOf(const document *Document) {
    return Document->Format == Format_Text ? ".omm" : ".bin";
}

// Returns null, having said why, for a name that will not do.
static const char *PathForName(editor *Editor, text Name, level_format *Format) {
    Name = TrimSpace(Name);
    if (!FileNameOf(Name).Size) {
        ShowError(Editor, "A level needs a file name.");
        return NULL;
    }
    if (!FormatOfExtension(Name, Format))
        Name = TextOf(PushFormat(&Editor->Scratch, "%.*s%s", Spread(Name), ExtensionOf(Editor->Document)));
    const char *Path = ResolvePath(Editor, Name);
    FormatOfExtension(Name, Format);
    if (*Format == Format_Binary && Editor->Document->Format == Format_Classic)
        *Format = Format_Classic;
    const document *Other = FindDocument(Editor, TextOf(Path));
    if (Other && Other != Editor->Document && IsUnsaved(Other)) {
        ShowError(Editor, "%.*s is open with unsaved edits. Choose another name.", Spread(NameOf(Other)));
        return NULL;
    }
    return Path;
}

void AskToSaveAs(editor *Editor) {
    Prompt(Editor, "Save As", NameOf(Editor->Document), "Save", "Save Level As");
}

void SaveLevelAs(editor *Editor, text Name) {
    level_format Format;
    const char *Path = PathForName(Editor, Name, &Format);
    if (Path)
        StartSave(Editor, Path, Format, true, Literal(""));
}

static const char *NewPathForName(editor *Editor, text Name, level_format *Format) {
    const char *Path = PathForName(Editor, Name, Format);
    if (Path && Platform()->Files.Stamp(Path).Kind != File_Missing) {
        ShowError(Editor, "%.*s already exists. Choose another name.", Spread(FileNameOf(TextOf(Path))));
        return NULL;
    }
    return Path;
}

void AskToDuplicateLevel(editor *Editor) {
    text Stem = TextOf(PushFormat(&Editor->Scratch, "%.*s-copy",
                                  Spread(WithoutExtension(BufferText(&Editor->Document->Path)))));
    Prompt(Editor, "Duplicate Level",
           FileNameOf(TextOf(FindFreePath(Editor, Stem, ExtensionOf(Editor->Document)))), "Duplicate",
           "Duplicate Level As");
}

void DuplicateLevelAs(editor *Editor, text Name) {
    level_format Format;
    const char *Path = NewPathForName(Editor, Name, &Format);
    if (Path)
        StartSave(Editor, Path, Format, false,
                  TextOf(PushFormat(&Editor->Scratch, "Switch To Level: %s", Path)));
}

void AskToRename(editor *Editor) {
    Prompt(Editor, "Rename Level", NameOf(Editor->Document), "Rename", "Rename Level To");
}

// The file moves as it is, and unsaved edits stay unsaved.
void RenameLevelTo(editor *Editor, text Name) {
    document *Document = Editor->Document;
    level_format Format;
    problem Problem;
    if (TextsMatch(TrimSpace(Name), NameOf(Document)))
        return;
    const char *Path = NewPathForName(Editor, Name, &Format);
    if (!Path)
        return;
    b32 IsOnDisk = Platform()->Files.Stamp(PathOf(Document)).Kind != File_Missing;
    if (IsOnDisk && (Format == Format_Text) != (Document->Format == Format_Text)) {
        ShowError(Editor, "Renaming keeps the format. Use Save As to change it.");
    } else if (IsOnDisk && !Platform()->Files.Rename(PathOf(Document), Path, &Problem)) {
        ShowError(Editor, "%.*s: %s", Spread(NameOf(Document)), Problem.Text);
    } else {
        SetBuffer(&Document->Path, TextOf(Path));
        Document->Format = IsOnDisk ? Document->Format : Format;
        NoteExports(Document);
        UpdateJournal(Editor, Document, Journal_Document);
        ShowDocument(Editor, Document);
    }
}
