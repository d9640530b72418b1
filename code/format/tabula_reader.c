// The only parser of binary versions 2 and 3. A crafted file can have a correct checksum, so every count is
// checked.
#include "tabula_reader.h"

#include <float.h>
#include <string.h>

#define TABULA_HEADER_SIZE 12
#define TABULA_CHECKSUM_SIZE 4

static bool TabulaFail(tabula_cursor *In, tabula_error Error) {
    if (!In->Error)
        In->Error = Error;
    In->End = In->At;
    return false;
}

static inline size_t TabulaBytesLeft(const tabula_cursor *In) {
    return In->At == In->End ? 0 : (size_t)(In->End - In->At);
}

static inline tabula_text TabulaTakeBytes(tabula_cursor *In, uint64_t Size) {
    tabula_text Bytes = {"", 0};
    if (Size > TabulaBytesLeft(In)) {
        TabulaFail(In, TabulaError_SectionLength);
    } else if (Size) {
        Bytes.Data = (const char *)In->At;
        Bytes.Size = (size_t)Size;
        In->At += Size;
    }
    return Bytes;
}

static inline uint64_t TabulaTakeFixed(tabula_cursor *In, uint32_t Size) {
    tabula_text Bytes = TabulaTakeBytes(In, Size);
    const unsigned char *At = (const unsigned char *)Bytes.Data;
    if (Bytes.Size == 4)
        return (uint32_t)At[0] | (uint32_t)At[1] << 8 | (uint32_t)At[2] << 16 | (uint32_t)At[3] << 24;
    uint64_t Value = 0;
    for (size_t Index = 0; Index < Bytes.Size; Index++)
        Value |= (uint64_t)At[Index] << (8 * Index);
    return Value;
}

static uint64_t TabulaTakeLongVarint(tabula_cursor *In) {
    uint64_t Value = 0;
    for (uint32_t Shift = 0; Shift < 64 && In->At != In->End; Shift += 7) {
        uint64_t Byte = *In->At++;
        Value |= (Byte & 0x7F) << Shift;
        if (Byte < 0x80)
            return Value;
    }
    TabulaFail(In, TabulaError_SectionLength);
    return 0;
}

static inline uint64_t TabulaTakeVarint(tabula_cursor *In) {
    return In->At != In->End && *In->At < 0x80 ? *In->At++ : TabulaTakeLongVarint(In);
}

static inline tabula_text TabulaTakeBlob(tabula_cursor *In) {
    return TabulaTakeBytes(In, TabulaTakeVarint(In));
}

// A blob, as a cursor that can read nothing else.
static tabula_cursor TabulaTakePart(tabula_cursor *In) {
    size_t Size = TabulaTakeBlob(In).Size;
    tabula_cursor Part = *In;
    Part.End = Part.At;
    Part.At -= Size;
    return Part;
}

// Each thing that is counted takes at least one byte, so a count cannot exceed the bytes that are left.
static inline uint32_t TabulaTakeCount(tabula_cursor *In) {
    uint64_t Count = TabulaTakeVarint(In);
    if (Count <= TabulaBytesLeft(In))
        return (uint32_t)Count;
    In->Claimed = Count;
    TabulaFail(In, TabulaError_Count);
    return 0;
}

bool TabulaTextIs(tabula_text Text, const char *String) {
    return Text.Size == strlen(String) && (!Text.Size || memcmp(Text.Data, String, Text.Size) == 0);
}

const char *TabulaDescribeError(tabula_error Error) {
    switch (Error) {
    case TabulaError_None: break;
    case TabulaError_Version: return "not a level in binary version 2 or 3";
    case TabulaError_Magic: return "not a level: the magic string is missing";
    case TabulaError_LineEnds:
        return "not a level: the magic string is missing, as its line ends were converted";
    case TabulaError_CutHeader: return "cut short inside the header";
    case TabulaError_CutShort: return "cut short";
    case TabulaError_ExtraBytes: return "extra bytes at the end";
    case TabulaError_Checksum: return "wrong checksum: the file is damaged";
    case TabulaError_SectionTooLong: return "a section's length is larger than the file";
    case TabulaError_SectionLength: return "the section's length does not match its content";
    case TabulaError_UnexpectedSection: return "unexpected section";
    case TabulaError_Count: return "a count is larger than the bytes left";
    case TabulaError_RowOrder: return "the rows are not sorted";
    case TabulaError_Type: return "unknown type";
    case TabulaError_TooManyValues: return "a column has more values than the table has rows";
    case TabulaError_Entry: return "a value is not among the column's enum entries";
    case TabulaError_NotFinite: return "NaN or infinity is not a finite number";
    case TabulaError_KeyKind: return "a table has an unknown kind of key";
    case TabulaError_ItemCount: return "a column's struct items do not match their count";
    case TabulaError_TooDeep: return "struct items are nested too deep";
    }
    return "no error";
}

