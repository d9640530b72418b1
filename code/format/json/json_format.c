// Writes JSON for other engines, which Tabula does not read back. docs/json.md describes it.
#include "format/file_format.h"

#define JSON_VERSION 1

static void AppendJsonString(buffer *Out, text String) {
    AppendByte(Out, '"');
    while (String.Size) {
        u32 Character = TakeCharacter(&String);
        if (Character == '"' || Character == '\\')
            AppendByte(Out, '\\');
        if (Character == '\n')
            AppendText(Out, Literal("\\n"));
        else if (Character < ' ' || Character == 0x7F || IsWideLineEnd(Character))
            AppendFormat(Out, "\\u%04x", Character);
        else
            AppendCharacter(Out, Character == INVALID_CHARACTER ? 0xFFFD : Character);
    }
    AppendByte(Out, '"');
}

static void AppendJsonEnum(buffer *Out, const value_pool *Pool, const value_type *Type, const u8 *Item,
                           enum_spelling Spelling) {
    u32 Value = (u32)LoadBits(Item, Type->ItemSize);
    text Name = FormatEnumValue(Pool, Type->Enum, Value);
    // The entries of a Type that is a plain integer are named by their numbers.
    b32 IsNumber = !Name.Size || ((Spelling == Enums_AsNumbers || IsDigit(Name.Data[0])) &&
                                  FindEntryByValue(Type->Enum, Value));
    if (IsNumber)
        AppendUnsigned(Out, Value);
    else
        AppendJsonString(Out, Name);
}

static void AppendJsonText(buffer *Out, const value_pool *Pool, const value_type *Type, const u8 *Item,
                           enum_spelling Spelling) {
    buffer Text = {0};
    Type->Item->Print(&Text, Pool, Type, Item, Spelling);
    AppendJsonString(Out, BufferText(&Text));
    FreeBuffer(&Text);
}

// Flags are an array of what their text has between its bars: names, and a number for the bits that have
// none.
static void AppendJsonFlags(buffer *Out, const value_pool *Pool, const value_type *Type, const u8 *Item,
                            enum_spelling Spelling) {
    buffer Text = {0};
    Type->Item->Print(&Text, Pool, Type, Item, Spelling);
    AppendByte(Out, '[');
    for (text Words = BufferText(&Text); Words.Size && !TextsMatch(Words, Literal("0"));) {
        text Word = TakeUntil(&Words, '|');
        (IsDigit(Word.Data[0]) ? AppendText : AppendJsonString)(Out, Word);
        AppendText(Out, TextOf(Words.Size ? ", " : ""));
    }
    AppendByte(Out, ']');
    FreeBuffer(&Text);
}

static void AppendJsonName(buffer *Out, text Name) {
    if (Out->Data[Out->Size - 1] != '{')
        AppendText(Out, Literal(", "));
    AppendJsonString(Out, Name);
    AppendText(Out, Literal(": "));
}

static void AppendJsonVector(buffer *Out, const value_type *Type, const u8 *Item) {
    value_type Axis = AxisTypeOf(Type);
    AppendByte(Out, '{');
    for (size_t Index = 0; Index < AxisCount(Type); Index++) {
        AppendJsonName(Out, (text){&"XYZW"[Index], 1});
        Axis.Item->Print(Out, NULL, &Axis, Item + Index * Axis.ItemSize, Enums_AsNames);
    }
    AppendByte(Out, '}');
}

static void AppendJsonMember(buffer *Out, const value_pool *Pool, const member *Member, const u8 *Row,
                             enum_spelling Spelling);

static void AppendJsonItem(buffer *Out, const value_pool *Pool, const value_type *Type, const u8 *Item,
                           enum_spelling Spelling) {
    switch (Type->Kind) {
    case Kind_Unsigned:
    case Kind_Signed:
    case Kind_Real: // No level holds an infinity or a NaN, which JSON cannot write.
    case Kind_Reference: Type->Item->Print(Out, Pool, Type, Item, Spelling); break;
    case Kind_Tile:
    case Kind_Other: AppendJsonText(Out, Pool, Type, Item, Spelling); break;
    case Kind_Bool: AppendText(Out, TextOf(LoadBits(Item, Type->ItemSize) ? "true" : "false")); break;
    case Kind_Chars:
    case Kind_String: AppendJsonString(Out, LoadText(Pool, Type, Item)); break;
    case Kind_Enum: AppendJsonEnum(Out, Pool, Type, Item, Spelling); break;
    case Kind_Flags: AppendJsonFlags(Out, Pool, Type, Item, Spelling); break;
    case Kind_Vector: AppendJsonVector(Out, Type, Item); break;
    case Kind_Color:
        AppendFormat(Out, "{\"R\": %u, \"G\": %u, \"B\": %u, \"A\": %u}", Item[0], Item[1], Item[2], Item[3]);
        break;
    case Kind_Struct:
        AppendByte(Out, '{');
        ForEachMember(Member, Type->Struct)
            AppendJsonMember(Out, Pool, Member, Item, Spelling);
        AppendByte(Out, '}');
        break;
    }
}

