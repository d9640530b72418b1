#include "editor/board/inspection.h"

#include "editor/board/actions.h"

#define MAX_ROWS_SUMMARISED_IN_GESTURE 2000

const struct_layout *InspectedLayout(const inspection *Inspection) {
    return LayoutOf(InspectedLevel(Inspection), Inspection->Table);
}

// What stands for a row that is missing. In the art tables, such a row means the defaults.
static const u8 *StandInRow(const inspection *Inspection) {
    b32 IsArt = IsArtTable(Inspection->Board->Schema, Inspection->Table);
    return Inspection->Document && IsArt ? InspectedLayout(Inspection)->Defaults : NULL;
}

static const u8 *FindInspectedRow(const inspection *Inspection, u64 Key) {
    const u8 *Row = FindRow(InspectedLevel(Inspection), Inspection->Table, Key);
    return Row ? Row : StandInRow(Inspection);
}

const member_summary *SummaryOf(const inspection *Inspection, const member *Member) {
    return &Inspection->Summaries.Items[Member - InspectedLayout(Inspection)->Members];
}

b32 IsShownAsSet(const member *Member) {
    return (Member->Definition->Flags & Member_IsSet) && IsListLike(&Member->Type) &&
           Member->Type.Kind == Kind_Enum && Member->Type.Enum->EntryCount <= 64;
}

b32 IsHiddenWhileEditing(const inspection *Inspection, const member *Member) {
    return (Member->Definition->Flags & Member_InPlay) == Member_InPlay && !IsPlaying(Inspection->Board);
}

// A member that is not meant for the row's type still shows if it has a value, so that this can be reset.
const u8 *FindRowShowing(const inspection *Inspection, const member *Member, u64 Key) {
    const level *Level = InspectedLevel(Inspection);
    table_id Table = Inspection->Table;
    const u8 *Row = IsHiddenWhileEditing(Inspection, Member) ? NULL : FindInspectedRow(Inspection, Key);
    if (!Row || IsAmongTypes(InspectedLayout(Inspection), Member->Definition->AppliesTo, Row))
        return Row;
    return IsDefault(Level, Table, Member, Row) ? NULL : Row;
}

const u8 *FirstRowShowing(const inspection *Inspection, const field_path *Field) {
    const member_summary *Summary = SummaryOf(Inspection, OutermostMember(Field));
    return Summary->IsShown ? FindInspectedRow(Inspection, Summary->FirstKey) : NULL;
}

u64 EntriesInSet(const level *Level, const member *Set, const u8 *Value) {
    value_items Items = ItemsOf(&Level->Pool, &Set->Type, Value);
    u64 Bits = 0;
    for (u32 Index = 0; Index < Items.Count; Index++) {
        const enum_entry *Entry =
            FindEntryByValue(Set->Type.Enum, (u32)LoadBits(ItemAt(Items, Index), Items.Size));
        Bits |= Entry ? (u64)1 << (Entry - Set->Type.Enum->Entries) : 0;
    }
    return Bits;
}

static u64 HashField(const field_path *Field) {
    return Field ? MixBits(MixBits(HashField(Field->Outer) + Field->Member->Offset + 1) + Field->Item) : 0;
}

u64 DifferencesOf(const inspection *Inspection, const field_path *Field) {
    u64 Outermost = SummaryOf(Inspection, OutermostMember(Field))->Differences;
    if (!Outermost || (!Field->Outer && Field->Item == WHOLE_VALUE))
        return Outermost;
    u32 Number = GetMapped(&Inspection->InnerByHash, HashField(Field));
    return Number ? Inspection->InnerDifferences.Items[Number - 1] : 0;
}

static u64 CompareField(inspection *Inspection, const field_path *Field, const u8 *A, const u8 *B);

// Returns whether they differ.
static b32 NoteInnerDifferences(inspection *Inspection, field_path Inner, const u8 *A, const u8 *B) {
    u64 Differences = CompareField(Inspection, &Inner, A, B);
    if (!Differences)
        return false;
    u64 Hash = HashField(&Inner);
    if (AddMapped(&Inspection->InnerByHash, Hash, Inspection->InnerDifferences.Count + 1))
        PushItem(&Inspection->InnerDifferences, 0);
    Inspection->InnerDifferences.Items[GetMapped(&Inspection->InnerByHash, Hash) - 1] |= Differences;
    return true;
}

