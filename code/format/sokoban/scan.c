// Finds the boards in a file, and tells what kind of line each of the others is.

#include "format/encoding.h"
#include "format/sokoban/sokoban.h"
#include "format/text/text.h"

// How likely a line is to be a row of a board.
typedef enum {
    Row_Never,
    Row_IfBetween, // Could be prose or a ruled line, unless it has rows above and below it.
    Row_Doubtful,  // Has no wall, or has a character that is no sign.
    Row_Sure,
} row_likeness;

static row_likeness ClassifyRow(text Line) {
    Line = TrimSpace(Line);
    if (!Line.Size)
        return Row_Never;
    b32 AreAllSigns = true, HasRuns = false;
    size_t Lead = 0; // How many floor signs and run lengths the line starts with.
    for (size_t At = 0; At < Line.Size; At++) {
        char Character = Line.Data[At];
        u8 Signs = 0;
        b32 IsRun = IsDigit(Character) || Character == '|' || Character == '(' || Character == ')';
        b32 IsSign = ReadSign(Character, &Signs);
        AreAllSigns &= IsRun || IsSign;
        HasRuns |= IsRun;
        Lead += Lead == At && (IsRun || (IsSign && !Signs));
    }
    char Last = Line.Data[Line.Size - 1];
    if (AreAllSigns && !IsDigit(Last) && FindByte(Line, '#') < Line.Size)
        return Row_Sure;
    if (StartsWith(TextFrom(Line, Lead), Literal("#"))) {
        if (Last == '#' || HoldsAnyOf(Line, Literal("|$")))
            return Row_Doubtful;
        return FindByte(TextFrom(Line, Lead + 1), '#') < Line.Size - Lead - 1 ? Row_IfBetween : Row_Never;
    }
    if (!AreAllSigns || HoldsAnyOf(Line, Literal("pPbB")))
        return Row_Never;
    if (HasRuns) // `7-` is an empty row, but `2.` is a title.
        return Last == '-' || Last == '_' || Last == '*' ? Row_IfBetween : Row_Never;
    return HoldsAnyOf(Line, Literal("*$@+")) ? Row_Doubtful : Row_IfBetween;
}

// Moves Span->End past the rows at Span->First, and returns whether they are a board. A banner of `#` is not.
static b32 MeasureBoard(const text_array *Lines, line_span *Span) {
    u32 SureRows = 0;
    b32 HasPieces = false;
    Span->End = Span->First + 1;
    for (u32 Index = Span->First; Index < Lines->Count; Index++) {
        text Line = Lines->Items[Index];
        row_likeness Likeness = ClassifyRow(Line);
        if (Likeness == Row_Never || (Likeness == Row_IfBetween && Index == Span->First))
            break;
        if (Likeness != Row_IfBetween)
            Span->End = Index + 1;
        SureRows += Likeness == Row_Sure;
        HasPieces |= HoldsAnyOf(Line, Likeness == Row_Sure ? Literal("@+$*.pPbB|") : Literal("$"));
        if (Likeness == Row_Doubtful && HasPieces && HoldsAnyOf(Line, Literal("|")))
            SureRows++;
    }
    return HasPieces ? SureRows > 0 : SureRows >= 3 && SureRows == Span->End - Span->First;
}

// Returns the last line of the `Comment:` block that starts at First, or First if none starts there. A board
// inside such a block is only an illustration.
static u32 SkipCommentBlock(const text_array *Lines, u32 First) {
    text Value;
    if (!HasNoteKey(Lines->Items[First], "Comment", &Value) || Value.Size)
        return First;
    for (u32 Index = First + 1; Index < Lines->Count; Index++) {
        text Line = Lines->Items[Index];
        if (HasNoteKey(Line, "Comment-End", NULL) || HasNoteKey(Line, "Comment_End", NULL))
            return Index;
        if (HasNoteKey(Line, "Comment", NULL))
            break;
    }
    return First;
}

