#include "format/binary/binary.h"

#include "base/bytes.h"
#include "base/hash.h"
#include "base/progress.h"
#include "format/note_index.h"

// Room for these is made at the start, which saves most of the copying as the file grows.
#define USUAL_CHUNK_BYTES 4
#define USUAL_ENTITY_BYTES 64

typedef struct {
    const level *Level;
    buffer *Out;
    size_t Start, UsualSize, SectionStart;
    u8 *InUse; // See FindMembersInUse.

    // The column being written. Its counts go ahead of its values, so those wait here.
    buffer Values, Entries;
    u32 ValueCount, NextRow;
    key_map EntryNumbers; // An enum value to its place among Entries, plus one.
    u8 ShortNumbers[256]; // The same without hashing, for small values whose place fits one byte.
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

// A column lists only the entries that it uses, so its bytes do not depend on the rest of the game's enum.
static u32 NumberEnumValue(binary_writer *Writer, const member *Member, const u8 *Item) {
    u64 Value = LoadBits(Item, Member->Type.ItemSize);
    u32 Number = GetMapped(&Writer->EntryNumbers, Value);
    if (!Number) {
        buffer Name = {0};
        value_type Type = ItemTypeOf(&Member->Type);
        AppendValue(&Name, &Writer->Level->Pool, &Type, Item, Enums_AsNames);
        AppendBlob(&Writer->Entries, BufferText(&Name));
        AppendVarint(&Writer->Entries, FindEntryByValue(Type.Enum, (u32)Value) ? Value + 1 : 0);
        FreeBuffer(&Name);
        Number = Writer->EntryNumbers.Count + 1;
        SetMapped(&Writer->EntryNumbers, Value, Number);
        if (Value < ArrayCount(Writer->ShortNumbers) && Number <= 0x80)
            Writer->ShortNumbers[Value] = (u8)Number;
    }
    return Number - 1;
}

static void EncodeItem(binary_writer *Writer, const member *Member, const u8 *Item) {
    buffer *Out = &Writer->Values;
    switch (Member->Type.Kind) {
    case Kind_String: AppendBlob(Out, LoadString(&Writer->Level->Pool, Item)); break;
    case Kind_Enum: AppendVarint(Out, NumberEnumValue(Writer, Member, Item)); break;
    case Kind_Color: AppendText(Out, (text){(const char *)Item, sizeof(color)}); break;
    case Kind_Vector:
        AppendLittleEndian(Out, LoadBits(Item, 4), 4);
        AppendLittleEndian(Out, LoadBits(Item + 4, 4), 4);
        break;
    default: AppendLittleEndian(Out, LoadBits(Item, Member->Type.ItemSize), Member->Type.ItemSize); break;
    }
}

static void EncodeValue(binary_writer *Writer, const member *Member, const u8 *Row) {
    value_items Items = ItemsOf(&Writer->Level->Pool, &Member->Type, Row + Member->Offset);
    if (Member->Type.IsList)
        AppendVarint(&Writer->Values, Items.Count);
    for (u32 Index = 0; Index < Items.Count; Index++)
        EncodeItem(Writer, Member, ItemAt(Items, Index));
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

// Nearly all of a big level's values are the types of its chunks.
static void EncodeEnumsOfStrip(binary_writer *Writer, const member *Member, const strip *Strip,
                               size_t Stride) {
    u32 Count = CountBits(Strip->Present), Size = Member->Type.ItemSize;
    const u8 *Item = Strip->Rows + Member->Offset;
    char *To = ReserveBytes(&Writer->Values, (size_t)Count * MAX_VARINT_SIZE), *Start = To;
    for (u32 Left = Count; Left; Left--, Item += Stride) {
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
        for (const strip *Strip = NextStrip(Walk); Strip; Strip = NextStrip(Walk))
            EncodeEnumsOfStrip(Writer, Member, Strip, Walk->Store->Stride);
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
    const level *Level = Writer->Level;
    if (MayBeInUse(Writer->InUse, Member))
        EncodeValues(Writer, Table, Member, Walk);
    buffer Type = {0}, Default = {0};
    AppendTypeName(&Type, &Member->Type);
    AppendValue(&Default, &Level->Pool, &Member->Type, Level->Tables[Table].Layout->Defaults + Member->Offset,
                Enums_AsNames);
    WriteColumn(Writer, Member->Address, Member->TableName, BufferText(&Type), BufferText(&Default));
    FreeBuffer(&Type);
    FreeBuffer(&Default);
}

// The key of each row that has a kept value, to its place in the table plus one.
static key_map NumberKeptRows(const level_table *Table, row_walk *Walk) {
    key_map Numbers = {0};
    RestartWalk(Walk);
    for (u32 Row = 1; Table->LastKeptValue.Count && NextRow(Walk); Row++)
        if (GetMapped(&Table->LastKeptValue, Walk->Key))
            SetMapped(&Numbers, Walk->Key, Row);
    return Numbers;
}

static void WriteKeptColumn(binary_writer *Writer, const kept_column *Column, const key_map *RowNumbers) {
    keyed_array Rows = ListMapInOrder(&Column->Values);
    for (u32 Index = 0; Index < Rows.Count; Index++) {
        SkipToRow(Writer, GetMapped(RowNumbers, Rows.Items[Index].Key) - 1);
        AppendBlob(&Writer->Values, GetKeptValue(Writer->Level, Column, Rows.Items[Index].Key));
    }
    Writer->ValueCount = Rows.Count;
    WriteColumn(Writer, Column->Name, Column->TableName, Literal(TYPE_OF_KEPT_COLUMN), Literal(""));
    FreeItems(&Rows);
}

static void WriteKeptColumns(binary_writer *Writer, const level_table *Table, row_walk *Walk) {
    note_index Notes = IndexNotesByTable(Writer->Level);
    key_map RowNumbers = NumberKeptRows(Table, Walk);
    for (u32 Index = 0; Index < Table->Kept.Count; Index++) {
        const kept_column *Column = &Table->Kept.Items[Index];
        if (Column->Values.Count || FirstNoteAt(&Notes, PlaceOfTable(Column->Table, Column->Name)))
            WriteKeptColumn(Writer, Column, &RowNumbers);
    }
    FreeMap(&RowNumbers);
    FreeNoteIndex(&Notes);
}

static void WriteRowKeys(buffer *Out, row_walk *Walk) {
    u64 Previous = 0;
    for (const strip *Strip = NextStrip(Walk); Strip; Strip = NextStrip(Walk)) {
        char *To = ReserveBytes(Out, MAX_VARINT_SIZE + STRIP_SIZE);
        if (Strip->Present == UINT64_MAX) {
            To = memset(StoreVarint(To, Strip->FirstKey - Previous), 1, STRIP_SIZE - 1);
            Out->Size = (size_t)(To + STRIP_SIZE - 1 - Out->Data);
            Previous = Strip->FirstKey + STRIP_SIZE - 1;
            continue;
        }
        for (u64 Left = Strip->Present, FirstKey = Strip->FirstKey; Left; Left &= Left - 1) {
            u64 Key = FirstKey + LowestBitIndex(Left);
            To = StoreVarint(To, Key - Previous);
            Previous = Key;
        }
        Out->Size = (size_t)(To - Out->Data);
    }
}

static void WriteBinaryTable(binary_writer *Writer, table_id Table, binary_purpose Purpose) {
    const level_table *Source = &Writer->Level->Tables[Table];
    row_walk Walk = BeginWalk(&Source->Rows);
    Writer->InUse = FindMembersInUse(Writer->Level, Table);
    OpenBinarySection(Writer, SECTION_ROWS);
    AppendBlob(Writer->Out, Source->Layout->TableName);
    AppendVarint(Writer->Out, Source->Rows.Count);
    WriteRowKeys(Writer->Out, &Walk);
    CloseBinarySection(Writer);

    // Type goes ahead of the optional members, so that a reader's messages about those can name it.
    for (member_role Role = Role_Core; Role <= Role_Optional; Role++) {
        for (u32 Index = 0; Index < Source->Layout->MemberCount; Index++) {
            const member *Member = &Source->Layout->Members[Index];
            if (Member->Role == Role && (IsSaved(Member) || Purpose == Binary_Snapshot))
                WriteMemberColumn(Writer, Table, Member, &Walk);
        }
    }
    WriteKeptColumns(Writer, Source, &Walk);
    EndWalk(&Walk);
    Release(Writer->InUse);
}

static void WriteBinaryNotes(binary_writer *Writer) {
    OpenBinarySection(Writer, SECTION_NOTES);
    AppendVarint(Writer->Out, Writer->Level->Notes.Count);
    for (u32 Index = 0; Index < Writer->Level->Notes.Count; Index++) {
        const note *Note = &Writer->Level->Notes.Items[Index];
        AppendVarint(Writer->Out, Note->Kind);
        AppendVarint(Writer->Out, Note->Table);
        AppendBlob(Writer->Out, Note->Member);
        AppendVarint(Writer->Out, Note->Key);
        AppendBlob(Writer->Out, Note->Text);
    }
    CloseBinarySection(Writer);
}

void WriteBinaryLevel(const level *Level, binary_purpose Purpose, buffer *Out) {
    size_t Start = Out->Size;
    binary_writer Writer = {.Level = Level, .Out = Out, .Start = Start};
    Writer.UsualSize = (size_t)CountRows(Level, Table_Chunks) * USUAL_CHUNK_BYTES +
                       (size_t)CountRows(Level, Table_Entities) * USUAL_ENTITY_BYTES;
    ReserveBytes(Out, Writer.UsualSize);
    AppendByte(Out, BINARY_VERSION);
    AppendText(Out, Literal(BINARY_MAGIC));
    AppendLittleEndian(Out, 0, 4);
    for (table_id Table = 0; Table < Table_Count; Table++)
        WriteBinaryTable(&Writer, Table, Purpose);
    WriteBinaryNotes(&Writer);
    PatchLittleEndian32(Out, Start + BINARY_HEADER_SIZE - 4, (u32)(Out->Size + 4 - Start));
    AppendLittleEndian(Out, Crc32(TextFrom(BufferText(Out), Start)), 4);

    FreeBuffer(&Writer.Values);
    FreeBuffer(&Writer.Entries);
    FreeMap(&Writer.EntryNumbers);
}
