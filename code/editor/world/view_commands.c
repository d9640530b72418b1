#include "editor/world/map_view.h"

#include <stdlib.h>

#define VIEW_GROUP "World" // It has no menu of its own, but the command palette offers it.

// A command for the selected levels, which exists only while a view is shown.
#define IsLevelsCommand(Name, Applies, ...) \
    IsCommand(Commands, Name, VIEW_GROUP, __VA_ARGS__, .IsDisabled = !Current || !(Applies), \
              .IsUnavailable = !IsViewShown(Views))

static const world_entry *CurrentInView(const world_views *Views) {
    return IsViewShown(Views) ? CurrentEntry(Views) : NULL;
}

static const world_entry *FindLevelInArgument(const commands *Commands, const world_views *Views) {
    return FindWorldLevel(ViewedWorld(Views), (u32)strtoul(Commands->Argument.Data, NULL, 10));
}

static void DeclareReorderCommands(commands *Commands, world_views *Views) {
    const world_entry *Current = CurrentInView(Views);
    s32 Count = Current ? (s32)ViewedWorld(Views)->Levels.Count : 0;
    b32 HasEarlier = Current && Current->Index, HasLater = Current && (s32)Current->Index + 1 < Count;
    if (IsLevelsCommand("World: Move Earlier", HasEarlier, .Label = "Move Earlier", .Symbol = Symbol_Left))
        MoveSelectedBy(Views, -1);
    if (IsLevelsCommand("World: Move Later", HasLater, .Label = "Move Later", .Symbol = Symbol_Right))
        MoveSelectedBy(Views, 1);
    if (IsLevelsCommand("World: Move to Start", HasEarlier, .Label = "Move to Start", .Symbol = Symbol_Up))
        MoveSelectedBy(Views, -Count);
    if (IsLevelsCommand("World: Move to End", HasLater, .Label = "Move to End", .Symbol = Symbol_Down))
        MoveSelectedBy(Views, Count);
}

static void DropLevelOnMap(world_views *Views, const world_entry *Entry) {
    world_entry Dropped = PlanDropOnMap(Views, Entry, MeasureEntry(Views, Entry), &(map_snap){0});
    Views->Camera.IsFitted = false;
    PlaceLevelAt(Views, Entry, Dropped.Origin, Dropped.Bounds);
    SelectOnlyLevel(Views, Dropped.ID);
}

static void DeclarePlacingCommands(commands *Commands, world_views *Views) {
    const world_entry *Current = CurrentInView(Views);
    b32 HasUnplaced = false;
    if (Views->Shown == View_Map)
        ForEach(const world_entry, Entry, &ViewedWorld(Views)->Levels)
            HasUnplaced |= !Entry->IsPlaced;
    if (IsLevelsCommand("World: Place", !Current->IsPlaced, .Label = "Place on Map", .Symbol = Symbol_Plus))
        PlaceInFreeSpace(Views, false);
    if (IsLevelsCommand("World: Unplace", Current->IsPlaced, .Label = "Take off Map", .Symbol = Symbol_Cross))
        UnplaceSelected(Views);
    if (IsCommand(Commands, "World: Place All", VIEW_GROUP, .Label = "Place All",
                  .Help = "Puts the levels that have no place in rows, in their order", .Symbol = Symbol_Grid,
                  .IsDisabled = !HasUnplaced, .IsUnavailable = Views->Shown != View_Map))
        PlaceInFreeSpace(Views, true);
    if (IsCommandWithArgument(Commands, "Drop On Map", .IsUnavailable = Views->Shown != View_Map) &&
        FindLevelInArgument(Commands, Views))
        DropLevelOnMap(Views, FindLevelInArgument(Commands, Views));
}

static void SolveSelectedAgain(world_views *Views) {
    ForEach(const world_entry, Entry, &ViewedWorld(Views)->Levels)
        if (IsLevelSelected(Views, Entry))
            SolveAgain(&Views->Verdicts, Entry);
}

