// The fast paths for big levels must give the same results as the general ones.
#include "base/hash.h"
#include "base/key_map.h"
#include "base/number.h"
#include "format/text/spaces.h"
#include "support/levels.h"

#include <errno.h>
#include <stdlib.h>

static u32 Pick(u64 *Random, u32 Count) {
    return (u32)(NextRandom(Random) % Count);
}

TEST(TheChecksumIsZlibsAtAnyLength) {
    text Sentence = Literal("The quick brown fox jumps over the lazy dog");
    assert_int_equal(Crc32(Sentence), 0x414FA339);
    assert_int_equal(Crc32(Literal("123456789")), 0xCBF43926);
    assert_int_equal(ContinueCrc32(Crc32(Literal("12")), Literal("3456789")), 0xCBF43926);

    // A long text takes another way than short pieces do.
    char Bytes[20000];
    u64 Random = 1;
    u32 InPieces = 0;
    for (size_t Size = 1; Size <= sizeof(Bytes); Size++) {
        Bytes[Size - 1] = (char)Pick(&Random, 256);
        InPieces = ContinueCrc32(InPieces, (text){Bytes + Size - 1, 1});
        if (Size % 61 == 1 || Size % 2720 == 0)
            assert_int_equal(ContinueCrc32(Crc32((text){Bytes, 1}), (text){Bytes + 1, Size - 1}), InPieces);
    }
}

TEST(FormattedTextOfAnyLengthIsWhole) {
    char Wanted[600] = "";
    buffer Buffer = {0};
    for (size_t Size = 0; Size < sizeof(Wanted) - 1; Size++) {
        assert_string_equal(Format("%s", Wanted), Wanted);
        SetBuffer(&Buffer, Literal(">"));
        AppendFormat(&Buffer, "%s", Wanted);
        assert_same_bytes(TextFrom(BufferText(&Buffer), 1), TextOf(Wanted));
        Wanted[Size] = (char)('a' + Size % 26);
    }
    FreeBuffer(&Buffer);
}

TEST(SortingAnyNumberOfKeysKeepsEqualOnesInOrder) {
    u64 Random = 1;
    for (u32 Count = 0; Count < 100; Count++) {
        u64 Keys[100];
        keyed_array Array = {0};
        for (u32 Index = 0; Index < Count; Index++) {
            Keys[Index] = MixBits(NextRandom(&Random) % 20);
            PushItem(&Array, ((keyed_value){Keys[Index], Index}));
        }
        SortByKey(&Array);
        assert_int_equal(Array.Count, Count);
        for (u32 Index = 0; Index < Count; Index++) {
            keyed_value Item = Array.Items[Index];
            assert_int_equal(Item.Key, Keys[Item.Value]);
            if (Index && Array.Items[Index - 1].Key == Item.Key)
                assert_true(Array.Items[Index - 1].Value < Item.Value);
            else if (Index)
                assert_true(Array.Items[Index - 1].Key < Item.Key);
        }
        FreeItems(&Array);
    }
}

TEST(NumbersParseAsInTheCLibrary) {
    u64 Random = 1;
    u32 Taken = 0;
    for (u32 Round = 0; Round < 200000; Round++) {
        char Digits[24] = "", *End;
        text Text = {Digits, 1 + Pick(&Random, 20)};
        for (size_t Index = 0; Index < Text.Size; Index++)
            Digits[Index] = "0123456789001234567899.-"[Pick(&Random, 24)];
        r32 Real, Expected = strtof(Digits, &End);
        assert_int_equal(ParseReal(Text, &Real, NULL), *End ? Number_Malformed : Number_Ok);
        if (*End)
            continue;
        assert_memory_equal(&Real, &Expected, sizeof(r32));
        Taken++;

        errno = 0;
        u64 Magnitude = strtoull(Digits + (Digits[0] == '-'), &End, 10);
        number_status Status = strpbrk(End, "123456789") ? Number_NotWhole
                               : errno                   ? Number_OutOfRange
                                                         : Number_Ok;
        integer Integer;
        assert_int_equal(ParseInteger(Text, &Integer, NULL), Status);
        assert_int_equal(Integer.IsNegative, Digits[0] == '-');
        if (Status == Number_Ok)
            assert_int_equal(Integer.Magnitude, Magnitude);
    }
    assert_true(Taken > 100000);
}

