// Binary version 1, the format of the studyplan.dev level editor. The game's factory table says which entity
// type each actor number stands for, and which members follow such an actor in the file.
#pragma once

#include "format/file_format.h"

#define CLASSIC_VERSION 1

// The Read and Write functions of the format's row.
internal level *ReadClassicLevel(const level_source *Source, u32 Index, diagnostics *Diagnostics);
internal b32 WriteClassicLevel(const level *Level, enum_spelling Spelling, buffer *Out, diagnostics *Losses);
