// The Playtest panel, which takes the palette's place during play: the timeline, its buttons and the advice.
#include "editor/panels/panel.h"

static const char *DescribePresent(play_mode *Play) {
    static const char *const Loops[] = {
        [Looping_Off] = "", [Looping_Recording] = " · recording", [Looping_Playing] = " · looping"};
    u32 Present = SessionMoment(&Play->Session), End = LastRecordedMoment(&Play->Session);
    const char *Loop = Loops[Play->Session.Pace.Loop];
    if (IsPuzzleGame(Play->Board->Schema))
        return ScratchFormat(Play->Gui, "Move %u of %u%s", CountMovesUpTo(&Play->Session, Present),
                             CountMovesUpTo(&Play->Session, End), Loop);
    return ScratchFormat(Play->Gui, "%s of %s%s", DescribeMoments(Play, Present), DescribeMoments(Play, End),
                         Loop);
}

static void DeclareTimeline(play_mode *Play, u32 Losing) {
    const play_session *Session = &Play->Session;
    u32 First = EarliestMoment(Session), Count = LastRecordedMoment(Session) - First;
    s32 Moment = (s32)(SessionMoment(Session) - First);
    Losing += Losing ? (u32)Moment - PresentMoment(&Session->Playtest) : 0;
    ui_settings Slider = {.Name = "Timeline",
                          .ValueLinkedToPtr = &Moment,
                          .IsInteger = true,
                          .Max = (r32)Maximum(Count, 1),
                          .Disabled = !Count};
    PushRow(&Play->Gui->UI);
    if (AddStyledElement(&Play->Gui->UI, UI_Slider, Slider, (ui_look){.BadFrom = Losing}))
        SeekPlay(Play, First + (u32)Moment);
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
    DeclareVisitStrip(Play);
    DeclareTransport(Play);
    DeclarePlayedLevel(Play);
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

static void PaintPlaytestCanvas(panel *Panel, const ui_element *Canvas) {
    PaintVisitStrip(Panel->Play, Canvas);
}

panel_type DescribePlaytestPanel(void) {
    return (panel_type){"Playtest",
                        Dock_Left,
                        DeclarePlaytestPanel,
                        .IsMain = true,
                        .IsWanted = IsInPlay,
                        .PaintOnBoard = PaintPlaytestOnBoard,
                        .PaintCanvas = PaintPlaytestCanvas,
                        .Symbol = Symbol_Play};
}
