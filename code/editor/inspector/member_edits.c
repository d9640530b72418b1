#include "editor/inspector/inspector.h"
#include "editor/painting/tile_brush.h"
#include "level/layers.h"
#include "meta/leaves.h"
#include "meta/tokens.h"

// Word stands for one axis. A vector's other axes keep the values that they have in Old.
static b32 AppendAxes(board *Board, field_part Changed, const u8 *Old, text Word) {
    const member *Member = Changed.Field->Member;
    value_type Axis = AxisTypeOf(&Member->Type);
    buffer *Out = &Board->Gui->Text;
    for (u32 Index = 0; Index < AxisCount(&Member->Type); Index++, Old += Axis.ItemSize) {
        if (Index != Changed.Part)
            AppendValue(Out, &Board->Writer.Level->Pool, &Axis, Old, Enums_AsNames);
        else if (!IsAngleMember(Member))
            AppendText(Out, Word);
        else if (!AppendGivenAngle(Out, Member, Word, &Board->Writer.Problem))
            return false;
        AppendByte(Out, ' ');
    }
    return true;
}

static void AppendChangedFlags(board *Board, field_part Changed, const u8 *Old, b32 IsOn) {
    value_type Type = TypeOfField(Changed.Field);
    u64 Bits = LoadBits(Old, Type.ItemSize), Mask = Type.Enum->Entries[Changed.Part].Value;
    u8 New[sizeof(u64)];
    StoreBits(New, Type.ItemSize, IsOn ? Bits | Mask : Bits & ~Mask);
    AppendValue(&Board->Gui->Text, &Board->Writer.Level->Pool, &Type, New, Enums_AsNames);
}

// Writes what was typed or chosen into the gui's Text, as a level file would have the field.
static b32 FormatGiven(board *Board, field_part Changed, const u8 *Old, text Given) {
    const member *Member = Changed.Field->Member;
    const value_type *Type = &Member->Type;
    buffer *Out = &Board->Gui->Text;
    text Rest = Given, Word = TakeWord(&Rest);
    s32 Index = 0;
    Out->Size = 0;
    if (Type->Kind == Kind_Other)
        AppendText(Out, Given);
    else if (IsTextKind(Type->Kind))
        AppendQuoted(Out, Given);
    else if (Type->Kind == Kind_Flags)
        AppendChangedFlags(Board, Changed, Old, TextsMatch(Given, Literal("1")));
    else if (Type->Kind == Kind_Enum &&
             ParseIntegerBetween(Given, 0, (s32)Type->Enum->EntryCount - 1, &Index))
        AppendText(Out, TextOf(Type->Enum->Entries[Index].Name));
    else if (!Word.Size || TakeWord(&Rest).Size)
        return Fail(&Board->Writer.Problem, "%s: '%.*s' is not one value", Member->Name.Data, Quoted(Given));
    else
        return AppendAxes(Board, Changed, Old, Word);
    return true;
}

static b32 ChangeSet(row_writer To, field_part Changed, value_items Items, b32 Includes) {
    const enum_entry *Entry = &Changed.Field->Member->Type.Enum->Entries[Changed.Part];
    for (u32 Index = 0; Index < Items.Count; Index++)
        if (LoadBits(ItemAt(Items, Index), Items.Size) == Entry->Value)
            return Includes || SpliceField(To, Changed.Field, Index, 1, Literal(""));
    return !Includes || SpliceField(To, Changed.Field, Items.Count, 0, TextOf(Entry->Name));
}

// The picker changes some channels only, so rows whose colours differ keep their other channels.
static text MergeChannels(gui *Gui, const u8 *Old, const ui_change *Change) {
    color Color = {0};
    ParseHexColor(BufferText(&Change->Text), &Color, &(problem){""});
    u8 New[] = {Color.R, Color.G, Color.B, Color.A};
    for (u32 Channel = 0; Channel < ArrayCount(New); Channel++)
        New[Channel] = Change->KeptChannels >> Channel & 1 ? Old[Channel] : New[Channel];
    Gui->Text.Size = 0;
    AppendHexColor(&Gui->Text, (color){New[0], New[1], New[2], New[3]});
    return BufferText(&Gui->Text);
}

static b32 ChangeInRow(inspection *Inspection, row_writer To, field_part Changed, const ui_change *Change) {
    text Given = BufferText(&Change->Text);
    board *Board = Inspection->Board;
    const field_path *Field = Changed.Field;
    const u8 *Row = FindRowShowing(Inspection, OutermostMember(Field), To.Key);
    const u8 *Old = FindField(Board->Writer.Level, Row, Field);
    if (!Old)
        return true;
    if (Change->KeptChannels)
        return SetField(To, Field, MergeChannels(Board->Gui, Old, Change));
    if (IsShownAsSet(Field->Member))
        return ChangeSet(To, Changed, ItemsOfField(Board->Writer.Level, Row, Field),
                         TextsMatch(Given, Literal("1")));
    return FormatGiven(Board, Changed, Old, Given) && SetField(To, Field, BufferText(&Board->Gui->Text));
}

