// Draws the entities.
#include "game/art.h"

#include "game/cells.h"

#define PLAYER_COLOR HEX_COLOR(0x3FC1B0)
#define PHILOSOPHER_COLOR HEX_COLOR(0xAE7BE8)
#define ANGRY_COLOR HEX_COLOR(0xF0568C)
#define LIT_COLOR HEX_COLOR(0x62CE7E)     // Only for an objective that is met.
#define POWERED_COLOR HEX_COLOR(0x3D9BE9) // For a pressed Plate, and the Door that it opens.
#define INK HEX_COLOR(0x1F2230)

static shape_style Outlined(color Fill, r32 Rounding) {
    return (shape_style){Fill, Darker(Fill, 0.45F), 0.04F, Rounding};
}

static shape_style Flat(color Fill) {
    return (shape_style){.Fill = Fill, .Rounding = 0.02F};
}

static shape_style Ring(color Color, r32 Width) {
    return (shape_style){.Outline = Color, .OutlineWidth = Width, .Rounding = 0.04F};
}

static void Box(canvas *Canvas, r32 X, r32 Y, r32 Width, r32 Height, shape_style Style) {
    DrawBox(Canvas, (v2){X, Y}, (v2){Width, Height}, Style);
}

static void Disc(canvas *Canvas, r32 X, r32 Y, r32 Radius, shape_style Style) {
    DrawCircle(Canvas, (v2){X, Y}, Radius, Style);
}

#define SHAPE(Canvas, Style, ...) \
    DrawPolygon(Canvas, (const v2[]){__VA_ARGS__}, sizeof((v2[]){__VA_ARGS__}) / sizeof(v2), Style)

static void Eyes(canvas *Canvas, r32 Apart, r32 Y) {
    Disc(Canvas, -Apart, Y, 0.05F, Flat(INK));
    Disc(Canvas, Apart, Y, 0.05F, Flat(INK));
}

// Wide enough to show around whatever stands on the cell.
static void DrawGlow(canvas *Canvas) {
    Box(Canvas, 0, 0, 0.96F, 0.96F, (shape_style){.Fill = LIT_COLOR, .Rounding = 0.18F});
}

static void DrawPhilosopher(canvas *Canvas, b32 IsAfterPlayer) {
    SHAPE(Canvas, Outlined(IsAfterPlayer ? ANGRY_COLOR : PHILOSOPHER_COLOR, 0.05F), {0, -0.33F},
          {0.31F, 0.28F}, {-0.31F, 0.28F});
    Eyes(Canvas, 0.09F, 0.1F);
    if (IsAfterPlayer)
        DrawLabel(Canvas, (v2){0.32F, -0.26F}, 0.42F, "!", Darker(ANGRY_COLOR, 0.8F));
}

static color HueOf(goal_color Color) {
    static const u32 Hues[] = {0xBC8750, 0x4C8EE8, 0x52B85C, 0x45C8DC, 0xF08A2C, 0xDE4C4C, 0xEBCB3C};
    u32 Hue = Hues[(u32)Color < ArrayCount(Hues) ? Color : 0];
    return HEX_COLOR(Hue);
}

// A block and the goals that want it share a mark.
static void DrawMark(canvas *Canvas, goal_color Color, color Ink) {
    switch (Color) {
    case Goal_Blue: Disc(Canvas, 0, 0, 0.12F, Flat(Ink)); break;
    case Goal_Green: SHAPE(Canvas, Flat(Ink), {0, -0.12F}, {0.12F, 0.09F}, {-0.12F, 0.09F}); break;
    case Goal_Cyan: SHAPE(Canvas, Flat(Ink), {0, -0.13F}, {0.11F, 0}, {0, 0.13F}, {-0.11F, 0}); break;
    case Goal_Orange: Box(Canvas, 0, 0, 0.28F, 0.1F, Flat(Ink)); break;
    case Goal_Red:
        Box(Canvas, 0, 0, 0.28F, 0.09F, Flat(Ink));
        Box(Canvas, 0, 0, 0.09F, 0.28F, Flat(Ink));
        break;
    case Goal_Yellow:
        Box(Canvas, -0.07F, 0, 0.07F, 0.26F, Flat(Ink));
        Box(Canvas, 0.07F, 0, 0.07F, 0.26F, Flat(Ink));
        break;
    default: break;
    }
}

