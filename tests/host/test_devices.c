// Sound, through SDL's disk driver, and game controllers, through its virtual joysticks.
#include "host/sdl/audio.h"
#include "support/programs.h"

#include <stdlib.h>

static const char *FindSandbox(known_folder Folder) {
    (void)Folder;
    return InSandbox("");
}

// Writes half a second of mono sound in which every sample has the same value.
static const char *PutWave(const char *Name, u32 Rate, s16 Level) {
    const u32 Size = Rate / 2 * 2;
    const u32 Header[] = {0x46464952, 36 + Size, 0x45564157, 0x20746D66, 16,  0x10001,
                          Rate,       Rate * 2,  0x100002,   0x61746164, Size};
    buffer Bytes = {0};
    AppendText(&Bytes, (text){(const char *)Header, sizeof(Header)});
    for (u32 Index = 0; Index < Size / 2; Index++)
        AppendText(&Bytes, (text){(const char *)&Level, sizeof(Level)});
    PutFile(Name, BufferText(&Bytes));
    FreeBuffer(&Bytes);
    return Name;
}

// The test's folder also becomes the data folder. A null leaves the choice of driver to the host.
static void UseSoundDriver(const char *Name) {
    static platform_api Api;
    Api = *Platform();
    Api.Files.KnownFolder = FindSandbox;
    UsePlatform(&Api);
    assert_int_equal(Name ? setenv("SDL_AUDIODRIVER", Name, 1) : unsetenv("SDL_AUDIODRIVER"), 0);
    setenv("SDL_DISKAUDIOFILE", InSandbox("heard.raw"), 1);
    setenv("SDL_DISKAUDIODELAY", "5", 1);
}

static u32 CountFramesNear(s32 Level) {
    text Heard = FileExists("heard.raw") ? GetFile("heard.raw") : Literal("");
    u32 Count = 0;
    for (size_t At = 0; At + 4 <= Heard.Size; At += 4) {
        s16 Frame[2];
        memcpy(Frame, Heard.Data + At, sizeof(Frame));
        Count += abs(Frame[0] - Level) <= 40 && Frame[0] == Frame[1];
    }
    return Count;
}

static void AwaitFrames(s32 Level, u32 Count) {
    for (u32 Try = 0; Try < 1000 && CountFramesNear(Level) < Count; Try++)
        SDL_Delay(20);
    assert_in_range(CountFramesNear(Level), Count, UINT32_MAX);
}

TEST(SoundsOverlapAtTheirVolumesAndClip) {
    UseSoundDriver("disk");
    const char *Low = PutWave("low.wav", SOUND_RATE, 1000), *High = PutWave("high.wav", SOUND_RATE, 8000);
    Platform()->PlaySound(Low, 0);
    assert_false(SDL_WasInit(SDL_INIT_AUDIO));
    Platform()->PlaySound(Low, 1);
    Platform()->PlaySound(High, 0.5F);
    AwaitFrames(5000, 1000);
    for (u32 Count = 0; Count < 2 * MAX_VOICES; Count++)
        Platform()->PlaySound(High, 7);
    AwaitFrames(INT16_MAX, 1000);
}

TEST(ASoundKeepsItsLengthAndFollowsItsFile) {
    UseSoundDriver("disk");
    const char *File = PutWave("a.wav", 22050, 3000);
    Platform()->PlaySound(File, 1);
    AwaitFrames(3000, SOUND_RATE / 2 - 100);
    Platform()->PlaySound(PutWave("a.wav", SOUND_RATE, -6000), 1);
    AwaitFrames(-6000, SOUND_RATE / 2);
    assert_in_range(CountFramesNear(3000), 0, SOUND_RATE / 2);

    problem Problem;
    PutFile("a.wav", Literal("RIFF"));
    Platform()->PlaySound(File, 1);
    assert_true(TakeSoundProblem(&Problem));
    assert_contains(Problem.Text, "a.wav: cannot play it as a WAV file");
    AwaitFrames(-6000, SOUND_RATE);
}

