// A game is first drawn as a plan, which has no offsets and is easy to change. The plan is then laid out.
#include "support/random_games.h"

#include "base/hash.h"

#define MAX_PLANNED_MEMBERS 24
#define ITEM_STRUCTS 3
#define OWN_TABLES 2
#define UNION_SIZE 3 // At most this many members share their bytes.

typedef struct {
    const char *Type;
    u32 Size, Alignment;
    const char *Sample;  // A default.
    const char *Retyped; // What a programmer may change the type to. It may be narrower.
} item_plan;

static const item_plan Items[] = {
    {"u8", 1, 1, "7", "int"},
    {"unsigned short", 2, 2, "7", "u8"},
    {"uint32_t", 4, 4, "7", "u64"},
    {"u64", 8, 8, "7", "int"},
    {"signed char", 1, 1, "-7", "short"},
    {"short", 2, 2, "-7", "double"},
    {"int", 4, 4, "-7", "long long"},
    {"long long", 8, 8, "-7", "short"},
    {"float", 4, 4, "0.1", "double"},
    {"double", 8, 8, "0.1", NULL},
    {"bool", 1, 1, "true", "b32"},
    {"b32", 4, 4, "1", "bool"},
    {"v2", 8, 4, "1 2", "v2_of(double)"},
    {"v2i", 8, 4, "1 -2", NULL},
    {"v3", 12, 4, "1 2 3", NULL},
    {"v4", 16, 4, "1 2 3 4", NULL},
    {"v2_of(double)", 16, 8, "1 2", NULL},
    {"v3_of(u8)", 3, 1, "1 2 3", NULL},
    {"color", 4, 1, "#102030", NULL},
    {"string", 8, 4, "\"a } b\"", "char[5]"},
    {"char[5]", 5, 1, "\"a }\"", "char[24]"},
    {"char[24]", 24, 1, "\"a } b\"", "string"},
    {"entity_ref", 4, 4, NULL, NULL},
    {"ref_to(entities)", 8, 8, NULL, "entity_ref"},
    {"ref_to(waves)", 2, 2, NULL, NULL},
    {"ref_to(lines)", 4, 4, NULL, NULL},
    {"mood", 2, 2, "Calm", NULL},
    {"kind", 1, 1, "Ant", NULL},
    {"flags_of(power)", 4, 4, "Fire|Ice", NULL},
    {"flags_of(power)", 8, 8, "Ice", NULL},
    {"flags_of(side)", 1, 1, "Left", NULL},
};

static const enum_entry Kinds[] = {
    {.Name = "Null"}, {"Ant", .Value = 1}, {"Bee", .Value = 2}, {"Cat", .Value = 3}, {"Dog", .Value = 200}};
static const enum_entry Grounds[] = {{.Name = "Null"}, {"Sand", .Value = 1}, {"Lava", .Value = 2}};
// A change may remove the last entry of each of these three.
static const enum_entry Moods[] = {
    {.Name = "Idle"}, {"Calm", .Value = 5}, {"Wild", .Value = 60000}, {"Sad", .Value = 6}};
static const enum_entry Powers[] = {{.Name = "None"},      {"Fire", .Value = 1},       {"Ice", .Value = 2},
                                    {"Mist", .Value = 12}, {"Top", .Value = 1U << 31}, {"Wind", .Value = 64}};
static const enum_entry Sides[] = {
    {"Left", .Value = 1}, {"Right", .Value = 2}, {"Both", .Value = 3}, {"Up", .Value = 4}};

typedef enum { Plan_One, Plan_Array, Plan_Grid, Plan_Counted, Plan_List, PLAN_SHAPE_COUNT } shape_plan;

typedef struct {
    const char *Name, *FormerName;
    item_plan Item; // Unless Struct is set.
    u32 Struct;     // One more than the index of an item struct, or 0.
    shape_plan Shape;
    u32 Length, CountSize;
    b32 HasDefault, IsCountFirst, HasRole;
    const char *AppliesTo; // Set for a member of the struct's union.
    u32 Flags;
} member_plan;

typedef struct {
    member_plan Members[MAX_PLANNED_MEMBERS];
    u32 Count;
    b32 IsPacked;
    u32 Alignment; // Known once it is laid out.
} struct_plan;

enum { Plan_Waves = ITEM_STRUCTS, Plan_Lines, Plan_Entity, Plan_Chunk, Plan_Settings, PLAN_STRUCT_COUNT };

