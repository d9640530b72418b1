// A diff in a designer's words.
#pragma once

#include "merge/diff.h"
#include "merge/remarks.h"

// A line for each area of chunks, each change to an entity or a setting, and each changed comment or line of
// an unknown table. There are none if the levels hold the same.
internal remarks DescribeDiff(const level_diff *Diff);
