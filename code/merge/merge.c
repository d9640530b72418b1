#include "merge/merge.h"

#include "base/unicode.h"
#include "format/folder/parts.h"
#include "merge/copy.h"
#include "merge/diff.h"
#include "merge/identity.h"
#include "merge/lines.h"
#include "merge/notes.h"
#include "merge/overlaps.h"
#include "merge/rows.h"

typedef struct {
    level_writer *Writer;
    const level *Base, *Ours, *Theirs; // Under IDs that mean the same in all three.
    array_of(level *) Copies;
    remarks *Warnings;
} level_merger;

static const level *Renumbered(level_merger *Merger, const level *Level, const key_map *NewIDs) {
    if (!NewIDs->Count)
        return Level;
    PushItem(&Merger->Copies, CopyLevel(Level, NewIDs));
    return *LastItem(&Merger->Copies);
}

static void RemarkOnNewIDs(level_merger *Merger, const level *Level, const key_map *NewIDs, const char *Why) {
    keyed_array InOrder = ListMapInOrder(NewIDs);
    for (u32 Index = 0; Index < InOrder.Count; Index++) {
        keyed_value Change = InOrder.Items[Index];
        AddRemark(Merger->Warnings, Table_Entities, Change.Value, "%s %s; its ID is now %u",
                  NameRow(Level, Table_Entities, Change.Key).Text, Why, Change.Value);
    }
    FreeItems(&InOrder);
}

static void FollowEarlierRenumbering(level_merger *Merger, const level *Side, const level **Other) {
    key_map NewIDs = FindRenumbered(Merger->Base, Side, *Other);
    RemarkOnNewIDs(Merger, Merger->Base, &NewIDs,
                   "was renumbered by an earlier merge, and its changes follow it");
    Merger->Base = Renumbered(Merger, Merger->Base, &NewIDs);
    *Other = Renumbered(Merger, *Other, &NewIDs);
    FreeMap(&NewIDs);
}

static u32 FindMentionedID(text Words, const key_map *IDs) {
    for (text Word = TakeWord(&Words); Word.Size; Word = TakeWord(&Words))
        if (GetMapped(IDs, ReadID(Word)))
            return ReadID(Word);
    return 0;
}

// What the game does not know has no type, so a number there may or may not be a reference.
static void WarnOfUntypedIDs(level_merger *Merger, const key_map *NewIDs) {
    static const char *const Doubt = "an ID that was renumbered; if it is a reference, change it to";
    level_diff Diff = DiffLevels(Merger->Base, Merger->Theirs);
    member_changes Members = {0};
    arena Arena = {0};
    for (u32 Index = 0; Index < Diff.Rows.Count; Index++, ResetArena(&Arena)) {
        const row_change *Row = &Diff.Rows.Items[Index];
        Members.Count = 0;
        if (Merger->Theirs->Tables[Row->Table].Kept.Count)
            ListMemberChanges(&Diff, Row, &Arena, &Members);
        for (u32 Member = 0; Member < Members.Count; Member++) {
            const member_change *Change = &Members.Items[Member];
            u32 ID = Change->Field.Member || IsConflictColumn(Change->Field.Name)
                         ? 0
                         : FindMentionedID(Change->New, NewIDs);
            if (ID)
                AddRemark(Merger->Warnings, Row->Table, Row->Key,
                          "%s: the unknown column %.*s holds %u, %s %u",
                          NameRow(Merger->Theirs, Row->Table, Row->Key).Text, Spread(Change->Field.Name), ID,
                          Doubt, GetMapped(NewIDs, ID));
        }
    }
    remarks Lines = {0};
    DescribeNoteChanges(Merger->Base, Merger->Theirs, &Lines);
    for (u32 Index = 0; Index < Lines.List.Count; Index++) {
        const char *Line = Lines.List.Items[Index].Message;
        u32 ID = StartsWith(TextOf(Line), Literal("table ")) ? FindMentionedID(TextOf(Line), NewIDs) : 0;
        if (ID)
            AddRemark(Merger->Warnings, Table_Settings, 0, "%s: %u is %s %u", Line, ID, Doubt,
                      GetMapped(NewIDs, ID));
    }
    FreeRemarks(&Lines);
    FreeItems(&Members);
    FreeArena(&Arena);
    FreeDiff(&Diff);
}

static void SeparateAdditions(level_merger *Merger) {
    key_map NewIDs = FindCollisions(Merger->Base, Merger->Ours, Merger->Theirs);
    RemarkOnNewIDs(Merger, Merger->Theirs, &NewIDs,
                   "of theirs was renumbered, as ours added another with that ID");
    Merger->Theirs = Renumbered(Merger, Merger->Theirs, &NewIDs);
    if (NewIDs.Count)
        WarnOfUntypedIDs(Merger, &NewIDs);
    FreeMap(&NewIDs);
}

