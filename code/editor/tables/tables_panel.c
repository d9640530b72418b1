// The Tables panel: the choice of a table, a search, the buttons that add and delete rows, and the grid.
#include "editor/tables/tables.h"

#define USUAL_TABLE_LINES 7
#define TABLE_CHOICE_WIDTH 128
#define WIDTH_FOR_ONE_ROW 460 // In a narrower panel, the buttons go below the search.
#define COUNT_PADDING 28

// Returns 0 if there is no own table after that one.
static table_id NextOwnTable(const schema *Schema, table_id After) {
    for (table_id Table = After + 1; Table < Schema->TableCount; Table++)
        if (IsOwnTable(Schema, Table))
            return Table;
    return 0;
}

static b32 HasOwnTables(const panel *Panel) {
    return NextOwnTable(Panel->Board->Schema, 0) != 0;
}

static void ChooseTable(tables_panel *Tables, table_id Table) {
    listed_rows *Rows = &Tables->Rows;
    if (Rows->Table == Table)
        return;
    Rows->Table = Table;
    Rows->Search.Size = 0;
    Rows->SortColumn = Tables->FirstColumn = 0;
    Rows->IsDescending = false;
}

// The selected row of an own table, as KeyOfTarget gives it. 0 unless there is exactly one.
static u64 OnlySelectedOwnRow(const document *Document) {
    const schema *Schema = Document->Level->Schema;
    u64 Target = 0;
    for (table_id Table = NextOwnTable(Schema, 0); Table; Table = NextOwnTable(Schema, Table)) {
        const key_set *Keys = KeysIn(&Document->Selection, Table);
        if (Keys->Count > (Target ? 0 : 1))
            return 0;
        if (Keys->Count)
            Target = KeyOfTarget(Table, (u32)LowestKey(BatchAt(Keys, 0)));
    }
    return Target;
}

// When a row becomes the selection, as by Go To, the panel opens on it.
static void FollowSelectedRow(panel *Panel) {
    tables_panel *Tables = (tables_panel *)Panel;
    const document *Document = ShownDocument(Panel->Board);
    u64 Target = OnlySelectedOwnRow(Document);
    b32 IsSameDocument = Tables->FollowedSerial == Document->Serial;
    if (Target && IsSameDocument && Tables->FollowedSelection != Document->SelectionRevision) {
        OpenPanel(Panel->Gui, Panel->Type.Title);
        ChooseTable(Tables, TableOfTarget(Target));
        Tables->WantedID = (u32)Target;
    }
    Tables->FollowedSerial = Document->Serial;
    Tables->FollowedSelection = Document->SelectionRevision;
    if (!Tables->Rows.Table)
        ChooseTable(Tables, NextOwnTable(Panel->Board->Schema, 0));
}

static void DeclareTableChoice(tables_panel *Tables) {
    gui *Gui = Tables->Panel.Gui;
    const schema *Schema = Tables->Panel.Board->Schema;
    const char **Names = PushArray(&Gui->Scratch, const char *, Schema->TableCount);
    const char **Help = PushArray(&Gui->Scratch, const char *, Schema->TableCount);
    table_id *Choices = PushArray(&Gui->Scratch, table_id, Schema->TableCount);
    u32 Count = 0, Chosen = 0;
    for (table_id Table = NextOwnTable(Schema, 0); Table; Table = NextOwnTable(Schema, Table), Count++) {
        Names[Count] = Schema->Tables[Table].Name;
        Help[Count] = Schema->Tables[Table].Help;
        Choices[Count] = Table;
        Chosen = Table == Tables->Rows.Table ? Count : Chosen;
    }
    ui_settings Settings = {.Name = "Table",
                            .ValueLinkedToPtr = &Chosen,
                            .Options = Names,
                            .OptionCount = Count,
                            .Width = TABLE_CHOICE_WIDTH,
                            .Help = Help[Chosen]};
    if (AddStyledElement(&Gui->UI, UI_DropDown, Settings, (ui_look){.OptionHelp = Help}))
        ChooseTable(Tables, Choices[Chosen]);
}

static void DeclareTableButtons(tables_panel *Tables) {
    panel *Panel = &Tables->Panel;
    gui *Gui = Panel->Gui;
    ui_look Look = {.FitsText = InnerWidthOfPanel(&Gui->UI) >= WIDTH_FOR_ONE_ROW};
    PushRow(&Gui->UI);
    DeclareTableChoice(Tables);
    AddStyledElement(&Gui->UI, UI_Label, (ui_settings){.Name = " Search"},
                     (ui_look){.Style = Style_Quiet, .FitsText = true});
    AddLiveTextBox(Gui, "Search", &Tables->Rows.Search, &Panel->WantsFocus);
    if (!Look.FitsText) {
        PopUIElement(&Gui->UI);
        PushRow(&Gui->UI);
    }
    AddCommandButton(Gui, "Add", "Rows: Add", Look);
    AddCommandButton(Gui, "Duplicate", "Rows: Duplicate", Look);
    AddCommandButton(Gui, "Delete", "Rows: Delete", Look);
    PopUIElement(&Gui->UI);
}

