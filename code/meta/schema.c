// A mistake in a game's tables is reported here, by name, so that no later code has to check them.
#include "meta/schema.h"

b32 FindTable(const schema *Schema, text Name, table_id *Table) {
    for (*Table = 0; *Table < Schema->TableCount; (*Table)++)
        if (NamesMatch(Schema->Tables[*Table].TableName, Name))
            return true;
    return false;
}

b32 FindTextTable(const schema *Schema, text Name, table_id *Table, const member **Member) {
    for (*Table = 0; *Table < Schema->TableCount; (*Table)++) {
        const struct_layout *Layout = &Schema->Tables[*Table];
        *Member = NULL;
        if (Layout->KeyKind != KeyKind_Single && NamesMatch(Layout->TableName, Name))
            return true;
        for (u32 Index = 0; Index < Layout->MemberCount; Index++) {
            *Member = &Layout->Members[Index];
            if (NamesMatch((*Member)->TableName, Name) || NamesMatch((*Member)->FormerTableName, Name))
                return true;
        }
    }
    return false;
}

b32 FindTableByPrefix(const schema *Schema, text Name, table_id *Table) {
    for (*Table = BUILT_IN_TABLE_COUNT; *Table < Schema->TableCount; (*Table)++) {
        text Prefix = Schema->Tables[*Table].TablePrefix;
        if (Prefix.Size && TextsMatchAnyCase(TextBefore(Name, Prefix.Size), Prefix))
            return true;
    }
    return false;
}

static b32 CheckEnum(const enum_definition *Enum, problem *Problem) {
    size_t Size = Enum->Size ? Enum->Size : 4;
    if (!Enum->Name || !Enum->EntryCount || (Size != 1 && Size != 2 && Size != 4))
        return Fail(Problem, "an enum needs a name, entries, and a size of 1, 2 or 4 bytes");
    for (u32 Index = 0; Index < Enum->EntryCount; Index++) {
        const enum_entry *Entry = &Enum->Entries[Index];
        if (!IsIdentifier(TextOf(Entry->Name)) || (u64)Entry->Value >> (8 * Size))
            return Fail(Problem, "entry %u of %s needs a C name and a number that fits", Index, Enum->Name);
        enum_definition Earlier = {.Entries = Enum->Entries, .EntryCount = Index};
        if (FindEntryByName(&Earlier, TextOf(Entry->Name)) || FindEntryByValue(&Earlier, Entry->Value))
            return Fail(Problem, "%s repeats a name or a number in %s", Entry->Name, Enum->Name);
    }
    return true;
}

static member_role RoleOf(const struct_layout *Layout, const char *Name) {
    for (text Keys = TextOf(Layout->KeyColumns); Keys.Size;)
        if (TextsMatch(TakeWord(&Keys), TextOf(Name)))
            return Role_Key;
    for (const char *const *Column = Layout->Columns; *Column; Column++)
        if (DoStringsMatch(*Column, Name))
            return Role_Core;
    return Role_Optional;
}

// Returns an empty text for a null name.
static text NameTextTable(schema *Schema, text Prefix, const char *Name) {
    buffer Snake = {0};
    AppendText(&Snake, Prefix);
    AppendUpperSnake(&Snake, TextOf(Name));
    text Result = Name ? PushText(&Schema->Arena, BufferText(&Snake)) : Literal("");
    FreeBuffer(&Snake);
    return Result;
}

// To may be null, to check the text only.
static b32 ParseDefault(schema *Schema, const value_type *Type, const char *Text, u8 *To, problem *Problem) {
    value_parser Parser = {.Pool = &Schema->Pool};
    b32 Parsed = ParseValue(&Parser, Type, TextOf(Text), To ? To : ReserveValue(&Parser.Value, Type));
    FreeParser(&Parser);
    if (!Parsed)
        return Fail(Problem, "%s", Parser.Problem.Text);
    return !(Parser.Remarks & Remark_UnknownEntry) ||
           Fail(Problem, "'%s' is not in %s", Text, Type->Enum->Name);
}

