// Writes values, rows and tables as JSON.
#include "format/json/json.h"

#include "tiles/art_paths.h"
#include "tiles/moving.h"

void AppendJsonString(buffer *Out, text String) {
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
    case Kind_LevelLink:
        AppendFormat(Out, "{\"Level\": %u, \"Entity\": %u}", LoadLevelLink(Type, Item).Level,
                     LoadLevelLink(Type, Item).Entity);
        break;
    case Kind_LevelRef:
    case Kind_Tile: AppendUnsigned(Out, LoadBits(Item, Type->ItemSize)); break;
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

// Another engine does not know where Tabula looks for art, so the path leads from the JSON file.
static void AppendJsonArtPath(const json_writer *Writer, const member *Member, const u8 *Row) {
    text File = LoadString(&Writer->Level->Pool, Row + Member->Offset);
    buffer Found = {0}, Path = {0};
    if (File.Size && FindArtFile(&Found, BufferText(&Writer->Level->Folder), File))
        AppendArtPath(&Path, Writer->Folder, BufferString(&Found), false);
    AppendJsonName(Writer->Out, Member->Name);
    AppendJsonString(Writer->Out, Path.Size ? BufferText(&Path) : File);
    FreeBuffers(&Found, &Path);
}

void AppendJsonRow(const json_writer *Writer, table_id Table, u64 Key) {
    const level *Level = Writer->Level;
    buffer *Out = Writer->Out;
    const struct_layout *Layout = Level->Tables[Table].Layout;
    const u8 *Row = FindRow(Level, Table, Key);
    AppendByte(Out, '{');
    if (Layout->KeyKind == KeyKind_ID)
        AppendFormat(Out, "\"ID\": %u", (u32)Key);
    if (Layout->KeyKind == KeyKind_Cell)
        AppendFormat(Out, "\"X\": %d, \"Y\": %d", CellOfKey(Key).X, CellOfKey(Key).Y);
    ForEachMember(Member, Layout)
        if (IsArtPathMember(Level, Table, Member))
            AppendJsonArtPath(Writer, Member, Row);
        else if (Member->Role != Role_Key && IsSaved(Member))
            AppendJsonMember(Out, &Level->Pool, Member, Row, Writer->Spelling);
    AppendJsonUnknown(Out, Level, Table, Key);
    AppendByte(Out, '}');
}

static b32 EndsWithOpening(const buffer *Out) {
    return Out->Data[Out->Size - 1] == '[' || Out->Data[Out->Size - 1] == '{';
}

void BeginJsonLine(const json_writer *Writer) {
    AppendText(Writer->Out, EndsWithOpening(Writer->Out) ? Literal("\n") : Literal(",\n"));
    memset(ReserveBytes(Writer->Out, Writer->Indent), ' ', Writer->Indent);
    Writer->Out->Size += Writer->Indent;
}

void OpenJson(json_writer *Writer, const char *Name, char Bracket) {
    BeginJsonLine(Writer);
    if (Name)
        AppendFormat(Writer->Out, "\"%s\": ", Name);
    AppendByte(Writer->Out, Bracket);
    Writer->Indent += 2;
}

void CloseJson(json_writer *Writer, char Bracket) {
    Writer->Indent -= 2;
    if (!EndsWithOpening(Writer->Out))
        AppendFormat(Writer->Out, "\n%*s", (int)Writer->Indent, "");
    AppendByte(Writer->Out, Bracket);
}

void AppendJsonTable(json_writer *Writer, table_id Table, const char *Name) {
    const level *Level = Writer->Level;
    if (LayoutOf(Level, Table)->KeyKind == KeyKind_Single) {
        BeginJsonLine(Writer);
        AppendFormat(Writer->Out, "\"%s\": ", Name);
        AppendJsonRow(Writer, Table, SINGLE_KEY);
        return;
    }
    OpenJson(Writer, Name, '[');
    row_walk Walk = BeginWalk(&Level->Tables[Table].Rows);
    for (u32 Count = 0; NextRowOrEnd(&Walk); Count++) {
        BeginJsonLine(Writer);
        AppendJsonRow(Writer, Table, Walk.Key);
        ReportProgress(PROGRESS_WRITING, Count, CountRows(Level, Table));
    }
    CloseJson(Writer, ']');
}
