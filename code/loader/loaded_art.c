#include "loader/loaded_art.h"

#include "tiles/access/game_art.h"
#include "tiles/art_check.h"

// A load runs each layer's rules on up to this many squares of this size, so that MemoryUsed covers them.
#define WARMED_SQUARES 16
#define WARMED_SIZE 64

#define PLAIN_LOOK \
    .Row.ImageScale = {1, 1}, .Tint = {255, 255, 255, 255}, .Parallax = {1, 1}, .CellSize = {16, 16}, \
    .CellPixels = 16

// Every place is watched up to the one that has the file, as a file that appears earlier takes over.
static void WatchArtFile(folder_watch *Watch, const needed_file *File) {
    buffer Places = {0};
    b32 IsFound = false;
    ListArtPlaces(&Places, BufferText(&File->Owner->Folder), StringIn(File->Owner, File->File));
    for (text Rest = BufferText(&Places); Rest.Size && !IsFound;) {
        const char *Place = TakeUntil(&Rest, 0).Data;
        WatchInFolder(Watch, Place);
        IsFound = IsRegularFile(Place);
    }
    FreeBuffer(&Places);
}

void LoadArtOfLevel(level *Level, folder_watch *Watch, diagnostics *Diagnostics) {
    needed_files Files = {0};
    layer_list Layers = {0};
    ListLayers(Level, &Layers);
    ForEach(const layer, Layer, &Layers) // Adding a table later could run out of memory half way.
        if (Layer->CellKind)
            RequireLayerTable(Level, Layer->CellKind, Layer->ID, &(table_id){0}, &(problem){""});
    ListNeededFiles(Level, &Files);
    ForEach(const needed_file, File, &Files) {
        WatchArtFile(Watch, File);
        if (File->IsImage)
            PathOfImage(Level, File->Owner, File->File);
    }
    findings Findings = CheckArt(Level, NULL);
    ForEach(const finding, Finding, &Findings.List)
        Report(Diagnostics, Severity_Finding, InFile, "%s", Finding->Message);
    FreeFindings(&Findings);
    FreeItems(&Files);
    FreeItems(&Layers);
}

typedef struct {
    const level *Level;
    const layer *Layer;
    cell_range Cells;
    auto_tile_list *Out;
    b32 Ok;
} rule_job;

static void RunRuleJob(void *Context) {
    rule_job *Job = Context;
    Job->Ok = ListAutoTiles(Job->Level, Job->Layer, Job->Cells, Job->Out);
}

static void DropRuleCache(void *Context) {
    level *Level = Context;
    if (Level->Attached[Attached_RuleTiles])
        Level->Attached[Attached_RuleTiles]->Free(Level->Attached[Attached_RuleTiles]);
    Level->Attached[Attached_RuleTiles] = NULL;
}

// A cache that has run out of memory is half made. Dropping it also makes room for a second try.
static b32 ListLoadedAutoTiles(const level *Level, const layer *Layer, cell_range Cells,
                               auto_tile_list *Out) {
    loaded_arrays *Loaded = GameArtOf(Level)->Loaded;
    rule_job Job = {Level, Layer, Cells, Out, false};
    for (u32 Try = 0; Try < 2; Try++) {
        if (RunInRegion(&Loaded->Heap, RunRuleJob, &Job))
            return Job.Ok;
        RunInRegion(&Loaded->Heap, DropRuleCache, Loaded->Level);
    }
    Loaded->HasLackedMemory = true;
    return false;
}

static void WarmRuleLayer(const level *Level, const layer *Layer, auto_tile_list *Tiles) {
    cell_range All;
    u32 Left = FindAutoTileBounds(Level, Layer, &All) ? WARMED_SQUARES : 0;
    for (s32 Y = Left ? All.Min.Y : 0; Left && Y <= All.Max.Y; Y += WARMED_SIZE)
        for (s32 X = All.Min.X; Left && X <= All.Max.X; X += WARMED_SIZE, Left--)
            ListAutoTiles(Level, Layer,
                          (cell_range){{X, Y},
                                       {Minimum(X + WARMED_SIZE - 1, All.Max.X),
                                        Minimum(Y + WARMED_SIZE - 1, All.Max.Y)}},
                          Tiles);
}

// A schema without the art tables' members cannot give their defaults.
static void ListPlainLayers(level *Level) {
    static const layer Plain[] = {
        {LayerID_Chunks, Layer_Chunks, "Chunks", .HasTable = true, .Table = Table_Chunks, PLAIN_LOOK},
        {LayerID_Entities, Layer_Entities, "Entities", PLAIN_LOOK}};
    game_art *Art = Allocate(game_art, 1);
    Art->Layers = (layer_list){(layer *)Plain, ArrayCount(Plain), ArrayCount(Plain)};
    Art->ListedAt = Level->TableCount;
    for (u32 Index = 0; Index < ArrayCount(Plain); Index++)
        SetMapped(&Art->IndexByID, Plain[Index].ID, Index + 1);
    Level->Attached[Attached_GameArt] = &Art->Attachment;
}

void PrepareArtQueries(loaded_arrays *Loaded, b32 HasArtMembers) {
    if (!HasArtMembers)
        ListPlainLayers(Loaded->Level);
    game_art *Art = GameArtOf(Loaded->Level);
    Art->Loaded = Loaded;
    Art->ListAutoTiles = ListLoadedAutoTiles;
    ForEach(const layer, Layer, &Art->Layers)
        if (Layer->Kind == Layer_Rules)
            WarmRuleLayer(Loaded->Level, Layer, &Art->AutoTiles);
}
