// Decides which puzzle each line between two boards belongs to, and which line is its title.
//
// The SOK format's rule is that the last text line above a board is its title if it stands alone, and that
// all other text is notes on the board before. Many collections are older than that rule, and put titles
// below the boards or at the head of a block of comments. Those are recognised too, but mostly as guesses.

#include "format/sokoban/sokoban.h"

typedef enum { Heading_None, Heading_Guessed, Heading_Line, Heading_Number, Heading_Key } heading_kind;

// The lines above a board that belong to it.
typedef struct {
    heading_kind Kind;
    u32 First, TitleLine;
} board_heading;

typedef struct {
    sokoban_collection *Collection;
    b32 EndsWithTitleKey;  // The last board has a `Title:` line below it.
    b32 HasKeysAbove;      // The first board has a `Title:` line above it.
    b32 HasTitlesBelow;    // The collection puts titles without `Title:` below the boards.
    heading_kind Previous; // The heading of the board above the lines that are being examined.
} title_finder;

static b32 HasLineOfKind(const sokoban_collection *Collection, line_span Span, sokoban_line Kind) {
    return FindLineOfKind(Collection, Span, Kind) < Span.End;
}

// A list of moves ends a paragraph, as a blank line does.
static line_span LastParagraph(const sokoban_collection *Collection, line_span Span) {
    const sokoban_line *Kinds = Collection->Kinds.Items;
    Span = WithoutBlankEnd(Collection, Span);
    u32 First = Span.End;
    while (First > Span.First && Kinds[First - 1] != Line_Blank && Kinds[First - 1] != Line_Moves)
        First--;
    return (line_span){First, Span.End};
}

// A subtitle is a name in quotes, below a number or after it.
static b32 IsSubtitle(text Line) {
    return HoldsAnyOf(TextBefore(WithoutSemicolon(Line), 1), Literal("'\""));
}

// Matches titles such as `; 12`, `#12` or `Level 12 'Name'`.
static b32 IsNumberedTitle(text Line) {
    text Rest = WithoutSemicolon(Line), Word = TakeWord(&Rest);
    if (TextsMatchAnyCase(Word, Literal("Level")) || TextsMatchAnyCase(Word, Literal("Puzzle")))
        Word = TakeWord(&Rest);
    return HoldsOnly(Word, Literal("#0123456789")) && HoldsAnyOf(Word, Literal("0123456789")) &&
           (!SkipSpace(Rest).Size || IsSubtitle(Rest));
}

// Returns the first text line below a board if it looks like a title, and otherwise Span.End.
static u32 FindTitleBelow(const sokoban_collection *Collection, line_span Span) {
    while (Span.First < Span.End && Collection->Kinds.Items[Span.First] == Line_Blank)
        Span.First++;
    if (Span.First == Span.End || Collection->Kinds.Items[Span.First] != Line_Text)
        return Span.End;
    text Line = Collection->Lines.Items[Span.First];
    return (StartsWithSemicolon(Line) || IsNumberedTitle(Line)) && !NamesSolution(Line) ? Span.First
                                                                                        : Span.End;
}

// Some titles, such as `Dull` or `L2`, look like moves. This marks such a line as text if it is where a title
// would be. Real moves nearly always have a push after a step.
static void MarkMovesAsTitle(title_finder *Finder, line_span Gap) {
    sokoban_collection *Collection = Finder->Collection;
    u32 End = WithoutBlankEnd(Collection, Gap).End;
    if (End == Gap.First || Collection->Kinds.Items[End - 1] != Line_Moves)
        return;
    text Line = Collection->Lines.Items[End - 1];
    line_span Above = WithoutBlankEnd(Collection, (line_span){Gap.First, End - 1});
    b32 HasBlankAbove = Above.End < End - 1, TouchesNext = End == Gap.End;
    b32 IsTitle = Finder->Previous ? HasBlankAbove || (TouchesNext && Above.End == Gap.First)
                                   : HasBlankAbove && TouchesNext;
    if (Above.End > Gap.First && Collection->Kinds.Items[Above.End - 1] != Line_Moves)
        IsTitle &= !NamesSolution(Collection->Lines.Items[Above.End - 1]);
    for (size_t At = 1; At < Line.Size; At++)
        IsTitle &= !IsLower(Line.Data[At - 1]) || !IsUpper(Line.Data[At]);
    if (IsTitle && !NamesSolution(Line))
        Collection->Kinds.Items[End - 1] = Line_Text;
}

