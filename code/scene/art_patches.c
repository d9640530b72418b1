#include "scene/art_patches.h"

#include "tiles/attachments.h"

#define SMALLEST_TEXEL 0.75     // Pixels of the screen.
#define MOST_SHOWN_PATCHES 1536 // Of all bands together.
#define MOST_PATCHES_OF_BAND 512
#define SPARE_PATCHES 192 // A band keeps so many, besides those in view.
#define MOST_CELLS_AT_ONCE 65536
#define RULE_MARGIN 32 // Cells around their source, or the level's rectangle, in which rules are run.
#define MOST_STAND_IN_SCALE 16
// Patches that have an old picture or a stand-in to show get only the first part of a frame's work.
#define WORK_KEPT_FOR_NEW_PATCHES (PATCH_WORK_IN_A_FRAME / 8 * 7)

static const cell_range WholePatch = {{0, 0}, {PIXEL_PATCH_SIZE - 1, PIXEL_PATCH_SIZE - 1}};

typedef struct {
    u64 Place;
    patch_part Stale; // It has no texels if the patch is up to date.
    u64 Looks;        // A hash of all that it shows, other than cells.
    b32 IsNew;        // It has never been finished.
    color *Texels;    // Null while it shows nothing.
    patch_ticket Ticket;
    u64 ShownIn; // The number of a picture.
} art_patch;

typedef struct {
    u64 Name; // A hash of its layers' IDs, and of which are dimmed.
    u64 Revision, ShownIn;
    array_of(art_patch) Patches;
    key_map PatchByPlace; // To an index, plus one.
} art_band;

typedef struct {
    attachment Attachment;
    array_of(art_band) Bands;
    patch_mixer Mixer;
} art_patch_cache;

// One call of PaintArtBand.
typedef struct {
    layer_walk *Walk;
    const layer *Layers;
    u32 Count;
    patch_mixer *Mixer;
    art_band *Band;
} band_job;

static void FreeBand(art_band *Band) {
    ForEach(art_patch, Patch, &Band->Patches)
        Release(Patch->Texels);
    FreeItems(&Band->Patches);
    FreeMap(&Band->PatchByPlace);
}

static void FreeArtPatches(attachment *Attachment) {
    art_patch_cache *Cache = (art_patch_cache *)Attachment;
    ForEach(art_band, Band, &Cache->Bands)
        FreeBand(Band);
    FreeItems(&Cache->Bands);
    FreeMixer(&Cache->Mixer);
    Release(Cache);
}

static art_patch_cache *ArtPatchesOf(const level *Level) {
    return (art_patch_cache *)RequireAttachment(Level, Attached_ArtPatches, sizeof(art_patch_cache),
                                                FreeArtPatches);
}

// A new band frees those that were not in this picture or the last.
static art_band *RequireBand(art_patch_cache *Cache, u64 Name, u64 Picture) {
    ForEach(art_band, Band, &Cache->Bands)
        if (Band->Name == Name)
            return Band;
    u32 Count = 0;
    ForEach(art_band, Band, &Cache->Bands) {
        if (Band->ShownIn + 1 < Picture)
            FreeBand(Band);
        else
            Cache->Bands.Items[Count++] = *Band;
    }
    Cache->Bands.Count = Count;
    PushItem(&Cache->Bands, (art_band){.Name = Name});
    return LastItem(&Cache->Bands);
}

static b32 HasAnyCells(cell_range Range) {
    return Range.Min.X <= Range.Max.X && Range.Min.Y <= Range.Max.Y;
}

// The level's bounds must be tracked. Those of a rule layer are rounded outwards, so that they seldom change.
static cell_range CellsOfDrawnLayer(const level *Level, const layer *Layer) {
    if (Layer->Kind != Layer_Rules)
        return Layer->HasTable ? Level->Tables[Layer->Table].Bounds.Range : NO_CELLS;
    layer Source;
    cell_range Cells;
    if (FindFrameCells(Level, Layer, &Cells))
        return GrowRange(Cells, RULE_MARGIN);
    if (!FindLayer(Level, SourceIDOf(Layer), &Source) || !Source.HasTable || !CountRows(Level, Source.Table))
        return NO_CELLS;
    Cells = GrowRange(Level->Tables[Source.Table].Bounds.Range, RULE_MARGIN);
    return (cell_range){{Cells.Min.X & -RULE_MARGIN, Cells.Min.Y & -RULE_MARGIN},
                        {Cells.Max.X | (RULE_MARGIN - 1), Cells.Max.Y | (RULE_MARGIN - 1)}};
}

