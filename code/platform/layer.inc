#include "platform/input.c"
#include "platform/platform.c"
