// Goes through the lines of relational text, and remembers where things were.
#pragma once

#include "base/bytes.h"
#include "base/key_map.h"
#include "base/unicode.h"

typedef struct {
    text Rest;
    u32 Number; // Of the line last taken.
} line_cursor;

static inline b32 TakeLine(line_cursor *Cursor, text *Line) {
    if (!Cursor->Rest.Size)
        return false;
    *Line = SkipSpace(TakeUntil(&Cursor->Rest, '\n'));
    Cursor->Number++;
    return true;
}

static inline b32 IsSlashLine(text Line) {
    return Line.Size >= 2 && Line.Data[0] == '/' && Line.Data[1] == '/';
}

static inline b32 TakeRowLine(line_cursor *Cursor, text *Line) {
    while (TakeLine(Cursor, Line))
        if (Line->Size && !IsSlashLine(*Line))
            return true;
    return false;
}

// The line that each key was read on, for messages. Keys that rise, as in a file that Tabula wrote, cannot
// repeat, so they wait in a compact list until one of them is asked for.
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
