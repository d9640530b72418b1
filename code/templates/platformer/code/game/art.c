// How the entities look. (0, 0) is the middle of the one being drawn. The ground and the sky need no code:
// they are layers of the level.
#include "sprites.h"

// The game hides the chunks behind a rule layer's tiles. These boxes are for the palette and for new levels.
void DrawGround(const game_context *Context, const chunk *Chunk, s32 X, s32 Y) {
    static const color Colors[] = {[Ground_Rock] = {147, 96, 63, 255},
                                   [Ground_Plank] = {224, 176, 112, 255},
                                   [Ground_Spikes] = {216, 224, 240, 255},
                                   [Ground_Pool] = {53, 133, 200, 255}};
    static const v2 Spike[] = {{-6, 8}, {0, 0}, {6, 8}};
    shape_style Style = {.Fill = Colors[Chunk->Type]};
    (void)X, (void)Y;
    if (Chunk->Type == Ground_Spikes)
        DrawPolygon(Context->Canvas, Spike, ArrayCount(Spike), Style);
    else if (Chunk->Type == Ground_Plank)
        DrawBox(Context->Canvas, (v2){0, -6}, (v2){CELL, 4}, Style);
    else if (Chunk->Type == Ground_Pool)
        DrawBox(Context->Canvas, (v2){0, 3}, (v2){CELL, 10}, Style);
    else
        DrawBox(Context->Canvas, (v2){0, 0}, (v2){CELL, CELL}, Style);
}

// Nothing moves while a level is edited.
static s32 CountFrames(const game_context *Context, double FramesPerSecond) {
    return Context->IsPlaying ? (s32)(Context->Seconds * FramesPerSecond) : 0;
}

// Stands a picture on the entity's feet. All pictures face right.
static void DrawStanding(canvas *Canvas, const entity *Entity, tabula_image Image) {
    Image.Flips = Entity->FacesLeft ? TabulaFlip_X : 0;
    DrawAtOwnSize(Canvas, (v2){0, (Entity->Dim.Y - (r32)Image.Height) / 2}, Image);
}

static void DrawGlow(canvas *Canvas, v2 Center, r32 Size) {
    tabula_image Glow = FrameOf(GlowSprite, 0);
    Glow.Tint = Gold;
    TabulaDrawImage(Canvas, Center, (v2){Size, Size}, Glow);
}

static tabula_image PoseFox(const game_context *Context, const entity *Fox) {
    if (Fox->Timer) {
        tabula_image Hurt = FrameOf(FoxHurt, 0);
        Hurt.Degrees = (r32)Fox->Timer * 18;
        return Hurt;
    }
    if (Fox->AirTicks)
        return FrameOf(FoxLeaping, Fox->Velocity.Y > 0);
    if (Fox->Velocity.X != 0)
        return FrameOf(FoxRunning, (s32)((Fox->FacesLeft ? 1e6F - Fox->Pos.X : 1e6F + Fox->Pos.X) / 7));
    return FrameOf(FoxStanding, CountFrames(Context, 4));
}

// The bars slide up into the ceiling, so a bar at the top is cut short.
static void DrawGate(canvas *Canvas, const entity *Gate) {
    s32 Showing = (s32)((1 - Gate->Raised) * (Gate->Dim.Y - 4)) + 4;
    for (s32 Bottom = Showing; Bottom > 0; Bottom -= CELL) {
        tabula_image Bars = FrameOf(GateSprite, 0);
        if (Bottom < CELL) {
            Bars.Y += CELL - Bottom;
            Bars.Height = Bottom;
        }
        r32 Height = (r32)Bars.Height;
        TabulaDrawImage(Canvas, (v2){0, (r32)Bottom - (Height + Gate->Dim.Y) / 2}, (v2){Gate->Dim.X, Height},
                        Bars);
    }
}

// A trigger that only shows a text is not seen. Its sign is a tile of the scenery.
static void DrawTrigger(const game_context *Context, const entity *Trigger) {
    const entity_ref *Gates = GetListItems(Context->Level, Trigger->Opens);
    const entity *Gate = Trigger->Opens.Count ? FindEntity(Context->Level, Gates[0]) : NULL;
    if (Gate || !Trigger->Says.Count)
        DrawStanding(Context->Canvas, Trigger, FrameOf(SwitchSprite, Gate && Gate->IsOn));
}

static void DrawBeacon(const game_context *Context, const entity *Beacon) {
    v2 Flame = {0, Beacon->Dim.Y / 2 - 40};
    if (Beacon->IsOn) {
        DrawGlow(Context->Canvas, (v2){0, Flame.Y + 6}, Limit((r32)Beacon->Timer * 4, 0, 132));
        DrawAtOwnSize(Context->Canvas, Flame, FrameOf(FlameSprite, CountFrames(Context, 10)));
    }
    DrawStanding(Context->Canvas, Beacon, FrameOf(BeaconSprite, 0));
}

// The picture of an entity that needs only one.
static tabula_image ChoosePicture(const game_context *Context, const entity *Entity) {
    s32 EffectFrame = (PUFF_TICKS - Entity->Timer) * PuffSprite.FrameCount / PUFF_TICKS;
    switch (Entity->Type) {
    case Entity_Fox: return PoseFox(Context, Entity);
    case Entity_Coin: return FrameOf(CoinSprite, CountFrames(Context, 7));
    case Entity_Beetle: return FrameOf(BeetleSprite, CountFrames(Context, 6));
    case Entity_Bat: return FrameOf(BatSprite, CountFrames(Context, 10));
    case Entity_Mushroom: return FrameOf(MushroomSprite, Entity->Timer > 0);
    case Entity_Lantern: return FrameOf(LanternSprite, Entity->IsOn);
    case Entity_Door: return FrameOf(DoorSprite, 0);
    case Entity_Puff: return FrameOf(PuffSprite, EffectFrame);
    case Entity_Sparkle: return FrameOf(SparkleSprite, EffectFrame);
    default: return FrameOf(StopSprite, 0);
    }
}

void DrawEntity(const game_context *Context, const entity *Entity) {
    canvas *Canvas = Context->Canvas;
    if (Entity->Type == Entity_Lantern && Entity->IsOn)
        DrawGlow(Canvas, (v2){3, Entity->Dim.Y / 2 - 18}, 44);

    if (Entity->Type == Entity_Gate)
        DrawGate(Canvas, Entity);
    else if (Entity->Type == Entity_Trigger)
        DrawTrigger(Context, Entity);
    else if (Entity->Type == Entity_Beacon)
        DrawBeacon(Context, Entity);
    else if (Entity->Type == Entity_Lift)
        DrawAtOwnSize(Canvas, (v2){0, 4 - Entity->Dim.Y / 2}, FrameOf(LiftSprite, 0));
    else if (Entity->Type != Entity_Stop || !Context->IsPlaying)
        DrawStanding(Canvas, Entity, ChoosePicture(Context, Entity));
}

// Shows the designer how far a trigger reaches.
void DrawGuides(const game_context *Context, const entity *Entity, b32 IsSelected) {
    if (Entity->Type == Entity_Trigger && !IsSelected && !Context->IsPlaying)
        DrawBox(Context->Canvas, (v2){0, 0}, Entity->Dim, (shape_style){{255, 216, 74, 40}, Gold, 0.5F, 2});
}

// Higher numbers are in front.
s32 GetDepth(const entity *Entity) {
    if (Entity->Type == Entity_Fox)
        return 2;
    return Entity->Type == Entity_Door || Entity->Type == Entity_Trigger || Entity->Type == Entity_Stop ? 0
                                                                                                        : 1;
}
