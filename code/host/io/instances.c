#include "host/io/io.h"
#include "host/os/os.h"

#include <time.h>

#define INSTANCE_PREFIX "game-"
#define INSTANCE_DIGITS 16
#define LOCK_SUFFIX ".lock"

static struct {
    buffer Folder; // Where the lock files are.
    u64 Own;
} Instances;

u64 MakeRandomSeed(void) {
    // Address-space randomisation tells apart two processes that start in the same instant.
    return MixBits((u64)(OsSeconds() * 1e9)) ^ MixBits((u64)time(NULL) + 1) ^
           MixBits((uintptr_t)&Instances + 2);
}

static void AppendPathOfInstance(buffer *Out, u64 Instance, const char *Suffix) {
    AppendFormat(Out, "%s" INSTANCE_PREFIX "%016llx%s", BufferString(&Instances.Folder),
                 (unsigned long long)Instance, Suffix);
}

void AppendInstancePath(buffer *Out, const char *Suffix) {
    AppendPathOfInstance(Out, Instances.Own, Suffix);
}

u64 GetThisInstance(void) {
    return Instances.Own;
}

b32 IsInstanceLocked(u64 Instance) {
    buffer Path = {0};
    AppendPathOfInstance(&Path, Instance, LOCK_SUFFIX);
    b32 IsLocked = OsIsLocked(BufferString(&Path));
    FreeBuffer(&Path);
    return IsLocked;
}

static b32 HasInstanceEnded(text Digits) {
    u64 Instance = 0;
    return ParseHex(TextBefore(Digits, INSTANCE_DIGITS), &Instance) && !IsInstanceLocked(Instance);
}

static b32 ClaimInstanceHere(problem *Problem) {
    AppendText(&Instances.Folder, Literal("running/"));
    if (!MakeFolderTree(BufferString(&Instances.Folder), Problem))
        return Fail(Problem, "%s: %s", Instances.Folder.Data, Problem->Text);
    buffer Lock = {0};
    b32 IsHeld = false;
    for (u32 Try = 0; !IsHeld && Try < 3; Try++) {
        Instances.Own = MakeRandomSeed() | 1;
        Lock.Size = 0;
        AppendInstancePath(&Lock, LOCK_SUFFIX);
        IsHeld = OsHoldLock(BufferString(&Lock));
    }
    FreeBuffer(&Lock);
    if (IsHeld)
        RemoveAbandonedFiles(Instances.Folder.Data, Literal(INSTANCE_PREFIX), HasInstanceEnded);
    return IsHeld || Fail(Problem, "cannot write in %s", Instances.Folder.Data);
}

b32 ClaimInstance(problem *Problem) {
    SetBuffer(&Instances.Folder, TextOf(GetKnownFolder(Folder_State)));
    if (ClaimInstanceHere(Problem))
        return true;
    Instances.Folder.Size = 0;
    OsTemporaryFolder(&Instances.Folder);
    return ClaimInstanceHere(Problem);
}

void ReleaseInstance(void) {
    OsDropLock();
    if (Instances.Own)
        RemoveAbandonedFiles(Instances.Folder.Data, Literal(INSTANCE_PREFIX), HasInstanceEnded);
    Instances.Own = 0;
    FreeBuffer(&Instances.Folder);
}
