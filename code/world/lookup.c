// Finds a world's levels by ID, by name, by order and by place. Nothing here allocates or reads a file.
#include "world/files.h"

#include "level/spatial.h"

static const world_entry *NumberedEntry(const world_entries *List, u32 Number) {
    return Number && Number <= List->Count ? &List->Items[Number - 1] : NULL;
}

const world_entry *FindWorldLevel(const world *World, tabula_level_ref ID) {
    return NumberedEntry(&World->Levels, GetMapped(&World->ByID, ID));
}

const world_entry *FindMissingLevel(const world *World, tabula_level_ref ID) {
    return NumberedEntry(&World->Missing, GetMapped(&World->ByID, KeyOfMissingLevel(ID)));
}

const world_entry *FindLevelNamed(const world *World, text Name) {
    u32 Number = GetMapped(&World->ByName, HashText(0, Name));
    if (!Number && FindFormatByExtension(Name)) // A packed level or a binary copy has another extension.
        Number = GetMapped(&World->ByName, HashText(0, WithoutExtension(WithoutFinalSeparators(Name))));
    return NumberedEntry(&World->Levels, Number);
}

const world_entry *StartOfWorld(const world *World) {
    return NumberedEntry(&World->Levels, World->Start + 1);
}

static const world_entry *StepInOrder(const world *World, tabula_level_ref ID, s32 Step) {
    const world_entry *Entry = FindWorldLevel(World, ID);
    do
        Entry = Entry ? NumberedEntry(&World->Levels, Entry->Index + 1 + (u32)Step) : NULL;
    while (Entry && Entry->IsSide);
    return Entry;
}

const world_entry *NextWorldLevel(const world *World, tabula_level_ref ID) {
    return StepInOrder(World, ID, 1);
}

const world_entry *PreviousWorldLevel(const world *World, tabula_level_ref ID) {
    return StepInOrder(World, ID, -1);
}

const world_entry *FindNeighbourAt(const world *World, tabula_level_ref ID, point At) {
    const world_entry *From = FindWorldLevel(World, ID);
    if (!From || !From->IsPlaced)
        return NULL;
    ForEach(const world_entry, Entry, &World->Levels) {
        r64 X = At.X + From->Origin.X - Entry->Origin.X - Entry->Bounds.X;
        r64 Y = At.Y + From->Origin.Y - Entry->Origin.Y - Entry->Bounds.Y;
        if (Entry != From && Entry->IsPlaced && Entry->Depth == From->Depth && X >= 0 && Y >= 0 &&
            X < Entry->Bounds.W && Y < Entry->Bounds.H)
            return Entry;
    }
    return NULL;
}

rect MeasureForMap(const level *Level) {
    const art_frame *Frame = FrameOf(Level);
    r32 Pixels = (r32)Maximum(Frame->CellPixels, 1);
    cell_range Cells;
    if (Frame->Size.X > 0 && Frame->Size.Y > 0)
        return (rect){(r32)Frame->Corner.X / Pixels - 0.5F, (r32)Frame->Corner.Y / Pixels - 0.5F,
                      (r32)Frame->Size.X / Pixels, (r32)Frame->Size.Y / Pixels};
    if (!MeasureLevel(Level, &Cells))
        return (rect){-0.5F, -0.5F, 0, 0};
    return (rect){(r32)Cells.Min.X - 0.5F, (r32)Cells.Min.Y - 0.5F, (r32)((r64)Cells.Max.X - Cells.Min.X + 1),
                  (r32)((r64)Cells.Max.Y - Cells.Min.Y + 1)};
}
