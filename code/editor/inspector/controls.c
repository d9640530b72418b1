#include "editor/inspector/inspector.h"
#include "editor/painting/tile_brush.h"
#include "tiles/art_paths.h"

// A control that is about to be added. Its value is in the gui's Text.
typedef struct {
    field_part For;
    ui_element_type Type;
    ui_settings Settings;
    ui_look Look;
} field_control;

static void AddControl(inspector *Inspector, field_control Control) {
    Control.Settings.ID = Inspector->Identity;
    Control.Settings.Disabled = Control.For.Field->Member->Role == Role_Key;
    const ui_change *Change = AddValueElement(Inspector->UI, Control.Type, Control.Settings, Control.Look,
                                              BufferText(&Inspector->Gui->Text));
    if (Change) {
        Inspector->Changed =
            (field_part){CopyField(Control.For.Field, &Inspector->Gui->Scratch), Control.For.Part};
        Inspector->Change = Change;
    }
}

static void AddButtonWithSymbol(ui *UI, ui_symbol Symbol, ui_settings Settings) {
    Settings.Width = SYMBOL_BUTTON_WIDTH;
    AddStyledElement(UI, UI_Button, Settings, (ui_look){.Style = Style_Quiet, .Symbol = Symbol});
}

void AddSymbolButton(ui *UI, ui_symbol Symbol, const char *Name, const char *Command, b32 IsDisabled) {
    AddButtonWithSymbol(UI, Symbol,
                        (ui_settings){.Name = Name, .Type = Command, .Disabled = IsDisabled, .Help = Name});
}

void AddFieldButton(inspector *Inspector, const field_path *Field, ui_symbol Symbol, const char *Verb,
                    const char *Command, b32 IsDisabled) {
    gui *Gui = Inspector->Gui;
    ui_settings Settings = {.Name = ScratchFormat(Gui, "%s %s", Verb, NameInInspector(Inspector, Field)),
                            .Type = FormatFieldCommand(Inspector, Command, Field),
                            .Disabled = IsDisabled,
                            .Help = ScratchFormat(Gui, "%s %s", Verb, CaptionOf(Inspector, Field))};
    if (Field->Item != WHOLE_VALUE)
        Settings.Help = ScratchFormat(Gui, "%s %u", Settings.Help, Field->Item + 1);
    AddButtonWithSymbol(Inspector->UI, Symbol, Settings);
}

// A tooltip of two paragraphs, either of which may be null.
static const char *JoinHelp(gui *Gui, const char *First, const char *Second) {
    if (First && Second)
        return ScratchFormat(Gui, "%s\n%s", First, Second);
    return First ? First : Second;
}

// Dragging keeps within the member's range, or else within that of its type.
static void LimitDragging(const member *Member, ui_look *Look) {
    value_type Type = AxisTypeOf(&Member->Type);
    if (HasRange(Member)) {
        Look->Min = ToShownUnit(Member, Member->Definition->Min);
        Look->Max = ToShownUnit(Member, Member->Definition->Max);
    } else if (IsIntegerKind(Type.Kind) && !IsAngleMember(Member)) {
        r64 Count = ldexp(1, 8 * (int)Type.ItemSize);
        Look->Min = Type.Kind == Kind_Signed ? -Count / 2 : 0;
        Look->Max = Look->Min + Count - 1;
    }
}

// The dial comes first in its line, where the reset button cannot push it aside during a drag.
static void DeclareDial(inspector *Inspector, field_control Dial) {
    Dial.Type = UI_Slider;
    Dial.Settings.Name = ScratchFormat(Inspector->Gui, "%s Dial", Dial.Settings.Name);
    Dial.Settings.Width = Measure_Control;
    Dial.Look.Style = Style_Dial;
    AddControl(Inspector, Dial);
}

