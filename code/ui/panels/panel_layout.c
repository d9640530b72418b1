#include "ui/layout.h"
#include "ui/panels/docking.h"

#define DIALOG_MARGIN 8       // Unscaled. A dialog keeps this far from the window's edges.
#define FEWEST_FILLED_LINES 2 // With less room than this for the element that fills it, a panel scrolls.

static v2 PaddingOf(const ui *UI, const ui_element *Panel) {
    r32 Tight = Scaled(UI, Panel->Style == Style_Page ? 2 * Measure_Gap : Measure_Gap);
    return Panel->Dock == Dock_Popup ? (v2){Tight, Tight} : (v2){Scaled(UI, Measure_Padding), Scaled(UI, 8)};
}

r32 InnerWidthOfPanel(ui *UI) {
    const ui_element *Panel = &UI->Elements.Items[UI->Open.Items[0]];
    r32 Width = StateOfPanel(UI, Panel->Key)->Width;
    return (Width > 0 ? Width : UsualPanelWidth(UI)) - 2 * Measure_Padding;
}

// Lays out a panel's content, and makes the panel tall enough for it.
static void MeasurePanel(ui *UI, ui_element *Panel, r32 Width) {
    v2 Padding = PaddingOf(UI, Panel);
    Panel->Rect.W = Width;
    rect Inside = {Padding.X, TitleHeight(UI, Panel) + Padding.Y, Panel->Rect.W - 2 * Padding.X, 0};
    if (IsBar(Panel)) {
        r32 Height = Scaled(UI, Panel->Dock == Dock_TopBar ? Measure_TopBar : Measure_BottomBar);
        Panel->Rect.H = LayOutRow(UI, Panel, (rect){Inside.X, 0, Inside.W, Height});
    } else {
        r32 Below = TitleHeight(UI, Panel) > 0 ? Scaled(UI, Measure_Padding) : Padding.Y;
        Panel->Rect.H = Inside.Y + LayOutColumn(UI, Panel, Inside) + Below;
    }
    ContainerOf(UI, Panel->Key)->ContentHeight = (Panel->Rect.H - TitleHeight(UI, Panel)) / UI->Scale;
    if (Panel->MaxLines)
        Panel->Rect.H = Inside.Y + (r32)Panel->MaxLines * Scaled(UI, Measure_Control);
}

static void FillPanel(ui *UI, ui_element *Panel) {
    if (!Panel->HasFillingChild)
        return;
    ui_container *State = ContainerOf(UI, Panel->Key);
    r32 Spare = BodyOf(UI, Panel).H - Scaled(UI, State->ContentHeight), Shift = 0;
    ForEachChild(UI, Panel, Child) {
        Child->Rect.Y += Shift;
        if (!Child->Fills)
            continue;
        r32 Least = Minimum(Child->Rect.H, FEWEST_FILLED_LINES * Scaled(UI, Measure_Control));
        r32 Height = Maximum(Child->Rect.H + Spare - Shift, Least);
        Shift += Height - Child->Rect.H;
        StretchElement(UI, Child, Height);
    }
    ContainerOf(UI, Panel->Key)->ContentHeight += Shift / UI->Scale;
}

static void PlaceBar(ui *UI, ui_element *Bar) {
    MeasurePanel(UI, Bar, UI->Size.X);
    UI->WorkArea.H -= Bar->Rect.H;
    Bar->Rect.Y = UI->WorkArea.Y + (Bar->Dock == Dock_TopBar ? 0 : UI->WorkArea.H);
    UI->WorkArea.Y += Bar->Dock == Dock_TopBar ? Bar->Rect.H : 0;
}

// A slot suits all of its tabs, and keeps its size while one of them is dragged away.
static void NoteWish(ui *UI, const ui_tab *Tab, v2 Wish) {
    ui_slot *Slots[] = {&UI->Docks.Slots.Items[Tab->Slot], &UI->Docks.Slots.Items[Tab->Home]};
    for (u32 Index = 0; Index < ArrayCount(Slots); Index++)
        Slots[Index]->Wish =
            (v2){Maximum(Slots[Index]->Wish.X, Wish.X), Maximum(Slots[Index]->Wish.Y, Wish.Y)};
}

