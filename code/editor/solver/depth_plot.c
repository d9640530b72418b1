#include "editor/solver/study.h"

#define PLOT_LEGEND_HEIGHT 14

// The largest count among the depths from First up to End.
static u32 MostAtDepths(const u32_array *Counts, u32 First, u32 End) {
    u32 Most = 0;
    for (u32 Depth = First; Depth < Minimum(End, Counts->Count); Depth++)
        Most = Maximum(Most, Counts->Items[Depth]);
    return Most;
}

// Heights follow the square root, or a few winnable states would vanish beside millions of others.
static void PaintDepthBars(gui *Gui, const u32_array *Counts, u32 Depths, u32 Top, rect Area, color Color) {
    u32 Bars = Minimum(Depths, (u32)Maximum(Area.W, 1));
    r32 Width = Area.W / (r32)Bars, Gap = Width >= Scaled(&Gui->UI, 4) ? Scaled(&Gui->UI, 1) : 0;
    for (u32 Bar = 0; Bar < Bars; Bar++) {
        u32 Count =
            MostAtDepths(Counts, (u32)((u64)Bar * Depths / Bars), (u32)((u64)(Bar + 1) * Depths / Bars));
        r32 Height = ceilf(Area.H * sqrtf((r32)Count / (r32)Top));
        r32 Left = RoundToPixel(Area.X + (r32)Bar * Width),
            Right = RoundToPixel(Area.X + (r32)(Bar + 1) * Width);
        PaintRect(&Gui->Painter, (rect){Left, Area.Y + Area.H - Height, Right - Left - Gap, Height}, Color);
    }
}

static void PaintPlotLegend(gui *Gui, const census *Census, u32 Depths, rect Line) {
    const theme *Theme = Gui->UI.Theme;
    font Font = {(u16)Scaled(&Gui->UI, Measure_SmallFont), false};
    v2 At = {Line.X, RectCenter(Line).Y};
    At.X = PaintText(&Gui->Painter, Font, At, Literal("states  "), Theme->DimText);
    if (Census->KnowsWinnable && Census->WinnableStates)
        At.X = PaintText(&Gui->Painter, Font, At, Literal("winnable  "), Theme->Good);
    if (Census->KnowsWinnable ? Census->WinnableStates : Census->KnowsSolutions && Census->FewestMoves)
        PaintText(&Gui->Painter, Font, At, Literal("win"), Theme->AccentText);
    const char *Range = ScratchFormat(Gui, "depth 0–%u%s", Depths - 1, Census->KnowsStates ? "" : "…");
    PaintTextIn(&Gui->Painter, Font, Line, Align_Right, TextOf(Range), Theme->DimText);
}

void PaintDepthPlot(gui *Gui, const census *Census, rect Area) {
    const ui *UI = &Gui->UI;
    r32 Gap = Scaled(UI, Measure_Gap), Legend = Scaled(UI, PLOT_LEGEND_HEIGHT);
    rect Frame = {Area.X, Area.Y, Area.W, Area.H - Legend}, Bars = InsetRect(Frame, Gap, Gap);
    PaintRounded(&Gui->Painter, Frame, Scaled(UI, Measure_Radius), 0, UI->Theme->Field);
    if (!Census || !Census->StatesByDepth.Count)
        return;
    const u32_array *States = &Census->StatesByDepth;
    const u32_array *Winnable = Census->KnowsWinnable ? &Census->WinnableByDepth : &(u32_array){0};
    b32 HasWin = Census->KnowsSolutions && !TextsMatch(BufferText(&Census->ShortestSolutions), Literal("0"));
    u32 Depths = Maximum(Maximum(States->Count, Winnable->Count), HasWin ? Census->FewestMoves + 1 : 0);
    u32 Top = Maximum(MostAtDepths(States, 0, Depths), MostAtDepths(Winnable, 0, Depths));
    PaintDepthBars(Gui, States, Depths, Top, Bars, MixColors(UI->Theme->Field, UI->Theme->DimText, 0.55F));
    PaintDepthBars(Gui, Winnable, Depths, Top, Bars, UI->Theme->Good);
    r32 WinAt = Bars.X + Bars.W * ((r32)Census->FewestMoves + 0.5F) / (r32)Depths;
    if (HasWin)
        PaintRect(&Gui->Painter, (rect){floorf(WinAt) - Scaled(UI, 1), Frame.Y, Scaled(UI, 2), Frame.H},
                  UI->Theme->Accent);
    PaintPlotLegend(Gui, Census, Depths, (rect){Area.X, Frame.Y + Frame.H + Scaled(UI, 1), Area.W, Legend});
}
