// The regular expressions with which a Tiled world finds its maps, in their plain forms: characters, ".",
// \d \w \s and their opposites, sets in [], the repeats ? * + {n,m}, ^ and $, and two groups that capture.
// A pattern may match any part of a name.
#pragma once

#include "base/base.h"

#define MAX_PATTERN_STEPS 128
#define MAX_PATTERN_NAME 255 // A longer name matches nothing.

typedef struct {
    enum { PatternStep_Bytes, PatternStep_Start, PatternStep_End, PatternStep_Group } Kind;
    u8 Bytes[256 / 8]; // A bit for each that matches.
    u32 Least, Most;
    b32 IsLazy;
    u32 Edge; // 0 and 1 open and close the first group, and 2 and 3 the second.
} pattern_step;

typedef struct {
    pattern_step Steps[MAX_PATTERN_STEPS];
    u32 Count;
} name_pattern;

internal b32 CompileNamePattern(text Source, name_pattern *Pattern, problem *Problem);
internal b32 MatchNamePattern(const name_pattern *Pattern, text Name, text Groups[2]);
