#include "format/sokoban/sokoban.h"

#define MOVE_LETTERS "udlrUDLR"
#define FORWARD_MOVE_SIGNS MOVE_LETTERS "0123456789(). \t"
#define JUMP_SIGNS "[]{}" // Used in games that are played backwards, or by several players.
#define MOVES_PER_LINE 70

static b32 IsMovesText(text Text) {
    return HoldsOnly(Text, Literal(FORWARD_MOVE_SIGNS JUMP_SIGNS "*")) &&
           HoldsAnyOf(Text, Literal(MOVE_LETTERS));
}

b32 NamesSolution(text Line) {
    return TextsMatchAnyCase(TextBefore(WithoutSemicolon(Line), strlen("Solution")), Literal("Solution"));
}

text MovesOnLine(text Line) {
    if (NamesSolution(Line) && !StartsWithSemicolon(Line))
        TakeUntil(&Line, ':');
    Line = TrimSpace(Line);
    return IsMovesText(Line) ? Line : Literal("");
}

b32 HasPlainHeading(const move_list *List) {
    return NamesSolution(List->Heading) &&
           HoldsOnly(TextFrom(List->Heading, strlen("Solution")), Literal(": "));
}

// The last text above the moves is their heading if it stands alone, or if it says that they are a solution.
static void FindMovesHeading(const sokoban_collection *Collection, line_span Above, move_list *List) {
    Above = WithoutBlankEnd(Collection, Above);
    if (Above.First == Above.End)
        return;
    u32 Line = Above.End - 1;
    text Text = Collection->Lines.Items[Line];
    const sokoban_line *Kinds = Collection->Kinds.Items;
    b32 StandsAlone = Kinds[Line] == Line_Text && !StartsWithSemicolon(Text) &&
                      (Line == Above.First || Kinds[Line - 1] == Line_Blank);
    if (StandsAlone || NamesSolution(Text)) {
        List->Whole.First = Line;
        List->Heading = WithoutSemicolon(Text);
    }
}

static b32 ContinuesMoves(const sokoban_collection *Collection, u32 Line) {
    text Text = TrimSpace(Collection->Lines.Items[Line]);
    if (Collection->Kinds.Items[Line] == Line_Moves)
        return !NamesSolution(Text);
    return Text.Size && HoldsOnly(Text, Literal(")]}"));
}

b32 NextMoveList(const sokoban_collection *Collection, line_span *Rest, move_list *List) {
    u32 Line = FindLineOfKind(Collection, *Rest, Line_Moves);
    if (Line == Rest->End)
        return false;
    text Text = Collection->Lines.Items[Line];
    *List = (move_list){{Line, Line + 1}, Line, Literal("")};
    if (NamesSolution(Text))
        List->Heading = TrimSpace(TakeUntil(&Text, ':'));
    else
        FindMovesHeading(Collection, (line_span){Rest->First, Line}, List);
    while (List->Whole.End < Rest->End && ContinuesMoves(Collection, List->Whole.End))
        List->Whole.End++;
    Rest->First = List->Whole.End;
    return true;
}

void JoinMoves(const sokoban_collection *Collection, const move_list *List, buffer *Out) {
    for (u32 Line = List->FirstMoves; Line < List->Whole.End; Line++) {
        text Text = Collection->Lines.Items[Line];
        AppendWithout(Out, Line == List->FirstMoves ? MovesOnLine(Text) : TrimSpace(Text), Literal(" \t"));
    }
}

// Sets Out to a letter for each move. Run lengths that make no sense stay as they are.
static void ExpandMoves(text Moves, buffer *Out) {
    buffer Runs = {0};
    AppendWithout(&Runs, Moves, Literal(" \t\r\n*")); // The star marks how far the moves have been played.
    Out->Size = 0;
    if (!ExpandRuns(BufferText(&Runs), Out, &(problem){""}))
        SetBuffer(Out, BufferText(&Runs));
    FreeBuffer(&Runs);
}

