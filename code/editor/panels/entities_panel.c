// The Entities panel: the entities that match a search, by ID.
#include "editor/panels/panel.h"

// More are found than are shown, so that it takes many deletions before the level is searched again.
#define MAX_MATCHES (2 * MAX_LISTED)

typedef struct {
    panel Panel;
    buffer Search;
    revision SearchedAt;
    u32_array Matches;  // The IDs of all matches up to LastSearchedID, in order.
    u32 LastSearchedID; // UINT32_MAX if the whole level was searched.
} entities_panel;

static b32 MatchesSearch(const entities_panel *List, u64 ID) {
    return RowMatchesSearch(List->Panel.Gui, ShownLevel(List->Panel.Board), Table_Entities, ID,
                            BufferText(&List->Search));
}

static void SearchEntities(entities_panel *List) {
    List->Matches.Count = 0;
    row_walk Walk = BeginWalk(&ShownLevel(List->Panel.Board)->Tables[Table_Entities].Rows);
    while (List->Matches.Count < MAX_MATCHES && NextRow(&Walk))
        if (MatchesSearch(List, Walk.Key))
            PushItem(&List->Matches, (u32)Walk.Key);
    List->LastSearchedID = List->Matches.Count < MAX_MATCHES ? UINT32_MAX : (u32)Walk.Key;
    EndWalk(&Walk);
}

static void SearchOneAgain(entities_panel *List, u32 ID) {
    u32_array *Matches = &List->Matches;
    u32 Place = 0;
    while (Place < Matches->Count && Matches->Items[Place] < ID)
        Place++;
    b32 IsListed = Place < Matches->Count && Matches->Items[Place] == ID;
    if (IsListed == MatchesSearch(List, ID))
        return;
    if (IsListed) {
        memmove(&Matches->Items[Place], &Matches->Items[Place + 1], (--Matches->Count - Place) * sizeof(ID));
        return;
    }
    PushItem(Matches, ID);
    memmove(&Matches->Items[Place + 1], &Matches->Items[Place], (Matches->Count - 1 - Place) * sizeof(ID));
    Matches->Items[Place] = ID;
    if (Matches->Count > MAX_MATCHES)
        List->LastSearchedID = Matches->Items[--Matches->Count] - 1;
}

static void RefreshMatches(entities_panel *List) {
    revision Before = List->SearchedAt;
    if (!IsStale(ShownDocument(List->Panel.Board), &List->SearchedAt, HashText(0, BufferText(&List->Search))))
        return;
    change_walk Changes;
    b32 IsFollowed = ListChangesSince(ShownLevel(List->Panel.Board), Before, List->SearchedAt, &Changes);
    while (IsFollowed && NextChange(&Changes))
        if (Changes.Change.Table == Table_Entities && Changes.Change.Key <= List->LastSearchedID)
            SearchOneAgain(List, (u32)Changes.Change.Key);
    if (!IsFollowed || (List->Matches.Count <= MAX_LISTED && List->LastSearchedID != UINT32_MAX))
        SearchEntities(List);
}

static const char *NameLayerState(const board *Board, u32 ID) {
    const level *Level = ShownLevel(Board);
    const u8 *Entity = FindRow(Level, Table_Entities, ID);
    if (IsRowEditable(Board, Table_Entities, ID))
        return NULL;
    return IsEntityHidden(&Board->Scene, Level, Entity) ? "hidden" : "locked";
}

static void DeclareEntityList(panel *Panel) {
    entities_panel *List = (entities_panel *)Panel;
    gui *Gui = Panel->Gui;
    const document *Document = ShownDocument(Panel->Board);
    AddLiveTextBox(Gui, "Search", &List->Search, &Panel->WantsFocus);
    RefreshMatches(List);
    PushFillingList(&Gui->UI, 1, 0);
    for (u32 Index = 0; Index < Minimum(List->Matches.Count, MAX_LISTED); Index++) {
        u32 ID = List->Matches.Items[Index];
        ui_look Look = {.Style = Style_Item, .Aside = NameLayerState(Panel->Board, ID)};
        Look.IsSelected = IsSelected(Document, Table_Entities, ID);
        const char *Command = ScratchFormat(Gui, "Go To: %d %u", Table_Entities, ID);
        AddButtonWithID(&Gui->UI, DescribeRow(Gui, Document->Level, Table_Entities, ID), ID, Command, Look);
        OfferRowMenu(Panel->Board, Table_Entities, ID);
    }
    if (!List->Matches.Count)
        AddLabel(&Gui->UI, "No entity matches.", Style_Quiet);
    if (List->Matches.Count > MAX_LISTED)
        AddLabel(&Gui->UI, "There are more. Search to narrow them.", Style_Quiet);
    PopUIElement(&Gui->UI);
}

static void SyncEntitiesPanel(snapshot *Snapshot, panel *Panel) {
    SyncText(Snapshot, ((entities_panel *)Panel)->Search);
}

static void FreeEntitiesPanel(panel *Panel) {
    FreeBuffer(&((entities_panel *)Panel)->Search);
    FreeItems(&((entities_panel *)Panel)->Matches);
}

panel_type DescribeEntitiesPanel(void) {
    return (panel_type){"Entities",
                        Dock_Right,
                        DeclareEntityList,
                        LIST_PANEL_LINES,
                        .IsOptional = true,
                        .Size = sizeof(entities_panel),
                        .Sync = SyncEntitiesPanel,
                        .Free = FreeEntitiesPanel,
                        .Symbol = Symbol_List};
}
