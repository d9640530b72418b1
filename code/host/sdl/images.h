// Loads the game's sprite sheets, stores the DLL's pixel patches, and saves pictures. PNG needs SDL2_image.
#pragma once

#include "platform/platform.h"

#include <SDL.h>

// SDL_RenderGeometryRaw takes its colours as SDL_Color from this version on.
#if !SDL_VERSION_ATLEAST(2, 0, 20)
#error "Tabula needs SDL 2.0.20 or later."
#endif

#define MAX_IMAGE_FILES 256
#define MAX_IMAGES (MAX_IMAGE_FILES + MAX_PIXEL_PATCHES) // Files come first.

typedef struct {
    buffer File, Path;
    file_stamp Stamp;
    // The last version that loaded, so a half-written file does not blank the game. Each pixel is a `color`.
    SDL_Surface *Surface;
    u32 Version;
} image;

internal u32 FindImageFile(const char *File);
internal u32 StorePixelPatch(u32 Slot, const color *Pixels);
internal color AverageImageColor(u32 Number, v2 TexelMin, v2 TexelMax);
internal const image *GetImage(u32 Number);
internal b32 ReloadChangedImages(void);
internal b32 TakeImageProblem(problem *Problem); // Returns each problem only once.
internal void FreeImages(void);

// Saves as BMP if the path ends in .bmp, and otherwise as PNG.
internal b32 SaveSurface(SDL_Surface *Surface, const char *Path, problem *Problem);
