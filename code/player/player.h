// A shipped game while it runs: its levels, played one after another.
#pragma once

#include "platform/module.h"
#include "play/session.h"
#include "player/save_file.h"

typedef struct {
    cell_range StartBounds; // Of the level as it started.
    cell_range Bounds;      // StartBounds, grown to include wherever the avatar has been.
    point Center;
    v2 Cells;        // How many the level's camera entity asks to show, or 0.
    board_view View; // As last drawn.
} player_camera;

typedef struct {
    play_host Host;
    const char *Name; // Of the game, for its folder of saves.
    schema Schema;
    u8 *GameState;
    arena PathArena;
    text_array Paths; // Of the levels, in the order of play.
    u32 Current;      // An index into Paths.

    level *Level;      // Null if it did not load.
    problem Problem;   // Why it did not.
    entrance Entrance; // By which PlayLevel last entered a level, or tried to.
    save_file Progress;
    problem Notice;      // See TellPlayer.
    r64 NoticeEndsAt;    // 0 until a frame has shown it.
    b32 HasFailedToSave; // The latest time. The rules cannot quit until the player has read why.
    history History;
    play_session Session;
    buffer Attempts; // A puzzle's moves before each restart of this level, each followed by a newline.
    r64 Now;
    r64 LastPlayedAt; // Once the level is over, this is when it ended.
    b32 WantsToQuit;

    v2 Mouse;
    player_camera Camera;
    painter Painter;
    view_options Options;
    scene Scene;
    arena Scratch;                // Reset for each frame.
    array_of(element_info) Texts; // The texts on the screen, which scripts can list.
} player;

// Plays the level at Path alone, or all the game's levels if Path is null. False if the first does not load.
internal b32 StartPlayer(player *Player, const char *Path);
internal void FreePlayer(player *Player); // Frees everything but the schema.

// Starts a level of Paths. The progress goes along as it stands after a win, and otherwise as in a restart.
internal void PlayLevel(player *Player, u32 Index);
// Shows a message for some seconds, also if the overlay is hidden, and prints it. It empties the Message.
internal void TellPlayer(player *Player, problem *Message);

internal void HandlePlayerEvent(player *Player, const input_event *Event);
internal void RunDueTicks(player *Player);
internal b32 IsLastLevel(const player *Player);

// screen.c: what a shipped game draws: the level, a line above it, the caption below, and a card when play
// has stopped.
// Sets IsMoving if the next picture will differ even without input.
internal picture PaintPlayer(player *Player, v2 Size, r32 Scale, b32 *IsMoving);

// player_module.c: connects a shipped game to the host, through the interface that the editor's DLL has,
// without reloading.
// Returns null for a game that cannot be played. Title must stay valid until DisconnectPlayer.
internal const module_api *ConnectPlayer(const game *Game, const char *Title, problem *Problem);
internal void DisconnectPlayer(void);
