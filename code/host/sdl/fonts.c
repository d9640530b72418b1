#include "host/sdl/fonts.h"

#include "host/os/os.h"
#include "host/sdl/devices.h"

#if SDL_VERSIONNUM(SDL_TTF_MAJOR_VERSION, SDL_TTF_MINOR_VERSION, SDL_TTF_PATCHLEVEL) < \
    SDL_VERSIONNUM(2, 0, 18)
#error "Tabula needs SDL2_ttf 2.0.18 or later."
#endif

#define MAX_FACES 8
#define MAX_FALLBACK_SEARCHES 24 // Each search runs a program.
#define LINE_HEIGHT 1.2F         // Times the font size. A taller bitmap font is shrunk to this.

enum { Face_Regular, Face_Bold, Face_FirstFallback };

static struct {
    face Faces[MAX_FACES];
    u32 Count, Searches;
    buffer Path, Coverage;
    b32 WasTried, WasMissed, WasReported;
    problem Problem; // Why there is no font.
} Fonts;

face MakeFace(TTF_Font *Font) {
    int Height = TTF_FontHeight(Font);
    TTF_SetFontHinting(Font, TTF_HINTING_LIGHT);
    TTF_SetFontSize(Font, 20);
    return (face){Font, .IsBitmap = TTF_FontHeight(Font) == Height};
}

void SetFaceSize(face *Face, int Size) {
    if (Face->Size != Size && TTF_SetFontSize(Face->Font, Size) == 0)
        Face->Size = Size;
}

static b32 AddFace(const char *Path) {
    TTF_Font *Font =
        Fonts.Count < MAX_FACES && OsStamp(Path).Kind == File_Regular ? TTF_OpenFont(Path, 40) : NULL;
    if (Font)
        Fonts.Faces[Fonts.Count++] = MakeFace(Font);
    return Font != NULL;
}

// A setting that does not work is reported, and then the system's font is used.
static b32 AddChosenFace(text Settings, const char *Name) {
    text Chosen = FindSetting(Settings, TextOf(Name));
    if (!Chosen.Size)
        return false;
    SetBuffer(&Fonts.Path, Chosen);
    if (AddFace(BufferString(&Fonts.Path)))
        return true;
    PrintErrorLine("%s" SETTINGS_FILE ": warning: %s: cannot use '%s' as a font",
                   Platform()->Files.KnownFolder(Folder_Config), Name, Fonts.Path.Data);
    return false;
}

static b32 AddSystemFace(b32 IsBold, u32 Character) {
    return OsFindFont(IsBold, Character, &Fonts.Path) && AddFace(BufferString(&Fonts.Path));
}

b32 OpenFonts(problem *Problem) {
    if (Fonts.Count)
        return true;
    if (TTF_Init() != 0)
        return Fail(Problem, "cannot start SDL2_ttf: %s", TTF_GetError());
    buffer Settings = {0}, Regular = {0};
    AppendFormat(&Regular, "%s" SETTINGS_FILE, Platform()->Files.KnownFolder(Folder_Config));
    ReadWholeFile(BufferString(&Regular), &Settings, Problem);

    b32 IsChosen = AddChosenFace(BufferText(&Settings), FONT_SETTING);
    b32 Ok = IsChosen || AddSystemFace(false, 0);
    SetBuffer(&Regular, BufferText(&Fonts.Path));
    if (Ok && !AddChosenFace(BufferText(&Settings), BOLD_FONT_SETTING) &&
        (IsChosen || !AddSystemFace(true, 0))) {
        Ok = AddFace(BufferString(&Regular));
        if (Ok)
            TTF_SetFontStyle(Fonts.Faces[Face_Bold].Font, TTF_STYLE_BOLD);
    }
    FreeBuffers(&Settings, &Regular);
    if (!Fonts.Count)
        TTF_Quit();
    return Ok || Fail(Problem,
                      "no font was found. Install DejaVu Sans, or put `font = FILE.ttf` in %s" SETTINGS_FILE,
                      Platform()->Files.KnownFolder(Folder_Config));
}

