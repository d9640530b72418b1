#include "platform/platform.h"

static const platform_api *CurrentPlatform;

void UsePlatform(const platform_api *Api) {
    CurrentPlatform = Api;
}

const platform_api *Platform(void) {
    return CurrentPlatform;
}

// Reads to the end rather than trust the size, which a pipe does not have.
static b32 ReadToEnd(stream *Stream, u64 ExpectedSize, buffer *Bytes, problem *Problem) {
    size_t Step = ExpectedSize ? (size_t)ExpectedSize : 65536, Size = 1;
    while (Size && Maximum(ExpectedSize, Bytes->Size) <= MAX_FILE_SIZE) {
        if (!Platform()->Streams.ReadBulk(Stream, ReserveBytes(Bytes, Step), Step, &Size, Problem))
            return false;
        Bytes->Size += Size;
        Step = Bytes->Size == ExpectedSize ? 16 : 65536;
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
