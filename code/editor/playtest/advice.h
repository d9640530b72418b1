// Advice during play: whether the game can still be won, a hint, and the move that lost it. This module keeps
// an advisor in step with the playtest, and shows what that has found.
#pragma once

#include "editor/playtest/advisor.h"
#include "editor/playtest/playing.h"

typedef enum {
    Advice_None,     // Nothing is being played, the game has no turns, or advice is off.
    Advice_NotAsked, // The level is too big to read unasked.
    Advice_Following,
} advice_state;

// Only IsOff outlives a reload, as the rules may have changed.
typedef struct {
    play_mode *Play;
    const solving *Solving;
    b32 IsOff;

    advice_state State;
    advisor Advisor;
    u32 FirstMoment; // The advisor has the level as it was at this moment of the timeline.
    u64 FirstHash;   // Of that level.
    u64 Reading;     // Names the played puzzle's reading of the level that FirstMoment was chosen for.
    revision DesignAt;
    u64 DesignHash;
    buffer Bytes; // For any function that builds a text and uses it at once.

    b32 TriesHarder; // The searches have the high limits, until the next move.
    b32 WantsHint;   // Likewise until the next move.
    b32 IsThinking;
    b32 HasNews; // What is on the screen is out of date.
} advice;

internal void InitAdvice(advice *Advice, play_mode *Play, const solving *Solving);
internal void FreeAdvice(advice *Advice);

internal void RefreshAdvice(advice *Advice); // In each pass, once the playtest has caught up with edits.
internal b32 WorkOnAdvice(advice *Advice);   // Works for about 2 ms and is true, or has nothing to do.
internal void DeclareAdviceCommands(commands *Commands, advice *Advice);

// False while there is nothing to search for, or the played copy is in the middle of an edit.
internal b32 IsAdvising(const advice *Advice);
internal const char *FaultOfPlay(const advice *Advice); // Why the played copy cannot go on, or null.
internal b32 CanThinkHarder(const advice *Advice);      // The level has not been read, or the search gave up.
internal u32 LosingMoment(const advice *Advice);        // The moment after the move that lost the game, or 0.

// advice_view.c: the advice in words, and the hint on the board.
internal void DeclareAdviceLine(const advice *Advice); // In the status bar, unless the State is Advice_None.
internal void DeclareAdviceSection(advice *Advice);    // In the Playtest panel.
internal void PaintHint(const advice *Advice, board_view View);
