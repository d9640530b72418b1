// Builds the standalone reader as a user would, compares its values with the editor's, and gives it damaged
// bytes.
#include "base/bytes.h"
#include "base/hash.h"
#include "format/binary/binary.h"
#include "level/spatial.h"
#include "support/dungeon.h"
#include "support/levels.h"
#include "support/programs.h"
#include "support/random_games.h"

#include <float.h>
#include <stdlib.h>

#define STRICT "-Wall -Wextra -pedantic -Wconversion -Wshadow -Wcast-qual -Werror"

static text FrozenLevel(void) {
    return GetFile(InProject("tests/fixtures/binary-2.bin"));
}

static text FrozenVersion3(void) {
    return GetFile(InProject("tests/fixtures/binary-3.bin"));
}

TEST(TheManualsExampleBuildsAloneInCAndCpp) {
    const char *Example = strstr(GetFile(InProject("docs/reader.md")).Data, "```c\n") + 5;
    const char *Waves = strstr(Example, "```c\n") + 5;
    const char *Program = Format("%.*s\n%.*s", Spread(TextBetween(Example, strstr(Example, "```"))),
                                 Spread(TextBetween(Waves, strstr(Waves, "```"))));
    const char *Tiles = strstr(Waves, "```c\n") + 5;
    Program = Format("%s\n%.*s", Program, Spread(TextBetween(Tiles, strstr(Tiles, "```"))));
    Program =
        Replace(Program, "int main",
                "static void ListWaves(const tabula_level *), ListTiles(const tabula_level *);\nint main");
    PutFile("list.c",
            TextOf(Replace(Program, "return 0;", "ListWaves(&Level);\nListTiles(&Level);\nreturn 0;")));
    PutFile("waves.bin", FrozenVersion3());
    PutFile("good.bin", FrozenLevel());
    PutFile("cut.bin", TextBefore(FrozenLevel(), 100));
    ShellOk(Format("cp '%s'.[ch] . && ${CC:-cc} -std=c99 -O2 " STRICT " -c tabula_reader.c && "
                   "${CC:-cc} -std=c99 " STRICT " list.c tabula_reader.o -o list",
                   InProject("code/format/tabula_reader")));
    const char *Listing = "dark ground at 0 -1\nPlayer 1 at 0 0\n"
                          "Philosopher 7 at -1.75 0.172862, visits 1, visits 7, visits 12\n"
                          "Camera 12 at 1.27 0\nGreenBlock 40 at 1 0\nDragon 4000000000 at 0 -1\n";
    assert_string_equal(ShellOk("./list good.bin"), Listing);
    assert_string_equal(ShellOk("./list waves.bin"),
                        "Knight 1 at -3 32767\nKnight 2 at 0 0\n"
                        "wave 7, a squad of 1, a squad of 3\nwave 8 after 2.5 s, with fire, a squad of 2\n");
    assert_contains(ShellOk(Format("./list '%s'", InProject("tests/fixtures/layers-1.bin"))),
                    "Ground, order 1\n-9 -9: tile 3 of tileset 2, flipped in X\n4 4: tile 1 of tileset 1\n");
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

static void ExpectAxes(const value_type *Type, const u8 *Wanted, const tabula_item *Item) {
    for (u32 Axis = 0; Axis < AxisCount(Type); Axis++) {
        r64 Number = LoadNumber(Type, Wanted, Axis);
        r64 Read =
            AxisTypeOf(Type).Kind == Kind_Real ? Item->Axes.Reals[Axis] : (r64)Item->Axes.Integers[Axis];
        assert_memory_equal(&Read, &Number, sizeof(r64));
        if (Axis < 2)
            assert_memory_equal(Axis ? &Item->Y : &Item->X, &(r32){(r32)Clamp(Number, -FLT_MAX, FLT_MAX)},
                                sizeof(r32));
    }
}

static void ExpectValue(const level *Level, const struct_layout *Layout, const member *Member, const u8 *Row,
                        tabula_column *Column, u32 RowIndex);

static void ExpectStruct(const level *Level, const struct_layout *Struct, const u8 *Wanted,
                         tabula_table Items, u32 Row) {
    ForEachMember(Member, Struct) {
        tabula_column Column = TabulaFindColumn(&Items, Member->Name.Data);
        ExpectValue(Level, Struct, Member, Wanted, &Column, Row);
    }
}

static void ExpectItem(const level *Level, const value_type *Type, const u8 *Wanted,
                       const tabula_column *Column, const tabula_item *Item) {
    text Text = TextInFile(Item->Text);
    switch (Type->Kind) {
    case Kind_Signed: assert_int_equal(Item->Integer, LoadSigned(Wanted, Type->ItemSize)); break;
    case Kind_Real:
    case Kind_Vector: ExpectAxes(Type, Wanted, Item); break;
    case Kind_Color: assert_memory_equal(Item->Color, Wanted, sizeof(color)); break;
    case Kind_Chars:
    case Kind_String: assert_same_bytes(Text, LoadText(&Level->Pool, Type, Wanted)); break;
    case Kind_Enum: {
        u32 Value = (u32)LoadBits(Wanted, Type->ItemSize);
        assert_same_bytes(Text, FormatEnumValue(&Level->Pool, Type->Enum, Value));
        assert_int_equal(Item->Integer, FindEntryByValue(Type->Enum, Value) ? (s64)Value : -1);
        break;
    }
    case Kind_Reference:
        assert_same_bytes(TextInFile(Column->Target), LayoutOf(Level, Type->Target)->TableName);
        assert_int_equal(Item->Integer, LoadBits(Wanted, Type->ItemSize));
        break;
    case Kind_Unsigned:
    case Kind_Tile:
    case Kind_LevelRef:
    case Kind_Bool: assert_int_equal(Item->Integer, LoadBits(Wanted, Type->ItemSize)); break;
    case Kind_Flags:
        for (const enum_entry *Flag = Type->Enum->Entries;
             Flag < Type->Enum->Entries + Type->Enum->EntryCount; Flag++)
            assert_int_equal(Item->Integer & TabulaFindFlag(Column, Flag->Name),
                             LoadBits(Wanted, Type->ItemSize) & Flag->Value);
        break;
    case Kind_Struct: ExpectStruct(Level, Type->Struct, Wanted, TabulaGetItemTable(Column), Item->Row); break;
    case Kind_LevelLink:
        assert_int_equal(Item->Axes.Integers[0], LoadLevelLink(Type, Wanted).Level);
        assert_int_equal(Item->Axes.Integers[1], LoadLevelLink(Type, Wanted).Entity);
        break;
    case Kind_Other: fail();
    }
}

static void ExpectValue(const level *Level, const struct_layout *Layout, const member *Member, const u8 *Row,
                        tabula_column *Column, u32 RowIndex) {
    const u8 *Value = Row + Member->Offset;
    b32 IsStored = Member->Role == Role_Core ||
                   !ValuesMatch(&Level->Pool, &Member->Type, Value, Layout->Defaults + Member->Offset);
    assert_int_equal(TabulaFindValue(Column, RowIndex), IsStored);
    value_items Items = ItemsOf(&Level->Pool, &Member->Type, Value);
    tabula_item Item;
    for (u32 Index = 0; IsStored && Index < Items.Count; Index++) {
        assert_true(TabulaNextItem(Column, &Item));
        ExpectItem(Level, &Member->Type, ItemAt(Items, Index), Column, &Item);
    }
    assert_false(TabulaNextItem(Column, &Item));
}

static void ExpectColumn(const level *Level, table_id Table, const member *Member, tabula_table Rows) {
    tabula_column Column = TabulaFindColumn(&Rows, Member->Name.Data);
    while (TabulaNextRow(&Rows)) {
        assert_int_equal(Rows.KeyKind, LayoutOf(Level, Table)->KeyKind);
        const u8 *Row =
            FindRow(Level, Table, Table == Table_Chunks ? KeyOfCell((cell){Rows.X, Rows.Y}) : Rows.ID);
        assert_non_null(Row);
        ExpectValue(Level, LayoutOf(Level, Table), Member, Row, &Column, Rows.Row);
    }
}

static void ExpectSameLevel(const level *Level) {
    text Bytes = Encode(Level, BinaryFormat());
    tabula_level Read;
    assert_true(TabulaOpenLevel(&Read, Bytes.Data, Bytes.Size));
    for (table_id Table = 0; Table < Level->TableCount; Table++) {
        const struct_layout *Layout = Level->Tables[Table].Layout;
        tabula_table Rows = TabulaFindTable(&Read, Layout->TableName.Data);
        assert_int_equal(Rows.RowCount, IsTableInUse(Level, Table) ? CountRows(Level, Table) : 0);
        for (const member *Member = Layout->Members; Member < Layout->Members + Layout->MemberCount; Member++)
            if (Member->Role != Role_Key && IsSaved(Member))
                ExpectColumn(Level, Table, Member, Rows);
    }
}

static void ExpectSameAfterEdits(level *Level) {
    history History = {0};
    level_writer Writer = {.Level = Level, .History = &History};
    BuildEntityIndex(Level);
    ExpectSameLevel(Level);
    u64 Random = 5;
    for (u32 Edit = 1; Edit <= 2000; Edit++) {
        EditAtRandom(&Writer, &Random);
        if (Edit % 100 == 0)
            ExpectSameLevel(Level);
    }
    FreeWriter(&Writer);
    FreeHistory(&History);
}

TEST(ItGivesEveryValueOfEveryType) {
    ExpectSameAfterEdits(Open(SchemaOf(DescribeStarships()), Literal(CHUNKS)).Level);
    ExpectSameAfterEdits(Open(SchemaOf(DescribeDungeon()), TextOf(DungeonLevel)).Level);
}

TEST(ItGivesEveryValueOfRandomGames) {
    for (u64 Seed = 0; Seed < 100; Seed++) {
        level *Level = NewRandomLevel(SchemaOf(RandomGame(TestArena(), Seed)), Seed, 60);
        ExpectSameLevel(Level);
        FreeLevel(Level);
    }
}

TEST(ItListsTablesCellsAndTheNamesOfFlags) {
    text Bytes = FrozenVersion3();
    tabula_level Level;
    assert_true(TabulaOpenLevel(&Level, Bytes.Data, Bytes.Size));
    const char *Found = "";
    for (tabula_table Table; TabulaNextTable(&Level, &Table);)
        Found = Format("%s%.*s %u, ", Found, Spread(Table.Name), Table.RowCount);
    for (tabula_table Tiles = TabulaFindTable(&Level, "TILES"); TabulaNextRow(&Tiles);)
        Found = Format("%s(%d %d) ", Found, Tiles.X, Tiles.Y);
    assert_string_equal(Found,
                        "CHUNKS 1, ENTITIES 2, SETTINGS 1, WAVES 2, TILES 4, (-1 -1) (-1 0) (-1 1) (4 9) ");

    tabula_table Entities = TabulaFindTable(&Level, "ENTITIES");
    tabula_column Resists = TabulaFindColumn(&Entities, "Resists");
    tabula_item Item;
    assert_true(TabulaGetItem(&Resists, 1, &Item));
    assert_int_equal(Item.Integer, 2 | 64);
    Found = "";
    for (tabula_item Flag; TabulaNextFlag(&Resists, &Item, &Flag);)
        Found = Format("%s%.*s %d, ", Found, Spread(Flag.Text), (int)Flag.Integer);
    assert_string_equal(Found, "Ice 2, Acid 0, ");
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

static void ReadWholeTable(tabula_table Table) {
    for (tabula_column Column; TabulaNextColumn(&Table, &Column);) {
        tabula_item Item, Flag;
        for (tabula_table Rows = Table; TabulaNextRow(&Rows);) {
            for (b32 Has = TabulaGetItem(&Column, Rows.Row, &Item); Has;
                 Has = TabulaNextItem(&Column, &Item)) {
                HashText(0, TextInFile(Item.Text));
                while (TabulaNextFlag(&Column, &Item, &Flag))
                    HashText(0, TextInFile(Flag.Text));
            }
        }
        assert_int_equal(Column.In.Error, TabulaError_None);
        ReadWholeTable(TabulaGetItemTable(&Column));
    }
}

// The copy is exactly as large as the file, so that the sanitiser sees any read past it.
static tabula_error ReadEverything(text Bytes) {
    char *Copy = Bytes.Size ? memcpy(malloc(Bytes.Size), Bytes.Data, Bytes.Size) : NULL;
    tabula_level Level;
    b32 IsOpen = TabulaOpenLevel(&Level, Copy, Bytes.Size);
    assert_true(Level.ErrorOffset <= Bytes.Size);
    for (tabula_table Table; TabulaNextTable(&Level, &Table);) {
        assert_true(IsOpen);
        ReadWholeTable(Table);
    }
    free(Copy);
    return Level.Error;
}

// Returns a bit for each error that some damage gave.
static u32 DamageEveryByte(text Good) {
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
    return Seen;
}

TEST(DamagedBytesAreRefusedOrReadSafely) {
    u32 Version2 =
        ((2U << TabulaError_NotFinite) - 1) & ~(1U << TabulaError_CutHeader | 1U << TabulaError_Checksum);
    assert_int_equal(DamageEveryByte(FrozenLevel()), Version2);
    assert_int_equal(DamageEveryByte(FrozenVersion3()),
                     Version2 | 1U << TabulaError_KeyKind | 1U << TabulaError_ItemCount);
}
