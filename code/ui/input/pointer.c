#include "ui/input/pointer.h"

#include "ui/input/canvases.h"
#include "ui/input/color_picker.h"
#include "ui/input/menus.h"
#include "ui/input/reordering.h"
#include "ui/layout.h"
#include "ui/panels/docking.h"

#define DRAG_THRESHOLD 4
#define PIXELS_PER_STEP 4
#define WHEEL_STEP 48
#define DIAL_SNAP_RADIUS 48
#define DIAL_SNAP_DEGREES 15

static b32 IsUnder(const ui_element *Element, v2 At) {
    return RectContains(Element->Rect, At) && RectContains(Element->Clip, At);
}

static const ui_element *ElementInPanelAt(ui *UI, const ui_element *Panel, v2 At, ui_part *Part) {
    const ui_element *Found = Panel;
    *Part = PartAt(UI, Panel, At);
    for (const ui_element *Inner = Panel + 1; *Part == Part_Body && Inner < UI->Elements.Items + Panel->End;
         Inner++) {
        if (!IsUnder(Inner, At) || (!IsControl(Inner) && !CanScroll(Inner)))
            continue;
        Found = Inner;
        if (IsControl(Inner))
            break;
        *Part = PartAt(UI, Inner, At);
    }
    return Found;
}

// A splitter reaches a little past its gap, also over a docked neighbour.
static const ui_element *SplitterAt(ui *UI, v2 At, ui_part *Part) {
    for (u32 Index = 0; Index < UI->Panels.Count; Index++) {
        *Part = PartAt(UI, PanelAt(UI, Index), At);
        if (*Part == Part_Splitter || *Part == Part_DockEdge)
            return PanelAt(UI, Index);
    }
    *Part = Part_Body;
    return NULL;
}

const ui_element *ElementAt(ui *UI, v2 At, ui_part *Part) {
    const ui_element *Splitter = SplitterAt(UI, At, Part), *Around = NULL;
    b32 IsOnSplitter = *Part != Part_Body;
    for (u32 Left = UI->Panels.Count; Left; Left--) {
        const ui_element *Panel = PanelAt(UI, Left - 1);
        const ui_slot *Slot = SlotOf(UI, Panel);
        if (IsOnSplitter && Slot && IsDocked(Slot->Side))
            return Splitter;
        if (TabAt(UI, Panel, At)) {
            *Part = Part_Tab;
            return TabAt(UI, Panel, At);
        }
        if (IsUnder(Panel, At))
            return ElementInPanelAt(UI, Panel, At, Part);
        Around = RectContains(ReachOf(UI, Panel), At) ? Panel : Around;
    }
    return Around;
}

const ui_element *ModalPanel(const ui *UI) {
    const ui_element *Top = UI->Panels.Count ? PanelAt(UI, UI->Panels.Count - 1) : NULL;
    return Top && Top->Dock >= Dock_Dialog ? Top : NULL;
}

// Like ElementAt, but null for an element that a dialog or popup shuts out.
static const ui_element *ReachableElementAt(ui *UI, v2 At, ui_part *Part) {
    const ui_element *Element = ElementAt(UI, At, Part), *Modal = ModalPanel(UI);
    return Element && !IsShutOut(PanelOf(UI, Element), Modal) ? Element : NULL;
}

// The innermost element under the mouse that has a tooltip, or a label that is cut short. A panel's tooltip
// is for its title alone, and a tab's gives its name.
static u32 FindTipNumber(const ui *UI, const ui_element *Panel, ui_part Part) {
    u32 First = (u32)(Panel - UI->Elements.Items);
    if (Part != Part_Body)
        return Part == Part_Tab || (Part == Part_Title && Panel->Tooltip) ? First + 1 : 0;
    for (u32 Number = Panel->End; Number > First + 1; Number--) {
        const ui_element *Inner = &UI->Elements.Items[Number - 1];
        if ((!Inner->Tooltip && Inner->LabelWidth == 0) || !RectContains(Inner->Clip, UI->Mouse))
            continue;
        b32 IsPointedAt =
            RectContains(Inner->Rect, UI->Mouse) || RectContains(LabelColumnOf(UI, Inner), UI->Mouse);
        if (Inner->Tooltip ? IsPointedAt : IsMouseOnCutLabel(UI, Inner))
            return Number;
    }
    return 0;
}

