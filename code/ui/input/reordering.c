#include "ui/input/reordering.h"

#include "ui/layout.h"

#define GRIP_WIDTH 12
#define SCROLL_ZONE 28     // How near to an edge the scrolling starts, in unscaled pixels.
#define SCROLL_RATE 14     // Pixels a second, for each pixel that the mouse is past the start of that zone.
#define LONGEST_FRAME 0.05 // In seconds. The list does not jump after a slower one.

// Where the dragged item would go.
typedef struct {
    const ui_element *Grip; // Of the item beside the place. Null if the list is gone.
    b32 IsAfter;
    b32 IsInto; // Of a folder in a tree.
} drop_place;

void AddGrip(ui *UI, ui_settings Settings, u32 Index) {
    u32 Count = UI->Elements.Count;
    Settings.Width = GRIP_WIDTH;
    AddValueElement(UI, UI_Button, Settings,
                    (ui_look){.Style = Style_Grip, .Height = Measure_Control, .Tooltip = "Drag to reorder"},
                    Literal(""));
    if (UI->Elements.Count > Count)
        LastItem(&UI->Elements)->Line = Index;
}

void MakeTreeItem(ui *UI, const char *Command, u32 ID, tree_role Role) {
    ui_element *Button = LastItem(&UI->Elements);
    Button->MoveCommand = PushText(&UI->Strings, TextOf(Command)).Data;
    Button->Line = ID;
    Button->TreeRole = (u8)Role;
}

// Lists in different panels may send the same command.
static u64 ListOfGrip(const ui *UI, const ui_element *Grip) {
    return HashText(PanelOf(UI, Grip)->Key, TextOf(Grip->MoveCommand ? Grip->MoveCommand : Grip->Command));
}

static b32 IsInDraggedList(const ui *UI, const ui_element *Element) {
    return (Element->Style == Style_Grip || Element->MoveCommand) &&
           ListOfGrip(UI, Element) == UI->ItemDrag.List;
}

// A grip in a group's heading stands for the whole group.
static const ui_element *ItemOfGrip(const ui *UI, const ui_element *Grip) {
    const ui_element *Row = ParentOf(UI, Grip), *Outer = ParentOf(UI, Row);
    return Outer && Outer->Style == Style_Group && Row == Outer + 1 ? Outer : Row;
}

void PressGrip(ui *UI, const ui_element *Grip) {
    if (Grip->TreeRole != Tree_End)
        UI->ItemDrag = (ui_item_drag){Grip->Key, ListOfGrip(UI, Grip), Grip->Line, false, UI->Now};
}

// Depth is how far down the item the mouse is, from 0 to 1. The middle of a folder leads into it.
static drop_place PlaceAtItem(const ui_element *Grip, r32 Depth) {
    b32 IsInto = Depth > 0.25F &&
                 (Grip->TreeRole == Tree_OpenFolder || (Grip->TreeRole == Tree_Folder && Depth < 0.75F));
    return (drop_place){Grip, Depth > 0.5F && Grip->TreeRole != Tree_End, IsInto};
}

// The place is never far outside the view, as the user could not see where the item went.
static drop_place FindDropPlace(const ui *UI) {
    drop_place Place = {0};
    ForEach(const ui_element, Grip, &UI->Elements) {
        if (!IsInDraggedList(UI, Grip))
            continue;
        r32 Y = Clamp(UI->Mouse.Y, Grip->Clip.Y, Grip->Clip.Y + Grip->Clip.H);
        rect Item = ItemOfGrip(UI, Grip)->Rect;
        if (!Place.Grip || Y >= Item.Y)
            Place = PlaceAtItem(Grip, (Y - Item.Y) / Maximum(Item.H, 1));
    }
    return Place;
}

static u32 IndexAfterDrop(const ui *UI, drop_place Place) {
    u32 Gap = Place.Grip->Line + (Place.IsAfter ? 1 : 0);
    return Gap > UI->ItemDrag.From ? Gap - 1 : Gap;
}

static b32 MovesItem(const ui *UI, drop_place Place) {
    return Place.Grip &&
           (Place.Grip->MoveCommand ? Place.Grip->Line : IndexAfterDrop(UI, Place)) != UI->ItemDrag.From;
}

