#include "editor/tools/grid_values.h"

#include "scene/grid_colors.h"

static color ColorForNewValue(u32 Number) {
    static const color Colors[] = {RGB_COLOR(0x4C8BF5), RGB_COLOR(0xE5534B), RGB_COLOR(0x57AB5A),
                                   RGB_COLOR(0xE3B341), RGB_COLOR(0xB083F0), RGB_COLOR(0x39C5CF),
                                   RGB_COLOR(0xF0883E), RGB_COLOR(0xF778BA)};
    return Colors[(Number - 1) % ArrayCount(Colors)];
}

u32 CountGridChoices(const layer *Grid) {
    return Grid->CellKind->Value ? Maximum(Grid->Row.Values.Count, 1)
                                 : Grid->CellKind->Type->Type.Enum->EntryCount;
}

static grid_choice DescribeGridNumber(gui *Gui, const level *Level, const layer *Grid, u32 Number) {
    return (grid_choice){Number, ScratchFormat(Gui, "%u", Number), ColorOfGridValue(Level, Grid, Number)};
}

grid_choice GridChoiceAt(gui *Gui, const level *Level, const layer *Grid, u32 Index) {
    if (!Grid->CellKind->Value) {
        const enum_entry *Entry = &Grid->CellKind->Type->Type.Enum->Entries[Index];
        return (grid_choice){Entry->Value, IsNullEntry(Entry) ? NULL : Entry->Name,
                             ColorOfGridValue(Level, Grid, Entry->Value)};
    }
    if (!Grid->Row.Values.Count)
        return DescribeGridNumber(Gui, Level, Grid, 1);
    const grid_value *Value = ListIn(Level, grid_value, Grid->Row.Values) + Index;
    grid_choice Choice = DescribeGridNumber(Gui, Level, Grid, Value->Number);
    if (Value->Name.Count)
        Choice.Name = ScratchFormat(Gui, "%.*s", Quoted(StringIn(Level, Value->Name)));
    Choice.Name = Value->Number ? Choice.Name : NULL;
    return Choice;
}

// The choice is for one grid. Any other starts with its first value.
grid_choice ChosenGridValue(const toolbox *Tools, const layer *Grid) {
    const level *Level = ShownLevel(Tools->Board);
    grid_choice First = {0};
    b32 IsChosen = Tools->GridOfValue == Grid->ID;
    for (u32 Index = 0; Index < CountGridChoices(Grid); Index++) {
        grid_choice Choice = GridChoiceAt(Tools->Gui, Level, Grid, Index);
        if (Choice.Name && (!IsChosen || Choice.Number == Tools->GridValue))
            return Choice;
        First = First.Name ? First : Choice;
    }
    // A picked number need not be among the named ones.
    if (Grid->CellKind->Value && IsChosen && Tools->GridValue)
        return DescribeGridNumber(Tools->Gui, Level, Grid, Tools->GridValue);
    return First.Name ? First : DescribeGridNumber(Tools->Gui, Level, Grid, 1);
}

void ChooseGridValue(toolbox *Tools, u32 Number) {
    Tools->GridValue = Number;
    Tools->GridOfValue = PaintedLayer(Tools->Board).ID;
    if (!CurrentTool(Tools)->Paints)
        ChooseTool(Tools, "Brush");
}

u32 AddGridValue(level_writer *Writer, u32 LayerID) {
    const level *Level = Writer->Level;
    table_id Table = ArtTable(Level->Schema, Art_Layers);
    layer Grid;
    u32 Number = 1;
    FindLayer(Level, LayerID, &Grid);
    for (u32 Index = 0; Index < Grid.Row.Values.Count; Index++)
        Number = Maximum(Number, ListIn(Level, grid_value, Grid.Row.Values)[Index].Number + 1U);
    buffer Item = {0};
    AppendFormat(&Item, "{ Number: %u Color: ", Number);
    AppendHexColor(&Item, ColorForNewValue(Number));
    AppendText(&Item, Literal(" }"));
    b32 Ok = SpliceList(Writer, Table, LayerID, FindMember(LayoutOf(Level, Table), Literal("Values")),
                        Grid.Row.Values.Count, 0, BufferText(&Item));
    FreeBuffer(&Item);
    return Ok ? Number : 0;
}
