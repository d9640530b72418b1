#include "scene/layer_art.h"

#define GUIDE_REACH 32    // Cells. The guides of an entity this far off screen may still show.
#define SMALLEST_DETAIL 6 // Pixels per cell. Below this, walls and guides are left out.
#define SPRITE_REACH 4    // Cells. Through the game's camera, a sprite may reach this far past its entity.
#define FAINT_OPACITY 0.35F

u64 KeyOfLayer(text Name) {
    return HashText(0, Name);
}

u8 *NewGameState(const schema *Schema) {
    u8 *State = Allocate(u8, Schema->State.Size);
    memcpy(State, Schema->State.Defaults, Schema->State.Size);
    return State;
}

view_options DefaultViewOptions(void) {
    return (view_options){.ShowGrid = true};
}

void FreeScene(scene *Scene) {
    FreeItems(&Scene->Chunks);
    FreeItems(&Scene->Found);
    FreeItems(&Scene->Layers);
    if (Scene->Scratch) {
        FreeLister(&Scene->Scratch->Lister);
        FreeItems(&Scene->Scratch->Shown);
    }
    Release(Scene->Scratch);
    Scene->Scratch = NULL;
    FreeItems(&Scene->Entities);
    FreeMap(&Scene->Glide.IndexByID);
    FreeItems(&Scene->Glide.Starts);
}

// Gives the canvas the unit in which the game draws chunks and entities. Returns the size of a cell, which
// the caller puts back.
static r32 UseGameUnit(const game_context *Context) {
    r32 CellSize = Context->Canvas->CellSize;
    if (Context->Level->Schema->Game.Screen.DrawsInPositionUnits)
        Context->Canvas->CellSize /= (r32)LayoutOf(Context->Level, Table_Entities)->Units.CellSize[0];
    return CellSize;
}

// Without kept columns, no entity has a picture or a further layer.
static b32 HasEntityColumns(const level *Level) {
    return Level->Tables[Table_Entities].Kept.Count > 0;
}

static b32 IsEntityInLayer(const level *Level, u32 ID, const layer *Layer) {
    return Layer->ID == (HasEntityColumns(Level) ? LayerOfEntity(Level, ID) : LayerID_Entities);
}

static void DrawRow(const game_context *Context, table_id Table, u64 Key, const u8 *Row) {
    const game *Game = &Context->Level->Schema->Game;
    if (Table == Table_Entities && HasEntityColumns(Context->Level) &&
        DrawEntityPicture(Context->Canvas, Context->Level, (u32)Key, Row))
        return;
    cell Cell = CellOfKey(Key);
    b32 IsKnown = IsKnownType(LayoutOf(Context->Level, Table), Row);
    b32 HasEntryPoint =
        (Table == Table_Chunks && Game->DrawChunk) || (Table == Table_Entities && Game->DrawEntity);
    if (!IsKnown || !HasEntryPoint) {
        DrawPlaceholder(Context->Canvas, Context->Level, Table, Row);
        return;
    }
    r32 CellSize = UseGameUnit(Context);
    if (Table == Table_Chunks)
        Game->DrawChunk(Context, (const struct chunk *)Row, Cell.X, Cell.Y);
    else
        Game->DrawEntity(Context, (const struct entity *)Row);
    Context->Canvas->CellSize = CellSize;
}

void PaintRowAt(scene *Scene, const level *Level, table_id Table, u64 Key, v2 Center, r32 CellSize,
                r32 Opacity) {
    canvas Canvas = CanvasOfScene(Scene, Level, CellSize);
    Canvas.Origin = (v2){RoundToPixel(Center.X), RoundToPixel(Center.Y)};
    Canvas.Opacity = Opacity;
    game_context Context = ContextOfScene(Scene, Level, &Canvas);
    const u8 *Row = FindRow(Level, Table, Key);
    if (Row)
        DrawRow(&Context, Table, Key, Row);
}

