// Opening levels, switching between them, and quitting.
#pragma once

#include "editor/files/files.h"

// Opens a level, or the game's first if Named is null, and returns null. If that cannot be read, an empty
// level is open in its place, and the result is the file that failed.
internal const char *OpenFirstLevel(files *Files, const char *Named);
// Opens a level without a question. The one that was open stays in memory if it has unsaved edits or a
// history.
internal void SwitchToLevel(files *Files, text Path);

// These ask about unsaved edits first.
internal void AskToOpenLevel(files *Files, text Path);
internal void AskBeforeLeaving(files *Files, const char *Then); // Then is the command that leaves.
internal void AskToQuit(files *Files);

internal void DeclareOpeningAnswers(commands *Commands, files *Files);
