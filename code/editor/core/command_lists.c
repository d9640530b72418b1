#include "editor/core/gui.h"

#define MAX_PALETTE_LINES 12
#define COMMAND_PALETTE_WIDTH 480
#define HELP_SHEET_WIDTH 1000

void AddCommandButton(gui *Gui, const char *Label, const char *Command, ui_look Look) {
    const command *Known = FindCommand(&Gui->Commands, Command, NULL);
    const char *Shortcut = ShortcutOf(Gui, Command);
    b32 IsDisabled = Known && !IsCommandEnabled(&Gui->Commands, Known);
    Look.Tooltip = Shortcut ? ScratchFormat(Gui, "%s (%s)", Label, Shortcut) : Label;
    if (Known && Known->Help)
        Look.Tooltip = ScratchFormat(Gui, "%s\n%s", Look.Tooltip, Known->Help);
    ui_settings Button = {.Name = Label, .Type = Command, .Disabled = IsDisabled};
    Button.Width = Look.Symbol && !Look.ShowsLabel ? Look.Height : 0; // An icon with a Height is square.
    AddStyledElement(&Gui->UI, UI_Button, Button, Look);
}

b32 AddCommandCheckBox(gui *Gui, const char *Label, const char *Command) {
    const command *Switch = FindCommand(&Gui->Commands, Command, NULL);
    b32 IsOn = Switch->IsOn;
    if (AddUIElement(&Gui->UI, UI_CheckBox,
                     (ui_settings){.Name = Label, .ValueLinkedToPtr = &IsOn, .Help = Switch->Help}))
        QueueCommand(&Gui->UI, Command);
    return Switch->IsOn;
}

// The command palette is filled in two rounds: the labels that start with the search, then other matches.
typedef struct {
    gui *Gui;
    b32 WantsPrefix;
    u32 Count;
} command_search;

static void OfferCommand(command_search *Search, const char *Label, const char *Command) {
    gui *Gui = Search->Gui;
    text Words = TrimSpace(BufferText(&Gui->Dialog.Field));
    text BeforePath = TextBefore(TextOf(Command), FindByte(TextOf(Command), '/'));
    if (TextsMatchAnyCase(TextBefore(TextOf(Label), Words.Size), Words) != Search->WantsPrefix ||
        !ContainsWords(TextOf(ScratchFormat(Gui, "%s %.*s", Label, Spread(BeforePath))), Words))
        return;
    b32 IsChosen = Search->Count == Gui->Dialog.Choice;
    ui_look Look = {.Style = Style_Item, .Aside = ShortcutOf(Gui, Command), .IsSelected = IsChosen};
    AddButtonWithID(&Gui->UI, Label, Search->Count++, ScratchFormat(Gui, "Answer: %s", Command), Look);
}

// Offers the first Count elements of the UI that are buttons of the game.
static void OfferButtons(command_search *Search, u32 Count) {
    gui *Gui = Search->Gui;
    for (u32 Index = 0; Index < Count; Index++) {
        ui_element Element = Gui->UI.Elements.Items[Index];
        if (Element.Command && !Element.IsDisabled && Element.Style != Style_Icon &&
            !FindCommand(&Gui->Commands, Element.Command, NULL))
            OfferCommand(Search, Element.Name.Data, Element.Command);
    }
}

void DeclareCommandPalette(gui *Gui, const text_array *LevelPaths, const text_array *LevelLabels) {
    dialog *Dialog = &Gui->Dialog;
    u32 ElementsBefore = Gui->UI.Elements.Count;
    if (!PushDialog(Gui, Dialog_Commands, COMMAND_PALETTE_WIDTH))
        return;
    if (AddLiveTextBox(Gui, "Command", &Dialog->Field, &Dialog->WantsFocus))
        Dialog->Choice = 0;
    PushList(&Gui->UI, 1, MAX_PALETTE_LINES);
    command_search Search = {Gui, true, 0};
    for (u32 Round = 0; Round < 2; Round++, Search.WantsPrefix = false) {
        ForEach(const command, Command, &Gui->Commands.List)
            if (Command->Group && IsCommandEnabled(&Gui->Commands, Command))
                OfferCommand(&Search, Command->Label, Command->Name);
        OfferButtons(&Search, ElementsBefore);
        for (u32 Index = 0; Index < LevelPaths->Count; Index++)
            OfferCommand(&Search, ScratchFormat(Gui, "Level: %s", LevelLabels->Items[Index].Data),
                         ScratchFormat(Gui, "Switch To Level: %s", LevelPaths->Items[Index].Data));
    }
    Dialog->Choice = Minimum(Dialog->Choice, Maximum(Search.Count, 1) - 1);
    if (!Search.Count)
        AddLabel(&Gui->UI, "No command matches.", Style_Quiet);
    PopUIElement(&Gui->UI);
    PopDialog(Gui);
}

void DeclareHelpSheet(gui *Gui) {
    static const char *const GroupsOfColumn[] = {"Tools", "Edit Help", "File View", "Game Solver Play"};
    ui *UI = &Gui->UI;
    if (!PushDialog(Gui, Dialog_Help, HELP_SHEET_WIDTH))
        return;
    PushRow(UI);
    for (u32 Column = 0; Column < ArrayCount(GroupsOfColumn); Column++) {
        PushList(UI, Column + 1, 0);
        ForEach(const command, Command, &Gui->Commands.List) {
            b32 IsListed = Command->Group && !Command->IsUnavailable &&
                           ContainsWords(TextOf(GroupsOfColumn[Column]), TextOf(Command->Group));
            const char *Shortcut = IsListed ? ShortcutOf(Gui, Command->Name) : NULL;
            if (Shortcut)
                AddButton(UI, Command->Label, ScratchFormat(Gui, "Answer: %s", Command->Name),
                          (ui_look){.Style = Style_Item, .Aside = Shortcut});
        }
        PopUIElement(UI);
    }
    PopUIElement(UI);
    AddLabel(UI,
             "Scrolling zooms, and with Shift it pans, as do the middle button and Space with a drag. "
             "Tab walks through the panels.",
             Style_Quiet);
    const char *Folder = Platform()->Files.KnownFolder(Folder_Config);
    AddLabel(UI, ScratchFormat(Gui, "Change the keys in %s" SETTINGS_FILE, Folder), Style_Quiet);
    PopDialog(Gui);
}
