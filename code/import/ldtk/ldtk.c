// Reads an LDtk project: its worlds and their lists of levels, with the other parts in order.
#include "import/ldtk/ldtk.h"

#include "base/progress.h"
#include "import/ldtk/reader.h"
#include "meta/world_rows.h"

#define GAP_CELLS 3 // Between levels that are not neighbours in LDtk, such as those of a linear layout.

static b32 IsLdtkLevelTree(const node *Root) {
    return GetChild(Root, "layerInstances") && GetChild(Root, "pxWid");
}

b32 IsLdtkTree(const node *Root) {
    return Root->Kind == Node_Object && (GetChild(Root, "jsonVersion") || IsLdtkLevelTree(Root));
}

// Returns 1005 for 1.5.3.
static u32 ReadLdtkVersion(const node *Project) {
    node *Node = RequireChild(Project, "jsonVersion");
    if (Node && Node->Kind == Node_Number)
        FailAt(Node, "this project is older than LDtk 0.6; open it in LDtk and save it");
    const char *Version = TextOfNode(Node, "");
    u32 Parts[2] = {0, 0};
    const char *At = Version;
    for (u32 Index = 0; Index < 2; Index++, At += *At == '.')
        for (; IsDigit(*At); At++)
            Parts[Index] = Minimum(Parts[Index] * 10 + (u32)(*At - '0'), 999);
    u32 Number = Parts[0] * 1000 + Parts[1];
    if (Node && IsDigit(Version[0]) && Number < 6)
        FailAt(Node, "this project is from LDtk %.*s, which is older than 0.6; open it in LDtk and save it",
               Quoted(TextOf(Version)));
    if (Node && Number > 1005)
        WarnAt(Node, "this project is from LDtk %.*s, and is read as one from 1.5", Quoted(TextOf(Version)));
    return Number;
}

// The grid that most layers have. One of numbers counts twice, as that is where the game takes place.
static u32 ChooseLdtkGrid(const node *Project, const node *Defs) {
    u32 Best = (u32)GetInteger(Project, "defaultGridSize", 1, MAX_CELL_PIXELS, 16);
    key_map Votes = {0};
    ForEachItem(Layer, Defs, "layers", NULL) {
        u32 Size = (u32)GetInteger(Layer, "gridSize", 1, MAX_CELL_PIXELS, Best);
        u32 Weight = DoStringsMatch(GetText(Layer, "__type", ""), "IntGrid") ? 2 : 1;
        SetMapped(&Votes, Size, GetMapped(&Votes, Size) + Weight);
        Best = GetMapped(&Votes, Size) > GetMapped(&Votes, Best) ? Size : Best;
    }
    FreeMap(&Votes);
    return Best;
}

static r64 GetLdtkPlace(const node *Node, const char *Name) {
    return GetReal(Node, Name, -MAX_ART_PIXELS, MAX_ART_PIXELS, 0);
}

static void ListLdtkLevel(ldtk_reader *Reader, node *Node, import_level Level) {
    import_job *Import = Reader->Import;
    if (Import->Levels.Count == MAX_WORLD_LEVELS)
        FailAt(Node, "a project can have at most %d levels", MAX_WORLD_LEVELS);
    Level.Name = GetLdtkName(Node, "identifier");
    Level.Depth = (s32)GetInteger(Node, "worldDepth", INT32_MIN, INT32_MAX, 0);
    Level.From = Node;
    PushItem(&Import->Levels, Level);
    PushItem(&Reader->Levels, (ldtk_level){.Listed = Node});
    s64 Uid = GetUid(Node, "uid");
    if (!AddMapped(&Reader->LevelByUid, (u32)Uid, Import->Levels.Count))
        FailAt(Node, "two levels have the uid %d", (s32)Uid);
    const char *Iid = GetText(Node, "iid", NULL);
    if (Iid)
        AddMapped(&Reader->LevelByIid, KeyOfLdtkName(Iid), Import->Levels.Count);
}