// Looks upward from the paragraph Last for a numbered title, even past `;` or a ruled line. Last.End if none.
static u32 FindNumberedTitle(const sokoban_collection *Collection, line_span Gap, line_span Last) {
    for (u32 Line = Last.End; Line > Gap.First && SkipSpace(Collection->Lines.Items[Line - 1]).Size; Line--) {
        sokoban_line Kind = Collection->Kinds.Items[Line - 1];
        if (Kind == Line_Moves || (Line - 1 == Gap.First && Gap.First && Line <= Last.First))
            break;
        if (Kind == Line_Text && IsNumberedTitle(Collection->Lines.Items[Line - 1]))
            return Line - 1;
    }
    return Last.End;
}

static u32 CountPossibleTitles(const sokoban_collection *Collection, line_span Span) {
    u32 Count = 0;
    for (u32 Line = Span.First; Line < Span.End; Line++)
        Count += Collection->Kinds.Items[Line] == Line_Text && !IsSubtitle(Collection->Lines.Items[Line]);
    return Count;
}

// Finds the heading in a paragraph that has no `Title:` line and does not belong to the previous board.
static board_heading ReadHeading(const sokoban_collection *Collection, line_span Gap, line_span Last) {
    u32 Number = FindNumberedTitle(Collection, Gap, Last),
        Title = FindLineOfKind(Collection, Last, Line_Text);
    if (Number < Last.End)
        return (board_heading){Heading_Number, Number, Number};
    if (Title == Last.End)
        return (board_heading){0};
    const text *Lines = Collection->Lines.Items;
    b32 IsFirst = Title == Last.First;
    if (IsFirst && (Last.End == Title + 1 || (Last.End == Title + 2 && IsSubtitle(Lines[Title + 1]))))
        return (board_heading){Heading_Line, Title, Title};
    b32 LeadsProperties = IsFirst && Last.End == Gap.End && CountPossibleTitles(Collection, Last) == 1;
    if (LeadsProperties || StartsWithSemicolon(Lines[Title]))
        return (board_heading){Heading_Guessed, Last.First == Gap.First ? Title : Last.First, Title};
    return (board_heading){0};
}

static board_heading FindFirstHeading(sokoban_collection *Collection) {
    line_span Head = {0, Collection->Puzzles.Items[0].Board.First};
    for (u32 Line = 0; Line < Head.End; Line++)
        if (Collection->Kinds.Items[Line] == Line_Moves) // There are no moves before the first board.
            Collection->Kinds.Items[Line] =
                NamesSolution(Collection->Lines.Items[Line]) ? Line_Note : Line_Text;
    line_span Last = LastParagraph(Collection, Head);
    u32 Key = FindLineOfKind(Collection, Last, Line_TitleKey),
        Number = FindNumberedTitle(Collection, Head, Last);
    // A `Title:` line above the number is the title of the collection.
    if (Key < Last.End && (Number == Last.End || Number < Key))
        return (board_heading){Heading_Key, Last.First, Key};
    return ReadHeading(Collection, Head, Last);
}

static board_heading FindHeadingInGap(title_finder *Finder, line_span Gap) {
    const sokoban_collection *Collection = Finder->Collection;
    MarkMovesAsTitle(Finder, Gap);
    line_span Last = LastParagraph(Collection, Gap), Earlier = {Gap.First, Last.First};
    if (Last.First == Last.End)
        return (board_heading){0};
    b32 TouchesPrevious = Last.First == Gap.First || Collection->Kinds.Items[Last.First - 1] == Line_Moves;
    b32 TouchesNext = Last.End == Gap.End;
    u32 Key = FindLineOfKind(Collection, Last, Line_TitleKey);
    if (TouchesPrevious && !TouchesNext) {
        b32 IsOnlyText = Last.End == Last.First + 1 && Collection->Kinds.Items[Last.First] == Line_Text &&
                         !StartsWithSemicolon(Collection->Lines.Items[Last.First]);
        return (board_heading){IsOnlyText && Finder->Previous ? Heading_Guessed : Heading_None, Last.First,
                               Last.First};
    }
    if (Key < Last.End) {
        b32 TitlesNextBoard = Finder->HasKeysAbove || (TouchesNext && !TouchesPrevious);
        if (HasLineOfKind(Collection, Earlier, Line_TitleKey) ||
            (TitlesNextBoard && !Finder->EndsWithTitleKey))
            return (board_heading){Heading_Key, Last.First, Key};
        u32 Line = FindNumberedTitle(Collection, Gap, Last);
        return (board_heading){Line > Key && Line < Last.End ? Heading_Number : Heading_None, Line, Line};
    }
    if (Finder->HasTitlesBelow && !HasLineOfKind(Collection, Earlier, Line_Text))
        return (board_heading){0};
    return ReadHeading(Collection, Gap, Last);
}

