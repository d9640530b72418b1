// Fills a level from a binary file. tabula_reader.c takes the bytes apart; here their meaning is checked.
#include "format/binary/binary.h"

#include "base/hash.h"
#include "base/progress.h"
#include "format/binary/column.h"
#include "format/text/header.h"
#include "level/check.h"
#include "meta/tokens.h"

static b32 AddBinaryRows(binary_reader *Reader, tabula_table *Rows) {
    u64 FirstKey = 0, Present = 0;
    while (TabulaNextRow(Rows)) {
        u64 Key = Rows->Key, Bit = (u64)1 << (Key & STRIP_MASK);
        if (Reader->Table == Table_Settings && Rows->Row == 0 && Key == 0)
            continue;
        // Keys are gathered until their strip is complete. A bad one goes alone, to learn what is wrong.
        b32 IsInStrip = (Key & ~STRIP_MASK) == FirstKey;
        b32 IsBad = !IsKeyInRange(Reader->Table, Key) || Reader->Table == Table_Settings ||
                    (IsInStrip && (Present & Bit));
        if (!IsInStrip || IsBad) {
            AddStripOfRows(Reader->Level, Reader->Table, FirstKey, Present);
            FirstKey = Key & ~STRIP_MASK;
            Present = 0;
        }
        if (IsBad)
            return AddRow(Reader->Level, Reader->Table, Key, &Reader->Problem) != NULL;
        Present |= Bit;
    }
    AddStripOfRows(Reader->Level, Reader->Table, FirstKey, Present);
    return CheckBinaryCursor(&Rows->Keys, &Reader->Problem);
}

static b32 ReadRowKeys(binary_reader *Reader, tabula_table *Rows) {
    text Name = TextInFile(Rows->Name);
    table_id Table = 0;
    while (Table < Table_Count && !TextsMatch(Name, Reader->Level->Tables[Table].Layout->TableName))
        Table++;
    if (Table == Table_Count || (Reader->Table != Table_Count && Table <= Reader->Table))
        return Fail(&Reader->Problem, "the table '%.*s' is unknown or out of order", Quoted(Name));
    if (Rows->Keys.Error == TabulaError_Count)
        return Fail(&Reader->Problem, "a count of %llu rows is larger than the file",
                    (unsigned long long)Rows->Keys.Claimed);
    if (Rows->RowCount > (Table == Table_Chunks ? MAX_CHUNKS : MAX_ENTITIES))
        return Fail(&Reader->Problem, "%u rows pass the limit of %.*s", Rows->RowCount, Spread(Name));

    Reader->Table = Table;
    Reader->RowCount = Rows->RowCount;
    Reader->RowKeys.Count = 0;
    ExpectRows(Reader->Level, Table, Rows->RowCount);
    b32 Ok = AddBinaryRows(Reader, Rows);
    EndWalk(&Reader->Rows);
    Reader->Rows = BeginWalk(&Reader->Level->Tables[Table].Rows);
    return Ok;
}

// A note is written into text files as it is, so it must not be able to pass for anything else there.
static b32 IsUnknownTableText(const level *Level, text Lines) {
    b32 HasHeader = false;
    while (Lines.Size) {
        text Line = TakeUntil(&Lines, '\n');
        b32 IsSlashLine = StartsWith(Line, Literal("//"));
        header_kind Kind = IsSlashLine ? ReadHeader(Level->Schema, Line).Kind : Header_None;
        if (HasHeader && Kind != Header_None)
            return false;
        HasHeader |= Kind != Header_None;
        if (!IsCleanLine(Line) || !Line.Size || (!IsSlashLine && !HasHeader) || Kind == Header_Format ||
            StartsWith(Line, Literal(CONFLICT_MARKER)))
            return false;
    }
    return HasHeader;
}

static b32 CheckStrayRow(binary_reader *Reader, const note *Note, const member *Member) {
    value_parser *Parser = &Reader->Level->Parser;
    return Note->Member.Size && Note->Table != Table_Settings && IsRowText(Note->Text, &Parser->Tokens) &&
           (!Member || ParseValue(Parser, &Member->Type, Note->Text, (any_value){0}.Bytes));
}

