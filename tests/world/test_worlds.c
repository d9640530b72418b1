// Worlds without a window: their file, identity, links, checks, packing, merges and the loader's queries.
#include "cli/command_line.h"
#include "fuzz/harness.h"
#include "support/damage.h"
#include "support/manor.h"
#include "support/programs.h"
#include "support/variants.h"
#include "world/files.h"
#include "world/marks.h"
#include "world/refresh.h"

#include <stdio.h>
#include <unistd.h>

#define WORLD "levels/world.omw"
#define IDOf(Name) FirstIDOfName(Literal(Name))

static struct {
    platform_api Api;
    const platform_api *Host;
    const char *Said;
    u32 OpenCount;
} Spy;

static void KeepPrinted(text Text) {
    Spy.Said = Format("%s%.*s", Spy.Said, Spread(Text));
}

static open_file *CountOpened(const char *Path, problem *Problem) {
    Spy.OpenCount += !EndsWithAnyCase(TextOf(Path), Literal(WORLD_FILE));
    return Spy.Host->Files.Open(Path, Problem);
}

// Also counts the levels that are opened, and does not wait for the disk.
static void StartSpying(void) {
    if (Platform() != &Spy.Api) {
        Spy.Host = Platform();
        Spy.Api = *Spy.Host;
    }
    Spy.Api.Print = Spy.Api.PrintError = Spy.Api.PrintData = KeepPrinted;
    Spy.Api.Files.Open = CountOpened;
    Spy.Api.Files.Save = Spy.Api.Files.Write;
    Spy.Api.Files.Map = NULL;
    Spy.Said = "";
    Spy.OpenCount = 0;
    UsePlatform(&Spy.Api);
}

// Runs a command of the manor's, with a schema of its own as in a new process. Returns all that it printed.
static const char *RunExpecting(int Status, const char *Line) {
    const char *Words[8];
    int Count = 0;
    for (text Rest = TextOf(Line); Rest.Size;)
        Words[Count++] = PushText(TestArena(), TakeUntil(&Rest, ' ')).Data;
    schema Schema;
    game Game = DescribeManor();
    assert_true(BuildSchema(&Schema, &Game, &(problem){""}));
    StartSpying();
    int Given = ReadCommandLine(&Schema, Count, Words).ExitStatus;
    FreeSchema(&Schema);
    if (Given != Status)
        fail_msg("'%s' gave %d: %s", Line, Given, Spy.Said);
    return Spy.Said;
}

#define Run(Line) RunExpecting(Exit_Fine, Line)
#define Refuse(Line) RunExpecting(Exit_Failed, Line)

static const schema *Manor(void) {
    return SchemaOf(DescribeManor());
}

static const world *WorldNow(void) {
    return FindWorld(Manor(), Literal("levels"));
}

static const char *OrderOf(const world *World) {
    const char *Names = "";
    ForEach(const world_entry, Entry, &World->Levels)
        Names = Format("%s%s%s", Names, Names[0] ? " " : "", Entry->Name);
    return Names;
}

static const char *FileOfID(const world *World, u32 ID) {
    return FindWorldLevel(World, ID) ? FindWorldLevel(World, ID)->File : "none";
}

static void Append(const char *File, const char *Text) {
    PutFile(File, TextOf(Format("%s\n%s", GetFile(File).Data, Text)));
}

static void Change(const char *File, const char *Old, const char *New) {
    PutFile(File, TextOf(Replace(GetFile(File).Data, Old, New)));
}

static void Move(const char *From, const char *To) {
    assert_int_equal(rename(Format("levels/%s", From), Format("levels/%s", To)), 0);
}

static void Copy(const char *From, const char *To) {
    PutFile(Format("levels/%s", To), GetFile(Format("levels/%s", From)));
}

// The manor with a world file that starts in the attic.
static void PutWorld(void) {
    PutManor();
    Run("world levels");
    Change(WORLD, Format("//WORLD_HEADER_START Start\n%u\n\n", IDOf("hall")), "");
}

static void MarkRow(const char *Table, const char *Member, u32 ID) {
    Append(WORLD, Format("//WORLD_LEVELS_%s WorldLevels.ID %s\n%u 1\n", Table, Member, ID));
}

