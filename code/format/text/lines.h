// Steps through the lines of relational text, and records the line on which each key was read.
#pragma once

#include "base/base.h"

typedef struct {
    text Rest;
    u32 Number; // Of the line that was taken last, from 1.
} line_cursor;

// Gives the line without the space at its start. False at the end of the text.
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

// Skips blank lines and comments.
static inline b32 TakeRowLine(line_cursor *Cursor, text *Line) {
    while (TakeLine(Cursor, Line))
        if (Line->Size && !IsSlashLine(*Line))
            return true;
    return false;
}

#define MAX_COORDINATE_DIGITS 7 // Such a number stays well within MAX_COORDINATE.

// Returns the space after the number, or null. The line must contain a byte that stops the scan.
static inline const char *ScanCoordinate(const char *At, s32 *Coordinate) {
    b32 IsNegative = *At == '-';
    const char *First = At += IsNegative;
    u32 Value = 0;
    for (; IsDigit(*At); At++)
        Value = Value * 10 + (u32)(*At - '0');
    if (At == First || At - First > MAX_COORDINATE_DIGITS || *At != ' ')
        return NULL;
    *Coordinate = IsNegative ? -(s32)Value : (s32)Value;
    return At;
}

// Maps keys to line numbers, for messages. A zeroed index is empty.
//
// Keys that arrive in rising order, as in a file that Tabula wrote, cannot be duplicates. They wait in a
// compact list, and enter the map only if one is looked up. A big level then loads in a fifth less memory.
typedef struct {
    u64 HighestKey;
    u32 HighestKeysLine;
    buffer Waiting; // Pairs of varints: the difference from the previous key, and from the previous line.
    u64 WaitedKey;  // The key and the line before the first pair.
    u32 WaitedLine;
    key_map Lines;
} line_index;

static inline void RecordLine(line_index *Index, u64 Key, u32 Line) {
    if (Key <= Index->HighestKey) {
        SetMapped(&Index->Lines, Key, Line);
        return;
    }
    AppendVarint(&Index->Waiting, Key - Index->HighestKey);
    AppendVarint(&Index->Waiting, Line - Index->HighestKeysLine);
    Index->HighestKey = Key;
    Index->HighestKeysLine = Line;
}

// Returns 0 if the key has not been recorded.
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
