// Makes damaged copies of a file's bytes, which last until the test ends.
#pragma once

#include "support/testing.h"

size_t FindPart(text Bytes, text Part); // The test fails if it is not there.
text Patched(text Bytes, size_t At, text New);
text Mutate(text Bytes, u64 *Random);
text Resealed(text Bytes); // Gives a binary level the right checksum again.
