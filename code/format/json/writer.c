#include "format/json/json.h"

#include "base/number.h"
#include "base/progress.h"
#include "base/unicode.h"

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

// No level that was read or edited holds an infinity, but JSON would have no way to spell one.
static void AppendJsonReal(buffer *Out, r32 Value) {
    if (isfinite(Value))
        AppendReal(Out, Value);
    else
        AppendText(Out, Literal("null"));
}

static void AppendJsonEnum(buffer *Out, const value_pool *Pool, const enum_definition *Enum, u32 Value,
                           enum_spelling Spelling) {
    text Name = SpellEnumValue(Pool, Enum, Value);
    if (!Name.Size || (Spelling == Enums_AsNumbers && FindEntryByValue(Enum, Value)))
        AppendUnsigned(Out, Value);
    else
        AppendJsonString(Out, Name);
}

static void AppendJsonItem(buffer *Out, const value_pool *Pool, const value_type *Type, const u8 *Item,
                           enum_spelling Spelling) {
    switch (Type->Kind) {
    case Kind_Unsigned:
    case Kind_Reference: AppendUnsigned(Out, LoadBits(Item, Type->ItemSize)); break;
    case Kind_Signed: AppendSigned(Out, LoadSigned(Item, Type->ItemSize)); break;
    case Kind_Real: AppendJsonReal(Out, LoadReal(Item)); break;
    case Kind_Bool:
        AppendText(Out, LoadBits(Item, Type->ItemSize) ? Literal("true") : Literal("false"));
        break;
    case Kind_String: AppendJsonString(Out, LoadString(Pool, Item)); break;
    case Kind_Enum:
        AppendJsonEnum(Out, Pool, Type->Enum, (u32)LoadBits(Item, Type->ItemSize), Spelling);
        break;
    case Kind_Other: break;
    case Kind_Color:
        AppendFormat(Out, "{\"R\": %u, \"G\": %u, \"B\": %u, \"A\": %u}", Item[0], Item[1], Item[2], Item[3]);
        break;
    case Kind_Vector:
        AppendText(Out, Literal("{\"X\": "));
        AppendJsonReal(Out, LoadVector(Item).X);
        AppendText(Out, Literal(", \"Y\": "));
        AppendJsonReal(Out, LoadVector(Item).Y);
        AppendByte(Out, '}');
        break;
    }
}

static void AppendJsonName(buffer *Out, text Name) {
    if (Out->Data[Out->Size - 1] != '{')
        AppendText(Out, Literal(", "));
    AppendJsonString(Out, Name);
    AppendText(Out, Literal(": "));
}

static void AppendJsonMember(buffer *Out, const level *Level, const member *Member, const u8 *Row,
                             enum_spelling Spelling) {
    value_items Items = ItemsOf(&Level->Pool, &Member->Type, Row + Member->Offset);
    AppendJsonName(Out, Member->Name);
    if (Member->Type.IsList)
        AppendByte(Out, '[');
    for (u32 Index = 0; Index < Items.Count; Index++) {
        if (Index)
            AppendText(Out, Literal(", "));
        AppendJsonItem(Out, &Level->Pool, &Member->Type, ItemAt(Items, Index), Spelling);
    }
    if (Member->Type.IsList)
        AppendByte(Out, ']');
}

// The name of the object is one that no member of a C struct can have.
static void AppendJsonUnknown(buffer *Out, const level *Level, table_id Table, u64 Key) {
    keyed_array Columns = {0};
    ListKeptColumns(Level, Table, Key, &Columns);
    if (!Columns.Count)
        return;
    AppendJsonName(Out, Literal("unknown-members"));
    AppendByte(Out, '{');
    for (u32 Index = 0; Index < Columns.Count; Index++) {
        const kept_column *Column = &Level->Tables[Table].Kept.Items[Columns.Items[Index].Key];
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
    if (Table == Table_Entities)
        AppendFormat(Out, "\"ID\": %u", (u32)Key);
    if (Table == Table_Chunks)
        AppendFormat(Out, "\"X\": %d, \"Y\": %d", CellOfKey(Key).X, CellOfKey(Key).Y);
    for (const member *Member = Layout->Members; Member < Layout->Members + Layout->MemberCount; Member++)
        if (Member->Role != Role_Key && IsSaved(Member))
            AppendJsonMember(Out, Level, Member, Row, Spelling);
    AppendJsonUnknown(Out, Level, Table, Key);
    AppendByte(Out, '}');
}

static void AppendJsonTable(buffer *Out, const level *Level, table_id Table, enum_spelling Spelling) {
    AppendFormat(Out, ",\n  \"%s\": [", Table == Table_Chunks ? "chunks" : "entities");
    row_walk Walk = BeginWalk(&Level->Tables[Table].Rows);
    for (u32 Count = 0; NextRow(&Walk); Count++) {
        AppendText(Out, Count ? Literal(",\n    ") : Literal("\n    "));
        AppendJsonRow(Out, Level, Table, Walk.Key, Spelling);
        ReportProgress(PROGRESS_WRITING, Count, CountRows(Level, Table));
    }
    EndWalk(&Walk);
    AppendText(Out, CountRows(Level, Table) ? Literal("\n  ]") : Literal("]"));
}

void WriteJsonLevel(const level *Level, enum_spelling Spelling, buffer *Out) {
    AppendFormat(Out, "{\n  \"format\": \"tabula\",\n  \"version\": %d,\n  \"settings\": ", JSON_VERSION);
    AppendJsonRow(Out, Level, Table_Settings, 0, Spelling);
    AppendJsonTable(Out, Level, Table_Chunks, Spelling);
    AppendJsonTable(Out, Level, Table_Entities, Spelling);
    AppendText(Out, Literal(",\n  \"unknown-tables\": ["));
    for (u32 Index = 0; Index < Level->Notes.Count; Index++) {
        if (Level->Notes.Items[Index].Kind != Note_UnknownTable)
            continue;
        if (Out->Data[Out->Size - 1] != '[')
            AppendText(Out, Literal(", "));
        AppendJsonString(Out, Level->Notes.Items[Index].Text);
    }
    AppendText(Out, Literal("]\n}\n"));
}
