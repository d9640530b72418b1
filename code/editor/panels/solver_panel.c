// The Solver panel: a checkbox for each question about the level, with its answer below it.
#include "editor/panels/panel.h"
#include "ui/panels/docking.h"

#define SOLVER_PANEL_LINES 9
#define COLUMN_HEIGHT 204 // The dividers have it. So the panel keeps its size while answers come and go.
#define ROOM_FOR_COLUMNS 600
#define ANSWER_INDENT 12 // With a gap and a line's padding, an answer starts where its question does.
#define PLOT_HEIGHT 84

enum { Canvas_Blank, Canvas_Divider, Canvas_Plot };

// Aside may be null. Returns whether the question is on.
static b32 AddQuestion(gui *Gui, const char *Question, const char *Command, const char *Aside) {
    PushRow(&Gui->UI);
    b32 IsOn = AddCommandCheckBox(Gui, Question, Command);
    if (Aside)
        AddStyledElement(&Gui->UI, UI_Label, (ui_settings){.Name = Aside},
                         (ui_look){.Style = Style_Quiet, .FitsText = true});
    PopUIElement(&Gui->UI);
    return IsOn;
}

// Room is kept for this many lines, so that the next question stays put while the answer is worked out.
static void PushIndented(ui *UI, r32 Indent, u32 Lines) {
    PushRow(UI);
    AddStyledElement(
        UI, UI_Label, (ui_settings){.Width = Indent},
        (ui_look){.Style = Style_Canvas, .Icon = Canvas_Blank, .Height = (r32)(Lines * Measure_Control)});
    PushStyledElement(UI, UI_Row, (ui_settings){0}, (ui_look){.Style = Style_List});
}

static void PopIndented(ui *UI) {
    PopUIElement(UI);
    PopUIElement(UI);
}

// The text lines up with that of an answer's buttons.
static void AddAnswerText(ui *UI, const char *Text, ui_style Style) {
    PushIndented(UI, Measure_Gap, 0);
    AddLabel(UI, Text, Style);
    PopIndented(UI);
}

static const char *CountOfMoves(gui *Gui, size_t Count) {
    return ScratchFormat(Gui, "%u move%s", (u32)Count, Plural(Count));
}

static const char *GroupedNumber(gui *Gui, u64 Number) {
    Gui->Text.Size = 0;
    AppendGrouped(&Gui->Text, Number);
    return ScratchFormat(Gui, "%s", BufferString(&Gui->Text));
}

// Ink is the colour of the solution's path.
static void AddReplayLine(gui *Gui, const char *Name, const char *Command, size_t Moves, color Ink) {
    AddCommandButton(Gui, ScratchFormat(Gui, "Replay %s", Name), Command,
                     (ui_look){.Style = Style_Item,
                               .Shown = ScratchFormat(Gui, "▶ %s", Name),
                               .Aside = CountOfMoves(Gui, Moves),
                               .Ink = MixColors(Ink, Gui->UI.Theme->Text, 0.25F)});
}

// A limit has left something unknown. Job tells the button from the others of its name.
static void AddTryHarder(gui *Gui, study_job Job, const char *Reason) {
    AddButtonWithID(&Gui->UI, "Try Harder", Job, "Solver: Solve",
                    (ui_look){.Style = Style_Item,
                              .Aside = Reason,
                              .Ink = Gui->UI.Theme->AccentText,
                              .Tooltip = "Start over with the high limits"});
}

// Says why a question that needs the search's result has no answer. IfGaveUp is for a search that a limit
// ended.
static void ExplainWait(gui *Gui, const solving *Solving, const char *IfGaveUp) {
    const char *Words = IfGaveUp;
    if (IsMidEdit(Solving) || IsSearching(Solving))
        Words = "Waiting for the solver…";
    else if (Solving->State != Solving_Started)
        Words = Solving->State == Solving_NotAsked ? "The solver has not run." : "There is nothing to solve.";
    else if (IsBestFewest(Solving))
        Words = IsPlaying(Solving->Board) ? "Waiting for play to end…" : "Waiting for its turn…";
    else if (Solving->Solver.Status == Solver_Unsolvable)
        Words = IsKnownUnsolvable(Solving) ? "The level is unsolvable." : "The game's hint is wrong.";
    AddAnswerText(&Gui->UI, Words, Style_Quiet);
}

