// The order in which a best-first search takes its states. Two orders take turns:
//
// - The game's groups in rotation, and within a group the least distance. A group that looks worse is not
// starved
//   by one that is full of dead ends.
// - The most novel state, and then the least distance. A state is novel if one of its bytes has a value that
// has
//   rarely been seen in its group. This leads away from states that only rearrange what has been tried.
#pragma once

#include "base/key_map.h"
#include "solver/search.h"

#define AGENDA_SPARE_WORDS 3 // The set of states must have these in each record.

// The states with one key, as a list that runs through their records.
typedef struct {
    u32 Key, First, Last;
} state_bucket;

typedef array_of(state_bucket) state_queue; // The least key is last.

// A zeroed agenda may be started and freed.
typedef struct {
    const state_set *States;
    u32 StateSize;
    u64 Bytes;
    u32 Turn;

    array_of(state_queue) Groups;
    key_map GroupIndices; // Each is one more than the index.
    u32 LastGroup;

    state_queue Novel;
    u16 *Sightings; // How often each hash of a group, a byte's place and its value has been seen.
    u32 SightingBits;
} agenda;

// The agenda must be zeroed or freed. It takes a small share of the memory at once.
internal void StartAgenda(agenda *Agenda, const state_set *States, u32 StateSize, u64 MemoryLimit);
internal void AddToAgenda(agenda *Agenda, u32 Index, tabula_puzzle_estimate Estimate);
// Gives each state once. Returns false if it met only one that had been taken already.
internal b32 TakeFromAgenda(agenda *Agenda, u32 *Index);
internal void FreeAgenda(agenda *Agenda);

static inline b32 IsAgendaEmpty(const agenda *Agenda) {
    return !Agenda->Novel.Count;
}
