// Writes binary version 2: for each table its keys and then its columns, and at the end the notes.
#include "format/binary/binary.h"

#include "format/note_index.h"
#include "format/table_use.h"

#define USUAL_CELL_ROW_BYTES 4
#define USUAL_ID_ROW_BYTES 64

typedef struct {
    const level *Level;
    buffer *Out;
    size_t Start, UsualSize, SectionStart;
    buffer Text;   // Scratch.
    u8 *BitsInUse; // For the table being written.

    // The column being written. Its values are collected here, because the file has their count first.
    buffer Values, Entries;
    u32 ValueCount, NextRow;
    key_map EntryNumbers; // An enum value to its index among Entries, plus one.
    u8 ShortNumbers[256]; // A cache of EntryNumbers, for small values whose index is a varint of one byte.
} binary_writer;

static void OpenBinarySection(binary_writer *Writer, const char *Tag) {
    AppendText(Writer->Out, TextOf(Tag));
    AppendLittleEndian(Writer->Out, 0, 4);
    Writer->SectionStart = Writer->Out->Size;
}

static void CloseBinarySection(binary_writer *Writer) {
    PatchLittleEndian32(Writer->Out, Writer->SectionStart - 4,
                        (u32)(Writer->Out->Size - Writer->SectionStart));
    ReportProgress(PROGRESS_WRITING, Writer->Out->Size - Writer->Start, Writer->UsualSize);
}

// The result is valid until the next call.
static text FormatForBinary(binary_writer *Writer, const value_type *Type, const u8 *Value) {
    Writer->Text.Size = 0;
    AppendValue(&Writer->Text, &Writer->Level->Pool, Type, Value, Enums_AsNames);
    return BufferText(&Writer->Text);
}

// A column lists only the entries that it uses, so its bytes do not depend on the rest of the game's enum.
static u32 NumberEnumValue(binary_writer *Writer, const member *Member, const u8 *Item) {
    u64 Value = LoadBits(Item, Member->Type.ItemSize);
    u32 Number = GetMapped(&Writer->EntryNumbers, Value);
    if (!Number) {
        value_type Type = ItemTypeOf(&Member->Type);
        AppendBlob(&Writer->Entries, FormatForBinary(Writer, &Type, Item));
        AppendVarint(&Writer->Entries, FindEntryByValue(Type.Enum, (u32)Value) ? Value + 1 : 0);
        Number = Writer->EntryNumbers.Count + 1;
        SetMapped(&Writer->EntryNumbers, Value, Number);
        if (Value < ArrayCount(Writer->ShortNumbers) && Number <= 0x80)
            Writer->ShortNumbers[Value] = (u8)Number;
    }
    return Number - 1;
}

static void EncodeValue(binary_writer *Writer, const member *Member, const u8 *Row) {
    const value_pool *Pool = &Writer->Level->Pool;
    const value_type *Type = &Member->Type;
    if (!HasBinaryForm(Type)) {
        AppendBlob(&Writer->Values, FormatForBinary(Writer, Type, Row + Member->Offset));
        return;
    }
    value_items Items = ItemsOf(Pool, Type, Row + Member->Offset);
    if (Type->Shape == Shape_List)
        AppendVarint(&Writer->Values, Items.Count);
    for (u32 Index = 0; Index < Items.Count; Index++) {
        if (Type->Kind == Kind_Enum)
            AppendVarint(&Writer->Values, NumberEnumValue(Writer, Member, ItemAt(Items, Index)));
        else
            Type->Item->Encode(&Writer->Values, Pool, Type, ItemAt(Items, Index));
    }
}

static void SkipToRow(binary_writer *Writer, u32 Row) {
    AppendVarint(&Writer->Values, Row - Writer->NextRow);
    Writer->NextRow = Row + 1;
}

