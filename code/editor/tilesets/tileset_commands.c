// The commands that make, link and unlink tilesets.
#include "editor/tilesets/art_files.h"
#include "editor/tilesets/links.h"
#include "editor/tilesets/tileset_panel.h"

static const char *AbsoluteArgument(const commands *Commands, gui *Gui) {
    return PushText(&Gui->Scratch, Platform()->Files.AbsolutePath(Commands->Argument.Data)).Data;
}

// A dropped image that already has a tileset brings that one up, unless it joins others in the dialog.
static void UseFile(tileset_panel *Editor, const char *Path, b32 MayReuse) {
    board *Board = Editor->Panel.Board;
    MayReuse = MayReuse && Board->Gui->Dialog.Kind != Dialog_Import && IsImageName(TextOf(Path));
    const char *Tileset = IsTilesetName(TextOf(Path)) ? Path
                          : MayReuse                  ? FindTilesetForImage(Board, Path)
                                                      : NULL;
    if (Tileset)
        UseTilesetFile(Board, Tileset);
    else
        OfferImport(Board, &Editor->Import, Path, false);
}

static void ShowTilesetPanel(tileset_panel *Editor, u32 Number) {
    if (!Number)
        return;
    ChooseTileset(Editor->Panel.Board, Number);
    Editor->Panel.IsShown = true;
    OpenPanel(Editor->Panel.Gui, Editor->Panel.Type.Title);
}

static void DeclareImportCommands(commands *Commands, tileset_panel *Editor) {
    board *Board = Editor->Panel.Board;
    gui *Gui = Board->Gui;
    s32 Use = 0;
    if (IsCommandWithArgument(Commands, "Use File"))
        UseFile(Editor, AbsoluteArgument(Commands, Gui), true);
    if (IsCommandWithArgument(Commands, "Import File"))
        UseFile(Editor, AbsoluteArgument(Commands, Gui), false);
    if (IsCommandWithArgument(Commands, "Add To Collection"))
        OfferImport(Board, &Editor->Import, AbsoluteArgument(Commands, Gui), true);
    if (IsCommandWithArgument(Commands, "Import As") &&
        ParseIntegerBetween(Commands->Argument, 0, Import_UseCount - 1, &Use)) {
        Editor->Import.Use = (import_use)Use;
        Gui->UI.Focus = 0; // So that Enter still adds the images.
    }
    if (IsCommand(Commands, "Clear Import Key"))
        Editor->Import.ColorKey = (color){0};
    if (IsCommandWithArgument(Commands, "Import Images", .IsDisabled = !Editor->Import.Count))
        ImportImages(Board, &Editor->Import, Commands->Argument);
}

#define IsTilesetCommand(Name, ...) \
    IsCommand(Commands, Name, "Edit", __VA_ARGS__, .Submenu = "Tilesets", .IsOfferedLast = true)

void DeclareTilesetFileCommands(commands *Commands, tileset_panel *Editor) {
    board *Board = Editor->Panel.Board;
    const tileset *Current = CurrentTileset(Board);
    if (IsTilesetCommand(
            "New Tileset", .Label = "New Tileset…",
            "Choose an image, a folder of images or a tileset. You can also drop one on the window.",
            .Symbol = Symbol_Plus))
        OpenFileChooser(Editor->Panel.Files, Choose_AnyArt);
    if (IsTilesetCommand("Edit Tileset", .Help = "Its grid, tile data, animations and terrains",
                         InPlay_Continues, .IsUnavailable = !Current, .Symbol = Symbol_Rename))
        ShowTilesetPanel(Editor, CurrentTilesetNumber(Board));
    if (IsTilesetCommand("Revert Tileset", .IsUnavailable = !Current,
                         .IsDisabled = !Current || !IsTilesetUnsaved(Board, Current), .Symbol = Symbol_Reset))
        AskToRevert(Editor->Panel.Files, DocumentInPanel(Editor));
    if (IsTilesetCommand("Relink Tileset", .Label = "Relink Tileset…",
                         "Take this tileset's tiles from another file", .IsUnavailable = !Current,
                         .Symbol = Symbol_Open))
        OpenFileChooser(Editor->Panel.Files, Choose_Tileset);
    if (IsTilesetCommand("Unlink Tileset", .Help = "Take it out of this level, if nothing uses it",
                         .IsUnavailable = !Current, .Symbol = Symbol_Cross))
        UnlinkTileset(Board);
    if (IsTilesetCommand("Unlink Unused Tilesets", .IsUnavailable = !Current))
        UnlinkUnusedTilesets(Board);
    if (IsCommandWithArgument(Commands, "Relink Tileset To"))
        RelinkTileset(Board, AbsoluteArgument(Commands, Board->Gui));
    if (IsCommandWithArgument(Commands, "Show Tileset", .InPlay = InPlay_Continues))
        ShowTilesetPanel(
            Editor, NumberOfTileset(ShownLevel(Board), FindTileset(Board->Schema, Commands->Argument.Data)));
    DeclareImportCommands(Commands, Editor);
}