static cell_range CellsToMix(const band_job *Job, const layer *Layer, patch_part Part) {
    cell_range A = CellsShowingIn(&Job->Mixer->Lister, Layer, AreaOfPatchPart(Part));
    cell_range B = CellsOfDrawnLayer(Job->Walk->Level, Layer);
    return (cell_range){{Maximum(A.Min.X, B.Min.X), Maximum(A.Min.Y, B.Min.Y)},
                        {Minimum(A.Max.X, B.Max.X), Minimum(A.Max.Y, B.Max.Y)}};
}

// About how many cells of its fullest layer a part has.
static r64 CountCellsToMix(const band_job *Job, patch_part Part) {
    r64 Most = 0;
    for (const layer *Layer = Job->Layers; Layer < Job->Layers + Job->Count; Layer++) {
        cell_range Cells = CellsToMix(Job, Layer, Part);
        r64 Count = HasAnyCells(Cells) ? CountCells(Cells) : 0;
        if (Count > 0 && Layer->Kind != Layer_Rules)
            Count = Minimum(Count, CountRows(Job->Walk->Level, Layer->Table));
        Most = Maximum(Most, Count);
    }
    return Most;
}

// Rules cost much for each cell that they read, whether or not it gets a tile.
static s64 WorkOfRules(const level *Level, const layer *Layer, cell_range Cells) {
    layer Source;
    s64 Count = 0;
    if (Layer->Kind != Layer_Rules || !HasAnyCells(Cells) || !FindLayer(Level, SourceIDOf(Layer), &Source) ||
        !Source.HasTable)
        return 0;
    for (range_walk Walk = BeginRangeWalk(&Level->Tables[Source.Table].Rows, Cells); NextRunInRange(&Walk);)
        Count += Walk.Run.Count;
    return Count * RULE_CELL_WORK;
}

// Builds as many stale columns as make a small piece of work.
static void BuildNextColumns(const band_job *Job, art_patch *Patch) {
    patch_part Part = Patch->Stale;
    while (Part.Texels.Max.X > Part.Texels.Min.X && CountCellsToMix(Job, Part) > MOST_CELLS_AT_ONCE)
        Part.Texels.Max.X = (Part.Texels.Min.X + Part.Texels.Max.X) / 2;
    u64 Work = 0;
    ClearPatchPart(Job->Mixer, Part);
    for (const layer *Layer = Job->Layers; Layer < Job->Layers + Job->Count; Layer++) {
        cell_range Cells = CellsToMix(Job, Layer, Part);
        Work += MixLayer(Job->Mixer, Part, Layer, Cells);
        Job->Walk->WorkLeft -= WorkOfRules(Job->Walk->Level, Layer, Cells);
    }
    if (Work && !Patch->Texels)
        Patch->Texels = Allocate(color, PIXEL_PATCH_SIZE * PIXEL_PATCH_SIZE);
    if (Patch->Texels)
        StorePatchPart(Job->Mixer, Part, Patch->Texels);
    Patch->Ticket = (patch_ticket){0};
    Patch->Stale.Texels.Min.X = Part.Texels.Max.X + 1;
    Job->Walk->WorkLeft -= (s64)Work + (s64)CountCells(Part.Texels);
}

