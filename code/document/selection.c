#include "document/selection.h"

#include "base/number.h"
#include "base/unicode.h"
#include "document/layers.h"
#include "document/selection_trail.h"
#include "editor/board/camera.h"
#include "editor/core/dialog.h"
#include "format/binary/binary.h"
#include "level/changes.h"

b32 HasSelection(const editor *Editor) {
    return !IsSetEmpty(&Editor->Document->Selection);
}

b32 IsSelected(const editor *Editor, table_id Table, u64 Key) {
    return HasKey(&Editor->Document->Selection.Keys[Table], Key);
}

u32 OnlySelectedEntity(const editor *Editor) {
    set_walk Walk = {.Set = &Editor->Document->Selection.Keys[Table_Entities]};
    return Walk.Set->Count == 1 && NextInSet(&Walk) ? (u32)Walk.Key : 0;
}

static void NoteNewSelection(document *Document) {
    Document->Underneath.Size = Document->SelectionTrail.Size = 0;
    Document->SelectionRevision++;
}

void SetSelected(editor *Editor, table_id Table, u64 Key, b32 Selected) {
    (Selected ? AddKeys : RemoveKeys)(&Editor->Document->Selection.Keys[Table], StripOfKey(Key));
    NoteNewSelection(Editor->Document);
}

void ClearSelection(editor *Editor) {
    ClearKeys(&Editor->Document->Selection.Keys[Table_Chunks]);
    ClearKeys(&Editor->Document->Selection.Keys[Table_Entities]);
    NoteNewSelection(Editor->Document);
}

void SelectLanded(editor *Editor, landing *Landing) {
    document *Document = Editor->Document;
    ExtendSelectionTrail(Document, &Landing->Rows);
    FreeRowSet(&Document->Selection);
    FreeLevel(Document->Uncovered);
    Document->Underneath.Size = 0;
    Document->SelectionRevision++;
    Document->Selection = Landing->Rows;
    Document->Uncovered = Landing->Covered;
    *Landing = (landing){0};
    if (Document->Uncovered && CountRows(Document->Uncovered, Table_Chunks))
        WriteBinaryLevel(Document->Uncovered, Binary_Snapshot, &Document->Underneath);
}

const level *LevelUnderSelection(document *Document) {
    if (Document->Underneath.Size && !Document->Uncovered) {
        diagnostics Ignored = {0};
        Document->Uncovered =
            DecodeLevel(Document->Level->Schema, BufferText(&Document->Underneath), &Ignored).Level;
        FreeDiagnostics(&Ignored);
    }
    return Document->Underneath.Size ? Document->Uncovered : NULL;
}

void SelectOnly(editor *Editor, table_id Table, u64 Key) {
    ClearSelection(Editor);
    SetSelected(Editor, Table, Key, true);
}

// The keys whose rows are in the strip, which may be null, and, given an editor, not hidden or locked.
static u64 KeepSelectable(const editor *Editor, table_id Table, const row_store *Store, const strip *Strip,
                          key_strip Keys) {
    u64 Kept = Strip ? Keys.Present & Strip->Present : 0;
    if (!Editor || !HasUneditableLayers(Editor))
        return Kept;
    if (Table == Table_Chunks)
        return AreChunksEditable(Editor) ? Kept : 0;
    for (u64 Left = Kept; Left; Left &= Left - 1)
        if (!IsRowEditable(Editor, Table, RowInStrip(Store, Strip, LowestBitIndex(Left))))
            Kept &= ~((u64)1 << LowestBitIndex(Left));
    return Kept;
}

static void FilterStrip(document *Document, const editor *Editor, table_id Table, key_strip Keys, u32 *Near) {
    const row_store *Store = &Document->Level->Tables[Table].Rows;
    Keys.Present &= ~KeepSelectable(Editor, Table, Store, FindStripNear(Store, Keys.FirstKey, Near), Keys);
    if (!Keys.Present)
        return;
    RemoveKeys(&Document->Selection.Keys[Table], Keys);
    Document->SelectionRevision++;
}

// Backwards, as the last strip moves into the place of an emptied one.
static void FilterSelection(document *Document, const editor *Editor) {
    for (table_id Table = Table_Chunks; Table <= Table_Entities; Table++)
        for (u32 Left = Document->Selection.Keys[Table].Strips.Count, Near = 0; Left; Left--)
            FilterStrip(Document, Editor, Table, Document->Selection.Keys[Table].Strips.Items[Left - 1],
                        &Near);
}

void PruneSelection(document *Document) {
    change_walk Walk;
    if (!BeginChanges(Document->Level, Document->PrunedAt, &Walk))
        FilterSelection(Document, NULL);
    while (NextChange(&Walk))
        if (Walk.Change.Table != Table_Settings &&
            HasKey(&Document->Selection.Keys[Walk.Change.Table], Walk.Change.Key))
            FilterStrip(Document, NULL, Walk.Change.Table, StripOfKey(Walk.Change.Key), &(u32){0});
    Document->PrunedAt = Document->Level->Revision;
}

void DeselectUneditable(editor *Editor) {
    u64 Before = Editor->Document->SelectionRevision;
    if (HasUneditableLayers(Editor))
        FilterSelection(Editor->Document, Editor);
    Editor->NeedsPass |= Editor->Document->SelectionRevision != Before;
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
    key_set *Selected = &Editor->Document->Selection.Keys[Table];
    row_walk Walk = BeginWalk(&Level->Tables[Table].Rows);
    for (const strip *Strip = NextStrip(&Walk); Strip; Strip = NextStrip(&Walk)) {
        ReportProgress("Selecting", Walk.StripsTaken, Walk.Store->Strips.Count);
        key_strip Keys = {Strip->FirstKey, Strip->Present};
        for (u64 Left = Types ? Keys.Present : 0; Left; Left &= Left - 1) {
            text Type = TypeNameOf(Level, Table, RowInStrip(Walk.Store, Strip, LowestBitIndex(Left)));
            if (!GetMapped(Types, KeyOfLayer(Type)))
                Keys.Present &= ~((u64)1 << LowestBitIndex(Left));
        }
        Keys.Present = KeepSelectable(Editor, Table, Walk.Store, Strip, Keys);
        AddKeys(Selected, Keys);
    }
    EndWalk(&Walk);
    NoteNewSelection(Editor->Document);
    Editor->Tools.Tool = Tool_Select;
}

void SelectAll(editor *Editor) {
    SelectOfTypes(Editor, Table_Chunks, NULL);
    SelectOfTypes(Editor, Table_Entities, NULL);
    if (!HasSelection(Editor))
        ExplainLayersIn(Editor, GrowRange((cell_range){0}, MAX_COORDINATE), true);
}

void SelectLayer(editor *Editor, text Name) {
    b32 IsChunks = TextsMatch(Name, Literal(CHUNK_LAYER));
    if (!CheckLayerEditable(Editor, Name)) {
        ShowNotice(Editor, "%s", Editor->Writer.Problem.Text);
        return;
    }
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
        for (set_walk Walk = {.Set = &Editor->Document->Selection.Keys[Table]}; NextInSet(&Walk);)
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
    if (!CheckRowEditable(Editor, (table_id)Table, Key.Magnitude))
        ShowNotice(Editor, "%s", Editor->Writer.Problem.Text);
    else if (Row)
        SetSelected(Editor, (table_id)Table, Key.Magnitude, true);
    if (Row || Table == Table_Chunks)
        CenterOn(Editor,
                 Table == Table_Chunks ? CellCenter(CellOfKey(Key.Magnitude)) : PointOf(PosOf(Level, Row)));
}
