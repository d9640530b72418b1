#include "document/world_upkeep.h"

#include "document/saving.h"
#include "format/io/listing.h"
#include "format/io/versions.h"
#include "world/marks.h"
#include "world/refresh.h"

typedef struct {
    document_list *List;
    const world *World;
    document *Document;
    level_writer Writer; // It has no history.
    b32 HasOwnEdits;     // The user's, which are not saved yet.
    b32 HasRemovedRows;
} upkeep;

static const world *RereadWorldAt(const document_list *List, level_address Address) {
    const world *World = FindWorld(List->Schema, FolderOf(TextOf(Address.File)));
    ReloadWorld(World);
    return World;
}

static text FileInWorld(level_address Address, arena *Arena) {
    return TextFrom(TextOf(PathOfAddress(Address, Arena)), FolderOf(TextOf(Address.File)).Size);
}

// False if the world is to be left alone. Without MakesFile, that includes one that has no file.
static b32 BeginUpkeep(upkeep *Upkeep, document_list *List, const world *World, b32 MakesFile) {
    document *Document = FindDocument(List, TextOf(World->Path));
    if (World->Problem.Text[0])
        return false;
    // Its rows would be those of another version of the file, or of a folder that has since changed.
    if (Document && !IsUnsaved(Document) && (!Document->Disk.Hash || HasLeftItsFile(Document)))
        CloseDocument(List, Document);
    if (!MakesFile && !HasOrGetsWorldFile(List, World))
        return false;
    Document = OpenWorldDocumentAsItIs(List, World);
    *Upkeep = (upkeep){List, World, Document, {.Level = Document->Level}, .HasOwnEdits = IsUnsaved(Document)};
    if (Upkeep->HasOwnEdits)
        KeepBaseLevel(Document);
    return true;
}

static void MarkLevel(document_list *List, const world *World, const world_entry *Entry, save_batch *Batch) {
    document *Document = FindDocument(List, TextOf(Entry->Path));
    b32 HasChanged = false;
    if (Document &&
        (IsUnsaved(Document) || CarriedIDOf(Document->Level) == Entry->ID || HasLeftItsFile(Document)))
        return;
    // A level that cannot be marked is still found by its name.
    save_batch Alone = {0};
    MarkLevelFile(World, Entry, Document ? &Alone : Batch, &HasChanged, &(problem){""});
    if (FinishBatch(&Alone, &(problem){""}) && Document && HasChanged) {
        SetCarriedID(Document->Level, Entry->ID);
        Document->Disk.Hash = HashLevelAt(List->Schema, Document->Address);
    }
}

void MarkLevelsOfWorld(document_list *List, const world *World) {
    save_batch Batch = {0};
    ReloadWorld(World);
    for (u32 Index = 0; Index < World->Levels.Count; Index++) {
        ReportProgress("Saving the world", Index, World->Levels.Count);
        if (World->Levels.Items[Index].IsListed)
            MarkLevel(List, World, &World->Levels.Items[Index], &Batch);
    }
    FinishBatch(&Batch, &(problem){""});
}

static void WriteWorld(const upkeep *Upkeep) {
    document *Document = Upkeep->Document;
    arena Arena = {0};
    save_request Request = {.Format = Document->Format, .BecomesFile = true};
    SetBuffer(&Request.Path, Document->Path);
    save_result Result = SaveDocument(Upkeep->List, Document, &Request, &Arena);
    if (Result.Outcome == Save_Done)
        MarkLevelsOfWorld(Upkeep->List, Upkeep->World);
    else
        Document->History.SavedAt = NEVER_SAVED;
    FreeDiagnostics(&Result.Diagnostics);
    FreeBuffer(&Request.Path);
    FreeArena(&Arena);
}

static b32 IsEditOfLostRow(const level *Data, const edit *Edit, b32 WithStart) {
    if (Edit->Table == WorldTable(Data->Schema, World_Levels))
        return !FindWorldRow(Data, Edit->Key);
    return WithStart && TextsMatch(Edit->Member, Literal("Start"));
}

static b32 NamesLostRow(const level *Data, text Value) {
    integer ID;
    return Value.Data && ParseInteger(Value, &ID, NULL) == Number_Ok && ID.Magnitude &&
           !FindWorldRow(Data, ID.Magnitude);
}

