#include "format/io/entry_pairs.h"

#include "base/hash.h"
#include "base/number.h"
#include "base/unicode.h"

#define SEVERAL_PUZZLES UINT32_MAX

// What can show that two puzzles are the same one, the surest first.
typedef enum { Clue_BoardAndTitle, Clue_Board, Clue_Name, Clue_Count } puzzle_clue;

typedef struct {
    u64 Clues[Clue_Count]; // Hashes. 0 for a puzzle without a name.
    u32 Partner;           // Its number in the other version, or 0.
} puzzle_traits;

typedef struct {
    sokoban_collection Collection;
    array_of(puzzle_traits) Traits;
} collection_version;

static u64 HashBoardRow(u64 Hash, text Row) {
    while (Row.Size && strchr(" \t\r", Row.Data[Row.Size - 1]))
        Row.Size--;
    for (size_t Index = 0; Index < Row.Size; Index++) // The floor has three spellings.
        Hash = MixBits(Hash + (strchr("-_", Row.Data[Index]) ? ' ' : (u8)Row.Data[Index]));
    return MixBits(Hash + 1);
}

// A title such as "Level 7" on the seventh puzzle may pass to another when the collection is renumbered.
static b32 IsNameOfItsOwn(text Title, u32 Number) {
    size_t Start = Title.Size;
    while (Start && IsDigit(Title.Data[Start - 1]))
        Start--;
    s32 Ending = 0;
    return Title.Size &&
           !(ParseIntegerBetween(TextFrom(Title, Start), 1, INT32_MAX, &Ending) && (u32)Ending == Number);
}

static collection_version ScanVersion(const schema *Schema, text Bytes) {
    collection_version Version = {0};
    diagnostics Ignored = {0};
    b32 HasPuzzles = ScanSokoban(Schema, Bytes, &Version.Collection, &Ignored);
    for (u32 Index = 0; HasPuzzles && Index < Version.Collection.Puzzles.Count; Index++) {
        const sokoban_puzzle *Puzzle = &Version.Collection.Puzzles.Items[Index];
        u64 Board = 0;
        for (u32 Line = Puzzle->Board.First; Line < Puzzle->Board.End; Line++)
            Board = HashBoardRow(Board, Version.Collection.Lines.Items[Line]);
        u64 Name = IsNameOfItsOwn(Puzzle->Title, Index + 1) ? HashText(0, Puzzle->Title) | 1 : 0;
        PushItem(&Version.Traits, (puzzle_traits){{HashText(Board, Puzzle->Title) | 1, Board | 1, Name}, 0});
    }
    FreeDiagnostics(&Ignored);
    return Version;
}

static void PairNumbers(collection_version *Old, u32 OldNumber, collection_version *New, u32 NewNumber) {
    Old->Traits.Items[OldNumber - 1].Partner = NewNumber;
    New->Traits.Items[NewNumber - 1].Partner = OldNumber;
}

static b32 PairIfIdentical(collection_version *Old, u32 OldNumber, collection_version *New, u32 NewNumber) {
    const puzzle_traits *A = &Old->Traits.Items[OldNumber - 1], *B = &New->Traits.Items[NewNumber - 1];
    b32 IsSame = !A->Partner && !B->Partner && A->Clues[Clue_BoardAndTitle] == B->Clues[Clue_BoardAndTitle];
    if (IsSame)
        PairNumbers(Old, OldNumber, New, NewNumber);
    return IsSame;
}

// This comes first, as only their places tell identical puzzles apart.
static void PairUnchangedEnds(collection_version *Old, collection_version *New) {
    u32 Shorter = Minimum(Old->Traits.Count, New->Traits.Count);
    for (u32 Number = 1; Number <= Shorter && PairIfIdentical(Old, Number, New, Number);)
        Number++;
    for (u32 Back = 0;
         Back < Shorter && PairIfIdentical(Old, Old->Traits.Count - Back, New, New->Traits.Count - Back);)
        Back++;
}

static key_map MapUnpairedByClue(const collection_version *Version, puzzle_clue Clue) {
    key_map Numbers = {0};
    for (u32 Index = 0; Index < Version->Traits.Count; Index++) {
        const puzzle_traits *Traits = &Version->Traits.Items[Index];
        if (!Traits->Partner && Traits->Clues[Clue] && !AddMapped(&Numbers, Traits->Clues[Clue], Index + 1))
            SetMapped(&Numbers, Traits->Clues[Clue], SEVERAL_PUZZLES);
    }
    return Numbers;
}