static void PutFrozenWorld(void) {
    PutFile(WORLD, GetFile(InProject("tests/fixtures/world-1.omw")));
    PutFile("levels/cave.omm", TextOf(ManorRoom("Crate")));
    PutFile("levels/hall.omm", TextOf(ManorRoom("Coffer")));
    PutFile("levels/vault.omm", TextOf(ManorRoom("Safe")));
}

static void ExpectFrozenAnswers(const level *Hall) {
    u32 Vault = TabulaFindLevel(Hall, "vault");
    assert_int_equal(TabulaCountLevels(Hall), 3);
    assert_int_equal(TabulaThisLevel(Hall), 462399551);
    assert_int_equal(TabulaLevelAt(Hall, 1), 7);
    assert_int_equal(TabulaLevelAt(Hall, 3), 0);
    assert_int_equal(Vault, 2133870881);
    assert_int_equal(TabulaFindLevel(Hall, NULL), 0);
    assert_int_equal(TabulaNextLevel(Hall, 0), 7);
    assert_int_equal(TabulaNextLevel(Hall, 462399551), 7);
    assert_int_equal(TabulaNextLevel(Hall, 7), 0);
    assert_string_equal(TabulaGetLevelInfo(Hall, 7).Title, "The \"deep\" cave");
    assert_true(TabulaGetLevelInfo(Hall, 7).Origin.Y == -1);
    assert_string_equal(TabulaGetLevelInfo(Hall, Vault).Title, "vault");
    assert_true(TabulaGetLevelInfo(Hall, Vault).IsSide);
    assert_string_equal(TabulaGetLevelInfo(Hall, 8).Name, "");
    assert_int_equal(TabulaFindNeighbour(Hall, (v2){4.4F, 0}), 0);
    assert_int_equal(TabulaFindNeighbour(Hall, (v2){4.5F, 0}), 7);
    assert_int_equal(TabulaFindNeighbour(Hall, (v2){9.5F, 0}), 0);
}

static tabula_loader Load(const char *Path) {
    tabula_loader Loader = {DescribeManor(), Path, PushBytes(TestArena(), 1 << 20), .MemorySize = 1 << 20};
    if (!TabulaLoadLevel(&Loader))
        fail_msg("%s", Loader.Messages);
    return Loader;
}

TEST(TheFrozenWorldIsCanonicalAndAnswersTheQueries) {
    PutFrozenWorld();
    assert_string_equal(Run("convert " WORLD " -"), GetFile(WORLD).Data);
    diagnostics Diagnostics = {0};
    level *Hall = LoadWorldLevel(WorldNow(), IDOf("hall"), &Diagnostics).Level;
    ExpectFrozenAnswers(Hall);
    FreeLevel(Hall);
    Run("convert " WORLD " world.json");
    assert_contains(GetFile("world.json").Data, "{\"ID\": 7, \"File\": \"cave.omm\", \"Order\": 15.5");
    assert_contains(Refuse("convert " WORLD " a.omm"), "a world is written to");
    assert_contains(Refuse("convert levels/hall.omm " WORLD), "this is no world");
    assert_contains(Refuse("render " WORLD " a.bmp"), "not a level: this is a world");
}

TEST(TheLoaderKnowsTheWorldAndWatchesIt) {
    PutFrozenWorld();
    tabula_loader Loader = Load("levels/hall.omm");
    ExpectFrozenAnswers(Loader.Level);
    assert_string_equal(TabulaGetLevelInfo(Loader.Level, 7).File, "cave.omm");
    Append("levels/cave.omm", "/// Edited.\n");
    assert_false(TabulaHasLevelChanged(&Loader));
    Change(WORLD, "15.5", "oops");
    assert_true(TabulaHasLevelChanged(&Loader));
    assert_true(TabulaLoadLevel(&Loader));
    assert_contains(Loader.Messages, "world.omw:16:");
}

TEST(TheLoaderListsAFolderOnlyWhenAsked) {
    PutManor();
    tabula_loader Loader = Load("levels/hall.omm");
    PutFile("levels/barn.omm", TextOf(ManorRoom("Bin")));
    assert_int_equal(TabulaLevelAt(Loader.Level, 1), IDOf("barn"));
    assert_int_equal(FindManorThing(Loader.Level, 2)->To.Level, TabulaFindLevel(Loader.Level, "cellar"));
    for (u32 Index = 0; Index < 300; Index++)
        PutFile(Format("levels/%u.omm", Index), Literal(""));
    Loader = (tabula_loader){Loader.Game, Loader.Path, Loader.Memory, .MemorySize = Loader.MemoryUsed};
    assert_true(TabulaLoadLevel(&Loader));
    assert_int_equal(TabulaCountLevels(Loader.Level), 0);
    TabulaHasLevelChanged(&Loader);
    assert_true(Loader.IsOutOfMemory);
}

