// Puts a level back into its collection. The file is someone's, so a line that need not change is copied.
#include "format/sokoban/signs.h"

#include "base/unicode.h"
#include "format/sokoban/comments.h"
#include "format/sokoban/moves.h"

#define UTF8_MARK "\xEF\xBB\xBF"

// Changes that start at one line are made in this order.
typedef enum {
    Change_Heading,
    Change_Board,
    Change_TitleKey,
    Change_Remarks,
    Change_OldTitle,
    Change_Solution,
    Change_SavedGames,
    Change_Count,
} change_id;

typedef struct {
    b32 IsMade;
    line_span Old; // The lines that go. If there are none, New goes above the line First.
    buffer New;    // Lines that end with LF.
} line_change;

typedef enum {
    Title_Untouched,
    Title_OverOld,
    Title_OverOldApart, // With a blank line above, as it was only its number that set the old one off.
    Title_AboveBoard,
    Title_AsKey,
} title_place;

typedef struct {
    const level *Level;
    const sokoban_collection *Collection;
    const sokoban_puzzle *Puzzle;
    text Title;      // What the puzzle must read as afterwards. Data is null if any will do.
    buffer Solution; // The same, in either case, unless it is empty.
    line_change Changes[Change_Count];
} puzzle_splice;

static buffer *ChangeLines(puzzle_splice *Splice, change_id Change, line_span Old) {
    Splice->Changes[Change].IsMade = true;
    Splice->Changes[Change].Old = Old;
    return &Splice->Changes[Change].New;
}

static buffer *InsertLines(puzzle_splice *Splice, change_id Change, u32 Above) {
    return ChangeLines(Splice, Change, (line_span){Above, Above});
}

static b32 HasTextAt(const puzzle_splice *Splice, u32 Line) {
    return Line < Splice->Collection->Lines.Count && SkipSpace(Splice->Collection->Lines.Items[Line]).Size;
}

static text TextOfBoard(const sokoban_collection *Collection, u32 Index) {
    line_span Board = Collection->Puzzles.Items[Index].Board;
    text Last = Collection->Lines.Items[Board.End - 1];
    return TextBetween(Collection->Lines.Items[Board.First].Data, Last.Data + Last.Size);
}

// Old is null if the board in the file is damaged.
static void PlanBoard(puzzle_splice *Splice, const level *Old) {
    line_change *Change = &Splice->Changes[Change_Board];
    buffer Board = {0};
    diagnostics Ignored = {0};
    Change->Old = Splice->Puzzle->Board;
    Change->IsMade = !Old || !WriteSokobanBoard(Old, NULL, &Board, &Ignored) ||
                     !TextsMatch(BufferText(&Board), BufferText(&Change->New));
    FreeDiagnostics(&Ignored);
    FreeBuffer(&Board);
}

// Where the puzzle's notes end: at its first list of moves, or else after its last text.
static u32 FindEndOfNotes(const puzzle_splice *Splice) {
    line_span Below = LinesBelowBoard(Splice->Puzzle), Rest = Below;
    move_list First;
    if (NextMoveList(Splice->Collection, &Rest, &First))
        Below.End = First.Whole.First;
    return WithoutBlankEnd(Splice->Collection, Below).End;
}

// Only a list under a bare `Solution` is overwritten. Another heading credits those very moves, so they stay,
// below the new ones.
static void PlanSolution(puzzle_splice *Splice, const sign_grid *OldBoard) {
    const line_change *Board = &Splice->Changes[Change_Board];
    const member *Member = SokobanSolutionMember(Splice->Level->Schema);
    buffer Stored = {0};
    move_list Old = FindSolution(Splice->Collection, Splice->Puzzle, OldBoard, &Stored);
    SpellSolution(Splice->Level, BufferText(&Board->New), &Splice->Solution);
    text Moves = BufferText(&Splice->Solution);
    // On another board, other moves may be the pushes.
    b32 IsSame = Board->IsMade && HasPlainHeading(&Old) ? TextsMatch(Moves, BufferText(&Stored))
                                                        : TextsMatchAnyCase(Moves, BufferText(&Stored));
    FreeBuffer(&Stored);
    if (IsSame && !HasPlainHeading(&Old))
        Splice->Solution.Size = 0; // On the new board, another of the lists may be the one that wins.
    if (IsSame || !Member)
        return;
    u32 EndOfNotes = FindEndOfNotes(Splice);
    line_span Span = HasPlainHeading(&Old) || !Moves.Size ? Old.Whole : (line_span){EndOfNotes, EndOfNotes};
    if (!HasTextAt(Splice, Span.First - 1) && Span.First < Span.End)
        Span.First--;
    buffer *Out = ChangeLines(Splice, Change_Solution, Span);
    if (Moves.Size) {
        AppendByte(Out, '\n');
        AppendMoveList(Out, Literal("Solution"), Moves);
    }
}

