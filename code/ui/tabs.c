// Tabs inside a panel are a row of Style_Tabs. It holds a UI_Tab for each heading and, after the selected
// one, a row of Style_Page with that tab's content. The content of the other tabs is left out of the tree.
#include "ui/layout.h"

#define TABS_ID 0x7AB5 // Added to the ID, so that tabs without a name have an identity too.

static ui_tab_choice *TabChoiceOf(ui *UI, u64 Tabs) {
    ForEach(ui_tab_choice, Choice, &UI->TabChoices)
        if (Choice->Tabs == Tabs)
            return Choice;
    PushItem(&UI->TabChoices, (ui_tab_choice){.Tabs = Tabs});
    return LastItem(&UI->TabChoices);
}

void ChooseTab(ui *UI, const ui_element *Tab) {
    u64 Tabs = UI->Elements.Items[Tab->Parent].Key;
    *TabChoiceOf(UI, Tabs) = (ui_tab_choice){Tabs, Tab->Key, Tab->Line, true};
}

const ui_element *TabBeside(const ui *UI, const ui_element *Tab, b32 IsEarlier) {
    const ui_element *Tabs = &UI->Elements.Items[Tab->Parent], *Found = Tab;
    for (const ui_element *Other = Tabs + 1; Other < UI->Elements.Items + Tabs->End; Other++) {
        b32 IsNearer = IsEarlier ? Other < Tab : Other > Tab && Found == Tab;
        if (IsNearer && Other->Parent == Tab->Parent && Other->Type == UI_Tab && !Other->IsDisabled)
            Found = Other;
    }
    return Found;
}

void PushTabs(ui *UI, ui_settings Settings) {
    Settings.ID += TABS_ID;
    PushStyledElement(UI, UI_Row, Settings, (ui_look){.Style = Style_Tabs});
    if (*LastItem(&UI->Open) == NO_ELEMENT)
        return;
    ui_tab_choice *Choice = TabChoiceOf(UI, LastItem(&UI->Elements)->Key);
    u32 *Linked = Settings.ValueLinkedToPtr;
    if (Linked && Choice->IsNew)
        *Linked = Choice->Index;
    else if (Linked && *Linked != Choice->Index)
        *Choice = (ui_tab_choice){.Tabs = Choice->Tabs, .Index = *Linked};
    UI->IsUnsettled |= Choice->IsNew; // What was declared before the tabs may depend on the linked index.
    Choice->IsNew = false;
}

void PushTab(ui *UI, ui_settings Settings) {
    u32 Parent = UI->Open.Count ? *LastItem(&UI->Open) : NO_ELEMENT;
    b32 IsLeftOut = UI->Open.Count && Parent == NO_ELEMENT;
    if (Parent == NO_ELEMENT || UI->Elements.Items[Parent].Style != Style_Tabs) {
        if (!IsLeftOut)
            Complain(UI, "The tab \"%.*s\" is not directly inside a UI_Tabs.", Quoted(TextOf(Settings.Name)));
        PushItem(&UI->Open, NO_ELEMENT);
        return;
    }
    AddValueElement(UI, UI_Tab, Settings, (ui_look){0}, Literal(""));
    ui_element *Tabs = &UI->Elements.Items[Parent], *Tab = LastItem(&UI->Elements);
    ui_tab_choice *Choice = TabChoiceOf(UI, Tabs->Key);
    Tab->Line = Tabs->Line++;
    Tab->IsSelected = Choice->Tab ? Choice->Tab == Tab->Key : Choice->Index == Tab->Line;
    if (!Tab->IsSelected) {
        PushItem(&UI->Open, NO_ELEMENT);
        return;
    }
    Choice->Tab = Tab->Key;
    Tabs->Value = Tab->Name;
    Tabs->IsSelected = true;
    // A tab that has moved stays selected, and the linked index follows it in the next pass.
    UI->IsUnsettled |= Choice->IsNew = Choice->Index != Tab->Line;
    Choice->Index = Tab->Line;
    PushStyledElement(UI, UI_Row, (ui_settings){.ID = Tab->Key, .Disabled = Settings.Disabled},
                      (ui_look){.Style = Style_Page});
}

static void ComplainOfLooseElements(ui *UI, const ui_element *Tabs) {
    ForEachChild(UI, &UI->Elements.Items[Tabs - UI->Elements.Items], Child)
        if (Child->Type != UI_Tab && Child->Style != Style_Page)
            Complain(UI, "\"%.*s\" is inside a UI_Tabs, but in no UI_Tab.", Quoted(Child->Name));
}

void SettleTabs(ui *UI) {
    ForEach(ui_tab_choice, Choice, &UI->TabChoices) {
        const ui_element *Tabs = FindElement(UI, Choice->Tabs);
        if (Tabs)
            ComplainOfLooseElements(UI, Tabs);
        if (!Tabs || !Tabs->Line || Tabs->IsSelected)
            continue;
        *Choice = (ui_tab_choice){Choice->Tabs, 0, Minimum(Choice->Index, Tabs->Line - 1), true};
        UI->IsUnsettled = true;
    }
}
