// A day's work with the built editor, the same on Windows and on Linux. `build.bat test` runs it from the
// project's root, and `make test-windows` compares what it leaves in RESULTS on the two systems.
#include "windows/helpers.h"

#include <stdio.h>
#include <stdlib.h>

#define RESULTS "résultats 関卡"
#define LEVEL RESULTS "/уровень 🙂.omm"
#define BINARY RESULTS "/уровень 🙂.bin"
#define GAME "my game & %OS% ^ !OS! (2)"
#define ODD_NAME "a & echo ^ !OS! (3)"

static const char Room[] = "//CHUNKS X Y Type MainType\n0 0 Light Light\n1 0 Light Light\n2 0 Light Light\n\n"
                           "//ENTITIES Pos Dim Type ID\n0.0 0.0 1.0 1.0 Player 1\n1.0 0.0 1.0 1.0 Block 2\n"
                           "0.17286156 -3.0000002e-7 1.0 1.0 Guru 3\n";

static void CommandsPrintAndFail(void) {
    problem Problem = {""};
    Expect(OsMakeFolder(RESULTS, false, &Problem), "%s", Problem.Text);
    Store(LEVEL, Room);
    Store(RESULTS "/version.txt", RunTabula(0, (const char *[]){"--version", NULL}));
    const char *Text = RunTabula(0, (const char *[]){"convert", LEVEL, "-", NULL});
    ExpectText(Text, "1.0 0.0 1.0 1.0 Block 2\n");
    Store(RESULTS "/printed.txt", Text);

    Store(RESULTS "/bäd.omm", "//CHUNKS X Y Type MainType\n0 zéro Light Light\n");
    Text = RunTabula(1, (const char *[]){"check", RESULTS "/bäd.omm", NULL});
    ExpectText(Text, RESULTS "/bäd.omm:2: ");
    Store(RESULTS "/errors.txt", Text);
    ExpectText(RunTabula(2, (const char *[]){"--a \"b\\\" c\\", NULL}), "--a \"b\\\" c\\");
    RunTabula(0, (const char *[]){"convert", "data/classic/classic.bin", RESULTS "/classic.bin", NULL});
}

static void OtherEncodingsAreReadOrRefused(void) {
    Store("western.omm", Join(Room, "//NAME ID Name\n2 \"Zo\xEB \x80\"\n"));
    ExpectText(RunTabula(0, (const char *[]){"convert", "western.omm", "-", NULL}), "2 \"Zoë €\"\n");
    Store("wide.omm", "\xFF\xFE\x16\x04\x3D\xD8\x16\x04"); // Half a surrogate pair, between two letters.
    ExpectText(RunTabula(1, (const char *[]){"check", "wide.omm", NULL}), "byte 4: not valid UTF-16");
}

static void ALevelIsEditedAndSavedInAWindow(void) {
    OpenEditor(LEVEL, true);
    Tell(
        "drag-cell 1 0 2 0\nclick Inspector/Name\ntype Łódź 箱\nkey enter\nclick Palette/Goal\nclick-cell 1 0\nkey escape");
    Tell("click \"Save Level\"\nclick \"Save Binary\"\nscreenshot window.bmp");
    ExpectText(Fetch(LEVEL), "2.0 0.0 1.0 1.0 Block 2\n");
    ExpectText(Fetch(LEVEL), "2 \"Łódź 箱\"\n");
    CloseEditor();
    ExpectText(RunTabula(0, (const char *[]){"convert", BINARY, "-", NULL}), Fetch(LEVEL));
}

// Restoring is left to the next run of the editor.
static void DeleteAndRestore(const char *Level, const char *File) {
    const char *Before = Fetch(File);
    OpenEditor(Level, false);
    Tell("click Tools/File\nclick Delete Level…\nkey enter");
    CloseEditor();
    Expect(OsStamp(File).Kind == File_Missing || !DoStringsMatch(Fetch(File), Before), "%s was not deleted",
           Level);
    OpenEditor(LEVEL, false);
    Tell("click Tools/File\nclick Restore Deleted Level…\nkey enter");
    CloseEditor();
    Expect(DoStringsMatch(Fetch(File), Before), "%s was not restored as it was", Level);
}

static void LevelsAreDeletedAndRestored(void) {
    Store(RESULTS "/effacé.omm", Room);
    DeleteAndRestore(RESULTS "/effacé.omm", RESULTS "/effacé.omm");
    RunTabula(0, (const char *[]){"convert", LEVEL, "pièce/", NULL});
    DeleteAndRestore("pièce", "pièce/entities/2.entity");
    Store(RESULTS "/two.xsb", "#####\r\n#@$.#\r\n#####\r\n\r\n#####\r\n#.$@#\r\n#####\r\n");
    DeleteAndRestore(RESULTS "/two.xsb/2", RESULTS "/two.xsb");
}

