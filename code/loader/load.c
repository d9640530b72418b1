// Loads a level with the editor's readers, inside the memory that the game has lent. Nothing is freed at the
// end: a later load takes the region to be empty again.
#include "format/io/loading.h"
#include "format/left_out.h"
#include "loader/loaded_art.h"
#include "loader/loaded_world.h"
#include "loader/services.h"

typedef struct {
    const tabula_loader *Loader;
    const text *Bytes; // Null to read the loader's Path.
    region Region;
    b32 WithArt; // The schema's art tables get their members.

    loaded_arrays *Loaded; // Null if the level has an error.
    folder_watch *Watch;
    const char *Messages;
} load_job;

// The first level starts at the bottom, and later ones take turns between the halves. Packing them more
// closely would let a level drift to the middle, and leave too little on either side.
static region ChooseRegion(const tabula_loader *Loader) {
    region All = {Loader->Memory, Loader->MemorySize};
    const loaded_arrays *Old = Loader->Private.Loaded;
    uintptr_t Bottom = (uintptr_t)All.Start, OldStart = Old ? (uintptr_t)Old->Region.Start : 0;
    if (!Old || !All.Start || OldStart >= Bottom + All.Size || OldStart + Old->Region.Size <= Bottom)
        return All;
    size_t Below = OldStart > Bottom ? OldStart - Bottom : 0;
    size_t AboveFrom = Clamp(OldStart + Old->Region.Size - Bottom, All.Size / 2, All.Size);
    return Below >= All.Size - AboveFrom ? (region){All.Start, Below}
                                         : (region){All.Start + AboveFrom, All.Size - AboveFrom};
}

static text NameOfJob(const load_job *Job) {
    return Job->Loader->Path ? TextOf(Job->Loader->Path) : Literal("level");
}

static level *ReadForJob(load_job *Job, const schema *Schema, diagnostics *Diagnostics) {
    if (Job->Bytes)
        return DecodeLevel(Schema, *Job->Bytes, Diagnostics).Level;
    if (Job->Loader->Path)
        return LoadLevel(Schema, Job->Loader->Path, Diagnostics).Level;
    Report(Diagnostics, Severity_Error, InFile, "the loader's Path is not set");
    return NULL;
}

static void PackForJob(load_job *Job, level *Level, diagnostics *Diagnostics) {
    if (Job->Bytes)
        SetLevelAddress(Level, TextOf(Job->Loader->Path), 0);
    WatchWhatIsRead(NULL); // A save of another level is no change to this one.
    const world *World = LoadWorldOfLevel(Level, Diagnostics);
    ((schema *)Level->Schema)->WhenArtIsNamed = NULL;
    if (World)
        WatchInFolder(Job->Watch = Job->Watch ? Job->Watch : Allocate(folder_watch, 1), World->Path);
    if (Job->WithArt) {
        WatchWhatIsRead(Job->Watch = Job->Watch ? Job->Watch : Allocate(folder_watch, 1));
        LoadArtOfLevel(Level, Job->Watch, Diagnostics);
    }
    Job->Loaded = PackLevel(Level);
    PrepareArtQueries(Job->Loaded, Job->WithArt);
    PrepareWorldQueries(Job->Loaded, World);
}

static per_thread b32 HasMetArt;

static void StartOverWithArt(void) {
    HasMetArt = true;
    AbandonRegionTask();
}

static void LoadInRegion(void *Context) {
    load_job *Job = Context;
    const char *Path = Job->Loader->Path;
    if (!Job->Bytes && Path && Platform()->Files.Stamp(Path).Kind == File_Folder)
        WatchWhatIsRead(Job->Watch = Allocate(folder_watch, 1));
    schema *Schema = Allocate(schema, 1);
    buffer Messages = {0};
    problem Problem;
    schema_extensions Extensions = {.WhenArtIsNamed = Job->WithArt ? NULL : StartOverWithArt};
    if (BuildExtendedSchema(Schema, &Job->Loader->Game, &Extensions, &Problem)) {
        diagnostics Diagnostics = {0};
        level *Level = RefuseTileset(ReadForJob(Job, Schema, &Diagnostics), &Diagnostics);
        // The editor opens a folder level without its damaged files, so that someone can repair it.
        if (Level && Job->Watch && CountLeftOutFiles(Level))
            Report(&Diagnostics, Severity_Error, InFile,
                   "not loaded: only the editor opens a level without its damaged files");
        else if (Level)
            PackForJob(Job, Level, &Diagnostics);
        AppendDiagnostics(&Messages, &Diagnostics, NameOfJob(Job));
    } else {
        AppendMistakes(&Messages, Schema);
    }
    Job->Messages = BufferString(&Messages);
}

static void DescribeLackOfMemory(void *Context) {
    load_job *Job = Context;
    buffer Message = {0};
    AppendLine(&Message, "%.*s: out of memory: the level needs more than %llu bytes%s; raise MemorySize",
               Spread(NameOfJob(Job)), (unsigned long long)Job->Region.Size,
               Job->Region.Size < Job->Loader->MemorySize ? ", which is the room beside the old one" : "");
    Job->Messages = BufferString(&Message);
}

// Returns the memory that it used, or 0 if it was abandoned.
static size_t TryLoadJob(load_job *Job, region_heap *Heap) {
    *Heap = MakeRegionHeap(Job->Region);
    HasMetArt = false;
    BeginLoaderServices();
    b32 HasFinished = RunInRegion(Heap, LoadInRegion, Job);
    EndLoaderServices();
    return HasFinished ? MeasureRegionHeap(Heap) : 0;
}

static b32 RunLoadJob(tabula_loader *Loader, const text *Bytes) {
    load_job Job = {Loader, Bytes, .Region = ChooseRegion(Loader)};
    region_heap Heap;
    Loader->MemoryUsed = TryLoadJob(&Job, &Heap);
    if (HasMetArt) {
        Job = (load_job){Loader, Bytes, Job.Region, .WithArt = true};
        Loader->MemoryUsed = TryLoadJob(&Job, &Heap);
    }
    Loader->IsOutOfMemory = !Loader->MemoryUsed;
    if (Loader->IsOutOfMemory) {
        Job = (load_job){Loader, .Region = Job.Region, .Messages = "out of memory; raise MemorySize\n"};
        Heap = MakeRegionHeap(Job.Region);
        RunInRegion(&Heap, DescribeLackOfMemory, &Job);
    }
    Loader->Messages = Job.Messages;
    Loader->Private.Folder = Job.Watch;
    if (!Job.Loaded)
        return false;
    Job.Loaded->Region = (region){Job.Region.Start, Loader->MemoryUsed};
    if (Job.Region.Start == Loader->Memory)
        LimitRegionHeap(&Heap, Maximum(Loader->MemoryUsed, Loader->MemorySize / 2));
    Job.Loaded->Heap = Heap;
    PublishLevel(Loader, Job.Loaded);
    return true;
}

b32 TabulaLoadLevel(tabula_loader *Loader) {
    if (Loader->Path)
        BeginWatching(Loader);
    return RunLoadJob(Loader, NULL);
}

b32 TabulaLoadLevelFromMemory(tabula_loader *Loader, const void *Bytes, size_t Size) {
    return RunLoadJob(Loader, Bytes ? &(text){Bytes, Size} : &Literal(""));
}
