#include "editor/board/active_layer.h"

#include "editor/board/actions.h"
#include "level/editing/layer_order.h"

b32 FindActiveLayer(const board *Board, layer *Layer) {
    if (HasLayerRows(ShownLevel(Board)) &&
        FindLayer(ShownLevel(Board), OpenDocument(Board)->ActiveLayer, Layer))
        return true;
    FindLayer(ShownLevel(Board), LayerID_Chunks, Layer);
    return false;
}

void ChooseLayer(board *Board, u32 ID) {
    Board->Gui->NeedsPass |= OpenDocument(Board)->ActiveLayer != ID;
    OpenDocument(Board)->ActiveLayer = ID;
    Board->EntityLayer = LayerForNewEntities(Board);
}

layer PaintedLayer(const board *Board) {
    layer Active, Source;
    FindActiveLayer(Board, &Active);
    b32 HasSource =
        Active.Kind == Layer_Rules &&
        FindLayer(ShownLevel(Board), Active.Row.Source ? Active.Row.Source : LayerID_Chunks, &Source) &&
        (Source.Kind == Layer_Chunks || Source.Kind == Layer_Grid);
    return HasSource ? Source : Active;
}

b32 CheckLayerPaintable(board *Board) {
    problem *Problem = &Board->Writer.Problem;
    layer Layer = PaintedLayer(Board), Active;
    if (FindActiveLayer(Board, &Active) && Active.Kind == Layer_Rules && !CheckLayerIsOpen(Board, Active.ID))
        return false;
    text Name = TextOf(Layer.Name);
    switch (Layer.Kind) {
    case Layer_Chunks:
    case Layer_Entities: return true; // The step is checked, once it is known which of the two it changes.
    case Layer_Group: return Fail(Problem, "%.*s is a group. Choose a layer in it to paint.", Quoted(Name));
    case Layer_Image:
        return Fail(Problem, "%.*s is an image, which can be moved but not painted.", Quoted(Name));
    case Layer_Rules:
        return Fail(Problem, "%.*s has no grid to paint. Choose its source in the inspector.", Quoted(Name));
    case Layer_Tiles:
    case Layer_Grid: break;
    }
    if (!Layer.CellKind)
        return Fail(Problem, "%.*s is a kind of grid that this game lacks.", Quoted(Name));
    return CheckLayerIsOpen(Board, Layer.ID);
}

u32 LayerForNewEntities(const board *Board) {
    layer Layer;
    if (FindActiveLayer(Board, &Layer) && Layer.Kind == Layer_Entities)
        return Layer.ID;
    b32 IsThere = FindLayer(ShownLevel(Board), Board->EntityLayer, &Layer) && Layer.Kind == Layer_Entities;
    return IsThere ? Layer.ID : LayerID_Entities;
}

u32 CreateEntityInLayer(board *Board, text Type, v2 Pos) {
    u32 ID = CreateEntity(&Board->Writer, Type, Pos);
    return ID && PutEntityInLayer(&Board->Writer, ID, LayerForNewEntities(Board)) ? ID : 0;
}

board_view BoardViewOfLayer(const board *Board, const layer *Layer) {
    return ViewOfLayer(&Board->Scene, ShownLevel(Board), Layer, BoardView(Board));
}

cell LayerCellAtMouse(const board *Board, const layer *Layer) {
    return LayerCellAt(Layer, ScreenToBoard(BoardViewOfLayer(Board, Layer), Board->Gui->UI.Mouse));
}

rect LayerCellsOnScreen(const board *Board, const layer *Layer, cell_range Cells) {
    board_view View = BoardViewOfLayer(Board, Layer);
    v2 Min = BoardToScreen(View, CornerOfLayerCell(Layer, Cells.Min));
    v2 Max = BoardToScreen(View, CornerOfLayerCell(Layer, (cell){Cells.Max.X + 1, Cells.Max.Y + 1}));
    return (rect){Min.X, Min.Y, Max.X - Min.X, Max.Y - Min.Y};
}

// "Tiles 2" gives "Tiles".
static text WithoutEndingNumber(text Name) {
    text Stem = Name;
    while (Stem.Size && IsDigit(Stem.Data[Stem.Size - 1]))
        Stem.Size--;
    return Stem.Size > 1 && Stem.Data[Stem.Size - 1] == ' ' ? TextBefore(Stem, Stem.Size - 1) : Name;
}

text MakeUniqueLayerName(board *Board, text Name) {
    layer_list Layers = {0};
    key_map Taken = {0};
    ListLayers(ShownLevel(Board), &Layers);
    ForEach(const layer, Layer, &Layers)
        SetMapped(&Taken, KeyOfLayer(TextOf(Layer->Name)), true);
    text Unique = PushText(&Board->Gui->Scratch, Name), Stem = WithoutEndingNumber(Unique);
    for (u32 Number = 2; GetMapped(&Taken, KeyOfLayer(Unique)); Number++)
        Unique = TextOf(ScratchFormat(Board->Gui, "%.*s %u", Spread(Stem), Number));
    FreeItems(&Layers);
    FreeMap(&Taken);
    return Unique;
}

u32 AddActiveLayer(board *Board, layer_kind Kind, text Name) {
    layer Active;
    u32 Above = FindActiveLayer(Board, &Active) ? Active.ID : Kind == Layer_Entities ? LayerID_Entities : 0;
    u32 ID = AddLayer(&Board->Writer, Kind, MakeUniqueLayerName(Board, Name), Above);
    if (ID && Active.Kind == Layer_Group && Kind != Layer_Group &&
        !MoveLayer(&Board->Writer, ID, Beside_Inside, Above))
        return 0;
    if (ID)
        ChooseLayer(Board, ID);
    return ID;
}