static tabula_cursor TabulaFailAt(tabula_cursor File, size_t Offset, tabula_error Error) {
    TabulaTakeBytes(&File, Offset);
    TabulaFail(&File, Error);
    return File;
}

tabula_cursor TabulaReadFrame(const void *Bytes, size_t Size, uint32_t *Checksum) {
    const unsigned char *Start = (const unsigned char *)Bytes;
    tabula_cursor File = {Start, Size ? Start + Size : Start, TabulaError_None, 0}, In = File;
    if (Size && Start[0] != 2 && Start[0] != 3)
        return TabulaFailAt(File, 0, TabulaError_Version);
    if (Size && memcmp(Start + 1, "TABULA\n", Size < 8 ? Size - 1 : 7) != 0)
        return TabulaFailAt(File, 1,
                            Size >= 8 && memcmp(Start + 1, "TABULA\r", 7) == 0 ? TabulaError_LineEnds
                                                                               : TabulaError_Magic);
    if (Size < TABULA_HEADER_SIZE + TABULA_CHECKSUM_SIZE)
        return TabulaFailAt(File, Size, TabulaError_CutHeader);
    TabulaTakeBytes(&In, 8);
    File.Claimed = TabulaTakeFixed(&In, 4);
    if (Size < File.Claimed)
        return TabulaFailAt(File, Size, TabulaError_CutShort);
    if (Size > File.Claimed)
        return TabulaFailAt(File, (size_t)File.Claimed, TabulaError_ExtraBytes);
    In.End -= TABULA_CHECKSUM_SIZE;
    File.At = In.End;
    *Checksum = (uint32_t)TabulaTakeFixed(&File, TABULA_CHECKSUM_SIZE);
    return In;
}

bool TabulaNextSection(tabula_cursor *Sections, tabula_text *Tag, tabula_cursor *Content) {
    if (!TabulaBytesLeft(Sections))
        return false;
    tabula_cursor In = *Sections;
    *Tag = TabulaTakeBytes(&In, 4);
    uint64_t Size = TabulaTakeFixed(&In, 4);
    *Content = In;
    TabulaTakeBytes(&In, Size);
    if (In.Error)
        return TabulaFail(Sections, TabulaError_SectionTooLong);
    Content->End = Sections->At = In.At;
    return true;
}

bool TabulaEndSection(tabula_cursor *Content) {
    return TabulaBytesLeft(Content) ? TabulaFail(Content, TabulaError_SectionLength) : !Content->Error;
}

bool TabulaIsSkippable(tabula_text Tag) {
    return Tag.Size && Tag.Data[0] >= 'a' && Tag.Data[0] <= 'z';
}

bool TabulaReadTable(tabula_cursor Content, tabula_table *Table) {
    memset(Table, 0, sizeof(*Table));
    Table->Name = TabulaTakeBlob(&Content);
    Table->KeyKind = TabulaTextIs(Table->Name, "SETTINGS") ? TabulaKey_None : TabulaKey_ID;
    if (TabulaTextIs(Table->Name, "CHUNKS"))
        Table->KeyKind = TabulaKey_Cell;
    Table->RowCount = TabulaTakeCount(&Content);
    Table->Keys = Content;
    return !Content.Error;
}

// A run of keys takes few bytes, but the table's columns are in its section too, and make up for that.
bool TabulaReadFurtherTable(tabula_cursor Content, tabula_table *Table) {
    memset(Table, 0, sizeof(*Table));
    Table->Name = TabulaTakeBlob(&Content);
    uint64_t KeyKind = TabulaTakeVarint(&Content);
    if (KeyKind > TabulaKey_None)
        TabulaFail(&Content, TabulaError_KeyKind);
    else
        Table->KeyKind = (tabula_key_kind)KeyKind;
    Table->RowCount = TabulaTakeCount(&Content);
    Table->HasRuns = true;
    Table->Keys = TabulaTakePart(&Content);
    Table->Sections = Table->NextSections = Content;
    return !Content.Error;
}

