// What the inspector adds for selected tiles and cells of grids: buttons that turn them, and a line for each
// layer, which narrows the selection to it.
#include "editor/inspector/inspector.h"

#define NARROW_SELECTION "Narrow Selection"

static void AddSelectedLayer(board *Board, const char *Name, table_id Table, const char *Noun) {
    gui *Gui = Board->Gui;
    u32 Count = CountSelected(ShownDocument(Board), Table);
    if (!Count)
        return;
    AddButtonWithID(
        &Gui->UI, ScratchFormat(Gui, "Only %s", Name), Table,
        ScratchFormat(Gui, NARROW_SELECTION ": %u", Table),
        (ui_look){.Style = Style_Item,
                  .Shown = Noun ? ScratchFormat(Gui, "%s: %u %s%s", Name, Count, Noun, Plural(Count))
                                : ScratchFormat(Gui, "%s: %u", Name, Count),
                  .Tooltip = "Click to deselect the rest"});
}

b32 SpansLayers(const document *Document) {
    u32 Tables = 0;
    for (table_id Table = 0; Table < Document->Level->TableCount; Table++)
        Tables += CountSelected(Document, Table) ? 1 : 0;
    return Tables > 1 && CountSelectedCells(Document) > CountSelected(Document, Table_Chunks);
}

void DeclareSelectedLayers(board *Board) {
    const document *Document = ShownDocument(Board);
    gui *Gui = Board->Gui;
    if (IsPlaying(Board) || CountSelectedCells(Document) == CountSelected(Document, Table_Chunks))
        return;
    PushRow(&Gui->UI);
    AddCommandButton(Gui, "Rotate", "Rotate",
                     (ui_look){.Style = Style_Quiet, .Symbol = Symbol_Rotate, .YieldsName = true});
    AddCommandButton(Gui, "Flip Horizontally", "Flip: Horizontally",
                     (ui_look){.Style = Style_Quiet, .Symbol = Symbol_FlipHorizontally, .YieldsName = true});
    AddCommandButton(Gui, "Flip Vertically", "Flip: Vertically",
                     (ui_look){.Style = Style_Quiet, .Symbol = Symbol_FlipVertically, .YieldsName = true});
    PopUIElement(&Gui->UI);
    if (!SpansLayers(Document))
        return;
    layer_list Layers = {0};
    ListLayers(Document->Level, &Layers);
    for (u32 Left = Layers.Count; Left; Left--) {
        const layer *Layer = &Layers.Items[Left - 1];
        if (Layer->ID == LayerID_Entities)
            AddSelectedLayer(Board, "Entities", Table_Entities, NULL);
        else if (Layer->HasTable)
            AddSelectedLayer(Board, Layer->Name, Layer->Table,
                             Layer->CellKind ? Layer->CellKind->Noun : NULL);
    }
    FreeItems(&Layers);
}

void DeclareSelectedLayerCommands(commands *Commands, board *Board) {
    document *Document = ShownDocument(Board);
    s32 Kept;
    if (!IsCommandWithArgument(Commands, NARROW_SELECTION) ||
        !ParseIntegerBetween(Commands->Argument, 0, INT32_MAX, &Kept))
        return;
    for (table_id Table = 0; Table < Document->Level->TableCount; Table++)
        if (Table != (table_id)Kept)
            ClearKeys(WritableKeysIn(&Document->Selection, Table));
    NoteNewSelection(Document);
}
