#include "editor/panels/inspector_panel.h"

#include "base/hash.h"
#include "base/number.h"
#include "editor/board/arranging.h"
#include "editor/board/conflicts.h"
#include "editor/board/inspection.h"
#include "editor/tools/route_tool.h"

#define MAX_ITEMS_SHOWN 1000

// The level must not change while rows are being read, so a control's change waits for the end.
typedef struct {
    editor *Editor;
    ui *UI;
    const level *Level;
    u64 Identity; // Of the selection. A control of another selection is another control.
    member_part Changed;
    const ui_change *Change;
} inspector;

#define Label(Inspector, ...) PushFormat(&(Inspector)->Editor->Scratch, __VA_ARGS__)

const char *DescribeEntity(editor *Editor, u32 ID) {
    const level *Level = Editor->Document->Level;
    const struct_layout *Layout = Level->Tables[Table_Entities].Layout;
    const u8 *Entity = FindRow(Level, Table_Entities, ID);
    if (!Entity)
        return ID ? PushFormat(&Editor->Scratch, "missing entity %u", ID) : "none";
    const member *Member = Layout->Members, *End = Member + Layout->MemberCount;
    while (Member < End && (Member->Type.Kind != Kind_String || Member->Type.IsList))
        Member++;
    text Name = Member < End ? LoadString(&Level->Pool, Entity + Member->Offset) : Literal("");
    cell Cell = CellOfEntity(Level, Entity);
    return PushFormat(&Editor->Scratch, "%.*s (%d, %d)",
                      Quoted(Name.Size ? Name : TypeNameOf(Level, Table_Entities, Entity)), Cell.X, Cell.Y);
}

static const char *CaptionOf(const member *Member) {
    return Member->Definition->Label ? Member->Definition->Label : Member->Name.Data;
}

