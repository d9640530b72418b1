// Which pieces lie on top of which, and which may share a cell.
#pragma once

#include "game/world.h"

typedef enum { Layer_Floor, Layer_Marker, Layer_Solid, Layer_Overhead } layer;

static inline s32 LayerOf(const entity *Entity) {
    switch (Entity->Type) {
    case Entity_Goal:
    case Entity_Plate:
    case Entity_Home:
    case Entity_Door:
    case Entity_ChunkChanger: return Layer_Floor;
    case Entity_CheckPoint: return Layer_Marker;
    case Entity_Camera: return Layer_Overhead;
    default: return Layer_Solid;
    }
}

static inline b32 CanShare(const entity *A, const entity *B) {
    return LayerOf(A) != LayerOf(B) || LayerOf(A) == Layer_Marker ||
           (LayerOf(A) == Layer_Floor && A->Type != B->Type);
}
