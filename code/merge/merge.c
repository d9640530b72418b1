#include "merge/merge.h"

#include "format/left_out.h"
#include "level/editing/layer_edits.h"
#include "merge/copy.h"
#include "merge/diff.h"
#include "merge/lines.h"
#include "merge/phases.h"

typedef struct {
    level_writer *Writer;
    // Each is replaced by a renumbered copy if need be, until an ID means the same row in all three.
    const level *Base, *Ours, *Theirs;
    array_of(level *) Copies;
    remarks *Warnings;
    link_guard *Links; // May be null.
} level_merger;

static level *TakeCopy(level_merger *Merger, const level **Level, const level_alteration *Change) {
    PushItem(&Merger->Copies, CopyAltered(*Level, Change));
    *Level = *LastItem(&Merger->Copies);
    return *LastItem(&Merger->Copies);
}

// Gives our level every table of the others, and replaces those whose tables then differ from ours.
static void LineUpVersions(level_merger *Merger) {
    const level **Versions[] = {&Merger->Base, &Merger->Ours, &Merger->Theirs};
    for (u32 Index = 0; Index < ArrayCount(Versions); Index++) {
        level *Tables = NewLevel((*Versions[Index])->Schema);
        LineUpTables(Merger->Writer->Level, Tables);
        FreeLevel(Tables);
    }
    for (u32 Index = 0; Index < ArrayCount(Versions); Index++) {
        if (!HaveSameTables(*Versions[Index], Merger->Writer->Level))
            FollowTables(TakeCopy(Merger, Versions[Index], &(level_alteration){0}), Merger->Writer->Level);
    }
}

static void ReplaceWithCopy(level_merger *Merger, const level **Level, const level_alteration *Change) {
    if (!Change->NewIDs.Count)
        return;
    TakeCopy(Merger, Level, Change);
    LineUpVersions(Merger); // A renumbered layer has another table.
}

// Also warns of each new ID.
static void Renumber(level_merger *Merger, const level **Level, const level_alteration *Change,
                     const char *Why) {
    keyed_array IDs = ListMapInOrder(&Change->NewIDs);
    ForEach(const keyed_value, ID, &IDs)
        AddRemark(Merger->Warnings, Change->Table, ID->Value, "%s %s; its ID is now %u",
                  NameRow(*Level, Change->Table, ID->Key).Text, Why, ID->Value);
    FreeItems(&IDs);
    ReplaceWithCopy(Merger, Level, Change);
}

// Other levels may link to the rows that get new IDs. Call this before they do.
static void GuardLinks(level_merger *Merger, const level_alteration *Change, b32 IsOurs) {
    if (!Change->NewIDs.Count || !IsLinkedTable(Merger->Base->Schema, Change->Table))
        return;
    u32 Before = Merger->Links ? Merger->Links->Changes.Count : 0;
    if (Merger->Links)
        GuardRenumbering(Merger->Links, Merger->Ours, Change->Table, &Change->NewIDs, IsOurs);
    b32 IsGuarded = Merger->Links && Merger->Links->Changes.Count > Before;
    AddRemark(Merger->Warnings, Table_Settings, 0, "links from other levels may have to follow new IDs: %s",
              IsGuarded ? "once git has finished, run \"tabula world\" on the folder"
                        : "look at those that lead here");
}

static void FollowEarlierIDs(level_merger *Merger, table_id Table, const level *Side, const level **Other) {
    level_alteration Change = {Table, .NewIDs = FindRenumbered(Merger->Base, Side, *Other, Table)};
    GuardLinks(Merger, &Change, Other == &Merger->Ours);
    Renumber(Merger, &Merger->Base, &Change, "was renumbered by an earlier merge, and its changes follow it");
    ReplaceWithCopy(Merger, Other, &Change);
    FreeMap(&Change.NewIDs);
}

static u32 FindMentionedID(text Words, const key_map *IDs) {
    for (text Word = TakeWord(&Words); Word.Size; Word = TakeWord(&Words))
        if (GetMapped(IDs, ReadID(Word)))
            return ReadID(Word);
    return 0;
}

