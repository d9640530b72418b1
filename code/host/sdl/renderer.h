// Draws the DLL's pictures through an SDL_Renderer, a call for each batch.
#pragma once

#include "platform/platform.h"

#include <SDL.h>

// images.c: loads sprite sheets, stores the DLL's pixel patches, and saves pictures. PNG needs SDL2_image.
#if !SDL_VERSION_ATLEAST(2, 0, 20)
#error "Tabula needs SDL 2.0.20 or later."
#endif

#define MAX_IMAGE_FILES 256
#define FIRST_ART_TEXTURE (MAX_IMAGE_FILES + MAX_PIXEL_PATCHES + 1) // Sprite sheets come first, from 1.
#define MAX_ART_PAGES 64
#define MAX_IMAGES (FIRST_ART_TEXTURE - 1 + MAX_ART_IMAGES + MAX_ART_PAGES)

typedef struct {
    // The last version that loaded, so a half-written file does not blank the game. Each pixel is a `color`.
    SDL_Surface *Surface;
    u32 Version;
} image;

internal u32 FindImageFile(const char *File);
internal u32 StorePixelPatch(u32 Slot, const color *Pixels);
internal color AverageImageColor(u32 Number, v2 TexelMin, v2 TexelMax);
internal image *GetImage(u32 Number);
// Gives pixels that are `color`s, or null. The path only hints at the format.
internal SDL_Surface *DecodeImage(text Bytes, const char *Path);
internal b32 ReloadChangedImages(void);
internal void ReportImageProblem(const char *Message);
internal b32 TakeImageProblem(problem *Problem); // Returns each problem only once.
internal void FreeImages(void);

// Saves as BMP if the path ends in .bmp, and otherwise as PNG.
internal b32 SaveSurface(SDL_Surface *Surface, const char *Path, problem *Problem);
internal b32 EncodePixelsAsPng(const color *Pixels, u32 Width, u32 Height, text *Out, problem *Problem);

// art_images.c: the images of tilesets and image layers. See atlas_api.
internal const art_image *FindArtImageFile(text Places, color Key);
internal const art_image *FindDataImageFile(const char *Name);
internal u32 VersionOfArtImages(void);
internal b32 ReloadChangedArtImages(void); // Each call looks at only some of the files.
internal b32 LendArtImage(const char *Path, text Bytes);
internal void FreeArtImages(void);

// image_size.c: reads a size from the start of a PNG, JPEG, GIF or BMP file. False for anything else.
internal b32 PeekImageSize(text Bytes, u32 *Width, u32 *Height);

// blitter.c: draws art without a GPU. SDL's software renderer cannot mirror a quad across its diagonal,
// stretches one that is clipped, and has no transparent ground.
internal b32 CanBlitTo(const SDL_Surface *Target);
internal void BlitQuads(SDL_Surface *Target, rect Clip, const SDL_Surface *Image, const vertex *Quads,
                        u32 Count);

// renderer.c: an image as the renderer holds it. One too large for a texture is cut into a grid of pieces.
typedef struct {
    array_of(SDL_Texture *) Pieces; // Row by row. Each is made when it is first drawn.
    u32 Version;
} image_textures;

// Set Renderer, and the Window or the Target that it draws on. Zero the rest.
typedef struct renderer {
    SDL_Renderer *Renderer;
    int PieceSize;
    SDL_Window *Window;
    SDL_Surface *Target;
    b32 IsSoftware;
    SDL_Texture *Atlas;
    u32 AtlasGeneration, UploadedAreas;
    image_textures Images[MAX_IMAGES];
    SDL_Texture *Screen; // Holds a picture's fixed screen.
    // Draws that screen into memory, if this renderer has no GPU or cannot draw into a texture.
    struct renderer *ScreenRenderer;
    b32 IsForScreen; // This is such a renderer, and owns its Target.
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
