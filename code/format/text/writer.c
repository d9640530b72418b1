// Writes relational text in its canonical form: rows sorted by key, with each note at its row.
#include "format/text/text.h"

#include "format/note_index.h"
#include "format/table_use.h"
#include "format/text/header.h"
#include "format/text/runs.h"
#include "level/world_tables.h"
#include "meta/tokens.h"
#include "platform/platform.h"

#define MAX_CACHED_YS 4096
#define MAX_CACHED_TEXT 32
#define FLUSH_SIZE (128 << 10)
#define USUAL_CELL_ROW_SIZE 24
#define USUAL_ID_ROW_SIZE 128

typedef struct {
    const level *Level;
    enum_spelling Spelling;
    buffer *Out;
    size_t Start;    // The size of Out before the level was written.
    size_t FlushAt;  // The size of Out at which FlushText is next due.
    row_walk *Walks; // For each table.
    u8 **BitsInUse;  // For each table.
    note_index NotesByTable;

    os_replacement *Save; // The file that FlushText empties Out into. Null when writing to memory.
    u64 SavedSize;
    b32 HasFailed;
    problem Problem;

    // The text table being written.
    table_id Table;
    const struct_layout *Layout;
    keyed_array Notes; // Indices into the level's notes, sorted by position. See SelectTable.
    u32 NextNote;
    array_of(const member *) Inlined; // The optional members that are columns of the main table.
    u32_array MainColumns; // The indices of the kept columns that go in the main table. See lacked_tables.h.
} text_writer;

// Moves the start of Out into the file.
static void SaveStartOfText(text_writer *Writer, size_t Size) {
    buffer *Out = Writer->Out;
    Writer->SavedSize += Size;
    if (!Writer->HasFailed && Writer->SavedSize > MAX_FILE_SIZE)
        Writer->HasFailed = !Fail(&Writer->Problem, "it would pass the limit of 2 GiB");
    if (!Writer->HasFailed)
        Writer->HasFailed =
            !Platform()->Files.SavePiece(Writer->Save, TextBefore(BufferText(Out), Size), &Writer->Problem);
    Out->Size -= Size;
    if (Out->Size)
        memmove(Out->Data, Out->Data + Size, Out->Size);
}

// Only whole multiples of FLUSH_SIZE are saved. Linux caches those in large pages, and takes a third less
// time.
static void FlushText(text_writer *Writer) {
    buffer *Out = Writer->Out;
    if (Writer->Save && Out->Size >= FLUSH_SIZE)
        SaveStartOfText(Writer, Out->Size - Out->Size % FLUSH_SIZE);
    Writer->FlushAt = (Writer->Save ? 0 : Out->Size) + FLUSH_SIZE;
    ReportProgress(PROGRESS_WRITING, Writer->SavedSize + Out->Size - Writer->Start,
                   EstimateFileSize(Writer->Level, USUAL_CELL_ROW_SIZE, USUAL_ID_ROW_SIZE));
}

// Writes a blank line, unless this is the start of the file.
static void SeparateBlock(text_writer *Writer) {
    if (Writer->SavedSize || Writer->Out->Size > Writer->Start)
        AppendByte(Writer->Out, '\n');
}

// Writes the notes of a kind that belongs to no table.
static void WriteLooseNotes(text_writer *Writer, note_kind Kind) {
    b32 IsFirst = true;
    ForEach(const note, Note, &Writer->Level->Notes) {
        if (Note->Kind != Kind)
            continue;
        if (IsFirst || Kind == Note_UnknownTable)
            SeparateBlock(Writer);
        IsFirst = false;
        if (Kind == Note_UnknownTable)
            AppendFormat(Writer->Out, "%.*s\n", Spread(Note->Text));
        else
            AppendNonHeaderLine(Writer->Out, Writer->Level->Schema, Note->Text);
    }
}

