// `tabula new --from` replaces this file. It is here so that the rest of the template compiles.
//
// A member added to one of these lists is in the inspector and in the files at once. Levels leave out the
// values that equal a Default, so changing one changes them. Lengths are in pixels, and Y grows down.
#pragma once

#include "tabula.h"

#define CELL_PIXELS 16

// An enum's numbers end up in files, so never reuse one. The texts are tooltips. List a new enum, or a struct
// that members hold, in DescribeGame too.
// clang-format off
#define ENTITY_TYPE_ENTRIES(E) \
    E(Entity, Object, 1)
DESCRIBED_ENUM(entity_type, ENTITY_TYPE_ENTRIES)

#define SHAPE_ENTRIES(E) \
    E(Shape, Rectangle, 0) \
    E(Shape, Ellipse, 1) \
    E(Shape, Point, 2) \
    E(Shape, Polygon, 3) \
    E(Shape, Polyline, 4) \
    E(Shape, Text, 5) \
    E(Shape, Capsule, 6)
DESCRIBED_ENUM(shape, SHAPE_ENTRIES)

// All types share one struct. The inspector shows a member for the types in its AppliesTo.
#define ENTITY_MEMBERS(M) \
    M(u32, ID, .Help = "The number that others refer to it by.") \
    M(entity_type, Type) \
    M(v2, Pos, .Help = "Its middle, in pixels.") \
    M(v2, Dim, .Default = "16 16")
DESCRIBED_STRUCT(entity, ENTITY_MEMBERS)
// clang-format on
