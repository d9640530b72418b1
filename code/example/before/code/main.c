#include "game.h"

int main(void) {
    static actor actors[] = {
        {.kind = HERO, .pos = {40, 40}, .speed = 60},
        {.kind = COIN, .pos = {264, 152}},
        {.kind = BAT, .pos = {200, 40}, .speed = 60, .route = {{200, 152}, {200, 40}}, .route_count = 2},
    };
    static world world = {.cave = {"Built in", {32, 28, 40, 255}}, .actors = actors, .actor_count = 3};
    for (int y = 0; y < 8; y++)
        world.tiles[y][8] = ROCK;

    if (!open_window())
        return 1;
    while (run_frame(&world))
        continue;
    return 0;
}
