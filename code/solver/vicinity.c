#include "solver/vicinity.h"

#define DIFFERENCES 10    // From 0 bits to 9 or more.
#define SHIFT_FOR_A_BIT 3 // Each further bit of difference divides the quota by eight.

static void AddLandmark(vicinity *Vicinity) {
    for (u32 Word = 0; Word < StateWords(Vicinity->Puzzle); Word++)
        PushItem(&Vicinity->Landmarks, Vicinity->End.Items[Word]);
}

void BeginVicinity(vicinity *Vicinity, const puzzle *Puzzle) {
    Vicinity->Puzzle = Puzzle;
    Vicinity->Landmarks.Count = 0;
    ReserveItems(&Vicinity->Walked, StateWords(Puzzle));
    memset(Vicinity->Walked.Items, 0, StateWords(Puzzle) * sizeof(u32));
    ReserveItems(&Vicinity->End, 2 * StateWords(Puzzle));
    LoadFirstState(&Vicinity->End, Puzzle);
    AddLandmark(Vicinity);
}

void ExtendVicinity(vicinity *Vicinity, char Letter) {
    const puzzle *Puzzle = Vicinity->Puzzle;
    u32 Words = StateWords(Puzzle), *After = Vicinity->End.Items;
    const u32 *Before = memcpy(After + Words, After, Words * sizeof(u32));
    Vicinity->EndsInWin =
        Puzzle->Rules->Step(Puzzle->Start.Board, (u8 *)After, FindMove(Puzzle->Rules, Letter)) == Play_Won;
    if (!OnlyWalksBetween(Puzzle, Before, After)) {
        AddLandmark(Vicinity);
        return;
    }
    for (u32 Byte = 0; Byte < Puzzle->Start.StateSize; Byte++)
        if (((const u8 *)Before)[Byte] != ((const u8 *)After)[Byte])
            ((u8 *)Vicinity->Walked.Items)[Byte] = UINT8_MAX;
}

void OpenVicinity(vicinity *Vicinity, u64 Quota) {
    u32 Count = Vicinity->Landmarks.Count / StateWords(Vicinity->Puzzle) * DIFFERENCES;
    ReserveItems(&Vicinity->Admitted, Count);
    memset(Vicinity->Admitted.Items, 0, Count * sizeof(u32));
    Vicinity->Quota = Quota;
    Vicinity->HasRefused = false;
}

// The index in Admitted for the state's nearest landmark and its difference from that.
static u32 FindCountOf(const vicinity *Vicinity, const u32 *State) {
    const u32 *Landmarks = Vicinity->Landmarks.Items, *Walked = Vicinity->Walked.Items;
    u32 Words = StateWords(Vicinity->Puzzle), Least = UINT32_MAX, Nearest = 0;
    for (u32 Index = 0; Index * Words < Vicinity->Landmarks.Count && Least; Index++) {
        u32 Difference = 0;
        for (u32 Word = 0; Word < Words && Difference < Least; Word++)
            Difference += CountBits((State[Word] ^ Landmarks[Index * Words + Word]) & ~Walked[Word]);
        if (Difference < Least) {
            Least = Difference;
            Nearest = Index;
        }
    }
    return Nearest * DIFFERENCES + Minimum(Least, DIFFERENCES - 1);
}

b32 AdmitToVicinity(vicinity *Vicinity, const u32 *Before, const u32 *After) {
    if (OnlyWalksBetween(Vicinity->Puzzle, Before, After))
        return true;
    if (Vicinity->EndsInWin && IsHopelessState(Vicinity->Puzzle, After))
        return false;
    u32 Index = FindCountOf(Vicinity, After), Difference = Index % DIFFERENCES;
    if (!Difference ||
        Vicinity->Admitted.Items[Index]++ < Vicinity->Quota >> SHIFT_FOR_A_BIT * (Difference - 1))
        return true;
    Vicinity->HasRefused = true;
    return false;
}

u64 VicinityBytes(const vicinity *Vicinity) {
    return ((u64)Vicinity->Landmarks.Capacity + Vicinity->Admitted.Capacity) * sizeof(u32);
}

void FreeVicinity(vicinity *Vicinity) {
    FreeItems(&Vicinity->Landmarks);
    FreeItems(&Vicinity->Walked);
    FreeItems(&Vicinity->End);
    FreeItems(&Vicinity->Admitted);
}
