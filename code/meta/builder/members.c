#include "meta/builder/builder.h"

#define ROW_ALIGNMENT 8

text NameTextTable(schema *Schema, text Prefix, const char *Name) {
    buffer Snake = {0};
    AppendText(&Snake, Prefix);
    AppendUpperSnake(&Snake, TextOf(Name));
    text Result = Name ? PushText(&Schema->Arena, BufferText(&Snake)) : Literal("");
    FreeBuffer(&Snake);
    return Result;
}

static b32 Overlap(const draft *A, const draft *B) {
    return A->Definition.Offset < B->Definition.Offset + ValueSize(&B->Type) &&
           B->Definition.Offset < A->Definition.Offset + ValueSize(&A->Type);
}

static text FindCommonType(const char *A, const char *B) {
    text Names = TextOf(A), Name = TakeWord(&Names);
    while (Name.Size && !ListHasName(B, Name))
        Name = TakeWord(&Names);
    return Name;
}

static b32 AppliesToAll(const draft *Draft) {
    return !TrimSpace(TextOf(Draft->Definition.AppliesTo)).Size;
}

// Members that run into each other are more often a mistyped line than a union. Returns how to mend that.
static const char *DoubtSizes(schema *Schema, const draft *A, const draft *B) {
    const draft *Front = A->Definition.Offset < B->Definition.Offset ? A : B;
    const member_definition *Member = &Front->Definition;
    if (A->Definition.Size && B->Definition.Size)
        return "";
    if (Member->Size || A->Definition.Offset == B->Definition.Offset)
        return "check their types and offsets, or ";
    return PushFormat(&Schema->Arena, "check their types and offsets, as %s takes %u bytes as a '%s'%s, or ",
                      Member->Name, ValueSize(&Front->Type), Member->Type,
                      IsWidthGuessed(Front) ? " unless its line has a .Size" : "");
}

// Later and Earlier overlap. That is a union if the row's type tells which of them is in use.
static b32 CheckUnion(schema *Schema, draft *Later, draft *Earlier, b32 HasTypes) {
    b32 BlamesEarlier = Earlier->Role == Role_Optional &&
                        (Later->Role != Role_Optional || (AppliesToAll(Earlier) && !AppliesToAll(Later)));
    draft *Culprit = BlamesEarlier ? Earlier : Later;
    const draft *Other = Culprit == Later ? Earlier : Later;
    const char *Name = Other->Definition.Name;
    const char *Doubt = DoubtSizes(Schema, Later, Earlier);
    text Common = FindCommonType(Later->Definition.AppliesTo, Earlier->Definition.AppliesTo);
    if (!HasTypes || Other->Role != Role_Optional)
        return Reject(
            Schema, Culprit, "it overlaps %s; %sleave one of them out, as %s", Name, Doubt,
            HasTypes ? "a member with a role cannot be in a union"
                     : "only an entity or a chunk has a type that chooses between the members of a union");
    if (AppliesToAll(Culprit))
        return Reject(
            Schema, Culprit,
            "it overlaps %s; %sgive each member of the union an AppliesTo with the types that use it", Name,
            Doubt);
    if (Common.Size)
        return Reject(Schema, Culprit,
                      "it overlaps %s, and both apply to %.*s; take that type out of one AppliesTo", Name,
                      Quoted(Common));
    Later->IsShared = Earlier->IsShared = true;
    return true;
}

static void FindUnions(schema *Schema, struct_draft *Drafts) {
    ForEach(draft, Draft, &Drafts->Members) // A count is in use whenever its array is.
        if (PartOfDraft(Draft))
            PartOfDraft(Draft)->Definition.AppliesTo = Draft->Definition.AppliesTo;
    size_t End = 0; // Of all earlier members. Most start past it, and so overlap none.
    ForEach(draft, Later, &Drafts->Members) {
        for (draft *Earlier = Later->Definition.Offset < End ? Drafts->Members.Items : Later;
             Earlier < Later && !Later->IsBroken; Earlier++)
            if (!Earlier->IsBroken && Overlap(Later, Earlier))
                CheckUnion(Schema, Later, Earlier, Drafts->HasTypes);
        if (!Later->IsBroken)
            End = Maximum(End, Later->Definition.Offset + ValueSize(&Later->Type));
    }
    ForEach(draft, Draft, &Drafts->Members)
        Draft->IsShared |= PartOfDraft(Draft) && PartOfDraft(Draft)->IsShared;
}

