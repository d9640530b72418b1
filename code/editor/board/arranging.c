#include "editor/board/actions.h"
#include "editor/board/level_links.h"
#include "level/editing/cell_grids.h"

#define MAX_DUPLICATE_TRIES 32

static b32 FailAsInTheWay(board *Board, u32 ID) {
    const level *Level = ShownLevel(Board);
    const u8 *Entity = FindRow(Level, Table_Entities, ID);
    return Fail(&Board->Writer.Problem, "The %.*s at (%d, %d) is in the way%s.",
                Spread(TypeNameOf(Level, Table_Entities, Entity)), CellOfEntity(Level, Entity).X,
                CellOfEntity(Level, Entity).Y,
                IsRowEditable(Board, Table_Entities, ID) ? ""
                                                         : ", and is hidden or locked in the Layers panel");
}

b32 ReplaceDisplaced(board *Board, const key_set *Entities) {
    const level *Level = ShownLevel(Board);
    u32_array *IDs = &Board->IDs;
    ListDisplaced(Level, Entities, IDs);
    ForEach(const u32, ID, IDs)
        if (!IsRowEditable(Board, Table_Entities, *ID))
            return FailAsInTheWay(Board, *ID);
    if (IDs->Count == 1)
        ShowNotice(Board->Gui, "Replaced the %.*s there",
                   Spread(TypeNameOf(Level, Table_Entities, FindRow(Level, Table_Entities, IDs->Items[0]))));
    if (IDs->Count > 1)
        ShowNotice(Board->Gui, "Replaced the %u entities there", IDs->Count);
    return DeleteEntities(&Board->Writer, IDs->Items, IDs->Count);
}

void KeepPlacedEntity(board *Board, u32 ID, b32 Succeeded) {
    key_set Placed = {0};
    AddKey(&Placed, ID);
    if (KeepStepIf(Board, Succeeded && ReplaceDisplaced(Board, &Placed)))
        SelectOnly(ShownDocument(Board), Table_Entities, ID);
    FreeKeys(&Placed);
}

b32 CheckRoomFor(board *Board, const row_set *Set) {
    ListDisplaced(ShownLevel(Board), KeysIn(Set, Table_Entities), &Board->IDs);
    return !Board->IDs.Count || FailAsInTheWay(Board, Board->IDs.Items[0]);
}

b32 MoveSelection(board *Board, const char *Verb, placement Placement, landing *Landing) {
    document *Document = ShownDocument(Board);
    level_writer *Writer = BeginStep(Board, "%s %s", Verb, DescribeSelection(Document, &Board->Gui->Scratch));
    if (Placement.XY && !CanTurnTogether(Document->Level, &Document->Selection))
        return Fail(&Writer->Problem, "Layers whose cells differ in shape cannot be turned together.");
    return MoveRows(Writer, &Document->Selection, LevelUnderSelection(Document), Placement, Landing);
}

void PlaceSelection(board *Board, const char *Verb, placement Placement) {
    landing Landing = {0};
    if (!IsSelectionOffBoard(ShownDocument(Board)) &&
        KeepStepIf(Board, MoveSelection(Board, Verb, Placement, &Landing) &&
                              CheckRoomFor(Board, &Landing.Rows) &&
                              TurnStoredSolution(&Board->Writer, &Landing.Rows, Placement)))
        SelectLanded(ShownDocument(Board), &Landing);
    FreeLanding(&Landing);
}

cell_range SelectionBounds(const board *Board) {
    const document *Document = ShownDocument(Board);
    cell_range Bounds;
    return MeasureRowSet(Document->Level, &Document->Selection, &Bounds) ? Bounds : (cell_range){0};
}

// The grid that the selection moves in, and its bounds there.
static layer MeasureSelection(const board *Board, cell_range *Bounds) {
    const document *Document = ShownDocument(Board);
    layer Grid = FindCommonGrid(Document->Level, &Document->Selection);
    if (!MeasureInGrid(Document->Level, &Document->Selection, &Grid, Bounds))
        *Bounds = (cell_range){0};
    return Grid;
}

placement ShiftSelectionBy(const board *Board, cell Steps) {
    layer Grid = FindCommonGrid(ShownLevel(Board), &ShownDocument(Board)->Selection);
    return PlacementOnBoard(&Grid, ShiftBy(CellCenter(Steps)));
}

placement TurnOfSelection(const board *Board) {
    cell_range Bounds;
    layer Grid = MeasureSelection(Board, &Bounds);
    return PlacementOnBoard(&Grid, TurnWithin(Bounds));
}

placement MirrorOfSelection(const board *Board, b32 LeftToRight) {
    cell_range Bounds;
    layer Grid = MeasureSelection(Board, &Bounds);
    return PlacementOnBoard(&Grid, MirrorWithin(Bounds, LeftToRight));
}

b32 DeleteSelectedRows(board *Board) {
    document *Document = ShownDocument(Board);
    level_writer *Writer = BeginStep(Board, "Delete %s", DescribeSelection(Document, &Board->Gui->Scratch));
    return KeepStepIf(Board, DeleteRows(Writer, &Document->Selection));
}

// The copy goes to the right of the original, at the first distance where it replaces no entity.
void DuplicateSelection(board *Board) {
    document *Document = ShownDocument(Board);
    level_writer *Writer =
        BeginStep(Board, "Duplicate %s", DescribeSelection(Document, &Board->Gui->Scratch));
    cell_range Bounds;
    layer Grid = MeasureSelection(Board, &Bounds);
    s32 Width = IsSelectionOffBoard(Document) ? 0 : Bounds.Max.X - Bounds.Min.X + 1;
    level *Copy = ExtractRows(ShownLevel(Board), &Document->Selection);
    DetachInnerLinks(Board, Copy);
    landing Pasted = {0};
    b32 Ok = false;
    for (s32 Gap = 0; !Ok && Gap < MAX_DUPLICATE_TRIES; Gap++) {
        AbandonStep(Document);
        FreeLanding(&Pasted);
        if (!PasteRows(Writer, Copy, PlacementOnBoard(&Grid, ShiftBy((point){Width + Gap, 0})), &Pasted))
            break;
        Ok = CheckRoomFor(Board, &Pasted.Rows);
    }
    if (KeepStepIf(Board, Ok && AttachInnerLinks(Board, &Pasted.Rows)))
        SelectLanded(Document, &Pasted);
    FreeLanding(&Pasted);
    FreeLevel(Copy);
}
