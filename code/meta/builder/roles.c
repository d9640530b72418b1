#include "meta/builder/builder.h"

#include <float.h>
#include <math.h>

#define NUMBERED_TYPES_BY_DEFAULT 256
#define MAX_NUMBERED_TYPES 4096

typedef struct {
    schema *Schema;
    const table_definition *Table;
    struct_draft *Drafts;
} role_search;

typedef struct {
    const char *Name;    // What files call the member: "Pos".
    const char *Given;   // What the game calls it, or null if it does not say.
    const char *Setting; // Where a game says so: "Roles.Pos".
    const char *Needs;   // "an enum or an integer"
    b32 IsRequired;
} role;

game_units CheckUnits(schema *Schema) {
    r32 CellSize = Schema->Game.Roles.CellSize;
    v2 Pivot = Schema->Game.Roles.Pivot;
    if (!(CellSize >= 0 && CellSize <= FLT_MAX))
        AddMistake(Schema, "Roles.CellSize", "it must be above 0; leave it out if positions are in cells");
    else if (!(Pivot.X >= 0 && Pivot.X <= 1 && Pivot.Y >= 0 && Pivot.Y <= 1))
        AddMistake(Schema, "Roles.Pivot", "it must go from (0, 0), an entity's top left corner, to (1, 1)");
    else if (CellSize > 0)
        return (game_units){{CellSize, CellSize}, -0.5, {0.5 - Pivot.X, 0.5 - Pivot.Y}};
    else if (Pivot.X != 0 || Pivot.Y != 0)
        AddMistake(Schema, "Roles.Pivot", "it needs a CellSize; give 1 if positions are in cells");
    return (game_units){.CellSize = {1, 1}};
}

static void ReportMissing(const role_search *Search, const role *Role, text Name) {
    const struct_draft *Drafts = Search->Drafts;
    if (Drafts->HasMistakes && !Drafts->Members.Count)
        return;
    ForEach(const draft, Draft, &Drafts->Members) // The member may be inside a struct that could not be read.
        if (Draft->IsBroken &&
            TextsMatch(TextOf(Draft->Definition.Name), TextBefore(Name, FindByte(Name, '.'))))
            return;
    if (Role->Given)
        AddMistake(Search->Schema, Role->Setting, "'%.*s' is not in the table of %s; %s", Quoted(Name),
                   Drafts->Name,
                   FindByte(Name, ',') < Name.Size ? "put only a space between two names"
                                                   : "add a line for it, or correct the name");
    else if (Role->IsRequired)
        AddMistake(Search->Schema, Drafts->Name,
                   "no member is called %s; name the one that is in %s. It must be %s", Role->Name,
                   Role->Setting, Role->Needs);
}

// Returns the draft of that name, if it is there and free to take a role.
static draft *FindCandidate(const role_search *Search, const role *Role, text Name) {
    draft *Draft = FindDraft(Search->Drafts, Name);
    if (!Draft)
        ReportMissing(Search, Role, Name);
    else if (!Draft->IsBroken && (Draft->Role != Role_Optional || Draft->IsPart))
        Reject(Search->Schema, Draft, "it cannot be %s too, as it is a count or has another role; correct %s",
               Role->Name, Role->Setting);
    else if (!Draft->IsBroken && Draft->Definition.Flags & Member_NotSaved)
        Reject(Search->Schema, Draft, "the %s's %s must be saved; remove Member_NotSaved or Member_InPlay",
               Search->Table->Noun, Role->Name);
    return Draft && !Draft->IsBroken ? Draft : NULL;
}

static draft *FindNamed(const role_search *Search, const role *Role) {
    return FindCandidate(Search, Role, TrimSpace(TextOf(Role->Given ? Role->Given : Role->Name)));
}

static b32 TakeRole(const role_search *Search, const role *Role, draft *Draft, b32 Fits, member_role Kind) {
    if (!Fits || Draft->Type.Shape != Shape_One)
        return Reject(Search->Schema, Draft, "the %s's %s must be %s, not %s; %s", Search->Table->Noun,
                      Role->Name, Role->Needs, Draft->Definition.Type,
                      Role->Given ? "name another member for that role"
                                  : "if it is something else, write its line by hand with another Name");
    Draft->Role = Kind;
    Draft->RoleName = Role->Name;
    return true;
}

