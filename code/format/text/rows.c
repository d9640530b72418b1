#include "format/text/rows.h"

#include "level/check.h"
#include "level/conflict.h"
#include "level/item_columns.h"
#include "meta/tokens.h"

#define EARLIER_VALUE UINT32_MAX // The line of a value that the level had before the text was read.

void BeginRowReader(row_reader *Reader, level *Level, diagnostics *Diagnostics) {
    *Reader = (row_reader){.Level = Level, .Diagnostics = Diagnostics};
    Reader->Lines = Allocate(line_index *, Level->TableCount);
}

void FreeRowReader(row_reader *Reader) {
    for (table_id Table = 0; Table < Reader->Level->TableCount; Table++) {
        for (u32 Index = 0; Reader->Lines[Table] && Index <= LayoutOf(Reader->Level, Table)->MemberCount;
             Index++)
            FreeLineIndex(&Reader->Lines[Table][Index]);
        Release(Reader->Lines[Table]);
    }
    Release(Reader->Lines);
    FreeItems(&Reader->Tokens);
    FreeBuffer(&Reader->StrayValue);
}

// The lines that gave rows their values of an optional member. For a null Member, the lines that added the
// rows, which are recorded only in a table keyed by ID.
static line_index *LinesOf(const row_reader *Reader, table_id Table, const member *Member) {
    if (!Reader->Lines[Table])
        Reader->Lines[Table] = Allocate(line_index, LayoutOf(Reader->Level, Table)->MemberCount + 1);
    return &Reader->Lines[Table][Member ? Member - LayoutOf(Reader->Level, Table)->Members + 1 : 0];
}

void RecordEarlierValues(row_reader *Reader) {
    const level *Level = Reader->Level;
    for (table_id Table = 0; Table < Level->TableCount; Table++)
        ForEachMember(Member, LayoutOf(Level, Table))
            for (row_walk Walk = BeginUnorderedWalk(&Level->Tables[Table].Rows);
                 Member->Role == Role_Optional && NextRow(&Walk);)
                if (!IsDefault(Level, Table, Member, Walk.Row))
                    RecordLine(LinesOf(Reader, Table, Member), Walk.Key, EARLIER_VALUE);
    ForEach(const note, Note, &Level->Notes) {
        const member *Member = FindAddressed(LayoutOf(Level, Note->Table), Note->Member);
        if (Note->Kind == Note_StrayRow && Member)
            RecordLine(LinesOf(Reader, Note->Table, Member), Note->Key, EARLIER_VALUE);
    }
}

static b32 KeepUnknownColumn(row_reader *Reader, const text_column *Column, problem *Problem) {
    const text_header *Header = &Reader->Header;
    if (FindKeptColumn(Reader->Level, Header->Table, Column->Name))
        return true;
    b32 IsWholeTable = Header->Kind == Header_Unknown;
    text TableName = IsWholeTable && !Header->Unsaved ? Header->Name : (text){0};
    const kept_column *Kept = KeepColumn(Reader->Level, Header->Table, Column->Name, TableName, Problem);
    if (!Kept || IsReservedColumn(Column->Name) ||
        IsTakenBack(LayoutOf(Reader->Level, Header->Table), Column->Name))
        return Kept != NULL;
    const char *Hint = HintAtUnsaved(Reader->Level, Header->Table, Column->Name);
    if (IsWholeTable)
        Report(Reader->Diagnostics, Severity_Warning, AtLine(Reader->Line),
               "unknown table %.*s: kept, but the game does not use it%s", Quoted(Header->Name), Hint);
    else
        Report(Reader->Diagnostics, Severity_Warning, AtLine(Reader->Line),
               "unknown column %.*s: kept, and saved as the table %s%s", Quoted(Column->Name),
               Kept->TableName.Data, Hint);
    return true;
}

