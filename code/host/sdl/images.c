#include "host/io/io.h"
#include "host/os/os.h"
#include "host/sdl/renderer.h"

#ifdef TABULA_HAS_SDL_IMAGE
#include <SDL_image.h>
#define LoadSurface(File, Extension) IMG_LoadTyped_RW(File, 1, Extension)
#define WritePng(Surface, Stream) IMG_SavePNG_RW(Surface, Stream, 0)
#else
#define LoadSurface(File, Extension) ((void)(Extension), SDL_LoadBMP_RW(File, 1))
#define WritePng(Surface, Stream) SDL_SetError("this build has no SDL2_image, so it saves only .bmp files")
#endif

#define AVERAGED_SAMPLES 4 // Along each axis.

typedef struct {
    buffer File, Path;
    file_stamp Stamp;
} sprite_file;

static struct {
    image List[MAX_IMAGES];
    sprite_file Files[MAX_IMAGE_FILES]; // Those of the first images.
    u32 Count;
    b32 IsFull;
    problem Problem;
} Images;

SDL_Surface *DecodeImage(text Bytes, const char *Path) {
    const char *Dot = strrchr(Path, '.');
    SDL_Surface *Loaded = LoadSurface(OpenBytesStream(Bytes), Dot ? Dot + 1 : NULL);
    SDL_Surface *Surface = Loaded ? SDL_ConvertSurfaceFormat(Loaded, SDL_PIXELFORMAT_RGBA32, 0) : NULL;
    SDL_FreeSurface(Loaded);
    return Surface;
}

static void LoadImageFile(sprite_file *Sheet) {
    image *Image = &Images.List[Sheet - Images.Files];
    Sheet->Stamp = OsStamp(BufferString(&Sheet->Path));
    problem Problem;
    buffer Bytes = {0};
    b32 IsRead = ReadWholeFile(Sheet->Path.Data, &Bytes, &Problem);
    SDL_Surface *Surface = IsRead ? DecodeImage(BufferText(&Bytes), Sheet->Path.Data) : NULL;
    FreeBuffer(&Bytes);
    if (!Surface) {
        SetProblem(&Images.Problem, "%s: cannot load this image: %s", Sheet->Path.Data,
                   IsRead ? SDL_GetError() : Problem.Text);
        return;
    }
    SDL_FreeSurface(Image->Surface);
    Image->Surface = Surface;
    Image->Version++;
}

u32 FindImageFile(const char *File) {
    u32 Index = 0;
    while (Index < Images.Count && !TextsMatch(BufferText(&Images.Files[Index].File), TextOf(File)))
        Index++;
    if (Index == MAX_IMAGE_FILES) {
        if (!Images.IsFull)
            SetProblem(&Images.Problem, "%s: cannot load more than %d images", File, MAX_IMAGE_FILES);
        Images.IsFull = true;
        return 0;
    }
    sprite_file *Sheet = &Images.Files[Index];
    if (Index == Images.Count) {
        Images.Count++;
        SetBuffer(&Sheet->File, TextOf(File));
        AppendFormat(&Sheet->Path, "%s%s", Platform()->Files.KnownFolder(Folder_Data), File);
        LoadImageFile(Sheet);
    }
    return Images.List[Index].Surface ? Index + 1 : 0;
}

u32 StorePixelPatch(u32 Slot, const color *Pixels) {
    if (Slot >= MAX_PIXEL_PATCHES)
        return 0;
    image *Image = &Images.List[MAX_IMAGE_FILES + Slot];
    if (!Image->Surface)
        Image->Surface =
            SDL_CreateRGBSurfaceWithFormat(0, PIXEL_PATCH_SIZE, PIXEL_PATCH_SIZE, 32, SDL_PIXELFORMAT_RGBA32);
    if (!Image->Surface)
        return 0;
    memcpy(Image->Surface->pixels, Pixels, sizeof(color) * PIXEL_PATCH_SIZE * PIXEL_PATCH_SIZE);
    Image->Version++;
    return MAX_IMAGE_FILES + Slot + 1;
}

