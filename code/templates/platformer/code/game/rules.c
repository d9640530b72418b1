// One tick of play. All that changes is in the level or in the progress, so the editor can show and rewind
// it.
#include "foxlight.h"

#define CAMERA_LEAD 28   // How far it looks ahead of the fox,
#define CAMERA_ABOVE 34  // and above it.
#define CAMERA_SLACK 72  // How high a jump may go before it follows.
#define BEACON_TICKS 110 // From lighting the beacon to the last menu.

// The fox is already at the door that it came through.
static void BeginLevel(const play_context *Play, level_settings *Game) {
    for (u32 Index = 0; Index < Play->EntityCount; Index++) {
        const entity *Entity = FindEntity(Play->Level, Play->Entities[Index]);
        if (Entity->Type == Entity_Fox) {
            Game->Fox = Entity->ID;
            Game->Restart = Entity->Pos;
            Game->CameraY = Entity->Pos.Y;
        }
    }
}

// The level's coins and time count only now, as Continue starts a level from its beginning.
static void FinishLevel(const play_context *Play, level_settings *Game, tabula_level_link Next) {
    progress *Progress = TabulaPlayChangeProgress(Play);
    Progress->Resume = Next;
    Progress->CoinsFound += Game->Coins;
    Progress->CoinsMissed += (s32)TabulaCountEntities(Play->Level, Entity_Coin);
    Progress->TicksSpent += Game->Ticks;
    TabulaPlaySave(Play);
}

static void Leave(const play_context *Play, level_settings *Game, entity *Exit) {
    if (Exit->Type == Entity_Door && Game->Brightness == 0) {
        FinishLevel(Play, Game, Exit->To);
        TabulaPlayGoTo(Play, Exit->To);
    } else if (Exit->Type == Entity_Beacon && ++Exit->Timer == BEACON_TICKS) {
        FinishLevel(Play, Game, (tabula_level_link){0});
        Game->Menu = Menu_Ending;
    }
}

// The screen goes dark at a door, and at the end of a tumble.
static void UpdateFade(level_settings *Game, const entity *Fox, const entity *Exit) {
    b32 Darkens = (Exit && Exit->Type == Entity_Door) || (Fox->Timer && Fox->Timer <= FADE_TICKS);
    Game->Brightness = (s32)Approach((r32)Game->Brightness, Darkens ? 0 : FADE_TICKS, 1);
}

static r32 KeepViewInside(r32 Center, r32 ViewSize, s32 Start, s32 Size) {
    return Size ? Limit(Center, (r32)Start + ViewSize / 2, (r32)(Start + Size) - ViewSize / 2) : Center;
}

static void UpdateCamera(const play_context *Play, level_settings *Game, const entity *Fox) {
    r32 Y = Fox->AirTicks ? Limit(Game->CameraY, Fox->Pos.Y, Fox->Pos.Y + CAMERA_SLACK) : Fox->Pos.Y;
    if (!Fox->Timer)
        Game->CameraY += (Y - Game->CameraY) * (Fox->AirTicks ? 0.25F : 0.08F);
    Game->CameraLead = Approach(Game->CameraLead, Fox->FacesLeft ? -CAMERA_LEAD : CAMERA_LEAD, 0.5F);

    // The lead is a whole number of pixels, so that the fox does not jitter on the screen.
    v2 Center = {Fox->Pos.X + roundf(Game->CameraLead), Game->CameraY - CAMERA_ABOVE};
    tabula_rect Edges = TabulaGetLevelFrame(Play->Level).Rect;
    Center.X = KeepViewInside(Center.X, SCREEN_WIDTH, Edges.X, Edges.Width);
    Center.Y = KeepViewInside(Center.Y, SCREEN_HEIGHT, Edges.Y, Edges.Height);
    TabulaPlaySetCamera(Play, (tabula_camera){.Center = Center});
}

// Music that is playing already goes on, also from one level to the next.
static void UpdateMusic(const play_context *Play, const level_settings *Game) {
    tabula_music Music = {.File = Game->Music.Count ? GetString(Play->Level, Game->Music) : NULL,
                          .FadeSeconds = 1};
    TabulaPlayMusic(Play, Music, (r32)TabulaGetProgress(Play->Level)->MusicVolume / MAX_VOLUME);
}

// Lifts move before the fox, so that they can carry it.
static void UpdateEntities(const play_context *Play, level_settings *Game, entity *Fox) {
    for (u32 Index = 0; Index < Play->EntityCount; Index++)
        UpdateThing(Play, FindEntity(Play->Level, Play->Entities[Index]), Fox);
    UpdateFox(Play, Game, Fox);
    for (u32 Index = 0; Index < Play->EntityCount && !Fox->Timer && !Game->Exit; Index++) {
        const entity *Thing = FindEntity(Play->Level, Play->Entities[Index]);
        if (Touch(Thing, Fox))
            MeetThing(Play, Game, Thing, Fox);
    }
}

play_outcome Tick(const play_context *Play) {
    level_settings *Game = PlayChangeSettings(Play);
    if (!Game->Fox)
        BeginLevel(Play, Game);
    entity *Fox = PlayChangeEntity(Play, Game->Fox), *Exit = PlayChangeEntity(Play, Game->Exit);
    if (!Fox)
        return Play_Going; // The Problems panel says that the level needs one.

    UpdateMusic(Play, Game);
    if (Game->Menu == Menu_None && !Exit && (Play->Input.ActionsPressed & Action_Pause))
        Game->Menu = Menu_Pause;
    UpdateFade(Game, Fox, Exit);
    if (Game->Menu == Menu_None) {
        Game->Ticks++;
        UpdateEntities(Play, Game, Fox);
        if (Exit)
            Leave(Play, Game, Exit);
    }
    UpdateCamera(Play, Game, Fox);
    return Play_Going;
}
