// The Tileset panel's first page: the image and its grid, or the images of a collection.
#include "editor/tilesets/tileset_panel.h"
#include "scene/tile_art.h"

static void PickColorKey(tileset_panel *Editor, sheet_input Input) {
    board *Board = Editor->Panel.Board;
    const tileset *Tileset = CurrentTileset(Board);
    tile_source Source;
    if (Input.Kind != Canvas_Release || !FindTileSource(Tileset, Input.Tile, &Source))
        return;
    const art_image *Image = ImageNamedIn(Tileset->Data, Source.Image, (color){0});
    tile_look Look = LookOfImagePart(Image, Source.Part);
    if (!Look.Image)
        return;
    // A collection shows each image in the middle of a square.
    cell Place;
    FindPlaceOfTile(&Editor->View, Input.Tile, &Place);
    rect Shown = PlacesOnScreen(&Editor->View, (cell_range){Place, Place});
    Shown = IsCollection(Tileset->Data) ? FitArtInRect(SizeOfLook(&Look, 0), Shown) : Shown;
    color Key = ColorShownAt(Image, Look.Part, Shown, Board->Gui->UI.Mouse);
    Editor->Chosen.IsPickingKey = false;
    level_writer *Writer = BeginTilesetStep(Board, Tileset, "Pick the transparent colour");
    KeepStepIf(Board, SetArtValue(Writer, Art_Sheet, SINGLE_KEY, "ColorKey", "#%02x%02x%02x%02x", Key.R,
                                  Key.G, Key.B, Key.A));
}

static void DeclareCollectionButtons(tileset_panel *Editor) {
    gui *Gui = Editor->Panel.Gui;
    PushRow(&Gui->UI);
    AddCommandButton(Gui, "Add Images…", "Add Images", (ui_look){0});
    AddCommandButton(Gui, "Remove", "Remove Images", (ui_look){0});
    PopUIElement(&Gui->UI);
    if (Editor->Keys.Count == 1)
        DeclareRowMembers(&Editor->Panel, DocumentInPanel(Editor), TableInPanel(Editor, Art_Tiles),
                          Editor->Keys.Items, 1, "Image Part");
}

// A level's first tileset sets the size of its cells, which is then wrong if that tileset is cut anew.
static void OfferToFitCells(board *Board, const tileset *Tileset) {
    const level *Level = ShownLevel(Board);
    s32 Size = GridOfSheet(SheetOf(Tileset)).TileSize.X;
    if (CountRows(Level, ArtTable(Level->Schema, Art_Tilesets)) > 1 ||
        (u32)Size == FrameOf(Level)->CellPixels)
        return;
    AddCommandButton(Board->Gui, "Fit Cells to Tiles", "Fit Cells to Tiles",
                     (ui_look){.Shown = ScratchFormat(Board->Gui, "Give the Level %d-Pixel Cells", Size)});
}

void DeclareSheetPage(tileset_panel *Editor, sheet_input Input) {
    gui *Gui = Editor->Panel.Gui;
    const tileset *Tileset = CurrentTileset(Editor->Panel.Board);
    if (Editor->Chosen.IsPickingKey)
        PickColorKey(Editor, Input);
    b32 IsSheet = !IsCollection(Tileset->Data);
    if (!IsSheet)
        DeclareCollectionButtons(Editor);
    DeclareRowMembers(&Editor->Panel, DocumentInPanel(Editor), TableInPanel(Editor, Art_Sheet),
                      &(u64){SINGLE_KEY}, 1,
                      IsSheet ? "Image TileSize Margin Spacing Offset ColorKey" : "Offset ColorKey");
    if (IsSheet)
        OfferToFitCells(Editor->Panel.Board, Tileset);
    AddCommandButton(Gui, "Pick Color Key", "Pick Color Key",
                     (ui_look){.Shown = Editor->Chosen.IsPickingKey ? "Click the colour in the sheet"
                                                                    : "Pick Color Key from the Sheet",
                               .IsSelected = Editor->Chosen.IsPickingKey});
}

// Levels that use them keep their numbers, and show placeholders.
static void RemoveSelectedImages(tileset_panel *Editor) {
    board *Board = Editor->Panel.Board;
    ListSelectedTiles(Editor);
    u32 Count = Editor->Keys.Count;
    level_writer *Writer =
        BeginTilesetStep(Board, CurrentTileset(Board), "Remove %u image%s", Count, Plural(Count));
    u32 Highest = Maximum(SheetOf(CurrentTileset(Board))->Count, Count ? (u32)*LastItem(&Editor->Keys) : 0);
    b32 Ok = SetArtValue(Writer, Art_Sheet, SINGLE_KEY, "Count", "%u", Highest);
    ForEach(const u64, Key, &Editor->Keys)
        Ok = Ok && EraseRow(Writer, TableInPanel(Editor, Art_Tiles), *Key) &&
             EraseRow(Writer, TableInPanel(Editor, Art_TileData), *Key);
    if (KeepStepIf(Board, Ok && FitToImages(Writer)))
        ClearKeys(&Editor->View.Selected);
}

void DeclareSheetPageCommands(commands *Commands, tileset_panel *Editor) {
    board *Board = Editor->Panel.Board;
    const tileset *Tileset = CurrentTileset(Board);
    b32 HasImages = Tileset && IsCollection(Tileset->Data);
    if (IsCommand(Commands, "Pick Color Key", .Help = "Click a colour in the sheet to make it transparent",
                  .InPlay = InPlay_Continues, .IsUnavailable = !Tileset))
        Editor->Chosen.IsPickingKey = !Editor->Chosen.IsPickingKey;
    if (IsCommand(Commands, "Fit Cells to Tiles", .Help = "Make a cell of the level as wide as one tile",
                  .InPlay = InPlay_Never, .IsUnavailable = !Tileset || HasImages) &&
        Tileset)
        KeepStepIf(Board, SetArtValue(BeginStep(Board, "Fit cells to tiles"), Art_Frame, SINGLE_KEY,
                                      "CellPixels", "%d", GridOfSheet(SheetOf(Tileset)).TileSize.X));
    if (IsCommand(Commands, "Add Images", .Help = "You can also drop images on the window",
                  .IsUnavailable = !HasImages))
        OpenFileChooser(Editor->Panel.Files, Choose_Images);
    if (IsCommand(Commands, "Remove Images",
                  .Help = "Take the selected images out of the collection. Their files stay.",
                  .IsUnavailable = !HasImages, .IsDisabled = !Editor->View.Selected.Count))
        RemoveSelectedImages(Editor);
}