static void PlanRemarks(puzzle_splice *Splice) {
    key_map Said = {0};
    NoteWhatIsSaid(Splice->Collection, Splice->Puzzle, &Said);
    u32 End = WithoutBlankEnd(Splice->Collection, LinesBelowBoard(Splice->Puzzle)).End;
    WriteSokobanRemarks(Splice->Level, &Said, InsertLines(Splice, Change_Remarks, FindEndOfNotes(Splice)),
                        InsertLines(Splice, Change_SavedGames, End));
    FreeMap(&Said);
}

// False if the title cannot go there.
static b32 PlanTitle(puzzle_splice *Splice, title_place Place) {
    const sokoban_collection *Collection = Splice->Collection;
    const sokoban_puzzle *Puzzle = Splice->Puzzle;
    text Title = Splice->Title;
    const change_id Own[] = {Change_Heading, Change_TitleKey, Change_OldTitle};
    for (u32 Index = 0; Index < ArrayCount(Own); Index++) {
        Splice->Changes[Own[Index]].IsMade = false;
        Splice->Changes[Own[Index]].New.Size = 0;
    }
    if (Place == Title_Untouched || !Title.Data)
        return Place == Title_Untouched;
    if (Place == Title_OverOld || Place == Title_OverOldApart) {
        if (!Puzzle->Title.Data || Puzzle->IsTitleGuessed)
            return false;
        text Lead = TextBetween(Collection->Lines.Items[Puzzle->TitleLine].Data, Puzzle->Title.Data);
        AppendFormat(
            ChangeLines(Splice, Change_OldTitle, (line_span){Puzzle->TitleLine, Puzzle->TitleLine + 1}),
            "%s%.*s%s%.*s\n", Place == Title_OverOldApart ? "\n" : "", Spread(Lead),
            Puzzle->Title.Size ? "" : " ", Spread(Title));
    } else if (Place == Title_AboveBoard) {
        u32 First = Puzzle->Board.First;
        b32 UsesSemicolons = false;
        for (u32 Line = 0; Line < Collection->Lines.Count; Line++)
            UsesSemicolons |= HasSemicolon(Collection->Lines.Items[Line]);
        AppendFormat(InsertLines(Splice, Change_Heading, First), "%s%s%.*s\n\n",
                     First && HasTextAt(Splice, First - 1) ? "\n" : "", UsesSemicolons ? "; " : "",
                     Spread(Title));
    } else {
        AppendFormat(InsertLines(Splice, Change_TitleKey, Puzzle->Board.End), "Title:%s%.*s\n",
                     Title.Size ? " " : "", Spread(Title));
    }
    return Title.Size || Place != Title_AboveBoard;
}

static void AppendNewLines(text Lines, text LineEnd, buffer *Out) {
    if (Lines.Size && Out->Size && !strchr("\r\n", Out->Data[Out->Size - 1]) &&
        !TextsMatch(BufferText(Out), Literal(UTF8_MARK)))
        AppendText(Out, LineEnd);
    while (Lines.Size) {
        AppendText(Out, TakeUntil(&Lines, '\n'));
        AppendText(Out, LineEnd);
    }
}