static void APrefabIsSavedAndStampedInANewLevel(void) {
    OpenEditor(LEVEL, false);
    Tell("click-cell 2 0\nkey ctrl+shift+c\ntype Caisse é\nkey enter\nkey ctrl+n");
    Tell("click Palette/Prefab: Caisse é\nclick-cell 0 0\nkey ctrl+s\ntype tamponné\nkey enter");
    CloseEditor();
    ExpectText(Fetch("data/prefabs/Caisse é.omm"), "Łódź 箱");
    ExpectText(Fetch(RESULTS "/tamponné.omm"), "Łódź 箱");
}

#ifdef TABULA_HAS_EXPAT
static void ACollectionInXmlIsPlayed(void) {
    Store(RESULTS "/set.slc",
          "<?xml version='1.0' encoding='windows-1252'?>\n<SokobanLevels><LevelCollection>"
          "<Level Id='Zo\xEB \x80'><L>#####</L><L>#@$.#</L><L>#####</L></Level>"
          "</LevelCollection></SokobanLevels>\n");
    RunTabula(0, (const char *[]){"convert", RESULTS "/set.slc", RESULTS "/set.xsb", NULL});
    ExpectText(Fetch(RESULTS "/set.xsb"), "#@$.#\n#####\nTitle: Zoë €\n");
    OpenEditor(RESULTS "/set.slc", false);
    ExpectText(Tell("key g\nkey d\nframes 30\ndump-ui"), "Result/Won in 1 move");
    CloseEditor();
}
#endif

#ifdef _WIN32
static void FoldersAreMadeBelow(const char *Root) {
    const char *Level = Join(Root, "/levels\\é/../one");
    RunTabula(0, (const char *[]){"convert", LEVEL, Join(Level, "/"), NULL});
    OpenEditor(Level, false);
    Tell("drag-cell 2 0 2 1\nkey ctrl+s");
    CloseEditor();
    ExpectText(RunTabula(0, (const char *[]){"convert", Level, "-", NULL}), "2.0 1.0 1.0 1.0 Block 2\n");
    RunTabula(0, (const char *[]){"pack", "data", Join(Root, "\\packed\\data"), NULL});
    RunTabula(0, (const char *[]){"check", Join(Root, "\\packed\\data\\levels\\level1.bin"), NULL});
}

// SCENARIO_SHARE may name an empty folder on a share, as server\share\folder.
static void EveryKindOfRootTakesFolders(void) {
    buffer Here = {0};
    OsRealFolder("verbatim", &Here);
    FoldersAreMadeBelow(Join("\\\\?\\", BufferString(&Here)));
    FreeBuffer(&Here);
    const char *Share = getenv("SCENARIO_SHARE");
    if (!Share) {
        puts("skipped: shares, as SCENARIO_SHARE is not set");
        return;
    }
    FoldersAreMadeBelow(Join(Join("\\\\", Share), "\\plain"));
    FoldersAreMadeBelow(Join(Join("//", Share), "/forward"));
    FoldersAreMadeBelow(Join(Join("\\\\?\\UNC\\", Share), "\\verbatim"));
}
#endif

// The editor opens the library briefly whenever it checks for a new build. Holding it open here forces the
// build to cope with that.
static void ReloadAndAwait(const char *Wanted) {
    problem Problem = {""};
    FILE *Library = OsOpenToRead("build/game" LIBRARY_EXTENSION, &Problem);
    Expect(Library != NULL, "%s", Problem.Text);
    Tell("key f5");
    AwaitOnScreen(Wanted);
    fclose(Library);
}

// On Windows, the running library is locked throughout.
static void AChangedStructIsReloaded(void) {
    OpenEditor(LEVEL, false);
    Tell("drag-cell 2 0 2 1");
    ReplaceInFile("code/game/world.h", "M(v2, Pos,", "M(u8, Weight) oops M(v2, Pos,");
    Tell("key f5");
    AwaitOnScreen("Build Errors/");
    ReplaceInFile("code/game/world.h", " oops", "");
    ReloadAndAwait("Inspector/Weight");
    Tell("click Inspector/Weight\nkey ctrl+a\ntype 9\nkey enter\nkey ctrl+s");
    ExpectText(Fetch(LEVEL), "2.0 1.0 1.0 1.0 Block 2\n");
    ExpectText(Fetch(LEVEL), "//WEIGHT ID Weight\n2 9\n");
    CloseEditor();
}

