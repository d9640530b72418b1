#include "merge/carried_art.h"

#include "level/editing/layer_order.h"
#include "level/table_order.h"
#include "merge/copy.h"
#include "merge/fields.h"
#include "tiles/art_paths.h"

static void MarkTileset(key_map *Tilesets, tabula_tile Tile) {
    if (TABULA_TILE_NUMBER(Tile))
        SetMapped(Tilesets, TABULA_TILESET_OF(Tile), true);
}

static void MarkTilesetsOfMember(const level *Level, table_id Table, const member *Member,
                                 key_map *Tilesets) {
    b32 IsPlain = IsOneOfKind(&Member->Type, Kind_Tile);
    for (row_walk Rows = BeginUnorderedWalk(&Level->Tables[Table].Rows); NextRow(&Rows);) {
        const u8 *Value = Rows.Row + Member->Offset;
        if (IsPlain) {
            MarkTileset(Tilesets, (u32)LoadBits(Value, sizeof(tabula_tile)));
            continue;
        }
        for (leaf_walk Walk = WalkLeaves(&Level->Pool, Member, Value); NextLeaf(&Walk);)
            if (Walk.Leaf.Member->Type.Kind == Kind_Tile)
                MarkTileset(Tilesets, (u32)LoadBits(Walk.Leaf.Item, sizeof(tabula_tile)));
    }
}

// Both maps have the IDs as their keys.
typedef struct {
    key_map Layers, Tilesets;
} needed_art;

// What the rows of Rows need. Their layers are those of Level.
static needed_art FindNeededArt(const level *Rows, const level *Level) {
    needed_art Needed = {0};
    for (table_id Table = 0; Table < Rows->TableCount; Table++) {
        const struct_layout *Layout = LayoutOf(Rows, Table);
        if (Layout->CellKind && CountRows(Rows, Table))
            SetMapped(&Needed.Layers, Layout->LayerID, true);
        ForEachMember(Member, Layout)
            if (Layout->KeyKind != KeyKind_Single && HasTileLeaves(Member))
                MarkTilesetsOfMember(Rows, Table, Member, &Needed.Tilesets);
    }
    const level_table *Entities = &Rows->Tables[Table_Entities];
    for (row_walk Walk = BeginUnorderedWalk(&Entities->Rows); Entities->Kept.Count && NextRow(&Walk);) {
        MarkTileset(&Needed.Tilesets, PictureOfEntity(Rows, (u32)Walk.Key));
        if (LayerOfEntity(Level, (u32)Walk.Key) != LayerID_Entities)
            SetMapped(&Needed.Layers, LayerOfEntity(Level, (u32)Walk.Key), true);
    }
    return Needed;
}

static void FreeNeededArt(needed_art *Needed) {
    FreeMap(&Needed->Layers);
    FreeMap(&Needed->Tilesets);
}

static void NeedTilesetsOf(needed_art *Needed, const layer *Rules) {
    SetMapped(&Needed->Tilesets, Rules->Row.Tileset, Rules->Row.Tileset != 0);
    SetMapped(&Needed->Tilesets, Rules->Row.Skin, Rules->Row.Skin != 0);
}

// Copies a row of an art table to one that exists. A reference is mapped by the map for its table, and is
// left out if that lacks it.
static b32 CopyCarriedRow(level_writer *Writer, u64 To, row_ref From, const needed_art *NewIDs) {
    b32 Ok = true;
    ForEachMember(Member, LayoutOf(From.Level, From.Table)) {
        if (!Ok || Member->Role == Role_Key || IsDefault(From.Level, From.Table, Member, From.Row))
            continue;
        text Value = ReadAddress(From.Level, From.Table, From.Key, Member->Address, &Writer->Copied);
        if (Member->Type.Kind == Kind_Reference) {
            b32 IsLayer = Member->Type.Target == ArtTable(From.Level->Schema, Art_Layers);
            u32 New = GetMapped(IsLayer ? &NewIDs->Layers : &NewIDs->Tilesets, ReadID(Value));
            Writer->Copied.Size = 0;
            AppendUnsigned(&Writer->Copied, New);
            Value = BufferText(&Writer->Copied);
        }
        Ok = RecordValue(Writer, From.Table, To, Member->Address, Value);
    }
    return Ok;
}

