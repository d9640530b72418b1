// Gathers the fields of each struct into members, and names those and their text tables.
#include "import/starter/design.h"

#define ROLE_COUNT 4
#define MAX_ENTITY_BYTES ((u64)512 << 20) // In all levels together.

enum { Taken_Table = 1 }; // Sets the names of text tables apart from those of types.

typedef array_of(field_group) field_groups;

typedef struct {
    game_design *Design;
    found_struct *Struct;
    field_groups Groups;
    key_map GroupByName;
    key_map Leaves; // The names of its members, with those of nested structs.
} struct_design;

static b32 FailDesign(const struct_design *Job, const char *Cause) {
    import_job *Import = Job->Design->Survey.Import;
    return Job->Struct->From ? FailAt(Job->Struct->From, "the class '%.*s' cannot be a C struct: %s",
                                      Quoted(TextOf(Job->Struct->Original)), Cause)
                             : FailImport(&Import->Report, Import->Path, "the %s cannot be a C struct: %s",
                                          Job->Struct->Original, Cause);
}

// Text holds any value, as a level file spells it.
static void MakeGroupText(const struct_design *Job, field_group *Group, b32 IsList, const char *Cause) {
    import_job *Import = Job->Design->Survey.Import;
    Group->Type = (found_type){Import_Text, .IsList = IsList};
    WarnOfImport(&Import->Report, Import->Path, "the member for '%.*s' is a string, as %s",
                 Quoted(TextOf(Group->Fields.Items[0]->Original)), Cause);
}

// A field's name without the prefix that it has if Tabula needs that name.
static const char *OwnWordsOf(const found_field *Field) {
    buffer Reserved = {0};
    AppendText(&Reserved, Literal(CUSTOM_PREFIX));
    AppendCName(&Reserved, TextOf(Field->Original));
    b32 IsReserved = DoStringsMatch(Field->Name, BufferString(&Reserved));
    FreeBuffer(&Reserved);
    return Field->Name + (IsReserved ? strlen(CUSTOM_PREFIX) : 0);
}

// Whether a field can be told from others of its name by its class: DoorLevel.
static b32 CanNameAfterClass(const struct_design *Job, const found_field *Field) {
    import_survey *Survey = &Job->Design->Survey;
    const char *Long =
        PushFormat(&Survey->Arena, "%s%s", Survey->Classes.Items[Field->Owner].Name, OwnWordsOf(Field));
    return !IsNameOfObjectField(&Survey->Names, TextOf(Long));
}

// The order of the members.
typedef enum { FieldRank_BuiltIn, FieldRank_Usual, FieldRank_Last } field_rank;

static field_rank RankOfField(const found_field *Field) {
    b32 ComesLast = Field->Definition && Field->Definition->ComesLast;
    return Field->BuiltIn ? FieldRank_BuiltIn : ComesLast ? FieldRank_Last : FieldRank_Usual;
}

static void GroupFields(struct_design *Job, field_rank Rank) {
    ForEach(found_field *const, Next, &Job->Struct->Fields) {
        found_field *Field = *Next;
        if (RankOfField(Field) != Rank)
            continue;
        u64 Key = HashName(TextOf(Field->Name));
        b32 IsNew = AddMapped(&Job->GroupByName, Key, Job->Groups.Count + 1);
        u32 Index = GetMapped(&Job->GroupByName, Key) - 1;
        b32 IsRival = !IsNew && !WidenFoundType(&Job->Groups.Items[Index].Type, Field->Type);
        if (IsRival && !CanNameAfterClass(Job, Field)) {
            MakeGroupText(Job, &Job->Groups.Items[Index], false,
                          "its types differ, and no other name is free");
        } else if (IsNew || IsRival) {
            PushItem(&Job->Groups, (field_group){.Type = Field->Type, .IsRival = !IsNew});
            Job->Groups.Items[Index].HasRival |= !IsNew;
            Index = Job->Groups.Count - 1;
        }
        PushItem(&Job->Groups.Items[Index].Fields, Field);
    }
}

