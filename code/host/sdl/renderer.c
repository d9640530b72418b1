#include "host/sdl/renderer.h"

#include "host/sdl/devices.h"

#define SCREEN_FORMAT SDL_PIXELFORMAT_RGB888
#define LARGEST_PLAIN_SPRITE 4096
#define LARGEST_PIECE 16384 // The software renderer states no limit, but cannot scale from any size.

// Keeps SDL's reason for the first call that fails in a picture.
static b32 CheckRender(renderer *Renderer, b32 Succeeded) {
    if (!Succeeded && !Renderer->Failure.Text[0])
        SetProblem(&Renderer->Failure, "cannot draw a part of the picture: %s", SDL_GetError());
    return Succeeded;
}

// Makes a streaming texture, because the software renderer run-length encodes a static one after each update.
static SDL_Texture *MakeTexture(renderer *Renderer, u32 Format, SDL_Rect Area, SDL_ScaleMode Mode) {
    SDL_Texture *Texture =
        SDL_CreateTexture(Renderer->Renderer, Format, SDL_TEXTUREACCESS_STREAMING, Area.w, Area.h);
    if (CheckRender(Renderer, Texture && SDL_SetTextureBlendMode(Texture, SDL_BLENDMODE_BLEND) == 0 &&
                                  SDL_SetTextureScaleMode(Texture, Mode) == 0))
        return Texture;
    if (Texture)
        SDL_DestroyTexture(Texture);
    return NULL;
}

static b32 UploadArea(renderer *Renderer, const u8 *Coverage, atlas_area Area) {
    Renderer->Texels.Count = 0;
    for (u32 Y = 0; Y < Area.Height; Y++)
        for (u32 X = 0; X < Area.Width; X++)
            PushItem(&Renderer->Texels,
                     (u32)Coverage[(Area.Y + Y) * ATLAS_SIZE + Area.X + X] << 24 | 0xFFFFFF);
    SDL_Rect Rect = {(int)Area.X, (int)Area.Y, (int)Area.Width, (int)Area.Height};
    return CheckRender(Renderer, SDL_UpdateTexture(Renderer->Atlas, &Rect, Renderer->Texels.Items,
                                                   (int)(Area.Width * sizeof(u32))) == 0);
}

static void UploadAtlas(renderer *Renderer) {
    if (!Renderer->Atlas) {
        Renderer->Atlas = MakeTexture(Renderer, SDL_PIXELFORMAT_ARGB8888,
                                      (SDL_Rect){0, 0, ATLAS_SIZE, ATLAS_SIZE}, SDL_ScaleModeLinear);
        Renderer->AtlasGeneration = 0;
    }
    if (Renderer->AtlasGeneration != AtlasGeneration())
        Renderer->UploadedAreas = 0;
    Renderer->AtlasGeneration = AtlasGeneration();
    atlas_contents Contents = GetAtlasContents();
    while (Renderer->Atlas && Renderer->UploadedAreas < Contents.AreaCount &&
           UploadArea(Renderer, Contents.Coverage, Contents.Areas[Renderer->UploadedAreas]))
        Renderer->UploadedAreas++;
}

static void DropPieces(image_textures *Textures) {
    ForEach(SDL_Texture *, Piece, &Textures->Pieces)
        if (*Piece)
            SDL_DestroyTexture(*Piece);
    FreeItems(&Textures->Pieces);
}

// The rectangle of the image's piece that contains a texel.
static SDL_Rect PieceAround(const renderer *Renderer, const SDL_Surface *Surface, int X, int Y) {
    int Size = Renderer->PieceSize, Left = X / Size * Size, Top = Y / Size * Size;
    return (SDL_Rect){Left, Top, Minimum(Size, Surface->w - Left), Minimum(Size, Surface->h - Top)};
}