TEST(IntegersOfEveryLengthAreWritten) {
    buffer Text = {0};
    for (u64 Power = 1, Digits = 1; Digits <= 20; Digits++, Power *= 10) {
        for (u64 Value = Power - 1; Value <= Power; Value++) {
            Text.Size = 0;
            AppendUnsigned(&Text, Value);
            AppendSigned(&Text, (s64)~Value);
            assert_string_equal(BufferString(&Text),
                                Format("%llu%lld", (unsigned long long)Value, (long long)~Value));
        }
    }
    FreeBuffer(&Text);
}

static void AppendRandomChunks(buffer *Text, u64 *Random, b32 MayBeWrong) {
    static const char *const Endings[] = {"Light Light",
                                          "Dark Light",
                                          "1 2",
                                          "Lava Dark",
                                          "Dark Dark // why",
                                          "AGroundWithAVeryLongNameIndeed Light",
                                          "Dark  Dark ",
                                          "Dark",
                                          "Dark 1,0"};
    for (s32 Index = 0; Index < 600; Index++) {
        cell Cell = {Index / 150 - 2, Index % 150 - 70};
        if (!Pick(Random, 30))
            Cell = (cell){(s32)Pick(Random, 3) * 7999990 + 5, -Index};
        if (MayBeWrong && !Pick(Random, 100))
            Cell.Y -= (s32)Pick(Random, 70);
        if (!Pick(Random, 100))
            AppendFormat(Text, Pick(Random, 2) ? "\n" : "/// above %d\n", Index);
        u32 Choices = Pick(Random, 20) ? 3 : ArrayCount(Endings) - (MayBeWrong ? 0 : 2);
        AppendFormat(Text, "%d %d %s\n", Cell.X, Cell.Y, Endings[Pick(Random, Choices)]);
    }
}

// A tab at the start of each line means nothing, but the fast paths skip such a line.
static text Indented(text Text) {
    buffer Out = {0};
    while (Text.Size)
        AppendFormat(&Out, "\t%s\n", PushText(TestArena(), TakeUntil(&Text, '\n')).Data);
    Text = PushText(TestArena(), BufferText(&Out));
    FreeBuffer(&Out);
    return Text;
}

TEST(SpacesAreFoundAmongAnyBytesOnAnyProcessor) {
    u64 Random = 3;
    for (u32 Round = 0; Round < 4096; Round++) {
        char Bytes[SPACES_AT_ONCE];
        u64 Spaces = 0;
        for (u32 At = 0; At < SPACES_AT_ONCE; At++) {
            Bytes[At] = (char)(Pick(&Random, 16) <= Round % 16 ? Pick(&Random, 256) : ' ');
            Spaces |= (u64)(Bytes[At] == ' ') << At;
        }
        assert_int_equal(FindSpaces(Bytes), Spaces);
        assert_int_equal(FindSpacesPortably(Bytes), Spaces);
    }
}

TEST(RepeatedChunkRowsReadAsAnyOthers) {
    u64 Random = 2;
    u32 Refused = 0;
    buffer Text = {0};
    for (u32 Round = 0; Round < 30; Round++) {
        SetBuffer(&Text, Literal(CHUNKS));
        AppendRandomChunks(&Text, &Random, (b32)(Round % 2));
        AppendText(&Text, Literal("\n" ENTITIES "0 0 1 1 Block 2\n\n" CHECKPOINTS "2 9\n"));
        opened_level Quick = Open(PuzzleSchema(), BufferText(&Text)),
                     Full = Open(PuzzleSchema(), Indented(BufferText(&Text)));
        assert_string_equal(Quick.Messages, Full.Messages);
        Refused += !Quick.Level;
        if (!Quick.Level)
            continue;
        text Binary = Encode(Full.Level, BinaryFormat());
        assert_same_bytes(Encode(Quick.Level, BinaryFormat()), Binary);
        // The writers' fast paths lose nothing either.
        assert_string_equal(AsText(Open(PuzzleSchema(), Binary).Level), AsText(Full.Level));
        level *Again = Open(PuzzleSchema(), Indented(TextOf(AsText(Full.Level)))).Level;
        assert_string_equal(AsText(Again), AsText(Full.Level));
        row_walk Walk = BeginWalk(&Full.Level->Tables[Table_Chunks].Rows);
        while (NextRow(&Walk))
            assert_same_bytes(TypeNameOf(Again, Table_Chunks, FindRow(Again, Table_Chunks, Walk.Key)),
                              TypeNameOf(Full.Level, Table_Chunks, Walk.Row));
        EndWalk(&Walk);
    }
    assert_int_equal(Refused, 15);
    FreeBuffer(&Text);
}
