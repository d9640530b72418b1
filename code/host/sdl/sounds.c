#include "host/os/os.h"
#include "host/sdl/audio.h"

#define DEVICE_BUFFER_FRAMES 1024
#define MAX_SOUND_BYTES (256 << 20) // Decoded. Longer audio is music, which is decoded as it plays.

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

enum { Track_Current, Track_Leaving, Track_Count };

// The audio thread reads List and writes Voices and Tracks, so they change only with the device locked.
static struct {
    array_of(sound) List;
    voice Voices[MAX_VOICES];
    track *Tracks[Track_Count]; // Either may be null.
    buffer MusicPath;           // Of the music that was last asked for, or empty.
    file_stamp MusicStamp;
    SDL_AudioDeviceID Device;
    b32 HasNoDevice, IsPaused, HasPausedVoice;
    r64 QuietAt;
    problem Problem;
} Sounds;

static void SDLCALL MixVoices(void *Unused, Uint8 *Out, int Size) {
    (void)Unused;
    memset(Out, 0, (size_t)Size);
    for (u32 Index = 0; Index < Track_Count && !Sounds.IsPaused; Index++)
        if (Sounds.Tracks[Index])
            MixTrack(Sounds.Tracks[Index], (s16 *)Out, (u32)Size / SOUND_FRAME_SIZE);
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

static b32 ReadSound(const char *Path, buffer *Samples, problem *Problem) {
    const size_t Piece = 1 << 16;
    audio_file File;
    buffer Bytes = {0};
    b32 Ok = OpenAudioFile(&File, Path, Problem);
    for (size_t Count = Piece; Ok && Count == Piece; Bytes.Size += Count) {
        Count = ReadAudioFile(&File, ReserveBytes(&Bytes, Piece), Piece);
        Ok = Bytes.Size < MAX_SOUND_BYTES || Fail(Problem, "it is too long for a sound; play it as music");
    }
    if (Ok && !ConvertSamples(&File.Spec, BufferText(&Bytes), Samples))
        Ok = Fail(Problem, "cannot play it: %s", SDL_GetError());
    CloseAudioFile(&File);
    FreeBuffer(&Bytes);
    return Ok;
}

static void LoadSound(u32 Index) {
    sound *Sound = &Sounds.List.Items[Index];
    buffer Samples = {0};
    problem Problem;
    if (!ReadSound(Sound->Path.Data, &Samples, &Problem)) {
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

// The track that is playing leaves, and the one at MusicPath comes in.
static void ChangeTrack(tabula_music Music) {
    problem Problem;
    Sounds.MusicStamp = OsStamp(BufferString(&Sounds.MusicPath));
    track *New = Sounds.MusicPath.Size ? OpenTrack(Sounds.MusicPath.Data, !Music.PlaysOnce, &Problem) : NULL;
    if (Sounds.MusicPath.Size && !New)
        SetProblem(&Sounds.Problem, "%s: %s", Sounds.MusicPath.Data, Problem.Text);
    if (New && !OpenSoundDevice()) {
        FreeTrack(New);
        return;
    }
    SDL_LockAudioDevice(Sounds.Device);
    if (Sounds.Tracks[Track_Current]) {
        FreeTrack(Sounds.Tracks[Track_Leaving]);
        Sounds.Tracks[Track_Leaving] = Sounds.Tracks[Track_Current];
    }
    Sounds.Tracks[Track_Current] = New;
    for (u32 Index = 0; Index < Track_Count; Index++)
        if (Sounds.Tracks[Index])
            FadeTrack(Sounds.Tracks[Index], Index == Track_Current, Music.FadeSeconds);
    SDL_UnlockAudioDevice(Sounds.Device);
}

void PlayMusicFile(tabula_music Music, r32 Volume) {
    buffer Path = {0};
    if (Music.File && Music.File[0])
        AppendFormat(&Path, "%s%s", Platform()->Files.KnownFolder(Folder_Data), Music.File);
    b32 IsSame = TextsMatch(BufferText(&Path), BufferText(&Sounds.MusicPath));
    FreeBuffer(&Sounds.MusicPath);
    Sounds.MusicPath = Path;
    if (!IsSame || (Path.Size && !StampsMatch(OsStamp(Path.Data), Sounds.MusicStamp)))
        ChangeTrack(Music);
    track *Track = Sounds.Tracks[Track_Current];
    if (!Track)
        return;
    SDL_LockAudioDevice(Sounds.Device);
    Track->Volume = Volume;
    Track->Loops = !Music.PlaysOnce;
    SDL_UnlockAudioDevice(Sounds.Device);
    SDL_PauseAudioDevice(Sounds.Device, 0);
}

// Frees the tracks that are over, or else all. Returns whether any is left.
static b32 DropTracks(b32 DropsAll) {
    if (!Sounds.Device)
        return false;
    SDL_LockAudioDevice(Sounds.Device);
    for (track **Track = Sounds.Tracks; Track < Sounds.Tracks + Track_Count; Track++) {
        if (*Track && (DropsAll || IsTrackOver(*Track))) {
            FreeTrack(*Track);
            *Track = NULL;
        }
    }
    SDL_UnlockAudioDevice(Sounds.Device);
    return Sounds.Tracks[Track_Current] || Sounds.Tracks[Track_Leaving];
}

void PauseSounds(b32 IsPaused) {
    if (!Sounds.Device)
        Sounds.IsPaused = IsPaused;
    if (IsPaused == Sounds.IsPaused)
        return;
    Sounds.HasPausedVoice = false;
    SDL_LockAudioDevice(Sounds.Device);
    Sounds.IsPaused = IsPaused;
    for (voice *Voice = Sounds.Voices; Voice < Sounds.Voices + MAX_VOICES; Voice++) {
        Voice->IsPaused = IsPaused;
        Sounds.HasPausedVoice |= IsPaused && Voice->BytesLeft;
        KeepDeviceFor(Voice->BytesLeft);
    }
    SDL_UnlockAudioDevice(Sounds.Device);
}

void StopSounds(void) {
    PauseSounds(false);
    if (!Sounds.Device)
        return;
    SDL_LockAudioDevice(Sounds.Device);
    memset(Sounds.Voices, 0, sizeof(Sounds.Voices));
    SDL_UnlockAudioDevice(Sounds.Device);
    Sounds.QuietAt = Minimum(Sounds.QuietAt, Platform()->Seconds());
}

void PollSounds(r64 Now) {
    if (DropTracks(false))
        Sounds.QuietAt = Maximum(Sounds.QuietAt, Now);
    if (!Sounds.HasPausedVoice && Now > Sounds.QuietAt + SOUND_LINGER_SECONDS)
        CloseSoundDevice();
}

b32 TakeSoundProblem(problem *Problem) {
    *Problem = Sounds.Problem;
    Sounds.Problem.Text[0] = 0;
    return Problem->Text[0] != 0;
}

void FreeSounds(void) {
    DropTracks(true);
    FreeBuffer(&Sounds.MusicPath);
    CloseSoundDevice();
    ForEach(sound, Sound, &Sounds.List)
        FreeBuffers(&Sound->Path, &Sound->Samples);
    FreeItems(&Sounds.List);
    memset(&Sounds, 0, sizeof(Sounds));
}
