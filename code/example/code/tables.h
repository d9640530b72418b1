// What Tabula knows of the game's structs. The editor and the game both include this.
#pragma once

#include "game.h"

#define TABULA_NO_SHORT_NAMES // The game has its own v2, color and string.
#define TABULA_ENTITY actor
#define TABULA_CHUNK uint8_t
#define TABULA_LEVEL_SETTINGS cave
#include "tabula.h"

static const tabula_member_definition actor_members[] = {
    TABULA_MEMBER_AS(actor, kind, "actor_kind", .Help = "What it is."),
    TABULA_MEMBER_AS(actor, pos, "v2", .Help = "Its centre, in pixels."),
    TABULA_MEMBER_OF(actor, speed, .Default = "60", .Max = 200, .AppliesTo = "Hero Bat",
                     .Help = "Pixels a second."),
    TABULA_MEMBER_AS(actor, route, "v2[]", .CountMember = "route_count", .AppliesTo = "Bat",
                     .Flags = TabulaMember_IsPoint | TabulaMember_IsLoop, .Help = "Where it flies."),
    TABULA_MEMBER_OF(actor, route_count),
};
static const tabula_member_definition cave_members[] = {
    TABULA_MEMBER_OF(cave, title, .Default = "Cave", .Help = "Shown in the window's title."),
    TABULA_MEMBER_AS(cave, floor, "color", .Default = "#201c28", .Help = "The colour of open ground."),
};
static const tabula_member_definition tile_members[] = {TABULA_CELL_AS(uint8_t, "tile")};

static const tabula_enum_entry actor_kinds[] = {
    {"Hero", HERO, "The arrows move it."},
    {"Coin", COIN, "The hero collects it."},
    {"Bat", BAT, "Flies along its route. Its bite puts all coins back."}};
static const tabula_enum_entry tiles[] = {
    {"None", FLOOR, "Open ground."}, {"Rock", ROCK, "Stops the hero."}, {"Water", WATER, "Stops the hero."}};
static const tabula_enum_definition enums[] = {
    {"actor_kind", actor_kinds, .EntryCount = TABULA_ARRAY_COUNT(actor_kinds)},
    {"tile", tiles, .EntryCount = TABULA_ARRAY_COUNT(tiles)},
};

static inline tabula_game describe_cave(void) {
    return (tabula_game){
        .FirstLevel = "cave.omm",
        .Entity = TABULA_STRUCT(actor, actor_members),
        .Chunk = TABULA_STRUCT(uint8_t, tile_members),
        .Settings = TABULA_STRUCT(cave, cave_members),
        .Enums = enums,
        .EnumCount = TABULA_ARRAY_COUNT(enums),
        .Roles = {.Type = "kind", .CellSize = TILE_SIZE, .Pivot = {0.5F, 0.5F}},
    };
}
