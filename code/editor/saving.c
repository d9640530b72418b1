#include "editor/saving.h"

#include "base/path.h"
#include "editor/dialog.h"
#include "editor/journal.h"
#include "editor/merging.h"
#include "editor/moved_puzzles.h"
#include "editor/opening.h"
#include "format/classic_format.h"

typedef struct {
    const char *Path;
    location Where;
    text Name;
    b32 IsOwnFile, IsFolder;
    buffer New, Old;       // The file's bytes. A folder has none.
    u64 OldHash;           // 0 if it cannot be read.
    b32 ReplacesOtherWork; // The place holds neither what this editor last knew of it nor the new level.
} save_attempt;

static void ReadWhatIsThere(const editor *Editor, save_attempt *Attempt) {
    file_kind Kind = Platform()->Files.Stamp(Attempt->Where.File).Kind;
    b32 Exists = Attempt->IsFolder ? IsFolderLevel(Attempt->Path) : Kind == File_Regular;
    if (Exists && Attempt->IsFolder)
        Attempt->OldHash = HashStoredLevel(Attempt->Path);
    else if (Exists && ReadWholeFile(Attempt->Where.File, &Attempt->Old, &(problem){""}))
        Attempt->OldHash = HashLevelIn(Editor->Schema, BufferText(&Attempt->Old), Attempt->Where.Puzzle);
    b32 IsKnown = Attempt->IsOwnFile && Attempt->OldHash && Attempt->OldHash == Editor->Document->Disk.Hash;
    Attempt->ReplacesOtherWork = Exists && !IsKnown;
}

static void OfferRicherFormat(editor *Editor, const save_attempt *Attempt, const diagnostics *Losses) {
    b32 IsClassic = Editor->Save.Format == Format_Classic;
    Ask(Editor, IsClassic ? "Too Much For The Classic Format" : "Not Saved As Sokoban Text", "%s\n",
        IsClassic
            ? "The level no longer fits the classic format. Binary version 2 can hold it, but games that read classic levels cannot open that."
            : "The file is as it was. Save Text writes the whole level beside it.");
    AppendDiagnostics(&Editor->Dialog.Message, Losses, Attempt->Name);
    PrintDiagnosticsOf(Losses, TextOf(Attempt->Where.File));
    AddCancel(Editor, "Cancel");
    AddAnswer(Editor, "Save Text", "Save Text");
    if (IsClassic)
        AddAnswer(Editor, "Save as Version 2", "Save As Version 2");
}

static b32 EncodeOrAsk(editor *Editor, save_attempt *Attempt) {
    level_format Format = Editor->Save.Format;
    // A file of one puzzle is also written in place, which keeps the text around the board.
    u32 Puzzle = Attempt->Where.Puzzle ? Attempt->Where.Puzzle : !Attempt->ReplacesOtherWork;
    diagnostics Losses = {0};
    b32 Ok = EncodeLevelOver(Editor->Document->Level, BufferText(&Attempt->Old),
                             (save_options){Format, Enums_AsNames, Puzzle}, &Attempt->New, &Losses);
    if (!Ok && (Format == Format_Classic || Format == Format_Sokoban))
        OfferRicherFormat(Editor, Attempt, &Losses);
    else if (!Ok)
        ShowDiagnostics(Editor, "Not Saved", &Losses, TextOf(Attempt->Path));
    if (Attempt->OldHash && TextsMatch(BufferText(&Attempt->Old), BufferText(&Attempt->New)))
        Attempt->ReplacesOtherWork = false;
    FreeDiagnostics(&Losses);
    return Ok;
}

// Null for a save that is not Save Text or Save Binary.
static file_stamp *StampOfExport(editor *Editor, const save_attempt *Attempt) {
    level_format Format = Editor->Save.Format == Format_Text ? Format_Text : Format_Binary;
    b32 IsExport = !Editor->Save.BecomesFile &&
                   DoStringsMatch(Attempt->Path, ExportPath(Editor->Document, Format, &Editor->Scratch));
    return IsExport ? &Editor->Document->Disk.Exports[Format] : NULL;
}

