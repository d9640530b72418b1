#include "editor/playtest/playing.h"

const char *DescribeMoments(const play_mode *Play, u32 Count) {
    return IsPuzzleGame(Play->Board->Schema)
               ? ScratchFormat(Play->Gui, "%u move%s", Count, Plural(Count))
               : ScratchFormat(Play->Gui, "%.2f s", (r64)Count * PLAY_TICK_SECONDS);
}

static const char *HintOf(gui *Gui, const char *Command, const char *Effect) {
    const char *Shortcut = ShortcutOf(Gui, Command);
    return Shortcut && !StartsWith(TextOf(Shortcut), Literal("Pad-"))
               ? ScratchFormat(Gui, "%s %s · ", Shortcut, Effect)
               : "";
}

// The way out comes first, as Escape may be the game's and the end of the line may be cut off.
static const char *HintWithActions(const play_mode *Play) {
    gui *Gui = Play->Gui;
    const game *Game = &Play->Board->Schema->Game;
    const char *Hint =
        ScratchFormat(Gui, "%s%s%s%s to inspect", HintOf(Gui, "Play: Switch", "edits"),
                      HintOf(Gui, "Play: Pause", "pauses"), HintOf(Gui, "Play: Restart", "restarts"),
                      ActionsOfKey(Game, Key_MouseLeft) ? "Alt+click" : "Click");
    for (const tabula_action *Action = Game->Actions; Action && Action < Game->Actions + Game->ActionCount;
         Action++)
        Hint = ScratchFormat(Gui, "%s · %s: %s", Hint, Action->Name, NameActionKey(&Gui->Scratch, Action));
    return Hint;
}

static const char *HintAtKeys(const play_mode *Play) {
    gui *Gui = Play->Gui;
    b32 HasTurns = IsPuzzleGame(Play->Board->Schema);
    if (Play->Board->Schema->Game.ActionCount || Play->Board->Schema->Game.DeclareMenu)
        return HintWithActions(Play);
    return ScratchFormat(Gui, "Arrows or %s%s · %s%sClick to inspect · Esc edits", NameMovementKeys().Text,
                         HasTurns ? " move · Space waits" : ", Space and X play",
                         HasTurns ? HintOf(Gui, "Play: Back", "takes back")
                                  : HintOf(Gui, "Play: Pause", "pauses"),
                         HintOf(Gui, "Play: Restart", "restarts"));
}

const char *PlayHint(const play_mode *Play) {
    return IsPlayingAnotherLevel(Play)
               ? ScratchFormat(Play->Gui, "Playing %s · %s", NameOfPlayedLevel(Play), HintAtKeys(Play))
               : HintAtKeys(Play);
}

static void DeclareEnding(play_mode *Play, const solving *Solving) {
    gui *Gui = Play->Gui;
    ui *UI = &Gui->UI;
    const playtest *Playtest = &Play->Session.Playtest;
    b32 IsWon = PresentOutcome(Playtest) == Play_Won;
    const char *Took = DescribeMoments(Play, CountMovesMade(Playtest));
    const char *Words = Playtest->Fault.Text[0]
                            ? ScratchFormat(Gui, "Cannot go on: %s", Playtest->Fault.Text)
                            : ScratchFormat(Gui, IsWon ? "Won in %s" : "Lost after %s", Took);
    PushStyledElement(UI, UI_Moveable, (ui_settings){.Name = "Result", .Width = 440},
                      (ui_look){.Dock = Dock_Toast});
    AddToastLabel(UI, IsWon ? Toast_Success : Toast_Error, Words);
    PushRow(UI);
    AddSpace(UI, 0);
    if (HasNextLevel(Play))
        AddCommandButton(Gui, "Next Level", "Play: Next Level",
                         (ui_look){.Style = Style_Primary, .FitsText = true});
    if (!IsWon && IsPuzzleGame(Play->Board->Schema))
        AddCommandButton(Gui, "Take Back", "Play: Back", (ui_look){.Style = Style_Primary, .FitsText = true});
    if (CanStorePlayedSolution(Solving, Play))
        AddCommandButton(Gui, WouldReplaceStored(Solving) ? "Replace Stored" : "Store as Solution",
                         "Solver: Store Played", (ui_look){.FitsText = true});
    AddCommandButton(Gui, "Play Again", "Play: Restart", (ui_look){.FitsText = true});
    AddCommandButton(Gui, "Edit", IsPlayingAnotherLevel(Play) ? "Play: Edit This Level" : "Play: Stop",
                     (ui_look){.FitsText = true});
    PopUIElement(UI);
    PopUIElement(UI);
}

void DeclarePlayCaption(play_mode *Play, const solving *Solving) {
    const game *Game = &Play->Board->Schema->Game;
    game_context Context = GameContext(Play->Board);
    if (!CanGoOn(&Play->Session.Playtest) && Play->Session.Pace.Loop != Looping_Playing) {
        DeclareEnding(Play, Solving);
        return;
    }
    b32 IsShown = Game->GetCaption && !(Game->Screen.HiddenOverlay & TabulaOverlay_Caption);
    const char *Caption = IsShown ? Game->GetCaption(&Context) : NULL;
    if (!Caption || !Caption[0])
        return;
    PushPanel(&Play->Gui->UI, "Caption", (ui_look){.Dock = Dock_Toast});
    AddToastLabel(&Play->Gui->UI, Toast_Notice, Caption);
    PopUIElement(&Play->Gui->UI);
}
