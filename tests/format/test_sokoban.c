// Sokoban text, and what convert does with a collection.
#include "base/hash.h"
#include "fuzz/harness.h"
#include "support/extensions.h"
#include "support/levels.h"
#include "support/programs.h"

#define BOARD "#####\n#@$.#\n#####\n"
#define OTHER "######\n#.$ @#\n######\n"
#define THIRD "###\n#@#\n#*#\n###\n"

static const char *AsSokoban(const level *Level) {
    return Encode(Level, SokobanFormat()).Data;
}

static const char *MessagesFor(const char *Text) {
    return Open(PuzzleSchema(), TextOf(Text)).Messages;
}

static const char *TitlesOf(const char *Text) {
    text_array Titles = {0};
    ListEntryTitles(PuzzleSchema(), PutFile("titles.txt", TextOf(Text)), TestArena(), &Titles);
    const char *Joined = "";
    for (u32 Index = 0; Index < Titles.Count; Index++)
        Joined = Format("%s%s|", Joined, Titles.Items[Index].Data);
    FreeItems(&Titles);
    return Joined;
}

// Returns the bytes of Old after saving the level over it, or the errors.
static const char *SavedOver(const char *Level, text Old, u32 Entry, const file_format *Format) {
    diagnostics Diagnostics = {0};
    buffer Out = {0};
    if (!EncodeOver(Open(PuzzleSchema(), TextOf(Level)).Level, Old, Entry, Format, Enums_AsNames, &Out,
                    &Diagnostics))
        AppendDiagnostics(&Out, &Diagnostics, Literal("f"));
    const char *Result = PushText(TestArena(), BufferText(&Out)).Data;
    FreeBuffer(&Out);
    FreeDiagnostics(&Diagnostics);
    return Result;
}

