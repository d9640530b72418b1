#include "editor/board/actions.h"
#include "editor/board/captions.h"
#include "level/editing/layer_order.h"

static b32 HasClosedLayerRow(const level *Level) {
    const row_store *Rows = &Level->Tables[ArtTable(Level->Schema, Art_Layers)].Rows;
    for (row_walk Walk = BeginUnorderedWalk(Rows); NextRow(&Walk);)
        if (((const layer_row *)Walk.Row)->IsHidden || ((const layer_row *)Walk.Row)->IsLocked)
            return true;
    return false;
}

b32 HasUneditableLayers(const board *Board) {
    return Board->HiddenLayers.Count || Board->LockedLayers.Count || Board->HidesOthers ||
           HasClosedLayerRow(ShownLevel(Board));
}

b32 IsLeftOutBySolo(const board *Board, u32 ID) {
    const level *Level = ShownLevel(Board);
    layer Active;
    if (!Board->HidesOthers || IsPlaying(Board) || !HasLayerRows(Level) ||
        !FindLayer(Level, OpenDocument(Board)->ActiveLayer, &Active))
        return false;
    b32 IsSource =
        Active.Kind == Layer_Rules && ID == (Active.Row.Source ? Active.Row.Source : LayerID_Chunks);
    return !IsSource && !IsLayerWithin(Level, ID, Active.ID);
}

b32 IsLayerOpen(const board *Board, u32 ID) {
    layer Layer;
    return !HasLayerRows(ShownLevel(Board)) || !FindLayer(ShownLevel(Board), ID, &Layer) ||
           (!Layer.IsHidden && !Layer.IsLocked && !IsLeftOutBySolo(Board, ID));
}

b32 CheckLayerIsOpen(board *Board, u32 ID) {
    layer Layer;
    if (IsLayerOpen(Board, ID) || !FindLayer(ShownLevel(Board), ID, &Layer))
        return true;
    if (!Layer.IsHidden && !Layer.IsLocked)
        return Fail(&Board->Writer.Problem, "The layer %.*s is hidden while only the active one is shown.",
                    Quoted(TextOf(Layer.Name)));
    b32 IsOwn = Layer.IsHidden ? Layer.Row.IsHidden : Layer.Row.IsLocked;
    return Fail(&Board->Writer.Problem, "The layer %.*s is %s%s%s.", Quoted(TextOf(Layer.Name)),
                IsOwn ? "" : "in a ", Layer.IsHidden ? "hidden" : "locked", IsOwn ? "" : " group");
}

// The ID of the layer that a row is in, or 0.
static u32 LayerOfRow(const level *Level, table_id Table, u64 Key) {
    if (Table == Table_Entities)
        return LayerOfEntity(Level, (u32)Key);
    return Table == Table_Chunks ? LayerID_Chunks : LayoutOf(Level, Table)->LayerID;
}

static b32 IsLayerEditable(const board *Board, text Layer) {
    u64 Key = KeyOfLayer(Layer);
    return !GetMapped(&Board->HiddenLayers, Key) && !GetMapped(&Board->LockedLayers, Key);
}

b32 AreChunksEditable(const board *Board) {
    return IsLayerEditable(Board, Literal(CHUNK_LAYER)) && IsLayerOpen(Board, LayerID_Chunks);
}

b32 IsTableEditable(const board *Board, table_id Table) {
    return Table == Table_Chunks ? AreChunksEditable(Board)
                                 : IsLayerOpen(Board, LayoutOf(ShownLevel(Board), Table)->LayerID);
}

// Empty for a row that is in no layer.
static text NameLayerOf(const board *Board, table_id Table, const u8 *Row) {
    if (Table == Table_Entities)
        return TypeNameOf(ShownLevel(Board), Table, Row);
    return Table == Table_Chunks ? Literal(CHUNK_LAYER) : Literal("");
}

b32 IsRowEditable(const board *Board, table_id Table, u64 Key) {
    if (Table != Table_Entities)
        return IsTableEditable(Board, Table);
    const level *Level = ShownLevel(Board);
    const u8 *Row =
        Board->HiddenLayers.Count || Board->LockedLayers.Count ? FindRow(Level, Table, Key) : NULL;
    return (!Row || IsLayerEditable(Board, NameLayerOf(Board, Table, Row))) &&
           (!HasLayerRows(Level) || IsLayerOpen(Board, LayerOfEntity(Level, (u32)Key)));
}

b32 CheckLayerEditable(board *Board, text Layer) {
    b32 IsChunks = TextsMatch(Layer, Literal(CHUNK_LAYER));
    if (!IsLayerEditable(Board, Layer))
        return Fail(&Board->Writer.Problem, "%.*s %s hidden or locked in the Layers panel.", Spread(Layer),
                    IsChunks ? "are" : "is");
    return !IsChunks || CheckLayerIsOpen(Board, LayerID_Chunks);
}