static b32 HasLowerCase(const char *Name) {
    return strpbrk(Name, "abcdefghijklmnopqrstuvwxyz") != NULL;
}

// A name in capitals may be some header's macro, such as NULL, EOF, DELETE or I.
static const char *AvoidMacroName(arena *Arena, const char *Name, const char *Original) {
    if (HasLowerCase(Name))
        return Name;
    buffer Lower = {0}, Words = {0};
    for (const char *At = Original; *At; At++)
        AppendByte(&Lower, ToLower(*At));
    AppendCName(&Words, BufferText(&Lower));
    if (!NamesMatch(BufferText(&Words), TextOf(Name)) || !HasLowerCase(BufferString(&Words))) {
        SetBuffer(&Words, TextOf(Name));
        for (size_t At = 1; At < Words.Size; At++)
            Words.Data[At] = ToLower(Words.Data[At]);
    }
    const char *Result =
        PushFormat(Arena, "%s%s", BufferString(&Words), DoStringsMatch(Name, "I") ? "_" : "");
    FreeBuffers(&Lower, &Words);
    return Result;
}

// A field of one class starts with that class's name, as DoorType does, if Tabula or a field of another type
// has its own name.
static const char *NameGroupedMember(struct_design *Job, const field_group *Group) {
    import_survey *Survey = &Job->Design->Survey;
    const found_field *Field = Group->Fields.Items[0];
    const char *Name = Field->Name;
    b32 IsReserved = OwnWordsOf(Field) != Name;
    if (Job->Struct == &Survey->Entity && Group->Fields.Count == 1 &&
        (Group->IsRival || (Group->HasRival && !Field->BuiltIn) || IsReserved)) {
        const char *Long =
            PushFormat(&Survey->Arena, "%s%s", Survey->Classes.Items[Field->Owner].Name, OwnWordsOf(Field));
        Name = AddMapped(&Job->GroupByName, HashName(TextOf(Long)), 1) ? Long : Name;
    }
    return AvoidMacroName(&Survey->Arena, Name, Field->Original);
}

static const found_struct *NestedStructOf(found_type Type) {
    return Type.IsList ? NULL : Type.Struct;
}

// The names of a member's leaves, without their dots.
static void ListLeafNames(arena *Arena, const char *Name, found_type Type, text_array *Out) {
    const found_struct *Inner = NestedStructOf(Type);
    if (!Inner || !Inner->Fields.Count) {
        PushItem(Out,
                 TextOf(Inner ? PushFormat(Arena, "%s%s", Name, Inner->Definition.Members->Name) : Name));
        return;
    }
    ForEach(found_field *const, Field, &Inner->Fields)
        ListLeafNames(Arena, PushFormat(Arena, "%s%s", Name, (*Field)->Member->Name), (*Field)->Type, Out);
}

static b32 ClaimLeafNames(struct_design *Job, const field_group *Group) {
    arena *Arena = &Job->Design->Survey.Arena;
    text_array Names = {0};
    b32 Ok = true;
    ListLeafNames(Arena, Group->Member->Name, Group->Type, &Names);
    ForEach(const text, Name, &Names)
        if (Ok && !AddMapped(&Job->Leaves, HashName(*Name), 1))
            Ok = FailDesign(
                Job, PushFormat(Arena, "the field '%.*s' and another would both be called %s. Rename one",
                                Quoted(TextOf(Group->Fields.Items[0]->Original)), Name->Data));
    FreeItems(&Names);
    return Ok;
}

