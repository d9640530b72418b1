// Scripted input: lines of text that become real input events. docs/command-line.md lists them.
#pragma once

#include "host/app/app.h"

// Runs one line, and appends any output that it has.
internal b32 RunScriptLine(app *App, text Line, buffer *Output, problem *Problem);
// Runs a file, or standard input if Path is "-". Each line is answered on standard output.
internal void RunScript(app *App, const char *Path);

// arguments.c: reads the arguments of a script line. Each function takes one form of argument from Rest, and
// stores it in the line. If it cannot, it sets Problem and returns false.
typedef struct {
    app *App;
    text Rest; // The arguments that have not been read yet.
    buffer *Output;
    problem *Problem;

    buffer Word;
    s32 Numbers[4];
    v2 From, To; // Where the mouse starts and ends, in pixels. They are the same unless it is dragged.
    key_chord Chord;
    mouse_button Button;
} script_line;

internal b32 TakeNothing(script_line *Line);
internal b32 TakeFileName(script_line *Line);  // Into Word.
internal b32 TakeTypedText(script_line *Line); // Into Word.
internal b32 TakeOneNumber(script_line *Line);
internal b32 TakeTwoNumbers(script_line *Line);
internal b32 TakeChord(script_line *Line);
internal b32 TakeModifiers(script_line *Line); // Into Chord.
internal b32 TakeButton(script_line *Line);
internal b32 TakePathAndValue(script_line *Line);    // The path into Word. The value, if any, stays in Rest.
internal b32 TakeCountAndActions(script_line *Line); // The actions into Word, each followed by a zero.
internal b32 TakeAction(script_line *Line);          // Into Word.

internal b32 MatchesPath(const element_info *Element, text Path);

// These set From and To.
internal b32 TakePixel(script_line *Line);
internal b32 TakeElement(script_line *Line);
internal b32 TakeElementAndShift(script_line *Line);
internal b32 TakeOneCell(script_line *Line);
internal b32 TakeTwoCells(script_line *Line);
