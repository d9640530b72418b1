// The ground, the walls around it, and the routes on it.
#include "game/art.h"

#include "game/walking.h"

#include <math.h>

#define LIGHT_GROUND HEX_COLOR(0xDAD5C4)
#define DARK_GROUND HEX_COLOR(0x38405F)
#define ROUTE_COLOR HEX_COLOR(0x8756C8)
#define BLOCKED_COLOR HEX_COLOR(0xE5392D)

// Every chunk lies on a slightly larger slab. Where slabs meet they merge, so what shows is one joined wall.
void DrawWall(const game_context *Context, const chunk *Chunk, s32 X, s32 Y) {
    (void)Chunk, (void)X, (void)Y;
    shape_style Slab = {.Fill = GetLevelSettings(Context->Level)->WallColor, .Rounding = 0.14F};
    DrawBox(Context->Canvas, (v2){0, 0}, (v2){1.3F, 1.3F}, Slab);
}

static color GroundColor(chunk_type Type) {
    if (Type == Chunk_Light || Type == Chunk_Dark)
        return Type == Chunk_Light ? LIGHT_GROUND : DARK_GROUND;
    return HEX_COLOR(0x1C1D24);
}

void DrawGround(const game_context *Context, const chunk *Chunk, s32 X, s32 Y) {
    b32 ShowsMain = Context->State->RenderMainChunkType;
    color Color = GroundColor(ShowsMain ? Chunk->MainType : Chunk->Type);
    canvas *Canvas = Context->Canvas;
    DrawBox(Canvas, (v2){0, 0}, (v2){1, 1},
            (shape_style){.Fill = (X ^ Y) & 1 ? Darker(Color, 0.95F) : Color});
    if (!FindChunk(Context->Level, X, Y - 1))
        DrawBox(Canvas, (v2){0, -0.45F}, (v2){1, 0.1F}, (shape_style){.Fill = {0, 0, 0, 0x30}});
    if (ShowsMain) // The present type moves to a corner.
        DrawCircle(Canvas, (v2){0.33F, 0.33F}, 0.11F,
                   (shape_style){GroundColor(Chunk->Type), HEX_COLOR(0x8A8FA0), 0.03F, 0});
}

static v2 CellFrom(const entity *Origin, play_cell Cell) {
    return (v2){(r32)((r64)Cell.X - Origin->Pos.X), (r32)((r64)Cell.Y - Origin->Pos.Y)};
}

static void DrawDots(canvas *Canvas, v2 From, v2 To, r32 Radius, color Color) {
    r32 Length = hypotf(To.X - From.X, To.Y - From.Y);
    u32 Count = (u32)fminf(ceilf(Length * 4), 512);
    for (u32 Dot = 0; Dot < Count; Dot++) {
        r32 Along = ((r32)Dot + 0.5F) / (r32)Count;
        DrawCircle(Canvas, (v2){From.X + (To.X - From.X) * Along, From.Y + (To.Y - From.Y) * Along}, Radius,
                   (shape_style){.Fill = Color});
    }
}

static void DrawLeg(const game_context *Context, const entity *Walker, play_cell From, play_cell To,
                    r32 Radius) {
    path Path = FindPath(Context->Level, Walker, From, To);
    if (Path.Result == Path_Blocked)
        DrawLine(Context->Canvas, CellFrom(Walker, From), CellFrom(Walker, To), 0.08F, BLOCKED_COLOR);
    if (Path.Result == Path_TooFar)
        DrawDots(Context->Canvas, CellFrom(Walker, From), CellFrom(Walker, To), Radius, HEX_COLOR(0x8A8FA0));
    for (u32 Step = 1; Step < Path.Count; Step++)
        DrawDots(Context->Canvas, CellFrom(Walker, Path.Cells[Step - 1]), CellFrom(Walker, Path.Cells[Step]),
                 Radius, ROUTE_COLOR);
}

// From where it stands to its next checkpoint, through the others, and back to that one.
void DrawRoute(const game_context *Context, const entity *Entity, b32 IsSelected) {
    u32 Count = Entity->CheckpointIds.Count;
    if (Entity->Type != Entity_Philosopher || !Context->State->RenderRoutes || !Count || Entity->IsActive)
        return;
    const entity_ref *IDs = GetListItems(Context->Level, Entity->CheckpointIds);
    play_cell From = CellOf(Entity);
    for (u32 Leg = 0; Leg <= Count; Leg++) {
        const entity *Checkpoint = FindEntity(Context->Level, IDs[(Entity->NextStop + Leg) % Count]);
        if (!Checkpoint)
            continue;
        DrawLeg(Context, Entity, From, FirstCellOf(Checkpoint), IsSelected ? 0.06F : 0.045F);
        From = FirstCellOf(Checkpoint);
    }
}
