// Finds the entities that must go when others are put into their cells.
#pragma once

#include "level/level.h"

// Whether the game's CanShareCell refuses two entities in one cell. It is not asked about an undeclared type.
internal b32 CannotShareCell(const level *Level, const u8 *A, const u8 *B);

// Lists, once each, the entities outside the set that cannot share their cell with one inside it.
internal void ListDisplaced(const level *Level, const key_set *Entities, u32_array *Out);
