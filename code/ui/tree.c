// Builds the tree from Push, Add and Pop calls. A mistake is shown on screen, and the rest still works.
#include "menu/menu.h"
#include "ui/ui.h"

#define MAX_COMPLAINTS 6

void AddComplaint(ui *UI, const char *Complaint) {
    if (UI->Complaints.Count < MAX_COMPLAINTS)
        PushItem(&UI->Complaints, TextOf(Complaint));
}

const ui_element *FindElement(const ui *UI, u64 Key) {
    u32 Number = Key ? GetMapped(&UI->ElementByKey, Key) : 0;
    return Number && Number <= UI->Elements.Count ? &UI->Elements.Items[Number - 1] : NULL;
}

ui_container *ContainerOf(ui *UI, u64 Key) {
    ForEach(ui_container, Container, &UI->Containers)
        if (Container->Key == Key)
            return Container;
    PushItem(&UI->Containers, (ui_container){.Key = Key});
    return LastItem(&UI->Containers);
}

static inline const char *KeepString(ui *UI, const char *String) {
    return String ? PushText(&UI->Strings, TextOf(String)).Data : NULL;
}

// Never 0, which stands for no element.
u64 HashIdentity(u64 ParentKey, text Name, u64 ID) {
    return HashText(ParentKey ^ (ID ? MixBits(ID) : 0), Name) | 1;
}

u64 KeyOfPanel(text Name) {
    return HashIdentity(0, Name, 0);
}

void ReservePanelName(ui *UI, text Name) {
    SetMapped(&UI->EditorsPanels, KeyOfPanel(Name), 1);
}

// A game cannot know the names of all of the editor's panels, so it may use them too.
static u64 ChooseKeyOfPanel(ui *UI, u64 Key) {
    if (UI->IsGameDeclaring)
        return GetMapped(&UI->EditorsPanels, Key) ? MixBits(Key) | 1 : Key;
    SetMapped(&UI->EditorsPanels, Key, 1);
    return Key;
}

// Maps a key to the newest element, or returns false if the key is taken. A pass nearly always repeats the
// last one, so the map is kept, and is rebuilt only from the first element that differs.
static inline b32 ClaimKey(ui *UI, u64 Key) {
    u32 Index = UI->Elements.Count - 1;
    if (Index < UI->Keys.Count && UI->Keys.Items[Index] == Key)
        return true;
    while (UI->Keys.Count > Index)
        SetMapped(&UI->ElementByKey, UI->Keys.Items[--UI->Keys.Count], 0);
    if (Key && !AddMapped(&UI->ElementByKey, Key, Index + 1))
        return false;
    PushItem(&UI->Keys, Key);
    return true;
}

static const char *NameOfElementType(ui_element_type Type) {
    static const char *const Names[] = {"Moveable",    "Row",        "Label",       "Button",
                                        "CheckBox",    "TextBox",    "NumberField", "Slider",
                                        "DropDown",    "FrameGraph", "Group",       "Separator",
                                        "ClosedGroup", "Tabs",       "Tab",         "ColorField"};
    return (u32)Type < ArrayCount(Names) ? Names[Type] : "?";
}

const char *NameInComplaint(ui *UI, ui_element_type Type, text Name) {
    return Name.Size ? PushFormat(&UI->Strings, "\"%.*s\"", Quoted(Name))
                     : PushFormat(&UI->Strings, "A UI_%s", NameOfElementType(Type));
}

// Labels and nameless rows take no input, so they need no identity and may repeat.
static void GiveKey(ui *UI, ui_element *Element, text Name, u64 ID) {
    u64 ParentKey = Element->Parent == NO_ELEMENT ? 0 : UI->Elements.Items[Element->Parent].Key;
    b32 IsAnonymous = Element->Type == UI_Label || (Element->Type == UI_Row && !Name.Size && !ID);
    Element->Key = IsAnonymous ? ParentKey : HashIdentity(ParentKey, Name, ID);
    if (Element->Type == UI_Moveable)
        Element->Key = ChooseKeyOfPanel(UI, Element->Key);
    if (ClaimKey(UI, IsAnonymous ? 0 : Element->Key))
        return;
    if (Name.Size)
        Complain(UI, "Duplicate key: two elements are named \"%.*s\". Give them different IDs.",
                 Quoted(Name));
    else
        Complain(UI, "Duplicate key: two elements in \"%.*s\" have no Name. Give them different IDs.",
                 Quoted(UI->Open.Count ? UI->Elements.Items[UI->Open.Items[0]].Name : Literal("the window")));
    do
        Element->Key = MixBits(Element->Key + UI->Elements.Count) | 1;
    while (!ClaimKey(UI, Element->Key));
}

