// Where each frame's time goes, and the graph of it that a game's UI_FrameGraph makes room for.
#pragma once

#include "ui/ui.h"

typedef enum {
    Phase_Input,
    Phase_UI,
    Phase_Play,
    Phase_Board,
    Phase_Panels,
    Phase_Render,
    Phase_Count
} frame_phase;

#define GRAPHED_FRAMES 128

typedef struct {
    r32 Seconds[GRAPHED_FRAMES][Phase_Count];
    u32 Frame; // The number of the frame that is being measured.
    frame_phase Phase;
    r64 PhaseStart;
} frame_times;

// The host renders a frame after the editor is done with it, so that time comes with the next one.
internal void BeginTimedFrame(frame_times *Times, r64 LastRenderSeconds);
internal frame_phase EnterPhase(frame_times *Times, frame_phase Phase); // Returns the phase before.

internal void PaintFrameGraph(ui *UI, const frame_times *Times, const ui_element *Element);
