// Both binary formats, and how the readers cope with damaged and random bytes.
#include "base/hash.h"
#include "format/binary/binary.h"
#include "fuzz/harness.h"
#include "support/damage.h"
#include "support/levels.h"

static text Fixture(const char *Name) {
    return GetFile(InProject(Format("tests/fixtures/%s", Name)));
}

static const char *Refusal(text Bytes) {
    opened_level Opened = Open(PuzzleSchema(), Bytes);
    assert_null(Opened.Level);
    return Opened.Messages;
}

TEST(TheFrozenVersion2FileOpensWhole) {
    assert_string_equal(AsText(Open(PuzzleSchema(), Fixture("binary-2.bin")).Level),
                        Fixture("text-1.omm").Data);
}

TEST(TheFrozenClassicFileComesBackThroughText) {
    const char *Text = AsText(Open(PuzzleSchema(), Fixture("classic-1.bin")).Level);
    assert_contains(
        Text,
        "3 2 Light Light\n\n" ENTITIES
        "3.0 2.0 1.0 1.0 YellowBlock 1\n0.0 0.0 1.0 1.0 BlueBlock 2\n1.0 1.0 1.0 1.0 GreenBlock 3\n"
        "1.0 0.0 1.0 1.0 CyanBlock 4\n2.0 0.0 1.0 1.0 OrangeBlock 5\n3.0 0.0 1.0 1.0 RedBlock 6\n0.0 2.0 1.0 1.0 GreenBlock 7\n");
    assert_contains(
        Text, "//SOME_NUMBER ID SomeNumber\n7 -32768\n\n//SOME_ARRAY ID SomeArray\n7 -2147483648 70000\n");
    assert_same_bytes(Encode(OpenCleanly(Text), ClassicFormat()), Fixture("classic-1.bin"));
}

TEST(BadClassicFilesNameTheByte) {
    text Good = Fixture("classic-1.bin");
    assert_contains(Refusal(Patched(Good, 10, Literal("\x09"))),
                    "f: byte 10: actor 2 has the unknown type 9");
    assert_contains(Refusal(Patched(Good, 7, Literal("\0"))), "f: byte 7: actor 1 has the unknown type 0");
    assert_contains(Refusal(Patched(Good, 3, Literal("\xFF\xFF\xFF\xFF"))),
                    "f: byte 3: the actor count is 4294967295");
    assert_contains(Refusal(Patched(Good, 18, Literal("\0\0\0\x40"))),
                    "f: byte 18: the count of SomeArray is 1073741824");
    assert_contains(Refusal((text){Good.Data, Good.Size + 1}), "1 extra byte after the last actor");
}

static const char *ClassicLoss(const char *Old, const char *New) {
    const char *Text = Replace(AsText(Open(PuzzleSchema(), Fixture("classic-1.bin")).Level), Old, New);
    diagnostics Losses = {0};
    assert_false(EncodeLevel(Open(PuzzleSchema(), TextOf(Text)).Level, ClassicFormat(), Enums_AsNames,
                             &(buffer){0}, &Losses));
    const char *Message = Format("%s", FirstError(&Losses)->Message);
    FreeDiagnostics(&Losses);
    return Message;
}

TEST(ClassicSaysWhatItWouldLose) {
    assert_contains(ClassicLoss("BlueBlock", "Player"), "Player 2");
    assert_contains(ClassicLoss("3.0 2.0", "3.5 2.0"), "the position of YellowBlock 1");
    assert_contains(ClassicLoss("3.0 2.0 1.0", "3.0 2.0 2.0"), "the Dim of YellowBlock 1");
    assert_contains(ClassicLoss("7 -32768", "2 5"), "the SomeNumber of BlueBlock 2");
    assert_contains(ClassicLoss("1 1 Light Light", "1 1 Light Dark"), "the type of 1 chunk");
    assert_contains(ClassicLoss("1 1 Light Light\n", ""), "the board's shape");
    assert_contains(ClassicLoss(CHUNKS, "// hello\n" CHUNKS), "the comments");
    assert_contains(ClassicLoss(CHUNKS, "//AGE ID Age\n1 5\n" CHUNKS), "the unknown column Age");
}

