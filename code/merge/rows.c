// The merge has two steps. The first finds the rows that one side deleted and the other still needs, because
// it changed them or refers to them. Those are "retained": they stay in the level, with a conflict. The
// second merges each row that either side touched, field by field.
#include "level/item_columns.h"
#include "merge/diff.h"
#include "merge/lines.h"
#include "merge/phases.h"

typedef struct {
    const level *Base, *Sides[Side_Count];
    level_diff Diffs[Side_Count];
    field_list Fields; // Of the row being looked at.

    array_of(conflict) Deletions; // One for each retained row.
    key_map *Retained;            // For each table, a row's key to its index in Deletions, plus one.

    text LevelConflicts;
    buffer *Edits;
    buffer Conflicts;     // The new conflicts of the row being merged, apart from those in TypeConflicts.
    buffer TypeConflicts; // Those over Type and MainType, in a table that has both.
    buffer Values[Side_Count], BaseValue, Scratch;
    arena Arena;
} row_merger;

static b32 HasDeleted(const row_merger *Merger, merge_side Side, table_id Table, u64 ID) {
    return !FindRow(Merger->Sides[Side], Table, ID) && FindRow(Merger->Base, Table, ID);
}

static void RetainRow(row_merger *Merger, conflict Deletion) {
    Deletion.Detail = PushText(&Merger->Arena, Deletion.Detail);
    PushItem(&Merger->Deletions, Deletion);
    SetMapped(&Merger->Retained[Deletion.Table], Deletion.Key, Merger->Deletions.Count);
}

static b32 HasDeletedLayerOf(const row_merger *Merger, merge_side Side, table_id Table) {
    u32 ID = LayoutOf(Merger->Base, Table)->LayerID;
    return ID && HasDeleted(Merger, Side, ArtTable(Merger->Base->Schema, Art_Layers), ID);
}

// Retains the layer or tileset that the keeper's row needs, if the other side has deleted it.
static void RetainArt(row_merger *Merger, merge_side Keeper, row_ref User, art_table Art, u32 ID) {
    table_id Table = ArtTable(Merger->Base->Schema, Art);
    if (!HasDeleted(Merger, OtherSide(Keeper), Table, ID) || !FindRow(User.Level, Table, ID) ||
        GetMapped(&Merger->Retained[Table], ID))
        return;
    const struct_layout *Cells = Art == Art_Layers ? LayoutOf(User.Level, User.Table)->CellKind : NULL;
    row_name Name = NameRow(User.Level, User.Table, User.Key);
    const char *Detail = Cells ? PushFormat(&Merger->Arena, "%ss", Cells->Noun) : Name.Text;
    RetainRow(Merger, (conflict){Cells ? Conflict_DeletedChanged : Conflict_DeletedUsed, Table, ID,
                                 .Deleter = OtherSide(Keeper), .Detail = TextOf(Detail)});
}

static void RetainChangedRows(row_merger *Merger, merge_side Keeper) {
    const level_diff *Diff = &Merger->Diffs[Keeper];
    buffer Names = {0};
    ForEach(const row_change, Row, &Diff->Rows) {
        if (Row->Kind != Change_Changed || FindRow(Merger->Sides[OtherSide(Keeper)], Row->Table, Row->Key) ||
            HasDeletedLayerOf(Merger, OtherSide(Keeper), Row->Table))
            continue;
        member_changes Members = ListMemberChanges(Diff, Row, &Merger->Arena);
        Names.Size = 0;
        for (u32 Member = 0; Member < Members.Count; Member++)
            AppendFormat(&Names, "%s%.*s", Member ? ", " : "", Spread(Members.Items[Member].Field.Name));
        RetainRow(Merger, (conflict){Conflict_DeletedChanged, Row->Table, Row->Key,
                                     .Deleter = OtherSide(Keeper), .Detail = BufferText(&Names)});
    }
    FreeBuffer(&Names);
}

static leaf_walk WalkField(row_ref Row, const row_field *Field) {
    return WalkLeaves(&Row.Level->Pool, Field->Member, Row.Row + Field->Member->Offset);
}

