// Removes what a killed process left behind. This file is the same on every system.
#include "host/os/os.h"

void RemoveAbandonedFiles(const char *Folder, text Prefix, b32 (*IsOwnerGone)(text AfterPrefix)) {
    buffer Names = {0}, Path = {0};
    OsListFolder(Folder, &Names);
    for (text Rest = BufferText(&Names); Rest.Size;) {
        text Name = TakeUntil(&Rest, 0);
        if (StartsWith(Name, Prefix) && IsOwnerGone(TextFrom(Name, Prefix.Size))) {
            Path.Size = 0;
            AppendFormat(&Path, "%s%s", Folder, Name.Data);
            OsRemove(BufferString(&Path));
        }
    }
    FreeBuffers(&Names, &Path);
}
