// Sokoban text, and what convert does with a collection.
#include "base/hash.h"
#include "fuzz/harness.h"
#include "support/levels.h"
#include "support/programs.h"

#define BOARD "#####\n#@$.#\n#####\n"
#define OTHER "######\n#.$ @#\n######\n"
#define THIRD "###\n#@#\n#*#\n###\n"

static const char *AsSokoban(const level *Level) {
    return Encode(Level, Format_Sokoban).Data;
}

static const char *MessagesFor(const char *Text) {
    return Open(PuzzleSchema(), TextOf(Text)).Messages;
}

static const char *TitlesOf(const char *Text) {
    text_array Titles = {0};
    ListPuzzleTitles(PuzzleSchema(), PutFile("titles.txt", TextOf(Text)), TestArena(), &Titles);
    const char *Joined = "";
    for (u32 Index = 0; Index < Titles.Count; Index++)
        Joined = Format("%s%s|", Joined, Titles.Items[Index].Data);
    FreeItems(&Titles);
    return Joined;
}

// The new bytes, or the errors.
static const char *SavedOver(const char *Level, text Old, save_options Options) {
    diagnostics Diagnostics = {0};
    buffer Out = {0};
    if (!EncodeLevelOver(Open(PuzzleSchema(), TextOf(Level)).Level, Old, Options, &Out, &Diagnostics))
        AppendDiagnostics(&Out, &Diagnostics, Literal("f"));
    const char *Result = PushText(TestArena(), BufferText(&Out)).Data;
    FreeBuffer(&Out);
    FreeDiagnostics(&Diagnostics);
    return Result;
}

static const char *Replaced(const char *Collection, u32 Puzzle, const char *Level) {
    return SavedOver(Level, TextOf(Collection), (save_options){.Format = Format_Sokoban, .Puzzle = Puzzle});
}

TEST(SignsBecomeTheGamesTypesWithItsPresets) {
    assert_string_equal(
        AsText(OpenCleanly("; Tiny\n\n  ####\n  #+$#\n  #*##\n  ###\nAuthor: nobody\nSolution: 2r\nD\n")),
        "// Author: nobody\n\n" CHUNKS "1 1 Light Light\n1 2 Light Light\n2 1 Light Light\n\n" ENTITIES
        "1.0 1.0 1.0 1.0 Goal 1\n1.0 1.0 1.0 1.0 Player 2\n2.0 1.0 1.0 1.0 Block 3\n"
        "1.0 2.0 1.0 1.0 Goal 4\n1.0 2.0 1.0 1.0 Block 5\n\n" WALKS "2 Light Dark\n\n" CHECKPOINTS
        "\n//TITLE Title\n\"Tiny\"\n\n//SOLUTION Solution\n\"rrD\"\n");
}

TEST(EverySpellingOfABoardReadsTheSame) {
    const char *Plain = " ####\n##  #\n#@$.#\n#####\n";
    const char *Spellings[] = {"-####\n##--#\n#@$.#\n#####",
                               "_####__\n##__#\n#pb.#\n#####  \n\n",
                               "-4#|2#2-#|#@$.#|5#",
                               "-2(2#)|2(#)2(-)#|\n#@$.#|2(2(#))#|\n",
                               "\xEF\xBB\xBF ####\r\n##  #\r\n#@$.#\r\n#####\r\n",
                               " ####\r##  #\r#@$.#\r#####\r",
                               "    ####\n   ##  #\n   #@$.#\n   #####\n"};
    for (u32 Index = 0; Index < ArrayCount(Spellings); Index++)
        assert_string_equal(AsText(OpenCleanly(Spellings[Index])), AsText(OpenCleanly(Plain)));
    assert_string_equal(AsSokoban(OpenCleanly(Plain)), Plain);
    assert_string_equal(AsSokoban(OpenCleanly("3#|#@#|2(#*#|)3#")), "###\n#@#\n#*#\n#*#\n###\n");
}

