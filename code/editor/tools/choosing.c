// Choosing a tool and a type, and what the two put down together.
//
// The painting tools paint chunks or entities, whichever the palette last chose. But once an entity has been
// placed, choosing a painting tool goes back to the chunks. That lets a designer, or a script, go from
// painting the ground to placing a piece and back.
//
// In a level with layers, the active one decides instead, and choosing a type makes its layer active.
#include "editor/tools/toolbox.h"

static void ChooseEntityLayer(board *Board) {
    ChooseLayer(Board, HasLayerRows(ShownLevel(Board)) ? LayerForNewEntities(Board) : 0);
}

static paint_choice ChoiceAfterTool(paint_choice Before, const tool *Tool) {
    b32 IsNew = Before == Choice_NewEntity, IsPainted = Before == Choice_PaintedEntities;
    if (DoStringsMatch(Tool->Name, "Place"))
        return IsNew || IsPainted ? Choice_NewEntity : Choice_PlacedEntity;
    if (!Tool->Paints)
        return IsNew ? Choice_PlacedEntity : Before;
    return IsNew || IsPainted ? Choice_PaintedEntities : Choice_Chunks;
}

void ChooseTool(toolbox *Tools, const char *Name) {
    for (u32 Index = 0; Index < Tools->List.Count; Index++)
        if (DoStringsMatch(Tools->List.Items[Index].Name, Name))
            Tools->Current = Index;
    Tools->Choice = ChoiceAfterTool(Tools->Choice, CurrentTool(Tools));
    Tools->IsToolUnused = true;
    Tools->PlacesPictures &= IsToolChosen(Tools, "Place");
    if (IsToolChosen(Tools, "Place") && !Tools->PlacesPictures) // Their tiles are chosen as for a tile layer.
        ChooseEntityLayer(Tools->Board);
    else if (CurrentTool(Tools)->Paints && Tools->Choice == Choice_Chunks &&
             PaintedLayer(Tools->Board).Kind == Layer_Entities)
        Tools->Choice = Choice_NewEntity;
}

static b32 DoesClickCoverOneCell(const toolbox *Tools) {
    return !IsToolChosen(Tools, "Fill") && (!CurrentTool(Tools)->UsesBrushSize || Tools->BrushSize == 1);
}

// A fill or a wide brush that was used on the ground gives way to Place, or the next click would put down
// a crowd of players. One that was chosen just now is meant for the entity.
static void ChooseEntities(toolbox *Tools) {
    ChooseEntityLayer(Tools->Board);
    b32 Paints = CurrentTool(Tools)->Paints, CoversOne = DoesClickCoverOneCell(Tools);
    if (Paints && (Tools->Choice == Choice_PaintedEntities || (Tools->IsToolUnused && !CoversOne))) {
        Tools->Choice = Choice_PaintedEntities;
        return;
    }
    if (!Paints || !CoversOne)
        ChooseTool(Tools, "Place");
    Tools->Choice = Choice_NewEntity;
}

void ChooseChunks(toolbox *Tools) {
    layer Active;
    if (!FindActiveLayer(Tools->Board, &Active) || PaintedLayer(Tools->Board).Kind != Layer_Chunks ||
        !IsLayerOpen(Tools->Board, Active.ID))
        ChooseLayer(Tools->Board, HasLayerRows(ShownLevel(Tools->Board)) ? LayerID_Chunks : 0);
    if (!CurrentTool(Tools)->Paints || Tools->Choice == Choice_PlacedEntity)
        ChooseTool(Tools, "Brush");
    Tools->Choice = Choice_Chunks;
    Tools->IsToolUnused = false;
}

void ChooseType(toolbox *Tools, table_id Table, text Type) {
    SetBuffer(ChosenType(Tools, Table), Type);
    (Table == Table_Chunks ? ChooseChunks : ChooseEntities)(Tools);
    Tools->ChoiceCount++;
}

// An image can only be moved, so it takes the Offset tool in place of one that paints.
void ChooseLayerAndTool(toolbox *Tools, u32 ID) {
    layer_kind Before = PaintedLayer(Tools->Board).Kind;
    b32 PutsDown = CurrentTool(Tools)->Paints || IsToolChosen(Tools, "Place");
    b32 WasOnImage = Before == Layer_Image && IsToolChosen(Tools, "Offset");
    ChooseLayer(Tools->Board, ID);
    layer_kind Kind = PaintedLayer(Tools->Board).Kind;
    if (Kind == Layer_Image && PutsDown)
        ChooseTool(Tools, "Offset");
    else if (Kind != Layer_Image && WasOnImage)
        ChooseTool(Tools, Kind == Layer_Entities ? "Place" : "Brush");
    else if (Kind == Layer_Entities && PutsDown && !UsesEntities(Tools))
        ChooseEntities(Tools);
    else if (Kind != Layer_Entities && IsToolChosen(Tools, "Place"))
        ChooseTool(Tools, "Brush");
    else if (IsToolChosen(Tools, "Frame"))
        ChooseTool(Tools, "Select");
    if (Kind != Layer_Entities)
        Tools->Choice = Choice_Chunks;
    DeselectUneditable(Tools->Board);
}

b32 ChooseStamp(toolbox *Tools, text Prefab) {
    if (!ChoosePrefab(&Tools->Stamp, Prefab))
        return false;
    ChooseTool(Tools, "Prefab");
    Tools->ChoiceCount++;
    return true;
}

b32 UsesEntities(const toolbox *Tools) {
    b32 PaintsChunks = Tools->Choice == Choice_Chunks && HasChunks(Tools->Board->Schema);
    return IsToolChosen(Tools, "Place") ||
           (CurrentTool(Tools)->Paints && !PaintsChunks && !WorksOnLayerCells(Tools));
}

b32 IsTypeInUse(toolbox *Tools, table_id Table, text Type) {
    b32 UsesChunks = CurrentTool(Tools)->Paints && !UsesEntities(Tools) && !WorksOnLayerCells(Tools);
    return (Table == Table_Chunks ? UsesChunks : UsesEntities(Tools)) &&
           TextsMatch(BufferText(ChosenType(Tools, Table)), Type);
}

b32 PlacesOneEntity(const toolbox *Tools) {
    return IsToolChosen(Tools, "Place") ||
           (UsesEntities(Tools) && Tools->Choice != Choice_PaintedEntities && DoesClickCoverOneCell(Tools));
}

void NotePainting(toolbox *Tools) {
    if (UsesEntities(Tools))
        Tools->Choice = IsToolChosen(Tools, "Place") ? Choice_PlacedEntity : Choice_PaintedEntities;
    Tools->IsToolUnused = false;
}
