// What is drawn over the level during play, in pixels from the screen's top left corner.
#include "sprites.h"

#include <stdio.h>

// Anchor is 0 for text that starts at At, 0.5 for centred text, and 1 for text that ends there.
static void DrawOutlined(canvas *Canvas, v2 At, r32 Anchor, const char *Text, color Color) {
    static const v2 Around[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {1, 1}, {-1, 1}};
    tabula_text_style Style = {.Color = Ink, .Anchor = {Anchor, 0}};
    for (u32 Index = 0; Index < ArrayCount(Around); Index++)
        TabulaDrawText(Canvas, (v2){At.X + Around[Index].X, At.Y + Around[Index].Y}, Text, Style);
    Style.Color = Color;
    TabulaDrawText(Canvas, At, Text, Style);
}

static void DrawSign(canvas *Canvas, const char *Text) {
    tabula_text_style Style = {.Color = Cream, .Anchor = {0.5F, 0.5F}, .Width = SCREEN_WIDTH - 40};
    v2 Center = {SCREEN_WIDTH / 2.0F, 36}, Size = TabulaMeasureText(Canvas, Text, Style);
    DrawBox(Canvas, Center, (v2){Size.X + 14, Size.Y + 8}, (shape_style){.Fill = Shade});
    TabulaDrawText(Canvas, Center, Text, Style);
}

static void DrawCountdown(canvas *Canvas, s32 Ticks) {
    char Text[16];
    snprintf(Text, sizeof(Text), "%.1f", (double)Ticks / TICKS_PER_SECOND);
    DrawAtOwnSize(Canvas, (v2){SCREEN_WIDTH / 2.0F - 8, 12}, FrameOf(ClockSprite, 0));
    DrawOutlined(Canvas, (v2){SCREEN_WIDTH / 2.0F, 7}, 0, Text, Ticks < 2 * TICKS_PER_SECOND ? Gold : Cream);
}

static void DrawStatus(const game_context *Context, const level_settings *Game) {
    const level *Level = Context->Level;
    canvas *Canvas = Context->Canvas;
    char Text[32];
    snprintf(Text, sizeof(Text), "%d / %d", Game->Coins,
             Game->Coins + (s32)TabulaCountEntities(Level, Entity_Coin));
    DrawAtOwnSize(Canvas, (v2){12, 12}, FrameOf(CoinSprite, 0));
    DrawOutlined(Canvas, (v2){21, 7}, 0, Text, Cream);
    DrawOutlined(Canvas, (v2){SCREEN_WIDTH - 7, 7}, 1,
                 TabulaGetLevelInfo(Level, TabulaThisLevel(Level)).Title, Cream);

    tabula_id_list Entities = TabulaListEntities(Level);
    s32 GateTicks = 0;
    for (u32 Index = 0; Index < Entities.Count; Index++) {
        const entity *Entity = FindEntity(Level, Entities.IDs[Index]);
        if (Entity->Type == Entity_Trigger && Entity->IsOn && Entity->Says.Count && Game->Menu == Menu_None)
            DrawSign(Canvas, GetString(Level, Entity->Says));
        if (Entity->Type == Entity_Gate && Entity->Timer > GateTicks)
            GateTicks = Entity->Timer;
    }
    if (GateTicks)
        DrawCountdown(Canvas, GateTicks);
}

void DrawHud(const game_context *Context) {
    const level_settings *Game = GetLevelSettings(Context->Level);
    v2 Size = Context->ScreenSize;
    if (Game->Menu == Menu_Title)
        DrawAtOwnSize(Context->Canvas, (v2){Size.X / 2, 44 + roundf(2 * sinf((r32)Context->Seconds * 2))},
                      FrameOf(LogoSprite, 0));
    else if (Game->Menu != Menu_Ending)
        DrawStatus(Context, Game);

    color Dark = Ink;
    Dark.A = (u8)(255 - 255 * Game->Brightness / FADE_TICKS);
    DrawBox(Context->Canvas, (v2){Size.X / 2, Size.Y / 2}, Size, (shape_style){.Fill = Dark});
}
