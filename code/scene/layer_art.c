#include "scene/art_patches.h"

#define DIMMED_OPACITY 0.35F
#define REVEALED_GRID_ALPHA 0x80
#define SMALLEST_NEAR_CELL 10    // Pixels of the screen.
#define SMALLEST_NEAR_SCALE 0.75 // Below it, tiles that small would lose whole lines of their art.
#define SMALLEST_CAMERA_CELL 4   // A game's screen keeps its tiles sharp and animated down to this.
#define MOST_SMALL_TILES 8192

static void PaintBackground(const scene *Scene, const level *Level, board_view View) {
    const art_frame *Frame = FrameOf(Level);
    if (!Frame->Background.A || Scene->IsArtOnly || Scene->Transparency > 0)
        return;
    art_view Art = ArtViewOf(View, Clamp(Frame->CellPixels, 1, MAX_CELL_PIXELS));
    art_area Area = AreaOfFrame(Level), Shown = ArtOnScreen(Art, Scene->Painter->Clip);
    PaintRect(Scene->Painter, AreaToScreen(Art, IsAreaEmpty(Area) ? Shown : IntersectAreas(Area, Shown)),
              Frame->Background);
}

// A grid is made clear so that only its rules' tiles show, but its values must be seen to be painted.
// They also show the level's form where the tiles below have no image.
static void RevealClearGrid(const scene *Scene, layer *Layer) {
    b32 IsWanted = Layer->ID == Scene->ActiveLayer || (Scene->Scratch && Scene->Scratch->MissingTile);
    if (Layer->Kind == Layer_Grid && IsWanted && !Layer->Tint.A && !Scene->IsPlaying)
        Layer->Tint.A = REVEALED_GRID_ALPHA;
}

static b32 IsLayerInPicture(const scene *Scene, const level *Level, const layer *Layer) {
    b32 IsArt = Layer->Kind == Layer_Tiles || Layer->Kind == Layer_Rules || Layer->Kind == Layer_Image;
    return Layer->Kind != Layer_Group && Layer->Tint.A && (IsArt || !Scene->IsArtOnly) &&
           IsLayerShown(Scene, Level, Layer);
}

void ListLayersToPaint(const scene *Scene, const level *Level, layer_list *Shown) {
    ListLayers(Level, Shown);
    u32 Count = 0;
    ForEach(layer, Layer, Shown) {
        RevealClearGrid(Scene, Layer);
        if (!IsLayerInPicture(Scene, Level, Layer))
            continue;
        CleanLayer(Layer);
        r32 Opacity = IsLayerDimmed(Scene, Level, Layer) ? DIMMED_OPACITY : 1;
        // The canvas already has the transparency of chunks and entities.
        b32 HasRows = Layer->Kind == Layer_Chunks || Layer->Kind == Layer_Entities;
        Layer->Tint = WithAlpha(Layer->Tint, HasRows ? Opacity : Opacity * (1 - Scene->Transparency));
        Shown->Items[Count++] = *Layer;
    }
    Shown->Count = Count;
}

layer_walk BeginLayers(scene *Scene, const level *Level, board_view View) {
    if (!Scene->Scratch)
        Scene->Scratch = Allocate(layer_scratch, 1);
    Scene->Center = RectCenter(Scene->Painter->Clip);
    ListLayersToPaint(Scene, Level, &Scene->Scratch->Shown);
    Scene->Scratch->MissingTile = Scene->Scratch->MissingLayer = 0;
    BeginListing(&Scene->Scratch->Lister, Level, Scene->Painter->Now);
    PaintBackground(Scene, Level, View);
    return (layer_walk){.Scene = Scene,
                        .Level = Level,
                        .BoardView = View,
                        .WorkLeft = Scene->MustFinish ? INT64_MAX : PATCH_WORK_IN_A_FRAME};
}

static const key_map *PreviewOfLayer(const scene *Scene, const layer *Layer) {
    b32 HasPreview = Scene->PreviewTiles && Scene->PreviewTiles->Count && Layer->ID == Scene->ActiveLayer;
    return HasPreview ? Scene->PreviewTiles : NULL;
}

static void PaintMissingTile(const scene *Scene, const cell_tile *Tile, rect Rect) {
    Scene->Scratch->MissingTile = Tile->Tile;
    PaintLook(Scene->Painter, &(tile_look){0}, 0, Rect, Tile->Color);
}

static void PaintListedTiles(const scene *Scene, const layer *Layer, art_view View) {
    tile_lister *Lister = &Scene->Scratch->Lister;
    painter *Painter = Scene->Painter;
    const v2 ClipMin = {Painter->Clip.X, Painter->Clip.Y},
             ClipMax = AddV2(ClipMin, (v2){Painter->Clip.W, Painter->Clip.H});
    ForEach(const cell_tile, Tile, &Lister->Tiles) {
        const known_look *Known = KnownLookOf(Lister, Tile->Tile);
        art_area Area = AreaOfCellTile(Layer, Tile, &Known->Look);
        v2 Min = ArtToScreen(View, Area.Min), Max = ArtToScreen(View, Area.Max);
        if (Max.X <= ClipMin.X || Max.Y <= ClipMin.Y || Min.X >= ClipMax.X || Min.Y >= ClipMax.Y)
            continue;
        if (Known->Until > 0)
            RepaintAt(Painter, Known->Until);
        rect Rect = {Min.X, Min.Y, Max.X - Min.X, Max.Y - Min.Y};
        if (Known->Look.Image)
            KeepQuads(Painter, StoreLook(ReserveQuads(Painter, Known->Look.Image->Texture, 1), &Known->Look,
                                         Tile->Tile, Min, Max, Tile->Color));
        else if (!Tile->Tile)
            PaintRect(Painter, Rect, Tile->Color);
        else
            PaintMissingTile(Scene, Tile, Rect);
    }
}