static void DrawBlock(canvas *Canvas, entity_type Type) {
    goal_color Color = ColorOfBlock(Type);
    color Hue = HueOf(Color);
    Box(Canvas, 0, 0.04F, 0.78F, 0.78F, (shape_style){.Fill = {0, 0, 0, 0x38}, .Rounding = 0.12F});
    Box(Canvas, 0, 0, 0.76F, 0.76F, Outlined(Hue, 0.1F));
    Box(Canvas, 0, 0, 0.48F, 0.48F, Ring(Darker(Hue, 0.72F), 0.035F));
    DrawMark(Canvas, Color, Darker(Hue, 0.5F));
}

static void DrawGuru(canvas *Canvas) {
    color Paper = HEX_COLOR(0xFBF3DC);
    SHAPE(Canvas, Outlined(Paper, 0.07F), {-0.28F, -0.24F}, {0.28F, -0.24F}, {0.28F, 0.12F}, {0.02F, 0.12F},
          {-0.17F, 0.3F}, {-0.15F, 0.12F}, {-0.28F, 0.12F});
    for (s32 Dot = -1; Dot <= 1; Dot++)
        Disc(Canvas, (r32)Dot * 0.16F, -0.06F, 0.05F, Flat(INK));
}

// During play a ChunkChanger lets its ground show, with a dot of the ground that comes next.
static void DrawChunkChanger(const game_context *Context, canvas *Canvas, const entity *Entity) {
    const chunk_type *Cycle = GetListItems(Context->Level, Entity->Cycle);
    if (Context->IsPlaying && Entity->Cycle.Count) {
        u32 Next = Entity->Phase < Entity->Cycle.Count - 1 ? Entity->Phase + 1 : 0;
        Disc(Canvas, 0, 0, 0.12F, Flat(GroundColor(Cycle[Next])));
    } else {
        SHAPE(Canvas, Flat(HEX_COLOR(0xF4F0E2)), {-0.25F, -0.25F}, {0.25F, -0.25F}, {-0.25F, 0.25F});
        SHAPE(Canvas, Flat(HEX_COLOR(0x262C47)), {0.25F, -0.25F}, {0.25F, 0.25F}, {-0.25F, 0.25F});
    }
    Box(Canvas, 0, 0, 0.62F, 0.62F,
        (shape_style){.Outline = HEX_COLOR(0xE276B4), .OutlineWidth = 0.07F, .Rounding = 0.12F});
}

// A Camera with a size frames the starting view.
static void DrawCamera(canvas *Canvas, v2 Dim) {
    color Body = HEX_COLOR(0x8E9AB8);
    if (Dim.X != 0 || Dim.Y != 0)
        Box(Canvas, 0, 0, fabsf(Dim.X), fabsf(Dim.Y), Ring(Body, 0.05F));
    SHAPE(Canvas, Outlined(Body, 0.04F), {0.12F, 0}, {0.33F, -0.13F}, {0.33F, 0.13F});
    Box(Canvas, -0.09F, 0, 0.52F, 0.4F, Outlined(Body, 0.08F));
}

// Up to this many columns or rows of a Door get bars of their own. Past that, the bars are spread out.
#define MAX_BARRED_CELLS 512

// A grille of three bars to a column and a rail to a row. It fills the cells that the Door blocks.
static void DrawDoor(canvas *Canvas, const entity *Door) {
    cell_box Cells = CellsOf(Door);
    v2 Size = {(r32)(Cells.Max.X - Cells.Min.X + 1), (r32)(Cells.Max.Y - Cells.Min.Y + 1)};
    v2 Middle = {(r32)((Cells.Min.X + Cells.Max.X) / 2.0 - Door->Pos.X),
                 (r32)((Cells.Min.Y + Cells.Max.Y) / 2.0 - Door->Pos.Y)};
    if (Door->IsActive) {
        v2 Reach = {Size.X / 2 - 0.12F, Size.Y / 2 - 0.12F};
        if (Size.X * Size.Y > 1)
            Box(Canvas, Middle.X, Middle.Y, 2 * Reach.X + 0.04F, 2 * Reach.Y + 0.04F,
                Ring(POWERED_COLOR, 0.04F));
        for (s32 Post = 0; Post < 4; Post++)
            Box(Canvas, Middle.X + (Post % 2 ? Reach.X : -Reach.X),
                Middle.Y + (Post < 2 ? Reach.Y : -Reach.Y), 0.18F, 0.18F, Outlined(POWERED_COLOR, 0.05F));
        return;
    }
    shape_style Iron = Outlined(HEX_COLOR(0x7F93A6), 0.05F);
    u32 Bars = 3 * (u32)fminf(Size.X, MAX_BARRED_CELLS), Rails = (u32)fminf(Size.Y, MAX_BARRED_CELLS);
    for (u32 Bar = 0; Bar < Bars; Bar++)
        Box(Canvas, Middle.X + ((r32)Bar / (r32)(Bars - 1) - 0.5F) * (Size.X - 0.52F), Middle.Y, 0.16F,
            Size.Y - 0.2F, Iron);
    for (u32 Rail = 0; Rail < Rails; Rail++)
        Box(Canvas, Middle.X, Middle.Y + (((r32)Rail + 0.5F) / (r32)Rails - 0.5F) * Size.Y, Size.X - 0.18F,
            0.18F, Iron);
}