TEST(PositionsOnTheMapAreInTheGamesUnits) {
    PutFrozenWorld();
    level *Hall = NewLevel(VariantSchema(.CellSize = 16));
    SetLevelAddress(Hall, Literal("levels/hall.omm"), 0);
    assert_true(TabulaGetLevelInfo(Hall, 7).Origin.X == 80);
    assert_true(TabulaGetLevelInfo(Hall, 7).Corner.Y == 16);
    assert_int_equal(TabulaFindNeighbour(Hall, (v2){79, 0}), 0);
    assert_int_equal(TabulaFindNeighbour(Hall, (v2){80, 0}), 7);
    FreeLevel(Hall);
}

#define LINKS \
    "//TO ID To\n2 \"cellar\" 3\n//STOPS ID Stops\n5 { At: 7 1 Fare: 2 } { At: attic 0 }\n//MAPS ID Maps\n4 7 9\n" \
    "//NEXT Next\n4294967295\n//ERRANDS Errands.ID\n6\n//ERRANDS_GOAL Errands.ID Goal\n6 8 4\n"

TEST(LinksSurviveEveryFormatAndAGameThatLacksThem) {
    PutFile("a.omm", TextOf(Format("%s" LINKS, ManorRoom("Box"))));
    const char *Text = Run("convert a.omm -");
    assert_contains(Text, Format("2 %u 3\n", IDOf("cellar")));
    Run("convert a.omm b.bin");
    Run("convert b.bin c/");
    assert_string_equal(Run("convert c -"), Text);
    game Plain = DescribeManor();
    Plain.Entity.MemberCount = 4;
    text Kept = Encode(Open(SchemaOf(Plain), GetFile("b.bin")).Level, BinaryFormat());
    assert_string_equal(AsText(Open(Manor(), Kept).Level), Text);
    Run("convert a.omm a.json");
    assert_contains(GetFile("a.json").Data, "{\"At\": {\"Level\": 7, \"Entity\": 1}, \"Fare\": 2}");
    assert_contains(GetFile("a.json").Data, "\"Maps\": [7, 9]");
    assert_contains(Open(Manor(), TextOf(Replace(Text, "6 8 4", "6 -8 4"))).Messages,
                    "'-8' is neither a level's ID");
    assert_contains(Open(Manor(), TextOf(Replace(Text, "6 8 4", "6 8 x"))).Messages,
                    "'x' is not an entity's ID");
}

TEST(AGameKeepsItsOwnTypeOfThatName) {
    static const enum_entry Entries[] = {{.Name = "Meadow"}};
    const enum_definition Own = {"level_ref", Entries, 1, 4};
    value_type Type;
    assert_true(
        FindValueType(&(type_scope){&Own, .EnumCount = 1}, Literal("level_ref"), 4, &Type, &(problem){""}));
    assert_int_equal(Type.Kind, Kind_Enum);
    assert_true(FindValueType(&(type_scope){&Own, .EnumCount = 1}, Literal("tabula_level_ref[2]"), 8, &Type,
                              &(problem){""}));
    assert_int_equal(Type.Kind, Kind_LevelRef);
}

TEST(ADiffNamesTheLevelsOfLinks) {
    PutManor();
    PutFile("new.omm", TextOf(Replace(GetFile("levels/hall.omm").Data, "\"cellar\" 3", "9 0")));
    assert_contains(Refuse("diff levels/hall.omm new.omm"), "To went from entity 3 of cellar.omm to level 9");
}

