#include "document/journal.h"

static b32 ParseJournalName(text Name, u64 *Instance, s32 *Number) {
    return EndsWithAnyCase(Name, Literal(JOURNAL_EXTENSION)) && ParseHex(TakeUntil(&Name, '-'), Instance) &&
           ParseIntegerBetween(TakeUntil(&Name, '.'), 1, INT32_MAX, Number);
}

void ListOwnJournals(journals *Journals, u32_array *Numbers) {
    u64 Instance = 0, Own = Platform()->Files.ThisInstance();
    s32 Number = 0;
    for (text Names = Platform()->Files.ListFolder(JournalFolder(Journals)); Names.Size;)
        if (ParseJournalName(TakeUntil(&Names, 0), &Instance, &Number) && Instance == Own)
            PushItem(Numbers, (u32)Number);
}

void ListAbandonedJournals(journals *Journals, arena *Arena, text_array *Paths) {
    for (text Names = PushText(Arena, Platform()->Files.ListFolder(JournalFolder(Journals))); Names.Size;) {
        text Name = TakeUntil(&Names, 0);
        u64 Instance = 0;
        if (ParseJournalName(Name, &Instance, &(s32){0}) && !Platform()->Files.IsInstanceRunning(Instance))
            PushItem(Paths, TextOf(PushFormat(Arena, "%s%s", JournalFolder(Journals), Name.Data)));
    }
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

// The journal's numbers for steps are from before the cut.
static b32 SeekInCutHistory(document *Document, const history_cut *Cut, u64 Done, problem *Problem) {
    if (Cut->Count && (Done < Cut->Oldest || Done - Cut->Oldest > Document->History.Steps.Count))
        return Fail(Problem, "in the undo history, %s", Cut->Reason.Text);
    SeekHistory(&Document->History, Document->Level, (u32)Done - Cut->Oldest);
    return true;
}

static b32 ReplayRecord(document *Document, const history_cut *Cut, u64 Kind, byte_reader *Record,
                        problem *Problem) {
    if (Kind == Journal_Position)
        return SeekInCutHistory(Document, Cut, TakeVarint(Record), Problem);
    if (Kind == Journal_Collection)
        SetBuffer(&Document->Collection, TakeBlob(Record));
    if (Kind != Journal_Step)
        return Kind == Journal_Collection || Kind == Journal_Saving;
    text Label = TakeBlob(Record);
    if (!ReplayOldEdits(&Document->History, Document->Level, TakeBlob(Record), Problem))
        return false;
    CloseStep(&Document->History, Label);
    return true;
}

// Brings the document of a journal's first record up to the end of the file.
static b32 ReplayJournal(document *Document, byte_reader *File, diagnostics *Diagnostics) {
    history *History = &Document->History;
    u32 Done = History->Done;
    if (Document->Journal.BuildsOnFile)
        History->Done = Minimum(History->SavedAt, History->Steps.Count);
    history_cut Cut;
    if (!FitHistory(Document, &Cut, Diagnostics))
        return false;
    if (Cut.Count)
        AppendCutNotice(&Document->Warnings, &Cut);
    problem Problem = {"a record is of an unknown kind"};
    b32 Ok = SeekInCutHistory(Document, &Cut, Done, &Problem);
    byte_reader Record;
    for (u64 Kind = 0; Ok && TakeJournalRecord(File, &Record, &Kind);)
        Ok = ReplayRecord(Document, &Cut, Kind, &Record, &Problem);
    return Ok || ReportError(Diagnostics, InFile, "%s", Problem.Text);
}

static document *ReadJournal(const schema *Schema, text Bytes, diagnostics *Diagnostics) {
    byte_reader File, Record;
    text DataFolder;
    u64 Kind = 0;
    if (!OpenJournal(Bytes, &File, &Record, &Kind, &DataFolder)) {
        Report(Diagnostics, Severity_Error, InFile, "not a journal that this Tabula can read");
        return NULL;
    }
    document *Document =
        (Kind == Journal_OnFile ? TakeDocumentOnFile : TakeDocument)(Schema, &Record, Diagnostics);
    if (!Document)
        return NULL;
    Document->Journal.BuildsOnFile = Kind == Journal_OnFile;
    if (ReplayJournal(Document, &File, Diagnostics))
        return Document;
    FreeDocument(Document);
    return NULL;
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
