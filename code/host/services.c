#include "host/services.h"

#include "host/io/io.h"
#include "host/os/os.h"
#include "host/script/script.h"
#include "host/sdl/devices.h"

#include <stdlib.h>

static platform_api Services;
static buffer ProgramOutput, ProgramErrors;
static volatile u32 GameCalls;
static problem GameSubject;

// A fixed seed gives a script the same new IDs in every run.
static u64 SeedForIDs(void) {
    const char *Fixed = getenv("TABULA_SEED");
    return Fixed ? HashText(0, TextOf(Fixed)) : MakeRandomSeed();
}

// A command that shows its own progress must not be interrupted by that of each small level that it reads.
static void ShowOwnProgress(text Line) {
    EndProgress();
    ShowStatusLine(Line);
}

static b32 RunAndCapture(const char *const *Arguments, program_result *Result, problem *Problem) {
    int Status = -1;
    ProgramOutput.Size = ProgramErrors.Size = 0;
    b32 Ok = OsRunProgram(Arguments, &ProgramOutput, &ProgramErrors, &Status, Problem);
    *Result = (program_result){Status, BufferText(&ProgramOutput), BufferText(&ProgramErrors)};
    return Ok;
}

void AllowMappedFiles(b32 IsAllowed) {
    Services.Files.Map = IsAllowed ? OsMapFile : NULL;
    Services.Files.Unmap = OsUnmapFile;
}

const platform_api *StartServices(void) {
    OsStart();
    Services = (platform_api){
        .Memory = ReallocateInHeap,
        .Streams = HostStreams(),
        .Files = HostFiles(),
        .Atlas = {AtlasGeneration, FetchGlyph, FindInAtlas, AddMaskToAtlas, FindImageFile, StorePixelPatch,
                  AverageImageColor, FindArtImageFile, VersionOfArtImages, FindDataImageFile, FindGameFont,
                  MeasureTypeface, CheckFontFile, LendArtImage},
        .Build = HostBuilder(),
        .Workers = HostWorkers(),
        .GameCalls = &GameCalls,
        .GameSubject = &GameSubject,
        .KeyLayout = CurrentKeyLayout(),
        .Print = PrintToOutput,
        .PrintError = PrintToErrors,
        .PrintData = PrintDataToOutput,
        .ShowStatusLine = ShowOwnProgress,
        .ExplainRefusal = KeepExplanation,
        .GetClipboard = ReadClipboard,
        .SetClipboard = WriteClipboard,
        .RandomSeed = SeedForIDs,
        .Seconds = OsSeconds,
        .ShowProgress = ShowProgress,
        .PlaySound = PlaySoundFile,
        .PlayMusic = PlayMusicFile,
        .PauseSounds = PauseSounds,
        .StopSounds = StopSounds,
        .RunProgram = RunAndCapture,
        .ProgramPath = ExecutablePath,
        .ConvertToUtf8 = OsConvertToUtf8,
        .ParseXml = ParseXmlBytes,
        .ParseJson = ParseJsonText,
        .Decompress = DecompressBytes,
        .MatchNames = MatchNamesToPattern,
        .EncodePng = EncodePixelsAsPng,
        .PreparePictures = OpenFonts,
        .IsPictureComplete = DidPictureFit,
        .SavePicture = SavePictureFile,
    };
    Services.Files.ThisInstance = GetThisInstance;
    Services.Files.IsInstanceRunning = IsInstanceLocked;
    UsePlatform(&Services);
    return &Services;
}

void RunApp(app *App, const launch *Launch) {
    if (!StartApp(App, Launch))
        return;
    if (Launch->ScriptPath)
        RunScript(App, Launch->ScriptPath);
    while (!Launch->ScriptPath && !App->IsOver)
        StepApp(App, true);
}

void StopServices(void) {
    EndProgress();
    ReleaseInstance();
    FreeGameFonts();
    CloseFonts();
    FreeAtlas();
    FreeArtImages();
    FreeImages();
    FreeSounds();
    FreeBuilder();
    FreeWorkers();
    FreeFiles();
    FreeKnownFolders();
    FreeClipboard();
    KeepExplanation(Literal(""));
    FreeBuffers(&ProgramOutput, &ProgramErrors);
}