static b32 CheckNames(schema *Schema, const struct_layout *Layout, const struct_draft *Drafts, draft *Draft) {
    const member_definition *Member = &Draft->Definition;
    b32 MayClash = NoteName(Schema, Layout, TextOf(Member->Name));
    if (!NoteName(Schema, Layout, TextOf(Member->FormerName)) && !MayClash)
        return true;
    ForEach(const draft, Other, &Drafts->Members)
        if (Other != Draft && !Draft->RoleName && NamesMatch(TextOf(Other->RoleName), TextOf(Member->Name)))
            return Reject(
                Schema, Draft,
                "in files, %s is the name of %s, which has that role; write this line by hand, with another Name",
                Other->RoleName, Other->Definition.Name);
    if (FindMember(Layout, TextOf(Member->Name)))
        return Reject(
            Schema, Draft,
            "another member has that name, ignoring letter case; remove this line, or write it with another Name");
    if (FindMember(Layout, TextOf(Member->FormerName)))
        return Reject(Schema, Draft,
                      "another member has the name that is its FormerName; remove the FormerName");
    return true;
}

static b32 NameTextTables(schema *Schema, const struct_layout *Layout, draft *Draft, member *New) {
    const member_definition *Member = &Draft->Definition;
    text Name = NameTextTable(Schema, Layout->TablePrefix, Member->Table ? Member->Table : Member->Name);
    New->TableName = Name;
    New->FormerTableName = NameTextTable(Schema, Layout->TablePrefix, Member->FormerName);
    table_id Table;
    const member *Other;
    b32 IsTaken = NoteName(Schema, NULL, Name) && FindTextTable(Schema, Name, &Table, &Other);
    NoteName(Schema, NULL, New->FormerTableName);
    if (IsTaken && Other)
        return Reject(
            Schema, Draft,
            "the %s member %s also has the table %s in text files; give the newer of the two another, as in .Table = \"%s_%s\"",
            Schema->Tables[Table].Noun, Other->Name.Data, Name.Data,
            NameTextTable(Schema, Literal(""), Layout->Noun).Data, Name.Data);
    return (!IsTaken && !NamesMatch(Name, Literal("FORMAT")) && IsUpper(Name.Data[0])) ||
           Reject(Schema, Draft, "the table name %s is not free; choose another with .Table", Name.Data);
}

static void AddMirror(struct_layout *Layout, mirror Mirror) {
    Layout->Mirrors[Layout->MirrorCount++] = Mirror;
}

static size_t AlignUp(size_t Size) {
    return (Size + ROW_ALIGNMENT - 1) & ~(size_t)(ROW_ALIGNMENT - 1);
}

// Sets the type and the offset of a member, which moves to the spare area unless it is a plain run of bytes.
static void PlaceMember(struct_layout *Layout, draft *Draft, member *New, b32 IsTable) {
    const draft *Part = PartOfDraft(Draft);
    size_t At = Draft->Definition.Offset, PartAt = Part ? Part->Definition.Offset : 0;
    u32 Size = ValueSize(&Draft->Type);
    b32 IsPair = Part && Draft->Role == Role_Core, IsCounted = Part && !IsPair;
    New->Offset = At;
    New->Type = IsPair ? VectorTypeOf(&Draft->Type, 2) : Draft->Type;
    if (IsCounted) {
        New->Type.Shape = Shape_Counted;
        New->Type.CountOffset = IsTable ? (s32)Size : (s32)PartAt - (s32)At;
        New->Type.CountSize = IsTable ? (u32)sizeof(u32) : Part->Type.ItemSize;
    }
    if (!IsTable || !(Draft->IsShared || IsCounted || (IsPair && PartAt != At + Size)))
        return;
    New->Offset = AlignUp(Layout->Size);
    Layout->Size = AlignUp(New->Offset + ValueSize(&New->Type));
    AddMirror(Layout, (mirror){Mirror_Bytes, New, At, New->Offset, Size, Draft->IsShared});
    if (Part)
        AddMirror(Layout, (mirror){IsPair ? Mirror_Bytes : Mirror_Count, New, PartAt, New->Offset + Size,
                                   Part->Type.ItemSize, Draft->IsShared});
}

