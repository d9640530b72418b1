// Widths go down the tree and heights come back up, with each rectangle relative to its parent. Once the
// panels are placed, one sweep makes the rectangles absolute.
#include "ui/layout.h"

rect LabelColumnOf(const ui *UI, const ui_element *Element) {
    return (rect){Element->Rect.X - Element->LabelWidth, Element->Rect.Y,
                  Element->LabelWidth - Scaled(UI, Measure_Gap), Element->Rect.H};
}

b32 IsMouseOnCutLabel(const ui *UI, const ui_element *Element) {
    rect Column = LabelColumnOf(UI, Element);
    return RectContains(Column, UI->Mouse) && WidthOfText(UI, Element->Shown) > Column.W;
}

rect TextAreaOf(const ui *UI, const ui_element *Field) {
    return InsetRect(Field->Rect, Scaled(UI, 7), Scaled(UI, 2));
}

static r32 LabelIndent(const ui *UI, const ui_element *Label) {
    return Label->Symbol ? Scaled(UI, SYMBOL_COLUMN) : 0;
}

void ScrollBy(ui *UI, const ui_element *Container, r32 Pixels) {
    ui_container *State = ContainerOf(UI, Container->Key);
    State->Scroll = Clamp(State->Scroll + Pixels / UI->Scale, 0, State->MaxScroll);
}

void ScrollIntoView(ui *UI, const ui_element *Element) {
    rect Wanted = InsetRect(Element->Rect, 0, -Scaled(UI, Measure_Gap));
    for (const ui_element *Outer = ParentOf(UI, Element); Outer; Outer = ParentOf(UI, Outer)) {
        if (!CanScroll(Outer))
            continue;
        rect Body = BodyOf(UI, Outer);
        r32 Shift = Minimum(Wanted.Y - Body.Y, Maximum(Wanted.Y + Wanted.H - Body.Y - Body.H, 0));
        ScrollBy(UI, Outer, Shift);
        Wanted.Y -= Shift;
    }
}

r32 NaturalWidth(ui *UI, const ui_element *Element) {
    r32 Width = WidthOfText(UI, Element->Shown);
    if (Element->Type == UI_Label)
        return Width + LabelIndent(UI, Element);
    if (Element->Style == Style_Item && (Element->Aside || Element->IsSubmenu))
        Width += Scaled(UI, 24) + WidthOfText(UI, TextOf(Element->Aside));
    if (Element->Symbol)
        Width += Scaled(UI, SYMBOL_COLUMN);
    return Width + Scaled(UI, Element->Style == Style_Menu || Element->Style == Style_Item ? 16 : 20);
}

static r32 LabelHeight(ui *UI, const ui_element *Label) {
    r32 Width = Label->Rect.W - (Label->Type == UI_Label ? LabelIndent(UI, Label) : Scaled(UI, 16));
    u32 Lines = CountWrappedLines(UI->Painter, UIFont(UI), Label->Shown, Width);
    return (r32)Maximum(Lines, 1) * Scaled(UI, Measure_Line);
}

// A button that is only a symbol is as tall as a field, unless it has a Height.
static inline b32 IsSmallSymbol(const ui_element *Button) {
    return Button->Symbol && !Button->ShowsLabel;
}

static inline r32 ControlHeight(const ui *UI, const ui_element *Element) {
    if (Element->Height > 0)
        return Scaled(UI, Element->Height);
    if (Element->Type == UI_CheckBox && !Element->Symbol)
        return Scaled(UI, Element->LabelWidth > 0 ? Measure_Control : Measure_Line);
    if (Element->Type != UI_Button || Element->Style == Style_Item || Element->Style == Style_Cell ||
        Element->Style == Style_Heading || IsSmallSymbol(Element))
        return Scaled(UI, Measure_Control);
    if (Element->Style == Style_Card)
        return Scaled(UI, Measure_Card);
    return Scaled(UI, Measure_Button);
}

void LimitScroll(ui *UI, const ui_element *Container, r32 ContentHeight) {
    ui_container *State = ContainerOf(UI, Container->Key);
    State->ViewHeight = BodyOf(UI, Container).H / UI->Scale;
    if (State->ViewHeight <= 0 && Container->Type == UI_Moveable)
        return; // A collapsed panel keeps its place.
    State->MaxScroll = Maximum(ContentHeight - BodyOf(UI, Container).H, 0) / UI->Scale;
    State->Scroll = Clamp(State->Scroll, 0, State->MaxScroll);
}

