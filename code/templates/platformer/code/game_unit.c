// The one file that is compiled. List each new .c file here.
#include "game/art.c"
#include "game/fox.c"
#include "game/game.c"
#include "game/hud.c"
#include "game/menus.c"
#include "game/moving.c"
#include "game/rules.c"
#include "game/things.c"
