// The part of the Rule panel in which a pattern is painted with the mouse.
#include "editor/rules/rules.h"
#include "ui/input/canvases.h"

#define WORD_LINE_HEIGHT 20
#define PATTERN_HELP \
    "Left button: the cell must have the chosen value.\nRight button: it must not.\nThe same again clears it."

// The words are copies, which outlast an edit.
static b32 ReadRulePattern(const shown_rules *Shown, u32 Rule, rule_pattern *Pattern) {
    const level *Data = Shown->Tileset->Data;
    return ParsePattern(PushText(&Shown->Gui->Scratch, StringIn(Data, FindRule(Data, Rule)->Pattern)),
                        Pattern, &(problem){""});
}

static void WriteRulePattern(const shown_rules *Shown, u32 Rule, const rule_pattern *Pattern) {
    buffer Text = {0};
    AppendPattern(&Text, Pattern);
    level_writer *Writer = BeginTilesetStep(Shown->Board, Shown->Tileset, "Change pattern");
    KeepStepIf(Shown->Board, SetArtString(Writer, Art_Rules, Rule, "Pattern", BufferText(&Text)));
    Shown->Gui->NeedsPass = true;
    FreeBuffer(&Text);
}

static b32 FindPatternCellAt(rect Square, u32 Size, v2 At, cell *Cell) {
    rect Middle = CellOfPattern(Square, Size, (cell){PATTERN_MIDDLE, PATTERN_MIDDLE});
    r32 Pitch =
        fmaxf(CellOfPattern(Square, Size, (cell){PATTERN_MIDDLE + 1, PATTERN_MIDDLE}).X - Middle.X, 1);
    cell Offset = NearestCell(PointOf(ScaleV2(SubtractV2(At, RectCenter(Middle)), 1 / Pitch)));
    *Cell = (cell){PATTERN_MIDDLE + Offset.X, PATTERN_MIDDLE + Offset.Y};
    return RangeContains(GrowRange((cell_range){{0, 0}, {0, 0}}, (s32)Size / 2), Offset);
}

// A stroke that starts on a cell that already is what it would paint clears cells instead.
static void ContinuePatternStroke(rule_panel *Panel, const shown_rules *Shown, u32 Rule, canvas_input Input) {
    const ui *UI = &Shown->Gui->UI;
    pattern_stroke *Stroke = &Panel->Stroke;
    text Word = BufferText(&Panel->Word);
    rule_pattern Pattern;
    cell At;
    ReadRulePattern(Shown, Rule, &Pattern);
    if (Input.Kind == Canvas_Press) {
        *Stroke = (pattern_stroke){true, UI->Press.Button == Button_Right || (UI->Modifiers & Modifier_Shift),
                                   .Mouse = UI->Mouse};
        Stroke->Clears = FindPatternCellAt(Input.Rect, Pattern.Size, UI->Mouse, &At) &&
                         Pattern.Cells[At.Y][At.X].IsForbidden == Stroke->Forbids &&
                         DoWordsAgree(Shown, Pattern.Cells[At.Y][At.X].Word, Word);
    }
    pattern_cell Painted = Stroke->Clears ? (pattern_cell){0} : (pattern_cell){Word, Stroke->Forbids};
    v2 Moved = SubtractV2(UI->Mouse, Stroke->Mouse);
    b32 HasChanged = false;
    for (u32 Steps = (u32)(LengthV2(Moved) / 4) + 1, Step = 1; Stroke->IsActive && Step <= Steps; Step++) {
        if (!FindPatternCellAt(Input.Rect, Pattern.Size,
                               AddV2(Stroke->Mouse, ScaleV2(Moved, (r32)Step / (r32)Steps)), &At))
            continue;
        pattern_cell *Cell = &Pattern.Cells[At.Y][At.X];
        HasChanged |= Cell->IsForbidden != Painted.IsForbidden || !TextsMatch(Cell->Word, Painted.Word);
        *Cell = Painted;
    }
    Stroke->Mouse = UI->Mouse;
    if (HasChanged)
        WriteRulePattern(Shown, Rule, &Pattern);
}