// What keeps lines that were added at the end of a puzzle from passing for the title of the next.
static text SeparatorAfterPuzzle(const puzzle_splice *Splice, u32 Line, u32 AddedLines) {
    const sokoban_puzzle *Puzzle = Splice->Puzzle;
    if (!AddedLines || Puzzle == LastItem(&Splice->Collection->Puzzles) ||
        Line != WithoutBlankEnd(Splice->Collection, LinesBelowBoard(Puzzle)).End)
        return Literal("");
    b32 IsOnlyText =
        AddedLines == 1 && Line == Puzzle->Board.End && Puzzle[1].Whole.First == Puzzle[1].Board.First;
    if (HasTextAt(Splice, Line))
        return IsOnlyText ? Literal(";\n\n") : Literal("\n");
    return IsOnlyText ? Literal(";\n") : Literal("");
}

static void CopyWithChanges(const puzzle_splice *Splice, text Bytes, buffer *Out) {
    size_t MarkSize = StartsWith(Bytes, Literal(UTF8_MARK)) ? strlen(UTF8_MARK) : 0;
    size_t EndSize = EndsWithAnyCase(Bytes, Literal("\x1A")) ? 1 : 0; // The end-of-file mark of DOS.
    SetBuffer(Out, TextBefore(Bytes, MarkSize));
    text Rest = TextFrom(TextBefore(Bytes, Bytes.Size - EndSize), MarkSize), Peeked = Rest,
         First = TakeWholeLine(&Peeked);
    text LineEnd = TextFrom(First, Minimum(FindByte(First, '\r'), FindByte(First, '\n')));
    if (!LineEnd.Size)
        LineEnd = Literal("\n");
    for (u32 Line = 0; Line <= Splice->Puzzle->Whole.End; Line++) {
        b32 Stays = true;
        u32 AddedLines = 0;
        for (const line_change *Change = Splice->Changes; Change < Splice->Changes + Change_Count; Change++) {
            if (!Change->IsMade || Line < Change->Old.First)
                continue;
            Stays &= Line >= Change->Old.End;
            if (Line == Change->Old.First)
                AppendNewLines(BufferText(&Change->New), LineEnd, Out);
            for (text New = BufferText(&Change->New);
                 Line == Change->Old.First && Line == Change->Old.End && New.Size; AddedLines++)
                TakeUntil(&New, '\n');
        }
        AppendNewLines(SeparatorAfterPuzzle(Splice, Line, AddedLines), LineEnd, Out);
        text Old = TakeWholeLine(&Rest);
        if (Stays)
            AppendText(Out, Old);
    }
    AppendText(Out, Rest);
    AppendText(Out, TextFrom(Bytes, Bytes.Size - EndSize));
}

static b32 PuzzleReadsAsIntended(const puzzle_splice *Splice, const sokoban_collection *New, u32 Index) {
    const sokoban_puzzle *Puzzle = &New->Puzzles.Items[Index];
    const line_change *Board = &Splice->Changes[Change_Board];
    text Rows = Board->IsMade ? TextBefore(BufferText(&Board->New), Board->New.Size - 1)
                              : TextOfBoard(Splice->Collection, Index);
    buffer Moves = {0};
    FindSolution(New, Puzzle, &(sign_grid){0}, &Moves);
    b32 Ok = TextsMatch(TextOfBoard(New, Index), Rows) &&
             (!Splice->Title.Data || TextsMatch(Splice->Title, Puzzle->Title)) &&
             (!Splice->Solution.Size || TextsMatchAnyCase(BufferText(&Splice->Solution), BufferText(&Moves)));
    FreeBuffer(&Moves);
    return Ok;
}

// Which text goes with which board is a matter of habit, so the result is read again to be sure.
static b32 ReadsAsIntended(const puzzle_splice *Splice, text Bytes) {
    const sokoban_collection *Old = Splice->Collection;
    sokoban_collection New = {0};
    diagnostics Ignored = {0};
    ScanSokoban(Splice->Level->Schema, Bytes, &New, &Ignored);
    b32 Ok = New.Puzzles.Count == Old->Puzzles.Count;
    for (u32 Index = 0; Ok && Index < New.Puzzles.Count; Index++) {
        if (&Old->Puzzles.Items[Index] == Splice->Puzzle)
            Ok = PuzzleReadsAsIntended(Splice, &New, Index);
        else
            Ok = TextsMatch(Old->Puzzles.Items[Index].Title, New.Puzzles.Items[Index].Title) &&
                 TextsMatch(TextOfBoard(Old, Index), TextOfBoard(&New, Index));
    }
    FreeDiagnostics(&Ignored);
    FreeCollection(&New);
    return Ok;
}

