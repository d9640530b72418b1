// The scenario's helpers, for Windows and for Linux. Any failure ends the program.
#pragma once

#include "host/os/os.h"

#ifdef _WIN32
#define PROGRAM_EXTENSION ".exe"
#else
#define PROGRAM_EXTENSION ""
#endif
#define PROGRAM_NAME "tabula" PROGRAM_EXTENSION

// Copies the project, as built, into a folder beside this program, and moves there. From then on that folder
// also holds the user's settings and state.
void SetUpScenario(const char *Folder);

void Expect(b32 IsTrue, const char *Format, ...) PRINTF_LIKE(2, 3);
void ExpectText(const char *Text, const char *Wanted);
const char *Fetch(const char *Path); // A file's text.
void Store(const char *Path, const char *Text);
void HoldAsIfRenaming(const char *Path); // Windows only. The file is never released.
void ReplaceInFile(const char *Path, const char *Old, const char *New);

const char *Join(const char *Start, const char *End);

// Runs the editor's executable with arguments that end with a null, and expects the exit status. Returns its
// output and then its errors.
const char *RunTabula(int Status, const char *const *Arguments);
const char *RunProgram(int Status, const char *const *Arguments); // The first argument is its path.
const char *Build(const char *Target);                            // With build.bat or make, in this folder.
// Runs the `run` target with a level and a script. The name must reach the editor as it is.
const char *BuildAndRun(const char *Level, const char *Script);
void GoTo(const char *Folder);

void OpenEditor(const char *Level, b32 HasWindow);
const char *Tell(const char *Script); // Every line must be answered with ok. Returns the last answer.
void AwaitOnScreen(const char *Wanted);
void CloseEditor(void);