// Keeper is the side that did not delete. Lists the targets of the references in its value that it did not
// newly make: all of them if the other side has the same value, or else those in the base. The list is empty
// if the other side deleted the row, or both changed the value differently.
static key_map ListOldReferences(const row_merger *Merger, merge_side Keeper, row_ref Row,
                                 const row_field *Field) {
    key_map Old = {0};
    row_ref Base = RowRef(Merger->Base, Row.Table, Row.Key),
            Other = RowRef(Merger->Sides[OtherSide(Keeper)], Row.Table, Row.Key);
    if (!Other.Row)
        return Old;
    b32 IsAgreed = FieldsMatch(Row, Other, Field);
    if (!IsAgreed && !(Base.Row && (FieldsMatch(Base, Other, Field) || FieldsMatch(Base, Row, Field))))
        return Old;
    for (leaf_walk Walk = WalkField(IsAgreed ? Row : Base, Field); NextReference(&Walk);)
        SetMapped(&Old, TargetOfLeaf(&Walk.Leaf), 1);
    return Old;
}

static void RetainRowsInField(row_merger *Merger, merge_side Keeper, row_ref Row, const row_field *Field) {
    key_map Old = {0};
    b32 KnowsOld = false;
    for (leaf_walk Walk = WalkField(Row, Field); NextReference(&Walk);) {
        u64 Target = TargetOfLeaf(&Walk.Leaf), ID = (u32)Target;
        table_id Table = TableOfTarget(Target);
        if (!HasDeleted(Merger, OtherSide(Keeper), Table, ID) || !FindRow(Row.Level, Table, ID) ||
            GetMapped(&Merger->Retained[Table], ID))
            continue;
        Old = KnowsOld ? Old : ListOldReferences(Merger, Keeper, Row, Field);
        KnowsOld = true;
        row_name Referrer = NameRow(Row.Level, Row.Table, Row.Key);
        if (!GetMapped(&Old, Target))
            RetainRow(Merger, (conflict){Conflict_DeletedUsed, Table, ID, .Deleter = OtherSide(Keeper),
                                         .Detail = TextOf(Referrer.Text)});
    }
    FreeMap(&Old);
}

static void RetainTileset(row_merger *Merger, merge_side Keeper, row_ref Row, tabula_tile Tile) {
    if (TABULA_TILE_NUMBER(Tile))
        RetainArt(Merger, Keeper, Row, Art_Tilesets, TABULA_TILESET_OF(Tile));
}

// A tile refers to its tileset, and an entity to its layer. A value that the deleter left there does not
// count.
static void RetainArtInField(row_merger *Merger, merge_side Keeper, row_ref Row, const row_field *Field) {
    row_ref Base = RowRef(Merger->Base, Row.Table, Row.Key),
            Other = RowRef(Merger->Sides[OtherSide(Keeper)], Row.Table, Row.Key);
    if (Other.Row && (FieldsMatch(Row, Other, Field) || (Base.Row && FieldsMatch(Row, Base, Field))))
        return;
    if (Field->Member) {
        for (leaf_walk Walk = WalkField(Row, Field); NextLeaf(&Walk);)
            if (Walk.Leaf.Member->Type.Kind == Kind_Tile)
                RetainTileset(Merger, Keeper, Row, (u32)LoadBits(Walk.Leaf.Item, sizeof(tabula_tile)));
    } else if (Row.Table == Table_Entities && NamesMatch(Field->Name, Literal(PICTURE_COLUMN))) {
        RetainTileset(Merger, Keeper, Row, PictureOfEntity(Row.Level, (u32)Row.Key));
    } else if (Row.Table == Table_Entities && NamesMatch(Field->Name, Literal(LAYER_COLUMN))) {
        RetainArt(Merger, Keeper, Row, Art_Layers, LayerOfEntity(Row.Level, (u32)Row.Key));
    }
}

static void RetainReferredRows(row_merger *Merger, merge_side Keeper, table_id Table, u64 Key) {
    row_ref Row = RowRef(Merger->Sides[Keeper], Table, Key);
    if (!Row.Row)
        return;
    ListFields(Row, Row, &Merger->Fields);
    RetainArt(Merger, Keeper, Row, Art_Layers, LayoutOf(Row.Level, Table)->LayerID);
    ForEach(const row_field, Field, &Merger->Fields) {
        if (IsReferenceField(Field))
            RetainRowsInField(Merger, Keeper, Row, Field);
        if (!Field->Member || HasTileLeaves(Field->Member))
            RetainArtInField(Merger, Keeper, Row, Field);
    }
}

