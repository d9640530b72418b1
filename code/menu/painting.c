// The look of a menu. On a fixed resolution it has square corners and whole pixels, as pixel art has.
#include "menu/menu.h"

typedef struct {
    const menu *Menu;
    const menu_layout *Layout;
    painter *Painter;
    color Text, Accent, Panel;
    color OnAccent;
} menu_brush;

static color ColorOrDefault(color Color, color Default) {
    return Color.A ? Color : Default;
}

static void PaintMenuBox(const menu_brush *Brush, rect Rect, r32 Radius, r32 Outline, color Color) {
    Rect = SnapToPixels(Rect);
    if (!Brush->Menu->Screen.IsPixelated) {
        PaintRounded(Brush->Painter, Rect, Radius, Outline, Color);
    } else if (Outline <= 0) {
        PaintRect(Brush->Painter, Rect, Color);
    } else {
        r32 Side = Rect.H - 2 * Outline, Span = Rect.W - 2 * Outline;
        PaintRect(Brush->Painter, (rect){Rect.X + Outline, Rect.Y, Span, Outline}, Color);
        PaintRect(Brush->Painter, (rect){Rect.X + Outline, Rect.Y + Rect.H - Outline, Span, Outline}, Color);
        PaintRect(Brush->Painter, (rect){Rect.X, Rect.Y + Outline, Outline, Side}, Color);
        PaintRect(Brush->Painter, (rect){Rect.X + Rect.W - Outline, Rect.Y + Outline, Outline, Side}, Color);
    }
}

// Without a panel behind it, light text gets a shadow.
static void PaintMenuLine(const menu_brush *Brush, font Font, rect Rect, alignment Align, text Text,
                          color Color) {
    font_metrics Metrics = MeasureFont(Brush->Painter, Font);
    r32 Middle = Rect.Y + floorf((Rect.H - Metrics.Height) / 2 + 0.5F) + Metrics.Middle,
        Shift = Brush->Layout->Stroke;
    if (Brush->Menu->Style.IsBare && Color.G > 0x70)
        PaintTextIn(Brush->Painter, Font, (rect){Rect.X + Shift, Middle + Shift, Rect.W, 0}, Align, Text,
                    (color){0, 0, 0, (u8)(Color.A * 3 / 5)});
    PaintTextIn(Brush->Painter, Font, (rect){Rect.X, Middle, Rect.W, 0}, Align, Text, Color);
}

// Wraps the text and centres it.
static void PaintMenuText(const menu_brush *Brush, font Font, rect Rect, const char *Text, color Color) {
    r32 Step = ceilf(MeasureFont(Brush->Painter, Font).LineStep);
    r32 Height = Step * (r32)CountWrappedLines(Brush->Painter, Font, TextOf(Text), Rect.W);
    rect Line = {Rect.X, Rect.Y + floorf((Rect.H - Height) / 2), Rect.W, Step};
    for (text Rest = TextOf(Text); Rest.Size; Line.Y += Step)
        PaintMenuLine(Brush, Font, Line, Align_Center, TakeWrappedLine(Brush->Painter, Font, &Rest, Rect.W),
                      Color);
}

// It points away from X, to the side of Sign.
static void PaintMenuArrow(const menu_brush *Brush, r32 X, r32 Y, r32 Sign, color Color) {
    r32 Size = RoundToPixel(Brush->Layout->Em * 0.35F);
    v2 Points[] = {{0, -0.8F}, {Sign, 0}, {0, 0.8F}};
    if (!Brush->Menu->Screen.IsPixelated)
        PaintFigure(Brush->Painter, (v2){X, Y}, (figure){Points, ArrayCount(Points), .Scale = Size}, Color);
    for (s32 Column = 0; Brush->Menu->Screen.IsPixelated && Column < (s32)Size; Column++) {
        r32 Half = Size - 1 - (r32)Column;
        PaintRect(Brush->Painter, (rect){X + Sign * (r32)Column, floorf(Y) - Half, 1, 2 * Half + 1}, Color);
    }
}

