#include "host/sdl/audio.h"

#define PIECES_A_SECOND 25 // Divides the usual rates. SDL resamples such a piece without a remainder.
#define FRAMES_AT_ONCE 256
#define SHORTEST_FADE 0.005F // Anything quicker clicks.

static size_t SizeOfPiece(const SDL_AudioSpec *Spec) {
    return (size_t)(Spec->freq / PIECES_A_SECOND) * Spec->channels * SDL_AUDIO_BITSIZE(Spec->format) / 8;
}

track *OpenTrack(const char *Path, b32 Loops, problem *Problem) {
    track *Track = Allocate(track, 1);
    const SDL_AudioSpec *Spec = &Track->File.Spec;
    Track->Loops = Loops;
    if (OpenAudioFile(&Track->File, Path, Problem)) {
        Track->Stream = SDL_NewAudioStream(Spec->format, Spec->channels, Spec->freq, AUDIO_S16SYS,
                                           SOUND_CHANNELS, SOUND_RATE);
        ReserveBytes(&Track->Piece, SizeOfPiece(Spec));
        if (Track->Stream)
            return Track;
        SetProblem(Problem, "cannot play it: %s", SDL_GetError());
    }
    FreeTrack(Track);
    return NULL;
}

void FadeTrack(track *Track, b32 IsComingIn, r32 Seconds) {
    Track->FadeStep = (IsComingIn ? 1.0 : -1.0) / (Maximum(Seconds, SHORTEST_FADE) * SOUND_RATE);
}

// A loop's end and its start go into one piece, so that there is no gap.
static void FeedTrack(track *Track) {
    size_t Size = SizeOfPiece(&Track->File.Spec), Done = ReadAudioFile(&Track->File, Track->Piece.Data, Size);
    for (size_t Count = 1; Track->Loops && Done < Size && Count; Done += Count) {
        RewindAudioFile(&Track->File);
        Count = ReadAudioFile(&Track->File, Track->Piece.Data + Done, Size - Done);
    }
    Track->HasReadAll = SDL_AudioStreamPut(Track->Stream, Track->Piece.Data, (int)Done) < 0 || Done < Size;
    if (Track->HasReadAll)
        SDL_AudioStreamFlush(Track->Stream);
}

void MixTrack(track *Track, s16 *Samples, u32 FrameCount) {
    while (FrameCount && !IsTrackOver(Track)) {
        s16 Own[FRAMES_AT_ONCE * SOUND_CHANNELS];
        int Wanted = (int)(Minimum(FrameCount, FRAMES_AT_ONCE) * SOUND_FRAME_SIZE);
        while (!Track->HasReadAll && SDL_AudioStreamAvailable(Track->Stream) < Wanted)
            FeedTrack(Track);
        int Size = SDL_AudioStreamGet(Track->Stream, Own, Wanted);
        if (Size <= 0)
            return;
        for (const s16 *Frame = Own; Size > 0; Size -= (int)SOUND_FRAME_SIZE, FrameCount--) {
            Track->Fade = Clamp(Track->Fade + Track->FadeStep, 0, 1);
            for (u32 Channel = 0; Channel < SOUND_CHANNELS; Channel++, Samples++, Frame++)
                *Samples = (s16)Clamp(*Samples + *Frame * Track->Fade * Track->Volume, INT16_MIN, INT16_MAX);
        }
    }
}

b32 IsTrackOver(const track *Track) {
    return (Track->FadeStep < 0 && Track->Fade <= 0) ||
           (Track->HasReadAll && !SDL_AudioStreamAvailable(Track->Stream));
}

void FreeTrack(track *Track) {
    if (!Track)
        return;
    if (Track->Stream)
        SDL_FreeAudioStream(Track->Stream);
    CloseAudioFile(&Track->File);
    FreeBuffer(&Track->Piece);
    Release(Track);
}
