#include "ui/input/color_picker.h"
#include "ui/input/pointer.h"
#include "ui/layout.h"
#include "ui/paint/paint.h"

typedef struct {
    b32 IsHot, IsPressed, IsFocused;
} control_state;

static inline control_state StateOf(const ui *UI, const ui_element *Control) {
    if (Control->IsDisabled)
        return (control_state){0};
    b32 IsHeld = UI->Press.Target.Key == Control->Key;
    b32 IsHot =
        (UI->Hot.Key == Control->Key && (IsHeld || !UI->Press.Target.Key)) || UI->MenuSubject == Control->Key;
    b32 IsOpen = UI->PopupOwner == Control->Key || UI->SubmenuOwner == Control->Key;
    b32 FollowsMouse = Control->Type == UI_Slider || Control->Type == UI_NumberField;
    return (control_state){IsHot, (IsHeld && (IsHot || FollowsMouse)) || IsOpen, UI->Focus == Control->Key};
}

static color Faded(const ui *UI, const ui_element *Control, color Color) {
    return Control->IsDisabled ? MixColors(Color, UI->Theme->Panel, 0.6F) : Color;
}

static color Shaded(const ui *UI, const ui_element *Control, color Color) {
    control_state State = StateOf(UI, Control);
    if (State.IsPressed)
        return MixColors(Color, Control->IsSelected ? UI->Theme->Field : UI->Theme->Accent, 0.3F);
    return State.IsHot ? MixColors(Color, UI->Theme->Text, 0.14F) : Faded(UI, Control, Color);
}

static void PaintFocusRing(ui *UI, const ui_element *Control, rect Rect) {
    if (StateOf(UI, Control).IsFocused)
        PaintRounded(UI->Painter, Rect, Scaled(UI, Measure_Radius), Scaled(UI, 2), UI->Theme->Text);
}

static void PaintStroke(ui *UI, v2 Center, const v2 *Points, u32 Count, r32 Width, color Color) {
    PaintFigure(UI->Painter, Center, (figure){Points, Count, UI->Scale, Width / 2 * UI->Scale, 0, true},
                Color);
}

rect IconAreaOf(const ui *UI, const ui_element *Button) {
    if (Button->Style == Style_Card) {
        rect Area = InsetRect(Button->Rect, Scaled(UI, 8), Scaled(UI, 8));
        return (rect){Area.X, Area.Y, Area.W, Area.H - Scaled(UI, Measure_Line)};
    }
    r32 Lines = (r32)Button->MaxLines;
    rect Area = InsetRect(Button->Rect, Scaled(UI, 3), Scaled(UI, 3));
    return (rect){Area.X, Area.Y, Area.W, Area.H - Lines * Scaled(UI, Measure_SmallLine) - Scaled(UI, 2)};
}

static void PaintIconLabel(ui *UI, const ui_element *Button, color Color) {
    rect Icon = IconAreaOf(UI, Button);
    rect Line = {Button->Rect.X, Icon.Y + Icon.H + Scaled(UI, 2), Button->Rect.W,
                 Scaled(UI, Measure_SmallLine)};
    for (text Rest = Button->Shown; Rest.Size; Line.Y += Line.H) {
        text Words = TakeUntil(&Rest, '\n');
        b32 Fits = MeasureText(UI->Painter, SmallUIFont(UI), Words) <= Line.W;
        PaintTextIn(UI->Painter, Fits ? SmallUIFont(UI) : TinyUIFont(UI), Line, Align_Center, Words, Color);
    }
}

void PaintWrapped(ui *UI, rect Rect, text Text, color Color) {
    r32 Line = Scaled(UI, Measure_Line);
    for (v2 At = {Rect.X, Rect.Y + Line / 2}; Text.Size; At.Y += Line)
        PaintText(UI->Painter, UIFont(UI), At, TakeWrappedLine(UI->Painter, UIFont(UI), &Text, Rect.W),
                  Color);
}

