// Time during play: input, ticks, pausing, rewinding, and the loop.
#pragma once

#include "editor/editor.h"

// True if the event was the game's. Key presses come here only if no panel wanted them.
internal b32 HandlePlayEvent(editor *Editor, const input_event *Event);
// Runs what is due by now. True while there is movement, so that another frame should follow.
internal b32 AdvancePlay(editor *Editor);

internal b32 IsRunningAhead(const editor *Editor);    // Moments pass without any input.
internal void GoToMoment(editor *Editor, u32 Moment); // And pauses.
internal void ReplaySolution(editor *Editor, text Moves);

internal void TogglePause(editor *Editor);
internal void StepForward(editor *Editor);
internal void StepBack(editor *Editor);
internal void AdvanceLoop(editor *Editor); // Starts recording, then starts looping, then stops.
internal b32 CanStepForward(const editor *Editor);
internal b32 CanStepBack(const editor *Editor);