// Takes the edits of rows that are gone out of the undo steps, and drops the steps that are left empty. The
// edits of the header's Start go too, if it has ever named such a row.
static void ForgetLostRows(document *Document) {
    level *Data = Document->Level;
    history Old = Document->History, New = {.SavedAt = NEVER_SAVED};
    buffer Edits = {0}, Times = {0};
    b32 WithStart = false;
    for (edit_walk Walk = WalkEdits(Data, BufferText(&Old.Edits)); NextEdit(&Walk);)
        WithStart |= TextsMatch(Walk.Edit.Member, Literal("Start")) &&
                     (NamesLostRow(Data, Walk.Edit.Before) || NamesLostRow(Data, Walk.Edit.After));
    for (u32 Step = 0; Step < Old.Steps.Count; Step++) {
        Edits.Size = 0;
        for (edit_walk Walk = WalkEdits(Data, EditsOfStep(&Old, Step)); NextEdit(&Walk);)
            if (!IsEditOfLostRow(Data, &Walk.Edit, WithStart))
                EncodeEdit(&Edits, Data->Schema, &Walk.Edit);
        if (!Edits.Size)
            continue;
        u64 Time = TimeOfStep(Document, Step);
        AddStep(&New, TextOf(Old.Steps.Items[Step].Label), BufferText(&Edits));
        AppendText(&Times, (text){(const char *)&Time, sizeof(Time)});
        New.Done += Step < Old.Done;
    }
    FreeHistory(&Old);
    FreeBuffers(&Edits, &Document->StepTimes);
    Document->History = New;
    Document->StepTimes = Times;
}

static void EndUpkeep(upkeep *Upkeep) {
    document *Document = Upkeep->Document;
    if (Upkeep->HasRemovedRows)
        ForgetLostRows(Document);
    ListAllLevels(&Upkeep->Writer, WorldOfDocument(Document));
    FreeWriter(&Upkeep->Writer);
    if (!Upkeep->HasOwnEdits)
        WriteWorld(Upkeep);
    UpdateJournal(Document, Journal_Document);
    if (!IsUnsaved(Document) && !Document->History.Steps.Count)
        CloseDocument(Upkeep->List, Document);
}

static const world_entry *FindLevelInFile(const world *World, text File) {
    const world_entry *Entry = FindLevelNamed(World, File);
    return Entry && TextsMatch(TextOf(Entry->File), File) ? Entry : NULL;
}

static b32 ListsAllLevels(const world *World) {
    ForEach(const world_entry, Entry, &World->Levels)
        if (!Entry->IsListed || Entry->IsRenamed)
            return false;
    return true;
}

static b32 MayHaveLinks(const document_list *List, level_address Address) {
    return GameHasLinks(List->Schema) && !IsPrefabPath(List->Schema, TextOf(Address.File));
}

former_level RememberLevel(document_list *List, text Path, b32 KeepsIDs, arena *Arena) {
    former_level Former = {.Address = ParseAddress(PushText(Arena, Path), Arena)};
    Former.World = RereadWorldAt(List, Former.Address);
    const world_entry *Entry = FindLevelInFile(Former.World, FileInWorld(Former.Address, Arena));
    Former.ID = Entry ? Entry->ID : 0;
    upkeep Upkeep;
    if (Entry && (Former.World->Stamp.Kind == File_Missing || !ListsAllLevels(Former.World)) &&
        BeginUpkeep(&Upkeep, List, Former.World, KeepsIDs && MayHaveLinks(List, Former.Address)))
        EndUpkeep(&Upkeep);
    return Former;
}

// Renumbers the rows of a collection's entries after the entry at an address was added (Step is 1) or removed
// (-1). A Step of 0 removes the rows of all that the file held.
static void ShiftEntryRows(upkeep *Upkeep, level_address Changed, s32 Step) {
    arena Arena = {0};
    const level *Data = Upkeep->Document->Level;
    text Name = FileNameOf(TextOf(Changed.File));
    b32 HasSeveral = HoldsSeveralLevels(Upkeep->List->Schema, Changed.File);
    u32_array IDs = {0};
    for (row_walk Walk = BeginUnorderedWalk(WorldRowsOf(Data)); NextRow(&Walk);)
        PushItem(&IDs, (u32)Walk.Key);
    ForEach(const u32, ID, &IDs) {
        text Rest = StringIn(Data, FindWorldRow(Data, *ID)->File);
        s32 Number = 1;
        if (!TextsMatch(TakeUntil(&Rest, '/'), Name) ||
            (Rest.Size && !ParseIntegerBetween(Rest, 1, INT32_MAX - 1, &Number)))
            continue;
        if (!Step || (Step < 0 && (u32)Number == Changed.Entry)) {
            Upkeep->HasRemovedRows |= RemoveWorldLevel(&Upkeep->Writer, *ID);
            continue;
        }
        Number += (u32)Number >= Changed.Entry ? Step : 0;
        SetWorldString(&Upkeep->Writer, *ID, "File",
                       FileInWorld((level_address){Changed.File, HasSeveral ? (u32)Number : 0}, &Arena));
    }
    FreeItems(&IDs);
    FreeArena(&Arena);
}