// With a Height of 0, it is as tall as its content, up to MaxLines. One that fills its panel is scrolled only
// once it has its final height.
static void LayOutList(ui *UI, ui_element *List, r32 Height) {
    r32 Content = LayOutColumn(UI, List, (rect){0, 0, List->Rect.W, 0});
    r32 Limit = (r32)List->MaxLines * Scaled(UI, Measure_Control);
    List->Rect.H = Height > 0 ? Height : List->MaxLines ? Minimum(Content, Limit) : Content;
    if (List->Fills && Height == 0)
        return;
    if (List->Rect.H < Content)
        Content = LayOutColumn(UI, List, (rect){0, 0, List->Rect.W - Scaled(UI, 8), 0});
    LimitScroll(UI, List, Content);
}

// The lines are placed as scrolled, since an r32 could not tell apart the places of those far down.
static void LayOutLongList(ui *UI, ui_element *List) {
    r32 Height = Scaled(UI, Measure_LongListLine);
    UI->IsUnsettled |= ContainerOf(UI, List->Key)->ViewHeight != List->Rect.H / UI->Scale;
    LimitScroll(UI, List, (r32)List->Line * Height);
    r64 Scroll = round((r64)ContainerOf(UI, List->Key)->Scroll * UI->Scale);
    r32 Width = List->Rect.W - ((r32)List->Line * Height > List->Rect.H ? Scaled(UI, 8) : 0);
    ForEachChild(UI, List, Line) {
        Line->Rect = (rect){0, (r32)((r64)Line->Line * Height - Scroll), Width, Height};
        LayOutRow(UI, Line, (rect){0, 0, Width, Height});
    }
}

void StretchElement(ui *UI, ui_element *Element, r32 Height) {
    Element->Rect.H = Height;
    if (Element->Style == Style_List)
        LayOutList(UI, Element, Height);
    if (Element->Style == Style_LongList)
        LayOutLongList(UI, Element);
}

// Headings move closer together if they then fit on one line.
static r32 ChooseTabPadding(ui *UI, ui_element *Tabs) {
    r32 Spare = Tabs->Rect.W, Usual = Scaled(UI, 20);
    ForEachChild(UI, Tabs, Tab)
        Spare -= Tab->Type == UI_Tab ? WidthOfText(UI, Tab->Shown) : 0;
    r32 Share = floorf(Spare / (r32)Maximum(Tabs->Line, 1));
    return Share > Scaled(UI, 8) && Share < Usual ? Share : Usual;
}

// The headings come first, on as many lines as they need, and the page goes below them.
static r32 LayOutTabsAndPage(ui *UI, ui_element *Tabs) {
    r32 Height = Scaled(UI, Measure_Button), Padding = ChooseTabPadding(UI, Tabs), X = 0, Y = 0;
    ForEachChild(UI, Tabs, Tab) {
        if (Tab->Type != UI_Tab)
            continue;
        r32 Width = fminf(WidthOfText(UI, Tab->Shown) + Padding, Tabs->Rect.W);
        if (X + Width > Tabs->Rect.W) {
            X = 0;
            Y += Height;
        }
        Tab->Rect = (rect){X, Y, Width, Height};
        X += Width;
    }
    Y += Height;
    ForEachChild(UI, Tabs, Page) {
        if (Page->Style != Style_Page)
            continue;
        Page->Rect = (rect){0, Y + Scaled(UI, 2 * Measure_Gap), Tabs->Rect.W, 0};
        Page->Rect.H = LayOutColumn(UI, Page, (rect){0, 0, Tabs->Rect.W, 0});
        Y = Page->Rect.Y + Page->Rect.H;
    }
    return Y;
}

// Sets the element's height. The caller has set its X, Y and width.
static inline void LayOutElement(ui *UI, ui_element *Element, b32 IsInRow) {
    if (Element->Style == Style_Graph)
        Element->Rect.H = Scaled(UI, Measure_Graph);
    else if (Element->Style == Style_Separator)
        Element->Rect.H = Scaled(UI, IsInRow || Element->Shown.Size ? Measure_Line : 1);
    else if (Element->Style == Style_Canvas || Element->Style == Style_ColorSlider)
        Element->Rect.H = Scaled(UI, Element->Height);
    else if (Element->Type == UI_Label)
        Element->Rect.H = IsInRow ? Scaled(UI, Measure_Line) : LabelHeight(UI, Element);
    else if (Element->Style == Style_Paragraph)
        Element->Rect.H = LabelHeight(UI, Element) + Scaled(UI, Measure_Gap);
    else if (Element->Type != UI_Row)
        Element->Rect.H = ControlHeight(UI, Element);
    else if (Element->Style == Style_LongList)
        Element->Rect.H = (r32)Element->MaxLines * Scaled(UI, Measure_LongListLine);
    else if (Element->Style == Style_List)
        LayOutList(UI, Element, 0);
    else if (Element->Style == Style_Tabs)
        Element->Rect.H = LayOutTabsAndPage(UI, Element);
    else if (Element->Style == Style_Group)
        Element->Rect.H = LayOutColumn(UI, Element, (rect){0, 0, Element->Rect.W, 0});
    else
        Element->Rect.H = LayOutRow(UI, Element, (rect){0, 0, Element->Rect.W, 0});
}

