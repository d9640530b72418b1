// What the scenario is played with, on either system. Whatever fails ends the program.
#pragma once

#include "host/os/os.h"

#ifdef _WIN32
#define PROGRAM_EXTENSION ".exe"
#else
#define PROGRAM_EXTENSION ""
#endif
#define PROGRAM_NAME "tabula" PROGRAM_EXTENSION

// Copies the project, as built, into a folder beside this program, and moves there. That folder is also the
// user's own from then on.
void SetStage(const char *Folder);

void Expect(b32 IsTrue, const char *Format, ...) PRINTF_LIKE(2, 3);
void ExpectPart(const char *Text, const char *Part);
const char *Fetch(const char *Path); // A file's text.
void Store(const char *Path, const char *Text);
void HoldAsIfRenaming(const char *Path); // Windows only. It stays held.
void ReplaceInFile(const char *Path, const char *Old, const char *New);

const char *Join(const char *Start, const char *End);

// The program with some arguments, which end with a null. Returns its output and then its errors.
const char *RunTabula(int Status, const char *const *Arguments);
const char *RunProgram(int Status, const char *const *Arguments); // The first is its path.
const char *Build(const char *Target);                            // With build.bat or make, in this folder.
// The same for `run`, with a level and a script for it. The name must reach the editor as it is.
const char *BuildAndRun(const char *Level, const char *Script);
void GoTo(const char *Folder);

void OpenEditor(const char *Level, b32 HasWindow);
const char *Tell(const char *Script); // Every line must be answered with ok. Returns the last answer.
void AwaitOnScreen(const char *Part);
void CloseEditor(void);