static b32 ConfirmIncompleteCopy(editor *Editor, const save_attempt *Attempt) {
    const document *Document = Editor->Document;
    u32 Damaged = Document->Format == Format_Folder ? CountLeftOutFiles(Document->Level) : 0;
    if (!Damaged || Attempt->IsOwnFile || Editor->Save.IsConfirmed)
        return true;
    Ask(Editor, "Incomplete Level", "%.*s has %u damaged file%s, so %.*s would lack what is in there.%s",
        Spread(NameOf(Document)), Damaged, Plural(Damaged), Spread(Attempt->Name),
        Attempt->ReplacesOtherWork ? " It already exists, and would be overwritten." : "");
    AddCancel(Editor, "Cancel");
    AddAnswer(Editor, "Write It Anyway", "Confirm Save");
    return false;
}

// An export is expected to be out of date, so it asks only if it has changed while this level was open.
static b32 ConfirmOrAsk(editor *Editor, const save_attempt *Attempt) {
    const file_stamp *Export = StampOfExport(Editor, Attempt);
    if (!Attempt->ReplacesOtherWork || Editor->Save.IsConfirmed ||
        (Export && StampsMatch(*Export, Platform()->Files.Stamp(Attempt->Path))))
        return true;
    b32 IsNewName = Editor->Save.BecomesFile && !Attempt->IsOwnFile;
    Ask(Editor, IsNewName ? "File Exists" : "Changed On Disk", "%.*s %s. Saving would overwrite it.",
        Spread(Attempt->Name), IsNewName ? "already exists" : "was changed by someone else");
    AddCancel(Editor, "Cancel");
    AddAnswer(Editor, "Overwrite", "Confirm Save");
    if (Attempt->IsOwnFile && CanMergeStored(Editor))
        AddAnswer(Editor, "Merge", "Merge Stored Level");
    return false;
}

static u64 HashAttempt(const editor *Editor, const save_attempt *Attempt) {
    return Attempt->IsFolder ? HashStoredLevel(Attempt->Path)
                             : HashLevelIn(Editor->Schema, BufferText(&Attempt->New), Attempt->Where.Puzzle);
}

static b32 HasCommentWithoutRow(const level *Level) {
    for (u32 Index = 0; Index < Level->Notes.Count; Index++) {
        const note *Note = &Level->Notes.Items[Index];
        if (Note->Kind != Note_AboveRow && Note->Kind != Note_AfterRow)
            continue;
        const u8 *Row = FindRow(Level, Note->Table, Note->Key);
        const member *Member = FindMember(Level->Tables[Note->Table].Layout, Note->Member);
        if (!Row || (Note->Member.Size && (!Member || IsDefault(Level, Note->Table, Member, Row))))
            return true;
    }
    return false;
}

static void RecordSave(editor *Editor, save_attempt *Attempt) {
    document *Document = Editor->Document;
    file_stamp *Export = StampOfExport(Editor, Attempt);
    if (Export)
        *Export = Platform()->Files.Stamp(Attempt->Path);
    if (!Editor->Save.BecomesFile)
        return;
    // If its collection had gone, a puzzle has just become a file of its own.
    if (Attempt->Where.Puzzle && !IsCollection(Editor->Schema, Attempt->Where.File)) {
        Attempt->Path = Attempt->Where.File;
        Attempt->Where.Puzzle = 0;
    }
    SetDocumentPath(Document, TextOf(Attempt->Path));
    Document->Format = Editor->Save.Format;
    Document->Disk.Hash = HashAttempt(Editor, Attempt);
    Document->Disk.IsMissing = false;
    Document->Disk.MayHaveMovedComments =
        Document->Format == Format_Text && HasCommentWithoutRow(Document->Level);
    Document->History.SavedAt = Document->History.Done;
    ForgetBase(Document);
    RemoveJournal(Editor, Document);
    if (!Attempt->IsOwnFile)
        NoteExports(Document);
    ShowDocument(Editor, Document);
}

