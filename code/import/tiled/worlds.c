// A Tiled world: maps with their places, which are listed or are found by patterns for their names.
#include "import/tiled/reader.h"

#define MOST_WORLD_PATTERNS 64

typedef array_of(name_match) name_matches;

static void AddWorldMap(tiled_reader *Reader, const node *From, const char *File, point Origin) {
    import_job *Import = Reader->Import;
    const char *Path = ResolveSourcePath(From, File);
    u64 RealPath = HashText(0, Platform()->Files.AbsolutePath(Path)); // Links can give one file many paths.
    if (!AddMapped(&Import->LevelByFile, RealPath, Import->Levels.Count + 1)) {
        WarnAt(From, "%s is in the world twice, and keeps its first place", File);
        return;
    }
    AddMapped(&Import->LevelByFile, HashText(0, TextOf(Path)), Import->Levels.Count + 1);
    if (fabs(Origin.X) > MAX_ART_PIXELS || fabs(Origin.Y) > MAX_ART_PIXELS)
        FailAt(From, "%s is more than %d pixels from the world's origin", File, MAX_ART_PIXELS);
    PushItem(&Import->Levels,
             (import_level){
                 .Name = NameOfTiledFile(Import, Path), .IsPlaced = true, .Origin = Origin, .From = From});
    if (!IsLevelWanted(Import, Import->Levels.Count - 1) || Import->Report.HasFailed)
        return;
    node *Root = OpenTree(&Import->Files, Path, From);
    if (Root && IsTiledMap(Root))
        ReadTiledMap(Reader, Root, LastItem(&Import->Levels));
    else if (Root)
        FailAt(From, "%s is not a map%s", File,
               FileOfNode(Root) == FileOfNode(From) ? ": the world refers to itself" : "");
    const level *Data = LastItem(&Import->Levels)->Data;
    if (Data && FrameOf(Data)->CellPixels != Import->CellPixels)
        WarnAt(
            From,
            "the maps differ in their tile widths, but a world here is laid out in cells, so check their places");
}

static point GetWorldPoint(const node *Node, const char *X, const char *Y, r64 Default) {
    return (point){GetReal(Node, X, -MAX_ART_PIXELS, MAX_ART_PIXELS, Default),
                   GetReal(Node, Y, -MAX_ART_PIXELS, MAX_ART_PIXELS, Default)};
}

static void ReadWorldPattern(tiled_reader *Reader, const node *Item, const name_matches *Files) {
    node *Source = RequireChild(Item, "regexp");
    point Step = GetWorldPoint(Item, "multiplierX", "multiplierY", 1);
    point Offset = GetWorldPoint(Item, "offsetX", "offsetY", 0);
    SkipChildren(Item, "mapWidth mapHeight");
    problem Problem;
    if (!Platform()->MatchNames(TextOfNode(Source, ""), Files->Items, Files->Count, &Problem)) {
        FailAt(Source ? Source : Item, "cannot use this pattern: %s; list the maps under \"maps\" instead",
               Problem.Text);
        return;
    }
    u32 Count = 0;
    ForEach(const name_match, Match, Files) {
        const text *File = &Match->Name;
        s32 At[2] = {0, 0}; // As in Tiled, a group that is no number counts as 0.
        if (!Match->Matches || !IsRegularFile(ResolveSourcePath(Item, File->Data)))
            continue;
        for (u32 Axis = 0; Axis < 2; Axis++)
            if (!ParseIntegerBetween(Match->Groups[Axis], INT32_MIN, INT32_MAX, &At[Axis]))
                At[Axis] = 0;
        Count++;
        // A loose pattern also finds pictures and backups of the maps, which Tiled cannot show either.
        if (EndsWithAnyCase(*File, Literal(".tmx")) || EndsWithAnyCase(*File, Literal(".tmj")) ||
            EndsWithAnyCase(*File, Literal(".json")) || EndsWithAnyCase(*File, Literal(".xml")))
            AddWorldMap(Reader, Item, File->Data,
                        (point){At[0] * Step.X + Offset.X, At[1] * Step.Y + Offset.Y});
        else
            WarnAt(Item, "%s fits the pattern, but is not named as a map, and is left out", File->Data);
    }
    if (!Count)
        WarnAt(Item, "no file fits the pattern '%.*s'", Quoted(TextOf(Source->Text)));
}

static name_matches ListFilesBesideWorld(import_job *Import, const node *Root) {
    text_array Files = {0};
    const char *Folder = PushText(&Import->Arena, FolderOf(TextOf(FileOfNode(Root)))).Data;
    for (text Rest = PushText(&Import->Arena, Platform()->Files.ListFolder(Folder)); Rest.Size;)
        PushItem(&Files, TakeUntil(&Rest, 0));
    SortNaturally(&Files);
    name_matches Matches = {0};
    ForEach(const text, File, &Files)
        PushItem(&Matches, (name_match){.Name = *File});
    FreeItems(&Files);
    return Matches;
}

void ReadTiledWorld(tiled_reader *Reader, const node *Root) {
    import_job *Import = Reader->Import;
    PushItem(&Import->WorldNames, TextOf(NameOfTiledFile(Import, FileOfNode(Root))));
    ForEachItem(Item, Root, "maps", NULL) {
        AddWorldMap(Reader, Item, TextOfNode(RequireChild(Item, "fileName"), ""),
                    GetWorldPoint(Item, "x", "y", 0));
        SkipChildren(Item, "width height");
    }
    name_matches Files =
        FirstItem(Root, "patterns", NULL) ? ListFilesBesideWorld(Import, Root) : (name_matches){0};
    u32 Count = 0;
    ForEachItem(Item, Root, "patterns", NULL) {
        if (++Count > MOST_WORLD_PATTERNS)
            FailAt(Item, "the world passes the limit of %d patterns", MOST_WORLD_PATTERNS);
        if (!Import->Report.HasFailed)
            ReadWorldPattern(Reader, Item, &Files);
    }
    if (!Import->Levels.Count)
        FailAt(Root, "the world has no maps%s", Count ? ": no file beside it fits its patterns" : "");
    SkipChildren(Root, "type onlyShowAdjacentMaps");
    FreeItems(&Files);
}
