// The Find in World panel: searches every level of the open level's world, between frames. A level that has
// unsaved edits is searched as it is now, and any level is searched again when it changes.
#include "editor/board/level_links.h"
#include "editor/panels/panel.h"

#define FIND_PANEL_TITLE "Find in World"
#define CLOSE_FIND_COMMAND "Close Find In World"
#define MOST_HITS_IN_LEVEL 50
#define FIND_SLICE_SECONDS 0.004
#define LEVELS_CHECKED_IN_POLL 64

typedef struct {
    table_id Table;
    u64 Key;
    const char *Label;
} find_hit;

typedef struct {
    u64 Version;             // See VersionOfLevelAt. It is 0 until the level has been searched.
    array_of(find_hit) Hits; // The first of them.
    u32 Count;
    b32 IsFaulty;
    arena Arena;
} level_hits;

typedef struct {
    panel Panel;
    buffer Search;
    u64 SearchedFor; // A hash of the words and the world that the results are for.
    u64 WorldVersion;
    array_of(level_hits) Levels;
    key_map ByID; // To an index in Levels, plus one.
    u32 Next;     // The index in the world of the level to look at next.
    b32 IsSearching, HasNews;
} find_panel;

static void ForgetHits(find_panel *Find) {
    ForEach(level_hits, Level, &Find->Levels) {
        FreeItems(&Level->Hits);
        FreeArena(&Level->Arena);
    }
    FreeItems(&Find->Levels);
    FreeMap(&Find->ByID);
}

static text WordsToFind(const find_panel *Find) {
    return TrimSpace(BufferText(&Find->Search));
}

static const level_hits *HitsInLevel(const find_panel *Find, tabula_level_ref ID) {
    u32 Number = GetMapped(&Find->ByID, ID);
    return Number ? &Find->Levels.Items[Number - 1] : NULL;
}

static void SearchTable(find_panel *Find, const level *Level, table_id Table, level_hits *Hits) {
    gui *Gui = Find->Panel.Gui;
    for (row_walk Walk = BeginWalk(&Level->Tables[Table].Rows); NextRowOrEnd(&Walk);) {
        if (!RowMatchesSearch(Gui, Level, Table, Walk.Key, WordsToFind(Find)) ||
            Hits->Count++ >= MOST_HITS_IN_LEVEL)
            continue;
        const char *Label =
            Table == Table_Settings ? "Level settings" : DescribeRow(Gui, Level, Table, (u32)Walk.Key);
        PushItem(&Hits->Hits, (find_hit){Table, Walk.Key, PushText(&Hits->Arena, TextOf(Label)).Data});
    }
}

// Returns whether the level had to be searched.
static b32 SearchLevel(find_panel *Find, const world *World, const world_entry *Entry) {
    const document_list *Documents = Find->Panel.Board->Documents;
    tabula_level_ref ID = Entry->ID;
    if (AddMapped(&Find->ByID, ID, Find->Levels.Count + 1))
        PushItem(&Find->Levels, (level_hits){0});
    level_hits *Hits = &Find->Levels.Items[GetMapped(&Find->ByID, ID) - 1];
    u64 Version = VersionOfLevelAt(Documents, Entry->Path) | 1;
    if (Hits->Version == Version)
        return false;
    const document *Document = FindDocument(Documents, TextOf(Entry->Path));
    diagnostics Ignored = {0};
    level *Level = Document ? Document->Level : LoadWorldLevel(World, ID, &Ignored).Level;
    FreeArena(&Hits->Arena);
    Hits->Version = Version;
    Hits->Count = Hits->Hits.Count = 0;
    Hits->IsFaulty = !Level;
    for (table_id Table = 0; Level && Table < Level->Schema->FirstArtTable; Table++)
        if (LayoutOf(Level, Table)->KeyKind != KeyKind_Cell)
            SearchTable(Find, Level, Table, Hits);
    if (!Document)
        FreeLevel(Level);
    FreeDiagnostics(&Ignored);
    return Find->HasNews = true;
}

