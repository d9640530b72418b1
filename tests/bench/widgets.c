// A UI frame, from the declarations to the vertices, against Dear ImGui's with the same widgets.
#include "bench/bench.h"
#include "bench/imgui_peer.h"
#include "host/sdl/devices.h"
#include "ui/paint/paint.h"

#define WINDOW_WIDTH 1280
#define WINDOW_HEIGHT 720
#define ROOM_PER_WIDGET 32
#define WIDGETS_PER_SAMPLE 100000

static u32 RunOurFrame(ui *UI, const char *const *Names, u32 Count) {
    static const ui_element_type Types[] = {UI_Button, UI_CheckBox, UI_Label};
    BeginPainting(UI->Painter, UI->Size);
    BeginUI(UI);
    PushUIElement(UI, UI_Moveable, (ui_settings){.Name = "Widgets"});
    for (u32 Index = 0; Index < Count; Index++) {
        b32 IsOn = (b32)(Index % 2);
        AddUIElement(UI, Types[Index % 3],
                     (ui_settings){.Name = Names[Index], .Type = "Do It", .ValueLinkedToPtr = &IsOn});
    }
    PopUIElement(UI);
    EndUI(UI);
    for (u32 Index = 0; Index < UI->Panels.Count; Index++)
        PaintUIPanel(UI, &UI->Elements.Items[UI->Panels.Items[Index].Value]);
    PaintUIOverlays(UI);
    return UI->Painter->Vertices.Count;
}

static void MeasureWidgets(u32 Count, b32 AreAllVisible) {
    const char **Names = PushArray(TestArena(), const char *, Count);
    for (u32 Index = 0; Index < Count; Index++)
        Names[Index] = Format("Widget %u", Index);
    painter Painter = {0};
    v2 Size = {WINDOW_WIDTH, (r32)(AreAllVisible ? Count * ROOM_PER_WIDGET : WINDOW_HEIGHT)};
    ui UI = {.Painter = &Painter, .Theme = DarkTheme(), .Size = Size, .Scale = 1};
    StartImGui();

    samples Ours = {0}, Theirs = {0};
    u32 Frames = WIDGETS_PER_SAMPLE / Count, OurVertices = 0, TheirVertices = 0;
    for (u32 Round = 0; Round < CountRounds(31); Round++) {
        r64 Start = CpuMilliseconds(0);
        for (u32 Frame = 0; Frame < Frames; Frame++)
            OurVertices = RunOurFrame(&UI, Names, Count);
        r64 Middle = CpuMilliseconds(0);
        for (u32 Frame = 0; Frame < Frames; Frame++)
            TheirVertices = (u32)RunImGuiFrame(Names, Count, Size.X, Size.Y);
        AddSample(&Theirs, (CpuMilliseconds(0) - Middle) / Frames);
        AddSample(&Ours, (Middle - Start) / Frames);
    }
    // A name has at least seven glyphs.
    assert_int_equal(OurVertices > Count * 7 * 4, AreAllVisible);
    assert_int_equal(TheirVertices > Count * 7 * 4, AreAllVisible);
    ReportRow((bench_row){
        Format("a UI frame of %u widgets, %s", Count, AreAllVisible ? "all visible" : "most scrolled away"),
        "Dear ImGui", "ms", Median(&Ours), Median(&Theirs), .TimesAtMost = 1});
    StopImGui();
    FreeUI(&UI);
    FreePainter(&Painter);
}

TEST(Widgets) {
    assert_true(OpenFonts(&(problem){""}));
    for (u32 Count = 1000; Count <= 10000; Count *= 10) {
        MeasureWidgets(Count, true);
        MeasureWidgets(Count, false);
    }
}
