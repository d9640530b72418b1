#include "editor/core/gui.h"

#define MAX_PALETTE_LINES 12
#define COMMAND_PALETTE_WIDTH 480
#define HELP_COLUMN_WIDTH 252
#define MAX_HELP_COLUMNS 4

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
    b32 AsksGame; // For the commands that are being offered.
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
    const command *Known = FindCommand(&Gui->Commands, Command, NULL);
    ui_look Look = {.Style = Style_Item, .Aside = ShortcutOf(Gui, Command), .IsSelected = IsChosen};
    Look.Symbol = Known && Known->IsOn ? Symbol_Check : Known && Known->Symbol ? Known->Symbol : Symbol_Blank;
    const char *Answer = ScratchFormat(Gui, "Answer: %s%s", Search->AsksGame ? ASK_GAME_PREFIX : "", Command);
    AddButtonWithID(&Gui->UI, Label, Search->Count++, Answer, Look);
}

// Offers the first Count elements of the UI that are buttons of the game.
static void OfferButtons(command_search *Search, u32 Count) {
    gui *Gui = Search->Gui;
    Search->AsksGame = true;
    for (u32 Index = 0; Index < Count; Index++) {
        ui_element Element = Gui->UI.Elements.Items[Index];
        if (!Element.IsGames || !Element.Command || Element.IsDisabled)
            continue;
        const command *Known = FindCommand(&Gui->Commands, Element.Command, NULL);
        if (!Known || !IsReservedCommand(Known))
            OfferCommand(Search, Element.Name.Data, Element.Command);
    }
    Search->AsksGame = false;
}

// A command that takes an argument and has a Help can be typed in full, as in "Choose Tiles: 12".
static void OfferTypedCommand(command_search *Search) {
    gui *Gui = Search->Gui;
    const char *Typed = PushText(&Gui->Scratch, TrimSpace(BufferText(&Gui->Dialog.Field))).Data;
    const command *Known = FindCommand(&Gui->Commands, Typed, NULL);
    if (Known && Known->TakesArgument && Known->Help && IsCommandEnabled(&Gui->Commands, Known))
        OfferCommand(Search, Typed, Typed);
}

void DeclareCommandPalette(gui *Gui, const text_array *LevelPaths, const text_array *LevelLabels) {
    dialog *Dialog = &Gui->Dialog;
    u32 ElementsBefore = Gui->UI.Elements.Count;
    if (!PushDialog(Gui, Dialog_Commands, COMMAND_PALETTE_WIDTH))
        return;
    if (AddLiveTextBox(Gui, "Command", &Dialog->Field, &Dialog->WantsFocus))
        Dialog->Choice = 0;
    PushFillingList(&Gui->UI, 1, MAX_PALETTE_LINES);
    command_search Search = {.Gui = Gui, .WantsPrefix = true};
    OfferTypedCommand(&Search);
    for (u32 Round = 0; Round < 2; Round++, Search.WantsPrefix = false) {
        ForEach(const command, Command, &Gui->Commands.List)
            if (Command->Group && IsCommandEnabled(&Gui->Commands, Command) && !Command->IsOfferedLast)
                OfferCommand(&Search, Command->Label, Command->Name);
        OfferButtons(&Search, ElementsBefore);
        for (u32 Index = 0; Index < LevelPaths->Count; Index++)
            OfferCommand(&Search, ScratchFormat(Gui, "Level: %s", LevelLabels->Items[Index].Data),
                         ScratchFormat(Gui, "Switch To Level: %s", LevelPaths->Items[Index].Data));
        ForEach(const command, Command, &Gui->Commands.List)
            if (Command->IsOfferedLast && IsCommandEnabled(&Gui->Commands, Command))
                OfferCommand(&Search, Command->Label, Command->Name);
    }
    Dialog->Choice = Minimum(Dialog->Choice, Maximum(Search.Count, 1) - 1);
    if (!Search.Count)
        AddLabel(&Gui->UI, "No command matches.", Style_Quiet);
    PopUIElement(&Gui->UI);
    PopDialog(Gui);
}

