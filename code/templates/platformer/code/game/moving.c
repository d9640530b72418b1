// Collisions and routes. A body moves a pixel at a time, so it never skips a wall.
//
// Each Move function returns false if something stopped the body.
#include "foxlight.h"

#define LIFT_REACH 3 // A rising lift catches feet that are this far below its top.

b32 IsGroundAt(const level *Level, r32 X, r32 Y, ground_type Type) {
    const chunk *Chunk = FindChunk(Level, (s32)floorf(X / CELL), (s32)floorf(Y / CELL));
    return Chunk && Chunk->Type == Type;
}

// Whether the body's left or right side meets such ground at the height Y. No body is wider than a cell.
static b32 MeetsGround(const level *Level, const entity *Body, r32 Y, ground_type Type) {
    return IsGroundAt(Level, Body->Pos.X - Body->Dim.X / 2, Y, Type) ||
           IsGroundAt(Level, ceilf(Body->Pos.X + Body->Dim.X / 2) - 1, Y, Type);
}

static b32 IsInWall(const play_context *Play, const entity *Body) {
    tabula_rect Edges = TabulaGetLevelFrame(Play->Level).Rect;
    r32 FromLeft = Body->Pos.X - (r32)Edges.X, Half = Body->Dim.X / 2;
    if (Edges.Width && (FromLeft < Half || FromLeft > (r32)Edges.Width - Half))
        return true;
    for (u32 Index = 0; Index < Play->EntityCount; Index++) {
        const entity *Other = FindEntity(Play->Level, Play->Entities[Index]);
        if (Other->Type == Entity_Gate && !Other->IsOn && Touch(Body, Other))
            return true;
    }
    return MeetsGround(Play->Level, Body, TopOf(Body), Ground_Rock) ||
           MeetsGround(Play->Level, Body, ceilf(Body->Pos.Y) - 1, Ground_Rock);
}

// Axis points to the body's Pos.X or Pos.Y. Walls lie on whole pixels, so that is where a body stops.
static b32 MoveAlong(const play_context *Play, entity *Body, r32 *Axis, r32 Distance) {
    while (Distance != 0) {
        r32 Step = Limit(Distance, -1, 1), Before = *Axis;
        *Axis += Step;
        Distance -= Step;
        if (IsInWall(Play, Body)) {
            *Axis = Step > 0 ? ceilf(Before) : floorf(Before);
            return false;
        }
    }
    return true;
}

b32 MoveAcross(const play_context *Play, entity *Body, r32 Distance) {
    return MoveAlong(Play, Body, &Body->Pos.X, Distance);
}

b32 MoveUp(const play_context *Play, entity *Body, r32 Distance) {
    return MoveAlong(Play, Body, &Body->Pos.Y, -Distance);
}

static const entity *FindLiftUnder(const play_context *Play, const entity *Body) {
    for (u32 Index = 0; Index < Play->EntityCount; Index++) {
        const entity *Lift = FindEntity(Play->Level, Play->Entities[Index]);
        if (Lift->Type == Entity_Lift && Touch(Body, Lift) && Body->Pos.Y <= TopOf(Lift) + LIFT_REACH)
            return Lift;
    }
    return NULL;
}

// Planks and lifts stop only a body that comes from above.
b32 MoveDown(const play_context *Play, entity *Body, r32 Distance) {
    while (Distance > 0) {
        r32 Step = fminf(Distance, 1), NextCellTop = ceilf(Body->Pos.Y / CELL) * CELL;
        Distance -= Step;
        if (!MoveAlong(Play, Body, &Body->Pos.Y, Step))
            return false;
        if (Body->Pos.Y > NextCellTop && MeetsGround(Play->Level, Body, NextCellTop, Ground_Plank)) {
            Body->Pos.Y = NextCellTop;
            return false;
        }
        const entity *Lift = FindLiftUnder(Play, Body);
        if (Lift) {
            Body->Pos.Y = TopOf(Lift);
            Body->Riding = Lift->ID;
            return false;
        }
    }
    return true;
}

// Goes straight to the next stop, through whatever is in the way.
void FollowRoute(const level *Level, entity *Mover) {
    const entity_ref *Stops = GetListItems(Level, Mover->Route);
    const entity *Stop =
        Mover->Route.Count ? FindEntity(Level, Stops[Mover->NextStop % Mover->Route.Count]) : NULL;
    if (!Stop)
        return;
    v2 Way = {Stop->Pos.X - Mover->Pos.X, Stop->Pos.Y - Mover->Pos.Y};
    r32 Distance = sqrtf(Way.X * Way.X + Way.Y * Way.Y), Step = Mover->Speed / TICKS_PER_SECOND;
    if (Distance <= Step) {
        Mover->Velocity = Way;
        Mover->NextStop = (Mover->NextStop + 1) % Mover->Route.Count;
    } else {
        Mover->Velocity = (v2){Way.X / Distance * Step, Way.Y / Distance * Step};
        Mover->FacesLeft = Way.X < 0;
    }
    Mover->Pos.X += Mover->Velocity.X;
    Mover->Pos.Y += Mover->Velocity.Y;
}
