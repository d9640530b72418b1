// Puts a level back into its collection. That may be another author's work, so it changes only what it must.

#include "format/encoding.h"
#include "format/sokoban/sokoban.h"

// Changes that start at one line are made in this order.
typedef enum {
    Change_Heading,
    Change_Board,
    Change_TitleKey,
    Change_Comments,
    Change_OldTitle,
    Change_Solution,
    Change_SavedGames,
    Change_Count,
} change_id;

typedef struct {
    b32 IsMade;
    line_span Old; // The lines to remove. If there are none, New is inserted above the line Old.First.
    buffer New;    // Lines that end with LF.
} line_change;

typedef enum {
    Title_Untouched,
    Title_OverOld,
    Title_OverOldApart, // Adds a blank line above, for an old title that only its number marked as one.
    Title_AboveBoard,
    Title_AsKey,
} title_place;

typedef struct {
    const level *Level;
    const sokoban_collection *Collection;
    const sokoban_puzzle *Puzzle;
    text Title;      // The title that the result must have. Data is null if any will do.
    buffer Solution; // The solution that it must have, in any letter case. Empty if any will do.
    line_change Changes[Change_Count];
} puzzle_rewrite;

static buffer *ChangeLines(puzzle_rewrite *Rewrite, change_id Change, line_span Old) {
    Rewrite->Changes[Change].IsMade = true;
    Rewrite->Changes[Change].Old = Old;
    return &Rewrite->Changes[Change].New;
}

static buffer *InsertLines(puzzle_rewrite *Rewrite, change_id Change, u32 Above) {
    return ChangeLines(Rewrite, Change, (line_span){Above, Above});
}

static b32 HasTextAt(const puzzle_rewrite *Rewrite, u32 Line) {
    return Line < Rewrite->Collection->Lines.Count && SkipSpace(Rewrite->Collection->Lines.Items[Line]).Size;
}

static text TextOfBoard(const sokoban_collection *Collection, u32 Index) {
    line_span Board = Collection->Puzzles.Items[Index].Board;
    text Last = Collection->Lines.Items[Board.End - 1];
    return TextBetween(Collection->Lines.Items[Board.First].Data, Last.Data + Last.Size);
}

// Old is null if the board in the file is damaged.
static void PlanBoard(puzzle_rewrite *Rewrite, const level *Old) {
    line_change *Change = &Rewrite->Changes[Change_Board];
    buffer Board = {0};
    diagnostics Ignored = {0};
    Change->Old = Rewrite->Puzzle->Board;
    Change->IsMade = !Old || !WriteSokobanBoard(Old, NULL, &Board, &Ignored) ||
                     !TextsMatch(BufferText(&Board), BufferText(&Change->New));
    FreeDiagnostics(&Ignored);
    FreeBuffer(&Board);
}

// Where the puzzle's notes end: at its first list of moves, or else after its last text.
static u32 FindEndOfNotes(const puzzle_rewrite *Rewrite) {
    line_span Below = LinesBelowBoard(Rewrite->Puzzle), Rest = Below;
    move_list First;
    if (NextMoveList(Rewrite->Collection, &Rest, &First))
        Below.End = First.Whole.First;
    return WithoutBlankEnd(Rewrite->Collection, Below).End;
}

