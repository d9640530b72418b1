// The game's enums: finds their entries by name and by number.
#pragma once

#include "meta/value.h"

#define MAX_UNKNOWN_ENTRIES 1024

internal const enum_entry *FindEntryByValue(const enum_definition *Enum, u32 Value);
internal const enum_entry *FindEntryByName(const enum_definition *Enum, text Name); // In any letter case.
internal b32 IsNullEntry(const enum_entry *Entry); // Whether it is named Null or None.
// The name of a declared entry, or the spelling of one of the pool's unknown entries, or else an empty text.
internal text SpellEnumValue(const value_pool *Pool, const enum_definition *Enum, u32 Value);

// Warns of the pool's unknown entries from the index First on.
internal void ReportUnknownEntries(diagnostics *Diagnostics, place Place, const value_pool *Pool, u32 First);
