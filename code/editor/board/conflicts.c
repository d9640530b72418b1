#include "document/saving.h"
#include "editor/board/actions.h"
#include "editor/board/active_layer.h"
#include "editor/board/marks.h"
#include "scene/tile_art.h"

#define SMALLEST_LABELLED_CELL 24

const char *NameResolution(resolution Keep) {
    static const char *const Names[] = {
        [Keep_Ours] = "ours", [Keep_Theirs] = "theirs", [Keep_Present] = "present"};
    return Names[Keep];
}

const conflicts *OpenConflicts(board *Board) {
    if (IsListStale(Board, &Board->ConflictsAt, 0)) {
        FreeConflicts(&Board->Conflicts);
        Board->Conflicts = ListConflicts(OpenDocument(Board)->Level);
    }
    return &Board->Conflicts;
}

static b32 ReadPosition(text Value, v2 *Pos) {
    return ParseReal(TakeWord(&Value), &Pos->X, NULL) == Number_Ok &&
           ParseReal(TakeWord(&Value), &Pos->Y, NULL) == Number_Ok;
}

// Marks where each side of the merge put an entity, with a ghost at each place that it is not in now.
static void PaintRivalPlaces(board *Board, board_view View, const conflict *Conflict, v2 Present) {
    color Color = Board->Gui->UI.Theme->Bad;
    for (merge_side Side = 0; Side < Side_Count; Side++) {
        v2 Pos;
        if (!ReadPosition(Conflict->Values[Side], &Pos))
            continue;
        v2 Center = BoardToScreen(View, PointOf(Pos));
        if (LengthV2(SubtractV2(Center, Present)) >= 1) {
            PaintGhostOf(Board, View, ShownLevel(Board), (u32)Conflict->Key, PointOf(Pos), Color);
            PaintArrow(Board->Gui, View, Present, Center, Color);
        }
        if (View.CellSize >= SMALLEST_LABELLED_CELL)
            PaintBadge(Board->Gui, (v2){Center.X, Center.Y + View.CellSize / 2},
                       NameResolution((resolution)Side), Color, Board->Gui->UI.Theme->Board);
    }
}

static void PaintConflict(board *Board, board_view View, const conflict *Conflict) {
    const theme *Theme = Board->Gui->UI.Theme;
    cell Cell = CellOfKey(Conflict->Key);
    rect Rect = Conflict->Table == Table_Chunks ? RangeToScreen(View, (cell_range){Cell, Cell})
                                                : EntityOnScreen(Board, View, (u32)Conflict->Key);
    r32 Least = Scaled(&Board->Gui->UI, 8);
    Rect = RectAround(RectCenter(Rect), (v2){Maximum(Rect.W, Least), Maximum(Rect.H, Least)});
    PaintOutline(Board->Gui, InsetRect(Rect, 1, 1), Theme->Bad);
    if (Conflict->Table == Table_Entities &&
        TextsMatch(Conflict->Member, Board->Schema->Tables[Table_Entities].Pos->Name))
        PaintRivalPlaces(Board, View, Conflict, RectCenter(Rect));
    if (View.CellSize >= SMALLEST_LABELLED_CELL)
        PaintBadge(Board->Gui, (v2){Rect.X + Least / 2, Rect.Y + Least / 2}, "!", Theme->Bad, Theme->Board);
}

// The tile that the cell does not hold is shown small, in its corner. A side that erased the cell has none.
static void PaintRivalTile(board *Board, const layer *Layer, const conflict *Conflict, rect Cell) {
    const level *Level = ShownLevel(Board);
    tabula_tile Rival = 0;
    for (merge_side Side = 0; Conflict->Kind == Conflict_BothChanged && Side < Side_Count; Side++) {
        tabula_tile Tile;
        if (Conflict->Values[Side].Size && ParseTile(Conflict->Values[Side], &Tile) &&
            Tile != TileAt(Level, Layer, CellOfKey(Conflict->Key)))
            Rival = Tile;
    }
    rect Corner = {Cell.X + Cell.W / 2, Cell.Y + Cell.H / 2, Cell.W / 2, Cell.H / 2};
    PaintRect(&Board->Gui->Painter, Corner, Board->Gui->UI.Theme->Bad);
    PaintRect(&Board->Gui->Painter, InsetRect(Corner, 1, 1), Board->Gui->UI.Theme->Board);
    if (Rival)
        PaintTile(&Board->Gui->Painter, Level, Rival, InsetRect(Corner, 1, 1), NO_TINT);
}