static void BuildProbe(const char *Name, const char *Fault) {
    char Source[256];
    snprintf(Source, sizeof(Source),
             "#include <stdlib.h>\n#define NAME \"%s\"\n#define FAULT %s\n#include \"../probe.c\"\n", Name,
             Fault);
    Store("code/game_unit.c", Source);
    Tell("key f5");
    snprintf(Source, sizeof(Source), "Probe/build %s", Name);
    AwaitOnScreen(Source);
}

static void CrashesOfTheGameAreSurvived(void) {
    static const char *const Faults[][3] = {{"pointer", "*Nowhere = 1", "a bad pointer"},
                                            {"division", "Sink = Sink / Zero", "a division by zero"},
                                            {"stack", "Sink = Descend(0)", "a stack overflow"},
                                            {"abort", "abort()", "an abort"},
                                            {"loop", "for (;;) Sink = 1", "an endless loop"},
                                            {"stack again", "Sink = Descend(0)", "a stack overflow"}};
    OpenEditor(RESULTS "/probe.omm", false);
    BuildProbe("sound", "");
    for (u32 Index = 0; Index < ArrayCount(Faults); Index++) {
        BuildProbe(Faults[Index][0], Faults[Index][1]);
        const char *Screen = Tell("click Poke\ndump-ui");
        ExpectText(Screen, Faults[Index][2]);
        ExpectText(Screen, "Probe/build sound");
        Tell("key escape");
    }
    Tell("key ctrl+s");
    CloseEditor();
}

static void AGameIsStartedChangedAndShipped(void) {
    RunTabula(0, (const char *[]){"new", GAME, NULL});
    GoTo(GAME);
    ExpectText(Build("test"), "play.txt: ok");
    Store("data/levels/level1.omm", "//ENTITIES Pos Dim Type ID\n6 10 2.5 0.4 Paddle 1\n7 7 1 1 Ruby 2\n");
    OpenEditor("data/levels/level1.omm", false);
    Tell("click-cell 7 7");
    ReplaceInFile("code/game/bricks.h", "M(v2, Pos,", "M(u8, Weight) M(v2, Pos,");
    ReloadAndAwait("Inspector/Weight");
    Tell("click Inspector/Weight\nkey ctrl+a\ntype 9\nkey enter\nkey ctrl+s");
    CloseEditor();
    Build("upgrade");
    Build("ship");
    GoTo("..");
    problem Problem = {""};
    Expect(OsCopy(GAME "/build/ship/data/levels/level1.bin", RESULTS "/bricks.bin", false, &Problem), "%s",
           Problem.Text);
    Store("serve.txt", "key space\nframes 60\ndump-ui\n");
    ExpectText(RunProgram(0, (const char *[]){GAME "/build/ship/bricks" PROGRAM_EXTENSION, "--script",
                                              "serve.txt", NULL}),
               "Card/Won");
}

#if defined(TABULA_HAS_EXPAT) && defined(TABULA_HAS_CJSON) && defined(TABULA_HAS_ZLIB) && \
    defined(TABULA_HAS_ZSTD) && defined(TABULA_HAS_PCRE2_8)
#define CAN_IMPORT
#define MAPS "cartes é"

// The world is JSON with a pattern, and its map is XML with both kinds of compression.
static void AGameIsStartedFromATiledWorld(void) {
    problem Problem = {""};
    Expect(OsMakeFolder(MAPS, false, &Problem) &&
               OsCopy("data/tilesets/meadow.bmp", MAPS "/pré.bmp", false, &Problem),
           "%s", Problem.Text);
    Store(MAPS "/all.world",
          "{\"type\": \"world\", \"patterns\": [{\"regexp\": \"m_(\\\\d)_(\\\\d)\\\\.tmx\"}]}");
    Store(
        MAPS "/m_1_0.tmx",
        "<map orientation='orthogonal' width='2' height='2' tilewidth='16' tileheight='16'>\r\n"
        "<tileset firstgid='1' name='con' tilewidth='16' tileheight='16'>"
        "<image source='..\\" MAPS "\\pré.bmp'/></tileset>\r\n"
        "<layer><data encoding='base64' compression='zlib'>eJxjZIAAJgaGBmYGBgUAAtwApw==</data></layer>\r\n"
        "<layer><data encoding='base64' compression='zstd'>KLUv/QRYgQAAAQAAAAAAAAACAACAAwAAIG3HKhI=</data></layer>"
        "<objectgroup><object id='7' type='Clé' x='4' y='4' width='8' height='8'><properties>"
        "<property name='max hp' type='int' value='3'/></properties></object></objectgroup></map>\r\n");
    RunTabula(0, (const char *[]){"new", "imported", "--from", Join(MAPS, "/all.world"), NULL});
    GoTo("imported");
    ExpectText(Build("test"), "play.txt: ok");
    RunTabula(0, (const char *[]){"convert", "data/levels/m_1_0.omm", "out.tmx", NULL});
    GoTo("..");
    ExpectText(Fetch("imported/code/game/structs.h"), "M(s32, MaxHp");
    ExpectText(Fetch("imported/out.tmx"), "source=\"data/images/pré.bmp\"");
    Store(RESULTS "/imported.omm", Fetch("imported/data/levels/m_1_0.omm"));
    Store(RESULTS "/imported.tileset", Fetch("imported/data/tilesets/_con.tileset"));
    Store(RESULTS "/exported.tmx", Fetch("imported/out.tmx"));
}
#endif