TEST(FloorIsWhatTheWallsEnclose) {
    assert_int_equal(CountRows(OpenCleanly("  ###\n###@# #\n# ### #\n###\n"), Table_Chunks), 2);
    assert_int_equal(CountRows(OpenCleanly(" #\n#@#\n #\n"), Table_Chunks), 1);
    assert_string_equal(AsSokoban(OpenCleanly("###\n#@#*\n###\n")), "#####\n#@#*#\n#####\n");
    opened_level Sealed = Open(PuzzleSchema(), Literal("#######\n#@$#.##\n#######\n"));
    assert_string_equal(Sealed.Messages,
                        "f:2: warning: the goal in column 5 is walled off from the player\n");
    assert_int_equal(CountRows(Sealed.Level, Table_Entities), 3);
    assert_contains(MessagesFor("#####\n#@$$#\n##.##\n ###\n"),
                    "f:1: warning: the board has 2 boxes but 1 goal");
    const char *Ring = "#########\n#@      #\n# ##### #\n# ##### #\n# ##### #\n#       #\n#########\n";
    assert_string_equal(AsSokoban(OpenCleanly(Ring)), Ring);
}

TEST(ABadBoardNamesItsLine) {
    const char *Cases[][2] = {
        {"; x\n#####\n#@$.#\n#   \n#####\n", "f:4: the walls are not closed"},
        {"#####\n#@$.#\n## ##\n", "f:3: the walls are not closed"},
        {"\n#####\n# $.#\n#####\n", "f:2: the board has no player"},
        {"####\n#@ #\n# +#\n####\n", "f:3: a second player; the first is on line 2"},
        {"#####\n#@$.#\n# é #\n#####\n", "f:3: 'é' is not a sign"},
        {"#####\n#@$.#\n#\t#\n#####\n", "f:3: a board cannot hold a tab"},
        {"5#|#@$.#|2(5#", "f:1: a '(' is not closed"},
        {"5#|#@$.#)|5#", "f:1: a ')' closes no group"},
        {"5#|#@0$.#|5#", "f:1: a run length must be at least 1"},
        {"3000#|#@#|3#", "f:1: the board passes the limit"},
        {"99999999999999999999(99999#)|#@#", "f:1: the run lengths pass the limit"},
        {BOARD "\n" OTHER, "f: a collection of 2 puzzles"},
    };
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        assert_null(Open(PuzzleSchema(), TextOf(Cases[Index][0])).Level);
        assert_contains(MessagesFor(Cases[Index][0]), Cases[Index][1]);
    }
}

TEST(ABadPuzzleSpoilsNoOther) {
    const char *Path =
        PutFile("set.txt", Literal(BOARD "\n#####\n#@x$#\n#####\n\n####\n#  #\n####\n\n" OTHER));
    const char *Seen = "";
    for (level_walk Walk = {.Schema = PuzzleSchema(), .Path = Path}; NextLevel(&Walk);)
        Seen =
            Format("%s%u/%u %s", Seen, Walk.Loaded.Puzzle, Walk.Loaded.PuzzleCount,
                   Walk.Loaded.Level ? AsSokoban(Walk.Loaded.Level)
                                     : Format("line %u\n", (u32)FirstError(&Walk.Diagnostics)->Place.Number));
    assert_string_equal(Seen, "1/4 " BOARD "2/4 line 6\n3/4 line 9\n4/4 " OTHER);
}

TEST(TitlesGoWithTheRightBoard) {
    const char *Cases[] = {
        "; The set\n\n; A\n\n" BOARD "\n; B\n\n" OTHER "\n; C\n\n" THIRD,
        "; A\n" BOARD "; B\n" OTHER "; C\n" THIRD,
        "A\n'first'\n" BOARD "\nB\n" OTHER "\n\nC\n" THIRD,
        BOARD "; A\n\n" OTHER "; B\n\n" THIRD "; C\n",
        BOARD "\n; A\n\n" OTHER "\n; B\n\n" THIRD "\n; C\n",
        "The set\n\n" BOARD "; A\n\n" OTHER "; B\n\n" THIRD "; C\n",
        "Title: The set\n\n" BOARD "Title: A\nAuthor: x\n\n" OTHER "Author: x\ntitle:B\n\n" THIRD "Title: C",
        BOARD "Title: A\n" OTHER "Title: B\n" THIRD "Title: C\n",
        "The set\n\n" BOARD "\nTitle: A\n\n" OTHER "\nTitle: B\n\n" THIRD "\nTitle: C\n",
        "Title: A\nAuthor: x\n\n" BOARD "\nTitle: B\n\n" OTHER "\nTitle: C\n" THIRD,
        "1\n\n" BOARD "Title: A\n\n2\n\n" OTHER "Title: B\n\n3\n\n" THIRD "Title: C\n",
        "A\n\n" BOARD "\nSolution\nR\n\nB\n\n" OTHER "Author: x\n\nC\n\n" THIRD "\nSolution (best)\nD\n",
        "############\n# The set. #\n############\n\nA\n" BOARD "Comment:\n" THIRD "Comment-End:\n\nB\n" OTHER
        "-----\n\nC\n" THIRD,
    };
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++)
        assert_string_equal(Format("%u %s", Index, TitlesOf(Cases[Index])), Format("%u A|B|C|", Index));
    assert_string_equal(TitlesOf("#1\n" BOARD "\n2.\n" OTHER "\n" THIRD), "#1|2.||");
}