void NoteLevelDeleted(document_list *List, const former_level *Former) {
    upkeep Upkeep;
    ReloadWorld(Former->World);
    b32 IsFileLeft =
        Former->Address.Entry && Platform()->Files.Stamp(Former->Address.File).Kind != File_Missing;
    b32 WasLevel = Former->ID || !IsFileLeft;
    if (!WasLevel || !BeginUpkeep(&Upkeep, List, Former->World, false))
        return;
    ShiftEntryRows(&Upkeep, Former->Address, IsFileLeft ? -1 : 0);
    EndUpkeep(&Upkeep);
}

void NoteLevelRenamed(document_list *List, const former_level *Former, text NewPath) {
    upkeep Upkeep;
    const world *World = RereadWorldAt(List, (level_address){NewPath.Data, 0});
    if (World != Former->World)
        NoteLevelDeleted(List, Former);
    if (!Former->ID || !BeginUpkeep(&Upkeep, List, World, false))
        return;
    if (World == Former->World)
        SetWorldString(&Upkeep.Writer, Former->ID, "File", FileNameOf(NewPath));
    EndUpkeep(&Upkeep);
}

static void CopyWorldRow(upkeep *Upkeep, const level *From, u64 ID) {
    CopyRowFrom(&Upkeep->Writer, From, WorldTable(From->Schema, World_Levels), ID);
    if (HeaderOfWorld(From)->Start == ID && !HeaderOfWorld(Upkeep->Writer.Level)->Start)
        SetWorldValue(&Upkeep->Writer, 0, "Start", "%u", (u32)ID);
}

// Brings back the rows of an entry or, without one, of all that a file held, unless their IDs are taken.
static void ReturnWorldRows(upkeep *Upkeep, level_address Was, level_address Now, const level *Earlier) {
    arena Arena = {0};
    text Old = FileInWorld(Was, &Arena), New = FileInWorld(Now, &Arena);
    for (row_walk Walk = BeginUnorderedWalk(WorldRowsOf(Earlier)); NextRow(&Walk);) {
        text File = StringIn(Earlier, ((const world_level *)Walk.Row)->File);
        text Rest = TextFrom(File, Minimum(Old.Size, File.Size));
        if (!StartsWith(File, Old) || (Rest.Size && Rest.Data[0] != '/') ||
            FindWorldRow(Upkeep->Writer.Level, Walk.Key))
            continue;
        CopyWorldRow(Upkeep, Earlier, Walk.Key);
        SetWorldString(&Upkeep->Writer, (u32)Walk.Key, "File",
                       TextOf(PushFormat(&Arena, "%.*s%.*s", Spread(New), Spread(Rest))));
    }
    FreeArena(&Arena);
}

void NoteLevelRestored(document_list *List, level_address Was, level_address Now, const level *Earlier) {
    upkeep Upkeep;
    if (!BeginUpkeep(&Upkeep, List, RereadWorldAt(List, Now), false))
        return;
    if (Now.Entry && DoStringsMatch(Was.File, Now.File))
        ShiftEntryRows(&Upkeep, Now, 1);
    if (Earlier)
        ReturnWorldRows(&Upkeep, Was, Now, Earlier);
    EndUpkeep(&Upkeep);
}

static b32 HasOtherBounds(const world_entry *Entry, const level *Level) {
    rect Old = Entry->Bounds, New = Entry->IsPlaced ? MeasureForMap(Level) : Old;
    return Old.X != New.X || Old.Y != New.Y || Old.W != New.W || Old.H != New.H;
}

static b32 HasAnyLink(const level *Level) {
    level_summary Summary = SummariseLevel(Level, 0);
    b32 HasAny = Summary.Links.Count > 0;
    FreeSummary(&Summary);
    return HasAny;
}

