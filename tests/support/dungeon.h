// A game that was written without Tabula in mind, and uses all that an offset table can describe: C's own
// types, arrays, nested structs, a union, flags, points, angles, paths, positions in pixels and tables of its
// own.
//
// Compiled with DUNGEON_IS_THE_GAME, dungeon.c is a whole game that links with the editor.
#pragma once

#include "tabula.h"

#include <stdbool.h>

#define DUNGEON_TILE_SIZE 16

// The table_id of each of its own tables.
enum { Dungeon_Waves = 3, Dungeon_Lines = 4 };

typedef enum { Tile_None, Tile_Floor, Tile_Water, Tile_Lava } tile_kind;
typedef enum { Actor_None, Actor_Hero, Actor_Goblin, Actor_Door, Actor_Chest, Actor_Spawner } actor_kind;
typedef enum { Element_Fire = 1, Element_Ice = 2, Element_Poison = 4 } element;

typedef struct {
    float x, y;
} vec2;

typedef struct {
    unsigned char kind;
} dungeon_tile;

typedef struct {
    float period;
    bool repeats;
    float elapsed;
} countdown;

typedef struct {
    char item[12];
    short amount;
} loot_drop;

typedef struct {
    actor_kind kind;
    unsigned char step_count;
    vec2 steps[3];
    uint16_t leader;
    countdown pause;
} squad;

typedef struct {
    uint16_t handle;
    actor_kind kind;
    int x; // Of its top left corner, in pixels.
    bool asleep;
    int y;
    short w, h;
    char name[16];
    char sprite[32];
    double health;
    float facing;
    unsigned char resists;
    float weights[3];
    countdown timer;
    int stop_count;
    uint16_t stops[4];
    vec2 home, muzzle;
    vec2 patrol[6];
    unsigned char patrol_count;
    uint32_t greeting;
    union {
        struct {
            int key;
            bool locked;
        } door;
        struct {
            loot_drop drops[3];
            int drop_count;
        } chest;
        uint16_t wave;
    } as;
    void *texture; // Not described.
} dungeon_actor;

typedef struct {
    int id;
    char title[24];
    float delay;
    actor_kind kind;
    int count;
    bool boss;
    unsigned char elements;
    uint16_t spawner;
    uint16_t next;
    tabula_list_of(squad) squads;
} dungeon_wave;

typedef struct { // It has no member for its ID.
    tabula_string words;
    uint16_t speaker;
    uint32_t reply;
} dungeon_line;

typedef struct {
    char title[32];
    char music[32];
    float gravity[3];
    uint16_t first_wave;
    vec2 exit;
} dungeon_settings;

typedef struct {
    bool cheats;
    double speed;
} dungeon_state;

tabula_game DescribeDungeon(void);

// A level with a value of every kind, as Tabula writes it.
extern const char DungeonLevel[];
