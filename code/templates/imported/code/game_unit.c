// The one file that is compiled. List each new .c file here.
#include "game/art.c"
#include "game/game.c"
#include "game/looks.c"
#include "game/rules.c"
