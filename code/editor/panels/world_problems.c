// The Problems panel's part about the world: its merge conflicts, broken links and unreachable levels.
#include "document/world_upkeep.h"
#include "editor/board/level_links.h"
#include "editor/panels/panel.h"
#include "world/edits.h"

#define FIRST_WORLD_LINE_ID (2 * MAX_FINDINGS) // Past those of the level's own problems.

u32 CountWorldProblems(board *Board) {
    link_watch *Watch = &Board->Links;
    return (WatchedWorld(Watch)->Problem.Text[0] ? 1U : 0U) + ConflictsOfWorld(Watch)->List.Count +
           FindingsOfWorld(Watch)->List.Count;
}

static void DeclareWorldConflicts(board *Board) {
    gui *Gui = Board->Gui;
    const world *World = WatchedWorld(&Board->Links);
    const conflicts *Open = ConflictsOfWorld(&Board->Links);
    for (u32 Index = 0; Index < Minimum(Open->List.Count, MAX_LISTED); Index++) {
        const conflict *Conflict = &Open->List.Items[Index];
        b32 IsLevel = Conflict->Table == WorldTable(World->Schema, World_Levels);
        const world_level *Row = IsLevel ? FindWorldRow(World->Data, Conflict->Key) : NULL;
        text File = Row ? StringIn(World->Data, Row->File) : Literal("");
        AddLabel(&Gui->UI,
                 ScratchFormat(Gui, "Conflict in " WORLD_FILE "%s%.*s: %s", Row ? ", about " : "",
                               Spread(File), Conflict->Message),
                 Style_Bad);
        PushUIElement(&Gui->UI, UI_Row, (ui_settings){.ID = FIRST_WORLD_LINE_ID + Index});
        AddConflictChoices(Gui, "Settle World Conflict", Conflict, Index, true);
        AddSpace(&Gui->UI, 0);
        PopUIElement(&Gui->UI);
    }
}

// Null if there is none.
static const char *FindRemedy(board *Board, const world_finding *Item, const char **Label) {
    const world *World = WatchedWorld(&Board->Links);
    b32 IsMissing = !Item->IsInLevel && FindMissingLevel(World, Item->Level);
    *Label = IsMissing ? "Remove From World" : "Update World";
    if (IsMissing)
        return ScratchFormat(Board->Gui, "Remove From World: %u", Item->Level);
    b32 IsStale = !Item->IsInLevel && Item->Finding.IsWarning && HasOrGetsWorldFile(Board->Documents, World);
    return IsStale || Item->IsFromMerge ? "Update World" : NULL;
}

static void DeclareWorldFinding(board *Board, const world_finding *Item, b32 IsOwn, u32 Number) {
    gui *Gui = Board->Gui;
    const finding *Finding = &Item->Finding;
    const world_entry *Entry = FindWorldLevel(WatchedWorld(&Board->Links), Item->Level);
    const char *Label, *Remedy = FindRemedy(Board, Item, &Label);
    const char *Command = Item->IsInLevel
                              ? NameGoThereCommand(Board, Item->Level, Finding->Table, Finding->Key)
                              : NameGoThereCommand(Board, Item->Level, Table_Settings, SINGLE_KEY);
    const char *Message = Item->IsInLevel && Entry && !IsOwn
                              ? ScratchFormat(Gui, "%s: %s", Entry->File, Finding->Message)
                              : Finding->Message;
    PushUIElement(&Gui->UI, UI_Row, (ui_settings){.ID = FIRST_WORLD_LINE_ID + MAX_LISTED + Number});
    AddButton(&Gui->UI, Message, Command ? Command : "Show Panel: Problems",
              (ui_look){.Style = Style_Paragraph});
    OfferMessageMenu(Gui, "Go There");
    if (Remedy)
        AddButton(&Gui->UI, Label, Remedy, (ui_look){.FitsText = true});
    PopUIElement(&Gui->UI);
}

// The open level's come first.
void DeclareWorldProblems(board *Board) {
    gui *Gui = Board->Gui;
    const world *World = WatchedWorld(&Board->Links);
    tabula_level_ref Own = IDInWatchedWorld(&Board->Links, OpenDocument(Board));
    if (World->Problem.Text[0])
        AddLabel(&Gui->UI, World->Problem.Text, Style_Bad);
    DeclareWorldConflicts(Board);
    const world_findings *Findings = FindingsOfWorld(&Board->Links);
    u32 Count = 0;
    for (u32 Round = 0; Round < 2; Round++)
        ForEach(const world_finding, Item, &Findings->List)
            if ((Item->Level == Own) == !Round && Count < MAX_LISTED)
                DeclareWorldFinding(Board, Item, !Round, Count++);
    if (Count < Findings->List.Count)
        AddLabel(&Gui->UI, ScratchFormat(Gui, "and %u more in the world", Findings->List.Count - Count),
                 Style_Quiet);
}

static document *OpenWatchedWorld(board *Board) {
    return OpenWorldDocument(Board->Documents, WatchedWorld(&Board->Links));
}

static void RemoveMissingLevel(board *Board, text Argument) {
    integer ID = {0};
    const world_entry *Entry = ParseInteger(Argument, &ID, NULL) == Number_Ok
                                   ? FindMissingLevel(WatchedWorld(&Board->Links), (u32)ID.Magnitude)
                                   : NULL;
    if (!Entry)
        return;
    const char *File = ScratchFormat(Board->Gui, "%s", Entry->File);
    KeepStepIf(Board, RemoveWorldLevel(BeginStepIn(Board, OpenWatchedWorld(Board), "Remove %s", File),
                                       (u32)ID.Magnitude));
}

void DeclareWorldProblemCommands(commands *Commands, panel *Panel) {
    board *Board = Panel->Board;
    document *Document = FindDocument(Board->Documents, TextOf(WatchedWorld(&Board->Links)->Path));
    if (IsCommand(Commands, "Revert World", "File", .Help = "Drop the unsaved edits to the order and the map",
                  .IsUnavailable = !Document || !IsUnsaved(Document), .Symbol = Symbol_Reset,
                  .IsOfferedLast = true) &&
        Document)
        AskToRevert(Panel->Files, Document);
    if (IsCommandWithArgument(Commands, "Show World", .InPlay = InPlay_Continues))
        OpenPanel(Panel->Gui, "Problems");
    if (IsCommandWithArgument(Commands, "Remove From World"))
        RemoveMissingLevel(Board, Commands->Argument);
    problem Problem;
    if (IsCommand(Commands, "Update World") &&
        !UpdateWorldRows(Board->Documents, WatchedWorld(&Board->Links), &Board->Links.Scan, &Problem))
        ShowError(Panel->Gui, "The world was not updated: %s", Problem.Text);
    if (IsCommandWithArgument(Commands, "Settle World Conflict")) {
        Document = OpenWatchedWorld(Board);
        SettleConflictsIn(Board, Document, ConflictsOfWorld(&Board->Links), Commands->Argument);
    }
}