TEST(MakingTheWorldKeepsIDsAndEveryByteOfALevel) {
    PutManor();
    const char *Attic = "\xEF\xBB\xBF// Mine\r\n//entities pos type id\r\n0   0 Guest 1\r\n";
    PutFile("levels/attic.omm", TextOf(Attic));
    const char *Before = Run("world --list levels");
    assert_contains(Before, Format("%u\thall.omm\tstart\thall\n", IDOf("hall")));
    assert_contains(Run("world levels"), "3 levels");
    assert_string_equal(Run("world --list " WORLD), Before);
    assert_string_equal(
        GetFile("levels/attic.omm").Data,
        Format("\xEF\xBB\xBF" ID_NOTE_START "%u" ID_NOTE_END "\r\n\r\n%s", IDOf("attic"), Attic + 3));
    Append(WORLD, "   \n");
    text World = GetFile(WORLD), Hall = GetFile("levels/hall.omm");
    Run("world levels");
    assert_same_bytes(GetFile(WORLD), World);
    assert_same_bytes(GetFile("levels/hall.omm"), Hall);
    assert_contains(Refuse("world nowhere"), "not a folder of levels");
}

TEST(ALevelOfAnyFormatSurvivesARename) {
    PutManor();
    Run("convert levels/attic.omm levels/barn.bin");
    Run("convert levels/attic.omm levels/shed/");
    Run("world levels");
    Move("barn.bin", "x.bin");
    Move("shed", "y");
    Move("cellar.omm", "z.omm");
    assert_string_equal(OrderOf(WorldNow()), "attic x z hall y");
    assert_contains(Run("check levels/hall.omm"), "ok");
    assert_contains(Run("world levels"), "cellar.omm is now z.omm");
    assert_string_equal(FileOfID(WorldNow(), IDOf("shed")), "y");
    Run("convert levels/z.omm levels/z.bin");
    assert_string_equal(FileOfID(WorldNow(), IDOf("cellar")), "z.omm");
    unlink("levels/z.omm");
    assert_string_equal(FileOfID(WorldNow(), IDOf("cellar")), "z.bin");
}

TEST(NamesMayShiftOrSwap) {
    PutWorld();
    Move("hall.omm", "landing.omm");
    Move("cellar.omm", "hall.omm");
    PutFile("levels/cellar.omm", TextOf(ManorRoom("New")));
    assert_string_equal(OrderOf(WorldNow()), "attic hall landing cellar");
    Run("world levels");
    Move("hall.omm", "t");
    Move("attic.omm", "hall.omm");
    Move("t", "attic.omm");
    diagnostics Diagnostics = {0};
    level *Cellar = LoadWorldLevel(WorldNow(), IDOf("cellar"), &Diagnostics).Level;
    assert_string_equal(GetString(Cellar, FindManorThing(Cellar, 4)->Name), "Barrel");
    FreeLevel(Cellar);
    FreeDiagnostics(&Diagnostics);
}

TEST(ACopyStealsNoID) {
    PutWorld();
    Copy("hall.omm", "a copy.omm");
    Copy("hall.omm", "attic.omm");
    const world *Running = WorldNow();
    assert_string_equal(OrderOf(Running), "attic cellar hall a copy");
    assert_int_equal(Running->Levels.Items[3].ID, IDOf("a copy"));
    Move("hall.omm", "lobby.omm");
    ReloadWorld(Running);
    assert_string_equal(FileOfID(Running, IDOf("hall")), "lobby.omm");

    // A new process has not seen which was the copy.
    assert_contains(Refuse("check levels"), "hall.omm is now either");
    text Before = GetFile(WORLD);
    Refuse("world levels");
    assert_same_bytes(GetFile(WORLD), Before);
    Change(WORLD, "hall.omm", "lobby.omm");
    Run("world levels");
    assert_contains(GetFile("levels/a copy.omm").Data, Format("Level %u in", IDOf("a copy")));
    assert_lacks(GetFile("levels/attic.omm").Data, Format("Level %u in", IDOf("hall")));
}

TEST(FormatsWithoutCommentsDropTheIDSilently) {
    ShellOk(Format("mkdir l && cp '%s' '%s' l && cp '%s' l/set.sok && $T world l && cmp l/classic.bin '%s'",
                   InProject("data/classic/classic.bin"), InProject("data/levels/level1.omm"),
                   InProject("tests/fixtures/sokoban-1.sok"), InProject("data/classic/classic.bin")));
    assert_same_bytes(GetFile("l/set.sok"), GetFile(InProject("tests/fixtures/sokoban-1.sok")));
    assert_contains(ShellOk("$T world --list l"), Format("%u\tset.sok/2\tmain\tset-2", IDOf("set-2")));
    const char *Names[] = {"l/classic.bin", "l/set.sok"};
    for (u32 Index = 0; Index < ArrayCount(Names); Index++) {
        diagnostics Diagnostics = {0};
        loaded_level Loaded = LoadLevelAt(PuzzleSchema(), (level_address){Names[Index], 1}, &Diagnostics);
        text Plain = Encode(Loaded.Level, Loaded.Format);
        SetCarriedID(Loaded.Level, 5);
        assert_same_bytes(Encode(Loaded.Level, Loaded.Format), Plain);
        FreeLevel(Loaded.Level);
        FreeDiagnostics(&Diagnostics);
    }
}

