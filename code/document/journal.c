#include "document/journal.h"

#include "base/hash.h"
#include "base/number.h"
#include "document/steps.h"
#include "editor/core/dialog.h"

#define JOURNAL_MAGIC "TABULA JOURNAL " // The version and a line end follow.
#define JOURNAL_VERSION 3               // Each has only added kinds of record and of edit.
#define JOURNAL_EXTENSION ".journal"
#define MAX_ROWS_AT_ONCE_IN_JOURNAL 50000 // Writing these takes a few milliseconds.
#define JOURNAL_PAUSE_SECONDS 2
#define MAX_LEANING_SECONDS 20
#define JOURNAL_RETRY_SECONDS 10

static const char *InJournalFolder(editor *Editor, const char *Name) {
    return PushFormat(&Editor->Scratch, "%s" RECOVERY_FOLDER "/%s",
                      Platform()->Files.KnownFolder(Folder_State), Name);
}

const char *JournalPath(editor *Editor, u32 Number) {
    unsigned long long Instance = Platform()->Files.ThisInstance();
    return InJournalFolder(Editor,
                           PushFormat(&Editor->Scratch, "%016llx-%u" JOURNAL_EXTENSION, Instance, Number));
}

static b32 ParseJournalName(text Name, u64 *Instance, s32 *Number) {
    return EndsWithAnyCase(Name, Literal(JOURNAL_EXTENSION)) && ParseHex(TakeUntil(&Name, '-'), Instance) &&
           ParseIntegerBetween(TakeUntil(&Name, '.'), 1, INT32_MAX, Number);
}

void ListOwnJournals(editor *Editor, u32_array *Numbers) {
    Numbers->Count = 0;
    for (text Names = Platform()->Files.ListFolder(InJournalFolder(Editor, "")); Names.Size;) {
        u64 Instance = 0;
        s32 Number = 0;
        if (ParseJournalName(TakeUntil(&Names, 0), &Instance, &Number) &&
            Instance == Platform()->Files.ThisInstance())
            PushItem(Numbers, (u32)Number);
    }
}

void ListAbandonedJournals(editor *Editor, text_array *Paths) {
    text Names = PushText(&Editor->Scratch, Platform()->Files.ListFolder(InJournalFolder(Editor, "")));
    while (Names.Size) {
        text Name = TakeUntil(&Names, 0);
        u64 Instance = 0;
        if (ParseJournalName(Name, &Instance, &(s32){0}) && !Platform()->Files.IsInstanceRunning(Instance))
            PushItem(Paths, TextOf(InJournalFolder(Editor, Name.Data)));
    }
}

void RemoveJournal(editor *Editor, document *Document) {
    if (Document->Journal.Number)
        Platform()->Files.Remove(JournalPath(Editor, Document->Journal.Number));
    Document->Journal.Number = 0;
    Document->Journal.NeedsFlush = Document->Journal.LeansOnFile = Document->Journal.HasFailed = false;
}

// A record is its size, its checksum and its content, so one that a crash cut short is simply the end.
static size_t BeginJournalRecord(buffer *Out, journal_record Record) {
    AppendLittleEndian(Out, 0, 8);
    size_t Start = Out->Size;
    AppendVarint(Out, Record);
    return Start;
}

// Rest is content that will be written after Out.
static void EndJournalRecord(buffer *Out, size_t Start, text Rest) {
    PatchLittleEndian32(Out, Start - 8, (u32)(Out->Size - Start + Rest.Size));
    PatchLittleEndian32(Out, Start - 4, ContinueCrc32(Crc32(TextFrom(BufferText(Out), Start)), Rest));
}

