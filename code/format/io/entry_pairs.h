// Finds the entries of a collection again after someone has added, removed, moved or changed some.
#pragma once

#include "format/file_format.h"

// Old and New are two versions of the file. NewNumbers gets an item for each entry of Old: its number in New,
// from 1, or 0 if it has gone or cannot be identified with confidence. False if New has no entries at all, as
// while another program is writing it.
internal b32 PairEntries(const schema *Schema, text Old, text New, u32_array *NewNumbers);

#define PairPuzzles PairEntries // OLD:
