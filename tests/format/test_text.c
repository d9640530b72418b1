// Relational text: its canonical form, the variants that people type, and the errors.
#include "base/unicode.h"
#include "support/levels.h"
#include "support/programs.h"

#include <locale.h>
#include <stdlib.h>

#define CLEAN \
    CHUNKS "-1 1 Light Light\n0 0 Dark Light\n\n" ENTITIES \
           "1.5 -1.0 1.0 1.0 Player 1\n0.25 2.0 1.0 1.0 Philosopher 3\n\n" WALKS \
           "1 Dark Light\n\n" CHECKPOINTS "3 1 3\n\n//NAME ID Name\n3 \"Zoë €\"\n"

static const char *ReplaceAll(const char *Text, const char *Old, const char *New) {
    const char *At = strstr(Text, Old);
    return At ? Format("%.*s%s%s", (int)(At - Text), Text, New, ReplaceAll(At + strlen(Old), Old, New))
              : Text;
}

static void ExpectClean(const char *Text) {
    assert_string_equal(AsText(OpenCleanly(Text)), CLEAN);
}

static const char *Refusal(const char *Text) {
    opened_level Opened = Open(PuzzleSchema(), TextOf(Text));
    assert_null(Opened.Level);
    return Opened.Messages;
}

// Also converts to binary and back, as binary must hold everything that text holds.
static opened_level ExpectSaved(const char *Text, const char *Saved) {
    opened_level Opened = Open(PuzzleSchema(), TextOf(Text));
    assert_int_equal(Opened.Errors, 0);
    assert_string_equal(AsText(Opened.Level), Saved);
    assert_string_equal(AsText(Open(PuzzleSchema(), Encode(Opened.Level, BinaryFormat())).Level), Saved);
    assert_string_equal(AsText(Open(PuzzleSchema(), TextOf(Saved)).Level), Saved);
    return Opened;
}

TEST(CanonicalTextComesBackUnchanged) {
    ExpectSaved(CLEAN, CLEAN);
    const char *Frozen = GetFile(InProject("tests/fixtures/text-1.omm")).Data;
    assert_int_equal(ExpectSaved(Frozen, Frozen).Warnings, 4);
}

TEST(TheFlatFormIsRead) {
    const char *Text = AsText(OpenCleanly(CHUNKS "0 0 1 2\n" ENTITIES "0 0 1 1 4 1 2 1 \n0 0 1 1 3 2\n"));
    assert_string_equal(Text, CHUNKS "0 0 Light Dark\n\n" ENTITIES
                                     "0.0 0.0 1.0 1.0 Player 1\n0.0 0.0 1.0 1.0 Philosopher 2\n\n" WALKS
                                     "1 Dark Light\n\n" CHECKPOINTS);
    opened_level Mixed = Open(PuzzleSchema(), Literal(ENTITIES "0 0 1 1 4 1 2\n" WALKS));
    assert_contains(Mixed.Messages, "f:2: warning: the values after the last column were read as ChunkTypes");
}

static const char *WalksAndKept(const char *Columns, const char *Rows) {
    opened_level Opened =
        Open(PuzzleSchema(), TextOf(Format("//ENTITIES Pos Dim Type %s\n%s", Columns, Rows)));
    return Opened.Level ? Replace(strstr(AsText(Opened.Level), WALKS) + strlen(WALKS), "\n" CHECKPOINTS, "")
                        : Opened.Messages;
}