// Whether level files have, or may get, a text table of this name. It has only letters and digits.
static b32 IsTableNameReserved(text Name) {
    static const char *const Whole[] = {"Format", "Entities", "Chunks", "Settings"};
    static const char *const Starts[] = {"ArtFrame",    "ArtLayers", "ArtTilesets",  "Tileset", "WorldHeader",
                                         "WorldLevels", "PlayState", "PlayProgress", "Tabula"};
    static const char *const Layers[] = {"Tiles", "Grid"};
    b32 IsReserved = false;
    for (u32 Index = 0; Index < ArrayCount(Whole); Index++)
        IsReserved |= NamesMatch(Name, TextOf(Whole[Index]));
    for (u32 Index = 0; Index < ArrayCount(Starts); Index++)
        IsReserved |= NamesMatch(TextBefore(Name, strlen(Starts[Index])), TextOf(Starts[Index]));
    for (u32 Index = 0; Index < ArrayCount(Layers); Index++) {
        size_t Size = strlen(Layers[Index]);
        IsReserved |= NamesMatch(TextBefore(Name, Size), TextOf(Layers[Index])) && Name.Size > Size &&
                      IsDigit(Name.Data[Size]);
    }
    return IsReserved;
}

static b32 ClaimTextTables(struct_design *Job, const field_group *Group, const char *Table) {
    text_array Names = {0};
    b32 IsFree = true;
    ListLeafNames(&Job->Design->Survey.Arena, Table ? Table : Group->Member->Name, Group->Type, &Names);
    ForEach(const text, Name, &Names)
        IsFree &= !IsTableNameReserved(*Name) &&
                  !GetMapped(&Job->Design->Taken, Taken_Table + HashName(*Name)) &&
                  !(Table && GetMapped(&Job->Leaves, HashName(*Name)));
    ForEach(const text, Name, &Names)
        if (IsFree)
            SetMapped(&Job->Design->Taken, Taken_Table + HashName(*Name), 1);
    FreeItems(&Names);
    return IsFree;
}

// The entity and the settings share the names of a level's text tables, with each other and with Tabula.
static void NameTextTablesOfDesign(struct_design *Job, const char *Prefix) {
    buffer Table = {0};
    ForEach(const field_group, Group, &Job->Groups) {
        for (u32 Number = 1; !ClaimTextTables(Job, Group, Group->Member->Table); Number++) {
            SetBuffer(&Table, TextOf(Prefix));
            AppendUpperSnake(&Table, TextOf(Group->Member->Name));
            if (Number > 1)
                AppendFormat(&Table, "_%u", Number);
            Group->Member->Table = PushText(&Job->Design->Survey.Arena, BufferText(&Table)).Data;
        }
    }
    FreeBuffer(&Table);
}

static b32 DesignStruct(game_design *Design, found_struct *Struct, u32 Depth);

// Designs the structs that it holds, and measures it by them.
static b32 DesignInnerStructs(struct_design *Job, u32 Depth) {
    found_struct *Struct = Job->Struct;
    arena *Arena = &Job->Design->Survey.Arena;
    ForEach(field_group, Group, &Job->Groups) {
        found_struct *Inner = Group->Type.Struct;
        if (Inner && (Inner->IsBeingDesigned || Depth + Inner->Depth >= MAX_STRUCT_DEPTH))
            MakeGroupText(Job, Group, Group->Type.IsList,
                          Inner->IsBeingDesigned
                              ? "a struct cannot contain itself"
                              : PushFormat(Arena, "classes are nested more than %d deep", MAX_STRUCT_DEPTH));
        Inner = Group->Type.Struct;
        if (Inner && !Inner->Definition.Name && !DesignStruct(Job->Design, Inner, Depth + 1))
            return false;
        Struct->Depth = Maximum(Struct->Depth, Inner ? Inner->Depth + 1 : 0);
        Struct->LeafCount += NestedStructOf(Group->Type) ? Maximum(Inner->LeafCount, 1) : 1;
        if (Struct->LeafCount > MAX_DESIGNED - ROLE_COUNT)
            return FailDesign(Job, PushFormat(Arena, "it would have more than %d members", MAX_DESIGNED));
    }
    return true;
}

