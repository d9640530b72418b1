// The game's half of the editor's library. The game itself does not link this.
#include "tables.h"

static tabula_shape_style filled(color color) {
    return (tabula_shape_style){.Fill = {color.r, color.g, color.b, color.a}};
}

static void draw_tile(const tabula_game_context *context, const uint8_t *tile, int32_t x, int32_t y) {
    (void)x, (void)y;
    TabulaDrawBox(context->Canvas, (tabula_v2){0, 0}, (tabula_v2){1, 1}, filled(tile_colors[*tile]));
}

static void draw_actor(const tabula_game_context *context, const actor *actor) {
    tabula_v2 size = {(float)ACTOR_SIZE / TILE_SIZE, (float)ACTOR_SIZE / TILE_SIZE};
    TabulaDrawBox(context->Canvas, (tabula_v2){0, 0}, size, filled(actor_colors[actor->kind]));
}

tabula_game TabulaDescribeGame(void) {
    tabula_game game = describe_cave();
    game.DrawChunk = draw_tile;
    game.DrawEntity = draw_actor;
    return game;
}
