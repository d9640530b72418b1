#include "format/binary/column_reader.h"

#include "format/text/lacked_tables.h"
#include "level/conflict.h"
#include "level/item_columns.h"
#include "meta/tokens.h"

typedef struct {
    level *Level;
    table_id Table;
    problem *Problem;

    column_values Values;
    text Name, TableName;
    b32 IsUnsaved; // It is a snapshot's column for a member that is not saved.

    const member *Member; // Null if the game has none by that name.
    b32 IsDirect;         // The column's items need no conversion.
    u32_array EnumValues; // For a direct enum column, the game's value of each entry.
    u64_array FlagValues; // For a direct column of flags, the game's value of each different item so far.
    key_map FlagNumbers;  // The hash of such an item to its index in FlagValues, plus one.

    buffer Text, Items; // Scratch.
    text_array Tokens;
} column_reader;

static const u8 *ParseColumnItem(column_reader *Reader, text Text) {
    value_type Type = ItemTypeOf(&Reader->Member->Type);
    const u8 *Item = ParseToScratch(&Reader->Level->Parser, &Type, Text);
    if (!Item)
        SetProblem(Reader->Problem, "%s", Reader->Level->Parser.Problem.Text);
    return Item;
}

static b32 TranslateEntries(column_reader *Reader) {
    ForEach(const column_entry, Entry, &Reader->Values.Entries) {
        const u8 *Value = ParseColumnItem(Reader, Entry->Name);
        if (!Value)
            return false;
        PushItem(&Reader->EnumValues, (u32)LoadBits(Value, Reader->Member->Type.ItemSize));
    }
    return true;
}

static b32 ReadColumnHead(column_reader *Reader, u32 Version) {
    const tabula_column *Column = &Reader->Values.Column;
    const struct_layout *Layout = LayoutOf(Reader->Level, Reader->Table);
    Reader->Name = TextInFile(Column->Name);
    Reader->TableName = TextInFile(Column->TextTable);
    // A snapshot's unsaved values are also read into a member that the game has since begun to save. If the
    // level's file held values for it, those come in a later column and replace them.
    Reader->IsUnsaved = IsUnsavedAddress(Reader->Name);
    if (Reader->IsUnsaved)
        Reader->Name = TextFrom(Reader->Name, strlen(UNSAVED_PREFIX));
    Reader->Member = (Reader->IsUnsaved ? FindMember : FindAddressed)(Layout, Reader->Name);
    Reader->Values.Wanted = Reader->Member ? &Reader->Member->Type : NULL;
    if (!OpenColumnValues(&Reader->Values, Version))
        return false;
    if (!IsValueColumnName(Layout, Reader->Name) || (Reader->Member && Reader->Member->Role == Role_Key))
        return Fail(Reader->Problem, "not a usable name for a column");
    if (!Reader->Member)
        return true;
    Reader->IsDirect =
        Reader->Values.IsSameType && Column->Kind != TabulaKind_Text && Column->Kind != TabulaKind_Struct;
    return !Reader->IsDirect || Column->Kind != TabulaKind_Enum || TranslateEntries(Reader);
}

// Reads an item through its text. That is how flags find their bits by name, and how an item that is too
// large for its member gets the usual error.
static b32 DecodeItemAsText(column_reader *Reader, const tabula_item *Item, u8 *To) {
    Reader->Text.Size = 0;
    AppendColumnItem(&Reader->Text, &Reader->Values, Item);
    const u8 *Value = ParseColumnItem(Reader, BufferText(&Reader->Text));
    if (Value)
        CopyValue(To, Value, Reader->Member->Type.ItemSize);
    return Value != NULL;
}

static b32 DecodeFlags(column_reader *Reader, const tabula_item *Item, u8 *To) {
    u64 Hash = HashText(MixBits((u64)Item->Integer), TextInFile(Item->Text));
    u32 Number = GetMapped(&Reader->FlagNumbers, Hash), Size = Reader->Member->Type.ItemSize;
    if (Number) {
        StoreBits(To, Size, Reader->FlagValues.Items[Number - 1]);
        return true;
    }
    if (!DecodeItemAsText(Reader, Item, To))
        return false;
    PushItem(&Reader->FlagValues, LoadBits(To, Size));
    SetMapped(&Reader->FlagNumbers, Hash, Reader->FlagValues.Count);
    return true;
}

