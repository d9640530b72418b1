#include "merge/resolve.h"

#include "level/spatial.h"
#include "merge/fields.h"
#include "merge/phases.h"

typedef struct {
    id_mapper Mapper;
    const level *Level;
} live_filter;

// A row that a value refers to may have been deleted since the conflict was recorded.
static u64 KeepLiveID(const id_mapper *Mapper, table_id Table, u64 ID) {
    return FindRow(((const live_filter *)Mapper)->Level, Table, ID) ? ID : 0;
}

static b32 KeepMemberValue(level_writer *Writer, const conflict *Conflict, text Value) {
    table_id Table = Conflict->Table;
    const struct_layout *Layout = LayoutOf(Writer->Level, Table);
    if (Layout->MainType && TextsMatch(Conflict->Member, Literal(GROUND_MEMBERS)))
        return RecordValue(Writer, Table, Conflict->Key, Layout->Type->Name, TakeWord(&Value)) &&
               RecordValue(Writer, Table, Conflict->Key, Layout->MainType->Name, Value);
    live_filter Filter = {{.Map = KeepLiveID}, Writer->Level};
    if (MapReferencesInText(&Writer->Value, &Writer->Level->Parser, FindAddressed(Layout, Conflict->Member),
                            Value, &Filter.Mapper))
        Value = BufferText(&Writer->Value);
    return RecordValue(Writer, Table, Conflict->Key, Conflict->Member, Value);
}

typedef struct {
    level_writer *Writer;
    resolution Keep;
    u32_array
        *Deleted;   // IDs for each table. They go in one call, as each call looks through every reference.
    key_map Tables; // See KeepTableLines.
} resolver;

static b32 KeepSide(resolver *Resolver, const conflict *Conflict) {
    level_writer *Writer = Resolver->Writer;
    merge_side Side = (merge_side)Resolver->Keep;
    switch (Conflict->Kind) {
    case Conflict_BothChanged: return KeepMemberValue(Writer, Conflict, Conflict->Values[Side]);
    case Conflict_Table:
        return KeepTableLines(Writer->Level, &Resolver->Tables, Conflict, Side, &Writer->Problem);
    case Conflict_Unreadable: return Fail(&Writer->Problem, "%s", Conflict->Message);
    case Conflict_DeletedChanged:
    case Conflict_DeletedUsed: break;
    }
    if (Side == Conflict->Deleter && LayoutOf(Writer->Level, Conflict->Table)->KeyKind != KeyKind_ID)
        return EraseRow(Writer, Conflict->Table, Conflict->Key);
    if (Side == Conflict->Deleter)
        PushItem(&Resolver->Deleted[Conflict->Table], (u32)Conflict->Key);
    return true;
}

// Resolves several conflicts of one row, and reads and writes that row's list of conflicts only once.
static b32 ResolveRow(resolver *Resolver, const conflict *Conflicts, u32 Count) {
    level_writer *Writer = Resolver->Writer;
    key_map Wanted = {0}; // The hash of a conflict's record, to how many equal conflicts are to be resolved.
    for (u32 Index = 0; Index < Count; Index++) {
        u64 Hash = HashText(0, Conflicts[Index].Record);
        SetMapped(&Wanted, Hash, GetMapped(&Wanted, Hash) + 1);
    }
    conflicts Open = {0};
    buffer Rest = {0};
    ListRowConflicts(Writer->Level, Conflicts->Table, Conflicts->Key, &Open);
    u32 Settled = 0;
    ForEach(const conflict, Conflict, &Open.List) {
        u64 Hash = HashText(0, Conflict->Record);
        if (GetMapped(&Wanted, Hash)) {
            SetMapped(&Wanted, Hash, GetMapped(&Wanted, Hash) - 1);
            Open.List.Items[Settled++] = *Conflict;
        } else {
            AppendConflictRecord(&Rest, Conflict->Record);
        }
    }
    b32 Ok = !Settled || RecordValue(Writer, Conflicts->Table, Conflicts->Key, Literal(CONFLICT_COLUMN),
                                     Rest.Size ? BufferText(&Rest) : DefaultValue);
    for (u32 Index = 0; Ok && Resolver->Keep != Keep_Present && Index < Settled; Index++)
        Ok = KeepSide(Resolver, &Open.List.Items[Index]);
    FreeBuffer(&Rest);
    FreeConflicts(&Open);
    FreeMap(&Wanted);
    return Ok || Fail(&Writer->Problem, "%s: %s",
                      NameRow(Writer->Level, Conflicts->Table, Conflicts->Key).Text, Writer->Problem.Text);
}

// Unlike the editor's command, this leaves the layers and the entities that are in a deleted layer.
static b32 VacateLayer(level_writer *Writer, u32 ID) {
    const level *Level = Writer->Level;
    b32 Ok = true;
    for (table_id Table = FirstLayerTable(Level->Schema); Ok && Table < Level->TableCount; Table++)
        Ok = LayoutOf(Level, Table)->LayerID != ID ||
             EraseRows(Writer, Table, &Level->Tables[Table].Rows.Keys);
    for (row_walk Walk = BeginUnorderedWalk(&Level->Tables[Table_Entities].Rows); Ok && NextRow(&Walk);)
        Ok = LayerOfEntity(Level, (u32)Walk.Key) != ID ||
             RecordValue(Writer, Table_Entities, Walk.Key, Literal(LAYER_COLUMN), DefaultValue);
    return Ok;
}

b32 ResolveConflicts(level_writer *Writer, const conflict *Conflicts, u32 Count, resolution Keep) {
    resolver Resolver = {Writer, Keep, .Deleted = Allocate(u32_array, Writer->Level->TableCount)};
    b32 Ok = true;
    for (u32 First = 0, End = 0; Ok && First < Count; First = End) {
        while (End < Count && Conflicts[End].Table == Conflicts[First].Table &&
               Conflicts[End].Key == Conflicts[First].Key)
            End++;
        Ok = ResolveRow(&Resolver, Conflicts + First, End - First);
    }
    EndTableEdits(Writer->Level, &Resolver.Tables);
    ForEach(const u32, ID, &Resolver.Deleted[ArtTable(Writer->Level->Schema, Art_Layers)])
        Ok = Ok && (*ID <= LayerID_Entities || VacateLayer(Writer, *ID));
    for (table_id Table = 0; Table < Writer->Level->TableCount; Table++) {
        u32_array *Deleted = &Resolver.Deleted[Table];
        if (Ok && Deleted->Count) {
            BuildEntityIndex(Writer->Level);
            Ok = DeleteRowsByID(Writer, Table, Deleted->Items, Deleted->Count);
        }
        FreeItems(Deleted);
    }
    Release(Resolver.Deleted);
    return Ok;
}
