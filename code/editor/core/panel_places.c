// Lengths are in unscaled pixels, and a size or length of 0 is left to the editor.
//
//     panel.Debug = X Y WIDTH HEIGHT FLOATS COLLAPSED
//     place.Debug = SIDE PLACE TAB LENGTH RAISED CLOSED
//     dock.left = THICKNESS
#include "editor/core/gui.h"
#include "ui/panels/docking.h"

#define PANEL_PREFIX "panel."
#define PLACE_PREFIX "place."
#define DOCK_PREFIX "dock."
#define LARGEST_STORED_NUMBER 100000

static const char *const DockSideNames[DockSide_Count] = {"", "floating", "left", "right", "top", "bottom"};

#define NEWER_PANEL_SUFFIX " (Editor)"

// Every further panel of the editor belongs here.
static const char *const NewerPanels[] = {"Tiles",         "Tileset", "Rules", "Rule",
                                          "Find in World", "World",   "Report"};

static u64 IDOfNewerPanel(text Title) {
    for (u32 Index = 0; Index < ArrayCount(NewerPanels); Index++)
        if (TextsMatch(Title, TextOf(NewerPanels[Index])))
            return KeyOfPanel(Literal(NEWER_PANEL_SUFFIX));
    return 0;
}

u64 IDOfEditorsPanel(const char *Title) {
    return IDOfNewerPanel(TextOf(Title));
}

u64 KeyOfEditorsPanel(const char *Title) {
    return HashIdentity(0, TextOf(Title), IDOfEditorsPanel(Title));
}

const char *StoredNameOfPanel(gui *Gui, const char *Title) {
    return IDOfEditorsPanel(Title) ? ScratchFormat(Gui, "%s" NEWER_PANEL_SUFFIX, Title) : Title;
}

u64 KeyOfStoredPanel(text Name) {
    text Suffix = Literal(NEWER_PANEL_SUFFIX);
    text Title = TextBefore(Name, Name.Size - Minimum(Name.Size, Suffix.Size));
    u64 ID = TextsMatch(TextFrom(Name, Title.Size), Suffix) ? IDOfNewerPanel(Title) : 0;
    return ID ? HashIdentity(0, Title, ID) : KeyOfPanel(Name);
}

b32 HasGamePanel(const gui *Gui, const char *Title) {
    ForEach(const panel_state, State, &Gui->UI.Docks.States)
        if (State->IsGames && State->IsDeclared && DoStringsMatch(State->Name, Title))
            return true;
    return false;
}

b32 IsPanelPlaceSetting(text Name) {
    return StartsWith(Name, Literal(PANEL_PREFIX)) || StartsWith(Name, Literal(PLACE_PREFIX)) ||
           StartsWith(Name, Literal(DOCK_PREFIX));
}

static dock_side ParseSide(text Name) {
    dock_side Side = DockSide_Count - 1;
    while (Side != DockSide_None && !TextsMatch(Name, TextOf(DockSideNames[Side])))
        Side--;
    return Side;
}

static b32 ParseStoredNumbers(text Value, s32 Least, s32 *Numbers, u32 Count) {
    for (u32 Index = 0; Index < Count; Index++)
        if (!ParseIntegerBetween(TakeWord(&Value), Least, LARGEST_STORED_NUMBER, &Numbers[Index]))
            return false;
    return true;
}

static void ReadPanelLine(ui *UI, text Name, text Value) {
    s32 Numbers[6];
    if (!ParseStoredNumbers(Value, -LARGEST_STORED_NUMBER, Numbers, ArrayCount(Numbers)))
        return;
    panel_state *State = StateOfPanel(UI, KeyOfStoredPanel(Name));
    State->Position = (v2){(r32)Numbers[0], (r32)Numbers[1]};
    if (Numbers[2] >= Measure_MinPanelWidth && Numbers[3] >= Measure_MinPanelHeight)
        State->Size = (v2){(r32)Numbers[2], (r32)Numbers[3]};
    State->IsCollapsed = Numbers[5] != 0;
    if (Numbers[4] && State->Side == DockSide_None) {
        State->Place = NextPlace(UI, DockSide_Floating);
        State->Side = DockSide_Floating;
    }
}

