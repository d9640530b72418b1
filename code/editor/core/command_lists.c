#include "editor/core/command_lists.h"

#include "base/path.h"
#include "base/settings.h"
#include "base/unicode.h"
#include "editor/core/commands.h"
#include "editor/core/dialog.h"
#include "editor/core/shortcuts.h"
#include "ui/layout.h"
#include "ui/pointer.h"

#define MAX_PALETTE_LINES 12

static b32 IsDisabled(const editor *Editor, const command *Command) {
    return Command && !IsCommandEnabled(Editor, Command);
}

static const char *LabelOf(const command *Command) {
    return Command->Label ? Command->Label : Command->Name;
}

void AddCommandButton(editor *Editor, const char *Label, const char *Type, ui_look Look) {
    text Argument;
    const command *Command = FindCommand(Type, &Argument);
    const char *Help = Command && Command->Help ? Command->Help : Label, *Shortcut = ShortcutOf(Editor, Type);
    Look.Tooltip = Shortcut ? PushFormat(&Editor->Scratch, "%s (%s)", Help, Shortcut) : Help;
    AddStyledElement(&Editor->UI, UI_Button,
                     (ui_settings){.Name = Label, .Type = Type, .Disabled = IsDisabled(Editor, Command)},
                     Look);
}

static void DeclareRecentLevels(editor *Editor) {
    text Lines = BufferText(&Editor->Workspace.Recent);
    for (u32 Count = 0; Lines.Size;) {
        text Path = PushText(&Editor->Scratch, TakeUntil(&Lines, '\n'));
        if (TextsMatch(Path, TextOf(LocationOf(DesignOf(Editor)).File)))
            continue;
        if (!Count++)
            AddStyledElement(&Editor->UI, UI_Label, (ui_settings){.Name = "  Recent"},
                             (ui_look){.Style = Style_Quiet});
        text Folder = FileNameOf(TextBefore(Path, Maximum(FolderOf(Path).Size, 1) - 1));
        AddStyledElement(&Editor->UI, UI_Button,
                         (ui_settings){.Name = FileNameOf(Path).Data,
                                       .ID = Count,
                                       .Type = PushFormat(&Editor->Scratch, "Open Level: %s", Path.Data)},
                         (ui_look){.Style = Style_Item,
                                   .Aside = PushText(&Editor->Scratch, CutAtCharacter(Folder, 20)).Data,
                                   .Tooltip = Path.Data});
    }
}

void DeclareMenu(editor *Editor, const char *Name) {
    u32 Count;
    const command *Commands = ListCommands(&Count);
    PushStyledElement(&Editor->UI, UI_Moveable, (ui_settings){.Name = Name}, (ui_look){.Dock = Dock_Popup});
    for (const command *Command = Commands; Command < Commands + Count; Command++) {
        text Argument;
        if (!DoStringsMatch(Command->Group, Name) || !IsCommandOffered(Editor, Command) ||
            !FindCommand(Command->Name, &Argument))
            continue;
        b32 IsOn = Command->IsOn && Command->IsOn(Editor, Argument);
        AddStyledElement(
            &Editor->UI, UI_Button,
            (ui_settings){
                .Name = LabelOf(Command), .Type = Command->Name, .Disabled = IsDisabled(Editor, Command)},
            (ui_look){.Style = Style_Item,
                      .Aside = ShortcutOf(Editor, Command->Name),
                      .Shown = IsOn ? PushFormat(&Editor->Scratch, "%s  ✓", LabelOf(Command)) : NULL});
    }
    if (DoStringsMatch(Name, "File"))
        DeclareRecentLevels(Editor);
    PopUIElement(&Editor->UI);
}

void OpenCommandPalette(editor *Editor) {
    OpenDialog(Editor, Dialog_Commands, "Commands", Literal(""));
}

// Editor->Names gets a label and a command for each match. Labels that start with the search come first.
static void OfferCommand(editor *Editor, text Label, const char *Type, b32 WantsPrefix) {
    text Search = TrimSpace(BufferText(&Editor->Dialog.Field));
    b32 IsPrefix = TextsMatchAnyCase(TextBefore(Label, Search.Size), Search);
    if (IsPrefix == WantsPrefix &&
        ContainsWords(TextOf(PushFormat(&Editor->Scratch, "%.*s %.*s", Spread(Label),
                                        Spread(TextBefore(TextOf(Type), FindByte(TextOf(Type), '/'))))),
                      Search)) {
        PushItem(&Editor->Names, Label);
        PushItem(&Editor->Names, TextOf(Type));
    }
}

// Besides the editor's commands it offers the game's buttons, the palette's types and the folder's levels.
static void OfferCommands(editor *Editor, b32 WantsPrefix) {
    u32 Count;
    const command *Commands = ListCommands(&Count);
    for (const command *Command = Commands; Command < Commands + Count; Command++)
        if (Command->Group && !IsDisabled(Editor, Command))
            OfferCommand(Editor, TextOf(LabelOf(Command)), Command->Name, WantsPrefix);
    for (u32 Index = 0; Index < Editor->UI.Elements.Count; Index++) {
        const ui_element *Element = &Editor->UI.Elements.Items[Index];
        text Argument;
        if (!Element->Command || Element->IsDisabled)
            continue;
        if (Element->Style == Style_Tile)
            OfferCommand(Editor, TextOf(PushFormat(&Editor->Scratch, "Palette: %s", Element->Name.Data)),
                         Element->Command, WantsPrefix);
        else if (!FindCommand(Element->Command, &Argument))
            OfferCommand(Editor, Element->Name, Element->Command, WantsPrefix);
    }
    for (u32 Index = 0; Index < Editor->Cache.LevelPaths.Count; Index++) {
        text Path = Editor->Cache.LevelPaths.Items[Index];
        OfferCommand(
            Editor,
            TextOf(PushFormat(&Editor->Scratch, "Level: %s", Editor->Cache.LevelLabels.Items[Index].Data)),
            PushFormat(&Editor->Scratch, "Switch To Level: %s", Path.Data), WantsPrefix);
    }
}

