// Once an editor has done something a few times, doing it again takes nothing from the heap.
#include "support/driver.h"

#include <stdlib.h>

static u32 Allocations;

static void *CountAllocation(void *Block, size_t Size) {
    if (!Size) {
        free(Block);
        return NULL;
    }
    Allocations++;
    return realloc(Block, Size);
}

// Sweeps the mouse over the room and past it, a frame for each move.
static void Sweep(editor *Editor) {
    for (s32 Step = 0; Step < 24; Step++) {
        TheApp()->Queue.Mouse =
            BoardToScreen(BoardView(&Editor->Board), CellCenter((cell){Step % 6, Step / 6}));
        Send((input_event){.Kind = Event_MouseMove});
    }
}

static void ExpectWarmFramesIn(const char *Level, const char *Script) {
    editor *Editor = StartEditor(Level);
    Do(Script);
    Sweep(Editor);
    Sweep(Editor);
    UseMemorySource(CountAllocation);
    Allocations = 0;
    Sweep(Editor);
    if (Allocations)
        fail_msg("%u allocations after:\n%s", Allocations, Script);
}

static void ExpectWarmFrames(const char *Script) {
    ExpectWarmFramesIn(RoomLevel(), Script);
}

TEST(TheCountSeesAnAllocation) {
    StartEditor(RoomLevel());
    UseMemorySource(CountAllocation);
    Allocations = 0;
    Do("key ctrl+a\nkey ctrl+c");
    assert_true(Allocations > 0);
}

TEST(HoveringWithEachToolAllocatesNothing) {
    static const char *const Tools[] = {"Select", "Place", "Brush", "Line", "Rect",
                                        "Fill",   "Erase", "Pick",  "Route"};
    for (u32 Index = 0; Index < ArrayCount(Tools); Index++)
        ExpectWarmFrames(Format("click-cell 0 3\nclick %s", Tools[Index]));
}

#define PANELS "key ctrl+h\nkey ctrl+f\nkey escape\nclick No problems\n"

TEST(GesturesAllocateNothing) {
    ExpectWarmFrames(PANELS "hover-cell 2 2\npress middle");
    ExpectWarmFrames(PANELS "hover-cell 2 2\npress");
    ExpectWarmFrames(PANELS "hover-cell 1 1\npress");
    ExpectWarmFrames(PANELS "hover-cell 4 3\npress");
    ExpectWarmFrames(PANELS "key ctrl+a\nhover-cell 1 1\npress");
    ExpectWarmFrames(PANELS "drag-cell 2 2 3 3\ndrag-cell 2 2 1 2\nhover-cell 1 2\npress");
    ExpectWarmFrames(PANELS "click Palette/Dark\nkey b\nhover-cell 2 2\npress");
    ExpectWarmFrames(PANELS "click Rect\nhover-cell 2 2\npress");
    ExpectWarmFrames(PANELS "click Palette/Goal\nhover-cell 2 2\npress");
    ExpectWarmFrames(PANELS "click Palette/Block\nclick Rect\nhover-cell 2 2\npress");
    ExpectWarmFrames(PANELS "click Palette/Block\nclick Fill");
    ExpectWarmFrames(PANELS "click Erase\nhover-cell 2 2\npress");
}

TEST(ShowingTheChangesAllocatesNothing) {
    ExpectWarmFrames("key ctrl+k\nhover-cell 1 1\npress");
    ExpectWarmFrames("key ctrl+k\nkey ctrl+a\nhover-cell 1 1\npress");
    ExpectWarmFrames("key ctrl+k\nclick Palette/Dark\nkey b\nclick-cell 1 2\nhover-cell 2 2\npress");
    ExpectWarmFrames("drag-cell 1 1 1 2\nkey ctrl+k\nhover-cell 2 2\npress middle");
}

TEST(ALargeLevelSeenWholeAllocatesNothing) {
    buffer Text = {0};
    AppendText(&Text, Literal(ENTITIES "1 1 1 1 Block 1\n" CHUNKS));
    for (u32 Index = 0; Index < 160 * 160; Index++)
        AppendFormat(&Text, "%u %u Light Light\n", Index / 160, Index % 160);
    const char *Level = PushText(TestArena(), BufferText(&Text)).Data;
    FreeBuffer(&Text);
    ExpectWarmFramesIn(Level, "hover-cell 2 2\npress middle");
    ExpectWarmFramesIn(Level, "hover-cell 1 1\npress");
    ExpectWarmFramesIn(Level, "click Fill");
    ExpectWarmFramesIn(Level, "click Palette/Dark\nkey b\nhover-cell 2 2\npress");
}

TEST(PlayingAllocatesNothingBetweenMoves) {
    ExpectWarmFrames("click Play\nkey right\nframes 30");
}