typedef struct {
    arena *Arena;
    u64 Random;
    u32 NameCount;
    struct_plan Structs[PLAN_STRUCT_COUNT]; // An item struct may hold only those before it.
    u32 TableCount;
    b32 HasChunks, HasNumberedTypes, LacksLastEntries;
    tabula_roles Roles;
} game_plan;

static u32 Draw(game_plan *Plan, u32 Count) {
    return (u32)(NextRandom(&Plan->Random) % Count);
}

static item_plan ItemNamed(const char *Type) {
    u32 Index = 0;
    while (!DoStringsMatch(Items[Index].Type, Type))
        Index++;
    return Items[Index];
}

// The index among the game's own tables of the one that the member refers to, or -1.
static s32 TableOfReference(const member_plan *Member) {
    if (DoStringsMatch(Member->Item.Type, "ref_to(waves)"))
        return 0;
    return DoStringsMatch(Member->Item.Type, "ref_to(lines)") ? 1 : -1;
}

static member_plan DrawMember(game_plan *Plan, u32 Struct) {
    member_plan Member = {
        .Name = PushFormat(Plan->Arena, Draw(Plan, 2) ? "Field%u" : "my_field%u", ++Plan->NameCount)};
    Member.FormerName = Draw(Plan, 3) ? NULL : PushFormat(Plan->Arena, "Former%u", Plan->NameCount);
    u32 Nestable = Minimum(Struct, ITEM_STRUCTS);
    Member.Struct = Nestable && !Draw(Plan, 4) ? 1 + Draw(Plan, Nestable) : 0;
    do
        Member.Item = Member.Struct ? (item_plan){0} : Items[Draw(Plan, ArrayCount(Items))];
    while (TableOfReference(&Member) >= (s32)Plan->TableCount);
    Member.Shape = Draw(Plan, Member.Struct ? 8 : 2) ? (shape_plan)Draw(Plan, PLAN_SHAPE_COUNT) : Plan_One;
    Member.Length = 1 + Draw(Plan, Member.Struct ? 2 : 4);
    Member.CountSize = 1U << Draw(Plan, 4);
    Member.IsCountFirst = (b32)Draw(Plan, 2);
    Member.HasDefault = !Draw(Plan, 3);
    if (DoStringsMatch(Member.Item.Type, "v2i"))
        Member.Flags = Draw(Plan, 2) ? TabulaMember_IsPoint : 0;
    return Member;
}

static void AddMembers(game_plan *Plan, u32 Struct, u32 Count) {
    struct_plan *To = &Plan->Structs[Struct];
    for (; Count && To->Count < MAX_PLANNED_MEMBERS; Count--)
        To->Members[To->Count++] = DrawMember(Plan, Struct);
}

static void AddRole(game_plan *Plan, u32 Struct, const char *Name, const char *Type) {
    struct_plan *To = &Plan->Structs[Struct];
    To->Members[To->Count++] = (member_plan){Name, .Item = ItemNamed(Type), .HasRole = true};
}

// Adds one vector called Name, or two numbers, and returns what the role calls them.
static const char *AddPlacement(game_plan *Plan, const char *Name, const char *X, const char *Y) {
    static const char *const Vectors[] = {"v2", "v2", "v2i", "v2_of(double)"};
    static const char *const Numbers[] = {"float", "int", "short", "double"};
    if (Draw(Plan, 2)) {
        AddRole(Plan, Plan_Entity, Name, Vectors[Draw(Plan, ArrayCount(Vectors))]);
        return Name;
    }
    const char *Type = Numbers[Draw(Plan, ArrayCount(Numbers))];
    AddRole(Plan, Plan_Entity, X, Type);
    AddRole(Plan, Plan_Entity, Y, Type);
    return PushFormat(Plan->Arena, "%s %s", X, Y);
}

static void AddRoles(game_plan *Plan) {
    static const char *const IDs[] = {"uint32_t", "int", "unsigned short", "u64"};
    for (u32 Struct = Plan_Waves; Struct <= Plan_Entity; Struct++)
        if (Draw(Plan, 4))
            AddRole(Plan, Struct, "id", IDs[Draw(Plan, ArrayCount(IDs))]);
    Plan->HasNumberedTypes = !Draw(Plan, 6);
    Plan->Roles.Type = Draw(Plan, 2) ? "Type" : "species";
    AddRole(Plan, Plan_Entity, Plan->Roles.Type, Plan->HasNumberedTypes ? "u8" : "kind");
    Plan->Roles.Pos = AddPlacement(Plan, Draw(Plan, 2) ? "Pos" : "place", "x", "y");
    Plan->Roles.Dim = Draw(Plan, 3) ? AddPlacement(Plan, "extent", "w", "h") : NULL;
    if (Draw(Plan, 2)) {
        Plan->Roles.CellSize = Draw(Plan, 2) ? 16 : 24;
        Plan->Roles.Pivot = (v2){(r32)Draw(Plan, 2) / 2, (r32)Draw(Plan, 3) / 2};
    }
    Plan->HasChunks = Draw(Plan, 6) != 0;
    AddRole(Plan, Plan_Chunk, "type", "u8");
    Plan->Structs[Plan_Chunk].Members[0].Item.Type = "ground";
}

