#include "platform/platform.h"

#define READ_AT_ONCE ((size_t)16 << 20)

static const platform_api *CurrentPlatform;

void UsePlatform(const platform_api *Api) {
    CurrentPlatform = Api;
    UseProgressSink(Api->ShowProgress);
}

const platform_api *Platform(void) {
    return CurrentPlatform;
}

void PrintErrorLine(const char *Format, ...) {
    buffer Line = {0};
    va_list Arguments;
    va_start(Arguments, Format);
    AppendLineList(&Line, Format, Arguments);
    va_end(Arguments);
    Platform()->PrintError(BufferText(&Line));
    FreeBuffer(&Line);
}

// ExpectedSize is only a hint, as a pipe has no size.
static b32 ReadToEnd(stream *Stream, u64 ExpectedSize, buffer *Bytes, problem *Problem) {
    size_t Size = 1;
    while (Size && Maximum(ExpectedSize, Bytes->Size) <= MAX_FILE_SIZE) {
        size_t Room = Bytes->Size == ExpectedSize && ExpectedSize ? 16
                      : Bytes->Size < ExpectedSize                ? (size_t)ExpectedSize - Bytes->Size
                                                                  : 65536;
        if (!Platform()->Streams.ReadBulk(Stream, ReserveBytes(Bytes, Room), Minimum(Room, READ_AT_ONCE),
                                          &Size, Problem))
            return false;
        Bytes->Size += Size;
        ReportProgress("Reading from the disk", Bytes->Size, ExpectedSize);
    }
    return !Size || Fail(Problem, "the file is larger than the limit of 2 GiB");
}

b32 ReadWholeFile(const char *Path, buffer *Bytes, problem *Problem) {
    Bytes->Size = 0;
    stream *Stream = Platform()->Streams.OpenFile(Path, Problem);
    if (!Stream)
        return false;
    b32 Ok = ReadToEnd(Stream, Platform()->Files.Stamp(Path).Size, Bytes, Problem);
    Platform()->Streams.Close(Stream);
    return Ok;
}

b32 ReadFileOrReport(const char *Path, buffer *Bytes, diagnostics *Diagnostics) {
    problem Problem;
    return ReadWholeFile(Path, Bytes, &Problem) || ReportError(Diagnostics, InFile, "%s", Problem.Text);
}
