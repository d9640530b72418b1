#include "tiles/access/game_art.h"

#include "level/access/reads.h"
#include "tiles/attachments.h"

static void FreeGameArt(attachment *Attachment) {
    game_art *Art = (game_art *)Attachment;
    FreeItems(&Art->Layers);
    FreeMap(&Art->IndexByID);
    FreeItems(&Art->Paths);
    FreeMap(&Art->PathByHash);
    FreeArena(&Art->Arena);
    FreeItems(&Art->AutoTiles);
    Release(Art);
}

game_art *GameArtOf(const level *Level) {
    game_art *Art = (game_art *)RequireAttachment(Level, Attached_GameArt, sizeof(game_art), FreeGameArt);
    // None of these three ever falls, so their sum changes if any of them does.
    u64 Rows = Level->Tables[ArtTable(Level->Schema, Art_Frame)].ChangedAt +
               Level->Tables[ArtTable(Level->Schema, Art_Layers)].ChangedAt + Level->TableCount;
    if (Art->ListedAt != Rows) {
        Art->ListedAt = Rows;
        ListLayers(Level, &Art->Layers);
        ClearMap(&Art->IndexByID);
        for (u32 Index = 0; Index < Art->Layers.Count; Index++)
            SetMapped(&Art->IndexByID, Art->Layers.Items[Index].ID, Index + 1);
    }
    return Art;
}

game_art *NoteArtRead(const level *Level) {
    game_art *Art = GameArtOf(Level);
    if (!Art->Loaded) // Reading a loader's level writes nothing, unless rules have to run.
        Art->Reads++;
    if (Level->Reads)
        Level->Reads->ReadsArt = true;
    return Art;
}

const layer *FindGamesLayer(const level *Level, u32 ID) {
    const game_art *Art = GameArtOf(Level);
    u32 Number = GetMapped(&Art->IndexByID, ID);
    return Number ? &Art->Layers.Items[Number - 1] : NULL;
}

const char *NameOfCells(const level *Level, const layer *Layer) {
    if (Layer->Kind == Layer_Chunks)
        return HasChunks(Level->Schema) ? CHUNK_CELLS : NULL;
    if (Layer->CellKind == &Level->Schema->CellKinds[CellKind_Numbers])
        return "";
    return Layer->Kind == Layer_Tiles ? TILE_CELLS : Layer->CellKind ? Layer->CellKind->Name : NULL;
}

const char *PathOfImage(const level *Level, const level *Owner, string File) {
    if (!File.Count)
        return "";
    game_art *Art = GameArtOf(Level);
    u64 Hash = HashText(HashText(0, BufferText(&Owner->Folder)), StringIn(Owner, File));
    u32 Number = GetMapped(&Art->PathByHash, Hash);
    if (Number)
        return Art->Paths.Items[Number - 1];
    buffer Path = {0};
    FindArtFile(&Path, BufferText(&Owner->Folder), StringIn(Owner, File));
    PushItem(&Art->Paths, PushText(&Art->Arena, BufferText(&Path)).Data);
    SetMapped(&Art->PathByHash, Hash, Art->Paths.Count);
    FreeBuffer(&Path);
    return *LastItem(&Art->Paths);
}
