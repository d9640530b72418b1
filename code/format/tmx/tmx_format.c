// Writes a level as a map for Tiled. The layers are written first, as they decide which tilesets there are.
#include "format/tmx/tmx.h"

#include "level/world_tables.h"

// A layer that every level has is left out while it is empty.
static void AddTmxLayer(tmx_writer *Writer, const layer *Layer, const u32_array *Entities) {
    switch (Layer->Kind) {
    case Layer_Tiles:
    case Layer_Rules: AddTmxTileLayers(Writer, Layer); break;
    case Layer_Image: AddTmxImageLayer(Writer, Layer); break;
    case Layer_Grid: AddTmxGridLayer(Writer, Layer); break;
    case Layer_Chunks:
        if (CountRows(Writer->Level, Table_Chunks))
            AddTmxGridLayer(Writer, Layer);
        break;
    case Layer_Entities:
        if (Entities->Count || Layer->Row.Name.Count)
            AddTmxObjectLayer(Writer, Layer, Entities);
        break;
    case Layer_Group:
        BeginTmxLayer(Writer, "group", PlainTmxLayer(Layer));
        AddTmxLayerProperties(Writer, Layer);
        break;
    }
}

static void AddTmxLayers(tmx_writer *Writer, const layer_list *Layers) {
    const level *Level = Writer->Level;
    u32_array *Entities = Allocate(u32_array, Layers->Count);
    key_map IndexByID = {0};
    for (u32 Index = 0; Index < Layers->Count; Index++) {
        SetMapped(&IndexByID, Layers->Items[Index].ID, Index);
        Writer->NextLayerID = Maximum(Writer->NextLayerID, Layers->Items[Index].ID + 1);
    }
    for (row_walk Walk = BeginWalk(&Level->Tables[Table_Entities].Rows); NextRowOrEnd(&Walk);) {
        u32_array *List = &Entities[GetMapped(&IndexByID, LayerOfEntity(Level, (u32)Walk.Key))];
        PushItem(List, (u32)Walk.Key);
    }
    const u32 Outermost = Writer->Depth;
    for (u32 Index = 0; Index < Layers->Count; Index++) {
        while (Writer->Depth > Outermost + Layers->Items[Index].Depth)
            EndTmxTag(Writer, "group");
        AddTmxLayer(Writer, &Layers->Items[Index], &Entities[Index]);
        FreeItems(&Entities[Index]);
        ReportProgress(PROGRESS_WRITING, Index, Layers->Count);
    }
    while (Writer->Depth > Outermost)
        EndTmxTag(Writer, "group");
    Release(Entities);
    FreeMap(&IndexByID);
}

// The Delay of row 3 of the table waves is the property "waves.3.Delay".
static void AddTmxOwnTable(tmx_writer *Writer, table_id Table) {
    const level *Level = Writer->Level;
    const struct_layout *Layout = LayoutOf(Level, Table);
    buffer Prefix = {0};
    for (row_walk Walk = BeginWalk(&Level->Tables[Table].Rows); NextRowOrEnd(&Walk);) {
        Prefix.Size = 0;
        AppendFormat(&Prefix, "%s.", Layout->Name);
        if (Layout->KeyKind == KeyKind_ID)
            AppendFormat(&Prefix, "%u.", (u32)Walk.Key);
        if (Layout->KeyKind == KeyKind_Cell)
            AppendFormat(&Prefix, "%d,%d.", CellOfKey(Walk.Key).X, CellOfKey(Walk.Key).Y);
        AddTmxMembers(Writer, (tmx_row){Level, Table, Walk.Key, .Prefix = BufferText(&Prefix)});
    }
    FreeBuffer(&Prefix);
}

