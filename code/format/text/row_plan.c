// Works out from a header's columns how to divide the tokens of each row.
#include "format/text/header.h"

text_column ResolveColumn(const schema *Schema, table_id Table, text Name) {
    const struct_layout *Layout = &Schema->Tables[Table];
    s32 Key = FindKeyColumn(Layout, Name);
    if (Key >= 0)
        return (text_column){Column_Key, Name, .Key = (u32)Key, .Width = 1};
    text_column Column = {Column_Unknown, Name, FindMember(Layout, Name), .Width = 1};
    if (Column.Member) {
        Column.Kind = IsSaved(Column.Member) ? Column_Member : Column_Unknown;
        Column.Width = Column.Member->Type.Shape == Shape_One ? Column.Member->Type.Item->TokenCount : 0;
    } else if (Layout->Pos && NamesMatch(Name, Literal("Dim"))) {
        Column.Width = 2;
    }
    return Column;
}

text TakeColumnName(const struct_layout *Layout, text *Words) {
    text Name = TakeWord(Words), Rest = *Words, Next = TakeWord(&Rest);
    for (u32 Index = 0; Index < Layout->CoreCount; Index++) {
        text Second = Layout->Core[Index]->Alias, First = TakeUntil(&Second, ' ');
        if (NamesMatch(Name, First) && NamesMatch(Next, Second)) {
            *Words = Rest;
            return Layout->Core[Index]->Name;
        }
    }
    return Name;
}

static const text_column *FindPlanned(const row_plan *Plan, text_column Wanted) {
    for (const text_column *Column = Plan->Columns; Column < Plan->Columns + Plan->Count; Column++) {
        b32 IsSameName = TextsMatch(Column->Name, Wanted.Name) || NamesMatch(Column->Name, Wanted.Name);
        if (Column->Kind == Wanted.Kind && Column->Member == Wanted.Member && Column->Key == Wanted.Key &&
            (Wanted.Kind != Column_Unknown || IsSameName))
            return Column;
    }
    return NULL;
}

static b32 PlanColumn(const schema *Schema, table_id Table, text Name, row_plan *Plan, problem *Problem) {
    text_column Column = ResolveColumn(Schema, Table, Name);
    if (FindPlanned(Plan, Column))
        return Fail(Problem, "the column %.*s is named twice", Quoted(Name));
    if (Plan->Count == MAX_TEXT_COLUMNS)
        return Fail(Problem, "the header passes the limit of %d columns", MAX_TEXT_COLUMNS);
    Plan->Columns[Plan->Count++] = Column;
    return true;
}

static b32 PlanWords(const schema *Schema, table_id Table, text Words, row_plan *Plan, problem *Problem) {
    const struct_layout *Layout = &Schema->Tables[Table];
    for (text Name = TakeColumnName(Layout, &Words); Name.Size; Name = TakeColumnName(Layout, &Words))
        if (!PlanColumn(Schema, Table, Name, Plan, Problem))
            return false;
    return true;
}

// A header with no columns stands for the usual ones.
static b32 PlanUsualColumns(const schema *Schema, const text_header *Header, row_plan *Plan,
                            problem *Problem) {
    const struct_layout *Layout = &Schema->Tables[Header->Table];
    if (Header->Member)
        return PlanWords(Schema, Header->Table, TextOf(Layout->KeyColumns), Plan, Problem) &&
               PlanColumn(Schema, Header->Table, Header->Member->Name, Plan, Problem);
    for (const char *const *Name = Layout->Columns; *Name; Name++)
        PlanColumn(Schema, Header->Table, TextOf(*Name), Plan, Problem);
    return true;
}

// Returns null if the header lacks the column.
static const text_column *RequireColumn(const schema *Schema, const text_header *Header, const row_plan *Plan,
                                        text Name, problem *Problem) {
    const text_column *Column = FindPlanned(Plan, ResolveColumn(Schema, Header->Table, Name));
    if (!Column)
        SetProblem(Problem, "the header of %.*s lacks the column %.*s; if it is a comment, start it with ///",
                   Quoted(Header->Name), Spread(Name));
    return Column;
}

static text_column *OnlyColumnOfKind(row_plan *Plan, column_kind Kind) {
    text_column *Only = NULL;
    for (text_column *Column = Plan->Columns; Column < Plan->Columns + Plan->Count; Column++) {
        if (Column->Kind == Kind && Only)
            return NULL;
        if (Column->Kind == Kind)
            Only = Column;
    }
    return Only;
}

// `//CHECKPOINTS ID Route` can only mean the table's own member, whatever it calls the column.
static void AcceptRenamedColumn(const schema *Schema, const text_header *Header, row_plan *Plan) {
    text_column Own = ResolveColumn(Schema, Header->Table, Header->Member->Name);
    text_column *Unknown = OnlyColumnOfKind(Plan, Column_Unknown);
    if (Unknown && !FindPlanned(Plan, Own)) {
        Plan->RenamedColumn = Unknown->Name;
        *Unknown = Own;
    }
}

const member *FindTrailingList(const schema *Schema) {
    ForEachMember(Member, &Schema->Tables[Table_Entities])
        if (IsListLike(&Member->Type) && (Member->Definition->Flags & Member_TrailsRow))
            return Member;
    return NULL;
}