// Starts a text table, and gives each of its notes a position: 0 above the header, the key plus one at a row,
// and UINT64_MAX at the end. Member is empty for a main table.
static void SelectTable(text_writer *Writer, table_id Table, text Member) {
    Writer->Table = Table;
    Writer->Layout = LayoutOf(Writer->Level, Table);
    Writer->Notes.Count = Writer->NextNote = 0;
    const note_index *Index = &Writer->NotesByTable;
    for (u32 Next = FirstNoteAt(Index, PlaceOfTable(Table, Member)); Next; Next = Index->NextNote[Next - 1]) {
        const note *Note = &Writer->Level->Notes.Items[Next - 1];
        if (Note->Kind < Note_AboveHeader || Note->Kind > Note_TableEnd)
            continue;
        u64 Position = Note->Kind == Note_TableEnd ? UINT64_MAX : Note->Key + 1;
        PushItem(&Writer->Notes, (keyed_value){Note->Kind == Note_AboveHeader ? 0 : Position, Next - 1});
    }
    SortByKey(&Writer->Notes);
}

// Writes what comes before the value in a member's text table.
static void BeginMemberRow(text_writer *Writer, u64 Key, b32 IsValueEmpty) {
    key_kind Kind = Writer->Layout->KeyKind;
    AppendRowKey(Writer->Out, Kind, Key);
    if (Kind != KeyKind_Single && !IsValueEmpty)
        AppendByte(Writer->Out, ' ');
    if (Kind == KeyKind_Single && IsValueEmpty)
        AppendText(Writer->Out, Literal(EMPTY_SETTING));
}

static inline const note *PeekNote(const text_writer *Writer, u64 UpTo) {
    if (Writer->NextNote == Writer->Notes.Count || Writer->Notes.Items[Writer->NextNote].Key > UpTo)
        return NULL;
    return &Writer->Level->Notes.Items[Writer->Notes.Items[Writer->NextNote].Value];
}

// Writes the notes up to a position, except one that belongs at the end of the coming row's line.
static void WriteNotesUpTo(text_writer *Writer, u64 Position) {
    for (const note *Note = PeekNote(Writer, Position); Note; Note = PeekNote(Writer, Position)) {
        if (Note->Kind == Note_AfterRow && Note->Key + 1 == Position)
            return;
        Writer->NextNote++;
        if (Note->Kind != Note_StrayRow) {
            AppendNonHeaderLine(Writer->Out, Writer->Level->Schema, Note->Text);
            continue;
        }
        // If the row has been created since, a second value for it would make the file unreadable.
        if (FindRow(Writer->Level, Note->Table, Note->Key))
            AppendText(Writer->Out, Literal("/// "));
        BeginMemberRow(Writer, Note->Key, !Note->Text.Size);
        AppendFormat(Writer->Out, "%.*s\n", Spread(Note->Text));
    }
}

static inline void EndRow(text_writer *Writer, u64 Key) {
    const note *Note = PeekNote(Writer, Key + 1);
    if (Note) {
        AppendFormat(Writer->Out, " %.*s", Spread(Note->Text));
        Writer->NextNote++;
    }
    AppendByte(Writer->Out, '\n');
    if (Writer->Out->Size >= Writer->FlushAt)
        FlushText(Writer);
}

static void BeginHeader(text_writer *Writer, text Name) {
    SeparateBlock(Writer);
    WriteNotesUpTo(Writer, 0);
    AppendFormat(Writer->Out, "//%.*s", Spread(Name));
}

static void WriteHeader(text_writer *Writer, text Name, text Column) {
    BeginHeader(Writer, Name);
    AppendKeyColumns(Writer->Out, Writer->Level->Schema, Writer->Table);
    AppendFormat(Writer->Out, " %.*s\n", Spread(Column));
}

// A cell's keys come before the other columns. An ID comes after them, unless members are inlined.
static void WriteMainHeader(text_writer *Writer, b32 HasRuns) {
    const struct_layout *Layout = Writer->Layout;
    BeginHeader(Writer, Layout->TableName);
    b32 AreKeysFirst = Layout->KeyKind == KeyKind_Cell || Writer->Inlined.Count;
    if (AreKeysFirst)
        AppendKeyColumns(Writer->Out, Writer->Level->Schema, Writer->Table);
    if (HasRuns)
        AppendText(Writer->Out, Literal(RUN_MARK));
    for (u32 Index = 0; Index < Layout->CoreCount; Index++)
        AppendFormat(Writer->Out, " %s", Layout->Core[Index]->Name.Data);
    ForEach(const u32, Index, &Writer->MainColumns)
        AppendFormat(Writer->Out, " %s", Writer->Level->Tables[Writer->Table].Kept.Items[*Index].Name.Data);
    ForEach(const member *, Member, &Writer->Inlined)
        AppendFormat(Writer->Out, " %s", (*Member)->Name.Data);
    if (!AreKeysFirst)
        AppendKeyColumns(Writer->Out, Writer->Level->Schema, Writer->Table);
    AppendByte(Writer->Out, '\n');
}

