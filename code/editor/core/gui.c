#include "editor/core/gui.h"

void InitGui(gui *Gui) {
    Gui->UI = (ui){.Painter = &Gui->Painter, .Theme = DarkTheme(), .Scale = 1, .Mouse = {-1, -1}};
}

void SyncGui(snapshot *Snapshot, gui *Gui) {
    SyncUI(Snapshot, &Gui->UI);
    SyncDialog(Snapshot, &Gui->Dialog);
    SyncText(Snapshot, Gui->ContextMenu);
    SyncToasts(Snapshot, &Gui->Toasts);
    SyncWorkspace(Snapshot, &Gui->Workspace);
    SyncValue(Snapshot, Gui->Modifiers);
    SyncValue(Snapshot, Gui->IsDraggingOnBoard);
}

void FreeGui(gui *Gui) {
    FreeUI(&Gui->UI);
    FreePainter(&Gui->Painter);
    FreeItems(&Gui->Commands.List);
    FreeDialog(&Gui->Dialog);
    FreeBuffer(&Gui->ContextMenu);
    FreeToasts(&Gui->Toasts);
    FreePreferences(&Gui->Preferences);
    FreeWorkspace(&Gui->Workspace);
    FreeArena(&Gui->Scratch);
    FreeBuffer(&Gui->Text);
}