b32 BeginRows(row_reader *Reader, const text_header *Header) {
    problem Problem;
    Reader->Header = *Header;
    Reader->HeaderRemarks = 0;
    Reader->LastKey = 0;
    b32 Ok = PlanRows(Reader->Level->Schema, Header, &Reader->Plan, &Problem);
    // The flat form's list is not in the header, and is kept only once a row has one.
    for (u32 Index = 0; Ok && Index < Reader->Plan.Count - (Reader->Plan.IsFlat ? 1 : 0); Index++)
        if (Reader->Plan.Columns[Index].Kind == Column_Unknown)
            Ok = KeepUnknownColumn(Reader, &Reader->Plan.Columns[Index], &Problem);
    if (Ok && Reader->Plan.RenamedColumn.Size)
        Report(Reader->Diagnostics, Severity_Warning, AtLine(Reader->Line), "the column %.*s was read as %s",
               Quoted(Reader->Plan.RenamedColumn), Header->Member->Name.Data);
    if (Ok && Header->IsMisnamed)
        Report(Reader->Diagnostics, Severity_Warning, AtLine(Reader->Line),
               "this line was read as the header of %s", Header->Member->TableName.Data);
    Reader->HasFailedRows |= !Ok;
    return Ok || ReportError(Reader->Diagnostics, AtLine(Reader->Line), "%s", Problem.Text);
}

// A column's share of the row's tokens.
typedef struct {
    const text_column *Column;
    const text *Tokens;
    u32 Count;
} field;

static inline field FieldOf(const row_reader *Reader, const text_column *Column) {
    u32 Spare = Reader->Tokens.Count - Reader->Plan.MinTokens; // Only an elastic column leaves any.
    u32 First = Column->FirstToken + (Spare && Column > Reader->Plan.Elastic ? Spare : 0);
    return (field){Column, Reader->Tokens.Items + First,
                   Column->Width + (Column == Reader->Plan.Elastic ? Spare : 0)};
}

static text TextOfField(const field *Field) {
    if (!Field->Count)
        return Literal("");
    text Last = Field->Tokens[Field->Count - 1];
    return TextBetween(Field->Tokens[0].Data, Last.Data + Last.Size);
}

static b32 SplitRow(row_reader *Reader, text Line, text *Comment, problem *Problem) {
    if (!SplitTokens(Line, &Reader->Tokens, Comment, Problem))
        return false;
    const row_plan *Plan = &Reader->Plan;
    if (!Plan->MinTokens && Reader->Tokens.Count == 1 &&
        TextsMatch(Reader->Tokens.Items[0], Literal(EMPTY_SETTING)))
        Reader->Tokens.Count = 0;
    u32 Count = Reader->Tokens.Count;
    if (Count == Plan->MinTokens || (Count > Plan->MinTokens && Plan->Elastic))
        return true;
    b32 HasSeparators = Count == 1 && (FindByte(Line, ',') < Line.Size || FindByte(Line, ';') < Line.Size);
    return Fail(Problem, "the row is too %s: %.*s needs %u value%s (%.*s), found %u%s",
                Count < Plan->MinTokens ? "short" : "long", Quoted(Reader->Header.Name), Plan->MinTokens,
                Plural(Plan->MinTokens), Quoted(TrimSpace(Reader->Header.Columns)), Count,
                HasSeparators ? "; put spaces between values" : "");
}

// RowKey is the key of the row that To lies in, or null.
static b32 ParseField(row_reader *Reader, const field *Field, const value_type *Type, const u64 *RowKey,
                      u8 *To, problem *Problem) {
    value_parser *Parser = &Reader->Level->Parser;
    const level_table *Table = &Reader->Level->Tables[Reader->Header.Table];
    u32 UnknownBefore = Parser->Pool->Unknown.Count, KeptBefore = Table->Kept.Count;
    Parser->Remarks = 0;
    if (RowKey && Type->Kind == Kind_Struct
            ? !ParseRowTokens(Reader->Level, Reader->Header.Table, *RowKey, Field->Column->Member,
                              Field->Tokens, Field->Count, To)
            : !ParseTokens(Parser, Type, Field->Tokens, Field->Count, To))
        return Fail(Problem, "%.*s: %s", Quoted(Field->Column->Name), Parser->Problem.Text);
    if (!Parser->Remarks)
        return true;
    for (u32 Index = KeptBefore; Index < Table->Kept.Count; Index++)
        Report(Reader->Diagnostics, Severity_Warning, AtLine(Reader->Line),
               "unknown member %.*s: kept, but the game does not use it",
               Quoted(Table->Kept.Items[Index].Name));
    if (Parser->Remarks & Remark_UnknownEntry)
        ReportUnknownEntries(Reader->Diagnostics, AtLine(Reader->Line), Parser->Pool, UnknownBefore);
    if (Parser->Remarks & Remark_BareBackslash)
        Report(Reader->Diagnostics, Severity_Warning, AtLine(Reader->Line),
               "a backslash here starts no escape, so all in this string are kept as typed");
    ReportArrayLengths(Reader->Diagnostics, AtLine(Reader->Line), Field->Column->Name,
                       Parser->Remarks & ~Reader->HeaderRemarks);
    Reader->HeaderRemarks |= Parser->Remarks;
    Reader->HasDecimalCommas |= (Parser->Remarks & Remark_DecimalComma) != 0;
    if ((Parser->Remarks & Remark_DoubtfulComma) && !Reader->DoubtfulLine) {
        Reader->DoubtfulLine = Reader->Line;
        Reader->DoubtfulValue = TextOfField(Field);
    }
    return true;
}