// Returns the difference between the next key and the one before.
static uint64_t TabulaTakeStepInRuns(tabula_table *Table) {
    if (Table->LeftInRun) {
        Table->LeftInRun--;
        return 1;
    }
    uint64_t Step = TabulaTakeVarint(&Table->Keys), More = TabulaTakeVarint(&Table->Keys);
    if (More < Table->RowCount - Table->RowsTaken)
        Table->LeftInRun = (uint32_t)More;
    else
        TabulaFail(&Table->Keys, TabulaError_SectionLength);
    return Step;
}

bool TabulaNextRow(tabula_table *Table) {
    if (Table->RowsTaken == Table->RowCount)
        return false;
    uint64_t Key =
        Table->Key + (Table->HasRuns ? TabulaTakeStepInRuns(Table) : TabulaTakeVarint(&Table->Keys));
    if (Key < Table->Key)
        return TabulaFail(&Table->Keys, TabulaError_RowOrder);
    Table->Row = Table->RowsTaken++;
    Table->Key = Key;
    Table->ID = (uint32_t)Key;
    Table->X = (int32_t)((int64_t)(Key >> 32) + INT32_MIN);
    Table->Y = (int32_t)((int64_t)(uint32_t)Key + INT32_MIN);
    return !Table->Keys.Error;
}

uint32_t TabulaSkipInRun(tabula_table *Table, uint32_t Most) {
    uint32_t Count = Most < Table->LeftInRun ? Most : Table->LeftInRun;
    if (!Count || Table->Key + Count < Table->Key)
        return 0;
    Table->LeftInRun -= Count - 1;
    Table->RowsTaken += Count - 1;
    Table->Key += Count - 1;
    return TabulaNextRow(Table) ? Count : 0;
}

// If Name is Opening, something, and a closing bracket, this leaves that something in it.
static bool TabulaUnwrap(tabula_text *Name, const char *Opening) {
    size_t Size = strlen(Opening);
    if (Name->Size < Size + 2 || memcmp(Name->Data, Opening, Size) != 0 || Name->Data[Name->Size - 1] != ')')
        return false;
    Name->Data += Size;
    Name->Size -= Size + 1;
    return true;
}

static void TabulaResolvePlainType(tabula_column *Column, tabula_text Name) {
    static const struct {
        const char *Name;
        tabula_kind Kind;
        uint32_t Size, Version; // A size of 0 is not fixed.
    } Types[] = {
        {"u8", TabulaKind_Unsigned, 1, 2},   {"u16", TabulaKind_Unsigned, 2, 2},
        {"u32", TabulaKind_Unsigned, 4, 2},  {"u64", TabulaKind_Unsigned, 8, 2},
        {"s8", TabulaKind_Signed, 1, 2},     {"s16", TabulaKind_Signed, 2, 2},
        {"s32", TabulaKind_Signed, 4, 2},    {"s64", TabulaKind_Signed, 8, 2},
        {"r32", TabulaKind_Real, 4, 2},      {"b32", TabulaKind_Bool, 4, 2},
        {"v2", TabulaKind_Vector, 4, 2},     {"color", TabulaKind_Color, 4, 2},
        {"string", TabulaKind_String, 0, 2}, {"entity_ref", TabulaKind_Reference, 4, 2},
        {"enum", TabulaKind_Enum, 0, 2},     {"text", TabulaKind_Text, 0, 2},
        {"r64", TabulaKind_Real, 8, 3},      {"flags", TabulaKind_Flags, 0, 3},
        {"struct", TabulaKind_Struct, 1, 3},
    };
    for (size_t Index = 0; Index < sizeof(Types) / sizeof(Types[0]); Index++) {
        if (TabulaTextIs(Name, Types[Index].Name)) {
            Column->Kind = Column->AxisKind = Types[Index].Kind;
            Column->AxisSize = Types[Index].Size;
            Column->Version = Types[Index].Version;
        }
    }
    if (Column->Kind == TabulaKind_Vector) {
        Column->AxisKind = TabulaKind_Real;
        Column->AxisCount = 2;
    } else if (Column->Kind == TabulaKind_Reference) {
        Column->Target.Data = "ENTITIES";
        Column->Target.Size = strlen(Column->Target.Data);
    }
}

