// Draws the DLL's pictures through an SDL_Renderer, a call for each batch.
#pragma once

#include "host/sdl/images.h"

// An image as the renderer holds it. An image that is too large for one texture is cut into a grid of pieces.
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