// A retained layer gets all of its cells back, and those need their tilesets.
static void RetainForCells(row_merger *Merger, merge_side Keeper, u64 LayerID) {
    const level *Level = Merger->Sides[Keeper];
    for (table_id Table = FirstLayerTable(Level->Schema); Table < Level->TableCount; Table++)
        for (row_walk Walk = BeginUnorderedWalk(&Level->Tables[Table].Rows);
             LayoutOf(Level, Table)->LayerID == LayerID && NextRow(&Walk);)
            RetainReferredRows(Merger, Keeper, Table, Walk.Key);
}

static void RetainNeededRows(row_merger *Merger) {
    for (merge_side Side = 0; Side < Side_Count; Side++) {
        RetainChangedRows(Merger, Side);
        ForEach(const row_change, Row, &Merger->Diffs[Side].Rows)
            RetainReferredRows(Merger, Side, Row->Table, Row->Key);
    }
    // A retained row needs the rows that it refers to, so the list grows during this loop.
    for (u32 Index = 0; Index < Merger->Deletions.Count; Index++) {
        conflict Deletion = Merger->Deletions.Items[Index];
        RetainReferredRows(Merger, OtherSide(Deletion.Deleter), Deletion.Table, Deletion.Key);
        if (Deletion.Table == ArtTable(Merger->Base->Schema, Art_Layers))
            RetainForCells(Merger, OtherSide(Deletion.Deleter), Deletion.Key);
    }
}

typedef struct {
    row_ref Base;
    row_ref Sides[Side_Count]; // If one side lacks the row, both are the other side's.
    row_ref Target;            // The row in our level, which the edits change.
    conflicts Open[Side_Count], OpenInBase;
    key_map SettledByBoth; // By HashName: the members with a conflict in the base that both sides resolved.
    key_map ChangedItems[Side_Count]; // By HashName. See MarkChangedItems.
    u32 TypeClashes;
} row_versions;

typedef struct {
    id_mapper Mapper;
    const row_merger *Merger;
    merge_side Side;
    b32 KeepsRetained;
} survivor_filter;

// Removes the references to the rows that a side deleted.
static u64 KeepSurvivor(const id_mapper *Mapper, table_id Table, u64 ID) {
    const survivor_filter *Filter = (const survivor_filter *)Mapper;
    b32 IsKept = !HasDeleted(Filter->Merger, Filter->Side, Table, ID) ||
                 (Filter->KeepsRetained && GetMapped(&Filter->Merger->Retained[Table], ID));
    return IsKept ? ID : 0;
}

// The side that deleted a row also removed the references to it. If the row is retained they are put back, so
// that keeping the row restores it whole. Keeping the deletion removes them again.
static text RestoreReferences(row_merger *Merger, const row_versions *Row, const row_field *Field,
                              merge_side Side, text Value) {
    survivor_filter Filter = {{.Map = KeepSurvivor}, Merger, Side, false};
    if (!Merger->Deletions.Count || !IsReferenceField(Field) || !Row->Base.Row ||
        !MapReferences(&Merger->Scratch, Row->Base, Field->Member, &Filter.Mapper) ||
        !TextsMatch(Value, BufferText(&Merger->Scratch)))
        return Value;
    Filter.KeepsRetained = true;
    MapReferences(&Merger->Values[Side], Row->Base, Field->Member, &Filter.Mapper);
    return BufferText(&Merger->Values[Side]);
}

static void MarkConflictMembers(const conflicts *Open, key_map *Names, b32 IsMarked) {
    ForEach(const conflict, Conflict, &Open->List)
        for (text Members = Conflict->Member; Members.Size;) // It may be GROUND_MEMBERS.
            SetMapped(Names, HashName(TakeUntil(&Members, '+')), IsMarked ? 1 : 0);
}

static void SetMergedValue(row_merger *Merger, row_ref Target, const row_field *Field, text Value) {
    if (!FieldTextsMatch(Value, FormatField(Target, Field, &Merger->Scratch)))
        EncodeEdit(Merger->Edits, Merger->Base->Schema,
                   &(edit){Edit_Set, Target.Table, Target.Key, Field->Name, .After = Value});
}

// The member with struct items that a field is, or whose items' unknown member it holds, as Waves.Old does.
static const member *OwnerOfItems(const struct_layout *Layout, const row_field *Field) {
    if (Field->Member)
        return Field->Member->Type.Struct ? Field->Member : NULL;
    return FindItemOwner(Layout, Field->Name, &(text){0});
}