static bool TabulaResolveType(tabula_column *Column) {
    static const char *const Vectors[] = {"v2_of(", "v3_of(", "v4_of("};
    tabula_text Name = Column->TypeName;
    Column->IsList = TabulaUnwrap(&Name, "list_of(");
    Column->AxisCount = 1;
    if (TabulaUnwrap(&Name, "ref_to(")) {
        Column->Kind = Column->AxisKind = TabulaKind_Reference;
        Column->AxisSize = 4;
        Column->Target = Name;
        Column->Version = 3;
        return true;
    }
    for (uint32_t Index = 0; Index < sizeof(Vectors) / sizeof(Vectors[0]); Index++) {
        if (!TabulaUnwrap(&Name, Vectors[Index]))
            continue;
        TabulaResolvePlainType(Column, Name);
        tabula_kind Axis = Column->Kind;
        Column->Kind = TabulaKind_Vector;
        Column->AxisCount = Index + 2;
        Column->Version = 3;
        return Axis == TabulaKind_Unsigned || Axis == TabulaKind_Signed || Axis == TabulaKind_Real;
    }
    TabulaResolvePlainType(Column, Name);
    return Column->Kind && !(Column->IsList && Column->Kind == TabulaKind_Text);
}

// Enum entries differ in size, so EntryMarks records where every Nth starts. This returns N, which is
// usually 1.
static uint32_t TabulaEntriesPerMark(const tabula_column *Column) {
    return Column->EntryCount / TABULA_ENTRY_MARKS + 1;
}

bool TabulaReadColumn(tabula_cursor Content, uint32_t RowCount, tabula_column *Column) {
    memset(Column, 0, sizeof(*Column));
    Column->RowCount = RowCount;
    Column->Name = TabulaTakeBlob(&Content);
    Column->TextTable = TabulaTakeBlob(&Content);
    Column->TypeName = TabulaTakeBlob(&Content);
    Column->Default = TabulaTakeBlob(&Content);
    Column->EntryCount = TabulaTakeCount(&Content);
    for (uint32_t Entry = 0; Entry < Column->EntryCount && !Content.Error; Entry++) {
        if (Entry % TabulaEntriesPerMark(Column) == 0)
            Column->EntryMarks[Entry / TabulaEntriesPerMark(Column)] = Content.At;
        TabulaTakeBlob(&Content);
        TabulaTakeVarint(&Content);
    }
    if (!TabulaResolveType(Column))
        TabulaFail(&Content, TabulaError_Type);
    if (Column->Kind == TabulaKind_Struct) {
        Column->StructCount = TabulaTakeCount(&Content);
        Column->StructColumns = TabulaTakePart(&Content);
    }
    Column->ValueCount = Column->ValuesLeft = TabulaTakeCount(&Content);
    Column->FirstValue = Content.At;
    Column->In = Content;
    if (Content.Error)
        Column->EntryCount = 0;
    return !Content.Error;
}

void TabulaGetEntry(const tabula_column *Column, uint32_t Entry, tabula_item *Item) {
    memset(Item, 0, sizeof(*Item));
    if (Entry >= Column->EntryCount)
        return;
    uint32_t PerMark = TabulaEntriesPerMark(Column);
    tabula_cursor In = {Column->EntryMarks[Entry / PerMark], Column->FirstValue, TabulaError_None, 0};
    for (uint32_t Left = Entry % PerMark + 1; Left; Left--) {
        Item->Text = TabulaTakeBlob(&In);
        Item->Integer = (int64_t)TabulaTakeVarint(&In);
    }
    if (Column->Kind != TabulaKind_Flags)
        Item->Integer = (Item->Integer & INT64_MAX) - 1;
    Item->Entry = Entry;
}

int64_t TabulaFindFlag(const tabula_column *Column, const char *Name) {
    tabula_item Flag;
    for (uint32_t Entry = 0; Column->Kind == TabulaKind_Flags && Entry < Column->EntryCount; Entry++) {
        TabulaGetEntry(Column, Entry, &Flag);
        if (TabulaTextIs(Flag.Text, Name))
            return Flag.Integer;
    }
    return 0;
}

bool TabulaNextFlag(const tabula_column *Column, tabula_item *Item, tabula_item *Flag) {
    if (Column->Kind != TabulaKind_Flags || !Item->Text.Size)
        return false;
    const unsigned char *At = (const unsigned char *)Item->Text.Data;
    tabula_cursor In = {At, At + Item->Text.Size, TabulaError_None, 0};
    TabulaGetEntry(Column, (uint32_t)TabulaTakeVarint(&In), Flag);
    Item->Text = TabulaTakeBytes(&In, TabulaBytesLeft(&In));
    return true;
}

