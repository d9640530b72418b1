// Which puzzle of a Sokoban collection is which, after someone has added, removed, moved or changed some.
#pragma once

#include "format/sokoban/sokoban.h"

// Gives, for each puzzle of Old, its number in New, or 0 if it is gone. A puzzle that cannot be told with
// confidence counts as gone. False if New holds no puzzle at all, as while another program writes it.
internal b32 PairPuzzles(const schema *Schema, text Old, text New, u32_array *NewNumbers);