rect PaintSymbolBefore(ui *UI, rect Label, const ui_element *Element, color Color) {
    r32 Column = Scaled(UI, SYMBOL_COLUMN), Height = Minimum(Label.H, Scaled(UI, Measure_Button));
    PaintSymbol(UI, (v2){Label.X + Scaled(UI, 8), Label.Y + Height / 2}, (ui_symbol)Element->Symbol, Color);
    return (rect){Label.X + Column, Label.Y, Label.W - Column, Label.H};
}

// The two are centred together. The symbol gives way if there is no room for both.
static void PaintSymbolAndLabel(ui *UI, const ui_element *Button, rect Area, color Color) {
    r32 Spare = Area.W - WidthOfText(UI, Button->Shown) - Scaled(UI, SYMBOL_COLUMN);
    if (Spare >= 0)
        Area = PaintSymbolBefore(UI, InsetRect(Area, floorf(Spare / 2), 0), Button, Color);
    PaintTextIn(UI->Painter, UIFont(UI), Area, Align_Center, Button->Shown, Color);
}

static void PaintItemLabel(ui *UI, const ui_element *Item, color Color) {
    rect Rect = InsetRect(Item->Rect, Scaled(UI, 8), 0);
    text Aside = TextOf(Item->Aside);
    if (Item->IsSubmenu)
        PaintSymbol(UI, (v2){Rect.X + Rect.W - Scaled(UI, 4), RectCenter(Rect).Y}, Symbol_Right,
                    Faded(UI, Item, UI->Theme->DimText));
    if (Item->Symbol == Symbol_Swatch)
        Rect = PaintSymbolBefore(UI, Rect, Item, Item->Swatch);
    else if (Item->Symbol)
        Rect = PaintSymbolBefore(
            UI, Rect, Item, Item->Symbol == Symbol_Check ? Faded(UI, Item, UI->Theme->AccentText) : Color);
    if (Aside.Size) {
        PaintTextIn(UI->Painter, UIFont(UI), Rect, Align_Right, Aside, Faded(UI, Item, UI->Theme->DimText));
        Rect.W -= WidthOfText(UI, Aside) + Scaled(UI, 8);
    }
    PaintTextIn(UI->Painter, UIFont(UI), Rect, Align_Left, Item->Shown, Color);
}

// The aside gives way to the name, and is dropped if little of it would be left.
static void PaintGroupHeading(ui *UI, const ui_element *Heading) {
    const theme *Theme = UI->Theme;
    rect Rect = Heading->Rect;
    PaintRounded(UI->Painter, Rect, Scaled(UI, Measure_Radius), 0, Shaded(UI, Heading, Theme->Title));
    PaintSymbol(UI, (v2){Rect.X + Scaled(UI, 10), RectCenter(Rect).Y},
                Heading->IsSelected ? Symbol_Down : Symbol_Right, Faded(UI, Heading, Theme->DimText));
    rect Label = {Rect.X + Scaled(UI, 20), Rect.Y, Rect.W - Scaled(UI, 28), Rect.H};
    PaintTextIn(UI->Painter, UIFont(UI), Label, Align_Left, Heading->Shown, Faded(UI, Heading, Theme->Text));
    r32 Taken = WidthOfText(UI, Heading->Shown) + Scaled(UI, 12);
    Label = (rect){Label.X + Taken, Label.Y, Label.W - Taken, Label.H};
    if (Heading->Aside && Label.W >= Scaled(UI, 32))
        PaintTextIn(UI->Painter, UIFont(UI), Label, Align_Right, TextOf(Heading->Aside),
                    Faded(UI, Heading, Theme->DimText));
    PaintFocusRing(UI, Heading, Rect);
}

