// The loader library: in this process, under the sanitizers, and as the kit has it.
#include "game/world.h"
#include "level/layers.h"
#include "level/spatial.h"
#include "level/world_tables.h"
#include "support/dungeon.h"
#include "support/levels.h"
#include "support/programs.h"
#include "support/random_edits.h"
#include "support/random_games.h"

#include <unistd.h>

#define SMALL \
    CHUNKS "-1 2 Light Light\n1 3 Dark Dark\n" ENTITIES "4 5 1 1 Guru 900\n1 3 1 1 GreenBlock 7\n" \
           "//SAYS ID Says\n900 \"café\"\n"
#define PLENTY ((size_t)4 << 20)

static tabula_loader LoaderOf(game Game, const char *Path, size_t Size) {
    return (tabula_loader){.Game = Game, .Path = Path, .Memory = PushBytes(TestArena(), Size), Size};
}

static tabula_loader Load(const char *Path) {
    tabula_loader Loader = LoaderOf(DescribeGame(), Path, PLENTY);
    if (!TabulaLoadLevel(&Loader))
        fail_msg("%s", Loader.Messages);
    return Loader;
}

static void SaveTo(const level *Level, const char *Path) {
    diagnostics Diagnostics = {0};
    const file_format *Format = FindFormatByExtension(TextOf(Path));
    assert_true(SaveLevelAt(Level, (level_address){Path, 0}, Format, Enums_AsNames, &Diagnostics));
    FreeDiagnostics(&Diagnostics);
}

static void Save(const char *Text, const char *Path) {
    SaveTo(Open(PuzzleSchema(), TextOf(Text)).Level, Path);
}

static void CheckIsSmall(const tabula_loader *Loader) {
    assert_int_equal(Loader->EntityCount, 2);
    const entity *Block = &Loader->Entities[0], *Guru = &Loader->Entities[1];
    assert_int_equal(Block->ID, 7);
    assert_int_equal(Loader->EntityIDs[1], 900);
    assert_int_equal(Block->SomeNumber, 32);
    assert_int_equal(((const s32 *)GetListItems(Loader->Level, Block->SomeArray))[2], 3);
    assert_true(Guru->Pos.Y == 5);
    assert_string_equal(GetString(Loader->Level, Guru->Says), "café");
    assert_int_equal(Loader->ChunkCount, 2);
    assert_int_equal(Loader->Chunks[1].Type, Chunk_Dark);
    assert_int_equal(Loader->Cells[0].X, -1);
    assert_int_equal(Loader->Settings->WallColor.B, 0x73);
}

static const char *const Paths[] = {"a.omm", "a.bin", "a/"};

TEST(EveryFormatFillsTheSameStructs) {
    for (u32 Index = 0; Index < ArrayCount(Paths); Index++) {
        Save(SMALL, Paths[Index]);
        tabula_loader Loader = Load(Paths[Index]);
        assert_string_equal(Loader.Messages, "");
        CheckIsSmall(&Loader);
    }
}

static void CheckIsDungeon(const tabula_loader *Loader) {
    const dungeon_actor *Actors = (const dungeon_actor *)Loader->Entities;
    assert_int_equal(Loader->EntityCount, 5);
    assert_string_equal(Actors[1].name, "Snag");
    assert_int_equal(Actors[1].stop_count, 2);
    assert_int_equal(Actors[1].stops[1], 4);
    assert_int_equal(Actors[2].as.door.key, 7);
    assert_true(Actors[2].as.door.locked);
    assert_int_equal(Actors[3].x, 48);
    assert_int_equal(Actors[3].as.chest.drop_count, 2);
    assert_int_equal(Actors[3].as.chest.drops[1].amount, 1);
    assert_int_equal(Actors[4].handle, 5);
    assert_null(Actors[4].texture);
    assert_string_equal(((const dungeon_settings *)Loader->Settings)->title, "The Cellar");
    u8 Tiles[2][4];
    assert_int_equal(TabulaCopyChunks(Loader, Tiles, 0, 0, 4, 2), 0);
    assert_int_equal(Tiles[1][2], Tile_Lava);

    tabula_rows Waves = TabulaGetRows(Loader, "waves"), Lines = TabulaGetRows(Loader, "lines");
    const dungeon_wave *Wave = Waves.Rows;
    assert_int_equal(Waves.Count, 2);
    assert_string_equal(Wave[1].title, "The chief");
    assert_ptr_equal(TabulaFindRow(Loader->Level, "waves", Wave->next), Wave + 1);
    assert_int_equal(TabulaListRows(Loader->Level, "waves").Count, 2);
    assert_int_equal(((const squad *)GetListItems(Loader->Level, Wave->squads))->step_count, 2);
    assert_int_equal(Lines.IDs[1], 2);
    assert_string_equal(GetString(Loader->Level, ((const dungeon_line *)Lines.Rows)[1].words), "A friend.");
    assert_int_equal(TabulaGetRows(Loader, "wives").Count, 0);
}

