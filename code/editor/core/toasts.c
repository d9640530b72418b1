#include "editor/core/gui.h"

#define NOTICE_SECONDS 3
#define ERROR_SECONDS 8
#define BYTES_READ_PER_SECOND 40
#define MAX_DETAIL_LINES 12

void ShowToast(gui *Gui, toast_kind Kind, const char *Message) {
    toasts *Toasts = &Gui->Toasts;
    SetBuffer(&Toasts->Text, TextOf(Message));
    Toasts->Kind = Kind;
    Toasts->Until = Gui->UI.Now + (Kind == Toast_Error ? ERROR_SECONDS : NOTICE_SECONDS) +
                    (r64)Toasts->Text.Size / BYTES_READ_PER_SECOND;
    Gui->NeedsPass = true;
    if (Kind == Toast_Error)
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

void AddToastLabel(ui *UI, toast_kind Kind, const char *Text) {
    const theme *Theme = UI->Theme;
    const struct {
        ui_symbol Symbol;
        color Ink;
    } Icons[] = {[Toast_Notice] = {Symbol_Info, Theme->DimText},
                 [Toast_Success] = {Symbol_Done, Theme->Good},
                 [Toast_Warning] = {Symbol_Warning, Theme->AccentText},
                 [Toast_Error] = {Symbol_Error, Theme->Bad}};
    AddStyledElement(UI, UI_Label, (ui_settings){.Name = Text},
                     (ui_look){.Symbol = Icons[Kind].Symbol, .Ink = Icons[Kind].Ink});
}

// The lines after the first are details, such as each mistake in the game's tables.
static void DeclareLastingError(gui *Gui) {
    ui *UI = &Gui->UI;
    text Lines = BufferText(&Gui->Toasts.LastingError);
    PushPanel(UI, "Game Code", (ui_look){.Dock = Dock_Toast});
    AddToastLabel(UI, Toast_Error, PushText(&Gui->Scratch, TakeUntil(&Lines, '\n')).Data);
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
        AddToastLabel(UI, Toasts->Kind, BufferString(&Toasts->Text));
        PopUIElement(UI);
    }
}

void SyncToasts(snapshot *Snapshot, toasts *Toasts) {
    SyncText(Snapshot, Toasts->Text);
    SyncValue(Snapshot, Toasts->Kind);
    SyncValue(Snapshot, Toasts->Until);
}

void FreeToasts(toasts *Toasts) {
    FreeBuffers(&Toasts->Text, &Toasts->LastingError);
}
