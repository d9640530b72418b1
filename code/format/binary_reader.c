// The frame of a binary level: header, checksum and sections. The checksum only catches accidents, so every
// count and name is still checked.
#include "format/binary_format.h"

#include "base/hash.h"
#include "format/binary_column.h"
#include "format/text_header.h"
#include "level/check.h"
#include "meta/tokens.h"

typedef struct {
    level *Level;
    diagnostics *Diagnostics;
    text File;
    table_id Table; // Of the last ROWS, or Table_Count.
    row_walk Rows;
    problem Problem;
} binary_reader;

static b32 CheckFrame(text File, diagnostics *Diagnostics) {
    byte_reader Head = {TextFrom(File, 1), false};
    text Magic = TextBefore(Head.Rest, strlen(BINARY_MAGIC));
    if (!StartsWith(Literal(BINARY_MAGIC), Magic))
        return ReportError(Diagnostics, AtByte(1), "not a level: the magic string is missing%s",
                           StartsWith(Magic, Literal("TABULA\r")) ? ", as its line ends were converted" : "");
    TakeBytes(&Head, strlen(BINARY_MAGIC));
    u64 Size = TakeLittleEndian(&Head, 4);
    if (Head.Failed || File.Size < BINARY_HEADER_SIZE + 4)
        return ReportError(Diagnostics, AtByte(File.Size), "cut short inside the header");
    if (File.Size != Size)
        return ReportError(
            Diagnostics, AtByte(Minimum(File.Size, Size)), "%s: the header promises %llu bytes",
            File.Size < Size ? "cut short" : "extra bytes at the end", (unsigned long long)Size);
    u32 Stored = (u32)TakeLittleEndian(&(byte_reader){TextFrom(File, File.Size - 4), false}, 4);
    return Stored == Crc32(TextBefore(File, File.Size - 4)) ||
           ReportError(Diagnostics, AtByte(File.Size - 4), "wrong checksum: the file is damaged");
}

static b32 ReadRowKeys(binary_reader *Reader, byte_reader *Section) {
    text Name = TakeBlob(Section);
    table_id Table = 0;
    while (Table < Table_Count && !TextsMatch(Name, Reader->Level->Tables[Table].Layout->TableName))
        Table++;
    if (Table == Table_Count || (Reader->Table != Table_Count && Table <= Reader->Table))
        return Fail(&Reader->Problem, "the table '%.*s' is unknown or out of order", Quoted(Name));
    u64 Count = TakeVarint(Section), Key = 0;
    if (Count > Section->Rest.Size)
        return Fail(&Reader->Problem, "a count of %llu rows is larger than the file",
                    (unsigned long long)Count);
    if (Count > (Table == Table_Chunks ? MAX_CHUNKS : MAX_ENTITIES))
        return Fail(&Reader->Problem, "%llu rows pass the limit of %.*s", (unsigned long long)Count,
                    Spread(Name));

    for (u64 Index = 0; Index < Count && !Section->Failed; Index++) {
        u64 Step = TakeVarint(Section);
        if (Step > UINT64_MAX - Key)
            return Fail(&Reader->Problem, "the rows are not sorted");
        Key += Step;
        b32 IsSettingsRow = Table == Table_Settings && Index == 0 && Key == 0;
        if (!IsSettingsRow && !AddRow(Reader->Level, Table, Key, &Reader->Problem))
            return false;
    }
    EndWalk(&Reader->Rows);
    Reader->Rows = BeginWalk(&Reader->Level->Tables[Table].Rows);
    Reader->Table = Table;
    return true;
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
    const member *Member = FindMember(Reader->Level->Tables[Note.Table].Layout, Note.Member);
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

static b32 ReadBinaryNotes(binary_reader *Reader, byte_reader *Section, place Place) {
    for (u64 Left = TakeVarint(Section); Left; Left--) {
        u64 Kind = TakeVarint(Section), Table = TakeVarint(Section);
        if (Section->Failed || Kind >= Note_KindCount || Table >= Table_Count)
            return Fail(&Reader->Problem, "a comment has an unknown place");
        note Note = {.Kind = (note_kind)Kind, .Table = (table_id)Table};
        Note.Member = TakeBlob(Section);
        Note.Key = TakeVarint(Section);
        Note.Text = TakeBlob(Section);
        if (!AdoptNote(Reader, Note))
            return false;
        text_header Header = FindFirstHeader(Reader->Level->Schema, Note.Text);
        if (Kind == Note_UnknownTable && Header.Kind == Header_Unknown)
            Report(Reader->Diagnostics, Severity_Warning, Place,
                   "unknown table %.*s: kept, but the game does not use it", Quoted(Header.Name));
    }
    return true;
}

static b32 ReadBinarySection(binary_reader *Reader, text Tag, byte_reader *Section, place Place) {
    if (TextsMatch(Tag, Literal(SECTION_ROWS)))
        return ReadRowKeys(Reader, Section);
    if (TextsMatch(Tag, Literal(SECTION_NOTES)))
        return ReadBinaryNotes(Reader, Section, Place);
    if (!TextsMatch(Tag, Literal(SECTION_COLUMN)) || Reader->Table == Table_Count)
        return Fail(&Reader->Problem, "unexpected section '%.*s'", Spread(Tag));
    return ReadBinaryColumn(Reader->Level, Reader->Table, &Reader->Rows, Section, Reader->Diagnostics, Place,
                            &Reader->Problem);
}

static place PlaceIn(text File, text Rest) {
    return AtByte((u64)(Rest.Data - File.Data));
}

// A bad column spoils no other, so those are all reported. Anything else ends the reading.
static void ReadBinarySections(binary_reader *Reader) {
    byte_reader Body = {TextFrom(TextBefore(Reader->File, Reader->File.Size - 4), BINARY_HEADER_SIZE), false};
    while (Body.Rest.Size && !HasTooManyErrors(Reader->Diagnostics)) {
        place Start = PlaceIn(Reader->File, Body.Rest);
        text Tag = TakeBytes(&Body, 4);
        byte_reader Section = {TakeBytes(&Body, TakeLittleEndian(&Body, 4)), false};
        if (Body.Failed) {
            Report(Reader->Diagnostics, Severity_Error, Start, "a section's length is larger than the file");
            return;
        }
        b32 Ok = ReadBinarySection(Reader, Tag, &Section, Start);
        if (Section.Failed || (Ok && Section.Rest.Size))
            Ok = Fail(&Reader->Problem, "the section's length does not match its content");
        if (Ok)
            continue;
        Report(Reader->Diagnostics, Severity_Error, PlaceIn(Reader->File, Section.Rest), "%s",
               Reader->Problem.Text);
        if (!TextsMatch(Tag, Literal(SECTION_COLUMN)))
            return;
    }
}

void ReadBinaryLevel(level *Level, text Bytes, diagnostics *Diagnostics) {
    if (!CheckFrame(Bytes, Diagnostics))
        return;
    binary_reader Reader = {.Level = Level, .Diagnostics = Diagnostics, .File = Bytes, .Table = Table_Count};
    ReadBinarySections(&Reader);
    EndWalk(&Reader.Rows);
    if (HasErrors(Diagnostics))
        return;
    findings Findings = CheckLevel(Level);
    for (u32 Index = 0; Index < Findings.List.Count; Index++)
        Report(Diagnostics, Severity_Finding, InFile, "%s", Findings.List.Items[Index].Message);
    Diagnostics->Counts[Severity_Finding] += Findings.Count - Findings.List.Count;
    FreeFindings(&Findings);
}
