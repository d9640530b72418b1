// The strings that name types, and the text of each type's values.
#include "base/hash.h"
#include "meta/leaves.h"
#include "meta/unknown_members.h"
#include "support/levels.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    s16 StopCount; // Before its array, and not next to it.
    r32 Pause;
    u32 Stops[3];
} leg;

typedef struct {
    r32 Delay;
    char Name[8];
    list_handle Path, Legs;
    string Note;
    u32 Target;
    u8 Powers;
} wave;

static const member_definition LegMembers[] = {
    TABULA_MEMBER_OF(leg, StopCount),
    TABULA_MEMBER_OF(leg, Pause),
    TABULA_MEMBER_AS(leg, Stops, "entity_ref[]", .CountMember = "StopCount"),
};

static const member_definition WaveMembers[] = {
    TABULA_MEMBER_OF(wave, Delay, .Default = "1", .FormerName = "Wait"),
    TABULA_MEMBER_OF(wave, Name),
    TABULA_MEMBER_AS(wave, Path, "list_of(v2i)", .Default = "1 1"),
    TABULA_MEMBER_AS(wave, Legs, "list_of(leg)"),
    TABULA_MEMBER_OF(wave, Note),
    TABULA_MEMBER_AS(wave, Target, "entity_ref"),
    TABULA_MEMBER_AS(wave, Powers, "flags_of(power)"),
};

static const enum_entry Powers[] = {{.Name = "None"},
                                    {"Fire", .Value = 1},
                                    {"Ice", .Value = 2},
                                    {"Steam", .Value = 3},
                                    {"Mist", .Value = 12}};
static const enum_entry Kinds[] = {{.Name = "Null"}, {"Big", .Value = 300}};

#define ROOM 256 // For the value under test.

// A game whose settings, or state, are the given members.
static game GameWith(const member_definition *Members, u32 Count) {
    static const member_definition EntityMembers[] = {{"v2", .Name = "Pos"}, {"kind", "Type", .Offset = 8}};
    static const struct_definition Structs[] = {TABULA_STRUCT(leg, LegMembers),
                                                TABULA_STRUCT(wave, WaveMembers)};
    static const enum_definition Enums[] = {{"power", Powers, ArrayCount(Powers), 0},
                                            {"kind", Kinds, ArrayCount(Kinds), 0},
                                            {"v3", Kinds, ArrayCount(Kinds), 2}};
    static const tabula_table_definition Tables[] = {
        {"legs", "leg", .Struct = TABULA_STRUCT(leg, LegMembers)}};
    member_definition *Copy =
        memcpy(PushArray(TestArena(), member_definition, Count), Members, Count * sizeof(*Copy));
    return (game){.Entity = {12, EntityMembers, .MemberCount = 2},
                  .Settings = {ROOM + 8, Copy, .MemberCount = Count},
                  .Enums = Enums,
                  .EnumCount = ArrayCount(Enums),
                  .Structs = Structs,
                  .StructCount = ArrayCount(Structs),
                  .Tables = Tables,
                  .TableCount = 1};
}

static value_pool Pool, OtherPool;
static value_parser Parser;
static buffer Text;
static const member *Subject;
static u8 Value[ROOM + 8];

static void FreeSubject(void) {
    FreePool(&Pool);
    FreePool(&OtherPool);
    FreeParser(&Parser);
    FreeBuffer(&Text);
}

// Makes a member the one that Read and Print work on.
static const value_type *UseMember(member_definition Member) {
    Member.Name = "Value";
    member_definition Members[] = {Member, {"int", "Count", .Offset = ROOM}};
    const schema *Schema = SchemaOf(GameWith(Members, 2));
    Subject = FindMember(&Schema->Tables[Table_Settings], Literal("Value"));
    FreeSubject();
    AtTestEnd(FreeSubject);
    Pool = CopyPool(&Schema->Pool);
    Parser = (value_parser){.Pool = &Pool};
    memset(Value, 0, sizeof(Value));
    return &Subject->Type;
}

#define USE(...) UseMember((member_definition){.Type = __VA_ARGS__})

static const char *TakeText(void) {
    const char *Result = PushText(TestArena(), BufferText(&Text)).Data;
    Text.Size = 0;
    return Result;
}

