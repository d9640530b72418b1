#include "format/binary/binary.h"
#include "level/conflict.h"
#include "meta/tokens.h"

typedef struct {
    level *Level;
    table_id Table;
    problem *Problem;

    tabula_column Column;
    text Name, TableName, TypeName;
    b32 IsText;           // The column's type is TEXT_COLUMN_TYPE.
    b32 IsUnsaved;        // It is a snapshot's column for a member that is not saved.
    value_type Type;      // The column's type in the file.
    enum_definition Enum; // For an enum column: its entries, whose values are their indices.

    const member *Member; // Null if the game has none by that name.
    b32 IsDirect;         // The column has the member's type, so it needs no conversion.
    u32 *EnumValues;      // For a direct enum column, the game's value of each entry. Otherwise null.

    u64 Original; // A value that is being converted, in the file's type. No type in a file is larger.
    buffer Text;  // The same value as text.
    value_pool Scratch;
    value_parser ScratchParser;
    buffer Items;
    arena Arena;
} column_reader;

b32 CheckBinaryCursor(const tabula_cursor *Cursor, problem *Problem) {
    unsigned long long Claimed = Cursor->Claimed;
    const char *Words = TabulaDescribeError(Cursor->Error);
    switch (Cursor->Error) {
    case TabulaError_None: return true;
    case TabulaError_CutShort:
    case TabulaError_ExtraBytes: return Fail(Problem, "%s: the header promises %llu bytes", Words, Claimed);
    case TabulaError_Count: return Fail(Problem, "a count of %llu is larger than the bytes left", Claimed);
    default: return Fail(Problem, "%s", Words);
    }
}

static b32 ReadEntries(column_reader *Reader) {
    enum_entry *Entries = PushArray(&Reader->Arena, enum_entry, Reader->Column.EntryCount);
    for (u32 Index = 0; Index < Reader->Column.EntryCount; Index++) {
        tabula_item Entry;
        TabulaGetEntry(&Reader->Column, Index, &Entry);
        text Name = TextInFile(Entry.Text);
        if (!IsOneWord(Name) || IsQuoted(Name) || !IsRowText(Name, &Reader->ScratchParser.Tokens))
            return Fail(Reader->Problem, "an enum entry has no usable name");
        Entries[Index] = (enum_entry){PushText(&Reader->Arena, Name).Data, Index, NULL};
    }
    Reader->Enum = (enum_definition){"enum", Entries, Reader->Column.EntryCount, 4};
    return true;
}

static b32 TranslateEntries(column_reader *Reader) {
    value_type Type = ItemTypeOf(&Reader->Member->Type);
    Reader->EnumValues = PushArray(&Reader->Arena, u32, Reader->Enum.EntryCount);
    for (u32 Index = 0; Index < Reader->Enum.EntryCount; Index++) {
        const u8 *Value =
            ParseToScratch(&Reader->Level->Parser, &Type, TextOf(Reader->Enum.Entries[Index].Name));
        if (!Value)
            return Fail(Reader->Problem, "%s", Reader->Level->Parser.Problem.Text);
        Reader->EnumValues[Index] = (u32)LoadBits(Value, Type.ItemSize);
    }
    return true;
}

static b32 ReadColumnHead(column_reader *Reader) {
    Reader->Name = TextInFile(Reader->Column.Name);
    Reader->TableName = TextInFile(Reader->Column.TextTable);
    Reader->TypeName = TextInFile(Reader->Column.TypeName);
    if (Reader->Column.In.Error == TabulaError_Type)
        return Fail(Reader->Problem, "unknown type '%.*s'", Quoted(Reader->TypeName));
    if (!CheckBinaryCursor(&Reader->Column.In, Reader->Problem) || !ReadEntries(Reader))
        return false;
    const struct_layout *Layout = LayoutOf(Reader->Level, Reader->Table);
    // A snapshot's unsaved values are also read into a member that the game has since begun to save. If the
    // level's file held values for it, those come in a later column and replace them.
    Reader->IsUnsaved = IsUnsavedAddress(Reader->Name);
    if (Reader->IsUnsaved)
        Reader->Name = TextFrom(Reader->Name, strlen(UNSAVED_PREFIX));
    Reader->Member = (Reader->IsUnsaved ? FindMember : FindAddressed)(Layout, Reader->Name);
    if (!IsValueColumnName(Layout, Reader->Name))
        return Fail(Reader->Problem, "not a usable name for a column");
    Reader->IsText = Reader->Column.Kind == TabulaKind_Text;
    // A kept column is added even if it has no values, as comments may depend on its name and position.
    if (Reader->IsText)
        return Reader->Member ||
               KeepColumn(Reader->Level, Reader->Table, Reader->Name, Reader->TableName, Reader->Problem);
    FindValueType(&(type_scope){.Enums = &Reader->Enum, .EnumCount = 1}, Reader->TypeName, 0, &Reader->Type,
                  Reader->Problem);

    const value_type *Wanted = Reader->Member ? &Reader->Member->Type : NULL;
    Reader->IsDirect = Wanted && Wanted->Item == Reader->Type.Item && Wanted->Shape == Reader->Type.Shape;
    if (!Reader->IsDirect)
        return true;
    Reader->Type = *Wanted;
    return Wanted->Kind != Kind_Enum || TranslateEntries(Reader);
}

