#include "import/starter/starter.h"

#include "import/reading.h"
#include "import/starter/stand_ins.h"

#define USUAL_CELL_PIXELS 16

b32 PlanImportedGame(game_starter *Starter, const schema *Schema, const char *Path) {
    import_job *Surveyed = &Starter->Surveyed;
    *Surveyed = (import_job){Schema, .Path = Path, .IsForNewGame = true};
    if (!ReadImport(Surveyed))
        return false;
    FreeImportReport(&Surveyed->Report); // The second reading gives the same warnings.
    if (!Surveyed->Levels.Count)
        return FailImport(&Surveyed->Report, Path, "it holds no levels, so no game can start from it");
    if (Surveyed->WantedLevel)
        return FailImport(&Surveyed->Report, Path,
                          "this is one level of a project: give the project's .ldtk file");
    Surveyed->CellPixels = Surveyed->CellPixels ? Surveyed->CellPixels : USUAL_CELL_PIXELS;
    Starter->Design.Survey.Import = Surveyed;
    if (!DesignGame(&Starter->Design))
        return false;
    problem Problem;
    if (!BuildSchema(&Starter->Schema, &Starter->Design.Game, &Problem))
        return FailImport(&Surveyed->Report, Path, "its fields cannot be a game's structs: %s", Problem.Text);
    Starter->Import = (import_job){&Starter->Schema, .Path = Path, .IsForNewGame = true};
    return ReadImport(&Starter->Import);
}

// A game plays one folder, and no link leaves it. So each world gets depths of its own in a single one.
static void JoinImportedWorlds(import_job *Import) {
    if (Import->WorldNames.Count < 2)
        return;
    s64 NextDepth = 0;
    for (import_level *First = Import->Levels.Items, *End; First <= LastItem(&Import->Levels); First = End) {
        s64 Lowest = First->Depth, Highest = First->Depth;
        for (End = First; End <= LastItem(&Import->Levels) && End->World == First->World; End++) {
            Lowest = Minimum(Lowest, End->Depth);
            Highest = Maximum(Highest, End->Depth);
        }
        for (import_level *Level = First; Level < End; Level++) {
            Level->Name = PushFormat(&Import->Arena, "%.*s-%s",
                                     Spread(Import->WorldNames.Items[Level->World]), Level->Name);
            Level->Depth = (s32)Minimum(NextDepth + Level->Depth - Lowest, INT32_MAX);
            Level->World = 0;
        }
        NextDepth += Highest - Lowest + 1;
    }
    WarnOfImport(&Import->Report, Import->Path,
                 "its %u worlds become one, in which each has its own Depth and starts its levels' names",
                 Import->WorldNames.Count);
    Import->WorldNames.Count = 1;
}

b32 WriteImportedGame(game_starter *Starter, const char *Folder, const char *Name) {
    import_job *Import = &Starter->Import;
    text Project = WithoutFinalSeparators(Platform()->Files.AbsolutePath(Folder));
    const char *Data = PushFormat(&Import->Arena, "%.*s/data/", Spread(Project));
    import_target Target = {PushFormat(&Import->Arena, "%slevels", Data), Data, .CopiesImages = true,
                            .MakesWorld = true, .StandsAlone = true};
    JoinImportedWorlds(Import);
    if (!WriteStandInImages(Import, Data, &Starter->StandIns) ||
        !WriteImport(Import, &Target, &Starter->Written))
        return false;
    PrintGameHeader(&Starter->Header, &Starter->Design);
    game_project Game = {Name, Data, &Starter->Schema, &Starter->Written};
    PrintGameLooks(&Starter->Looks, &Starter->Design, &Game);
    PrintGameSource(&Starter->Source, &Starter->Design, &Game);
    return true;
}

void RemoveImportedGame(game_starter *Starter) {
    RemoveWrittenImport(&Starter->Written);
    RemoveWrittenImport(&Starter->StandIns);
}

void AppendStarterReport(buffer *Out, const game_starter *Starter) {
    if (!Starter->Surveyed.Report.HasFailed)
        AppendImportReport(Out, &Starter->Import.Report);
    if (!Starter->Import.Report.HasFailed)
        AppendImportReport(Out, &Starter->Surveyed.Report);
}

void FreeGameStarter(game_starter *Starter) {
    FreeBuffers(&Starter->Header, &Starter->Looks, &Starter->Source);
    FreeWrittenImport(&Starter->Written);
    FreeWrittenImport(&Starter->StandIns);
    FreeImport(&Starter->Import);
    FreeSchema(&Starter->Schema);
    FreeGameDesign(&Starter->Design);
    FreeImport(&Starter->Surveyed);
}
