#include "editor/world/campaign.h"
#include "editor/world/map_view.h"
#include "ui/input/pointer.h"

#define VIEW_PIXELS_PER_NOTCH 64
#define CARD_ZOOM_STEP 1.2F
#define LARGE_NUDGE 8

static const world_entry *LevelAtMouse(const world_views *Views) {
    v2 Mouse = Views->Gui->UI.Mouse;
    if (Views->Shown == View_Map)
        return FindLevelOnMap(Views, Mouse);
    campaign_layout Layout = LayOutCampaign(Views);
    return FindCardAt(Views, &Layout, Mouse);
}

void ZoomView(world_views *Views, r32 Notches) {
    if (Views->Shown == View_Campaign) {
        r32 Width = Notches == 0 ? USUAL_CARD_WIDTH : Views->CardWidth * powf(CARD_ZOOM_STEP, Notches);
        Views->CardWidth = Clamp(Width, SMALLEST_CARD_WIDTH, LARGEST_CARD_WIDTH);
        Views->WantsCurrentInView = true;
    } else if (Notches == 0) {
        Views->Camera.IsFitted = true;
    } else {
        ZoomMapAt(Views, MouseOrCenter(Views->Board), Notches);
    }
}

static void PanView(world_views *Views, v2 Pixels) {
    if (Views->Shown == View_Map)
        PanMap(Views, Pixels);
    else
        ScrollCampaign(Views, -Pixels.Y);
}

static void TurnWheelInView(world_views *Views, const input_event *Event) {
    b32 Pans = Views->Shown == View_Map ? DoesWheelPan(Views->Gui, Event->Wheel, Event->Modifiers)
                                        : !(Event->Modifiers & Modifier_Ctrl);
    if (Pans)
        PanView(Views, ScaleV2((v2){-Event->Wheel.X, Event->Wheel.Y},
                               Scaled(&Views->Gui->UI, VIEW_PIXELS_PER_NOTCH)));
    else if (Event->Wheel.Y != 0)
        ZoomView(Views, Event->Wheel.Y);
}

void OpenViewMenu(world_views *Views) {
    gui *Gui = Views->Gui;
    const world_entry *Entry = CurrentEntry(Views);
    OpenContextMenu(Gui);
    if (Entry)
        AddContextCommands(Gui, "World: Open Level", "World: Edit Title", "World: Start Here", "");
    if (Entry && Views->Shown == View_Campaign)
        AddContextCommands(Gui, "World: Move Earlier", "World: Move Later", "World: Move to Start",
                           "World: Move to End", "", "World: Solve Again", "");
    if (Entry && Views->Shown == View_Map)
        AddContextCommand(Gui, Entry->IsPlaced ? "World: Unplace" : "World: Place");
    if (Views->Shown == View_Map)
        AddContextCommands(Gui, "World: Place All", "");
    if (Entry) {
        AddContextAction(Gui, "Rename File…", Symbol_Rename,
                         ScratchFormat(Gui, "With Level: Rename Level/%s", Entry->Path));
        AddContextAction(Gui, "Duplicate…", Symbol_Duplicate,
                         ScratchFormat(Gui, "With Level: Duplicate Level/%s", Entry->Path));
        AddContextAction(Gui, "Delete…", Symbol_Delete,
                         ScratchFormat(Gui, "Delete Level At: %s", Entry->Path));
    }
    AddContextCommands(Gui, "", NameNewLevelCommand(Views));
}

// A press beside the thumb brings its middle there.
static view_drag_kind PressBesideCards(world_views *Views, view_drag *Drag) {
    campaign_layout Layout = LayOutCampaign(Views);
    v2 Mouse = Views->Gui->UI.Mouse;
    rect Thumb = RectOfScrollThumb(&Layout);
    if (RectContains(Layout.Plot, Mouse))
        return ViewDrag_Plot;
    if (!RectContains((rect){Thumb.X, Layout.Grid.Y, Thumb.W, Layout.Grid.H}, Mouse))
        return ViewDrag_Box;
    Drag->Start.Y = RectContains(Thumb, Mouse) ? Mouse.Y - Thumb.Y : Thumb.H / 2;
    return ViewDrag_Scrollbar;
}

