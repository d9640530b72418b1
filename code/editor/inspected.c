#include "editor/inspected.h"

#include "base/number.h"
#include "base/unicode.h"
#include "editor/dialog.h"
#include "editor/selection.h"
#include "editor/steps.h"
#include "meta/tokens.h"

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

// A value that is left over from another type shows too, so that it can be found and reset.
static const u8 *RowShowing(const editor *Editor, const member *Member, u64 Key) {
    const level *Level = Editor->Document->Level;
    table_id Table = Editor->Cache.InspectedTable;
    if ((Member->Definition->Flags & Member_InPlay) == Member_InPlay && !IsPlaying(Editor))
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

static member_summary Summarise(const editor *Editor, const member *Member) {
    const level *Level = Editor->Document->Level;
    member_summary Summary = {.InAll = UINT64_MAX};
    const u8 *First = NULL;
    for (u32 Index = 0; Index < Editor->Cache.Inspected.Count; Index++) {
        u64 Key = Editor->Cache.Inspected.Items[Index].Key;
        const u8 *Row = RowShowing(Editor, Member, Key);
        if (!Row)
            continue;
        if (!First) {
            First = Row;
            Summary.FirstKey = Key;
            Summary.IsShown = true;
        }
        Summary.MixedAxes |= DifferingAxes(Level, Member, First + Member->Offset, Row + Member->Offset);
        Summary.HasOtherThanDefault |= !IsDefault(Level, Editor->Cache.InspectedTable, Member, Row);
        if (IsShownAsSet(Member)) {
            Summary.InAll &= EntriesInSet(Level, Member, Row);
            Summary.InAny |= EntriesInSet(Level, Member, Row);
        }
    }
    return Summary;
}

void RefreshInspected(editor *Editor) {
    editor_cache *Cache = &Editor->Cache;
    const key_map *Keys = Editor->Document->Selection.Keys;
    if (!IsStale(Editor, &Cache->InspectedAt, Editor->Document->SelectionRevision))
        return;
    Cache->InspectedTable = Keys[Table_Chunks].Count ? Table_Chunks : Table_Settings;
    if (Keys[Table_Entities].Count)
        Cache->InspectedTable = Table_Entities;
    Cache->Inspected.Count = Cache->Summaries.Count = 0;
    if (Cache->InspectedTable == Table_Settings)
        PushItem(&Cache->Inspected, (keyed_value){0, 1});
    else
        for (map_walk Walk = {.Map = &Keys[Cache->InspectedTable]}; NextKey(&Walk);)
            PushItem(&Cache->Inspected, (keyed_value){Walk.Key, 1});
    SortByKey(&Cache->Inspected);
    for (u32 Index = 0; Index < InspectedLayout(Editor)->MemberCount; Index++)
        PushItem(&Cache->Summaries, Summarise(Editor, &InspectedLayout(Editor)->Members[Index]));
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

void ChangeInspected(editor *Editor, member_part Part, const ui_change *Change) {
    AbandonStep(Editor); // A drag replaces its own earlier changes.
    level_writer *Writer = BeginStep(Editor, "Set %s", Part.Member->Name.Data);
    b32 Ok = true;
    for (u32 Index = 0; Ok && !Change->IsCancelled && Index < Editor->Cache.Inspected.Count; Index++)
        Ok = ChangePart(Editor, Part, Editor->Cache.Inspected.Items[Index].Key, BufferText(&Change->Text));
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
        Ok = ActOnRow(Editor, Action, Member, Editor->Cache.Inspected.Items[Index].Key, (u32)Item);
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
        Ok = RecordValue(Writer, Editor->Cache.InspectedTable, Editor->Cache.Inspected.Items[Index].Key, Name,
                         DefaultValue);
    KeepStepIf(Editor, Ok);
}