static SDL_Texture *TextureOfPiece(renderer *Renderer, u32 Number, SDL_Rect Piece) {
    const image *Image = GetImage(Number);
    const SDL_Surface *Surface = Image->Surface;
    image_textures *Textures = &Renderer->Images[Number - 1];
    if (Textures->Version != Image->Version)
        DropPieces(Textures);
    Textures->Version = Image->Version;
    int Size = Renderer->PieceSize, Columns = (Surface->w - 1) / Size + 1;
    u32 Index = (u32)(Piece.y / Size * Columns + Piece.x / Size);
    while (Textures->Pieces.Count <= Index)
        PushItem(&Textures->Pieces, NULL);
    SDL_Texture **Texture = &Textures->Pieces.Items[Index];
    if (*Texture)
        return *Texture;
    // Filtering would bleed one frame of a sheet into the next.
    *Texture = MakeTexture(Renderer, SDL_PIXELFORMAT_RGBA32, Piece, SDL_ScaleModeNearest);
    const color *Row = (const color *)((const u8 *)Surface->pixels + (ptrdiff_t)Piece.y * Surface->pitch);
    if (*Texture &&
        !CheckRender(Renderer, SDL_UpdateTexture(*Texture, NULL, Row + Piece.x, Surface->pitch) == 0)) {
        SDL_DestroyTexture(*Texture);
        *Texture = NULL;
    }
    return *Texture;
}

// Quads whose texture is missing are left out, as SDL would draw them white.
static void RenderQuads(renderer *Renderer, SDL_Texture *Texture, const vertex *First, u32 Count) {
    static const int Corners[] = {0, 1, 2, 0, 2, 3};
    while (Renderer->Indices.Count < Count * 6)
        PushItem(&Renderer->Indices,
                 (int)(Renderer->Indices.Count / 6 * 4) + Corners[Renderer->Indices.Count % 6]);
    if (Texture)
        CheckRender(Renderer,
                    SDL_RenderGeometryRaw(Renderer->Renderer, Texture, &First->Position.X, sizeof(vertex),
                                          (const SDL_Color *)&First->Color, sizeof(vertex), &First->Texel.X,
                                          sizeof(vertex), (int)Count * 4, Renderer->Indices.Items,
                                          (int)Count * 6, sizeof(int)) == 0);
}

// The vertex at which Quad shows texel (X, Y) of the image. It is on a whole pixel, so that the pieces meet.
static vertex CornerOfPiece(const vertex *Quad, SDL_Rect Shown, SDL_Rect Piece, int X, int Y) {
    v2 Across = ScaleV2(SubtractV2(Quad[1].Position, Quad[0].Position), (r32)(X - Shown.x) / (r32)Shown.w);
    v2 Down = ScaleV2(SubtractV2(Quad[3].Position, Quad[0].Position), (r32)(Y - Shown.y) / (r32)Shown.h);
    v2 At = AddV2(Quad[0].Position, AddV2(Across, Down));
    return (vertex){{RoundToPixel(At.X), RoundToPixel(At.Y)},
                    Quad->Color,
                    {TexelAt((u32)(X - Piece.x), (u32)Piece.w), TexelAt((u32)(Y - Piece.y), (u32)Piece.h)}};
}

static int NearestTexel(r32 Fraction, int Size, int Least, int Most) {
    return (int)Clamp(floor((r64)Fraction * Size + 0.5), Least, Most);
}

static void RenderQuadInPieces(renderer *Renderer, u32 Number, const vertex *Quad) {
    const SDL_Surface *Surface = GetImage(Number)->Surface;
    int Left = NearestTexel(Quad[0].Texel.X, Surface->w, 0, Surface->w - 1),
        Top = NearestTexel(Quad[0].Texel.Y, Surface->h, 0, Surface->h - 1),
        Right = NearestTexel(Quad[2].Texel.X, Surface->w, Left + 1, Surface->w),
        Bottom = NearestTexel(Quad[2].Texel.Y, Surface->h, Top + 1, Surface->h);
    SDL_Rect Shown = {Left, Top, Right - Left, Bottom - Top};
    for (int Y = Top, EndY = Top; Y < Bottom; Y = EndY) {
        for (int X = Left; X < Right;) {
            SDL_Rect Piece = PieceAround(Renderer, Surface, X, Y);
            int EndX = Minimum(Right, Piece.x + Piece.w);
            EndY = Minimum(Bottom, Piece.y + Piece.h);
            vertex Corners[] = {
                CornerOfPiece(Quad, Shown, Piece, X, Y), CornerOfPiece(Quad, Shown, Piece, EndX, Y),
                CornerOfPiece(Quad, Shown, Piece, EndX, EndY), CornerOfPiece(Quad, Shown, Piece, X, EndY)};
            RenderQuads(Renderer, TextureOfPiece(Renderer, Number, Piece), Corners, 1);
            X = EndX;
        }
    }
}

