#include "ui/panels/docking.h"

#define FLAT_DOCK_SHARE \
    0.42F // Of the work area's height, the most that the top or bottom dock takes unasked.
#define WIDEST_FLOATING_PANEL 800
// Over a narrower board than these, the top and bottom docks span the whole window.
#define NARROWEST_FLAT_DOCK 300
#define NARROWEST_FLAT_DOCK_WITH_MAIN_PANEL 480
#define MAIN_PANEL_SHARE 1.33F // In a crowded dock, a main panel may be this many times as long as others.

// The slots of one dock, which lie side by side in the array.
typedef struct {
    ui_slot *Items;
    u32 Count;
} dock_slots;

static dock_slots SlotsOnSide(const ui *UI, dock_side Side) {
    dock_slots Dock = {0};
    ForEach(ui_slot, Slot, &UI->Docks.Slots)
        if (Slot->Side == Side && !Dock.Count++)
            Dock.Items = Slot;
    return Dock;
}

void KeepInside(rect *Rect, rect Area) {
    Rect->H = Minimum(Rect->H, Area.H);
    Rect->X = RoundToPixel(Clamp(Rect->X, Area.X, Area.X + Area.W - Rect->W));
    Rect->Y = RoundToPixel(Clamp(Rect->Y, Area.Y, Area.Y + Area.H - Rect->H));
}

r32 UsualThickness(const ui *UI, dock_side Side) {
    return Scaled(UI, IsUpright(Side) ? UsualPanelWidth(UI) : Measure_MainPanelHeight);
}

// Without the gaps around it. 0 for an empty dock.
static r32 WishedThickness(const ui *UI, dock_side Side) {
    dock_slots Dock = SlotsOnSide(UI, Side);
    r32 Chosen = Scaled(UI, UI->Docks.Thickness[Side]), Thickness = 0;
    ForEach(const ui_slot, Slot, &Dock) {
        r32 Wish = IsUpright(Side) ? Maximum(Slot->Wish.X, UsualThickness(UI, Side))
                                   : Minimum(Slot->Wish.Y, UI->WorkArea.H * FLAT_DOCK_SHARE);
        Wish = Chosen > 0 ? Chosen : Wish;
        Thickness =
            Maximum(Thickness, !IsUpright(Side) && Slot->IsCollapsed ? Scaled(UI, Measure_Title) : Wish);
    }
    return floorf(Thickness);
}

// Gives two docks that face each other their thickness, and takes it from the board, which keeps some room.
// If there is too little, the thicker one gives way first.
static void FitOppositeDocks(ui *UI, dock_side First, r32 *Start, r32 *Room) {
    r32 Gaps = 2 * Scaled(UI, Measure_Gap);
    r32 Wishes[] = {WishedThickness(UI, First), WishedThickness(UI, First + 1)};
    r32 Most = Maximum(*Room - Scaled(UI, Measure_MinBoard), *Room / 2) - 2 * Gaps;
    for (u32 Index = 0; Index < 2; Index++) {
        dock_slots Dock = SlotsOnSide(UI, First + Index);
        r32 Thickness = floorf(Clamp(Wishes[Index], 0, Maximum(Most / 2, Most - Wishes[1 - Index])));
        r32 At = Index ? *Start + *Room - Thickness - Gaps / 2 : *Start + Gaps / 2;
        ForEach(ui_slot, Slot, &Dock) {
            *(IsUpright(First) ? &Slot->Rect.X : &Slot->Rect.Y) = At;
            *(IsUpright(First) ? &Slot->Rect.W : &Slot->Rect.H) = Thickness;
        }
        *Room -= Dock.Count ? Thickness + Gaps : 0;
        *Start += Dock.Count && !Index ? Thickness + Gaps : 0;
    }
}

static b32 IsFolded(const ui_slot *Slot) {
    return Slot->IsCollapsed && IsUpright(Slot->Side);
}

static r32 WishedLength(const ui *UI, const ui_slot *Slot, r32 Room) {
    if (IsFolded(Slot))
        return Scaled(UI, Measure_Title);
    r32 Usual = !IsUpright(Slot->Side) ? Room / 2
                : Slot->IsMain         ? Scaled(UI, Measure_MainPanelHeight)
                                       : Minimum(Slot->Wish.Y, Room / 2);
    return Slot->Length > 0 ? Slot->Length : Usual;
}

static b32 IsMainSlot(const ui_slot *Slot) {
    return Slot->IsMain && !Slot->IsCollapsed && IsUpright(Slot->Side);
}

static r32 CappedLength(const ui *UI, const ui_slot *Slot, r32 Room, r32 Cap) {
    return Minimum(WishedLength(UI, Slot, Room), IsMainSlot(Slot) ? Cap * MAIN_PANEL_SHARE : Cap);
}

static r32 SpareRoom(const ui *UI, dock_slots Dock, r32 Room, r32 Cap) {
    r32 Gap = Scaled(UI, Measure_Gap), Spare = Room + Gap;
    ForEach(const ui_slot, Slot, &Dock)
        Spare -= CappedLength(UI, Slot, Room, Cap) + Gap;
    return Spare;
}

// The length to cut a dock's longest slots to, so that all of them fit.
static r32 FindLengthCap(const ui *UI, dock_slots Dock, r32 Room) {
    r32 Fits = 0, TooLong = Room + 1;
    while (TooLong - Fits > 0.125F) {
        r32 Middle = (Fits + TooLong) / 2;
        *(SpareRoom(UI, Dock, Room, Middle) >= 0 ? &Fits : &TooLong) = Middle;
    }
    return Fits;
}