TEST(AGameGetsItsOwnStructsAndTables) {
    const level *Level = Open(SchemaOf(DescribeDungeon()), TextOf(DungeonLevel)).Level;
    for (u32 Index = 0; Index < ArrayCount(Paths); Index++) {
        SaveTo(Level, Paths[Index]);
        tabula_loader Loader = LoaderOf(DescribeDungeon(), Paths[Index], PLENTY);
        assert_true(TabulaLoadLevel(&Loader));
        assert_string_equal(Loader.Messages, "");
        CheckIsDungeon(&Loader);
    }
}

TEST(ARandomGameGetsTheRowsThatTheEditorHas) {
    for (u64 Seed = 1; Seed <= 30; Seed++) {
        const schema *Schema = SchemaOf(RandomGame(TestArena(), Seed));
        level *Made = NewRandomLevel(Schema, Seed, 60);
        ((tileset_sheet *)FindArtRow(Made, Art_Sheet, SINGLE_KEY))->TileSize.X = 0; // Or it is a tileset.
        ((world_header *)HeaderOfWorld(Made))->Version = 0;                         // Or a world.
        text Bytes = Encode(Made, Seed % 2 ? TextFormat() : BinaryFormat());
        FreeLevel(Made);
        const level *Level = Open(Schema, Bytes).Level;
        tabula_loader Loader = LoaderOf(Schema->Game, NULL, PLENTY);
        assert_true(TabulaLoadLevelFromMemory(&Loader, Bytes.Data, Bytes.Size));
        for (table_id Table = 0; Table < Schema->FirstArtTable; Table++) {
            const struct_layout *Layout = LayoutOf(Level, Table);
            tabula_rows Rows = TabulaGetRows(&Loader, Layout->TableName.Data);
            const u8 *Row = Rows.Rows;
            assert_int_equal(Rows.Count, CountRows(Level, Table));
            for (row_walk Walk = BeginWalk(&Level->Tables[Table].Rows); NextRowOrEnd(&Walk);
                 Row += Layout->StructSize)
                assert_memory_equal(Row, Walk.Row, Layout->StructSize);
        }
    }
}

TEST(AllMistakesInTheTablesAreListed) {
    static const member_definition Members[] = {TABULA_MEMBER_AS(dungeon_settings, title, "txet"),
                                                TABULA_MEMBER_AS(dungeon_settings, first_wave, "b32")};
    tabula_loader Loader = LoaderOf(DescribeDungeon(), "a.omm", PLENTY);
    Loader.Game.Settings = (struct_definition)TABULA_STRUCT(dungeon_settings, Members);
    assert_false(TabulaLoadLevel(&Loader));
    assert_contains(Loader.Messages, "txet");
    assert_contains(Loader.Messages, "first_wave");
    assert_null(Loader.Level);
    assert_null(TabulaGetRows(&Loader, "waves").Rows);
}

TEST(StoredLevelsLoadAsInTheEditor) {
    static const char *const Names[] = {"text-1.omm", "binary-2.bin", "classic-1.bin", "folder-1"};
    for (u32 Index = 0; Index < ArrayCount(Names); Index++) {
        tabula_loader Loader = Load(InProject(Format("tests/fixtures/%s", Names[Index])));
        diagnostics Diagnostics = {0};
        level *Level = LoadLevel(PuzzleSchema(), Loader.Path, &Diagnostics).Level;
        assert_int_not_equal(Loader.EntityCount, 0);
        assert_string_equal(AsText(Loader.Level), AsText(Level));
        FreeLevel(Level);
        FreeDiagnostics(&Diagnostics);
    }
}

TEST(TextLoadsHoweverItWasSaved) {
    static const char *const Filters[] = {"sed 's/$/\\r/'", "sed '1s/^/\\xEF\\xBB\\xBF/'",
                                          "iconv -f UTF-8 -t UTF-16", "iconv -f UTF-8 -t UTF-32BE",
                                          "iconv -f UTF-8 -t CP1252"};
    PutFile("clean", Literal(SMALL));
    for (u32 Index = 0; Index < ArrayCount(Filters); Index++) {
        ShellOk(Format("%s < clean > a.omm", Filters[Index]));
        tabula_loader Loader = Load("a.omm");
        CheckIsSmall(&Loader);
    }
}

