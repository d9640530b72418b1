#include "format/binary_column.h"

#include "base/unicode.h"
#include "format/binary_format.h"
#include "meta/tokens.h"

typedef struct {
    level *Level;
    table_id Table;
    byte_reader *In;
    problem *Problem;

    text Name, TableName, TypeName;
    b32 IsText;
    value_type Type;      // As the file has it. An enum's values are places in its Entries.
    enum_definition Enum; // Likewise.
    array_of(enum_entry) Entries;

    const member *Member; // Null if the game has none by that name.
    b32 IsDirect;
    u32_array EnumValues; // The level's value for each entry, when the column is direct.

    value_pool Scratch;
    value_parser ScratchParser;
    buffer Items, Text;
    arena Arena;
} column_reader;

static b32 TakeCount(column_reader *Reader, u32 *Count) {
    u64 Claimed = TakeVarint(Reader->In);
    *Count = (u32)Claimed;
    return Claimed <= Reader->In->Rest.Size ||
           Fail(Reader->Problem, "a count of %llu is larger than the %llu bytes left",
                (unsigned long long)Claimed, (unsigned long long)Reader->In->Rest.Size);
}

static b32 ReadEntries(column_reader *Reader) {
    u32 Count;
    if (!TakeCount(Reader, &Count))
        return false;
    for (u32 Index = 0; Index < Count && !Reader->In->Failed; Index++) {
        text Name = TakeBlob(Reader->In);
        TakeVarint(Reader->In); // The writer's number, for readers that have no names.
        if (!IsOneWord(Name) || IsQuoted(Name) || !IsRowText(Name, &Reader->ScratchParser.Tokens))
            return Fail(Reader->Problem, "an enum entry has no usable name");
        PushItem(&Reader->Entries, (enum_entry){PushText(&Reader->Arena, Name).Data, Index});
    }
    Reader->Enum = (enum_definition){"enum", Reader->Entries.Items, Reader->Entries.Count, 4};
    return true;
}

static b32 TranslateEntries(column_reader *Reader) {
    value_type Type = ItemTypeOf(&Reader->Member->Type);
    for (u32 Index = 0; Index < Reader->Entries.Count; Index++) {
        any_value Value = {0};
        if (!ParseValue(&Reader->Level->Parser, &Type, TextOf(Reader->Entries.Items[Index].Name),
                        Value.Bytes))
            return Fail(Reader->Problem, "%s", Reader->Level->Parser.Problem.Text);
        PushItem(&Reader->EnumValues, (u32)LoadBits(Value.Bytes, Type.ItemSize));
    }
    return true;
}

static b32 ReadColumnHead(column_reader *Reader) {
    Reader->Name = TakeBlob(Reader->In);
    Reader->TableName = TakeBlob(Reader->In);
    Reader->TypeName = TakeBlob(Reader->In);
    TakeBlob(Reader->In); // The writer's default, for readers that have no tables.
    if (!ReadEntries(Reader))
        return false;
    Reader->Member = FindMember(Reader->Level->Tables[Reader->Table].Layout, Reader->Name);
    if (!IsColumnName(Reader->Table, Reader->Name))
        return Fail(Reader->Problem, "not a usable name for a column");
    Reader->IsText = TextsMatch(Reader->TypeName, Literal(TYPE_OF_KEPT_COLUMN));
    // A kept column without values is there for its comments, and keeps its name and its place for them.
    if (Reader->IsText)
        return Reader->Member ||
               KeepColumn(Reader->Level, Reader->Table, Reader->Name, Reader->TableName, Reader->Problem);
    if (!ResolveType(Reader->TypeName, &Reader->Enum, 1, &Reader->Type))
        return Fail(Reader->Problem, "unknown type '%.*s'", Quoted(Reader->TypeName));

    const value_type *Wanted = Reader->Member ? &Reader->Member->Type : NULL;
    Reader->IsDirect = Wanted && Wanted->Kind == Reader->Type.Kind && Wanted->IsList == Reader->Type.IsList &&
                       (Wanted->Kind == Kind_Enum || Wanted->ItemSize == Reader->Type.ItemSize);
    if (!Reader->IsDirect)
        return true;
    Reader->Type = *Wanted;
    return Wanted->Kind != Kind_Enum || TranslateEntries(Reader);
}