static void AddTmxMapProperties(tmx_writer *Writer) {
    const level *Level = Writer->Level;
    tmx_row Settings = {Level, Table_Settings, SINGLE_KEY, .Excluded = &Writer->MovedSettings};
    text Class = AddTmxClass(Writer, Settings);
    PushItem(&Writer->MovedSettings, Class);
    AddTmxMembers(Writer, Settings);
    AddTmxUnknownData(Writer, (tmx_row){Level, ArtTable(Level->Schema, Art_Frame), .Key = SINGLE_KEY});
    for (u32 Axis = 0; Axis < 2 && (Writer->Origin.X || Writer->Origin.Y); Axis++) {
        Writer->Value.Size = 0;
        AppendSigned(&Writer->Value, Axis ? Writer->Origin.Y : Writer->Origin.X);
        AddTmxProperty(Writer, TextOf(Axis ? "TabulaTop" : "TabulaLeft"), "int", BufferText(&Writer->Value));
    }
    for (table_id Table = BUILT_IN_TABLE_COUNT; Table < Level->Schema->FirstArtTable; Table++)
        AddTmxOwnTable(Writer, Table);
    EndTmxProperties(Writer);
}

static void BeginTmxMap(tmx_writer *Writer) {
    static const char *const Orders[] = {"right-down", "right-up", "left-down", "left-up"};
    const art_frame *Frame = FrameOf(Writer->Level);
    u32 LastID = 0;
    for (row_walk Walk = BeginUnorderedWalk(&Writer->Level->Tables[Table_Entities].Rows); NextRow(&Walk);)
        LastID = Maximum(LastID, (u32)Walk.Key);
    if (LastID >= INT32_MAX)
        WarnOfTmx(Writer, "some entities have IDs above %d, which is Tiled's limit", INT32_MAX - 1);
    AppendText(Writer->Out, Literal("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"));
    BeginTmxTag(Writer, "map");
    AppendFormat(Writer->Out, " version=\"1.8\" orientation=\"orthogonal\" renderorder=\"%s\"",
                 Orders[(u32)Frame->TileOrder < ArrayCount(Orders) ? Frame->TileOrder : 0]);
    AddTmxInteger(Writer, "width", (s64)Writer->Area.Max.X - Writer->Area.Min.X + 1);
    AddTmxInteger(Writer, "height", (s64)Writer->Area.Max.Y - Writer->Area.Min.Y + 1);
    AddTmxInteger(Writer, "tilewidth", Writer->CellSize.X);
    AddTmxInteger(Writer, "tileheight", Writer->CellSize.Y);
    AddTmxInteger(Writer, "infinite", Writer->IsInfinite);
    AddTmxNumber(Writer, "parallaxoriginx", (r64)Frame->ParallaxOrigin.X - Writer->Origin.X, 0);
    AddTmxNumber(Writer, "parallaxoriginy", (r64)Frame->ParallaxOrigin.Y - Writer->Origin.Y, 0);
    if (Frame->Background.A)
        AddTmxColor(Writer, "backgroundcolor", Frame->Background);
    AddTmxInteger(Writer, "nextlayerid", Writer->NextLayerID);
    AddTmxInteger(Writer, "nextobjectid", Minimum((s64)LastID + 1, INT32_MAX));
}

static void WarnOfTmxLeftovers(tmx_writer *Writer) {
    const level *Level = Writer->Level;
    layer Layer;
    ForEach(const note, Note, &Level->Notes) {
        text Rest = Note->Text, Header = TakeWord(&Rest);
        if (Note->Kind == Note_UnknownTable)
            WarnOfTmx(Writer, "the table %.*s is left out, as this game does not know it", Quoted(Header));
        else if (Note->Kind == Note_StrayRow)
            WarnOfTmx(Writer, "values for rows that do not exist are left out");
        else if (!IsIDNote(Note))
            WarnOfTmx(Writer, "the level's comments are left out");
    }
    for (table_id Table = FirstLayerTable(Level->Schema); Table < Level->TableCount; Table++)
        if (CountRows(Level, Table) && !FindLayerOfTable(Level, Table, &Layer))
            WarnOfTmx(Writer, "the cells in %s are left out, as they belong to no layer",
                      LayoutOf(Level, Table)->TableName.Data);
}