// Such a kept column matches its member item for item, so a change to either counts as a change to both.
static void MarkChangedItems(row_merger *Merger, row_versions *Row, merge_side Side) {
    const struct_layout *Layout = LayoutOf(Merger->Base, Row->Base.Table);
    if (!Row->Base.Row)
        return;
    ListFields(Row->Base, Row->Sides[Side], &Merger->Fields);
    ForEach(const row_field, Field, &Merger->Fields)
        if (OwnerOfItems(Layout, Field) && !FieldsMatch(Row->Base, Row->Sides[Side], Field))
            SetMapped(&Row->ChangedItems[Side], HashName(OwnerOfItems(Layout, Field)->Name), 1);
}

static b32 HaveBothChangedItems(const row_versions *Row, const row_field *Field) {
    if (!Row->ChangedItems[Side_Ours].Count)
        return false;
    const member *Owner = OwnerOfItems(LayoutOf(Row->Base.Level, Row->Base.Table), Field);
    return Owner && GetMapped(&Row->ChangedItems[Side_Ours], HashName(Owner->Name)) &&
           GetMapped(&Row->ChangedItems[Side_Theirs], HashName(Owner->Name));
}

static void MergeField(row_merger *Merger, row_versions *Row, const row_field *Field) {
    if (Row->Target.Row == Row->Sides[Side_Ours].Row &&
        FieldsMatch(Row->Target, Row->Sides[Side_Theirs], Field))
        return;
    text Base = FormatField(Row->Base, Field, &Merger->BaseValue),
         Ours = FormatField(Row->Sides[Side_Ours], Field, &Merger->Values[Side_Ours]),
         Theirs = FormatField(Row->Sides[Side_Theirs], Field, &Merger->Values[Side_Theirs]);
    // If both sides resolved a conflict in the base, then keeping the base's value counts as a change too.
    b32 HaveBothChosen = Row->SettledByBoth.Count && GetMapped(&Row->SettledByBoth, HashName(Field->Name));
    HaveBothChosen |= HaveBothChangedItems(Row, Field);
    b32 HaveWeChanged = HaveBothChosen || !FieldTextsMatch(Base, Ours),
        HaveTheyChanged = HaveBothChosen || !FieldTextsMatch(Base, Theirs);
    text Value = HaveWeChanged ? Ours : Theirs;
    if (HaveWeChanged != HaveTheyChanged)
        Value = RestoreReferences(Merger, Row, Field, HaveWeChanged ? Side_Ours : Side_Theirs, Value);
    b32 Clashes = HaveWeChanged && HaveTheyChanged && !FieldTextsMatch(Ours, Theirs);
    if (Clashes && !HaveBothChosen && MergeFlags(Field, (text[]){Base, Ours, Theirs}, &Merger->BaseValue)) {
        Value = BufferText(&Merger->BaseValue);
        Clashes = false;
    }
    SetMergedValue(Merger, Row->Target, Field, Value);
    if (Clashes) {
        conflict Conflict = {Conflict_BothChanged, .Member = Field->Name, .Values = {Ours, Theirs}};
        const struct_layout *Layout = LayoutOf(Merger->Base, Row->Target.Table);
        b32 IsType = Layout->MainType && (Field->Member == Layout->Type || Field->Member == Layout->MainType);
        Row->TypeClashes += IsType ? 1 : 0;
        AppendConflict(IsType ? &Merger->TypeConflicts : &Merger->Conflicts, &Conflict);
    }
}

// A row's value as a conflict holds it. Members is one name, or GROUND_MEMBERS.
static text FormatConflictValue(row_merger *Merger, row_ref Row, text Members, buffer *Out) {
    Out->Size = 0;
    while (Members.Size) {
        text Name = TakeUntil(&Members, '+');
        row_field Field = {Name, FindAddressed(Row.Level->Tables[Row.Table].Layout, Name)};
        AppendConflictRecord(Out, FormatField(Row, &Field, &Merger->Scratch));
    }
    return BufferText(Out);
}

// Replaces the conflicts over Type and over MainType with one over both, as painting sets both.
static void JoinTypeConflicts(row_merger *Merger, const row_versions *Row) {
    conflict Conflict = {Conflict_BothChanged, .Member = Literal(GROUND_MEMBERS)};
    for (merge_side Side = 0; Side < Side_Count; Side++)
        Conflict.Values[Side] =
            FormatConflictValue(Merger, Row->Sides[Side], Conflict.Member, &Merger->Values[Side]);
    Merger->TypeConflicts.Size = 0;
    AppendConflict(&Merger->TypeConflicts, &Conflict);
}