static void AssignKeys(const role_search *Search) {
    const table_definition *Table = Search->Table;
    if (Table->KeyKind == KeyKind_ID) {
        const char *Setting = Search->Drafts->HasPos
                                  ? "Roles.ID"
                                  : PushFormat(&Search->Schema->Arena, "the ID of %s", Table->Name);
        role Role = {"ID", Table->ID, Setting, "an integer", false};
        draft *ID = FindNamed(Search, &Role);
        if (ID &&
            IsOneOfKind(&ID->Type, Kind_Reference)) // A row's own ID is no reference to follow or to clear.
            ID->Type = TypeNamed(PushFormat(&Search->Schema->Arena, "u%u", 8 * ID->Type.ItemSize), NULL);
        if (ID)
            TakeRole(Search, &Role, ID, IsIntegerKind(ID->Type.Kind), Role_Key);
    }
    for (u32 Axis = 0; Table->KeyKind == KeyKind_Cell && Axis < 2; Axis++) {
        role Role = {Axis ? "Y" : "X", NULL, "its name", "an int or an s32", false};
        draft *Key = FindNamed(Search, &Role);
        if (Key)
            TakeRole(Search, &Role, Key, Key->Type.Kind == Kind_Signed && Key->Type.ItemSize == 4, Role_Key);
    }
}

// Makes an enum with the entries "0", "1" and so on, for a type that is a plain integer.
static b32 NumberTypes(const role_search *Search, draft *Draft) {
    schema *Schema = Search->Schema;
    member_definition *Member = &Draft->Definition;
    r64 Highest = (r64)Minimum(HighestInteger(&Draft->Type), INT32_MAX), First = ceil(Member->Min);
    r64 Last = Member->Min == Member->Max ? fmin(Highest, NUMBERED_TYPES_BY_DEFAULT - 1) : floor(Member->Max);
    First = Member->Min == Member->Max ? 0 : First;
    if (!(First >= 0 && First <= Last && Last <= Highest && Last - First < MAX_NUMBERED_TYPES))
        return Reject(
            Schema, Draft,
            "as a type, it goes from Min to Max; those must fit it, start at 0 or above, and span at most %d numbers",
            MAX_NUMBERED_TYPES);
    u32 Count = (u32)(Last - First) + 1;
    enum_entry *Entries = PushArray(&Schema->Arena, enum_entry, Count);
    for (u32 Index = 0; Index < Count; Index++)
        Entries[Index] = (enum_entry){.Name = PushFormat(&Schema->Arena, "%u", (u32)First + Index),
                                      .Value = (u32)First + Index};
    enum_definition *Enum = PushArray(&Schema->Arena, enum_definition, 1);
    *Enum = (enum_definition){PushFormat(&Schema->Arena, "%s_number", Search->Table->Noun), Entries, Count,
                              Draft->Type.ItemSize};
    Draft->Type = TypeNamed(Enum->Name, Enum);
    Member->Min = Member->Max = 0;
    if (!Member->Default)
        Member->Default = Entries[0].Name;
    return true;
}

static void AssignTypes(const role_search *Search, const char *Setting) {
    const table_definition *Table = Search->Table;
    role Role = {"Type", Table->Type, Setting, "an enum, or an integer of up to 32 bits", true};
    draft *Type = FindNamed(Search, &Role);
    b32 IsNumber = Type && IsIntegerKind(Type->Type.Kind) && Type->Type.ItemSize <= 4;
    if (!Type ||
        !TakeRole(Search, &Role, Type, IsNumber || (Type->Type.Kind == Kind_Enum && Type->Type.ItemSize <= 4),
                  Role_Core) ||
        (IsNumber && !NumberTypes(Search, Type)))
        return;
    role Main = {"MainType", NULL, "its name", "of the same type as its Type", false};
    draft *MainType = Table->MainType ? FindCandidate(Search, &Main, TextOf(Table->MainType)) : NULL;
    if (MainType && IsNumber && DoStringsMatch(MainType->Definition.Type, Type->Definition.Type)) {
        MainType->Type = Type->Type;
        MainType->Definition.Min = MainType->Definition.Max = 0;
    }
    if (MainType)
        TakeRole(Search, &Main, MainType,
                 MainType->Type.Kind == Kind_Enum && MainType->Type.Enum == Type->Type.Enum, Role_Core);
}

