// One sixtieth of a second of play. All that changes is in the level, so the editor can show and rewind it.
#include "bricks.h"

#include <math.h>

#define PADDLE_SPEED 15 // In cells a second.
#define CAPSULE_SPEED 4
#define BURST_SECONDS 0.3F
#define BALL_STEPS 4 // In a tick, so that a fast ball skips nothing.

static entity *Spawn(const play_context *Play, entity_type Type, v2 Pos, v2 Dim) {
    entity *Entity = PlaySpawn(Play);
    Entity->Type = Type;
    Entity->Pos = Pos;
    Entity->Dim = Dim;
    return Entity;
}

static b32 Touch(const entity *A, const entity *B) {
    return 2 * fabsf(A->Pos.X - B->Pos.X) < A->Dim.X + B->Dim.X &&
           2 * fabsf(A->Pos.Y - B->Pos.Y) < A->Dim.Y + B->Dim.Y;
}

// The court reaches around all chunks and down past the paddle. A level without a paddle gets one.
static void SetUpCourt(const play_context *Play, level_settings *Game) {
    v2 Min = {0, 0}, Max = {12, 5};
    for (u32 Index = 0; Index < Play->ChunkCount; Index++) {
        v2 Cell = {(r32)Play->Chunks[Index].X, (r32)Play->Chunks[Index].Y};
        Min = Index ? (v2){fminf(Min.X, Cell.X), fminf(Min.Y, Cell.Y)} : Cell;
        Max = Index ? (v2){fmaxf(Max.X, Cell.X), fmaxf(Max.Y, Cell.Y)} : Cell;
    }
    const entity *Paddle = NULL;
    for (u32 Index = 0; Index < Play->EntityCount; Index++)
        if (FindEntity(Play->Level, Play->Entities[Index])->Type == Entity_Paddle)
            Paddle = FindEntity(Play->Level, Play->Entities[Index]);
    if (!Paddle)
        Paddle = Spawn(Play, Entity_Paddle, (v2){(Min.X + Max.X) / 2, Max.Y + 5}, (v2){2.5F, 0.4F});
    Game->Paddle = Paddle->ID;
    Game->CourtMin = (v2){Min.X - 0.5F, Min.Y - 0.5F};
    Game->CourtMax = (v2){Max.X + 0.5F, fmaxf(Max.Y, Paddle->Pos.Y) + 0.5F};
}

static void HitBrick(const play_context *Play, level_settings *Game, entity *Brick) {
    if (ShellsLeft(Brick)) {
        Game->Score += ((const s32 *)GetListItems(Play->Level, Brick->Shells))[Brick->Hits++];
        PlayEmitSound(Play, "sounds/bounce.wav", 0.8F);
        return;
    }
    Game->Score += Brick->Points;
    Brick->Burst = PLAY_TICK_SECONDS;
    if (Brick->Holds != Prize_Nothing)
        Spawn(Play, Entity_Capsule, Brick->Pos, (v2){0.9F, 0.5F})->Holds = Brick->Holds;
    PlayEmitSound(Play, "sounds/break.wav", 0.7F);
}

// Moves the ball along one axis, or turns it around if something is in the way.
static void MoveBallAlong(const play_context *Play, level_settings *Game, entity *Ball, r32 *Pos,
                          r32 *Heading) {
    r32 Before = *Pos, Radius = Ball->Dim.X / 2;
    *Pos += *Heading / hypotf(Ball->Heading.X, Ball->Heading.Y) * Play->State->BallSpeed * PLAY_TICK_SECONDS /
            BALL_STEPS;
    *Pos += copysignf(Radius, *Heading);
    v2 Nose = Ball->Pos;
    *Pos -= copysignf(Radius, *Heading);
    const chunk *Chunk = FindChunk(Play->Level, (s32)lroundf(Nose.X), (s32)lroundf(Nose.Y));
    b32 IsBlocked = Nose.X < Game->CourtMin.X || Nose.X > Game->CourtMax.X || Nose.Y < Game->CourtMin.Y ||
                    (Chunk && Chunk->Type == Ground_Steel);
    if (IsBlocked)
        PlayEmitSound(Play, "sounds/bounce.wav", 0.3F);
    for (u32 Index = 0; !IsBlocked && Index < Play->EntityCount; Index++) {
        const entity *Other = FindEntity(Play->Level, Play->Entities[Index]);
        IsBlocked = IsBrick(Other) && Other->Burst == 0 && Touch(Ball, Other);
        if (IsBlocked)
            HitBrick(Play, Game, PlayChangeEntity(Play, Other->ID));
    }
    if (IsBlocked) {
        *Pos = Before;
        *Heading = -*Heading;
    }
}

