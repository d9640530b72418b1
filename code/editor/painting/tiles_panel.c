// The Tiles panel, in which the user chooses a tileset, and from it a stamp or a terrain.
#include "editor/files/data_files.h"
#include "editor/painting/terrain_list.h"
#include "editor/panels/panel.h"
#include "editor/tiles/sheet_view.h"
#include "editor/tiles/tileset_editing.h"
#include "scene/tile_art.h"
#include "ui/input/canvases.h"
#include "ui/panels/docking.h"

#define STAMP_HEIGHT 36 // In unscaled pixels.

enum { Canvas_Sheet, Canvas_Stamp, Canvas_FirstRecent };

typedef struct {
    panel Panel;
    sheet_view Sheet;
    u32 ShownStamp;   // The brush's StampCount, when the sheet last followed it.
    u32 ShownLayer;   // The active layer, when the panel last looked.
    u64 ShownTileset; // Likewise, a hash of the open level's path and its current tileset.

    text_array Files; // The tilesets in the data folder. They are listed when the list of tilesets opens.
    arena FileNames;
    b32 HasListed;
    terrain_list Terrains;
} tiles_panel;

static b32 IsTilesPanelWanted(const panel *Panel) {
    return !IsPlaying(Panel->Board) &&
           (HasTileArt(ShownLevel(Panel->Board)) || Panel->Tools->TileBrush->OtherPath.Size);
}

// The Tiles and Palette panels share a place at first. The one for the active layer comes to the front.
static void FollowActiveLayer(tiles_panel *Tiles) {
    panel *Panel = &Tiles->Panel;
    layer Layer = PaintedLayer(Panel->Board);
    u32 Active = OpenDocument(Panel->Board)->ActiveLayer;
    b32 HasTiles = Layer.Kind == Layer_Tiles;
    if (HasTiles)
        Panel->Tools->TileBrush->LastLayer = Layer.ID;
    if (Active != Tiles->ShownLayer && Active && Layer.Kind != Layer_Group && Layer.Kind != Layer_Image &&
        IsTilesPanelWanted(Panel)) {
        RaisePanel(&Panel->Gui->UI, KeyOfEditorsPanel(HasTiles ? "Tiles" : "Palette"));
        Panel->Gui->NeedsPass = true;
    }
    Tiles->ShownLayer = Active;
}

// A tileset that the level does not link gives way when it is linked, or another is chosen elsewhere.
static void PrepareTilesPanel(panel *Panel) {
    tiles_panel *Tiles = (tiles_panel *)Panel;
    tile_brush *Brush = Panel->Tools->TileBrush;
    const document *Open = OpenDocument(Panel->Board);
    if (HashText(Open->CurrentTileset, Open->Path) != Tiles->ShownTileset)
        Brush->OtherPath.Size = 0;
    if (Brush->OtherPath.Size)
        ShowTileset(Panel->Tools, ShownTileset(Panel->Tools));
    Tiles->ShownTileset = HashText(Open->CurrentTileset, Open->Path);
    FollowActiveLayer(Tiles);
}

// An installed editor works on copies of the game's tilesets, and puts new ones beside those.
static void ListGameTilesets(tiles_panel *Tiles) {
    const char *Root = PathInOwnData(Tiles->Panel.Board, "");
    ResetArena(&Tiles->FileNames);
    Tiles->Files.Count = 0;
    ListDataFiles(Root, "tileset", &Tiles->FileNames, &Tiles->Files);
    ForEach(text, File, &Tiles->Files) {
        const char *Path = ScratchFormat(Tiles->Panel.Gui, "%s%s", Root, File->Data);
        *File = PushText(&Tiles->FileNames, Platform()->Files.AbsolutePath(Path));
    }
}

typedef struct {
    const char **Names, **Paths;
    u32 Count;
} tileset_options;