static b32 DecodeString(column_reader *Reader, value_pool *Pool, text String, u8 *To) {
    if (MeasureValidUtf8(String) < String.Size || FindByte(String, 0) < String.Size)
        return Fail(Reader->Problem, "a string is not valid UTF-8");
    return StoreString(Pool, String, To) || Fail(Reader->Problem, "the level's strings pass their limit");
}

static b32 DecodeItem(column_reader *Reader, value_pool *Pool, u8 *To) {
    tabula_item Item;
    if (!TabulaNextBareItem(&Reader->Column, &Item)) {
        CheckBinaryCursor(&Reader->Column.In, Reader->Problem);
        return false;
    }
    u32 Size = Reader->Type.ItemSize;
    switch (Reader->Type.Kind) {
    case Kind_String: return DecodeString(Reader, Pool, TextInFile(Item.Text), To);
    case Kind_Real: memcpy(To, &Item.X, sizeof(r32)); break;
    case Kind_Vector: memcpy(To, &(v2){Item.X, Item.Y}, sizeof(v2)); break;
    case Kind_Color: memcpy(To, Item.Color, sizeof(color)); break;
    case Kind_Enum:
        StoreBits(To, Size, Reader->EnumValues ? Reader->EnumValues[Item.Entry] : Item.Entry);
        break;
    case Kind_Unsigned:
    case Kind_Signed:
    case Kind_Bool:
    case Kind_Reference: StoreBits(To, Size, (u64)Item.Integer); break;
    case Kind_Chars:
    case Kind_Flags:
    case Kind_Struct:
    case Kind_Other: return Fail(Reader->Problem, "unknown type '%.*s'", Quoted(Reader->TypeName));
    }
    return true;
}

static b32 DecodeValue(column_reader *Reader, value_pool *Pool, u8 *To) {
    if (Reader->Type.Shape == Shape_One)
        return DecodeItem(Reader, Pool, To);
    Reader->Items.Size = 0;
    for (u32 Index = 0; Index < Reader->Column.ItemCount; Index++) {
        if (!DecodeItem(Reader, Pool, (u8 *)ReserveBytes(&Reader->Items, Reader->Type.ItemSize)))
            return false;
        Reader->Items.Size += Reader->Type.ItemSize;
    }
    return StoreList(Pool, BufferText(&Reader->Items), Reader->Column.ItemCount, To) ||
           Fail(Reader->Problem, "the level's lists pass their limit");
}

// Decodes the next value into Text and, unless the column holds text, into Original.
static b32 DecodeAsText(column_reader *Reader) {
    if (Reader->IsText) {
        tabula_item Item = {0};
        TabulaNextBareItem(&Reader->Column, &Item);
        SetBuffer(&Reader->Text, TextInFile(Item.Text));
        return CheckBinaryCursor(&Reader->Column.In, Reader->Problem) &&
               (IsRowText(BufferText(&Reader->Text), &Reader->ScratchParser.Tokens) ||
                Fail(Reader->Problem, "a value is not one row of text"));
    }
    Reader->Scratch.Bytes.Size = Reader->Text.Size = Reader->Scratch.Unknown.Count = 0;
    u8 *Original = (u8 *)&Reader->Original;
    if (!DecodeValue(Reader, &Reader->Scratch, Original))
        return false;
    AppendValue(&Reader->Text, &Reader->Scratch, &Reader->Type, Original, Enums_AsNames);
    return true;
}

// Whether converting back gives the original. An integer that became an enum goes back by number, not name.
static b32 ConvertsBack(column_reader *Reader, const u8 *Converted) {
    enum_spelling Spelling = IsIntegerKind(Reader->Type.Kind) ? Enums_AsNumbers : Enums_AsNames;
    Reader->Items.Size = 0;
    AppendValue(&Reader->Items, &Reader->Level->Pool, &Reader->Member->Type, Converted, Spelling);
    const u8 *Back = ParseToScratch(&Reader->ScratchParser, &Reader->Type, BufferText(&Reader->Items));
    return Back && ValuesMatch(&Reader->Scratch, &Reader->Type, Back, (const u8 *)&Reader->Original);
}

static b32 ReadConvertedValue(column_reader *Reader, u8 *To) {
    if (!DecodeAsText(Reader))
        return false;
    text Value = BufferText(&Reader->Text);
    return (ParseValue(&Reader->Level->Parser, &Reader->Member->Type, Value, To) &&
            (Reader->IsText || ConvertsBack(Reader, To))) ||
           Fail(Reader->Problem, "%.*s does not convert exactly from %.*s to %s", Quoted(Value),
                Quoted(Reader->TypeName), Reader->Member->Definition->Type);
}