TEST(QueriesPointIntoTheArrays) {
    buffer Text = {0};
    AppendText(&Text, Literal(ENTITIES));
    for (u32 Index = 300; Index; Index--)
        AppendFormat(&Text, "%u 0 1 1 Block %u\n", Index, Index * 37 % 1009);
    AppendText(&Text, Literal(CHUNKS));
    for (s32 Index = 0; Index < 300; Index++)
        AppendFormat(&Text, "%d %d Light Light\n", -(Index % 3), 70 - Index / 3);
    PutFile("a.omm", BufferText(&Text));
    FreeBuffer(&Text);
    tabula_loader Loader = Load("a.omm");
    assert_int_equal(Loader.EntityCount, 300);
    assert_int_equal(Loader.ChunkCount, 300);
    for (u32 Index = 0; Index < 300; Index++) {
        const entity *Entity = &Loader.Entities[Index];
        entity_ref InCell = 0;
        assert_ptr_equal(FindEntity(Loader.Level, Loader.EntityIDs[Index]), Entity);
        assert_true(!Index || Entity[-1].ID < Entity->ID);
        assert_int_equal(FindEntitiesInCell(Loader.Level, (s32)Entity->Pos.X, 0, &InCell, 1), 1);
        assert_int_equal(InCell, Entity->ID);
        assert_ptr_equal(FindChunk(Loader.Level, Loader.Cells[Index].X, Loader.Cells[Index].Y),
                         &Loader.Chunks[Index]);
    }
    assert_null(FindEntity(Loader.Level, 1009));
    assert_ptr_equal(GetLevelSettings(Loader.Level), Loader.Settings);
}

TEST(ChunksAreCopiedIntoAGrid) {
    PutFile("a.omm", Literal(SMALL));
    tabula_loader Loader = Load("a.omm");
    assert_int_equal(Loader.Corner.X, -1);
    assert_int_equal(Loader.Corner.Y, 2);
    assert_int_equal(Loader.Width, 3);
    assert_int_equal(Loader.Height, 2);
    chunk Grid[2][3];
    memset(Grid, 0xFF, sizeof(Grid));
    assert_int_equal(TabulaCopyChunks(&Loader, Grid, -1, 2, 3, 2), 0);
    assert_int_equal(Grid[0][0].Type, Chunk_Light);
    assert_int_equal(Grid[1][2].Type, Chunk_Dark);
    assert_int_equal(Grid[1][0].Type, Chunk_Null);
    assert_int_equal(TabulaCopyChunks(&Loader, Grid, 0, 2, 3, 2), 1);
    assert_int_equal(Grid[1][1].Type, Chunk_Dark);
    assert_int_equal(TabulaCopyChunks(&Loader, Grid, INT32_MIN, INT32_MAX, 3, 2), 2);

    PutFile("a.omm", Literal(ENTITIES));
    assert_true(TabulaLoadLevel(&Loader));
    assert_int_equal(Loader.Width, 0);
    assert_int_equal(Loader.EntityCount, 0);
}

TEST(BytesThatTheGameReadAreLoadedToo) {
    tabula_loader Loader = LoaderOf(DescribeGame(), NULL, PLENTY);
    text Binary = Encode(Open(PuzzleSchema(), Literal(SMALL)).Level, BinaryFormat());
    assert_true(TabulaLoadLevelFromMemory(&Loader, Binary.Data, Binary.Size));
    CheckIsSmall(&Loader);
    assert_false(TabulaHasLevelChanged(&Loader));
    assert_false(TabulaLoadLevel(&Loader));
    assert_string_equal(Loader.Messages, "level: the loader's Path is not set\n");
    Loader.Path = "pack:one";
    assert_false(TabulaLoadLevelFromMemory(&Loader, NULL, 0));
    assert_string_equal(Loader.Messages, "pack:one: byte 0: the file is empty\n");
}

TEST(AFailedReloadSaysWhyAndKeepsTheOldLevel) {
    PutFile("a.omm", Literal(SMALL "//COLOUR ID Colour\n7 3\n"));
    tabula_loader Loader = Load("a.omm");
    assert_contains(Loader.Messages, "a.omm:9: warning: ");
    PutFile("a.omm", Literal(ENTITIES "x 0 1 1 Block 1\n0 0 1 1 Block 2\n0 0 1 1 Block 2\n"));
    for (u32 Try = 0; Try < 3; Try++)
        assert_false(TabulaLoadLevel(&Loader));
    assert_contains(Loader.Messages, "a.omm:2: Pos");
    assert_contains(Loader.Messages, "a.omm:4: duplicate ID 2");
    assert_false(Loader.IsOutOfMemory);
    ShellOk("rm a.omm");
    assert_false(TabulaLoadLevel(&Loader));
    assert_contains(Loader.Messages, "a.omm: cannot open it: No such file");
    ShellOk("mkfifo a.omm");
    assert_false(TabulaLoadLevel(&Loader));
    assert_contains(Loader.Messages, "it is a pipe");
    CheckIsSmall(&Loader);
}

