// Loading DLLs. Windows itself refuses a truncated one.
#include "host/os/windows.h"

#include <windows.h>

b32 OsCheckLibrary(text Bytes, problem *Problem) {
    return StartsWith(Bytes, Literal("MZ")) || Fail(Problem, "it is not a DLL");
}

os_library *OsLoadLibrary(const char *Path, problem *Problem) {
    wide_path Wide = Widen(Path);
    SetThreadErrorMode(SEM_FAILCRITICALERRORS, NULL);
    HMODULE Library = LoadLibraryW(Wide.Text);
    if (!Library)
        FailWithLastError(Problem, "load it");
    return (os_library *)Library;
}

os_function *OsFindExport(os_library *Library, const char *Name) {
    return (os_function *)GetProcAddress((HMODULE)Library, Name);
}

void OsUnloadLibrary(os_library *Library) {
    FreeLibrary((HMODULE)Library);
}
