#include "editor/board/inspection.h"

#include "base/number.h"
#include "base/unicode.h"
#include "document/selection.h"
#include "document/steps.h"
#include "editor/core/dialog.h"
#include "level/changes.h"
#include "meta/tokens.h"

#define MAX_ROWS_SUMMARISED_IN_GESTURE 2000

static const struct_layout *InspectedLayout(const editor *Editor) {
    return &Editor->Schema->Tables[Editor->Cache.InspectedTable];
}

const member_summary *SummaryOf(const editor *Editor, const member *Member) {
    return &Editor->Cache.Summaries.Items[Member - InspectedLayout(Editor)->Members];
}

b32 IsShownAsSet(const member *Member) {
    return (Member->Definition->Flags & Member_IsSet) && Member->Type.IsList &&
           Member->Type.Kind == Kind_Enum && Member->Type.Enum->EntryCount <= 64;
}

static b32 IsHiddenInDesign(const editor *Editor, const member *Member) {
    return (Member->Definition->Flags & Member_InPlay) == Member_InPlay && !IsPlaying(Editor);
}

// A value that is left over from another type shows too, so that it can be found and reset.
static const u8 *RowShowing(const editor *Editor, const member *Member, u64 Key) {
    const level *Level = Editor->Document->Level;
    table_id Table = Editor->Cache.InspectedTable;
    if (IsHiddenInDesign(Editor, Member))
        return NULL;
    const u8 *Row = FindRow(Level, Table, Key);
    return Row && (IsAmongTypes(InspectedLayout(Editor), Member->Definition->AppliesTo, Row) ||
                   !IsDefault(Level, Table, Member, Row))
               ? Row
               : NULL;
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
    if (Member->Type.Kind != Kind_Vector || Member->Type.IsList)
        return ValuesMatch(&Level->Pool, &Member->Type, A, B) ? 0 : 1;
    return (LoadBits(A, 4) != LoadBits(B, 4) ? 1U : 0U) |
           (LoadBits(A + 4, 4) != LoadBits(B + 4, 4) ? 2U : 0U);
}

// What a summary needs besides itself while it is made.
typedef struct {
    const u8 *First;
    u64 TypesAsked, TypesShowing; // A bit for each of the first 64 types: is the member meant for it?
} summary_notes;

static b32 IsShownIn(const editor *Editor, const member *Member, const u8 *Row, summary_notes *Notes) {
    const struct_layout *Layout = InspectedLayout(Editor);
    if (IsHiddenInDesign(Editor, Member))
        return false;
    if (!IsDefault(Editor->Document->Level, Editor->Cache.InspectedTable, Member, Row))
        return true;
    u32 Type = Layout->Type ? TypeOfRow(Layout, Row) : 0;
    u64 Bit = Type < 64 ? (u64)1 << Type : 0;
    if (Notes->TypesAsked & Bit)
        return (Notes->TypesShowing & Bit) != 0;
    b32 IsMeant = IsAmongTypes(Layout, Member->Definition->AppliesTo, Row);
    Notes->TypesAsked |= Bit;
    Notes->TypesShowing |= IsMeant ? Bit : 0;
    return IsMeant;
}

static void AddToSummary(const editor *Editor, const member *Member, u64 Key, const u8 *Row,
                         summary_notes *Notes, member_summary *Summary) {
    const level *Level = Editor->Document->Level;
    if (!Notes->First) {
        Notes->First = Row;
        Summary->FirstKey = Key;
        Summary->IsShown = true;
    }
    Summary->MixedAxes |= DifferingAxes(Level, Member, Notes->First + Member->Offset, Row + Member->Offset);
    Summary->HasOtherThanDefault |= !IsDefault(Level, Editor->Cache.InspectedTable, Member, Row);
    if (IsShownAsSet(Member)) {
        Summary->InAll &= EntriesInSet(Level, Member, Row);
        Summary->InAny |= EntriesInSet(Level, Member, Row);
    }
}

// Nothing can change a summary that already says all there is to say.
static b32 IsSummarySettled(const editor *Editor, const member *Member, const member_summary *Summary) {
    u32 AllAxes = Member->Type.Kind == Kind_Vector && !Member->Type.IsList ? 3 : 1;
    return IsHiddenInDesign(Editor, Member) ||
           (Summary->MixedAxes == AllAxes && Summary->HasOtherThanDefault && !IsShownAsSet(Member));
}