void UpdateHover(ui *UI) {
    ui_target Hot = {0};
    const ui_element *Element = ReachableElementAt(UI, UI->Mouse, &Hot.Part);
    Hot.Key = Element ? Element->Key : 0;
    u32 TipNumber = Element ? FindTipNumber(UI, PanelOf(UI, Element), Hot.Part) : 0;
    if (Hot.Key != UI->Hot.Key || (TipNumber != UI->TipNumber && !(Element && IsControl(Element))))
        UI->HotSince = UI->Now;
    UI->Hot = Hot;
    UI->TipNumber = TipNumber;
}

static size_t CaretAtMouse(ui *UI, const ui_element *Field) {
    text Text = BufferText(&UI->Edit.Text);
    r32 X = UI->Mouse.X - TextAreaOf(UI, Field).X + UI->EditScroll;
    text Before = FitText(UI->Painter, UIFont(UI), Text, X), Rest = TextFrom(Text, Before.Size);
    if (!Rest.Size)
        return Text.Size;
    TakeCharacter(&Rest);
    text Past = TextBefore(Text, Text.Size - Rest.Size);
    return X < (WidthOfText(UI, Before) + WidthOfText(UI, Past)) / 2 ? Before.Size : Past.Size;
}

static void PressText(ui *UI, const ui_element *Field, const input_event *Event) {
    if (!IsTypingIn(UI, Field))
        StartTyping(UI, Field);
    UI->Edit.Caret = CaretAtMouse(UI, Field);
    if (!(Event->Modifiers & Modifier_Shift))
        UI->Edit.Anchor = UI->Edit.Caret;
    if (Event->Clicks >= 2)
        SelectWordAt(&UI->Edit, UI->Edit.Caret);
}

// A panel that is dragged by its title follows the mouse by itself: see slots.c.
static void DragContainer(ui *UI, const ui_element *Container, v2 Moved) {
    ui_container *State = ContainerOf(UI, Container->Key);
    ui_part Part = UI->Press.Target.Part;
    if (Part == Part_Scrollbar) {
        r32 Ratio = (State->ViewHeight + State->MaxScroll) / Maximum(State->ViewHeight, 1);
        State->Scroll = Clamp(UI->Press.Scroll + Moved.Y / UI->Scale * Ratio, 0, State->MaxScroll);
    } else if (UI->Press.HasMoved && Part >= Part_Splitter) {
        ResizePanel(UI, Container, Moved);
    }
}

// Close to the dial a pixel is many degrees, so there it snaps. Of the angles that point the same way, it
// takes the one nearest to the middle of its range.
static void TurnDial(ui *UI, const ui_element *Dial) {
    v2 Arm = SubtractV2(UI->Mouse, RectCenter(Dial->Rect));
    if (LengthV2(Arm) < Scaled(UI, 3))
        return;
    r64 Step = LengthV2(Arm) < Scaled(UI, DIAL_SNAP_RADIUS) ? DIAL_SNAP_DEGREES : 1;
    r64 Degrees = round(atan2((r64)Arm.Y, (r64)Arm.X) * DEGREES_PER_RADIAN / Step) * Step;
    r64 Middle = Dial->Min < Dial->Max ? (Dial->Min + Dial->Max) / 2 : 180;
    ChangeNumber(UI, Dial, Degrees + 360 * ceil((Middle - 180 - Degrees) / 360));
}

static void DragPressed(ui *UI, const ui_element *Element) {
    v2 Moved = SubtractV2(UI->Mouse, UI->Press.Mouse);
    UI->Press.HasMoved |= LengthV2(Moved) >= Scaled(UI, DRAG_THRESHOLD);
    if (CanScroll(Element)) {
        DragContainer(UI, Element, Moved);
    } else if (Element->Style == Style_Canvas && UI->Press.HasMoved) {
        SendToCanvas(UI, Element, Canvas_Drag, (v2){0});
    } else if (Element->Style == Style_Dial) {
        TurnDial(UI, Element);
    } else if (Element->Style == Style_ColorSlider && Element->Line == Picker_Square) {
        rect Square = Element->Rect;
        ChangeNumberPair(UI, Element,
                         (point){100.0 * (UI->Mouse.X - Square.X) / (Square.W - 1),
                                 100 - 100.0 * (UI->Mouse.Y - Square.Y) / (Square.H - 1)});
    } else if (Element->Type == UI_Slider) {
        r32 Fraction = (UI->Mouse.X - Element->Rect.X) / Maximum(Element->Rect.W, 1);
        ChangeNumber(UI, Element, Element->Min + (Element->Max - Element->Min) * Fraction);
    } else if (IsTypingIn(UI, Element)) {
        if (UI->Press.HasMoved)
            UI->Edit.Caret = CaretAtMouse(UI, Element);
    } else if (Element->Type == UI_NumberField && UI->Press.HasMoved) {
        r64 Steps = Moved.X / Scaled(UI, PIXELS_PER_STEP);
        ChangeNumber(UI, Element, NumberIn(BufferText(&UI->PressedValue)) + Steps * StepOf(Element));
    }
}

