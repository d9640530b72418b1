#include "tiles/art_check.h"

#include "format/table_use.h"
#include "tiles/rule_program.h"
#include "tiles/terrain.h"

#define MAX_SHOWN_PATH 200

typedef struct {
    const level *Level;
    art_tracker *Tracker;
    findings *Findings;
    table_id Table; // The row that the next finding is about.
    u64 Key;
    b32 IsWarning;
} art_checker;

static void PushFinding(findings *Findings, table_id Table, u64 Key, text Message, b32 IsWarning) {
    Findings->WarningCount += IsWarning ? 1 : 0;
    if (Findings->Count++ < MAX_FINDINGS)
        PushItem(&Findings->List,
                 (finding){Table, Key, Literal(""), PushText(&Findings->Arena, Message).Data, IsWarning});
}

PRINTF_LIKE(2, 3)
static void ReportArt(const art_checker *Checker, const char *Format, ...) {
    buffer Words = {0}, Message = {0};
    va_list Arguments;
    va_start(Arguments, Format);
    AppendFormatList(&Words, Format, Arguments);
    va_end(Arguments);
    AppendPrintable(&Message, BufferText(&Words));
    PushFinding(Checker->Findings, Checker->Table, Checker->Key, BufferText(&Message), Checker->IsWarning);
    FreeBuffers(&Words, &Message);
}

static art_checker AboutArtRow(art_checker Checker, art_table Table, u64 Key) {
    Checker.Table = ArtTable(Checker.Level->Schema, Table);
    Checker.Key = Key;
    return Checker;
}

static row_name NameSubject(const art_checker *Checker) {
    return NameRow(Checker->Level, Checker->Table, Checker->Key);
}

// It also notes each place where the file was looked for, so that the tracker's owner can watch them.
static b32 FindWatchedFile(data_files *Files, const needed_file *File) {
    buffer Places = {0};
    b32 IsFound = false;
    ListArtPlaces(&Places, BufferText(&File->Owner->Folder), StringIn(File->Owner, File->File));
    for (text Rest = BufferText(&Places); Rest.Size && !IsFound;) {
        text Place = TakeUntil(&Rest, 0);
        IsFound = IsRegularFile(Place.Data);
        PushItem(&Files->List, (data_file){PushText(&Files->Arena, Place).Data, IsFound});
    }
    FreeBuffer(&Places);
    return IsFound;
}

// A set that does not exist is among CheckLevel's findings.
static void CheckTerrainMarks(const art_checker *Checker, const level *Data, u32 Number, const char *Prefix) {
    list_handle List = ((const tile_row *)FindArtRow(Data, Art_Tiles, Number))->Terrains;
    for (u32 Index = 0; Index < List.Count; Index++) {
        tile_terrain Marked = ListIn(Data, tile_terrain, List)[Index];
        const terrain_set *Set = (const terrain_set *)FindArtRow(Data, Art_Terrains, Marked.Set);
        u32 Highest = 0;
        for (u32 At = 0; At < Marked.Marks.Count; At++)
            Highest = Maximum(Highest, ListIn(Data, u8, Marked.Marks)[At]);
        if (Marked.Marks.Count > MARKS_OF_A_TILE)
            ReportArt(Checker, "%stile %u has %u terrain marks, but only %d places for them", Prefix, Number,
                      Marked.Marks.Count, MARKS_OF_A_TILE);
        else if (Set && Highest > Set->Terrains.Count)
            ReportArt(Checker, "%stile %u is marked with terrain %u, which its set lacks", Prefix, Number,
                      Highest);
    }
}