static u32 AddFixedMembers(const struct_design *Job, member_definition *Members) {
    import_survey *Survey = &Job->Design->Survey;
    u32 Cell = Survey->Import->CellPixels;
    if (Job->Struct != &Survey->Entity) {
        Members[0] = (member_definition){"bool", "Unused", .Help = "A struct needs at least one member."};
        return Job->Struct->From && !Job->Groups.Count;
    }
    Members[0] = (member_definition){"u32", "ID", .Help = "The number that others refer to it by."};
    Members[1] = (member_definition){ENTITY_ENUM, "Type", .Offset = sizeof(u32)};
    Members[2] = (member_definition){"v2", "Pos", sizeof(v2), .Help = "Its middle, in pixels."};
    Members[3] = (member_definition){"v2", "Dim", 2 * sizeof(v2),
                                     .Default = PushFormat(&Survey->Arena, "%u %u", Cell, Cell)};
    return ROLE_COUNT;
}

// The offsets are not the compiler's. Only text is written with them, so they need not be.
static b32 DesignGroupedMembers(struct_design *Job) {
    member_definition *Members =
        PushArray(&Job->Design->Survey.Arena, member_definition, Job->Groups.Count + ROLE_COUNT);
    u32 Count = AddFixedMembers(Job, Members);
    size_t Size = Count * sizeof(v2);
    ForEach(field_group, Group, &Job->Groups) {
        Group->Member = &Members[Count++];
        *Group->Member = (member_definition){.Name = NameGroupedMember(Job, Group), .Offset = Size};
        Size += RoundSizeUp(DesignMember(Job->Design, Job->Struct, Group), sizeof(u64));
        if (!ClaimLeafNames(Job, Group))
            return false;
    }
    Job->Struct->Definition = (struct_definition){Size, Members, .MemberCount = Count};
    return true;
}

static b32 DesignStruct(game_design *Design, found_struct *Struct, u32 Depth) {
    struct_design Job = {Design, .Struct = Struct};
    Struct->IsBeingDesigned = true;
    for (field_rank Rank = FieldRank_BuiltIn; Rank <= FieldRank_Last; Rank++)
        GroupFields(&Job, Rank);
    b32 Ok = DesignInnerStructs(&Job, Depth) && DesignGroupedMembers(&Job);
    Struct->IsBeingDesigned = false;
    if (Ok && Struct->From) {
        Struct->Definition.Name = NameDesignedType(Design, Struct->Original, "_data");
        PushItem(&Design->Structs, Struct->Definition);
    } else if (Ok && Struct != &Design->Survey.TileData) {
        NameTextTablesOfDesign(&Job, Struct == &Design->Survey.Entity ? "ENTITY_" : "LEVEL_");
    }
    ForEach(field_group, Group, &Job.Groups)
        FreeItems(&Group->Fields);
    FreeItems(&Job.Groups);
    FreeMap(&Job.GroupByName);
    FreeMap(&Job.Leaves);
    return Ok;
}

static b32 DesignTopStruct(game_design *Design, found_struct *Struct, const char *Noun, const char *Name,
                           struct_definition *Out) {
    Struct->Original = Noun;
    if (!DesignStruct(Design, Struct, 0))
        return false;
    Struct->Definition.Name = Name;
    *Out = Struct->Definition.MemberCount ? Struct->Definition : *Out;
    return true;
}

b32 DesignStructs(game_design *Design) {
    import_survey *Survey = &Design->Survey;
    game *Game = &Design->Game;
    u64 ObjectCount = 0;
    ForEach(const found_class, Class, &Survey->Classes)
        ObjectCount += Class->ObjectCount;
    return DesignTopStruct(Design, &Survey->Entity, "objects' fields", "entity", &Game->Entity) &&
           DesignTopStruct(Design, &Survey->Settings, "levels' fields", "level_settings", &Game->Settings) &&
           DesignTopStruct(Design, &Survey->TileData, "tiles' fields", "tile_data", &Game->TileData) &&
           (ObjectCount * Game->Entity.Size <= MAX_ENTITY_BYTES ||
            FailImport(
                &Survey->Import->Report, Survey->Import->Path,
                "its %llu objects have %u different fields, which would take over 512 MiB as one struct",
                (unsigned long long)ObjectCount, Game->Entity.MemberCount - ROLE_COUNT));
}
