// Save As, Rename and Duplicate: the prompts for a name, and what is done with the answer.
#pragma once

#include "editor/files/files.h"

internal void AskToSaveAs(files *Files);
internal void AskToRename(files *Files);
internal void AskToDuplicateLevel(files *Files);
internal void DeclareNamingAnswers(commands *Commands, files *Files);
