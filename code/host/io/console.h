// Standard output and standard error, which no other file writes to. Messages quote file names, arguments and
// levels, so their control characters are escaped here, all but tabs and line ends.
#pragma once

#include "base/text.h"

internal void PrintToOutput(text Text);
internal void PrintToErrors(text Text);
// A file's contents, for standard output. Another program gets them exactly, and only a terminal escaped.
internal void PrintDataToOutput(text Bytes);

// If standard error is a terminal, shows a line there until the next one, or until anything is printed. An
// empty text removes it.
internal void ShowStatusLine(text Line);