// Reads all the items of a value that IsMadeOfNumbers.
static inline b32 DecodeNumbers(column_reader *Reader, u8 *To) {
    tabula_column *Column = &Reader->Values.Column;
    tabula_text Bytes = TabulaNextNumbers(Column);
    if (Column->In.Error)
        return CheckBinaryCursor(&Column->In, Reader->Problem);
    CopyLittleEndian(To, (const u8 *)Bytes.Data, (u32)Bytes.Size, Column->AxisSize);
    return true;
}

static b32 DecodeItem(column_reader *Reader, u8 *To) {
    tabula_item Item;
    if (!TakeColumnItem(&Reader->Values, &Item))
        return false;
    u32 Size = Reader->Member->Type.ItemSize;
    switch (Reader->Member->Type.Kind) {
    case Kind_Bool: StoreBits(To, Size, (u64)Item.Integer); break;
    case Kind_Color: memcpy(To, Item.Color, sizeof(color)); break;
    case Kind_Enum: StoreBits(To, Size, Reader->EnumValues.Items[Item.Entry]); break;
    case Kind_Flags: return DecodeFlags(Reader, &Item, To);
    case Kind_String:
        return StoreString(&Reader->Level->Pool, TextInFile(Item.Text), To) ||
               Fail(Reader->Problem, POOL_IS_FULL);
    case Kind_Chars:
        if (Item.Text.Size >= Size)
            return DecodeItemAsText(Reader, &Item, To);
        memcpy(memset(To, 0, Size), Item.Text.Data, Item.Text.Size);
        break;
    case Kind_Reference:
        StoreBits(To, Size, (u64)Item.Integer);
        return LoadBits(To, Size) == (u64)Item.Integer || DecodeItemAsText(Reader, &Item, To);
    case Kind_LevelLink:
        memcpy(To, &(tabula_level_link){(u32)Item.Axes.Integers[0], (u32)Item.Axes.Integers[1]}, Size);
        break;
    case Kind_LevelRef:
    case Kind_Tile: StoreBits(To, Size, (u64)Item.Integer); break;
    case Kind_Unsigned: // Numbers go to DecodeNumbers, and the last two kinds are never direct.
    case Kind_Signed:
    case Kind_Real:
    case Kind_Vector:
    case Kind_Struct:
    case Kind_Other: return DecodeItemAsText(Reader, &Item, To);
    }
    return true;
}

static b32 DecodeValue(column_reader *Reader, u8 *To) {
    const value_type *Type = &Reader->Member->Type;
    if (Type->Shape == Shape_One)
        return IsMadeOfNumbers(Type) ? DecodeNumbers(Reader, To) : DecodeItem(Reader, To);
    u32 Count = Reader->Values.Column.ItemCount;
    if ((u64)Count * Type->ItemSize > MAX_POOL_SIZE)
        return Fail(Reader->Problem, POOL_IS_FULL);
    u8 *Items = (u8 *)ReserveBytes(&Reader->Items, (size_t)Count * Type->ItemSize);
    b32 Ok = !IsMadeOfNumbers(Type) || DecodeNumbers(Reader, Items);
    for (size_t Index = 0; Ok && !IsMadeOfNumbers(Type) && Index < Count; Index++)
        Ok = DecodeItem(Reader, Items + Index * Type->ItemSize);
    return Ok && StoreItems(&Reader->Level->Pool, Type, Items, Count, To, Reader->Problem);
}

// Whether the member's type spells the value as the column did, quotes aside. A fixed array may have gained
// items from its default, or lost blank ones.
static b32 IsSpelledAlike(column_reader *Reader, const u8 *Converted) {
    const value_type *Type = &Reader->Member->Type;
    text_array *Old = &Reader->Values.Tokens, *New = &Reader->Tokens;
    text Comment;
    Reader->Items.Size = 0;
    AppendValue(&Reader->Items, &Reader->Level->Pool, Type, Converted, Enums_AsNames);
    b32 IsAlike = SplitTokens(BufferText(&Reader->Text), Old, &Comment, Reader->Problem) &&
                  SplitTokens(BufferText(&Reader->Items), New, &Comment, Reader->Problem) &&
                  (Old->Count == New->Count || Type->Shape == Shape_Array);
    for (u32 Index = 0; IsAlike && Index < Minimum(Old->Count, New->Count); Index++)
        IsAlike = TextsMatch(InsideQuotes(Old->Items[Index]), InsideQuotes(New->Items[Index]));
    return IsAlike;
}

