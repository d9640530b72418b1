// An import: the levels, tilesets and definitions of a Tiled or LDtk file, on their way into a game.
//
// A reader fills one. Art is the same in every game, so the reader writes layers, tiles and rules straight
// into new `level`s. All that depends on the game's structs stays neutral: objects, with named and typed
// values. import/fitting puts those into rows, and import/starter designs structs that hold them all.
//
// Lengths are in art pixels, as in meta/art_rows.h. Names are as the file spells them, in UTF-8. Texts and
// arrays last as long as the import.
#pragma once

#include "import/source/tree.h"
#include "level/layers.h"

typedef enum {
    Import_Integer,
    Import_Real,
    Import_Bool,
    Import_Text,
    Import_Color,
    Import_File,   // In Text, as the source spells it. From, the value's node, says what it is relative to.
    Import_Enum,   // In Text, the name of an entry of the enum TypeName.
    Import_Flags,  // Its Items are Import_Enum values.
    Import_Point,  // A place in the level.
    Import_Offset, // A place that is measured from the middle of its object, before that is turned.
    Import_Angle,  // In Real, degrees clockwise.
    Import_Reference, // To an object of the same level.
    Import_Link,      // To an object of any level. A field that may leave its level is always a link.
    Import_Tile,      // With the tileset's number in the level that holds the value.
    Import_Struct,    // Its Items are the fields of the class TypeName.
} import_kind;

typedef struct {
    import_kind Kind;
    b32 IsList;           // The value's Items are then of this type, without IsList.
    const char *TypeName; // Null unless the kind names one. Also null for a struct whose class is unknown.
} import_type;

typedef struct import_value import_value;

typedef struct {
    import_value *Items;
    u32 Count;
} import_values;

struct import_value {
    const char *Name; // Null for an item of a list or of flags.
    import_type Type;
    bool IsNull; // It has no value, so its member keeps the default.
    bool
        IsBuiltIn; // The editor gave it, not the user: an object's Name, Shape, Points or Angle, for example.
    bool IsOfTile; // An object that has it has inherited it from its tile.
    const node *From; // For messages. Never null.
    union {
        s64 Integer; // Also a bool.
        r64 Real;
        const char *Text;
        color Color;
        point Point;
        tabula_tile Tile;
        import_values Items;
        struct {
            u32 Level;  // An index into the import's Levels. Only a link has one.
            u32 Object; // Its ID.
        } Target;
    };
};

//
// Definitions. A file need not have any: a Tiled map only uses names, and the values show their types.
//

typedef struct {
    const char *Name;
    u32 Number;  // Only in an enum with IsOfGrid.
    u32 Tileset; // The one whose sheet has its picture: an index into the import's, plus one. Or 0.
    pixel_rect ImagePart;
} import_entry;

typedef struct {
    const char *Name;
    const import_entry *Entries;
    u32 EntryCount;
    b32 IsFlags;
    b32 IsOfGrid; // It names the numbers in a grid layer's cells, from 1. No field has it as its type.
} import_enum;

// What a field's value does to the look of its object.
typedef enum { FieldLook_None, FieldLook_Picture, FieldLook_Color, FieldLook_Label } field_look;

typedef struct {
    import_value Default; // It has the field's name and type.
    const char *Help;     // May be null.
    b32 HasRange;
    r64 Min, Max;                // One of them may be infinite.
    const char *FileTypes;       // As in a member_definition. May be null.
    const char *const *RefersTo; // The names of the classes that it may refer to, up to a null. Null for any.
    b32 IsLoop;                  // Its points form a closed path.
    field_look Look;
    b32 ComesLast; // In a new game, after the fields of every class.
} import_field;

typedef enum { ClassUse_Object = 1, ClassUse_Level = 2, ClassUse_Tile = 4, ClassUse_Value = 8 } class_use;

// How a class's image fills an object.
typedef enum { ImageFit_Stretch, ImageFit_Inside, ImageFit_OwnSize, ImageFit_Repeat } image_fit;

typedef struct {
    const char *Name, *Help;
    u32 Uses; // Bits of class_use.
    const import_field *Fields;
    u32 FieldCount;
    color Color; // Clear if it has none.
    point Size;  // Of a new object. 0 if it has none.
    b32 IsResizable;
    const char *Group; // For the palette. May be null.
    const char *Image; // The absolute path of the image that has its picture, or null.
    pixel_rect ImagePart;
    image_fit ImageFit;
    point Pivot;      // From 0 to 1: where an image of another size meets the object.
    s32 Borders[4];   // The top, right, bottom and left of the image, which do not repeat.
    r64 Transparency; // Of the image.
    b32 IsRound;      // Without an image, it is drawn as an ellipse.
} import_class;

