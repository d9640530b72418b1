// Reads relational text. The first pass cuts the file into sections, one for each header. The second reads
// the sections, main tables first, so that the others find their rows wherever they are in the file. Each
// comment becomes a note that is tied to a row or a table, and so keeps its place when the rows are sorted.
#include "format/text/text.h"

#include "format/encoding.h"
#include "format/text/rows.h"
#include "format/text/runs.h"
#include "level/conflict.h"
#include "meta/tokens.h"

typedef struct {
    text_header Header;
    text Above; // The comments that lead up to the header.
    text HeaderLine;
    line_cursor Body;
    u32 RowCount;
} text_section;

typedef struct {
    level *Level;
    diagnostics *Diagnostics;
    text Top;    // What comes before the first section.
    text Bottom; // The comments after the last.
    u32 LineCount;
    b32 HasSizes; // The entities have got their Dim from their main table.
    array_of(text_section) Sections;
    row_reader Rows;
} text_reader;

// Of the comments between one table's last row and the next header, those before the first blank line stay
// with the rows, and the rest go with the header. Above the first header, the last blank line divides them.
static void EndSection(text_reader *Reader, const char *End) {
    text *Body = Reader->Sections.Count ? &LastItem(&Reader->Sections)->Body.Rest : &Reader->Top;
    *Body = TextBetween(Body->Data, Maximum(End, Body->Data));
}

static b32 LooksLikeRow(text Line) {
    u32 Numbers = 0;
    r32 Value;
    while (ParseReal(TakeWord(&Line), &Value, NULL) == Number_Ok)
        Numbers++;
    return Numbers >= 2;
}

// The next row, or an empty text if a header comes first.
static text PeekNextRow(const schema *Schema, line_cursor Cursor) {
    for (text Line; TakeLine(&Cursor, &Line);) {
        if (Line.Size && !IsSlashLine(Line))
            return Line;
        text_header Header = Line.Size ? ReadHeader(Schema, TrimSpace(Line)) : (text_header){0};
        if (Header.Kind != Header_None || Header.IsDoubtful)
            break;
    }
    return (text){0};
}

static b32 WouldContinueMainTable(text_reader *Reader, text Row) {
    const text_header *Above = Reader->Sections.Count ? &LastItem(&Reader->Sections)->Header : NULL;
    row_plan *Plan = &Reader->Rows.Plan;
    problem Problem;
    if (!Above || !IsMainTable(Above) || !PlanRows(Reader->Level->Schema, Above, Plan, &Problem) ||
        !SplitTokens(Row, &Reader->Rows.Tokens, &(text){0}, &Problem))
        return false;
    u32 Count = Reader->Rows.Tokens.Count;
    return Count == Plan->MinTokens || (Count > Plan->MinTokens && Plan->Elastic);
}

// A doubtful line with no rows below it is a comment. If it has rows, a wrong guess would silently move them
// to another table, so the doubt is reported.
static void ResolveDoubt(text_reader *Reader, text_header *Header, line_cursor Cursor) {
    text Row = PeekNextRow(Reader->Level->Schema, Cursor);
    if (!Row.Size && !IsMainTable(Header))
        Header->Kind = Header_None;
    else if (Header->Kind == Header_None)
        Report(
            Reader->Diagnostics, Severity_Warning, AtLine(Cursor.Number),
            "read as a comment, so the rows below belong to the table above; a header has an upper-case name directly after the slashes");
    else if (!IsMainTable(Header) && WouldContinueMainTable(Reader, Row))
        Report(Reader->Diagnostics, Severity_Error, AtLine(Cursor.Number),
               "'%.*s' is ambiguous: for a header, name its columns, and for a comment, start it with ///",
               Quoted(Header->Name));
}

// Skips the lines that start with a digit, which can only be rows, and returns how many there were.
static u32 SkipPlainRows(line_cursor *Cursor) {
    const char *At = Cursor->Rest.Data, *End = At + Cursor->Rest.Size, *LineEnd;
    u32 Count = 0;
    for (; At < End && IsDigit(*At) && (LineEnd = memchr(At, '\n', (size_t)(End - At))) != NULL; Count++)
        At = LineEnd + 1;
    *Cursor = (line_cursor){TextBetween(At, End), Cursor->Number + Count};
    return Count;
}

