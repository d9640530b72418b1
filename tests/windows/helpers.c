#include "windows/helpers.h"

#include "base/path.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define PATIENCE_SECONDS 120
#define ANSWERS "answers.txt"

#ifdef _WIN32
#include "host/os/windows.h"

#include <windows.h>

// Widen also turns the slashes into backslashes, which cmd needs.
static FILE *OpenCommand(const char *Command) {
    wide_path Wide = Widen(Command);
    return _wpopen(Wide.Text, L"wb");
}

static void SetVariable(const char *Name, const char *Value) {
    wide_path WideName = Widen(Name), WideValue = Widen(Value);
    _wputenv_s(WideName.Text, WideValue.Text);
}

static b32 EnterFolder(const char *Path) {
    wide_path Wide = Widen(Path);
    return SetCurrentDirectoryW(Wide.Text);
}

void HoldAsIfRenaming(const char *Path) {
    Expect(OpenHandle(Path, DELETE, SHARE_ALL, OPEN_EXISTING) != INVALID_HANDLE_VALUE, "%s: cannot hold it",
           Path);
}

#define CloseCommand _pclose
#define Pause() Sleep(20)
#else
#include <unistd.h>

#define OpenCommand(Command) popen(Command, "w")
#define SetVariable(Name, Value) setenv(Name, Value, 1)
#define EnterFolder(Path) (chdir(Path) == 0)
#define CloseCommand pclose
#define Pause() usleep(20000)
#endif

static struct {
    arena Texts;
    FILE *Editor;
    size_t Answered;
    // Each editor gets its own file for errors, as the processes that Wine starts for a window keep that file
    // open.
    u32 EditorCount;
} Scenario;

void Expect(b32 IsTrue, const char *Format, ...) {
    if (IsTrue)
        return;
    va_list Arguments;
    va_start(Arguments, Format);
    vfprintf(stderr, Format, Arguments);
    va_end(Arguments);
    fputs("\nThe scenario failed. What the editor said is in build/scenario/errors-*.txt.\n", stderr);
    exit(1);
}

void ExpectText(const char *Text, const char *Wanted) {
    Expect(strstr(Text, Wanted) != NULL, "Expected \"%s\" in:\n%s", Wanted, Text);
}

// The result is valid until the next call.
static text FetchBytes(const char *Path) {
    static buffer Bytes;
    problem Problem = {""};
    FILE *File = OsOpenToRead(Path, &Problem);
    Expect(File != NULL, "%s: %s", Path, Problem.Text);
    Bytes.Size = 0;
    for (size_t Size = 1; Size; Bytes.Size += Size)
        Size = fread(ReserveBytes(&Bytes, 65536), 1, 65536, File);
    fclose(File);
    BufferString(&Bytes);
    return BufferText(&Bytes);
}

const char *Fetch(const char *Path) {
    return PushText(&Scenario.Texts, FetchBytes(Path)).Data;
}

const char *Join(const char *Start, const char *End) {
    return PushFormat(&Scenario.Texts, "%s%s", Start, End);
}

void Store(const char *Path, const char *Text) {
    problem Problem = {""};
    Expect(OsWrite(Path, TextOf(Text), &Problem), "%s: %s", Path, Problem.Text);
}

void ReplaceInFile(const char *Path, const char *Old, const char *New) {
    const char *Text = Fetch(Path), *At = strstr(Text, Old);
    ExpectText(Text, Old);
    Store(Path, PushFormat(&Scenario.Texts, "%.*s%s%s", (int)(At - Text), Text, New, At + strlen(Old)));
}

static void CopyTree(const char *From, const char *To) {
    problem Problem = {""};
    file_kind Kind = OsStamp(From).Kind;
    b32 Ok = Kind == File_Folder ? OsMakeFolder(To, false, &Problem)
                                 : Kind != File_Regular || OsAppend(To, FetchBytes(From), false, &Problem);
    Expect(Ok, "%s: %s", To, Problem.Text);
    buffer Names = {0};
    OsListFolder(From, &Names);
    for (text Rest = BufferText(&Names); Rest.Size;) {
        const char *Name = TakeUntil(&Rest, 0).Data;
        if (Name[0] != '.')
            CopyTree(PushFormat(&Scenario.Texts, "%s/%s", From, Name),
                     PushFormat(&Scenario.Texts, "%s/%s", To, Name));
    }
    FreeBuffer(&Names);
}

static void CopyBuild(const char *From, const char *To) {
    problem Problem = {""};
    Expect(OsMakeFolder(To, false, &Problem), "%s: %s", To, Problem.Text);
    buffer Names = {0};
    OsListFolder(From, &Names);
    for (text Rest = BufferText(&Names); Rest.Size;) {
        text Name = TakeUntil(&Rest, 0);
        if (TextsMatch(Name, Literal(PROGRAM_NAME)) || StartsWith(Name, Literal("editor_unit.o")) ||
            TextsMatch(Name, Literal("kit")) || EndsWithAnyCase(Name, Literal(LIBRARY_EXTENSION)))
            CopyTree(PushFormat(&Scenario.Texts, "%s%s", From, Name.Data),
                     PushFormat(&Scenario.Texts, "%s/%s", To, Name.Data));
    }
    FreeBuffer(&Names);
}