static b32 ParseRowKey(row_reader *Reader, u64 *Key, problem *Problem) {
    const struct_layout *Layout = LayoutOf(Reader->Level, Reader->Header.Table);
    u32 Values[2] = {0};
    for (u32 Index = 0; Index < 2 && Reader->Plan.Keys[Index]; Index++) {
        field Field = FieldOf(Reader, Reader->Plan.Keys[Index]);
        if (!ParseField(Reader, &Field, &Layout->KeyType, NULL, (u8 *)&Values[Index], Problem))
            return false;
    }
    *Key = Layout->KeyKind == KeyKind_Cell ? KeyOfCell((cell){(s32)Values[0], (s32)Values[1]}) : Values[0];
    return CheckRowKey(Layout, *Key, Problem);
}

b32 PeekRowKey(row_reader *Reader, text Line, u64 *Key) {
    problem Problem;
    u32 DoubtfulLine = Reader->DoubtfulLine;
    Reader->DoubtfulLine = 0;
    b32 Ok = SplitRow(Reader, Line, &(text){0}, &Problem) && ParseRowKey(Reader, Key, &Problem) &&
             !Reader->DoubtfulLine;
    Reader->DoubtfulLine = DoubtfulLine;
    return Ok;
}

static b32 FailOnSecondValue(const row_reader *Reader, const field *Field, u64 Key, u32 First,
                             problem *Problem) {
    SetProblem(Problem, "duplicate %.*s for %s", Quoted(Field->Column->Name),
               NameRow(Reader->Level, Reader->Header.Table, Key).Text);
    return First ? Fail(Problem, "%s; the first is on line %u", Problem->Text, First) : false;
}

// A value for a row that does not exist is kept as a note, so the designer can still correct the ID. The note
// spells out a whole array, and no limit on rows bounds such notes.
static b32 KeepStrayValue(row_reader *Reader, const member *Member, u64 Key, const u8 *Value,
                          problem *Problem) {
    enum { MAX_FILLED_OUT_SIZE = 16 << 20 };
    buffer Text = {0};
    AppendValue(&Text, &Reader->Level->Pool, &Member->Type, Value, Enums_AsNames);
    AddNote(Reader->Level, (note){Note_StrayRow, Reader->Header.Table, Member->Name, Key, BufferText(&Text)});
    Reader->FilledOutSize += Reader->Level->Parser.Remarks & Remark_ShortArray ? Text.Size : 0;
    FreeBuffer(&Text);
    if (Reader->FilledOutSize <= MAX_FILLED_OUT_SIZE)
        return true;
    Reader->IsOverLimit = true;
    return Fail(
        Problem,
        "%s: the short arrays of rows that do not exist pass the limit of %d MiB when filled out; remove them",
        Member->Name.Data, MAX_FILLED_OUT_SIZE >> 20);
}