static void FindSections(text_reader *Reader, text Text) {
    const char *LeadIn = Text.Data; // Where the comments that would go with a header start.
    b32 HasSeenBlank = false;
    Reader->Top = Text;
    line_cursor Cursor = {Text, 0};
    for (text Line; TakeLine(&Cursor, &Line);) {
        if (!Line.Size) {
            LeadIn = HasSeenBlank && Reader->Sections.Count ? LeadIn : Cursor.Rest.Data;
            HasSeenBlank = true;
            continue;
        }
        if (IsSlashLine(Line)) {
            text_header Header = ReadHeader(Reader->Level->Schema, TrimSpace(Line));
            if (Header.IsDoubtful)
                ResolveDoubt(Reader, &Header, Cursor);
            if (Header.Kind == Header_None)
                continue;
            EndSection(Reader, LeadIn);
            PushItem(&Reader->Sections,
                     (text_section){Header, TextBetween(LeadIn, Line.Data), TrimSpace(Line), Cursor, 0});
        } else if (Line.Data[0] == '<' && StartsWith(Line, Literal(CONFLICT_MARKER))) {
            Report(Reader->Diagnostics, Severity_Error, AtLine(Cursor.Number),
                   "git conflict markers: keep one side of this conflict, and remove the marker lines");
        } else if (Reader->Sections.Count) {
            LastItem(&Reader->Sections)->RowCount += 1 + SkipPlainRows(&Cursor);
        }
        LeadIn = Cursor.Rest.Data;
        HasSeenBlank = false;
    }
    Reader->LineCount = Cursor.Number;
    if (HasSeenBlank) {
        EndSection(Reader, LeadIn);
        Reader->Bottom = TextBetween(LeadIn, Text.Data + Text.Size);
    }
}

static void AddCommentLines(text_reader *Reader, note Note, text Lines) {
    for (line_cursor Cursor = {Lines, 0}; TakeLine(&Cursor, &Note.Text);) {
        Note.Text = TrimSpace(Note.Text);
        if (Note.Text.Size)
            AddNote(Reader->Level, Note);
    }
}

// Text above the first header, such as a title, becomes a comment. Rows that have lost their header are an
// error instead, or their data would silently vanish.
static void ReadTop(text_reader *Reader) {
    buffer Comment = {0};
    line_cursor Cursor = {Reader->Top, 0};
    for (text Line; TakeLine(&Cursor, &Line);) {
        if (LooksLikeRow(Line)) {
            Report(Reader->Diagnostics, Severity_Error, AtLine(Cursor.Number),
                   "a row above the first header; a line such as //CHUNKS X Y Type MainType must come first");
            break;
        }
        SetBuffer(&Comment, IsSlashLine(Line) || !Line.Size ? Literal("") : Literal("// "));
        AppendText(&Comment, Line);
        AddCommentLines(Reader, (note){.Kind = Note_Top}, BufferText(&Comment));
    }
    FreeBuffer(&Comment);
}

// The FORMAT table is written only if the level needs it, so its comments move to the top of the file.
static void KeepFormatComments(text_reader *Reader, const text_section *Section) {
    note Note = {.Kind = Note_Top};
    AddCommentLines(Reader, Note, Section->Above);
    AddCommentLines(Reader, Note, Section->Header.Comment);
    line_cursor Cursor = Section->Body;
    for (text Line, Comment; TakeLine(&Cursor, &Line);)
        if (SplitTokens(Line, &Reader->Rows.Tokens, &Comment, &(problem){""}))
            AddCommentLines(Reader, Note, Comment);
}

static b32 CheckFormatVersion(text_reader *Reader, const text_section *Section) {
    text_array *Tokens = &Reader->Rows.Tokens;
    line_cursor Cursor = Section->Body;
    text Line = Section->Header.Columns, Comment;
    s32 Version = 0;
    if (Section->RowCount)
        TakeRowLine(&Cursor, &Line);
    place Place = AtLine(Cursor.Number);
    b32 HasVersion = SplitTokens(Line, Tokens, &Comment, &(problem){""}) && Tokens->Count &&
                     ParseIntegerBetween(Tokens->Items[0], 1, INT32_MAX, &Version);
    if (Version > TEXT_FORMAT_VERSION)
        return ReportError(Reader->Diagnostics, Place,
                           "text format version %d is newer than this Tabula, which reads up to version %d",
                           Version, TEXT_FORMAT_VERSION);
    if (!HasVersion || Tokens->Count > 1 || Section->RowCount > 1)
        return ReportError(Reader->Diagnostics, Place, "FORMAT needs one row, with only a version number");
    KeepFormatComments(Reader, Section);
    return true;
}