static void DeclareNumbers(inspector *Inspector, field_control Control, const u8 *Item, u64 Differences) {
    static const char *const AxisNames[MAX_AXES] = {"X", "Y", "Z", "W"};
    const member *Member = Control.For.Field->Member;
    const char *Name = Control.Settings.Name;
    value_type Axis = AxisTypeOf(&Member->Type);
    u32 Count = AxisCount(&Member->Type);
    Control.Type = UI_NumberField;
    Control.Settings.IsInteger = IsIntegerKind(Axis.Kind);
    Control.Look.IsDouble = Axis.ItemSize == sizeof(r64);
    Control.Look.Aside = IsAngleMember(Member) ? "°" : NULL;
    LimitDragging(Member, &Control.Look);
    for (u32 Index = 0; Index < Count && Index < MAX_AXES; Index++) {
        Inspector->Gui->Text.Size = 0;
        AppendShownNumber(&Inspector->Gui->Text, Member, Item, Index);
        Control.For.Part = Index;
        Control.Look.IsMixed = (Differences >> Index & 1) != 0;
        if (Count > 1)
            Control.Settings.Name = ScratchFormat(Inspector->Gui, "%s %s", Name, AxisNames[Index]);
        if (Count > 2)
            Control.Look.Aside = AxisNames[Index];
        if (Count == 1 && IsAngleMember(Member))
            DeclareDial(Inspector, Control);
        AddControl(Inspector, Control);
    }
}

// A list has one such button for all its points.
static void DeclarePointButton(inspector *Inspector, const field_path *Field) {
    if (Inspector->Inspection->Document || !IsPointMember(Field->Member) || IsListLike(&Field->Member->Type))
        return;
    ui_settings Settings = {.Name =
                                ScratchFormat(Inspector->Gui, "Pick %s", NameInInspector(Inspector, Field)),
                            .Type = FormatFieldCommand(Inspector, "Pick On Board", Field),
                            .Width = SYMBOL_BUTTON_WIDTH,
                            .Help = "Pick on the board"};
    ui_look Look = {
        .Style = Style_Quiet, .Symbol = Symbol_Target, .IsSelected = IsBeingPicked(Inspector->Tools, Field)};
    AddStyledElement(Inspector->UI, UI_Button, Settings, Look);
}

static void DeclareDropDown(inspector *Inspector, field_control Control, const u8 *Item) {
    const member *Member = Control.For.Field->Member;
    const enum_definition *Enum = Member->Type.Enum;
    const char **Names = PushArray(&Inspector->Gui->Scratch, const char *, Enum->EntryCount);
    const char **Help = PushArray(&Inspector->Gui->Scratch, const char *, Enum->EntryCount);
    for (u32 Index = 0; Index < Enum->EntryCount; Index++) {
        Names[Index] = Enum->Entries[Index].Name;
        Help[Index] = Enum->Entries[Index].Help;
    }
    const enum_entry *Entry = FindEntryByValue(Enum, (u32)LoadBits(Item, Member->Type.ItemSize));
    if (Entry && Entry->Help && !Control.Look.IsMixed)
        Control.Look.Tooltip = JoinHelp(Inspector->Gui, Member->Definition->Help,
                                        ScratchFormat(Inspector->Gui, "%s: %s", Entry->Name, Entry->Help));
    Control.Type = UI_DropDown;
    Control.Settings.Options = Names;
    Control.Settings.OptionCount = Enum->EntryCount;
    Control.Look.OptionHelp = Help;
    AddControl(Inspector, Control);
}

// The wide button names the target. In a list of entities it goes there, and otherwise it chooses another.
static void DeclareReference(inspector *Inspector, const field_path *Field, const u8 *Item, b32 IsMixed) {
    gui *Gui = Inspector->Gui;
    const member *Member = Field->Member;
    table_id Table = Member->Type.Target;
    u32 ID = (u32)LoadBits(Item, Member->Type.ItemSize);
    const char *Name = NameInInspector(Inspector, Field),
               *GoTo = ScratchFormat(Gui, "Go To: %u %u", Table, ID);
    ui_look Look = {.Shown = IsMixed ? "mixed" : DescribeRow(Gui, Inspector->Level, Table, ID)};
    if (Table == Table_Entities && IsListLike(&Member->Type)) {
        Look.Style = Style_Item;
        Look.Shown = ScratchFormat(Gui, "%u  %s", Field->Item + 1, Look.Shown);
        AddButton(Inspector->UI, Name, GoTo, Look);
        return;
    }
    b32 IsOnBoard = Table == Table_Entities;
    Look.Tooltip =
        JoinHelp(Gui, Member->Definition->Help, IsOnBoard ? "Pick on the board" : "Choose from a list");
    Look.Tooltip =
        JoinHelp(Gui, ID && !IsMixed ? Look.Shown : NULL, Look.Tooltip); // The button may cut it short.
    Look.IsSelected = IsBeingPicked(Inspector->Tools, Field);
    AddButton(Inspector->UI, Name,
              FormatFieldCommand(Inspector, IsOnBoard ? "Pick On Board" : "Choose Value", Field), Look);
    b32 CanGo =
        !IsMixed && !IsArtTable(Inspector->Level->Schema, Table) && FindRow(Inspector->Level, Table, ID);
    if (IsOnBoard && !(CanGo && IsWindowNarrow(Inspector->UI))) // A narrow panel needs the room for the name.
        AddFieldButton(Inspector, Field, Symbol_Search, "Choose", "Choose Value", false);
    if (CanGo)
        AddButtonWithSymbol(Inspector->UI, Symbol_Arrow,
                            (ui_settings){.Name = ScratchFormat(Gui, "Go To %s", Name),
                                          .Type = GoTo,
                                          .Help = ScratchFormat(Gui, "Go to %s", Look.Shown)});
}

