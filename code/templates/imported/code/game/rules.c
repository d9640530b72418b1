// A tick of play. So far it only moves the view over the level, so your own rules start here.
#include "game.h"

#define VIEW_CELLS 24    // How many the view is high at first, unless the level is smaller.
#define PAN_SPEED 0.015F // In heights of the view, each tick.
#define ZOOM_SPEED 1.02F

u32 ValueAt(const level *Level, const char *LayerName, v2 Pos) {
    tabula_layer_info Layer = TabulaGetLayer(Level, TabulaFindLayer(Level, LayerName));
    if (!Layer.ID)
        return 0;
    s32 X = (s32)floorf((Pos.X - Layer.Offset.X) / (r32)Layer.CellWidth);
    s32 Y = (s32)floorf((Pos.Y - Layer.Offset.Y) / (r32)Layer.CellHeight);
    const u16 *Value = TabulaFindCell(Level, Layer.ID, "", X, Y);
    return Value ? *Value : 0;
}

// Keeps one axis of the view inside the level, or centres it on a level that is smaller.
static r32 KeepInside(r32 Center, r32 ViewSize, s32 Start, s32 Size) {
    r32 Middle = (r32)Start + (r32)Size / 2, Room = fmaxf(0, ((r32)Size - ViewSize) / 2);
    return Size ? fmaxf(Middle - Room, fminf(Center, Middle + Room)) : Center;
}

static void MoveView(const play_context *Play) {
    tabula_rect Edges = TabulaGetLevelFrame(Play->Level).Rect;
    tabula_camera View = TabulaPlayGetCamera(Play);
    r32 Aspect = View.Size.X / View.Size.Y, Height = View.Size.Y;
    if (TabulaPlayGetArrival(Play).IsNew)
        Height = Edges.Height ? fminf(VIEW_CELLS * CELL_PIXELS, (r32)Edges.Height) : VIEW_CELLS * CELL_PIXELS;
    if (Play->Input.Actions & Action_ZoomIn && Height > 4 * CELL_PIXELS)
        Height /= ZOOM_SPEED;
    if (Play->Input.Actions & Action_ZoomOut && Height < 256 * CELL_PIXELS)
        Height *= ZOOM_SPEED;
    v2 Step = {Play->Input.Stick.X * PAN_SPEED * Height, Play->Input.Stick.Y * PAN_SPEED * Height};
    View.Size = (v2){Height * Aspect, Height};
    View.Center.X = KeepInside(View.Center.X + Step.X, View.Size.X, Edges.X, Edges.Width);
    View.Center.Y = KeepInside(View.Center.Y + Step.Y, View.Size.Y, Edges.Y, Edges.Height);
    TabulaPlaySetCamera(Play, View);
}

static void GoToNextLevel(const play_context *Play) {
    tabula_level_ref Next = TabulaNextLevel(Play->Level, TabulaThisLevel(Play->Level));
    TabulaPlayGoTo(Play, (tabula_level_link){.Level = Next ? Next : TabulaNextLevel(Play->Level, 0)});
}

// To change an entity, write to PlayChangeEntity(Play, ID). Play->Entities has all their IDs.
play_outcome Tick(const play_context *Play) {
    MoveView(Play);
    if (Play->Input.ActionsPressed & Action_NextLevel && TabulaCountLevels(Play->Level) > 1)
        GoToNextLevel(Play);
    return Play_Going;
}

const char *GetCaption(const game_context *Context) {
    return TabulaCountLevels(Context->Level) > 1 ? "Arrows: look around    Q, E: zoom    Space: next level"
                                                 : "Arrows: look around    Q, E: zoom";
}