static void DeclareTableFooter(tables_panel *Tables) {
    gui *Gui = Tables->Panel.Gui;
    const document *Document = ShownDocument(Tables->Panel.Board);
    const listed_rows *Rows = &Tables->Rows;
    const struct_layout *Layout = LayoutOf(Document->Level, Rows->Table);
    u32 Total = CountRows(Document->Level, Rows->Table);
    u64 Target = OnlySelectedOwnRow(Document);
    const char *Count = ScratchFormat(Gui, "%u %s", Total, Total == 1 ? Layout->Noun : Layout->Name);
    if (Rows->IDs.Count < Total)
        Count = ScratchFormat(Gui, "%u of %s", Rows->IDs.Count, Count);
    r32 Room = InnerWidthOfPanel(&Gui->UI) - MeasureUnscaled(&Gui->UI, Count) - COUNT_PADDING;
    PushRow(&Gui->UI);
    if (Target && TableOfTarget(Target) == Rows->Table)
        DeclareReferrers(&Tables->Referrers, Gui, Document, Target, Room);
    AddSpace(&Gui->UI, 0);
    AddButton(&Gui->UI, Count, "Rows: Select Listed",
              (ui_look){.Style = Style_Item, .FitsText = true, .Tooltip = "Select the listed rows"});
    PopUIElement(&Gui->UI);
}

// A search that hides the wanted row is cleared. Otherwise a new search or order starts at its first row.
static void RefreshRowsToShow(tables_panel *Tables) {
    gui *Gui = Tables->Panel.Gui;
    const document *Document = ShownDocument(Tables->Panel.Board);
    listed_rows *Rows = &Tables->Rows;
    revision Before = Rows->ListedAt;
    RefreshListedRows(Rows, Tables->Panel.Board, Document);
    if (Tables->WantedID && !HasKey(&Rows->Listed, Tables->WantedID)) {
        Rows->Search.Size = 0;
        RefreshListedRows(Rows, Tables->Panel.Board, Document);
        Gui->NeedsPass = true;
    }
    if (!Tables->WantedID && Rows->IDs.Count && Before.Other && Before.Other != Rows->ListedAt.Other)
        Tables->WantedID = Rows->IDs.Items[0];
}

static void DeclareTables(panel *Panel) {
    tables_panel *Tables = (tables_panel *)Panel;
    DeclareTableButtons(Tables);
    RefreshRowsToShow(Tables);
    DeclareGrid(Tables, USUAL_TABLE_LINES);
    DeclareTableFooter(Tables);
    Tables->WantedID = 0;
    Tables->WantsTyping = false;
}

static void AddRowToTable(tables_panel *Tables) {
    board *Board = Tables->Panel.Board;
    table_id Table = Tables->Rows.Table;
    u32 ID = AddBlankRow(BeginStep(Board, "Add %s", Board->Schema->Tables[Table].Noun), Table);
    if (KeepStepIf(Board, ID != 0))
        SelectOnly(ShownDocument(Board), Table, ID);
    Tables->WantsTyping = ID != 0;
}

// The panel's buttons must not act on what is selected on the board as well.
static void DeselectOtherTables(document *Document, table_id Kept) {
    for (table_id Table = 0; Table < Document->Level->TableCount; Table++)
        if (Table != Kept)
            ClearKeys(WritableKeysIn(&Document->Selection, Table));
    NoteNewSelection(Document);
}

static void SelectListedRows(tables_panel *Tables) {
    document *Document = ShownDocument(Tables->Panel.Board);
    listed_rows *Rows = &Tables->Rows;
    RefreshListedRows(Rows, Tables->Panel.Board, Document);
    ClearSelection(Document);
    for (u32 Index = 0; Index < CountBatches(&Rows->Listed); Index++)
        AddKeys(WritableKeysIn(&Document->Selection, Rows->Table), BatchAt(&Rows->Listed, Index));
    NoteNewSelection(Document);
}

static void StepThroughRows(tables_panel *Tables, s32 Step) {
    document *Document = ShownDocument(Tables->Panel.Board);
    listed_rows *Rows = &Tables->Rows;
    u64 Target = OnlySelectedOwnRow(Document);
    RefreshListedRows(Rows, Tables->Panel.Board, Document);
    u32 Line = TableOfTarget(Target) == Rows->Table ? FindLineOfRow(Rows, (u32)Target) : NO_LINE;
    if (Line != NO_LINE && Line + (u32)Step < Rows->IDs.Count)
        SelectOnly(Document, Rows->Table, Rows->IDs.Items[Line + (u32)Step]);
}

