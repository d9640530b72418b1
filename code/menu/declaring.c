// Gathers the declared elements as a list of items, and keeps the focus from one declaration to the next.
#include "menu/menu.h"

#define NoteMenuMistake(Menu, ...) \
    ((Menu)->Mistake = (Menu)->Mistake ? (Menu)->Mistake : PushFormat(&(Menu)->Strings, __VA_ARGS__))

static const char *CopyForMenu(menu *Menu, const char *Text) {
    return PushText(&Menu->Strings, TextOf(Text)).Data;
}

// Such as: The UI_Slider "Volume".
static const char *NameMenuElement(menu *Menu, ui_element_type Type, const ui_settings *Settings) {
    static const char *const Types[] = {"Moveable",    "Row",        "Label",       "Button",
                                        "CheckBox",    "TextBox",    "NumberField", "Slider",
                                        "DropDown",    "FrameGraph", "Group",       "Separator",
                                        "ClosedGroup", "Tabs",       "Tab",         "ColorField"};
    const char *Kind = (u32)Type < ArrayCount(Types) ? Types[Type] : "Unknown";
    text Name = TextOf(Settings->Name);
    return Name.Size ? PushFormat(&Menu->Strings, "The UI_%s \"%.*s\"", Kind, Quoted(Name))
                     : PushFormat(&Menu->Strings, "A UI_%s", Kind);
}

static const char *CopyMenuCommand(menu *Menu, const char *Command) {
    text Text = TextOf(Command);
    if (Text.Size < sizeof(Menu->Command.Type))
        return CopyForMenu(Menu, Command);
    NoteMenuMistake(Menu, "The command \"%.*s…\" is longer than %u bytes.", Quoted(Text),
                    (u32)sizeof(Menu->Command.Type) - 1);
    return "";
}

static b32 IsMenuItemType(ui_element_type Type) {
    return Type == UI_Label || Type == UI_Separator || Type == UI_Button || Type == UI_CheckBox ||
           Type == UI_Slider || Type == UI_DropDown;
}

static void RefuseMenuElement(menu *Menu, ui_element_type Type, const ui_settings *Settings) {
    NoteMenuMistake(Menu,
                    "%s cannot be in a menu. Use UI_Label, UI_Button, UI_CheckBox, UI_Slider, UI_DropDown, "
                    "UI_Separator or UI_Row.",
                    NameMenuElement(Menu, Type, Settings));
}

ui *BeginMenu(menu *Menu) {
    ResetArena(&Menu->Strings);
    Menu->IsMenu = true;
    Menu->IsOpen = false;
    Menu->Heading = Menu->BackCommand = "";
    Menu->Mistake = NULL;
    Menu->Key = 1;
    Menu->Width = 0;
    Menu->Style = (tabula_menu_style){0};
    Menu->Items.Count = Menu->Depth = Menu->RowDepth = Menu->LineCount = 0;
    return (ui *)Menu;
}

void TabulaStyleMenu(ui *UI, tabula_menu_style Style) {
    menu *Menu = MenuOfUI(UI);
    if (!Menu)
        return;
    Menu->Style = Style;
    Menu->Style.Font = CopyForMenu(Menu, Style.Font);
}

void PushMenuElement(menu *Menu, ui_element_type Type, const ui_settings *Settings) {
    Menu->Depth++;
    if (Type == UI_Moveable && !Menu->IsOpen) {
        Menu->IsOpen = true;
        Menu->Heading = CopyForMenu(Menu, Settings->Name);
        Menu->BackCommand = CopyMenuCommand(Menu, Settings->Type);
        Menu->Width = Settings->Width;
        Menu->Key = HashText(HashText(Settings->ID, TextOf(Settings->Name)), TextOf(Settings->Type)) | 1;
    } else if (Type == UI_Moveable) {
        NoteMenuMistake(Menu, "%s is a second menu. Declare one at a time.",
                        NameMenuElement(Menu, Type, Settings));
    } else if (Type == UI_Row && Menu->RowDepth) {
        NoteMenuMistake(Menu, "In a menu, a UI_Row cannot hold another.");
    } else if (Type == UI_Row) {
        Menu->RowDepth = Menu->Depth;
        Menu->IsRowDisabled = Settings->Disabled;
        Menu->LineCount++;
    } else if (IsMenuItemType(Type)) {
        NoteMenuMistake(Menu, "%s was pushed, but it holds no other elements. Add it.",
                        NameMenuElement(Menu, Type, Settings));
    } else {
        RefuseMenuElement(Menu, Type, Settings);
    }
}

