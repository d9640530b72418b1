#include "format/binary/column_writer.h"

// The result is valid until the next call.
static text FormatForBinary(column_writer *Writer, const value_type *Type, const u8 *Value) {
    Writer->Text.Size = 0;
    AppendValue(&Writer->Text, &Writer->Level->Pool, Type, Value, Enums_AsNames);
    return BufferText(&Writer->Text);
}

// Returns the entry's index plus one.
static u32 AddColumnEntry(column_writer *Writer, u64 Key, text Name, u64 Stored) {
    AppendBlob(&Writer->Entries, Name);
    AppendVarint(&Writer->Entries, Stored);
    SetMapped(&Writer->EntryNumbers, Key, Writer->EntryNumbers.Count + 1);
    return Writer->EntryNumbers.Count;
}

// A column lists only the entries that it uses, so its bytes do not depend on the rest of the game's enum.
static u32 NumberEnumValue(column_writer *Writer, const value_type *Type, const u8 *Item) {
    u64 Value = LoadBits(Item, Type->ItemSize);
    u32 Number = GetMapped(&Writer->EntryNumbers, Value);
    if (!Number) {
        value_type One = ItemTypeOf(Type);
        Number = AddColumnEntry(Writer, Value, FormatForBinary(Writer, &One, Item),
                                FindEntryByValue(Type->Enum, (u32)Value) ? Value + 1 : 0);
        if (Value < ArrayCount(Writer->ShortNumbers) && Number <= 0x80)
            Writer->ShortNumbers[Value] = (u8)Number;
    }
    return Number - 1;
}

// Flags are stored as their text names them, so that a reader needs no rule for masks that overlap. The
// entries are all the game's flags, as a row may have one that it does not name, and then the unknown names.
static void AppendFlagsEncoding(column_writer *Writer, const value_type *Type, const u8 *Item, buffer *Out) {
    const enum_definition *Enum = Type->Enum;
    for (u32 Index = Writer->EntryNumbers.Count; Index < Enum->EntryCount; Index++) {
        text Name = TextOf(Enum->Entries[Index].Name);
        AddColumnEntry(Writer, HashText(0, Name), Name, Enum->Entries[Index].Value);
    }
    value_type One = ItemTypeOf(Type);
    buffer Named = {0};
    u64 Bits = 0;
    for (text Words = FormatForBinary(Writer, &One, Item); Words.Size;) {
        text Word = TakeUntil(&Words, '|');
        integer Unnamed;
        if (IsDigit(Word.Data[0]) && ParseInteger(Word, &Unnamed, NULL) == Number_Ok) {
            Bits |= Unnamed.Magnitude;
            continue;
        }
        u32 Number = GetMapped(&Writer->EntryNumbers, HashText(0, Word));
        Number = Number ? Number : AddColumnEntry(Writer, HashText(0, Word), Word, 0);
        Bits |= Number <= Enum->EntryCount ? Enum->Entries[Number - 1].Value : 0;
        AppendVarint(&Named, Number - 1);
    }
    AppendVarint(Out, Bits);
    AppendBlob(Out, BufferText(&Named));
    FreeBuffer(&Named);
}

static void EncodeFlags(column_writer *Writer, const value_type *Type, const u8 *Item) {
    u64 Value = LoadBits(Item, Type->ItemSize);
    u32 At = GetMapped(&Writer->FlagItemAt, Value);
    if (At) {
        AppendText(&Writer->Values,
                   TakeBlob(&(byte_reader){TextFrom(BufferText(&Writer->FlagItems), At - 1), false}));
        return;
    }
    size_t Start = Writer->Values.Size;
    AppendFlagsEncoding(Writer, Type, Item, &Writer->Values);
    SetMapped(&Writer->FlagItemAt, Value, (u32)Writer->FlagItems.Size + 1);
    AppendBlob(&Writer->FlagItems, TextFrom(BufferText(&Writer->Values), Start));
}

static inline void EncodeNumbers(buffer *Out, const value_type *Type, const u8 *Items, u32 Count) {
    u32 Size = Count * Type->ItemSize;
    CopyLittleEndian((u8 *)ReserveBytes(Out, Size), Items, Size,
                     Type->Axis ? Type->Axis->Size : Type->ItemSize);
    Out->Size += Size;
}