static void AnswerShortcut(gui *Gui, const study *Study) {
    const solving *Solving = Study->Solving;
    b32 IsSettled = !IsMidEdit(Solving);
    if (IsSettled && HasShortcut(Solving)) {
        AddReplayLine(Gui, "Shortcut", "Solver: Replay", Solving->Found.Size, SHORTCUT_COLOR);
        AddReplayLine(Gui, "Stored", "Solver: Replay Stored", Solving->StoredMoves, SOLUTION_COLOR);
        AddCommandButton(Gui, "Replace Stored Solution", "Solver: Store",
                         (ui_look){.Style = Style_Item, .Ink = Gui->UI.Theme->DimText});
    } else if (IsSettled && Solving->StoredFault.Text[0]) {
        AddAnswerText(&Gui->UI, "The stored solution fails.", Style_Quiet);
    } else if (!StoredSolution(OpenDocument(Solving->Board)->Level).Size) {
        AddAnswerText(&Gui->UI, "No solution is stored.", Style_Quiet);
    } else if (IsSettled && IsBestFewest(Solving)) {
        AddAnswerText(&Gui->UI, "No, none is shorter.", Style_Good);
    } else {
        ExplainWait(Gui, Solving, "Maybe. None was found.");
    }
}

// A path with many numbers can be gone through in parts.
static void DeclarePathParts(gui *Gui, const study *Study) {
    const solution_path *Path = &Study->Path;
    const char *Noun = Path->HasAvatar ? "Pushes" : "Steps";
    if (CountPathParts(Study) > 1) {
        PushRow(&Gui->UI);
        AddSpace(&Gui->UI, Measure_Gap);
        AddLabel(&Gui->UI,
                 ScratchFormat(Gui, "%s %u–%u", Noun, FirstShownStop(Study) + 1, EndOfShownStops(Study)),
                 Style_Normal);
        AddStyledElement(&Gui->UI, UI_Button,
                         (ui_settings){.Name = "Previous Part", .Type = "Path: Previous Part", .Width = 24},
                         (ui_look){.Symbol = Symbol_Left, .Tooltip = "Show the part before"});
        AddStyledElement(&Gui->UI, UI_Button,
                         (ui_settings){.Name = "Next Part", .Type = "Path: Next Part", .Width = 24},
                         (ui_look){.Symbol = Symbol_Right, .Tooltip = "Show the next part alone"});
        PopUIElement(&Gui->UI);
    }
    if (HasPath(Study) && Path->IsCut)
        AddAnswerText(&Gui->UI, "Only its start is drawn.", Style_Quiet);
}

static void AnswerSolution(gui *Gui, const study *Study) {
    const solving *Solving = Study->Solving;
    if (IsMidEdit(Solving) || !IsKnownSolvable(Solving)) {
        ExplainWait(Gui, Solving, "The search gave up.");
        return;
    }
    if (!WarnsOfShortcut(Solving))
        AddReplayLine(Gui, "Solution", "Solver: Replay", CountBestMoves(Solving), SOLUTION_COLOR);
    else if (CountPathParts(Study) <= 1)
        AddAnswerText(&Gui->UI, "The shortcut is orange.", Style_Quiet);
    DeclarePathParts(Gui, Study);
}

static void AnswerNearest(gui *Gui, const study *Study) {
    if (Study->Stages[Study_Nearest] != StudyStage_Done)
        AddAnswerText(&Gui->UI, IsPlaying(Study->Play->Board) ? "Waiting for play to end…" : "Looking…",
                      Style_Quiet);
    else if (Study->Nearest.Solution.Size)
        AddReplayLine(Gui, "Nearest", "Solver: Replay Nearest", Study->Nearest.Solution.Size, SHORTCUT_COLOR);
    else
        AddAnswerText(&Gui->UI, "No move gets nearer.", Style_Quiet);
    DeclarePathParts(Gui, Study);
}

static void AddIndentedAnswer(panel *Panel, void (*Answer)(gui *Gui, const study *Study)) {
    PushIndented(&Panel->Gui->UI, ANSWER_INDENT, 1);
    Answer(Panel->Gui, Panel->Study);
    PopIndented(&Panel->Gui->UI);
}

static void DeclareSolutionColumn(panel *Panel) {
    gui *Gui = Panel->Gui;
    if (AddQuestion(Gui, "Is there a shortcut?", "Toggle: Shortcut Warning", NULL))
        AddIndentedAnswer(Panel, AnswerShortcut);
    if (AddQuestion(Gui, "What is the solution?", "Toggle: Solution Path", NULL))
        AddIndentedAnswer(Panel, AnswerSolution);
    if (AddQuestion(Gui, "If unsolvable, why?", "Toggle: Nearest Attempt", NULL) &&
        !IsMidEdit(Panel->Solving) && IsKnownUnsolvable(Panel->Solving))
        AddIndentedAnswer(Panel, AnswerNearest);
    AddQuestion(Gui, "Can I still win?", "Toggle: Advice", NULL);
}

