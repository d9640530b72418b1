#include "format/text/header.h"

#include "meta/tokens.h"

static text_column ResolveColumn(const schema *Schema, table_id Table, text Name) {
    text_column Column = {Column_Unknown, Name, .Width = 1};
    for (text Keys = TextOf(Schema->Tables[Table].KeyColumns); Keys.Size;)
        if (NamesMatch(Name, TakeWord(&Keys)))
            return (text_column){Column_Key, Name, .Width = 1};
    Column.Member = FindMember(&Schema->Tables[Table], Name);
    if (Column.Member) {
        Column.Kind = IsSaved(Column.Member) ? Column_Member : Column_Unknown;
        Column.Width = Column.Member->Type.Shape == Shape_One ? Column.Member->Type.Item->TokenCount : 0;
    }
    return Column;
}

static b32 IsUpperCaseName(text Name) {
    for (size_t Index = 0; Index < Name.Size; Index++)
        if (IsLower(Name.Data[Index]))
            return false;
    return IsIdentifier(Name) && IsUpper(Name.Data[0]);
}

// Tells `// checkpoints id checkpointids` from `// checkpoints run clockwise`.
static b32 AreMostlyColumns(const schema *Schema, const text_header *Header) {
    u32 Count = 0, Known = 0;
    text Rest = Header->Columns;
    for (text Word = TakeWord(&Rest); Word.Size; Word = TakeWord(&Rest), Count++) {
        text_column Column = ResolveColumn(Schema, Header->Table, Word);
        if (Header->Kind == Header_Format)
            Known += NamesMatch(Word, Literal("Version")) ? 1 : 0;
        else
            Known += Column.Kind != Column_Unknown || Column.Member;
    }
    return Known * 2 >= Count;
}

// If the header's columns are a table's keys and then one more, returns that one and sets the header's Table.
// A table that is not built in is only considered if the header's name has its prefix.
static text FindLoneValueColumn(const schema *Schema, text_header *Header) {
    table_id Prefixed;
    b32 HasPrefix = FindTableByPrefix(Schema, Header->Name, &Prefixed);
    for (table_id Table = HasPrefix ? Prefixed : 0; Table < (HasPrefix ? Prefixed + 1 : BUILT_IN_TABLE_COUNT);
         Table++) {
        text Rest = Header->Columns, Keys = TextOf(Schema->Tables[Table].KeyColumns);
        b32 Fits = true;
        for (text Key = TakeWord(&Keys); Key.Size; Key = TakeWord(&Keys))
            Fits &= NamesMatch(TakeWord(&Rest), Key);
        text Name = TakeWord(&Rest);
        if (Fits && Name.Size && !TakeWord(&Rest).Size) {
            Header->Table = Table;
            return Name;
        }
    }
    return (text){0};
}

// Recognises `// hit_points id hitpoints` as a header by its columns, or its rows would join the table above.
static void ClassifyByShape(const schema *Schema, text_header *Header) {
    text Column = FindLoneValueColumn(Schema, Header);
    if (!IsIdentifier(Header->Name) || !IsIdentifier(Column) ||
        Schema->Tables[Header->Table].KeyKind == KeyKind_Single)
        return;
    const member *Member = FindMember(&Schema->Tables[Header->Table], Column);
    if (Member && Member->Role == Role_Optional) {
        Header->Kind = Header_Known;
        Header->Member = Member;
        Header->IsMisnamed = true;
    } else if (NamesMatch(Header->Name, Column)) {
        Header->Kind = Header_Unknown;
    } else {
        Header->IsDoubtful = true;
    }
}

static text_header ClassifyLine(const schema *Schema, text Line) {
    text Body = TextFrom(Line, 2);
    size_t CommentAt = 0;
    while (CommentAt < Body.Size && !StartsWith(TextFrom(Body, CommentAt), Literal("//")))
        CommentAt++;
    text_header Header = {.Columns = TextBefore(Body, CommentAt), .Comment = TextFrom(Body, CommentAt)};
    Header.Name = TakeWord(&Header.Columns);

    if (NamesMatch(Header.Name, Literal("FORMAT"))) {
        Header.Kind = Header_Format;
    } else if (FindTextTable(Schema, Header.Name, &Header.Table, &Header.Member)) {
        Header.Kind = Header_Known;
    } else {
        Header.Table = Table_Entities;
        Header.Member = NULL;
        if (IsUpperCaseName(Header.Name) && Header.Name.Data == Body.Data)
            Header.Kind = Header_Unknown;
        else
            ClassifyByShape(Schema, &Header);
        return Header;
    }
    if (!IsUpperCaseName(Header.Name) && !AreMostlyColumns(Schema, &Header))
        Header.Kind = Header_None;
    Header.IsDoubtful = !IsUpperCaseName(Header.Name) && !SkipSpace(Header.Columns).Size;
    return Header;
}

