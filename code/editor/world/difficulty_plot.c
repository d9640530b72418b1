// The difficulty curve: a bar for the moves of each level's shortest solution, and a line for the states that
// the solver looked at to find it. Those grow by factors, so their scale is logarithmic.
#include "editor/board/marks.h"
#include "editor/world/campaign.h"
#include "ui/paint/paint.h"

#define WIDEST_BAR 40 // Unscaled pixels, as are the next two.
#define NARROWEST_COLUMN 2
#define NUMBERS_APART 44

typedef struct {
    rect Bars;
    u32 Columns; // Where there are more levels, a column shows the hardest of several.
    u32 MostMoves, StateDigits;
} plot_scale;

// The least of 1, 2, 3, 4, 5, 6, 8, 10, 20… that is no smaller.
static u32 RoundUpForAxis(u32 Number) {
    u32 Unit = 1;
    while (Unit < 100000000 && Unit * 10 < Number)
        Unit *= 10;
    u32 Count = Maximum((Number + Unit - 1) / Unit, 1);
    return (Count == 7 || Count == 9 || Unit == 1 ? Count + Count % 2 : Count) * Unit;
}

static plot_scale ChoosePlotScale(const world_views *Views, const campaign_layout *Layout) {
    plot_scale Scale = {BarsOfPlot(Layout), .StateDigits = 2};
    r32 Room = Scale.Bars.W / Scaled(&Views->Gui->UI, NARROWEST_COLUMN);
    Scale.Columns = (u32)Clamp(Room, 1, (r32)Layout->Count);
    ForEach(const world_entry, Entry, &ViewedWorld(Views)->Levels) {
        puzzle_verdict Verdict = VerdictOf(&Views->Verdicts, Entry);
        Scale.MostMoves = Maximum(Scale.MostMoves, Verdict.Moves);
        while (pow(10, Scale.StateDigits) < Verdict.States)
            Scale.StateDigits += 2;
    }
    Scale.MostMoves = RoundUpForAxis(Scale.MostMoves);
    return Scale;
}

static void PaintPlotAxes(world_views *Views, const campaign_layout *Layout, const plot_scale *Scale) {
    static const char *const Powers[] = {"1",  "10",  "100",  "1k", "10k", "100k",
                                         "1M", "10M", "100M", "1G", "10G"};
    gui *Gui = Views->Gui;
    ui *UI = &Gui->UI;
    rect Bars = Scale->Bars;
    r32 Width = Scaled(UI, 40), Gap = Scaled(UI, 6), Line = Scaled(UI, Measure_Line);
    for (u32 Half = 0; Half <= 2; Half++) {
        r32 Y = RoundToPixel(Bars.Y + Bars.H * (1 - (r32)Half / 2));
        PaintRect(UI->Painter, (rect){Bars.X, Y, Bars.W, Scaled(UI, 1)},
                  WithAlpha(UI->Theme->Border, Half ? 0.5F : 1));
        PaintTextIn(UI->Painter, SmallUIFont(UI), (rect){Bars.X - Width - Gap, Y - Line / 2, Width, Line},
                    Align_Right, TextOf(ScratchFormat(Gui, "%u", Scale->MostMoves / 2 * Half)),
                    UI->Theme->Good);
        PaintTextIn(UI->Painter, SmallUIFont(UI), (rect){Bars.X + Bars.W + Gap, Y - Line / 2, Width, Line},
                    Align_Left, TextOf(Powers[(size_t)Scale->StateDigits / 2 * Half]), REFERENCE_COLOR);
    }
    r32 Slot = Bars.W / (r32)Layout->Count;
    u32 Step =
        Slot * 2 >= Scaled(UI, NUMBERS_APART) ? 1 : RoundUpForAxis((u32)(Scaled(UI, NUMBERS_APART) / Slot));
    for (u32 Number = Step; Number <= Layout->Count; Number += Step) {
        v2 Center = {Bars.X + ((r32)Number - 0.5F) * Slot, Bars.Y + Bars.H + Line / 2};
        PaintTextIn(UI->Painter, SmallUIFont(UI), RectAround(Center, (v2){Width, Line}), Align_Center,
                    TextOf(ScratchFormat(Gui, "%u", Number)), UI->Theme->DimText);
    }
}