// No tile is lost, and those may never be painted, so this is only a warning. A sheet whose last tile has a
// Part of its own is known to end inside that tile.
static void CheckSheetFitsImage(art_checker Checker, const level *Data, const char *Prefix) {
    const tileset Tileset = {.Data = Data};
    const tileset_sheet *Sheet = SheetOf(&Tileset);
    if (!Checker.Tracker->FindImage || !Sheet->Image.Count || !Sheet->Columns || !Sheet->Count ||
        RowOfTile(&Tileset, Sheet->Count)->Part.W > 0)
        return;
    const art_image *Image = Checker.Tracker->FindImage(Data, Sheet->Image, Sheet->ColorKey);
    u32 Columns = Minimum(Sheet->Columns, Sheet->Count), Lines = (Sheet->Count - 1) / Sheet->Columns + 1;
    r64 Width = Sheet->Margin + Columns * ((r64)Sheet->TileSize.X + Sheet->Spacing) - Sheet->Spacing;
    r64 Height = Sheet->Margin + Lines * ((r64)Sheet->TileSize.Y + Sheet->Spacing) - Sheet->Spacing;
    Checker.IsWarning = true;
    if (Image->Pixels && (Width > Image->Width || Height > Image->Height))
        ReportArt(&Checker, "%sthe sheet's tiles need %.0f x %.0f pixels, but its image has %d x %d", Prefix,
                  Width, Height, Image->Width, Image->Height);
}

// A level checks only the rules that its layers have, and also their words.
static void CheckRulesAlone(const art_checker *Checker) {
    rule_program Program;
    CompileForFaults(&(tileset){.Path = "it", .Data = Checker->Level}, &Program);
    ForEach(const rule_fault, Fault, &Program.Faults)
        ReportArt(Checker, "rule %u: %s", Fault->Rule, Fault->Message);
    FreeRuleProgram(&Program);
}

static void CheckForTilesetTables(art_checker Checker) {
    const level *Level = Checker.Level;
    Checker.IsWarning = true;
    for (art_table Art = Art_Sheet; Art < Art_TableCount; Art++)
        if (HasTableValues(Level, ArtTable(Level->Schema, Art)))
            ReportArt(&Checker, "%s belongs in a " TILESET_EXTENSION " file, and does nothing in a level",
                      LayoutOf(Level, ArtTable(Level->Schema, Art))->TableName.Data);
}

static void CheckTilesetRows(const art_checker *Checker, const level *Data, const char *Prefix) {
    const tileset_sheet *Sheet = (const tileset_sheet *)FindArtRow(Data, Art_Sheet, SINGLE_KEY);
    const tileset Tileset = {.Data = Data};
    if (Sheet->Image.Count && (!Sheet->Columns || !Sheet->Count || Sheet->TileSize.Y < 1))
        ReportArt(Checker, "%sthe sheet has no tiles: it needs a TileSize, Columns and a Count", Prefix);
    for (row_walk Walk = BeginWalk(&Data->Tables[ArtTable(Data->Schema, Art_Tiles)].Rows);
         NextRowOrEnd(&Walk);) {
        list_handle List = ((const tile_row *)Walk.Row)->Frames;
        const tile_frame *Frames = ListIn(Data, tile_frame, List);
        u32 Index = 0;
        while (Index < List.Count && HasTile(&Tileset, Frames[Index].Tile))
            Index++;
        if (Index < List.Count)
            ReportArt(Checker, "%sframe %u of tile %u shows tile %u, which the tileset lacks", Prefix,
                      Index + 1, (u32)Walk.Key, Frames[Index].Tile);
        CheckTerrainMarks(Checker, Data, (u32)Walk.Key, Prefix);
    }
    CheckSheetFitsImage(*Checker, Data, Prefix);
}

static void CheckLinkedTileset(const art_checker *Checker, const tileset *Tileset, const char *Prefix) {
    if (Tileset->Problem.Text[0] && Tileset->Data == Tileset->Loaded) {
        ReportArt(Checker, "%sit cannot be loaded: %s", Prefix, Tileset->Problem.Text);
        return;
    }
    findings Own = CheckLevel(Tileset->Data);
    ForEach(const finding, Finding, &Own.List)
        ReportArt(Checker, "%s%s", Prefix, Finding->Message);
    FreeFindings(&Own);
    CheckTilesetRows(Checker, Tileset->Data, Prefix);
}