// Only a list under a bare `Solution` is overwritten. Any other heading may credit someone for those very
// moves, so they stay, below the new ones.
static void PlanSolution(puzzle_rewrite *Rewrite, const sign_grid *OldBoard) {
    const line_change *Board = &Rewrite->Changes[Change_Board];
    const member *Member = SokobanSolutionMember(Rewrite->Level->Schema);
    buffer Stored = {0};
    move_list Old = FindSolution(Rewrite->Collection, Rewrite->Puzzle, OldBoard, &Stored);
    FormatSolution(Rewrite->Level, BufferText(&Board->New), &Rewrite->Solution);
    text Moves = BufferText(&Rewrite->Solution);
    // On another board, other moves may be the pushes.
    b32 IsSame = Board->IsMade && HasPlainHeading(&Old) ? TextsMatch(Moves, BufferText(&Stored))
                                                        : TextsMatchAnyCase(Moves, BufferText(&Stored));
    FreeBuffer(&Stored);
    if (IsSame && !HasPlainHeading(&Old))
        Rewrite->Solution.Size = 0; // On the new board, another of the lists may be the one that wins.
    if (IsSame || !Member)
        return;
    u32 EndOfNotes = FindEndOfNotes(Rewrite);
    line_span Span = HasPlainHeading(&Old) || !Moves.Size ? Old.Whole : (line_span){EndOfNotes, EndOfNotes};
    if (!HasTextAt(Rewrite, Span.First - 1) && Span.First < Span.End)
        Span.First--;
    buffer *Out = ChangeLines(Rewrite, Change_Solution, Span);
    if (Moves.Size)
        AppendMoveList(Out, Literal("Solution"), Moves);
}

static void PlanComments(puzzle_rewrite *Rewrite) {
    key_map Existing = {0};
    HashPuzzleComments(Rewrite->Collection, Rewrite->Puzzle, &Existing);
    u32 End = WithoutBlankEnd(Rewrite->Collection, LinesBelowBoard(Rewrite->Puzzle)).End;
    WriteSokobanComments(Rewrite->Level, &Existing,
                         InsertLines(Rewrite, Change_Comments, FindEndOfNotes(Rewrite)),
                         InsertLines(Rewrite, Change_SavedGames, End));
    FreeMap(&Existing);
}

// Returns false if the title cannot go in that place.
static b32 PlanTitle(puzzle_rewrite *Rewrite, title_place Place) {
    const sokoban_collection *Collection = Rewrite->Collection;
    const sokoban_puzzle *Puzzle = Rewrite->Puzzle;
    text Title = Rewrite->Title;
    const change_id Own[] = {Change_Heading, Change_TitleKey, Change_OldTitle};
    for (u32 Index = 0; Index < ArrayCount(Own); Index++) {
        Rewrite->Changes[Own[Index]].IsMade = false;
        Rewrite->Changes[Own[Index]].New.Size = 0;
    }
    if (Place == Title_Untouched || !Title.Data)
        return Place == Title_Untouched;
    if (Place == Title_OverOld || Place == Title_OverOldApart) {
        if (!Puzzle->Title.Data || Puzzle->IsTitleGuessed)
            return false;
        text Lead = TextBetween(Collection->Lines.Items[Puzzle->TitleLine].Data, Puzzle->Title.Data);
        line_span Old = {Puzzle->TitleLine, Puzzle->TitleLine + 1};
        AppendFormat(ChangeLines(Rewrite, Change_OldTitle, Old), "%s%.*s%s%.*s\n",
                     Place == Title_OverOldApart ? "\n" : "", Spread(Lead), Puzzle->Title.Size ? "" : " ",
                     Spread(Title));
    } else if (Place == Title_AboveBoard) {
        u32 First = Puzzle->Board.First;
        b32 UsesSemicolons = false;
        for (u32 Line = 0; Line < Collection->Lines.Count; Line++)
            UsesSemicolons |= StartsWithSemicolon(Collection->Lines.Items[Line]);
        AppendFormat(InsertLines(Rewrite, Change_Heading, First), "%s%s%.*s\n\n",
                     First && HasTextAt(Rewrite, First - 1) ? "\n" : "", UsesSemicolons ? "; " : "",
                     Spread(Title));
    } else {
        AppendFormat(InsertLines(Rewrite, Change_TitleKey, Puzzle->Board.End), "Title:%s%.*s\n",
                     Title.Size ? " " : "", Spread(Title));
    }
    return Title.Size || Place != Title_AboveBoard;
}