static b32 FailAtRow(column_reader *Reader, u64 Key) {
    return Fail(Reader->Problem, "%s: %s", NameRow(Reader->Level, Reader->Table, Key).Text,
                Reader->Problem->Text);
}

// Reads an enum column that has a value in every row. Nearly all of a big level's values are in such columns,
// and reading them in bulk saves a quarter of the time of converting it.
static void ReadEnumRuns(column_reader *Reader, row_walk *Rows) {
    u32 Entries[MAX_RUN_LENGTH], Size = Reader->Type.ItemSize;
    const u32 *Values = Reader->EnumValues;
    for (row_run Run; NextRun(Rows, &Run);) {
        u32 Count = TabulaNextEntries(&Reader->Column, Entries, Run.Count);
        u8 *To = Run.Rows + Reader->Member->Offset;
        for (size_t Index = 0, Stride = Run.Stride; Index < Count; Index++)
            StoreBits(To + Index * Stride, Size, Values[Entries[Index]]);
    }
}

static b32 ReadValues(column_reader *Reader, row_walk *Rows) {
    RestartWalk(Rows);
    if (Reader->IsDirect && Reader->Enum.EntryCount && IsOneOfKind(&Reader->Type, Kind_Enum) &&
        !Reader->TableName.Size)
        ReadEnumRuns(Reader, Rows);
    for (u32 RowsTaken = 0; TabulaNextValue(&Reader->Column);) {
        for (; RowsTaken <= Reader->Column.Row; RowsTaken++)
            NextRow(Rows);
        // The level is not open yet, so its rows may be written without an edit.
        u8 *To = (u8 *)Rows->Row + Reader->Member->Offset;
        b32 Ok =
            Reader->IsDirect ? DecodeValue(Reader, &Reader->Level->Pool, To) : ReadConvertedValue(Reader, To);
        if (!Ok || !CheckValueLimits(Reader->Member, To, Reader->Problem))
            return FailAtRow(Reader, Rows->Key);
    }
    return CheckBinaryCursor(&Reader->Column.In, Reader->Problem);
}

// A snapshot's unsaved value is dropped if its member is gone, because no file ever held it.
static b32 ReadKeptValues(column_reader *Reader, binary_reader *File) {
    while (TabulaNextValue(&Reader->Column)) {
        if (!File->RowKeys.Count)
            for (RestartWalk(&File->Rows); NextRow(&File->Rows);)
                PushItem(&File->RowKeys, File->Rows.Key);
        u64 Key = File->RowKeys.Items[Reader->Column.Row];
        if (!DecodeAsText(Reader))
            return FailAtRow(Reader, Key);
        if (Reader->IsUnsaved)
            continue;
        kept_column *Kept =
            KeepColumn(File->Level, File->Table, Reader->Name, Reader->TableName, Reader->Problem);
        if (!Kept)
            return FailAtRow(Reader, Key);
        SetKeptValue(File->Level, Kept, Key, BufferText(&Reader->Text));
    }
    return CheckBinaryCursor(&Reader->Column.In, Reader->Problem);
}

b32 ReadBinaryColumn(binary_reader *File, tabula_cursor *Section, place Place) {
    level *Level = File->Level;
    const level_table *Table = &Level->Tables[File->Table];
    column_reader Reader = {.Level = Level, .Table = File->Table, .Problem = &File->Problem};
    Reader.ScratchParser.Pool = &Reader.Scratch;
    u32 KeptBefore = Table->Kept.Count, Unknown = Level->Pool.Unknown.Count;
    TabulaReadColumn(*Section, File->RowCount, &Reader.Column);
    b32 Ok = ReadColumnHead(&Reader) &&
             (Reader.Member ? ReadValues(&Reader, &File->Rows) : ReadKeptValues(&Reader, File));
    *Section = Reader.Column.In;
    if (!Ok)
        SetProblem(&File->Problem, "column %.*s: %s", Quoted(Reader.Name), File->Problem.Text);

    if (Table->Kept.Count > KeptBefore && !IsConflictColumn(Reader.Name))
        Report(File->Diagnostics, Severity_Warning, Place,
               "unknown %s member %.*s: kept, but the game does not use it%s", Table->Layout->Noun,
               Quoted(Reader.Name), HintAtUnsaved(Level, File->Table, Reader.Name));
    ReportUnknownEntries(File->Diagnostics, Place, &Level->Pool, Unknown);

    FreePool(&Reader.Scratch);
    FreeParser(&Reader.ScratchParser);
    FreeBuffers(&Reader.Items, &Reader.Text);
    FreeArena(&Reader.Arena);
    return Ok;
}
