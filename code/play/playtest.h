// A game in progress, on a timeline. A moment is a turn of a puzzle, or a tick of any other game.
//
// Going back undoes edits. Going forward again runs the rules on the recorded input, so the moments ahead
// always follow the current rules. The level holds the whole state, so it may be edited between moments.
#pragma once

#include "menu/command.h"
#include "play/entrance.h"
#include "play/puzzle.h"

typedef struct {
    play_input Input;
    char Letter;          // A puzzle's move.
    menu_command Command; // If there is one, it takes the place of the tick or the move.
} played_input;

typedef array_of(played_input) played_inputs;

typedef struct {
    u32 Done; // The history's Done at this moment.
    play_outcome Outcome;
    b32 IsEdited; // The level was edited at this moment, so the input alone does not lead here.
    u32 Commands; // How many of the moments so far, the forgotten ones too, were commands of menus.
} moment;

typedef struct {
    play_stage Stage;
    const u8 *GameState;
    played_inputs Inputs;     // Input N leads from moment N to the next. Some may lie ahead.
    array_of(moment) Moments; // Up to the present one.
    u32 Forgotten;            // Moments before the first, which were dropped to save memory.
    b32 HasBeenShown;         // A puzzle's Show has run in this level.
    problem Fault;            // Why play cannot go on, or empty.

    puzzle Puzzle;
    u64 PreparedAt;     // The level's revision when Puzzle last matched it, plus one.
    u32 PreparedMoment; // The moment at which Puzzle last read the level.
    u32 Preparations;   // How often it has done so.
    buffer States;      // The puzzle's latest states, so that going back need not read the level again.
} playtest;

// A copy that shares nothing with the level, with its entity index built.
internal level *CopyLevelForPlay(const level *Level);
// The same from a file. If that fails, Problem has the file's name and the first of the errors.
internal level *LoadLevelForPlay(const schema *Schema, text Path, diagnostics *Diagnostics, problem *Problem);
// Appends a snapshot that lacks the cells of tile layers and of grids of numbers, which can be very many.
internal void EncodeWithoutTiles(const level *Level, buffer *Out);

// The playtest starts zeroed, or as SyncPlaytest restored it. It borrows the level and the history. The
// game's code first runs in CatchUpWithEdits.
internal void BeginPlaytest(playtest *Playtest, level *Level, history *History, const u8 *GameState);
internal void SyncPlaytest(snapshot *Snapshot, playtest *Playtest);
internal void SyncMoments(snapshot *Snapshot, playtest *Playtest); // The same without the input.
internal void FreePlaytest(playtest *Playtest);
// Starts anew at the first moment of another level, with the same history and recorded input.
internal void ChangePlayedLevel(playtest *Playtest, level *Level);

// None of these may be called while the history has an open step.

// If the level has been edited since the last moment, lets a puzzle read it again.
internal void CatchUpWithEdits(playtest *Playtest);
// Plays one moment, and drops the recorded input ahead. Returns false if nothing happened.
internal b32 PlayInput(playtest *Playtest, played_input Input);
internal b32 PlayAhead(playtest *Playtest);               // Plays the next recorded input, if there is one.
internal void SeekMoment(playtest *Playtest, u32 Moment); // Plays no sounds. Stops short if the game ends.
internal void ForgetThePast(playtest *Playtest);          // Frees the history and the recorded input.
// The level as it was at a moment up to the present. The caller frees it.
internal level *CopyLevelAtMoment(const playtest *Playtest, u32 Moment);
// Appends a puzzle's recorded moves as letters, from a moment on. They may go past the present.
internal void AppendRecordedMoves(buffer *Out, const playtest *Playtest, u32 Moment);

static inline u32 PresentMoment(const playtest *Playtest) {
    return Playtest->Moments.Count - 1;
}

// The present moment, counting the forgotten ones too.
static inline u32 ElapsedMoments(const playtest *Playtest) {
    return Playtest->Forgotten + PresentMoment(Playtest);
}

// The elapsed moves or ticks. A menu's command is a moment, but neither of these.
static inline u32 CountMovesMade(const playtest *Playtest) {
    return ElapsedMoments(Playtest) - LastItem(&Playtest->Moments)->Commands;
}

// True if there is recorded input for the next moment, as after going back.
static inline b32 HasRecordedInput(const playtest *Playtest) {
    return PresentMoment(Playtest) < Playtest->Inputs.Count;
}

static inline play_outcome PresentOutcome(const playtest *Playtest) {
    return LastItem(&Playtest->Moments)->Outcome;
}

static inline b32 CanGoOn(const playtest *Playtest) {
    return PresentOutcome(Playtest) == Play_Going && !Playtest->Fault.Text[0];
}

static inline text PresentState(const playtest *Playtest) {
    return (text){(const char *)Playtest->Puzzle.Start.State, Playtest->Puzzle.Start.StateSize};
}
