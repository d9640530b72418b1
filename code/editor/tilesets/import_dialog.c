// The dialog that shows dropped images, with the grid that would cut them, and asks what to make of them.
#include "editor/tiles/sheet_view.h"
#include "editor/tilesets/art_files.h"
#include "editor/tilesets/importing.h"
#include "editor/tilesets/sheet_edits.h"
#include "scene/tile_art.h"
#include "ui/input/canvases.h"

#define IMPORT_WIDTH 560
#define IMPORT_CONTROLS_HEIGHT 330 // All of the dialog but its preview, and some room around it.
#define MOST_PREVIEWS 60

static b32 CanAddToCurrent(const board *Board) {
    const tileset *Current = CurrentTileset(Board);
    return Current && !Current->Problem.Text[0] && IsCollection(Current->Data);
}

// False, having said why, if it cannot be loaded.
static b32 AddImageToImport(gui *Gui, image_import *Import, text Path) {
    for (text Paths = BufferText(&Import->Paths); Paths.Size;)
        if (TextsMatch(TakeUntil(&Paths, 0), Path))
            return true;
    const art_image *Image = Import->Count < MAX_IMPORTED_IMAGES ? LoadArtImage(Path.Data, (color){0}) : NULL;
    if (!Image)
        ShowError(Gui, "At most %d images can be added at once.", MAX_IMPORTED_IMAGES);
    else if (!Image->Pixels)
        ShowError(Gui, "%s", Image->Problem);
    else
        AppendFormat(&Import->Paths, "%s%c", Path.Data, 0);
    return Image && Image->Pixels && ++Import->Count;
}

static void GuessImport(board *Board, image_import *Import, b32 PrefersAddition) {
    gui *Gui = Board->Gui;
    text Path = TextOf(Import->Paths.Data), Name = WithoutExtension(FileNameOf(Path));
    const art_image *Image = LoadArtImage(Path.Data, (color){0});
    Import->ColorKey = GuessColorKey(Image);
    Import->Grid = GuessGrid(
        Image, Name,
        CurrentTileset(Board) ? (s32)Clamp(FrameOf(ShownLevel(Board))->CellPixels, 1, MAX_CELL_PIXELS) : 0);
    if (Import->Count > 1)
        Name = FileNameOf(WithoutFinalSeparators(FolderOf(Path)));
    Import->Use = Import->Count == 1 ? Import_Sheet : Import_Collection;
    if (CanAddToCurrent(Board) && (PrefersAddition || Import->Count > 1))
        Import->Use = Import_Addition;
    OpenDialog(Gui, Dialog_Import, IMPORT_TITLE, TextOf(MakePortableName(Gui, Name)));
    AddAnswer(Gui, "Add", "Import Images: ");
    AddAnswer(Gui, "Cancel", "");
}

void OfferImport(board *Board, image_import *Import, const char *Path, b32 PrefersAddition) {
    gui *Gui = Board->Gui;
    if (Gui->Dialog.Kind != Dialog_Import)
        Import->Paths.Size = Import->Count = 0;
    text_array Paths = {0};
    if (Platform()->Files.Stamp(Path).Kind == File_Folder)
        ListImagesIn(Path, &Gui->Scratch, &Paths);
    else
        PushItem(&Paths, TextOf(Path));
    if (!Paths.Count)
        ShowWarning(Gui, "There is no PNG, JPEG, GIF or BMP image in %s", Path);
    u32 Before = Import->Count;
    ForEach(const text, Image, &Paths)
        AddImageToImport(Gui, Import, *Image);
    if (Import->Count > Before)
        GuessImport(Board, Import, PrefersAddition);
    FreeItems(&Paths);
}

// Where the preview shows an image. Several share the canvas as a grid.
static rect PlaceInPreview(const image_import *Import, u32 Index, const art_image *Image, rect Canvas) {
    u32 Shown = Minimum(Import->Count, MOST_PREVIEWS);
    u32 Columns = Clamp((u32)ceilf(sqrtf((r32)Shown * Canvas.W / Maximum(Canvas.H, 1))), 1, Shown);
    u32 Rows = (Shown + Columns - 1) / Columns, Row = Index / Columns;
    v2 Room = {Canvas.W / (r32)Columns, Canvas.H / (r32)Rows};
    rect Area = {Canvas.X + Room.X * (r32)(Index % Columns), Canvas.Y + Room.Y * (r32)Row, Room.X, Room.Y};
    r32 Zoom =
        Minimum((Room.X - 4) / (r32)Maximum(Image->Width, 1), (Room.Y - 4) / (r32)Maximum(Image->Height, 1));
    Zoom = Zoom >= 2 ? floorf(Zoom) : Zoom;
    return SnapToPixels(
        RectAround(RectCenter(Area), (v2){(r32)Image->Width * Zoom, (r32)Image->Height * Zoom}));
}

