// The Playtest panel, which takes the palette's place during play: the timeline, its buttons and the advice.
#include "editor/panels/panel.h"

static const char *DescribePresent(play_mode *Play) {
    static const char *const Loops[] = {
        [Looping_Off] = "", [Looping_Recording] = " · recording", [Looping_Playing] = " · looping"};
    const playtest *Playtest = &Play->Session.Playtest;
    u32 Present = ElapsedMoments(Playtest), End = Playtest->Forgotten + Playtest->Inputs.Count;
    const char *Loop = Loops[Play->Session.Pace.Loop];
    if (IsPuzzleGame(Play->Board->Schema))
        return ScratchFormat(Play->Gui, "Move %u of %u%s", Present, End, Loop);
    return ScratchFormat(Play->Gui, "%s of %s%s", DescribeMoments(Play, Present), DescribeMoments(Play, End),
                         Loop);
}

static void DeclareTimeline(play_mode *Play, u32 Losing) {
    const playtest *Playtest = &Play->Session.Playtest;
    s32 Moment = (s32)PresentMoment(Playtest);
    ui_settings Slider = {.Name = "Timeline",
                          .ValueLinkedToPtr = &Moment,
                          .IsInteger = true,
                          .Max = (r32)Maximum(Playtest->Inputs.Count, 1),
                          .Disabled = !Playtest->Inputs.Count};
    PushRow(&Play->Gui->UI);
    if (AddStyledElement(&Play->Gui->UI, UI_Slider, Slider, (ui_look){.BadFrom = Losing}))
        GoToMoment(Play, (u32)Moment);
    PopUIElement(&Play->Gui->UI);
}

static void DeclarePlaytestPanel(panel *Panel) {
    static const char *const LoopLabels[] = {
        [Looping_Off] = "Record Loop", [Looping_Recording] = "Loop It", [Looping_Playing] = "Stop Looping"};
    play_mode *Play = Panel->Play;
    ui *UI = &Play->Gui->UI;
    const session_pace *Pace = &Play->Session.Pace;

    AddLabel(UI, DescribePresent(Play), Style_Normal);
    DeclareTimeline(Play, LosingMoment(Panel->Advice));
    PushRow(UI);
    AddCommandButton(Play->Gui, "Back", "Play: Back", (ui_look){0});
    AddCommandButton(Play->Gui, Pace->IsPaused ? "Resume" : "Pause", "Play: Pause", (ui_look){0});
    AddCommandButton(Play->Gui, "Step", "Play: Step", (ui_look){0});
    PopUIElement(UI);
    PushRow(UI);
    AddCommandButton(Play->Gui, "Restart", "Play: Restart", (ui_look){0});
    AddCommandButton(Play->Gui, LoopLabels[Pace->Loop], "Play: Loop",
                     (ui_look){.IsSelected = Pace->Loop != Looping_Off});
    PopUIElement(UI);
    DeclareAdviceSection(Panel->Advice);
    if (CanTakeBackRestart(Play))
        AddCommandButton(Play->Gui, "Take Back the Restart", "Play: Back", (ui_look){0});
    AddLabel(UI, "This is a copy. What you change in it is dropped when play ends.", Style_Quiet);
}

static b32 IsInPlay(const panel *Panel) {
    return IsPlaying(Panel->Board);
}

static void PaintPlaytestOnBoard(panel *Panel, board_view View) {
    PaintHint(Panel->Advice, View);
}

panel_type DescribePlaytestPanel(void) {
    return (panel_type){"Playtest",           Dock_Left,
                        DeclarePlaytestPanel, .IsMain = true,
                        .IsWanted = IsInPlay, .PaintOnBoard = PaintPlaytestOnBoard,
                        .Symbol = Symbol_Play};
}
