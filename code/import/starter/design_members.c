// The type and the options of one member.
#include "import/starter/design.h"

#include <math.h>

#define OPEN_RANGE 1e9 // Stands for a missing side of a range, as a member has both sides or none.

#define ForEachGroupedField(Field, Group) \
    for (found_field *const *Next_ = (Group)->Fields.Items, *Field = NULL; \
         Next_ < (Group)->Fields.Items + (Group)->Fields.Count && (Field = *Next_++) != NULL;)

const char *ListDesignedTypes(game_design *Design, const u32_array *Classes) {
    buffer List = {0};
    key_map Seen = {0};
    ForEach(const u32, Class, Classes)
        if (AddMapped(&Seen, *Class, 1))
            AppendFormat(&List, "%s%s", List.Size ? " " : "", Design->Survey.Classes.Items[*Class].Name);
    const char *Result = PushText(&Design->Survey.Arena, BufferText(&List)).Data;
    FreeMap(&Seen);
    FreeBuffer(&List);
    return Result;
}

typedef struct {
    const char *Name;
    size_t Size;
    u32 Flags;
} member_type;

static member_type TypeOfGroupedItem(game_design *Design, const field_group *Group) {
    static const member_type Plain[] = {
        [Import_Integer] = {"s32", sizeof(s32), 0},
        [Import_Real] = {"r32", sizeof(r32), 0},
        [Import_Bool] = {"bool", sizeof(bool), 0},
        [Import_Text] = {"string", sizeof(string), 0},
        [Import_Color] = {"color", sizeof(color), 0},
        [Import_File] = {"string", sizeof(string), 0},
        [Import_Point] = {"v2", sizeof(v2), Member_IsPoint},
        [Import_Offset] = {"v2", sizeof(v2), Member_IsOffset},
        [Import_Angle] = {"r32", sizeof(r32), Member_IsDegrees},
        [Import_Reference] = {"entity_ref", sizeof(entity_ref), 0},
        [Import_Link] = {"tabula_level_link", sizeof(tabula_level_link), 0},
        [Import_Tile] = {"tabula_tile", sizeof(tabula_tile), 0},
        [Import_Struct] = {0},
    };
    found_type Type = Group->Type;
    if (Type.Struct)
        return (member_type){Type.Struct->Definition.Name, Type.Struct->Definition.Size, 0};
    if (Type.Kind == Import_Flags && AreEntriesBits(Type.Enum))
        return (member_type){PushFormat(&Design->Survey.Arena, "tabula_flags_of(%s)", Type.Enum->Name),
                             sizeof(u32), 0};
    if (Type.Enum)
        return (member_type){Type.Enum->Name, sizeof(u32), Type.Kind == Import_Flags ? Member_IsSet : 0U};
    ForEachGroupedField(Field, Group) {
        if (Type.Kind == Import_Integer && (Field->Lowest < INT32_MIN || Field->Highest > INT32_MAX))
            return (member_type){"s64", sizeof(s64), 0};
        if (Type.Kind == Import_Real && Field->NeedsDouble)
            return (member_type){"r64", sizeof(r64), 0};
    }
    return Plain[Type.Kind];
}

// A range also holds the values that lie outside the file's own.
static void DesignRange(const field_group *Group) {
    r64 Min = INFINITY, Max = -INFINITY;
    ForEachGroupedField(Field, Group) {
        if (!Field->Definition || !Field->Definition->HasRange)
            return;
        Min = fmin(fmin(Min, Clamp(Field->Definition->Min, -OPEN_RANGE, OPEN_RANGE)), Field->Lowest);
        Max = fmax(fmax(Max, Clamp(Field->Definition->Max, -OPEN_RANGE, OPEN_RANGE)), Field->Highest);
    }
    Group->Member->Min = Min < Max ? Min : 0;
    Group->Member->Max = Min < Max ? Max : 0;
}

static const char *DesignRefersTo(game_design *Design, const field_group *Group) {
    u32_array Classes = {0};
    b32 IsLimited = true;
    ForEachGroupedField(Field, Group) {
        const char *const *Names = Field->Definition ? Field->Definition->RefersTo : NULL;
        IsLimited &= Names != NULL;
        for (u32 Class; Names && *Names; Names++)
            if (FindSurveyedClass(&Design->Survey, *Names, &Class))
                PushItem(&Classes, Class);
        ForEach(const u32, Class, &Field->Targets)
            PushItem(&Classes, *Class);
    }
    const char *List = IsLimited && Classes.Count ? ListDesignedTypes(Design, &Classes) : NULL;
    FreeItems(&Classes);
    return List;
}

// FileTypes makes each value a path in the data folder, so it needs every file to be copied there.
static const char *DesignFileTypes(const field_group *Group) {
    const import_field *First = Group->Fields.Items[0]->Definition;
    const char *Types = First ? First->FileTypes : NULL;
    ForEachGroupedField(Field, Group) {
        if (Field->NamedFiles & ~(u32)NamedFile_Copied)
            return NULL;
        Types = Field->Definition && DoStringsMatch(Field->Definition->FileTypes, Types) ? Types : NULL;
    }
    b32 IsList = Types && TrimSpace(TextOf(Types)).Size &&
                 !Types[strspn(Types, "abcdefghijklmnopqrstuvwxyz0123456789 _-")];
    return IsList ? Types : "*";
}

