// Advice during play: whether the game can still be won from the present state.
#pragma once

#include "editor/playtest/playing.h"

typedef struct {
    play_mode *Play;
    const solving *Solving;
    b32 IsOff;
} advice;

internal void InitAdvice(advice *Advice, play_mode *Play, const solving *Solving);
internal void DeclareAdviceCommands(commands *Commands, advice *Advice);
