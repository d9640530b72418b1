#include "editor/board/actions.h"
#include "editor/world/level_marks.h"
#include "editor/world/map_view.h"
#include "editor/world/world_editing.h"
#include "meta/tokens.h"
#include "ui/panels/docking.h"

#define WORLD_LIST_LINES 8

static void DeclareTitleField(world_views *Views, const world_entry *Entry) {
    gui *Gui = Views->Gui;
    const level *Data = ViewedWorld(Views)->Data;
    const world_level *Row = FindWorldRow(Data, Entry->ID);
    text Title = PushText(&Gui->Scratch, Row ? StringIn(Data, Row->Title) : Literal(""));
    const ui_change *Change =
        AddValueElement(&Gui->UI, UI_TextBox, (ui_settings){.Name = "Title", .ID = Entry->ID},
                        (ui_look){.WantsFocus = Views->WantsTitleFocus}, Title);
    LastItem(&Gui->UI.Elements)->Placeholder = ScratchFormat(Gui, "%s", Entry->Name);
    if (!Change || TextsMatch(TrimSpace(BufferText(&Change->Text)), Title))
        return;
    Gui->Text.Size = 0;
    AppendQuoted(&Gui->Text, TrimSpace(BufferText(&Change->Text)));
    SetWorldMember(Views, Entry->ID, "Title", PushText(&Gui->Scratch, BufferText(&Gui->Text)).Data);
    // The arrow keys then go on to the next level, and not to the next field.
    Gui->UI.Focus = Gui->UI.IsTyping ? Gui->UI.Focus : 0;
}

// Gives the number that the user has put in, if any. A drag that was given up takes its step back.
static b32 AddWorldNumber(world_views *Views, ui_settings Settings, ui_look Look, r64 *Number) {
    gui *Gui = Views->Gui;
    Settings.IsInteger = *Number == floor(*Number);
    const ui_change *Change = AddValueElement(&Gui->UI, UI_NumberField, Settings, Look,
                                              TextOf(ScratchFormat(Gui, "%.9g", *Number)));
    if (Change)
        AbandonSteps(Views->Board);
    if (!Change || Change->IsCancelled)
        return false;
    b32 IsNumber = ParseDouble(TrimSpace(BufferText(&Change->Text)), Number, NULL) == Number_Ok &&
                   *Number >= Look.Min && *Number <= Look.Max;
    if (!IsNumber)
        RefuseUIChange(&Gui->UI, ScratchFormat(Gui, "Type a number from %.9g to %.9g.", Look.Min, Look.Max));
    return IsNumber;
}

// The fields show the member plus Offset.
static void DeclareWorldPair(world_views *Views, tabula_level_ref ID, const char *Member, v2 Value,
                             v2 Offset) {
    gui *Gui = Views->Gui;
    const char *Label = ID ? "Place" : "Grid";
    const char *Help =
        ID ? "Where its top left cell is on the map." : "What places on the map snap to, in cells.";
    PushStyledElement(&Gui->UI, UI_Row, (ui_settings){.Help = Help, .ID = ID}, (ui_look){.Shown = Label});
    r64 Numbers[] = {(r64)Value.X + Offset.X, (r64)Value.Y + Offset.Y};
    ui_look Look = {.Min = ID ? -MAX_MAP_CELLS : 1, .Max = MAX_MAP_CELLS};
    for (u32 Axis = 0; Axis < 2; Axis++)
        if (AddWorldNumber(Views, (ui_settings){.Name = ScratchFormat(Gui, "%s %c", Label, "XY"[Axis])}, Look,
                           &Numbers[Axis]))
            SetWorldMember(Views, ID, Member,
                           ScratchFormat(Gui, "%.9g %.9g", Numbers[0] - Offset.X, Numbers[1] - Offset.Y));
    PopUIElement(&Gui->UI);
}