static const char *Replaced(const char *Collection, u32 Puzzle, const char *Level) {
    return SavedOver(Level, TextOf(Collection), Puzzle, SokobanFormat());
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
    assert_string_equal(AsSokoban(OpenCleanly("###\n#@#*\n###\n")), "###\n#@#*\n###\n");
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

TEST(ABadPuzzleDoesNotAffectTheOthers) {
    const char *Path =
        PutFile("set.txt", Literal(BOARD "\n#####\n#@x$#\n#####\n\n####\n#  #\n####\n\n" OTHER));
    const char *Seen = "";
    for (level_walk Walk = {.Schema = PuzzleSchema(), .Path = Path}; NextLevel(&Walk);)
        Seen =
            Format("%s%u/%u %s", Seen, Walk.Loaded.Entry, Walk.Loaded.EntryCount,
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

TEST(ABinaryLevelIsNeverTakenForSokoban) {
    assert_ptr_equal(RecogniseFormat(PuzzleSchema(), Literal("\2TABULA\n" BOARD)), BinaryFormat());
    assert_ptr_equal(RecogniseFormat(PuzzleSchema(), Literal("\1\n" BOARD)), ClassicFormat());
}

TEST(TextComesBackAroundTheBoard) {
    const char *Full = BOARD "Title: A\nAuthor: x\n; #@$.#\n; Title: not this\n\nSolution: R.r\n";
    assert_string_equal(AsSokoban(OpenCleanly(AsText(OpenCleanly(Full)))), Full);
    assert_string_equal(AsSokoban(OpenCleanly(BOARD "Title:\n; a remark\n")), BOARD "Title:\n; a remark\n");
}

TEST(WritingListsWhatWouldBeLost) {
    const char *Losses = SavedOver(
        CHUNKS
        "0 0 Light Light\n1 0 Dark Dark\n2 0 Light Light\n" ENTITIES
        "0 0 1 1 Player 1\n1 0 1 1 Guru 2\n0 0 1 1 Block 3\n9 9 1 1 Goal 4\n2.25 0 2 2 Goal 5\n2 0 1 1 Player 6\n"
        "//WALL_COLOR WallColor\n#ffffff\n//TITLE Title\n\"a\\nb\"\n//HEAT ID Heat\n1 5\n//RAIN A B\n1 2\n",
        Literal(""), 0, SokobanFormat());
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

TEST(AGamesOwnTablesAreNamedAsLossesOnceTheyAreUsed) {
    schema_extensions Extensions = CastleExtensions();
    const table_definition Tables[] = {Extensions.Tables[0],
                                       Extensions.Tables[2]}; // The waves and the weather.
    Extensions.Tables = Tables;
    Extensions.TableCount = ArrayCount(Tables);
    level *Level = Open(ExtendedSchemaOf(DescribeGame(), Extensions), Literal(BOARD)).Level;
    assert_string_equal(AsSokoban(Level), BOARD);
    AddRow(Level, Table_Waves, 7, &(problem){""});
    FindStoredRow(&Level->Tables[Table_Waves + 1].Rows, SINGLE_KEY)[0] = 1;
    diagnostics Losses = {0};
    assert_true(FindLosses(Level, SokobanFormat(), &Losses));
    assert_int_equal(Losses.List.Count, 2);
    assert_string_equal(Losses.List.Items[0].Message, "Sokoban text would lose the table WAVES");
    assert_string_equal(Losses.List.Items[1].Message, "Sokoban text would lose the table WEATHER");
    FreeDiagnostics(&Losses);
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
                        Format("%s\r\nTitle: C\r\n\r\nSolution\r\nd\r\n", Set));
    assert_string_equal(Replaced("; 1\n" BOARD "; 2\n" OTHER, 1, THIRD "Solution: d\n"),
                        "; 1\n" THIRD "\nSolution\nd\n\n; 2\n" OTHER);
    assert_string_equal(Replaced("; 1\n#####\n#@x$#\n#####\n\n; 2\n" OTHER, 1, "; One\n" THIRD),
                        "; One\n" THIRD "\n; 2\n" OTHER);
    assert_contains(Replaced(Set, 4, BOARD), "there is no puzzle 4 to replace");
    assert_contains(Replaced("; caf\xE9\n" BOARD "\n; 2\n" OTHER, 2, "; Zoë\n" BOARD),
                    "save the file as UTF-8");
    const file_format *Formats[] = {TextFormat(), BinaryFormat(), ClassicFormat(), SokobanFormat()};
    for (u32 Index = 0; Index < ArrayCount(Formats); Index++)
        assert_contains(SavedOver(BOARD, TextOf(Set), 0, Formats[Index]), "it is a collection of 3 puzzles");
}

static const char *PuzzleOf(const char *Collection, u32 Puzzle) {
    diagnostics Diagnostics = {0};
    level *Level = DecodeEntry(PuzzleSchema(), TextOf(Collection), Puzzle, &Diagnostics).Level;
    assert_non_null(Level);
    const char *Text = AsText(Level);
    FreeLevel(Level);
    FreeDiagnostics(&Diagnostics);
    return Text;
}

static const char *Retitled(const char *Collection, u32 Puzzle, const char *Title) {
    const char *Level = PuzzleOf(Collection, Puzzle), *Old = strstr(Level, "//TITLE");
    return Replaced(Collection, Puzzle,
                    Format("%.*s\n//TITLE Title\n\"%s\"\n",
                           (int)(Old ? (size_t)(Old - Level) : strlen(Level)), Level, Title));
}

TEST(AHeaderIsNeitherATitleNorOverwritten) {
    // The first two headers have no blank line below them, so a new title gets one above it.
    const char *Headers[] = {"; Small Set\n; by Nobody\n",
                             "; Title: Small Set\n",
                             "; Small Set\n\n; Copyright: Nobody\n; E-Mail: nobody@example.com\n;\n",

                             "; Small Set\n; ---------\n",
                             "Title: Small Set\nAuthor: Nobody\n\n",

                             "::::\n:: Format ::\n::::\nDate Created: 2001\n::::\n"};
    for (u32 Index = 0; Index < ArrayCount(Headers); Index++) {
        for (u32 Count = 1; Count <= 2; Count++) {
            const char *Rest = Count == 1 ? "\n" BOARD : "\n" BOARD "\n; 2\n\n" OTHER;
            const char *Set = Format("%s; 1\n%s", Headers[Index], Rest);
            assert_string_equal(TitlesOf(Set), Count == 1 ? "1|" : "1|2|");
            const char *Saved = Retitled(Set, 1, "New");
            assert_string_equal(Saved, Format("%s%s; New\n%s", Headers[Index], Index < 2 ? "\n" : "", Rest));
            assert_string_equal(TitlesOf(Saved), Count == 1 ? "New|" : "New|2|");
        }
    }
}

TEST(ALineThatMayNotBeTheTitleSurvivesANewOne) {
    const struct {
        const char *Set;
        u32 Puzzle;
        const char *Titles, *After;
    } Cases[] = {
        {"My set\n\n" BOARD "\n" OTHER, 1, "My set||", "My set\n\nNew\n\n" BOARD "\n" OTHER},
        {"; My set\n\n" BOARD "\n; 2\n\n" OTHER, 1, "My set|2|",
         "; My set\n\n; New\n\n" BOARD "\n; 2\n\n" OTHER},
        {"My set\nby me\n\n" BOARD "\nB\n\n" OTHER, 1, "|B|",
         "My set\nby me\n\nNew\n\n" BOARD "\nB\n\n" OTHER},
        {"Title: My set\n\n" BOARD "\nB\n\n" OTHER, 1, "|B|",
         "Title: My set\n\nNew\n\n" BOARD "\nB\n\n" OTHER},
        {"A\n\n" BOARD "\nTwo lines\nof notes\n\n" OTHER, 2, "A||",
         "A\n\n" BOARD "\nTwo lines\nof notes\n\nNew\n\n" OTHER},
        {BOARD "A note\n", 1, "|", BOARD "Title: New\nA note\n"},
        {BOARD "; A name or a note\n", 1, "A name or a note|", BOARD "Title: New\n; A name or a note\n"},
        {":: For readers\n" BOARD, 1, "|", ":: For readers\n" BOARD "Title: New\n"},
    };
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        assert_string_equal(TitlesOf(Cases[Index].Set), Cases[Index].Titles);
        assert_string_equal(Retitled(Cases[Index].Set, Cases[Index].Puzzle, "New"), Cases[Index].After);
    }
}

TEST(ATitleMayLookLikeSomethingElse) {
    const char *Set = "A\n\n" BOARD "\nB\n\n" OTHER "\nC\n\n" THIRD;
    const char *Titles[] = {"Dull", "uR", "Author: x", "#####", ":: x", "; x", "Solution", "Title: x", "---"};
    for (u32 Index = 0; Index < ArrayCount(Titles); Index++)
        assert_string_equal(TitlesOf(Retitled(Set, 2, Titles[Index])), Format("A|%s|C|", Titles[Index]));
    assert_string_equal(Retitled(Set, 2, "Dull"), Replace(Set, "B", "Dull"));
}

TEST(TheOnlyTextBetweenBoardsTitlesTheSecond) {
    assert_string_equal(TitlesOf("A\n" BOARD "B\n\n" OTHER ":: no title\nC\n" THIRD), "A|B|C|");
    assert_string_equal(
        TitlesOf("A\n\n" BOARD "\nTitle: Z\nAuthor: x\n\n" OTHER "\nComment:\nTitle: no\nComment-End:\n"),
        "Z||");
    // A comment that is added to the first puzzle must not become the second one's title.
    assert_string_equal(Replaced(BOARD "\n" OTHER, 1, BOARD "Author: x\n"), BOARD "Author: x\n;\n\n" OTHER);
}

#define ROOM "######\n#@ $.#\n#    #\n######\n"

static const char *SolutionOf(const char *Text) {
    const char *Table = strstr(PuzzleOf(Text, 1), "//SOLUTION Solution\n\"");
    return Table ? Format("%.*s", (int)strcspn(strchr(Table, '"') + 1, "\""), strchr(Table, '"') + 1) : "";
}

TEST(TheSolutionIsFoundAmongTheListsOfMoves) {
    const char *Cases[][2] = {
        {"Solution: durR\n", "durR"},
        {"\nSolution\n\nd u\nr R\n", "durR"},
        {"\nSolution/Moves 6/1\n2(du)r*R\n", "dudurR"},
        {"\nBest Solution 6/1 (by hand)\n2(du\n)rR\n\nSolver: x\n", "dudurR"},
        {"\nSolution: 4 moves\nd1\nurR\n", "durR"},
        {"\nrR\n", "rR"},
        {"\nSaveGame 1/0\nd\n\nBackwards\n[]rR\n\nMine\nrR\n\nYours\ndurR\n", "rR"},
        {"\nSolution 1/0\nd\n\nMine\nrR\n", "rR"},
        {"\nSolution 1/0\nd\n", "d"},
        {"\nSaveGame 1/0\nd\n", ""},
        {"Comment:\nrR\nComment-End:\n", ""},
    };
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        assert_string_equal(SolutionOf(Format(ROOM "%s", Cases[Index][0])), Cases[Index][1]);
        const char *Set = Format("A\n\n" ROOM "%s\nB\n\n" OTHER, Cases[Index][0]);
        assert_string_equal(SolutionOf(Set), Cases[Index][1]);
        assert_string_equal(TitlesOf(Set), "A|B|");
        assert_string_equal(Replaced(Set, 1, PuzzleOf(Set, 1)), Set);
    }
    assert_string_equal(SolutionOf(ROOM "\nrR\n\n" OTHER), "rR");
}

TEST(MovesAreWrittenOnTheirOwnLinesWithPushesInUpperCase) {
    assert_string_equal(AsSokoban(OpenCleanly(ROOM "Solution: DURr\n")), ROOM "\nSolution\ndurR\n");
    const char *Ten = "dududududu", *Long = AsSokoban(OpenCleanly(ROOM "Solution: 40(du)rr\n"));
    assert_string_equal(
        Long, Format(ROOM "\nSolution\n%s%s%s%s%s%s%s\n%srR\n", Ten, Ten, Ten, Ten, Ten, Ten, Ten, Ten));
    assert_string_equal(AsSokoban(OpenCleanly(Long)), Long);
    assert_string_equal(Replaced("; 1\n" ROOM "Solution: durr\n\n; 2\n" OTHER, 1, ROOM "Solution: rr\n"),
                        "; 1\n" ROOM "\nSolution\nrR\n\n; 2\n" OTHER);
}

TEST(SavedGamesAndOtherPeoplesSolutionsAreKept) {
    const char *Games = "\nSolution 4/1 (by hand)\ndurR\nSolver: x\n\nSaveGame\n2(du)*d\n";
    const char *Set = Format(":: Not shown\n\nA\n\n" ROOM "\nboxorder: 1\n%s", Games);
    assert_string_equal(AsSokoban(OpenCleanly(PuzzleOf(Set, 1))),
                        ROOM "Title: A\nboxorder: 1\nSolver: x\n\nSolution\ndurR\n\nSaveGame\n2(du)*d\n");
    const char *Better = Replace(PuzzleOf(Set, 1), "\"durR\"", "\"rr\""), *Saved = Replaced(Set, 1, Better);
    assert_string_equal(Saved, Replace(Set, Games, Format("\nSolution\nrR\n%s", Games)));
    assert_string_equal(Replaced(Saved, 1, Better), Saved);
}

#define THICK "########\n########\n###@$.##\n###   ##\n########\n########\n"

TEST(EverySquareOfABoardComesBack) {
    const char *Boards[] = {THICK, " ###\n#@$.#\n ###\n", "#####\n#@$.#  ###\n#####  #\n-\n  ##\n",
                            "  * *\n#####\n#@$.# *\n#####*\n", "#########\n#@$.## ##\n#########\n"};
    for (u32 Index = 0; Index < ArrayCount(Boards); Index++) {
        const level *Level = OpenCleanly(Boards[Index]);
        assert_string_equal(AsSokoban(OpenCleanly(AsText(Level))), Boards[Index]);
        assert_string_equal(AsSokoban(Open(PuzzleSchema(), Encode(Level, BinaryFormat())).Level),
                            Boards[Index]);
    }
    assert_contains(AsText(OpenCleanly(THICK)), "// Sokoban walls: 8#|8#|3#3.2#|3#3.2#|8#|8#\n");
    assert_string_equal(AsSokoban(OpenCleanly("5#\n#@$.#\n5#\n5-\n2#\n")), BOARD "-\n##\n");
}

TEST(WallsStayThroughEdits) {
    const char *Set = "; 0\n" THICK "\n; 1\n" OTHER, *Level = PuzzleOf(Set, 1);
    const char *Moved = Replace(Level, "3.0 2.0 1.0 1.0 Player", "3.0 3.0 1.0 1.0 Player");
    assert_string_equal(Replaced(Set, 1, Moved), Replace(Set, "@$.##\n### ", " $.##\n###@"));
    // The walls also stay for a level that lacks their comment and lies somewhere else.
    assert_string_equal(Replaced(Set, 1, "#####\n# $.#\n#@  #\n#####\n"), Replaced(Set, 1, Moved));
    assert_string_equal(Replaced(Set, 1, Replace(Level, "3 3 Light Light\n", "")),
                        Replace(Set, "###   ", "####  "));
    assert_string_equal(Replaced(Set, 1, Replace(Level, CHUNKS, CHUNKS "6 3 Light Light\n7 3 Light Light\n")),
                        Replace(Set, "$.##\n###   ##\n########", "$.###\n###     #\n#########"));
    assert_string_equal(
        AsSokoban(OpenCleanly(Format("// Sokoban walls: 7#|7#|2#3.2#|7#\n%s", AsText(OpenCleanly(BOARD))))),
        "#######\n#######\n##@$.##\n#######\n");

    // Walls that touch the floor are erased with it. Floor outside the walls needs walls once its box is
    // gone.
    const char *Round = AsText(OpenCleanly(" #####\n#@$.  #\n #####  *\n"));
    assert_string_equal(AsSokoban(OpenCleanly(Replace(Round, "4 1 Light Light\n5 1 Light Light\n", ""))),
                        " ####\n#@$.#\n ####   *\n");
    const char *Emptied = Replace(Round, "8.0 2.0 1.0 1.0 Goal 4\n8.0 2.0 1.0 1.0 Block 5\n", "");
    assert_int_equal(CountRows(OpenCleanly(AsSokoban(OpenCleanly(Emptied))), Table_Chunks), 6);
}

static const char *SavedAfter(const char *Set, const char *Script) {
    PutFile("set.txt", TextOf(Set));
    PutFile("script", TextOf(Format("%s\nkey ctrl+s\ndump-ui", Script)));
    return ShellOk("$T set.txt --headless --script script");
}

TEST(WallsTurnAndFlipWithTheFloor) {
    const char *Board = "#######\n#@$.###\n# #####\n#######\n#######\n";
    SavedAfter(Board, "key ctrl+a\nkey x");
    assert_string_equal(GetFile("set.txt").Data, "#######\n###.$@#\n##### #\n#######\n#######\n");
    SavedAfter(Board, "key ctrl+a\nkey z");
    assert_string_equal(GetFile("set.txt").Data, "#####\n## @#\n###$#\n###.#\n#####\n#####\n#####\n");
}

TEST(AHeadingThatCannotBeClearedIsNamed) {
    const char *Set = "; 1\n\n" BOARD "\n; 2\n\n" OTHER;
    assert_contains(SavedAfter(Set, "click \"Inspector/Reset Title\""), "but the heading '1' stays");
    assert_string_equal(GetFile("set.txt").Data, Set);
}

TEST(TheLastOfManyPuzzlesIsReplaced) {
    enum { Count = 20000 };
    buffer Set = {0};
    for (u32 Number = 1; Number <= Count; Number++)
        AppendFormat(&Set, "; %u\n\n" BOARD "Comment:\n\n", Number);
    const char *Old = PushText(TestArena(), BufferText(&Set)).Data;
    FreeBuffer(&Set);
    assert_true(DoStringsMatch(Retitled(Old, Count, "Last"), Replace(Old, "; 20000", "; Last")));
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
                        BOARD "Title: Corridor\n; One push.\n\nSolution\nR\n");
    assert_contains(ShellOk(Format("$T convert '%s' - --index 2", InProject("tests/fixtures/sokoban-1.sok"))),
                    "//SOLUTION Solution\n\"LL\"");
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
        assert_string_equal(Replaced(GetFile(Path).Data, Walk.Loaded.Entry, AsSokoban(Walk.Loaded.Level)),
                            GetFile(Path).Data);
    }
    assert_int_equal(Count, 36);
}