// The path has no %, which Wine's cmd, unlike that of Windows, would expand a second time.
static void ALevelsNameStaysText(void) {
    RunTabula(0, (const char *[]){"new", ODD_NAME, NULL});
    GoTo(ODD_NAME);
    Store(ODD_NAME ".omm", "//ENTITIES Pos Dim Type ID\n7 7 1 1 Ruby 2\n");
    BuildAndRun(ODD_NAME ".omm", "drag-cell 7 7 8 7\nkey ctrl+s\n");
    ExpectText(Fetch(ODD_NAME ".omm"), "8.0 7.0 1.0 1.0 Ruby 2\n");
    GoTo("..");
}

static b32 Replace(const char *Path, const char *Text, problem *Problem) {
    os_replacement *Replacement = OsBeginReplacing(Path, Problem);
    return Replacement &&
           OsEndReplacing(Replacement, OsWriteReplacement(Replacement, TextOf(Text), Problem), Problem);
}

static void FilesAreReplacedWhole(void) {
    problem Problem = {""};
    Store(RESULTS "/kept.txt", "old");
    Store(RESULTS "/" TEMPORARY_PREFIX "2000000000", "of a save that was killed");
    os_replacement *Replacement = OsBeginReplacing(RESULTS "/kept.txt", &Problem);
    Expect(Replacement != NULL, "%s", Problem.Text);
    Expect(OsWriteReplacement(Replacement, Literal("new"), &Problem), "%s", Problem.Text);
    OsEndReplacing(Replacement, false, &Problem);
    ExpectText(Fetch(RESULTS "/kept.txt"), "old");
    Expect(OsStamp(RESULTS "/" TEMPORARY_PREFIX "2000000000").Kind == File_Missing, "a temporary file stays");
    Expect(!Replace(RESULTS, "new", &Problem), "a folder was replaced");
    ExpectText(Problem.Text, "it is a folder");
#ifdef _WIN32
    FILE *Reader = fopen("probe.c", "rb");
    Expect(!Replace("probe.c", "new", &Problem), "a file that is held open was replaced");
    fclose(Reader);
    HoldAsIfRenaming(LEVEL);
    RunTabula(0, (const char *[]){"convert", LEVEL, "-", NULL});
    ExpectText(Fetch("probe.c"), "DescribeGame");
#endif
    Expect(Replace(RESULTS "/kept.txt", "new", &Problem), "%s", Problem.Text);
    ExpectText(Fetch(RESULTS "/kept.txt"), "new");
    Expect(OsFlushFiles(Literal(LEVEL "\0" BINARY "\0"), &Problem), "%s", Problem.Text);
    Expect(OsFlushFolder(RESULTS, &Problem), "%s", Problem.Text);
    Expect(!OsRemoveFolder(RESULTS), "a folder with files was removed");
}

#define RUN(Step) (Step(), printf("ok: %s\n", #Step), fflush(stdout))

int main(void) {
    SetUpScenario("scenario");
    RUN(CommandsPrintAndFail);
    RUN(OtherEncodingsAreReadOrRefused);
    RUN(ALevelIsEditedAndSavedInAWindow);
    RUN(LevelsAreDeletedAndRestored);
    RUN(APrefabIsSavedAndStampedInANewLevel);
#ifdef TABULA_HAS_EXPAT
    RUN(ACollectionInXmlIsPlayed);
#endif
#ifdef _WIN32
    RUN(EveryKindOfRootTakesFolders);
#endif
    RUN(AChangedStructIsReloaded);
    RUN(CrashesOfTheGameAreSurvived);
    RUN(AGameIsStartedChangedAndShipped);
#ifdef CAN_IMPORT
    RUN(AGameIsStartedFromATiledWorld);
#endif
    RUN(ALevelsNameStaysText);
    RUN(FilesAreReplacedWhole);
    return 0;
}