b32 HasSystemFont(void) {
    if (!Fonts.WasTried)
        OpenFonts(&Fonts.Problem);
    Fonts.WasTried = true;
    return Fonts.Count > Face_Bold;
}

b32 TakeSystemFontProblem(problem *Problem) {
    if (!Fonts.WasMissed || Fonts.WasReported)
        return false;
    SetProblem(Problem, "text is left out, as %s", Fonts.Problem.Text);
    Fonts.WasReported = true;
    return true;
}

void CloseFonts(void) {
    for (u32 Index = 0; Index < Fonts.Count; Index++)
        TTF_CloseFont(Fonts.Faces[Index].Font);
    if (Fonts.Count)
        TTF_Quit();
    Fonts.Count = Fonts.Searches = 0;
    Fonts.WasTried = Fonts.WasMissed = Fonts.WasReported = false;
    FreeBuffers(&Fonts.Path, &Fonts.Coverage);
}

static face *FindFaceFor(b32 IsBold, u32 Character) {
    face *Own = &Fonts.Faces[IsBold ? Face_Bold : Face_Regular];
    if (TTF_GlyphIsProvided32(Own->Font, Character))
        return Own;
    for (u32 Index = 0; Index < Fonts.Count; Index++)
        if (TTF_GlyphIsProvided32(Fonts.Faces[Index].Font, Character))
            return &Fonts.Faces[Index];
    if (Fonts.Searches++ >= MAX_FALLBACK_SEARCHES || !AddSystemFace(false, Character))
        return Own;
    if (TTF_GlyphIsProvided32(Fonts.Faces[Fonts.Count - 1].Font, Character))
        return &Fonts.Faces[Fonts.Count - 1];
    TTF_CloseFont(Fonts.Faces[--Fonts.Count].Font);
    return Own;
}

// The atlas has one channel, so colour glyphs get shades of the text's colour. Others are rendered white.
static u32 CoverageOfPixel(const SDL_Surface *Surface, int X, int Y) {
    u32 Pixel;
    memcpy(&Pixel, (const u8 *)Surface->pixels + (ptrdiff_t)Y * Surface->pitch + (ptrdiff_t)X * 4,
           sizeof(Pixel));
    u32 Brightness = (Pixel >> 16 & 0xFF) + 2 * (Pixel >> 8 & 0xFF) + (Pixel & 0xFF);
    return (Pixel >> 24) * (Brightness + 0xFF) / (5 * 0xFF);
}

// The coverage of a pixel in the surface scaled down by Shrink.
static u8 ShrunkCoverage(const SDL_Surface *Surface, r32 Shrink, int X, int Y) {
    int Left = (int)((r32)X * Shrink), Right = (int)((r32)(X + 1) * Shrink);
    int Top = (int)((r32)Y * Shrink), Bottom = (int)((r32)(Y + 1) * Shrink);
    u32 Sum = 0;
    for (int Row = Top; Row < Minimum(Bottom, Surface->h); Row++)
        for (int Column = Left; Column < Minimum(Right, Surface->w); Column++)
            Sum += CoverageOfPixel(Surface, Column, Row);
    return (u8)(Sum / (u32)Maximum((Right - Left) * (Bottom - Top), 1));
}

// SDL2_ttf renders the whole height of the line. Only the ink is kept.
static SDL_Rect CopyInk(const SDL_Surface *Surface, r32 Shrink, buffer *Coverage) {
    SDL_Rect Ink = {0, 0, 0, 0};
    for (int Y = 0; (r32)Y * Shrink < (r32)Surface->h; Y++)
        for (int X = 0; (r32)X * Shrink < (r32)Surface->w; X++)
            if (ShrunkCoverage(Surface, Shrink, X, Y))
                SDL_UnionRect(&Ink, &(SDL_Rect){X, Y, 1, 1}, &Ink);
    Coverage->Size = 0;
    for (int Y = Ink.y; Y < Ink.y + Ink.h; Y++)
        for (int X = Ink.x; X < Ink.x + Ink.w; X++)
            AppendByte(Coverage, (char)ShrunkCoverage(Surface, Shrink, X, Y));
    return Ink;
}

