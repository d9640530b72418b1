#include "import/reading.h"

#include "import/ldtk/ldtk.h"
#include "import/tiled/tiled.h"

typedef struct {
    const char *Editor;
    const char *Extensions[8];
    b32 (*Recognise)(const node *Root);
    void (*Read)(import_job *Import, node *Root);
} importer;

static const importer Importers[] = {
    {"LDtk", {".ldtk", ".ldtkl"}, IsLdtkTree, ReadLdtk},
    {"Tiled", {".tmx", ".tmj", ".tsx", ".tsj", ".world"}, IsTiledTree, ReadTiled},
};

static const importer *FindImporter(const node *Root) {
    for (u32 Index = 0; Root && Index < ArrayCount(Importers); Index++)
        if (Importers[Index].Recognise(Root))
            return &Importers[Index];
    return NULL;
}

static b32 ReadImportTree(import_job *Import, node *Root) {
    const importer *Importer = FindImporter(Root);
    if (!Importer && EndsWithAnyCase(TextOf(Import->Path), Literal(".tiled-project")))
        return FailImport(&Import->Report, Import->Path,
                          "a Tiled project lists no maps: give a map or a world, and its project is found");
    if (!Importer)
        return FailImport(&Import->Report, Import->Path,
                          "this is no Tiled map, tileset or world, and no LDtk project");
    Import->Editor = Importer->Editor;
    Importer->Read(Import, Root);
    if (Import->WantedLevel > Import->Levels.Count)
        FailImport(&Import->Report, Import->Path, "there is no level %u: the file holds %u level%s",
                   Import->WantedLevel, Import->Levels.Count, Plural(Import->Levels.Count));
    if (!Import->Report.HasFailed)
        ReportUnread(&Import->Files);
    return !Import->Report.HasFailed;
}

b32 ReadImport(import_job *Import) {
    Import->Files.Report = &Import->Report;
    return ReadImportTree(Import, OpenTree(&Import->Files, Import->Path, NULL));
}

b32 ReadImportBytes(import_job *Import, text Bytes) {
    Import->Files.Report = &Import->Report;
    return ReadImportTree(Import, ParseTree(&Import->Files, Import->Path, Bytes));
}

b32 HasImportExtension(text Name) {
    for (u32 Index = 0; Index < ArrayCount(Importers); Index++)
        for (const char *const *Extension = Importers[Index].Extensions; *Extension; Extension++)
            if (EndsWithAnyCase(Name, TextOf(*Extension)))
                return true;
    return false;
}

// Parsing a large map only to recognise it would take as long as its import. This also knows one that is
// broken, which then gets the importer's error.
static b32 HasWordsOfTiledJson(const char *Path) {
    file_stamp Stamp = Platform()->Files.Stamp(Path);
    buffer Bytes = {0};
    problem Problem;
    b32 HasWords = Stamp.Kind == File_Regular && Stamp.Size <= MAX_SOURCE_SIZE &&
                   ReadWholeFile(Path, &Bytes, &Problem) &&
                   strstr(BufferString(&Bytes), "\"tiledversion\":") &&
                   !strstr(Bytes.Data, "\"format\": \"tabula\"");
    FreeBuffer(&Bytes);
    return HasWords;
}

b32 IsImportSource(const char *Path) {
    text Name = TextOf(Path);
    if (!EndsWithAnyCase(Name, Literal(".json")) && !EndsWithAnyCase(Name, Literal(".xml")))
        return HasImportExtension(Name);
    if (EndsWithAnyCase(Name, Literal(".json")) && HasWordsOfTiledJson(Path))
        return true;
    import_report Report = {0};
    source_files Files = {.Report = &Report};
    b32 IsSource = FindImporter(OpenTree(&Files, Path, NULL)) != NULL;
    FreeSourceFiles(&Files);
    FreeImportReport(&Report);
    return IsSource;
}