static b32 StoreMemberField(row_reader *Reader, const field *Field, u64 Key, u8 *Row, problem *Problem) {
    const member *Member = Field->Column->Member;
    table_id Table = Reader->Header.Table;
    if (Member->Role == Role_Optional || !IsMainTable(&Reader->Header)) {
        u32 First = LineOfKey(LinesOf(Reader, Table, Member), Key);
        if (First || (Member->Role != Role_Optional && Member != Reader->Header.Member))
            return FailOnSecondValue(Reader, Field, Key, First == EARLIER_VALUE ? 0 : First, Problem);
        RecordLine(LinesOf(Reader, Table, Member), Key, Reader->Line);
    }
    u8 *To = Row ? Row + Member->Offset : ReserveValue(&Reader->StrayValue, &Member->Type);
    if (!ParseField(Reader, Field, &Member->Type, Row ? &Key : NULL, To, Problem))
        return false;
    if (!CheckValueLimits(LayoutOf(Reader->Level, Table), Member, To, Problem))
        return Fail(Problem, "%s: %.*s is %s", Member->Name.Data, Quoted(TextOfField(Field)), Problem->Text);
    return Row || KeepStrayValue(Reader, Member, Key, To, Problem);
}

static b32 StoreKeptField(row_reader *Reader, const field *Field, u64 Key, const u8 *Row, problem *Problem) {
    kept_column *Kept = FindKeptColumn(Reader->Level, Reader->Header.Table, Field->Column->Name);
    if (GetMapped(&Kept->Values, Key))
        return FailOnSecondValue(Reader, Field, Key, 0, Problem);
    if (!IsRowText(TextOfField(Field), &Reader->Level->Parser.Tokens))
        return Fail(Problem, "%.*s: '%.*s' is not a value", Quoted(Kept->Name), Quoted(TextOfField(Field)));
    if (Row)
        SetKeptValue(Reader->Level, Kept, Key, TextOfField(Field));
    else
        AddNote(Reader->Level, (note){Note_StrayRow, Kept->Table, Kept->Name, Key, TextOfField(Field)});
    return true;
}

static b32 StoreFields(row_reader *Reader, u64 Key, u8 *Row, problem *Problem) {
    for (u32 Index = 0; Index < Reader->Plan.Count; Index++) {
        if (Reader->Plan.Columns[Index].Kind == Column_Key)
            continue;
        field Field = FieldOf(Reader, &Reader->Plan.Columns[Index]);
        if (Reader->Plan.IsFlat && Field.Column == Reader->Plan.Elastic) {
            if (!Field.Count)
                continue;
            if (Field.Column->Kind == Column_Unknown && !KeepUnknownColumn(Reader, Field.Column, Problem))
                return false;
            Reader->FlatLine = Reader->FlatLine ? Reader->FlatLine : Reader->Line;
        }
        if (Field.Column->Kind == Column_Member ? !StoreMemberField(Reader, &Field, Key, Row, Problem)
                                                : !StoreKeptField(Reader, &Field, Key, Row, Problem))
            return false;
    }
    const struct_layout *Layout = LayoutOf(Reader->Level, Reader->Header.Table);
    if (Reader->Plan.CopiesMainType && Row)
        SetRowType(Layout, Row, TypeOfRow(Layout, Row));
    return true;
}

static u8 *AddMainRow(row_reader *Reader, u64 Key, problem *Problem) {
    table_id Table = Reader->Header.Table;
    u8 *Row = AddRow(Reader->Level, Table, Key, Problem);
    b32 HasIDs = LayoutOf(Reader->Level, Table)->KeyKind == KeyKind_ID;
    if (Row && HasIDs)
        RecordLine(LinesOf(Reader, Table, NULL), Key, Reader->Line);
    if (!Row && !FindRow(Reader->Level, Table, Key))
        Reader->IsOverLimit = true;
    else if (!Row && HasIDs)
        SetProblem(Problem, "%s; the first is on line %u", Problem->Text,
                   LineOfKey(LinesOf(Reader, Table, NULL), Key));
    return Row;
}

static const char *HintAtComment(text Line) {
    b32 IsOtherStyle = Line.Data[0] == '#' || Line.Data[0] == ';' || StartsWith(Line, Literal("/*")) ||
                       StartsWith(Line, Literal("--"));
    return IsOtherStyle ? "; a comment starts with //" : "";
}

