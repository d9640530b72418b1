#include "merge/lines.h"

typedef struct {
    identified_lines Base, Sides[Side_Count];
    key_map InPlace[Side_Count]; // The IDs of the base's lines that a side has kept and not moved.
    key_map Written;
    u32 Next[Side_Count];            // The index of each side's next line.
    text_array Clashing[Side_Count]; // Held back from Both, so that each side's paragraph stays together.
    merged_lines Result;
} line_merger;

// A line is in place if, in the base, it comes after the last line that was in place. It has moved, though,
// if the line below it belongs between those two.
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

// The index of a side's next line that is in place. The lines up to there are new, or have moved.
static u32 EndOfNewLines(const line_merger *Merger, merge_side Side) {
    const u64_array *IDs = &Merger->Sides[Side].IDs;
    u32 End = Merger->Next[Side];
    while (End < IDs->Count && !GetMapped(&Merger->InPlace[Side], IDs->Items[End]))
        End++;
    return End;
}

static int CompareLines(text A, text B) {
    int Order = memcmp(A.Data, B.Data, Minimum(A.Size, B.Size));
    return Order ? Order : (A.Size > B.Size) - (A.Size < B.Size);
}

// The side whose lines sort first is written first, so that it does not matter which side is ours.
static void WriteClashingLines(line_merger *Merger) {
    text_array *Clashing = Merger->Clashing;
    int Order = 0;
    for (u32 Index = 0; !Order && Index < Minimum(Clashing[0].Count, Clashing[1].Count); Index++)
        Order = CompareLines(Clashing[0].Items[Index], Clashing[1].Items[Index]);
    u32 First = Order ? Order > 0 : Clashing[0].Count > Clashing[1].Count;
    for (u32 Turn = 0; Turn < Side_Count; Turn++) {
        text_array *Lines = &Clashing[First ^ Turn];
        ForEach(const text, Line, Lines)
            PushItem(&Merger->Result.Both, *Line);
        Lines->Count = 0;
    }
}

// Null if that version lacks the line.
static const text *FindLine(const identified_lines *Version, u64 ID) {
    u32 Place = GetMapped(&Version->Places, ID);
    return Place ? &Version->Lines->Items[Place - 1] : NULL;
}

static b32 IsSameLine(const text *A, const text *B) {
    return A && B ? TextsMatch(*A, *B) : A == B;
}

// The three-way merge of one line.
static void WriteLine(line_merger *Merger, u64 ID) {
    if (!AddMapped(&Merger->Written, ID, 1))
        return;
    const text *Base = FindLine(&Merger->Base, ID), *Ours = FindLine(&Merger->Sides[Side_Ours], ID),
               *Theirs = FindLine(&Merger->Sides[Side_Theirs], ID);
    b32 Clashes = !IsSameLine(Base, Ours) && !IsSameLine(Base, Theirs) && !IsSameLine(Ours, Theirs);
    const text *Merged = IsSameLine(Base, Ours) ? Theirs : Ours;
    Merger->Result.HasClash |= Clashes;
    for (merge_side Side = 0; Side < Side_Count; Side++) {
        const text *Line = Clashes ? FindLine(&Merger->Sides[Side], ID) : Merged;
        if (Line)
            PushItem(&Merger->Result.Preferring[Side], *Line);
        if (Line && Clashes)
            PushItem(&Merger->Clashing[Side], *Line);
    }
    if (Merged && !Clashes) {
        WriteClashingLines(Merger);
        PushItem(&Merger->Result.Both, *Merged);
    }
}

// The text of the lines decides, so that it does not matter which side is ours.
static b32 AreOurNewLinesFirst(const line_merger *Merger) {
    const identified_lines *Ours = &Merger->Sides[Side_Ours], *Theirs = &Merger->Sides[Side_Theirs];
    u32 A = Merger->Next[Side_Ours], EndA = EndOfNewLines(Merger, Side_Ours);
    u32 B = Merger->Next[Side_Theirs], EndB = EndOfNewLines(Merger, Side_Theirs);
    while (A < EndA && B < EndB && Ours->IDs.Items[A] == Theirs->IDs.Items[B])
        A++, B++;
    if (A == EndA || B == EndB)
        return A == EndA;
    int Order = CompareLines(Ours->Lines->Items[A], Theirs->Lines->Items[B]);
    return Order ? Order < 0 : Ours->IDs.Items[A] < Theirs->IDs.Items[B];
}