// A sound's own sample value is heard only while the other sounds are silent.
TEST(APauseHoldsSoundsAndAStopEndsThem) {
    UseSoundDriver("disk");
    setenv("SDL_DISKAUDIODELAY", "20", 1);
    const char *Low = PutWave("low.wav", SOUND_RATE, 1000), *High = PutWave("high.wav", SOUND_RATE, 8000);
    Platform()->PlaySound(Low, 1);
    Platform()->PauseSounds(true);
    Platform()->PlaySound(High, 1);
    Platform()->PauseSounds(true);
    AwaitFrames(8000, SOUND_RATE / 2);
    PollSounds(Platform()->Seconds() + 100 * SOUND_LINGER_SECONDS);
    Platform()->PauseSounds(false);
    AwaitFrames(1000, SOUND_RATE / 2);

    Platform()->PlaySound(High, 1);
    Platform()->StopSounds();
    Platform()->PlaySound(High, 0.5F);
    AwaitFrames(4000, SOUND_RATE / 2);
}

// Mixes without a device, so that each sample is known. Returns the left channel's.
static const s16 *MixSeconds(track *Track, r32 Seconds) {
    static s16 Samples[2 * SOUND_RATE * SOUND_CHANNELS];
    u32 Count = (u32)(Seconds * SOUND_RATE);
    memset(Samples, 0, sizeof(Samples));
    MixTrack(Track, Samples, Count);
    for (size_t Frame = 0; Frame < Count; Frame++)
        Samples[Frame] = Samples[Frame * SOUND_CHANNELS];
    return Samples;
}

static track *StartTrack(const char *Path, b32 Loops, r32 FadeSeconds) {
    problem Problem;
    track *Track = OpenTrack(Path, Loops, &Problem);
    assert_non_null(Track);
    Track->Volume = 0.5F;
    FadeTrack(Track, true, FadeSeconds);
    return Track;
}

TEST(MusicFadesInLoopsWithoutAGapAndFadesOut) {
    track *Track = StartTrack(InSandbox(PutWave("a.wav", 44100, 8000)), true, 0.25F);
    const s16 *Heard = MixSeconds(Track, 2);
    assert_in_range(Heard[SOUND_RATE / 8], 1980, 2020);
    for (u32 Frame = SOUND_RATE / 4; Frame < 2 * SOUND_RATE; Frame++)
        assert_in_range(Heard[Frame], 3980, 4020);
    FadeTrack(Track, false, 1);
    assert_in_range(MixSeconds(Track, 0.75F)[SOUND_RATE / 2], 1980, 2020);
    assert_false(IsTrackOver(Track));
    MixSeconds(Track, 0.3F);
    assert_true(IsTrackOver(Track));
    FreeTrack(Track);
}

#ifdef TABULA_HAS_VORBIS
// The file has a quarter of a second of a 440 Hz sine wave, at half the full level and 22,050 Hz.
#define OGG_FILE "tests/host/tone.ogg"

static u32 CountWaves(const s16 *Samples, u32 Count) {
    u32 Waves = 0;
    for (u32 At = 1; At < Count; At++)
        Waves += Samples[At - 1] < 4000 && Samples[At] >= 4000;
    return Waves;
}

TEST(AnOggFileKeepsItsPitchAndPlaysOnceOrLoops) {
    for (b32 Loops = false; Loops <= true; Loops++) {
        track *Track = StartTrack(InProject(OGG_FILE), Loops, 0);
        assert_in_range(CountWaves(MixSeconds(Track, 2), 2 * SOUND_RATE), Loops ? 877 : 107,
                        Loops ? 880 : 110);
        assert_int_equal(IsTrackOver(Track), !Loops);
        FreeTrack(Track);
    }
}