// A parser of numbers or names refuses what it cannot hold, and only rounds reals. The other parsers are more
// forgiving: they take 123456 for a colour, and two numbers for one string.
static b32 IsConvertedExactly(column_reader *Reader, const u8 *Converted) {
    const value_type *Type = &Reader->Member->Type;
    tabula_kind From = Reader->Values.Column.Kind;
    if (From == TabulaKind_Text || Reader->Values.IsSameType)
        return true;
    if (From == TabulaKind_String || IsTextKind(Type->Kind) || Type->Kind == Kind_Color ||
        Type->Kind == Kind_Bool || Type->Kind == Kind_Other || IsLinkKind(Type->Kind))
        return IsSpelledAlike(Reader, Converted);
    return HoldsExactly(&Reader->Level->Pool, Type, Converted, BufferText(&Reader->Text));
}

static b32 ReadConvertedValue(column_reader *Reader, u64 Key, u8 *To) {
    Reader->Text.Size = 0;
    if (!AppendColumnValue(&Reader->Text, &Reader->Values))
        return false;
    text Value = BufferText(&Reader->Text);
    value_parser *Parser = &Reader->Level->Parser;
    b32 IsParsed = ParseRowText(Reader->Level, Reader->Table, Key, Reader->Member, Value, To);
    return (IsParsed && IsConvertedExactly(Reader, To)) ||
           Fail(Reader->Problem, "%.*s does not convert exactly from %.*s to %s%s%s", Quoted(Value),
                Quoted(TextInFile(Reader->Values.Column.TypeName)), Reader->Member->Definition->Type,
                IsParsed ? "" : ": ", IsParsed ? "" : Parser->Problem.Text);
}

static b32 FailAtRow(column_reader *Reader, u64 Key) {
    return Fail(Reader->Problem, "%s: %s", NameRow(Reader->Level, Reader->Table, Key).Text,
                Reader->Problem->Text);
}

// Reads an enum column that has a value in every row. Nearly all of a big level's values are in such columns,
// and reading them in bulk saves a quarter of the time of converting it.
static void ReadEnumRuns(column_reader *Reader, row_walk *Rows) {
    u32 Entries[MAX_RUN_LENGTH], Size = Reader->Member->Type.ItemSize;
    const u32 *Values = Reader->EnumValues.Items;
    for (row_run Run; NextRun(Rows, &Run);) {
        u32 Count = TabulaNextEntries(&Reader->Values.Column, Entries, Run.Count);
        u8 *To = Run.Rows + Reader->Member->Offset;
        for (size_t Index = 0, Stride = Run.Stride; Index < Count; Index++)
            StoreBits(To + Index * Stride, Size, Values[Entries[Index]]);
    }
}

// Likewise for the tiles or numbers of a layer, whose rows are only their values.
static void ReadValueRuns(column_reader *Reader, row_walk *Rows) {
    for (row_run Run; NextRun(Rows, &Run);) {
        tabula_text Bytes = TabulaNextIntegers(&Reader->Values.Column, Run.Count);
        if (Bytes.Size)
            CopyLittleEndian(Run.Rows, (const u8 *)Bytes.Data, (u32)Bytes.Size,
                             Reader->Member->Type.ItemSize);
    }
}

static b32 ReadValues(column_reader *Reader, row_walk *Rows) {
    tabula_column *Column = &Reader->Values.Column;
    const value_type *Type = &Reader->Member->Type;
    RestartWalk(Rows);
    if (Reader->EnumValues.Count && Type->Shape == Shape_One && !Reader->TableName.Size)
        ReadEnumRuns(Reader, Rows);
    else if (Reader->IsDirect && Reader->Member == LayoutOf(Reader->Level, Reader->Table)->Value &&
             !Reader->TableName.Size)
        ReadValueRuns(Reader, Rows);
    // Text decides about the items that an array has no room for, without keeping them in memory.
    u32 Room = Type->Shape == Shape_List ? UINT32_MAX : Type->Length;
    for (u32 RowsTaken = 0; TabulaNextValue(Column);) {
        for (; RowsTaken <= Column->Row; RowsTaken++)
            NextRow(Rows);
        // The level is not open yet, so its rows may be written without an edit.
        u8 *To = (u8 *)Rows->Row + Reader->Member->Offset;
        b32 Ok = Reader->IsDirect && Column->ItemCount <= Room ? DecodeValue(Reader, To)
                                                               : ReadConvertedValue(Reader, Rows->Key, To);
        if (!Ok ||
            !CheckValueLimits(LayoutOf(Reader->Level, Reader->Table), Reader->Member, To, Reader->Problem))
            return FailAtRow(Reader, Rows->Key);
    }
    return CheckBinaryCursor(&Column->In, Reader->Problem);
}

