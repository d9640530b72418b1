// One Tiled object, of a map, a template or a tile's collision group: what it says, and where that puts it.
#pragma once

#include "import/tiled/properties.h"

// With what it takes from its template.
typedef struct tiled_object {
    const char *Name, *Class; // Never null.
    point Position, Size;
    r64 Angle, Opacity; // It is turned clockwise about its Position, in degrees.
    b32 IsHidden;
    tiled_shape Shape;
    const point *Points; // From its Position, before it is turned.
    u32 PointCount;
    import_values Text; // A text's built-in fields.
    found_tile Tile;
    import_values TemplateProperties;
} tiled_object;

// The object's own properties are left for the caller to read.
internal tiled_object ReadTiledObject(tiled_reader *Reader, tileset_ranges Tilesets, const node *Node);

// An object's rectangle or picture, which is turned about its own middle. The box around a polygon or a
// polyline is never turned, as PlaceOfTiledPoint turns the points themselves.
typedef struct {
    point Middle, Size;
    r64 Angle;
    tabula_tile Flips;
} object_box;

// Alignment is the point of a tile's picture that lies at the object's Position: 0 1 is the bottom left.
internal object_box BoxOfTiledObject(const tiled_object *Object, point Alignment);
internal point PlaceOfTiledPoint(const tiled_object *Object, u32 Index);

internal void AddShapeField(tiled_fields *Fields, tiled_shape Shape, const node *From);
