#include "play/stage.h"

#include "platform/platform.h"

static void RebuildKeyLists(play_stage *Stage) {
    const level_table *Tables = Stage->Writer.Level->Tables;
    row_walk *Walk = &Stage->Walk;
    Stage->Chunks.Count = Stage->Entities.Count = 0;
    for (ReuseWalk(Walk, &Tables[Table_Chunks].Rows); NextRow(Walk);)
        PushItem(&Stage->Chunks, (play_cell){CellOfKey(Walk->Key).X, CellOfKey(Walk->Key).Y});
    for (ReuseWalk(Walk, &Tables[Table_Entities].Rows); NextRow(Walk);)
        PushItem(&Stage->Entities, (u32)Walk->Key);
}

static void SetListed(u32_array *IDs, u32 ID, b32 IsListed) {
    u32 At = 0;
    for (u32 End = IDs->Count; At < End;) {
        u32 Middle = (At + End) / 2;
        if (IDs->Items[Middle] < ID)
            At = Middle + 1;
        else
            End = Middle;
    }
    b32 WasListed = At < IDs->Count && IDs->Items[At] == ID;
    if (WasListed && !IsListed) {
        memmove(IDs->Items + At, IDs->Items + At + 1, (--IDs->Count - At) * sizeof(u32));
    } else if (IsListed && !WasListed) {
        ReserveItems(IDs, IDs->Count + 1);
        memmove(IDs->Items + At + 1, IDs->Items + At, (IDs->Count++ - At) * sizeof(u32));
        IDs->Items[At] = ID;
    }
}

// Applies the level's latest changes to the lists. Returns false if they must be rebuilt instead.
static b32 UpdateKeyLists(play_stage *Stage) {
    const level *Level = Stage->Writer.Level;
    change_walk Walk;
    if (!Stage->ListedAt || !BeginChanges(Level, Stage->ListedAt - 1, &Walk))
        return false;
    while (NextChange(&Walk)) {
        b32 Exists = FindRow(Level, Walk.Change.Table, Walk.Change.Key) != NULL;
        if (Exists && Walk.Change.Existed)
            continue;
        if (Walk.Change.Table == Table_Chunks)
            return false;
        if (Walk.Change.Table == Table_Entities)
            SetListed(&Stage->Entities, (u32)Walk.Change.Key, Exists);
    }
    return true;
}

play_context BeginStaging(play_stage *Stage) {
    const level *Level = Stage->Writer.Level;
    if (!UpdateKeyLists(Stage))
        RebuildKeyLists(Stage);
    while (Stage->Staged.Count < Level->TableCount)
        PushItem(&Stage->Staged, (key_map){0});
    Stage->ListedAt = Level->Revision + 1;
    return (play_context){
        Level,         Stage->Entities.Items, Stage->Entities.Count, Stage->Chunks.Items, Stage->Chunks.Count,
        .Stage = Stage};
}

static u8 *CopyOfRow(play_stage *Stage, table_id Table, const u8 *Row) {
    size_t Size = LayoutOf(Stage->Writer.Level, Table)->Size;
    return memcpy(PushBytes(&Stage->Memory, Size + 1), Row, Size);
}

static u8 *StageRow(play_stage *Stage, table_id Table, u64 Key) {
    u32 Number = GetMapped(&Stage->Staged.Items[Table], Key);
    if (Number && Stage->Rows.Items[Number - 1].IsNew)
        return Stage->Rows.Items[Number - 1].Copy;
    u8 *Row = FindStoredRow(&Stage->Writer.Level->Tables[Table].Rows, Key);
    // Prepare may be reading the level that is being edited, so its writes go to a throwaway copy.
    if (Row && !Stage->Writer.History)
        return CopyOfRow(Stage, Table, Row);
    if (Row && !Number) {
        PushItem(&Stage->Rows, (staged_row){Table, Key, CopyOfRow(Stage, Table, Row), false});
        SetMapped(&Stage->Staged.Items[Table], Key, Stage->Rows.Count);
    }
    return Row;
}

struct entity *PlayChangeEntity(const play_context *Play, entity_ref ID) {
    return (struct entity *)StageRow(Play->Stage, Table_Entities, ID);
}

struct chunk *PlayChangeChunk(const play_context *Play, s32 X, s32 Y) {
    return (struct chunk *)StageRow(Play->Stage, Table_Chunks, KeyOfCell((cell){X, Y}));
}

struct level_settings *PlayChangeSettings(const play_context *Play) {
    return (struct level_settings *)StageRow(Play->Stage, Table_Settings, SINGLE_KEY);
}

