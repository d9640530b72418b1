// The calls to the operating system that SDL does not cover. posix_*.c and windows_*.c implement it, and no
// other file calls the OS. Paths are UTF-8.
#pragma once

#include "platform/platform.h"

#include <stdio.h>

#ifdef _WIN32
#define LIBRARY_EXTENSION ".dll"
#define BUILD_FILE "build.bat"
#else
#define LIBRARY_EXTENSION ".so"
#define BUILD_FILE "Makefile"
#endif

internal void OsStart(void);

// Files

// Opening a pipe or a device can block for ever, so it is refused unless its path is in this list of paths
// that the user typed. Each call replaces the list, which is not copied. The null device is always allowed.
internal void OsAllowPipes(const char *const *Paths, u32 Count);

internal file_stamp OsStamp(const char *Path);
internal FILE *OsOpenToRead(const char *Path, problem *Problem); // Others may still rename or replace it.
// The platform's Open, Read and Close without a FILE, which the C library would allocate.
internal open_file *OsOpenUnbuffered(const char *Path, problem *Problem);
internal b32 OsReadUnbuffered(open_file *File, char *To, size_t Capacity, size_t *Size, problem *Problem);
internal void OsCloseUnbuffered(open_file *File);
internal b32 OsAppend(const char *Path, text Bytes, b32 Flush, problem *Problem);
internal b32 OsCopy(const char *From, const char *To, b32 KeepsPermissions, problem *Problem);
internal b32 OsRename(const char *From, const char *To, problem *Problem);
internal void OsRemove(const char *Path);
internal b32 OsWrite(const char *Path, text Bytes, problem *Problem);
internal b32 OsFlushFiles(text Paths, problem *Problem);
internal b32 OsFlushFolder(const char *Path, problem *Problem);
internal b32 OsIsLink(const char *Path);
internal b32 OsRemoveFolder(const char *Path);
internal b32 OsMakeFolder(const char *Path, b32 IsPrivate, problem *Problem); // Succeeds if it exists.
internal void OsListFolder(const char *Path, buffer *Names); // Appends each name and a zero byte.
internal void OsEndListing(void); // Closes the folder after a longjmp out of OsListFolder.
internal void OsRealFolder(const char *Path, buffer *Out);    // Absolute. The folder need not exist.
internal void OsUserFolder(known_folder Folder, buffer *Out); // Folder_Config, Folder_State or Folder_Copies.
internal void OsTemporaryFolder(buffer *Out);

// Shows a big file as memory, without copying it. Empty if that fails or is not worth it: read the file then.
// If another program shortens the file meanwhile, touching the lost part is a fault.
internal text OsMapFile(const char *Path);
internal void OsUnmapFile(text Bytes);
internal void OsPreparePages(u8 *Block, size_t Size); // A hint that all of this memory will soon be written.

// Removes each file whose name is Prefix and a rest that IsOwnerGone accepts. Folder ends with a separator.
// Returns how many names the folder had.
internal u32 RemoveAbandonedFiles(const char *Folder, text Prefix, b32 (*IsOwnerGone)(text AfterPrefix));
// The same for the temporary files of saves. A large folder is not searched again for each of a run of saves.
internal void RemoveAbandonedSaves(const char *Folder, b32 (*IsOwnerGone)(text Process));

// Replacing a file: the bytes go to a temporary one beside it, which is flushed and renamed over it.
#define TEMPORARY_PREFIX ".tabula-saving-" // The process's ID follows.

internal os_replacement *OsBeginReplacing(const char *Path, problem *Problem);
internal b32 OsWriteReplacement(os_replacement *Replacement, text Bytes, problem *Problem);
// Frees the replacement. Without Commit, the file stays as it was.
internal b32 OsEndReplacing(os_replacement *Replacement, b32 Commit, problem *Problem);

// A lock file, which the system releases when this process ends.
internal b32 OsHoldLock(const char *Path);
internal void OsDropLock(void);
internal b32 OsIsLocked(const char *Path);

