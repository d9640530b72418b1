// The Inspector panel. Every control in it comes from the game's offset tables.
#include "editor/panels/panel.h"

#define MAX_ITEMS_SHOWN 1000

// For one pass. The level must not change while its rows are read, so a control's change is applied last.
typedef struct {
    gui *Gui;
    ui *UI;
    const member *Picked; // The reference that the route tool is setting, or null.
    const inspection *Inspection;
    const level *Level;
    u64 Identity; // A hash of the selection. It is in the controls' IDs, so typing ends when that changes.
    member_field Changed;
    const ui_change *Change;
} inspector;

static const char *CaptionOf(const member *Member) {
    return Member->Definition->Label ? Member->Definition->Label : Member->Name.Data;
}

static void AddControl(inspector *Inspector, member_field Field, ui_element_type Type, ui_settings Settings,
                       ui_look Look, text Value) {
    Settings.ID = Inspector->Identity;
    Settings.Disabled = Field.Member->Role == Role_Key;
    const ui_change *Change = AddValueElement(Inspector->UI, Type, Settings, Look, Value);
    if (Change) {
        Inspector->Changed = Field;
        Inspector->Change = Change;
    }
}

static void AddSymbolButton(inspector *Inspector, ui_symbol Symbol, const char *Name, const char *Command,
                            b32 IsDisabled) {
    AddStyledElement(Inspector->UI, UI_Button,
                     (ui_settings){.Name = Name, .Type = Command, .Width = 20, .Disabled = IsDisabled},
                     (ui_look){.Style = Style_Quiet, .Symbol = Symbol, .Tooltip = Name});
}

static ui_settings NumberSettings(const member *Member, const char *Name) {
    ui_settings Settings = {.Name = Name, .IsInteger = IsIntegerKind(Member->Type.Kind)};
    if (HasRange(Member)) {
        Settings.Min = (r32)Member->Definition->Min;
        Settings.Max = (r32)Member->Definition->Max;
    } else if (Settings.IsInteger && Member->Type.ItemSize <= 2) {
        r32 Count = (r32)(1 << (8 * Member->Type.ItemSize));
        Settings.Min = Member->Type.Kind == Kind_Signed ? -Count / 2 : 0;
        Settings.Max = Settings.Min + Count - 1;
    } else if (Member->Type.Kind == Kind_Unsigned) {
        Settings.Max = 1.8e19F;
    }
    return Settings;
}

static ui_settings DropDownSettings(inspector *Inspector, const enum_definition *Enum, const char *Name) {
    const char **Options = PushArray(&Inspector->Gui->Scratch, const char *, Enum->EntryCount);
    for (u32 Index = 0; Index < Enum->EntryCount; Index++)
        Options[Index] = Enum->Entries[Index].Name;
    return (ui_settings){.Name = Name, .Options = Options, .OptionCount = Enum->EntryCount};
}

static void DeclareReference(inspector *Inspector, member_field Field, const char *Name, u32 ID,
                             b32 IsMixed) {
    gui *Gui = Inspector->Gui;
    const char *Target = IsMixed ? "mixed" : DescribeEntity(Gui, Inspector->Level, ID);
    b32 IsPicked = Field.Member == Inspector->Picked;
    if (Field.Member->Type.Shape == Shape_List)
        AddButton(
            &Gui->UI, Name, ScratchFormat(Gui, "Go To: %d %u", Table_Entities, ID),
            (ui_look){.Style = Style_Item, .Shown = ScratchFormat(Gui, "%u  %s", Field.Item + 1, Target)});
    else
        AddButton(&Gui->UI, Name, ScratchFormat(Gui, "Pick On Board: %s", Field.Member->Name.Data),
                  (ui_look){.Shown = Target, .Tooltip = "Pick on the board", .IsSelected = IsPicked});
}

static void DeclareVector(inspector *Inspector, member_field Field, const char *Name, const u8 *Item,
                          u32 MixedAxes) {
    buffer *Text = &Inspector->Gui->Text;
    for (Field.Axis = 0; Field.Axis < 2; Field.Axis++) {
        Text->Size = 0;
        AppendReal(Text, LoadReal(Item + Field.Axis * sizeof(r32)));
        const char *AxisName = ScratchFormat(Inspector->Gui, "%s %c", Name, "XY"[Field.Axis]);
        AddControl(Inspector, Field, UI_NumberField, NumberSettings(Field.Member, AxisName),
                   (ui_look){.IsMixed = MixedAxes >> Field.Axis & 1}, BufferText(Text));
    }
}

