#include "format/text/header.h"
#include "merge/lines.h"
#include "merge/phases.h"

#define BASE_VERSION Side_Count // Follows Side_Ours and Side_Theirs as an index.

// The notes at one place, or the lines of one unknown table, as each of up to three levels has them.
typedef struct {
    note Place; // For an unknown table, Text is its name, and Key counts the earlier tables of that name.
    text_array Lines[Side_Count + 1];
    text Headers[Side_Count + 1];
} note_group;

typedef struct {
    array_of(note_group) List;
    key_map ByPlace; // From HashNotePlace, or the hash of a table's name and number, to an index plus one.
    text_array TableOrder[Side_Count + 1]; // The name and number of each unknown table: "WEATHER 0".
    arena Arena;
} note_groups;

static u64 HashNotePlace(const note *Place) {
    u64 Table = Place->Table < BUILT_IN_TABLE_COUNT ? Place->Table : (u64)Place->Table << 32;
    u64 Hash = MixBits(MixBits(Place->Key) + (u64)Place->Kind * BUILT_IN_TABLE_COUNT + Table);
    return HashText(HashText(Hash, Place->Member), Place->Text);
}

static note_group *GroupAt(note_groups *Groups, u64 Hash, note Place) {
    if (AddMapped(&Groups->ByPlace, Hash, Groups->List.Count + 1))
        PushItem(&Groups->List, (note_group){.Place = Place});
    return &Groups->List.Items[GetMapped(&Groups->ByPlace, Hash) - 1];
}

// A file may have several tables of one name. The Nth in one level is matched with the Nth in another.
static void GroupTable(note_groups *Groups, const level *Level, text Lines, u32 Version, key_map *Counts) {
    text Name = FindFirstHeader(Level->Schema, Lines).Name;
    u32 Earlier = GetMapped(Counts, HashText(0, Name));
    SetMapped(Counts, HashText(0, Name), Earlier + 1);
    text Label = TextOf(PushFormat(&Groups->Arena, "%.*s %u", Spread(Name), Earlier));
    PushItem(&Groups->TableOrder[Version], Label);
    note_group *Group =
        GroupAt(Groups, HashText(0, Label), (note){Note_UnknownTable, .Key = Earlier, .Text = Name});
    while (Lines.Size) {
        text Line = TakeUntil(&Lines, '\n');
        PushItem(&Group->Lines[Version], Line);
        if (Line.Data <= Name.Data && Name.Data < Line.Data + Line.Size)
            Group->Headers[Version] = Line;
    }
}

static void GroupNotes(note_groups *Groups, const level *Level, u32 Version) {
    key_map NameCounts = {0};
    for (u32 Index = 0; Index < Level->Notes.Count; Index++) {
        note Note = Level->Notes.Items[Index], Place = {Note.Kind, Note.Table, Note.Member, Note.Key, {0}};
        if (Note.Kind == Note_UnknownTable) {
            GroupTable(Groups, Level, Note.Text, Version, &NameCounts);
            continue;
        }
        note_group *Group = GroupAt(Groups, HashNotePlace(&Place), Place);
        PushItem(&Group->Lines[Version], Note.Text);
    }
    FreeMap(&NameCounts);
}

static void FreeNoteGroups(note_groups *Groups) {
    for (u32 Version = 0; Version <= BASE_VERSION; Version++) {
        ForEach(note_group, Group, &Groups->List)
            FreeItems(&Group->Lines[Version]);
        FreeItems(&Groups->TableOrder[Version]);
    }
    FreeItems(&Groups->List);
    FreeMap(&Groups->ByPlace);
    FreeArena(&Groups->Arena);
}

static void RemarkOnNote(remarks *Remarks, const level *Level, const note *Place, const char *What,
                         text Line) {
    if (Place->Kind == Note_UnknownTable)
        AddRemark(Remarks, Table_Settings, 0, "table %.*s: line %s%.*s", Spread(Place->Text), What,
                  Spread(Line));
    else if (Place->Kind < Note_AboveRow || Place->Kind > Note_AfterRow)
        AddRemark(Remarks, Table_Settings, 0, "the level: comment %s%.*s", What, Spread(Line));
    else if (Place->Kind == Note_StrayRow)
        AddRemark(Remarks, Place->Table, Place->Key, "%s: dangling %.*s %s%.*s",
                  NameRow(Level, Place->Table, Place->Key).Text, Spread(Place->Member), What, Spread(Line));
    else
        AddRemark(Remarks, Place->Table, Place->Key, "%s: comment %s%.*s",
                  NameRow(Level, Place->Table, Place->Key).Text, What, Spread(Line));
}

