// Replacing a file, so that it is wholly old or wholly new.
#include "host/os/posix.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAX_LINKS 40
#define SENT_AT_ONCE ((size_t)1 << 20)
#define SMALLEST_HELD_FILE (1 << 20)

struct os_replacement {
    int File;
    size_t Unsent;
    buffer Target, Folder;
    buffer Temporary; // Empty when a device is written directly.

    // A thread flushes the start of a big file while the rest is still being encoded.
    pthread_t Flusher;
    b32 HasFlusher;
    atomic_bool IsFlushing;
    int FlushError; // The system reports a failed write to one flush alone, which may be the thread's.
};

// Renaming over a link would replace the link, so the file at the end of the chain is replaced instead.
static b32 FollowLinks(buffer *Path, problem *Problem) {
    char Link[PATH_MAX];
    for (u32 Count = 0; Count < MAX_LINKS; Count++) {
        ssize_t Size = readlink(BufferString(Path), Link, sizeof(Link));
        if (Size <= 0)
            return true;
        Path->Size = Link[0] == '/' ? 0 : FolderOf(BufferText(Path)).Size;
        AppendText(Path, (text){Link, (size_t)Size});
    }
    return Fail(Problem, "cannot write it: its symbolic links form a loop");
}

// A save that was killed leaves its temporary file, which is named after a process that is gone.
static b32 IsProcessGone(text Digits) {
    s32 Process = 0;
    return ParseIntegerBetween(Digits, 1, INT32_MAX, &Process) && kill(Process, 0) != 0 && errno == ESRCH;
}

static b32 OpenTemporary(os_replacement *Replacement, const struct stat *Old, problem *Problem) {
    text Folder = FolderOf(BufferText(&Replacement->Target));
    SetBuffer(&Replacement->Folder, Folder.Size ? Folder : Literal("./"));
    RemoveAbandonedSaves(BufferString(&Replacement->Folder), IsProcessGone);
    AppendFormat(&Replacement->Temporary, "%s" TEMPORARY_PREFIX "%d", Replacement->Folder.Data,
                 (int)getpid());
    unlink(BufferString(&Replacement->Temporary)); // An earlier process may have had this ID.
    Replacement->File = open(BufferString(&Replacement->Temporary), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                             Old ? 0600 : 0666);
    if (Replacement->File < 0)
        return FailWithErrno(Problem, "write in its folder");
    if (!Old)
        return true;
    // Only root may give a file away, and FAT has no permissions, so failures here are ignored.
    if (fchown(Replacement->File, Old->st_uid, Old->st_gid) != 0 &&
        fchown(Replacement->File, (uid_t)-1, Old->st_gid) != 0)
        errno = 0;
    fchmod(Replacement->File, Old->st_mode & 07777);
    return true;
}

static b32 OpenReplacement(os_replacement *Replacement, problem *Problem) {
    struct stat Old;
    const char *Path = BufferString(&Replacement->Target);
    b32 Exists = stat(Path, &Old) == 0;
    if (Exists && S_ISDIR(Old.st_mode))
        return Fail(Problem, "cannot write it: it is a folder");
    if (Exists && access(Path, W_OK) != 0)
        return FailWithErrno(Problem, "write it");
    if (!Exists || S_ISREG(Old.st_mode))
        return FollowLinks(&Replacement->Target, Problem) &&
               OpenTemporary(Replacement, Exists ? &Old : NULL, Problem);
    Replacement->File = OpenPosixFile(Path, O_WRONLY, 0, Problem);
    return Replacement->File >= 0;
}

os_replacement *OsBeginReplacing(const char *Path, problem *Problem) {
    os_replacement *Replacement = Allocate(os_replacement, 1);
    Replacement->File = -1;
    SetBuffer(&Replacement->Target, TextOf(Path));
    if (OpenReplacement(Replacement, Problem))
        return Replacement;
    OsEndReplacing(Replacement, false, Problem);
    return NULL;
}

static void *FlushEarly(void *Argument) {
    os_replacement *Replacement = Argument;
    if (!FlushFile(Replacement->File))
        Replacement->FlushError = errno;
    Replacement->IsFlushing = false;
    return NULL;
}

// False, with errno set, if any early flush has failed.
static b32 AwaitFlusher(os_replacement *Replacement) {
    if (Replacement->HasFlusher)
        pthread_join(Replacement->Flusher, NULL);
    Replacement->HasFlusher = false;
    errno = Replacement->FlushError;
    return !Replacement->FlushError;
}

// Gets the disk started on a big file. The flush at the end still waits for all of it.
b32 OsWriteReplacement(os_replacement *Replacement, text Bytes, problem *Problem) {
    if (!WriteFully(Replacement->File, Bytes, Problem))
        return false;
    Replacement->Unsent += Bytes.Size;
    if (Replacement->Unsent < SENT_AT_ONCE)
        return true;
    Replacement->Unsent = 0;
#ifdef SYNC_FILE_RANGE_WRITE
    sync_file_range(Replacement->File, 0, 0, SYNC_FILE_RANGE_WRITE);
#endif
    if (!Replacement->IsFlushing && AwaitFlusher(Replacement)) {
        Replacement->IsFlushing = true;
        Replacement->HasFlusher = StartHelperThread(&Replacement->Flusher, FlushEarly, Replacement);
    }
    return true;
}

// A rename is atomic, but it lasts through a power cut only once its folder has been flushed too.
b32 OsFlushFolder(const char *Path, problem *Problem) {
    int Folder = open(Path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (Folder < 0)
        return true;
    b32 Ok = FlushFile(Folder) ||
             FailWithErrno(Problem, "flush its folder, so the new file may not survive a power cut");
    close(Folder);
    return Ok;
}

// The system frees a replaced file's blocks when its last user lets go, which for a big file can take half as
// long as writing it. Holding the file through the rename moves that wait to a thread. Returns -1 for none.
static int HoldBigFile(const char *Path) {
#ifdef O_PATH
    struct stat Status;
    if (stat(Path, &Status) == 0 && Status.st_size >= SMALLEST_HELD_FILE)
        return open(Path, O_PATH | O_CLOEXEC);
#endif
    (void)Path;
    return -1;
}

static void *CloseHeldFile(void *File) {
    close((int)(intptr_t)File);
    return NULL;
}

b32 OsEndReplacing(os_replacement *Replacement, b32 Commit, problem *Problem) {
    b32 HasTemporary = Replacement->File >= 0 && Replacement->Temporary.Size;
    b32 Ok = Commit && (FlushFile(Replacement->File) || FailWithErrno(Problem, "flush it"));
    if (!AwaitFlusher(Replacement) && Ok)
        Ok = FailWithErrno(Problem, "flush it");
    if (Replacement->File >= 0 && close(Replacement->File) != 0 && Ok)
        Ok = FailWithErrno(Problem, "write it");
    int Old = Ok && HasTemporary ? HoldBigFile(BufferString(&Replacement->Target)) : -1;
    if (Ok && HasTemporary && rename(Replacement->Temporary.Data, BufferString(&Replacement->Target)) != 0)
        Ok = FailWithErrno(Problem, "replace it");
    if (!Ok && HasTemporary)
        unlink(Replacement->Temporary.Data);
    Ok = Ok && (!HasTemporary || OsFlushFolder(Replacement->Folder.Data, Problem));
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the thread's one argument is a pointer.
    if (Old >= 0 && !StartHelperThread(NULL, CloseHeldFile, (void *)(intptr_t)Old))
        close(Old);
    FreeBuffers(&Replacement->Target, &Replacement->Folder, &Replacement->Temporary);
    Release(Replacement);
    return Ok;
}
