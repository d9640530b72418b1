// The fonts in the game's data folder.
#include "host/os/os.h"
#include "host/sdl/devices.h"
#include "host/sdl/fonts.h"

#define MAX_GAME_FONTS 64
#define SMALLEST_PIXEL_FONT 4
#define LARGEST_PIXEL_FONT 48
#define FONT_SAMPLE "AOSag25"
#define LARGEST_GLYPH_IN_EMS 8

typedef struct {
    buffer File, Path;
    file_stamp Stamp;
    // The last version that loaded. It is read from memory, as its file may be overwritten at any time.
    buffer Bytes;
    face Face;
    u16 NativeSize;
    u32 Version;
    problem Problem; // Until it is taken.
} game_font;

static struct {
    array_of(game_font) List;
    problem Problem;
    b32 IsFull;
} GameFonts;

// Whether each pixel of some letters is either wholly covered or not at all.
static b32 IsOnPixelGrid(TTF_Font *Font) {
    SDL_Surface *Surface = TTF_RenderUTF8_Blended(Font, FONT_SAMPLE, (SDL_Color){255, 255, 255, 255});
    u32 Full = 0, Partial = 0;
    for (int Y = 0; Surface && Y < Surface->h; Y++) {
        const u32 *Row = (const u32 *)((const u8 *)Surface->pixels + (ptrdiff_t)Y * Surface->pitch);
        for (int X = 0; X < Surface->w; X++) {
            Full += Row[X] >> 24 >= 0xE8;
            Partial += Row[X] >> 24 >= 0x18 && Row[X] >> 24 < 0xE8;
        }
    }
    SDL_FreeSurface(Surface);
    return Full && !Partial;
}

static u16 FindNativeSize(face *Face) {
    TTF_SetFontHinting(Face->Font, TTF_HINTING_NONE);
    for (u16 Size = SMALLEST_PIXEL_FONT; Size <= LARGEST_PIXEL_FONT && !Face->IsBitmap; Size++) {
        SetFaceSize(Face, Size);
        if (IsOnPixelGrid(Face->Font))
            return Size;
    }
    return 0;
}

static void CloseGameFace(TTF_Font *Font) {
    if (!Font)
        return;
    TTF_CloseFont(Font);
    TTF_Quit();
}

// Each open font holds SDL2_ttf, which counts how often it was started.
static TTF_Font *OpenGameFace(const char *Path, buffer *Bytes, problem *Problem) {
    const int Size = 40;
    int Width = 0, Height = 0;
    if (OsStamp(Path).Kind != File_Regular) {
        SetProblem(Problem, "there is no such file");
        return NULL;
    }
    if (!ReadWholeFile(Path, Bytes, Problem))
        return NULL;
    if (TTF_Init() != 0) {
        SetProblem(Problem, "cannot start SDL2_ttf: %s", TTF_GetError());
        return NULL;
    }
    b32 CanBeFont = Bytes->Size > 0 && Bytes->Size <= INT32_MAX;
    TTF_Font *Font =
        CanBeFont ? TTF_OpenFontRW(SDL_RWFromConstMem(Bytes->Data, (int)Bytes->Size), 1, Size) : NULL;
    if (Font && TTF_SizeUTF8(Font, FONT_SAMPLE, &Width, &Height) == 0 &&
        Maximum(Width / (int)sizeof(FONT_SAMPLE), Height) <= LARGEST_GLYPH_IN_EMS * Size)
        return Font;
    SetProblem(Problem, "it is damaged, or is not a TrueType or OpenType file");
    if (Font)
        TTF_CloseFont(Font);
    TTF_Quit();
    return NULL;
}

b32 CheckFontFile(const char *Path, problem *Problem) {
    buffer Bytes = {0};
    TTF_Font *Font = OpenGameFace(Path, &Bytes, Problem);
    b32 Ok = Font != NULL;
    CloseGameFace(Font);
    FreeBuffer(&Bytes);
    return Ok;
}

static void LoadGameFont(game_font *Font) {
    problem Problem;
    buffer Bytes = {0};
    Font->Stamp = OsStamp(Font->Path.Data);
    TTF_Font *Opened = OpenGameFace(Font->Path.Data, &Bytes, &Problem);
    if (!Opened) {
        SetProblem(&Font->Problem, "%s: cannot load this font: %s", Font->Path.Data, Problem.Text);
        FreeBuffer(&Bytes);
        return;
    }
    CloseGameFace(Font->Face.Font);
    FreeBuffer(&Font->Bytes);
    Font->Bytes = Bytes;
    Font->Face = MakeFace(Opened);
    Font->NativeSize = FindNativeSize(&Font->Face);
    Font->Version++;
    Font->Problem.Text[0] = 0;
}

