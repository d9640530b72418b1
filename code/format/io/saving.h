// Writes a level to bytes, a file or a folder, in a given format.
#pragma once

#include "format/io/loading.h"

// Appends the level as a file of its own. It fails if the format would lose something, with an error for each
// loss. It also fails for a folder format, and if the result would be too large to open again.
internal b32 EncodeLevel(const level *Level, const file_format *Format, enum_spelling Spelling, buffer *Out,
                         diagnostics *Diagnostics);

// Reports, as errors, all that the format would lose of the level. Returns whether there is anything.
internal b32 FindLosses(const level *Level, const file_format *Format, diagnostics *Losses);

// Leaves the file wholly old or wholly new. If the file is a collection in this format, only the address's
// entry is replaced. A collection of several levels is never overwritten with one.
internal b32 SaveLevelAt(const level *Level, level_address Address, const file_format *Format,
                         enum_spelling Spelling, diagnostics *Diagnostics);
// Appends the bytes that SaveLevelAt would put in a file that now holds Old.
internal b32 EncodeOver(const level *Level, text Old, u32 Entry, const file_format *Format,
                        enum_spelling Spelling, buffer *Out, diagnostics *Diagnostics);

// Appends the level with its unsaved members too, for a journal or a reload. DecodeLevel reads it.
internal void EncodeSnapshot(const level *Level, buffer *Out);
