#include "editor/panels/panel.h"

void AddPanel(panel_list *Panels, panel Model) {
    panel *Panel = AllocateZeroed(Maximum(Model.Type.Size, sizeof(panel)));
    *Panel = Model;
    PushItem(Panels, Panel);
    if (Model.Type.IsOptional)
        RememberFlag(&Model.Gui->Workspace,
                     TextOf(ScratchFormat(Model.Gui, SHOW_PREFIX "%s", Model.Type.Title)), &Panel->IsShown);
}

static const char *NameToggleCommand(const panel *Panel) {
    return ScratchFormat(Panel->Gui, "Toggle Panel: %s", Panel->Type.Title);
}

void DeclarePanels(const panel_list *Panels) {
    for (u32 Index = 0; Index < Panels->Count; Index++) {
        panel *Panel = Panels->Items[Index];
        const panel_type *Type = &Panel->Type;
        if ((Type->IsOptional && !Panel->IsShown) || (Type->IsWanted && !Type->IsWanted(Panel)))
            continue;
        const char *Close = Type->IsOptional ? NameToggleCommand(Panel) : Type->CloseCommand;
        PushPanel(&Panel->Gui->UI, Type->Title,
                  (ui_look){.Dock = Type->Dock, .MaxLines = Type->MaxLines, .CloseType = Close});
        Type->Declare(Panel);
        PopUIElement(&Panel->Gui->UI);
    }
}

void DeclarePanelCommands(commands *Commands, const panel_list *Panels) {
    for (u32 Index = 0; Index < Panels->Count; Index++) {
        panel *Panel = Panels->Items[Index];
        const panel_type *Type = &Panel->Type;
        if (Type->IsOptional && IsCommand(Commands, NameToggleCommand(Panel), "View", Type->Keys, Type->Title,
                                          Type->Help, InPlay_Continues, .IsOn = Panel->IsShown))
            Panel->IsShown = !Panel->IsShown;
        if (Type->DeclareCommands)
            Type->DeclareCommands(Commands, Panel);
    }
}

void FocusPanel(const panel_list *Panels, const char *Title) {
    for (u32 Index = 0; Index < Panels->Count; Index++)
        if (DoStringsMatch(Panels->Items[Index]->Type.Title, Title))
            Panels->Items[Index]->IsShown = Panels->Items[Index]->WantsFocus = true;
}

void SyncPanels(snapshot *Snapshot, const panel_list *Panels) {
    for (u32 Index = 0; Index < Panels->Count; Index++)
        if (Panels->Items[Index]->Type.Sync)
            Panels->Items[Index]->Type.Sync(Snapshot, Panels->Items[Index]);
}

void FreePanels(panel_list *Panels) {
    for (u32 Index = 0; Index < Panels->Count; Index++) {
        if (Panels->Items[Index]->Type.Free)
            Panels->Items[Index]->Type.Free(Panels->Items[Index]);
        Release(Panels->Items[Index]);
    }
    FreeItems(Panels);
}

void AddPlaceButton(gui *Gui, const char *Text, u64 ID, table_id Table, u64 Key) {
    const char *Command = ScratchFormat(Gui, "Go To: %u %llu", Table, (unsigned long long)Key);
    AddButtonWithID(&Gui->UI, Text, ID, Command, (ui_look){.Style = Style_Paragraph});
}

const char *DescribeEntity(gui *Gui, const level *Level, u32 ID) {
    const struct_layout *Layout = LayoutOf(Level, Table_Entities);
    const u8 *Entity = FindRow(Level, Table_Entities, ID);
    if (!Entity)
        return ID ? ScratchFormat(Gui, "missing entity %u", ID) : "none";
    const member *Member = Layout->Members, *End = Member + Layout->MemberCount;
    while (Member < End && !IsOneOfKind(&Member->Type, Kind_String))
        Member++;
    text Name = Member < End ? LoadString(&Level->Pool, Entity + Member->Offset) : Literal("");
    Name = Name.Size ? Name : TypeNameOf(Level, Table_Entities, Entity);
    cell Cell = CellOfEntity(Level, Entity);
    return ScratchFormat(Gui, "%.*s (%d, %d)", Quoted(Name), Cell.X, Cell.Y);
}