// Label is null for a tileset that the level does not link.
static void OfferTileset(gui *Gui, tileset_options *Options, const char *Path, const char *Label) {
    for (u32 Index = 0; Index < Options->Count; Index++)
        if (DoStringsMatch(Options->Paths[Index], Path))
            return;
    text Name = WithoutExtension(FileNameOf(TextOf(Path)));
    Options->Names[Options->Count] = Label ? Label : ScratchFormat(Gui, "%.*s (not used yet)", Quoted(Name));
    Options->Paths[Options->Count++] = Path;
}

// The level's tilesets come first, and then the game's others.
static void DeclareTilesetsToPaint(tiles_panel *Tiles, const tileset *Shown) {
    gui *Gui = Tiles->Panel.Gui;
    const level *Level = ShownLevel(Tiles->Panel.Board);
    const row_store *Links = &Level->Tables[ArtTable(Level->Schema, Art_Tilesets)].Rows;
    u32 Most = Links->Keys.Count + Tiles->Files.Count + 1;
    tileset_options Options = {PushArray(&Gui->Scratch, const char *, Most),
                               PushArray(&Gui->Scratch, const char *, Most), 0};
    for (u32 Number = 1, Left = Links->Keys.Count; Left && Number <= TABULA_MAX_TILESETS; Number++) {
        const tileset *Linked = TilesetOf(Level, Number);
        if (!Linked)
            continue;
        OfferTileset(Gui, &Options, Linked->Path, LabelTileset(Tiles->Panel.Board, Linked));
        Left--;
    }
    for (u32 Index = 0; Tiles->HasListed && Index < Minimum(Tiles->Files.Count, MAX_LISTED); Index++)
        OfferTileset(Gui, &Options, Tiles->Files.Items[Index].Data, NULL);
    if (Shown)
        OfferTileset(Gui, &Options, Shown->Path, NULL);
    const char *Value = "Choose a tileset";
    for (u32 Index = 0; Shown && Index < Options.Count; Index++)
        Value = DoStringsMatch(Options.Paths[Index], Shown->Path) ? Options.Names[Index] : Value;
    const ui_change *Change = AddValueElement(
        &Gui->UI, UI_DropDown,
        (ui_settings){.Name = "Tileset", .Options = Options.Names, .OptionCount = Options.Count},
        (ui_look){.Shown = "", .OptionHelp = Options.Paths}, TextOf(Value));
    s32 Chosen;
    if (Change && ParseIntegerBetween(BufferText(&Change->Text), 0, (s32)Options.Count - 1, &Chosen))
        ShowTileset(Tiles->Panel.Tools, FindTileset(Level->Schema, Options.Paths[Chosen]));
    b32 IsOpen = Gui->UI.PopupOwner == LastItem(&Gui->UI.Elements)->Key;
    if (IsOpen && !Tiles->HasListed)
        ListGameTilesets(Tiles);
    Gui->NeedsPass |= IsOpen != Tiles->HasListed;
    Tiles->HasListed = IsOpen;
}

static void AddTileButton(gui *Gui, const char *Label, const char *Command, ui_symbol Symbol,
                          const char *KeyOf) {
    const command *Known = FindCommand(&Gui->Commands, Command, NULL);
    b32 IsOn = Known && Known->IsOn;
    AddCommandButton(Gui, Label, Command,
                     (ui_look){.Style = IsOn ? Style_Normal : Style_Quiet,
                               .Symbol = Symbol,
                               .Height = Measure_Control,
                               .IsSelected = IsOn,
                               .YieldsName = true});
    if (KeyOf && ShortcutOf(Gui, KeyOf))
        LastItem(&Gui->UI.Elements)->Tooltip = ScratchFormat(Gui, "%s (%s)", Label, ShortcutOf(Gui, KeyOf));
}

