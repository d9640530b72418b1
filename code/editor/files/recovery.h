// Offers the unsaved work in the journals that a crashed editor left.
#pragma once

#include "editor/files/files.h"

// Asks about the first journal, if there is one. Each answer goes on to the next. Unopened is the level that
// the editor was started on if that failed to open, and otherwise null. Its errors then join the question.
internal void OfferRecovery(files *Files, const char *Unopened);
internal void DeclareRecoveryAnswers(commands *Commands, files *Files);
