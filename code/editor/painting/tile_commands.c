// The commands that choose what is painted on tile layers.
#include "editor/painting/tile_brush.h"
#include "meta/tokens.h"

b32 HasTileArt(const level *Level) {
    const row_store *Layers = &Level->Tables[ArtTable(Level->Schema, Art_Layers)].Rows;
    b32 HasArt = CountRows(Level, ArtTable(Level->Schema, Art_Tilesets)) > 0;
    for (row_walk Walk = BeginUnorderedWalk(Layers); !HasArt && NextRow(&Walk);)
        HasArt = ((const layer_row *)Walk.Row)->Kind == Layer_Tiles && Walk.Key > LayerID_Entities;
    return HasArt;
}

// The name is that of one of the level's tilesets, or of a file as a level would give it.
static void ChooseTilesetByName(toolbox *Tools, text Name) {
    const level *Level = ShownLevel(Tools->Board);
    const tileset *Found = NULL;
    for (u32 Number = TABULA_MAX_TILESETS; Number; Number--)
        if (TilesetOf(Level, Number) && TextsMatch(NameOfTileset(TilesetOf(Level, Number)), Name))
            Found = TilesetOf(Level, Number);
    buffer Path = {0};
    if (!Found && FindArtFile(&Path, BufferText(&Level->Folder), Name))
        Found = FindTileset(Level->Schema, BufferString(&Path));
    FreeBuffer(&Path);
    if (Found)
        ShowTileset(Tools, Found);
    else
        ShowError(Tools->Gui, "There is no tileset called \"%.*s\".", Quoted(Name));
}

// Rows of tiles, with a slash between two. With no Stamp, it only checks them and finds their Size.
static b32 ReadStampText(tile_stamp *Stamp, const tileset *Tileset, text Rows, cell *Size, problem *Problem) {
    b32 HasTiles = false;
    for (*Size = (cell){0, 0}; Rows.Size; Size->Y++) {
        text Row = TakeUntil(&Rows, '/'), Word = TakeWord(&Row);
        for (s32 X = 0; Word.Size; X++, Word = TakeWord(&Row)) {
            tabula_tile Tile;
            if (!ParseTile(Word, &Tile) || TABULA_TILESET_OF(Tile) > 1 ||
                (Tile && !HasTile(Tileset, TABULA_TILE_NUMBER(Tile))))
                return Fail(Problem, "%.*s has no tile \"%.*s\".", Quoted(NameOfTileset(Tileset)),
                            Quoted(Word));
            if (Stamp && Tile)
                PutInTileStamp(Stamp, (cell){X, Size->Y}, Tileset, Tile);
            HasTiles |= Tile != 0;
            Size->X = Maximum(Size->X, X + 1);
        }
    }
    return HasTiles || Fail(Problem, "Give at least one tile, as in \"Choose Tiles: 1 2 / 5 6\".");
}

static void ChooseTilesByText(toolbox *Tools, text Rows) {
    const tileset *Tileset = ShownTileset(Tools);
    tile_stamp *Stamp = &Tools->TileBrush->Stamp;
    problem Problem = {"The level has no tileset. Choose one in the Tiles panel."};
    cell Size;
    if (Tileset && ReadStampText(NULL, Tileset, Rows, &Size, &Problem) &&
        ResetTileStamp(Stamp, (cell_range){{1, 1}, Size}, &Problem) &&
        ReadStampText(Stamp, Tileset, Rows, &Size, &Problem))
        AdoptTileStamp(Tools);
    else
        ShowError(Tools->Gui, "%s", Problem.Text);
}

// A terrain is given by its name or, as the buttons do, by "#SET NUMBER".
static void ChooseTerrainByName(toolbox *Tools, text Name) {
    gui *Gui = Tools->Gui;
    const tileset *Tileset = ShownTileset(Tools);
    row_walk Walk = Tileset
                        ? BeginWalk(&Tileset->Data->Tables[ArtTable(Tools->Board->Schema, Art_Terrains)].Rows)
                        : (row_walk){0};
    u32 Set = 0, Found = 0;
    while (Tileset && !Found && NextRow(&Walk)) {
        Set = (u32)Walk.Key;
        for (u32 Number = Minimum(((const terrain_set *)Walk.Row)->Terrains.Count, MAX_TERRAINS); Number;
             Number--)
            if (TextsMatch(NameOfTerrain(Gui, Tileset, Set, Number), Name) ||
                TextsMatch(TextOf(ScratchFormat(Gui, "#%u %u", Set, Number)), Name))
                Found = Number;
    }
    EndWalk(&Walk);
    if (Found)
        UseTerrain(Tools, Tileset, Set, Found);
    else
        ShowError(Gui, "The tileset has no terrain called \"%.*s\".", Quoted(Name));
}