void DescribeNoteChanges(const level *Old, const level *New, remarks *Lines) {
    note_groups Groups = {0};
    text_array Changed = {0};
    GroupNotes(&Groups, Old, 0);
    GroupNotes(&Groups, New, 1);
    ForEach(const note_group, Group, &Groups.List) {
        if (LinesMatch(&Group->Lines[0], &Group->Lines[1]))
            continue;
        Changed.Count = 0;
        ListLinesNotIn(&Group->Lines[0], &Group->Lines[1], &Changed);
        u32 Removed = Changed.Count;
        ListLinesNotIn(&Group->Lines[1], &Group->Lines[0], &Changed);
        for (u32 Line = 0; Line < Changed.Count; Line++)
            RemarkOnNote(Lines, Line < Removed ? Old : New, &Group->Place,
                         Line < Removed ? "removed: " : "added: ", Changed.Items[Line]);
        if (!Changed.Count)
            RemarkOnNote(Lines, New, &Group->Place, "order changed", Literal(""));
    }
    FreeItems(&Changed);
    FreeNoteGroups(&Groups);
}

typedef struct {
    level *Result;
    const level *Ours;
    buffer *Conflicts;
    remarks *Remarks;
} note_merger;

static void AddTableNote(level *Level, const text_array *Lines) {
    buffer Whole = {0};
    for (u32 Index = 0; Index < Lines->Count; Index++)
        AppendFormat(&Whole, "%s%.*s", Index ? "\n" : "", Spread(Lines->Items[Index]));
    if (Whole.Size)
        AddNote(Level, (note){.Kind = Note_UnknownTable, .Text = BufferText(&Whole)});
    FreeBuffer(&Whole);
}

// Maps the key of each row that only this side has to a hash of its line.
static key_map ListNewKeys(const note_group *Group, const qualified_keys *Keys, merge_side Side) {
    text_array New = {0}, Own = {0};
    ListLinesNotIn(&Group->Lines[Side], &Group->Lines[BASE_VERSION], &New);
    ListLinesNotIn(&New, &Group->Lines[OtherSide(Side)], &Own);
    key_map Found = {0};
    ForEach(const text, Line, &Own)
        if (!StartsWith(*Line, Literal("//")))
            SetMapped(&Found, HashLineKey(Keys, *Line), (u32)HashText(0, *Line) | 1);
    FreeItems(&New);
    FreeItems(&Own);
    return Found;
}

// A table with qualified keys has one line for a key, so two new lines for one key clash wherever they are.
static void SeparateEqualKeys(const note_group *Group, const qualified_keys *Keys, merged_lines *Merged) {
    key_map New[Side_Count] = {ListNewKeys(Group, Keys, Side_Ours), ListNewKeys(Group, Keys, Side_Theirs)};
    for (merge_side Side = 0; Side < Side_Count; Side++) {
        text_array *Lines = &Merged->Preferring[Side];
        u32 Count = 0;
        ForEach(const text, Line, Lines) {
            u64 Key = HashLineKey(Keys, *Line);
            if (!GetMapped(&New[Side], Key) ||
                GetMapped(&New[OtherSide(Side)], Key) != ((u32)HashText(0, *Line) | 1))
                Lines->Items[Count++] = *Line;
        }
        Merged->HasClash |= Count < Lines->Count;
        Lines->Count = Count;
    }
    FreeMap(&New[Side_Ours]);
    FreeMap(&New[Side_Theirs]);
}

// A text table with qualified keys is left out while it has no rows, so a side without it has just the
// header.
static void MergeUnknownTable(note_merger *Merger, note_group *Group) {
    text_array *Lines = Group->Lines;
    text Header = Group->Headers[Lines[Side_Ours].Count ? Side_Ours : Side_Theirs];
    qualified_keys Keys = FindFirstHeader(Merger->Ours->Schema, Header).Keys;
    for (u32 Version = 0; Version <= BASE_VERSION; Version++) {
        if (Lines[Version].Count || (Version != BASE_VERSION && !Keys.Table.Size))
            continue;
        PushItem(&Lines[Version], Header);
        Group->Headers[Version] = Header;
    }
    merged_lines Merged = MergeLines(&Lines[BASE_VERSION], &Lines[Side_Ours], &Lines[Side_Theirs]);
    if (Keys.Table.Size)
        SeparateEqualKeys(Group, &Keys, &Merged);
    // The merged rows are of use only if both sides have the same header.
    b32 HeadersMatch = TextsMatch(Group->Headers[Side_Ours], Group->Headers[Side_Theirs]);
    const text_array *Result = &Merged.Both;
    if (!HeadersMatch || Merged.HasClash)
        Result = RecordTableConflict(Merger->Conflicts, Group->Place.Text, (u32)Group->Place.Key,
                                     HeadersMatch ? Merged.Preferring : Lines);
    if (Result != &Merged.Both || Result->Count > 1 || !Keys.Table.Size)
        AddTableNote(Merger->Result, Result);
    FreeMergedLines(&Merged);
}