static void DeclareSelectedLevelCommands(commands *Commands, world_views *Views) {
    const world_entry *Current = CurrentInView(Views);
    if (IsLevelsCommand("World: Open Level", true, .Label = "Open", .Symbol = Symbol_Open))
        OpenFromView(Views, Current);
    if (IsLevelsCommand("World: Edit Title", true, .Label = "Edit Title", .Symbol = Symbol_Rename))
        Views->WantsTitleFocus = true;
    if (IsLevelsCommand("World: Start Here", Current->Index != ViewedWorld(Views)->Start,
                        .Label = "Start Here", .Help = "The game starts with this level",
                        .Symbol = Symbol_Play))
        SetWorldMember(Views, 0, "Start", ScratchFormat(Views->Gui, "%u", Views->Current));
    if (IsCommand(Commands, "World: Solve Again", VIEW_GROUP, .Label = "Solve Again",
                  .Help = "Searches the selected levels anew, whatever is remembered of them",
                  .Symbol = Symbol_Solve, .IsDisabled = !Current, .IsUnavailable = !ShowsVerdicts(Views)))
        SolveSelectedAgain(Views);
    if (IsCommandWithArgument(Commands, "Select In World", .IsUnavailable = !IsViewShown(Views)) &&
        FindLevelInArgument(Commands, Views)) {
        if (!(Views->Gui->Modifiers & (Modifier_Ctrl | Modifier_Shift)))
            SelectOnlyLevel(Views, 0);
        SelectByPress(Views, FindLevelInArgument(Commands, Views), Views->Gui->Modifiers);
        Views->WantsCurrentInView = true;
    }
}

void DeclareWorldViewCommands(commands *Commands, world_views *Views) {
    world_view Shown = Views->Shown;
    if (IsCommand(Commands, "View: Campaign", "View", "f8", "World Campaign",
                  "All levels in their order, with their titles", .IsOn = Shown == View_Campaign,
                  .StartsSection = true, .Symbol = Symbol_Grid))
        ShowView(Views, Shown == View_Campaign ? View_Level : View_Campaign);
    if (IsCommand(Commands, "View: Map", "View", "f9", "World Map",
                  "All levels side by side, with their links", .IsOn = Shown == View_Map,
                  .Symbol = Symbol_World))
        ShowView(Views, Shown == View_Map ? View_Level : View_Map);
    if (IsCommand(Commands, "View: Level", VIEW_GROUP, .Label = "Back to the Level",
                  .IsUnavailable = !IsViewShown(Views)))
        ShowView(Views, View_Level);
    if (IsCommand(Commands, "Toggle: Neighbours", "View", "shift+f9", "Neighbouring Levels",
                  "Shows the levels that lie around this one on the world's map", InPlay_Continues,
                  .IsOn = !Views->HidesNeighbours))
        Views->HidesNeighbours = !Views->HidesNeighbours;
    DeclareSelectedLevelCommands(Commands, Views);
    DeclareReorderCommands(Commands, Views);
    DeclarePlacingCommands(Commands, Views);
}

static b32 StartsWithAny(const char *String, const char *const *Prefixes) {
    while (*Prefixes && !StartsWith(TextOf(String), TextOf(*Prefixes)))
        Prefixes++;
    return *Prefixes != NULL;
}

void DisableBoardCommands(commands *Commands, const world_views *Views) {
    static const char *const Groups[] = {"File", "View", "Game", "Help", "Menus", VIEW_GROUP, NULL};
    static const char *const Names[] = {"Undo", "Redo", "Find", NULL};
    if (IsViewShown(Views))
        ForEach(command, Command, &Commands->List)
            Command->IsDisabled |= Command->Group && !StartsWithAny(Command->Group, Groups) &&
                                   !StartsWithAny(Command->Name, Names);
}

b32 LeaveViewFor(world_views *Views, const char *Command, const char *Sent) {
    static const char *const Leaving[] = {
        "Switch To Level", "Start Level", "Discard Then", "Toggle Panel", "Find", "Go To",
        "Show ",           "Use File",    "Compare",      "Write Export", NULL};
    static const char *const Trying[] = {"Play:", "Solver:", NULL};
    b32 Tries = StartsWithAny(Command, Trying);
    const world_entry *Other = Tries && IsViewShown(Views) ? CurrentEntry(Views) : NULL;
    if (Tries || StartsWithAny(Command, Leaving))
        ShowView(Views, View_Level);
    if (!Other || Other == OpenEntry(Views))
        return true;
    text Path = PushText(&Views->Gui->Scratch, TextOf(Other->Path));
    SwitchToLevel(Views->Files, Path);
    if (TextsMatch(OpenDocument(Views->Board)->Path, Path))
        QueueCommand(&Views->Gui->UI, ScratchFormat(Views->Gui, "%s", Sent));
    return false;
}

const char *NameNewLevelCommand(const world_views *Views) {
    return HasLayerRows(OpenDocument(Views->Board)->Level) ? "New Level Like This" : "New Level";
}
