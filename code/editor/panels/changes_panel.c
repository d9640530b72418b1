// The Changes panel and its marks on the board: how the level differs from its last save, or from a file.
#include "editor/board/active_layer.h"
#include "editor/panels/panel.h"
#include "level/editing/cell_grids.h"
#include "merge/diff.h"
#include "merge/pairing.h"

#define CHANGED_COLOR ((color)RGB_COLOR(0x4FA3FF))

typedef struct {
    panel Panel;
    buffer Path;   // Of the level to compare with. Empty for the last save.
    u64 ChosenFor; // The hash of the open document's path when that was chosen.

    level *Old; // The level to compare with. Null if it cannot be read.
    level_diff Diff;
    remarks Lines;
    revision At, DescribedAt;
} changes_panel;

// Frees all that can be worked out again.
static void DropComparison(changes_panel *Changes) {
    FreeLevel(Changes->Old);
    FreeDiff(&Changes->Diff);
    FreeRemarks(&Changes->Lines);
    *Changes = (changes_panel){Changes->Panel, .Path = Changes->Path, .ChosenFor = Changes->ChosenFor};
}

static level *LoadComparedLevel(changes_panel *Changes, text Path, diagnostics *Diagnostics) {
    level_address Address = ParseAddress(Path, &Changes->Panel.Gui->Scratch);
    const level *Model = OpenDocument(Changes->Panel.Board)->Level;
    loaded_level Loaded = LoadCounterpart(Address, Model, NULL, &(u64){0}, Diagnostics);
    buffer Unshown = {0};
    if (Loaded.Level)
        FollowTilesets(&Loaded, Model, &Unshown);
    FreeBuffer(&Unshown);
    return Loaded.Level;
}

static void ShowComparison(changes_panel *Changes, text Path) {
    DropComparison(Changes);
    SetBuffer(&Changes->Path, Path);
    Changes->ChosenFor = HashText(0, OpenDocument(Changes->Panel.Board)->Path);
    OpenPanel(Changes->Panel.Gui, Changes->Panel.Type.Title);
}

static void CompareWithLevel(changes_panel *Changes, text Path) {
    diagnostics Diagnostics = {0};
    level *Level = LoadComparedLevel(Changes, Path, &Diagnostics);
    if (Level)
        ShowComparison(Changes, Path);
    else
        ShowDiagnostics(Changes->Panel.Gui, "Could Not Compare", &Diagnostics, Path);
    FreeLevel(Level);
    FreeDiagnostics(&Diagnostics);
}

static void StartComparison(changes_panel *Changes, const document *Open) {
    diagnostics Ignored = {0};
    FreeLevel(Changes->Old);
    if (Changes->ChosenFor != HashText(0, Open->Path))
        Changes->Path.Size = 0;
    text Path = BufferText(&Changes->Path);
    Changes->Old = Path.Size ? LoadComparedLevel(Changes, Path, &Ignored) : MakeBaseLevel(Open);
    if (Changes->Old)
        BuildEntityIndex(Changes->Old);
    FreeDiagnostics(&Ignored);
}

static void RefreshComparison(changes_panel *Changes) {
    const document *Open = OpenDocument(Changes->Panel.Board);
    revision Before = Changes->At;
    if (!IsStale(Open, &Changes->At, Open->Disk.Hash))
        return;
    change_walk Walk;
    if (Changes->Old && HaveSameTables(Changes->Old, Open->Level) &&
        ListChangesSince(Open->Level, Before, Changes->At, &Walk)) {
        UpdateDiff(&Changes->Diff, &Walk);
        return;
    }
    if (!Changes->Old || Before.Serial != Changes->At.Serial || Before.Other != Changes->At.Other)
        StartComparison(Changes, Open);
    if (Changes->Old)
        LineUpTables(Open->Level, Changes->Old);
    Changes->At.Level = Open->Level->Revision; // It may have gained a table.
    FreeDiff(&Changes->Diff);
    Changes->Diff = Changes->Old ? DiffLevels(Changes->Old, Open->Level) : (level_diff){0};
}

static void DeclareComparedWith(changes_panel *Changes) {
    ui *UI = &Changes->Panel.Gui->UI;
    text Path = PushText(&Changes->Panel.Gui->Scratch, BufferText(&Changes->Path));
    text Name = TextFrom(Path, FolderOf(TextOf(ParseAddress(Path, &Changes->Panel.Gui->Scratch).File)).Size);
    PushRow(UI);
    AddButton(UI, "Last Save", "Compare: Last Save",
              (ui_look){.IsSelected = !Path.Size, .Tooltip = "Show what has changed since then"});
    AddButton(UI, "File…", "Compare: File",
              (ui_look){.IsSelected = Path.Size > 0,
                        .Shown = Path.Size ? Name.Data : NULL,
                        .Tooltip = Path.Size ? Path.Data : "Show how this level differs from another"});
    PopUIElement(UI);
}

static void DeclareChanges(panel *Panel) {
    gui *Gui = Panel->Gui;
    changes_panel *Changes = (changes_panel *)Panel;
    RefreshComparison(Changes);
    if (IsListStale(Panel->Board, &Changes->DescribedAt, OpenDocument(Panel->Board)->Disk.Hash)) {
        FreeRemarks(&Changes->Lines);
        Changes->Lines = Changes->Old ? DescribeDiff(&Changes->Diff) : (remarks){0};
    }
    const remarks *Lines = &Changes->Lines;
    DeclareComparedWith(Changes);
    for (u32 Index = 0; Index < Minimum(Lines->List.Count, MAX_LISTED); Index++) {
        const remark *Line = &Lines->List.Items[Index];
        AddPlaceButton(Gui, Line->Message, NULL, Index, Line->Table, Line->Key);
    }
    if (!Changes->Old)
        AddLabel(&Gui->UI, "That version can no longer be read.", Style_Quiet);
    else if (!Lines->List.Count)
        AddLabel(&Gui->UI, "No changes", Style_Quiet);
    else if (Lines->List.Count > MAX_LISTED)
        AddLabel(&Gui->UI, ScratchFormat(Gui, "and %u more", Lines->List.Count - MAX_LISTED), Style_Quiet);
}

