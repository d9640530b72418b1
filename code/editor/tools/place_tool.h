// Putting down entities, from the place tool or straight from the palette, and picking a type up again.
#pragma once

#include "editor/editor.h"

internal void ChooseEntityType(editor *Editor, text Type);
internal void ChooseChunkType(editor *Editor, text Type);
internal void PickUpType(editor *Editor); // The eyedropper.

internal void PlaceAtMouse(editor *Editor, text Type);
internal void DropEntity(editor *Editor, text Type);
internal void DropChunk(editor *Editor, text Type);
