// Switching between editing and playing.
//
// What is played is a copy of the open document, or of a level that play has led to. The board shows it, so
// the inspector, the selection and the camera work on it as on any level. It is in no list of documents, has
// no journal, and is never saved.
#pragma once

#include "editor/files/files.h"
#include "editor/playtest/solving.h"
#include "editor/tools/toolbox.h"
#include "play/game_menu.h"

// Set the four pointers by name, and zero the rest. IsPlaying(Board) tells whether the rest is in use.
typedef struct {
    play_host Host;
    gui *Gui;
    board *Board;
    toolbox *Tools;
    files *Files;

    play_session Session;
    u32 ToolBefore;
    b32 StartsElsewhere; // The avatar starts at Start, and not where the level has it.
    cell Start;
    cell_range Bounds;   // Of the played level when it was entered.
    u32 SaveCount;       // How often the game has asked to save.
    b32 IsChoosingStart; // The next click on the board plays from there.
    buffer Attempts; // How play stood at each restart, oldest first. Each is a blob that holds a snapshot.
} play_mode;

internal b32 StartPlay(play_mode *Play); // False, having said why, if the level cannot be played.
internal void StopPlay(play_mode *Play); // Does nothing while editing. It also frees all that play holds.
internal void PlayFromPointer(play_mode *Play); // If the pointer is off the board, waits for a click on it.
internal b32 HandleStartChoice(play_mode *Play, const input_event *Event); // True if that used the event.
internal void RestartPlay(play_mode *Play);
internal b32 CanTakeBackRestart(const play_mode *Play); // Play stands where a restart put it.
internal void TakeBackRestart(play_mode *Play);
internal b32 HasNextLevel(const play_mode *Play); // This level has been won, and another follows it.
internal void PlayNextLevel(play_mode *Play);
internal b32 IsPlayingAnotherLevel(const play_mode *Play); // Than the open one.
internal void EditPlayedLevel(play_mode *Play);            // Stops, and opens the level that was reached.

// Restoring runs none of the game's code. If play cannot go on with the new code, it ends with a Notice.
internal void SyncPlay(snapshot *Snapshot, play_mode *Play, b32 HasSameStructs, buffer *Notice);

// timeline.c: the play session's input and clock in the editor, and the commands that pause and rewind it.
// True if the event was the game's. Key presses come here only if no panel wanted them.
internal b32 HandlePlayEvent(play_mode *Play, const input_event *Event);
// Offer each event to this first. True if the game's menu took it, or it is a key that the game names.
internal b32 HandleGamesOwnInput(play_mode *Play, const input_event *Event);
internal element_info DescribePlayedElement(play_mode *Play, u32 Index); // See DescribePlayElement.
// Runs what is due by now. True while something moves, so that another frame should follow.
internal b32 AdvancePlay(play_mode *Play);

internal b32 CanStepBack(const play_mode *Play);
internal void StepBack(play_mode *Play); // By a moment, or else to before the last restart.
// These three pause the session. The first counts as PresentMoment does, and the second as SessionMoment.
internal void GoToMoment(play_mode *Play, u32 Moment);
internal void SeekPlay(play_mode *Play, u32 Moment);
internal void StepForward(play_mode *Play);

internal void DeclarePlayCommands(commands *Commands, play_mode *Play);

// game_view.c: the board during play. A game with a camera is shown as it ships, in the board's free area.
// While play stands still, moving the view leaves that picture, to look around the level.
internal void UpdateGameView(play_mode *Play);
internal void PaintPlayedBoard(play_mode *Play); // In place of PaintBoard.
internal void PaintPlayBorder(play_mode *Play);

// visits.c: the levels that play has been in. A playtest that has stayed in the open level shows none of it.
internal const char *NameOfPlayedLevel(const play_mode *Play);
internal void DeclareVisitStrip(play_mode *Play);
internal void PaintVisitStrip(const play_mode *Play, const ui_element *Canvas);
internal void DeclarePlayedLevel(play_mode *Play);

// input_script.c: puts the game's actions and menu commands up to the present on the clipboard, as a script.
internal b32 CanCopyInputScript(const play_mode *Play);
internal void CopyInputScript(play_mode *Play);

// solutions.c: replays a solution, or stores one in the level.
internal b32 CanReplay(const solving *Solving);
internal void ReplaySolution(play_mode *Play, text Moves);
internal b32 WriteStoredSolution(gui *Gui, level_writer *Writer, text Moves); // The game must have a member.
internal b32 WouldReplaceStored(const solving *Solving); // The level stores a solution that may be intended.
internal b32 CanStoreSolution(const solving *Solving);
internal b32 CanStorePlayedSolution(const solving *Solving, const play_mode *Play);
internal void DeclareSolverCommands(commands *Commands, solving *Solving, play_mode *Play);

// captions.c: the text during play: the keys in the status bar, the game's caption, and how the game ended.
internal const char *DescribeMoments(const play_mode *Play, u32 Count); // "3 moves" or "0.05 s".
internal const char *PlayHint(const play_mode *Play);
internal void DeclarePlayCaption(play_mode *Play, const solving *Solving);
