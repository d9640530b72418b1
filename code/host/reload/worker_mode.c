// A worker process. It reports nothing: its parent does the work again if it fails, and reports what it
// meets.
#include "base/bytes.h"
#include "base/number.h"
#include "host/reload/game_code.h"

static b32 ReadRequest(FILE *Requests, buffer *Request) {
    char Header[MESSAGE_HEADER_SIZE];
    if (fread(Header, sizeof(Header), 1, Requests) != 1)
        return false;
    size_t Size = (size_t)TakeLittleEndian(&(byte_reader){{Header, sizeof(Header)}, false}, sizeof(Header));
    Request->Size = 0;
    char *Bytes = ReserveBytes(Request, Size);
    Request->Size = fread(Bytes, 1, Size, Requests);
    return Request->Size == Size;
}

static b32 AnswerNextRequest(const game_code *Code, FILE *Requests, FILE *Replies, buffer *Bytes) {
    if (!ReadRequest(Requests, Bytes))
        return false;
    module_call Call = {.Kind = Call_AnswerRequest, .Message = BufferText(Bytes)};
    if (!CallGameCode(Code, &Call))
        return false;
    Bytes->Size = 0;
    AppendLittleEndian(Bytes, Call.Message.Size, MESSAGE_HEADER_SIZE);
    AppendText(Bytes, Call.Message);
    return fwrite(Bytes->Data, Bytes->Size, 1, Replies) == 1 && fflush(Replies) == 0;
}

// The library is not unloaded, as a crash may have damaged its heap.
int RunAsWorker(const char *const Arguments[WORKER_ARGUMENT_COUNT]) {
    static game_code Code;
    const char *Library = Arguments[0];
    FILE *Requests = NULL, *Replies = NULL;
    u64 Version = 0;
    if (!ParseHex(TextOf(Arguments[1]), &Version) || !OsBecomeWorker(Arguments[2], &Requests, &Replies))
        return Exit_Usage;
    // The second look at the file catches a build that arrived while it was being loaded.
    if (VersionOfFile(Library) != Version || !LoadGameCode(&Code, Library, &(problem){""}) ||
        VersionOfFile(Library) != Version)
        return Exit_Failed;
    buffer Bytes = {0};
    while (AnswerNextRequest(&Code, Requests, Replies, &Bytes))
        continue;
    FreeBuffer(&Bytes);
    return Exit_Failed;
}