// The table has no keys in the file, so all its rows are one run that has already begun.
tabula_table TabulaGetItemTable(const tabula_column *Column) {
    tabula_table Table;
    memset(&Table, 0, sizeof(Table));
    Table.Name = Column->Name;
    Table.KeyKind = TabulaKey_None;
    Table.RowCount = Table.LeftInRun = Column->StructCount;
    Table.HasRuns = true;
    Table.Sections = Table.NextSections = Column->StructColumns;
    return Table;
}

static inline float TabulaTakeReal(tabula_cursor *In) {
    uint32_t Bits = (uint32_t)TabulaTakeFixed(In, 4);
    float Value;
    memcpy(&Value, &Bits, sizeof(Value));
    if ((Bits >> 23 & 0xFF) == 0xFF)
        TabulaFail(In, TabulaError_NotFinite);
    return Value;
}

static double TabulaTakeDouble(tabula_cursor *In) {
    uint64_t Bits = TabulaTakeFixed(In, 8);
    double Value;
    memcpy(&Value, &Bits, sizeof(Value));
    if ((Bits >> 52 & 0x7FF) == 0x7FF)
        TabulaFail(In, TabulaError_NotFinite);
    return Value;
}

static inline uint32_t TabulaTakeEntry(tabula_cursor *In, uint32_t EntryCount) {
    uint64_t Entry = TabulaTakeVarint(In);
    if (Entry < EntryCount)
        return (uint32_t)Entry;
    TabulaFail(In, TabulaError_Entry);
    return 0;
}

static inline int64_t TabulaTakeInteger(tabula_cursor *In, uint32_t Size, bool IsSigned) {
    uint64_t SignBit = IsSigned ? (uint64_t)1 << (8 * Size - 1) : 0;
    return (int64_t)((TabulaTakeFixed(In, Size) ^ SignBit) - SignBit);
}

// Reads a real, or one component of a vector, and returns the float that is nearest to it.
static inline float TabulaTakeAxis(tabula_column *Column, tabula_item *Item, uint32_t Axis) {
    if (Column->AxisKind != TabulaKind_Real) {
        bool IsSigned = Column->AxisKind == TabulaKind_Signed;
        int64_t Whole = Item->Axes.Integers[Axis] =
            TabulaTakeInteger(&Column->In, Column->AxisSize, IsSigned);
        return IsSigned ? (float)Whole : (float)(uint64_t)Whole;
    }
    if (Column->AxisSize == sizeof(float)) {
        float Narrow = TabulaTakeReal(&Column->In);
        Item->Axes.Reals[Axis] = Narrow;
        return Narrow;
    }
    double Wide = Item->Axes.Reals[Axis] = TabulaTakeDouble(&Column->In);
    if (Wide >= -FLT_MAX && Wide <= FLT_MAX)
        return (float)Wide;
    return Wide < 0 ? -FLT_MAX : FLT_MAX;
}

// The item's Text gets the indices of the entries that name its bits.
static void TabulaTakeFlags(tabula_column *Column, tabula_item *Item) {
    Item->Integer = (int64_t)TabulaTakeVarint(&Column->In);
    tabula_cursor Named = TabulaTakePart(&Column->In);
    Item->Text.Data = (const char *)Named.At;
    Item->Text.Size = TabulaBytesLeft(&Named);
    while (TabulaBytesLeft(&Named))
        TabulaTakeEntry(&Named, Column->EntryCount);
    if (Named.Error)
        Column->In = Named;
}

// A struct item is a zero byte, so that even one without values is paid for in the file.
static uint32_t TabulaTakeStruct(tabula_column *Column) {
    if (TabulaTakeFixed(&Column->In, 1) || Column->StructsTaken > Column->StructCount)
        TabulaFail(&Column->In, TabulaError_ItemCount);
    return Column->StructsTaken - Column->ItemsLeft - 1;
}

