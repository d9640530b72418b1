#include "play/puzzle.h"

#include "base/unicode.h"
#include "level/spatial.h"

void PrepareOnStage(puzzle *Puzzle, play_stage *Stage) {
    ResetArena(&Puzzle->Memory);
    Puzzle->Rules = &Stage->Writer.Level->Schema->Game.Puzzle;
    play_context Context = OpenStage(Stage);
    Stage->PuzzleMemory = &Puzzle->Memory;
    puzzle_start *Start = &Puzzle->Start;
    *Start = Puzzle->Rules->Prepare(&Context);
    Stage->PuzzleMemory = NULL;
    Stage->LastSpawned = 0;
    if (!Start->Fault && (!Start->State || !Start->StateSize))
        Start->Fault = "the game's Prepare gave no state";
    // The game may use the same static memory for its next puzzle.
    if (Start->Fault)
        Start->Fault = PushText(&Puzzle->Memory, TextOf(Start->Fault)).Data;
    else
        Start->State = memcpy(PushBytes(&Puzzle->Memory, Start->StateSize), Start->State, Start->StateSize);
}

void PreparePuzzle(puzzle *Puzzle, level *Level) {
    play_stage Stage = {.Writer = {.Level = Level}};
    if (!Level->Index.IsBuilt)
        BuildEntityIndex(Level);
    PrepareOnStage(Puzzle, &Stage);
    FreeStage(&Stage);
}

void FreePuzzle(puzzle *Puzzle) {
    FreeArena(&Puzzle->Memory);
    *Puzzle = (puzzle){0};
}

u32 FindMove(const puzzle_rules *Rules, char Letter) {
    u32 Move = 0;
    while (Move < Rules->MoveCount && Rules->Moves[Move].Letter != ToLower(Letter))
        Move++;
    return Move;
}

static b32 IsGapInMoves(char Letter) {
    return Letter == ' ' || Letter == '\t' || Letter == '\n' || Letter == '\r';
}

b32 CheckMoveLetters(const puzzle_rules *Rules, text Moves, problem *Problem) {
    for (size_t At = 0; At < Moves.Size; At++) {
        if (IsGapInMoves(Moves.Data[At]) || FindMove(Rules, Moves.Data[At]) < Rules->MoveCount)
            continue;
        size_t Size = 1;
        while (At + Size < Moves.Size && ((u8)Moves.Data[At + Size] & 0xC0) == 0x80)
            Size++;
        SetProblem(Problem, "character %llu, '%.*s', is no move; the moves are", (unsigned long long)At + 1,
                   Quoted(TextBefore(TextFrom(Moves, At), Size)));
        for (u32 Move = 0; Move < Rules->MoveCount; Move++)
            SetProblem(Problem, "%s %c", Problem->Text, Rules->Moves[Move].Letter);
        return false;
    }
    return true;
}

replay_result ReplayMoves(const puzzle *Puzzle, text Moves) {
    const puzzle_start *Start = &Puzzle->Start;
    replay_result Result = {Start->Outcome, 0};
    u8 *State = memcpy(Allocate(u8, Start->StateSize), Start->State, Start->StateSize);
    for (size_t At = 0; At < Moves.Size && Result.Outcome == Play_Going; At++) {
        if (IsGapInMoves(Moves.Data[At]))
            continue;
        Result.Outcome = Puzzle->Rules->Step(Start->Board, State, FindMove(Puzzle->Rules, Moves.Data[At]));
        Result.MovesMade++;
    }
    Release(State);
    return Result;
}

text StoredSolution(const level *Level) {
    const member *Member = SolutionMemberOf(Level->Schema);
    return Member ? TrimSpace(LoadString(&Level->Pool, FindRow(Level, Table_Settings, 0) + Member->Offset))
                  : Literal("");
}

b32 CheckStoredSolution(const puzzle *Puzzle, const level *Level, problem *Problem) {
    text Moves = StoredSolution(Level);
    if (!Moves.Size)
        return true;
    if (!CheckMoveLetters(Puzzle->Rules, Moves, Problem))
        return Fail(Problem, "in the stored solution, %s", Problem->Text);
    if (Puzzle->Start.Fault)
        return Fail(Problem, "the stored solution no longer wins: %s", Puzzle->Start.Fault);
    replay_result Result = ReplayMoves(Puzzle, Moves);
    if (Result.Outcome == Play_Lost)
        return Fail(Problem, "the stored solution no longer wins: it loses on move %u", Result.MovesMade);
    return Result.Outcome == Play_Won ||
           Fail(Problem,
                "the stored solution no longer wins: the level is still unsolved after its %u move%s",
                Result.MovesMade, Plural(Result.MovesMade));
}
