#include "editor/tool_place.h"

#include "editor/arranging.h"
#include "editor/camera.h"
#include "editor/selection.h"
#include "editor/steps.h"
#include "editor/tool_paint.h"
#include "editor/tool_select.h"

void ChooseEntityType(editor *Editor, text Type) {
    SetBuffer(&Editor->Tools.EntityType, Type);
    Editor->Tools.Tool = Tool_Place;
}

void ChooseChunkType(editor *Editor, text Type) {
    SetBuffer(&Editor->Tools.ChunkType, Type);
    if (!IsPaintingTool(Editor->Tools.Tool))
        Editor->Tools.Tool = Tool_Brush;
}

static text SpellType(editor *Editor, table_id Table, u64 Key) {
    return ReadAddress(Editor->Document->Level, Table, Key, Literal("Type"), &Editor->Text);
}

void PickUpType(editor *Editor) {
    point At = BoardAtMouse(Editor);
    u32 ID = PickEntities(Editor, At);
    if (ID)
        ChooseEntityType(Editor, SpellType(Editor, Table_Entities, ID));
    else if (FindRow(Editor->Document->Level, Table_Chunks, KeyOfCell(NearestCell(At))))
        ChooseChunkType(Editor, SpellType(Editor, Table_Chunks, KeyOfCell(NearestCell(At))));
}

void PlaceAtMouse(editor *Editor, text Type) {
    point At = SnapPoint(Editor, BoardAtMouse(Editor));
    level_writer *Writer = BeginStep(Editor, "Place %.*s", Spread(Type));
    u32 ID = 0;
    if (IsLayerEditable(Editor, KeyOfLayer(Type)))
        ID = CreateEntity(Writer, Type, (v2){(r32)At.X, (r32)At.Y});
    else
        SetProblem(&Writer->Problem, "%.*s is hidden or locked in the Layers panel.", Spread(Type));
    if (ID)
        SelectOnly(Editor, Table_Entities, ID);
    KeepStepIf(Editor, ID && ReplaceDisplaced(Editor));
    PruneSelection(Editor->Document);
}

void DropEntity(editor *Editor, text Type) {
    PlaceAtMouse(Editor, Type);
    Editor->Tools.Tool = Tool_Select;
}

void DropChunk(editor *Editor, text Type) {
    level_writer *Writer = BeginStep(Editor, "Paint %.*s", Spread(Type));
    KeepStepIf(Editor,
               CheckChunksEditable(Editor) && PaintChunk(Writer, NearestCell(BoardAtMouse(Editor)), Type));
}
