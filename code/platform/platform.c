#include "platform/platform.h"

#define READ_AT_ONCE ((size_t)16 << 20)

static per_thread const platform_api *CurrentPlatform;

void UsePlatform(const platform_api *Api) {
    CurrentPlatform = Api;
    UseProgressSink(Api ? Api->ShowProgress : NULL);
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

b32 ReadWholeFile(const char *Path, buffer *Bytes, problem *Problem) {
    const file_api *Files = &Platform()->Files;
    open_file *File = Files->Open(Path, Problem);
    u64 Expected = Files->Stamp(Path).Size; // Only a hint, as a pipe has no size.
    b32 Ok = File != NULL;
    size_t Size = 1;
    Bytes->Size = 0;
    while (Ok && Size && Maximum(Expected, Bytes->Size) <= MAX_FILE_SIZE) {
        // The read that finds the end asks for little, so that the buffer need not grow for it.
        size_t Room = Bytes->Size < Expected                ? (size_t)Expected - Bytes->Size
                      : Expected && Bytes->Size == Expected ? 16
                                                            : 65536;
        Ok = Files->Read(File, ReserveBytes(Bytes, Room), Minimum(Room, READ_AT_ONCE), &Size, Problem);
        Bytes->Size += Size;
        ReportProgress("Reading from the disk", Bytes->Size, Expected);
    }
    if (File)
        Files->Close(File);
    return Ok && (!Size || Fail(Problem, "the file is larger than the limit of 2 GiB"));
}

b32 ReadFileOrReport(const char *Path, buffer *Bytes, diagnostics *Diagnostics) {
    problem Problem = {"this is a folder, not a level file"};
    return (Platform()->Files.Stamp(Path).Kind != File_Folder && ReadWholeFile(Path, Bytes, &Problem)) ||
           ReportError(Diagnostics, InFile, "%s", Problem.Text);
}

b32 IsRegularFile(const char *Path) {
    return Platform()->Files.Stamp(Path).Kind == File_Regular;
}
