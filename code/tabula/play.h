// Play. The rules run on a copy of the level, and must give the same result for the same input. So they
// must keep nothing in statics, and use neither the clock nor rand().
#ifndef TABULA_PLAY_H
#define TABULA_PLAY_H

#include "tiles.h"

typedef enum { TabulaPlay_Going, TabulaPlay_Won, TabulaPlay_Lost } tabula_play_outcome;

// Each input comes from the keyboard or from a game controller.
enum {
    TabulaPlayInput_Up = 1 << 0, // The arrows, W A S D, the pad and the left stick.
    TabulaPlayInput_Down = 1 << 1,
    TabulaPlayInput_Left = 1 << 2,
    TabulaPlayInput_Right = 1 << 3,
    TabulaPlayInput_Action = 1 << 4, // Space, or the button A.
    TabulaPlayInput_Second = 1 << 5, // X, or the button B.
};

enum { TabulaMouse_Left = 1 << 0, TabulaMouse_Middle = 1 << 1, TabulaMouse_Right = 1 << 2 };

// An input that the game names: {"Jump", "Space Z", "A"}. Its keys and buttons are no shortcuts during play.
typedef struct {
    const char *Name;
    const char *Keys;    // Such as Z, Enter, Escape, Tab, Left, F1, Shift and MouseLeft.
    const char *Buttons; // A B X Y Back Start LB RB LT RT LS RS, and Up Down Left Right for pad and stick.
} tabula_action;

typedef struct {
    uint32_t Held;     // The TabulaPlayInput_ bits that are down now.
    uint32_t Pressed;  // The TabulaPlayInput_ bits that went down since the previous tick.
    tabula_v2 Stick;   // From -1 to 1. The arrows push it all the way.
    tabula_v2 Pointer; // Where the mouse is on the board.

    uint32_t Actions, ActionsPressed; // Like Held and Pressed, with a bit for each of the game's Actions.
    uint32_t Mouse, MousePressed;     // Likewise, with the TabulaMouse_ bits.
    tabula_v2 ScreenPointer;          // Where the mouse is, in the unit of DrawScreen.
} tabula_play_input;

#define TABULA_PLAY_TICK_SECONDS (1.0F / 60)

typedef struct {
    int32_t X, Y;
} tabula_play_cell;

typedef struct {
    const tabula_game_level *Level;
    const tabula_entity_ref *Entities; // The IDs of all entities when the entry point was called, rising.
    uint32_t EntityCount;
    const tabula_play_cell *Chunks; // The cells of all chunks, by X and then Y.
    uint32_t ChunkCount;

    tabula_play_input Input;        // Set in Tick.
    const tabula_game_state *State; // Set in Tick, for tuning. A shipped game has the defaults.
    tabula_play_stage *Stage;       // Not for the game.
    double MenuValue;               // Set in HandleMenuCommand: a control's new value, or a button's ID.
} tabula_play_context;

// For Tick and Show. Each returns a struct that the game may write to until the entry point returns, or null
// if there is none. Queries see the writes at once. What a game keeps in these structs shows in the
// inspector, can be rewound, and survives a reload. IDs, a chunk's X and Y, and the contents of strings and
// lists cannot change.
tabula_entity *TabulaPlayChangeEntity(const tabula_play_context *Play, tabula_entity_ref ID);
tabula_chunk *TabulaPlayChangeChunk(const tabula_play_context *Play, int32_t X, int32_t Y);
tabula_level_settings *TabulaPlayChangeSettings(const tabula_play_context *Play);
void *TabulaPlayChangeRow(const tabula_play_context *Play, const char *Table, uint32_t ID);

// These two take effect when the entry point returns. Only then does TabulaFindEntitiesInCell see a new Pos,
// and TabulaCountEntities a new type. A spawned entity has a new ID and the defaults, but no presets.
tabula_entity *TabulaPlaySpawn(const tabula_play_context *Play);
void TabulaPlayDespawn(const tabula_play_context *Play, tabula_entity_ref ID);

// These change the cells of a layer, as layers.h names them. SetTile is for a tile layer, and the tile 0
// erases. PutCell returns a chunk or a grid's cell to write to, with the defaults if it was empty. RemoveCell
// empties a cell of any of those. For a layer of another kind or a cell out of range, they do nothing and
// return false or null. Queries see the changes at once, and rule layers follow when the entry point returns.
tabula_b32 TabulaPlaySetTile(const tabula_play_context *Play, uint32_t Layer, int32_t X, int32_t Y,
                             tabula_tile Tile);
