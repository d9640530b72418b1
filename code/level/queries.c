// The level queries of the public header.
#include "level/spatial.h"

const struct entity *FindEntity(const level *Level, entity_ref ID) {
    return (const struct entity *)FindRow(Level, Table_Entities, ID);
}

const struct chunk *FindChunk(const level *Level, s32 X, s32 Y) {
    return (const struct chunk *)FindRow(Level, Table_Chunks, KeyOfCell((cell){X, Y}));
}

u32 FindEntitiesInCell(const level *Level, s32 X, s32 Y, entity_ref *IDs, u32 Capacity) {
    u32 Count = 0;
    for (cell_walk Walk = {.Level = Level, .Cell = {X, Y}}; Count < Capacity && NextInCell(&Walk);)
        IDs[Count++] = Walk.ID;
    return Count;
}

const struct level_settings *GetLevelSettings(const level *Level) {
    return (const struct level_settings *)FindRow(Level, Table_Settings, SINGLE_KEY);
}

const char *GetString(const level *Level, string String) {
    return LoadString(&Level->Pool, (const u8 *)&String).Data;
}

const void *GetListItems(const level *Level, list_handle List) {
    return List.Count ? Level->Pool.Bytes.Data + List.At : NULL;
}
