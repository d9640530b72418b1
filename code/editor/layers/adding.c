#include "editor/board/captions.h"
#include "editor/layers/layers.h"
#include "editor/tools/grid_values.h"

static const struct {
    const char *Command, *Label, *Name;
    layer_kind Kind;
} NewLayers[] = {{"Add Layer: Tiles", "New Tile Layer", "Tiles", Layer_Tiles},
                 {"Add Layer: Rules", "New Rule Layer", "Rules", Layer_Rules},
                 {"Add Layer: Image", "New Image Layer", "Image", Layer_Image},
                 {"Add Layer: Entities", "New Entity Layer", "Entities", Layer_Entities},
                 {"Add Layer: Group", "New Group", "Group", Layer_Group},
                 {"Add Layer: Grid", "New Number Grid", "Grid", Layer_Grid}};

// A new rule layer reads the grid that was being painted, and takes the level's first tileset.
static b32 SetUpRuleLayer(level_writer *Writer, u32 ID, u32 Source) {
    u32 Tileset = 1;
    while (Tileset <= TABULA_MAX_TILESETS && !FindArtRow(Writer->Level, Art_Tilesets, Tileset))
        Tileset++;
    return SetArtValue(Writer, Art_Layers, ID, "Source", "%u", Source) &&
           (Tileset > TABULA_MAX_TILESETS || SetArtValue(Writer, Art_Layers, ID, "Tileset", "%u", Tileset));
}

// The first rule layer is most often the ground, which must not cover the tiles that were painted before it.
static b32 LowerFirstRuleLayer(level_writer *Writer, u32 ID) {
    layer_list Layers = {0};
    u32 Count = 0;
    ListLayers(Writer->Level, &Layers);
    ForEach(const layer, Layer, &Layers)
        Count += Layer->Kind == Layer_Rules;
    FreeItems(&Layers);
    return Count > 1 || MoveLayer(Writer, ID, Beside_Above, LayerID_Chunks);
}

// Grid is the name of one of the game's grids, or null.
static void AddLayerOfKind(panel *Panel, layer_kind Kind, const char *Name, const char *Grid) {
    board *Board = Panel->Board;
    layer Painted = PaintedLayer(Board);
    level_writer *Writer = BeginStep(Board, "Add layer");
    u32 ID = AddActiveLayer(Board, Kind, TextOf(Name));
    b32 Ok = ID && (!Grid || SetArtString(Writer, Art_Layers, ID, "Grid", TextOf(Grid))) &&
             (Kind != Layer_Rules || SetUpRuleLayer(Writer, ID, Painted.Kind == Layer_Grid ? Painted.ID : 0));
    if (Kind == Layer_Rules && Painted.Kind != Layer_Grid && Painted.Kind != Layer_Group)
        Ok = Ok && LowerFirstRuleLayer(Writer, ID);
    if (!KeepStepIf(Board, Ok && (Kind != Layer_Grid || Grid || AddGridValue(Writer, ID))))
        return;
    ClearSelection(ShownDocument(Board)); // The inspector then shows the layer.
    ChooseLayerAndTool(Panel->Tools, ID);
    if (Kind == Layer_Image)
        QueueCommand(&Panel->Gui->UI, ScratchFormat(Panel->Gui, "Choose Value: @0 %u %u; Image",
                                                    ArtTable(Board->Schema, Art_Layers), ID));
    if (Kind == Layer_Rules)
        QueueCommand(&Panel->Gui->UI, "Offer Rule Assistant");
}

void DeclareAddLayerCommands(commands *Commands, panel *Panel) {
    gui *Gui = Panel->Gui;
    const schema *Schema = Panel->Board->Schema;
    for (u32 Index = 0; Index < ArrayCount(NewLayers); Index++)
        if (IsCommand(Commands, NewLayers[Index].Command, "Edit", .Label = NewLayers[Index].Label,
                      .Submenu = NEW_LAYER_MENU, .IsOfferedLast = true,
                      .Symbol = SymbolOfLayer(NewLayers[Index].Kind), .StartsSection = !Index))
            AddLayerOfKind(Panel, NewLayers[Index].Kind, NewLayers[Index].Name, NULL);
    for (u32 Index = BUILT_IN_CELL_KINDS; Index < Schema->CellKindCount; Index++) {
        const char *Grid = Schema->CellKinds[Index].Name, *Name = NameInWords(&Gui->Scratch, TextOf(Grid));
        if (IsCommand(Commands, ScratchFormat(Gui, "Add Layer: Grid %s", Grid), "Edit",
                      .Label = ScratchFormat(Gui, "New %s Grid", Name), .Submenu = NEW_LAYER_MENU,
                      .IsOfferedLast = true, .Symbol = Symbol_GridLayer))
            AddLayerOfKind(Panel, Layer_Grid, Name, Grid);
    }
}
