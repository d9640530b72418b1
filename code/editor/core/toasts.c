#include "editor/core/gui.h"

#define NOTICE_SECONDS 3
#define ERROR_SECONDS 8
#define BYTES_READ_PER_SECOND 40
#define MAX_DETAIL_LINES 12

void ShowToast(gui *Gui, b32 IsError, const char *Message) {
    toasts *Toasts = &Gui->Toasts;
    SetBuffer(&Toasts->Text, TextOf(Message));
    Toasts->IsError = IsError;
    Toasts->Until = Gui->UI.Now + (IsError ? ERROR_SECONDS : NOTICE_SECONDS) +
                    (r64)Toasts->Text.Size / BYTES_READ_PER_SECOND;
    Gui->NeedsPass = true;
    if (IsError)
        PrintErrorLine("tabula: %s", Message);
}

void ShowLastingError(gui *Gui, const char *Message) {
    SetBuffer(&Gui->Toasts.LastingError, TextOf(Message));
    Gui->Toasts.Until = 0;
    text Lines = TextOf(Message);
    for (const char *Prefix = "tabula: "; Lines.Size; Prefix = "") {
        text Line = TakeUntil(&Lines, '\n');
        PrintErrorLine("%s%.*s", Prefix, Spread(Line));
    }
}

// The lines after the first are details, such as each mistake in the game's tables.
static void DeclareLastingError(gui *Gui) {
    ui *UI = &Gui->UI;
    text Lines = BufferText(&Gui->Toasts.LastingError);
    PushPanel(UI, "Game Code", (ui_look){.Dock = Dock_Toast});
    AddLabel(UI, PushText(&Gui->Scratch, TakeUntil(&Lines, '\n')).Data, Style_Bad);
    if (Lines.Size) {
        PushList(UI, 1, MAX_DETAIL_LINES);
        while (Lines.Size)
            AddLabel(
                UI,
                ScratchFormat(Gui, "• %s", PushText(&Gui->Scratch, TrimSpace(TakeUntil(&Lines, '\n'))).Data),
                Style_Normal);
        PopUIElement(UI);
    }
    PushRow(UI);
    AddSpace(UI, 0);
    AddButton(UI, "Dismiss", "Dismiss Error", (ui_look){.FitsText = true});
    PopUIElement(UI);
    PopUIElement(UI);
}

void DeclareToasts(gui *Gui) {
    ui *UI = &Gui->UI;
    toasts *Toasts = &Gui->Toasts;
    if (Toasts->LastingError.Size)
        DeclareLastingError(Gui);
    if (UI->Now < Toasts->Until) {
        PushPanel(UI, "Message", (ui_look){.Dock = Dock_Toast});
        AddLabel(UI, BufferString(&Toasts->Text), Toasts->IsError ? Style_Bad : Style_Good);
        PopUIElement(UI);
    }
}

void SyncToasts(snapshot *Snapshot, toasts *Toasts) {
    SyncText(Snapshot, Toasts->Text);
    SyncValue(Snapshot, Toasts->IsError);
    SyncValue(Snapshot, Toasts->Until);
}

void FreeToasts(toasts *Toasts) {
    FreeBuffers(&Toasts->Text, &Toasts->LastingError);
}
