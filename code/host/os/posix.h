// Helpers that the posix_*.c files share. They are written for Linux, and should suit any POSIX system with
// ELF libraries. The build defines _GNU_SOURCE.
#pragma once

#include "host/os/os.h"

#include <pthread.h>

internal b32 FailWithErrno(problem *Problem, const char *Doing);
// Like open with O_CLOEXEC, but returns -1 for a pipe or a device that OsAllowPipes has not allowed.
internal int OpenPosixFile(const char *Path, int Flags, unsigned Mode, problem *Problem);
internal b32 AwaitPipeWriter(FILE *File, problem *Problem); // True at once if File is not a pipe.
internal b32 WriteFully(int File, text Bytes, problem *Problem);
internal b32 FlushFile(int File);
// The thread takes no signals, so they all reach the crash guard. It is detached if Joinable is null.
internal b32 StartHelperThread(pthread_t *Joinable, void *(*Function)(void *), void *Argument);

// Reads the start of a file in /proc or /sys into To, and returns that as a string, which is empty on
// failure. A signal handler may call it.
internal const char *ReadKernelFile(const char *Path, char *To, size_t Capacity);
// Waits at most Milliseconds, and appends what has arrived. False at the end of the file.
internal b32 ReadAvailable(int File, buffer *Out, int Milliseconds);
// Runs a program and keeps its output. False if it is not installed, fails, or prints nothing.
internal b32 ReadProgramOutput(const char *const *Arguments, buffer *Output);
