// The part of the Rule panel in which a rule's tiles are chosen on the sheet.
#include "editor/rules/rules.h"
#include "tiles/rule_program.h"
#include "ui/input/canvases.h"
#include "ui/paint/paint.h"

#define CHOICE_SIZE 32
#define TALLEST_RULE_SHEET 200
#define LOWEST_RULE_SHEET 40
#define MOST_CHOICES_AT_ONCE 256

static const rule_choice *ChoicesOf(const shown_rules *Shown, u32 Rule, u32 *Count) {
    const level *Data = Shown->Tileset->Data;
    *Count = FindRule(Data, Rule)->Choices.Count;
    return ListIn(Data, rule_choice, FindRule(Data, Rule)->Choices);
}

static void SpliceChoices(const shown_rules *Shown, u32 Rule, u32 Index, u32 Removed, text Inserted) {
    level_writer *Writer = BeginTilesetStep(Shown->Board, Shown->Tileset, "Change a rule's tiles");
    table_id Table = ArtTable(Writer->Level->Schema, Art_Rules);
    const member *Member = FindMember(LayoutOf(Writer->Level, Table), Literal("Choices"));
    KeepStepIf(Shown->Board, SpliceList(Writer, Table, Rule, Member, Index, Removed, Inserted));
    Shown->Gui->NeedsPass = true;
}

// The index of the choice that is this tile alone, or the number of choices.
static u32 FindSingleChoice(const shown_rules *Shown, u32 Rule, u32 Tile) {
    u32 Count, Index = 0;
    const rule_choice *Choices = ChoicesOf(Shown, Rule, &Count);
    while (Index < Count &&
           !(Choices[Index].Tiles.Count == 1 &&
             TABULA_TILE_NUMBER(*ListIn(Shown->Tileset->Data, tabula_tile, Choices[Index].Tiles)) == Tile))
        Index++;
    return Index;
}

// A block of the sheet replaces the choices. With Ctrl or Shift it is added, or a tile that is there is
// removed.
static void TakeSelectedTiles(rule_panel *Panel, const shown_rules *Shown, u32 Rule, cell_range Places) {
    gui *Gui = Shown->Gui;
    b32 Adds = (Gui->UI.Modifiers & (Modifier_Ctrl | Modifier_Shift)) != 0;
    s32 Width = Places.Max.X - Places.Min.X + 1, Height = Places.Max.Y - Places.Min.Y + 1;
    u32 Count, Same = FindSingleChoice(Shown, Rule, TileAtPlace(&Panel->Sheet, Places.Min));
    ChoicesOf(Shown, Rule, &Count);
    if (Panel->TakesStamps ? Maximum(Width, Height) > MAX_STAMP_SIZE
                           : CountCells(Places) > MOST_CHOICES_AT_ONCE) {
        ShowWarning(Gui, "That is too many tiles. Take up to %d, or a stamp of %d × %d.",
                    MOST_CHOICES_AT_ONCE, MAX_STAMP_SIZE, MAX_STAMP_SIZE);
        return;
    }
    buffer Text = {0};
    if (Panel->TakesStamps)
        AppendFormat(&Text, "{ Width: %d Tiles:", Width);
    for (s32 Index = 0; Index < Width * Height; Index++) {
        u32 Tile =
            TileAtPlace(&Panel->Sheet, (cell){Places.Min.X + Index % Width, Places.Min.Y + Index / Width});
        if (Panel->TakesStamps || Tile)
            AppendFormat(&Text, Panel->TakesStamps ? " %u" : "{ Tiles: %u } ", Tile);
    }
    AppendText(&Text, TextOf(Panel->TakesStamps ? " }" : ""));
    if (Adds && Width * Height == 1 && Same < Count)
        SpliceChoices(Shown, Rule, Same, 1, Literal(""));
    else
        SpliceChoices(Shown, Rule, Adds ? Count : 0, Adds ? 0 : Count, BufferText(&Text));
    FreeBuffer(&Text);
}