TEST(TheFlatFormIsReadBesideUnknownColumns) {
    assert_string_equal(
        WalksAndKept("ID ParentID",
                     "0 0 1 1 4 1 0 2 1 \n1 1 1 1 3 2 0 2 \n3 0 1 1 11 3 0 \n2 0 1 1 10 4 3 \n"
                     "//SOUND_FILE id fileName\n4 bell.wav\n//CHILDREN ID CheckpointIds\n3 4 \n"),
        "1 Dark Light\n2 Dark\n\n//PARENT_ID ID ParentID\n1 0\n2 0\n3 0\n4 3\n\n"
        "//SOUND_FILE id fileName\n4 bell.wav\n\n//CHILDREN ID CheckpointIds\n3 4\n");
    assert_string_equal(WalksAndKept("ID A B", "0 0 1 1 4 1 7 \"b c\" 2\n0 0 1 1 4 2 8 d 1\n"),
                        "1 Dark\n2 Light\n\n//A ID A\n1 7\n2 8\n\n//B ID B\n1 \"b c\"\n2 d\n");
    assert_string_equal(WalksAndKept("A ID", "0 0 1 1 4 0.5 9 2 1 7\n"),
                        "9 Dark Light 7\n\n//A ID A\n9 0.5\n");
    assert_string_equal(WalksAndKept("ID A", "0 0 1 1 4 1 5 Dark\n0 0 1 1 4 2 6 Dark\n"),
                        "1 Dark\n2 Dark\n\n//A ID A\n1 5\n2 6\n");
    assert_contains(Open(PuzzleSchema(), Literal("//ENTITIES Pos Type ID A\n0 0 4 1 0 2\n")).Messages,
                    "f:1: warning: each unknown column was read as one value");
}

TEST(AnUnknownColumnOfSeveralValuesIsNotTakenForTheFlatForm) {
    assert_string_equal(WalksAndKept("ID A", "0 0 1 1 4 1 1.0 2.0\n"), "\n//A ID A\n1 1.0 2.0\n");
    assert_string_equal(WalksAndKept("ID A", "0 0 1 1 4 1 1 40 50\n0 0 1 1 4 2 1 2\n"),
                        "\n//A ID A\n1 1 40 50\n2 1 2\n");
    assert_string_equal(WalksAndKept("ID A", "0 0 1 1 4 1 1 2\n" WALKS), "\n//A ID A\n1 1 2\n");
    assert_contains(WalksAndKept("ID A B", "0 0 1 1 4 1 7 1.0 2.0\n"), "f:2: the row is too long");
    opened_level Pairs =
        Open(PuzzleSchema(), Literal("//ENTITIES Pos Type ID A\n0 0 4 1 1 2\n0 0 4 2 0 1\n"));
    assert_contains(AsText(Pairs.Level), "//A ID A\n1 1 2\n2 0 1\n");
    assert_contains(Pairs.Messages,
                    "f:1: warning: A was read as 2 values; if all but one are the ChunkTypes");
}

TEST(EveryLineEndAndSpaceIsTheSame) {
    const char *Ends[] = {"\r\n", "\r", "\r\r\n", "\xC2\x85", "\xE2\x80\xA8", " \t\n", "\n\n  ", "\f\n"};
    for (u32 Index = 0; Index < ArrayCount(Ends); Index++)
        ExpectClean(ReplaceAll(CLEAN, "\n", Ends[Index]));
    const char *Spaces[] = {"\t", "   ", "\xC2\xA0", "\xE3\x80\x80", "\xE2\x80\x8B "};
    for (u32 Index = 0; Index < ArrayCount(Spaces); Index++)
        ExpectClean(Replace(ReplaceAll(Replace(CLEAN, "Zoë €", "@"), " ", Spaces[Index]), "@", "Zoë €"));
    ExpectClean(CLEAN "\x1A");
    ExpectClean(Replace(CLEAN, "€\"\n", "€\""));
}

static text Widen(const char *Text, u32 Size, b32 IsBigEndian) {
    char *Bytes = PushArray(TestArena(), char, strlen(Text) * Size);
    size_t At = 0;
    for (text Rest = TextOf(Text); Rest.Size; At += Size) {
        u32 Character = TakeCharacter(&Rest);
        for (u32 Index = 0; Index < Size; Index++)
            Bytes[At + (IsBigEndian ? Size - 1 - Index : Index)] = (char)(Character >> (8 * Index));
    }
    return (text){Bytes, At};
}

TEST(EveryEncodingIsTheSame) {
    ExpectClean("\xEF\xBB\xBF" CLEAN);
    for (u32 Variant = 0; Variant < 8; Variant++) {
        text Bytes = Widen(Variant & 1 ? "\xEF\xBB\xBF" CLEAN : CLEAN, Variant & 2 ? 4 : 2, Variant & 4);
        assert_string_equal(AsText(Open(PuzzleSchema(), Bytes).Level), CLEAN);
    }
    opened_level Windows = ExpectSaved(Replace(CLEAN, "Zoë €", "Zo\xEB \x80"), CLEAN);
    assert_contains(Windows.Messages, "f:16: warning: not UTF-8, so read as Windows-1252");
    assert_contains(Refusal(Replace(CLEAN, "ë", "\xEB")), "f:16: this line is not UTF-8 but others are");
}

