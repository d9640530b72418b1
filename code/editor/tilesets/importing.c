#include "editor/tilesets/importing.h"

#include "editor/board/active_layer.h"
#include "editor/tilesets/art_files.h"
#include "editor/tilesets/links.h"
#include "editor/tilesets/sheet_edits.h"
#include "scene/tile_art.h"

#define IMAGE_FOLDER "images/"

static b32 SetColorKey(level_writer *Writer, art_table Table, u64 ID, color Key) {
    return !Key.A || SetArtValue(Writer, Table, ID, "ColorKey", "#%02x%02x%02x", Key.R, Key.G, Key.B);
}

static b32 CutSheet(board *Board, level_writer *Writer, const image_import *Import) {
    gui *Gui = Board->Gui;
    sheet_grid Grid = Import->Grid;
    if (!CheckGridFits(Grid, LoadArtImage(Import->Paths.Data, (color){0}), &Writer->Problem))
        return false;
    const char *Image = BringImageIn(Board, Import->Paths.Data, TILESET_FOLDER, &Writer->Problem);
    if (!Image)
        return false;
    text Folder = BufferText(&Writer->Level->Folder);
    Gui->Text.Size = 0;
    AppendArtPath(&Gui->Text, Folder, Image, !StartsWith(TextOf(Image), Folder));
    return SetArtString(Writer, Art_Sheet, SINGLE_KEY, "Image", BufferText(&Gui->Text)) &&
           SetArtValue(Writer, Art_Sheet, SINGLE_KEY, "TileSize", "%d %d", Grid.TileSize.X,
                       Grid.TileSize.Y) &&
           SetArtValue(Writer, Art_Sheet, SINGLE_KEY, "Margin", "%d", Grid.Margin) &&
           SetArtValue(Writer, Art_Sheet, SINGLE_KEY, "Spacing", "%d", Grid.Spacing);
}

// The images go into a folder that is named after the tileset.
static b32 AddImageTiles(board *Board, level_writer *Writer, const image_import *Import, text TilesetName) {
    const char *Folder =
        ScratchFormat(Board->Gui, TILESET_FOLDER "%s/", MakePortableName(Board->Gui, TilesetName));
    b32 Ok = true;
    for (text Paths = BufferText(&Import->Paths); Ok && Paths.Size;) {
        const char *Image = BringImageIn(Board, TakeUntil(&Paths, 0).Data, Folder, &Writer->Problem);
        Ok = Image && AddImageTile(Writer, Image);
    }
    return Ok;
}

// A collection's tile size is that of its smallest image, which makes the best guess at the size of a cell.
static b32 SetSmallestSize(level_writer *Writer, const image_import *Import) {
    s32 Smallest = MAX_CELL_PIXELS;
    for (text Paths = BufferText(&Import->Paths); Paths.Size;) {
        const art_image *Image = LoadArtImage(TakeUntil(&Paths, 0).Data, Import->ColorKey);
        Smallest = Clamp(Maximum(Image->Width, Image->Height), 1, Smallest);
    }
    return SetArtValue(Writer, Art_Sheet, SINGLE_KEY, "TileSize", "%d %d", Smallest, Smallest);
}

static b32 WriteNewTileset(board *Board, const image_import *Import, const char *Path, problem *Problem) {
    text Name = WithoutExtension(FileNameOf(TextOf(Path)));
    level_writer Writer = {.Level = NewLevel(Board->Schema)};
    SetBuffer(&Writer.Level->Folder, FolderOf(TextOf(Path)));
    buffer Bytes = {0};
    diagnostics Diagnostics = {0};
    b32 Ok = Platform()->Files.MakeFolders(BufferString(&Writer.Level->Folder), &Writer.Problem);
    if (!Ok)
        SetProblem(&Writer.Problem, "%s: %s", Writer.Level->Folder.Data, Writer.Problem.Text);
    Ok = Ok &&
         (Import->Use == Import_Sheet
              ? CutSheet(Board, &Writer, Import)
              : SetSmallestSize(&Writer, Import) && AddImageTiles(Board, &Writer, Import, Name)) &&
         SetColorKey(&Writer, Art_Sheet, SINGLE_KEY, Import->ColorKey) && FitToImages(&Writer) &&
         DefaultFormat()->Write(Writer.Level, Enums_AsNames, &Bytes, &Diagnostics) &&
         Platform()->Files.Save(Path, BufferText(&Bytes), &Writer.Problem);
    *Problem = Writer.Problem;
    FreeDiagnostics(&Diagnostics);
    FreeBuffer(&Bytes);
    FreeLevel(Writer.Level);
    FreeWriter(&Writer);
    return Ok;
}

