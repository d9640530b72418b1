// Four full layers of tiles: their files against Tiled's, their memory, and frames against a small level's.
#include "base/hash.h"
#include "bench/big_level.h"
#include "bench/gestures.h"
#include "support/levels.h"

#include <stdlib.h>

#define LAYER_COUNT 4
#define FIRST_LAYER 3
#define BIG_SIDE 1024
#define SMALL_SIDE 64
#define RULE_COUNT 100
#define SHEET_TILES 128

static u32 TileOfCell(u32 Layer, u32 X, u32 Y) {
    return 1 + (u32)(MixBits((u64)Layer << 48 | (u64)X << 24 | Y) % SHEET_TILES);
}

// Each rule tests the middle and four random neighbours, so that most cells go through many rules.
static void PutBenchTileset(void) {
    static const char *const Words[] = {"Light", "Dark", "!Light", "!Dark"};
    buffer Text = {0};
    ShellOk(Format("cp '%s' sheet.bmp", InProject("data/tilesets/meadow.bmp")));
    AppendFormat(&Text,
                 "//TILESET_SHEET_IMAGE Image\n\"sheet.bmp\"\n//TILESET_SHEET_TILE_SIZE TileSize\n16 16\n"
                 "//TILESET_SHEET_COLUMNS Columns\n16\n//TILESET_SHEET_COUNT Count\n%d\n"
                 "//TILESET_GROUPS TilesetGroups.ID\n1\n"
                 "//TILESET_RULES TilesetRules.ID Group Order Pattern Choices\n",
                 SHEET_TILES);
    for (u32 Rule = 1; Rule <= RULE_COUNT; Rule++) {
        AppendFormat(&Text, "%u 1 %u \"", Rule, Rule);
        for (u32 Cell = 0; Cell < 9; Cell++)
            AppendFormat(&Text, "%s%s",
                         Cell % 3 ? " "
                         : Cell   ? " / "
                                  : "",
                         Cell == 4 || (Cell + Rule) % 2 ? Words[MixBits(Rule * 9 + Cell) % 4] : ".");
        AppendFormat(&Text, "\" { Tiles: %u }\n", Rule);
    }
    PutFile("sheet.tileset", BufferText(&Text));
    FreeBuffer(&Text);
}

// With rules, it also has chunks of random type for them to read. Tabula then writes it in its own form.
static void PutTileLevel(const char *Name, u32 Side, b32 HasRules) {
    buffer Text = {0};
    AppendFormat(&Text, ENTITIES "//ART_TILESETS ArtTilesets.ID File\n1 \"sheet.tileset\"\n");
    for (u32 Layer = FIRST_LAYER; Layer < FIRST_LAYER + LAYER_COUNT; Layer++) {
        AppendFormat(&Text, "//ART_LAYERS ArtLayers.ID Type Order Name\n%u Tiles %u \"Art%u\"\n", Layer,
                     Layer, Layer);
        AppendFormat(&Text, "//TILES%u X Y... Tile", Layer);
        for (u32 Cell = 0; Cell < Side * Side; Cell++) {
            if (Cell % Side == 0)
                AppendFormat(&Text, "\n%u 0", Cell / Side);
            AppendFormat(&Text, " %u", TileOfCell(Layer, Cell / Side, Cell % Side));
        }
        AppendByte(&Text, '\n');
    }
    if (HasRules)
        AppendFormat(&Text,
                     "//ART_LAYERS ArtLayers.ID Type Order Name Tileset\n9 Rules 9 \"Auto\" 1\n" CHUNKS);
    for (u32 Cell = 0; HasRules && Cell < Side * Side; Cell++)
        AppendFormat(&Text, "%u %u %s\n", Cell / Side, Cell % Side,
                     TileOfCell(0, Cell / Side, Cell % Side) % 2 ? "Dark Dark" : "Light Light");
    PutFile("typed.omm", BufferText(&Text));
    FreeBuffer(&Text);
    ShellOk(Format("\"$T\" convert typed.omm %s", Name));
}