static const char *Print(void) {
    AppendValue(&Text, &Pool, &Subject->Type, Value, Enums_AsNames);
    return TakeText();
}

// The canonical text, or the problem.
static const char *Read(const char *Source) {
    return ParseValue(&Parser, &Subject->Type, TextOf(Source), Value) ? Print()
                                                                      : Format("%s", Parser.Problem.Text);
}

// The type's canonical name and size, or the problem.
static const char *Resolve(const char *Name, size_t Size) {
    USE("u8");
    const schema *Schema = SchemaOf(GameWith(Subject->Definition, 1));
    value_type Type;
    problem Problem;
    if (!FindValueType(&Schema->Types, TextOf(Name), Size, &Type, &Problem))
        return Format("%s", Problem.Text);
    AppendTypeName(&Text, &Type);
    return Format("%s %u", TakeText(), ValueSize(&Type));
}

TEST(CsNamesAreTheBuiltInTypes) {
    const char *Cases[][2] = {{"int", "s32 4"},
                              {"unsigned", "u32 4"},
                              {"long  unsigned long int", "u64 8"},
                              {"short int", "s16 2"},
                              {"unsigned char", "u8 1"},
                              {"signed char", "s8 1"},
                              {"uint16_t", "u16 2"},
                              {"int64_t", "s64 8"},
                              {"long", Format("s%zu %zu", 8 * sizeof(long), sizeof(long))},
                              {"float", "r32 4"},
                              {"double", "r64 8"},
                              {"_Bool", "bool 1"},
                              {" const int ", "s32 4"},
                              {"enum kind", "enum 4"},
                              {"v2i", "v2i 8"},
                              {"v4", "v4 16"},
                              {"v2_of(float)", "v2 8"},
                              {"v3_of(short)", "v3_of(s16) 6"},
                              {"ref_to(entities)", "entity_ref 4"},
                              {"tabula_list_of(tabula_v2)", "list_of(v2) 8"},
                              {"float [2][3]", "r32[6] 24"},
                              {"char[4][16]", "char[4][16] 64"},
                              {"unsigned char[4]", "u8[4] 4"},
                              {"list_of(char[9])", "list_of(char[9]) 8"},
                              {"struct leg[2]", "leg[2] 40"}};
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++)
        assert_string_equal(Resolve(Cases[Index][0], 0), Cases[Index][1]);
}

TEST(AGamesOwnEnumWinsOverANewName) {
    assert_string_equal(Resolve("v3", 0), "enum 2");
    assert_string_equal(Resolve("tabula_v3", 0), "v3 12");
}

TEST(TheRowsSizeGivesLengthsAndWidths) {
    assert_string_equal(Resolve("int[]", 12), "s32[3] 12");
    assert_string_equal(Resolve("u16[MAX_STOPS][2]", 12), "u16[6] 12");
    assert_string_equal(Resolve("char[]", 12), "char[12] 12");
    assert_string_equal(Resolve("char[][4]", 12), "char[3][4] 12");
    assert_string_equal(Resolve("char[2][NAME_SIZE]", 12), "char[2][6] 12");
    assert_string_equal(Resolve("power", 1), "enum 1");
    assert_string_equal(Resolve("flags_of(power)", 8), "flags 8");
    assert_string_equal(Resolve("ref_to(legs)[3]", 6), "ref[3] 6");
}

TEST(ABadTypeStringGetsItsCause) {
    assert_contains(Resolve("b32", 1), "the type 'b32' takes 4 bytes, but the member has 1");
    assert_contains(Resolve("int[]", 0), "give the row's Size");
    assert_contains(Resolve("int[]", 6), "6 bytes are no whole number of items of 4 bytes");
    assert_contains(Resolve("int[0]", 0), "length is from 1 to");
    assert_contains(Resolve("int[4", 0), "'[4' is not an array's length");
    assert_contains(Resolve("u64[4096][4096][4096]", 0), "at most 16 MiB");
    assert_contains(Resolve("char[A][B]", 12), "length of each string");
    assert_contains(Resolve("char *", 0), "is a pointer");
    assert_contains(Resolve("short long", 0), "'short long' is neither built in");
    assert_contains(Resolve("v2_of(string)", 0), "neither built in");
    assert_contains(Resolve("list_of(int[2])", 0), "an array cannot be an item of a list");
    assert_contains(Resolve("list_of(list_of(int))", 0), "a list cannot be an item");
    assert_contains(Resolve("flags_of(mood)", 0), "'mood', which is not among the game's Enums");
    assert_contains(Resolve("ref_to(chunks)", 0), "'chunks', which is neither entities nor");
    assert_string_equal(Resolve("kind", 1), "kind's entry Big does not fit in 1 byte");
}

