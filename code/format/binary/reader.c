// Fills a level from a binary file. tabula_reader.c parses the bytes, and this file checks what they mean.

#include "format/binary/column_reader.h"
#include "format/text/header.h"
#include "format/text/lacked_tables.h"
#include "format/text/text.h"
#include "level/check.h"
#include "level/item_columns.h"
#include "meta/tokens.h"

#define MAX_KEYS_AT_ONCE 2048

// Adds the rows for the rest of a run of keys, a batch at a time. The table is known to have room. What it
// leaves, such as keys out of range, is for AddRows to refuse.
static void AddRestOfRun(binary_reader *Reader, tabula_table *Rows) {
    const struct_layout *Layout = LayoutOf(Reader->Level, Reader->Table);
    if (Layout->KeyKind != KeyKind_Cell || !IsValidKey(Layout, Rows->Key) ||
        !IsValidKey(Layout, Rows->Key + Rows->LeftInRun))
        return;
    while (Rows->LeftInRun) {
        key_batch Keys = BatchOfRun(Rows->Key + 1, Rows->LeftInRun);
        if (!TabulaSkipInRun(Rows, CountInBatch(Keys)))
            return;
        AddBatchOfRows(Reader->Level, Reader->Table, Keys);
    }
}

static b32 AddBinaryRows(binary_reader *Reader, tabula_table *Rows) {
    b32 IsSingle = LayoutOf(Reader->Level, Reader->Table)->KeyKind == KeyKind_Single;
    u64 Keys[MAX_KEYS_AT_ONCE];
    for (b32 HasMore = true; HasMore;) {
        u32 Total = 0;
        while (Total < MAX_KEYS_AT_ONCE && (HasMore = TabulaNextRow(Rows))) {
            if (!IsSingle || Rows->Row || Rows->Key != SINGLE_KEY) // A new level already has that row.
                Keys[Total++] = Rows->Key;
            if (Rows->LeftInRun)
                break;
        }
        for (u32 Done = 0, Count; Done < Total; Done += Count) {
            Count = Total - Done;
            if (!AddRows(Reader->Level, Reader->Table, Keys + Done, &Count, &Reader->Problem))
                return false;
        }
        if (HasMore)
            AddRestOfRun(Reader, Rows);
    }
    return CheckBinaryCursor(&Rows->Keys, &Reader->Problem);
}

// The built-in tables come first and in order.
static b32 FindBuiltInTable(binary_reader *Reader, text Name, table_id *Table) {
    for (*Table = Reader->HasTable ? Reader->Table + 1 : 0; *Table < BUILT_IN_TABLE_COUNT; ++*Table)
        if (TextsMatch(Name, LayoutOf(Reader->Level, *Table)->TableName))
            return true;
    return Fail(&Reader->Problem, "the table '%.*s' is unknown or out of order", Quoted(Name));
}

// Further tables may come in any order, but only once. One that the game lacks is added to the level.
static b32 FindOrAddTable(binary_reader *Reader, const tabula_table *Rows, table_id *Table) {
    text Name = TextInFile(Rows->Name);
    key_kind Kind = (key_kind)Rows->KeyKind;
    if (!RequireTableOfFile(Reader->Level, Name, Kind, Table, &Reader->Problem))
        return false;
    if (*Table < BUILT_IN_TABLE_COUNT || !AddMapped(&Reader->SeenTables, *Table, 1))
        return Fail(&Reader->Problem, "the table '%.*s' is in the file twice", Quoted(Name));
    PushItem(&Reader->FurtherTables, *Table);
    return LayoutOf(Reader->Level, *Table)->KeyKind == Kind ||
           Fail(&Reader->Problem, "the table '%.*s' has another kind of key in this game", Quoted(Name));
}

static b32 ReadRowKeys(binary_reader *Reader, tabula_table *Rows, b32 IsBuiltIn) {
    text Name = TextInFile(Rows->Name);
    table_id Table;
    if (Rows->Keys.Error == TabulaError_Count)
        return Fail(&Reader->Problem, "a count of %llu rows is larger than the file",
                    (unsigned long long)Rows->Keys.Claimed);
    if (!CheckBinaryCursor(&Rows->Keys, &Reader->Problem) ||
        !(IsBuiltIn ? FindBuiltInTable(Reader, Name, &Table) : FindOrAddTable(Reader, Rows, &Table)))
        return false;
    // A second row in a single table gets a clearer message from AddRows.
    if (Rows->RowCount > Maximum(LayoutOf(Reader->Level, Table)->MaxRows, MAX_ENTITIES))
        return Fail(&Reader->Problem, "%u rows pass the limit of %.*s", Rows->RowCount, Spread(Name));
    if (!CheckRoomForRows(Reader->Level, Table, Rows->RowCount, &Reader->Problem))
        return false;

    Reader->HasTable = true;
    Reader->Table = Table;
    Reader->RowCount = Rows->RowCount;
    Reader->RowKeys.Count = 0;
    ExpectRows(Reader->Level, Table, Rows->RowCount);
    b32 Ok = AddBinaryRows(Reader, Rows);
    EndWalk(&Reader->Rows);
    Reader->Rows = BeginWalk(&Reader->Level->Tables[Table].Rows);
    return Ok;
}

