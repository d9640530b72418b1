#include "format/text/rows.h"

#include "base/number.h"
#include "base/unicode.h"
#include "level/check.h"
#include "level/conflict.h"
#include "meta/tokens.h"

void BeginRowReader(row_reader *Reader, level *Level, diagnostics *Diagnostics) {
    *Reader = (row_reader){.Level = Level, .Diagnostics = Diagnostics};
    for (u32 Table = 0; Table < Table_Count; Table++)
        Reader->ValueLines[Table] = Allocate(line_index, Level->Tables[Table].Layout->MemberCount);
}

void FreeRowReader(row_reader *Reader) {
    for (u32 Table = 0; Table < Table_Count; Table++) {
        for (u32 Index = 0; Index < Reader->Level->Tables[Table].Layout->MemberCount; Index++)
            FreeLineIndex(&Reader->ValueLines[Table][Index]);
        Release(Reader->ValueLines[Table]);
    }
    FreeLineIndex(&Reader->EntityLines);
    FreeItems(&Reader->Tokens);
}

static line_index *LinesOf(const row_reader *Reader, table_id Table, const member *Member) {
    return &Reader->ValueLines[Table][Member - Reader->Level->Tables[Table].Layout->Members];
}

static b32 IsMainTable(const text_header *Header) {
    return Header->Kind == Header_Known && !Header->Member;
}

static b32 KeepUnknownColumn(row_reader *Reader, const text_column *Column, problem *Problem) {
    const text_header *Header = &Reader->Header;
    if (FindKeptColumn(Reader->Level, Header->Table, Column->Name))
        return true;
    b32 IsWholeTable = Header->Kind == Header_Unknown;
    const kept_column *Kept =
        KeepColumn(Reader->Level, Header->Table, Column->Name,
                   IsWholeTable && !Header->Unsaved ? Header->Name : (text){0}, Problem);
    if (IsConflictColumn(Column->Name))
        return Kept != NULL;
    const char *Hint = HintAtUnsaved(Reader->Level, Header->Table, Column->Name);
    if (Kept && IsWholeTable)
        Report(Reader->Diagnostics, Severity_Warning, AtLine(Reader->Line),
               "unknown table %.*s: kept, but the game does not use it%s", Quoted(Header->Name), Hint);
    else if (Kept)
        Report(Reader->Diagnostics, Severity_Warning, AtLine(Reader->Line),
               "unknown column %.*s: kept, and saved as the table %s%s", Quoted(Column->Name),
               Kept->TableName.Data, Hint);
    return Kept != NULL;
}

b32 BeginRows(row_reader *Reader, const text_header *Header) {
    problem Problem;
    Reader->Header = *Header;
    b32 Ok = PlanRows(Reader->Level->Schema, Header, &Reader->Plan, &Problem);
    // The flat form's list is not in the header, and is kept only once a row has one.
    for (u32 Index = 0; Ok && Index < Reader->Plan.Count - (Reader->Plan.IsFlat ? 1 : 0); Index++)
        if (Reader->Plan.Columns[Index].Kind == Column_Unknown)
            Ok = KeepUnknownColumn(Reader, &Reader->Plan.Columns[Index], &Problem);
    if (Ok && Reader->Plan.Adopted.Size)
        Report(Reader->Diagnostics, Severity_Warning, AtLine(Reader->Line), "the column %.*s was read as %s",
               Quoted(Reader->Plan.Adopted), Header->Member->Name.Data);
    if (Ok && Header->IsMisnamed)
        Report(Reader->Diagnostics, Severity_Warning, AtLine(Reader->Line),
               "this line was read as the header of %s", Header->Member->TableName.Data);
    Reader->HasRefusedRows |= !Ok;
    return Ok || ReportError(Reader->Diagnostics, AtLine(Reader->Line), "%s", Problem.Text);
}

// A column's share of the row's tokens.
typedef struct {
    const text_column *Column;
    const text *Tokens;
    u32 Count;
} field;

