// What the sources of import/fitting share.
#pragma once

#include "import/fitting/fitting.h"
#include "import/fitting/names.h"

// Where a field of one class goes. It is worked out once, for the first object that has the field.
typedef struct {
    u64 Key;
    text Name;            // Its C name, after those of the structs around it: "Timer.Period".
    const member *Member; // Null if the game has none.
    text Column;          // The kept column for values that no member takes. Empty until there is one.
    b32 IsForTiles;       // The game has it for tiles, and not for objects of this class.
} field_binding;

// The fields of a row, or of a struct in it.
typedef struct {
    const struct_layout *Layout;
    const char *Owner; // As CNameOfField takes it.
    u64 Key;           // Tells this list of fields from all others.
    text Prefix;       // The Name of the struct's own binding. Empty for a row or a struct item.
} field_scope;

typedef enum { Unknown_Types, Unknown_Members, Unknown_Entries, Unknown_KindCount } unknown_kind;

// The row that is being filled.
typedef struct {
    table_id Table;
    u64 Key;
    u8 *Bytes;
    const import_object *Object; // Null unless the row is an entity.
    point Pos;                   // The entity's, in the game's units.
} fitted_row;

struct fitter {
    import_job *Import;
    const tabula_level_ref *LevelIDs;
    file_namer *Namer;
    import_names Names;
    key_map NewIDs; // From a level's index and an object's ID, for the IDs that the game's types cannot hold.

    key_map MemberByName; // From a layout and a name to the member's index, plus one.
    key_map BindingByKey; // To an index into Bindings, plus one.
    array_of(field_binding *) Bindings;
    key_map SpellingByEntry; // For the present level, to an index into Spellings, plus one.
    text_array Spellings;

    level *Level;
    u32 LevelIndex; // UINT32_MAX for a tileset.
    fitted_row Row;
    u32 RowNumber;     // Counts the rows that have been begun.
    key_map FilledIn;  // From a member to the RowNumber of the last row in which a field has filled it.
    buffer Text, Word; // Scratch memory.

    text_array Unknown[Unknown_KindCount];
    key_map IsListed;
    arena Arena;
};

// bindings.c
// The entry whose name, whole or without the words that all entries start with, matches a C name. Or null.
internal const enum_entry *FindImportedEntry(const enum_definition *Enum, text CName);
// The same for a name from the file: by its numbered C name, and failing that by its plain one.
internal const enum_entry *FindEntryForName(const enum_definition *Enum, const char *CName, const char *Name);
internal field_binding *BindField(fitter *Fit, const field_scope *Scope, const import_value *Field);
internal void NoteUnknown(fitter *Fit, unknown_kind Kind, text Name);

static inline field_scope ScopeOfStruct(const struct_layout *Layout, const field_binding *Binding,
                                        const import_value *Struct) {
    return (field_scope){Layout, Struct->Type.TypeName, HashText(Binding->Key, TextOf(Struct->Type.TypeName)),
                         Binding->Name};
}

// Whether a value is a struct whose fields go to dotted members, as the member of its name cannot take it
// whole.
static inline b32 IsSpreadStruct(const import_value *Value, const member *Member) {
    return Value->Type.Kind == Import_Struct && !Value->Type.IsList &&
           !(Member && (Member->Type.Struct || IsTextKind(Member->Type.Kind)));
}

// spelling.c
// Appends a value to the fitter's Text as a text level has it for Member. Without a member, it is spelled for
// the type that suits it best. False if the member's type cannot mean that value.
internal b32 SpellImportedValue(fitter *Fit, const member *Member, const import_value *Value);
// Appends " Name: value" for each field.
internal b32 SpellStructMembers(fitter *Fit, const field_scope *Scope, import_values Fields);
internal point LengthInGameUnits(const fitter *Fit, point Pixels);
internal point PlaceInGameUnits(const fitter *Fit, point Pixels);
internal void AppendGamePoint(buffer *Out, point Point);

static inline u64 KeyOfImportedObject(u32 LevelIndex, u32 ID) {
    return (u64)LevelIndex << 32 | ID;
}

static inline u32 FittedID(const fitter *Fit, u32 LevelIndex, u32 ID) {
    u32 New = Fit->NewIDs.Count ? GetMapped(&Fit->NewIDs, KeyOfImportedObject(LevelIndex, ID)) : 0;
    return New ? New : ID;
}

// fields.c
internal void FitFields(fitter *Fit, const char *Owner, import_values Fields); // Into the fitter's Row.
internal void KeepArtFields(fitter *Fit, const import_art_row *Row);
// A layer keeps those of its fields for which the game has no setting. They become null among the Settings.
internal void KeepLayerFields(fitter *Fit, const import_art_row *Layer, import_values Settings);
// Keeps the fitter's Text as the row's value in a kept column.
internal void KeepFittedText(fitter *Fit, text Column, const node *From);
internal text NameForKeeping(fitter *Fit, text Wanted); // A name that no member of the row answers to.
// Makes the level's rule layers name the settings that their fields for biomes went to. Call it after
// FitFields.
internal void FollowBiomeFields(fitter *Fit, import_values Fields);

// grids.c
internal void FitImportedGrids(import_job *Import); // In all its levels, as they share their rules.
