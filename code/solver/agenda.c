#include "solver/agenda.h"

#include "base/hash.h"

#define MAX_SIGHTING_BITS 20

// What the spare words of a record hold.
typedef enum { Spare_NextInGroup, Spare_NextNovel, Spare_IsTaken } agenda_spare;

void StartAgenda(agenda *Agenda, const state_set *States, u32 StateSize, u64 MemoryLimit) {
    u32 Bits = Minimum(HighestBitIndex(MemoryLimit / 32 + 2), MAX_SIGHTING_BITS);
    *Agenda = (agenda){States, StateSize, sizeof(u16) << Bits, .SightingBits = Bits,
                       .Sightings = Allocate(u16, (size_t)1 << Bits)};
}

void FreeAgenda(agenda *Agenda) {
    ForEach(state_queue, Group, &Agenda->Groups)
        FreeItems(Group);
    FreeItems(&Agenda->Groups);
    FreeMap(&Agenda->GroupIndices);
    FreeItems(&Agenda->Novel);
    Release(Agenda->Sightings);
    *Agenda = (agenda){0};
}

// Among equal keys, a group gives the oldest state first, and the novel queue the newest.
static void Enqueue(agenda *Agenda, state_queue *Queue, agenda_spare Link, u32 Key, u32 Index) {
    u32 Low = 0;
    for (u32 High = Queue->Count; Low < High;) {
        u32 Middle = (Low + High) / 2;
        if (Queue->Items[Middle].Key > Key)
            Low = Middle + 1;
        else
            High = Middle;
    }
    if (Low == Queue->Count || Queue->Items[Low].Key != Key) {
        u32 Capacity = Queue->Capacity;
        ReserveItems(Queue, Queue->Count + 1);
        Agenda->Bytes += (Queue->Capacity - Capacity) * sizeof(state_bucket);
        memmove(Queue->Items + Low + 1, Queue->Items + Low, (Queue->Count++ - Low) * sizeof(state_bucket));
        Queue->Items[Low] = (state_bucket){Key, Index, Index};
    } else if (Link == Spare_NextNovel) {
        SpareWordsAt(Agenda->States, Index)[Link] = Queue->Items[Low].First;
        Queue->Items[Low].First = Index;
    } else {
        SpareWordsAt(Agenda->States, Queue->Items[Low].Last)[Link] = Index;
        Queue->Items[Low].Last = Index;
    }
}

static u32 Dequeue(const agenda *Agenda, state_queue *Queue, agenda_spare Link) {
    state_bucket *Bucket = LastItem(Queue);
    u32 Index = Bucket->First;
    if (Index == Bucket->Last)
        Queue->Count--;
    else
        Bucket->First = SpareWordsAt(Agenda->States, Index)[Link];
    return Index;
}

// Counts the state's bytes as seen. Returns how many binary digits the count of its rarest byte has.
static u32 MeasureStaleness(agenda *Agenda, const u8 *State, u32 Group) {
    u64 Seed = MixBits(Group);
    u32 Rarest = UINT16_MAX;
    for (u32 Place = 0; Place < Agenda->StateSize; Place++) {
        u64 Hash = (Seed + ((u64)Place << 8) + State[Place]) * 0x9E3779B97F4A7C15U;
        u16 *Count = &Agenda->Sightings[Hash >> (64 - Agenda->SightingBits)];
        *Count = (u16)(*Count + (*Count < UINT16_MAX));
        Rarest = Minimum(Rarest, *Count);
    }
    return HighestBitIndex(Rarest - 1 ? (Rarest - 1) * 2 : 1);
}

void AddToAgenda(agenda *Agenda, u32 Index, tabula_puzzle_estimate Estimate) {
    u32 Distance = Minimum(Estimate.Distance, UINT16_MAX), Group = Minimum(Estimate.Group, UINT16_MAX);
    u32 Staleness = MeasureStaleness(Agenda, (const u8 *)RecordAt(Agenda->States, Index), Group);
    if (AddMapped(&Agenda->GroupIndices, Group, Agenda->Groups.Count + 1))
        PushItem(&Agenda->Groups, (state_queue){0});
    SpareWordsAt(Agenda->States, Index)[Spare_IsTaken] = false;
    Enqueue(Agenda, &Agenda->Groups.Items[GetMapped(&Agenda->GroupIndices, Group) - 1], Spare_NextInGroup,
            Distance, Index);
    Enqueue(Agenda, &Agenda->Novel, Spare_NextNovel, Staleness << 16 | Distance, Index);
}

// The next group that has states, or null.
static state_queue *NextGroup(agenda *Agenda) {
    for (u32 Tried = 0; Tried < Agenda->Groups.Count; Tried++) {
        Agenda->LastGroup = (Agenda->LastGroup + 1) % Agenda->Groups.Count;
        if (Agenda->Groups.Items[Agenda->LastGroup].Count)
            return &Agenda->Groups.Items[Agenda->LastGroup];
    }
    return NULL;
}

b32 TakeFromAgenda(agenda *Agenda, u32 *Index) {
    state_queue *Group = Agenda->Turn % 2 ? NextGroup(Agenda) : NULL;
    *Index =
        Group ? Dequeue(Agenda, Group, Spare_NextInGroup) : Dequeue(Agenda, &Agenda->Novel, Spare_NextNovel);
    u32 *IsTaken = &SpareWordsAt(Agenda->States, *Index)[Spare_IsTaken];
    if (*IsTaken)
        return false;
    *IsTaken = true;
    Agenda->Turn++;
    return true;
}
