// Sprite sheets, the renderer's limits and failures, and emoji.
#include "draw/painter.h"
#include "host/sdl/devices.h"
#include "host/sdl/renderer.h"
#include "support/programs.h"

#define SIDE 64

static painter Painter;

static const char *FindSandbox(known_folder Folder) {
    (void)Folder;
    return InSandbox("");
}

static void FreeTestPainter(void) {
    FreePainter(&Painter);
    Painter = (painter){0};
}

static void BeginTestPicture(void) {
    static platform_api Api;
    Api = *Platform();
    Api.Files.KnownFolder = FindSandbox;
    UsePlatform(&Api);
    AtTestEnd(FreeTestPainter);
    BeginPainting(&Painter, (v2){SIDE, SIDE});
}

static u32 ColorOfFrame(u32 Frame) {
    return 0x400000 + Frame;
}

static u32 *PixelAt(const SDL_Surface *Surface, u32 X, u32 Y) {
    return (u32 *)((u8 *)Surface->pixels + (size_t)Y * (size_t)Surface->pitch) + X;
}

// Each frame is a square of one colour.
static sprite_sheet PutSheet(u32 Columns, u32 Rows, u32 FrameSize) {
    sprite_sheet Sheet = {Format("%u-%u.bmp", Columns, Rows), Columns, Rows};
    SDL_Surface *Surface = SDL_CreateRGBSurfaceWithFormat(
        0, (int)(Columns * FrameSize), (int)(Rows * FrameSize), 32, SDL_PIXELFORMAT_RGB888);
    for (u32 Y = 0; Y < Rows * FrameSize; Y++)
        for (u32 X = 0; X < Columns * FrameSize; X++)
            *PixelAt(Surface, X, Y) = ColorOfFrame(Y / FrameSize * Columns + X / FrameSize);
    assert_int_equal(SDL_SaveBMP(Surface, InSandbox(Sheet.File)), 0);
    SDL_FreeSurface(Surface);
    return Sheet;
}

static picture PictureOfFrame(sprite_sheet Sheet, u32 Frame) {
    BeginTestPicture();
    DrawSprite(
        &(canvas){.Painter = &Painter, .Origin = {SIDE / 2.0F, SIDE / 2.0F}, .CellSize = SIDE, .Opacity = 1},
        (v2){0, 0}, (v2){1, 1}, Sheet, Frame);
    return FinishPainting(&Painter, (color){0, 0, 0, 255});
}

static SDL_Surface *Screen;
static renderer Renderer;

static void CloseRenderer(void) {
    FreeRenderer(&Renderer);
    SDL_FreeSurface(Screen);
}

static void OpenRenderer(int PieceSize) {
    Screen = SDL_CreateRGBSurfaceWithFormat(0, SIDE, SIDE, 32, SDL_PIXELFORMAT_RGB888);
    Renderer = (renderer){SDL_CreateSoftwareRenderer(Screen), .PieceSize = PieceSize};
    AtTestEnd(CloseRenderer);
}

static void CheckFrame(sprite_sheet Sheet, u32 Frame) {
    picture Picture = PictureOfFrame(Sheet, Frame);
    assert_true(RenderPicture(&Renderer, &Picture));
    for (u32 Index = 0; Index < SIDE * SIDE; Index++)
        if ((*PixelAt(Screen, Index % SIDE, Index / SIDE) & 0xFFFFFF) != ColorOfFrame(Frame))
            fail_msg("frame %u of %s is wrong at (%u, %u)", Frame, Sheet.File, Index % SIDE, Index / SIDE);
}

TEST(EveryFrameOfASheetIsDrawnWithoutItsNeighbours) {
    OpenRenderer(0);
    for (u32 Count = 1; Count <= 50; Count++) {
        sprite_sheet Wide = PutSheet(Count, 1, 5), Tall = PutSheet(1, Count, 5);
        for (u32 Frame = 0; Frame < Count; Frame++) {
            CheckFrame(Wide, Frame);
            CheckFrame(Tall, Frame);
        }
    }
}

TEST(ASheetIsCutIntoTexturesThatFit) {
    OpenRenderer(16);
    sprite_sheet Sheet = PutSheet(7, 5, 11), Whole = PutSheet(1, 1, 40);
    for (u32 Frame = 0; Frame < 35; Frame++)
        CheckFrame(Sheet, Frame);
    CheckFrame(Whole, 0);
    assert_int_equal(Renderer.Images[0].Pieces.Count, 5 * 4);

    // A frame that spans several textures is put together in the right order.
    picture Picture = PictureOfFrame((sprite_sheet){Sheet.File, 1, 1}, 0);
    assert_true(RenderPicture(&Renderer, &Picture));
    for (u32 Frame = 0; Frame < 35; Frame++)
        assert_int_equal(*PixelAt(Screen, (Frame % 7 * 2 + 1) * SIDE / 14, (Frame / 7 * 2 + 1) * SIDE / 10) &
                             0xFFFFFF,
                         ColorOfFrame(Frame));
}

TEST(WhatTheRendererRefusesIsReportedOnce) {
    OpenRenderer(0);
    problem Problem;
    picture Picture = PictureOfFrame(PutSheet(1, 1, 4), 0);
    Painter.Vertices.Items[2].Texel.X = 1.5F;
    for (u32 Round = 0; Round < 2; Round++) {
        assert_false(RenderPicture(&Renderer, &Picture));
        assert_int_equal(TakeRenderProblem(&Renderer, &Problem), Round == 0);
    }
    assert_false(SavePictureFile(&Picture, SIDE, SIDE, "out.bmp", &Problem));
    assert_false(FileExists("out.bmp"));
    assert_contains(Problem.Text, "cannot draw a part of the picture: ");
}

TEST(AColourEmojiIsAsLargeAsItsText) {
    if (!strstr(Shell("fc-match -f '%{file}' sans-serif:charset=1f355").Out, "NotoColorEmoji"))
        SkipBecause("Noto Color Emoji is not this system's font for emoji");
    assert_true(OpenFonts(&(problem){""}));
    BeginTestPicture();
    for (u16 Size = 10; Size <= 80; Size *= 2) {
        font Font = {Size, false};
        sprite Pizza = FetchGlyph(0, Font, 0x1F355);
        assert_in_range((u32)Pizza.Advance, Size, Size * 3 / 2);
        assert_in_range((u32)Pizza.Size.Y, Size * 3 / 4, Size * 3 / 2);
        assert_true(fabsf(Pizza.Offset.Y + Pizza.Size.Y / 2) < Size / 4.0F);
        assert_float_equal(MeasureText(&Painter, Font, Literal("\U0001F355\uFE0F\u200D")), Pizza.Advance, 0);
    }
}