// A snapshot's unsaved value is dropped if its member is gone, because no file ever held it.
static b32 ReadKeptValues(column_reader *Reader, binary_reader *File) {
    tabula_column *Column = &Reader->Values.Column;
    kept_column *Kept = NULL;
    // A column that was kept before is added even if it has no values, as comments may depend on its name and
    // position.
    b32 IsCore = IsLackedTable(File->Level, File->Table) && !Reader->TableName.Size &&
                 Column->ValueCount == File->RowCount;
    if (!Reader->IsUnsaved && (Column->ValueCount || Column->Kind == TabulaKind_Text || IsCore)) {
        Kept = KeepColumn(File->Level, File->Table, Reader->Name, Reader->TableName, Reader->Problem);
        if (!Kept)
            return false;
        if (IsCore)
            Kept->TableName = (text){0};
        const member *OfFrame = FindFrameMember(File->Level->Schema, File->Table, Reader->TableName);
        if (OfFrame) // KeepColumn has avoided that name, as it is taken.
            Kept->TableName = OfFrame->TableName;
    }
    while (TabulaNextValue(Column)) {
        if (!File->RowKeys.Count)
            for (RestartWalk(&File->Rows); NextRow(&File->Rows);)
                PushItem(&File->RowKeys, File->Rows.Key);
        u64 Key = File->RowKeys.Items[Column->Row];
        Reader->Text.Size = 0;
        if (!AppendColumnValue(&Reader->Text, &Reader->Values))
            return FailAtRow(Reader, Key);
        if (Kept)
            SetKeptValue(File->Level, Kept, Key, BufferText(&Reader->Text));
    }
    return CheckBinaryCursor(&Column->In, Reader->Problem);
}

b32 ReadBinaryColumn(binary_reader *File, tabula_cursor *Section, place Place) {
    level *Level = File->Level;
    const level_table *Table = &Level->Tables[File->Table];
    column_reader Reader = {Level, File->Table, &File->Problem,
                            .Values = {Level->Schema, .Problem = &File->Problem}};
    u32 KeptBefore = Table->Kept.Count, Unknown = Level->Pool.Unknown.Count;
    TabulaReadColumn(*Section, File->RowCount, &Reader.Values.Column);
    b32 Ok = ReadColumnHead(&Reader, File->Version) &&
             (Reader.Member ? ReadValues(&Reader, &File->Rows) : ReadKeptValues(&Reader, File));
    *Section = Reader.Values.Column.In;
    if (!Ok)
        SetProblem(&File->Problem, "column %.*s: %s", Quoted(Reader.Name), File->Problem.Text);

    for (u32 Index = KeptBefore; !IsLackedTable(Level, File->Table) && Index < Table->Kept.Count; Index++) {
        text Name = Table->Kept.Items[Index].Name;
        if (!IsReservedColumn(Name) && !IsTakenBack(Table->Layout, Name) &&
            !FindFrameMember(Level->Schema, File->Table, Reader.TableName))
            Report(File->Diagnostics, Severity_Warning, Place,
                   "unknown %s member %.*s: kept, but the game does not use it%s", Table->Layout->Noun,
                   Quoted(Name), HintAtUnsaved(Level, File->Table, Name));
    }
    ReportUnknownEntries(File->Diagnostics, Place, &Level->Pool, Unknown);

    FreeColumnValues(&Reader.Values);
    FreeItems(&Reader.EnumValues);
    FreeItems(&Reader.FlagValues);
    FreeMap(&Reader.FlagNumbers);
    FreeBuffers(&Reader.Items, &Reader.Text);
    FreeItems(&Reader.Tokens);
    return Ok;
}