static void PaintLayerFromNear(scene *Scene, const layer *Layer, art_view View) {
    tile_lister *Lister = &Scene->Scratch->Lister;
    cell_range Cells = CellsShowingIn(Lister, Layer, ArtOnScreen(View, Scene->Painter->Clip));
    if (!ListCellTiles(Lister, Layer, Cells, PreviewOfLayer(Scene, Layer)))
        Scene->Scratch->MissingLayer = Layer->ID;
    PaintListedTiles(Scene, Layer, View);
}

static b32 IsLayerFar(const layer_walk *Walk, const layer *Layer, art_view View) {
    r64 Smallest =
        Walk->Scene->IsThroughCamera && View.Scale >= 1 ? SMALLEST_CAMERA_CELL : SMALLEST_NEAR_CELL;
    if (Walk->Scene->IsArtOnly || !HasCellsToDraw(Layer) ||
        sqrt((r64)Layer->CellSize.X * Layer->CellSize.Y) * View.Scale >= Smallest)
        return false;
    const scene *Scene = Walk->Scene;
    r64 Count =
        CountCells(CellsShowingIn(&Scene->Scratch->Lister, Layer, ArtOnScreen(View, Scene->Painter->Clip)));
    if (Layer->Kind != Layer_Rules)
        Count = Minimum(Count, Layer->HasTable ? CountRows(Walk->Level, Layer->Table) : 0);
    return Count > MOST_SMALL_TILES || View.Scale < SMALLEST_NEAR_SCALE;
}

static art_view ArtViewOfLayer(const layer_walk *Walk, const layer *Layer) {
    return ArtViewOf(ViewOfLayer(Walk->Scene, Walk->Level, Layer, Walk->BoardView), Layer->CellPixels);
}

static b32 MoveAlike(const layer *A, const layer *B) {
    return A->Parallax.X == B->Parallax.X && A->Parallax.Y == B->Parallax.Y &&
           A->Row.ScalesWithParallax == B->Row.ScalesWithParallax;
}

// Paints the layer and those after it that can share its patches. From afar, a preview lies over them all.
static void PaintLayersFromAfar(layer_walk *Walk, const layer *First, art_view View) {
    layer_scratch *Scratch = Walk->Scene->Scratch;
    const layer *End = First + 1, *Limit = Scratch->Shown.Items + Scratch->Shown.Count;
    for (; End < Limit && MoveAlike(First, End) && IsLayerFar(Walk, End, View); End++)
        Walk->Next++;
    Walk->BandCount++;
    PaintArtBand(Walk, First, (u32)(End - First), View);
    for (const layer *Layer = First; Layer < End; Layer++) {
        if (!PreviewOfLayer(Walk->Scene, Layer) || Layer->Kind != Layer_Tiles)
            continue;
        layer Empty = *Layer;
        Empty.HasTable = false;
        PaintLayerFromNear(Walk->Scene, &Empty, View);
    }
}

static void TintVertices(painter *Painter, u32 First, color Tint) {
    if (!IsUntinted(Tint))
        for (u32 Index = First; Index < Painter->Vertices.Count; Index++)
            Painter->Vertices.Items[Index].Color = MultiplyColors(Painter->Vertices.Items[Index].Color, Tint);
}

b32 PaintUpToRows(layer_walk *Walk) {
    scene *Scene = Walk->Scene;
    if (Walk->Layer)
        TintVertices(Scene->Painter, Walk->FirstVertex, Walk->Layer->Tint);
    while (Walk->Next < Scene->Scratch->Shown.Count) {
        const layer *Layer = &Scene->Scratch->Shown.Items[Walk->Next++];
        art_view View = ArtViewOfLayer(Walk, Layer);
        if (Layer->Kind == Layer_Image) {
            PaintImageLayer(Scene, Walk->Level, Layer, View);
        } else if (IsLayerFar(Walk, Layer, View)) {
            PaintLayersFromAfar(Walk, Layer, View);
        } else if (HasCellsToDraw(Layer)) {
            PaintLayerFromNear(Scene, Layer, View);
        } else if (Layer->Kind == Layer_Chunks || Layer->Kind == Layer_Entities) {
            Walk->Layer = Layer;
            Walk->View = ViewOfLayer(Scene, Walk->Level, Layer, Walk->BoardView);
            Walk->FirstVertex = Scene->Painter->Vertices.Count;
            return true;
        }
    }
    Scene->Scratch->BandCount = Walk->BandCount;
    return false;
}
