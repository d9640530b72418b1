// What the mouse does to a sheet view.
#include "editor/tiles/sheet_view.h"

#include "ui/input/canvases.h"

#include <stdlib.h>

#define SHEET_BAR 8 // The thickness of a scroll bar, in unscaled pixels, as are the next two.
#define SHORTEST_SHEET_BAR 24
#define SHEET_PAN_PER_NOTCH 40
#define MOST_SHEET_ZOOM 16.0

enum { SheetDrag_None, SheetDrag_Selects, SheetDrag_Adds, SheetDrag_Removes, SheetDrag_BarX, SheetDrag_BarY };

// How much of the sheet the view has room for, in the sheet's pixels.
static point RoomOfSheetView(const sheet_view *View) {
    return (point){View->State.Rect.W / ZoomOfSheet(View), View->State.Rect.H / ZoomOfSheet(View)};
}

void SettleSheetScroll(sheet_view *View) {
    sheet_state *State = &View->State;
    point Room = RoomOfSheetView(View), Size = View->Layout.Size, Tile = View->Layout.Tile;
    cell Place;
    if (IsRectEmpty(State->Rect))
        return;
    if (FindPlaceOfTile(View, State->WantedTile, &Place)) {
        point At = CornerOfPlace(View, Place);
        State->Scroll = (point){fmin(fmax(State->Scroll.X, At.X + Tile.X - Room.X), At.X),
                                fmin(fmax(State->Scroll.Y, At.Y + Tile.Y - Room.Y), At.Y)};
    }
    State->WantedTile = 0;
    State->Scroll.X = Size.X > Room.X ? Clamp(State->Scroll.X, 0, Size.X - Room.X) : (Size.X - Room.X) / 2;
    State->Scroll.Y = fmax(fmin(State->Scroll.Y, Size.Y - Room.Y), 0);
}

rect BarOfSheetView(const sheet_view *View, b32 IsUpright) {
    rect Rect = View->State.Rect;
    point Room = RoomOfSheetView(View), Size = View->Layout.Size, Scroll = View->State.Scroll;
    r64 Shown = IsUpright ? Room.Y : Room.X, Whole = IsUpright ? Size.Y : Size.X;
    r32 Track = IsUpright ? Rect.H : Rect.W, Thickness = SHEET_BAR * View->Scale;
    if ((Whole - Shown) * ZoomOfSheet(View) < 1)
        return (rect){0};
    r32 Length = fminf(fmaxf((r32)(Shown / Whole) * Track, SHORTEST_SHEET_BAR * View->Scale), Track / 1.1F);
    r32 Start = (r32)((IsUpright ? Scroll.Y : Scroll.X) / (Whole - Shown)) * (Track - Length);
    return IsUpright ? (rect){Rect.X + Rect.W - Thickness, Rect.Y + Start, Thickness, Length}
                     : (rect){Rect.X + Start, Rect.Y + Rect.H - Thickness, Length, Thickness};
}

static void DragSheetBar(sheet_view *View, v2 Moved) {
    sheet_state *State = &View->State;
    point Room = RoomOfSheetView(View), Size = View->Layout.Size;
    if (State->Drag == SheetDrag_BarX)
        State->Scroll.X = State->ScrollBefore.X +
                          Moved.X * (Size.X - Room.X) / (State->Rect.W - BarOfSheetView(View, false).W);
    else
        State->Scroll.Y = State->ScrollBefore.Y +
                          Moved.Y * (Size.Y - Room.Y) / (State->Rect.H - BarOfSheetView(View, true).H);
}

static void PanSheet(sheet_view *View, v2 Pixels) {
    View->State.Scroll.X -= Pixels.X / ZoomOfSheet(View);
    View->State.Scroll.Y -= Pixels.Y / ZoomOfSheet(View);
}

// The steps are the powers of two and the sizes half way between, so pixels stay even from 2 on.
static r64 NextSheetZoom(r64 Zoom, b32 IsIn) {
    r64 Near = Zoom * (IsIn ? 1.01 : 0.99), Power = exp2(floor(log2(Near)));
    if (Near < Power * 1.5)
        return IsIn ? Power * 1.5 : Power;
    return IsIn ? Power * 2 : Power * 1.5;
}

