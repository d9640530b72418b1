#include "editor/editor.h"

void AddPanelToEditor(editor *Editor, panel_type Type) {
    AddPanel(&Editor->Panels,
             (panel){Type, .Gui = &Editor->Gui, &Editor->Board, &Editor->Tools, &Editor->Files, &Editor->Play,
                     &Editor->Solving, &Editor->Rebuild, &Editor->Advice, &Editor->Study});
}

#define ADD_TOOL(Name) PushItem(&Editor->Tools.List, Describe##Name##Tool());
#define ADD_PANEL(Name) AddPanelToEditor(Editor, Describe##Name##Panel());

editor *NewEditor(const schema *Schema) {
    editor *Editor = Allocate(editor, 1);
    gui *Gui = &Editor->Gui;
    InitGui(Gui);
    RememberFlag(&Gui->Workspace, Literal("watch-source"), &Editor->Rebuild.WatchesSource);
    InitDocuments(&Editor->Documents, Schema);
    InitBoard(&Editor->Board, Gui, &Editor->Documents);
    Editor->Inspection = (inspection){.Board = &Editor->Board};
    InitToolbox(&Editor->Tools, &Editor->Inspection);
    Editor->Tools.TileBrush = &Editor->TileBrush;
    Editor->Files = (files){.Gui = Gui, .Documents = &Editor->Documents, .Links = &Editor->Board.Links};
    Editor->Files.Thumbnails = (thumbnails){&Gui->UI, &Editor->Documents, .Model = &Editor->Board.Scene};
    Editor->Play = (play_mode){.Gui = Gui, &Editor->Board, &Editor->Tools, &Editor->Files};
    InitSolving(&Editor->Solving, &Editor->Board);
    InitAdvice(&Editor->Advice, &Editor->Play, &Editor->Solving);
    InitStudy(&Editor->Study, &Editor->Play, &Editor->Solving);
    InitViews(&Editor->Views, &Editor->Tools, &Editor->Files, &Editor->Solving);
    BUILT_IN_TOOLS(ADD_TOOL)
    BUILT_IN_PANELS(ADD_PANEL)
    return Editor;
}

void FreeEditor(editor *Editor) {
    FreePanels(&Editor->Panels);
    FreeViews(&Editor->Views);
    FreeStudy(&Editor->Study);
    FreeAdvice(&Editor->Advice);
    FreeSolving(&Editor->Solving);
    StopPlay(&Editor->Play);
    FreeFileState(&Editor->Files);
    FreeToolbox(&Editor->Tools);
    FreeTileBrush(&Editor->TileBrush);
    FreeInspection(&Editor->Inspection);
    FreeBoard(&Editor->Board);
    FreeDocuments(&Editor->Documents);
    FreeGui(&Editor->Gui);
    FreeBuffers(&Editor->ReloadNotice, &Editor->Command, &Editor->Title);
    Release(Editor);
}

b32 SyncEditor(snapshot *Snapshot, editor *Editor, problem *Problem) {
    buffer *Notice = &Editor->ReloadNotice;
    b32 HasSameStructs = SyncMemberTypes(Snapshot, Editor->Documents.Schema);
    SyncGui(Snapshot, &Editor->Gui);
    SyncValue(Snapshot, Editor->Rebuild);
    SyncToolbox(Snapshot, &Editor->Tools);
    SyncTileBrush(Snapshot, &Editor->TileBrush);
    SyncFileState(Snapshot, &Editor->Files);
    SyncViews(Snapshot, &Editor->Views);
    SyncPanels(Snapshot, &Editor->Panels);
    if (!SyncBoard(Snapshot, &Editor->Board, Notice, Problem) ||
        !SyncDocuments(Snapshot, &Editor->Documents, HasSameStructs, Notice, Problem))
        return false;
    SyncPlay(Snapshot, &Editor->Play, HasSameStructs, Notice);
    return true;
}
