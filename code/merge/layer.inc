#include "level/conflict.c"