bool TabulaNextBareItem(tabula_column *Column, tabula_item *Item) {
    tabula_cursor *In = &Column->In;
    if (!Column->ItemsLeft || In->Error)
        return false;
    Column->ItemsLeft--;
    memset(Item, 0, sizeof(*Item));
    switch (Column->Kind) {
    case TabulaKind_Real: Item->X = TabulaTakeAxis(Column, Item, 0); break;
    case TabulaKind_Vector:
        Item->X = TabulaTakeAxis(Column, Item, 0);
        Item->Y = TabulaTakeAxis(Column, Item, 1);
        for (uint32_t Axis = 2; Axis < Column->AxisCount; Axis++)
            TabulaTakeAxis(Column, Item, Axis);
        break;
    case TabulaKind_Color:
        for (size_t Channel = 0; Channel < sizeof(Item->Color); Channel++)
            Item->Color[Channel] = (uint8_t)TabulaTakeFixed(In, 1);
        break;
    case TabulaKind_String:
    case TabulaKind_Text: Item->Text = TabulaTakeBlob(In); break;
    case TabulaKind_Enum: Item->Entry = TabulaTakeEntry(In, Column->EntryCount); break;
    case TabulaKind_Bool: Item->Integer = TabulaTakeFixed(In, 4) != 0; break;
    case TabulaKind_Flags: TabulaTakeFlags(Column, Item); break;
    case TabulaKind_Struct: Item->Row = TabulaTakeStruct(Column); break;
    default:
        Item->Integer = TabulaTakeInteger(In, Column->AxisSize, Column->Kind == TabulaKind_Signed);
        break;
    }
    return !In->Error;
}

bool TabulaNextItem(tabula_column *Column, tabula_item *Item) {
    if (Column->Row != Column->SoughtRow || !TabulaNextBareItem(Column, Item))
        return false;
    if (Column->Kind == TabulaKind_Enum)
        TabulaGetEntry(Column, Item->Entry, Item);
    return true;
}

bool TabulaNextValue(tabula_column *Column) {
    tabula_cursor *In = &Column->In;
    for (tabula_item Unread; Column->ItemsLeft && TabulaNextBareItem(Column, &Unread);)
        continue;
    if (In->Error)
        return false;
    if (!Column->ValuesLeft)
        return Column->StructsTaken < Column->StructCount && TabulaFail(In, TabulaError_ItemCount);
    uint64_t Skipped = Column->TextTable.Size ? TabulaTakeVarint(In) : 0;
    if (Skipped >= Column->RowCount - Column->NextRow)
        return TabulaFail(In, TabulaError_TooManyValues);
    Column->ValuesLeft--;
    Column->Row = Column->NextRow + (uint32_t)Skipped;
    Column->NextRow = Column->Row + 1;
    Column->ItemCount = Column->ItemsLeft = Column->IsList ? TabulaTakeCount(In) : 1;
    Column->StructsTaken += Column->ItemCount;
    Column->FirstItem = In->At;
    return !In->Error;
}

uint32_t TabulaNextEntries(tabula_column *Column, uint32_t *Entries, uint32_t Capacity) {
    if (Column->Kind != TabulaKind_Enum || Column->IsList || Column->TextTable.Size || Column->ItemsLeft)
        return 0;
    tabula_cursor In = Column->In;
    uint32_t Count = Capacity < Column->ValuesLeft ? Capacity : Column->ValuesLeft;
    if (Count > Column->RowCount - Column->NextRow)
        TabulaFail(&In, TabulaError_TooManyValues);
    uint32_t Index = 0, EntryCount = Column->EntryCount;
    // Nearly all entries take one byte, and this loop reads those without the cost of the cursor.
    const unsigned char *At = In.At;
    for (uint32_t Limit = Count <= TabulaBytesLeft(&In) ? Count : 0,
                  Short = EntryCount < 0x80 ? EntryCount : 0x80;
         Index < Limit && At[Index] < Short; Index++)
        Entries[Index] = At[Index];
    for (TabulaTakeBytes(&In, Index); Index < Count; Index++)
        Entries[Index] = TabulaTakeEntry(&In, EntryCount);
    Count = In.Error ? 0 : Count;
    Column->In = In;
    Column->ValuesLeft -= Count;
    Column->NextRow += Count;
    return Count;
}

tabula_text TabulaNextIntegers(tabula_column *Column, uint32_t Capacity) {
    uint32_t Count = Capacity < Column->ValuesLeft ? Capacity : Column->ValuesLeft;
    if ((Column->Kind != TabulaKind_Unsigned && Column->Kind != TabulaKind_Signed) || Column->IsList ||
        Column->TextTable.Size || Column->ItemsLeft)
        Count = 0;
    if (Count > Column->RowCount - Column->NextRow)
        TabulaFail(&Column->In, TabulaError_TooManyValues);
    tabula_text Bytes = TabulaTakeBytes(&Column->In, (uint64_t)Count * Column->AxisSize);
    Count = Column->In.Error ? 0 : Count;
    Column->ValuesLeft -= Count;
    Column->NextRow += Count;
    return Bytes;
}