// A piece of an earlier line, which stands for some number.
typedef struct {
    u64 Number;
    size_t Size; // 0 in an empty slot.
    char Text[MAX_CACHED_TEXT];
} cached_text;

// A row keyed by cell is written as three pieces, each of which is usually in an earlier line too. Copying
// them saves a fifth of the time of converting a big level.
typedef struct {
    cached_text X, Types[256];
    u32 YMask;
    cached_text Y[];
} piece_cache;

// A small table gets few slots for Y, as clearing them all would take longer than writing it.
static piece_cache *NewPieceCache(u32 RowCount) {
    u32 Slots = 1;
    while (Slots < Minimum(RowCount, MAX_CACHED_YS))
        Slots *= 2;
    piece_cache *Cache = AllocateZeroed(sizeof(piece_cache) + Slots * sizeof(cached_text));
    Cache->YMask = Slots - 1;
    return Cache;
}

// False if the slot holds some other piece.
static inline b32 WriteCached(buffer *Out, const cached_text *Slot, u64 Number) {
    if (Slot->Number != Number || !Slot->Size)
        return false;
    char *To = ReserveBytes(Out, MAX_CACHED_TEXT);
    Out->Size += Slot->Size;
    memcpy(To, Slot->Text, MAX_CACHED_TEXT); // A copy of a fixed size needs no library call.
    return true;
}

// Caches what has been written since Start.
static void CacheWritten(const buffer *Out, size_t Start, cached_text *Slot, u64 Number) {
    *Slot = (cached_text){Number, Out->Size - Start <= MAX_CACHED_TEXT ? Out->Size - Start : 0, ""};
    memcpy(Slot->Text, Out->Data + Start, Slot->Size);
}

static inline void WriteCoordinate(buffer *Out, cached_text *Slot, s32 Coordinate) {
    size_t Start = Out->Size;
    if (WriteCached(Out, Slot, (u64)Coordinate))
        return;
    AppendSigned(Out, Coordinate);
    AppendByte(Out, ' ');
    CacheWritten(Out, Start, Slot, (u64)Coordinate);
}

static inline void WriteCell(buffer *Out, piece_cache *Cache, cell Cell) {
    WriteCoordinate(Out, &Cache->X, Cell.X);
    WriteCoordinate(Out, &Cache->Y[(u32)Cell.Y & Cache->YMask], Cell.Y);
}

// Each is followed by a space.
static void WriteCoreValues(text_writer *Writer, u64 Key, const u8 *Row) {
    for (u32 Index = 0; Index < Writer->Layout->CoreCount; Index++) {
        const member *Member = Writer->Layout->Core[Index];
        AppendValue(Writer->Out, &Writer->Level->Pool, &Member->Type, Row + Member->Offset, Writer->Spelling);
        AppendByte(Writer->Out, ' ');
    }
    ForEach(const u32, Index, &Writer->MainColumns) {
        text Value =
            GetKeptValue(Writer->Level, &Writer->Level->Tables[Writer->Table].Kept.Items[*Index], Key);
        AppendText(Writer->Out, Value);
        AppendText(Writer->Out, Value.Size ? Literal(" ") : Literal(""));
    }
}

