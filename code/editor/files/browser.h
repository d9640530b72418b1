// The Open dialog: a folder's levels as thumbnails, and a name or a path to type.
#pragma once

#include "editor/editor.h"

internal void OpenBrowser(editor *Editor);
internal void BrowseFolder(editor *Editor, text Folder);
internal void BrowseForComparison(editor *Editor);
internal void BrowseTo(editor *Editor, text Path); // Shows a folder, or opens a file.
internal void OpenTyped(editor *Editor, text Typed);
internal void DeclareBrowser(editor *Editor);
internal void PaintThumbnail(editor *Editor, const ui_element *Card);
internal void EmptyBrowser(editor *Editor);