// A line of the help sheet is a command that has a shortcut, or else the heading of a group.
typedef struct {
    const char *Group;
    const command *Command;
} help_line;

// Returns the number of lines.
static u32 ListHelpLines(gui *Gui, help_line **Lines) {
    static const char *const Groups[] = {"Tools",  "Edit", "File", "View", "Game",
                                         "Solver", "Play", "Help", "Menus"};
    u32 Count = 0;
    *Lines = PushArray(&Gui->Scratch, help_line, Gui->Commands.List.Count + ArrayCount(Groups));
    for (u32 Index = 0; Index < ArrayCount(Groups); Index++) {
        u32 First = Count;
        ForEach(const command, Command, &Gui->Commands.List) {
            if (!DoStringsMatch(Command->Group, Groups[Index]) || Command->IsUnavailable ||
                !ShortcutOf(Gui, Command->Name))
                continue;
            if (Count == First)
                (*Lines)[Count++] = (help_line){Groups[Index], NULL};
            (*Lines)[Count++] = (help_line){Groups[Index], Command};
        }
    }
    return Count;
}

static void AddHelpLine(gui *Gui, help_line Line) {
    ui *UI = &Gui->UI;
    if (Line.Command)
        AddButton(UI, Line.Command->Label, ScratchFormat(Gui, "Answer: %s", Line.Command->Name),
                  (ui_look){.Style = Style_Item, .Aside = ShortcutOf(Gui, Line.Command->Name)});
    else
        AddUIElement(UI, UI_Separator, (ui_settings){.Name = Line.Group});
}

// The heading that is nearest to a line, or the end if that is nearer.
static u32 FindNearestHeading(const help_line *Lines, u32 Count, u32 Line) {
    u32 Before = Line, After = Line;
    while (After < Count && Lines[After].Command)
        After++;
    while (Before && Before < Count && Lines[Before].Command)
        Before--;
    return Line - Before < After - Line ? Before : After;
}

// Whole groups are shared out so that the columns are about equally long.
static void DeclareHelpColumns(gui *Gui, u32 ColumnCount) {
    help_line *Lines;
    u32 Count = ListHelpLines(Gui, &Lines);
    PushRow(&Gui->UI);
    for (u32 Column = 1, Index = 0; Column <= ColumnCount; Column++) {
        u32 End = FindNearestHeading(Lines, Count, Count * Column / ColumnCount);
        if (Column > 1)
            AddSpace(&Gui->UI, Measure_Indent);
        PushList(&Gui->UI, Column, 0);
        for (; Index < End; Index++)
            AddHelpLine(Gui, Lines[Index]);
        PopUIElement(&Gui->UI);
    }
    PopUIElement(&Gui->UI);
}

void DeclareHelpSheet(gui *Gui) {
    ui *UI = &Gui->UI;
    r32 Columns =
        Clamp(floorf((UI->Size.X / UI->Scale - 2 * Measure_Margin) / HELP_COLUMN_WIDTH), 1, MAX_HELP_COLUMNS);
    if (!PushDialog(Gui, Dialog_Help, Columns * (HELP_COLUMN_WIDTH + 2 * Measure_Padding)))
        return;
    PushFillingList(UI, 1, 0);
    DeclareHelpColumns(Gui, (u32)Columns);
    AddLabel(UI,
             "Scrolling zooms, and with Shift it pans, as do the middle button and Space with a drag. "
             "A right click opens a menu. Tab walks through the panels.",
             Style_Quiet);
    const char *Folder = Platform()->Files.KnownFolder(Folder_Config);
    AddLabel(UI, ScratchFormat(Gui, "Change the keys in %s" SETTINGS_FILE, Folder), Style_Quiet);
    PopUIElement(UI);
    PopDialog(Gui);
}
