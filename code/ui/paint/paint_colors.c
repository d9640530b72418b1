// The look of colour swatches, and of the colour picker's square and bars.
#include "ui/input/color_picker.h"
#include "ui/paint/paint.h"

#define CHECKER_SIZE 4

static const color OpaqueWhite = RGB_COLOR(0xFFFFFF), OpaqueBlack = RGB_COLOR(0x000000);

// It shows through what is translucent. Its greys are the same in both themes.
static void PaintCheckerboard(ui *UI, rect Rect) {
    r32 Size = Scaled(UI, CHECKER_SIZE);
    PaintRect(UI->Painter, Rect, (color)RGB_COLOR(0xD0D0D0));
    for (u32 Row = 0; (r32)Row * Size < Rect.H; Row++) {
        for (u32 Column = Row % 2; (r32)Column * Size < Rect.W; Column += 2) {
            rect Square = {Rect.X + (r32)Column * Size, Rect.Y + (r32)Row * Size, Size, Size};
            PaintRect(UI->Painter, IntersectRects(Square, Rect), (color)RGB_COLOR(0x8C8C8C));
        }
    }
}

// The gradient goes from left to right, or from the top down.
static void PaintGradient(painter *Painter, rect Rect, color From, color To, b32 IsDownwards) {
    vertex *Quad = ReserveQuads(Painter, 0, 1);
    v2 Texel = Painter->Solid.TexelMin;
    KeepQuads(Painter, StoreQuad(Quad, (v2){Rect.X, Rect.Y}, (v2){Rect.X + Rect.W, Rect.Y + Rect.H}, Texel,
                                 Texel, From));
    Quad[2].Color = Quad[IsDownwards ? 3 : 1].Color = To;
}

static color PureHue(r32 Degrees) {
    return ColorOfHSV((hsv){Degrees, 1, 1}, 0xFF);
}

// White with a dark edge, which shows on any colour.
static void PaintColorKnob(ui *UI, rect Knob, color Fill) {
    r32 Line = Scaled(UI, 1), Radius = Knob.W / 2;
    Knob = SnapToPixels(Knob);
    PaintRounded(UI->Painter, InsetRect(Knob, -Line, -Line), Radius + Line, 0, WithAlpha(OpaqueBlack, 0.6F));
    PaintRounded(UI->Painter, Knob, Radius, 0, OpaqueWhite);
    PaintRounded(UI->Painter, InsetRect(Knob, 2 * Line, 2 * Line), Radius - 2 * Line, 0, Fill);
}

static void PaintHues(ui *UI, rect Rect) {
    for (u32 Sixth = 0; Sixth < 6; Sixth++) {
        r32 Left = floorf(Rect.W * (r32)Sixth / 6), Right = floorf(Rect.W * (r32)(Sixth + 1) / 6);
        PaintGradient(UI->Painter, (rect){Rect.X + Left, Rect.Y, Right - Left, Rect.H},
                      PureHue(60 * (r32)Sixth), PureHue(60 * (r32)(Sixth + 1)), false);
    }
}

static void PaintColorSlider(ui *UI, const ui_element *Slider) {
    picked_color Now = UI->Picker.Now;
    rect Rect = Slider->Rect;
    color Opaque = {Now.Color.R, Now.Color.G, Now.Color.B, 0xFF};
    v2 Knob = {Now.HSV.Saturation, 1 - Now.HSV.Value}, KnobSize = {Scaled(UI, 8), Rect.H};
    if (Slider->Line == Picker_Square) {
        PaintGradient(UI->Painter, Rect, OpaqueWhite, PureHue(Now.HSV.Hue), false);
        PaintGradient(UI->Painter, Rect, WithAlpha(OpaqueBlack, 0), OpaqueBlack, true);
        KnobSize = (v2){Scaled(UI, 12), Scaled(UI, 12)};
    } else if (Slider->Line == Picker_Hue) {
        PaintHues(UI, Rect);
        Knob = (v2){Now.HSV.Hue / 360, 0.5F};
        Opaque = PureHue(Now.HSV.Hue);
    } else {
        PaintCheckerboard(UI, Rect);
        PaintGradient(UI->Painter, Rect, WithAlpha(Opaque, 0), Opaque, false);
        Knob = (v2){(r32)Now.Color.A / 255, 0.5F};
    }
    if (UI->Focus == Slider->Key)
        PaintRounded(UI->Painter, InsetRect(Rect, -Scaled(UI, 2), -Scaled(UI, 2)), Scaled(UI, 2),
                     Scaled(UI, 2), UI->Theme->Text);
    rect Track = InsetRect(Rect, Scaled(UI, 3), Scaled(UI, 3)); // Keeps the knob inside the popup.
    v2 Center = {Track.X + Track.W * Knob.X, Track.Y + Track.H * Knob.Y};
    PaintColorKnob(UI, RectAround(Center, KnobSize), Opaque);
}

// The text is black or white, whichever stands out from the colour over the checkerboard.
static void PaintSampleLabel(ui *UI, const ui_element *Sample) {
    color Back = Sample->Swatch;
    Back = MixColors((color)RGB_COLOR(0xB0B0B0), Back, (r32)Back.A / 255);
    color Ink = 3 * Back.R + 6 * Back.G + Back.B > 1300 ? OpaqueBlack : OpaqueWhite;
    const char *Label = PushFormat(&UI->Strings, Sample->IsMixed ? "%s: mixed" : "%s", Sample->Shown.Data);
    PaintTextIn(UI->Painter, UIFont(UI), Sample->Rect, Align_Center, TextOf(Label),
                Sample->IsMixed ? UI->Theme->DimText : Ink);
}

static void PaintSwatch(ui *UI, const ui_element *Swatch) {
    const theme *Theme = UI->Theme;
    r32 Line = Scaled(UI, 1), Radius = Scaled(UI, Measure_Radius);
    rect Inside = InsetRect(Swatch->Rect, 3 * Line, 3 * Line);
    b32 IsActive = !Swatch->IsDisabled && ActiveTarget(UI).Key == Swatch->Key;
    b32 IsOpen = Swatch->Style == Style_Swatch && UI->PopupOwner == Swatch[1].Key;
    PaintRounded(UI->Painter, Swatch->Rect, Radius, 0, Theme->Field);
    if (!Swatch->IsMixed && Swatch->Swatch.A < 0xFF)
        PaintCheckerboard(UI, Inside);
    if (!Swatch->IsMixed)
        PaintRect(UI->Painter, Inside, Swatch->Swatch);
    if (Swatch->Style == Style_Sample)
        PaintSampleLabel(UI, Swatch);
    else if (Swatch->IsMixed)
        PaintRect(UI->Painter, RectAround(RectCenter(Inside), (v2){8 * Line, 2 * Line}), Theme->DimText);
    if (Swatch->IsDisabled && !Swatch->IsMixed)
        PaintRect(UI->Painter, Inside, WithAlpha(Theme->Panel, 0.6F));
    color Border = IsActive ? Theme->DimText : Theme->Border;
    if (UI->Focus == Swatch->Key)
        PaintRounded(UI->Painter, Swatch->Rect, Radius, 2 * Line, Theme->Text);
    else
        PaintRounded(UI->Painter, Swatch->Rect, Radius, Line, IsOpen ? Theme->Accent : Border);
}

void PaintColorControl(ui *UI, const ui_element *Control) {
    if (Control->Style == Style_ColorSlider)
        PaintColorSlider(UI, Control);
    else
        PaintSwatch(UI, Control);
}
