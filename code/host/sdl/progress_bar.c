#include "host/io/io.h"
#include "host/sdl/devices.h"

#include <stdio.h>

#define QUIET_SECONDS 0.1
#define QUIET_TERMINAL_SECONDS 0.5
#define SECONDS_BETWEEN_BARS 0.1
#define BAR_BOX_SIZE ((v2){320, 64})
#define BAR_MARGIN 16
#define BAR_FONT_SIZE 14

static struct {
    window *Window;
    r64 DueAt; // When to draw next, or 0 while no work is reporting.
    b32 IsShown;

    color Background;
    fixed_screen Screen;
    u32 Generation;
    array_of(vertex) Vertices;
    array_of(draw_batch) Batches;
} Bar = {.Background = {0x15, 0x16, 0x1B, 0xFF}};

void ShowProgressIn(window *Window) {
    Bar.Window = Window;
    FreeItems(&Bar.Vertices);
    FreeItems(&Bar.Batches);
}

void KeepBackdrop(const picture *Picture) {
    Bar.Background = Picture->Background;
    Bar.Screen = Picture->Screen;
    Bar.Generation = AtlasGeneration();
    Bar.Vertices.Count = Bar.Batches.Count = 0;
    for (const draw_batch *Batch = Picture->Batches; Bar.Batches.Count < Picture->BatchCount; Batch++) {
        PushItem(&Bar.Batches, *Batch);
        Bar.Vertices.Count = Maximum(Bar.Vertices.Count, (Batch->FirstQuad + Batch->QuadCount) * 4);
    }
    ReserveItems(&Bar.Vertices, Bar.Vertices.Count);
    if (Bar.Vertices.Count)
        memcpy(Bar.Vertices.Items, Picture->Vertices, Bar.Vertices.Count * sizeof(vertex));
}

static void AddBarQuad(rect Rect, sprite Sprite, color Color) {
    ReserveItems(&Bar.Vertices, Bar.Vertices.Count + 4);
    StoreQuad(Bar.Vertices.Items + Bar.Vertices.Count, (v2){Rect.X, Rect.Y},
              (v2){Rect.X + Rect.W, Rect.Y + Rect.H}, Sprite.TexelMin, Sprite.TexelMax, Color);
    Bar.Vertices.Count += 4;
    LastItem(&Bar.Batches)->QuadCount++;
}

static void AddBarRect(rect Rect, color Color) {
    static const u8 Solid[9] = {255, 255, 255, 255, 255, 255, 255, 255, 255};
    u64 Key = HashText(0, Literal("Progress bar"));
    sprite Sprite;
    if (!FindInAtlas(Key, &Sprite))
        Sprite = AddMaskToAtlas(Key, 3, 3, Solid);
    Sprite.TexelMin = Sprite.TexelMax = ScaleV2(AddV2(Sprite.TexelMin, Sprite.TexelMax), 0.5F);
    AddBarQuad(Rect, Sprite, Color);
}

static void AddBar(const char *Doing, r64 Fraction, v2 Size, r32 Scale) {
    r32 Margin = floorf(BAR_MARGIN * Scale);
    v2 Box = ScaleV2(BAR_BOX_SIZE, Scale);
    rect Rect = {floorf((Size.X - Box.X) / 2), floorf((Size.Y - Box.Y) / 2), floorf(Box.X), floorf(Box.Y)};
    rect Track = {Rect.X + Margin, Rect.Y + Rect.H - floorf(1.4F * Margin), Rect.W - 2 * Margin,
                  floorf(0.4F * Margin)};
    PushItem(&Bar.Batches, (draw_batch){{0, 0, Size.X, Size.Y}, Bar.Vertices.Count / 4, 0, 0});
    AddBarRect(InsetRect(Rect, -1, -1), (color){0x56, 0x5C, 0x73, 0xFF});
    AddBarRect(Rect, (color){0x21, 0x24, 0x2E, 0xFF});
    AddBarRect(Track, (color){0x38, 0x3D, 0x4E, 0xFF});
    Track.W = floorf(Track.W * (r32)Fraction);
    AddBarRect(Track, (color){0xF5, 0xB3, 0x42, 0xFF});
    v2 Pen = {Track.X, Rect.Y + floorf(1.4F * Margin)};
    for (text Rest = TextOf(Doing); Rest.Size;) {
        sprite Glyph = FetchGlyph(0, (font){(u16)(BAR_FONT_SIZE * Scale), false}, TakeCharacter(&Rest));
        v2 At = AddV2((v2){floorf(Pen.X + 0.5F), Pen.Y}, Glyph.Offset);
        AddBarQuad((rect){At.X, At.Y, Glyph.Size.X, Glyph.Size.Y}, Glyph, (color){0xE3, 0xE5, 0xEC, 0xFF});
        Pen.X += Glyph.Advance;
    }
}

// The events stay in SDL's queue, as the DLL is still reading the ones before them.
static void PresentBar(const char *Doing, r64 Fraction) {
    v2 Size;
    r32 Scale;
    SDL_PumpEvents();
    MeasureWindow(Bar.Window, &Size, &Scale);
    if (Bar.Generation != AtlasGeneration()) {
        Bar.Vertices.Count = Bar.Batches.Count = 0;
        Bar.Screen = (fixed_screen){0};
    }
    u32 BackdropVertices = Bar.Vertices.Count;
    AddBar(Doing, Fraction, Size, Scale);
    RenderPicture(&Bar.Window->Renderer, &(picture){Bar.Background, Bar.Vertices.Items, Bar.Batches.Items,
                                                    Bar.Batches.Count, Bar.Screen});
    SDL_RenderPresent(Bar.Window->Renderer.Renderer);
    Bar.Vertices.Count = BackdropVertices;
    Bar.Batches.Count--;
    Bar.IsShown = true;
}

void ShowProgress(const char *Doing, r64 Fraction) {
    r64 Now = Platform()->Seconds();
    if (Bar.DueAt == 0)
        Bar.DueAt = Now + (Bar.Window ? QUIET_SECONDS : QUIET_TERMINAL_SECONDS);
    if (Now < Bar.DueAt)
        return;
    Bar.DueAt = HUGE_VAL; // Drawing the bar may read a font, and that reports its progress too.
    if (Bar.Window) {
        PresentBar(Doing, Fraction);
    } else {
        char Line[128];
        snprintf(Line, sizeof(Line), "%s: %.0f%%", Doing, 100 * Fraction);
        ShowStatusLine(TextOf(Line));
    }
    // With a slow renderer, draw less often so that the work keeps most of the time.
    r64 End = Platform()->Seconds();
    Bar.DueAt = End + Maximum(SECONDS_BETWEEN_BARS, 8 * (End - Now));
}

b32 EndProgress(void) {
    b32 WasShown = Bar.IsShown;
    ShowStatusLine(Literal(""));
    Bar.DueAt = 0;
    Bar.IsShown = false;
    return WasShown;
}
