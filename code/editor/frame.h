// The editor's frame: it hands out the events, declares the UI, and paints.
#pragma once

#include "editor/editor.h"

internal void RunEditorFrame(editor *Editor, const frame_input *Input, frame_output *Output);
internal b32 PollEditor(editor *Editor, r64 Now); // The work between frames. True if a frame should be drawn.