TEST(OpeningALevelOpensNoOtherAndCheckingIsLinear) {
    for (u32 Index = 0; Index < 40; Index++)
        PutFile(Format("levels/%u.omm", Index),
                TextOf(Format("%s//TO ID To\n2 \"0\" 3\n3 \"%u\" 2\n", ManorRoom("Box"), (Index + 1) % 40)));
    Run("world levels");
    Run("check levels");
    assert_in_range(Spy.OpenCount, 40, 3 * 40);
    StartSpying();
    diagnostics Diagnostics = {0};
    const world *World = WorldNow();
    level *Level = LoadWorldLevel(World, IDOf("7"), &Diagnostics).Level;
    assert_int_equal(TabulaNextLevel(Level, TabulaThisLevel(Level)), IDOf("8"));
    assert_int_equal(Spy.OpenCount, 1);
    FreeLevel(Level);

    link_scan Scan = {0};
    u32 Slices = 1;
    while (!ContinueScan(&Scan, World, 0))
        Slices++;
    assert_int_equal(Slices, 40);
    Change("levels/5.omm", "\"6\" 2", "\"20\" 2");
    Spy.OpenCount = 0;
    assert_true(ContinueScan(&Scan, World, 1e9));
    assert_int_equal(Spy.OpenCount, 1);
    assert_int_equal(FindSummary(&Scan, IDOf("5"))->Links.Items[1].To.Level, IDOf("20"));
    FreeScan(&Scan);
}

TEST(ADamagedWorldIsNamedAndLeftAlone) {
    static const char *const Cases[][3] = {
        {"20.0", "soon", "world.omw:"},
        {"Version\n1", "Version\n2", "world version 2 is newer"},
        {"//WORLD_LEVELS", "<<<<<<< ours\n//WORLD_LEVELS", "git conflict markers"},
        {"//WORLD_LEVELS", "//ENTITIES\n0 0 Guest 1\n//WORLD_LEVELS", "not a world"}};
    PutWorld();
    const char *Good = GetFile(WORLD).Data;
    const world *Running = WorldNow();
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        const char *Bad = Replace(Good, Cases[Index][0], Cases[Index][1]);
        PutFile(WORLD, TextOf(Bad));
        assert_contains(Refuse("world levels"), Cases[Index][2]);
        assert_contains(Refuse("check levels"), Cases[Index][2]);
        assert_contains(Refuse("pack levels out"), Cases[Index][2]);
        assert_string_equal(GetFile(WORLD).Data, Bad);
        ReloadWorld(Running);
        assert_contains(Running->Problem.Text, Cases[Index][2]);
        assert_true(FindWorldLevel(Running, IDOf("hall"))->IsListed);
    }
}

TEST(AWorldMayBeWrittenByHand) {
    PutManor();
    PutFile(
        WORLD,
        Literal(
            "\xEF\xBB\xBF// Mine\r\n//WORLD_LEVELS ID File Order\r\n1 hall.omm 1\r\n2 “attic” 2,5 // Dusty\r\n"));
    assert_string_equal(OrderOf(WorldNow()), "hall attic cellar");
    assert_contains(Refuse("check levels"), "for hall.omm, write its ID, 1");
    assert_contains(Run("world levels"), "added cellar.omm");
    assert_contains(GetFile(WORLD).Data, "\n2 2.5 \"attic.omm\" \"\" // Dusty\n");
}

