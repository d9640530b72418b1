// Measures, wraps and paints UTF-8 text. A position's Y is the middle of the line.
#pragma once

#include "draw/painter.h"

typedef enum { Align_Left, Align_Center, Align_Right } alignment;

internal r32 MeasureText(painter *Painter, font Font, text Text);
internal text FitText(painter *Painter, font Font, text Text, r32 Width); // The longest prefix that fits.

// Removes the first line of wrapped text. It breaks at a newline or a space, and inside a word if it must.
internal text TakeWrappedLine(painter *Painter, font Font, text *Rest, r32 Width);
internal u32 CountWrappedLines(painter *Painter, font Font, text Text, r32 Width);

// Returns the X at which the text ends.
internal r32 PaintText(painter *Painter, font Font, v2 At, text Text, color Color);
// Text that is too wide ends in an ellipsis.
internal void PaintTextIn(painter *Painter, font Font, rect Rect, alignment Align, text Text, color Color);