static inline b32 NextField(const row_reader *Reader, field *Field) {
    const row_plan *Plan = &Reader->Plan;
    Field->Tokens = Field->Column ? Field->Tokens + Field->Count : Reader->Tokens.Items;
    Field->Column = Field->Column ? Field->Column + 1 : Plan->Columns;
    if (Field->Column == Plan->Columns + Plan->Count)
        return false;
    Field->Count = Field->Column->Width;
    if (Field->Column == Plan->Elastic)
        Field->Count += Reader->Tokens.Count - Plan->MinTokens;
    return true;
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

static b32 ParseField(row_reader *Reader, const field *Field, const value_type *Type, u8 *To,
                      problem *Problem) {
    value_parser *Parser = &Reader->Level->Parser;
    u32 UnknownBefore = Parser->Pool->Unknown.Count;
    Parser->Remarks = 0;
    if (!ParseTokens(Parser, Type, Field->Tokens, Field->Count, To))
        return Fail(Problem, "%.*s: %s", Quoted(Field->Column->Name), Parser->Problem.Text);
    if (!Parser->Remarks)
        return true;
    if (Parser->Remarks & Remark_UnknownEntry)
        ReportUnknownEntries(Reader->Diagnostics, AtLine(Reader->Line), Parser->Pool, UnknownBefore);
    if (Parser->Remarks & Remark_BareBackslash)
        Report(Reader->Diagnostics, Severity_Warning, AtLine(Reader->Line),
               "a backslash here starts no escape, so all in this string are kept as typed");
    Reader->HasDecimalCommas |= (Parser->Remarks & Remark_DecimalComma) != 0;
    if ((Parser->Remarks & Remark_DoubtfulComma) && !Reader->DoubtfulLine) {
        Reader->DoubtfulLine = Reader->Line;
        Reader->DoubtfulValue = TextOfField(Field);
    }
    return true;
}

// An ID in its usual spelling, at either end of the row.
static inline b32 ParsePlainID(const row_reader *Reader, u64 *Key) {
    const row_plan *Plan = &Reader->Plan;
    b32 IsFirst = Plan->Count && Plan->Columns[0].Kind == Column_ID;
    s64 ID = 0;
    if (IsFirst || (Plan->Count && Plan->Columns[Plan->Count - 1].Kind == Column_ID))
        ParsePlainInteger(Reader->Tokens.Items[IsFirst ? 0 : Reader->Tokens.Count - 1], &ID);
    *Key = (u64)ID;
    return ID >= 1 && ID <= UINT32_MAX && Reader->Header.Table == Table_Entities;
}

static b32 ParseRowKey(row_reader *Reader, u64 *Key, problem *Problem) {
    if (ParsePlainID(Reader, Key))
        return true;
    const value_type *KeyType = &LayoutOf(Reader->Level, Reader->Header.Table)->KeyType;
    u32 Parts[Column_Y + 1] = {0};
    for (field Field = {0}; NextField(Reader, &Field);) {
        column_kind Kind = Field.Column->Kind;
        if (Kind <= Column_Y && !ParseField(Reader, &Field, KeyType, (u8 *)&Parts[Kind], Problem))
            return false;
    }
    cell Cell = {(s32)Parts[Column_X], (s32)Parts[Column_Y]};
    *Key = Reader->Header.Table == Table_Chunks ? KeyOfCell(Cell) : Parts[Column_ID];
    return CheckKey(Reader->Header.Table, *Key, Problem);
}

b32 PeekRowKey(row_reader *Reader, text Line, u64 *Key) {
    text Comment;
    problem Problem;
    u32 DoubtfulLine = Reader->DoubtfulLine;
    Reader->DoubtfulLine = 0;
    b32 Ok = SplitRow(Reader, Line, &Comment, &Problem) && ParseRowKey(Reader, Key, &Problem) &&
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

// A value for a row that does not exist is kept as a note, so the designer can still mend the ID.
static b32 StoreMemberField(row_reader *Reader, const field *Field, u64 Key, u8 *Row, problem *Problem) {
    const member *Member = Field->Column->Member;
    table_id Table = Reader->Header.Table;
    if (Member->Role == Role_Optional || !IsMainTable(&Reader->Header)) {
        u32 First = LineOfKey(LinesOf(Reader, Table, Member), Key);
        if (First || Member->Role != Role_Optional)
            return FailOnSecondValue(Reader, Field, Key, First, Problem);
        NoteLine(LinesOf(Reader, Table, Member), Key, Reader->Line);
    }
    any_value Unused;
    u8 *To = Row ? Row + Member->Offset : Unused.Bytes;
    if (!ParseField(Reader, Field, &Member->Type, To, Problem))
        return false;
    if (!CheckLimits(Reader->Level, Member, To, Problem))
        return Fail(Problem, "%s: %.*s is %s", Member->Name.Data, Quoted(TextOfField(Field)), Problem->Text);
    if (!Row) {
        buffer Value = {0};
        AppendValue(&Value, &Reader->Level->Pool, &Member->Type, To, Enums_AsNames);
        AddNote(Reader->Level, (note){Note_StrayRow, Table, Member->Name, Key, BufferText(&Value)});
        FreeBuffer(&Value);
    }
    return true;
}

static b32 StoreUnknownField(row_reader *Reader, const field *Field, u64 Key, const u8 *Row,
                             problem *Problem) {
    kept_column *Kept = FindKeptColumn(Reader->Level, Reader->Header.Table, Field->Column->Name);
    if (GetMapped(&Kept->Values, Key))
        return FailOnSecondValue(Reader, Field, Key, 0, Problem);
    if (!IsRowText(TextOfField(Field), &Reader->Level->Parser.Tokens))
        return Fail(Problem, "%.*s: '%.*s' is not a value", Quoted(Kept->Name), Quoted(TextOfField(Field)));
    if (Row)
        SetKeptValue(Reader->Level, Kept, Key, TextOfField(Field));
    else
        AddNote(Reader->Level,
                (note){Note_StrayRow, Reader->Header.Table, Kept->Name, Key, TextOfField(Field)});
    return true;
}

static b32 StoreFields(row_reader *Reader, u64 Key, u8 *Row, problem *Problem) {
    for (field Field = {0}; NextField(Reader, &Field);) {
        if (Reader->Plan.IsFlat && Field.Column == Reader->Plan.Elastic) {
            if (!Field.Count)
                continue;
            if (Field.Column->Kind == Column_Unknown && !KeepUnknownColumn(Reader, Field.Column, Problem))
                return false;
            Reader->FlatLine = Reader->FlatLine ? Reader->FlatLine : Reader->Line;
        }
        if ((Field.Column->Kind == Column_Member && !StoreMemberField(Reader, &Field, Key, Row, Problem)) ||
            (Field.Column->Kind == Column_Unknown && !StoreUnknownField(Reader, &Field, Key, Row, Problem)))
            return false;
    }
    const schema *Schema = Reader->Level->Schema;
    if (Reader->Plan.CopiesMainType && Row)
        StoreBits(Row + Schema->MainType->Offset, Schema->MainType->Type.ItemSize,
                  TypeOfRow(&Schema->Tables[Table_Chunks], Row));
    return true;
}

static u8 *AddMainRow(row_reader *Reader, u64 Key, problem *Problem) {
    table_id Table = Reader->Header.Table;
    u8 *Row = AddRow(Reader->Level, Table, Key, Problem);
    if (Row && Table == Table_Entities)
        NoteLine(&Reader->EntityLines, Key, Reader->Line);
    if (!Row && !FindRow(Reader->Level, Table, Key))
        Reader->IsOverLimit = true;
    else if (!Row && Table == Table_Entities)
        SetProblem(Problem, "%s; the first is on line %u", Problem->Text,
                   LineOfKey(&Reader->EntityLines, Key));
    return Row;
}

static const char *HintAtComment(text Line) {
    b32 IsOtherStyle = Line.Data[0] == '#' || Line.Data[0] == ';' || StartsWith(Line, Literal("/*")) ||
                       StartsWith(Line, Literal("--"));
    return IsOtherStyle ? "; a comment starts with //" : "";
}

b32 ReadRow(row_reader *Reader, text Line, u64 *Key, text *Comment) {
    problem Problem;
    b32 Ok = SplitRow(Reader, Line, Comment, &Problem) && ParseRowKey(Reader, Key, &Problem);
    if (Ok && IsMainTable(&Reader->Header)) {
        u8 *Row = AddMainRow(Reader, *Key, &Problem);
        Ok = Row && StoreFields(Reader, *Key, Row, &Problem);
    } else if (Ok) {
        u8 *Row =
            FindStoredRowNear(&Reader->Level->Tables[Reader->Header.Table].Rows, *Key, &Reader->NearStrip);
        Ok = StoreFields(Reader, *Key, Row, &Problem);
    }
    Reader->HasRefusedRows |= !Ok;
    return Ok ||
           ReportError(Reader->Diagnostics, AtLine(Reader->Line), "%s%s", Problem.Text, HintAtComment(Line));
}

static place PlaceOfFinding(row_reader *Reader, const finding *Finding) {
    const member *Member = FindMember(Reader->Level->Tables[Finding->Table].Layout, Finding->Member);
    u32 Line = Member ? LineOfKey(LinesOf(Reader, Finding->Table, Member), Finding->Key) : 0;
    if (!Line && Finding->Table == Table_Entities)
        Line = LineOfKey(&Reader->EntityLines, Finding->Key);
    return Line ? AtLine(Line) : InFile;
}

void FinishRows(row_reader *Reader) {
    if (Reader->DoubtfulLine && !Reader->HasDecimalCommas)
        Report(Reader->Diagnostics, Severity_Error, AtLine(Reader->DoubtfulLine),
               "the comma in '%.*s' is ambiguous; write decimals with a point, and thousands with nothing",
               Quoted(Reader->DoubtfulValue));
    if (Reader->HasRefusedRows)
        return;
    findings Findings = CheckLevel(Reader->Level);
    for (const finding *Finding = Findings.List.Items; Finding && Finding <= LastItem(&Findings.List);
         Finding++)
        Report(Reader->Diagnostics, Severity_Finding, PlaceOfFinding(Reader, Finding), "%s",
               Finding->Message);
    Reader->Diagnostics->Counts[Severity_Finding] += Findings.Count - Findings.List.Count;
    FreeFindings(&Findings);
}
