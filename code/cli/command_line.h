// Reads the command line, and runs the commands that need no window.
#pragma once

#include "meta/schema.h"
#include "platform/module.h"

#define TABULA_VERSION "0.1.0"

// Arguments does not include the program's name.
internal launch ReadCommandLine(const schema *Schema, int Count, const char *const *Arguments);
