#include "editor/tilesets/terrain_marks.h"

#define MARK_PLACES 8 // Clockwise from the top, so the corners are the odd ones.
#define STROKE_STEP 2 // Pixels.

typedef struct {
    u8 Marks[MARK_PLACES];
    u32 Item; // Their index in the tile's Terrains. Past the last, if the tile has none of this set.
} tile_marks;

static const cell MarkDirections[MARK_PLACES] = {{0, -1}, {1, -1}, {1, 0},  {1, 1},
                                                 {0, 1},  {-1, 1}, {-1, 0}, {-1, -1}};

const terrain_set *ChosenTerrainSet(const tileset_panel *Editor) {
    return (const terrain_set *)FindArtRow(CurrentTileset(Editor->Panel.Board)->Data, Art_Terrains,
                                           Editor->Chosen.TerrainSet);
}

static b32 HasMarkAt(terrain_kind Kind, u32 Place) {
    return Kind == Terrain_Corners ? Place % 2 == 1 : Kind != Terrain_Edges || Place % 2 == 0;
}

static tile_marks ReadTileMarks(const tileset_panel *Editor, u32 Number) {
    const tileset *Tileset = CurrentTileset(Editor->Panel.Board);
    list_handle List = RowOfTile(Tileset, Number)->Terrains;
    const tile_terrain *Items = ListIn(Tileset->Data, tile_terrain, List);
    tile_marks Found = {0};
    while (Found.Item < List.Count && Items[Found.Item].Set != Editor->Chosen.TerrainSet)
        Found.Item++;
    const u8 *Marks = Found.Item < List.Count ? ListIn(Tileset->Data, u8, Items[Found.Item].Marks) : NULL;
    if (Marks)
        memcpy(Found.Marks, Marks, Minimum(Items[Found.Item].Marks.Count, MARK_PLACES));
    return Found;
}

// A tile without marks has no item for the set.
static b32 WriteTileMarks(tileset_panel *Editor, u32 Number, tile_marks New) {
    gui *Gui = Editor->Panel.Gui;
    row_writer Row = {&Editor->Panel.Board->Writer, TableInPanel(Editor, Art_Tiles), Number};
    const field_path *List = TilesetField(Editor, Art_Tiles, "Terrains");
    u32 Existing = New.Item < RowOfTile(CurrentTileset(Editor->Panel.Board), Number)->Terrains.Count ? 1 : 0;
    if (!memcmp(New.Marks, (u8[MARK_PLACES]){0}, MARK_PLACES))
        return !Existing || SpliceField(Row, List, New.Item, 1, Literal(""));
    Gui->Text.Size = 0;
    for (u32 Place = 0; Place < MARK_PLACES; Place++)
        AppendFormat(&Gui->Text, "%u ", New.Marks[Place]);
    return AddMissingRows(Row.Writer, Row.Table, BatchOfKey(Number)) &&
           (Existing || SpliceField(Row, List, New.Item, 0,
                                    TextOf(ScratchFormat(Gui, "{ Set: %u }", Editor->Chosen.TerrainSet)))) &&
           SetField(Row, TilesetField(Editor, Art_Tiles, "Terrains %u Marks", New.Item),
                    BufferText(&Gui->Text));
}

b32 RemoveTerrainMarks(tileset_panel *Editor, u32 Terrain) {
    const level *Data = Editor->Panel.Board->Writer.Level;
    b32 Ok = true;
    for (row_walk Walk = BeginUnorderedWalk(&Data->Tables[TableInPanel(Editor, Art_Tiles)].Rows);
         Ok && NextRow(&Walk);) {
        tile_marks Tile = ReadTileMarks(Editor, (u32)Walk.Key);
        for (u8 *Mark = Tile.Marks; Mark < Tile.Marks + MARK_PLACES; Mark++)
            *Mark = (u8)(!Terrain || *Mark == Terrain ? 0 : *Mark > Terrain ? *Mark - 1 : *Mark);
        Ok = WriteTileMarks(Editor, (u32)Walk.Key, Tile);
    }
    return Ok;
}

// Gives the tile at a pixel of the screen, or 0, and the place of its mark that is nearest.
static u32 FindMarkAt(const tileset_panel *Editor, v2 Pixel, u32 *Place) {
    cell InSheet = PlaceAtPixel(&Editor->View, Pixel);
    rect Rect = PlacesOnScreen(&Editor->View, (cell_range){InSheet, InSheet});
    if (!RectContains(Rect, Pixel) || !RectContains(Editor->View.State.Rect, Pixel))
        return 0;
    terrain_kind Kind = ChosenTerrainSet(Editor)->Kind;
    r32 Least = FLT_MAX, Reach = HasMarkAt(Kind, 0) && HasMarkAt(Kind, 1) ? 1.0F / 3 : 0.5F;
    v2 FromCenter = {(Pixel.X - Rect.X) / Rect.W - 0.5F, (Pixel.Y - Rect.Y) / Rect.H - 0.5F};
    if (Reach < 0.5F && fabsf(FromCenter.X) < Reach / 2 && fabsf(FromCenter.Y) < Reach / 2 &&
        !(Editor->Panel.Gui->Modifiers & Modifier_Shift))
        return 0; // The middle of a tile of a mixed set has no mark.
    for (u32 Index = 0; Index < MARK_PLACES; Index++) {
        r32 Distance = LengthV2(SubtractV2(
            FromCenter, (v2){(r32)MarkDirections[Index].X * Reach, (r32)MarkDirections[Index].Y * Reach}));
        *Place = HasMarkAt(Kind, Index) && Distance < Least ? Index : *Place;
        Least = HasMarkAt(Kind, Index) ? Minimum(Least, Distance) : Least;
    }
    return TileAtPlace(&Editor->View, InSheet);
}