static b32 PressMouse(ui *UI, const input_event *Event) {
    ui_part Part;
    const ui_element *Element = ReachableElementAt(UI, UI->Mouse, &Part), *Modal = ModalPanel(UI);
    if (!Element && Modal && Modal->Dock == Dock_Popup)
        ClosePopup(UI);
    if (!Element || !IsTypingIn(UI, Element))
        UI->Focus = 0;
    if (!Element)
        return Modal != NULL;
    if (IsMoveablePanel(PanelOf(UI, Element))) {
        UI->Docks.InUse = PanelOf(UI, Element)->Key;
        RaisePanel(UI, UI->Docks.InUse);
    }
    b32 Presses =
        Event->Button == Button_Left || (Event->Button == Button_Right && Element->TakesRightButton);
    if (Event->Button == Button_Right && !Modal && !Presses)
        UI->RightClicked = Element->Key;
    if (Event->Button == Button_Middle && SendToCanvas(UI, Element, Canvas_Pan, (v2){0}))
        UI->Press = (ui_press){{Element->Key, Part}, .Button = Button_Middle};
    if (!Presses || (Element->IsDisabled && IsControl(Element)))
        return true;

    r32 Scroll = CanScroll(Element) ? ContainerOf(UI, Element->Key)->Scroll : 0;
    const ui_slot *Slot = SlotOf(UI, Element);
    UI->Press = (ui_press){{Element->Key, Part},
                           UI->Mouse,
                           Slot ? Slot->Rect : Element->Rect,
                           .Scroll = Scroll,
                           .Button = Event->Button};
    UI->Press.Clicks = Event->Clicks;
    SetBuffer(&UI->PressedValue, Element->Value);
    SendToCanvas(UI, Element, Canvas_Press, (v2){0});
    if (Element->Type == UI_TextBox || IsTypingIn(UI, Element))
        PressText(UI, Element, Event);
    if (Element->Style == Style_Grip || Element->MoveCommand)
        PressGrip(UI, Element);
    if (Element->Type == UI_Slider)
        DragPressed(UI, Element);
    return true;
}

const char *PendingDrop(ui *UI) {
    const ui_element *Pressed = FindElement(UI, UI->Press.Target.Key);
    if (!Pressed || !RectContains(UI->WorkArea, UI->Mouse))
        return NULL;
    return ElementAt(UI, UI->Mouse, &(ui_part){0}) ? NULL : Pressed->DropCommand;
}

static void ReleasePanel(ui *UI, const ui_element *Panel) {
    panel_state *State = StateOfPanel(UI, Panel->Key);
    ui_part Part = UI->Press.Target.Part;
    b32 IsClick = RectContains(PartOf(UI, Panel, Part), UI->Mouse);
    if (IsDraggingPanel(UI)) {
        DropPanel(UI);
    } else if (IsClick && (Part == Part_Collapse || (Part == Part_Tab && State->IsCollapsed))) {
        State->IsCollapsed = !State->IsCollapsed;
        ShareWithTabs(UI, State);
    } else if (IsClick && Part == Part_Close && Panel->Command) {
        QueueCommand(UI, Panel->Command);
    } else if (IsClick && Part == Part_Close) {
        State->IsClosed = true;
    }
    if (Part != Part_Body && Part != Part_Scrollbar)
        NoteArrangement(UI);
}