// Flips is 0, or one of the flips along X and Y.
static void AppendFlippedChoice(buffer *Out, const level *Data, rule_choice Choice, tabula_tile Flips) {
    u32 Width = Clamp(Choice.Width, 1, MAX_STAMP_SIZE), Height = (Choice.Tiles.Count + Width - 1) / Width;
    AppendFormat(Out, "{ Width: %u %s", Width, Height ? "Tiles:" : "");
    for (u32 Index = 0; Index < Width * Height; Index++) {
        u32 X = Flips & TABULA_TILE_FLIP_X ? Width - 1 - Index % Width : Index % Width;
        u32 Y = Flips & TABULA_TILE_FLIP_Y ? Height - 1 - Index / Width : Index / Width;
        tabula_tile Tile =
            Y * Width + X < Choice.Tiles.Count ? ListIn(Data, tabula_tile, Choice.Tiles)[Y * Width + X] : 0;
        AppendByte(Out, ' ');
        AppendTile(Out, TABULA_TILE_NUMBER(Tile) ? Tile ^ Flips : 0);
    }
    AppendText(Out, Literal(" }"));
}

static const struct {
    const char *Label, *Word;
    ui_symbol Symbol;
    u32 Removed;
    b32 Inserts;
    tabula_tile Flips;
} ChoiceActions[] = {{"Remove", "remove", Symbol_Delete, 1, false, 0},
                     {"Make More Likely", "repeat", Symbol_Duplicate, 0, true, 0},
                     {"Flip Horizontally", "flip-x", Symbol_FlipHorizontally, 1, true, TABULA_TILE_FLIP_X},
                     {"Flip Vertically", "flip-y", Symbol_FlipVertically, 1, true, TABULA_TILE_FLIP_Y}};

void ChangeRuleChoice(const shown_rules *Shown, u32 Rule, text Argument) {
    text Word = TakeWord(&Argument);
    u32 Count;
    s32 Index;
    const rule_choice *Choices = ChoicesOf(Shown, Rule, &Count);
    if (!ParseIntegerBetween(TrimSpace(Argument), 0, (s32)Count - 1, &Index))
        return;
    for (u32 Action = 0; Action < ArrayCount(ChoiceActions); Action++) {
        if (!TextsMatch(Word, TextOf(ChoiceActions[Action].Word)))
            continue;
        buffer Text = {0};
        if (ChoiceActions[Action].Inserts)
            AppendFlippedChoice(&Text, Shown->Tileset->Data, Choices[Index], ChoiceActions[Action].Flips);
        SpliceChoices(Shown, Rule, (u32)Index, ChoiceActions[Action].Removed, BufferText(&Text));
        FreeBuffer(&Text);
    }
}

static void DeclareRuleChoice(gui *Gui, u32 Index) {
    const char *Remove = ScratchFormat(Gui, "Rule Choice: remove %u", Index);
    ui_settings Settings = {ScratchFormat(Gui, "Choice %u", Index + 1), Remove, .Width = CHOICE_SIZE};
    ui_look Look = {.Height = CHOICE_SIZE,
                    .Icon = IconOfRuleCanvas(RuleCanvas_Choice, Index),
                    .LeavesWheel = true,
                    .Tooltip = "Click to remove it. Right-click for more."};
    if (AddMouseCanvas(&Gui->UI, Settings, Look).Kind == Canvas_Click)
        QueueCommand(&Gui->UI, Remove);
    if (!OpensContextMenu(Gui))
        return;
    for (u32 Action = 0; Action < ArrayCount(ChoiceActions); Action++)
        AddContextAction(Gui, ChoiceActions[Action].Label, ChoiceActions[Action].Symbol,
                         ScratchFormat(Gui, "Rule Choice: %s %u", ChoiceActions[Action].Word, Index));
}

static void DeclareRuleChoices(const shown_rules *Shown, u32 Rule) {
    ui *UI = &Shown->Gui->UI;
    u32 Count, InRow = (u32)Maximum((InnerWidthOfPanel(UI) - 8) / (CHOICE_SIZE + Measure_Gap), 1);
    ChoicesOf(Shown, Rule, &Count);
    if (!Count)
        AddLabel(UI, "Click a tile, or drag over several.", Style_Quiet);
    for (u32 First = 0; First < Minimum(Count, MOST_CHOICES_AT_ONCE); First += InRow) {
        PushUIElement(UI, UI_Row, (ui_settings){0});
        for (u32 Index = First; Index < Minimum(First + InRow, Count); Index++)
            DeclareRuleChoice(Shown->Gui, Index);
        PopUIElement(UI);
    }
}