b32 CheckRowEditable(board *Board, table_id Table, u64 Key) {
    const u8 *Row = FindRow(ShownLevel(Board), Table, Key);
    return !Row || (CheckLayerEditable(Board, NameLayerOf(Board, Table, Row)) &&
                    CheckLayerIsOpen(Board, LayerOfRow(ShownLevel(Board), Table, Key)));
}

// What the edits of a step have shown so far.
typedef struct {
    key_map Passed;    // The IDs of the layers that are open, or that the step itself has added.
    key_map Retyped;   // The entities whose earlier type has been checked.
    key_map Relayered; // Likewise for their earlier layer.
} step_check;

static b32 CheckLayerOnce(board *Board, u32 ID, step_check *Check) {
    return !ID || !AddMapped(&Check->Passed, ID, true) || CheckLayerIsOpen(Board, ID);
}

static b32 CheckPresentLayers(board *Board, const edit *Edit, step_check *Check) {
    const level *Level = ShownLevel(Board);
    if (Edit->Table == Table_Chunks)
        return CheckLayerEditable(Board, Literal(CHUNK_LAYER));
    const u8 *Entity = Edit->Table == Table_Entities ? FindRow(Level, Table_Entities, Edit->Key) : NULL;
    if (Edit->Table == Table_Entities && !Entity)
        return true;
    return (!Entity || CheckLayerEditable(Board, NameLayerOf(Board, Table_Entities, Entity))) &&
           CheckLayerOnce(Board, LayerOfRow(Level, Edit->Table, Edit->Key), Check);
}

// An entity is checked for the type and the layer that it had before the step, and for those that it has now.
// Any in between do not count, as a row is added and removed with the defaults.
static b32 CheckEarlierLayers(board *Board, const edit *Edit, const member *Member, step_check *Check) {
    const struct_layout *Layout = LayoutOf(ShownLevel(Board), Table_Entities);
    b32 IsSet = Edit->Kind == Edit_Set, WasThere = Edit->Kind != Edit_AddRow;
    if ((!IsSet || Member == Layout->Type) && AddMapped(&Check->Retyped, Edit->Key, true) && WasThere &&
        !CheckLayerEditable(Board,
                            IsSet ? Edit->Before : NameLayerOf(Board, Table_Entities, Layout->Defaults)))
        return false;
    if ((IsSet && !NamesMatch(Edit->Member, Literal(LAYER_COLUMN))) ||
        !AddMapped(&Check->Relayered, Edit->Key, true) || !WasThere)
        return true;
    s32 Before = LayerID_Entities;
    if (IsSet && Edit->Before.Size)
        ParseIntegerBetween(Edit->Before, LayerID_Entities, UINT16_MAX, &Before);
    return CheckLayerOnce(Board, (u32)Before, Check);
}

static b32 CheckEditKeepsToLayers(board *Board, const edit *Edit, step_check *Check) {
    const level *Level = ShownLevel(Board);
    const member *Member =
        Edit->Kind == Edit_Set ? FindMember(LayoutOf(Level, Edit->Table), Edit->Member) : NULL;
    if (Edit->Table == ArtTable(Level->Schema, Art_Layers) && Edit->Kind == Edit_AddRow &&
        Edit->Key > LayerID_Entities)
        SetMapped(&Check->Passed, Edit->Key, true);
    if (CheckPresentLayers(Board, Edit, Check))
        return Edit->Table != Table_Entities || CheckEarlierLayers(Board, Edit, Member, Check);
    // Deleting an entity changes the rows that refer to it. That is unexpected, so this names the row.
    if (Member && Member->Type.Kind == Kind_Reference)
        SetProblem(&Board->Writer.Problem, "That would change the %s of %s. %s",
                   CaptionOfMember(&Board->Gui->Scratch, Member), NameRow(Level, Edit->Table, Edit->Key).Text,
                   Board->Writer.Problem.Text);
    return false;
}

b32 CheckStepKeepsToLayers(board *Board) {
    text Edits = BufferText(&ShownDocument(Board)->History.Open);
    if (!Edits.Size || !HasUneditableLayers(Board))
        return true;
    step_check Check = {0};
    b32 Ok = true;
    for (edit_walk Walk = WalkEdits(ShownLevel(Board), Edits); Ok && NextEdit(&Walk);)
        Ok = CheckEditKeepsToLayers(Board, &Walk.Edit, &Check);
    FreeMap(&Check.Passed);
    FreeMap(&Check.Retyped);
    FreeMap(&Check.Relayered);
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