TEST(CaseOrderAndRepetitionDoNotMatter) {
    ExpectClean(
        "// name id name\n3 Zoë €\n//checkpoints\n3 1 3\n// Entities ID type dim POS\n3 philosopher 1 1 .25 2\n"
        "//CHUNKS MainType Type Y X\nLIGHT 2 0 0\n//ChunkTypes_Can_Walk_On chunktypes id\ndark 1 1\n"
        "//ENTITIES Pos Type ID\n1.5 -1 4 1\n// CHUNKS x y type\n-1 1 light\n//FORMAT Version\n1\n");
    ExpectClean(Replace(CLEAN, "\"Zoë €\"", "“Zoë €”"));
}

TEST(NumbersMayBeSpelledInTheUsualWays) {
    const char *Spellings[] = {"+1.5 -1",    "1,5 -1,0",     "15e-1 −1.",
                               "1.50f -1E0", "001.5 \"-1\"", "1,500 -1,0"};
    for (u32 Index = 0; Index < ArrayCount(Spellings); Index++)
        ExpectClean(Replace(CLEAN, "1.5 -1.0", Spellings[Index]));
    ExpectClean(Replace(Replace(CLEAN, "Player 1", "4.0 0x1"), "-1 1 L", "-1.0 +01 L"));
    assert_contains(Refusal(Replace(CLEAN, "1.5", "1,500")), "f:6: the comma in '1,500 -1.0' is ambiguous");
    assert_contains(Refusal(Replace(CLEAN, "1 Dark Light", "1 1,0")), "ambiguous");
    assert_contains(Refusal(Replace(CLEAN, "-1 1 L", "1.000 1 L")), "f:2: X: '1.000' is ambiguous");
}

TEST(TheLocaleDoesNotMatter) {
    // A locale whose only feature is a decimal comma. localedef complains of the rest, and writes it anyway.
    PutFile(
        "comma.src",
        Literal("LC_NUMERIC\ndecimal_point \"<U002C>\"\nthousands_sep \"\"\ngrouping -1\nEND LC_NUMERIC\n"));
    Shell("localedef -c -i ./comma.src ./comma");
    setenv("LOCPATH", InSandbox("."), 1);
    b32 IsSet = setlocale(LC_NUMERIC, "comma") != NULL;
    unsetenv("LOCPATH");
    if (!IsSet)
        SkipBecause("localedef cannot build a locale here");
    const char *Hard = Replace(CLEAN, "1.5 -1.0", "1.5e-30 1.2345679e-10"), *Half = Format("%.1f", 0.5);
    const char *Saved = AsText(OpenCleanly(Hard));
    setlocale(LC_NUMERIC, "C");
    assert_string_equal(Half, "0,5");
    assert_string_equal(Saved, Hard);
}

TEST(CommentsStayWithTheirRows) {
    ExpectSaved("//FORMAT Version\n1 // old\n" CLEAN, "// old\n\n" CLEAN);
    ExpectSaved("Chunks\nby me\n\n// walkers\n" ENTITIES
                "// entities move\n0 0 1 1 Player 9 //LAST one\n// first\n0 0 1 1 Block 2\n// end of them\n\n"
                "//CHUNKS X Y Type MainType // ground\n//SOME_NUMBER ID SomeNumber\n9 32 //USUAL\n\n// bye\n",
                "/// Chunks\n// by me\n\n// ground\n" CHUNKS "\n// walkers\n" ENTITIES
                "// first\n0.0 0.0 1.0 1.0 Block 2\n// entities move\n"
                "0.0 0.0 1.0 1.0 Player 9 //LAST one\n// end of them\n\n" WALKS "\n" CHECKPOINTS
                "\n//SOME_NUMBER ID SomeNumber\n///USUAL\n\n// bye\n");
}

