#include "analysis/pool.c"
#include "analysis/tweak.c"
#include "analysis/trials.c"