static void PlaceMoveablePanels(ui *UI) {
    GatherSlots(UI);
    ForEach(const ui_tab, Tab, &UI->Docks.Tabs)
        NoteWish(UI, Tab, (v2){Scaled(UI, UI->Elements.Items[Tab->Panel].Width), 0});
    ChooseSlotWidths(UI);
    ForEach(const ui_tab, Tab, &UI->Docks.Tabs) {
        ui_element *Panel = &UI->Elements.Items[Tab->Panel];
        panel_state *State = StateOfPanel(UI, Panel->Key);
        MeasurePanel(UI, Panel, UI->Docks.Slots.Items[Tab->Slot].Rect.W);
        UI->IsUnsettled |= State->Width != Panel->Rect.W / UI->Scale;
        State->Width = Panel->Rect.W / UI->Scale;
        NoteWish(UI, Tab, (v2){0, Panel->Rect.H});
    }
    ChooseSlotHeights(UI);
    LayOutTabs(UI);
    ForEach(const ui_slot, Slot, &UI->Docks.Slots) {
        if (!Slot->TabCount)
            continue;
        ui_element *Panel = FrontOf(UI, Slot);
        Panel->Rect = Slot->Rect;
        if (Slot->IsCollapsed)
            Panel->Rect.H = Minimum(Panel->Rect.H, TitleHeight(UI, Panel));
        else
            FillPanel(UI, Panel);
        u64 Depth = IsDocked(Slot->Side) ? 0 : StateOfSlot(UI, Slot)->RaisedAt;
        b32 IsOnTop = IsDraggingPanel(UI) ? Slot->IsDragged : Panel->Key == UI->Docks.InUse;
        PushItem(&UI->Panels, (keyed_value){IsOnTop ? UINT32_MAX : Depth, Slot->Front});
    }
}

// Of a toast, a dialog or a popup.
static r32 ChooseOverlayWidth(ui *UI, ui_element *Panel) {
    r32 Width = Scaled(UI, Panel->Width), Usual = Scaled(UI, UsualPanelWidth(UI));
    if (Width == 0) {
        ForEachChild(UI, Panel, Child)
            Width = Maximum(Width, NaturalWidth(UI, Child) + 2 * PaddingOf(UI, Panel).X);
        const ui_element *Owner = Panel->Dock == Dock_Popup ? FindElement(UI, UI->PopupOwner) : NULL;
        Width = Clamp(Width, Owner && Owner != Panel ? Owner->Rect.W : 0, Scaled(UI, 640));
    }
    if (Panel->Dock == Dock_Toast)
        Width = Minimum(Width, Maximum(FreeArea(UI).W - Scaled(UI, 2 * Measure_Margin), Usual));
    return Minimum(Width > 0 ? Width : Usual,
                   UI->Size.X - (Panel->Dock == Dock_Dialog ? Scaled(UI, 2 * DIALOG_MARGIN) : 0));
}

// Toasts pile up from the bottom of the board, and Floor is the top of that pile.
static void PlaceOverlay(ui *UI, ui_element *Panel, r32 *Floor) {
    MeasurePanel(UI, Panel, ChooseOverlayWidth(UI, Panel));
    if (Panel->Dock == Dock_Popup) {
        PlacePopup(UI, Panel);
        return;
    }
    b32 IsToast = Panel->Dock == Dock_Toast;
    Panel->Rect.X = (IsToast ? RectCenter(FreeArea(UI)).X : UI->Size.X / 2) - Panel->Rect.W / 2;
    Panel->Rect.Y = IsToast ? *Floor - Panel->Rect.H : UI->Size.Y / 5;
    if (!IsToast && Panel->Rect.Y + Panel->Rect.H > UI->Size.Y - Scaled(UI, DIALOG_MARGIN))
        Panel->Rect.Y = (UI->Size.Y - Panel->Rect.H) / 2;
    *Floor -= IsToast ? Panel->Rect.H + Scaled(UI, 8) : 0;
    rect Window = InsetRect((rect){0, 0, UI->Size.X, UI->Size.Y}, 0, Scaled(UI, DIALOG_MARGIN));
    KeepInside(&Panel->Rect, IsToast ? UI->WorkArea : Window);
    FillPanel(UI, Panel);
}

void LayOutUI(ui *UI) {
    UI->Panels.Count = 0;
    UI->WorkArea = (rect){0, 0, UI->Size.X, UI->Size.Y};
    for (u32 Index = 0; Index < UI->Elements.Count; Index = UI->Elements.Items[Index].End) {
        ui_element *Panel = &UI->Elements.Items[Index];
        if (IsBar(Panel))
            PlaceBar(UI, Panel);
        if (!IsMoveablePanel(Panel))
            PushItem(&UI->Panels, (keyed_value){(u64)Panel->Dock << 32 | Index, Index});
    }
    PlaceMoveablePanels(UI);
    SortByKey(&UI->Panels);
    // Popups come last in this order, so the elements that they stand beside are in place by then.
    r32 Floor = FreeArea(UI).Y + FreeArea(UI).H - Scaled(UI, Measure_Margin);
    for (u32 Index = 0; Index < UI->Panels.Count; Index++) {
        ui_element *Panel = PanelAt(UI, Index);
        if (Panel->Dock >= Dock_Toast)
            PlaceOverlay(UI, Panel, &Floor);
        Panel->Clip = (rect){0, 0, UI->Size.X, UI->Size.Y};
        LimitScroll(UI, Panel, Scaled(UI, ContainerOf(UI, Panel->Key)->ContentHeight));
        MakeAbsolute(UI, Panel);
    }
}
