// What a command is, and what all of them share.
#pragma once

#include "format/level_file.h"
#include "format/sokoban/sokoban.h"
#include "platform/module.h"

typedef struct {
    text Name;
    const char *Value;
} given_flag;

typedef struct {
    const schema *Schema;
    text_array Words; // After the command's name. Each is zero-terminated.
    array_of(given_flag) Flags;
} invocation;

typedef struct {
    const char *Name;  // With its dashes.
    const char *Value; // What the help calls it. Null for a flag that takes none.
    const char *Help;
    b32 (*IsOffered)(const schema *Schema); // Null for one that suits every game.
} cli_flag;

#define MAX_COMMAND_FLAGS 4

typedef struct {
    const char *Name;
    const char *Words; // As the help shows them: "IN OUT". The last may end in "..." or be in brackets.
    const char *Help;
    int (*Run)(const invocation *Call); // Returns the exit status.
    cli_flag Flags[MAX_COMMAND_FLAGS];
    b32 (*IsOffered)(const schema *Schema);
} cli_command;

typedef struct {
    const cli_command *Items;
    u32 Count;
} cli_commands;

internal const char *FlagValue(const invocation *Call, const char *Name); // Null if it was not given.

// Each of these prints one line, as AppendLine makes it.
internal int ReportUsage(const char *Format, ...) PRINTF_LIKE(1, 2);                   // Returns Exit_Usage.
internal b32 ReportAbout(const char *Path, const char *Format, ...) PRINTF_LIKE(2, 3); // Returns false.
internal void PrintLine(const char *Format, ...) PRINTF_LIKE(1, 2);

// Also frees them. Returns Exit_Failed if there was an error.
internal int PrintDiagnostics(diagnostics *Diagnostics, const char *Path);
internal loaded_level LoadAndReport(const schema *Schema, const char *Path);

// For a command's table of flags. LoadPicked honours it.
#define INDEX_FLAG \
    { "--index", "N", "which puzzle of a Sokoban collection, from 1", HasSokoban }

// Gives 0 without --index. Returns Exit_Fine, or Exit_Usage having said why.
internal int ReadIndexFlag(const invocation *Call, u32 *Puzzle);
// Loads the puzzle that --index picks, or the file's only level, and prints the diagnostics. Returns
// Exit_Fine if there is then a level, and otherwise the status to exit with.
internal int LoadPicked(const invocation *Call, const char *Path, loaded_level *Loaded);
