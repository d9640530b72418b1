#include "editor/palette/palette.h"

#define PALETTE_LINES 12
#define SCROLLBAR_ROOM 8

static b32 IsEditing(const panel *Panel) {
    return !IsPlaying(Panel->Board);
}

static void ClearPaletteSearch(palette_panel *Palette) {
    Palette->Search.Size = 0;
    Palette->IsSearchNew = Palette->Panel.Gui->NeedsPass = true;
}

static void RefreshPaletteMatches(palette_panel *Palette) {
    if (!Palette->IsSearchNew)
        return;
    Palette->IsSearchNew = false;
    Palette->Plan.Width = 0;
    Palette->Matches.Count = 0;
    if (IsPaletteSearched(Palette))
        SearchCatalog(&Palette->Catalog, TrimSpace(BufferText(&Palette->Search)), &Palette->Matches);
    Palette->Candidate = Palette->Candidate < Palette->Matches.Count ? Palette->Candidate : 0;
}

// The command palette lists every item, whatever the panel shows.
static void OfferPaletteItems(palette_panel *Palette) {
    gui *Gui = Palette->Panel.Gui;
    ForEach(const palette_item, Item, &Palette->Catalog.Items)
        IsCommand(&Gui->Commands, Item->Choose, "Palette",
                  .Label = Item->IsPrefab ? Item->Name : ScratchFormat(Gui, "Palette: %s", Item->Name));
}

static void PreparePalette(panel *Panel) {
    palette_panel *Palette = (palette_panel *)Panel;
    const document *Open = OpenDocument(Panel->Board);
    Palette->IsSearchNew |= RefreshCatalog(&Palette->Catalog, Panel->Tools);
    RefreshPaletteMatches(Palette);
    if (Panel->Gui->Dialog.Kind == Dialog_Commands && IsEditing(Panel))
        OfferPaletteItems(Palette);
    if (!IsPrefabOpen(Panel->Board) && (Open->Disk.Hash || IsUnsaved(Open)))
        SetBuffer(&Palette->LevelBefore, Open->Path);
}

static void DeclarePaletteSearch(palette_panel *Palette) {
    gui *Gui = Palette->Panel.Gui;
    const char *Key = ShortcutOf(Gui, "Search Palette");
    PushRow(&Gui->UI);
    if (AddLiveTextBox(Gui, "Search Palette", &Palette->Search, &Palette->Panel.WantsFocus)) {
        Palette->IsSearchNew = Palette->FollowsCandidate = true;
        Palette->Candidate = 0;
    }
    ui_element *Box = LastItem(&Gui->UI.Elements);
    Palette->SearchBox = Box->Key;
    if (Palette->Search.Size)
        AddStyledElement(
            &Gui->UI, UI_Button,
            (ui_settings){.Name = "Clear Search", .Type = "Clear Palette Search", .Width = 24},
            (ui_look){.Symbol = Symbol_Cross, .Style = Style_Quiet, .Tooltip = "Clear the search"});
    else
        Box->Placeholder = Key ? ScratchFormat(Gui, "Search (%s)", Key) : "Search";
    AddCommandButton(Gui, "Save as Prefab", "Save As Prefab",
                     (ui_look){.Symbol = Symbol_Prefab, .YieldsName = true});
    LastItem(&Gui->UI.Elements)->Width = Measure_Button;
    PopUIElement(&Gui->UI);
}

// A type that is chosen elsewhere, as by the Pick tool, comes into view even if the search has hidden it.
static void FollowChoice(palette_panel *Palette) {
    const toolbox *Tools = Palette->Panel.Tools;
    Palette->FollowsChoice = Palette->ShownChoice != Tools->ChoiceCount;
    Palette->ShownChoice = Tools->ChoiceCount;
    if (!Palette->FollowsChoice || !IsPaletteSearched(Palette))
        return;
    ForEach(const u32, Match, &Palette->Matches)
        if (IsItemInUse(Palette, &Palette->Catalog.Items.Items[*Match]))
            return;
    ClearPaletteSearch(Palette);
}