// Chooses the control by the kind of value. The default is a text box with the value's text.
static void DeclareItem(inspector *Inspector, member_field Field, const char *Name, const u8 *Item,
                        u32 MixedAxes) {
    value_type Type = Field.Item == WHOLE_VALUE ? Field.Member->Type : ItemTypeOf(&Field.Member->Type);
    ui_element_type Control = UI_TextBox;
    ui_settings Settings = {.Name = Name};
    ui_look Look = {.IsMixed = MixedAxes != 0};
    Inspector->Gui->Text.Size = 0;
    AppendValue(&Inspector->Gui->Text, &Inspector->Level->Pool, &Type, Item, Enums_AsNames);
    text Value = BufferText(&Inspector->Gui->Text);
    switch (KindOfField(&Type)) {
    case Kind_Vector: DeclareVector(Inspector, Field, Name, Item, MixedAxes); return;
    case Kind_Reference:
        DeclareReference(Inspector, Field, Name, (u32)LoadBits(Item, Type.ItemSize), Look.IsMixed);
        return;
    case Kind_Chars:
    case Kind_String: Value = LoadText(&Inspector->Level->Pool, &Type, Item); break;
    case Kind_Color:
        Look.Swatch = Look.IsMixed ? (color){0} : (color){Item[0], Item[1], Item[2], 0xFF};
        break;
    case Kind_Flags:
    case Kind_Struct:
    case Kind_Other: break;
    case Kind_Enum:
        Control = UI_DropDown;
        Settings = DropDownSettings(Inspector, Type.Enum, Name);
        break;
    case Kind_Bool:
        Control = UI_CheckBox;
        Look.Shown = "";
        break;
    case Kind_Unsigned:
    case Kind_Signed:
    case Kind_Real:
        Control = UI_NumberField;
        Settings = NumberSettings(Field.Member, Name);
        break;
    }
    AddControl(Inspector, Field, Control, Settings, Look, Value);
}

// Pos and Type have no default worth going back to.
static void DeclareReset(inspector *Inspector, const member *Member) {
    if ((Member->Role == Role_Optional || Member == InspectedLayout(Inspector->Inspection)->Dim) &&
        SummaryOf(Inspector->Inspection, Member)->HasOtherThanDefault)
        AddSymbolButton(Inspector, Symbol_Reset, ScratchFormat(Inspector->Gui, "Reset %s", Member->Name.Data),
                        ScratchFormat(Inspector->Gui, "Reset Member: %s", Member->Name.Data), false);
}

static void DeclareSet(inspector *Inspector, const member *Member) {
    const member_summary *Summary = SummaryOf(Inspector->Inspection, Member);
    const enum_definition *Enum = Member->Type.Enum;
    u32 Shown = 0;
    for (u32 Index = 0; Index < Enum->EntryCount; Index++) {
        b32 IsInAny = Summary->InAny >> Index & 1, IsInAll = Summary->InAll >> Index & 1;
        if (IsNullEntry(&Enum->Entries[Index]) && !IsInAny)
            continue;
        if (Shown++ % 2 == 0)
            PushUIElement(Inspector->UI, UI_Row, (ui_settings){.ID = HashText(Shown, Member->Name)});
        AddControl(Inspector, (member_field){Member, Index, 0}, UI_CheckBox,
                   (ui_settings){.Name = Enum->Entries[Index].Name},
                   (ui_look){.IsMixed = IsInAny && !IsInAll}, IsInAll ? Literal("1") : Literal("0"));
        if (Shown % 2 == 0)
            PopUIElement(Inspector->UI);
    }
    if (Shown % 2)
        PopUIElement(Inspector->UI);
}

static void DeclareListItems(inspector *Inspector, const member *Member, value_items Items) {
    gui *Gui = Inspector->Gui;
    const char *Name = Member->Name.Data;
    for (u32 Index = 0; Index < Minimum(Items.Count, MAX_ITEMS_SHOWN); Index++) {
        const char *ItemName = ScratchFormat(Gui, "%s %u", Name, Index + 1);
        PushRow(Inspector->UI);
        DeclareItem(Inspector, (member_field){Member, Index, 0}, ItemName, ItemAt(Items, Index), 0);
        AddSymbolButton(Inspector, Symbol_Up, ScratchFormat(Gui, "Raise %s", ItemName),
                        ScratchFormat(Gui, "Raise Item: %s %u", Name, Index), Index == 0);
        AddSymbolButton(Inspector, Symbol_Cross, ScratchFormat(Gui, "Remove %s", ItemName),
                        ScratchFormat(Gui, "Remove Item: %s %u", Name, Index), false);
        PopUIElement(Inspector->UI);
    }
    if (Items.Count > MAX_ITEMS_SHOWN)
        AddLabel(&Gui->UI, ScratchFormat(Gui, "and %u more", Items.Count - MAX_ITEMS_SHOWN), Style_Quiet);
}

