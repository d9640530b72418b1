#include "editor/world/campaign.h"

#include "ui/layout.h"

#define CARD_GAP 12 // Unscaled pixels, as are the rest. The plot and the scrollbar are measured in such gaps.
#define PICTURE_SHAPE 0.72F
#define DIFFICULTY_HEIGHT 152
#define CARD_SCROLL_ZONE 40
#define DRAG_SCROLL_SPEED 14 // A second, for each pixel that the mouse is inside the zone.

campaign_layout LayOutCampaign(const world_views *Views) {
    const ui *UI = &Views->Gui->UI;
    campaign_layout Layout = {ViewedWorld(Views)->Levels.Count, .Grid = FreeArea(UI)};
    r32 Gap = Layout.Gap = Scaled(UI, CARD_GAP);
    rect *Grid = &Layout.Grid;
    if (ShowsVerdicts(Views) && Layout.Count) {
        r32 Height = Minimum(Scaled(UI, DIFFICULTY_HEIGHT), floorf(Grid->H / 3));
        Grid->H -= Height + Gap;
        Layout.Plot = (rect){Grid->X + Gap, Grid->Y + Grid->H + floorf(Gap / 2), Grid->W - 2 * Gap, Height};
    }
    Layout.Columns = (u32)Maximum((Grid->W - Gap) / (Scaled(UI, Views->CardWidth) + Gap) + 0.3F, 1);
    Layout.Card.X = Maximum(floorf((Grid->W - Gap) / (r32)Layout.Columns) - Gap, Gap);
    Layout.Footer = Scaled(UI, ShowsVerdicts(Views) ? 48 : 32);
    Layout.Card.Y = floorf(Layout.Card.X * PICTURE_SHAPE) + Layout.Footer;
    r32 Step = Layout.Card.Y + Gap;
    u32 Rows = (Layout.Count + Layout.Columns - 1) / Layout.Columns;
    Layout.MaxScroll = Maximum((r32)Rows * Step + Gap - Grid->H, 0);
    Layout.Scroll = Clamp(Scaled(UI, Views->Scroll), 0, Layout.MaxScroll);
    Layout.First = Minimum((u32)(Layout.Scroll / Step) * Layout.Columns, Layout.Count);
    Layout.End =
        Minimum((u32)(Maximum(Layout.Scroll + Grid->H - Gap, 0) / Step + 1) * Layout.Columns, Layout.Count);
    return Layout;
}

rect RectOfCard(const campaign_layout *Layout, u32 Index) {
    u32 Row = Index / Layout->Columns, Column = Index % Layout->Columns;
    return (rect){Layout->Grid.X + Layout->Gap + (r32)Column * (Layout->Card.X + Layout->Gap),
                  Layout->Grid.Y + Layout->Gap + (r32)Row * (Layout->Card.Y + Layout->Gap) - Layout->Scroll,
                  Layout->Card.X, Layout->Card.Y};
}

rect RectOfScrollThumb(const campaign_layout *Layout) {
    rect Track = InsetRect(Layout->Grid, 0, Layout->Gap / 2);
    if (Layout->MaxScroll <= 0)
        return (rect){0};
    r32 Height = Maximum(Track.H * Layout->Grid.H / (Layout->Grid.H + Layout->MaxScroll), 3 * Layout->Gap);
    return (rect){Track.X + Track.W - Layout->Gap,
                  Track.Y + (Track.H - Height) * Layout->Scroll / Layout->MaxScroll, Layout->Gap, Height};
}

const world_entry *FindCardAt(const world_views *Views, const campaign_layout *Layout, v2 At) {
    for (u32 Index = Layout->First; RectContains(Layout->Grid, At) && Index < Layout->End; Index++)
        if (RectContains(RectOfCard(Layout, Index), At))
            return &ViewedWorld(Views)->Levels.Items[Index];
    return NULL;
}

u32 FindCardDrop(const campaign_layout *Layout, v2 At, rect *Mark) {
    v2 Step = {Layout->Card.X + Layout->Gap, Layout->Card.Y + Layout->Gap};
    r32 Down = Clamp(At.Y - Layout->Grid.Y, 0, Layout->Grid.H) + Layout->Scroll - Layout->Gap / 2;
    u32 Row = (u32)Maximum(Down / Step.Y, 0);
    u32 Column =
        (u32)Clamp((At.X - Layout->Grid.X - Layout->Gap / 2) / Step.X + 0.5F, 0, (r32)Layout->Columns);
    u32 Index = Minimum(Row * Layout->Columns + Column, Layout->Count);
    b32 IsAfter = Index && (Column == Layout->Columns || Index == Layout->Count);
    *Mark = RectOfCard(Layout, IsAfter ? Index - 1 : Index);
    Mark->X += (IsAfter ? Step.X : 0) - Layout->Gap * 2 / 3;
    Mark->W = Layout->Gap / 3;
    return Index;
}

rect BarsOfPlot(const campaign_layout *Layout) {
    rect Plot = Layout->Plot;
    r32 Gap = Layout->Gap;
    return SnapToPixels(
        (rect){Plot.X + 3.5F * Gap, Plot.Y + 3 * Gap, Plot.W - 7.5F * Gap, Plot.H - 4.75F * Gap});
}

const world_entry *FindBarAt(const world_views *Views, const campaign_layout *Layout, r32 X) {
    rect Bars = BarsOfPlot(Layout);
    if (IsRectEmpty(Bars) || !Layout->Count)
        return NULL;
    r32 Index = (X - Bars.X) / Bars.W * (r32)Layout->Count;
    return &ViewedWorld(Views)->Levels.Items[(u32)Clamp(Index, 0, (r32)Layout->Count - 1)];
}

void ScrollCampaign(world_views *Views, r32 Pixels) {
    campaign_layout Layout = LayOutCampaign(Views);
    Views->Scroll = Clamp(Layout.Scroll + Pixels, 0, Layout.MaxScroll) / Views->Gui->UI.Scale;
}

void FollowCampaign(world_views *Views) {
    ui *UI = &Views->Gui->UI;
    campaign_layout Layout = LayOutCampaign(Views);
    r32 Top = Layout.Grid.Y, Bottom = Top + Layout.Grid.H, Zone = Scaled(UI, CARD_SCROLL_ZONE);
    const world_entry *Current = CurrentEntry(Views);
    if (Views->WantsCurrentInView && Current) {
        rect Card = InsetRect(RectOfCard(&Layout, Current->Index), 0, -Layout.Gap);
        ScrollCampaign(Views, Minimum(Card.Y - Top, Maximum(Card.Y + Card.H - Bottom, 0)));
    }
    Views->WantsCurrentInView = false;
    r32 Inside = Minimum(UI->Mouse.Y - Top - Zone, 0) + Maximum(UI->Mouse.Y - Bottom + Zone, 0);
    if (IsDragging(Views, ViewDrag_Levels) && Inside != 0) {
        ScrollCampaign(Views,
                       Inside * DRAG_SCROLL_SPEED * (r32)Clamp(UI->Now - Views->Drag.ScrolledAt, 0, 0.05));
        RepaintAt(UI->Painter, UI->Now + 1.0 / 60);
    }
    Views->Drag.ScrolledAt = UI->Now;
}
