// The active layer's properties, which the Inspector panel shows while nothing is selected. A member that
// names a layer, a tileset or a set of rules is a choice by name.
#include "editor/inspector/inspector.h"
#include "editor/inspector/row_members.h"
#include "editor/tools/grid_values.h"
#include "meta/tokens.h"
#include "tiles/tileset.h"

#define GRID_NUMBER_WIDTH 32
#define GRID_COLOR_WIDTH 72

typedef struct {
    const char *Label;
    const char *Value; // As a level file has it.
} layer_option;

// A drop-down for one member of a layer. Its options are listed only while it may be in use.
typedef struct {
    gui *Gui;
    b32 IsInUse;
    array_of(layer_option) Options;
} layer_choice;

static layer_choice BeginLayerChoice(gui *Gui) {
    return (layer_choice){.Gui = Gui, Gui->UI.PopupOwner || Gui->UI.Change.Key || Gui->UI.Focus};
}

static void OfferLayerID(layer_choice *Choice, text Label, u32 ID) {
    if (Choice->IsInUse)
        PushItem(&Choice->Options, (layer_option){PushText(&Choice->Gui->Scratch, Label).Data,
                                                  ScratchFormat(Choice->Gui, "%u", ID)});
}

static const char *QuoteForLayer(gui *Gui, text String) {
    Gui->Text.Size = 0;
    AppendQuoted(&Gui->Text, String);
    return PushText(&Gui->Scratch, BufferText(&Gui->Text)).Data;
}

// Each string is offered once. An empty one is labelled None.
static void OfferLayerString(layer_choice *Choice, text String, const char *None) {
    const char *Value = QuoteForLayer(Choice->Gui, String);
    ForEach(const layer_option, Option, &Choice->Options)
        if (DoStringsMatch(Option->Value, Value))
            return;
    if (Choice->IsInUse)
        PushItem(&Choice->Options,
                 (layer_option){String.Size ? PushText(&Choice->Gui->Scratch, String).Data : None, Value});
}

static const member *LayerMemberNamed(const level *Level, const char *Name) {
    return FindMember(LayoutOf(Level, ArtTable(Level->Schema, Art_Layers)), TextOf(Name));
}

// Queues the edit, so that the level stays as it is while the rest is declared. Field is as commands spell
// it.
static void QueueLayerEdit(board *Board, const char *Command, u32 ID, const char *Field, const char *Value) {
    QueueCommand(&Board->Gui->UI, ScratchFormat(Board->Gui, "%s: @0 %u %u; %s = %s", Command,
                                                ArtTable(Board->Schema, Art_Layers), ID, Field, Value));
}

static void EndLayerChoice(board *Board, layer_choice *Choice, u32 ID, const char *Name, text Present) {
    gui *Gui = Board->Gui;
    const member *Member = LayerMemberNamed(ShownLevel(Board), Name);
    const char **Labels = PushArray(&Gui->Scratch, const char *, Choice->Options.Count + 1);
    for (u32 Index = 0; Index < Choice->Options.Count; Index++)
        Labels[Index] = Choice->Options.Items[Index].Label;
    ui_settings Settings = {.Name = Name,
                            .ID = ID,
                            .Options = Labels,
                            .OptionCount = Choice->Options.Count,
                            .Help = HelpOfMember(&Gui->Scratch, Member)};
    const ui_change *Change = AddValueElement(
        &Gui->UI, UI_DropDown, Settings, (ui_look){.Shown = CaptionOfMember(&Gui->Scratch, Member)}, Present);
    s32 Index;
    if (Change && Choice->Options.Count &&
        ParseIntegerBetween(BufferText(&Change->Text), 0, (s32)Choice->Options.Count - 1, &Index))
        QueueLayerEdit(Board, "Set Member", ID, Name, Choice->Options.Items[Index].Value);
    FreeItems(&Choice->Options);
}