b32 NamesMissingFile(const inspector *Inspector, const field_path *Field, const u8 *Value) {
    const member *Member = Field->Member;
    if (!Member->Definition->FileTypes || !IsTextKind(Member->Type.Kind) ||
        DifferencesOf(Inspector->Inspection, Field))
        return false;
    text Path = LoadText(&Inspector->Level->Pool, &Member->Type, Value);
    if (Path.Size && IsArtTable(Inspector->Level->Schema, Inspector->Inspection->Table)) {
        buffer Found = {0};
        b32 IsFound = FindArtFile(&Found, BufferText(&Inspector->Level->Folder), Path);
        FreeBuffer(&Found);
        return !IsFound;
    }
    const char *Folder = Platform()->Files.KnownFolder(Folder_Data);
    return Path.Size && !IsRegularFile(ScratchFormat(Inspector->Gui, "%s%.*s", Folder, Spread(Path)));
}

static void DeclareText(inspector *Inspector, field_control Control, const u8 *Item) {
    const field_path *Field = Control.For.Field;
    Control.Look.IsFaulty = NamesMissingFile(Inspector, Field, Item);
    SetBuffer(&Inspector->Gui->Text, LoadText(&Inspector->Level->Pool, &Field->Member->Type, Item));
    AddControl(Inspector, Control);
    if (Field->Member->Definition->FileTypes)
        AddFieldButton(Inspector, Field, Symbol_Search, "Choose", "Choose Value", false);
}

// In a tileset's own rows, a tile is of that tileset.
static void DeclareTileControls(inspector *Inspector, field_control Control, tabula_tile Tile) {
    gui *Gui = Inspector->Gui;
    const document *Document = InspectedDocument(Inspector->Inspection);
    const tileset *Tileset = IsTilesetDocument(Document)
                                 ? FindTileset(Inspector->Level->Schema, Document->Path.Data)
                                 : TilesetOf(Inspector->Level, TABULA_TILESET_OF(Tile));
    AddTileSwatch(Gui, (ui_settings){.Name = ScratchFormat(Gui, "Tile of %s", Control.Settings.Name)},
                  Tileset, Control.Look.IsMixed ? 0 : Tile);
    AddControl(Inspector, Control);
    AddButtonWithSymbol(Inspector->UI, Symbol_Pick,
                        (ui_settings){.Name = ScratchFormat(Gui, "Take %s", Control.Settings.Name),
                                      .Type = FormatFieldCommand(Inspector, "Take Tile", Control.For.Field),
                                      .Help = "Take the tile that is chosen in the Tiles panel"});
}

// Chooses the control by the kind of value. The default is a text box with the value's text.
void DeclareControls(inspector *Inspector, const field_path *Field, const u8 *Value) {
    value_type Type = TypeOfField(Field);
    u64 Differences = DifferencesOf(Inspector->Inspection, Field);
    field_control Control = {
        {Field, 0}, UI_TextBox, {.Name = NameInInspector(Inspector, Field)}, {.IsMixed = Differences != 0}};
    Inspector->Gui->Text.Size = 0;
    AppendValue(&Inspector->Gui->Text, &Inspector->Level->Pool, &Type, Value, Enums_AsNames);
    switch (Type.Kind) {
    case Kind_Unsigned:
    case Kind_Signed:
    case Kind_Real:
    case Kind_Vector:
        DeclareNumbers(Inspector, Control, Value, Differences);
        DeclarePointButton(Inspector, Field);
        return;
    case Kind_Reference: DeclareReference(Inspector, Field, Value, Control.Look.IsMixed); return;
    case Kind_LevelRef:
    case Kind_LevelLink: DeclareLinkControls(Inspector, Field, Value, Control.Look.IsMixed); return;
    case Kind_String:
    case Kind_Chars: DeclareText(Inspector, Control, Value); return;
    case Kind_Tile:
        DeclareTileControls(Inspector, Control, (tabula_tile)LoadBits(Value, Type.ItemSize));
        return;
    case Kind_Enum: DeclareDropDown(Inspector, Control, Value); return;
    case Kind_Color:
        Control.Type = UI_ColorField;
        Control.Look.Swatch = (color){Value[0], Value[1], Value[2], Value[3]};
        break;
    case Kind_Bool:
        Control.Type = UI_CheckBox;
        Control.Look.Shown = "";
        break;
    case Kind_Flags:
    case Kind_Struct:
    case Kind_Other: break;
    }
    AddControl(Inspector, Control);
}

