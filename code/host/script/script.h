// Scripted input: lines of text that become real input events. docs/command-line.md lists them.
#pragma once

#include "host/app/app.h"

// Appends the line's output, if it has any.
internal b32 RunScriptLine(app *App, text Line, buffer *Output, problem *Problem);
// From a file, or from standard input for "-". Each line is answered on standard output.
internal void RunScript(app *App, const char *Path);
