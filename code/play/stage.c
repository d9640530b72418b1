#include "play/stage.h"

#include "level/access/key_list.h"
#include "platform/platform.h"
#include "tiles/access/game_art.h"

// Prepare has no history. It may be reading the level that is being edited, so its writes go nowhere.
play_context BeginStaging(play_stage *Stage) {
    level *Level = Stage->Writer.Level;
    RefreshKeyList(&Stage->Entities, Level, Table_Entities, NULL);
    RefreshKeyList(&Stage->Chunks, Level, Table_Chunks, NULL);
    BeginStage(&Stage->Writes, &Stage->Writer, !Stage->Writer.History);
    if (Stage->Writer.History)
        Level->Stage = &Stage->Writes;
    Stage->LastSpawned = 0;
    Stage->IsOutOfIDs = false;
    return (play_context){.Level = Level,
                          .Entities = Stage->Entities.IDs.Items,
                          .EntityCount = Stage->Entities.IDs.Count,
                          .Chunks = Stage->Chunks.Cells.Items,
                          .ChunkCount = Stage->Chunks.Cells.Count,
                          .Stage = Stage};
}

struct entity *TabulaPlayChangeEntity(const play_context *Play, entity_ref ID) {
    return (struct entity *)StageRow(&Play->Stage->Writes, Table_Entities, ID);
}

struct chunk *TabulaPlayChangeChunk(const play_context *Play, s32 X, s32 Y) {
    stage *Stage = &Play->Stage->Writes;
    u64 Key = KeyOfCell((cell){X, Y});
    b32 IsRemoved = QueriesSeeStage(Play->Level, Table_Chunks) && !FindStagedRow(Stage, Table_Chunks, Key);
    return IsRemoved ? NULL : (struct chunk *)StageRow(Stage, Table_Chunks, Key);
}

b32 TabulaPlaySetTile(const play_context *Play, u32 Layer, s32 X, s32 Y, tabula_tile Tile) {
    return StageTile(&Play->Stage->Writes, Layer, (cell){X, Y}, Tile);
}

void *TabulaPlayPutCell(const play_context *Play, u32 Layer, const char *Grid, s32 X, s32 Y) {
    return StageCell(&Play->Stage->Writes, Layer, Grid, (cell){X, Y});
}

b32 TabulaPlayRemoveCell(const play_context *Play, u32 Layer, s32 X, s32 Y) {
    return StageEmptyCell(&Play->Stage->Writes, Layer, NULL, (cell){X, Y});
}

struct level_settings *TabulaPlayChangeSettings(const play_context *Play) {
    return (struct level_settings *)StageRow(&Play->Stage->Writes, Table_Settings, SINGLE_KEY);
}

void *TabulaPlayChangeRow(const play_context *Play, const char *TableName, u32 ID) {
    table_id Table;
    if (!FindTableWithIDs(Play->Level->Schema, TableName, &Table))
        return NULL;
    return StageRow(&Play->Stage->Writes, Table, ID);
}

// A new entity gets the lowest free ID, so that a replay gives the same IDs.
struct entity *TabulaPlaySpawn(const play_context *Play) {
    play_stage *Stage = Play->Stage;
    while (FindRow(Play->Level, Table_Entities, ++Stage->LastSpawned))
        continue;
    Stage->IsOutOfIDs = Stage->LastSpawned > LayoutOf(Play->Level, Table_Entities)->MaxNewID;
    if (Stage->IsOutOfIDs)
        return (struct entity *)MakeSpareRow(&Stage->Writes, Table_Entities);
    return (struct entity *)StageNewRow(&Stage->Writes, Table_Entities, Stage->LastSpawned);
}

void TabulaPlayDespawn(const play_context *Play, entity_ref ID) {
    StageRemoval(&Play->Stage->Writes, Table_Entities, ID);
}

void TabulaPlayEmitSound(const play_context *Play, const char *File, r32 Volume) {
    if (Play->Stage->IsAudible && File)
        Platform()->PlaySound(File, Volume);
}

void *TabulaPlayAllocate(const play_context *Play, size_t Size) {
    return PushBytes(&Play->Stage->Memory, RoundSizeUp(Size + 1, MAX_ALIGNMENT));
}

b32 CommitStagedWrites(play_stage *Stage) {
    Stage->Writer.Level->Stage = NULL;
    ResetArena(&Stage->Memory);
    if (!Stage->IsOutOfIDs)
        return CommitStage(&Stage->Writes);
    DiscardStage(&Stage->Writes);
    return Fail(&Stage->Writer.Problem, "the rules spawned an entity, and all IDs up to %u are taken",
                LayoutOf(Stage->Writer.Level, Table_Entities)->MaxNewID);
}

void FreePlayStage(play_stage *Stage) {
    FreeWriter(&Stage->Writer);
    FreeKeyList(&Stage->Entities);
    FreeKeyList(&Stage->Chunks);
    FreeStage(&Stage->Writes);
    FreeArena(&Stage->Memory);
    *Stage = (play_stage){0};
}

u32 FindFirstOfType(play_stage *Stage, const char *TypeName) {
    const level *Level = Stage->Writer.Level;
    const struct_layout *Layout = LayoutOf(Level, Table_Entities);
    const enum_entry *Type = TypeName ? FindEntryByName(Layout->Type->Type.Enum, TextOf(TypeName)) : NULL;
    const u32_array *IDs = &Stage->Entities.IDs;
    RefreshKeyList(&Stage->Entities, Level, Table_Entities, NULL);
    for (u32 Index = 0; Type && Index < IDs->Count; Index++)
        if (TypeOfRow(Layout, FindRow(Level, Table_Entities, IDs->Items[Index])) == Type->Value)
            return IDs->Items[Index];
    return 0;
}
