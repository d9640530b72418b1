#include "solver/shortening.h"

#define SHORTENING_STATES 3000000 // About a second's work.
#define FIRST_QUOTA 4

static void BeginRound(shortening *Shortening, const puzzle *Puzzle, text Moves) {
    SetBuffer(&Shortening->Moves, Moves);
    BeginVicinity(&Shortening->Vicinity, Puzzle);
    Shortening->Read = 0;
}

void StartShortening(shortening *Shortening, const puzzle *Puzzle, text Moves) {
    Shortening->IsFewest = false;
    Shortening->Quota = FIRST_QUOTA;
    Shortening->StatesLeft = SHORTENING_STATES;
    BeginRound(Shortening, Puzzle, Moves);
}

static void ReadMoves(shortening *Shortening, u32 Count) {
    for (; Count && Shortening->Read < Shortening->Moves.Size; Count--)
        ExtendVicinity(&Shortening->Vicinity, Shortening->Moves.Data[Shortening->Read++]);
    if (Shortening->Read == Shortening->Moves.Size) {
        OpenVicinity(&Shortening->Vicinity, Shortening->Quota);
        StartBreadthFirst(&Shortening->Search, Shortening->Vicinity.Puzzle, &Shortening->Vicinity);
    }
}

b32 StepShortening(shortening *Shortening, search_room Room) {
    const vicinity *Vicinity = &Shortening->Vicinity;
    if (Shortening->Read < Shortening->Moves.Size) {
        ReadMoves(Shortening, Room.Batch);
        return VicinityBytes(Vicinity) <= Room.Bytes / 2;
    }
    Room.States = Minimum(Room.States, Shortening->StatesLeft);
    Room.Bytes -= Minimum(Room.Bytes, VicinityBytes(Vicinity));
    solver_status Status = StepBreadthFirst(&Shortening->Search, Room, &Shortening->Found);
    if (Status != Solver_Solved)
        return Status == Solver_Searching;
    Shortening->IsFewest = !Vicinity->HasRefused;
    Shortening->StatesLeft -= Minimum(Shortening->StatesLeft, Shortening->Search.Seen.Count);
    // A quota that saved a tenth of the moves is tried again around the new ones. A large one refuses
    // nothing.
    if (Shortening->Found.Size * 10 > Shortening->Moves.Size * 9)
        Shortening->Quota *= 4;
    BeginRound(Shortening, Vicinity->Puzzle, BufferText(&Shortening->Found));
    return !Shortening->IsFewest && Shortening->StatesLeft;
}

u64 ShorteningBytes(const shortening *Shortening) {
    return VicinityBytes(&Shortening->Vicinity) + StateSetBytes(&Shortening->Search.Seen, 0);
}

void FreeShortening(shortening *Shortening) {
    FreeBuffers(&Shortening->Moves, &Shortening->Found);
    FreeVicinity(&Shortening->Vicinity);
    FreeBreadthFirst(&Shortening->Search);
}
