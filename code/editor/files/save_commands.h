// The editor's side of a save: starting one, and the questions and messages that come of it.
#pragma once

#include "editor/files/files.h"

// BecomesFile makes the path the document's own. Then is the command to send after success, or empty.
internal void StartSave(files *Files, const char *Path, const file_format *Format, b32 BecomesFile,
                        text Then);
internal void SaveLevel(files *Files, text Then);

internal void DeclareSavingAnswers(commands *Commands, files *Files);
