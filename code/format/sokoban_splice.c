// Puts a level back into its collection. The file is someone's, so a line that need not change is copied.
#include "format/sokoban_text.h"

#include "base/unicode.h"

typedef struct {
    const sokoban_collection *Collection;
    const sokoban_puzzle *Puzzle;
    // Lines that end with LF. Where a flag is not set, the old lines stay.
    buffer Board, Title, Solution, Added;
    b32 HasNewBoard, HasNewTitle, HasNewSolution;
    u32 AddedAt; // The line above which Added goes.
    text LineEnd;
} puzzle_splice;

static void PlanBoard(puzzle_splice *Splice, const level *Old, b32 IsOldSound) {
    buffer Board = {0};
    diagnostics Ignored = {0};
    Splice->HasNewBoard = !IsOldSound || !WriteSokobanBoard(Old, &Board, &Ignored) ||
                          !TextsMatch(BufferText(&Board), BufferText(&Splice->Board));
    FreeDiagnostics(&Ignored);
    FreeBuffer(&Board);
}

// A heading such as `; 12` names the place in the collection too, so a level without a title leaves it.
static void PlanTitle(puzzle_splice *Splice, const level *Level) {
    const sokoban_puzzle *Puzzle = Splice->Puzzle;
    const member *Member = SokobanTitleMember(Level->Schema);
    text Title = GetSettingString(Level, Member);
    if (!Member || TextsMatch(Title, Puzzle->Title) || (!Title.Size && !Puzzle->IsTitleKeyed))
        return;
    Splice->HasNewTitle = Puzzle->Title.Data != NULL;
    if (Splice->HasNewTitle) {
        text Lead = TextBetween(Splice->Collection->Lines.Items[Puzzle->TitleLine].Data, Puzzle->Title.Data);
        AppendFormat(&Splice->Title, "%.*s%s%.*s\n", Spread(Lead), Puzzle->Title.Size ? "" : " ",
                     Spread(Title));
    } else {
        AppendFormat(&Splice->Added, "Title: %.*s\n", Spread(Title));
    }
}

static void PlanText(puzzle_splice *Splice, const level *Level, const level *Old) {
    const sokoban_puzzle *Puzzle = Splice->Puzzle;
    PlanTitle(Splice, Level);
    WriteSokobanRemarks(Level, Old, &Splice->Added);
    text Solution = GetSettingString(Level, SokobanSolutionMember(Level->Schema));
    AppendPuzzleSolution(&Splice->Solution, Splice->Collection, Puzzle);
    Splice->HasNewSolution = !TextsMatch(Solution, BufferText(&Splice->Solution));
    Splice->Solution.Size = 0;
    if (Splice->HasNewSolution && Solution.Size)
        AppendFormat(Puzzle->Solution.End ? &Splice->Solution : &Splice->Added, "Solution: %.*s\n",
                     Spread(Solution));
    Splice->AddedAt = Puzzle->Board.End;
    while (Splice->AddedAt < Puzzle->Whole.End &&
           SkipSpace(Splice->Collection->Lines.Items[Splice->AddedAt]).Size)
        Splice->AddedAt++;
    // Without a blank line, the new lines could pass for the start of the next puzzle.
    if (Splice->Added.Size && Splice->AddedAt == Puzzle->Whole.End &&
        Puzzle != LastItem(&Splice->Collection->Puzzles))
        AppendByte(&Splice->Added, '\n');
}

static void AppendSplicedLines(const puzzle_splice *Splice, const buffer *Lines, buffer *Out) {
    if (Lines->Size && Out->Size && !strchr("\r\n", Out->Data[Out->Size - 1]) &&
        !TextsMatch(BufferText(Out), Literal("\xEF\xBB\xBF")))
        AppendText(Out, Splice->LineEnd);
    for (text Rest = BufferText(Lines); Rest.Size;) {
        AppendText(Out, TakeUntil(&Rest, '\n'));
        AppendText(Out, Splice->LineEnd);
    }
}

// Returns whether the line is within what New replaces.
static b32 SpliceSpan(const puzzle_splice *Splice, u32 Line, line_span Span, const buffer *New, buffer *Out) {
    if (Line == Span.First && Line < Span.End)
        AppendSplicedLines(Splice, New, Out);
    return Line >= Span.First && Line < Span.End;
}

