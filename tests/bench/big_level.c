#include "bench/big_level.h"

#include "base/hash.h"
#include "base/unicode.h"
#include "support/levels.h"

#include <SDL.h>
#include <stdlib.h>

#define TILE_PIXELS 32
#define SCATTERING_PRIME 2654435761U
#define GROWTH_LIMIT 12

typedef struct {
    u32 ID, X, Y, Number;
} bench_entity;

level_size LevelSize(u32 Size) {
    static const level_size Sizes[Size_Count] = {{"0.1", .Side = 324, .EntityCount = 10000},
                                                 {"1", .Side = 1024, .EntityCount = 100000},
                                                 {"10", .Side = 3238, .EntityCount = 1000000}};
    return Sizes[Size];
}

b32 IsSizeWanted(u32 Size) {
    text Wanted = TextOf(getenv("SIZES"));
    for (text Rest = Wanted; Rest.Size;)
        if (TextsMatch(TakeWord(&Rest), TextOf(LevelSize(Size).Name)))
            return true;
    return !Wanted.Size;
}

static u32 KeptSide(level_size Size) {
    return Size.CroppedToSide ? Size.CroppedToSide : Size.Side;
}

static b32 IsDark(level_size Size, u32 X, u32 Y) {
    return !Size.IsUniform && MixBits((u64)X << 32 | Y) % 2;
}

// IDs spread over 31 bits and have nothing to do with positions, as when the editor makes them.
static b32 TakeEntity(level_size Size, u32 *Next, bench_entity *Entity) {
    while (*Next < Size.EntityCount) {
        u32 Index = (*Next)++, Spacing = INT32_MAX / Size.EntityCount;
        u64 Cell = (u64)Index * SCATTERING_PRIME % ((u64)Size.Side * Size.Side);
        *Entity = (bench_entity){1 + Index * Spacing + (u32)(MixBits(Index) % Spacing),
                                 (u32)(Cell % Size.Side), (u32)(Cell / Size.Side), 100 + Index % 900};
        if (Entity->X < KeptSide(Size) && Entity->Y < KeptSide(Size))
            return true;
    }
    return false;
}

static FILE *Create(const char *Name) {
    FILE *File = fopen(Name, "wb");
    assert_non_null(File);
    return File;
}

void PutBenchLevel(const char *Name, level_size Size) {
    FILE *File = Create(Name);
    fputs(CHUNKS, File);
    for (u32 X = 0; X < KeptSide(Size); X++)
        for (u32 Y = 0; Y < KeptSide(Size); Y++)
            fprintf(File, "%u %u %s\n", X, Y, IsDark(Size, X, Y) ? "Dark Dark" : "Light Light");
    bench_entity Entity;
    fputs("\n" ENTITIES, File);
    for (u32 Next = 0; TakeEntity(Size, &Next, &Entity);)
        fprintf(File, "%u.0 %u.0 1.0 1.0 GreenBlock %u\n", Entity.X, Entity.Y, Entity.ID);
    fputs("\n" WALKS "\n" CHECKPOINTS "\n//NAME ID Name\n", File);
    for (u32 Next = 0; TakeEntity(Size, &Next, &Entity);)
        fprintf(File, "%u \"Crate %u\"\n", Entity.ID, Next);
    fputs("\n//SOME_NUMBER ID SomeNumber\n", File);
    for (u32 Next = 0; TakeEntity(Size, &Next, &Entity);)
        fprintf(File, "%u %u\n", Entity.ID, Entity.Number);
    fputs("\n//SOME_ARRAY ID SomeArray\n", File);
    for (u32 Next = 0; TakeEntity(Size, &Next, &Entity);)
        fprintf(File, "%u %u 5 8\n", Entity.ID, Entity.Number);
    assert_int_equal(fclose(File), 0);
}

static void PutTileset(void) {
    SDL_Surface *Sheet =
        SDL_CreateRGBSurfaceWithFormat(0, TILE_PIXELS, 2 * TILE_PIXELS, 24, SDL_PIXELFORMAT_RGB24);
    SDL_FillRect(Sheet, NULL, 0x3C3C3C);
    SDL_FillRect(Sheet, &(SDL_Rect){0, 0, TILE_PIXELS, TILE_PIXELS}, 0xC8C8C8);
    assert_int_equal(SDL_SaveBMP(Sheet, InSandbox("tiles.bmp")), 0);
    SDL_FreeSurface(Sheet);
}

static void WriteTiledObjects(FILE *File, level_size Size) {
    bench_entity Entity;
    for (u32 Next = 0; TakeEntity(Size, &Next, &Entity);)
        fprintf(
            File,
            "<object id=\"%u\" type=\"GreenBlock\" x=\"%u\" y=\"%u\" width=\"%d\" height=\"%d\"><properties>\n"
            "<property name=\"Name\" value=\"Crate %u\"/>\n"
            "<property name=\"SomeNumber\" type=\"int\" value=\"%u\"/>\n"
            "<property name=\"SomeArray\" value=\"%u 5 8\"/>\n</properties></object>\n",
            Entity.ID, Entity.X * TILE_PIXELS, Entity.Y * TILE_PIXELS, TILE_PIXELS, TILE_PIXELS, Next,
            Entity.Number, Entity.Number);
}

void PutTiledMap(const char *Name, level_size Size) {
    u32 Side = KeptSide(Size);
    PutTileset();
    FILE *File = Create(Name);
    fprintf(
        File,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        "<map version=\"1.8\" orientation=\"orthogonal\" width=\"%u\" height=\"%u\" tilewidth=\"%d\" tileheight=\"%d\">\n"
        "<tileset firstgid=\"1\" name=\"Ground\" tilewidth=\"%d\" tileheight=\"%d\"><image source=\"tiles.bmp\"/></tileset>\n"
        "<layer name=\"Chunks\" width=\"%u\" height=\"%u\"><data encoding=\"csv\">\n",
        Side, Side, TILE_PIXELS, TILE_PIXELS, TILE_PIXELS, TILE_PIXELS, Side, Side);
    for (u32 Y = 0; Y < Side; Y++)
        for (u32 X = 0; X < Side; X++)
            fprintf(File, "%c%s%s", IsDark(Size, X, Y) ? '2' : '1', X + Y < 2 * Side - 2 ? "," : "",
                    X == Side - 1 ? "\n" : "");
    fputs("</data></layer>\n<objectgroup name=\"Entities\">\n", File);
    WriteTiledObjects(File, Size);
    fputs("</objectgroup>\n</map>\n", File);
    assert_int_equal(fclose(File), 0);
}

void PrepareTiled(const char *QtPlatform) {
    setenv("QT_QPA_PLATFORM", QtPlatform, 1);
    setenv("XDG_RUNTIME_DIR", InSandbox("."), 1);
    setenv("XDG_DATA_HOME", InSandbox("share"), 1);
    // Without these settings, Tiled goes online as it starts, and opens what it had open last.
    PutFile(
        "config/mapeditor.org/tiled.conf",
        Literal(
            "[Install]\nCheckForUpdates=false\nDisplayNews=false\n[Startup]\nRestorePreviousSession=false\n"));
}

void ReportGrowth(const char *Work, const char *Unit, const r64 Figures[Size_Count]) {
    AddGrowthRow(Work, Unit, Figures, Size_Count, GROWTH_LIMIT);
}