static void ChooseRecentStamp(toolbox *Tools, text Number) {
    tile_brush *Brush = Tools->TileBrush;
    s32 Index;
    if (!ParseIntegerBetween(Number, 1, RECENT_STAMPS, &Index) || !Brush->Recent[Index - 1].Tiles.Count) {
        ShowError(Tools->Gui, "There is no recent stamp %.*s.", Quoted(Number));
        return;
    }
    CopyTileStamp(&Brush->Stamp, &Brush->Recent[Index - 1]);
    AdoptTileStamp(Tools);
}

// A level without tile art has no use for these, so its menus and its keys stay as they are.
#define IsTileCommand(...) IsCommand(Commands, __VA_ARGS__, .InPlay = InPlay_Never, .IsUnavailable = HasNoArt)

static void DeclareStampCommands(commands *Commands, toolbox *Tools, b32 HasNoArt) {
    tile_brush *Brush = Tools->TileBrush;
    cell_range Any = {{0, 0}, {0, 0}};
    b32 HasNone = !Brush->Stamp.Tiles.Count || FindTerrainTileset(Tools);
    if (IsTileCommand("Stamp: Turn", .IsDisabled = HasNone))
        TurnTileStamp(&Brush->Stamp, TurnWithin(Any));
    if (IsTileCommand("Stamp: Flip Horizontally", .IsDisabled = HasNone))
        TurnTileStamp(&Brush->Stamp, MirrorWithin(Any, true));
    if (IsTileCommand("Stamp: Flip Vertically", .IsDisabled = HasNone))
        TurnTileStamp(&Brush->Stamp, MirrorWithin(Any, false));
    if (IsTileCommand("Toggle: Random Tiles", "Tools", "d", "Paint Tiles at Random",
                      "Each cell gets one of the chosen tiles, by their weights", .IsOn = Brush->IsRandom,
                      .Symbol = Symbol_Dice))
        Brush->IsRandom = !Brush->IsRandom;
    if (IsTileCommand("Terrain: Corners", .Help = "Paint the corners where cells meet"))
        Brush->Terrain.Spread = Spread_Corners;
    if (IsTileCommand("Terrain: Edges", .Help = "Drag to join cells, or click near an edge"))
        Brush->Terrain.Spread = Spread_Edges;
    if (IsTileCommand("Terrain: Cells", .Help = "Paint whole cells"))
        Brush->Terrain.Spread = Spread_Cells;
}

static void DeclarePictureCommands(commands *Commands, toolbox *Tools, b32 HasNoArt) {
    b32 HasNone = !CountSelected(ShownDocument(Tools->Board), Table_Entities);
    if (IsTileCommand("Set Picture", "Tools", .Label = "Use Tile as Picture",
                      "Draw the selected entities as the chosen tile", .IsDisabled = HasNone,
                      .Symbol = Symbol_ImageLayer))
        SetSelectedPictures(Tools, false);
    if (IsTileCommand("Clear Picture", "Tools", .IsDisabled = HasNone, .Symbol = Symbol_Cross))
        SetSelectedPictures(Tools, true);
    if (IsTileCommand("Toggle: Placing Pictures", "Tools", .Label = "Place Entities with the Tile",
                      "New entities of the palette's type get the chosen tile as their picture",
                      .IsOn = Tools->PlacesPictures, .IsDisabled = !Tools->EntityType.Size,
                      .Symbol = Symbol_Place)) {
        Tools->PlacesPictures = !Tools->PlacesPictures;
        if (Tools->PlacesPictures)
            ChooseTool(Tools, "Place");
    }
}

void DeclareTileCommands(commands *Commands, toolbox *Tools) {
    b32 HasNoArt = !HasTileArt(ShownLevel(Tools->Board)) && !Tools->TileBrush->OtherPath.Size;
    text Argument = Commands->Argument;
    if (IsCommandWithArgument(Commands, "Choose Tileset", .Help = "By its name or its file",
                              .InPlay = InPlay_Never))
        ChooseTilesetByName(Tools, Argument);
    if (IsCommandWithArgument(Commands, "Choose Tiles", .Help = "Row by row, as in 1 2 / 5 6",
                              .InPlay = InPlay_Never))
        ChooseTilesByText(Tools, Argument);
    if (IsCommandWithArgument(Commands, "Choose Terrain", .Help = "By its name", .InPlay = InPlay_Never))
        ChooseTerrainByName(Tools, Argument);
    if (IsCommandWithArgument(Commands, "Choose Stamp", .Help = "A recent one, from 1",
                              .InPlay = InPlay_Never))
        ChooseRecentStamp(Tools, Argument);
    DeclareStampCommands(Commands, Tools, HasNoArt);
    DeclarePictureCommands(Commands, Tools, HasNoArt);
}