void *TabulaPlayPutCell(const tabula_play_context *Play, uint32_t Layer, const char *Grid, int32_t X,
                        int32_t Y);
tabula_b32 TabulaPlayRemoveCell(const tabula_play_context *Play, uint32_t Layer, int32_t X, int32_t Y);

// A WAV or Ogg Vorbis file in the data folder, at a volume from 0 to 1.
void TabulaPlayEmitSound(const tabula_play_context *Play, const char *File, float Volume);

typedef struct {
    const char *File;  // Ogg Vorbis or WAV, in the data folder. Null is silence.
    float FadeSeconds; // How long the music before it takes to fade out, and this one to fade in.
    tabula_b32 PlaysOnce;
} tabula_music;

// Says which music plays from now on, in this level and the next. If it is playing already, it goes on, so a
// game may call this in every tick.
void TabulaPlayMusic(const tabula_play_context *Play, tabula_music Music, float Volume);

// A turn-based game splits a level in two: a board, which is its own struct for what never changes, and a
// state of a few bytes for the rest. The solver needs nothing more.
typedef struct {
    tabula_puzzle_board *Board;
    uint8_t *State; // Equal situations must have equal bytes. A smaller state lets the solver search further.
    uint32_t StateSize;
    tabula_play_outcome Outcome; // Before any move.
    tabula_b32 HasNoObjective;   // It can be played but not won, which `check` and the solver then say.
    const char *Fault;           // Why the level cannot be played. If it is set, the rest is ignored.
} tabula_puzzle_start;

// For Prepare: zeroed memory that lasts as long as the puzzle.
void *TabulaPlayAllocate(const tabula_play_context *Play, size_t Size);

typedef struct {
    char Letter;    // The lower-case letter for this move in a solution.
    uint32_t Input; // The TabulaPlayInput_ bit that makes this move, or a TABULA_ACTION_INPUT.
} tabula_puzzle_move;

// For one of the first 24 of the game's Actions.
#define TABULA_ACTION_INPUT(Index) (1U << (8 + (Index)))

typedef struct {
    const tabula_puzzle_move *Moves;
    uint32_t MoveCount;
    // Reads a level into a board and a state. The level is as designed, or as Show left it.
    tabula_puzzle_start (*Prepare)(const tabula_play_context *Play);
    // Makes Moves[Move] in a state that is still being played. A move that changes nothing does not count.
    tabula_play_outcome (*Step)(tabula_puzzle_board *Board, uint8_t *State, uint32_t Move);
    // Writes the whole state into the level. Entities glide to their new places.
    void (*Show)(const tabula_play_context *Play, tabula_puzzle_board *Board, const uint8_t *State);
    // Optional: true only if no moves can win from here. The solver then looks no further.
    tabula_b32 (*IsHopeless)(tabula_puzzle_board *Board, const uint8_t *State);
} tabula_puzzle_rules;

typedef struct {
    uint32_t Distance;    // In any unit, up to 65535. The solver tries states with a smaller one first.
    uint32_t Group;       // Optional: what sort of state it is, up to 65535. The groups take turns.
    tabula_b32 LooksLost; // Optional: the state is tried only once all others have been.
} tabula_puzzle_estimate;

// Hints for the search that takes any solution. Each is optional, and none is trusted: a wrong one costs
// time, but never gives a wrong answer.
typedef struct {
    // How far a state is from a win.
    tabula_puzzle_estimate (*Estimate)(tabula_puzzle_board *Board, const uint8_t *State);
    // Whether the move between two states only walks. The search then goes from push to push.
    tabula_b32 (*OnlyWalks)(tabula_puzzle_board *Board, const uint8_t *Before, const uint8_t *After);
    // Whether a move that does not only walk can be put off, as another must be made first anyway.
    tabula_b32 (*CanWait)(tabula_puzzle_board *Board, const uint8_t *Before, const uint8_t *After);

    // With the rest, the solver also searches backwards from the win. MakeWon changes a copy of the first
    // state into the winning state with this index, from 0, or returns false if there are no more.
    tabula_b32 (*MakeWon)(tabula_puzzle_board *Board, uint8_t *State, uint32_t Index);
    // Changes a state into one that comes a move before it, in one of BackMoveCount ways, or leaves it as it
    // is.
    void (*StepBack)(tabula_puzzle_board *Board, uint8_t *State, uint32_t BackMove);
    uint32_t BackMoveCount;
    // How far a state is from the first one.
    tabula_puzzle_estimate (*EstimateBack)(tabula_puzzle_board *Board, const uint8_t *State,
                                           const uint8_t *First);
} tabula_puzzle_hints;

#endif
