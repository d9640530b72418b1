// What the editor remembers between runs without being asked: where the panels are, a few switches, and the
// recent levels. It is kept in workspace.ini, in the user's state folder.
#pragma once

#include "base/base.h"

typedef struct gui gui;

typedef struct {
    text Name;
    b32 *Value;
} remembered_flag;

typedef struct {
    array_of(remembered_flag) Flags;
    arena Names;
    buffer Recent; // Paths, newest first, a line each.
    buffer Stored; // The file, as last read or written.
    b32 MayHaveChanged;
} workspace;

// Keeps a flag between runs and across a reload. A module calls it once, when it is set up.
internal void RememberFlag(workspace *Workspace, text Name, b32 *Value);

// An optional panel's visibility is the flag with this prefix and the panel's title.
#define SHOW_PREFIX "show."
internal b32 *FindShowFlag(gui *Gui, const char *Panel);

internal void LoadWorkspace(gui *Gui);
internal void SaveWorkspace(gui *Gui); // Writes the file only if something has changed.
internal void ResetLayout(gui *Gui);
internal void NoteRecentLevel(gui *Gui, text Path);

internal void SyncWorkspace(snapshot *Snapshot, workspace *Workspace);
internal void FreeWorkspace(workspace *Workspace);