// With no notches, the whole sheet fits the view.
static void ZoomSheetAt(sheet_view *View, v2 Pixel, r32 Notches) {
    sheet_state *State = &View->State;
    point At = ScreenToSheet(View, Pixel), Size = View->Layout.Size;
    r64 Whole = fmin(State->Rect.W / Size.X, State->Rect.H / Size.Y) / View->Scale;
    r64 Zoom = ZoomOfSheet(View) / View->Scale;
    if (Notches == 0)
        Zoom = Whole >= 2 ? floor(Whole) : Whole;
    else if (fabsf(Notches) < 1)
        Zoom *= exp2(Notches / 2.0);
    else
        Zoom = NextSheetZoom(Zoom, Notches > 0);
    State->Zoom = Clamp(Zoom, fmin(Whole, 1), MOST_SHEET_ZOOM);
    State->Scroll = (point){At.X - (Pixel.X - State->Rect.X) / ZoomOfSheet(View),
                            At.Y - (Pixel.Y - State->Rect.Y) / ZoomOfSheet(View)};
}

static void TurnWheelOnSheet(gui *Gui, sheet_view *View, v2 Wheel) {
    if (DoesWheelPan(Gui, Wheel, Gui->UI.Modifiers))
        PanSheet(View, ScaleV2((v2){-Wheel.X, Wheel.Y}, SHEET_PAN_PER_NOTCH * View->Scale));
    else if (Wheel.Y != 0)
        ZoomSheetAt(View, Gui->UI.Mouse, Wheel.Y);
}

static void CopySheetSelection(key_set *To, const key_set *From) {
    ClearKeys(To);
    AddStoredKeys(To, KeysAsBytes(From));
}

static void SelectSheetBlock(sheet_view *View, cell To) {
    cell_range Block = RangeBetween(View->State.From, To);
    CopySheetSelection(&View->Selected, &View->SelectedBefore);
    if (View->State.Drag == SheetDrag_Selects)
        ClearKeys(&View->Selected);
    if (View->Mode == Sheet_SelectsOne)
        Block = (cell_range){To, To};
    for (cell Place = Block.Min; Place.Y <= Block.Max.Y; Place.Y++)
        for (Place.X = Block.Min.X; Place.X <= Block.Max.X && TileAtPlace(View, Place); Place.X++)
            (View->State.Drag == SheetDrag_Removes ? RemoveKey : AddKey)(&View->Selected,
                                                                         TileAtPlace(View, Place));
}

static u32 FindSheetDrag(const sheet_view *View, const ui *UI) {
    u32 Tile = TileAtPlace(View, PlaceAtPixel(View, UI->Mouse));
    if (RectContains(BarOfSheetView(View, true), UI->Mouse))
        return SheetDrag_BarY;
    if (RectContains(BarOfSheetView(View, false), UI->Mouse))
        return SheetDrag_BarX;
    if (!Tile || View->Mode == Sheet_SelectsNone)
        return SheetDrag_None;
    if (View->Mode == Sheet_SelectsOne || !(UI->Modifiers & (Modifier_Ctrl | Modifier_Shift)))
        return SheetDrag_Selects;
    return HasKey(&View->Selected, Tile) ? SheetDrag_Removes : SheetDrag_Adds;
}

static sheet_input FollowButtonOnSheet(const ui *UI, sheet_view *View, canvas_input_kind Kind) {
    sheet_state *State = &View->State;
    sheet_input Input = {.Kind = Kind == Canvas_Click ? Canvas_Release : Kind};
    if (Kind == Canvas_Press) {
        State->Drag = FindSheetDrag(View, UI);
        State->From = NearestPlace(View, UI->Mouse);
        State->ScrollBefore = State->Scroll;
        CopySheetSelection(&View->SelectedBefore, &View->Selected);
    }
    if (State->Drag >= SheetDrag_BarX) {
        DragSheetBar(View, Kind == Canvas_Cancel ? (v2){0} : SubtractV2(UI->Mouse, State->PressedAt));
        Input.Kind = Canvas_None;
    } else if (State->Drag && Kind == Canvas_Cancel) {
        CopySheetSelection(&View->Selected, &View->SelectedBefore);
    } else if (State->Drag) {
        cell To = Kind == Canvas_Click ? State->From : NearestPlace(View, UI->Mouse);
        SelectSheetBlock(View, To);
        State->WantedTile = RectContains(State->Rect, UI->Mouse) ? 0 : TileAtPlace(View, To);
        Input.HasSelected = Input.Kind == Canvas_Release;
    }
    if (Kind != Canvas_Press && Kind != Canvas_Drag)
        State->Drag = SheetDrag_None;
    return Input;
}

static void FindTileUnderMouse(const ui *UI, sheet_view *View, sheet_input *Input) {
    cell Place = PlaceAtPixel(View, UI->Mouse);
    b32 IsOver = ActiveTarget(UI).Key == View->Key && RectContains(View->State.Rect, UI->Mouse);
    View->Hovered = Input->Tile = IsOver ? TileAtPlace(View, Place) : 0;
    rect Rect = PlacesOnScreen(View, (cell_range){Place, Place});
    if (Input->Tile && !IsRectEmpty(Rect))
        Input->InTile = (v2){Clamp((UI->Mouse.X - Rect.X) / Rect.W, 0, 0.999F),
                             Clamp((UI->Mouse.Y - Rect.Y) / Rect.H, 0, 0.999F)};
}

