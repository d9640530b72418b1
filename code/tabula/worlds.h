// Worlds: a game's levels in order and in space, travel between them, and what the player carries along.
//
// The levels in one folder are a world. Without a world file, they are in the order of their names.
#ifndef TABULA_WORLDS_H
#define TABULA_WORLDS_H

#include "play.h"

typedef struct {
    tabula_level_ref ID;    // 0 if there is no such level. The rest is then empty.
    uint32_t Index;         // Its place in the order, from 0.
    const char *Name;       // That of its file, without the extension.
    const char *Title;      // The one that the world gives it, or else its Name.
    tabula_b32 IsPlaced;    // It lies on the world's map.
    tabula_v2 Origin;       // Where its position (0, 0) is on that map, in the unit of positions.
    tabula_v2 Corner, Size; // The rectangle of a placed level, in its own positions.
    tabula_b32 IsSide;      // The order of play skips it, so only links lead to it.
    const char *File;       // Its name in the folder, with the extension, for a game that uses the loader.
} tabula_level_info;

// These ask about the world that Level is in, and load no other level. The count includes side levels. Do not
// keep an info's strings beyond the entry point that asked for it.
uint32_t TabulaCountLevels(const tabula_game_level *Level);
tabula_level_ref TabulaLevelAt(const tabula_game_level *Level, uint32_t Index);
tabula_level_ref TabulaFindLevel(const tabula_game_level *Level, const char *Name);
tabula_level_ref TabulaThisLevel(const tabula_game_level *Level);
// The level after ID in the order of play, or 0 after the last. For an ID of 0, the one that the game starts
// with.
tabula_level_ref TabulaNextLevel(const tabula_game_level *Level, tabula_level_ref ID);
tabula_level_info TabulaGetLevelInfo(const tabula_game_level *Level, tabula_level_ref ID);
// The other level that covers a position of this one on the world's map, or 0.
tabula_level_ref TabulaFindNeighbour(const tabula_game_level *Level, tabula_v2 Pos);

// Goes to a level when the entry point returns, whatever outcome it gives. The level starts as it was
// designed, even if it is this one. The game's Avatar gets the Pos of the link's entity, if it names one, and
// is created if the level has none. In a game of turns, call it from Show: it counts only after a move.
void TabulaPlayGoTo(const tabula_play_context *Play, tabula_level_link To);
// Walks off an edge. If another level covers this Pos on the world's map, it goes there and returns true. The
// Avatar stays at that place on the map, and keeps its members that have Member_InPlay, such as its speed.
tabula_b32 TabulaPlayGoToNeighbour(const tabula_play_context *Play, tabula_v2 Pos);

typedef struct {
    tabula_level_ref From;    // The level that went here by one of the two calls above, or 0.
    tabula_entity_ref Entity; // Where the Avatar was put, or 0.
    tabula_b32 IsNew;         // This is the level's first Tick, or its Show before any move.
    // The Avatar has overlapped Entity ever since. A door that is Entity should wait until this is false.
    tabula_b32 IsStillThere;
} tabula_arrival;

tabula_arrival TabulaPlayGetArrival(const tabula_play_context *Play);

// The game's Progress struct, which is what a save holds. It goes along as it stands through a door and after
// a win. A restart, as after a loss, puts it back to how it was on entering the level or at the last save.
// In Show, changes count once for each move, and once at the start.
const tabula_progress *TabulaGetProgress(const tabula_game_level *Level);
tabula_progress *TabulaPlayChangeProgress(const tabula_play_context *Play);

// Saves the progress in the player's own folder when the entry point returns. A shipped game starts with what
// was last saved, or else with the defaults. A playtest neither reads nor writes that file.
void TabulaPlaySave(const tabula_play_context *Play);

// Ends a shipped game, or the playtest.
void TabulaPlayQuit(const tabula_play_context *Play);

#endif
