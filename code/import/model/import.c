#include "import/model/import.h"

u32 LinkImportedTileset(import_job *Import, import_level *Level, u32 TilesetIndex) {
    for (u32 Index = 0; Index < Level->Tilesets.Count; Index++)
        if (Level->Tilesets.Items[Index] == TilesetIndex)
            return Index + 1;
    problem Problem;
    u32 Number = Level->Tilesets.Count + 1;
    if (!AddRow(Level->Data, ArtTable(Import->Schema, Art_Tilesets), Number, &Problem)) {
        FailAt(Level->From, "%s", Problem.Text);
        return 0;
    }
    PushItem(&Level->Tilesets, TilesetIndex);
    return Number;
}

const char *FindImportedImage(const import_job *Import, const node *From, const char *Relative) {
    text Name = TextOf(Relative), Stem = WithoutExtension(Name);
    b32 IsAseprite = EndsWithAnyCase(Name, Literal(".aseprite")) || EndsWithAnyCase(Name, Literal(".ase"));
    buffer Exported = {0};
    AppendFormat(&Exported, "%.*s.png", Spread(Stem));
    const char *Path = ResolveSourcePath(From, IsAseprite ? BufferString(&Exported) : Relative);
    if (!IsRegularFile(Path) && IsAseprite && Import->IsForNewGame)
        WarnAt(From, "Tabula cannot read Aseprite's %.200s: export it as a PNG over the game's stand-in",
               Relative);
    else if (!IsRegularFile(Path) && IsAseprite)
        WarnAt(From, "Tabula cannot read Aseprite's %.200s: export it as %.200s, in the same folder",
               Relative, FileNameOf(TextOf(Path)).Data);
    else if (!IsRegularFile(Path))
        WarnAt(From, "the image %s is missing", ShowPathFrom(From, Path));
    FreeBuffer(&Exported);
    return Path;
}

text FindEmbeddedImage(const import_job *Import, const char *Path) {
    u32 Number = GetMapped(&Import->EmbeddedByPath, HashText(0, TextOf(Path)));
    return Number ? Import->EmbeddedImages.Items[Number - 1] : (text){0};
}

u32 FindLevelOfFile(const import_job *Import, const import_value *File) {
    return GetMapped(&Import->LevelByFile, HashText(0, TextOf(ResolveSourcePath(File->From, File->Text))));
}

void FreeImport(import_job *Import) {
    ForEach(import_level, Level, &Import->Levels) {
        FreeLevel(Level->Data);
        FreeItems(&Level->Tilesets);
        FreeItems(&Level->Objects);
        FreeItems(&Level->Layers);
    }
    ForEach(import_tileset, Tileset, &Import->Tilesets) {
        FreeLevel(Tileset->Data);
        FreeItems(&Tileset->Tiles);
        FreeItems(&Tileset->Rows);
    }
    FreeItems(&Import->WorldNames);
    FreeItems(&Import->Levels);
    FreeItems(&Import->Tilesets);
    FreeItems(&Import->Enums);
    FreeItems(&Import->Classes);
    FreeItems(&Import->EmbeddedImages);
    FreeMap(&Import->EmbeddedByPath);
    FreeMap(&Import->LevelByFile);
    FreeSourceFiles(&Import->Files);
    FreeImportReport(&Import->Report);
    FreeArena(&Import->Arena);
}