// The sheet marks the stamp's tiles. While a terrain is painted, it marks none.
static void FollowTileStamp(tiles_panel *Tiles, const tileset *Tileset) {
    const tile_brush *Brush = Tiles->Panel.Tools->TileBrush;
    sheet_view *Sheet = &Tiles->Sheet;
    u64 Subject = Sheet->State.Subject;
    ShowInSheetView(Sheet, Tileset);
    b32 IsNew = Tiles->ShownStamp != Brush->StampCount || Subject != Sheet->State.Subject;
    Tiles->ShownStamp = Brush->StampCount;
    if (Sheet->State.Drag || !(IsNew || Brush->Terrain.Set))
        return;
    ClearKeys(&Sheet->Selected);
    ForEach(const u32, Tile, &Brush->Stamp.Tiles) {
        if (Brush->Terrain.Set || !*Tile ||
            TilesetInStamp(&Brush->Stamp, Tiles->Panel.Board->Schema, *Tile) != Tileset)
            continue;
        if (!Sheet->Selected.Count)
            SelectSheetTile(Sheet, TABULA_TILE_NUMBER(*Tile));
        AddKey(&Sheet->Selected, TABULA_TILE_NUMBER(*Tile));
    }
}

static b32 TakeStampFromSheet(tiles_panel *Tiles, const tileset *Tileset) {
    tile_brush *Brush = Tiles->Panel.Tools->TileBrush;
    const sheet_view *Sheet = &Tiles->Sheet;
    problem Problem = {""};
    cell_range Places;
    cell Place;
    if (!FindSelectedPlaces(Sheet, &Places) || !ResetTileStamp(&Brush->Stamp, Places, &Problem)) {
        if (Problem.Text[0])
            ShowWarning(Tiles->Panel.Gui, "%s", Problem.Text);
        Brush->StampCount++; // The sheet goes back to the stamp's tiles.
        return false;
    }
    for (set_walk Walk = {.Set = &Sheet->Selected}; NextInSet(&Walk);)
        if (FindPlaceOfTile(Sheet, (u32)Walk.Key, &Place))
            PutInTileStamp(&Brush->Stamp, (cell){Place.X - Places.Min.X, Place.Y - Places.Min.Y}, Tileset,
                           (u32)Walk.Key);
    Brush->Terrain.Set = 0;
    return true;
}

// A right click chooses the tile too, but leaves the tool and the active layer alone.
static void DeclareTileSheet(tiles_panel *Tiles, const tileset *Tileset) {
    gui *Gui = Tiles->Panel.Gui;
    sheet_view *Sheet = &Tiles->Sheet;
    FollowTileStamp(Tiles, Tileset);
    if (AddSheetView(Gui, Sheet, "Sheet", Tileset, (ui_look){0}).HasSelected &&
        TakeStampFromSheet(Tiles, Tileset))
        UseTileStamp(Tiles->Panel.Tools);
    if (!Sheet->Hovered || !OpensContextMenu(Gui))
        return;
    SelectSheetTile(Sheet, Sheet->Hovered);
    TakeStampFromSheet(Tiles, Tileset);
    AddContextCommands(Gui, "Set Picture", "Clear Picture", "Toggle: Placing Pictures");
}

static void DeclareSheetCaption(tiles_panel *Tiles, const tileset *Tileset) {
    gui *Gui = Tiles->Panel.Gui;
    sheet_view *Sheet = &Tiles->Sheet;
    const char *Caption = "";
    cell_range Places;
    if (Sheet->State.Drag && Sheet->Selected.Count > 1 && FindSelectedPlaces(Sheet, &Places))
        Caption =
            ScratchFormat(Gui, "%d × %d", Places.Max.X - Places.Min.X + 1, Places.Max.Y - Places.Min.Y + 1);
    else if (Sheet->Hovered)
        Caption = ScratchFormat(Gui, "Tile %s", DescribeTile(Gui, Tileset, Sheet->Hovered));
    else if (!Tiles->Panel.Tools->TileBrush->Stamp.Tiles.Count && !Tiles->Panel.Tools->TileBrush->Terrain.Set)
        Caption = "Click or drag";
    PushRow(&Gui->UI);
    AddLabel(&Gui->UI, Caption, Style_Quiet);
    AddSheetZoomButtons(Gui, Sheet);
    PopUIElement(&Gui->UI);
}

