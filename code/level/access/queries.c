// The level queries of the public header. While the game may write they see its stage, and while Validate
// runs they note what it reads.
#include "level/access/key_list.h"
#include "level/access/reads.h"
#include "level/access/stage.h"
#include "level/spatial.h"

const u8 *QueryRow(const level *Level, table_id Table, u64 Key) {
    if (Level->Reads)
        NoteRead(Level, Topic_FirstTable + Table, Key);
    return QueriesSeeStage(Level, Table) ? FindStagedRow(Level->Stage, Table, Key)
                                         : FindRow(Level, Table, Key);
}

const struct entity *TabulaFindEntity(const level *Level, entity_ref ID) {
    return (const struct entity *)QueryRow(Level, Table_Entities, ID);
}

const struct chunk *TabulaFindChunk(const level *Level, s32 X, s32 Y) {
    return (const struct chunk *)QueryRow(Level, Table_Chunks, KeyOfCell((cell){X, Y}));
}

const struct level_settings *TabulaGetLevelSettings(const level *Level) {
    return (const struct level_settings *)QueryRow(Level, Table_Settings, SINGLE_KEY);
}

const void *TabulaFindRow(const level *Level, const char *TableName, u32 ID) {
    table_id Table;
    return FindTableWithIDs(Level->Schema, TableName, &Table) ? QueryRow(Level, Table, ID) : NULL;
}

static void BeginIndexQuery(const level *Level, topic Topic, u64 Key) {
    if (Level->Reads)
        NoteRead(Level, Topic, Key);
    if (Level->Stage && Level->Stage->Rules.IsForTool)
        IndexStagedEntities(Level->Stage);
}

u32 TabulaFindEntitiesInCell(const level *Level, s32 X, s32 Y, entity_ref *IDs, u32 Capacity) {
    u32 Count = 0;
    BeginIndexQuery(Level, Topic_EntitiesInCell, KeyOfCell((cell){X, Y}));
    for (cell_walk Walk = {.Level = Level, .Cell = {X, Y}}; Count < Capacity && NextInCell(&Walk);)
        IDs[Count++] = Walk.ID;
    return Count;
}

u32 TabulaCountEntities(const level *Level, u32 Type) {
    BeginIndexQuery(Level, Topic_CountOfType, Type);
    return CountEntitiesOfType((level *)Level, Type);
}

static const key_list *QueryKeys(const level *Level, table_id Table) {
    if (Level->Reads)
        NoteRead(Level, Topic_ListOfKeys, Table);
    if (QueriesSeeStage(Level, Table))
        return ListStagedKeys(Level->Stage, Table);
    RefreshKeyList(&Level->Tables[Table].List, Level, Table, NULL);
    return &Level->Tables[Table].List;
}

tabula_id_list TabulaListEntities(const level *Level) {
    return IDsOfList(QueryKeys(Level, Table_Entities));
}

tabula_cell_list TabulaListChunks(const level *Level) {
    return CellsOfList(QueryKeys(Level, Table_Chunks));
}

tabula_id_list TabulaListRows(const level *Level, const char *TableName) {
    table_id Table;
    if (!FindTableWithIDs(Level->Schema, TableName, &Table))
        return (tabula_id_list){0};
    return IDsOfList(QueryKeys(Level, Table));
}

const char *TabulaGetString(const level *Level, string String) {
    return LoadString(&Level->Pool, (const u8 *)&String).Data;
}

const void *TabulaGetListItems(const level *Level, list_handle List) {
    return List.Count ? Level->Pool.Bytes.Data + List.At : NULL;
}