static inline void WriteCellRow(text_writer *Writer, piece_cache *Cache, cell Cell, const u8 *Row) {
    const struct_layout *Layout = Writer->Layout;
    buffer *Out = Writer->Out;
    u64 Types = 0; // The core members of such a table are at most two enums.
    for (u32 Index = 0; Index < Layout->CoreCount; Index++)
        Types = Types << 32 | LoadBits(Row + Layout->Core[Index]->Offset, Layout->Core[Index]->Type.ItemSize);
    WriteCell(Out, Cache, Cell);
    cached_text *Slot = &Cache->Types[(u8)((Types >> 32) * 16 + Types)];
    size_t Start = Out->Size;
    if (Writer->MainColumns.Count || !WriteCached(Out, Slot, Types)) {
        WriteCoreValues(Writer, KeyOfCell(Cell), Row);
        CacheWritten(Out, Start, Slot, Types);
    }
    Out->Size--; // Drops the last space.
}

static void WriteInlinedRow(text_writer *Writer, u64 Key, const u8 *Row) {
    const value_pool *Pool = &Writer->Level->Pool;
    AppendFormat(Writer->Out, "%u ", (u32)Key);
    WriteCoreValues(Writer, Key, Row);
    Writer->Out->Size--; // Drops the last space.
    ForEach(const member *, Each, &Writer->Inlined) {
        const member *Member = *Each;
        if (ItemsOf(Pool, &Member->Type, Row + Member->Offset).Count)
            AppendByte(Writer->Out, ' ');
        AppendValue(Writer->Out, Pool, &Member->Type, Row + Member->Offset, Writer->Spelling);
    }
}

static void WriteMainRows(text_writer *Writer) {
    piece_cache *Cache = Writer->Layout->KeyKind == KeyKind_Cell
                             ? NewPieceCache(CountRows(Writer->Level, Writer->Table))
                             : NULL;
    for (row_walk Walk = Writer->Walks[Writer->Table]; NextRow(&Walk);) {
        if (PeekNote(Writer, Walk.Key + 1))
            WriteNotesUpTo(Writer, Walk.Key + 1);
        if (Cache) {
            WriteCellRow(Writer, Cache, CellOfKey(Walk.Key), Walk.Row);
        } else if (Writer->Inlined.Count) {
            WriteInlinedRow(Writer, Walk.Key, Walk.Row);
        } else {
            WriteCoreValues(Writer, Walk.Key, Walk.Row);
            AppendUnsigned(Writer->Out, Walk.Key);
        }
        EndRow(Writer, Walk.Key);
    }
    Release(Cache);
}

// Writes the first cells of a run, as many as go on one line, and returns how many. Last is the key before
// them.
static u32 WritePartOfRun(text_writer *Writer, run_printer *Printer, piece_cache *Cache, row_run Run,
                          u64 Last) {
    u64 Key = Run.FirstKey;
    if (Key / RUN_LENGTH != Last / RUN_LENGTH || PeekNote(Writer, Key + 1)) {
        if (Last)
            EndRow(Writer, Last);
        WriteNotesUpTo(Writer, Key + 1);
        WriteCell(Writer->Out, Cache, CellOfKey(Key));
        Writer->Out->Size--; // Drops the last space.
        Last = Key;
    }
    while (++Last < Key)
        AppendText(Writer->Out, Literal(" " RUN_GAP));
    u32 Count = Minimum(Run.Count, RUN_LENGTH - (u32)(Key % RUN_LENGTH));
    if (Printer && !PeekNote(Writer, Key + Count)) {
        AppendRunValues(Writer->Out, Printer, Run.Rows, Count);
        return Count;
    }
    AppendByte(Writer->Out, ' ');
    WriteCoreValues(Writer, Key, Run.Rows);
    Writer->Out->Size--; // Drops the last space.
    return 1;
}

// Cells that follow each other in Y have consecutive keys. A row with a comment starts a new line.
static void WriteRuns(text_writer *Writer) {
    run_printer *Printer = NewRunPrinter(Writer->Level, Writer->Table, Writer->Spelling);
    piece_cache *Cache = NewPieceCache(CountRows(Writer->Level, Writer->Table));
    row_walk Walk = Writer->Walks[Writer->Table];
    u64 Last = 0;
    for (row_run Run = {0}; Run.Count || NextRun(&Walk, &Run); Last = Run.FirstKey - 1) {
        u32 Count = WritePartOfRun(Writer, Printer, Cache, Run, Last);
        Run = (row_run){Run.FirstKey + Count, Run.Count - Count, RowOfRun(&Run, Count), Run.Stride};
    }
    if (Last)
        EndRow(Writer, Last);
    Release(Cache);
    Release(Printer);
}