// World is an item of "worlds", or the project itself.
static void ListLdtkWorld(ldtk_reader *Reader, const node *World, text Name) {
    import_job *Import = Reader->Import;
    const char *Layout = GetText(World, "worldLayout", "Free");
    b32 IsRow = DoStringsMatch(Layout, "LinearHorizontal"),
        IsColumn = DoStringsMatch(Layout, "LinearVertical");
    import_level Level = {.World = Import->WorldNames.Count, .IsPlaced = true};
    if (DoStringsMatch(Layout, "GridVania"))
        Level.WorldGrid = (point){GetReal(World, "worldGridWidth", 0, MAX_ART_PIXELS, 0),
                                  GetReal(World, "worldGridHeight", 0, MAX_ART_PIXELS, 0)};
    else if (!IsRow && !IsColumn && !DoStringsMatch(Layout, "Free"))
        WarnAt(World, "the layout '%.*s' is unknown, and is taken as Free", Quoted(TextOf(Layout)));
    PushItem(&Import->WorldNames, Name);
    r64 Next = 0, Cell = Import->CellPixels;
    for (node *Node = FirstItem(World, "levels", NULL); Node && !Import->Report.HasFailed;
         Node = NextItem(Node)) {
        if (IsRow || IsColumn) {
            Level.Origin = IsRow ? (point){Next, 0} : (point){0, Next};
            Next += (ceil(GetLdtkPlace(Node, IsRow ? "pxWid" : "pxHei") / Cell) + GAP_CELLS) * Cell;
        } else {
            Level.Origin = (point){GetLdtkPlace(Node, "worldX"), GetLdtkPlace(Node, "worldY")};
        }
        ListLdtkLevel(Reader, Node, Level);
    }
    SkipChildren(World, "iid worldGridWidth worldGridHeight defaultLevelWidth defaultLevelHeight");
}

static text NameOfLdtkProject(const ldtk_reader *Reader) {
    return PushText(&Reader->Import->Arena,
                    WithoutExtension(FileNameOf(TextOf(FileOfNode(Reader->Project)))));
}

static void ListLdtkWorlds(ldtk_reader *Reader) {
    const node *Project = Reader->Project;
    if (FirstItem(Project, "levels", NULL))
        ListLdtkWorld(Reader, Project, NameOfLdtkProject(Reader));
    ForEachItem(World, Project, "worlds", NULL)
        ListLdtkWorld(Reader, World, TextOf(GetLdtkName(World, "identifier")));
    if (!Reader->Levels.Count)
        FailAt(Project, "the project has no levels");
}

// A link cannot leave its world, so the worlds become one, each to the right of the one before.
static void JoinLdtkWorlds(ldtk_reader *Reader) {
    import_job *Import = Reader->Import;
    import_level *Levels = Import->Levels.Items;
    r64 Step = Levels[0].WorldGrid.X > 0 ? Levels[0].WorldGrid.X : Import->CellPixels, Edge = 0;
    for (u32 First = 0, End = 0; First < Import->Levels.Count; First = End) {
        r64 Left = INFINITY, Right = -INFINITY;
        for (; End < Import->Levels.Count && Levels[End].World == Levels[First].World; End++) {
            Left = fmin(Left, Levels[End].Origin.X);
            Right = fmax(Right, Levels[End].Origin.X + GetLdtkPlace(Levels[End].From, "pxWid"));
        }
        r64 Shift = First ? ceil((Edge - Left) / Step) * Step : 0;
        for (u32 Index = First; Index < End; Index++) {
            Levels[Index].Origin.X += Shift;
            Levels[Index].World = 0;
        }
        Edge = Right + Shift + (r64)GAP_CELLS * Import->CellPixels;
    }
    Import->WorldNames.Items[0] = NameOfLdtkProject(Reader);
    Import->WorldNames.Count = 1;
    if (!Import->WantedLevel)
        WarnAt(
            Reader->Project,
            "references lead from world to world, which links cannot, so the worlds become one, side by side");
}

