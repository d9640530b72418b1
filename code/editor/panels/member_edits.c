#include "editor/panels/panel.h"
#include "meta/tokens.h"

// Word stands for the field's axis. A vector's other axis keeps the value that it has in OldItem.
static void AppendAxes(buffer *Out, member_field Field, const u8 *OldItem, text Word) {
    for (u32 Axis = 0; Axis < (Field.Member->Type.Kind == Kind_Vector ? 2U : 1U); Axis++) {
        if (Axis == Field.Axis)
            AppendText(Out, Word);
        else
            AppendReal(Out, LoadReal(OldItem + Axis * sizeof(r32)));
        AppendByte(Out, ' ');
    }
}

// Writes what was typed or chosen into the gui's Text, as a level file would have one item of the member.
static b32 FormatItem(board *Board, member_field Field, const u8 *OldItem, text Given) {
    const value_type *Type = &Field.Member->Type;
    buffer *Out = &Board->Gui->Text;
    text Rest = Given, Word = TakeWord(&Rest);
    s32 Index = 0;
    Out->Size = 0;
    if (KindOfField(Type) == Kind_Other)
        AppendText(Out, Given);
    else if (Type->Kind == Kind_String)
        AppendQuoted(Out, Given);
    else if (Type->Kind == Kind_Enum &&
             ParseIntegerBetween(Given, 0, (s32)Type->Enum->EntryCount - 1, &Index))
        AppendText(Out, TextOf(Type->Enum->Entries[Index].Name));
    else if (!Word.Size || TakeWord(&Rest).Size)
        return Fail(&Board->Writer.Problem, "%s: '%.*s' is not one value", Field.Member->Name.Data,
                    Quoted(Given));
    else
        AppendAxes(Out, Field, OldItem, Word);
    return true;
}

static b32 ChangeSet(inspection *Inspection, member_field Field, u64 Key, value_items Items, b32 Includes) {
    const enum_entry *Entry = &Field.Member->Type.Enum->Entries[Field.Item];
    level_writer *Writer = &Inspection->Board->Writer;
    table_id Table = Inspection->Table;
    for (u32 Index = 0; Index < Items.Count; Index++)
        if (LoadBits(ItemAt(Items, Index), Items.Size) == Entry->Value)
            return Includes || SpliceList(Writer, Table, Key, Field.Member, Index, 1, Literal(""));
    return !Includes || SpliceList(Writer, Table, Key, Field.Member, Items.Count, 0, TextOf(Entry->Name));
}

static b32 ChangeField(inspection *Inspection, member_field Field, u64 Key, text Given) {
    board *Board = Inspection->Board;
    const member *Member = Field.Member;
    table_id Table = Inspection->Table;
    const u8 *Row = FindRowShowing(Inspection, Member, Key);
    if (!Row)
        return true;
    value_items Items = ItemsOf(&ShownLevel(Board)->Pool, &Member->Type, Row + Member->Offset);
    if (IsShownAsSet(Member))
        return ChangeSet(Inspection, Field, Key, Items, TextsMatch(Given, Literal("1")));
    if (Member->Type.Shape != Shape_List)
        return FormatItem(Board, Field, Items.First, Given) &&
               SetValue(&Board->Writer, Table, Key, Member, BufferText(&Board->Gui->Text));
    return Field.Item >= Items.Count ||
           (FormatItem(Board, Field, ItemAt(Items, Field.Item), Given) &&
            SpliceList(&Board->Writer, Table, Key, Member, Field.Item, 1, BufferText(&Board->Gui->Text)));
}

static u64 KeyToChange(const inspection *Inspection, u32 Index) {
    ReportProgress("Changing the selection", Index, Inspection->Rows.Count);
    return Inspection->Rows.Items[Index].Key;
}

void ChangeInspected(inspection *Inspection, member_field Field, const ui_change *Change) {
    AbandonStep(ShownDocument(Inspection->Board)); // A drag replaces its own earlier changes.
    level_writer *Writer = BeginStep(Inspection->Board, "Set %s", Field.Member->Name.Data);
    b32 Ok = true;
    for (u32 Index = 0; Ok && !Change->IsCancelled && Index < Inspection->Rows.Count; Index++)
        Ok = ChangeField(Inspection, Field, KeyToChange(Inspection, Index), BufferText(&Change->Text));
    if (Ok || !Change->CanRetry) {
        KeepStepIf(Inspection->Board, Ok);
        return;
    }
    AbandonStep(ShownDocument(Inspection->Board));
    RefuseUIChange(&Inspection->Board->Gui->UI, Writer->Problem.Text);
}