// Scripts find a figure as "Name: value". Value is null for a figure that is not known.
static void AddFigure(gui *Gui, const char *Name, const char *Value, b32 IsFinal) {
    const char *Shown = Value ? Value : IsFinal ? "unknown" : "…";
    PushRow(&Gui->UI);
    AddStyledElement(&Gui->UI, UI_Label, (ui_settings){0}, (ui_look){.Style = Style_Quiet, .Shown = Name});
    AddStyledElement(
        &Gui->UI, UI_Label, (ui_settings){.Name = ScratchFormat(Gui, "%s: %s", Name, Shown)},
        (ui_look){.Style = Value ? Style_Normal : Style_Quiet, .Shown = Shown, .FitsText = true});
    PopUIElement(&Gui->UI);
}

// The count may have hundreds of digits.
static const char *DescribeSolutionCount(gui *Gui, text Digits) {
    s32 Count = 0;
    if (ParseIntegerBetween(Digits, 0, 9999999, &Count))
        return GroupedNumber(Gui, (u64)Count);
    return ScratchFormat(Gui, "%c.%ce%u", Digits.Data[0], Digits.Data[1], (u32)Digits.Size - 1);
}

// It is never rounded to none or to all.
static const char *DescribeWinnableShare(gui *Gui, const census *Census) {
    if (!Census->KnowsStates)
        return ScratchFormat(Gui, "%s states", GroupedNumber(Gui, Census->WinnableStates));
    r64 Percent = 100.0 * Census->WinnableStates / Census->States;
    if (Percent > 0 && Percent < 0.1)
        return "under 0.1%";
    return ScratchFormat(Gui, Percent > 0 && Percent < 10 ? "%.1f%%" : "%.0f%%",
                         Percent < 100 ? Minimum(Percent, 99) : 100);
}

static const char *DescribeFewestMoves(gui *Gui, const solving *Solving) {
    if (IsMidEdit(Solving) || !IsKnownSolvable(Solving))
        return !IsMidEdit(Solving) && IsKnownUnsolvable(Solving) ? "none wins" : NULL;
    return ScratchFormat(Gui, "%s%u", IsBestFewest(Solving) ? "" : "at most ", CountBestMoves(Solving));
}

static const census *ShownCensus(const study *Study) {
    return Study->Stages[Study_Census] != StudyStage_Waiting && !IsMidEdit(Study->Solving) ? &Study->Census
                                                                                           : NULL;
}

static void DeclareDifficultyColumn(panel *Panel) {
    static const census Nothing = {0};
    gui *Gui = Panel->Gui;
    const solving *Solving = Panel->Solving;
    const census *Census = ShownCensus(Panel->Study) ? ShownCensus(Panel->Study) : &Nothing;
    b32 IsDone = !IsMidEdit(Solving) && Panel->Study->Stages[Study_Census] == StudyStage_Done;
    b32 IsFinal = IsDone || Solving->State != Solving_Started;
    b32 IsPaused = !IsFinal && IsPlaying(Panel->Board) && !Panel->Study->HidesCensus;

    if (!AddQuestion(Gui, "How hard is it?", "Toggle: Difficulty", IsPaused ? "paused" : NULL))
        return;
    AddFigure(Gui, "Fewest moves", DescribeFewestMoves(Gui, Solving), IsFinal);
    AddFigure(Gui, "Shortest solutions",
              Census->KnowsSolutions ? DescribeSolutionCount(Gui, BufferText(&Census->ShortestSolutions))
                                     : NULL,
              IsFinal);
    const char *States = GroupedNumber(Gui, Census->States);
    const char *Bound = Census->States ? ScratchFormat(Gui, "at least %s", States) : NULL;
    AddFigure(Gui, "States", Census->KnowsStates ? States : Bound, IsFinal);
    AddFigure(Gui, "Winnable", Census->KnowsWinnable ? DescribeWinnableShare(Gui, Census) : NULL, IsFinal);
    b32 IsShort = IsDone && !(Census->KnowsSolutions && Census->KnowsStates && Census->KnowsWinnable);
    b32 OffersMore = IsShort && !Solving->IsFull;
    AddStyledElement(&Gui->UI, UI_Label, (ui_settings){.Help = "States by the fewest moves that reach them"},
                     (ui_look){.Style = Style_Canvas,
                               .Icon = Canvas_Plot,
                               .Height = PLOT_HEIGHT - (OffersMore ? Measure_Control + Measure_Gap : 0)});
    if (OffersMore)
        AddTryHarder(Gui, Study_Census, "at a limit");
}

