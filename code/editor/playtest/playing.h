// Switching between editing and playing.
//
// During play, Editor->Document is a copy, so the inspector, the selection and the camera work on it as they
// do on any level. The copy is in no list of documents and has no journal. A command reaches the design only
// by ending play first, or between TurnToDesign and TurnBackToPlay.
#pragma once

#include "editor/editor.h"

internal b32 CanPlay(const editor *Editor);

internal void TogglePlay(editor *Editor);
internal void PlayFromPointer(editor *Editor);
internal void RestartPlay(editor *Editor);
internal void PlayNextLevel(editor *Editor);
internal b32 HasNextLevel(const editor *Editor);
internal b32 StartPlay(editor *Editor); // False, having said why, if the level cannot be played.
internal void StopPlay(editor *Editor); // Does nothing while editing.

// Takes over a copy that has come through a reload. It runs none of the game's code.
internal void AdoptPlayCopy(editor *Editor, document *Copy);

// Both do nothing while editing.
internal void TurnToDesign(editor *Editor);
internal void TurnBackToPlay(editor *Editor);