// A cell or a heading has no background of its own, so that its line shows through.
static void PaintCell(ui *UI, const ui_element *Cell) {
    control_state State = StateOf(UI, Cell);
    color Color = Cell->Style == Style_Heading && !Cell->Symbol ? UI->Theme->DimText : UI->Theme->Text;
    rect Label = InsetRect(Cell->Rect, Scaled(UI, 7), 0);
    if (State.IsHot)
        PaintRounded(UI->Painter, Cell->Rect, Scaled(UI, Measure_Radius), 0,
                     WithAlpha(UI->Theme->Text, 0.1F));
    if (Cell->Symbol) {
        Label.W -= Scaled(UI, 14);
        r32 End = Label.X + Minimum(WidthOfText(UI, Cell->Shown), Label.W);
        PaintSymbol(UI, (v2){End + Scaled(UI, 9), RectCenter(Label).Y}, (ui_symbol)Cell->Symbol, Color);
    }
    PaintTextIn(UI->Painter, UIFont(UI), Label, Align_Left, Cell->Shown, Color);
    PaintFocusRing(UI, Cell, Cell->Rect);
}

static void PaintButton(ui *UI, const ui_element *Button) {
    const theme *Theme = UI->Theme;
    control_state State = StateOf(UI, Button);
    color Back = Theme->Panel, Front = Theme->Text;
    if (Button->Symbol && Button->Style == Style_Quiet && Button->Height == 0 && !State.IsHot)
        Front = Theme->DimText;
    if (Button->Style == Style_Primary || (Button->Style == Style_Normal && Button->IsSelected)) {
        Back = State.IsPressed ? MixColors(Theme->Accent, Theme->Field, 0.3F) : Theme->Accent;
        Front = Theme->OnAccent;
    } else if (Button->IsSelected) {
        Back = MixColors(Theme->Panel, Theme->Accent, 0.2F);
        Front = Theme->AccentText;
    } else if (Button->Style == Style_Normal) {
        Back = Theme->Button;
    } else if (Button->Style == Style_Icon || Button->Style == Style_Card) {
        Back = Theme->Field;
        Front = Button->Style == Style_Icon ? Theme->DimText : Front;
    }
    rect Label = InsetRect(Button->Rect, Scaled(UI, 4), 0);
    if (Button->Style == Style_Card)
        Label = (rect){Label.X, Label.Y + Label.H - Scaled(UI, Measure_Button), Label.W,
                       Scaled(UI, Measure_Button)};
    Front = Faded(UI, Button, Button->Ink.A ? Button->Ink : Front);
    // A quiet button at rest has no background, as it may lie on a selected line.
    if (Button->Style != Style_Quiet || Button->IsSelected || State.IsHot || State.IsPressed)
        PaintRounded(UI->Painter, Button->Rect, Scaled(UI, Measure_Radius), 0, Shaded(UI, Button, Back));
    if (Button->Style == Style_Item)
        PaintItemLabel(UI, Button, Front);
    else if (Button->Symbol && Button->ShowsLabel)
        PaintSymbolAndLabel(UI, Button, Label, Front);
    else if (Button->Symbol)
        PaintSymbol(UI, RectCenter(Button->Rect), (ui_symbol)Button->Symbol, Front);
    else if (Button->Style == Style_Icon)
        PaintIconLabel(UI, Button, Front);
    else if (Button->Style == Style_Paragraph)
        PaintWrapped(UI, InsetRect(Button->Rect, Scaled(UI, 8), Scaled(UI, 2)), Button->Shown, Front);
    else
        PaintTextIn(UI->Painter, UIFont(UI), Label, Align_Center, Button->Shown, Front);
    PaintFocusRing(UI, Button, Button->Rect);
}

