// Describes a diff in words, for a designer to read.
#pragma once

#include "merge/diff.h"
#include "merge/remarks.h"

// Returns a line for each area of cells that changed alike, each change to any other row, and each changed
// comment or line of an unknown table. There are no lines if the levels are equal.
internal remarks DescribeDiff(const level_diff *Diff);