static void PutTileMap(const char *Name) {
    buffer Text = {0};
    AppendFormat(
        &Text,
        "<map version=\"1.8\" orientation=\"orthogonal\" width=\"%d\" height=\"%d\" tilewidth=\"16\" "
        "tileheight=\"16\">\n<tileset firstgid=\"1\" name=\"Sheet\" tilewidth=\"16\" "
        "tileheight=\"16\"><image source=\"sheet.bmp\"/></tileset>\n",
        BIG_SIDE, BIG_SIDE);
    for (u32 Layer = FIRST_LAYER; Layer < FIRST_LAYER + LAYER_COUNT; Layer++) {
        AppendFormat(&Text, "<layer name=\"Art%u\" width=\"%d\" height=\"%d\"><data encoding=\"csv\">", Layer,
                     BIG_SIDE, BIG_SIDE);
        for (u32 Cell = 0; Cell < BIG_SIDE * BIG_SIDE; Cell++)
            AppendFormat(&Text, "%s%s%u", Cell ? "," : "", Cell % BIG_SIDE ? "" : "\n",
                         TileOfCell(Layer, Cell % BIG_SIDE, Cell / BIG_SIDE));
        AppendFormat(&Text, "\n</data></layer>\n");
    }
    AppendFormat(&Text, "</map>\n");
    PutFile(Name, BufferText(&Text));
    FreeBuffer(&Text);
}

static r64 BytesInEditor(const char *Level) {
    process *Editor = OpenEditor("\"$T\"", Level);
    Tell(Editor, "frames 120");
    r64 Bytes = 1024 * strtod(ShellOk(Format("sed -n 's/^VmRSS://p' /proc/%d/status", Editor->ID)), NULL);
    CloseEditor(Editor);
    return Bytes;
}

TEST(TileFiles) {
    PrepareTiled("offscreen");
    PutBenchTileset();
    PutTileLevel("in.omm", BIG_SIDE, false);
    PutTileLevel("small.omm", SMALL_SIDE, false);
    PutTileMap("in.tmx");
    ShellOk("sync");
    process_costs Tiled = {0}, Ours = {0};
    for (u32 Round = 0; Round < CountRounds(9); Round++) {
        MeasureProgram(&Tiled, "tiled --export-map tmx in.tmx out.tmx");
        MeasureProgram(&Ours, "\"$T\" convert in.omm out.omm");
    }
    ShellOk(Format("cmp in.omm out.omm && test $(grep -c '<layer ' out.tmx) = %d", LAYER_COUNT));
    r64 Tiles = (r64)LAYER_COUNT * BIG_SIDE * BIG_SIDE,
        MoreTiles = Tiles - LAYER_COUNT * SMALL_SIDE * SMALL_SIDE;
    ReportRow((bench_row){"load and save four tile layers as text", "Tiled", "ms", Median(&Ours.Milliseconds),
                          Median(&Tiled.Milliseconds), .TimesBetter = 10});
    ReportRow((bench_row){"a tile in text", "Tiled's CSV", "bytes", (r64)GetFile("out.omm").Size / Tiles,
                          (r64)GetFile("out.tmx").Size / Tiles, .TimesAtMost = 0});
    ReportRow((bench_row){"a tile in the editor's memory", "the limit", "bytes",
                          (BytesInEditor("in.omm") - BytesInEditor("small.omm")) / MoreTiles, 8,
                          .TimesAtMost = 1});
}

#define IN_THE_MIDDLE AT_NORMAL_ZOOM "hover-cell 16 16\nhover-cell 34 34\n"

TEST(TileFrames) {
    static const bench_gesture Gestures[] = {
        {"panning over tiles and 100 rules", IN_THE_MIDDLE "mouse 640 360\npress middle", "release middle",
         NULL},
        {"painting tiles",
         IN_THE_MIDDLE
         "click Layers/Layer Art6\nkey ctrl+p\ntype Choose Tiles: 1 2 / 17 18\nkey enter\nkey b\nmouse 640 360\npress",
         "release", "Paint"},
        {"painting chunks under 100 rules", IN_THE_MIDDLE "click Palette/Dark\nkey b\nmouse 640 360\npress",
         "release", "Paint"},
    };
    PutBenchTileset();
    PutTileLevel("big.omm", BIG_SIDE, true);
    PutTileLevel("small.omm", SMALL_SIDE, true);
    process *Big = OpenEditor("\"$T\"", "big.omm"), *Small = OpenEditor("\"$T\"", "small.omm");
    for (const bench_gesture *Gesture = Gestures; Gesture < Gestures + ArrayCount(Gestures); Gesture++)
        CompareGesture(Big, Small, Gesture, "64 × 64");
    CompareOverview(Big, "a frame with all the tiles in view");
    CloseEditor(Big);
    CloseEditor(Small);
}
