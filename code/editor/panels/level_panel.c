// The Level panel: the levels beside the open one, and the buttons that save it.
#include "editor/panels/panel.h"

#define USUAL_LEVEL_LINES 5

typedef struct {
    panel Panel;
    u64 ScrolledTo; // The serial of the document that was last scrolled into view.
} level_panel;

// Rename and Duplicate are for the open level, so on any other they open that first.
static void OfferLevelMenu(gui *Gui, text Path, b32 IsOpen) {
    if (!OpensContextMenu(Gui))
        return;
    const char *File = PushText(&Gui->Scratch, Path).Data;
    if (IsOpen) {
        AddContextCommands(Gui, "Save Level", "Revert Level", "", "Rename Level", "Duplicate Level",
                           "Delete Level");
    } else {
        AddContextAction(Gui, "Open", Symbol_Open, ScratchFormat(Gui, "Switch To Level: %s", File));
        AddContextSeparator(Gui);
        AddContextAction(Gui, "Rename Level…", Symbol_Rename,
                         ScratchFormat(Gui, "With Level: Rename Level/%s", File));
        AddContextAction(Gui, "Duplicate Level…", Symbol_Duplicate,
                         ScratchFormat(Gui, "With Level: Duplicate Level/%s", File));
        AddContextAction(Gui, "Delete Level…", Symbol_Delete,
                         ScratchFormat(Gui, "Delete Level At: %s", File));
    }
    AddContextSeparator(Gui);
    AddContextAction(Gui, "Copy Path", Symbol_Copy, ScratchFormat(Gui, "Copy Text: %s", File));
    AddContextCommand(Gui, "New Level");
}

static void DeclareLevelItem(level_panel *List, text Path, text Label) {
    gui *Gui = List->Panel.Gui;
    const document *Open = OpenDocument(List->Panel.Board),
                   *Document = FindDocument(List->Panel.Board->Documents, Path);
    const char *Name = PushText(&Gui->Scratch, Label).Data;
    const document *Companion = Document == Open ? FindUnsavedCompanion(List->Panel.Board->Documents) : NULL;
    b32 IsElsewhere = !TextsMatch(FolderOf(Path), FolderOf(Open->Path));
    AddButtonWithID(
        &Gui->UI, Name, HashText(0, Path), ScratchFormat(Gui, "Switch To Level: %.*s", Spread(Path)),
        (ui_look){.Style = Style_Item,
                  .Shown = Document && IsUnsaved(Document) ? ScratchFormat(Gui, "%s •", Name) : NULL,
                  .Aside = Companion && Companion->Companion
                               ? ScratchFormat(Gui, "%s •", Companion->Companion->Noun)
                               : NULL,
                  .Tooltip = IsElsewhere ? PushText(&Gui->Scratch, Path).Data : NULL,
                  .IsSelected = Document == Open,
                  .WantsView = Document == Open && List->ScrolledTo != Open->Serial});
    OfferLevelMenu(Gui, Path, Document == Open);
}

static b32 IsListed(const text_array *Paths, text Path) {
    ForEach(const text, Listed, Paths)
        if (TextsMatch(*Listed, Path))
            return true;
    return false;
}

static void DeclareLevelList(level_panel *List) {
    gui *Gui = List->Panel.Gui;
    const document_list *Documents = List->Panel.Board->Documents;
    const level_list *Levels = &List->Panel.Files->Levels;
    const document *Open = Documents->Open;
    if (!FindCommand(&Gui->Commands, "Leave Prefab", NULL)->IsUnavailable)
        AddCommandButton(
            Gui, "Leave Prefab", "Leave Prefab",
            (ui_look){.Style = Style_Item, .Symbol = Symbol_Left, .Shown = "Prefabs: back to the level"});
    PushFillingList(&Gui->UI, 1, USUAL_LEVEL_LINES);
    if (Open->Address.Entry)
        AddButton(&Gui->UI, "..", ScratchFormat(Gui, "Browse Folder: %.*s", Spread(FolderOfDocument(Open))),
                  (ui_look){.Style = Style_Item,
                            .Shown = ScratchFormat(Gui, "‹ %s", FileNameOf(TextOf(Open->Address.File)).Data),
                            .Tooltip = "Leave the collection for the levels beside it"});
    for (u32 Index = 0; Index < Levels->Paths.Count; Index++)
        DeclareLevelItem(List, Levels->Paths.Items[Index], Levels->Labels.Items[Index]);
    // Levels that are not on disk yet, or that wait with unsaved edits in another folder.
    for (u32 Index = 0; Index < Documents->Count; Index++) {
        const document *Document = Documents->Items[Index];
        if ((Document == Open || IsUnsaved(Document)) && !Document->Companion &&
            !IsListed(&Levels->Paths, Document->Path))
            DeclareLevelItem(List, Document->Path, Document->Name);
    }
    PopUIElement(&Gui->UI);
    List->ScrolledTo = Open->Serial;
}

static void DeclareLevelPanel(panel *Panel) {
    gui *Gui = Panel->Gui;
    DeclareLevelList((level_panel *)Panel);
    PushRow(&Gui->UI);
    AddCommandButton(Gui, "Save Level", "Save Level", (ui_look){.Style = Style_Primary});
    AddCommandButton(Gui, "New", "New Level", (ui_look){.FitsText = true});
    PopUIElement(&Gui->UI);
    PushRow(&Gui->UI);
    AddCommandButton(Gui, "Save Text", "Save Text", (ui_look){0});
    AddCommandButton(Gui, "Save Binary", "Save Binary", (ui_look){0});
    PopUIElement(&Gui->UI);
}

// The argument is "COMMAND/PATH". If that level cannot be opened, the command must not reach another.
static void DeclareLevelCommands(commands *Commands, panel *Panel) {
    if (!IsCommandWithArgument(Commands, "With Level"))
        return;
    text Path = Commands->Argument, Command = PushText(&Panel->Gui->Scratch, TakeUntil(&Path, '/'));
    SwitchToLevel(Panel->Files, Path);
    if (FindDocument(Panel->Board->Documents, Path) == OpenDocument(Panel->Board) &&
        Panel->Gui->Dialog.Kind == Dialog_None)
        QueueCommand(&Panel->Gui->UI, Command.Data);
}

static void SyncLevelPanel(snapshot *Snapshot, panel *Panel) {
    SyncValue(Snapshot, ((level_panel *)Panel)->ScrolledTo);
}

panel_type DescribeLevelPanel(void) {
    return (panel_type){"Level",
                        Dock_Left,
                        DeclareLevelPanel,
                        .Size = sizeof(level_panel),
                        .Sync = SyncLevelPanel,
                        .DeclareCommands = DeclareLevelCommands,
                        .Symbol = Symbol_Open};
}
