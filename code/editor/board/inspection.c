#include "editor/board/inspection.h"

#include "editor/board/actions.h"

#define MAX_ROWS_SUMMARISED_IN_GESTURE 2000

const struct_layout *InspectedLayout(const inspection *Inspection) {
    return &Inspection->Board->Schema->Tables[Inspection->Table];
}

const member_summary *SummaryOf(const inspection *Inspection, const member *Member) {
    return &Inspection->Summaries.Items[Member - InspectedLayout(Inspection)->Members];
}

b32 IsShownAsSet(const member *Member) {
    return (Member->Definition->Flags & Member_IsSet) && Member->Type.Shape == Shape_List &&
           Member->Type.Kind == Kind_Enum && Member->Type.Enum->EntryCount <= 64;
}

static b32 IsHiddenWhileEditing(const inspection *Inspection, const member *Member) {
    return (Member->Definition->Flags & Member_InPlay) == Member_InPlay && !IsPlaying(Inspection->Board);
}

// A member that is not meant for the row's type still shows if it has a value, so that this can be reset.
const u8 *FindRowShowing(const inspection *Inspection, const member *Member, u64 Key) {
    const level *Level = ShownLevel(Inspection->Board);
    table_id Table = Inspection->Table;
    const u8 *Row = IsHiddenWhileEditing(Inspection, Member) ? NULL : FindRow(Level, Table, Key);
    if (!Row || IsAmongTypes(InspectedLayout(Inspection), Member->Definition->AppliesTo, Row))
        return Row;
    return IsDefault(Level, Table, Member, Row) ? NULL : Row;
}

static u64 EntriesInSet(const level *Level, const member *Member, const u8 *Row) {
    value_items Items = ItemsOf(&Level->Pool, &Member->Type, Row + Member->Offset);
    u64 Bits = 0;
    for (u32 Index = 0; Index < Items.Count; Index++) {
        const enum_entry *Entry =
            FindEntryByValue(Member->Type.Enum, (u32)LoadBits(ItemAt(Items, Index), Items.Size));
        Bits |= Entry ? (u64)1 << (Entry - Member->Type.Enum->Entries) : 0;
    }
    return Bits;
}

static u32 DifferingAxes(const level *Level, const member *Member, const u8 *A, const u8 *B) {
    if (!IsOneOfKind(&Member->Type, Kind_Vector))
        return ValuesMatch(&Level->Pool, &Member->Type, A, B) ? 0 : 1;
    return (BytesMatch(A, B, 4) ? 0U : 1U) | (BytesMatch(A + 4, B + 4, 4) ? 0U : 2U);
}

// What is known about a member while its summary is being made.
typedef struct {
    const u8 *First;  // The first row that shows it.
    u64 TypesAsked;   // A bit for each of the first 64 types that has been looked up in its AppliesTo.
    u64 TypesShowing; // Those of them that it applies to.
} summary_progress;

static b32 IsShownIn(const inspection *Inspection, const member *Member, const u8 *Row,
                     summary_progress *Progress) {
    const struct_layout *Layout = InspectedLayout(Inspection);
    if (IsHiddenWhileEditing(Inspection, Member))
        return false;
    if (!IsDefault(ShownLevel(Inspection->Board), Inspection->Table, Member, Row))
        return true;
    u32 Type = Layout->Type ? TypeOfRow(Layout, Row) : 0;
    u64 Bit = Type < 64 ? (u64)1 << Type : 0;
    if (Progress->TypesAsked & Bit)
        return (Progress->TypesShowing & Bit) != 0;
    b32 IsMeant = IsAmongTypes(Layout, Member->Definition->AppliesTo, Row);
    Progress->TypesAsked |= Bit;
    Progress->TypesShowing |= IsMeant ? Bit : 0;
    return IsMeant;
}

static void AddToSummary(const inspection *Inspection, const member *Member, u64 Key, const u8 *Row,
                         summary_progress *Progress, member_summary *Summary) {
    const level *Level = ShownLevel(Inspection->Board);
    if (!Progress->First) {
        Progress->First = Row;
        Summary->FirstKey = Key;
        Summary->IsShown = true;
    }
    Summary->MixedAxes |=
        DifferingAxes(Level, Member, Progress->First + Member->Offset, Row + Member->Offset);
    Summary->HasOtherThanDefault |= !IsDefault(Level, Inspection->Table, Member, Row);
    if (IsShownAsSet(Member)) {
        Summary->InAll &= EntriesInSet(Level, Member, Row);
        Summary->InAny |= EntriesInSet(Level, Member, Row);
    }
}

// True if no further row can change the summary.
static b32 IsSummarySettled(const inspection *Inspection, const member *Member,
                            const member_summary *Summary) {
    u32 AllAxes = IsOneOfKind(&Member->Type, Kind_Vector) ? 3 : 1;
    return IsHiddenWhileEditing(Inspection, Member) ||
           (Summary->MixedAxes == AllAxes && Summary->HasOtherThanDefault && !IsShownAsSet(Member));
}