static void MarkAreaStale(art_band *Band, art_area Area) {
    for (u32 Index = 0; !IsAreaEmpty(Area) && Index < Band->Patches.Count; Index++) {
        patch_part *Stale = &Band->Patches.Items[Index].Stale;
        // A texel more on each side covers the rounding of tiles to whole texels.
        point Min = {(Area.Min.X - Stale->Corner.X) / Stale->TexelSize - 1,
                     (Area.Min.Y - Stale->Corner.Y) / Stale->TexelSize - 1};
        point Max = {(Area.Max.X - Stale->Corner.X) / Stale->TexelSize + 1,
                     (Area.Max.Y - Stale->Corner.Y) / Stale->TexelSize + 1};
        if (Max.X < 0 || Max.Y < 0 || Min.X >= PIXEL_PATCH_SIZE || Min.Y >= PIXEL_PATCH_SIZE)
            continue;
        cell_range New = {
            {(s32)Maximum(Min.X, 0), (s32)Maximum(Min.Y, 0)},
            {(s32)Minimum(Max.X, PIXEL_PATCH_SIZE - 1), (s32)Minimum(Max.Y, PIXEL_PATCH_SIZE - 1)}};
        Stale->Texels = HasAnyCells(Stale->Texels) ? JoinRanges(Stale->Texels, New) : New;
    }
}

static b32 FindChangedCells(const level *Level, const layer *Layer, touched_row Change, cell_range *Cells) {
    if (Layer->Kind == Layer_Rules)
        return LayoutOf(Level, Change.Table)->KeyKind == KeyKind_Cell &&
               FindAutoTileChange(Level, Layer, Change, Cells);
    *Cells = (cell_range){CellOfKey(Change.Key), CellOfKey(Change.Key)};
    return Layer->HasTable && Change.Table == Layer->Table;
}

// Changes that lie close together are marked as one area, which spares a look at each patch for each of them.
static void FollowChangesOfLayer(const band_job *Job, const layer *Layer) {
    const level *Level = Job->Walk->Level;
    change_walk Changes;
    cell_range Gathered = NO_CELLS, Cells;
    if (!BeginChanges(Level, Job->Band->Revision, &Changes))
        ForEach(art_patch, Patch, &Job->Band->Patches)
            Patch->Stale.Texels = WholePatch;
    while (NextChange(&Changes)) {
        if (!FindChangedCells(Level, Layer, Changes.Change, &Cells))
            continue;
        if (HasAnyCells(Gathered) && !RangesOverlap(GrowRange(Gathered, 2), Cells)) {
            MarkAreaStale(Job->Band, AreaShownBy(&Job->Mixer->Lister, Layer, Gathered));
            Gathered = NO_CELLS;
        }
        Gathered = JoinRanges(Gathered, Cells);
    }
    if (HasAnyCells(Gathered))
        MarkAreaStale(Job->Band, AreaShownBy(&Job->Mixer->Lister, Layer, Gathered));
}

// Adds a patch, or takes the one that has been out of view for longest.
static art_patch *TakeArtPatch(art_band *Band) {
    art_patch *Oldest = NULL;
    u32 Spare = 0;
    ForEach(art_patch, Patch, &Band->Patches) {
        Spare += Patch->ShownIn + 1 < Band->ShownIn;
        Oldest = !Oldest || Patch->ShownIn < Oldest->ShownIn ? Patch : Oldest;
    }
    if (!Oldest || Spare < SPARE_PATCHES) {
        PushItem(&Band->Patches, (art_patch){0});
        return LastItem(&Band->Patches);
    }
    SetMapped(&Band->PatchByPlace, Oldest->Place, 0);
    Release(Oldest->Texels);
    return Oldest;
}

static u64 PlaceOfArtPatch(point Corner, r64 TexelSize) {
    r64 Numbers[] = {Corner.X + 0.0, Corner.Y + 0.0, TexelSize}; // Adding 0 turns -0 into 0.
    return HashText(0, (text){(const char *)Numbers, sizeof(Numbers)});
}

static art_patch *FindArtPatch(const art_band *Band, point Corner, r64 TexelSize) {
    u32 Number = GetMapped(&Band->PatchByPlace, PlaceOfArtPatch(Corner, TexelSize));
    return Number ? &Band->Patches.Items[Number - 1] : NULL;
}

