// Each checkbox in the Debug panel draws the thing that it names, in the right place.
#include "support/driver.h"

#include <stdlib.h>

#define ROUTE_RGB 0x8756C8
#define BOUNDS_RGB 0x2FB8E6

typedef struct {
    const u32 *Pixels;
    s32 Width;
} screenshot;

// Where the board is on the screen.
typedef struct {
    v2 Origin; // The centre of cell (0, 0).
    r32 CellSize;
} board_on_screen;

static screenshot TakeScreenshot(void) {
    problem Problem;
    SDL_Surface *Surface = CaptureApp(TheApp(), &Problem);
    assert_non_null(Surface);
    size_t Size = (size_t)Surface->pitch * (size_t)Surface->h;
    screenshot Shot = {memcpy(PushBytes(TestArena(), Size), Surface->pixels, Size), Surface->pitch / 4};
    SDL_FreeSurface(Surface);
    return Shot;
}

static u32 PixelAt(screenshot Shot, v2 At) {
    return Shot.Pixels[(s32)At.Y * Shot.Width + (s32)At.X] & 0xFFFFFF;
}

static u32 CountColor(screenshot Shot, rect Area, u32 Rgb) {
    u32 Count = 0;
    for (s32 Y = (s32)Area.Y; Y < (s32)(Area.Y + Area.H); Y++)
        for (s32 X = (s32)Area.X; X < (s32)(Area.X + Area.W); X++)
            Count += PixelAt(Shot, (v2){(r32)X, (r32)Y}) == Rgb;
    return Count;
}

static u32 CountChanges(screenshot A, screenshot B, rect Area) {
    u32 Count = 0;
    for (s32 Y = (s32)Area.Y; Y < (s32)(Area.Y + Area.H); Y++)
        for (s32 X = (s32)Area.X; X < (s32)(Area.X + Area.W); X++)
            Count += PixelAt(A, (v2){(r32)X, (r32)Y}) != PixelAt(B, (v2){(r32)X, (r32)Y});
    return Count;
}

// Starts the editor, and leaves the mouse on the checkbox, where it draws nothing on the board.
static board_on_screen StartOnCheckbox(const char *Level, const char *Checkbox) {
    StartEditor(Level);
    Do("hover-cell 4 0");
    r32 Right = TheApp()->Queue.Mouse.X;
    Do("hover-cell 0 0");
    v2 Origin = TheApp()->Queue.Mouse;
    Do(Format("hover Debug/%s", Checkbox));
    return (board_on_screen){Origin, (Right - Origin.X) / 4};
}

static screenshot ToggleAndLook(void) {
    Do("press\nrelease");
    return TakeScreenshot();
}

static v2 OnScreen(board_on_screen Board, r32 X, r32 Y) {
    return AddV2(Board.Origin, ScaleV2((v2){X, Y}, Board.CellSize));
}

// The centre and the size are in cells.
static rect AreaOf(board_on_screen Board, r32 X, r32 Y, r32 Width, r32 Height) {
    return RectAround(OnScreen(Board, X, Y), ScaleV2((v2){Width, Height}, Board.CellSize));
}

TEST(MainChunkTypeFillsTheCellAndTheCurrentTypeMovesToACorner) {
    const char *Level = Replace(Replace(RoomLevel(), "1 2 Light Light", "1 2 Dark Light"), "2 1 Light Light",
                                "2 1 Dark Dark");
    board_on_screen Board = StartOnCheckbox(Level, "Render Main Chunk Type");
    screenshot Off = TakeScreenshot(), On = ToggleAndLook();
    u32 Light = PixelAt(Off, OnScreen(Board, 0, 1)), Dark = PixelAt(Off, OnScreen(Board, 2, 1));
    assert_int_not_equal(Light, Dark);
    assert_int_equal(PixelAt(Off, OnScreen(Board, 1, 2)), Dark);
    assert_int_equal(PixelAt(On, OnScreen(Board, 1, 2)), Light);
    assert_int_equal(PixelAt(On, OnScreen(Board, 2, 1)), Dark);
    u32 Corner = PixelAt(On, OnScreen(Board, 1.33F, 2.33F));
    assert_int_equal(Corner, PixelAt(On, OnScreen(Board, 2.33F, 1.33F)));
    assert_int_not_equal(Corner, PixelAt(On, OnScreen(Board, 0.33F, 1.33F)));
}

TEST(RoutesAreDottedAlongTheCellsThatThePhilosopherWalks) {
    board_on_screen Board = StartOnCheckbox(RoomLevel(), "Render Routes");
    screenshot On = TakeScreenshot(), Off = ToggleAndLook();
    static const v2 Walked[] = {{1, 3}, {2, 3}, {3, 3}, {4, 2}, {4, 1}};
    for (u32 Index = 0; Index < ArrayCount(Walked); Index++)
        assert_int_not_equal(CountColor(On, AreaOf(Board, Walked[Index].X, Walked[Index].Y, 1, 1), ROUTE_RGB),
                             0);
    assert_int_equal(CountColor(On, AreaOf(Board, 1.5F, 1, 4, 3), ROUTE_RGB), 0);
    for (u32 Index = 0; Index < ArrayCount(Walked); Index++)
        assert_int_equal(CountColor(Off, AreaOf(Board, Walked[Index].X, Walked[Index].Y, 1, 1), ROUTE_RGB),
                         0);
}