TEST(BrokenLinksAreReportedWithPlaceAndCause) {
    PutWorld();
    Append(
        "levels/attic.omm",
        "//TO ID To\n2 hall 99\n3 hall 4\n4 1 1\n//STOPS ID Stops\n5 { } { At: 12 0 }\n//NEXT Next\ncellar\n");
    unlink("levels/cellar.omm");
    const char *Commands[] = {"check levels", "check levels/attic.omm", "check " WORLD, "pack levels out"};
    for (u32 Index = 0; Index < ArrayCount(Commands); Index++) {
        const char *Said = Refuse(Commands[Index]);
        assert_contains(Said, "Door 2 at (4, 1): To: broken link: hall.omm has no entity 99");
        assert_contains(Said, "it leads to Chest 4 of hall.omm, but only these types will do: Door");
        assert_contains(Said, "Lift 5 at (2, 0): Stops[1].At: broken link: no level has the ID 12");
        assert_contains(Said, "the level: Next: broken link: the level's file, cellar.omm, is missing");
        assert_lacks(Said, "Chest 4 at");
    }
    assert_contains(Spy.Said, "cellar.omm is listed, but missing");
    assert_false(FileExists("out"));
    assert_contains(Run("world levels"), "--prune removes");
    assert_contains(Run("world levels --prune"), "removed cellar.omm");
    assert_lacks(Refuse("check levels"), "missing");
}

TEST(UnreachableLevelsFailAWorldButOnlyWarnWithoutOne) {
    PutManor();
    assert_contains(Run("check levels"),
                    "attic.omm can never be reached: its name comes before that of the game's FirstLevel");
    assert_lacks(Run("pack levels out"), "cellar.omm can never");
    assert_contains(Spy.Said, "attic.omm can never be reached");
    Run("world levels");
    assert_contains(Refuse("pack levels out2"),
                    "attic.omm can never be reached: it comes before the starting level, hall.omm");
    PutFile("levels/well.omm", TextOf(ManorRoom("Pail")));
    Append("levels/attic.omm", "//NEXT Next\nwell\n");
    Run("world levels");
    MarkRow("IS_SIDE", "IsSide", IDOf("well"));
    assert_contains(Refuse("check levels"),
                    "it is a side level, and only unreachable levels link to it, such as attic.omm");
    Append("levels/cellar.omm", "//MAPS ID Maps\n4 attic\n");
    Run("check --strict levels");
}

TEST(PackingListsEveryLevelUnderItsPackedName) {
    PutFrozenWorld();
    MarkRow("IS_OPENED_BY_CODE", "IsOpenedByCode", IDOf("vault"));
    Run("world levels");
    Move("cave.omm", "grotto.omm");
    Append("levels/grotto.omm", "//CHUNKS X Y Type\n6 0 Boards\n");
    PutFile("levels/annex.omm", TextOf(ManorRoom("Box")));
    assert_contains(Run("pack levels out"), "grotto.omm has another size than its rectangle");
    StartSpying();
    const world *Packed = FindWorld(Manor(), Literal("out"));
    assert_string_equal(OrderOf(Packed), "hall grotto vault annex");
    assert_string_equal(StartOfWorld(Packed)->File, "grotto.bin");
    assert_true(StartOfWorld(Packed)->Bounds.W == 7);
    assert_int_equal(Spy.OpenCount, 0);
}

TEST(MovesGiveAnyOrderEvenAmongEqualNumbers) {
    PutFile(WORLD, Literal("//WORLD_LEVELS ID File\n1 a\n2 b\n3 c\n4 d\n5 e\n"));
    level_writer Writer = {.Level = Open(Manor(), GetFile(WORLD)).Level};
    u32 Model[] = {1, 2, 3, 4, 5, 0};
    u64 Random = 1;
    for (u32 Round = 0; Round < 200; Round++) {
        // The later rounds halve one gap until it runs out.
        u32 From = Round < 100 ? (u32)(NextRandom(&Random) % 5) : 2,
            To = Round < 100 ? (u32)(NextRandom(&Random) % 5) : 1;
        u32 ID = Model[From];
        memmove(Model + From, Model + From + 1, (5 - From) * sizeof(u32));
        memmove(Model + To + 1, Model + To, (5 - To) * sizeof(u32));
        Model[To] = ID;
        assert_true(MoveWorldLevel(&Writer, ID, Model[To + 1]));
        u32_array Order = ListRowsInOrder(Writer.Level);
        assert_memory_equal(Order.Items, Model, 5 * sizeof(u32));
        FreeItems(&Order);
    }
    FreeWriter(&Writer);
}