static void ReadPlaceLine(ui *UI, text Name, text Value) {
    s32 Numbers[5];
    dock_side Side = ParseSide(TakeWord(&Value));
    if (Side == DockSide_None || !ParseStoredNumbers(Value, 0, Numbers, ArrayCount(Numbers)))
        return;
    panel_state *State = StateOfPanel(UI, KeyOfStoredPanel(Name));
    *State = (panel_state){.Key = State->Key,
                           .Side = Side,
                           .Place = Numbers[0],
                           .TabOrder = Numbers[1],
                           .Length = (r32)Numbers[2],
                           .RaisedAt = (u32)Numbers[3],
                           .IsClosed = Numbers[4] != 0,
                           .IsArranged = true,
                           .IsDeclared = true}; // Otherwise it would come to the front, as a new one does.
    memcpy(State->Name, Name.Data, Minimum(Name.Size, MAX_PANEL_NAME - 1));
    UI->Docks.RaiseCount = Maximum(UI->Docks.RaiseCount, State->RaisedAt);
}

// A file of version 1 has only the lines that start with PANEL_PREFIX.
void ReadPanelPlaces(ui *UI, text File) {
    s32 Thickness;
    for (setting_reader Reader = {.Rest = File}; NextSetting(&Reader);) {
        if (StartsWith(Reader.Name, Literal(PLACE_PREFIX)))
            ReadPlaceLine(UI, TextFrom(Reader.Name, strlen(PLACE_PREFIX)), Reader.Value);
        if (StartsWith(Reader.Name, Literal(DOCK_PREFIX)) &&
            ParseStoredNumbers(Reader.Value, 0, &Thickness, 1))
            UI->Docks.Thickness[ParseSide(TextFrom(Reader.Name, strlen(DOCK_PREFIX)))] =
                Thickness < Measure_MinPanelHeight ? 0 : (r32)Thickness;
    }
    for (setting_reader Reader = {.Rest = File}; NextSetting(&Reader);)
        if (StartsWith(Reader.Name, Literal(PANEL_PREFIX)))
            ReadPanelLine(UI, TextFrom(Reader.Name, strlen(PANEL_PREFIX)), Reader.Value);
}

// Only the order of the tabs of one slot is stored, so that a mere click in a panel writes no file.
static u32 CountTabsBehind(const ui *UI, const panel_state *Panel) {
    u32 Count = 0;
    ForEach(const panel_state, Other, &UI->Docks.States)
        Count +=
            Other->Side == Panel->Side && Other->Place == Panel->Place && Other->RaisedAt < Panel->RaisedAt;
    return Count;
}

// A panel with an ID, or whose name is too long or would break the line, is not remembered.
static b32 IsStorable(const panel_state *State) {
    text Name = TextOf(State->Name);
    return State->Key == KeyOfStoredPanel(Name) && !strpbrk(State->Name, "=\n\r") &&
           TrimSpace(Name).Size == Name.Size;
}

static void RememberPlace(gui *Gui, buffer *File, const char *Prefix, const char *Name, const char *Value,
                          const char *Default) {
    RememberSetting(File, TextOf(ScratchFormat(Gui, "%s%s", Prefix, Name)), TextOf(Value), TextOf(Default));
}

void WritePanelPlaces(gui *Gui, buffer *File) {
    const ui_docks *Docks = &Gui->UI.Docks;
    ForEach(const panel_state, State, &Docks->States) {
        if (!State->IsArranged || State->Side == DockSide_None || !IsStorable(State))
            continue;
        RememberPlace(Gui, File, PANEL_PREFIX, State->Name,
                      ScratchFormat(Gui, "%d %d %d %d %d %d", (s32)State->Position.X, (s32)State->Position.Y,
                                    (s32)State->Size.X, (s32)State->Size.Y, State->Side == DockSide_Floating,
                                    State->IsCollapsed),
                      "0 0 0 0 0 0");
        RememberPlace(Gui, File, PLACE_PREFIX, State->Name,
                      ScratchFormat(Gui, "%s %d %d %d %u %d", DockSideNames[State->Side], State->Place,
                                    State->TabOrder, (s32)RoundToPixel(State->Length),
                                    CountTabsBehind(&Gui->UI, State), State->IsClosed),
                      "");
    }
    for (dock_side Side = DockSide_Left; Side < DockSide_Count; Side++)
        RememberPlace(Gui, File, DOCK_PREFIX, DockSideNames[Side],
                      ScratchFormat(Gui, "%d", (s32)RoundToPixel(Docks->Thickness[Side])), "0");
}
