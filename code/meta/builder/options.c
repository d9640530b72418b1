#include "meta/builder/builder.h"
#include "meta/item_types.h"

#define PLACE_FLAGS (Member_IsPoint | Member_IsOffset)
#define ANGLE_FLAGS (Member_IsDegrees | Member_IsRadians)

draft *FindDraft(const struct_draft *Drafts, text Name) {
    ForEach(draft, Draft, &Drafts->Members)
        if (TextsMatch(TextOf(Draft->Definition.Name), Name))
            return Draft;
    ForEach(draft, Draft, &Drafts->Members)
        if (NamesMatch(TextOf(Draft->Definition.Name), Name))
            return Draft;
    return NULL;
}

u32 FlagsThatFit(const value_type *Type, u32 Flags) {
    if (Type->Kind != Kind_Vector)
        Flags &= ~(u32)PLACE_FLAGS;
    if (Type->Kind != Kind_Real)
        Flags &= ~(u32)(IsIntegerKind(Type->Kind) ? Member_IsRadians : ANGLE_FLAGS);
    return Flags;
}

static b32 CheckFlags(schema *Schema, draft *Draft, u32 Unfit) {
    u32 Flags = Draft->Definition.Flags;
    const char *Type = Draft->Definition.Type;
    if (CountBits(Flags & (PLACE_FLAGS | ANGLE_FLAGS)) > 1)
        return Reject(
            Schema, Draft,
            "it has more than one of Member_IsPoint, Member_IsOffset, Member_IsDegrees and Member_IsRadians; keep one");
    if (Unfit & PLACE_FLAGS)
        return Reject(
            Schema, Draft,
            "a point must be a vector, and %s is none; a struct of two numbers can have the type \"v2\" or \"v2i\"",
            Type);
    if (Unfit & Member_IsDegrees)
        return Reject(Schema, Draft, "Member_IsDegrees needs a number, and %s is none; remove the flag",
                      Type);
    if (Unfit & Member_IsRadians)
        return Reject(
            Schema, Draft,
            "Member_IsRadians needs a float or a double, and %s is neither; whole degrees take Member_IsDegrees",
            Type);
    return true;
}

static b32 CheckFileTypes(schema *Schema, draft *Draft) {
    text Types = TrimSpace(TextOf(Draft->Definition.FileTypes));
    if (Draft->Type.Kind != Kind_String && Draft->Type.Kind != Kind_Chars)
        return Reject(Schema, Draft,
                      "FileTypes needs a string or a char array to hold the path, and %s is neither",
                      Draft->Definition.Type);
    b32 IsList = Types.Size > 0;
    for (size_t At = 0; At < Types.Size; At++)
        IsList = IsList && (IsLower(ToLower(Types.Data[At])) || IsDigit(Types.Data[At]) ||
                            strchr(" _-", Types.Data[At]));
    return IsList || TextsMatch(Types, Literal("*")) ||
           Reject(Schema, Draft,
                  "FileTypes is '%.*s'; write extensions without dots, as in \"png bmp\", or \"*\"",
                  Quoted(Types));
}

// The first release passed over these options on its own types, such as u32, so there they are no mistake.
static b32 CheckReferenceOptions(schema *Schema, draft *Draft) {
    const value_type *Type = &Draft->Type;
    const char *Name = Draft->Definition.Type;
    if (Type->Kind == Kind_Reference && Type->Target != Table_Entities)
        return Reject(Schema, Draft,
                      "RefersTo and Creates name entity types, and %s refers to no entity; remove them",
                      Name);
    if (!IsIntegerKind(Type->Kind) || Type->Shape == Shape_List ||
        FindBuiltInType(TextOf(Name), true, &(value_type){0}))
        return true;
    const char *Length = Type->Shape == Shape_One ? "" : PushFormat(&Schema->Arena, "[%u]", Type->Length);
    return Reject(
        Schema, Draft,
        "RefersTo and Creates need a reference, and %s is a plain number; give it the type \"%s%s\"", Name,
        Type->ItemSize == 4 ? "entity_ref" : "ref_to(entities)", Length);
}

b32 CheckOptions(schema *Schema, draft *Draft) {
    const member_definition *Member = &Draft->Definition;
    b32 Ok = CheckFlags(Schema, Draft, Member->Flags & ~FlagsThatFit(&Draft->Type, Member->Flags));
    if (Member->FileTypes)
        Ok &= CheckFileTypes(Schema, Draft);
    if (Member->Min > Member->Max)
        Ok = Reject(Schema, Draft, "Min is above Max; give both, as one that is left out is 0");
    if (Member->RefersTo || Member->Creates)
        Ok &= CheckReferenceOptions(Schema, Draft);
    return Ok;
}

