// The assistant's dialog, in which the user lays one of the usual layouts over the sheet.
#include "editor/rules/rules.h"
#include "tiles/assistant.h"

#define ASSISTANT_WIDTH 640
#define TALLEST_ASSISTANT_SHEET 320
#define DIAGRAM_WIDTH 264
#define DIAGRAM_HEIGHT 98
#define MOST_LAYOUTS 16
#define MAX_LAYOUT_PLACES ArrayCount(((tile_layout *)NULL)->Shapes)

static const tile_layout *LayoutOfAssistant(const rule_assistant *Assistant) {
    u32 Count;
    const tile_layout *Layouts = ListSheetLayouts(&Count);
    return &Layouts[Minimum(Assistant->Layout, Count - 1)];
}

void OpenRuleAssistant(rule_assistant *Assistant, const shown_rules *Shown) {
    OpenDialog(Shown->Gui, Dialog_RuleAssistant, ASSISTANT_TITLE, Literal(""));
    AddAnswer(Shown->Gui, "Add Rules", "Add Assistant's Rules");
    AddAnswer(Shown->Gui, "Cancel", "");
    ShowInSheetView(&Assistant->Sheet, Shown->Skin);
    SetBuffer(&Assistant->Word, TextOf(CommonestWord(Shown)));
}

// Where a column and a row of the layout are on the sheet, if its top left is at First.
static cell PlaceInLayout(const rule_assistant *Assistant, cell First, u32 Column, u32 Row) {
    s32 Step = Assistant->IsSpaced ? 2 : 1;
    return (cell){First.X + Step * (s32)Column, First.Y + Step * (s32)Row};
}

static cell LastPlaceInLayout(const rule_assistant *Assistant, cell First) {
    const tile_layout *Layout = LayoutOfAssistant(Assistant);
    return PlaceInLayout(Assistant, First, Layout->Width - 1, Layout->Height - 1);
}

// Puts the layout's top left at a tile, or as near to it as leaves the layout on the sheet.
static void PlaceLayoutAt(rule_assistant *Assistant, u32 Tile) {
    const sheet_view *View = &Assistant->Sheet;
    s32 Columns = (s32)View->Layout.Columns, Rows = Columns ? (s32)View->Layout.Count / Columns : 0;
    cell Place = {0, 0}, Last = LastPlaceInLayout(Assistant, Place);
    if (!FindPlaceOfTile(View, Tile, &Place))
        Place = (cell){0, 0};
    Assistant->FirstTile = TileAtPlace(
        View, (cell){Clamp(Place.X, 0, Columns - 1 - Last.X), Clamp(Place.Y, 0, Rows - 1 - Last.Y)});
}

static b32 ListLaidTiles(const rule_assistant *Assistant, u32 *Tiles, problem *Problem) {
    const tile_layout *Layout = LayoutOfAssistant(Assistant);
    cell First, Last = LastPlaceInLayout(Assistant, (cell){0, 0});
    b32 Fits = FindPlaceOfTile(&Assistant->Sheet, Assistant->FirstTile, &First);
    for (u32 Index = 0; Fits && Index < Layout->Width * Layout->Height; Index++) {
        cell Place = PlaceInLayout(Assistant, First, Index % Layout->Width, Index / Layout->Width);
        Tiles[Index] = TileAtPlace(&Assistant->Sheet, Place);
        Fits = Tiles[Index] || Layout->Shapes[Index] == NO_SHAPE;
    }
    return Fits || Fail(Problem, "This layout is %d × %d tiles, and does not fit on the sheet.", Last.X + 1,
                        Last.Y + 1);
}

