#include "editor/tilesets/sheet_edits.h"

#include "merge/copy.h"
#include "scene/tile_art.h"

static const tileset_sheet *SheetIn(const level *Data) {
    return (const tileset_sheet *)FindArtRow(Data, Art_Sheet, SINGLE_KEY);
}

static const row_store *TileRowsIn(const level *Data) {
    return &Data->Tables[ArtTable(Data->Schema, Art_Tiles)].Rows;
}

static b32 IsAddedPart(const level *Data, const tile_row *Row) {
    return !IsCollection(Data) && !Row->Image.Count && Row->Part.W > 0;
}

u32 FindHighestTile(const level *Data) {
    u32 Highest = IsCollection(Data) ? 0 : Minimum(SheetIn(Data)->Count, TABULA_MAX_TILE_NUMBER);
    for (row_walk Walk = BeginUnorderedWalk(TileRowsIn(Data)); NextRow(&Walk);) {
        const tile_row *Row = (const tile_row *)Walk.Row;
        Highest = Row->Image.Count || Row->Part.W > 0 ? Maximum(Highest, (u32)Walk.Key) : Highest;
    }
    return Highest;
}

static b32 RequireNumberedTile(level_writer *Writer, u32 Number) {
    if (Number > TABULA_MAX_TILE_NUMBER)
        return Fail(&Writer->Problem, "A tileset can have at most %u tiles.", TABULA_MAX_TILE_NUMBER);
    return AddMissingRows(Writer, ArtTable(Writer->Level->Schema, Art_Tiles), BatchOfKey(Number));
}

static b32 AddPartsForNewPlaces(level_writer *Writer, pixels Places) {
    const level *Data = Writer->Level;
    tileset_sheet Sheet = *SheetIn(Data);
    key_map Taken = {0};
    for (row_walk Walk = BeginUnorderedWalk(TileRowsIn(Data)); NextRow(&Walk);) {
        const tile_row *Row = (const tile_row *)Walk.Row;
        if (IsAddedPart(Data, Row))
            SetMapped(&Taken, (u64)(u32)Row->Part.X << 32 | (u32)Row->Part.Y, true);
    }
    u32 Number = FindHighestTile(Data);
    b32 Ok = true;
    for (s32 Index = 0; Ok && Index < Places.X * Places.Y; Index++) {
        cell Place = {Index % Places.X, Index / Places.X};
        pixel_rect Part = PartAtPlace(GridOfSheet(&Sheet), Place);
        if (((u32)Place.X < Sheet.Columns && (u64)Place.Y * Sheet.Columns + (u32)Place.X < Sheet.Count) ||
            !AddMapped(&Taken, (u64)(u32)Part.X << 32 | (u32)Part.Y, true))
            continue;
        Ok = RequireNumberedTile(Writer, ++Number) &&
             SetArtValue(Writer, Art_Tiles, Number, "Part", "%d %d %d %d", Part.X, Part.Y, Part.W, Part.H);
    }
    FreeMap(&Taken);
    return Ok;
}

static b32 FitSheetToImage(level_writer *Writer) {
    const level *Data = Writer->Level;
    tileset_sheet Sheet = *SheetIn(Data);
    const art_image *Image = ImageNamedIn(Data, Sheet.Image, Sheet.ColorKey);
    pixels Places = CountTilesAcross(GridOfSheet(&Sheet), Image);
    if (!Image->Pixels)
        return true;
    if (!CheckGridFits(GridOfSheet(&Sheet), Image, &Writer->Problem))
        return false;
    u64 Columns = Sheet.Columns ? Sheet.Columns : (u32)Places.X, Count = Columns * (u32)Places.Y;
    if (Maximum(Columns, (u32)Places.X) * (u32)Places.Y > TABULA_MAX_TILE_NUMBER)
        return Fail(&Writer->Problem, "A tileset can have at most %u tiles.", TABULA_MAX_TILE_NUMBER);
    if (FindHighestTile(Data) > Sheet.Count) // The numbers after Count are taken.
        Count = Sheet.Count;
    return SetArtValue(Writer, Art_Sheet, SINGLE_KEY, "Columns", "%u", (u32)Columns) &&
           SetArtValue(Writer, Art_Sheet, SINGLE_KEY, "Count", "%u", (u32)Count) &&
           AddPartsForNewPlaces(Writer, Places);
}

static b32 FindOpaqueTiles(level_writer *Writer) {
    const tileset Tileset = {.Data = Writer->Level};
    buffer Runs = {0};
    u32 Highest = FindHighestTile(Tileset.Data), First = 0;
    string Loaded = {0};
    const art_image *Image = NULL;
    for (u32 Number = 1; Number <= Highest + 1; Number++) {
        tile_source Source;
        b32 IsOpaque = FindTileSource(&Tileset, Number, &Source);
        if (IsOpaque && (!Image || Source.Image.At != Loaded.At))
            Image = ImageNamedIn(Tileset.Data, Loaded = Source.Image, SheetOf(&Tileset)->ColorKey);
        IsOpaque =
            IsOpaque && (Image->Pixels ? IsPartOpaque(Image, Source.Part) : IsTileOpaque(&Tileset, Number));
        if (First && !IsOpaque)
            AppendFormat(&Runs, "%u %u ", First, Number - 1);
        First = !IsOpaque ? 0 : First ? First : Number;
    }
    b32 Ok = SetArtValue(Writer, Art_Sheet, SINGLE_KEY, "Opaque", "%s", BufferString(&Runs));
    FreeBuffer(&Runs);
    return Ok;
}