TEST(WritingIDsKeepsLinksAndPermissionsAndLeavesNoDrafts) {
    PutManor();
    PutFile("levels/.tabula-draft-cellar.omm", Literal("left by a run that was killed"));
    ShellOk("mv levels/attic.omm far.omm && ln -s ../far.omm levels/attic.omm && chmod 640 levels/hall.omm");
    Run("world levels");
    assert_string_equal(ShellOk("ls -A levels && stat -c %a levels/hall.omm && readlink levels/attic.omm"),
                        "attic.omm\ncellar.omm\nhall.omm\nworld.omw\n640\n../far.omm\n");
    assert_string_equal(ShellOk("grep -L '^/// Level' far.omm levels/*.omm || true"), "");
}

TEST(ABatchLeavesAFileThatChangedMeanwhile) {
    PutFile("a", Literal("old"));
    PutFile("b", Literal("old"));
    save_batch Batch = {0};
    problem Problem;
    assert_true(SaveInBatch(&Batch, InSandbox("a"), Literal("new"), &Problem));
    assert_true(SaveInBatch(&Batch, InSandbox("b"), Literal("new"), &Problem));
    PutFile("a", Literal("theirs"));
    assert_false(FinishBatch(&Batch, &Problem));
    assert_contains(Problem.Text, "a: it has just been changed");
    assert_string_equal(ShellOk("cat a b; ls -A | grep draft || true"), "theirsnew");
}

// As git does it: the driver runs while the folder is still ours, and then the files are updated.
static const char *MergeFile(const char *Name, const char *Base, const char *Theirs) {
    const char *Path = Format("levels/%s", Name);
    PutFile("base", TextOf(Base));
    PutFile("ours", GetFile(Path));
    PutFile("theirs", TextOf(Theirs));
    const char *Said = Run(Format("merge --name=%s base ours theirs", Path));
    PutFile(Path, GetFile("ours"));
    return Said;
}

static const char *WithDoor(const char *Level, const char *Name, u32 X) {
    return Format("%s\n//ENTITIES Pos Type ID\n%u 0 Door 9\n//NAME ID Name\n9 %s\n", Level, X, Name);
}

// The name of the entity that Door 3 of a level leads to.
static const char *FarSideOf(const char *File) {
    const schema *Schema = Manor();
    tabula_level_link To = FindManorThing(Open(Schema, GetFile(Format("levels/%s", File))).Level, 3)->To;
    const char *Path = FindWorldLevel(FindWorld(Schema, Literal("levels")), To.Level)->File;
    const level *Far = Open(Schema, GetFile(Format("levels/%s", Path))).Level;
    return GetString(Far, FindManorThing(Far, To.Entity)->Name);
}

TEST(TheirLinkKeepsItsEntityIfOursHasNoLink) {
    PutWorld();
    const char *Base = GetFile("levels/cellar.omm").Data;
    PutFile("levels/cellar.omm", TextOf(WithDoor(Base, "Ours", 1)));
    assert_contains(MergeFile("cellar.omm", Base, WithDoor(Base, "Theirs", 3)),
                    "Door 9 of ours was renumbered");
    Append("levels/attic.omm", "//TO ID To\n3 cellar 9\n");
    assert_string_equal(FarSideOf("attic.omm"), "Theirs");
    Run("check --strict levels");
}

TEST(LinksOfBothSidesAreMendedAfterARenumbering) {
    PutWorld();
    const char *Base = GetFile("levels/cellar.omm").Data;
    PutFile("levels/cellar.omm", TextOf(WithDoor(Base, "Ours", 1)));
    Append("levels/hall.omm", "//TO ID To\n3 cellar 9\n");
    assert_contains(MergeFile("cellar.omm", Base, WithDoor(Base, "Theirs", 3)), "run \"tabula world\"");
    Append("levels/attic.omm", "//TO ID To\n3 cellar 9\n");
    assert_contains(Refuse("check levels"),
                    "attic.omm: warning: Door 3 at (0, 2): To: broken link: a merge renumbered entity 9");
    assert_contains(Spy.Said, "hall.omm: ok");
    Refuse("pack levels out");
    assert_contains(Run("world levels"), "attic.omm: Door 3 at (0, 2): To: changed from");
    assert_string_equal(FarSideOf("attic.omm"), "Theirs");
    assert_string_equal(FarSideOf("hall.omm"), "Ours");
    Run("check --strict levels");

    // Their branch goes on with a new link to its door, and then takes in the merge.
    const char *Merged = GetFile("levels/cellar.omm").Data;
    PutFile("levels/cellar.omm", TextOf(WithDoor(Base, "Theirs", 3)));
    PutFile("levels/attic.omm", TextOf(Format("%s//TO ID To\n3 cellar 9\n", ManorRoom("Trunk"))));
    text Hall = GetFile("levels/hall.omm");
    PutFile("levels/hall.omm", TextOf(ManorRoom("Coffer")));
    MergeFile("cellar.omm", WithDoor(Base, "Theirs", 3), Merged);
    PutFile("levels/hall.omm", Hall);
    Run("world levels");
    assert_string_equal(FarSideOf("attic.omm"), "Theirs");
    assert_string_equal(FarSideOf("hall.omm"), "Ours");
}

