// Where a sheet view's tiles lie, in the sheet and on the screen.
#include "editor/tiles/sheet_view.h"

#define GRID_TILE 48 // The room for each image of a collection, and the gap between two.
#define GRID_GAP 4
#define MOST_GRID_COLUMNS 5
#define SMALLEST_FITTED_TILE 12 // In unscaled pixels, as is the next.
#define LARGEST_FITTED_TILE 64
#define SMALLEST_MARKED_TILE 4

static void LayOutCollection(sheet_layout *Layout, const tileset *Tileset) {
    const level *Data = Tileset->Data;
    for (row_walk Walk = BeginWalk(&Data->Tables[ArtTable(Data->Schema, Art_Tiles)].Rows);
         NextRowOrEnd(&Walk);)
        if (HasTile(Tileset, (u32)Walk.Key))
            PushItem(&Layout->Numbers, (u32)Walk.Key);
    Layout->Count = Layout->Numbers.Count;
    Layout->Columns = (u32)fmin(ceil(sqrt(Layout->Count)), MOST_GRID_COLUMNS);
    Layout->Margin = (point){GRID_GAP, GRID_GAP};
    Layout->Tile = (point){GRID_TILE, GRID_TILE};
    Layout->Pitch = (point){GRID_TILE + GRID_GAP, GRID_TILE + GRID_GAP};
}

// False unless the tile is a part of the sheet's own image that lies on its grid.
static b32 FindPlaceOfPart(const sheet_layout *Layout, const tile_row *Row, cell *Place) {
    point At = {(Row->Part.X - Layout->Margin.X) / Layout->Pitch.X,
                (Row->Part.Y - Layout->Margin.Y) / Layout->Pitch.Y};
    if (Row->Image.Count || Row->Part.W <= 0 || fmin(At.X, At.Y) < 0 || fmax(At.X, At.Y) >= MAX_IMAGE_SIDE)
        return false;
    *Place = (cell){(s32)At.X, (s32)At.Y};
    return true;
}

// The tiles that a sheet gained when its image was widened have later numbers, and are shown where they lie.
static void LayOutAddedTiles(sheet_layout *Layout, const level *Data) {
    const row_store *Rows = &Data->Tables[ArtTable(Data->Schema, Art_Tiles)].Rows;
    u32 Columns = Maximum(Layout->Columns, 1), Count = Layout->Count;
    cell Place, Size = {0, 0};
    for (row_walk Walk = BeginUnorderedWalk(Rows); NextRow(&Walk);)
        if (Walk.Key > Count && FindPlaceOfPart(Layout, (const tile_row *)Walk.Row, &Place))
            Size = (cell){Maximum(Size.X, Place.X + 1), Maximum(Size.Y, Place.Y + 1)};
    u64 Width = Maximum((u32)Size.X, Columns),
        Places = Width * Maximum((u32)Size.Y, (Count + Columns - 1) / Columns);
    if (!Size.X || Places > TABULA_MAX_TILE_NUMBER)
        return;
    Layout->Columns = (u32)Width;
    Layout->Count = (u32)Places;
    for (u64 Index = 0; Index < Places; Index++) {
        u64 Number = Index / Width * Columns + Index % Width + 1;
        PushItem(&Layout->Numbers, Index % Width < Columns && Number <= Count ? (u32)Number : 0);
    }
    for (row_walk Walk = BeginUnorderedWalk(Rows); NextRow(&Walk);)
        if (Walk.Key > Count && FindPlaceOfPart(Layout, (const tile_row *)Walk.Row, &Place))
            Layout->Numbers.Items[(u64)Place.Y * Width + (u32)Place.X] = (u32)Walk.Key;
}

