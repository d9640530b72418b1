// Writes a row's members and unknown data as custom properties. A value of a type that Tiled lacks is a
// string, as a text level spells it.
#include "format/tmx/link_names.h"
#include "format/tmx/tmx.h"

#include "base/color.h"
#include "meta/leaves.h"
#include "meta/tokens.h"

static void BeginTmxProperty(tmx_writer *Writer, text Prefix, text Name, const char *Type) {
    if (!Writer->HasProperties)
        BeginTmxTag(Writer, "properties");
    Writer->HasProperties = true;
    BeginTmxTag(Writer, "property");
    AppendText(Writer->Out, Literal(" name=\""));
    AppendTmxEscaped(Writer, Prefix);
    AppendTmxEscaped(Writer, Name);
    AppendByte(Writer->Out, '"');
    if (Type)
        AddTmxText(Writer, "type", TextOf(Type));
}

static void EndTmxProperty(tmx_writer *Writer, text Value) {
    AddTmxText(Writer, "value", Value);
    EndTmxTag(Writer, "property");
}

void AddTmxProperty(tmx_writer *Writer, text Name, const char *Type, text Value) {
    BeginTmxProperty(Writer, Literal(""), Name, Type);
    EndTmxProperty(Writer, Value);
}

void EndTmxProperties(tmx_writer *Writer) {
    if (Writer->HasProperties)
        EndTmxTag(Writer, "properties");
    Writer->HasProperties = false;
}

// Tiled's integers have 32 bits, so a larger one stays a string.
static const char *TmxTypeOfInteger(text Number) {
    return ParseIntegerBetween(Number, INT32_MIN, INT32_MAX, &(s32){0}) ? "int" : NULL;
}

static const char *SpellTmxColor(buffer *Out, color Color) {
    AppendFormat(Out, "#%02x%02x%02x%02x", Color.A, Color.R, Color.G, Color.B);
    return "color";
}

static const char *SpellTmxString(tmx_writer *Writer, const member *Member, text String) {
    b32 IsFile = Member->Definition->FileTypes != NULL;
    text Data = TextOf(Platform()->Files.KnownFolder(Folder_Data));
    AppendText(&Writer->Value, IsFile && String.Size ? TmxPathOf(Writer, Data, String) : String);
    return IsFile ? "file" : NULL;
}

// Tiled has commas between flags, and nothing for none.
static void RespellTmxFlags(buffer *Flags) {
    if (TextsMatch(BufferText(Flags), Literal("0")))
        Flags->Size = 0;
    for (size_t At = 0; At < Flags->Size; At++)
        if (Flags->Data[At] == '|')
            Flags->Data[At] = ',';
}

// Appends the text to the writer's Value, and returns Tiled's type.
static const char *SpellTmxValue(tmx_writer *Writer, const value_pool *Pool, const member *Member,
                                 const u8 *Value) {
    const value_type *Type = &Member->Type;
    buffer *Out = &Writer->Value;
    if (Type->Shape == Shape_One && IsTextKind(Type->Kind))
        return SpellTmxString(Writer, Member, LoadText(Pool, Type, Value));
    if (IsOneOfKind(Type, Kind_Color))
        return SpellTmxColor(Out, (color){Value[0], Value[1], Value[2], Value[3]});
    if (IsOneOfKind(Type, Kind_Bool)) {
        AppendText(Out, TextOf(LoadBits(Value, Type->ItemSize) ? "true" : "false"));
        return "bool";
    }
    AppendValue(Out, Pool, Type, Value, Enums_AsNames);
    if (IsOneOfKind(Type, Kind_Flags))
        RespellTmxFlags(Out);
    if (Type->Shape != Shape_One)
        return NULL;
    if (Type->Kind == Kind_Reference && Type->Target == Table_Entities)
        return "object";
    if (IsIntegerKind(Type->Kind) || Type->Kind == Kind_Reference)
        return TmxTypeOfInteger(BufferText(Out));
    return Type->Kind == Kind_Real ? "float" : NULL;
}

// Likewise, but the text's looks decide the type.
static const char *SpellTmxUnknown(tmx_writer *Writer, text Value) {
    problem Ignored;
    text Comment;
    color Color;
    b32 IsOneToken = SplitTokens(Value, &Writer->Tokens, &Comment, &Ignored) && Writer->Tokens.Count == 1;
    if (IsOneToken && IsQuoted(Value)) {
        AppendUnescaped(&Writer->Value, Writer->Tokens.Items[0]);
        return NULL;
    }
    if (IsOneToken && StartsWith(Value, Literal("#")) && ParseHexColor(Value, &Color, &Ignored))
        return SpellTmxColor(&Writer->Value, Color);
    AppendText(&Writer->Value, Value);
    if (TextsMatch(Value, Literal("true")) || TextsMatch(Value, Literal("false")))
        return "bool";
    // Tabula reads more spellings of numbers than Tiled does.
    b32 IsWhole = true;
    for (size_t At = 0; At < Value.Size; At++) {
        char Byte = Value.Data[At];
        IsWhole &= Byte != '.' && Byte != 'e';
        if (!IsDigit(Byte) && Byte != '-' && Byte != '+' && Byte != '.' && Byte != 'e')
            return NULL;
    }
    if (IsWhole)
        return TmxTypeOfInteger(Value);
    return ParseDouble(Value, &(r64){0}, NULL) == Number_Ok ? "float" : NULL;
}

