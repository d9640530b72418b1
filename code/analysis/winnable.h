// Finds the states of a finished survey from which a win can be reached, in linear time.
//
// A survey stores no moves, so this makes each move again, at most once, in a depth-first search. It is
// Tarjan's search for groups of states that all lead to each other. Every state on its stack leads to the one
// that is being tried, so a single move to a winnable state decides the whole stack. A group that is left
// without such a move cannot be won.
#pragma once

#include "analysis/survey.h"

// Zero it to start. The verdicts overwrite the parents in the survey's records.
typedef struct {
    word_list Stack; // The states that have been entered and are undecided, with a few words for each.
    u32 Current;     // The place on the stack of the state whose moves are being tried.
    u32 Deciding;    // While the top of the stack is being given a verdict: that verdict.
    u32 DecideFrom;  // The lowest place that gets it.
} winnable_search;

typedef enum { Winnable_NotYetKnown, Winnable_No, Winnable_Yes } winnable_verdict;

// Does one small step towards the verdict on a state that is being played. Ask again until it is known,
// before asking about another.
internal winnable_verdict JudgeWinnable(winnable_search *Search, survey *Survey, u32 State);