color BlendRow(scene *Scene, const level *Level, table_id Table, u64 Key, const u8 *Row) {
    canvas Canvas = {.CellSize = 1, .Opacity = 1};
    game_context Context = ContextOfScene(Scene, Level, &Canvas);
    DrawRow(&Context, Table, Key, Row);
    return BlendedColor(&Canvas);
}

b32 IsLayerHidden(const scene *Scene, u64 Layer) {
    return Scene->HiddenLayers && GetMapped(Scene->HiddenLayers, Layer);
}

b32 IsEntityHidden(const scene *Scene, const level *Level, const u8 *Entity) {
    layer Layer;
    if (HasLayerRows(Level) || Scene->HidesOthers) {
        const member *ID = LayoutOf(Level, Table_Entities)->Keys[0];
        FindLayer(Level, LayerOfEntity(Level, (u32)LoadBits(Entity + ID->Offset, ValueSize(&ID->Type))),
                  &Layer);
        if (!IsLayerShown(Scene, Level, &Layer))
            return true;
    }
    return Scene->HiddenLayers && Scene->HiddenLayers->Count &&
           IsLayerHidden(Scene, KeyOfLayer(TypeNameOf(Level, Table_Entities, Entity)));
}

u64 DrawOrderOf(const level *Level, u32 ID, const u8 *Entity) {
    const game *Game = &Level->Schema->Game;
    s32 Layer = INT32_MAX;
    if (IsKnownType(LayoutOf(Level, Table_Entities), Entity))
        Layer = Game->GetLayer ? Game->GetLayer((const struct entity *)Entity) : 0;
    return (u64)((u32)Layer ^ 0x80000000U) << 32 | ID;
}

// Entities of one layer keep their order.
static void SortByLayer(scene *Scene, const level *Level, keyed_array *Entities) {
    ListLayers(Level, &Scene->Layers);
    ForEach(keyed_value, Entity, Entities) {
        u32 Layer = LayerOfEntity(Level, Entity->Value);
        for (Entity->Key = 0; Entity->Key < Scene->Layers.Count; Entity->Key++)
            if (Scene->Layers.Items[Entity->Key].ID == Layer)
                break;
    }
    SortByKey(Entities);
}

void ListInDrawOrder(scene *Scene, const level *Level, cell_range Range, keyed_array *Out) {
    ListEntitiesIn(Level, Range, &Scene->Found);
    Out->Count = 0;
    ForEach(const u32, ID, &Scene->Found) {
        const u8 *Entity = FindRow(Level, Table_Entities, *ID);
        if (!IsEntityHidden(Scene, Level, Entity))
            PushItem(Out, (keyed_value){DrawOrderOf(Level, *ID, Entity), *ID});
    }
    SortByKey(Out);
    if (FindKeptColumn(Level, Table_Entities, Literal(LAYER_COLUMN)))
        SortByLayer(Scene, Level, Out);
}

static b32 IsRowFaint(const scene *Scene, table_id Table, u64 Key) {
    return Scene->Faint && HasKey(KeysIn(Scene->Faint, Table), Key);
}

// A faint chunk is also hatched, or it could pass for a chunk of a darker type.
static void VeilChunk(painter *Painter, board_view View, cell Cell) {
    rect Rect = RangeToScreen(View, (cell_range){Cell, Cell});
    PaintRect(Painter, Rect, (color){0x10, 0x11, 0x16, 0x88});
    for (s32 Line = -2; Line <= 2 && View.CellSize >= 2 * SMALLEST_DETAIL; Line++) {
        r32 Before = Rect.W * (r32)Maximum(Line, 0) / 3, After = Rect.W * (r32)Minimum(Line, 0) / 3;
        PaintLine(Painter, (v2){Rect.X + Before, Rect.Y + Rect.H + After},
                  (v2){Rect.X + Rect.W + After, Rect.Y + Before}, View.CellSize / 40,
                  (color){0xFF, 0xFF, 0xFF, 0x20});
    }
}

