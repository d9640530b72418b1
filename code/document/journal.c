#include "document/journal.h"

#include "level/editing/cell_grids.h"

#define MAX_ROWS_AT_ONCE_IN_JOURNAL 50000 // Writing these takes a few milliseconds.
#define JOURNAL_PAUSE_SECONDS 2
#define MAX_SECONDS_ON_FILE 20
#define JOURNAL_RETRY_SECONDS 10

const char *JournalFolder(journals *Journals) {
    SetBuffer(&Journals->Path, TextOf(Platform()->Files.KnownFolder(Folder_State)));
    AppendText(&Journals->Path, Literal(RECOVERY_FOLDER "/"));
    return BufferString(&Journals->Path);
}

const char *JournalPath(journals *Journals, u32 Number) {
    unsigned long long Instance = Platform()->Files.ThisInstance();
    JournalFolder(Journals);
    AppendFormat(&Journals->Path, "%016llx-%u" JOURNAL_EXTENSION, Instance, Number);
    return BufferString(&Journals->Path);
}

static const char *PathOfJournal(const document *Document) {
    return JournalPath(Document->Journals, Document->Journal.Number);
}

void RemoveJournal(document *Document) {
    if (Document->Journal.Number)
        Platform()->Files.Remove(PathOfJournal(Document));
    Document->Journal.Number = 0;
    Document->Journal.NeedsFlush = Document->Journal.BuildsOnFile = Document->Journal.HasFailed = false;
}

// A record is its size, its checksum and its content. A reader stops at one that a crash has cut short.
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

// Returns the rest of the record, which the caller writes after Out. A step's edits can be too many to copy.
static text AppendJournalRecord(buffer *Out, const document *Document, journal_record Record) {
    const history *History = &Document->History;
    text Rest = Literal("");
    size_t Start = BeginJournalRecord(Out, Record);
    if (Record == Journal_Document || Record == Journal_OnFile) {
        AppendBlob(Out, TextOf(Platform()->Files.KnownFolder(Folder_Data)));
        AppendDocument(Out, Document, Record == Journal_Document);
    } else if (Record == Journal_Step) {
        AppendBlob(Out, TextOf(History->Steps.Items[History->Done - 1].Label));
        Rest = EditsOfStep(History, History->Done - 1);
        AppendVarint(Out, Rest.Size);
    } else if (Record == Journal_Collection) {
        AppendBlob(Out, BufferText(&Document->Collection));
    } else {
        AppendVarint(Out, History->Done);
    }
    EndJournalRecord(Out, Start, Rest);
    return Rest;
}

static b32 IsFileUnchanged(const document *Document) {
    file_stamp Stamp = Platform()->Files.Stamp(Document->Path.Data);
    return Stamp.Kind == File_Regular && StampsMatch(Stamp, Document->Disk.Same);
}

// For a big level whose file, together with the history, gives exactly what is in memory.
static b32 ShouldBuildOnFile(const document *Document) {
    return CountCellsInSet(Document->Level, NULL) + 8 * CountRows(Document->Level, Table_Entities) >
               MAX_ROWS_AT_ONCE_IN_JOURNAL &&
           Document->Format->IsExact && Document->History.SavedAt != NEVER_SAVED &&
           !Document->History.Open.Size && !Document->Disk.MayHaveMovedComments && IsFileUnchanged(Document);
}

static b32 StartJournal(const document *Document, journal_record Record, problem *Problem) {
    buffer Bytes = {0};
    AppendFormat(&Bytes, JOURNAL_MAGIC "%d\n", JOURNAL_VERSION);
    AppendJournalRecord(&Bytes, Document, Record);
    if (Document->Address.Entry)
        AppendJournalRecord(&Bytes, Document, Journal_Collection);
    b32 Ok = Platform()->Files.MakeFolders(JournalFolder(Document->Journals), Problem) &&
             Platform()->Files.Save(PathOfJournal(Document), BufferText(&Bytes), Problem);
    FreeBuffer(&Bytes);
    return Ok;
}

static b32 AppendToJournal(const document *Document, text Bytes, b32 Flushes, problem *Problem) {
    return Platform()->Files.Append(PathOfJournal(Document), Bytes, Flushes, Problem);
}