// Offers the layers of one kind, from the top down.
static void DeclareLayerLink(board *Board, const layer *Layer, const char *Member, u32 Present,
                             layer_kind Kind, const char *None) {
    const level *Level = ShownLevel(Board);
    layer_choice Choice = BeginLayerChoice(Board->Gui);
    layer_list Layers = {0};
    OfferLayerID(&Choice, TextOf(None), 0);
    if (Choice.IsInUse)
        ListLayers(Level, &Layers);
    for (u32 Left = Layers.Count; Left; Left--)
        if (Layers.Items[Left - 1].Kind == Kind && Layers.Items[Left - 1].ID != Layer->ID)
            OfferLayerID(&Choice, TextOf(Layers.Items[Left - 1].Name), Layers.Items[Left - 1].ID);
    FreeItems(&Layers);
    layer Linked;
    const char *Shown = !Present                             ? None
                        : FindLayer(Level, Present, &Linked) ? Linked.Name
                                                             : "a missing layer";
    EndLayerChoice(Board, &Choice, Layer->ID, Member, TextOf(Shown));
}

static void DeclareTilesetLink(board *Board, const layer *Layer, const char *Member, u32 Present,
                               const char *None) {
    const level *Level = ShownLevel(Board);
    layer_choice Choice = BeginLayerChoice(Board->Gui);
    OfferLayerID(&Choice, TextOf(None), 0);
    for (u32 Number = 1; Choice.IsInUse && Number <= TABULA_MAX_TILESETS; Number++)
        if (TilesetOf(Level, Number))
            OfferLayerID(&Choice, NameOfTileset(TilesetOf(Level, Number)), Number);
    const tileset *Linked = TilesetOf(Level, Present);
    EndLayerChoice(Board, &Choice, Layer->ID, Member,
                   Linked ? NameOfTileset(Linked) : TextOf(Present ? "a missing tileset" : None));
}

static void EndStringChoice(board *Board, layer_choice *Choice, u32 ID, const char *Member, string Present,
                            const char *None) {
    EndLayerChoice(Board, Choice, ID, Member,
                   Present.Count ? StringIn(ShownLevel(Board), Present) : TextOf(None));
}

static b32 AddLayerCheckBox(gui *Gui, ui_settings Settings, const char *Shown, b32 IsOn) {
    Settings.ValueLinkedToPtr = &IsOn;
    return AddStyledElement(&Gui->UI, UI_CheckBox, Settings, (ui_look){.Shown = Shown});
}

static void DeclareOptionalGroup(board *Board, const layer *Layer, u32 Group, text Name) {
    gui *Gui = Board->Gui;
    const u32 *On = ListIn(ShownLevel(Board), u32, Layer->Row.GroupsOn);
    u32 Index = 0;
    while (Index < Layer->Row.GroupsOn.Count && On[Index] != Group)
        Index++;
    b32 IsOn = Index < Layer->Row.GroupsOn.Count;
    const char *Shown = ScratchFormat(Gui, "Run %.*s", Quoted(Name));
    if (AddLayerCheckBox(Gui,
                         (ui_settings){.Name = Shown, .ID = Group, .Help = "An optional group of rules."},
                         Shown, IsOn))
        QueueLayerEdit(Board, IsOn ? "Remove Item" : "Add Item", Layer->ID,
                       IsOn ? ScratchFormat(Gui, "GroupsOn %u", Index) : "GroupsOn",
                       ScratchFormat(Gui, "%u", Group));
}

static void DeclareBiomeChoice(board *Board, const layer *Layer) {
    layer_choice Choice = BeginLayerChoice(Board->Gui);
    OfferLayerString(&Choice, Literal(""), "none");
    ForEachMember(Member, LayoutOf(ShownLevel(Board), Table_Settings))
        if (Member->Type.Kind == Kind_Enum || Member->Type.Kind == Kind_Flags ||
            IsTextKind(Member->Type.Kind))
            OfferLayerString(&Choice, Member->Name, NULL);
    EndStringChoice(Board, &Choice, Layer->ID, "BiomeSetting", Layer->Row.BiomeSetting, "none");
}