// Rows are the outer loop, as fetching one costs more than looking at all its members.
static void Summarise(editor *Editor) {
    editor_cache *Cache = &Editor->Cache;
    const struct_layout *Layout = InspectedLayout(Editor);
    const row_store *Store = &Editor->Document->Level->Tables[Cache->InspectedTable].Rows;
    summary_notes *Notes = PushArray(&Editor->Scratch, summary_notes, Layout->MemberCount);
    u32 *Open = PushArray(&Editor->Scratch, u32, Layout->MemberCount), OpenCount = 0, Near = 0;
    for (Cache->Summaries.Count = 0; OpenCount < Layout->MemberCount; OpenCount++) {
        PushItem(&Cache->Summaries, (member_summary){.InAll = UINT64_MAX});
        Open[OpenCount] = OpenCount;
    }
    for (u32 Index = 0; OpenCount && Index < Cache->Inspected.Count; Index++) {
        u64 Key = Cache->Inspected.Items[Index].Key;
        const u8 *Row = FindStoredRowNear(Store, Key, &Near);
        for (u32 Left = Row ? OpenCount : 0; Left; Left--) {
            u32 Number = Open[Left - 1], Size = ValueSize(&Layout->Members[Number].Type);
            const member *Member = &Layout->Members[Number];
            const u8 *First = Notes[Number].First;
            if (First && LoadBits(First + Member->Offset, Size) == LoadBits(Row + Member->Offset, Size))
                continue;
            if (IsShownIn(Editor, Member, Row, &Notes[Number]))
                AddToSummary(Editor, Member, Key, Row, &Notes[Number], &Cache->Summaries.Items[Number]);
            if (IsSummarySettled(Editor, Member, &Cache->Summaries.Items[Number]))
                Open[Left - 1] = Open[--OpenCount];
        }
    }
}

static void ListInspected(editor *Editor) {
    editor_cache *Cache = &Editor->Cache;
    const key_set *Keys = Editor->Document->Selection.Keys;
    Cache->InspectedTable = Keys[Table_Chunks].Count ? Table_Chunks : Table_Settings;
    if (Keys[Table_Entities].Count)
        Cache->InspectedTable = Table_Entities;
    Cache->Inspected.Count = 0;
    if (Cache->InspectedTable == Table_Settings)
        PushItem(&Cache->Inspected, (keyed_value){0, 1});
    else
        for (set_walk Walk = {.Set = &Keys[Cache->InspectedTable]}; NextInSet(&Walk);)
            PushItem(&Cache->Inspected, (keyed_value){Walk.Key, 1});
    SortByKey(&Cache->Inspected);
}

static b32 HasInspectedChanged(const editor *Editor, u64 Since) {
    table_id Table = Editor->Cache.InspectedTable;
    change_walk Walk;
    if (!BeginChanges(Editor->Document->Level, Since, &Walk))
        return true;
    while (NextChange(&Walk))
        if (Walk.Change.Table == Table &&
            (Table == Table_Settings || IsSelected(Editor, Table, Walk.Change.Key)))
            return true;
    return false;
}

// The values of a big selection are shown live, but whether they are mixed is worked out after the gesture.
static b32 CanSummaryWait(const editor *Editor, revision Now) {
    const editor_cache *Cache = &Editor->Cache;
    const level *Level = Editor->Document->Level;
    b32 Can = Cache->Inspected.Count > MAX_ROWS_SUMMARISED_IN_GESTURE && IsMidGesture(Editor) &&
              (Now.Other == Cache->InspectedAt.Other || Editor->Gesture.Kind == Gesture_Stroke);
    for (u32 Index = 0; Can && Index < Cache->Summaries.Count; Index++)
        Can = !Cache->Summaries.Items[Index].IsShown ||
              FindRow(Level, Cache->InspectedTable, Cache->Summaries.Items[Index].FirstKey);
    return Can;
}