TEST(TwoNewLevelsThatBeganWithOneNameStayApart) {
    PutWorld();
    const char *Base = GetFile(WORLD).Data;
    PutFile("levels/new.omm", TextOf(WithDoor(ManorRoom("Box"), "Ours", 1)));
    Append("levels/hall.omm", "//TO ID To\n3 new 9\n");
    Run("world levels");
    const char *Theirs = Replace(GetFile(WORLD).Data, "new.omm", "well.omm");
    const char *Well = Replace(GetFile("levels/new.omm").Data, "Ours", "Theirs");
    MergeFile(WORLD_FILE, Base, Theirs);
    PutFile("levels/well.omm", TextOf(Well));
    Append("levels/attic.omm", "//TO ID To\n3 new 9\n");
    assert_contains(Refuse("check levels"), "a merge gave well.omm a new ID");
    Run("world levels");
    assert_string_equal(FarSideOf("attic.omm"), "Theirs");
    assert_string_equal(FarSideOf("hall.omm"), "Ours");
    Run("check --strict levels");
}

TEST(RectanglesNeverConflictButPlacesDo) {
    PutFrozenWorld();
    const char *Base = GetFile(WORLD).Data;
    Change(WORLD, "7 5.0 3.0", "7 6.0 3.0");
    MergeFile(WORLD_FILE, Base, Replace(Base, "7 5.0 3.0", "7 5.0 4.0"));
    PutFile("ours", TextOf(Replace(Base, "7 5.0 -1.0", "7 6.0 0.0")));
    PutFile("theirs", TextOf(Replace(Base, "7 5.0 -1.0", "7 9.0 0.0")));
    assert_contains(Refuse("merge base ours theirs"), "level cave.omm: merge conflict");
}

#define GIT \
    "export GIT_CONFIG_NOSYSTEM=1 GIT_CONFIG_GLOBAL=/dev/null GIT_AUTHOR_NAME=T GIT_AUTHOR_EMAIL=t@example.com " \
    "GIT_COMMITTER_NAME=T GIT_COMMITTER_EMAIL=t@example.com; unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE; set -e; " \
    "commit() { git add -A; git commit --allow-empty -qm \"$(git branch --show-current)\"; }; " \
    "level() { { echo //ENTITIES; seq -f \"/// $1 %g\" 50; } > $1.omm; }; "

// Each branch adds, renames and moves a level. The first time, each also makes the world file.
TEST(GitMergesTwoBranchesOfAWorld) {
    static const char *const Starts[] = {"true", "$T world ."};
    for (u32 Index = 0; Index < ArrayCount(Starts); Index++) {
        const char *Script = Format(
            "mkdir %u; cd %u; git init -q; git checkout -qb ours; $T git-setup; for l in a b c d; do level $l; done; %s; commit; "
            "git checkout -qb theirs; $T world .; commit; git mv a.omm t.omm; level y; $T world .; sed -i 's/ 40.0 / 5 /' world.omw; commit; "
            "git checkout -q ours; $T world .; commit; git mv b.omm o.omm; level x; $T world .; sed -i 's/ 30.0 / 15 /' world.omw; commit; "
            "git merge -q --no-edit theirs; $T world --list . | cut -f 2 | xargs",
            Index, Index, Starts[Index]);
        assert_contains(ShellOk(Format("%s%s", GIT, Script)), "d.omm t.omm c.omm o.omm x.omm y.omm\n");
    }
}

TEST(DamagedWorldsLoseNoLevel) {
    text Frozen = GetFile(InProject("tests/fixtures/world-1.omw"));
    u64 Random = 1;
    StartSpying();
    for (u32 Round = 0; Round < 150; Round++)
        TryAsWorld(PuzzleSchema(), Round ? Mutate(Frozen, &Random) : Frozen, "levels");
}
