#include "editor/world/views.h"

#include "editor/world/campaign.h"
#include "editor/world/world_editing.h"

void InitViews(world_views *Views, toolbox *Tools, files *Files, const solving *Solving) {
    *Views = (world_views){Tools->Gui, Tools->Board, Tools, Files, .CardWidth = USUAL_CARD_WIDTH};
    Views->Verdicts.Solving = Solving;
    RememberFlag(&Views->Gui->Workspace, Literal("hide-neighbours"), &Views->HidesNeighbours);
}

void SyncViews(snapshot *Snapshot, world_views *Views) {
    keyed_array SelectedLevels = ListMapInOrder(&Views->Selected);
    SyncItems(Snapshot, SelectedLevels);
    ForEach(const keyed_value, Level, &SelectedLevels)
        SetMapped(&Views->Selected, Level->Key, 1);
    FreeItems(&SelectedLevels);
    SyncValue(Snapshot, Views->Shown);
    SyncValue(Snapshot, Views->WorldKey);
    SyncValue(Snapshot, Views->Current);
    SyncValue(Snapshot, Views->Opened);
    SyncValue(Snapshot, Views->Scroll);
    SyncValue(Snapshot, Views->Camera);
    SyncValue(Snapshot, Views->CardWidth);
    SyncValue(Snapshot, Views->Depth);
    SyncValue(Snapshot, Views->Drag);
    SyncText(Snapshot, Views->Search);
}

void FreeViews(world_views *Views) {
    FreeMap(&Views->Selected);
    FreeBuffer(&Views->Search);
    FreeVerdicts(&Views->Verdicts);
    FreeItems(&Views->Overlaps);
    FreeItems(&Views->Listed);
}

const world *ViewedWorld(const world_views *Views) {
    return OpenWorld(Views->Board);
}

const world_entry *OpenEntry(const world_views *Views) {
    tabula_level_ref ID = IDOfLevel(OpenDocument(Views->Board)->Level);
    return FindWorldLevel(ViewedWorld(Views), ID);
}

const world_entry *CurrentEntry(const world_views *Views) {
    return FindWorldLevel(ViewedWorld(Views), Views->Current);
}

void SelectOnlyLevel(world_views *Views, tabula_level_ref ID) {
    ClearMap(&Views->Selected);
    if (ID)
        SetMapped(&Views->Selected, ID, 1);
    Views->Current = ID;
    Views->WantsCurrentInList = true;
}

void SelectByPress(world_views *Views, const world_entry *Entry, u32 Modifiers) {
    const world_entry *From = CurrentEntry(Views);
    b32 WasSelected = IsLevelSelected(Views, Entry);
    if (Modifiers & Modifier_Ctrl) {
        SetMapped(&Views->Selected, Entry->ID, WasSelected ? 0 : 1);
    } else if (Modifiers & Modifier_Shift) {
        From = From && Views->Shown == View_Campaign ? From : Entry;
        for (const world_entry *Each = Minimum(From, Entry); Each <= Maximum(From, Entry); Each++)
            SetMapped(&Views->Selected, Each->ID, 1);
    } else if (!WasSelected) {
        SelectOnlyLevel(Views, Entry->ID);
    }
    map_walk Others = {.Map = &Views->Selected};
    Views->Current = IsLevelSelected(Views, Entry) ? Entry->ID : NextKey(&Others) ? (u32)Others.Key : 0;
    Views->WantsCurrentInList = true;
}

void BeginViewDrag(world_views *Views, view_drag Drag) {
    Views->Drag = Drag;
    Views->Drag.StartMouse = Views->Drag.LastMouse = Views->Gui->UI.Mouse;
    Views->Gui->IsDraggingOnBoard = true;
}

// A selected level may have been deleted, and the open level may now be one of another world.
void FollowWorld(world_views *Views) {
    if (!Views->Gui->IsDraggingOnBoard)
        Views->Drag = (view_drag){0};
    if (IsPlaying(Views->Board))
        ShowView(Views, View_Level);
    if (!IsViewShown(Views))
        return;
    const world *World = ViewedWorld(Views);
    u64 Key = HashText(0, TextOf(World->Folder));
    if (Key != Views->WorldKey) {
        Views->WorldKey = Key;
        Views->Scroll = 0;
        Views->Camera = (camera){.IsFitted = true};
        Views->Search.Size = 0;
    }
    const world_entry *Open = OpenEntry(Views);
    if (Open && Open->ID != Views->Opened) {
        Views->Opened = Open->ID;
        SelectOnlyLevel(Views, Open->ID);
        Views->WantsCurrentInView = true;
    }
    const world_entry *Current = CurrentEntry(Views);
    if (Views->Current && !Current)
        SelectOnlyLevel(Views, 0);
    if (Current && Current->IsPlaced)
        Views->Depth = Current->Depth;
}

void ShowView(world_views *Views, world_view View) {
    if (View == Views->Shown)
        return;
    Views->Opened = IsViewShown(Views) ? Views->Opened : 0;
    StopVerdicts(&Views->Verdicts);
    Views->SweptWorld = 0;
    Views->Shown = View;
    Views->WantsCurrentInView = Views->WantsCurrentInList = true;
    Views->Gui->UI.Focus = 0;
}

// Unsaved edits wait in the Level panel, so going from level to level needs no question.
void OpenFromView(world_views *Views, const world_entry *Entry) {
    QueueCommand(&Views->Gui->UI, Entry == OpenEntry(Views)
                                      ? "View: Level"
                                      : ScratchFormat(Views->Gui, "Switch To Level: %s", Entry->Path));
}
