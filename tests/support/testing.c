#include "support/testing.h"

#include "base/path.h"
#include "host/os/os.h"
#include "host/services.h"

#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static struct {
    struct CMUnitTest Tests[128];
    size_t Count;
    void (*Cleanups[16])(void);
    u32 CleanupCount;
    char Project[4096], Sandbox[64];
    arena Arena;
} Testing;

arena *TestArena(void) {
    return &Testing.Arena;
}

const char *InSandbox(const char *Name) {
    return Name[0] == '/' ? Name : Format("%s/%s", Testing.Sandbox, Name);
}

const char *InProject(const char *Name) {
    return Format("%s/%s", Testing.Project, Name);
}

const char *InBuild(const char *Name) {
    return getenv("TABULA_BUILD") ? Format("%s/%s", getenv("TABULA_BUILD"), Name)
                                  : InProject(Format("build/%s", Name));
}

const char *PutFile(const char *Name, text Bytes) {
    const char *Path = InSandbox(Name);
    problem Problem;
    assert_true(Platform()->Files.MakeFolders(PushText(TestArena(), FolderOf(TextOf(Path))).Data, &Problem));
    FILE *File = fopen(Path, "wb");
    assert_non_null(File);
    assert_int_equal(fwrite(Bytes.Data, 1, Bytes.Size, File), Bytes.Size);
    assert_int_equal(fclose(File), 0);
    return Path;
}

text GetFile(const char *Name) {
    buffer Bytes = {0};
    problem Problem;
    if (!ReadWholeFile(InSandbox(Name), &Bytes, &Problem))
        fail_msg("%s: %s", Name, Problem.Text);
    text Result = PushText(TestArena(), BufferText(&Bytes));
    FreeBuffer(&Bytes);
    return Result;
}

b32 FileExists(const char *Name) {
    return OsStamp(InSandbox(Name)).Kind != File_Missing;
}

u32 CountFiles(const char *Folder) {
    u32 Count = 0;
    for (text Names = Platform()->Files.ListFolder(InSandbox(Folder)); Names.Size;)
        Count += OsStamp(Format("%s/%s", InSandbox(Folder), TakeUntil(&Names, 0).Data)).Kind == File_Regular;
    return Count;
}

const char *Replace(const char *Text, const char *Old, const char *New) {
    assert_contains(Text, Old);
    const char *At = strstr(Text, Old);
    return Format("%.*s%s%s", (int)(At - Text), Text, New, At + strlen(Old));
}

void CheckContains(const char *Text, const char *Needle, b32 Wanted, const char *File, int Line) {
    if ((strstr(Text, Needle) != NULL) == Wanted)
        return;
    fprintf(stderr, "%s \"%s\" in:\n%s\n", Wanted ? "Expected" : "Did not expect", Needle, Text);
    _fail(File, Line);
}

void SkipBecause(const char *Reason) {
    print_message("Skipped: %s\n", Reason);
    skip();
}

void AtTestEnd(void (*Cleanup)(void)) {
    for (u32 Index = 0; Index < Testing.CleanupCount; Index++)
        if (Testing.Cleanups[Index] == Cleanup)
            return;
    Testing.Cleanups[Testing.CleanupCount++] = Cleanup;
}

static int SetUp(void **State) {
    (void)State;
    snprintf(Testing.Sandbox, sizeof(Testing.Sandbox), "/tmp/tabula-test-XXXXXX");
    if (!mkdtemp(Testing.Sandbox) || chdir(Testing.Sandbox) != 0)
        return 1;
    setenv("XDG_CONFIG_HOME", InSandbox("config"), 1);
    setenv("XDG_STATE_HOME", InSandbox("state"), 1);
    setenv("XDG_DATA_HOME", InSandbox("own"), 1);
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    unsetenv("MAKEFLAGS");
    StartServices();
    return 0;
}

static int RemoveEntry(const char *Path, const struct stat *Status, int Kind, struct FTW *Walk) {
    (void)Status, (void)Kind, (void)Walk;
    return remove(Path);
}

static int TearDown(void **State) {
    (void)State;
    while (Testing.CleanupCount)
        Testing.Cleanups[--Testing.CleanupCount]();
    StopServices();
    FreeArena(&Testing.Arena);
    return chdir(Testing.Project) || nftw(Testing.Sandbox, RemoveEntry, 16, FTW_DEPTH | FTW_PHYS);
}

void RegisterTest(const char *Name, CMUnitTestFunction Function) {
    Testing.Tests[Testing.Count++] = (struct CMUnitTest){Name, Function, SetUp, TearDown, NULL};
}

int main(int Count, char **Arguments) {
    (void)Count;
    signal(SIGPIPE, SIG_IGN);
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (!getcwd(Testing.Project, sizeof(Testing.Project)))
        return 1;
    if (getenv("ONLY"))
        cmocka_set_test_filter(getenv("ONLY"));
    return _cmocka_run_group_tests(FileNameOf(TextOf(Arguments[0])).Data, Testing.Tests, Testing.Count, NULL,
                                   NULL);
}