static void DeclareAssistantChoices(rule_assistant *Assistant, const shown_rules *Shown) {
    ui *UI = &Shown->Gui->UI;
    const char *Names[MOST_LAYOUTS], *Helps[MOST_LAYOUTS];
    u32 Count;
    const tile_layout *Layouts = ListSheetLayouts(&Count);
    Count = Minimum(Count, MOST_LAYOUTS);
    for (u32 Index = 0; Index < Count; Index++) {
        Names[Index] = Layouts[Index].Name;
        Helps[Index] = Layouts[Index].Help;
    }
    AddStyledElement(UI, UI_DropDown,
                     (ui_settings){"Layout", .ValueLinkedToPtr = &Assistant->Layout, .Options = Names,
                                   .OptionCount = Count},
                     (ui_look){.OptionHelp = Helps});
    value_words Words;
    ListValueWords(Shown, &Words);
    AddGroupWords(Shown, &Words);
    if (FindValueWord(Shown, &Words, BufferText(&Assistant->Word)) == Words.Count)
        AddValueWord(&Words, BufferString(&Assistant->Word), BufferString(&Assistant->Word));
    u32 Chosen = FindValueWord(Shown, &Words, BufferText(&Assistant->Word));
    ui_settings Value = {"Value", .ValueLinkedToPtr = &Chosen, .Options = Words.Labels,
                         .OptionCount = Words.Count, .Help = "The cells that get these tiles"};
    if (AddStyledElement(UI, UI_DropDown, Value, (ui_look){.Shown = "Tiles for"}))
        SetBuffer(&Assistant->Word, PushText(&Shown->Gui->Scratch, TextOf(Words.Words[Chosen])));
    AddUIElement(UI, UI_CheckBox,
                 (ui_settings){"Spaced", .ValueLinkedToPtr = &Assistant->IsSpaced,
                               .Help = "The sheet leaves a tile's room between these tiles"});
}

void DeclareRuleAssistant(rule_assistant *Assistant, const shown_rules *Shown) {
    gui *Gui = Shown->Gui;
    PushDialog(Gui, Dialog_RuleAssistant, ASSISTANT_WIDTH);
    PushRow(&Gui->UI);
    PushList(&Gui->UI, 1, 0);
    DeclareAssistantChoices(Assistant, Shown);
    AddLabel(&Gui->UI, LayoutOfAssistant(Assistant)->Help, Style_Quiet);
    PopUIElement(&Gui->UI);
    AddStyledElement(
        &Gui->UI, UI_Label, (ui_settings){.Width = DIAGRAM_WIDTH},
        (ui_look){Style_Canvas, .Height = DIAGRAM_HEIGHT, .Icon = IconOfRuleCanvas(RuleCanvas_Layout, 0)});
    PopUIElement(&Gui->UI);
    PushRow(&Gui->UI);
    AddLabel(&Gui->UI, "Click the top left of the tiles that lie as in the diagram.", Style_Quiet);
    AddSheetZoomButtons(Gui, &Assistant->Sheet);
    PopUIElement(&Gui->UI);
    Assistant->Sheet.Mode = Sheet_SelectsNone;
    r32 Height =
        HeightForSheet(&Assistant->Sheet, ASSISTANT_WIDTH - 2 * Measure_Padding, TALLEST_ASSISTANT_SHEET);
    sheet_input Input = AddSheetView(Gui, &Assistant->Sheet, "Assistant Sheet", Shown->Skin,
                                     (ui_look){.Height = Height, .Fills = true});
    if (Input.Kind == Canvas_Press)
        Assistant->FirstTileBefore = Assistant->FirstTile;
    PlaceLayoutAt(Assistant, Input.Kind == Canvas_Cancel ? Assistant->FirstTileBefore
                             : Input.Kind && Input.Tile  ? Input.Tile
                                                         : Assistant->FirstTile);
    problem Problem;
    if (!ListLaidTiles(Assistant, (u32[MAX_LAYOUT_PLACES]){0}, &Problem))
        AddLabel(&Gui->UI, ScratchFormat(Gui, "%s", Problem.Text), Style_Bad);
    PopDialog(Gui);
}

// Paints the parts of a tile that should be ground in one colour, and the rest in another.
static void PaintShapeOverTile(const ui *UI, shape_matching Matching, s32 Shape, rect Rect, color Ground,
                               color Rest) {
    static const u8 Bits[9] = {Joins_TopLeft, Joins_Top,        Joins_TopRight, Joins_Left,       0,
                               Joins_Right,   Joins_BottomLeft, Joins_Bottom,   Joins_BottomRight};
    r32 Rim = Matching == Matching_Corners ? 0.5F : 0.22F, Cuts[] = {0, Rim, 1 - Rim, 1};
    for (u32 Index = 0; Index < 9; Index++) {
        u32 Column = Index % 3, Row = Index / 3;
        v2 Min = {RoundToPixel(Rect.X + Rect.W * Cuts[Column]), RoundToPixel(Rect.Y + Rect.H * Cuts[Row])};
        v2 Max = {RoundToPixel(Rect.X + Rect.W * Cuts[Column + 1]),
                  RoundToPixel(Rect.Y + Rect.H * Cuts[Row + 1])};
        b32 IsGround = Shape != NO_SHAPE && (!Bits[Index] || (Shape & Bits[Index]));
        PaintRect(UI->Painter, (rect){Min.X, Min.Y, Max.X - Min.X, Max.Y - Min.Y}, IsGround ? Ground : Rest);
    }
}