static void PaintCheckBox(ui *UI, const ui_element *Box) {
    static const v2 CheckMark[] = {{-3.5F, 0.5F}, {-1, 3}, {3.5F, -3}}, Dash[] = {{-3, 0}, {3, 0}};
    const theme *Theme = UI->Theme;
    b32 IsOn = Box->IsMixed || TextsMatch(Box->Value, Literal("1"));
    r32 Size = Scaled(UI, 16), Radius = Scaled(UI, Measure_Radius);
    rect Square = {Box->Rect.X, Box->Rect.Y + floorf((Box->Rect.H - Size) / 2), Size, Size};
    color On = StateOf(UI, Box).IsPressed ? MixColors(Theme->Accent, Theme->Field, 0.4F) : Theme->Accent;
    PaintRounded(UI->Painter, Square, Radius, 0, Shaded(UI, Box, IsOn ? On : Theme->Field));
    if (IsOn)
        PaintStroke(UI, RectCenter(Square), Box->IsMixed ? Dash : CheckMark, Box->IsMixed ? 2 : 3, 2,
                    Theme->OnAccent);
    else
        PaintRounded(UI->Painter, Square, Radius, Scaled(UI, 1), Shaded(UI, Box, Theme->Border));
    r32 Indent = Size + Scaled(UI, 8);
    rect Label = {Box->Rect.X + Indent, Box->Rect.Y, Box->Rect.W - Indent, Box->Rect.H};
    if (Box->Shown.Size)
        PaintTextIn(UI->Painter, UIFont(UI), Label, Align_Left, Box->Shown, Faded(UI, Box, Theme->Text));
    PaintFocusRing(UI, Box, InsetRect(Square, -Scaled(UI, 2), -Scaled(UI, 2)));
}

// What a field shows while it is typed in. The middle is the selection, or the composition in its place.
typedef struct {
    text Before, Middle, After;
    // In pixels from the start of the text.
    r32 MiddleStart, MiddleEnd, Caret;
} typed_line;

static typed_line LayOutTypedLine(ui *UI) {
    const text_edit *Edit = &UI->Edit;
    text Text = BufferText(&Edit->Text);
    typed_line Line = {.Before = TextBefore(Text, SelectionStart(Edit)),
                       .Middle = TextFrom(TextBefore(Text, SelectionEnd(Edit)), SelectionStart(Edit)),
                       .After = TextFrom(Text, SelectionEnd(Edit))};
    size_t Caret = Edit->Caret - SelectionStart(Edit);
    if (Edit->Composition.Size) {
        Line.Middle = BufferText(&Edit->Composition);
        Caret = Edit->CompositionCaret;
    }
    Line.MiddleStart = WidthOfText(UI, Line.Before);
    Line.MiddleEnd = Line.MiddleStart + WidthOfText(UI, Line.Middle);
    Line.Caret = Line.MiddleStart + WidthOfText(UI, TextBefore(Line.Middle, Caret));
    return Line;
}

static rect CaretRectAt(const ui *UI, const ui_element *Field, r32 Offset) {
    rect Area = InsetRect(TextAreaOf(UI, Field), 0, Scaled(UI, 2));
    return (rect){Area.X + Offset - UI->EditScroll, Area.Y, Scaled(UI, 1), Area.H};
}

rect CaretOf(ui *UI) {
    const ui_element *Field = UI->IsTyping ? FindElement(UI, UI->Focus) : NULL;
    return Field ? CaretRectAt(UI, Field, LayOutTypedLine(UI).Caret) : (rect){0};
}

static void PaintTypedText(ui *UI, const ui_element *Field) {
    rect Area = TextAreaOf(UI, Field);
    typed_line Line = LayOutTypedLine(UI);
    r32 Overflow = Line.MiddleEnd + WidthOfText(UI, Line.After) - Area.W;
    UI->EditScroll = Clamp(Minimum(UI->EditScroll, Overflow), Maximum(Line.Caret - Area.W, 0), Line.Caret);

    SetClip(UI->Painter, IntersectRects(Field->Clip, InsetRect(Area, -Scaled(UI, 2), 0)));
    rect Mark = CaretRectAt(UI, Field, Line.MiddleStart);
    Mark.W = Line.MiddleEnd - Line.MiddleStart;
    if (UI->Edit.Composition.Size)
        Mark = (rect){Mark.X, Mark.Y + Mark.H - Scaled(UI, 1), Mark.W, Scaled(UI, 1)};
    PaintRect(UI->Painter, Mark, WithAlpha(UI->Theme->Accent, UI->Edit.Composition.Size ? 1 : 0.35F));
    text Pieces[] = {Line.Before, Line.Middle, Line.After};
    v2 Pen = {Area.X - UI->EditScroll, RectCenter(Area).Y};
    for (u32 Index = 0; Index < ArrayCount(Pieces); Index++)
        Pen.X = PaintText(UI->Painter, UIFont(UI), Pen, Pieces[Index], UI->Theme->Text);
    PaintRect(UI->Painter, CaretRectAt(UI, Field, Line.Caret), UI->Theme->Text);
    SetClip(UI->Painter, Field->Clip);
}

