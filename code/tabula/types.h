// The types that the other files share.
#ifndef TABULA_TYPES_H
#define TABULA_TYPES_H

#include <stddef.h>
#include <stdint.h>

typedef uint8_t tabula_u8;
typedef uint16_t tabula_u16;
typedef uint32_t tabula_u32;
typedef uint64_t tabula_u64;
typedef int8_t tabula_s8;
typedef int16_t tabula_s16;
typedef int32_t tabula_s32;
typedef int64_t tabula_s64;
typedef float tabula_r32;
typedef double tabula_r64;
typedef int32_t tabula_b32;

typedef struct {
    float X, Y;
} tabula_v2;

typedef struct {
    uint8_t R, G, B, A;
} tabula_color;

// The ID of an entity, or 0 for none.
typedef uint32_t tabula_entity_ref;

// A level's identity, which survives renaming, or 0 for none. Its type string is "level_ref".
typedef uint32_t tabula_level_ref;

// An entity in any level, such as the far side of a door. Its type string is "level_link".
typedef struct {
    tabula_level_ref Level;
    tabula_entity_ref Entity; // 0 for the level as a whole.
} tabula_level_link;

// Strings and lists of any length are handles into the level, so a struct holds no pointer. See
// TabulaGetString and TabulaGetListItems.
typedef struct {
    uint32_t At, Count;
} tabula_string;

typedef struct {
    uint32_t At, Count;
} tabula_list_handle;

// For declaring a member with the words of its type string.
#define tabula_list_of(item_type) tabula_list_handle
#define tabula_flags_of(enum_type) uint32_t
#define tabula_ref_to(table) uint32_t

#define TABULA_ARRAY_COUNT(Array) ((uint32_t)(sizeof(Array) / sizeof((Array)[0])))

// Compares two zero-terminated strings exactly. A null pointer matches nothing.
tabula_b32 TabulaDoStringsMatch(const char *A, const char *B);

// Tabula passes the game's structs as `struct entity`, `struct chunk` and so on, and without short names as
// `struct tabula_entity`. If yours have other names, cast, or say so before the include:
//
//     #define TABULA_ENTITY struct actor
#ifdef TABULA_NO_SHORT_NAMES
#define TABULA_TAG(name) struct tabula_##name
typedef struct tabula_game_level tabula_game_level; // The standalone reader has the name tabula_level.
#else
#define TABULA_TAG(name) struct name
typedef struct level tabula_game_level;
#endif

#ifndef TABULA_ENTITY
#define TABULA_ENTITY TABULA_TAG(entity)
#endif
#ifndef TABULA_CHUNK
#define TABULA_CHUNK TABULA_TAG(chunk)
#endif
#ifndef TABULA_LEVEL_SETTINGS
#define TABULA_LEVEL_SETTINGS TABULA_TAG(level_settings)
#endif
#ifndef TABULA_GAME_STATE
#define TABULA_GAME_STATE TABULA_TAG(game_state)
#endif
#ifndef TABULA_PROGRESS
#define TABULA_PROGRESS struct tabula_progress
#endif

typedef TABULA_ENTITY tabula_entity;
typedef TABULA_CHUNK tabula_chunk;
typedef TABULA_LEVEL_SETTINGS tabula_level_settings;
typedef TABULA_GAME_STATE tabula_game_state;
typedef TABULA_PROGRESS tabula_progress;
typedef TABULA_TAG(puzzle_board) tabula_puzzle_board;

// Only Tabula sees inside these, and inside a tabula_game_level.
typedef TABULA_TAG(canvas) tabula_canvas;
typedef TABULA_TAG(ui) tabula_ui;
typedef TABULA_TAG(play_stage) tabula_play_stage;

#endif