static void DeclarePatternCanvas(rule_panel *Panel, const shown_rules *Shown, u32 Rule, r32 Side) {
    ui_look Look = {.Height = Side,
                    .Icon = IconOfRuleCanvas(RuleCanvas_Pattern, Rule),
                    .Tooltip = PATTERN_HELP,
                    .LeavesWheel = true,
                    .TakesRightButton = true};
    canvas_input Input =
        AddMouseCanvas(&Shown->Gui->UI, (ui_settings){.Name = "Pattern Grid", .Width = Side}, Look);
    if (Input.Kind == Canvas_Press || Input.Kind == Canvas_Drag || Input.Kind == Canvas_Release)
        ContinuePatternStroke(Panel, Shown, Rule, Input);
    if (Input.Kind == Canvas_Cancel && Panel->Stroke.IsActive)
        AbandonSteps(Shown->Board);
    Panel->Stroke.IsActive &= !Input.Kind || Input.Kind == Canvas_Press || Input.Kind == Canvas_Drag;
}

static void DeclarePatternSizes(const shown_rules *Shown, u32 Rule, rule_pattern *Pattern) {
    gui *Gui = Shown->Gui;
    const rule_row *Row = FindRule(Shown->Tileset->Data, Rule);
    b32 Flips[2] = {Row->FlipsX, Row->FlipsY};
    PushRow(&Gui->UI);
    for (u32 Size = 1; Size <= MAX_PATTERN_SIZE; Size += 2) {
        b32 IsChosen = Pattern->Size == Size;
        ui_look Look = {.Shown = ScratchFormat(Gui, "%u", Size),
                        .Height = Measure_Control,
                        .IsSelected = IsChosen,
                        .Tooltip = ScratchFormat(Gui, "The pattern is %u × %u cells", Size, Size)};
        AddButton(&Gui->UI, ScratchFormat(Gui, "Size %u", Size), ScratchFormat(Gui, "Pattern Size: %u", Size),
                  Look);
    }
    for (u32 Axis = 0; Axis < 2; Axis++) {
        const char *Member = Axis ? "FlipsY" : "FlipsX";
        ui_settings Box = {Member, .ValueLinkedToPtr = &Flips[Axis], .Width = Measure_Control,
                           .Help = Axis ? "Also fire upside down, with flipped tiles"
                                        : "Also fire mirrored, with mirrored tiles"};
        ui_look Look = {Style_Quiet, .Symbol = Axis ? Symbol_FlipVertically : Symbol_FlipHorizontally,
                        .IsSelected = Flips[Axis]};
        if (AddStyledElement(&Gui->UI, UI_CheckBox, Box, Look))
            KeepStepIf(Shown->Board,
                       SetArtValue(BeginTilesetStep(Shown->Board, Shown->Tileset, "Change flips"), Art_Rules,
                                   Rule, Member, "%d", Flips[Axis]));
    }
    PopUIElement(&Gui->UI);
}

void ResizePattern(const shown_rules *Shown, u32 Rule, u32 Size) {
    rule_pattern Pattern;
    ReadRulePattern(Shown, Rule, &Pattern);
    Pattern.Size = Size;
    WriteRulePattern(Shown, Rule, &Pattern);
}

// The list also has the words that this pattern and the mouse use, though the source may not name them.
static void ListPatternWords(rule_panel *Panel, const shown_rules *Shown, const rule_pattern *Pattern) {
    value_words *Words = &Panel->Words;
    ListValueWords(Shown, Words);
    AddGroupWords(Shown, Words);
    for (u32 Index = 0; Index <= MAX_PATTERN_SIZE * MAX_PATTERN_SIZE; Index++) {
        text Word = Index
                        ? Pattern->Cells[(Index - 1) / MAX_PATTERN_SIZE][(Index - 1) % MAX_PATTERN_SIZE].Word
                        : BufferText(&Panel->Word);
        const char *Copy = Word.Size ? PushText(&Shown->Gui->Scratch, Word).Data : NULL;
        if (Copy && FindValueWord(Shown, Words, Word) == Words->Count)
            AddValueWord(Words, Copy, Copy);
    }
}

