// The arrows move the hero, who collects coins. A bat that touches the hero puts them all back.
#include "game.h"

#include <SDL.h>
#include <math.h>
#include <stdio.h>

#define FRAME_SECONDS (1.0F / 60)

static SDL_Window *window;
static SDL_Renderer *renderer;

bool open_window(void) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        SDL_CreateWindowAndRenderer(2 * COLUMNS * TILE_SIZE, 2 * ROWS * TILE_SIZE, SDL_WINDOW_RESIZABLE,
                                    &window, &renderer) != 0) {
        fprintf(stderr, "cave: %s\n", SDL_GetError());
        return false;
    }
    SDL_RenderSetLogicalSize(renderer, COLUMNS * TILE_SIZE, ROWS * TILE_SIZE);
    return true;
}

static bool is_floor(const world *world, v2 pos) {
    int x = (int)floorf(pos.x / TILE_SIZE), y = (int)floorf(pos.y / TILE_SIZE);
    return x >= 0 && x < COLUMNS && y >= 0 && y < ROWS && world->tiles[y][x] == FLOOR;
}

static void move_hero(world *world, actor *hero) {
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    v2 way = {keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT],
              keys[SDL_SCANCODE_DOWN] - keys[SDL_SCANCODE_UP]};
    if (is_floor(world, (v2){hero->pos.x + way.x * ACTOR_SIZE / 2, hero->pos.y}))
        hero->pos.x += way.x * hero->speed * FRAME_SECONDS;
    if (is_floor(world, (v2){hero->pos.x, hero->pos.y + way.y * ACTOR_SIZE / 2}))
        hero->pos.y += way.y * hero->speed * FRAME_SECONDS;

    bool is_bitten = false;
    for (actor *other = world->actors; other < world->actors + world->actor_count; other++) {
        bool touches = hypotf(other->pos.x - hero->pos.x, other->pos.y - hero->pos.y) < ACTOR_SIZE;
        other->is_taken |= touches && other->kind == COIN;
        is_bitten |= touches && other->kind == BAT;
    }
    for (int i = 0; is_bitten && i < world->actor_count; i++)
        world->actors[i].is_taken = false;
}

static void move_bat(actor *bat) {
    v2 stop = bat->route[bat->next_stop], way = {stop.x - bat->pos.x, stop.y - bat->pos.y};
    float distance = hypotf(way.x, way.y), step = bat->speed * FRAME_SECONDS;
    if (distance <= step)
        bat->next_stop = (bat->next_stop + 1) % bat->route_count;
    else
        bat->pos = (v2){bat->pos.x + way.x * step / distance, bat->pos.y + way.y * step / distance};
}

static void draw_square(v2 centre, float size, color color) {
    SDL_SetRenderDrawColor(renderer, color.r, color.g, color.b, color.a);
    SDL_RenderFillRectF(renderer, &(SDL_FRect){centre.x - size / 2, centre.y - size / 2, size, size});
}

static void show_title(string title, int coins_left) {
    char text[64];
    snprintf(text, sizeof(text), "%.*s: %d to collect", title.length, title.data, coins_left);
    SDL_SetWindowTitle(window, text);
}

static void draw_world(const world *world) {
    SDL_SetRenderDrawColor(renderer, 0, 0, 0, 255);
    SDL_RenderClear(renderer);
    for (int y = 0; y < ROWS; y++) {
        for (int x = 0; x < COLUMNS; x++) {
            uint8_t tile = world->tiles[y][x];
            v2 centre = {(x + 0.5F) * TILE_SIZE, (y + 0.5F) * TILE_SIZE};
            draw_square(centre, TILE_SIZE,
                        tile == ROCK || tile == WATER ? tile_colors[tile] : world->cave.floor);
        }
    }
    int coins_left = 0;
    for (int i = 0; i < world->actor_count; i++) {
        const actor *actor = &world->actors[i];
        if (!actor->is_taken && actor->kind <= BAT)
            draw_square(actor->pos, ACTOR_SIZE, actor_colors[actor->kind]);
        coins_left += actor->kind == COIN && !actor->is_taken;
    }
    show_title((string){world->cave.title, (int)SDL_strlen(world->cave.title)}, coins_left);
    SDL_RenderPresent(renderer);
}

bool run_frame(world *world) {
    for (SDL_Event event; SDL_PollEvent(&event);)
        if (event.type == SDL_QUIT)
            return false;
    for (int i = 0; i < world->actor_count; i++) {
        actor *actor = &world->actors[i];
        if (actor->kind == HERO)
            move_hero(world, actor);
        if (actor->kind == BAT && actor->route_count)
            move_bat(actor);
    }
    draw_world(world);
    SDL_Delay((Uint32)(1000 * FRAME_SECONDS));
    return true;
}