TEST(AnOggFileThatIsCutShortIsRefusedOrEnds) {
    buffer Whole = {0};
    problem Problem;
    assert_true(ReadWholeFile(InProject(OGG_FILE), &Whole, &Problem));
    for (size_t Size = 4; Size < Whole.Size; Size += 197) {
        PutFile("a.ogg", TextBefore(BufferText(&Whole), Size));
        track *Track = OpenTrack(InSandbox("a.ogg"), true, &Problem);
        if (Track) {
            FadeTrack(Track, true, 0);
            MixSeconds(Track, 1);
            assert_true(IsTrackOver(Track));
        } else {
            assert_contains(Problem.Text, "cannot play it as an Ogg Vorbis file");
        }
        FreeTrack(Track);
    }
    FreeBuffer(&Whole);
}
#endif

TEST(MusicGoesOnUntilOtherMusicReplacesIt) {
    problem Problem;
    UseSoundDriver("disk");
    setenv("SDL_DISKAUDIODELAY", "1", 1);
    tabula_music Low = {PutWave("low.wav", SOUND_RATE, 1000), 0, false};
    Platform()->PlayMusic(Low, 1);
    Platform()->StopSounds();
    PollSounds(Platform()->Seconds() + 100 * SOUND_LINGER_SECONDS);
    AwaitFrames(1000, SOUND_RATE);
    Platform()->PlayMusic(Low, 0.5F);
    AwaitFrames(500, 1000);
    PutWave("low.wav", 2 * SOUND_RATE, 6000);
    Platform()->PlayMusic(Low, 0.5F);
    AwaitFrames(3000, SOUND_RATE / 2);

    for (u32 Round = 0; Round < 2; Round++) {
        Platform()->PlayMusic((tabula_music){.File = "missing.ogg"}, 1);
        assert_int_equal(TakeSoundProblem(&Problem), Round == 0);
    }
    AwaitFrames(0, CountFramesNear(0) + SOUND_RATE / 2);
}

TEST(TheDeviceIsOpenOnlyAroundSounds) {
    const char *File = PutWave("a.wav", SOUND_RATE, 1);
    UseSoundDriver(NULL);
    Platform()->PlaySound(File, 1);
    assert_false(SDL_WasInit(SDL_INIT_AUDIO));

    UseSoundDriver("dummy");
    for (u32 Round = 0; Round < 2; Round++) {
        r64 Start = Platform()->Seconds();
        Platform()->PlaySound(File, 1);
        PollSounds(Start + SOUND_LINGER_SECONDS);
        assert_true(SDL_WasInit(SDL_INIT_AUDIO));
        PollSounds(Platform()->Seconds() + SOUND_LINGER_SECONDS + 1);
        assert_false(SDL_WasInit(SDL_INIT_AUDIO));
    }
}

TEST(NoDeviceIsSilenceAndNoFileIsOneError) {
    problem Problem;
    UseSoundDriver("none-such");
    Platform()->PlaySound(PutWave("a.wav", SOUND_RATE, 1), 1);
    assert_false(SDL_WasInit(SDL_INIT_AUDIO));
    assert_false(TakeSoundProblem(&Problem));
    Platform()->PlaySound("missing.wav", 1);
    assert_true(TakeSoundProblem(&Problem));
    assert_contains(Problem.Text, "missing.wav: cannot open it: No such file");
    Platform()->PlaySound("missing.wav", 1);
    assert_false(TakeSoundProblem(&Problem));
}

static const char *PollPads(b32 AreWanted) {
    event_queue Queue = {0};
    buffer Out = {0};
    PollControllers(&Queue, AreWanted);
    for (u32 Index = 0; Index < Queue.Events.Count; Index++) {
        const input_event *Event = &Queue.Events.Items[Index];
        if (Event->Kind == Event_Stick) {
            AppendFormat(&Out, "(%.2f %.2f)", (r64)Event->Stick.X, (r64)Event->Stick.Y);
        } else {
            AppendByte(&Out, Event->Kind == Event_KeyDown ? '+' : '-');
            AppendKeyChord(&Out, (key_chord){Event->Key, 0});
        }
    }
    const char *Text = Format("%s", BufferString(&Out));
    FreeBuffer(&Out);
    FreeItems(&Queue.Events);
    return Text;
}

