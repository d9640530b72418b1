#include "ui/layout.h"

#define MAIN_PANEL_SHARE 3 // In a crowded column, the first panel may be this many times as tall as others.

static void KeepInside(rect *Rect, rect Area) {
    Rect->H = Minimum(Rect->H, Area.H);
    Rect->X = RoundToPixel(Clamp(Rect->X, Area.X, Area.X + Area.W - Rect->W));
    Rect->Y = RoundToPixel(Clamp(Rect->Y, Area.Y, Area.Y + Area.H - Rect->H));
}

static b32 IsAtBottom(ui *UI, const ui_element *Panel) {
    return Panel->Dock == Dock_Bottom && !ContainerOf(UI, Panel->Key)->IsMoved;
}

static b32 IsInColumn(ui *UI, const ui_element *Panel, b32 IsLeft) {
    return IsMoveablePanel(Panel) && Panel->Dock != Dock_Bottom && (Panel->Dock == Dock_Left) == IsLeft &&
           !ContainerOf(UI, Panel->Key)->IsMoved;
}

static r32 CappedHeight(const ui *UI, const ui_element *Panel, r32 Cap, b32 IsFirst) {
    r32 Title = TitleHeight(UI, Panel);
    return Minimum(Panel->Rect.H, IsFirst ? Title + (Cap - Title) * MAIN_PANEL_SHARE : Cap);
}

static r32 ColumnHeight(ui *UI, b32 IsLeft, r32 Cap) {
    r32 Height = Scaled(UI, Measure_Margin);
    for (u32 Index = 0, Count = 0; Index < UI->Panels.Count; Index++)
        if (IsInColumn(UI, PanelAt(UI, Index), IsLeft))
            Height += CappedHeight(UI, PanelAt(UI, Index), Cap, Count++ == 0) + Scaled(UI, Measure_Margin);
    return Height;
}

// The height to cut a column's tallest panels to, so that all of them fit.
static r32 FindHeightCap(ui *UI, b32 IsLeft) {
    r32 Fits = Scaled(UI, Measure_Title), TooTall = UI->WorkArea.H;
    while (TooTall - Fits > 1) {
        r32 Middle = floorf((Fits + TooTall) / 2);
        if (ColumnHeight(UI, IsLeft, Middle) <= UI->WorkArea.H)
            Fits = Middle;
        else
            TooTall = Middle;
    }
    return Fits;
}

static void StackColumn(ui *UI, b32 IsLeft) {
    r32 Margin = Scaled(UI, Measure_Margin), Cap = FindHeightCap(UI, IsLeft);
    r32 Top = UI->WorkArea.Y + Margin, Bottom = UI->WorkArea.Y + UI->WorkArea.H - Margin;
    for (u32 Index = 0, Count = 0; Index < UI->Panels.Count; Index++) {
        ui_element *Panel = PanelAt(UI, Index);
        if (!IsInColumn(UI, Panel, IsLeft))
            continue;
        Panel->Rect.H = CappedHeight(UI, Panel, Cap, Count++ == 0);
        Panel->Rect.X = IsLeft ? Margin : UI->Size.X - Margin - Panel->Rect.W;
        Panel->Rect.Y = Panel->Dock == Dock_BottomRight ? Bottom - Panel->Rect.H : Top;
        if (Panel->Dock == Dock_BottomRight)
            Bottom -= Panel->Rect.H + Margin;
        else
            Top += Panel->Rect.H + Margin;
        KeepInside(&Panel->Rect, UI->WorkArea);
    }
}