static art_patch *RequireArtPatch(art_band *Band, point Corner, r64 TexelSize) {
    art_patch *Patch = FindArtPatch(Band, Corner, TexelSize);
    if (Patch)
        return Patch;
    Patch = TakeArtPatch(Band);
    *Patch = (art_patch){PlaceOfArtPatch(Corner, TexelSize), {Corner, TexelSize, WholePatch}, .IsNew = true};
    SetMapped(&Band->PatchByPlace, Patch->Place, (u32)(Patch - Band->Patches.Items) + 1);
    return Patch;
}

static art_area AreaOfArtPatch(const art_patch *Patch) {
    return AreaOfPatchPart((patch_part){Patch->Stale.Corner, Patch->Stale.TexelSize, WholePatch});
}

// Paints as much of a patch as lies in an area.
static void PaintArtPatch(painter *Painter, art_patch *Patch, art_area Within, art_view View) {
    art_area Whole = AreaOfArtPatch(Patch), Area = IntersectAreas(Whole, Within);
    r64 Side = Whole.Max.X - Whole.Min.X;
    sprite Sprite = {
        Patch->Texels ? ImageOfPatch(Painter, &Patch->Ticket, Patch->Texels) : 0,
        {(r32)((Area.Min.X - Whole.Min.X) / Side), (r32)((Area.Min.Y - Whole.Min.Y) / Side)},
        .TexelMax = {(r32)((Area.Max.X - Whole.Min.X) / Side), (r32)((Area.Max.Y - Whole.Min.Y) / Side)}};
    Patch->ShownIn = Painter->PictureCount;
    if (Sprite.Image)
        PaintSprite(Painter, AreaToScreen(View, Area), &Sprite, NO_TINT);
}

// Finds finished patches of another scale that can stand in for a new one: one larger, or up to four smaller.
static u32 FindStandIns(const art_band *Band, patch_part New, art_patch *Found[4]) {
    for (u32 Factor = 2; Factor <= MOST_STAND_IN_SCALE; Factor *= 2) {
        r64 Side = New.TexelSize * Factor * PIXEL_PATCH_SIZE;
        point Corner = {floor(New.Corner.X / Side) * Side, floor(New.Corner.Y / Side) * Side};
        Found[0] = FindArtPatch(Band, Corner, New.TexelSize * Factor);
        if (Found[0] && !Found[0]->IsNew)
            return 1;
    }
    u32 Count = 0;
    r64 Half = New.TexelSize * PIXEL_PATCH_SIZE / 2;
    for (u32 Index = 0; Index < 4; Index++) {
        point Corner = {New.Corner.X + (Index & 1) * Half, New.Corner.Y + (Index >> 1) * Half};
        Found[Count] = FindArtPatch(Band, Corner, New.TexelSize / 2);
        Count += Found[Count] && !Found[Count]->IsNew;
    }
    return Count;
}

static void BuildAndPaintPatch(const band_job *Job, art_patch *Patch, u64 Looks, art_view View) {
    painter *Painter = Job->Walk->Scene->Painter;
    art_patch *Shown[4] = {Patch};
    u32 Count = Patch->IsNew ? FindStandIns(Job->Band, Patch->Stale, Shown) : 1;
    Patch->Stale.Texels = Patch->Looks == Looks ? Patch->Stale.Texels : WholePatch;
    Patch->Looks = Looks;
    Patch->ShownIn = Painter->PictureCount;
    while (HasAnyCells(Patch->Stale.Texels) && Job->Walk->WorkLeft > (Count ? WORK_KEPT_FOR_NEW_PATCHES : 0))
        BuildNextColumns(Job, Patch);
    Patch->IsNew = Patch->IsNew && HasAnyCells(Patch->Stale.Texels);
    if (HasAnyCells(Patch->Stale.Texels))
        RepaintAt(Painter, Maximum(Painter->Now, DBL_MIN));
    if (!Patch->IsNew || !Count)
        PaintArtPatch(Painter, Patch, AreaOfArtPatch(Patch), View);
    for (u32 Index = 0; Patch->IsNew && Index < Count; Index++)
        PaintArtPatch(Painter, Shown[Index], AreaOfArtPatch(Patch), View);
}