static const char *NameSheetZoom(gui *Gui, const sheet_view *View, s32 Notches) {
    return ScratchFormat(Gui, "Zoom Sheet: %llu %d", (unsigned long long)View->Key, Notches);
}

sheet_input AddSheetView(gui *Gui, sheet_view *View, const char *Name, const tileset *Tileset, ui_look Look) {
    ui *UI = &Gui->UI;
    Look.Fills |= Look.Height == 0;
    Look.Height = Look.Height > 0 ? Look.Height : 4 * Measure_Control;
    canvas_input Mouse =
        AddMouseCanvas(UI, (ui_settings){.Name = Name, .Type = NameSheetZoom(Gui, View, 0)}, Look);
    View->Key = LastItem(&UI->Elements)->Key;
    View->Scale = UI->Scale;
    ShowInSheetView(View, Tileset);
    sheet_input Input = {0};
    View->State.Rect = Mouse.Kind ? Mouse.Rect : View->State.Rect;
    if (IsRectEmpty(View->State.Rect))
        return Input;
    SettleSheetScroll(View);
    View->State.PressedAt = Mouse.Kind == Canvas_Press ? UI->Mouse : View->State.PressedAt;
    if (Mouse.Kind == Canvas_Wheel)
        TurnWheelOnSheet(Gui, View, Mouse.Amount);
    else if (Mouse.Kind == Canvas_Zoom)
        ZoomSheetAt(View, RectCenter(Mouse.Rect), Mouse.Amount.Y);
    else if (Mouse.Kind == Canvas_Pan)
        PanSheet(View, Mouse.Amount);
    else if (Mouse.Kind)
        Input = FollowButtonOnSheet(UI, View, Mouse.Kind);
    SettleSheetScroll(View);
    FindTileUnderMouse(UI, View, &Input);
    Gui->NeedsPass |= Mouse.Kind != Canvas_None;
    return Input;
}

void AddSheetZoomButtons(gui *Gui, sheet_view *View) {
    static const struct {
        const char *Name;
        ui_symbol Symbol;
        s32 Notches;
    } Buttons[] = {{"Zoom Sheet Out", Symbol_ZoomOut, -1},
                   {"Zoom Sheet In", Symbol_ZoomIn, 1},
                   {"Fit Sheet", Symbol_Fit, 0}};
    for (u32 Index = 0; Index < ArrayCount(Buttons); Index++)
        AddCommandButton(
            Gui, Buttons[Index].Name, NameSheetZoom(Gui, View, Buttons[Index].Notches),
            (ui_look){.Style = Style_Quiet, .Symbol = Buttons[Index].Symbol, .Height = Measure_Control});
}

void DeclareSheetCommands(commands *Commands, ui *UI) {
    if (!IsCommandWithArgument(Commands, "Zoom Sheet", .InPlay = InPlay_Continues))
        return;
    char *Rest;
    const ui_element *Canvas = FindElement(UI, strtoull(Commands->Argument.Data, &Rest, 10));
    SendToCanvas(UI, Canvas, Canvas_Zoom, (v2){0, (r32)strtol(Rest, NULL, 10)});
}

void SelectSheetTile(sheet_view *View, u32 Number) {
    ClearKeys(&View->Selected);
    if (Number)
        AddKey(&View->Selected, Number);
    View->State.WantedTile = Number;
}

static void SyncSheetSelection(snapshot *Snapshot, const char *Name, key_set *Tiles) {
    if (IsRestoring(Snapshot)) {
        AddStoredKeys(Tiles, FindRecord(Snapshot, Name));
        return;
    }
    size_t Start = BeginRecord(Snapshot, Name);
    AppendText(Snapshot->Out, KeysAsBytes(Tiles));
    EndRecord(Snapshot, Start);
}

void SyncSheetView(snapshot *Snapshot, const char *Name, sheet_view *View) {
    arena Names = {0};
    SyncBytes(Snapshot, PushFormat(&Names, "%s view", Name), (u8 *)&View->State, sizeof(View->State));
    SyncSheetSelection(Snapshot, PushFormat(&Names, "%s selection", Name), &View->Selected);
    SyncSheetSelection(Snapshot, PushFormat(&Names, "%s selection before", Name), &View->SelectedBefore);
    FreeArena(&Names);
}

void FreeSheetView(sheet_view *View) {
    FreeKeys(&View->Selected);
    FreeKeys(&View->SelectedBefore);
    FreeItems(&View->Layout.Numbers);
    FreeMap(&View->Layout.PlaceByTile);
}