static b32 DecodeReal(column_reader *Reader, u8 *To) {
    StoreBits(To, 4, TakeLittleEndian(Reader->In, 4));
    return isfinite(LoadReal(To)) || Fail(Reader->Problem, "NaN or infinity is not a finite number");
}

static b32 DecodeString(column_reader *Reader, value_pool *Pool, u8 *To) {
    text String = TakeBlob(Reader->In);
    if (MeasureValidUtf8(String) < String.Size || FindByte(String, 0) < String.Size)
        return Fail(Reader->Problem, "a string is not valid UTF-8");
    return StoreString(Pool, String, To) || Fail(Reader->Problem, "the level's strings pass their limit");
}

static b32 DecodeItem(column_reader *Reader, value_pool *Pool, u8 *To) {
    u32 Size = Reader->Type.ItemSize;
    u64 Bits = 0;
    switch (Reader->Type.Kind) {
    case Kind_Real: return DecodeReal(Reader, To);
    case Kind_Vector: return DecodeReal(Reader, To) && DecodeReal(Reader, To + 4);
    case Kind_String: return DecodeString(Reader, Pool, To);
    case Kind_Color:
        for (u32 Channel = 0; Channel < 4; Channel++)
            To[Channel] = (u8)TakeLittleEndian(Reader->In, 1);
        return true;
    case Kind_Enum:
        Bits = TakeVarint(Reader->In);
        if (Bits >= Reader->Entries.Count)
            return Fail(Reader->Problem, "a value is not among the column's enum entries");
        Bits = Reader->EnumValues.Items ? Reader->EnumValues.Items[Bits] : Bits;
        break;
    case Kind_Bool: Bits = TakeLittleEndian(Reader->In, Size) != 0; break;
    default: Bits = TakeLittleEndian(Reader->In, Size); break;
    }
    StoreBits(To, Size, Bits);
    return true;
}

static b32 DecodeValue(column_reader *Reader, value_pool *Pool, u8 *To) {
    if (!Reader->Type.IsList)
        return DecodeItem(Reader, Pool, To);
    u32 Count;
    if (!TakeCount(Reader, &Count))
        return false;
    Reader->Items.Size = 0;
    for (u32 Index = 0; Index < Count && !Reader->In->Failed; Index++) {
        if (!DecodeItem(Reader, Pool, (u8 *)ReserveBytes(&Reader->Items, Reader->Type.ItemSize)))
            return false;
        Reader->Items.Size += Reader->Type.ItemSize;
    }
    return !Reader->In->Failed && (StoreList(Pool, BufferText(&Reader->Items), Count, To) ||
                                   Fail(Reader->Problem, "the level's lists pass their limit"));
}

static b32 DecodeAsText(column_reader *Reader, any_value *Original) {
    if (Reader->IsText) {
        text Value = TakeBlob(Reader->In);
        SetBuffer(&Reader->Text, Value);
        return IsRowText(Value, &Reader->ScratchParser.Tokens) ||
               Fail(Reader->Problem, "a value is not one row of text");
    }
    Reader->Scratch.Bytes.Size = Reader->Text.Size = Reader->Scratch.Unknown.Count = 0;
    if (!DecodeValue(Reader, &Reader->Scratch, Original->Bytes))
        return false;
    AppendValue(&Reader->Text, &Reader->Scratch, &Reader->Type, Original->Bytes, Enums_AsNames);
    return true;
}

// A conversion is exact if converting back gives the original. An enum may come back as a name.
static b32 ConvertsBack(column_reader *Reader, const u8 *Converted, const any_value *Original) {
    any_value Back = {0};
    enum_spelling Spelling = IsIntegerKind(Reader->Type.Kind) ? Enums_AsNumbers : Enums_AsNames;
    Reader->Items.Size = 0;
    AppendValue(&Reader->Items, &Reader->Level->Pool, &Reader->Member->Type, Converted, Spelling);
    return ParseValue(&Reader->ScratchParser, &Reader->Type, BufferText(&Reader->Items), Back.Bytes) &&
           ValuesMatch(&Reader->Scratch, &Reader->Type, Back.Bytes, Original->Bytes);
}

