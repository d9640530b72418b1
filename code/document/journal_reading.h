// Finds and reads journals after a crash. journal.h describes them.
#pragma once

#include "document/journal.h"

internal void ListOwnJournals(journals *Journals, u32_array *Numbers);
// The paths of the journals whose editors no longer run.
internal void ListAbandonedJournals(journals *Journals, arena *Arena, text_array *Paths);

typedef struct {
    text DataFolder, LevelPath;
    // If the journal ends with a save about to begin, where that went and the hash of what it wrote.
    text SavedPath;
    u64 SavedHash; // Otherwise 0.
} journal_summary;

internal b32 SummariseJournal(const char *Path, arena *Arena, journal_summary *Summary);
internal document *LoadJournal(const schema *Schema, const char *Path, diagnostics *Diagnostics);
