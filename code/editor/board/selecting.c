#include "editor/board/actions.h"
#include "editor/board/selected_cells.h"
#include "level/editing/cell_grids.h"

#define HOLLOW_BORDER 6 // In unscaled pixels.

void DeselectUneditable(board *Board) {
    if (!HasUneditableLayers(Board))
        return;
    document *Document = ShownDocument(Board);
    u64 Before = Document->SelectionRevision;
    for (table_id Table = 0; Table < Document->Level->TableCount; Table++) {
        if (!CountSelected(Document, Table) || IsTableEditable(Board, Table))
            continue;
        ClearKeys(WritableKeysIn(&Document->Selection, Table));
        Document->SelectionRevision++;
    }
    Board->IDs.Count = 0;
    for (set_walk Walk = {.Set = KeysIn(&Document->Selection, Table_Entities)}; NextInSet(&Walk);) {
        const u8 *Entity = FindRow(Document->Level, Table_Entities, Walk.Key);
        if (!Entity || !IsRowEditable(Board, Table_Entities, Walk.Key))
            PushItem(&Board->IDs, (u32)Walk.Key);
    }
    ForEach(const u32, ID, &Board->IDs)
        DropFromSelection(Document, Table_Entities, *ID);
    Board->Gui->NeedsPass |= Document->SelectionRevision != Before;
}

// A resizable Camera frames much of the level, so clicks and boxes go through its inside.
static b32 IsHollow(const level *Level, const u8 *Entity) {
    return IsListedAsResizable(LayoutOf(Level, Table_Entities), Entity) &&
           NamesMatch(TypeNameOf(Level, Table_Entities, Entity), TextOf(Level->Schema->Game.Camera));
}

static b32 IsEntityAt(const board *Board, const u8 *Entity, point At) {
    const level *Level = ShownLevel(Board);
    v2 Pos = PosOf(Level, Entity), Size = SizeInEffect(LayoutOf(Level, Table_Entities), Entity);
    point Away = {fabs(At.X - Pos.X), fabs(At.Y - Pos.Y)};
    if (Away.X * 2 > Maximum(Size.X, SMALLEST_PICK_SIZE) || Away.Y * 2 > Maximum(Size.Y, SMALLEST_PICK_SIZE))
        return false;
    if (!IsHollow(Level, Entity))
        return true;
    r64 Border = Scaled(&Board->Gui->UI, HOLLOW_BORDER) / BoardView(Board).CellSize;
    return Maximum(Away.X, Away.Y) <= Maximum(0.5, Border) ||
           Minimum(Size.X / 2 - Away.X, Size.Y / 2 - Away.Y) <= Border;
}

u32 ListEntitiesAt(board *Board, point At, b32 WithLocked) {
    const level *Level = ShownLevel(Board);
    keyed_array *Picked = &Board->Picked;
    cell Cell = NearestCell(At);
    ListInDrawOrder(&Board->Scene, Level, GrowRange((cell_range){Cell, Cell}, 1), Picked);
    u32 Kept = 0;
    for (u32 Index = 0; Index < Picked->Count; Index++) {
        const u8 *Entity = FindRow(Level, Table_Entities, Picked->Items[Index].Value);
        if (IsEntityAt(Board, Entity, At) && !IsBesideGameScreen(Board, At) &&
            (WithLocked || IsRowEditable(Board, Table_Entities, Picked->Items[Index].Value)))
            Picked->Items[Kept++] = Picked->Items[Index];
    }
    Picked->Count = Kept;
    return Kept ? LastItem(Picked)->Value : 0;
}

u32 PickEntities(board *Board, point At) {
    return ListEntitiesAt(Board, At, false);
}

void SelectInRange(board *Board, cell_range Range, b32 WithChunks, u32 Within) {
    const level *Level = ShownLevel(Board);
    ListEntitiesIn(Level, Range, &Board->IDs);
    ForEach(const u32, ID, &Board->IDs) {
        const u8 *Entity = FindRow(Level, Table_Entities, *ID);
        b32 IsInRange = IsHollow(Level, Entity) ? RangeContains(Range, CellOfEntity(Level, Entity))
                                                : RangesOverlap(Range, CellsOfEntity(Level, Entity));
        if (IsInRange && IsSelectedIn(Board, Within, LayerOfEntity(Level, *ID)) &&
            IsRowEditable(Board, Table_Entities, *ID))
            SetSelected(ShownDocument(Board), Table_Entities, *ID, true);
    }
    if (!WithChunks || !AreChunksEditable(Board) || !IsSelectedIn(Board, Within, LayerID_Chunks))
        return;
    ListChunksIn(Level, Range, &Board->Scene.Chunks);
    ForEach(const found_chunk, Chunk, &Board->Scene.Chunks)
        SetSelected(ShownDocument(Board), Table_Chunks, KeyOfCell(Chunk->Cell), true);
}

