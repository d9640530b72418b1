#include "editor/tilesets/links.h"

#include "editor/board/active_layer.h"
#include "editor/tilesets/sheet_edits.h"
#include "meta/leaves.h"

static text NameForLevel(board *Board, const char *Path) {
    gui *Gui = Board->Gui;
    Gui->Text.Size = 0;
    AppendArtPath(&Gui->Text, BufferText(&ShownLevel(Board)->Folder), Path, true);
    return PushText(&Gui->Scratch, BufferText(&Gui->Text));
}

// The brush starts with the first opaque tile, as a sheet's first is often blank.
static void BeginPaintingTiles(gui *Gui, const tileset *Tileset) {
    const pixels *Opaque = ListIn(Tileset->Data, pixels, SheetOf(Tileset)->Opaque);
    u32 First = Opaque && HasTile(Tileset, (u32)Opaque->X) ? (u32)Opaque->X : 1;
    QueueCommand(&Gui->UI, ScratchFormat(Gui, "Choose Tileset: %s", Tileset->Path));
    if (HasTile(Tileset, First))
        QueueCommand(&Gui->UI, ScratchFormat(Gui, "Choose Tiles: %u", First));
    OpenPanel(Gui, "Tiles");
    QueueCommand(&Gui->UI, "Tool: Brush");
}

// Null, having said why, if the file is not a tileset.
static const tileset *LoadTilesetForUser(board *Board, const char *Path) {
    ReloadChangedTilesets(Board->Schema);
    const tileset *Tileset = FindTileset(Board->Schema, Path);
    if (Tileset->Problem.Text[0])
        ShowError(Board->Gui, "%s", Tileset->Problem.Text);
    return Tileset->Problem.Text[0] ? NULL : Tileset;
}

void UseTilesetFile(board *Board, const char *Path) {
    const tileset *Tileset = LoadTilesetForUser(Board, Path);
    if (!Tileset)
        return;
    BeginStep(Board, "Use the tileset %.*s", Spread(NameOfTileset(Tileset)));
    if (!KeepStepIf(Board, LinkAndPrepare(Board, Tileset)))
        return;
    ShowNotice(Board->Gui, "Painting with %s", FileNameOf(TextOf(Path)).Data);
    BeginPaintingTiles(Board->Gui, Tileset);
}

void RelinkTileset(board *Board, const char *Path) {
    const tileset *Tileset = CurrentTileset(Board) ? LoadTilesetForUser(Board, Path) : NULL;
    if (!Tileset)
        return;
    level_writer *Writer = BeginStep(Board, "Relink to %.*s", Spread(NameOfTileset(Tileset)));
    KeepStepIf(Board, SetArtString(Writer, Art_Tilesets, CurrentTilesetNumber(Board), "File",
                                   NameForLevel(Board, Path)));
}

static void MarkTilesetsOfTable(const level *Level, table_id Table, b32 *IsUsed) {
    ForEachMember(Member, LayoutOf(Level, Table)) {
        if (Member->Type.Kind != Kind_Tile && Member->Type.Kind != Kind_Struct)
            continue;
        for (row_walk Rows = BeginUnorderedWalk(&Level->Tables[Table].Rows); NextRow(&Rows);) {
            for (leaf_walk Walk = WalkLeaves(&Level->Pool, Member, Rows.Row + Member->Offset);
                 NextLeaf(&Walk);) {
                tabula_tile Tile = Walk.Leaf.Member->Type.Kind == Kind_Tile
                                       ? (u32)LoadBits(Walk.Leaf.Item, sizeof(Tile))
                                       : 0;
                IsUsed[TABULA_TILESET_OF(Tile)] |= TABULA_TILE_NUMBER(Tile) != 0;
            }
        }
    }
}

// IsUsed has a place for each number of a tileset.
static void MarkUsedTilesets(const level *Level, b32 *IsUsed) {
    for (table_id Table = 0; Table < Level->TableCount; Table++)
        MarkTilesetsOfTable(Level, Table, IsUsed);
    for (row_walk Walk = BeginUnorderedWalk(&Level->Tables[Table_Entities].Rows); NextRow(&Walk);) {
        tabula_tile Tile = PictureOfEntity(Level, (u32)Walk.Key);
        IsUsed[TABULA_TILESET_OF(Tile)] |= TABULA_TILE_NUMBER(Tile) != 0;
    }
    const row_store *Layers = &Level->Tables[ArtTable(Level->Schema, Art_Layers)].Rows;
    for (row_walk Walk = BeginUnorderedWalk(Layers); NextRow(&Walk);) {
        const layer_row *Row = (const layer_row *)Walk.Row;
        IsUsed[Row->Tileset <= TABULA_MAX_TILESETS ? Row->Tileset : 0] = true;
        IsUsed[Row->Skin <= TABULA_MAX_TILESETS ? Row->Skin : 0] = true;
    }
}

// Returns how many of the tilesets with these numbers it has unlinked.
static u32 UnlinkUnusedBetween(board *Board, u32 First, u32 Last) {
    b32 IsUsed[TABULA_MAX_TILESETS + 1] = {0}, Ok = true;
    u32 Count = 0;
    level_writer *Writer = BeginStep(Board, "Unlink %s", First == Last ? "a tileset" : "the unused tilesets");
    MarkUsedTilesets(Writer->Level, IsUsed);
    for (u32 Number = First; Ok && Number <= Last; Number++) {
        if (IsUsed[Number] || !FindArtRow(Writer->Level, Art_Tilesets, Number))
            continue;
        Ok = EraseRow(Writer, ArtTable(Board->Schema, Art_Tilesets), Number);
        Count++;
    }
    return KeepStepIf(Board, Ok) ? Count : 0;
}

void UnlinkTileset(board *Board) {
    const tileset *Tileset = CurrentTileset(Board);
    if (UnlinkUnusedBetween(Board, CurrentTilesetNumber(Board), CurrentTilesetNumber(Board)))
        ShowSuccess(Board->Gui, "Unlinked %.*s. Its file is still there.", Spread(NameOfTileset(Tileset)));
    else
        ShowWarning(Board->Gui, "The level still uses %.*s, in a layer or as a picture.",
                    Spread(NameOfTileset(Tileset)));
}

void UnlinkUnusedTilesets(board *Board) {
    u32 Count = UnlinkUnusedBetween(Board, 1, TABULA_MAX_TILESETS);
    if (Count)
        ShowSuccess(Board->Gui, "Unlinked %u tileset%s. No file was removed.", Count, Plural(Count));
    else
        ShowNotice(Board->Gui, "The level uses all of its tilesets.");
}
