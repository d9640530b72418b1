#include "document/saving.h"

#include "base/path.h"
#include "document/copies.h"
#include "document/journal.h"
#include "document/merging.h"
#include "document/moved_entries.h"
#include "editor/core/dialog.h"
#include "editor/files/opening.h"
#include "format/classic/classic.h"

typedef struct {
    const char *Path;
    location Where;
    text Name;
    b32 IsOwnFile, IsFolder;
    buffer New, Old;       // The file's bytes. A folder has none.
    u64 OldHash;           // 0 if it cannot be read.
    b32 ReplacesOtherWork; // The place holds neither what this editor last knew of it nor the new level.
    const char *Copy;      // Where what it replaces is kept, or null.
    problem CopyFailure;   // Empty unless such a copy is needed and could not be made.
    u64 NewHash; // Of a level that becomes the document's file. A folder's is known once it is written.
    const char *Warning; // About what the format made of the level, or null.
} save_attempt;

static void ReadWhatIsThere(const editor *Editor, save_attempt *Attempt) {
    file_kind Kind = Platform()->Files.Stamp(Attempt->Where.File).Kind;
    b32 Exists = Attempt->IsFolder ? IsFolderLevel(Attempt->Path) : Kind == File_Regular;
    if (Exists && Attempt->IsFolder)
        Attempt->OldHash = HashStoredLevel(Attempt->Path);
    else if (Exists && ReadWholeFile(Attempt->Where.File, &Attempt->Old, &(problem){""}))
        Attempt->OldHash = HashLevelIn(Editor->Schema, BufferText(&Attempt->Old), Attempt->Where.Puzzle);
    else if (!Exists && Attempt->IsOwnFile && Attempt->Where.Puzzle) // The other puzzles come back too.
        SetBuffer(&Attempt->Old, BufferText(&Editor->Document->CollectionBytes));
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

static b32 OfferAnotherName(editor *Editor, const save_attempt *Attempt) {
    Ask(Editor, "Read-Only Format", READ_ONLY_FORMAT ". Save the level under another name than %.*s.",
        Spread(FileNameOf(TextOf(Attempt->Where.File))));
    AddAnswer(Editor, "Save As…", "Save As");
    AddCancel(Editor, "Cancel");
    return false;
}

static b32 EncodeOrAsk(editor *Editor, save_attempt *Attempt) {
    if (IsReadOnlyFormat(TextOf(Attempt->Where.File), BufferText(&Attempt->Old)))
        return OfferAnotherName(Editor, Attempt);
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
    else if (Losses.List.Count)
        Attempt->Warning = PushFormat(&Editor->Scratch, "%s", Losses.List.Items[0].Message);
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

static const char *KeepReplacedFolder(editor *Editor, const save_attempt *Attempt, problem *Problem) {
    diagnostics Diagnostics = {0};
    buffer Text = {0};
    level *Old = LoadLevel(Editor->Schema, Attempt->Path, &Diagnostics).Level;
    const char *Name = PushFormat(&Editor->Scratch, "%s.omm", FileNameOf(TextOf(Attempt->Path)).Data),
               *Copy = NULL;
    if (Old && EncodeLevel(Old, Format_Text, Enums_AsNames, &Text, &Diagnostics))
        Copy = KeepCopy(Editor, REPLACED_FOLDER, TextOf(Name), BufferText(&Text), Problem);
    else
        SetProblem(Problem, "%s", FirstError(&Diagnostics)->Message);
    FreeLevel(Old);
    FreeBuffer(&Text);
    FreeDiagnostics(&Diagnostics);
    return Copy;
}

static b32 EndsClassicFile(const editor *Editor, const save_attempt *Attempt) {
    return Attempt->Old.Size && Attempt->Old.Data[0] == CLASSIC_VERSION &&
           Editor->Save.Format != Format_Classic;
}

static void KeepReplacedWork(editor *Editor, save_attempt *Attempt) {
    if (!Attempt->ReplacesOtherWork && !EndsClassicFile(Editor, Attempt))
        return;
    problem Problem = {"it cannot be read"};
    if (Attempt->IsFolder)
        Attempt->Copy = KeepReplacedFolder(Editor, Attempt, &Problem);
    else if (Attempt->Old.Size || !Platform()->Files.Stamp(Attempt->Where.File).Size)
        Attempt->Copy = KeepCopy(Editor, REPLACED_FOLDER, FileNameOf(TextOf(Attempt->Where.File)),
                                 BufferText(&Attempt->Old), &Problem);
    if (!Attempt->Copy)
        SetProblem(&Attempt->CopyFailure, "\nNo copy of it can be kept: %s", Problem.Text);
}

// An export is expected to be out of date, so that alone is no reason to ask.
static b32 ConfirmOrAsk(editor *Editor, save_attempt *Attempt) {
    KeepReplacedWork(Editor, Attempt);
    const file_stamp *Export = StampOfExport(Editor, Attempt);
    b32 IsUnexpected = Attempt->ReplacesOtherWork &&
                       !(Export && StampsMatch(*Export, Platform()->Files.Stamp(Attempt->Path)));
    if (Editor->Save.IsConfirmed || (!IsUnexpected && !Attempt->CopyFailure.Text[0]))
        return true;
    b32 IsChanged = IsUnexpected && (Attempt->IsOwnFile || !Editor->Save.BecomesFile);
    Ask(Editor, IsChanged ? "Changed On Disk" : "File Exists", "%.*s %s. Saving would overwrite it.%s",
        Spread(Attempt->Name), IsChanged ? "was changed by someone else" : "already exists",
        Attempt->CopyFailure.Text);
    AddCancel(Editor, "Cancel");
    AddAnswer(Editor, "Overwrite", "Confirm Save");
    if (IsChanged && Attempt->IsOwnFile && CanMergeStored(Editor))
        AddAnswer(Editor, "Merge", "Merge Stored Level");
    return false;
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
    // A puzzle whose collection is neither on disk nor in its journal has become a file of its own.
    if (Attempt->Where.Puzzle && !IsCollection(Editor->Schema, Attempt->Where.File)) {
        Attempt->Path = Attempt->Where.File;
        Attempt->NewHash = HashLevelIn(Editor->Schema, BufferText(&Attempt->New), 0);
    }
    SetDocumentPath(Document, TextOf(Attempt->Path));
    NoteSavedCollection(Editor, BufferText(&Attempt->New));
    Document->Format = Editor->Save.Format;
    Document->Disk.Hash = Attempt->IsFolder ? HashStoredLevel(Attempt->Path) : Attempt->NewHash;
    Document->Disk.IsOnlyInMemory = false;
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
    if (Attempt->IsOwnFile && Attempt->NewHash &&
        HashLocation(Editor->Schema, Attempt->Where) == Attempt->NewHash) {
        Document->Disk.Hash = Attempt->NewHash;
        Document->History.SavedAt = NEVER_SAVED;
        NoteSavedCollection(Editor, BufferText(&Attempt->New));
        ForgetBase(Document);
        UpdateJournal(Editor, Document, Journal_Document);
    }
}

static b32 StoreAttempt(editor *Editor, const save_attempt *Attempt, diagnostics *Diagnostics) {
    problem Problem;
    if (Attempt->IsFolder)
        return SaveLevelFile(Editor->Document->Level, Attempt->Path, (save_options){.Format = Format_Folder},
                             Diagnostics);
    // The level's folder may have been removed along with its file.
    return (Platform()->Files.MakeFolders(
                PushText(&Editor->Scratch, FolderOf(TextOf(Attempt->Where.File))).Data, &Problem) &&
            Platform()->Files.Save(Attempt->Where.File, BufferText(&Attempt->New), &Problem)) ||
           ReportError(Diagnostics, InFile, "%s", Problem.Text);
}

static void WriteAttempt(editor *Editor, save_attempt *Attempt) {
    b32 IsFirst = Attempt->IsOwnFile && !Editor->Document->Disk.Hash;
    if (Editor->Save.BecomesFile && !Attempt->IsFolder) {
        Attempt->NewHash = HashLevelIn(Editor->Schema, BufferText(&Attempt->New), Attempt->Where.Puzzle);
        NoteSaveInJournal(Editor, Editor->Document, TextOf(Attempt->Path), Attempt->NewHash);
    }
    diagnostics Diagnostics = {0};
    b32 Ok = StoreAttempt(Editor, Attempt, &Diagnostics);
    if (!Ok)
        ReportFailedSave(Editor, Attempt, &Diagnostics);
    FreeDiagnostics(&Diagnostics);
    if (!Ok)
        return;
    RecordSave(Editor, Attempt);
    if (Attempt->Copy && (Editor->Save.IsConfirmed || EndsClassicFile(Editor, Attempt)))
        ShowNotice(Editor, "Saved %.*s. What it replaced is kept as %s", Spread(Attempt->Name),
                   Attempt->Copy);
    else if (Attempt->Warning)
        ShowNotice(Editor, "Saved %.*s, but %s", Spread(Attempt->Name), Attempt->Warning);
    else
        ShowNotice(Editor, "Saved %.*s%s", Spread(Attempt->Name),
                   IsFirst ? ". The File menu can rename it." : "");
    if (Editor->Save.Then.Size)
        QueueCommand(&Editor->UI, BufferString(&Editor->Save.Then));
}

// A question may have waited for its answer while the collection changed.
static b32 FollowPuzzleBeingSaved(editor *Editor) {
    if (FindDocument(Editor, BufferText(&Editor->Save.Path)) != Editor->Document)
        return true;
    b32 IsInPlace = FollowMovedPuzzles(Editor, BufferText(&Editor->Save.Then));
    SetBuffer(&Editor->Save.Path, BufferText(&Editor->Document->Path));
    return IsInPlace;
}

static void TrySave(editor *Editor) {
    if (!FollowPuzzleBeingSaved(Editor))
        return;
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
        if (!MayDropDocument(Editor, Editor->Documents.Items[Index])) {
            ShowDocument(Editor, Editor->Documents.Items[Index]);
            SaveThen(Editor, Literal("Save All And Quit"));
            return;
        }
    }
    Quit(Editor);
}
