#include "play/puzzle.h"

#include "level/spatial.h"
#include "platform/platform.h"
#include "tiles/access/game_art.h"

void PreparePuzzle(puzzle *Puzzle, level *Level) {
    arena *Memory = &Puzzle->Stage.Memory;
    puzzle_start *Start = &Puzzle->Start;
    BuildEntityIndex(Level);
    ResetArena(Memory);
    Puzzle->IsChecking = false;
    Puzzle->Rules = &Level->Schema->Game.Puzzle;
    Puzzle->Hints = &Level->Schema->Game.Hints;
    Puzzle->Stage.Writer.Level = Level;
    Puzzle->Stage.Entities.ListedAt = Puzzle->Stage.Chunks.ListedAt = 0;
    play_context Context = BeginStaging(&Puzzle->Stage);
    u64 ArtReads = CountArtReads(Level);
    *Start = Puzzle->Rules->Prepare(&Context);
    Puzzle->ReadsArt = CountArtReads(Level) != ArtReads;
    if (!Start->Fault && (!Start->State || !Start->StateSize))
        Start->Fault = "the game's Prepare gave no state";
    // The fault and the state are copied, as the game may use the same static memory for its next puzzle.
    if (Start->Fault) {
        Start->Fault = PushText(Memory, TextOf(Start->Fault)).Data;
        return;
    }
    Start->State = memcpy(PushBytes(Memory, Start->StateSize), Start->State, Start->StateSize);
    Puzzle->Replayed = PushBytes(Memory, Start->StateSize);
}

void FreePuzzle(puzzle *Puzzle) {
    FreePlayStage(&Puzzle->Stage);
    *Puzzle = (puzzle){0};
}

u32 FindMove(const puzzle_rules *Rules, char Letter) {
    u32 Move = 0;
    while (Move < Rules->MoveCount && Rules->Moves[Move].Letter != ToLower(Letter))
        Move++;
    return Move;
}

static b32 IsSpaceInMoves(char Letter) {
    return Letter == ' ' || Letter == '\t' || Letter == '\n' || Letter == '\r';
}

b32 CheckMoveLetters(const puzzle_rules *Rules, text Moves, problem *Problem) {
    for (size_t At = 0; At < Moves.Size; At++) {
        if (IsSpaceInMoves(Moves.Data[At]) || FindMove(Rules, Moves.Data[At]) < Rules->MoveCount)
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

void AppendMoveLetters(buffer *Out, const puzzle_rules *Rules, text Moves) {
    for (size_t At = 0; At < Moves.Size; At++)
        if (FindMove(Rules, Moves.Data[At]) < Rules->MoveCount)
            AppendByte(Out, ToLower(Moves.Data[At]));
}

v2 DirectionOfInput(u32 Input) {
    return (v2){(r32)(!!(Input & PlayInput_Right) - !!(Input & PlayInput_Left)),
                (r32)(!!(Input & PlayInput_Down) - !!(Input & PlayInput_Up))};
}

u32 CountBoardRows(const level *Level) {
    return CountRows(Level, Table_Chunks) + CountRows(Level, Table_Entities);
}

static replay_result BeginReplay(const puzzle *Puzzle) {
    memcpy(Puzzle->Replayed, Puzzle->Start.State, Puzzle->Start.StateSize);
    return (replay_result){.Outcome = Puzzle->Start.Outcome};
}

// Returns false if the replay had already ended.
static b32 ReplayNextLetter(const puzzle *Puzzle, text Moves, replay_result *Replay) {
    if (Replay->At >= Moves.Size || Replay->Outcome != Play_Going)
        return false;
    char Letter = Moves.Data[Replay->At++];
    if (!IsSpaceInMoves(Letter)) {
        u32 Move = FindMove(Puzzle->Rules, Letter);
        Replay->Outcome = Puzzle->Rules->Step(Puzzle->Start.Board, Puzzle->Replayed, Move);
        Replay->MoveCount++;
    }
    return true;
}

replay_result ReplayMoves(const puzzle *Puzzle, text Moves) {
    replay_result Replay = BeginReplay(Puzzle);
    while (ReplayNextLetter(Puzzle, Moves, &Replay))
        continue;
    return Replay;
}

b32 DoMovesWin(const puzzle *Puzzle, text Moves) {
    return !Puzzle->Start.Fault && CheckMoveLetters(Puzzle->Rules, Moves, &(problem){""}) &&
           ReplayMoves(Puzzle, Moves).Outcome == Play_Won;
}

text StoredSolution(const level *Level) {
    const member *Member = SolutionMemberOf(Level->Schema);
    const u8 *Settings = FindRow(Level, Table_Settings, SINGLE_KEY);
    return Member ? TrimSpace(LoadText(&Level->Pool, &Member->Type, Settings + Member->Offset)) : Literal("");
}

void BeginSolutionCheck(puzzle *Puzzle, const level *Level, problem *Problem) {
    text Moves = StoredSolution(Level);
    Problem->Text[0] = 0;
    if (!CheckMoveLetters(Puzzle->Rules, Moves, Problem))
        SetProblem(Problem, "in the stored solution, %s", Problem->Text);
    else if (Moves.Size && Puzzle->Start.Fault)
        SetProblem(Problem, "the stored solution no longer wins: %s", Puzzle->Start.Fault);
    Puzzle->IsChecking = Moves.Size && !Problem->Text[0];
    if (Puzzle->IsChecking)
        Puzzle->Check = BeginReplay(Puzzle);
}

void RunSolutionCheck(puzzle *Puzzle, const level *Level, r64 Seconds, problem *Problem) {
    const replay_result *Check = &Puzzle->Check;
    text Moves = StoredSolution(Level);
    for (r64 End = Platform()->Seconds() + Seconds; ReplayNextLetter(Puzzle, Moves, &Puzzle->Check);)
        if (Platform()->Seconds() > End)
            return;
    Puzzle->IsChecking = false;
    if (Check->Outcome == Play_Lost)
        SetProblem(Problem, "the stored solution no longer wins: it loses on move %u", Check->MoveCount);
    else if (Check->Outcome != Play_Won)
        SetProblem(Problem,
                   "the stored solution no longer wins: the level is still unsolved after its %u move%s",
                   Check->MoveCount, Plural(Check->MoveCount));
}

b32 CheckStoredSolution(puzzle *Puzzle, const level *Level, problem *Problem) {
    for (BeginSolutionCheck(Puzzle, Level, Problem); Puzzle->IsChecking;)
        RunSolutionCheck(Puzzle, Level, 1, Problem);
    return !Problem->Text[0];
}
