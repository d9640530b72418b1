#include "editor/selection.h"

#include "base/number.h"
#include "base/unicode.h"
#include "editor/camera.h"
#include "format/binary_format.h"

b32 HasSelection(const editor *Editor) {
    return !IsSetEmpty(&Editor->Document->Selection);
}

b32 IsSelected(const editor *Editor, table_id Table, u64 Key) {
    return GetMapped(&Editor->Document->Selection.Keys[Table], Key) != 0;
}

u32 OnlySelectedEntity(const editor *Editor) {
    map_walk Walk = {.Map = &Editor->Document->Selection.Keys[Table_Entities]};
    return Walk.Map->Count == 1 && NextKey(&Walk) ? (u32)Walk.Key : 0;
}

void SetSelected(editor *Editor, table_id Table, u64 Key, b32 Selected) {
    SetMapped(&Editor->Document->Selection.Keys[Table], Key, Selected ? 1 : 0);
    Editor->Document->Underneath.Size = 0;
    Editor->Document->SelectionRevision++;
}

void ClearSelection(editor *Editor) {
    FreeRowSet(&Editor->Document->Selection);
    Editor->Document->SelectionRevision++;
    Editor->Document->Underneath.Size = 0;
}

void SelectLanded(editor *Editor, landing *Landing) {
    ClearSelection(Editor);
    Editor->Document->Selection = Landing->Rows;
    Landing->Rows = (row_set){0};
    if (Landing->Covered && CountRows(Landing->Covered, Table_Chunks))
        WriteBinaryLevel(Landing->Covered, Binary_Snapshot, &Editor->Document->Underneath);
}

void SelectOnly(editor *Editor, table_id Table, u64 Key) {
    ClearSelection(Editor);
    SetSelected(Editor, Table, Key, true);
}

b32 IsLayerEditable(const editor *Editor, u64 Layer) {
    return !GetMapped(&Editor->Tools.HiddenLayers, Layer) && !GetMapped(&Editor->Tools.LockedLayers, Layer);
}

b32 AreChunksEditable(const editor *Editor) {
    return IsLayerEditable(Editor, KeyOfLayer(Literal(CHUNK_LAYER)));
}

static b32 IsRowEditable(const editor *Editor, table_id Table, const u8 *Row) {
    return Table == Table_Chunks ? AreChunksEditable(Editor)
                                 : IsLayerEditable(Editor, LayerOfEntity(Editor->Document->Level, Row));
}

// With an editor, it also drops the rows of hidden and locked layers.
static void FilterSelection(document *Document, const editor *Editor) {
    for (table_id Table = Table_Chunks; Table <= Table_Entities; Table++) {
        key_map *Keys = &Document->Selection.Keys[Table];
        u64_array Dropped = {0};
        for (map_walk Walk = {.Map = Keys}; NextKey(&Walk);) {
            const u8 *Row = FindRow(Document->Level, Table, Walk.Key);
            if (!Row || (Editor && !IsRowEditable(Editor, Table, Row)))
                PushItem(&Dropped, Walk.Key);
        }
        for (u32 Index = 0; Index < Dropped.Count; Index++)
            SetMapped(Keys, Dropped.Items[Index], 0);
        Document->SelectionRevision += Dropped.Count;
        FreeItems(&Dropped);
    }
}

void PruneSelection(document *Document) {
    FilterSelection(Document, NULL);
}

void DeselectUneditable(editor *Editor) {
    FilterSelection(Editor->Document, Editor);
}

u32 PickEntities(editor *Editor, point At) {
    const level *Level = Editor->Document->Level;
    keyed_array *Picked = &Editor->Picked;
    ListInDrawOrder(&Editor->Scene, Level, GrowRange(RangeBetween(NearestCell(At), NearestCell(At)), 1),
                    Picked);
    u32 Kept = 0;
    for (u32 Index = 0; Index < Picked->Count; Index++) {
        const u8 *Entity = FindRow(Level, Table_Entities, Picked->Items[Index].Value);
        v2 Pos = PosOf(Level, Entity), Dim = DimOf(Level, Entity);
        if (fabs(At.X - Pos.X) * 2 <= Maximum(Dim.X, SMALLEST_PICK_SIZE) &&
            fabs(At.Y - Pos.Y) * 2 <= Maximum(Dim.Y, SMALLEST_PICK_SIZE) &&
            IsRowEditable(Editor, Table_Entities, Entity))
            Picked->Items[Kept++] = Picked->Items[Index];
    }
    Picked->Count = Kept;
    return Kept ? LastItem(Picked)->Value : 0;
}

