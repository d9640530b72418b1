// The Solver panel's questions about the open level, and the work that answers them between frames.
//
// The work follows the solver's search. Its jobs run one after another, and each gives its memory back before
// the next begins. Only the switches outlive an edit or a reload.
#pragma once

#include "analysis/census.h"
#include "analysis/trials.h"
#include "editor/playtest/playing.h"
#include "editor/solver/path.h"

#define STOPS_IN_PART 10 // A long path can be shown in parts, with this many numbers each.
#define MAX_SUGGESTIONS 3

// In the order in which they run. The jobs of one search come before those of many.
typedef enum { Study_Nearest, Study_Census, Study_Unused, Study_Harder, Study_None } study_job;
typedef enum { StudyStage_Waiting, StudyStage_Running, StudyStage_Done } study_stage;

typedef struct {
    play_mode *Play;
    solving *Solving;
    b32 ShowsPath, ShowsNearest, ShowsUnused, ShowsHarder, HidesCensus;
    b32 IsPanelShown; // The census is seen only there.

    u32 Round; // The solver's round, which all that follows belongs to.
    study_stage Stages[Study_None];
    study_job Running;
    b32 IsUntidy;     // A job that has ended still holds memory.
    b32 AwaitsReplay; // The user has asked to see the nearest attempt.
    r64 ShownAt;      // When progress was last shown.
    solver Nearest;
    trials Unused, Harder;
    census Census;
    row_set UnusedRows;
    u32 UnusedCount; // How many of the trials' results are in UnusedRows.

    // With a shortcut, StoredPath is the stored solution from the move at which the two part.
    solution_path Path, StoredPath;
    enum { Path_Untraced, Path_TracingBest, Path_TracingStored, Path_Traced } PathStage;
    buffer PathMoves, StoredPathMoves, Letters;
    u32 Part;                      // The part of the path that is shown, from 1. 0 for all of it.
    key_map Occupied;              // Scratch for painting.
    u64 LineKeys[MAX_SUGGESTIONS]; // The suggestions' lines in the panel, or 0.
} study;

// study.c: the jobs.
internal void InitStudy(study *Study, play_mode *Play, solving *Solving);
internal void FreeStudy(study *Study);
internal void RefreshStudy(study *Study); // Drops stale answers. Call it after RefreshSolver.

// Each works for about 2 ms, and is false if it had nothing to do. The first frees memory and traces paths,
// and goes before any search. The second goes after all others.
internal b32 WorkAheadOfSolver(study *Study);
internal b32 WorkOnStudy(study *Study);

// Whether the search has ended, and has found what the job needs.
internal b32 CanRunStudyJob(const study *Study, study_job Job);
internal b32 ShowsMarks(const study *Study); // False during play, and in the middle of an edit.
internal b32 HasPath(const study *Study);
internal u32 CountPathParts(const study *Study);
internal u32 FirstShownStop(const study *Study);
internal u32 EndOfShownStops(const study *Study);

// study_commands.c: the switches, and the commands that use the answers.
internal void DeclareStudyCommands(commands *Commands, study *Study);
internal void ReplayNearestIfDue(study *Study); // If the user has waited for it. Call it in each pass.

// suggestions.c: the edits that would make the level harder, as a list and as ghosts on the board.
typedef struct {
    const trial_result *Items[MAX_SUGGESTIONS];
    u32 Count;
} suggestions;

// The best so far that no hidden or locked layer forbids, with at most one for a cell.
internal suggestions ListSuggestions(const study *Study);
internal const char *NameSuggestion(const study *Study, const trial_result *Suggestion); // "Move Block left"
internal const char *DescribeGain(const study *Study, const trial_result *Suggestion);   // "+4"
internal u32 FindSuggestionAtMouse(const study *Study); // The index, plus one, of the badge there. Or 0.
internal void AcceptSuggestion(study *Study, const trial_result *Suggestion);
internal void PaintSuggestionGhosts(study *Study, board_view View);
internal void PaintSuggestionBadges(const study *Study, board_view View);

// path_marks.c: the paths on the board.
#define SOLUTION_COLOR ((color)RGB_COLOR(0x14995A))
#define SHORTCUT_COLOR ((color)RGB_COLOR(0xE2531F))
internal void PaintPaths(study *Study, board_view View);

// depth_plot.c: a bar for each depth's states, with the winnable ones and the solution's depth marked.
internal void PaintDepthPlot(gui *Gui, const census *Census, rect Area);
