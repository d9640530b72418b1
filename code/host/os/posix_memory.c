// Two ways around the page faults of fresh memory, which would be a third of the time of loading a big level.
#include "host/os/posix.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define SMALLEST_MAPPED_FILE (1 << 20) // A smaller one is read as quickly.

static b32 IsWorthMapping(const struct stat *Status) {
    return S_ISREG(Status->st_mode) && Status->st_size >= SMALLEST_MAPPED_FILE &&
           (u64)Status->st_size <= MAX_FILE_SIZE;
}

// The path is examined before it is opened, as merely opening a pipe disturbs the program at its other end.
text OsMapFile(const char *Path) {
    struct stat Status;
    int File = stat(Path, &Status) == 0 && IsWorthMapping(&Status) ? open(Path, O_RDONLY | O_CLOEXEC) : -1;
    if (File < 0)
        return (text){0};
    const char *Bytes = fstat(File, &Status) == 0 && IsWorthMapping(&Status)
                            ? mmap(NULL, (size_t)Status.st_size, PROT_READ, MAP_PRIVATE, File, 0)
                            : MAP_FAILED;
    close(File);
    return Bytes == MAP_FAILED ? (text){0} : (text){Bytes, (size_t)Status.st_size};
}

void OsUnmapFile(text Bytes) {
    if (Bytes.Size)
        munmap((char *)Bytes.Data, Bytes.Size);
}

// Linux has had this since 5.14. An older one refuses it, which does no harm.
void OsPreparePages(u8 *Block, size_t Size) {
#ifdef MADV_POPULATE_WRITE
    size_t IntoPage = (uintptr_t)Block % (size_t)sysconf(_SC_PAGESIZE);
    madvise(Block - IntoPage, Size + IntoPage, MADV_POPULATE_WRITE);
#else
    (void)Block, (void)Size;
#endif
}
