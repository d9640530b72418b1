// What an import tells the user: its first error, and a warning for each thing that was not kept.
#pragma once

#include "platform/platform.h"

#define MAX_IMPORT_WARNINGS 500 // Different ones. Any more are only counted.

typedef struct {
    const char *Place; // "desert.tmx:12" or "world.ldtk: levels[2].pxWid"
    const char *Text;
    u32 Count; // A warning with the same text is listed once, at its first place.
} import_message;

// A zeroed report is ready for use. Its texts are printable.
typedef struct {
    b32 HasFailed;
    import_message Error;
    array_of(import_message) Warnings;
    u32 UnlistedCount;
    key_map WarningByText;
    arena Arena;
} import_report;

// Counts a warning and returns true if it needs no place, as it is listed already or the list is full.
internal b32 CountRepeatedWarning(import_report *Report, text Text);
internal void AddImportMessage(import_report *Report, severity Severity, text Place, text Text);

// For what concerns a whole file. tree.h has the same for a place in one.
internal b32 FailImport(import_report *Report, const char *Path, const char *Format, ...) PRINTF_LIKE(3, 4);
internal void WarnOfImport(import_report *Report, const char *Path, const char *Format, ...)
    PRINTF_LIKE(3, 4);

internal void AppendImportReport(buffer *Out, const import_report *Report); // The error alone, if it has one.
internal void FreeImportReport(import_report *Report);
