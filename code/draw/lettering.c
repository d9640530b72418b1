#include "draw/lettering.h"

#include "base/unicode.h"

#define ELLIPSIS "\xE2\x80\xA6"

static glyph_cache *CacheFor(painter *Painter, font Font) {
    for (glyph_cache *Cache = Painter->Fonts; Cache < Painter->Fonts + ArrayCount(Painter->Fonts); Cache++)
        if (Cache->Font.Size == Font.Size && Cache->Font.IsBold == Font.IsBold)
            return Cache;
    glyph_cache *Oldest = &Painter->Fonts[Painter->NextFont++ % ArrayCount(Painter->Fonts)];
    *Oldest = (glyph_cache){.Font = Font};
    return Oldest;
}

static u32 VisibleCharacter(u32 Character) {
    if (Character == '\n')
        return 0x21B5; // A return arrow.
    if (Character == '\t')
        return ' ';
    return Character < ' ' || Character == INVALID_CHARACTER ? 0xFFFD : Character;
}

// The result may point to Spare.
static const sprite *TakeGlyph(glyph_cache *Cache, text *Rest, sprite *Spare) {
    u8 Byte = (u8)Rest->Data[0];
    if (Byte < 0x80 && Cache->Ascii[Byte].Advance > 0) {
        *Rest = TextFrom(*Rest, 1);
        return &Cache->Ascii[Byte];
    }
    sprite *Glyph = Byte < 0x80 ? &Cache->Ascii[Byte] : Spare;
    *Glyph = Platform()->Atlas.Glyph(Cache->Font, VisibleCharacter(TakeCharacter(Rest)));
    return Glyph;
}

r32 MeasureText(painter *Painter, font Font, text Text) {
    glyph_cache *Cache = CacheFor(Painter, Font);
    r32 Width = 0;
    for (sprite Spare; Text.Size;)
        Width += TakeGlyph(Cache, &Text, &Spare)->Advance;
    return Width;
}

text FitText(painter *Painter, font Font, text Text, r32 Width) {
    glyph_cache *Cache = CacheFor(Painter, Font);
    sprite Spare;
    for (text Rest = Text; Rest.Size;) {
        size_t Fitting = Text.Size - Rest.Size;
        Width -= TakeGlyph(Cache, &Rest, &Spare)->Advance;
        if (Width < 0)
            return TextBefore(Text, Fitting);
    }
    return Text;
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

r32 PaintText(painter *Painter, font Font, v2 At, text Text, color Color) {
    glyph_cache *Cache = CacheFor(Painter, Font);
    At = (v2){RoundToPixel(At.X), RoundToPixel(At.Y)};
    for (sprite Spare; Text.Size && At.X < Painter->Clip.X + Painter->Clip.W;) {
        const sprite *Glyph = TakeGlyph(Cache, &Text, &Spare);
        PaintSprite(Painter,
                    (rect){At.X + Glyph->Offset.X, At.Y + Glyph->Offset.Y, Glyph->Size.X, Glyph->Size.Y},
                    Glyph, Color);
        At.X += Glyph->Advance;
    }
    return At.X;
}

void PaintTextIn(painter *Painter, font Font, rect Rect, alignment Align, text Text, color Color) {
    v2 At = {Rect.X, Rect.Y + Rect.H / 2};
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