void SetUpScenario(const char *Folder) {
    static const char *const Parts[] = {BUILD_FILE, "code", "data", "tests/games/probe.c"};
    static const char *const UserFolders[] = {"APPDATA", "LOCALAPPDATA", "XDG_CONFIG_HOME", "XDG_STATE_HOME"};
    static buffer Program;
    OsStart();
    OsProgramPath(&Program);
    const char *Built = PushText(&Scenario.Texts, FolderOf(BufferText(&Program))).Data;
    const char *Root = PushFormat(&Scenario.Texts, "%s%s", Built, Folder);
    problem Problem = {""};
    Expect(OsStamp(Root).Kind == File_Missing, "%s is left from an earlier run", Root);
    Expect(OsMakeFolder(Root, false, &Problem), "%s: %s", Root, Problem.Text);
    for (u32 Index = 0; Index < ArrayCount(Parts); Index++)
        CopyTree(Parts[Index],
                 PushFormat(&Scenario.Texts, "%s/%s", Root, FileNameOf(TextOf(Parts[Index])).Data));
    CopyBuild(Built, PushFormat(&Scenario.Texts, "%s/build", Root));
    for (u32 Index = 0; Index < ArrayCount(UserFolders); Index++)
        SetVariable(UserFolders[Index], PushFormat(&Scenario.Texts, "%s/usér 名", Root));
    SetVariable("TABULA_SEED", "1");
    GoTo(Root);
}

const char *RunProgram(int Status, const char *const *Arguments) {
    buffer Output = {0}, Errors = {0};
    problem Problem = {""};
    int Actual = -1;
    Expect(OsRunProgram(Arguments, &Output, &Errors, &Actual, &Problem), "%s", Problem.Text);
    const char *Both = PushFormat(&Scenario.Texts, "%s%s", BufferString(&Output), BufferString(&Errors));
    Expect(Actual == Status, "%s %s: status %d\n%s", Arguments[0], Arguments[1], Actual, Both);
    FreeBuffer(&Output);
    FreeBuffer(&Errors);
    return Both;
}

const char *RunTabula(int Status, const char *const *Arguments) {
    const char *All[8] = {"build/" PROGRAM_NAME};
    for (u32 Index = 0; Arguments[Index] && Index + 2 < ArrayCount(All); Index++)
        All[Index + 1] = Arguments[Index];
    return RunProgram(Status, All);
}

// With /v:on, which the registry can make the default, cmd expands what is between two ! signs.
const char *Build(const char *Target) {
#ifdef _WIN32
    return RunProgram(0, (const char *[]){"cmd.exe", "/v:on", "/c", ".\\build.bat", Target, NULL});
#else
    return RunProgram(0, (const char *[]){"make", "-s", Target, NULL});
#endif
}

const char *BuildAndRun(const char *Level, const char *Script) {
    Store("script.txt", Script);
    SetVariable("RUN_FLAGS", "--headless --script script.txt");
#ifdef _WIN32
    return RunProgram(0, (const char *[]){"cmd.exe", "/c", ".\\build.bat", "run", Level, NULL});
#else
    return RunProgram(
        0, (const char *[]){"make", "-s", "run", PushFormat(&Scenario.Texts, "LEVEL=%s", Level), NULL});
#endif
}

void GoTo(const char *Folder) {
    Expect(EnterFolder(Folder), "%s: cannot go there", Folder);
}

void OpenEditor(const char *Level, b32 HasWindow) {
    Store(ANSWERS, "");
    Scenario.Answered = 0;
    Scenario.Editor = OpenCommand(PushFormat(
        &Scenario.Texts, "build/" PROGRAM_NAME " \"%s\" --script - %s >" ANSWERS " 2>errors-%u.txt", Level,
        HasWindow ? "" : "--headless", ++Scenario.EditorCount));
    Expect(Scenario.Editor != NULL, "cannot start the editor");
}

static const char *TellLine(text Line) {
    fprintf(Scenario.Editor, "%.*s\n", Spread(Line));
    fflush(Scenario.Editor);
    for (time_t Start = time(NULL);; Pause()) {
        text Answer = TextFrom(FetchBytes(ANSWERS), Scenario.Answered);
        Expect(!StartsWith(Answer, Literal("error: ")) && time(NULL) - Start < PATIENCE_SECONDS, "%.*s: %s",
               Spread(Line), Answer.Size ? Answer.Data : "no answer");
        if (TextsMatch(Answer, Literal("ok\n")) || EndsWithAnyCase(Answer, Literal("\nok\n"))) {
            Scenario.Answered += Answer.Size;
            return PushText(&Scenario.Texts, Answer).Data;
        }
    }
}

const char *Tell(const char *Script) {
    const char *Last = "";
    for (text Lines = TextOf(Script); Lines.Size;)
        Last = TellLine(TakeUntil(&Lines, '\n'));
    return Last;
}

void AwaitOnScreen(const char *Wanted) {
    const char *Screen = Tell("dump-ui");
    for (time_t Start = time(NULL); !strstr(Screen, Wanted) && time(NULL) - Start < PATIENCE_SECONDS;
         Screen = Tell("dump-ui"))
        for (u32 Count = 0; Count < 10; Count++)
            Pause();
    ExpectText(Screen, Wanted);
}

void CloseEditor(void) {
    Expect(CloseCommand(Scenario.Editor) == 0, "the editor ended with an error");
}
