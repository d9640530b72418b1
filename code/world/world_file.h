// Reads the text of a world file.
#pragma once

#include "level/world_tables.h"

// Both report an error unless the rows are those of a world that this release understands.
internal b32 CheckIsWorld(const level *Data, diagnostics *Diagnostics);
internal level *DecodeWorld(const schema *Schema, text Bytes,
                            diagnostics *Diagnostics); // Null after an error.