static void AddControl(inspector *Inspector, member_part Part, ui_element_type Type, ui_settings Settings,
                       ui_look Look, text Value) {
    Settings.ID = Inspector->Identity;
    Settings.Disabled = Part.Member->Role == Role_Key;
    const ui_change *Change = AddValueElement(Inspector->UI, Type, Settings, Look, Value);
    if (Change) {
        Inspector->Changed = Part;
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
    const char **Options = PushArray(&Inspector->Editor->Scratch, const char *, Enum->EntryCount);
    for (u32 Index = 0; Index < Enum->EntryCount; Index++)
        Options[Index] = Enum->Entries[Index].Name;
    return (ui_settings){.Name = Name, .Options = Options, .OptionCount = Enum->EntryCount};
}

static b32 IsPicking(const inspector *Inspector, const member *Member) {
    return Inspector->Editor->Tools.Tool == Tool_Route && CurrentRoute(Inspector->Editor).Member == Member;
}

static void DeclareReference(inspector *Inspector, member_part Part, const char *Name, u32 ID, b32 IsMixed) {
    const member *Member = Part.Member;
    const char *Target = IsMixed ? "mixed" : DescribeEntity(Inspector->Editor, ID);
    if (Member->Type.IsList)
        AddStyledElement(
            Inspector->UI, UI_Button,
            (ui_settings){.Name = Name, .Type = Label(Inspector, "Go To: %d %u", Table_Entities, ID)},
            (ui_look){.Style = Style_Item, .Shown = Label(Inspector, "%u  %s", Part.Item + 1, Target)});
    else
        AddStyledElement(
            Inspector->UI, UI_Button,
            (ui_settings){.Name = Name, .Type = Label(Inspector, "Pick On Board: %s", Member->Name.Data)},
            (ui_look){
                .Shown = Target, .Tooltip = "Pick on the board", .IsSelected = IsPicking(Inspector, Member)});
}

static void DeclareVector(inspector *Inspector, member_part Part, const char *Name, const u8 *Item,
                          u32 MixedAxes) {
    buffer *Text = &Inspector->Editor->Text;
    for (Part.Axis = 0; Part.Axis < 2; Part.Axis++) {
        Text->Size = 0;
        AppendReal(Text, LoadReal(Item + Part.Axis * sizeof(r32)));
        AddControl(Inspector, Part, UI_NumberField,
                   NumberSettings(Part.Member, Label(Inspector, "%s %c", Name, "XY"[Part.Axis])),
                   (ui_look){.IsMixed = MixedAxes >> Part.Axis & 1}, BufferText(Text));
    }
}

static void DeclareItem(inspector *Inspector, member_part Part, const char *Name, const u8 *Item,
                        u32 MixedAxes) {
    const member *Member = Part.Member;
    value_type Type = ItemTypeOf(&Member->Type);
    ui_look Look = {.IsMixed = MixedAxes != 0};
    buffer *Text = &Inspector->Editor->Text;
    Text->Size = 0;
    AppendValue(Text, &Inspector->Level->Pool, &Type, Item, Enums_AsNames);
    text Value = BufferText(Text);
    switch (Type.Kind) {
    case Kind_Vector: DeclareVector(Inspector, Part, Name, Item, MixedAxes); break;
    case Kind_Reference:
        DeclareReference(Inspector, Part, Name, (u32)LoadBits(Item, Type.ItemSize), Look.IsMixed);
        break;
    case Kind_Enum:
        AddControl(Inspector, Part, UI_DropDown, DropDownSettings(Inspector, Type.Enum, Name), Look, Value);
        break;
    case Kind_String:
        AddControl(Inspector, Part, UI_TextBox, (ui_settings){.Name = Name}, Look,
                   LoadString(&Inspector->Level->Pool, Item));
        break;
    case Kind_Color:
        Look.Swatch = Look.IsMixed ? (color){0} : (color){Item[0], Item[1], Item[2], 0xFF};
        AddControl(Inspector, Part, UI_TextBox, (ui_settings){.Name = Name}, Look, Value);
        break;
    case Kind_Bool:
        Look.Shown = "";
        AddControl(Inspector, Part, UI_CheckBox, (ui_settings){.Name = Name}, Look, Value);
        break;
    default: AddControl(Inspector, Part, UI_NumberField, NumberSettings(Member, Name), Look, Value); break;
    }
}

// Pos and Type have no default worth going back to.
static void DeclareReset(inspector *Inspector, const member *Member) {
    if ((Member->Role == Role_Optional || Member == Inspector->Level->Schema->Dim) &&
        SummaryOf(Inspector->Editor, Member)->HasOtherThanDefault)
        AddSymbolButton(Inspector, Symbol_Reset, Label(Inspector, "Reset %s", Member->Name.Data),
                        Label(Inspector, "Reset Member: %s", Member->Name.Data), false);
}

static void DeclareSet(inspector *Inspector, const member *Member) {
    const member_summary *Summary = SummaryOf(Inspector->Editor, Member);
    const enum_definition *Enum = Member->Type.Enum;
    u32 Shown = 0;
    for (u32 Index = 0; Index < Enum->EntryCount; Index++) {
        b32 IsInAny = Summary->InAny >> Index & 1, IsInAll = Summary->InAll >> Index & 1;
        if (IsNullEntry(&Enum->Entries[Index]) && !IsInAny)
            continue;
        if (Shown++ % 2 == 0)
            PushUIElement(Inspector->UI, UI_Row, (ui_settings){.ID = HashText(Shown, Member->Name)});
        AddControl(Inspector, (member_part){Member, Index, 0}, UI_CheckBox,
                   (ui_settings){.Name = Enum->Entries[Index].Name},
                   (ui_look){.IsMixed = IsInAny && !IsInAll}, IsInAll ? Literal("1") : Literal("0"));
        if (Shown % 2 == 0)
            PopUIElement(Inspector->UI);
    }
    if (Shown % 2)
        PopUIElement(Inspector->UI);
}

static void DeclareListItems(inspector *Inspector, const member *Member, value_items Items) {
    const char *Name = Member->Name.Data;
    for (u32 Index = 0; Index < Minimum(Items.Count, MAX_ITEMS_SHOWN); Index++) {
        const char *ItemName = Label(Inspector, "%s %u", Name, Index + 1);
        PushUIElement(Inspector->UI, UI_Row, (ui_settings){0});
        DeclareItem(Inspector, (member_part){Member, Index, 0}, ItemName, ItemAt(Items, Index), 0);
        AddSymbolButton(Inspector, Symbol_Up, Label(Inspector, "Raise %s", ItemName),
                        Label(Inspector, "Raise Item: %s %u", Name, Index), Index == 0);
        AddSymbolButton(Inspector, Symbol_Cross, Label(Inspector, "Remove %s", ItemName),
                        Label(Inspector, "Remove Item: %s %u", Name, Index), false);
        PopUIElement(Inspector->UI);
    }
    if (Items.Count > MAX_ITEMS_SHOWN)
        AddStyledElement(
            Inspector->UI, UI_Label,
            (ui_settings){.Name = Label(Inspector, "and %u more", Items.Count - MAX_ITEMS_SHOWN)},
            (ui_look){.Style = Style_Quiet});
}

static void DeclareList(inspector *Inspector, const member *Member, value_items Items) {
    ui *UI = Inspector->UI;
    const char *Name = Member->Name.Data;
    b32 IsMixed = SummaryOf(Inspector->Editor, Member)->MixedAxes != 0;
    PushUIElement(UI, UI_Row, (ui_settings){0});
    AddStyledElement(UI, UI_Label, (ui_settings){.Name = Name},
                     (ui_look){.Style = Style_Quiet,
                               .Shown = IsMixed && !IsShownAsSet(Member)
                                            ? Label(Inspector, "%s: mixed", CaptionOf(Member))
                                            : CaptionOf(Member)});
    DeclareReset(Inspector, Member);
    PopUIElement(UI);
    if (IsShownAsSet(Member)) {
        DeclareSet(Inspector, Member);
        return;
    }
    if (!IsMixed)
        DeclareListItems(Inspector, Member, Items);
    if (Member->Type.Kind == Kind_Reference)
        AddStyledElement(UI, UI_Button,
                         (ui_settings){.Name = Label(Inspector, "Pick %s", Name),
                                       .Type = Label(Inspector, "Pick On Board: %s", Name)},
                         (ui_look){.Shown = IsPicking(Inspector, Member) ? "Done picking" : "+ Pick on board",
                                   .IsSelected = IsPicking(Inspector, Member)});
    else
        AddStyledElement(UI, UI_Button,
                         (ui_settings){.Name = Label(Inspector, "Add %s", Name),
                                       .Type = Label(Inspector, "Add Item: %s", Name)},
                         (ui_look){.Shown = "+ Add"});
}

static void DeclareMember(inspector *Inspector, const member *Member) {
    const member_summary *Summary = SummaryOf(Inspector->Editor, Member);
    if (!Summary->IsShown)
        return;
    const u8 *Value = FindRow(Inspector->Level, Inspector->Editor->Cache.InspectedTable, Summary->FirstKey) +
                      Member->Offset;
    if (Member->Type.IsList) {
        DeclareList(Inspector, Member, ItemsOf(&Inspector->Level->Pool, &Member->Type, Value));
        return;
    }
    PushStyledElement(Inspector->UI, UI_Row, (ui_settings){0}, (ui_look){.Shown = CaptionOf(Member)});
    DeclareItem(Inspector, (member_part){Member, WHOLE_VALUE, 0}, Member->Name.Data, Value,
                Summary->MixedAxes);
    DeclareReset(Inspector, Member);
    PopUIElement(Inspector->UI);
}

static void DeclareKeptValues(inspector *Inspector, table_id Table, u64 Key) {
    const level_table *Rows = &Inspector->Level->Tables[Table];
    for (u32 Index = 0; Index < Rows->Kept.Count; Index++) {
        const char *Name = Rows->Kept.Items[Index].Name.Data;
        text Value = GetKeptValue(Inspector->Level, &Rows->Kept.Items[Index], Key);
        if (!Value.Data || IsConflictColumn(TextOf(Name)))
            continue;
        // A member that is not saved may have a field of its own above.
        const char *Shown =
            FindMember(Rows->Layout, TextOf(Name)) ? Label(Inspector, "Stored %s", Name) : Name;
        PushStyledElement(Inspector->UI, UI_Row, (ui_settings){0}, (ui_look){.Shown = Shown});
        AddValueElement(Inspector->UI, UI_TextBox, (ui_settings){.Name = Shown, .Disabled = true},
                        (ui_look){.Tooltip = "The game does not load this value. It is kept as it is."},
                        Value);
        AddSymbolButton(Inspector, Symbol_Cross, Label(Inspector, "Clear %s", Name),
                        Label(Inspector, "Clear Unknown: %s", Name), false);
        PopUIElement(Inspector->UI);
    }
}

static const char *Heading(inspector *Inspector) {
    const editor_cache *Cache = &Inspector->Editor->Cache;
    if (Cache->InspectedTable == Table_Settings)
        return "Level settings";
    if (Cache->InspectedTable == Table_Chunks && Cache->Inspected.Count == 1)
        return Label(Inspector, "Chunk (%d, %d)", CellOfKey(Cache->Inspected.Items[0].Key).X,
                     CellOfKey(Cache->Inspected.Items[0].Key).Y);
    return DescribeSelection(Inspector->Editor);
}

void DeclareInspector(editor *Editor) {
    RefreshInspected(Editor);
    const editor_cache *Cache = &Editor->Cache;
    const struct_layout *Layout = &Editor->Schema->Tables[Cache->InspectedTable];
    inspector Inspector = {.Editor = Editor, .UI = &Editor->UI, .Level = Editor->Document->Level};
    Inspector.Identity =
        HashText(MixBits(Cache->Inspected.Items[0].Key) + Cache->Inspected.Count, NameOf(Editor->Document));

    PushStyledElement(&Editor->UI, UI_Moveable, (ui_settings){.Name = "Inspector"},
                      (ui_look){.Dock = Dock_Right});
    AddUIElement(&Editor->UI, UI_Label, (ui_settings){.Name = Heading(&Inspector)});
    if (Cache->Inspected.Count == 1)
        DeclareRowConflicts(Editor, Cache->InspectedTable, Cache->Inspected.Items[0].Key);
    for (u32 Index = 0; Index < Layout->MemberCount; Index++)
        DeclareMember(&Inspector, &Layout->Members[Index]);
    if (Cache->Inspected.Count == 1)
        DeclareKeptValues(&Inspector, Cache->InspectedTable, Cache->Inspected.Items[0].Key);
    PopUIElement(&Editor->UI);

    if (Inspector.Change)
        ChangeInspected(Editor, Inspector.Changed, Inspector.Change);
}
