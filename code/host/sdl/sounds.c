#include "host/io/io.h"
#include "host/os/os.h"
#include "host/sdl/devices.h"

#define SOUND_CHANNELS 2
#define SOUND_FRAME_SIZE (SOUND_CHANNELS * sizeof(s16))
#define DEVICE_BUFFER_FRAMES 1024

typedef struct {
    buffer Path;
    file_stamp Stamp;
    // In the mixer's format. The last version that loaded, so a half-written file does not silence the sound.
    buffer Samples;
} sound;

typedef struct {
    u32 Sound;
    size_t BytesLeft; // 0 for a voice that is free.
    int Volume;
    b32 IsPaused;
} voice;

// The audio thread reads List and writes Voices, so both change only with the device locked.
static struct {
    array_of(sound) List;
    voice Voices[MAX_VOICES];
    SDL_AudioDeviceID Device;
    b32 HasNoDevice, IsPaused, HasPausedVoice;
    r64 QuietAt;
    problem Problem;
} Sounds;

static void SDLCALL MixVoices(void *Unused, Uint8 *Out, int Size) {
    (void)Unused;
    memset(Out, 0, (size_t)Size);
    for (voice *Voice = Sounds.Voices; Voice < Sounds.Voices + MAX_VOICES; Voice++) {
        if (!Voice->BytesLeft || Voice->IsPaused)
            continue;
        const buffer *Samples = &Sounds.List.Items[Voice->Sound].Samples;
        size_t Count = Minimum(Voice->BytesLeft, (size_t)Size);
        SDL_MixAudioFormat(Out, (const Uint8 *)Samples->Data + Samples->Size - Voice->BytesLeft, AUDIO_S16SYS,
                           (Uint32)Count, Voice->Volume);
        Voice->BytesLeft -= Count;
    }
}

// A run without a window is silent unless SDL_AUDIODRIVER is set. Looking for a device is slow and prints
// errors when there is none, so a failure is not retried.
static b32 OpenSoundDevice(void) {
    if (Sounds.Device || Sounds.HasNoDevice ||
        (!SDL_WasInit(SDL_INIT_VIDEO) && !SDL_getenv("SDL_AUDIODRIVER")))
        return Sounds.Device != 0;
    SDL_AudioSpec Wanted = {.freq = SOUND_RATE,
                            .format = AUDIO_S16SYS,
                            .channels = SOUND_CHANNELS,
                            .samples = DEVICE_BUFFER_FRAMES,
                            .callback = MixVoices};
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
        Sounds.Device = SDL_OpenAudioDevice(NULL, 0, &Wanted, NULL, 0);
        if (!Sounds.Device)
            SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
    Sounds.HasNoDevice = !Sounds.Device;
    return Sounds.Device != 0;
}

static void CloseSoundDevice(void) {
    if (!Sounds.Device)
        return;
    SDL_CloseAudioDevice(Sounds.Device);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    Sounds.Device = 0;
    memset(Sounds.Voices, 0, sizeof(Sounds.Voices));
}

static b32 ConvertSamples(const SDL_AudioSpec *Spec, text Bytes, buffer *Out) {
    SDL_AudioCVT Converter;
    if (SDL_BuildAudioCVT(&Converter, Spec->format, Spec->channels, Spec->freq, AUDIO_S16SYS, SOUND_CHANNELS,
                          SOUND_RATE) < 0)
        return false;
    if ((u64)Bytes.Size * (u64)Converter.len_mult > INT32_MAX)
        return SDL_SetError("it is too long") == 0;
    Converter.buf = (Uint8 *)ReserveBytes(Out, Bytes.Size * (size_t)Converter.len_mult);
    Converter.len = (int)Bytes.Size;
    AppendText(Out, Bytes);
    if (Bytes.Size && SDL_ConvertAudio(&Converter) != 0)
        return false;
    Out->Size = Bytes.Size ? (size_t)Converter.len_cvt : 0;
    return true;
}

static b32 ReadWave(const char *Path, buffer *Samples, problem *Problem) {
    SDL_AudioSpec Spec;
    Uint8 *Bytes = NULL;
    Uint32 Size = 0;
    buffer File = {0};
    b32 IsRead = ReadWholeFile(Path, &File, Problem);
    b32 Ok = IsRead && SDL_LoadWAV_RW(OpenBytesStream(BufferText(&File)), 1, &Spec, &Bytes, &Size) &&
             ConvertSamples(&Spec, (text){(char *)Bytes, Size}, Samples);
    SDL_FreeWAV(Bytes);
    FreeBuffer(&File);
    return Ok || (IsRead && Fail(Problem, "cannot play it as a WAV file: %s", SDL_GetError()));
}

