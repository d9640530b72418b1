#include "host/io/streams.h"

#include "host/os/os.h"

#include <errno.h>

#define SAVED_AT_ONCE ((size_t)2 << 20)

static SDL_RWops *Ops(stream *Stream) {
    return (SDL_RWops *)Stream;
}

static size_t SDLCALL WriteToBuffer(SDL_RWops *Stream, const void *Bytes, size_t Size, size_t Count) {
    AppendText(Stream->hidden.unknown.data1, (text){Bytes, Size * Count});
    return Count;
}

// Only tells the position, and cannot move it.
static Sint64 SDLCALL SeekInBuffer(SDL_RWops *Stream, Sint64 Offset, int Whence) {
    const buffer *Buffer = Stream->hidden.unknown.data1;
    return Offset == 0 && Whence != RW_SEEK_SET ? (Sint64)Buffer->Size : SDL_Unsupported();
}

static int SDLCALL CloseCustom(SDL_RWops *Stream) {
    SDL_FreeRW(Stream);
    return 0;
}

static SDL_RWops *NewCustomStream(void) {
    SDL_RWops *Stream = SDL_AllocRW();
    if (!Stream)
        abort();
    *Stream = (SDL_RWops){.close = CloseCustom, .type = SDL_RWOPS_UNKNOWN};
    return Stream;
}

static size_t SDLCALL ReadFromFile(SDL_RWops *Stream, void *To, size_t Size, size_t Count) {
    FILE *File = Stream->hidden.unknown.data1;
    size_t Read = feof(File) ? 0 : fread(To, Size, Count, File); // A terminal signals its end only once.
    if (!Read && ferror(File))
        SDL_SetError("%s", strerror(errno));
    return Read;
}

static Sint64 SDLCALL SeekInFile(SDL_RWops *Stream, Sint64 Offset, int Whence) {
    FILE *File = Stream->hidden.unknown.data1;
    int Origin = Whence == RW_SEEK_SET ? SEEK_SET : Whence == RW_SEEK_CUR ? SEEK_CUR : SEEK_END;
    return fseek(File, (long)Offset, Origin) == 0 ? ftell(File) : SDL_SetError("%s", strerror(errno));
}

static Sint64 SDLCALL MeasureFile(SDL_RWops *Stream) {
    Sint64 Here = SeekInFile(Stream, 0, RW_SEEK_CUR), End = SeekInFile(Stream, 0, RW_SEEK_END);
    return SeekInFile(Stream, Here, RW_SEEK_SET) < 0 ? -1 : End;
}

static int SDLCALL CloseFileReader(SDL_RWops *Stream) {
    fclose(Stream->hidden.unknown.data1);
    return CloseCustom(Stream);
}

// SDL's own file stream does not say why it could not open a file, and on Windows it cannot open one that is
// still being renamed.
SDL_RWops *OpenFileReader(const char *Path, problem *Problem) {
    FILE *File = OsOpenToRead(Path, Problem);
    if (!File)
        return NULL;
    SDL_RWops *Stream = NewCustomStream();
    Stream->read = ReadFromFile;
    Stream->seek = SeekInFile;
    Stream->size = MeasureFile;
    Stream->close = CloseFileReader;
    Stream->hidden.unknown.data1 = File;
    return Stream;
}

static stream *OpenFileStream(const char *Path, problem *Problem) {
    if (OsStamp(Path).Kind != File_Folder)
        return (stream *)OpenFileReader(Path, Problem);
    SetProblem(Problem, "this is a folder, not a level file");
    return NULL;
}

SDL_RWops *OpenBufferWriter(buffer *Out) {
    SDL_RWops *Stream = NewCustomStream();
    Stream->write = WriteToBuffer;
    Stream->seek = SeekInBuffer;
    Stream->hidden.unknown.data1 = Out;
    return Stream;
}

static int SDLCALL CloseScratch(SDL_RWops *Stream) {
    FreeBuffer(Stream->hidden.unknown.data1);
    Release(Stream->hidden.unknown.data1);
    return CloseCustom(Stream);
}

