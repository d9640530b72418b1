#include "host/renderer.h"

#include "host/atlas.h"

#define SCREEN_FORMAT SDL_PIXELFORMAT_RGB888

static void UploadArea(renderer *Renderer, atlas_area Area) {
    Renderer->Texels.Count = 0;
    for (u32 Y = 0; Y < Area.Height; Y++)
        for (u32 X = 0; X < Area.Width; X++)
            PushItem(&Renderer->Texels, (u32)AtlasRow(Area.Y + Y)[Area.X + X] << 24 | 0xFFFFFF);
    SDL_UpdateTexture(Renderer->Atlas,
                      &(SDL_Rect){(int)Area.X, (int)Area.Y, (int)Area.Width, (int)Area.Height},
                      Renderer->Texels.Items, (int)(Area.Width * sizeof(u32)));
}

static void UploadAtlas(renderer *Renderer) {
    if (!Renderer->Atlas) {
        // A streaming texture, because the software renderer run-length encodes a static one after each
        // update.
        Renderer->Atlas = SDL_CreateTexture(Renderer->Renderer, SDL_PIXELFORMAT_ARGB8888,
                                            SDL_TEXTUREACCESS_STREAMING, ATLAS_SIZE, ATLAS_SIZE);
        SDL_SetTextureBlendMode(Renderer->Atlas, SDL_BLENDMODE_BLEND);
        SDL_SetTextureScaleMode(Renderer->Atlas, SDL_ScaleModeLinear);
        Renderer->AtlasGeneration = 0;
    }
    if (Renderer->AtlasGeneration != AtlasGeneration())
        Renderer->UploadedAreas = 0;
    Renderer->AtlasGeneration = AtlasGeneration();
    while (Renderer->UploadedAreas < CountAtlasAreas())
        UploadArea(Renderer, GetAtlasArea(Renderer->UploadedAreas++));
}

static SDL_Texture *TextureFor(renderer *Renderer, u32 Number) {
    if (!Number)
        return Renderer->Atlas;
    const image *Image = GetImage(Number);
    SDL_Texture **Texture = &Renderer->Images[Number - 1].Texture;
    if (*Texture && Renderer->Images[Number - 1].Version == Image->Version)
        return *Texture;
    int Width = 0, Height = 0;
    if (*Texture)
        SDL_QueryTexture(*Texture, NULL, NULL, &Width, &Height);
    if (Width != Image->Surface->w || Height != Image->Surface->h) {
        if (*Texture)
            SDL_DestroyTexture(*Texture);
        *Texture = SDL_CreateTexture(Renderer->Renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STREAMING,
                                     Image->Surface->w, Image->Surface->h);
        // Filtering would bleed one frame of a sheet into the next.
        SDL_SetTextureScaleMode(*Texture, SDL_ScaleModeNearest);
        SDL_SetTextureBlendMode(*Texture, SDL_BLENDMODE_BLEND);
    }
    SDL_UpdateTexture(*Texture, NULL, Image->Surface->pixels, Image->Surface->pitch);
    Renderer->Images[Number - 1].Version = Image->Version;
    return *Texture;
}

static void RenderBatch(renderer *Renderer, const vertex *Vertices, const draw_batch *Batch) {
    static const int Corners[] = {0, 1, 2, 0, 2, 3};
    while (Renderer->Indices.Count < Batch->QuadCount * 6)
        PushItem(&Renderer->Indices,
                 (int)(Renderer->Indices.Count / 6 * 4) + Corners[Renderer->Indices.Count % 6]);
    rect Clip = Batch->Clip;
    SDL_RenderSetClipRect(Renderer->Renderer,
                          &(SDL_Rect){(int)Clip.X, (int)Clip.Y, (int)Clip.W, (int)Clip.H});
    const vertex *First = Vertices + (size_t)Batch->FirstQuad * 4;
    SDL_RenderGeometryRaw(Renderer->Renderer, TextureFor(Renderer, Batch->Image), &First->Position.X,
                          sizeof(vertex), (const SDL_Color *)&First->Color, sizeof(vertex), &First->Texel.X,
                          sizeof(vertex), (int)Batch->QuadCount * 4, Renderer->Indices.Items,
                          (int)Batch->QuadCount * 6, sizeof(int));
}

void RenderPicture(renderer *Renderer, const picture *Picture) {
    UploadAtlas(Renderer);
    SDL_RenderSetClipRect(Renderer->Renderer, NULL);
    SDL_SetRenderDrawColor(Renderer->Renderer, Picture->Background.R, Picture->Background.G,
                           Picture->Background.B, 255);
    SDL_RenderClear(Renderer->Renderer);
    for (u32 Index = 0; Index < Picture->BatchCount; Index++)
        if (Picture->Batches[Index].QuadCount && !IsRectEmpty(Picture->Batches[Index].Clip))
            RenderBatch(Renderer, Picture->Vertices, &Picture->Batches[Index]);
    SDL_RenderSetClipRect(Renderer->Renderer, NULL);
}

void DropTextures(renderer *Renderer) {
    if (Renderer->Atlas)
        SDL_DestroyTexture(Renderer->Atlas);
    Renderer->Atlas = NULL;
    for (u32 Index = 0; Index < MAX_IMAGES; Index++) {
        if (Renderer->Images[Index].Texture)
            SDL_DestroyTexture(Renderer->Images[Index].Texture);
        Renderer->Images[Index].Texture = NULL;
    }
}

void FreeRenderer(renderer *Renderer) {
    DropTextures(Renderer);
    if (Renderer->Renderer)
        SDL_DestroyRenderer(Renderer->Renderer);
    Renderer->Renderer = NULL;
    FreeItems(&Renderer->Indices);
    FreeItems(&Renderer->Texels);
}

SDL_Surface *ReadRendered(renderer *Renderer) {
    int Width = 0, Height = 0;
    SDL_GetRendererOutputSize(Renderer->Renderer, &Width, &Height);
    SDL_Surface *Surface = SDL_CreateRGBSurfaceWithFormat(0, Width, Height, 32, SCREEN_FORMAT);
    if (Surface &&
        SDL_RenderReadPixels(Renderer->Renderer, NULL, SCREEN_FORMAT, Surface->pixels, Surface->pitch) == 0)
        return Surface;
    SDL_FreeSurface(Surface);
    return NULL;
}

SDL_Surface *RenderOffscreen(const picture *Picture, u32 Width, u32 Height) {
    SDL_Surface *Surface = SDL_CreateRGBSurfaceWithFormat(0, (int)Width, (int)Height, 32, SCREEN_FORMAT);
    renderer Renderer = {.Renderer = Surface ? SDL_CreateSoftwareRenderer(Surface) : NULL};
    if (!Renderer.Renderer) {
        SDL_FreeSurface(Surface);
        return NULL;
    }
    RenderPicture(&Renderer, Picture);
    SDL_RenderFlush(Renderer.Renderer);
    FreeRenderer(&Renderer);
    return Surface;
}

b32 SavePictureFile(const picture *Picture, u32 Width, u32 Height, const char *Path, problem *Problem) {
    if (TakeImageProblem(Problem))
        return false;
    SDL_Surface *Surface = RenderOffscreen(Picture, Width, Height);
    b32 Ok =
        Surface ? SaveSurface(Surface, Path, Problem) : Fail(Problem, "cannot draw it: %s", SDL_GetError());
    SDL_FreeSurface(Surface);
    return Ok;
}
