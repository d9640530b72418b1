// Files, folders and locks.
#include "host/os/posix.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAX_SINGLE_FLUSHES 16

file_stamp OsStamp(const char *Path) {
    struct stat Status;
    if (stat(Path, &Status) != 0)
        return (file_stamp){File_Missing, 0, 0, 0};
    file_kind Kind = S_ISDIR(Status.st_mode) ? File_Folder : File_Other;
    // The change time also moves when a tool puts the old modification time back.
    u64 Time = (u64)Status.st_ctim.tv_sec * 1000000000U + (u64)Status.st_ctim.tv_nsec;
    return (file_stamp){S_ISREG(Status.st_mode) ? File_Regular : Kind, (u64)Status.st_size, Time,
                        Status.st_ino};
}

FILE *OsOpenToRead(const char *Path, problem *Problem) {
    int Number = OpenPosixFile(Path, O_RDONLY, 0, Problem);
    if (Number < 0)
        return NULL;
    FILE *File = fdopen(Number, "rb");
    if (!File) {
        FailWithErrno(Problem, "open it");
        close(Number);
    } else if (!AwaitPipeWriter(File, Problem)) {
        fclose(File);
        return NULL;
    }
    return File;
}

// The handle is the descriptor plus one, so that a failure gives null.
open_file *OsOpenUnbuffered(const char *Path, problem *Problem) {
    intptr_t Number = OpenPosixFile(Path, O_RDONLY, 0, Problem);
    return (open_file *)(Number + 1); // NOLINT(performance-no-int-to-ptr): it is never dereferenced.
}

b32 OsReadUnbuffered(open_file *File, char *To, size_t Capacity, size_t *Size, problem *Problem) {
    ssize_t Count = -1;
    do
        Count = read((int)(intptr_t)File - 1, To, Capacity);
    while (Count < 0 && errno == EINTR);
    *Size = (size_t)Maximum(Count, 0);
    return Count >= 0 || FailWithErrno(Problem, "read it");
}

void OsCloseUnbuffered(open_file *File) {
    close((int)(intptr_t)File - 1);
}

b32 WriteFully(int File, text Bytes, problem *Problem) {
    while (Bytes.Size) {
        ssize_t Written = write(File, Bytes.Data, Bytes.Size);
        if (Written < 0 && errno != EINTR)
            return FailWithErrno(Problem, "write it");
        Bytes = TextFrom(Bytes, (size_t)Maximum(Written, 0));
    }
    return true;
}

// Some file systems, and all devices, have nothing to flush and say EINVAL.
b32 FlushFile(int File) {
    return fsync(File) == 0 || errno == EINVAL || errno == ENOTSUP;
}

static b32 WriteAndClose(int File, text Bytes, b32 Flush, problem *Problem) {
    if (File < 0)
        return false;
    b32 Ok =
        WriteFully(File, Bytes, Problem) && (!Flush || FlushFile(File) || FailWithErrno(Problem, "flush it"));
    return (close(File) == 0 || !Ok || FailWithErrno(Problem, "write it")) && Ok;
}

b32 OsAppend(const char *Path, text Bytes, b32 Flush, problem *Problem) {
    return WriteAndClose(OpenPosixFile(Path, O_WRONLY | O_APPEND | O_CREAT, 0700, Problem), Bytes, Flush,
                         Problem);
}

b32 OsWrite(const char *Path, text Bytes, problem *Problem) {
    return WriteAndClose(OpenPosixFile(Path, O_WRONLY | O_TRUNC | O_CREAT, 0666, Problem), Bytes, false,
                         Problem);
}

static b32 CopyBytes(int From, int To, problem *Problem) {
    char Bytes[65536];
    for (ssize_t Size = 1; Size;) {
        Size = read(From, Bytes, sizeof(Bytes));
        if (Size < 0 && errno != EINTR)
            return FailWithErrno(Problem, "read it");
        if (!WriteFully(To, (text){Bytes, (size_t)Maximum(Size, 0)}, Problem))
            return false;
    }
    return true;
}

b32 OsCopy(const char *From, const char *To, b32 KeepsPermissions, problem *Problem) {
    struct stat Status = {0};
    int In = OpenPosixFile(From, O_RDONLY, 0, Problem);
    if (In < 0)
        return false;
    fstat(In, &Status);
    mode_t Usual = Status.st_mode & S_IXUSR ? 0777 : 0666;
    int Out = open(To, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, KeepsPermissions ? 0600 : Usual);
    // The user may not be in the group, and FAT has no permissions, so failures here are ignored.
    if (Out >= 0 && KeepsPermissions && fchown(Out, (uid_t)-1, Status.st_gid) != 0)
        errno = 0;
    if (Out >= 0 && KeepsPermissions)
        fchmod(Out, Status.st_mode & 0777);
    b32 Ok = Out >= 0 ? CopyBytes(In, Out, Problem) : FailWithErrno(Problem, "create the copy");
    if (Out >= 0 && close(Out) != 0 && Ok)
        Ok = FailWithErrno(Problem, "write it");
    if (Out >= 0 && !Ok)
        unlink(To);
    close(In);
    return Ok;
}

