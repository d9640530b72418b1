#include "document/saving.h"

#include "document/companions.h"
#include "document/own_links.h"
#include "format/io/entries.h"
#include "format/io/listing.h"
#include "format/io/saving.h"
#include "format/io/versions.h"
#include "tiles/moving.h"
#include "world/marks.h"

typedef struct {
    document_list *List;
    const schema *Schema;
    document *Document;
    const save_request *Request;
    arena *Arena;
    const char *Path;
    buffer Old, New;           // The file's bytes before and after. A folder has none.
    u64 OldHash;               // 0 if the file cannot be read.
    u64 NewHash;               // Set only if the file becomes the document's own, and is not a folder.
    b32 AddsEntry;             // The level goes after the last entry of its collection.
    tabula_level_ref Original; // The level's ID, if it is written to another file.
    save_result Result;
} save_attempt;

static void ReadWhatIsThere(save_attempt *Save) {
    const document *Document = Save->Document;
    save_result *Result = &Save->Result;
    b32 IsFolder = Save->Request->Format->IsFolder;
    b32 Exists = IsFolder ? IsFolderLevel(Save->Path)
                          : Platform()->Files.Stamp(Result->Address.File).Kind == File_Regular;
    if (Exists && IsFolder)
        Save->OldHash = HashStoredLevel(Save->Path);
    else if (Exists && ReadWholeFile(Result->Address.File, &Save->Old, &(problem){""}))
        Save->OldHash = HashEncodedLevel(Save->Schema, BufferText(&Save->Old), Result->Address.Entry);
    else if (!Exists && Result->IsOwnFile && Result->Address.Entry) // The whole collection is written again.
        SetBuffer(&Save->Old, BufferText(&Document->Collection));
    Result->ReplacesOtherWork =
        Exists && !(Result->IsOwnFile && Save->OldHash && Save->OldHash == Document->Disk.Hash);
    const file_format *OldFormat = Save->Old.Size ? PeekFormat(Save->Schema, Result->Address.File) : NULL;
    Result->ReplacesLegacy = OldFormat && OldFormat->IsLegacy && OldFormat != Save->Request->Format;
}

// A new entry takes the first free number, even if other new ones were begun before it.
static save_outcome EncodeNewEntry(save_attempt *Save) {
    save_result *Result = &Save->Result;
    if (!AddEntry(Save->Document->Level, BufferText(&Save->Old), &Save->New, &Result->Diagnostics))
        return Save_DoesNotFit;
    Save->AddsEntry = true;
    Result->ReplacesOtherWork = false;
    Result->Address.Entry = CountEntriesIn(Save->Schema, BufferText(&Save->New));
    Result->Name = NameOfAddress(Result->Address, Save->Arena);
    Save->Path = PathOfAddress(Result->Address, Save->Arena);
    return Save_Done;
}

static save_outcome EncodeNewBytes(save_attempt *Save) {
    save_result *Result = &Save->Result;
    text Old = BufferText(&Save->Old);
    if (Result->IsOwnFile && IsNewEntry(Save->Document) && CanAddEntry(Save->Schema, Old))
        return EncodeNewEntry(Save);
    Result->ReadOnly = FindReadOnlyFormat(Save->Schema, TextOf(Result->Address.File), BufferText(&Save->Old));
    u32 Number = Maximum(Result->Address.Entry, 1);
    if (Result->ReadOnly && Result->IsOwnFile && IsAddedEntry(Save->Schema, Old, Number))
        return ReplaceAddedEntry(Save->Document->Level, Old, Number, &Save->New, &Result->Diagnostics)
                   ? Save_Done
                   : Save_DoesNotFit;
    if (Result->ReadOnly)
        return Save_ReadOnly;
    // The document's own file is written as entry 1, which keeps any text around the level.
    u32 Entry = Result->Address.Entry ? Result->Address.Entry : !Result->ReplacesOtherWork;
    if (!EncodeOver(Save->Document->Level, BufferText(&Save->Old), Entry, Save->Request->Format,
                    Enums_AsNames, &Save->New, &Result->Diagnostics))
        return Save_DoesNotFit;
    if (Save->OldHash && TextsMatch(BufferText(&Save->Old), BufferText(&Save->New)))
        Result->ReplacesOtherWork = false;
    return Save_Done;
}

// A folder level is kept as one file.
static const char *KeepReplacedFolder(const save_attempt *Save, problem *Problem) {
    diagnostics Diagnostics = {0};
    buffer Bytes = {0};
    level *Old = LoadLevel(Save->Schema, Save->Path, &Diagnostics).Level;
    const char *Name =
        PushFormat(Save->Arena, "%s%s", FileNameOf(TextOf(Save->Path)).Data, DefaultFormat()->Extensions[0]);
    const char *Copy = NULL;
    if (Old && EncodeLevel(Old, DefaultFormat(), Enums_AsNames, &Bytes, &Diagnostics))
        Copy = KeepCopy(REPLACED_FOLDER, TextOf(Name), BufferText(&Bytes), Save->Arena, Problem);
    else
        SetProblem(Problem, "%s", FirstError(&Diagnostics)->Message);
    FreeLevel(Old);
    FreeBuffer(&Bytes);
    FreeDiagnostics(&Diagnostics);
    return Copy;
}