static void DeclareStamps(tiles_panel *Tiles) {
    gui *Gui = Tiles->Panel.Gui;
    PushRow(&Gui->UI);
    for (u32 Index = 0; Index <= RECENT_STAMPS; Index++) {
        const char *Name = Index ? ScratchFormat(Gui, "Recent Stamp %u", Index) : "Stamp";
        ui_settings Settings = {.Name = Name,
                                .Type = ScratchFormat(Gui, "Choose Stamp: %u", Index),
                                .Width = Index ? 0 : STAMP_HEIGHT + Measure_Indent,
                                .Disabled =
                                    !Index || !Tiles->Panel.Tools->TileBrush->Recent[Index - 1].Tiles.Count};
        ui_look Look = {.Height = STAMP_HEIGHT,
                        .Icon = Canvas_Stamp + Index,
                        .LeavesWheel = true,
                        .Tooltip = Index ? (Settings.Disabled ? NULL : "A recent stamp") : "The stamp"};
        if (AddMouseCanvas(&Gui->UI, Settings, Look).Kind == Canvas_Click)
            QueueCommand(&Gui->UI, Settings.Type);
    }
    PopUIElement(&Gui->UI);
}

static void DeclareStampButtons(gui *Gui) {
    AddTileButton(Gui, "Turn Stamp", "Stamp: Turn", Symbol_Rotate, "Rotate");
    AddTileButton(Gui, "Flip Stamp Horizontally", "Stamp: Flip Horizontally", Symbol_FlipHorizontally,
                  "Flip: Horizontally");
    AddTileButton(Gui, "Flip Stamp Vertically", "Stamp: Flip Vertically", Symbol_FlipVertically,
                  "Flip: Vertically");
    AddTileButton(Gui, "Random", "Toggle: Random Tiles", Symbol_Dice, NULL);
    AddSpace(&Gui->UI, 0);
    AddTileButton(Gui, "Use as Picture", "Set Picture", Symbol_ImageLayer, NULL);
    AddTileButton(Gui, "Place with Picture", "Toggle: Placing Pictures", Symbol_Place, NULL);
}

static void DeclareTilesPanel(panel *Panel) {
    tiles_panel *Tiles = (tiles_panel *)Panel;
    gui *Gui = Panel->Gui;
    PushRow(&Gui->UI);
    DeclareTilesetsToPaint(Tiles, ShownTileset(Panel->Tools));
    const tileset *Tileset = ShownTileset(Panel->Tools);
    AddTileButton(Gui, "Edit Tileset", "Edit Tileset", Symbol_Rename, NULL);
    LastItem(&Gui->UI.Elements)->IsDisabled |= !Tileset || Tileset != CurrentTileset(Panel->Board);
    AddTileButton(Gui, "New Tileset", "New Tileset", Symbol_Plus, NULL);
    PopUIElement(&Gui->UI);
    if (!Tileset) {
        AddLabel(&Gui->UI, "Drop an image on the window to make a tileset of it.", Style_Quiet);
        return;
    }
    const char *Problem = Tileset->Problem.Text;
    if (!Problem[0] && SheetOf(Tileset)->Image.Count)
        Problem = SheetImageOf(Tileset)->Problem;
    if (Problem[0])
        AddLabel(&Gui->UI, Problem, Style_Bad);
    DeclareTileSheet(Tiles, Tileset);
    DeclareSheetCaption(Tiles, Tileset);
    DeclareTerrainList(&Tiles->Terrains, Panel->Tools, Tileset);
    DeclareStamps(Tiles);
    PushRow(&Gui->UI);
    if (FindTerrainTileset(Panel->Tools))
        DeclareTerrainSpreads(Panel->Tools);
    else
        DeclareStampButtons(Gui);
    PopUIElement(&Gui->UI);
}