// Unknown columns and tables have no types, so a number in them may or may not be a reference.
static void WarnOfUntypedIDs(level_merger *Merger, const key_map *NewIDs) {
    static const char *const Doubt = "an ID that was renumbered; if it is a reference, change it to";
    level_diff Diff = DiffLevels(Merger->Base, Merger->Theirs);
    arena Arena = {0};
    ForEach(const row_change, Row, &Diff.Rows) {
        ResetArena(&Arena);
        if (!Merger->Theirs->Tables[Row->Table].Kept.Count)
            continue;
        member_changes Members = ListMemberChanges(&Diff, Row, &Arena);
        ForEach(const member_change, Change, &Members) {
            b32 IsUnknown = !Change->Field.Member && !IsReservedColumn(Change->Field.Name);
            u32 ID = IsUnknown ? FindMentionedID(Change->New, NewIDs) : 0;
            if (ID)
                AddRemark(Merger->Warnings, Row->Table, Row->Key,
                          "%s: the unknown column %.*s holds %u, %s %u",
                          NameRow(Merger->Theirs, Row->Table, Row->Key).Text, Spread(Change->Field.Name), ID,
                          Doubt, GetMapped(NewIDs, ID));
        }
    }
    remarks Lines = {0};
    DescribeNoteChanges(Merger->Base, Merger->Theirs, &Lines);
    ForEach(const remark, Remark, &Lines.List) {
        text Line = TextOf(Remark->Message);
        u32 ID = StartsWith(Line, Literal("table ")) ? FindMentionedID(Line, NewIDs) : 0;
        if (ID)
            AddRemark(Merger->Warnings, Table_Settings, 0, "%s: %u is %s %u", Line.Data, ID, Doubt,
                      GetMapped(NewIDs, ID));
    }
    FreeRemarks(&Lines);
    FreeArena(&Arena);
    FreeDiff(&Diff);
}

static b32 SeparateAdditions(level_merger *Merger, table_id Table) {
    level_alteration Change = {.Table = Table};
    b32 Ok = FindCollisions(Merger->Base, Merger->Ours, Merger->Theirs, Table, &Change.NewIDs,
                            &Merger->Writer->Problem);
    if (Ok && Change.NewIDs.Count && Merger->Links && Table == Table_Entities &&
        GameHasLinks(Merger->Base->Schema)) {
        level_alteration OfOurs = {Table,
                                   .NewIDs = TakeUnlinkedOfOurs(Merger->Links, Merger->Ours, &Change.NewIDs)};
        Renumber(Merger, &Merger->Ours, &OfOurs,
                 "of ours was renumbered, as theirs added another with that ID, which links may lead to");
        FreeMap(&OfOurs.NewIDs);
    }
    if (Ok && Change.NewIDs.Count) {
        GuardLinks(Merger, &Change, false);
        Renumber(Merger, &Merger->Theirs, &Change,
                 "of theirs was renumbered, as ours added another with that ID");
        WarnOfUntypedIDs(Merger, &Change.NewIDs);
    }
    FreeMap(&Change.NewIDs);
    return Ok;
}

// Our numbers stay, unless only they have changed the links.
static b32 UniteTilesets(level_merger *Merger) {
    b32 LeadsOurs = !HaveSameLinks(Merger->Base, Merger->Ours);
    const level **Other = LeadsOurs ? &Merger->Theirs : &Merger->Ours;
    level_alteration ForBase = {.Table = ArtTable(Merger->Base->Schema, Art_Tilesets)}, ForOther = ForBase;
    b32 Ok = NumberTilesetsAlike(Merger->Base, LeadsOurs ? Merger->Ours : Merger->Theirs, *Other,
                                 &ForBase.NewIDs, &ForOther.NewIDs, &Merger->Writer->Problem);
    if (Ok) {
        ReplaceWithCopy(Merger, &Merger->Base, &ForBase);
        Renumber(Merger, Other, &ForOther,
                 LeadsOurs ? "of theirs was renumbered, and its tiles follow it"
                           : "of ours was renumbered, and its tiles follow it");
    }
    FreeMap(&ForBase.NewIDs);
    FreeMap(&ForOther.NewIDs);
    return Ok;
}

