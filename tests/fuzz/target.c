// The libFuzzer entry point. TABULA_FUZZ_TARGET picks the parser: text, binary, classic, edits, sokoban (as
// text and as .slc), games (text and binary, for random games), folder, world, tiled or ldtk. The last four
// keep their files at TABULA_FUZZ_FOLDER.
#include "format/binary/binary.h"
#include "format/classic/classic.h"
#include "fuzz/harness.h"
#include "host/services.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const u8 *Data, size_t Size);
size_t LLVMFuzzerCustomMutator(u8 *Data, size_t Size, size_t MaxSize, unsigned Seed);
size_t LLVMFuzzerMutate(u8 *Data, size_t Size, size_t MaxSize);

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
        Api = *StartServices();
        Api.Files.Save = Api.Files.Write;
        Api.Files.FlushFiles = SkipFlushingFiles;
        Api.Files.FlushFolder = SkipFlushingFolder;
        UsePlatform(&Api);
        if (!BuildSchema(&Schema, &Game, &(problem){""}))
            abort();
    }
    return &Schema;
}

static b32 IsImportTarget(const char *Target) {
    return DoStringsMatch(Target, "tiled") || DoStringsMatch(Target, "ldtk");
}

// A random byte nearly always breaks XML or JSON, so most changes to those are to one whole value.
size_t LLVMFuzzerCustomMutator(u8 *Data, size_t Size, size_t MaxSize, unsigned Seed) {
    if (!IsImportTarget(getenv("TABULA_FUZZ_TARGET")) || Seed % 4 == 0)
        return LLVMFuzzerMutate(Data, Size, MaxSize);
    buffer Changed = {0};
    u64 Random = Seed;
    ChangeOneValue(&Changed, (text){(const char *)Data, Size}, &Random);
    Size = Minimum(Changed.Size, MaxSize);
    memcpy(Data, BufferText(&Changed).Data, Size);
    FreeBuffer(&Changed);
    return Size;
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
    if (IsImportTarget(Target) && getenv("TABULA_FUZZ_FOLDER"))
        TryAsImport(FuzzSchema(), Bytes, getenv("TABULA_FUZZ_FOLDER"));
    if (Size && DoStringsMatch(Target, Data[0] == CLASSIC_VERSION ? "classic" : "text"))
        TryAsLevel(FuzzSchema(), Bytes);
    return 0;
}