static void PaintTilesCanvas(panel *Panel, const ui_element *Canvas) {
    ui *UI = &Panel->Gui->UI;
    const tile_brush *Brush = Panel->Tools->TileBrush;
    if (Canvas->Icon == Canvas_Sheet) {
        PaintSheetView(Panel->Gui, &((tiles_panel *)Panel)->Sheet, ShownTileset(Panel->Tools), Canvas);
        return;
    }
    b32 IsCurrent = Canvas->Icon == Canvas_Stamp;
    const tile_stamp *Stamp = IsCurrent ? &Brush->Stamp : &Brush->Recent[Canvas->Icon - Canvas_FirstRecent];
    r32 Side = Minimum(Canvas->Rect.W, Canvas->Rect.H), Line = Scaled(UI, 2);
    rect Area = SnapToPixels((rect){Canvas->Rect.X, RectCenter(Canvas->Rect).Y - Side / 2, Side, Side});
    const tileset *Terrains = IsCurrent ? FindTerrainTileset(Panel->Tools) : NULL;
    if (IsCurrent || Stamp->Tiles.Count)
        PaintTileStamp(Panel->Board, Terrains ? &(tile_stamp){0} : Stamp, InsetRect(Area, Line, Line));
    if (Terrains)
        PaintTilesetTile(UI->Painter, Terrains, SampleOfTerrain(&Brush->Index, Brush->Terrain.Number),
                         InsetRect(Area, Line, Line), NO_TINT);
    if (IsCurrent ? Stamp->Tiles.Count || Terrains
                  : !Canvas->IsDisabled && (UI->Hot.Key == Canvas->Key || UI->Focus == Canvas->Key))
        PaintRounded(UI->Painter, Area, 0, Line, IsCurrent ? UI->Theme->Accent : UI->Theme->Text);
}

// While the sheet has the keyboard, the arrows choose the next tile.
static b32 HandleTilesKey(panel *Panel, key_chord Chord) {
    tiles_panel *Tiles = (tiles_panel *)Panel;
    sheet_view *Sheet = &Tiles->Sheet;
    cell Step = {(Chord.Key == Key_Right) - (Chord.Key == Key_Left),
                 (Chord.Key == Key_Down) - (Chord.Key == Key_Up)};
    if (!Sheet->Key || Panel->Gui->UI.Focus != Sheet->Key || Chord.Modifiers || (!Step.X && !Step.Y))
        return false;
    cell_range Places;
    cell Next = FindSelectedPlaces(Sheet, &Places) ? (cell){Places.Min.X + Step.X, Places.Min.Y + Step.Y}
                                                   : (cell){0, 0};
    if (TileAtPlace(Sheet, Next))
        QueueCommand(&Panel->Gui->UI,
                     ScratchFormat(Panel->Gui, "Choose Tiles: %u", TileAtPlace(Sheet, Next)));
    return true;
}

static void DeclareTilesPanelCommands(commands *Commands, panel *Panel) {
    DeclareTileCommands(Commands, Panel->Tools);
}

static void SyncTilesPanel(snapshot *Snapshot, panel *Panel) {
    tiles_panel *Tiles = (tiles_panel *)Panel;
    SyncSheetView(Snapshot, "Tiles panel", &Tiles->Sheet);
    SyncValue(Snapshot, Tiles->ShownStamp);
    SyncValue(Snapshot, Tiles->ShownLayer);
    SyncValue(Snapshot, Tiles->ShownTileset);
}

static void FreeTilesPanel(panel *Panel) {
    tiles_panel *Tiles = (tiles_panel *)Panel;
    FreeSheetView(&Tiles->Sheet);
    FreeItems(&Tiles->Files);
    FreeArena(&Tiles->FileNames);
    FreeTerrainList(&Tiles->Terrains);
}

panel_type DescribeTilesPanel(void) {
    return (panel_type){"Tiles",
                        Dock_Left,
                        DeclareTilesPanel,
                        .Lines = 16,
                        .IsMain = true,
                        .TabOf = "Playtest",
                        .IsWanted = IsTilesPanelWanted,
                        .Prepare = PrepareTilesPanel,
                        .DeclareCommands = DeclareTilesPanelCommands,
                        .PaintCanvas = PaintTilesCanvas,
                        .HandleKey = HandleTilesKey,
                        .Size = sizeof(tiles_panel),
                        .Sync = SyncTilesPanel,
                        .Free = FreeTilesPanel,
                        .Symbol = Symbol_TileLayer};
}
