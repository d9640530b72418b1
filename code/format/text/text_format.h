// Tells relational text from other text.
#pragma once

#include "meta/schema.h"

// Whether any line is the header of a main table, such as //CHUNKS or //ENTITIES.
internal b32 HasMainTableHeader(const schema *Schema, text Bytes);