static b32 IsMarkUnderMouse(const tileset_panel *Editor, u32 Place, u32 Nearest) {
    return HasMarkAt(ChosenTerrainSet(Editor)->Kind, Place) &&
           (Place == Nearest || (Editor->Panel.Gui->Modifiers & Modifier_Shift));
}

static b32 PutMarkAt(tileset_panel *Editor, v2 Pixel) {
    u32 Nearest = 0, Number = FindMarkAt(Editor, Pixel, &Nearest);
    tile_marks Old = ReadTileMarks(Editor, Number), New = Old;
    for (u32 Place = 0; Number && Place < MARK_PLACES; Place++)
        New.Marks[Place] =
            IsMarkUnderMouse(Editor, Place, Nearest) ? (u8)Editor->Chosen.StrokeMark : Old.Marks[Place];
    return !memcmp(Old.Marks, New.Marks, MARK_PLACES) || WriteTileMarks(Editor, Number, New);
}

// A stroke erases if it starts where it would change nothing.
static void BeginTerrainStroke(tileset_panel *Editor, v2 Mouse) {
    u32 Nearest = 0, Number = FindMarkAt(Editor, Mouse, &Nearest);
    b32 IsMarked = Number != 0;
    for (u32 Place = 0; Place < MARK_PLACES; Place++)
        IsMarked &= !IsMarkUnderMouse(Editor, Place, Nearest) ||
                    ReadTileMarks(Editor, Number).Marks[Place] == Editor->Chosen.Terrain;
    Editor->Chosen.StrokeMark = IsMarked ? 0 : Editor->Chosen.Terrain;
    Editor->Chosen.StrokeAt = Mouse;
}

void MarkTerrainsWithMouse(tileset_panel *Editor, sheet_input Input) {
    board *Board = Editor->Panel.Board;
    v2 Mouse = Board->Gui->UI.Mouse;
    if (Input.Kind == Canvas_Cancel)
        AbandonSteps(Board);
    if (Input.Kind == Canvas_Press)
        BeginTerrainStroke(Editor, Mouse);
    if (Input.Kind != Canvas_Press && Input.Kind != Canvas_Drag)
        return;
    BeginRowStep(Editor, Art_Tiles, 0, Editor->Chosen.StrokeMark ? "Mark terrain" : "Erase terrain marks");
    v2 Way = SubtractV2(Mouse, Editor->Chosen.StrokeAt);
    u32 Steps = (u32)Minimum(LengthV2(Way) / STROKE_STEP, 10000) + 1;
    b32 Ok = true;
    for (u32 Step = 1; Ok && Step <= Steps; Step++)
        Ok = PutMarkAt(Editor, AddV2(Editor->Chosen.StrokeAt, ScaleV2(Way, (r32)Step / (r32)Steps)));
    Editor->Chosen.StrokeAt = Mouse;
    KeepStepIf(Board, Ok);
}

// Corners alone are quarters of the tile. Otherwise the tile has nine parts.
static rect RectOfMark(terrain_kind Kind, u32 Place, rect Tile) {
    r32 Parts = Kind == Terrain_Corners ? 2 : 3;
    v2 Index = {(r32)(MarkDirections[Place].X + 1) * (Parts - 1) / 2,
                (r32)(MarkDirections[Place].Y + 1) * (Parts - 1) / 2};
    v2 Min = {RoundToPixel(Tile.W * Index.X / Parts), RoundToPixel(Tile.H * Index.Y / Parts)};
    v2 Max = {RoundToPixel(Tile.W * (Index.X + 1) / Parts), RoundToPixel(Tile.H * (Index.Y + 1) / Parts)};
    return (rect){Tile.X + Min.X, Tile.Y + Min.Y, Max.X - Min.X, Max.Y - Min.Y};
}

void PaintTerrainMarks(tileset_panel *Editor) {
    gui *Gui = Editor->Panel.Gui;
    const terrain_set *Set = ChosenTerrainSet(Editor);
    if (!Set)
        return;
    const terrain *Terrains = ListIn(CurrentTileset(Editor->Panel.Board)->Data, terrain, Set->Terrains);
    u32 Nearest = 0, Hovered = Editor->View.Hovered ? FindMarkAt(Editor, Gui->UI.Mouse, &Nearest) : 0;
    for (sheet_walk Walk = WalkSheet(&Editor->View); NextSheetTile(&Walk);) {
        tile_marks Tile = ReadTileMarks(Editor, Walk.Number);
        for (u32 Place = 0; Place < MARK_PLACES; Place++) {
            rect Rect = RectOfMark(Set->Kind, Place, Walk.Rect);
            if (HasMarkAt(Set->Kind, Place) && Tile.Marks[Place] &&
                Tile.Marks[Place] <= Set->Terrains.Count) {
                color Color = Terrains[Tile.Marks[Place] - 1].Color;
                PaintRect(&Gui->Painter, Rect, WithAlpha(Color, 0.4F));
                r32 Dot = Clamp(RoundToPixel(Rect.W / 2), 2, Scaled(&Gui->UI, 8));
                rect Middle = SnapToPixels(RectAround(RectCenter(Rect), (v2){Dot, Dot}));
                PaintRounded(&Gui->Painter, InsetRect(Middle, -1, -1), Dot, 0, (color){0, 0, 0, 0xA0});
                PaintRounded(&Gui->Painter, Middle, Dot, 0, Color);
            }
            if (Walk.Number == Hovered && IsMarkUnderMouse(Editor, Place, Nearest))
                PaintRect(&Gui->Painter, Rect, (color){0xFF, 0xFF, 0xFF, 0x80});
        }
    }
}