// Attaches a virtual joystick, whose buttons and axes are numbered as in SDL's game controller.
static SDL_Joystick *PlugIn(void) {
    AtTestEnd(CloseControllers);
    PollPads(true);
    int Device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                           SDL_CONTROLLER_BUTTON_DPAD_RIGHT + 1, 0);
    SDL_Joystick *Pad = SDL_JoystickOpen(Device);
    assert_non_null(Pad);
    SDL_JoystickSetVirtualAxis(Pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, INT16_MIN);
    SDL_JoystickSetVirtualAxis(Pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, INT16_MIN);
    PollPads(true);
    return Pad;
}

TEST(ControllersAreNotStartedUntilTheyAreWanted) {
    assert_string_equal(PollPads(false), "");
    assert_false(SDL_WasInit(SDL_INIT_JOYSTICK));
    SDL_Joystick *Pad = PlugIn();
    SDL_JoystickSetVirtualButton(Pad, SDL_CONTROLLER_BUTTON_B, 1);
    assert_string_equal(PollPads(true), "+Pad-b");
    assert_true(AreControllersInUse());
    assert_string_equal(PollPads(false), "-Pad-b");
    assert_false(AreControllersInUse());
}

TEST(EveryButtonIsAKey) {
    static const char *const Names[] = {"a",  "b",  "x",  "y",  "back", NULL,   "start", "ls",
                                        "rs", "lb", "rb", "up", "down", "left", "right"};
    SDL_Joystick *Pad = PlugIn();
    for (u32 Button = 0; Button < ArrayCount(Names); Button++) {
        for (u32 Step = 0; Step < 2; Step++) {
            SDL_JoystickSetVirtualButton(Pad, (int)Button, !Step);
            assert_string_equal(PollPads(true),
                                Names[Button] ? Format("%cPad-%s", "+-"[Step], Names[Button]) : "");
        }
    }
    SDL_JoystickSetVirtualAxis(Pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, INT16_MAX);
    assert_string_equal(PollPads(true), "+Pad-rt");
    SDL_JoystickSetVirtualAxis(Pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 0);
    assert_string_equal(PollPads(true), "");
    SDL_JoystickSetVirtualAxis(Pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, INT16_MIN);
    assert_string_equal(PollPads(true), "-Pad-rt");

    SDL_JoystickSetVirtualButton(Pad, SDL_CONTROLLER_BUTTON_X, 1);
    SDL_GameControllerUpdate();
    SDL_JoystickSetVirtualButton(Pad, SDL_CONTROLLER_BUTTON_X, 0);
    assert_string_equal(PollPads(true), "+Pad-x");
    assert_string_equal(PollPads(true), "-Pad-x");
}

TEST(TheStickHasADeadZoneAndUnpluggingLetsGo) {
    SDL_Joystick *Pad = PlugIn();
    SDL_JoystickSetVirtualAxis(Pad, SDL_CONTROLLER_AXIS_LEFTX, -4000);
    assert_string_equal(PollPads(true), "");
    SDL_JoystickSetVirtualAxis(Pad, SDL_CONTROLLER_AXIS_LEFTX, -20480);
    assert_string_equal(PollPads(true), "(-0.50 0.00)");
    SDL_JoystickSetVirtualAxis(Pad, SDL_CONTROLLER_AXIS_LEFTX, INT16_MIN);
    SDL_JoystickSetVirtualAxis(Pad, SDL_CONTROLLER_AXIS_LEFTY, INT16_MAX);
    SDL_JoystickSetVirtualButton(Pad, SDL_CONTROLLER_BUTTON_A, 1);
    assert_string_equal(PollPads(true), "+Pad-a(-0.71 0.71)");
    SDL_JoystickDetachVirtual(SDL_NumJoysticks() - 1);
    assert_string_equal(PollPads(true), "-Pad-a(0.00 0.00)");

    SDL_JoystickSetVirtualButton(PlugIn(), SDL_CONTROLLER_BUTTON_START, 1);
    assert_string_equal(PollPads(true), "+Pad-start");
}