void PopMenuElement(menu *Menu) {
    if (!Menu->Depth)
        NoteMenuMistake(Menu, "Unbalanced pop: PopUIElement was called with nothing pushed.");
    else if (Menu->Depth-- == Menu->RowDepth)
        Menu->RowDepth = 0;
}

static void ReadMenuChoice(menu *Menu, menu_item *Item, const ui_settings *Settings) {
    u32 Chosen = *(const u32 *)Settings->ValueLinkedToPtr;
    Item->Options = PushArray(&Menu->Strings, const char *, Settings->OptionCount);
    for (u32 Index = 0; Index < Settings->OptionCount; Index++)
        Item->Options[Index] = CopyForMenu(Menu, Settings->Options[Index]);
    Item->Max = Settings->OptionCount - 1;
    Item->Value = Minimum(Chosen, Item->Max);
    Item->Shown = Chosen < Settings->OptionCount ? Item->Options[Chosen] : "";
}

static void ReadMenuSlider(menu *Menu, menu_item *Item, const ui_settings *Settings) {
    r64 Value = Settings->IsInteger ? (r64) * (const s32 *)Settings->ValueLinkedToPtr
                                    : (r64) * (const r32 *)Settings->ValueLinkedToPtr;
    Item->IsInteger = Settings->IsInteger;
    Item->Min = Settings->Min;
    Item->Max = Settings->Max;
    Item->Value = Value > Item->Min ? Minimum(Value, Item->Max) : Item->Min;
    Item->Shown = PushFormat(&Menu->Strings, Item->IsInteger ? "%.0f" : "%g", Value);
}

// Returns what the element lacks, or null.
static const char *ReadMenuValue(menu *Menu, menu_item *Item, const ui_settings *Settings) {
    if (!Settings->ValueLinkedToPtr)
        return "a ValueLinkedToPtr";
    if (Item->Type == UI_CheckBox) {
        Item->Value = *(const b32 *)Settings->ValueLinkedToPtr != 0;
        Item->Shown = Item->Value > 0 ? "1" : "0";
    } else if (Item->Type == UI_Slider) {
        if (!(Settings->Min < Settings->Max && isfinite(Settings->Max - Settings->Min)))
            return "a Min below its Max";
        ReadMenuSlider(Menu, Item, Settings);
    } else {
        if (!Settings->Options || !Settings->OptionCount)
            return "Options and an OptionCount";
        ReadMenuChoice(Menu, Item, Settings);
    }
    return NULL;
}

void AddMenuElement(menu *Menu, ui_element_type Type, const ui_settings *Settings) {
    if (Type == UI_Moveable || Type == UI_Row)
        NoteMenuMistake(Menu, "%s was added, but it holds other elements. Push it.",
                        NameMenuElement(Menu, Type, Settings));
    else if (!IsMenuItemType(Type))
        RefuseMenuElement(Menu, Type, Settings);
    else if (!Menu->IsOpen || !Menu->Depth)
        NoteMenuMistake(Menu, "%s is outside the menu. Push a UI_Moveable first.",
                        NameMenuElement(Menu, Type, Settings));
    if (!IsMenuItemType(Type))
        return;
    b32 IsInRow = Menu->RowDepth != 0;
    Menu->LineCount += IsInRow ? 0 : 1;
    menu_item Item = {Type,
                      HashText(Settings->ID, TextOf(Settings->Name)),
                      Settings->ID,
                      CopyForMenu(Menu, Settings->Name),
                      .Help = CopyForMenu(Menu, Settings->Help),
                      .Shown = "",
                      .Width = Settings->Width,
                      .Line = Menu->LineCount,
                      .IsInRow = IsInRow};
    b32 HasValue = Type == UI_CheckBox || Type == UI_Slider || Type == UI_DropDown;
    const char *Lack = HasValue ? ReadMenuValue(Menu, &Item, Settings) : NULL;
    if (CanFocus(&Item))
        Item.Command = CopyMenuCommand(Menu, Settings->Type ? Settings->Type : Settings->Name);
    Item.IsDisabled = Settings->Disabled || (IsInRow && Menu->IsRowDisabled);
    if (Lack)
        NoteMenuMistake(Menu, "%s needs %s.", NameMenuElement(Menu, Type, Settings), Lack);
    else
        PushItem(&Menu->Items, Item);
}

