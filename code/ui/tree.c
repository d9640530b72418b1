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
    return Number && Number <= UI->Elements.Count ? &UI->Elements.Items[Number - 1] : NULL;
}

ui_container *ContainerOf(ui *UI, u64 Key) {
    for (u32 Index = 0; Index < UI->Containers.Count; Index++)
        if (UI->Containers.Items[Index].Key == Key)
            return &UI->Containers.Items[Index];
    PushItem(&UI->Containers, (ui_container){.Key = Key, .RaisedAt = ++UI->RaiseCount});
    return LastItem(&UI->Containers);
}

static inline const char *KeepString(ui *UI, const char *String) {
    return String ? PushText(&UI->Strings, TextOf(String)).Data : NULL;
}

// Most of an element's cost is its key, so this takes fewer steps than HashText does.
static u64 HashIdentity(u64 ParentKey, text Name, u64 ID) {
    u64 Hash = ParentKey ^ (ID ? MixBits(ID) : 0), Word = 0;
    for (size_t At = 0; At + 8 < Name.Size; At += 8) {
        memcpy(&Word, Name.Data + At, 8);
        Hash = MixBits(Hash ^ Word);
    }
    if (Name.Size >= 8)
        memcpy(&Word, Name.Data + Name.Size - 8, 8);
    for (size_t At = 0; Name.Size < 8 && At < Name.Size; At++)
        Word = Word << 8 | (u8)Name.Data[At];
    return MixBits((Hash ^ Word) + (Name.Size + 1) * 0x9E3779B97F4A7C15U) | 1;
}

u64 KeyOfPanel(text Name) {
    return HashIdentity(0, Name, 0);
}

// A pass is nearly always like the last one, so the map is kept, and changes only from where the two differ.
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

// Labels and nameless rows take no input, so they need no identity and may repeat.
static void GiveKey(ui *UI, ui_element *Element, text Name, u64 ID) {
    u64 ParentKey = Element->Parent == NO_ELEMENT ? 0 : UI->Elements.Items[Element->Parent].Key;
    b32 IsAnonymous = Element->Type == UI_Label || (Element->Type == UI_Row && !Name.Size && !ID);
    Element->Key = IsAnonymous ? ParentKey : HashIdentity(ParentKey, Name, ID);
    if (ClaimKey(UI, IsAnonymous ? 0 : Element->Key))
        return;
    Complain(UI, "Duplicate key: two elements are named \"%.*s\". Give them different IDs.", Quoted(Name));
    do
        Element->Key = MixBits(Element->Key + UI->Elements.Count) | 1;
    while (!ClaimKey(UI, Element->Key));
}

static inline b32 CheckNesting(ui *UI, ui_element_type Type, const char *Name) {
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

static void ApplyLook(ui *UI, ui_element *Element, const ui_look *Look) {
    Element->Style = (u8)Look->Style;
    Element->Dock = (u8)Look->Dock;
    Element->Symbol = (u8)Look->Symbol;
    Element->IsSelected = Look->IsSelected;
    Element->IsMixed = Look->IsMixed;
    Element->FitsText = Look->FitsText;
    Element->MaxLines = Look->MaxLines;
    Element->Aside = KeepString(UI, Look->Aside);
    Element->Tooltip = KeepString(UI, Look->Tooltip);
    Element->DropCommand = KeepString(UI, Look->DropType);
    Element->Icon = Look->Icon;
    Element->Swatch = Look->Swatch;
    if (Element->Type != UI_Button)
        Element->Command = KeepString(UI, Look->CloseType);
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
    if (Type == UI_Button)
        Element->Command = KeepString(UI, Settings->Type);
    GiveKey(UI, Element, Name, Settings->ID);
    if (Look)
        ApplyLook(UI, Element, Look);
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
    if (Type == UI_CheckBox && Value.Size == 1)
        Element->Value = Value.Data[0] == '1' ? Literal("1") : Literal("0");
    else if (Value.Size)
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
