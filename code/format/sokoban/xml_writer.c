// Adds a puzzle to an .slc file. The others may hold what Tabula does not read, so they are never rewritten.
// An added puzzle is marked with a comment, and can be. All that is written is ASCII, which suits any of the
// file's encodings but UTF-16.

#include "format/encoding.h"
#include "format/sokoban/sokoban.h"

#define ADDED_MARK "<!-- Added with Tabula -->"

// Returns the text after the first Needle, which is empty if there is none.
static text SkipPastText(text Text, text Needle) {
    while (Text.Size && !StartsWith(Text, Needle))
        Text = TextFrom(Text, 1);
    return TextFrom(Text, Needle.Size);
}

// Moves Rest past the next tag that starts with Name, outside comments. Returns its start, or null.
static const char *TakeTag(text *Rest, text Name) {
    for (*Rest = TextFrom(*Rest, FindByte(*Rest, '<')); Rest->Size;
         *Rest = TextFrom(*Rest, FindByte(*Rest, '<'))) {
        text Tag = *Rest;
        *Rest = SkipPastText(Tag, StartsWith(Tag, Literal("<!--"))        ? Literal("-->")
                                  : StartsWith(Tag, Literal("<![CDATA[")) ? Literal("]]>")
                                                                          : Literal(">"));
        if (StartsWith(Tag, Name) && HoldsAnyOf(TextBefore(TextFrom(Tag, Name.Size), 1), Literal("> \t\r\n")))
            return Tag.Data;
    }
    return NULL;
}

// The <Level> element, with the indentation before it and the line end after it.
text BytesOfSlcPuzzle(const level_source *Source, u32 Index) {
    text Rest = Source->Bytes;
    const char *Start = NULL;
    for (u32 Found = 0; Found <= Index; Found++) {
        Start = TakeTag(&Rest, Literal("<Level"));
        if (!Start || !TakeTag(&Rest, Literal("</Level")))
            return (text){0};
    }
    while (Start > Source->Bytes.Data && (Start[-1] == ' ' || Start[-1] == '\t'))
        Start--;
    text After = Rest;
    return TextBetween(Start, SkipSpace(TakeWholeLine(&After)).Size ? Rest.Data : After.Data);
}

b32 IsAddedSlcPuzzle(const level_source *Source, u32 Index) {
    text Bytes = BytesOfSlcPuzzle(Source, Index);
    return Bytes.Data && SkipPastText(Bytes, Literal(ADDED_MARK)).Size;
}

static void AppendAttribute(buffer *Out, text Value) {
    while (Value.Size) {
        u32 Character = TakeCharacter(&Value);
        if (Character < ' ' || Character > '~' || strchr("\"&<>", (int)Character))
            AppendFormat(Out, "&#%u;", Character);
        else
            AppendByte(Out, (char)Character);
    }
}

// The format requires an Id, so a puzzle without a title gets its number.
static void AppendSlcLevel(buffer *Out, text Board, text Title, u32 Number, text Indent) {
    size_t Width = 0, Height = 0;
    for (text Rows = Board; Rows.Size; Height++) {
        size_t Size = TakeUntil(&Rows, '\n').Size;
        Width = Maximum(Width, Size);
    }
    AppendFormat(Out, "%.*s<Level Id=\"", Spread(Indent));
    if (Title.Size)
        AppendAttribute(Out, Title);
    else
        AppendFormat(Out, "%u", Number);
    AppendFormat(Out, "\" Width=\"%u\" Height=\"%u\">\n%.*s  " ADDED_MARK "\n", (u32)Width, (u32)Height,
                 Spread(Indent));
    while (Board.Size) {
        text Row = TakeUntil(&Board, '\n');
        AppendFormat(Out, "%.*s  <L>%.*s</L>\n", Spread(Indent), Spread(Row));
    }
    AppendFormat(Out, "%.*s</Level>\n", Spread(Indent));
}

static b32 WriteSlcBoard(const level *Level, buffer *Board, diagnostics *Losses) {
    if (GetSettingString(Level, SokobanSolutionMember(Level->Schema)).Size)
        Report(Losses, Severity_Error, InFile, "Sokoban XML would lose the solution");
    return WriteSokobanBoard(Level, NULL, Board, Losses);
}

static u32 CountSlcPuzzles(text Bytes) {
    sokoban_collection Collection = {0};
    diagnostics Ignored = {0};
    ScanSokobanXml(Bytes, &Collection, &Ignored);
    u32 Count = Collection.Puzzles.Count;
    FreeDiagnostics(&Ignored);
    FreeCollection(&Collection);
    return Count;
}

// With an Index past the last puzzle, this adds one.
b32 ReplaceSlcPuzzle(const level *Level, const level_source *Source, u32 Index, buffer *Out,
                     diagnostics *Losses) {
    u32 Count = Source->Entries->Count;
    text Bytes = Source->Bytes, Old = BytesOfSlcPuzzle(Source, Minimum(Index, Count - 1));
    buffer Board = {0}, Element = {0}, New = {0};
    if (Old.Data && WriteSlcBoard(Level, &Board, Losses)) {
        AppendSlcLevel(&Element, BufferText(&Board),
                       GetSettingString(Level, SokobanTitleMember(Level->Schema)), Index + 1,
                       TextBefore(Old, FindByte(Old, '<')));
        SetBuffer(&New, TextBetween(Bytes.Data, Index < Count ? Old.Data : Old.Data + Old.Size));
        AppendNewLines(BufferText(&Element), FindLineEnd(Bytes), &New);
        AppendText(&New, TextBetween(Old.Data + Old.Size, Bytes.Data + Bytes.Size));
    }
    if (!HasErrors(Losses) && (!Old.Data || CountSlcPuzzles(BufferText(&New)) != Maximum(Count, Index + 1)))
        Report(Losses, Severity_Error, InFile,
               "a puzzle cannot be written into this file: save it as UTF-8 first");
    if (!HasErrors(Losses))
        AppendText(Out, BufferText(&New));
    FreeBuffers(&Board, &Element, &New);
    return !HasErrors(Losses);
}

b32 AddSlcPuzzle(const level *Level, const level_source *Source, buffer *Out, diagnostics *Losses) {
    return ReplaceSlcPuzzle(Level, Source, Source->Entries->Count, Out, Losses);
}
