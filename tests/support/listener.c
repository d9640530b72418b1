#include "support/listener.h"

#include "support/testing.h"

#include <stdio.h>

static u32 SoundCount;
static b32 AreSoundsPaused;
static char HeardMusic[64];

static void NotePlay(const char *File, r32 Volume) {
    (void)File, (void)Volume;
    SoundCount++;
}

static void NotePause(b32 IsPaused) {
    AreSoundsPaused = IsPaused;
}

static void NoteMusic(tabula_music Music, r32 Volume) {
    snprintf(HeardMusic, sizeof(HeardMusic), "%s at %g%s", TextOf(Music.File).Size ? Music.File : "silence",
             (r64)Volume, Music.PlaysOnce ? " once" : "");
}

static void NoteStop(void) {
    SoundCount = 0;
    AreSoundsPaused = false;
}

void ListenToSounds(void) {
    static platform_api Api;
    Api = *Platform();
    Api.PlaySound = NotePlay;
    Api.PlayMusic = NoteMusic;
    Api.PauseSounds = NotePause;
    Api.StopSounds = NoteStop;
    UsePlatform(&Api);
    NoteStop();
}

const char *SoundsNow(void) {
    return Format("%u %s", SoundCount, AreSoundsPaused ? "paused" : "playing");
}

const char *MusicNow(void) {
    return HeardMusic;
}

play_outcome TickWithSound(const play_context *Play) {
    if (Play->Input.Pressed & PlayInput_Action)
        PlayEmitSound(Play, "a.wav", 1);
    if (Play->Input.Held & PlayInput_Second)
        TabulaPlayMusic(Play, (tabula_music){"tune.ogg", NAN, true}, 7);
    return Play_Going;
}