static void DeclareWordList(rule_panel *Panel, const shown_rules *Shown, r32 Height) {
    gui *Gui = Shown->Gui;
    u32 Chosen = FindValueWord(Shown, &Panel->Words, BufferText(&Panel->Word));
    PushList(&Gui->UI, 1, (u32)(Height / Measure_Control));
    for (u32 Index = 0; Index < Panel->Words.Count; Index++) {
        const char *Command = ScratchFormat(Gui, "Pattern Value: %s", Panel->Words.Words[Index]);
        ui_look Look = {.Height = WORD_LINE_HEIGHT,
                        .Icon = IconOfRuleCanvas(RuleCanvas_Word, Index),
                        .IsSelected = Index == Chosen,
                        .LeavesWheel = true};
        ui_settings Line = {Panel->Words.Labels[Index], Command, .ID = Index};
        if (AddMouseCanvas(&Gui->UI, Line, Look).Kind == Canvas_Click)
            QueueCommand(&Gui->UI, Command);
    }
    PopUIElement(&Gui->UI);
}

void DeclarePatternGrid(rule_panel *Panel, const shown_rules *Shown, u32 Rule) {
    gui *Gui = Shown->Gui;
    rule_pattern Pattern;
    ReadRulePattern(Shown, Rule, &Pattern);
    b32 IsLow = IsWindowLow(&Gui->UI);
    r32 Largest = IsLow ? Maximum(96, 24 + 16 * (r32)Pattern.Size) : 216;
    r32 Side =
        floorf(Clamp(InnerWidthOfPanel(&Gui->UI) * 0.6F, 72, Largest) / Measure_Control) * Measure_Control;
    text Middle = Pattern.Cells[PATTERN_MIDDLE][PATTERN_MIDDLE].Word;
    if (Rule != Panel->LastRule || !Panel->Word.Size)
        SetBuffer(&Panel->Word, Middle.Size ? Middle : TextOf(CommonestWord(Shown)));
    DeclarePatternSizes(Shown, Rule, &Pattern);
    ListPatternWords(Panel, Shown, &Pattern);
    PushRow(&Gui->UI);
    DeclarePatternCanvas(Panel, Shown, Rule, Side);
    DeclareWordList(Panel, Shown, Side);
    PopUIElement(&Gui->UI);
    if (!IsLow)
        AddLabel(&Gui->UI, "Left requires, right forbids.", Style_Quiet);
    if (Panel->Words.IsComplete)
        return;
    const ui_change *Typed =
        AddValueElement(&Gui->UI, UI_TextBox, (ui_settings){"Value", .Help = "Any value's name or number"},
                        (ui_look){0}, BufferText(&Panel->Word));
    if (Typed)
        QueueCommand(&Gui->UI, ScratchFormat(Gui, "Pattern Value: %.*s", Spread(BufferText(&Typed->Text))));
}