static void FreeTmxWriter(tmx_writer *Writer) {
    ForEach(tmx_tileset, Tileset, &Writer->Tilesets) {
        FreeMap(&Tileset->Tiles);
        FreeItems(&Tileset->Values);
    }
    FreeItems(&Writer->Tilesets);
    FreeItems(&Writer->Pictures);
    FreeItems(&Writer->MovedSettings);
    FreeItems(&Writer->Tokens);
    FreeItems(&Writer->Points);
    FreeMap(&Writer->Warned);
    FreeMap(&Writer->TilesetByKey);
    FreeMap(&Writer->PictureByTile);
    FreeMap(&Writer->Gids);
    FreeBuffers(&Writer->Value, &Writer->Path);
    FreeArena(&Writer->Texts);
}

// The writer needs its Level, Folder, MayAddImages and Diagnostics.
static b32 WriteTmxMap(tmx_writer Writer, buffer *Out) {
    const u32 ErrorsBefore = Writer.Diagnostics->Counts[Severity_Error];
    layer_list Layers = {0};
    buffer Body = {0};
    ListLayers(Writer.Level, &Layers);
    MeasureTmxMap(&Writer, &Layers);
    Writer.Out = &Body;
    Writer.Depth = Writer.NextGid = 1;
    ListTmxTilesets(&Writer);
    AddTmxLayers(&Writer, &Layers);

    Writer.Out = Out;
    Writer.Depth = 0;
    BeginTmxMap(&Writer);
    AddTmxMapProperties(&Writer);
    ForEach(const tmx_tileset, Tileset, &Writer.Tilesets)
        (Tileset->Number ? AddTmxTileset : AddTmxGridTileset)(&Writer, Tileset);
    AppendText(Out, TextOf(Writer.IsTagOpen ? ">\n" : ""));
    if (Out->Size + Body.Size > MAX_FILE_SIZE)
        Report(Writer.Diagnostics, Severity_Error, InFile, "it would pass the limit of 2 GiB");
    else
        AppendText(Out, BufferText(&Body));
    AppendText(Out, Literal("</map>\n"));
    WarnOfTmxLeftovers(&Writer);
    FreeTmxWriter(&Writer);
    FreeBuffer(&Body);
    FreeItems(&Layers);
    return Writer.Diagnostics->Counts[Severity_Error] == ErrorsBefore;
}

static b32 WriteTmxLevel(const level *Level, enum_spelling Spelling, buffer *Out, diagnostics *Losses) {
    (void)Spelling;
    return WriteTmxMap((tmx_writer){Level, BufferText(&Level->Folder), false, .Diagnostics = Losses}, Out);
}

static b32 SaveTmxLevel(const level *Level, enum_spelling Spelling, const char *Path,
                        diagnostics *Diagnostics) {
    (void)Spelling;
    text Folder = FolderOf(TextOf(Path)).Size ? FolderOf(TextOf(Path)) : Literal("./");
    buffer Bytes = {0};
    problem Problem;
    // The map is begun first, so that no image is added for a map that cannot be written.
    os_replacement *Save = Platform()->Files.BeginSave(Path, &Problem);
    if (!Save)
        return ReportError(Diagnostics, InFile, "%s", Problem.Text);
    b32 IsWhole = WriteTmxMap((tmx_writer){Level, Folder, true, .Diagnostics = Diagnostics}, &Bytes);
    b32 IsWritten = IsWhole && Platform()->Files.SavePiece(Save, BufferText(&Bytes), &Problem);
    b32 Ok = Platform()->Files.EndSave(Save, IsWritten, &Problem);
    FreeBuffer(&Bytes);
    return Ok || (IsWhole && ReportError(Diagnostics, InFile, "%s", Problem.Text));
}

internal const file_format *TmxFormat(void) {
    static const file_format Format = {
        .Name = "a Tiled map",
        .Number = 7,
        .Extensions = {".tmx"},
        .Write = WriteTmxLevel,
        .Save = SaveTmxLevel,
    };
    return &Format;
}