// The joiner, the variation selectors and the tags, which occur inside many emoji.
static b32 IsInvisible(u32 Character) {
    return Character == 0x200D || (Character >= 0xFE00 && Character <= 0xFE0F) ||
           (Character >= 0xE0000 && Character <= 0xE01EF);
}

static SDL_Surface *RenderGlyph(TTF_Font *Font, u32 Character, b32 IsSharp) {
    const SDL_Color White = {255, 255, 255, 255};
    if (!IsSharp)
        return TTF_RenderGlyph32_Blended(Font, Character, White);
    SDL_Surface *Keyed = TTF_RenderGlyph32_Solid(Font, Character, White);
    SDL_Surface *Surface = Keyed ? SDL_ConvertSurfaceFormat(Keyed, SDL_PIXELFORMAT_ARGB8888, 0) : NULL;
    SDL_FreeSurface(Keyed);
    return Surface;
}

sprite AddGlyph(u64 Key, const face *Face, u32 Character, b32 IsSharp, r32 Baseline) {
    sprite Sprite = {0};
    if (IsInvisible(Character))
        return Sprite;
    r32 Excess = (r32)TTF_FontHeight(Face->Font) / (LINE_HEIGHT * (r32)Maximum(Face->Size, 1));
    r32 Shrink = Face->IsBitmap ? Maximum(Excess, 1) : 1;

    int Left = 0, Advance = 0;
    TTF_GlyphMetrics32(Face->Font, Character, &Left, NULL, NULL, NULL, &Advance);
    SDL_Surface *Surface = RenderGlyph(Face->Font, Character, IsSharp && !Face->IsBitmap);
    SDL_Rect Ink = Surface ? CopyInk(Surface, Shrink, &Fonts.Coverage) : (SDL_Rect){0, 0, 0, 0};
    SDL_FreeSurface(Surface);
    Sprite.Offset = (v2){(r32)Ink.x + RoundToPixel((r32)Minimum(Left, 0) / Shrink),
                         Baseline + (r32)Ink.y - RoundToPixel((r32)TTF_FontAscent(Face->Font) / Shrink)};
    Sprite.Advance = RoundToPixel((r32)Advance / Shrink);
    return AddToAtlas(Key, (u32)Ink.w, (u32)Ink.h, (const u8 *)Fonts.Coverage.Data, Sprite);
}

sprite FetchSystemGlyph(font Font, u32 Character, b32 IsSharp) {
    u64 Key =
        MixBits((u64)Font.Size << 40 | (u64)(IsSharp != 0) << 33 | (u64)(Font.IsBold != 0) << 32 | Character);
    sprite Sprite = {0};
    if (FindInAtlas(Key, &Sprite) || IsInvisible(Character))
        return Sprite;
    if (!HasSystemFont()) {
        Fonts.WasMissed = true;
        return Sprite;
    }
    face *Face = FindFaceFor(Font.IsBold, Character);
    int Hinting = IsSharp ? TTF_HINTING_MONO : TTF_HINTING_LIGHT;
    if (TTF_GetFontHinting(Face->Font) != Hinting)
        TTF_SetFontHinting(Face->Font, Hinting);
    SetFaceSize(Face, Font.Size);
    // The middle of a line is half a capital's height above the baseline.
    return AddGlyph(Key, Face, Character, IsSharp, RoundToPixel((r32)Font.Size * 0.36F));
}

// These do not depend on the font, so that a game's layout is alike on all systems.
font_metrics MeasureSystemFont(u16 Size) {
    r32 Height = RoundToPixel(LINE_HEIGHT * (r32)Size);
    return (font_metrics){Height, Height, RoundToPixel(Height / 2), 0};
}