static void WriteColumn(binary_writer *Writer, text Name, text TableName, text Type, text Default) {
    OpenBinarySection(Writer, SECTION_COLUMN);
    AppendBlob(Writer->Out, Name);
    AppendBlob(Writer->Out, TableName);
    AppendBlob(Writer->Out, Type);
    AppendBlob(Writer->Out, Default);
    AppendVarint(Writer->Out, Writer->EntryNumbers.Count);
    AppendText(Writer->Out, BufferText(&Writer->Entries));
    AppendVarint(Writer->Out, Writer->ValueCount);
    AppendText(Writer->Out, BufferText(&Writer->Values));
    CloseBinarySection(Writer);

    Writer->Values.Size = Writer->Entries.Size = 0;
    Writer->ValueCount = Writer->NextRow = 0;
    ClearMap(&Writer->EntryNumbers);
    memset(Writer->ShortNumbers, 0, sizeof(Writer->ShortNumbers));
}

// A big level's values are nearly all chunk types. Encoding them in bulk saves a quarter of a conversion.
static void EncodeEnumRun(binary_writer *Writer, const member *Member, row_run Run) {
    u32 Count = Run.Count, Size = Member->Type.ItemSize;
    const u8 *Item = Run.Rows + Member->Offset;
    char *To = ReserveBytes(&Writer->Values, (size_t)Count * MAX_VARINT_SIZE), *Start = To;
    for (u32 Left = Count; Left; Left--, Item += Run.Stride) {
        u64 Value = LoadBits(Item, Size);
        u32 Number = Value < ArrayCount(Writer->ShortNumbers) ? Writer->ShortNumbers[Value] : 0;
        if (Number)
            *To++ = (char)(Number - 1);
        else
            To = StoreVarint(To, NumberEnumValue(Writer, Member, Item));
    }
    Writer->Values.Size += (size_t)(To - Start);
    Writer->ValueCount += Count;
}

static void EncodeValues(binary_writer *Writer, table_id Table, const member *Member, row_walk *Walk) {
    RestartWalk(Walk);
    if (Member->Role == Role_Core && Member->Type.Kind == Kind_Enum) {
        for (row_run Run; NextRun(Walk, &Run);)
            EncodeEnumRun(Writer, Member, Run);
        return;
    }
    for (u32 Row = 0; NextRow(Walk); Row++) {
        if (Member->Role == Role_Optional) {
            if (IsDefault(Writer->Level, Table, Member, Walk->Row))
                continue;
            SkipToRow(Writer, Row);
        }
        EncodeValue(Writer, Member, Walk->Row);
        Writer->ValueCount++;
    }
}

static void WriteMemberColumn(binary_writer *Writer, table_id Table, const member *Member, row_walk *Walk) {
    if (Member->Role == Role_Core || HasBitsInUse(Writer->BitsInUse, Member))
        EncodeValues(Writer, Table, Member, Walk);
    buffer Type = {0};
    AppendTypeName(&Type, &Member->Type);
    const u8 *Default = LayoutOf(Writer->Level, Table)->Defaults + Member->Offset;
    text TypeName = HasBinaryForm(&Member->Type) ? BufferText(&Type) : Literal(TEXT_COLUMN_TYPE);
    WriteColumn(Writer, Member->Address, Member->TableName, TypeName,
                FormatForBinary(Writer, &Member->Type, Default));
    FreeBuffer(&Type);
}

// RowNumbers maps the key of each row with a kept value to its index in the table, plus one.
static void WriteKeptColumn(binary_writer *Writer, const kept_column *Column, const key_map *RowNumbers) {
    keyed_array Rows = ListMapInOrder(&Column->Values);
    ForEach(const keyed_value, Row, &Rows) {
        SkipToRow(Writer, GetMapped(RowNumbers, Row->Key) - 1);
        AppendBlob(&Writer->Values, GetKeptValue(Writer->Level, Column, Row->Key));
    }
    Writer->ValueCount = Rows.Count;
    WriteColumn(Writer, Column->Name, Column->TableName, Literal(TEXT_COLUMN_TYPE), Literal(""));
    FreeItems(&Rows);
}