b32 FitToImages(level_writer *Writer) {
    return (IsCollection(Writer->Level) || FitSheetToImage(Writer)) && FindOpaqueTiles(Writer);
}

b32 DoesFitImages(const level *Data) {
    history History = {0};
    level_writer Writer = {CopyLevel(Data, &(key_map){0}), .History = &History};
    SetBuffer(&Writer.Level->Folder, BufferText(&Data->Folder));
    b32 Fits = !FitToImages(&Writer) || !History.Open.Size;
    FreeLevel(Writer.Level);
    FreeWriter(&Writer);
    FreeHistory(&History);
    return Fits;
}

u32 AddImageTile(level_writer *Writer, const char *Path) {
    const level *Data = Writer->Level;
    buffer File = {0};
    AppendArtPath(&File, BufferText(&Data->Folder), Path,
                  !StartsWith(TextOf(Path), BufferText(&Data->Folder)));
    u32 Number = 0;
    for (row_walk Walk = BeginUnorderedWalk(TileRowsIn(Data)); NextRow(&Walk);)
        if (TextsMatch(StringIn(Data, ((const tile_row *)Walk.Row)->Image), BufferText(&File)))
            Number = (u32)Walk.Key;
    // A removed image leaves its number in Count, so that no other image takes its place in the levels.
    u32 Count = Maximum(FindHighestTile(Data), Minimum(SheetIn(Data)->Count, TABULA_MAX_TILE_NUMBER));
    Number = Number ? Number : ++Count;
    b32 Ok = RequireNumberedTile(Writer, Number) &&
             SetArtString(Writer, Art_Tiles, Number, "Image", BufferText(&File)) &&
             SetArtValue(Writer, Art_Sheet, SINGLE_KEY, "Count", "%u", Count);
    FreeBuffer(&File);
    return Ok ? Number : 0;
}

// Numbers the tiles afresh, from left to right.
static b32 ResetGrid(level_writer *Writer) {
    const level *Data = Writer->Level;
    const tileset_sheet *Sheet = SheetIn(Data);
    if (IsCollection(Data) || !ImageNamedIn(Data, Sheet->Image, Sheet->ColorKey)->Pixels)
        return true;
    key_set Added = {0};
    for (row_walk Walk = BeginUnorderedWalk(TileRowsIn(Data)); NextRow(&Walk);)
        if (IsAddedPart(Data, (const tile_row *)Walk.Row))
            AddKey(&Added, Walk.Key);
    b32 Ok = SetArtValue(Writer, Art_Sheet, SINGLE_KEY, "Columns", "0");
    for (set_walk Walk = {.Set = &Added}; Ok && NextInSet(&Walk);)
        Ok = SetArtValue(Writer, Art_Tiles, Walk.Key, "Part", "0 0 0 0");
    FreeKeys(&Added);
    return Ok;
}

static b32 IsRowBlank(const level *Data, table_id Table, u64 Key) {
    const u8 *Row = FindRow(Data, Table, Key);
    if (!Row || GetMapped(&Data->Tables[Table].LastKeptValue, Key))
        return false;
    ForEachMember(Member, LayoutOf(Data, Table))
        if (Member->Role != Role_Key && !IsDefault(Data, Table, Member, Row))
            return false;
    return true;
}

static b32 EraseBlankRows(level_writer *Writer, art_table Art) {
    table_id Table = ArtTable(Writer->Level->Schema, Art);
    key_set Blank = {0};
    for (edit_walk Walk = WalkEdits(Writer->Level, BufferText(&Writer->History->Open)); NextEdit(&Walk);)
        if (Walk.Edit.Table == Table && IsRowBlank(Writer->Level, Table, Walk.Edit.Key))
            AddKey(&Blank, Walk.Edit.Key);
    b32 Ok = true;
    for (set_walk Walk = {.Set = &Blank}; Ok && NextInSet(&Walk);)
        Ok = EraseRow(Writer, Table, Walk.Key);
    FreeKeys(&Blank);
    return Ok;
}

// Members has names with a space between them.
static b32 DoesStepSet(const document *Document, art_table Table, const char *Members) {
    level *Data = Document->Level;
    for (edit_walk Walk = WalkEdits(Data, BufferText(&Document->History.Open)); NextEdit(&Walk);)
        for (text Rest = TextOf(Members); Rest.Size && Walk.Edit.Table == ArtTable(Data->Schema, Table);)
            if (NamesMatch(TakeWord(&Rest), Walk.Edit.Member))
                return true;
    return false;
}

void CompleteTilesetStep(board *Board, document *Document) {
    if (!IsTilesetDocument(Document) || !Document->History.Open.Size)
        return;
    text Label = PushText(&Board->Gui->Scratch, BufferText(&Board->StepLabel));
    level_writer *Writer = BeginStepIn(Board, Document, "%s", Label.Data);
    b32 HasNewGrid = DoesStepSet(Document, Art_Sheet, "TileSize Margin Spacing");
    b32 HasNewImage =
        DoesStepSet(Document, Art_Sheet, "Image ColorKey") || DoesStepSet(Document, Art_Tiles, "Image Part");
    b32 IsFitted = DoesStepSet(Document, Art_Sheet, "Columns Opaque"); // In an earlier pass of the same drag.
    KeepStepIf(Board, (IsFitted || !HasNewGrid || ResetGrid(Writer)) &&
                          (IsFitted || !(HasNewGrid || HasNewImage) || FitToImages(Writer)) &&
                          EraseBlankRows(Writer, Art_Tiles) && EraseBlankRows(Writer, Art_TileData));
}
