// The colours in which a grid's cells are drawn.
#pragma once

#include "level/layers.h"

// The cell's number, or its type. 0 if the game's struct has none.
static inline u32 ValueOfGridCell(const struct_layout *Kind, const u8 *Row) {
    const member *Member = Kind->Value ? Kind->Value : Kind->Type;
    return Member ? (u32)LoadBits(Row + Member->Offset, Minimum(ValueSize(&Member->Type), 4)) : 0;
}

// placeholder.c: the colour from the layer's Values, or else one that follows from the number.
internal color ColorOfGridValue(const level *Level, const layer *Layer, u32 Value);
