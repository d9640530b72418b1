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

const char *PutSeamLevel(u32 Side) {
    // The sheet is too wide to share a texture, and its size is no power of two.
    enum { Width = 301, Height = 3 * TEST_TILE_SIZE, Left = 35 * TEST_TILE_SIZE };
    color *Pixels = PushArray(TestArena(), color, Width * Height);
    for (u32 Index = 0; Index < Width * Height; Index++) {
        u32 X = Index % Width - Left, Y = Index / Width - TEST_TILE_SIZE;
        Pixels[Index] = Maximum(X, Y) >= TEST_TILE_SIZE ? (color){255, 0, 0, 255}
                        : X < 3 && Y < 2                ? SEAM_CORNER
                                                        : SEAM_FLOOR;
    }
    PutImage("seams.png", Width, Height, Pixels);
    PutFile("seams.tileset",
            Literal("//TILESET_SHEET_IMAGE Image\n\"seams.png\"\n//TILESET_SHEET_TILE_SIZE TileSize\n8 8\n"
                    "//TILESET_SHEET_COLUMNS Columns\n37\n//TILESET_SHEET_COUNT Count\n111\n"));
    buffer Text = {0};
    AppendText(
        &Text,
        Literal(
            ENTITIES
            "//ART_FRAME_CELL_PIXELS CellPixels\n8\n//ART_LAYERS Type ArtLayers.ID\nTiles 3\n"
            "//ART_TILESETS ArtTilesets.ID\n1\n//ART_TILESETS_FILE ArtTilesets.ID File\n1 \"seams.tileset\"\n"
            "//TILES3 Tiles3.X Tiles3.Y... Tile"));
    for (u32 X = 0; X < Side; X++) {
        AppendFormat(&Text, "\n%u 0", X);
        for (u32 Y = 0; Y < Side; Y++)
            AppendFormat(&Text, " %u", 73 | (X * 3 + Y) << 29);
    }
    AppendByte(&Text, '\n');
    const char *Path = PutFile("seams.omm", BufferText(&Text));
    FreeBuffer(&Text);
    return Path;
}
