#include "format/text/header.h"

#include "meta/tokens.h"

static b32 FindFurtherTable(const schema *Schema, text Name, table_id *Table) {
    return FindTable(Schema, Name, Table) && *Table >= BUILT_IN_TABLE_COUNT;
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
    for (text Word; (Word = TakeColumnName(&Schema->Tables[Header->Table], &Rest)).Size; Count++) {
        text_column Column = ResolveColumn(Schema, Header->Table, Word);
        if (Header->Kind == Header_Format)
            Known += NamesMatch(Word, Literal("Version")) ? 1 : 0;
        else
            Known += Column.Kind != Column_Unknown || Column.Member;
    }
    return Known * 2 >= Count;
}

// Whether a text table's name ends with a column's name, as TIMER_PERIOD does with Timer.Period.
static b32 IsNamedAfter(text Name, text Column, b32 IsWholeName) {
    buffer Snake = {0};
    AppendUpperSnake(&Snake, Column);
    b32 Fits = NamesMatch(Name, Column) || NamesMatch(Name, BufferText(&Snake)) ||
               (!IsWholeName && EndsWithAnyCase(Name, BufferText(&Snake)));
    FreeBuffer(&Snake);
    return Fits;
}

// If the columns are a table's keys and then one more, returns that one.
static text ColumnAfterKeys(const struct_layout *Layout, text Columns) {
    b32 Fits = true;
    text Keys = TextOf(Layout->KeyColumns);
    for (s32 Index = 0; TakeWord(&Keys).Size; Index++)
        Fits &= FindKeyColumn(Layout, TakeWord(&Columns)) == Index;
    text Name = TakeWord(&Columns);
    return Fits && !TakeWord(&Columns).Size ? Name : (text){0};
}

// Likewise for the table that the header is about, to which it sets the header's Table. One that is not built
// in must be named by the keys or by the header's prefix. `//WAVES_LEFT ID WavesLeft` has no prefix.
static text FindLoneValueColumn(const schema *Schema, text_header *Header) {
    table_id Table;
    text Name = {0};
    b32 IsQualified = Header->Keys.Table.Size > 0;
    if (IsQualified ? FindFurtherTable(Schema, Header->Keys.Table, &Table)
                    : FindTableByPrefix(Schema, Header->Name, &Table))
        Name = ColumnAfterKeys(&Schema->Tables[Table], Header->Columns);
    if (!IsQualified && Name.Size && IsNamedAfter(Header->Name, Name, true))
        Name.Size = 0;
    for (table_id BuiltIn = 0; !IsQualified && !Name.Size && BuiltIn < BUILT_IN_TABLE_COUNT; BuiltIn++) {
        Table = BuiltIn;
        Name = ColumnAfterKeys(&Schema->Tables[Table], Header->Columns);
    }
    if (Name.Size)
        Header->Table = Table;
    return Name;
}

// Recognises `// hit_points id hitpoints` as a header by its columns, or its rows would join the table above.
static void ClassifyByShape(const schema *Schema, text_header *Header) {
    text Column = FindLoneValueColumn(Schema, Header);
    if (!IsIdentifier(Header->Name) || !IsDottedName(Column) ||
        Schema->Tables[Header->Table].KeyKind == KeyKind_Single)
        return;
    const member *Member = FindMember(&Schema->Tables[Header->Table], Column);
    if (Member && Member->Role == Role_Optional) {
        Header->Kind = Header_Known;
        Header->Member = Member;
        Header->IsMisnamed = true;
    } else if (IsNamedAfter(Header->Name, Column, true)) {
        Header->Kind = Header_Unknown;
    } else {
        Header->IsDoubtful = true;
    }
}

// People write `//Timer.Period` for TIMER_PERIOD, as they write `//Weights` for WEIGHTS.
static b32 FindDottedMember(const schema *Schema, text_header *Header) {
    b32 HasDot = FindByte(Header->Name, '.') < Header->Name.Size;
    for (Header->Table = 0; HasDot && Header->Table < BUILT_IN_TABLE_COUNT; Header->Table++) {
        Header->Member = FindMember(&Schema->Tables[Header->Table], Header->Name);
        if (Header->Member && Header->Member->Role == Role_Optional)
            return true;
    }
    return false;
}

// Qualified keys say which table a header is about, even if a member of another has a text table of its name.
static b32 FindHeadersTable(const schema *Schema, text_header *Header) {
    if (!Header->Keys.Table.Size)
        return FindTextTable(Schema, Header->Name, &Header->Table, &Header->Member) ||
               FindDottedMember(Schema, Header);
    if (!FindFurtherTable(Schema, Header->Keys.Table, &Header->Table))
        return false;
    if (Header->Keys.Table.Size == Header->Name.Size)
        return true;
    const struct_layout *Layout = &Schema->Tables[Header->Table];
    Header->Member = FindMember(Layout, ColumnAfterKeys(Layout, Header->Columns));
    ForEachMember(Member, Layout)
        if (NamesMatch(Member->TableName, Header->Name) || NamesMatch(Member->FormerTableName, Header->Name))
            Header->Member = Member;
    return Header->Member && Header->Member->Role == Role_Optional;
}

static text_header ClassifyLine(const schema *Schema, text Line) {
    text Body = TextFrom(Line, 2);
    size_t CommentAt = 0;
    while (CommentAt < Body.Size && !StartsWith(TextFrom(Body, CommentAt), Literal("//")))
        CommentAt++;
    text_header Header = {.Columns = TextBefore(Body, CommentAt), .Comment = TextFrom(Body, CommentAt)};
    Header.Name = TakeWord(&Header.Columns);
    Header.Keys = FindQualifiedKeys(Header.Name, Header.Columns);

    if (NamesMatch(Header.Name, Literal("FORMAT"))) {
        Header.Kind = Header_Format;
    } else if (FindHeadersTable(Schema, &Header)) {
        Header.Kind = Header_Known;
    } else {
        Header.Table = Table_Entities;
        Header.Member = NULL;
        if (IsUpperCaseName(Header.Name) && Header.Name.Data == Body.Data)
            Header.Kind = Header_Unknown;
        else
            ClassifyByShape(Schema, &Header);
        Header.IsDoubtful |= Header.Kind == Header_None && Header.Keys.Table.Size;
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
    if (Header->Keys.Table.Size)
        return !Header->Keys.RunAxes;
    return IsNamedAfter(Header->Name, *MemberName, false);
}

b32 LooksLikeSizeTable(const schema *Schema, text_header *Header) {
    text Name = FindLoneValueColumn(Schema, Header);
    const member *Dim = Schema->Tables[Header->Table].Dim;
    return Dim && NamesMatch(Name, Dim->Name) && IsNamedAfter(Header->Name, Name, false);
}