static void PairByClue(collection_version *Old, collection_version *New, puzzle_clue Clue) {
    key_map InOld = MapUnpairedByClue(Old, Clue), InNew = MapUnpairedByClue(New, Clue);
    for (map_walk Walk = {.Map = &InOld}; NextKey(&Walk);) {
        u32 OldNumber = GetMapped(&InOld, Walk.Key), NewNumber = GetMapped(&InNew, Walk.Key);
        if (NewNumber && OldNumber != SEVERAL_PUZZLES && NewNumber != SEVERAL_PUZZLES)
            PairNumbers(Old, OldNumber, New, NewNumber);
    }
    FreeMap(&InOld);
    FreeMap(&InNew);
}

typedef struct {
    key_map Rows;   // By their text.
    key_map Pieces; // The player, boxes and goals, by sign and place.
} board_parts;

static board_parts ListBoardParts(const collection_version *Version, u32 Number) {
    board_parts Parts = {0};
    line_span Board = Version->Collection.Puzzles.Items[Number - 1].Board;
    for (u32 Line = Board.First; Line < Board.End; Line++) {
        text Row = Version->Collection.Lines.Items[Line];
        SetMapped(&Parts.Rows, HashBoardRow(0, TrimSpace(Row)), 1);
        for (size_t X = 0; X < Row.Size; X++)
            if (!strchr("#-_ \t\r", Row.Data[X]))
                SetMapped(&Parts.Pieces, (u64)(Line - Board.First) << 40 | X << 8 | (u8)Row.Data[X], 1);
    }
    return Parts;
}

// Frees both.
static b32 KeepsHalf(key_map *Before, key_map *After) {
    u32 Kept = 0;
    for (map_walk Walk = {.Map = Before}; NextKey(&Walk);)
        Kept += GetMapped(After, Walk.Key);
    b32 IsHalf = 2 * Kept >= Before->Count;
    FreeMap(Before);
    FreeMap(After);
    return IsHalf;
}

// An edited puzzle keeps half of its rows and of its pieces, and does not go from one name to another as
// well.
static b32 LooksEdited(const collection_version *Old, u32 OldNumber, const collection_version *New,
                       u32 NewNumber) {
    u64 OldName = Old->Traits.Items[OldNumber - 1].Clues[Clue_Name],
        NewName = New->Traits.Items[NewNumber - 1].Clues[Clue_Name];
    board_parts Before = ListBoardParts(Old, OldNumber), After = ListBoardParts(New, NewNumber);
    b32 KeepsRows = KeepsHalf(&Before.Rows, &After.Rows),
        KeepsPieces = KeepsHalf(&Before.Pieces, &After.Pieces);
    return KeepsRows && KeepsPieces && (!OldName || !NewName || OldName == NewName);
}

static u32 CountUnpairedAfter(const collection_version *Version, u32 Number) {
    u32 End = Number;
    while (End < Version->Traits.Count && !Version->Traits.Items[End].Partner)
        End++;
    return End - Number;
}

// Where as many unpaired puzzles follow a paired one in both versions, they were probably edited in place.
static void PairByPlace(collection_version *Old, collection_version *New) {
    for (u32 Anchor = 0, Run = 0; Anchor < Old->Traits.Count; Anchor += Run + 1) {
        u32 NewAnchor = Anchor ? Old->Traits.Items[Anchor - 1].Partner : 0;
        Run = CountUnpairedAfter(Old, Anchor);
        if (!Run || CountUnpairedAfter(New, NewAnchor) != Run)
            continue;
        for (u32 Step = 1; Step <= Run; Step++)
            if (LooksEdited(Old, Anchor + Step, New, NewAnchor + Step))
                PairNumbers(Old, Anchor + Step, New, NewAnchor + Step);
    }
}

b32 PairPuzzles(const schema *Schema, text Old, text New, u32_array *NewNumbers) {
    collection_version Versions[] = {ScanVersion(Schema, Old), ScanVersion(Schema, New)};
    PairUnchangedEnds(&Versions[0], &Versions[1]);
    for (puzzle_clue Clue = 0; Clue < Clue_Count; Clue++)
        PairByClue(&Versions[0], &Versions[1], Clue);
    PairByPlace(&Versions[0], &Versions[1]);
    NewNumbers->Count = 0;
    for (u32 Index = 0; Index < Versions[0].Traits.Count; Index++)
        PushItem(NewNumbers, Versions[0].Traits.Items[Index].Partner);
    b32 HasPuzzles = Versions[1].Traits.Count > 0;
    for (u32 Index = 0; Index < ArrayCount(Versions); Index++) {
        FreeCollection(&Versions[Index].Collection);
        FreeItems(&Versions[Index].Traits);
    }
    return HasPuzzles;
}