void DropDraggedItem(ui *UI) {
    drop_place Place = FindDropPlace(UI);
    const char *Word = Place.IsInto ? "into" : Place.IsAfter ? "after" : "before";
    if (!MovesItem(UI, Place))
        return;
    if (Place.Grip->MoveCommand)
        QueueCommand(UI, PushFormat(&UI->Strings, "%s #%u %s #%u", Place.Grip->MoveCommand, UI->ItemDrag.From,
                                    Word, Place.Grip->Line));
    else
        QueueCommand(UI, PushFormat(&UI->Strings, "%s %u %u", Place.Grip->Command, UI->ItemDrag.From,
                                    IndexAfterDrop(UI, Place)));
}

// In pixels a second, and negative upwards. 0 if the container is scrolled as far as it goes.
static r32 ScrollSpeedIn(ui *UI, const ui_element *Container, rect View) {
    const ui_container *State = ContainerOf(UI, Container->Key);
    r32 Zone = Minimum(Scaled(UI, SCROLL_ZONE), View.H / 4);
    r32 Past = UI->Mouse.Y - Clamp(UI->Mouse.Y, View.Y + Zone, View.Y + View.H - Zone);
    return (Past < 0 ? State->Scroll > 0 : State->Scroll < State->MaxScroll) ? Past * SCROLL_RATE : 0;
}

void ScrollForDraggedItem(ui *UI) {
    ui_item_drag *Drag = &UI->ItemDrag;
    r32 Seconds = (r32)Clamp(UI->Now - Drag->ScrolledAt, 0, LONGEST_FRAME);
    Drag->ScrolledAt = UI->Now;
    Drag->IsScrolling = false;
    const ui_element *Inner = IsDraggingItem(UI) ? FindDropPlace(UI).Grip : NULL;
    for (; Inner && Inner->Parent != NO_ELEMENT && !Drag->IsScrolling; Inner = ParentOf(UI, Inner)) {
        const ui_element *Outer = ParentOf(UI, Inner);
        r32 Speed = CanScroll(Outer) ? ScrollSpeedIn(UI, Outer, Inner->Clip) : 0;
        Drag->IsScrolling = Speed != 0;
        if (Drag->IsScrolling)
            ScrollBy(UI, Outer, Speed * Seconds);
    }
}

static void PaintInsertionMark(ui *UI, drop_place Place) {
    rect Item = ItemOfGrip(UI, Place.Grip)->Rect, View = Place.Grip->Clip;
    if (Place.Grip->MoveCommand) // The mark is indented as the item would be.
        Item = (rect){Place.Grip->Rect.X, Place.Grip->Rect.Y, Item.X + Item.W - Place.Grip->Rect.X,
                      Place.Grip->Rect.H};
    if (Place.IsInto) {
        PaintRounded(UI->Painter, IntersectRects(Item, View), Scaled(UI, Measure_Radius), Scaled(UI, 2),
                     UI->Theme->Accent);
        return;
    }
    r32 Half = Scaled(UI, 1), Y = Place.IsAfter ? Item.Y + Item.H + 2 * Half : Item.Y - 2 * Half;
    Y = Clamp(Y, View.Y + Half, View.Y + View.H - Half);
    PaintRect(UI->Painter, (rect){Item.X, Y - Half, Item.W, 2 * Half}, UI->Theme->Accent);
    PaintRounded(UI->Painter, RectAround((v2){Item.X, Y}, (v2){8 * Half, 8 * Half}), 4 * Half, 0,
                 UI->Theme->Accent);
}

void PaintDraggedItem(ui *UI) {
    if (!IsDraggingItem(UI))
        return;
    const ui_element *Held = FindElement(UI, UI->ItemDrag.Grip);
    rect Window = UI->Painter->Clip;
    if (Held) {
        SetClip(UI->Painter, Held->Clip);
        PaintRounded(UI->Painter, ItemOfGrip(UI, Held)->Rect, Scaled(UI, Measure_Radius), 0,
                     WithAlpha(UI->Theme->Accent, 0.22F));
        SetClip(UI->Painter, Window);
    }
    drop_place Place = FindDropPlace(UI);
    if (MovesItem(UI, Place))
        PaintInsertionMark(UI, Place);
}