// Spare room goes to the main panels or, if there are none, to all that are not collapsed.
static void LineUpSlots(ui *UI, dock_side Side, r32 Start, r32 Room) {
    dock_slots Dock = SlotsOnSide(UI, Side);
    r32 Cap = FindLengthCap(UI, Dock, Room), Spare = Maximum(SpareRoom(UI, Dock, Room, Cap), 0);
    r32 MainLength = 0, OpenLength = 0, End = Start + Room;
    ForEach(const ui_slot, Slot, &Dock) {
        MainLength += IsMainSlot(Slot) ? CappedLength(UI, Slot, Room, Cap) : 0;
        OpenLength += IsFolded(Slot) ? 0 : CappedLength(UI, Slot, Room, Cap);
    }
    ForEach(ui_slot, Slot, &Dock) {
        r32 Length = CappedLength(UI, Slot, Room, Cap);
        if (Length > 0 && (MainLength > 0 ? IsMainSlot(Slot) : !IsFolded(Slot)))
            Length += Spare * Length / (MainLength > 0 ? MainLength : OpenLength);
        r32 From = RoundToPixel(Minimum(Start, End)), To = RoundToPixel(Minimum(Start + Length, End));
        *(IsUpright(Side) ? &Slot->Rect.Y : &Slot->Rect.X) = From;
        *(IsUpright(Side) ? &Slot->Rect.H : &Slot->Rect.W) = To - From;
        Start += Length + Scaled(UI, Measure_Gap);
    }
}

static r32 FloatingWidth(ui *UI, const ui_slot *Slot) {
    r32 Chosen = Scaled(UI, StateOfSlot(UI, Slot)->Size.X), Usual = UsualThickness(UI, DockSide_Left);
    r32 Wide = Clamp(UI->Size.X - 2 * Usual - Scaled(UI, 16), Usual, Scaled(UI, WIDEST_FLOATING_PANEL));
    Usual = FrontOf(UI, Slot)->Dock == Dock_Bottom ? Wide : Usual;
    return Minimum(Chosen > 0 ? Chosen : Slot->Wish.X > 0 ? Slot->Wish.X : Usual, UI->Size.X);
}

b32 DoFlatDocksSpanWindow(const ui *UI) {
    b32 HasMain = false;
    ForEach(const ui_slot, Slot, &UI->Docks.Slots)
        HasMain |= Slot->IsMain && IsDocked(Slot->Side) && !IsUpright(Slot->Side);
    return UI->Docks.Board.W <
           Scaled(UI, HasMain ? NARROWEST_FLAT_DOCK_WITH_MAIN_PANEL : NARROWEST_FLAT_DOCK);
}

void ChooseSlotWidths(ui *UI) {
    rect *Board = &UI->Docks.Board;
    *Board = UI->WorkArea;
    FitOppositeDocks(UI, DockSide_Left, &Board->X, &Board->W);
    // A dock at the side has a gap towards the board already.
    b32 Spans = DoFlatDocksSpanWindow(UI);
    r32 Gap = Scaled(UI, Measure_Gap), Before = !Spans && SlotsOnSide(UI, DockSide_Left).Count ? 0 : Gap;
    r32 After = !Spans && SlotsOnSide(UI, DockSide_Right).Count ? 0 : Gap;
    rect Span = Spans ? UI->WorkArea : *Board;
    LineUpSlots(UI, DockSide_Top, Span.X + Before, Span.W - Before - After);
    LineUpSlots(UI, DockSide_Bottom, Span.X + Before, Span.W - Before - After);
    ForEach(ui_slot, Slot, &UI->Docks.Slots)
        if (Slot->Side == DockSide_Floating)
            Slot->Rect.W = FloatingWidth(UI, Slot);
}

// A dragged panel that has become narrower keeps its title under the mouse.
static v2 DraggedPosition(const ui *UI, const ui_slot *Slot) {
    r32 Grab = UI->Press.Mouse.X - UI->Press.Rect.X;
    return (v2){UI->Mouse.X - (Grab < Slot->Rect.W ? Grab : Slot->Rect.W / 2),
                UI->Mouse.Y - (UI->Press.Mouse.Y - UI->Press.Rect.Y)};
}

// A floating panel keeps its title on screen, and is cut off at the bottom rather than pushed back up.
static void PlaceFloatingSlot(ui *UI, ui_slot *Slot) {
    const panel_state *State = StateOfSlot(UI, Slot);
    v2 At = Slot->IsDragged ? DraggedPosition(UI, Slot) : ScaleV2(State->Position, UI->Scale);
    r32 Room = Maximum(UI->WorkArea.Y + UI->WorkArea.H - At.Y, Scaled(UI, Measure_MinPanelHeight));
    r32 Height = State->Size.Y > 0 ? Scaled(UI, State->Size.Y) : Slot->Wish.Y;
    Height = Slot->IsCollapsed ? Scaled(UI, Measure_Title) : floorf(Minimum(Height, Room));
    Slot->Rect = (rect){At.X, At.Y, Slot->Rect.W, Height};
    KeepInside(&Slot->Rect, UI->WorkArea);
}

void ChooseSlotHeights(ui *UI) {
    r32 Gap = Scaled(UI, Measure_Gap);
    FitOppositeDocks(UI, DockSide_Top, &UI->Docks.Board.Y, &UI->Docks.Board.H);
    rect Span = InsetRect(UI->WorkArea, Gap, Gap);
    if (DoFlatDocksSpanWindow(UI))
        Span = IntersectRects(Span, UI->Docks.Board);
    LineUpSlots(UI, DockSide_Left, Span.Y, Span.H);
    LineUpSlots(UI, DockSide_Right, Span.Y, Span.H);
    ForEach(ui_slot, Slot, &UI->Docks.Slots)
        if (Slot->Side == DockSide_Floating)
            PlaceFloatingSlot(UI, Slot);
}