// What the layer's tileset has to choose from: its sets of rules, its optional groups and its biomes.
static void DeclareRuleSetChoices(board *Board, const layer *Layer) {
    const tileset *Tileset = TilesetOf(ShownLevel(Board), Layer->Row.Tileset);
    if (!Tileset)
        return;
    const level *Data = Tileset->Data;
    const row_store *Groups = &Data->Tables[ArtTable(Data->Schema, Art_RuleGroups)].Rows;
    layer_choice Choice = BeginLayerChoice(Board->Gui);
    OfferLayerString(&Choice, Literal(""), "the main one");
    for (row_walk Walk = BeginUnorderedWalk(Groups); Choice.IsInUse && NextRow(&Walk);)
        OfferLayerString(&Choice, StringIn(Data, ((const rule_group *)Walk.Row)->RuleSet), NULL);
    EndStringChoice(Board, &Choice, Layer->ID, "RuleSet", Layer->Row.RuleSet, "the main one");
    b32 HasBiomes = Layer->Row.BiomeSetting.Count > 0;
    for (row_walk Walk = BeginUnorderedWalk(Groups); NextRow(&Walk);) {
        const rule_group *Group = (const rule_group *)Walk.Row;
        if (!TextsMatch(StringIn(Data, Group->RuleSet), StringIn(ShownLevel(Board), Layer->Row.RuleSet)))
            continue;
        HasBiomes |= Group->Biomes.Count > 0;
        if (Group->IsOptional)
            DeclareOptionalGroup(Board, Layer, (u32)Walk.Key, StringIn(Data, Group->Name));
    }
    if (HasBiomes)
        DeclareBiomeChoice(Board, Layer);
}

static void DeclareRuleLayer(board *Board, const layer *Layer) {
    gui *Gui = Board->Gui;
    layer Source = PaintedLayer(Board);
    DeclareLayerLink(Board, Layer, "Source", Layer->Row.Source, Layer_Grid, CHUNK_LAYER);
    ui_settings Hide = {.Name = "Hide Source",
                        .Help = "The editor still shows it, and the game still reads it."};
    if (Source.ID != Layer->ID &&
        AddLayerCheckBox(Gui, Hide, ScratchFormat(Gui, "Hide %.*s in the game", Quoted(TextOf(Source.Name))),
                         Source.Row.IsEditorOnly))
        QueueLayerEdit(Board, "Set Member", Source.ID, "IsEditorOnly", Source.Row.IsEditorOnly ? "0" : "1");
    DeclareTilesetLink(Board, Layer, "Tileset", Layer->Row.Tileset, "none");
    DeclareRuleSetChoices(Board, Layer);
    DeclareTilesetLink(Board, Layer, "Skin", Layer->Row.Skin, "its own");
    DeclareLayerLink(Board, Layer, "YieldsTo", Layer->Row.YieldsTo, Layer_Tiles, "none");
}

// The struct of a grid's cells cannot change once it has any.
static void DeclareGridKind(board *Board, const layer *Layer) {
    const schema *Schema = Board->Schema;
    b32 HasCells = Layer->HasTable && CountRows(ShownLevel(Board), Layer->Table);
    if (Schema->CellKindCount == BUILT_IN_CELL_KINDS && Layer->CellKind)
        return;
    layer_choice Choice = BeginLayerChoice(Board->Gui);
    OfferLayerString(&Choice, Literal(""), "numbers");
    for (u32 Index = BUILT_IN_CELL_KINDS; Index < Schema->CellKindCount; Index++)
        OfferLayerString(&Choice, TextOf(Schema->CellKinds[Index].Name), NULL);
    EndStringChoice(Board, &Choice, Layer->ID, "Grid", Layer->Row.Grid, "numbers");
    if (HasCells) {
        LastItem(&Board->Gui->UI.Elements)->IsDisabled = true;
        LastItem(&Board->Gui->UI.Elements)->Tooltip = "Only an empty grid can change its kind.";
    }
}

// Its number, colour and name in one line.
static void DeclareGridValue(panel *Panel, const layer *Grid, u32 Index) {
    gui *Gui = Panel->Gui;
    document *Document = ShownDocument(Panel->Board);
    table_id Table = ArtTable(Panel->Board->Schema, Art_Layers);
    inspection *Inspection = InspectRows(Panel->Tools->Inspection, Document, Table, &(u64){Grid->ID}, 1);
    inspector Inspector = {.Gui = Gui, &Gui->UI, Panel->Tools, Inspection, Document->Level, Grid->ID};
    field_path Item = {NULL, LayerMemberNamed(Document->Level, "Values"), Index};
    static const char *const Members[] = {"Number", "Color", "Name"};
    r32 ColorWidth = IsWindowNarrow(&Gui->UI) ? 1 : GRID_COLOR_WIDTH; // A narrow panel has only the swatch.
    PushRow(&Gui->UI);
    for (u32 Column = 0; Column < ArrayCount(Members); Column++) {
        field_path Field = {&Item, FindMember(Item.Member->Type.Struct, TextOf(Members[Column])),
                            WHOLE_VALUE};
        DeclareControls(&Inspector, &Field,
                        FindField(Document->Level, FindRow(Document->Level, Table, Grid->ID), &Field));
        ui_element *Control = LastItem(&Gui->UI.Elements);
        Control->Width = Column == 0 ? GRID_NUMBER_WIDTH : Column == 1 ? ColorWidth : 0;
        Control->Placeholder = Column == 2 ? "Name" : NULL;
    }
    AddFieldButton(&Inspector, &Item, Symbol_Cross, "Remove", "Remove Item", false);
    PopUIElement(&Gui->UI);
    if (Inspector.Change)
        ChangeInspected(Inspection, Inspector.Changed, Inspector.Change);
}