void NoteLevelSaved(document_list *List, const document *Document, text Path, tabula_level_ref Original) {
    arena Arena = {0};
    level_address Address = ParseAddress(Path, &Arena);
    const world *World = RereadWorldAt(List, Address);
    const world_entry *Entry = FindLevelInFile(World, FileInWorld(Address, &Arena));
    b32 NeedsList = !ListsAllLevels(World) && MayHaveLinks(List, Address) && HasAnyLink(Document->Level);
    FreeArena(&Arena);
    if (!Entry ||
        !(NeedsList || !Entry->IsListed || Entry->IsRenamed || HasOtherBounds(Entry, Document->Level)))
        return;
    tabula_level_ref ID = Entry->ID;
    b32 IsNew = !Entry->IsListed;
    upkeep Upkeep;
    if (!BeginUpkeep(&Upkeep, List, World, NeedsList))
        return;
    ListAllLevels(&Upkeep.Writer, World);
    World = WorldOfDocument(Upkeep.Document);
    const world_entry *Before = IsNew && Original != ID ? FindWorldLevel(World, Original) : NULL;
    if (Before && Before->Index + 1 < World->Levels.Count && Before[1].ID != ID)
        MoveWorldLevel(&Upkeep.Writer, ID, Before[1].ID);
    SetWorldBounds(&Upkeep.Writer, ID, MeasureForMap(Document->Level));
    EndUpkeep(&Upkeep);
}

typedef struct {
    mend_listener Listener;
    problem *Problem;
} mend_failure;

static void NoteMendFailure(mend_listener *Listener, const world_entry *Entry, text Log,
                            diagnostics *Diagnostics) {
    (void)Log;
    if (HasErrors(Diagnostics))
        SetProblem(((mend_failure *)Listener)->Problem, "%s: %s", Entry->File,
                   FirstError(Diagnostics)->Message);
    FreeDiagnostics(Diagnostics);
}

static b32 HasRenumberings(const world *World, const link_scan *Scan) {
    renumberings OfWorld = ReadRenumberings(World->Data);
    u32 Count = OfWorld.Count;
    FreeRenumberings(&OfWorld);
    ForEach(level_summary *const, Summary, &Scan->List)
        Count += (*Summary)->Renumberings.Count;
    return Count > 0;
}

// It works on the files, which the editor then loads again. Unsaved edits would keep their old links.
static b32 MendMergedLinks(const document_list *List, const world *World, const link_scan *Scan,
                           problem *Problem) {
    ForEach(document *const, Document, List)
        if (!(*Document)->Companion && IsUnsaved(*Document) && WorldOfDocument(*Document) == World)
            return Fail(Problem, "save %s first", (*Document)->Name.Data);
    mend_failure Failure = {{NoteMendFailure}, Problem};
    return FollowMerges(World, Scan, &Failure.Listener);
}

b32 UpdateWorldRows(document_list *List, const world *World, link_scan *Scan, problem *Problem) {
    upkeep Upkeep;
    ReloadWorld(World);
    ScanWorld(Scan, World);
    if (HasRenumberings(World, Scan) && !MendMergedLinks(List, World, Scan, Problem))
        return false;
    if (!BeginUpkeep(&Upkeep, List, World, true))
        return Fail(Problem, "%s", World->Problem.Text);
    RemoveRenumberings(Upkeep.Document->Level);
    ForEach(level_summary *const, Summary, &Scan->List)
        if ((*Summary)->IsRead && !(*Summary)->IsHeld)
            SetWorldBounds(&Upkeep.Writer, (*Summary)->ID, (*Summary)->Bounds);
    EndUpkeep(&Upkeep);
    return true;
}

b32 FollowRenamedFile(document_list *List, document *Document) {
    tabula_level_ref ID = Document->Companion || Document->Address.Entry ? 0 : IDOfLevel(Document->Level);
    if (ID || !Document->IDInWorld) {
        Document->IDInWorld = ID;
        return false;
    }
    const world_entry *Entry = FindWorldLevel(WorldOfDocument(Document), Document->IDInWorld);
    if (!Entry || Entry->Rival || FindDocument(List, TextOf(Entry->Path)) ||
        Platform()->Files.Stamp(Document->Path.Data).Kind != File_Missing ||
        PeekFormat(List->Schema, Entry->Path) != Document->Format)
        return false;
    SetDocumentPath(Document, TextOf(Entry->Path));
    Document->IDInWorld = Entry->ID;
    RenewSerial(List, Document);
    NoteExports(Document);
    UpdateJournal(Document, Journal_Document);
    return true;
}