internal void OsLockFolder(const char *Path);
internal void OsUnlockFolder(void);

// Libraries

typedef struct os_library os_library;
typedef void os_function(void);

// Loading a truncated library can kill the process, so check its bytes first.
internal b32 OsCheckLibrary(text Bytes, problem *Problem);
internal os_library *OsLoadLibrary(const char *Path, problem *Problem);
internal os_function *OsFindExport(os_library *Library, const char *Name);
internal void OsUnloadLibrary(os_library *Library);
#ifndef _WIN32
// Libraries ends with a null. The first call loads them, and they stay loaded.
internal os_function *OsFindInLibraries(const char *const *Libraries, const char *Name, problem *Problem);
#endif

#define HANG_SECONDS 4

// Runs Function, and returns false with a description if it faults, or if it stays in one call into the game
// for seconds. Calls is the platform's GameCalls.
internal b32 OsRunGuarded(os_function *Function, const volatile u32 *Calls, problem *Fault);

// Processes and the console

typedef struct os_process os_process;

internal os_process *OsStartBuild(const char *ProjectFolder, problem *Problem);
// Appends the process's output without waiting. Once it has ended, sets Succeeded, frees it and returns true.
internal b32 OsPollProcess(os_process *Process, buffer *Output, b32 *Succeeded);

internal b32 OsRunProgram(const char *const *Arguments, buffer *Output, buffer *Errors, int *Status,
                          problem *Problem);
internal void OsProgramPath(buffer *Out);
internal r64 OsSeconds(void); // Real time that never goes back.
internal b32 OsIsTerminal(FILE *File);
internal u32 OsCountColumns(FILE *Terminal); // 0 if it does not say.

// Waits at most Milliseconds for standard input, and appends what has arrived. False at the end of the input.
internal b32 OsReadInput(buffer *Out, u32 Milliseconds);

// Workers: processes of low priority with a channel to this one. Their standard streams lead nowhere, so what
// the game prints cannot get into the channel. They end when this process does, however that ends.

typedef struct os_worker os_worker;

internal u32 OsCountCores(void); // Those that this process may use. At least 1.
// Runs Program with three arguments, and a fourth that names the channel. Null if that fails.
internal os_worker *OsStartWorker(const char *Program, const char *const Arguments[3]);
// Sends as much of Unsent as fits, and takes that off its front. Then waits at most Milliseconds for bytes
// from the worker, and appends them. False once the worker has ended.
internal b32 OsTalkToWorker(os_worker *Worker, text *Unsent, buffer *Received, u32 Milliseconds);
internal void OsKillWorker(os_worker *Worker);
// A killed worker takes a while to give back its memory. Once it has, this frees it and returns true.
internal b32 OsCollectWorker(os_worker *Worker, b32 Waits);
// Called by the worker, to open its ends of the channel.
internal b32 OsBecomeWorker(const char *Channel, FILE **Requests, FILE **Replies);

// The platform's ConvertToUtf8, which the XML parser and the loader library use too.
internal conversion OsConvertToUtf8(const char *Encoding, text Bytes, char *Out, size_t Capacity);

// Finds the system's usual sans-serif font or, if Character is not 0, a font that has that glyph.
internal b32 OsFindFont(b32 IsBold, u32 Character, buffer *Path);

// Replaces Out. Links are followed in the folders of the path, but not in its last name.
static inline text OsAbsolutePath(const char *Relative, buffer *Out) {
    buffer Folder = {0};
    text Path = TextOf(Relative), Name = FileNameOf(Path);
    if (TextsMatch(Name, Literal("..")) || TextsMatch(Name, Literal(".")))
        Name.Size = 0;
    SetBuffer(&Folder, Name.Size ? FolderOf(Path) : Path);
    Out->Size = 0;
    OsRealFolder(Folder.Size ? BufferString(&Folder) : ".", Out);
    if (FileNameOf(BufferText(Out)).Size)
        AppendByte(Out, '/');
    AppendText(Out, Name);
    FreeBuffer(&Folder);
    return BufferText(Out);
}
