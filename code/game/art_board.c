// The ground, the walls around it, and the routes on it.
#include "game/art.h"

#include "game/walking.h"

#define LIGHT_GROUND HEX_COLOR(0xDAD5C4)
#define DARK_GROUND HEX_COLOR(0x38405F)
#define ROUTE_COLOR HEX_COLOR(0x8756C8)
#define BLOCKED_COLOR HEX_COLOR(0xE5392D)
#define WAITING_COLOR HEX_COLOR(0xD98A1F)
#define UNSEARCHED_COLOR HEX_COLOR(0x8A8FA0)
#define LANE 0.13F // How far a route's arrows are from the middle of their cells.
#define SLAB_SIZE 1.3F
#define THICKEST_WALL 8 // In cells.

// However many Philosophers are in view, one picture's searches visit only so many cells. Selected
// Philosophers have an allowance of their own.
#define ROUTE_CELLS_A_PICTURE (2 * MAX_ROUTE_CELLS)
static u32 RouteCellsSpent[2];

void BeginRoutes(const game_context *Context) {
    (void)Context;
    RouteCellsSpent[false] = RouteCellsSpent[true] = 0;
    ForgetGround();
}

// Bricks tell a wall from Dark ground. They keep clear of the cell's edges, which slabs overlap.
static void DrawBricks(canvas *Canvas, v2 Center, color Wall) {
    shape_style Brick = {.Fill = {(u8)(Wall.R + (255 - Wall.R) / 7), (u8)(Wall.G + (255 - Wall.G) / 7),
                                  (u8)(Wall.B + (255 - Wall.B) / 7), Wall.A}};
    DrawBox(Canvas, (v2){Center.X, Center.Y - 0.1F}, (v2){0.32F, 0.15F}, Brick);
    DrawBox(Canvas, (v2){Center.X - 0.185F, Center.Y + 0.1F}, (v2){0.32F, 0.15F}, Brick);
    DrawBox(Canvas, (v2){Center.X + 0.185F, Center.Y + 0.1F}, (v2){0.32F, 0.15F}, Brick);
}

// Fills the gap from a chunk to the next one in a direction, if that is near enough for the gap to be a wall
// and not the outside. Both ends fill a gap of several cells, as either may be too far out of view to be
// drawn.
static void DrawInnerWall(const game_context *Context, play_cell Cell, way Way, color Color) {
    s32 Gap = 0;
    for (Cell = StepFrom(Cell, Way); Gap <= THICKEST_WALL && !FindChunk(Context->Level, Cell.X, Cell.Y);
         Gap++)
        Cell = StepFrom(Cell, Way);
    if (Gap < (Way == Way_Right || Way == Way_Down ? 1 : 2) || Gap > THICKEST_WALL)
        return;
    play_cell Step = StepFrom((play_cell){0, 0}, Way);
    r32 Length = (r32)Gap + 1;
    DrawBox(Context->Canvas, (v2){Length / 2 * (r32)Step.X, Length / 2 * (r32)Step.Y},
            (v2){Step.X ? Length : SLAB_SIZE, Step.Y ? Length : SLAB_SIZE}, (shape_style){.Fill = Color});
    for (; Gap; Gap--)
        DrawBricks(Context->Canvas, (v2){(r32)(Gap * Step.X), (r32)(Gap * Step.Y)}, Color);
}

// Every chunk lies on a slightly larger slab. Where slabs meet they merge, so what shows is one joined wall.
void DrawWall(const game_context *Context, const chunk *Chunk, s32 X, s32 Y) {
    (void)Chunk;
    color Color = GetLevelSettings(Context->Level)->WallColor;
    if (!Color.A)
        return;
    Color.A = 0xFF; // The slabs overlap, so a translucent wall would be blotchy.
    DrawBox(Context->Canvas, (v2){0, 0}, (v2){SLAB_SIZE, SLAB_SIZE},
            (shape_style){.Fill = Color, .Rounding = 0.14F});
    for (way Way = 0; Way < Way_Count; Way++)
        DrawInnerWall(Context, (play_cell){X, Y}, Way, Color);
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

// The arrow of one step keeps to the right, so that a way there and a way back lie side by side.
static void DrawStep(canvas *Canvas, v2 From, v2 To, r32 Size) {
    v2 Along = {roundf(To.X - From.X), roundf(To.Y - From.Y)}, Right = {-Along.Y, Along.X};
    v2 Head[] = {{Size * Along.X, Size * Along.Y},
                 {Size * (0.8F * Right.X - 0.6F * Along.X), Size * (0.8F * Right.Y - 0.6F * Along.Y)},
                 {Size * (-0.8F * Right.X - 0.6F * Along.X), Size * (-0.8F * Right.Y - 0.6F * Along.Y)}};
    v2 Middle = {(From.X + To.X) / 2 + LANE * Right.X, (From.Y + To.Y) / 2 + LANE * Right.Y};
    for (v2 *Point = Head; Point < Head + ArrayCount(Head); Point++)
        *Point = (v2){Point->X + Middle.X + 0.1F * Along.X, Point->Y + Middle.Y + 0.1F * Along.Y};
    shape_style Style = {.Fill = ROUTE_COLOR};
    DrawBox(Canvas, (v2){Middle.X - 0.1F * Along.X, Middle.Y - 0.1F * Along.Y},
            (v2){Along.X != 0 ? 0.32F : Size * 0.45F, Along.Y != 0 ? 0.32F : Size * 0.45F}, Style);
    DrawPolygon(Canvas, Head, ArrayCount(Head), Style);
}

// A leg may use half of the remaining allowance, so that a few long legs leave some for the rest. Returns
// false for a leg that is not walked: a blocked one during play, or one that is walled off for good.
static b32 DrawLeg(const game_context *Context, const entity *Walker, play_cell From, play_cell To,
                   b32 IsSelected) {
    u32 *Spent = &RouteCellsSpent[IsSelected != 0], Share = (ROUTE_CELLS_A_PICTURE - *Spent) / 2,
        Left = Share;
    path Path = FindPath(Context->Level, Walker, From, To, &Left);
    b32 IsBlocked = Path.Result == Path_Blocked, IsHidden = IsBlocked && Context->IsPlaying;
    b32 IsForGood = IsBlocked && !IsHidden && IsWalledOff(Context->Level, Walker, From, To, &Left);
    *Spent += Share - Left;
    color Color = IsBlocked ? WAITING_COLOR : UNSEARCHED_COLOR;
    if (Path.Result != Path_Found && !IsHidden)
        DrawLine(Context->Canvas, CellFrom(Walker, From), CellFrom(Walker, To), IsForGood ? 0.08F : 0.04F,
                 IsForGood ? BLOCKED_COLOR : Color);
    for (u32 Step = 1; Step < Path.Count; Step++)
        DrawStep(Context->Canvas, CellFrom(Walker, Path.Cells[Step - 1]), CellFrom(Walker, Path.Cells[Step]),
                 IsSelected ? 0.13F : 0.1F);
    return !IsHidden && !IsForGood;
}

static b32 HasGoneHome(const level *Level, const entity *Walker) {
    for (cell_mates Mates = MatesIn(Level, CellOf(Walker)); NextMate(&Mates);)
        if (Mates.Entity->Type == Entity_Home)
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
