#include "player/overlay.c"
#include "player/player.c"
#include "player/player_module.c"
#include "player/screen.c"
