// The public header's queries about the world.
#include "world/world.h"

static const game_units *UnitsOfLevel(const level *Level) {
    return &LayoutOf(Level, Table_Entities)->Units;
}

u32 TabulaCountLevels(const level *Level) {
    return WorldOfLevel(Level)->Levels.Count;
}

tabula_level_ref TabulaLevelAt(const level *Level, u32 Index) {
    const world *World = WorldOfLevel(Level);
    return Index < World->Levels.Count ? World->Levels.Items[Index].ID : 0;
}

tabula_level_ref TabulaFindLevel(const level *Level, const char *Name) {
    const world_entry *Entry = FindLevelNamed(WorldOfLevel(Level), TextOf(Name));
    return Entry ? Entry->ID : 0;
}

tabula_level_ref TabulaThisLevel(const level *Level) {
    return IDOfLevel(Level);
}

tabula_level_ref TabulaNextLevel(const level *Level, tabula_level_ref ID) {
    const world *World = WorldOfLevel(Level);
    const world_entry *Entry = ID ? NextWorldLevel(World, ID) : StartOfWorld(World);
    return Entry ? Entry->ID : 0;
}

tabula_level_info TabulaGetLevelInfo(const level *Level, tabula_level_ref ID) {
    const world_entry *Entry = FindWorldLevel(WorldOfLevel(Level), ID);
    if (!Entry)
        return (tabula_level_info){.Name = "", .Title = "", .File = ""};
    const game_units *Units = UnitsOfLevel(Level);
    r32 Width = (r32)Units->CellSize[0], Height = (r32)Units->CellSize[1], Zero = (r32)Units->Origin;
    rect Bounds = Entry->Bounds;
    return (tabula_level_info){ID,
                               Entry->Index,
                               Entry->Name,
                               Entry->Title,
                               Entry->IsPlaced,
                               .Origin = {Entry->Origin.X * Width, Entry->Origin.Y * Height},
                               .Corner = {(Bounds.X - Zero) * Width, (Bounds.Y - Zero) * Height},
                               .Size = {Bounds.W * Width, Bounds.H * Height},
                               .IsSide = Entry->IsSide,
                               .File = Entry->File};
}

tabula_level_ref TabulaFindNeighbour(const level *Level, v2 Pos) {
    const game_units *Units = UnitsOfLevel(Level);
    point At = {Pos.X / Units->CellSize[0] + Units->Origin, Pos.Y / Units->CellSize[1] + Units->Origin};
    tabula_level_ref ID = IDOfLevel(Level);
    const world_entry *Entry = FindNeighbourAt(WorldOfLevel(Level), ID, At);
    return Entry ? Entry->ID : 0;
}