static b32 CheckPlacement(const struct_layout *Layout, const member *New, problem *Problem) {
    size_t End = New->Offset + ValueSize(&New->Type);
    if (End > Layout->Size)
        return Fail(Problem, "it ends at byte %u of a %u-byte struct", (u32)End, (u32)Layout->Size);
    ForEachMember(Other, Layout)
        if (New->Offset < Other->Offset + ValueSize(&Other->Type) && Other->Offset < End)
            return Fail(Problem, "it overlaps %s; check their types and offsets", Other->Name.Data);
    if (FindMember(Layout, New->Name) || FindMember(Layout, TextOf(New->Definition->FormerName)))
        return Fail(Problem, "another member has that name, ignoring letter case");
    return true;
}

static b32 CheckTableName(const schema *Schema, const member *New, problem *Problem) {
    table_id Table;
    const member *Other;
    b32 IsTaken = FindTextTable(Schema, New->TableName, &Table, &Other);
    if (IsTaken && Other)
        return Fail(Problem, "the %s member %s also has the table %s; give one of them a .Table",
                    Schema->Tables[Table].Noun, Other->Name.Data, New->TableName.Data);
    return (!IsTaken && !NamesMatch(New->TableName, Literal("FORMAT")) && IsUpper(New->TableName.Data[0])) ||
           Fail(Problem, "the table name %s is not free; choose another with .Table", New->TableName.Data);
}

static b32 AddMember(schema *Schema, struct_layout *Layout, const member_definition *Definition,
                     problem *Problem) {
    member New = {.Definition = Definition, .Name = TextOf(Definition->Name), .Offset = Definition->Offset};
    if (!IsIdentifier(New.Name))
        return Fail(Problem, "its name is not a C name");
    if (!FindValueType(&Schema->Types, TextOf(Definition->Type), Definition->Size, &New.Type, Problem))
        return false;
    if (Definition->Min > Definition->Max)
        return Fail(Problem, "Min is above Max");
    if (!CheckPlacement(Layout, &New, Problem))
        return false;

    New.Address =
        IsSaved(&New) ? New.Name : TextOf(PushFormat(&Schema->Arena, UNSAVED_PREFIX "%s", New.Name.Data));
    New.Role = RoleOf(Layout, Definition->Name);
    if (Layout == &Schema->State && IsPooled(&New.Type))
        return Fail(Problem, "the game's state holds no strings or lists");
    if (Layout != &Schema->State && New.Role == Role_Optional) {
        New.TableName = NameTextTable(Schema, Layout->TablePrefix,
                                      Definition->Table ? Definition->Table : Definition->Name);
        New.FormerTableName = NameTextTable(Schema, Layout->TablePrefix, Definition->FormerName);
        if (!CheckTableName(Schema, &New, Problem))
            return false;
    }
    Layout->Members[Layout->MemberCount++] = New;
    return !Definition->Default ||
           ParseDefault(Schema, &New.Type, Definition->Default, Layout->Defaults + New.Offset, Problem);
}

static b32 AddMembers(schema *Schema, struct_layout *Layout, struct_definition Struct, problem *Problem) {
    Layout->Size = Layout->StructSize = Struct.Size;
    Layout->Members = PushArray(&Schema->Arena, member, Struct.MemberCount);
    Layout->Defaults = PushBytes(&Schema->Arena, Struct.Size);
    for (u32 Index = 0; Index < Struct.MemberCount; Index++)
        if (!AddMember(Schema, Layout, &Struct.Members[Index], Problem))
            return Fail(Problem, "%s member %.*s: %s", Layout->Noun,
                        Spread(TextOf(Struct.Members[Index].Name)), Problem->Text);
    return true;
}

