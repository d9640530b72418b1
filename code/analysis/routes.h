// Counts the shortest routes to each state of a breadth-first search, exactly, however many they are.
//
// The routes to a state are the sum of those to the states one move nearer the start that lead to it. So only
// two depths are held. A number is a row of digits in base 1,000,000,000, with the lowest first.
#pragma once

#include "analysis/word_list.h"

typedef struct {
    word_list Numbers; // One for each state of a depth, in the order of discovery.
    u32 Width;         // How many digits each has.
} route_layer;

typedef struct {
    route_layer From, To; // The depth that is being expanded, and the next.
    u32_array Total;      // The sum of the numbers in To.
    u32_array Wins;       // The routes that end in a win.
} route_counts;

// To then holds the one route to the start: the empty one.
internal void StartRouteCounts(route_counts *Routes);
internal void CountNextDepth(route_counts *Routes, u32 MoveCount); // To becomes From.
// A move leads from one state to another. Each is named by its place in its depth, and a new one comes last.
internal void CountMove(route_counts *Routes, u32 From, u32 To);
internal void CountWinningMove(route_counts *Routes, u32 From);
internal void AppendWinningRoutes(buffer *Out, const route_counts *Routes); // In plain digits.

internal u64 RouteCountBytes(const route_counts *Routes, u32 Extra); // With room for Extra more states.
internal b32 TrimRouteCounts(route_counts *Routes); // Frees some memory. False once there was none left.
