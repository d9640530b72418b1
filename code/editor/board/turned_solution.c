#include "editor/board/actions.h"
#include "meta/tokens.h"
#include "play/puzzle.h"

static u32 TurnInput(u32 Input, placement Placement) {
    static const struct {
        u32 Input;
        cell Step;
    } Ways[] = {{PlayInput_Up, {0, -1}},
                {PlayInput_Down, {0, 1}},
                {PlayInput_Left, {-1, 0}},
                {PlayInput_Right, {1, 0}}};
    u32 Turned = Input & ~(u32)(PlayInput_Up | PlayInput_Down | PlayInput_Left | PlayInput_Right);
    for (u32 From = 0; From < ArrayCount(Ways); From++) {
        cell Step = Ways[From].Step;
        for (u32 To = 0; Input & Ways[From].Input && To < ArrayCount(Ways); To++)
            if (Ways[To].Step.X == Placement.XX * Step.X + Placement.XY * Step.Y &&
                Ways[To].Step.Y == Placement.YX * Step.X + Placement.YY * Step.Y)
                Turned |= Ways[To].Input;
    }
    return Turned;
}

// Several moves may have one input. The second of them then becomes the second of the turned input.
// Returns 0 if the game has no move in the turned direction.
static char TurnLetter(const puzzle_rules *Rules, char Letter, placement Placement) {
    u32 Move = FindMove(Rules, Letter), Rank = 0;
    if (Move == Rules->MoveCount)
        return Letter;
    u32 Input = Rules->Moves[Move].Input, Turned = TurnInput(Input, Placement);
    for (u32 Earlier = 0; Earlier < Move; Earlier++)
        Rank += Rules->Moves[Earlier].Input == Input;
    for (const puzzle_move *Other = Rules->Moves; Other < Rules->Moves + Rules->MoveCount; Other++)
        if (Other->Input == Turned && !Rank--)
            return (char)(IsUpper(Letter) && IsLower(Other->Letter) ? Other->Letter - 'a' + 'A'
                                                                    : Other->Letter);
    return 0;
}

static b32 TurnMoves(const puzzle_rules *Rules, text Moves, placement Placement, buffer *Out) {
    for (size_t At = 0; At < Moves.Size; At++)
        AppendByte(Out, TurnLetter(Rules, Moves.Data[At], Placement));
    return FindByte(BufferText(Out), 0) == Moves.Size && !TextsMatch(BufferText(Out), Moves);
}

// If only one of the two wins, that one is kept. Otherwise the solution turns only with the whole level.
// A large level is read only if half of it is selected.
static b32 IsTurnedSolutionBetter(level *Level, u32 TurnedRows, text Old, text Turned) {
    u32 Rows = CountBoardRows(Level);
    if (Rows > MAX_ROWS_READ_UNASKED && TurnedRows < Rows / 2)
        return false;
    puzzle Puzzle = {0};
    PreparePuzzle(&Puzzle, Level);
    b32 OldWins = DoMovesWin(&Puzzle, Old), TurnedWins = DoMovesWin(&Puzzle, Turned);
    FreePuzzle(&Puzzle);
    return OldWins == TurnedWins ? TurnedRows == Rows : TurnedWins;
}

b32 TurnStoredSolution(level_writer *Writer, const row_set *Turned, placement Placement) {
    level *Level = Writer->Level;
    const member *Member = SolutionMemberOf(Level->Schema);
    if (!Member || !IsPuzzleGame(Level->Schema))
        return true;
    text Old =
        LoadText(&Level->Pool, &Member->Type, FindRow(Level, Table_Settings, SINGLE_KEY) + Member->Offset);
    u32 TurnedRows = KeysIn(Turned, Table_Chunks)->Count + KeysIn(Turned, Table_Entities)->Count;
    buffer Moves = {0}, Value = {0};
    if (TurnMoves(&Level->Schema->Game.Puzzle, Old, Placement, &Moves) &&
        IsTurnedSolutionBetter(Level, TurnedRows, Old, BufferText(&Moves)))
        AppendQuoted(&Value, BufferText(&Moves));
    b32 Ok = !Value.Size || SetValue(Writer, Table_Settings, SINGLE_KEY, Member, BufferText(&Value));
    FreeBuffers(&Moves, &Value);
    return Ok;
}