static size_t SampledPixel(r32 Min, r32 Max, u32 Sample, int Size) {
    r32 At = (Min + (Max - Min) * ((r32)Sample + 0.5F) / AVERAGED_SAMPLES) * (r32)Size;
    return (size_t)Clamp(At, 0, (r32)(Size - 1));
}

// Weighted by alpha, as a clear pixel's colour means nothing.
color AverageImageColor(u32 Number, v2 TexelMin, v2 TexelMax) {
    const SDL_Surface *Surface = Number && Number <= MAX_IMAGES ? GetImage(Number)->Surface : NULL;
    u32 Red = 0, Green = 0, Blue = 0, Alpha = 0, Count = AVERAGED_SAMPLES * AVERAGED_SAMPLES;
    for (u32 Index = 0; Surface && Index < Count; Index++) {
        size_t X = SampledPixel(TexelMin.X, TexelMax.X, Index % AVERAGED_SAMPLES, Surface->w);
        size_t Y = SampledPixel(TexelMin.Y, TexelMax.Y, Index / AVERAGED_SAMPLES, Surface->h);
        color Pixel = ((const color *)((const u8 *)Surface->pixels + Y * (size_t)Surface->pitch))[X];
        Red += (u32)Pixel.R * Pixel.A;
        Green += (u32)Pixel.G * Pixel.A;
        Blue += (u32)Pixel.B * Pixel.A;
        Alpha += Pixel.A;
    }
    return Alpha ? (color){(u8)(Red / Alpha), (u8)(Green / Alpha), (u8)(Blue / Alpha), (u8)(Alpha / Count)}
                 : (color){0};
}

image *GetImage(u32 Number) {
    return &Images.List[Number - 1];
}

b32 ReloadChangedImages(void) {
    b32 Changed = false;
    for (sprite_file *Sheet = Images.Files; Sheet < Images.Files + Images.Count; Sheet++) {
        if (!StampsMatch(OsStamp(Sheet->Path.Data), Sheet->Stamp)) {
            LoadImageFile(Sheet);
            Changed = true;
        }
    }
    return Changed;
}

void ReportImageProblem(const char *Message) {
    SetProblem(&Images.Problem, "%s", Message);
}

b32 TakeImageProblem(problem *Problem) {
    *Problem = Images.Problem;
    Images.Problem.Text[0] = 0;
    return Problem->Text[0] != 0;
}

void FreeImages(void) {
    for (sprite_file *Sheet = Images.Files; Sheet < Images.Files + Images.Count; Sheet++)
        FreeBuffers(&Sheet->File, &Sheet->Path);
    for (image *Image = Images.List; Image < Images.List + MAX_IMAGES; Image++) {
        if (!Image->Surface)
            continue;
        SDL_FreeSurface(Image->Surface);
        Image->Surface = NULL;
    }
    Images.Count = 0;
    Images.IsFull = false;
}

b32 SaveSurface(SDL_Surface *Surface, const char *Path, problem *Problem) {
    SDL_RWops *Stream = OpenScratchStream();
    int Result = EndsWithAnyCase(TextOf(Path), Literal(".bmp")) ? SDL_SaveBMP_RW(Surface, Stream, 0)
                                                                : WritePng(Surface, Stream);
    b32 Ok = Result == 0 ? SaveFileSafely(Path, GetScratchBytes(Stream), Problem)
                         : Fail(Problem, "cannot encode it: %s", SDL_GetError());
    SDL_RWclose(Stream);
    return Ok;
}

b32 EncodePixelsAsPng(const color *Pixels, u32 Width, u32 Height, text *Out, problem *Problem) {
    static buffer Bytes; // The caller has another heap, so it cannot own these.
    SDL_Surface *Surface = SDL_CreateRGBSurfaceWithFormatFrom(
        (color *)Pixels, (int)Width, (int)Height, 32, (int)(Width * sizeof(color)), SDL_PIXELFORMAT_RGBA32);
    SDL_RWops *Stream = OpenScratchStream();
    b32 Ok = (Surface && WritePng(Surface, Stream) == 0) || Fail(Problem, "%s", SDL_GetError());
    SetBuffer(&Bytes, GetScratchBytes(Stream));
    *Out = BufferText(&Bytes);
    SDL_RWclose(Stream);
    SDL_FreeSurface(Surface);
    return Ok;
}