static void PaintPlotHeading(ui *UI, const campaign_layout *Layout) {
    static const char *const Names[] = {"Moves", "States searched"};
    v2 At = {Layout->Plot.X + Layout->Gap, RoundToPixel(Layout->Plot.Y + 1.25F * Layout->Gap)};
    At.X = PaintText(UI->Painter, (font){UIFont(UI).Size, true}, At, Literal("Difficulty"), UI->Theme->Text);
    for (u32 Index = 0; Index < ArrayCount(Names); Index++) {
        At.X += Scaled(UI, 24);
        v2 Size = {Scaled(UI, Index ? 12 : 8), Scaled(UI, Index ? 2 : 8)};
        PaintRounded(UI->Painter, RectAround(At, Size), Scaled(UI, 2), 0,
                     Index ? REFERENCE_COLOR : UI->Theme->Good);
        At.X = PaintText(UI->Painter, UIFont(UI), (v2){At.X + Scaled(UI, 10), At.Y}, TextOf(Names[Index]),
                         UI->Theme->DimText);
    }
}

// Of several levels, one that has a fault counts first, and then the one with the most moves.
static puzzle_verdict VerdictOfColumn(const world_views *Views, const plot_scale *Scale, u32 Column,
                                      b32 *IsSelected) {
    const world_entries *Levels = &ViewedWorld(Views)->Levels;
    puzzle_verdict Worst = {0};
    *IsSelected = false;
    u64 End = (u64)(Column + 1) * Levels->Count / Scale->Columns;
    for (u64 Index = (u64)Column * Levels->Count / Scale->Columns; Index < End; Index++) {
        puzzle_verdict Each = VerdictOf(&Views->Verdicts, &Levels->Items[Index]);
        if (!IsFaulty(Worst) && (IsFaulty(Each) || !Worst.Kind || Each.Moves > Worst.Moves))
            Worst = Each;
        *IsSelected |= IsLevelSelected(Views, &Levels->Items[Index]);
    }
    return Worst;
}

// A level without a solution has a faint bar of the full height, so that it stands out among a thousand.
static void PaintPlotBar(ui *UI, const plot_scale *Scale, rect Slot, puzzle_verdict Verdict, b32 IsSelected) {
    r32 Width = Slot.W > Scaled(UI, 4) ? Minimum(Slot.W * 0.7F, Scaled(UI, WIDEST_BAR)) : Slot.W;
    b32 IsOpen = IsFaulty(Verdict) || Verdict.Kind == Verdict_GaveUp;
    r32 Height = IsOpen ? Slot.H : RoundToPixel(Slot.H * (r32)Verdict.Moves / (r32)Scale->MostMoves);
    Height = Maximum(Height, Scaled(UI, 2));
    rect Bar = SnapToPixels((rect){Slot.X + (Slot.W - Width) / 2, Slot.Y + Slot.H - Height, Width, Height});
    color Color = ColorOfVerdict(UI->Theme, Verdict);
    r32 Opacity = IsOpen ? 0.3F : Verdict.Kind == Verdict_Fewest ? 0.75F : 0.4F;
    PaintRect(UI->Painter, Bar, WithAlpha(Color, Opacity));
    if (IsSelected)
        PaintRounded(UI->Painter, Bar, 0, Scaled(UI, 2), UI->Theme->Accent);
    if (IsOpen && Width >= Scaled(UI, 16))
        PaintSymbol(UI, RectCenter(Bar), IsFaulty(Verdict) ? Symbol_Cross : Symbol_Warning, Color);
}