TEST(RelationalTextIsNeverTakenForSokoban) {
    assert_contains(AsText(OpenCleanly(BOARD "\n" CHUNKS "0 0 Dark Dark\n")), "// #@$.#\n");
    assert_contains(MessagesFor("Dear diary,\n\n# Monday\n"), "not a level");
    assert_contains(Open(SchemaOf(DescribeStarships()), Literal(BOARD)).Messages,
                    "which this game does not read");
    game Game = DescribeGame();
    Game.Sokoban.Box = "Crate";
    assert_contains(Open(SchemaOf(Game), Literal(BOARD)).Messages,
                    "legend names 'Crate', which is no entity type");
}

TEST(TextComesBackAroundTheBoard) {
    const char *Full = BOARD "Title: A\nAuthor: x\n; #@$.#\n; Title: not this\nSolution: r.R\n";
    assert_string_equal(AsSokoban(OpenCleanly(AsText(OpenCleanly(Full)))), Full);
    assert_string_equal(AsSokoban(OpenCleanly(BOARD "Title:\n; a remark\n")), BOARD "Title:\n; a remark\n");
}

TEST(WritingListsWhatWouldBeLost) {
    const char *Losses = SavedOver(
        CHUNKS
        "0 0 Light Light\n1 0 Dark Dark\n2 0 Light Light\n" ENTITIES
        "0 0 1 1 Player 1\n1 0 1 1 Guru 2\n0 0 1 1 Block 3\n9 9 1 1 Goal 4\n2.25 0 2 2 Goal 5\n2 0 1 1 Player 6\n"
        "//WALL_COLOR WallColor\n#ffffff\n//TITLE Title\n\"a\\nb\"\n//HEAT ID Heat\n1 5\n//RAIN A B\n1 2\n",
        Literal(""), (save_options){.Format = Format_Sokoban});
    const char *Wanted[] = {"the type of 1 chunk",
                            "the ChunkTypes of Player 1",
                            "Guru 2 at (1, 0): it has no sign",
                            "Block 3 at (0, 0): another has",
                            "Goal 4 at (9, 9): it is inside a wall",
                            "the position of Goal 5",
                            "the Dim of Goal 5",
                            "one Player, and the level has 2",
                            "the WallColor of the level",
                            "the title",
                            "the unknown column Heat",
                            "the unknown tables"};
    for (u32 Index = 0; Index < ArrayCount(Wanted); Index++)
        assert_contains(Losses, Wanted[Index]);
}

TEST(ReplacingAPuzzleKeepsEveryOtherByte) {
    const char *Set =
        "\xEF\xBB\xBF"
        "5#|#@$.#|5#\r\nTitle:  A \r\n\r\n###\r\n#@#\r\n###\r\nTitle: B\r\nSolution:\r\nu\r\n\r\n3#|#@#|3#";
    assert_string_equal(Replaced(Set, 1, BOARD "Title: A\n"), Set);
    assert_string_equal(Replaced(Set, 1, "####\n#@*#\n####\nTitle: A\n"),
                        Replace(Set, "5#|#@$.#|5#", "####\r\n#@*#\r\n####"));
    assert_string_equal(Replaced(Set, 2, "3#|#@#|3#\nTitle: Z\n"), Replace(Set, "B\r\nSolution:\r\nu", "Z"));
    assert_string_equal(Replaced(Set, 3, "3#|#@#|3#\nTitle: C\nSolution: d"),
                        Format("%s\r\nTitle: C\r\nSolution: d\r\n", Set));
    assert_string_equal(Replaced("; 1\n" BOARD "; 2\n" OTHER, 1, THIRD "Solution: d\n"),
                        "; 1\n" THIRD "Solution: d\n\n; 2\n" OTHER);
    assert_string_equal(Replaced("; 1\n#####\n#@x$#\n#####\n\n; 2\n" OTHER, 1, "; One\n" THIRD),
                        "; One\n" THIRD "\n; 2\n" OTHER);
    assert_contains(Replaced(Set, 4, BOARD), "there is no puzzle 4 to replace");
    assert_contains(Replaced("; caf\xE9\n" BOARD "\n; 2\n" OTHER, 2, "; Zoë\n" BOARD),
                    "save the file as UTF-8");
    for (level_format Kind = Format_Text; Kind <= Format_Sokoban; Kind++)
        assert_contains(SavedOver(BOARD, TextOf(Set), (save_options){.Format = Kind}),
                        "it is a collection of 3 puzzles");
}