static inline b32 StoreRow(row_reader *Reader, u64 Key, problem *Problem) {
    Reader->LastKey = Key;
    if (IsMainTable(&Reader->Header)) {
        u8 *Row = AddMainRow(Reader, Key, Problem);
        return Row && StoreFields(Reader, Key, Row, Problem);
    }
    u8 *Row = FindStoredRowNear(&Reader->Level->Tables[Reader->Header.Table].Rows, Key, &Reader->NearRow);
    return StoreFields(Reader, Key, Row, Problem);
}

// Moves each cell's values up behind the keys in turn, where they read as a row of their own.
static b32 ReadRun(row_reader *Reader, u64 *Key, problem *Problem) {
    text_array *Tokens = &Reader->Tokens;
    u32 Total = Tokens->Count, Width = Reader->Plan.MinTokens - 2;
    if (Total < Reader->Plan.MinTokens)
        return Fail(Problem, "the run is too short: it needs X, Y and the values of at least one cell");
    Tokens->Count = Reader->Plan.MinTokens;
    if (!ParseRowKey(Reader, Key, Problem))
        return false;
    cell Cell = CellOfKey(*Key);
    s32 *Along = Reader->Plan.Run->Key ? &Cell.Y : &Cell.X;
    Reader->LastKey = *Key;
    for (u32 At = 2; At < Total; ++*Along) {
        b32 IsGap = TextsMatch(Tokens->Items[At], Literal(RUN_GAP));
        if (!IsGap && At + Width > Total)
            return Fail(Problem, "the run's last cell needs %u values, found %u", Width, Total - At);
        memmove(Tokens->Items + 2, Tokens->Items + At, (IsGap ? 0 : Width) * sizeof(text));
        At += IsGap ? 1 : Width;
        if (!IsGap &&
            (!CheckRowKey(LayoutOf(Reader->Level, Reader->Header.Table), KeyOfCell(Cell), Problem) ||
             !StoreRow(Reader, KeyOfCell(Cell), Problem)))
            return false;
    }
    return true;
}

b32 ReadRow(row_reader *Reader, text Line, u64 *Key, text *Comment) {
    problem Problem;
    b32 Ok = Reader->Plan.Run
                 ? SplitTokens(Line, &Reader->Tokens, Comment, &Problem) && ReadRun(Reader, Key, &Problem)
                 : SplitRow(Reader, Line, Comment, &Problem) && ParseRowKey(Reader, Key, &Problem) &&
                       StoreRow(Reader, *Key, &Problem);
    Reader->HasFailedRows |= !Ok;
    return Ok ||
           ReportError(Reader->Diagnostics, AtLine(Reader->Line), "%s%s", Problem.Text, HintAtComment(Line));
}

static place PlaceOfFinding(row_reader *Reader, const finding *Finding) {
    const member *Member = FindMember(Reader->Level->Tables[Finding->Table].Layout, Finding->Member);
    u32 Line = Member ? LineOfKey(LinesOf(Reader, Finding->Table, Member), Finding->Key) : 0;
    if (!Line)
        Line = LineOfKey(LinesOf(Reader, Finding->Table, NULL), Finding->Key);
    return Line ? AtLine(Line) : InFile;
}

void FinishRows(row_reader *Reader) {
    TakeBackItemColumns(Reader->Level, Reader->Diagnostics);
    if (Reader->DoubtfulLine && !Reader->HasDecimalCommas)
        Report(Reader->Diagnostics, Severity_Error, AtLine(Reader->DoubtfulLine),
               "the comma in '%.*s' is ambiguous; write decimals with a point, and thousands with nothing",
               Quoted(Reader->DoubtfulValue));
}

void ReportRowFindings(row_reader *Reader) {
    if (Reader->HasFailedRows)
        return;
    findings Findings = CheckLevel(Reader->Level);
    ForEach(const finding, Finding, &Findings.List)
        Report(Reader->Diagnostics, Severity_Finding, PlaceOfFinding(Reader, Finding), "%s",
               Finding->Message);
    Reader->Diagnostics->Counts[Severity_Finding] += Findings.Count - Findings.List.Count;
    FreeFindings(&Findings);
}