// The note stays as it is, so it also keeps what the member's struct items lack.
static b32 CheckStrayValue(binary_reader *Reader, const note *Note, const member *Member) {
    value_parser *Parser = &Reader->Level->Parser;
    Parser->SkipsUnknownMembers = true;
    b32 Fits = ParseToScratch(Parser, &Member->Type, Note->Text) != NULL;
    Parser->SkipsUnknownMembers = false;
    return Fits ||
           Fail(&Reader->Problem, "the %s that is kept for %s, which does not exist: %s", Member->Name.Data,
                NameRow(Reader->Level, Note->Table, Note->Key).Text, Parser->Problem.Text);
}

// A note is written into text files as it is, so it must not be able to pass for anything else there.
static b32 CheckAndAddNote(binary_reader *Reader, note Note) {
    const struct_layout *Layout = LayoutOf(Reader->Level, Note.Table);
    const member *Member = FindAddressed(Layout, Note.Member);
    b32 IsInTable = Note.Kind >= Note_AboveHeader && Note.Kind <= Note_TableEnd;
    b32 IsAtRow = Note.Kind >= Note_AboveRow && Note.Kind <= Note_AfterRow;
    b32 IsValid = IsCleanLine(Note.Text) && StartsWith(Note.Text, Literal("//"));
    if (Note.Kind == Note_UnknownTable) {
        header_kind Kind = CheckTableText(Reader->Level->Schema, Note.Text);
        IsValid = Kind == Header_Unknown || Kind == Header_Known;
    }
    if (Note.Kind == Note_StrayRow)
        IsValid = Note.Member.Size && Layout->KeyKind != KeyKind_Single &&
                  IsRowText(Note.Text, &Reader->Level->Parser.Tokens);
    if (!IsValid || (IsAtRow && !CheckRowKey(Layout, Note.Key, &Reader->Problem)) ||
        (Member && Member->Role != Role_Optional) ||
        (Note.Member.Size && !IsValueColumnName(Layout, Note.Member)))
        return Fail(&Reader->Problem, "a comment or a kept row is malformed");
    if (Note.Kind == Note_StrayRow && Member && !CheckStrayValue(Reader, &Note, Member))
        return false;

    if (Member)
        Note.Member = Member->Name;
    else if (IsInTable && Note.Member.Size &&
             !KeepColumn(Reader->Level, Note.Table, Note.Member, (text){0}, &Reader->Problem))
        return false;
    AddNote(Reader->Level, Note);
    return true;
}

static b32 ReadBinaryNotes(binary_reader *Reader, tabula_cursor *Section, place Place) {
    tabula_note Stored;
    for (u32 Left = TabulaCountNotes(Section); Left && TabulaNextNote(Section, &Stored); Left--) {
        if (Stored.Kind >= Note_KindCount ||
            Stored.Table >= BUILT_IN_TABLE_COUNT + Reader->FurtherTables.Count)
            return Fail(&Reader->Problem, "a comment has an unknown place");
        if (Stored.Table >= BUILT_IN_TABLE_COUNT)
            Stored.Table = Reader->FurtherTables.Items[Stored.Table - BUILT_IN_TABLE_COUNT];
        note Note = {(note_kind)Stored.Kind, (table_id)Stored.Table, TextInFile(Stored.Member), Stored.Key,
                     TextInFile(Stored.Text)};
        if (!CheckAndAddNote(Reader, Note))
            return false;
        if (Note.Kind == Note_UnknownTable)
            AddLayerTablesOfText(Reader->Level, Note.Text, Reader->Diagnostics);
        text_header Header = FindFirstHeader(Reader->Level->Schema, Note.Text);
        if (Note.Kind == Note_UnknownTable && Header.Kind == Header_Unknown)
            Report(Reader->Diagnostics, Severity_Warning, Place,
                   "unknown table %.*s: kept, but the game does not use it", Quoted(Header.Name));
    }
    return true;
}