TEST(AFolderWithADamagedFileIsRefused) {
    Save(SMALL, "a/");
    tabula_loader Loader = Load("a");
    ShellOk("sed -i 's/4.0/four/' a/entities/900.entity");
    assert_false(TabulaLoadLevel(&Loader));
    assert_contains(Loader.Messages, "a/entities/900.entity:3: ");
    assert_contains(Loader.Messages, "a: not loaded");
    CheckIsSmall(&Loader);
}

TEST(AnInterruptedSaveIsReadButNotTouched) {
    Save(SMALL, "a/");
    ShellOk("mkdir a/.tabula-save && mv a/entities/900.entity a/.tabula-save && "
            "echo 'write 900.entity 0' > a/.tabula-save/commit && cp -R a before");
    tabula_loader Loader = Load("a");
    CheckIsSmall(&Loader);
    assert_contains(Loader.Messages, "a save is half done");
    ShellOk("diff -r a before");
}

static int LowestFreeDescriptor(void) {
    int Number = dup(0);
    close(Number);
    return Number;
}

TEST(TooLittleMemoryIsAnOrdinaryErrorAtAnyPoint) {
    for (u32 Index = 0; Index < ArrayCount(Paths); Index++) {
        Save(SMALL, Paths[Index]);
        size_t Needed = Load(Paths[Index]).MemoryUsed;
        int Descriptor = LowestFreeDescriptor();
        for (size_t Size = 0;; Size = Minimum(Size + 701, Needed - (Size < Needed - 1))) {
            // An exact block at an odd address, so that the sanitizers see an overrun or a misaligned row.
            u8 *Block = Reallocate(NULL, Size + 1);
            tabula_loader Loader = {DescribeGame(), Paths[Index], Block + 1, .MemorySize = Size};
            assert_int_equal(TabulaLoadLevel(&Loader), Size == Needed);
            assert_int_equal(Loader.IsOutOfMemory, Size < Needed);
            assert_contains(Loader.Messages, Size < Needed ? "out of memory" : "");
            if (Size > 1000 && Size < Needed)
                assert_contains(Loader.Messages, Format("needs more than %zu bytes", Size));
            Release(Block);
            if (Size == Needed)
                break;
        }
        assert_int_equal(LowestFreeDescriptor(), Descriptor);
    }
}

TEST(TwiceTheMemoryReloadsForEver) {
    PutFile("small.omm", Literal(SMALL));
    const char *Large = InProject("data/levels/level10.omm");
    size_t Needed = Maximum(Load(Large).MemoryUsed, Load("small.omm").MemoryUsed);
    tabula_loader Loader = LoaderOf(DescribeGame(), NULL, 2 * Needed);
    for (u32 Round = 0; Round < 60; Round++) {
        tabula_loader Before = Loader;
        Loader.Path = Round % 3 ? Large : "small.omm";
        assert_true(TabulaLoadLevel(&Loader));
        if (Round % 3 == 1)
            CheckIsSmall(&Before);
    }
}

TEST(AReloadThatDoesNotFitKeepsTheOldLevel) {
    PutFile("a.omm", Literal(SMALL));
    tabula_loader Loader = LoaderOf(DescribeGame(), "a.omm", Load("a.omm").MemoryUsed * 3 / 2);
    assert_true(TabulaLoadLevel(&Loader));
    assert_false(TabulaLoadLevel(&Loader));
    assert_contains(Loader.Messages, "a.omm: out of memory");
    assert_contains(Loader.Messages, "beside the old one");
    CheckIsSmall(&Loader);
    Loader.Memory = PushBytes(TestArena(), Loader.MemorySize);
    assert_true(TabulaLoadLevel(&Loader));
}

static void CheckChangesOnce(tabula_loader *Loader) {
    assert_true(TabulaHasLevelChanged(Loader));
    assert_false(TabulaHasLevelChanged(Loader));
}

