// The line that each key was read on, for messages. Keys that rise, as in a file that Tabula wrote, cannot
// repeat, so they wait in a compact list until one of them is asked for.
#pragma once

#include "base/bytes.h"
#include "base/key_map.h"

// A zeroed index is empty.
typedef struct {
    u64 HighestKey;
    buffer Waiting; // Varints: the step to a key, then the step to its line.
    u64 WaitedKey;  // The steps start from these.
    u32 WaitedLine, HighestKeysLine;
    key_map Lines;
} line_index;

static inline void NoteLine(line_index *Index, u64 Key, u32 Line) {
    if (Key <= Index->HighestKey) {
        SetMapped(&Index->Lines, Key, Line);
        return;
    }
    AppendVarint(&Index->Waiting, Key - Index->HighestKey);
    AppendVarint(&Index->Waiting, Line - Index->HighestKeysLine);
    Index->HighestKey = Key;
    Index->HighestKeysLine = Line;
}

// 0 if it has not been noted.
static inline u32 LineOfKey(line_index *Index, u64 Key) {
    if (Key > Index->HighestKey)
        return 0;
    for (byte_reader Waiting = {BufferText(&Index->Waiting), false}; Waiting.Rest.Size;) {
        Index->WaitedKey += TakeVarint(&Waiting);
        Index->WaitedLine += (u32)TakeVarint(&Waiting);
        SetMapped(&Index->Lines, Index->WaitedKey, Index->WaitedLine);
    }
    Index->Waiting.Size = 0;
    return GetMapped(&Index->Lines, Key);
}

static inline void FreeLineIndex(line_index *Index) {
    FreeBuffer(&Index->Waiting);
    FreeMap(&Index->Lines);
}
