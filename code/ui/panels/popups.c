// Places a menu or a drop-down's list beside what opened it.
#include "ui/layout.h"
#include "ui/panels/docking.h"

// A popup goes after the place that it hangs from if it fits there, and otherwise before it.
static r32 ChooseSide(r32 Before, r32 After, r32 Length, r32 Room) {
    return After + Length > Room && Length <= Before ? Before - Length : After;
}

// Breaks a menu into two columns, at the separator nearest to its middle, if it then needs no scrolling.
static void FoldMenu(ui *UI, ui_element *Menu, r32 Room) {
    ui_element *Fold = NULL;
    r32 Height = Menu->Rect.H, Width = Menu->Rect.W, Gap = Scaled(UI, Measure_Gap);
    ForEachChild(UI, Menu, Child) {
        r32 Taller = Maximum(Child->Rect.Y, Menu->Rect.H - Child->Rect.Y - Child->Rect.H);
        if (Child->Style == Style_Separator && Taller < Height) {
            Fold = Child;
            Height = Taller;
        }
    }
    if (!Fold || Height > Room || 2 * Width > UI->Size.X)
        return;
    for (ui_element *Child = Fold + 1; Child < UI->Elements.Items + Menu->End; Child++) {
        Child->Rect.X += Width;
        Child->Rect.Y -= Fold->Rect.Y + Fold->Rect.H;
    }
    Fold->Rect = (rect){Width - Gap, Gap, 2 * Gap, Height - 2 * Gap};
    Menu->Rect.W = 2 * Width;
    Menu->Rect.H = Height;
    ContainerOf(UI, Menu->Key)->ContentHeight = Height / UI->Scale;
}

void PlacePopup(ui *UI, ui_element *Popup) {
    const ui_element *Owner = FindElement(UI, Popup->IsSubmenu ? UI->SubmenuOwner : UI->PopupOwner);
    rect *Rect = &Popup->Rect, Beside = Owner ? Owner->Rect : (rect){0};
    r32 Gap = Scaled(UI, 2), Top = 0;
    if (Owner == Popup) {
        Rect->X = ChooseSide(UI->PopupAt.X - Gap, UI->PopupAt.X + Gap, Rect->W, UI->Size.X);
        Rect->Y = ChooseSide(UI->PopupAt.Y - Gap, UI->PopupAt.Y + Gap, Rect->H, UI->Size.Y);
    } else if (Popup->IsSubmenu) {
        Rect->X = ChooseSide(Beside.X - Gap, Beside.X + Beside.W + Gap, Rect->W, UI->Size.X);
        Rect->Y = Beside.Y - Scaled(UI, Measure_Gap);
    } else {
        Rect->X = Beside.X;
        Rect->Y = ChooseSide(Beside.Y - Gap, Beside.Y + Beside.H + Gap, Rect->H, UI->Size.Y);
        // A long menu scrolls rather than cover the top bar.
        Top = Owner && PanelOf(UI, Owner)->Dock == Dock_TopBar ? Rect->Y : 0;
    }
    if (Rect->H > UI->Size.Y - Top)
        FoldMenu(UI, Popup, UI->Size.Y - Top);
    Rect->H = Minimum(Rect->H, Maximum(UI->Size.Y - Top, 0));
    Rect->X = RoundToPixel(Clamp(Rect->X, 0, UI->Size.X - Rect->W));
    Rect->Y = RoundToPixel(Clamp(Rect->Y, 0, UI->Size.Y - Rect->H));
}
