// How things look. The unit is a cell, and (0, 0) is the middle of the thing being drawn.
#include "bricks.h"

#include <math.h>
#include <stdio.h>

static const color White = {244, 246, 255, 255}, Ink = {22, 24, 44, 255}, Rail = {96, 110, 190, 255};

static color Faded(color Color, r32 Opacity) {
    Color.A = (u8)(255 * fmaxf(Opacity, 0));
    return Color;
}

void DrawGround(const game_context *Context, const chunk *Chunk, s32 X, s32 Y) {
    color Floor = (X + Y) % 2 ? (color){27, 29, 54, 255} : (color){30, 33, 60, 255};
    DrawBox(Context->Canvas, (v2){0, 0}, (v2){1, 1}, (shape_style){.Fill = Floor});
    if (Chunk->Type == Ground_Steel) {
        DrawBox(Context->Canvas, (v2){0, 0}, (v2){0.96F, 0.96F},
                (shape_style){{92, 100, 128, 255}, {150, 160, 190, 255}, 0.06F, 0.08F});
        DrawCircle(Context->Canvas, (v2){0, 0}, 0.1F, (shape_style){.Fill = {56, 62, 86, 255}});
    }
}

static void DrawServe(canvas *Canvas, v2 Heading) {
    for (u32 Dot = 0; Dot < 6; Dot++) {
        r32 Reach = 1.3F + 0.4F * (r32)Dot;
        DrawCircle(Canvas, (v2){Reach * Heading.X, Reach * Heading.Y}, 0.06F, (shape_style){.Fill = Rail});
    }
}

// The way that a paddle serves. Once play has measured the court, the rails and the score instead.
void DrawCourt(const game_context *Context, const entity *Entity, b32 IsSelected) {
    const level_settings *Game = GetLevelSettings(Context->Level);
    (void)IsSelected;
    if (Entity->Type == Entity_Paddle && !Context->IsPlaying)
        DrawServe(Context->Canvas, ServeHeading(Entity));
    if (Entity->ID != Game->Paddle)
        return;
    r32 Left = Game->CourtMin.X - Entity->Pos.X - 0.06F, Right = Game->CourtMax.X - Entity->Pos.X + 0.06F;
    r32 Top = Game->CourtMin.Y - Entity->Pos.Y - 0.06F, Bottom = Game->CourtMax.Y - Entity->Pos.Y;
    DrawLine(Context->Canvas, (v2){Left, Top}, (v2){Left, Bottom}, 0.12F, Rail);
    DrawLine(Context->Canvas, (v2){Right, Top}, (v2){Right, Bottom}, 0.12F, Rail);
    DrawLine(Context->Canvas, (v2){Left - 0.06F, Top}, (v2){Right + 0.06F, Top}, 0.12F, Rail);
    char Line[64];
    snprintf(Line, sizeof(Line), "Score %d · Lives %d%s", Game->Score, Game->Lives,
             Game->Score ? "" : " · Space serves");
    DrawLabel(Context->Canvas, (v2){(Left + Right) / 2, Top - 0.32F}, 0.32F, Line, White);
}

static void DrawBrick(canvas *Canvas, const entity *Brick) {
    static const color Colors[] = {{240, 84, 110, 255}, {250, 146, 66, 255}, {248, 214, 86, 255},
                                   {84, 208, 132, 255}, {88, 212, 226, 255}, {98, 130, 248, 255}};
    color Color = Colors[Brick->Type - Entity_Ruby];
    v2 Size = {Brick->Dim.X - 0.1F, Brick->Dim.Y - 0.1F};
    if (Brick->Burst > 0) {
        for (u32 Index = 0; Index < 10; Index++) {
            r32 Angle = (r32)(Index + Brick->ID % 7) * 2.4F,
                Reach = 0.2F + Brick->Burst * (0.5F + 0.1F * (r32)Index);
            DrawBox(Canvas, (v2){Reach * cosf(Angle), Reach * sinf(Angle)}, (v2){0.2F, 0.2F},
                    (shape_style){.Fill = Faded(Color, 1 - Brick->Burst), .Rounding = 0.05F});
        }
        return;
    }
    DrawBox(Canvas, (v2){0, 0}, Size, (shape_style){Color, Faded(Ink, 0.25F), 0.06F, 0.16F});
    DrawBox(Canvas, (v2){0, 0.19F - Size.Y / 2}, (v2){Size.X - 0.3F, 0.1F},
            (shape_style){.Fill = Faded(White, 0.5F), .Rounding = 0.05F});
    u32 Shells = ShellsLeft(Brick);
    for (u32 Index = 0; Index < Shells && Index < 4; Index++)
        DrawCircle(Canvas, (v2){0.2F * (r32)Index - 0.1F * (fminf((r32)Shells, 4) - 1), 0.24F}, 0.07F,
                   (shape_style){.Fill = Ink});
    if (Brick->Holds != Prize_Nothing)
        DrawLabel(Canvas, (v2){0, 0.04F}, 0.45F, "?", Ink);
}

void DrawEntity(const game_context *Context, const entity *Entity) {
    static const char *const Prizes[] = {"", "wide", "×3", "+1"};
    canvas *Canvas = Context->Canvas;
    switch (Entity->Type) {
    case Entity_Paddle:
        DrawBox(Canvas, (v2){0, 0}, Entity->Dim, (shape_style){White, Rail, 0.08F, Entity->Dim.Y / 2});
        break;
    case Entity_Ball:
        DrawCircle(Canvas, (v2){0, 0}, Entity->Dim.X * 0.85F, (shape_style){.Fill = Faded(White, 0.12F)});
        DrawCircle(Canvas, (v2){0, 0}, Entity->Dim.X / 2, (shape_style){.Fill = White});
        break;
    case Entity_Capsule:
        DrawBox(Canvas, (v2){0, 0}, Entity->Dim, (shape_style){{226, 120, 240, 255}, White, 0.04F, 0.25F});
        DrawLabel(Canvas, (v2){0, 0}, 0.28F, Entity->Holds < ArrayCount(Prizes) ? Prizes[Entity->Holds] : "",
                  Ink);
        break;
    default:
        if (IsBrick(Entity))
            DrawBrick(Canvas, Entity);
        break;
    }
}
