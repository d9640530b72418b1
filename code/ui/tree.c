// Declaring the tree. A mistake in the declarations becomes a complaint on screen, and the rest carries on.
#include "ui/tree.h"

#include "base/hash.h"

#define MAX_COMPLAINTS 6

void AddComplaint(ui *UI, const char *Complaint) {
    if (UI->Complaints.Count < MAX_COMPLAINTS)
        PushItem(&UI->Complaints, TextOf(Complaint));
}

const ui_element *FindElement(const ui *UI, u64 Key) {
    u32 Number = Key ? GetMapped(&UI->ElementByKey, Key) : 0;
    return Number ? &UI->Elements.Items[Number - 1] : NULL;
}

ui_container *ContainerOf(ui *UI, u64 Key) {
    for (u32 Index = 0; Index < UI->Containers.Count; Index++)
        if (UI->Containers.Items[Index].Key == Key)
            return &UI->Containers.Items[Index];
    PushItem(&UI->Containers, (ui_container){.Key = Key, .RaisedAt = ++UI->RaiseCount});
    return LastItem(&UI->Containers);
}

static const char *KeepString(ui *UI, const char *String) {
    return String ? PushText(&UI->Strings, TextOf(String)).Data : NULL;
}

static u64 HashIdentity(u64 ParentKey, text Name, u64 ID) {
    return HashText(ParentKey ^ MixBits(ID), Name) | 1;
}

u64 KeyOfPanel(text Name) {
    return HashIdentity(0, Name, 0);
}

// Labels and nameless rows take no input, so they need no identity and may repeat.
static void GiveKey(ui *UI, ui_element *Element, u64 ID) {
    u64 ParentKey = Element->Parent == NO_ELEMENT ? 0 : UI->Elements.Items[Element->Parent].Key;
    Element->Key = ParentKey;
    if (Element->Type == UI_Label || (Element->Type == UI_Row && !Element->Name.Size && !ID))
        return;
    Element->Key = HashIdentity(ParentKey, Element->Name, ID);
    if (FindElement(UI, Element->Key))
        Complain(UI, "Duplicate key: two elements are named \"%.*s\". Give them different IDs.",
                 Quoted(Element->Name));
    if (FindElement(UI, Element->Key))
        Element->Key = MixBits(Element->Key + UI->Elements.Count) | 1;
    SetMapped(&UI->ElementByKey, Element->Key, UI->Elements.Count);
}

static b32 CheckNesting(ui *UI, ui_element_type Type, const char *Name) {
    if ((u32)Type > UI_DropDown) {
        Complain(UI, "\"%s\" has the unknown element type %d.", Name, Type);
        return false;
    }
    if (Type == UI_Moveable)
        CloseOpenElements(UI);
    else if (!UI->Open.Count)
        Complain(UI, "\"%s\" is outside every panel. Push a UI_Moveable first.", Name);
    return Type == UI_Moveable || (UI->Open.Count && *LastItem(&UI->Open) != NO_ELEMENT);
}

static ui_element *NewElement(ui *UI, ui_element_type Type, const ui_settings *Settings,
                              const ui_look *Look) {
    if (!CheckNesting(UI, Type, Settings->Name ? Settings->Name : ""))
        return NULL;
    u32 Parent = UI->Open.Count ? *LastItem(&UI->Open) : NO_ELEMENT;
    ReserveItems(&UI->Elements, UI->Elements.Count + 1);
    ui_element *Element = &UI->Elements.Items[UI->Elements.Count++];
    *Element = (ui_element){
        .Parent = Parent,
        .End = UI->Elements.Count,
        .Type = (u8)Type,
        .Style = (u8)Look->Style,
        .Dock = (u8)Look->Dock,
        .Symbol = (u8)Look->Symbol,
        .IsDisabled = Settings->Disabled || (Parent != NO_ELEMENT && UI->Elements.Items[Parent].IsDisabled),
        .IsSelected = Look->IsSelected,
        .IsInteger = Settings->IsInteger,
        .IsMixed = Look->IsMixed,
        .FitsText = Look->FitsText,
        .MaxLines = Look->MaxLines,
        .Width = Settings->Width > 0 ? Minimum(Settings->Width, 1e4F) : 0,
        .Min = Settings->Min,
        .Max = Settings->Max,
        .Name = PushText(&UI->Strings, TextOf(Settings->Name)),
        .Value = Literal(""),
        .Command = KeepString(UI, Type == UI_Button ? Settings->Type : Look->CloseType),
        .Aside = KeepString(UI, Look->Aside),
        .Tooltip = KeepString(UI, Look->Tooltip),
        .DropCommand = KeepString(UI, Look->DropType),
        .Icon = Look->Icon,
        .Swatch = Look->Swatch,
    };
    Element->Shown = Look->Shown ? TextOf(KeepString(UI, Look->Shown)) : Element->Name;
    GiveKey(UI, Element, Settings->ID);
    if (Look->WantsView || Look->WantsFocus)
        UI->WantedInView = Element->Key;
    if (Look->WantsFocus)
        UI->WantedFocus = Element->Key;
    return Element;
}

void PushStyledElement(ui *UI, ui_element_type Type, ui_settings Settings, ui_look Look) {
    if (Type != UI_Moveable && Type != UI_Row) {
        Complain(UI, "\"%.*s\" was pushed, but only a UI_Moveable or a UI_Row can hold others.",
                 Quoted(TextOf(Settings.Name)));
        Type = UI_Row;
    }
    b32 IsAdded = NewElement(UI, Type, &Settings, &Look) != NULL;
    PushItem(&UI->Open, IsAdded ? UI->Elements.Count - 1 : NO_ELEMENT);
}

void PushUIElement(ui *UI, ui_element_type Type, ui_settings Settings) {
    PushStyledElement(UI, Type, Settings, (ui_look){0});
}

void PopUIElement(ui *UI) {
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
    if (Value.Size)
        Element->Value = PushText(&UI->Strings, Value);
    if (Type == UI_DropDown && Settings->Options) {
        Element->FirstOption = UI->Options.Count;
        Element->OptionCount = Settings->OptionCount;
        for (u32 Index = 0; Index < Settings->OptionCount; Index++)
            PushItem(&UI->Options, PushText(&UI->Strings, TextOf(Settings->Options[Index])));
    }
    return IsControl(Element) && !Element->IsDisabled && UI->Change.Key == Element->Key ? &UI->Change : NULL;
}

const ui_change *AddValueElement(ui *UI, ui_element_type Type, ui_settings Settings, ui_look Look,
                                 text Value) {
    return AddWithValue(UI, Type, &Settings, &Look, Value);
}

void RefuseUIChange(ui *UI, const char *Reason) {
    if (!UI->Change.CanRetry)
        return;
    UI->Focus = UI->Change.Key;
    UI->IsTyping = true;
    BeginTextEdit(&UI->Edit, BufferText(&UI->Change.Text));
    UI->Edit.IsChanged = true;
    SetBuffer(&UI->Refusal, TextOf(Reason));
}

b32 IsMenuOpen(const ui *UI, const char *Name) {
    const ui_element *Owner = FindElement(UI, UI->PopupOwner);
    return Owner && Owner->Style == Style_Menu && TextsMatch(Owner->Name, TextOf(Name));
}
