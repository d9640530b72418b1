// The row for binary version 1.
#include "format/classic/classic.h"

#include "format/file_format.h"

static b32 IsClassicFile(const schema *Schema, text Bytes) {
    (void)Schema;
    return Bytes.Size && Bytes.Data[0] == CLASSIC_VERSION;
}

static level *ReadClassicSource(const level_source *Source, u32 Index, diagnostics *Diagnostics) {
    (void)Index;
    level *Level = NewLevel(Source->Schema);
    ReadClassicLevel(Level, Source->Bytes, Diagnostics);
    return Level;
}

static b32 WriteClassicFile(const level *Level, enum_spelling Spelling, buffer *Out, diagnostics *Losses) {
    (void)Spelling;
    return WriteClassicLevel(Level, Out, Losses);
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
        .Read = ReadClassicSource,
        .Write = EDITOR_ONLY(WriteClassicFile),
        .LossDialog = {"Too Much For The Classic Format",
                       "The level no longer fits the classic format. Binary version 2 can hold it, but games "
                       "that read classic levels cannot open that.",
                       "Save as Version 2"},
    };
    return &Format;
}
