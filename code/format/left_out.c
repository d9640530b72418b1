#include "format/left_out.h"

#define LEFT_OUT_NOTE "// Left out of this level, as it could not be read: "

void NoteLeftOutFile(level *Level, const char *Name) {
    AddNote(Level,
            (note){.Kind = Note_Bottom, .Text = TextOf(PushFormat(&Level->Arena, LEFT_OUT_NOTE "%s", Name))});
}

text LeftOutFileOf(const note *Note) {
    b32 NamesFile = Note->Kind == Note_Bottom && StartsWith(Note->Text, Literal(LEFT_OUT_NOTE));
    return NamesFile ? TextFrom(Note->Text, strlen(LEFT_OUT_NOTE)) : Literal("");
}

u32 CountLeftOutFiles(const level *Level) {
    u32 Count = 0;
    for (u32 Index = 0; Index < Level->Notes.Count; Index++)
        Count += LeftOutFileOf(&Level->Notes.Items[Index]).Size > 0;
    return Count;
}
