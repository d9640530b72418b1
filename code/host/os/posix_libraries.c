// Checking and loading shared libraries.
#include "host/os/posix.h"

#include <dlfcn.h>
#include <elf.h>

b32 OsCheckLibrary(text Bytes, problem *Problem) {
    Elf64_Ehdr Header;
    if (!StartsWith(Literal(ELFMAG), TextBefore(Bytes, SELFMAG)))
        return Fail(Problem, "it is not a shared library");
    if (Bytes.Size < sizeof(Header))
        return Fail(Problem, "it is only half written");
    memcpy(&Header, Bytes.Data, sizeof(Header));
    if (Header.e_ident[EI_CLASS] != ELFCLASS64 || !Header.e_shnum)
        return true;
    // The table of sections is written last, at the very end, and its last entry is never blank.
    Elf64_Shdr Last = {0};
    u64 End = Header.e_shoff + (u64)Header.e_shnum * sizeof(Last);
    if (End <= Bytes.Size && End >= sizeof(Last))
        memcpy(&Last, Bytes.Data + End - sizeof(Last), sizeof(Last));
    return Last.sh_type != SHT_NULL || Fail(Problem, "it is only half written");
}

os_library *OsLoadLibrary(const char *Path, problem *Problem) {
    os_library *Library = dlopen(Path, RTLD_NOW | RTLD_LOCAL);
    if (!Library) {
        text Reason = TextOf(dlerror());
        SetProblem(Problem, "%.*s",
                   Spread(TextFrom(Reason, StartsWith(Reason, TextOf(Path)) ? strlen(Path) + 2 : 0)));
    }
    return Library;
}

os_function *OsFindExport(os_library *Library, const char *Name) {
    os_function *Function;
    void *Address = dlsym(Library, Name);
    memcpy(&Function, &Address, sizeof(Function));
    return Function;
}

void OsUnloadLibrary(os_library *Library) {
    dlclose(Library);
}

// The search is global, so that LD_PRELOAD can replace a function, as with a library that is linked.
os_function *OsFindInLibraries(const char *const *Libraries, const char *Name, problem *Problem) {
    static b32 AreLoaded;
    while (!AreLoaded && *Libraries && dlopen(*Libraries, RTLD_LAZY | RTLD_GLOBAL))
        Libraries++;
    if (!*Libraries)
        AreLoaded = true;
    os_function *Function = AreLoaded ? OsFindExport(RTLD_DEFAULT, Name) : NULL;
    if (!Function)
        SetProblem(Problem, "%s", dlerror());
    return Function;
}