static void ImportTileset(board *Board, const image_import *Import, text Name) {
    gui *Gui = Board->Gui;
    Name = IsTilesetName(Name) ? WithoutExtension(Name) : Name;
    text Stem =
        TextOf(PathInOwnData(Board, ScratchFormat(Gui, TILESET_FOLDER "%s", MakePortableName(Gui, Name))));
    const char *Path = FindFreePath(Board->Documents, Stem, TILESET_EXTENSION, &Gui->Scratch);
    problem Problem;
    if (!WriteNewTileset(Board, Import, Path, &Problem)) {
        ShowError(Gui, "The tileset was not made. %s", Problem.Text);
        Gui->Dialog.Kind = Dialog_Import; // As the user left it.
        return;
    }
    UseTilesetFile(Board, Path);
    if (NumberOfTileset(ShownLevel(Board), FindTileset(Board->Schema, Path)))
        ShowSuccess(Gui, "Made " TILESET_FOLDER "%s. Pick tiles in the Tiles panel, and paint.",
                    FileNameOf(TextOf(Path)).Data);
}

// A picture is most often a background, so it goes below everything.
static b32 AddImageLayer(board *Board, const char *Path, color Key) {
    gui *Gui = Board->Gui;
    level_writer *Writer = &Board->Writer;
    const char *Image = BringImageIn(Board, Path, IMAGE_FOLDER, &Writer->Problem);
    if (!Image)
        return false;
    layer_list Layers = {0};
    ListLayers(Writer->Level, &Layers);
    r64 Order = Layers.Items[0].Row.Order - 100;
    FreeItems(&Layers);
    u32 ID = AddActiveLayer(Board, Layer_Image, WithoutExtension(FileNameOf(TextOf(Image))));
    Gui->Text.Size = 0;
    AppendArtPath(&Gui->Text, BufferText(&Writer->Level->Folder), Image, true);
    return ID && SetArtString(Writer, Art_Layers, ID, "Image", BufferText(&Gui->Text)) &&
           SetArtValue(Writer, Art_Layers, ID, "Group", "0") &&
           SetArtValue(Writer, Art_Layers, ID, "Order", "%.17g", Order) &&
           SetColorKey(Writer, Art_Layers, ID, Key);
}

void ImportImages(board *Board, const image_import *Import, text Name) {
    const tileset *Current = CurrentTileset(Board);
    if (Import->Use == Import_Layers) {
        b32 Ok = true;
        BeginStep(Board, "Add %u image layer%s", Import->Count, Plural(Import->Count));
        for (text Paths = BufferText(&Import->Paths); Ok && Paths.Size;)
            Ok = AddImageLayer(Board, TakeUntil(&Paths, 0).Data, Import->ColorKey);
        if (!KeepStepIf(Board, Ok))
            return;
        QueueCommand(&Board->Gui->UI, "Show Panel: Layers");
        // Choosing it in the panel also puts down a tool that paints.
        QueueCommand(&Board->Gui->UI,
                     ScratchFormat(Board->Gui, "Choose Layer: #%u", ShownDocument(Board)->ActiveLayer));
    } else if (Import->Use == Import_Addition && Current && IsCollection(Current->Data)) {
        level_writer *Writer =
            BeginTilesetStep(Board, Current, "Add %u image%s", Import->Count, Plural(Import->Count));
        if (KeepStepIf(Board,
                       AddImageTiles(Board, Writer, Import, NameOfTileset(Current)) && FitToImages(Writer)))
            ShowSuccess(Board->Gui, "Added to %.*s, which is not saved yet.", Spread(NameOfTileset(Current)));
    } else {
        ImportTileset(Board, Import, Name);
    }
}
