// The public header's calls for text.
#include "draw/painter.h"

#define LARGEST_LABEL 96
#define USUAL_TEXT_HEIGHT 16 // In pixels of art.

// In pixels. Larger text is stretched from the largest glyphs. Smaller text is measured, but not drawn.
#define SMALLEST_GLYPHS 4
#define LARGEST_GLYPHS 256
#define MOST_TEXT_STRETCH 4096

static void UseFontOnCanvas(const canvas *Canvas, const char *File) {
    Canvas->Painter->Typeface =
        TypefaceOf(File && File[0] ? File : Canvas->Font) | (Canvas->HasSharpText ? TYPEFACE_SHARP : 0);
}

void TabulaDrawLabel(canvas *Canvas, v2 Center, r32 Height, const char *Text, color Color) {
    if (!Canvas || !Canvas->Painter)
        return;
    r32 Pixels = RoundToPixel(Height * Canvas->CellSize);
    if (!(Pixels >= SMALLEST_LABEL))
        return;
    painter *Painter = Canvas->Painter;
    typeface Before = Painter->Typeface;
    UseFontOnCanvas(Canvas, NULL);
    font Font = {(u16)Minimum(Pixels, LARGEST_LABEL), true};
    v2 At = CanvasToPixels(Canvas, Center);
    At.X -= MeasureText(Painter, Font, TextOf(Text)) / 2;
    PaintText(Painter, Font, At, TextOf(Text), WithAlpha(Color, Canvas->Opacity));
    Painter->Typeface = Before;
}

// A text in the pixels of its glyphs, each of which covers Stretch pixels of the picture.
typedef struct {
    font Font;
    font_metrics Metrics;
    r32 Stretch;
    r32 WrapWidth;
    v2 Size;
} text_block;

// Removes the first line from Rest, which has no Data after the last.
static text TakeBlockLine(painter *Painter, const text_block *Block, text *Rest) {
    text Whole = *Rest, Line = TakeWrappedLine(Painter, Block->Font, Rest, Block->WrapWidth);
    b32 IsEmptyLineNext = Line.Size < Whole.Size && Whole.Data[Whole.Size - 1] == '\n';
    if (!Rest->Size)
        *Rest = IsEmptyLineNext ? Literal("") : (text){0};
    return Line.Size && Line.Data[Line.Size - 1] == '\r' ? TextBefore(Line, Line.Size - 1) : Line;
}

static r32 TextHeightInPixels(const canvas *Canvas, r32 Height) {
    r32 Native = MeasureFont(Canvas->Painter, (font){USUAL_TEXT_HEIGHT, false}).NativeSize;
    r32 Unit = Height != 0 ? Canvas->CellSize : Canvas->ArtPixel > 0 ? Canvas->ArtPixel : 1;
    Height = Height != 0 ? Height : Native > 0 ? Native : USUAL_TEXT_HEIGHT;
    if (Canvas->IsInPoints && Native > 0 && fmodf(Height, Native) == 0 && Height > 0)
        return Native * Maximum(ceilf(Height * Unit / Native - 0.5F), 1);
    return Height * Unit;
}

// The painter must have the style's typeface. A block that cannot be drawn has a size of 0.
static text_block MeasureBlock(const canvas *Canvas, text Text, tabula_text_style Style) {
    painter *Painter = Canvas->Painter;
    r32 Pixels = TextHeightInPixels(Canvas, Style.Height);
    if (!(Pixels > 0 && Pixels < LARGEST_GLYPHS * MOST_TEXT_STRETCH))
        return (text_block){0};
    r32 Size = Clamp(RoundToPixel(Pixels), SMALLEST_GLYPHS, LARGEST_GLYPHS);
    text_block Block = {{(u16)Size, false}, .Stretch = Size == RoundToPixel(Pixels) ? 1 : Pixels / Size};
    Block.Metrics = MeasureFont(Painter, Block.Font);
    Block.WrapWidth = Style.Width > 0 ? Style.Width * Canvas->CellSize / Block.Stretch + 0.01F : FLT_MAX;
    Block.Size.Y = Block.Metrics.Height - Block.Metrics.LineStep;
    for (text Rest = Text; Rest.Data; Block.Size.Y += Block.Metrics.LineStep) {
        r32 Width = MeasureText(Painter, Block.Font, TakeBlockLine(Painter, &Block, &Rest));
        Block.Size.X = Maximum(Block.Size.X, Width);
    }
    return Block;
}

v2 TabulaMeasureText(canvas *Canvas, const char *Text, tabula_text_style Style) {
    if (!Canvas || !Canvas->Painter || !Text || !Text[0])
        return (v2){0, 0};
    typeface Before = Canvas->Painter->Typeface;
    UseFontOnCanvas(Canvas, Style.Font);
    text_block Block = MeasureBlock(Canvas, TextOf(Text), Style);
    Canvas->Painter->Typeface = Before;
    return ScaleV2(Block.Size, Block.Stretch / Canvas->CellSize);
}

// Paints the block in its own pixels around (0, 0), and then moves its quads into place.
static void PaintBlock(painter *Painter, const text_block *Block, v2 At, text Text, v2 Anchor, color Color) {
    ReserveQuads(Painter, 0, 0);
    rect Clip = Painter->Clip;
    u32 First = Painter->Vertices.Count;
    r32 Stretch = Block->Stretch, Y = Block->Metrics.Middle - RoundToPixel(Block->Size.Y * Anchor.Y);
    Painter->Clip =
        (rect){(Clip.X - At.X) / Stretch, (Clip.Y - At.Y) / Stretch, Clip.W / Stretch, Clip.H / Stretch};
    for (text Rest = Text; Rest.Data; Y += Block->Metrics.LineStep) {
        text Line = TakeBlockLine(Painter, Block, &Rest);
        r32 X = -RoundToPixel(MeasureText(Painter, Block->Font, Line) * Anchor.X);
        PaintText(Painter, Block->Font, (v2){X, Y}, Line, Color);
    }
    Painter->Clip = Clip;
    for (vertex *Vertex = Painter->Vertices.Items + First; First < Painter->Vertices.Count; First++, Vertex++)
        Vertex->Position = AddV2(At, ScaleV2(Vertex->Position, Stretch));
}

void TabulaDrawText(canvas *Canvas, v2 At, const char *Text, tabula_text_style Style) {
    if (!Canvas || !Canvas->Painter || !Text || !Text[0])
        return;
    painter *Painter = Canvas->Painter;
    typeface Before = Painter->Typeface;
    UseFontOnCanvas(Canvas, Style.Font);
    text_block Block = MeasureBlock(Canvas, TextOf(Text), Style);
    At = SnapPointToPixel(CanvasToPixels(Canvas, At));
    if (Block.Stretch >= 1 && IsDrawablePoint(At) && IsDrawablePoint(Style.Anchor))
        PaintBlock(Painter, &Block, At, TextOf(Text), Style.Anchor, TintOnCanvas(Canvas, Style.Color));
    Painter->Typeface = Before;
}