static void AddUnion(game_plan *Plan) {
    static const char *const Types[2][UNION_SIZE] = {{"Ant", "Bee Dog", "Cat"}, {"1", "2 200", "3"}};
    struct_plan *Entity = &Plan->Structs[Plan_Entity];
    for (u32 Index = 0, Count = 2 + Draw(Plan, UNION_SIZE - 1); Index < Count; Index++) {
        AddMembers(Plan, Plan_Entity, 1);
        Entity->Members[Entity->Count - 1].AppliesTo = Types[Plan->HasNumberedTypes][Index];
    }
}

static void SwapMembers(game_plan *Plan, struct_plan *Struct) {
    member_plan *A = &Struct->Members[Draw(Plan, Struct->Count)],
                *B = &Struct->Members[Draw(Plan, Struct->Count)];
    member_plan Held = *A;
    *A = *B;
    *B = Held;
}

static game_plan *DrawPlan(arena *Arena, u64 Seed) {
    game_plan *Plan = PushArray(Arena, game_plan, 1);
    Plan->Arena = Arena;
    Plan->Random = Seed;
    Plan->TableCount = Draw(Plan, OWN_TABLES + 1);
    AddRoles(Plan);
    if (Draw(Plan, 2))
        AddUnion(Plan);
    for (u32 Index = 0; Index < PLAN_STRUCT_COUNT; Index++) {
        struct_plan *Struct = &Plan->Structs[Index];
        AddMembers(Plan, Index,
                   Index == Plan_Chunk ? Draw(Plan, 3) : 1 + Draw(Plan, Index == Plan_Entity ? 8 : 3));
        Struct->IsPacked = !Draw(Plan, 3);
        for (u32 Left = Struct->Count; Left; Left--)
            SwapMembers(Plan, Struct);
    }
    return Plan;
}

static void RemoveMember(struct_plan *Struct, member_plan *Member) {
    *Member = Struct->Members[--Struct->Count];
}

// The references to the table go with it, and a struct that has no other member gets a new one.
static void RemoveLastTable(game_plan *Plan) {
    Plan->TableCount--;
    for (u32 Index = 0; Index < PLAN_STRUCT_COUNT; Index++) {
        struct_plan *Struct = &Plan->Structs[Index];
        for (u32 Left = Struct->Count; Left; Left--)
            if (TableOfReference(&Struct->Members[Left - 1]) == (s32)Plan->TableCount)
                RemoveMember(Struct, &Struct->Members[Left - 1]);
        AddMembers(Plan, Index, !Struct->Count);
    }
}

// Any value can become a list, except a struct that is flattened. A list can become a counted array.
static shape_plan ChangeShape(const member_plan *Member) {
    if (Member->Shape == Plan_List)
        return Plan_Counted;
    return Member->Shape == Plan_One && Member->Struct ? Plan_One : Plan_List;
}

static void ChangeMember(game_plan *Plan, struct_plan *Struct, member_plan *Member) {
    const char *Name = Member->Name;
    switch (Draw(Plan, 8)) {
    case 0: Member->Length += 1 + Draw(Plan, 3); break;
    case 1: Member->Length = (Member->Length + 1) / 2; break;
    case 2: Member->Shape = ChangeShape(Member); break;
    case 3:
        Member->Item =
            Member->Item.Retyped && !Member->HasDefault ? ItemNamed(Member->Item.Retyped) : Member->Item;
        break;
    case 4:
        Member->Name = Member->FormerName ? Member->FormerName : Name;
        Member->FormerName = Member->FormerName ? Name : NULL;
        break;
    case 5: Member->Flags |= Struct - Plan->Structs < ITEM_STRUCTS ? 0 : TabulaMember_NotSaved; break;
    default:
        if (Struct->Count > 1)
            RemoveMember(Struct, Member);
    }
}

