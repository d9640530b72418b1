// What the files for Linux share. As far as it goes, they serve any POSIX system with ELF libraries. The
// build defines _GNU_SOURCE.
#pragma once

#include "host/os.h"

internal b32 FailWithErrno(problem *Problem, const char *Doing);
internal b32 WriteFully(int File, text Bytes, problem *Problem);
internal b32 FlushFile(int File);

// The first line that a short-lived program prints. False if it is not installed.
internal b32 AskProgram(const char *const *Arguments, buffer *Line);
