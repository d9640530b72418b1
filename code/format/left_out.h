// A folder level opens without its damaged files, and gets a comment that names each. Every format keeps
// comments, so a copy of such a level still shows that it is incomplete.
#pragma once

#include "level/level.h"

#define INCOMPLETE_COPY \
    "it was copied from a folder without that one's damaged files; the comments at its end name them"
#define LEFT_OUT_NOTE "// Left out of this level, as it could not be read: "

static inline void NoteLeftOutFile(level *Level, const char *Name) {
    AddNote(Level,
            (note){.Kind = Note_Bottom, .Text = TextOf(PushFormat(&Level->Arena, LEFT_OUT_NOTE "%s", Name))});
}

// The name of the file. It is empty for any other note.
static inline text LeftOutFileOf(const note *Note) {
    b32 NamesFile = Note->Kind == Note_Bottom && StartsWith(Note->Text, Literal(LEFT_OUT_NOTE));
    return NamesFile ? TextFrom(Note->Text, strlen(LEFT_OUT_NOTE)) : Literal("");
}

static inline u32 CountLeftOutFiles(const level *Level) {
    u32 Count = 0;
    ForEach(const note, Note, &Level->Notes)
        Count += LeftOutFileOf(Note).Size > 0;
    return Count;
}