static void PaintChunks(scene *Scene, const game_context *Context, const layer *Layer, board_view View) {
    const game *Game = &Context->Level->Schema->Game;
    ListChunksIn(Context->Level, GrowRange(CellsOnScreen(View, Scene->Painter->Clip), 1), &Scene->Chunks);
    // What lies under transparent chunks would show through them in blotches.
    b32 DrawsUnder = Game->DrawUnderChunk && View.CellSize >= SMALLEST_DETAIL && Scene->Transparency == 0 &&
                     Layer->Tint.A == 0xFF;
    for (u32 Pass = DrawsUnder ? 0 : 1; Pass < 2; Pass++) {
        r32 CellSize = Pass == 0 ? UseGameUnit(Context) : Context->Canvas->CellSize;
        ForEach(const found_chunk, Chunk, &Scene->Chunks) {
            Context->Canvas->Origin = BoardToScreen(View, CellCenter(Chunk->Cell));
            if (Pass == 0)
                Game->DrawUnderChunk(Context, (const struct chunk *)Chunk->Row, Chunk->Cell.X, Chunk->Cell.Y);
            else
                DrawRow(Context, Table_Chunks, KeyOfCell(Chunk->Cell), Chunk->Row);
        }
        Context->Canvas->CellSize = CellSize;
    }
    for (u32 Index = 0; Scene->Faint && Index < Scene->Chunks.Count; Index++)
        if (IsRowFaint(Scene, Table_Chunks, KeyOfCell(Scene->Chunks.Items[Index].Cell)))
            VeilChunk(Scene->Painter, View, Scene->Chunks.Items[Index].Cell);
}

// Through the game's camera, it is an entity's Pos that goes to a whole pixel, counted from position 0.
static v2 ShiftToSteadyPixel(const level *Level, const u8 *Entity, v2 Center, r64 CellSize) {
    r64 Zero = LayoutOf(Level, Table_Entities)->Units.Origin;
    point Pivot = PivotOfEntity(Level, Entity, Center);
    point Pixel = {(Pivot.X - Zero) * CellSize, (Pivot.Y - Zero) * CellSize};
    return (v2){(r32)(SteadyPixel(Pixel.X) - Pixel.X), (r32)(SteadyPixel(Pixel.Y) - Pixel.Y)};
}

static const u8 *CenterOnEntity(const scene *Scene, const game_context *Context, board_view View, u32 ID,
                                const glide *Glide) {
    const u8 *Entity = FindRow(Context->Level, Table_Entities, ID);
    v2 Pos = GlidingPos(Glide, ID, PosOf(Context->Level, Entity)), Center = BoardToScreen(View, PointOf(Pos));
    Context->Canvas->Origin =
        Scene->IsThroughCamera ? AddV2(Center, ShiftToSteadyPixel(Context->Level, Entity, Pos, View.CellSize))
                               : (v2){RoundToPixel(Center.X), RoundToPixel(Center.Y)};
    return Entity;
}

static void PaintGuides(scene *Scene, const game_context *Context, const layer *Layer, board_view View,
                        cell_range Range) {
    const level *Level = Context->Level;
    ListInDrawOrder(Scene, Level, GrowRange(Range, GUIDE_REACH), &Scene->Entities);
    r32 CellSize = UseGameUnit(Context);
    ForEach(const keyed_value, Drawn, &Scene->Entities) {
        const u8 *Entity = CenterOnEntity(Scene, Context, View, Drawn->Value, &(glide){0});
        if (IsKnownType(LayoutOf(Level, Table_Entities), Entity) &&
            IsEntityInLayer(Level, Drawn->Value, Layer))
            Level->Schema->Game.DrawGuides(Context, (const struct entity *)Entity,
                                           Scene->Selected && HasKey(Scene->Selected, Drawn->Value));
    }
    Context->Canvas->CellSize = CellSize;
}