static void EncodeItem(column_writer *Writer, const value_type *Type, const u8 *Item) {
    buffer *Out = &Writer->Values;
    u32 Size = Type->ItemSize;
    switch (Type->Kind) {
    case Kind_Unsigned:
    case Kind_Signed:
    case Kind_Real:
    case Kind_Vector: EncodeNumbers(Out, Type, Item, 1); break;
    case Kind_Bool:
    case Kind_Tile:
    case Kind_LevelRef:
    case Kind_Reference: AppendLittleEndian(Out, LoadBits(Item, Size), sizeof(u32)); break;
    case Kind_LevelLink:
        AppendLittleEndian(Out, LoadLevelLink(Type, Item).Level, sizeof(u32));
        AppendLittleEndian(Out, LoadLevelLink(Type, Item).Entity, sizeof(u32));
        break;
    case Kind_Color: AppendText(Out, (text){(const char *)Item, Size}); break;
    case Kind_String:
    case Kind_Chars: AppendBlob(Out, LoadText(&Writer->Level->Pool, Type, Item)); break;
    case Kind_Enum: AppendVarint(Out, NumberEnumValue(Writer, Type, Item)); break;
    case Kind_Flags: EncodeFlags(Writer, Type, Item); break;
    case Kind_Struct:
        PushItem(&Writer->Structs, Item);
        AppendByte(Out, 0);
        break;
    case Kind_Other: break; // EncodeValue writes all of such a value's items as one text.
    }
}

static void EncodeValue(column_writer *Writer, const value_type *Type, const u8 *Value) {
    Writer->ValueCount++;
    if (Type->Kind == Kind_Other) {
        AppendBlob(&Writer->Values, FormatForBinary(Writer, Type, Value));
        return;
    }
    value_items Items = ItemsOf(&Writer->Level->Pool, Type, Value);
    if (Type->Shape != Shape_One)
        AppendVarint(&Writer->Values, Items.Count);
    if (IsMadeOfNumbers(Type))
        EncodeNumbers(&Writer->Values, Type, Items.First, Items.Count);
    for (u32 Index = 0; !IsMadeOfNumbers(Type) && Index < Items.Count; Index++)
        EncodeItem(Writer, Type, ItemAt(Items, Index));
}

static void SkipToRow(column_writer *Writer, u32 Row) {
    AppendVarint(&Writer->Values, Row - Writer->NextRow);
    Writer->NextRow = Row + 1;
}

// Row is a row of a table or a struct item, and Index is its place among those.
static inline void EncodeUnlessDefault(column_writer *Writer, const struct_layout *Layout,
                                       const member *Member, const u8 *Row, u32 Index) {
    const u8 *Value = Row + Member->Offset;
    if (ValuesMatch(&Writer->Level->Pool, &Member->Type, Value, Layout->Defaults + Member->Offset))
        return;
    SkipToRow(Writer, Index);
    EncodeValue(Writer, &Member->Type, Value);
}

// A big level's values are nearly all chunk types. Encoding them in bulk saves a quarter of a conversion.
static void EncodeEnumRun(column_writer *Writer, const member *Member, row_run Run) {
    u32 Count = Run.Count, Size = Member->Type.ItemSize;
    const u8 *Item = Run.Rows + Member->Offset;
    char *To = ReserveBytes(&Writer->Values, (size_t)Count * MAX_VARINT_SIZE), *Start = To;
    for (u32 Left = Count; Left; Left--, Item += Run.Stride) {
        u64 Value = LoadBits(Item, Size);
        u32 Number = Value < ArrayCount(Writer->ShortNumbers) ? Writer->ShortNumbers[Value] : 0;
        if (Number)
            *To++ = (char)(Number - 1);
        else
            To = StoreVarint(To, NumberEnumValue(Writer, &Member->Type, Item));
    }
    Writer->Values.Size += (size_t)(To - Start);
    Writer->ValueCount += Count;
}

static void EncodeRows(column_writer *Writer, const struct_layout *Layout, const member *Member,
                       row_walk *Rows) {
    RestartWalk(Rows);
    if (Member->Role == Role_Optional) {
        for (u32 Index = 0; NextRow(Rows); Index++)
            EncodeUnlessDefault(Writer, Layout, Member, Rows->Row, Index);
    } else if (Member->Type.Kind == Kind_Enum) {
        for (row_run Run; NextRun(Rows, &Run);)
            EncodeEnumRun(Writer, Member, Run);
    } else if (Member == Layout->Value) {
        Writer->PlainRows = Rows;
        Writer->ValueCount = Rows->Store->Keys.Count;
    } else {
        while (NextRow(Rows))
            EncodeValue(Writer, &Member->Type, Rows->Row + Member->Offset);
    }
}

typedef struct {
    text Name, TableName, Type, Default;
    text ItemColumns; // Its Data is null unless the items are structs.
} column_head;

