// Builds the standalone reader as a user would, compares its values with the editor's, and gives it damaged
// bytes.
#include "base/bytes.h"
#include "base/hash.h"
#include "format/binary/binary.h"
#include "level/spatial.h"
#include "support/levels.h"
#include "support/programs.h"

#include <stdlib.h>

#define STRICT "-Wall -Wextra -pedantic -Wconversion -Wshadow -Wcast-qual -Werror"

static text FrozenLevel(void) {
    return GetFile(InProject("tests/fixtures/binary-2.bin"));
}

TEST(TheManualsExampleBuildsAloneInCAndCpp) {
    const char *Example = strstr(GetFile(InProject("docs/reader.md")).Data, "```c\n") + 5;
    PutFile("list.c", TextBetween(Example, strstr(Example, "```")));
    PutFile("good.bin", FrozenLevel());
    PutFile("cut.bin", TextBefore(FrozenLevel(), 100));
    ShellOk(Format("cp '%s'.[ch] . && ${CC:-cc} -std=c99 -O2 " STRICT " -c tabula_reader.c && "
                   "${CC:-cc} -std=c99 " STRICT " list.c tabula_reader.o -o list",
                   InProject("code/format/tabula_reader")));
    const char *Listing = "dark ground at 0 -1\nPlayer 1 at 0 0\n"
                          "Philosopher 7 at -1.75 0.172862, visits 1, visits 7, visits 12\n"
                          "Camera 12 at 1.27 0\nGreenBlock 40 at 1 0\nDragon 4000000000 at 0 -1\n";
    assert_string_equal(ShellOk("./list good.bin"), Listing);
    assert_string_equal(Shell("./list cut.bin").Err, "byte 100: cut short\n");
    assert_string_equal(ShellOk("nm -g --defined-only tabula_reader.o | grep -v ' T Tabula'; "
                                "nm -u tabula_reader.o | grep -vE ' (mem|strlen|_)'; true"),
                        "");

    if (Shell("command -v c++").Status)
        SkipBecause("there is no C++ compiler");
    ShellOk("c++ -std=c++11 " STRICT " -fsyntax-only -x c++ tabula_reader.c && "
            "c++ -std=c++11 " STRICT " -x c++ list.c -x none tabula_reader.o -o list");
    assert_string_equal(ShellOk("./list good.bin"), Listing);
}

static void ExpectItem(const level *Level, const value_type *Type, const u8 *Wanted,
                       const tabula_item *Item) {
    text Text = {Item->Text.Data, Item->Text.Size};
    switch (Type->Kind) {
    case Kind_Signed: assert_int_equal(Item->Integer, LoadSigned(Wanted, Type->ItemSize)); break;
    case Kind_Real:
    case Kind_Vector: assert_memory_equal(&((v2){Item->X, Item->Y}), Wanted, Type->ItemSize); break;
    case Kind_Color: assert_memory_equal(Item->Color, Wanted, sizeof(color)); break;
    case Kind_String: assert_same_bytes(Text, LoadString(&Level->Pool, Wanted)); break;
    case Kind_Enum: {
        u32 Value = (u32)LoadBits(Wanted, Type->ItemSize);
        assert_same_bytes(Text, FormatEnumValue(&Level->Pool, Type->Enum, Value));
        assert_int_equal(Item->Integer, FindEntryByValue(Type->Enum, Value) ? (s64)Value : -1);
        break;
    }
    case Kind_Unsigned:
    case Kind_Bool:
    case Kind_Reference: assert_int_equal(Item->Integer, LoadBits(Wanted, Type->ItemSize)); break;
    case Kind_Chars:
    case Kind_Flags:
    case Kind_Struct:
    case Kind_Other: fail();
    }
}

static void ExpectColumn(const level *Level, table_id Table, const member *Member, tabula_table Rows) {
    tabula_column Column = TabulaFindColumn(&Rows, Member->Name.Data);
    while (TabulaNextRow(&Rows)) {
        const u8 *Row =
            FindRow(Level, Table, Table == Table_Chunks ? KeyOfCell((cell){Rows.X, Rows.Y}) : Rows.ID);
        assert_non_null(Row);
        b32 IsStored = Member->Role == Role_Core || !IsDefault(Level, Table, Member, Row);
        assert_int_equal(TabulaFindValue(&Column, Rows.Row), IsStored);
        value_items Items = ItemsOf(&Level->Pool, &Member->Type, Row + Member->Offset);
        tabula_item Item;
        for (u32 Index = 0; IsStored && Index < Items.Count; Index++) {
            assert_true(TabulaNextItem(&Column, &Item));
            ExpectItem(Level, &Member->Type, ItemAt(Items, Index), &Item);
        }
        assert_false(TabulaNextItem(&Column, &Item));
    }
}

static void ExpectSameLevel(const level *Level) {
    text Bytes = Encode(Level, BinaryFormat());
    tabula_level Read;
    assert_true(TabulaOpenLevel(&Read, Bytes.Data, Bytes.Size));
    for (table_id Table = 0; Table < Level->TableCount; Table++) {
        const struct_layout *Layout = Level->Tables[Table].Layout;
        tabula_table Rows = TabulaFindTable(&Read, Layout->TableName.Data);
        assert_int_equal(Rows.RowCount, CountRows(Level, Table));
        for (const member *Member = Layout->Members; Member < Layout->Members + Layout->MemberCount; Member++)
            if (Member->Role != Role_Key && IsSaved(Member))
                ExpectColumn(Level, Table, Member, Rows);
    }
}