// The pixels of the number on the entity in a cell, without the badge's edge.
static u64 HashBadge(board_on_screen Board, r32 X, r32 Y) {
    return HashPixels(RectAround(OnScreen(Board, X, Y + 0.4F), (v2){8, 10}));
}

TEST(EachEntityCarriesItsOwnID) {
    const char *Level = Replace(RoomLevel(), "3.0 1.0 1.0 1.0 Goal 4\n", "");
    board_on_screen Board = StartOnCheckbox(Level, "Render Entity IDs");
    screenshot Off = TakeScreenshot(), On = ToggleAndLook();
    static const v2 Entities[] = {{0, 0}, {1, 1}, {3, 1}, {0, 3}, {4, 3}, {4, 0}};
    u32 InBadges = 0;
    for (u32 Index = 0; Index < ArrayCount(Entities); Index++) {
        u32 Count =
            CountChanges(Off, On, AreaOf(Board, Entities[Index].X, Entities[Index].Y + 0.4F, 0.5F, 0.5F));
        assert_int_not_equal(Count, 0);
        InBadges += Count;
    }
    assert_int_equal(CountChanges(Off, On, AreaOf(Board, 2, 1.5F, 6, 5)), InBadges);

    u64 Two = HashBadge(Board, 1, 1), Three = HashBadge(Board, 3, 1);
    assert_int_not_equal(Two, Three);
    Level = Replace(Level, "Block 2\n3.0 1.0 1.0 1.0 Block 3", "Block 3\n3.0 1.0 1.0 1.0 Block 2");
    Board = StartOnCheckbox(Level, "Render Entity IDs");
    ToggleAndLook();
    assert_int_equal(HashBadge(Board, 1, 1), Three);
    assert_int_equal(HashBadge(Board, 3, 1), Two);
}

TEST(BoundsOutlineAnEntityAtItsOwnSize) {
    const char *Level = Replace(RoomLevel(), "1.0 1.0 1.0 1.0 Block", "1.5 2.0 1.5 0.5 Block");
    board_on_screen Board = StartOnCheckbox(Level, "Render Bounds");
    screenshot Off = TakeScreenshot(), On = ToggleAndLook();
    assert_int_equal(CountColor(Off, AreaOf(Board, 2, 1.5F, 6, 5), BOUNDS_RGB), 0);
    static const v2 Sides[] = {{0.75F, 2}, {2.25F, 2}, {1.5F, 1.75F}, {1.5F, 2.25F}};
    for (u32 Index = 0; Index < ArrayCount(Sides); Index++) {
        rect Side = RectAround(OnScreen(Board, Sides[Index].X, Sides[Index].Y), (v2){6, 6});
        assert_int_equal(CountColor(On, Side, BOUNDS_RGB), 6);
    }
    assert_int_equal(CountChanges(Off, On, AreaOf(Board, 1.5F, 2, 1.4F, 0.4F)), 0);
    assert_int_equal(CountChanges(Off, On, AreaOf(Board, 1.5F, 2, 1.9F, 0.9F)),
                     CountChanges(Off, On, AreaOf(Board, 1.5F, 2, 1.6F, 0.6F)));
}

TEST(TheGridIsOneLineBetweenEachPairOfCells) {
    board_on_screen Board = StartOnCheckbox(RoomLevel(), "Render Grid");
    screenshot On = TakeScreenshot(), Off = ToggleAndLook();
    for (s32 Cell = 0; Cell < 20; Cell++) {
        s32 Column = Cell / 4, Row = Cell % 4;
        r32 X = (r32)Column, Y = (r32)Row;
        assert_int_equal(CountChanges(On, Off, RectAround(OnScreen(Board, X + 0.5F, Y + 0.25F), (v2){6, 1})),
                         1);
        assert_int_equal(CountChanges(On, Off, RectAround(OnScreen(Board, X + 0.25F, Y + 0.5F), (v2){1, 6})),
                         1);
        assert_int_equal(CountChanges(On, Off, AreaOf(Board, X, Y, 0.9F, 0.9F)), 0);
    }
}

TEST(FrameTimeIsAFigureInTheStatusBarAndAGraphInThePanel) {
    static const u32 Legend[] = {0xF4756A, 0xF5B342, 0x6FCF8A, 0x4FA3FF, 0xB58CF0, 0x8A90A2};
    StartOnCheckbox(RoomLevel(), "Render Frame Time");
    assert_lacks(Screen(), " ms\t");
    assert_lacks(Screen(), "Debug/Frame Time");
    screenshot On = ToggleAndLook();
    const char *Dump = Screen();
    assert_contains(Dump, " ms\t");
    const char *Label = strstr(Dump, " ms\t");
    while (Label[-1] != '\t')
        Label--;
    assert_memory_equal(Label, "Status/", 7);
    assert_true(strtod(Label + 7, NULL) > 0);
    for (u32 Index = 0; Index < ArrayCount(Legend); Index++)
        assert_int_not_equal(CountColor(On, RectOf("Debug/Frame Time"), Legend[Index]), 0);
}
