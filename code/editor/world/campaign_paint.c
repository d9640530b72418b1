#include "editor/world/campaign.h"
#include "editor/world/level_marks.h"
#include "ui/paint/paint.h"

#define LARGEST_CARD_CELL 32 // Unscaled pixels.

static void PaintCardVerdict(world_views *Views, const world_entry *Entry, rect Line) {
    ui *UI = &Views->Gui->UI;
    puzzle_verdict Verdict = VerdictOf(&Views->Verdicts, Entry);
    color Color = ColorOfVerdict(UI->Theme, Verdict);
    ui_symbol Symbol = IsSolvable(Verdict)                   ? Symbol_Check
                       : !Verdict.Kind                       ? Symbol_More
                       : Verdict.Kind == Verdict_NoObjective ? Symbol_Info
                       : IsFaulty(Verdict)                   ? Symbol_Error
                                                             : Symbol_Warning;
    PaintSymbol(UI, (v2){Line.X + Scaled(UI, 7), Line.Y + Line.H / 2}, Symbol, Color);
    r32 Indent = Scaled(UI, 20);
    PaintTextIn(UI->Painter, UIFont(UI), (rect){Line.X + Indent, Line.Y, Line.W - Indent, Line.H}, Align_Left,
                TextOf(DescribeLevelVerdict(&Views->Verdicts, Verdict)), Color);
}

// Beside a title goes the file's name. A level without one may have a title among its own settings.
static void PaintCardTitle(world_views *Views, const world_entry *Entry, rect Line) {
    ui *UI = &Views->Gui->UI;
    font Bold = {UIFont(UI).Size, true};
    text Title = TextOf(Entry->Title), Aside = TextOf(Entry->Name);
    if (TextsMatch(Title, Aside))
        Aside = BufferText(&RequestThumbnail(&Views->Files->Thumbnails, Entry->Path)->Title);
    PaintTextIn(UI->Painter, Bold, Line, Align_Left, Title, UI->Theme->Text);
    r32 Used = MeasureText(UI->Painter, Bold, Title) + Scaled(UI, 8);
    if (Line.W - Used > Scaled(UI, 40) && !TextsMatch(Title, Aside))
        PaintTextIn(UI->Painter, UIFont(UI), (rect){Line.X + Used, Line.Y, Line.W - Used, Line.H},
                    Align_Right, Aside, UI->Theme->DimText);
}

static void PaintCard(world_views *Views, const campaign_layout *Layout, const world_entry *Entry,
                      rect Card) {
    ui *UI = &Views->Gui->UI;
    r32 Radius = Scaled(UI, Measure_PanelRadius), Inset = Scaled(UI, 4), Line = Scaled(UI, Measure_Line);
    rect Clip = UI->Painter->Clip;
    rect Picture = {Card.X + Inset, Card.Y + Inset, Card.W - 2 * Inset, Card.H - Layout->Footer - Inset};
    PaintShadowedBox(UI, Card, Radius, UI->Theme->Panel);
    PaintRounded(UI->Painter, Picture, Radius - Inset + 1, 0, GroundOfLevels(UI->Theme));
    SetClip(UI->Painter, IntersectRects(Clip, InsetRect(Picture, 1, 1)));
    PaintThumbnailIn(&Views->Files->Thumbnails, Entry->Path, InsetRect(Picture, Inset, Inset),
                     Scaled(UI, LARGEST_CARD_CELL));
    SetClip(UI->Painter, Clip);
    v2 Corner = {Picture.X + Inset, Picture.Y + Inset};
    Corner.X = PaintTag(UI, Corner, ScratchFormat(Views->Gui, "%u", Entry->Index + 1), UI->Theme->Title,
                        UI->Theme->Text);
    PaintLevelTags(Views, Entry, Corner);
    rect Text = {Card.X + 2 * Inset, Picture.Y + Picture.H + Scaled(UI, 5), Card.W - 4 * Inset, Line};
    PaintCardTitle(Views, Entry, Text);
    Text.Y += Scaled(UI, 18);
    if (ShowsVerdicts(Views))
        PaintCardVerdict(Views, Entry, Text);
}

static void PaintDraggedCards(world_views *Views, const campaign_layout *Layout) {
    ui *UI = &Views->Gui->UI;
    const world_entry *Grabbed = FindWorldLevel(ViewedWorld(Views), Views->Drag.Grabbed);
    if (!Grabbed)
        return;
    SetClip(UI->Painter, UI->WorkArea);
    r32 Radius = Scaled(UI, Measure_PanelRadius);
    rect Card = SnapToPixels(
        (rect){UI->Mouse.X + Layout->Gap, UI->Mouse.Y + Layout->Gap, Layout->Card.X, Layout->Card.Y});
    for (u32 Below = Minimum(Views->Selected.Count, 3); Below > 1; Below--) {
        r32 Shift = Scaled(UI, 5) * (r32)(Below - 1);
        PaintShadowedBox(UI, (rect){Card.X + Shift, Card.Y + Shift, Card.W, Card.H}, Radius,
                         UI->Theme->Button);
    }
    PaintCard(Views, Layout, Grabbed, Card);
    PaintRounded(UI->Painter, Card, Radius, Scaled(UI, 1), UI->Theme->DimText);
    SetClip(UI->Painter, Layout->Grid);
    rect Mark;
    FindCardDrop(Layout, UI->Mouse, &Mark);
    PaintRounded(UI->Painter, Mark, Mark.W, 0, UI->Theme->Accent);
}

void PaintCampaign(world_views *Views) {
    ui *UI = &Views->Gui->UI;
    campaign_layout Layout = LayOutCampaign(Views);
    b32 IsMoving = IsDragging(Views, ViewDrag_Levels);
    const world_entry *Hot =
        IsMouseOnBoard(Views->Board) && !IsMoving ? FindCardAt(Views, &Layout, UI->Mouse) : NULL;
    r32 Radius = Scaled(UI, Measure_PanelRadius);
    if (!IsRectEmpty(Layout.Plot))
        PaintDifficulty(Views, &Layout);
    SetClip(UI->Painter, Layout.Grid);
    if (!Layout.Count)
        PaintEmptyView(UI, "This folder has no saved levels yet.");
    for (u32 Index = Layout.First; Index < Layout.End; Index++) {
        const world_entry *Entry = &ViewedWorld(Views)->Levels.Items[Index];
        rect Card = RectOfCard(&Layout, Index);
        b32 IsSelected = IsLevelSelected(Views, Entry);
        PaintCard(Views, &Layout, Entry, Card);
        if (IsSelected && IsMoving)
            PaintRounded(UI->Painter, Card, Radius, 0, WithAlpha(UI->Theme->Board, 0.7F));
        else if (IsSelected)
            PaintRounded(UI->Painter, Card, Radius, Scaled(UI, 2), UI->Theme->Accent);
        else
            PaintRounded(UI->Painter, Card, Radius, Scaled(UI, 1),
                         Entry == Hot ? UI->Theme->DimText : UI->Theme->Border);
    }
    rect Thumb = RectOfScrollThumb(&Layout);
    b32 IsLit = Views->Drag.Kind == ViewDrag_Scrollbar || RectContains(Thumb, UI->Mouse);
    if (!IsRectEmpty(Thumb))
        PaintRounded(UI->Painter, InsetRect(Thumb, Scaled(UI, 4), 0), Thumb.W, 0,
                     WithAlpha(UI->Theme->DimText, IsLit ? 1 : 0.6F));
    if (IsMoving)
        PaintDraggedCards(Views, &Layout);
    else
        PaintDifficultyTip(Views, &Layout);
}
