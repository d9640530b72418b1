// Drives the built editor by its script lines. A figure is the processor time that the editor spends on those
// lines, up to the vertices.
#pragma once

#include "bench/bench.h"

#define ZOOM_IN_FULLY "wheel 20\nwheel 20\nwheel 20\n"
// From the closest zoom, eight notches out make a cell 48 pixels wide.
#define AT_NORMAL_ZOOM "hover-cell 50 50\n" ZOOM_IN_FULLY "wheel -8\nhover-cell 90 90\nhover-cell 50 50\n"

process *OpenEditor(const char *Program, const char *Level);
void CloseEditor(process *Editor);
r64 TimeScript(process *Editor, const char *Script);
void ExpectStep(process *Editor, const char *Label); // The newest step that can be undone has it in its name.

typedef struct {
    const char *Name;
    const char *Before, *After; // The script around the moves of the mouse.
    const char *Step;           // What it leaves in the history.
} bench_gesture;

// These two report a row.
void CompareGesture(process *Big, process *Small, const bench_gesture *Gesture, const char *SmallName);
void CompareOverview(process *Editor, const char *Work); // The whole level against normal zoom.
