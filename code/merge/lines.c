#include "merge/lines.h"

#include "base/hash.h"

// A line's identity is its text, and how many like it came before.
typedef struct {
    const text_array *Lines;
    u64_array IDs;
    key_map Places; // An identity to its index, plus one.
} known_lines;

static known_lines IdentifyLines(const text_array *Lines) {
    known_lines Known = {.Lines = Lines};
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

static void ForgetLines(known_lines *Known) {
    FreeItems(&Known->IDs);
    FreeMap(&Known->Places);
}

typedef struct {
    known_lines Base, Sides[Side_Count];
    key_map InPlace[Side_Count]; // The lines of the base that a side has kept, and not moved.
    key_map Written;
    u32 Next[Side_Count];
    merged_lines Result;
} line_merger;

// A line stays in place if it follows the last that did. One that jumps ahead of its successor has moved.
static void FindLinesInPlace(line_merger *Merger, merge_side Side) {
    const u64_array *IDs = &Merger->Sides[Side].IDs;
    for (u32 Index = 0, Last = 0; Index < IDs->Count; Index++) {
        u32 Place = GetMapped(&Merger->Base.Places, IDs->Items[Index]);
        u32 Following = Index + 1 < IDs->Count ? GetMapped(&Merger->Base.Places, IDs->Items[Index + 1]) : 0;
        if (Place > Last && !(Following > Last && Following < Place)) {
            SetMapped(&Merger->InPlace[Side], IDs->Items[Index], 1);
            Last = Place;
        }
    }
}

// The index after a side's next run of new lines.
static u32 EndOfRun(const line_merger *Merger, merge_side Side) {
    const u64_array *IDs = &Merger->Sides[Side].IDs;
    u32 End = Merger->Next[Side];
    while (End < IDs->Count && !GetMapped(&Merger->InPlace[Side], IDs->Items[End]))
        End++;
    return End;
}

static void WriteRun(line_merger *Merger, merge_side Side) {
    const known_lines *Lines = &Merger->Sides[Side];
    for (u32 End = EndOfRun(Merger, Side), *Next = &Merger->Next[Side]; *Next < End; ++*Next) {
        u64 ID = Lines->IDs.Items[*Next];
        b32 IsRemoved =
            GetMapped(&Merger->Base.Places, ID) && !GetMapped(&Merger->Sides[OtherSide(Side)].Places, ID);
        if (!IsRemoved && !GetMapped(&Merger->Written, ID))
            PushItem(&Merger->Result.Both, Lines->Lines->Items[*Next]);
        SetMapped(&Merger->Written, ID, 1);
    }
}

// By their text, so that it does not matter which side is which.
static b32 IsOurRunFirst(const line_merger *Merger) {
    const known_lines *Ours = &Merger->Sides[Side_Ours], *Theirs = &Merger->Sides[Side_Theirs];
    u32 A = Merger->Next[Side_Ours], EndA = EndOfRun(Merger, Side_Ours);
    u32 B = Merger->Next[Side_Theirs], EndB = EndOfRun(Merger, Side_Theirs);
    while (A < EndA && B < EndB && Ours->IDs.Items[A] == Theirs->IDs.Items[B])
        A++, B++;
    if (A == EndA || B == EndB)
        return A == EndA;
    text Our = Ours->Lines->Items[A], Their = Theirs->Lines->Items[B];
    int Order = memcmp(Our.Data, Their.Data, Minimum(Our.Size, Their.Size));
    if (Order || Our.Size != Their.Size)
        return Order ? Order < 0 : Our.Size < Their.Size;
    return Ours->IDs.Items[A] < Theirs->IDs.Items[B];
}

static void WriteRuns(line_merger *Merger) {
    merge_side First = IsOurRunFirst(Merger) ? Side_Ours : Side_Theirs;
    WriteRun(Merger, First);
    WriteRun(Merger, OtherSide(First));
}

static b32 IsNewLineOf(const line_merger *Merger, merge_side Side, u32 Index) {
    u64 ID = Merger->Sides[Side].IDs.Items[Index];
    return !GetMapped(&Merger->Base.Places, ID) && !GetMapped(&Merger->Sides[OtherSide(Side)].Places, ID);
}

// Merges up to the next line that both sides have in place, and returns its index in the base.
static u32 MergeGap(line_merger *Merger, u32 At) {
    u32 Starts[Side_Count] = {Merger->Next[Side_Ours], Merger->Next[Side_Theirs]};
    merged_lines *Result = &Merger->Result;
    u32 FirstWritten = Result->Both.Count;
    b32 IsRemovedByBoth = false, HasNewLines = false;
    for (WriteRuns(Merger); At < Merger->Base.IDs.Count; At++, WriteRuns(Merger)) {
        u64 ID = Merger->Base.IDs.Items[At];
        u32 InOurs = GetMapped(&Merger->InPlace[Side_Ours], ID),
            InTheirs = GetMapped(&Merger->InPlace[Side_Theirs], ID);
        if (InOurs && InTheirs)
            break;
        Merger->Next[Side_Ours] += InOurs;
        Merger->Next[Side_Theirs] += InTheirs;
        IsRemovedByBoth |= !GetMapped(&Merger->Sides[Side_Ours].Places, ID) &&
                           !GetMapped(&Merger->Sides[Side_Theirs].Places, ID);
    }
    for (merge_side Side = 0; Side < Side_Count; Side++)
        for (u32 Index = Starts[Side]; Index < Merger->Next[Side]; Index++)
            HasNewLines |= IsNewLineOf(Merger, Side, Index);
    b32 Clashes = IsRemovedByBoth && HasNewLines;
    Result->HasClash |= Clashes;
    for (merge_side Side = 0; Side < Side_Count; Side++) {
        const text_array *From = Clashes ? Merger->Sides[Side].Lines : &Result->Both;
        for (u32 Index = Clashes ? Starts[Side] : FirstWritten;
             Index < (Clashes ? Merger->Next[Side] : From->Count); Index++)
            PushItem(&Result->Preferring[Side], From->Items[Index]);
    }
    return At;
}

merged_lines MergeLines(const text_array *Base, const text_array *Ours, const text_array *Theirs) {
    line_merger Merger = {.Base = IdentifyLines(Base), .Sides = {IdentifyLines(Ours), IdentifyLines(Theirs)}};
    for (merge_side Side = 0; Side < Side_Count; Side++)
        FindLinesInPlace(&Merger, Side);
    for (u32 At = MergeGap(&Merger, 0); At < Base->Count; At = MergeGap(&Merger, At + 1)) {
        PushItem(&Merger.Result.Both, Base->Items[At]);
        for (merge_side Side = 0; Side < Side_Count; Side++) {
            PushItem(&Merger.Result.Preferring[Side], Base->Items[At]);
            Merger.Next[Side]++;
        }
    }
    for (merge_side Side = 0; Side < Side_Count; Side++) {
        ForgetLines(&Merger.Sides[Side]);
        FreeMap(&Merger.InPlace[Side]);
    }
    ForgetLines(&Merger.Base);
    FreeMap(&Merger.Written);
    return Merger.Result;
}

void FreeMergedLines(merged_lines *Merged) {
    FreeItems(&Merged->Preferring[Side_Ours]);
    FreeItems(&Merged->Preferring[Side_Theirs]);
    FreeItems(&Merged->Both);
}

void ListLinesNotIn(const text_array *From, const text_array *Other, text_array *Out) {
    known_lines Mine = IdentifyLines(From), Others = IdentifyLines(Other);
    for (u32 Index = 0; Index < Mine.IDs.Count; Index++)
        if (!GetMapped(&Others.Places, Mine.IDs.Items[Index]))
            PushItem(Out, From->Items[Index]);
    ForgetLines(&Mine);
    ForgetLines(&Others);
}

b32 LinesMatch(const text_array *A, const text_array *B) {
    b32 Match = A->Count == B->Count;
    for (u32 Index = 0; Match && Index < A->Count; Index++)
        Match = TextsMatch(A->Items[Index], B->Items[Index]);
    return Match;
}

text_array MergeOrder(const text_array *Base, const text_array *Ours, const text_array *Theirs) {
    text_array Shared = {0};
    known_lines InBase = IdentifyLines(Base), InOurs = IdentifyLines(Ours), InTheirs = IdentifyLines(Theirs);
    for (u32 Index = 0; Index < InBase.IDs.Count; Index++)
        if (GetMapped(&InOurs.Places, InBase.IDs.Items[Index]) &&
            GetMapped(&InTheirs.Places, InBase.IDs.Items[Index]))
            PushItem(&Shared, Base->Items[Index]);
    merged_lines Merged = MergeLines(&Shared, Ours, Theirs);
    FreeItems(&Merged.Preferring[Side_Ours]);
    FreeItems(&Merged.Preferring[Side_Theirs]);
    ForgetLines(&InBase);
    ForgetLines(&InOurs);
    ForgetLines(&InTheirs);
    FreeItems(&Shared);
    return Merged.Both;
}