TEST(DoublesPrintAsPeopleWriteThem) {
    const char *Cases[] = {"0.1",
                           "-0.0",
                           "1.0",
                           "1200.0",
                           "0.30000000000000004",
                           "0.00012345678901234567",
                           "1e-5",
                           "1e16",
                           "9007199254740994.0",
                           "1e23",
                           "5e-324",
                           "2.2250738585072014e-308",
                           "-1.7976931348623157e308",
                           "5.684341886080802e-14"};
    USE("double");
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++)
        assert_string_equal(Read(Cases[Index]), Cases[Index]);
    assert_string_equal(Read("2,5"), "2.5");
    assert_string_equal(Read("1e309"), "'1e309' is out of range");
    assert_string_equal(Read("nan"), "'nan' is not a finite number");
}

static int CountDigits(const char *Number) {
    int Count = 0, Zeros = 0;
    for (; *Number && *Number != 'e'; Number++) {
        Zeros += *Number == '0' && Count;
        if (*Number >= '1' && *Number <= '9') {
            Count += Zeros + 1;
            Zeros = 0;
        }
    }
    return Count;
}

TEST(DoublesKeepTheirBitsInTheFewestDigits) {
    USE("double");
    for (u64 Round = 0, Random = 1; Round < 20000; Round++) {
        u64 Bits = NextRandom(&Random);
        r64 Number =
                Round % 2 ? LoadDouble((u8 *)&Bits) : (r64)(Bits >> Round % 60) / pow(10, (r64)(Round % 23)),
            Back = 0;
        if (!isfinite(Number))
            continue;
        AppendDouble(&Text, Number);
        const char *Printed = TakeText();
        assert_int_equal(ParseDouble(TextOf(Printed), &Back, NULL), Number_Ok);
        assert_memory_equal(&Back, &Number, sizeof(Number));
        assert_memory_equal(&(r64){strtod(Printed, NULL)}, &Number, sizeof(Number));
        if (CountDigits(Printed) > 1)
            assert_true(strtod(Format("%.*e", CountDigits(Printed) - 2, Number), NULL) != Number);
    }
}

TEST(VectorsHaveAxesOfAnyNumberType) {
    const value_type *Type = USE("v3_of(signed char)");
    assert_string_equal(Read("1 -128 3.0"), "1 -128 3");
    assert_string_equal(Read("4 5 128"), "128 is out of range (-128 to 127)");
    assert_string_equal(Read("4 5"), "expected 3 values, found 2");
    assert_true(LoadNumber(Type, Value, 1) == -128);
    assert_true(StoreNumber(Type, Value, 1, -2.5));
    assert_false(StoreNumber(Type, Value, 2, 127.5));
    assert_string_equal(Print(), "1 -3 127");
}

TEST(StoringANumberClampsIt) {
    assert_false(StoreNumber(USE("u64"), Value, 0, 1e30));
    assert_string_equal(Print(), "18446744073709551615");
    assert_false(StoreNumber(USE("u8"), Value, 0, -1));
    assert_string_equal(Print(), "0");
    assert_false(StoreNumber(USE("s64"), Value, 0, -INFINITY));
    assert_string_equal(Print(), "-9223372036854775808");
    assert_false(StoreNumber(USE("float"), Value, 0, DBL_MAX));
    assert_string_equal(Print(), "3.4028235e38");
    assert_false(StoreNumber(USE("double"), Value, 0, NAN));
    assert_string_equal(Print(), "0.0");
}

TEST(ABoolTakesOneByte) {
    USE("bool[3]");
    assert_string_equal(Read("yes 0 TRUE"), "1 0 1");
    assert_memory_equal(Value, "\1\0\1\0", 4);
}