static void WriteNewLines(line_merger *Merger) {
    merge_side First = AreOurNewLinesFirst(Merger) ? Side_Ours : Side_Theirs;
    for (u32 Turn = 0; Turn < Side_Count; Turn++) {
        merge_side Side = Turn ? OtherSide(First) : First;
        for (u32 End = EndOfNewLines(Merger, Side), *Next = &Merger->Next[Side]; *Next < End; ++*Next)
            WriteLine(Merger, Merger->Sides[Side].IDs.Items[*Next]);
    }
}

// A line that a side has moved is written with that side's new lines instead.
static void WriteBaseLine(line_merger *Merger, u64 ID) {
    b32 HasMoved = false;
    for (merge_side Side = 0; Side < Side_Count; Side++) {
        u32 IsInPlace = GetMapped(&Merger->InPlace[Side], ID);
        Merger->Next[Side] += IsInPlace;
        HasMoved |= !IsInPlace && FindLine(&Merger->Sides[Side], ID);
    }
    if (!HasMoved)
        WriteLine(Merger, ID);
}

merged_lines MergeLines(const text_array *Base, const text_array *Ours, const text_array *Theirs) {
    line_merger Merger = {.Base = IdentifyLines(Base), .Sides = {IdentifyLines(Ours), IdentifyLines(Theirs)}};
    FollowEditedLines(&Merger.Base, Merger.Sides);
    for (merge_side Side = 0; Side < Side_Count; Side++)
        FindLinesInPlace(&Merger, Side);
    WriteNewLines(&Merger);
    ForEach(const u64, ID, &Merger.Base.IDs) {
        WriteBaseLine(&Merger, *ID);
        WriteNewLines(&Merger);
    }
    WriteClashingLines(&Merger);
    for (merge_side Side = 0; Side < Side_Count; Side++) {
        FreeIdentifiedLines(&Merger.Sides[Side]);
        FreeMap(&Merger.InPlace[Side]);
        FreeItems(&Merger.Clashing[Side]);
    }
    FreeIdentifiedLines(&Merger.Base);
    FreeMap(&Merger.Written);
    return Merger.Result;
}

void FreeMergedLines(merged_lines *Merged) {
    FreeItems(&Merged->Preferring[Side_Ours]);
    FreeItems(&Merged->Preferring[Side_Theirs]);
    FreeItems(&Merged->Both);
}

void ListLinesNotIn(const text_array *From, const text_array *Other, text_array *Out) {
    identified_lines Mine = IdentifyLines(From), Others = IdentifyLines(Other);
    for (u32 Index = 0; Index < Mine.IDs.Count; Index++)
        if (!GetMapped(&Others.Places, Mine.IDs.Items[Index]))
            PushItem(Out, From->Items[Index]);
    FreeIdentifiedLines(&Mine);
    FreeIdentifiedLines(&Others);
}

b32 LinesMatch(const text_array *A, const text_array *B) {
    b32 Match = A->Count == B->Count;
    for (u32 Index = 0; Match && Index < A->Count; Index++)
        Match = TextsMatch(A->Items[Index], B->Items[Index]);
    return Match;
}

text_array MergeOrder(const text_array *Base, const text_array *Ours, const text_array *Theirs) {
    text_array Removed = {0}, Shared = {0};
    ListLinesNotIn(Base, Ours, &Removed);
    ListLinesNotIn(Base, Theirs, &Removed);
    ListLinesNotIn(Base, &Removed, &Shared);
    merged_lines Merged = MergeLines(&Shared, Ours, Theirs);
    FreeItems(&Merged.Preferring[Side_Ours]);
    FreeItems(&Merged.Preferring[Side_Theirs]);
    FreeItems(&Removed);
    FreeItems(&Shared);
    return Merged.Both;
}