static void ReadSectionRows(text_reader *Reader, const text_section *Section, text MemberName) {
    row_reader *Rows = &Reader->Rows;
    Rows->Line = Section->Body.Number;
    if (!BeginRows(Rows, &Section->Header))
        return;
    for (u32 Index = 0; Index < Rows->Plan.Count; Index++)
        Reader->HasSizes |= Rows->Plan.Columns[Index].Member == LayoutOf(Reader->Level, Table_Entities)->Dim;
    note Note = {.Kind = Note_AboveHeader, .Table = Section->Header.Table, .Member = MemberName};
    AddCommentLines(Reader, Note, Section->Above);
    AddCommentLines(Reader, Note, Section->Header.Comment);

    line_cursor Cursor = Section->Body;
    const char *Comments = Cursor.Rest.Data;
    repeat_reader *Repeats = NewRepeatReader(Reader->Level, &Section->Header, &Rows->Plan);
    run_reader *Runs = NewRunReader(Reader->Level, &Section->Header, &Rows->Plan, Cursor.Rest.Size);
    for (text Line, Trailing; TakeRowLine(&Cursor, &Line); Comments = Cursor.Rest.Data) {
        Rows->Line = Cursor.Number;
        ReportProgress(PROGRESS_READING, Cursor.Number, Reader->LineCount);
        if (Rows->IsOverLimit || HasTooManyErrors(Reader->Diagnostics))
            break;
        b32 IsRead = ReadRow(Rows, Line, &Note.Key, &Trailing);
        if (IsRead && (Comments != Line.Data || Trailing.Size)) {
            Note.Kind = Note_AboveRow;
            AddCommentLines(Reader, Note, TextBetween(Comments, Line.Data));
            Note.Kind = Note_AfterRow;
            Note.Key = Rows->LastKey;
            AddCommentLines(Reader, Note, Trailing);
        }
        if (IsRead && Repeats && !Trailing.Size)
            RememberEnding(Repeats, Line, Note.Key);
        while ((Repeats && ReadRepeatedRows(Repeats, &Cursor)) ||
               (Runs && ReadPlainRuns(Runs, &Cursor, Rows->LastKey)))
            ReportProgress(PROGRESS_READING, Cursor.Number, Reader->LineCount);
    }
    Release(Repeats);
    Release(Runs);
    Note = (note){.Kind = Note_TableEnd, .Table = Note.Table, .Member = MemberName};
    AddCommentLines(Reader, Note, TextBetween(Comments, Cursor.Rest.Data));
}

// Whether an unknown table can become a kept column. Each of its lines must belong to a different row of the
// level. Otherwise its keys must mean something else.
static b32 CanKeepAsColumn(text_reader *Reader, const text_section *Section, text MemberName) {
    const text_header *Header = &Section->Header;
    const kept_column *Earlier = FindKeptColumn(Reader->Level, Header->Table, MemberName);
    problem Problem;
    Reader->Rows.Header = *Header;
    b32 Fits = Section->RowCount &&
               (Earlier || Reader->Level->Tables[Header->Table].Kept.Count < MAX_KEPT_COLUMNS) &&
               PlanRows(Reader->Level->Schema, Header, &Reader->Rows.Plan, &Problem);
    key_map Seen = {0};
    line_cursor Cursor = Section->Body;
    for (text Line; Fits && TakeRowLine(&Cursor, &Line);) {
        u64 Key = 0;
        Fits = PeekRowKey(&Reader->Rows, Line, &Key) &&
               FindStoredRowNear(&Reader->Level->Tables[Header->Table].Rows, Key, &Reader->Rows.NearRow) &&
               AddMapped(&Seen, Key, 1) && !(Earlier && GetMapped(&Earlier->Values, Key));
    }
    FreeMap(&Seen);
    return Fits;
}

