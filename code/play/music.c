#include "play/music.h"

#include "level/layers.h"
#include "platform/platform.h"
#include "play/stage.h"

#define LONGEST_FADE 3600

void TabulaPlayMusic(const play_context *Play, tabula_music Music, r32 Volume) {
    stage *Stage = &Play->Stage->Writes;
    play_state *State =
        (play_state *)StageRow(Stage, WorldTable(Play->Level->Schema, World_PlayState), SINGLE_KEY);
    if (Stage->IsReadOnly)
        return;
    // The game may hold strings of the level, and the file's name may be one, so they must not move.
    PinPool(&Stage->Writer->Level->Pool);
    // The level's pool only grows, so a name is stored only when it changes.
    if (!TextsMatch(StringIn(Play->Level, State->Music), TextOf(Music.File)))
        StoreString(&Stage->Writer->Level->Pool, TextOf(Music.File), (u8 *)&State->Music);
    State->MusicVolume = Volume > 0 ? Minimum(Volume, 1) : 0;
    State->MusicFade = Music.FadeSeconds > 0 ? Minimum(Music.FadeSeconds, LONGEST_FADE) : 0;
    State->MusicPlaysOnce = Music.PlaysOnce != 0;
}

void FollowMusic(const level *Played) {
    if (!Played) {
        Platform()->PlayMusic((tabula_music){0}, 0);
        return;
    }
    const play_state *State =
        (const play_state *)FindRow(Played, WorldTable(Played->Schema, World_PlayState), SINGLE_KEY);
    Platform()->PlayMusic(
        (tabula_music){GetString(Played, State->Music), State->MusicFade, State->MusicPlaysOnce},
        State->MusicVolume);
}