static void DeclarePlaceFields(world_views *Views, world_entry Entry) {
    gui *Gui = Views->Gui;
    DeclareWorldPair(Views, Entry.ID, "Origin", Entry.Origin,
                     (v2){Entry.Bounds.X + 0.5F, Entry.Bounds.Y + 0.5F});
    r64 Depth = Entry.Depth;
    ui_settings Settings = {.Name = "Depth",
                            .ID = Entry.ID,
                            .Help = "Levels are neighbours only at one depth, such as a floor of a house."};
    if (AddWorldNumber(Views, Settings, (ui_look){.Min = -1000, .Max = 1000}, &Depth))
        SetWorldMember(Views, Entry.ID, "Depth", ScratchFormat(Gui, "%.9g", Depth));
}

static void DeclareLevelSwitch(world_views *Views, const char *Member, b32 IsOn) {
    const schema *Schema = Views->Board->Schema;
    const member_definition *Definition =
        FindMember(&Schema->Tables[WorldTable(Schema, World_Levels)], TextOf(Member))->Definition;
    if (AddUIElement(
            &Views->Gui->UI, UI_CheckBox,
            (ui_settings){.Name = Definition->Label, .ValueLinkedToPtr = &IsOn, .Help = Definition->Help}))
        SetWorldMember(Views, Views->Current, Member, IsOn ? "1" : "0");
}

// An edit renews the world's entries, so this works from a copy.
static void DeclareCurrentLevel(world_views *Views, world_entry Entry) {
    gui *Gui = Views->Gui;
    u32 Others = Maximum(Views->Selected.Count, 1) - 1;
    const char *Heading =
        ScratchFormat(Gui, Others ? "%u · %s, and %u more" : "%u · %s", Entry.Index + 1, Entry.File, Others);
    AddLabel(&Gui->UI, Heading, Style_Normal);
    if (FirstFindingOf(Views, &Entry))
        AddLabel(&Gui->UI, FirstFindingOf(Views, &Entry), Style_Bad);
    DeclareTitleField(Views, &Entry);
    if (Views->Shown == View_Map && Entry.IsPlaced)
        DeclarePlaceFields(Views, Entry);
    if (Views->Shown == View_Campaign) {
        DeclareLevelSwitch(Views, "IsSide", Entry.IsSide);
        DeclareLevelSwitch(Views, "IsOpenedByCode", Entry.IsOpenedByCode);
    }
    PushRow(&Gui->UI);
    AddCommandButton(Gui, "Open", "World: Open Level", (ui_look){0});
    if (Views->Shown == View_Campaign)
        AddCommandButton(Gui, "Start Here", "World: Start Here", (ui_look){0});
    else
        AddCommandButton(Gui, Entry.IsPlaced ? "Unplace" : "Place",
                         Entry.IsPlaced ? "World: Unplace" : "World: Place", (ui_look){0});
    PopUIElement(&Gui->UI);
}

static void RefreshListedLevels(world_views *Views) {
    const world *World = ViewedWorld(Views);
    u64 At = HashText(Views->WorldKey + World->Version, BufferText(&Views->Search));
    if (At == Views->ListedAt)
        return;
    Views->ListedAt = At;
    Views->Listed.Count = 0;
    ForEach(const world_entry, Entry, &World->Levels)
        if (ContainsWords(TextOf(Entry->Title), BufferText(&Views->Search)) ||
            ContainsWords(TextOf(Entry->File), BufferText(&Views->Search)))
            PushItem(&Views->Listed, Entry->Index);
}

