#include "scene/scene.c"
#include "scene/view.c"
