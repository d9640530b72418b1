#include "editor/panels/panel.h"

#define ROOM_FOR_ONE_ROW 1200 // The window's unscaled width.

// The buttons send the command, and Which ends its argument. See SettleConflicts.
typedef struct {
    const char *Command, *Which;
    u32 ID;
    b32 FitsText;
} settle_buttons;

static void AddSettleButton(gui *Gui, settle_buttons Buttons, const char *Label, resolution Keep,
                            ui_look Look) {
    const char *Type = ScratchFormat(Gui, "%s: %s %s", Buttons.Command, NameResolution(Keep), Buttons.Which);
    AddButtonWithID(&Gui->UI, Label, Buttons.ID, Type, Look);
}

static void AddSettleButtons(gui *Gui, settle_buttons Buttons, b32 HasSides) {
    if (HasSides) {
        b32 IsTight = IsWindowNarrow(&Gui->UI);
        AddSettleButton(Gui, Buttons, "Keep Ours", Keep_Ours,
                        (ui_look){.Shown = IsTight ? "Ours" : NULL, .FitsText = Buttons.FitsText});
        AddSettleButton(Gui, Buttons, "Keep Theirs", Keep_Theirs,
                        (ui_look){.Shown = IsTight ? "Theirs" : NULL, .FitsText = Buttons.FitsText});
    }
    ui_look Check = {.Shown = "✓", .Tooltip = "Settle it with what the level holds now", .FitsText = true};
    AddSettleButton(Gui, Buttons, "Keep As It Is", Keep_Present, Check);
}

void AddConflictChoices(gui *Gui, const char *Command, const conflict *Conflict, u32 Index, b32 FitsText) {
    AddSettleButtons(Gui, (settle_buttons){Command, ScratchFormat(Gui, "%u", Index), Index, FitsText},
                     Conflict->Kind != Conflict_Unreadable);
}

// Returns how many conflicts the entry stands for.
static u32 DeclareConflict(board *Board, const conflicts *Open, u32 Index) {
    ui *UI = &Board->Gui->UI;
    const conflict *Conflict = &Open->List.Items[Index];
    conflict_entry Entry =
        DescribeConflictsFrom(OpenDocument(Board)->Level, Open, Index, &Board->Gui->Scratch);
    const char *Message = ScratchFormat(Board->Gui, "%s: %s", Entry.Name, Entry.Message);
    b32 IsOneRow = UI->Size.X >= Scaled(UI, ROOM_FOR_ONE_ROW);
    if (!IsOneRow)
        AddPlaceButton(Board->Gui, Message, NULL, Index, Conflict->Table, Conflict->Key);
    PushRow(UI);
    if (IsOneRow)
        AddPlaceButton(Board->Gui, Message, NULL, Index, Conflict->Table, Conflict->Key);
    const char *Which = ScratchFormat(Board->Gui, "%u %u", Index, Entry.Count);
    AddSettleButtons(Board->Gui, (settle_buttons){"Settle Conflict", Which, Index, IsOneRow},
                     Conflict->Kind != Conflict_Unreadable);
    PopUIElement(UI);
    return Entry.Count;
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
    for (u32 Index = 0, Listed = 0; Index < Open->List.Count && Listed < MAX_LISTED; Listed++)
        Index += DeclareConflict(Board, Open, Index);
}

void DeclareSelectedConflicts(board *Board) {
    u32 Count = IsPlaying(Board) ? 0 : CountSelectedConflicts(Board);
    if (!Count)
        return;
    AddLabel(&Board->Gui->UI,
             ScratchFormat(Board->Gui, "%u conflict%s in the selection", Count, Plural(Count)), Style_Bad);
    PushRow(&Board->Gui->UI);
    AddSettleButtons(Board->Gui, (settle_buttons){"Settle Conflict", .Which = "selected"}, true);
    PopUIElement(&Board->Gui->UI);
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
