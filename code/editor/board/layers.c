#include "editor/board/actions.h"
#include "editor/board/captions.h"

b32 HasUneditableLayers(const board *Board) {
    return Board->HiddenLayers.Count || Board->LockedLayers.Count;
}

static b32 IsLayerEditable(const board *Board, text Layer) {
    u64 Key = KeyOfLayer(Layer);
    return !GetMapped(&Board->HiddenLayers, Key) && !GetMapped(&Board->LockedLayers, Key);
}

b32 AreChunksEditable(const board *Board) {
    return IsLayerEditable(Board, Literal(CHUNK_LAYER));
}

// Empty for a row that is in no layer.
static text NameLayerOf(const board *Board, table_id Table, const u8 *Row) {
    if (Table == Table_Entities)
        return TypeNameOf(ShownLevel(Board), Table, Row);
    return Table == Table_Chunks ? Literal(CHUNK_LAYER) : Literal("");
}

b32 IsRowEditable(const board *Board, table_id Table, const u8 *Row) {
    return IsLayerEditable(Board, NameLayerOf(Board, Table, Row));
}

b32 CheckLayerEditable(board *Board, text Layer) {
    return IsLayerEditable(Board, Layer) ||
           Fail(&Board->Writer.Problem, "%.*s %s hidden or locked in the Layers panel.", Spread(Layer),
                TextsMatch(Layer, Literal(CHUNK_LAYER)) ? "are" : "is");
}

b32 CheckRowEditable(board *Board, table_id Table, u64 Key) {
    const u8 *Row = FindRow(ShownLevel(Board), Table, Key);
    return !Row || CheckLayerEditable(Board, NameLayerOf(Board, Table, Row));
}

// An entity's layer is checked for the type that it had before the step, and for the one that it has now.
// Types in between do not count, as a row is added and removed with the default type. Retyped holds the
// entities whose earlier type has been checked.
static b32 CheckEditKeepsToLayers(board *Board, const edit *Edit, key_map *Retyped) {
    const struct_layout *Layout = LayoutOf(ShownLevel(Board), Edit->Table);
    const member *Member = Edit->Kind == Edit_Set ? FindMember(Layout, Edit->Member) : NULL;
    if (Edit->Table == Table_Chunks ? !CheckLayerEditable(Board, Literal(CHUNK_LAYER))
                                    : !CheckRowEditable(Board, Edit->Table, Edit->Key)) {
        // Deleting an entity changes the rows that refer to it. That is unexpected, so this names the row.
        if (Member && Member->Type.Kind == Kind_Reference)
            SetProblem(&Board->Writer.Problem, "That would change the %s of %s. %s",
                       CaptionOfMember(&Board->Gui->Scratch, Member),
                       NameRow(ShownLevel(Board), Edit->Table, Edit->Key).Text, Board->Writer.Problem.Text);
        return false;
    }
    b32 ChangesType = Edit->Table == Table_Entities && (Edit->Kind != Edit_Set || Member == Layout->Type);
    if (!ChangesType || !AddMapped(Retyped, Edit->Key, 1) || Edit->Kind == Edit_AddRow)
        return true;
    return CheckLayerEditable(Board,
                              Member ? Edit->Before : NameLayerOf(Board, Table_Entities, Layout->Defaults));
}

b32 CheckStepKeepsToLayers(board *Board) {
    edit_walk Walk = WalkEdits(ShownLevel(Board), BufferText(&ShownDocument(Board)->History.Open));
    key_map Retyped = {0};
    b32 Ok = true;
    while (Ok && HasUneditableLayers(Board) && NextEdit(&Walk))
        Ok = CheckEditKeepsToLayers(Board, &Walk.Edit, &Retyped);
    FreeMap(&Retyped);
    return Ok;
}

b32 ExplainLayersIn(board *Board, cell_range Range, b32 WithChunks) {
    const level *Level = ShownLevel(Board);
    if (!HasUneditableLayers(Board))
        return false;
    b32 IsEditable = true;
    ListEntitiesIn(Level, Range, &Board->IDs);
    for (u32 Index = 0; IsEditable && Index < Board->IDs.Count; Index++)
        IsEditable = CheckRowEditable(Board, Table_Entities, Board->IDs.Items[Index]);
    if (IsEditable && WithChunks && !CheckLayerEditable(Board, Literal(CHUNK_LAYER))) {
        ListChunksIn(Level, Range, &Board->Scene.Chunks);
        IsEditable = !Board->Scene.Chunks.Count;
    }
    if (!IsEditable)
        ShowWarning(Board->Gui, "%s", Board->Writer.Problem.Text);
    return !IsEditable;
}

b32 ExplainLayersAt(board *Board, point At, b32 WithChunks) {
    return ExplainLayersIn(Board, RangeBetween(NearestCell(At), NearestCell(At)), WithChunks);
}