// The part of a slider up to a value. The knob would be at its right end.
static rect SliderUpTo(const ui *UI, const ui_element *Slider, r64 Value) {
    r64 Fraction = Slider->Min < Slider->Max ? (Value - Slider->Min) / (Slider->Max - Slider->Min) : 0;
    rect Fill = InsetRect(Slider->Rect, Scaled(UI, 2), Scaled(UI, 2));
    Fill.W = Maximum(Fill.W * (r32)Clamp(Fraction, 0, 1), Scaled(UI, 4));
    return Fill;
}

// The mark is wider than the knob, so that it shows with the knob on it.
static void PaintBadValues(ui *UI, const ui_element *Slider) {
    rect Bad = SliderUpTo(UI, Slider, Slider->Max);
    r32 Good = Maximum(SliderUpTo(UI, Slider, Slider->BadFrom).W - Scaled(UI, 8), 0);
    Bad.X += Good;
    Bad.W -= Good;
    PaintRounded(UI->Painter, Bad, Scaled(UI, 2), 0, MixColors(UI->Theme->Field, UI->Theme->Bad, 0.35F));
    Bad.W = Scaled(UI, 4);
    PaintRect(UI->Painter, Bad, UI->Theme->Bad);
}

static void PaintSliderFill(ui *UI, const ui_element *Slider) {
    rect Fill = SliderUpTo(UI, Slider, NumberIn(Slider->Value));
    PaintRounded(UI->Painter, Fill, Scaled(UI, 2), 0,
                 Faded(UI, Slider, MixColors(UI->Theme->Field, UI->Theme->Accent, 0.3F)));
    if (Slider->BadFrom)
        PaintBadValues(UI, Slider);
    rect Knob = {Fill.X + Fill.W - Scaled(UI, 4), Fill.Y, Scaled(UI, 4), Fill.H};
    PaintRounded(UI->Painter, Knob, Scaled(UI, 2), 0, Faded(UI, Slider, UI->Theme->Accent));
}

// Text boxes, number fields, sliders, dials and drop-downs share one frame.
static void PaintFieldFrame(ui *UI, const ui_element *Field, r32 Radius) {
    const theme *Theme = UI->Theme;
    control_state State = StateOf(UI, Field);
    b32 IsTyping = State.IsFocused && UI->IsTyping;
    color Border =
        State.IsHot ? Theme->DimText : Faded(UI, Field, Field->IsFaulty ? Theme->Bad : Theme->Border);
    if (State.IsPressed || IsTyping)
        Border = IsTyping && UI->Refusal.Size ? Theme->Bad : Theme->Accent;
    PaintRounded(UI->Painter, Field->Rect, Radius, 0, Faded(UI, Field, Theme->Field));
    PaintRounded(UI->Painter, Field->Rect, Radius, Scaled(UI, 1), Border);
}

static void PaintDial(ui *UI, const ui_element *Dial) {
    r64 Radians = round(fmod(NumberIn(Dial->Value), 360)) / DEGREES_PER_RADIAN;
    r32 Length = Dial->IsMixed ? 0 : 8;
    v2 Needle[] = {{0, 0}, {Length * (r32)cos(Radians), Length * (r32)sin(Radians)}};
    PaintFieldFrame(UI, Dial, Dial->Rect.H);
    PaintStroke(UI, RectCenter(Dial->Rect), Needle, 2, 2, Faded(UI, Dial, UI->Theme->AccentText));
    PaintFocusRing(UI, Dial, Dial->Rect);
}

