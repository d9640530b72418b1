#include "editor/panels/playtest_panel.h"

#include "editor/core/command_lists.h"
#include "editor/playtest/playing.h"
#include "editor/playtest/solving.h"
#include "editor/playtest/timeline.h"

static const char *DescribeMoments(editor *Editor, u32 Count) {
    return IsPuzzleGame(Editor->Schema)
               ? PushFormat(&Editor->Scratch, "%u move%s", Count, Plural(Count))
               : PushFormat(&Editor->Scratch, "%.2f s", (r64)Count * PLAY_TICK_SECONDS);
}

static const char *DescribePresent(editor *Editor) {
    static const char *const Loops[] = {
        [Loop_Off] = "", [Loop_Recording] = " · recording", [Loop_Playing] = " · looping"};
    const playtest *Playtest = &Editor->Play.Playtest;
    u32 Present = Playtest->Forgotten + PresentMoment(Playtest),
        End = Playtest->Forgotten + Playtest->Inputs.Count;
    const char *Loop = Loops[Editor->Play.Pace.Loop];
    if (IsPuzzleGame(Editor->Schema))
        return PushFormat(&Editor->Scratch, "Move %u of %u%s", Present, End, Loop);
    return PushFormat(&Editor->Scratch, "%s of %s%s", DescribeMoments(Editor, Present),
                      DescribeMoments(Editor, End), Loop);
}

static void DeclareTimeline(editor *Editor) {
    const playtest *Playtest = &Editor->Play.Playtest;
    s32 Moment = (s32)PresentMoment(Playtest);
    ui_settings Slider = {.Name = "Timeline",
                          .ValueLinkedToPtr = &Moment,
                          .IsInteger = true,
                          .Max = (r32)Maximum(Playtest->Inputs.Count, 1),
                          .Disabled = !Playtest->Inputs.Count};
    PushUIElement(&Editor->UI, UI_Row, (ui_settings){0});
    if (AddUIElement(&Editor->UI, UI_Slider, Slider))
        GoToMoment(Editor, (u32)Moment);
    PopUIElement(&Editor->UI);
}

void DeclarePlayPanel(editor *Editor) {
    static const char *const LoopLabels[] = {
        [Loop_Off] = "Record Loop", [Loop_Recording] = "Loop It", [Loop_Playing] = "Stop Looping"};
    ui *UI = &Editor->UI;
    const play_pace *Pace = &Editor->Play.Pace;
    PushStyledElement(UI, UI_Moveable, (ui_settings){.Name = "Playtest"}, (ui_look){.Dock = Dock_Left});
    AddUIElement(UI, UI_Label, (ui_settings){.Name = DescribePresent(Editor)});
    DeclareTimeline(Editor);
    PushUIElement(UI, UI_Row, (ui_settings){0});
    {
        AddCommandButton(Editor, "Back", "Play: Back", (ui_look){0});
        AddCommandButton(Editor, Pace->IsPaused ? "Resume" : "Pause", "Play: Pause", (ui_look){0});
        AddCommandButton(Editor, "Step", "Play: Step", (ui_look){0});
    }
    PopUIElement(UI);
    PushUIElement(UI, UI_Row, (ui_settings){0});
    {
        AddCommandButton(Editor, "Restart", "Play: Restart", (ui_look){0});
        AddCommandButton(Editor, LoopLabels[Pace->Loop], "Play: Loop",
                         (ui_look){.IsSelected = Pace->Loop != Loop_Off});
    }
    PopUIElement(UI);
    AddStyledElement(
        UI, UI_Label,
        (ui_settings){.Name = "This is a copy. What you change in it is dropped when play ends."},
        (ui_look){.Style = Style_Quiet});
    PopUIElement(UI);
}

static void DeclareEnding(editor *Editor) {
    ui *UI = &Editor->UI;
    const playtest *Playtest = &Editor->Play.Playtest;
    b32 IsWon = PresentOutcome(Playtest) == Play_Won;
    const char *Took = DescribeMoments(Editor, Playtest->Forgotten + PresentMoment(Playtest));
    const char *Words = Playtest->Fault.Text[0]
                            ? PushFormat(&Editor->Scratch, "Cannot go on: %s", Playtest->Fault.Text)
                            : PushFormat(&Editor->Scratch, IsWon ? "Won in %s" : "Lost after %s", Took);
    PushStyledElement(UI, UI_Moveable, (ui_settings){.Name = "Result", .Width = 440},
                      (ui_look){.Dock = Dock_Toast});
    AddStyledElement(UI, UI_Label, (ui_settings){.Name = Words},
                     (ui_look){.Style = IsWon ? Style_Good : Style_Bad});
    PushUIElement(UI, UI_Row, (ui_settings){0});
    AddUIElement(UI, UI_Label, (ui_settings){0});
    if (HasNextLevel(Editor))
        AddCommandButton(Editor, "Next Level", "Play: Next Level",
                         (ui_look){.Style = Style_Primary, .FitsText = true});
    if (!IsWon && IsPuzzleGame(Editor->Schema))
        AddCommandButton(Editor, "Take Back", "Play: Back",
                         (ui_look){.Style = Style_Primary, .FitsText = true});
    if (CanStorePlayedSolution(Editor))
        AddCommandButton(Editor, "Store as Solution", "Solver: Store Played", (ui_look){.FitsText = true});
    AddCommandButton(Editor, "Play Again", "Play: Restart", (ui_look){.FitsText = true});
    AddCommandButton(Editor, "Edit", "Play: Stop", (ui_look){.FitsText = true});
    PopUIElement(UI);
    PopUIElement(UI);
}

void DeclarePlayCaption(editor *Editor) {
    const game *Game = &Editor->Schema->Game;
    game_context Context = GameContext(Editor);
    if (!CanGoOn(&Editor->Play.Playtest) && Editor->Play.Pace.Loop != Loop_Playing) {
        DeclareEnding(Editor);
        return;
    }
    const char *Caption = Game->GetCaption ? Game->GetCaption(&Context) : NULL;
    if (!Caption || !Caption[0])
        return;
    PushStyledElement(&Editor->UI, UI_Moveable, (ui_settings){.Name = "Caption"},
                      (ui_look){.Dock = Dock_Toast});
    AddUIElement(&Editor->UI, UI_Label, (ui_settings){.Name = Caption});
    PopUIElement(&Editor->UI);
}
