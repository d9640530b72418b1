// Numbers as text, settings files, and mistakes in offset tables.
#include "base/hash.h"
#include "base/number.h"
#include "base/settings.h"
#include "support/levels.h"

#include <stdio.h>
#include <stdlib.h>

static const char *PrintReal(r32 Value) {
    static buffer Text;
    Text.Size = 0;
    AppendReal(&Text, Value);
    return BufferString(&Text);
}

static u32 CountSignificantDigits(const char *Text) {
    u32 Count = 0, Zeros = 0;
    for (; *Text && *Text != 'e'; Text++) {
        if (*Text == '0')
            Zeros += Count > 0;
        if (*Text >= '1' && *Text <= '9') {
            Count += Zeros + 1;
            Zeros = 0;
        }
    }
    return Count;
}

TEST(FloatsPrintAsPeopleWriteThem) {
    assert_string_equal(PrintReal(1), "1.0");
    assert_string_equal(PrintReal(1.27F), "1.27");
    assert_string_equal(PrintReal(0.17286156F), "0.17286156");
    assert_string_equal(PrintReal(-0.0F), "-0.0");
    assert_string_equal(PrintReal(16000000), "16000000.0");
    assert_string_equal(PrintReal(3.4028235e38F), "3.4028235e38");
    assert_string_equal(PrintReal(1e-45F), "1e-45");
}

TEST(FloatsKeepTheirBitsInTheFewestDigits) {
    u64 Random = 1;
    for (u32 Round = 0; Round < 100000; Round++) {
        u32 Bits = (u32)NextRandom(&Random);
        r32 Value = Round % 2 ? LoadReal((u8 *)&Bits) : (r32)(Bits % 2000000) / 1000, Back = 0;
        if (!isfinite(Value))
            continue;
        const char *Text = PrintReal(Value);
        assert_int_equal(ParseReal(TextOf(Text), &Back, NULL), Number_Ok);
        assert_memory_equal(&Back, &Value, sizeof(Value));
        assert_memory_equal(&(r32){strtof(Text, NULL)}, &Value, sizeof(Value));
        char Shorter[32];
        int Digits = (int)CountSignificantDigits(Text);
        snprintf(Shorter, sizeof(Shorter), "%.*e", Maximum(Digits - 2, 0), Value);
        assert_true(Digits < 2 || fabsf(Value) >= 1e7F || strtof(Shorter, NULL) != Value);
    }
}

TEST(HardFloatsRoundAsTheCLibraryDoes) {
    const char *Cases[] = {"16777217",
                           "1.00000005960464477539",
                           "1.000000059604644775390625",
                           "7.038531e-26",
                           "0.1e-44",
                           Format("1.000000059604644775390625%0200d1", 0)};
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        r32 Value = 0;
        assert_int_equal(ParseReal(TextOf(Cases[Index]), &Value, NULL), Number_Ok);
        assert_memory_equal(&Value, &(r32){strtof(Cases[Index], NULL)}, sizeof(Value));
    }
}

TEST(TheChecksumIsTheUsualOne) {
    assert_int_equal(Crc32(Literal("123456789")), 0xCBF43926);
}

TEST(ChangingASettingLeavesTheRestOfItsFile) {
    buffer File = {0};
    SetBuffer(&File, Literal("# mine\r\n Theme=dark \r\nfont = a b.ttf"));
    ChangeSetting(&File, Literal("theme"), Literal("light"));
    ChangeSetting(&File, Literal("scale"), Literal("2"));
    assert_string_equal(BufferString(&File), "# mine\r\n theme = light \r\nfont = a b.ttf\nscale = 2\n");
    FreeBuffer(&File);
}

static const char *ProblemWithMember(member_definition Added) {
    game Game = DescribeGame();
    member_definition *Members = PushArray(TestArena(), member_definition, Game.Entity.MemberCount + 1);
    memcpy(Members, Game.Entity.Members, Game.Entity.MemberCount * sizeof(*Members));
    Added.Offset = Added.Offset ? Added.Offset : Game.Entity.Size;
    Members[Game.Entity.MemberCount] = Added;
    Game.Entity =
        (struct_definition){Game.Entity.Size + 8, Members, .MemberCount = Game.Entity.MemberCount + 1};
    schema Schema;
    problem Problem = {""};
    BuildSchema(&Schema, &Game, &Problem);
    FreeSchema(&Schema);
    return Format("%s", Problem.Text);
}

#define PROBLEM_WITH(...) ProblemWithMember((member_definition){__VA_ARGS__})

TEST(MistakesInATableAreNamed) {
    assert_string_equal(PROBLEM_WITH(.Type = "u32", .Name = "Speed"), "");
    assert_contains(PROBLEM_WITH(.Type = "quad", .Name = "Speed"), "entity member Speed: the type 'quad'");
    assert_contains(PROBLEM_WITH(.Type = "u32", .Name = "Speed", .Offset = 2), "overlaps ID");
    assert_contains(PROBLEM_WITH(.Type = "u32", .Name = "Speed", .Offset = 9999), "-byte struct");
    assert_contains(PROBLEM_WITH(.Type = "u32", .Name = "NAME"), "another member has that name");
    assert_contains(PROBLEM_WITH(.Type = "u32", .Name = "n_ame"), "another member has that name");
    assert_contains(PROBLEM_WITH(.Type = "u32", .Name = "Speed", .FormerName = "name"), "its FormerName");
    assert_contains(PROBLEM_WITH(.Type = "u32", .Name = "Chunks"), "table name CHUNKS is not free");
    assert_contains(PROBLEM_WITH(.Type = "u32", .Name = "Title"),
                    "the entity member Title also has the table");
    assert_contains(PROBLEM_WITH(.Type = "u32", .Name = "Title"), ".Table = \"LEVEL_TITLE\"");
    assert_contains(PROBLEM_WITH(.Type = "u8", .Name = "Speed", .Default = "256"), "out of range");
    assert_contains(PROBLEM_WITH(.Type = "chunk_type", .Name = "Likes", .Default = "Mud"), "'Mud' is not in");
    assert_contains(PROBLEM_WITH(.Type = "u8", .Name = "Speed", .AppliesTo = "Ghost"),
                    "'Ghost', which is no entity type");
}
