#include "editor/panels/panel.h"
#include "ui/panels/docking.h"

#define HIDDEN_NOTICE "The panels are hidden."

// Shown is the flag of an optional panel, or null. Any other is closed by its state.
static void DeclareToggle(commands *Commands, board *Board, command Toggle, u64 Key, b32 *Shown) {
    ui *UI = &Board->Gui->UI;
    Toggle.Name = NameToggleCommand(Board->Gui, Toggle.Label);
    Toggle.Group = "View";
    Toggle.InPlay = InPlay_Continues;
    Toggle.IsOfferedLast = !IsReservedCommand(&Toggle);
    Toggle.IsOn = (!Shown || *Shown) && !StateOfPanel(UI, Key)->IsClosed && !UI->Docks.AreHidden;
    if (!DeclareCommand(Commands, &Toggle))
        return;
    if (Shown)
        *Shown = !Toggle.IsOn;
    else
        NoteArrangement(UI);
    if (Toggle.IsOn)
        StateOfPanel(UI, Key)->IsClosed = !Shown;
    else
        ShowPanel(UI, Key);
}

// The editor's older panels keep their names, and a game's panel that repeats a name gets a number.
static const char *LabelGamePanel(gui *Gui, const panel_state *Panel) {
    u32 Number = 1;
    ForEach(const panel_state, Other, &Gui->UI.Docks.States)
        Number += DoStringsMatch(Other->Name, Panel->Name) &&
                  (Other->IsGames ? Other->IsDeclared && Other < Panel : Other != Panel);
    const char *Name = Panel->Name[0] ? Panel->Name : "Untitled";
    return Number > 1 ? ScratchFormat(Gui, "%s (%u)", Name, Number) : ScratchFormat(Gui, "%s", Name);
}

static void DeclareToggles(commands *Commands, board *Board, const panel_list *Panels) {
    for (u32 Index = 0; Index < Panels->Count; Index++) {
        panel *Panel = Panels->Items[Index];
        const panel_type *Type = &Panel->Type;
        command Toggle = {
            .Keys = Type->Keys, .Label = LabelOfPanel(Panel), .Help = Type->Help, .Symbol = Type->Symbol};
        Toggle.StartsSection = Index == 0;
        Toggle.IsUnavailable = Type->IsWanted && !Type->IsWanted(Panel);
        if (!Type->CloseCommand)
            DeclareToggle(Commands, Board, Toggle, KeyOfEditorsPanel(Type->Title),
                          Type->IsOptional ? &Panel->IsShown : NULL);
    }
    const ui_docks *Docks = &Board->Gui->UI.Docks;
    for (u32 Index = 0; Index < Docks->States.Count; Index++) {
        const panel_state *State = &Docks->States.Items[Index];
        if (State->IsGames && State->IsDeclared)
            DeclareToggle(Commands, Board, (command){.Label = LabelGamePanel(Board->Gui, State)}, State->Key,
                          NULL);
    }
}

static void HideOrShowPanels(board *Board) {
    gui *Gui = Board->Gui;
    const char *Key = ShortcutOf(Gui, "Toggle: Panels");
    Gui->UI.Docks.AreHidden = !Gui->UI.Docks.AreHidden;
    if (Gui->UI.Docks.AreHidden)
        ShowNotice(Gui, HIDDEN_NOTICE " %s brings them back.", Key ? Key : "The View menu");
    else if (StartsWith(BufferText(&Gui->Toasts.Text), Literal(HIDDEN_NOTICE)))
        Gui->Toasts.Until = 0;
}

static void ShowNamedPanel(gui *Gui, const char *Name) {
    if (IDOfEditorsPanel(Name) && HasGamePanel(Gui, Name))
        ShowPanel(&Gui->UI, KeyOfPanel(TextOf(Name)));
    else
        OpenPanel(Gui, Name);
}

void DeclarePanelCommands(commands *Commands, board *Board, const panel_list *Panels) {
    DeclareToggles(Commands, Board, Panels);
    if (IsCommand(Commands, "Toggle: Panels", "View", "f4, ctrl+\\", "Hide All Panels",
                  .InPlay = InPlay_Continues, .IsOn = Board->Gui->UI.Docks.AreHidden))
        HideOrShowPanels(Board);
    if (IsCommandWithArgument(Commands, "Show Panel", .InPlay = InPlay_Continues))
        ShowNamedPanel(Board->Gui, Commands->Argument.Data);
    for (u32 Index = 0; Index < Panels->Count; Index++)
        if (Panels->Items[Index]->Type.DeclareCommands)
            Panels->Items[Index]->Type.DeclareCommands(Commands, Panels->Items[Index]);
}
