// Writes the canonical text: rows sorted by key, with each note merged in where its key belongs.
#include "format/text/text.h"

#include "base/number.h"
#include "base/progress.h"
#include "format/note_index.h"
#include "format/text/header.h"
#include "platform/platform.h"

#define SHORT_PIECE_SIZE 32
#define SAVED_PIECE_SIZE (128 << 10)
// Room for these is made at the start, which saves most of the copying as the text grows.
#define USUAL_CHUNK_SIZE 24
#define USUAL_ENTITY_SIZE 128

typedef struct {
    const level *Level;
    enum_spelling Spelling;
    buffer *Out;
    size_t Start, UsualSize;
    os_replacement *Save; // If there is one, Out is emptied into it now and then.
    u64 SavedSize;
    b32 HasFailed;
    problem *Problem;
    row_walk Walks[Table_Count];
    u8 *InUse[Table_Count]; // See FindMembersInUse.
    note_index NotesByTable;

    // The text table being written.
    table_id Table;
    keyed_array Notes; // To an index into the level's notes, by row key.
    u32 NextNote;
} text_writer;

static void SaveWrittenText(text_writer *Writer) {
    Writer->SavedSize += Writer->Out->Size;
    if (!Writer->HasFailed)
        Writer->HasFailed =
            !((Writer->SavedSize <= MAX_FILE_SIZE ||
               Fail(Writer->Problem, "it would pass the limit of 2 GiB")) &&
              Platform()->Files.SavePiece(Writer->Save, BufferText(Writer->Out), Writer->Problem));
    Writer->Out->Size = 0;
}

static void SeparateBlock(text_writer *Writer) {
    if (Writer->SavedSize || Writer->Out->Size > Writer->Start)
        AppendByte(Writer->Out, '\n');
}

