// How a sheet cuts an image into tiles.
#pragma once

#include "meta/art_rows.h"

// The whole tiles that fit along one side of an image. Tile is their length along that side.
static inline u32 CountTilesInLength(const tileset_sheet *Sheet, s32 Length, s32 Tile) {
    s64 Room = (s64)Length - Sheet->Margin + Sheet->Spacing;
    return (u32)(Maximum(Room, 0) / (Tile + (s64)Sheet->Spacing));
}

// The number of the tile that is exactly this part of the image, or 0.
static inline u32 FindTileOfPart(const tileset_sheet *Sheet, pixel_rect Part) {
    s64 X = (s64)Part.X - Sheet->Margin, StepX = (s64)Sheet->TileSize.X + Sheet->Spacing;
    s64 Y = (s64)Part.Y - Sheet->Margin, StepY = (s64)Sheet->TileSize.Y + Sheet->Spacing;
    s64 Number = Y / StepY * Sheet->Columns + X / StepX + 1;
    b32 IsTile = Part.W == Sheet->TileSize.X && Part.H == Sheet->TileSize.Y && X >= 0 && Y >= 0 &&
                 X % StepX == 0 && Y % StepY == 0 && X / StepX < Sheet->Columns && Number <= Sheet->Count;
    return IsTile ? (u32)Number : 0;
}
