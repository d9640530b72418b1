#include "platform/input.c"
#include "platform/key_layout.c"
#include "platform/platform.c"