static void LoadSound(u32 Index) {
    sound *Sound = &Sounds.List.Items[Index];
    buffer Samples = {0};
    problem Problem;
    if (!ReadWave(Sound->Path.Data, &Samples, &Problem)) {
        SetProblem(&Sounds.Problem, "%s: %s", Sound->Path.Data, Problem.Text);
        FreeBuffer(&Samples);
        return;
    }
    SDL_LockAudioDevice(Sounds.Device);
    for (voice *Voice = Sounds.Voices; Voice < Sounds.Voices + MAX_VOICES; Voice++)
        if (Voice->Sound == Index)
            Voice->BytesLeft = 0;
    FreeBuffer(&Sound->Samples);
    Sound->Samples = Samples;
    SDL_UnlockAudioDevice(Sounds.Device);
}

// The file is checked for changes each time it is played, so that nothing has to watch it.
static u32 FindSound(const char *File) {
    buffer Path = {0};
    AppendFormat(&Path, "%s%s", Platform()->Files.KnownFolder(Folder_Data), File);
    file_stamp Stamp = OsStamp(BufferString(&Path));
    u32 Index = 0;
    while (Index < Sounds.List.Count && !DoStringsMatch(Sounds.List.Items[Index].Path.Data, Path.Data))
        Index++;
    b32 IsNew = Index == Sounds.List.Count;
    if (IsNew) {
        SDL_LockAudioDevice(Sounds.Device);
        PushItem(&Sounds.List, (sound){.Path = Path});
        SDL_UnlockAudioDevice(Sounds.Device);
    } else {
        FreeBuffer(&Path);
    }
    if (IsNew || !StampsMatch(Stamp, Sounds.List.Items[Index].Stamp))
        LoadSound(Index);
    Sounds.List.Items[Index].Stamp = Stamp;
    return Index;
}

static void KeepDeviceFor(size_t Bytes) {
    r64 End = Platform()->Seconds() + (r64)Bytes / (r64)SOUND_FRAME_SIZE / SOUND_RATE;
    Sounds.QuietAt = Maximum(Sounds.QuietAt, End);
}

void PlaySoundFile(const char *File, r32 Volume) {
    u32 Index = FindSound(File ? File : "");
    size_t Size = Sounds.List.Items[Index].Samples.Size;
    if (!Size || !(Volume > 0) || !OpenSoundDevice())
        return;
    SDL_LockAudioDevice(Sounds.Device);
    // With every voice in use, the one nearest its end is replaced.
    voice *Chosen = Sounds.Voices;
    for (voice *Voice = Sounds.Voices; Voice < Sounds.Voices + MAX_VOICES; Voice++)
        if (Voice->BytesLeft < Chosen->BytesLeft)
            Chosen = Voice;
    *Chosen = (voice){Index, Size, (int)(Minimum(Volume, 1) * SDL_MIX_MAXVOLUME + 0.5F), false};
    SDL_UnlockAudioDevice(Sounds.Device);
    SDL_PauseAudioDevice(Sounds.Device, 0);
    KeepDeviceFor(Size);
}

void PauseSounds(b32 IsPaused) {
    if (Sounds.Device && IsPaused != Sounds.IsPaused) {
        Sounds.HasPausedVoice = false;
        SDL_LockAudioDevice(Sounds.Device);
        for (voice *Voice = Sounds.Voices; Voice < Sounds.Voices + MAX_VOICES; Voice++) {
            Voice->IsPaused = IsPaused;
            Sounds.HasPausedVoice |= IsPaused && Voice->BytesLeft;
            KeepDeviceFor(Voice->BytesLeft);
        }
        SDL_UnlockAudioDevice(Sounds.Device);
    }
    Sounds.IsPaused = IsPaused;
}

void StopSounds(void) {
    Sounds.IsPaused = Sounds.HasPausedVoice = false;
    if (!Sounds.Device)
        return;
    SDL_LockAudioDevice(Sounds.Device);
    memset(Sounds.Voices, 0, sizeof(Sounds.Voices));
    SDL_UnlockAudioDevice(Sounds.Device);
    Sounds.QuietAt = Minimum(Sounds.QuietAt, Platform()->Seconds());
}

void PollSounds(r64 Now) {
    if (!Sounds.HasPausedVoice && Now > Sounds.QuietAt + SOUND_LINGER_SECONDS)
        CloseSoundDevice();
}

b32 TakeSoundProblem(problem *Problem) {
    *Problem = Sounds.Problem;
    Sounds.Problem.Text[0] = 0;
    return Problem->Text[0] != 0;
}

void FreeSounds(void) {
    CloseSoundDevice();
    ForEach(sound, Sound, &Sounds.List)
        FreeBuffers(&Sound->Path, &Sound->Samples);
    FreeItems(&Sounds.List);
    memset(&Sounds, 0, sizeof(Sounds));
}
