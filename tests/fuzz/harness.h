// What the fuzz targets and the seeded pass in the tests demand of any bytes at all. Each aborts on a fault.
#pragma once

#include "meta/schema.h"

// Bytes either fail with an error, or give a level that goes through both formats unchanged.
void TryAsLevel(const schema *Schema, text Bytes);
// Wraps Sections in a header and a checksum first, which random bytes would never get past.
void TryAsBinarySections(const schema *Schema, text Sections);
// Bytes as a journal holds them: a history, and then a list of edits.
void TryAsEdits(const schema *Schema, text Bytes);