static b32 AdoptNote(binary_reader *Reader, note Note) {
    const member *Member = FindAddressed(Reader->Level->Tables[Note.Table].Layout, Note.Member);
    b32 IsInTable = Note.Kind >= Note_AboveHeader && Note.Kind <= Note_TableEnd;
    b32 IsAtRow = Note.Kind >= Note_AboveRow && Note.Kind <= Note_AfterRow;
    b32 IsSound = IsCleanLine(Note.Text) && StartsWith(Note.Text, Literal("//"));
    if (Note.Kind == Note_UnknownTable)
        IsSound = IsUnknownTableText(Reader->Level, Note.Text);
    if (Note.Kind == Note_StrayRow)
        IsSound = CheckStrayRow(Reader, &Note, Member);
    if (!IsSound || (IsAtRow && !CheckKey(Note.Table, Note.Key, &Reader->Problem)) ||
        (Member && Member->Role != Role_Optional) ||
        (Note.Member.Size && !IsColumnName(Note.Table, Note.Member)))
        return Fail(&Reader->Problem, "a comment or a kept row is malformed");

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
        if (Stored.Kind >= Note_KindCount || Stored.Table >= Table_Count)
            return Fail(&Reader->Problem, "a comment has an unknown place");
        note Note = {(note_kind)Stored.Kind, (table_id)Stored.Table, TextInFile(Stored.Member), Stored.Key,
                     TextInFile(Stored.Text)};
        if (!AdoptNote(Reader, Note))
            return false;
        text_header Header = FindFirstHeader(Reader->Level->Schema, Note.Text);
        if (Note.Kind == Note_UnknownTable && Header.Kind == Header_Unknown)
            Report(Reader->Diagnostics, Severity_Warning, Place,
                   "unknown table %.*s: kept, but the game does not use it", Quoted(Header.Name));
    }
    return true;
}

static b32 ReadBinarySection(binary_reader *Reader, tabula_text Tag, tabula_cursor *Section, place Place) {
    if (TabulaTextIs(Tag, SECTION_NOTES))
        return ReadBinaryNotes(Reader, Section, Place);
    if (TabulaTextIs(Tag, SECTION_COLUMN) && Reader->Table != Table_Count)
        return ReadBinaryColumn(Reader, Section, Place);
    if (!TabulaTextIs(Tag, SECTION_ROWS))
        return Fail(&Reader->Problem, "unexpected section '%.*s'", Spread(Tag));
    tabula_table Rows;
    TabulaReadTable(*Section, &Rows);
    b32 Ok = ReadRowKeys(Reader, &Rows);
    *Section = Rows.Keys;
    return Ok;
}

static place PlaceIn(text File, tabula_cursor Cursor) {
    return AtByte((u64)((const char *)Cursor.At - File.Data));
}

// A bad column spoils no other, so those are all reported. Anything else ends the reading.
static void ReadBinarySections(binary_reader *Reader, text File, tabula_cursor Sections) {
    tabula_text Tag;
    tabula_cursor Section;
    for (place Start = PlaceIn(File, Sections); TabulaNextSection(&Sections, &Tag, &Section);
         Start = PlaceIn(File, Sections)) {
        ReportProgress(PROGRESS_READING, Start.Number, File.Size);
        if (ReadBinarySection(Reader, Tag, &Section, Start) &&
            (TabulaEndSection(&Section) || CheckBinaryCursor(&Section, &Reader->Problem)))
            continue;
        Report(Reader->Diagnostics, Severity_Error, PlaceIn(File, Section), "%s", Reader->Problem.Text);
        if (!TabulaTextIs(Tag, SECTION_COLUMN) || HasTooManyErrors(Reader->Diagnostics))
            return;
    }
    if (!CheckBinaryCursor(&Sections, &Reader->Problem))
        Report(Reader->Diagnostics, Severity_Error, PlaceIn(File, Sections), "%s", Reader->Problem.Text);
}

void ReadBinaryLevel(level *Level, text Bytes, diagnostics *Diagnostics) {
    u32 Checksum = 0;
    tabula_cursor Sections = TabulaReadFrame(Bytes.Data, Bytes.Size, &Checksum);
    if (!Sections.Error && Checksum != Crc32(TextBefore(Bytes, Bytes.Size - 4))) {
        Report(Diagnostics, Severity_Error, AtByte(Bytes.Size - 4), "%s",
               TabulaDescribeError(TabulaError_Checksum));
        return;
    }
    binary_reader Reader = {.Level = Level, .Diagnostics = Diagnostics, .Table = Table_Count};
    ReadBinarySections(&Reader, Bytes, Sections);
    EndWalk(&Reader.Rows);
    FreeItems(&Reader.RowKeys);
    if (HasErrors(Diagnostics))
        return;
    findings Findings = CheckLevel(Level);
    for (u32 Index = 0; Index < Findings.List.Count; Index++)
        Report(Diagnostics, Severity_Finding, InFile, "%s", Findings.List.Items[Index].Message);
    Diagnostics->Counts[Severity_Finding] += Findings.Count - Findings.List.Count;
    FreeFindings(&Findings);
}
