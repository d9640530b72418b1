// The UI's tree and state, and the calls that the editor has besides those of the public header.
//
// A pass is BeginUI, the declarations, and EndUI, which lays the tree out. Events are tested against the tree
// of the last pass. They never touch a linked value: they leave a change, which the element picks up when it
// is next declared. So run a pass after each event, and every event meets an up-to-date tree.
#pragma once

#include "base/color.h"
#include "platform/module.h"
#include "ui/placement.h"
#include "ui/symbols.h"
#include "ui/text_edit.h"
#include "ui/theme.h"

// Where a UI_Moveable goes. The user can drag the first three elsewhere: see placement.h.
typedef enum {
    Dock_Right,
    Dock_Bottom, // Between the two columns.
    Dock_Left,
    Dock_TopBar, // A bar sets its elements side by side.
    Dock_BottomBar,
    Dock_Toast,
    Dock_Dialog, // Modal: nothing else takes input.
    Dock_Popup,  // Beside the menu button or drop-down that opened it.
} ui_dock;

typedef enum {
    Style_Normal,
    Style_Primary,   // A button in the accent colour.
    Style_Quiet,     // A button without a background; a label in the dim colour.
    Style_Item,      // A button that is a line of a list.
    Style_Paragraph, // A line of a list, with its label wrapped.
    Style_Icon,      // A button with a Height, and room for an icon above a small label of one or two lines.
    Style_Card,      // A large button with room for a thumbnail.
    Style_Menu,      // A button that opens a popup.
    Style_Good,      // A label that reports success.
    Style_Bad,       // A label that reports failure.
    Style_Graph,     // An empty label, in which the editor paints its frame-time graph.
    Style_Canvas,    // An empty label with a Height, in which its panel paints.
    Style_List,      // A row that stacks its elements, and scrolls past MaxLines of them.
    Style_Group,     // A row that stacks a group's heading and, indented, its content. See groups.c.
    Style_Dial,      // A round slider for an angle in degrees, clockwise from the right.
    Style_LongList,  // A list that declares only the lines in view. See long_lists.c.
    Style_Line,      // A row that is a line of a long list.
    Style_Cell,      // A button that is plain text in such a line.
    Style_Heading,   // A button above a column of cells. Its symbol is shown beside its label.
    Style_Separator, // The label that a UI_Separator is in the tree.
    Style_Tabs,      // A row with the headings of tabs, and the page of one. See tabs.c.
    Style_Page,      // A row that stacks the content of a tab.
    Style_Grip,      // A button by which an item is dragged. See reordering.h.
    Style_Swatch,    // A button that opens the colour picker for the text box after it.
    Style_Sample,    // A button of the picker that shows a colour.
    Style_ColorSlider, // The picker's square, or one of its bars.
} ui_style;