// Marks the conflicts in one layer's cells as areas, as there may be thousands. Returns the last of them.
static const conflict *PaintLayerConflicts(board *Board, const conflict *First, const conflict *Last) {
    gui *Gui = Board->Gui;
    const conflict *End = First;
    layer Layer;
    while (End <= Last && End->Table == First->Table)
        AddKey(&Board->Outlined, End++->Key);
    b32 IsShown = FindLayerOfTable(ShownLevel(Board), First->Table, &Layer);
    for (const conflict *Conflict = First; IsShown && Conflict < End; Conflict++) {
        rect Cell = LayerCellsOnScreen(Board, &Layer,
                                       RangeBetween(CellOfKey(Conflict->Key), CellOfKey(Conflict->Key)));
        Cell = (rect){Cell.X, Cell.Y, Maximum(Cell.W, 2), Maximum(Cell.H, 2)};
        if (IsRectEmpty(IntersectRects(Cell, Gui->Painter.Clip)))
            continue;
        PaintRect(&Gui->Painter, Cell, WithAlpha(Gui->UI.Theme->Bad, 0.25F));
        if (Layer.Kind == Layer_Tiles && Cell.W >= SMALLEST_LABELLED_CELL)
            PaintRivalTile(Board, &Layer, Conflict, Cell);
        OutlineCellOfArea(Gui, Cell, &Board->Outlined, Conflict->Key, Gui->UI.Theme->Bad);
    }
    ClearKeys(&Board->Outlined);
    return End - 1;
}

void PaintConflicts(board *Board, board_view View) {
    const conflicts *Open = OpenConflicts(Board);
    if (IsPlaying(Board))
        return;
    ForEach(const conflict, Conflict, &Open->List) {
        if (Conflict->Table >= FirstLayerTable(Board->Schema) &&
            Conflict->Table < ShownLevel(Board)->TableCount)
            Conflict = PaintLayerConflicts(Board, Conflict, LastItem(&Open->List));
        else if (Conflict->Table <= Table_Entities &&
                 FindRow(ShownLevel(Board), Conflict->Table, Conflict->Key))
            PaintConflict(Board, View, Conflict);
    }
}

u32 CountSelectedConflicts(board *Board) {
    const conflicts *Open = OpenConflicts(Board);
    u32 Count = 0;
    ForEach(const conflict, Conflict, &Open->List)
        Count += IsSelected(OpenDocument(Board), Conflict->Table, Conflict->Key) ? 1 : 0;
    return Count;
}

// Copies the conflicts that the argument names to memory that lasts until the next pass.
static u32 ChooseConflicts(board *Board, const conflicts *Open, text Argument, conflict **Chosen) {
    text Which = TakeWord(&Argument);
    s32 First = 0, Most = INT32_MAX;
    if (ParseIntegerBetween(Which, 0, INT32_MAX, &First) &&
        !ParseIntegerBetween(TakeWord(&Argument), 1, INT32_MAX, &Most))
        Most = 1;
    u32 Count = 0;
    *Chosen = PushArray(&Board->Gui->Scratch, conflict, Minimum(Open->List.Count, (u32)Most));
    for (u32 Index = (u32)First; Index < Open->List.Count && Count < (u32)Most; Index++) {
        const conflict *Conflict = &Open->List.Items[Index];
        if (!TextsMatch(Which, Literal("selected")) ||
            IsSelected(OpenDocument(Board), Conflict->Table, Conflict->Key))
            (*Chosen)[Count++] = *Conflict;
    }
    return Count;
}

void SettleConflictsIn(board *Board, document *Document, const conflicts *Open, text Argument) {
    text Side = TakeWord(&Argument);
    resolution Keep = Keep_Ours;
    while (Keep < Keep_Present && !TextsMatch(Side, TextOf(NameResolution(Keep))))
        Keep++;
    conflict *Chosen;
    u32 Count = ChooseConflicts(Board, Open, Argument, &Chosen);
    if (!Count)
        return;

    // Undo does not take back a change to an unknown table, so it could no longer lead to the base level.
    b32 IsLasting = false;
    for (u32 Index = 0; Index < Count; Index++)
        IsLasting |= Chosen[Index].Kind == Conflict_Table;
    if (IsLasting)
        KeepBaseLevel(Document);
    level_writer *Writer = Keep == Keep_Present ? BeginStepIn(Board, Document, "Settle a conflict")
                                                : BeginStepIn(Board, Document, "Keep %s in %u conflict%s",
                                                              NameResolution(Keep), Count, Plural(Count));
    KeepStepIf(Board, ResolveConflicts(Writer, Chosen, Count, Keep));
    FinishStep(Board);
    if (IsLasting)
        UpdateJournal(Document, Journal_Document);
}

void SettleConflicts(board *Board, text Argument) {
    SettleConflictsIn(Board, ShownDocument(Board), OpenConflicts(Board), Argument);
}
