// The host's loop and services, with a module that records its calls in place of the editor.
#include "host/script/script.h"
#include "support/programs.h"

#include <stdlib.h>
#include <sys/stat.h>

static app Host;
static struct {
    buffer Events;
    u32 Frames, Slices, SlicesWanted;
    b32 Animates;
    r64 Pause; // Between the frames that it asks for, if it is not 0.
} Notes;

static b32 NoteStart(const char *Path) {
    return Path == NULL;
}

static void NoteStop(void) {
    FreeBuffer(&Notes.Events);
}

static void NoteFrame(const frame_input *Input, frame_output *Output) {
    Notes.Frames++;
    for (const input_event *Event = Input->Events; Event && Event < Input->Events + Input->EventCount;
         Event++) {
        if (Event->Kind == Event_Stick)
            AppendFormat(&Notes.Events, "(%.2f %.2f)", (r64)Event->Stick.X, (r64)Event->Stick.Y);
        if (Event->Kind == Event_KeyDown || Event->Kind == Event_KeyUp) {
            AppendByte(&Notes.Events, Event->Kind == Event_KeyDown ? '+' : '-');
            AppendKeyChord(&Notes.Events, (key_chord){Event->Key, Event->Modifiers});
        }
    }
    AppendByte(&Notes.Events, '|');
    *Output = (frame_output){.Title = "Notes",
                             .LevelPath = "",
                             .WantsAnotherFrame = Notes.Animates,
                             .NextFrameAt = Notes.Pause > 0 ? Input->Now + Notes.Pause : 0};
}

static b32 NotePoll(r64 Now) {
    return Now < 0;
}

static b32 NoteWork(void) {
    return ++Notes.Slices < Notes.SlicesWanted;
}

static void StopHost(void) {
    StopApp(&Host);
    Host = (app){0};
    memset(&Notes, 0, sizeof(Notes));
}

static void StartHost(b32 IsScripted) {
    static const module_api Module = {
        .Start = NoteStart, .Stop = NoteStop, .RunFrame = NoteFrame, .Poll = NotePoll, .Work = NoteWork};
    AtTestEnd(StopHost);
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    Host.Loader.Code.Module = &Module;
    assert_true(StartApp(&Host, &(launch){.ScriptPath = IsScripted ? "-" : NULL,
                                          .IsHeadless = IsScripted,
                                          .Width = 64,
                                          .Height = 64}));
    StepApp(&Host, false);
    Notes.Events.Size = Notes.Frames = Notes.Slices = 0;
}

static const char *RunLines(const char *Script) {
    problem Problem;
    Notes.Events.Size = 0;
    for (text Lines = TextOf(Script); Lines.Size;)
        if (!RunScriptLine(&Host, TakeUntil(&Lines, '\n'), &(buffer){0}, &Problem))
            return Format("%s", Problem.Text);
    return BufferString(&Notes.Events);
}

TEST(AScriptHoldsKeysAndWorksAController) {
    StartHost(true);
    assert_string_equal(
        RunLines("key-down left\nframes 2\nkey-up left\nkey pad-start\nkey-down shift+f12\nstick -100 25"),
        "+Left|||-Left|+Pad-start-Pad-start|+Shift+F12|(-1.00 0.25)|");
    assert_int_equal(Notes.Slices, Notes.Frames);
    assert_contains(RunLines("key-down pad-z"), "'pad-z' is not a key");
    assert_contains(RunLines("stick 101 0"), "from -100 to 100");
}

TEST(AScriptAloneDecidesWhenThereIsAFrame) {
    Notes.Animates = true;
    StartHost(true);
    SDL_Delay(30);
    StepApp(&Host, false);
    assert_int_equal(Notes.Frames, 0);
    assert_int_equal(Notes.Slices, 1);
}

// A slow machine only draws fewer frames and takes fewer steps, so neither bound depends on its speed.
TEST(AnAnimationKeepsToTheDisplaysRateAndSleepsBetweenFrames) {
    Notes.Animates = true;
    StartHost(false);
    r64 Start = Platform()->Seconds();
    u32 Steps = 0;
    for (; Notes.Frames < 12 && Steps < 100; Steps++)
        StepApp(&Host, true);
    assert_int_equal(Notes.Frames, 12);
    assert_true(Platform()->Seconds() - Start >= 10.0 / 60);
}

TEST(AFrameThatIsAskedForAtATimeComesNoSooner) {
    Notes.Pause = 0.04;
    StartHost(false);
    r64 Due = Host.Output.NextFrameAt;
    for (u32 Steps = 0; Notes.Frames < 3 && Steps < 20; Steps++)
        StepApp(&Host, true);
    assert_int_equal(Notes.Frames, 3);
    assert_true(Platform()->Seconds() >= Due + Notes.Pause);
}

TEST(BackgroundWorkNeitherSleepsNorDraws) {
    StartHost(false);
    Notes.SlicesWanted = 2000; // With a sleep before each, it would not end in time.
    r64 Start = Platform()->Seconds();
    do
        StepApp(&Host, true);
    while (Host.HasWork && Platform()->Seconds() - Start < 15);
    assert_int_equal(Notes.Slices, 2000);
    assert_int_equal(Notes.Frames, 0);
}