// Plays the moves by Sokoban's rules, and puts the pushes in upper case. True if they fill every goal.
static b32 MarkPushes(const sign_grid *Grid, buffer *Moves) {
    size_t CellCount = (size_t)Grid->Width * Grid->Height;
    u8 *Cells = memcpy(Allocate(u8, CellCount), Grid->Cells, CellCount), *Player = Cells;
    s32 EmptyGoals = 0;
    for (size_t At = 0; At < CellCount; At++) {
        Player = Cells[At] & Sign_Player ? &Cells[At] : Player;
        EmptyGoals += (Cells[At] & (Sign_Goal | Sign_Box)) == Sign_Goal;
    }
    const ptrdiff_t Steps[] = {-(ptrdiff_t)Grid->Width, Grid->Width, -1, 1};
    b32 Wins = false;
    for (size_t At = 0; At < Moves->Size; At++) {
        size_t Way = FindByte(Literal("udlr"), ToLower(Moves->Data[At]));
        if (Way == ArrayCount(Steps))
            continue;
        u8 *Ahead = Player + Steps[Way];
        b32 Pushes = (*Ahead & Sign_Box) && !(Ahead[Steps[Way]] & (Sign_Wall | Sign_Box));
        if (Pushes) {
            *Ahead ^= Sign_Box;
            Ahead[Steps[Way]] |= Sign_Box;
            EmptyGoals += ((*Ahead & Sign_Goal) != 0) - ((Ahead[Steps[Way]] & Sign_Goal) != 0);
            Wins |= !EmptyGoals;
        }
        Player = *Ahead & (Sign_Wall | Sign_Box) ? Player : Ahead;
        Moves->Data[At] = MOVE_LETTERS[Pushes ? Way + ArrayCount(Steps) : Way];
    }
    Release(Cells);
    return Wins;
}

// Programs give solutions all kinds of headings, or none, so any list that wins counts. A list whose heading
// only claims that it wins is the last choice, so that `check` can report that it does not.
move_list FindSolution(const sokoban_collection *Collection, const sokoban_puzzle *Puzzle,
                       const sign_grid *Grid, buffer *Moves) {
    enum { Rank_SavedGame, Rank_Claimed, Rank_Winning, Rank_Plain };
    move_list List, Best = {0};
    buffer Joined = {0}, Played = {0};
    Moves->Size = 0;
    line_span Rest = LinesBelowBoard(Puzzle);
    for (u32 BestRank = Rank_SavedGame; BestRank < Rank_Plain && NextMoveList(Collection, &Rest, &List);) {
        Joined.Size = 0;
        JoinMoves(Collection, &List, &Joined);
        if (HoldsAnyOf(BufferText(&Joined), Literal(JUMP_SIGNS)))
            continue;
        u32 Rank = NamesSolution(List.Heading) ? Rank_Claimed : Rank_SavedGame;
        if (HasPlainHeading(&List)) {
            Rank = Rank_Plain;
        } else if (BestRank < Rank_Winning && Grid->Cells) {
            ExpandMoves(BufferText(&Joined), &Played);
            Rank = MarkPushes(Grid, &Played) ? Rank_Winning : Rank;
        }
        if (Rank > BestRank) {
            ExpandMoves(BufferText(&Joined), Moves);
            Best = List;
            BestRank = Rank;
        }
    }
    FreeBuffers(&Joined, &Played);
    return Best;
}

b32 CanWriteSolution(text Solution) {
    return HoldsOnly(Solution, Literal(FORWARD_MOVE_SIGNS "\r\n")) &&
           HoldsAnyOf(Solution, Literal(MOVE_LETTERS));
}

void FormatSolution(const level *Level, text Board, buffer *Moves) {
    ExpandMoves(GetSettingString(Level, SokobanSolutionMember(Level->Schema)), Moves);
    sign_grid Grid = Moves->Size ? GridOfRows(Board, '\n') : (sign_grid){0};
    if (Grid.Cells)
        MarkPushes(&Grid, Moves);
    Release(Grid.Cells);
}

void AppendMoveList(buffer *Out, text Heading, text Moves) {
    // The format has no sign for waiting a turn, so other programs get such moves as a note.
    if (HoldsAnyOf(Moves, Literal("."))) {
        AppendFormat(Out, "\n%.*s: %.*s\n", Spread(Heading), Spread(Moves));
        return;
    }
    AppendFormat(Out, "\n%.*s\n", Spread(Heading));
    // A line ends only before a letter that follows a letter, so each has a move, and no run is split.
    for (size_t At = 0, Start = 0; At < Moves.Size; At++) {
        if (At - Start >= MOVES_PER_LINE &&
            HoldsOnly((text){Moves.Data + At - 1, 2}, Literal(MOVE_LETTERS))) {
            AppendByte(Out, '\n');
            Start = At;
        }
        AppendByte(Out, Moves.Data[At]);
    }
    AppendByte(Out, '\n');
}
