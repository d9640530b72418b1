#include "editor/layers/layers.h"

static void SelectRowsOfLayer(board *Board, const layer *Layer) {
    document *Document = ShownDocument(Board);
    if (Layer->Kind == Layer_Entities) {
        ListEntitiesOfLayer(Document->Level, Layer->ID, &Board->IDs);
        ForEach(const u32, ID, &Board->IDs)
            if (IsRowEditable(Board, Table_Entities, *ID))
                AddKey(WritableKeysIn(&Document->Selection, Table_Entities), *ID);
    } else if (Layer->HasTable && IsTableEditable(Board, Layer->Table)) {
        CollectCells(Document->Level, Layer->Table, WritableKeysIn(&Document->Selection, Layer->Table));
    }
}

void SelectLayerContents(board *Board, u32 ID) {
    document *Document = ShownDocument(Board);
    if (!CheckLayerIsOpen(Board, ID)) {
        ShowWarning(Board->Gui, "%s", Board->Writer.Problem.Text);
        return;
    }
    layer_list Layers = {0};
    ClearSelection(Document);
    ListLayers(Document->Level, &Layers);
    ForEach(const layer, Layer, &Layers)
        if (IsLayerWithin(Document->Level, Layer->ID, ID))
            SelectRowsOfLayer(Board, Layer);
    NoteNewSelection(Document);
    FreeItems(&Layers);
}

static b32 HasCellsFor(const document *Document, table_id Table, const layer *Target) {
    const struct_layout *Layout = LayoutOf(Document->Level, Table);
    return Target->CellKind && Layout->CellKind == Target->CellKind && Layout->LayerID != Target->ID &&
           CountSelected(Document, Table);
}

b32 CanMoveSelectionTo(const board *Board, const layer *Target) {
    const document *Document = ShownDocument(Board);
    for (table_id Table = FirstLayerTable(Board->Schema); Table < Document->Selection.Tables.Count; Table++)
        if (HasCellsFor(Document, Table, Target))
            return true;
    return Target->Kind == Layer_Entities && CountSelected(Document, Table_Entities);
}

// Cells keep their coordinates. Where several layers have one, the top one's stays.
static void MoveSelectedCells(board *Board, const layer *Target) {
    document *Document = ShownDocument(Board);
    layer_list Layers = {0};
    row_set Moved = {0};
    table_id To;
    b32 Ok = RequireCells(&Board->Writer, Target->ID, &To);
    ListLayers(Document->Level, &Layers);
    ForEach(const layer, Layer, &Layers) {
        if (!Ok || !Layer->HasTable || !HasCellsFor(Document, Layer->Table, Target))
            continue;
        const key_set *Cells = KeysIn(&Document->Selection, Layer->Table);
        Ok = CopyCells(&Board->Writer, Layer->Table, To, Cells) &&
             EraseRows(&Board->Writer, Layer->Table, Cells);
        for (u32 Index = 0; Index < CountBatches(Cells); Index++)
            AddKeys(WritableKeysIn(&Moved, To), BatchAt(Cells, Index));
    }
    if (KeepStepIf(Board, Ok)) {
        for (u32 Index = 0; Index < CountBatches(KeysIn(&Moved, To)); Index++)
            AddKeys(WritableKeysIn(&Document->Selection, To), BatchAt(KeysIn(&Moved, To), Index));
        PruneSelection(Document);
        NoteNewSelection(Document);
    }
    FreeRowSet(&Moved);
    FreeItems(&Layers);
}

void MoveSelectionTo(board *Board, const layer *Target) {
    level_writer *Writer = BeginStep(Board, "Move to %s", Target->Name);
    if (Target->Kind != Layer_Entities) {
        MoveSelectedCells(Board, Target);
        return;
    }
    b32 Ok = true;
    for (set_walk Walk = {.Set = KeysIn(&ShownDocument(Board)->Selection, Table_Entities)};
         Ok && NextInSet(&Walk);)
        Ok = PutEntityInLayer(Writer, (u32)Walk.Key, Target->ID);
    KeepStepIf(Board, Ok);
}