// A picture can be larger than the entity that has it.
static s32 ReachOfPictures(const scene *Scene, const level *Level, const layer *Layer) {
    s32 Cells = Scene->Scratch->Lister.Reach.Largest.X / (s32)Layer->CellPixels;
    return FindKeptColumn(Level, Table_Entities, Literal(PICTURE_COLUMN)) ? Minimum(Cells, GUIDE_REACH) : 0;
}

static void PaintEntities(scene *Scene, const game_context *Context, const layer *Layer, board_view View) {
    const level *Level = Context->Level;
    cell_range Range =
        GrowRange(CellsOnScreen(View, Scene->Painter->Clip), Scene->IsThroughCamera ? SPRITE_REACH : 1);
    if (Level->Schema->Game.DrawGuides && View.CellSize >= SMALLEST_DETAIL)
        PaintGuides(Scene, Context, Layer, View, Range);
    Context->Canvas->CellSize = Maximum(View.CellSize, 2);
    ListInDrawOrder(Scene, Level, GrowRange(Range, ReachOfPictures(Scene, Level, Layer)), &Scene->Entities);
    ForEach(const keyed_value, Drawn, &Scene->Entities) {
        if (!IsEntityInLayer(Level, Drawn->Value, Layer))
            continue;
        Context->Canvas->Opacity =
            IsRowFaint(Scene, Table_Entities, Drawn->Value) ? FAINT_OPACITY : 1 - Scene->Transparency;
        const u8 *Entity = CenterOnEntity(Scene, Context, View, Drawn->Value, &Scene->Glide);
        if (!Scene->IsThroughCamera && !IsKnownType(LayoutOf(Level, Table_Entities), Entity) &&
            !TABULA_TILE_NUMBER(PictureOfEntity(Level, Drawn->Value)))
            DrawUnknownEntityGuides(Context->Canvas, Level, Drawn->Value, Entity);
        DrawRow(Context, Table_Entities, Drawn->Value, Entity);
    }
}

// Calls DrawBehind or DrawAbove, with a canvas in the unit of positions.
static void PaintAroundLayers(const scene *Scene, const level *Level, board_view View,
                              void (*Draw)(const game_context *Context)) {
    if (!Draw || !Scene->IsWholeView)
        return;
    const game_units *Units = &LayoutOf(Level, Table_Entities)->Units;
    canvas Canvas = CanvasOfScene(Scene, Level, View.CellSize);
    Canvas.Origin = BoardToScreen(View, (point){Units->Origin, Units->Origin});
    Canvas.CellSize /= (r32)Units->CellSize[0];
    Canvas.IsExact = true;
    game_context Context = ContextOfScene(Scene, Level, &Canvas);
    Draw(&Context);
}

void PaintScene(scene *Scene, const level *Level, board_view View) {
    // However far out the view is, a chunk gets at least one pixel, and an entity two.
    canvas Canvas = CanvasOfScene(Scene, Level, Maximum(View.CellSize, 1));
    Canvas.Opacity = 1 - Scene->Transparency;
    NoteSceneView(Scene, Level, View);
    game_context Context = ContextOfScene(Scene, Level, &Canvas);
    layer_walk Walk = BeginLayers(Scene, Level, View);
    if (Level->Schema->Game.BeginPicture && !Scene->IsArtOnly)
        Level->Schema->Game.BeginPicture(&Context);
    PaintAroundLayers(Scene, Level, View, Level->Schema->Game.DrawBehind);
    Scene->Chunks.Count = Scene->Entities.Count = 0;
    while (PaintUpToRows(&Walk)) {
        Canvas.CellSize = Maximum(Walk.View.CellSize, 1);
        Canvas.Opacity = 1 - Scene->Transparency;
        if (Walk.Layer->Kind == Layer_Entities)
            PaintEntities(Scene, &Context, Walk.Layer, Walk.View);
        else if (!IsLayerHidden(Scene, KeyOfLayer(Literal(CHUNK_LAYER))))
            PaintChunks(Scene, &Context, Walk.Layer, View);
    }
    PaintAroundLayers(Scene, Level, View, Level->Schema->Game.DrawAbove);
}
