#include "level/access/key_list.h"
#include "level/access/stage.h"
#include "level/spatial.h"

#define ALWAYS_LOOKED_AT 16 // The public header promises this.

const u8 *FindStagedRow(const stage *Stage, table_id Table, u64 Key) {
    u32 Number = GetMapped(&Stage->Tables.Items[Table].Numbers, Key);
    if (!Number)
        return FindRow(Stage->Writer->Level, Table, Key);
    return Stage->Rows.Items[Number - 1].IsRemoved ? NULL : Stage->Rows.Items[Number - 1].Row;
}

void CollectStagedKeys(const stage *Stage, table_id Table, key_set *Keys) {
    AddStoredKeys(Keys, KeysAsBytes(&Stage->Writer->Level->Tables[Table].Rows.Keys));
    ForEach(const staged_row, Row, &Stage->Rows)
        if (Row->Table == Table)
            (Row->IsRemoved ? RemoveKey : AddKey)(Keys, Row->Key);
}

// The game may still hold an earlier list, so each is kept.
const key_list *ListStagedKeys(stage *Stage, table_id Table) {
    staged_table *Staged = &Stage->Tables.Items[Table];
    if (!Staged->ListNumber) {
        const level_table *Stored = &Stage->Writer->Level->Tables[Table];
        key_set Keys = {0};
        CollectStagedKeys(Stage, Table, &Keys);
        PushItem(&Stage->Lists, (key_list){0});
        ListKeysOfSet(LastItem(&Stage->Lists), &Keys, NULL, Stored->Layout->KeyKind);
        Staged->ListNumber = Stage->Lists.Count;
        FreeKeys(&Keys);
    }
    return &Stage->Lists.Items[Staged->ListNumber - 1];
}

// Row has the entity's values, and Staged->Row what the index keeps behind them.
static void SetIndexed(level *Level, staged_row *Staged, u8 *Row, b32 IsIndexed) {
    const level_table *Entities = &Level->Tables[Table_Entities];
    size_t Size = Entities->Layout->Size, Behind = Entities->Rows.Stride - Size;
    memmove(Row + Size, Staged->Row + Size, Behind);
    if (IsIndexed && Staged->IsIndexed)
        ReindexEntity(Level, Row);
    else if (IsIndexed)
        IndexEntity(Level, (u32)Staged->Key, Row);
    else if (Staged->IsIndexed)
        UnindexEntity(Level, Row);
    memmove(Staged->Row + Size, Row + Size, Behind);
    Staged->IsIndexed = IsIndexed;
}

// The game may write through any pointer at any time, and to look at every entity for every query would take
// quadratic time. So that goes on only while SpareLooks last.
void IndexStagedEntities(stage *Stage) {
    level *Level = Stage->Writer->Level;
    const level_table *Entities = &Level->Tables[Table_Entities];
    u32 Earlier = Stage->IndexedCount;
    if (Earlier <= Stage->SpareLooks)
        Stage->SpareLooks -= Earlier;
    else
        Earlier = Minimum(Earlier, ALWAYS_LOOKED_AT);
    u8 *Scratch = (u8 *)ReserveBytes(&Stage->Value, Entities->Rows.Stride);
    for (u32 Index = Stage->IndexedCount - Earlier; Index < Stage->Asked.Count; Index++) {
        staged_row *Staged = &Stage->Rows.Items[Stage->Asked.Items[Index]];
        u8 *Row = Staged->Row;
        if (Entities->Layout->MirrorCount) {
            Row = memcpy(Scratch, Row, Entities->Layout->Size);
            MirrorFromStruct(Entities->Layout, Row);
        }
        SetIndexed(Level, Staged, Row, !Staged->IsRemoved);
    }
    Stage->IndexedCount = Stage->Asked.Count;
}

void UnindexStagedEntities(stage *Stage) {
    ForEach(staged_row, Staged, &Stage->Rows)
        if (Stage->IndexedCount && Staged->Table == Table_Entities)
            SetIndexed(Stage->Writer->Level, Staged, Staged->Row, Staged->Copy != NULL);
}
