#include "editor/panels/panel.h"

#define ROOM_FOR_ONE_ROW 1200 // The window's unscaled width.

static void AddSettleButton(gui *Gui, const char *Command, const char *Label, resolution Keep, u32 Index,
                            ui_look Look) {
    const char *Type = ScratchFormat(Gui, "%s: %s %u", Command, NameResolution(Keep), Index);
    AddButtonWithID(&Gui->UI, Label, Index, Type, Look);
}

void AddConflictChoices(gui *Gui, const char *Command, const conflict *Conflict, u32 Index, b32 FitsText) {
    if (Conflict->Kind != Conflict_Unreadable) {
        b32 IsTight = IsWindowNarrow(&Gui->UI);
        AddSettleButton(Gui, Command, "Keep Ours", Keep_Ours, Index,
                        (ui_look){.Shown = IsTight ? "Ours" : NULL, .FitsText = FitsText});
        AddSettleButton(Gui, Command, "Keep Theirs", Keep_Theirs, Index,
                        (ui_look){.Shown = IsTight ? "Theirs" : NULL, .FitsText = FitsText});
    }
    ui_look Check = {.Shown = "✓", .Tooltip = "Settle it with what the level holds now", .FitsText = true};
    AddSettleButton(Gui, Command, "Keep As It Is", Keep_Present, Index, Check);
}

static void DeclareConflict(board *Board, const conflict *Conflict, u32 Index) {
    ui *UI = &Board->Gui->UI;
    row_name Name = NameRow(OpenDocument(Board)->Level, Conflict->Table, Conflict->Key);
    const char *Message = ScratchFormat(Board->Gui, "%s: %s", Name.Text, Conflict->Message);
    b32 IsOneRow = UI->Size.X >= Scaled(UI, ROOM_FOR_ONE_ROW);
    if (!IsOneRow)
        AddPlaceButton(Board->Gui, Message, NULL, Index, Conflict->Table, Conflict->Key);
    PushRow(UI);
    if (IsOneRow)
        AddPlaceButton(Board->Gui, Message, NULL, Index, Conflict->Table, Conflict->Key);
    AddConflictChoices(Board->Gui, "Settle Conflict", Conflict, Index, IsOneRow);
    PopUIElement(UI);
}

void DeclareConflicts(board *Board) {
    const conflicts *Open = OpenConflicts(Board);
    ui *UI = &Board->Gui->UI;
    if (Open->List.Count > 1) {
        PushRow(UI);
        AddLabel(UI, ScratchFormat(Board->Gui, "%u conflicts", Open->List.Count), Style_Bad);
        AddButton(UI, "All Ours", "Settle Conflict: ours", (ui_look){.Style = Style_Item, .FitsText = true});
        AddButton(UI, "All Theirs", "Settle Conflict: theirs",
                  (ui_look){.Style = Style_Item, .FitsText = true});
        PopUIElement(UI);
    }
    for (u32 Index = 0; Index < Minimum(Open->List.Count, MAX_LISTED); Index++)
        DeclareConflict(Board, &Open->List.Items[Index], Index);
}

void DeclareRowConflicts(board *Board, table_id Table, u64 Key) {
    const conflicts *Open = OpenConflicts(Board);
    // The settings are inspected whenever nothing is selected, and would only repeat the Problems panel.
    if (IsPlaying(Board) || (Table == Table_Settings && IsPanelInFront(Board->Gui, "Problems")))
        return;
    for (u32 Index = 0; Index < Open->List.Count; Index++) {
        const conflict *Conflict = &Open->List.Items[Index];
        if (Conflict->Table != Table || Conflict->Key != Key)
            continue;
        AddLabel(&Board->Gui->UI, ScratchFormat(Board->Gui, "Conflict: %s", Conflict->Message), Style_Bad);
        PushRow(&Board->Gui->UI);
        AddConflictChoices(Board->Gui, "Settle Conflict", Conflict, Index, false);
        PopUIElement(&Board->Gui->UI);
    }
}
