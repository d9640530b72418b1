// A small game for the tests of tools and of Validate. It has no entry points: each test gives it its own.
#pragma once

#include "tabula.h"

// clang-format off
#define FORT_KINDS(E) E(Fort, Knight, 1) E(Fort, Gate, 2) E(Fort, Key, 3)
#define FORT_FLOORS(E) E(Floor, Stone, 1) E(Floor, Moat, 2)
#define FORT_CHUNK(M) M(fort_floor, Type) M(fort_floor, MainType) M(u8, Height, .Max = 9)
#define FORT_SETTINGS(M) M(string, Title) M(s32, Lives, .Default = "3")
#define FORT_SHOUT(M) M(string, Words) M(r32, Delay)
#define FORT_WAVE(M) M(u32, ID) M(s32, Size) M(entity_ref, Entrance)

DESCRIBED_ENUM(fort_kind, FORT_KINDS)
DESCRIBED_ENUM(fort_floor, FORT_FLOORS)
DESCRIBED_STRUCT(fort_chunk, FORT_CHUNK)
DESCRIBED_STRUCT(fort_settings, FORT_SETTINGS)
DESCRIBED_STRUCT(fort_shout, FORT_SHOUT)
DESCRIBED_STRUCT(fort_wave, FORT_WAVE)
// clang-format on

typedef struct {
    u32 ID;
    fort_kind Type;
    float X, Y;
    s32 Health; // From 1 to 100, or 0 for "not set".
    string Name;
    char Tag[8];
    entity_ref Key;
    u32 Wave;
    list_of(s32) Loot;
    list_of(fort_shout) Shouts;
    u32 Stops[3];
    int StopCount;
    union {
        float Speed;  // A knight's.
        s32 Strength; // A gate's.
    };
    u32 Undescribed;
} fort_thing;

game DescribeFort(void);

// Stone from (0, 0) to (3, 1), with Knight 1 (0, 0), Gate 2 (2, 0) and its Key 3 (3, 1). Wave 7 enters by the
// gate, and is the knight's.
const char *FortLevel(void);

static inline const fort_thing *FindThing(const level *Level, u32 ID) {
    return (const fort_thing *)FindEntity(Level, ID);
}

static inline const fort_chunk *FindFloor(const level *Level, s32 X, s32 Y) {
    return (const fort_chunk *)FindChunk(Level, X, Y);
}