static void SortByColumn(listed_rows *Rows, const schema *Schema, text Argument) {
    s32 Column;
    if (!ParseIntegerBetween(Argument, 0, (s32)Schema->Tables[Rows->Table].MemberCount, &Column))
        return;
    Rows->IsDescending = Rows->SortColumn == (u32)Column && !Rows->IsDescending;
    Rows->SortColumn = (u32)Column;
}

static void DeclareTableCommands(commands *Commands, panel *Panel) {
    tables_panel *Tables = (tables_panel *)Panel;
    board *Board = Panel->Board;
    document *Document = ShownDocument(Board);
    table_id Table = Tables->Rows.Table;
    b32 HasNone = !CountSelected(Document, Table);
    s32 Column, Step;
    if (IsCommand(Commands, "Rows: Add", .Help = "Add a row", .InPlay = InPlay_Never, .IsDisabled = !Table))
        AddRowToTable(Tables);
    if (IsCommand(Commands, "Rows: Duplicate", .Help = "Add copies of the selected rows",
                  .InPlay = InPlay_Never, .IsDisabled = HasNone)) {
        DeselectOtherTables(Document, Table);
        DuplicateSelection(Board);
    }
    if (IsCommand(Commands, "Rows: Delete",
                  .Help = "Delete the selected rows, and clear the references to them",
                  .InPlay = InPlay_Never, .IsDisabled = HasNone)) {
        DeselectOtherTables(Document, Table);
        if (DeleteSelectedRows(Board))
            ClearSelection(Document);
    }
    if (IsCommand(Commands, "Rows: Select Listed", .InPlay = InPlay_Continues, .IsDisabled = !Table))
        SelectListedRows(Tables);
    if (IsCommandWithArgument(Commands, "Step Through Rows", .InPlay = InPlay_Continues) &&
        ParseIntegerBetween(Commands->Argument, -1, 1, &Step))
        StepThroughRows(Tables, Step);
    if (IsCommandWithArgument(Commands, "Sort Rows", .InPlay = InPlay_Continues))
        SortByColumn(&Tables->Rows, Board->Schema, Commands->Argument);
    if (IsCommandWithArgument(Commands, "Show Column", .InPlay = InPlay_Continues) &&
        ParseIntegerBetween(Commands->Argument, 0, INT32_MAX, &Column))
        Tables->FirstColumn = (u32)Column;
}

// The table and the sorted member cross a reload by name, as the game's tables may have changed.
static void SyncTablesPanel(snapshot *Snapshot, panel *Panel) {
    tables_panel *Tables = (tables_panel *)Panel;
    listed_rows *Rows = &Tables->Rows;
    const schema *Schema = Panel->Board->Schema;
    buffer ShownTable = {0}, SortedMember = {0};
    SetBuffer(&ShownTable, Schema->Tables[Rows->Table].TableName);
    if (Rows->SortColumn)
        SetBuffer(&SortedMember, Schema->Tables[Rows->Table].Members[Rows->SortColumn - 1].Name);
    SyncText(Snapshot, ShownTable);
    SyncText(Snapshot, SortedMember);
    SyncText(Snapshot, Tables->Rows.Search);
    SyncValue(Snapshot, Tables->Rows.IsDescending);
    SyncValue(Snapshot, Tables->FirstColumn);
    if (!FindTable(Schema, BufferText(&ShownTable), &Rows->Table) || !IsOwnTable(Schema, Rows->Table))
        Rows->Table = 0;
    const struct_layout *Layout = &Schema->Tables[Rows->Table];
    const member *Sorted = FindMember(Layout, BufferText(&SortedMember));
    Rows->SortColumn = Sorted ? (u32)(Sorted - Layout->Members) + 1 : 0;
    FreeBuffers(&ShownTable, &SortedMember);
}

static void FreeTablesPanel(panel *Panel) {
    FreeMap(&((tables_panel *)Panel)->GrownWidths);
    FreeListedRows(&((tables_panel *)Panel)->Rows);
}

panel_type DescribeTablesPanel(void) {
    return (panel_type){"Tables",
                        Dock_Bottom,
                        DeclareTables,
                        .IsMain = true,
                        .IsOptional = true,
                        .Keys = "ctrl+t",
                        .Help = "The game's own tables",
                        .IsAvailable = HasOwnTables,
                        .Prepare = FollowSelectedRow,
                        .DeclareCommands = DeclareTableCommands,
                        .Size = sizeof(tables_panel),
                        .Sync = SyncTablesPanel,
                        .Free = FreeTablesPanel,
                        .Symbol = Symbol_Table};
}
