#include "tables.h"

#include <stdio.h>

static void load_world(world *world, tabula_loader *loader) {
    bool is_loaded = TabulaLoadLevel(loader);
    fputs(loader->Messages, stderr);
    if (!is_loaded)
        return;
    world->cave = *loader->Settings;
    world->actors = loader->Entities;
    world->actor_count = (int)loader->EntityCount;
    if (TabulaCopyChunks(loader, world->tiles, 0, 0, COLUMNS, ROWS) > 0)
        fprintf(stderr, "%s: some tiles are outside the cave\n", loader->Path);
}

int main(void) {
    static world world;
    static char memory[1 << 20];
    tabula_loader loader = {
        .Game = describe_cave(), .Path = "data/cave.omm", .Memory = memory, .MemorySize = sizeof(memory)};
    load_world(&world, &loader);

    if (!loader.Level || !open_window())
        return 1;
    while (run_frame(&world))
        if (TabulaHasLevelChanged(&loader))
            load_world(&world, &loader);
    return 0;
}
