#include "format/binary/binary.h"

// Returns whether version 2 has the type.
static b32 AppendColumnItemType(buffer *Out, const schema *Schema, const value_type *Type) {
    const char *Name = Type->Item->Name;
    b32 IsOld = true;
    switch (Type->Kind) {
    case Kind_Unsigned:
    case Kind_Signed:
    case Kind_Color:
    case Kind_Enum: break;
    case Kind_Real: IsOld = Type->ItemSize == sizeof(r32); break;
    case Kind_Flags:
    case Kind_Struct: IsOld = false; break;
    case Kind_LevelLink: AppendText(Out, Literal("v2_of(u32)")); return false;
    case Kind_LevelRef:
    case Kind_Tile: Name = "u32"; break; // So that every released reader takes it.
    case Kind_Bool: Name = "b32"; break;
    case Kind_String:
    case Kind_Chars: Name = "string"; break;
    case Kind_Other: Name = TEXT_COLUMN_TYPE; break;
    case Kind_Vector:
        if (Type->ItemSize == sizeof(v2) && Type->Axis->Kind == Kind_Real)
            break;
        AppendFormat(Out, "v%u_of(%s)", AxisCount(Type), Type->Axis->Name);
        return false;
    case Kind_Reference:
        Name = "entity_ref";
        if (Type->Target == Table_Entities)
            break;
        AppendFormat(Out, "ref_to(%s)", Schema->Tables[Type->Target].TableName.Data);
        return false;
    }
    AppendText(Out, TextOf(Name));
    return IsOld;
}

u32 AppendColumnType(buffer *Out, const schema *Schema, const value_type *Type) {
    b32 IsList = Type->Shape != Shape_One && Type->Kind != Kind_Other;
    AppendText(Out, TextOf(IsList ? "list_of(" : ""));
    b32 IsOld = AppendColumnItemType(Out, Schema, Type);
    AppendText(Out, TextOf(IsList ? ")" : ""));
    return IsOld ? OLDEST_BINARY_VERSION : BINARY_VERSION;
}