static place PlaceIn(const binary_reader *Reader, tabula_cursor Cursor) {
    return AtByte((u64)((const char *)Cursor.At - Reader->File.Data));
}

// Sets Columns to the sections inside this one, if it is a further table.
static b32 ReadBinarySection(binary_reader *Reader, tabula_text Tag, tabula_cursor *Section, place Place,
                             tabula_cursor *Columns) {
    b32 IsOutermost = Columns != NULL, IsBuiltIn = TabulaTextIs(Tag, SECTION_ROWS);
    b32 HasVersion3 = Reader->Version >= 3;
    if (HasVersion3 && TabulaIsSkippable(Tag)) {
        Section->At = Section->End;
        return true;
    }
    if (TabulaTextIs(Tag, SECTION_NOTES) && IsOutermost)
        return ReadBinaryNotes(Reader, Section, Place);
    if (TabulaTextIs(Tag, SECTION_COLUMN) && Reader->HasTable &&
        IsOutermost == (Reader->Table < BUILT_IN_TABLE_COUNT))
        return ReadBinaryColumn(Reader, Section, Place);
    if (!IsOutermost || !(IsBuiltIn || (HasVersion3 && TabulaTextIs(Tag, SECTION_TABLE))))
        return Fail(&Reader->Problem, "unexpected section '%.*s'", Spread(Tag));
    tabula_table Rows;
    (IsBuiltIn ? TabulaReadTable : TabulaReadFurtherTable)(*Section, &Rows);
    b32 Ok = ReadRowKeys(Reader, &Rows, IsBuiltIn);
    *Section = Rows.Keys;
    *Columns = Rows.Sections;
    return Ok;
}

// An error in a column does not affect the other columns, so reading goes on. Any other error ends it, and
// makes the result false.
static b32 ReadBinarySections(binary_reader *Reader, tabula_cursor Sections, b32 IsOutermost) {
    tabula_text Tag;
    tabula_cursor Section;
    for (place Start = PlaceIn(Reader, Sections); TabulaNextSection(&Sections, &Tag, &Section);
         Start = PlaceIn(Reader, Sections)) {
        ReportProgress(PROGRESS_READING, Start.Number, Reader->File.Size);
        tabula_cursor Columns = {0};
        if (!ReadBinarySection(Reader, Tag, &Section, Start, IsOutermost ? &Columns : NULL) ||
            (!TabulaEndSection(&Section) && !CheckBinaryCursor(&Section, &Reader->Problem))) {
            Report(Reader->Diagnostics, Severity_Error, PlaceIn(Reader, Section), "%s", Reader->Problem.Text);
            if (!TabulaTextIs(Tag, SECTION_COLUMN) || HasTooManyErrors(Reader->Diagnostics))
                return false;
        }
        if (Columns.At && !ReadBinarySections(Reader, Columns, false))
            return false;
    }
    return CheckBinaryCursor(&Sections, &Reader->Problem) ||
           ReportError(Reader->Diagnostics, PlaceIn(Reader, Sections), "%s", Reader->Problem.Text);
}

void ReadBinaryLevel(level *Level, text Bytes, diagnostics *Diagnostics) {
    u32 Checksum = 0;
    tabula_cursor Sections = TabulaReadFrame(Bytes.Data, Bytes.Size, &Checksum);
    if (!Sections.Error && Checksum != Crc32(TextBefore(Bytes, Bytes.Size - 4))) {
        Report(Diagnostics, Severity_Error, AtByte(Bytes.Size - 4), "%s",
               TabulaDescribeError(TabulaError_Checksum));
        return;
    }
    binary_reader Reader = {Level, Diagnostics, Bytes, .Version = Bytes.Size ? (u8)Bytes.Data[0] : 0};
    ReadBinarySections(&Reader, Sections, true);
    EndWalk(&Reader.Rows);
    FreeItems(&Reader.RowKeys);
    FreeItems(&Reader.FurtherTables);
    FreeMap(&Reader.SeenTables);
    FoldLackedTables(Level, Diagnostics);
    TakeBackFrameSettings(Level, Diagnostics);
    TakeBackKnownTables(Level, Diagnostics);
    TakeBackItemColumns(Level, Diagnostics);
    if (HasErrors(Diagnostics))
        return;
    findings Findings = CheckLevel(Level);
    ForEach(const finding, Finding, &Findings.List)
        Report(Diagnostics, Severity_Finding, InFile, "%s", Finding->Message);
    Diagnostics->Counts[Severity_Finding] += Findings.Count - Findings.List.Count;
    FreeFindings(&Findings);
}
