// Running the play session in the editor: its input, its clock, and the commands that pause and rewind it.
#pragma once

#include "editor/playtest/playing.h"

// True if the event was the game's. Key presses come here only if no panel wanted them.
internal b32 HandlePlayEvent(play_mode *Play, const input_event *Event);
// Runs what is due by now. True while something moves, so that another frame should follow.
internal b32 AdvancePlay(play_mode *Play);

internal b32 CanStepBack(const play_mode *Play);
internal void GoToMoment(play_mode *Play, u32 Moment); // Both of these pause.
internal void StepForward(play_mode *Play);

internal void DeclarePlayCommands(commands *Commands, play_mode *Play);
