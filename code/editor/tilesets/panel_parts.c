// What the pages of the Tileset panel share.
#include "editor/tilesets/tileset_panel.h"
#include "meta/tokens.h"

#include <stdlib.h>

static int CompareTileNumbers(const void *A, const void *B) {
    return (*(const u64 *)A > *(const u64 *)B) - (*(const u64 *)A < *(const u64 *)B);
}

void ListSelectedTiles(tileset_panel *Editor) {
    const tileset *Tileset = CurrentTileset(Editor->Panel.Board);
    Editor->Keys.Count = 0;
    for (set_walk Walk = {.Set = &Editor->View.Selected}; NextInSet(&Walk);)
        if (HasTile(Tileset, (u32)Walk.Key))
            PushItem(&Editor->Keys, Walk.Key);
    if (Editor->Keys.Count)
        qsort(Editor->Keys.Items, Editor->Keys.Count, sizeof(u64), CompareTileNumbers);
}

const field_path *TilesetField(const tileset_panel *Editor, art_table Table, const char *Spelling, ...) {
    gui *Gui = Editor->Panel.Gui;
    buffer Text = {0};
    va_list Arguments;
    va_start(Arguments, Spelling);
    AppendFormatList(&Text, Spelling, Arguments);
    va_end(Arguments);
    const struct_layout *Layout = &Editor->Panel.Board->Schema->Tables[TableInPanel(Editor, Table)];
    const field_path *Field = ParseFieldPath(Layout, BufferText(&Text), &Gui->Scratch);
    FreeBuffer(&Text);
    return Field;
}

row_writer BeginRowStep(const tileset_panel *Editor, art_table Table, u64 Key, const char *Label) {
    level_writer *Writer = BeginStepIn(Editor->Panel.Board, DocumentInPanel(Editor), "%s", Label);
    return (row_writer){Writer, TableInPanel(Editor, Table), Key};
}

void AddTilesetControl(tileset_panel *Editor, ui_element_type Type, ui_settings Settings, ui_look Look,
                       row_writer Row, const field_path *Field, const char *Label) {
    gui *Gui = Editor->Panel.Gui;
    board *Board = Editor->Panel.Board;
    const level *Data = DocumentInPanel(Editor)->Level;
    value_type ValueType = TypeOfField(Field);
    const u8 *Value = FindField(Data, FindRow(Data, Row.Table, Row.Key), Field);
    Gui->Text.Size = 0;
    if (Type == UI_TextBox)
        AppendText(&Gui->Text, LoadText(&Data->Pool, &ValueType, Value));
    else
        AppendValue(&Gui->Text, &Data->Pool, &ValueType, Value, Enums_AsNames);
    if (Type == UI_ColorField)
        memcpy(&Look.Swatch, Value, sizeof(color));
    const ui_change *Change = AddValueElement(&Gui->UI, Type, Settings, Look, BufferText(&Gui->Text));
    if (!Change)
        return;
    AbandonSteps(Board); // A drag replaces its own earlier changes.
    SetBuffer(&Gui->Text, Type == UI_TextBox ? Literal("") : BufferText(&Change->Text));
    if (Type == UI_TextBox)
        AppendQuoted(&Gui->Text, BufferText(&Change->Text));
    Row.Writer = BeginStepIn(Board, DocumentInPanel(Editor), "%s", Label);
    b32 Ok = Change->IsCancelled || SetField(Row, Field, BufferText(&Gui->Text));
    if (Ok || !Change->CanRetry)
        KeepStepIf(Board, Ok);
    else
        RefuseUIChange(&Gui->UI, RefuseStep(Board));
}
