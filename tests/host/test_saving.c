// A fault, and then a kill, at every system call of a save. The linker sends those calls here.
#include "support/driver.h"
#include "support/programs.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define OLD "the old level\n"
#define NEW "the new level, which takes several short writes\n"

static struct {
    b32 IsArmed, Kills;
    u32 Countdown, Fired;
    char Calls[256];
} Fault;

// A thread of its own flushes a big file early.
static struct {
    b32 Fails;
    pthread_t MainThread;
} EarlyFlush;

static b32 ShouldFail(char Call) {
    if (!Fault.IsArmed)
        return false;
    if (strlen(Fault.Calls) + 1 < sizeof(Fault.Calls))
        strncat(Fault.Calls, &Call, 1);
    if (Fault.Countdown--)
        return false;
    if (Fault.Kills)
        raise(SIGKILL);
    Fault.Fired++;
    errno = ENOSPC;
    return true;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names.
ssize_t __real_write(int File, const void *Bytes, size_t Size);
int __real_fsync(int File);
int __real_rename(const char *From, const char *To);
int __real_close(int File);

ssize_t __wrap_write(int File, const void *Bytes, size_t Size) {
    return ShouldFail('w')
               ? -1
               : __real_write(File, Bytes, Fault.IsArmed ? Minimum(Size, Maximum(Size / 2, 20)) : Size);
}

int __wrap_fsync(int File) {
    if (EarlyFlush.Fails && !pthread_equal(pthread_self(), EarlyFlush.MainThread)) {
        errno = EIO;
        return -1;
    }
    return ShouldFail('f') ? -1 : __real_fsync(File);
}

int __wrap_rename(const char *From, const char *To) {
    return ShouldFail('r') ? -1 : __real_rename(From, To);
}

int __wrap_close(int File) {
    int Result = __real_close(File);
    return ShouldFail('c') ? -1 : Result;
}
// NOLINTEND(bugprone-reserved-identifier)

static void Arm(u32 Countdown, b32 Kills) {
    Fault.IsArmed = true;
    Fault.Kills = Kills;
    Fault.Countdown = Countdown;
    Fault.Fired = 0;
    Fault.Calls[0] = 0;
}

static b32 SaveWithFault(u32 Countdown, b32 Kills, problem *Problem) {
    const char *Path = InSandbox("d/a.omm");
    Arm(Countdown, Kills);
    b32 Saved = Platform()->Files.Save(Path, Literal(NEW), Problem);
    Fault.IsArmed = false;
    return Saved;
}

// Three writes, flush, close, rename, and then the folder's flush and close.
#define CALLS "wwwfcrfc"
#define RENAME_CALL 5

TEST(ASaveFlushesBeforeAndAfterItsRename) {
    problem Problem;
    PutFile("d/a.omm", Literal(OLD));
    assert_true(SaveWithFault(1000, false, &Problem));
    assert_string_equal(Fault.Calls, CALLS);
}

TEST(AFaultAtAnyCallLeavesOneWholeFileAndSaysSo) {
    for (u32 Call = 0; Call < strlen(CALLS) - 1; Call++) {
        problem Problem;
        PutFile("d/a.omm", Literal(OLD));
        assert_false(SaveWithFault(Call, false, &Problem));
        assert_contains(Problem.Text, "No space left on device");
        assert_string_equal(GetFile("d/a.omm").Data, Call > RENAME_CALL ? NEW : OLD);
        assert_int_equal(CountFiles("d"), 1);
    }
}

TEST(TextThatIsSavedInPiecesIsWholeOrAbsent) {
    level_writer Writer = {.Level = OpenCleanly("// top\n\n" ENTITIES "0 0 1 1 Block 1 // mine\n")};
    for (s32 Index = 0; Index < 20000; Index++)
        assert_true(PaintChunk(&Writer, (cell){Index / 100, Index % 100}, Literal("Dark")));
    u32 Faults = 0;
    for (b32 IsSaved = false; !IsSaved; Faults += Fault.Fired) {
        diagnostics Diagnostics = {0};
        const char *Path = PutFile("d/a.omm", Literal(CHUNKS));
        Arm(Faults, false);
        IsSaved =
            SaveLevelAt(Writer.Level, (level_address){Path, 0}, TextFormat(), Enums_AsNames, &Diagnostics);
        Fault.IsArmed = false;
        b32 IsRenamed =
            IsSaved || (strchr(Fault.Calls, 'r') && strchr(Fault.Calls, 'r') < Fault.Calls + Faults);
        assert_int_equal(HasErrors(&Diagnostics), !IsSaved);
        assert_string_equal(GetFile("d/a.omm").Data, IsRenamed ? AsText(Writer.Level) : CHUNKS);
        assert_int_equal(CountFiles("d"), 1);
        FreeDiagnostics(&Diagnostics);
    }
    assert_true(Faults > 30);
}

// The last flush succeeds, as the system reports a failed write only once.
TEST(AFailedEarlyFlushFailsTheSave) {
    size_t Size = (size_t)5 << 20;
    text Big = {memset(Allocate(char, Size), 'x', Size), Size};
    const char *Path = PutFile("d/a.omm", Literal(OLD));
    problem Problem;
    EarlyFlush.MainThread = pthread_self();
    EarlyFlush.Fails = true;
    b32 IsSaved = Platform()->Files.Save(Path, Big, &Problem);
    EarlyFlush.Fails = false;
    assert_false(IsSaved);
    assert_contains(Problem.Text, strerror(EIO));
    assert_string_equal(GetFile("d/a.omm").Data, OLD);
    assert_int_equal(CountFiles("d"), 1);
    assert_true(Platform()->Files.Save(Path, Big, &Problem));
    assert_same_bytes(GetFile("d/a.omm"), Big);
    Release((char *)Big.Data);
}

// A file that stayed open would keep its room on the disk.
TEST(ABigFileThatIsReplacedIsLetGo) {
    problem Problem;
    ShellOk("head -c 2000000 /dev/zero > big.omm");
    assert_true(Platform()->Files.Save(InSandbox("big.omm"), Literal(NEW), &Problem));
    assert_string_equal(GetFile("big.omm").Data, NEW);
    ShellOk(Format("for try in $(seq 500); do ls -l /proc/%d/fd > open && ! grep -q big.omm open && exit; "
                   "sleep 0.02; done; exit 1",
                   (int)getpid()));
}

TEST(AKillAtAnyCallLeavesOneWholeFile) {
    for (u32 Call = 0; Call < strlen(CALLS); Call++) {
        problem Problem;
        int Status = 0;
        PutFile("d/a.omm", Literal(OLD));
        pid_t Child = fork();
        if (!Child)
            _exit(SaveWithFault(Call, true, &Problem));
        waitpid(Child, &Status, 0);
        assert_true(WIFSIGNALED(Status));
        assert_string_equal(GetFile("d/a.omm").Data, Call > RENAME_CALL ? NEW : OLD);
        assert_true(SaveWithFault(1000, false, &Problem));
        assert_int_equal(CountFiles("d"), 1);
    }
}

TEST(ALargeFolderIsSearchedForAbandonedSavesOnlyNowAndThen) {
    problem Problem;
    for (u32 Index = 0; Index < 140; Index++)
        PutFile(Format("d/%u", Index), Literal(""));
    pid_t Gone = fork();
    if (!Gone)
        _exit(0);
    waitpid(Gone, NULL, 0);
    assert_true(SaveWithFault(1000, false, &Problem));
    const char *Abandoned = Format("d/.tabula-saving-%d", (int)Gone);
    PutFile(Abandoned, Literal(""));
    PutFile(Format("d/.tabula-saving-%d", (int)getpid()), Literal(""));
    for (u32 Save = 0; Save < 3; Save++) {
        assert_true(FileExists(Abandoned));
        assert_true(SaveWithFault(1000, false, &Problem));
    }
    assert_int_equal(CountFiles("d"), 141);
}

TEST(AfterAFaultTheEditorSaysSoAndStaysUnsaved) {
    for (u32 Call = 0;; Call++) {
        editor *Editor = StartEditor(RoomLevel());
        Do("drag-cell 1 1 1 2\nhover Save Level\npress\nframes 1");
        Arm(Call, false);
        Send((input_event){.Kind = Event_MouseUp});
        Fault.IsArmed = false;
        if (strlen(Fault.Calls) == Call + 1 && EndsWithAnyCase(TextOf(Fault.Calls), Literal("rfc"))) {
            assert_true(Call > RENAME_CALL);
            return;
        }
        assert_int_equal(Fault.Fired, 1);
        // The first calls write to the journal, and a save does not depend on that.
        if (Call < (size_t)(strchr(Fault.Calls, 'c') - Fault.Calls) + 1 &&
            !IsUnsaved(ShownDocument(&Editor->Board))) {
            assert_string_equal(GetFile("levels/a.omm").Data, LevelNow());
            continue;
        }
        assert_contains(Screen(), "No space left on device");
        assert_true(IsUnsaved(ShownDocument(&Editor->Board)));
        b32 WasRenamed = memchr(Fault.Calls, 'r', Call) != NULL;
        assert_string_equal(GetFile("levels/a.omm").Data, WasRenamed ? LevelNow() : RoomLevel());
        Do("click OK\nclick Save Level");
        assert_false(IsUnsaved(ShownDocument(&Editor->Board)));
        assert_string_equal(GetFile("levels/a.omm").Data, LevelNow());
    }
}

TEST(SymlinksAndPermissionsAreKept) {
    problem Problem;
    PutFile("real/a.omm", Literal(OLD));
    ShellOk(
        "chmod 640 real/a.omm && mkdir d && ln -s ../real/a.omm d/b.omm && ln -s b.omm d/a.omm && ln -s loop d/loop");
    assert_true(SaveWithFault(1000, false, &Problem));
    assert_string_equal(ShellOk("readlink d/a.omm d/b.omm && stat -c %a real/a.omm && cat real/a.omm"),
                        "b.omm\n../real/a.omm\n640\n" NEW);
    assert_false(Platform()->Files.Save(InSandbox("d/loop"), Literal(NEW), &Problem));
    assert_contains(Problem.Text, "loop");
}

// Root may write anywhere, so it tries as another user.
static b32 IsRefusedToAnOrdinaryUser(void) {
    problem Problem;
    int Status = 0;
    pid_t Child = fork();
    if (!Child) {
        b32 IsOrdinary = getuid() != 0 || setuid(65534) == 0;
        _exit(IsOrdinary && !SaveWithFault(1000, false, &Problem) && strstr(Problem.Text, "Permission denied")
                  ? 0
                  : 1);
    }
    waitpid(Child, &Status, 0);
    return Status == 0;
}

TEST(AReadOnlyFolderOrFileIsRefused) {
    PutFile("d/a.omm", Literal(OLD));
    ShellOk("chmod 755 . && chmod 666 d/a.omm && chmod 555 d");
    b32 ByFolder = IsRefusedToAnOrdinaryUser();
    ShellOk("chmod 777 d && chmod 444 d/a.omm");
    assert_true(ByFolder);
    assert_true(IsRefusedToAnOrdinaryUser());
    assert_string_equal(GetFile("d/a.omm").Data, OLD);
}