static void CarryRows(level_writer *Writer, const level *Level, art_table Art, const needed_art *Needed) {
    table_id Table = ArtTable(Level->Schema, Art);
    for (row_walk Walk = BeginWalk(&Level->Tables[Table].Rows); NextRowOrEnd(&Walk);)
        if (GetMapped(Art == Art_Layers ? &Needed->Layers : &Needed->Tilesets, Walk.Key) &&
            RecordRow(Writer, Edit_AddRow, Table, Walk.Key))
            CopyCarriedRow(Writer, Walk.Key, (row_ref){Level, Table, Walk.Key, Walk.Row}, Needed);
}

// Gives each key itself as its value.
static void MapToThemselves(key_map *IDs) {
    keyed_array Keys = ListMapInOrder(IDs);
    ForEach(const keyed_value, ID, &Keys)
        SetMapped(IDs, ID->Key, (u32)ID->Key);
    FreeItems(&Keys);
}

void CarryArt(level *Copy, const level *Rows, const level *Level) {
    needed_art Needed = FindNeededArt(Rows, Level);
    layer_list Layers = {0};
    ListLayers(Level, &Layers);
    ForEach(const layer, Layer, &Layers) {
        b32 HasSource = Layer->Row.Source > LayerID_Chunks ? GetMapped(&Needed.Layers, Layer->Row.Source) != 0
                                                           : CountRows(Rows, Table_Chunks) > 0;
        if (Layer->Kind == Layer_Rules && HasSource && !Layer->IsHidden) {
            SetMapped(&Needed.Layers, Layer->ID, true);
            NeedTilesetsOf(&Needed, Layer);
        }
    }
    b32 HasLayers = Needed.Layers.Count > 0;
    for (u32 Left = HasLayers ? Layers.Count : 0; Left; Left--) { // A layer is met before its group.
        const layer *Layer = &Layers.Items[Left - 1];
        if (Layer->ID <= LayerID_Entities)
            SetMapped(&Needed.Layers, Layer->ID, true);
        if (Layer->Group && GetMapped(&Needed.Layers, Layer->ID))
            SetMapped(&Needed.Layers, Layer->Group, true);
    }
    MapToThemselves(&Needed.Layers);
    MapToThemselves(&Needed.Tilesets);
    level_writer Writer = {.Level = Copy};
    CarryRows(&Writer, Level, Art_Tilesets, &Needed);
    CarryRows(&Writer, Level, Art_Layers, &Needed);
    if (HasLayers || Needed.Tilesets.Count)
        SetArtValue(&Writer, Art_Frame, SINGLE_KEY, "CellPixels", "%u", Layers.Items[0].CellPixels);
    SetBuffer(&Copy->Folder, BufferText(&Level->Folder));
    FreeWriter(&Writer);
    FreeItems(&Layers);
    FreeNeededArt(&Needed);
}

// Sets Path to where a link's file is. Sets File to its name in another folder, which for a missing file is
// the name that it has.
static void FollowLink(const level *Level, const u8 *Link, text Folder, buffer *Path, buffer *File) {
    text Named = StringIn(Level, ((const tileset_link *)Link)->File);
    Path->Size = File->Size = 0;
    if (FindArtFile(Path, BufferText(&Level->Folder), Named))
        AppendArtPath(File, Folder, BufferString(Path), true);
    else
        AppendText(File, Named);
}

void MoveLinksToFolder(level *Level, text Folder) {
    level_writer Writer = {.Level = Level};
    buffer Path = {0}, File = {0};
    const row_store *Links = &Level->Tables[ArtTable(Level->Schema, Art_Tilesets)].Rows;
    for (row_walk Walk = BeginUnorderedWalk(Links); NextRow(&Walk);) {
        FollowLink(Level, Walk.Row, Folder, &Path, &File);
        SetArtString(&Writer, Art_Tilesets, Walk.Key, "File", BufferText(&File));
    }
    SetBuffer(&Level->Folder, Folder);
    FreeBuffers(&Path, &File);
    FreeWriter(&Writer);
}