b32 CheckOptionsOfNested(schema *Schema, draft *Outer, const struct_draft *Inner) {
    const member_definition *Member = &Outer->Definition;
    u32 Unfit = Inner->HasMistakes ? 0 : Member->Flags;
    ForEach(const draft, Draft, &Inner->Members)
        Unfit &= ~FlagsThatFit(&Draft->Type, Member->Flags);
    if (Member->Min != Member->Max || Member->RefersTo || Member->Creates || Member->FileTypes ||
        Member->CountMember)
        return Reject(
            Schema, Outer,
            "a struct takes no Min, Max, RefersTo, Creates, FileTypes or CountMember; put them on the members of %s",
            Inner->Name);
    return CheckFlags(Schema, Outer, Unfit);
}

// For the array Path.Stops, the name Count means Path.Count if there is one.
static draft *FindCount(schema *Schema, const struct_draft *Drafts, const member_definition *Array) {
    const char *Dot = strrchr(Array->Name, '.');
    draft *Sibling =
        Dot ? FindDraft(Drafts, TextOf(PushFormat(&Schema->Arena, "%.*s.%s", (int)(Dot - Array->Name),
                                                  Array->Name, Array->CountMember)))
            : NULL;
    return Sibling ? Sibling : FindDraft(Drafts, TextOf(Array->CountMember));
}

static b32 CheckCount(schema *Schema, const struct_draft *Drafts, draft *Array, draft *Count) {
    const char *Name = Count->Definition.Name, *Default = Count->Definition.Default;
    if (Count->Type.Shape != Shape_One || !IsIntegerKind(Count->Type.Kind))
        return Reject(Schema, Array, "its CountMember %s has the type %s; name an integer", Name,
                      Count->Definition.Type);
    if (Array->Type.Length > HighestInteger(&Count->Type))
        return Reject(
            Schema, Array,
            "its CountMember %s, of type %s, cannot count to %u; make that wider, or the array shorter", Name,
            Count->Definition.Type, Array->Type.Length);
    ForEach(draft, Other, &Drafts->Members)
        if (PartOfDraft(Other) == Count)
            return Reject(
                Schema, Array,
                "%s already counts %s, and two lists cannot share a count; leave CountMember out to edit them as fixed arrays, or use one array of structs",
                Name, Other->Definition.Name);
    if (Default && !DoStringsMatch(Default, "0"))
        return Reject(Schema, Count,
                      "a count has no Default of its own; give %s a Default with that many items",
                      Array->Definition.Name);
    return true;
}

void LinkCount(schema *Schema, struct_draft *Drafts, draft *Array) {
    const member_definition *Member = &Array->Definition;
    if (Array->IsBroken || !Member->CountMember || Array->PartDistance)
        return;
    draft *Count = FindCount(Schema, Drafts, Member);
    if (IsOneOfKind(&Array->Type, Kind_Chars)) {
        Reject(Schema, Array,
               "a char array ends at its zero byte, so it takes no CountMember; for bytes, use \"u8[]\"");
    } else if (Array->Type.Shape != Shape_Array) {
        Reject(Schema, Array, "CountMember needs an array, and %s is none; remove it", Member->Type);
    } else if (!Count) {
        Reject(Schema, Array, "its CountMember '%s' is not in the table; add a line for that member",
               Member->CountMember);
    } else if (!Count->IsBroken && CheckCount(Schema, Drafts, Array, Count)) {
        Array->PartDistance = (s32)(Count - Array);
        Count->IsPart = true;
    } else {
        MarkBroken(Array);
    }
}

b32 ParseDefault(schema *Schema, const value_type *Type, const char *Text, u8 *To, problem *Problem) {
    if (!Text) {
        ClearValue(Type, To);
        return true;
    }
    value_parser Parser = {.Pool = &Schema->Pool};
    b32 Parsed = To ? ParseValue(&Parser, Type, TextOf(Text), To)
                    : ParseToScratch(&Parser, Type, TextOf(Text)) != NULL;
    FreeParser(&Parser);
    if (!Parsed)
        return Fail(Problem, "%s", Parser.Problem.Text);
    if (!(Parser.Remarks & Remark_UnknownEntry))
        return true;
    // The entry is forgotten, so that the next Default with the same misspelling is reported too.
    unknown_entry Entry = *LastItem(&Schema->Pool.Unknown);
    Schema->Pool.Unknown.Count = 0;
    return Fail(Problem, "'%.*s' is not in %s, whose entries are %s",
                Quoted(LoadString(&Schema->Pool, (const u8 *)&Entry.Spelling)), Entry.Enum->Name,
                ListSomeEntries(Schema, Entry.Enum));
}