static void KeepReplacedWork(save_attempt *Save) {
    save_result *Result = &Save->Result;
    problem Problem = {"it cannot be read"};
    if (Save->Request->Format->IsFolder)
        Result->Copy = KeepReplacedFolder(Save, &Problem);
    else if (Save->Old.Size || !Platform()->Files.Stamp(Result->Address.File).Size)
        Result->Copy = KeepCopy(REPLACED_FOLDER, FileNameOf(TextOf(Result->Address.File)),
                                BufferText(&Save->Old), Save->Arena, &Problem);
    if (!Result->Copy)
        Result->CopyFailure = Problem;
}

static file_stamp *ExportStampOf(const save_attempt *Save) {
    return Save->Request->BecomesFile ? NULL : FindExportStamp(Save->Document, Save->Path, Save->Arena);
}

// Save_Done if there is nothing to confirm. Replacing an export is expected, unless someone else changed it.
static save_outcome CheckOverwrite(save_attempt *Save) {
    const save_result *Result = &Save->Result;
    const document *Document = Save->Document;
    if (Document->Format->IsFolder && CountLeftOutFiles(Document->Level) && !Result->IsOwnFile &&
        !Save->Request->IsConfirmed)
        return Save_Incomplete;
    if (Result->ReplacesOtherWork || Result->ReplacesLegacy)
        KeepReplacedWork(Save);
    const file_stamp *Export = ExportStampOf(Save);
    b32 IsUnexpected =
        Result->ReplacesOtherWork && !(Export && StampsMatch(*Export, Platform()->Files.Stamp(Save->Path)));
    if (Save->Request->IsConfirmed || (!IsUnexpected && !Result->CopyFailure.Text[0]))
        return Save_Done;
    return IsUnexpected && (Result->IsOwnFile || !Save->Request->BecomesFile) ? Save_ChangedOnDisk
                                                                              : Save_FileExists;
}

static b32 HasCommentWithoutRow(const level *Level) {
    ForEach(const note, Note, &Level->Notes) {
        if (Note->Kind != Note_AboveRow && Note->Kind != Note_AfterRow)
            continue;
        const u8 *Row = FindRow(Level, Note->Table, Note->Key);
        const member *Member = FindMember(LayoutOf(Level, Note->Table), Note->Member);
        if (!Row || (Note->Member.Size && (!Member || IsDefault(Level, Note->Table, Member, Row))))
            return true;
    }
    return false;
}

// The document takes its number first, so that the other new entries are numbered past it.
static void AdoptAddedEntry(const save_attempt *Save) {
    if (!Save->AddsEntry)
        return;
    SetDocumentPath(Save->Document, TextOf(Save->Path));
    SetBuffer(&Save->Document->Collection, BufferText(&Save->New));
    Save->Document->Disk.Hash = Save->NewHash;
    ShiftEntries(Save->List, Save->Result.Address, 1, BufferText(&Save->Old), BufferText(&Save->New));
}

static void AdoptSavedFile(save_attempt *Save) {
    document *Document = Save->Document;
    level_address Address = Save->Result.Address;
    AdoptAddedEntry(Save);
    // An entry whose collection was neither on disk nor in its journal has become a file of its own.
    if (Address.Entry && !HoldsSeveralLevels(Save->Schema, Address.File)) {
        Save->Path = Address.File;
        Save->NewHash = HashEncodedLevel(Save->Schema, BufferText(&Save->New), 0);
    }
    SetDocumentPath(Document, TextOf(Save->Path));
    if (Document == Save->List->Open)
        NoteSavedCollection(Save->List, BufferText(&Save->New));
    Document->Format = Save->Request->Format;
    Document->Disk.Hash = Document->Format->IsFolder ? HashStoredLevel(Save->Path) : Save->NewHash;
    Document->Disk.IsOnlyInMemory = false;
    Document->Disk.MayHaveMovedComments =
        Document->Format == DefaultFormat() && HasCommentWithoutRow(Document->Level);
    Document->History.SavedAt = Document->History.Done;
    ForgetBase(Document);
    RemoveJournal(Document);
    if (!Save->Result.IsOwnFile)
        NoteExports(Document);
    if (Document->FirstRemoteStep)
        RenewSerial(Save->List, Document);
    else
        SwitchToDocument(Save->List, Document);
}

// If only the last flush failed, the file has the new bytes, which must not pass for someone else's change.
static void NoteFailedSave(const save_attempt *Save) {
    document *Document = Save->Document;
    if (!Save->Result.IsOwnFile || !Save->NewHash ||
        HashLevelAt(Save->Schema, Save->Result.Address) != Save->NewHash)
        return;
    AdoptAddedEntry(Save);
    Document->Disk.Hash = Save->NewHash;
    Document->History.SavedAt = NEVER_SAVED;
    if (Document == Save->List->Open)
        NoteSavedCollection(Save->List, BufferText(&Save->New));
    ForgetBase(Document);
    UpdateJournal(Document, Journal_Document);
}

