#include "support/boards.h"

#include "base/hash.h"

static const char *TypeOfPiece(char Piece) {
    static const char Pieces[] = "PFBbrouHTDCG";
    static const char *const Types[] = {"Player",   "Philosopher", "Block",        "BlueBlock",
                                        "RedBlock", "Goal",        "Goal",         "Home",
                                        "Plate",    "Door",        "ChunkChanger", "Guru"};
    return IsDigit(Piece) ? "CheckPoint" : Types[strchr(Pieces, Piece) - Pieces];
}

static const char *ListPieces(const char *Pieces, const char *Wanted) {
    const char *List = "";
    for (; *Wanted; Wanted++)
        for (const char *Piece = Pieces; *Piece; Piece++)
            List = *Piece == *Wanted ? Format("%s %d", List, (int)(Piece - Pieces) + 1) : List;
    return List;
}

static const char *TableFor(const char *Header, const char *Pieces, char Piece, const char *Value) {
    for (const char *At = Pieces; *At; At++)
        Header = *At == Piece ? Format("%s%d %s\n", Header, (int)(At - Pieces) + 1, Value) : Header;
    return Header;
}

const char *BoardText(const char *Picture) {
    const char *Chunks = CHUNKS, *Entities = ENTITIES, *Pieces = "";
    s32 Y = 0;
    for (text Rows = TextOf(Picture); Rows.Size; Y++) {
        text Row = TakeUntil(&Rows, '|');
        for (size_t At = 0; At < Row.Size; At += 2) {
            const char *Ground = Row.Data[At] == '.' ? "Light Light" : "Dark Dark";
            if (Row.Data[At] != ' ')
                Chunks = Format("%s%zu %d %s\n", Chunks, At / 2, Y, Ground);
            if (At + 1 == Row.Size || Row.Data[At + 1] == ' ')
                continue;
            Pieces = Format("%s%c", Pieces, Row.Data[At + 1]);
            Entities = Format("%s%zu %d 1 1 %s %zu\n", Entities, At / 2, Y, TypeOfPiece(Row.Data[At + 1]),
                              strlen(Pieces));
        }
    }
    return Format("%s%s%s%s%s%s%s%s", Chunks, Entities,
                  TableFor(TableFor(WALKS, Pieces, 'P', "Light Dark"), Pieces, 'F', "Light"),
                  TableFor(CHECKPOINTS, Pieces, 'F', ListPieces(Pieces, "123456789")),
                  TableFor("//WANTS ID Wants\n", Pieces, 'u', "Blue"),
                  TableFor("//PLATES ID Plates\n", Pieces, 'D', ListPieces(Pieces, "T")),
                  TableFor("//CYCLE ID Cycle\n", Pieces, 'C', "Light Dark"),
                  TableFor("//SAYS ID Says\n", Pieces, 'G', "\"Mind the gap.\""));
}

const char *RandomBoard(u64 *Random, const char *Pieces) {
    char Picture[] = "          |          |          |          ";
    for (u32 Cell = 0; Cell < 20; Cell++)
        Picture[Cell * 2 + Cell / 5] = "......:: "[NextRandom(Random) % 9];
    while (*Pieces) {
        u32 Cell = NextRandom(Random) % 20;
        if (Picture[Cell * 2 + Cell / 5 + 1] == ' ')
            Picture[Cell * 2 + Cell / 5 + 1] = *Pieces++;
    }
    return BoardText(Picture);
}

const char *PulledPuzzle(u64 *Random, const char *Blocks, const char *Goals) {
    enum { Width = 6, Height = 5, Stride = 2 * Width + 1 };
    static const s32 Steps[] = {-Stride, Stride, -2, 2};
    char Picture[Height * Stride] = "", Pieces[sizeof(Picture)] = "";
    for (u32 At = 0; At + 1 < sizeof(Picture); At++)
        Picture[At] = At % Stride == Stride - 1                        ? '|'
                      : At % Stride % 2 || NextRandom(Random) % 5 == 0 ? ' '
                                                                       : '.';
    s32 Player = 0;
    for (size_t Placed = 0; Placed <= strlen(Blocks);) {
        Player = NextRandom(Random) % Height * Stride + NextRandom(Random) % Width * 2;
        if (Picture[Player] == '.' && !Pieces[Player]) {
            Picture[Player + 1] = Goals[Placed] ? Goals[Placed] : ' ';
            Pieces[Player] = Blocks[Placed++];
        }
    }
    for (u32 Move = 0; Move < 150; Move++) {
        s32 Step = Steps[NextRandom(Random) % 4], To = Player + Step, Behind = Player - Step;
        if (To < 0 || To >= (s32)sizeof(Picture) || Picture[To] != '.' || Pieces[To])
            continue;
        if (Behind >= 0 && Behind < (s32)sizeof(Picture)) {
            Pieces[Player] = Pieces[Behind];
            Pieces[Behind] = 0;
        }
        Player = To;
    }
    Pieces[Player] = 'P';
    const char *Rows = "";
    for (u32 At = 0; At < sizeof(Picture); At++)
        if (Pieces[At])
            Rows = Format("%s%u %u 1 1 %s %u\n", Rows, At % Stride / 2, At / Stride,
                          Pieces[At] == 'P'   ? "Player"
                          : Pieces[At] == 'b' ? "BlueBlock"
                                              : "Block",
                          Pieces[At] == 'P' ? 99 : 100 + At);
    return Replace(Replace(BoardText(Picture), ENTITIES, Format(ENTITIES "%s", Rows)), WALKS,
                   WALKS "99 Light\n");
}

static puzzle Puzzle;
static solver Solver;

static void FreeSolution(void) {
    FreeSolver(&Solver);
    FreePuzzle(&Puzzle);
}

solver *StartSolving(level *Level, solver_task Task) {
    AtTestEnd(FreeSolution);
    PreparePuzzle(&Puzzle, Level);
    assert_null(Puzzle.Start.Fault);
    StartSolver(&Solver, &Puzzle, Task);
    return &Solver;
}

const solver *SolveFor(solver_aim Aim, level *Level, solver_limits Limits) {
    StartSolving(Level, (solver_task){Aim, .Limits = Limits});
    while (RunSolver(&Solver, 0.01))
        continue;
    return &Solver;
}

const solver *Solve(level *Level, solver_limits Limits) {
    return SolveFor(Seek_Fewest, Level, Limits);
}
