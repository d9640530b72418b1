// What the parts of the export to Tiled's TMX share. docs/exporting.md describes the result.
//
// A Tiled map has one size of cell, and a tile layer has one tile in a cell, at its bottom left. A tile that
// lies elsewhere is taken from a copy of its tileset with an offset, and tiles that share a cell go to
// further layers. Offsets of layers would do too, but Tiled enlarges its picture for each of those.
#pragma once

#include "format/file_format.h"
#include "format/tmx/shared_names.h"
#include "tiles/tileset.h"

#define TMX_CHUNK_SHIFT 4 // An infinite map is stored in squares of 16 cells.

// One of the map's tilesets. It has some tiles of one of the level's, or the values of a grid.
typedef struct {
    u32 Number;  // The level's for that tileset, or 0 for a grid.
    b32 IsSheet; // Otherwise it is a collection, in which a tile's ID is its number less one.
    pixels Shift;
    u32 FirstGid;
    key_map Tiles; // An ID here to the tile's number, for tiles that are in use or have data.

    u32 GridLayer;
    keyed_array Values; // Of a grid. The key of a cell that has the value, and the value's ID here.
} tmx_tileset;

// A part of an image file.
typedef struct {
    const level *Owner; // The level or the tileset that names the file.
    string File;
    const art_image *Image;
    pixel_rect Part; // It lies inside the image. Its width is 0 if there is no picture.
} tmx_picture;

typedef struct {
    const level *Level;
    text Folder;      // Where the map goes.
    b32 MayAddImages; // False if the map is not going to a file.
    diagnostics *Diagnostics;
    key_map Warned; // The hashes of the warnings so far.

    buffer *Out;
    u32 Depth;
    b32 IsTagOpen, HasProperties;

    pixels CellSize;
    pixels Origin;   // The level's pixel that is the map's (0, 0).
    cell_range Area; // In the map's cells. Only an infinite map's starts away from 0, or has tiles outside.
    b32 IsInfinite;
    u32 NextLayerID, NextGid;

    array_of(tmx_tileset) Tilesets;
    array_of(tmx_picture) Pictures;
    key_map TilesetByKey, PictureByTile; // To an index plus one.
    key_map Gids;                        // By a tile and its shift.

    text_array MovedSettings; // The names of those that have been written in another way.

    buffer Value, Path; // Scratch memory.
    text_array Tokens;
    array_of(point) Points;
    arena Texts;
} tmx_writer;

// xml.c: a tag is begun, gets its attributes and then its children, and is ended.
internal void WarnOfTmx(tmx_writer *Writer, const char *Format, ...) PRINTF_LIKE(2, 3); // Never twice.
internal void BeginTmxTag(tmx_writer *Writer, const char *Name);
internal void EndTmxTag(tmx_writer *Writer, const char *Name);
internal void BeginTmxContent(tmx_writer *Writer); // For a tag that holds text in place of children.
internal void EndTmxContent(tmx_writer *Writer, const char *Name);
internal void AppendTmxEscaped(tmx_writer *Writer, text Text);
internal void AddTmxText(tmx_writer *Writer, const char *Name, text Value);
internal void AddTmxInteger(tmx_writer *Writer, const char *Name, s64 Value);
internal void AppendTmxNumber(buffer *Out, r64 Value);
internal void AddTmxNumber(tmx_writer *Writer, const char *Name, r64 Value, r64 Default); // Unless equal.
internal void AddTmxColor(tmx_writer *Writer, const char *Name, color Color);

// properties.c: the first property begins their tag. A null Type is a string.
internal void AddTmxProperty(tmx_writer *Writer, text Name, const char *Type, text Value);
internal void AddTmxUnknownValue(tmx_writer *Writer, text Prefix, text Name, text Value);
internal void EndTmxProperties(tmx_writer *Writer);

typedef struct {
    const level *Level; // The level or one of its tilesets.
    table_id Table;
    u64 Key;
    text Prefix;                // For the properties' names.
    const text_array *Excluded; // The names that the caller writes in another way. May be null.
} tmx_row;

internal void AddTmxMembers(tmx_writer *Writer, tmx_row Row);     // Its members, and its unknown data.
internal void AddTmxUnknownData(tmx_writer *Writer, tmx_row Row); // The latter alone.
internal void AddTmxMember(tmx_writer *Writer, tmx_row Row, const member *Member, text Name);
internal b32 IsExcludedFromTmx(tmx_row Row, text Name);

// images.c
// Warns if the image cannot be read, and then trusts Part, or Usual if that stands for the whole image.
internal tmx_picture FindTmxPicture(tmx_writer *Writer, const level *Owner, string File, color Key,
                                    pixel_rect Part, pixels Usual);
internal b32 IsWholeTmxImage(const tmx_picture *Picture);
internal text TmxPathOf(tmx_writer *Writer, text Folder, text File); // It lasts until the next path.
internal void AddTmxImage(tmx_writer *Writer, text Path, pixels Size, color Key);
// These save a new image of that size, and return its path, which is empty if that cannot be done. The first
// stretches the picture over Place.
internal text SaveTmxPicture(tmx_writer *Writer, const tmx_picture *Picture, pixels Size, rect Place);
internal text SaveTmxSwatch(tmx_writer *Writer, color Color, pixels Size);