// Adds a table to the schema, without its members yet.
static b32 AddTable(schema *Schema, const table_definition *Table, problem *Problem) {
    static const struct {
        const char *Columns, *Type;
        u32 MaxRows;
    } Keys[] = {[KeyKind_Cell] = {" X Y", "s32", MAX_CHUNKS},
                [KeyKind_ID] = {" ID", "u32", MAX_ENTITIES},
                [KeyKind_Single] = {"", "u32", 1}};
    key_kind Kind = Table->KeyKind;
    struct_layout New = {Table->Name,
                         Table->Noun,
                         .KeyKind = Kind,
                         .KeyColumns = Keys[Kind].Columns,
                         .MaxRows = Keys[Kind].MaxRows,
                         .MaxID = UINT32_MAX,
                         .MaxNewID = UINT32_MAX,
                         .Units = {{1, 1}},
                         .HasPlainPlacement = true};
    New.TableName = NameTextTable(Schema, Literal(""), Table->Name);
    FindValueType(&Schema->Types, TextOf(Keys[Kind].Type), 0, &New.KeyType, Problem);
    if (Schema->TableCount >= BUILT_IN_TABLE_COUNT)
        New.TablePrefix = TextOf(PushFormat(&Schema->Arena, "%s_", New.TableName.Data));

    const char *X = Kind == KeyKind_Cell ? "X" : NULL, *Y = X ? "Y" : NULL;
    const char *ID = Kind == KeyKind_ID ? "ID" : NULL;
    const char *Columns[] = {X, Y, Table->Pos, Table->Dim, Table->Type, Table->MainType, ID};
    for (u32 Index = 0, Count = 0; Index < ArrayCount(Columns); Index++)
        if (Columns[Index])
            New.Columns[Count++] = Columns[Index];

    table_id Other;
    b32 IsFree = IsIdentifier(TextOf(New.Noun)) && IsUpper(New.TableName.Data[0]) &&
                 !FindTable(Schema, New.TableName, &Other) &&
                 !FindTableByPrefix(Schema, New.TableName, &Other) &&
                 !NamesMatch(New.TableName, Literal("FORMAT"));
    for (Other = 0; Other < Schema->TableCount; Other++)
        IsFree = IsFree && !DoStringsMatch(Schema->Tables[Other].Noun, New.Noun);
    Schema->Tables[Schema->TableCount++] = New;
    return IsFree || Fail(Problem, "the table '%.*s' needs a name and a noun that no other table has",
                          Spread(TextOf(New.Name)));
}

// Null unless the member is one saved item of that kind, has a role, and is of 32 bits if it is an integer.
static const member *FindTyped(const struct_layout *Layout, const char *Name, value_kind Kind) {
    const member *Member = FindMember(Layout, TextOf(Name));
    b32 Fits = Member && Member->Role != Role_Optional && IsOneOfKind(&Member->Type, Kind) &&
               IsSaved(Member) && (!IsIntegerKind(Kind) || Member->Type.ItemSize == 4);
    return Fits ? Member : NULL;
}

static b32 FindRole(struct_layout *Layout, const char *Name, value_kind Kind, const member **Role) {
    *Role = FindTyped(Layout, Name, Kind);
    if (*Role)
        Layout->Core[Layout->CoreCount++] = *Role;
    return *Role || !Name;
}

static b32 FindRoles(struct_layout *Layout, const table_definition *Table) {
    return FindRole(Layout, Table->Pos, Kind_Vector, &Layout->Pos) &&
           FindRole(Layout, Table->Dim, Kind_Vector, &Layout->Dim) &&
           FindRole(Layout, Table->Type, Kind_Enum, &Layout->Type) &&
           FindRole(Layout, Table->MainType, Kind_Enum, &Layout->MainType) &&
           (!Layout->MainType || (Layout->Type && Layout->Type->Type.Enum == Layout->MainType->Type.Enum)) &&
           (Layout->Pos ? Layout->KeyKind == KeyKind_ID : !Layout->Dim) &&
           (Layout->KeyKind != KeyKind_Single || !Layout->CoreCount);
}

