// Error messages. A `problem` says why one call failed. `diagnostics` collects the errors and warnings about
// one file, each with its line or byte.
#pragma once

#include "base/text.h"

typedef struct {
    char Text[400];
} problem;

internal void SetProblem(problem *Problem, const char *Format, ...) PRINTF_LIKE(2, 3);

// For `return Fail(Problem, ...)`.
#define Fail(...) (SetProblem(__VA_ARGS__), false)

// A name quoted in a message must not break the line or send commands to a terminal. So control characters,
// and bytes that are not UTF-8, are written as escapes such as \x1b.
internal size_t MeasurePrintable(text Text); // The number of bytes before the first escape.
internal void AppendPrintable(buffer *Out, text Text);
// Formats a message, escapes it, and ends the line.
internal void AppendLine(buffer *Out, const char *Format, ...) PRINTF_LIKE(2, 3);
internal void AppendLineList(buffer *Out, const char *Format, va_list Arguments) PRINTF_LIKE(2, 0);

typedef enum {
    Severity_Warning, // Worth knowing. The level opens and `check` passes.
    Severity_Finding, // A fault in the design. The level opens and `check` fails.
    Severity_Error,   // The level does not open.
    Severity_Count,
} severity;

typedef struct {
    enum { Place_File, Place_Line, Place_Byte } Kind;
    u64 Number;
} place;

#define InFile ((place){Place_File, 0})
#define AtLine(Line) ((place){Place_Line, (Line)})
#define AtByte(Byte) ((place){Place_Byte, (Byte)})

// After this many messages of one severity, further ones are only counted. Readers stop at that many errors.
#define MAX_DIAGNOSTICS 50

typedef struct {
    severity Severity;
    place Place;
    const char *Message; // Without the file and the place.
    const char *File;    // The file inside a folder level, or null.
} diagnostic;

typedef struct {
    array_of(diagnostic) List; // Sorted by line or byte.
    u32 Counts[Severity_Count];
    arena Arena;
} diagnostics;

internal void Report(diagnostics *Diagnostics, severity Severity, place Place, const char *Format, ...)
    PRINTF_LIKE(4, 5);

// Appends a copy of a diagnostic about one of the files in a folder level.
internal void ReportInFile(diagnostics *Diagnostics, const char *File, const diagnostic *Item);

// For `return ReportError(Diagnostics, Place, ...)`.
#define ReportError(Diagnostics, ...) (Report(Diagnostics, Severity_Error, __VA_ARGS__), false)

static inline b32 HasErrors(const diagnostics *Diagnostics) {
    return Diagnostics->Counts[Severity_Error] > 0;
}

static inline b32 HasTooManyErrors(const diagnostics *Diagnostics) {
    return Diagnostics->Counts[Severity_Error] > MAX_DIAGNOSTICS;
}

// Call this only if HasErrors.
static inline const diagnostic *FirstError(const diagnostics *Diagnostics) {
    const diagnostic *Item = Diagnostics->List.Items;
    while (Item->Severity != Severity_Error)
        Item++;
    return Item;
}

// Appends a line for each: "FILE:LINE: message" or "FILE: byte N: message".
internal void AppendDiagnostics(buffer *Out, const diagnostics *Diagnostics, text FileName);
internal void FreeDiagnostics(diagnostics *Diagnostics);

static inline const char *Plural(u64 Count) {
    return Count == 1 ? "" : "s";
}
