#include "editor/tools/place_tool.h"

#include "document/layers.h"
#include "document/selection.h"
#include "document/steps.h"
#include "editor/board/arranging.h"
#include "editor/board/camera.h"
#include "editor/tools/paint_tools.h"
#include "editor/tools/select_tool.h"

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
    else if (AreChunksEditable(Editor) &&
             FindRow(Editor->Document->Level, Table_Chunks, KeyOfCell(NearestCell(At))))
        ChooseChunkType(Editor, SpellType(Editor, Table_Chunks, KeyOfCell(NearestCell(At))));
    else
        ExplainLayersAt(Editor, At, true);
}

void PlaceAtMouse(editor *Editor, text Type) {
    point At = SnapPoint(Editor, BoardAtMouse(Editor));
    level_writer *Writer = BeginStep(Editor, "Place %.*s", Spread(Type));
    u32 ID = CreateEntity(Writer, Type, (v2){(r32)At.X, (r32)At.Y});
    key_set Placed = {0};
    AddKey(&Placed, ID);
    if (KeepStepIf(Editor, ID && ReplaceDisplaced(Editor, &Placed)))
        SelectOnly(Editor, Table_Entities, ID);
    FreeKeys(&Placed);
}

void DropEntity(editor *Editor, text Type) {
    PlaceAtMouse(Editor, Type);
    Editor->Tools.Tool = Tool_Select;
}

void DropChunk(editor *Editor, text Type) {
    level_writer *Writer = BeginStep(Editor, "Paint %.*s", Spread(Type));
    KeepStepIf(Editor, CheckLayerEditable(Editor, Literal(CHUNK_LAYER)) &&
                           PaintChunk(Writer, NearestCell(BoardAtMouse(Editor)), Type));
}
