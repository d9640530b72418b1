// Cut, copy and paste. The clipboard holds relational text, and after it comments that say which level the
// rows came from and, for a cut, what referred to them. All that a paste needs is in that text, so it works
// in another process and after a reload.
#pragma once

#include "editor/editor.h"

internal void CopyToClipboard(editor *Editor);
internal void CutToClipboard(editor *Editor);
internal void PasteFromClipboard(editor *Editor);
