// The Inspector panel: a heading, the members of the inspected rows, and the values kept for unknown ones.
#include "editor/inspector/inspector.h"

#include "editor/board/aligning.h"
#include "editor/board/level_links.h"
#include "editor/inspector/link_picker.h"
#include "editor/painting/tile_brush.h"

typedef struct {
    panel Panel;
    choices Choices;
    link_picker LinkPicker;
} inspector_panel;

static void DeclareKeptValues(inspector *Inspector, table_id Table, u64 Key) {
    const level_table *Rows = &Inspector->Level->Tables[Table];
    ForEach(const kept_column, Column, &Rows->Kept) {
        const char *Name = Column->Name.Data;
        text Value = GetKeptValue(Inspector->Level, Column, Key);
        if (!Value.Data || IsReservedColumn(TextOf(Name)))
            continue;
        // A member that is not saved may have a field of its own above.
        const char *Shown =
            FindMember(Rows->Layout, TextOf(Name)) ? ScratchFormat(Inspector->Gui, "Stored %s", Name) : Name;
        PushStyledElement(Inspector->UI, UI_Row, (ui_settings){0}, (ui_look){.Shown = Shown});
        AddValueElement(Inspector->UI, UI_TextBox, (ui_settings){.Name = Shown, .Disabled = true},
                        (ui_look){.Tooltip = "The game does not load this value. It is kept as it is."},
                        Value);
        AddSymbolButton(Inspector->UI, Symbol_Cross, ScratchFormat(Inspector->Gui, "Clear %s", Name),
                        ScratchFormat(Inspector->Gui, "Clear Unknown: %s", Name), false);
        PopUIElement(Inspector->UI);
    }
}

// A level without tile art has no line for it. A huge selection is judged by its first rows.
static void DeclareEntityPicture(inspector *Inspector) {
    gui *Gui = Inspector->Gui;
    const level *Level = Inspector->Level;
    const keyed_array *Rows = &Inspector->Inspection->Rows;
    if (!HasTileArt(Level))
        return;
    tabula_tile Tile = PictureOfEntity(Level, (u32)Rows->Items[0].Key);
    b32 IsMixed = false;
    for (u32 Index = 1; Index < Minimum(Rows->Count, MAX_LISTED); Index++)
        IsMixed |= PictureOfEntity(Level, (u32)Rows->Items[Index].Key) != Tile;
    const tileset *Tileset = TilesetOf(Level, TABULA_TILESET_OF(Tile));
    PushStyledElement(&Gui->UI, UI_Row, (ui_settings){.Help = "A tile that is drawn in place of the entity"},
                      (ui_look){.Shown = "Picture"});
    AddTileSwatch(Gui, (ui_settings){.Name = "Tile of Picture"}, Tileset, IsMixed ? 0 : Tile);
    AddLabel(&Gui->UI, IsMixed ? "mixed" : Tile ? DescribeTile(Gui, Tileset, Tile) : "none", Style_Quiet);
    AddSymbolButton(&Gui->UI, Symbol_Pick, "Take the Chosen Tile", "Set Picture",
                    IsPlaying(Inspector->Tools->Board));
    AddSymbolButton(&Gui->UI, Symbol_Cross, "Clear Picture", "Clear Picture",
                    IsPlaying(Inspector->Tools->Board) || (!Tile && !IsMixed));
    PopUIElement(&Gui->UI);
}

static const char *FormatInspectorHeading(gui *Gui, const inspection *Inspection) {
    const struct_layout *Layout = InspectedLayout(Inspection);
    const document *Document = ShownDocument(Inspection->Board);
    u32 Count = Inspection->Rows.Count;
    u64 Key = Inspection->Rows.Items[0].Key;
    if (Inspection->Table == Table_Settings)
        return "Level settings";
    layer Layer;
    if (Layout->CellKind && Count > 1 && FindLayerOfTable(Document->Level, Inspection->Table, &Layer))
        return ScratchFormat(Gui, "%u %ss in %s", Count, Layout->Noun, Layer.Name);
    if (Inspection->Table == Table_Chunks && Count == 1)
        return ScratchFormat(Gui, "Chunk (%d, %d)", CellOfKey(Key).X, CellOfKey(Key).Y);
    if (Inspection->Table < BUILT_IN_TABLE_COUNT && !SpansLayers(Document))
        return DescribeSelection(Document, &Gui->Scratch);
    if (Count > 1)
        return ScratchFormat(Gui, "%u %s", Count, Layout->Name);
    return ScratchFormat(Gui, "%s", NameRow(Document->Level, Inspection->Table, Key).Text);
}

