#include "import/starter/stand_ins.h"

#include "import/model/art.h"
#include "import/writer.h"

#define CHECKER_PIXELS 8
#define MIN_STAND_IN_SIDE 16

typedef struct {
    const char *Original;
    const color *TileColors; // Those of Sheet, or null if no tileset knows them.
    tileset_sheet Sheet;
    u64 Width, Height;
    const char *Path; // Null until it has been written.
    b32 IsNeeded;
} stand_in;

typedef struct {
    level *Owner;
    string *Image;
    u32 StandIn;
    const node *From;
} stand_in_use;

typedef struct {
    import_job *Import;
    array_of(stand_in) Images;
    array_of(stand_in_use) Uses;
    key_map ImageByPath;
} stand_in_list;

// Returns null if the image is fine. The size is what this use needs of it.
static stand_in *NoteImageUse(stand_in_list *List, stand_in_use Use, u64 Width, u64 Height) {
    text Path = StringIn(Use.Owner, *Use.Image);
    if (!Path.Size)
        return NULL;
    if (AddMapped(&List->ImageByPath, HashText(0, Path), List->Images.Count + 1)) {
        const char *Copy = PushText(&List->Import->Arena, Path).Data;
        PushItem(&List->Images, (stand_in){Copy, .IsNeeded = !FindEmbeddedImage(List->Import, Copy).Data &&
                                                             !IsImageFile(Copy)});
    }
    Use.StandIn = GetMapped(&List->ImageByPath, HashText(0, Path)) - 1;
    stand_in *Image = &List->Images.Items[Use.StandIn];
    if (!Image->IsNeeded)
        return NULL;
    Image->Width = Maximum(Image->Width, Width);
    Image->Height = Maximum(Image->Height, Height);
    PushItem(&List->Uses, Use);
    return Image;
}

static u64 FarSideOfPart(s32 Start, s32 Size) {
    return (u64)Maximum((s64)Start + Size, 0);
}

static void NoteTilesetImages(stand_in_list *List, const import_tileset *Tileset) {
    level *Data = Tileset->Data;
    tileset_sheet *Sheet = (tileset_sheet *)ChangeImportedRow(Data, Art_Sheet, SINGLE_KEY);
    u64 Columns = Maximum(Sheet->Columns, 1), Lines = (Sheet->Count + Columns - 1) / Columns;
    stand_in *Image = NoteImageUse(List, (stand_in_use){Data, &Sheet->Image, .From = Tileset->From},
                                   Sheet->Margin + Columns * ((u64)Sheet->TileSize.X + Sheet->Spacing),
                                   Sheet->Margin + Lines * ((u64)Sheet->TileSize.Y + Sheet->Spacing));
    if (Image && Tileset->TileColors && !Image->TileColors) {
        Image->TileColors = Tileset->TileColors;
        Image->Sheet = *Sheet;
    }
    for (row_walk Walk = BeginWalk(&Data->Tables[ArtTable(Data->Schema, Art_Tiles)].Rows);
         NextRowOrEnd(&Walk);) {
        tile_row *Tile = (tile_row *)ChangeImportedRow(Data, Art_Tiles, Walk.Key);
        pixel_rect Part =
            Tile->Part.W ? Tile->Part : (pixel_rect){0, 0, Sheet->TileSize.X, Sheet->TileSize.Y};
        NoteImageUse(List, (stand_in_use){Data, &Tile->Image, .From = Tileset->From},
                     FarSideOfPart(Part.X, Part.W), FarSideOfPart(Part.Y, Part.H));
    }
}

static void NoteLayerImages(stand_in_list *List, const import_level *Level) {
    level *Data = Level->Data;
    for (row_walk Walk = BeginWalk(&Data->Tables[ArtTable(Data->Schema, Art_Layers)].Rows);
         NextRowOrEnd(&Walk);) {
        layer_row *Layer = (layer_row *)ChangeImportedRow(Data, Art_Layers, Walk.Key);
        pixel_rect Part = Layer->ImagePart;
        NoteImageUse(List, (stand_in_use){Data, &Layer->Image, .From = Level->From},
                     FarSideOfPart(Part.X, Part.W), FarSideOfPart(Part.Y, Part.H));
    }
}