void AddTmxUnknownValue(tmx_writer *Writer, text Prefix, text Name, text Value) {
    Writer->Value.Size = 0;
    BeginTmxProperty(Writer, Prefix, Name, SpellTmxUnknown(Writer, Value));
    EndTmxProperty(Writer, BufferText(&Writer->Value));
}

b32 IsExcludedFromTmx(tmx_row Row, text Name) {
    for (u32 Index = 0; Row.Excluded && Index < Row.Excluded->Count; Index++)
        if (TextsMatch(Row.Excluded->Items[Index], Name))
            return true;
    return false;
}

void AddTmxUnknownData(tmx_writer *Writer, tmx_row Row) {
    keyed_array Columns = {0};
    ListKeptColumns(Row.Level, Row.Table, Row.Key, &Columns);
    ForEach(const keyed_value, Place, &Columns) {
        const kept_column *Column = &Row.Level->Tables[Row.Table].Kept.Items[Place->Key];
        if (IsConflictColumn(Column->Name))
            WarnOfTmx(Writer, "the conflicts of a merge are left out; the map has the values now in effect");
        if (!IsReservedColumn(Column->Name) && !IsExcludedFromTmx(Row, Column->Name))
            AddTmxUnknownValue(Writer, Row.Prefix, Column->Name, GetKeptValue(Row.Level, Column, Row.Key));
    }
    FreeItems(&Columns);
}

// Defaults are written too, as another engine does not know them.
static b32 IsTmxProperty(tmx_row Row, const member *Member, const u8 *Values) {
    const struct_layout *Layout = LayoutOf(Row.Level, Row.Table);
    if (Member->Role == Role_Key || !IsSaved(Member) || IsExcludedFromTmx(Row, Member->Name))
        return false;
    if (Row.Table == Table_Entities &&
        (Member == Layout->Pos || Member == Layout->Dim || Member == Layout->Type))
        return false;
    return IsAmongTypes(Layout, Member->Definition->AppliesTo, Values) ||
           !IsDefault(Row.Level, Row.Table, Member, Values);
}

static level_namer *NameLevelForTmx;

void UseLevelNamerForTmx(level_namer *Namer) {
    NameLevelForTmx = Namer;
}

// The map that a link leads to is taken to be beside this one, under its level's name. False if the level is
// not in the world.
static b32 AddTmxLink(tmx_writer *Writer, tmx_row Row, text Name, tabula_level_link Link) {
    const char *To = Link.Level && NameLevelForTmx ? NameLevelForTmx(Writer->Level, Link.Level) : NULL;
    if (Link.Level && !To)
        return false;
    BeginTmxProperty(Writer, Row.Prefix, Name, "file");
    EndTmxProperty(Writer, TextOf(To ? PushFormat(&Writer->Texts, "%s.tmx", To) : ""));
    if (Link.Entity)
        AddTmxUnknownValue(Writer, Row.Prefix,
                           TextOf(PushFormat(&Writer->Texts, "%.*s" LINK_OBJECT_SUFFIX, Spread(Name))),
                           TextOf(PushFormat(&Writer->Texts, "%u", Link.Entity)));
    return true;
}

void AddTmxMember(tmx_writer *Writer, tmx_row Row, const member *Member, text Name) {
    const u8 *Values = FindRow(Row.Level, Row.Table, Row.Key);
    const value_type *Type = &Member->Type;
    if (IsOneOfKind(Type, Kind_LevelRef) || IsOneOfKind(Type, Kind_LevelLink)) {
        tabula_level_link Link = {0};
        memcpy(&Link, Values + Member->Offset, Type->ItemSize);
        if (AddTmxLink(Writer, Row, Name, Link))
            return;
    }
    if (!IsDefault(Row.Level, Row.Table, Member, Values) &&
        (HasLeafOfKind(Type, Kind_LevelRef) || HasLeafOfKind(Type, Kind_LevelLink)))
        WarnOfTmx(
            Writer,
            "%s holds the IDs that world.omw gives levels, as only a single link to a level of the world becomes a map's file",
            Member->Name.Data);
    Writer->Value.Size = 0;
    BeginTmxProperty(Writer, Row.Prefix, Name,
                     SpellTmxValue(Writer, &Row.Level->Pool, Member, Values + Member->Offset));
    if (IsOneOfKind(Type, Kind_Enum) || IsOneOfKind(Type, Kind_Flags))
        AddTmxText(Writer, "propertytype", TextOf(Type->Enum->Name));
    EndTmxProperty(Writer, BufferText(&Writer->Value));
}

void AddTmxMembers(tmx_writer *Writer, tmx_row Row) {
    const u8 *Values = FindRow(Row.Level, Row.Table, Row.Key);
    ForEachMember(Member, LayoutOf(Row.Level, Row.Table))
        if (IsTmxProperty(Row, Member, Values))
            AddTmxMember(Writer, Row, Member, Member->Name);
    AddTmxUnknownData(Writer, Row);
}
