// Binary version 1's row in the table of file formats.
#include "format/classic/classic.h"

static b32 IsClassicFile(const schema *Schema, text Bytes) {
    (void)Schema;
    return Bytes.Size && Bytes.Data[0] == CLASSIC_VERSION;
}

internal const file_format *ClassicFormat(void) {
    static const file_format Format = {
        .Name = "binary version 1",
        .Number = 2,
        .Extensions = {".bin"},
        .Fallback = ".bin",
        .IsLegacy = true,
        .CanLoseData = true,
        .LacksIDs = true,
        .Recognise = IsClassicFile,
        .Read = ReadClassicLevel,
        .Write = EDITOR_ONLY(WriteClassicLevel),
        .LossDialog =
            {"Too Much For The Classic Format",
             "The level no longer fits the classic format. Binary version 2, or 3 where it is needed, can hold it, but games "
             "that read classic levels cannot open that.",
             "Save as Version 2"},
    };
    return &Format;
}