// A file can hold only one stray value for a member of a missing row, so any further one becomes a comment.
static void AddGroupLines(note_merger *Merger, note Note, const text_array *Lines) {
    b32 IsStray = Note.Kind == Note_StrayRow;
    if (Note.Kind == Note_UnknownTable) {
        AddTableNote(Merger->Result, Lines);
        return;
    }
    for (u32 Index = 0; Index < Lines->Count; Index++) {
        Note.Text = Lines->Items[Index];
        if (IsStray && Index) {
            Note.Kind = Note_AboveRow;
            Note.Text = TextOf(PushFormat(&Merger->Result->Arena, "/// or: [ %.*s ]", Spread(Note.Text)));
        }
        AddNote(Merger->Result, Note);
    }
}

static void MergeNoteGroup(note_merger *Merger, note_group *Group) {
    const text_array *Base = &Group->Lines[BASE_VERSION], *Ours = &Group->Lines[Side_Ours],
                     *Theirs = &Group->Lines[Side_Theirs];
    if (LinesMatch(Base, Ours) || LinesMatch(Base, Theirs) || LinesMatch(Ours, Theirs)) {
        AddGroupLines(Merger, Group->Place, LinesMatch(Base, Ours) ? Theirs : Ours);
    } else if (Group->Place.Kind == Note_UnknownTable) {
        MergeUnknownTable(Merger, Group);
    } else {
        merged_lines Merged = MergeLines(Base, Ours, Theirs);
        AddGroupLines(Merger, Group->Place, &Merged.Both);
        if (Merged.HasClash || Group->Place.Kind == Note_StrayRow)
            RemarkOnNote(Merger->Remarks, Merger->Ours, &Group->Place,
                         "changed on both sides; what each wrote is kept", Literal(""));
        FreeMergedLines(&Merged);
    }
}

static b32 NotesMatch(const level *A, const level *B) {
    b32 Match = A->Notes.Count == B->Notes.Count;
    for (u32 Index = 0; Match && Index < A->Notes.Count; Index++)
        Match = HashNotePlace(&A->Notes.Items[Index]) == HashNotePlace(&B->Notes.Items[Index]);
    return Match;
}

level *MergeNotes(const level *Base, const level *Ours, const level *Theirs, buffer *Conflicts,
                  remarks *Remarks) {
    note_merger Merger = {NewLevel(Base->Schema), Ours, Conflicts, Remarks};
    if (NotesMatch(Base, Ours) || NotesMatch(Base, Theirs)) {
        ReplaceNotes(Merger.Result, NotesMatch(Base, Ours) ? Theirs : Ours);
        return Merger.Result;
    }
    note_groups Groups = {0};
    GroupNotes(&Groups, Ours, Side_Ours);
    GroupNotes(&Groups, Theirs, Side_Theirs);
    GroupNotes(&Groups, Base, BASE_VERSION);

    // A row's notes must be ordered by kind. The hash makes the order the same whichever side is ours.
    keyed_array Order = {0};
    for (u32 Index = 0; Index < Groups.List.Count; Index++) {
        const note *Place = &Groups.List.Items[Index].Place;
        if (Place->Kind != Note_UnknownTable)
            PushItem(&Order, (keyed_value){(u64)Place->Kind << 56 | HashNotePlace(Place) >> 8, Index});
    }
    SortByKey(&Order);
    ForEach(const keyed_value, Place, &Order)
        MergeNoteGroup(&Merger, &Groups.List.Items[Place->Value]);

    const text_array *Orders = Groups.TableOrder;
    text_array Tables = MergeOrder(&Orders[BASE_VERSION], &Orders[Side_Ours], &Orders[Side_Theirs]);
    ForEach(const text, Label, &Tables)
        MergeNoteGroup(&Merger, GroupAt(&Groups, HashText(0, *Label), (note){0}));
    FreeItems(&Tables);
    FreeItems(&Order);
    FreeNoteGroups(&Groups);
    return Merger.Result;
}

b32 ReplaceNotes(level *Level, const level *Source) {
    if (NotesMatch(Level, Source))
        return false;
    Level->Notes.Count = 0;
    ForEach(const note, Note, &Source->Notes)
        AddNote(Level, *Note);
    Level->Revision++;
    return true;
}
