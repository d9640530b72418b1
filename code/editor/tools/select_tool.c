#include "editor/tools/select_tool.h"

#include "document/layers.h"
#include "document/selection.h"
#include "document/steps.h"
#include "editor/board/arranging.h"
#include "editor/board/camera.h"

#define MAX_DRAGGED_ENTITIES 4000
#define MAX_DRAGGED_CHUNKS 40000

point SnapPoint(const editor *Editor, point At) {
    b32 IsFree = !Editor->Tools.MovesFreely != !(Editor->Modifiers & Modifier_Alt);
    return IsFree ? (point){floor(At.X * 100 + 0.5) / 100, floor(At.Y * 100 + 0.5) / 100}
                  : CellCenter(NearestCell(At));
}

gesture_kind PressToSelect(editor *Editor) {
    gesture *Gesture = &Editor->Gesture;
    // Of a stack, the one that is selected is the one to drag.
    Gesture->Subject = PickEntities(Editor, Gesture->Start);
    for (u32 Index = 0; Index < Editor->Picked.Count; Index++)
        if (IsSelected(Editor, Table_Entities, Editor->Picked.Items[Index].Value))
            Gesture->Subject = Editor->Picked.Items[Index].Value;
    Gesture->WasSelected = Gesture->Subject ? IsSelected(Editor, Table_Entities, Gesture->Subject)
                                            : IsSelected(Editor, Table_Chunks, KeyOfCell(Gesture->Last));
    if ((Editor->Modifiers & (Modifier_Shift | Modifier_Ctrl)) ||
        (!Gesture->Subject && !Gesture->WasSelected))
        return Gesture_Box;
    if (!Gesture->WasSelected)
        SelectOnly(Editor, Table_Entities, Gesture->Subject);
    const level *Level = Editor->Document->Level;
    if (Gesture->Subject)
        Gesture->SubjectStart = PointOf(PosOf(Level, FindRow(Level, Table_Entities, Gesture->Subject)));
    return Gesture_Move;
}

// The entity in hand snaps, and the others keep their distance from it. Chunks only move by whole cells.
static point MeasureDrag(editor *Editor) {
    const gesture *Gesture = &Editor->Gesture;
    point Mouse = BoardAtMouse(Editor);
    if (!Gesture->Subject || Editor->Document->Selection.Keys[Table_Chunks].Count)
        return (point){NearestCell(Mouse).X - NearestCell(Gesture->Start).X,
                       NearestCell(Mouse).Y - NearestCell(Gesture->Start).Y};
    point From = Gesture->SubjectStart;
    point To =
        SnapPoint(Editor, (point){From.X + Mouse.X - Gesture->Start.X, From.Y + Mouse.Y - Gesture->Start.Y});
    return (point){To.X - From.X, To.Y - From.Y};
}

static b32 ShiftSelection(editor *Editor, landing *Landing) {
    AbandonStep(Editor);
    point Shift = Editor->Gesture.Shift;
    return (Shift.X == 0 && Shift.Y == 0) || MoveSelection(Editor, "Move", ShiftBy(Shift), Landing);
}

// Of a huge selection, only the outline and the entity in hand follow the mouse. The rest moves on release.
b32 DragSelection(editor *Editor) {
    gesture *Gesture = &Editor->Gesture;
    const key_set *Keys = Editor->Document->Selection.Keys;
    point Shift = MeasureDrag(Editor), Before = Gesture->Shift;
    Gesture->Shift = Shift;
    if (Shift.X == Before.X && Shift.Y == Before.Y)
        return true;
    if (Keys[Table_Entities].Count <= MAX_DRAGGED_ENTITIES && Keys[Table_Chunks].Count <= MAX_DRAGGED_CHUNKS)
        return ShiftSelection(Editor, NULL);
    AbandonStep(Editor);
    v2 To = {(r32)(Gesture->SubjectStart.X + Shift.X), (r32)(Gesture->SubjectStart.Y + Shift.Y)};
    return !Gesture->Subject || MoveEntity(BeginStep(Editor, "Move"), Gesture->Subject, To);
}

// A click on the one selected entity of a stack selects the next one down.
static void ClickSelected(editor *Editor) {
    const gesture *Gesture = &Editor->Gesture;
    u32 Next = Gesture->Subject;
    if (!Next) {
        SelectOnly(Editor, Table_Chunks, KeyOfCell(Gesture->Last));
        return;
    }
    if (Gesture->WasSelected && OnlySelectedEntity(Editor) &&
        !Editor->Document->Selection.Keys[Table_Chunks].Count) {
        u32 Top = PickEntities(Editor, Gesture->Start);
        for (u32 Index = 0; Index < Editor->Picked.Count; Index++)
            if (Editor->Picked.Items[Index].Value == Gesture->Subject)
                Next = Index ? Editor->Picked.Items[Index - 1].Value : Top;
    }
    SelectOnly(Editor, Table_Entities, Next);
}

void DropSelection(editor *Editor) {
    if (!Editor->Gesture.HasMoved) {
        ClickSelected(Editor);
        return;
    }
    landing Moved = {0};
    if (KeepStepIf(Editor, ShiftSelection(Editor, &Moved)) && !IsSetEmpty(&Moved.Rows) &&
        KeepStepIf(Editor, ReplaceDisplaced(Editor, &Moved.Rows.Keys[Table_Entities])))
        SelectLanded(Editor, &Moved);
    FreeLanding(&Moved);
}

void FinishBox(editor *Editor) {
    const gesture *Gesture = &Editor->Gesture;
    u64 Chunk = KeyOfCell(Gesture->Last);
    b32 Adds = (Editor->Modifiers & Modifier_Shift) != 0, HadSelection = HasSelection(Editor);
    b32 WithChunks = !Gesture->HasMoved || !(Editor->Modifiers & Modifier_Ctrl);
    cell_range Box = RangeBetween(Gesture->Last, NearestCell(BoardAtMouse(Editor)));
    if (!Adds)
        ClearSelection(Editor);
    if (Gesture->HasMoved)
        SelectInRange(Editor, Box, WithChunks);
    else if (Gesture->Subject)
        SetSelected(Editor, Table_Entities, Gesture->Subject, !Adds || !Gesture->WasSelected);
    else if (AreChunksEditable(Editor) && FindRow(Editor->Document->Level, Table_Chunks, Chunk))
        SetSelected(Editor, Table_Chunks, Chunk, !Adds || !Gesture->WasSelected);
    if (!HadSelection && !HasSelection(Editor))
        ExplainLayersIn(Editor, Box, WithChunks);
}