void RefreshInspected(editor *Editor) {
    revision Seen = Editor->Cache.InspectedAt, Now = Seen;
    if (!IsStale(Editor, &Now, Editor->Document->SelectionRevision))
        return;
    // An undo, a merge or a switch of level can leave a selected row in a hidden or locked layer.
    if (Editor->Gesture.Kind == Gesture_None)
        DeselectUneditable(Editor);
    Now.Other = Editor->Document->SelectionRevision;
    b32 IsSameLevel = Now.Document == Seen.Document && Now.Playtest == Seen.Playtest;
    if (IsSameLevel && CanSummaryWait(Editor, Now))
        return;
    Editor->Cache.InspectedAt = Now;
    if (!IsSameLevel || Now.Other != Seen.Other)
        ListInspected(Editor);
    else if (!HasInspectedChanged(Editor, Seen.Level))
        return;
    Summarise(Editor);
}

// Spells what was typed or chosen as one item of the member's type, in Editor->Text.
static b32 SpellItem(editor *Editor, member_part Part, const u8 *OldItem, text Given) {
    const value_type *Type = &Part.Member->Type;
    buffer *Out = &Editor->Text;
    s32 Index = 0;
    Out->Size = 0;
    if (Type->Kind == Kind_String) {
        AppendQuoted(Out, Given);
        return true;
    }
    if (Type->Kind == Kind_Enum && ParseIntegerBetween(Given, 0, (s32)Type->Enum->EntryCount - 1, &Index)) {
        AppendText(Out, TextOf(Type->Enum->Entries[Index].Name));
        return true;
    }
    text Rest = Given, Word = TakeWord(&Rest);
    if (!Word.Size || TakeWord(&Rest).Size)
        return Fail(&Editor->Writer.Problem, "%s: '%.*s' is not one value", Part.Member->Name.Data,
                    Quoted(Given));
    for (u32 Axis = 0; Axis < (Type->Kind == Kind_Vector ? 2U : 1U); Axis++) {
        if (Axis == Part.Axis)
            AppendText(Out, Word);
        else
            AppendReal(Out, LoadReal(OldItem + Axis * sizeof(r32)));
        AppendByte(Out, ' ');
    }
    return true;
}

static b32 ChangeSet(editor *Editor, member_part Part, u64 Key, value_items Items, b32 Includes) {
    const enum_entry *Entry = &Part.Member->Type.Enum->Entries[Part.Item];
    table_id Table = Editor->Cache.InspectedTable;
    for (u32 Index = 0; Index < Items.Count; Index++)
        if (LoadBits(ItemAt(Items, Index), Items.Size) == Entry->Value)
            return Includes || SpliceList(&Editor->Writer, Table, Key, Part.Member, Index, 1, Literal(""));
    return !Includes ||
           SpliceList(&Editor->Writer, Table, Key, Part.Member, Items.Count, 0, TextOf(Entry->Name));
}

static b32 ChangePart(editor *Editor, member_part Part, u64 Key, text Given) {
    const member *Member = Part.Member;
    table_id Table = Editor->Cache.InspectedTable;
    const u8 *Row = RowShowing(Editor, Member, Key);
    if (!Row)
        return true;
    value_items Items = ItemsOf(&Editor->Document->Level->Pool, &Member->Type, Row + Member->Offset);
    if (IsShownAsSet(Member))
        return ChangeSet(Editor, Part, Key, Items, TextsMatch(Given, Literal("1")));
    if (!Member->Type.IsList)
        return SpellItem(Editor, Part, Items.First, Given) &&
               SetValue(&Editor->Writer, Table, Key, Member, BufferText(&Editor->Text));
    return Part.Item >= Items.Count ||
           (SpellItem(Editor, Part, ItemAt(Items, Part.Item), Given) &&
            SpliceList(&Editor->Writer, Table, Key, Member, Part.Item, 1, BufferText(&Editor->Text)));
}

static u64 KeyToChange(const editor *Editor, u32 Index) {
    ReportProgress("Changing the selection", Index, Editor->Cache.Inspected.Count);
    return Editor->Cache.Inspected.Items[Index].Key;
}

void ChangeInspected(editor *Editor, member_part Part, const ui_change *Change) {
    AbandonStep(Editor); // A drag replaces its own earlier changes.
    level_writer *Writer = BeginStep(Editor, "Set %s", Part.Member->Name.Data);
    b32 Ok = true;
    for (u32 Index = 0; Ok && !Change->IsCancelled && Index < Editor->Cache.Inspected.Count; Index++)
        Ok = ChangePart(Editor, Part, KeyToChange(Editor, Index), BufferText(&Change->Text));
    if (Ok || !Change->CanRetry) {
        KeepStepIf(Editor, Ok);
        return;
    }
    AbandonStep(Editor);
    RefuseUIChange(&Editor->UI, Writer->Problem.Text);
}