// The axes share one line of the inspector. If only one has a Label, the other goes by its last name.
static const char *LabelOfAxis(const member_definition *Axis) {
    const char *Dot = strrchr(Axis->Name, '.');
    return Axis->Label ? Axis->Label : Dot ? Dot + 1 : Axis->Name;
}

// The first draft stands for both, with their defaults and the range that holds both of theirs.
static void JoinAxes(schema *Schema, draft *X, draft *Y, const char *Fallback) {
    member_definition *Both = &X->Definition, *Second = &Y->Definition;
    b32 HasRanges = Both->Min != Both->Max && Second->Min != Second->Max;
    Both->Min = HasRanges ? fmin(Both->Min, Second->Min) : 0;
    Both->Max = HasRanges ? fmax(Both->Max, Second->Max) : 0;
    Both->Default = PushFormat(&Schema->Arena, "%s %s", Both->Default ? Both->Default : Fallback,
                               Second->Default ? Second->Default : Fallback);
    if (Both->Label || Second->Label)
        Both->Label = PushFormat(&Schema->Arena, "%s, %s", LabelOfAxis(Both), LabelOfAxis(Second));
    Both->FormerName = NULL;
    X->PartDistance = (s32)(Y - X);
    Y->IsPart = true;
    Y->Role = Role_Core;
}

// A nested struct stands for its first two members, so a role may name a struct of an x and a y.
static void ExpandStruct(const struct_draft *Drafts, text Names[2]) {
    text Outer = Names[0];
    u32 Found = 0;
    ForEach(const draft, Draft, &Drafts->Members) {
        text Name = TextOf(Draft->Definition.Name);
        if (Found < 2 && Name.Size > Outer.Size && Name.Data[Outer.Size] == '.' &&
            NamesMatch(TextBefore(Name, Outer.Size), Outer))
            Names[Found++] = Name;
    }
}

// Fallback is the Default of each axis that has none. It may be null.
static void AssignVector(const role_search *Search, const role *Role, const char *Fallback) {
    text Rest = TextOf(Role->Given ? Role->Given : Role->Name), Names[2];
    Names[0] = TakeWord(&Rest);
    Names[1] = TrimSpace(Rest);
    if (!Names[1].Size && !FindDraft(Search->Drafts, Names[0]))
        ExpandStruct(Search->Drafts, Names);
    draft *X = FindCandidate(Search, Role, Names[0]);
    if (!Names[1].Size) {
        if (X && TakeRole(Search, Role, X, X->Type.Kind == Kind_Vector, Role_Core) && Fallback &&
            !X->Definition.Default)
            X->Definition.Default = PushFormat(&Search->Schema->Arena, "%s %s%.*s", Fallback, Fallback,
                                               2 * (int)(AxisCount(&X->Type) - 2), " 0 0");
        return;
    }
    if (!X ||
        !TakeRole(Search, Role, X, IsIntegerKind(X->Type.Kind) || X->Type.Kind == Kind_Real, Role_Core)) {
        FindCandidate(Search, Role, Names[1]);
        return;
    }
    draft *Y = FindCandidate(Search, Role, Names[1]);
    if (Y && (!IsOneOfKind(&Y->Type, X->Type.Kind) || Y->Type.ItemSize != X->Type.ItemSize))
        Reject(Search->Schema, Y, "as half of %s it needs the type of %s, which is %s, not %s", Role->Name,
               X->Definition.Name, X->Definition.Type, Y->Definition.Type);
    if (Y && !Y->IsBroken)
        JoinAxes(Search->Schema, X, Y, Fallback ? Fallback : "0");
    else
        MarkBroken(X);
}