TEST(ACharArrayIsNeverCut) {
    USE("char[6]");
    assert_string_equal(Read("a b c"), "\"a b c\"");
    assert_string_equal(Read("\"abcdé\""), "'abcdé' has 6 bytes, but a char[6] holds at most 5");
    assert_memory_equal(Value, "a b c", 6);
    assert_string_equal(Read("\"\\n\""), "\"\\n\"");
    assert_memory_equal(Value, "\n\0\0\0\0", 6);
}

TEST(ACharArrayEndsAtItsFirstZeroOrItsEnd) {
    const value_type *Type = USE("char[4]");
    memcpy(Value, "abcdefgh", 9);
    assert_string_equal(Print(), "\"abcd\"");
    assert_true(ValuesMatch(&Pool, Type, (const u8 *)"a\0bc", (const u8 *)"a\0\0\0"));
}

TEST(AFixedArrayIsFilledFromItsDefaultAndDropsOnlyZeros) {
    USE("float[3]", .Default = "7 8");
    assert_string_equal(Read("1"), "1.0 8.0 0.0");
    assert_string_equal(Read("1 2 3 0 0.0"), "1.0 2.0 3.0");
    assert_string_equal(Read("4 5 6 0 7 0"), "expected at most 3 values, found 6");
    assert_string_equal(Read("4 5 x"), "'x' is not a number");
    assert_string_equal(Print(), "1.0 2.0 3.0");
}

TEST(ACountedArrayActsAsAList) {
    const value_type *Type = USE("u8[3]", .CountMember = "Count");
    assert_string_equal(Read("1 2 0"), "1 2 0");
    assert_string_equal(Read("1 2 3 0"), "expected at most 3 values, found 4");
    assert_string_equal(Read("9"), "9");
    assert_memory_equal(Value, "\x09\0\0", 3);
    StoreBits(Value + Type->CountOffset, Type->CountSize, 1000);
    assert_string_equal(Print(), "9 0 0");
    StoreBits(Value + Type->CountOffset, Type->CountSize, (u64)-1);
    assert_string_equal(Print(), "");
}

TEST(FlagsAreReadAsPeopleWriteThem) {
    USE("flags_of(power)");
    const char *Spellings[] = {"Fire|Mist",     "mist | fire", "Fire Mist", "Fire, Mist",
                               "\"Fire+Mist\"", "13",          "0xC|1",     "None|Fire|Mist"};
    for (u32 Index = 0; Index < ArrayCount(Spellings); Index++)
        assert_string_equal(Read(Spellings[Index]), "Fire|Mist");
    assert_int_equal(LoadBits(Value, 4), 13);
    assert_int_equal(Parser.Remarks, 0);
    assert_string_equal(Read("None"), "0");
    assert_string_equal(Read("Fire|Ice"), "Steam");
    assert_string_equal(Read("Ice|4"), "Ice|4");
    assert_contains(Read("Fire|1x"), "'1x' is not a number");
    assert_contains(Read("4294967296"), "out of range");
    USE("list_of(flags_of(power))");
    assert_string_equal(Read("Fire | Mist Ice |Mist 0"), "Fire|Mist Ice|Mist 0");
}

TEST(UnknownFlagsSurviveAndNeverShareABit) {
    USE("flags_of(power)", .Size = 1);
    assert_string_equal(Read("64|Fire"), "Fire|64");
    assert_int_equal(Value[0], 65);
    assert_int_equal(Parser.Remarks, 0);
    assert_string_equal(Read("Wind|Ice|Acid"), "Ice|Acid|Wind");
    assert_int_equal(Parser.Remarks, Remark_UnknownEntry);
    assert_string_equal(Read("128"), "128");
    assert_string_equal(Read("Wind|192|Fire"), "Fire|Wind|192");
    AppendValue(&Text, &Pool, &Subject->Type, Value, Enums_AsNumbers);
    assert_string_equal(TakeText(), "Wind|193");
    assert_string_equal(Read("Mud"), "power has no flag Mud, and no bit is free to keep it");
}

