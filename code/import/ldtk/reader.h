// What the parts of the LDtk reader share. art.h has the tilesets, layers and rules.
#pragma once

#include "import/ldtk/art.h"

// A rectangle of a tileset's image. A width of 0 is none.
typedef struct {
    s64 TilesetUid;
    pixel_rect Part;
} ldtk_picture;

typedef enum { LdtkCrop_None, LdtkCrop_Scaled, LdtkCrop_Unscaled } ldtk_crop;

// What a class has besides its import_class.
typedef struct {
    const node *From;
    ldtk_picture Picture;
    ldtk_crop Crop;
    const char *FitName; // As the file spells it.
    u32 PictureField;    // The index of the field that gives its entities their tiles, plus one. Or 0.
    b32 HasIid;          // Its last field is the iid.
} ldtk_class;

typedef struct {
    node *Listed;  // Its item in the project's list.
    node *Content; // The same, or the root of its own file. Null until that is opened.
    node *Given;   // The root of its file, if the user gave that in place of the project.
    b32 IsMissing;
} ldtk_level;

// What a value is read for.
typedef struct {
    import_level *Level;
    s32 GridSize; // Of the cells that a point counts.
    point Offset; // Of the layer.
} ldtk_place;

typedef struct {
    import_job *Import;
    node *Project;
    ldtk_art Art;
    color Background; // Of a level that has none of its own.

    key_map EnumByName;  // These two give an index, plus one.
    key_map EntryByName; // See FindLdtkEntry.

    array_of(ldtk_class) Classes; // In step with the import's.
    key_map ClassByUid;           // To an index, plus one.
    key_map FieldByUid;           // From KeyOfLdtkField to an index in the class's Fields, plus one.
    u32 LevelClass;               // An index, plus one. 0 if levels have no fields.
    u64 DefaultCount;             // Of the values that the file left out.

    array_of(ldtk_level) Levels;    // In step with the import's.
    key_map LevelByUid, LevelByIid; // To an index, plus one.
    key_map EntityByIid;            // To an index in Entities, plus one.
    keyed_array Entities;           // A Key is the index of a level, and a Value an ID in it.
    b32 LinksWorlds;                // A reference leads from one world to another.
    b32 LosesIids;
} ldtk_reader;

#define LDTK_IID "Iid"
#define NO_LDTK_CLASS UINT32_MAX
#define SKIPPED_LDTK_FIELD UINT32_MAX // In FieldByUid, for a field of an unknown type.

#define GetUid(Node, Name) IntegerOfNode(RequireChild(Node, Name), INT32_MIN, INT32_MAX, 0)

static inline u64 KeyOfLdtkField(u32 Class, s64 Uid) {
    return (u64)Class << 32 | (u32)Uid;
}

static inline u64 KeyOfLdtkName(const char *Name) {
    return HashText(0, TextOf(Name));
}

// Whether there is a member for a field that is not the user's. Those are not worth keeping as unknown data.
static inline b32 HasMemberForLdtk(const import_job *Import, table_id Table, const char *Name) {
    return Import->IsForNewGame || FindAddressed(&Import->Schema->Tables[Table], TextOf(Name));
}

// spelling.c. Each function takes a null node, and reports a node that has the wrong form.
internal const char *GetLdtkName(const node *Node, const char *Member); // Never null, nor empty.
internal color LdtkColorOfNode(node *Node, color Default);              // "#rrggbb", or a number.
// Reads exactly Count numbers that are no larger than MAX_ART_PIXELS. Without them, Out is left as it is.
internal b32 ReadLdtkNumbers(node *Node, r64 *Out, u32 Count);
internal ldtk_picture LdtkPictureOfNode(node *Node, s64 DefaultTilesetUid);
internal node *FirstOfLdtkList(node *List); // Of an array of texts or values, which may be null.
// A node for one item of a Node_Numbers, which has none. Messages about it name the whole list.
internal node ItemOfLdtkNumbers(const node *List, u32 Index);

// What shows of a tile in an entity of that size.
internal pixel_rect CropLdtkPart(pixel_rect Part, ldtk_crop Crop, point Size, point Pivot);

// enums.c
internal void ReadLdtkEnums(ldtk_reader *Reader, const node *Defs);
internal const import_entry *FindLdtkEntry(const ldtk_reader *Reader, const char *Enum, const char *Entry);

// classes.c
internal void ReadLdtkClasses(ldtk_reader *Reader, const node *Defs);

// level_files.c

// Opens a level's file if it has one, and gives its entities their IDs. Null after an error.
internal node *OpenLdtkLevel(ldtk_reader *Reader, u32 Index);
// Sets the Target of an entity's iid, which may be in a level that is not imported. False if there is none.
internal b32 FindLdtkEntity(ldtk_reader *Reader, const char *Iid, const char *LevelIid, import_value *Value);
internal node *OpenProjectOfLdtkLevel(import_job *Import, const node *Root); // Null after an error.

// values.c

// As TileOfLdtkPart, but a tileset that has been deleted gives 0 and a warning.
internal tabula_tile TileOfLdtkPicture(ldtk_reader *Reader, import_level *Level, const node *From,
                                       ldtk_picture Picture);
// Gives Value, which has its name and type, what one node says. It is null if the node is.
internal void ReadLdtkItem(ldtk_reader *Reader, ldtk_place Place, node *Node, import_value *Value);
// A value for each field of a class, from the "fieldInstances" of an entity or a level. After them comes a
// bool, such as "life is null", for each null that a member cannot hold.
internal import_values ReadLdtkValues(ldtk_reader *Reader, ldtk_place Place, u32 Class, const node *Owner);

// entities.c
internal void ReadLdtkEntities(ldtk_reader *Reader, import_level *Level, const node *Content);

// levels.c
internal void ReadLdtkLevel(ldtk_reader *Reader, u32 Index);