text_header ReadHeader(const schema *Schema, text Line) {
    text_header Header = ClassifyLine(Schema, Line);
    if (Header.Kind == Header_Known && Header.Member && !IsSaved(Header.Member)) {
        Header.Kind = Header_Unknown;
        Header.Unsaved = Header.Member;
        Header.Member = NULL;
        Header.IsMisnamed = false;
    }
    return Header;
}

text_header FindFirstHeader(const schema *Schema, text Lines) {
    text_header Header = {0};
    while (Lines.Size && Header.Kind == Header_None)
        Header = ReadHeader(Schema, TakeUntil(&Lines, '\n'));
    return Header;
}

header_kind CheckTableText(const schema *Schema, text Lines) {
    header_kind Found = Header_None;
    while (Lines.Size) {
        text Line = TakeUntil(&Lines, '\n');
        b32 HasSlashes = StartsWith(Line, Literal("//"));
        header_kind Kind = HasSlashes ? ReadHeader(Schema, Line).Kind : Header_None;
        b32 IsMisplaced = Found == Header_None ? !HasSlashes : Kind != Header_None;
        if (IsMisplaced || !Line.Size || !IsCleanLine(Line) || StartsWith(Line, Literal(CONFLICT_MARKER)))
            return Header_None;
        Found = Found == Header_None ? Kind : Found;
    }
    return Found;
}

void AppendNonHeaderLine(buffer *Out, const schema *Schema, text Line) {
    if (StartsWith(Line, Literal("//")) && ReadHeader(Schema, Line).Kind != Header_None)
        AppendByte(Out, '/');
    AppendText(Out, Line);
    AppendByte(Out, '\n');
}

b32 LooksLikeMemberTable(const schema *Schema, text_header *Header, text *MemberName) {
    *MemberName = FindLoneValueColumn(Schema, Header);
    text_column Column = ResolveColumn(Schema, Header->Table, *MemberName);
    if (!MemberName->Size || Column.Kind != Column_Unknown)
        return false;
    if (Header->Unsaved)
        return Column.Member == Header->Unsaved;
    buffer Snake = {0};
    AppendUpperSnake(&Snake, *MemberName);
    b32 Fits = EndsWithAnyCase(Header->Name, BufferText(&Snake)) || NamesMatch(Header->Name, *MemberName);
    FreeBuffer(&Snake);
    return Fits;
}

static const text_column *FindPlanned(const row_plan *Plan, text_column Wanted) {
    for (const text_column *Column = Plan->Columns; Column < Plan->Columns + Plan->Count; Column++) {
        b32 IsSameName = TextsMatch(Column->Name, Wanted.Name) || NamesMatch(Column->Name, Wanted.Name);
        if (Column->Kind == Wanted.Kind && Column->Member == Wanted.Member &&
            (Wanted.Kind == Column_Member || IsSameName))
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
    for (text Name = TakeWord(&Words); Name.Size; Name = TakeWord(&Words))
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
        if (Member->Type.Shape == Shape_List && (Member->Definition->Flags & Member_TrailsRow))
            return Member;
    return NULL;
}

// The elastic column is the first of these that applies: a list or an array, the only unknown column, the
// only member if it is a string (whose quotes may have been left off), and the flat form's list.
static b32 ChooseElastic(const schema *Schema, const text_header *Header, row_plan *Plan, problem *Problem) {
    b32 HasUnknown = false;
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
    if (Lone && !Header->HasFlatRows && (HasUnknown || Lone->Member->Type.Kind == Kind_String))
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

b32 PlanRows(const schema *Schema, const text_header *Header, row_plan *Plan, problem *Problem) {
    Plan->Count = Plan->MinTokens = 0;
    Plan->Keys[0] = Plan->Keys[1] = Plan->Elastic = NULL;
    Plan->RenamedColumn = (text){0};
    Plan->IsFlat = Plan->CopiesMainType = false;
    if (!PlanWords(Schema, Header->Table, Header->Columns, Plan, Problem) ||
        (!Plan->Count && !PlanUsualColumns(Schema, Header, Plan, Problem)) ||
        !RequireColumns(Schema, Header, Plan, Problem) || !ChooseElastic(Schema, Header, Plan, Problem))
        return false;
    for (text_column *Column = Plan->Columns; Column < Plan->Columns + Plan->Count; Column++) {
        Column->FirstToken = Plan->MinTokens;
        Plan->MinTokens += Column->Width;
    }
    return true;
}
