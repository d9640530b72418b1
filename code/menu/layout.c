// Sizes a menu from its text, places it on the screen, and scrolls it.
#include "menu/menu.h"

#define USUAL_MENU_TEXT 20    // In points.
#define LINES_ON_A_SCREEN 19  // Of a fixed resolution.
#define SMALLEST_MENU_TEXT 10 // In pixels, for a font that is not made of pixels.

// In Em.
#define NARROWEST_MENU 11
#define WIDEST_MENU_LABEL 24
#define MENU_TRACK_WIDTH 6

static r32 MenuLineHeight(const menu *Menu, font Font) {
    return ceilf(MeasureFont(Menu->Screen.Painter, Font).LineStep);
}

font FontNearSize(painter *Painter, r32 Size, b32 IsBold) {
    r32 Native = MeasureFont(Painter, (font){USUAL_MENU_TEXT, false}).NativeSize;
    Size = Native > 0 ? Native * Maximum(RoundToPixel(Size / Native), 1) : RoundToPixel(Size);
    return (font){(u16)Clamp(Size, 4, 200), IsBold && Native <= 0};
}

static void ChooseMenuFonts(menu *Menu) {
    const menu_screen *Screen = &Menu->Screen;
    menu_layout *Layout = &Menu->Layout;
    b32 HasOwn = Menu->Style.Font && Menu->Style.Font[0];
    Layout->Typeface =
        HasOwn ? TypefaceOf(Menu->Style.Font) | (Screen->Typeface & TYPEFACE_SHARP) : Screen->Typeface;
    Screen->Painter->Typeface = Layout->Typeface;
    r32 Usual = Screen->IsPixelated ? Maximum(Screen->Area.H / LINES_ON_A_SCREEN, SMALLEST_MENU_TEXT)
                                    : USUAL_MENU_TEXT * Screen->Unit;
    Layout->Font = FontNearSize(Screen->Painter, Usual, false);
    if (Menu->Style.TextHeight > 0)
        Layout->Font.Size = (u16)RoundToPixel(Clamp(Menu->Style.TextHeight * Screen->Unit, 4, 200));
    r32 Em = Layout->Em = Layout->Font.Size;
    Layout->HeadingFont = FontNearSize(Screen->Painter, Em * 1.5F, true);
    Layout->SmallFont =
        FontNearSize(Screen->Painter, Maximum(Em * 0.74F, Minimum(Em, SMALLEST_MENU_TEXT)), false);
    Layout->LineHeight = MenuLineHeight(Menu, Layout->Font);
    Layout->HeadingLineHeight = MenuLineHeight(Menu, Layout->HeadingFont);
    Layout->SmallLineHeight = MenuLineHeight(Menu, Layout->SmallFont);
    Layout->ItemHeight = Layout->LineHeight + 2 * RoundToPixel(Em * (Screen->IsPixelated ? 0.2F : 0.35F));
    Layout->Gap = Maximum(RoundToPixel(Em * 0.15F), 1);
    Layout->Padding = RoundToPixel(Em * (Screen->IsPixelated ? 0.7F : 1));
    Layout->Stroke = Maximum(RoundToPixel(Em * 0.1F), 1);
}

// That of the longest line.
static r32 MenuTextWidth(const menu *Menu, font Font, const char *Text) {
    r32 Width = 0;
    for (text Rest = TextOf(Text); Rest.Size;) {
        r32 Line = MeasureText(Menu->Screen.Painter, Font, TakeUntil(&Rest, '\n'));
        Width = Maximum(Width, Line);
    }
    return ceilf(Width);
}

static r32 CountMenuLines(const menu *Menu, font Font, const char *Text, r32 Width) {
    return (r32)CountWrappedLines(Menu->Screen.Painter, Font, TextOf(Text), Width);
}

static r32 MenuValueWidth(const menu *Menu, const menu_item *Item) {
    r32 Em = Menu->Layout.Em, Widest = 0;
    for (u32 Index = 0; Item->Type == UI_DropDown && Index <= Item->Max; Index++)
        Widest = Maximum(Widest, MenuTextWidth(Menu, Menu->Layout.Font, Item->Options[Index]));
    switch (Item->Type) {
    case UI_CheckBox: return Em;
    case UI_Slider: return MENU_TRACK_WIDTH * Em;
    case UI_DropDown: return Maximum(Widest + 2 * Em, MENU_TRACK_WIDTH * Em);
    default: return 0;
    }
}

static r32 DeclaredMenuWidth(const menu *Menu, r32 Width) {
    return Width > 0 ? RoundToPixel(Minimum(Width * Menu->Screen.Unit, Menu->Screen.Area.W)) : 0;
}