// A typeface holds the font's version and its index, so that a changed file's glyphs have other keys.
typeface FindGameFont(const char *File) {
    u32 Index = 0;
    while (Index < GameFonts.List.Count && !DoStringsMatch(GameFonts.List.Items[Index].File.Data, File))
        Index++;
    if (Index == MAX_GAME_FONTS) {
        if (!GameFonts.IsFull)
            SetProblem(&GameFonts.Problem, "%s: cannot load more than %d fonts", File, MAX_GAME_FONTS);
        GameFonts.IsFull = true;
        return 0;
    }
    if (Index == GameFonts.List.Count) {
        PushItem(&GameFonts.List, (game_font){0});
        game_font *Font = LastItem(&GameFonts.List);
        AppendFormat(&Font->File, "%s", File);
        AppendFormat(&Font->Path, "%s%s", Platform()->Files.KnownFolder(Folder_Data), File);
        LoadGameFont(Font);
    }
    const game_font *Font = &GameFonts.List.Items[Index];
    return Font->Face.Font ? (Font->Version * MAX_GAME_FONTS + Index) & ~TYPEFACE_SHARP : 0;
}

static game_font *FontOfTypeface(typeface Typeface) {
    return Typeface & ~TYPEFACE_SHARP ? &GameFonts.List.Items[Typeface % MAX_GAME_FONTS] : NULL;
}

// The middle of a line is half a capital's height above the baseline.
static r32 BaselineOf(const face *Face) {
    int Top = 0;
    TTF_GlyphMetrics32(Face->Font, 'H', NULL, NULL, NULL, &Top, NULL);
    return RoundToPixel((r32)Top / 2);
}

// Hinting would only bend a pixel font.
static void PrepareGameFont(game_font *Font, u16 Size, b32 IsSharp) {
    int Hinting = Font->NativeSize ? TTF_HINTING_NONE : IsSharp ? TTF_HINTING_MONO : TTF_HINTING_LIGHT;
    if (TTF_GetFontHinting(Font->Face.Font) != Hinting)
        TTF_SetFontHinting(Font->Face.Font, Hinting);
    SetFaceSize(&Font->Face, Size);
}

static b32 IsGlyphOfSaneSize(const face *Face, u32 Character) {
    int Left, Right, Bottom, Top, Advance;
    return TTF_GlyphMetrics32(Face->Font, Character, &Left, &Right, &Bottom, &Top, &Advance) == 0 &&
           Maximum(Maximum(-Left, Right), Maximum(Maximum(-Bottom, Top), Advance)) <=
               LARGEST_GLYPH_IN_EMS * Face->Size;
}

sprite FetchGlyph(typeface Typeface, font Font, u32 Character) {
    game_font *Own = FontOfTypeface(Typeface);
    b32 IsSharp = (Typeface & TYPEFACE_SHARP) != 0;
    if (!Own || (!TTF_GlyphIsProvided32(Own->Face.Font, Character) && HasSystemFont()))
        return FetchSystemGlyph(Font, Character, IsSharp);
    u64 Key = MixBits(MixBits(Typeface) + ((u64)Font.Size << 32 | Character));
    sprite Sprite = {0};
    if (FindInAtlas(Key, &Sprite))
        return Sprite;
    PrepareGameFont(Own, Font.Size, IsSharp);
    IsSharp |= Own->NativeSize && Font.Size % Own->NativeSize == 0;
    return IsGlyphOfSaneSize(&Own->Face, Character)
               ? AddGlyph(Key, &Own->Face, Character, IsSharp, BaselineOf(&Own->Face))
               : Sprite;
}

font_metrics MeasureTypeface(typeface Typeface, u16 Size) {
    game_font *Own = FontOfTypeface(Typeface);
    if (!Own)
        return MeasureSystemFont(Size);
    PrepareGameFont(Own, Size, (Typeface & TYPEFACE_SHARP) != 0);
    TTF_Font *Font = Own->Face.Font;
    r32 Height = (r32)Maximum(TTF_FontHeight(Font), 1);
    return (font_metrics){Height, Maximum(Height, (r32)TTF_FontLineSkip(Font)),
                          (r32)TTF_FontAscent(Font) - BaselineOf(&Own->Face), Own->NativeSize};
}

b32 ReloadChangedFonts(void) {
    b32 Changed = false;
    ForEach(game_font, Font, &GameFonts.List) {
        if (!StampsMatch(OsStamp(Font->Path.Data), Font->Stamp)) {
            LoadGameFont(Font);
            Changed = true;
        }
    }
    return Changed;
}

b32 TakeFontProblem(problem *Problem) {
    problem *Waiting = &GameFonts.Problem;
    ForEach(game_font, Font, &GameFonts.List)
        Waiting = Waiting->Text[0] ? Waiting : &Font->Problem;
    *Problem = *Waiting;
    Waiting->Text[0] = 0;
    return Problem->Text[0] || TakeSystemFontProblem(Problem);
}

void FreeGameFonts(void) {
    ForEach(game_font, Font, &GameFonts.List) {
        CloseGameFace(Font->Face.Font);
        FreeBuffers(&Font->File, &Font->Path, &Font->Bytes);
    }
    FreeItems(&GameFonts.List);
    GameFonts.IsFull = false;
    GameFonts.Problem.Text[0] = 0;
}