void DeclareOutside(const shown_rules *Shown, u32 Rule) {
    const level *Data = Shown->Tileset->Data;
    text Outside = PushText(&Shown->Gui->Scratch, TrimSpace(StringIn(Data, FindRule(Data, Rule)->Outside)));
    value_words Words;
    ListValueWords(Shown, &Words);
    AddValueWord(&Words, ANY_VALUE_WORD, "Anything");
    AddValueWord(&Words, NO_VALUE_WORD, "Empty");
    AddValueWord(&Words, "", "The rule fails");
    if (FindValueWord(Shown, &Words, Outside) == Words.Count)
        AddValueWord(&Words, Outside.Data, Outside.Data);
    u32 Chosen = FindValueWord(Shown, &Words, Outside);
    ui_settings List = {"Outside", .ValueLinkedToPtr = &Chosen, .Options = Words.Labels,
                        .OptionCount = Words.Count,
                        .Help = "What a cell outside the level's rectangle counts as"};
    if (AddUIElement(&Shown->Gui->UI, UI_DropDown, List))
        KeepStepIf(Shown->Board,
                   SetArtString(BeginTilesetStep(Shown->Board, Shown->Tileset, "Change Outside"), Art_Rules,
                                Rule, "Outside", TextOf(Words.Words[Chosen])));
}

static void PaintWordLine(const rule_panel *Panel, const shown_rules *Shown, const ui_element *Line) {
    const ui *UI = &Shown->Gui->UI;
    rect Rect = Line->Rect;
    if (Line->IsSelected || UI->Hot.Key == Line->Key || UI->Focus == Line->Key)
        PaintRounded(UI->Painter, Rect, Scaled(UI, Measure_Radius), 0,
                     Line->IsSelected ? WithAlpha(UI->Theme->Accent, 0.2F)
                                      : WithAlpha(UI->Theme->Text, 0.08F));
    PaintRounded(UI->Painter, InsetRect((rect){Rect.X, Rect.Y, Rect.H, Rect.H}, Scaled(UI, 4), Scaled(UI, 4)),
                 Scaled(UI, 2), 0, ColorOfWord(Shown, TextOf(Panel->Words.Words[(u32)Line->Icon])));
    PaintTextIn(UI->Painter, UIFont(UI), (rect){Rect.X + Rect.H, Rect.Y, Rect.W - Rect.H, Rect.H}, Align_Left,
                Line->Name, Line->IsSelected ? UI->Theme->AccentText : UI->Theme->Text);
}

void PaintPatternCanvas(const rule_panel *Panel, const shown_rules *Shown, const ui_element *Canvas) {
    const ui *UI = &Shown->Gui->UI;
    if (Canvas->Icon >> 32 == RuleCanvas_Word) {
        PaintWordLine(Panel, Shown, Canvas);
        return;
    }
    rule_pattern Pattern;
    cell At = {PATTERN_MIDDLE, PATTERN_MIDDLE};
    ReadRulePattern(Shown, ChosenIn(Shown, Art_Rules), &Pattern);
    PaintPattern(Shown, &Pattern, Canvas->Rect);
    PaintRounded(UI->Painter,
                 InsetRect(CellOfPattern(Canvas->Rect, Pattern.Size, At), -Scaled(UI, 1), -Scaled(UI, 1)),
                 Scaled(UI, 3), Scaled(UI, 2), UI->Theme->Text);
    if (UI->Hot.Key == Canvas->Key && FindPatternCellAt(Canvas->Rect, Pattern.Size, UI->Mouse, &At))
        PaintRounded(UI->Painter, CellOfPattern(Canvas->Rect, Pattern.Size, At), Scaled(UI, 2), Scaled(UI, 2),
                     UI->Theme->Accent);
}

void ChoosePatternWord(rule_panel *Panel, const shown_rules *Shown, text Word) {
    u64 Value;
    text Rest = Word;
    b32 IsGroup = StartsWith(Word, Literal("@")) && FindValueGroup(Shown->Tileset->Data, TextFrom(Word, 1));
    b32 IsValue = FindPatternValue(&Shown->Source, Word, &Value) && Word.Data[0] != '!';
    if (TakeWord(&Rest).Size == Word.Size &&
        (IsGroup || IsValue || TextsMatch(Word, Literal(ANY_VALUE_WORD))))
        SetBuffer(&Panel->Word, Word);
    else
        ShowWarning(Shown->Gui, "'%.*s' is not a value of %s.", Quoted(Word), Shown->Source.Layer.Name);
}
