// Draws the DLL's pictures through an SDL_Renderer, a call for each batch.
#pragma once

#include "host/images.h"

// Set Renderer and zero the rest.
typedef struct {
    SDL_Renderer *Renderer;
    SDL_Texture *Atlas;
    u32 AtlasGeneration, UploadedAreas;
    struct {
        SDL_Texture *Texture;
        u32 Version;
    } Images[MAX_IMAGES];
    array_of(int) Indices;
    u32_array Texels;
} renderer;

internal void RenderPicture(renderer *Renderer, const picture *Picture);
internal void DropTextures(renderer *Renderer); // They are made again when they are next needed.
internal void FreeRenderer(renderer *Renderer);

// The caller frees the surface. The first reads back what was just rendered; the second needs no window.
internal SDL_Surface *ReadRendered(renderer *Renderer);
internal SDL_Surface *RenderOffscreen(const picture *Picture, u32 Width, u32 Height);

internal b32 SavePictureFile(const picture *Picture, u32 Width, u32 Height, const char *Path,
                             problem *Problem);
