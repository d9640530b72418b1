// A format that a test registers works wherever the built-in formats do.
#include "cli/command_line.h"
#include "format/io/versions.h"
#include "support/grid_format.h"
#include "support/levels.h"

#define GRIDS "!grids\n= First\n11\n.2\n= Second\n1\n= Third\n22\n"

static void PutGrids(void) {
    GridFormat();
    PutFile("set.grids", Literal(GRIDS));
}

static int RunCommand(const char *Line) {
    const char *Words[8];
    int Count = 0;
    for (text Rest = TextOf(Line); Rest.Size;)
        Words[Count++] = PushText(TestArena(), TakeUntil(&Rest, ' ')).Data;
    return ReadCommandLine(PuzzleSchema(), Count, Words).ExitStatus;
}

static const char *Joined(text_array *Texts) {
    const char *Result = "";
    for (u32 Index = 0; Index < Texts->Count; Index++)
        Result = Format("%s%.*s|", Result, Spread(Texts->Items[Index]));
    FreeItems(Texts);
    return Result;
}

// Returns the first error, or "".
static const char *SaveAt(const char *Text, const char *Path, const file_format *As) {
    diagnostics Diagnostics = {0};
    SaveLevelAt(OpenCleanly(Text), ParseAddress(TextOf(Path), TestArena()), As, Enums_AsNames, &Diagnostics);
    const char *Error = HasErrors(&Diagnostics) ? Format("%s", FirstError(&Diagnostics)->Message) : "";
    FreeDiagnostics(&Diagnostics);
    return Error;
}

TEST(ItIsRecognisedByContentNameAndNumber) {
    const file_format *Grids = GridFormat();
    assert_ptr_equal(RecogniseFormat(PuzzleSchema(), Literal(GRIDS)), Grids);
    assert_ptr_equal(RecogniseFormat(PuzzleSchema(), Literal(CHUNKS)), TextFormat());
    assert_ptr_equal(FindFormatToOpen(PuzzleSchema(), Literal("a.GRIDS")), Grids);
    assert_ptr_equal(FindFormatByNumber(100), Grids);
}

TEST(TheNumbersThatJournalsStoreAreFixedAndUnique) {
    const file_format *Released[] = {TextFormat(),    BinaryFormat(), ClassicFormat(),
                                     SokobanFormat(), FolderFormat(), JsonFormat()};
    for (u32 Number = 0; Number < ArrayCount(Released); Number++)
        assert_int_equal(Released[Number]->Number, Number);
    for (u32 Index = 0; NthFormat(Index); Index++)
        assert_ptr_equal(FindFormatByNumber(NthFormat(Index)->Number), NthFormat(Index));
    static const file_format Rival = {.Name = "a rival", .Number = 3};
    assert_false(RegisterFormat(&Rival));
}

TEST(ItsFilesAndEntriesAreListed) {
    PutGrids();
    text_array Paths = {0}, Labels = {0};
    ListLevelFiles(PuzzleSchema(), Literal(""), TestArena(), &Paths);
    assert_string_equal(Joined(&Paths), "set.grids|");
    ListLabelledLevels(PuzzleSchema(), Literal("set.grids/"), TestArena(), &Paths, &Labels);
    assert_string_equal(Joined(&Paths), "set.grids/1|set.grids/2|set.grids/3|");
    assert_string_equal(Joined(&Labels), "#1 · First|#2 · Second|#3 · Third|");
}

TEST(AnEntryIsLoadedByItsAddress) {
    PutGrids();
    diagnostics Diagnostics = {0};
    loaded_level Loaded =
        LoadLevelAt(PuzzleSchema(), ParseAddress(Literal("set.grids/3"), TestArena()), &Diagnostics);
    assert_ptr_equal(Loaded.Format, GridFormat());
    assert_int_equal(Loaded.EntryCount, 3);
    assert_string_equal(AsText(Loaded.Level), AsText(OpenCleanly(CHUNKS "0 0 2 2\n1 0 2 2\n")));
    FreeLevel(Loaded.Level);
    assert_string_equal(Open(PuzzleSchema(), Literal(GRIDS)).Messages,
                        "f: a collection of 3 grids, where one level is needed\n");
    assert_string_equal(Open(PuzzleSchema(), Literal("!grids\n= Bad\n1x\n")).Messages,
                        "f: 'x' is not a chunk\n");
    assert_string_equal(Open(PuzzleSchema(), Literal("!grids\n")).Messages, "f: the collection is empty\n");
}

TEST(SavingAnEntryChangesNoOther) {
    PutGrids();
    level_address Second = {"set.grids", 2}, Third = {"set.grids", 3};
    u64 OldSecond = HashLevelAt(PuzzleSchema(), Second), OldThird = HashLevelAt(PuzzleSchema(), Third);
    assert_string_equal(SaveAt(CHUNKS "1 0 2 2\n", "set.grids/2", GridFormat()), "");
    assert_string_equal(GetFile("set.grids").Data, Replace(GRIDS, "Second\n1\n", "Second\n.2\n"));
    assert_int_not_equal(HashLevelAt(PuzzleSchema(), Second), OldSecond);
    assert_int_equal(HashLevelAt(PuzzleSchema(), Third), OldThird);
}

TEST(ASaveThatWouldLoseSomethingIsRefused) {
    PutGrids();
    assert_string_equal(SaveAt(ENTITIES "0 0 1 1 Block 1\n", "set.grids/1", GridFormat()),
                        "a grid would lose the entities (1)");
    assert_string_equal(SaveAt(CHUNKS, "set.grids", TextFormat()),
                        "not replaced with one level: it is a collection of 3 grids");
    assert_string_equal(SaveAt(CHUNKS, "set.grids/4", GridFormat()),
                        "there is no grid 4 to replace: the file holds 3");
    assert_string_equal(GetFile("set.grids").Data, GRIDS);
}

TEST(EntriesAreFoundAgainAfterTheFileChanges) {
    GridFormat();
    u32_array Numbers = {0};
    assert_true(PairEntries(PuzzleSchema(), Literal(GRIDS), Literal("!grids\n= Renamed\n22\n= First\n1111\n"),
                            &Numbers));
    assert_int_equal(Numbers.Items[0], 2); // By its title.
    assert_int_equal(Numbers.Items[1], 0);
    assert_int_equal(Numbers.Items[2], 1); // By its content.
    FreeItems(&Numbers);
}

TEST(TheCommandsConvertToItAndFromIt) {
    PutGrids();
    assert_int_equal(RunCommand("convert set.grids first.omm"), Exit_Failed);
    assert_int_equal(RunCommand("convert set.grids first.omm --index 1"), Exit_Fine);
    assert_string_equal(GetFile("first.omm").Data, AsText(OpenCleanly(CHUNKS "0 0 1 1\n1 0 1 1\n1 1 2 2\n")));
    assert_int_equal(RunCommand("convert first.omm alone.grids"), Exit_Fine);
    assert_string_equal(GetFile("alone.grids").Data, "!grids\n= Untitled\n11\n.2\n");
    assert_int_equal(RunCommand("convert first.omm set.grids --index 3"), Exit_Fine);
    assert_string_equal(GetFile("set.grids").Data, Replace(GRIDS, "22\n", "11\n.2\n"));
}
