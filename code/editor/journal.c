#include "editor/journal.h"

#include "base/hash.h"
#include "base/number.h"
#include "base/path.h"
#include "editor/dialog.h"
#include "editor/opening.h"
#include "editor/steps.h"
#include "format/text_format.h"

#define JOURNAL_MAGIC "TABULA JOURNAL 2\n"
#define FIRST_JOURNAL_MAGIC "TABULA JOURNAL 1\n" // It has no edits for several chunks, and no Journal_OnFile.
#define JOURNAL_EXTENSION ".journal"
#define MAX_ROWS_AT_ONCE_IN_JOURNAL 50000 // Writing these takes a few milliseconds.
#define JOURNAL_PAUSE_SECONDS 2
#define MAX_LEANING_SECONDS 20

static const char *StatePath(editor *Editor, const char *Folder, const char *Name) {
    return PushFormat(&Editor->Scratch, "%s%s/%s", Platform()->Files.KnownFolder(Folder_State), Folder, Name);
}

const char *JournalPath(editor *Editor, u32 Number) {
    unsigned long long Instance = Platform()->Files.ThisInstance();
    return StatePath(Editor, "recovery",
                     PushFormat(&Editor->Scratch, "%016llx-%u" JOURNAL_EXTENSION, Instance, Number));
}

void ListOwnJournals(editor *Editor, u32_array *Numbers) {
    Numbers->Count = 0;
    for (text Names = Platform()->Files.ListFolder(StatePath(Editor, "recovery", "")); Names.Size;) {
        text Name = TakeUntil(&Names, 0);
        u64 Instance = 0;
        s32 Number = 0;
        if (ParseHex(TakeUntil(&Name, '-'), &Instance) && Instance == Platform()->Files.ThisInstance() &&
            ParseIntegerBetween(TakeUntil(&Name, '.'), 1, INT32_MAX, &Number))
            PushItem(Numbers, (u32)Number);
    }
}

void RemoveJournal(editor *Editor, document *Document) {
    if (Document->Journal.Number)
        Platform()->Files.Remove(JournalPath(Editor, Document->Journal.Number));
    Document->Journal.Number = 0;
    Document->Journal.NeedsFlush = Document->Journal.LeansOnFile = false;
}