static u64 CompareItems(inspection *Inspection, const field_path *List, const u8 *A, const u8 *B) {
    const level *Level = InspectedLevel(Inspection);
    const member *Member = List->Member;
    if (IsShownAsSet(Member))
        return EntriesInSet(Level, Member, A) ^ EntriesInSet(Level, Member, B);
    value_items InA = ItemsOf(&Level->Pool, &Member->Type, A), InB = ItemsOf(&Level->Pool, &Member->Type, B);
    if (InA.Count != InB.Count)
        return Differs_InItems | Differs_InCount;
    u64 Differences = 0;
    for (u32 Index = 0; Index < InA.Count; Index++)
        if (!BytesMatch(ItemAt(InA, Index), ItemAt(InB, Index), InA.Size) &&
            NoteInnerDifferences(Inspection, ItemOfField(List, Index), ItemAt(InA, Index),
                                 ItemAt(InB, Index)))
            Differences = Differs_InItems;
    return Differences;
}

// Returns how two values of a field differ, and notes how the fields inside them do.
static u64 CompareField(inspection *Inspection, const field_path *Field, const u8 *A, const u8 *B) {
    const value_type *Type = &Field->Member->Type;
    u64 Differences = 0;
    if (Field->Item == WHOLE_VALUE && Type->Shape != Shape_One)
        return CompareItems(Inspection, Field, A, B);
    if (Type->Kind == Kind_Flags)
        return LoadBits(A, Type->ItemSize) ^ LoadBits(B, Type->ItemSize);
    if (Type->Kind == Kind_Struct) {
        ForEachMember(Member, Type->Struct)
            if (NoteInnerDifferences(Inspection, (field_path){Field, Member, WHOLE_VALUE}, A + Member->Offset,
                                     B + Member->Offset))
                Differences = 1;
        return Differences;
    }
    value_type Axis = AxisTypeOf(Type);
    for (u32 Index = 0; Index < AxisCount(Type); Index++, A += Axis.ItemSize, B += Axis.ItemSize)
        Differences |= ValuesMatch(&InspectedLevel(Inspection)->Pool, &Axis, A, B) ? 0 : (u64)1 << Index;
    return Differences;
}

// The last of the game's presets for the size wins, as it does for a new entity. Without a Row, any type's
// does.
static const entity_preset *FindSizePreset(const inspection *Inspection, const member *Member,
                                           const u8 *Row) {
    const level *Level = InspectedLevel(Inspection);
    const game *Game = &Level->Schema->Game;
    const struct_layout *Layout = LayoutOf(Level, Table_Entities);
    for (u32 Left = Member == Layout->Dim ? Game->PresetCount : 0; Left; Left--) {
        const entity_preset *Preset = &Game->Presets[Left - 1];
        if ((!Row || NamesMatch(TextOf(Preset->EntityType), TypeNameOf(Level, Table_Entities, Row))) &&
            FindMember(Layout, TextOf(Preset->Member)) == Member)
            return Preset;
    }
    return NULL;
}

text ValueAfterReset(const inspection *Inspection, const member *Member, const u8 *Row) {
    const entity_preset *Preset = FindSizePreset(Inspection, Member, Row);
    return Preset ? TextOf(Preset->Value) : DefaultValue;
}

b32 CanBeReset(const inspection *Inspection, const member *Member, const u8 *Row) {
    level *Level = InspectedLevel(Inspection);
    text Preset = ValueAfterReset(Inspection, Member, Row);
    if (!Preset.Data)
        return !IsDefault(Level, Inspection->Table, Member, Row);
    const u8 *Size = ParseToScratch(&Level->Parser, &Member->Type, Preset);
    return Size && !ValuesMatch(&Level->Pool, &Member->Type, Size, Row + Member->Offset);
}

// What is known about a member while its summary is being made.
typedef struct {
    const u8 *First;  // The first row that shows it.
    u64 TypesAsked;   // A bit for each of the first 64 types that has been looked up in its AppliesTo.
    u64 TypesShowing; // Those of them that it applies to.
    b32 HasPresets;
    u64 TypesLikeFirst; // A bit for each of the first 64 types that has been met with the first row's value.
} summary_progress;

static u64 BitOfRowType(const struct_layout *Layout, const u8 *Row) {
    u32 Type = Layout->Type ? TypeOfRow(Layout, Row) : 0;
    return Type < 64 ? (u64)1 << Type : 0;
}

