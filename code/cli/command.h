// The commands that need no window, and what they share: arguments, printing and loading a level.
#pragma once

#include "format/io/loading.h"
#include "level/check.h"
#include "platform/module.h"

typedef struct {
    text Name;
    const char *Value;
} given_flag;

typedef struct {
    const schema *Schema;
    text_array Words; // The arguments after the command's name that are not flags. Each is zero-terminated.
    array_of(given_flag) Flags;
} invocation;

internal const char *FlagValue(const invocation *Call, const char *Name); // Null if it was not given.

// Each of these prints one line, with control characters escaped. Only PrintLine uses standard output.
internal int ReportUsage(const char *Format, ...) PRINTF_LIKE(1, 2);                   // Returns Exit_Usage.
internal b32 ReportAbout(const char *Path, const char *Format, ...) PRINTF_LIKE(2, 3); // Returns false.
internal int ReportFailure(const char *Path, const problem *Problem);                  // Returns Exit_Failed.
internal void PrintLine(const char *Format, ...) PRINTF_LIKE(1, 2);

internal void ReportAndFree(findings Findings, diagnostics *Diagnostics, const char *Prefix);
// Prints the diagnostics and frees them. Returns Exit_Failed if there was an error.
internal int PrintDiagnostics(diagnostics *Diagnostics, const char *Path);

// Sets Entry to 0 if there is no --index. Returns Exit_Fine, or prints the mistake and returns Exit_Usage.
internal int ReadIndexFlag(const invocation *Call, u32 *Entry);
// Loads the entry that --index picks, or the file's only level, and prints the diagnostics. Returns Exit_Fine
// if there is then a level, and otherwise the status to exit with. A Tiled or LDtk file is imported in
// memory.
internal int LoadLevelOrTileset(const invocation *Call, const char *Path, loaded_level *Loaded);
internal int LoadPicked(const invocation *Call, const char *Path, loaded_level *Loaded); // Refuses a tileset.

// The commands, which return the exit status. The table in command_line.c gives each its name and arguments.
internal int RunConvert(const invocation *Call);
internal int RunCheck(const invocation *Call);
internal int RunRender(const invocation *Call);
internal int RunPlay(const invocation *Call);
internal int RunSolve(const invocation *Call);
internal int RunAnalyze(const invocation *Call);
internal int RunSuggest(const invocation *Call);
internal int RunDiff(const invocation *Call);
internal int RunMerge(const invocation *Call);
internal int RunResolve(const invocation *Call);
internal int RunGitSetup(const invocation *Call);
internal int RunGitText(const invocation *Call);
internal int RunNew(const invocation *Call);
internal int RunPack(const invocation *Call);
internal int RunWorld(const invocation *Call);

// file_tree.c: fills a new folder with files, and removes them all again if anything fails.

// A zeroed file_tree is ready for use. The functions below print their own errors.
typedef struct {
    arena Arena;
    text_array Created;
} file_tree;

#define MAX_TREE_DEPTH 32

internal const char *JoinPath(file_tree *Tree, const char *Folder, const char *Name);
internal b32 ListNames(file_tree *Tree, const char *Folder, text_array *Names); // In natural order.

// The folder must be missing or empty. An empty git repository counts as empty.
internal b32 BeginTree(file_tree *Tree, const char *Folder);
internal b32 AddFolderToTree(file_tree *Tree, const char *Path);
internal b32 AddFileToTree(file_tree *Tree, const char *Path, text Bytes);
internal b32 CopyIntoTree(file_tree *Tree, const char *From, const char *To); // A file, or a whole folder.
// Removes all that was added unless Succeeded, and frees the tree. Returns the exit status.
internal int EndTree(file_tree *Tree, b32 Succeeded);