// Rows are the outer loop, as fetching one costs more than looking at all its members.
static void Summarise(inspection *Inspection) {
    board *Board = Inspection->Board;
    const struct_layout *Layout = InspectedLayout(Inspection);
    const value_pool *Pool = &ShownLevel(Board)->Pool;
    const row_store *Store = &ShownLevel(Board)->Tables[Inspection->Table].Rows;
    summary_progress *Progress = PushArray(&Board->Gui->Scratch, summary_progress, Layout->MemberCount);
    u32 *Open = PushArray(&Board->Gui->Scratch, u32, Layout->MemberCount), OpenCount = 0, Near = 0;
    for (Inspection->Summaries.Count = 0; OpenCount < Layout->MemberCount; OpenCount++) {
        PushItem(&Inspection->Summaries, (member_summary){.InAll = UINT64_MAX});
        Open[OpenCount] = OpenCount;
    }
    const u8 *Row = NULL;
    for (u32 Index = 0; OpenCount && Index < Inspection->Rows.Count; Index++) {
        u64 Key = Inspection->Rows.Items[Index].Key;
        const u8 *Previous = Row;
        Row = FindStoredRowNear(Store, Key, &Near);
        if (Previous && Row && Layout->Type && TypeOfRow(Layout, Previous) != TypeOfRow(Layout, Row))
            Previous = NULL;
        for (u32 Left = Row ? OpenCount : 0; Left; Left--) {
            u32 Number = Open[Left - 1];
            const member *Member = &Layout->Members[Number];
            // A value adds nothing if the first row that shows the member has it, or the previous row of this
            // type.
            const u8 *Seen = Progress[Number].First ? Progress[Number].First : Previous;
            if (Seen && ValuesMatch(Pool, &Member->Type, Seen + Member->Offset, Row + Member->Offset))
                continue;
            member_summary *Summary = &Inspection->Summaries.Items[Number];
            if (IsShownIn(Inspection, Member, Row, &Progress[Number]))
                AddToSummary(Inspection, Member, Key, Row, &Progress[Number], Summary);
            if (IsSummarySettled(Inspection, Member, Summary))
                Open[Left - 1] = Open[--OpenCount];
        }
    }
}

static void ListInspected(inspection *Inspection, const document *Document) {
    Inspection->Table = CountSelected(Document, Table_Chunks) ? Table_Chunks : Table_Settings;
    if (CountSelected(Document, Table_Entities))
        Inspection->Table = Table_Entities;
    Inspection->Rows.Count = 0;
    if (Inspection->Table == Table_Settings)
        PushItem(&Inspection->Rows, (keyed_value){0, 1});
    else
        for (set_walk Walk = {.Set = KeysIn(&Document->Selection, Inspection->Table)}; NextInSet(&Walk);)
            PushItem(&Inspection->Rows, (keyed_value){Walk.Key, 1});
    SortByKey(&Inspection->Rows);
}

static b32 HasInspectedChanged(const document *Document, table_id Table, u64 Since) {
    change_walk Walk;
    if (!BeginChanges(Document->Level, Since, &Walk))
        return true;
    while (NextChange(&Walk))
        if (Walk.Change.Table == Table &&
            (Table == Table_Settings || IsSelected(Document, Table, Walk.Change.Key)))
            return true;
    return false;
}

// During a gesture, a big selection shows its values live, but learns only afterwards which are mixed.
static b32 CanSummaryWait(const inspection *Inspection, revision Now) {
    board *Board = Inspection->Board;
    b32 Can = Inspection->Rows.Count > MAX_ROWS_SUMMARISED_IN_GESTURE && IsMidGesture(Board->Gui) &&
              (Now.Other == Inspection->At.Other || ShownDocument(Board)->History.Open.Size);
    ForEach(const member_summary, Summary, &Inspection->Summaries)
        Can = Can && (!Summary->IsShown || FindRow(ShownLevel(Board), Inspection->Table, Summary->FirstKey));
    return Can;
}

void RefreshInspection(inspection *Inspection) {
    const document *Document = ShownDocument(Inspection->Board);
    revision Seen = Inspection->At, Now = Seen;
    if (!IsStale(Document, &Now, Document->SelectionRevision))
        return;
    // An undo, a merge or a switch of level can leave a selected row in a hidden or locked layer.
    if (!Inspection->Board->Gui->IsDraggingOnBoard)
        DeselectUneditable(Inspection->Board);
    Now.Other = Document->SelectionRevision;
    b32 IsSameLevel = Now.Serial == Seen.Serial;
    if (IsSameLevel && CanSummaryWait(Inspection, Now))
        return;
    Inspection->At = Now;
    if (!IsSameLevel || Now.Other != Seen.Other)
        ListInspected(Inspection, Document);
    else if (!HasInspectedChanged(Document, Inspection->Table, Seen.Level))
        return;
    Summarise(Inspection);
}

void FreeInspection(inspection *Inspection) {
    FreeItems(&Inspection->Rows);
    FreeItems(&Inspection->Summaries);
}