static void PressInView(world_views *Views, const input_event *Event) {
    const world_entry *Entry = LevelAtMouse(Views);
    view_drag Drag = {ViewDrag_Pan, Event->Button,
                      .Start = ScreenToBoard(ViewOfWorldMap(Views), Event->Mouse)};
    b32 Adds = (Event->Modifiers & (Modifier_Ctrl | Modifier_Shift)) != 0;
    if (Event->Button == Button_Left && !Views->Tools->IsSpaceHeld) {
        if (Entry && Event->Clicks == 2 && !Adds) {
            OpenFromView(Views, Entry);
            return;
        }
        Drag.Grabbed = Entry ? Entry->ID : 0;
        Drag.Kind = Entry                      ? ViewDrag_Levels
                    : Views->Shown == View_Map ? ViewDrag_Box
                                               : PressBesideCards(Views, &Drag);
        if (Entry)
            SelectByPress(Views, Entry, Event->Modifiers);
        if (Entry && !IsLevelSelected(Views, Entry))
            return;
    }
    BeginViewDrag(Views, Drag);
}

static void DragInView(world_views *Views, v2 Mouse) {
    view_drag *Drag = &Views->Drag;
    Drag->HasMoved |=
        LengthV2(SubtractV2(Mouse, Drag->StartMouse)) >= Scaled(&Views->Gui->UI, VIEW_DRAG_DISTANCE);
    if (!Drag->HasMoved && Drag->Kind != ViewDrag_Scrollbar && Drag->Kind != ViewDrag_Plot)
        return;
    campaign_layout Layout = LayOutCampaign(Views);
    rect Thumb = RectOfScrollThumb(&Layout);
    const world_entry *Bar = Drag->Kind == ViewDrag_Plot ? FindBarAt(Views, &Layout, Mouse.X) : NULL;
    if (Drag->Kind == ViewDrag_Pan) {
        PanView(Views, SubtractV2(Mouse, Drag->LastMouse));
    } else if (Drag->Kind == ViewDrag_Scrollbar) {
        r32 Travel = Maximum(Layout.Grid.H - Layout.Gap - Thumb.H, 1);
        ScrollCampaign(Views, (Mouse.Y - (r32)Drag->Start.Y - Thumb.Y) / Travel * Layout.MaxScroll);
    } else if (Bar) {
        SelectOnlyLevel(Views, Bar->ID);
        Views->WantsCurrentInView = true;
    } else if (Drag->Kind == ViewDrag_Levels && Views->Shown == View_Map) {
        Views->Camera.IsFitted = false;
    }
    Drag->LastMouse = Mouse;
}

static void SelectLevelsInBox(world_views *Views, b32 Adds) {
    if (!Adds)
        SelectOnlyLevel(Views, 0);
    if (!Views->Drag.HasMoved || Views->Shown != View_Map)
        return;
    rect Box = BoxOfDrag(Views);
    board_view View = ViewOfWorldMap(Views);
    ForEach(const world_entry, Entry, &ViewedWorld(Views)->Levels) {
        rect Rect = MapRectToScreen(View, RectOnMap(Entry));
        if (Entry->IsPlaced && Entry->Depth == Views->Depth && RectsOverlap(&Rect, &Box))
            SelectByPress(Views, Entry, Modifier_Shift);
    }
}

static void ReleaseInView(world_views *Views, const input_event *Event) {
    const view_drag *Drag = &Views->Drag;
    b32 Adds = (Event->Modifiers & (Modifier_Ctrl | Modifier_Shift)) != 0;
    if (Drag->Kind == ViewDrag_Box) {
        SelectLevelsInBox(Views, Adds);
    } else if (Drag->Kind == ViewDrag_Levels && !Drag->HasMoved && !Adds) {
        SelectOnlyLevel(Views, Drag->Grabbed);
    } else if (IsDragging(Views, ViewDrag_Levels) && Views->Shown == View_Map) {
        ShiftSelectedOnMap(Views, SnapOfDrag(Views).Shift);
    } else if (IsDragging(Views, ViewDrag_Levels)) {
        campaign_layout Layout = LayOutCampaign(Views);
        MoveSelectedBefore(Views, FindCardDrop(&Layout, Event->Mouse, &(rect){0}));
    } else if (Drag->Button == Button_Right && !Drag->HasMoved) {
        const world_entry *Entry = LevelAtMouse(Views);
        if (Entry)
            SelectByPress(Views, Entry, 0);
        else
            SelectOnlyLevel(Views, 0);
        OpenViewMenu(Views);
    }
    Views->Drag = (view_drag){0};
    Views->Gui->IsDraggingOnBoard = false;
}

b32 HandleViewMouse(world_views *Views, const input_event *Event) {
    if (!IsViewShown(Views))
        return HandleNeighbourMouse(Views, Event);
    if (Event->Kind == Event_Wheel)
        TurnWheelInView(Views, Event);
    else if (Event->Kind == Event_MouseDown && !Views->Drag.Kind)
        PressInView(Views, Event);
    if (Views->Drag.Kind)
        DragInView(Views, Event->Mouse);
    if (Views->Drag.Kind && Event->Kind == Event_MouseUp && Event->Button == Views->Drag.Button)
        ReleaseInView(Views, Event);
    return true;
}