// The number that the writer's level has, or now gets, for one of the source's tilesets. 0 if it fails.
static u32 RequireSameTileset(level_writer *Writer, const level *Source, const u8 *Link, u32 Number) {
    const level *Level = Writer->Level;
    buffer Wanted = {0}, File = {0}, Path = {0};
    FollowLink(Source, Link, BufferText(&Level->Folder), &Wanted, &File);
    u32 Found = 0;
    for (row_walk Walk = BeginWalk(&Level->Tables[ArtTable(Level->Schema, Art_Tilesets)].Rows);
         NextRowOrEnd(&Walk);) {
        Path.Size = 0;
        FindArtFile(&Path, BufferText(&Level->Folder),
                    StringIn(Level, ((const tileset_link *)Walk.Row)->File));
        if (TextsMatch(BufferText(&Path), BufferText(&Wanted)) && (!Found || Walk.Key == Number))
            Found = (u32)Walk.Key;
    }
    Found = Found ? Found : LinkTileset(Writer, BufferText(&File));
    FreeBuffers(&Wanted, &File, &Path);
    return Found;
}

typedef struct {
    level_writer *Writer;
    const level *Source;
    layer_list Layers; // The source's.
    needed_art Needed, NewIDs;
    key_map Added; // The IDs in the source of the layers that the writer's level lacks.
} art_fitter;

static b32 CanHoldCellsOf(const layer *Layer, const layer *Source) {
    return Layer->Kind == Source->Kind && Layer->CellKind == Source->CellKind &&
           (!Source->CellKind ||
            ((s64)Layer->CellSize.X * Source->CellPixels == (s64)Source->CellSize.X * Layer->CellPixels &&
             (s64)Layer->CellSize.Y * Source->CellPixels == (s64)Source->CellSize.Y * Layer->CellPixels));
}

static b32 IsTakenAsCounterpart(const art_fitter *Fitter, u32 ID) {
    for (map_walk Walk = {.Map = &Fitter->NewIDs.Layers}; NextKey(&Walk);)
        if (GetMapped(&Fitter->NewIDs.Layers, Walk.Key) == ID)
            return true;
    return false;
}

// Of several with the name, it takes the one with the same ID, or else the top one. 0 if there is none.
static u32 FindCounterpart(const art_fitter *Fitter, const layer_list *Present, const layer *Wanted) {
    u32 Found = 0;
    ForEach(const layer, Layer, Present)
        if (Found != Wanted->ID && DoStringsMatch(Layer->Name, Wanted->Name) &&
            CanHoldCellsOf(Layer, Wanted) && Layer->ID > LayerID_Entities &&
            !IsTakenAsCounterpart(Fitter, Layer->ID))
            Found = Layer->ID;
    return Found;
}

// A layer that is added brings its group, and a grid the rule layers that draw it.
static void MatchLayers(art_fitter *Fitter, u32 Into) {
    layer_list Present = {0};
    layer Chosen;
    b32 HasChosen = Fitter->Needed.Layers.Count == 1 && FindLayer(Fitter->Writer->Level, Into, &Chosen);
    ListLayers(Fitter->Writer->Level, &Present);
    for (u32 Round = 0; Round < 2; Round++) {
        for (u32 Left = Fitter->Layers.Count; Left; Left--) {
            const layer *Layer = &Fitter->Layers.Items[Left - 1];
            b32 IsNeeded = Layer->Kind == Layer_Rules ? GetMapped(&Fitter->Added, Layer->Row.Source) != 0
                                                      : GetMapped(&Fitter->Needed.Layers, Layer->ID) != 0;
            if (!IsNeeded || GetMapped(&Fitter->NewIDs.Layers, Layer->ID) ||
                GetMapped(&Fitter->Added, Layer->ID))
                continue;
            u32 Found = Layer->Kind == Layer_Rules ? 0 : FindCounterpart(Fitter, &Present, Layer);
            Found = HasChosen && Layer->CellKind && CanHoldCellsOf(&Chosen, Layer) ? Into : Found;
            SetMapped(Found ? &Fitter->NewIDs.Layers : &Fitter->Added, Layer->ID, Found ? Found : true);
            if (!Found && Layer->Group)
                SetMapped(&Fitter->Needed.Layers, Layer->Group, true);
            if (Layer->Kind == Layer_Rules)
                NeedTilesetsOf(&Fitter->Needed, Layer);
        }
    }
    FreeItems(&Present);
}

