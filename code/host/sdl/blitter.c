#include "host/sdl/renderer.h"

#define ONE_TEXEL 4294967296.0 // Texels are counted in fixed point, with 32 bits of fraction.

// Which texel a quad shows at a pixel, along one axis of the image.
typedef struct {
    s64 First;          // The quad's first texel.
    u64 Length;         // In fixed point, as the rest are.
    r64 AtZero, PerRow; // From the first texel to that at the centre of pixel (0, 0), and to the next row's.
    r64 PerColumn;
} texel_axis;

b32 CanBlitTo(const SDL_Surface *Target) {
    return Target->format->BytesPerPixel == 4 && Target->format->Gloss == 0;
}

// Normal is how much of the quad's side a step of one pixel covers.
static texel_axis MapTexelAxis(r32 Min, r32 Max, int Size, point Normal, v2 Corner) {
    r64 First = Clamp(floor((r64)Min * Size + 0.5), 0, Size - 1);
    r64 Length = (Clamp(floor((r64)Max * Size + 0.5), First + 1, Size) - First) * ONE_TEXEL;
    // A pixel whose centre lies between two texels gets the second, however its position is rounded.
    r64 AtZero = ((0.5 - Corner.X) * Normal.X + (0.5 - Corner.Y) * Normal.Y) * Length + ONE_TEXEL / 65536;
    return (texel_axis){(s64)First, (u64)Length, AtZero, Normal.Y * Length, Normal.X * Length};
}

static inline u32 ScaleByte(u32 Value, u32 Factor) {
    return (Value * Factor + 127) / 255;
}

static inline u32 PackPixel(const SDL_PixelFormat *Format, u32 Red, u32 Green, u32 Blue, u32 Alpha) {
    return Red << Format->Rshift | Green << Format->Gshift | Blue << Format->Bshift |
           (Alpha << Format->Ashift & Format->Amask);
}

static u32 BlendPixel(const SDL_PixelFormat *Format, u32 Under, color Over) {
    u32 Below = (Format->Amask ? Under >> Format->Ashift & 0xFF : 0xFF) * (255U - Over.A);
    u32 Above = Over.A * 255U, Both = Above + Below;
    u32 Red = ((Under >> Format->Rshift & 0xFF) * Below + Over.R * Above + Both / 2) / Both;
    u32 Green = ((Under >> Format->Gshift & 0xFF) * Below + Over.G * Above + Both / 2) / Both;
    u32 Blue = ((Under >> Format->Bshift & 0xFF) * Below + Over.B * Above + Both / 2) / Both;
    return PackPixel(Format, Red, Green, Blue, (Both + 127) / 255);
}

// The pixels whose centres a quad may cover.
static SDL_Rect PixelsOfQuad(const vertex *Quad, rect Clip) {
    v2 Min = Quad[0].Position, Max = Min;
    for (u32 Index = 1; Index < 4; Index++) {
        v2 At = Quad[Index].Position;
        Min = (v2){Minimum(Min.X, At.X), Minimum(Min.Y, At.Y)};
        Max = (v2){Maximum(Max.X, At.X), Maximum(Max.Y, At.Y)};
    }
    rect Area = IntersectRects((rect){Min.X, Min.Y, Max.X - Min.X, Max.Y - Min.Y}, Clip);
    if (IsRectEmpty(Area))
        return (SDL_Rect){0};
    int Left = (int)RoundToPixel(Area.X), Top = (int)RoundToPixel(Area.Y);
    return (SDL_Rect){Left, Top, (int)RoundToPixel(Area.X + Area.W) - Left,
                      (int)RoundToPixel(Area.Y + Area.H) - Top};
}

static void BlitQuad(SDL_Surface *Target, rect Clip, const SDL_Surface *Image, const vertex *Quad) {
    v2 Corner = Quad[0].Position, Across = SubtractV2(Quad[1].Position, Corner),
       Down = SubtractV2(Quad[3].Position, Corner);
    r64 Area = (r64)Across.X * Down.Y - (r64)Across.Y * Down.X;
    SDL_Rect Pixels = PixelsOfQuad(Quad, Clip);
    if (!(fabs(Area) > 0.25) || Pixels.w < 1)
        return;
    texel_axis U = MapTexelAxis(Quad[0].Texel.X, Quad[2].Texel.X, Image->w,
                                (point){Down.Y / Area, -Down.X / Area}, Corner);
    texel_axis V = MapTexelAxis(Quad[0].Texel.Y, Quad[2].Texel.Y, Image->h,
                                (point){-Across.Y / Area, Across.X / Area}, Corner);
    const SDL_PixelFormat Format = *Target->format;
    const color *Texels = (const color *)Image->pixels + V.First * Image->w + U.First, Tint = Quad->Color;
    const b32 IsTinted = (Tint.R & Tint.G & Tint.B & Tint.A) != 0xFF;
    const u64 Width = (u64)Image->w, StepU = (u64)(s64)Clamp(U.PerColumn, -1e18, 1e18),
              StepV = (u64)(s64)Clamp(V.PerColumn, -1e18, 1e18);
    for (int Y = Pixels.y; Y < Pixels.y + Pixels.h; Y++) {
        u32 *To = (u32 *)((u8 *)Target->pixels + (ptrdiff_t)Y * Target->pitch) + Pixels.x;
        u64 AtU = (u64)(s64)Clamp(U.AtZero + U.PerRow * Y + U.PerColumn * Pixels.x, -1e18, 1e18);
        u64 AtV = (u64)(s64)Clamp(V.AtZero + V.PerRow * Y + V.PerColumn * Pixels.x, -1e18, 1e18);
        for (const u32 *End = To + Pixels.w; To < End; To++, AtU += StepU, AtV += StepV) {
            if (AtU >= U.Length || AtV >= V.Length)
                continue;
            color Texel = Texels[(AtV >> 32) * Width + (AtU >> 32)];
            if (IsTinted)
                Texel = (color){(u8)ScaleByte(Texel.R, Tint.R), (u8)ScaleByte(Texel.G, Tint.G),
                                (u8)ScaleByte(Texel.B, Tint.B), (u8)ScaleByte(Texel.A, Tint.A)};
            if (Texel.A == 0xFF)
                *To = PackPixel(&Format, Texel.R, Texel.G, Texel.B, 0xFF);
            else if (Texel.A)
                *To = BlendPixel(&Format, *To, Texel);
        }
    }
}

void BlitQuads(SDL_Surface *Target, rect Clip, const SDL_Surface *Image, const vertex *Quads, u32 Count) {
    // SDL cuts the fractions off a clip rectangle.
    Clip = (rect){truncf(Clip.X), truncf(Clip.Y), truncf(Clip.W), truncf(Clip.H)};
    Clip = IntersectRects(Clip, (rect){0, 0, (r32)Target->w, (r32)Target->h});
    for (size_t Index = 0; Index < Count; Index++)
        BlitQuad(Target, Clip, Image, Quads + 4 * Index);
}
