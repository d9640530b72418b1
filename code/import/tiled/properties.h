// Tiled's custom properties as import_values, and the classes and enums that give them types and defaults.
#pragma once

#include "format/tmx/shared_names.h"
#include "import/tiled/reader.h"

#define MAX_VALUE_DEPTH (MAX_SOURCE_DEPTH / 2)
// How many more values an import may have than its files spell out. Inheritance multiplies them.
#define MAX_INHERITED_VALUES 4000000

// Further bits beside those of class_use, which the import itself does not have.
#define CLASS_USE_LAYER 0x100U
#define CLASS_USE_ANY_CASE 0x200U // For objects, with the name in any letter case, as before Tiled 1.9.

typedef enum { Defaults_Unread, Defaults_BeingRead, Defaults_Read } defaults_state;

// A class or an enum. It stays at one address.
typedef struct {
    const char *Name;
    node *Node; // Null for a built-in enum.
    u32 Uses;   // Bits of class_use. An enum is for values.
    b32 IsEnum, IsFlags;
    array_of(import_entry) Entries;
    key_map EntryByName; // To an index, plus one.
    const char **Values; // As they are defined and numbered. Entries has each once, and may grow.
    u32 ValueCount;
    color Color;
    import_values Defaults; // Use DefaultsOfClass.
    defaults_state State;
} tiled_type;

typedef enum {
    BuiltIn_Shape,
    BuiltIn_TextAlignX,
    BuiltIn_TextAlignY,
    BuiltIn_TileClass,
    BuiltIn_Count,
} built_in_enum;

typedef struct tiled_types {
    import_job *Import;
    array_of(tiled_type *) Defined;
    key_map TypeByName; // KeyOfTiledType to an index, plus one.
    tiled_type BuiltIn[BuiltIn_Count];
    b32 WasAsked, WasUsed; // A map has named a type; and one of those is defined.

    array_of(import_value) Stack; // The fields that are being gathered, of a value and of all around it.
    s64 ValuesLeft;
    u32 Depth;

    key_map Searched;         // Hashes of the paths of folders, and of files of definitions.
    import_report Complaints; // About those files. They are shown only if a map names a type.

    array_of(const struct tiled_object *) Templates; // Null while one is being read.
    key_map TemplateByKey; // A root's address, or a hash of a path's spelling, to an index, plus one.
    u32 TemplateDepth;
    array_of(struct tile_properties *) Tiles; // By a tileset's Index. Null until they are needed.

    // Of the map that is being read.
    u32_array Pictures; // See object_ids.h.
} tiled_types;

static inline u64 KeyOfTiledType(const char *Name, u32 Use) {
    u64 Key = Use;
    for (const char *At = Name; Use == CLASS_USE_ANY_CASE && *At; At++)
        Key = MixBits(Key + (u8)ToLower(*At));
    return Use == CLASS_USE_ANY_CASE ? Key : HashText(Use, TextOf(Name));
}

static inline b32 HasTiledFailed(const tiled_types *Types) {
    return Types->Import->Files.Report->HasFailed;
}

// fields.c

internal u32 RequireTiledEntry(tiled_type *Enum, const char *Name); // Returns its index.
internal tiled_type *RequireBuiltInEnum(tiled_types *Types, built_in_enum Which);

// Gathers fields on the stack, where a later one replaces an earlier one of its name.
typedef struct {
    tiled_types *Types;
    u32 Start;
    u32 FirstCustom; // The fields before it are built in. A custom property never replaces one of those.
    key_map ByName;  // Used only for many fields.
} tiled_fields;

internal tiled_fields BeginFields(tiled_types *Types);
// Comes before any custom property. The caller fills in the value, which is valid until the next is added.
internal import_value *AddBuiltInField(tiled_fields *Fields, const char *Name, import_kind Kind,
                                       const node *From);
internal void AddBuiltInEnum(tiled_fields *Fields, const char *Name, built_in_enum Which, const char *Entry,
                             const node *From);
// Adds a built-in field, unless the text is empty.
internal void AddTextField(tiled_fields *Fields, const char *Name, const char *Text, const node *From);
internal void AddBuiltInFields(tiled_fields *Fields, import_values Values);
internal import_value *FindCustomField(tiled_fields *Fields, const char *Name);
internal void PutCustomField(tiled_fields *Fields, import_value Value);
internal void InheritFields(tiled_fields *Fields, import_values Values);
internal import_values EndFields(tiled_fields *Fields, const node *From);

internal u64 WeightOfValue(const import_value *Value); // Long text counts as many values.
// Counts values, with all that is in them, against MAX_INHERITED_VALUES and MAX_VALUE_DEPTH.
internal b32 SpendValues(tiled_types *Types, import_values Values, const node *From);

// IDs maps Tiled's IDs to the level's, and is null outside a map. A reference that it lacks becomes null,
// with a warning. Values may be shared, so they are not changed: the result is a copy if it differs.
internal import_values ResolveReferences(tiled_types *Types, import_values Values, const key_map *IDs);

// properties.c

internal tiled_type *FindTiledType(tiled_types *Types, const char *Name, u32 Use); // Name may be null.
internal import_values DefaultsOfClass(tiled_types *Types, tiled_type *Class);     // Class may be null.
internal const char *TiledClassOfNode(const node *Node); // Its "class" or "type". Empty if it has none.

internal void ReadTiledProperties(tiled_fields *Fields, const node *Owner);
// The class and the properties of a tileset, a terrain set or a terrain. Those can only be unknown data, of
// which a new game has none. So for one they are listed as lost.
internal import_values ReadArtFields(tiled_types *Types, const node *Owner, const char *Noun);
// Before Tiled 1.2, JSON had one object of names and values, and another of names and types.
internal void ReadOldProperties(tiled_fields *Fields, const node *Values, const node *TypeNames);
