// Puts the game's changes to tiles and cells on a stage, from its rules or from a tool.
#include "level/access/game_tool.h"
#include "tiles/access/game_art.h"

static const char *SpellCellsName(const char *Name) {
    return Name[0] ? Name : "numbers";
}

const layer *FindLayerToChange(const level *Level, u32 ID, const char *Cells, cell Cell, problem *Problem) {
    const layer *Layer = FindGamesLayer(Level, ID);
    const char *Held = Layer ? NameOfCells(Level, Layer) : NULL;
    if (!Layer)
        SetProblem(Problem, "the level has no layer %u", ID);
    else if (Layer->Kind == Layer_Rules)
        SetProblem(Problem, "layer %u gets its tiles from rules; change its source instead", ID);
    else if (!Held)
        SetProblem(Problem, "layer %u has no cells", ID);
    else if (Cells && !DoStringsMatch(Held, Cells))
        SetProblem(Problem, "layer %u holds %s, not %.*s", ID, SpellCellsName(Held),
                   Quoted(TextOf(SpellCellsName(Cells))));
    else if (CheckRowKey(LayoutOf(Level, Table_Chunks), KeyOfCell(Cell), Problem))
        return Layer;
    return NULL;
}

u8 *StageCell(stage *Stage, u32 LayerID, const char *Cells, cell Cell) {
    level_writer *Writer = Stage->Writer;
    const layer *Layer =
        FindLayerToChange(Writer->Level, LayerID, Cells ? Cells : "", Cell, &Writer->Problem);
    if (!Layer)
        return NULL;
    table_id Table = Layer->Table;
    if (!Layer->HasTable && Stage->IsReadOnly)
        return memcpy(PushBytes(&Stage->Memory, RoundSizeUp(Layer->CellKind->Size, MAX_ALIGNMENT)),
                      Layer->CellKind->Defaults, Layer->CellKind->Size);
    if (!Layer->HasTable && !RequireCells(Writer, LayerID, &Table))
        return NULL;
    AddStagedTables(Stage);
    u64 Key = KeyOfCell(Cell);
    return FindStagedRow(Stage, Table, Key) ? StageRow(Stage, Table, Key) : StageNewRow(Stage, Table, Key);
}

b32 StageEmptyCell(stage *Stage, u32 LayerID, const char *Cells, cell Cell) {
    const layer *Layer =
        FindLayerToChange(Stage->Writer->Level, LayerID, Cells, Cell, &Stage->Writer->Problem);
    if (Layer && Layer->HasTable)
        StageRemoval(Stage, Layer->Table, KeyOfCell(Cell));
    return Layer != NULL;
}

b32 StageTile(stage *Stage, u32 LayerID, cell Cell, tabula_tile Tile) {
    if (!TABULA_TILE_NUMBER(Tile))
        return StageEmptyCell(Stage, LayerID, TILE_CELLS, Cell);
    u8 *Row = StageCell(Stage, LayerID, TILE_CELLS, Cell);
    if (Row)
        StoreBits(Row, sizeof(Tile), Tile);
    return Row != NULL;
}

#ifndef TABULA_LOADER
static b32 FailToolUnless(game_tool *Tool, const char *Call, b32 Ok) {
    if (!Ok)
        FailTool(Tool, Call, Tool->Stage.Writer->Problem.Text);
    return Ok;
}

b32 TabulaSetTile(const game_context *Context, u32 Layer, s32 X, s32 Y, tabula_tile Tile) {
    game_tool *Tool = ToolForWriting(Context, __func__);
    return Tool && FailToolUnless(Tool, __func__, StageTile(&Tool->Stage, Layer, (cell){X, Y}, Tile));
}

void *TabulaPutCell(const game_context *Context, u32 Layer, const char *Grid, s32 X, s32 Y) {
    game_tool *Tool = ToolForWriting(Context, __func__);
    u8 *Row = Tool ? StageCell(&Tool->Stage, Layer, Grid, (cell){X, Y}) : NULL;
    return Tool && FailToolUnless(Tool, __func__, Row != NULL) ? Row : NULL;
}

b32 TabulaRemoveCell(const game_context *Context, u32 Layer, s32 X, s32 Y) {
    game_tool *Tool = ToolForWriting(Context, __func__);
    return Tool && FailToolUnless(Tool, __func__, StageEmptyCell(&Tool->Stage, Layer, NULL, (cell){X, Y}));
}
#endif
