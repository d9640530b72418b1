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

static void DeclareTransport(play_mode *Play) {
    static const struct {
        const char *Label;
        ui_symbol Symbol;
    } Loops[] = {[Looping_Off] = {"Record Loop", Symbol_Record},
                 [Looping_Recording] = {"Loop It", Symbol_Loop},
                 [Looping_Playing] = {"Stop Looping", Symbol_Stop}};
    gui *Gui = Play->Gui;
    const session_pace *Pace = &Play->Session.Pace;
    PushRow(&Gui->UI);
    AddCommandButton(Gui, "Restart", "Play: Restart", (ui_look){.Symbol = Symbol_Restart});
    AddCommandButton(Gui, "Back", "Play: Back", (ui_look){.Symbol = Symbol_StepBack});
    AddCommandButton(Gui, Pace->IsPaused ? "Resume" : "Pause", "Play: Pause",
                     (ui_look){.Symbol = Pace->IsPaused ? Symbol_Play : Symbol_Pause});
    AddCommandButton(Gui, "Step", "Play: Step", (ui_look){.Symbol = Symbol_Step});
    AddCommandButton(Gui, Loops[Pace->Loop].Label, "Play: Loop",
                     (ui_look){.Symbol = Loops[Pace->Loop].Symbol, .IsSelected = Pace->Loop != Looping_Off});
    PopUIElement(&Gui->UI);
}

static void DeclarePlaytestPanel(panel *Panel) {
    play_mode *Play = Panel->Play;
    ui *UI = &Play->Gui->UI;

    AddLabel(UI, DescribePresent(Play), Style_Normal);
    DeclareTimeline(Play, LosingMoment(Panel->Advice));
    DeclareTransport(Play);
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
