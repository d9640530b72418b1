// Finds the boards in a file, then shares out the text between them. Collections differ on whether a title
// goes above its board or below, so that is told from how the file starts and ends.
#include "format/sokoban_text.h"

#include "base/unicode.h"
#include "format/encoding.h"
#include "format/text_header.h"

typedef enum {
    Row_No,
    Row_IfBetween, // Could be prose or a rule, unless it has rows above and below it.
    Row_Doubtful,  // Has no wall, or has a character that is no sign.
    Row_Sure,
} row_likeness;

static b32 HoldsAnyOf(text Line, text Characters) {
    for (size_t Index = 0; Index < Characters.Size; Index++)
        if (FindByte(Line, Characters.Data[Index]) < Line.Size)
            return true;
    return false;
}

static row_likeness JudgeRow(text Line) {
    Line = TrimSpace(Line);
    if (!Line.Size)
        return Row_No;
    b32 AreAllSigns = true, HasRuns = false;
    size_t Lead = 0;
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
        return FindByte(TextFrom(Line, Lead + 1), '#') < Line.Size - Lead - 1 ? Row_IfBetween : Row_No;
    }
    if (!AreAllSigns || HasRuns || HoldsAnyOf(Line, Literal("pPbB")))
        return Row_No;
    return HoldsAnyOf(Line, Literal("*$@+")) ? Row_Doubtful : Row_IfBetween;
}