static void ReportFailedSave(editor *Editor, save_attempt *Attempt, const diagnostics *Diagnostics) {
    ShowDiagnostics(Editor, "Not Saved", Diagnostics, TextOf(Attempt->Where.File));
    AppendText(&Editor->Dialog.Message, Literal("Your edits are still here, and still unsaved."));

    // If only the last flush failed, the file is ours, and must not pass for someone else's change.
    document *Document = Editor->Document;
    if (Attempt->IsOwnFile && !Attempt->IsFolder &&
        HashLocation(Editor->Schema, Attempt->Where) == HashAttempt(Editor, Attempt)) {
        Document->Disk.Hash = HashAttempt(Editor, Attempt);
        Document->History.SavedAt = NEVER_SAVED;
        ForgetBase(Document);
        UpdateJournal(Editor, Document, Journal_Document);
    }
}

static const char *KeepReplacedWork(editor *Editor, const save_attempt *Attempt) {
    text Name = FileNameOf(TextOf(Attempt->Where.File));
    if (!Attempt->IsFolder)
        return Attempt->Old.Size ? KeepCopy(Editor, "replaced", Name, BufferText(&Attempt->Old)) : NULL;
    diagnostics Ignored = {0};
    buffer Text = {0};
    level *Old = LoadLevel(Editor->Schema, Attempt->Path, &Ignored).Level;
    const char *Copy = NULL;
    if (Old && EncodeLevel(Old, Format_Text, Enums_AsNames, &Text, &Ignored))
        Copy = KeepCopy(Editor, "replaced", TextOf(PushFormat(&Editor->Scratch, "%s.omm", Name.Data)),
                        BufferText(&Text));
    FreeLevel(Old);
    FreeBuffer(&Text);
    FreeDiagnostics(&Ignored);
    return Copy;
}

static b32 StoreAttempt(const editor *Editor, const save_attempt *Attempt, diagnostics *Diagnostics) {
    problem Problem;
    if (Attempt->IsFolder)
        return SaveLevelFile(Editor->Document->Level, Attempt->Path, (save_options){.Format = Format_Folder},
                             Diagnostics);
    return Platform()->Files.Save(Attempt->Where.File, BufferText(&Attempt->New), &Problem) ||
           ReportError(Diagnostics, InFile, "%s", Problem.Text);
}

static void WriteAttempt(editor *Editor, save_attempt *Attempt) {
    b32 EndsClassic =
        Attempt->Old.Size && Attempt->Old.Data[0] == CLASSIC_VERSION && Editor->Save.Format != Format_Classic;
    b32 IsFirst = Attempt->IsOwnFile && !Editor->Document->Disk.Hash;
    const char *Copy = EndsClassic || Attempt->ReplacesOtherWork ? KeepReplacedWork(Editor, Attempt) : NULL;
    diagnostics Diagnostics = {0};
    b32 Ok = StoreAttempt(Editor, Attempt, &Diagnostics);
    if (!Ok)
        ReportFailedSave(Editor, Attempt, &Diagnostics);
    FreeDiagnostics(&Diagnostics);
    if (!Ok)
        return;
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
    save_attempt Attempt = {.Path = Path.Data,
                            .Where = Locate(Path, &Editor->Scratch),
                            .IsOwnFile = FindDocument(Editor, Path) == Editor->Document,
                            .IsFolder = Editor->Save.Format == Format_Folder};
    Attempt.Name =
        PushText(&Editor->Scratch, Attempt.IsOwnFile ? NameOf(Editor->Document) : FileNameOf(Path));
    ReadWhatIsThere(Editor, &Attempt);
    if ((Attempt.IsFolder || EncodeOrAsk(Editor, &Attempt)) && ConfirmIncompleteCopy(Editor, &Attempt) &&
        ConfirmOrAsk(Editor, &Attempt))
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
    FollowMovedPuzzles(Editor);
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
