// The game's own panels. Declare the whole tree each time that DeclareUI is called. Strings are copied.
// Panels belong to the editor: a shipped game never calls DeclareUI or HandleCommand.
// The menus that a player sees are declared with the same calls: see menus.h.
#ifndef TABULA_UI_H
#define TABULA_UI_H

#include "types.h"

typedef enum {
    TabulaUI_Moveable,    // A panel. Push it at the top level; everything else goes inside one.
    TabulaUI_Row,         // Push it to set elements side by side.
    TabulaUI_Label,       // Shows Name, wrapped to the width.
    TabulaUI_Button,      // Sends Type as a command when released.
    TabulaUI_CheckBox,    // Links to a b32.
    TabulaUI_TextBox,     // Links to a char array of Capacity bytes.
    TabulaUI_NumberField, // Links to an r32, or an s32 if IsInteger. Click to type, drag to scrub.
    TabulaUI_Slider,      // Links as a number field does, and goes from Min to Max.
    TabulaUI_DropDown,    // Links to a u32: an index into Options.
    TabulaUI_FrameGraph,  // Shows where the editor's latest frames spent their time.
    TabulaUI_Group,       // Push it for a heading that opens and closes the elements inside it.
    TabulaUI_Separator,   // A line between elements, upright in a row. In a column, a Name is its caption.
    TabulaUI_ClosedGroup, // A group that is closed until the user opens it.
    TabulaUI_Tabs, // Push it, and a Tab inside it for each page. It may link to a u32: the page's index.
    TabulaUI_Tab,  // Push it. The elements inside it show while it is the chosen one.
    TabulaUI_ColorField, // Links to a tabula_color: a swatch that opens a picker, and the colour as text.
} tabula_ui_element_type;

typedef struct {
    const char *Name; // The label. With ID and the parent, it is the element's identity.
    const char *Type; // A button's command.
    uint64_t ID;      // Tells apart siblings that have the same Name.

    void *ValueLinkedToPtr; // Read and written during the call, and never kept.
    uint32_t Capacity;
    float Min, Max;
    tabula_b32 IsInteger;
    const char *const *Options;
    uint32_t OptionCount;

    float Width; // Of a panel, or of an element in a row, in unscaled pixels.
    tabula_b32 Disabled;
    const char *Help; // A tooltip. That of a row also serves the elements in it that have none.
} tabula_ui_settings;

void TabulaPushUIElement(tabula_ui *UI, tabula_ui_element_type Type, tabula_ui_settings Settings);
tabula_b32 TabulaAddUIElement(tabula_ui *UI, tabula_ui_element_type Type,
                              tabula_ui_settings Settings); // True if it changed the linked value.
void TabulaPopUIElement(tabula_ui *UI);

#endif