// Returns the lines that keep an addition at the end of a puzzle from being read as the next puzzle's title.
static text SeparatorAfterPuzzle(const puzzle_rewrite *Rewrite, u32 Line, u32 AddedLines) {
    const sokoban_puzzle *Puzzle = Rewrite->Puzzle;
    if (!AddedLines || Puzzle == LastItem(&Rewrite->Collection->Puzzles) ||
        Line != WithoutBlankEnd(Rewrite->Collection, LinesBelowBoard(Puzzle)).End)
        return Literal("");
    b32 IsOnlyText =
        AddedLines == 1 && Line == Puzzle->Board.End && Puzzle[1].Whole.First == Puzzle[1].Board.First;
    if (HasTextAt(Rewrite, Line))
        return IsOnlyText ? Literal(";\n\n") : Literal("\n");
    return IsOnlyText ? Literal(";\n") : Literal("");
}

static void CopyWithChanges(const puzzle_rewrite *Rewrite, text Bytes, buffer *Out) {
    size_t MarkSize = StartsWith(Bytes, Literal(UTF8_MARK)) ? strlen(UTF8_MARK) : 0;
    size_t EndSize = EndsWithAnyCase(Bytes, Literal("\x1A")) ? 1 : 0; // The end-of-file mark of DOS.
    SetBuffer(Out, TextBefore(Bytes, MarkSize));
    text Rest = TextFrom(TextBefore(Bytes, Bytes.Size - EndSize), MarkSize), LineEnd = FindLineEnd(Bytes);
    for (u32 Line = 0; Line <= Rewrite->Puzzle->Whole.End; Line++) {
        b32 Stays = true;
        u32 AddedLines = 0;
        for (change_id ID = 0; ID < Change_Count; ID++) {
            const line_change *Change = &Rewrite->Changes[ID];
            if (!Change->IsMade || Line < Change->Old.First)
                continue;
            Stays &= Line >= Change->Old.End;
            text New = Line == Change->Old.First ? BufferText(&Change->New) : Literal("");
            AppendNewLines(New, LineEnd, Out);
            for (; Line == Change->Old.End && New.Size; AddedLines++)
                TakeUntil(&New, '\n');
        }
        AppendNewLines(SeparatorAfterPuzzle(Rewrite, Line, AddedLines), LineEnd, Out);
        text Old = TakeWholeLine(&Rest);
        if (Stays)
            AppendText(Out, Old);
    }
    AppendText(Out, Rest);
    AppendText(Out, TextFrom(Bytes, Bytes.Size - EndSize));
}

static b32 PuzzleReadsAsIntended(const puzzle_rewrite *Rewrite, const sokoban_collection *New, u32 Index) {
    const sokoban_puzzle *Puzzle = &New->Puzzles.Items[Index];
    const line_change *Board = &Rewrite->Changes[Change_Board];
    text Rows = Board->IsMade ? TextBefore(BufferText(&Board->New), Board->New.Size - 1)
                              : TextOfBoard(Rewrite->Collection, Index);
    buffer Moves = {0};
    FindSolution(New, Puzzle, &(sign_grid){0}, &Moves);
    b32 Ok =
        TextsMatch(TextOfBoard(New, Index), Rows) &&
        (!Rewrite->Title.Data || TextsMatch(Rewrite->Title, Puzzle->Title)) &&
        (!Rewrite->Solution.Size || TextsMatchAnyCase(BufferText(&Rewrite->Solution), BufferText(&Moves)));
    FreeBuffer(&Moves);
    return Ok;
}

