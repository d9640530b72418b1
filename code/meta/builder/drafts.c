#include "meta/builder/builder.h"

static void AddGroup(struct_draft *Drafts, member_group New) {
    ForEach(const member_group, Group, &Drafts->Groups)
        if (TextsMatch(Group->Name, New.Name))
            return;
    PushItem(&Drafts->Groups, New);
}

// The name Door.Timer.Period makes the groups Door and Door.Timer.
static void AddGroupsOfName(schema *Schema, struct_draft *Drafts, const char *Name) {
    for (const char *Dot = strchr(Name, '.'); Dot; Dot = strchr(Dot + 1, '.'))
        AddGroup(Drafts, (member_group){.Name = PushText(&Schema->Arena, TextBetween(Name, Dot))});
}

static b32 ResolveType(schema *Schema, const struct_draft *Drafts, draft *New) {
    const member_definition *Member = &New->Definition;
    problem Problem;
    if (!IsDottedName(TextOf(Member->Name)))
        return Reject(
            Schema, New,
            "its name is not a C name; use letters, digits and underscores, with a dot after a nested struct");
    if (!Member->Type)
        return Reject(
            Schema, New,
            "its type has no name that Tabula knows; give one, as in TABULA_MEMBER_AS(%s, %s, \"TYPE\"), or leave the member out",
            Drafts->Name, Member->Name);
    if (!FindValueType(&Schema->Types, TextOf(Member->Type), Member->Size, &New->Type, &Problem))
        return Reject(Schema, New, "%s", Problem.Text);
    if (New->Type.Enum && !IsUsableEnum(New->Type.Enum))
        return MarkBroken(New);
    u32 Size = ValueSize(&New->Type);
    if (Member->Offset > Drafts->Size || Size > Drafts->Size - Member->Offset)
        return Reject(
            Schema, New, "with the type %s it ends at byte %llu of a %llu-byte struct; %s", Member->Type,
            (unsigned long long)Member->Offset + Size, (unsigned long long)Drafts->Size,
            IsWidthGuessed(New) ? "give this line the member's .Size, as 4 bytes are assumed without it"
                                : "check its type and offset, and the struct's Size");
    return true;
}

// Returns the layout of a struct that is an item of an array or a list, or null if the struct has mistakes.
static const struct_layout *RequireItemLayout(schema_builder *Builder, u32 Index) {
    struct_layout *Layout = &Builder->ItemLayouts[Index];
    struct_draft *Drafts = &Builder->Structs[Index];
    if (!Layout->Members) {
        struct_draft Copy =
            *Drafts; // The drafts may be flattened into a table later, and must stay unmarked.
        Copy.Members.Items = PushArray(&Builder->Schema->Arena, draft, Copy.Members.Count);
        for (u32 At = 0; At < Copy.Members.Count; At++)
            Copy.Members.Items[At] = Drafts->Members.Items[At];
        FillLayout(Builder->Schema, Layout, &Copy, false);
        ForEach(const draft, Draft, &Copy.Members)
            Drafts->HasMistakes |= Draft->IsBroken;
    }
    return Drafts->HasMistakes ? NULL : Layout;
}

// Returns the struct that New holds, or null if it cannot be used.
static struct_draft *EnterStruct(schema_builder *Builder, struct_draft *Drafts, draft *New, u32 Index) {
    struct_draft *Inner = &Builder->Structs[Index];
    DraftDescribedStruct(Builder, Index);
    if (Inner->Progress == Draft_Begun)
        Reject(
            Builder->Schema, New,
            "it makes %s contain itself; keep such things in a table of their own, and refer to them with ref_to",
            Inner->Name);
    else if (Inner->Depth >= MAX_STRUCT_DEPTH && !Inner->HasMistakes)
        Reject(Builder->Schema, New,
               "structs are nested more than %d deep here; describe some levels with dotted names instead",
               MAX_STRUCT_DEPTH);
    else if (Drafts->Members.Count + Inner->Members.Count > MAX_FLATTENED_MEMBERS)
        Reject(Builder->Schema, New,
               "with its members, %s has more than %d; leave some out, or make arrays of them", Drafts->Name,
               MAX_FLATTENED_MEMBERS);
    if (New->IsBroken || !Inner->Members.Count)
        return NULL;
    Drafts->Depth = Maximum(Drafts->Depth, Inner->Depth + 1);
    return Inner;
}

// The types that are in both lists. If none is, the outer list holds.
static const char *CommonTypes(schema *Schema, const char *Outer, const char *Inner) {
    if (!TextOf(Outer).Size)
        return Inner;
    const char *Common = NULL;
    text Names = TextOf(Inner);
    for (text Name = TakeWord(&Names); Name.Size; Name = TakeWord(&Names))
        if (ListHasName(Outer, Name))
            Common =
                PushFormat(&Schema->Arena, "%s%s%.*s", Common ? Common : "", Common ? " " : "", Spread(Name));
    return Common ? Common : Outer;
}

// Joins a pair of options that stand in for names. Returns null if both are null.
static const char *JoinNames(schema *Schema, const char *const Options[2], const char *const Names[2]) {
    if (!Options[0] && !Options[1])
        return NULL;
    return PushFormat(&Schema->Arena, "%s.%s", Options[0] ? Options[0] : Names[0],
                      Options[1] ? Options[1] : Names[1]);
}