//
// Content.
//

typedef struct {
    u32 ID;            // From 1, and unique in its level. For a tile, its number.
    const char *Class; // Never null or empty, except for a tile.
    point Middle;      // Of its rectangle, where that is once it has been turned.
    point Size;
    u32 Layer;            // The ID of a layer of entities.
    tabula_tile Picture;  // 0 if it has none.
    import_values Fields; // With those that it inherits from a class, a template or a tile. Names are unique.
    const node *From;
} import_object;

typedef array_of(import_object) import_objects;

// The fields of a layer, a sheet or a set of terrains. No game has members in those rows, so they become the
// row's unknown data.
typedef struct {
    art_table Table;
    u64 Key;
    import_values Fields;
    import_values Terrains; // A struct with the fields of each of a set's terrains. Empty if none has any.
    u32 FirstSetting;       // A layer's fields are also among its level's, under longer names, from here on.
} import_art_row;

typedef array_of(import_art_row) import_art_rows;

typedef struct {
    const char *Name;     // For its file, once it has been made safe and unique.
    level *Data;          // Its images are named by absolute paths.
    import_objects Tiles; // Those with fields, which become the game's TileData.
    import_art_rows Rows;
    const node *From;
    const color *TileColors; // The average of each of the sheet's Count tiles, or null if they are unknown.
} import_tileset;

typedef struct {
    const char *Name; // For its file, once it has been made safe and unique, and as its title.
    // Null for a level that was not asked for. Its images are named by absolute paths, and
    // LinkImportedTileset gives it its tilesets.
    level *Data;
    u32_array Tilesets; // Indices into the import's. Item N is the level's tileset N + 1.
    import_objects Objects;
    import_values Fields;   // They become the game's Settings.
    import_art_rows Layers; // Those with fields.

    u32 World; // An index into the import's WorldNames, or 0 if it has none.
    b32 IsPlaced;
    point Origin; // Where the level's pixel (0, 0) is in its world.
    s32 Depth;
    point WorldGrid; // What places in its world snap to, or 0.
    const node *From;
} import_level;

typedef struct {
    const schema *Schema;
    const char *Path;
    u32 WantedLevel; // From 1. With 0, all are read. The file of one LDtk level sets it to that level's.
    // The game will have a member for every field, and stand-ins for missing images. It will draw the images
    // of classes and entries by each class's ImageFit, so an object needs no Picture for those.
    b32 IsForNewGame;

    const char *Editor;    // "Tiled" or "LDtk".
    u32 CellPixels;        // The file's usual grid, for a new game.
    text_array WorldNames; // Empty if the file is one map, or only a tileset.
    array_of(import_level) Levels;
    array_of(import_tileset) Tilesets;
    array_of(import_enum) Enums;
    array_of(import_class) Classes;

    key_map LevelByFile;       // The hash of a map's path to its index in Levels, plus one.
    const char *ProjectFolder; // That of the Tiled project above the source, or null.

    text_array EmbeddedImages; // See FindEmbeddedImage.
    key_map EmbeddedByPath;

    source_files Files;
    import_report Report;
    arena Arena;
} import_job;

static inline b32 IsLevelWanted(const import_job *Import, u32 Index) {
    return !Import->WantedLevel || Import->WantedLevel == Index + 1;
}

// The level's number for one of the import's tilesets, which is linked if it is not yet. 0 after an error.
internal u32 LinkImportedTileset(import_job *Import, import_level *Level, u32 TilesetIndex);
// The absolute path of an image that a node names. For an Aseprite file it is that of the PNG beside it.
// Warns if there is no such file.
internal const char *FindImportedImage(const import_job *Import, const node *From, const char *Relative);
// The bytes of an image that lay inside a source file, or a null Data for any other. Its path names no file
// but ends in a safe name, so whoever writes the import must save these bytes and name that file instead.
internal text FindEmbeddedImage(const import_job *Import, const char *Path);
// The index of the level that an Import_File value names, plus one. 0 if it names none of the import's.
internal u32 FindLevelOfFile(const import_job *Import, const import_value *File);
internal void FreeImport(import_job *Import);