static row_writer RowToChange(const inspection *Inspection, u32 Index) {
    ReportProgress("Changing the selection", Index, Inspection->Rows.Count);
    return (row_writer){&Inspection->Board->Writer, Inspection->Table, Inspection->Rows.Items[Index].Key};
}

static b32 RequireArtRow(row_writer To) {
    if (To.Table == ArtTable(To.Writer->Level->Schema, Art_Layers))
        return RequireLayerRow(To.Writer, (u32)To.Key);
    return FindRow(To.Writer->Level, To.Table, To.Key) || RecordRow(To.Writer, Edit_AddRow, To.Table, To.Key);
}

// Also adds the rows of an art table that were shown with their defaults.
static b32 BeginFieldStep(const inspection *Inspection, const char *Verb, const field_path *Field) {
    board *Board = Inspection->Board;
    field_path Whole = ItemOfField(Field, WHOLE_VALUE);
    BeginStepIn(Board, InspectedDocument(Inspection), "%s %s", Verb, NameField(&Whole, &Board->Gui->Scratch));
    b32 Ok = true;
    for (u32 Index = 0; Ok && IsArtTable(Board->Schema, Inspection->Table) && Index < Inspection->Rows.Count;
         Index++)
        Ok = RequireArtRow(RowToChange(Inspection, Index));
    return Ok;
}

void ChangeInspected(inspection *Inspection, field_part Changed, const ui_change *Change) {
    board *Board = Inspection->Board;
    AbandonStep(InspectedDocument(Inspection)); // A drag replaces its own earlier changes.
    if (Change->IsCancelled)
        return;
    b32 Ok = BeginFieldStep(Inspection, "Set", Changed.Field);
    for (u32 Index = 0; Ok && Index < Inspection->Rows.Count; Index++)
        Ok = ChangeInRow(Inspection, RowToChange(Inspection, Index), Changed, Change);
    if (Ok || !Change->CanRetry)
        KeepStepIf(Board, Ok);
    else
        RefuseUIChange(&Board->Gui->UI, RefuseStep(Board));
}

// Brings a new item's numbers into their ranges.
static b32 MakeLeafAllowed(leaf_changer *Changer, const leaf *Leaf, u8 *Copy) {
    (void)Changer;
    const member *Member = Leaf->Member;
    const member_definition *Range = Member->Definition;
    value_type Axis = AxisTypeOf(&Member->Type);
    for (u32 Index = 0; HasRange(Member) && IsNumberKind(Axis.Kind) && Index < AxisCount(&Member->Type);
         Index++) {
        r64 Number = LoadNumber(&Member->Type, Copy, Index), Allowed = Clamp(Number, Range->Min, Range->Max);
        if (IsIntegerKind(Axis.Kind))
            Allowed = Number < Allowed ? ceil(Allowed) : floor(Allowed);
        if (Allowed != Number)
            StoreNumber(&Member->Type, Copy, Index, Allowed);
    }
    return true;
}

// The simplest value that is of any use: a colour is white, an enum not null, and a point is at its row.
static void MakeFirstItem(const struct_layout *Layout, const u8 *Row, const member *Member, u8 *Item) {
    const value_type *Type = &Member->Type;
    ClearValue(Type, Item);
    if (Type->Kind == Kind_Color)
        memset(Item, 0xFF, sizeof(color));
    else if (Type->Kind == Kind_Enum)
        StoreBits(Item, Type->ItemSize,
                  Type->Enum->Entries[Type->Enum->EntryCount > 1 && IsNullEntry(Type->Enum->Entries)].Value);
    else if ((Member->Definition->Flags & Member_IsPoint) && Layout->Pos)
        StoreBoardPoint(Layout, Row, Member, RowPosition(Layout, Row), Item);
}

// A copy of the last item, if there is one. The text is in the gui's Text.
static text FormatNewItem(inspection *Inspection, const u8 *Row, const field_path *List) {
    const level *Level = InspectedLevel(Inspection);
    gui *Gui = Inspection->Board->Gui;
    value_items Items = ItemsOfField(Level, Row, List);
    member Alone = {.Definition = List->Member->Definition, .Type = ItemTypeOf(&List->Member->Type)};
    const u8 *Item = Items.Count ? ItemAt(Items, Items.Count - 1) : NULL;
    if (!Item) {
        u8 *First = PushBytes(&Gui->Scratch, Alone.Type.ItemSize);
        MakeFirstItem(InspectedLayout(Inspection), Row, &Alone, First);
        Item = First;
    }
    Gui->Text.Size = 0;
    AppendChangedValue(&Gui->Text, &Level->Pool, &Alone, Item, &(leaf_changer){MakeLeafAllowed});
    return BufferText(&Gui->Text);
}

