#include "support/driver.h"

#include "base/hash.h"
#include "editor/board/actions.h"
#include "editor/entry.h"
#include "host/io/io.h"
#include "host/script/script.h"

#include <stdlib.h>

static app App;
static platform_api Api;
static buffer Errors;

const char *RoomLevel(void) {
    const char *Text = CHUNKS;
    for (s32 Cell = 0; Cell < 20; Cell++)
        Text = Format("%s%d %d Light Light\n", Text, Cell / 4, Cell % 4);
    return Format("%s\n" ENTITIES
                  "0.0 0.0 1.0 1.0 Player 1\n1.0 1.0 1.0 1.0 Block 2\n3.0 1.0 1.0 1.0 Block 3\n"
                  "3.0 1.0 1.0 1.0 Goal 4\n0.0 3.0 1.0 1.0 Philosopher 5\n4.0 3.0 1.0 1.0 CheckPoint 6\n"
                  "4.0 0.0 1.0 1.0 CheckPoint 7\n\n" WALKS "1 Light Dark\n5 Light\n\n" CHECKPOINTS "5 6 7\n",
                  Text);
}

static void KeepError(text Text) {
    AppendText(&Errors, Text);
}

const char *TakeErrors(void) {
    const char *Text = PushText(TestArena(), BufferText(&Errors)).Data;
    Errors.Size = 0;
    return Text;
}

// This keeps the prefabs that a test saves in its own folder.
static text FindEditableInSandbox(const char *File) {
    return TextOf(InSandbox(Format("data/%s", File)));
}

void StopEditor(void) {
    StopApp(&App);
    DisconnectGame();
    ReleaseInstance();
    FreeBuffer(&Errors);
    App = (app){0};
}

void CrashEditor(void) {
    App.FrameCount = 0;
    StopEditor();
}

editor *StartExtendedEditor(game Game, const schema_extensions *Extensions, const char *Path, u32 Width,
                            u32 Height) {
    problem Problem;
    AtTestEnd(StopEditor);
    StopEditor();
    Api = *Platform();
    Api.PrintError = Api.ExplainRefusal = KeepError;
    Api.Files.EditablePath = FindEditableInSandbox;
    setenv("TABULA_SEED", "1", 1);
    App.Loader.Code.Module = ConnectGame(&Game, Extensions, &Api, &Problem);
    if (!App.Loader.Code.Module || !ClaimInstance(&Problem))
        fail_msg("%s\n%s", Problem.Text, TakeErrors());
    assert_true(StartApp(&App, &(launch){.LevelPath = InSandbox(Path),
                                         .ScriptPath = "-",
                                         .IsHeadless = true,
                                         .Width = Width,
                                         .Height = Height}));
    return RunningEditor();
}

editor *StartEditorAt(game Game, const char *Path, u32 Width, u32 Height) {
    return StartExtendedEditor(Game, &(schema_extensions){0}, Path, Width, Height);
}

editor *StartEditor(const char *LevelText) {
    return StartEditorAt(DescribeGame(), PutFile("levels/a.omm", TextOf(LevelText)), 1280, 720);
}

void ReloadWith(game Game) {
    text Snapshot = PushText(TestArena(), TheApp()->Loader.Code.Module->Snapshot());
    const platform_api *Api = Platform();
    problem Problem = {""};
    DisconnectGame();
    assert_non_null(ConnectGame(&Game, &(schema_extensions){0}, Api, &Problem));
    if (!TheApp()->Loader.Code.Module->Restore(Snapshot, &Problem))
        fail_msg("%s", Problem.Text);
    Do("frames 1");
}

app *TheApp(void) {
    return &App;
}

const char *Do(const char *Script) {
    static buffer Output;
    Output.Size = 0;
    for (text Lines = TextOf(Script); Lines.Size;) {
        text Line = TakeUntil(&Lines, '\n');
        problem Problem;
        if (!RunScriptLine(&App, Line, &Output, &Problem))
            fail_msg("%.*s: %s", Spread(Line), Problem.Text);
    }
    return PushText(TestArena(), BufferText(&Output)).Data;
}

const char *DoAndFail(const char *Line) {
    problem Problem = {""};
    assert_false(RunScriptLine(&App, TextOf(Line), &(buffer){0}, &Problem));
    return Format("%s", Problem.Text);
}

void Send(input_event Event) {
    QueueEvent(&App.Queue, Event);
    RunAppFrame(&App);
}

void Enter(const char *Path, const char *Text) {
    Do(Format("click %s\nkey ctrl+a\ntype %s\nkey enter", Path, Text));
}

commands CommandsNow(void) {
    commands Copy = RunningEditor()->Gui.Commands;
    const command *Originals = Copy.List.Items;
    Copy.List.Items = PushArray(TestArena(), command, Copy.List.Count);
    for (u32 Index = 0; Index < Copy.List.Count; Index++) {
        Copy.List.Items[Index] = Originals[Index];
        Copy.List.Items[Index].Name = Format("%s", Originals[Index].Name);
    }
    return Copy;
}

const char *LevelNow(void) {
    return AsText(ShownDocument(&RunningEditor()->Board)->Level);
}

const char *Screen(void) {
    return Do("dump-ui");
}

static text ColumnsAfter(const char *Path) {
    const char *Dump = Screen(), *Needle = Format("\t%s\t", Path);
    assert_contains(Dump, Needle);
    text Rest = TextOf(strstr(Dump, Needle) + strlen(Needle));
    return TakeUntil(&Rest, '\n');
}

const char *ValueOf(const char *Path) {
    text Columns = ColumnsAfter(Path);
    TakeUntil(&Columns, '\t');
    return PushText(TestArena(), Columns).Data;
}

rect RectOf(const char *Path) {
    char *At = (char *)ColumnsAfter(Path).Data;
    r32 Numbers[4];
    for (u32 Index = 0; Index < 4; Index++)
        Numbers[Index] = (r32)strtol(At, &At, 10);
    return (rect){Numbers[0], Numbers[1], Numbers[2], Numbers[3]};
}

static const u32 *PixelRow(const SDL_Surface *Surface, int Y) {
    return (const u32 *)((const char *)Surface->pixels + (ptrdiff_t)Y * Surface->pitch);
}

static SDL_Surface *Capture(void) {
    problem Problem;
    SDL_Surface *Surface = CaptureApp(&App, &Problem);
    if (!Surface)
        fail_msg("%s", Problem.Text);
    return Surface;
}

u64 HashPixels(rect Area) {
    SDL_Surface *Surface = Capture();
    Area = IsRectEmpty(Area) ? (rect){0, 0, App.Size.X, App.Size.Y} : Area;
    u64 Hash = 0;
    for (int Y = (int)Area.Y; Y < (int)(Area.Y + Area.H); Y++)
        Hash = HashText(Hash, (text){(const char *)(PixelRow(Surface, Y) + (int)Area.X), (size_t)Area.W * 4});
    SDL_FreeSurface(Surface);
    return Hash;
}

u32 CountPixels(color Color) {
    SDL_Surface *Surface = Capture();
    u32 Count = 0, Wanted = (u32)Color.R << 16 | (u32)Color.G << 8 | Color.B;
    for (int Y = 0; Y < Surface->h; Y++)
        for (int X = 0; X < Surface->w; X++)
            Count += (PixelRow(Surface, Y)[X] & 0xFFFFFF) == Wanted;
    SDL_FreeSurface(Surface);
    return Count;
}

u32 EntityAt(s32 X, s32 Y) {
    return PickEntities(&RunningEditor()->Board, (point){X, Y});
}