// A fixed array may be given too few items, unless it shares its rows with another array or a list.
static void FixArrayWidths(row_plan *Plan) {
    u32 Varying = 0;
    for (const text_column *Column = Plan->Columns; Column < Plan->Columns + Plan->Count; Column++)
        Varying += !Column->Width;
    for (text_column *Column = Plan->Columns; Column < Plan->Columns + Plan->Count; Column++)
        if (!Column->Width && Varying > 1 && Column->Member->Type.Shape == Shape_Array)
            Column->Width = Column->Member->Type.Length * Column->Member->Type.Item->TokenCount;
}

// People leave the quotes off a string, and put spaces between flags.
static b32 MayBeSeveralWords(const member *Member) {
    return IsTextKind(Member->Type.Kind) || Member->Type.Kind == Kind_Flags;
}

// The elastic column is the first of these that applies: a list or an array, the only unknown column, the
// only member if it may be several words, and the flat form's list.
static b32 ChooseElastic(const schema *Schema, const text_header *Header, row_plan *Plan, problem *Problem) {
    b32 HasUnknown = false;
    FixArrayWidths(Plan);
    for (const text_column *Column = Plan->Columns; Column < Plan->Columns + Plan->Count; Column++) {
        HasUnknown |= Column->Kind == Column_Unknown;
        if (Column->Width)
            continue;
        if (Plan->Elastic)
            return Fail(Problem, "%.*s and %.*s are both lists, so a row cannot say where one ends",
                        Quoted(Plan->Elastic->Name), Quoted(Column->Name));
        Plan->Elastic = Column;
    }
    if (Plan->Elastic)
        return true;
    text_column *Lone = OnlyColumnOfKind(Plan, HasUnknown ? Column_Unknown : Column_Member);
    if (Lone && Header->Kind == Header_Unknown)
        Lone->Width = 0;
    if (Lone && !Header->HasFlatRows && (HasUnknown || MayBeSeveralWords(Lone->Member)))
        Plan->Elastic = Lone;
    b32 IsPlainEntities = !HasUnknown && !Header->Member && Header->Table == Table_Entities;
    const member *List =
        !Plan->Elastic && (Header->HasFlatRows || IsPlainEntities) ? FindTrailingList(Schema) : NULL;
    if (List) {
        Plan->Columns[Plan->Count] = ResolveColumn(Schema, Table_Entities, List->Name);
        Plan->Elastic = &Plan->Columns[Plan->Count++];
        Plan->IsFlat = true;
    }
    return true;
}

// Checks that the header has the keys and the members that it cannot do without.
static b32 RequireColumns(const schema *Schema, const text_header *Header, row_plan *Plan, problem *Problem) {
    const struct_layout *Layout = &Schema->Tables[Header->Table];
    text Keys = TextOf(Layout->KeyColumns);
    for (u32 Index = 0; Keys.Size; Index++) {
        Plan->Keys[Index] = RequireColumn(Schema, Header, Plan, TakeWord(&Keys), Problem);
        if (!Plan->Keys[Index])
            return false;
    }
    if (Header->Member) {
        AcceptRenamedColumn(Schema, Header, Plan);
        return RequireColumn(Schema, Header, Plan, Header->Member->Name, Problem) != NULL;
    }
    for (u32 Index = 0; IsMainTable(Header) && Index < Layout->CoreCount; Index++) {
        const member *Member = Layout->Core[Index];
        if (RequireColumn(Schema, Header, Plan, Member->Name, Problem) || Member == Layout->Dim)
            continue;
        if (Member != Layout->MainType)
            return false;
        Plan->CopiesMainType = true;
    }
    return true;
}

// Nothing marks where one cell of a run ends, so each column must have a fixed number of values.
static b32 PlanRuns(row_plan *Plan, problem *Problem) {
    b32 Fits = Plan->Count > 2 && Plan->Keys[0] < Plan->Columns + 2 && Plan->Keys[1] < Plan->Columns + 2;
    for (const text_column *Column = Plan->Columns; Column < Plan->Columns + Plan->Count; Column++) {
        b32 IsRun = Column->Kind == Column_Key && HasRunMark(Column->Name);
        Fits &= Column->Width && !(IsRun && Plan->Run);
        Plan->Run = IsRun ? Column : Plan->Run;
    }
    return Fits || Fail(Problem, "runs need X and Y first, " RUN_MARK " after one of them, and then columns "
                                 "that are no lists");
}

b32 PlanRows(const schema *Schema, const text_header *Header, row_plan *Plan, problem *Problem) {
    Plan->Count = Plan->MinTokens = 0;
    Plan->Keys[0] = Plan->Keys[1] = Plan->Elastic = Plan->Run = NULL;
    Plan->RenamedColumn = (text){0};
    Plan->IsFlat = Plan->CopiesMainType = false;
    if (!PlanWords(Schema, Header->Table, Header->Columns, Plan, Problem) ||
        (!Plan->Count && !PlanUsualColumns(Schema, Header, Plan, Problem)) ||
        !RequireColumns(Schema, Header, Plan, Problem))
        return false;
    b32 HasRuns = Plan->Keys[1] && (HasRunMark(Plan->Keys[0]->Name) || HasRunMark(Plan->Keys[1]->Name));
    if (HasRuns ? !PlanRuns(Plan, Problem) : !ChooseElastic(Schema, Header, Plan, Problem))
        return false;
    for (text_column *Column = Plan->Columns; Column < Plan->Columns + Plan->Count; Column++) {
        Column->FirstToken = Plan->MinTokens;
        Plan->MinTokens += Column->Width;
    }
    return true;
}