static void DeclarePalette(panel *Panel) {
    palette_panel *Palette = (palette_panel *)Panel;
    ui *UI = &Panel->Gui->UI;
    FollowChoice(Palette);
    DeclareGridButtons(Panel->Tools);
    DeclarePaletteSearch(Palette);
    RefreshPaletteMatches(Palette);
    b32 IsSearched = IsPaletteSearched(Palette);
    r32 Width = InnerWidthOfPanel(UI) - SCROLLBAR_ROOM;
    if (Palette->Plan.Width != Width || Palette->Plan.Scale != UI->Scale)
        PlanButtons(&Palette->Plan, UI, &Palette->Catalog, IsSearched ? &Palette->Matches : NULL, Width);
    // The matches have a list of their own, so that the groups stay scrolled as they were.
    PushFillingList(UI, IsSearched ? 2 : 1, PALETTE_LINES);
    if (IsSearched && !Palette->Matches.Count)
        AddLabel(UI, "No type or prefab matches.", Style_Quiet);
    else
        DeclarePaletteButtons(Palette);
    PopUIElement(UI);
    Palette->FollowsCandidate = false;
}

// In the search box, Up and Down move among the matches, Enter chooses one, and Escape clears the search.
static b32 HandlePaletteKey(panel *Panel, key_chord Chord) {
    palette_panel *Palette = (palette_panel *)Panel;
    ui *UI = &Panel->Gui->UI;
    u32 Count = Palette->Matches.Count;
    if (!UI->IsTyping || UI->Focus != Palette->SearchBox || UI->Press.Target.Key)
        return false;
    if (Chord.Key == Key_Up || Chord.Key == Key_Down) {
        u32 Next = Palette->Candidate + (Chord.Key == Key_Down) - (Chord.Key == Key_Up);
        Palette->Candidate = Next < Count ? Next : Palette->Candidate;
        return Palette->FollowsCandidate = true;
    }
    if (Chord.Key == Key_Escape)
        ClearPaletteSearch(Palette);
    else if (Chord.Key != Key_Enter)
        return false;
    else if (Count)
        QueueCommand(UI, Palette->Catalog.Items.Items[Palette->Matches.Items[Palette->Candidate]].Choose);
    else if (IsPaletteSearched(Palette))
        return true; // With no match, the user goes on typing.
    UI->Focus = 0;
    UI->IsTyping = false;
    return true;
}

static void DeclarePaletteCommands(commands *Commands, panel *Panel) {
    if (IsCommand(Commands, "Search Palette", "Tools", "ctrl+e", .InPlay = InPlay_Never,
                  .Symbol = Symbol_Search)) {
        OpenPanel(Panel->Gui, Panel->Type.Title);
        Panel->WantsFocus = true;
    }
    if (IsCommand(Commands, "Clear Palette Search", .InPlay = InPlay_Never))
        ClearPaletteSearch((palette_panel *)Panel);
    DeclareGridCommands(Commands, Panel->Tools);
    DeclarePrefabCommands(Commands, (palette_panel *)Panel);
}

static b32 PollPalette(panel *Panel) {
    return IsEditing(Panel) && FollowPrefabFiles(&Panel->Tools->Stamp.Prefabs);
}

static void SyncPalette(snapshot *Snapshot, panel *Panel) {
    palette_panel *Palette = (palette_panel *)Panel;
    SyncText(Snapshot, Palette->Search);
    SyncValue(Snapshot, Palette->Candidate);
    SyncValue(Snapshot, Palette->ShownChoice);
    SyncText(Snapshot, Palette->LevelBefore);
}

static void FreePalette(panel *Panel) {
    palette_panel *Palette = (palette_panel *)Panel;
    FreeCatalog(&Palette->Catalog);
    FreeButtonPlan(&Palette->Plan);
    FreeItems(&Palette->Matches);
    FreeBuffers(&Palette->Search, &Palette->LevelBefore);
}

panel_type DescribePalettePanel(void) {
    return (panel_type){"Palette",
                        Dock_Left,
                        DeclarePalette,
                        .IsMain = true,
                        .TabOf = "Playtest",
                        .IsWanted = IsEditing,
                        .Prepare = PreparePalette,
                        .DeclareCommands = DeclarePaletteCommands,
                        .HandleKey = HandlePaletteKey,
                        .Poll = PollPalette,
                        .Size = sizeof(palette_panel),
                        .Sync = SyncPalette,
                        .Free = FreePalette,
                        .Symbol = Symbol_Grid};
}
