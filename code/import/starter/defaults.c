// The defaults of a file's definitions, as the text of a Default or a preset.
#include "import/starter/design.h"

#include "base/color.h"
#include "meta/tokens.h"

static b32 AppendDefaultValue(game_design *Design, buffer *Out, found_type Type, const import_value *Value);

static b32 AppendDefaultEntry(buffer *Out, const found_enum *Enum, const import_value *Value) {
    const enum_entry *Entry = FindSurveyedEntry(Enum, Value->Text);
    AppendText(Out, TextOf(Entry ? Entry->Name : ""));
    return Entry != NULL;
}

static b32 AppendDefaultFlags(buffer *Out, const found_enum *Enum, import_values Items) {
    b32 IsBits = AreEntriesBits(Enum), Ok = true;
    AppendText(Out, TextOf(IsBits && !Items.Count ? "0" : ""));
    for (u32 Index = 0; Index < Items.Count; Index++) {
        AppendText(Out, TextOf(!Index ? "" : IsBits ? "|" : " "));
        Ok &= AppendDefaultEntry(Out, Enum, &Items.Items[Index]);
    }
    return Ok;
}

// The text of a member of a struct, or null if the struct's own default has it.
static const char *SpellInnerDefault(game_design *Design, const found_field *Field,
                                     const import_value *Value) {
    buffer Text = {0};
    const char *Result = NULL;
    if (AppendDefaultValue(Design, &Text, Field->Type, Value) &&
        (Field->Member->Default ? !DoStringsMatch(BufferString(&Text), Field->Member->Default)
                                : SpellDesignedDefault(Design, Field, Value) != NULL))
        Result = PushText(&Design->Survey.Arena, BufferText(&Text)).Data;
    FreeBuffer(&Text);
    return Result;
}

// A struct in a struct gives dotted names.
static void AppendDefaultMembers(game_design *Design, buffer *Out, const char *Path,
                                 const found_struct *Struct, import_values Items) {
    for (const import_value *Item = Items.Items; Items.Count; Items.Count--, Item++) {
        const found_field *Field = FindSurveyedField(&Design->Survey, Struct, Item);
        if (!Field)
            continue;
        if (Field->Type.Struct && !Field->Type.IsList && !Item->IsNull) {
            const char *Inner = PushFormat(&Design->Survey.Arena, "%s%s.", Path, Field->Member->Name);
            AppendDefaultMembers(Design, Out, Inner, Field->Type.Struct, Item->Items);
            continue;
        }
        const char *Text = SpellInnerDefault(Design, Field, Item);
        if (Text)
            AppendFormat(Out, " %s%s: %s", Path, Field->Member->Name, Text);
    }
}

static b32 AppendDefaultItem(game_design *Design, buffer *Out, found_type Type, const import_value *Item) {
    import_kind Kind = Item->Type.Kind;
    if (Kind != Type.Kind && (Kind != Import_Integer || Type.Kind != Import_Real))
        return false;
    if (Kind == Import_Integer || Kind == Import_Bool) {
        AppendSigned(Out, Item->Integer);
    } else if (Kind == Import_Real || Kind == Import_Angle) {
        AppendDouble(Out, Item->Real);
        Out->Size -= EndsWithAnyCase(BufferText(Out), Literal(".0")) ? 2 : 0;
    } else if (Kind == Import_Text) {
        AppendQuoted(Out, TextOf(Item->Text));
    } else if (Kind == Import_Color) {
        AppendHexColor(Out, Item->Color);
    } else if (Kind == Import_Struct) {
        AppendByte(Out, '{');
        AppendDefaultMembers(Design, Out, "", Type.Struct, Item->Items);
        AppendText(Out, Literal(" }"));
    } else {
        return Kind == Import_Enum ? AppendDefaultEntry(Out, Type.Enum, Item)
                                   : Kind == Import_Flags && AppendDefaultFlags(Out, Type.Enum, Item->Items);
    }
    return true;
}

static b32 AppendDefaultValue(game_design *Design, buffer *Out, found_type Type, const import_value *Value) {
    if (Value->IsNull || Value->Type.IsList != Type.IsList)
        return false;
    if (!Type.IsList)
        return AppendDefaultItem(Design, Out, Type, Value);
    Type.IsList = false;
    b32 Ok = true;
    for (u32 Index = 0; Ok && Index < Value->Items.Count; Index++) {
        AppendText(Out, TextOf(Index ? " " : ""));
        Ok = AppendDefaultValue(Design, Out, Type, &Value->Items.Items[Index]);
    }
    return Ok;
}

static b32 IsBlankDefault(found_type Type, const import_value *Value, text Text) {
    static const char *const Blanks[] = {"0", "\"\"", "#00000000", "{ }"};
    b32 IsBlank = !Text.Size;
    for (u32 Index = 0; !Type.IsList && Index < ArrayCount(Blanks); Index++)
        IsBlank |= TextsMatch(Text, TextOf(Blanks[Index]));
    return IsBlank ||
           (Type.Kind == Import_Enum && !Type.IsList && !FindSurveyedEntry(Type.Enum, Value->Text)->Value);
}

const char *SpellDesignedDefault(game_design *Design, const found_field *Field, const import_value *Value) {
    buffer Text = {0};
    const char *Result = NULL;
    if (AppendDefaultValue(Design, &Text, Field->Type, Value) &&
        !IsBlankDefault(Field->Type, Value, BufferText(&Text)))
        Result = PushText(&Design->Survey.Arena, BufferText(&Text)).Data;
    FreeBuffer(&Text);
    return Result;
}

// A preset names one member of a struct at a time.
void AddDesignedPresets(game_design *Design, const char *Type, const char *Path, const found_field *Field,
                        const import_value *Value) {
    if (!Field || Value->IsNull)
        return;
    Path = PushFormat(&Design->Survey.Arena, "%s%s%s", Path, Path[0] ? "." : "", Field->Member->Name);
    b32 IsStruct = Field->Type.Struct && !Field->Type.IsList;
    const char *Text = IsStruct ? NULL : SpellInnerDefault(Design, Field, Value);
    if (Text)
        PushItem(&Design->Presets, (entity_preset){Type, Path, Text});
    for (u32 Index = 0; IsStruct && Index < Value->Items.Count; Index++) {
        const import_value *Item = &Value->Items.Items[Index];
        AddDesignedPresets(Design, Type, Path, FindSurveyedField(&Design->Survey, Field->Type.Struct, Item),
                           Item);
    }
}
