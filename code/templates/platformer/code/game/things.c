// Everything but the fox: what each thing does by itself, and what it does when the fox touches it.
#include "foxlight.h"

#define STOMP_BOUNCE 5.5F
#define MUSHROOM_BOUNCE 7.75F
#define MUSHROOM_TICKS 12
#define GATE_TICKS 12 // To open or shut.

// A gate never shuts on the fox.
static void UpdateGate(const play_context *Play, entity *Gate, const entity *Fox) {
    b32 IsHeldUp = Gate->Timer == 1 && Touch(Gate, Fox);
    if (Gate->Timer && !IsHeldUp && --Gate->Timer == 0) {
        Gate->IsOn = false;
        EmitSound(Play, "sounds/stomp.wav");
    }
    Gate->Raised = Approach(Gate->Raised, Gate->IsOn ? 1 : 0, 1.0F / GATE_TICKS);
}

// Thing is read only. PlayChangeEntity gives the same entity to write to.
void UpdateThing(const play_context *Play, const entity *Thing, const entity *Fox) {
    switch (Thing->Type) {
    case Entity_Beetle:
    case Entity_Bat:
    case Entity_Lift: FollowRoute(Play->Level, PlayChangeEntity(Play, Thing->ID)); break;
    case Entity_Gate: UpdateGate(Play, PlayChangeEntity(Play, Thing->ID), Fox); break;
    case Entity_Trigger:
        if (Thing->IsOn && !Touch(Thing, Fox))
            PlayChangeEntity(Play, Thing->ID)->IsOn = false;
        break;
    case Entity_Door: // It stays shut behind a fox that has arrived there, or that a mishap puts back there.
        if (Fox->Timer || !Touch(Thing, Fox))
            PlayChangeEntity(Play, Thing->ID)->IsOn = !Fox->Timer;
        break;
    case Entity_Mushroom:
        if (Thing->Timer)
            PlayChangeEntity(Play, Thing->ID)->Timer--;
        break;
    case Entity_Puff:
    case Entity_Sparkle:
        if (--PlayChangeEntity(Play, Thing->ID)->Timer <= 0)
            PlayDespawn(Play, Thing->ID);
        break;
    default: break;
    }
}

static void MeetEnemy(const play_context *Play, const entity *Enemy, entity *Fox) {
    b32 CameFromAbove = Fox->AirTicks && Fox->Pos.Y - Fox->Velocity.Y < Enemy->Pos.Y - Enemy->Dim.Y / 3;
    if (!CameFromAbove) {
        HurtFox(Play, Fox);
        return;
    }
    LaunchFox(Fox, STOMP_BOUNCE, true);
    PlayDespawn(Play, Enemy->ID);
    SpawnEffect(Play, Entity_Puff, Enemy->Pos);
    EmitSound(Play, "sounds/stomp.wav");
}

static void PressTrigger(const play_context *Play, entity *Trigger) {
    const entity_ref *Gates = GetListItems(Play->Level, Trigger->Opens);
    for (u32 Index = 0; Index < Trigger->Opens.Count; Index++) {
        entity *Gate = PlayChangeEntity(Play, Gates[Index]);
        if (Gate) {
            Gate->IsOn = true;
            Gate->Timer = Trigger->Seconds * TICKS_PER_SECOND;
        }
    }
    if (Trigger->Opens.Count && !Trigger->IsOn)
        EmitSound(Play, "sounds/switch.wav");
    Trigger->IsOn = true;
}

static void Light(const play_context *Play, const entity *Lamp, const char *Sound) {
    if (Lamp->IsOn)
        return;
    PlayChangeEntity(Play, Lamp->ID)->IsOn = true;
    SpawnEffect(Play, Entity_Sparkle, (v2){Lamp->Pos.X, Lamp->Pos.Y - CELL});
    EmitSound(Play, Sound);
}

void MeetThing(const play_context *Play, level_settings *Game, const entity *Thing, entity *Fox) {
    switch (Thing->Type) {
    case Entity_Coin:
        Game->Coins++;
        PlayDespawn(Play, Thing->ID);
        SpawnEffect(Play, Entity_Sparkle, Thing->Pos);
        EmitSound(Play, "sounds/coin.wav");
        break;
    case Entity_Beetle:
    case Entity_Bat: MeetEnemy(Play, Thing, Fox); break;
    case Entity_Mushroom:
        if (Fox->Velocity.Y >= 0) {
            LaunchFox(Fox, MUSHROOM_BOUNCE, false);
            PlayChangeEntity(Play, Thing->ID)->Timer = MUSHROOM_TICKS;
            EmitSound(Play, "sounds/spring.wav");
        }
        break;
    case Entity_Trigger: PressTrigger(Play, PlayChangeEntity(Play, Thing->ID)); break;
    case Entity_Lantern:
        Game->Restart = Thing->Pos;
        Light(Play, Thing, "sounds/chime.wav");
        break;
    case Entity_Door:
        if (Thing->To.Level && Thing->IsOn) {
            Game->Exit = Thing->ID;
            EmitSound(Play, "sounds/chime.wav");
        }
        break;
    case Entity_Beacon:
        Game->Exit = Thing->ID;
        Light(Play, Thing, "sounds/win.wav");
        break;
    default: break;
    }
}
