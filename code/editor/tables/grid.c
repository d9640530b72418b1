#include "editor/inspector/inspector.h"
#include "editor/tables/tables.h"

#define HEADING_PADDING 34 // Around a heading's text, with room for the sign of the sort order.
#define MAX_HEADING_WIDTH 160.0F
#define CELL_PADDING 14
#define MAX_GROWN_WIDTH 280.0F
#define MAX_CELL_BYTES 400
#define ARROWS_WIDTH (2 * SYMBOL_BUTTON_WIDTH + 3 * Measure_Gap)

typedef struct {
    const member *Member;
    r32 Width; // In unscaled pixels.
} grid_column;

// For one pass.
typedef struct {
    tables_panel *Tables;
    gui *Gui;
    const document *Document;
    const struct_layout *Layout;
    r32 IDWidth;
    grid_column *Columns; // Those in view.
    u32 ColumnCount;
    b32 HasLaterColumns;
    u32 EditedID; // The row that the inspector shows, if that is a single one of this table. Otherwise 0.
    inspector Inspector;
    buffer Cell;
} row_grid;

static b32 IsOneText(const member *Member) {
    return Member->Type.Shape == Shape_One && IsTextKind(Member->Type.Kind);
}

// Lists and the checkboxes of flags need more than a line, so only the Inspector panel edits them.
static b32 FitsInCell(const member *Member) {
    return Member->Type.Shape == Shape_One && Member->Type.Kind != Kind_Flags;
}

static const char *HeadingOf(const row_grid *Grid, const member *Member) {
    return CaptionWithGroups(&Grid->Gui->Scratch, Grid->Layout, Member);
}

static u64 KeyOfColumn(const row_grid *Grid, const member *Member) {
    return HashText(Grid->Tables->Rows.Table, Member->Name);
}

// Enough for the member's controls.
static r32 WidthOfValue(const member *Member) {
    if (Member->Type.Shape != Shape_One)
        return 68;
    switch (Member->Type.Kind) {
    case Kind_Bool: return 44;
    case Kind_Unsigned:
    case Kind_Signed:
    case Kind_Real: return IsAngleMember(Member) ? 96 : 60;
    case Kind_Vector: return 56 * (r32)AxisCount(&Member->Type) + SYMBOL_BUTTON_WIDTH;
    case Kind_String:
    case Kind_Chars: return 140;
    case Kind_Reference: return Member->Type.Target == Table_Entities ? 152 : 128;
    case Kind_LevelRef: return 128;
    case Kind_LevelLink: return 200;
    case Kind_Color: return 124;
    case Kind_Enum:
    case Kind_Flags:
    case Kind_Struct:
    case Kind_Tile:
    case Kind_Other: break;
    }
    return 96;
}

// Texts share the width that is left over. A lone column that is too wide shrinks.
static void ShareSpareWidth(row_grid *Grid, r32 Spare) {
    r32 TextCount = 0;
    for (u32 Index = 0; Index < Grid->ColumnCount; Index++)
        TextCount += IsOneText(Grid->Columns[Index].Member) ? 1.0F : 0.0F;
    for (u32 Index = 0; Index < Grid->ColumnCount; Index++) {
        grid_column *Column = &Grid->Columns[Index];
        if (Spare < 0)
            Column->Width = Maximum(Column->Width + Spare, 1);
        else if (IsOneText(Column->Member))
            Column->Width += floorf(Spare / TextCount);
    }
}

// Digits need not be equally wide, so the highest ID may not be the widest.
static r32 MeasureIDs(const ui *UI, u32 HighestID) {
    r32 Digit = 0, Width = 0;
    for (const char *Character = "0123456789"; *Character; Character++)
        Digit = fmaxf(Digit, WidthOfText(UI, (text){Character, 1}));
    for (; HighestID; HighestID /= 10)
        Width += Digit;
    return ceilf(Width / UI->Scale) + CELL_PADDING + 2;
}

// Takes as many columns as fit, from the panel's FirstColumn on.
static void ChooseColumns(row_grid *Grid) {
    ui *UI = &Grid->Gui->UI;
    const level *Level = Grid->Document->Level;
    Grid->IDWidth = fmaxf(MeasureIDs(UI, Level->Tables[Grid->Tables->Rows.Table].HighestID),
                          MeasureUnscaled(UI, "ID") + HEADING_PADDING);
    Grid->Columns = PushArray(&Grid->Gui->Scratch, grid_column, Grid->Layout->MemberCount);
    r32 Spare = InnerWidthOfPanel(UI) - Grid->IDWidth - ARROWS_WIDTH;
    u32 Number = 0;
    ForEachMember(Member, Grid->Layout) {
        if (Member->Role == Role_Key || IsHiddenWhileEditing(Grid->Inspector.Inspection, Member) ||
            Number++ < Grid->Tables->FirstColumn)
            continue;
        r32 Heading =
            Minimum(MeasureUnscaled(UI, HeadingOf(Grid, Member)) + HEADING_PADDING, MAX_HEADING_WIDTH);
        r32 Grown = (r32)GetMapped(&Grid->Tables->GrownWidths, KeyOfColumn(Grid, Member));
        r32 Width = fmaxf(fmaxf(WidthOfValue(Member), Grown), Heading);
        Grid->HasLaterColumns = Grid->ColumnCount && Width + Measure_Gap > Spare;
        if (Grid->HasLaterColumns)
            break;
        Grid->Columns[Grid->ColumnCount++] = (grid_column){Member, Width};
        Spare -= Width + Measure_Gap;
    }
    ShareSpareWidth(Grid, Spare);
}

