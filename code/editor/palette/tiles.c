#include "editor/palette/tiles.h"

#define NARROWEST_TILE 58
#define TILE_LABEL_MARGIN 1 // On each side.
#define HEADING_MARGIN 32   // For its arrow and its padding.

static r32 WidthOfTileText(ui *UI, text Text) {
    return MeasureText(UI->Painter, SmallUIFont(UI), Text);
}

// Finds the space at which a label's longer line is shortest, and gives that line's width. Without a space,
// the result is the label's size.
static size_t FindEvenBreak(ui *UI, text Label, r32 *Width) {
    size_t Best = Label.Size;
    *Width = WidthOfTileText(UI, Label);
    for (size_t At = 0; At < Label.Size; At++) {
        if (Label.Data[At] != ' ')
            continue;
        r32 Longer =
            fmaxf(WidthOfTileText(UI, TextBefore(Label, At)), WidthOfTileText(UI, TextFrom(Label, At + 1)));
        if (Longer < *Width) {
            *Width = Longer;
            Best = At;
        }
    }
    return Best;
}

// A label that is too long for two lines loses its middle, as similar names tend to differ at their ends.
static const char *BreakTileLabel(tile_plan *Plan, ui *UI, const char *Words, r32 Room) {
    text Label = TextOf(Words), End = Label;
    if (WidthOfTileText(UI, Label) <= Room)
        return Words;
    r32 Width;
    size_t Break = FindEvenBreak(UI, Label, &Width);
    if (Width <= Room)
        return PushFormat(&Plan->Labels, "%.*s\n%s", Spread(TextBefore(Label, Break)), Words + Break + 1);
    while (WidthOfTileText(UI, End) > Room)
        TakeCharacter(&End);
    return PushFormat(&Plan->Labels, "%.*s\n%.*s", Spread(TextBetween(Words, End.Data)), Spread(End));
}

// The section gets the tiles from First on, whose labels are still on one line.
static void AddTileSection(tile_plan *Plan, ui *UI, const char *Title, u32 First) {
    r32 Gap = Scaled(UI, Measure_Gap), Margins = 2 * Scaled(UI, TILE_LABEL_MARGIN);
    r32 Whole = Scaled(UI, Plan->Width) + Gap, Widest = Scaled(UI, NARROWEST_TILE), Width;
    for (u32 Index = First; Index < Plan->Tiles.Count; Index++) {
        FindEvenBreak(UI, TextOf(Plan->Tiles.Items[Index].Label), &Width);
        Widest = Maximum(Widest, Width + Margins);
    }
    tile_section Section = {Title, First, Plan->Tiles.Count - First,
                            .Columns = (u32)Maximum(Whole / (Widest + Gap), 1)};
    r32 Pitch = floorf(Whole / (r32)Section.Columns);
    u32 TitleSpan = (u32)ceilf((WidthOfText(UI, TextOf(Title)) + Scaled(UI, HEADING_MARGIN)) / Pitch);
    Section.Span = Minimum(Maximum(Section.Count, TitleSpan), Section.Columns);
    for (u32 Index = First; Index < Plan->Tiles.Count; Index++)
        Plan->Tiles.Items[Index].Label =
            BreakTileLabel(Plan, UI, Plan->Tiles.Items[Index].Label, Pitch - Gap - Margins);
    PushItem(&Plan->Sections, Section);
}

void PlanTiles(tile_plan *Plan, ui *UI, const catalog *Catalog, const u32_array *Matches, r32 Width) {
    const palette_item *Items = Catalog->Items.Items;
    Plan->Tiles.Count = Plan->Sections.Count = 0;
    Plan->Width = Width;
    Plan->Scale = UI->Scale;
    ResetArena(&Plan->Labels);
    if (Matches) {
        ForEach(const u32, Match, Matches)
            PushItem(&Plan->Tiles, (palette_tile){&Items[*Match], Items[*Match].Words});
        AddTileSection(Plan, UI, NULL, 0);
        return;
    }
    ForEach(const item_group, Group, &Catalog->Groups) {
        for (u32 Index = Group->First; Index < Group->First + Group->Count; Index++)
            PushItem(&Plan->Tiles, (palette_tile){&Items[Index], Items[Index].WordsInGroup});
        AddTileSection(Plan, UI, Group->Title, Group->First);
    }
}

void FreeTilePlan(tile_plan *Plan) {
    FreeItems(&Plan->Tiles);
    FreeItems(&Plan->Sections);
    FreeArena(&Plan->Labels);
}