static b32 FindKeyMembers(struct_layout *Layout, problem *Problem) {
    text Columns = TextOf(Layout->KeyColumns);
    for (u32 Index = 0; Columns.Size; Index++) {
        text Name = TakeWord(&Columns);
        const member *Member = FindMember(Layout, Name);
        Layout->Keys[Index] = Member ? FindTyped(Layout, Member->Name.Data, Layout->KeyType.Kind) : NULL;
        if (Member && !Layout->Keys[Index])
            return Fail(Problem, "a %s's %.*s must be %s", Layout->Noun, Spread(Name),
                        Layout->KeyKind == KeyKind_Cell ? "an s32" : "a u32");
    }
    return true;
}

static b32 FindAllRoles(schema *Schema, const table_definition *Tables, problem *Problem) {
    struct_layout *Entity = &Schema->Tables[Table_Entities], *Chunk = &Schema->Tables[Table_Chunks];
    if (!FindRoles(Entity, &Tables[Table_Entities]) || !FindTyped(Entity, "ID", Kind_Unsigned))
        return Fail(Problem, "an entity needs v2 Pos, v2 Dim, an enum Type and u32 ID, all saved");
    if (!FindRoles(Chunk, &Tables[Table_Chunks]))
        return Fail(Problem, Tables[Table_Chunks].MainType
                                 ? "a chunk needs Type and MainType, of one enum, both saved"
                                 : "a chunk needs an enum Type that is saved");
    for (table_id Table = 0; Table < Schema->TableCount; Table++) {
        struct_layout *Layout = &Schema->Tables[Table];
        if (Table >= BUILT_IN_TABLE_COUNT && !FindRoles(Layout, &Tables[Table]))
            return Fail(Problem, "the roles of the table %s do not fit its members or its key", Layout->Name);
        if (!FindKeyMembers(Layout, Problem))
            return false;
    }
    return true;
}

static b32 CheckTypeNames(const struct_layout *Layout, const char *List, const char *User, problem *Problem) {
    text Names = TextOf(List);
    for (text Name = TakeWord(&Names); Name.Size; Name = TakeWord(&Names))
        if (!Layout->Type || !FindEntryByName(Layout->Type->Type.Enum, Name))
            return Fail(Problem, "%s names '%.*s', which is no %s type", User, Quoted(Name), Layout->Noun);
    return true;
}

static b32 CheckMemberOptions(const schema *Schema, const struct_layout *Layout, problem *Problem) {
    ForEachMember(Declared, Layout) {
        const member_definition *Member = Declared->Definition;
        if (!CheckTypeNames(Layout, Member->AppliesTo, Member->Name, Problem) ||
            !CheckTypeNames(&Schema->Tables[Table_Entities], Member->RefersTo, Member->Name, Problem) ||
            !CheckTypeNames(&Schema->Tables[Table_Entities], Member->Creates, Member->Name, Problem))
            return false;
    }
    return true;
}

static b32 CheckPreset(schema *Schema, const entity_preset *Preset, problem *Problem) {
    const struct_layout *Entity = &Schema->Tables[Table_Entities];
    const member *Member = FindMember(Entity, TextOf(Preset->Member));
    if (!Member || Member->Role == Role_Key || !Preset->EntityType)
        return Fail(Problem, "a preset names '%.*s', which is no member to set",
                    Spread(TextOf(Preset->Member)));
    if (!ParseDefault(Schema, &Member->Type, Preset->Value, NULL, Problem))
        return Fail(Problem, "the preset for %s: %s", Preset->Member, Problem->Text);
    return CheckTypeNames(Entity, Preset->EntityType, "a preset", Problem);
}

static b32 CheckClassicActor(const schema *Schema, const classic_actor *Actor, problem *Problem) {
    const struct_layout *Entity = &Schema->Tables[Table_Entities];
    if (!Actor->Number || !FindEntryByName(Entity->Type->Type.Enum, TextOf(Actor->EntityType)))
        return Fail(Problem, "classic actor %u needs a number above 0 and an entity type", Actor->Number);
    if (!FindEntryByName(Schema->Tables[Table_Chunks].Type->Type.Enum, TextOf(Schema->Game.ClassicGround)))
        return Fail(Problem, "ClassicGround must name a chunk type");
    text Names = TextOf(Actor->ExtraData);
    for (text Name = TakeWord(&Names); Name.Size; Name = TakeWord(&Names)) {
        const member *Member = FindMember(Entity, Name);
        if (!Member || Member->Role != Role_Optional || !IsIntegerKind(Member->Type.Kind) ||
            Member->Type.ItemSize > 4 || Member->Type.Shape == Shape_Array)
            return Fail(Problem, "classic actor %u: '%.*s' is no integer member of up to 32 bits",
                        Actor->Number, Quoted(Name));
    }
    return true;
}