// A reader takes one word of a run for each column that it does not know.
static b32 SuitsRuns(const level *Level, const kept_column *Column) {
    b32 Suits = Column->Values.Count == CountRows(Level, Column->Table);
    for (map_walk Walk = {.Map = &Column->Values}; Suits && NextKey(&Walk);) {
        text Value = GetKeptValue(Level, Column, Walk.Key);
        Suits = IsOneWord(Value) && !TextsMatch(Value, Literal(RUN_GAP));
    }
    return Suits;
}

// The members that nearly every row of a reserved table has go on the row's own line, so that a layer or a
// rule can be read at a glance. One whose text table has comments keeps that table.
static void ChooseInlinedMembers(text_writer *Writer, table_id Table) {
    static const char *const Names[RESERVED_TABLE_COUNT] = {[Art_Layers] = "Order Name",
                                                            [Art_RuleGroups] = "Order RuleSet Name",
                                                            [Art_Rules] = "Group Order Pattern Choices",
                                                            [Art_ValueGroups] = "Name Values",
                                                            [Art_TableCount + (u32) World_Levels] =
                                                                "Order File Title"};
    const schema *Schema = Writer->Level->Schema;
    Writer->Inlined.Count = 0;
    for (text Rest = TextOf(IsReservedTable(Schema, Table) ? Names[Table - Schema->FirstArtTable] : NULL);
         Rest.Size;) {
        const member *Member = FindMember(LayoutOf(Writer->Level, Table), TakeWord(&Rest));
        if (!FirstNoteAt(&Writer->NotesByTable, PlaceOfTable(Table, Member->Name)))
            PushItem(&Writer->Inlined, Member);
    }
}

static void WriteMainTable(text_writer *Writer, table_id Table) {
    const level_table *Source = &Writer->Level->Tables[Table];
    SelectTable(Writer, Table, Literal(""));
    ChooseInlinedMembers(Writer, Table);
    b32 IsNeedless = Table == Table_Chunks && !HasChunks(Writer->Level->Schema) &&
                     !CountRows(Writer->Level, Table) && !Writer->Notes.Count;
    if (Source->Layout->KeyKind == KeyKind_Single || IsNeedless)
        return;
    b32 HasRuns = Table >= BUILT_IN_TABLE_COUNT && Source->Layout->KeyKind == KeyKind_Cell;
    Writer->MainColumns.Count = 0;
    for (u32 Index = 0; Index < Source->Kept.Count; Index++) {
        if (Source->Kept.Items[Index].TableName.Size)
            continue;
        PushItem(&Writer->MainColumns, Index);
        HasRuns = HasRuns && SuitsRuns(Writer->Level, &Source->Kept.Items[Index]);
    }
    HasRuns = HasRuns && Source->Layout->CoreCount + Writer->MainColumns.Count > 0;
    WriteMainHeader(Writer, HasRuns);
    (HasRuns ? WriteRuns : WriteMainRows)(Writer);
    WriteNotesUpTo(Writer, UINT64_MAX);
}

static void WriteMemberTable(text_writer *Writer, table_id Table, const member *Member) {
    const value_pool *Pool = &Writer->Level->Pool;
    SelectTable(Writer, Table, Member->Name);
    b32 HasHeader = (Member->Definition->Table && Table < BUILT_IN_TABLE_COUNT) || Writer->Notes.Count;
    if (HasHeader)
        WriteHeader(Writer, Member->TableName, Member->Name);
    b32 IsUsed = HasBitsInUse(Writer->BitsInUse[Table], Member);
    for (row_walk Walk = Writer->Walks[Table]; IsUsed && NextRow(&Walk);) {
        const u8 *Value = Walk.Row + Member->Offset;
        if (IsDefault(Writer->Level, Table, Member, Walk.Row))
            continue;
        if (!HasHeader)
            WriteHeader(Writer, Member->TableName, Member->Name);
        HasHeader = true;
        WriteNotesUpTo(Writer, Walk.Key + 1);
        BeginMemberRow(Writer, Walk.Key, !ItemsOf(Pool, &Member->Type, Value).Count);
        AppendValue(Writer->Out, Pool, &Member->Type, Value, Writer->Spelling);
        EndRow(Writer, Walk.Key);
    }
    WriteNotesUpTo(Writer, UINT64_MAX);
}

