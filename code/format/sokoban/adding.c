// Finds a puzzle's bytes in Sokoban text, and adds a puzzle at the end.

#include "format/encoding.h"
#include "format/sokoban/sokoban.h"

// Without the byte order mark, and the end-of-file mark of DOS.
static text WithoutMarks(text Bytes) {
    Bytes = TextFrom(Bytes, StartsWith(Bytes, Literal(UTF8_MARK)) ? strlen(UTF8_MARK) : 0);
    return TextBefore(Bytes, Bytes.Size - (EndsWithAnyCase(Bytes, Literal("\x1A")) ? 1 : 0));
}

text BytesOfSokobanPuzzle(const level_source *Source, u32 Index) {
    line_span Lines = ((const sokoban_collection *)Source->Entries)->Puzzles.Items[Index].Whole;
    text Rest = WithoutMarks(Source->Bytes);
    const char *Start = Rest.Data;
    for (u32 Line = 0; Line < Lines.End; Line++) {
        Start = Line == Lines.First ? Rest.Data : Start;
        TakeWholeLine(&Rest);
    }
    return TextBetween(Start, Rest.Data);
}

// Whether New has Old's puzzles and one more, which has taken neither a title nor a note from them.
static b32 HasOneMorePuzzle(const sokoban_collection *Old, const sokoban_collection *New) {
    b32 Ok = New->Puzzles.Count == Old->Puzzles.Count + 1 && !LastItem(&New->Puzzles)->Title.Size &&
             LastItem(&New->Puzzles)->Whole.First >= Old->Lines.Count;
    for (u32 Index = 0; Ok && Index < Old->Puzzles.Count; Index++)
        Ok = TextsMatch(Old->Puzzles.Items[Index].Title, New->Puzzles.Items[Index].Title) &&
             Old->Puzzles.Items[Index].Board.End == New->Puzzles.Items[Index].Board.End;
    return Ok;
}

static void AppendAfterLastLine(text Bytes, text Lines, buffer *Out) {
    text Body = WithoutMarks(Bytes);
    SetBuffer(Out, TextBetween(Bytes.Data, Body.Data + Body.Size));
    AppendNewLines(Lines, FindLineEnd(Bytes), Out);
    AppendText(Out, TextBetween(Body.Data + Body.Size, Bytes.Data + Bytes.Size));
}

// Appends a stand-in and replaces that, which places the title as the collection's other titles are. The
// stand-in gets an empty title if it would otherwise take the text above it for one.
b32 AddSokobanPuzzle(const level *Level, const level_source *Source, buffer *Out, diagnostics *Losses) {
    static const char *const StandIns[] = {"\n###\n#@#\n###\n", "\nTitle:\n###\n#@#\n###\n",
                                           "\n###\n#@#\n###\nTitle:\n"};
    buffer Longer = {0};
    b32 IsAdded = false, Ok = false;
    for (u32 Index = 0; !IsAdded && Index < ArrayCount(StandIns); Index++) {
        sokoban_collection New = {0};
        diagnostics Ignored = {0};
        AppendAfterLastLine(Source->Bytes, TextOf(StandIns[Index]), &Longer);
        ScanSokobanText(Level->Schema, BufferText(&Longer), &New, &Ignored);
        IsAdded = HasOneMorePuzzle((const sokoban_collection *)Source->Entries, &New);
        level_source WithStandIn = {Level->Schema, Source->Path, BufferText(&Longer), Source->Format,
                                    &New.Entries};
        Ok = IsAdded && ReplaceSokobanPuzzle(Level, &WithStandIn, New.Puzzles.Count - 1, Out, Losses);
        FreeDiagnostics(&Ignored);
        FreeCollection(&New);
    }
    FreeBuffer(&Longer);
    return IsAdded
               ? Ok
               : ReportError(Losses, InFile,
                             "a puzzle cannot be added without changing how the file reads: save the file as "
                             "UTF-8, with a Title: line below each board");
}