// Starts over for other words or another world. Null if there is nothing to search for.
static const world *FollowSearch(find_panel *Find) {
    if (!Find->Panel.IsShown || !WordsToFind(Find).Size)
        return NULL;
    const world *World = WatchedWorld(&Find->Panel.Board->Links);
    u64 Subject = HashText(HashText(0, TextOf(World->Folder)), WordsToFind(Find));
    if (Subject != Find->SearchedFor)
        ForgetHits(Find);
    if (Subject != Find->SearchedFor || World->Version != Find->WorldVersion) {
        Find->IsSearching = true;
        Find->Next = 0;
    }
    Find->SearchedFor = Subject;
    Find->WorldVersion = World->Version;
    return World;
}

static b32 WorkOnFind(panel *Panel) {
    find_panel *Find = (find_panel *)Panel;
    const world *World = FollowSearch(Find);
    if (!World || !Find->IsSearching)
        return false;
    r64 End = Platform()->Seconds() + FIND_SLICE_SECONDS;
    while (Find->Next < World->Levels.Count && Platform()->Seconds() < End)
        SearchLevel(Find, World, &World->Levels.Items[Find->Next++]);
    Find->IsSearching = Find->Next < World->Levels.Count;
    Find->HasNews |= !Find->IsSearching;
    return true;
}

static b32 PollFind(panel *Panel) {
    find_panel *Find = (find_panel *)Panel;
    const world *World = FollowSearch(Find);
    if (!World || IsMidGesture(Panel->Gui))
        return false;
    const world_entry *Open =
        FindWorldLevel(World, IDInWatchedWorld(&Panel->Board->Links, OpenDocument(Panel->Board)));
    if (Open)
        SearchLevel(Find, World, Open);
    for (u32 Left = Minimum(World->Levels.Count, LEVELS_CHECKED_IN_POLL); Left && !Find->IsSearching;
         Left--) {
        Find->Next %= World->Levels.Count;
        Find->IsSearching = SearchLevel(Find, World, &World->Levels.Items[Find->Next++]);
    }
    b32 HasNews = Find->HasNews;
    Find->HasNews = false;
    return HasNews;
}

// A level has a line of its own, one for each hit that was kept, and one that counts the others.
static u32 CountLinesOfLevel(const find_panel *Find, const world_entry *Entry) {
    const level_hits *Hits = HitsInLevel(Find, Entry->ID);
    if (Hits && Hits->Count)
        return 1 + Hits->Hits.Count + (Hits->Count > Hits->Hits.Count ? 1 : 0);
    return ContainsWords(TextOf(Entry->Title), WordsToFind(Find)) ||
           ContainsWords(TextOf(Entry->Name), WordsToFind(Find));
}

static void DeclareFindLine(find_panel *Find, const world_entry *Entry, u32 Number) {
    board *Board = Find->Panel.Board;
    gui *Gui = Board->Gui;
    const level_hits *Hits = HitsInLevel(Find, Entry->ID);
    if (!Number) {
        AddButton(&Gui->UI, Entry->Name, ScratchFormat(Gui, "Switch To Level: %s", Entry->Path),
                  (ui_look){.Style = Style_Item,
                            .Symbol = Symbol_Open,
                            .Shown = Entry->Title,
                            .Ink = Gui->UI.Theme->DimText,
                            .Aside = Hits && Hits->Count ? ScratchFormat(Gui, "%u", Hits->Count) : NULL});
    } else if (Number > Hits->Hits.Count) {
        AddLabel(&Gui->UI, ScratchFormat(Gui, "and %u more", Hits->Count - Hits->Hits.Count), Style_Quiet);
    } else {
        const find_hit *Hit = &Hits->Hits.Items[Number - 1];
        const document *Open = OpenDocument(Board);
        AddButton(&Gui->UI, ScratchFormat(Gui, "%s in %s", Hit->Label, Entry->Name),
                  NameGoThereCommand(Board, Entry->ID, Hit->Table, Hit->Key),
                  (ui_look){.Style = Style_Item,
                            .Symbol = Symbol_Blank,
                            .Shown = Hit->Label,
                            .IsSelected = TextsMatch(Open->Path, TextOf(Entry->Path)) &&
                                          IsSelected(Open, Hit->Table, Hit->Key)});
    }
}

