// Cave, a small game with its own types and its own renderer. It knows nothing of Tabula.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define TILE_SIZE 16 // In pixels, as is ACTOR_SIZE.
#define ACTOR_SIZE 10
#define COLUMNS 20
#define ROWS 12

typedef struct {
    float x, y;
} v2;

typedef struct {
    uint8_t r, g, b, a;
} color;

typedef struct {
    const char *data;
    int length;
} string;

enum { FLOOR, ROCK, WATER };

typedef enum { HERO = 1, COIN, BAT } actor_kind;

typedef struct {
    actor_kind kind;
    v2 pos; // Its centre, in pixels.
    float speed;
    v2 route[8];
    int route_count;
    int next_stop;
    bool is_taken;
} actor;

typedef struct {
    char title[32];
    color floor;
} cave;

typedef struct {
    cave cave;
    uint8_t tiles[ROWS][COLUMNS];
    actor *actors;
    int actor_count;
} world;

static const color tile_colors[] = {[ROCK] = {112, 104, 120, 255}, [WATER] = {48, 104, 176, 255}};
static const color actor_colors[] = {
    [HERO] = {96, 208, 128, 255}, [COIN] = {248, 200, 64, 255}, [BAT] = {224, 88, 104, 255}};

bool open_window(void);
bool run_frame(world *world); // Returns false once the window is closed.
