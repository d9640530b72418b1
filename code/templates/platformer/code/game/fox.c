// The player: running, jumping, and coming back after a mishap.
#include "foxlight.h"

// Three things make a jump feel fair. It still works just after the fox has run off a ledge ("coyote time").
// A press just before landing is remembered. And letting go early cuts the jump short.
#define COYOTE_TICKS 6
#define JUMP_WISH_TICKS 7
#define CUT_JUMP_GRAVITY 3 // Times the usual.

#define GROUND_GRIP 0.25F // The most that the speed changes in a tick.
#define AIR_GRIP 0.1875F
#define MAX_FALL_SPEED 5
#define HURT_TICKS 40

void LaunchFox(entity *Fox, r32 Speed, b32 CanCut) {
    Fox->Velocity.Y = -Speed;
    Fox->CanCutJump = CanCut;
    Fox->AirTicks = COYOTE_TICKS + 1;
    Fox->JumpWish = 0;
    Fox->Riding = 0;
}

void HurtFox(const play_context *Play, entity *Fox) {
    LaunchFox(Fox, 3.5F, false);
    Fox->Timer = HURT_TICKS;
    TabulaPlayChangeProgress(Play)->Mishaps++;
    EmitSound(Play, "sounds/hurt.wav");
}

// A fox that is hurt tumbles out of the picture, and then starts again.
static void Tumble(const play_context *Play, level_settings *Game, entity *Fox) {
    Fox->Velocity.Y += Play->State->Gravity;
    Fox->Pos.Y += Fox->Velocity.Y;
    if (--Fox->Timer == 0) {
        Fox->Pos = Game->Restart;
        Fox->Velocity = (v2){0, 0};
        Game->CameraY = Fox->Pos.Y;
    }
}

static void Run(const play_context *Play, entity *Fox, u32 Held) {
    r32 Direction = (Held & Action_Right ? 1.0F : 0.0F) - (Held & Action_Left ? 1.0F : 0.0F);
    if (Direction != 0)
        Fox->FacesLeft = Direction < 0;
    Fox->Velocity.X =
        Approach(Fox->Velocity.X, Direction * Play->State->RunSpeed, Fox->AirTicks ? AIR_GRIP : GROUND_GRIP);
    if (!MoveAcross(Play, Fox, Fox->Velocity.X))
        Fox->Velocity.X = 0;
}

static void Jump(const play_context *Play, entity *Fox, u32 Pressed) {
    if (Pressed & Action_Jump)
        Fox->JumpWish = JUMP_WISH_TICKS;
    else if (Fox->JumpWish)
        Fox->JumpWish--;
    if (Fox->JumpWish && Fox->AirTicks <= COYOTE_TICKS) {
        LaunchFox(Fox, Play->State->JumpSpeed, true);
        EmitSound(Play, "sounds/jump.wav");
    }
}

static void Fall(const play_context *Play, entity *Fox, u32 Held) {
    b32 IsCut = Fox->CanCutJump && Fox->Velocity.Y < 0 && !(Held & Action_Jump);
    r32 Speed =
        fminf(Fox->Velocity.Y + Play->State->Gravity * (IsCut ? CUT_JUMP_GRAVITY : 1), MAX_FALL_SPEED);
    Fox->Riding = 0;
    b32 IsFree = Speed < 0 ? MoveUp(Play, Fox, -Speed) : MoveDown(Play, Fox, Speed);
    Fox->Velocity.Y = IsFree ? Speed : 0;
    Fox->AirTicks = IsFree || Speed < 0 ? Fox->AirTicks + 1 : 0;
    if (!IsFree && Speed > 4)
        SpawnEffect(Play, Entity_Puff, (v2){Fox->Pos.X, Fox->Pos.Y + 6});
}

static b32 IsInDanger(const level *Level, const entity *Fox) {
    tabula_rect Edges = TabulaGetLevelFrame(Level).Rect;
    r32 Belly = Fox->Pos.Y - CELL / 2.0F;
    return IsGroundAt(Level, Fox->Pos.X, Belly, Ground_Spikes) ||
           IsGroundAt(Level, Fox->Pos.X, Belly, Ground_Pool) ||
           (Edges.Height && TopOf(Fox) > (r32)(Edges.Y + Edges.Height));
}

void UpdateFox(const play_context *Play, level_settings *Game, entity *Fox) {
    if (Fox->Timer) {
        Tumble(Play, Game, Fox);
        return;
    }
    const entity *Lift = FindEntity(Play->Level, Fox->Riding);
    if (Lift) {
        Fox->Pos.Y = TopOf(Lift);
        MoveAcross(Play, Fox, Lift->Velocity.X);
    }
    play_input Input = Game->Exit ? (play_input){0} : Play->Input;
    Run(Play, Fox, Input.Actions);
    Jump(Play, Fox, Input.ActionsPressed);
    Fall(Play, Fox, Input.Actions);
    if (IsInDanger(Play->Level, Fox))
        HurtFox(Play, Fox);
}