// Returns the rest of the content, which must follow Out: a step's edits are too many to copy.
static text AppendJournalRecord(buffer *Out, const document *Document, journal_record Record) {
    const history *History = &Document->History;
    text Rest = Literal("");
    size_t Start = BeginJournalRecord(Out, Record);
    if (Record == Journal_Document || Record == Journal_OnFile) {
        AppendBlob(Out, TextOf(Platform()->Files.KnownFolder(Folder_Data)));
        (Record == Journal_Document ? AppendDocument : AppendDocumentOnFile)(Out, Document);
    } else if (Record == Journal_Step) {
        AppendBlob(Out, TextOf(History->Steps.Items[History->Done - 1].Label));
        Rest = EditsOfStep(History, History->Done - 1);
        AppendVarint(Out, Rest.Size);
    } else if (Record == Journal_Collection) {
        AppendBlob(Out, BufferText(&Document->CollectionBytes));
    } else {
        AppendVarint(Out, History->Done);
    }
    EndJournalRecord(Out, Start, Rest);
    return Rest;
}

static b32 IsFileUnchanged(document *Document) {
    file_stamp Stamp = Platform()->Files.Stamp(PathOf(Document));
    return Stamp.Kind == File_Regular && StampsMatch(Stamp, Document->Disk.Same);
}

// Only these two formats give back exactly what was saved.
static b32 ShouldLeanOnFile(document *Document) {
    return CountRows(Document->Level, Table_Chunks) + 8 * CountRows(Document->Level, Table_Entities) >
               MAX_ROWS_AT_ONCE_IN_JOURNAL &&
           (Document->Format == Format_Text || Document->Format == Format_Binary) &&
           Document->History.SavedAt != NEVER_SAVED && !Document->History.Open.Size &&
           !Document->Disk.MayHaveMovedComments && IsFileUnchanged(Document);
}

static b32 StartJournal(editor *Editor, const document *Document, journal_record Record, problem *Problem) {
    buffer Bytes = {0};
    AppendFormat(&Bytes, JOURNAL_MAGIC "%d\n", JOURNAL_VERSION);
    AppendJournalRecord(&Bytes, Document, Record);
    if (Document->Puzzle)
        AppendJournalRecord(&Bytes, Document, Journal_Collection);
    b32 Ok =
        Platform()->Files.MakeFolders(InJournalFolder(Editor, ""), Problem) &&
        Platform()->Files.Save(JournalPath(Editor, Document->Journal.Number), BufferText(&Bytes), Problem);
    FreeBuffer(&Bytes);
    return Ok;
}

static b32 ExtendJournal(editor *Editor, document *Document, journal_record Record, problem *Problem) {
    const char *Path = JournalPath(Editor, Document->Journal.Number);
    Editor->Text.Size = 0;
    text Rest = AppendJournalRecord(&Editor->Text, Document, Record);
    return Document->Journal.NeedsFlush =
               Platform()->Files.Append(Path, BufferText(&Editor->Text), false, Problem) &&
               (!Rest.Size || Platform()->Files.Append(Path, Rest, false, Problem));
}

static b32 WriteJournal(editor *Editor, document *Document, journal_record Record, problem *Problem) {
    journal_state *Journal = &Document->Journal;
    Journal->WrittenAt = Editor->UI.Now;
    // After a failure the file may end in half a record, and nothing appended to that could be read.
    if (Record != Journal_Document && Journal->Number && !Journal->HasFailed &&
        Platform()->Files.Stamp(JournalPath(Editor, Journal->Number)).Kind == File_Regular &&
        (!Journal->LeansOnFile || IsFileUnchanged(Document)))
        return ExtendJournal(Editor, Document, Record, Problem);

    Journal->Number = Journal->Number ? Journal->Number : ++Editor->JournalCount;
    Journal->LeansOnFile = Record != Journal_Document && ShouldLeanOnFile(Document);
    Journal->BegunAt = Editor->UI.Now;
    Journal->NeedsFlush = false;
    if (!Journal->LeansOnFile || Record != Journal_Step)
        return StartJournal(Editor, Document, Journal->LeansOnFile ? Journal_OnFile : Journal_Document,
                            Problem);
    // The new step follows as a record of its own, so that a huge one is neither copied nor waited for.
    document Before = *Document;
    Before.History.Steps.Count = --Before.History.Done;
    return StartJournal(Editor, &Before, Journal_OnFile, Problem) &&
           ExtendJournal(Editor, Document, Record, Problem);
}

