// What the mixer in sounds.c plays from: audio files, and the tracks of music that stream them.
#pragma once

#include "host/sdl/devices.h"

#include <SDL.h>

#define SOUND_CHANNELS 2
#define SOUND_FRAME_SIZE (SOUND_CHANNELS * sizeof(s16))
#define MIN_AUDIO_RATE 1000
#define MAX_AUDIO_RATE 768000

// audio_files.c: reads the samples of a WAV or an Ogg Vorbis file, in the file's own format.
typedef struct {
    SDL_AudioSpec Spec;
    buffer Bytes; // A WAV file's samples, or all of an Ogg file.
    size_t At;    // How far those have been read.
    struct OggVorbis_File *Ogg;
} audio_file;

// The file must stay at its address. Close it even after a failure.
internal b32 OpenAudioFile(audio_file *File, const char *Path, problem *Problem);
internal size_t ReadAudioFile(audio_file *File, char *To, size_t Size); // Less than Size only at the end.
internal void RewindAudioFile(audio_file *File);
internal void CloseAudioFile(audio_file *File);

// tracks.c: a piece of music, which is decoded while it plays.
typedef struct {
    audio_file File;
    buffer Piece;            // Samples on their way from the file to the stream.
    SDL_AudioStream *Stream; // Converts to the mixer's format.
    b32 Loops, HasReadAll;
    r32 Volume;
    r64 Fade;     // From 0 to 1. It multiplies the volume.
    r64 FadeStep; // Added to Fade for each frame of samples. It is negative in a track that is leaving.
} track;

internal track *OpenTrack(const char *Path, b32 Loops, problem *Problem); // Or null. It starts faded out.
internal void FadeTrack(track *Track, b32 IsComingIn, r32 Seconds);
internal void MixTrack(track *Track, s16 *Samples, u32 FrameCount);
internal b32 IsTrackOver(const track *Track);
internal void FreeTrack(track *Track); // Does nothing for null.