static r32 WantedItemWidth(const menu *Menu, const menu_item *Item) {
    r32 Em = Menu->Layout.Em, Text = MenuTextWidth(Menu, Menu->Layout.Font, Item->Name);
    if (Item->Type == UI_Label)
        return Minimum(Text, WIDEST_MENU_LABEL * Em);
    if (Item->IsInteger) // Room for the longest number, so that the menu keeps its size.
        Text += Em * (1.5F + 0.7F * floorf(log10f((r32)Maximum(Maximum(Item->Max, -10 * Item->Min), 1))));
    return Text + MenuValueWidth(Menu, Item) + 2 * Em;
}

static r32 WantedItemHeight(const menu *Menu, const menu_item *Item) {
    const menu_layout *Layout = &Menu->Layout;
    if (Item->PictureHeight > 0)
        return RoundToPixel(Item->PictureHeight * Menu->Screen.Unit) + 2 * Layout->SmallLineHeight +
               7 * Layout->Gap;
    if (Item->Type == UI_Separator)
        return Item->Name[0] ? Layout->ItemHeight : 4 * Layout->Gap + Layout->Stroke;
    b32 Wraps = Item->Type == UI_Label || Item->Type == UI_Button;
    r32 Lines = Wraps ? CountMenuLines(Menu, Layout->Font, Item->Name, Item->Rect.W) : 1;
    return Layout->ItemHeight + (Maximum(Lines, 1) - 1) * Layout->LineHeight;
}

// The items of one line. Those without a Width share equally what the others leave.
typedef struct {
    menu_item *First, *End;
    r32 Declared, Gap, Gaps;
    u32 Sharing;
} menu_line;

static menu_line MenuLineFrom(const menu *Menu, menu_item *First) {
    menu_line Line = {First, First, .Gap = Menu->Layout.Gap * (First->PictureHeight > 0 ? 3 : 2)};
    for (; Line.End < Menu->Items.Items + Menu->Items.Count && Line.End->Line == First->Line; Line.End++) {
        Line.Declared += DeclaredMenuWidth(Menu, Line.End->Width);
        Line.Sharing += Line.End->Width > 0 ? 0 : 1;
    }
    Line.Gaps = (r32)(Line.End - First - 1) * Line.Gap;
    return Line;
}

static r32 WantedMenuWidth(const menu *Menu) {
    const menu_layout *Layout = &Menu->Layout;
    r32 Width = Maximum(NARROWEST_MENU * Layout->Em, MenuTextWidth(Menu, Layout->HeadingFont, Menu->Heading));
    for (u32 Index = 0; Index < Menu->Items.Count;) {
        menu_line Line = MenuLineFrom(Menu, &Menu->Items.Items[Index]);
        r32 Widest = 0;
        for (const menu_item *Item = Line.First; Item < Line.End; Item++, Index++) {
            r32 Wanted = Item->Width > 0 ? 0 : WantedItemWidth(Menu, Item);
            Widest = Maximum(Widest, Wanted);
        }
        Width = Maximum(Width, Line.Declared + Line.Gaps + Widest * (r32)Line.Sharing);
    }
    return Width;
}

// Places the items from (0, 0), and returns their height.
static r32 StackMenuItems(menu *Menu, r32 Width) {
    r32 Bottom = 0;
    for (u32 Index = 0; Index < Menu->Items.Count;) {
        menu_line Line = MenuLineFrom(Menu, &Menu->Items.Items[Index]);
        r32 Room = Maximum(Width - Line.Gaps, 1), Shrink = Line.Declared > Room ? Room / Line.Declared : 1;
        r32 Spare = Room - Line.Declared * Shrink, X = Line.Sharing ? 0 : floorf(Spare / 2), Height = 0;
        r32 Top = Index ? Bottom + (Line.First->IsInRow ? Line.Gap : Menu->Layout.Gap) : 0;
        for (menu_item *Item = Line.First; Item < Line.End; Item++, Index++) {
            r32 Share =
                Item->Width > 0 ? DeclaredMenuWidth(Menu, Item->Width) * Shrink : Spare / (r32)Line.Sharing;
            Item->Rect = (rect){X, Top, Maximum(floorf(Share), 1), 0};
            X += Item->Rect.W + Line.Gap;
            r32 Wanted = WantedItemHeight(Menu, Item);
            Height = Maximum(Height, Wanted);
        }
        for (menu_item *Item = Line.First; Item < Line.End; Item++)
            Item->Rect.H = Height;
        Bottom = Top + Height;
    }
    return Bottom;
}

// It has room for the longest Help, so that the menu keeps its size as the focus moves.
static r32 MenuFooterHeight(const menu *Menu, r32 Width) {
    r32 Most = 0;
    ForEach(const menu_item, Item, &Menu->Items) {
        r32 Lines = CountMenuLines(Menu, Menu->Layout.SmallFont, Item->Help, Width);
        Most = Maximum(Most, Lines);
    }
    return Most > 0 ? Most * Menu->Layout.SmallLineHeight + 3 * Menu->Layout.Gap : 0;
}