static void AppendJsonMember(buffer *Out, const value_pool *Pool, const member *Member, const u8 *Row,
                             enum_spelling Spelling) {
    value_items Items = ItemsOf(Pool, &Member->Type, Row + Member->Offset);
    AppendJsonName(Out, Member->Name);
    if (Member->Type.Shape != Shape_One)
        AppendByte(Out, '[');
    for (u32 Index = 0; Index < Items.Count; Index++) {
        if (Index)
            AppendText(Out, Literal(", "));
        AppendJsonItem(Out, Pool, &Member->Type, ItemAt(Items, Index), Spelling);
    }
    if (Member->Type.Shape != Shape_One)
        AppendByte(Out, ']');
}

// The name "unknown-members" cannot clash with a member's, as it is not a C identifier.
static void AppendJsonUnknown(buffer *Out, const level *Level, table_id Table, u64 Key) {
    keyed_array Columns = {0};
    ListKeptColumns(Level, Table, Key, &Columns);
    if (!Columns.Count)
        return;
    AppendJsonName(Out, Literal("unknown-members"));
    AppendByte(Out, '{');
    ForEach(const keyed_value, Place, &Columns) {
        const kept_column *Column = &Level->Tables[Table].Kept.Items[Place->Key];
        AppendJsonName(Out, Column->Name);
        AppendJsonString(Out, GetKeptValue(Level, Column, Key));
    }
    AppendByte(Out, '}');
    FreeItems(&Columns);
}

static void AppendJsonRow(buffer *Out, const level *Level, table_id Table, u64 Key, enum_spelling Spelling) {
    const struct_layout *Layout = Level->Tables[Table].Layout;
    const u8 *Row = FindRow(Level, Table, Key);
    AppendByte(Out, '{');
    if (Layout->KeyKind == KeyKind_ID)
        AppendFormat(Out, "\"ID\": %u", (u32)Key);
    if (Layout->KeyKind == KeyKind_Cell)
        AppendFormat(Out, "\"X\": %d, \"Y\": %d", CellOfKey(Key).X, CellOfKey(Key).Y);
    ForEachMember(Member, Layout)
        if (Member->Role != Role_Key && IsSaved(Member))
            AppendJsonMember(Out, &Level->Pool, Member, Row, Spelling);
    AppendJsonUnknown(Out, Level, Table, Key);
    AppendByte(Out, '}');
}

static void AppendJsonTable(buffer *Out, const level *Level, table_id Table, enum_spelling Spelling) {
    const char *Name = LayoutOf(Level, Table)->Name;
    AppendFormat(Out,
                 ",\n  \"%s\": ", DoStringsMatch(Name, "version") ? "VERSION" : Name); // That is the file's.
    if (LayoutOf(Level, Table)->KeyKind == KeyKind_Single) {
        AppendJsonRow(Out, Level, Table, SINGLE_KEY, Spelling);
        return;
    }
    AppendByte(Out, '[');
    row_walk Walk = BeginWalk(&Level->Tables[Table].Rows);
    for (u32 Count = 0; NextRowOrEnd(&Walk); Count++) {
        AppendText(Out, Count ? Literal(",\n    ") : Literal("\n    "));
        AppendJsonRow(Out, Level, Table, Walk.Key, Spelling);
        ReportProgress(PROGRESS_WRITING, Count, CountRows(Level, Table));
    }
    AppendText(Out, CountRows(Level, Table) ? Literal("\n  ]") : Literal("]"));
}

static b32 WriteJsonLevel(const level *Level, enum_spelling Spelling, buffer *Out, diagnostics *Losses) {
    (void)Losses;
    AppendFormat(Out, "{\n  \"format\": \"tabula\",\n  \"version\": %d", JSON_VERSION);
    AppendJsonTable(Out, Level, Table_Settings, Spelling);
    for (table_id Table = 0; Table < Level->TableCount; Table++)
        if (Table != Table_Settings && (Table < Level->Schema->FirstArtTable || IsTableInUse(Level, Table)))
            AppendJsonTable(Out, Level, Table, Spelling);
    AppendText(Out, Literal(",\n  \"unknown-tables\": ["));
    ForEach(const note, Note, &Level->Notes) {
        if (Note->Kind != Note_UnknownTable)
            continue;
        if (Out->Data[Out->Size - 1] != '[')
            AppendText(Out, Literal(", "));
        AppendJsonString(Out, Note->Text);
    }
    AppendText(Out, Literal("]\n}\n"));
    return true;
}

internal const file_format *JsonFormat(void) {
    static const file_format Format = {
        .Name = "JSON",
        .Number = 5,
        .Extensions = {".json"},
        .HasEnumSpelling = true,
        .Write = EDITOR_ONLY(WriteJsonLevel),
    };
    return &Format;
}
