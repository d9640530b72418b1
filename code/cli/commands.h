// The commands. Each returns its exit status.
#pragma once

#include "meta/schema.h"

typedef struct {
    b32 UsesNumbers, IsClassic;
} convert_options;

internal int ConvertCommand(const schema *Schema, const char *In, const char *Out, convert_options Options);
internal int CheckCommand(const schema *Schema, const text *Paths, u32 Count);
internal int RenderCommand(const schema *Schema, const char *In, const char *Out);

internal int ReportUsage(const char *Format, ...) PRINTF_LIKE(1, 2);