typedef enum { Action_Reset, Action_Add, Action_Remove, Action_Raise, Action_ClearUnknown } member_action;

static const struct {
    const char *Command, *Verb; // The verb starts the undo step's label.
} MemberActions[] = {{"Reset Member", "Reset"},
                     {"Add Item", "Add to"},
                     {"Remove Item", "Remove from"},
                     {"Raise Item", "Reorder"},
                     {"Clear Unknown", "Clear"}};

// A copy of the last item, or else the simplest value that the member allows.
static text FormatNewItem(board *Board, const member *Member, value_items Items) {
    value_type Type = ItemTypeOf(&Member->Type);
    u8 *Item = PushBytes(&Board->Gui->Scratch, Maximum(Type.ItemSize, sizeof(v2)));
    r64 Number = HasRange(Member) ? Clamp(0, Member->Definition->Min, Member->Definition->Max) : 0;
    if (IsIntegerKind(Type.Kind))
        StoreBits(Item, Type.ItemSize, (u64)(s64)ceil(Number));
    else if (Type.Kind == Kind_Real || Type.Kind == Kind_Vector)
        memcpy(Item, &(v2){(r32)Number, (r32)Number}, sizeof(v2));
    else if (Type.Kind == Kind_Color)
        memset(Item, 0xFF, sizeof(color));
    else if (Type.Kind == Kind_Enum)
        StoreBits(Item, Type.ItemSize,
                  Type.Enum->Entries[Type.Enum->EntryCount > 1 && IsNullEntry(Type.Enum->Entries)].Value);
    Board->Gui->Text.Size = 0;
    AppendValue(&Board->Gui->Text, &ShownLevel(Board)->Pool, &Type,
                Items.Count ? ItemAt(Items, Items.Count - 1) : Item, Enums_AsNames);
    return BufferText(&Board->Gui->Text);
}

static b32 ActOnRow(inspection *Inspection, member_action Action, const member *Member, u64 Key, u32 Item) {
    board *Board = Inspection->Board;
    level_writer *Writer = &Board->Writer;
    table_id Table = Inspection->Table;
    const u8 *Row = FindRowShowing(Inspection, Member, Key);
    if (!Row || (Action != Action_Reset && Member->Type.Shape != Shape_List))
        return true;
    value_items Items = ItemsOf(&ShownLevel(Board)->Pool, &Member->Type, Row + Member->Offset);
    switch (Action) {
    case Action_Reset: return SetValue(Writer, Table, Key, Member, DefaultValue);
    case Action_Add:
        return SpliceList(Writer, Table, Key, Member, Items.Count, 0, FormatNewItem(Board, Member, Items));
    case Action_Remove: return RemoveItem(Writer, Table, Key, Member, Item);
    default: return MoveListItem(Writer, Table, Key, Member, Item, Item - 1);
    }
}

// The arguments are a member's or an unknown column's name and, to remove or raise an item, its index.
static void ActOnMember(inspection *Inspection, member_action Action, text Arguments) {
    RefreshInspection(Inspection);
    text Name = Action == Action_ClearUnknown ? Arguments : TakeWord(&Arguments);
    const member *Member =
        Action == Action_ClearUnknown ? NULL : FindMember(InspectedLayout(Inspection), Name);
    s32 Item = 0;
    ParseIntegerBetween(TakeWord(&Arguments), 0, INT32_MAX, &Item);
    level_writer *Writer = BeginStep(Inspection->Board, "%s %.*s", MemberActions[Action].Verb, Spread(Name));
    b32 Ok = true;
    for (u32 Index = 0; Ok && Index < Inspection->Rows.Count; Index++) {
        if (Member)
            Ok = ActOnRow(Inspection, Action, Member, KeyToChange(Inspection, Index), (u32)Item);
        else if (Action == Action_ClearUnknown)
            Ok = RecordValue(Writer, Inspection->Table, KeyToChange(Inspection, Index), Name, DefaultValue);
    }
    KeepStepIf(Inspection->Board, Ok);
    PruneSelection(ShownDocument(Inspection->Board));
}

void DeclareMemberCommands(commands *Commands, panel *Inspector) {
    for (member_action Action = 0; Action < ArrayCount(MemberActions); Action++)
        if (IsCommandWithArgument(Commands, MemberActions[Action].Command, .InPlay = InPlay_Continues))
            ActOnMember(Inspector->Tools->Inspection, Action, Commands->Argument);
}