void DeclareCommandPalette(editor *Editor) {
    dialog *Dialog = &Editor->Dialog;
    AddLiveTextBox(Editor, "Command", &Dialog->Field, &Dialog->WantsFocus);
    Editor->Names.Count = 0;
    OfferCommands(Editor, true);
    OfferCommands(Editor, false);
    u32 Count = Editor->Names.Count / 2;
    Dialog->Choice = Minimum(Dialog->Choice, Maximum(Count, 1) - 1);
    PushStyledElement(&Editor->UI, UI_Row, (ui_settings){.ID = 1},
                      (ui_look){.Style = Style_List, .MaxLines = MAX_PALETTE_LINES});
    for (u32 Index = 0; Index < Count; Index++) {
        const text *Pair = &Editor->Names.Items[(size_t)Index * 2];
        AddStyledElement(&Editor->UI, UI_Button,
                         (ui_settings){.Name = Pair[0].Data,
                                       .ID = Index,
                                       .Type = PushFormat(&Editor->Scratch, "Answer: %s", Pair[1].Data)},
                         (ui_look){.Style = Style_Item,
                                   .Aside = ShortcutOf(Editor, Pair[1].Data),
                                   .IsSelected = Index == Dialog->Choice});
    }
    if (!Count)
        AddStyledElement(&Editor->UI, UI_Label, (ui_settings){.Name = "No command matches."},
                         (ui_look){.Style = Style_Quiet});
    PopUIElement(&Editor->UI);
}

static const ui_element *FindChoice(const editor *Editor, u32 Choice) {
    const ui_element *Panel = ModalPanel(&Editor->UI);
    for (const ui_element *Element = Panel; Panel && Element < Editor->UI.Elements.Items + Panel->End;
         Element++)
        if (Element->Type == UI_Button && !Choice--)
            return Element;
    return NULL;
}

b32 HandleCommandPaletteKey(editor *Editor, key_chord Chord) {
    u32 Choice = Editor->Dialog.Choice + (Chord.Key == Key_Down) - (Chord.Key == Key_Up);
    const ui_element *Chosen = FindChoice(Editor, Choice);
    if (Chord.Key != Key_Up && Chord.Key != Key_Down && Chord.Key != Key_Enter)
        return false;
    if (!Chosen)
        return true;
    Editor->Dialog.Choice = Choice;
    ScrollIntoView(&Editor->UI, Chosen);
    if (Chord.Key == Key_Enter)
        QueueCommand(&Editor->UI, Chosen->Command);
    return true;
}

void OpenHelpSheet(editor *Editor) {
    OpenDialog(Editor, Dialog_Help, "Shortcuts", Literal(""));
    AddCancel(Editor, "Close");
}

static void DeclareHelpColumn(editor *Editor, u64 Number, text Groups) {
    u32 Count;
    const command *Commands = ListCommands(&Count);
    PushStyledElement(&Editor->UI, UI_Row, (ui_settings){.ID = Number}, (ui_look){.Style = Style_List});
    for (const command *Command = Commands; Command < Commands + Count; Command++) {
        const char *Shortcut = ShortcutOf(Editor, Command->Name);
        if (Shortcut && Command->Group && IsCommandOffered(Editor, Command) &&
            ContainsWords(Groups, TextOf(Command->Group)))
            AddStyledElement(&Editor->UI, UI_Button,
                             (ui_settings){.Name = LabelOf(Command),
                                           .Type = PushFormat(&Editor->Scratch, "Answer: %s", Command->Name)},
                             (ui_look){.Style = Style_Item, .Aside = Shortcut});
    }
    PopUIElement(&Editor->UI);
}

void DeclareHelpSheet(editor *Editor) {
    ui *UI = &Editor->UI;
    PushUIElement(UI, UI_Row, (ui_settings){0});
    DeclareHelpColumn(Editor, 1, Literal("Tools"));
    DeclareHelpColumn(Editor, 2, Literal("Edit Help"));
    DeclareHelpColumn(Editor, 3, Literal("File View"));
    DeclareHelpColumn(Editor, 4, Literal("Game Play"));
    PopUIElement(UI);
    AddStyledElement(
        UI, UI_Label,
        (ui_settings){
            .Name =
                "Scrolling zooms, and with Shift it pans, as do the middle button and Space with a drag. Tab walks through the panels."},
        (ui_look){.Style = Style_Quiet});
    AddStyledElement(UI, UI_Label,
                     (ui_settings){.Name = PushFormat(&Editor->Scratch, "Change the keys in %s" SETTINGS_FILE,
                                                      Platform()->Files.KnownFolder(Folder_Config))},
                     (ui_look){.Style = Style_Quiet});
}