static void CopyAroundSplice(puzzle_splice *Splice, text Bytes, buffer *Out) {
    const sokoban_puzzle *Puzzle = Splice->Puzzle;
    size_t MarkSize = StartsWith(Bytes, Literal("\xEF\xBB\xBF")) ? 3 : 0;
    AppendText(Out, TextBefore(Bytes, MarkSize));
    text Rest = TextFrom(Bytes, MarkSize), Peeked = Rest, First = TakeWholeLine(&Peeked);
    Splice->LineEnd = TextFrom(First, Minimum(FindByte(First, '\r'), FindByte(First, '\n')));
    if (!Splice->LineEnd.Size)
        Splice->LineEnd = Literal("\n");
    line_span Title = {Puzzle->TitleLine, Puzzle->TitleLine + 1};
    for (u32 Line = 0; Line < Puzzle->Whole.End; Line++) {
        text Old = TakeWholeLine(&Rest);
        if (!(Splice->HasNewBoard && SpliceSpan(Splice, Line, Puzzle->Board, &Splice->Board, Out)) &&
            !(Splice->HasNewTitle && SpliceSpan(Splice, Line, Title, &Splice->Title, Out)) &&
            !(Splice->HasNewSolution && SpliceSpan(Splice, Line, Puzzle->Solution, &Splice->Solution, Out)))
            AppendText(Out, Old);
        if (Line + 1 == Splice->AddedAt)
            AppendSplicedLines(Splice, &Splice->Added, Out);
    }
    AppendText(Out, Rest);
}

static text TextOfBoard(const sokoban_collection *Collection, u32 Index) {
    line_span Board = Collection->Puzzles.Items[Index].Board;
    text Last = Collection->Lines.Items[Board.End - 1];
    return TextBetween(Collection->Lines.Items[Board.First].Data, Last.Data + Last.Size);
}

// Which text goes with which board is a matter of habit, so the result is read again to be sure.
static b32 ReadsAsIntended(const level *Level, const puzzle_splice *Splice, text Bytes) {
    const sokoban_collection *Old = Splice->Collection;
    sokoban_collection New = {0};
    diagnostics Ignored = {0};
    text Title = GetSettingString(Level, SokobanTitleMember(Level->Schema));
    b32 Ok = ScanSokoban(Level->Schema, Bytes, &New, &Ignored) && New.Puzzles.Count == Old->Puzzles.Count;
    for (u32 Index = 0; Ok && Index < New.Puzzles.Count; Index++) {
        const sokoban_puzzle *Was = &Old->Puzzles.Items[Index], *Is = &New.Puzzles.Items[Index];
        if (Was != Splice->Puzzle)
            Ok = TextsMatch(Was->Title, Is->Title) &&
                 TextsMatch(TextOfBoard(Old, Index), TextOfBoard(&New, Index));
        else if (Splice->HasNewBoard)
            Ok = TextsMatch(TextOfBoard(&New, Index),
                            TextBefore(BufferText(&Splice->Board), Splice->Board.Size - 1));
        Ok &= Was != Splice->Puzzle || !Title.Size || TextsMatch(Title, Is->Title);
    }
    FreeDiagnostics(&Ignored);
    FreeCollection(&New);
    return Ok;
}

b32 ReplaceSokobanPuzzle(const level *Level, text Bytes, const sokoban_collection *Collection, u32 Index,
                         buffer *Out, diagnostics *Losses) {
    puzzle_splice Splice = {.Collection = Collection, .Puzzle = &Collection->Puzzles.Items[Index]};
    if (!WriteSokobanBoard(Level, &Splice.Board, Losses))
        return false;
    level *Old = NewLevel(Level->Schema);
    diagnostics OfOld = {0};
    buffer New = {0};
    ReadSokobanPuzzle(Old, Collection, Splice.Puzzle, &OfOld);
    PlanBoard(&Splice, Old, !HasErrors(&OfOld));
    PlanText(&Splice, Level, Old);
    CopyAroundSplice(&Splice, Bytes, &New);
    if (ReadsAsIntended(Level, &Splice, BufferText(&New)))
        AppendText(Out, BufferText(&New));
    else
        Report(
            Losses, Severity_Error, AtLine(Splice.Puzzle->Board.First + 1),
            "the puzzle cannot be replaced without changing how the file reads: save the file as UTF-8, with "
            "a blank line between puzzles and a Title: line below each board");
    buffer *Buffers[] = {&New, &Splice.Board, &Splice.Title, &Splice.Solution, &Splice.Added};
    for (u32 Buffer = 0; Buffer < ArrayCount(Buffers); Buffer++)
        FreeBuffer(Buffers[Buffer]);
    FreeDiagnostics(&OfOld);
    FreeLevel(Old);
    return !HasErrors(Losses);
}
