// The fuzz harness for Tiled's and LDtk's files.
#include "base/hash.h"
#include "format/io/saving.h"
#include "fuzz/harness.h"
#include "import/reading.h"
#include "import/starter/starter.h"

#include <stdio.h>
#include <stdlib.h>

static void DemandOfImport(b32 Holds, const char *What, const char *Detail) {
    if (Holds)
        return;
    fprintf(stderr, "%s: %s\n", What, Detail);
    abort();
}

static void TryWrittenLevels(const schema *Schema, const written_import *Written, const char *Folder) {
    ForEach(const text, Path, &Written->Created)
        DemandOfImport(StartsWith(*Path, TextOf(Folder)) && !strstr(Path->Data, "/../"),
                       "a file was written outside the target", Path->Data);
    ForEach(const written_level, Level, &Written->Levels) {
        diagnostics Diagnostics = {0};
        buffer Bytes = {0};
        level *Loaded = Level->Path ? LoadLevel(Schema, Level->Path, &Diagnostics).Level : NULL;
        DemandOfImport(!HasErrors(&Diagnostics), "an imported level does not open",
                       HasErrors(&Diagnostics) ? FirstError(&Diagnostics)->Message : "");
        if (Loaded && EncodeLevel(Loaded, TextFormat(), Enums_AsNames, &Bytes, &Diagnostics))
            TryAsLevel(Schema, BufferText(&Bytes));
        FreeLevel(Loaded);
        FreeBuffer(&Bytes);
        FreeDiagnostics(&Diagnostics);
    }
}

static void TryImportIntoGame(const schema *Schema, const char *Path, const char *Out) {
    import_job Import = {Schema, .Path = Path};
    written_import Written = {0};
    b32 Ok = ReadImport(&Import) && WriteImport(&Import, &(import_target){Out, .MakesWorld = true}, &Written);
    DemandOfImport(Ok != Import.Report.HasFailed, "a refusal needs an error", Path);
    if (Ok)
        TryWrittenLevels(Schema, &Written, Out);
    RemoveWrittenImport(&Written);
    FreeWrittenImport(&Written);
    FreeImport(&Import);
}

static void TryImportAsNewGame(const schema *Schema, const char *Path, const char *Out) {
    game_starter Starter = {0};
    if (PlanImportedGame(&Starter, Schema, Path) && WriteImportedGame(&Starter, Out, "game"))
        TryWrittenLevels(&Starter.Schema, &Starter.Written, Out);
    RemoveImportedGame(&Starter);
    FreeGameStarter(&Starter);
}

void TryAsImport(const schema *Schema, text Bytes, const char *Folder) {
    arena Arena = {0};
    const char *Path = PushFormat(&Arena, "%s/fuzzed", Folder);
    text Absolute = WithoutFinalSeparators(Platform()->Files.AbsolutePath(Folder));
    const char *Out = PushFormat(&Arena, "%.*s/out", Spread(Absolute));
    problem Problem;
    DemandOfImport(Platform()->Files.Write(Path, Bytes, &Problem), "the input cannot be written", Path);
    // A schema keeps the tilesets and worlds that it has seen, so each input gets a new one.
    schema Fresh = {0};
    DemandOfImport(BuildSchema(&Fresh, &Schema->Game, &Problem), "the game has mistakes", Path);
    TryImportIntoGame(&Fresh, Path, Out);
    TryImportAsNewGame(&Fresh, Path, Out);
    FreeSchema(&Fresh);
    FreeArena(&Arena);
}

static b32 IsInNumber(char Byte) {
    return IsDigit(Byte) || Byte == '.' || Byte == '-';
}

// The first number, or the inside of the first quoted value, from a random place on.
static text PickValue(text File, b32 IsNumber, u64 *Random) {
    size_t Start = NextRandom(Random) % (File.Size + 1), End;
    while (Start < File.Size &&
           !(IsNumber ? IsDigit(File.Data[Start])
                      : Start > 1 && File.Data[Start - 1] == '"' && strchr("=: [", File.Data[Start - 2])))
        Start++;
    while (IsNumber && Start && IsInNumber(File.Data[Start - 1]))
        Start--;
    for (End = Start; End < File.Size && (IsNumber ? IsInNumber(File.Data[End]) : File.Data[End] != '"');)
        End++;
    return TextFrom(TextBefore(File, End), Start);
}

void ChangeOneValue(buffer *Out, text File, u64 *Random) {
    static const char *const Awkward[2][12] = {
        {"", "../../x", "ID", "type", "*/", "é", "fuzzed", "Null", "a.b", "1", "class", "TilePicture"},
        {"0", "-1", "1", "2", "0.5", "255", "70000", "2147483647", "-2147483648", "4294967295", "1e30",
         "null"}};
    b32 IsNumber = NextRandom(Random) % 2;
    text Old = PickValue(File, IsNumber, Random);
    text New = NextRandom(Random) % 2
                   ? PickValue(File, IsNumber, Random)
                   : TextOf(Awkward[IsNumber][NextRandom(Random) % ArrayCount(Awkward[0])]);
    AppendText(Out, TextBetween(File.Data, Old.Data));
    AppendText(Out, New);
    AppendText(Out, TextBetween(Old.Data + Old.Size, File.Data + File.Size));
}
