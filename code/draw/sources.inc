#include "draw/canvas.c"
#include "draw/lettering.c"
#include "draw/painter.c"
#include "draw/shapes.c"
