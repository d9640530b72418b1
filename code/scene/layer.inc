#include "scene/glide.c"
#include "scene/scene.c"
#include "scene/view.c"