// Left and Right change a slider or a choice. So in a row with one of those, Up and Down visit each control.
static void NumberMenuStops(menu *Menu) {
    menu_item *Items = Menu->Items.Items;
    for (u32 First = 0, End = 0; First < Menu->Items.Count; First = End) {
        b32 HasSideways = false;
        for (; End < Menu->Items.Count && Items[End].Line == Items[First].Line; End++)
            HasSideways |= Items[End].Type == UI_Slider || Items[End].Type == UI_DropDown;
        for (u32 Index = First; Index < End; Index++)
            Items[Index].Stop = HasSideways ? Index : First;
    }
}

static void TurnMenuPage(menu *Menu) {
    menu_state *State = &Menu->State;
    State->Press = MenuPress_None;
    State->Direction = 0;
    for (u32 Index = 0; Index < State->EarlierCount; Index++) {
        if (State->Earlier[Index].MenuKey == Menu->Key) {
            State->Page = State->Earlier[Index];
            State->EarlierCount = Index;
            return;
        }
    }
    if (State->Page.MenuKey && State->EarlierCount < ArrayCount(State->Earlier))
        State->Earlier[State->EarlierCount++] = State->Page;
    State->Page = (menu_page){.MenuKey = Menu->Key};
    for (u32 Index = Menu->Items.Count; Menu->Style.FirstID && Index--;)
        if (Menu->Items.Items[Index].ID == Menu->Style.FirstID)
            State->Page.Focus = Index;
    State->WantsView = Menu->Style.FirstID != 0;
}

// The focus stays with its control. If that is gone or renamed, it goes to the one nearest its place.
static void KeepMenuFocus(menu *Menu) {
    menu_page *Page = &Menu->State.Page;
    u32 Best = Page->Focus;
    u64 BestRank = UINT64_MAX;
    for (u32 Index = 0; Index < Menu->Items.Count; Index++) {
        const menu_item *Item = &Menu->Items.Items[Index];
        u64 Distance = Index < Page->Focus ? Page->Focus - Index : Index - Page->Focus;
        u64 Rank = Item->Key == Page->FocusKey ? Distance : Distance + UINT32_MAX;
        if (CanFocus(Item) && Rank <= BestRank) {
            Best = Index;
            BestRank = Rank;
        }
    }
    // A press must not end on another control than it began on. A slider's name may show its value.
    if (Best != Page->Focus && BestRank >= UINT32_MAX)
        Menu->State.Press = MenuPress_None;
    Page->Focus = Best;
    Page->FocusKey = FocusedMenuItem(Menu) ? FocusedMenuItem(Menu)->Key : 0;
}

void EndMenu(menu *Menu) {
    if (Menu->Depth)
        NoteMenuMistake(Menu, "Unbalanced push: the menu lacks a PopUIElement.");
    if (Menu->Mistake)
        PushItem(&Menu->Items, (menu_item){UI_Label, .Name = Menu->Mistake, .Help = "", .Shown = "",
                                           .Line = ++Menu->LineCount, .IsMistake = true});
    Menu->IsOpen |= Menu->Items.Count > 0;
    if (!Menu->IsOpen) {
        Menu->State = (menu_state){.StickLeaning = Menu->State.StickLeaning};
        return;
    }
    NumberMenuStops(Menu);
    if (Menu->State.Page.MenuKey != Menu->Key)
        TurnMenuPage(Menu);
    KeepMenuFocus(Menu);
    if (Menu->Screen.Painter)
        LayOutMenu(Menu);
}

void FreeMenu(menu *Menu) {
    FreeItems(&Menu->Items);
    FreeArena(&Menu->Strings);
    *Menu = (menu){0};
}
