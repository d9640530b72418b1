// The work in a document as bytes, for journals and reloads: its path, format, level and history.
#pragma once

#include "document/document.h"

// Without WithLevel, the level is left out. The history must then lead back to the level's file.
internal void AppendDocument(buffer *Out, const document *Document, b32 WithLevel);

// Both give null after an error. Unless the game's structs are known to be the ones that the bytes were
// written with, the history is fitted to them.
internal document *TakeDocument(const schema *Schema, byte_reader *Reader, b32 HasSameStructs,
                                diagnostics *Diagnostics);
// For bytes without the level. It fails if the file has changed since they were written.
internal document *TakeDocumentOnFile(const schema *Schema, byte_reader *Reader, diagnostics *Diagnostics);
