// Helpers that the windows_*.c files share. Paths are UTF-8 everywhere else, and become UTF-16 here.
#pragma once

#include "host/os/os.h"

// These configure <windows.h>, which each file includes after this header.
#undef _WIN32_WINNT
#define _WIN32_WINNT 0x0601
#define WIN32_LEAN_AND_MEAN
#define NOGDI
#define NOUSER

#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

typedef void *os_handle; // A HANDLE.

typedef struct {
    wchar_t Text[2048];
} wide_path;

internal wide_path Widen(const char *Path);
internal void AppendNarrowed(buffer *Out, const wchar_t *Text);
// Writes forward slashes, so that two paths to one file are the same text.
internal void AppendNarrowedPath(buffer *Out, const wchar_t *Path);
internal b32 AppendVariable(buffer *Out, const wchar_t *Name); // An environment variable that holds a path.

internal b32 FailWithLastError(problem *Problem, const char *Doing);
internal os_handle OpenHandle(const char *Path, unsigned long Access, unsigned long Sharing,
                              unsigned long Creation);
internal b32 WriteFully(os_handle File, text Bytes, problem *Problem);

// A child process inherits one of the two ends.
internal b32 OpenPipe(os_handle *Reading, os_handle *Writing, b32 IsChildReading);
// Appends what has arrived. False at the end of the file. This may block unless File is a pipe.
internal b32 ReadAvailable(os_handle File, buffer *Out);
// Returns the process, or null. Folder may be empty, and Output and Errors may be null.
internal os_handle StartProgram(const char *const *Arguments, const char *Folder, os_handle Output,
                                os_handle Errors, problem *Problem);