// Each fsync waits for the disk. One syncfs covers all the files, but also waits for other programs' data, so
// it is faster only for many files.
b32 OsFlushFiles(text Paths, problem *Problem) {
    u32 Count = 0;
    for (text Rest = Paths; Rest.Size; Count++)
        TakeUntil(&Rest, 0);
    for (b32 IsDone = false; Paths.Size && !IsDone;) {
        int File = OpenPosixFile(TakeUntil(&Paths, 0).Data, O_RDONLY, 0, Problem);
        if (File < 0)
            return false;
#ifdef __linux__
        IsDone = Count > MAX_SINGLE_FLUSHES && syncfs(File) == 0;
#endif
        b32 Ok = FlushFile(File) || FailWithErrno(Problem, "flush it");
        close(File);
        if (!Ok)
            return false;
    }
    return true;
}

b32 OsIsLink(const char *Path) {
    struct stat Status;
    return lstat(Path, &Status) == 0 && S_ISLNK(Status.st_mode);
}

b32 OsRemoveFolder(const char *Path) {
    return rmdir(Path) == 0;
}

b32 OsRename(const char *From, const char *To, problem *Problem) {
    return rename(From, To) == 0 || FailWithErrno(Problem, "rename it");
}

void OsRemove(const char *Path) {
    unlink(Path);
}

b32 OsMakeFolder(const char *Path, b32 IsPrivate, problem *Problem) {
    return OsStamp(Path).Kind == File_Folder || mkdir(Path, IsPrivate ? 0700 : 0777) == 0 ||
           errno == EEXIST || FailWithErrno(Problem, "create the folder");
}

static per_thread DIR *ListedFolder;

void OsListFolder(const char *Path, buffer *Names) {
    ListedFolder = opendir(Path);
    if (!ListedFolder)
        return;
    for (const struct dirent *Entry = readdir(ListedFolder); Entry; Entry = readdir(ListedFolder))
        AppendText(Names, (text){Entry->d_name, strlen(Entry->d_name) + 1});
    OsEndListing();
}

void OsEndListing(void) {
    if (ListedFolder)
        closedir(ListedFolder);
    ListedFolder = NULL;
}

void OsRealFolder(const char *Path, buffer *Out) {
    char Room[PATH_MAX]; // The loader must not use the C library's allocator.
    const char *Real = realpath(Path, Room), *Here = Real || Path[0] == '/' ? NULL : realpath(".", Room);
    AppendFormat(Out, "%s%s%s", Here ? Here : "", Here ? "/" : "", Real ? Real : Path);
}

void OsUserFolder(known_folder Folder, buffer *Out) {
    static const struct {
        const char *Variable, *InHome;
    } Usual[Folder_Count] = {[Folder_Config] = {"XDG_CONFIG_HOME", ".config"},
                             [Folder_State] = {"XDG_STATE_HOME", ".local/state"},
                             [Folder_Copies] = {"XDG_DATA_HOME", ".local/share"}};
    const char *Chosen = getenv(Usual[Folder].Variable), *Home = getenv("HOME");
    if (Chosen && Chosen[0] == '/')
        AppendFormat(Out, "%s/tabula/", Chosen);
    else if (Home && Home[0])
        AppendFormat(Out, "%s/%s/tabula/", Home, Usual[Folder].InHome);
    else
        OsTemporaryFolder(Out);
}

// Libraries are loaded from this folder, so the user must own it and nobody else may write to it.
void OsTemporaryFolder(buffer *Out) {
    const char *Root = getenv("TMPDIR");
    AppendFormat(Out, "%s/tabula-%u", Root && Root[0] ? Root : "/tmp", (unsigned)getuid());
    struct stat Status;
    mkdir(BufferString(Out), 0700);
    if (lstat(Out->Data, &Status) != 0 || !S_ISDIR(Status.st_mode) || Status.st_uid != getuid() ||
        (Status.st_mode & 022)) {
        AppendText(Out, Literal("-XXXXXX"));
        BufferString(Out);
        if (!mkdtemp(Out->Data))
            SetBuffer(Out, Literal("/dev/null"));
    }
    AppendByte(Out, '/');
}

static int HeldLock = -1;

b32 OsHoldLock(const char *Path) {
    HeldLock = OpenPosixFile(Path, O_WRONLY | O_CREAT, 0600, &(problem){""});
    // Another editor's clean-up may remove the file before it is locked.
    if (HeldLock >= 0 && flock(HeldLock, LOCK_EX) == 0 && OsStamp(Path).Kind == File_Regular)
        return true;
    OsDropLock();
    return false;
}

void OsDropLock(void) {
    if (HeldLock >= 0)
        close(HeldLock);
    HeldLock = -1;
}

b32 OsIsLocked(const char *Path) {
    int File = OpenPosixFile(Path, O_RDONLY, 0, &(problem){""});
    if (File < 0)
        return false;
    b32 IsLocked = flock(File, LOCK_SH | LOCK_NB) != 0;
    close(File);
    return IsLocked;
}

static per_thread int LockedFolder = -1;

void OsLockFolder(const char *Path) {
    OsUnlockFolder();
    LockedFolder = open(Path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    while (LockedFolder >= 0 && flock(LockedFolder, LOCK_EX) != 0 && errno == EINTR)
        continue;
}

void OsUnlockFolder(void) {
    if (LockedFolder >= 0)
        close(LockedFolder);
    LockedFolder = -1;
}