static void NoteJournalResult(editor *Editor, document *Document, b32 Ok, const problem *Problem) {
    journal_state *Journal = &Document->Journal;
    if (!Ok)
        SetProblem(&Journal->Failure, "%s: %s", InJournalFolder(Editor, ""), Problem->Text);
    if (!Ok && !Journal->HasFailed)
        ShowError(Editor, JOURNAL_WARNING ". %s", Journal->Failure.Text);
    Journal->HasFailed = !Ok;
}

const problem *FindJournalFailure(const editor *Editor) {
    for (u32 Index = 0; Index < Editor->Documents.Count; Index++)
        if (Editor->Documents.Items[Index]->Journal.HasFailed)
            return &Editor->Documents.Items[Index]->Journal.Failure;
    return NULL;
}

void UpdateJournal(editor *Editor, document *Document, journal_record Record) {
    problem Problem;
    if (Document == Editor->Play.Copy)
        return;
    if (IsUnsaved(Document))
        NoteJournalResult(Editor, Document, WriteJournal(Editor, Document, Record, &Problem), &Problem);
    else
        RemoveJournal(Editor, Document);
}

// A journal that builds on the file is useless once that is replaced, so there the record goes to the disk
// first.
void NoteSaveInJournal(editor *Editor, document *Document, text Path, u64 NewHash) {
    if (!Document->Journal.Number || Document->Journal.HasFailed)
        return;
    Editor->Text.Size = 0;
    size_t Start = BeginJournalRecord(&Editor->Text, Journal_Saving);
    AppendBlob(&Editor->Text, Path);
    AppendLittleEndian(&Editor->Text, NewHash, 8);
    EndJournalRecord(&Editor->Text, Start, Literal(""));
    problem Problem;
    NoteJournalResult(Editor, Document,
                      Platform()->Files.Append(JournalPath(Editor, Document->Journal.Number),
                                               BufferText(&Editor->Text), Document->Journal.LeansOnFile,
                                               &Problem),
                      &Problem);
}

static b32 IsTimeToWriteAnew(const editor *Editor, document *Document) {
    const journal_state *Journal = &Document->Journal;
    if (Journal->IsOutdated || IsMidGesture(Editor))
        return Journal->IsOutdated;
    if (Journal->HasFailed)
        return Editor->UI.Now > Journal->WrittenAt + JOURNAL_RETRY_SECONDS;
    return Journal->LeansOnFile &&
           (Editor->UI.Now > Journal->WrittenAt + JOURNAL_PAUSE_SECONDS ||
            Editor->UI.Now > Journal->BegunAt + MAX_LEANING_SECONDS || !IsFileUnchanged(Document));
}

// Writing a record is enough to outlive the process. The flush, for a power cut, waits for a quiet moment.
b32 FlushJournals(editor *Editor) {
    const problem *Failure = FindJournalFailure(Editor);
    for (u32 Index = 0; Index < Editor->Documents.Count; Index++) {
        document *Document = Editor->Documents.Items[Index];
        problem Problem;
        if (IsTimeToWriteAnew(Editor, Document))
            UpdateJournal(Editor, Document, Journal_Document);
        Document->Journal.IsOutdated = false;
        if (Document->Journal.NeedsFlush)
            NoteJournalResult(Editor, Document,
                              Platform()->Files.Append(JournalPath(Editor, Document->Journal.Number),
                                                       Literal(""), true, &Problem),
                              &Problem);
        Document->Journal.NeedsFlush = false;
    }
    return FindJournalFailure(Editor) != Failure;
}

static b32 TakeJournalRecord(byte_reader *File, byte_reader *Record, u64 *Kind) {
    u64 Size = TakeLittleEndian(File, 4), Checksum = TakeLittleEndian(File, 4);
    *Record = (byte_reader){TakeBytes(File, Size), false};
    if (File->Failed || Crc32(Record->Rest) != Checksum)
        return false;
    *Kind = TakeVarint(Record);
    return !Record->Failed;
}

