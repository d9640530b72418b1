// Scripted input: lines of text that become real input events. docs/command-line.md lists them.
#pragma once

#include "host/app.h"

// Appends the line's output, if it has any.
internal b32 RunScriptLine(app *App, text Line, buffer *Output, problem *Problem);

// Starts the app and runs it to its end, on the launch's script if it has one. That is a file, or standard
// input for "-", and each line is answered on standard output.
internal void RunApp(app *App, const launch *Launch);