// Gives what a software renderer draws on, with all that it was asked to draw so far. Null for a GPU.
static SDL_Surface *FlushToSurface(renderer *Renderer) {
    SDL_Surface *Target =
        Renderer->Window && Renderer->IsSoftware ? SDL_GetWindowSurface(Renderer->Window) : Renderer->Target;
    return Target && CanBlitTo(Target) && SDL_RenderFlush(Renderer->Renderer) == 0 ? Target : NULL;
}

// SDL's software renderer is left with the sprites that it can draw: upright, and not enormous.
static b32 HasOnlyPlainQuads(const vertex *Quad, u32 Count) {
    for (const vertex *End = Quad + (size_t)Count * 4; Quad < End; Quad += 4) {
        v2 Size = SubtractV2(Quad[2].Position, Quad[0].Position);
        if (Minimum(Size.X, Size.Y) < 0 || Maximum(Size.X, Size.Y) > LARGEST_PLAIN_SPRITE)
            return false;
    }
    return true;
}

static void RenderBatch(renderer *Renderer, const vertex *Vertices, const draw_batch *Batch) {
    SDL_Rect Clip = {(int)Batch->Clip.X, (int)Batch->Clip.Y, (int)Batch->Clip.W, (int)Batch->Clip.H};
    CheckRender(Renderer, SDL_RenderSetClipRect(Renderer->Renderer, &Clip) == 0);
    const vertex *First = Vertices + (size_t)Batch->FirstQuad * 4;
    const SDL_Surface *Surface = Batch->Image ? GetImage(Batch->Image)->Surface : NULL;
    b32 MayBlit = Surface && (Batch->Image > MAX_IMAGE_FILES || Renderer->IsForScreen ||
                              !HasOnlyPlainQuads(First, Batch->QuadCount));
    SDL_Surface *Target = MayBlit ? FlushToSurface(Renderer) : NULL;
    if (Target)
        BlitQuads(Target, Batch->Clip, Surface, First, Batch->QuadCount);
    else if (!Surface)
        RenderQuads(Renderer, Renderer->Atlas, First, Batch->QuadCount);
    else if (Maximum(Surface->w, Surface->h) <= Renderer->PieceSize)
        RenderQuads(Renderer, TextureOfPiece(Renderer, Batch->Image, PieceAround(Renderer, Surface, 0, 0)),
                    First, Batch->QuadCount);
    else
        for (size_t Index = 0; Index < Batch->QuadCount; Index++)
            RenderQuadInPieces(Renderer, Batch->Image, First + Index * 4);
}

static void LearnAboutRenderer(renderer *Renderer) {
    SDL_RendererInfo Info = {0};
    CheckRender(Renderer, SDL_GetRendererInfo(Renderer->Renderer, &Info) == 0);
    int Limit = Minimum(Info.max_texture_width, Info.max_texture_height);
    Renderer->PieceSize = Limit > 0 ? Minimum(Limit, LARGEST_PIECE) : LARGEST_PIECE;
    Renderer->IsSoftware = (Info.flags & SDL_RENDERER_SOFTWARE) != 0;
}

static void BeginRendering(renderer *Renderer) {
    Renderer->Failure.Text[0] = 0;
    if (!Renderer->PieceSize)
        LearnAboutRenderer(Renderer);
    UploadAtlas(Renderer);
}

static void ClearTo(renderer *Renderer, color Color) {
    CheckRender(Renderer, SDL_SetRenderDrawColor(Renderer->Renderer, Color.R, Color.G, Color.B, 255) == 0 &&
                              SDL_RenderClear(Renderer->Renderer) == 0);
}

static void RenderBatches(renderer *Renderer, const picture *Picture, u32 First, u32 End) {
    for (u32 Index = First; Index < End; Index++)
        if (Picture->Batches[Index].QuadCount && !IsRectEmpty(Picture->Batches[Index].Clip))
            RenderBatch(Renderer, Picture->Vertices, &Picture->Batches[Index]);
    CheckRender(Renderer, SDL_RenderSetClipRect(Renderer->Renderer, NULL) == 0);
}