typedef enum { Action_Reset, Action_Add, Action_Remove, Action_Raise } member_action;

// A copy of the last item, or else the simplest value that the member allows.
static text SpellNewItem(editor *Editor, const member *Member, value_items Items) {
    value_type Type = ItemTypeOf(&Member->Type);
    any_value Item = {0};
    r64 Number = HasRange(Member) ? Clamp(0, Member->Definition->Min, Member->Definition->Max) : 0;
    if (IsIntegerKind(Type.Kind))
        StoreBits(Item.Bytes, Type.ItemSize, (u64)(s64)ceil(Number));
    else if (Type.Kind == Kind_Real || Type.Kind == Kind_Vector)
        memcpy(Item.Bytes, &(v2){(r32)Number, (r32)Number}, sizeof(v2));
    else if (Type.Kind == Kind_Color)
        memset(Item.Bytes, 0xFF, sizeof(color));
    else if (Type.Kind == Kind_Enum)
        StoreBits(Item.Bytes, Type.ItemSize,
                  Type.Enum->Entries[Type.Enum->EntryCount > 1 && IsNullEntry(Type.Enum->Entries)].Value);
    Editor->Text.Size = 0;
    AppendValue(&Editor->Text, &Editor->Document->Level->Pool, &Type,
                Items.Count ? ItemAt(Items, Items.Count - 1) : Item.Bytes, Enums_AsNames);
    return BufferText(&Editor->Text);
}

static b32 ActOnRow(editor *Editor, member_action Action, const member *Member, u64 Key, u32 Item) {
    level_writer *Writer = &Editor->Writer;
    table_id Table = Editor->Cache.InspectedTable;
    const u8 *Row = RowShowing(Editor, Member, Key);
    if (!Row || (Action != Action_Reset && !Member->Type.IsList))
        return true;
    value_items Items = ItemsOf(&Editor->Document->Level->Pool, &Member->Type, Row + Member->Offset);
    switch (Action) {
    case Action_Reset: return SetValue(Writer, Table, Key, Member, DefaultValue);
    case Action_Add:
        return SpliceList(Writer, Table, Key, Member, Items.Count, 0, SpellNewItem(Editor, Member, Items));
    case Action_Remove: return RemoveItem(Writer, Table, Key, Member, Item);
    default: return MoveListItem(Writer, Table, Key, Member, Item, Item - 1);
    }
}

static void ActOnMember(editor *Editor, member_action Action, text Arguments) {
    static const char *const Verbs[] = {"Reset", "Add to", "Remove from", "Reorder"};
    RefreshInspected(Editor);
    const member *Member = FindMember(InspectedLayout(Editor), TakeWord(&Arguments));
    s32 Item = 0;
    ParseIntegerBetween(TakeWord(&Arguments), 0, INT32_MAX, &Item);
    if (!Member)
        return;
    BeginStep(Editor, "%s %s", Verbs[Action], Member->Name.Data);
    b32 Ok = true;
    for (u32 Index = 0; Ok && Index < Editor->Cache.Inspected.Count; Index++)
        Ok = ActOnRow(Editor, Action, Member, KeyToChange(Editor, Index), (u32)Item);
    KeepStepIf(Editor, Ok);
    PruneSelection(Editor->Document);
}

void ResetMember(editor *Editor, text Arguments) {
    ActOnMember(Editor, Action_Reset, Arguments);
}

void AddListItem(editor *Editor, text Arguments) {
    ActOnMember(Editor, Action_Add, Arguments);
}

void RemoveListItem(editor *Editor, text Arguments) {
    ActOnMember(Editor, Action_Remove, Arguments);
}

void RaiseListItem(editor *Editor, text Arguments) {
    ActOnMember(Editor, Action_Raise, Arguments);
}

void ClearKeptValue(editor *Editor, text Name) {
    RefreshInspected(Editor);
    level_writer *Writer = BeginStep(Editor, "Clear %.*s", Spread(Name));
    b32 Ok = true;
    for (u32 Index = 0; Ok && Index < Editor->Cache.Inspected.Count; Index++)
        Ok =
            RecordValue(Writer, Editor->Cache.InspectedTable, KeyToChange(Editor, Index), Name, DefaultValue);
    KeepStepIf(Editor, Ok);
}
