// Standard output and standard error, which no other file writes to. Messages quote file names, arguments and
// levels, so control characters other than tabs and line ends are escaped here.
#pragma once

#include "base/base.h"

internal void PrintToOutput(text Text);
internal void PrintToErrors(text Text);
// Writes a file's contents to standard output. They are escaped only if that is a terminal.
internal void PrintDataToOutput(text Bytes);

// If standard error is a terminal, shows a line there until the next one, or until anything is printed. An
// empty text removes it.
internal void ShowStatusLine(text Line);
