// The benchmark's levels, as relational text and as Tiled maps of the same content.
#pragma once

#include "bench/bench.h"

typedef struct {
    const char *Name;  // As SIZES= spells it.
    u32 Side;          // The chunks form a square with this side.
    u32 EntityCount;   // Each is in a cell of its own, and has three members that are not the default.
    b32 IsUniform;     // The chunks are all Light, and not of random type.
    u32 CroppedToSide; // Keeps only the top left corner, unless it is 0.
} level_size;

enum { Size_Tenth, Size_Big, Size_Tenfold, Size_Count };

level_size LevelSize(u32 Size);
b32 IsSizeWanted(u32 Size); // Every size is wanted, unless SIZES= lists some: "0.1 1".

void PutBenchLevel(const char *Name, level_size Size);
void PutTiledMap(const char *Name, level_size Size);
void PrepareTiled(const char *QtPlatform);

// Reports how a figure grows from each size to the next, which is ten times as large. A figure of 0 was not
// measured.
void ReportGrowth(const char *Work, const char *Unit, const r64 Figures[Size_Count]);