static stream *OpenScratchStream(void) {
    SDL_RWops *Stream = OpenBufferWriter(Allocate(buffer, 1));
    Stream->close = CloseScratch;
    return (stream *)Stream;
}

static text GetScratchBytes(stream *Stream) {
    return BufferText(Ops(Stream)->hidden.unknown.data1);
}

// SDL takes the size as an int, and refuses 0.
static stream *OpenBytesStream(text Bytes) {
    SDL_RWops *Stream =
        SDL_RWFromConstMem(Bytes.Size ? Bytes.Data : "", (int)Clamp(Bytes.Size, 1, INT32_MAX));
    if (!Stream)
        abort();
    if (!Bytes.Size)
        SDL_RWseek(Stream, 0, RW_SEEK_END);
    return (stream *)Stream;
}

static void CloseStream(stream *Stream) {
    SDL_RWclose(Ops(Stream));
}

static u64 CountBytesLeft(stream *Stream) {
    Sint64 Left = SDL_RWsize(Ops(Stream)) - SDL_RWtell(Ops(Stream));
    return (u64)Maximum(Left, 0);
}

static u8 ReadStreamU8(stream *Stream) {
    return SDL_ReadU8(Ops(Stream));
}

static u16 ReadStreamLE16(stream *Stream) {
    return SDL_ReadLE16(Ops(Stream));
}

static u32 ReadStreamLE32(stream *Stream) {
    return SDL_ReadLE32(Ops(Stream));
}

// SDL_RWread gives 0 both at the end and after an error. Only the error message tells them apart.
static b32 ReadStreamBulk(stream *Stream, char *To, size_t Capacity, size_t *Size, problem *Problem) {
    SDL_ClearError();
    *Size = SDL_RWread(Ops(Stream), To, 1, Capacity);
    return *Size || !SDL_GetError()[0] || Fail(Problem, "cannot read it: %s", SDL_GetError());
}

static void WriteStreamU8(stream *Stream, u8 Value) {
    SDL_WriteU8(Ops(Stream), Value);
}

static void WriteStreamLE16(stream *Stream, u16 Value) {
    SDL_WriteLE16(Ops(Stream), Value);
}

static void WriteStreamLE32(stream *Stream, u32 Value) {
    SDL_WriteLE32(Ops(Stream), Value);
}

stream_api HostStreams(void) {
    return (stream_api){OpenFileStream, OpenBytesStream, OpenScratchStream, GetScratchBytes, CloseStream,
                        CountBytesLeft, ReadStreamU8,    ReadStreamLE16,    ReadStreamLE32,  ReadStreamBulk,
                        WriteStreamU8,  WriteStreamLE16, WriteStreamLE32};
}

static size_t SDLCALL WriteToReplacement(SDL_RWops *Stream, const void *Bytes, size_t Size, size_t Count) {
    return OsWriteReplacement(Stream->hidden.unknown.data1, (text){Bytes, Size * Count},
                              Stream->hidden.unknown.data2)
               ? Count
               : 0;
}

// SDL's own file stream can neither flush to the disk nor say why a write failed, so this one wraps the OS's.
b32 SaveFileSafely(const char *Path, text Bytes, problem *Problem) {
    os_replacement *Replacement = OsBeginReplacing(Path, Problem);
    if (!Replacement)
        return false;
    SDL_RWops *Stream = NewCustomStream();
    Stream->write = WriteToReplacement;
    Stream->hidden.unknown.data1 = Replacement;
    Stream->hidden.unknown.data2 = Problem;
    b32 IsWritten = true;
    for (size_t At = 0; IsWritten && At < Bytes.Size; At += SAVED_AT_ONCE) {
        size_t Size = Minimum(Bytes.Size - At, SAVED_AT_ONCE);
        IsWritten = SDL_RWwrite(Stream, Bytes.Data + At, 1, Size) == Size;
        ReportProgress("Saving to the disk", At + Size, Bytes.Size);
    }
    SDL_RWclose(Stream);
    return OsEndReplacing(Replacement, IsWritten, Problem);
}