tabula_text TabulaNextNumbers(tabula_column *Column) {
    tabula_cursor *In = &Column->In, Reals = *In;
    uint64_t Count = (uint64_t)Column->ItemsLeft * Column->AxisCount;
    tabula_text Bytes = TabulaTakeBytes(In, Count * Column->AxisSize);
    Column->ItemsLeft = 0;
    if (Column->AxisKind != TabulaKind_Real || In->Error)
        return Bytes;
    for (; Count && !Reals.Error; Count--) {
        if (Column->AxisSize == sizeof(float))
            TabulaTakeReal(&Reals);
        else
            TabulaTakeDouble(&Reals);
    }
    *In = Reals;
    return Bytes;
}

bool TabulaFindValue(tabula_column *Column, uint32_t Row) {
    if (Row < Column->SoughtRow && !Column->In.Error) {
        Column->In.At = Column->FirstValue;
        Column->ValuesLeft = Column->ValueCount;
        Column->NextRow = Column->ItemsLeft = Column->StructsTaken = 0;
    }
    Column->SoughtRow = Row;
    while (Column->NextRow <= Row)
        if (!TabulaNextValue(Column))
            return false;
    if (!Column->FirstItem || Column->In.Error)
        return false;
    Column->In.At = Column->FirstItem;
    Column->ItemsLeft = Column->ItemCount;
    return Column->Row == Row;
}

bool TabulaGetItem(tabula_column *Column, uint32_t Row, tabula_item *Item) {
    return TabulaFindValue(Column, Row) && TabulaNextItem(Column, Item);
}

uint32_t TabulaCountNotes(tabula_cursor *Content) {
    return TabulaTakeCount(Content);
}

bool TabulaNextNote(tabula_cursor *Content, tabula_note *Note) {
    Note->Kind = TabulaTakeVarint(Content);
    Note->Table = TabulaTakeVarint(Content);
    Note->Member = TabulaTakeBlob(Content);
    Note->Key = TabulaTakeVarint(Content);
    Note->Text = TabulaTakeBlob(Content);
    return !Content->Error;
}

bool TabulaNextTable(tabula_level *Level, tabula_table *Table) {
    tabula_text Tag;
    for (tabula_cursor Content; TabulaNextSection(&Level->NextSections, &Tag, &Content);) {
        if (TabulaTextIs(Tag, "TABL"))
            return TabulaReadFurtherTable(Content, Table);
        if (TabulaTextIs(Tag, "ROWS") && TabulaReadTable(Content, Table)) {
            Table->Sections = Table->NextSections = Level->NextSections;
            return true;
        }
    }
    return false;
}

tabula_table TabulaFindTable(const tabula_level *Level, const char *Name) {
    tabula_level Search = *Level;
    tabula_table Table;
    for (Search.NextSections = Search.Sections; TabulaNextTable(&Search, &Table);)
        if (TabulaTextIs(Table.Name, Name))
            return Table;
    memset(&Table, 0, sizeof(Table));
    return Table;
}

bool TabulaNextColumn(tabula_table *Table, tabula_column *Column) {
    tabula_text Tag;
    for (tabula_cursor Rest = Table->NextSections, Content;
         TabulaNextSection(&Rest, &Tag, &Content) && !TabulaTextIs(Tag, "ROWS");) {
        Table->NextSections = Rest;
        if (TabulaTextIs(Tag, "COLM"))
            return TabulaReadColumn(Content, Table->RowCount, Column);
    }
    return false;
}

tabula_column TabulaFindColumn(const tabula_table *Table, const char *Name) {
    tabula_table Search = *Table;
    tabula_column Column;
    for (Search.NextSections = Search.Sections; TabulaNextColumn(&Search, &Column);)
        if (TabulaTextIs(Column.Name, Name))
            return Column;
    memset(&Column, 0, sizeof(Column));
    return Column;
}

// The checks below return a cursor, which is at the first error if there is one.
static tabula_cursor TabulaCheckKeys(tabula_table Table) {
    for (uint64_t Previous = 0; TabulaNextRow(&Table); Previous = Table.Key)
        if (Table.Row && Table.Key == Previous)
            TabulaFail(&Table.Keys, TabulaError_RowOrder);
    TabulaEndSection(&Table.Keys);
    return Table.Keys;
}

static tabula_cursor TabulaCheckColumns(tabula_cursor Sections, uint32_t RowCount, uint32_t Depth);