TEST(UnknownFlagsOfTwoLevelsAreComparedByName) {
    const value_type *Type = USE("flags_of(power)");
    Read("Wind|Acid|Fire");
    u8 Other[4];
    Parser.Pool = &OtherPool;
    assert_true(ParseValue(&Parser, Type, Literal("Mud|Fire|Acid"), Other));
    assert_false(ValuesMatchAcross(Type, &Pool, Value, &OtherPool, Other));
    assert_true(ParseValue(&Parser, Type, Literal("Fire|Acid|Wind"), Other));
    assert_true(ValuesMatchAcross(Type, &Pool, Value, &OtherPool, Other));
}

TEST(MinusOneSetsEveryFlag) {
    USE("flags_of(power)", .Size = 2, .Default = "-1");
    assert_string_equal(Read("-1"), "Steam|Mist|65520");
    assert_int_equal(LoadBits(Value, 4), 0xFFFF);
}

#define WAVES \
    "{ Delay: 1.5 Name: \"a } b\" Path: Legs: { Stops: 7 8 } { Pause: 2.0 } } { } { Target: 8 Powers: Fire|Mist }"

TEST(AStructItemNamesWhatIsNotAtItsDefault) {
    const value_type *Type = USE("list_of(wave)");
    assert_string_equal(Read(WAVES), WAVES);
    const wave *Waves = (const wave *)ItemsOf(&Pool, Type, Value).First;
    const leg *Legs = (const leg *)(Pool.Bytes.Data + Waves[0].Legs.At);
    assert_string_equal(Waves[0].Name, "a } b");
    assert_true(Waves[1].Delay == 1);
    assert_int_equal(Waves[1].Path.Count, 1);
    assert_int_equal(Legs[0].StopCount, 2);
    assert_int_equal(Legs[0].Stops[1], 8);
    assert_string_equal(Read("{ Delay: 1 Path: 1 1 }"), "{ }");
}

TEST(AStructItemIsReadAsPeopleWriteIt) {
    USE("list_of(wave)");
    assert_string_equal(
        Read(
            "{wait:1,5,name:\"a } b\",Path:,legs:{Stops:7, 8},{Pause :2}}{}, {Powers: Fire | Mist, Target: 8,}"),
        WAVES);
    assert_string_equal(Read("{ Note: see C:\\maps or https://x.y Name: “a b” }"),
                        "{ Name: \"a b\" Note: \"see C:\\\\maps or https://x.y\" }");
}

TEST(ABadStructItemGetsItsPlaceAndCause) {
    USE("wave[2]");
    assert_string_equal(Read("{ Target: 1 }"), "{ Target: 1 } { }");
    assert_string_equal(Read("{ } { Legs: { } { Pause: x } }"),
                        "item 2: Legs: item 2: Pause: 'x' is not a number");
    assert_string_equal(Read("{ Legs: { Stops: 1 2 3 4 } }"),
                        "item 1: Legs: item 1: Stops: expected at most 3 values, found 4");
    assert_string_equal(Read("{ Old: 1 }"), "item 1: wave has no member Old");
    assert_string_equal(Read("{ Delay: 1 Wait: 2 }"), "item 1: Delay is given twice");
    assert_string_equal(Read("{ 1.5 }"), "item 1: expected a member's name and a colon before '1.5'");
    assert_string_equal(Read("Delay: 1"), "item 1: expected { before 'Delay:'");
    assert_string_equal(Read("{ Delay: 1"), "a { has no closing }");
    assert_string_equal(Read("{ } }"), "a } has no { before it");
    assert_string_equal(Read("{ } { } { Delay: 2 } { }"), "expected at most 2 items, found 4");
    assert_string_equal(Print(), "{ Target: 1 } { }");
    assert_string_equal(Read("{ } { } { Delay: 1 }"), "{ } { }");
}

TEST(StructItemsAreComparedByTheirMembers) {
    const value_type *Type = USE("wave[1]");
    Read("{ Note: a Legs: { Stops: 1 } }");
    u8 First[sizeof(wave)];
    memcpy(First, Value, sizeof(First));
    First[sizeof(wave) - 1] = 1; // Padding.
    Read("{ Note: a Legs: { Stops: 1 } }");
    assert_true(ValuesMatch(&Pool, Type, First, Value));
    Read("{ Note: a Legs: { Stops: 1 0 } }");
    assert_false(ValuesMatch(&Pool, Type, First, Value));
}

