#include "editor/panels/problems_panel.h"

#include "editor/board/conflicts.h"
#include "editor/core/dialog.h"
#include "editor/playtest/solving.h"

static void RefreshTracker(editor *Editor) {
    editor_cache *Cache = &Editor->Cache;
    const level *Level = DesignOf(Editor)->Level;
    revision Before = Cache->CheckedAt;
    if (!IsDesignStale(Editor, &Cache->CheckedAt, 0))
        return;
    change_walk Changes;
    if (ListChangesSince(Level, Before, Cache->CheckedAt, &Changes))
        TrackChangedRows(&Cache->Tracker, Level, &Changes);
    else
        TrackAllRows(&Cache->Tracker, Level);
}

u32 CountProblems(editor *Editor) {
    if (MayRefresh(Editor, &Editor->Cache.CheckedAt))
        RefreshTracker(Editor);
    u32 Count = Editor->Cache.Tracker.Count + OpenConflicts(Editor)->List.Count +
                (StoredSolutionFault(Editor) != NULL);
    for (text Lines = BufferText(&DesignOf(Editor)->Warnings); Lines.Size; Count++)
        TakeUntil(&Lines, '\n');
    return Count;
}

static void DeclareFindings(editor *Editor, u32 MostShown) {
    editor_cache *Cache = &Editor->Cache;
    if (MayRefresh(Editor, &Cache->FindingsAt) && IsDesignStale(Editor, &Cache->FindingsAt, 0)) {
        RefreshTracker(Editor);
        FreeFindings(&Cache->Findings);
        Cache->Findings = ListTrackedFindings(&Cache->Tracker, DesignOf(Editor)->Level, MostShown);
    }
    for (u32 Index = 0; Index < Cache->Findings.List.Count; Index++) {
        const finding *Finding = &Cache->Findings.List.Items[Index];
        AddPlaceButton(Editor, Finding->Message, Index, Finding->Table, Finding->Key);
    }
}

void DeclareProblems(editor *Editor, u32 MostShown) {
    if (!CountProblems(Editor))
        AddStyledElement(&Editor->UI, UI_Label, (ui_settings){.Name = "No problems"},
                         (ui_look){.Style = Style_Good});
    DeclareConflicts(Editor, MostShown);
    if (StoredSolutionFault(Editor))
        AddStyledElement(&Editor->UI, UI_Button,
                         (ui_settings){.Name = StoredSolutionFault(Editor), .Type = "Solver: Replay Stored"},
                         (ui_look){.Style = Style_Paragraph, .Tooltip = "Replay it"});
    DeclareFindings(Editor, MostShown);
    text Lines = BufferText(&DesignOf(Editor)->Warnings);
    for (u32 Shown = 0; Lines.Size && Shown < MostShown; Shown++)
        AddQuietLabel(Editor, PushText(&Editor->Scratch, TakeUntil(&Lines, '\n')).Data);
}