static b32 HasTitlesBelow(const sokoban_collection *Collection, line_span Tail, board_heading First) {
    if (FindTitleBelow(Collection, Tail) == Tail.End || Collection->Puzzles.Count == 1)
        return false;
    line_span Gap = {Collection->Puzzles.Items[0].Board.End, Collection->Puzzles.Items[1].Board.First};
    line_span Last = LastParagraph(Collection, Gap);
    return FindTitleBelow(Collection, Gap) < Gap.End &&
           (!First.Kind || (First.Kind != Heading_Number && Last.First == Gap.First && Last.End < Gap.End));
}

// The text above the first board may be the file's header. It is surely the puzzle's heading only if the
// second board has the same kind of heading.
static board_heading CompareWithSecond(const title_finder *Finder, board_heading First, heading_kind Second) {
    const sokoban_collection *Collection = Finder->Collection;
    const sokoban_puzzle *Puzzle = &Collection->Puzzles.Items[0];
    if (!First.Kind || First.Kind == Heading_Number || (First.Kind == Second && !Finder->HasTitlesBelow))
        return First;
    line_span Last = LastParagraph(Collection, (line_span){0, Puzzle->Board.First});
    b32 Touches = Last.End == Puzzle->Board.First && CountPossibleTitles(Collection, Last) <= 1;
    b32 IsHeader = Finder->HasTitlesBelow ||
                   HasLineOfKind(Collection, LinesBelowBoard(Puzzle), Line_TitleKey) ||
                   (First.Kind != Heading_Line && !Touches);
    First.Kind = IsHeader ? Heading_None : Heading_Guessed;
    return First;
}

static b32 TakeTitle(const sokoban_collection *Collection, sokoban_puzzle *Puzzle, line_span From) {
    if (From.First >= From.End)
        return false;
    Puzzle->TitleLine = From.First;
    Puzzle->Title = WithoutSemicolon(Collection->Lines.Items[From.First]);
    HasNoteKey(Puzzle->Title, "Title", &Puzzle->Title);
    return true;
}

static b32 TakeTitleKey(const sokoban_collection *Collection, sokoban_puzzle *Puzzle, line_span Span) {
    Span.First = FindLineOfKind(Collection, Span, Line_TitleKey);
    return TakeTitle(Collection, Puzzle, Span);
}

static void ChooseTitle(const sokoban_collection *Collection, sokoban_puzzle *Puzzle, board_heading Heading) {
    line_span Below = LinesBelowBoard(Puzzle), Above = {Puzzle->Whole.First, Puzzle->Board.First};
    // After a list of moves, a `Title:` line may be the title of that list.
    if (TakeTitleKey(Collection, Puzzle,
                     (line_span){Below.First, FindLineOfKind(Collection, Below, Line_Moves)}))
        return;
    if (Heading.Kind) {
        if (TakeTitle(Collection, Puzzle, (line_span){Heading.TitleLine, Above.End}))
            Puzzle->IsTitleGuessed = Heading.Kind == Heading_Guessed;
    } else if (!TakeTitleKey(Collection, Puzzle, Above) && !TakeTitleKey(Collection, Puzzle, Below)) {
        Below.First = FindTitleBelow(Collection, Below);
        if (TakeTitle(Collection, Puzzle, Below))
            Puzzle->IsTitleGuessed = !IsNumberedTitle(Collection->Lines.Items[Below.First]);
    }
}

void AssignLinesToPuzzles(sokoban_collection *Collection) {
    sokoban_puzzle *First = Collection->Puzzles.Items, *Last = LastItem(&Collection->Puzzles);
    line_span Tail = {Last->Board.End, Collection->Lines.Count};
    board_heading Heading = FindFirstHeading(Collection);
    title_finder Finder = {Collection, .EndsWithTitleKey = HasLineOfKind(Collection, Tail, Line_TitleKey),
                           .HasKeysAbove = Heading.Kind == Heading_Key,
                           .HasTitlesBelow = HasTitlesBelow(Collection, Tail, Heading)};
    for (sokoban_puzzle *Puzzle = First; Puzzle < Last; Puzzle++) {
        Finder.Previous = Finder.HasTitlesBelow ? Heading_None : Heading.Kind;
        board_heading Next = FindHeadingInGap(&Finder, (line_span){Puzzle->Board.End, Puzzle[1].Board.First});
        Puzzle->Whole.End = Puzzle[1].Whole.First = Next.Kind ? Next.First : Puzzle[1].Board.First;
        if (Puzzle == First) {
            Heading = CompareWithSecond(&Finder, Heading, Next.Kind);
            First->Whole.First = Heading.Kind ? Heading.First : First->Board.First;
        }
        ChooseTitle(Collection, Puzzle, Heading);
        Heading = Next;
    }
    Last->Whole.End = Tail.End;
    if (First == Last)
        First->Whole.First = 0;
    ChooseTitle(Collection, Last, Heading);
}