static void DeclareGridValues(panel *Panel, const layer *Grid) {
    if (!Grid->CellKind || !Grid->CellKind->Value)
        return;
    AddLabel(&Panel->Gui->UI, "Values", Style_Quiet);
    for (u32 Index = 0; Index < Minimum(Grid->Row.Values.Count, MAX_GRID_VALUES_SHOWN); Index++)
        DeclareGridValue(Panel, Grid, Index);
    AddButton(&Panel->Gui->UI, "Add Values", "Add Grid Value",
              (ui_look){.Shown = "+ Add a value", .Height = Measure_Control});
}

static void DeclareImageLayer(panel *Panel, const layer *Layer) {
    board *Board = Panel->Board;
    DeclareRowMembers(Panel, ShownDocument(Board), ArtTable(Board->Schema, Art_Layers), &(u64){Layer->ID}, 1,
                      "Image");
    if (AddLayerCheckBox(Panel->Gui, (ui_settings){.Name = "RepeatsX"}, "Repeat across", Layer->Row.RepeatsX))
        QueueLayerEdit(Board, "Set Member", Layer->ID, "RepeatsX", Layer->Row.RepeatsX ? "0" : "1");
    if (AddLayerCheckBox(Panel->Gui, (ui_settings){.Name = "RepeatsY"}, "Repeat down", Layer->Row.RepeatsY))
        QueueLayerEdit(Board, "Set Member", Layer->ID, "RepeatsY", Layer->Row.RepeatsY ? "0" : "1");
}

#define PLACING_MEMBERS "Offset Parallax ScalesWithParallax Tint IsEditorOnly"

static const char *MembersOfLayerKind(layer_kind Kind) {
    switch (Kind) {
    case Layer_Tiles: return "CellSize " PLACING_MEMBERS " TilePivot";
    case Layer_Rules: return "Seed " PLACING_MEMBERS " TilePivot";
    case Layer_Image: return "ImageScale " PLACING_MEMBERS " ImagePart ColorKey";
    case Layer_Grid: return "CellSize " PLACING_MEMBERS;
    case Layer_Chunks: return "Tint IsEditorOnly";
    case Layer_Group:
    case Layer_Entities: break;
    }
    return PLACING_MEMBERS;
}

void DeclareActiveLayerMembers(panel *Panel) {
    board *Board = Panel->Board;
    gui *Gui = Panel->Gui;
    layer Layer;
    if (IsPlaying(Board) || !FindActiveLayer(Board, &Layer))
        return;
    table_id Table = ArtTable(Board->Schema, Art_Layers);
    b32 IsOpen =
        BeginGroupHeading(&Gui->UI, (ui_settings){.Name = "Active Layer"},
                          (ui_look){.Shown = ScratchFormat(Gui, "Layer: %.*s", Quoted(TextOf(Layer.Name)))});
    EndGroupHeading(&Gui->UI, IsOpen);
    if (IsOpen) {
        DeclareRowConflicts(Board, Table, Layer.ID);
        if (Layer.Kind == Layer_Rules)
            DeclareRuleLayer(Board, &Layer);
        if (Layer.Kind == Layer_Image)
            DeclareImageLayer(Panel, &Layer);
        if (Layer.Kind == Layer_Grid)
            DeclareGridKind(Board, &Layer);
        layer Painted = PaintedLayer(Board);
        if (Painted.Kind == Layer_Grid)
            DeclareGridValues(Panel, &Painted);
        DeclareRowMembers(Panel, ShownDocument(Board), Table, &(u64){Layer.ID}, 1,
                          MembersOfLayerKind(Layer.Kind));
    }
    PopUIElement(&Gui->UI);
}