// Member is null for the column of IDs.
static void DeclareHeading(row_grid *Grid, const member *Member, r32 Width) {
    const listed_rows *Rows = &Grid->Tables->Rows;
    u32 SortColumn = Member ? (u32)(Member - Grid->Layout->Members) + 1 : 0;
    const char *Heading = Member ? HeadingOf(Grid, Member) : "ID", *Name = Heading;
    if (Member && !Member->Definition->Label)
        Name = Member->Definition->Name;
    ui_settings Settings = {.Name = ScratchFormat(Grid->Gui, "Sort by %s", Name),
                            .Type = ScratchFormat(Grid->Gui, "Sort Rows: %u", SortColumn),
                            .ID = SortColumn,
                            .Width = Width,
                            .Help = Member ? HelpOfMember(&Grid->Gui->Scratch, Member) : NULL};
    ui_look Look = {.Style = Style_Heading, .Shown = Heading};
    if (Rows->SortColumn == SortColumn)
        Look.Symbol = Rows->IsDescending ? Symbol_Down : Symbol_Up;
    AddStyledElement(&Grid->Gui->UI, UI_Button, Settings, Look);
}

static void DeclareHeadings(row_grid *Grid) {
    ui *UI = &Grid->Gui->UI;
    u32 First = Grid->Tables->FirstColumn;
    PushRow(UI);
    DeclareHeading(Grid, NULL, Grid->IDWidth);
    for (const grid_column *Column = Grid->Columns; Column < Grid->Columns + Grid->ColumnCount; Column++)
        DeclareHeading(Grid, Column->Member, Column->Width);
    if (First || Grid->HasLaterColumns) {
        PushRow(UI);
        AddSpace(UI, 0);
        AddSymbolButton(UI, Symbol_Left, "Earlier columns",
                        ScratchFormat(Grid->Gui, "Show Column: %u", First ? First - 1 : 0), !First);
        AddSymbolButton(UI, Symbol_Right, "Later columns",
                        ScratchFormat(Grid->Gui, "Show Column: %u", First + 1), !Grid->HasLaterColumns);
        PopUIElement(UI);
    }
    PopUIElement(UI);
}

// A cell that only shows its text, in a tooltip too if that does not fit. Clicking it selects the row.
static void DeclarePlainCell(row_grid *Grid, u32 ID, u32 Number, r32 Width) {
    table_id Table = Grid->Tables->Rows.Table;
    text Cell = BufferText(&Grid->Cell), FirstLine = CutAtCharacter(TakeUntil(&Cell, '\n'), MAX_CELL_BYTES);
    const char *Shown =
        ScratchFormat(Grid->Gui, "%.*s%s", Spread(FirstLine), FirstLine.Size < Grid->Cell.Size ? "…" : "");
    ui_settings Settings = {.Name = Shown,
                            .Type = ScratchFormat(Grid->Gui, "Go To: %u %u", Table, ID),
                            .ID = Number,
                            .Width = Width};
    if (MeasureUnscaled(&Grid->Gui->UI, Shown) > Width - CELL_PADDING)
        Settings.Help = Shown;
    AddStyledElement(&Grid->Gui->UI, UI_Button, Settings, (ui_look){.Style = Style_Cell});
}

static void DeclareEditedCell(row_grid *Grid, const grid_column *Column, const u8 *Row) {
    ui *UI = &Grid->Gui->UI;
    u32 First = UI->Elements.Count + 1;
    PushUIElement(UI, UI_Row, (ui_settings){.Width = Column->Width});
    DeclareControls(&Grid->Inspector, &(field_path){NULL, Column->Member, WHOLE_VALUE},
                    Row + Column->Member->Offset);
    PopUIElement(UI);
    if (Grid->Tables->WantsTyping && IsOneText(Column->Member)) {
        UI->WantedFocus = UI->Elements.Items[First].Key;
        Grid->Tables->WantsTyping = false;
    }
}