static void DropScreen(renderer *Renderer) {
    if (Renderer->Screen)
        SDL_DestroyTexture(Renderer->Screen);
    if (Renderer->ScreenRenderer) {
        FreeRenderer(Renderer->ScreenRenderer);
        SDL_FreeSurface(Renderer->ScreenRenderer->Target);
        Release(Renderer->ScreenRenderer);
    }
    Renderer->Screen = NULL;
    Renderer->ScreenRenderer = NULL;
}

static b32 PrepareScreen(renderer *Renderer, int Width, int Height) {
    int OldWidth = 0, OldHeight = 0;
    if (Renderer->Screen && SDL_QueryTexture(Renderer->Screen, NULL, NULL, &OldWidth, &OldHeight) == 0 &&
        OldWidth == Width && OldHeight == Height)
        return true;
    DropScreen(Renderer);
    if (!Renderer->IsSoftware && SDL_RenderTargetSupported(Renderer->Renderer))
        Renderer->Screen =
            SDL_CreateTexture(Renderer->Renderer, SCREEN_FORMAT, SDL_TEXTUREACCESS_TARGET, Width, Height);
    if (Renderer->Screen)
        return true;
    SDL_Surface *Surface = SDL_CreateRGBSurfaceWithFormat(0, Width, Height, 32, SCREEN_FORMAT);
    renderer *Inner = Renderer->ScreenRenderer = Allocate(renderer, 1);
    Inner->Renderer = Surface ? SDL_CreateSoftwareRenderer(Surface) : NULL;
    Inner->Target = Surface;
    Inner->IsForScreen = true;
    if (Inner->Renderer)
        Renderer->Screen =
            SDL_CreateTexture(Renderer->Renderer, SCREEN_FORMAT, SDL_TEXTUREACCESS_STREAMING, Width, Height);
    return CheckRender(Renderer, Renderer->Screen != NULL);
}

// Draws the fixed screen's batches into the Screen texture.
static void FillScreen(renderer *Renderer, const picture *Picture) {
    const fixed_screen *Screen = &Picture->Screen;
    renderer *Inner = Renderer->ScreenRenderer;
    if (Inner)
        BeginRendering(Inner);
    else if (!CheckRender(Renderer, SDL_SetRenderTarget(Renderer->Renderer, Renderer->Screen) == 0))
        return;
    ClearTo(Inner ? Inner : Renderer, Screen->Background);
    RenderBatches(Inner ? Inner : Renderer, Picture, Screen->FirstBatch,
                  Screen->FirstBatch + Screen->BatchCount);
    if (!Inner) {
        CheckRender(Renderer, SDL_SetRenderTarget(Renderer->Renderer, NULL) == 0);
        return;
    }
    Renderer->Failure = Renderer->Failure.Text[0] ? Renderer->Failure : Inner->Failure;
    CheckRender(Renderer, SDL_RenderFlush(Inner->Renderer) == 0 &&
                              SDL_UpdateTexture(Renderer->Screen, NULL, Inner->Target->pixels,
                                                Inner->Target->pitch) == 0);
}

// Only a screen that must be shrunk is smoothed, as it would otherwise lose whole lines.
static void ShowScreen(renderer *Renderer, const fixed_screen *Screen) {
    SDL_Rect Place = {(int)Screen->Place.X, (int)Screen->Place.Y, (int)Screen->Place.W, (int)Screen->Place.H};
    SDL_ScaleMode Mode = Place.w < (int)Screen->Width ? SDL_ScaleModeLinear : SDL_ScaleModeNearest;
    CheckRender(Renderer, SDL_SetTextureScaleMode(Renderer->Screen, Mode) == 0 &&
                              SDL_RenderCopy(Renderer->Renderer, Renderer->Screen, NULL, &Place) == 0);
}

b32 RenderPicture(renderer *Renderer, const picture *Picture) {
    const fixed_screen *Screen = &Picture->Screen;
    BeginRendering(Renderer);
    b32 HasScreen = Screen->Width && PrepareScreen(Renderer, (int)Screen->Width, (int)Screen->Height);
    if (HasScreen)
        FillScreen(Renderer, Picture);
    ClearTo(Renderer, Picture->Background);
    RenderBatches(Renderer, Picture, 0, Screen->FirstBatch);
    if (HasScreen)
        ShowScreen(Renderer, Screen);
    RenderBatches(Renderer, Picture, Screen->FirstBatch + Screen->BatchCount, Picture->BatchCount);
    CheckRender(Renderer, SDL_RenderFlush(Renderer->Renderer) == 0);
    return !Renderer->Failure.Text[0];
}