// A click on an image makes the colour there transparent, or opaque again.
static void PickKeyInPreview(gui *Gui, image_import *Import, canvas_input Input) {
    text Paths = BufferText(&Import->Paths);
    for (u32 Index = 0; Input.Kind == Canvas_Click && Index < Minimum(Import->Count, MOST_PREVIEWS);
         Index++) {
        const art_image *Image = LoadArtImage(TakeUntil(&Paths, 0).Data, (color){0});
        rect Rect = PlaceInPreview(Import, Index, Image, Input.Rect);
        if (!Image->Pixels || !RectContains(Rect, Gui->UI.Mouse))
            continue;
        color Picked =
            ColorShownAt(Image, (pixel_rect){0, 0, Image->Width, Image->Height}, Rect, Gui->UI.Mouse);
        Import->ColorKey = memcmp(&Picked, &Import->ColorKey, sizeof(color)) ? Picked : (color){0};
        Gui->UI.Focus = 0; // So that Enter still adds the images.
    }
}

static void DeclareImportUses(board *Board, image_import *Import) {
    gui *Gui = Board->Gui;
    static const char *const Names[Import_UseCount] = {"Tile sheet", "Collection", "Addition", "Image layer"};
    static const char *const Help[Import_UseCount] = {"A new tileset, cut from the image by a grid",
                                                      "A new tileset in which each image is one tile",
                                                      "Each image becomes one tile of the current collection",
                                                      "One picture behind the level, such as a sky"};
    PushRow(&Gui->UI);
    for (import_use Use = 0; Use < Import_UseCount; Use++) {
        if ((Use == Import_Sheet && Import->Count > 1) || (Use == Import_Addition && !CanAddToCurrent(Board)))
            continue;
        ui_look Look = {.IsSelected = Import->Use == Use, .Tooltip = Help[Use]};
        if (Use == Import_Addition)
            Look.Shown = ScratchFormat(Gui, "Add to %.*s", Spread(NameOfTileset(CurrentTileset(Board))));
        AddButton(&Gui->UI, Names[Use], ScratchFormat(Gui, "Import As: %u", Use), Look);
    }
    PopUIElement(&Gui->UI);
}

static void AddCaption(ui *UI, const char *Text, r32 Width) {
    AddStyledElement(UI, UI_Label,
                     (ui_settings){.Name = PushFormat(&UI->Strings, "%s:", Text), .Width = Width},
                     (ui_look){.Style = Style_Quiet, .Shown = Text});
}

static void AddPixelsField(ui *UI, const char *Name, s32 *Value, s32 Least) {
    AddUIElement(UI, UI_NumberField,
                 (ui_settings){.Name = Name,
                               .ValueLinkedToPtr = Value,
                               .Min = (r32)Least,
                               .Max = MAX_CELL_PIXELS,
                               .IsInteger = true,
                               .Help = Name});
    *Value = Clamp(*Value, Least, MAX_CELL_PIXELS);
}

// The height follows the width while the two are equal.
static void DeclareGridFields(gui *Gui, sheet_grid *Grid) {
    ui *UI = &Gui->UI;
    b32 IsSquare = Grid->TileSize.X == Grid->TileSize.Y;
    PushRow(UI);
    AddCaption(UI, "Tile size", Measure_LabelColumn);
    AddPixelsField(UI, "Tile Width", &Grid->TileSize.X, 1);
    Grid->TileSize.Y = IsSquare ? Grid->TileSize.X : Grid->TileSize.Y;
    AddPixelsField(UI, "Tile Height", &Grid->TileSize.Y, 1);
    AddSpace(UI, Measure_Indent);
    AddCaption(UI, "Margin", 56);
    AddPixelsField(UI, "Margin", &Grid->Margin, 0);
    AddSpace(UI, Measure_Indent);
    AddCaption(UI, "Spacing", 56);
    AddPixelsField(UI, "Spacing", &Grid->Spacing, 0);
    PopUIElement(UI);
}

static void DeclareKeyField(gui *Gui, color *Key) {
    ui *UI = &Gui->UI;
    PushRow(UI);
    AddCaption(UI, "Transparent", Measure_LabelColumn);
    if (Key->A) {
        AddUIElement(UI, UI_ColorField, (ui_settings){.Name = "Color Key", .ValueLinkedToPtr = Key});
        AddButton(UI, "None", "Clear Import Key", (ui_look){.FitsText = true});
    } else {
        AddLabel(UI, "Click a colour in the image to make it transparent.", Style_Quiet);
    }
    PopUIElement(UI);
}