static text_array ListColumnNames(const level *Level, table_id Table) {
    text_array Names = {0};
    for (u32 Index = 0; Index < Level->Tables[Table].Kept.Count; Index++)
        PushItem(&Names, Level->Tables[Table].Kept.Items[Index].Name);
    return Names;
}

// Their columns keep their tables' names, and all take an order that does not depend on who merges whom.
static b32 AdoptColumns(level_merger *Merger, table_id Table) {
    level *Level = Merger->Writer->Level;
    text_array Base = ListColumnNames(Merger->Base, Table), Ours = ListColumnNames(Level, Table),
               Theirs = ListColumnNames(Merger->Theirs, Table), Order = MergeOrder(&Base, &Ours, &Theirs);
    b32 Ok = true;
    for (u32 Index = 0, Placed = 0; Ok && Index < Order.Count; Index++) {
        const kept_column *Model = FindKeptColumn(Merger->Theirs, Table, Order.Items[Index]);
        kept_column *Column = KeepColumn(Level, Table, Order.Items[Index],
                                         Model ? Model->TableName : (text){0}, &Merger->Writer->Problem);
        Ok = Column != NULL;
        if (Ok && Column >= &Level->Tables[Table].Kept.Items[Placed])
            SwapKeptColumns(Level, Column, &Level->Tables[Table].Kept.Items[Placed++]);
    }
    FreeItems(&Base);
    FreeItems(&Ours);
    FreeItems(&Theirs);
    FreeItems(&Order);
    return Ok;
}

static key_map ListArrivals(const schema *Schema, text Edits) {
    key_map Arrivals = {0};
    edit Edit;
    for (byte_reader Reader = {Edits, false}; TakeEdit(&Reader, &Edit);)
        if (Edit.Table == Table_Entities &&
            (TextsMatch(Edit.Member, Schema->Pos->Name) ||
             TextsMatch(Edit.Member, Schema->Tables[Table_Entities].Type->Name)))
            SetMapped(&Arrivals, Edit.Key, 1);
    return Arrivals;
}

static b32 ApplyMerge(level_merger *Merger, merge_report *Report) {
    level_writer *Writer = Merger->Writer;
    buffer Edits = {0}, TableConflicts = {0};
    level *Notes = MergeNotes(Merger->Base, Merger->Ours, Merger->Theirs, &TableConflicts, Merger->Warnings);
    PlanRowMerge(Merger->Base, Merger->Ours, Merger->Theirs, BufferText(&TableConflicts), &Edits);
    b32 Ok = Merger->Ours == Writer->Level || AdoptRows(Writer, Merger->Ours);
    for (table_id Table = 0; Ok && Table < Table_Count; Table++)
        Ok = AdoptColumns(Merger, Table);
    Ok = Ok && ReplayEdits(Writer->History, Writer->Level, BufferText(&Edits), &Writer->Problem);
    if (Ok) {
        Report->HasChangedNotes = AdoptNotes(Writer->Level, Notes);
        key_map Arrivals = ListArrivals(Writer->Level->Schema, BufferText(&Edits));
        RemarkOnOverlaps(Writer->Level, &Arrivals, Merger->Theirs, Merger->Warnings);
        FreeMap(&Arrivals);
    }
    FreeLevel(Notes);
    FreeBuffer(&Edits);
    FreeBuffer(&TableConflicts);
    return Ok;
}

// A file that the base lacks as well does no harm: once it is mended, it arrives as an addition.
static b32 LacksFileOf(const level *Side, const level *Base) {
    part_set LeftOutOfBase = {0};
    folder_part Part;
    for (u32 Index = 0; Index < Base->Notes.Count; Index++)
        if (IsLeftOutNote(&Base->Notes.Items[Index], &Part))
            AddPart(&LeftOutOfBase, Part);
    b32 Lacks = false;
    for (u32 Index = 0; Index < Side->Notes.Count; Index++)
        Lacks |= IsLeftOutNote(&Side->Notes.Items[Index], &Part) && !HasPart(&LeftOutOfBase, Part);
    FreePartSet(&LeftOutOfBase);
    return Lacks;
}

b32 MergeLevels(level_writer *Writer, const level *Base, const level *Theirs, merge_report *Report) {
    if (LacksFileOf(Writer->Level, Base) || LacksFileOf(Theirs, Base))
        return Fail(&Writer->Problem, "the folder has damaged files, and what they hold would look deleted");
    level_merger Merger = {Writer, Base, Writer->Level, Theirs, .Warnings = &Report->Warnings};
    FollowEarlierRenumbering(&Merger, Merger.Ours, &Merger.Theirs);
    FollowEarlierRenumbering(&Merger, Merger.Theirs, &Merger.Ours);
    SeparateAdditions(&Merger);
    b32 Ok = ApplyMerge(&Merger, Report);
    for (u32 Index = 0; Index < Merger.Copies.Count; Index++)
        FreeLevel(Merger.Copies.Items[Index]);
    FreeItems(&Merger.Copies);
    return Ok;
}