static b32 IsShownIn(const inspection *Inspection, const member *Member, const u8 *Row,
                     summary_progress *Progress) {
    const struct_layout *Layout = InspectedLayout(Inspection);
    if (IsHiddenWhileEditing(Inspection, Member))
        return false;
    if (!IsDefault(InspectedLevel(Inspection), Inspection->Table, Member, Row))
        return true;
    u64 Bit = BitOfRowType(Layout, Row);
    if (Progress->TypesAsked & Bit)
        return (Progress->TypesShowing & Bit) != 0;
    b32 IsMeant = IsAmongTypes(Layout, Member->Definition->AppliesTo, Row);
    Progress->TypesAsked |= Bit;
    Progress->TypesShowing |= IsMeant ? Bit : 0;
    return IsMeant;
}

static void AddToSummary(inspection *Inspection, const member *Member, u64 Key, const u8 *Row,
                         summary_progress *Progress, member_summary *Summary) {
    if (!Progress->First) {
        Progress->First = Row;
        Summary->FirstKey = Key;
        Summary->IsShown = true;
    }
    const u8 *First = Progress->First + Member->Offset, *Value = Row + Member->Offset;
    if (!BytesMatch(First, Value, ValueSize(&Member->Type)))
        Summary->Differences |=
            CompareField(Inspection, &(field_path){NULL, Member, WHOLE_VALUE}, First, Value);
    Summary->CanBeReset = Summary->CanBeReset || CanBeReset(Inspection, Member, Row);
}

// A value adds nothing to a summary if the first row that shows the member has it, or else Previous, which is
// null or of the same type. The value may be one type's preset and not another's, so such a member is looked
// at for each type.
static b32 IsValueKnown(const inspection *Inspection, const member *Member, const u8 *Previous, const u8 *Row,
                        summary_progress *Progress) {
    const u8 *Seen = Progress->First ? Progress->First : Previous;
    if (!Seen || !ValuesMatch(&InspectedLevel(Inspection)->Pool, &Member->Type, Seen + Member->Offset,
                              Row + Member->Offset))
        return false;
    if (!Progress->HasPresets || !Progress->First)
        return true;
    u64 Bit = BitOfRowType(InspectedLayout(Inspection), Row), Met = Progress->TypesLikeFirst;
    Progress->TypesLikeFirst |= Bit;
    return (Met & Bit) != 0;
}

// True if no further row can change the summary.
static b32 IsSummarySettled(const inspection *Inspection, const member *Member,
                            const member_summary *Summary) {
    u64 All = Member->Type.Shape == Shape_One ? (1U << AxisCount(&Member->Type)) - 1
                                              : Differs_InItems | Differs_InCount;
    b32 HasCheckBoxes = IsShownAsSet(Member) || IsOneOfKind(&Member->Type, Kind_Flags);
    return IsHiddenWhileEditing(Inspection, Member) ||
           (Summary->Differences == All && Summary->CanBeReset && !HasCheckBoxes);
}

// Rows are the outer loop, as fetching one costs more than looking at all its members.
static void Summarise(inspection *Inspection) {
    board *Board = Inspection->Board;
    const struct_layout *Layout = InspectedLayout(Inspection);
    const row_store *Store = &InspectedLevel(Inspection)->Tables[Inspection->Table].Rows;
    summary_progress *Progress = PushArray(&Board->Gui->Scratch, summary_progress, Layout->MemberCount);
    u32 *Open = PushArray(&Board->Gui->Scratch, u32, Layout->MemberCount), OpenCount = 0, Near = 0;
    for (Inspection->Summaries.Count = 0; OpenCount < Layout->MemberCount; OpenCount++) {
        PushItem(&Inspection->Summaries, (member_summary){0});
        Open[OpenCount] = OpenCount;
        Progress[OpenCount].HasPresets =
            FindSizePreset(Inspection, &Layout->Members[OpenCount], NULL) != NULL;
    }
    Inspection->InnerDifferences.Count = 0;
    ClearMap(&Inspection->InnerByHash);
    const u8 *Row = NULL;
    for (u32 Index = 0; OpenCount && Index < Inspection->Rows.Count; Index++) {
        u64 Key = Inspection->Rows.Items[Index].Key;
        const u8 *Previous = Row;
        Row = FindStoredRowNear(Store, Key, &Near);
        Row = Row ? Row : StandInRow(Inspection);
        if (Previous && Row && Layout->Type && TypeOfRow(Layout, Previous) != TypeOfRow(Layout, Row))
            Previous = NULL;
        for (u32 Left = Row ? OpenCount : 0; Left; Left--) {
            u32 Number = Open[Left - 1];
            const member *Member = &Layout->Members[Number];
            if (IsValueKnown(Inspection, Member, Previous, Row, &Progress[Number]))
                continue;
            member_summary *Summary = &Inspection->Summaries.Items[Number];
            if (IsShownIn(Inspection, Member, Row, &Progress[Number]))
                AddToSummary(Inspection, Member, Key, Row, &Progress[Number], Summary);
            if (IsSummarySettled(Inspection, Member, Summary))
                Open[Left - 1] = Open[--OpenCount];
        }
    }
}

