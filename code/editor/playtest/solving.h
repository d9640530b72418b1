// The solver in the editor. It starts over after each edit of the design, and searches between frames.
#pragma once

#include "editor/editor.h"

internal void RefreshSolver(editor *Editor);
internal b32 WorkOnSolver(editor *Editor);  // One slice. True if more remains.
internal b32 HasSolverNews(editor *Editor); // True, once, when its line should be drawn again.
internal void FreeSolving(solving *Solving);

internal b32 IsDesignMidEdit(const editor *Editor); // What the solver has said may then no longer hold.
internal b32 HasFoundSolution(const solving *Solving);
internal const char *StoredSolutionFault(const editor *Editor); // Or null.

internal b32 CanSolve(const editor *Editor);
internal b32 IsSolvingFully(const editor *Editor);
internal void SolveFully(editor *Editor); // Or gives up, if it is doing that already.
internal b32 CanReplay(const editor *Editor);
internal void ReplayBestSolution(editor *Editor);
internal void ReplayStoredSolution(editor *Editor);
internal b32 CanStoreSolution(const editor *Editor);
internal void StoreFoundSolution(editor *Editor);
internal b32 CanStorePlayedSolution(const editor *Editor);
internal void StorePlayedSolution(editor *Editor);