static void DeclareInspector(panel *Panel) {
    gui *Gui = Panel->Gui;
    inspection *Inspection = Panel->Tools->Inspection;
    RefreshInspection(Inspection);
    if (Inspection->Table == Table_Settings && !HasSelection(ShownDocument(Panel->Board))) {
        DeclareActiveLayerMembers(Panel);
        DeclareProgressMembers(Panel);
    }
    u64 First = Inspection->Rows.Items[0].Key;
    const document *Document = ShownDocument(Panel->Board);
    u64 Identity =
        HashText(MixBits(MixBits(First) + Inspection->Table) + Inspection->Rows.Count, Document->Name);
    inspector Inspector = {.Gui = Gui, &Gui->UI, Panel->Tools, Inspection, Document->Level, Identity};
    b32 IsOneLayer = !SpansLayers(Document);
    if (!IsOneLayer) {
        DeclareSelectedLayers(Panel->Board);
        DeclareSelectedConflicts(Panel->Board);
    }
    AddUIElement(Inspector.UI, UI_Label,
                 (ui_settings){.Name = FormatInspectorHeading(Gui, Inspection),
                               .Help = InspectedLayout(Inspection)->Help});
    DeclareAlignButtons(Panel->Board);
    if (IsOneLayer)
        DeclareSelectedLayers(Panel->Board);
    if (IsOneLayer && Inspection->Rows.Count == 1)
        DeclareRowConflicts(Panel->Board, Inspection->Table, First);
    else if (IsOneLayer)
        DeclareSelectedConflicts(Panel->Board);
    DeclareInspectedMembers(&Inspector);
    if (Inspection->Table == Table_Entities)
        DeclareEntityPicture(&Inspector);
    if (Inspection->Rows.Count == 1)
        DeclareKeptValues(&Inspector, Inspection->Table, First);
    if (Inspection->Rows.Count == 1 &&
        (Inspection->Table == Table_Entities || Inspection->Table == Table_Settings))
        DeclareArrivals(Panel->Board, (u32)First);
    if (Inspector.Change)
        ChangeInspected(Inspection, Inspector.Changed, Inspector.Change);
}

static void DeclareInspectorCommands(commands *Commands, panel *Panel) {
    DeclareMemberCommands(Commands, Panel->Tools);
    DeclareSelectedLayerCommands(Commands, Panel->Board);
    DeclareLinkPickerCommands(Commands, &((inspector_panel *)Panel)->LinkPicker, Panel);
    if (IsCommandWithArgument(Commands, "Choose Value", .InPlay = InPlay_Continues))
        OpenChoices(&((inspector_panel *)Panel)->Choices, Panel->Tools->Inspection, Commands->Argument);
}

static void DeclareInspectorDialog(panel *Panel) {
    DeclareChoices(&((inspector_panel *)Panel)->Choices, Panel->Tools->Inspection);
    DeclareLinkPicker(&((inspector_panel *)Panel)->LinkPicker, Panel);
}

static void PaintInspectorCanvas(panel *Panel, const ui_element *Canvas) {
    if (Canvas->Type == UI_Button && Panel->Gui->Dialog.Kind == Dialog_Links)
        PaintLinkPicker(&((inspector_panel *)Panel)->LinkPicker, Panel, Canvas);
}

static void PaintInspectorMarks(panel *Panel, board_view View) {
    PaintLinkTags(Panel->Board, View);
}

// Only the Select tool leaves a click to a tag, which may cover a cell that is to be painted.
static const char *FindInspectorCommandAtMouse(const panel *Panel) {
    return IsToolChosen(Panel->Tools, "Select") ? FindLinkTagCommand(Panel->Board) : NULL;
}

static void SyncInspectorPanel(snapshot *Snapshot, panel *Panel) {
    SyncValue(Snapshot, ((inspector_panel *)Panel)->LinkPicker.Choice);
}

static void FreeInspectorPanel(panel *Panel) {
    FreeLinkPicker(&((inspector_panel *)Panel)->LinkPicker);
    FreeChoices(&((inspector_panel *)Panel)->Choices);
}

panel_type DescribeInspectorPanel(void) {
    return (panel_type){"Inspector",
                        Dock_Right,
                        DeclareInspector,
                        .IsMain = true,
                        .DeclareCommands = DeclareInspectorCommands,
                        .DeclareDialog = DeclareInspectorDialog,
                        .DialogTitle = LINK_PICKER_TITLE,
                        .PaintCanvas = PaintInspectorCanvas,
                        .PaintOnBoard = PaintInspectorMarks,
                        .FindCommandAtMouse = FindInspectorCommandAtMouse,
                        .Sync = SyncInspectorPanel,
                        .Size = sizeof(inspector_panel),
                        .Free = FreeInspectorPanel,
                        .Symbol = Symbol_Sliders};
}
