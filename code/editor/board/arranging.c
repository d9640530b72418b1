#include "editor/board/arranging.h"

#include "document/layers.h"
#include "document/selection.h"
#include "document/steps.h"
#include "editor/board/camera.h"
#include "editor/core/dialog.h"

#define MAX_DUPLICATE_TRIES 32

const char *DescribeSelection(editor *Editor) {
    const document *Document = Editor->Document;
    u32 Entities = Document->Selection.Keys[Table_Entities].Count,
        Chunks = Document->Selection.Keys[Table_Chunks].Count;
    const u8 *Only = FindRow(Document->Level, Table_Entities, OnlySelectedEntity(Editor));
    const char *First =
        Only ? PushText(&Editor->Scratch, TypeNameOf(Document->Level, Table_Entities, Only)).Data
             : PushFormat(&Editor->Scratch, "%u entities", Entities);
    if (!Chunks)
        return First;
    return PushFormat(&Editor->Scratch, "%s%s%u chunk%s", Entities ? First : "", Entities ? " and " : "",
                      Chunks, Plural(Chunks));
}

static b32 FailAsInTheWay(editor *Editor, u32 ID) {
    const level *Level = Editor->Document->Level;
    const u8 *Entity = FindRow(Level, Table_Entities, ID);
    return Fail(
        &Editor->Writer.Problem, "The %.*s at (%d, %d) is in the way%s.",
        Spread(TypeNameOf(Level, Table_Entities, Entity)), CellOfEntity(Level, Entity).X,
        CellOfEntity(Level, Entity).Y,
        IsRowEditable(Editor, Table_Entities, Entity) ? "" : ", and is hidden or locked in the Layers panel");
}

b32 ReplaceDisplaced(editor *Editor, const key_set *Entities) {
    const level *Level = Editor->Document->Level;
    u32_array *IDs = &Editor->IDs;
    ListDisplaced(Level, Entities, IDs);
    for (u32 Index = 0; Index < IDs->Count; Index++)
        if (!IsRowEditable(Editor, Table_Entities, FindRow(Level, Table_Entities, IDs->Items[Index])))
            return FailAsInTheWay(Editor, IDs->Items[Index]);
    if (IDs->Count == 1)
        ShowNotice(Editor, "Replaced the %.*s there",
                   Spread(TypeNameOf(Level, Table_Entities, FindRow(Level, Table_Entities, IDs->Items[0]))));
    if (IDs->Count > 1)
        ShowNotice(Editor, "Replaced the %u entities there", IDs->Count);
    return DeleteEntities(&Editor->Writer, IDs->Items, IDs->Count);
}

// A key press is too casual a way to destroy something, so unlike a drop it is refused.
static b32 CheckRoomFor(editor *Editor, const row_set *Set) {
    ListDisplaced(Editor->Document->Level, &Set->Keys[Table_Entities], &Editor->IDs);
    return !Editor->IDs.Count || FailAsInTheWay(Editor, Editor->IDs.Items[0]);
}

b32 MoveSelection(editor *Editor, const char *Verb, placement Placement, landing *Landing) {
    return MoveRows(BeginStep(Editor, "%s %s", Verb, DescribeSelection(Editor)), &Editor->Document->Selection,
                    LevelUnderSelection(Editor->Document), Placement, Landing);
}

static void PlaceSelection(editor *Editor, const char *Verb, placement Placement) {
    landing Landing = {0};
    if (KeepStepIf(Editor,
                   MoveSelection(Editor, Verb, Placement, &Landing) && CheckRoomFor(Editor, &Landing.Rows)))
        SelectLanded(Editor, &Landing);
    FreeLanding(&Landing);
}

static cell_range SelectionBounds(const editor *Editor) {
    cell_range Bounds;
    return MeasureRowSet(Editor->Document->Level, &Editor->Document->Selection, &Bounds) ? Bounds
                                                                                         : (cell_range){0};
}

void NudgeSelection(editor *Editor, text Direction) {
    point Shift = {TextsMatch(Direction, Literal("Right")) - TextsMatch(Direction, Literal("Left")),
                   TextsMatch(Direction, Literal("Down")) - TextsMatch(Direction, Literal("Up"))};
    if (Editor->Tools.Tool != Tool_Select)
        StepPointer(Editor, NearestCell(Shift));
    else if (HasSelection(Editor))
        PlaceSelection(Editor, "Nudge", ShiftBy(Shift));
    else
        PanBy(Editor, ScaleV2((v2){(r32)Shift.X, (r32)Shift.Y}, -Scaled(&Editor->UI, USUAL_ZOOM)));
}

void RotateSelection(editor *Editor) {
    PlaceSelection(Editor, "Rotate", TurnWithin(SelectionBounds(Editor)));
}

void FlipSelection(editor *Editor, text Axis) {
    PlaceSelection(Editor, "Flip",
                   MirrorWithin(SelectionBounds(Editor), TextsMatch(Axis, Literal("Horizontally"))));
}

void DeleteSelection(editor *Editor) {
    level_writer *Writer = BeginStep(Editor, "Delete %s", DescribeSelection(Editor));
    if (KeepStepIf(Editor, DeleteRows(Writer, &Editor->Document->Selection)))
        ClearSelection(Editor);
}

// The copy goes to the right of the original, at the first distance where it replaces no entity.
void DuplicateSelection(editor *Editor) {
    level_writer *Writer = BeginStep(Editor, "Duplicate %s", DescribeSelection(Editor));
    cell_range Bounds = SelectionBounds(Editor);
    level *Copy = ExtractRows(Editor->Document->Level, &Editor->Document->Selection);
    landing Pasted = {0};
    b32 Ok = false;
    for (s32 Gap = 0; !Ok && Gap < MAX_DUPLICATE_TRIES; Gap++) {
        AbandonStep(Editor);
        FreeLanding(&Pasted);
        if (!PasteRows(Writer, Copy, ShiftBy((point){Bounds.Max.X - Bounds.Min.X + 1 + Gap, 0}), &Pasted))
            break;
        Ok = CheckRoomFor(Editor, &Pasted.Rows);
    }
    if (KeepStepIf(Editor, Ok))
        SelectLanded(Editor, &Pasted);
    FreeLanding(&Pasted);
    FreeLevel(Copy);
}
