#include "editor/painting/terrain_list.h"

#define NARROWEST_TERRAIN 100 // In unscaled pixels.
#define TERRAIN_LINES 3

static u32 CountTerrainsIn(const u8 *Set) {
    return Minimum(((const terrain_set *)Set)->Terrains.Count, MAX_TERRAINS);
}

static void RefreshTerrainList(terrain_list *List, const tileset *Tileset, const row_store *Sets) {
    u64 Source = HashText(VersionOfTileset(Tileset), TextOf(Tileset->Path));
    if (Source == List->Source)
        return;
    List->Source = Source;
    List->Terrains.Count = 0;
    for (row_walk Walk = BeginWalk(Sets); NextRowOrEnd(&Walk);) {
        for (u32 Number = 1; Number <= CountTerrainsIn(Walk.Row) && List->Terrains.Count < MAX_TERRAINS;
             Number++) {
            IndexTerrainSet(&List->Index, Tileset, (u32)Walk.Key);
            PushItem(&List->Terrains,
                     (listed_terrain){(u32)Walk.Key, Number, SampleOfTerrain(&List->Index, Number)});
        }
    }
}

static void AddTerrainButton(toolbox *Tools, const tileset *Tileset, listed_terrain Terrain) {
    gui *Gui = Tools->Gui;
    terrain_choice Chosen = Tools->TileBrush->Terrain;
    const terrain_set *Set = (const terrain_set *)FindArtRow(Tileset->Data, Art_Terrains, Terrain.Set);
    const char *Name = NameOfTerrain(Gui, Tileset, Terrain.Set, Terrain.Number).Data;
    const char *Command = ScratchFormat(Gui, "Choose Terrain: #%u %u", Terrain.Set, Terrain.Number);
    u64 ID = (u64)Terrain.Set << 8 | Terrain.Number;
    b32 IsChosen =
        Chosen.Set == Terrain.Set && Chosen.Number == Terrain.Number && FindTerrainTileset(Tools) == Tileset;
    AddTileSwatch(Gui,
                  (ui_settings){.Name = ScratchFormat(Gui, "Tile of %s", Name), .ID = ID, .Type = Command},
                  Tileset, Terrain.Sample);
    text SetName = Set->Name.Count ? StringIn(Tileset->Data, Set->Name) : Literal("a set without a name");
    AddButtonWithID(
        &Gui->UI, Name, ID, Command,
        (ui_look){.Style = Style_Item,
                  .IsSelected = IsChosen,
                  .YieldsName = true,
                  .Tooltip = ScratchFormat(Gui, "Paint %s, a terrain of %.*s", Name, Quoted(SetName))});
}

void DeclareTerrainSpreads(toolbox *Tools) {
    static const char *const Names[] = {"Corners", "Edges", "Cells"};
    const tile_brush *Brush = Tools->TileBrush;
    for (terrain_spread Spread = Spread_Corners; Spread <= Spread_Cells; Spread++)
        if (Spread == Spread_Cells || UsesMark(Brush->Index.Kind, Spread == Spread_Corners))
            AddCommandButton(Tools->Gui, Names[Spread],
                             ScratchFormat(Tools->Gui, "Terrain: %s", Names[Spread]),
                             (ui_look){.Height = Measure_Control,
                                       .YieldsName = true,
                                       .IsSelected = Brush->Terrain.Spread == Spread});
}

void DeclareTerrainList(terrain_list *List, toolbox *Tools, const tileset *Tileset) {
    ui *UI = &Tools->Gui->UI;
    RefreshTerrainList(List, Tileset,
                       &Tileset->Data->Tables[ArtTable(Tileset->Data->Schema, Art_Terrains)].Rows);
    if (!List->Terrains.Count)
        return;
    u32 PerLine = Clamp((u32)(InnerWidthOfPanel(UI) / NARROWEST_TERRAIN), 1, List->Terrains.Count);
    PushList(UI, 1, TERRAIN_LINES);
    for (u32 First = 0; First < List->Terrains.Count; First += PerLine) {
        PushUIElement(UI, UI_Row, (ui_settings){.ID = First});
        for (u32 Index = First; Index < First + PerLine; Index++) {
            if (Index < List->Terrains.Count)
                AddTerrainButton(Tools, Tileset, List->Terrains.Items[Index]);
            else
                AddSpace(UI, (InnerWidthOfPanel(UI) - (r32)((PerLine - 1) * Measure_Gap)) / (r32)PerLine);
        }
        PopUIElement(UI);
    }
    PopUIElement(UI);
}

void FreeTerrainList(terrain_list *List) {
    FreeTerrainIndex(&List->Index);
    FreeItems(&List->Terrains);
}