typedef struct {
    ui_style Style;
    ui_dock Dock;
    ui_symbol Symbol;        // Shown instead of the label, or before that of a Style_Item or a UI_Label.
    const char *Shown;       // Text to show in place of the Name.
    const char *Aside;       // Dim text at the right of an item or a field: a shortcut or a unit.
    const char *ClosedAside; // Likewise for a group's heading, while it is closed.
    const char *Tooltip;
    const char *const *OptionHelp; // A tooltip, or null, for each option of a drop-down.
    const char *DropType;          // The command when a button is dragged out and released over no panel.
    const char *CloseType;         // A panel's cross sends this command, in place of closing it.
    color Swatch;                  // The colour of a UI_ColorField.
    color Ink;                     // The colour of a label's or a button's text, if not that of its style.
    r32 Height;                    // Of a canvas or a control, in unscaled pixels.
    u64 Icon;                      // Not used by the UI. It tells the caller which icon to paint.
    u32 MaxLines;                  // The height of a list or a panel, past which it scrolls.
    u32 BadFrom;  // A slider marks its values from this one on in the colour of failure. 0 for none.
    u32 GivesWay; // In a bar that is too full, those with higher numbers leave first. With 0 it stays.
    b32 IsSelected;
    b32 ShowsLabel;       // A button has its label beside its symbol.
    b32 IsSubmenu;        // A menu's item that opens a submenu, or the popup of that submenu.
    b32 WantsView;        // Scrolls the element into view, in this pass.
    b32 WantsFocus;       // Scrolls it into view and starts typing in it.
    b32 FitsText;         // In a row, as wide as its label needs.
    b32 Fills;            // A list or canvas takes its panel's spare height, and a panel its dock's.
    b32 YieldsName;       // In a script, its label alone stands for any other control that has it too.
    b32 IsMixed;          // Stands for several values that differ.
    b32 IsFaulty;         // A field whose value needs the user's attention.
    b32 IsDouble;         // A number field whose value is an r64.
    b32 LeavesWheel;      // Over this canvas, the wheel scrolls what it is in.
    b32 TakesRightButton; // This canvas is pressed and dragged with it too. See the Button of ui_press.
    b32 StartsClosed;     // A group that is closed until the user opens it.
    r64 Min, Max;         // If they differ, they replace the range of the settings, which is less precise.
} ui_look;

typedef struct {
    text Name;
    const char *Help;
} ui_option;

#define NO_ELEMENT UINT32_MAX

// An element's descendants follow it in the array, up to the index End. What the layout reads comes first, so
// that it shares a line of the processor's cache.
typedef struct {
    u64 Key;
    u32 Parent, End;
    u8 Type, Style, Dock, Symbol;
    bool IsDisabled, IsSelected, IsInteger, IsDouble, IsMixed, IsFaulty, FitsText, Fills;
    bool ShowsLabel, IsSubmenu;
    bool IsOverflowed; // Its bar has no room for it.
    bool HasFillingChild, YieldsName;
    bool LeavesWheel, TakesRightButton;
    bool IsGames; // It is a button that the game declared.
    u8 GivesWay;
    u8 TreeRole; // A tree_role, if it has a MoveCommand.
    rect Rect;   // Of the control, without its label column.
    rect Clip;
    r32 LabelWidth; // Of the label column at its left, or 0.
    r32 Width, Height;
    text Shown, Value, Name;
    u32 MaxLines, FirstOption, OptionCount, BadFrom;
    u32 Line; // The index of a line in its long list. In the list itself, the number of lines.
    r64 Min, Max;
    const char *Command, *Aside, *Tooltip, *DropCommand;
    const char *MoveCommand; // Of a button that is an item of a tree. See reordering.h.
    const char *Placeholder; // Dim text in an empty text box. Set it after adding the box.
    u64 Icon;
    color Swatch, Ink;
} ui_element;

// How a panel or a list is scrolled. Lengths are in unscaled pixels.
typedef struct {
    u64 Key;
    r32 Scroll, MaxScroll, ViewHeight, ContentHeight;
} ui_container;

// The regions of a panel or list that react to the mouse. Where they overlap, the later one counts.
typedef enum {
    Part_Body,
    Part_Title,
    Part_Tab,
    Part_Collapse,
    Part_Close,
    Part_Splitter, // The gap after a docked panel.
    Part_DockEdge, // The gap between it and the board.
    Part_Grip,
    Part_Scrollbar,
} ui_part;

typedef struct {
    u64 Key;
    ui_part Part;
} ui_target;

#define ALPHA_CHANNEL 3
#define ALL_CHANNELS 0xFU

// A new value that the user has given an element.
typedef struct {
    u64 Key;
    b32 IsCancelled;  // A drag was given up, and Text is the value it started from.
    b32 CanRetry;     // If the value is refused, the user goes on typing.
    u32 KeptChannels; // A bit for each of red, green, blue and alpha that the colour picker has left alone.
    buffer Text;      // A checkbox gives 0 or 1, and a drop-down the index.
} ui_change;