r32 LayOutRow(ui *UI, ui_element *Row, rect Area) {
    r32 Gap = Scaled(UI, Measure_Gap), Spare = Area.W + Gap, FlexibleCount = 0, Height = Area.H;
    ForEachChild(UI, Row, Child) {
        if (Child->IsOverflowed)
            continue;
        Child->Rect.W = Child->FitsText ? NaturalWidth(UI, Child) : Scaled(UI, Child->Width);
        Spare -= Child->Rect.W + Gap;
        FlexibleCount += Child->Rect.W == 0 ? 1.0F : 0.0F;
    }
    ForEachChild(UI, Row, Child) {
        if (Child->IsOverflowed)
            continue;
        if (Child->Rect.W == 0) {
            Child->Rect.W = floorf(Maximum(Spare, 0) / FlexibleCount);
            FlexibleCount--;
            Spare -= Child->Rect.W;
        }
        Child->Rect.X = Area.X;
        Area.X += Child->Rect.W + Gap;
        LayOutElement(UI, Child, true);
        Height = Maximum(Height, Child->Rect.H);
    }
    ForEachChild(UI, Row, Child)
        Child->Rect.Y = Area.Y + (IsStacking(Child) ? 0 : floorf((Height - Child->Rect.H) / 2));
    return Height;
}

static b32 WantsLabelColumn(const ui_element *Element) {
    b32 IsPlainRow = Element->Type == UI_Row && !IsStacking(Element);
    return Element->Shown.Size && Element->Style != Style_ColorSlider &&
           (IsPlainRow || (Element->Type >= UI_TextBox && Element->Type <= UI_DropDown));
}

// Groups that are nested deeply stop indenting, to leave room for their controls.
r32 IndentOf(const ui *UI, const ui_element *Column) {
    b32 Indents =
        Column->Style == Style_Group && Column->Rect.W > Scaled(UI, Measure_MinPanelWidth + Measure_Indent);
    return Indents ? Scaled(UI, Measure_Indent) : 0;
}

// A group takes its indent from the labels, so that its controls line up with those around it.
static r32 ChooseLabelWidth(const ui *UI, const ui_element *Column, r32 Width) {
    r32 Indent = 0;
    for (Width -= IndentOf(UI, Column); Column->Style == Style_Group; Column = ParentOf(UI, Column))
        Indent += IndentOf(UI, Column);
    r32 Usual = Minimum(Scaled(UI, Measure_LabelColumn), floorf((Width + Indent) * 0.4F));
    return Maximum(Usual - Indent, floorf(Usual * 2 / 3));
}

r32 LayOutColumn(ui *UI, ui_element *Column, rect Area) {
    r32 Gap = Scaled(UI, Measure_Gap), Y = Area.Y;
    r32 LabelWidth = ChooseLabelWidth(UI, Column, Area.W), GroupIndent = IndentOf(UI, Column);
    b32 WasItem = false;
    ForEachChild(UI, Column, Child) {
        b32 IsItem = Child->Style == Style_Item;
        Y += Child == Column + 1 || (IsItem && WasItem) ? 0 : Gap;
        Child->LabelWidth = WantsLabelColumn(Child) ? LabelWidth : 0;
        r32 Indent = Child->LabelWidth + (Child == Column + 1 ? 0 : GroupIndent);
        Child->Rect = (rect){Area.X + Indent, Y, Area.W - Indent, 0};
        LayOutElement(UI, Child, false);
        Y += Child->Rect.H;
        WasItem = IsItem;
    }
    return Y - Area.Y;
}

void MakeAbsolute(ui *UI, ui_element *Parent) {
    v2 Origin = {Parent->Rect.X, Parent->Rect.Y};
    rect Clip = Parent->Clip;
    if (CanScroll(Parent)) {
        if (Parent->Style != Style_LongList)
            Origin.Y -= Scaled(UI, ContainerOf(UI, Parent->Key)->Scroll);
        Clip = IntersectRects(Clip, InsetRect(BodyOf(UI, Parent), 0, Parent->Type == UI_Moveable ? 1 : 0));
    }
    ForEachChild(UI, Parent, Child) {
        Child->Rect.X += Origin.X;
        Child->Rect.Y += Origin.Y;
        Child->Clip = Clip;
        if (Child->Type == UI_Row)
            MakeAbsolute(UI, Child);
    }
}