// A level's own file stands for that level of its project.
static void WantGivenLdtkLevel(ldtk_reader *Reader, node *Root) {
    import_job *Import = Reader->Import;
    u32 Number = GetMapped(&Reader->LevelByUid, (u32)GetUid(Root, "uid"));
    if (Import->WantedLevel > 1)
        FailAt(Root, "there is no level %u: the file holds 1 level", Import->WantedLevel);
    if (!Number || !GetChild(Reader->Levels.Items[Number - 1].Listed, "externalRelPath"))
        FailAt(Root, "%s does not use this file; import that project instead", FileOfNode(Reader->Project));
    else
        Reader->Levels.Items[Number - 1].Given = Root;
    Import->WantedLevel = Number;
}

static void SkipLdtkSettings(const node *Project) {
    if (FirstChild(GetChild(Project, "customCommands")))
        WarnAt(GetChild(Project, "customCommands"), "custom commands are not imported");
    SkipChildren(
        Project,
        "__header__ iid dummyWorldIid appBuildId nextUid identifierStyle toc flags tutorialDesc bgColor "
        "worldLayout worldGridWidth worldGridHeight defaultLevelWidth defaultLevelHeight defaultPivotX "
        "defaultPivotY defaultEntityWidth defaultEntityHeight levelNamePattern externalLevels "
        "minifyJson simplifiedExport exportTiled exportPng exportLevelBg imageExportMode pngFilePattern "
        "backupOnSave backupLimit backupRelPath customCommands");
}

static void ReadLdtkProject(ldtk_reader *Reader, node *Root) {
    import_job *Import = Reader->Import;
    Reader->Art.HasOlderRules = ReadLdtkVersion(Reader->Project) < 1005;
    const node *Defs = RequireChild(Reader->Project, "defs");
    if (Defs && Defs->Kind != Node_Object)
        FailAt(Defs, "'defs' must be an object");
    Import->CellPixels = ChooseLdtkGrid(Reader->Project, Defs);
    Reader->Background = LdtkColorOfNode(GetChild(Reader->Project, "defaultLevelBgColor"), (color){0});
    SkipLdtkSettings(Reader->Project);
    ListLdtkWorlds(Reader);
    if (Root != Reader->Project)
        WantGivenLdtkLevel(Reader, Root);
    if (!Import->Report.HasFailed)
        ReadLdtkArt(&Reader->Art, Defs);
    ReadLdtkEnums(Reader, Defs);
    if (!Import->Report.HasFailed)
        ReadLdtkClasses(Reader, Defs);
    for (u32 Index = 0; Index < Reader->Levels.Count; Index++) {
        ReportFileProgress("Opening the levels", Index, Reader->Levels.Count);
        if (IsLevelWanted(Import, Index))
            OpenLdtkLevel(Reader, Index);
        else
            SkipNode(Reader->Levels.Items[Index].Listed);
    }
    for (u32 Index = 0; Index < Reader->Levels.Count && !Import->Report.HasFailed; Index++) {
        ReportFileProgress("Reading the levels", Index, Reader->Levels.Count);
        if (IsLevelWanted(Import, Index))
            ReadLdtkLevel(Reader, Index);
    }
    if (Reader->LinksWorlds)
        JoinLdtkWorlds(Reader);
    if (Reader->LosesIids)
        WarnAt(Reader->Project,
               "iids are kept only in a string member called " LDTK_IID ", of the entity or the Settings");
    WarnOfLdtkLosses(&Reader->Art, Reader->Project);
}

void ReadLdtk(import_job *Import, node *Root) {
    ldtk_reader Reader = {.Import = Import, .Art = {.Import = Import}};
    Reader.Project = IsLdtkLevelTree(Root) ? OpenProjectOfLdtkLevel(Import, Root) : Root;
    if (Reader.Project)
        ReadLdtkProject(&Reader, Root);
    FreeLdtkArt(&Reader.Art);
    key_map *Maps[] = {&Reader.EnumByName, &Reader.EntryByName, &Reader.ClassByUid, &Reader.FieldByUid,
                       &Reader.LevelByUid, &Reader.LevelByIid,  &Reader.EntityByIid};
    for (u32 Index = 0; Index < ArrayCount(Maps); Index++)
        FreeMap(Maps[Index]);
    FreeItems(&Reader.Classes);
    FreeItems(&Reader.Levels);
    FreeItems(&Reader.Entities);
}