// Returns false if all trials so far are decided, or more are to come.
static b32 AddUndecided(gui *Gui, const study *Study, const trials *Trials, study_job Job) {
    if (Study->Stages[Job] != StudyStage_Done || !Trials->Undecided)
        return false;
    const char *Count = ScratchFormat(Gui, "%u unknown", Trials->Undecided);
    if (Study->Solving->IsFull)
        AddAnswerText(&Gui->UI, ScratchFormat(Gui, "%s, of %u tried", Count, Trials->Total), Style_Quiet);
    else
        AddTryHarder(Gui, Job, Count);
    return true;
}

static void AnswerUnused(gui *Gui, const study *Study) {
    u32 Entities = KeysIn(&Study->UnusedRows, Table_Entities)->Count;
    u32 Chunks = KeysIn(&Study->UnusedRows, Table_Chunks)->Count;
    Gui->Text.Size = 0;
    if (Entities)
        AppendFormat(&Gui->Text, "%u entit%s%s", Entities, Entities == 1 ? "y" : "ies", Chunks ? ", " : "");
    if (Chunks)
        AppendFormat(&Gui->Text, "%u chunk%s", Chunks, Plural(Chunks));
    if (Entities || Chunks)
        AddAnswerText(&Gui->UI, BufferString(&Gui->Text), Style_Normal);
    if (AddUndecided(Gui, Study, &Study->Unused, Study_Unused))
        return;
    if (Entities || Chunks)
        AddAnswerText(&Gui->UI, Entities + Chunks > 1 ? "Any one of them can go." : "It can go.",
                      Style_Quiet);
    else if (Study->Stages[Study_Unused] == StudyStage_Done)
        AddAnswerText(&Gui->UI, "Everything matters.", Style_Good);
}

static void AnswerHarder(gui *Gui, study *Study) {
    suggestions Listed = ListSuggestions(Study);
    u32 OnBoard = FindSuggestionAtMouse(Study);
    for (u32 Number = 1; Number <= Listed.Count; Number++) {
        const trial_result *Suggestion = Listed.Items[Number - 1];
        SetBuffer(&Gui->Text, Literal("Click to "));
        AppendTweak(&Gui->Text, ShownLevel(Study->Play->Board), Suggestion->Tweak);
        AddButtonWithID(&Gui->UI, NameSuggestion(Study, Suggestion), HashText(0, BufferText(&Gui->Text)),
                        ScratchFormat(Gui, "Accept Suggestion: %u", Number),
                        (ui_look){.Style = Style_Item,
                                  .Aside = DescribeGain(Study, Suggestion),
                                  .Tooltip = BufferString(&Gui->Text),
                                  .IsSelected = Number == OnBoard});
        Study->LineKeys[Number - 1] = LastItem(&Gui->UI.Elements)->Key;
    }
    if (!Listed.Count && Study->Harder.Results.Count)
        AddAnswerText(&Gui->UI,
                      IsPlaying(Study->Play->Board) ? "Waiting for play to end…"
                                                    : "Only edits of hidden or locked layers.",
                      Style_Quiet);
    if (!AddUndecided(Gui, Study, &Study->Harder, Study_Harder) && !Study->Harder.Results.Count &&
        Study->Stages[Study_Harder] == StudyStage_Done)
        AddAnswerText(&Gui->UI, "No single edit does.", Style_Quiet);
}

static void DeclareTrials(panel *Panel, const char *Question, const char *Command, study_job Job) {
    gui *Gui = Panel->Gui;
    const trials *Trials = Job == Study_Unused ? &Panel->Study->Unused : &Panel->Study->Harder;
    study_stage Stage = IsMidEdit(Panel->Solving) ? StudyStage_Waiting : Panel->Study->Stages[Job];
    u32 Percent = (u32)(100 * (u64)Trials->Done / Maximum(Trials->Total, 1));
    if (!AddQuestion(Gui, Question, Command,
                     Stage == StudyStage_Running ? ScratchFormat(Gui, "%u%%", Percent) : NULL))
        return;
    PushIndented(&Gui->UI, ANSWER_INDENT, 2);
    if (Stage == StudyStage_Waiting)
        ExplainWait(Gui, Panel->Solving, "Needs the fewest moves.");
    else if (Job == Study_Unused)
        AnswerUnused(Gui, Panel->Study);
    else
        AnswerHarder(Gui, Panel->Study);
    PopIndented(&Gui->UI);
}

