#include "host/io/io.h"

#include <stdlib.h>

// A stream that is written into a growing buffer, which SDL does not offer.
typedef struct {
    SDL_RWops Stream;
    buffer Bytes;
    size_t Position;
} scratch_stream;

static size_t SDLCALL WriteToScratch(SDL_RWops *Stream, const void *Bytes, size_t Size, size_t Count) {
    scratch_stream *Scratch = (scratch_stream *)Stream;
    size_t End = Scratch->Bytes.Size;
    Scratch->Bytes.Size = Scratch->Position;
    AppendText(&Scratch->Bytes, (text){Bytes, Size * Count});
    Scratch->Position = Scratch->Bytes.Size;
    Scratch->Bytes.Size = Maximum(End, Scratch->Position);
    return Count;
}

// SDL's BMP writer goes back to fill in sizes.
static Sint64 SDLCALL SeekInScratch(SDL_RWops *Stream, Sint64 Offset, int Whence) {
    scratch_stream *Scratch = (scratch_stream *)Stream;
    size_t From = Whence == RW_SEEK_SET ? 0 : Whence == RW_SEEK_CUR ? Scratch->Position : Scratch->Bytes.Size;
    Scratch->Position = Minimum(From + (size_t)Offset, Scratch->Bytes.Size);
    return (Sint64)Scratch->Position;
}

static int SDLCALL CloseScratch(SDL_RWops *Stream) {
    FreeBuffer(&((scratch_stream *)Stream)->Bytes);
    Release(Stream);
    return 0;
}

stream *OpenScratchStream(void) {
    scratch_stream *Scratch = Allocate(scratch_stream, 1);
    Scratch->Stream = (SDL_RWops){.write = WriteToScratch, .seek = SeekInScratch, .close = CloseScratch};
    return &Scratch->Stream;
}

text GetScratchBytes(stream *Stream) {
    return BufferText(&((scratch_stream *)Stream)->Bytes);
}

// SDL takes the size as an int, and refuses 0.
stream *OpenBytesStream(text Bytes) {
    SDL_RWops *Stream =
        SDL_RWFromConstMem(Bytes.Size ? Bytes.Data : "", (int)Clamp(Bytes.Size, 1, INT32_MAX));
    if (!Stream)
        abort();
    if (!Bytes.Size)
        SDL_RWseek(Stream, 0, RW_SEEK_END);
    return Stream;
}

static u64 CountBytesLeft(stream *Stream) {
    Sint64 Left = SDL_RWsize(Stream) - SDL_RWtell(Stream);
    return (u64)Maximum(Left, 0);
}

// The table cannot hold SDL's own functions, as taking their addresses would load SDL for every command.
static int CloseStream(stream *Stream) {
    return SDL_RWclose(Stream);
}

static u8 ReadStreamU8(stream *Stream) {
    return SDL_ReadU8(Stream);
}

static u16 ReadStreamLE16(stream *Stream) {
    return SDL_ReadLE16(Stream);
}

static u32 ReadStreamLE32(stream *Stream) {
    return SDL_ReadLE32(Stream);
}

static size_t WriteStreamU8(stream *Stream, u8 Value) {
    return SDL_WriteU8(Stream, Value);
}

static size_t WriteStreamLE16(stream *Stream, u16 Value) {
    return SDL_WriteLE16(Stream, Value);
}

static size_t WriteStreamLE32(stream *Stream, u32 Value) {
    return SDL_WriteLE32(Stream, Value);
}

stream_api HostStreams(void) {
    return (stream_api){OpenBytesStream, OpenScratchStream, GetScratchBytes, CloseStream,
                        CountBytesLeft,  ReadStreamU8,      ReadStreamLE16,  ReadStreamLE32,
                        WriteStreamU8,   WriteStreamLE16,   WriteStreamLE32};
}