static void CheckArtFile(art_checker Checker, const needed_file *File) {
    buffer Prefix = {0};
    Checker = AboutArtRow(Checker, File->Table, File->Key);
    text Name = CutAtCharacter(StringIn(File->Owner, File->File), MAX_SHOWN_PATH);
    if (File->Tileset)
        AppendFormat(&Prefix, "%.*s: ", Spread(FileNameOf(TextOf(File->Tileset->Path))));
    else if (File->Key)
        AppendFormat(&Prefix, "%s: ", NameSubject(&Checker).Text);
    b32 IsHeld = !File->IsImage && File->Tileset && File->Tileset->IsHeld;
    b32 IsFound = IsHeld || FindWatchedFile(&Checker.Tracker->Files, File);
    if (!IsFound && File->IsImage && Checker.Tracker->FindImage &&
        StartsWith(FileNameOf(StringIn(File->Owner, File->File)), Literal(EMBEDDED_IMAGE_PREFIX)))
        IsFound = Checker.Tracker->FindImage(File->Owner, File->File, File->ColorKey)->Pixels != NULL;
    image_loader *Load = IsFound && File->IsImage ? Checker.Tracker->FindImage : NULL;
    const char *Fault = Load ? Load(File->Owner, File->File, File->ColorKey)->Problem : "";
    if (File->IsImage && !IsFound)
        ReportArt(&Checker, "%sthe image %.*s is missing", BufferString(&Prefix), Spread(Name));
    else if (Fault[0])
        ReportArt(&Checker, "%s%s", BufferString(&Prefix), Fault);
    else if (!File->IsImage && !IsFound)
        ReportArt(&Checker, "the tileset %.*s is missing", Spread(Name));
    else if (!File->IsImage && File->Tileset)
        CheckLinkedTileset(&Checker, File->Tileset, BufferString(&Prefix));
    FreeBuffer(&Prefix);
}

// A reference to a layer that does not exist is among CheckLevel's findings.
static void CheckLayerSetUp(art_checker Checker, const layer *Layer) {
    const level *Level = Checker.Level;
    Checker = AboutArtRow(Checker, Art_Layers, Layer->ID);
    row_name Name = NameSubject(&Checker);
    layer Group;
    if (Layer->Row.Group != Layer->Group && FindLayer(Level, Layer->Row.Group, &Group))
        ReportArt(&Checker, "%s: its Group is %s", Name.Text,
                  Group.Kind == Layer_Group ? "inside itself, or too deep" : "a layer of another kind");
    if (Layer->Kind == Layer_Grid && !Layer->CellKind)
        ReportArt(&Checker, "%s: the game has no grid called %.*s, so its cells are only kept", Name.Text,
                  Quoted(StringIn(Level, Layer->Row.Grid)));
    const rule_fault *Faults = NULL;
    u32 Count = Layer->Kind == Layer_Rules ? ListRuleFaults(Level, Layer, &Faults) : 0;
    for (const rule_fault *Fault = Faults; Count; Count--, Fault++)
        if (Fault->Rule)
            ReportArt(&Checker, "%s: rule %u: %s", Name.Text, Fault->Rule, Fault->Message);
        else
            ReportArt(&Checker, "%s: %s", Name.Text, Fault->Message);
}

static void ForgetSetUp(art_tracker *Tracker) {
    FreeFindings(&Tracker->SetUpFindings);
    FreeItems(&Tracker->Files.List);
    FreeArena(&Tracker->Files.Arena);
    Tracker->Files.Test = IsRegularFile;
}

static void CheckSetUp(art_tracker *Tracker, const level *Level) {
    art_checker Checker = {Level, Tracker, &Tracker->SetUpFindings, Table_Settings, .Key = SINGLE_KEY};
    needed_files Files = {0};
    layer_list Layers = {0};
    ForgetSetUp(Tracker);
    ListNeededFiles(Level, &Files);
    ForEach(const needed_file, File, &Files)
        CheckArtFile(Checker, File);
    if (IsTileset(Level)) {
        CheckTilesetRows(&Checker, Level, "");
        CheckRulesAlone(&Checker);
    } else {
        CheckForTilesetTables(Checker);
    }
    ListLayers(Level, &Layers);
    ForEach(const layer, Layer, &Layers)
        CheckLayerSetUp(Checker, Layer);
    FreeItems(&Files);
    FreeItems(&Layers);
}

static u64 LowestKeyOfSet(const key_set *Keys) {
    u64 Lowest = UINT64_MAX;
    for (u32 Index = 0; Index < CountBatches(Keys); Index++)
        Lowest = Minimum(Lowest, LowestKey(BatchAt(Keys, Index)));
    return Lowest;
}

