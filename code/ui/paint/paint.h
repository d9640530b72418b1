// Paints the laid-out tree. The caller paints each of UI->Panels in turn, so it can add a panel's icons.
#pragma once

#include "ui/ui.h"

#define TOOLTIP_DELAY 0.6 // Seconds.

// paint_panels.c: a panel with its frame, and where a dragged one would go.
internal void PaintUIPanel(ui *UI, const ui_element *Panel);
internal void PaintPanelDrop(ui *UI);
// A dragged panel would hide its target, so near one PaintPanelDrop shows its name alone.
internal b32 IsShownAsName(ui *UI, const ui_element *Panel);

internal void PaintUIOverlays(ui *UI);                      // The tooltip, and why typed text was refused.
internal void PaintTooltip(ui *UI, rect Beside, text Text); // For something that is no element.
internal void PaintContents(ui *UI, const ui_element *Panel);
internal void PaintScrollThumb(ui *UI, const ui_element *Container);
internal void PaintShadowedBox(ui *UI, rect Rect, r32 Radius, color Fill);
internal b32 IsPartActive(const ui *UI, const ui_element *Container, ui_part Part);
internal color PartColor(const ui *UI, const ui_element *Container, ui_part Part, color Resting);

// paint_colors.c: paints a swatch, or the picker's square or one of its bars.
internal void PaintColorControl(ui *UI, const ui_element *Control);

// symbols.c: the icons.
internal void PaintSymbol(ui *UI, v2 Center, ui_symbol Symbol, color Color);

// paint_controls.c: the look of each control, in each of its states.
internal void PaintControl(ui *UI, const ui_element *Control);
// Paints the element's symbol at the left of a label's rectangle, and returns the rest of that.
internal rect PaintSymbolBefore(ui *UI, rect Label, const ui_element *Element, color Color);
internal void PaintWrapped(ui *UI, rect Rect, text Text, color Color);

internal rect IconAreaOf(const ui *UI, const ui_element *Button); // For a button that has room for a picture.
internal rect CaretOf(ui *UI);                                    // Empty unless text is being typed.

// For a line of an icon's label that is too wide in the small font.
static inline font TinyUIFont(const ui *UI) {
    return (font){(u16)Scaled(UI, Measure_SmallFont - 1), false};
}
