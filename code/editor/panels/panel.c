#include "editor/panels/panel.h"

#include "meta/leaves.h"
#include "ui/panels/docking.h"

void AddPanel(panel_list *Panels, panel Model) {
    if (Model.Type.IsAvailable && !Model.Type.IsAvailable(&Model))
        return;
    panel *Panel = AllocateZeroed(Maximum(Model.Type.Size, sizeof(panel)));
    *Panel = Model;
    PushItem(Panels, Panel);
    if (Model.Type.Start)
        Model.Type.Start(Panel);
    if (Model.Type.IsOptional)
        RememberFlag(&Model.Gui->Workspace,
                     TextOf(ScratchFormat(Model.Gui, SHOW_PREFIX "%s", Model.Type.Title)), &Panel->IsShown);
}

void DeclarePanels(const panel_list *Panels, b32 AreHidden) {
    for (u32 Index = 0; Index < Panels->Count; Index++) {
        panel *Panel = Panels->Items[Index];
        const panel_type *Type = &Panel->Type;
        ui *UI = &Panel->Gui->UI;
        u64 ID = IDOfEditorsPanel(Type->Title);
        if (!ID)
            ReservePanelName(UI, TextOf(Type->Title));
        PlaceNewPanel(UI, KeyOfEditorsPanel(Type->Title), TextOf(StoredNameOfPanel(Panel->Gui, Type->Title)),
                      Type->Dock, Type->TabOf ? KeyOfEditorsPanel(Type->TabOf) : 0);
        if (Type->Prepare)
            Type->Prepare(Panel);
        if (Type->DeclareDialog)
            Type->DeclareDialog(Panel);
        if (AreHidden || (Type->IsOptional && !Panel->IsShown) || (Type->IsWanted && !Type->IsWanted(Panel)))
            continue;
        const char *Close =
            Type->IsOptional ? NameToggleCommand(Panel->Gui, LabelOfPanel(Panel)) : Type->CloseCommand;
        PushStyledElement(UI, UI_Moveable, (ui_settings){.Name = Type->Title, .ID = ID},
                          (ui_look){.Dock = Type->Dock,
                                    .MaxLines = Type->Lines,
                                    .Symbol = Type->Symbol,
                                    .Fills = Type->IsMain,
                                    .CloseType = Close});
        Type->Declare(Panel);
        PopUIElement(UI);
    }
}

panel *FindPanelByTitle(const panel_list *Panels, const char *Title) {
    for (u32 Index = 0; Index < Panels->Count; Index++)
        if (DoStringsMatch(Panels->Items[Index]->Type.Title, Title))
            return Panels->Items[Index];
    return NULL;
}

b32 HandlePanelKey(const panel_list *Panels, key_chord Chord) {
    for (u32 Index = 0; Index < Panels->Count; Index++)
        if (Panels->Items[Index]->Type.HandleKey &&
            Panels->Items[Index]->Type.HandleKey(Panels->Items[Index], Chord))
            return true;
    return false;
}

void FocusPanel(const panel_list *Panels, const char *Title) {
    for (u32 Index = 0; Index < Panels->Count; Index++)
        if (DoStringsMatch(Panels->Items[Index]->Type.Title, Title))
            Panels->Items[Index]->IsShown = Panels->Items[Index]->WantsFocus = true;
}

const char *FindPanelCommandAtMouse(const panel_list *Panels) {
    const char *Command = NULL;
    for (u32 Index = 0; Index < Panels->Count && !Command; Index++)
        if (Panels->Items[Index]->Type.FindCommandAtMouse)
            Command = Panels->Items[Index]->Type.FindCommandAtMouse(Panels->Items[Index]);
    return Command;
}

void PaintPanelCanvas(const panel_list *Panels, text Title, const ui_element *Canvas) {
    for (u32 Index = 0; Index < Panels->Count; Index++) {
        panel *Panel = Panels->Items[Index];
        if (!TextsMatch(TextOf(Panel->Type.Title), Title) &&
            !(Panel->Type.DialogTitle && TextsMatch(TextOf(Panel->Type.DialogTitle), Title)))
            continue;
        SetClip(&Panel->Gui->Painter, Canvas->Clip);
        Panel->Type.PaintCanvas(Panel, Canvas);
    }
}