// A size without a Default is one cell. A v2 called Dim, in cells, starts at 0: existing levels rely on it.
static const char *SizeOfACell(const role_search *Search) {
    const draft *Dim = FindDraft(Search->Drafts, Literal("Dim"));
    r32 CellSize = Search->Schema->Game.Roles.CellSize;
    if (CellSize > 0)
        return PushFormat(&Search->Schema->Arena, "%.0f", fmax(1, round(CellSize)));
    return Dim && DoStringsMatch(Dim->Definition.Name, "Dim") && DoStringsMatch(Dim->Definition.Type, "v2")
               ? NULL
               : "1";
}

void AssignRoles(schema *Schema, table_id ID, const table_definition *Table, struct_draft *Drafts) {
    role_search Search = {Schema, Table, Drafts};
    const char *Needs = "a vector, or two numbers that the role names as in \"x y\"";
    Drafts->HasTypes = ID <= Table_Entities || Table->Type;
    Drafts->HasPos = ID == Table_Entities || Table->Pos;
    if ((Table->Pos ? Table->KeyKind != KeyKind_ID : Table->Dim && !Drafts->HasPos) ||
        (Table->KeyKind == KeyKind_Single && Table->Type)) {
        AddMistake(
            Schema, Table->Name,
            "its roles do not fit its key; Dim needs Pos, which needs IDs, and a single row has no Type");
        return;
    }
    AssignKeys(&Search);
    if (Drafts->HasTypes)
        AssignTypes(&Search, ID == Table_Chunks     ? "Roles.ChunkType"
                             : ID == Table_Entities ? "Roles.Type"
                                                    : "the grid's Type");
    if (Table->Value)
        FindDraft(Drafts, TextOf(Table->Value))->Role = Role_Core;
    if (Drafts->HasPos) {
        AssignVector(&Search, &(role){"Pos", Table->Pos, "Roles.Pos", Needs, true}, NULL);
        AssignVector(&Search, &(role){"Dim", Table->Dim, "Roles.Dim", Needs, false}, SizeOfACell(&Search));
    }
}

static const member *FindRole(const struct_layout *Layout, const char *Name) {
    ForEachMember(Member, Layout)
        if (Member->Role != Role_Optional && DoStringsMatch(Member->Name.Data, Name))
            return Member;
    return NULL;
}

static b32 IsPlainVector(const member *Member) {
    return !Member || (Member->Type.ItemSize == sizeof(v2) && AxisCount(&Member->Type) == 2 &&
                       AxisTypeOf(&Member->Type).Kind == Kind_Real);
}

void LinkRoles(struct_layout *Layout) {
    b32 IsCell = Layout->KeyKind == KeyKind_Cell;
    const char *const Names[MAX_CORE_MEMBERS] = {"Pos", "Dim", "Type", "MainType"};
    const member **const Roles[MAX_CORE_MEMBERS] = {&Layout->Pos, &Layout->Dim, &Layout->Type,
                                                    &Layout->MainType};
    const char **Column = Layout->Columns;
    if (IsCell) {
        *Column++ = "X";
        *Column++ = "Y";
    }
    for (u32 Index = 0; Index < MAX_CORE_MEMBERS; Index++) {
        *Roles[Index] = FindRole(Layout, Names[Index]);
        if (*Roles[Index]) {
            Layout->Core[Layout->CoreCount++] = *Roles[Index];
            *Column++ = Names[Index];
        }
    }
    if (!Layout->CoreCount && Layout->MemberCount == 1 && Layout->Members->Role == Role_Core) {
        Layout->Value = Layout->Core[Layout->CoreCount++] = Layout->Members;
        *Column++ = Layout->Value->Name.Data;
    }
    if (Layout->KeyKind == KeyKind_ID)
        *Column = "ID";
    Layout->Keys[0] = FindRole(Layout, IsCell ? "X" : "ID");
    Layout->Keys[1] = FindRole(Layout, "Y");
    if (!IsCell && Layout->Keys[0])
        Layout->MaxNewID = Layout->MaxID = (u32)Minimum(HighestInteger(&Layout->Keys[0]->Type), UINT32_MAX);
    Layout->HasPlainPlacement =
        Layout->Units.Origin == 0 && IsPlainVector(Layout->Pos) && IsPlainVector(Layout->Dim);
}