void SelectInRange(editor *Editor, cell_range Range, b32 WithChunks) {
    const level *Level = Editor->Document->Level;
    ListEntitiesIn(Level, Range, &Editor->IDs);
    for (u32 Index = 0; Index < Editor->IDs.Count; Index++) {
        const u8 *Entity = FindRow(Level, Table_Entities, Editor->IDs.Items[Index]);
        if (RangeContains(Range, CellOfEntity(Level, Entity)) &&
            IsRowEditable(Editor, Table_Entities, Entity))
            SetSelected(Editor, Table_Entities, Editor->IDs.Items[Index], true);
    }
    if (!WithChunks || !AreChunksEditable(Editor))
        return;
    ListChunksIn(Level, Range, &Editor->Scene.Chunks);
    for (u32 Index = 0; Index < Editor->Scene.Chunks.Count; Index++)
        SetSelected(Editor, Table_Chunks, KeyOfCell(Editor->Scene.Chunks.Items[Index].Cell), true);
}

// Types holds the layer keys of the type names that are wanted. Null wants all.
static void SelectOfTypes(editor *Editor, table_id Table, const key_map *Types) {
    const level *Level = Editor->Document->Level;
    row_walk Walk = BeginWalk(&Level->Tables[Table].Rows);
    while (NextRow(&Walk))
        if ((!Types || GetMapped(Types, KeyOfLayer(TypeNameOf(Level, Table, Walk.Row)))) &&
            IsRowEditable(Editor, Table, Walk.Row))
            SetSelected(Editor, Table, Walk.Key, true);
    EndWalk(&Walk);
    Editor->Tools.Tool = Tool_Select;
}

void SelectAll(editor *Editor) {
    SelectOfTypes(Editor, Table_Chunks, NULL);
    SelectOfTypes(Editor, Table_Entities, NULL);
}

void SelectLayer(editor *Editor, text Name) {
    b32 IsChunks = TextsMatch(Name, Literal(CHUNK_LAYER));
    key_map Types = {0};
    SetMapped(&Types, KeyOfLayer(Name), 1);
    if (!(Editor->Modifiers & Modifier_Shift))
        ClearSelection(Editor);
    SelectOfTypes(Editor, IsChunks ? Table_Chunks : Table_Entities, IsChunks ? NULL : &Types);
    FreeMap(&Types);
}

void SelectSameType(editor *Editor) {
    const level *Level = Editor->Document->Level;
    for (table_id Table = Table_Chunks; Table <= Table_Entities; Table++) {
        key_map Types = {0};
        for (map_walk Walk = {.Map = &Editor->Document->Selection.Keys[Table]}; NextKey(&Walk);)
            SetMapped(&Types, KeyOfLayer(TypeNameOf(Level, Table, FindRow(Level, Table, Walk.Key))), 1);
        if (Types.Count)
            SelectOfTypes(Editor, Table, &Types);
        FreeMap(&Types);
    }
}

void GoToRow(editor *Editor, text Address) {
    const level *Level = Editor->Document->Level;
    s32 Table = 0;
    integer Key = {0};
    if (!(Editor->Modifiers & Modifier_Shift))
        ClearSelection(Editor);
    if (!ParseIntegerBetween(TakeWord(&Address), Table_Chunks, Table_Entities, &Table) ||
        ParseInteger(TakeWord(&Address), &Key, NULL) != Number_Ok)
        return;
    const u8 *Row = FindRow(Level, (table_id)Table, Key.Magnitude);
    if (Row && IsRowEditable(Editor, (table_id)Table, Row))
        SetSelected(Editor, (table_id)Table, Key.Magnitude, true);
    if (Row || Table == Table_Chunks)
        CenterOn(Editor,
                 Table == Table_Chunks ? CellCenter(CellOfKey(Key.Magnitude)) : PointOf(PosOf(Level, Row)));
}
