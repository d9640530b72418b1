// The crash guard. An exception handler, or a timer in the case of a hang, restores the registers that the
// thread had before the call. Nothing is unwound, so a wrecked stack does no harm.
#include "host/os/windows.h"

#include <malloc.h>
#include <signal.h>
#include <windows.h>

#define ABORT_EXCEPTION 0xE0AB0127UL
#define HANG_EXCEPTION 0xE0AB0128UL
#define HANDLER_STACK_SIZE 65536

static struct {
    CONTEXT ResumePoint;
    HANDLE Thread;
    DWORD ThreadID;
    volatile LONG IsActive;
    volatile DWORD Exception;
    os_function *volatile Function;
    const volatile u32 *volatile Calls;
    volatile u32 LastCalls, StuckSeconds;
} Guard;

// Returns null for exceptions that are not faults, such as a debugger's or a C++ library's own.
static const char *DescribeException(DWORD Code) {
    switch (Code) {
    case EXCEPTION_ACCESS_VIOLATION:
    case EXCEPTION_STACK_OVERFLOW: return "a bad pointer or a stack overflow";
    case EXCEPTION_INT_DIVIDE_BY_ZERO:
    case EXCEPTION_INT_OVERFLOW: return "a division by zero";
    case EXCEPTION_ILLEGAL_INSTRUCTION:
    case EXCEPTION_PRIV_INSTRUCTION: return "an illegal instruction";
    case ABORT_EXCEPTION: return "a failed assert or an abort";
    case HANG_EXCEPTION: return "an endless loop";
    default: return NULL;
    }
}

static LONG WINAPI OnException(EXCEPTION_POINTERS *Info) {
    DWORD Code = Info->ExceptionRecord->ExceptionCode;
    if (!Guard.IsActive || GetCurrentThreadId() != Guard.ThreadID || !DescribeException(Code))
        return EXCEPTION_CONTINUE_SEARCH;
    Guard.IsActive = false;
    Guard.Exception = Code;
    *Info->ContextRecord = Guard.ResumePoint;
    return EXCEPTION_CONTINUE_EXECUTION;
}

static void OnAbort(int Signal) {
    signal(Signal, OnAbort);
    if (Guard.IsActive && GetCurrentThreadId() == Guard.ThreadID)
        RaiseException(ABORT_EXCEPTION, 0, 0, NULL);
}

// Runs once a second on a system thread. Under a debugger, a breakpoint would look like a hang.
static void CALLBACK OnTick(void *Unused, BOOLEAN HasFired) {
    (void)Unused, (void)HasFired;
    u32 Calls = Guard.IsActive ? *Guard.Calls : 0;
    Guard.StuckSeconds = Calls == Guard.LastCalls && Calls % 2 ? Guard.StuckSeconds + 1 : 0;
    Guard.LastCalls = Calls;
    if (Guard.StuckSeconds < HANG_SECONDS || IsDebuggerPresent())
        return;
    // GetThreadContext waits until the thread has really stopped.
    CONTEXT Stopped = {.ContextFlags = CONTEXT_CONTROL};
    SuspendThread(Guard.Thread);
    if (GetThreadContext(Guard.Thread, &Stopped) && Guard.IsActive && *Guard.Calls == Calls) {
        Guard.IsActive = false;
        Guard.Exception = HANG_EXCEPTION;
        SetThreadContext(Guard.Thread, &Guard.ResumePoint);
    }
    ResumeThread(Guard.Thread);
}

static void InstallGuard(void) {
    HANDLE Timer;
    Guard.ThreadID = GetCurrentThreadId();
    Guard.Thread =
        OpenThread(THREAD_SUSPEND_RESUME | THREAD_GET_CONTEXT | THREAD_SET_CONTEXT, FALSE, Guard.ThreadID);
    SetThreadStackGuarantee(&(ULONG){HANDLER_STACK_SIZE});
    AddVectoredExceptionHandler(1, OnException);
    signal(SIGABRT, OnAbort);
    CreateTimerQueueTimer(&Timer, NULL, OnTick, NULL, 1000, 1000, WT_EXECUTEINTIMERTHREAD);
}

// The compiler does not know that RtlCaptureContext can return twice, so nothing here may live on the stack.
static void CallResumably(void) {
    RtlCaptureContext(&Guard.ResumePoint);
    if (Guard.Exception)
        return;
    Guard.IsActive = true;
    Guard.Function();
    Guard.IsActive = false;
}

b32 OsRunGuarded(os_function *Function, const volatile u32 *Calls, problem *Fault) {
    static os_function *volatile const NeverInlined = CallResumably;
    if (!Guard.ThreadID)
        InstallGuard();
    Guard.Function = Function;
    Guard.Calls = Calls;
    Guard.StuckSeconds = Guard.Exception = 0;
    NeverInlined();
    if (Guard.Exception == EXCEPTION_STACK_OVERFLOW)
        _resetstkoflw();
    return !Guard.Exception || Fail(Fault, "%s", DescribeException(Guard.Exception));
}
