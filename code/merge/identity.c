#include "merge/fields.h"
#include "merge/phases.h"

#define HASHED_ATTEMPTS 32

// Whether a table has so few IDs that a row may have one of another's substitutes by chance.
static b32 HasNarrowIDs(const struct_layout *Layout) {
    return Layout->MaxNewID < INT32_MAX;
}

// The series of new IDs to try for an old one. They have 31 bits, like those that the editor picks. Narrow
// ones end by going through all there are. Levels that have already been merged depend on this series, so it
// must not change.
static u32 SubstituteID(const struct_layout *Layout, u64 ID, u32 Attempt) {
    u32 Hashed = HasNarrowIDs(Layout) ? Minimum(Attempt, HASHED_ATTEMPTS) : Attempt;
    u32 New = (u32)(MixBits(ID << 32 | (Hashed + 1)) >> 33);
    if (HasNarrowIDs(Layout))
        return (New + (Attempt - Hashed)) % Layout->MaxNewID + 1;
    return New ? New : 1;
}

static b32 IsSameButForReferences(row_ref A, row_ref B, field_list *Fields) {
    ListFields(A, B, Fields);
    ForEach(const row_field, Field, Fields)
        if (!IsReferenceField(Field) && !FieldsMatch(A, B, Field))
            return false;
    return true;
}

typedef struct {
    const level *Base, *Ours;
    key_map Given;
    field_list Fields;
} id_chooser;

// A substitute that we have is taken only if it is this same row, as when a change is merged twice. Returns 0
// if no ID is free.
static u32 ChooseSubstitute(id_chooser *Chooser, row_ref Added) {
    const struct_layout *Layout = LayoutOf(Added.Level, Added.Table);
    for (u32 Attempt = 0; Attempt < (u64)Layout->MaxNewID + HASHED_ATTEMPTS; Attempt++) {
        row_ref Holder = RowRef(Chooser->Ours, Added.Table, SubstituteID(Layout, Added.Key, Attempt));
        if (FindRow(Chooser->Base, Added.Table, Holder.Key) ||
            FindRow(Added.Level, Added.Table, Holder.Key) ||
            HasFixedID(Added.Level->Schema, Added.Table, Holder.Key))
            continue;
        b32 IsSame =
            Holder.Row && (HasNarrowIDs(Layout) ? Attempt < HASHED_ATTEMPTS && RowsMatch(Holder, Added)
                                                : IsSameButForReferences(Holder, Added, &Chooser->Fields));
        if ((!Holder.Row || IsSame) && AddMapped(&Chooser->Given, Holder.Key, 1))
            return (u32)Holder.Key;
    }
    return 0;
}

b32 FindCollisions(const level *Base, const level *Ours, const level *Theirs, table_id Table, key_map *NewIDs,
                   problem *Problem) {
    id_chooser Chooser = {Base, Ours, .Given = {0}};
    b32 Ok = true;
    row_walk Walk = BeginWalk(&Theirs->Tables[Table].Rows);
    while (Ok && NextRow(&Walk)) {
        row_ref Added = {Theirs, Table, Walk.Key, Walk.Row}, Own = RowRef(Ours, Table, Walk.Key);
        if (FindRow(Base, Table, Walk.Key) || !Own.Row || HasFixedID(Base->Schema, Table, Walk.Key) ||
            RowsMatch(Own, Added))
            continue;
        SetMapped(NewIDs, Walk.Key, ChooseSubstitute(&Chooser, Added));
        Ok = GetMapped(NewIDs, Walk.Key) ||
             Fail(Problem, "both sides added %s, and no ID up to %u is free for one of them",
                  NameRow(Theirs, Table, Walk.Key).Text, LayoutOf(Theirs, Table)->MaxNewID);
    }
    EndWalk(&Walk);
    FreeItems(&Chooser.Fields);
    FreeMap(&Chooser.Given);
    return Ok;
}

static u32 CountChangedFields(row_ref A, row_ref B, field_list *Fields) {
    if (!B.Row)
        return UINT32_MAX;
    u32 Count = 0;
    ListFields(A, B, Fields);
    ForEach(const row_field, Field, Fields)
        Count += FieldsMatch(A, B, Field) ? 0 : 1;
    return Count;
}

// Whether Original has become Substitute, rather than Holder, which now has its ID. Substitute could also be
// someone else's addition that was renumbered, so the evidence must be strong: it has Original's type, and
// either Holder does not, or it also has Original's position and differs from Original less than Holder does.
// With narrow IDs it must be stronger still: Substitute is as Original was, and Holder is there and is not.
static b32 IsLikelierThan(row_ref Substitute, row_ref Holder, row_ref Original, field_list *Fields) {
    const struct_layout *Layout = LayoutOf(Original.Level, Original.Table);
    if (HasNarrowIDs(Layout))
        return Holder.Row && IsSameButForReferences(Original, Substitute, Fields) &&
               !IsSameButForReferences(Original, Holder, Fields);
    if (!RolesMatch(Original, Substitute, Layout->Type))
        return false;
    if (Holder.Row && !RolesMatch(Original, Holder, Layout->Type))
        return true;
    return RolesMatch(Original, Substitute, Layout->Pos) &&
           CountChangedFields(Original, Substitute, Fields) < CountChangedFields(Original, Holder, Fields);
}

key_map FindRenumbered(const level *Base, const level *Side, const level *Other, table_id Table) {
    key_map NewIDs = {0}, Given = {0};
    field_list Fields = {0};
    for (row_walk Walk = BeginWalk(&Base->Tables[Table].Rows); NextRowOrEnd(&Walk);) {
        row_ref Original = {Base, Table, Walk.Key, Walk.Row}, Best = RowRef(Side, Table, Walk.Key);
        for (u32 Attempt = 0; Attempt < HASHED_ATTEMPTS && !HasFixedID(Base->Schema, Table, Walk.Key);
             Attempt++) {
            row_ref Substitute = RowRef(Side, Table, SubstituteID(LayoutOf(Base, Table), Walk.Key, Attempt));
            if (!Substitute.Row)
                break;
            if (!FindRow(Base, Table, Substitute.Key) && !FindRow(Other, Table, Substitute.Key) &&
                !GetMapped(&Given, Substitute.Key) && IsLikelierThan(Substitute, Best, Original, &Fields))
                Best = Substitute;
        }
        if (Best.Key != Walk.Key) {
            SetMapped(&NewIDs, Walk.Key, (u32)Best.Key);
            SetMapped(&Given, Best.Key, 1);
        }
    }
    FreeItems(&Fields);
    FreeMap(&Given);
    return NewIDs;
}