// A pressed Plate has a clamp in each corner, which shows beside whatever stands on it.
static void DrawClamps(canvas *Canvas) {
    for (s32 Corner = 0; Corner < 4; Corner++) {
        r32 X = Corner % 2 ? 1.0F : -1.0F, Y = Corner < 2 ? 1.0F : -1.0F;
        SHAPE(Canvas, Flat(POWERED_COLOR), {0.46F * X, 0.46F * Y}, {0.14F * X, 0.46F * Y},
              {0.46F * X, 0.14F * Y});
    }
}

static void DrawPlate(canvas *Canvas) {
    color Iron = HEX_COLOR(0x7F93A6);
    SHAPE(Canvas, Outlined(Iron, 0.04F), {-0.13F, -0.3F}, {0.13F, -0.3F}, {0.3F, -0.13F}, {0.3F, 0.13F},
          {0.13F, 0.3F}, {-0.13F, 0.3F}, {-0.3F, 0.13F}, {-0.3F, -0.13F});
    Disc(Canvas, 0, 0, 0.16F, Outlined(HEX_COLOR(0xC3D0DC), 0));
}

static void DrawByType(const game_context *Context, canvas *Canvas, const entity *Entity) {
    switch (Entity->Type) {
    case Entity_Null: Box(Canvas, 0, 0, 0.5F, 0.5F, Ring(HEX_COLOR(0x8A8FA0), 0.05F)); break;
    case Entity_Player:
        Disc(Canvas, 0, 0, 0.35F, Outlined(PLAYER_COLOR, 0));
        Eyes(Canvas, 0.12F, -0.05F);
        break;
    case Entity_Philosopher: DrawPhilosopher(Canvas, Entity->IsActive); break;
    case Entity_CheckPoint:
        SHAPE(Canvas, Outlined(HEX_COLOR(0x8756C8), 0.04F), {0, -0.24F}, {0.24F, 0}, {0, 0.24F}, {-0.24F, 0});
        break;
    case Entity_Home:
        SHAPE(Canvas, Outlined(HEX_COLOR(0xEA735E), 0.04F), {0, -0.33F}, {0.33F, -0.02F}, {0.22F, -0.02F},
              {0.22F, 0.3F}, {-0.22F, 0.3F}, {-0.22F, -0.02F}, {-0.33F, -0.02F});
        Box(Canvas, 0, 0.19F, 0.14F, 0.24F, Flat(HEX_COLOR(0x69332A)));
        break;
    case Entity_Goal:
        Disc(Canvas, 0, 0, 0.29F, Ring(Darker(HueOf(Entity->Wants), 0.88F), 0.08F));
        DrawMark(Canvas, Entity->Wants, Darker(HueOf(Entity->Wants), 0.88F));
        break;
    case Entity_Plate: DrawPlate(Canvas); break;
    case Entity_Door: DrawDoor(Canvas, Entity); break;
    case Entity_Guru: DrawGuru(Canvas); break;
    case Entity_ChunkChanger: DrawChunkChanger(Context, Canvas, Entity); break;
    case Entity_Camera: DrawCamera(Canvas, Entity->Dim); break;
    default: DrawBlock(Canvas, Entity->Type); break;
    }
}

// Only during play do the rules set IsActive.
static b32 LooksActive(const game_context *Context, const entity *Fixture) {
    return Fixture->IsActive || (!Context->IsPlaying && IsActivated(Context->Level, Fixture));
}

void DrawPiece(const game_context *Context, const entity *Entity) {
    entity_type Type = Entity->Type;
    b32 IsMarker = Type == Entity_Camera || (Type == Entity_CheckPoint && !Context->State->RenderRoutes);
    if (Context->IsPlaying && IsMarker)
        return;
    if ((Type == Entity_Goal || Type == Entity_Home) && LooksActive(Context, Entity))
        DrawGlow(Context->Canvas);
    if (Type == Entity_Plate && LooksActive(Context, Entity))
        DrawClamps(Context->Canvas);
    DrawByType(Context, Context->Canvas, Entity);
}
