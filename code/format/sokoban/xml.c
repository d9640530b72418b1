// Reads an .slc file into the lines that the same collection would have as text:
//
//     <SokobanLevels> <LevelCollection> <Level Id="Title" Copyright="Name"> <L>#####</L> ...
#include "format/sokoban/sokoban.h"

#define SLC_ROOT "SokobanLevels"

typedef struct {
    xml_visitor Visitor;
    sokoban_collection *Collection;
    problem Problem;
    u32 Depth;
    u32 LevelDepth; // 0 outside a <Level>.
    b32 IsInRow;
    buffer Text;
} slc_reader;

// Zero bytes are skipped, so one test serves UTF-16 too.
b32 IsSokobanXml(const schema *Schema, text Bytes) {
    (void)Schema;
    while (Bytes.Size && HoldsOnly(TextBefore(Bytes, 1), Literal("\0 \t\r\n\xEF\xBB\xBF\xFE\xFF")))
        Bytes = TextFrom(Bytes, 1);
    if (!StartsWith(Bytes, Literal("<")))
        return false;
    text Tag = Literal("<" SLC_ROOT);
    size_t Matched = 0;
    for (size_t At = 0; At < Bytes.Size && Matched < Tag.Size; At++)
        if (Bytes.Data[At])
            Matched = Bytes.Data[At] == Tag.Data[Matched] ? Matched + 1 : Bytes.Data[At] == '<';
    return Matched == Tag.Size;
}

static text AddSlcLine(slc_reader *Reader, text Text) {
    sokoban_collection *Collection = Reader->Collection;
    PushItem(&Collection->Lines, PushText(&Collection->Arena, Text));
    PushItem(&Collection->Kinds, Line_Note);
    PushItem(&Collection->LinesInXml, (u32)Reader->Visitor.Line);
    return *LastItem(&Collection->Lines);
}

// Adds the attribute Name as the line `Key: value`. Returns the value, with null Data if missing or blank.
static text AddSlcProperty(slc_reader *Reader, const char *Key, const char *const *Attributes,
                           const char *Name) {
    while (*Attributes && !TextsMatchAnyCase(TextOf(*Attributes), TextOf(Name)))
        Attributes += 2;
    Reader->Text.Size = 0;
    AppendFormat(&Reader->Text, "%s: ", Key);
    for (text Rest = TextOf(*Attributes ? Attributes[1] : ""); Rest.Size;) {
        u32 Character = TakeCharacter(&Rest);
        AppendCharacter(&Reader->Text, Character < ' ' || IsWideLineEnd(Character) ? ' ' : Character);
    }
    text Value = {0};
    if (SkipSpace(TextFrom(BufferText(&Reader->Text), strlen(Key) + 1)).Size)
        HasNoteKey(AddSlcLine(Reader, BufferText(&Reader->Text)), Key, &Value);
    return Value;
}

static b32 OpenSlcElement(xml_visitor *Visitor, const char *Name, const char *const *Attributes) {
    slc_reader *Reader = (slc_reader *)Visitor;
    sokoban_collection *Collection = Reader->Collection;
    b32 IsLevel = DoStringsMatch(Name, "Level"), IsRow = DoStringsMatch(Name, "L");
    if (!Reader->Depth++ && !DoStringsMatch(Name, SLC_ROOT))
        return Fail(&Reader->Problem, "not a level: this is an XML document of <%.*s>", Quoted(TextOf(Name)));
    if (Reader->IsInRow || (IsLevel && Reader->LevelDepth))
        return Fail(&Reader->Problem, "<%.*s> cannot be inside <%s>", Quoted(TextOf(Name)),
                    Reader->IsInRow ? "L" : "Level");
    if (IsRow && !Reader->LevelDepth)
        return Fail(&Reader->Problem, "a row, <L>, is outside any <Level>");
    if (IsLevel) {
        sokoban_puzzle Puzzle = {.Whole.First = Collection->Lines.Count,
                                 .TitleLine = Collection->Lines.Count};
        Puzzle.Title = AddSlcProperty(Reader, "Title", Attributes, "Id");
        AddSlcProperty(Reader, "Copyright", Attributes, "Copyright");
        Puzzle.Board.First = Collection->Lines.Count;
        PushItem(&Collection->Puzzles, Puzzle);
        Reader->LevelDepth = Reader->Depth;
    }
    Reader->IsInRow = IsRow;
    Reader->Text.Size = 0;
    return true;
}

static b32 TakeSlcText(xml_visitor *Visitor, text Text) {
    slc_reader *Reader = (slc_reader *)Visitor;
    if (Reader->IsInRow)
        AppendText(&Reader->Text, Text);
    return true;
}

static b32 CloseSlcElement(xml_visitor *Visitor, const char *Name) {
    (void)Name;
    slc_reader *Reader = (slc_reader *)Visitor;
    sokoban_collection *Collection = Reader->Collection;
    if (Reader->IsInRow)
        AddSlcLine(Reader, BufferText(&Reader->Text));
    Reader->IsInRow = false;
    if (Reader->Depth-- != Reader->LevelDepth)
        return true;
    sokoban_puzzle *Puzzle = LastItem(&Collection->Puzzles);
    if (Puzzle->Board.First == Collection->Lines.Count) // An error about an empty board needs a line.
        AddSlcLine(Reader, Literal(""));
    Puzzle->Whole.End = Puzzle->Board.End = Collection->Lines.Count;
    Reader->LevelDepth = 0;
    return true;
}

void ScanSokobanXml(text Bytes, sokoban_collection *Collection, diagnostics *Diagnostics) {
    slc_reader Reader = {{OpenSlcElement, TakeSlcText, CloseSlcElement, 0}, .Collection = Collection};
    b32 Ok = Platform()->ParseXml(Bytes, &Reader.Visitor, &Reader.Problem) &&
             (Collection->Puzzles.Count || Fail(&Reader.Problem, "the collection has no <Level>"));
    FreeBuffer(&Reader.Text);
    if (Ok)
        return;
    Collection->Puzzles.Count = 0;
    Report(Diagnostics, Severity_Error, Reader.Visitor.Line ? AtLine(Reader.Visitor.Line) : InFile, "%s",
           Reader.Problem.Text);
}
