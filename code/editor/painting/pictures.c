// Giving entities a tile as their picture.
#include "editor/board/resizing.h"
#include "editor/painting/tile_brush.h"
#include "scene/tile_art.h"

tabula_tile LinkChosenTile(toolbox *Tools, const document *Document, level_writer *Writer) {
    const tile_stamp *Stamp = &Tools->TileBrush->Stamp;
    tabula_tile Tile = FirstTileOfStamp(Stamp);
    const tileset *Tileset = TilesetInStamp(Stamp, Tools->Board->Schema, Tile);
    u32 Number = 0;
    if (!Tile)
        SetProblem(&Writer->Problem, "Choose a tile in the Tiles panel first.");
    else if (IsTilesetDocument(Document) && !TextsMatch(Document->Path, TextOf(Tileset->Path)))
        SetProblem(&Writer->Problem, "The chosen tile is of another tileset.");
    else
        Number = IsTilesetDocument(Document) ? 1 : RequireTilesetLink(Writer, Tileset);
    return Number ? WithTileset(Tile, Number) : 0;
}

static b32 SetEntityPicture(level_writer *Writer, u32 ID, tabula_tile Tile) {
    Writer->Copied.Size = 0;
    AppendTile(&Writer->Copied, Tile);
    return RecordValue(Writer, Table_Entities, ID, Literal(PICTURE_COLUMN),
                       Tile ? BufferText(&Writer->Copied) : DefaultValue);
}

void SetSelectedPictures(toolbox *Tools, b32 Clears) {
    const document *Document = ShownDocument(Tools->Board);
    level_writer *Writer = BeginStep(Tools->Board, "%s the picture", Clears ? "Clear" : "Set");
    tabula_tile Tile = Clears ? 0 : LinkChosenTile(Tools, Document, Writer);
    b32 Ok = Clears || Tile;
    for (set_walk Walk = {.Set = KeysIn(&Document->Selection, Table_Entities)}; Ok && NextInSet(&Walk);)
        Ok = SetEntityPicture(Writer, (u32)Walk.Key, Tile);
    KeepStepIf(Tools->Board, Ok);
}

// The chosen tile as an entity under the mouse. Lengths are in cells.
typedef struct {
    const tile_look *Look;
    tabula_tile Tile;
    v2 Size, Center;
} picture_place;

// Unless it is placed freely, the picture stands on the mouse's cell, with its left edge on the grid.
static picture_place PlaceChosenPicture(toolbox *Tools) {
    board *Board = Tools->Board;
    const tile_stamp *Stamp = &Tools->TileBrush->Stamp;
    picture_place Place = {.Tile = FirstTileOfStamp(Stamp)};
    Place.Look = LookOfTile(TilesetInStamp(Stamp, Board->Schema, Place.Tile), TABULA_TILE_NUMBER(Place.Tile));
    pixels Pixels = SizeOfLook(Place.Look, Place.Tile);
    r32 Cell = (r32)Clamp(FrameOf(ShownLevel(Board))->CellPixels, 1, MAX_CELL_PIXELS);
    Place.Size = Pixels.X && Pixels.Y ? (v2){(r32)Pixels.X / Cell, (r32)Pixels.Y / Cell} : (v2){1, 1};
    point At = SnapPoint(Board, BoardAtMouse(Board));
    Place.Center = (v2){(r32)At.X, (r32)At.Y};
    if (!IsMovingFreely(Board) && LayoutOf(ShownLevel(Board), Table_Entities)->Dim)
        Place.Center =
            AddV2(Place.Center, (v2){(Place.Size.X - 1) / 2 - floorf(fmaxf(Place.Size.X - 1, 0) / 2),
                                     (1 - Place.Size.Y) / 2});
    return Place;
}

// The entity grows from its top left corner, so it takes the nearest size that the game's types can hold.
static b32 FitEntityToPicture(level_writer *Writer, u32 ID, picture_place Place) {
    if (LayoutOf(Writer->Level, Table_Entities)->Dim) {
        v2 Old = SizeToResize(Writer->Level, FindRow(Writer->Level, Table_Entities, ID));
        resize Resize = {{1, 1}, {Place.Size.X - Old.X, Place.Size.Y - Old.Y}, .IsFree = true};
        if (!ResizeEntity(Writer, ID, Resize))
            return false;
    }
    return MoveEntity(Writer, ID, Place.Center);
}

void PlacePictureAtMouse(toolbox *Tools) {
    board *Board = Tools->Board;
    text Type = BufferText(&Tools->EntityType);
    level_writer *Writer = BeginStep(Board, "Place %.*s", Spread(Type));
    picture_place Place = PlaceChosenPicture(Tools);
    tabula_tile Tile = LinkChosenTile(Tools, ShownDocument(Board), Writer);
    u32 ID = Tile ? CreateEntityInLayer(Board, Type, Place.Center) : 0;
    KeepPlacedEntity(Board, ID,
                     ID && FitEntityToPicture(Writer, ID, Place) && SetEntityPicture(Writer, ID, Tile));
}

void PreviewPictureAtMouse(toolbox *Tools, board_view View) {
    picture_place Place = PlaceChosenPicture(Tools);
    rect Rect = RectAround(BoardToScreen(View, PointOf(Place.Center)), ScaleV2(Place.Size, View.CellSize));
    if (Place.Tile)
        PaintLook(&Tools->Gui->Painter, Place.Look, Place.Tile, Rect, WithAlpha(NO_TINT, GHOST_OPACITY));
    PaintOutline(Tools->Gui, Rect, Tools->Gui->UI.Theme->Accent);
}