TEST(ALineThatCouldBeHeaderOrCommentNeverMovesRowsSilently) {
    const char *Labels[] = {"// Title", "// name", "//Checkpoints"};
    for (u32 Index = 0; Index < ArrayCount(Labels); Index++) {
        assert_contains(Refusal(Replace(CLEAN, "0.25 2.0", Format("%s\n0.25 2.0", Labels[Index]))),
                        "is ambiguous: for a header");
        ExpectSaved(Format(CLEAN "%s\n", Labels[Index]), Format(CLEAN "/%s\n", Labels[Index]));
    }
    static const char *const Cases[][3] = {
        {"// hit_points id hitpoints\n1 10\n", "\n//HIT_POINTS ID hitpoints\n1 10\n",
         "f:17: warning: unknown table hit_points"},
        {"//Say ID Says\n1 Hello\n", "\n//SAYS ID Says\n1 \"Hello\"\n",
         "f:17: warning: this line was read as the header of SAYS"},
        {"//SAYS ID Line\n1 Hello\n", "\n//SAYS ID Says\n1 \"Hello\"\n",
         "f:17: warning: the column Line was read as Says"},
    };
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++)
        assert_contains(
            ExpectSaved(Format(CLEAN "%s", Cases[Index][0]), Format(CLEAN "%s", Cases[Index][1])).Messages,
            Cases[Index][2]);
    assert_contains(Open(PuzzleSchema(), Literal(CLEAN "// lines id text\n1 x\n")).Messages,
                    "f:17: warning: read as a comment");
    ExpectSaved(CLEAN "\n//LORE\nonce\n// Title\n", CLEAN "\n//LORE\nonce\n/// Title\n");
    assert_contains(Refusal(CLEAN "# note\n"), "a comment starts with //");
}

TEST(UnknownDataIsKeptWithOneWarningEach) {
    opened_level Opened = ExpectSaved(
        "//CHUNKS X Y Height Type MainType\n0 0 7 Mud Mud\n0 1 8 Mud 9\n//ENTITIES Pos Dim Type ID Speed\n0 0 1 1 7 1 2.50 3\n0 0 1 1 7 2 \"a b\"\n"
        "//LINES ID Text\n50 hello\n//MUSIC Music\ncalm.ogg\n",
        CHUNKS
        "0 0 Mud Mud\n0 1 Mud 9\n\n" ENTITIES "0.0 0.0 1.0 1.0 7 1\n0.0 0.0 1.0 1.0 7 2\n\n" WALKS
        "\n" CHECKPOINTS
        "\n//SPEED ID Speed\n1 2.50 3\n2 \"a b\"\n\n//HEIGHT X Y Height\n0 0 7\n0 1 8\n\n//MUSIC Music\ncalm.ogg\n\n//LINES ID Text\n50 hello\n");
    assert_int_equal(Opened.Warnings, 7);
    assert_int_equal(Opened.Findings, 0);
    assert_contains(Opened.Messages, "f:1: warning: unknown column Height");
    assert_contains(Opened.Messages, "f:5: warning: unknown entity_type 7");
}

TEST(AnUnknownColumnWithOnlyStrayRowsKeepsItsPlace) {
    const level *Level =
        Open(PuzzleSchema(), Literal(CLEAN "//SAYS ID Says Age\n9 \"x\" 1\n//SIZE ID Size\n1 2\n")).Level;
    assert_contains(AsText(Level), "//AGE ID Age\n9 1\n\n//SIZE ID Size\n");
    assert_string_equal(AsText(Open(PuzzleSchema(), Encode(Level, BinaryFormat())).Level), AsText(Level));
}

TEST(UnknownColumnsOfAnyNameGetATableThatReadsBack) {
    static const char *const Names[][2] = {
        {"2ndWind", "ENTITIES_2ND_WIND"}, {"é0Main", "ENTITIES_0_MAIN"}, {"größe", "GRE"},
        {"Title", "ENTITIES_TITLE"},      {"Format", "ENTITIES_FORMAT"}, {"0éMain", "ENTITIES_0MAIN"}};
    for (u32 Index = 0; Index < ArrayCount(Names); Index++)
        ExpectSaved(Format("//ENTITIES Pos Type ID %s\n0 0 1 1 5\n", Names[Index][0]),
                    Format(CHUNKS "\n" ENTITIES "0.0 0.0 1.0 1.0 Block 1\n\n" WALKS "\n" CHECKPOINTS
                                  "\n//%s ID %s\n1 5\n",
                           Names[Index][1], Names[Index][0]));
}