static r32 PlaceAlong(r32 Start, r32 Spare, r32 Place) {
    return RoundToPixel(Start + Spare * (isfinite(Place) ? Clamp(Place, -1, 1) + 1 : 1) / 2);
}

void LayOutMenu(menu *Menu) {
    menu_layout *Layout = &Menu->Layout;
    typeface Before = Menu->Screen.Painter->Typeface;
    ChooseMenuFonts(Menu);
    r32 Padding = Layout->Padding;
    rect Room = InsetRect(Menu->Screen.Area, Padding, Padding);
    r32 Width = Menu->Width > 0 ? DeclaredMenuWidth(Menu, Menu->Width) : WantedMenuWidth(Menu) + 2 * Padding;
    Width = floorf(Maximum(Minimum(Width, Room.W) - 2 * Padding, 1));
    r32 HeadingLines = CountMenuLines(Menu, Layout->HeadingFont, Menu->Heading, Width);
    r32 Heading = HeadingLines > 0 ? HeadingLines * Layout->HeadingLineHeight + 4 * Layout->Gap : 0;
    r32 Content = StackMenuItems(Menu, Width), Footer = MenuFooterHeight(Menu, Width);
    r32 Tallest =
        Menu->Style.MaxHeight > 0 ? Minimum(Menu->Style.MaxHeight * Menu->Screen.Unit, Room.H) : Room.H;
    r32 Frame = Heading + Footer + 2 * Padding;
    r32 View = Minimum(Content, floorf(Maximum(Tallest - Frame, Layout->ItemHeight)));
    v2 Size = {Width + 2 * Padding, View + Frame};
    Layout->Panel = (rect){PlaceAlong(Room.X, Room.W - Size.X, Menu->Style.Place.X),
                           PlaceAlong(Room.Y, Room.H - Size.Y, Menu->Style.Place.Y), Size.X, Size.Y};
    Layout->Heading = (rect){Layout->Panel.X + Padding, Layout->Panel.Y + Padding, Width, Heading};
    Layout->View = (rect){Layout->Heading.X, Layout->Heading.Y + Heading, Width, View};
    Layout->Footer = (rect){Layout->View.X, Layout->View.Y + View, Width, Footer};
    Layout->MaxScroll = Content - View;
    ScrollMenuTo(Menu, Menu->State.Page.Scroll);
    if (Menu->State.WantsView && FocusedMenuItem(Menu))
        RevealMenuItem(Menu, FocusedMenuItem(Menu));
    Menu->State.WantsView = false;
    Menu->Screen.Painter->Typeface = Before;
}

rect ShownRectOf(const menu *Menu, const menu_item *Item) {
    rect View = Menu->Layout.View, Rect = Item->Rect;
    return (rect){View.X + Rect.X, View.Y + Rect.Y - Menu->State.Page.Scroll, Rect.W, Rect.H};
}

rect ValueRectOf(const menu *Menu, const menu_item *Item) {
    painter *Painter = Menu->Screen.Painter;
    typeface Before = Painter->Typeface;
    Painter->Typeface = Menu->Layout.Typeface;
    rect Inside = InsetRect(ShownRectOf(Menu, Item), RoundToPixel(Menu->Layout.Em / 2), 0);
    r32 Width = MenuValueWidth(Menu, Item);
    Width = Item->Name[0] || Item->Type == UI_CheckBox ? Minimum(Width, floorf(Inside.W * 0.7F)) : Inside.W;
    Painter->Typeface = Before;
    return (rect){Inside.X + Inside.W - Width, Inside.Y, Maximum(Width, 1), Inside.H};
}

rect CardPictureOf(const menu *Menu, const menu_item *Item) {
    rect Picture = InsetRect(ShownRectOf(Menu, Item), 2 * Menu->Layout.Gap, 2 * Menu->Layout.Gap);
    Picture.H = RoundToPixel(Item->PictureHeight * Menu->Screen.Unit);
    return Picture;
}

rect MenuScrollbarOf(const menu *Menu) {
    const menu_layout *Layout = &Menu->Layout;
    return (rect){Layout->View.X + Layout->View.W, Layout->View.Y,
                  Layout->MaxScroll > 0 ? Layout->Padding : 0, Layout->View.H};
}

void ScrollMenuTo(menu *Menu, r32 Scroll) {
    Menu->State.Page.Scroll = RoundToPixel(Clamp(Scroll, 0, Menu->Layout.MaxScroll));
}

// A little of the next line shows too, as a sign that there is more.
void RevealMenuItem(menu *Menu, const menu_item *Item) {
    r32 View = Menu->Layout.View.H,
        Margin = Clamp((View - Item->Rect.H) / 2, 0, Menu->Layout.ItemHeight * 0.7F);
    r32 Least = Item->Rect.Y + Item->Rect.H + Margin - View;
    ScrollMenuTo(Menu, Minimum(Maximum(Menu->State.Page.Scroll, Least), Item->Rect.Y - Margin));
}
