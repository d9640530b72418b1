#include "merge/lines.h"

identified_lines IdentifyLines(const text_array *Lines) {
    identified_lines Known = {.Lines = Lines};
    key_map Seen = {0};
    ReserveItems(&Known.IDs, Lines->Count);
    for (u32 Index = 0; Index < Lines->Count; Index++) {
        u64 Hash = HashText(0, Lines->Items[Index]);
        u32 Earlier = GetMapped(&Seen, Hash);
        SetMapped(&Seen, Hash, Earlier + 1);
        PushItem(&Known.IDs, MixBits(Hash) + Earlier);
        SetMapped(&Known.Places, *LastItem(&Known.IDs), Index + 1);
    }
    FreeMap(&Seen);
    return Known;
}

void FreeIdentifiedLines(identified_lines *Known) {
    FreeItems(&Known->IDs);
    FreeMap(&Known->Places);
}

// The ways to tell that two lines are versions of each other, the most reliable first.
typedef enum { Clue_FirstWord, Clue_AnyWord, Clue_Order, Clue_KindCount } clue_kind;

#define SEVERAL_LINES UINT32_MAX

// One of two versions whose lines are being paired.
typedef struct {
    const text_array *Lines;
    b32 IsBase;
    u32_array Partners; // For each line, the index of its partner in the other version plus one, or 0.
    keyed_array Clues;  // A hash, and the index of a line that has it.
    key_map Owners;     // A clue's hash to the index of its only line plus one, or to SEVERAL_LINES.
} paired_lines;

static paired_lines PairEqualLines(const identified_lines *Own, const identified_lines *Other, b32 IsBase) {
    paired_lines Paired = {Own->Lines, .IsBase = IsBase};
    ForEach(const u64, ID, &Own->IDs)
        PushItem(&Paired.Partners, GetMapped(&Other->Places, *ID));
    return Paired;
}

static void AddClue(paired_lines *Version, u64 Hash, u32 Index) {
    PushItem(&Version->Clues, (keyed_value){Hash, Index});
    SetMapped(&Version->Owners, Hash, GetMapped(&Version->Owners, Hash) ? SEVERAL_LINES : Index + 1);
}

static void GatherClues(paired_lines *Version, clue_kind Kind) {
    Version->Clues.Count = 0;
    ClearMap(&Version->Owners);
    u64 Gap = 0; // Identifies a group of unpaired lines, by where the paired line above it is in the base.
    for (u32 Index = 0, GapStart = 0; Index < Version->Lines->Count; Index++) {
        text Line = Version->Lines->Items[Index];
        u32 Partner = Version->Partners.Items[Index];
        if (Kind == Clue_FirstWord) {
            AddClue(Version, HashText(0, TakeWord(&Line)), Index);
        } else if (Partner) {
            Gap = (u64)(Version->IsBase ? Index + 1 : Partner) << 32;
            GapStart = Index + 1;
        } else if (Kind == Clue_Order) {
            AddClue(Version, Gap + Index - GapStart, Index);
        } else {
            for (u64 Column = 0; Line.Size; Column++)
                AddClue(Version, HashText(MixBits(Gap + Column), TakeWord(&Line)), Index);
        }
    }
}

// Pairs two lines if they share a clue that no other line has.
static void PairByClues(paired_lines *Base, paired_lines *Side, clue_kind Kind) {
    GatherClues(Base, Kind);
    GatherClues(Side, Kind);
    ForEach(const keyed_value, Clue, &Side->Clues) {
        u32 InBase = GetMapped(&Base->Owners, Clue->Key), InSide = GetMapped(&Side->Owners, Clue->Key);
        if (!InBase || InBase == SEVERAL_LINES || InSide == SEVERAL_LINES ||
            Base->Partners.Items[InBase - 1] || Side->Partners.Items[InSide - 1])
            continue;
        Base->Partners.Items[InBase - 1] = InSide;
        Side->Partners.Items[InSide - 1] = InBase;
    }
}

static void FreePairedLines(paired_lines *Version) {
    FreeItems(&Version->Partners);
    FreeItems(&Version->Clues);
    FreeMap(&Version->Owners);
}

// A new line that the other side has too keeps its own ID, so that the merge writes it once.
static identified_lines IdentifyByBase(const identified_lines *Base, const identified_lines *Side,
                                       const identified_lines *Other) {
    paired_lines Old = PairEqualLines(Base, Side, true), New = PairEqualLines(Side, Base, false);
    for (clue_kind Kind = 0; Kind < Clue_KindCount; Kind++)
        PairByClues(&Old, &New, Kind);
    identified_lines Known = {.Lines = Side->Lines};
    for (u32 Index = 0; Index < New.Partners.Count; Index++) {
        u64 ID = Side->IDs.Items[Index];
        u32 Partner = New.Partners.Items[Index];
        PushItem(&Known.IDs, Partner && !GetMapped(&Other->Places, ID) ? Base->IDs.Items[Partner - 1] : ID);
        SetMapped(&Known.Places, *LastItem(&Known.IDs), Index + 1);
    }
    FreePairedLines(&Old);
    FreePairedLines(&New);
    return Known;
}

void FollowEditedLines(const identified_lines *Base, identified_lines Sides[Side_Count]) {
    identified_lines ByText[Side_Count] = {Sides[Side_Ours], Sides[Side_Theirs]};
    for (merge_side Side = 0; Side < Side_Count; Side++)
        Sides[Side] = IdentifyByBase(Base, &ByText[Side], &ByText[OtherSide(Side)]);
    for (merge_side Side = 0; Side < Side_Count; Side++)
        FreeIdentifiedLines(&ByText[Side]);
}