static cell_range PatchesOfArea(art_area Area, r64 TexelSize) {
    r64 Side = TexelSize * PIXEL_PATCH_SIZE;
    return (cell_range){NearestCell((point){Area.Min.X / Side - 0.5, Area.Min.Y / Side - 0.5}),
                        NearestCell((point){ceil(Area.Max.X / Side) - 1, ceil(Area.Max.Y / Side) - 1})};
}

// Ruled is where the band's rules are run. A patch is built again when its share of that changes.
static void PaintPatchesIn(const band_job *Job, art_area Shown, art_area Ruled, u64 Looks, art_view View) {
    u32 BandCount = Maximum(Job->Walk->Scene->Scratch->BandCount, Job->Walk->BandCount);
    r64 Most = Clamp(MOST_SHOWN_PATCHES / BandCount, 4, MOST_PATCHES_OF_BAND), TexelSize = 1;
    while (TexelSize * View.Scale < SMALLEST_TEXEL || CountCells(PatchesOfArea(Shown, TexelSize)) > Most)
        TexelSize *= 2;
    cell_range Patches = PatchesOfArea(Shown, TexelSize);
    for (s32 X = Patches.Min.X; X <= Patches.Max.X; X++) {
        for (s32 Y = Patches.Min.Y; Y <= Patches.Max.Y; Y++) {
            point Corner = {X * TexelSize * PIXEL_PATCH_SIZE, Y * TexelSize * PIXEL_PATCH_SIZE};
            art_area Share =
                IntersectAreas(Ruled, AreaOfPatchPart((patch_part){Corner, TexelSize, WholePatch}));
            BuildAndPaintPatch(Job, RequireArtPatch(Job->Band, Corner, TexelSize),
                               HashText(Looks, (text){(const char *)&Share, sizeof(Share)}), View);
        }
    }
}

static u64 PrepareMixer(patch_mixer *Mixer, const level *Level) {
    u64 Version = MixBits(VersionOfArt(Level)) + Platform()->Atlas.ArtVersion();
    if (Mixer->Version != Version)
        ForgetSmallTiles(Mixer);
    BeginListing(&Mixer->Lister, Level, 0);
    return Mixer->Version = Version;
}

void PaintArtBand(layer_walk *Walk, const layer *Layers, u32 Count, art_view View) {
    const level *Level = Walk->Level;
    const painter *Painter = Walk->Scene->Painter;
    art_patch_cache *Cache = ArtPatchesOf(Level);
    u64 Name = 0, Looks = PrepareMixer(&Cache->Mixer, Level);
    art_area Bounds = NO_AREA, Ruled = NO_AREA;
    TrackBounds((level *)Level, &(cell_range){0}); // It changes only a cache.
    for (const layer *Layer = Layers; Layer < Layers + Count; Layer++) {
        cell_range Cells = CellsOfDrawnLayer(Level, Layer);
        art_area Area = HasAnyCells(Cells) ? AreaShownBy(&Cache->Mixer.Lister, Layer, Cells) : NO_AREA;
        Name = MixBits(Name + Layer->ID) + (IsLayerDimmed(Walk->Scene, Level, Layer) ? 1 : 0);
        Looks = MixBits(Looks + Layer->Tint.A) +
                (Layer->Kind == Layer_Rules ? VersionOfAutoTiles(Level, Layer) : 0);
        Bounds = JoinAreas(Bounds, Area);
        Ruled = Layer->Kind == Layer_Rules ? JoinAreas(Ruled, Area) : Ruled;
    }
    band_job Job = {Walk, Layers, Count, &Cache->Mixer, RequireBand(Cache, Name, Painter->PictureCount)};
    for (u32 Index = 0; Job.Band->Patches.Count && Job.Band->Revision != Level->Revision && Index < Count;
         Index++)
        FollowChangesOfLayer(&Job, &Layers[Index]);
    Job.Band->Revision = Level->Revision;
    Job.Band->ShownIn = Painter->PictureCount;
    art_area Shown = IntersectAreas(Bounds, ArtOnScreen(View, Painter->Clip));
    if (!IsAreaEmpty(Shown))
        PaintPatchesIn(&Job, Shown, Ruled, Looks, View);
}