static void WriteKeptColumns(binary_writer *Writer, const level_table *Table, row_walk *Walk) {
    note_index Notes = IndexNotesByTable(Writer->Level);
    key_map RowNumbers = {0};
    RestartWalk(Walk);
    for (u32 Row = 1; Table->LastKeptValue.Count && NextRow(Walk); Row++)
        if (GetMapped(&Table->LastKeptValue, Walk->Key))
            SetMapped(&RowNumbers, Walk->Key, Row);
    ForEach(const kept_column, Column, &Table->Kept)
        if (Column->Values.Count || FirstNoteAt(&Notes, PlaceOfTable(Column->Table, Column->Name)))
            WriteKeptColumn(Writer, Column, &RowNumbers);
    FreeMap(&RowNumbers);
    FreeNoteIndex(&Notes);
}

// Each key is written as its difference from the one before, which within a run is 1.
static void WriteRowKeys(buffer *Out, row_walk *Walk) {
    u64 Previous = 0;
    for (row_run Run; NextRun(Walk, &Run); Previous = Run.FirstKey + Run.Count - 1) {
        AppendVarint(Out, Run.FirstKey - Previous);
        memset(ReserveBytes(Out, Run.Count), 1, Run.Count - 1);
        Out->Size += Run.Count - 1;
    }
}

static void WriteBinaryTable(binary_writer *Writer, table_id Table, binary_purpose Purpose) {
    const level_table *Source = &Writer->Level->Tables[Table];
    row_walk Walk = BeginWalk(&Source->Rows);
    Writer->BitsInUse = FindBitsInUse(Writer->Level, Table);
    OpenBinarySection(Writer, SECTION_ROWS);
    AppendBlob(Writer->Out, Source->Layout->TableName);
    AppendVarint(Writer->Out, CountRows(Writer->Level, Table));
    WriteRowKeys(Writer->Out, &Walk);
    CloseBinarySection(Writer);

    // The core members come first, so that a reader's messages about the others can name a row by its type.
    for (member_role Role = Role_Core; Role <= Role_Optional; Role++)
        ForEachMember(Member, Source->Layout)
            if (Member->Role == Role && (IsSaved(Member) || Purpose == Binary_Snapshot))
                WriteMemberColumn(Writer, Table, Member, &Walk);
    WriteKeptColumns(Writer, Source, &Walk);
    EndWalk(&Walk);
    Release(Writer->BitsInUse);
}

static void WriteBinaryNotes(binary_writer *Writer) {
    OpenBinarySection(Writer, SECTION_NOTES);
    AppendVarint(Writer->Out, Writer->Level->Notes.Count);
    ForEach(const note, Note, &Writer->Level->Notes) {
        AppendVarint(Writer->Out, Note->Kind);
        AppendVarint(Writer->Out, Note->Table);
        AppendBlob(Writer->Out, Note->Member);
        AppendVarint(Writer->Out, Note->Key);
        AppendBlob(Writer->Out, Note->Text);
    }
    CloseBinarySection(Writer);
}

void WriteBinaryLevel(const level *Level, binary_purpose Purpose, buffer *Out) {
    binary_writer Writer = {.Level = Level, .Out = Out, .Start = Out->Size};
    // Unused tables are left out only at the end, so that a note's table_id is its table's place in the file.
    u32 TableCount = Level->TableCount;
    while (Purpose == Binary_File && !IsTableInUse(Level, TableCount - 1))
        TableCount--;
    Writer.UsualSize = EstimateFileSize(Level, USUAL_CELL_ROW_BYTES, USUAL_ID_ROW_BYTES);
    ReserveBytes(Out, Writer.UsualSize);
    AppendByte(Out, BINARY_VERSION);
    AppendText(Out, Literal(BINARY_MAGIC));
    AppendLittleEndian(Out, 0, 4);
    for (table_id Table = 0; Table < TableCount; Table++)
        WriteBinaryTable(&Writer, Table, Purpose);
    WriteBinaryNotes(&Writer);
    PatchLittleEndian32(Out, Writer.Start + BINARY_HEADER_SIZE - 4, (u32)(Out->Size + 4 - Writer.Start));
    AppendLittleEndian(Out, Crc32(TextFrom(BufferText(Out), Writer.Start)), 4);

    FreeBuffers(&Writer.Text, &Writer.Values, &Writer.Entries);
    FreeMap(&Writer.EntryNumbers);
}