// It goes just below the next layer above it that the level has, or else on top of its group.
static b32 PlaceAddedLayer(art_fitter *Fitter, const layer *Layer, u32 ID) {
    u32 Group = GetMapped(&Fitter->NewIDs.Layers, Layer->Group);
    for (const layer *Above = Layer + 1; Above <= LastItem(&Fitter->Layers); Above++) {
        layer Other;
        if (Above->Group == Layer->Group &&
            FindLayer(Fitter->Writer->Level, GetMapped(&Fitter->NewIDs.Layers, Above->ID), &Other))
            return PlaceNewLayer(Fitter->Writer, ID, Beside_Below, Other.ID);
    }
    return PlaceNewLayer(Fitter->Writer, ID, Group ? Beside_Inside : Beside_Above, Group);
}

// It is open, so that it takes what is pasted. Its lengths are scaled, so that it covers as much of the board
// as it did.
static b32 FillAddedLayer(art_fitter *Fitter, const layer *Layer, u32 ID) {
    level_writer *Writer = Fitter->Writer;
    row_ref From = RowRef(Fitter->Source, ArtTable(Fitter->Source->Schema, Art_Layers), Layer->ID);
    r64 Scale = (r64)Clamp(FrameOf(Writer->Level)->CellPixels, 1, MAX_CELL_PIXELS) / Layer->CellPixels;
    const layer_row *Row = &Layer->Row;
    return CopyCarriedRow(Writer, ID, From, &Fitter->NewIDs) &&
           SetArtValue(Writer, Art_Layers, ID, "IsLocked", "0") &&
           SetArtValue(Writer, Art_Layers, ID, "IsHidden", "0") &&
           (Scale == 1 || (SetArtValue(Writer, Art_Layers, ID, "CellSize", "%.0f %.0f",
                                       ceil(Row->CellSize.X * Scale), ceil(Row->CellSize.Y * Scale)) &&
                           SetArtValue(Writer, Art_Layers, ID, "Offset", "%.9g %.9g", Row->Offset.X * Scale,
                                       Row->Offset.Y * Scale)));
}

static b32 AddMissingLayers(art_fitter *Fitter) {
    key_map *NewIDs = &Fitter->NewIDs.Layers;
    b32 Ok = true;
    ForEach(const layer, Layer, &Fitter->Layers) {
        if (Ok && GetMapped(&Fitter->Added, Layer->ID)) {
            SetMapped(NewIDs, Layer->ID, AddBlankLayer(Fitter->Writer));
            Ok = GetMapped(NewIDs, Layer->ID) != 0;
        }
    }
    ForEach(const layer, Layer, &Fitter->Layers)
        Ok = Ok && (!GetMapped(&Fitter->Added, Layer->ID) ||
                    FillAddedLayer(Fitter, Layer, GetMapped(NewIDs, Layer->ID)));
    for (u32 Left = Fitter->Layers.Count; Ok && Left; Left--) {
        const layer *Layer = &Fitter->Layers.Items[Left - 1];
        Ok = !GetMapped(&Fitter->Added, Layer->ID) ||
             PlaceAddedLayer(Fitter, Layer, GetMapped(NewIDs, Layer->ID));
    }
    return Ok;
}

static b32 LinkNeededTilesets(art_fitter *Fitter) {
    const level *Source = Fitter->Source;
    b32 Ok = true;
    for (row_walk Walk = BeginWalk(&Source->Tables[ArtTable(Source->Schema, Art_Tilesets)].Rows);
         NextRowOrEnd(&Walk);) {
        if (Ok && GetMapped(&Fitter->Needed.Tilesets, Walk.Key)) {
            u32 Number = RequireSameTileset(Fitter->Writer, Source, Walk.Row, (u32)Walk.Key);
            SetMapped(&Fitter->NewIDs.Tilesets, Walk.Key, Number);
            Ok = Number != 0;
        }
    }
    return Ok;
}