static b32 HasTitleKey(const sokoban_collection *Collection, const sokoban_puzzle *Puzzle) {
    return Puzzle->Title.Data && Collection->Kinds.Items[Puzzle->TitleLine] == Line_TitleKey;
}

// A title that has no line of its own yet is written as those of the other puzzles are.
static b32 PrefersTitleAboveBoard(const puzzle_splice *Splice) {
    const sokoban_collection *Collection = Splice->Collection;
    for (u32 Index = 0; Index < Collection->Puzzles.Count; Index++)
        if (HasTitleKey(Collection, &Collection->Puzzles.Items[Index]))
            return false;
    return Collection->Puzzles.Count > 1 &&
           (!Splice->Puzzle->Title.Data || Splice->Puzzle == Collection->Puzzles.Items);
}

// Tries each place for the title, as some titles would read as something else in some of them.
static b32 SpliceWithTitle(puzzle_splice *Splice, text Bytes, buffer *Out, diagnostics *Remarks) {
    const sokoban_puzzle *Puzzle = Splice->Puzzle;
    const member *Member = SokobanTitleMember(Splice->Level->Schema);
    text Title = GetSettingString(Splice->Level, Member);
    // A heading such as `; 12` names the place in the collection too, so a level without a title leaves it.
    if (!Title.Size && Puzzle->Title.Size && !HasTitleKey(Splice->Collection, Puzzle)) {
        Title = Puzzle->Title;
        if (Member)
            Report(Remarks, Severity_Warning, AtLine(Puzzle->TitleLine + 1),
                   "the heading '%.*s' stays as the puzzle's title", Quoted(Title));
    }
    Splice->Title = !Member ? (text){0} : Title.Size ? Title : Literal("");
    b32 PrefersAbove = PrefersTitleAboveBoard(Splice);
    const title_place Places[] = {Title_Untouched, Title_OverOld, Title_OverOldApart,
                                  PrefersAbove ? Title_AboveBoard : Title_AsKey,
                                  PrefersAbove ? Title_AsKey : Title_AboveBoard};
    for (u32 Index = Member && !TextsMatch(Title, Puzzle->Title) ? 1 : 0; Index < ArrayCount(Places);
         Index++) {
        if (!PlanTitle(Splice, Places[Index]))
            continue;
        CopyWithChanges(Splice, Bytes, Out);
        if (ReadsAsIntended(Splice, BufferText(Out)))
            return true;
    }
    return false;
}

b32 ReplaceSokobanPuzzle(const level *Level, const level_source *Source, u32 Index, buffer *Out,
                         diagnostics *Losses) {
    const sokoban_collection *Collection = (const sokoban_collection *)Source->Entries;
    puzzle_splice Splice = {Level, Collection, .Puzzle = &Collection->Puzzles.Items[Index]};
    level *Old = NewLevel(Level->Schema);
    diagnostics OfOld = {0};
    buffer New = {0};
    sign_grid OldBoard = ReadPuzzleAndBoard(Old, Collection, Splice.Puzzle, &OfOld);
    const level *Sound = HasErrors(&OfOld) ? NULL : Old;
    if (WriteSokobanBoard(Level, Sound, &Splice.Changes[Change_Board].New, Losses)) {
        PlanBoard(&Splice, Sound);
        PlanSolution(&Splice, &OldBoard);
        PlanRemarks(&Splice);
        if (SpliceWithTitle(&Splice, Source->Bytes, &New, Losses))
            AppendText(Out, BufferText(&New));
        else
            Report(
                Losses, Severity_Error, AtLine(Splice.Puzzle->Board.First + 1),
                "the puzzle cannot be replaced without changing how the file reads: save the file as UTF-8, "
                "with a blank line between puzzles and a Title: line below each board");
    }
    for (change_id Change = 0; Change < Change_Count; Change++)
        FreeBuffer(&Splice.Changes[Change].New);
    FreeBuffer(&Splice.Solution);
    FreeBuffer(&New);
    Release(OldBoard.Cells);
    FreeDiagnostics(&OfOld);
    FreeLevel(Old);
    return !HasErrors(Losses);
}