b32 TakeRenderProblem(renderer *Renderer, problem *Problem) {
    if (!Renderer->Failure.Text[0] || DoStringsMatch(Renderer->Failure.Text, Renderer->Reported.Text))
        return false;
    *Problem = Renderer->Reported = Renderer->Failure;
    return true;
}

void DropTextures(renderer *Renderer) {
    DropScreen(Renderer);
    if (Renderer->Atlas)
        SDL_DestroyTexture(Renderer->Atlas);
    Renderer->Atlas = NULL;
    for (u32 Index = 0; Index < MAX_IMAGES; Index++)
        DropPieces(&Renderer->Images[Index]);
}

void FreeRenderer(renderer *Renderer) {
    DropTextures(Renderer);
    if (Renderer->Renderer)
        SDL_DestroyRenderer(Renderer->Renderer);
    Renderer->Renderer = NULL;
    FreeItems(&Renderer->Indices);
    FreeItems(&Renderer->Texels);
}

static SDL_Surface *FailToRender(renderer *Renderer, SDL_Surface *Surface, problem *Problem) {
    CheckRender(Renderer, false);
    *Problem = Renderer->Failure;
    SDL_FreeSurface(Surface);
    return NULL;
}

SDL_Surface *RenderAndRead(renderer *Renderer, const picture *Picture, problem *Problem) {
    int Width = 0, Height = 0;
    if (!RenderPicture(Renderer, Picture) ||
        SDL_GetRendererOutputSize(Renderer->Renderer, &Width, &Height) != 0)
        return FailToRender(Renderer, NULL, Problem);
    SDL_Surface *Surface = SDL_CreateRGBSurfaceWithFormat(0, Width, Height, 32, SCREEN_FORMAT);
    if (!Surface ||
        SDL_RenderReadPixels(Renderer->Renderer, NULL, SCREEN_FORMAT, Surface->pixels, Surface->pitch) != 0)
        return FailToRender(Renderer, Surface, Problem);
    return Surface;
}

SDL_Surface *RenderOffscreen(const picture *Picture, u32 Width, u32 Height, problem *Problem) {
    SDL_Surface *Surface = SDL_CreateRGBSurfaceWithFormat(0, (int)Width, (int)Height, 32, SCREEN_FORMAT);
    renderer Renderer = {.Renderer = Surface ? SDL_CreateSoftwareRenderer(Surface) : NULL, .Target = Surface};
    b32 Ok = Renderer.Renderer && RenderPicture(&Renderer, Picture);
    FreeRenderer(&Renderer);
    return Ok ? Surface : FailToRender(&Renderer, Surface, Problem);
}

static SDL_Surface *BlitOnClearGround(const picture *Picture, u32 Width, u32 Height, problem *Problem) {
    SDL_Surface *Surface =
        SDL_CreateRGBSurfaceWithFormat(0, (int)Width, (int)Height, 32, SDL_PIXELFORMAT_RGBA32);
    if (!Surface)
        SetProblem(Problem, "cannot draw the picture: %s", SDL_GetError());
    for (u32 Index = 0; Surface && Index < Picture->BatchCount; Index++) {
        const draw_batch *Batch = &Picture->Batches[Index];
        if (Batch->Image)
            BlitQuads(Surface, Batch->Clip, GetImage(Batch->Image)->Surface,
                      Picture->Vertices + (size_t)Batch->FirstQuad * 4, Batch->QuadCount);
    }
    return Surface;
}

b32 SavePictureFile(const picture *Picture, u32 Width, u32 Height, const char *Path, problem *Problem) {
    if (TakeImageProblem(Problem) || TakeFontProblem(Problem))
        return false;
    SDL_Surface *Surface = Picture->Background.A ? RenderOffscreen(Picture, Width, Height, Problem)
                                                 : BlitOnClearGround(Picture, Width, Height, Problem);
    b32 Ok = Surface && SaveSurface(Surface, Path, Problem);
    SDL_FreeSurface(Surface);
    return Ok;
}