// Writes the values that have been collected, and makes the writer ready for the next column.
static void WriteColumn(column_writer *Writer, column_head Head) {
    buffer *Out = Writer->Out;
    size_t Start = OpenBinarySection(Out, SECTION_COLUMN);
    AppendBlob(Out, Head.Name);
    AppendBlob(Out, Head.TableName);
    AppendBlob(Out, Head.Type);
    AppendBlob(Out, Head.Default);
    AppendVarint(Out, Writer->EntryNumbers.Count);
    AppendText(Out, BufferText(&Writer->Entries));
    if (Head.ItemColumns.Data) {
        AppendVarint(Out, Writer->Structs.Count);
        AppendBlob(Out, Head.ItemColumns);
    }
    AppendVarint(Out, Writer->ValueCount);
    AppendText(Out, BufferText(&Writer->Values));
    for (row_run Run; Writer->PlainRows && NextRun(Writer->PlainRows, &Run);) {
        u32 Size = Run.Count * (u32)Run.Stride;
        CopyLittleEndian((u8 *)ReserveBytes(Out, Size), Run.Rows, Size, (u32)Run.Stride);
        Out->Size += Size;
    }
    CloseBinarySection(Out, Start);

    Writer->Values.Size = Writer->Entries.Size = Writer->FlagItems.Size = 0;
    Writer->ValueCount = Writer->NextRow = Writer->Structs.Count = 0;
    ClearMap(&Writer->EntryNumbers);
    ClearMap(&Writer->FlagItemAt);
    memset(Writer->ShortNumbers, 0, sizeof(Writer->ShortNumbers));
}

// Writes the column of a member of Layout, whose values have been collected. One without values is left out
// if it would need a newer version, or is of tiles.
static void FinishMemberColumn(column_writer *Writer, const struct_layout *Layout, const member *Member,
                               column_head Head) {
    const struct_layout *Struct = Member->Type.Struct;
    buffer Type = {0}, ItemColumns = {0};
    u32 Version = AppendColumnType(&Type, Writer->Level->Schema, &Member->Type);
    if (Struct && Writer->ValueCount) {
        column_writer Inner = {.Level = Writer->Level, .Out = &ItemColumns};
        ForEachMember(Part, Struct) {
            for (u32 Index = 0; Index < Writer->Structs.Count; Index++)
                EncodeUnlessDefault(&Inner, Struct, Part, Writer->Structs.Items[Index], Index);
            FinishMemberColumn(&Inner, Struct, Part,
                               (column_head){.Name = Part->Name, .TableName = Head.TableName});
        }
        FreeColumnWriter(&Inner);
        Head.ItemColumns = BufferText(&ItemColumns);
    }
    if (Writer->ValueCount || (Version == OLDEST_BINARY_VERSION && Member->Type.Kind != Kind_Tile)) {
        Writer->Version = Maximum(Writer->Version, Version);
        Head.Type = BufferText(&Type);
        Head.Default = FormatForBinary(Writer, &Member->Type, Layout->Defaults + Member->Offset);
        WriteColumn(Writer, Head);
    }
    Writer->PlainRows = NULL;
    FreeBuffers(&Type, &ItemColumns);
}

void WriteMemberColumn(column_writer *Writer, const struct_layout *Layout, const member *Member,
                       row_walk *Rows) {
    if (Rows)
        EncodeRows(Writer, Layout, Member, Rows);
    FinishMemberColumn(Writer, Layout, Member,
                       (column_head){.Name = Member->Address, .TableName = Member->TableName});
}

void WriteKeptColumn(column_writer *Writer, const kept_column *Column, const key_map *RowNumbers) {
    keyed_array Rows = ListMapInOrder(&Column->Values);
    ForEach(const keyed_value, Row, &Rows) {
        SkipToRow(Writer, GetMapped(RowNumbers, Row->Key) - 1);
        AppendBlob(&Writer->Values, GetKeptValue(Writer->Level, Column, Row->Key));
    }
    Writer->ValueCount = Rows.Count;
    WriteColumn(Writer, (column_head){Column->Name, Column->TableName, .Type = Literal(TEXT_COLUMN_TYPE)});
    FreeItems(&Rows);
}

void FreeColumnWriter(column_writer *Writer) {
    FreeBuffers(&Writer->Values, &Writer->Entries, &Writer->Text, &Writer->FlagItems);
    FreeMap(&Writer->EntryNumbers);
    FreeMap(&Writer->FlagItemAt);
    FreeItems(&Writer->Structs);
}