// A new entity gets the lowest free ID, so that a replay gives the same IDs.
struct entity *PlaySpawn(const play_context *Play) {
    play_stage *Stage = Play->Stage;
    const struct_layout *Layout = LayoutOf(Play->Level, Table_Entities);
    while (FindRow(Play->Level, Table_Entities, ++Stage->LastSpawned))
        continue;
    u8 *Row = CopyOfRow(Stage, Table_Entities, Layout->Defaults);
    StoreBits(Row + Layout->Keys[0]->Offset, sizeof(u32), Stage->LastSpawned);
    if (Stage->Writer.History) {
        PushItem(&Stage->Rows, (staged_row){Table_Entities, Stage->LastSpawned, Row, true});
        SetMapped(&Stage->Staged.Items[Table_Entities], Stage->LastSpawned, Stage->Rows.Count);
    }
    return (struct entity *)Row;
}

void PlayDespawn(const play_context *Play, entity_ref ID) {
    if (Play->Stage->Writer.History)
        PushItem(&Play->Stage->Despawned, ID);
}

void PlayEmitSound(const play_context *Play, const char *File, r32 Volume) {
    if (Play->Stage->IsAudible && File)
        Platform()->PlaySound(File, Volume);
}

void *PlayAllocate(const play_context *Play, size_t Size) {
    return PushBytes(&Play->Stage->Memory, Size + 1);
}

// Afterwards the level's row is as it was before the game ran, and the copy holds what the game wrote.
static void SwapWithCopy(play_stage *Stage, const staged_row *Staged) {
    const level_table *Table = &Stage->Writer.Level->Tables[Staged->Table];
    u8 *Row = FindStoredRow(&Table->Rows, Staged->Key);
    ForEachMember(Member, Table->Layout) {
        for (size_t At = Member->Offset, End = At + ValueSize(&Member->Type); At < End; At++) {
            u8 Written = Row[At];
            Row[At] = Staged->Copy[At];
            Staged->Copy[At] = Written;
        }
    }
}

static b32 RecordWrites(play_stage *Stage, const staged_row *Staged) {
    level_writer *Writer = &Stage->Writer;
    const struct_layout *Layout = LayoutOf(Writer->Level, Staged->Table);
    if (Staged->IsNew && !RecordRow(Writer, Edit_AddRow, Staged->Table, Staged->Key))
        return false;
    const u8 *Row = FindRow(Writer->Level, Staged->Table, Staged->Key);
    ForEachMember(Member, Layout) {
        const u8 *Written = Staged->Copy + Member->Offset;
        if (Member->Role == Role_Key || !memcmp(Row + Member->Offset, Written, ValueSize(&Member->Type)))
            continue;
        Stage->Value.Size = 0;
        AppendValue(&Stage->Value, &Writer->Level->Pool, &Member->Type, Written, Enums_AsNames);
        if (!RecordValue(Writer, Staged->Table, Staged->Key, Member->Address, BufferText(&Stage->Value)))
            return Fail(&Writer->Problem, "the rules gave %s a value that it cannot hold: %s",
                        NameRow(Writer->Level, Staged->Table, Staged->Key).Text, Writer->Problem.Text);
    }
    return true;
}

b32 CommitStagedWrites(play_stage *Stage) {
    b32 Ok = true;
    ForEach(const staged_row, Row, &Stage->Rows)
        if (!Row->IsNew)
            SwapWithCopy(Stage, Row);
    ForEach(const staged_row, Row, &Stage->Rows) {
        Ok = Ok && RecordWrites(Stage, Row);
        SetMapped(&Stage->Staged.Items[Row->Table], Row->Key, 0);
    }
    ForEach(const u32, ID, &Stage->Despawned)
        if (Ok && FindRow(Stage->Writer.Level, Table_Entities, *ID))
            Ok = DeleteEntities(&Stage->Writer, ID, 1);
    if (!Ok)
        RevertOpenStep(Stage->Writer.History, Stage->Writer.Level);
    Stage->Rows.Count = Stage->Despawned.Count = Stage->LastSpawned = 0;
    ResetArena(&Stage->Memory);
    return Ok;
}

void FreeStage(play_stage *Stage) {
    FreeWriter(&Stage->Writer);
    FreeItems(&Stage->Entities);
    FreeItems(&Stage->Chunks);
    EndWalk(&Stage->Walk);
    FreeItems(&Stage->Rows);
    ForEach(key_map, Staged, &Stage->Staged)
        FreeMap(Staged);
    FreeItems(&Stage->Staged);
    FreeItems(&Stage->Despawned);
    FreeArena(&Stage->Memory);
    FreeBuffer(&Stage->Value);
    *Stage = (play_stage){0};
}

u32 FindFirstOfType(play_stage *Stage, const char *TypeName) {
    BeginStaging(Stage);
    const level *Level = Stage->Writer.Level;
    const struct_layout *Layout = LayoutOf(Level, Table_Entities);
    const enum_entry *Type = TypeName ? FindEntryByName(Layout->Type->Type.Enum, TextOf(TypeName)) : NULL;
    for (u32 Index = 0; Type && Index < Stage->Entities.Count; Index++)
        if (TypeOfRow(Layout, FindRow(Level, Table_Entities, Stage->Entities.Items[Index])) == Type->Value)
            return Stage->Entities.Items[Index];
    return 0;
}