typedef enum {
    Canvas_None,
    Canvas_Press,
    Canvas_Drag,
    Canvas_Click,  // The button came up, and the mouse had not moved.
    Canvas_Cancel, // The press was given up, as by Escape.
    Canvas_Wheel,
    Canvas_Release, // The button came up after a drag.
    Canvas_Pan,     // The mouse has moved with its middle button held.
    Canvas_Zoom,    // A button has asked for as many notches as the wheel would give. With none, it fits.
} canvas_input_kind;

// What the mouse has done to a canvas. See canvases.h.
typedef struct {
    u64 Key;
    canvas_input_kind Kind;
    rect Rect; // Of the canvas.
    v2 Amount; // The wheel's notches, or the pixels of a pan.
} canvas_input;

// Which page a UI_Tabs shows.
typedef struct {
    u64 Tabs, Tab; // Their keys. While Tab is 0, Index alone says which it is.
    u32 Index;
    b32 IsNew; // The linked value has yet to take the index.
} ui_tab_choice;

typedef struct {
    color Color;
    hsv HSV; // Kept beside the colour, which has no hue while it is grey.
} picked_color;

typedef struct {
    u64 Owner; // The text box of the colour. The picker is open while that is the PopupOwner too.
    picked_color Now, BeforePress;
    color Old; // When the picker opened.
    b32 WasMixed, WantsFocus;
} ui_color_picker;

// The latest press on a grip.
typedef struct {
    u64 Grip, List;
    u32 From; // The index of the item.
    b32 IsScrolling;
    r64 ScrolledAt;
} ui_item_drag;

// Where the mouse button that is being held went down.
typedef struct {
    ui_target Target;
    v2 Mouse;
    rect Rect;
    r32 Scroll;
    b32 HasMoved;
    mouse_button Button; // The left, or on a canvas another.
    u32 Clicks;          // 2 for a double click.
} ui_press;

struct ui {
    b32 IsMenu; // False. The public calls also get a game's `menu`, which starts with the same member.
    painter *Painter;
    const theme *Theme;
    v2 Size;
    r32 Scale;
    r64 Now;

    // This pass.
    array_of(ui_element) Elements;
    ui_element Blank;   // All zero. Copying it is faster than the code that compilers emit to clear a struct.
    u32_array Open;     // The indices of the elements that are pushed and not yet popped.
    keyed_array Panels; // The values are indices of the panels in view, from the bottom one up.
    array_of(ui_option) Options; // Of all drop-downs.
    u64_array Keys;       // Each element's key, or 0. Entries past the last element are from an earlier pass.
    key_map ElementByKey; // From a key to the element's index plus one.
    text_array Complaints; // Mistakes in the declarations, which are shown on screen.
    u64 WantedInView, WantedFocus;
    b32 IsGameDeclaring;
    b32 IsUnsettled; // Something that was used while declaring has changed, so another pass is due.
    rect WorkArea;   // The window without its bars.
    arena Strings;
    buffer Scratch;

    // Kept from pass to pass.
    array_of(ui_container) Containers;
    u64_array ToggledGroups; // The keys of the group headings that are not as they started.
    key_map
        EditorsPanels; // The keys that a game's panels leave to the editor's, whether those are open or not.
    ui_docks Docks;
    array_of(ui_tab_choice) TabChoices;
    ui_color_picker Picker;
    ui_item_drag ItemDrag;
    v2 Mouse;
    u32 Modifiers; // Of the latest mouse event.
    ui_target Hot; // What the mouse is over.
    u32 TipNumber; // The index, plus one, of the element whose tooltip is for that place. Or 0.
    r64 HotSince;
    ui_press Press;
    buffer PressedValue;
    u64 Focus, PopupOwner;
    u64 SubmenuOwner; // The item of the open menu whose submenu is open, or 0.
    u64 RightClicked; // An element, until the end of the next pass.
    u64 MenuSubject;  // The element that the open right-click menu is for. It stays lit.
    u64 KeptInBar;    // A button that a script has asked for, which no longer gives way.
    v2 PopupAt;       // The place of the right click that opened a menu.
    b32 FocusesMenu;  // The keyboard has opened a menu, whose first item takes the focus in the next pass.
    b32 IsTyping;
    text_edit Edit;
    text_edit Committed; // The latest text to be committed. Typing goes on in it if its value is refused.
    r32 EditScroll;
    buffer Refusal; // Why the text being typed was refused.
    ui_change Change;
    canvas_input CanvasInput;
    buffer Commands; // A queue of zero-terminated strings.
};

