// The user's settings file: theme, interface size, the wheel and the keys. It applies as soon as it is saved.
#pragma once

#include "platform/platform.h"

typedef struct gui gui;

typedef struct {
    key_chord Chord;
    const char *Command;
    b32 IsForPlay;      // Its command is only for play, which has a set of keys of its own.
    b32 IsFromSettings; // It is not one of the defaults.
} key_binding;

enum { Theme_Dark, Theme_Light };
enum { Wheel_Auto, Wheel_Zooms, Wheel_Pans };

typedef struct {
    file_stamp Stamp;
    r32 Scale;
    u32 Theme, Wheel;
    array_of(key_binding) Bindings;
    arena Arena;
} preferences;

// True if the file has changed. The commands must have been declared, as they give the default keys.
internal b32 ReloadPreferences(gui *Gui);
internal void ApplyPreferences(gui *Gui, r32 DisplayScale);
// Changes a setting and writes it to the file. It takes effect even if the file cannot be written.
internal void StoreSetting(gui *Gui, const char *Name, const char *Value);
internal void ResizeInterface(gui *Gui, r32 Steps);
internal b32 DoesWheelPan(const gui *Gui, v2 Wheel, u32 Modifiers); // Otherwise it zooms.
internal void FreePreferences(preferences *Preferences);

// workspace.c: what the editor remembers between runs without being asked: where the panels are, a few
// switches, and the recent levels. It is kept in workspace.ini, in the user's state folder.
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
internal b32 *FindShowFlag(gui *Gui, const char *Panel); // Null unless it is optional.
internal void OpenPanel(gui *Gui, const char *Title);    // Also brings it to the front.
internal b32 IsPanelInFront(gui *Gui, const char *Title);

// Games may have had panels with the titles of the editor's newer ones, and those keep their names in the
// workspace file, in menus and in commands. So a newer panel has an ID, and a stored name with a suffix.
internal u64 IDOfEditorsPanel(const char *Title); // 0 for an older panel, and for any other title.
internal u64 KeyOfEditorsPanel(const char *Title);
internal const char *StoredNameOfPanel(gui *Gui, const char *Title);
internal u64 KeyOfStoredPanel(text Name);
internal b32 HasGamePanel(const gui *Gui, const char *Title); // Whether the game shows one with that name.

internal void LoadWorkspace(gui *Gui);
internal void SaveWorkspace(gui *Gui); // Writes the file only if something has changed.
internal void ResetLayout(gui *Gui);
internal void ForgetRecentLevel(gui *Gui, text Path);
internal void NoteRecentLevel(gui *Gui, text Path);

// panel_places.c: the lines of that file that say where the panels are.
internal void ReadPanelPlaces(ui *UI, text File);
internal void WritePanelPlaces(gui *Gui, buffer *File);
internal b32 IsPanelPlaceSetting(text Name);

// Leaves the file as it is if it gives the value already, by a line or by default.
static inline void RememberSetting(buffer *File, text Name, text Value, text Default) {
    text Old = FindSetting(BufferText(File), Name);
    if (!TextsMatch(Old.Data ? Old : Default, Value))
        ChangeSetting(File, Name, Value);
}

internal void SyncWorkspace(snapshot *Snapshot, workspace *Workspace);
internal void FreeWorkspace(workspace *Workspace);