// A flag is named as a member is. A set holds types, which keep the names that the palette shows.
static const char *CaptionOfEntry(const inspector *Inspector, const member *Member, const enum_entry *Entry) {
    return IsShownAsSet(Member) ? Entry->Name : NameInWords(&Inspector->Gui->Scratch, TextOf(Entry->Name));
}

static void DeclareCheckBox(inspector *Inspector, field_part For, b32 IsOn, b32 IsMixed) {
    const field_path *Field = For.Field;
    const enum_entry *Entry = &Field->Member->Type.Enum->Entries[For.Part];
    const char *Name = Entry->Name;
    if (Field->Outer || !IsShownAsSet(Field->Member))
        Name = ScratchFormat(Inspector->Gui, "%s %s", NameInInspector(Inspector, Field), Name);
    ui_settings Settings = {.Name = Name,
                            .Help = Entry->Help ? Entry->Help : Field->Member->Definition->Help};
    SetBuffer(&Inspector->Gui->Text, IsOn ? Literal("1") : Literal("0"));
    const char *Caption = CaptionOfEntry(Inspector, Field->Member, Entry);
    AddControl(Inspector,
               (field_control){For, UI_CheckBox, Settings, {.Shown = Caption, .IsMixed = IsMixed}});
}

static u32 CountCheckBoxesPerLine(const inspector *Inspector, const member *Member) {
    const ui *UI = Inspector->UI;
    const enum_definition *Enum = Member->Type.Enum;
    r32 Room = Scaled(UI, UsualPanelWidth(UI) / 2 - Measure_Padding - Measure_Control - Measure_Gap);
    for (u32 Index = 0; Index < Enum->EntryCount; Index++)
        if (WidthOfText(UI, TextOf(CaptionOfEntry(Inspector, Member, &Enum->Entries[Index]))) > Room)
            return 1;
    return 2;
}

// An entry that stands for nothing has a checkbox only in a set that holds it.
void DeclareCheckBoxes(inspector *Inspector, const field_path *Field, const u8 *Value) {
    const member *Member = Field->Member;
    const enum_definition *Enum = Member->Type.Enum;
    b32 IsSet = IsShownAsSet(Member);
    u64 Bits = IsSet ? EntriesInSet(Inspector->Level, Member, Value) : LoadBits(Value, Member->Type.ItemSize);
    u64 Differences = DifferencesOf(Inspector->Inspection, Field), Undeclared = Bits;
    u32 Shown = 0, PerLine = CountCheckBoxesPerLine(Inspector, Member);
    for (u32 Index = 0; Index < Enum->EntryCount; Index++) {
        u64 Mask = IsSet ? (u64)1 << Index : Enum->Entries[Index].Value;
        Undeclared &= ~Mask;
        if (!Mask || (IsSet && IsNullEntry(&Enum->Entries[Index]) && !((Bits | Differences) & Mask)))
            continue;
        if (Shown++ % PerLine == 0)
            PushUIElement(Inspector->UI, UI_Row, (ui_settings){.ID = HashText(Shown, Member->Name)});
        DeclareCheckBox(Inspector, (field_part){Field, Index}, (Bits & Mask) == Mask,
                        (Differences & Mask) != 0);
        if (Shown % PerLine == 0)
            PopUIElement(Inspector->UI);
    }
    if (Shown % PerLine)
        PopUIElement(Inspector->UI);
    if (Undeclared)
        AddLabel(Inspector->UI,
                 ScratchFormat(Inspector->Gui, "and unnamed bits 0x%llX", (unsigned long long)Undeclared),
                 Style_Quiet);
}