// The format has no strict rule for which text goes with which board, so the result is read again to be sure.
static b32 ReadsAsIntended(const puzzle_rewrite *Rewrite, text Bytes) {
    const sokoban_collection *Old = Rewrite->Collection;
    sokoban_collection New = {0};
    diagnostics Ignored = {0};
    ScanSokobanText(Rewrite->Level->Schema, Bytes, &New, &Ignored);
    b32 Ok = New.Puzzles.Count == Old->Puzzles.Count;
    for (u32 Index = 0; Ok && Index < New.Puzzles.Count; Index++) {
        if (&Old->Puzzles.Items[Index] == Rewrite->Puzzle)
            Ok = PuzzleReadsAsIntended(Rewrite, &New, Index);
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

// A title that has no line yet is placed like the titles of the other puzzles.
static b32 PrefersTitleAboveBoard(const puzzle_rewrite *Rewrite) {
    const sokoban_collection *Collection = Rewrite->Collection;
    ForEach(const sokoban_puzzle, Puzzle, &Collection->Puzzles)
        if (HasTitleKey(Collection, Puzzle))
            return false;
    return Collection->Puzzles.Count > 1 &&
           (!Rewrite->Puzzle->Title.Data || Rewrite->Puzzle == Collection->Puzzles.Items);
}

// Tries each place for the title, as some titles would read as something else in some of them.
static b32 RewriteWithTitle(puzzle_rewrite *Rewrite, text Bytes, buffer *Out, diagnostics *Diagnostics) {
    const sokoban_puzzle *Puzzle = Rewrite->Puzzle;
    const member *Member = SokobanTitleMember(Rewrite->Level->Schema);
    text Title = GetSettingString(Rewrite->Level, Member);
    // A heading such as `; 12` names the place in the collection too, so a level without a title leaves it.
    if (!Title.Size && Puzzle->Title.Size && !HasTitleKey(Rewrite->Collection, Puzzle)) {
        Title = Puzzle->Title;
        if (Member)
            Report(Diagnostics, Severity_Warning, AtLine(Puzzle->TitleLine + 1),
                   "the heading '%.*s' stays as the puzzle's title", Quoted(Title));
    }
    Rewrite->Title = !Member ? (text){0} : Title.Size ? Title : Literal("");
    b32 PrefersAbove = PrefersTitleAboveBoard(Rewrite);
    const title_place Places[] = {Title_Untouched, Title_OverOld, Title_OverOldApart,
                                  PrefersAbove ? Title_AboveBoard : Title_AsKey,
                                  PrefersAbove ? Title_AsKey : Title_AboveBoard};
    for (u32 Index = Member && !TextsMatch(Title, Puzzle->Title); Index < ArrayCount(Places); Index++) {
        if (!PlanTitle(Rewrite, Places[Index]))
            continue;
        CopyWithChanges(Rewrite, Bytes, Out);
        if (ReadsAsIntended(Rewrite, BufferText(Out)))
            return true;
    }
    return false;
}

b32 ReplaceSokobanPuzzle(const level *Level, const level_source *Source, u32 Index, buffer *Out,
                         diagnostics *Losses) {
    const sokoban_collection *Collection = (const sokoban_collection *)Source->Entries;
    puzzle_rewrite Rewrite = {Level, Collection, .Puzzle = &Collection->Puzzles.Items[Index]};
    level *Old = NewLevel(Level->Schema);
    diagnostics OfOld = {0};
    buffer New = {0};
    sign_grid OldBoard = ReadPuzzleAndBoard(Old, Collection, Rewrite.Puzzle, &OfOld);
    const level *Readable = HasErrors(&OfOld) ? NULL : Old;
    if (WriteSokobanBoard(Level, Readable, &Rewrite.Changes[Change_Board].New, Losses)) {
        PlanBoard(&Rewrite, Readable);
        PlanSolution(&Rewrite, &OldBoard);
        PlanComments(&Rewrite);
        if (RewriteWithTitle(&Rewrite, Source->Bytes, &New, Losses))
            AppendText(Out, BufferText(&New));
        else
            Report(
                Losses, Severity_Error, AtLine(Rewrite.Puzzle->Board.First + 1),
                "the puzzle cannot be replaced without changing how the file reads: save the file as UTF-8, "
                "with a blank line between puzzles and a Title: line below each board");
    }
    for (change_id Change = 0; Change < Change_Count; Change++)
        FreeBuffer(&Rewrite.Changes[Change].New);
    FreeBuffers(&Rewrite.Solution, &New);
    Release(OldBoard.Cells);
    FreeDiagnostics(&OfOld);
    FreeLevel(Old);
    return !HasErrors(Losses);
}
