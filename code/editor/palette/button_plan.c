#include "editor/palette/button_plan.h"

#include "ui/paint/paint.h"

#define NARROWEST_BUTTON 58
#define LABELS_PER_OUTLIER 20 // One label in so many may be cut short, so that it does not widen all buttons.
#define HEADING_MARGIN 32     // For its arrow and its padding.

// A line that is too wide for its button is drawn in this font.
static r32 WidthOfButtonText(ui *UI, text Text) {
    return MeasureText(UI->Painter, TinyUIFont(UI), Text);
}

// Finds the space at which a label's longer line is shortest, and gives that line's width. Without a space,
// the result is the label's size.
static size_t FindEvenBreak(ui *UI, text Label, r32 *Width) {
    size_t Best = Label.Size;
    *Width = WidthOfButtonText(UI, Label);
    for (size_t At = 0; At < Label.Size; At++) {
        if (Label.Data[At] != ' ')
            continue;
        r32 Longer = fmaxf(WidthOfButtonText(UI, TextBefore(Label, At)),
                           WidthOfButtonText(UI, TextFrom(Label, At + 1)));
        if (Longer < *Width) {
            *Width = Longer;
            Best = At;
        }
    }
    return Best;
}

// A label that is too long for two lines loses its middle, as similar names tend to differ at their ends.
static const char *BreakButtonLabel(button_plan *Plan, ui *UI, const char *Words, r32 Room) {
    text Label = TextOf(Words), End = Label;
    r32 Width;
    size_t Break = FindEvenBreak(UI, Label, &Width);
    if (MeasureText(UI->Painter, SmallUIFont(UI), Label) <= Room || (Break == Label.Size && Width <= Room))
        return Words;
    if (Width <= Room)
        return PushFormat(&Plan->Labels, "%.*s\n%s", Spread(TextBefore(Label, Break)), Words + Break + 1);
    while (WidthOfButtonText(UI, End) > Room)
        TakeCharacter(&End);
    return PushFormat(&Plan->Labels, "%.*s\n%.*s", Spread(TextBetween(Words, End.Data)), Spread(End));
}

// Prefabs count only among matches, so that a long name for a new one does not rearrange all the types.
static r32 ChooseButtonWidth(const button_plan *Plan, ui *UI, b32 CountsPrefabs) {
    keyed_array Widths = {0};
    r32 Width;
    ForEach(const palette_button, Button, &Plan->Buttons) {
        FindEvenBreak(UI, TextOf(Button->Label), &Width);
        if (CountsPrefabs || !Button->Item->IsPrefab)
            PushItem(&Widths, (keyed_value){(u64)ceilf(Width), 0});
    }
    SortByKey(&Widths);
    u32 Fitting = Widths.Count - Widths.Count / LABELS_PER_OUTLIER;
    Width = Fitting ? (r32)Widths.Items[Fitting - 1].Key : 0;
    FreeItems(&Widths);
    return Maximum(Width, Scaled(UI, NARROWEST_BUTTON));
}

static void ListButtons(button_plan *Plan, const catalog *Catalog, const u32_array *Matches) {
    const palette_item *Items = Catalog->Items.Items;
    Plan->Buttons.Count = Plan->Sections.Count = 0;
    if (Matches) {
        ForEach(const u32, Match, Matches)
            PushItem(&Plan->Buttons, (palette_button){&Items[*Match], Items[*Match].Words});
        PushItem(&Plan->Sections, (button_section){.Count = Matches->Count});
        return;
    }
    ForEach(const palette_item, Item, &Catalog->Items)
        PushItem(&Plan->Buttons, (palette_button){Item, Item->WordsInGroup});
    ForEach(const item_group, Group, &Catalog->Groups)
        PushItem(&Plan->Sections, (button_section){Group->Title, Group->First, .Count = Group->Count});
}

void PlanButtons(button_plan *Plan, ui *UI, const catalog *Catalog, const u32_array *Matches, r32 Width) {
    ListButtons(Plan, Catalog, Matches);
    r32 Gap = Scaled(UI, Measure_Gap), Whole = Scaled(UI, Width) + Gap;
    Plan->Width = Width;
    Plan->Scale = UI->Scale;
    Plan->Columns = (u32)Maximum(Whole / (ChooseButtonWidth(Plan, UI, Matches != NULL) + Gap), 1);
    r32 Pitch = Maximum(floorf(Whole / (r32)Plan->Columns), 2 * Gap);
    ResetArena(&Plan->Labels);
    ForEach(palette_button, Button, &Plan->Buttons)
        Button->Label = BreakButtonLabel(Plan, UI, Button->Label, Pitch - Gap);
    ForEach(button_section, Section, &Plan->Sections) {
        r32 TitleWidth = WidthOfText(UI, TextOf(Section->Title)) + Scaled(UI, HEADING_MARGIN);
        Section->Span = Minimum(Maximum(Section->Count, (u32)ceilf(TitleWidth / Pitch)), Plan->Columns);
    }
}

void FreeButtonPlan(button_plan *Plan) {
    FreeItems(&Plan->Buttons);
    FreeItems(&Plan->Sections);
    FreeArena(&Plan->Labels);
}
