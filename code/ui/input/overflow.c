// Fits a bar into the window, by moving its less important buttons into a menu.
#include "ui/input/menus.h"
#include "ui/layout.h"

#define HINT_SHARE 0.3F // The most of a bar that is kept for a hint.

void AddMoreButton(ui *UI) {
    AddStyledElement(
        UI, UI_Button, (ui_settings){.Name = "More", .Width = Measure_Button},
        (ui_look){.Style = Style_Menu,
                  .Symbol = Symbol_More,
                  .Tooltip = "More",
                  .Height = UI->Elements.Items[UI->Open.Items[0]].Dock == Dock_TopBar ? Measure_Button : 0});
}

// A label without a width is a list of hints, and gets room for the first.
static r32 RoomInBar(ui *UI, const ui_element *Element) {
    r32 Width = Element->FitsText ? NaturalWidth(UI, Element) : Scaled(UI, Element->Width);
    if (Width == 0) {
        size_t End = 0;
        while (End < Element->Shown.Size && !StartsWith(TextFrom(Element->Shown, End), Literal(" · ")))
            End++;
        Width = Minimum(WidthOfText(UI, TextBefore(Element->Shown, End)), floorf(UI->Size.X * HINT_SHARE));
    }
    return Width + Scaled(UI, Measure_Gap);
}

// Of equals, the last goes first. The chosen button, and the one that is in use, go after all others.
static ui_element *ChooseToOverflow(ui *UI, ui_element *Bar) {
    ui_element *Chosen = NULL;
    u32 BestRank = 0;
    ForEachChild(UI, Bar, Child) {
        if (!Child->GivesWay || Child->IsOverflowed || Child->Key == UI->KeptInBar ||
            Child->Key == UI->PopupOwner)
            continue;
        u32 Rank = Child->IsSelected ? 1 : 1U + Child->GivesWay;
        if (Child->Name.Size && Rank >= BestRank) {
            Chosen = Child;
            BestRank = Rank;
        }
    }
    return Chosen;
}

// A separator or a space that gives way does so with the last of the elements up to the next one.
static r32 DropLoneSeparators(ui *UI, ui_element *Bar) {
    r32 Freed = 0;
    b32 IsNeeded = false;
    for (ui_element *Child = UI->Elements.Items + Bar->End - 1; Child > Bar; Child--) {
        if (Child->Name.Size) {
            IsNeeded |= !Child->IsOverflowed;
            continue;
        }
        if (Child->GivesWay && !IsNeeded && !Child->IsOverflowed) {
            Child->IsOverflowed = true;
            Freed += RoomInBar(UI, Child);
        }
        IsNeeded = false;
    }
    return Freed;
}

// When nothing more gives way, the widest text is cut short.
static void ShortenWidestLabel(ui *UI, ui_element *Bar, r32 Excess) {
    ui_element *Widest = NULL;
    ForEachChild(UI, Bar, Child)
        if ((Child->Type == UI_Label || Child->Style == Style_Item) && Child->FitsText &&
            !Child->IsOverflowed && (!Widest || NaturalWidth(UI, Child) > NaturalWidth(UI, Widest)))
            Widest = Child;
    if (!Widest)
        return;
    Widest->Width = Maximum(NaturalWidth(UI, Widest) - Excess, 1) / UI->Scale;
    Widest->FitsText = false;
    Widest->Tooltip = Widest->Tooltip ? Widest->Tooltip : Widest->Shown.Data;
}

static void FitBar(ui *UI, ui_element *Bar) {
    r32 Excess = 2 * Scaled(UI, Measure_Padding) - Scaled(UI, Measure_Gap) - UI->Size.X;
    ui_element *More = NULL;
    ForEachChild(UI, Bar, Child) {
        Child->IsOverflowed = IsMoreButton(Child);
        More = Child->IsOverflowed ? Child : More;
        Excess += Child->IsOverflowed ? 0 : RoomInBar(UI, Child);
    }
    Excess -= DropLoneSeparators(UI, Bar);
    for (ui_element *Next; Excess > 0 && (Next = ChooseToOverflow(UI, Bar)) != NULL;) {
        Next->IsOverflowed = true;
        Excess -= RoomInBar(UI, Next);
        if (More && More->IsOverflowed && Next->Type == UI_Button) {
            More->IsOverflowed = false;
            Excess += RoomInBar(UI, More);
        }
        Excess -= DropLoneSeparators(UI, Bar);
    }
    if (Excess > 0)
        ShortenWidestLabel(UI, Bar, Excess);
    if (More && More->IsOverflowed && UI->PopupOwner == More->Key)
        UI->PopupOwner = 0;
}

// Each item has the index of its button as its Line.
static void DeclareMoreMenu(ui *UI, u32 Bar) {
    PushStyledElement(UI, UI_Moveable, (ui_settings){.Name = "More", .ID = 1}, (ui_look){.Dock = Dock_Popup});
    b32 StartsGroup = false;
    for (u32 Index = Bar + 1, Count = 0; Index < UI->Elements.Items[Bar].End; Index++) {
        ui_element Button = UI->Elements.Items[Index];
        StartsGroup |= !Button.Name.Size;
        if (!Button.IsOverflowed || Button.Type != UI_Button)
            continue;
        if (Count++ && StartsGroup)
            AddUIElement(UI, UI_Separator, (ui_settings){0});
        StartsGroup = false;
        AddStyledElement(UI, UI_Button,
                         (ui_settings){.Name = Button.Name.Data, .ID = Index, .Disabled = Button.IsDisabled},
                         (ui_look){.Style = Style_Item,
                                   .Symbol = Button.Symbol ? (ui_symbol)Button.Symbol : Symbol_Blank,
                                   .Aside = Button.Aside,
                                   .IsSelected = Button.IsSelected});
        LastItem(&UI->Elements)->Line = Index;
    }
    PopUIElement(UI);
}

void FitBars(ui *UI) {
    for (u32 Index = 0; Index < UI->Elements.Count; Index = UI->Elements.Items[Index].End)
        if (IsBar(&UI->Elements.Items[Index]))
            FitBar(UI, &UI->Elements.Items[Index]);
    const ui_element *Owner = FindElement(UI, UI->PopupOwner);
    if (Owner && IsMoreButton(Owner))
        DeclareMoreMenu(UI, Owner->Parent);
}

const ui_element *FindOverflowed(const ui *UI, const ui_element *Item) {
    const ui_element *Owner = FindElement(UI, UI->PopupOwner);
    b32 IsInMoreMenu = Owner && IsMoreButton(Owner) && PanelOf(UI, Item)->Dock == Dock_Popup;
    return IsInMoreMenu ? &UI->Elements.Items[Item->Line] : NULL;
}