// If both sides gave the chunks' or the entities' layer its row, each changed the row that it stood for.
static void AddImpliedLayers(level_merger *Merger) {
    for (u32 ID = LayerID_Chunks; ID <= LayerID_Entities; ID++) {
        if (FindArtRow(Merger->Base, Art_Layers, ID) || !FindArtRow(Merger->Ours, Art_Layers, ID) ||
            !FindArtRow(Merger->Theirs, Art_Layers, ID))
            continue;
        level_writer Writer = {.Level = TakeCopy(Merger, &Merger->Base, &(level_alteration){0})};
        RequireLayerRow(&Writer, ID);
        FreeWriter(&Writer);
    }
}

static b32 IsListedInItsGroup(const level *Level, u32 ID) {
    layer Layer;
    return !FindLayer(Level, ID, &Layer) || Layer.Group == Layer.Row.Group;
}

// Tells of what is new in the merged layers, although neither side had it.
static void RemarkOnLayers(const level_merger *Merger, const layer_list *Before) {
    const level *Level = Merger->Writer->Level;
    table_id Table = ArtTable(Level->Schema, Art_Layers);
    layer_list Layers = {0};
    key_map OurNames = {0}, OurIDs = {0};
    ForEach(const layer, Layer, Before)
        SetMapped(&OurIDs, Layer->ID, 1 + (Layer->Group == Layer->Row.Group));
    ListLayers(Level, &Layers);
    ForEach(const layer, Layer, &Layers)
        if (GetMapped(&OurIDs, Layer->ID) && !FindRow(Merger->Theirs, Table, Layer->ID))
            SetMapped(&OurNames, HashText(0, TextOf(Layer->Name)), Layer->Row.Name.Count);
    ForEach(const layer, Layer, &Layers) {
        if (!GetMapped(&OurIDs, Layer->ID) && GetMapped(&OurNames, HashText(0, TextOf(Layer->Name))))
            AddRemark(Merger->Warnings, Table, Layer->ID, "both sides added a layer called %s; both are kept",
                      Layer->Name);
        if (Layer->Group != Layer->Row.Group && GetMapped(&OurIDs, Layer->ID) == 2 &&
            IsListedInItsGroup(Merger->Theirs, Layer->ID))
            AddRemark(Merger->Warnings, Table, Layer->ID,
                      "the two sides' moves put the layer %s in a loop of groups; it is shown outside them",
                      Layer->Name);
    }
    FreeMap(&OurNames);
    FreeMap(&OurIDs);
    FreeItems(&Layers);
}

static text_array ListColumnNames(const level *Level, table_id Table) {
    text_array Names = {0};
    ForEach(const kept_column, Column, &Level->Tables[Table].Kept)
        PushItem(&Names, Column->Name);
    return Names;
}

