// Opening, switching between and closing levels. A level with unsaved edits or a history stays in memory.
#pragma once

#include "editor/editor.h"

#define RELOAD_FAILED_TITLE "Could Not Reload"

// Opens a level, or the game's first, and returns null. If that cannot be read, an empty level is open in its
// place, and the result is the file that failed.
internal const char *OpenFirstLevel(editor *Editor, const char *Path);

internal document *FindDocument(const editor *Editor, text Path);
internal void ShowDocument(editor *Editor, document *Document); // Adopts it, in place of any with its path.

// A name is relative to the open level's folder. The result is absolute, without a separator at its end.
internal const char *ResolvePath(editor *Editor, text Name);
internal const char *FindFreePath(editor *Editor, text Stem, const char *Extension);
// Makes the document an unsaved level with a free name, beside the file that it came from.
internal void SeparateFromFile(editor *Editor, document *Document, level_format Format);

// These three ask about unsaved edits, and then go on to the next three.
internal void AskToOpenLevel(editor *Editor, text Path);
internal void AskToStartLevel(editor *Editor);
internal void AskToQuit(editor *Editor);
internal void SwitchToLevel(editor *Editor, text Path);
internal void StartLevel(editor *Editor);
internal void Quit(editor *Editor);

internal void DiscardThen(editor *Editor, text Command);
internal void AskToRevert(editor *Editor);
// Keeps a copy of what it replaces, and asks first if it cannot.
internal void RevertLevel(editor *Editor);
internal void RevertWithoutCopy(editor *Editor);