static draft Inherit(schema *Schema, const draft *OuterDraft, draft Draft) {
    const member_definition *Outer = &OuterDraft->Definition;
    member_definition *Inner = &Draft.Definition;
    const char *const Names[] = {Outer->Name, Inner->Name ? Inner->Name : ""};
    Inner->FormerName = JoinNames(Schema, (const char *[]){Outer->FormerName, Inner->FormerName}, Names);
    Inner->Table = JoinNames(Schema, (const char *[]){Outer->Table, Inner->Table}, Names);
    Inner->Name = JoinNames(Schema, Names, Names);
    Inner->Offset += Outer->Offset;
    Inner->AppliesTo = CommonTypes(Schema, Outer->AppliesTo, Inner->AppliesTo);
    Inner->Flags |= FlagsThatFit(&Draft.Type, Outer->Flags);
    return Draft;
}

// Splits a Default such as "{ Period: 2 }" into one for each of the drafts from First on.
static void SpreadDefault(schema *Schema, draft *Outer, const struct_layout *Layout, struct_draft *Drafts,
                          u32 First) {
    u8 *Item = PushBytes(&Schema->Arena, Layout->Size);
    problem Problem;
    if (!ParseDefault(Schema, &Outer->Type, Outer->Definition.Default, Item, &Problem)) {
        Reject(Schema, Outer, "its Default: %s", Problem.Text);
        return;
    }
    buffer Value = {0};
    draft *Draft = Drafts->Members.Items + First;
    ForEachMember(Member, Layout) {
        while (Draft->IsPart)
            Draft++;
        Value.Size = 0;
        AppendValue(&Value, &Schema->Pool, &Member->Type, Item + Member->Offset, Enums_AsNames);
        Draft++->Definition.Default = PushText(&Schema->Arena, BufferText(&Value)).Data;
    }
    FreeBuffer(&Value);
}

static void Flatten(schema_builder *Builder, struct_draft *Drafts, draft *Outer, u32 Index) {
    schema *Schema = Builder->Schema;
    const struct_draft *Inner = &Builder->Structs[Index];
    const member_definition *Member = &Outer->Definition;
    u32 First = Drafts->Members.Count;
    CheckOptionsOfNested(Schema, Outer, Inner);
    AddGroup(Drafts, (member_group){TextOf(Member->Name), Member->Label, Member->Help});
    ForEach(const member_group, Group, &Inner->Groups) {
        const char *Name = PushFormat(&Schema->Arena, "%s.%s", Member->Name, Group->Name.Data);
        AddGroup(Drafts, (member_group){TextOf(Name), Group->Label, Group->Help});
    }
    ForEach(const type_list, List, &Inner->TypeLists)
        PushItem(&Drafts->TypeLists, *List);
    ForEach(const draft, Draft, &Inner->Members)
        PushItem(&Drafts->Members, Inherit(Schema, Outer, *Draft));
    const struct_layout *Layout = Member->Default ? RequireItemLayout(Builder, Index) : NULL;
    if (Layout)
        SpreadDefault(Schema, Outer, Layout, Drafts, First);
}

static void DraftMember(schema_builder *Builder, struct_draft *Drafts, const member_definition *Member,
                        u32 Number) {
    schema *Schema = Builder->Schema;
    draft New = {*Member, .Role = Role_Optional};
    New.Where = TextOf(Member->Name).Size
                    ? PushFormat(&Schema->Arena, "%s member %s", Drafts->Name, Member->Name)
                    : PushFormat(&Schema->Arena, "%s member number %u", Drafts->Name, Number);
    if (Member->AppliesTo)
        PushItem(&Drafts->TypeLists, (type_list){New.Where, Member->AppliesTo});
    if (ResolveType(Schema, Drafts, &New))
        AddGroupsOfName(Schema, Drafts, Member->Name);
    if (!New.IsBroken && New.Type.Kind == Kind_Struct) {
        u32 Index = (u32)(New.Type.Struct - Builder->ItemLayouts);
        b32 IsUsable = EnterStruct(Builder, Drafts, &New, Index) != NULL;
        if (IsUsable && New.Type.Shape == Shape_One) {
            Flatten(Builder, Drafts, &New, Index);
            Drafts->HasMistakes |= New.IsBroken;
            return;
        }
        New.IsBroken = !IsUsable || !RequireItemLayout(Builder, Index);
    }
    if (!New.IsBroken)
        CheckOptions(Schema, &New);
    PushItem(&Drafts->Members, New);
}

void DraftStruct(schema_builder *Builder, struct_definition Struct, struct_draft *Drafts) {
    schema *Schema = Builder->Schema;
    Drafts->Progress = Draft_Begun;
    Drafts->Size = Struct.Size;
    if (Struct.MemberCount && (!Struct.Members || !Struct.Size || Struct.Size > MAX_STRUCT_SIZE)) {
        AddMistake(
            Schema, Drafts->Name,
            "its definition needs Members, and a Size from 1 to %d bytes; TABULA_STRUCT(type, Members) fills both in",
            MAX_STRUCT_SIZE);
        *Drafts = (struct_draft){Drafts->Name, .HasMistakes = true};
        Struct.MemberCount = 0;
    }
    for (u32 Index = 0; Index < Struct.MemberCount; Index++)
        DraftMember(Builder, Drafts, &Struct.Members[Index], Index + 1);
    ForEach(draft, Draft, &Drafts->Members)
        LinkCount(Schema, Drafts, Draft);
    ForEach(const draft, Draft, &Drafts->Members)
        Drafts->HasMistakes |= Draft->IsBroken;
    Drafts->Progress = Draft_Done;
}

void DraftDescribedStruct(schema_builder *Builder, u32 Index) {
    if (Builder->Structs[Index].Progress == Draft_Waiting)
        DraftStruct(Builder, Builder->Schema->Types.Structs[Index], &Builder->Structs[Index]);
}

void FreeDrafts(struct_draft *Drafts) {
    FreeItems(&Drafts->Members);
    FreeItems(&Drafts->Groups);
    FreeItems(&Drafts->TypeLists);
}