// A rule that has just been chosen brings its first tile into view, and says whether tiles make stamps.
static void RevealRuleTiles(rule_panel *Panel, const shown_rules *Shown, u32 Rule) {
    u32 Count;
    const rule_choice *Choices = ChoicesOf(Shown, Rule, &Count);
    ShowInSheetView(&Panel->Sheet, Shown->Skin);
    Panel->TakesStamps = Count && Choices[0].Tiles.Count > 1;
    if (Count && Choices[0].Tiles.Count)
        SelectSheetTile(&Panel->Sheet,
                        TABULA_TILE_NUMBER(*ListIn(Shown->Tileset->Data, tabula_tile, Choices[0].Tiles)));
    ClearKeys(&Panel->Sheet.Selected);
}

void DeclareRuleTiles(rule_panel *Panel, const shown_rules *Shown, u32 Rule) {
    gui *Gui = Shown->Gui;
    if (Rule != Panel->LastRule)
        RevealRuleTiles(Panel, Shown, Rule);
    PushRow(&Gui->UI);
    AddUIElement(
        &Gui->UI, UI_CheckBox,
        (ui_settings){"As a stamp", .ValueLinkedToPtr = &Panel->TakesStamps,
                      .Help = "The tiles that you drag over are put down together.\nOtherwise one of them is "
                              "chosen at random.\nHold Ctrl to add to the choices."});
    AddSheetZoomButtons(Gui, &Panel->Sheet);
    PopUIElement(&Gui->UI);
    cell_range Places;
    r32 Height = HeightForSheet(&Panel->Sheet, InnerWidthOfPanel(&Gui->UI), TALLEST_RULE_SHEET);
    b32 Fills = IsWindowLow(&Gui->UI);
    sheet_input Input = AddSheetView(Gui, &Panel->Sheet, "Rule Sheet", Shown->Skin,
                                     (ui_look){.Height = Fills ? LOWEST_RULE_SHEET : Height, .Fills = Fills});
    if (Input.HasSelected && FindSelectedPlaces(&Panel->Sheet, &Places))
        TakeSelectedTiles(Panel, Shown, Rule, Places);
    if (Input.HasSelected)
        ClearKeys(&Panel->Sheet.Selected);
    DeclareRuleChoices(Shown, Rule);
}

static void PaintUsedTiles(rule_panel *Panel, const shown_rules *Shown, const rule_choice *Choices,
                           u32 Count) {
    const ui *UI = &Shown->Gui->UI;
    for (u32 Index = 0; Index < Minimum(Count, MOST_CHOICES_AT_ONCE); Index++) {
        const tabula_tile *Tiles = ListIn(Shown->Tileset->Data, tabula_tile, Choices[Index].Tiles);
        for (u32 At = 0; At < Minimum(Choices[Index].Tiles.Count, MAX_STAMP_SIZE * MAX_STAMP_SIZE); At++) {
            cell Place;
            if (!FindPlaceOfTile(&Panel->Sheet, TABULA_TILE_NUMBER(Tiles[At]), &Place))
                continue;
            rect Rect = PlacesOnScreen(&Panel->Sheet, (cell_range){Place, Place});
            PaintRounded(UI->Painter, Rect, 0, Scaled(UI, 3), (color){0, 0, 0, 0x90});
            PaintRounded(UI->Painter, Rect, 0, Scaled(UI, 2), UI->Theme->Accent);
        }
    }
}

void PaintRuleTiles(rule_panel *Panel, const shown_rules *Shown, const ui_element *Canvas) {
    ui *UI = &Shown->Gui->UI;
    u32 Count;
    const rule_choice *Choices = ChoicesOf(Shown, ChosenIn(Shown, Art_Rules), &Count);
    if (PaintSheetView(Shown->Gui, &Panel->Sheet, Shown->Skin, Canvas))
        PaintUsedTiles(Panel, Shown, Choices, Count);
    if (Canvas->Icon >> 32 != RuleCanvas_Choice || (u32)Canvas->Icon >= Count)
        return;
    PaintRuleChoice(Shown, Choices[(u32)Canvas->Icon], Canvas->Rect);
    if (UI->Hot.Key == Canvas->Key || UI->Focus == Canvas->Key) {
        PaintRect(UI->Painter, Canvas->Rect, WithAlpha(UI->Theme->Panel, 0.6F));
        PaintSymbol(UI, RectCenter(Canvas->Rect), Symbol_Cross, UI->Theme->Text);
    }
}
