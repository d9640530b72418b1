// Reads the members or the unknown data in which an import keeps what Tiled itself says of an object or a
// tile. Both are read as text, so a game need not have them, nor give them one particular type.
#include "format/tmx/tmx.h"

#include "meta/tokens.h"

static const member *FindSavedTmxMember(const struct_layout *Layout, buffer *Name) {
    const member *Member = FindMember(Layout, BufferText(Name));
    Name->Size = 0;
    return Member && IsSaved(Member) ? Member : NULL;
}

tmx_field FindTmxField(const level *Level, table_id Table, text Class, const char *Name) {
    static const char *const Joints[] = {"", "."};
    const struct_layout *Layout = LayoutOf(Level, Table);
    tmx_field Field = {NULL, FindKeptColumn(Level, Table, TextOf(Name))};
    buffer Full = {0};
    for (u32 Index = 0; Class.Size && !Field.Member && Index < ArrayCount(Joints); Index++) {
        AppendFormat(&Full, "%.*s%s%s", Spread(Class), Joints[Index], Name);
        Field.Member = FindSavedTmxMember(Layout, &Full);
    }
    AppendText(&Full, TextOf(Name));
    Field.Member = Field.Member ? Field.Member : FindSavedTmxMember(Layout, &Full);
    Field.Column = Field.Member ? NULL : Field.Column;
    FreeBuffer(&Full);
    return Field;
}

text ReadTmxField(tmx_writer *Writer, tmx_row Row, tmx_field Field) {
    const member *Member = Field.Member;
    if (!Member)
        return Field.Column ? GetKeptValue(Row.Level, Field.Column, Row.Key) : Literal("");
    const u8 *Values = FindRow(Row.Level, Row.Table, Row.Key);
    if (!IsAmongTypes(LayoutOf(Row.Level, Row.Table), Member->Definition->AppliesTo, Values) &&
        IsDefault(Row.Level, Row.Table, Member, Values))
        return Literal("");
    Writer->Value.Size = 0;
    AppendValue(&Writer->Value, &Row.Level->Pool, &Member->Type, Values + Member->Offset, Enums_AsNames);
    return PushText(&Writer->Texts, BufferText(&Writer->Value));
}

text AddTmxClass(tmx_writer *Writer, tmx_row Row) {
    tmx_field Class = FindTmxField(Row.Level, Row.Table, Literal(""), "Class");
    text Name = ReadTmxField(Writer, Row, Class);
    if (!IsQuoted(Name))
        return Literal("");
    AddTmxText(Writer, "class", UnquoteForTmx(Writer, Name));
    return Class.Member ? Class.Member->Name : Class.Column->Name;
}

void ExcludeTmxField(text_array *Excluded, tmx_field Field) {
    if (Field.Member || Field.Column)
        PushItem(Excluded, Field.Member ? Field.Member->Name : Field.Column->Name);
}

text UnquoteForTmx(tmx_writer *Writer, text Value) {
    text Comment;
    if (!IsQuoted(Value) || !SplitTokens(Value, &Writer->Tokens, &Comment, &(problem){0}) ||
        Writer->Tokens.Count != 1)
        return Value;
    Writer->Value.Size = 0;
    AppendUnescaped(&Writer->Value, Writer->Tokens.Items[0]);
    return PushText(&Writer->Texts, BufferText(&Writer->Value));
}

r64 TmxNumberIn(text Value) {
    r64 Number;
    return Value.Size && ParseDouble(Value, &Number, NULL) == Number_Ok ? Number : 0;
}
