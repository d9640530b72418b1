// The libFuzzer entry point. TABULA_FUZZ_TARGET picks the parser: text, binary, classic, edits, sokoban (as
// text and as .slc), games (text and binary, for random games), folder or world. The last two keep their
// files at TABULA_FUZZ_FOLDER.
#include "format/binary/binary.h"
#include "format/classic/classic.h"
#include "fuzz/harness.h"
#include "host/io/io.h"
#include "host/os/os.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const u8 *Data, size_t Size);

// Waiting for the disk would take most of the time.
static b32 SkipFlushingFiles(text Paths, problem *Problem) {
    (void)Paths, (void)Problem;
    return true;
}

static b32 SkipFlushingFolder(const char *Path, problem *Problem) {
    (void)Path, (void)Problem;
    return true;
}

static const schema *FuzzSchema(void) {
    static schema Schema;
    static platform_api Api;
    if (!Schema.TableCount) {
        game Game = DescribeGame();
        Api.Streams = HostStreams();
        Api.ConvertToUtf8 = OsConvertToUtf8;
        Api.ParseXml = ParseXmlBytes;
        Api.ParseJson = ParseJsonText;
        Api.Decompress = DecompressBytes;
        Api.Files = HostFiles();
        Api.Files.Save = Api.Files.Write;
        Api.Files.FlushFiles = SkipFlushingFiles;
        Api.Files.FlushFolder = SkipFlushingFolder;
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
    if (DoStringsMatch(Target, "games") && FuzzSchema())
        TryWithRandomGame(Bytes);
    if (DoStringsMatch(Target, "sokoban"))
        TryAsSokoban(FuzzSchema(), Bytes);
    if (DoStringsMatch(Target, "folder") && getenv("TABULA_FUZZ_FOLDER"))
        TryAsFolder(FuzzSchema(), Bytes, getenv("TABULA_FUZZ_FOLDER"));
    if (DoStringsMatch(Target, "world") && getenv("TABULA_FUZZ_FOLDER"))
        TryAsWorld(FuzzSchema(), Bytes, getenv("TABULA_FUZZ_FOLDER"));
    if (Size && DoStringsMatch(Target, Data[0] == CLASSIC_VERSION ? "classic" : "text"))
        TryAsLevel(FuzzSchema(), Bytes);
    return 0;
}