static void ChangePlan(game_plan *Plan) {
    u32 Index = Draw(Plan, PLAN_STRUCT_COUNT), Change = Draw(Plan, 20);
    struct_plan *Struct = &Plan->Structs[Index];
    member_plan *Member = &Struct->Members[Draw(Plan, Struct->Count)];
    if (Change == 0 && Plan->TableCount)
        RemoveLastTable(Plan);
    else if (Change == 1)
        Plan->LacksLastEntries = true;
    else if (Change < 4)
        AddMembers(Plan, Index, 1);
    else if (Change < 6)
        SwapMembers(Plan, Struct);
    else if (!Member->HasRole)
        ChangeMember(Plan, Struct, Member);
}

typedef struct {
    const game_plan *Plan;
    const struct_definition *Structs;
    member_definition *Members;
    u32 Count;
    size_t End; // Of the members so far.
    u32 Alignment;
    b32 IsPacked;
} struct_writer;

static void PlaceMember(struct_writer *Writer, member_definition Member, u32 Alignment) {
    Alignment = Writer->IsPacked ? 1 : Alignment;
    Member.Offset = (Writer->End + Alignment - 1) / Alignment * Alignment;
    Writer->End = Member.Offset + Member.Size;
    Writer->Alignment = Maximum(Writer->Alignment, Alignment);
    Writer->Members[Writer->Count++] = Member;
}

static const char *SpellType(arena *Arena, const member_plan *Member, const char *Item) {
    text Name = TextBefore(TextOf(Item), FindByte(TextOf(Item), '['));
    const char *Chars = Item + Name.Size;             // The length of a char array comes last.
    b32 HasSeveralWidths = strchr(Item, '(') != NULL; // Then [] cannot tell the length.
    if (Member->Shape == Plan_One || Member->Shape == Plan_List)
        return PushFormat(Arena, Member->Shape == Plan_List ? "list_of(%s)" : "%s", Item);
    if (Member->Shape == Plan_Grid)
        return PushFormat(Arena, "%.*s[%u][2]%s", Spread(Name), Member->Length, Chars);
    if (Member->IsCountFirst && !HasSeveralWidths)
        return PushFormat(Arena, "%.*s[]%s", Spread(Name), Chars);
    return PushFormat(Arena, "%.*s[%u]%s", Spread(Name), Member->Length, Chars);
}

static void LayOutMember(struct_writer *Writer, const member_plan *Member) {
    static const char *const Counts[] = {[1] = "u8", [2] = "short", [4] = "int", [8] = "u64"};
    arena *Arena = Writer->Plan->Arena;
    item_plan Item = Member->Item;
    if (Member->Struct) {
        const struct_definition *Struct = &Writer->Structs[Member->Struct - 1];
        Item =
            (item_plan){Struct->Name, (u32)Struct->Size, Writer->Plan->Structs[Member->Struct - 1].Alignment,
                        .Sample = Member->Shape == Plan_One ? NULL : "{ }"};
    }
    u32 Length = Member->Shape == Plan_One ? 1 : Member->Length * (Member->Shape == Plan_Grid ? 2 : 1);
    member_definition Row = {
        SpellType(Arena, Member, Item.Type), Member->Name,
        .FormerName = Member->FormerName,    .Default = Member->HasDefault ? Item.Sample : NULL,
        .AppliesTo = Member->AppliesTo,      .Flags = Member->Flags};
    Row.Size = Member->Shape == Plan_List ? sizeof(list_handle) : (size_t)Item.Size * Length;
    Row.CountMember = Member->Shape == Plan_Counted ? PushFormat(Arena, "%sCount", Member->Name) : NULL;
    member_definition Count = {
        .Name = Row.CountMember, .AppliesTo = Row.AppliesTo, .Size = Member->CountSize};
    Count.Type = Counts[Member->CountSize];
    if (Row.CountMember && Member->IsCountFirst)
        PlaceMember(Writer, Count, Member->CountSize);
    PlaceMember(Writer, Row, Member->Shape == Plan_List ? sizeof(u32) : Item.Alignment);
    if (Row.CountMember && !Member->IsCountFirst)
        PlaceMember(Writer, Count, Member->CountSize);
}

