#include "merge/fields.h"
#include "merge/phases.h"

// The series of new IDs to try for an old one. They have 31 bits, like those that the editor picks. Levels
// that have already been merged depend on this series, so it must not change.
static u32 SubstituteID(u64 ID, u32 Attempt) {
    u32 New = (u32)(MixBits(ID << 32 | (Attempt + 1)) >> 33);
    return New ? New : 1;
}

static b32 IsSameButForReferences(row_ref A, row_ref B, field_list *Fields) {
    ListFields(A, B, Fields);
    ForEach(const row_field, Field, Fields)
        if (!HoldsReferences(Field) && !FieldsMatch(A, B, Field))
            return false;
    return true;
}

key_map FindCollisions(const level *Base, const level *Ours, const level *Theirs, table_id Table) {
    key_map NewIDs = {0}, Given = {0};
    field_list Fields = {0};
    for (row_walk Walk = BeginWalk(&Theirs->Tables[Table].Rows); NextRowOrEnd(&Walk);) {
        if (FindRow(Base, Table, Walk.Key) || !FindRow(Ours, Table, Walk.Key))
            continue;
        row_ref Added = {Theirs, Table, Walk.Key, Walk.Row};
        if (RowsMatch(RowRef(Ours, Table, Walk.Key), Added))
            continue;
        // A substitute that we have is taken only if it is this same row, as when a change is merged twice.
        for (u32 Attempt = 0; !GetMapped(&NewIDs, Walk.Key); Attempt++) {
            row_ref Holder = RowRef(Ours, Table, SubstituteID(Walk.Key, Attempt));
            if (FindRow(Base, Table, Holder.Key) || FindRow(Theirs, Table, Holder.Key) ||
                GetMapped(&Given, Holder.Key) ||
                (Holder.Row && !IsSameButForReferences(Holder, Added, &Fields)))
                continue;
            SetMapped(&NewIDs, Walk.Key, (u32)Holder.Key);
            SetMapped(&Given, Holder.Key, 1);
        }
    }
    FreeItems(&Fields);
    FreeMap(&Given);
    return NewIDs;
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
static b32 IsLikelierThan(row_ref Substitute, row_ref Holder, row_ref Original, field_list *Fields) {
    const struct_layout *Layout = LayoutOf(Original.Level, Original.Table);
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
        for (u32 Attempt = 0; FindRow(Side, Table, SubstituteID(Walk.Key, Attempt)); Attempt++) {
            row_ref Substitute = RowRef(Side, Table, SubstituteID(Walk.Key, Attempt));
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
