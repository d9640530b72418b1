// Removes what a killed process left behind. This file is the same on every system.
#include "host/os/os.h"

#include "base/hash.h"

#define NAMES_PER_SAVE 64 // How many names a save may spend on looking for abandoned ones.

u32 RemoveAbandonedFiles(const char *Folder, text Prefix, b32 (*IsOwnerGone)(text AfterPrefix)) {
    buffer Names = {0}, Path = {0};
    OsListFolder(Folder, &Names);
    u32 Count = 0;
    for (text Rest = BufferText(&Names); Rest.Size; Count++) {
        text Name = TakeUntil(&Rest, 0);
        if (StartsWith(Name, Prefix) && IsOwnerGone(TextFrom(Name, Prefix.Size))) {
            Path.Size = 0;
            AppendFormat(&Path, "%s%s", Folder, Name.Data);
            OsRemove(BufferString(&Path));
        }
    }
    FreeBuffers(&Names, &Path);
    return Count;
}

void RemoveAbandonedSaves(const char *Folder, b32 (*IsOwnerGone)(text Process)) {
    static per_thread u64 LastFolder;
    static per_thread u32 SavesToSkip;
    u64 Key = HashText(0, TextOf(Folder));
    if (Key == LastFolder && SavesToSkip)
        SavesToSkip--;
    else
        SavesToSkip = RemoveAbandonedFiles(Folder, Literal(TEMPORARY_PREFIX), IsOwnerGone) / NAMES_PER_SAVE;
    LastFolder = Key;
}
