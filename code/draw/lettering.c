#include "draw/painter.h"

#define GLYPHS_AT_ONCE 64
#define ELLIPSIS "\xE2\x80\xA6"

static inline glyph_cache *CacheFor(painter *Painter, font Font) {
    for (glyph_cache *Cache = Painter->Fonts; Cache < Painter->Fonts + ArrayCount(Painter->Fonts); Cache++)
        if (Cache->Font.Size == Font.Size && Cache->Font.IsBold == Font.IsBold &&
            Cache->Typeface == Painter->Typeface)
            return Cache;
    glyph_cache *Oldest = &Painter->Fonts[Painter->NextFont++ % ArrayCount(Painter->Fonts)];
    *Oldest = (glyph_cache){.Font = Font, .Typeface = Painter->Typeface};
    return Oldest;
}

typeface TypefaceOf(const char *File) {
    return File && File[0] ? Platform()->Atlas.FindFont(File) : 0;
}

font_metrics MeasureFont(painter *Painter, font Font) {
    glyph_cache *Cache = CacheFor(Painter, Font);
    if (Cache->Metrics.Height == 0)
        Cache->Metrics = Platform()->Atlas.MeasureFont(Cache->Typeface, Font.Size);
    return Cache->Metrics;
}

static u32 VisibleCharacter(u32 Character) {
    if (Character == '\n')
        return 0x21B5; // A return arrow.
    if (Character == '\t')
        return ' ';
    return Character < ' ' || Character == INVALID_CHARACTER ? 0xFFFD : Character;
}

static const sprite *FetchGlyphOf(glyph_cache *Cache, text Text, size_t *Size) {
    text Rest = Text;
    sprite *Glyph = (u8)Text.Data[0] < 0x80 ? &Cache->Ascii[(u8)Text.Data[0]] : &Cache->Other;
    *Glyph = Platform()->Atlas.Glyph(Cache->Typeface, Cache->Font, VisibleCharacter(TakeCharacter(&Rest)));
    *Size = Text.Size - Rest.Size;
    return Glyph;
}

// Removes the first character from Rest. The glyph is valid until the next call.
static inline const sprite *TakeGlyph(glyph_cache *Cache, text *Rest) {
    u8 Byte = (u8)Rest->Data[0];
    if (Byte < 0x80 && Cache->Ascii[Byte].Advance > 0) {
        *Rest = (text){Rest->Data + 1, Rest->Size - 1};
        return &Cache->Ascii[Byte];
    }
    size_t Size;
    const sprite *Glyph = FetchGlyphOf(Cache, *Rest, &Size);
    *Rest = TextFrom(*Rest, Size);
    return Glyph;
}

r32 MeasureText(painter *Painter, font Font, text Text) {
    glyph_cache *Cache = CacheFor(Painter, Font);
    r32 Width = 0;
    while (Text.Size)
        Width += TakeGlyph(Cache, &Text)->Advance;
    return Width;
}

text FitText(painter *Painter, font Font, text Text, r32 Width) {
    glyph_cache *Cache = CacheFor(Painter, Font);
    for (text Rest = Text; Rest.Size;) {
        size_t Fitting = Text.Size - Rest.Size;
        Width -= TakeGlyph(Cache, &Rest)->Advance;
        if (Width < 0)
            return TextBefore(Text, Fitting);
    }
    return Text;
}

// A quick test that spares most labels the wrapping. If it returns false, the text may still fit.
static b32 IsSurelyOneLine(painter *Painter, font Font, text Text, r32 Width) {
    const glyph_cache *Cache = CacheFor(Painter, Font);
    for (size_t Index = 0; Index < Text.Size; Index++) {
        u8 Byte = (u8)Text.Data[Index];
        if (Byte < ' ' || Byte >= 0x80 || !(Cache->Ascii[Byte].Advance > 0))
            return false;
        Width -= Cache->Ascii[Byte].Advance;
    }
    return Width >= 0;
}

text TakeWrappedLine(painter *Painter, font Font, text *Rest, r32 Width) {
    text Paragraph = TextBefore(*Rest, FindByte(*Rest, '\n'));
    text Line = FitText(Painter, Font, Paragraph, Width);
    size_t Break = Line.Size;
    while (Break && Break < Paragraph.Size && Paragraph.Data[Break] != ' ')
        Break--;
    if (Break || !Paragraph.Size) {
        *Rest = TextFrom(*Rest, Break + 1);
        return TextBefore(Line, Break);
    }
    *Rest = TextFrom(*Rest, Line.Size);
    if (!Line.Size)
        TakeCharacter(Rest);
    return TextBetween(Paragraph.Data, Rest->Data);
}

u32 CountWrappedLines(painter *Painter, font Font, text Text, r32 Width) {
    if (IsSurelyOneLine(Painter, Font, Text, Width))
        return Text.Size > 0;
    u32 Count = 0;
    for (; Text.Size; Count++)
        TakeWrappedLine(Painter, Font, &Text, Width);
    return Count;
}

r32 PaintText(painter *Painter, font Font, v2 At, text Text, color Color) {
    glyph_cache *Cache = CacheFor(Painter, Font);
    rect Clip = Painter->Clip;
    At = (v2){RoundToPixel(At.X), RoundToPixel(At.Y)};
    r32 Reach = 2 * (r32)Font.Size; // No glyph reaches further than this from its position.
    b32 IsVisible = Color.A && At.Y + Reach > Clip.Y && At.Y - Reach < Clip.Y + Clip.H;
    while (Text.Size && At.X < Clip.X + Clip.W) {
        vertex *Quad = ReserveQuads(Painter, 0, GLYPHS_AT_ONCE);
        for (u32 Left = GLYPHS_AT_ONCE; Left && Text.Size && At.X < Clip.X + Clip.W; Left--) {
            const sprite *Glyph = TakeGlyph(Cache, &Text);
            v2 Min = AddV2(At, Glyph->Offset), Max = AddV2(Min, Glyph->Size);
            if (IsVisible && Max.X > Clip.X && Glyph->Size.X > 0)
                Quad = StoreQuad(Quad, Min, Max, Glyph->TexelMin, Glyph->TexelMax, Color);
            At.X += Glyph->Advance;
        }
        KeepQuads(Painter, Quad);
    }
    return At.X;
}

void PaintTextIn(painter *Painter, font Font, rect Rect, alignment Align, text Text, color Color) {
    v2 At = {Rect.X, Rect.Y + Rect.H / 2};
    if (Align == Align_Left) {
        // Most text fits, so it is painted without being measured, and removed if it was too wide.
        ReserveQuads(Painter, 0, 0);
        u32 Before = Painter->Vertices.Count;
        r32 End = PaintText(Painter, Font, At, Text, Color);
        if (End - RoundToPixel(At.X) <= Rect.W && End < Painter->Clip.X + Painter->Clip.W)
            return;
        LastItem(&Painter->Batches)->QuadCount -= (Painter->Vertices.Count - Before) / 4;
        Painter->Vertices.Count = Before;
    }
    r32 Spare = Rect.W - MeasureText(Painter, Font, Text);
    if (Spare >= 0) {
        At.X += Spare * (r32)Align / 2;
        PaintText(Painter, Font, At, Text, Color);
        return;
    }
    r32 Room = Rect.W - MeasureText(Painter, Font, Literal(ELLIPSIS));
    At.X = PaintText(Painter, Font, At, FitText(Painter, Font, Text, Room), Color);
    PaintText(Painter, Font, At, Literal(ELLIPSIS), Color);
}