// One finding stands for all the tiles of a table that have this cause, and leads to the first.
static void ReportStrayTiles(art_checker Checker, const key_set *Keys, stray_cause Cause) {
    const level *Level = Checker.Level;
    Checker.Key = LowestKeyOfSet(Keys);
    tabula_tile Tile = Checker.Table == Table_Entities
                           ? PictureOfEntity(Level, (u32)Checker.Key)
                           : (tabula_tile)LoadBits(FindRow(Level, Checker.Table, Checker.Key), sizeof(Tile));
    problem Others = {""};
    if (Keys->Count > 1)
        SetProblem(&Others, " (and %u more like it)", Keys->Count - 1);
    if (Cause == StrayTile_Unlinked)
        ReportArt(&Checker, "%s: its tile is of tileset %u, which the level does not link%s",
                  NameSubject(&Checker).Text, TABULA_TILESET_OF(Tile), Others.Text);
    else
        ReportArt(&Checker, "%s: the tileset %.*s has no tile %u%s", NameSubject(&Checker).Text,
                  Spread(NameOfTileset(TilesetOf(Level, TABULA_TILESET_OF(Tile)))), TABULA_TILE_NUMBER(Tile),
                  Others.Text);
}

static void ReportOnTable(art_checker Checker) {
    const level_table *Table = &Checker.Level->Tables[Checker.Table];
    const stray_tiles *Strays = &Checker.Tracker->Strays.Items[Checker.Table];
    u32 Count = Table->Rows.Keys.Count;
    layer Layer;
    if (Table->Layout->CellKind && Count && !FindLayerOfTable(Checker.Level, Checker.Table, &Layer)) {
        Checker.Key = LowestKeyOfSet(&Table->Rows.Keys);
        Checker.IsWarning = !HasLayerRows(Checker.Level); // Such a level passed before there were layers.
        ReportArt(&Checker, "%s has %u cell%s that nothing shows, as layer %u is missing or of another kind",
                  Table->Layout->TableName.Data, Count, Plural(Count), Table->Layout->LayerID);
        return;
    }
    for (stray_cause Cause = 0; Cause < StrayTile_CauseCount; Cause++)
        if (Strays->ByCause[Cause].Count)
            ReportStrayTiles(Checker, &Strays->ByCause[Cause], Cause);
}

void TrackArt(art_tracker *Tracker, const level *Level) {
    u64 Version = MixBits(VersionOfArt(Level) + Level->Tables[Table_Settings].ChangedAt +
                          (IsTileset(Level) ? Level->Revision : 0)) |
                  1;
    if (Version == Tracker->SetUpVersion && Level->Revision == Tracker->Revision)
        return;
    if (Version != Tracker->SetUpVersion)
        CheckSetUp(Tracker, Level);
    Tracker->SetUpVersion = Version;
    TrackStrayTiles(Tracker, Level);
    FreeFindings(&Tracker->Findings);
    ForEach(const finding, Finding, &Tracker->SetUpFindings.List)
        PushFinding(&Tracker->Findings, Finding->Table, Finding->Key, TextOf(Finding->Message),
                    Finding->IsWarning);
    Tracker->Findings.Count = Tracker->SetUpFindings.Count;
    for (table_id Table = 0; Table < Level->TableCount; Table++)
        ReportOnTable((art_checker){Level, Tracker, &Tracker->Findings, .Table = Table});
}

void FreeArtTracker(art_tracker *Tracker) {
    ForgetSetUp(Tracker);
    FreeFindings(&Tracker->Findings);
    ForEach(stray_tiles, Strays, &Tracker->Strays)
        for (u32 Cause = 0; Cause < StrayTile_CauseCount; Cause++)
            FreeKeys(&Strays->ByCause[Cause]);
    FreeItems(&Tracker->Strays);
    *Tracker = (art_tracker){.FindImage = Tracker->FindImage};
}

findings CheckArt(const level *Level, image_loader *FindImage) {
    art_tracker Tracker = {.FindImage = FindImage};
    TrackArt(&Tracker, Level);
    findings Findings = Tracker.Findings;
    Tracker.Findings = (findings){0};
    FreeArtTracker(&Tracker);
    return Findings;
}