static void PaintMenuValue(const menu_brush *Brush, const menu_item *Item, rect Rect, color Ink, color Mark) {
    r32 Em = Brush->Layout->Em, Stroke = Brush->Layout->Stroke;
    v2 Center = RectCenter(Rect);
    if (Item->Type == UI_CheckBox) {
        rect Box = SnapToPixels(RectAround(Center, (v2){Em, Em}));
        PaintMenuBox(Brush, Box, Em / 4, Stroke, Ink);
        if (Item->Value > 0)
            PaintMenuBox(Brush, InsetRect(Box, 2 * Stroke, 2 * Stroke), Em / 8, 0, Mark);
    } else if (Item->Type == UI_Slider) {
        rect Track = RectAround(Center, (v2){Rect.W, 2 * Stroke});
        PaintMenuBox(Brush, Track, Stroke, 0, WithAlpha(Ink, 0.3F));
        Track.W *= (r32)((Item->Value - Item->Min) / (Item->Max - Item->Min));
        PaintMenuBox(Brush, Track, Stroke, 0, Mark);
        v2 Knob = {Brush->Menu->Screen.IsPixelated ? 3 * Stroke : 8 * Stroke, 8 * Stroke};
        PaintMenuBox(Brush, RectAround((v2){Track.X + Track.W, Center.Y}, Knob), Em, 0, Mark);
    } else {
        r32 Inset = RoundToPixel(Em * 0.35F);
        PaintMenuArrow(Brush, Rect.X + Inset, Center.Y, -1, Mark);
        PaintMenuArrow(Brush, Rect.X + Rect.W - Inset, Center.Y, 1, Mark);
        PaintMenuLine(Brush, Brush->Layout->Font, InsetRect(Rect, 2 * Inset, 0), Align_Center,
                      TextOf(Item->Shown), Ink);
    }
}

static void PaintMenuCard(const menu_brush *Brush, const menu_item *Item, rect Rect, b32 IsFocused) {
    const menu_layout *Layout = Brush->Layout;
    const color Done = RGB_COLOR(0x6FCF8A);
    rect Picture = CardPictureOf(Brush->Menu, Item);
    rect Line = {Picture.X + Layout->Gap, Picture.Y + Picture.H + 2 * Layout->Gap,
                 Picture.W - 2 * Layout->Gap, Layout->SmallLineHeight};
    PaintMenuBox(Brush, Rect, Layout->Em * 0.4F, 0,
                 IsFocused ? WithAlpha(Brush->Accent, 0.16F) : WithAlpha(Brush->Text, 0.06F));
    if (IsFocused)
        PaintMenuBox(Brush, Rect, Layout->Em * 0.4F, Layout->Stroke, Brush->Accent);
    PaintMenuLine(Brush, Layout->SmallFont, Line, Align_Left, TextOf(Item->Title), Brush->Text);
    Line.Y += Line.H;
    if (Item->IsDone) {
        const v2 Tick[] = {{0.1F, 0}, {0.35F, 0.25F}, {0.8F, -0.25F}};
        r32 Size = Layout->SmallFont.Size;
        PaintFigure(Brush->Painter, (v2){Line.X, Line.Y + Line.H / 2},
                    (figure){Tick, ArrayCount(Tick), Size, Layout->Stroke / 2, .IsStroke = true}, Done);
        Line = (rect){Line.X + Size * 1.2F, Line.Y, Line.W - Size * 1.2F, Line.H};
    }
    PaintMenuLine(Brush, Layout->SmallFont, Line, Align_Left, TextOf(Item->Detail),
                  Item->IsDone ? Done : WithAlpha(Brush->Text, 0.5F));
}

static void PaintMenuControl(const menu_brush *Brush, const menu_item *Item, rect Rect, b32 IsFocused) {
    const menu_layout *Layout = Brush->Layout;
    menu_press Press = Brush->Menu->State.Press;
    b32 IsPressed = Press == MenuPress_Mouse || Press == MenuPress_Confirm;
    color Ink = IsFocused ? Brush->OnAccent : WithAlpha(Brush->Text, Item->IsDisabled ? 0.35F : 1);
    if (IsFocused)
        PaintMenuBox(Brush, Rect, Layout->Em * 0.4F, 0,
                     MixColors(Brush->Accent, Brush->OnAccent, IsPressed ? 0.2F : 0));
    else if (Item->IsInRow)
        PaintMenuBox(Brush, Rect, Layout->Em * 0.4F, 0, WithAlpha(Brush->Text, 0.08F));
    if (Item->Type == UI_Button) {
        PaintMenuText(Brush, Layout->Font, Rect, Item->Name, Ink);
        return;
    }
    rect Value = ValueRectOf(Brush->Menu, Item), Label = InsetRect(Rect, RoundToPixel(Layout->Em / 2), 0);
    Label.W = Value.X - Label.X - Layout->Em / 2;
    if (Item->IsInteger && Item->Name[0]) {
        PaintMenuLine(Brush, Layout->Font, Label, Align_Right, TextOf(Item->Shown), WithAlpha(Ink, 0.7F));
        Label.W -= MeasureText(Brush->Painter, Layout->Font, TextOf(Item->Shown));
    }
    if (Item->Name[0])
        PaintMenuLine(Brush, Layout->Font, Label, Align_Left, TextOf(Item->Name), Ink);
    PaintMenuValue(Brush, Item, Value, Ink, IsFocused || Item->IsDisabled ? Ink : Brush->Accent);
}

