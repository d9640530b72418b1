#include "editor/tools/toolbox.h"

buffer *ChosenType(toolbox *Tools, table_id Table) {
    return Table == Table_Chunks ? &Tools->ChunkType : &Tools->EntityType;
}

void InitToolbox(toolbox *Tools, inspection *Inspection) {
    board *Board = Inspection->Board;
    *Tools = (toolbox){.Gui = Board->Gui, .Board = Board, .Inspection = Inspection, .BrushSize = 1};
    Tools->Stamp = (stamp){Board, .Prefabs.Schema = Board->Schema};
    MakeSamples(&Tools->Samples, Board->Schema);
    ForEach(const sample, Sample, &Tools->Samples.List)
        if (!ChosenType(Tools, Sample->Table)->Size)
            SetBuffer(ChosenType(Tools, Sample->Table), TextOf(Sample->Type->Name));
}

void SyncToolbox(snapshot *Snapshot, toolbox *Tools) {
    SyncValue(Snapshot, Tools->Current);
    SyncText(Snapshot, Tools->EntityType);
    SyncText(Snapshot, Tools->ChunkType);
    SyncValue(Snapshot, Tools->Choice);
    SyncValue(Snapshot, Tools->ChoiceCount);
    SyncStamp(Snapshot, &Tools->Stamp);
    SyncValue(Snapshot, Tools->IsToolUnused);
    SyncText(Snapshot, Tools->PickedField);
    SyncValue(Snapshot, Tools->BrushSize);
    SyncValue(Snapshot, Tools->GridValue);
    SyncValue(Snapshot, Tools->GridOfValue);
    SyncValue(Snapshot, Tools->PlacesPictures);
    SyncValue(Snapshot, Tools->IsSpaceHeld);
    SyncValue(Snapshot, Tools->Gesture);
    SyncValue(Snapshot, Tools->GestureCount);
    SyncText(Snapshot, Tools->GestureState);
    // The new code may have fewer tools.
    Tools->Current %= Tools->List.Count;
    Tools->Gesture.Tool %= Tools->List.Count;
}

void FreeToolbox(toolbox *Tools) {
    FreeItems(&Tools->List);
    FreeSamples(&Tools->Samples);
    FreeStamp(&Tools->Stamp);
    FreeBuffers(&Tools->EntityType, &Tools->ChunkType, &Tools->PickedField, &Tools->GestureState);
    FreeItems(&Tools->Cells);
    FreeItems(&Tools->Handles);
    FreeKeys(&Tools->FillPreview);
    FreeItems(&Tools->Plan.Cells);
    FreeMap(&Tools->Plan.CellBySquare);
    FreeKeys(&Tools->Plan.IDs);
    Release(Tools->Plan.Row);
}

const tool *CurrentTool(const toolbox *Tools) {
    return &Tools->List.Items[Tools->Current];
}

b32 IsToolAvailable(const toolbox *Tools, const tool *Tool) {
    return !Tool->IsUnlisted && (!Tool->IsAvailable || Tool->IsAvailable(Tools->Board->Schema));
}

b32 IsToolChosen(const toolbox *Tools, const char *Name) {
    return DoStringsMatch(CurrentTool(Tools)->Name, Name);
}

b32 WorksOnLayerCells(const toolbox *Tools) {
    if (!OpenDocument(Tools->Board)->ActiveLayer ||
        !(CurrentTool(Tools)->Paints || CurrentTool(Tools)->UsesLayer))
        return false;
    layer_kind Kind = PaintedLayer(Tools->Board).Kind;
    return Kind == Layer_Tiles || Kind == Layer_Grid;
}

char *ReserveGestureState(toolbox *Tools, size_t Size) {
    while (Tools->GestureState.Size < Size)
        AppendByte(&Tools->GestureState, 0);
    return Tools->GestureState.Data;
}

void EndGesture(toolbox *Tools) {
    Tools->GestureCount += Tools->Gui->IsDraggingOnBoard && !Tools->Gesture.IsPanning;
    Tools->Gui->IsDraggingOnBoard = false;
    Tools->Gesture = (gesture){0};
    Tools->GestureState.Size = 0;
    Tools->Board->Drag = (selection_drag){0};
}

void CancelGesture(toolbox *Tools) {
    if (Tools->Gui->IsDraggingOnBoard) {
        AbandonStep(ShownDocument(Tools->Board));
        PruneSelection(ShownDocument(Tools->Board));
    }
    EndGesture(Tools);
}

b32 CancelIfOffBoard(toolbox *Tools) {
    if (IsMouseOnBoard(Tools->Board))
        return false;
    CancelGesture(Tools);
    return true;
}

b32 IsRightDrag(const toolbox *Tools) {
    return Tools->Gesture.Button == Button_Right;
}

b32 IsHovering(const toolbox *Tools) {
    return !Tools->Gui->IsDraggingOnBoard && IsMouseOnBoard(Tools->Board);
}
