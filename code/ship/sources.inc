#include "ship/main.c"
#include "ship/stubs.c"