static b32 CheckCrossReferences(schema *Schema, problem *Problem) {
    const game *Game = &Schema->Game;
    b32 Ok = true;
    for (u32 Table = 0; Ok && Table < Schema->TableCount; Table++)
        Ok = CheckMemberOptions(Schema, &Schema->Tables[Table], Problem);
    for (u32 Index = 0; Ok && Index < Game->PresetCount; Index++)
        Ok = CheckPreset(Schema, &Game->Presets[Index], Problem);
    for (u32 Index = 0; Ok && Index < Game->ClassicActorCount; Index++)
        Ok = CheckClassicActor(Schema, &Game->ClassicActors[Index], Problem);
    return Ok;
}

static const char *NameIfDeclared(struct_definition Struct, const char *Name) {
    for (u32 Index = 0; Index < Struct.MemberCount; Index++)
        if (DoStringsMatch(Struct.Members[Index].Name, Name))
            return Name;
    return NULL;
}

b32 BuildExtendedSchema(schema *Schema, const game *Game, const schema_extensions *Extensions,
                        problem *Problem) {
    *Schema = (schema){*Game,
                       .Types = {Game->Enums, Game->EnumCount, Extensions->ItemTypes,
                                 .ItemTypeCount = Extensions->ItemTypeCount},
                       .State = {.Noun = "state", .KeyKind = KeyKind_Single}};
    u32 Count = BUILT_IN_TABLE_COUNT + Extensions->TableCount;
    Schema->Tables = PushArray(&Schema->Arena, struct_layout, Count);
    table_definition *Tables = PushArray(&Schema->Arena, table_definition, Count);
    Tables[Table_Chunks] = (table_definition){"chunks", "chunk", KeyKind_Cell, Game->Chunk, .Type = "Type"};
    Tables[Table_Chunks].MainType = NameIfDeclared(Game->Chunk, "MainType");
    Tables[Table_Entities] = (table_definition){"entities",     "entity",     KeyKind_ID,  Game->Entity,
                                                .Type = "Type", .Pos = "Pos", .Dim = "Dim"};
    Tables[Table_Settings] =
        (table_definition){"settings", "level", KeyKind_Single, .Struct = Game->Settings};
    for (u32 Index = 0; Index < Extensions->TableCount; Index++)
        Tables[BUILT_IN_TABLE_COUNT + Index] = Extensions->Tables[Index];

    b32 Ok = true;
    for (u32 Index = 0; Ok && Index < Game->EnumCount; Index++)
        Ok = CheckEnum(&Game->Enums[Index], Problem);
    // All tables get their names first, so that no member's text table can take one of them.
    for (table_id Table = 0; Ok && Table < Count; Table++)
        Ok = AddTable(Schema, &Tables[Table], Problem);
    for (table_id Table = 0; Ok && Table < Count; Table++)
        Ok = AddMembers(Schema, &Schema->Tables[Table], Tables[Table].Struct, Problem);
    return Ok && AddMembers(Schema, &Schema->State, Game->State, Problem) &&
           FindAllRoles(Schema, Tables, Problem) && CheckCrossReferences(Schema, Problem);
}

b32 BuildSchema(schema *Schema, const game *Game, problem *Problem) {
    return BuildExtendedSchema(Schema, Game, &(schema_extensions){0}, Problem);
}

void FreeSchema(schema *Schema) {
    FreePool(&Schema->Pool);
    FreeArena(&Schema->Arena);
}