static b32 HasTextTable(const member *Member) {
    return Member->Role == Role_Optional && IsSaved(Member);
}

// Declared picks the members whose definition names their text table, or else the others.
static void WriteMemberTables(text_writer *Writer, table_id Table, b32 Declared) {
    ForEachMember(Member, LayoutOf(Writer->Level, Table))
        if (HasTextTable(Member) && !Member->Definition->Table == !Declared)
            WriteMemberTable(Writer, Table, Member);
}

static void WriteKeptTable(text_writer *Writer, const kept_column *Column) {
    SelectTable(Writer, Column->Table, Column->Name);
    if (!Column->Values.Count && !Writer->Notes.Count)
        return;
    WriteHeader(Writer, Column->TableName, Column->Name);
    keyed_array Rows = ListMapInOrder(&Column->Values);
    ForEach(const keyed_value, Row, &Rows) {
        text Value = Writer->Level->KeptValues.Items[Row->Value - 1].Text;
        WriteNotesUpTo(Writer, Row->Key + 1);
        BeginMemberRow(Writer, Row->Key, !Value.Size);
        AppendText(Writer->Out, Value);
        EndRow(Writer, Row->Key);
    }
    WriteNotesUpTo(Writer, UINT64_MAX);
    FreeItems(&Rows);
}

static void BeginTable(text_writer *Writer, table_id Table) {
    Writer->Walks[Table] = BeginWalk(&Writer->Level->Tables[Table].Rows);
    Writer->BitsInUse[Table] = FindBitsInUse(Writer->Level, Table);
    WriteMainTable(Writer, Table);
}

static void EndTable(text_writer *Writer, table_id Table) {
    ForEach(const kept_column, Column, &Writer->Level->Tables[Table].Kept)
        if (Column->TableName.Size)
            WriteKeptTable(Writer, Column);
    EndWalk(&Writer->Walks[Table]);
    Release(Writer->BitsInUse[Table]);
}

static void WriteBuiltInTables(text_writer *Writer) {
    static const table_id MemberOrder[] = {Table_Entities, Table_Chunks, Table_Settings};
    for (table_id Table = 0; Table < BUILT_IN_TABLE_COUNT; Table++)
        BeginTable(Writer, Table);
    for (u32 Index = 0; Index < 2 * BUILT_IN_TABLE_COUNT; Index++)
        WriteMemberTables(Writer, MemberOrder[Index % BUILT_IN_TABLE_COUNT], Index < BUILT_IN_TABLE_COUNT);
    for (u32 Index = 0; Index < BUILT_IN_TABLE_COUNT; Index++)
        EndTable(Writer, MemberOrder[Index]);
}

// Its text tables stay together, so they are in the same order in a game that keeps them as notes.
static void WriteWholeTable(text_writer *Writer, table_id Table) {
    BeginTable(Writer, Table);
    ForEachMember(Member, LayoutOf(Writer->Level, Table)) {
        b32 IsInlined = false;
        ForEach(const member *, Inlined, &Writer->Inlined)
            IsInlined |= *Inlined == Member;
        if (HasTextTable(Member) && !IsInlined)
            WriteMemberTable(Writer, Table, Member);
    }
    EndTable(Writer, Table);
}

static void BeginWriting(text_writer *Writer) {
    Writer->Walks = Allocate(row_walk, Writer->Level->TableCount);
    Writer->BitsInUse = Allocate(u8 *, Writer->Level->TableCount);
    Writer->NotesByTable = IndexNotesByTable(Writer->Level);
}

static void EndWriting(text_writer *Writer) {
    Release(Writer->BitsInUse);
    Release(Writer->Walks);
    FreeItems(&Writer->Notes);
    FreeItems(&Writer->MainColumns);
    FreeItems(&Writer->Inlined);
    FreeNoteIndex(&Writer->NotesByTable);
}