TEST(MembersThatAStructLacksAreSetAside) {
    const char *Source = "{Old:\"}\" Delay: 2 legs: {} {Far: {A: 1}}} {} { Old: 3 4 }";
    const value_type *Type = USE("list_of(wave)");
    Parser.SkipsUnknownMembers = true;
    assert_string_equal(Read(Source), "{ Delay: 2.0 Legs: { } { } } { } { }");
    assert_int_equal(Parser.Remarks, Remark_UnknownMember);
    unknown_members Found = {0};
    assert_true(FindUnknownMembers(Type, TextOf(Source), &Found, &Parser.Problem));
    ForEach(const unknown_member, Member, &Found.List)
        AppendFormat(&Text, "%s = %s\n", Member->Path.Data, Member->Value.Data);
    FreeUnknownMembers(&Found);
    assert_string_equal(
        TakeText(),
        "Old = { Old: \"}\" } { } { Old: 3 4 }\nLegs.Far = { Legs: { } { Far: { A: 1 } } } { } { }\n");
    assert_null(FindItemMember(Type, Literal("Legs.Far")));
}

static const char *Restore(const char *Path, const char *Kept) {
    return RestoreItemMember(&Parser, &Subject->Type, TextOf(Path), TextOf(Kept), Value)
               ? Print()
               : Format("%s", Parser.Problem.Text);
}

TEST(AMemberThatWasSetAsideIsTakenBack) {
    USE("list_of(wave)");
    Read("{ Target: 1 Legs: { Pause: 1 } { } } { }");
    assert_string_equal(Restore("Legs.Stops", "{ Legs: { Stops: 5 } } { } { }"),
                        "{ Legs: { Pause: 1.0 Stops: 5 } { } Target: 1 } { }");
    assert_string_equal(Restore("Legs", "{ Legs: } { Legs: { } }"), "{ Target: 1 } { Legs: { } }");
    assert_string_equal(Restore("Wait", "{ Wait: 2 } { } { Wait: 3 }"), "Delay is given for item 3 of 2");
    assert_string_equal(Restore("Wait", "{ Wait: 16777217 }"), "Delay: 16777217 does not convert exactly");
    assert_string_equal(Print(), "{ Target: 1 } { Legs: { } }");
}

TEST(AWalkVisitsEveryLeafInOrder) {
    USE("list_of(wave)");
    Read(WAVES);
    u32 Count = 0;
    for (leaf_walk Walk = WalkLeaves(&Pool, Subject, Value); NextLeaf(&Walk);) {
        assert_int_equal(Walk.Leaf.Number, Count++);
        if (Walk.Leaf.Member->Type.Kind != Kind_Reference)
            continue;
        AppendLeafPath(&Text, &Walk);
        AppendFormat(&Text, "=%u ", (u32)LoadBits(Walk.Leaf.Item, 4));
    }
    assert_string_equal(
        TakeText(),
        "Value[0].Legs[0].Stops[0]=7 Value[0].Legs[0].Stops[1]=8 Value[0].Target=0 Value[1].Target=0 Value[2].Target=8 ");
    assert_int_equal(Count, 21);
    assert_true(HasLeafOfKind(&Subject->Type, Kind_Flags));
    assert_false(HasLeafOfKind(&Subject->Type, Kind_Color));
}

static b32 Drop8AndRenumber7(leaf_changer *Changer, const leaf *Leaf, u8 *Copy) {
    (void)Changer;
    u64 ID = Leaf->Member->Type.Kind == Kind_Reference ? LoadBits(Copy, 4) : 0;
    if (ID == 7)
        StoreBits(Copy, 4, 70);
    return ID != 8;
}

TEST(ChangedLeavesArePrintedInPlace) {
    leaf_changer Changer = {Drop8AndRenumber7};
    USE("list_of(wave)");
    Read(WAVES);
    assert_true(AppendChangedValue(&Text, &Pool, Subject, Value, &Changer));
    assert_string_equal(TakeText(), Replace(Replace(WAVES, "7 8", "70"), "Target: 8 ", ""));
    USE("entity_ref[3]");
    Read("8 1 8");
    assert_true(AppendChangedValue(&Text, &Pool, Subject, Value, &Changer));
    assert_string_equal(TakeText(), "0 1 0");
    Read("1 2 3");
    assert_false(AppendChangedValue(&Text, &Pool, Subject, Value, &Changer));
}