static table_id ChooseInspectedTable(const document *Document) {
    if (CountSelected(Document, Table_Entities))
        return Table_Entities;
    layer Active;
    if (FindLayer(Document->Level, Document->ActiveLayer, &Active) && Active.HasTable &&
        CountSelected(Document, Active.Table))
        return Active.Table;
    for (table_id Table = 0; Table < Document->Level->TableCount; Table++)
        if (CountSelected(Document, Table))
            return Table;
    return Table_Settings;
}

static void ListInspected(inspection *Inspection, const document *Document) {
    Inspection->Table = ChooseInspectedTable(Document);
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

static inspection *BeginOtherInspection(inspection *Main, document *Document, table_id Table) {
    if (!Main->Other)
        Main->Other = Allocate(inspection, 1);
    inspection *Other = Main->Other;
    Other->Board = Main->Board;
    Other->Document = Document;
    Other->Table = Table;
    Other->Rows.Count = 0;
    return Other;
}

// An address is "@SERIAL TABLE KEY KEY...; ", with a serial of 0 for the level on the board.
static inspection *EndOtherInspection(inspection *Other) {
    gui *Gui = Other->Board->Gui;
    u64 Serial = Other->Document == ShownDocument(Other->Board) ? 0 : Other->Document->Serial;
    Gui->Text.Size = 0;
    AppendFormat(&Gui->Text, "@%llu %u", (unsigned long long)Serial, Other->Table);
    ForEach(const keyed_value, Row, &Other->Rows)
        AppendFormat(&Gui->Text, " %llu", (unsigned long long)Row->Key);
    Other->Address = ScratchFormat(Gui, "%s; ", BufferString(&Gui->Text));
    Summarise(Other);
    return Other;
}

inspection *InspectRows(inspection *Main, document *Document, table_id Table, const u64 *Keys, u32 Count) {
    inspection *Other = BeginOtherInspection(Main, Document, Table);
    for (u32 Index = 0; Index < Count; Index++)
        PushItem(&Other->Rows, (keyed_value){Keys[Index], 1});
    return EndOtherInspection(Other);
}

static document *FindAddressedDocument(const board *Board, u64 Serial) {
    ForEach(document *, Document, Board->Documents)
        if (Serial && (*Document)->Serial == Serial && (*Document)->Companion)
            return *Document;
    return Serial ? NULL : ShownDocument(Board);
}

inspection *InspectAddressed(inspection *Main, text *Argument) {
    if (!StartsWith(*Argument, Literal("@"))) {
        RefreshInspection(Main);
        return Main;
    }
    text Address = TextFrom(TakeUntil(Argument, ';'), 1);
    *Argument = TrimSpace(*Argument);
    integer Number = {0};
    s32 Table = 0;
    b32 HasSerial = ParseInteger(TakeWord(&Address), &Number, NULL) == Number_Ok;
    document *Document = HasSerial ? FindAddressedDocument(Main->Board, Number.Magnitude) : NULL;
    if (!Document ||
        !ParseIntegerBetween(TakeWord(&Address), 0, (s32)Document->Level->TableCount - 1, &Table))
        return NULL;
    inspection *Other = BeginOtherInspection(Main, Document, (table_id)Table);
    while (ParseInteger(TakeWord(&Address), &Number, NULL) == Number_Ok)
        PushItem(&Other->Rows, (keyed_value){Number.Magnitude, 1});
    return EndOtherInspection(Other);
}

void FreeInspection(inspection *Inspection) {
    if (Inspection->Other)
        FreeInspection(Inspection->Other);
    Release(Inspection->Other);
    FreeItems(&Inspection->Rows);
    FreeItems(&Inspection->Summaries);
    FreeItems(&Inspection->InnerDifferences);
    FreeMap(&Inspection->InnerByHash);
}