TEST(AProgramGetsItsArgumentsAsTheyAreAndBothOutputsComeBack) {
    program_result Result;
    problem Problem;
    const char *Script = "head -c 200000 /dev/zero >&2; cat; printf %s \"$0\"; exit 3";
    assert_true(
        Platform()->RunProgram((const char *[]){"sh", "-c", Script, "a $b 'c", NULL}, &Result, &Problem));
    assert_same_bytes(Result.Output, Literal("a $b 'c"));
    assert_int_equal(Result.Errors.Size, 200000);
    assert_int_equal(Result.Status, 3);
    assert_true(Platform()->RunProgram((const char *[]){"sh", "-c", "kill -9 $$", NULL}, &Result, &Problem));
    assert_int_equal(Result.Status, 137);
    assert_false(Platform()->RunProgram((const char *[]){"none-such", NULL}, &Result, &Problem));
    assert_contains(Problem.Text, "cannot run none-such: No such file");
    assert_contains(Platform()->ProgramPath(), "/tests/test_host");
}

static u32 ModeOf(const char *Path) {
    struct stat Status;
    assert_int_equal(stat(Path, &Status), 0);
    return Status.st_mode & 0777;
}

TEST(ManyFilesAreWrittenAndFlushedAndOnlyTheUsersFoldersArePrivate) {
    const file_api *Files = &Platform()->Files;
    problem Problem;
    buffer Paths = {0};
    umask(022);
    assert_true(Files->MakeFolders("a/b", &Problem));
    assert_true(Files->MakeFolders(Files->KnownFolder(Folder_State), &Problem));
    for (u32 Index = 0; Index < 40; Index++) {
        assert_true(
            Files->Write(Format("a/%u", Index % 20), TextOf(Index < 20 ? "longer" : "new"), &Problem));
        AppendFormat(&Paths, "a/%u%c", Index % 20, 0);
    }
    assert_true(Files->FlushFiles(BufferText(&Paths), &Problem));
    assert_true(Files->FlushFolder("a", &Problem));
    FreeBuffer(&Paths);
    assert_false(Files->FlushFiles(Literal("a/0\0a/gone\0"), &Problem));
    assert_string_equal(GetFile("a/7").Data, "new");
    assert_int_equal(ModeOf("a"), 0755);
    assert_int_equal(ModeOf("a/7"), 0644);
    assert_int_equal(ModeOf("state/tabula"), 0700);
    assert_true(Files->RemoveFolder("a/b"));
    assert_false(Files->RemoveFolder("a"));
    assert_false(FileExists("a/b"));
}

TEST(AFolderIsLockedAgainstOtherProcesses) {
    ShellOk("mkdir a");
    Platform()->Files.LockFolder("a");
    assert_int_equal(Shell("flock -n a true").Status, 1);
    Platform()->Files.UnlockFolder();
    ShellOk("flock -n a true");
    assert_int_equal(CountFiles("a"), 0);
}

TEST(PatchesOfPixelsAreDrawnAndReplaced) {
    static color Pixels[PIXEL_PATCH_SIZE * PIXEL_PATCH_SIZE];
    const color White = {255, 255, 255, 255};
    const vertex Quad[] = {
        {{0, 0}, White, {0, 0}}, {{8, 0}, White, {1, 0}}, {{8, 8}, White, {1, 1}}, {{0, 8}, White, {0, 1}}};
    SDL_Surface *Screen = SDL_CreateRGBSurfaceWithFormat(0, 8, 8, 32, SDL_PIXELFORMAT_RGB888);
    renderer Renderer = {.Renderer = SDL_CreateSoftwareRenderer(Screen)};
    for (u32 Red = 100; Red <= 200; Red += 100) {
        for (u32 Index = 0; Index < ArrayCount(Pixels) / 2; Index++)
            Pixels[Index] = (color){(u8)Red, 2, 3, 255};
        u32 Image = Platform()->Atlas.StorePixels(MAX_PIXEL_PATCHES - 1, Pixels);
        RenderPicture(
            &Renderer,
            &(picture){{0, 0, 9, 255}, Quad, &(draw_batch){{0, 0, 8, 8}, 0, 1, Image}, .BatchCount = 1});
        SDL_RenderFlush(Renderer.Renderer);
        assert_int_equal(((u32 *)Screen->pixels)[0] & 0xFFFFFF, Red << 16 | 0x0203);
        assert_int_equal(((u32 *)Screen->pixels)[63] & 0xFFFFFF, 9);
        color Mean = Platform()->Atlas.AverageColor(Image, (v2){0, 0}, (v2){1, 1});
        assert_int_equal(Mean.R, Red);
        assert_int_equal(Mean.B, 3);
        assert_int_equal(Mean.A, 127);
    }
    assert_int_equal(Platform()->Atlas.StorePixels(MAX_PIXEL_PATCHES, Pixels), 0);
    FreeRenderer(&Renderer);
    SDL_FreeSurface(Screen);
}
