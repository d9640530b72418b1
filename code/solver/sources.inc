#include "solver/solver.c"
#include "solver/state_set.c"
