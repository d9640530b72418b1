// The UI's colours and sizes. Sizes are in unscaled pixels, on a grid of 4.
#pragma once

#include "draw/painter.h"

typedef struct {
    color Board, Grid;
    color Panel, Title, Border, Shadow;
    color Field, Button;
    color Text, DimText;
    color Accent, OnAccent, AccentText;
    color Good, Bad;
} theme;

internal const theme *DarkTheme(void);
internal const theme *LightTheme(void);

enum {
    Measure_Gap = 4,
    Measure_Padding = 12,
    Measure_Indent = 8,
    Measure_Margin = 12,
    Measure_Line = 20,
    Measure_SmallLine = 10,
    Measure_Control = 24,
    Measure_Button = 28,
    Measure_LongListLine = 28,
    Measure_Card = 120,
    Measure_Graph = 116,
    Measure_Title = 28,
    Measure_TopBar = 40,
    Measure_BottomBar = 28,
    Measure_LabelColumn = 96,
    Measure_PanelWidth = 280,
    Measure_NarrowPanelWidth = 228,
    Measure_NarrowWindow = 1000,
    Measure_MinPanelWidth = 160,
    Measure_MinPanelHeight = 80,
    Measure_MainPanelHeight = 320,
    Measure_MinBoard = 160,
    Measure_Grip = 12,
    Measure_Radius = 4,
    Measure_PanelRadius = 8,
    Measure_Font = 13,
    Measure_SmallFont = 10,
};
