// Runs the whole editor in this process, without a window, and works it through real input events.
#pragma once

#include "editor/editor.h"
#include "host/app/app.h"
#include "support/levels.h"

// A 5 by 4 room. Player 1 (0, 0), Block 2 (1, 1), Block 3 (3, 1) on Goal 4, and Philosopher 5 (0, 3), who
// visits CheckPoint 6 (4, 3) and CheckPoint 7 (4, 0).
const char *RoomLevel(void);

editor *StartEditor(const char *LevelText); // As levels/a.omm, with the bundled game.
editor *StartEditorAt(game Game, const char *Path, u32 Width, u32 Height);
editor *StartExtendedEditor(game Game, const schema_extensions *Extensions, const char *Path, u32 Width,
                            u32 Height);
void StopEditor(void);
void CrashEditor(void);     // Ends it with no chance to tidy up.
void ReloadWith(game Game); // What the host does when the code changes, with this game as the new code.
app *TheApp(void);

const char *Do(const char *Script);             // Every line must succeed. Returns their output.
const char *DoAndFail(const char *Line);        // Returns the error.
void Send(input_event Event);                   // One event, and a frame.
void Enter(const char *Path, const char *Text); // Replaces what a field holds, and presses Enter.

commands CommandsNow(void); // A copy of the editor's list, which lasts until the test ends.
const char *LevelNow(void);
const char *Screen(void); // The UI's dump.
const char *ValueOf(const char *Path);
rect RectOf(const char *Path);
u64 HashPixels(rect Area); // An empty area means all of them.
u32 CountPixels(color Color);
u32 EntityAt(s32 X, s32 Y);   // The top one, or 0.
const char *TakeErrors(void); // What the editor has written to standard error.
