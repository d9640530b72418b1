// What the game's Draw entry points are told about the picture: its units, clock, camera and screen.
#include "scene/scene.h"

#define SMALLEST_CELL_IN_PIXELS 4 // A game whose cells are smaller does not count its positions in pixels.

v2 ResolutionOf(const game *Game) {
    const tabula_screen *Screen = &Game->Screen;
    return Screen->Width && Screen->Height ? (v2){(r32)Screen->Width, (r32)Screen->Height} : (v2){0, 0};
}

r32 ArtPixelsInCell(const level *Level) {
    r32 Units = Level->Schema->Game.Roles.CellSize;
    return Units >= SMALLEST_CELL_IN_PIXELS && !HasLayerRows(Level)
               ? Units
               : (r32)Clamp(FrameOf(Level)->CellPixels, 1, MAX_CELL_PIXELS);
}

point PivotOfEntity(const level *Level, const u8 *Entity, v2 Center) {
    const struct_layout *Layout = LayoutOf(Level, Table_Entities);
    v2 Size = RowSize(Layout, Entity);
    return (point){Center.X - Layout->Units.ToCenter[0] * Size.X,
                   Center.Y - Layout->Units.ToCenter[1] * Size.Y};
}

tabula_camera CameraInGameUnits(const level *Level, point Center, point Size) {
    const game_units *Units = &LayoutOf(Level, Table_Entities)->Units;
    const r64 *Cell = Units->CellSize;
    return (tabula_camera){
        {(r32)((Center.X - Units->Origin) * Cell[0]), (r32)((Center.Y - Units->Origin) * Cell[1])},
        {(r32)(Size.X * Cell[0]), (r32)(Size.Y * Cell[1])}};
}

canvas CanvasOfScene(const scene *Scene, const level *Level, r32 CellSize) {
    const tabula_screen *Screen = &Level->Schema->Game.Screen;
    b32 IsFixed = Scene->Painter && Scene->Painter->IsOnFixedScreen;
    return (canvas){.Painter = Scene->Painter,
                    .CellSize = CellSize,
                    .Opacity = 1,
                    .ArtPixel = CellSize / ArtPixelsInCell(Level),
                    .Font = Screen->Font,
                    .IsExact = Scene->IsThroughCamera || Screen->DrawsInPositionUnits,
                    .HasSharpText = IsFixed && !Screen->SmoothsText};
}

game_context ContextOfScene(const scene *Scene, const level *Level, canvas *Canvas) {
    const painter *Painter = Scene->Painter;
    r64 Running = Painter ? Painter->Now - Painter->StartedAt : 0;
    return (game_context){Level,
                          (struct game_state *)Scene->GameState,
                          Scene->Options,
                          .Canvas = Canvas,
                          .IsPlaying = Scene->IsPlaying,
                          .Seconds = Scene->FollowsTimeline ? Scene->TimelineSeconds : Running,
                          .Camera = Scene->Camera,
                          .ScreenSize = Scene->ScreenSize};
}

void NoteSceneView(scene *Scene, const level *Level, board_view View) {
    rect Clip = Scene->Painter->Clip;
    v2 Resolution = ResolutionOf(&Level->Schema->Game), Placed = Scene->Screen.Frame.Size;
    Scene->Camera = CameraInGameUnits(Level, ScreenToBoard(View, RectCenter(Clip)),
                                      (point){(r64)Clip.W / View.CellSize, (r64)Clip.H / View.CellSize});
    Scene->ScreenSize = Resolution.X > 0                   ? Resolution
                        : Scene->IsPlaying && Placed.X > 0 ? Placed
                                                           : (v2){Clip.W, Clip.H};
}