internal void BeginUI(ui *UI);
internal void EndUI(ui *UI);
internal void FreeUI(ui *UI);
internal void SyncUI(snapshot *Snapshot, ui *UI);

internal void PushStyledElement(ui *UI, ui_element_type Type, ui_settings Settings, ui_look Look);
internal b32 AddStyledElement(ui *UI, ui_element_type Type, ui_settings Settings, ui_look Look);

// Adds an element whose value is passed as text, not through a pointer. Returns the user's change, or null.
// A UI_ColorField adds a swatch and a text box, so it goes in a row.
internal const ui_change *AddValueElement(ui *UI, ui_element_type Type, ui_settings Settings, ui_look Look,
                                          text Value);
internal void RefuseUIChange(ui *UI, const char *Reason);
// AddValueElement for links.c, without the copies. Look may be null.
internal const ui_change *AddWithValue(ui *UI, ui_element_type Type, const ui_settings *Settings,
                                       const ui_look *Look, text Value);

// Reports a mistake in the declarations, on screen.
#define Complain(UI, ...) AddComplaint(UI, PushFormat(&(UI)->Strings, __VA_ARGS__))
internal void AddComplaint(ui *UI, const char *Complaint);
// The name in quotation marks, or else such as "A UI_Tabs".
internal const char *NameInComplaint(ui *UI, ui_element_type Type, text Name);

// groups.c: a group is a heading that opens and closes the elements below it. PushUIElement is enough, unless
// the heading has buttons beside it or the content is costly to declare:
//
//     b32 IsOpen = BeginGroupHeading(UI, Settings, Look);
//     AddButtons();
//     EndGroupHeading(UI, IsOpen);
//     if (IsOpen)
//         AddContent();
//     PopUIElement(UI);
internal b32 BeginGroupHeading(ui *UI, ui_settings Settings, ui_look Look);
// The two halves of BeginGroupHeading, for elements that go before the heading.
internal void PushGroup(ui *UI, ui_settings Settings);
internal b32 AddGroupHeading(ui *UI, ui_settings Settings, ui_look Look);
internal void EndGroupHeading(ui *UI, b32 IsOpen);
internal void ToggleGroup(ui *UI, const ui_element *Heading);

// tabs.c: PushUIElement calls the first two.
internal void PushTabs(ui *UI, ui_settings Settings);
internal void PushTab(ui *UI, ui_settings Settings);
internal void ChooseTab(ui *UI, const ui_element *Tab);
internal const ui_element *TabBeside(const ui *UI, const ui_element *Tab, b32 IsEarlier); // Tab at the ends.
internal void SettleTabs(ui *UI); // At the end of a pass: chooses another where the chosen one is gone.

// long_lists.c: a list of any length, whose cost is that of the lines in view. Pop both after their content.
#define NO_LINE UINT32_MAX

typedef struct {
    u32 First, End;
} line_range;

// Scrolls to WantedLine, unless that is NO_LINE, and returns the lines to declare. The list goes directly
// inside a panel, and fills it. It is UsualLines tall if the panel's height is left to its content.
internal line_range PushLongList(ui *UI, u64 ID, u32 LineCount, u32 UsualLines, u32 WantedLine);
internal void PushLine(ui *UI, u64 ID, u32 Line, b32 IsSelected);

internal r32 InnerWidthOfPanel(ui *UI); // Of the moveable panel that is being declared, in unscaled pixels.