TEST(StringsKeepEveryCharacter) {
    const char *Text = Replace(CLEAN, "Zoë €", "a\\\\b \\\"c\\\" \\n\\t\\r // d \\u0001\\u2028😀");
    const level *Level = ExpectSaved(Text, Text).Level;
    const member *Name = FindMember(Level->Tables[Table_Entities].Layout, Literal("Name"));
    assert_string_equal(LoadString(&Level->Pool, FindRow(Level, Table_Entities, 3) + Name->Offset).Data,
                        "a\\b \"c\" \n\t\r // d \x01\xE2\x80\xA8😀");
    ExpectSaved(Replace(CLEAN, "Zoë €", "\\ud83d\\ude00"), Replace(CLEAN, "Zoë €", "😀"));
    ExpectSaved(Replace(CLEAN, "Zoë €", "\xE2\x80\xA8"), Replace(CLEAN, "Zoë €", "\\u2028"));
    opened_level Path =
        ExpectSaved(Replace(CLEAN, "Zoë €", "C:\\maps\\new"), Replace(CLEAN, "Zoë €", "C:\\\\maps\\\\new"));
    assert_contains(Path.Messages, "f:16: warning: a backslash");
}

TEST(DanglingReferencesOpenAndAreFindings) {
    const char *Text = Replace(CLEAN, "3 1 3\n", "3 1 8\n9 1\n");
    opened_level Opened = ExpectSaved(Text, Text);
    assert_int_equal(Opened.Findings, 2);
    assert_contains(Opened.Messages,
                    "f:13: warning: Philosopher 3: CheckpointIds: dangling reference to entity 8");
    assert_contains(Opened.Messages, "f:14: warning: entity 9: dangling row");
}

TEST(BadInputNamesTheLineAndTheCause) {
    static const char *const Cases[][3] = {
        {"0 0 Dark", "-1 1 Dark", "f:3: duplicate chunk (-1, 1)"},
        {"Philosopher 3", "Philosopher 1", "f:7: duplicate ID 1; the first is on line 6"},
        {"Player 1", "Player 0", "f:6: the ID 0 is out of range"},
        {"Player 1", "Player 4294967296", "f:6: ID: 4294967296 is out of range"},
        {"1.5", "NaN", "f:6: Pos: 'NaN' is not a finite number"},
        {"1.5", "1e39", "f:6: Pos: '1e39' is out of range"},
        {"1.5", "16000002", "f:6: Pos: 16000002 -1.0 is out of range"},
        {"-1 1 L", "-16000001 1 L", "f:2: (-16000001, 1) is out of range"},
        {"-1 1 L", "0.5 1 L", "f:2: X: '0.5' is not a whole number"},
        {"0 0 Dark Light", "0 0 Dark", "f:3: the row is too short"},
        {"0 0 Dark Light", "0 0 Dark Light 1", "f:3: the row is too long"},
        {"0 0 Dark Light", "0,0,Dark,Light", "put spaces between values"},
        {"3 1 3\n", "3 1\n3 3\n", "f:14: duplicate CheckpointIds for Philosopher 3; the first is on line 13"},
        {"€\"", "€", "f:16: the string"},
        {"Dim Type ID", "Dim Type", "f:5: the header of ENTITIES lacks the column ID"},
        {"X Y Type", "X X Type", "f:1: the column X is named twice"},
        {CHUNKS, "", "f:1: a row above the first header"},
        {"3 1 3\n", "<<<<<<< HEAD\n3 1\n=======\n3 3\n>>>>>>> theirs\n", "f:13: git conflict markers"},
        {CHUNKS, "//FORMAT Version\n1 a / b\n" CHUNKS, "f:2: FORMAT needs one row"},
        {"MainType\n-1 1 Light Light", "MainType Age\n-1 1 1 1 <<<<<<<",
         "f:2: Age: '<<<<<<<' is not a value"},
        {CHUNKS, "//FORMAT Version\n3\n" CHUNKS, "f:2: text format version 3 is newer"},
    };
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++)
        assert_contains(Refusal(Replace(CLEAN, Cases[Index][0], Cases[Index][1])), Cases[Index][2]);
    assert_contains(Refusal(""), "f: byte 0: the file is empty");
    assert_contains(Refusal("Dear diary\n"), "f:1: not a level");
    assert_contains(Refusal("\x89PNG\r\n"), "this is a PNG image");
}

