#include "editor/core/frame_graph.h"

#include <stdio.h>

#define LEGEND_COLUMNS 3
#define LEGEND_LINE 16

static const struct {
    const char *Name;
    color Color;
} Phases[Phase_Count] = {{"Input", RGB_COLOR(0xF4756A)},  {"UI", RGB_COLOR(0xF5B342)},
                         {"Play", RGB_COLOR(0x6FCF8A)},   {"Board", RGB_COLOR(0x4FA3FF)},
                         {"Panels", RGB_COLOR(0xB58CF0)}, {"Render", RGB_COLOR(0x8A90A2)}};

void BeginTimedFrame(frame_times *Times, r64 LastRenderSeconds) {
    Times->Seconds[Times->Frame++ % GRAPHED_FRAMES][Phase_Render] = (r32)LastRenderSeconds;
    memset(Times->Seconds[Times->Frame % GRAPHED_FRAMES], 0, sizeof(Times->Seconds[0]));
    Times->Phase = Phase_Input;
    Times->PhaseStart = Platform()->Seconds();
}

frame_phase EnterPhase(frame_times *Times, frame_phase Phase) {
    frame_phase Left = Times->Phase;
    r64 Now = Platform()->Seconds();
    Times->Seconds[Times->Frame % GRAPHED_FRAMES][Left] += (r32)(Now - Times->PhaseStart);
    Times->Phase = Phase;
    Times->PhaseStart = Now;
    return Left;
}

// Leaves out the first frame, which was not timed, and the present one, which is not over.
static u32 CountFinishedFrames(const frame_times *Times) {
    return Minimum(Maximum(Times->Frame, 1), GRAPHED_FRAMES) - 1;
}

static const r32 *FinishedFrame(const frame_times *Times, u32 Age) {
    return Times->Seconds[(Times->Frame - 1 - Age) % GRAPHED_FRAMES];
}

static r32 SumPhases(const r32 *Seconds) {
    r32 Sum = 0;
    for (frame_phase Phase = 0; Phase < Phase_Count; Phase++)
        Sum += Seconds[Phase];
    return Sum;
}

// A power of two milliseconds that nine frames in ten stay under, so one slow frame cannot flatten the rest.
static r32 ChooseGraphTop(const frame_times *Times) {
    for (r32 Top = 0.00025F;; Top *= 2) {
        u32 Above = 0;
        for (u32 Age = 0; Age < CountFinishedFrames(Times); Age++)
            Above += SumPhases(FinishedFrame(Times, Age)) > Top ? 1 : 0;
        if (Above * 10 <= CountFinishedFrames(Times))
            return Top;
    }
}

static void PaintFrameBars(ui *UI, const frame_times *Times, rect Area, r32 Top) {
    r32 Width = ceilf(Area.W / GRAPHED_FRAMES);
    for (u32 Age = 0; Age < CountFinishedFrames(Times) && (r32)(Age + 1) * Width <= Area.W; Age++) {
        r32 X = Area.X + Area.W - (r32)(Age + 1) * Width, Sum = 0, Bottom = Area.Y + Area.H;
        for (frame_phase Phase = 0; Phase < Phase_Count; Phase++) {
            Sum += FinishedFrame(Times, Age)[Phase];
            r32 Y = Area.Y + RoundToPixel(Area.H * Maximum(1 - Sum / Top, 0));
            PaintRect(UI->Painter, (rect){X, Y, Width, Bottom - Y}, Phases[Phase].Color);
            Bottom = Y;
        }
    }
}

static void PaintPhaseLegend(ui *UI, const frame_times *Times, frame_phase Phase, rect Area, font Font) {
    r32 Sum = 0, Side = Scaled(UI, 8);
    for (u32 Age = 0; Age < CountFinishedFrames(Times); Age++)
        Sum += FinishedFrame(Times, Age)[Phase];
    char Text[32];
    snprintf(Text, sizeof(Text), "%s %.2f", Phases[Phase].Name,
             (r64)Sum * 1000 / Maximum(CountFinishedFrames(Times), 1));
    PaintRounded(UI->Painter, RectAround((v2){Area.X + Side / 2, RectCenter(Area).Y}, (v2){Side, Side}),
                 Side / 4, 0, Phases[Phase].Color);
    PaintTextIn(UI->Painter, Font, (rect){Area.X + 1.5F * Side, Area.Y, Area.W - 1.5F * Side, Area.H},
                Align_Left, TextOf(Text), UI->Theme->DimText);
}

void PaintFrameGraph(ui *UI, const frame_times *Times, const ui_element *Element) {
    font Font = {(u16)Scaled(UI, Measure_SmallFont), false};
    r32 Line = Scaled(UI, LEGEND_LINE), Gap = Scaled(UI, Measure_Gap), Top = ChooseGraphTop(Times);
    rect Plot = Element->Rect;
    Plot.H -= 2 * Line + Gap;
    SetClip(UI->Painter, IntersectRects(Element->Rect, Element->Clip));
    PaintRounded(UI->Painter, Plot, Scaled(UI, Measure_Radius), 0, UI->Theme->Field);
    rect Inner = InsetRect(Plot, Gap, 0);
    PaintFrameBars(UI, Times, (rect){Inner.X, Plot.Y + Line, Inner.W, Plot.H - Line - Gap}, Top);
    char Text[48];
    snprintf(Text, sizeof(Text), "0 to %g ms, and the means below", (r64)(Top * 1000));
    PaintTextIn(UI->Painter, Font, (rect){Inner.X, Plot.Y, Inner.W, Line}, Align_Left, TextOf(Text),
                UI->Theme->DimText);
    for (frame_phase Phase = 0; Phase < Phase_Count; Phase++) {
        u32 Column = Phase % LEGEND_COLUMNS, Row = Phase / LEGEND_COLUMNS;
        r32 Width = floorf(Plot.W / LEGEND_COLUMNS);
        rect Area = {Plot.X + (r32)Column * Width, Plot.Y + Plot.H + Gap + (r32)Row * Line, Width, Line};
        PaintPhaseLegend(UI, Times, Phase, Area, Font);
    }
}