static const char *DefaultOfGroupedField(game_design *Design, const found_field *Field) {
    return Field->Definition ? SpellDesignedDefault(Design, Field, &Field->Definition->Default) : NULL;
}

// Tiled's own defaults, without which a new object or its text would be invisible. Null for other fields.
static const char *DefaultOfBuiltIn(const found_field *Field) {
    return DoStringsMatch(Field->BuiltIn, "Opacity") && Field->Type.Kind == Import_Real       ? "1"
           : DoStringsMatch(Field->BuiltIn, "FontSize") && Field->Type.Kind == Import_Integer ? "16"
           : DoStringsMatch(Field->BuiltIn, "TextColor") && Field->Type.Kind == Import_Color  ? "#000000"
                                                                                              : NULL;
}

// Classes that disagree get presets.
static void DesignDefault(game_design *Design, const field_group *Group) {
    const char *Default = DefaultOfGroupedField(Design, Group->Fields.Items[0]);
    const char *OfBuiltIn = NULL;
    ForEachGroupedField(Field, Group) {
        Default = DoStringsMatch(Default, DefaultOfGroupedField(Design, Field)) ? Default : NULL;
        OfBuiltIn = OfBuiltIn ? OfBuiltIn : DefaultOfBuiltIn(Field);
    }
    Group->Member->Default = OfBuiltIn ? OfBuiltIn : Default;
    ForEachGroupedField(Field, Group) if (Group->Fields.Count > 1 && !Default && Field->Definition)
        AddDesignedPresets(Design, Design->Survey.Classes.Items[Field->Owner].Name, "", Field,
                           &Field->Definition->Default);
}

// Any object may have a name, a shape or an angle.
static const char *DesignAppliesTo(game_design *Design, const field_group *Group) {
    static const char *const ForAll[] = {"Name", "Shape", "Points", "Angle"};
    u32_array Classes = {0};
    b32 IsForAll = false;
    for (u32 Index = 0; Index < ArrayCount(ForAll); Index++)
        IsForAll |= DoStringsMatch(Group->Member->Name, ForAll[Index]);
    ForEachGroupedField(Field, Group) {
        IsForAll &= Field->BuiltIn && !Group->HasRival;
        PushItem(&Classes, Field->Owner);
    }
    IsForAll |= Classes.Count == Design->Survey.Classes.Count;
    const char *List = IsForAll ? NULL : ListDesignedTypes(Design, &Classes);
    FreeItems(&Classes);
    return List;
}

// The inspector spells a name in words, with a capital, so that alone needs no label.
static const char *DesignLabel(const field_group *Group) {
    const found_field *First = Group->Fields.Items[0];
    const char *Name = Group->Member->Name, *Original = First->Original;
    return !Original[0] || (ToLower(Name[0]) == ToLower(Original[0]) && !strcmp(Name + 1, Original + 1))
               ? NULL
               : Original;
}

size_t DesignMember(game_design *Design, const found_struct *Struct, field_group *Group) {
    member_definition *Member = Group->Member;
    found_type *Type = &Group->Type;
    // A tileset is shared between levels, so its data can only keep an object's number.
    Type->Kind = Struct->IsInTile && Type->Kind == Import_Reference ? Import_Integer : Type->Kind;
    u32 NamedFiles = 0;
    ForEachGroupedField(Field, Group) NamedFiles |= Field->NamedFiles;
    if (Type->Kind == Import_File && NamedFiles == NamedFile_Level && !Type->IsList && !Struct->IsInTile)
        Type->Kind = Import_Link;
    member_type Item = TypeOfGroupedItem(Design, Group);
    b32 IsList = Type->IsList || Item.Flags & Member_IsSet;
    Member->Type = IsList ? PushFormat(&Design->Survey.Arena, "list_of(%s)", Item.Name) : Item.Name;
    Member->Flags = Item.Flags;
    Member->Label = DesignLabel(Group);
    ForEachGroupedField(Field, Group) {
        const import_field *Definition = Field->Definition;
        Field->Member = Member;
        Field->Type = *Type;
        Member->Flags |= Definition && Definition->IsLoop && IsList ? Member_IsLoop : 0U;
        Member->Flags |= DoStringsMatch(Field->BuiltIn, "Points") && Item.Flags ? Member_HasGuides : 0U;
        Member->Help =
            !Member->Help && Definition && TextOf(Definition->Help).Size ? Definition->Help : Member->Help;
    }
    if (Type->Kind == Import_Integer || Type->Kind == Import_Real)
        DesignRange(Group);
    if (Type->Kind == Import_Reference || Type->Kind == Import_Link)
        Member->RefersTo = DesignRefersTo(Design, Group);
    Member->FileTypes = Type->Kind == Import_File ? DesignFileTypes(Group) : NULL;
    Member->AppliesTo = Struct == &Design->Survey.Entity ? DesignAppliesTo(Design, Group) : NULL;
    DesignDefault(Design, Group);
    return IsList ? sizeof(list_handle) : Item.Size;
}
