// Draws a level through the game's entry points. The editor's board, its thumbnails and `render` all use it.
#pragma once

#include "draw/painter.h"
#include "level/layers.h"
#include "level/row_set.h"
#include "level/spatial.h"
#include "scene/screen_frame.h"

// glide.c: smooth turn-based movement. Each entity is drawn sliding from where it was before the turn.
#define GLIDE_SECONDS 0.12

// A zeroed glide moves nothing.
typedef struct {
    key_map IndexByID; // From an entity's ID to its index in Starts, plus one.
    array_of(v2) Starts;
    r64 StartedAt;
    r32 Left; // The fraction of the distance still to go.
} glide;

// Call it just before the level changes, with the entities that were last drawn.
internal void BeginGlide(glide *Glide, const level *Level, const keyed_array *Drawn, r64 Now);
internal b32 UpdateGlide(glide *Glide, r64 Now); // True while entities are still moving.
internal v2 GlidingPos(const glide *Glide, u32 ID, v2 Pos);

// placeholder.c: draws a chunk or an entity if the game has no entry point for it, or lacks its type.
internal void DrawPlaceholder(canvas *Canvas, const level *Level, table_id Table, const u8 *Row);

// unknown_entity.c: what the kept columns say of the form of an entity whose type the game lacks.
typedef struct {
    v2 Size;   // In cells. It is 0 unless the game's entities have no size of their own.
    r64 Angle; // In radians.
    r32 Transparency;
} kept_form;

internal kept_form KeptFormOf(const level *Level, u32 ID, const u8 *Entity); // All 0 for a type that it has.
internal void DrawUnknownEntityGuides(canvas *Canvas, const level *Level, u32 ID, const u8 *Entity);

// A layer is all chunks, or the entities of one type. It is keyed by name, so it survives a renumbered enum.
#define CHUNK_LAYER "Chunks"
internal u64 KeyOfLayer(text Name);

// Set Painter, GameState and Options, and zero the rest. Reuse it from frame to frame.
typedef struct {
    painter *Painter;
    u8 *GameState;
    view_options *Options;
    const key_set *Selected;     // Entity IDs, or null.
    const key_map *HiddenLayers; // Keys of layers, or null.
    const row_set *Faint;        // Chunks and entities to draw faintly, or null.
    r32 Transparency;            // Of all that PaintScene draws, from 0 to 1.
    b32 IsPlaying;
    glide Glide;

    u32 ActiveLayer; // Its ID, or 0. A group stands for the layers in it.
    b32 DimsOthers, HidesOthers;
    b32 IgnoresParallax;
    // Tiles to show in the active layer in place of its own, by KeyOfCell, or null. A tile whose number is 0
    // shows an empty cell.
    const key_map *PreviewTiles;
    b32 IsArtOnly;  // Only the pictures of tile, rule and image layers are drawn, and always tile by tile.
    b32 MustFinish; // No later frame can add what is left out of this one to keep it quick.
    v2 Center;      // Set by PaintScene: the middle of its area, from which parallax is measured.

    b32 IsWholeView;     // This is no thumbnail or preview, so the game draws behind and above the level.
    b32 IsThroughCamera; // The view is the game's own, and entities are rounded to pixels as its camera is.
    b32 FollowsTimeline; // The game's clock is TimelineSeconds, and not the painter's.
    r64 TimelineSeconds;
    game_screen Screen;
    tabula_camera Camera; // Set by PaintScene for the game's context, as is the next.
    v2 ScreenSize;

    chunk_list Chunks;
    u32_array Found;
    layer_list Layers;
    struct layer_scratch *Scratch;
    keyed_array Entities; // After PaintScene: the IDs of those drawn, from the bottom up.
} scene;

// Fills the painter's clip rectangle. The level's entity index must be built.
internal void PaintScene(scene *Scene, const level *Level, board_view View);
// Paints one chunk or entity, as an icon or a ghost.
internal void PaintRowAt(scene *Scene, const level *Level, table_id Table, u64 Key, v2 Center, r32 CellSize,
                         r32 Opacity);
// The average colour of a chunk or entity. Transparent if the game draws nothing for it.
internal color BlendRow(scene *Scene, const level *Level, table_id Table, u64 Key, const u8 *Row);
internal void FreeScene(scene *Scene);

// game_context.c: what the game's Draw entry points are told about the picture.
internal v2 ResolutionOf(const game *Game); // (0, 0) unless it is fixed.
internal r32 ArtPixelsInCell(const level *Level);
internal point PivotOfEntity(const level *Level, const u8 *Entity, v2 Center); // Where its Pos then lies.
internal tabula_camera CameraInGameUnits(const level *Level, point Center, point Size); // From cells.
internal void NoteSceneView(scene *Scene, const level *Level, board_view View); // Sets Camera and ScreenSize.
internal canvas CanvasOfScene(const scene *Scene, const level *Level, r32 CellSize);
internal game_context ContextOfScene(const scene *Scene, const level *Level, canvas *Canvas);

// layer_view.c: the view in which the scene draws a layer, which has the layer's parallax. Entities are
// shifted by their layer's parallax and offset only during play, so that they are edited where they are.
internal board_view ViewOfLayer(const scene *Scene, const level *Level, const layer *Layer, board_view View);

internal b32 IsLayerHidden(const scene *Scene, u64 Layer);
internal b32 IsEntityHidden(const scene *Scene, const level *Level, const u8 *Entity);
internal u64 DrawOrderOf(const level *Level, u32 ID, const u8 *Entity); // The lowest is drawn first.

// Replaces Out with the entities that touch a range and are not hidden, from the bottom up.
internal void ListInDrawOrder(scene *Scene, const level *Level, cell_range Range, keyed_array *Out);

internal u8 *NewGameState(const schema *Schema);
internal view_options DefaultViewOptions(void);