static void ReleaseMouse(ui *UI, const ui_element *Pressed) {
    ui_part Part;
    if (IsMoveablePanel(Pressed)) {
        ReleasePanel(UI, Pressed);
        return;
    }
    if (SendToCanvas(UI, Pressed, UI->Press.HasMoved ? Canvas_Release : Canvas_Click, (v2){0}))
        return;
    if (PendingDrop(UI))
        QueueCommand(UI, PendingDrop(UI));
    if (ReachableElementAt(UI, UI->Mouse, &Part) != Pressed || Part != UI->Press.Target.Part)
        return;
    b32 WasTextGesture = IsTextField(Pressed) && (UI->Press.HasMoved || IsTypingIn(UI, Pressed));
    if (IsControl(Pressed) && !Pressed->IsDisabled && !WasTextGesture)
        ActivateElement(UI, Pressed);
}

void CancelUIPress(ui *UI) {
    const ui_element *Pressed = FindElement(UI, UI->Press.Target.Key);
    if (Pressed && (Pressed->Type == UI_Slider || Pressed->Type == UI_NumberField) &&
        !IsTypingIn(UI, Pressed)) {
        ChangeValue(UI, Pressed, BufferText(&UI->PressedValue));
        UI->Change.IsCancelled = true;
    }
    if (UI->Press.Button != Button_Middle)
        SendToCanvas(UI, Pressed, Canvas_Cancel, (v2){0});
    if (Pressed && IsMoveablePanel(Pressed))
        DragContainer(UI, Pressed, (v2){0});
    UI->Press = (ui_press){0};
}

static b32 TurnWheel(ui *UI, const input_event *Event) {
    const ui_element *Under = ReachableElementAt(UI, UI->Mouse, &(ui_part){0}), *Scroller = Under;
    if (Under && !Under->LeavesWheel && SendToCanvas(UI, Under, Canvas_Wheel, Event->Wheel))
        return true;
    while (Scroller && !(CanScroll(Scroller) && ContainerOf(UI, Scroller->Key)->MaxScroll > 0))
        Scroller = ParentOf(UI, Scroller);
    if (Scroller)
        ScrollBy(UI, Scroller, -Event->Wheel.Y * Scaled(UI, WHEEL_STEP));
    return Under || ModalPanel(UI);
}

b32 HandleUIMouse(ui *UI, const input_event *Event) {
    v2 Moved = SubtractV2(Event->Mouse, UI->Mouse);
    UI->Mouse = Event->Mouse;
    UI->Modifiers = Event->Modifiers;
    b32 IsPressed = UI->Press.Target.Key != 0;
    const ui_element *InUse = FindElement(UI, UI->Docks.InUse);
    if (!IsPressed && !(InUse && RectContains(InUse->Rect, UI->Mouse)))
        UI->Docks.InUse = 0;
    const ui_element *Pressed = FindElement(UI, UI->Press.Target.Key);
    if (Event->Kind == Event_Wheel)
        return TurnWheel(UI, Event);
    if (Event->Kind == Event_MouseDown)
        return IsPressed || PressMouse(UI, Event);
    if (Event->Kind == Event_MouseMove && UI->Press.Button == Button_Middle)
        SendToCanvas(UI, Pressed, Canvas_Pan, Moved);
    else if (Event->Kind == Event_MouseMove && Pressed)
        DragPressed(UI, Pressed);
    if (Event->Kind == Event_MouseMove && UI->PopupOwner && !IsPickerOpen(UI)) {
        const ui_element *Under = ElementAt(UI, UI->Mouse, &(ui_part){0});
        FollowMouseInMenus(UI, ModalPanel(UI), Under, Moved);
    }
    if (Event->Kind == Event_MouseUp && Event->Button == UI->Press.Button) {
        if (IsDraggingItem(UI))
            DropDraggedItem(UI);
        else if (Pressed && Event->Button != Button_Middle)
            ReleaseMouse(UI, Pressed);
        UI->Press = (ui_press){0};
    }
    return IsPressed;
}

cursor_shape UICursor(const ui *UI) {
    ui_target Target = ActiveTarget(UI);
    const ui_element *Element = FindElement(UI, Target.Key);
    if (Target.Part == Part_Grip)
        return Cursor_Resize;
    const ui_slot *Slot = SlotOf(UI, Element);
    if (Slot && (Target.Part == Part_Splitter || Target.Part == Part_DockEdge))
        return IsUpright(Slot->Side) == (Target.Part == Part_DockEdge) ? Cursor_ResizeX : Cursor_ResizeY;
    if (IsDraggingPanel(UI) || IsDraggingItem(UI) || (Element && Element->Style == Style_Grip))
        return Cursor_Move;
    return Element && IsTextField(Element) && !Element->IsDisabled ? Cursor_Text : Cursor_Arrow;
}
