// Games that are drawn from a seed: every type, nested structs, unions, own tables, roles and odd alignments.
// They need no test runner, so the fuzzers use them too.
#pragma once

#include "base/base.h"

// The game lasts as long as the arena.
game RandomGame(arena *Arena, u64 Seed);

// The same game after a programmer has changed its structs a few times, as ChangeSeed decides. Members are
// added, removed, reordered, renamed, retyped and no longer saved, arrays grow and shrink, and entries and
// tables go. No default changes.
game ChangedRandomGame(arena *Arena, u64 Seed, u64 ChangeSeed);

void AppendGameTables(buffer *Out, const game *Game); // For the message of a test that fails.
