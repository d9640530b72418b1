// A shipped game while it runs: its levels, played one after another.
#pragma once

#include "platform/module.h"
#include "play/session.h"
#include "player/level_select.h"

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
    level_select Select;
    b32 RemembersLevels; // The select's records are read and saved. Set it before StartPlayer.
    rect SelectHint;     // Where a click opens the select.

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

internal void RestartLevel(player *Player);
internal u32 NextLevelIndex(const player *Player); // Paths.Count after the last.
internal void
RecordPlayedLevel(player *Player); // Notes a win, and where the player is, in the select's records.
internal u32 IndexOfLevel(const player *Player,
                          tabula_level_ref ID); // In Paths, or its Count. Needs a select.
internal void RunDueTicks(player *Player);
internal b32 IsLastLevel(const player *Player);

// True unless the level is won, lost or unplayable. A paused level is still under way.
static inline b32 IsUnderWay(const player *Player) {
    return Player->Level && CanGoOn(&Player->Session.Playtest);
}

// Piece is a TabulaOverlay_ bit.
static inline b32 ShowsPiece(const player *Player, u32 Piece) {
    return !(Player->Schema.Game.Screen.HiddenOverlay & Piece);
}

// player_input.c: gives each event to the level select, the game's menu, the game or a shortcut.
internal void HandlePlayerEvent(player *Player, const input_event *Event);

// screen.c: what a shipped game draws: the level, a line above it, the caption below, and a card when play
// has stopped.
// Sets IsMoving if the next picture will differ even without input.
internal picture PaintPlayer(player *Player, v2 Size, r32 Scale, b32 *IsMoving);

// player_module.c: connects a shipped game to the host, through the interface that the editor's DLL has,
// without reloading.
// Returns null for a game that cannot be played. Title must stay valid until DisconnectPlayer.
internal const module_api *ConnectPlayer(const game *Game, const char *Title, problem *Problem);
internal void
RememberLevels(void); // Call it before the game starts. Without it, a game of turns starts anew.
internal void DisconnectPlayer(void);