// tiles.c
typedef struct {
    pixels Size; // Of the image.
    u32 Columns, Count;
} tmx_sheet;

internal tmx_sheet MeasureTmxSheet(tmx_writer *Writer, u32 Tileset); // As Tiled will cut it.
internal tmx_picture PictureOfTmxTile(tmx_writer *Writer, tabula_tile Tile);
// The tile's ID in one of the map's tilesets. False if that cannot show it.
internal b32 FindTmxTileID(tmx_writer *Writer, const tmx_tileset *In, u32 Number, u32 *ID);
internal void ListTmxTilesets(tmx_writer *Writer);       // Call it before the first GidOfTmxTile.
internal u32 TakeTmxGids(tmx_writer *Writer, u32 Count); // Returns the first.
// With the tile's flips. 0, after a warning, if it has no picture.
internal u32 GidOfTmxTile(tmx_writer *Writer, tabula_tile Tile, pixels Shift);

#define TMX_ONLY_A_FRAME (1U << 31) // In a tileset's Tiles: only the tile's picture is needed.

// tilesets.c
internal void AddTmxTileset(tmx_writer *Writer, const tmx_tileset *Tileset);

// extent.c: sets the writer's CellSize, Origin, Area and IsInfinite.
internal void MeasureTmxMap(tmx_writer *Writer, const layer_list *Layers);
internal b32 FitsTmxCells(const tmx_writer *Writer, const layer *Layer); // Its tiles need no moving.
// Of an image layer, in the level's pixels. The picture's width is 0 if it has none.
internal tmx_picture PictureOfTmxLayer(tmx_writer *Writer, const layer *Layer);

// layer_tags.c
typedef struct {
    const layer *Layer;
    u32 Pass; // From 0, among the map's layers that this one has become.
    r32 Opacity;
    point Offset;
    b32 IsHidden;
} tmx_layer;

internal tmx_layer PlainTmxLayer(const layer *Layer);
internal void BeginTmxLayer(tmx_writer *Writer, const char *Tag, tmx_layer Layer);
internal void AddTmxLayerProperties(tmx_writer *Writer, const layer *Layer); // Before any other child.

// Keys for the map's cells that sort row by row.
static inline u64 KeyOfTmxCell(cell Cell) {
    return KeyOfCell((cell){Cell.Y, Cell.X});
}

static inline cell TmxCellOfKey(u64 Key) {
    return (cell){CellOfKey(Key).Y, CellOfKey(Key).X};
}

// Writes a whole tile layer. Cells has such keys, each once, and gids. It is left in any order.
internal void AddTmxCellLayer(tmx_writer *Writer, tmx_layer Layer, keyed_array *Cells);
internal void WarnOfTmxCellsOutside(tmx_writer *Writer, const layer *Layer, u64 Count);

// fields.c: the members or unknown data in which an import keeps what Tiled itself says of an object.
typedef struct {
    const member *Member;
    const kept_column *Column;
} tmx_field;

// As an import fills them: a member whose name starts with the class comes first. Both may be null.
internal tmx_field FindTmxField(const level *Level, table_id Table, text Class, const char *Name);
// As a text level spells it, or empty. It lasts until the writer's Texts are reset.
internal text ReadTmxField(tmx_writer *Writer, tmx_row Row, tmx_field Field);
// Makes the text in a row's Class an attribute of the open tag. Returns the field's name if it did.
internal text AddTmxClass(tmx_writer *Writer, tmx_row Row);
internal void ExcludeTmxField(text_array *Excluded, tmx_field Field);
internal text UnquoteForTmx(tmx_writer *Writer, text Value);
internal r64 TmxNumberIn(text Value); // 0 unless it is a number.

// shapes.c
// In the map's pixels, or the tile's. A polygon or polyline has the writer's Points in place of the rest.
typedef struct {
    u32 ID, Gid;
    text Name, Class;
    tiled_shape Shape;
    point Middle, Size;
    r64 Degrees; // About the middle.
    b32 IsHidden;
} tmx_object;

internal tiled_shape TmxShapeNamed(text Name); // TiledShape_Count if there is none.
internal void BeginTmxObject(tmx_writer *Writer, const tmx_object *Object); // Its properties come next.
internal void EndTmxObject(tmx_writer *Writer, const tmx_object *Object);
internal b32 AreTmxCollisionShapes(tmx_writer *Writer, text Value);
internal void AddTmxCollisionShapes(tmx_writer *Writer, text Value);

// tile_layers.c, grids.c, image_layers.c and objects.c
internal void AddTmxImageLayer(tmx_writer *Writer, const layer *Layer);
internal void AddTmxTileLayers(tmx_writer *Writer, const layer *Layer);
internal void AddTmxGridLayer(tmx_writer *Writer, const layer *Layer);
internal void AddTmxGridTileset(tmx_writer *Writer, const tmx_tileset *Tileset);
internal void AddTmxObjectLayer(tmx_writer *Writer, const layer *Layer, const u32_array *IDs);
