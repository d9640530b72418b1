// The names that the export to Tiled shares with the import.
#pragma once

#define TMX_IMAGE_FOLDER "tabula-images" // Beside the map, for pictures that Tiled cannot cut for itself.
#define LINK_OBJECT_SUFFIX ".Object"     // For the property with the entity that a link leads to.

typedef enum {
    TiledShape_Rectangle,
    TiledShape_Ellipse,
    TiledShape_Point,
    TiledShape_Polygon,
    TiledShape_Polyline,
    TiledShape_Text,
    TiledShape_Capsule,
    TiledShape_Count,
} tiled_shape;

typedef struct {
    const char *Entry; // In a level's Shape.
    const char *Tag;   // In Tiled's files.
} shape_names;

static inline shape_names NamesOfShape(tiled_shape Shape) {
    static const shape_names Names[TiledShape_Count] = {
        {"Rectangle", "rectangle"}, {"Ellipse", "ellipse"}, {"Point", "point"},    {"Polygon", "polygon"},
        {"Polyline", "polyline"},   {"Text", "text"},       {"Capsule", "capsule"}};
    return Names[Shape];
}