void DeclareImportDialog(board *Board, image_import *Import) {
    gui *Gui = Board->Gui;
    ui *UI = &Gui->UI;
    if (!Import->Count || !PushDialog(Gui, Dialog_Import, IMPORT_WIDTH))
        return;
    DeclareImportUses(Board, Import);
    ui_look Preview = {.Icon = IMPORT_PREVIEW_ICON,
                       .Height = Clamp(UI->Size.Y / UI->Scale - IMPORT_CONTROLS_HEIGHT, 80, 420)};
    PickKeyInPreview(Gui, Import, AddMouseCanvas(UI, (ui_settings){.Name = "Preview"}, Preview));
    const art_image *Image = LoadArtImage(Import->Paths.Data, (color){0});
    pixels Places = CountTilesAcross(Import->Grid, Image);
    const char *Summary = ScratchFormat(Gui, "%u images", Import->Count);
    if (Import->Count == 1)
        Summary = ScratchFormat(Gui, "%s: %d × %d pixels", FileNameOf(TextOf(Import->Paths.Data)).Data,
                                Image->Width, Image->Height);
    if (Import->Use == Import_Sheet)
        Summary = ScratchFormat(Gui, "%s, %d × %d tiles", Summary, Places.X, Places.Y);
    AddLabel(UI, Summary, Import->Use != Import_Sheet || (Places.X && Places.Y) ? Style_Quiet : Style_Bad);
    if (Import->Use == Import_Sheet)
        DeclareGridFields(Gui, &Import->Grid);
    if (Import->Use != Import_Addition)
        DeclareKeyField(Gui, &Import->ColorKey);
    if (Import->Use == Import_Sheet || Import->Use == Import_Collection) {
        PushRow(UI);
        AddCaption(UI, "Name", Measure_LabelColumn);
        AddLiveTextBox(Gui, "Tileset Name", &Gui->Dialog.Field, &(b32){false});
        PopUIElement(UI);
    }
    PopDialog(Gui);
}

// A light line with a dark one beside it shows on any picture.
static void PaintCut(gui *Gui, rect Rect) {
    PaintRect(&Gui->Painter, (rect){Rect.X + 1, Rect.Y + 1, Rect.W, Rect.H}, (color){0, 0, 0, 0x90});
    PaintRect(&Gui->Painter, Rect, (color){0xFF, 0xFF, 0xFF, 0xC0});
}

// Covers what lies between the tiles, and dims what is left over.
static void PaintCuts(gui *Gui, sheet_grid Grid, const art_image *Image, rect Rect) {
    const theme *Theme = Gui->UI.Theme;
    pixels Places = CountTilesAcross(Grid, Image);
    r32 Zoom = Rect.W / (r32)Image->Width;
    pixel_rect Last = PartAtPlace(Grid, (cell){Places.X - 1, Places.Y - 1});
    v2 Used = {RoundToPixel((r32)Maximum(Last.X + Last.W, 0) * Zoom),
               RoundToPixel((r32)Maximum(Last.Y + Last.H, 0) * Zoom)};
    color Dim = WithAlpha(Theme->Panel, 0.75F);
    PaintRect(&Gui->Painter, (rect){Rect.X + Used.X, Rect.Y, Rect.W - Used.X, Rect.H}, Dim);
    PaintRect(&Gui->Painter, (rect){Rect.X, Rect.Y + Used.Y, Used.X, Rect.H - Used.Y}, Dim);
    if ((r32)Minimum(Grid.TileSize.X, Grid.TileSize.Y) * Zoom < 3)
        return;
    for (s32 Index = 0; Index <= Maximum(Places.X, Places.Y); Index++) {
        pixel_rect Part = PartAtPlace(Grid, (cell){Index, Index});
        s32 Gap = Index ? Grid.Spacing : Grid.Margin;
        r32 Width = Maximum(RoundToPixel((r32)Gap * Zoom), 1);
        if (Index <= Places.X)
            PaintCut(Gui, (rect){Rect.X + RoundToPixel((r32)(Part.X - Gap) * Zoom), Rect.Y, Width, Used.Y});
        if (Index <= Places.Y)
            PaintCut(Gui, (rect){Rect.X, Rect.Y + RoundToPixel((r32)(Part.Y - Gap) * Zoom), Used.X, Width});
    }
}

void PaintImportPreview(board *Board, const image_import *Import, const ui_element *Canvas) {
    gui *Gui = Board->Gui;
    text Paths = BufferText(&Import->Paths);
    for (u32 Index = 0; Index < Minimum(Import->Count, MOST_PREVIEWS); Index++) {
        const art_image *Image = LoadArtImage(TakeUntil(&Paths, 0).Data, Import->ColorKey);
        if (!Image->Pixels)
            continue;
        rect Rect = PlaceInPreview(Import, Index, Image, Canvas->Rect);
        PaintChecks(Gui, Rect);
        PaintImagePart(&Gui->Painter, Image, (pixel_rect){0}, Rect, NO_TINT);
        if (Import->Use == Import_Sheet)
            PaintCuts(Gui, Import->Grid, Image, Rect);
    }
}
