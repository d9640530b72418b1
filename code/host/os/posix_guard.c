// The crash guard: a signal handler that jumps back out of the call.
#include "host/os/posix.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static struct {
    b32 IsInstalled;
    pthread_t Thread;
    sigjmp_buf ResumePoint;
    volatile sig_atomic_t IsActive, Signal;
    const volatile u32 *Calls;
    u32 LastCalls, StuckSeconds;
    void *Frames[32];
    int FrameCount;
    _Alignas(16) char Stack[1 << 16]; // The handler's own stack, as the fault may be a stack overflow.
} Guard;

static void OnFault(int Signal) {
    if (!Guard.IsActive || !pthread_equal(pthread_self(), Guard.Thread)) {
        signal(Signal, SIG_DFL);
        raise(Signal);
        return;
    }
    Guard.Signal = Signal;
    // Unwinding a wrecked stack can fault too. This handler then runs again, and reports no frames.
    if (Guard.FrameCount < 0) {
        Guard.FrameCount = 0;
        Guard.FrameCount = backtrace(Guard.Frames, ArrayCount(Guard.Frames));
    }
    siglongjmp(Guard.ResumePoint, 1);
}

// Under a debugger, a breakpoint would look like a hang.
static b32 IsBeingDebugged(void) {
    char Status[4096];
    const char *Tracer = strstr(ReadKernelFile("/proc/self/status", Status, sizeof(Status)), "TracerPid:\t");
    return Tracer && Tracer[strlen("TracerPid:\t")] != '0';
}

static void OnTick(int Signal) {
    if (!Guard.IsActive)
        return;
    if (!pthread_equal(pthread_self(), Guard.Thread)) {
        pthread_kill(Guard.Thread, Signal);
        return;
    }
    u32 Calls = *Guard.Calls;
    Guard.StuckSeconds = Calls == Guard.LastCalls && Calls % 2 ? Guard.StuckSeconds + 1 : 0;
    Guard.LastCalls = Calls;
    if (Guard.StuckSeconds >= HANG_SECONDS && !IsBeingDebugged())
        OnFault(Signal);
    alarm(1);
}

static void InstallGuard(void) {
    static const int Faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    Guard.IsInstalled = true;
    Guard.Thread = pthread_self();
    backtrace(Guard.Frames, 1); // The first call loads the unwinder, which a signal handler must not do.
    sigaltstack(&(stack_t){.ss_sp = Guard.Stack, .ss_size = sizeof(Guard.Stack)}, NULL);
    for (u32 Index = 0; Index < ArrayCount(Faults); Index++)
        sigaction(Faults[Index],
                  &(struct sigaction){.sa_handler = OnFault, .sa_flags = SA_ONSTACK | SA_NODEFER}, NULL);
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = OnTick, .sa_flags = SA_ONSTACK | SA_RESTART}, NULL);
}

// Reads the library's line table, whose rows are "FILE LINE 0xADDRESS ...", with "-" for the line that ends a
// run of code. addr2line finds lines too, but in binutils 2.40 it names the wrong file of a unity build.
static void AppendSourceLine(problem *Fault, const char *Library, u64 Offset) {
    buffer Table = {0};
    ReadProgramOutput((const char *[]){"readelf", "--wide", "--debug-dump=decodedline", Library, NULL},
                      &Table);
    text File = {0}, Line = {0};
    for (text Rows = BufferText(&Table); Rows.Size;) {
        text Row = TakeUntil(&Rows, '\n');
        const char *Mark = memmem(Row.Data, Row.Size, " 0x", 3);
        text Rest = Mark ? TextBetween(Mark + 3, Row.Data + Row.Size) : Literal("");
        u64 Address = 0;
        if (!ParseHex(TakeWord(&Rest), &Address))
            continue;
        if (Line.Size && Address > Offset) {
            SetProblem(Fault, "%s at %.*s:%.*s", Fault->Text, Spread(FileNameOf(TrimSpace(File))),
                       Spread(Line));
            break;
        }
        text Place = TrimSpace(TextBetween(Row.Data, Mark));
        for (File = Place; File.Size && IsDigit(File.Data[File.Size - 1]);)
            File.Size--;
        Line = Address <= Offset ? TextFrom(Place, File.Size) : Literal("");
    }
    FreeBuffer(&Table);
}

// Names the innermost stack frame in the game's library. Its symbols are hidden, so this asks addr2line.
static void AppendFaultPlace(problem *Fault) {
    for (int Index = 0; Index < Guard.FrameCount; Index++) {
        Dl_info Info;
        if (!dladdr(Guard.Frames[Index], &Info) ||
            !StartsWith(FileNameOf(TextOf(Info.dli_fname)), Literal("game")))
            continue;
        // After the handler's, the kernel's and the faulting frame come return addresses, just past a call.
        u64 Offset = (u64)((char *)Guard.Frames[Index] - (char *)Info.dli_fbase - (Index > 2));
        char Digits[32];
        snprintf(Digits, sizeof(Digits), "%llx", (unsigned long long)Offset);
        buffer Function = {0};
        if (ReadProgramOutput((const char *[]){"addr2line", "-f", "-e", Info.dli_fname, Digits, NULL},
                              &Function) &&
            Function.Data[0] != '?')
            SetProblem(Fault, "%s in %.*s", Fault->Text, (int)FindByte(BufferText(&Function), '\n'),
                       Function.Data);
        FreeBuffer(&Function);
        AppendSourceLine(Fault, Info.dli_fname, Offset);
        return;
    }
}

static const char *DescribeSignal(int Signal) {
    switch (Signal) {
    case SIGFPE: return "a division by zero";
    case SIGABRT: return "a failed assert or an abort";
    case SIGILL: return "an illegal instruction";
    case SIGALRM: return "an endless loop";
    case SIGBUS: return "a file that another program shortened while it was read, or a bad pointer";
    default: return "a bad pointer or a stack overflow";
    }
}

b32 OsRunGuarded(os_function *Function, const volatile u32 *Calls, problem *Fault) {
    if (!Guard.IsInstalled)
        InstallGuard();
    Guard.Calls = Calls;
    Guard.StuckSeconds = 0;
    Guard.FrameCount = -1;
    if (sigsetjmp(Guard.ResumePoint, 1)) {
        Guard.IsActive = false;
        alarm(0);
        SetProblem(Fault, "%s", DescribeSignal(Guard.Signal));
        AppendFaultPlace(Fault);
        return false;
    }
    Guard.IsActive = true;
    alarm(1);
    Function();
    Guard.IsActive = false;
    alarm(0);
    return true;
}
