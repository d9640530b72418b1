// How the game looks. Every type has a shape of its own, so none depends on colour alone.
#pragma once

#include "game/world.h"

#define HEX_COLOR(Hex) ((color){(u8)((Hex) >> 16), (u8)((Hex) >> 8 & 0xFF), (u8)((Hex)&0xFF), 0xFF})

color GroundColor(chunk_type Type);
void DrawWall(const game_context *Context, const chunk *Chunk, s32 X, s32 Y);
void DrawGround(const game_context *Context, const chunk *Chunk, s32 X, s32 Y);
void DrawPiece(const game_context *Context, const entity *Entity);
void BeginRoutes(const game_context *Context); // Call it once before each picture.
void DrawRoute(const game_context *Context, const entity *Entity, b32 IsSelected);

static inline color Darker(color Color, r32 Factor) {
    return (color){(u8)(Color.R * Factor), (u8)(Color.G * Factor), (u8)(Color.B * Factor), Color.A};
}
