// The OS's files and processes. Include this last, so that the system's macros reach no other file.
#include "host/os/abandoned_files.c"
#ifdef _WIN32
#include "host/os/windows_encodings.c"
#include "host/os/windows_files.c"
#include "host/os/windows_processes.c"
#include "host/os/windows_saving.c"
#else
#include "host/os/posix_encodings.c"
#include "host/os/posix_files.c"
#include "host/os/posix_memory.c"
#include "host/os/posix_pipes.c"
#include "host/os/posix_processes.c"
#include "host/os/posix_saving.c"
#include "host/os/posix_threads.c"
#endif