static b32 StoreLevel(const save_attempt *Save, diagnostics *Diagnostics) {
    const char *File = Save->Result.Address.File;
    problem Problem;
    if (Save->Request->Format->IsFolder)
        return SaveLevelAt(Save->Document->Level, (level_address){Save->Path, 0}, Save->Request->Format,
                           Enums_AsNames, Diagnostics);
    // The level's folder may have been removed along with its file.
    return (Platform()->Files.MakeFolders(PushText(Save->Arena, FolderOf(TextOf(File))).Data, &Problem) &&
            Platform()->Files.Save(File, BufferText(&Save->New), &Problem)) ||
           ReportError(Diagnostics, InFile, "%s", Problem.Text);
}

static save_outcome WriteLevel(save_attempt *Save) {
    if (Save->Request->BecomesFile && !Save->Request->Format->IsFolder) {
        Save->NewHash = HashEncodedLevel(Save->Schema, BufferText(&Save->New), Save->Result.Address.Entry);
        NoteSaveInJournal(Save->Document, TextOf(Save->Path), Save->NewHash);
    }
    diagnostics Errors = {0};
    if (!StoreLevel(Save, &Errors)) {
        FreeDiagnostics(&Save->Result.Diagnostics);
        Save->Result.Diagnostics = Errors;
        NoteFailedSave(Save);
        return Save_Failed;
    }
    FreeDiagnostics(&Errors);
    file_stamp *Export = ExportStampOf(Save);
    if (Export)
        *Export = Platform()->Files.Stamp(Save->Path);
    if (Save->Request->BecomesFile)
        AdoptSavedFile(Save);
    return Save_Done;
}

// A copy never gets its original's ID. The stand-in names of new levels are the same for everyone, so an ID
// from such a name would clash with a teammate's.
static void CarryLevelID(const save_attempt *Save) {
    const document *Document = Save->Document;
    level *Level = Document->Level;
    if (Document->Companion || Save->Result.Address.Entry)
        return;
    if (HasOrGetsWorldFile(Save->List, FindWorld(Save->Schema, FolderOf(TextOf(Save->Path)))))
        CarryIDForPath(Level, TextOf(Save->Path));
    else if (!Save->Result.IsOwnFile)
        SetCarriedID(Level, 0);
    if (Save->Result.IsOwnFile && IsUntitled(Document) && CarriedIDOf(Level))
        SetCarriedID(Level, (u32)(MixBits(Platform()->RandomSeed() + Document->Serial) >> 33) | 1);
}

// A level that is saved under another name keeps its art, and its links to itself lead to the copy.
static b32 FitToNewPath(const save_attempt *Save, level_writer *Writer) {
    const level *Level = Writer->Level;
    text File = TextOf(Save->Result.Address.File), Name = FileNameOf(File);
    u32 Carried = CarriedIDOf(Level);
    own_link_change Change = {
        Save->Original,
        .To = Carried ? Carried
                      : FirstIDOfName(Save->Request->Format->IsFolder ? Name : WithoutExtension(Name))};
    return (!Change.From || Change.From == Change.To || ChangeOwnLinks(Writer, NULL, Change)) &&
           MoveArtPaths(Writer, File);
}

save_result SaveDocument(document_list *List, document *Document, const save_request *Request, arena *Arena) {
    text Path = PushText(Arena, BufferText(&Request->Path));
    save_attempt Save = {List, List->Schema, Document, Request, Arena, .Path = Path.Data};
    save_result *Result = &Save.Result;
    Result->Address = ParseAddress(Path, Arena);
    Result->IsOwnFile = TextsMatch(Path, Document->Path);
    Result->Name = PushText(Arena, Result->IsOwnFile ? Document->Name : FileNameOf(Path));
    ReadWhatIsThere(&Save);
    u32 OwnID = CarriedIDOf(Document->Level);
    Save.Original = Result->IsOwnFile ? 0 : IDOfLevel(Document->Level);
    CarryLevelID(&Save);
    // The new paths of art are no undo step, as the old ones would be wrong in the new folder.
    history Moves = {0};
    level_writer Mover = {Document->Level, .History = &Moves};
    if (!Result->IsOwnFile && !FitToNewPath(&Save, &Mover)) {
        Report(&Result->Diagnostics, Severity_Error, InFile, "%s", Mover.Problem.Text);
        Result->Outcome = Save_Failed;
    }
    if (Result->Outcome == Save_Done && !Request->Format->IsFolder)
        Result->Outcome = EncodeNewBytes(&Save);
    if (Result->Outcome == Save_Done)
        Result->Outcome = CheckOverwrite(&Save);
    if (Result->Outcome == Save_Done)
        Result->Outcome = WriteLevel(&Save);
    if (Result->Outcome != Save_Done || !Request->BecomesFile) {
        RevertOpenStep(&Moves, Document->Level);
        SetCarriedID(Document->Level, OwnID);
    }
    SetBuffer(&Document->Level->Folder, FolderOfDocument(Document));
    FreeWriter(&Mover);
    FreeHistory(&Moves);
    FreeBuffers(&Save.New, &Save.Old);
    return *Result;
}
