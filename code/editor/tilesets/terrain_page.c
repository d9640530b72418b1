// The Tileset panel's page for sets of terrains. terrain_marks.c puts their marks on the tiles.
#include "editor/inspector/inspector.h"
#include "editor/tilesets/terrain_marks.h"

#define MOST_TERRAINS 255 // A mark is a byte.

static const row_store *TerrainSetsInPanel(const tileset_panel *Editor) {
    return &CurrentTileset(Editor->Panel.Board)->Data->Tables[TableInPanel(Editor, Art_Terrains)].Rows;
}

// Also keeps the choices on a set and a terrain that exist.
static void DeclareSetChoice(tileset_panel *Editor) {
    gui *Gui = Editor->Panel.Gui;
    const level *Data = CurrentTileset(Editor->Panel.Board)->Data;
    u32 Count = 0, Index = 0,
        *IDs = PushArray(&Gui->Scratch, u32, TerrainSetsInPanel(Editor)->Keys.Count + 1);
    const char **Names = PushArray(&Gui->Scratch, const char *, TerrainSetsInPanel(Editor)->Keys.Count + 1);
    for (row_walk Walk = BeginWalk(TerrainSetsInPanel(Editor)); NextRowOrEnd(&Walk); Count++) {
        IDs[Count] = (u32)Walk.Key;
        Names[Count] = DescribeRow(Gui, Data, TableInPanel(Editor, Art_Terrains), IDs[Count]);
        Index = IDs[Count] == Editor->Chosen.TerrainSet ? Count : Index;
    }
    if (Count) {
        PushRow(&Gui->UI);
        AddUIElement(
            &Gui->UI, UI_DropDown,
            (ui_settings){
                .Name = "Terrain Set", .ValueLinkedToPtr = &Index, .Options = Names, .OptionCount = Count});
        AddSymbolButton(&Gui->UI, Symbol_Plus, "New Terrain Set", "New Terrain Set", false);
        AddSymbolButton(&Gui->UI, Symbol_Delete, "Remove Terrain Set", "Remove Terrain Set", false);
        PopUIElement(&Gui->UI);
    } else {
        AddCommandButton(Gui, "New Terrain Set", "New Terrain Set", (ui_look){0});
    }
    Editor->Chosen.TerrainSet = IDs[Index];
    if (Count)
        Editor->Chosen.Terrain = Minimum(Maximum(Editor->Chosen.Terrain, 1),
                                         Minimum(ChosenTerrainSet(Editor)->Terrains.Count, MOST_TERRAINS));
}

static void DeclareTerrainLine(tileset_panel *Editor, u32 Index) {
    gui *Gui = Editor->Panel.Gui;
    ui *UI = &Gui->UI;
    const level *Data = CurrentTileset(Editor->Panel.Board)->Data;
    const terrain *Terrains = ListIn(Data, terrain, ChosenTerrainSet(Editor)->Terrains);
    terrain Terrain = Terrains ? Terrains[Index] : (terrain){0};
    PushUIElement(UI, UI_Row, (ui_settings){.ID = Index + 1});
    AddStyledElement(UI, UI_Label, (ui_settings){.Name = "●", .Width = 14}, (ui_look){.Ink = Terrain.Color});
    AddButton(UI, ScratchFormat(Gui, "Terrain %u", Index + 1),
              ScratchFormat(Gui, "Choose Terrain Mark: %u", Index + 1),
              (ui_look){.Style = Style_Item,
                        .Shown = Terrain.Name.Count
                                     ? PushText(&Gui->Scratch, StringIn(Data, Terrain.Name)).Data
                                     : NULL,
                        .IsSelected = Editor->Chosen.Terrain == Index + 1});
    AddSymbolButton(UI, Symbol_Cross, ScratchFormat(Gui, "Remove Terrain %u", Index + 1),
                    ScratchFormat(Gui, "Remove Terrain: %u", Index + 1), false);
    PopUIElement(UI);
}

static void DeclareChosenTerrain(tileset_panel *Editor) {
    ui *UI = &Editor->Panel.Gui->UI;
    u32 Index = Editor->Chosen.Terrain - 1;
    u64 ID = (u64)Editor->Chosen.TerrainSet << 8 | Index;
    row_writer Row = {NULL, TableInPanel(Editor, Art_Terrains), Editor->Chosen.TerrainSet};
    PushRow(UI);
    AddTilesetControl(
        Editor, UI_TextBox, (ui_settings){.Name = "Terrain Name", .ID = ID, .Help = "The terrain's name"},
        (ui_look){0}, Row, TilesetField(Editor, Art_Terrains, "Terrains %u Name", Index), "Rename a terrain");
    AddTilesetControl(Editor, UI_ColorField, (ui_settings){.Name = "Terrain Color", .ID = ID}, (ui_look){0},
                      Row, TilesetField(Editor, Art_Terrains, "Terrains %u Color", Index),
                      "Set a terrain's colour");
    AddTilesetControl(Editor, UI_NumberField,
                      (ui_settings){.Name = "Terrain Weight",
                                    .ID = ID,
                                    .Max = 1000,
                                    .Width = 40,
                                    .Help = "How often the brush takes it where it has a choice"},
                      (ui_look){0}, Row, TilesetField(Editor, Art_Terrains, "Terrains %u Weight", Index),
                      "Set a terrain's weight");
    PopUIElement(UI);
}

