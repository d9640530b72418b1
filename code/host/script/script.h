// Scripted input: lines of text that become real input events. docs/command-line.md lists them.
#pragma once

#include "host/app/app.h"

// Runs one line, and appends any output that it has.
internal b32 RunScriptLine(app *App, text Line, buffer *Output, problem *Problem);
// Runs a file, or standard input if Path is "-". Each line is answered on standard output.
internal void RunScript(app *App, const char *Path);