b32 WorkInPanels(const panel_list *Panels) {
    for (u32 Index = 0; Index < Panels->Count; Index++)
        if (Panels->Items[Index]->Type.Work && Panels->Items[Index]->Type.Work(Panels->Items[Index]))
            return true;
    return false;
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

void AddPlaceButton(gui *Gui, const char *Text, const char *Shown, u64 ID, table_id Table, u64 Key) {
    const char *Command = ScratchFormat(Gui, "Go To: %u %llu", Table, (unsigned long long)Key);
    AddButtonWithID(&Gui->UI, Text, ID, Command, (ui_look){.Style = Style_Paragraph, .Shown = Shown});
    OfferMessageMenu(Gui, "Go There");
}

void OfferMessageMenu(gui *Gui, const char *Action) {
    if (!OpensContextMenu(Gui))
        return;
    const ui_element *Button = LastItem(&Gui->UI.Elements);
    AddContextAction(Gui, Action, Symbol_Arrow, Button->Command);
    AddContextAction(Gui, "Copy Text", Symbol_Copy, ScratchFormat(Gui, "Copy Text: %s", Button->Name.Data));
}

// A row of a hidden or locked layer cannot be selected, so no command for the selection is offered.
void OfferRowMenu(board *Board, table_id Table, u32 ID) {
    gui *Gui = Board->Gui;
    document *Document = ShownDocument(Board);
    if (!OpensContextMenu(Gui))
        return;
    if (Table == Table_Entities)
        AddContextAction(Gui, "Go There", Symbol_Arrow, ScratchFormat(Gui, "Go To: %u %u", Table, ID));
    if (!IsRowEditable(Board, Table, ID))
        return;
    if (!IsSelected(Document, Table, ID))
        SelectOnly(Document, Table, ID);
    if (Table == Table_Entities)
        AddContextCommands(Gui, "", "Cut", "Copy");
    AddContextCommands(Gui, "Duplicate", "Delete");
    if (Table == Table_Entities)
        AddContextCommands(Gui, "", "Select Same Type", "Save As Prefab");
}

// The path of a file makes a poor name.
static text FindNamingText(const level *Level, table_id Table, const u8 *Row) {
    ForEachMember(Member, LayoutOf(Level, Table))
        if (Member->Type.Shape == Shape_One && IsTextKind(Member->Type.Kind) &&
            !Member->Definition->FileTypes)
            return LoadText(&Level->Pool, &Member->Type, Row + Member->Offset);
    return Literal("");
}

const char *DescribeRow(gui *Gui, const level *Level, table_id Table, u32 ID) {
    const struct_layout *Layout = LayoutOf(Level, Table);
    const u8 *Row = FindRow(Level, Table, ID);
    if (!Row)
        return ID ? ScratchFormat(Gui, "missing %s %u", Layout->Noun, ID) : "none";
    text Name = FindNamingText(Level, Table, Row);
    if (!Layout->Pos)
        return Name.Size ? ScratchFormat(Gui, "%.*s", Quoted(Name))
                         : ScratchFormat(Gui, "%s", NameRow(Level, Table, ID).Text);
    Name = Name.Size ? Name : TypeNameOf(Level, Table, Row);
    cell Cell = CellOfRow(Layout, Row);
    return ScratchFormat(Gui, "%.*s (%d, %d)", Quoted(Name), Cell.X, Cell.Y);
}

b32 RowMatchesSearch(gui *Gui, const level *Level, table_id Table, u64 Key, text Words) {
    const u8 *Row = FindRow(Level, Table, Key);
    if (!Row || !Words.Size)
        return Row != NULL;
    SetBuffer(&Gui->Text, TextOf(NameRow(Level, Table, Key).Text));
    ForEachMember(Member, LayoutOf(Level, Table)) {
        if (!IsTextKind(Member->Type.Kind) && Member->Type.Kind != Kind_Struct)
            continue;
        for (leaf_walk Walk = WalkLeaves(&Level->Pool, Member, Row + Member->Offset); NextLeaf(&Walk);) {
            const value_type *Type = &Walk.Leaf.Member->Type;
            AppendByte(&Gui->Text, ' ');
            if (IsTextKind(Type->Kind))
                AppendText(&Gui->Text, LoadText(&Level->Pool, Type, Walk.Leaf.Item));
        }
    }
    return ContainsWords(BufferText(&Gui->Text), Words);
}
