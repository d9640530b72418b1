// Hidden and locked layers. The rows of such a layer cannot be selected, and no step may change them.
//
// Tools need not know of them: selection.c leaves such rows out, and steps.c checks every step here.
#pragma once

#include "editor/editor.h"

internal b32 HasUneditableLayers(const editor *Editor);
internal b32 AreChunksEditable(const editor *Editor);
internal b32 IsRowEditable(const editor *Editor, table_id Table, const u8 *Row);

// These three leave the reason for a refusal in the editor's writer.
internal b32 CheckLayerEditable(editor *Editor, text Layer); // CHUNK_LAYER, or the name of an entity type.
internal b32 CheckRowEditable(editor *Editor, table_id Table, u64 Key);
// Refuses an open step that adds, changes or removes a row of such a layer, or moves an entity into one.
internal b32 CheckStepKeepsToLayers(editor *Editor);

// For a click or a box that found nothing: shows a notice, and is true, if such a layer has a row there.
internal b32 ExplainLayersIn(editor *Editor, cell_range Range, b32 WithChunks);
internal b32 ExplainLayersAt(editor *Editor, point At, b32 WithChunks);