static b32 IsHeldExactly(const char *Type, const char *Source) {
    assert_true(ParseValue(&Parser, USE(Type), TextOf(Source), Value));
    return HoldsExactly(&Pool, &Subject->Type, Value, TextOf(Source));
}

TEST(RoundingIsFoundAtAnyDepth) {
    assert_true(IsHeldExactly("float[3]", "0.1 16777216"));
    assert_false(IsHeldExactly("float", "0.123456789012"));
    assert_false(IsHeldExactly("float", "1e-60"));
    assert_true(IsHeldExactly("double", "16777217"));
    assert_false(IsHeldExactly("v2_of(double)", "1 9007199254740993"));
    assert_true(IsHeldExactly("list_of(wave)", WAVES));
    assert_false(IsHeldExactly("list_of(wave)", "{ } { Legs: { Pause: 16777217 } }"));
}

static const struct_layout *StateWith(const char *Name, const char *Stops) {
    member_definition Members[] = {{Name, .Name = "Name"},
                                   {"s16", "Count", .Offset = 16},
                                   {Stops, "Stops", 20, .CountMember = "Count"},
                                   {"leg[1]", "Legs", .Offset = 64}};
    game Game = GameWith(Members, ArrayCount(Members));
    Game.State = Game.Settings;
    Game.Settings = (struct_definition){0};
    return &SchemaOf(Game)->State;
}

TEST(ArraysInTheStateFollowAReload) {
    USE("u8");
    memcpy(Value, "full", 5);
    StoreBits(Value + 16, 2, 2);
    memcpy(Value + 20, (u8[]){5, 6, 7}, 3);
    memcpy(Value + 64, &(leg){1, 2, {3}}, sizeof(leg));
    AppendState(&Text, StateWith("char[4]", "u8[3]"), Value, &Pool);
    text Lines = TextOf(TakeText());
    u8 After[sizeof(Value)] = {0};
    assert_true(
        RestoreState(Lines, StateWith("char[4]", "int[8]"), After, &Pool, &Text, &Text, &Parser.Problem));
    assert_string_equal((const char *)After, "full");
    assert_int_equal(LoadBits(After + 16, 2), 2);
    assert_memory_equal(After + 20, ((s32[]){5, 6, 0}), 12);
    assert_int_equal(LoadBits(After + 64 + offsetof(leg, Stops), 4), 3);
    assert_false(
        RestoreState(Lines, StateWith("char[4]", "u8[1]"), After, &Pool, &Text, &Text, &Parser.Problem));
    assert_string_equal(Parser.Problem.Text,
                        "the game's state: Stops: 5 6 does not convert exactly from u8[3] to u8[1]");
    assert_false(
        RestoreState(Lines, StateWith("char[3]", "u8[3]"), After, &Pool, &Text, &Text, &Parser.Problem));
}

TEST(TheStateKeepsAMemberThatItsItemsLack) {
    USE("u8");
    const struct_layout *State = StateWith("char[4]", "u8[3]");
    text Lines = Literal("Legs leg[1] { Old: 4 Stops: 3 }\n");
    assert_true(RestoreState(Lines, State, Value, &Pool, &Text, &Text, &Parser.Problem));
    assert_string_equal(TakeText(), "-Legs.Old leg[1] { Old: 4 }\n"
                                    "unknown state member Legs.Old: kept, but the game does not use it\n");
    Lines = Literal("Legs leg[1] { Stops: 3 }\n-Legs.Pause leg[1] { Pause: 4 }\n");
    assert_true(RestoreState(Lines, State, Value, &Pool, &Text, &Text, &Parser.Problem));
    AppendState(&Text, State, Value, &Pool);
    assert_string_equal(TakeText(), "Name char[4] \"\"\nStops u8[3] \nLegs leg[1] { Pause: 4.0 Stops: 3 }\n");
}
