#include "editor/world/level_marks.h"

#include "ui/layout.h"

#define NARROWEST_TITLE 72 // Unscaled pixels.

color GroundOfLevels(const theme *Theme) {
    return MixColors(Theme->Board, Theme->Panel, 0.3F);
}

r32 PaintTag(ui *UI, v2 Corner, const char *Text, color Back, color Front) {
    font Font = {SmallUIFont(UI).Size, true};
    r32 Height = Scaled(UI, TAG_HEIGHT),
        Width = MeasureText(UI->Painter, Font, TextOf(Text)) + Scaled(UI, 10);
    rect Rect = SnapToPixels((rect){Corner.X, Corner.Y, Maximum(Width, Height), Height});
    PaintRounded(UI->Painter, Rect, Scaled(UI, Measure_Radius), 0, Back);
    PaintTextIn(UI->Painter, Font, Rect, Align_Center, TextOf(Text), Front);
    return Rect.X + Rect.W + Scaled(UI, 3);
}

const char *FirstFindingOf(world_views *Views, const world_entry *Entry) {
    const world_findings *Findings = FindingsOfWorld(&Views->Board->Links);
    ForEach(const world_finding, Found, &Findings->List)
        if (Found->Level == Entry->ID)
            return Found->Finding.Message;
    return NULL;
}

void PaintLevelTags(world_views *Views, const world_entry *Entry, v2 Corner) {
    ui *UI = &Views->Gui->UI;
    const theme *Theme = UI->Theme;
    const document *Document = FindDocument(Views->Board->Documents, TextOf(Entry->Path));
    if (Entry->Index == ViewedWorld(Views)->Start)
        Corner.X = PaintTag(UI, Corner, "Start", Theme->Good, Theme->Panel);
    if (Entry->IsSide)
        Corner.X = PaintTag(UI, Corner, "Side", Theme->Title, Theme->DimText);
    if (Document && Document == OpenDocument(Views->Board))
        Corner.X = PaintTag(UI, Corner, "Open", Theme->Accent, Theme->OnAccent);
    if (Document && IsUnsaved(Document))
        Corner.X = PaintTag(UI, Corner, "Unsaved", Theme->Title, Theme->AccentText);
    if (FirstFindingOf(Views, Entry))
        PaintTag(UI, Corner, "!", Theme->Bad, Theme->Panel);
}

v2 PaintLevelTitle(ui *UI, rect Within, const char *Title, b32 IsLit) {
    r32 Inset = Scaled(UI, 4), Padding = Scaled(UI, 6), Height = Scaled(UI, TAG_HEIGHT);
    font Font = {(u16)Scaled(UI, Measure_SmallFont + 1), true};
    if (Within.W < Scaled(UI, NARROWEST_TITLE) || Within.H < 2 * Height)
        return (v2){0};
    r32 Width = MeasureText(UI->Painter, Font, TextOf(Title)) + 2 * Padding + 1;
    rect Rect = SnapToPixels(
        (rect){Within.X + Inset, Within.Y + Inset, Minimum(Width, Within.W - 2 * Inset), Height});
    PaintRounded(UI->Painter, Rect, Scaled(UI, Measure_Radius), 0,
                 IsLit ? UI->Theme->Accent : WithAlpha(UI->Theme->Panel, 0.88F));
    PaintTextIn(UI->Painter, Font, InsetRect(Rect, Padding, 0), Align_Left, TextOf(Title),
                IsLit ? UI->Theme->OnAccent : UI->Theme->Text);
    return (v2){Rect.X + Rect.W, Rect.Y + Rect.H};
}

void PaintEmptyView(ui *UI, const char *Message) {
    rect Area = InsetRect(FreeArea(UI), Scaled(UI, 24), 0);
    r32 Line = Scaled(UI, Measure_Line);
    rect Row = {Area.X, RoundToPixel(Area.Y + Area.H / 2 - 2 * Line), Area.W, Line};
    for (text Rest = TextOf(Message); Rest.Size && Area.W > Line; Row.Y += Line)
        PaintTextIn(UI->Painter, UIFont(UI), Row, Align_Center,
                    TakeWrappedLine(UI->Painter, UIFont(UI), &Rest, Area.W), UI->Theme->DimText);
}

void PaintFrame(ui *UI, rect Rect, r32 Width, color Color) {
    rect Between = InsetRect(Rect, 0, Width);
    PaintRect(UI->Painter, (rect){Rect.X, Rect.Y, Rect.W, Width}, Color);
    PaintRect(UI->Painter, (rect){Rect.X, Rect.Y + Rect.H - Width, Rect.W, Width}, Color);
    PaintRect(UI->Painter, (rect){Rect.X, Between.Y, Width, Between.H}, Color);
    PaintRect(UI->Painter, (rect){Rect.X + Rect.W - Width, Between.Y, Width, Between.H}, Color);
}