u32 TextVersionOf(const level *Level) {
    for (table_id Table = BUILT_IN_TABLE_COUNT; Table < Level->TableCount; Table++)
        if (LayoutOf(Level, Table)->KeyKind != KeyKind_Single && IsTableInUse(Level, Table))
            return 2;
    ForEach(const note, Note, &Level->Notes)
        if (Note->Kind == Note_UnknownTable && FindFirstHeader(Level->Schema, Note->Text).Keys.Table.Size)
            return 2;
    return 1;
}

// A tileset or a world has no chunks, entities or settings, unless someone has typed them into its file.
static b32 NeedsBuiltInTables(const level *Level) {
    b32 IsNeeded = !IsTileset(Level) && !IsWorld(Level);
    for (table_id Table = 0; Table < BUILT_IN_TABLE_COUNT && !IsNeeded; Table++)
        IsNeeded = HasTableValues(Level, Table);
    ForEach(const note, Note, &Level->Notes)
        IsNeeded |= Note->Table < BUILT_IN_TABLE_COUNT && Note->Kind >= Note_AboveHeader &&
                    Note->Kind <= Note_TableEnd;
    return IsNeeded;
}

static void WriteTablesInUse(text_writer *Writer, b32 OfLayers) {
    keyed_array Tables = ListTablesInOrder(Writer->Level);
    ForEach(const keyed_value, Table, &Tables)
        if (Table->Value >= BUILT_IN_TABLE_COUNT &&
            !LayoutOf(Writer->Level, Table->Value)->CellKind == !OfLayers &&
            IsTableInUse(Writer->Level, Table->Value))
            WriteWholeTable(Writer, Table->Value);
    FreeItems(&Tables);
}

static void WriteAllTables(text_writer *Writer) {
    BeginWriting(Writer);
    WriteLooseNotes(Writer, Note_Top);
    u32 Version = TextVersionOf(Writer->Level);
    if (Version > 1) {
        SeparateBlock(Writer);
        AppendFormat(Writer->Out, "//FORMAT Version\n%u\n", Version);
    }
    if (NeedsBuiltInTables(Writer->Level))
        WriteBuiltInTables(Writer);
    WriteTablesInUse(Writer, false);
    WriteLooseNotes(Writer, Note_UnknownTable);
    WriteTablesInUse(Writer, true); // The cells of layers are most of the file, so they go last.
    WriteLooseNotes(Writer, Note_Bottom);
    EndWriting(Writer);
}

void WriteFurtherTables(const level *Level, const u32_array *Tables, buffer *Out) {
    text_writer Writer = {.Level = Level, .Spelling = Enums_AsNames, .Out = Out, .Start = Out->Size};
    BeginWriting(&Writer);
    ForEach(const u32, Table, Tables)
        if (IsTableInUse(Level, *Table))
            WriteWholeTable(&Writer, *Table);
    EndWriting(&Writer);
}

void WriteTextLevel(const level *Level, enum_spelling Spelling, buffer *Out) {
    ReserveBytes(Out, EstimateFileSize(Level, USUAL_CELL_ROW_SIZE, USUAL_ID_ROW_SIZE));
    WriteAllTables(&(text_writer){.Level = Level, .Spelling = Spelling, .Out = Out, .Start = Out->Size});
}

b32 SaveTextLevel(const level *Level, enum_spelling Spelling, const char *Path, diagnostics *Diagnostics) {
    buffer Piece = {0};
    text_writer Writer = {.Level = Level, .Spelling = Spelling, .Out = &Piece};
    Writer.Save = Platform()->Files.BeginSave(Path, &Writer.Problem);
    if (Writer.Save) {
        WriteAllTables(&Writer);
        SaveStartOfText(&Writer, Piece.Size);
    }
    FreeBuffer(&Piece);
    return (Writer.Save && Platform()->Files.EndSave(Writer.Save, !Writer.HasFailed, &Writer.Problem)) ||
           ReportError(Diagnostics, InFile, "%s", Writer.Problem.Text);
}