static void Refuses(const char *Command, int Status, const char *Why) {
    outcome Outcome = Shell(Command);
    assert_contains(Outcome.Err, Why);
    assert_int_equal(Outcome.Status, Status);
}

TEST(ConvertPicksAndReplacesByIndex) {
    const char *Set = "; 1\n" BOARD "\n; 2\n" OTHER;
    PutFile("set.txt", TextOf(Set));
    assert_string_equal(ShellOk("$T convert set.txt b.omm --index 2 && $T convert b.omm b.XSB && cat b.XSB"),
                        OTHER "Title: 2\n");
    Refuses("$T convert set.txt -", 1, "set.txt: a collection of 2 puzzles: pick one with --index");
    Refuses("$T convert set.txt - --index 3", 1, "there is no puzzle 3: the file holds 2");
    Refuses("$T convert b.omm - --index 2", 1, "there is no puzzle 2: the file holds 1");
    Refuses("$T convert set.txt - --index 0", 2, "--index takes a whole number from 1");
    Refuses("$T convert b.omm set.txt", 1, "say which one to replace");
    Refuses("cp set.txt set.omm && $T convert b.omm set.omm", 1, "not replaced with one level");
    assert_string_equal(ShellOk("$T convert set.txt set.txt --index 2 && cat set.txt"), Set);
    assert_string_equal(ShellOk("$T convert b.omm set.txt --index 1 && cat set.txt"),
                        "; 2\n" OTHER "\n; 2\n" OTHER);
    ShellOk("cp b.omm rows.txt && $T convert b.XSB rows.txt && cmp b.omm rows.txt");
    assert_contains(ShellOk("iconv -t UTF-16 set.txt > wide.txt && $T convert wide.txt - --index 2"),
                    "4.0 1.0 1.0 1.0 Player 3");
}

TEST(TheFrozenCollectionOpens) {
    text Set = GetFile(InProject("tests/fixtures/sokoban-1.sok"));
    assert_string_equal(TitlesOf(Set.Data), "Corridor|Packed|Corner|");
    assert_string_equal(ShellOk(Format("$T convert '%s' a.sok --index 1 && cat a.sok",
                                       InProject("tests/fixtures/sokoban-1.sok"))),
                        BOARD "Title: Corridor\n; One push.\nSolution: R\n");
    u64 Random = 5;
    for (u32 Round = 0; Round < 1500; Round++) {
        char *Bytes = memcpy(PushBytes(TestArena(), Set.Size), Set.Data, Set.Size);
        for (u32 Left = Round % 4; Left; Left--)
            Bytes[NextRandom(&Random) % Set.Size] = Set.Data[NextRandom(&Random) % Set.Size];
        TryAsSokoban(PuzzleSchema(), (text){Bytes, Set.Size});
    }
}

TEST(PublishedPuzzlesOpenAndGoBackUnchanged) {
    const char *Path = InProject("../shared/levels/microban-sample.txt");
    if (!FileExists(Path))
        SkipBecause("the published puzzles are not beside the project");
    u32 Count = 0;
    for (level_walk Walk = {.Schema = PuzzleSchema(), .Path = Path}; NextLevel(&Walk); Count++) {
        assert_int_equal(Walk.Diagnostics.List.Count, 0);
        assert_string_equal(Replaced(GetFile(Path).Data, Walk.Loaded.Puzzle, AsSokoban(Walk.Loaded.Level)),
                            GetFile(Path).Data);
    }
    assert_int_equal(Count, 36);
}
