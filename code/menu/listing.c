// Describes a menu for scripts, in the window's pixels.
#include "menu/menu.h"

static rect MenuRectInWindow(const menu *Menu, rect Rect) {
    v2 Origin = Menu->Screen.WindowOrigin;
    r32 Scale = Menu->Screen.WindowScale;
    return (rect){Origin.X + Rect.X * Scale, Origin.Y + Rect.Y * Scale, Rect.W * Scale, Rect.H * Scale};
}

static u32 CountElementsBeforeItems(const menu *Menu) {
    return Menu->Heading[0] ? 2 : 1;
}

u32 CountMenuElements(const menu *Menu) {
    return Menu->IsOpen && Menu->Screen.Painter ? CountElementsBeforeItems(Menu) + Menu->Items.Count : 0;
}

static const char *KindOfMenuItem(const menu_item *Item) {
    switch (Item->Type) {
    case UI_Button: return "Button";
    case UI_CheckBox: return "CheckBox";
    case UI_Slider: return "Slider";
    case UI_DropDown: return "DropDown";
    case UI_Separator: return "Separator";
    default: return "Label";
    }
}

// A slider is taken by its knob, so that a drag starts from its value.
static element_info DescribeMenuItem(const menu *Menu, const menu_item *Item) {
    rect Rect = ShownRectOf(Menu, Item), Grip = Item->Shown[0] ? ValueRectOf(Menu, Item) : Rect;
    if (Item->Type == UI_Slider)
        Grip = (rect){Grip.X + Grip.W * (r32)((Item->Value - Item->Min) / (Item->Max - Item->Min)), Grip.Y, 0,
                      Grip.H};
    b32 IsAway = !RectContains(Menu->Layout.View, RectCenter(Grip));
    const char *Value = Item->Detail ? Item->Detail : Item->Shown;
    return (element_info){KindOfMenuItem(Item),
                          "Menu",
                          Item->Name,
                          Item->IsDisabled && !Value[0] ? "disabled" : Value,
                          MenuRectInWindow(Menu, Rect),
                          RectCenter(MenuRectInWindow(Menu, Grip)),
                          Item->IsDisabled ? "disabled"
                          : IsAway         ? "scrolled out of view"
                                           : NULL,
                          .IsControl = CanFocus(Item),
                          .CanBeRevealed = !Item->IsDisabled};
}

element_info DescribeMenuElement(const menu *Menu, u32 Index) {
    if (Index >= CountElementsBeforeItems(Menu))
        return DescribeMenuItem(Menu, &Menu->Items.Items[Index - CountElementsBeforeItems(Menu)]);
    rect Rect = MenuRectInWindow(Menu, Index ? Menu->Layout.Heading : Menu->Layout.Panel);
    const menu_item *Focused = FocusedMenuItem(Menu);
    return Index ? (element_info){"Heading", "Menu", Menu->Heading, "", Rect, .Handle = RectCenter(Rect)}
                 : (element_info){
                       "Menu", "", "Menu", Focused ? Focused->Name : "", Rect, .Handle = RectCenter(Rect)};
}

b32 RevealMenuElement(menu *Menu, u32 Index) {
    r32 Before = Menu->State.Page.Scroll;
    if (Index >= CountElementsBeforeItems(Menu) && Index < CountMenuElements(Menu))
        RevealMenuItem(Menu, &Menu->Items.Items[Index - CountElementsBeforeItems(Menu)]);
    return Menu->State.Page.Scroll != Before;
}
