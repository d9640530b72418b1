// Fills the menus of the top bar, and the one that a right click opens, from the editor's commands.
#include "editor/core/gui.h"
#include "ui/input/menus.h"

#define SUBMENU_MARK '>' // Starts the command of a context menu's entry that is a submenu.

typedef struct {
    gui *Gui;
    u32 Count;
    b32 WantsSeparator; // It is added with the next item, so that none is first, last or doubled.
} menu_filler;

static void AddToMenu(menu_filler *Menu, ui_settings Item, ui_look Look) {
    if (Menu->Count++ && Menu->WantsSeparator)
        AddUIElement(&Menu->Gui->UI, UI_Separator, (ui_settings){0});
    Menu->WantsSeparator = false;
    Item.ID = HashText(0, TextOf(Item.Type));
    Look.Style = Style_Item;
    Look.Symbol = Look.Symbol ? Look.Symbol : Symbol_Blank;
    AddStyledElement(&Menu->Gui->UI, UI_Button, Item, Look);
}

// The Label and the Symbol of Entry, where it has them, replace those of the command that it sends.
static void AddCommandToMenu(menu_filler *Menu, const command *Entry) {
    const commands *Commands = &Menu->Gui->Commands;
    const command *Known = FindCommand(Commands, Entry->Name, NULL), *Command = Known ? Known : Entry;
    if (Command->IsUnavailable)
        return;
    ui_symbol Symbol = Entry->Symbol ? Entry->Symbol : Command->Symbol;
    AddToMenu(Menu,
              (ui_settings){.Name = Entry->Label     ? Entry->Label
                                    : Command->Label ? Command->Label
                                                     : Entry->Name,
                            .Type = Entry->Name,
                            .Disabled = Known && !IsCommandEnabled(Commands, Known),
                            .Help = Command->Help},
              (ui_look){.Symbol = Command->IsOn ? Symbol_Check : Symbol,
                        .Aside = ShortcutOf(Menu->Gui, Entry->Name)});
}

static b32 IsInSubmenu(const command *Command, const char *Submenu) {
    return Command->Submenu && !Command->IsUnavailable && DoStringsMatch(Command->Submenu, Submenu);
}

static const command *FindFirstOfSubmenu(const commands *Commands, const char *Submenu) {
    ForEach(const command, Command, &Commands->List)
        if (IsInSubmenu(Command, Submenu))
            return Command;
    return NULL;
}

// A submenu's item has the icon of its first command, and is disabled if all of them are.
static void AddSubmenuToMenu(menu_filler *Menu, const char *Submenu) {
    const commands *Commands = &Menu->Gui->Commands;
    const command *First = FindFirstOfSubmenu(Commands, Submenu);
    b32 IsEnabled = false;
    ForEach(const command, Command, &Commands->List)
        IsEnabled |= IsInSubmenu(Command, Submenu) && IsCommandEnabled(Commands, Command);
    if (First)
        AddToMenu(Menu, (ui_settings){.Name = Submenu, .Disabled = !IsEnabled},
                  (ui_look){.Symbol = First->Symbol, .IsSubmenu = true});
}

void AddMenuItems(gui *Gui, const char *Group) {
    menu_filler Menu = {.Gui = Gui};
    ForEach(const command, Command, &Gui->Commands.List) {
        if (!DoStringsMatch(Command->Group, Group) ||
            (Command->Submenu && Command != FindFirstOfSubmenu(&Gui->Commands, Command->Submenu)))
            continue;
        Menu.WantsSeparator |= Command->StartsSection;
        if (Command->Submenu)
            AddSubmenuToMenu(&Menu, Command->Submenu);
        else
            AddCommandToMenu(&Menu, Command);
    }
}

static void DeclareSubmenu(gui *Gui) {
    const char *Submenu = NameOfOpenSubmenu(&Gui->UI);
    if (!Submenu)
        return;
    PushStyledElement(&Gui->UI, UI_Moveable, (ui_settings){.Name = Submenu, .ID = 2},
                      (ui_look){.Dock = Dock_Popup, .IsSubmenu = true});
    menu_filler Menu = {.Gui = Gui};
    ForEach(const command, Command, &Gui->Commands.List) {
        if (!IsInSubmenu(Command, Submenu))
            continue;
        Menu.WantsSeparator |= Command->StartsSection;
        AddCommandToMenu(&Menu, Command);
    }
    PopUIElement(&Gui->UI);
}

void OpenContextMenu(gui *Gui) {
    Gui->ContextMenu.Size = 0;
    OpenMenuAt(&Gui->UI, Gui->UI.Mouse);
    Gui->NeedsPass = true;
}

b32 OpensContextMenu(gui *Gui) {
    if (!TakeRightClick(&Gui->UI))
        return false;
    OpenContextMenu(Gui);
    return true;
}

void AddContextAction(gui *Gui, const char *Label, ui_symbol Symbol, const char *Command) {
    AppendFormat(&Gui->ContextMenu, "%c%s%c%s%c", Symbol, Label, 0, Command, 0);
}

void AddContextCommand(gui *Gui, const char *Command) {
    AddContextAction(Gui, "", Symbol_None, Command);
}

void AddContextCommandList(gui *Gui, const char *const *Commands) {
    for (; *Commands; Commands++)
        AddContextCommand(Gui, *Commands);
}

void AddContextSubmenu(gui *Gui, const char *Submenu) {
    AddContextCommand(Gui, ScratchFormat(Gui, "%c%s", SUBMENU_MARK, Submenu));
}

void AddContextSeparator(gui *Gui) {
    AddContextCommand(Gui, "");
}

static void DeclareContextMenu(gui *Gui) {
    menu_filler Menu = {.Gui = Gui};
    PushStyledElement(&Gui->UI, UI_Moveable, (ui_settings){.Name = CONTEXT_MENU, .ID = CONTEXT_MENU_ID},
                      (ui_look){.Dock = Dock_Popup});
    for (text Rest = BufferText(&Gui->ContextMenu); Rest.Size;) {
        ui_symbol Symbol = (ui_symbol)((u8)Rest.Data[0] % Symbol_Count);
        Rest = TextFrom(Rest, 1);
        text Label = TakeUntil(&Rest, 0), Sent = TakeUntil(&Rest, 0);
        if (!Sent.Size)
            Menu.WantsSeparator = true;
        else if (Sent.Data[0] == SUBMENU_MARK)
            AddSubmenuToMenu(&Menu, Sent.Data + 1);
        else
            AddCommandToMenu(
                &Menu, &(command){Sent.Data, .Label = Label.Size ? Label.Data : NULL, .Symbol = Symbol});
    }
    PopUIElement(&Gui->UI);
}

void DeclarePopupMenus(gui *Gui) {
    if (IsContextMenuOpen(&Gui->UI))
        DeclareContextMenu(Gui);
    DeclareSubmenu(Gui);
}
