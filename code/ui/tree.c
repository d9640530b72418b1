// Declaring the tree. A mistake in the declarations becomes a complaint on screen, and the rest carries on.
#include "ui/ui.h"

#include "base/hash.h"
#include "base/number.h"
#include "base/unicode.h"
#include "ui/controls.h"
#include "ui/layout.h"
#include "ui/pointer.h"

#define MAX_COMPLAINTS 6
#define Complain(UI, ...) AddComplaint(UI, PushFormat(&(UI)->Strings, __VA_ARGS__))

static void AddComplaint(ui *UI, const char *Complaint) {
    if (UI->Complaints.Count < MAX_COMPLAINTS)
        PushItem(&UI->Complaints, TextOf(Complaint));
}

void BeginUI(ui *UI) {
    UI->Elements.Count = UI->Open.Count = UI->Panels.Count = UI->Options.Count = UI->Complaints.Count = 0;
    ClearMap(&UI->ElementByKey);
    ResetArena(&UI->Strings);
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

static const ui_change *AddWithValue(ui *UI, ui_element_type Type, const ui_settings *Settings,
                                     const ui_look *Look, text Value) {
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

static text ReadLinkedValue(ui *UI, ui_element_type Type, const ui_settings *Settings) {
    UI->Scratch.Size = 0;
    if (Type == UI_CheckBox)
        return *(const b32 *)Settings->ValueLinkedToPtr ? Literal("1") : Literal("0");
    if (Type == UI_TextBox) {
        text Whole = {Settings->ValueLinkedToPtr, Settings->Capacity};
        return TextBefore(Whole, FindByte(Whole, 0));
    }
    if (Type == UI_DropDown) {
        u32 Index = *(const u32 *)Settings->ValueLinkedToPtr;
        return TextOf(Settings->Options && Index < Settings->OptionCount ? Settings->Options[Index] : "");
    }
    if (Settings->IsInteger)
        AppendSigned(&UI->Scratch, *(const s32 *)Settings->ValueLinkedToPtr);
    else
        AppendReal(&UI->Scratch, *(const r32 *)Settings->ValueLinkedToPtr);
    return BufferText(&UI->Scratch);
}

static b32 WriteLinkedNumber(const ui_settings *Settings, text Text, problem *Problem) {
    s32 Whole = 0;
    r32 Real = 0;
    if (Settings->IsInteger ? !ParseIntegerBetween(Text, INT32_MIN, INT32_MAX, &Whole)
                            : ParseReal(Text, &Real, NULL) != Number_Ok)
        return Fail(Problem, "'%.*s' is not a %snumber", Quoted(Text), Settings->IsInteger ? "whole " : "");
    r32 Value = Settings->IsInteger ? (r32)Whole : Real;
    if (Settings->Min < Settings->Max && (Value < Settings->Min || Value > Settings->Max))
        return Fail(Problem, "%.*s is out of range (%g to %g)", Quoted(Text), Settings->Min, Settings->Max);
    if (Settings->IsInteger)
        *(s32 *)Settings->ValueLinkedToPtr = Whole;
    else
        *(r32 *)Settings->ValueLinkedToPtr = Real;
    return true;
}

static b32 WriteLinkedValue(ui_element_type Type, const ui_settings *Settings, text Text, problem *Problem) {
    if (Type == UI_NumberField || Type == UI_Slider)
        return WriteLinkedNumber(Settings, TrimSpace(Text), Problem);
    if (Type != UI_TextBox)
        return ParseIntegerBetween(Text, 0, INT32_MAX, Settings->ValueLinkedToPtr);
    if (Text.Size >= Settings->Capacity)
        return Fail(Problem, "too long: there is room for %u bytes", Maximum(Settings->Capacity, 1) - 1);
    char *To = Settings->ValueLinkedToPtr;
    memcpy(To, Text.Data, Text.Size);
    To[Text.Size] = 0;
    return true;
}

static b32 AddLinked(ui *UI, ui_element_type Type, ui_settings *Settings, const ui_look *Look) {
    b32 HasValue = Type >= UI_CheckBox && Type <= UI_DropDown;
    if (HasValue && !Settings->ValueLinkedToPtr) {
        Complain(UI, "\"%.*s\" has no ValueLinkedToPtr.", Quoted(TextOf(Settings->Name)));
        Settings->Disabled = true;
        HasValue = false;
    }
    const ui_change *Change =
        AddWithValue(UI, Type, Settings, Look, HasValue ? ReadLinkedValue(UI, Type, Settings) : Literal(""));
    if (!Change || !HasValue)
        return false;
    problem Problem = {""};
    if (!WriteLinkedValue(Type, Settings, BufferText(&Change->Text), &Problem)) {
        RefuseUIChange(UI, Problem.Text);
        return false;
    }
    LastItem(&UI->Elements)->Value = PushText(&UI->Strings, ReadLinkedValue(UI, Type, Settings));
    return true;
}

b32 AddStyledElement(ui *UI, ui_element_type Type, ui_settings Settings, ui_look Look) {
    return AddLinked(UI, Type, &Settings, &Look);
}

b32 AddUIElement(ui *UI, ui_element_type Type, ui_settings Settings) {
    static const ui_look Plain = {0};
    return AddLinked(UI, Type, &Settings, &Plain);
}

b32 IsMenuOpen(const ui *UI, const char *Name) {
    const ui_element *Owner = FindElement(UI, UI->PopupOwner);
    return Owner && Owner->Style == Style_Menu && TextsMatch(Owner->Name, TextOf(Name));
}

static void DeclareOptions(ui *UI) {
    const ui_element *Found = FindElement(UI, UI->PopupOwner);
    if (!Found || Found->Type != UI_DropDown)
        return;
    ui_element Owner = *Found;
    PushStyledElement(UI, UI_Moveable, (ui_settings){.Name = "Options", .ID = Owner.Key},
                      (ui_look){.Dock = Dock_Popup});
    for (u32 Index = 0; Index < Owner.OptionCount; Index++) {
        text Option = UI->Options.Items[Owner.FirstOption + Index];
        AddStyledElement(UI, UI_Button, (ui_settings){.Name = Option.Data, .ID = Index},
                         (ui_look){.Style = Style_Item, .IsSelected = TextsMatch(Option, Owner.Value)});
    }
    PopUIElement(UI);
}

static void DeclareComplaints(ui *UI) {
    if (!UI->Complaints.Count)
        return;
    PushStyledElement(UI, UI_Moveable, (ui_settings){.Name = "UI Problems"}, (ui_look){.Dock = Dock_Toast});
    for (u32 Index = 0; Index < UI->Complaints.Count; Index++)
        AddStyledElement(UI, UI_Label, (ui_settings){.Name = UI->Complaints.Items[Index].Data},
                         (ui_look){.Style = Style_Bad});
    PopUIElement(UI);
}

static void GrantWishes(ui *UI) {
    const ui_element *InView = FindElement(UI, UI->WantedInView), *Focused = FindElement(UI, UI->WantedFocus);
    UI->WantedInView = UI->WantedFocus = 0;
    if (Focused) {
        ContainerOf(UI, PanelOf(UI, Focused)->Key)->IsCollapsed = false;
        StartTyping(UI, Focused);
    }
    if (InView) {
        ScrollIntoView(UI, InView);
        LayOutUI(UI);
    }
}

void EndUI(ui *UI) {
    CloseOpenElements(UI);
    DeclareOptions(UI);
    DeclareComplaints(UI);
    UI->Change.Key = 0;
    if (!FindElement(UI, UI->PopupOwner))
        UI->PopupOwner = 0;
    if (!FindElement(UI, UI->Focus))
        UI->Focus = 0;
    if (!UI->Focus)
        UI->IsTyping = false;
    if (!UI->IsTyping)
        UI->Refusal.Size = 0;
    LayOutUI(UI);
    GrantWishes(UI);
    UpdateHover(UI);
}

void QueueCommand(ui *UI, const char *Command) {
    AppendText(&UI->Commands, (text){Command, strlen(Command) + 1});
}

b32 TakeCommand(ui *UI, buffer *Command) {
    if (!UI->Commands.Size)
        return false;
    text Rest = BufferText(&UI->Commands);
    SetBuffer(Command, TakeUntil(&Rest, 0));
    memmove(UI->Commands.Data, Rest.Data, Rest.Size);
    UI->Commands.Size = Rest.Size;
    return true;
}

void SyncUI(snapshot *Snapshot, ui *UI) {
    SyncValue(Snapshot, UI->Size);
    SyncValue(Snapshot, UI->Scale);
    SyncValue(Snapshot, UI->Now);
    SyncItems(Snapshot, UI->Containers);
    SyncValue(Snapshot, UI->RaiseCount);
    SyncValue(Snapshot, UI->Mouse);
    SyncValue(Snapshot, UI->Hot);
    SyncValue(Snapshot, UI->HotSince);
    SyncValue(Snapshot, UI->Press);
    SyncText(Snapshot, UI->PressedValue);
    SyncValue(Snapshot, UI->Focus);
    SyncValue(Snapshot, UI->PopupOwner);
    SyncValue(Snapshot, UI->IsTyping);
    SyncText(Snapshot, UI->Edit.Text);
    SyncValue(Snapshot, UI->Edit.Caret);
    SyncValue(Snapshot, UI->Edit.Anchor);
    SyncValue(Snapshot, UI->Edit.IsChanged);
    SyncValue(Snapshot, UI->EditScroll);
    SyncText(Snapshot, UI->Refusal);
}

void FreeUI(ui *UI) {
    FreeItems(&UI->Elements);
    FreeItems(&UI->Open);
    FreeItems(&UI->Panels);
    FreeItems(&UI->Options);
    FreeItems(&UI->Complaints);
    FreeItems(&UI->Containers);
    FreeMap(&UI->ElementByKey);
    FreeArena(&UI->Strings);
    buffer *Buffers[] = {&UI->Scratch, &UI->PressedValue, &UI->Edit.Text,
                         &UI->Refusal, &UI->Change.Text,  &UI->Commands};
    for (u32 Index = 0; Index < ArrayCount(Buffers); Index++)
        FreeBuffer(Buffers[Index]);
}