static void MoveBall(const play_context *Play, level_settings *Game, entity *Ball, const entity *Paddle) {
    if (Ball->Heading.X == 0 && Ball->Heading.Y == 0) {
        Ball->Pos = (v2){Paddle->Pos.X, Paddle->Pos.Y - (Paddle->Dim.Y + Ball->Dim.Y) / 2};
        v2 Serve = ServeHeading(Paddle);
        if ((Play->Input.Pressed & PlayInput_Action) || Play->State->Autopilot)
            Ball->Heading = (v2){Play->Input.Stick.X < 0 ? -Serve.X : Serve.X, Serve.Y};
        return;
    }
    for (u32 Step = 0; Step < BALL_STEPS; Step++) {
        MoveBallAlong(Play, Game, Ball, &Ball->Pos.X, &Ball->Heading.X);
        MoveBallAlong(Play, Game, Ball, &Ball->Pos.Y, &Ball->Heading.Y);
    }
    // The further from the paddle's middle, the flatter the bounce.
    if (Ball->Heading.Y > 0 && Touch(Ball, Paddle)) {
        Ball->Heading = (v2){3 * (Ball->Pos.X - Paddle->Pos.X) / Paddle->Dim.X, -1};
        PlayEmitSound(Play, "sounds/bounce.wav", 0.8F);
    }
    if (Ball->Pos.Y > Game->CourtMax.Y + 1)
        PlayDespawn(Play, Ball->ID);
}

static void MoveCapsule(const play_context *Play, level_settings *Game, entity *Capsule, entity *Paddle) {
    Capsule->Pos.Y += CAPSULE_SPEED * PLAY_TICK_SECONDS;
    b32 IsCaught = Touch(Capsule, Paddle);
    if (IsCaught || Capsule->Pos.Y > Game->CourtMax.Y + 1)
        PlayDespawn(Play, Capsule->ID);
    if (!IsCaught)
        return;
    PlayEmitSound(Play, "sounds/prize.wav", 0.7F);
    Game->Lives += Capsule->Holds == Prize_Life;
    Paddle->Dim.X += Capsule->Holds == Prize_Wide ? 1.0F : 0.0F;
    for (s32 Side = -1; Capsule->Holds == Prize_Split && Side <= 1; Side += 2)
        Spawn(Play, Entity_Ball, Paddle->Pos, (v2){0.4F, 0.4F})->Heading = (v2){0.6F * (r32)Side, -1};
}

// The autopilot aims off centre, by an amount that varies with the score, so that the ball never loops.
static void MovePaddle(const play_context *Play, const level_settings *Game, entity *Paddle,
                       const entity *Ball) {
    r32 Push = Play->Input.Stick.X, Half = Paddle->Dim.X / 2;
    if (Play->State->Autopilot && Ball) {
        r32 Aim = Ball->Pos.X + 0.7F * sinf((r32)Game->Score + 5 * Ball->Pos.X);
        Push = fmaxf(-1, fminf(4 * (Aim - Paddle->Pos.X), 1));
    }
    r32 X = Paddle->Pos.X + Push * PADDLE_SPEED * PLAY_TICK_SECONDS;
    Paddle->Pos.X = fmaxf(Game->CourtMin.X + Half, fminf(X, Game->CourtMax.X - Half));
}

play_outcome Tick(const play_context *Play) {
    level_settings *Game = PlayChangeSettings(Play);
    b32 IsFirstTick = !Game->Paddle;
    if (!FindEntity(Play->Level, Game->Paddle))
        SetUpCourt(Play, Game);
    entity *Paddle = PlayChangeEntity(Play, Game->Paddle);
    const entity *LowestBall = NULL;
    u32 BrickCount = 0;
    for (u32 Index = 0; Index < Play->EntityCount; Index++) {
        const entity *Entity = FindEntity(Play->Level, Play->Entities[Index]);
        BrickCount += IsBrick(Entity) ? 1 : 0;
        if (Entity->Type == Entity_Capsule)
            MoveCapsule(Play, Game, PlayChangeEntity(Play, Entity->ID), Paddle);
        if (Entity->Type == Entity_Ball) {
            MoveBall(Play, Game, PlayChangeEntity(Play, Entity->ID), Paddle);
            LowestBall = !LowestBall || Entity->Pos.Y > LowestBall->Pos.Y ? Entity : LowestBall;
        }
        if (Entity->Burst >= 1)
            PlayDespawn(Play, Entity->ID);
        else if (Entity->Burst > 0)
            PlayChangeEntity(Play, Entity->ID)->Burst += PLAY_TICK_SECONDS / BURST_SECONDS;
    }
    MovePaddle(Play, Game, Paddle, LowestBall);
    if (!BrickCount) {
        PlayEmitSound(Play, "sounds/win.wav", 0.8F);
        return Play_Won;
    }
    if (!LowestBall && !IsFirstTick) {
        PlayEmitSound(Play, "sounds/miss.wav", 0.8F);
        if (--Game->Lives <= 0)
            return Play_Lost;
    }
    if (!LowestBall)
        MoveBall(Play, Game, Spawn(Play, Entity_Ball, Paddle->Pos, (v2){0.4F, 0.4F}), Paddle);
    return Play_Going;
}