// Leaves First at the document, and File at the record after it.
static b32 OpenJournal(text Bytes, byte_reader *File, byte_reader *First, u64 *Kind, text *DataFolder) {
    text Magic = TakeUntil(&Bytes, '\n');
    *File = (byte_reader){Bytes, false};
    if (!StartsWith(Magic, Literal(JOURNAL_MAGIC)) ||
        !ParseIntegerBetween(TextFrom(Magic, strlen(JOURNAL_MAGIC)), 1, JOURNAL_VERSION, &(s32){0}) ||
        !TakeJournalRecord(File, First, Kind))
        return false;
    *DataFolder = TakeBlob(First);
    return *Kind == Journal_Document || *Kind == Journal_OnFile;
}

static b32 ReplayRecord(document *Document, u64 Kind, byte_reader *Record, problem *Problem) {
    if (Kind == Journal_Position)
        SeekHistory(&Document->History, Document->Level, (u32)TakeVarint(Record));
    if (Kind == Journal_Collection)
        SetBuffer(&Document->CollectionBytes, TakeBlob(Record));
    if (Kind == Journal_Position || Kind == Journal_Collection || Kind == Journal_Saving)
        return true;
    text Label = TakeBlob(Record);
    if (Kind != Journal_Step || !ReplayEdits(&Document->History, Document->Level, TakeBlob(Record), Problem))
        return false;
    CloseStep(&Document->History, Label);
    return true;
}

static document *ReadJournal(const schema *Schema, text Bytes, diagnostics *Diagnostics) {
    byte_reader File, Record;
    text DataFolder;
    u64 Kind = 0;
    if (!OpenJournal(Bytes, &File, &Record, &Kind, &DataFolder)) {
        Report(Diagnostics, Severity_Error, InFile, "not a journal that this Tabula can read");
        return NULL;
    }
    document *Document = Kind == Journal_OnFile ? TakeDocumentOnFile(Schema, &Record, Diagnostics)
                                                : TakeDocument(Schema, &Record, false, Diagnostics);
    if (Document)
        Document->Journal.LeansOnFile = Kind == Journal_OnFile;
    problem Problem = {"a record is of an unknown kind"};
    while (Document && TakeJournalRecord(&File, &Record, &Kind)) {
        if (!ReplayRecord(Document, Kind, &Record, &Problem)) {
            Report(Diagnostics, Severity_Error, InFile, "%s", Problem.Text);
            FreeDocument(Document);
            Document = NULL;
        }
    }
    return Document;
}

b32 SummariseJournal(const char *Path, arena *Arena, journal_summary *Summary) {
    buffer Bytes = {0};
    byte_reader File, Record;
    text DataFolder;
    u64 Kind = 0;
    b32 IsJournal = ReadWholeFile(Path, &Bytes, &(problem){""}) &&
                    OpenJournal(BufferText(&Bytes), &File, &Record, &Kind, &DataFolder);
    if (IsJournal)
        *Summary = (journal_summary){.DataFolder = PushText(Arena, DataFolder),
                                     .LevelPath = PushText(Arena, TakeBlob(&Record))};
    while (IsJournal && TakeJournalRecord(&File, &Record, &Kind)) {
        Summary->SavedHash = 0;
        if (Kind == Journal_Saving) {
            Summary->SavedPath = PushText(Arena, TakeBlob(&Record));
            Summary->SavedHash = TakeLittleEndian(&Record, 8);
        }
    }
    FreeBuffer(&Bytes);
    return IsJournal;
}

document *LoadJournal(const schema *Schema, const char *Path, diagnostics *Diagnostics) {
    buffer Bytes = {0};
    document *Document = NULL;
    if (ReadFileOrReport(Path, &Bytes, Diagnostics))
        Document = ReadJournal(Schema, BufferText(&Bytes), Diagnostics);
    if (Document)
        Document->Disk.IsOnlyInMemory = HasLeftItsFile(Document);
    FreeBuffer(&Bytes);
    return Document;
}
