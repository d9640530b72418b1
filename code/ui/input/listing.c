// Lists the UI's elements for scripts, which find them by name.
#include "ui/input/menus.h"
#include "ui/input/pointer.h"
#include "ui/layout.h"
#include "ui/panels/docking.h"

static b32 IsBehindTab(const ui *UI, const ui_element *Panel) {
    const ui_slot *Slot = SlotOf(UI, Panel);
    return Slot && FrontOf(UI, Slot) != Panel;
}

static b32 IsPanelCollapsed(const ui *UI, const ui_element *Panel) {
    return SlotOf(UI, Panel) && SlotOf(UI, Panel)->IsCollapsed;
}

static const char *KindOf(const ui *UI, const ui_element *Element) {
    static const char *const Types[] = {"Moveable", "Row",         "Label",  "Button",  "CheckBox",
                                        "TextBox",  "NumberField", "Slider", "DropDown"};
    static const char *const Docks[] = {"Moveable", "Moveable", "Moveable", "Bar",
                                        "Bar",      "Toast",    "Dialog",   "Popup"};
    if (IsBehindTab(UI, Element))
        return "Tab";
    if (Element->Type == UI_Group || Element->Type == UI_Tab)
        return Element->Type == UI_Tab ? "Tab" : "Group";
    if (Element->Style == Style_Tabs || Element->Style == Style_Separator)
        return Element->Style == Style_Tabs ? "Tabs" : "Separator";
    return Element->Type == UI_Moveable ? Docks[Element->Dock] : Types[Element->Type];
}

static const char *ListedValue(ui *UI, const ui_element *Element) {
    if (IsTypingIn(UI, Element) && IsTextField(Element))
        return PushText(&UI->Strings, BufferText(&UI->Edit.Text)).Data;
    if ((Element->Type == UI_Button && Element->Style != Style_Sample) || Element->Type == UI_Tab)
        return Element->IsSelected ? "selected" : "";
    if (Element->Type == UI_Moveable)
        return IsPanelCollapsed(UI, Element) ? "collapsed" : "";
    return Element->IsMixed ? "mixed" : Element->Value.Data;
}

static b32 IsScrolledAway(const ui_element *Element) {
    return IsRectEmpty(IntersectRects(Element->Rect, Element->Clip));
}

static const char *WhyHidden(ui *UI, const ui_element *Element, v2 Handle) {
    const ui_element *Panel = PanelOf(UI, Element), *Modal = ModalPanel(UI);
    if (Element != Panel && IsPanelCollapsed(UI, Panel))
        return "hidden: its panel is collapsed";
    if (Element != Panel && IsBehindTab(UI, Panel))
        return "hidden: its panel is behind a tab";
    if (Element->IsOverflowed)
        return "hidden: its bar has no room for it";
    if (Element != Panel && IsScrolledAway(Element))
        return "hidden: it is scrolled out of view";
    const ui_element *Top = IsShutOut(Panel, Modal) ? Modal : ElementAt(UI, Handle, &(ui_part){0});
    const ui_element *Cover = Top ? PanelOf(UI, Top) : Panel;
    return Cover != Panel ? PushFormat(&UI->Strings, "covered by %s", Cover->Name.Data) : NULL;
}

static b32 CanBeRevealed(ui *UI, const ui_element *Element) {
    const ui_element *Panel = PanelOf(UI, Element);
    return Element != Panel && !IsPanelCollapsed(UI, Panel) && !IsShutOut(Panel, ModalPanel(UI)) &&
           (IsBehindTab(UI, Panel) || Element->IsOverflowed || IsScrolledAway(Element));
}

static b32 IsListedElement(const ui *UI, const ui_element *Element) {
    const ui_element *Panel = PanelOf(UI, Element);
    return Element->Name.Size && Element->Style != Style_Group &&
           !(IsMoreButton(Element) && Element->IsOverflowed) && (!IsMoveablePanel(Panel) || TabOf(UI, Panel));
}

// A panel is taken by its tab, or else by its title.
static v2 HandleOf(ui *UI, const ui_element *Element) {
    rect Target = IntersectRects(Element->Rect, Element->Clip);
    if (IsMoveablePanel(Element))
        Target = PartOf(UI, Element, SlotOf(UI, Element)->TabCount > 1 ? Part_Tab : Part_Title);
    return (v2){floorf(RectCenter(Target).X), floorf(RectCenter(Target).Y)};
}

void ListUIElements(ui *UI, element_list *Out) {
    Out->Count = 0;
    ForEach(const ui_element, Element, &UI->Elements) {
        if (!IsListedElement(UI, Element))
            continue;
        const ui_element *Panel = PanelOf(UI, Element);
        rect Rect = IsBehindTab(UI, Panel) ? PartOf(UI, Element, Part_Tab) : Element->Rect;
        v2 Handle = HandleOf(UI, Element);
        PushItem(Out, (element_info){KindOf(UI, Element), Panel == Element ? "" : Panel->Name.Data,
                                     Element->Name.Data, ListedValue(UI, Element), Rect, Handle,
                                     WhyHidden(UI, Element, Handle), IsControl(Element),
                                     Element != Panel && IsPanelCollapsed(UI, Panel),
                                     CanBeRevealed(UI, Element), Element->YieldsName});
    }
}

b32 RevealElement(ui *UI, u32 Index) {
    const ui_element *Element = UI->Elements.Items;
    for (; !IsListedElement(UI, Element) || Index; Element++)
        Index -= IsListedElement(UI, Element) ? 1 : 0;
    const ui_element *Panel = PanelOf(UI, Element);
    if (!CanBeRevealed(UI, Element))
        return false;
    if (IsBehindTab(UI, Panel))
        RaisePanel(UI, Panel->Key);
    else if (Element->IsOverflowed && UI->KeptInBar != Element->Key)
        UI->KeptInBar = Element->Key;
    else if (IsScrolledAway(Element))
        ScrollIntoView(UI, Element);
    else
        return false;
    return true;
}