TEST(BadVersion2FilesNameTheByte) {
    text Good = Fixture("binary-2.bin");
    assert_contains(Refusal(Patched(Good, 0, Literal("\x04"))), "f: byte 0: binary version 4 is newer");
    assert_contains(Refusal(Patched(Good, 1, Literal("X"))), "f: byte 1: not a level");
    assert_contains(Refusal(Patched(Good, 100, Literal("\xEE"))), "wrong checksum");
    assert_contains(Refusal(TextBefore(Good, 500)), "f: byte 500: cut short");

    size_t Count = FindPart(Good, Literal("CHUNKS")) + 6, IDs = FindPart(Good, Literal("ENTITIES")) + 9;
    assert_contains(Refusal(Resealed(Patched(Good, Count, Literal("\xFF\xFF\xFF\xFF\x0F")))),
                    "a count of 4294967295 rows is larger");
    assert_contains(Refusal(Resealed(Patched(Good, IDs + 1, Literal("\0")))), "duplicate ID 1");
    assert_contains(
        Refusal(Resealed(Patched(Good, FindPart(Good, Literal("corner")), Literal("\xE2\x80\xA8")))),
        "a comment or a kept row is malformed");
    size_t Float = FindPart(Good, (text){(const char *)&(r32){1.27F}, 4});
    assert_contains(Refusal(Resealed(Patched(Good, Float, Literal("\0\0\xC0\x7F")))),
                    "column Pos: Camera 12: NaN");
}

TEST(NoCutOfABinaryFileOpens) {
    text Files[] = {Fixture("binary-2.bin"), Fixture("classic-1.bin")};
    for (u32 Index = 0; Index < ArrayCount(Files); Index++)
        for (size_t Size = 0; Size < Files[Index].Size; Size++)
            assert_contains(Refusal(TextBefore(Files[Index], Size)), "f: byte ");
}

// Text has no end mark, so a cut between rows is simply a smaller level.
TEST(EveryCutOfATextFileOpensOrNamesAPlace) {
    text Whole = Fixture("text-1.omm");
    for (size_t Size = 1; Size < Whole.Size; Size++) {
        opened_level Opened = Open(PuzzleSchema(), TextBefore(Whole, Size));
        assert_true(Opened.Level || IsDigit(Opened.Messages[2]));
        TryAsLevel(PuzzleSchema(), TextBefore(Whole, Size));
    }
}

TEST(ASeededFuzzPassFindsNothing) {
    u64 Random = 3;
    text Text = Fixture("text-1.omm"), Classic = Fixture("classic-1.bin"), Binary = Fixture("binary-2.bin");
    for (u32 Round = 0; Round < 3000; Round++) {
        TryAsLevel(PuzzleSchema(), Mutate(Text, &Random));
        TryAsLevel(PuzzleSchema(), Mutate(Classic, &Random));
        TryAsBinarySections(
            PuzzleSchema(),
            Mutate(TextFrom(TextBefore(Binary, Binary.Size - 4), BINARY_HEADER_SIZE), &Random));
    }
}

TEST(AnEditCannotKeepWhatAFileCouldNotHold) {
    level *Level = OpenCleanly(ENTITIES "0 0 1 1 Block 1\n");
    problem Problem;
    edit Edit = {Edit_Set, Table_Entities, 1, Literal("Two words"), .After = Literal("1")};
    assert_false(ApplyEdit(Level, &Edit, &Problem));
    Edit.Member = Literal("Age");
    assert_true(ApplyEdit(Level, &Edit, &Problem));
    Edit.After = Literal("1\n" CHUNKS);
    assert_false(ApplyEdit(Level, &Edit, &Problem));
    Edit.After = Literal("1\xE2\x80\xA8x");
    assert_false(ApplyEdit(Level, &Edit, &Problem));
}

TEST(AnotherGamesDataSurvivesThisGame) {
    const char *Text = CHUNKS
        "\n" ENTITIES
        "0.0 0.0 1.0 1.0 Tug 1\n\n//FUEL ID Fuel\n1 2.5\n9 3.0\n\n//CREW ID Crew\n1 \"a b\" \"\"\n\n//HINTS Hints\n-\n";
    const schema *Theirs = SchemaOf(DescribeStarships());
    text Forms[] = {TextOf(Text), Encode(Open(Theirs, TextOf(Text)).Level, BinaryFormat())};
    for (u32 Index = 0; Index < ArrayCount(Forms); Index++) {
        text Ours = Encode(Open(PuzzleSchema(), Forms[Index]).Level, BinaryFormat());
        assert_string_equal(AsText(Open(Theirs, Ours).Level), Text);
    }
}
