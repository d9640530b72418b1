// A small game whose doors lead to other levels. It has no entry points: a test may give it its own.
#pragma once

#include "support/levels.h"

// clang-format off
#define MANOR_KINDS(E) E(Manor, Guest, 1) E(Manor, Door, 2) E(Manor, Chest, 3) E(Manor, Lift, 4)
#define MANOR_FLOORS(E) E(Manor, Boards, 1)
#define MANOR_CHUNK(M) M(manor_floor, Type)
#define MANOR_STOP(M) M(tabula_level_link, At) M(s32, Fare)
#define MANOR_THING(M) \
    M(u32, ID) \
    M(manor_kind, Type) \
    M(v2, Pos) \
    M(string, Name) \
    M(tabula_level_link, To, .AppliesTo = "Door", .RefersTo = "Door") \
    M(list_of(manor_stop), Stops, .AppliesTo = "Lift") \
    M(list_of(tabula_level_ref), Maps, .AppliesTo = "Chest")
#define MANOR_SETTINGS(M) M(tabula_level_ref, Next)
#define MANOR_ERRAND(M) M(u32, ID) M(string, Words) M(tabula_level_link, Goal)

DESCRIBED_ENUM(manor_kind, MANOR_KINDS)
DESCRIBED_ENUM(manor_floor, MANOR_FLOORS)
DESCRIBED_STRUCT(manor_chunk, MANOR_CHUNK)
DESCRIBED_STRUCT(manor_stop, MANOR_STOP)
DESCRIBED_STRUCT(manor_thing, MANOR_THING)
DESCRIBED_STRUCT(manor_settings, MANOR_SETTINGS)
DESCRIBED_STRUCT(manor_errand, MANOR_ERRAND)
// clang-format on

game DescribeManor(void); // Its Avatar is the Guest, and it starts in levels/hall.omm.

// Boards from (0, 0) to (4, 2), with Guest 1 (0, 0), Door 2 (4, 1), Door 3 (0, 2), Chest 4 (2, 2) and Lift 5
// (2, 0). The chest has this name.
const char *ManorRoom(const char *Chest);

// Writes attic.omm, cellar.omm and hall.omm into levels/, with no world file. Their chests are "Trunk",
// "Barrel" and "Coffer". Door 2 of the hall and Door 3 of the cellar lead to each other, and nothing leads to
// the attic.
void PutManor(void);

static inline const manor_thing *FindManorThing(const level *Level, u32 ID) {
    return (const manor_thing *)FindEntity(Level, ID);
}