static void DeclareEditsColumn(panel *Panel) {
    DeclareTrials(Panel, "What does not matter?", "Toggle: Unused", Study_Unused);
    DeclareTrials(Panel, "What makes it harder?", "Toggle: Suggestions", Study_Harder);
}

static void DeclareSolverPanel(panel *Panel) {
    static const struct {
        void (*Declare)(panel *Panel);
        r32 Width;
    } Columns[] = {{DeclareSolutionColumn, 196}, {DeclareDifficultyColumn, 190}, {DeclareEditsColumn, 0}};
    ui *UI = &Panel->Gui->UI;
    b32 IsWide = InnerWidthOfPanel(UI) >= ROOM_FOR_COLUMNS;
    if (IsWide)
        PushRow(UI);
    for (u32 Index = 0; Index < ArrayCount(Columns); Index++) {
        if (Index)
            AddStyledElement(UI, UI_Label, (ui_settings){.Width = 13},
                             (ui_look){.Style = Style_Canvas,
                                       .Icon = Canvas_Divider,
                                       .Height = IsWide ? COLUMN_HEIGHT : 5});
        PushStyledElement(UI, UI_Row, (ui_settings){.ID = Index + 1, .Width = Columns[Index].Width},
                          (ui_look){.Style = Style_List});
        Columns[Index].Declare(Panel);
        PopUIElement(UI);
    }
    if (IsWide)
        PopUIElement(UI);
}

static void PaintSolverCanvas(panel *Panel, const ui_element *Canvas) {
    ui *UI = &Panel->Gui->UI;
    rect Rect = Canvas->Rect;
    v2 Divider = Rect.H > Rect.W ? (v2){Scaled(UI, 1), Rect.H} : (v2){Rect.W, Scaled(UI, 1)};
    if (Canvas->Icon == Canvas_Plot)
        PaintDepthPlot(Panel->Gui, ShownCensus(Panel->Study), Rect);
    else if (Canvas->Icon == Canvas_Divider)
        PaintRect(UI->Painter, SnapToPixels(RectAround(RectCenter(Rect), Divider)), UI->Theme->Border);
}

static void PrepareSolverPanel(panel *Panel) {
    Panel->Study->IsPanelShown =
        Panel->IsShown && !StateOfPanel(&Panel->Gui->UI, KeyOfPanel(Literal("Solver")))->IsCollapsed;
    memset(Panel->Study->LineKeys, 0, sizeof(Panel->Study->LineKeys));
    ReplayNearestIfDue(Panel->Study);
}

static void DeclareSolverPanelCommands(commands *Commands, panel *Panel) {
    DeclareStudyCommands(Commands, Panel->Study);
}

static void PaintSolverMarks(panel *Panel, board_view View) {
    PaintSuggestionGhosts(Panel->Study, View);
    PaintPaths(Panel->Study, View);
    PaintSuggestionBadges(Panel->Study, View);
}

static const char *FindSolverCommandAtMouse(const panel *Panel) {
    u32 Number = FindSuggestionAtMouse(Panel->Study);
    return Number ? ScratchFormat(Panel->Gui, "Accept Suggestion: %u", Number) : NULL;
}

static b32 IsGameOfTurns(const panel *Panel) {
    return IsPuzzleGame(Panel->Board->Schema);
}

panel_type DescribeSolverPanel(void) {
    return (panel_type){"Solver",
                        Dock_Bottom,
                        DeclareSolverPanel,
                        SOLVER_PANEL_LINES,
                        .TabOf = "Tables",
                        .IsMain = true,
                        .IsOptional = true,
                        .Keys = "ctrl+i",
                        .Help = "Show or hide the Solver panel",
                        .IsAvailable = IsGameOfTurns,
                        .Prepare = PrepareSolverPanel,
                        .DeclareCommands = DeclareSolverPanelCommands,
                        .PaintOnBoard = PaintSolverMarks,
                        .PaintCanvas = PaintSolverCanvas,
                        .FindCommandAtMouse = FindSolverCommandAtMouse,
                        .Symbol = Symbol_Solve};
}
