// The row for JSON.
#include "format/json/json.h"

#include "format/file_format.h"

static b32 WriteJsonFile(const level *Level, enum_spelling Spelling, buffer *Out, diagnostics *Losses) {
    (void)Losses;
    WriteJsonLevel(Level, Spelling, Out);
    return true;
}

internal const file_format *JsonFormat(void) {
    static const file_format Format = {
        .Name = "JSON",
        .Number = 5,
        .Extensions = {".json"},
        .HasEnumSpelling = true,
        .Write = EDITOR_ONLY(WriteJsonFile),
    };
    return &Format;
}