static b32 ReadByWayOfText(column_reader *Reader, u64 Key, u8 *Row) {
    any_value Original = {0};
    if (!DecodeAsText(Reader, &Original))
        return false;
    text Value = BufferText(&Reader->Text);
    if (!Reader->Member) {
        kept_column *Kept =
            KeepColumn(Reader->Level, Reader->Table, Reader->Name, Reader->TableName, Reader->Problem);
        if (Kept)
            SetKeptValue(Reader->Level, Kept, Key, Value);
        return Kept != NULL;
    }
    u8 *To = Row + Reader->Member->Offset;
    return (ParseValue(&Reader->Level->Parser, &Reader->Member->Type, Value, To) &&
            (Reader->IsText || ConvertsBack(Reader, To, &Original))) ||
           Fail(Reader->Problem, "%.*s does not convert exactly from %.*s to %s", Quoted(Value),
                Quoted(Reader->TypeName), Reader->Member->Definition->Type);
}

static b32 ReadValueInto(column_reader *Reader, u64 Key, u8 *Row) {
    const member *Member = Reader->Member;
    b32 Ok = Reader->IsDirect ? DecodeValue(Reader, &Reader->Level->Pool, Row + Member->Offset)
                              : ReadByWayOfText(Reader, Key, Row);
    Ok = Ok && (!Member || CheckLimits(Reader->Level, Member, Row + Member->Offset, Reader->Problem));
    return Ok || Reader->In->Failed ||
           Fail(Reader->Problem, "%s: %s", NameRow(Reader->Level, Reader->Table, Key).Text,
                Reader->Problem->Text);
}

// A column without a table name has a value for every row. The others say how many rows to skip before each.
static b32 ReadValues(column_reader *Reader, row_walk *Rows) {
    u32 Count;
    if (!TakeCount(Reader, &Count))
        return false;
    RestartWalk(Rows);
    for (u32 Index = 0; Index < Count && !Reader->In->Failed; Index++) {
        b32 HasRow = NextRow(Rows);
        for (u64 Skip = Reader->TableName.Size ? TakeVarint(Reader->In) : 0; Skip && HasRow; Skip--)
            HasRow = NextRow(Rows);
        if (!HasRow)
            return Fail(Reader->Problem, "it has more values than the table has rows");
        // The level is still the reader's own, so its rows may be written.
        if (!ReadValueInto(Reader, Rows->Key, (u8 *)Rows->Row))
            return false;
    }
    return true;
}

b32 ReadBinaryColumn(level *Level, table_id Table, row_walk *Rows, byte_reader *Section,
                     diagnostics *Diagnostics, place Place, problem *Problem) {
    column_reader Reader = {.Level = Level, .Table = Table, .In = Section, .Problem = Problem};
    Reader.ScratchParser.Pool = &Reader.Scratch;
    u32 KeptBefore = Level->Tables[Table].Kept.Count, Unknown = Level->Pool.Unknown.Count;
    b32 Ok = ReadColumnHead(&Reader) && ReadValues(&Reader, Rows);
    if (!Ok)
        SetProblem(Problem, "column %.*s: %s", Quoted(Reader.Name), Problem->Text);

    if (Level->Tables[Table].Kept.Count > KeptBefore)
        Report(Diagnostics, Severity_Warning, Place,
               "unknown %s member %.*s: kept, but the game does not use it",
               Level->Tables[Table].Layout->Noun, Quoted(Reader.Name));
    ReportUnknownEntries(Diagnostics, Place, &Level->Pool, Unknown);

    FreeItems(&Reader.Entries);
    FreeItems(&Reader.EnumValues);
    FreePool(&Reader.Scratch);
    FreeParser(&Reader.ScratchParser);
    FreeBuffer(&Reader.Items);
    FreeBuffer(&Reader.Text);
    FreeArena(&Reader.Arena);
    return Ok;
}
