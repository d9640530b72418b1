#include "cli/imports.h"

int PrintImportReport(const import_job *Import) {
    buffer Lines = {0};
    AppendImportReport(&Lines, &Import->Report);
    Platform()->PrintError(BufferText(&Lines));
    FreeBuffer(&Lines);
    return Import->Report.HasFailed ? Exit_Failed : Exit_Fine;
}

int ReadOneImportedLevel(const schema *Schema, const char *Path, u32 Index, const char *Out,
                         import_job *Import) {
    *Import = (import_job){Schema, Path, .WantedLevel = Index};
    if (!ReadImport(Import))
        return PrintImportReport(Import);
    if (Out && IsPartOfSource(Import, Out))
        FailImport(&Import->Report, Out, "this file is part of what is imported, so it is not written to");
    else if (!Import->WantedLevel && Import->Levels.Count > 1)
        FailImport(
            &Import->Report, Path,
            "it holds %u levels: pick one with --index N, or import them all with 'tabula convert FILE FOLDER --all'",
            Import->Levels.Count);
    else if (!Import->Levels.Count && Import->Tilesets.Count != 1)
        FailImport(&Import->Report, Path, "it holds no levels");
    return Import->Report.HasFailed ? PrintImportReport(Import) : Exit_Fine;
}

level *TakeImportedLevel(import_job *Import) {
    level **Data = Import->Levels.Count ? &Import->Levels.Items[Maximum(Import->WantedLevel, 1) - 1].Data
                                        : &Import->Tilesets.Items[0].Data;
    level *Level = *Data;
    *Data = NULL;
    return Level;
}

static text FindLinkNamed(const level *Model, text Name) {
    for (row_walk Walk = BeginUnorderedWalk(&Model->Tables[ArtTable(Model->Schema, Art_Tilesets)].Rows);
         NextRow(&Walk);) {
        text File = StringIn(Model, ((const tileset_link *)Walk.Row)->File);
        if (TextsMatch(FileNameOf(File), Name))
            return File;
    }
    return Name;
}

void ShortenTilesetLinks(level *Level, const level *Model) {
    row_store *Links = &Level->Tables[ArtTable(Level->Schema, Art_Tilesets)].Rows;
    buffer Name = {0};
    for (row_walk Walk = BeginUnorderedWalk(Links); NextRow(&Walk);) {
        u8 *File = FindStoredRow(Links, Walk.Key) + offsetof(tileset_link, File);
        SetBuffer(&Name, FileNameOf(LoadString(&Level->Pool, File)));
        StoreString(&Level->Pool, Model ? FindLinkNamed(Model, BufferText(&Name)) : BufferText(&Name), File);
    }
    FreeBuffer(&Name);
}

loaded_level LoadImportedLevel(const schema *Schema, const char *Path, u32 Index, const char *Out) {
    import_job Import;
    loaded_level Loaded = {.Format = DefaultFormat(), .Entry = 1, .EntryCount = 1};
    if (ReadOneImportedLevel(Schema, Path, Index, Out, &Import) == Exit_Fine) {
        Loaded.Level = HoldImport(&Import) ? TakeImportedLevel(&Import) : NULL;
        PrintImportReport(&Import);
    }
    FreeImport(&Import);
    return Loaded;
}
