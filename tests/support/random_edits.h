// Random edits to a level of any game. They need no test runner, so the fuzzers use them too.
#pragma once

#include "level/editing/operations.h"

// One random operation of any kind, with values that are awkward to store.
void EditAtRandom(level_writer *Writer, u64 *Random);
// A level made by that many such operations. The caller frees it.
level *NewRandomLevel(const schema *Schema, u64 Seed, u32 EditCount);