// A conflict from an earlier merge is out of date once they have changed the value that it holds for them.
static b32 IsSuperseded(row_merger *Merger, const row_versions *Row, const conflict *Earlier) {
    if (Earlier->Kind != Conflict_BothChanged || !Row->Base.Row || !Row->Sides[Side_Theirs].Row)
        return false;
    text Base = FormatConflictValue(Merger, Row->Base, Earlier->Member, &Merger->BaseValue);
    return TextsMatch(Base, Earlier->Values[Side_Theirs]) &&
           !TextsMatch(Base, FormatConflictValue(Merger, Row->Sides[Side_Theirs], Earlier->Member,
                                                 &Merger->Values[Side_Theirs]));
}

static text_array ListRecords(row_merger *Merger, const conflicts *Open) {
    text_array Records = {.Items = PushArray(&Merger->Arena, text, Open->List.Count)};
    for (; Records.Count < Open->List.Count; Records.Count++)
        Records.Items[Records.Count] = Open->List.Items[Records.Count].Record;
    return Records;
}

// Conflicts from earlier merges stay open unless a side resolved them. They are written after the new ones,
// because an unreadable conflict takes in all the text that follows it.
static void MergeConflictColumn(row_merger *Merger, const row_versions *Row) {
    text_array Base = ListRecords(Merger, &Row->OpenInBase),
               Ours = ListRecords(Merger, &Row->Open[Side_Ours]),
               Theirs = ListRecords(Merger, &Row->Open[Side_Theirs]);
    Ours.Count = 0;
    for (u32 Index = 0; Index < Row->Open[Side_Ours].List.Count; Index++)
        if (Base.Count || !IsSuperseded(Merger, Row, &Row->Open[Side_Ours].List.Items[Index]))
            Ours.Items[Ours.Count++] = Ours.Items[Index];
    merged_lines Earlier = MergeLines(&Base, &Ours, &Theirs);
    buffer *All = &Merger->Conflicts;
    if (Merger->TypeConflicts.Size)
        AppendConflictRecord(All, BufferText(&Merger->TypeConflicts));
    conflicts New = {0};
    if (Earlier.Both.Count)
        ParseConflicts(BufferText(All), Row->Target.Table, Row->Target.Key, &New);
    text_array Records = ListRecords(Merger, &New), StillOpen = {0};
    ListLinesNotIn(&Earlier.Both, &Records, &StillOpen);
    ForEach(const text, Record, &StillOpen)
        AppendConflictRecord(All, *Record);
    SetMergedValue(Merger, Row->Target, &(row_field){Literal(CONFLICT_COLUMN), NULL},
                   All->Size ? BufferText(All) : DefaultValue);
    FreeMergedLines(&Earlier);
    FreeConflicts(&New);
    FreeItems(&StillOpen);
}

static void MergeMembers(row_merger *Merger, row_versions *Row) {
    table_id Table = Row->Target.Table;
    u64 Key = Row->Target.Key;
    ListRowConflicts(Merger->Base, Table, Key, &Row->OpenInBase);
    MarkConflictMembers(&Row->OpenInBase, &Row->SettledByBoth, true);
    for (merge_side Side = 0; Side < Side_Count; Side++) {
        ListRowConflicts(Row->Sides[Side].Level, Table, Key, &Row->Open[Side]);
        MarkConflictMembers(&Row->Open[Side], &Row->SettledByBoth, false);
        if (Merger->Sides[Side_Ours]->Tables[Table].Kept.Count +
            Merger->Sides[Side_Theirs]->Tables[Table].Kept.Count)
            MarkChangedItems(Merger, Row, Side);
    }
    Merger->TypeConflicts.Size = 0;
    SetBuffer(&Merger->Conflicts, Table == Table_Settings ? Merger->LevelConflicts : Literal(""));
    u32 Deletion = GetMapped(&Merger->Retained[Table], Key);
    if (Deletion)
        AppendConflict(&Merger->Conflicts, &Merger->Deletions.Items[Deletion - 1]);

    ListFields(Row->Sides[Side_Ours], Row->Sides[Side_Theirs], &Merger->Fields);
    ForEach(const row_field, Field, &Merger->Fields)
        if (!IsConflictColumn(Field->Name))
            MergeField(Merger, Row, Field);
    if (Row->TypeClashes == 2)
        JoinTypeConflicts(Merger, Row);
    MergeConflictColumn(Merger, Row);

    FreeMap(&Row->SettledByBoth);
    FreeMap(&Row->ChangedItems[Side_Ours]);
    FreeMap(&Row->ChangedItems[Side_Theirs]);
    FreeConflicts(&Row->OpenInBase);
    FreeConflicts(&Row->Open[Side_Ours]);
    FreeConflicts(&Row->Open[Side_Theirs]);
}

