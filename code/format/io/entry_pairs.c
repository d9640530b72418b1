// Matches the entries of two versions of a collection: by content and title first, and last by place.
#include "format/io/versions.h"

#define SEVERAL_ENTRIES UINT32_MAX

// What can show that two entries are the same one, the surest first.
typedef enum { Clue_ContentAndTitle, Clue_Content, Clue_Name, Clue_Count } entry_clue;

typedef struct {
    u64 Clues[Clue_Count]; // Hashes. Clue_Name is 0 for an entry without a name of its own.
    u32 Partner;           // Its number in the other version, or 0.
} entry_traits;

typedef struct {
    level_source Source;
    array_of(entry_traits) Traits;
} collection_version;

// A title such as "Level 7" on the seventh entry may pass to another when the collection is renumbered.
static b32 IsNameOfItsOwn(text Title, u32 Number) {
    size_t Start = Title.Size;
    while (Start && IsDigit(Title.Data[Start - 1]))
        Start--;
    s32 Ending = 0;
    return Title.Size &&
           !(ParseIntegerBetween(TextFrom(Title, Start), 1, INT32_MAX, &Ending) && (u32)Ending == Number);
}

static collection_version ScanVersion(const schema *Schema, text Bytes) {
    collection_version Version = {.Source = OpenSource(Schema, NULL, Bytes, NULL)};
    for (u32 Index = 0; Index < CountSourceEntries(&Version.Source); Index++) {
        collection_entry Entry = Version.Source.Entries->Items[Index];
        u64 Name = IsNameOfItsOwn(Entry.Title, Index + 1) ? HashText(0, Entry.Title) | 1 : 0;
        PushItem(&Version.Traits,
                 (entry_traits){{HashText(Entry.Hash, Entry.Title) | 1, Entry.Hash | 1, Name}, 0});
    }
    return Version;
}

static void PairNumbers(collection_version *Old, u32 OldNumber, collection_version *New, u32 NewNumber) {
    Old->Traits.Items[OldNumber - 1].Partner = NewNumber;
    New->Traits.Items[NewNumber - 1].Partner = OldNumber;
}

// Pairs the unchanged entries at both ends. This comes first, as only place tells identical entries apart.
static void PairUnchangedEnds(collection_version *Old, collection_version *New) {
    for (b32 FromEnd = false; FromEnd <= true; FromEnd++) {
        for (u32 Step = 0; Step < Minimum(Old->Traits.Count, New->Traits.Count); Step++) {
            u32 OldNumber = FromEnd ? Old->Traits.Count - Step : Step + 1;
            u32 NewNumber = FromEnd ? New->Traits.Count - Step : Step + 1;
            const entry_traits *A = &Old->Traits.Items[OldNumber - 1], *B = &New->Traits.Items[NewNumber - 1];
            if (A->Partner || B->Partner || A->Clues[Clue_ContentAndTitle] != B->Clues[Clue_ContentAndTitle])
                break;
            PairNumbers(Old, OldNumber, New, NewNumber);
        }
    }
}

static key_map MapUnpairedByClue(const collection_version *Version, entry_clue Clue) {
    key_map Numbers = {0};
    for (u32 Index = 0; Index < Version->Traits.Count; Index++) {
        const entry_traits *Traits = &Version->Traits.Items[Index];
        if (!Traits->Partner && Traits->Clues[Clue] && !AddMapped(&Numbers, Traits->Clues[Clue], Index + 1))
            SetMapped(&Numbers, Traits->Clues[Clue], SEVERAL_ENTRIES);
    }
    return Numbers;
}

static void PairByClue(collection_version *Old, collection_version *New, entry_clue Clue) {
    key_map InOld = MapUnpairedByClue(Old, Clue), InNew = MapUnpairedByClue(New, Clue);
    for (map_walk Walk = {.Map = &InOld}; NextKey(&Walk);) {
        u32 OldNumber = GetMapped(&InOld, Walk.Key), NewNumber = GetMapped(&InNew, Walk.Key);
        if (NewNumber && OldNumber != SEVERAL_ENTRIES && NewNumber != SEVERAL_ENTRIES)
            PairNumbers(Old, OldNumber, New, NewNumber);
    }
    FreeMap(&InOld);
    FreeMap(&InNew);
}

// An edited entry has similar content, and has not gone from one name to another as well.
static b32 LooksEdited(const collection_version *Old, u32 OldNumber, const collection_version *New,
                       u32 NewNumber) {
    u64 OldName = Old->Traits.Items[OldNumber - 1].Clues[Clue_Name];
    u64 NewName = New->Traits.Items[NewNumber - 1].Clues[Clue_Name];
    const file_format *Format = Old->Source.Format;
    return (!OldName || !NewName || OldName == NewName) && Format->AreEntriesSimilar &&
           Format->AreEntriesSimilar == New->Source.Format->AreEntriesSimilar &&
           Format->AreEntriesSimilar(Old->Source.Entries, OldNumber - 1, New->Source.Entries, NewNumber - 1);
}

static u32 CountUnpairedAfter(const collection_version *Version, u32 Number) {
    u32 End = Number;
    while (End < Version->Traits.Count && !Version->Traits.Items[End].Partner)
        End++;
    return End - Number;
}

// If both versions have equally many unpaired entries after a pair, those were probably edited in place.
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

b32 PairEntries(const schema *Schema, text Old, text New, u32_array *NewNumbers) {
    collection_version Versions[] = {ScanVersion(Schema, Old), ScanVersion(Schema, New)};
    PairUnchangedEnds(&Versions[0], &Versions[1]);
    for (entry_clue Clue = 0; Clue < Clue_Count; Clue++)
        PairByClue(&Versions[0], &Versions[1], Clue);
    PairByPlace(&Versions[0], &Versions[1]);
    NewNumbers->Count = 0;
    ForEach(const entry_traits, Traits, &Versions[0].Traits)
        PushItem(NewNumbers, Traits->Partner);
    b32 HasEntries = Versions[1].Traits.Count > 0;
    for (u32 Index = 0; Index < ArrayCount(Versions); Index++) {
        CloseSource(&Versions[Index].Source);
        FreeItems(&Versions[Index].Traits);
    }
    return HasEntries;
}
