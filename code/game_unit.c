// The game's unity root: the other half of the DLL, and all that a change to the game recompiles.
#include "game/art_board.c"
#include "game/art_pieces.c"
#include "game/game.c"
#include "game/hopeless.c"
#include "game/reading.c"
#include "game/rules.c"
#include "game/showing.c"
#include "game/walking.c"