// How many places a key moves in the order, or 0.
static s32 StepsOfKey(const world_views *Views, u32 Key) {
    campaign_layout Layout = LayOutCampaign(Views);
    s32 Row = (s32)Layout.Columns, All = (s32)Layout.Count;
    s32 Page = Row * (s32)Maximum(Layout.Grid.H / (Layout.Card.Y + Layout.Gap), 1);
    s32 Steps[] = {-1, 1, -Row, Row, -All, All, -Page, Page};
    return Key >= Key_Left && Key <= Key_PageDown ? Steps[Key - Key_Left] : 0;
}

static b32 HandleCampaignKey(world_views *Views, key_chord Chord) {
    const world_entries *Levels = &ViewedWorld(Views)->Levels;
    const world_entry *Current = CurrentEntry(Views);
    s32 Steps = StepsOfKey(Views, Chord.Key);
    if (Steps && (Chord.Modifiers & (Modifier_Alt | Modifier_Ctrl))) {
        MoveSelectedBy(Views, Steps);
    } else if (Steps) {
        s64 Index = Current ? (s64)Current->Index + Steps : Chord.Key == Key_End ? Steps : 0;
        const world_entry *Next = &Levels->Items[Clamp(Index, 0, (s64)Levels->Count - 1)];
        if (Chord.Modifiers & Modifier_Shift)
            SelectByPress(Views, Next, Modifier_Shift);
        else
            SelectOnlyLevel(Views, Next->ID);
        Views->WantsCurrentInView = true;
    } else if (Current && (Chord.Key == Key_Delete || Chord.Key == Key_Backspace)) {
        QueueCommand(&Views->Gui->UI, ScratchFormat(Views->Gui, "Delete Level At: %s", Current->Path));
    } else {
        return false;
    }
    return true;
}

static b32 HandleMapKey(world_views *Views, key_chord Chord) {
    static const point Directions[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    if (Chord.Key == Key_Delete || Chord.Key == Key_Backspace) {
        UnplaceSelected(Views);
    } else if (Chord.Key >= Key_Left && Chord.Key <= Key_Down) {
        point Along = Directions[Chord.Key - Key_Left];
        v2 Step = ScaleV2(GridOfMap(Views), Chord.Modifiers & Modifier_Shift ? LARGE_NUDGE : 1);
        ShiftSelectedOnMap(Views, (point){Along.X * Step.X, Along.Y * Step.Y});
        Views->Camera.IsFitted = false;
    } else {
        return false;
    }
    return true;
}

b32 HandleViewKey(world_views *Views, const input_event *Event) {
    key_chord Chord = {Event->Key, Event->Modifiers};
    ui *UI = &Views->Gui->UI;
    if (!IsViewShown(Views))
        return false;
    if (Chord.Key == Key_Escape) {
        ShowView(Views, View_Level);
    } else if (Chord.Key == Key_Enter && !Chord.Modifiers) {
        QueueCommand(UI, "World: Open Level");
    } else if (Chord.Key == Key_F1 + 1 && !Chord.Modifiers) {
        QueueCommand(UI, "World: Edit Title");
    } else if (Chord.Key == 'a' && Chord.Modifiers == Modifier_Ctrl) {
        ForEach(const world_entry, Entry, &ViewedWorld(Views)->Levels)
            SelectByPress(Views, Entry, Modifier_Shift);
    } else {
        return ViewedWorld(Views)->Levels.Count &&
               (Views->Shown == View_Map ? HandleMapKey(Views, Chord) : HandleCampaignKey(Views, Chord));
    }
    return true;
}

cursor_shape CursorOfView(const world_views *Views) {
    return IsDragging(Views, ViewDrag_Pan) || IsDragging(Views, ViewDrag_Levels) ? Cursor_Move
                                                                                 : UICursor(&Views->Gui->UI);
}

const char *HintOfView(const world_views *Views) {
    if (Views->Shown == View_Campaign)
        return "Drag or Alt+arrows reorder · Double click opens · F2 edits the title · Esc goes back";
    if (Views->Shown == View_Map)
        return "Drag moves · Alt ignores edges · Double click opens · Delete unplaces · Esc goes back";
    // The panels and dialogs of this pass are not laid out yet, so NeighbourAtMouse would see through them.
    const gui *Gui = Views->Gui;
    b32 IsElsewhere = Gui->IsDraggingOnBoard || Gui->UI.Hot.Key || Gui->Dialog.Kind != Dialog_None;
    const world_entry *Neighbour = IsElsewhere ? NULL : NeighbourAtMouse(Views);
    return Neighbour ? ScratchFormat(Views->Gui, "Double click to go to %s", Neighbour->Title) : NULL;
}
