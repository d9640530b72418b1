// A long list has lines of one height, and only those in view are declared. Each says which line it is.
#include "ui/layout.h"

// It goes by its height in the last pass. If that turns out to have changed, another pass follows.
line_range PushLongList(ui *UI, u64 ID, u32 LineCount, u32 UsualLines, u32 WantedLine) {
    PushStyledElement(UI, UI_Row, (ui_settings){.ID = ID},
                      (ui_look){.Style = Style_LongList, .MaxLines = UsualLines, .Fills = true});
    ui_element *List = LastItem(&UI->Elements);
    ui_container *State = ContainerOf(UI, List->Key);
    List->Line = LineCount;
    r64 LineHeight = Scaled(UI, Measure_LongListLine) / UI->Scale, Top = State->Scroll / LineHeight;
    r64 VisibleLines = State->ViewHeight > 0 ? State->ViewHeight / LineHeight : UsualLines;
    if (WantedLine != NO_LINE)
        Top = Clamp(Top, (r64)WantedLine + 1 - VisibleLines, WantedLine);
    Top = Clamp(Top, 0, (r64)LineCount - VisibleLines);
    State->Scroll = (r32)(Top * LineHeight);
    // A line more at each end gives Tab somewhere to go.
    return (line_range){(u32)Maximum(Top - 1, 0), Minimum((u32)(Top + VisibleLines) + 2, LineCount)};
}

void PushLine(ui *UI, u64 ID, u32 Line, b32 IsSelected) {
    PushStyledElement(UI, UI_Row, (ui_settings){.ID = ID},
                      (ui_look){.Style = Style_Line, .IsSelected = IsSelected});
    LastItem(&UI->Elements)->Line = Line;
}
