// The libFuzzer entry point. TABULA_FUZZ_TARGET picks the parser: text, binary, classic or edits.
#include "format/binary_format.h"
#include "format/classic_format.h"
#include "fuzz/harness.h"
#include "host/streams.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const u8 *Data, size_t Size);

static const schema *FuzzSchema(void) {
    static schema Schema;
    static platform_api Api;
    if (!Schema.Pos) {
        game Game = DescribeGame();
        Api.Streams = HostStreams();
        UsePlatform(&Api);
        if (!BuildSchema(&Schema, &Game, &(problem){""}))
            abort();
    }
    return &Schema;
}

// Whole files serve as seeds for each target, so the binary ones skip what they supply themselves.
int LLVMFuzzerTestOneInput(const u8 *Data, size_t Size) {
    text Bytes = {(const char *)Data, Size};
    const char *Target = getenv("TABULA_FUZZ_TARGET");
    if (DoStringsMatch(Target, "binary") && Size >= BINARY_HEADER_SIZE + 4)
        TryAsBinarySections(FuzzSchema(), TextFrom(TextBefore(Bytes, Size - 4), BINARY_HEADER_SIZE));
    if (DoStringsMatch(Target, "edits"))
        TryAsEdits(FuzzSchema(), Bytes);
    if (Size && DoStringsMatch(Target, Data[0] == CLASSIC_VERSION ? "classic" : "text"))
        TryAsLevel(FuzzSchema(), Bytes);
    return 0;
}