static void LayOutSheet(sheet_layout *Layout, const tileset *Tileset) {
    const tileset_sheet *Sheet = SheetOf(Tileset);
    FreeMap(&Layout->PlaceByTile);
    *Layout = (sheet_layout){.Numbers = Layout->Numbers, .Version = VersionOfTileset(Tileset)};
    Layout->Numbers.Count = 0;
    if (Sheet->Image.Count) {
        r64 Margin = Minimum(Sheet->Margin, MAX_CELL_PIXELS), Gap = Minimum(Sheet->Spacing, MAX_CELL_PIXELS);
        Layout->Columns = Minimum(Sheet->Columns, TABULA_MAX_TILE_NUMBER);
        Layout->Count = Sheet->Columns ? Minimum(Sheet->Count, TABULA_MAX_TILE_NUMBER) : 0;
        Layout->Margin = (point){Margin, Margin};
        Layout->Tile = (point){Clamp(Sheet->TileSize.X, 1, MAX_CELL_PIXELS),
                               Clamp(Sheet->TileSize.Y, 1, MAX_CELL_PIXELS)};
        Layout->Pitch = (point){Layout->Tile.X + Gap, Layout->Tile.Y + Gap};
        LayOutAddedTiles(Layout, Tileset->Data);
    } else {
        LayOutCollection(Layout, Tileset);
    }
    for (u32 Index = 0; Index < Layout->Numbers.Count; Index++)
        SetMapped(&Layout->PlaceByTile, Layout->Numbers.Items[Index],
                  Layout->Numbers.Items[Index] ? Index + 1 : 0);
    Layout->Columns = Maximum(Layout->Columns, 1);
    r64 Rows = fmax(ceil((r64)Layout->Count / Layout->Columns), 1);
    Layout->Size = (point){2 * Layout->Margin.X + (Layout->Columns - 1) * Layout->Pitch.X + Layout->Tile.X,
                           2 * Layout->Margin.Y + (Rows - 1) * Layout->Pitch.Y + Layout->Tile.Y};
}

void ShowInSheetView(sheet_view *View, const tileset *Tileset) {
    u64 Subject = Tileset ? HashText(0, TextOf(Tileset->Path)) : 0;
    b32 IsOther = Subject != View->State.Subject;
    if (IsOther) {
        View->State = (sheet_state){Subject, .Rect = View->State.Rect};
        ClearKeys(&View->Selected);
    }
    if (!Tileset)
        View->Layout = (sheet_layout){
            1, 0, {0, 0}, {1, 1}, {1, 1}, {1, 1}, .Numbers = View->Layout.Numbers, View->Layout.PlaceByTile};
    else if (IsOther || !View->Layout.Count || View->Layout.Version != VersionOfTileset(Tileset))
        LayOutSheet(&View->Layout, Tileset);
}

u32 TileAtPlace(const sheet_view *View, cell Place) {
    const sheet_layout *Layout = &View->Layout;
    s64 Index = (s64)Place.Y * Layout->Columns + Place.X;
    if (Place.X < 0 || Place.Y < 0 || (u32)Place.X >= Layout->Columns || Index >= Layout->Count)
        return 0;
    return Layout->Numbers.Count ? Layout->Numbers.Items[Index] : (u32)Index + 1;
}

b32 FindPlaceOfTile(const sheet_view *View, u32 Number, cell *Place) {
    const sheet_layout *Layout = &View->Layout;
    u32 Index = (Layout->Numbers.Count ? GetMapped(&Layout->PlaceByTile, Number) : Number) - 1;
    if (Index >= Layout->Count)
        return false;
    *Place = (cell){(s32)(Index % Layout->Columns), (s32)(Index / Layout->Columns)};
    return TileAtPlace(View, *Place) == Number;
}

b32 FindSelectedPlaces(const sheet_view *View, cell_range *Places) {
    cell Place;
    *Places = NO_CELLS;
    for (set_walk Walk = {.Set = &View->Selected}; NextInSet(&Walk);)
        if (FindPlaceOfTile(View, (u32)Walk.Key, &Place))
            *Places = RangeWith(*Places, Place);
    return Places->Min.X <= Places->Max.X;
}

