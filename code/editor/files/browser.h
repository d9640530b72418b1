// The Open dialog: a folder's levels as thumbnails, and a name or a path to type.
#pragma once

#include "editor/files/files.h"
#include "scene/scene.h"

internal void OpenBrowser(files *Files, text Folder, b32 IsForComparison);
internal void DeclareBrowser(files *Files);
internal void DeclareBrowserAnswers(commands *Commands, files *Files);
internal void PaintThumbnail(files *Files, scene *Scene, const ui_element *Card);
