// What an import's definitions and values say about the structs that must hold them.
#pragma once

#include "import/fitting/names.h"

#define MAX_DESIGNED 4096 // Enums, structs, the entries of an enum, or the members of a struct.
#define SHAPE_FIELD "Shape"

typedef struct {
    const char *Original;
    b32 IsBuiltIn;
    b32 IsSet, IsSingle;          // It is used as flags, and for one value. It may be both.
    array_of(enum_entry) Entries; // Help is the original name. The design gives the values.
    key_map EntryByOriginal;

    const char *Name; // The design sets it.
} found_enum;

typedef struct {
    import_kind Kind;
    b32 IsList;
    b32 IsGuess; // Only empty lists were seen, which say nothing of their items.
    found_enum *Enum;
    struct found_struct *Struct;
} found_type;

typedef enum { NamedFile_Copied = 1, NamedFile_Level = 2, NamedFile_Stray = 4 } named_file;

// One field of one class, with a type that holds all its values.
typedef struct {
    const char *Name, *Original;
    const char *BuiltIn;            // The name of the other editor's own field, if this is one.
    u32 Owner;                      // In the entity: an index into the survey's Classes.
    const import_field *Definition; // Null if only values have the field.
    found_type Type;
    r64 Lowest, Highest; // Of its numbers. Lowest is the larger if it has none.
    b32 NeedsDouble;
    u32 NamedFiles;    // Bits of named_file.
    u32_array Targets; // The classes that it does refer to.

    const member_definition *Member; // The design sets it.
} found_field;

typedef struct found_struct {
    const char *Original;
    const char *Owner; // For CNameOfField.
    const node *From;
    b32 IsInTile;
    array_of(found_field *) Fields;
    key_map FieldByKey;

    b32 IsBeingDesigned; // The design sets these.
    u32 Depth, LeafCount;
    struct_definition Definition;
} found_struct;

// A class of objects.
typedef struct {
    const char *Name, *Original;
    const import_class *Definition; // May be null.
    u32 ObjectCount;
    point Size; // Of a new one.
    b32 SizesDiffer;
    u32 PictureCount;  // How many of its objects have one.
    u32 Tileset, Tile; // The first of those pictures: an index into the import's Tilesets, and a number.
    b32 HasOwnImage;   // Tileset is instead the one whose sheet is its definition's Image.
    const char *Shape; // The one that all its objects have, or null.
} found_class;

// Set Import and zero the rest. It points into the import, and its errors go to the import's Report.
typedef struct {
    import_job *Import;
    import_names Names;
    array_of(found_class) Classes;
    array_of(found_enum *) Enums;
    found_enum *Shapes; // One of those.
    array_of(found_struct *) Structs;
    found_struct Entity, Settings, TileData;
    key_map Known; // Finds classes, enums, structs, objects and definitions.
    arena Arena;
} import_survey;

internal b32 SurveyImport(import_survey *Survey);
internal void FreeImportSurvey(import_survey *Survey);

// Widens Type to hold Other's values too. False, with no change, if only text could hold both.
internal b32 WidenFoundType(found_type *Type, found_type Other);
internal b32 FindSurveyedClass(const import_survey *Survey, const char *Original, u32 *Index);
internal const found_field *FindSurveyedField(import_survey *Survey, const found_struct *Struct,
                                              const import_value *Value); // Null if there is none.
internal const enum_entry *FindSurveyedEntry(const found_enum *Enum, const char *Original);