static color ColorOfChange(const changes_panel *Changes, change_kind Kind) {
    const theme *Theme = Changes->Panel.Gui->UI.Theme;
    return Kind == Change_Changed ? CHANGED_COLOR : Kind == Change_Added ? Theme->Good : Theme->Bad;
}

// Paints like changes in a column as one rectangle, to keep large fills cheap. Returns the last of them.
static const row_change *PaintCellRun(changes_panel *Changes, const layer *Grid, const row_change *First) {
    const row_change *Last = First;
    while (Last < LastItem(&Changes->Diff.Rows) && Last[1].Table == First->Table &&
           Last[1].Key == Last->Key + 1 && Last[1].Kind == First->Kind)
        Last++;
    rect Rect = LayerCellsOnScreen(Changes->Panel.Board, Grid,
                                   (cell_range){CellOfKey(First->Key), CellOfKey(Last->Key)});
    Rect = (rect){Rect.X, Rect.Y, Maximum(Rect.W, 1), Maximum(Rect.H, 1)};
    r32 Alpha = First->Table == Table_Chunks ? 0.4F : 0.25F; // Those of layers add up.
    PaintRect(&Changes->Panel.Gui->Painter, Rect, WithAlpha(ColorOfChange(Changes, First->Kind), Alpha));
    return Last;
}

static void PaintEntityChange(changes_panel *Changes, board_view View, const row_change *Row) {
    color Color = ColorOfChange(Changes, Row->Kind);
    v2 From = BoardToScreen(View, PointOf(Row->OldPos)), To = BoardToScreen(View, PointOf(Row->NewPos));
    b32 HasMoved = LengthV2(SubtractV2(To, From)) >= 1;
    if (HasMoved || Row->Kind == Change_Removed)
        PaintGhostOf(Changes->Panel.Board, View, Changes->Old, (u32)Row->Key, PointOf(Row->OldPos), Color);
    if (HasMoved && View.CellSize >= SMALLEST_MARKED_CELL)
        PaintArrow(Changes->Panel.Gui, View, From, To, Color);
    if (Row->Kind != Change_Removed)
        PaintOutline(Changes->Panel.Gui, EntityOnScreen(Changes->Panel.Board, View, (u32)Row->Key), Color);
}

static void PaintChanges(panel *Panel, board_view View) {
    changes_panel *Changes = (changes_panel *)Panel;
    if (!Panel->IsShown)
        DropComparison(Changes);
    if (!Panel->IsShown || IsPlaying(Panel->Board))
        return;
    RefreshComparison(Changes);
    const level *Level = OpenDocument(Panel->Board)->Level;
    layer Grid = GridOfTable(Level, Table_Chunks);
    ForEach(const row_change, Row, &Changes->Diff.Rows) {
        const struct_layout *Layout = LayoutOf(Level, Row->Table);
        if (Layout->CellKind && Row->Table != Grid.Table) {
            Grid = GridOfTable(FindLayerOfTable(Level, Row->Table, &Grid) ? Level : Changes->Old, Row->Table);
            Grid.Table = Row->Table;
        }
        if (Row->Table == Table_Chunks || Layout->CellKind)
            Row = PaintCellRun(Changes, &Grid, Row);
        else if (Row->Table == Table_Entities)
            PaintEntityChange(Changes, View, Row);
    }
}

static void DeclareChangesCommands(commands *Commands, panel *Panel) {
    if (IsCommand(Commands, "Compare: File", "View", .Label = "Compare With File…"))
        OpenBrowser(Panel->Files, FolderOf(OpenDocument(Panel->Board)->Path), true);
    if (IsCommand(Commands, "Compare: Last Save", .InPlay = InPlay_Continues))
        ShowComparison((changes_panel *)Panel, Literal(""));
    if (IsCommandWithArgument(Commands, "Compare With Level"))
        CompareWithLevel((changes_panel *)Panel, Commands->Argument);
}

static void SyncChangesPanel(snapshot *Snapshot, panel *Panel) {
    changes_panel *Changes = (changes_panel *)Panel;
    SyncText(Snapshot, Changes->Path);
    SyncValue(Snapshot, Changes->ChosenFor);
}

static void FreeChangesPanel(panel *Panel) {
    DropComparison((changes_panel *)Panel);
    FreeBuffer(&((changes_panel *)Panel)->Path);
}

panel_type DescribeChangesPanel(void) {
    return (panel_type){"Changes",
                        Dock_Right,
                        DeclareChanges,
                        LIST_PANEL_LINES,
                        .TabOf = "Entities",
                        .IsOptional = true,
                        .Keys = "ctrl+k",
                        .Help = "List and mark what has changed since the last save",
                        .DeclareCommands = DeclareChangesCommands,
                        .PaintOnBoard = PaintChanges,
                        .Size = sizeof(changes_panel),
                        .Sync = SyncChangesPanel,
                        .Free = FreeChangesPanel,
                        .Symbol = Symbol_Changes};
}