static void WriteLooseNotes(text_writer *Writer, note_kind Kind) {
    b32 IsFirst = true;
    for (u32 Index = 0; Index < Writer->Level->Notes.Count; Index++) {
        const note *Note = &Writer->Level->Notes.Items[Index];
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

static void SelectTable(text_writer *Writer, table_id Table, text Member) {
    Writer->Table = Table;
    Writer->Notes.Count = Writer->NextNote = 0;
    const note_index *Index = &Writer->NotesByTable;
    for (u32 Next = FirstNoteAt(Index, PlaceOfTable(Table, Member)); Next; Next = Index->NextNote[Next - 1]) {
        const note *Note = &Writer->Level->Notes.Items[Next - 1];
        if (Note->Kind < Note_AboveHeader || Note->Kind > Note_TableEnd)
            continue;
        u64 Order = Note->Kind == Note_TableEnd ? UINT64_MAX : Note->Key + 1;
        PushItem(&Writer->Notes, (keyed_value){Note->Kind == Note_AboveHeader ? 0 : Order, Next - 1});
    }
    SortByKey(&Writer->Notes);
}

static void WriteKey(text_writer *Writer, u64 Key) {
    if (Writer->Table == Table_Entities)
        AppendUnsigned(Writer->Out, Key);
    if (Writer->Table == Table_Chunks) {
        AppendSigned(Writer->Out, CellOfKey(Key).X);
        AppendByte(Writer->Out, ' ');
        AppendSigned(Writer->Out, CellOfKey(Key).Y);
    }
}

static void WriteTextRow(text_writer *Writer, u64 Key, text Value) {
    WriteKey(Writer, Key);
    if (Value.Size && Writer->Table != Table_Settings)
        AppendByte(Writer->Out, ' ');
    AppendText(Writer->Out, Value);
}

static inline const note *PeekNote(const text_writer *Writer, u64 UpTo) {
    if (Writer->NextNote == Writer->Notes.Count || Writer->Notes.Items[Writer->NextNote].Key > UpTo)
        return NULL;
    return &Writer->Level->Notes.Items[Writer->Notes.Items[Writer->NextNote].Value];
}

// Writes the notes up to a position in the order, but for a last one that can share the coming row's line.
static void WriteNotesUpTo(text_writer *Writer, u64 Order) {
    for (const note *Note = PeekNote(Writer, Order); Note; Note = PeekNote(Writer, Order)) {
        if (Note->Kind == Note_AfterRow && Note->Key + 1 == Order)
            return;
        Writer->NextNote++;
        if (Note->Kind != Note_StrayRow) {
            AppendNonHeaderLine(Writer->Out, Writer->Level->Schema, Note->Text);
        } else if (!FindRow(Writer->Level, Note->Table, Note->Key)) {
            WriteTextRow(Writer, Note->Key, Note->Text);
            AppendByte(Writer->Out, '\n');
        } else {
            // The row has since been created. A second value for it would make the file unreadable.
            AppendText(Writer->Out, Literal("/// "));
            WriteTextRow(Writer, Note->Key, Note->Text);
            AppendByte(Writer->Out, '\n');
        }
    }
}

static void EndRow(text_writer *Writer, u64 Key) {
    const note *Note = PeekNote(Writer, Key + 1);
    if (Note) {
        AppendFormat(Writer->Out, " %.*s", Spread(Note->Text));
        Writer->NextNote++;
    }
    AppendByte(Writer->Out, '\n');
    if (Writer->Save && Writer->Out->Size >= SAVED_PIECE_SIZE)
        SaveWrittenText(Writer);
    ReportProgress(PROGRESS_WRITING, Writer->SavedSize + Writer->Out->Size - Writer->Start,
                   Writer->UsualSize);
}

static void WriteHeader(text_writer *Writer, text Name, text Column) {
    SeparateBlock(Writer);
    WriteNotesUpTo(Writer, 0);
    AppendFormat(Writer->Out, "//%.*s", Spread(Name));
    if (Column.Size)
        AppendFormat(Writer->Out, "%s %.*s", KeyColumnsOf(Writer->Table), Spread(Column));
    else
        for (const char *const *Main = Writer->Level->Tables[Writer->Table].Layout->Columns; *Main; Main++)
            AppendFormat(Writer->Out, " %s", *Main);
    AppendByte(Writer->Out, '\n');
}

static void WriteMember(text_writer *Writer, const member *Member, const u8 *Row) {
    AppendValue(Writer->Out, &Writer->Level->Pool, &Member->Type, Row + Member->Offset, Writer->Spelling);
}

static void WriteEntities(text_writer *Writer) {
    const schema *Schema = Writer->Level->Schema;
    const member *Columns[] = {Schema->Pos, Schema->Dim, Schema->Tables[Table_Entities].Type};
    for (row_walk *Walk = &Writer->Walks[Table_Entities]; NextRow(Walk);) {
        WriteNotesUpTo(Writer, Walk->Key + 1);
        for (u32 Index = 0; Index < ArrayCount(Columns); Index++) {
            WriteMember(Writer, Columns[Index], Walk->Row);
            AppendByte(Writer->Out, ' ');
        }
        WriteKey(Writer, Walk->Key);
        EndRow(Writer, Walk->Key);
    }
}

// A piece of a line that is short enough to be copied whole, whatever its size. A Size of 0 is none.
typedef struct {
    u64 StandsFor;
    u32 Size;
    char Text[SHORT_PIECE_SIZE];
} short_piece;

static short_piece CutShortPiece(const buffer *Out, size_t Start, u64 StandsFor) {
    short_piece Piece = {StandsFor, Out->Size - Start <= SHORT_PIECE_SIZE ? (u32)(Out->Size - Start) : 0, ""};
    memcpy(Piece.Text, Out->Data + Start, Piece.Size);
    return Piece;
}

static inline char *StorePiece(char *To, const short_piece *Piece) {
    memcpy(To, Piece->Text, SHORT_PIECE_SIZE);
    return To + Piece->Size;
}

// Chunks are most of a big file, and differ in little but Y. So the rest is spelled once, and then copied.
static void WriteChunks(text_writer *Writer) {
    const member Type = *Writer->Level->Tables[Table_Chunks].Layout->Type,
                 MainType = *Writer->Level->Schema->MainType;
    buffer *Out = Writer->Out;
    short_piece Endings[256] = {0}, X = {0};
    for (row_walk Walk = Writer->Walks[Table_Chunks]; NextRow(&Walk);) {
        u64 Types = LoadBits(Walk.Row + Type.Offset, Type.Type.ItemSize) << 32 |
                    LoadBits(Walk.Row + MainType.Offset, MainType.Type.ItemSize);
        short_piece *Ending = &Endings[(u8)((Types >> 32) * 17 + Types * 2)];
        if (Ending->Size && Ending->StandsFor == Types && X.StandsFor == Walk.Key >> 32 &&
            !PeekNote(Writer, Walk.Key + 1)) {
            char *To = StorePiece(ReserveBytes(Out, 2 * SHORT_PIECE_SIZE + MAX_INTEGER_SIZE), &X);
            To = StorePiece(StoreSigned(To, CellOfKey(Walk.Key).Y), Ending);
            *To = '\n';
            Out->Size = (size_t)(To + 1 - Out->Data);
            continue;
        }
        WriteNotesUpTo(Writer, Walk.Key + 1);
        size_t Start = Out->Size;
        AppendSigned(Out, CellOfKey(Walk.Key).X);
        AppendByte(Out, ' ');
        X = CutShortPiece(Out, Start, Walk.Key >> 32);
        AppendSigned(Out, CellOfKey(Walk.Key).Y);
        Start = Out->Size;
        AppendByte(Out, ' ');
        WriteMember(Writer, &Type, Walk.Row);
        AppendByte(Out, ' ');
        WriteMember(Writer, &MainType, Walk.Row);
        *Ending = CutShortPiece(Out, Start, Types);
        EndRow(Writer, Walk.Key);
    }
}

static void WriteMainTable(text_writer *Writer, table_id Table) {
    SelectTable(Writer, Table, Literal(""));
    WriteHeader(Writer, Writer->Level->Tables[Table].Layout->TableName, Literal(""));
    if (Table == Table_Chunks)
        WriteChunks(Writer);
    else
        WriteEntities(Writer);
    WriteNotesUpTo(Writer, UINT64_MAX);
}

static void WriteMemberRow(text_writer *Writer, const member *Member, u64 Key, const u8 *Row) {
    b32 IsEmpty = !ItemsOf(&Writer->Level->Pool, &Member->Type, Row + Member->Offset).Count;
    WriteNotesUpTo(Writer, Key + 1);
    WriteKey(Writer, Key);
    if (Writer->Table == Table_Settings && IsEmpty)
        AppendText(Writer->Out, Literal(EMPTY_SETTING));
    else if (Writer->Table != Table_Settings && !IsEmpty)
        AppendByte(Writer->Out, ' ');
    WriteMember(Writer, Member, Row);
    EndRow(Writer, Key);
}

static void WriteMemberTable(text_writer *Writer, table_id Table, const member *Member) {
    SelectTable(Writer, Table, Member->Name);
    b32 HasHeader = Member->Definition->Table || Writer->Notes.Count;
    if (HasHeader)
        WriteHeader(Writer, Member->TableName, Member->Name);
    row_walk *Walk = &Writer->Walks[Table];
    b32 IsWritten = MayBeInUse(Writer->InUse[Table], Member);
    for (RestartWalk(Walk); IsWritten && NextRow(Walk);) {
        if (IsDefault(Writer->Level, Table, Member, Walk->Row))
            continue;
        if (!HasHeader)
            WriteHeader(Writer, Member->TableName, Member->Name);
        HasHeader = true;
        WriteMemberRow(Writer, Member, Walk->Key, Walk->Row);
    }
    WriteNotesUpTo(Writer, UINT64_MAX);
}

static void WriteMemberTables(text_writer *Writer, table_id Table, b32 Declared) {
    const struct_layout *Layout = Writer->Level->Tables[Table].Layout;
    for (const member *Member = Layout->Members; Member < Layout->Members + Layout->MemberCount; Member++)
        if (Member->Role == Role_Optional && IsSaved(Member) && !Member->Definition->Table == !Declared)
            WriteMemberTable(Writer, Table, Member);
}

static void WriteKeptTable(text_writer *Writer, table_id Table, const kept_column *Column) {
    SelectTable(Writer, Table, Column->Name);
    if (!Column->Values.Count && !Writer->Notes.Count)
        return;
    WriteHeader(Writer, Column->TableName, Column->Name);
    keyed_array Rows = ListMapInOrder(&Column->Values);
    for (u32 Index = 0; Index < Rows.Count; Index++) {
        u64 Key = Rows.Items[Index].Key;
        text Value = GetKeptValue(Writer->Level, Column, Key);
        WriteNotesUpTo(Writer, Key + 1);
        WriteTextRow(Writer, Key, Table == Table_Settings && !Value.Size ? Literal(EMPTY_SETTING) : Value);
        EndRow(Writer, Key);
    }
    WriteNotesUpTo(Writer, UINT64_MAX);
    FreeItems(&Rows);
}

static size_t UsualTextSize(const level *Level) {
    return (size_t)CountRows(Level, Table_Chunks) * USUAL_CHUNK_SIZE +
           (size_t)CountRows(Level, Table_Entities) * USUAL_ENTITY_SIZE;
}

static void WriteAllTables(text_writer *Writer) {
    static const table_id Order[] = {Table_Entities, Table_Chunks, Table_Settings};
    const level *Level = Writer->Level;
    for (table_id Table = 0; Table < Table_Count; Table++) {
        Writer->Walks[Table] = BeginWalk(&Level->Tables[Table].Rows);
        Writer->InUse[Table] = FindMembersInUse(Level, Table);
    }
    Writer->UsualSize = UsualTextSize(Level);
    Writer->NotesByTable = IndexNotesByTable(Level);

    WriteLooseNotes(Writer, Note_Top);
    WriteMainTable(Writer, Table_Chunks);
    WriteMainTable(Writer, Table_Entities);
    for (u32 Index = 0; Index < 2 * Table_Count; Index++)
        WriteMemberTables(Writer, Order[Index % Table_Count], Index < Table_Count);
    for (u32 Index = 0; Index < Table_Count; Index++)
        for (u32 Column = 0; Column < Level->Tables[Order[Index]].Kept.Count; Column++)
            WriteKeptTable(Writer, Order[Index], &Level->Tables[Order[Index]].Kept.Items[Column]);
    WriteLooseNotes(Writer, Note_UnknownTable);
    WriteLooseNotes(Writer, Note_Bottom);

    for (table_id Table = 0; Table < Table_Count; Table++) {
        EndWalk(&Writer->Walks[Table]);
        Release(Writer->InUse[Table]);
    }
    FreeItems(&Writer->Notes);
    FreeNoteIndex(&Writer->NotesByTable);
}

void WriteTextLevel(const level *Level, enum_spelling Spelling, buffer *Out) {
    ReserveBytes(Out, UsualTextSize(Level));
    WriteAllTables(&(text_writer){.Level = Level, .Spelling = Spelling, .Out = Out, .Start = Out->Size});
}

b32 SaveTextLevel(const level *Level, enum_spelling Spelling, const char *Path, problem *Problem) {
    buffer Piece = {0};
    text_writer Writer = {.Level = Level, .Spelling = Spelling, .Out = &Piece, .Problem = Problem};
    Writer.Save = Platform()->Files.BeginSave(Path, Problem);
    if (!Writer.Save)
        return false;
    WriteAllTables(&Writer);
    SaveWrittenText(&Writer);
    FreeBuffer(&Piece);
    return Platform()->Files.EndSave(Writer.Save, !Writer.HasFailed, Problem);
}
