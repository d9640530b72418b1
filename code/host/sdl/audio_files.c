#include "host/io/io.h"
#include "host/sdl/audio.h"

#ifdef TABULA_HAS_VORBIS

#include <errno.h>

// One of the library's structs has a member called `internal`.
#pragma push_macro("internal")
#undef internal
#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>
#pragma pop_macro("internal")

#if defined(_MSC_VER)
#define VORBIS_LIBRARY "vorbisfile.dll"
#elif defined(_WIN32)
#define VORBIS_LIBRARY "libvorbisfile-3.dll"
#else
#define VORBIS_LIBRARY "libvorbisfile.so.3"
#endif

// The library is loaded for the first Ogg file. A game without one then does not need it, and neither do the
// link commands in existing projects.
static struct {
    int (*Open)(void *Source, OggVorbis_File *Ogg, const char *Initial, long Size, ov_callbacks Callbacks);
    vorbis_info *(*Describe)(OggVorbis_File *Ogg, int Link);
    long (*Read)(OggVorbis_File *Ogg, char *To, int Size, int IsBigEndian, int Word, int IsSigned, int *Link);
    int (*Seek)(OggVorbis_File *Ogg, ogg_int64_t Frame);
    int (*Close)(OggVorbis_File *Ogg);
} Vorbis;

static b32 LoadVorbis(problem *Problem) {
    if (Vorbis.Close)
        return true;
    void *Library = SDL_LoadObject(VORBIS_LIBRARY);
    b32 Ok = Library && (*(void **)&Vorbis.Open = SDL_LoadFunction(Library, "ov_open_callbacks")) &&
             (*(void **)&Vorbis.Describe = SDL_LoadFunction(Library, "ov_info")) &&
             (*(void **)&Vorbis.Read = SDL_LoadFunction(Library, "ov_read")) &&
             (*(void **)&Vorbis.Seek = SDL_LoadFunction(Library, "ov_pcm_seek")) &&
             (*(void **)&Vorbis.Close = SDL_LoadFunction(Library, "ov_clear"));
    return Ok || Fail(Problem, "Ogg Vorbis needs libvorbisfile: %s", SDL_GetError());
}

static size_t ReadOggBytes(void *To, size_t Size, size_t Count, void *Stream) {
    errno = 0; // The library takes a short read for an error unless this is clear.
    return SDL_RWread(Stream, To, Size, Count);
}

static int SeekOggBytes(void *Stream, ogg_int64_t Offset, int From) {
    return SDL_RWseek(Stream, Offset, From) < 0 ? -1 : 0;
}

static long TellOggBytes(void *Stream) {
    return (long)SDL_RWtell(Stream);
}

static int CloseOggBytes(void *Stream) {
    return SDL_RWclose(Stream);
}

static b32 OpenOgg(audio_file *File, problem *Problem) {
    if (!LoadVorbis(Problem))
        return false;
    OggVorbis_File *Ogg = Allocate(OggVorbis_File, 1);
    stream *Stream = OpenBytesStream(BufferText(&File->Bytes));
    int Error = Vorbis.Open(Stream, Ogg, NULL, 0,
                            (ov_callbacks){ReadOggBytes, SeekOggBytes, CloseOggBytes, TellOggBytes});
    if (Error) {
        SDL_RWclose(Stream);
        Release(Ogg);
        return Fail(Problem, "cannot play it as an Ogg Vorbis file: it is damaged, or holds another codec, "
                             "such as Opus");
    }
    File->Ogg = Ogg;
    const vorbis_info *First = Vorbis.Describe(Ogg, 0), *Other;
    for (int Link = 1; (Other = Vorbis.Describe(Ogg, Link)); Link++)
        if (Other->rate != First->rate || Other->channels != First->channels)
            return Fail(Problem, "its parts differ in sample rate or channels; encode it as one piece");
    File->Spec = (SDL_AudioSpec){.freq = (int)Minimum(First->rate, INT32_MAX),
                                 .format = AUDIO_S16LSB,
                                 .channels = (Uint8)First->channels};
    // Vorbis and SDL put further channels in different orders.
    return First->channels <= 2 || Fail(Problem, "it has %d channels; use mono or stereo", First->channels);
}

static size_t ReadOgg(audio_file *File, char *To, size_t Size) {
    size_t Done = 0;
    int Link;
    for (long Count = 1; Done < Size && (Count > 0 || Count == OV_HOLE); Done += (size_t)Maximum(Count, 0))
        Count = Vorbis.Read(File->Ogg, To + Done, (int)(Size - Done), false, sizeof(s16), true, &Link);
    return Done;
}

#define RewindOgg(File) Vorbis.Seek((File)->Ogg, 0)
#define CloseOgg(File) Vorbis.Close((File)->Ogg)

#else

#define OpenOgg(File, Problem) Fail(Problem, "this build has no libvorbisfile, so it plays only WAV files")
#define ReadOgg(File, To, Size) 0
#define RewindOgg(File) (void)0
#define CloseOgg(File) (void)0

#endif

static b32 OpenWave(audio_file *File, problem *Problem) {
    Uint8 *Samples;
    Uint32 Size;
    if (!SDL_LoadWAV_RW(OpenBytesStream(BufferText(&File->Bytes)), 1, &File->Spec, &Samples, &Size))
        return Fail(Problem, "cannot play it as a WAV file: %s", SDL_GetError());
    SetBuffer(&File->Bytes, (text){(const char *)Samples, Size});
    SDL_FreeWAV(Samples);
    return true;
}

b32 OpenAudioFile(audio_file *File, const char *Path, problem *Problem) {
    *File = (audio_file){0};
    if (!ReadWholeFile(Path, &File->Bytes, Problem))
        return false;
    b32 IsOgg = StartsWith(BufferText(&File->Bytes), Literal("OggS"));
    if (!(IsOgg ? OpenOgg(File, Problem) : OpenWave(File, Problem)))
        return false;
    return (File->Spec.freq >= MIN_AUDIO_RATE && File->Spec.freq <= MAX_AUDIO_RATE) ||
           Fail(Problem, "its sample rate is %d, and must be from %d to %d", File->Spec.freq, MIN_AUDIO_RATE,
                MAX_AUDIO_RATE);
}

size_t ReadAudioFile(audio_file *File, char *To, size_t Size) {
    if (File->Ogg)
        return ReadOgg(File, To, Size);
    Size = Minimum(Size, File->Bytes.Size - File->At);
    if (Size)
        memcpy(To, File->Bytes.Data + File->At, Size);
    File->At += Size;
    return Size;
}

void RewindAudioFile(audio_file *File) {
    File->At = 0;
    if (File->Ogg)
        RewindOgg(File);
}

void CloseAudioFile(audio_file *File) {
    if (File->Ogg)
        CloseOgg(File);
    Release(File->Ogg);
    FreeBuffer(&File->Bytes);
}