TEST(EachSaveIsNoticedOnce) {
    for (u32 Index = 0; Index < ArrayCount(Paths); Index++) {
        tabula_loader Loader = LoaderOf(DescribeGame(), Paths[Index], PLENTY);
        assert_false(TabulaHasLevelChanged(&Loader));
        for (u32 Row = 1; Row < 5; Row++) {
            Save(Replace(SMALL, "4 5", Format("4 %u", Row)), Paths[Index]);
            CheckChangesOnce(&Loader);
            assert_true(TabulaLoadLevel(&Loader));
            assert_true(Loader.Entities[1].Pos.Y == (r32)Row);
            assert_false(TabulaHasLevelChanged(&Loader));
        }
    }
}

TEST(WritesInPlaceWithinOneClockTickAreNoticed) {
    PutFile("a.omm", Literal(SMALL));
    tabula_loader Loader = Load("a.omm");
    for (u32 Round = 0; Round < 200; Round++) {
        PutFile("a.omm", TextOf(Replace(SMALL, "4 5", Round % 2 ? "4 5" : "4 6")));
        CheckChangesOnce(&Loader);
    }
}

TEST(AMissingOrEmptyFileIsNotYetAChange) {
    PutFile("a.omm", Literal(SMALL));
    tabula_loader Loader = Load("a.omm");
    ShellOk("rm a.omm");
    assert_false(TabulaHasLevelChanged(&Loader));
    PutFile("a.omm", Literal(""));
    assert_false(TabulaHasLevelChanged(&Loader));
    PutFile("a.omm", Literal("broken"));
    CheckChangesOnce(&Loader);
    assert_false(TabulaLoadLevel(&Loader));
    assert_false(TabulaHasLevelChanged(&Loader));
    PutFile("a.omm", Literal(SMALL));
    CheckChangesOnce(&Loader);
}

TEST(AFolderThatIsEditedByHandIsFollowed) {
    Save(SMALL, "a/");
    tabula_loader Loader = Load("a");
    PutFile("a/entities/900.entity", TextOf(Replace(GetFile("a/entities/900.entity").Data, "4.0", "14.0")));
    CheckChangesOnce(&Loader);
    ShellOk("rm a/entities/7.entity");
    CheckChangesOnce(&Loader);
    assert_true(TabulaLoadLevel(&Loader));
    assert_int_equal(Loader.EntityCount, 1);
    assert_true(Loader.Entities[0].Pos.X == 14);
}

static const char *KitFlags(const char *Package) {
    return Format("$(PKG_CONFIG_PATH='%s' pkg-config --cflags --libs %s)", InBuild("kit"), Package);
}

TEST(TheLibraryExportsItsHeadersAndNeedsNoAllocator) {
    const char *Library = InBuild("kit/libtabula-loader.a");
    const char *Declared = ShellOk(Format(
        "cd '%s' && sed -n 's/^[a-z][a-z0-9_ ]*[ *]\\(Tabula[A-Za-z]*\\)(.*/\\1/p' layers.h loader.h queries.h types.h worlds.h | "
        "grep -v 'Play\\|Progress' | sort",
        InProject("code/tabula")));
    assert_contains(Declared, "TabulaLoadLevel\n");
    assert_string_equal(
        ShellOk(Format("nm -g --defined-only '%s' | awk 'NF == 3 { print $3 }' | sort", Library)), Declared);
    const char *Needed = ShellOk(Format("nm -u '%s'", Library));
    static const char *const Unwanted[] = {"alloc", "exit", "abort", "stderr", "stdout", "SDL"};
    for (u32 Index = 0; Index < ArrayCount(Unwanted); Index++)
        assert_lacks(Needed, Unwanted[Index]);
}

TEST(AProgramLinksItFromCAndCxxBesideTheReader) {
    const char *Program = InProject("tests/games/own_loop.c");
    ShellOk(Format("${CC:-cc} -std=c99 -pedantic-errors '%s' '%s' %s -o c && ./c", Program,
                   InProject("code/format/tabula_reader.c"), KitFlags("tabula-loader")));
    ShellOk(
        Format("${CXX:-c++} -std=c++17 -x c++ '%s' %s -o cxx && ./cxx", Program, KitFlags("tabula-loader")));
}

TEST(AGameThatLinksTheEditorTooCanStillLoad) {
    static const char *const Orders[] = {"tabula tabula-loader", "tabula-loader tabula"};
    for (u32 Index = 0; Index < ArrayCount(Orders); Index++)
        ShellOk(Format("${CC:-cc} '%s' %s -o both && nm both | grep -q TabulaConnect && ./both",
                       InProject("tests/games/own_loop.c"), KitFlags(Orders[Index])));
}

TEST(ThreadsLoadAtTheSameTime) {
    ShellOk(Format("${CC:-cc} -DWITH_THREADS -pthread '%s' %s -o threads && ./threads",
                   InProject("tests/games/own_loop.c"), KitFlags("tabula-loader")));
}
