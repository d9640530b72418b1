// Lists the UI's elements for scripts, which find them by name.
#include "ui/layout.h"
#include "ui/pointer.h"

static const char *KindOf(const ui_element *Element) {
    static const char *const Types[] = {"Moveable", "Row",         "Label",  "Button",  "CheckBox",
                                        "TextBox",  "NumberField", "Slider", "DropDown"};
    static const char *const Docks[] = {"Moveable", "Moveable", "Moveable", "Moveable", "Bar",
                                        "Bar",      "Toast",    "Dialog",   "Popup"};
    if (Element->Type == UI_Group)
        return "Group";
    return Element->Type == UI_Moveable ? Docks[Element->Dock] : Types[Element->Type];
}

static const char *ListedValue(ui *UI, const ui_element *Element) {
    if (IsTypingIn(UI, Element) && IsTextField(Element))
        return PushText(&UI->Strings, BufferText(&UI->Edit.Text)).Data;
    if (Element->Type == UI_Button)
        return Element->IsSelected ? "selected" : "";
    if (Element->Type == UI_Moveable)
        return ContainerOf(UI, Element->Key)->IsCollapsed ? "collapsed" : "";
    return Element->IsMixed ? "mixed" : Element->Value.Data;
}

static const char *WhyHidden(ui *UI, const ui_element *Element, v2 Handle) {
    const ui_element *Panel = PanelOf(UI, Element), *Modal = ModalPanel(UI);
    if (IsRectEmpty(IntersectRects(Element->Rect, Element->Clip)))
        return ContainerOf(UI, Panel->Key)->IsCollapsed ? "hidden: its panel is collapsed"
                                                        : "hidden: it is scrolled out of view";
    const ui_element *Top = Modal && Modal != Panel ? Modal : ElementAt(UI, Handle, &(ui_part){0});
    const ui_element *Cover = Top ? PanelOf(UI, Top) : Panel;
    return Cover != Panel ? PushFormat(&UI->Strings, "covered by %s", Cover->Name.Data) : NULL;
}

void ListUIElements(ui *UI, element_list *Out) {
    Out->Count = 0;
    ForEach(const ui_element, Element, &UI->Elements) {
        const ui_element *Panel = PanelOf(UI, Element);
        if (!Element->Name.Size || Element->Style == Style_Group)
            continue;
        b32 IsFolded = Element != Panel && ContainerOf(UI, Panel->Key)->IsCollapsed;
        rect Target = IsMoveablePanel(Element) ? PartOf(UI, Element, Part_Title) : Element->Rect;
        v2 Center = RectCenter(IntersectRects(Target, Element->Clip));
        v2 Handle = {floorf(Center.X), floorf(Center.Y)};
        PushItem(Out, (element_info){KindOf(Element), Panel == Element ? "" : Panel->Name.Data,
                                     Element->Name.Data, ListedValue(UI, Element), Element->Rect, Handle,
                                     WhyHidden(UI, Element, Handle), IsControl(Element), IsFolded});
    }
}