// Each tile has its average colour if the file knows that. Otherwise the image is a faint chequer.
static color PixelOfStandIn(const stand_in *Image, u32 X, u32 Y) {
    if (!Image->TileColors)
        return (color){160, 160, 160, (X / CHECKER_PIXELS + Y / CHECKER_PIXELS) % 2 ? 64 : 128};
    const tileset_sheet *Sheet = &Image->Sheet;
    u32 Column = (X - Minimum(X, Sheet->Margin)) / Maximum((u32)Sheet->TileSize.X + Sheet->Spacing, 1);
    u64 Line = (Y - Minimum(Y, Sheet->Margin)) / Maximum((u32)Sheet->TileSize.Y + Sheet->Spacing, 1);
    u64 Tile = Line * Sheet->Columns + Column;
    return Column < Sheet->Columns && Tile < Sheet->Count ? Image->TileColors[Tile] : (color){0};
}

static b32 DrawStandIn(const stand_in *Image, u64 *PixelsLeft, text *Png, problem *Problem) {
    u32 Width = (u32)Clamp(Image->Width, MIN_STAND_IN_SIDE, MAX_IMAGE_SIDE);
    u32 Height = (u32)Clamp(Image->Height, MIN_STAND_IN_SIDE, MAX_IMAGE_SIDE);
    if ((u64)Width * Height > *PixelsLeft)
        Width = Height = MIN_STAND_IN_SIDE;
    *PixelsLeft -= Minimum(*PixelsLeft, (u64)Width * Height);
    color *Pixels = Allocate(color, (size_t)Width * Height);
    for (u32 At = 0; At < Width * Height; At++)
        Pixels[At] = PixelOfStandIn(Image, At % Width, At / Width);
    b32 Ok = Platform()->EncodePng(Pixels, Width, Height, Png, Problem);
    Release(Pixels);
    return Ok;
}

static void WriteStandIn(import_writer *Writer, const char *Folder, stand_in *Image, u64 *PixelsLeft) {
    import_job *Import = Writer->Import;
    text Name = FileNameOf(TextOf(Image->Original));
    text Png;
    problem Problem;
    Image->IsNeeded = false;
    if (DrawStandIn(Image, PixelsLeft, &Png, &Problem)) {
        const char *Free =
            TakeFreeName(Writer, Folder, MakeSafeName(Writer, WithoutExtension(Name), "image"), ".png");
        Image->Path = PushFormat(&Writer->Written->Arena, "%s%s.png", Folder, Free);
        if (MakeImportFolder(Writer, Folder) && SaveNewFile(Writer, Image->Path, Png, true))
            WarnOfImport(&Import->Report, Import->Path,
                         "the game has a stand-in for %.*s: save the real image over its data/images/%s.png",
                         Spread(Name), Free);
    } else {
        WarnOfImport(&Import->Report, Import->Path, "the game has no stand-in for %.*s: %s", Spread(Name),
                     Problem.Text);
    }
}

b32 WriteStandInImages(import_job *Import, const char *DataFolder, written_import *Written) {
    stand_in_list List = {.Import = Import};
    ForEach(const import_tileset, Tileset, &Import->Tilesets)
        if (Tileset->Data)
            NoteTilesetImages(&List, Tileset);
    ForEach(const import_level, Level, &Import->Levels)
        NoteLayerImages(&List, Level);
    import_writer Writer = {.Import = Import, .Written = Written};
    const char *Folder = PushFormat(&Written->Arena, "%simages/", DataFolder);
    u64 PixelsLeft = MAX_IMAGE_PIXELS; // For all of them together. Any further ones are small.
    ForEach(const stand_in_use, Use, &List.Uses) {
        stand_in *Image = &List.Images.Items[Use->StandIn];
        if (Image->IsNeeded && !Import->Report.HasFailed)
            WriteStandIn(&Writer, Folder, Image, &PixelsLeft);
        if (Image->Path)
            *Use->Image = ImportString(Use->Owner, Image->Path, Use->From);
    }
    FreeMap(&Writer.TakenNames);
    FreeMap(&Writer.ListedFolders);
    FreeMap(&List.ImageByPath);
    FreeItems(&List.Images);
    FreeItems(&List.Uses);
    return !Import->Report.HasFailed;
}