TEST(SeveralErrorsAreReportedAtOnce) {
    assert_int_equal(Open(PuzzleSchema(), Literal(CHECKPOINTS "x\n" CHUNKS "0\n0 0 1 1\ny 0 1 1\n")).Errors,
                     3);
    assert_contains(Refusal(ReplaceAll(CHUNKS "xxxxxxxx", "x", "x\nx\nx\nx\nx\nx\nx\nx\n")),
                    "f: stopped after 50 errors");
}

TEST(TooManyRowsAreRefusedBeforeAnyIsRead) {
    size_t Size = strlen(ENTITIES) + 2 * ((size_t)MAX_ENTITIES + 1);
    char *Text = PushArray(TestArena(), char, Size + 1);
    for (size_t At = strlen(strcpy(Text, ENTITIES)); At < Size; At += 2)
        memcpy(Text + At, (char[]){'x', '\n'}, 2);
    assert_string_equal(Refusal(Text), "f:1: ENTITIES passes the limit of 4194304 rows\n");
}

TEST(RenamedMembersAreFoundByTheirFormerName) {
    opened_level Opened =
        Open(SchemaOf(DescribeStarships()), Literal(ENTITIES "0 0 1 1 Tug 1\n//PETROL ID Petrol\n1 101\n"));
    assert_contains(AsText(Opened.Level), "//FUEL ID Fuel\n1 101.0\n");
    assert_contains(Opened.Messages, "f:4: warning: Tug 1: Fuel: 101.0 is out of range (0 to 100)");
}

static const char *WithoutComments(const char *Text) {
    return Replace(Replace(Text, "// First puzzle\n\n", ""), "//the corner is a trap\n", "");
}

TEST(TheSharedSamplesGiveTheirListedResults) {
    const char *Folder = InProject("../shared/levels");
    if (!FileExists(Format("%s/relational.omm", Folder)))
        SkipBecause("the sample levels are not beside the project");
    const level *Level = OpenCleanly(GetFile(Format("%s/relational.omm", Folder)).Data);
    const char *Text = AsText(Level);
    assert_int_equal(CountRows(Level, Table_Chunks), 3);
    assert_contains(Text, " 0.0 0.0 Camera 2\n");
    assert_contains(Text, "Philosopher 3\n\n" WALKS "1 Dark Light\n3 Light\n\n" CHECKPOINTS "3 1 3\n");
    assert_string_equal(AsText(OpenCleanly(GetFile(Format("%s/flat.omm", Folder)).Data)),
                        Replace(Text, "3 1 3\n", ""));

    text_array Paths = {0};
    ListLevelFiles(PuzzleSchema(), TextOf(Format("%s/as-typed/", Folder)), TestArena(), &Paths);
    assert_true(Paths.Count >= 7);
    for (u32 Index = 0; Index < Paths.Count; Index++) {
        const char *Typed = AsText(Open(PuzzleSchema(), GetFile(Paths.Items[Index].Data)).Level);
        assert_string_equal(strstr(Paths.Items[Index].Data, "title") ? WithoutComments(Typed) : Typed, Text);
    }
    FreeItems(&Paths);

    text Classic = GetFile(Format("%s/Level1.bin", Folder));
    Text = AsText(Open(PuzzleSchema(), Classic).Level);
    assert_contains(Text, "4.0 1.0 1.0 1.0 GreenBlock 2\n");
    assert_contains(Text, "//SOME_NUMBER ID SomeNumber\n5 -7\n\n//SOME_ARRAY ID SomeArray\n5\n");
    assert_same_bytes(Encode(OpenCleanly(Text), ClassicFormat()), Classic);
}