// Returns the number of lines.
static u32 DeclareFindStatus(const find_panel *Find, const world *World) {
    gui *Gui = Find->Panel.Gui;
    u32 LineCount = 0, Count = 0, LevelCount = 0, FaultCount = 0;
    ForEach(const world_entry, Entry, &World->Levels) {
        const level_hits *Hits = HitsInLevel(Find, Entry->ID);
        u32 Lines = CountLinesOfLevel(Find, Entry);
        LineCount += Lines;
        LevelCount += Lines ? 1 : 0;
        Count += Hits && Hits->Count ? Hits->Count : Lines;
        FaultCount += Hits && Hits->IsFaulty ? 1 : 0;
    }
    const char *Status =
        Find->IsSearching ? ScratchFormat(Gui, "Searching, %u of %u levels", Find->Next, World->Levels.Count)
        : Count ? ScratchFormat(Gui, "%u found in %u level%s", Count, LevelCount, Plural(LevelCount))
                : "Nothing matches.";
    AddLabel(&Gui->UI, Status, Style_Quiet);
    if (FaultCount)
        AddLabel(&Gui->UI,
                 ScratchFormat(Gui, "%u level%s could not be read.", FaultCount, Plural(FaultCount)),
                 Style_Bad);
    return LineCount;
}

static void DeclareFindPanel(panel *Panel) {
    find_panel *Find = (find_panel *)Panel;
    ui *UI = &Panel->Gui->UI;
    AddLiveTextBox(Panel->Gui, "Search", &Find->Search, &Panel->WantsFocus);
    const world *World = FollowSearch(Find);
    if (!World) {
        AddLabel(UI, "Type a type, a name or any text.", Style_Quiet);
        return;
    }
    line_range InView = PushLongList(UI, 1, DeclareFindStatus(Find, World), LIST_PANEL_LINES, NO_LINE);
    u32 First = 0;
    for (u32 Index = 0; Index < World->Levels.Count && First < InView.End; Index++) {
        const world_entry *Entry = &World->Levels.Items[Index];
        u32 End = First + CountLinesOfLevel(Find, Entry);
        for (u32 Line = Maximum(First, InView.First); Line < Minimum(End, InView.End); Line++) {
            PushLine(UI, (u64)Entry->ID << 32 | (Line - First), Line, false);
            DeclareFindLine(Find, Entry, Line - First);
            PopUIElement(UI);
        }
        First = End;
    }
    PopUIElement(UI);
}

static void DeclareFindCommands(commands *Commands, panel *Panel) {
    if (IsCommand(Commands, "Find In World", "Edit", "ctrl+shift+f", FIND_PANEL_TITLE,
                  "Search all the levels in this folder", InPlay_Continues, .Symbol = Symbol_Search)) {
        Panel->IsShown = Panel->WantsFocus = true;
        OpenPanel(Panel->Gui, FIND_PANEL_TITLE);
    }
    if (IsCommand(Commands, CLOSE_FIND_COMMAND, .InPlay = InPlay_Continues))
        Panel->IsShown = false;
}

static b32 IsFindWanted(const panel *Panel) {
    return Panel->IsShown;
}

static void SyncFindPanel(snapshot *Snapshot, panel *Panel) {
    SyncBytes(Snapshot, "Find in World is shown", (u8 *)&Panel->IsShown, sizeof(Panel->IsShown));
    SyncBuffer(Snapshot, "Search of the world", &((find_panel *)Panel)->Search);
}

static void FreeFindPanel(panel *Panel) {
    ForgetHits((find_panel *)Panel);
    FreeBuffer(&((find_panel *)Panel)->Search);
}

panel_type DescribeFindPanel(void) {
    return (panel_type){FIND_PANEL_TITLE,
                        Dock_Bottom,
                        DeclareFindPanel,
                        LIST_PANEL_LINES + 2,
                        .IsWanted = IsFindWanted,
                        .CloseCommand = CLOSE_FIND_COMMAND,
                        .DeclareCommands = DeclareFindCommands,
                        .Poll = PollFind,
                        .Work = WorkOnFind,
                        .Size = sizeof(find_panel),
                        .Sync = SyncFindPanel,
                        .Free = FreeFindPanel,
                        .Symbol = Symbol_Search};
}
