// Real builds of the game, for tests of hot reload.
#pragma once

#include "support/programs.h"

// Copies the project, as built, into the folder "project". The copy can be rebuilt without touching the
// original.
void CopyProject(void);
void EditProjectFile(const char *Name, const char *Old, const char *New);

// Builds tests/games/GAME.c with some -D flags into NAME.so.
void BuildTestGame(const char *Game, const char *Name, const char *Flags);
void BuildProbe(const char *Name, const char *Flags); // The same for probe.c.
// Replaces run/game.so with that library, as the Makefile would. The first call copies the program
// too.
void Install(const char *Name);
process *LaunchProbe(const char *Level);

void TouchBuild(const char *Library, const char *Build); // As Install does, without starting a process.
b32 ShowsColor(process *Editor, u32 Color);