static tabula_cursor TabulaCheckColumn(tabula_cursor Content, uint32_t RowCount, uint32_t Version,
                                       uint32_t Depth) {
    tabula_column Column;
    TabulaReadColumn(Content, RowCount, &Column);
    if (Column.Version > Version)
        TabulaFail(&Column.In, TabulaError_Type);
    if (Column.Kind == TabulaKind_Struct && Depth == TABULA_MAX_ITEM_DEPTH)
        TabulaFail(&Column.In, TabulaError_TooDeep);
    while (TabulaNextValue(&Column))
        continue;
    if (!TabulaEndSection(&Column.In) || Column.Kind != TabulaKind_Struct)
        return Column.In;
    return TabulaCheckColumns(Column.StructColumns, Column.StructCount, Depth + 1);
}

// Checks the sections inside a further table, or inside a column of struct items.
static tabula_cursor TabulaCheckColumns(tabula_cursor Sections, uint32_t RowCount, uint32_t Depth) {
    tabula_text Tag;
    for (tabula_cursor Content; TabulaNextSection(&Sections, &Tag, &Content);) {
        if (TabulaTextIs(Tag, "COLM"))
            Content = TabulaCheckColumn(Content, RowCount, 3, Depth);
        else if (!TabulaIsSkippable(Tag))
            TabulaFail(&Content, TabulaError_UnexpectedSection);
        if (Content.Error)
            return Content;
    }
    return Sections;
}

// Table holds the last ROWS section, to which a column belongs, unless a further table has come since.
static tabula_cursor TabulaCheckSection(tabula_text Tag, tabula_cursor Content, uint32_t Version,
                                        tabula_table *Table) {
    if (TabulaTextIs(Tag, "ROWS")) {
        TabulaReadTable(Content, Table);
        return TabulaCheckKeys(*Table);
    }
    if (TabulaTextIs(Tag, "COLM") && Table->Name.Data && !Table->HasRuns)
        return TabulaCheckColumn(Content, Table->RowCount, Version, 0);
    if (TabulaTextIs(Tag, "TABL") && Version >= 3) {
        TabulaReadFurtherTable(Content, Table);
        Content = TabulaCheckKeys(*Table);
        return Content.Error ? Content : TabulaCheckColumns(Table->Sections, Table->RowCount, 0);
    }
    if (TabulaTextIs(Tag, "NOTE")) {
        tabula_note Note;
        for (uint32_t Left = TabulaCountNotes(&Content); Left && TabulaNextNote(&Content, &Note); Left--)
            continue;
        TabulaEndSection(&Content);
    } else if (Version < 3 || !TabulaIsSkippable(Tag)) {
        TabulaFail(&Content, TabulaError_UnexpectedSection);
    }
    return Content;
}

static uint32_t TabulaCrc32(const unsigned char *At, const unsigned char *End) {
    uint32_t Remainders[256], Crc = 0xFFFFFFFFU;
    for (uint32_t Byte = 0; Byte < 256; Byte++) {
        Remainders[Byte] = Byte;
        for (uint32_t Bit = 0; Bit < 8; Bit++)
            Remainders[Byte] = Remainders[Byte] >> 1 ^ (Remainders[Byte] & 1 ? 0xEDB88320U : 0);
    }
    for (; At != End; At++)
        Crc = Crc >> 8 ^ Remainders[(Crc ^ *At) & 0xFF];
    return ~Crc;
}

static tabula_cursor TabulaCheckSections(tabula_cursor Sections, uint32_t Version) {
    tabula_table Table;
    tabula_text Tag;
    memset(&Table, 0, sizeof(Table));
    for (tabula_cursor Content; TabulaNextSection(&Sections, &Tag, &Content);) {
        Content = TabulaCheckSection(Tag, Content, Version, &Table);
        if (Content.Error)
            return Content;
    }
    return Sections;
}

bool TabulaOpenLevel(tabula_level *Level, const void *Bytes, size_t Size) {
    const unsigned char *Start = (const unsigned char *)Bytes;
    uint32_t Checksum = 0;
    tabula_cursor Sections = TabulaReadFrame(Bytes, Size, &Checksum);
    if (!Sections.Error && Checksum != TabulaCrc32(Start, Sections.End))
        Sections = TabulaFailAt(Sections, TabulaBytesLeft(&Sections), TabulaError_Checksum);
    tabula_cursor Stop = Sections.Error ? Sections : TabulaCheckSections(Sections, Start[0]);
    Level->Error = Stop.Error;
    Level->ErrorOffset = Stop.Error && Size ? (size_t)(Stop.At - Start) : 0;
    Level->Sections = Level->NextSections = Stop.Error ? Stop : Sections;
    return !Stop.Error;
}