// The side that deleted a layer also erased its cells. If the layer is retained, that is left out of the
// merge.
static row_ref RowOfSide(const row_merger *Merger, merge_side Side, table_id Table, u64 Key) {
    const key_map *Layers = &Merger->Retained[ArtTable(Merger->Base->Schema, Art_Layers)];
    b32 IsUndone =
        GetMapped(Layers, LayoutOf(Merger->Base, Table)->LayerID) && HasDeletedLayerOf(Merger, Side, Table);
    return RowRef(IsUndone ? Merger->Base : Merger->Sides[Side], Table, Key);
}

static void MergeRow(row_merger *Merger, table_id Table, u64 Key) {
    row_ref Ours = RowOfSide(Merger, Side_Ours, Table, Key),
            Theirs = RowOfSide(Merger, Side_Theirs, Table, Key);
    row_versions Row = {.Base = RowRef(Merger->Base, Table, Key),
                        .Sides = {Ours.Row ? Ours : Theirs, Theirs.Row ? Theirs : Ours},
                        .Target = RowRef(Merger->Sides[Side_Ours], Table, Key)};
    b32 IsDeleted = Row.Base.Row ? !(Ours.Row && Theirs.Row) && !GetMapped(&Merger->Retained[Table], Key)
                                 : !Ours.Row && !Theirs.Row;
    if (IsDeleted ? Row.Target.Row != NULL : !Row.Target.Row)
        EncodeEdit(Merger->Edits, Merger->Base->Schema,
                   &(edit){.Kind = IsDeleted ? Edit_RemoveRow : Edit_AddRow, .Table = Table, .Key = Key});
    if (!IsDeleted)
        MergeMembers(Merger, &Row);
}

static void MergeTouchedRows(row_merger *Merger, table_id Table) {
    keyed_array Keys = {0};
    if (Table == Table_Settings)
        PushItem(&Keys, (keyed_value){SINGLE_KEY, 0});
    for (merge_side Side = 0; Side < Side_Count; Side++)
        ForEach(const row_change, Row, &Merger->Diffs[Side].Rows)
            if (Row->Table == Table)
                PushItem(&Keys, (keyed_value){Row->Key, 0});
    SortByKey(&Keys);
    for (u32 Index = 0; Index < Keys.Count; Index++)
        if (!Index || Keys.Items[Index].Key != Keys.Items[Index - 1].Key)
            MergeRow(Merger, Table, Keys.Items[Index].Key);
    FreeItems(&Keys);
}

void PlanRowMerge(const level *Base, const level *Ours, const level *Theirs, text LevelConflicts,
                  buffer *Edits) {
    row_merger Merger = {Base,
                         {Ours, Theirs},
                         {DiffLevels(Base, Ours), DiffLevels(Base, Theirs)},
                         .Retained = Allocate(key_map, Base->TableCount),
                         .LevelConflicts = LevelConflicts,
                         .Edits = Edits};
    RetainNeededRows(&Merger);
    for (table_id Table = 0; Table < Base->TableCount; Table++)
        MergeTouchedRows(&Merger, Table);

    for (table_id Table = 0; Table < Base->TableCount; Table++)
        FreeMap(&Merger.Retained[Table]);
    Release(Merger.Retained);
    FreeItems(&Merger.Fields);
    FreeDiff(&Merger.Diffs[Side_Ours]);
    FreeDiff(&Merger.Diffs[Side_Theirs]);
    FreeBuffers(&Merger.Values[Side_Ours], &Merger.Values[Side_Theirs]);
    FreeItems(&Merger.Deletions);
    FreeBuffers(&Merger.Conflicts, &Merger.BaseValue, &Merger.Scratch, &Merger.TypeConflicts);
    FreeArena(&Merger.Arena);
}