static void PaintMenuItem(const menu_brush *Brush, const menu_item *Item, rect Rect) {
    const menu_layout *Layout = Brush->Layout;
    b32 IsFocused = Item == FocusedMenuItem(Brush->Menu);
    if (Item->Type == UI_Label)
        PaintMenuText(Brush, Layout->Font, Rect, Item->Name,
                      Item->IsMistake ? (color)RGB_COLOR(0xF4756A) : WithAlpha(Brush->Text, 0.75F));
    else if (Item->Type == UI_Separator && Item->Name[0])
        PaintMenuText(Brush, Layout->SmallFont, Rect, Item->Name, Brush->Accent);
    else if (Item->Type == UI_Separator)
        PaintMenuBox(Brush, RectAround(RectCenter(Rect), (v2){Rect.W, Layout->Stroke}), 0, 0,
                     WithAlpha(Brush->Text, 0.15F));
    else if (Item->PictureHeight > 0)
        PaintMenuCard(Brush, Item, Rect, IsFocused);
    else
        PaintMenuControl(Brush, Item, Rect, IsFocused);
}

static void PaintMenuFrame(const menu_brush *Brush) {
    const menu *Menu = Brush->Menu;
    const menu_layout *Layout = Brush->Layout;
    if (!Menu->Style.IsBare) {
        if (!Menu->Style.KeepsScreenBright)
            PaintRect(Brush->Painter, Menu->Screen.Area, (color){0, 0, 0, 0x70});
        PaintMenuBox(Brush,
                     Menu->Screen.IsPixelated ? InsetRect(Layout->Panel, Layout->Stroke, Layout->Stroke)
                                              : Layout->Panel,
                     Layout->Em * 0.7F, 0, Brush->Panel);
        PaintMenuBox(Brush, Layout->Panel, Layout->Em * 0.7F, Layout->Stroke,
                     Menu->Screen.IsPixelated ? Brush->Text : WithAlpha(Brush->Text, 0.14F));
    }
    rect Heading = Layout->Heading, Footer = Layout->Footer;
    Heading.H -= 4 * Layout->Gap;
    PaintMenuText(Brush, Layout->HeadingFont, Heading, Menu->Heading, Brush->Accent);
    Footer = (rect){Footer.X, Footer.Y + 3 * Layout->Gap, Footer.W, Footer.H - 3 * Layout->Gap};
    if (FocusedMenuItem(Menu))
        PaintMenuText(Brush, Layout->SmallFont, Footer, FocusedMenuItem(Menu)->Help,
                      WithAlpha(Brush->Text, 0.6F));
    if (Layout->MaxScroll > 0) {
        rect Bar = RectAround(RectCenter(MenuScrollbarOf(Menu)), (v2){2 * Layout->Stroke, Layout->View.H});
        r32 Thumb = Maximum(Bar.H * Bar.H / (Bar.H + Layout->MaxScroll), Minimum(Layout->Em, Bar.H));
        r32 Top = Bar.Y + (Bar.H - Thumb) * Menu->State.Page.Scroll / Layout->MaxScroll;
        PaintMenuBox(Brush, Bar, Layout->Stroke, 0, WithAlpha(Brush->Text, 0.12F));
        PaintMenuBox(Brush, (rect){Bar.X, Top, Bar.W, Thumb}, Layout->Stroke, 0, Brush->Accent);
    }
}

void PaintMenu(const menu *Menu) {
    painter *Painter = Menu->Screen.Painter;
    if (!Menu->IsOpen || !Painter)
        return;
    const tabula_menu_style *Style = &Menu->Style;
    menu_brush Brush = {Menu,
                        &Menu->Layout,
                        Painter,
                        ColorOrDefault(Style->Text, (color)RGB_COLOR(0xF1F2F6)),
                        ColorOrDefault(Style->Accent, (color)RGB_COLOR(0xF5B342)),
                        ColorOrDefault(Style->Panel, (color)RGB_COLOR(0x1C1F29)),
                        RGB_COLOR(0x15161B)};
    if (3 * Brush.Accent.R + 6 * Brush.Accent.G + Brush.Accent.B < 1200)
        Brush.OnAccent = (color)RGB_COLOR(0xFFFFFF);
    typeface TypefaceBefore = Painter->Typeface;
    rect ClipBefore = Painter->Clip;
    Painter->Typeface = Menu->Layout.Typeface;
    SetClip(Painter, IntersectRects(Menu->Screen.Area, ClipBefore));
    PaintMenuFrame(&Brush);
    SetClip(Painter, IntersectRects(Menu->Layout.View, Painter->Clip));
    ForEach(const menu_item, Item, &Menu->Items) {
        rect Rect = ShownRectOf(Menu, Item);
        if (RectsOverlap(&Rect, &Menu->Layout.View))
            PaintMenuItem(&Brush, Item, Rect);
    }
    SetClip(Painter, ClipBefore);
    Painter->Typeface = TypefaceBefore;
    if (Menu->State.Direction)
        RepaintAt(Painter, Menu->State.RepeatAt);
}
