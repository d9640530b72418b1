#include "support/art.h"

#include "host/sdl/renderer.h"

color ColorOfTestTile(u32 Number) {
    return (color){(u8)(10 + 15 * Number), (u8)(200 - 40 * (Number % 4)), 77, 255};
}

const char *PutImage(const char *Name, u32 Width, u32 Height, const color *Pixels) {
    const char *Path = PutFile(Name, Literal(""));
    problem Problem = {""};
    SDL_Surface *Surface = SDL_CreateRGBSurfaceWithFormatFrom(
        (color *)Pixels, (int)Width, (int)Height, 32, (int)(Width * sizeof(color)), SDL_PIXELFORMAT_RGBA32);
    SaveSurface(Surface, Path, &Problem);
    SDL_FreeSurface(Surface);
    assert_string_equal(Problem.Text, "");
    return Path;
}

const char *PutTestSheet(const char *Name) {
    enum { Side = TEST_COLUMNS * TEST_TILE_SIZE };
    color Pixels[Side * Side];
    for (u32 Y = 0; Y < Side; Y++)
        for (u32 X = 0; X < Side; X++)
            Pixels[Y * Side + X] =
                X % TEST_TILE_SIZE == 1 && Y % TEST_TILE_SIZE == 0
                    ? TEST_TILE_MARK
                    : ColorOfTestTile(Y / TEST_TILE_SIZE * TEST_COLUMNS + X / TEST_TILE_SIZE + 1);
    return PutImage(Name, Side, Side, Pixels);
}

const char *PutTestTileset(const char *Name, const char *More) {
    const char *Sheet = Format("%.*s.png", Spread(WithoutExtension(TextOf(Name))));
    PutTestSheet(Sheet);
    return PutFile(Name, TextOf(Format("//TILESET_SHEET_IMAGE Image\n\"%.*s\"\n"
                                       "//TILESET_SHEET_TILE_SIZE TileSize\n%d %d\n"
                                       "//TILESET_SHEET_COLUMNS Columns\n%d\n"
                                       "//TILESET_SHEET_COUNT Count\n%d\n%s" ENTITIES,
                                       Spread(FileNameOf(TextOf(Sheet))), TEST_TILE_SIZE, TEST_TILE_SIZE,
                                       TEST_COLUMNS, TEST_TILE_COUNT, More)));
}