static b32 HasKnownKey(text Line) {
    static const char *const Keys[] = {
        "Author",      "BoxOrder",   "Collection", "Comment",      "Comment-End",
        "Comment_End", "Copyright",  "Date",       "Date Created", "Date of Last Change",
        "Description", "Difficulty", "E-Mail",     "Email",        "GoalOrder",
        "Homepage",    "License",    "Moves",      "Optimality",   "Optimizer",
        "Pushes",      "Set",        "Solution",   "Solver",       "Time",
        "URL",         "Website"};
    for (u32 Index = 0; Index < ArrayCount(Keys); Index++)
        if (HasNoteKey(Line, Keys[Index], NULL))
            return true;
    return false;
}

sokoban_line KindOfLine(text Line) {
    text Words = WithoutSemicolon(Line);
    b32 IsRule = Words.Size >= 2 && HoldsOnly(Words, Literal("-=_~*#;"));
    if (!Words.Size || IsRule || IsFileComment(Line))
        return Line_Blank;
    if (HasNoteKey(Words, "Title", NULL))
        return Line_TitleKey;
    if (MovesOnLine(Line).Size)
        return Line_Moves;
    return HasKnownKey(Words) || (ClassifyRow(Words) != Row_Never && !IsDigit(Words.Data[0])) ? Line_Note
                                                                                              : Line_Text;
}

static void FindBoards(const schema *Schema, text Bytes, u32 MaxCount, sokoban_collection *Collection,
                       diagnostics *Diagnostics) {
    text_array *Lines = &Collection->Lines;
    text Rest = {0};
    // Relational text has no boards, whatever its comments hold. The first test spares it from being decoded.
    if (HasMainTableHeader(Schema, Bytes) || !DecodeText(Bytes, &Collection->Storage, &Rest, Diagnostics) ||
        (Rest.Data != Bytes.Data && HasMainTableHeader(Schema, Rest)))
        return;
    while (Rest.Size)
        PushItem(Lines, TakeUntil(&Rest, '\n'));
    for (line_span Span = {0}; Span.First < Lines->Count && Collection->Puzzles.Count < MaxCount;
         Span.First = Span.End) {
        Span.End = SkipCommentBlock(Lines, Span.First) + 1;
        b32 IsCommentBlock = Span.End > Span.First + 1;
        b32 IsBoard = !IsCommentBlock && MeasureBoard(Lines, &Span);
        if (IsBoard)
            PushItem(&Collection->Puzzles, (sokoban_puzzle){.Whole = Span, .Board = Span});
        for (u32 Line = Span.First; Line < Span.End; Line++)
            PushItem(&Collection->Kinds,
                     IsCommentBlock || IsBoard ? Line_Note : KindOfLine(Lines->Items[Line]));
    }
}

void ScanSokobanText(const schema *Schema, text Bytes, sokoban_collection *Collection,
                     diagnostics *Diagnostics) {
    FindBoards(Schema, Bytes, UINT32_MAX, Collection, Diagnostics);
    if (Collection->Puzzles.Count)
        AssignLinesToPuzzles(Collection);
}

static b32 HasBoard(const schema *Schema, text Bytes, b32 NeedsPlayer) {
    sokoban_collection Collection = {0};
    diagnostics Ignored = {0};
    FindBoards(Schema, Bytes, NeedsPlayer ? UINT32_MAX : 1, &Collection, &Ignored);
    b32 IsFound = !NeedsPlayer && Collection.Puzzles.Count;
    ForEach(const sokoban_puzzle, Puzzle, &Collection.Puzzles)
        for (u32 Line = Puzzle->Board.First; !IsFound && Line < Puzzle->Board.End; Line++)
            IsFound = HoldsAnyOf(Collection.Lines.Items[Line], Literal("@+pP")) &&
                      ClassifyRow(Collection.Lines.Items[Line]) == Row_Sure;
    FreeDiagnostics(&Ignored);
    FreeCollection(&Collection);
    return IsFound;
}

b32 IsSokobanText(const schema *Schema, text Bytes) {
    return HasBoard(Schema, Bytes, false);
}

b32 HasBoardWithPlayer(const schema *Schema, text Bytes) {
    return HasBoard(Schema, Bytes, true);
}
