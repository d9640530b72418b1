// Draws the DLL's pictures through an SDL_Renderer, a call for each batch.
#pragma once

#include "platform/platform.h"

#include <SDL.h>

// images.c: loads sprite sheets, stores the DLL's pixel patches, and saves pictures. PNG needs SDL2_image.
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

// renderer.c: an image as the renderer holds it. One too large for a texture is cut into a grid of pieces.
typedef struct {
    array_of(SDL_Texture *) Pieces; // Row by row. Each is made when it is first drawn.
    u32 Version;
} image_textures;

// Set Renderer and zero the rest.
typedef struct {
    SDL_Renderer *Renderer;
    int PieceSize;
    SDL_Texture *Atlas;
    u32 AtlasGeneration, UploadedAreas;
    image_textures Images[MAX_IMAGES];
    array_of(int) Indices;
    u32_array Texels;
    problem Failure;  // The first failure in the latest picture.
    problem Reported; // What TakeRenderProblem last gave.
} renderer;

// False if an SDL call failed, and Failure then says why. The rest of the picture is still drawn.
internal b32 RenderPicture(renderer *Renderer, const picture *Picture);
// Returns a failure only once, even if every picture repeats it.
internal b32 TakeRenderProblem(renderer *Renderer, problem *Problem);
internal void DropTextures(renderer *Renderer); // They are made again when they are next needed.
internal void FreeRenderer(renderer *Renderer);

// Both give null if any of the picture is missing, and otherwise a surface for the caller to free.
internal SDL_Surface *RenderAndRead(renderer *Renderer, const picture *Picture, problem *Problem);
internal SDL_Surface *RenderOffscreen(const picture *Picture, u32 Width, u32 Height, problem *Problem);

internal b32 SavePictureFile(const picture *Picture, u32 Width, u32 Height, const char *Path,
                             problem *Problem);
