// A sketch is the level as the board shows it from afar. Its quads are painted as usual, read back into
// pixels, and then taken out of the picture again.
#include "editor/files/thumbnails.h"

#define MASK_COVERAGE 0.4F // A guess, as the atlas cannot be read.

static color PutColorOver(color Under, color Over) {
    if (Over.A == 0xFF || !Under.A)
        return Over;
    r32 Above = (r32)Over.A / 255, Both = Above + (1 - Above) * (r32)Under.A / 255;
    Under.A = Over.A = 0xFF;
    return WithAlpha(MixColors(Under, Over, Minimum(Above / Both, 1)), Minimum(Both, 1));
}

static color TintSample(color Sample, color Tint) {
    return (color){(u8)(Sample.R * Tint.R / 255), (u8)(Sample.G * Tint.G / 255),
                   (u8)(Sample.B * Tint.B / 255), (u8)(Sample.A * Tint.A / 255)};
}

// A quad counts as the upright rectangle between two of its corners. A flipped one has those the other way.
static void SketchQuad(const vertex *Quad, u32 Image, cell Size, color *Pixels) {
    v2 From = Quad[0].Position, Span = SubtractV2(Quad[2].Position, From), To = Quad[2].Position;
    if (fabsf(Span.X) < 0.5F || fabsf(Span.Y) < 0.5F)
        return;
    v2 Texels = SubtractV2(Quad[2].Texel, Quad[0].Texel), Step = {Texels.X / Span.X, Texels.Y / Span.Y};
    color Color = Image || Texels.X == 0 ? Quad->Color : WithAlpha(Quad->Color, MASK_COVERAGE);
    s32 Left = (s32)Clamp(fminf(From.X, To.X) + 0.5F, 0, (r32)Size.X),
        Right = (s32)Clamp(fmaxf(From.X, To.X) + 0.5F, 0, (r32)Size.X),
        Top = (s32)Clamp(fminf(From.Y, To.Y) + 0.5F, 0, (r32)Size.Y),
        Bottom = (s32)Clamp(fmaxf(From.Y, To.Y) + 0.5F, 0, (r32)Size.Y);
    for (s32 Y = Top; Y < Bottom; Y++) {
        for (s32 X = Left; X < Right; X++) {
            v2 At = AddV2(Quad[0].Texel, (v2){((r32)X - From.X) * Step.X, ((r32)Y - From.Y) * Step.Y});
            color Over =
                Image ? TintSample(Platform()->Atlas.AverageColor(Image, At, AddV2(At, Step)), Color) : Color;
            if (Over.A)
                Pixels[Y * PIXEL_PATCH_SIZE + X] = PutColorOver(Pixels[Y * PIXEL_PATCH_SIZE + X], Over);
        }
    }
}

// A level without art has one colour for each cell, and gains nothing from more pixels.
static r32 CellSizeOfSketch(const level *Level, point Cells) {
    r64 Most = SKETCH_SIZE / Maximum(Cells.X, Cells.Y);
    return (r32)(Most < 1 ? Most : HasLayerRows(Level) ? floor(Most) : 1);
}

cell SketchLevel(overview *Sketcher, scene *Scene, const level *Level, cell_range Bounds, color *Pixels) {
    point Cells = {(r64)Bounds.Max.X - Bounds.Min.X + 1, (r64)Bounds.Max.Y - Bounds.Min.Y + 1};
    r32 CellSize = CellSizeOfSketch(Level, Cells);
    cell Size = {(s32)Clamp(round(Cells.X * CellSize), 1, SKETCH_SIZE),
                 (s32)Clamp(round(Cells.Y * CellSize), 1, SKETCH_SIZE)};
    for (s32 Y = 0; Y < SKETCH_SIZE; Y++)
        memset(Pixels + (ptrdiff_t)Y * PIXEL_PATCH_SIZE, 0, SKETCH_SIZE * sizeof(color));

    painter *Painter = Scene->Painter;
    u32 VertexCount = Painter->Vertices.Count, BatchCount = Painter->Batches.Count;
    rect Clip = Painter->Clip;
    Painter->Clip = (rect){0, 0, (r32)Size.X, (r32)Size.Y};
    PushItem(&Painter->Batches, (draw_batch){Painter->Clip, Painter->Vertices.Count / 4, 0, 0});
    Scene->MustFinish = true;
    PaintOverview(Sketcher, Scene, (overview_subject){Level, Bounds, .Identity = Sketcher->Frame},
                  (board_view){{(0.5 - Bounds.Min.X) * CellSize, (0.5 - Bounds.Min.Y) * CellSize}, CellSize});
    Scene->MustFinish = false;
    for (u32 Index = BatchCount; Index < Painter->Batches.Count; Index++) {
        const draw_batch *Batch = &Painter->Batches.Items[Index];
        for (size_t Quad = Batch->FirstQuad; Quad < Batch->FirstQuad + Batch->QuadCount; Quad++)
            SketchQuad(Painter->Vertices.Items + 4 * Quad, Batch->Image, Size, Pixels);
    }
    Painter->Vertices.Count = VertexCount;
    Painter->Batches.Count = BatchCount;
    Painter->Clip = Clip;
    return Size;
}