TEST(ItGivesEveryValueOfEveryType) {
    level *Level = Open(SchemaOf(DescribeStarships()), Literal(CHUNKS)).Level;
    history History = {0};
    level_writer Writer = {.Level = Level, .History = &History};
    BuildEntityIndex(Level);
    u64 Random = 5;
    for (u32 Edit = 1; Edit <= 2000; Edit++) {
        EditAtRandom(&Writer, &Random);
        if (Edit % 100 == 0)
            ExpectSameLevel(Level);
    }
    FreeWriter(&Writer);
    FreeHistory(&History);
}

TEST(AnEnumMayHaveManyEntries) {
    const char *Text = CHUNKS;
    for (u32 Index = 0; Index < 300; Index++)
        Text = Format("%s0 %u Ground%u Light\n", Text, Index, Index);
    const level *Level = Open(PuzzleSchema(), TextOf(Text)).Level;
    ExpectSameLevel(Level);
    assert_string_equal(AsText(Open(PuzzleSchema(), Encode(Level, BinaryFormat())).Level), AsText(Level));
}

TEST(RowsMayBeAskedForInAnyOrder) {
    text Bytes = FrozenLevel();
    tabula_level Level;
    tabula_item Item;
    assert_true(TabulaOpenLevel(&Level, Bytes.Data, Bytes.Size));
    tabula_table Entities = TabulaFindTable(&Level, "ENTITIES");
    tabula_column Walks = TabulaFindColumn(&Entities, "ChunkTypes"),
                  Kept = TabulaFindColumn(&Entities, "HitPoints");
    static const u32 Rows[] = {1, 1, 4, 0, 1, 99, 0};
    for (u32 Index = 0; Index < ArrayCount(Rows); Index++) {
        assert_int_equal(TabulaGetItem(&Walks, Rows[Index], &Item), Rows[Index] < 2);
        assert_true(Rows[Index] >= 2 || TabulaTextIs(Item.Text, Rows[Index] ? "Light" : "Dark"));
    }
    assert_true(TabulaGetItem(&Kept, 4, &Item));
    assert_true(TabulaTextIs(Item.Text, "90 100"));

    tabula_column Missing = TabulaFindColumn(&Entities, "WallColor");
    assert_int_equal(Missing.Kind, TabulaKind_Missing);
    assert_false(TabulaGetItem(&Missing, 0, &Item));
    assert_int_equal(TabulaFindTable(&Level, "WEATHER").RowCount, 0);
}

// The copy is exactly as large as the file, so that the sanitiser sees any read past it.
static tabula_error ReadEverything(text Bytes) {
    static const char *const Tables[] = {"CHUNKS", "ENTITIES", "SETTINGS"};
    char *Copy = Bytes.Size ? memcpy(malloc(Bytes.Size), Bytes.Data, Bytes.Size) : NULL;
    tabula_level Level;
    b32 IsOpen = TabulaOpenLevel(&Level, Copy, Bytes.Size);
    assert_true(Level.ErrorOffset <= Bytes.Size);
    for (u32 Index = 0; Index < ArrayCount(Tables); Index++) {
        tabula_table Table = TabulaFindTable(&Level, Tables[Index]);
        assert_true(IsOpen || !Table.RowCount);
        for (tabula_column Column; TabulaNextColumn(&Table, &Column);) {
            tabula_item Item;
            for (tabula_table Rows = Table; TabulaNextRow(&Rows);)
                for (b32 Has = TabulaGetItem(&Column, Rows.Row, &Item); Has;
                     Has = TabulaNextItem(&Column, &Item))
                    HashText(0, (text){Item.Text.Data, Item.Text.Size});
            assert_int_equal(Column.In.Error, TabulaError_None);
        }
    }
    free(Copy);
    return Level.Error;
}

TEST(DamagedBytesAreRefusedOrReadSafely) {
    text Good = FrozenLevel();
    for (size_t Size = 0; Size < Good.Size; Size++)
        assert_int_equal(ReadEverything(TextBefore(Good, Size)),
                         Size < 16 ? TabulaError_CutHeader : TabulaError_CutShort);
    u32 Seen = 0;
    static const u8 Values[] = {0, 1, '\r', 0x7F, 0x80, 0xFF};
    for (size_t At = 0; At < (Good.Size - 4) * ArrayCount(Values); At++) {
        buffer Bytes = {0};
        AppendText(&Bytes, Good);
        Bytes.Data[At / ArrayCount(Values)] = (char)Values[At % ArrayCount(Values)];
        assert_int_equal(ReadEverything(BufferText(&Bytes)) == TabulaError_None,
                         TextsMatch(BufferText(&Bytes), Good));
        PatchLittleEndian32(&Bytes, Bytes.Size - 4, Crc32(TextBefore(BufferText(&Bytes), Bytes.Size - 4)));
        Seen |= 1U << ReadEverything(BufferText(&Bytes));
        FreeBuffer(&Bytes);
    }
    u32 All = (2U << TabulaError_NotFinite) - 1;
    assert_int_equal(Seen, All & ~(1U << TabulaError_CutHeader | 1U << TabulaError_Checksum));
}