// Moves End past the rows that start at First. A banner of number signs is not a board.
static b32 MeasureBoard(const text_array *Lines, line_span *Span) {
    u32 SureRows = 0;
    b32 HasPieces = false;
    Span->End = Span->First + 1;
    for (u32 Index = Span->First; Index < Lines->Count; Index++) {
        text Line = Lines->Items[Index];
        row_likeness Likeness = JudgeRow(Line);
        if (Likeness == Row_No || (Likeness == Row_IfBetween && Index == Span->First))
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

// Between `Comment:` and `Comment-End:`, a board is only an illustration.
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

static void FindBoards(sokoban_collection *Collection) {
    for (line_span Span = {0}; Span.First < Collection->Lines.Count; Span.First = Span.End) {
        Span.First = SkipCommentBlock(&Collection->Lines, Span.First);
        if (MeasureBoard(&Collection->Lines, &Span))
            PushItem(&Collection->Puzzles, (sokoban_puzzle){.Whole = Span, .Board = Span});
    }
}

static b32 IsBlankLine(const text_array *Lines, u32 Index) {
    return !SkipSpace(Lines->Items[Index]).Size;
}

static line_span LastParagraph(const text_array *Lines, line_span Span) {
    while (Span.End > Span.First && IsBlankLine(Lines, Span.End - 1))
        Span.End--;
    u32 First = Span.End;
    while (First > Span.First && !IsBlankLine(Lines, First - 1))
        First--;
    return (line_span){First, Span.End};
}

// Span.End if there is none.
static u32 FindTitleKey(const text_array *Lines, line_span Span) {
    while (Span.First < Span.End && !HasNoteKey(WithoutSemicolon(Lines->Items[Span.First]), "Title", NULL))
        Span.First++;
    return Span.First;
}

static b32 HasTitleKey(const text_array *Lines, line_span Span) {
    return FindTitleKey(Lines, Span) < Span.End;
}

// `Solution: MOVES`, or a line that starts with that word and has the moves below it.
static line_span FindSolution(const text_array *Lines, line_span Span) {
    for (; Span.First < Span.End; Span.First++) {
        text Line = TrimSpace(Lines->Items[Span.First]), Value = TextFrom(Line, FindByte(Line, ':') + 1);
        if (!TextsMatchAnyCase(TextBefore(Line, 8), Literal("Solution")))
            continue;
        u32 End = Span.First + 1;
        while (End < Span.End && IsMovesLine(Lines->Items[End]))
            End++;
        if (IsMovesLine(Value) || (End > Span.First + 1 && !SkipSpace(Value).Size))
            return (line_span){Span.First, End};
    }
    return (line_span){0};
}

// The first line that says something and has no key. Span.End if there is none.
static u32 FindHeading(const text_array *Lines, line_span Span) {
    static const char *const Keys[] = {"Author", "Comment", "Date", "Copyright", "Collection", "Solution"};
    line_span Solution = FindSolution(Lines, Span);
    for (; Span.First < Span.End; Span.First++) {
        Span.First = SkipCommentBlock(Lines, Span.First);
        text Line = WithoutSemicolon(Lines->Items[Span.First]);
        b32 IsHeading = !HasNoteKey(Line, "Comment-End", NULL) && !HasNoteKey(Line, "Comment_End", NULL) &&
                        (Span.First < Solution.First || Span.First >= Solution.End) && Line.Size &&
                        (JudgeRow(Line) == Row_No || IsDigit(Line.Data[0]));
        for (u32 Key = 0; Key < ArrayCount(Keys); Key++)
            IsHeading &= !HasNoteKey(Line, Keys[Key], NULL);
        if (IsHeading)
            break;
    }
    return Minimum(Span.First, Span.End);
}

typedef struct {
    b32 EndsWithTitleKey;
    b32 HasHeadingsBelow; // The file starts with a board and ends with a heading.
} title_habit;

// Where the next puzzle's lines start, in the gap between two boards.
static u32 SplitGap(const text_array *Lines, line_span Gap, title_habit Habit) {
    line_span Last = LastParagraph(Lines, Gap), Solution = FindSolution(Lines, Gap);
    b32 TouchesBoth = Last.First == Gap.First && Last.End == Gap.End;
    if (Last.First == Gap.First && !TouchesBoth)
        return Gap.End;
    if (Habit.HasHeadingsBelow && FindHeading(Lines, (line_span){Gap.First, Last.First}) == Last.First)
        return Gap.End;
    if (Habit.EndsWithTitleKey && HasTitleKey(Lines, Last) && FindTitleKey(Lines, Gap) >= Last.First)
        return Gap.End;
    Last.First = Maximum(Last.First, Solution.End);
    return HasTitleKey(Lines, Last) || FindHeading(Lines, Last) < Last.End ? Last.First : Gap.End;
}

static void ShareOutLines(sokoban_collection *Collection) {
    const text_array *Lines = &Collection->Lines;
    sokoban_puzzle *First = Collection->Puzzles.Items, *Last = LastItem(&Collection->Puzzles);
    line_span Head = LastParagraph(Lines, (line_span){0, First->Board.First});
    line_span Tail = {Last->Board.End, Lines->Count};
    title_habit Habit = {HasTitleKey(Lines, Tail), !Head.End && FindHeading(Lines, Tail) < Tail.End};
    b32 AnyLeads = false;
    for (sokoban_puzzle *Puzzle = First; Puzzle < Last; Puzzle++) {
        u32 Split = SplitGap(Lines, (line_span){Puzzle->Board.End, Puzzle[1].Board.First}, Habit);
        Puzzle->Whole.End = Puzzle[1].Whole.First = Split;
        AnyLeads |= Split < Puzzle[1].Board.First;
    }
    Last->Whole.End = Lines->Count;
    // Anything else above the first board is about the whole collection.
    if (First == Last)
        First->Whole.First = 0;
    else if (AnyLeads || Head.End == First->Board.First)
        First->Whole.First = Head.First;
}

static void FindTitle(const text_array *Lines, sokoban_puzzle *Puzzle) {
    line_span Above = {Puzzle->Whole.First, Puzzle->Board.First},
              Below = {Puzzle->Board.End, Puzzle->Whole.End};
    line_span Places[] = {Below, Above, LastParagraph(Lines, Above), Below};
    for (u32 Index = 0; Index < ArrayCount(Places) && !Puzzle->Title.Data; Index++) {
        b32 IsKeyed = Index < 2;
        u32 Line = IsKeyed ? FindTitleKey(Lines, Places[Index]) : FindHeading(Lines, Places[Index]);
        if (Line == Places[Index].End)
            continue;
        Puzzle->TitleLine = Line;
        Puzzle->IsTitleKeyed = IsKeyed;
        Puzzle->Title = WithoutSemicolon(Lines->Items[Line]);
        if (IsKeyed)
            HasNoteKey(Puzzle->Title, "Title", &Puzzle->Title);
    }
}

b32 HasMainTableHeader(const schema *Schema, text Rest) {
    while (Rest.Size) {
        text Line = TrimSpace(TakeWholeLine(&Rest));
        text_header Header = StartsWith(Line, Literal("//")) ? ReadHeader(Schema, Line) : (text_header){0};
        if (Header.Kind == Header_Known && !Header.Member)
            return true;
    }
    return false;
}

b32 ScanSokoban(const schema *Schema, text Bytes, sokoban_collection *Collection, diagnostics *Diagnostics) {
    diagnostics Encoding = {0};
    text Rest = {0};
    // The first test spares an ordinary level from being decoded twice.
    if (HasMainTableHeader(Schema, Bytes) || !DecodeText(Bytes, &Collection->Storage, &Rest, &Encoding) ||
        HasMainTableHeader(Schema, Rest))
        Rest.Size = 0;
    while (Rest.Size)
        PushItem(&Collection->Lines, TakeUntil(&Rest, '\n'));
    FindBoards(Collection);
    if (Collection->Puzzles.Count)
        ShareOutLines(Collection);
    for (u32 Index = 0; Index < Collection->Puzzles.Count; Index++) {
        sokoban_puzzle *Puzzle = &Collection->Puzzles.Items[Index];
        FindTitle(&Collection->Lines, Puzzle);
        if (SokobanSolutionMember(Schema))
            Puzzle->Solution =
                FindSolution(&Collection->Lines, (line_span){Puzzle->Board.End, Puzzle->Whole.End});
    }
    for (u32 Index = 0; Collection->Puzzles.Count && Index < Encoding.List.Count; Index++)
        Report(Diagnostics, Encoding.List.Items[Index].Severity, Encoding.List.Items[Index].Place, "%s",
               Encoding.List.Items[Index].Message);
    FreeDiagnostics(&Encoding);
    return Collection->Puzzles.Count > 0;
}

void FreeCollection(sokoban_collection *Collection) {
    FreeItems(&Collection->Lines);
    FreeItems(&Collection->Puzzles);
    FreeBuffer(&Collection->Storage);
}

b32 LooksLikeLevelText(text Bytes) {
    sokoban_collection Collection = {0};
    diagnostics Ignored = {0};
    text Rest = {0};
    b32 IsLevel = false, IsText = DecodeText(Bytes, &Collection.Storage, &Rest, &Ignored);
    while (IsText && Rest.Size && !IsLevel) {
        text Line = TakeUntil(&Rest, '\n');
        PushItem(&Collection.Lines, Line);
        Line = TakeWord(&Line);
        IsLevel = TextsMatch(Line, Literal("//CHUNKS")) || TextsMatch(Line, Literal("//ENTITIES"));
    }
    FindBoards(&Collection);
    for (u32 Index = 0; Index < Collection.Puzzles.Count; Index++) {
        line_span Board = Collection.Puzzles.Items[Index].Board;
        for (u32 Line = Board.First; Line < Board.End; Line++)
            IsLevel |= HoldsAnyOf(Collection.Lines.Items[Line], Literal("@+pP")) &&
                       JudgeRow(Collection.Lines.Items[Line]) == Row_Sure;
    }
    FreeDiagnostics(&Ignored);
    FreeCollection(&Collection);
    return IsLevel;
}