// The members of the union come last, and each starts at the same byte.
static struct_definition LayOutStruct(game_plan *Plan, const struct_definition *Structs, u32 Index) {
    struct_plan *Struct = &Plan->Structs[Index];
    struct_writer Writer = {Plan, Structs, PushArray(Plan->Arena, member_definition, 2 * Struct->Count),
                            .Alignment = 1, .IsPacked = Struct->IsPacked};
    for (const member_plan *Member = Struct->Members; Member < Struct->Members + Struct->Count; Member++)
        if (!Member->AppliesTo)
            LayOutMember(&Writer, Member);
    size_t Start = Writer.End, End = Start;
    for (const member_plan *Member = Struct->Members; Member < Struct->Members + Struct->Count; Member++) {
        Writer.End = Start;
        if (Member->AppliesTo)
            LayOutMember(&Writer, Member);
        End = Maximum(End, Writer.End);
    }
    Struct->Alignment = Writer.Alignment;
    return (struct_definition){(End + Writer.Alignment - 1) / Writer.Alignment * Writer.Alignment,
                               Writer.Members, Writer.Count, PushFormat(Plan->Arena, "part%u", Index)};
}

static game LayOutGame(game_plan *Plan) {
    struct_definition *Structs = PushArray(Plan->Arena, struct_definition, PLAN_STRUCT_COUNT);
    for (u32 Index = 0; Index < PLAN_STRUCT_COUNT; Index++)
        Structs[Index] = LayOutStruct(Plan, Structs, Index);
    tabula_table_definition *Tables = PushArray(Plan->Arena, tabula_table_definition, OWN_TABLES);
    Tables[0] = (tabula_table_definition){"waves", "wave", .Struct = Structs[Plan_Waves]};
    Tables[1] = (tabula_table_definition){"lines", "line", .Struct = Structs[Plan_Lines]};
    u32 Lacking = Plan->LacksLastEntries ? 1 : 0;
    const enum_definition Enums[] = {{"kind", Kinds, ArrayCount(Kinds), 1},
                                     {"ground", Grounds, ArrayCount(Grounds), 1},
                                     {"mood", Moods, ArrayCount(Moods) - Lacking, 2},
                                     {"power", Powers, ArrayCount(Powers) - Lacking, 0},
                                     {"side", Sides, ArrayCount(Sides) - Lacking, 1}};
    return (game){.Entity = Structs[Plan_Entity],
                  .Chunk = Plan->HasChunks ? Structs[Plan_Chunk] : (struct_definition){0},
                  .Settings = Structs[Plan_Settings],
                  .Enums = memcpy(PushBytes(Plan->Arena, sizeof(Enums)), Enums, sizeof(Enums)),
                  .EnumCount = ArrayCount(Enums),
                  .Roles = Plan->Roles,
                  .Structs = Structs,
                  .StructCount = ITEM_STRUCTS,
                  .Tables = Tables,
                  .TableCount = Plan->TableCount};
}

game RandomGame(arena *Arena, u64 Seed) {
    return LayOutGame(DrawPlan(Arena, Seed));
}

game ChangedRandomGame(arena *Arena, u64 Seed, u64 ChangeSeed) {
    game_plan *Plan = DrawPlan(Arena, Seed);
    Plan->Random ^= ChangeSeed;
    for (u32 Left = 1 + Draw(Plan, 24); Left; Left--)
        ChangePlan(Plan);
    return LayOutGame(Plan);
}

static void AppendStruct(buffer *Out, const char *Name, struct_definition Struct) {
    AppendFormat(Out, "%s, of %zu bytes:\n", Name, Struct.Size);
    for (u32 Index = 0; Index < Struct.MemberCount; Index++) {
        const member_definition *Member = &Struct.Members[Index];
        const char *Options[][2] = {{"Default", Member->Default},
                                    {"FormerName", Member->FormerName},
                                    {"AppliesTo", Member->AppliesTo},
                                    {"CountMember", Member->CountMember}};
        AppendFormat(Out, "  %s %s at %zu, size %zu", Member->Type, Member->Name, Member->Offset,
                     Member->Size);
        for (u32 Option = 0; Option < ArrayCount(Options); Option++)
            if (Options[Option][1])
                AppendFormat(Out, ", %s %s", Options[Option][0], Options[Option][1]);
        AppendByte(Out, '\n');
    }
}

void AppendGameTables(buffer *Out, const game *Game) {
    for (u32 Index = 0; Index < Game->StructCount; Index++)
        AppendStruct(Out, Game->Structs[Index].Name, Game->Structs[Index]);
    for (u32 Index = 0; Index < Game->TableCount; Index++)
        AppendStruct(Out, Game->Tables[Index].Name, Game->Tables[Index].Struct);
    AppendStruct(Out, "entity", Game->Entity);
    AppendStruct(Out, "chunk", Game->Chunk);
    AppendStruct(Out, "settings", Game->Settings);
}
