#include "document/layers.h"

#include "editor/core/dialog.h"

b32 HasUneditableLayers(const editor *Editor) {
    return Editor->Tools.HiddenLayers.Count || Editor->Tools.LockedLayers.Count;
}

static b32 IsLayerEditable(const editor *Editor, text Layer) {
    u64 Key = KeyOfLayer(Layer);
    return !GetMapped(&Editor->Tools.HiddenLayers, Key) && !GetMapped(&Editor->Tools.LockedLayers, Key);
}

b32 AreChunksEditable(const editor *Editor) {
    return IsLayerEditable(Editor, Literal(CHUNK_LAYER));
}

static text NameLayerOf(const editor *Editor, table_id Table, const u8 *Row) {
    return Table == Table_Chunks ? Literal(CHUNK_LAYER) : TypeNameOf(Editor->Document->Level, Table, Row);
}

b32 IsRowEditable(const editor *Editor, table_id Table, const u8 *Row) {
    return IsLayerEditable(Editor, NameLayerOf(Editor, Table, Row));
}

b32 CheckLayerEditable(editor *Editor, text Layer) {
    return IsLayerEditable(Editor, Layer) ||
           Fail(&Editor->Writer.Problem, "%.*s %s hidden or locked in the Layers panel.", Spread(Layer),
                TextsMatch(Layer, Literal(CHUNK_LAYER)) ? "are" : "is");
}

b32 CheckRowEditable(editor *Editor, table_id Table, u64 Key) {
    const u8 *Row = FindRow(Editor->Document->Level, Table, Key);
    return Table == Table_Settings || !Row || CheckLayerEditable(Editor, NameLayerOf(Editor, Table, Row));
}

// Whoever deletes a plate does not think of its door, so the message names the row that refers to it.
static void NameSideEffect(editor *Editor, const edit *Edit, const member *Member) {
    const level *Level = Editor->Document->Level;
    problem *Problem = &Editor->Writer.Problem;
    if (Member && Member->Type.Kind == Kind_Reference)
        SetProblem(Problem, "That would change the %s of %s. %s", Member->Name.Data,
                   NameRow(Level, Edit->Table, Edit->Key).Text, Problem->Text);
}

// An entity counts with the type that it had before the step and the one that it has now. In between it may
// have had another, as a row is added and removed with the default type. Retyped holds the entities for which
// the first of the two has been dealt with.
static b32 CheckEditKeepsToLayers(editor *Editor, const edit *Edit, key_map *Retyped) {
    const struct_layout *Layout = &Editor->Schema->Tables[Edit->Table];
    const member *Member = Edit->Kind == Edit_Set ? FindMember(Layout, Edit->Member) : NULL;
    if (Edit->Table == Table_Chunks ? !CheckLayerEditable(Editor, Literal(CHUNK_LAYER))
                                    : !CheckRowEditable(Editor, Edit->Table, Edit->Key)) {
        NameSideEffect(Editor, Edit, Member);
        return false;
    }
    b32 ChangesType = Edit->Table == Table_Entities && (Edit->Kind != Edit_Set || Member == Layout->Type);
    if (!ChangesType || !AddMapped(Retyped, Edit->Key, 1) || Edit->Kind == Edit_AddRow)
        return true;
    return CheckLayerEditable(Editor,
                              Member ? Edit->Before : NameLayerOf(Editor, Table_Entities, Layout->Defaults));
}

b32 CheckStepKeepsToLayers(editor *Editor) {
    byte_reader Edits = {BufferText(&Editor->Document->History.Open), false};
    key_map Retyped = {0};
    b32 Ok = true;
    for (edit Edit; Ok && HasUneditableLayers(Editor) && TakeEdit(&Edits, &Edit);)
        Ok = CheckEditKeepsToLayers(Editor, &Edit, &Retyped);
    FreeMap(&Retyped);
    return Ok;
}

b32 ExplainLayersIn(editor *Editor, cell_range Range, b32 WithChunks) {
    const level *Level = Editor->Document->Level;
    if (!HasUneditableLayers(Editor))
        return false;
    b32 IsEditable = true;
    ListEntitiesIn(Level, Range, &Editor->IDs);
    for (u32 Index = 0; IsEditable && Index < Editor->IDs.Count; Index++)
        IsEditable = CheckRowEditable(Editor, Table_Entities, Editor->IDs.Items[Index]);
    if (IsEditable && WithChunks && !CheckLayerEditable(Editor, Literal(CHUNK_LAYER))) {
        ListChunksIn(Level, Range, &Editor->Scene.Chunks);
        IsEditable = !Editor->Scene.Chunks.Count;
    }
    if (!IsEditable)
        ShowNotice(Editor, "%s", Editor->Writer.Problem.Text);
    return !IsEditable;
}

b32 ExplainLayersAt(editor *Editor, point At, b32 WithChunks) {
    return ExplainLayersIn(Editor, RangeBetween(NearestCell(At), NearestCell(At)), WithChunks);
}
