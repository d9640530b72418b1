// Switching between editing and playing.
//
// What is played is a copy of the open document. The board shows it, so the inspector, the selection and the
// camera work on it as on any level. It is in no list of documents, has no journal, and is never saved.
#pragma once

#include "editor/files/files.h"
#include "editor/tools/toolbox.h"
#include "play/session.h"

// Set the four pointers and zero the rest. IsPlaying(Board) tells whether the rest is in use.
typedef struct {
    gui *Gui;
    board *Board;
    toolbox *Tools;
    files *Files;

    play_session Session;
    u32 ToolBefore;
    b32 StartsElsewhere; // The avatar starts at Start, and not where the level has it.
    cell Start;
} play_mode;

internal b32 StartPlay(play_mode *Play); // False, having said why, if the level cannot be played.
internal void StopPlay(play_mode *Play); // Does nothing while editing. It also frees all that play holds.
internal void PlayFromPointer(play_mode *Play);
internal void RestartPlay(play_mode *Play);
internal b32 HasNextLevel(const play_mode *Play); // This level has been won, and another follows it.
internal void PlayNextLevel(play_mode *Play);

// Restoring runs none of the game's code. If play cannot go on with the new code, it ends, and Notice says
// so.
internal void SyncPlay(snapshot *Snapshot, play_mode *Play, b32 HasSameStructs, buffer *Notice);