static void DeclareList(inspector *Inspector, const member *Member, value_items Items) {
    gui *Gui = Inspector->Gui;
    ui *UI = Inspector->UI;
    const char *Name = Member->Name.Data;
    b32 IsMixed = SummaryOf(Inspector->Inspection, Member)->MixedAxes != 0;
    PushRow(UI);
    ui_look Caption = {.Style = Style_Quiet, .Shown = CaptionOf(Member)};
    if (IsMixed && !IsShownAsSet(Member))
        Caption.Shown = ScratchFormat(Gui, "%s: mixed", Caption.Shown);
    AddStyledElement(UI, UI_Label, (ui_settings){.Name = Name}, Caption);
    DeclareReset(Inspector, Member);
    PopUIElement(UI);
    if (IsShownAsSet(Member)) {
        DeclareSet(Inspector, Member);
        return;
    }
    if (!IsMixed)
        DeclareListItems(Inspector, Member, Items);
    if (Member->Type.Kind == Kind_Reference)
        AddButton(UI, ScratchFormat(Gui, "Pick %s", Name), ScratchFormat(Gui, "Pick On Board: %s", Name),
                  (ui_look){.Shown = Member == Inspector->Picked ? "Done picking" : "+ Pick on board",
                            .IsSelected = Member == Inspector->Picked});
    else
        AddButton(UI, ScratchFormat(Gui, "Add %s", Name), ScratchFormat(Gui, "Add Item: %s", Name),
                  (ui_look){.Shown = "+ Add"});
}

static void DeclareMember(inspector *Inspector, const member *Member) {
    const member_summary *Summary = SummaryOf(Inspector->Inspection, Member);
    if (!Summary->IsShown)
        return;
    const u8 *Value =
        FindRow(Inspector->Level, Inspector->Inspection->Table, Summary->FirstKey) + Member->Offset;
    if (Member->Type.Shape == Shape_List) {
        DeclareList(Inspector, Member, ItemsOf(&Inspector->Level->Pool, &Member->Type, Value));
        return;
    }
    PushStyledElement(Inspector->UI, UI_Row, (ui_settings){0}, (ui_look){.Shown = CaptionOf(Member)});
    member_field Field = {Member, WHOLE_VALUE, 0};
    DeclareItem(Inspector, Field, Member->Name.Data, Value, Summary->MixedAxes);
    DeclareReset(Inspector, Member);
    PopUIElement(Inspector->UI);
}

static void DeclareKeptValues(inspector *Inspector, table_id Table, u64 Key) {
    const level_table *Rows = &Inspector->Level->Tables[Table];
    ForEach(const kept_column, Column, &Rows->Kept) {
        const char *Name = Column->Name.Data;
        text Value = GetKeptValue(Inspector->Level, Column, Key);
        if (!Value.Data || IsConflictColumn(TextOf(Name)))
            continue;
        // A member that is not saved may have a field of its own above.
        const char *Shown =
            FindMember(Rows->Layout, TextOf(Name)) ? ScratchFormat(Inspector->Gui, "Stored %s", Name) : Name;
        PushStyledElement(Inspector->UI, UI_Row, (ui_settings){0}, (ui_look){.Shown = Shown});
        AddValueElement(Inspector->UI, UI_TextBox, (ui_settings){.Name = Shown, .Disabled = true},
                        (ui_look){.Tooltip = "The game does not load this value. It is kept as it is."},
                        Value);
        AddSymbolButton(Inspector, Symbol_Cross, ScratchFormat(Inspector->Gui, "Clear %s", Name),
                        ScratchFormat(Inspector->Gui, "Clear Unknown: %s", Name), false);
        PopUIElement(Inspector->UI);
    }
}

static const char *Heading(gui *Gui, const inspection *Inspection) {
    cell Cell = CellOfKey(Inspection->Rows.Items[0].Key);
    if (Inspection->Table == Table_Settings)
        return "Level settings";
    if (Inspection->Table == Table_Chunks && Inspection->Rows.Count == 1)
        return ScratchFormat(Gui, "Chunk (%d, %d)", Cell.X, Cell.Y);
    return DescribeSelection(ShownDocument(Inspection->Board), &Gui->Scratch);
}

static void DeclareInspector(panel *Panel) {
    gui *Gui = Panel->Gui;
    inspection *Inspection = Panel->Tools->Inspection;
    RefreshInspection(Inspection);
    u64 First = Inspection->Rows.Items[0].Key;
    const document *Document = ShownDocument(Panel->Board);
    u64 Identity = HashText(MixBits(First) + Inspection->Rows.Count, Document->Name);
    inspector Inspector = {
        .Gui = Gui, &Gui->UI, MemberBeingPicked(Panel->Tools), Inspection, Document->Level, Identity};
    AddLabel(Inspector.UI, Heading(Gui, Inspection), Style_Normal);
    if (Inspection->Rows.Count == 1)
        DeclareRowConflicts(Panel->Board, Inspection->Table, First);
    ForEachMember(Member, InspectedLayout(Inspection))
        DeclareMember(&Inspector, Member);
    if (Inspection->Rows.Count == 1)
        DeclareKeptValues(&Inspector, Inspection->Table, First);
    if (Inspector.Change)
        ChangeInspected(Inspection, Inspector.Changed, Inspector.Change);
}

panel_type DescribeInspectorPanel(void) {
    return (panel_type){"Inspector", Dock_Right, DeclareInspector, .DeclareCommands = DeclareMemberCommands};
}