internal void CloseOpenElements(ui *UI); // Pops them, and reports each as a mistake.

// Whether the event takes the user away from the text being typed. If so, call CommitTyping and run a pass
// before handling it. The text then reaches the value that it was typed for, whatever the event selects.
internal b32 EndsTyping(ui *UI, const input_event *Event);
internal b32 HandleUIKeyboard(ui *UI, const input_event *Event); // True if the UI used the event.

typedef array_of(element_info) element_list;
// Lists the elements for scripts. The strings are valid until the next pass.
internal void ListUIElements(ui *UI, element_list *Out);
// Takes one step towards bringing an element of that list into view, such as choosing its tab. False if there
// is none to take. Run a pass afterwards.
internal b32 RevealElement(ui *UI, u32 Index);

#define ASK_GAME_PREFIX "Ask Game: " // Goes before a queued command that may be the game's own.
internal void QueueCommand(ui *UI, const char *Command);
internal b32 TakeCommand(ui *UI, buffer *Command);

internal const ui_element *FindElement(const ui *UI, u64 Key);
internal u64 HashIdentity(u64 ParentKey, text Name, u64 ID); // The key of such an element.
internal u64 KeyOfPanel(text Name);
internal void ReservePanelName(ui *UI, text Name); // For a panel of the editor that may not be open yet.
internal ui_container *ContainerOf(ui *UI, u64 Key);

static inline r32 Scaled(const ui *UI, r32 Measure) {
    return RoundToPixel(Measure * UI->Scale);
}

static inline b32 IsWindowNarrow(const ui *UI) {
    return UI->Size.X < Scaled(UI, Measure_NarrowWindow);
}

static inline r32 UsualPanelWidth(const ui *UI) {
    return IsWindowNarrow(UI) ? Measure_NarrowPanelWidth : Measure_PanelWidth;
}

static inline font UIFont(const ui *UI) {
    return (font){(u16)Scaled(UI, Measure_Font), false};
}

static inline font SmallUIFont(const ui *UI) {
    return (font){(u16)Scaled(UI, Measure_SmallFont), false};
}

static inline r32 WidthOfText(const ui *UI, text Text) {
    return MeasureText(UI->Painter, UIFont(UI), Text);
}

static inline b32 IsMoveablePanel(const ui_element *Element) {
    return Element->Type == UI_Moveable && Element->Dock < Dock_TopBar;
}

static inline b32 IsBar(const ui_element *Element) {
    return Element->Type == UI_Moveable && (Element->Dock == Dock_TopBar || Element->Dock == Dock_BottomBar);
}

static inline r32 TitleHeight(const ui *UI, const ui_element *Panel) {
    b32 IsDialog = Panel->Type == UI_Moveable && Panel->Dock == Dock_Dialog;
    return IsMoveablePanel(Panel) || IsDialog ? Scaled(UI, Measure_Title) : 0;
}

static inline ui_element *PanelAt(const ui *UI, u32 Index) {
    return &UI->Elements.Items[UI->Panels.Items[Index].Value];
}

// The element whose tooltip shows once the mouse has rested, or null.
static inline const ui_element *TippedElement(const ui *UI) {
    return UI->TipNumber && UI->TipNumber <= UI->Elements.Count ? &UI->Elements.Items[UI->TipNumber - 1]
                                                                : NULL;
}

// What is being pressed or, failing that, pointed at.
static inline ui_target ActiveTarget(const ui *UI) {
    return UI->Press.Target.Key ? UI->Press.Target : UI->Hot;
}

static inline b32 IsTypingIn(const ui *UI, const ui_element *Element) {
    return UI->IsTyping && UI->Focus == Element->Key;
}

static inline b32 IsTextField(const ui_element *Element) {
    return Element->Type == UI_TextBox || Element->Type == UI_NumberField;
}

static inline b32 IsControl(const ui_element *Element) {
    return Element->Type >= UI_Button;
}