static inline b32 CheckNesting(ui *UI, ui_element_type Type, const char *Name) {
    if ((u32)Type > UI_ColorField) {
        Complain(UI, "\"%s\" has the unknown element type %d.", Name, Type);
        return false;
    }
    if (Type == UI_Moveable)
        CloseOpenElements(UI);
    else if (!UI->Open.Count)
        Complain(UI, "\"%s\" is outside every panel. Push a UI_Moveable first.", Name);
    return Type == UI_Moveable || (UI->Open.Count && *LastItem(&UI->Open) != NO_ELEMENT);
}

static void ApplyLook(ui *UI, ui_element *Element, const ui_look *Look) {
    Element->Style = (u8)Look->Style;
    Element->Dock = (u8)Look->Dock;
    Element->Symbol = (u8)Look->Symbol;
    Element->IsSelected = Look->IsSelected;
    Element->IsMixed = Look->IsMixed;
    Element->IsFaulty = Look->IsFaulty;
    Element->IsDouble = Look->IsDouble;
    Element->FitsText = Look->FitsText;
    Element->Fills = Look->Fills;
    if (Look->Fills && Element->Parent != NO_ELEMENT)
        UI->Elements.Items[Element->Parent].HasFillingChild = true;
    Element->ShowsLabel = Look->ShowsLabel;
    Element->IsSubmenu = Look->IsSubmenu;
    Element->YieldsName = Look->YieldsName;
    Element->LeavesWheel = Look->LeavesWheel;
    Element->TakesRightButton = Look->TakesRightButton;
    Element->GivesWay = (u8)Look->GivesWay;
    Element->MaxLines = Look->MaxLines;
    Element->Aside = KeepString(UI, Look->Aside);
    Element->DropCommand = KeepString(UI, Look->DropType);
    Element->Icon = Look->Icon;
    Element->Swatch = Look->Swatch;
    Element->Ink = Look->Ink;
    Element->Height = Look->Height;
    Element->BadFrom = Look->BadFrom;
    if (Element->Type != UI_Button)
        Element->Command = KeepString(UI, Look->CloseType);
    if (Look->Tooltip)
        Element->Tooltip = KeepString(UI, Look->Tooltip);
    if (Look->Min != Look->Max) {
        Element->Min = Look->Min;
        Element->Max = Look->Max;
    }
    if (Look->Shown)
        Element->Shown = PushText(&UI->Strings, TextOf(Look->Shown));
    if (Look->WantsView || Look->WantsFocus)
        UI->WantedInView = Element->Key;
    if (Look->WantsFocus)
        UI->WantedFocus = Element->Key;
}

static inline ui_element *NewElement(ui *UI, ui_element_type Type, const ui_settings *Settings,
                                     const ui_look *Look) {
    if (!CheckNesting(UI, Type, Settings->Name ? Settings->Name : ""))
        return NULL;
    u32 Parent = UI->Open.Count ? *LastItem(&UI->Open) : NO_ELEMENT;
    PushItem(&UI->Elements, UI->Blank);
    ui_element *Element = LastItem(&UI->Elements);
    text Name = TextOf(Settings->Name);
    Element->Parent = Parent;
    Element->End = UI->Elements.Count;
    Element->Type = (u8)Type;
    Element->IsDisabled =
        Settings->Disabled || (Parent != NO_ELEMENT && UI->Elements.Items[Parent].IsDisabled);
    Element->IsInteger = Settings->IsInteger;
    Element->Width = Settings->Width > 0 ? Minimum(Settings->Width, 1e4F) : 0;
    Element->Min = Settings->Min;
    Element->Max = Settings->Max;
    Element->Value = Literal("");
    Element->Name = Element->Shown = PushText(&UI->Strings, Name);
    if (Type == UI_Button) {
        Element->Command = KeepString(UI, Settings->Type);
        Element->IsGames = UI->IsGameDeclaring;
    }
    if (Settings->Help && *Settings->Help)
        Element->Tooltip = KeepString(UI, Settings->Help);
    GiveKey(UI, Element, Name, Settings->ID);
    if (Look)
        ApplyLook(UI, Element, Look);
    return Element;
}

