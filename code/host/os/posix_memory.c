// Two ways around the page faults of fresh memory, which would be a third of the time of loading a big level.
#include "host/os/posix.h"

#include <fcntl.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define SMALLEST_MAPPED_FILE (1 << 20) // A smaller one is read as quickly.
#define SMALLEST_SHARED_BLOCK ((size_t)192 << 10)
#define OWN_PART_OF_BLOCK ((size_t)64 << 10) // The program fills this while the thread wakes up.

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

// Linux has had this since 5.14. An older one refuses it, which does no harm. It changes no byte, so it also
// does no harm to a block that has been written to or freed meanwhile.
static void PopulatePages(u8 *Block, size_t Size) {
#ifdef MADV_POPULATE_WRITE
    size_t IntoPage = (uintptr_t)Block % (size_t)sysconf(_SC_PAGESIZE);
    madvise(Block - IntoPage, Size + IntoPage, MADV_POPULATE_WRITE);
#else
    (void)Block, (void)Size;
#endif
}

// A thread that gets the pages of a large block while the program fills its start.
static struct {
    b32 WasTried, IsRunning;
    sem_t HasBlock;
    atomic_bool IsBusy; // While it is set, only the thread uses Block and Size.
    u8 *Block;
    size_t Size;
} Preparer;

static void *RunPreparer(void *Unused) {
    while (sem_wait(&Preparer.HasBlock) == 0) {
        PopulatePages(Preparer.Block, Preparer.Size);
        Preparer.IsBusy = false;
    }
    Preparer.IsBusy = true; // For good.
    return Unused;
}

static b32 IsPreparerFree(void) {
    if (!Preparer.WasTried)
        Preparer.IsRunning =
            sem_init(&Preparer.HasBlock, 0, 0) == 0 && StartHelperThread(NULL, RunPreparer, NULL);
    Preparer.WasTried = true;
    return Preparer.IsRunning && !Preparer.IsBusy;
}

// With no core to spare, the thread is mostly still busy with an earlier block, and is passed over.
void OsPreparePages(u8 *Block, size_t Size) {
    if (Size >= SMALLEST_SHARED_BLOCK && IsPreparerFree()) {
        Preparer.Block = Block + OWN_PART_OF_BLOCK;
        Preparer.Size = Size - OWN_PART_OF_BLOCK;
        Preparer.IsBusy = true;
        sem_post(&Preparer.HasBlock);
        Size = OWN_PART_OF_BLOCK;
    }
    PopulatePages(Block, Size);
}