// Adds their kept columns to our level, with the names of their text tables. All kept columns are put in an
// order that is the same whichever side is ours.
static b32 MergeKeptColumns(level_merger *Merger, table_id Table) {
    level *Level = Merger->Writer->Level;
    text_array Base = ListColumnNames(Merger->Base, Table), Ours = ListColumnNames(Level, Table),
               Theirs = ListColumnNames(Merger->Theirs, Table), Order = MergeOrder(&Base, &Ours, &Theirs);
    b32 Ok = true;
    for (u32 Index = 0, Placed = 0; Ok && Index < Order.Count; Index++) {
        const kept_column *InTheirs = FindKeptColumn(Merger->Theirs, Table, Order.Items[Index]);
        text Name = Order.Items[Index], TableName = InTheirs ? InTheirs->TableName : (text){0};
        kept_column *Column = KeepColumn(Level, Table, Name, TableName, &Merger->Writer->Problem);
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

// Applies the edits from PlanRowMerge. Adds to Arrivals the entities whose position or type they set.
static b32 ApplyRowEdits(level_writer *Writer, text Edits, key_map *Arrivals) {
    const struct_layout *Entities = LayoutOf(Writer->Level, Table_Entities);
    b32 Ok = true;
    for (edit_walk Walk = WalkEdits(Writer->Level, Edits); Ok && NextEdit(&Walk);) {
        edit Edit = Walk.Edit;
        ReportProgress("Applying edits", Edits.Size - Walk.Reader.Rest.Size, Edits.Size);
        Ok = Edit.Kind == Edit_RemoveRow ? EraseRow(Writer, Edit.Table, Edit.Key)
                                         : RecordEdit(Writer->History, Writer->Level, Edit, &Writer->Problem);
        if (Edit.Table == Table_Entities &&
            (TextsMatch(Edit.Member, Entities->Pos->Name) || TextsMatch(Edit.Member, Entities->Type->Name)))
            SetMapped(Arrivals, Edit.Key, 1);
    }
    return Ok;
}

static b32 ApplyMerge(level_merger *Merger, merge_report *Report) {
    level_writer *Writer = Merger->Writer;
    buffer Edits = {0}, TableConflicts = {0};
    level *Notes = MergeNotes(Merger->Base, Merger->Ours, Merger->Theirs, &TableConflicts, Merger->Warnings);
    PlanRowMerge(Merger->Base, Merger->Ours, Merger->Theirs, BufferText(&TableConflicts), &Edits);
    b32 Ok = Merger->Ours == Writer->Level || AdoptRows(Writer, Merger->Ours);
    for (table_id Table = 0; Ok && Table < Writer->Level->TableCount; Table++)
        Ok = MergeKeptColumns(Merger, Table);
    key_map Arrivals = {0};
    layer_list OurLayers = {0};
    ListLayers(Writer->Level, &OurLayers);
    Ok = Ok && ApplyRowEdits(Writer, BufferText(&Edits), &Arrivals);
    if (Ok) {
        Report->HasChangedNotes = ReplaceNotes(Writer->Level, Notes);
        for (u32 Index = 0; Merger->Links && Index < Merger->Links->Changes.Count; Index++) {
            NoteRenumbering(Writer->Level, &Merger->Links->Changes.Items[Index]);
            Report->HasChangedNotes = true;
        }
        RemarkOnOverlaps(Writer->Level, &Arrivals, Merger->Theirs, Merger->Warnings);
        RemarkOnLayers(Merger, &OurLayers);
    }
    FreeItems(&OurLayers);
    FreeMap(&Arrivals);
    FreeLevel(Notes);
    FreeBuffers(&Edits, &TableConflicts);
    return Ok;
}

// Whether a damaged file was left out of Side but not out of Base. One that both lack does no harm: once it
// is repaired, its rows are merged as additions.
static b32 LacksFileOf(const level *Side, const level *Base) {
    key_map LeftOutOfBase = {0};
    ForEach(const note, Note, &Base->Notes)
        SetMapped(&LeftOutOfBase, HashText(0, LeftOutFileOf(Note)), 1);
    b32 Lacks = false;
    ForEach(const note, Note, &Side->Notes) {
        text File = LeftOutFileOf(Note);
        Lacks |= File.Size && !GetMapped(&LeftOutOfBase, HashText(0, File));
    }
    FreeMap(&LeftOutOfBase);
    return Lacks;
}

b32 MergeLevels(level_writer *Writer, const level *Base, const level *Theirs, merge_report *Report) {
    if (LacksFileOf(Writer->Level, Base) || LacksFileOf(Theirs, Base))
        return Fail(&Writer->Problem, "the folder has damaged files, and what they hold would look deleted");
    level_merger Merger = {
        Writer, Base, Writer->Level, Theirs, .Warnings = &Report->Warnings, .Links = Report->Links};
    LineUpVersions(&Merger);
    AddImpliedLayers(&Merger);
    if (IsWorld(Merger.Ours) && IsWorld(Merger.Theirs)) {
        PushItem(&Merger.Copies, SettleWorldBase(Merger.Base, Merger.Ours, Merger.Theirs));
        Merger.Base = *LastItem(&Merger.Copies);
    }
    b32 Ok = UniteTilesets(&Merger);
    for (table_id Table = 0; Ok && Table < Base->TableCount; Table++) {
        if (LayoutOf(Base, Table)->KeyKind != KeyKind_ID || Table == ArtTable(Base->Schema, Art_Tilesets))
            continue;
        FollowEarlierIDs(&Merger, Table, Merger.Ours, &Merger.Theirs);
        FollowEarlierIDs(&Merger, Table, Merger.Theirs, &Merger.Ours);
        Ok = SeparateAdditions(&Merger, Table);
    }
    Ok = Ok && ApplyMerge(&Merger, Report);
    for (u32 Index = 0; Index < Merger.Copies.Count; Index++)
        FreeLevel(Merger.Copies.Items[Index]);
    FreeItems(&Merger.Copies);
    return Ok;
}
