#include "play/camera.h"

#include "level/spatial.h"
#include "scene/scene.h"

// In cells. It is what a shipped game's first window shows when it follows the avatar.
#define USUAL_VIEW ((point){15 * 16 / 9.0, 15})
#define SMALLEST_VIEW (1 / 64.0)
#define LARGEST_VIEW 2048

static const play_state *CameraStateOf(const level *Level) {
    return (const play_state *)FindRow(Level, WorldTable(Level->Schema, World_PlayState), SINGLE_KEY);
}

b32 HasSetCamera(const level *Level) {
    return CameraStateOf(Level)->HasCamera;
}

// A side of 0 follows from the other. A fixed resolution shows the least that has its shape and holds Asked.
static point SizeOfView(const level *Level, point Asked) {
    v2 Resolution = ResolutionOf(&Level->Schema->Game);
    r64 Cell = ArtPixelsInCell(Level);
    point Usual = Resolution.X > 0 ? (point){Resolution.X / Cell, Resolution.Y / Cell} : USUAL_VIEW;
    if (!(Asked.X > 0) && !(Asked.Y > 0))
        return Usual;
    Asked = (point){Asked.X > 0 ? Clamp(Asked.X, SMALLEST_VIEW, LARGEST_VIEW) : 0,
                    Asked.Y > 0 ? Clamp(Asked.Y, SMALLEST_VIEW, LARGEST_VIEW) : 0};
    r64 Factor = Maximum(Asked.X / Usual.X, Asked.Y / Usual.Y);
    return Resolution.X > 0 || Asked.X == 0 || Asked.Y == 0 ? (point){Usual.X * Factor, Usual.Y * Factor}
                                                            : Asked;
}

// The level's rectangle or, without one, its chunks and tiles. Entities do not count, as they fly about.
static b32 FindLevelEdges(level *Level, point *Min, point *Max) {
    const art_frame *Frame = FrameOf(Level);
    r64 Cell = Clamp(Frame->CellPixels, 1, MAX_CELL_PIXELS);
    cell_range Cells;
    if (Frame->Size.X > 0 && Frame->Size.Y > 0) {
        *Min = (point){Frame->Corner.X / Cell - 0.5, Frame->Corner.Y / Cell - 0.5};
        *Max = (point){Min->X + Frame->Size.X / Cell, Min->Y + Frame->Size.Y / Cell};
        return true;
    }
    if (!TrackCellBounds(Level, &Cells))
        return false;
    *Min = (point){Cells.Min.X - 0.5, Cells.Min.Y - 0.5};
    *Max = (point){Cells.Max.X + 0.5, Cells.Max.Y + 0.5};
    return true;
}

static r64 KeepViewWithin(r64 Center, r64 Size, r64 Min, r64 Max) {
    return Max - Min > Size ? Clamp(Center, Min + Size / 2, Max - Size / 2) : (Min + Max) / 2;
}

static board_camera DefaultCamera(play_stage *Stage) {
    level *Level = Stage->Writer.Level;
    const game *Game = &Level->Schema->Game;
    const struct_layout *Layout = LayoutOf(Level, Table_Entities);
    const u8 *Avatar = FindRow(Level, Table_Entities, FindFirstOfType(Stage, Game->Avatar));
    const u8 *Start = FindRow(Level, Table_Entities, FindFirstOfType(Stage, Game->Camera));
    point Asked = Start && Layout->Dim ? PointOf(DimOf(Level, Start)) : (point){0, 0}, Min, Max;
    board_camera Camera = {.Size = SizeOfView(Level, Asked)};
    b32 HasEdges = FindLevelEdges(Level, &Min, &Max);
    if (Avatar) // Its Pos, which is what moves by whole pixels, and not its centre.
        Camera.Center = PivotOfEntity(Level, Avatar, PosOf(Level, Avatar));
    else if (Start)
        Camera.Center = PointOf(PosOf(Level, Start));
    else if (HasEdges)
        Camera.Center = (point){(Min.X + Max.X) / 2, (Min.Y + Max.Y) / 2};
    else
        Camera.Center = (point){Camera.Size.X / 2 - 0.5, Camera.Size.Y / 2 - 0.5};
    if (Avatar && HasEdges)
        Camera.Center = (point){KeepViewWithin(Camera.Center.X, Camera.Size.X, Min.X, Max.X),
                                KeepViewWithin(Camera.Center.Y, Camera.Size.Y, Min.Y, Max.Y)};
    return Camera;
}

// The inspector can write any number into the state of play, and the rules into an avatar that they move.
static r64 BoundedCoordinate(r64 Value) {
    return isnan((r32)Value) ? 0 : Clamp(Value, -2.0 * MAX_COORDINATE, 2.0 * MAX_COORDINATE);
}

board_camera CameraOfPlay(play_stage *Stage) {
    const level *Level = Stage->Writer.Level;
    const play_state *State = CameraStateOf(Level);
    const game_units *Units = &LayoutOf(Level, Table_Entities)->Units;
    const r64 *Cell = Units->CellSize;
    board_camera Camera = !State->HasCamera
                              ? DefaultCamera(Stage)
                              : (board_camera){{State->CameraCenter.X / Cell[0] + Units->Origin,
                                                State->CameraCenter.Y / Cell[1] + Units->Origin},
                                               SizeOfView(Level, (point){State->CameraSize.X / Cell[0],
                                                                         State->CameraSize.Y / Cell[1]})};
    Camera.Center = (point){BoundedCoordinate(Camera.Center.X), BoundedCoordinate(Camera.Center.Y)};
    return Camera;
}

void TabulaPlaySetCamera(const play_context *Play, tabula_camera Camera) {
    if (!Play || !isfinite(Camera.Center.X) || !isfinite(Camera.Center.Y) || !isfinite(Camera.Size.X) ||
        !isfinite(Camera.Size.Y))
        return;
    play_state *State = (play_state *)StageRow(&Play->Stage->Writes,
                                               WorldTable(Play->Level->Schema, World_PlayState), SINGLE_KEY);
    State->HasCamera = true;
    State->CameraCenter = Camera.Center;
    State->CameraSize = (v2){fabsf(Camera.Size.X), fabsf(Camera.Size.Y)};
}

tabula_camera TabulaPlayGetCamera(const play_context *Play) {
    if (!Play)
        return (tabula_camera){0};
    board_camera Camera = CameraOfPlay(Play->Stage);
    return CameraInGameUnits(Play->Level, Camera.Center, Camera.Size);
}
