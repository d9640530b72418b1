#include "loader/loaded_world.h"

#include "loader/services.h"
#include "tiles/access/game_art.h"

// The level's own ID is asked for too, as that may make the world look at its files again.
static const world *ReadWorldOfLevel(const level *Level) {
    IDOfLevel(Level);
    return WorldOfLevel(Level);
}

static b32 HasWorldFile(const level *Level) {
    buffer Path = {0};
    AppendFormat(&Path, "%.*s" WORLD_FILE, Spread(BufferText(&Level->Folder)));
    b32 Exists = Level->Folder.Size && Platform()->Files.Stamp(BufferString(&Path)).Kind != File_Missing;
    FreeBuffer(&Path);
    return Exists;
}

const world *LoadWorldOfLevel(const level *Level, diagnostics *Diagnostics) {
    const world *World = HasWorldFile(Level) ? ReadWorldOfLevel(Level) : NULL;
    if (World && World->Problem.Text[0])
        Report(Diagnostics, Severity_Warning, InFile,
               "its world is in the order of names, as this does not load: %s", World->Problem.Text);
    return World;
}

// A world file that has appeared since the load needs another load, as the schema may lack its tables.
static void ListImplicitWorld(void *Context) {
    loaded_arrays *Loaded = Context;
    if (!HasWorldFile(Loaded->Level))
        Loaded->World = ReadWorldOfLevel(Loaded->Level);
}

static const world *WorldOfLoadedLevel(const level *Level) {
    static const world NoWorld = {.Folder = "", .Path = ""};
    loaded_arrays *Loaded = GameArtOf(Level)->Loaded;
    if (!Loaded->World) {

        Loaded->World = &NoWorld;
        UseWorldProvider(Level->Schema, NULL);
        BeginLoaderServices();
        Loaded->HasLackedMemory |= !RunInRegion(&Loaded->Heap, ListImplicitWorld, Loaded);
        EndLoaderServices();
        UseWorldProvider(Level->Schema, WorldOfLoadedLevel);
    }
    return Loaded->World;
}

void PrepareWorldQueries(loaded_arrays *Loaded, const world *World) {
    Loaded->World = World;
    UseWorldProvider(Loaded->Level->Schema, WorldOfLoadedLevel);
}