void PushStyledElement(ui *UI, ui_element_type Type, ui_settings Settings, ui_look Look) {
    if (Type != UI_Moveable && Type != UI_Row) {
        Complain(UI, "%s was pushed, but only panels, rows, groups and tabs can hold others.",
                 NameInComplaint(UI, Type, TextOf(Settings.Name)));
        Type = UI_Row;
    }
    b32 IsAdded = NewElement(UI, Type, &Settings, &Look) != NULL;
    PushItem(&UI->Open, IsAdded ? UI->Elements.Count - 1 : NO_ELEMENT);
}

void TabulaPopUIElement(ui *UI) {
    if (MenuOfUI(UI)) {
        PopMenuElement(MenuOfUI(UI));
        return;
    }
    if (!UI->Open.Count) {
        AddComplaint(UI, "Unbalanced pop: PopUIElement was called with nothing pushed.");
        return;
    }
    u32 Index = UI->Open.Items[--UI->Open.Count];
    if (Index != NO_ELEMENT)
        UI->Elements.Items[Index].End = UI->Elements.Count;
}

void CloseOpenElements(ui *UI) {
    while (UI->Open.Count) {
        u32 Index = *LastItem(&UI->Open);
        if (Index != NO_ELEMENT)
            Complain(UI, "Unbalanced push: \"%.*s\" has no PopUIElement.",
                     Quoted(UI->Elements.Items[Index].Name));
        PopUIElement(UI);
    }
}

const ui_change *AddWithValue(ui *UI, ui_element_type Type, const ui_settings *Settings, const ui_look *Look,
                              text Value) {
    ui_element *Element = NewElement(UI, Type, Settings, Look);
    if (!Element)
        return NULL;
    if (Type == UI_CheckBox && Value.Size == 1)
        Element->Value = Value.Data[0] == '1' ? Literal("1") : Literal("0");
    else if (Value.Size)
        Element->Value = PushText(&UI->Strings, Value);
    if (Type == UI_DropDown && Settings->Options) {
        Element->FirstOption = UI->Options.Count;
        // A closed drop-down has no use for its options, which may be hundreds.
        Element->OptionCount = UI->PopupOwner == Element->Key ? Settings->OptionCount : 0;
        for (u32 Index = 0; Index < Element->OptionCount; Index++) {
            const char *Help = Look && Look->OptionHelp ? KeepString(UI, Look->OptionHelp[Index]) : NULL;
            PushItem(&UI->Options,
                     (ui_option){PushText(&UI->Strings, TextOf(Settings->Options[Index])), Help});
        }
    }
    return IsControl(Element) && !Element->IsDisabled && UI->Change.Key == Element->Key ? &UI->Change : NULL;
}

static void AddSwatch(ui *UI, const ui_settings *Field, const ui_look *Look) {
    ui_settings Settings = {.Name =
                                PushFormat(&UI->Strings, "%s Picker", Field->Name ? Field->Name : "Color"),
                            .ID = Field->ID,
                            .Width = Measure_Control,
                            .Disabled = Field->Disabled};
    NewElement(UI, UI_Button, &Settings,
               &(ui_look){.Style = Style_Swatch,
                          .Swatch = Look->Swatch,
                          .IsMixed = Look->IsMixed,
                          .Height = Measure_Control});
}

const ui_change *AddValueElement(ui *UI, ui_element_type Type, ui_settings Settings, ui_look Look,
                                 text Value) {
    if (Type == UI_ColorField)
        AddSwatch(UI, &Settings, &Look);
    return AddWithValue(UI, Type == UI_ColorField ? UI_TextBox : Type, &Settings, &Look, Value);
}

void RefuseUIChange(ui *UI, const char *Reason) {
    if (!UI->Change.CanRetry)
        return;
    UI->Focus = UI->Change.Key;
    UI->IsTyping = true;
    SwapTextEdits(&UI->Edit, &UI->Committed);
    SelectAllText(&UI->Edit);
    SetBuffer(&UI->Refusal, TextOf(Reason));
}
