// Designs a game for an import. The result is a `game` without code. The levels are written with its schema,
// and printing.h prints the same `game` as C, so the two cannot differ.
#pragma once

#include "import/starter/survey.h"

#define ENTITY_ENUM "entity_type"

typedef struct {
    const char *Prefix; // Of its constants.
    b32 IsBits, IsOfGrid;
} enum_style;

// Zero it, and set its Survey's Import.
typedef struct {
    import_survey Survey;
    game Game;
    array_of(enum_definition) Enums;     // The entity's types come first.
    array_of(enum_style) EnumStyles;     // One for each.
    array_of(struct_definition) Structs; // Each comes after those that it holds.
    array_of(entity_preset) Presets;
    array_of(tabula_palette_group) PaletteGroups;
    key_map Taken; // The names of types and of text tables.
} game_design;

internal b32 DesignGame(game_design *Design);
internal void FreeGameDesign(game_design *Design);

// design_enums.c
// A C name for a type that no header has, as it ends in Suffix or a word like it: "biome_kind".
internal const char *NameDesignedType(game_design *Design, const char *Original, const char *Suffix);
internal void DesignEnums(game_design *Design);
internal b32 AreEntriesBits(const found_enum *Enum);

// The fields that become one member. In the entity, they are of different classes.
typedef struct {
    array_of(found_field *) Fields;
    found_type Type;
    b32 HasRival, IsRival; // A rival has the name of an earlier group, and another type.
    member_definition *Member;
} field_group;

// design_structs.c
internal b32 DesignStructs(game_design *Design);

// design_members.c: gives a group's named member its type and options. Returns its size.
internal size_t DesignMember(game_design *Design, const found_struct *Struct, field_group *Group);
internal const char *ListDesignedTypes(game_design *Design, const u32_array *Classes); // "Door Chest"

// defaults.c
// The text of a value of the field, as a level file spells it. Null if its member starts with that anyway, or
// if it has no text outside a level, as a reference has none.
internal const char *SpellDesignedDefault(game_design *Design, const found_field *Field,
                                          const import_value *Value);
internal void AddDesignedPresets(game_design *Design, const char *Type, const char *Path,
                                 const found_field *Field, const import_value *Value);