static void AppendTrimmedLines(buffer *Out, const schema *Schema, text Lines) {
    line_cursor Cursor = {Lines, 0};
    for (text Line; TakeLine(&Cursor, &Line);)
        if (Line.Size)
            AppendNonHeaderLine(Out, Schema, TrimSpace(Line));
}

// A member with a .Table has its header in every file. Once the member is not saved, a header with nothing
// under it is dropped. It stays if a kept column has its values, as a folder level stores those elsewhere.
static b32 IsBareUnsavedHeader(const level *Level, const text_section *Section) {
    const text_header *Header = &Section->Header;
    return Header->Unsaved && !FindKeptColumn(Level, Header->Table, Header->Unsaved->Name) &&
           !SkipSpace(Section->Above).Size && !Header->Comment.Size && !SkipSpace(Section->Body.Rest).Size;
}

// Takes back the Dim column that a game without one has kept. False if the section is something else.
static b32 ReadKeptSizes(text_reader *Reader, text_section Section) {
    if (Reader->HasSizes || !LooksLikeSizeTable(Reader->Level->Schema, &Section.Header))
        return false;
    Section.Header.Kind = Header_Known;
    Section.Header.Member = LayoutOf(Reader->Level, Section.Header.Table)->Dim;
    if (Section.RowCount && !CanKeepAsColumn(Reader, &Section, Section.Header.Member->Name))
        return false;
    ReadSectionRows(Reader, &Section, Literal(""));
    return true;
}

// Of a table that the game lacks, only the first text table is warned of.
static void WarnOfUnknownSection(text_reader *Reader, const text_section *Section) {
    const text_header *Header = &Section->Header;
    const char *Hint = Header->Unsaved
                           ? UNSAVED_HINT
                           : "; check its spelling or, for a comment, put a space after the slashes";
    if (Section > Reader->Sections.Items && Section[-1].Header.Kind == Header_Unknown &&
        NamesMatch(Section[-1].Header.Keys.Table, Header->Keys.Table))
        return;
    if (Header->Keys.Table.Size && !Header->Unsaved)
        Report(Reader->Diagnostics, Severity_Warning, AtLine(Section->Body.Number), UNKNOWN_TABLE_WARNING,
               Quoted(Header->Name));
    else
        Report(Reader->Diagnostics, Severity_Warning, AtLine(Section->Body.Number),
               "unknown table %.*s: kept with its %u row%s, which the game does not use%s",
               Quoted(Header->Name), Section->RowCount, Plural(Section->RowCount), Hint);
}

static void ReadUnknownSection(text_reader *Reader, text_section *Section) {
    text MemberName;
    if (IsBareUnsavedHeader(Reader->Level, Section) || ReadKeptSizes(Reader, *Section))
        return;
    if (LooksLikeMemberTable(Reader->Level->Schema, &Section->Header, &MemberName) &&
        (IsConflictColumn(MemberName) || CanKeepAsColumn(Reader, Section, MemberName))) {
        ReadSectionRows(Reader, Section, MemberName);
        return;
    }
    WarnOfUnknownSection(Reader, Section);
    buffer Whole = {0};
    AppendTrimmedLines(&Whole, Reader->Level->Schema, Section->Above);
    AppendFormat(&Whole, "%.*s\n", Spread(Section->HeaderLine));
    AppendTrimmedLines(&Whole, Reader->Level->Schema, Section->Body.Rest);
    AddNote(Reader->Level, (note){.Kind = Note_UnknownTable, .Text = TrimSpace(BufferText(&Whole))});
    FreeBuffer(&Whole);
}