// A record is its size, its checksum and its content, so one that a crash cut short is simply the end.
// Returns the rest of the content, which must follow Out: a step's edits are too many to copy.
static text AppendJournalRecord(buffer *Out, const document *Document, journal_record Record) {
    const history *History = &Document->History;
    text Rest = Literal("");
    AppendLittleEndian(Out, 0, 8);
    size_t Start = Out->Size;
    AppendVarint(Out, Record);
    if (Record == Journal_Document || Record == Journal_OnFile) {
        AppendBlob(Out, TextOf(Platform()->Files.KnownFolder(Folder_Data)));
        (Record == Journal_Document ? AppendDocument : AppendDocumentOnFile)(Out, Document);
    } else if (Record == Journal_Step) {
        AppendBlob(Out, TextOf(History->Steps.Items[History->Done - 1].Label));
        Rest = EditsOfStep(History, History->Done - 1);
        AppendVarint(Out, Rest.Size);
    } else {
        AppendVarint(Out, History->Done);
    }
    PatchLittleEndian32(Out, Start - 8, (u32)(Out->Size - Start + Rest.Size));
    PatchLittleEndian32(Out, Start - 4, ContinueCrc32(Crc32(TextFrom(BufferText(Out), Start)), Rest));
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
    AppendText(&Bytes, Literal(JOURNAL_MAGIC));
    AppendJournalRecord(&Bytes, Document, Record);
    b32 Ok =
        Platform()->Files.MakeFolders(StatePath(Editor, "recovery", ""), Problem) &&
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
    if (!Ok && !Document->Journal.HasFailed)
        ShowError(Editor, "Unsaved edits would not survive a crash. %s: %s",
                  StatePath(Editor, "recovery", ""), Problem->Text);
    Document->Journal.HasFailed = !Ok;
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

static b32 IsTimeToHoldLevel(const editor *Editor, document *Document) {
    const journal_state *Journal = &Document->Journal;
    return Journal->LeansOnFile && !IsMidGesture(Editor) &&
           (Editor->UI.Now > Journal->WrittenAt + JOURNAL_PAUSE_SECONDS ||
            Editor->UI.Now > Journal->BegunAt + MAX_LEANING_SECONDS || !IsFileUnchanged(Document));
}

// Writing a record is enough to outlive the process. The flush, for a power cut, waits for a quiet moment.
void FlushJournals(editor *Editor) {
    for (u32 Index = 0; Index < Editor->Documents.Count; Index++) {
        document *Document = Editor->Documents.Items[Index];
        problem Problem;
        if (Document->Journal.IsOutdated || IsTimeToHoldLevel(Editor, Document))
            UpdateJournal(Editor, Document, Journal_Document);
        Document->Journal.IsOutdated = false;
        if (Document->Journal.NeedsFlush)
            NoteJournalResult(Editor, Document,
                              Platform()->Files.Append(JournalPath(Editor, Document->Journal.Number),
                                                       Literal(""), true, &Problem),
                              &Problem);
        Document->Journal.NeedsFlush = false;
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
    *File = (byte_reader){TextFrom(Bytes, strlen(JOURNAL_MAGIC)), false};
    if (!(StartsWith(Bytes, Literal(JOURNAL_MAGIC)) || StartsWith(Bytes, Literal(FIRST_JOURNAL_MAGIC))) ||
        !TakeJournalRecord(File, First, Kind))
        return false;
    *DataFolder = TakeBlob(First);
    return *Kind == Journal_Document || *Kind == Journal_OnFile;
}

static b32 ReplayRecord(document *Document, u64 Kind, byte_reader *Record, problem *Problem) {
    if (Kind == Journal_Position) {
        SeekHistory(&Document->History, Document->Level, (u32)TakeVarint(Record));
        return true;
    }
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

// Another game's editor would not know the level's members, so that one is left to make the offer.
static b32 OfferJournal(editor *Editor, const char *Path) {
    buffer Bytes = {0};
    problem Problem;
    byte_reader File, First;
    text DataFolder, LevelPath = {0};
    u64 Kind = 0;
    if (ReadWholeFile(Path, &Bytes, &Problem) &&
        OpenJournal(BufferText(&Bytes), &File, &First, &Kind, &DataFolder))
        LevelPath = TakeBlob(&First);
    const document *Open = FindDocument(Editor, LevelPath);
    b32 IsOurs = LevelPath.Size && !(Open && IsUnsaved(Open)) &&
                 (Open || TextsMatch(DataFolder, TextOf(Platform()->Files.KnownFolder(Folder_Data))));
    if (IsOurs) {
        Ask(Editor, "Recover Unsaved Edits", "An editor ended without saving its edits to %.*s, in %.*s",
            Spread(FileNameOf(LevelPath)), Spread(FolderOf(LevelPath)));
        AddAnswer(Editor, "Recover", "Recover Journal: %s", Path);
        AddAnswer(Editor, "Discard", "Discard Journal: %s", Path);
        AddCancel(Editor, "Later");
    }
    FreeBuffer(&Bytes);
    return IsOurs;
}

void OfferRecovery(editor *Editor) {
    text Names = PushText(&Editor->Scratch, Platform()->Files.ListFolder(StatePath(Editor, "recovery", "")));
    while (Names.Size) {
        text Name = TakeUntil(&Names, 0);
        u64 Instance = 0;
        if (EndsWithAnyCase(Name, Literal(JOURNAL_EXTENSION)) && ParseHex(TextBefore(Name, 16), &Instance) &&
            !Platform()->Files.IsInstanceRunning(Instance) &&
            OfferJournal(Editor, StatePath(Editor, "recovery", Name.Data)))
            return;
    }
}

document *LoadJournal(const schema *Schema, const char *Path, diagnostics *Diagnostics) {
    buffer Bytes = {0};
    document *Document = NULL;
    if (ReadFileOrReport(Path, &Bytes, Diagnostics))
        Document = ReadJournal(Schema, BufferText(&Bytes), Diagnostics);
    FreeBuffer(&Bytes);
    return Document;
}

void RecoverJournal(editor *Editor, text Path) {
    diagnostics Diagnostics = {0};
    document *Document = LoadJournal(Editor->Schema, Path.Data, &Diagnostics);
    if (Document) {
        Document->Disk.IsMissing =
            Document->Disk.Hash && Platform()->Files.Stamp(LocationOf(Document).File).Kind == File_Missing;
        ShowDocument(Editor, Document);
        UpdateJournal(Editor, Document, Journal_Document);
        if (!Document->Journal.HasFailed)
            Platform()->Files.Remove(Path.Data);
        ShowNotice(Editor, "Recovered the edits to %.*s. They are not saved yet.", Spread(NameOf(Document)));
        OfferRecovery(Editor);
    } else {
        ShowDiagnostics(Editor, "Could Not Recover", &Diagnostics, Path);
    }
    FreeDiagnostics(&Diagnostics);
}

void DiscardJournal(editor *Editor, text Path) {
    Platform()->Files.Remove(Path.Data);
    if (Platform()->Files.Stamp(Path.Data).Kind == File_Missing)
        OfferRecovery(Editor);
}

// There is one copy to a file name, so the folder does not grow with every save.
const char *KeepCopy(editor *Editor, const char *Folder, text Name, text Bytes) {
    problem Problem;
    const char *Path = StatePath(Editor, Folder, PushText(&Editor->Scratch, Name).Data);
    return Platform()->Files.MakeFolders(StatePath(Editor, Folder, ""), &Problem) &&
                   Platform()->Files.Save(Path, Bytes, &Problem)
               ? Path
               : NULL;
}

const char *KeepLevelCopy(editor *Editor, const char *Folder, const document *Document) {
    buffer Bytes = {0};
    WriteTextLevel(Document->Level, Enums_AsNames, &Bytes);
    text Name =
        TextOf(PushFormat(&Editor->Scratch, "%.*s.unsaved.omm", Spread(WithoutExtension(NameOf(Document)))));
    const char *Path = KeepCopy(Editor, Folder, Name, BufferText(&Bytes));
    FreeBuffer(&Bytes);
    return Path;
}