// A fitted sheet gets a whole number of pixels for each tile, so that its tiles are all alike.
r64 ZoomOfSheet(const sheet_view *View) {
    const sheet_layout *Layout = &View->Layout;
    r64 Scale = View->Scale > 0 ? View->Scale : 1;
    if (View->State.Zoom > 0)
        return View->State.Zoom * Scale;
    r64 Tile = floor(View->State.Rect.W / Layout->Size.X * Layout->Tile.X);
    r64 Zoom = Clamp(Tile, SMALLEST_FITTED_TILE * Scale, LARGEST_FITTED_TILE * Scale) / Layout->Tile.X;
    return Zoom >= 2 ? floor(Zoom) : Zoom;
}

point SheetToScreen(const sheet_view *View, point At) {
    const sheet_state *State = &View->State;
    r64 Zoom = ZoomOfSheet(View);
    return (point){State->Rect.X - round(State->Scroll.X * Zoom) + round(At.X * Zoom),
                   State->Rect.Y - round(State->Scroll.Y * Zoom) + round(At.Y * Zoom)};
}

point ScreenToSheet(const sheet_view *View, v2 Pixel) {
    point Origin = SheetToScreen(View, (point){0, 0});
    return (point){(Pixel.X - Origin.X) / ZoomOfSheet(View), (Pixel.Y - Origin.Y) / ZoomOfSheet(View)};
}

cell PlaceAtPixel(const sheet_view *View, v2 Pixel) {
    const sheet_layout *Layout = &View->Layout;
    point At = ScreenToSheet(View, Pixel);
    return NearestCell((point){(At.X - Layout->Margin.X - Layout->Tile.X / 2) / Layout->Pitch.X,
                               (At.Y - Layout->Margin.Y - Layout->Tile.Y / 2) / Layout->Pitch.Y});
}

cell NearestPlace(const sheet_view *View, v2 Pixel) {
    const sheet_layout *Layout = &View->Layout;
    cell Place = PlaceAtPixel(View, Pixel);
    s32 LastRow = (s32)((Maximum(Layout->Count, 1) - 1) / Layout->Columns);
    return (cell){Clamp(Place.X, 0, (s32)Layout->Columns - 1), Clamp(Place.Y, 0, LastRow)};
}

point CornerOfPlace(const sheet_view *View, cell Place) {
    const sheet_layout *Layout = &View->Layout;
    return (point){Layout->Margin.X + Place.X * Layout->Pitch.X,
                   Layout->Margin.Y + Place.Y * Layout->Pitch.Y};
}

rect PlacesOnScreen(const sheet_view *View, cell_range Places) {
    point Last = CornerOfPlace(View, Places.Max), Tile = View->Layout.Tile;
    point Min = SheetToScreen(View, CornerOfPlace(View, Places.Min));
    point Max = SheetToScreen(View, (point){Last.X + Tile.X, Last.Y + Tile.Y});
    return (rect){(r32)Min.X, (r32)Min.Y, (r32)(Max.X - Min.X), (r32)(Max.Y - Min.Y)};
}

sheet_walk WalkSheet(const sheet_view *View) {
    rect Rect = View->State.Rect;
    sheet_walk Walk = {.View = View, .Places = {{0, 1}, {0, 0}}};
    if (View->Layout.Count &&
        fmin(View->Layout.Pitch.X, View->Layout.Pitch.Y) * ZoomOfSheet(View) >= SMALLEST_MARKED_TILE)
        Walk.Places = (cell_range){NearestPlace(View, (v2){Rect.X, Rect.Y}),
                                   NearestPlace(View, (v2){Rect.X + Rect.W, Rect.Y + Rect.H})};
    Walk.Place = (cell){Walk.Places.Min.X - 1, Walk.Places.Min.Y};
    return Walk;
}

b32 NextSheetTile(sheet_walk *Walk) {
    do {
        if (++Walk->Place.X > Walk->Places.Max.X)
            Walk->Place = (cell){Walk->Places.Min.X, Walk->Place.Y + 1};
        Walk->Number = Walk->Place.Y <= Walk->Places.Max.Y ? TileAtPlace(Walk->View, Walk->Place) : 0;
    } while (!Walk->Number && Walk->Place.Y <= Walk->Places.Max.Y);
    if (Walk->Number)
        Walk->Rect = PlacesOnScreen(Walk->View, (cell_range){Walk->Place, Walk->Place});
    return Walk->Number != 0;
}
