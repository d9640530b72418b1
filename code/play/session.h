// A play session: a game being played against the clock. The editor's playtest and a shipped game both
// run one. It turns input into moves and ticks, decides when the next is due, and follows the avatar.
//
//     AttachSession(&Session, Level, &History, &Scene);
//     StartSession(&Session, Now);
//     for each frame:
//         for each event: PlayMove(&Session, FeedControls(&Session.Controls, Game, Event), Now);
//         RunDueMoments(&Session, Pointer, Now);
//         move the view by PanToAvatar(&Session, View, Bounds, Area), and paint the scene
//     FreeSession(&Session);
//
// Now is the frame's time in seconds, and Pointer is where the mouse is on the board. The level's history
// must have no open step during any call that plays or rewinds.
#pragma once

#include "menu/menu.h"
#include "play/controls.h"
#include "play/journey.h"
#include "scene/scene.h"

typedef enum { Looping_Off, Looping_Recording, Looping_Playing } loop_state;

typedef struct {
    b32 IsPaused;
    // The view should move towards the avatar. Set by each change, and cleared by PanToAvatar.
    b32 IsFollowing;
    r64 DueAt; // When the next tick or replayed move runs.
    loop_state Loop;
    u32 LoopStart; // As SessionMoment counts.
    u32 LoopEnd;
} session_pace;

typedef struct {
    playtest Playtest;
    play_journey Journey; // Set its Host and Path. Without a Host, play stays in one level.
    play_controls Controls;
    session_pace Pace;
    menu Menu;    // See game_menu.h.
    scene *Scene; // Supplies the game's state, and animates each turn.
    u32 Avatar;   // The ID that FindAvatar last found.
} play_session;

static inline level *PlayedLevel(const play_session *Session) {
    return Session->Playtest.Stage.Writer.Level;
}

// The present moment, counted from the start of play through all levels.
static inline u32 SessionMoment(const play_session *Session) {
    return Session->Journey.Start + ElapsedMoments(&Session->Playtest);
}

static inline u32 LastRecordedMoment(const play_session *Session) {
    return Session->Journey.Start + Session->Playtest.Forgotten + Session->Playtest.Inputs.Count;
}

// The session starts zeroed, or as SyncSession restored it. It borrows the rest. No code of the game runs.
internal void AttachSession(play_session *Session, level *Level, history *History, scene *Scene);
// For a session that was not restored. If the level cannot be played, Playtest.Fault says why.
internal void StartSession(play_session *Session, r64 FirstTickAt);
internal void SyncSession(snapshot *Snapshot, play_session *Session); // The level and history are not in it.
internal void FreeSession(play_session *Session);                     // Stops its sounds, and zeroes it.

// The puzzle's move for one of these bits, that of an action first. Its Letter is 0 if there is none.
internal played_input MoveForInput(const schema *Schema, input_bits Pressed);
// Plays a move or a menu's command, ending a pause or a playing loop. False if nothing happened.
internal b32 PlayAtOnce(play_session *Session, played_input Input, r64 Now);
// The same for what these bits do in a puzzle: a move, or else the command of an action.
internal b32 PlayMove(play_session *Session, input_bits Pressed, r64 Now);
// Runs the ticks or replayed moves that are due. Returns whether there were any.
internal b32 RunDueMoments(play_session *Session, point Pointer, r64 Now);
// True while moments pass without input, so that the caller must keep asking for frames.
internal b32 IsSessionRunning(const play_session *Session);
internal void SetPaused(play_session *Session, b32 IsPaused, r64 Now);

// Both pause the session. A step past the recorded input is a tick, or a puzzle's move for the action key.
// Moment is as SessionMoment counts.
internal void SeekSession(play_session *Session, u32 Moment, r64 Now);
internal void StepSession(play_session *Session, point Pointer, r64 Now);
// Takes back a puzzle's last move and forgets it, if there is one.
internal void UndoMove(play_session *Session, r64 Now);
// Records a puzzle's moves, given as letters, as the input to come. They are then replayed one by one.
internal void QueueMoves(play_session *Session, text Moves, r64 Now);
// Starts recording a loop, then repeats it, then stops. Returns false if the recording was empty.
internal b32 CycleLoop(play_session *Session, r64 Now);

// The avatar's row, or null. The rules may spawn it late or replace it.
internal const u8 *FindAvatar(play_session *Session);
// Before StartSession: puts the avatar in another cell. After a failure the level is not fit to play.
internal b32 MoveAvatarTo(play_session *Session, cell To, problem *Problem);
// The position and size of the level's camera entity. Returns false, and sets neither, if there is none.
internal b32 FindStartingView(play_session *Session, point *Center, v2 *Cells);
// How many pixels to move the board in this frame to follow the avatar. Bounds are the level's at its start.
internal v2 PanToAvatar(play_session *Session, board_view View, cell_range Bounds, rect Area);

// journey.c: plays and rewinds moments, and does what the rules ask for in them. Each of the first three may
// change the PlayedLevel. They are PlayInput, PlayAhead and SeekMoment for a timeline that crosses levels.
internal b32 PlayMoment(play_session *Session, played_input Input);
internal b32 ReplayMoment(play_session *Session);
internal void SeekJourney(play_session *Session, u32 Moment);
internal u32 EarliestMoment(const play_session *Session); // That play can go back to.
// The moves or ticks from the start of play to a recorded moment that is not before the present one.
internal u32 CountMovesUpTo(const play_session *Session, u32 Moment);
internal void BeginJourney(play_session *Session);
// The host's copy of a level, with the entrance applied. Null, with a Problem, if it does not load.
internal level *LoadAndEnter(play_host *Host, text Path, const entrance *Entrance, problem *Problem);
internal void SyncJourney(snapshot *Snapshot, play_journey *Journey);
internal void FreeJourney(play_journey *Journey);

// departure.c: where the moment that has just been played leads, from the level at the path From. False if
// play stays, or if there is no such level, which the playtest's Fault then says.
internal b32 PlanDeparture(playtest *Playtest, text From, buffer *Path, entrance *Entrance);