static void PaintField(ui *UI, const ui_element *Field) {
    const theme *Theme = UI->Theme;
    PaintFieldFrame(UI, Field, Scaled(UI, Measure_Radius));
    if (StateOf(UI, Field).IsFocused && UI->IsTyping) {
        PaintTypedText(UI, Field);
        return;
    }
    rect Area = TextAreaOf(UI, Field);
    if (Field->Type == UI_Slider && !Field->IsMixed)
        PaintSliderFill(UI, Field);
    if (Field->Type == UI_DropDown) {
        Area.W -= Scaled(UI, 14);
        PaintSymbol(UI, (v2){Area.X + Area.W + Scaled(UI, 8), RectCenter(Area).Y}, Symbol_Down,
                    Faded(UI, Field, Theme->DimText));
    }
    text Shown = Field->IsMixed ? Literal("mixed") : Field->Value, Aside = TextOf(Field->Aside);
    if (Field->Placeholder && !Shown.Size)
        PaintTextIn(UI->Painter, UIFont(UI), Area, Align_Left, TextOf(Field->Placeholder), Theme->DimText);
    if (Aside.Size && WidthOfText(UI, Shown) + Scaled(UI, Measure_Gap) + WidthOfText(UI, Aside) <= Area.W)
        PaintTextIn(UI->Painter, UIFont(UI), Area, Align_Right, Aside, Faded(UI, Field, Theme->DimText));
    PaintTextIn(UI->Painter, UIFont(UI), Area, Field->Type == UI_Slider ? Align_Center : Align_Left, Shown,
                Field->IsMixed || Field->IsDisabled ? Theme->DimText : Theme->Text);
    PaintFocusRing(UI, Field, Field->Rect);
}

// The line below a tab goes on to the right, where the next tab paints over it.
static void PaintPageTab(ui *UI, const ui_element *Tab) {
    const theme *Theme = UI->Theme;
    rect Rect = Tab->Rect, Tabs = ParentOf(UI, Tab)->Rect;
    r32 Line = Scaled(UI, 1), Bottom = Rect.Y + Rect.H;
    if (StateOf(UI, Tab).IsHot)
        PaintRounded(UI->Painter, Rect, Scaled(UI, Measure_Radius), 0, WithAlpha(Theme->Text, 0.1F));
    PaintRect(UI->Painter, (rect){Rect.X, Bottom - Line, Tabs.X + Tabs.W - Rect.X, Line}, Theme->Border);
    if (Tab->IsSelected)
        PaintRect(UI->Painter, (rect){Rect.X, Bottom - 2 * Line, Rect.W, 2 * Line},
                  Faded(UI, Tab, Theme->Accent));
    PaintTextIn(UI->Painter, UIFont(UI), InsetRect(Rect, Scaled(UI, 4), 0), Align_Center, Tab->Shown,
                Faded(UI, Tab, Tab->IsSelected ? Theme->Text : Theme->DimText));
    PaintFocusRing(UI, Tab, Rect);
}

static void PaintItemGrip(ui *UI, const ui_element *Grip) {
    b32 IsActive = ActiveTarget(UI).Key == Grip->Key;
    PaintSymbol(UI, RectCenter(Grip->Rect), Symbol_Grip,
                Faded(UI, Grip, IsActive ? UI->Theme->Text : UI->Theme->DimText));
}

void PaintControl(ui *UI, const ui_element *Control) {
    if (Control->Style >= Style_Swatch && Control->Style <= Style_ColorSlider)
        PaintColorControl(UI, Control);
    else if (Control->Style == Style_Grip)
        PaintItemGrip(UI, Control);
    else if (Control->Type == UI_Tab)
        PaintPageTab(UI, Control);
    else if (Control->Style == Style_Cell || Control->Style == Style_Heading)
        PaintCell(UI, Control);
    else if (Control->Type == UI_Button || (Control->Type == UI_CheckBox && Control->Symbol))
        PaintButton(UI, Control);
    else if (Control->Type == UI_CheckBox)
        PaintCheckBox(UI, Control);
    else if (Control->Type == UI_Group)
        PaintGroupHeading(UI, Control);
    else if (Control->Style == Style_Dial)
        PaintDial(UI, Control);
    else
        PaintField(UI, Control);
}