static b32 CheckHome(schema *Schema, const struct_layout *Layout, const struct_draft *Drafts, draft *Draft,
                     b32 IsTable) {
    if (Layout == &Schema->State && IsPooled(&Draft->Type))
        return Reject(
            Schema, Draft,
            "the game's state holds no strings or lists; use a char array, or an array with a CountMember");
    if (IsTable && Draft->Definition.Flags & Member_IsOffset && !Drafts->HasPos)
        return Reject(Schema, Draft,
                      "the %s has no position for Member_IsOffset to start from; use Member_IsPoint",
                      Layout->Noun);
    return true;
}

// Messages name the lengths that a type string such as "char[]" leaves to the member's size.
static const char *SpellLengths(schema *Schema, const char *Written, const value_type *Type) {
    if (!strstr(Written, "[]"))
        return Written;
    const char *Items = Type->Shape == Shape_One ? "" : PushFormat(&Schema->Arena, "[%u]", Type->Length);
    const char *Chars = Type->Kind == Kind_Chars ? PushFormat(&Schema->Arena, "[%u]", Type->ItemSize) : "";
    return PushFormat(&Schema->Arena, "%.*s%s%s", (int)strcspn(Written, "["), Written, Items, Chars);
}

static void AddMember(schema *Schema, struct_layout *Layout, const struct_draft *Drafts, draft *Draft,
                      b32 IsTable) {
    member *New = &Layout->Members[Layout->MemberCount];
    member_definition *Definition = PushArray(&Schema->Arena, member_definition, 1);
    *Definition = Draft->Definition;
    Definition->Type = SpellLengths(Schema, Definition->Type, &Draft->Type);
    *New = (member){Definition, TextOf(Draft->RoleName ? Draft->RoleName : Definition->Name),
                    .Role = Draft->Role};
    if (!CheckHome(Schema, Layout, Drafts, Draft, IsTable) || !CheckNames(Schema, Layout, Drafts, Draft) ||
        (IsTable && New->Role == Role_Optional && !NameTextTables(Schema, Layout, Draft, New)))
        return;
    if (!IsTable && Layout != &Schema->State) // An item is saved as a whole.
        Definition->Flags &= ~(u32)Member_InPlay;
    if (Draft->RoleName && PartOfDraft(Draft))
        New->Alias = TextOf(
            PushFormat(&Schema->Arena, "%s %s", Definition->Name, PartOfDraft(Draft)->Definition.Name));
    else if (!DoStringsMatch(Definition->Name, New->Name.Data))
        New->Alias = TextOf(Definition->Name);
    New->Address =
        IsSaved(New) ? New->Name : TextOf(PushFormat(&Schema->Arena, UNSAVED_PREFIX "%s", New->Name.Data));
    NoteName(Schema, Layout, New->TableName);
    NoteName(Schema, Layout, New->Alias);
    PlaceMember(Layout, Draft, New, IsTable);
    Layout->MemberCount++;
}

static void FillDefaults(schema *Schema, struct_layout *Layout, struct_draft *Drafts) {
    Layout->Defaults = PushBytes(&Schema->Arena, Layout->Size);
    member *Member = Layout->Members;
    ForEach(draft, Draft, &Drafts->Members) {
        problem Problem;
        if (Draft->IsBroken || Draft->IsPart)
            continue;
        u8 *Value = Layout->Defaults + Member->Offset;
        if (!ParseDefault(Schema, &Member->Type, Draft->Definition.Default, Value, &Problem))
            Reject(Schema, Draft, "its Default: %s", Problem.Text);
        Member++->Type.Default = Value;
    }
}

void FillLayout(schema *Schema, struct_layout *Layout, struct_draft *Drafts, b32 IsTable) {
    u32 Count = Drafts->Members.Count;
    Layout->Size = Layout->StructSize = Drafts->Size;
    Layout->Members = PushArray(&Schema->Arena, member, Count + 1);
    Layout->Mirrors = PushArray(&Schema->Arena, mirror, Count);
    Layout->Groups = PushArray(&Schema->Arena, member_group, Drafts->Groups.Count);
    ForEach(const member_group, Group, &Drafts->Groups)
        Layout->Groups[Layout->GroupCount++] = *Group;
    FindUnions(Schema, Drafts);
    ForEach(const draft, Draft, &Drafts->Members)
        NoteName(Schema, Layout, TextOf(Draft->RoleName));
    ForEach(draft, Draft, &Drafts->Members)
        if (!Draft->IsBroken && !Draft->IsPart)
            AddMember(Schema, Layout, Drafts, Draft, IsTable);
    FillDefaults(Schema, Layout, Drafts);
}
