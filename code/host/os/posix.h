// What the files for Linux share. As far as it goes, they serve any POSIX system with ELF libraries. The
// build defines _GNU_SOURCE.
#pragma once

#include "host/os/os.h"

internal b32 FailWithErrno(problem *Problem, const char *Doing);
// The system's open, which gives -1 for what OsAllowPipes does not allow. Other programs do not inherit the
// file.
internal int OpenPosixFile(const char *Path, int Flags, unsigned Mode, problem *Problem);
internal b32 AwaitPipeWriter(FILE *File, problem *Problem); // True at once for what is not a pipe.
internal b32 WriteFully(int File, text Bytes, problem *Problem);
internal b32 FlushFile(int File);

// Runs a program and keeps its output. False if it is not installed, fails, or prints nothing.
internal b32 AskProgram(const char *const *Arguments, buffer *Output);