static b32 ExtendJournal(document *Document, journal_record Record, problem *Problem) {
    buffer *Out = &Document->Journals->Record;
    Out->Size = 0;
    text Rest = AppendJournalRecord(Out, Document, Record);
    return Document->Journal.NeedsFlush = AppendToJournal(Document, BufferText(Out), false, Problem) &&
                                          (!Rest.Size || AppendToJournal(Document, Rest, false, Problem));
}

static b32 WriteJournal(document *Document, journal_record Record, problem *Problem) {
    journal_state *Journal = &Document->Journal;
    Journal->WrittenAt = Document->Journals->Now;
    // After a failure the file may end in half a record, and nothing appended to that could be read.
    if (Record != Journal_Document && Journal->Number && !Journal->HasFailed &&
        Platform()->Files.Stamp(PathOfJournal(Document)).Kind == File_Regular &&
        (!Journal->BuildsOnFile || IsFileUnchanged(Document)))
        return ExtendJournal(Document, Record, Problem);

    Journal->Number = Journal->Number ? Journal->Number : ++Document->Journals->Count;
    Journal->BuildsOnFile = Record != Journal_Document && ShouldBuildOnFile(Document);
    Journal->BegunAt = Document->Journals->Now;
    Journal->NeedsFlush = false;
    if (!Journal->BuildsOnFile || Record != Journal_Step)
        return StartJournal(Document, Journal->BuildsOnFile ? Journal_OnFile : Journal_Document, Problem);
    // The new step follows as a record of its own, so that a huge one is neither copied nor waited for.
    document Before = *Document;
    Before.History.Steps.Count = --Before.History.Done;
    return StartJournal(&Before, Journal_OnFile, Problem) && ExtendJournal(Document, Record, Problem);
}

static void NoteJournalResult(document *Document, b32 Ok, const problem *Problem) {
    journal_state *Journal = &Document->Journal;
    if (!Ok)
        SetProblem(&Journal->Failure, "%s: %s", JournalFolder(Document->Journals), Problem->Text);
    Journal->IsFailureNew |= !Ok && !Journal->HasFailed;
    Journal->HasFailed = !Ok;
}

void UpdateJournal(document *Document, journal_record Record) {
    problem Problem;
    if (!Document->Journals)
        return;
    if (IsUnsaved(Document))
        NoteJournalResult(Document, WriteJournal(Document, Record, &Problem), &Problem);
    else
        RemoveJournal(Document);
}

// A journal that builds on the file cannot be read once the file is replaced. So for such a journal, the
// record is flushed before the save begins.
void NoteSaveInJournal(document *Document, text Path, u64 NewHash) {
    buffer *Out = &Document->Journals->Record;
    if (!Document->Journal.Number || Document->Journal.HasFailed)
        return;
    Out->Size = 0;
    size_t Start = BeginJournalRecord(Out, Journal_Saving);
    AppendBlob(Out, Path);
    AppendLittleEndian(Out, NewHash, 8);
    EndJournalRecord(Out, Start, Literal(""));
    problem Problem;
    b32 Ok = AppendToJournal(Document, BufferText(Out), Document->Journal.BuildsOnFile, &Problem);
    NoteJournalResult(Document, Ok, &Problem);
}

static b32 IsTimeToWriteAnew(const document *Document, b32 IsMidGesture) {
    const journal_state *Journal = &Document->Journal;
    if (Journal->IsOutdated || IsMidGesture)
        return Journal->IsOutdated;
    if (Journal->HasFailed)
        return Document->Journals->Now > Journal->WrittenAt + JOURNAL_RETRY_SECONDS;
    return Journal->BuildsOnFile &&
           (Document->Journals->Now > Journal->WrittenAt + JOURNAL_PAUSE_SECONDS ||
            Document->Journals->Now > Journal->BegunAt + MAX_SECONDS_ON_FILE || !IsFileUnchanged(Document));
}

// Writing a record is enough to outlive the process. The flush is for a power cut, and can wait until here.
void MaintainJournal(document *Document, b32 IsMidGesture) {
    problem Problem;
    if (IsTimeToWriteAnew(Document, IsMidGesture))
        UpdateJournal(Document, Journal_Document);
    if (Document->Journal.NeedsFlush)
        NoteJournalResult(Document, AppendToJournal(Document, Literal(""), true, &Problem), &Problem);
    Document->Journal.IsOutdated = Document->Journal.NeedsFlush = false;
}
