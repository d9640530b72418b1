#include "analysis/pool.c"