// The source's other layers are dropped first, as they may have the IDs that these get. So a layer leaves
// its group, and keeps the offset that it had from there.
static level *RenumberArt(const art_fitter *Fitter) {
    const schema *Schema = Fitter->Source->Schema;
    level_alteration Tilesets = {ArtTable(Schema, Art_Tilesets), .NewIDs = Fitter->NewIDs.Tilesets},
                     Layers = {ArtTable(Schema, Art_Layers), .NewIDs = Fitter->NewIDs.Layers};
    level_writer Writer = {.Level = CopyAltered(Fitter->Source, &Tilesets)};
    ForEach(const layer, Layer, &Fitter->Layers) {
        if (!GetMapped(&Layers.NewIDs, Layer->ID))
            EraseRow(&Writer, Layers.Table, Layer->ID);
        else if (Layer->Group && SetArtValue(&Writer, Art_Layers, Layer->ID, "Group", "0"))
            SetArtValue(&Writer, Art_Layers, Layer->ID, "Offset", "%.9g %.9g", (r64)Layer->Offset.X,
                        (r64)Layer->Offset.Y);
    }
    level *Fitted = CopyAltered(Writer.Level, &Layers);
    FreeLevel(Writer.Level);
    FreeWriter(&Writer);
    return Fitted;
}

// The writer's level gains a table only where there are cells for it. Those that have no layer are dropped.
static b32 LineUpCells(level_writer *Writer, level *Fitted) {
    level_writer Dropper = {.Level = Fitted};
    b32 Ok = true;
    for (table_id Table = FirstLayerTable(Fitted->Schema); Ok && Table < Fitted->TableCount; Table++) {
        layer Layer;
        if (CountRows(Fitted, Table) && FindLayerOfTable(Fitted, Table, &Layer))
            Ok = RequireCells(Writer, Layer.ID, &(table_id){0});
        else
            EraseRows(&Dropper, Table, &Fitted->Tables[Table].Rows.Keys);
    }
    FollowTables(Fitted, Writer->Level);
    FreeWriter(&Dropper);
    return Ok;
}

static b32 HasAnyArt(const level *Level) {
    return HasLayerRows(Level) || CountRows(Level, ArtTable(Level->Schema, Art_Tilesets)) ||
           FrameOf(Level)->Size.X;
}

level *FitArtToLevel(level_writer *Writer, const level *Source, u32 Into) {
    art_fitter Fitter = {Writer, Source, .Needed = FindNeededArt(Source, Source)};
    ListLayers(Source, &Fitter.Layers);
    SetMapped(&Fitter.NewIDs.Layers, LayerID_Chunks, LayerID_Chunks);
    SetMapped(&Fitter.NewIDs.Layers, LayerID_Entities, LayerID_Entities);
    b32 IsFirstArt = !HasAnyArt(Writer->Level) && HasAnyArt(Source) &&
                     Fitter.Needed.Layers.Count + Fitter.Needed.Tilesets.Count;
    b32 Ok = !IsFirstArt || SetArtValue(Writer, Art_Frame, SINGLE_KEY, "CellPixels", "%u",
                                        Fitter.Layers.Items[0].CellPixels);
    MatchLayers(&Fitter, Into);
    level *Fitted =
        Ok && LinkNeededTilesets(&Fitter) && AddMissingLayers(&Fitter) ? RenumberArt(&Fitter) : NULL;
    if (Fitted && !LineUpCells(Writer, Fitted)) {
        FreeLevel(Fitted);
        Fitted = NULL;
    }
    FreeItems(&Fitter.Layers);
    FreeNeededArt(&Fitter.Needed);
    FreeNeededArt(&Fitter.NewIDs);
    FreeMap(&Fitter.Added);
    return Fitted;
}
