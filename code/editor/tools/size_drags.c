// The handles on the corners and sides of the one selected entity, which resize it.
#include "editor/board/resizing.h"
#include "editor/tools/toolbox.h"

// In unscaled pixels.
#define SIZE_HANDLE_SIDE 10
#define SIZE_HANDLE_REACH 6          // How far from the frame a press may be.
#define SHORTEST_SIDE_WITH_HANDLE 40 // A shorter side can be dragged too, but shows only its corners.

#define MAX_CELLS_PREVIEWED 65536 // Past this many, what a resize would replace is not outlined.

static b32 FindSizeFrame(toolbox *Tools, rect *Frame) {
    u32 ID = IsToolChosen(Tools, "Select") ? FindResizableSelection(Tools->Board) : 0;
    return ID && FindFrameOnScreen(Tools->Board, BoardView(Tools->Board), ID, Frame);
}

// The middle half of the frame is never a handle, so that any entity can be moved by it.
static s32 SideAlong(r32 Mouse, r32 Start, r32 Length, r32 Reach) {
    r32 Inside = Minimum(Reach, Length / 4);
    return (Mouse >= Start + Length - Inside) - (Mouse < Start + Inside);
}

cell FindSideAtMouse(toolbox *Tools) {
    v2 Mouse = Tools->Gui->UI.Mouse;
    r32 Reach = Scaled(&Tools->Gui->UI, SIZE_HANDLE_REACH);
    rect Frame;
    if (!FindSizeFrame(Tools, &Frame) || !RectContains(InsetRect(Frame, -Reach, -Reach), Mouse))
        return (cell){0, 0};
    return (cell){SideAlong(Mouse.X, Frame.X, Frame.W, Reach), SideAlong(Mouse.Y, Frame.Y, Frame.H, Reach)};
}

b32 DragSide(toolbox *Tools) {
    board *Board = Tools->Board;
    const level *Level = ShownLevel(Board);
    AbandonStep(ShownDocument(Board));
    u32 ID = FindResizableSelection(Board); // After a reload, its type may have a fixed size.
    if (!ID || !Tools->Gesture.HasMoved)
        return true;
    point Mouse = BoardAtMouse(Board), Start = Tools->Gesture.Start;
    text Type = TypeNameOf(Level, Table_Entities, FindRow(Level, Table_Entities, ID));
    return ResizeEntity(BeginStep(Board, "Resize %.*s", Spread(Type)), ID,
                        (resize){Tools->Gesture.Side,
                                 {Mouse.X - Start.X, Mouse.Y - Start.Y},
                                 IsMovingFreely(Board),
                                 (Tools->Gui->Modifiers & Modifier_Shift) != 0});
}

// A mere click is the tool's, as a handle may lie over a neighbour.
void DropSide(toolbox *Tools) {
    document *Document = ShownDocument(Tools->Board);
    const tool *Tool = &Tools->List.Items[Tools->Gesture.Tool];
    if (CancelIfOffBoard(Tools))
        return;
    if (Document->History.Open.Size)
        KeepStepIf(Tools->Board,
                   ReplaceDisplaced(Tools->Board, KeysIn(&Document->Selection, Table_Entities)));
    else if (!Tools->Gesture.HasMoved && Tool->Press && Tool->Release && Tool->Press(Tools) == Press_Drags)
        Tool->Release(Tools);
}

// Crosses out what a release would replace, and returns how many entities that is.
static u32 PreviewDisplaced(board *Board, board_view View, const u8 *Entity) {
    const document *Document = ShownDocument(Board);
    color Bad = Board->Gui->UI.Theme->Bad;
    if (!Document->History.Open.Size ||
        CountCells(CellsOfEntity(Document->Level, Entity)) > MAX_CELLS_PREVIEWED)
        return 0;
    ListDisplaced(Document->Level, KeysIn(&Document->Selection, Table_Entities), &Board->IDs);
    ForEach(const u32, ID, &Board->IDs) {
        rect Rect = EntityOnScreen(Board, View, *ID);
        PaintRect(&Board->Gui->Painter, Rect, WithAlpha(Bad, 0.35F));
        PaintOutline(Board->Gui, Rect, Bad);
        rect Cross = RectAround(RectCenter(Rect), (v2){View.CellSize / 2, View.CellSize / 2});
        v2 End = {Cross.X + Cross.W, Cross.Y + Cross.H};
        r32 Width = Scaled(&Board->Gui->UI, 3);
        PaintLine(&Board->Gui->Painter, (v2){Cross.X, Cross.Y}, End, Width, Bad);
        PaintLine(&Board->Gui->Painter, (v2){End.X, Cross.Y}, (v2){Cross.X, End.Y}, Width, Bad);
    }
    return Board->IDs.Count;
}

// The size is in the game's units, as in the inspector.
void PreviewResizing(toolbox *Tools, board_view View) {
    const level *Level = ShownLevel(Tools->Board);
    const member *Dim = LayoutOf(Level, Table_Entities)->Dim;
    const u8 *Entity = FindRow(Level, Table_Entities, FindResizableSelection(Tools->Board));
    if (!Entity)
        return;
    u32 Replaced = PreviewDisplaced(Tools->Board, View, Entity);
    const char *Warning = Replaced ? ScratchFormat(Tools->Gui, " · replaces %u", Replaced) : "";
    if (Replaced) // The marks have covered them.
        PaintSizeHandles(Tools, Tools->Gesture.Side);
    r64 Sizes[2];
    for (u32 Axis = 0; Axis < 2; Axis++)
        Sizes[Axis] = round(LoadNumber(&Dim->Type, Entity + Dim->Offset, Axis) * 1000) / 1000;
    PaintReadout(Tools->Gui, ScratchFormat(Tools->Gui, "%.7g × %.7g%s", Sizes[0], Sizes[1], Warning),
                 (v2){(r32)Tools->Gesture.Side.X, (r32)Tools->Gesture.Side.Y});
}

void PaintSizeHandles(toolbox *Tools, cell Active) {
    ui *UI = &Tools->Gui->UI;
    rect Frame;
    if (!FindSizeFrame(Tools, &Frame))
        return;
    for (s32 Index = 0; Index < 9; Index++) {
        cell Side = {Index % 3 - 1, Index / 3 - 1};
        b32 IsActive = CellsMatch(Side, Active), IsCorner = Side.X && Side.Y;
        b32 HasRoom = (Side.X ? Frame.H : Frame.W) >= Scaled(UI, SHORTEST_SIDE_WITH_HANDLE);
        if (!IsSide(Side) || (!IsCorner && !IsActive && !HasRoom))
            continue;
        v2 Center = AddV2(RectCenter(Frame), (v2){(r32)Side.X * Frame.W / 2, (r32)Side.Y * Frame.H / 2});
        r32 Size = Scaled(UI, IsActive ? SIZE_HANDLE_SIDE + 2 : SIZE_HANDLE_SIDE);
        rect Rect = SnapToPixels(RectAround(Center, (v2){Size, Size}));
        PaintRounded(UI->Painter, Rect, Scaled(UI, 2), 0, UI->Theme->Accent);
        if (!IsActive)
            PaintRect(UI->Painter, InsetRect(Rect, Scaled(UI, 2), Scaled(UI, 2)), MARK_WHITE);
    }
}

cursor_shape CursorOfSide(cell Side) {
    if (Side.X && Side.Y)
        return Side.X == Side.Y ? Cursor_Resize : Cursor_ResizeRising;
    return Side.X ? Cursor_ResizeX : Cursor_ResizeY;
}
