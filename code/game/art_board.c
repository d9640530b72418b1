// The ground, the walls around it, and the routes on it.
#include "game/art.h"

#include "game/walking.h"

#define LIGHT_GROUND HEX_COLOR(0xDAD5C4)
#define DARK_GROUND HEX_COLOR(0x38405F)
#define ROUTE_COLOR HEX_COLOR(0x8756C8)
#define BLOCKED_COLOR HEX_COLOR(0xE5392D)

// However many Philosophers are in view, one picture's searches visit only so many cells. Selected
// Philosophers have an allowance of their own.
#define ROUTE_CELLS_A_PICTURE (2 * MAX_ROUTE_CELLS)
static u32 RouteCellsSpent[2];

void BeginRoutes(const game_context *Context) {
    (void)Context;
    RouteCellsSpent[false] = RouteCellsSpent[true] = 0;
    ForgetGround();
}

// Every chunk lies on a slightly larger slab. Where slabs meet they merge, so what shows is one joined wall.
void DrawWall(const game_context *Context, const chunk *Chunk, s32 X, s32 Y) {
    (void)Chunk, (void)X, (void)Y;
    shape_style Slab = {.Fill = GetLevelSettings(Context->Level)->WallColor, .Rounding = 0.14F};
    DrawBox(Context->Canvas, (v2){0, 0}, (v2){1.3F, 1.3F}, Slab);
}

color GroundColor(chunk_type Type) {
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

static void DrawDots(canvas *Canvas, v2 From, v2 To, r32 Radius) {
    for (u32 Dot = 0; Dot < 4; Dot++) {
        r32 Along = ((r32)Dot + 0.5F) / 4;
        DrawCircle(Canvas, (v2){From.X + (To.X - From.X) * Along, From.Y + (To.Y - From.Y) * Along}, Radius,
                   (shape_style){.Fill = ROUTE_COLOR});
    }
}

// A leg may use half of the remaining allowance, so that a few long legs leave some for the rest. Returns
// false for a blocked leg during play, which is not drawn, as the Philosopher skips it.
static b32 DrawLeg(const game_context *Context, const entity *Walker, play_cell From, play_cell To,
                   b32 IsSelected) {
    u32 *Spent = &RouteCellsSpent[IsSelected != 0], Share = (ROUTE_CELLS_A_PICTURE - *Spent) / 2,
        Left = Share;
    path Path = FindPath(Context->Level, Walker, From, To, &Left);
    *Spent += Share - Left;
    if (Path.Result == Path_Blocked && Context->IsPlaying)
        return false;
    if (Path.Result != Path_Found)
        DrawLine(Context->Canvas, CellFrom(Walker, From), CellFrom(Walker, To),
                 Path.Result == Path_Blocked ? 0.08F : 0.04F,
                 Path.Result == Path_Blocked ? BLOCKED_COLOR : HEX_COLOR(0x8A8FA0));
    for (u32 Step = 1; Step < Path.Count; Step++)
        DrawDots(Context->Canvas, CellFrom(Walker, Path.Cells[Step - 1]), CellFrom(Walker, Path.Cells[Step]),
                 IsSelected ? 0.06F : 0.045F);
    return true;
}

static b32 HasGoneHome(const level *Level, const entity *Walker) {
    entity_ref IDs[8];
    for (u32 Left = FindEntitiesInCell(Level, CellOf(Walker).X, CellOf(Walker).Y, IDs, ArrayCount(IDs)); Left;
         Left--)
        if (FindEntity(Level, IDs[Left - 1])->Type == Entity_Home)
            return true;
    return false;
}

// A route leads from the Philosopher to its next checkpoint, through the others, and back to that one.
void DrawRoute(const game_context *Context, const entity *Entity, b32 IsSelected) {
    u32 Count = Entity->CheckpointIds.Count;
    if (Entity->Type != Entity_Philosopher || !Context->State->RenderRoutes || !Count || Entity->IsActive ||
        (Context->IsPlaying && HasGoneHome(Context->Level, Entity)))
        return;
    const entity_ref *IDs = GetListItems(Context->Level, Entity->CheckpointIds);
    play_cell From = CellOf(Entity);
    for (u32 Leg = 0; Leg <= Count; Leg++) {
        const entity *Checkpoint = FindEntity(Context->Level, IDs[(Entity->NextStop + Leg) % Count]);
        if (Checkpoint && DrawLeg(Context, Entity, From, FirstCellOf(Checkpoint), IsSelected))
            From = FirstCellOf(Checkpoint);
    }
}