static void PaintPlotColumns(world_views *Views, const plot_scale *Scale, b32 IsLine) {
    ui *UI = &Views->Gui->UI;
    rect Bars = Scale->Bars;
    r32 Width = Bars.W / (r32)Scale->Columns, Dot = Scaled(UI, 6);
    v2 Last = {0};
    for (u32 Column = 0; Column < Scale->Columns; Column++) {
        b32 IsSelected;
        puzzle_verdict Verdict = VerdictOfColumn(Views, Scale, Column, &IsSelected);
        r32 Left = RoundToPixel(Bars.X + (r32)Column * Width),
            Right = RoundToPixel(Bars.X + (r32)(Column + 1) * Width);
        if (!IsLine)
            PaintPlotBar(UI, Scale, (rect){Left, Bars.Y, Right - Left, Bars.H}, Verdict, IsSelected);
        if (!IsLine || !Verdict.States || IsFaulty(Verdict))
            continue;
        v2 At = {(Left + Right) / 2,
                 Bars.Y + Bars.H * (1 - log10f((r32)Verdict.States) / (r32)Scale->StateDigits)};
        if (Last.X > 0)
            PaintLine(UI->Painter, Last, At, UI->Scale * (Width > Dot ? 2 : 1), REFERENCE_COLOR);
        if (Width > 2 * Dot || Last.X == 0)
            PaintRounded(UI->Painter, RectAround(At, (v2){Dot, Dot}), Dot, 0, REFERENCE_COLOR);
        Last = At;
    }
}

void PaintDifficulty(world_views *Views, const campaign_layout *Layout) {
    ui *UI = &Views->Gui->UI;
    plot_scale Scale = ChoosePlotScale(Views, Layout);
    r32 Radius = Scaled(UI, Measure_PanelRadius), Slot = Scale.Bars.W / (r32)Layout->Count;
    PaintShadowedBox(UI, Layout->Plot, Radius, UI->Theme->Panel);
    PaintRounded(UI->Painter, Layout->Plot, Radius, Scaled(UI, 1), UI->Theme->Border);
    SetClip(UI->Painter, Layout->Plot);
    PaintPlotHeading(UI, Layout);
    if (IsRectEmpty(Scale.Bars))
        return;
    if (Layout->End - Layout->First < Layout->Count) // The cards in view.
        PaintRect(UI->Painter,
                  SnapToPixels((rect){Scale.Bars.X + (r32)Layout->First * Slot, Scale.Bars.Y,
                                      (r32)(Layout->End - Layout->First) * Slot, Scale.Bars.H}),
                  WithAlpha(UI->Theme->Text, 0.08F));
    PaintPlotAxes(Views, Layout, &Scale);
    PaintPlotColumns(Views, &Scale, false);
    PaintPlotColumns(Views, &Scale, true);
}

void PaintDifficultyTip(world_views *Views, const campaign_layout *Layout) {
    gui *Gui = Views->Gui;
    rect Bars = BarsOfPlot(Layout);
    if (!IsMouseOnBoard(Views->Board) || !RectContains(Bars, Gui->UI.Mouse))
        return;
    const world_entry *Entry = FindBarAt(Views, Layout, Gui->UI.Mouse.X);
    puzzle_verdict Verdict = VerdictOf(&Views->Verdicts, Entry);
    Gui->Text.Size = 0;
    AppendFormat(&Gui->Text, "%u · %s\n%s", Entry->Index + 1, Entry->Title,
                 DescribeLevelVerdict(&Views->Verdicts, Verdict));
    if (Verdict.States) {
        AppendText(&Gui->Text, Literal(" · "));
        AppendGrouped(&Gui->Text, Verdict.States);
        AppendFormat(&Gui->Text, " state%s", Plural(Verdict.States));
    }
    PaintTooltip(&Gui->UI, (rect){Gui->UI.Mouse.X, Bars.Y, 0, Gui->UI.Size.Y}, BufferText(&Gui->Text));
}