// Half a number is of no use, so a column grows for a whole number, or a reference that ends in an ID. It
// does not shrink again, as scrolling would then shift the columns about.
static void GrowColumnForCell(row_grid *Grid, const grid_column *Column) {
    ui *UI = &Grid->Gui->UI;
    const value_type *Type = &Column->Member->Type;
    b32 EndsInID =
        Type->Kind == Kind_Reference && Grid->Cell.Size && IsDigit(Grid->Cell.Data[Grid->Cell.Size - 1]);
    if ((!IsIntegerKind(Type->Kind) && !EndsInID) || UI->Press.Target.Key)
        return;
    r32 Width = MeasureUnscaled(UI, BufferString(&Grid->Cell)) + CELL_PADDING + 2;
    Width = Minimum(Width + (EndsInID ? SYMBOL_BUTTON_WIDTH + Measure_Gap : 0), MAX_GROWN_WIDTH);
    u64 Key = KeyOfColumn(Grid, Column->Member);
    if (Width <= Column->Width || (u32)Width <= GetMapped(&Grid->Tables->GrownWidths, Key))
        return;
    SetMapped(&Grid->Tables->GrownWidths, Key, (u32)Width);
    Grid->Gui->NeedsPass = true;
}

static void DeclareLine(row_grid *Grid, u32 Line) {
    const listed_rows *Rows = &Grid->Tables->Rows;
    const level *Level = Grid->Document->Level;
    u32 ID = Rows->IDs.Items[Line];
    const u8 *Row = FindRow(Level, Rows->Table, ID);
    PushLine(&Grid->Gui->UI, ID, Line, IsSelected(Grid->Document, Rows->Table, ID));
    Grid->Cell.Size = 0;
    AppendUnsigned(&Grid->Cell, ID);
    DeclarePlainCell(Grid, ID, 0, Grid->IDWidth);
    for (u32 Index = 0; Index < Grid->ColumnCount; Index++) {
        const grid_column *Column = &Grid->Columns[Index];
        Grid->Cell.Size = 0;
        AppendCellText(&Grid->Cell, Grid->Tables->Panel.Board, Level, Column->Member, Row);
        GrowColumnForCell(Grid, Column);
        if (ID == Grid->EditedID && FitsInCell(Column->Member))
            DeclareEditedCell(Grid, Column, Row);
        else
            DeclarePlainCell(Grid, ID, Index + 1, Column->Width);
    }
    PopUIElement(&Grid->Gui->UI);
    OfferRowMenu(Grid->Tables->Panel.Board, Rows->Table, ID);
}

static void DeclareLines(row_grid *Grid, u32 UsualLines) {
    tables_panel *Tables = Grid->Tables;
    ui *UI = &Grid->Gui->UI;
    line_range InView = PushLongList(UI, Tables->Rows.Table, Tables->Rows.IDs.Count, UsualLines,
                                     FindLineOfRow(&Tables->Rows, Tables->WantedID));
    // What is being typed would be lost if its row were left out when it scrolls away.
    u32 Typed = UI->IsTyping || UI->Change.Key ? FindLineOfRow(&Tables->Rows, Grid->EditedID) : NO_LINE;
    if (Typed < InView.First)
        DeclareLine(Grid, Typed);
    for (u32 Line = InView.First; Line < InView.End; Line++)
        DeclareLine(Grid, Line);
    if (Typed >= InView.End && Typed != NO_LINE)
        DeclareLine(Grid, Typed);
    PopUIElement(UI);
}

void DeclareGrid(tables_panel *Tables, u32 UsualLines) {
    panel *Panel = &Tables->Panel;
    inspection *Inspection = Panel->Tools->Inspection;
    const document *Document = ShownDocument(Panel->Board);
    RefreshInspection(Inspection);
    b32 IsEdited = Inspection->Table == Tables->Rows.Table && Inspection->Rows.Count == 1;
    row_grid Grid = {Tables,
                     Panel->Gui,
                     Document,
                     LayoutOf(Document->Level, Tables->Rows.Table),
                     .EditedID = IsEdited ? (u32)Inspection->Rows.Items[0].Key : 0,
                     .Inspector = {.Gui = Panel->Gui,
                                   &Panel->Gui->UI,
                                   Panel->Tools,
                                   Inspection,
                                   Document->Level,
                                   HashText(0, Document->Name)}};
    ChooseColumns(&Grid);
    if (!Grid.ColumnCount && Tables->FirstColumn) { // A reload has taken members away.
        Tables->FirstColumn = 0;
        ChooseColumns(&Grid);
    }
    DeclareHeadings(&Grid);
    DeclareLines(&Grid, UsualLines);
    FreeBuffer(&Grid.Cell);
    if (Grid.Inspector.Change) {
        ChangeInspected(Inspection, Grid.Inspector.Changed, Grid.Inspector.Change);
        Panel->Gui->NeedsPass = true;
    }
}
