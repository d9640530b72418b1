// The platform's workers: copies of this program that load the running DLL and answer its requests.
//
// They are processes and not threads, as a game's rules may keep scratch memory in statics, and may crash.
#pragma once

#include "platform/platform.h"

// A worker is started as `tabula --internal-worker LIBRARY VERSION CHANNEL`.
#define WORKER_OPTION "--internal-worker"
#define WORKER_ARGUMENT_COUNT 3
#define MESSAGE_HEADER_SIZE 8 // A request or a reply starts with its size, in little-endian order.

// The file that a DLL was loaded from. A worker that finds another version there ends at once.
typedef struct {
    char *Path; // Null for a module that is linked in directly.
    u64 Version;
} library_file;

internal u64 VersionOfFile(const char *Path);

internal worker_api HostWorkers(void);
internal void AllowWorkers(const char *Program,
                           u32 MaxCount);                     // Until then there are none. Keeps the pointer.
internal void UseLibraryForWorkers(const library_file *File); // Later workers load this, and belong to it.
internal void EndWorkersOf(const library_file *File);         // Waits until they have let go of the file.
internal void CollectStoppedWorkers(void);                    // Call it now and then. It does not wait.
internal void FreeWorkers(void);