static void DeclareLevelLine(world_views *Views, const world_entry *Entry, u32 Line) {
    gui *Gui = Views->Gui;
    b32 IsMap = Views->Shown == View_Map;
    PushLine(&Gui->UI, Entry->ID, Line, false);
    ui_look Look = {.Style = Style_Item, .Shown = Entry->Title, .IsSelected = IsLevelSelected(Views, Entry)};
    Look.Symbol = !IsMap ? Symbol_None : Entry->IsPlaced ? Symbol_World : Symbol_Blank;
    Look.Aside = IsMap && !Entry->IsPlaced ? "not placed" : ScratchFormat(Gui, "%u", Entry->Index + 1);
    Look.DropType = IsMap ? ScratchFormat(Gui, "Drop On Map: %u", Entry->ID) : NULL;
    AddButton(&Gui->UI, Entry->File, ScratchFormat(Gui, "Select In World: %u", Entry->ID), Look);
    if (OpensContextMenu(Gui)) {
        SelectByPress(Views, Entry, 0);
        OpenViewMenu(Views);
    }
    PopUIElement(&Gui->UI);
}

static void DeclareWorldList(world_views *Views) {
    ui *UI = &Views->Gui->UI;
    AddLiveTextBox(Views->Gui, "Search", &Views->Search, &(b32){false});
    RefreshListedLevels(Views);
    if (!Views->Listed.Count && Views->Search.Size)
        AddLabel(UI, "No title or file name has that. Find in World also looks inside the levels.",
                 Style_Quiet);
    const world_entry *Levels = ViewedWorld(Views)->Levels.Items;
    u32 Wanted = NO_LINE;
    for (u32 Line = 0; Views->WantsCurrentInList && Line < Views->Listed.Count; Line++)
        Wanted = Levels[Views->Listed.Items[Line]].ID == Views->Current ? Line : Wanted;
    Views->WantsCurrentInList = false;
    line_range Lines = PushLongList(UI, 1, Views->Listed.Count, WORLD_LIST_LINES, Wanted);
    for (u32 Line = Lines.First; Line < Lines.End; Line++)
        DeclareLevelLine(Views, &Levels[Views->Listed.Items[Line]], Line);
    PopUIElement(UI);
}

static b32 IsAnythingUnsaved(const world_views *Views) {
    ForEach(document *const, Document, Views->Board->Documents)
        if (IsUnsaved(*Document))
            return true;
    return false;
}

// The list is above the current level's values, so that it stays still when those come and go.
void DeclareWorldPanel(world_views *Views) {
    gui *Gui = Views->Gui;
    ui *UI = &Gui->UI;
    PlaceNewPanel(UI, KeyOfEditorsPanel(WORLD_PANEL), TextOf(StoredNameOfPanel(Gui, WORLD_PANEL)), Dock_Right,
                  0);
    PushStyledElement(
        UI, UI_Moveable, (ui_settings){.Name = WORLD_PANEL, .ID = IDOfEditorsPanel(WORLD_PANEL)},
        (ui_look){.Dock = Dock_Right, .Symbol = Symbol_World, .Fills = true, .CloseType = "View: Level"});
    if (ViewedWorld(Views)->Problem.Text[0])
        AddLabel(UI, ViewedWorld(Views)->Problem.Text, Style_Bad);
    DeclareWorldList(Views);
    AddUIElement(UI, UI_Separator, (ui_settings){0});
    if (CurrentEntry(Views))
        DeclareCurrentLevel(Views, *CurrentEntry(Views));
    else
        AddLabel(UI, "No level is selected.", Style_Quiet);
    Views->WantsTitleFocus = false;
    AddUIElement(UI, UI_Separator, (ui_settings){0});
    if (Views->Shown == View_Map)
        DeclareWorldPair(Views, 0, "Grid", GridOfMap(Views), (v2){0});
    PushRow(UI);
    AddCommandButton(
        Gui, "Save", "Save All",
        (ui_look){.Style = IsAnythingUnsaved(Views) ? Style_Primary : Style_Normal, .Shown = "Save All"});
    if (Views->Shown == View_Map)
        AddCommandButton(Gui, "Place All", "World: Place All", (ui_look){0});
    else
        AddCommandButton(Gui, "New Level", NameNewLevelCommand(Views), (ui_look){0});
    PopUIElement(UI);
    PopUIElement(UI);
}
