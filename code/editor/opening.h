// Opening, switching between and closing levels. A level with unsaved edits or a history stays in memory.
#pragma once

#include "editor/editor.h"

#define RELOAD_FAILED_TITLE "Could Not Reload"

// Opens a level, or the game's first. False if it could not be read; an empty one is then open in its place.
internal b32 OpenFirstLevel(editor *Editor, const char *Path);

internal document *FindDocument(const editor *Editor, text Path);
internal void ShowDocument(editor *Editor, document *Document); // Adopts it, in place of any with its path.

// A name is relative to the open level's folder. The result is absolute, without a separator at its end.
internal const char *ResolvePath(editor *Editor, text Name);
internal const char *FindFreePath(editor *Editor, text Stem, const char *Extension);

// These three ask about unsaved edits, and then go on to the next three.
internal void AskToOpenLevel(editor *Editor, text Path);
internal void AskToStartLevel(editor *Editor);
internal void AskToQuit(editor *Editor);
internal void SwitchToLevel(editor *Editor, text Path);
internal void StartLevel(editor *Editor);
internal void Quit(editor *Editor);

internal void DiscardThen(editor *Editor, text Command);
internal void AskToRevert(editor *Editor);
internal void RevertLevel(editor *Editor);