static void PaintLayoutDiagram(const ui *UI, const tile_layout *Layout, rect Area) {
    r32 Size = floorf(fminf(Area.W / (r32)Layout->Width, Area.H / (r32)Layout->Height));
    for (u32 Index = 0; Index < Layout->Width * Layout->Height; Index++) {
        u32 FromRight = Layout->Width - Index % Layout->Width, Row = Index / Layout->Width;
        rect Tile = {Area.X + Area.W - (r32)FromRight * Size, Area.Y + (r32)Row * Size, Size - 1, Size - 1};
        PaintShapeOverTile(UI, Layout->Matching, Layout->Shapes[Index], Tile, UI->Theme->Accent,
                           WithAlpha(UI->Theme->Text, 0.1F));
    }
}

void PaintRuleAssistant(rule_assistant *Assistant, const shown_rules *Shown, const ui_element *Canvas) {
    const ui *UI = &Shown->Gui->UI;
    const tile_layout *Layout = LayoutOfAssistant(Assistant);
    cell First;
    if (Canvas->Icon >> 32 == RuleCanvas_Layout)
        PaintLayoutDiagram(UI, Layout, Canvas->Rect);
    if (!PaintSheetView(Shown->Gui, &Assistant->Sheet, Shown->Skin, Canvas) ||
        !FindPlaceOfTile(&Assistant->Sheet, Assistant->FirstTile, &First))
        return;
    cell_range Places = {First, LastPlaceInLayout(Assistant, First)};
    s32 Step = Assistant->IsSpaced ? 2 : 1;
    for (sheet_walk Walk = WalkSheet(&Assistant->Sheet); NextSheetTile(&Walk);) {
        cell In = {Walk.Place.X - First.X, Walk.Place.Y - First.Y};
        s32 Index = In.Y / Step * (s32)Layout->Width + In.X / Step;
        if (RangeContains(Places, Walk.Place) && In.X % Step == 0 && In.Y % Step == 0)
            PaintShapeOverTile(UI, Layout->Matching, Layout->Shapes[Index], Walk.Rect,
                               WithAlpha(UI->Theme->Accent, 0.3F), (color){0, 0, 0, 0x70});
        else if (Walk.Number != Assistant->Sheet.Hovered)
            PaintRect(UI->Painter, Walk.Rect, WithAlpha(UI->Theme->Field, 0.35F));
    }
    PaintRounded(UI->Painter, PlacesOnScreen(&Assistant->Sheet, Places), 0, Scaled(UI, 2), UI->Theme->Accent);
}

u32 AddAssistantsRules(const rule_assistant *Assistant, const shown_rules *Shown) {
    text Word = Assistant->Word.Size ? BufferText(&Assistant->Word) : Literal(ANY_VALUE_WORD);
    value_words Words;
    ListValueWords(Shown, &Words);
    AddValueWord(&Words, ANY_VALUE_WORD, "Ground");
    u32 Index = FindValueWord(Shown, &Words, Word);
    text Name =
        Index < Words.Count ? TextOf(Words.Labels[Index]) : TextFrom(Word, Word.Data[0] == '@' ? 1 : 0);
    u32 Tiles[MAX_LAYOUT_PLACES] = {0};
    assistant_request Request = {
        LayoutOfAssistant(Assistant), Assistant->FirstTile, Word, Name, RuleSetOf(Shown), Tiles};
    level_writer *Writer = BeginTilesetStep(Shown->Board, Shown->Tileset, "Add rules for %.*s", Quoted(Name));
    u32 Group = ListLaidTiles(Assistant, Tiles, &Writer->Problem) ? AddRulesForLayout(Writer, &Request) : 0;
    if (!KeepStepIf(Shown->Board, Group != 0))
        return 0;
    OpenPanel(Shown->Gui, "Rules");
    ShowSuccess(Shown->Gui, "Added rules for %.*s. Their tiles follow as you paint.", Quoted(Name));
    return Group;
}