// Types holds KeyOfLayer of each type name that is wanted. If it is null, all types are.
static void SelectOfTypes(board *Board, table_id Table, const key_map *Types) {
    document *Document = ShownDocument(Board);
    key_set *Selected = WritableKeysIn(&Document->Selection, Table);
    b32 TakesAll = !Types && (Table == Table_Chunks ? AreChunksEditable(Board) : !HasUneditableLayers(Board));
    row_walk Walk = BeginWalk(&Document->Level->Tables[Table].Rows);
    u32 Done = 0;
    for (row_run Run; NextRun(&Walk, &Run); Done += Run.Count) {
        ReportProgress("Selecting", Done, CountRows(Document->Level, Table));
        if (TakesAll)
            AddKeyRun(Selected, Run.FirstKey, Run.Count);
        for (u32 Index = 0; !TakesAll && Index < Run.Count; Index++) {
            const u8 *Row = Run.Rows + Index * Run.Stride;
            if ((!Types || GetMapped(Types, KeyOfLayer(TypeNameOf(Document->Level, Table, Row)))) &&
                IsRowEditable(Board, Table, Run.FirstKey + Index))
                AddKey(Selected, Run.FirstKey + Index);
        }
    }
    EndWalk(&Walk);
    NoteNewSelection(Document);
}

void SelectAll(board *Board) {
    u32 Within = LayerToSelectIn(Board);
    if (AreChunksEditable(Board) && IsSelectedIn(Board, Within, LayerID_Chunks))
        SelectOfTypes(Board, Table_Chunks, NULL);
    if (Within)
        SelectInRange(Board, GrowRange((cell_range){0}, MAX_COORDINATE), false, Within);
    else
        SelectOfTypes(Board, Table_Entities, NULL);
    SelectAllCells(Board, Within);
    if (!HasSelection(ShownDocument(Board)))
        ExplainLayersIn(Board, GrowRange((cell_range){0}, MAX_COORDINATE), true);
}

b32 SelectLayer(board *Board, text Name) {
    b32 IsChunks = TextsMatch(Name, Literal(CHUNK_LAYER));
    if (!CheckLayerEditable(Board, Name)) {
        ShowWarning(Board->Gui, "%s", Board->Writer.Problem.Text);
        return false;
    }
    key_map Types = {0};
    SetMapped(&Types, KeyOfLayer(Name), 1);
    if (!(Board->Gui->Modifiers & Modifier_Shift))
        ClearSelection(ShownDocument(Board));
    SelectOfTypes(Board, IsChunks ? Table_Chunks : Table_Entities, IsChunks ? NULL : &Types);
    FreeMap(&Types);
    return true;
}

void SelectSameType(board *Board) {
    const level *Level = ShownLevel(Board);
    for (table_id Table = Table_Chunks; Table <= Table_Entities; Table++) {
        key_map Types = {0};
        for (set_walk Walk = {.Set = KeysIn(&ShownDocument(Board)->Selection, Table)}; NextInSet(&Walk);)
            SetMapped(&Types, KeyOfLayer(TypeNameOf(Level, Table, FindRow(Level, Table, Walk.Key))), 1);
        if (Types.Count)
            SelectOfTypes(Board, Table, &Types);
        FreeMap(&Types);
    }
    SelectCellsAlike(Board);
}

// Centres the view on a cell as its layer is drawn, so that parallax does not take the cell away again.
static void GoToCell(board *Board, table_id Table, cell Cell) {
    layer Grid = GridOfTable(ShownLevel(Board), Table);
    point Min = CornerOfLayerCell(&Grid, Cell),
          Max = CornerOfLayerCell(&Grid, (cell){Cell.X + 1, Cell.Y + 1});
    point At = {(Min.X + Max.X) / 2, (Min.Y + Max.Y) / 2};
    v2 Origin = FrameOf(ShownLevel(Board))->ParallaxOrigin;
    point Fixed = {(r64)Origin.X / Grid.CellPixels - 0.5, (r64)Origin.Y / Grid.CellPixels - 0.5};
    if (Grid.Parallax.X != 1 && Grid.Parallax.X > 0.01F)
        At.X = Fixed.X + (At.X - Fixed.X) / Grid.Parallax.X;
    if (Grid.Parallax.Y != 1 && Grid.Parallax.Y > 0.01F)
        At.Y = Fixed.Y + (At.Y - Fixed.Y) / Grid.Parallax.Y;
    CenterOn(Board, At);
}

void GoToRow(board *Board, text Address) {
    s32 Table = 0;
    integer Key = {0};
    if (!(Board->Gui->Modifiers & Modifier_Shift))
        ClearSelection(ShownDocument(Board));
    if (!ParseIntegerBetween(TakeWord(&Address), 0, (s32)ShownLevel(Board)->TableCount - 1, &Table) ||
        Table == Table_Settings || ParseInteger(TakeWord(&Address), &Key, NULL) != Number_Ok)
        return;
    const u8 *Row = FindRow(ShownLevel(Board), (table_id)Table, Key.Magnitude);
    const struct_layout *Layout = LayoutOf(ShownLevel(Board), (table_id)Table);
    if (Row && (table_id)Table == ArtTable(Board->Schema, Art_Layers))
        ChooseLayer(Board, (u32)Key.Magnitude);
    if (IsReservedTable(Board->Schema, (table_id)Table))
        return;
    if (!CheckRowEditable(Board, (table_id)Table, Key.Magnitude))
        ShowWarning(Board->Gui, "%s", Board->Writer.Problem.Text);
    else if (Row)
        SetSelected(ShownDocument(Board), (table_id)Table, Key.Magnitude, true);
    if (Layout->KeyKind == KeyKind_Cell)
        GoToCell(Board, (table_id)Table, CellOfKey(Key.Magnitude));
    else if (Row && Layout->Pos)
        CenterOn(Board, PointOf(RowPosition(Layout, Row)));
}