// A moved panel keeps its title on screen, and is cut off at the bottom rather than pushed back up.
static void ApplyUserPlacement(ui *UI, ui_element *Panel) {
    const ui_container *State = ContainerOf(UI, Panel->Key);
    if (State->Size.Y > 0)
        Panel->Rect.H = Scaled(UI, State->Size.Y);
    if (State->IsCollapsed)
        Panel->Rect.H = TitleHeight(UI, Panel);
    if (!State->IsMoved)
        return;
    Panel->Rect.X = Scaled(UI, State->Position.X);
    Panel->Rect.Y = Scaled(UI, State->Position.Y);
    r32 Room = UI->WorkArea.Y + UI->WorkArea.H - Panel->Rect.Y;
    Panel->Rect.H = Minimum(Panel->Rect.H, Maximum(Room, Scaled(UI, Measure_MinPanelHeight)));
    KeepInside(&Panel->Rect, UI->WorkArea);
}

static void PlaceBars(ui *UI) {
    UI->WorkArea = (rect){0, 0, UI->Size.X, UI->Size.Y};
    for (u32 Index = 0; Index < UI->Panels.Count; Index++) {
        ui_element *Bar = PanelAt(UI, Index);
        if (!IsBar(Bar))
            continue;
        UI->WorkArea.H -= Bar->Rect.H;
        Bar->Rect.Y = UI->WorkArea.Y + (Bar->Dock == Dock_TopBar ? 0 : UI->WorkArea.H);
        UI->WorkArea.Y += Bar->Dock == Dock_TopBar ? Bar->Rect.H : 0;
    }
}

void DockPanels(ui *UI) {
    PlaceBars(UI);
    r32 StackTop = UI->WorkArea.Y + UI->WorkArea.H - Scaled(UI, Measure_Margin);
    for (u32 Index = 0; Index < UI->Panels.Count; Index++) {
        ui_element *Panel = PanelAt(UI, Index);
        if (IsMoveablePanel(Panel))
            ApplyUserPlacement(UI, Panel);
        b32 IsStacked = Panel->Dock == Dock_Toast || IsAtBottom(UI, Panel);
        if (!IsStacked && Panel->Dock != Dock_Dialog)
            continue;
        Panel->Rect.X = (UI->Size.X - Panel->Rect.W) / 2;
        Panel->Rect.Y = IsStacked ? StackTop - Panel->Rect.H : UI->Size.Y / 5;
        if (IsStacked)
            StackTop -= Panel->Rect.H + Scaled(UI, 8);
        KeepInside(&Panel->Rect, UI->WorkArea);
    }
    StackColumn(UI, true);
    StackColumn(UI, false);
}

void PlacePopup(ui *UI, ui_element *Popup) {
    const ui_element *Owner = FindElement(UI, UI->PopupOwner);
    rect Beside = Owner ? Owner->Rect : (rect){0};
    Popup->Rect.X = Beside.X;
    Popup->Rect.Y = Beside.Y + Beside.H + Scaled(UI, 2);
    if (Popup->Rect.Y + Popup->Rect.H > UI->Size.Y && Popup->Rect.H < Beside.Y)
        Popup->Rect.Y = Beside.Y - Popup->Rect.H - Scaled(UI, 2);
    KeepInside(&Popup->Rect, (rect){0, 0, UI->Size.X, UI->Size.Y});
}

rect FreeArea(ui *UI) {
    r32 Left = 0, Right = UI->Size.X, Height = UI->WorkArea.H;
    for (u32 Index = 0; Index < UI->Panels.Count; Index++) {
        const ui_element *Panel = PanelAt(UI, Index);
        if (IsInColumn(UI, Panel, true))
            Left = Maximum(Left, Panel->Rect.X + Panel->Rect.W);
        if (IsInColumn(UI, Panel, false))
            Right = Minimum(Right, Panel->Rect.X);
        if (IsAtBottom(UI, Panel))
            Height = Clamp(Panel->Rect.Y - UI->WorkArea.Y, UI->WorkArea.H / 2, Height);
    }
    b32 HasRoom = Right - Left >= Scaled(UI, Measure_MinPanelWidth);
    return HasRoom ? (rect){Left, UI->WorkArea.Y, Right - Left, Height} : UI->WorkArea;
}
