#include "ship/main.c"
#include "ship/stand_ins.c"
