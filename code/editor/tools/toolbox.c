#include "editor/tools/toolbox.h"

void InitToolbox(toolbox *Tools, inspection *Inspection) {
    board *Board = Inspection->Board;
    *Tools = (toolbox){.Gui = Board->Gui, .Board = Board, .Inspection = Inspection, .BrushSize = 1};
    MakeSamples(&Tools->Samples, Board->Schema);
    ForEach(const sample, Sample, &Tools->Samples.List)
        if (!ChosenType(Tools, Sample->Table)->Size)
            SetBuffer(ChosenType(Tools, Sample->Table), TextOf(Sample->Type->Name));
}

void SyncToolbox(snapshot *Snapshot, toolbox *Tools) {
    SyncValue(Snapshot, Tools->Current);
    SyncText(Snapshot, Tools->EntityType);
    SyncText(Snapshot, Tools->ChunkType);
    SyncText(Snapshot, Tools->PickedField);
    SyncValue(Snapshot, Tools->BrushSize);
    SyncValue(Snapshot, Tools->IsSpaceHeld);
    SyncValue(Snapshot, Tools->Gesture);
    SyncText(Snapshot, Tools->GestureState);
    // The new code may have fewer tools.
    Tools->Current %= Tools->List.Count;
    Tools->Gesture.Tool %= Tools->List.Count;
}

void FreeToolbox(toolbox *Tools) {
    FreeItems(&Tools->List);
    FreeSamples(&Tools->Samples);
    FreeBuffers(&Tools->EntityType, &Tools->ChunkType, &Tools->PickedField, &Tools->GestureState);
    FreeItems(&Tools->Cells);
    FreeItems(&Tools->Handles);
    FreeKeys(&Tools->PreviewKeys);
    FreeItems(&Tools->FillPreview);
}

const tool *CurrentTool(const toolbox *Tools) {
    return &Tools->List.Items[Tools->Current];
}

b32 IsToolAvailable(const toolbox *Tools, const tool *Tool) {
    return !Tool->IsAvailable || Tool->IsAvailable(Tools->Board->Schema);
}

b32 IsToolChosen(const toolbox *Tools, const char *Name) {
    return DoStringsMatch(CurrentTool(Tools)->Name, Name);
}

void ChooseTool(toolbox *Tools, const char *Name) {
    for (u32 Index = 0; Index < Tools->List.Count; Index++)
        if (DoStringsMatch(Tools->List.Items[Index].Name, Name))
            Tools->Current = Index;
}

buffer *ChosenType(toolbox *Tools, table_id Table) {
    return Table == Table_Chunks ? &Tools->ChunkType : &Tools->EntityType;
}

void ChooseType(toolbox *Tools, table_id Table, text Type) {
    SetBuffer(ChosenType(Tools, Table), Type);
    if (Table != Table_Chunks)
        ChooseTool(Tools, "Place");
    else if (!CurrentTool(Tools)->PaintsChunks)
        ChooseTool(Tools, "Brush");
}

b32 IsTypeInUse(toolbox *Tools, table_id Table, text Type) {
    b32 UsesTable = Table == Table_Chunks ? CurrentTool(Tools)->PaintsChunks : IsToolChosen(Tools, "Place");
    return UsesTable && TextsMatch(BufferText(ChosenType(Tools, Table)), Type);
}

char *ReserveGestureState(toolbox *Tools, size_t Size) {
    while (Tools->GestureState.Size < Size)
        AppendByte(&Tools->GestureState, 0);
    return Tools->GestureState.Data;
}

void EndGesture(toolbox *Tools) {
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

b32 IsHovering(const toolbox *Tools) {
    return !Tools->Gui->IsDraggingOnBoard && IsMouseOnBoard(Tools->Board);
}
