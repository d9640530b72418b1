// One line of a script while it runs, and what its verbs share.
#pragma once

#include "host/app/app.h"

typedef struct {
    app *App;
    text Rest; // The arguments that have not been taken.
    buffer Word;
    buffer *Output;
    problem *Problem;
} script_line;

typedef struct {
    const char *Name;
    b32 (*Run)(script_line *Line);
} script_verb;

typedef struct {
    const script_verb *Items;
    u32 Count;
} script_verbs;

internal script_verbs MouseVerbs(void);
internal script_verbs KeyVerbs(void);

internal b32 TakeArgument(script_line *Line, b32 TakesAll, const char *What); // Into Word.
internal b32 TakeNumbers(script_line *Line, s32 *Numbers, u32 Count);         // Nothing may follow them.

internal void RunFrameAndWork(app *App);
internal void SendEvent(app *App, input_event Event); // In a frame of its own.
internal const element_info *ListAppElements(const app *App, u32 *Count);