typedef enum {
    Action_Set,
    Action_Reset,
    Action_Add,
    Action_Remove,
    Action_Raise,
    Action_Move,
    Action_TakeTile
} member_action;

static const struct {
    const char *Command, *Verb; // The verb starts the undo step's label.
} MemberActions[] = {{"Set Member", "Set"},     {"Reset Member", "Reset"},
                     {"Add Item", "Add to"},    {"Remove Item", "Remove from"},
                     {"Raise Item", "Reorder"}, {"Move Item", "Reorder"},
                     {"Take Tile", "Set"}};

// Indices is that of the item, and the one that it should have afterwards.
static b32 MoveItemAsTold(row_writer To, const field_path *List, text Indices) {
    s32 From = 0, Destination = 0;
    if (List->Member->Type.Shape == Shape_One ||
        !ParseIntegerBetween(TakeWord(&Indices), 0, INT32_MAX, &From) ||
        !ParseIntegerBetween(TrimSpace(Indices), 0, INT32_MAX, &Destination))
        return Fail(&To.Writer->Problem, "Move Item needs a list and two indices, as in \"Stops = 2 0\"");
    return MoveFieldItem(To, List, (u32)From, (u32)Destination);
}

static b32 ActOnRow(inspection *Inspection, row_writer To, member_action Action, const field_path *Field,
                    text Value) {
    const value_type *Type = &Field->Member->Type;
    const u8 *Row = FindRowShowing(Inspection, OutermostMember(Field), To.Key);
    field_path Whole = ItemOfField(Field, WHOLE_VALUE);
    u32 Item = Field->Item == WHOLE_VALUE ? 0 : Field->Item;
    if (!FindField(To.Writer->Level, Row, &Whole))
        return true;
    switch (Action) {
    case Action_TakeTile:
    case Action_Set: return SetField(To, Field, Value);
    case Action_Reset:
        return SetField(To, &Whole,
                        Field->Outer ? DefaultValue : ValueAfterReset(Inspection, Field->Member, Row));
    case Action_Add:
        return !IsListLike(Type) ||
               SpliceField(To, &Whole, ItemsOfField(To.Writer->Level, Row, &Whole).Count, 0,
                           Value.Size ? Value : FormatNewItem(Inspection, Row, &Whole));
    case Action_Remove: return !IsListLike(Type) || RemoveFieldItem(To, &Whole, Item);
    case Action_Move: return MoveItemAsTold(To, &Whole, Value);
    default: return !Item || MoveFieldItem(To, &Whole, Item, Item - 1);
    }
}

// The arguments are a field. To set it, or to add a certain item, " = " and the value's text follow. To move
// an item, two indices do.
static void ActOnField(toolbox *Tools, member_action Action, text Arguments) {
    board *Board = Tools->Board;
    inspection *Inspection = InspectAddressed(Tools->Inspection, &Arguments);
    if (!Inspection)
        return;
    const field_path *Field =
        ParseFieldPath(InspectedLayout(Inspection), TakeUntil(&Arguments, '='), &Board->Gui->Scratch);
    if (!Field)
        return;
    b32 Ok = BeginFieldStep(Inspection, MemberActions[Action].Verb, Field);
    if (Ok && Action == Action_TakeTile) {
        tabula_tile Tile = LinkChosenTile(Tools, InspectedDocument(Inspection), &Board->Writer);
        Board->Gui->Text.Size = 0;
        AppendTile(&Board->Gui->Text, Tile);
        Arguments = PushText(&Board->Gui->Scratch, BufferText(&Board->Gui->Text));
        Ok = Tile != 0;
    }
    for (u32 Index = 0; Ok && Index < Inspection->Rows.Count; Index++)
        Ok = ActOnRow(Inspection, RowToChange(Inspection, Index), Action, Field, TrimSpace(Arguments));
    KeepStepIf(Board, Ok);
    PruneSelection(InspectedDocument(Inspection));
}

static void ClearKeptColumn(inspection *Inspection, text Name) {
    RefreshInspection(Inspection);
    level_writer *Writer = BeginStep(Inspection->Board, "Clear %.*s", Spread(Name));
    b32 Ok = true;
    for (u32 Index = 0; Ok && Index < Inspection->Rows.Count; Index++)
        Ok = RecordValue(Writer, Inspection->Table, RowToChange(Inspection, Index).Key, Name, DefaultValue);
    KeepStepIf(Inspection->Board, Ok);
}

void DeclareMemberCommands(commands *Commands, toolbox *Tools) {
    for (member_action Action = 0; Action < ArrayCount(MemberActions); Action++)
        if (IsCommandWithArgument(Commands, MemberActions[Action].Command, .InPlay = InPlay_Continues))
            ActOnField(Tools, Action, Commands->Argument);
    if (IsCommandWithArgument(Commands, "Clear Unknown", .InPlay = InPlay_Continues))
        ClearKeptColumn(Tools->Inspection, Commands->Argument);
}