void DeclareTerrainPage(tileset_panel *Editor, sheet_input Input) {
    gui *Gui = Editor->Panel.Gui;
    DeclareSetChoice(Editor);
    if (!ChosenTerrainSet(Editor)) {
        AddLabel(
            &Gui->UI,
            "Mark which terrain lies at the corners or edges of each tile. The terrain brush then finds the tiles that fit.",
            Style_Quiet);
        return;
    }
    MarkTerrainsWithMouse(Editor, Input);
    for (u32 Index = 0; Index < Minimum(ChosenTerrainSet(Editor)->Terrains.Count, MOST_TERRAINS); Index++)
        DeclareTerrainLine(Editor, Index);
    if (Editor->Chosen.Terrain)
        DeclareChosenTerrain(Editor);
    AddCommandButton(Gui, "New Terrain", "New Terrain", (ui_look){0});
    AddLabel(&Gui->UI, "Drag over the sheet to mark, or from a mark to erase. Shift marks whole tiles.",
             Style_Quiet);
    AddUIElement(&Gui->UI, UI_Separator, (ui_settings){.Name = "The set"});
    DeclareRowMembers(&Editor->Panel, DocumentInPanel(Editor), TableInPanel(Editor, Art_Terrains),
                      &(u64){Editor->Chosen.TerrainSet}, 1, "Name Kind");
    DeclareRowMembers(&Editor->Panel, DocumentInPanel(Editor), TableInPanel(Editor, Art_Sheet),
                      &(u64){SINGLE_KEY}, 1, "CanFlipX CanFlipY CanTurn");
}

// Each new terrain's hue is far from those before it.
static b32 AppendTerrain(tileset_panel *Editor, row_writer Set) {
    gui *Gui = Editor->Panel.Gui;
    u32 Count = ChosenTerrainSet(Editor)->Terrains.Count;
    color Color = ColorOfHSV((hsv){(r32)((350 + Count * 217) % 360), 0.8F, 1}, 0xFF);
    Editor->Chosen.Terrain = Count + 1;
    return SpliceField(Set, TilesetField(Editor, Art_Terrains, "Terrains"), Count, 0,
                       TextOf(ScratchFormat(Gui, "{ Name: \"Terrain %u\" Color: #%02x%02x%02x }", Count + 1,
                                            Color.R, Color.G, Color.B)));
}

static void AddTerrainSet(tileset_panel *Editor) {
    row_writer Set = BeginRowStep(Editor, Art_Terrains, 0, "Add a terrain set");
    Set.Key = Editor->Chosen.TerrainSet = AddBlankRow(Set.Writer, Set.Table);
    KeepStepIf(Editor->Panel.Board, Set.Key &&
                                        SetArtValue(Set.Writer, Art_Terrains, Set.Key, "Name", "\"Set %u\"",
                                                    TerrainSetsInPanel(Editor)->Keys.Count) &&
                                        AppendTerrain(Editor, Set));
}

void DeclareTerrainCommands(commands *Commands, tileset_panel *Editor) {
    board *Board = Editor->Panel.Board;
    const terrain_set *Chosen = CurrentTileset(Board) ? ChosenTerrainSet(Editor) : NULL;
    s32 Count = Chosen ? (s32)Minimum(Chosen->Terrains.Count, MOST_TERRAINS) : 0, Number = 0;
    u32 ID = Editor->Chosen.TerrainSet;
    if (IsCommand(Commands, "New Terrain Set",
                  .Help = "Terrains that meet each other, such as grass and sand",
                  .IsUnavailable = !CurrentTileset(Board)))
        AddTerrainSet(Editor);
    if (IsCommand(Commands, "Remove Terrain Set", .IsUnavailable = !Chosen)) {
        row_writer Set = BeginRowStep(Editor, Art_Terrains, ID, "Remove a terrain set");
        KeepStepIf(Board, RemoveTerrainMarks(Editor, 0) && EraseRow(Set.Writer, Set.Table, ID));
    }
    if (IsCommand(Commands, "New Terrain", .IsUnavailable = !Chosen, .IsDisabled = Count == MOST_TERRAINS))
        KeepStepIf(Board, AppendTerrain(Editor, BeginRowStep(Editor, Art_Terrains, ID, "Add a terrain")));
    if (IsCommandWithArgument(Commands, "Choose Terrain Mark", .InPlay = InPlay_Continues,
                              .IsUnavailable = !Chosen) &&
        ParseIntegerBetween(Commands->Argument, 1, Count, &Number))
        Editor->Chosen.Terrain = (u32)Number;
    if (IsCommandWithArgument(Commands, "Remove Terrain", .IsUnavailable = !Chosen) &&
        ParseIntegerBetween(Commands->Argument, 1, Count, &Number)) {
        row_writer Set = BeginRowStep(Editor, Art_Terrains, ID, "Remove a terrain");
        KeepStepIf(Board, RemoveTerrainMarks(Editor, (u32)Number) &&
                              SpliceField(Set, TilesetField(Editor, Art_Terrains, "Terrains"),
                                          (u32)Number - 1, 1, Literal("")));
    }
}