// Counting lines is quick, so a file past the limits is refused before any row is stored.
static b32 CheckSections(text_reader *Reader) {
    const schema *Schema = Reader->Level->Schema;
    u64 *RowCounts = PushArray(&Reader->Level->Arena, u64, Schema->TableCount);
    u64 LayerLines = 0;
    b32 HasMainTable = false;
    ForEach(const text_section, Section, &Reader->Sections) {
        if (Section->Header.Kind == Header_Format && !CheckFormatVersion(Reader, Section))
            return false;
        HasMainTable |= IsDefiningHeader(Schema, &Section->Header);
        if (!IsMainTable(&Section->Header))
            continue;
        table_id Table = Section->Header.Table;
        problem Problem;
        RowCounts[Table] += Section->RowCount;
        b32 IsOfLayer = LayoutOf(Reader->Level, Table)->CellKind != NULL;
        LayerLines += IsOfLayer ? Section->RowCount : 0;
        if (!CheckRoomForRows(Reader->Level, Table, RowCounts[Table], &Problem) ||
            (IsOfLayer && !CheckRoomForCells(Reader->Level, Table, LayerLines, &Problem)))
            return ReportError(Reader->Diagnostics, AtLine(Section->Body.Number), "%s", Problem.Text);
    }
    for (table_id Table = 0; Table < Schema->TableCount; Table++)
        ExpectRows(Reader->Level, Table, (u32)RowCounts[Table]);
    return HasMainTable || ReportError(Reader->Diagnostics, AtLine(1),
                                       "not a level: it has no //CHUNKS or //ENTITIES header");
}

// A file that has a table for the list is not in the flat form.
static void FindFlatTables(text_reader *Reader) {
    const member *List = FindTrailingList(Reader->Level->Schema);
    ForEach(const text_section, Section, &Reader->Sections)
        if (Section->Header.Member == List || Section->Header.Unsaved == List)
            return;
    ForEach(text_section, Section, &Reader->Sections)
        if (List && IsMainTable(&Section->Header) && Section->Header.Table == Table_Entities)
            DetectFlatForm(&Reader->Rows, &Section->Header, Section->Body, List);
}

static void WarnOfMixedForms(text_reader *Reader, const text_header *Header) {
    if (Reader->Rows.FlatLine && (Header->Member->Definition->Flags & Member_TrailsRow)) {
        Report(Reader->Diagnostics, Severity_Warning, AtLine(Reader->Rows.FlatLine),
               "the values after the last column were read as %s, although the file has a table for those",
               Header->Member->Name.Data);
        Reader->Rows.FlatLine = 0;
    }
}

static void ReadSections(text_reader *Reader) {
    FindFlatTables(Reader);
    ReadTop(Reader);
    ForEach(const text_section, Section, &Reader->Sections)
        if (IsMainTable(&Section->Header))
            ReadSectionRows(Reader, Section, Literal(""));
    ForEach(text_section, Section, &Reader->Sections) {
        if (Section->Header.Kind == Header_Known && Section->Header.Member) {
            WarnOfMixedForms(Reader, &Section->Header);
            ReadSectionRows(Reader, Section, Section->Header.Member->Name);
        }
    }
    ForEach(text_section, Section, &Reader->Sections)
        if (Section->Header.Kind == Header_Unknown)
            ReadUnknownSection(Reader, Section);
    AddCommentLines(Reader, (note){.Kind = Note_Bottom}, Reader->Bottom);
    FinishRows(&Reader->Rows);
}

void ReadTextLevel(level *Level, text Bytes, diagnostics *Diagnostics) {
    buffer Storage = {0};
    text Text;
    if (DecodeText(Bytes, &Storage, &Text, Diagnostics) && AddLayerTablesOfText(Level, Text, Diagnostics)) {
        text_reader Reader = {.Level = Level, .Diagnostics = Diagnostics};
        BeginRowReader(&Reader.Rows, Level, Diagnostics);
        FindSections(&Reader, Text);
        if (!HasErrors(Diagnostics) && CheckSections(&Reader)) {
            ReadSections(&Reader);
            ReportRowFindings(&Reader.Rows);
        }
        FreeRowReader(&Reader.Rows);
        FreeItems(&Reader.Sections);
    }
    FreeBuffer(&Storage);
}

void ReadMoreTables(level *Level, text Tables, diagnostics *Diagnostics) {
    text_reader Reader = {.Level = Level, .Diagnostics = Diagnostics, .HasSizes = true};
    BeginRowReader(&Reader.Rows, Level, Diagnostics);
    RecordEarlierValues(&Reader.Rows);
    FindSections(&Reader, Tables);
    if (!HasErrors(Diagnostics))
        ReadSections(&Reader);
    FreeRowReader(&Reader.Rows);
    FreeItems(&Reader.Sections);
}
